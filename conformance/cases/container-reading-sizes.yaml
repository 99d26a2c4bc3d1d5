# Each way of reading a record, at real sizes, in any order, and after other files.
since: 0.2.0

parts:
  - &large
    - {kind: stored, records: [{name: first, noise: 7}, {name: a, noise: 1118503}, {name: b, noise: 70001}]}
    - {kind: deflated, records: [{name: first, noise: 7}, {name: a, noise: 1118503, deflate: mostly-stored}, {name: b, prose: 70001, deflate: fixed}]}
  - &pair {records: [{name: a, noise: 100}, {name: b, noise: 36}]}

read_records:
  - id: container/size/$label-past-1-mib-$kind
    for:
      archive: *large
      way:
        - {label: get, rule: READ-GET, call: get, calls: [{call: get, name: a}, {call: get, name: b}]}
        - {label: into, rule: READ-BUFFER, call: get_into, calls: [{call: get_into, name: a, size: 1118503}]}
        - {label: chunks, rule: READ-CHUNKS, call: chunks, calls: [{call: chunks, name: a, chunk_size: 65537}, {call: chunks, name: a, chunk_size: 1100003}]}
        - {label: into-chunked, rule: READ-CHUNKS, call: get_into_chunked, calls: [{call: get_into_chunked, name: a, size: 1118503, chunk_size: 65537}]}
        - {label: range, rule: READ-RANGE, call: get_range, calls: [{call: get_range, name: a, start: 4099, length: 1100003}]}
    rules: [$rule]
    why: A large record takes a path of its own, which has to keep every block and the tail.
    about: [$call]
    archive: {records: $records}
    calls: $calls

  - id: container/size/parallel-past-1-mib
    rules: [READ-PARALLEL]
    why: A reader may split only large records, and round the shares to whole blocks.
    about: [get_parallel, get_into_parallel]
    archive: {records: [{name: first, noise: 7}, {name: a, noise: 1118503}]}
    calls: [{call: get_parallel, name: a, readers: 3}, {call: get_into_parallel, name: a, size: 1118503, readers: 7}]

  - id: container/size/get-past-4-mib
    rules: [READ-GET]
    why: The layers of ordinary models are this large.
    archive: {records: [{name: first, noise: 7}, {name: a, noise: 4264193}, {name: b, noise: 9}]}
    calls: [{call: get, name: a}, {call: get, name: b}]

  - id: container/size/ranges-in-any-order-$kind
    for: *large
    rules: [READ-RANGE, READ-REPEAT]
    why: A buffer or an inflater that is kept from the last range has to go back, skip ahead, and change records.
    about: [get_range]
    archive: {records: $records}
    calls:
      - {call: get_range, name: a, start: 1048570, length: 12}
      - {call: get_range, name: a, start: 1048582, length: 5}
      - {call: get_range, name: a, start: 1048575, length: 5000}
      - {call: get_range, name: a, start: 65530, length: 12}
      - {call: get_range, name: b, start: 65540, length: 12}
      - {call: get_range, name: b, start: 3, length: 12}
      - {call: get_range, name: a, start: 1118500, length: 3}
      - {call: get_range, name: a, start: 0, length: 4097}

  - id: container/size/zeros-just-past-each-block
    rules: [ZIP-DEFLATE]
    why: These are the streams of zlib. The last match crosses the end of an output block, when the input is used up already.
    archive:
      records:
        - {name: a, hex: {repeat: "00", times: 4099}, deflate: fixed, stream: "edc101010000008220ffaf6e4840010000000706"}
        - {name: b, hex: {repeat: "00", times: 32771}, deflate: fixed, stream: "edc101010000008220ffafae2140010000000000000000000000000000000000000000000000000000000000000037"}
        - {name: c, hex: {repeat: "00", times: 65539}, deflate: fixed, stream: "edc1010d000000c2a0f74fed660ea0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000e006"}
    calls: [{call: get, name: a}, {call: get, name: b}, {call: get, name: c}]

  - id: container/size/bad-crc-past-1-mib-$label
    for:
      - {label: get, twin: get-past-1-mib-stored, call: get, arguments: {call: get, name: a}}
      - {label: into, twin: into-past-1-mib-stored, call: get_into, arguments: {call: get_into, name: a, size: 1118503}}
      - {label: into-chunked, twin: into-chunked-past-1-mib-stored, call: get_into_chunked, arguments: {call: get_into_chunked, name: a, size: 1118503, chunk_size: 65537}}
      - {label: into-parallel, twin: parallel-past-1-mib, call: get_into_parallel, arguments: {call: get_into_parallel, name: a, size: 1118503, readers: 3}}
      - {label: chunks, twin: chunks-past-1-mib-stored, call: chunks, arguments: {call: chunks, name: a, chunk_size: 65537}}
      - {label: parallel, twin: parallel-past-1-mib, call: get_parallel, arguments: {call: get_parallel, name: a, readers: 3}}
    rules: [ZIP-CRC-CHECK]
    why: The path for a large record has to check it too.
    twin: container/size/$twin
    expect: reject
    about: [$call]
    archive: {records: [{name: a, noise: 1118503, everywhere: {crc: 0x12345678}}]}
    calls: [$arguments]

  - id: container/foreign/archive-within-a-commented-one
    rules: [ZIP-END]
    why: With a comment, the end record has to be searched for. The one of the inner archive comes first.
    archive: {records: [{name: a, archive: {records: [{name: b, text: inner}]}}, {name: b, text: outer}], comment: {text: a comment}}

  - id: container/again/$label-asked-twice
    for:
      - {label: bad-crc, rule: ZIP-CRC-CHECK, twin: intact, edit: {record: a, everywhere: {crc: 0x12345678}}}
      - {label: bad-deflate, rule: ZIP-INFLATE, twin: intact-deflated, edit: {record: a, everywhere: {size: 22, crc: 0}}}
    rules: [$rule, READ-REPEAT]
    why: A record that was refused must not count as checked, or stay in a cache.
    twin: container/damaged/$twin
    expect: reject
    edit: $edit
    calls: [{call: get, name: a}, {call: get, name: a}]

  - id: container/again/after-other-$label
    for:
      - {label: bytes, after: {records: [{name: a, prose: 100}, {name: b, prose: 36}]}}
      - {label: places, after: {records: [{name: b, noise: 100}, {name: a, noise: 36}]}}
      - {label: names, after: {records: [{name: c, noise: 100}, {name: d, noise: 36}]}}
      - {label: version, after: {records: [{name: a, noise: 100}, {name: b, noise: 36}, {name: version, text: "4\n"}]}}
    rules: [READ-REPEAT]
    why: The earlier archive had the same path, the same length and as many records. Its directory does not hold for this one.
    after: $after
    archive: *pair
