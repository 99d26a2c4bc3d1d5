# Sound ZIP files that PyTorch did not write.
since: 0.1.0

parts:
  - &two [{name: a, noise: 100}, {name: b, noise: 200}]
  - &stored-tree
    - {name: ""}
    - {name: version, text: "3\n"}
    - {name: data/}
    - {name: data/0, noise: 48}
    - {name: data/1}
    - {name: data.pkl, prose: 200}
    - {name: byteorder, text: little}
  - &deflated-tree
    - {name: ""}
    - {name: version, text: "3\n"}
    - {name: data/}
    - {name: data/0, prose: 300, deflate: fixed}
    - {name: data/1}
    - {name: data.pkl, prose: 200, deflate: fixed}
    - {name: byteorder, text: little}
  - &stamp {time: 0x3f05, date: 0x5d99, version_needed: 20}
  - &info-zip
    padding: false
    descriptor: none
    everywhere: {<<: *stamp, flags: 0}
    central: {made_by: 0x031e, external_attributes: 0x81a40000}
    local_extra: 55540900039a212e6b9a212e6b75780b000104e803000004e8030000
    central_extra: 55540500039a212e6b75780b000104e803000004e8030000
  - &bare {padding: false, descriptor: none, everywhere: {<<: *stamp, flags: 0}}

