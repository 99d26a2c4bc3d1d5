since: 0.1.0

parts:
  - &a {call: put, name: a, text: hello}
  - &close {call: close}
  - &checkpoint
    - {call: put, name: data.pkl, noise: 150}
    - {call: put, name: .format_version, text: "1"}
    - {call: put, name: .storage_alignment, text: "64"}
    - {call: put, name: byteorder, text: little}
    - {call: put, name: data/0, noise: 48}
    - {call: put, name: data/1}
    - {call: put, name: data/2, noise: 48}
    - *close

write_records:
  - id: container/write/checkpoint
    rules: [WRITE-CONTENT, ZIP-WELL-FORMED]
    why: The calls that torch.save makes.
    calls: *checkpoint

  - id: container/write/size-$size
    for: {size: [0, 1, 3, 4, 64, 255, 256, 4096, 65535, 65536, 65537, 1048577]}
    rules: [WRITE-CONTENT, ZIP-CRC]
    why: Sizes on each side of the usual buffer and field limits.
    calls: [{call: put, name: a, noise: $size}, {call: put, name: b, text: next}, *close]

  - id: container/write/payload-$label
    for:
      - {label: white-space, hex: 200a0d0a1a090d0a20}
      - {label: not-utf8, hex: fffe80c32800}
      - {label: like-end-record, hex: 504b050600000000000000000000000000000000000000}
    rules: [WRITE-CONTENT]
    why: A payload is bytes, whatever they look like.
    calls: [{call: put, name: a, hex: $hex}, *close]

  - id: container/write/$label
    for:
      - {label: local-header, rule: ZIP-LOCAL, why: Streaming readers see only the local header.}
      - {label: descriptor, rule: ZIP-DESCRIPTOR, why: Streaming readers take the CRC and sizes from here.}
      - {label: descriptor-use, rule: ZIP-DESCRIPTOR-USE, why: "A record with data has a descriptor, and an empty one has none."}
      - {label: crc, rule: ZIP-CRC, why: "PyTorch never checks it, but every other ZIP reader does."}
      - {label: flags, rule: ZIP-FLAGS, why: A stray flag or attribute makes PyTorch refuse or misread the record.}
      - {label: no-time, rule: ZIP-NO-TIME, why: A time stamp makes equal models differ.}
      - {label: byteorder, rule: WRITE-BYTEORDER, why: The byte order is a bare word with no newline.}
      - {label: closing-order, rule: WRITE-CLOSING-ORDER, why: "The version comes first, then the byte order, then the id."}
    rules: [$rule]
    why: $why
    calls: [{call: put, name: a, noise: 100}, {call: put, name: empty}, {call: put, name: b, noise: 100}, *close]

  - id: container/write/order
    rules: [WRITE-ORDER]
    why: A writer that keeps records in a hash table or sorts them loses the order.
    calls:
      - {call: put, name: z, noise: 1}
      - {call: put, name: data/10, noise: 2}
      - {call: put, name: "7", noise: 3}
      - {call: put, name: data/9}
      - {call: put, name: "3", noise: 5}
      - {call: put, name: a, noise: 6}
      - *close

  - id: container/write/stored
    rules: [WRITE-STORED]
    why: However well it would compress, a stored record must be usable in place.
    calls: [{call: put, name: data/0, hex: {repeat: "00", times: 5000}}, {call: put, name: code/m.py, prose: 5000}, *close]

  - id: container/write/deflated-$size
    for: {size: [0, 1, 3, 4, 100, 5000, 200000]}
    rules: [WRITE-DEFLATED, ZIP-DESCRIPTOR, ZIP-CRC, ZIP-LOCAL, WRITE-STORED]
    why: The stream is raw deflate, the CRC is that of the plain bytes, and the next record is stored.
    calls: [{call: put_deflated, name: a, prose: $size}, {call: put, name: b, prose: 100}, *close]

  - id: container/write/deflated-$label
    for:
      - {label: grows, records: [{call: put_deflated, name: a, noise: 70000}]}
      - {label: twice, records: [{call: put_deflated, name: a, prose: 500}, {call: put_deflated, name: b, prose: 500}]}
    rules: [WRITE-DEFLATED]
    why: Each record is a whole stream of its own, even where that is longer than the data.
    calls: [$records, *close]

  - id: container/write/zeros-$size
    for: {size: [0, 1, 100, 65536, 3000001]}
    rules: [WRITE-CONTENT, ZIP-CRC]
    why: Unlike a reserved record, this one has real bytes and their CRC.
    calls: [{call: put_zeros, name: a, size: $size}, {call: put, name: b, text: next}, *close]

  - id: container/write/reserved-$size
    for: {size: [0, 1, 100, 3000001]}
    rules: [WRITE-RESERVE]
    why: The record has its full size, and the next one starts behind it.
    calls: [{call: reserve, name: a, size: $size}, {call: put, name: b, text: next}, *close]

  - id: container/write/no-crc$label
    for:
      - {label: "", record: *a}
      - {label: -deflated, record: {call: put_deflated, name: a, prose: 300}}
    rules: [WRITE-NO-CRC]
    why: Every CRC is 0, those of the closing records and the descriptors too.
    calls: [{call: skip_crc}, $record, *close]

  - id: container/write/own-byteorder-$order
    for: {order: [little, big]}
    rules: [WRITE-BYTEORDER]
    why: The caller's record stays, and no other is added.
    calls: [{call: put, name: byteorder, text: $order}, *a, *close]

  - id: container/write/byteorder-lookalike
    rules: [WRITE-BYTEORDER]
    why: Neither of these is the byte order record, so one is still added.
    calls: [{call: put, name: extra/byteorder, text: big}, {call: put, name: byteorder.txt, text: big}, *close]

  - id: container/write/over-$label-file
    for: [{label: longer, length: 100000}, {label: shorter, length: 10}]
    rules: [WRITE-REPLACE]
    why: What is left of an old file would hide the new end record, or shift every offset.
    existing: $length
    calls: [*a, *close]

  - id: container/write/$label-after-close
    for:
      - {label: put, twin: one-record, late: {call: put, name: b, text: late}}
      - {label: put-empty, twin: one-record, late: {call: put, name: b}}
      - {label: put-id, twin: one-record, late: {call: put, name: .data/serialization_id, text: "1"}}
      - {label: close, twin: one-record, late: *close}
      - {label: deflate, twin: deflated-100, late: {call: put_deflated, name: b, prose: 100}}
      - {label: zeros, twin: zeros-100, late: {call: put_zeros, name: b, size: 100}}
      - {label: reserve, twin: reserved-100, late: {call: reserve, name: b, size: 100}}
    rules: [WRITE-CLOSED]
    why: The call is refused, and the finished file stays whole.
    twin: container/write/$twin
    expect: reject
    calls: [*a, *close, $late]

  - id: container/write/min-version-after-close
    rules: [WRITE-CLOSED]
    why: Taken or refused, it changes nothing in the file.
    twin: container/version/write-min-7
    expect: either
    calls: [*a, *close, {call: min_version, version: 7}]

  - id: container/write/after-refusal
    rules: [WRITE-REFUSAL]
    why: A refused record leaves no bytes in the file and no CRC in the id.
    twin: container/write/one-record
    expect: reject
    calls: [*a, {call: put, name: a, noise: 300}, {call: put, name: a, noise: 5}, {call: put, name: b, text: next}, *close]

  # Each hash is that of the file that PyTorch 2.13.0 writes on Linux.
  - id: container/write/identical-$label
    for:
      - label: no-records
        calls: [*close]
        sha256: 1209ec33d9473aece3f90813268c5cdebcb364495e9d851ce04ad84b942077f3
      - label: one-record
        calls: [*a, *close]
        sha256: cf51f98c81ae3fc069c6cc4f30828023a2e251ba1a6bc1177f637d9acb7566c2
      - label: checkpoint
        calls: *checkpoint
        sha256: 91c921a6cd12346d05f338429c6b66270ea5937ec85c0e0948c999eabe6a0466
      - label: 13-names
        calls: [{call: put, name: data/, series: 11}, *close]
        sha256: 74c1b8444a519077bcc36d9ef5738e004054a66cc9ade7f9d9b05282cbef9f5d
      - label: 14-names
        calls: [{call: put, name: data/, series: 12}, *close]
        sha256: 77c4933c97fe88b2f1e8f9eb8e97119e6ca332f06658c5ea55c07ef713e10b7f
      - label: 602-names
        calls: [{call: put, name: data/, series: 600}, *close]
        sha256: a48b73b4c045a2f6e1bd6c665f67ee556efb4a17f9d52265f2ffef99c0214b8a
      - label: odd-records
        calls: [{call: put, name: x/}, {call: put, name: "权重", hex: 504b070801000000}, *close]
        sha256: cbc7b1d3dd8d3ca5c223385e92084a2283e487ceaffe7ec07570de660ff68447
      - label: quirk-without-crcs
        calls: [{call: skip_crc}, {call: put, name: a, hex: 504b070801000000}, *close]
        sha256: cc21ad3940f89448d58d8421d5c915859b7166fd1433bff5bbbef06ab0518cb6
      - label: options
        calls: [{call: set_alignment, alignment: 100}, {call: skip_crc}, {call: min_version, version: 6}, *a, *close]
        sha256: 161fb7c34a3754ef3f553db505a28f9ace23a0af5cfb8a70353aa38d6fb0aecb
    rules: [WRITE-IDENTICAL]
    why: Equal bytes let hashes, caches and signatures carry over between writers.
    file_name: archive.pt
    calls: $calls
    sha256: $sha256

  - id: container/write/identical-quirk-name
    rules: [WRITE-IDENTICAL]
    features: [write.odd-names]
    why: PyTorch folds a full name that begins like a descriptor into the id.
    file_name: "PK\x07\x08abcd.pt"
    calls: [*a, *close]
    sha256: 9da471d774557924dce4e7a30ad9ed5127679bb21a70872af6270c5d085e0cfb

  - id: container/write/identical-zip64
    rules: [WRITE-IDENTICAL]
    why: The local ZIP64 field has a compressed size of 0.
    file_name: archive.pt
    calls: [{call: reserve, name: big, size: 0x100000000}, *a, *close]
    sha256: fd5ddf17fc1392a44e49b55b412a772d03a6b2fa754d7d47c3823d8b6382fffc
