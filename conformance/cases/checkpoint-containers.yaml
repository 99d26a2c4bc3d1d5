# What the archive around a checkpoint can be like, for loaders that offer nothing below tensors.
since: 0.1.0

parts:
  - &value '{"w": torch.arange(1., 7.).reshape(2, 3), "n": torch.arange(7, 9), "b": torch.arange(9., 15.).reshape(2, 3)}'
  - &stamp {time: 0x3f05, date: 0x5d99, version_needed: 20}
  - &bare {padding: false, descriptor: none, everywhere: {<<: *stamp, flags: 0}}
  - &info-zip
    <<: *bare
    central: {made_by: 0x031e, external_attributes: 0x81a40000}
    local_extra: 55540900039a212e6b9a212e6b75780b000104e803000004e8030000
    central_extra: 55540500039a212e6b75780b000104e803000004e8030000
  - &rest {name: "*"}
  - &tree [{name: ""}, {name: data/}, {name: data/2}, {name: data/0}, {name: data/1}, *rest]
  - &apple-double {outside: true, hex: "0005160700020000"}

tensors:
  - id: tensor/archive/plain
    rules: [STORAGE-KEY]
    why: The valid twin of the odd and the damaged archives.
    value: *value

  - id: tensor/archive/no-crc
    rules: [ZIP-CRC-ZERO]
    why: PyTorch can save with CRCs off, and a ZIP library then takes every record for damaged.
    file: {archive: {crc: false}}
    value: *value

  - id: tensor/archive/alignment-$alignment
    for: {alignment: [1, 8, 4096]}
    rules: [PAD-ANY]
    why: The alignment is an option of PyTorch's writer.
    file: {archive: {alignment: $alignment}}
    value: *value

  - id: tensor/archive/deflated-$label
    for:
      - {label: all, archive: {each: {deflate: fixed}}}
      - {label: pickle, archive: {records: [{name: data.pkl, deflate: fixed}]}}
      - {label: one-storage, archive: {records: [{name: data/1, deflate: fixed}]}}
      - {label: in-stored-blocks, archive: {each: {deflate: blocks}}}
    rules: [STORAGE-DEFLATED, ZIP-DEFLATE]
    why: A deflated storage cannot be used where it lies.
    file: {archive: $archive}
    value: *value

  - id: tensor/archive/deflated-$label
    for:
      - {label: views, value: 'x = torch.arange(1., 13.); {"a": x[5:7], "b": x.reshape(3, 4).t(), "e": torch.zeros(0)}'}
      - {label: long, value: '{"w": (torch.arange(20000) % 251)[19000:]}'}
    rules: [STORAGE-DEFLATED, ZIP-DEFLATE]
    why: An offset counts in the inflated bytes.
    file: {archive: {each: {deflate: fixed}}}
    value: $value

  - id: tensor/archive/deflated-to-the-same-size
    rules: [STORAGE-DEFLATED]
    why: The storage deflates to its own length, so equal sizes do not show that a record is stored.
    file: {archive: {each: {deflate: fixed}}}
    value: '{"w": torch.tensor([1.0, 2.0, 5.0, 1.0])}'

  - id: tensor/archive/deflated-big-endian
    rules: [STORAGE-DEFLATED, ORDER-BIG]
    why: The byteorder record can be deflated too.
    file: {big_endian: true, archive: {each: {deflate: fixed}}}
    value: *value

  - id: tensor/archive/rezipped-$label
    for:
      - {label: stored, tool: zip -r -0, each: *info-zip, rule: PAD-ANY}
      - {label: info-zip, tool: zip -r, each: {<<: *info-zip, deflate: fixed}, rule: STORAGE-DEFLATED}
      - {label: zipfile, tool: "Python's zipfile", each: *bare, rule: PAD-ANY}
      - {label: streamed, tool: jar, each: {padding: false, everywhere: *stamp, local_extra: feca0000}, rule: PAD-ANY}
    rules: [$rule, ZIP-IGNORED, NAME-DIRECTORY]
    why: Unpacked and packed again, it has directories, another order, and payloads at any offset.
    imitates: $tool
    file: {archive: {folder: model, records: *tree, each: $each, zip64_end: false}}
    value: *value

  - id: tensor/archive/rezipped-macos
    rules: [NAME-OUTSIDE]
    why: The archiver of macOS adds a second tree, with names that end like the real ones.
    imitates: the archiver of macOS
    file:
      archive:
        folder: model
        zip64_end: false
        each: *bare
        records:
          - {name: ""}
          - {<<: *apple-double, name: __MACOSX/._model}
          - {name: .DS_Store, hex: "0000000142756431"}
          - {<<: *apple-double, name: __MACOSX/model/._data.pkl}
          - *rest
          - {<<: *apple-double, name: __MACOSX/model/data/._0}
    value: *value

  - id: tensor/archive/other-folder-$label
    for:
      - {label: after, records: [*rest, &decoy {name: backup/data/0, outside: true, hex: {repeat: ff, times: 24}}]}
      - {label: before, records: [{name: data.pkl}, *decoy, *rest]}
    rules: [NAME-OUTSIDE]
    why: Only the archive's own folder counts.
    file: {archive: {records: $records}}
    value: *value

  - id: tensor/archive/order-$label
    for:
      - {label: pickle-last, archive: {records: [*rest, {name: data.pkl}]}}
      - {label: version-first, archive: {records: [{name: version, text: "3\n"}, *rest]}}
      - {label: storages-backwards, archive: {records: [*rest, {name: data/2}, {name: data/1}, {name: data/0}]}}
      - {label: directory-reversed, archive: {directory_order: reversed}}
      - {label: directory-sorted, archive: {directory_order: sorted}}
    rules: [STORAGE-KEY, ZIP-OFFSET]
    why: Records are found by name. Releases differ in their order.
    file: {without: [.format_version], archive: $archive}
    value: *value

  - id: tensor/archive/extra-$label
    for:
      - {label: record, records: [*rest, {name: notes.txt, text: hello}]}
      - {label: storage, records: [*rest, {name: data/3, noise: 24}]}
      - {label: longer-key-first, records: [{name: data.pkl}, {name: data/00, noise: 24}, {name: data/10, noise: 16}, *rest]}
      - {label: lookalikes-first, records: [&old-data {name: old/data/0, noise: 24}, &old-pickle {name: old/data.pkl, hex: 80027d2e}, &old-order {name: old/byteorder, text: big}, *rest]}
      - {label: lookalikes-last, records: [*rest, *old-data, *old-pickle, *old-order, {name: metadata.pkl, hex: 80027d2e}]}
    rules: [STORAGE-OTHERS, NAME-BYTES, STORAGE-KEY]
    why: A record is found by its whole name, and one that nothing names is no tensor.
    file: {without: [.format_version], archive: {records: $records}}
    value: *value

  - id: tensor/archive/version-$label
    for:
      - {label: 1, record: {name: version, text: "1\n"}}
      - {label: 2, record: {name: version, text: "2\n"}}
      - {label: 6, record: {name: .data/version, text: "6\n"}}
      - {label: 10, record: {name: .data/version, text: "10\n"}}
    rules: [VERSION-READ, VERSION-NAME]
    why: The version changes nothing in a checkpoint.
    file: {archive: {records: [$record]}}
    value: *value

  - id: tensor/archive/version-$label
    for: [{label: crlf, text: "3\r\n"}, {label: no-line-end, text: "3"}]
    rules: [VERSION-LINE-END]
    why: Other writers end the line in their own way.
    features: [tensors.foreign]
    file: {archive: {records: [{name: version, text: $text}]}}
    value: *value

  - id: tensor/archive/$label
    for:
      - {label: comment, rule: ZIP-END, archive: {comment: {text: exported by a tool}}}
      - {label: comment-classic, rule: ZIP-END, archive: {comment: {prose: 1500}, zip64_end: false}}
      - {label: entry-comments, rule: ZIP-IGNORED, archive: {each: {comment: a comment}}}
      - {label: trailing-zeros, rule: ZIP-END, archive: {suffix: {hex: {repeat: "00", times: 512}}}}
      - {label: no-zip64-end, rule: ZIP64-OPTIONAL, archive: {zip64_end: false}}
      - {label: forced-zip64, rule: ZIP64-FIELD, archive: {each: {zip64: [size, compressed_size, header_offset], local_zip64: true}}}
      - {label: forced-zip64-offset, rule: ZIP64-FIELD, archive: {each: {zip64: [header_offset], central_extra: "34120000"}}}
      - {label: only-zip64-end, rule: ZIP64-END, archive: {in_end: {directory_offset: 0xffffffff, directory_size: 0xffffffff, total_count: 0xffff, count_on_disk: 0xffff}}}
      - {label: no-padding, rule: PAD-ANY, archive: {each: {padding: false}}}
      - {label: no-descriptors, rule: ZIP-CENTRAL, archive: {each: {descriptor: none}}}
      - {label: unsigned-descriptors, rule: ZIP-CENTRAL, archive: {each: {descriptor: unsigned}}}
      - {label: central-extra-only, rule: ZIP-PAYLOAD, archive: {each: {padding: false, central_extra: 34120500aabbccddee}}}
      - {label: no-utf8-flag, rule: ZIP-IGNORED, archive: {each: {everywhere: {flags: 0x0008}}}}
      - {label: gaps, rule: ZIP-OFFSET, archive: {records: [{name: data/1, gap: 37}], directory_gap: 100}}
      - {label: replaced-storage, rule: ZIP-CENTRAL, archive: {records: [{name: data/0, noise: 24, listed: false}, *rest, {name: data/0}]}}
    rules: [$rule]
    why: A sound ZIP file that PyTorch did not write, but reads.
    file: {without: [.format_version], archive: $archive}
    value: *value

  - id: tensor/archive/comment-longest
    rules: [ZIP-END]
    why: The end record can be 65,535 bytes from the end.
    file: {archive: {comment: {prose: 65535}}}
    value: '{"w": torch.arange(1., 2000.)}'

  - id: tensor/archive/$label
    for:
      - {label: storages-past-2-gib, records: [{name: data.pkl}, {name: filler, until: 0x80001000}, *rest]}
      - {label: storages-past-4-gib, records: [{name: data.pkl}, &version {name: version, text: "3\n"}, &order {name: byteorder}, {name: filler, until: 0x100010000}, *rest]}
      - {label: storage-across-4-gib, records: [*rest, *version, {name: filler, until: 0xffffffb0}, {name: data/0}, {name: data/2}]}
      - {label: header-at-4-gib, records: [*rest, *version, {name: filler, until: 0xffffffff}, {name: data/2}]}
      - {label: all-past-4-gib, records: [{name: filler, until: 0x100010000}, *rest]}
    rules: [ZIP64-WIDE, ZIP64-FIELD]
    why: A record past 4 GiB has its offset in a ZIP64 field, and a wider descriptor.
    file: {without: [.format_version], archive: {records: $records}}
    value: *value

  - id: tensor/archive/entries-past-65535
    rules: [ZIP64-COUNT]
    why: The storages are listed after more entries than the classic end record can count.
    file: {without: [.format_version], archive: {records: [{name: data.pkl}, {name: other/, series: 65536}, *rest]}}
    value: *value

  - id: tensor/archive/odd-$label
    for:
      - {label: flags, rule: ZIP-AMBIGUOUS, edit: {name: data.pkl, everywhere: {flags: 0xdf98}}}
      - {label: version-needed, rule: ZIP-AMBIGUOUS, edit: {name: data.pkl, everywhere: {version_needed: 99}}}
      - {label: local-name, rule: ZIP-CENTRAL, edit: {name: data.pkl, local_name: input/datap.kl}}
      - {label: local-name-of-a-storage, rule: ZIP-CENTRAL, edit: {name: data/0, local_name: input/data/2}}
      - {label: local-sizes, rule: ZIP-CENTRAL, edit: {name: data/0, descriptor: none, local: {size: 8, compressed_size: 8}}}
      - {label: local-method, rule: ZIP-CENTRAL, edit: {name: data/0, local: {method: 8}}}
      - {label: version-spelling, rule: VERSION-SPELLING, edit: {name: version, text: 3abc}}
    rules: [$rule]
    why: PyTorch loads this. A scanner that gives up on it must not call the file harmless, or empty.
    twin: tensor/archive/plain
    expect: either
    file: {archive: {records: [$edit]}}
    value: *value

  - id: tensor/archive/odd-pickle-in-capitals
    rules: [ZIP-LIKE-PYTORCH]
    why: PyTorch finds DATA.PKL under data.pkl, so a scanner that finds no pickle has missed one.
    twin: tensor/archive/plain
    expect: either
    file: {renamed: {data.pkl: DATA.PKL}}
    value: '{"w": torch.arange(1., 3.)}'
    tolerate: ["{}"]

  - id: tensor/archive/bad-$label
    for:
      - {label: crc, rule: ZIP-CRC-CHECK, edit: {name: data/0, everywhere: {crc: 0x12345678}}}
      - {label: crc-of-the-pickle, rule: ZIP-CRC-CHECK, edit: {name: data.pkl, everywhere: {crc: 0x12345678}}}
      - {label: local-signature, rule: ZIP-SIGNATURE, edit: {name: data/0, local: {signature: 0x04034b51}}}
      - {label: header-past-the-end, rule: ZIP-BOUNDS, edit: {name: data/0, central: {header_offset: 100000}}}
      - {label: payload-past-the-end, rule: ZIP-BOUNDS, edit: {name: data/0, local: {extra_length: 0xffff}}}
      - {label: two-sizes, rule: ZIP-STORED-SIZE, edit: {name: data/0, central: {compressed_size: 40}}}
      - {label: method, rule: ZIP-METHOD, edit: {name: data.pkl, everywhere: {method: 93}}}
      - {label: encrypted, rule: ZIP-ENCRYPTED, edit: {name: data.pkl, everywhere: {flags: 0x0809}}}
      - {label: deflate-stream, rule: ZIP-INFLATE, edit: {name: data.pkl, deflate: fixed, stream: "010200fdff8002"}}
      - {label: version-0, rule: VERSION-RANGE, edit: {name: version, text: "0\n"}}
      - {label: version-11, rule: VERSION-RANGE, edit: {name: version, text: "11\n"}}
      - {label: version-word, rule: VERSION-UNPARSABLE, edit: {name: version, text: "three\n"}}
    rules: [$rule]
    why: One fault of the container, which the loader above it has to pass on.
    twin: tensor/archive/plain
    expect: reject
    file: {archive: {records: [$edit]}}
    value: *value

  - id: tensor/archive/bad-$label
    for:
      - {label: no-version, rule: VERSION-MISSING, file: {archive: {omit: [version]}}}
      - {label: no-folder, rule: NAME-NO-FOLDER, file: {archive: {folder: null}}}
      - {label: no-pickle, rule: FORMAT-UNKNOWN, file: {without: [data.pkl]}}
      - {label: cut-last-byte, rule: ZIP-NOT-ARCHIVE, file: {cut: -1}}
      - {label: cut-in-directory, rule: ZIP-NOT-ARCHIVE, file: {cut: -200}}
      - {label: cut-in-data, rule: ZIP-NOT-ARCHIVE, file: {cut: 850}}
      - {label: cut-in-pickle, rule: ZIP-NOT-ARCHIVE, file: {cut: 200}}
    rules: [$rule]
    why: A download that was cut off, or a ZIP file of something else, is not an empty checkpoint.
    twin: tensor/archive/plain
    expect: reject
    file: $file
    value: *value

  - id: tensor/format/bad-$label
    for:
      - {label: empty-file, content: {}}
      - {label: zeros, content: {hex: {repeat: "00", times: 2048}}}
      - {label: noise, content: {hex: ff, noise: 2000}}
      - {label: lfs-pointer, content: {text: "version https://git-lfs.github.com/spec/v1\noid sha256:9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08\nsize 1577\n"}}
      - {label: html-page, content: {text: "<!DOCTYPE html>\n<html><title>404 Not Found</title></html>\n"}}
      - {label: safetensors, content: {text: "8\0\0\0\0\0\0\0{\"w\":{\"dtype\":\"F32\",\"shape\":[2],\"data_offsets\":[0,8]}}  ", hex: 0000803f00000040}}
      - {label: gguf, content: {text: GGUF, hex: "0300000001000000000000000000000000000000010000000000000077010000000200000000000000000000000000000000000000000000000000000000803f00000040"}}
    rules: [FORMAT-UNKNOWN]
    why: People save these under the name of a checkpoint. A reader of several formats may read the last two for what they are.
    twin: tensor/archive/plain
    expect: reject
    file: {replace_with: $content}
    value: '{"w": torch.arange(1., 3.)}'

  - id: tensor/format/compressed-$format-$codec
    for: {format: [zip, legacy], codec: [gzip, bz2, xz]}
    rules: [FORMAT-COMPRESSED]
    why: The first bytes say that the whole file is compressed.
    file: {format: $format, compress: $codec}
    value: *value

  - id: tensor/format/zip-holding-$label
    for:
      - {label: tar-magic, value: '{"k" * 183 + "ustar": torch.arange(1., 3.)}'}
      - {label: legacy-magic, value: '{"w": torch.tensor([0x46_9c_fc_6c_0a_8a_02_80, 0x80_2e_19_50_a8_6a_20_f9 - 2**64])}'}
    rules: [FORMAT-CONTENT]
    why: The first four bytes decide, whatever comes later.
    value: $value

  - id: tensor/archive/$label
    for:
      - {label: storage-first, rule: NAME-FOLDER, archive: {records: [{name: data/0}, *rest]}}
      - {label: long-local-extra, rule: PAD-ANY, archive: {each: {padding: false}, records: [{name: data/1, local_extra: {repeat: "00", times: 40000}}]}}
      - {label: gap-after-directory, rule: ZIP-OFFSET, archive: {omit: [id], records: [{name: version, text: "3\n", comment: unused, central: {comment_length: 0}}], in_zip64_end: {directory_size: 424}, in_end: {directory_size: 424}}}
      - {label: level-flags, rule: ZIP-IGNORED, archive: {records: [{name: data.pkl, deflate: fixed, everywhere: {flags: 0x080e}}]}}
      - {label: version-needed-45, rule: ZIP-IGNORED, archive: {each: {everywhere: {version_needed: 45}}}}
      - {label: deflated-no-crc, rule: ZIP-CRC-ZERO, archive: {crc: false, records: [{name: data.pkl, deflate: fixed}]}}
      - {label: zip64-end-for-the-count, rule: ZIP64-END, archive: {in_end: {total_count: 0xffff, count_on_disk: 0xffff}}}
      - {label: zip64-end-for-the-offset, rule: ZIP64-END, archive: {in_end: {directory_offset: 0xffffffff}}}
      - {label: zip64-end-extended, rule: ZIP64-END, archive: {in_end: {directory_offset: 0xffffffff}, extensible_data: 341204000000aabbccdd}}
      - {label: zip64-end-and-comment, rule: ZIP64-END, archive: {in_end: {directory_offset: 0xffffffff}, comment: {prose: 30}}}
      - {label: forced-zip64-size, rule: ZIP64-FIELD, archive: {each: {zip64: [size], central_extra_after: "34120000"}}}
      - {label: forced-zip64-deflated, rule: ZIP64-FIELD, archive: {records: [{name: data.pkl, deflate: fixed, zip64: [size, compressed_size]}]}}
      - {label: two-versions, rule: VERSION-NAME, archive: {records: [{name: version, text: "11\n"}, {name: .data/version, text: "6\n"}]}}
      - {label: extra-tensors-folder, rule: STORAGE-OTHERS, archive: {records: [*rest, {name: tensors/0, noise: 24}]}}
    rules: [$rule]
    why: One more way in which a sound archive can differ from those that torch.save writes.
    file: {without: [.format_version], archive: $archive}
    value: *value

  - id: tensor/archive/odd-local-$label
    for:
      - {label: names-exchanged, records: [{name: data/0, local_name: input/data/2}, {name: data/2, local_name: input/data/0}]}
      - {label: name-longer, records: [{name: data/0, local_name: another-folder/data/0, everywhere: {crc: 0}}]}
    rules: [ZIP-CENTRAL, ZIP-PAYLOAD]
    why: The entry has the name, and the local header the length to step over. No CRC shows a mistake here.
    twin: tensor/archive/plain
    expect: either
    file: {without: [.format_version], archive: {records: $records}}
    value: *value

  - id: tensor/archive/odd-two-pickles-$label
    for:
      - {label: last-wins, records: [&empty-pickle {name: input/data.pkl, outside: true, hex: 80027d2e}, *rest]}
      - {label: first-wins, records: [*rest, *empty-pickle]}
    rules: [ZIP-LIKE-PYTORCH]
    why: A scanner that takes the other of two pickles sees another file than PyTorch does.
    twin: tensor/archive/plain
    expect: either
    file: {without: [.format_version], archive: {records: $records}}
    value: *value
    tolerate: ["{}"]

  - id: tensor/archive/bad-$label
    for:
      - {label: entry-signature, rule: ZIP-SIGNATURE, archive: {records: [{name: data/0, central: {signature: 0x02014b51}}]}}
      - {label: directory-too-long, rule: ZIP-BOUNDS, archive: {in_zip64_end: {directory_size: 100000}, in_end: {directory_size: 100000}}}
      - {label: entry-past-the-directory, rule: ZIP-BOUNDS, archive: {omit: [id], records: [{name: version, text: "3\n", central: {comment_length: 5000}}]}}
      - {label: count-too-high, rule: ZIP-BOUNDS, archive: {in_zip64_end: &ten {count_on_disk: 10, total_count: 10}, in_end: *ten}}
      - {label: two-sizes-no-crc, rule: ZIP-STORED-SIZE, archive: {crc: false, records: [{name: data/0, central: {compressed_size: 40}}]}}
      - {label: crc-deflated, rule: ZIP-CRC-CHECK, archive: {records: [{name: data.pkl, deflate: fixed, everywhere: {crc: 0x12345678}}]}}
      - {label: deflate-too-short, rule: ZIP-INFLATE, archive: {records: [{name: data.pkl, deflate: fixed, everywhere: {size: 1000}}]}}
      - {label: new-version-11, rule: VERSION-RANGE, archive: {records: [{name: .data/version, text: "11\n"}]}}
      - {label: version-empty, rule: VERSION-UNPARSABLE, archive: {records: [{name: version}]}}
    rules: [$rule]
    why: A fault that leaves every tensor within reach, so that only the check is tested.
    twin: tensor/archive/plain
    expect: reject
    file: {archive: $archive}
    value: *value

  - id: tensor/archive/bad-storage-in-a-longer-folder
    rules: [STORAGE-MISSING, NAME-OUTSIDE]
    why: A record of another folder does not stand in for a missing one, even if that folder's name starts alike.
    twin: tensor/archive/plain
    expect: reject
    file: {without: [data/0], archive: {records: [{name: input_data/0, outside: true, hex: &ones {repeat: ff, times: 24}}, {name: input2/data/0, outside: true, hex: *ones}]}}
    value: *value

  - id: tensor/archive/wild-$label
    for:
      - {label: count, archive: {in_zip64_end: {count_on_disk: 0xffffffffffffffff, total_count: 0xffffffffffffffff}}}
      - {label: stream-wants-more, archive: {records: [{name: data/0, deflate: fixed, stream: "00"}]}}
    rules: [ZIP-ANY-INPUT]
    why: Any answer will do, but not a crash, a hang or an allocation of what the file only claims.
    twin: tensor/archive/plain
    expect: either
    any_answer: true
    file: {archive: $archive}
    value: *value

  - id: tensor/format/bad-$label
    for:
      - {label: plain-pickle, file: {replace_with: {hex: 80027d71002e}}}
      - {label: pickle-by-another-name, file: {renamed: {data.pkl: model.pkl}}}
    rules: [FORMAT-UNKNOWN]
    why: A pickle is a checkpoint only after the magic number, or as data.pkl.
    twin: tensor/archive/plain
    expect: reject
    file: $file
    value: "{}"

  - id: tensor/format/compressed-tar-gzip
    rules: [FORMAT-COMPRESSED]
    why: Any of the three formats can be within.
    file: {format: tar, compress: gzip}
    value: *value

  - id: tensor/format/compressed-with-a-name
    rules: [FORMAT-COMPRESSED]
    why: The gzip command puts the file's name in the header, which is then longer than ten bytes.
    imitates: the gzip command
    features: [tensors.compressed]
    file:
      format: legacy
      replace_with:
        hex: 1f8b080800f1536502ff6d6f64656c2e7074006d4f3d4bc44010cda7d1d5135b3bcbd804b1bbca2be49ae0d7d96c234bdc2c772b4b36b33b395138b8e640fd0dfe00ff9a3f41b070621a0b876160debc79f3661dbd31f3fd3efd3a7af8b83e2cd6d1c5674c750541ce0f8220689d452bad114be5bcb60d8444e0239a188d6894504dadab06a217ce08c4a75609af9f9587780549ce5302fdc23a84b48c784c9d6e10b6ca8427bd866de6909549d70d377948e0238412ad938b4274a88d67c2a9fb4e9b5aa06abc756279ca20ca739ef5dac4ace60ae261854d8dadf0760019247c9f38e3f1c99f80f4d7866c3bb2115f2264376550c61bd82ec30decbc4afad62889f4ac6757ae564ed5e75a2203763c835d84bd198c3cf9bd23bfffc88755d1eb0fb13ea332a19cfc0085e3720169010000
    value: '{"w": torch.arange(1., 4.)}'