read_records:
  - id: container/foreign/$label
    for:
      - {label: info-zip, tool: zip -r, records: *deflated-tree, each: *info-zip}
      - {label: info-zip-stored, tool: zip -r -0, records: *stored-tree, each: *info-zip}
      - label: python-zipfile
        tool: python -m zipfile -c
        records: *deflated-tree
        each: {<<: *bare, central: {made_by: 0x0314, external_attributes: 0x81a40000}}
      - label: 7-zip
        tool: 7z a -tzip
        records: *deflated-tree
        each:
          <<: *bare
          central: {made_by: 0x033f, external_attributes: 0x81a48020}
          central_extra: 0a0020000000000001001800217390674594dd0100000000000000000000000000000000
      - label: java
        tool: jar cMf
        records: *deflated-tree
        each: {padding: false, everywhere: *stamp, central: {made_by: 20}, local_extra: feca0000, central_extra: feca0000}
    rules: [ZIP-IGNORED, ZIP-PAYLOAD]
    why: An archive that was unpacked and packed again has no padding, and other headers and entries.
    imitates: $tool
    archive: {folder: model, records: $records, each: $each, zip64_end: false, omit: [id]}

  - id: container/foreign/info-zip-streamed
    rules: [ZIP-CENTRAL]
    why: Written to a pipe, a local header has the size, but neither the CRC nor the compressed size.
    imitates: zip -r - to a pipe
    archive:
      zip64_end: false
      omit: [id, byteorder]
      each: {<<: *info-zip, descriptor: signed, everywhere: {<<: *stamp, flags: 8}}
      records: [{name: version, text: "3\n", local: {size: 2}}, {name: a, prose: 300, deflate: fixed, local: {size: 300}}]

  - id: container/foreign/info-zip-forced-zip64
    rules: [ZIP64-FIELD, ZIP64-END]
    why: Only the size is moved to the ZIP64 field, and that field comes after two others.
    imitates: zip -r -fz
    archive:
      records: *deflated-tree
      omit: [id]
      each: {<<: *info-zip, zip64: [size], local_zip64: true, everywhere: {<<: *stamp, flags: 0, version_needed: 45}}
      in_end: {directory_offset: 0xffffffff}

  - id: container/foreign/dotnet
    rules: [ZIP-DEFLATE, VERSION-LINE-END]
    why: Every record is deflated, the version too, and its line ends as on Windows.
    imitates: a checkpoint writer built on .NET's ZipArchive
    archive:
      folder: model
      zip64_end: false
      omit: [id, byteorder]
      each: {<<: *bare, deflate: fixed}
      records: [{name: data/0, noise: 40}, {name: data.pkl, prose: 150}, {name: version, text: "3\r\n"}]

  - id: container/foreign/deflated-closing-records
    rules: [ZIP-DEFLATE, ID-READ]
    why: The version and the id have to be inflated like any other record.
    archive: {records: *two, each: {<<: *bare, deflate: blocks}}

  - id: container/foreign/deflated-empty
    rules: [ZIP-DEFLATE]
    why: Some tools deflate even an empty file, to two bytes.
    archive: {records: [{name: a, deflate: fixed, padding: false}, {name: b, noise: 5}]}

  - id: container/foreign/$label
    for:
      - {label: sizes-in-local-header, each: {descriptor: none}}
      - {label: descriptor-without-signature, each: {descriptor: unsigned}}
      - {label: wide-descriptors, each: {local_zip64: true}}
    rules: [ZIP-CENTRAL]
    why: What follows a payload varies from writer to writer, and a reader needs none of it.
    archive: {records: *two, each: $each}

  - id: container/foreign/$label
    for:
      - {label: time-stamps, each: {everywhere: {time: 0xbf7d, date: 0xff9f}}}
      - {label: version-needed-45, each: {everywhere: {version_needed: 45}}}
      - {label: unix-attributes, each: {central: {made_by: 0x031e, external_attributes: 0x81ff0000, internal_attributes: 1}}}
      - {label: dos-attributes, each: {central: {made_by: 0x0b14, external_attributes: 0x21}}}
      - {label: no-utf8-flag, each: {everywhere: {flags: 0x0008}}}
      - {label: level-flags, each: {deflate: fixed, everywhere: {flags: 0x080e}}}
      - {label: unknown-fields, each: {local_extra: "34120300010203", central_extra: 34120300010203cdab0000}}
    rules: [ZIP-IGNORED]
    why: These fields say nothing about a record's bytes.
    archive: {records: *two, each: $each}

  - id: container/foreign/$label
    for:
      - {label: local-extra-only, each: {padding: false, local_extra: 34120500aabbccddee}}
      - {label: central-extra-only, each: {padding: false, central_extra: 34120500aabbccddee}}
      - {label: local-extra-long, each: {local_extra: {repeat: "34120100ff", times: 60}}}
    rules: [ZIP-PAYLOAD]
    why: The local header's extra length is its own; the entry's is another.
    archive: {records: *two, each: $each}

  - id: container/foreign/directory-$order
    for: {order: [reversed, sorted]}
    rules: [ZIP-OFFSET, READ-LIST]
    why: The directory's order need not be the file's, so the next entry does not show where a payload ends.
    about: [list, get]
    archive: {records: [{name: m, noise: 10}, {name: z, noise: 20}, {name: a, noise: 30}], directory_order: $order}

  - id: container/foreign/$label
    for:
      - {label: gaps, archive: {records: *two, each: {gap: 37}}}
      - {label: gap-before-directory, archive: {records: *two, directory_gap: 100}}
      - {label: prefix, archive: {records: *two, prefix: {text: "#!/bin/false\n", noise: 300}}}
      - label: replaced-record
        archive: {records: [{name: a, text: stale, listed: false}, {name: b, noise: 5}, {name: a, text: fresh}]}
    rules: [ZIP-OFFSET]
    why: Records need not follow one another; only an entry's offset says where one is.
    archive: $archive

  # The comment that the last entry disowns stands between the directory and the end records.
  - id: container/foreign/gap-after-directory
    rules: [ZIP-OFFSET]
    features: [read.loose]
    why: The directory is at its stated offset, and not at its size before the end records.
    archive:
      records: [{name: version, text: "3\n"}, {name: a, noise: 9, comment: unused, central: {comment_length: 0}}]
      omit: [byteorder, id]
      in_zip64_end: &two-entries {directory_size: 116}
      in_end: *two-entries

  - id: container/foreign/deleted-record
    rules: [ZIP-CENTRAL]
    why: A record that the directory does not list is not there.
    archive: {records: [{name: a, noise: 5}, {name: deleted, noise: 5, listed: false}]}
    also: [{call: has, name: deleted}, {call: get, name: deleted}]

  - id: container/foreign/comment-$length$label
    for:
      length: [1, 300, 4074]
      end: [{label: "", zip64: true}, {label: -classic, zip64: false}]
    rules: [ZIP-END]
    why: A comment moves the end record away from the end of the file.
    archive: {records: *two, comment: {prose: $length}, zip64_end: $zip64}

  - id: container/foreign/comment-$length
    for: {length: [4075, 65535]}
    rules: [ZIP-END]
    why: The end record lies across, or far behind, the last 4,096 bytes.
    archive: {records: [{name: a, noise: 9000}], comment: {prose: $length}}

  - id: container/foreign/entry-comments
    rules: [ZIP-IGNORED]
    why: An entry's comment has to be stepped over to reach the next entry.
    archive: {records: *two, each: {comment: "PK\x01\x02 is no entry", central_extra: "34120000"}}

  - id: container/foreign/trailing-$label
    for:
      - {label: newline, suffix: {text: "\n"}}
      - {label: zeros, suffix: {hex: {repeat: "00", times: 512}}}
      - {label: short-signature, suffix: {hex: 504b05060000}}
    rules: [ZIP-END]
    why: Transfers and block devices leave bytes after the end record.
    archive: {records: *two, suffix: $suffix}

  - id: container/foreign/plain
    rules: [ZIP-CENTRAL]
    why: The twin of the files that have more than one reading.
    archive: {records: *two}

  - id: container/ambiguous/$label
    for:
      - {label: local-name, edit: {record: a, local_name: archive/b}}
      - {label: local-name-longer, edit: {record: a, local_name: another-folder/and-name}}
      - {label: local-sizes, edit: {record: a, descriptor: none, local: {size: 10, compressed_size: 10}}}
      - {label: local-method, edit: {record: a, local: {method: 8}}}
      - {label: local-method-stored, edit: {record: a, deflate: fixed, local: {method: 0}, everywhere: {crc: 0}}}
      - {label: local-encrypted-flag, edit: {record: a, local: {flags: 0x0809}}}
      - {label: local-crc, edit: {record: a, descriptor: none, local: {crc: 1}}}
      - {label: descriptor-values, edit: {record: a, in_descriptor: {crc: 1, size: 2, compressed_size: 3}}}
      - {label: descriptor-signature, edit: {record: a, in_descriptor: {signature: 0}}}
      - {label: descriptor-absent, edit: {record: a, descriptor: none, everywhere: {flags: 0x0808}}}
    rules: [ZIP-CENTRAL]
    why: The local header or descriptor contradicts the entry. PyTorch believes the entry.
    twin: container/foreign/plain
    expect: either
    edit: $edit

  - id: container/ambiguous/$label
    for:
      - {label: version-needed-99, edit: {record: a, everywhere: {version_needed: 99}}}
      - {label: reserved-flags, edit: {record: a, everywhere: {flags: 0xdf98}}}
      - {label: directory-attribute, edit: {record: a, central: {external_attributes: 0x10}}}
      - {label: prefix-not-counted, edit: {prefix: {noise: 64}, adjust_offsets: false}}
      - {label: long-comment-small-archive, edit: {comment: {prose: 5000}}}
      - {label: comment-length-too-long, edit: {in_end: {comment_length: 100}}}
      - {label: signature-in-comment, edit: {comment: {text: "PK\x05\x06", prose: 40}}}
      - {label: far-trailing-bytes, edit: {suffix: {prose: 70000}}}
      - {label: bytes-after-stream, edit: {record: a, noise: 0, text: hello, deflate: fixed, stream: cb48cdc9c90700ffff}}
      - {label: deflated-with-no-stream, edit: {record: a, noise: 0, deflate: fixed, stream: ""}}
      - {label: extra-field-overruns, edit: {record: a, central_extra: 3412ff00aa}}
      - label: bytes-after-last-entry
        edit: [{record: a, comment: unused, central: {comment_length: 0}}, {directory_order: reversed}]
      - {label: locator-disk, edit: {in_locator: {end_disk: 5}}}
      - {label: disk-one, edit: {each: {central: {disk: 1}}}}
      - {label: locator-signature, edit: {in_locator: {signature: 0}}}
      - {label: zip64-end-signature, edit: {in_zip64_end: {signature: 0}}}
      - {label: classic-offset-wrong, edit: {in_end: {directory_offset: 7}}}
    rules: [ZIP-AMBIGUOUS]
    why: No sound writer makes this. Reading it rightly and refusing it are both fine.
    twin: container/foreign/plain
    expect: either
    edit: $edit

  - id: container/ambiguous/local-name-longer-no-crc
    rules: [ZIP-PAYLOAD, ZIP-CENTRAL]
    why: Stepping over the entry's name length gives other bytes, and no CRC shows it.
    twin: container/foreign/plain
    expect: either
    edit: [{record: a, local_name: another-folder/and-name}, {crc: false}]

  - id: container/ambiguous/count-too-low
    rules: [ZIP-AMBIGUOUS]
    why: The directory's size covers one more entry than its count does.
    twin: container/foreign/plain
    expect: either
    edit: {in_zip64_end: &four {count_on_disk: 4, total_count: 4}, in_end: *four}
    calls: [{call: list}, {call: get, name: a}, {call: get, name: b}]
    allow: [{when: {call: list}, value: [a, b, version, byteorder]}]

  - id: container/ambiguous/classic-count-too-low
    rules: [ZIP-LIKE-PYTORCH, ZIP64-END]
    why: A scanner that believes the classic count misses a record that PyTorch loads.
    twin: container/foreign/plain
    expect: either
    archive:
      records: [{name: version, text: "3\n"}, {name: a, noise: 5}, {name: hidden, noise: 5}]
      omit: [byteorder, id]
      in_end: {count_on_disk: 2, total_count: 2}
    tolerate: [{when: {call: list}, value: [version, a]}, {when: {call: has, name: hidden}, value: false}]

  - id: container/ambiguous/duplicate-$label
    for:
      - {label: last-wins, others: [], loser: "6f6e65"}
      - {label: first-wins, others: [{name: "0"}, {name: "1"}, {name: b}], loser: 74776f}
    rules: [ZIP-LIKE-PYTORCH]
    why: A scanner that looks at one entry of a name must look at the one that PyTorch loads.
    twin: container/foreign/plain
    expect: either
    archive: {records: [{name: a, text: one}, {name: a, text: two}, $others]}
    calls: [{call: get, name: a}]
    tolerate: [{when: {call: get, name: a}, value: $loser}]

  - id: container/ambiguous/other-case
    rules: [ZIP-LIKE-PYTORCH]
    why: PyTorch finds DATA.PKL when it asks for data.pkl, so a scanner must not call it absent.
    twin: container/foreign/plain
    expect: either
    archive: {records: [{name: DATA.PKL, noise: 5}]}
    about: [has]
    calls: [{call: has, name: data.pkl}]
    tolerate: [{when: {call: has, name: data.pkl}, value: false}]

  - id: container/ambiguous/other-case-version
    rules: [ZIP-LIKE-PYTORCH]
    why: To PyTorch, this is the version record that takes precedence.
    twin: container/foreign/plain
    expect: either
    archive: {records: [{name: version, text: "3\n"}, {name: .DATA/VERSION, text: "7\n"}]}
    about: [version]
    calls: [{call: version}]
    allow: [{when: {call: version}, value: 7}]
    tolerate: [{when: {call: version}, value: 3}]

  - id: container/ambiguous/concatenated
    rules: [ZIP-AMBIGUOUS]
    why: Two archives of one shape, end to end. The second's offsets lead into the first.
    twin: container/foreign/plain
    expect: either
    archive:
      records: [{name: a, text: two}]
      prefix: {archive: {records: [{name: a, text: one}]}}
      adjust_offsets: false
    calls: [{call: list}, {call: get, name: a}]
    allow: [{when: {call: get, name: a}, value: 6f6e65}]
