# Files that must be refused, each one change away from a twin that must be read.
since: 0.1.0

parts:
  - &get-a [{call: get, name: a}]
  - &list-and-get [{call: list}, {call: get, name: a}]

read_records:
  # Headers at 0 and 180; the payload of a at 256; 1,296 bytes in all.
  - id: container/damaged/intact
    rules: [READ-GET]
    why: The twin of the damaged files.
    archive: {records: [{name: b, noise: 100}, {name: a, noise: 200}]}

  - id: container/damaged/intact-deflated
    rules: [ZIP-DEFLATE]
    why: The twin of the damaged deflate streams.
    archive: {records: [{name: b, noise: 100}, {name: a, text: "hello hello hello hello", deflate: fixed}]}

  - id: container/damaged/intact-classic
    rules: [ZIP64-OPTIONAL]
    why: The twin of the damaged files without ZIP64 end records.
    archive: {records: [{name: b, noise: 100}, {name: a, noise: 200}], zip64_end: false}

  - id: container/damaged/$label
    for:
      - {label: empty-file, content: {}}
      - {label: noise, content: {noise: 2000}}
      - {label: zeros, content: {hex: {repeat: "00", times: 2000}}}
      - {label: html-page, content: {text: "<!DOCTYPE html><title>404 Not Found</title>\n"}}
      - {label: pickle, content: {hex: 80028a0a6cfc9c46f9206aa850192e80024de9032e80027d71002e}}
      - {label: only-local-signature, content: {hex: 504b0304}}
      - {label: only-end-signature, content: {hex: 504b0506}}
      - {label: end-record-cut, content: {hex: 504b05060000000000000000000000000000000000}}
    rules: [ZIP-NOT-ARCHIVE]
    why: No end record, so no archive. An empty list of records would be a wrong answer.
    twin: container/damaged/intact
    expect: reject
    edit: {replace_with: $content}
    calls: *list-and-get
    about: [list, get]

  - id: container/damaged/no-entries$label
    for: [{label: "", zip64: true}, {label: -classic, zip64: false}]
    rules: [ZIP-NOT-ARCHIVE]
    why: A sound ZIP file, but with no entry there is no folder and no version.
    twin: container/damaged/intact
    expect: reject
    archive: {omit: [version, byteorder, id], zip64_end: $zip64}
    calls: [{call: list}]
    about: [list]

  - id: container/damaged/cut-$label
    for:
      - {label: last-byte, cut: -1}
      - {label: end-record, cut: -22}
      - {label: all-end-records, cut: -98}
      - {label: in-directory, cut: -200}
      - {label: in-payload, cut: 300}
      - {label: in-first-header, cut: 20}
    rules: [ZIP-NOT-ARCHIVE]
    why: A download that stopped early.
    twin: container/damaged/intact
    expect: reject
    edit: {cut: $cut}
    calls: *get-a

  - id: container/damaged/preview-$label
    for:
      - {label: format, edit: {replace_with: {text: PYTORCH1, noise: 100}}}
      - {label: magic-before-archive, edit: {prefix: {text: PYTORCH1}}}
    rules: [ZIP-PREVIEW]
    why: The magic of the 1.0 preview's format, which is refused before anything else is looked at.
    twin: container/damaged/intact
    expect: reject
    edit: $edit
    calls: *get-a

  - id: container/damaged/$label
    for:
      - {label: payload-past-end, edit: {record: a, everywhere: {size: 100000, compressed_size: 100000}}}
      - {label: payload-one-past-end, edit: {record: a, everywhere: {size: 1041, compressed_size: 1041}}}
      - {label: payload-of-two-gib, edit: {record: a, everywhere: {size: 0x80000000, compressed_size: 0x80000000}}}
      - {label: payload-wraps-64-bits, edit: {record: a, everywhere: {size: 0xffffffffffffff80, compressed_size: 0xffffffffffffff80}}}
      - {label: payload-wraps-32-bits, edit: {record: a, everywhere: {size: 0xffffff80, compressed_size: 0xffffff80}}}
      - {label: header-wraps-64-bits, edit: {record: a, everywhere: {header_offset: 0xfffffffffffffff0}}}
      - {label: header-past-end, edit: {record: a, central: {header_offset: 100000}}}
      - {label: local-extra-past-end, edit: {record: a, local: {extra_length: 0xffff}}}
      - {label: directory-past-end, edit: {in_zip64_end: &far {directory_offset: 100000}, in_end: *far}}
      - {label: directory-too-long, edit: {in_zip64_end: &long {directory_size: 100000}, in_end: *long}}
      - {label: count-too-high, edit: {in_zip64_end: &six {count_on_disk: 6, total_count: 6}, in_end: *six}}
      - {label: count-huge, edit: {in_zip64_end: {count_on_disk: 0x10000000005, total_count: 0x10000000005}}}
    rules: [ZIP-BOUNDS]
    why: Something lies outside the file or the directory. A short read must not pass for the record.
    twin: container/damaged/intact
    expect: reject
    edit: $edit
    calls: *get-a

  - id: container/damaged/entry-past-directory
    rules: [ZIP-BOUNDS]
    why: The last entry's comment runs out of the directory.
    twin: container/damaged/intact
    expect: reject
    archive:
      records: [{name: version, text: "3\n"}, {name: a, noise: 200, central: {comment_length: 5000}}]
      omit: [byteorder, id]
    calls: *get-a

  - id: container/damaged/$label
    for:
      - {label: local-signature, edit: {record: a, local: {signature: 0x04034b51}}}
      - {label: local-signature-second-half, edit: {record: a, local: {signature: 0x05034b50}}}
      - {label: header-offset-wrong, edit: {record: a, central: {header_offset: 181}}}
      - {label: entry-signature, edit: {record: a, central: {signature: 0x02014b51}}}
    rules: [ZIP-SIGNATURE]
    why: Without its signature, these bytes are not the header that was looked for.
    twin: container/damaged/intact
    expect: reject
    edit: $edit
    calls: *get-a

  - id: container/damaged/$label
    for:
      - {label: entry-on-disk-two, edit: {record: a, central: {disk: 2}}}
      - {label: entry-on-disk-ffff, edit: {record: a, central: {disk: 0xffff}}}
      - {label: end-on-disk-two, edit: {in_zip64_end: &this {disk: 2}, in_end: *this}}
      - {label: directory-on-disk-two, edit: {in_zip64_end: &other {directory_disk: 2}, in_end: *other}}
      - {label: no-disks, edit: {in_locator: {disk_count: 0}}}
      - {label: two-disks, edit: {in_locator: {disk_count: 2}}}
      - {label: last-of-three-disks, edit: {in_zip64_end: &third {disk: 2, directory_disk: 2}, in_end: *third}}
      - {label: unequal-counts, edit: {in_zip64_end: &part {count_on_disk: 4}, in_end: *part}}
    rules: [ZIP-DISKS]
    why: One part of a split archive; the rest is in other files.
    twin: container/damaged/intact
    expect: reject
    edit: $edit
    calls: *get-a

  - id: container/damaged/classic-$label
    for:
      - {label: unequal-counts, rule: ZIP-DISKS, end: {count_on_disk: 4}}
      - {label: directory-past-end, rule: ZIP-BOUNDS, end: {directory_offset: 100000}}
      - {label: count-too-high, rule: ZIP-BOUNDS, end: {count_on_disk: 6, total_count: 6}}
    rules: [$rule]
    why: The same checks hold where only the classic end record is there.
    twin: container/damaged/intact-classic
    expect: reject
    edit: {in_end: $end}
    calls: *get-a

  - id: container/damaged/$label
    for:
      - {label: locator-past-end, edit: {in_locator: {end_offset: 100000}}}
      - {label: zip64-end-too-short, edit: {in_zip64_end: {remaining_length: 43}}}
      - {label: zip64-field-too-short, edit: {record: a, central: {header_offset: 0xffffffff}, central_extra: 01000400b4000000}}
      - {label: zip64-field-too-short-before-another, edit: {record: a, central: {header_offset: 0xffffffff}, central_extra: 01000400b400000000000000}}
      - {label: zip64-field-overruns, edit: {record: a, central: {header_offset: 0xffffffff}, central_extra: 01002000b400000000000000}}
    rules: [ZIP64-DAMAGED]
    why: A ZIP64 structure is cut short, or is not where it is said to be.
    twin: container/damaged/intact
    expect: reject
    edit: $edit
    calls: *get-a

  - id: container/damaged/wild-$label
    for:
      - {label: name-length, archive: {records: [{name: a, noise: 9, central: {name_length: 0xffff}}]}}
      - {label: no-name, archive: {records: [{name: a, noise: 9, central: {name_length: 0}}]}}
      - {label: extra-length, archive: {records: [{name: a, noise: 9, central: {extra_length: 0xffff}}]}}
      - {label: local-name-length, archive: {records: [{name: a, noise: 9, local: {name_length: 0xffff}}]}}
      - {label: empty-fields, archive: {records: [{name: a, noise: 9, central: {size: 0xffffffff}, central_extra: {repeat: "00", times: 41}}]}}
      - {label: empty-zip64-field, archive: {records: [{name: a, noise: 9, central: {size: 0xffffffff}, central_extra: "01000000"}]}}
      - {label: overlap, archive: {records: [{name: a, noise: 9}], each: {central: {header_offset: 0}}}}
      - {label: directory-at-start, archive: {records: [{name: a, noise: 9}], in_zip64_end: {directory_offset: 0}}}
      - {label: empty-directory, archive: {records: [{name: a, noise: 9}], in_zip64_end: {directory_size: 0}}}
      - {label: directory-size, archive: {records: [{name: a, noise: 9}], in_zip64_end: {directory_size: 0xffffffffffffffff}}}
      - {label: directory-offset, archive: {records: [{name: a, noise: 9}], in_zip64_end: {directory_offset: 0xffffffffffffffff}}}
      - {label: count, archive: {records: [{name: a, noise: 9}], in_zip64_end: {count_on_disk: 0xffffffffffffffff, total_count: 0xffffffffffffffff}}}
      - {label: locator-offset, archive: {records: [{name: a, noise: 9}], in_locator: {end_offset: 0xffffffffffffffff}}}
      - {label: zip64-end-length, archive: {records: [{name: a, noise: 9}], in_zip64_end: {remaining_length: 0xffffffffffffffff}}}
      - {label: tiny-file, archive: {records: [{name: a, noise: 9}], cut: 3}}
      - {label: stream-wants-more, archive: {records: [{name: a, prose: 99, deflate: fixed, stream: "00"}]}}
    rules: [ZIP-ANY-INPUT]
    why: A length or an offset that leads a careless loop or index astray.
    twin: container/damaged/intact
    expect: either
    any_answer: true
    archive: $archive
    calls: *list-and-get

  - id: container/damaged/wild-local-name-length-parallel
    rules: [ZIP-ANY-INPUT]
    why: The payload seems to lie past the end of the file, so the read fails on another thread.
    twin: container/damaged/intact
    expect: either
    any_answer: true
    about: [get_parallel]
    archive: {records: [{name: a, noise: 9, local: {name_length: 0xffff}}]}
    calls: [{call: get_parallel, name: a, readers: 2}]

  - id: container/damaged/stored-with-two-sizes
    rules: [ZIP-STORED-SIZE]
    why: One reader would return 200 bytes and another 216.
    twin: container/damaged/intact
    expect: reject
    edit: {record: a, central: {compressed_size: 216}}
    calls: *get-a

  - id: container/damaged/intact-no-crc
    rules: [ZIP-CRC-ZERO]
    why: The twin of the damaged files in which no CRC stands in for the missing check.
    archive: {records: [{name: b, noise: 100}, {name: a, noise: 200}], crc: false}

  - id: container/damaged/stored-with-$label-payload-no-crc
    for: [{label: longer, compressed: 216}, {label: shorter, compressed: 184}]
    rules: [ZIP-STORED-SIZE]
    why: With no CRC, only comparing the two sizes shows that this is not the record.
    twin: container/damaged/intact-no-crc
    expect: reject
    edit: {record: a, central: {compressed_size: $compressed}}
    calls: *get-a

  - id: container/damaged/method-$method
    for: {method: [1, 9, 14, 93, 256]}
    rules: [ZIP-METHOD]
    why: Only methods 0 and 8 exist here; another must not be taken for either.
    twin: container/damaged/intact
    expect: reject
    edit: {record: a, everywhere: {method: $method}}
    calls: *get-a

  - id: container/damaged/method-bzip2
    rules: [ZIP-METHOD]
    why: A real bzip2 stream. Its raw bytes are not the record.
    twin: container/damaged/intact
    expect: reject
    archive:
      records: [{name: a, text: hello, stream: 425a68393141592653591931653d00000081000244a000219a68334d07338bb9229c28480c98b29e80, everywhere: {method: 12}}]
    calls: *get-a

  - id: container/damaged/flag-$bit
    for: [{bit: 0, flags: 0x0809}, {bit: 5, flags: 0x0828}, {bit: 6, flags: 0x0848}, {bit: 13, flags: 0x2808}]
    rules: [ZIP-ENCRYPTED]
    why: This flag says that the payload is not the record's plain bytes.
    twin: container/damaged/intact
    expect: reject
    edit: {record: a, everywhere: {flags: $flags}}
    calls: *get-a

  - id: container/damaged/deflate-$label
    for:
      - {label: invalid, edit: {record: a, stream: ffffffffffffffffffff}}
      - {label: distance-too-far, edit: {record: a, stream: "4b042e000000"}}
      - {label: cut-off, edit: {record: a, stream: cb48cdc9c9}}
      - {label: zlib-header, edit: {record: a, stream: 789ccb48cdc9c957c8402701680308b1}}
      - {label: shorter-than-declared, edit: {record: a, everywhere: {size: 24}}}
      - {label: longer-than-declared, edit: {record: a, everywhere: {size: 22}}}
      - {label: longer-than-declared-no-crc, edit: {record: a, everywhere: {size: 22, crc: 0}}}
      - {label: no-last-block, edit: {record: a, text: hello, stream: 000500faff68656c6c6f}}
    rules: [ZIP-INFLATE]
    why: The stream does not give the declared bytes. What an inflater has so far is not the record.
    twin: container/damaged/intact-deflated
    expect: reject
    edit: $edit
    calls: *get-a

  - id: container/damaged/crc$label
    for:
      - {label: "", twin: intact, crc: 0x12345678}
      - {label: -deflated, twin: intact-deflated, crc: 0x12345678}
      - {label: -all-ones, twin: intact, crc: 0xffffffff}
    rules: [ZIP-CRC-CHECK]
    why: The payload is not what the CRC was computed from.
    twin: container/damaged/$twin
    expect: reject
    edit: {record: a, everywhere: {crc: $crc}}
    calls: *get-a

  - id: container/damaged/crc-of-empty-record
    rules: [ZIP-CRC-CHECK]
    why: A short cut for empty records must not go round the check.
    twin: container/damaged/intact
    expect: reject
    edit: {record: a, noise: 0, everywhere: {crc: 0x12345678}}
    calls: *get-a

  - id: container/damaged/crc-of-all-but-last-byte
    rules: [ZIP-CRC-CHECK]
    why: One bit has changed, at the very end of a long record.
    twin: container/damaged/intact
    expect: reject
    archive: {records: [{name: a, hex: {repeat: "00", times: 70000, then: "01"}, everywhere: {crc: 0x5dc1d8ba}}]}
    calls: *get-a

  - id: container/damaged/crc-$label
    for:
      - {label: into, twin: into, call: get_into, arguments: {call: get_into, name: a, size: 200}}
      - {label: chunks, twin: chunks-stored-50, call: chunks, arguments: {call: chunks, name: a, chunk_size: 50}}
      - {label: parallel, twin: parallel-2, call: get_parallel, arguments: {call: get_parallel, name: a, readers: 2}}
    rules: [ZIP-CRC-CHECK]
    why: Each way of reading a whole record checks it.
    twin: container/read/$twin
    expect: reject
    archive: {records: [{name: a, noise: 200, everywhere: {crc: 0x12345678}}]}
    about: [$call]
    calls: [$arguments]
