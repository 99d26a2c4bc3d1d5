since: 0.1.0

parts:
  - &a {call: put, name: a, text: hello}
  - &foreign-id {call: put, name: .data/serialization_id, text: "1111111111111111111122222222222222222222"}

read_records:
  - id: container/id/present
    rules: [ID-READ]
    why: The id is a string. This one starts with zeros.
    about: [serialization_id]
    archive: {}

  - id: container/id/absent
    rules: [ID-ABSENT]
    why: Releases before 2.1 wrote neither an id nor a byte order.
    archive: {records: [{name: a, text: hello}], omit: [byteorder, id]}

  - id: container/id/absent-asked
    rules: [ID-ABSENT]
    why: No id reads as the empty string, and a record of a similar name is not the id.
    about: [serialization_id]
    archive: {records: [{name: serialization_id, text: "1"}, {name: x/.data/serialization_id, text: "2"}], omit: [id]}

  - id: container/id/other-library
    rules: [ID-UNCHECKED]
    why: PyTorch on macOS or Windows writes another name half for the same records.
    archive: {records: [{name: a, text: hello}, {name: version, text: "3\n"}, {name: byteorder, text: little},
                        {name: .data/serialization_id, text: "0843495070226412367700000015379722798257"}]}

  - id: container/id/$label
    for:
      - {label: stale, text: "1179349891094644302700000000262787270506"}
      - {label: uuid, text: 123e4567-e89b-12d3-a456-426614174000}
      - {label: empty, text: ""}
      - {label: white-space, text: " 42\n"}
      - {label: non-ascii, text: "é"}
      - {label: byte-order-mark, text: "\ufeff12"}
      - {label: long, text: {repeat: "9", times: 300}}
      - {label: beyond-64-bits, text: {repeat: "9", times: 40}}
    rules: [ID-UNCHECKED, ID-READ]
    features: [read.foreign]
    why: Editing an archive leaves any id in it. It is handed over as it is.
    archive: {records: [{name: .data/serialization_id, text: $text}, {name: a, text: hello}]}

  - id: container/id/not-utf8
    rules: [ID-UNCHECKED]
    features: [read.foreign]
    why: An id that is not text does not keep the archive from being opened.
    archive: {records: [{name: .data/serialization_id, hex: fffe80}, {name: a, text: hello}]}
    calls: [{call: get, name: a}]

