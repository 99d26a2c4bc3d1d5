# Files past 4 GiB are sparse. Their records that cases read are small, and lie behind a filler.
since: 0.1.0

parts:
  - &boundaries
    - {at: fffffffe, value: 0xfffffffe}
    - {at: ffffffff, value: 0xffffffff}
    - {at: "100000000", value: 0x100000000}
  - &sizes
    - {size_at: fffffffe, size: 0xfffffffe}
    - {size_at: ffffffff, size: 0xffffffff}
    - {size_at: "100000000", size: 0x100000000}
  # A first record of size T - 80 puts the second header at T.
  - &fillers
    - {at: fffffffe, filler: 0xffffffae}
    - {at: ffffffff, filler: 0xffffffaf}
    - {at: "100000000", filler: 0xffffffb0}
  - &subsets
    - {label: size, moved: [size]}
    - {label: compressed, moved: [compressed_size]}
    - {label: offset, moved: [header_offset]}
    - {label: size-compressed, moved: [size, compressed_size]}
    - {label: size-offset, moved: [size, header_offset]}
    - {label: compressed-offset, moved: [compressed_size, header_offset]}
    - {label: all, moved: [size, compressed_size, header_offset]}

read_records:
  - id: container/zip64/offset-$at
    for:
      - {at: 7fffffff, value: 0x7fffffff}
      - {at: "80000000", value: 0x80000000}
      - {at: ffffffe0, value: 0xffffffe0}
      - {at: fffffffe, value: 0xfffffffe}
      - {at: ffffffff, value: 0xffffffff}
      - {at: "100000000", value: 0x100000000}
      - {at: "100010000", value: 0x100010000}
      - {at: "180010000", value: 0x180010000}
      - {at: "200010000", value: 0x200010000}
    rules: [ZIP64-WIDE, ZIP64-FIELD]
    why: A header at this offset, in hex. Cut to 32 bits or taken as signed, it leads elsewhere.
    archive:
      records:
        - {name: first, noise: 40}
        - {name: filler, until: $value}
        - {name: a, noise: 40}
        - {name: empty}
        - {name: b, noise: 41}

  - id: container/zip64/offset-past-version-first
    rules: [ZIP64-WIDE]
    why: The version is near, so a reader opens the file whatever it does with the far record.
    archive:
      records: [{name: version, text: "3\n"}, {name: filler, until: 0x100020000}, {name: a, noise: 40}]
      omit: [byteorder, id]

  - id: container/zip64/payload-across-boundary
    rules: [ZIP64-WIDE]
    why: The header and the start of the payload lie below 4 GiB, and its end above.
    archive: {records: [{name: filler, until: 0xffffff00}, {name: a, noise: 1000}]}

  - id: container/zip64/offset-deflated
    rules: [ZIP64-WIDE, ZIP-DEFLATE]
    why: Inflating has its own path to the payload.
    archive: {records: [{name: filler, until: 0x100010000}, {name: a, prose: 300, deflate: fixed}]}

  - id: container/zip64/offset-$label
    for:
      - {label: of-payload, call: offset, arguments: {call: offset, name: a}}
      - {label: of-header, call: header_offset, arguments: {call: header_offset, name: a}}
      - {label: range, call: get_range, arguments: {call: get_range, name: a, start: 3, length: 30}}
      - {label: into, call: get_into, arguments: {call: get_into, name: a, size: 40}}
      - {label: chunks, call: chunks, arguments: {call: chunks, name: a, chunk_size: 16}}
      - {label: parallel, call: get_parallel, arguments: {call: get_parallel, name: a, readers: 3}}
    rules: [ZIP64-WIDE]
    why: Each call has its own chance to lose the top bits, and no CRC here turns that into an error.
    about: [$call]
    archive: {crc: false, records: [{name: filler, until: 0x100010000}, {name: a, noise: 40}]}
    calls: [$arguments]

  - id: container/zip64/size-$size_at
    for:
      - {size_at: 7fffffff, size: 0x7fffffff}
      - {size_at: "80000000", size: 0x80000000}
      - {size_at: fffffffe, size: 0xfffffffe}
      - {size_at: ffffffff, size: 0xffffffff}
      - {size_at: "100000000", size: 0x100000000}
      - {size_at: "100000005", size: 0x100000005}
    rules: [ZIP64-FIELD, ZIP64-WIDE]
    why: A record of this size, in hex. From ffffffff on, the field holds the two sizes and no offset.
    about: [size]
    archive: {records: [{name: first, noise: 40}, {name: big, hole: $size}, {name: a, noise: 40}]}

  - id: container/zip64/size-$size_at-at-$at
    for: {size: *sizes, offset: *boundaries}
    rules: [ZIP64-FIELD]
    why: Sizes and offset together. Which values the field holds depends on each of them.
    archive: {records: [{name: filler, until: $value}, {name: big, hole: $size}, {name: a, noise: 40}]}

  - id: container/zip64/directory-at-$at
    for: *boundaries
    rules: [ZIP64-END]
    why: No entry has a ZIP64 field, but the classic end record cannot say where the directory is.
    archive:
      records: [{name: version, text: "3\n"}, {name: a, noise: 40}, {name: filler, until: $value}]
      omit: [byteorder, id]

  - id: container/zip64/entries-$total
    for: [{total: 65534, count: 65532}, {total: 65535, count: 65533}, {total: 65536, count: 65534}]
    rules: [ZIP64-COUNT]
    why: The classic count stops at 65,535. The version record is among the last.
    about: [list, get]
    archive: {records: [{name: r, series: $count}], alignment: 1, omit: [id]}

  - id: container/zip64/entries-66000
    rules: [ZIP64-COUNT]
    why: A reader that stops at the classic count opens this file, and loses records silently.
    about: [list, get]
    archive: {records: [{name: version, text: "3\n"}, {name: r, series: 65998}], alignment: 1, omit: [id]}

  - id: container/zip64/field-$label$kind
    for:
      subset: *subsets
      method: [{kind: "", deflate: null}, {kind: -deflated, deflate: fixed}]
    rules: [ZIP64-FIELD]
    why: The field holds only the values that the entry marks, in a fixed order.
    archive: {records: [{name: first, noise: 40}, {name: a, prose: 300, deflate: $deflate, zip64: $moved}, {name: b, noise: 9}]}

  - id: container/zip64/field-$label
    for:
      - {label: after-another, before: "3412040001000800", after: ""}
      - {label: before-another, before: "", after: "3412040001000800"}
      - {label: between-others, before: "34120000", after: cdab0100ff}
    rules: [ZIP64-FIELD]
    why: The field is found by walking the list. Another field's body here looks like its start.
    archive:
      records:
        - {name: first, noise: 40}
        - {name: a, noise: 50, zip64: [size, compressed_size, header_offset], central_extra: $before, central_extra_after: $after}

  - id: container/zip64/field-with-surplus
    rules: [ZIP64-FIELD]
    features: [read.foreign-zip64]
    why: PyTorch marks only the size of a huge deflated record, yet puts both sizes in the field.
    archive:
      records:
        - {name: a, text: aaaaabc, deflate: fixed, central: {size: 0xffffffff}, central_extra: "0100100007000000000000000600000000000000"}

  - id: container/zip64/field-without-end-record
    rules: [ZIP64-FIELD, ZIP64-OPTIONAL]
    why: An entry's field counts even where the archive has no ZIP64 end record.
    archive:
      records: [{name: first, noise: 40}, {name: a, noise: 50, zip64: [size, compressed_size, header_offset]}]
      zip64_end: false

  - id: container/zip64/field-unmarked
    rules: [ZIP64-FIELD]
    why: No value of the entry is marked, so its field, which says 1, 1 and 0, means nothing.
    twin: container/foreign/plain
    expect: either
    edit: {record: b, central_extra: "01001800010000000000000001000000000000000000000000000000"}

  - id: container/zip64/marked-without-field
    rules: [ZIP64-FIELD]
    why: A writer that starts ZIP64 one too late leaves ffffffff as the offset itself.
    twin: container/zip64/offset-ffffffff
    expect: either
    archive:
      records:
        - {name: version, text: "3\n"}
        - {name: filler, until: 0xffffffff}
        - {name: a, noise: 40, central: {extra_length: 0, comment_length: 12}}
      omit: [byteorder, id]

  - id: container/zip64/end-$label
    for:
      - {label: count-placeholder, end: {count_on_disk: 0xffff, total_count: 0xffff}}
      - {label: size-placeholder, end: {directory_size: 0xffffffff}}
      - {label: offset-placeholder, end: {directory_offset: 0xffffffff}}
      - label: all-placeholders
        end: {disk: 0xffff, directory_disk: 0xffff, count_on_disk: 0xffff, total_count: 0xffff,
              directory_size: 0xffffffff, directory_offset: 0xffffffff}
    rules: [ZIP64-END]
    why: Other writers put placeholders in the classic record though the values would fit.
    archive: {records: [{name: a, noise: 40}], in_end: $end}

  - id: container/zip64/end-extensible-data
    rules: [ZIP64-END]
    why: The ZIP64 end record may be longer than 56 bytes, so only the locator says where it starts.
    archive: {records: [{name: a, noise: 40}], extensible_data: 341204000000aabbccdd}

  - id: container/zip64/end-needed-$label
    for:
      - {label: with-extensible-data, extensible: 341204000000aabbccdd, comment: null}
      - {label: with-comment, extensible: "", comment: {prose: 30}}
    rules: [ZIP64-END]
    why: A reader that looks for the ZIP64 end record at a fixed place has no classic values to fall back on.
    archive:
      records: [{name: a, noise: 40}]
      extensible_data: $extensible
      comment: $comment
      in_end: {directory_offset: 0xffffffff}

  - id: container/zip64/end-absent-locator-in-payload
    rules: [ZIP64-OPTIONAL]
    why: Only the 20 bytes before the end record can be the locator, and not those in a record.
    archive: {records: [{name: a, hex: 504b060700000000ffffff000000000001000000}], zip64_end: false}

  - id: container/zip64/end-absent
    rules: [ZIP64-OPTIONAL]
    why: Most ZIP writers leave the ZIP64 end records out of a small file.
    archive: {records: [{name: a, noise: 40}], zip64_end: false}

  - id: container/zip64/end-absent-65535-entries
    rules: [ZIP64-OPTIONAL, ZIP64-COUNT]
    why: With no ZIP64 end record, a classic count of ffff is the count itself.
    about: [list, get]
    archive: {records: [{name: r, series: 65533}], alignment: 1, omit: [id], zip64_end: false}

  - id: container/zip64/read-$label
    for: [{label: 2-gib, size: 0x80000040, last: 0x80000030}, {label: 4-gib, size: 0x100000040, last: 0x100000030}]
    rules: [ZIP64-WIDE]
    why: A length narrowed to 32 bits, or one system call's worth, loses the end of the record.
    large: true
    about: [get_range]
    archive: {records: [{name: big, hole: $size}]}
    calls: [{call: get_range, name: big, start: $last, length: 16}, {call: get_range, name: big, start: 0x7ffffff0, length: 32}]

  - id: container/zip64/read-into-size-cut
    rules: [READ-BUFFER-SIZE, ZIP64-WIDE]
    why: Compared in 32 bits, a buffer of 5 bytes has this record's size.
    large: true
    twin: container/read/into
    expect: reject
    about: [get_into]
    archive: {records: [{name: big, hole: 0x100000005}]}
    calls: [{call: get_into, name: big, size: 5}]

  - id: container/zip64/read-range-past-4-gib
    rules: [ZIP64-WIDE]
    why: A start that is cut to 32 bits leads to the only bytes of this record that are not zeros.
    large: true
    about: [get_range]
    archive: {records: [{name: big, hole: 0x100001000}], patches: [{at: 0x100, hex: {repeat: ee, times: 256}}]}
    calls: [{call: get_range, name: big, start: 0x100000100, length: 16}]

