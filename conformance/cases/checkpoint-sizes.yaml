# Real sizes. Code changes course near 4 KiB, 64 KiB, 1 MiB, 16 MiB and 64 MiB. Most lengths are
# odd and just past one of those, so that they leave a tail for every block and vector width.
since: 0.2.0

parts:
  - &blocks A loader that reads in blocks has to read every block, and the tail, to the right place.
  - &fast A layer of an ordinary model is this large, and the fast path for large data has to be right.
  - &deflated {archive: {records: [{name: "*"}], each: {deflate: blocks}}}
  - &views >-
    x = noise(16794687);
    {"end": x[-1087:], **{f"across{n}": x[2**n - 501 : 2**n + 500] for n in range(10, 25)},
    "after": noise(5, seed=1)}

tensors:
  - id: tensor/size/past-$size-$format
    for:
      format: [zip, legacy]
      row:
        - {size: 4-kib, count: 1087}
        - {size: 64-kib, count: 33857}
        - {size: 1-mib, count: 279615}
        - {size: 4-mib, count: 1066047}
    rules: [STORAGE-COUNT]
    why: *blocks
    value: '{"before": noise(3, seed=1), "w": noise($count), "after": noise(5, seed=2)}'
    file: {format: $format}

  - id: tensor/size/at-$size-$format
    for:
      format: [zip, legacy]
      row:
        - {size: 4-kib, count: 1024}
        - {size: 64-kib, count: 16384}
        - {size: 1-mib, count: 262144}
    rules: [STORAGE-COUNT]
    why: A size that is a whole number of blocks has no tail, and the test for a large one can be off by one.
    value: >-
      {"under": noise($count - 1, seed=1), "exact": noise($count), "over": noise($count + 1, seed=2),
      "twice": noise(2, $count, seed=3)}
    file: {format: $format}

  - id: tensor/size/at-8-mib
    rules: [STORAGE-COUNT]
    why: &whole-blocks Real layers are powers of two, and fill their last block exactly.
    value: '{"w": noise(2048, 1024), "after": noise(5, seed=2)}'

  - id: tensor/size/at-each-size-to-16-mib-$format
    for: {format: [zip, legacy]}
    rules: [STORAGE-COUNT, VIEW-STRIDES]
    why: *whole-blocks
    value: '{f"t{n}": noise(2**n, seed=n)[4095::4096] for n in range(17, 23)}'
    file: {format: $format}

  - id: tensor/size/every-kind-of-$dtype-past-1-mib
    for:
      - {dtype: float16, of: int16, count: 524351}
      - {dtype: bfloat16, of: int16, count: 524351}
      - {dtype: float32, of: int32, count: 262207}
    rules: [DTYPE-EXACT]
    why: A vectorised conversion has to keep the subnormals, infinities and NaNs that lie among the other numbers.
    value: 'x = noise($count, dtype=torch.$of).view(torch.$dtype); x[1000] = torch.tensor(-0., dtype=torch.$dtype); {"w": x}'

  - id: tensor/size/small-after-large-$format
    for: {format: [zip, legacy]}
    rules: [STORAGE-COUNT]
    why: A buffer that is used again has to be cut to each storage's size, to grow, and not to be shared by two results.
    value: '{f"t{n}": noise(count, seed=n) for n, count in enumerate([70001, 3, 300007, 70001, 0, 299993, 1])}'
    file: {format: $format}

  - id: tensor/size/two-transposed-past-1-mib
    rules: [VIEW-STRIDES]
    why: Two large copies of one size must not come from one buffer.
    value: '{"a": noise(521, 509).t(), "b": noise(521, 509, seed=1).t()}'

  - id: tensor/size/two-transposed-past-4-mib
    rules: [VIEW-STRIDES]
    why: A loader may use a scratch buffer only for its largest copies. The second must not overwrite the first.
    value: '{"a": noise(1031, 1021).t(), "b": noise(1031, 1021, seed=1).t()}'

  - id: tensor/size/past-16-mib-$label
    for:
      - {label: float32, rule: STORAGE-COUNT, w: "noise(2053, 2063)", file: {}}
      - {label: legacy, rule: STORAGE-COUNT, w: "noise(2053, 2063)", file: {format: legacy}}
      - {label: float16, rule: STORAGE-COUNT, w: "noise(4099, 2063, dtype=torch.float16)", file: {}}
      - {label: bfloat16, rule: STORAGE-COUNT, w: "noise(8456237, dtype=torch.bfloat16)", file: {}}
      - {label: uint8-columns, rule: STORAGE-COUNT, w: "noise(4099, 4139, dtype=torch.uint8)[:, 5:-7]", file: {}}
      - {label: transposed, rule: STORAGE-COUNT, w: "noise(2053, 2063).t()", file: {}}
      - {label: big-endian, rule: STORAGE-COUNT, w: "noise(2063, 1027, dtype=torch.int64)", file: {big_endian: true}}
      - {label: deflated, rule: STORAGE-DEFLATED, w: "noise(2053, 2063)", file: *deflated}
    rules: [$rule]
    why: *fast
    value: '{"before": noise(3, seed=1), "w": $w, "after": noise(5, seed=2)}'
    file: $file

  - id: tensor/size/past-16-mib-of-64-mib
    rules: [VIEW-OFFSET]
    why: A large part of a larger storage starts at its offset, also on the fast path.
    value: '{"w": noise(16794687)[12559347:-1].reshape(2053, 2063)}'

  - id: tensor/size/views-past-64-mib-$label
    for:
      - {label: zip, rule: VIEW-OFFSET, file: {}}
      - {label: legacy, rule: VIEW-OFFSET, file: {format: legacy}}
      - {label: big-endian, rule: VIEW-OFFSET, file: {big_endian: true}}
      - {label: deflated, rule: STORAGE-DEFLATED, file: {archive: {records: [{name: "*"}], each: {deflate: mostly-stored}}}}
    rules: [$rule]
    why: These views lie at the end of a large storage, and across each of the sizes. A loader may read only those parts.
    value: *views
    file: $file

  - id: tensor/size/small-parts-$label
    for:
      - {label: of-16-mib, dtype: float32, columns: 2063, file: {}}
      - {label: of-float16, dtype: float16, columns: 4127, file: {}}
      - {label: of-int64, dtype: int64, columns: 1031, file: {}}
      - {label: of-uint16, dtype: uint16, columns: 4127, file: {}}
      - {label: of-complex64, dtype: complex64, columns: 1031, file: {}}
      - {label: legacy, dtype: float32, columns: 2063, file: {format: legacy}}
      - {label: big-endian, dtype: int16, columns: 4127, file: {big_endian: true}}
    rules: [VIEW-STRIDES, VIEW-OFFSET]
    why: A loader that reads a part of a large storage has to read from a view's first element to its last, with the gaps.
    value: >-
      x = noise(2053, $columns, dtype=torch.$dtype);
      {"block": x[1001:1007, 5:9], "corner": x[:3, :3], "turned": x[-4:, -9:].t(), "column": x[70:79, 3], "steps": x[900, 1::7],
      "one": x[2000, 200], "repeated": x[5:6, 1:4].expand(4, 3), "none": x[9:9], "all-over": x[::97, ::89]}
    file: $file

  - id: tensor/size/past-4-mib-$label
    for:
      - {label: columns, w: "noise(1031, 1039)[:, 3:-3]"}
      - {label: stepped, w: "noise(1031, 2065)[:, ::2]"}
      - {label: columns-transposed, w: "noise(1033, 1039)[2:, 3:-3].t()"}
      - {label: channels-last, w: "noise(5, 61, 59, 67).permute(0, 3, 1, 2)"}
      - {label: expanded, w: "noise(257, 1, 1033).expand(257, 4, 1033)"}
      - {label: conj, w: "noise(533023, dtype=torch.complex64)[7:].conj()"}
      - {label: neg, w: "noise(1031, 2063, dtype=torch.float16).t()._neg_view()"}
    rules: [VIEW-STRIDES]
    why: A large view is copied in blocks or by several threads, and each part has to start at its own place.
    value: '{"w": $w, "after": noise(5, seed=2)}'

  - id: tensor/size/compressible-past-8-mib
    rules: [STORAGE-DEFLATED, STORAGE-COUNT]
    why: A mask or a fresh optimizer state inflates to a thousand times its size, which is more than any buffer holds.
    value: >-
      x = torch.zeros(1, 1).expand(3079, 1031).contiguous(); x[2000, 5] = torch.tensor(3.); x[-1, -1] = torch.tensor(7.);
      {"row": x[2000], "last": x[-1], "after": noise(5, seed=1)}
    file: {archive: {records: [{name: "*"}], each: {deflate: zero-runs}}}

  - id: tensor/size/whole-storages-past-16-mib
    rules: [STORAGE-KEY]
    why: These are the layers of a small model. A buffer that a tensor still uses must not be filled again for a later one.
    value: '{f"layers.{n}.weight": noise(2**19 + n % 2 * 61, seed=n) for n in range(10)}'

  - id: tensor/size/storages-past-$label
    for: [{label: 16-mib, count: 7, view: "x[n : n + 9]"}, {label: 64-mib, count: 23, view: "x[n::8191]"}]
    rules: [STORAGE-SHARED]
    why: A cache of storages has a size. One that it has dropped is named again, and has to be read again.
    value: >-
      held = [noise(786433, seed=n) for n in range($count)];
      {**{f"first{n}": $view for n, x in enumerate(held)}, **{f"again{n}": $view for n, x in enumerate([x[1:] for x in held])}}

  - id: tensor/size/past-64-mib-$label
    for:
      - {label: float32, w: "noise(4099, 4127)", file: {}}
      - {label: legacy, w: "noise(4099, 4127)", file: {format: legacy}}
      - {label: bfloat16, w: "noise(8209, 4127, dtype=torch.bfloat16)", file: {}}
      - {label: bool, w: "noise(67126337, dtype=torch.bool)", file: {}}
      - {label: transposed, w: "noise(4099, 2063, dtype=torch.float64).t()", file: {}}
      - {label: big-endian, w: "noise(4099, 4127)", file: {big_endian: true}}
      - {label: deflated, w: "noise(4099, 4127)", file: *deflated}
    rules: [STORAGE-COUNT]
    why: *fast
    value: '{"before": noise(3, seed=1), "w": $w, "after": noise(5, seed=2)}'
    file: $file
    large: true

  - id: tensor/size/views-past-256-mib
    rules: [VIEW-OFFSET, VIEW-STRIDES]
    why: An embedding table is this large, and no part of it is zero.
    value: 'x = noise(67126337); {"end": x[-1087:], "sample": x[5::4099], "after": noise(5, seed=1)}'
    large: true

  - id: tensor/size/long-dimension-$label
    for:
      - {label: rows, w: "noise(65539, 3)"}
      - {label: columns, w: "noise(3, 65539)"}
      - {label: as-stride, w: "noise(3, 65539)[:, 65537:]"}
      - {label: as-offset, w: "noise(65539, 3)[65537:]"}
      - {label: transposed, w: "noise(65539, 3).t()"}
      - {label: expanded, w: "noise(1, 3).expand(65539, 3)"}
    rules: [VIEW-STRIDES, PICKLE-INTEGERS]
    why: A vocabulary has more than 65,535 rows, and a size, a stride or an offset does not fit in 16 bits.
    value: '{"w": $w}'

  - id: tensor/size/thousands-of-storages-$format
    for: {format: [zip, legacy]}
    rules: [STORAGE-KEY, PICKLE-ITEMS]
    why: A mixture of experts has thousands of storages with long names, and so a directory and a pickle past 256 KiB.
    file_name: {repeat: checkpoint-, times: 7, then: 00001.pt}
    value: >-
      {f"model.layers.{n}.block_sparse_moe.experts.w1.weight": noise(1 + n % 3, seed=n) for n in range(2101)}
    file: {format: $format}

  - id: tensor/size/many-storages-$label
    for:
      - {label: zip, rule: STORAGE-KEY, file: {}}
      - {label: legacy, rule: STORAGE-KEY, file: {format: legacy}}
      - {label: unpadded, rule: STORAGE-KEY, file: {archive: {each: {padding: false, descriptor: none}}}}
      - {label: deflated, rule: STORAGE-DEFLATED, file: {archive: {each: {deflate: blocks}}}}
      - {label: sorted, rule: STORAGE-KEY, file: {archive: {directory_order: sorted}}}
      - {label: without-crcs, rule: STORAGE-KEY, file: {archive: {crc: false}}}
      - {label: big-endian, rule: STORAGE-KEY, file: {big_endian: true}}
      - {label: protocol-4, rule: STORAGE-KEY, file: {protocol: 4}}
    rules: [$rule, ZIP-OFFSET]
    why: >-
      As in a real model, storages of a few KiB have the same size, and lie across every block of the file. A shortcut for many
      records, such as reading ahead or computing their offsets, has to be right in each form.
    value: >-
      counts = [1, 1031, 1031, 19, 3001, 997, 3001]; dtypes = [torch.float32] * 10 + [torch.int64];
      {f"t{n}": noise(counts[n % 7], dtype=dtypes[n % 11], seed=n) for n in range(263)}
    file: $file

  - id: tensor/size/shared-past-65535-places
    rules: [PICKLE-MEMO, STORAGE-SHARED]
    why: A tied weight and a storage class come from places of the memo that do not fit in 16 bits.
    value: >-
      early = noise(2, seed=1); late = noise(3, dtype=torch.int64);
      {"early": early, "words": [f"w{n}" for n in range(66000)], "late": late, "tied": late, "again": early,
      "other": noise(2, dtype=torch.int64, seed=2)}

  - id: tensor/size/beside-$label
    for:
      - {label: text-past-64-kib, other: '"a" * 140001'}
      - {label: text-past-1-mib, other: '"é\n" * 400001'}
      - {label: bytes-past-1-mib, other: 'b"\x00\xff." * 400001'}
      - {label: many-integers, other: "[*range(-9, 140000, 7)]"}
      - {label: many-floats, other: "[n / 7 for n in range(8001)]"}
      - {label: long-tuple, other: "tuple(range(9001))"}
      - {label: large-dict, other: '{f"token{n}": n for n in range(5001)}'}
      - {label: large-array, other: "np.arange(140001)"}
    rules: [PICKLE-ITEMS, PICKLE-TEXT]
    why: A vocabulary, a log or a configuration makes the pickle far longer than any buffer, and tensors follow it.
    value: '{"before": noise(3, seed=1), "other": $other, "after": noise(5, seed=2)}'

  - id: tensor/size/pickle-past-1-mib-$label
    for:
      - {label: legacy, rule: PICKLE-TEXT, file: {format: legacy}}
      - {label: protocol-4, rule: PICKLE-TEXT, file: {protocol: 4}}
      - {label: legacy-protocol-4, rule: PICKLE-TEXT, file: {format: legacy, protocol: 4}}
      - {label: deflated, rule: STORAGE-DEFLATED, file: {archive: {each: {deflate: mostly-stored}}}}
    rules: [$rule]
    why: Each form has its own way to the pickle's bytes, and none may stop at a buffer's end.
    value: '{"before": noise(3, seed=1), "other": [f"{n}" * 3701 for n in range(100, 201)], "after": noise(5, seed=2)}'
    file: $file

  - id: tensor/size/tensors-late-in-a-$label
    for:
      - {label: list, make: "[*[first] * 300, noise(2, seed=n), first]"}
      - {label: tuple, make: "(*[first] * 300, noise(2, seed=n), first)"}
      - {label: dict, make: '{**{f"k{k}": first for k in range(300)}, "w": noise(2, seed=n), "last": first}'}
    rules: [VALUE-TREE]
    why: A long container that starts and ends with plain values can still hold a tensor, as a list of gradients does.
    value: '{f"x{n}": $make for n, first in enumerate([None, 7, 0.5, "a", []])}'

  - id: tensor/size/many-in-a-$label
    for:
      - {label: list, value: "[noise(1, seed=n) for n in range(1003)]"}
      - {label: tuple, value: "(noise(2), *range(997), *[noise(1, seed=n) for n in range(5)])"}
      - {label: state-dict, value: 'OrderedDict({f"p{n}": noise(1, seed=n) for n in range(1003)})'}
    rules: [PICKLE-ITEMS, VALUE-TREE]
    why: Items come in batches of 1000, each of which adds to the last.
    value: '{"all": $value}'

  - id: tensor/size/many-views-of-one-storage
    rules: [STORAGE-SHARED, VIEW-OFFSET]
    why: A sharded optimizer keeps thousands of weights in one flat buffer.
    value: 'x = noise(140011); {f"p{n}": x[n * 131 : n * 131 + 7] for n in range(1061)}'

  - id: tensor/size/deep-nesting
    rules: [VALUE-TREE]
    why: A configuration within a callback within a trainer nests deeply, and no depth is a reason to drop a tensor.
    value: >-
      levels = [{"w": noise(2)}];
      [levels.append({"a": [levels[-1]], "b": noise(1, seed=n)}) for n in range(1, 21)];
      levels[-1]

