# Each way of reading a record, stored and deflated.
since: 0.1.0

parts:
  - &mixed
    records:
      - {name: stored, noise: 100}
      - {name: empty}
      - {name: deflated, prose: 100, deflate: fixed}
      - {name: grown, noise: 100, deflate: blocks}
      - {name: last, noise: 1}
  - &plain
    records: [{name: first, noise: 7}, {name: a, noise: 100}, {name: empty}, {name: tiny, noise: 2}]
  - &packed
    records: [{name: first, noise: 7}, {name: a, prose: 100, deflate: fixed}, {name: after, noise: 200}]

read_records:
  - id: container/read/$label-$kind
    for:
      call:
        - {label: size, call: size, rule: READ-SIZE}
        - {label: offset, call: offset, rule: READ-OFFSET}
        - {label: header-offset, call: header_offset, rule: READ-HEADER-OFFSET}
      archive: [{kind: stored, archive: *plain}, {kind: deflated, archive: *mixed}]
    rules: [$rule]
    why: The size is the inflated one, and the two offsets are those of the payload and the header.
    about: [$call]
    archive: $archive

  - id: container/read/$label-missing
    for:
      - {label: size, call: size, arguments: {call: size, name: b}}
      - {label: offset, call: offset, arguments: {call: offset, name: b}}
      - {label: header-offset, call: header_offset, arguments: {call: header_offset, name: b}}
      - {label: range, call: get_range, arguments: {call: get_range, name: b, start: 0, length: 0}}
      - {label: into, call: get_into, arguments: {call: get_into, name: b, size: 0}}
      - {label: chunks, call: chunks, arguments: {call: chunks, name: b, chunk_size: 8}}
      - {label: into-chunked, call: get_into_chunked, arguments: {call: get_into_chunked, name: b, size: 0, chunk_size: 8}}
      - {label: parallel, call: get_parallel, arguments: {call: get_parallel, name: b, readers: 2}}
      - {label: into-parallel, call: get_into_parallel, arguments: {call: get_into_parallel, name: b, size: 0, readers: 2}}
    rules: [READ-MISSING]
    why: Zero or nothing for a missing record would pass for an answer.
    about: [$call]
    archive: *plain
    calls: [$arguments, {call: get, name: a}]

  - id: container/read/range-$kind
    for: [{kind: stored, archive: *plain}, {kind: deflated, archive: *packed}]
    rules: [READ-RANGE]
    why: A range counts in the record's plain bytes.
    about: [get_range]
    archive: $archive
    calls:
      - {call: get_range, name: a, start: 0, length: 100}
      - {call: get_range, name: a, start: 0, length: 1}
      - {call: get_range, name: a, start: 99, length: 1}
      - {call: get_range, name: a, start: 30, length: 40}
      - {call: get_range, name: a, start: 30, length: 0}
      - {call: get_range, name: a, start: 100, length: 0}

  - id: container/read/range-past-window
    rules: [READ-RANGE]
    why: The range starts further in than an inflater keeps.
    about: [get_range]
    archive: {records: [{name: a, prose: 70000, deflate: fixed}]}
    calls: [{call: get_range, name: a, start: 32760, length: 20}, {call: get_range, name: a, start: 69000, length: 1000}]

  - id: container/read/into
    rules: [READ-BUFFER]
    why: A buffer of the record's size gets the whole record.
    about: [get_into]
    archive: *plain
    calls: [{call: get_into, name: a, size: 100}, {call: get_into, name: empty, size: 0}, {call: get_into, name: tiny, size: 2}]

  - id: container/read/into-deflated
    rules: [READ-BUFFER]
    why: The buffer has the inflated size.
    about: [get_into]
    archive: *mixed
    calls: [{call: get_into, name: deflated, size: 100}, {call: get_into, name: grown, size: 100}]

  - id: container/read/into-wrong-size-$size
    for: {size: [0, 99, 101]}
    rules: [READ-BUFFER-SIZE]
    why: A buffer of another size means that the caller has the wrong tensor in mind.
    twin: container/read/into
    expect: reject
    about: [get_into]
    archive: *plain
    calls: [{call: get_into, name: a, size: $size}]

  - id: container/read/into-chunked-wrong-size-$size
    for: {size: [99, 101]}
    rules: [READ-BUFFER-SIZE]
    why: The chunked form has the same check.
    twin: container/read/chunks-stored-7
    expect: reject
    about: [get_into_chunked]
    archive: *plain
    calls: [{call: get_into_chunked, name: a, size: $size, chunk_size: 7}]

  - id: container/read/into-parallel-wrong-size-$size
    for: {size: [99, 101]}
    rules: [READ-BUFFER-SIZE]
    why: The parallel form has the same check.
    twin: container/read/parallel-2
    expect: reject
    about: [get_into_parallel]
    archive: *plain
    calls: [{call: get_into_parallel, name: a, size: $size, readers: 2}]

  - id: container/read/chunks-$kind-$chunk
    for:
      archive: [{kind: stored, archive: *plain}, {kind: deflated, archive: *packed}]
      chunk: [1, 7, 50, 99, 100, 101]
    rules: [READ-CHUNKS]
    why: Chunk sizes that divide the record, leave a rest, or exceed it.
    about: [chunks, get_into_chunked]
    archive: $archive
    calls:
      - {call: chunks, name: a, chunk_size: $chunk}
      - {call: get_into_chunked, name: a, size: 100, chunk_size: $chunk}

  - id: container/read/chunks-empty
    rules: [READ-CHUNKS]
    why: An empty record has no chunks, not one empty chunk.
    about: [chunks, get_into_chunked]
    archive: *plain
    calls: [{call: chunks, name: empty, chunk_size: 8}, {call: get_into_chunked, name: empty, size: 0, chunk_size: 8}]

  - id: container/read/chunks-whole
    rules: [READ-CHUNKS]
    why: When copying into a buffer, a chunk size of 0 means the whole record.
    about: [get_into_chunked]
    archive: *plain
    calls: [{call: get_into_chunked, name: a, size: 100, chunk_size: 0}]

  - id: container/read/chunks-across-window
    rules: [READ-CHUNKS]
    why: Matches reach back into chunks that were handed over already.
    about: [chunks]
    archive: {records: [{name: a, prose: 70000, deflate: fixed}]}
    calls: [{call: chunks, name: a, chunk_size: 30001}]

  - id: container/read/parallel-$readers
    for: {readers: [1, 2, 3, 4, 7, 16]}
    rules: [READ-PARALLEL]
    why: Shares that are equal, uneven, or empty because there are more readers than bytes.
    about: [get_parallel, get_into_parallel]
    archive: *plain
    calls:
      - {call: get_parallel, name: a, readers: $readers}
      - {call: get_parallel, name: tiny, readers: $readers}
      - {call: get_parallel, name: empty, readers: $readers}
      - {call: get_into_parallel, name: a, size: 100, readers: $readers}
      - {call: get_into_parallel, name: tiny, size: 2, readers: $readers}

  - id: container/read/$label-deflated
    for:
      - {label: parallel, call: get_parallel, arguments: {call: get_parallel, name: a, readers: 2}}
      - {label: into-parallel, call: get_into_parallel, arguments: {call: get_into_parallel, name: a, size: 100, readers: 2}}
    rules: [READ-PARALLEL]
    why: A deflate stream cannot be split by offset.
    twin: container/read/parallel-2
    expect: either
    about: [$call]
    archive: *packed
    calls: [$arguments]

  - id: container/read/parallel-deflated-past-end
    rules: [READ-PARALLEL]
    why: Split by its inflated size, this record reaches past the end of the file.
    twin: container/read/parallel-2
    expect: either
    about: [get_parallel]
    archive: {records: [{name: a, hex: {repeat: "ab", times: 4000}, deflate: fixed}]}
    calls: [{call: get_parallel, name: a, readers: 2}]

  - id: container/deflate/$label
    for:
      - {label: fixed-codes, record: {name: a, prose: 600, deflate: fixed}}
      - {label: stored-blocks, record: {name: a, noise: 2500, deflate: blocks}}
      - {label: four-bytes, record: {name: a, noise: 4, deflate: fixed}}
      - {label: grown, record: {name: a, noise: 300, deflate: fixed}}
      - {label: same-size, record: {name: a, text: "aaaaaéé", deflate: fixed}}
      - {label: high-ratio, record: {name: a, hex: {repeat: "00", times: 70000}, deflate: fixed}}
      - {label: long, record: {name: a, prose: 300000, deflate: fixed}}
      - {label: long-stream, record: {name: a, noise: 140000, deflate: blocks}}
      - label: dynamic-codes
        record: {name: a, prose: 400, deflate: fixed, stream: 6d50d10ec32008fc153e013fc9a5d8993435019b667f3fab8799c95ee480e30eb45a34ee422af5d2934a4a26958ef811fd9b046722a4a277d4add51d1914994c8ee4bc40b7e4fd5d5da7ca694527d9d367c28586ef787b63406e5ad0c6d41a4213d5bcc9a000c37cf6e656f32c00a6578ed689eb66487d3908f0b2255cba31cf11af0e67fefdaa8788368efb02}
      - label: several-blocks
        record: {name: a, prose: 400, deflate: fixed, stream: 2a2ec92f4a4c4f55284a2d292dca53c84f4b2b4e2d51c849ac4c2dc2ca3184a9045200000000ffff025169f945e5894529407118ab186aa28142716a4e1a4c9da142796a667a4609cc9c92d4bce2fc22b8621817a4036610c45e08099680300d806641cd86ea025100000000ffff458d510e80300843afc211f04833b2b96491a4608cb7d76c437f48a1e555412e8729682173d44dc8a4e5d097d4b2fbef41fcc4f1ee9ab389ff8269adc97a50918a0435d6acb812b60030b5740be69c2dbd98bf97b88e667ed901e9c1690f023f}
    rules: [ZIP-DEFLATE]
    why: The method says whether to inflate; the sizes do not.
    archive: {records: [{name: first, text: stored}, $record, {name: last, text: stored too}]}

  - id: container/deflate/read-again
    rules: [READ-REPEAT, ZIP-DEFLATE]
    why: An inflater that is kept must be reset between records.
    archive: {records: [{name: a, prose: 300, deflate: fixed}, {name: b, prose: 300, deflate: fixed}]}
    calls: [{call: get, name: a}, {call: get, name: b}, {call: get, name: a}, {call: get, name: a}]
