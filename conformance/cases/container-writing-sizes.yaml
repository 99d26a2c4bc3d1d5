# Writing records of real sizes, records that look alike, and to a path where no file can be.
since: 0.2.0

parts:
  - &before {call: put, name: before, noise: 13}
  - &after {call: put, name: after, noise: 21}
  - &close {call: close}

write_records:
  - id: container/write/past-$label
    for:
      - {label: 4-kib, record: {call: put, name: a, noise: 4349}}
      - {label: 64-kib, record: {call: put, name: a, noise: 135431}}
      - {label: 2-mib, record: {call: put, name: a, noise: 4100093}}
      - {label: 1-mib-deflated, record: {call: put_deflated, name: a, prose: 1118463}}
      - {label: 1-mib-deflated-noise, record: {call: put_deflated, name: a, noise: 1118463}}
      - {label: 16-mib-of-zeros, record: {call: put_zeros, name: a, size: 16941359}}
    rules: [WRITE-CONTENT, ZIP-CRC, PAD-ALIGN]
    why: A large record must not overtake a small one in the buffer, and its CRC covers every block and the tail.
    calls: [*before, $record, *after, *close]

  - id: container/write/repeated
    rules: [WRITE-CONTENT]
    why: It shows that the adapter repeats the bytes, before any record is large.
    calls: [{call: put_repeated, name: a, noise: 5, times: 3}, *close]

  # The piece has an odd length, so no two blocks whose length is a power of two are equal.
  - id: container/write/past-$size
    for: [{size: 4-mib, times: 67, large: false}, {size: 16-mib, times: 259, large: false}, {size: 64-mib, times: 1027, large: true}]
    rules: [WRITE-CONTENT, ZIP-CRC, PAD-ALIGN]
    why: The layers of ordinary models are this large, and the fast path for large data has to be right.
    large: $large
    calls: [*before, {call: put_repeated, name: a, noise: 65539, times: $times}, *after, *close]

  - id: container/write/whole-blocks
    rules: [WRITE-CONTENT, ZIP-CRC]
    why: A record that fills its last block has no tail, and a buffer that is used again has to be cut to each record.
    calls: [{call: put, name: a, noise: 1048576}, {call: put, name: b, noise: 131072}, *after, {call: put, name: c, noise: 1048575}, *close]

  - id: container/write/whole-blocks-deflated
    rules: [WRITE-DEFLATED, WRITE-CONTENT]
    why: A stream has to be finished also when no short block is left for that.
    calls: [{call: put_deflated, name: a, prose: 65536}, {call: put_deflated, name: b, noise: 262144}, *after, *close]

  - id: container/write/alike-$label
    for:
      - {label: equal, first: {call: put, name: a, hex: {repeat: "0102", times: 600}}, second: {call: put, name: b, hex: {repeat: "0102", times: 600}}}
      - {label: at-a-far-end, first: {call: put, name: a, hex: {repeat: "010203", times: 47001, then: "04"}}, second: {call: put, name: b, hex: {repeat: "010203", times: 47001, then: "05"}}}
      - {label: same-crc, first: {call: put, name: a, hex: "0000000000000000"}, second: {call: put, name: b, hex: "410671db01000000"}}
    rules: [WRITE-CONTENT, ZIP-CRC]
    why: Each record has its own bytes and its own CRC, whatever an earlier one held.
    calls: [$first, $second, *close]

  - id: container/write/failure-$obstacle
    for: {obstacle: [no-folder, file-as-folder, folder-as-file]}
    rules: [SAVE-NO-PLACE]
    why: A writer that takes every call has left a file at the path.
    twin: container/write/one-record
    expect: either
    obstacle: $obstacle
    calls: [*before, *close]
