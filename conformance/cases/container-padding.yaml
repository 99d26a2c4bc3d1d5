since: 0.1.0

read_records:
  - id: container/padding/name-length-$length
    for: {length: {from: 1, to: 64}}
    rules: [ZIP-PAYLOAD]
    why: Every length of filler, 0 among them, before a payload that begins like filler.
    archive: {records: [{name: {repeat: n, times: $length}, text: ZZFB, noise: $length}]}

  - id: container/padding/alignment-$alignment
    for: {alignment: [1, 2, 7, 16, 100, 128, 4096, 40000]}
    rules: [PAD-ANY]
    why: The writer chooses the alignment. The filler's length may need both bytes, and the top bit.
    archive:
      alignment: $alignment
      records: [{name: a, noise: 33}, {name: version, text: "3\n"}]
      omit: [byteorder, id]

  - id: container/padding/none
    rules: [PAD-ANY]
    why: Other ZIP writers do not pad.
    archive: {records: [{name: a, noise: 33}, {name: b, noise: 5}], each: {padding: false}}

  - id: container/padding/other-filler
    rules: [PAD-ANY]
    why: Other aligning tools use their own field and filler.
    archive: {records: [{name: a, noise: 33}], each: {padding: false, local_extra: 35d9060040000000ffff}}

  - id: container/padding/false-promise
    rules: [PAD-ANY]
    why: Re-zipping keeps the two records that promise PyTorch's layout, but not the layout.
    archive:
      each: {padding: false, descriptor: none}
      records:
        - {name: data.pkl, noise: 50}
        - {name: .format_version, text: "1"}
        - {name: .storage_alignment, text: "64"}
        - {name: data/0, noise: 200}
        - {name: data/1, noise: 200}