write_records:
  - id: container/zip64/write-size-$size_at
    for:
      - {size_at: 7fffffff, size: 0x7fffffff}
      - {size_at: "80000000", size: 0x80000000}
      - {size_at: fffffffe, size: 0xfffffffe}
      - {size_at: ffffffff, size: 0xffffffff}
      - {size_at: "100000000", size: 0x100000000}
      - {size_at: "100000005", size: 0x100000005}
    rules: [ZIP64-DUE, ZIP64-DESCRIPTOR]
    why: A record of this size, in hex. The field is due from ffffffff, which is also the placeholder.
    calls: [{call: reserve, name: big, size: $size}, {call: put, name: a, text: hello}, {call: close}]

  - id: container/zip64/write-offset-$at$kind
    for:
      offset: *fillers
      record: [{kind: "", text: hello}, {kind: -empty, text: ""}]
    rules: [ZIP64-DUE, ZIP64-DESCRIPTOR]
    why: A header at this offset, in hex. The header's offset decides, and not the payload's.
    calls: [{call: reserve, name: filler, size: $filler}, {call: put, name: a, text: $text}, {call: close}]

  - id: container/zip64/write-size-$size_at-at-$at
    for: {size: *sizes, offset: *fillers}
    rules: [ZIP64-DUE, ZIP64-DESCRIPTOR]
    why: Sizes and offset together, each on either side of the boundary.
    calls: [{call: reserve, name: filler, size: $filler}, {call: reserve, name: big, size: $size}, {call: close}]

  - id: container/zip64/write-small-record-far
    rules: [ZIP64-DESCRIPTOR]
    why: A record of five bytes has a 24-byte descriptor, because its header has a ZIP64 field.
    calls: [{call: reserve, name: filler, size: 0x100010000}, {call: put, name: a, text: hello}, {call: close}]

  - id: container/zip64/write-deflated-far
    rules: [ZIP64-DUE, ZIP64-DESCRIPTOR]
    why: The two sizes differ here, so their order in the wide descriptor shows.
    calls: [{call: reserve, name: filler, size: 0x100010000}, {call: put_deflated, name: a, prose: 300}, {call: close}]

  - id: container/zip64/write-shape
    rules: [ZIP64-SHAPE]
    why: Each of the three shapes of the field, in both headers.
    calls:
      - {call: reserve, name: sizes, size: 0x100000000}
      - {call: put, name: offset, text: hello}
      - {call: reserve, name: both, size: 0x100000000}
      - {call: close}

  # The id is aligned, so the directory starts at a multiple of 64, or 8 before one.
  - id: container/zip64/write-directory-$label
    for: [{label: below, filler: 0xfffffc00}, {label: across, filler: 0xfffffe40}, {label: past, filler: 0xfffffe80}]
    rules: [ZIP64-END-NEEDED, ZIP64-SATURATE, ZIP64-LOCATOR]
    why: The directory and the end records lie on either side of 4 GiB.
    calls: [{call: reserve, name: filler, size: $filler}, {call: close}]

  - id: container/zip64/write-directory-at-ffffffff
    rules: [ZIP64-END-NEEDED, ZIP64-SATURATE]
    why: This offset is the placeholder, so it does not fit the classic end record either.
    calls: [{call: set_alignment, alignment: 1}, {call: reserve, name: filler, size: 0xfffffec3}, {call: close}]

  - id: container/zip64/write-entries-$total
    for: [{total: 65534, count: 65531}, {total: 65535, count: 65532}, {total: 65536, count: 65533}, {total: 66000, count: 65997}]
    rules: [ZIP64-SATURATE, ZIP64-END-NEEDED]
    why: The classic count stops at 65,535, and does not wrap.
    calls: [{call: put, name: r, series: $count}, {call: close}]

  - id: container/zip64/write-$label
    for:
      - {label: end-records, rule: ZIP64-END-ALWAYS}
      - {label: locator, rule: ZIP64-LOCATOR}
      - {label: classic-values, rule: ZIP64-CLASSIC-REAL}
    rules: [$rule]
    why: The smallest archive has all three end records, and real values in the classic one.
    calls: [{call: put, name: a, text: hello}, {call: close}]

  - id: container/zip64/write-classic-values-past-$label
    for: [{label: 2-gib, size: 0x80000000}, {label: 4-gib, size: 0x100000000}]
    rules: [ZIP64-CLASSIC-REAL]
    why: Each value is unsigned, and stays real whether or not the others fit.
    calls: [{call: reserve, name: filler, size: $size}, {call: close}]

  - id: container/zip64/write-zeros-$size_at
    for: [{size_at: "80000040", size: 0x80000040}, {size_at: ffffffff, size: 0xffffffff}, {size_at: "100000040", size: 0x100000040}]
    rules: [ZIP64-DUE, ZIP-CRC]
    why: A real payload of this size, in hex, with its CRC. That of ffffffff zeros is 0.
    large: true
    calls: [{call: put_zeros, name: big, size: $size}, {call: put, name: a, text: hello}, {call: close}]

  - id: container/zip64/write-2-gib-to-a-non-ascii-path
    rules: [WRITE-CONTENT]
    why: Such a path can take another way to the disk, with a narrower length.
    large: true
    file_name: 模型.pt
    calls: [{call: put_zeros, name: big, size: 0x80000040}, {call: put, name: a, text: hello}, {call: close}]