read_value:
  - id: value/size/past-1-mib
    rules: [STORAGE-COUNT, VIEW-KEEP]
    why: *blocks
    value: 'x = noise(521, 523); {"w": x, "row": x[519], "t": noise(131, 257, seed=1).t()}'

  - id: value/size/lists-of-each-type
    rules: [VALUE-PLAIN, PICKLE-ITEMS]
    why: A long list of one type may have a fast path, which has to keep the whole range of that type.
    value: >-
      {"w": noise(2), "wide": [n**7 - 2**40 for n in range(1001)], "floats": [n / 3 for n in range(1001)],
      "texts": [f"{n}" for n in range(1001)], "mixed": [*range(300), 0.5, True, None]}

  - id: value/size/$label
    for:
      - {label: long-text, other: '"é\n" * 400001'}
      - {label: long-bytes, other: 'b"\x00\xff." * 50001'}
      - {label: long-list, other: "[*range(-9, 21000, 7)]"}
    rules: [VALUE-PLAIN]
    why: A value that is longer than any buffer comes whole.
    value: '{"other": $other, "after": noise(5)}'

read_stream:
  - id: stream/size/past-1-mib-$format
    for: {format: [zip, legacy]}
    rules: [STREAM-OFFSET]
    why: A stream gives a large storage in several reads.
    parts: [{noise: 5001}, {value: '{"w": noise(279615), "after": noise(5, seed=1)}', file: {format: $format}}]

  - id: stream/size/several-past-1-mib
    rules: [STREAM-SEVERAL]
    why: The fast path for a large storage has to leave the stream just past it.
    parts:
      - {value: '{"w": noise(279615)}', file: {format: legacy}}
      - {value: '{"w": noise(279615, seed=1)}', file: {format: legacy}}