write_records:
  - id: container/padding/write-name-length-$length
    for: {length: {from: 1, to: 64}}
    rules: [PAD-ALIGN, PAD-FIELD, PAD-LENGTH, PAD-FILLER]
    why: Every length of filler. Where none is needed, the field is still there, and empty.
    calls:
      - {call: put, name: {repeat: n, times: $length}, text: hello}
      - {call: put, name: a, noise: $length}
      - {call: put, name: b, text: after every residue}
      - {call: close}

  - id: container/padding/write-empty-records
    rules: [PAD-FIELD, PAD-ALIGN]
    why: An empty record is padded too, and no descriptor follows it.
    calls: [{call: put, name: a}, {call: put, name: bb}, {call: put, name: c, text: x}, {call: put, name: ddd}, {call: close}]

  - id: container/padding/write-$label
    for:
      - {label: two-byte-name, name: "ééé", file: model.pt}
      - {label: three-byte-name, name: "权重", file: model.pt}
      - {label: four-byte-name, name: "🔥🔥🔥", file: model.pt}
      - {label: non-ascii-folder, name: a, file: "模型.pt"}
      - {label: long-name, name: {repeat: n, times: 251}, file: model.pt}
    rules: [PAD-ALIGN]
    why: The full name counts, in bytes and not in characters.
    file_name: $file
    calls: [{call: put, name: $name, text: hello}, {call: put, name: b, text: next}, {call: close}]

  # The first record needs 63 filler bytes, the second 0 and the third 1.
  - id: container/padding/write-shrinking-filler
    rules: [PAD-LENGTH, PAD-FILLER]
    why: A buffer of filler that is used again must be cut to length, and its length field renewed.
    calls:
      - {call: put, name: {repeat: a, times: 25}, noise: 7}
      - {call: put, name: b, noise: 6}
      - {call: put, name: c, noise: 1}
      - {call: close}

  - id: container/padding/write-filler
    rules: [PAD-FILLER]
    why: Filler left over from a payload or a name would leak it.
    calls: [{call: put, name: a, noise: 200}, {call: put, name: b, noise: 9}, {call: close}]

  - id: container/padding/write-local-only
    rules: [PAD-LOCAL-ONLY]
    why: ZIP libraries copy extra fields to the directory, where padding only takes room.
    calls: [{call: put, name: a, text: hello}, {call: close}]

  - id: container/padding/write-$kind
    for:
      - {kind: deflated, record: {call: put_deflated, name: a, prose: 333}}
      - {kind: reserved, record: {call: reserve, name: a, size: 333}}
      - {kind: zeros, record: {call: put_zeros, name: a, size: 333}}
    rules: [PAD-ALIGN]
    why: Every kind of record is aligned, and the next counts from where it really ends.
    calls: [{call: put, name: first, text: x}, $record, {call: put, name: b, text: next}, {call: close}]

  - id: container/padding/write-alignment-$alignment
    for: {alignment: [1, 2, 7, 16, 63, 64, 100, 128, 256, 512, 4096, 65504]}
    rules: [PAD-ALIGN, PAD-LENGTH, PAD-FIELD, PAD-FILLER]
    why: Any alignment follows the same formula, for the closing records too. A bit mask does not.
    calls:
      - {call: set_alignment, alignment: $alignment}
      - {call: put, name: a, noise: 33}
      - {call: put, name: empty}
      - {call: put, name: "é", noise: 5}
      - {call: close}

  - id: container/padding/write-alignment-100-$kind
    for:
      - {kind: deflated, call: {call: put_deflated, name: a, prose: 333}}
      - {kind: zeros, call: {call: put_zeros, name: a, size: 333}}
      - {kind: no-crc, call: {call: skip_crc}}
    rules: [PAD-ALIGN]
    why: Each way of writing a record has its own chance to fall back on 64.
    calls: [{call: set_alignment, alignment: 100}, $call, {call: put, name: b, text: next}, {call: close}]

  - id: container/padding/write-alignment-0
    rules: [PAD-ZERO]
    why: The formula divides by it.
    twin: container/padding/write-alignment-1
    expect: reject
    calls: [{call: set_alignment, alignment: 0}, {call: put, name: a, text: hello}, {call: close}]

  # After 65,480 bytes, the second record needs 65,535 filler bytes at an alignment of 65,536.
  - id: container/padding/write-$label
    for:
      - {label: alignment-65536, alignment: 65536, size: 5}
      - {label: alignment-65536-overflow, alignment: 65536, size: 65480}
      - {label: alignment-65536-overflow-by-one, alignment: 65536, size: 65483}
      - {label: alignment-131072, alignment: 131072, size: 5}
    rules: [PAD-OVERFLOW]
    why: The filler may not fit its 16-bit length, which must not wrap.
    twin: container/padding/write-alignment-65504
    expect: either
    calls:
      - {call: set_alignment, alignment: $alignment}
      - {call: put, name: a, hex: {repeat: "11", times: $size}}
      - {call: put, name: b, text: next}
      - {call: close}

  - id: container/padding/write-overflow-beside-zip64
    rules: [PAD-OVERFLOW]
    why: The 65,520 filler bytes would fit by themselves, but not after a ZIP64 field.
    twin: container/padding/write-longest-extra-fields
    expect: either
    calls:
      - {call: set_alignment, alignment: 65536}
      - {call: reserve, name: a, size: 65475}
      - {call: reserve, name: b, size: 0x100000000}
      - {call: close}

  - id: container/padding/write-longest-extra-fields
    rules: [PAD-OVERFLOW]
    why: The second record has a ZIP64 field of 28 bytes and 65,503 of filler, which just fit.
    calls:
      - {call: set_alignment, alignment: 65504}
      - {call: reserve, name: a, size: 0x10000fb84}
      - {call: reserve, name: b, size: 0x100000000}
      - {call: close}

  - id: container/padding/write-predictable
    rules: [PAD-PREDICTABLE]
    why: With this record present, PyTorch may compute the offsets instead of reading them.
    calls:
      - {call: put, name: data.pkl, noise: 50}
      - {call: put, name: .format_version, text: "1"}
      - {call: put, name: data/0, noise: 8}
      - {call: put, name: data/1}
      - {call: put, name: data/2, noise: 16}
      - {call: close}

  - id: container/padding/write-predictable-zip64
    rules: [PAD-PREDICTABLE]
    why: The formula counts a local ZIP64 field with the offset in it, and 24-byte descriptors.
    calls:
      - {call: put, name: .format_version, text: "1"}
      - {call: reserve, name: data/0, size: 0x100000000}
      - {call: put, name: data/1, noise: 8}
      - {call: close}

  - id: container/padding/write-zip64-name-length-$length
    for: {length: {from: 1, to: 64}}
    rules: [PAD-ALIGN, PAD-LENGTH]
    why: Every length of filler after a ZIP64 field of 20 bytes, of 12, and of 28.
    calls:
      - {call: reserve, name: {repeat: a, times: $length}, size: 0x100000000}
      - {call: put, name: {repeat: b, times: $length}, text: hello}
      - {call: reserve, name: {repeat: c, times: $length}, size: 0x100000000}
      - {call: close}

  # A first record of size T - 80 puts the second header at T.
  - id: container/padding/write-zip64-$label
    for:
      - {label: size-fffffffe, size: 0xfffffffe}
      - {label: size-ffffffff, size: 0xffffffff}
      - {label: offset-fffffffe, size: 0xffffffae}
      - {label: offset-ffffffff, size: 0xffffffaf}
    rules: [PAD-ALIGN, PAD-FIELD]
    why: The padding has to count the ZIP64 field from the very value at which it is written.
    calls: [{call: reserve, name: filler, size: $size}, {call: put, name: a, text: hello}, {call: close}]

  - id: container/padding/write-zip64-alignment-$alignment
    for: {alignment: [7, 100, 4096]}
    rules: [PAD-ALIGN]
    why: An offset cut to 32 bits has the same residue only for a power of two.
    calls:
      - {call: set_alignment, alignment: $alignment}
      - {call: reserve, name: a, size: 0x100000000}
      - {call: put, name: "é", text: hello}
      - {call: put, name: empty}
      - {call: reserve, name: c, size: 0x100000000}
      - {call: close}
