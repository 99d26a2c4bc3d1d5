# Archives as PyTorch writes them. These come first, so that a new adapter meets them first.
since: 0.1.0

read_records:
  - id: container/basic/one-record
    rules: [READ-GET, READ-LIST, READ-HAS]
    why: The smallest useful archive.
    archive: {records: [{name: a, text: hello}]}

  - id: container/basic/no-records
    rules: [READ-GET, READ-LIST]
    why: The closing records are records like any other.
    archive: {}

  - id: container/basic/checkpoint
    rules: [READ-GET, READ-LIST]
    why: The records of torch.save, where two share a size and one is empty.
    archive:
      folder: model
      records:
        - {name: data.pkl, noise: 150}
        - {name: .format_version, text: "1"}
        - {name: .storage_alignment, text: "64"}
        - {name: byteorder, text: little}
        - {name: data/0, noise: 48}
        - {name: data/1, noise: 48}
        - {name: data/2}

  - id: container/basic/list-order
    rules: [READ-LIST]
    why: A reader that keeps names in a hash table or sorts them loses the order.
    about: [list]
    archive:
      records: [{name: z, noise: 1}, {name: data/10, noise: 2}, {name: "7", noise: 3}, {name: data/9, noise: 4},
                {name: B, noise: 5}, {name: "3", noise: 6}, {name: a, noise: 7}, {name: data/1, noise: 8}]

  - id: container/basic/has
    rules: [READ-HAS, READ-MISSING]
    why: A name matches whole, not by its start, its end, its last part or its folder.
    about: [has]
    archive: &similar-names
      records: [{name: data/10, noise: 5}, {name: data/1, noise: 6}, {name: x/data/2, noise: 7}, {name: empty}]
    also:
      - {call: has, name: data}
      - {call: has, name: data/}
      - {call: has, name: data/2}
      - {call: has, name: data/100}
      - {call: has, name: "10"}
      - {call: has, name: ata/1}
      - {call: has, name: archive/data/1}
      - {call: has, name: ""}
      - {call: has, name: data/*}
      - {call: has, name: constructor}
      - {call: has, name: __proto__}

  - id: container/basic/missing-record
    rules: [READ-MISSING]
    why: An empty answer for a missing record would pass for an empty record.
    archive: *similar-names
    calls:
      - {call: get, name: data/2}
      - {call: get, name: data}
      - {call: get, name: "1"}
      - {call: get, name: archive/data/1}
      - {call: get, name: ""}
      - {call: get, name: empty}

  - id: container/basic/read-again
    rules: [READ-REPEAT]
    why: Neither a read nor a refusal may leave anything behind that changes the next read.
    archive: {records: [{name: a, noise: 300}, {name: b, noise: 300}]}
    calls:
      - {call: get, name: b}
      - {call: get, name: b}
      - {call: get, name: missing}
      - {call: get, name: a}
      - {call: list}
      - {call: has, name: missing}
      - {call: get, name: b}
      - {call: get, name: a}
      - {call: list}

  - id: container/basic/size-$size
    for: {size: [0, 1, 2, 3, 4, 63, 64, 65, 255, 256, 4095, 4096, 4097, 32768, 65535, 65536, 65537, 1048577]}
    rules: [READ-GET]
    why: Sizes on each side of the usual buffer and field limits. An empty record has no descriptor.
    archive: {records: [{name: a, noise: $size}, {name: b, text: next}]}

  - id: container/basic/payload-$label
    for:
      - {label: zeros, hex: {repeat: "00", times: 70}}
      - {label: trailing-zeros, hex: "010203000000"}
      - {label: white-space, hex: 200a0d0a1a090d0a20}
      - {label: not-utf8, hex: fffe80c3280a}
      - {label: byte-order-mark, hex: efbbbf41}
      - {label: crc-is-zero, hex: 9d0ad96d}
      - {label: like-deflate, hex: cb48cdc9c90700}
      - {label: like-gzip, hex: 1f8b0800000000000003cb48cdc9c9070086a6103605000000}
    rules: [READ-GET]
    why: A payload is bytes, whatever they look like.
    archive: {records: [{name: a, hex: $hex}, {name: b, text: next}]}

  - id: container/basic/payload-like-$label
    for:
      - {label: descriptor, hex: 504b070800000000000000000000000001020304}
      - {label: true-descriptor, hex: 68656c6c6f504b070886a610360500000005000000776f726c64}
      - {label: local-header, hex: 504b0304000000000000000000000000000000000000000000000900000061726368697665}
      - {label: directory-entry, hex: {repeat: 504b0102, times: 20}}
      - {label: end-record, hex: 504b050600000000000000000000000000000000000000}
      - {label: zip64-end-record, hex: {repeat: 504b0606504b0607, times: 10}}
    rules: [ZIP-CENTRAL]
    why: A reader that scans for signatures finds this one inside a payload.
    archive: {records: [{name: a, hex: $hex}, {name: b, text: next}]}

  - id: container/basic/archive-in-archive
    rules: [ZIP-END, ZIP-CENTRAL]
    why: The inner archive's end records come first, and describe other data under the same names.
    archive:
      records:
        - {name: a, text: outer}
        - {name: inner.pt, archive: {records: [{name: a, text: inner}, {name: only-inside, text: x}]}}

  - id: container/basic/records-$count
    for: {count: [253, 254, 2000]}
    rules: [READ-LIST, READ-GET]
    why: Counts around one byte, and a directory longer than any first read of the file's end.
    about: [list, get]
    archive: {records: [{name: data/, series: $count}]}

  - id: container/basic/no-crc
    rules: [ZIP-CRC-ZERO]
    why: PyTorch can write every CRC as 0. ZIP libraries take that for damage.
    archive: {crc: false, records: [{name: a, noise: 100}, {name: b, prose: 400, deflate: fixed}]}

  - id: container/basic/no-crc-stored
    rules: [ZIP-CRC-ZERO]
    why: What torch.save writes with CRCs turned off.
    archive: {crc: false, records: [{name: data.pkl, noise: 100}, {name: data/0, noise: 16}]}

  - id: container/basic/reserved-record
    rules: [ZIP-CRC-ZERO]
    why: A reserved record has CRC 0 while its neighbours have real ones.
    archive: {records: [{name: a, noise: 10}, {name: reserved, hole: 100}, {name: b, noise: 10}]}
    also: [{call: get, name: reserved}]

  - id: container/basic/path-$label
    for:
      - {label: spaces, file: "my models/epoch #1 (100%).pth"}
      - {label: non-ascii, file: "modèles/模型.pt"}
      - {label: no-extension, file: checkpoint}
      - {label: other-extension, file: pytorch_model.bin}
    rules: [NAME-FOLDER]
    why: Files get renamed, so the path says nothing about what is inside.
    file_name: $file
    archive: {folder: saved-as, records: [{name: a, text: hello}]}

  - id: container/captured/$release/$what
    for: {release: [torch-1.4.0, torch-1.13.1, torch-2.3.1, torch-2.13.0, torch-2.16.0], what: [state-dict, stream]}
    rules: [READ-GET, READ-LIST]
    why: What torch.save of this release wrote.
    capture: $release/$what.pt

  - id: container/captured/$release/script
    for: {release: [torch-1.4.0, torch-1.13.1, torch-2.3.1, torch-2.13.0]}
    rules: [ZIP-DEFLATE]
    features: [read.deflate]
    why: What torch.jit.save of this release wrote; PyTorch's own deflate streams.
    capture: $release/script.pt

write_records:
  - id: container/write/one-record
    rules: [WRITE-CONTENT]
    why: The smallest useful archive.
    calls: [{call: put, name: a, text: hello}, {call: close}]

  - id: container/write/no-records
    rules: [ZIP-WELL-FORMED]
    why: Closing alone makes an archive, of the three closing records.
    calls: [{call: close}]