write_records:
  - id: container/id/write-shape
    rules: [ID-SHAPE, ID-NAME-HALF, ID-LAST]
    why: With so few records the CRC half is short, and has to be filled with zeros.
    calls: [{call: close}]

  - id: container/id/write-last
    rules: [ID-LAST]
    why: The id comes last even when the caller wrote the other closing records.
    calls: [{call: put, name: byteorder, text: little}, {call: put, name: version, text: "3\n"}, *a, {call: close}]

  - id: container/id/write-fold-$count
    for: {count: [1, 2, 3, 4, 5, 6, 8, 12, 40, 300]}
    rules: [ID-CRC, ID-SHAPE]
    why: The state passes 2^32, then 2^53 and 2^63, and then wraps at 2^64.
    calls: [{call: put, name: data/, series: $count}, {call: close}]

  - id: container/id/write-$label
    for:
      - {label: order, records: [{call: put, name: z, noise: 9}, {call: put, name: a, noise: 9}, {call: put, name: m, noise: 9}]}
      - {label: equal-payloads, records: [{call: put, name: a, text: same}, {call: put, name: b, text: same}]}
      - {label: empty-record, records: [{call: put, name: empty}, *a]}
      - {label: crc-is-zero, records: [{call: put, name: zero, hex: 9d0ad96d}, *a]}
      - {label: crc-top-bit, records: [{call: put, name: a, hex: ffffffff}]}
      - {label: deflated, records: [{call: put_deflated, name: code, prose: 300}, *a]}
      - {label: reserved, records: [{call: reserve, name: later, size: 100}, *a]}
      - {label: reserved-empty, records: [{call: reserve, name: later, size: 0}, *a]}
      - {label: zeros, records: [{call: put_zeros, name: zeros, size: 100}, *a]}
      - {label: no-crc, records: [{call: skip_crc}, *a]}
      - {label: new-version-name, records: [{call: min_version, version: 7}, *a]}
      - {label: own-closing-records, records: [{call: put, name: version, text: "4\n"}, {call: put, name: byteorder, text: big}, *a]}
      - {label: past-4-gib, records: [{call: reserve, name: filler, size: 0x100000000}, *a]}
    rules: [ID-CRC, ID-LAST]
    why: The fold takes the CRC field of each record that has data, in file order, even a field of 0.
    calls: [$records, {call: close}]

  - id: container/id/write-quirk-$label
    for:
      - {label: payload, record: {call: put, name: a, hex: 504b070801000000}}
      - {label: longer-payload, record: {call: put, name: a, hex: 504b0708f1f2f3f4, noise: 30}}
      - {label: seven-bytes, record: {call: put, name: a, hex: 504b0708010000}}
      - {label: signature-inside, record: {call: put, name: a, hex: 00504b070801000000}}
      - {label: deflated, record: {call: put_deflated, name: a, hex: 504b070801000000, prose: 200}}
    rules: [ID-QUIRK, ID-CRC]
    why: Only a stored payload of 8 or more bytes that begins like a descriptor may be folded twice.
    calls: [$record, {call: put, name: b, text: next}, {call: close}]

  - id: container/id/write-quirk-all-or-none
    rules: [ID-QUIRK, ID-CRC]
    why: A writer that folds the longer of these payloads twice must do so for that of 8 bytes too.
    calls: [{call: put, name: a, hex: 504b070801000000}, {call: put, name: b, hex: 504b0708f1f2f3f4, noise: 30}, {call: close}]

  - id: container/id/write-quirk-name
    rules: [ID-QUIRK, ID-CRC]
    features: [write.odd-names]
    why: Full names that begin like a descriptor may be folded too, those of empty records included.
    file_name: "PK\x07\x08abcd.pt"
    calls: [*a, {call: put, name: empty}, {call: close}]

  - id: container/id/write-quirk-$label
    for:
      - {label: name-and-payload, file: "PK\x07\x08abcd.pt", record: {call: put, name: a, hex: 504b070801000000}}
      - {label: name-inside-folder, file: model.pt, record: {call: put, name: "PK\x07\x08abcd", text: hello}}
    rules: [ID-QUIRK, ID-CRC]
    features: [write.odd-names]
    why: It is the full name that may be folded, and it comes before its payload.
    file_name: $file
    calls: [$record, {call: close}]

  - id: container/id/write-caller$label
    for:
      - {label: "", records: [*foreign-id, *a]}
      - {label: -last, records: [*a, *foreign-id]}
      - {label: -twice, records: [*foreign-id, *a, *foreign-id]}
      - {label: -empty, records: [{call: put, name: .data/serialization_id}, *a]}
      - {label: -deflated, records: [{call: put_deflated, name: .data/serialization_id, prose: 100}, *a]}
      - {label: -reserved, records: [{call: reserve, name: .data/serialization_id, size: 40}, *a]}
      - {label: -zeros, records: [{call: put_zeros, name: .data/serialization_id, size: 40}, *a]}
    rules: [ID-CALLER]
    why: Copying every record of one archive to another brings an id that is not this one's.
    calls: [$records, {call: close}]

  - id: container/id/write-lookalikes
    rules: [WRITE-CONTENT]
    why: Only the id's exact name is dropped.
    calls:
      - {call: put, name: serialization_id, text: "1"}
      - {call: put, name: x/.data/serialization_id, text: "2"}
      - {call: put, name: .data/serialization_id2, text: "3"}
      - {call: put, name: .data/other, text: "4"}
      - {call: close}

  - id: container/id/write-other-case
    rules: [WRITE-CONTENT]
    features: [write.odd-names]
    why: To a writer, the id's name in another case is another name.
    calls: [{call: put, name: .data/SERIALIZATION_ID, text: "1"}, {call: close}]

  - id: container/id/write-stable
    rules: [ID-STABLE]
    why: An id with a clock or a random number in it makes equal models differ.
    twice: true
    calls: [{call: put, name: data/, series: 20}, {call: close}]
