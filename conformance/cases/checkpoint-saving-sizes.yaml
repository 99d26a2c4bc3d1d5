# Writing checkpoints of real sizes. Each length is odd, and just past one at which code changes
# course. A request of write_value has each byte as hex, twice if a tensor shows it. So it cannot hold much more than 4 MiB.
since: 0.2.0

parts:
  - &legacy {format: legacy}

write_value:
  - id: save/size/float32-past-$size
    for:
      - {size: 4-kib, count: 1087}
      - {size: 64-kib, count: 17471}
      - {size: 1-mib, count: 279615}
      - {size: 2000-kib, count: 523007}
    rules: [SAVE-VALUE, SAVE-LOADABLE, SAVE-MAPPABLE, SAVE-COMPUTABLE, SAVE-HEADERS, SAVE-CRC]
    why: A writer that works in blocks has to write and sum every block and the tail, and then know where it stands.
    value: '{"before": noise(3, seed=1), "w": noise($count), "after": noise(5, seed=2)}'

  - id: save/size/$dtype-past-1-mib
    for:
      - {dtype: uint8, count: 1048639}
      - {dtype: bool, count: 1048639}
      - {dtype: bfloat16, count: 524351}
      - {dtype: int64, count: 131135}
      - {dtype: complex128, count: 65599}
      - {dtype: uint16, count: 524351}
    rules: [SAVE-VALUE, SAVE-LOADABLE]
    why: The path for large data must not mistake elements for bytes, or one width for another.
    value: '{"w": noise($count, dtype=torch.$dtype), "after": noise(5, seed=2)}'

  - id: save/size/around-$label
    for: [{label: 4-kib, count: 1024}, {label: 8-kib, count: 2048}, {label: 32-kib, count: 8192}, {label: 64-kib, count: 16384}]
    rules: [SAVE-VALUE, SAVE-LOADABLE]
    why: A storage that fills its last block exactly has no tail, and one element more makes a tail of one.
    value: '{f"t{n}": noise($count + n - 1, seed=n) for n in range(3)}'

  - id: save/size/exactly-1-mib
    rules: [SAVE-VALUE, SAVE-LOADABLE]
    why: Real layers are powers of two, and fill their last block exactly.
    value: '{"w": noise(512, 512), "after": noise(5, seed=2)}'

  - id: save/size/every-length-to-130-bytes
    rules: [SAVE-COMPUTABLE, SAVE-ALIGNMENT, SAVE-MAPPABLE, SAVE-VALUE]
    why: Each length of padding occurs, also none at all, and the descriptor that an empty record lacks.
    value: '{f"t{n}": noise(n * 7 % 131, dtype=torch.uint8, seed=n) for n in range(1, 134)}'

  - id: save/size/storage-past-4-mib
    rules: [SAVE-VALUE, SAVE-SHARING]
    why: No request holds a larger storage. These views lie at its ends, and all over it.
    value: 'x = noise(1049663); {"end": x[-1187:], "sample": x[5::1021], "start": x[:7], "after": noise(5, seed=2)}'

  - id: save/size/elements-past-4-mib
    rules: [SAVE-VALUE]
    why: No request gives more elements to a writer that copies each view. No two rows are alike.
    value: '{"w": noise(2049).as_strided((1025, 1025), (1, 1)), "after": noise(5, seed=2)}'

  - id: save/size/small-parts-of-a-large-storage
    rules: [SAVE-VALUE]
    why: A writer may keep only the part of a large storage that its views reach, and then has to move their offsets.
    value: >-
      x = noise(279615); y = noise(131, 1021, dtype=torch.int64, seed=1);
      {"late": x[270001:270040:3], "early": x[1001:1007], "block": y[100:103, 5:9].t(), "none": noise(17471, seed=2)[9000:9000]}

  - id: save/size/small-part-of-$dtype
    for: [{dtype: uint16, count: 524351}, {dtype: float16, count: 524351}, {dtype: complex64, count: 131135}]
    rules: [SAVE-VALUE]
    why: The offset that is moved counts elements, whatever the storage counts.
    value: '{"w": noise($count, dtype=torch.$dtype)[70001:70101]}'

  - id: save/size/zeros-past-1-mib
    rules: [SAVE-VALUE, SAVE-MAPPABLE, SAVE-COMPUTABLE]
    why: A writer that deflates a large storage of zeros still has to keep its promises.
    value: '{"m": torch.tensor([0.]).expand(262207).contiguous(), "w": noise(3)}'

  - id: save/size/many-views-of-one-storage
    rules: [SAVE-VALUE, SAVE-SHARING]
    why: A sharded optimizer keeps hundreds of weights in one flat buffer.
    value: 'x = noise(140011); {f"p{n}": x[n * 463 : n * 463 + 7] for n in range(301)}'

  - id: save/size/many-storages-past-1-mib
    rules: [SAVE-VALUE, SAVE-COMPUTABLE]
    why: No storage is large, but the file passes the size of a buffer many times, each within a record.
    value: '{f"t{n}": noise(5003 + 301 * n, seed=n) for n in range(37)}'

  - id: save/size/file-past-4-mib
    rules: [SAVE-VALUE, SAVE-LOADABLE, SAVE-COMPUTABLE]
    why: A long text makes the pickle large, and puts every storage far into the file.
    value: '{"w": noise(17471), "vocabulary": "0123456789abcdefghijklmnopqrstuvwxyz." * 114001, "after": noise(5, seed=2)}'

  - id: save/size/$label-past-1-mib
    for:
      - {label: transposed, view: "noise(521, 509).t()"}
      - {label: tail, view: "noise(290001)[1001:]"}
      - {label: columns, view: "noise(523, 521)[:, 3:-5]"}
      - {label: channels-last, view: "noise(67, 3, 5, 263).permute(0, 3, 1, 2)"}
      - {label: expanded, view: "noise(1, 523).expand(503, 523)"}
    rules: [SAVE-VALUE]
    why: A writer that copies large views in tiles, or takes them for contiguous, misplaces elements.
    value: '{"w": $view, "after": noise(5, seed=2)}'

  - id: save/size/tied-past-1-mib
    rules: [SAVE-SHARING]
    why: The tied weights of a real model are its largest, and the path for large data has to know them too.
    value: 'x = noise(521, 509); {"embed": x, "norm": noise(5, seed=1), "head": x, "row": x[-1], "column": x[:, 3]}'

  - id: save/size/zeros-within-data
    rules: [SAVE-VALUE, SAVE-LOADABLE]
    why: A writer that skips or compresses zeros still has to keep their length, and the one element among them.
    value: 'x = torch.zeros(35001); x[-1] = torch.tensor(-0.); y = torch.zeros(35001); y[20001] = torch.tensor(1.); {"x": x, "y": y, "z": torch.zeros(35001), "n": torch.tensor([-0.]).expand(35001).contiguous()}'

  - id: save/size/$label
    for:
      - {label: parameter, item: "nn.Parameter(noise(131, 137))"}
      - {label: storage, item: "noise(17471).storage()"}
      - {label: sparse, item: "torch.sparse_coo_tensor(torch.arange(17471).reshape(1, 17471) * 5, noise(17471), (90001,))"}
      - {label: quantized, item: "torch._make_per_channel_quantized_tensor(noise(263, 257, dtype=torch.int8), noise(263, dtype=torch.float64), torch.arange(263) % 99, 0)"}
    rules: [SAVE-VALUE]
    why: Each kind of tensor has a path of its own for its data.
    value: '{"x": $item, "after": noise(5, seed=2)}'

  - id: save/count/storages-$count
    for: {count: [11, 101, 257, 2101]}
    rules: [SAVE-VALUE, SAVE-COMPUTABLE, SAVE-LOADABLE]
    why: As text, the key 10 sorts before 2. All storages have one size, so only their keys tell them apart.
    value: '{f"layers.{n}.weight": torch.tensor([n, -n]) for n in range($count)}'

  - id: save/count/entries-past-65535
    rules: [SAVE-LOADABLE, SAVE-VALUE]
    why: So many records need the ZIP64 end record. A writer that lacks it has to refuse.
    large: true
    covered_by: write.zip64
    twin: save/dtype/uint8
    expect: either
    value: '{"t": [torch.tensor(n % 251, dtype=torch.uint8) for n in range(65540)]}'

  - id: save/count/memo-past-65535
    rules: [SAVE-VALUE, SAVE-SHARING]
    why: What is first named past place 65,535 of the memo has to be fetched by all of its index.
    value: >-
      x = noise(6, dtype=torch.int64); s = ["late"];
      {"w": noise(2), "words": [f"{n}" for n in range(65600)], "a": x, "s": s, "b": x, "c": x[1:], "t": s, "d": noise(2, dtype=torch.int64, seed=1)}

  - id: save/count/memo-past-65535-by-tensors
    rules: [SAVE-VALUE]
    why: A writer of flat dicts fills its memo too, and then fetches a class that it first named late.
    large: true
    covered_by: save.values
    value: '{**{f"t{n}": torch.tensor([n * 1.]) for n in range(9001)}, "a": torch.tensor([1, 2]), "b": torch.tensor([3, 4])}'

  - id: save/count/fetches-around-memo-256
    rules: [SAVE-SHARING, SAVE-VALUE]
    why: Whatever else a writer puts in its memo, one of these lists has the place 255, and one 256.
    value: 'lists = [[n] for n in range(300)]; {"first": lists, "again": [*lists]}'

  - id: save/count/$label
    for:
      - {label: lists, make: "[*range(n)]", lengths: "255, 256, 999, 1000, 1001, 2000, 2001"}
      - {label: tuples, make: "tuple(range(n))", lengths: "255, 256, 1000, 1001"}
      - {label: dicts, make: "{k: -k for k in range(n)}", lengths: "256, 1000, 1001, 2001"}
      - {label: ordered-dicts, make: "OrderedDict({k: -k for k in range(n)})", lengths: "1000, 1001, 2001"}
      - {label: sets, make: "set(range(n))", lengths: "1000, 1001"}
    rules: [SAVE-VALUE]
    why: Items go in batches of 1,000, and the last batch can be full, or have one item.
    value: '{"w": noise(2), "x": [$make for n in [$lengths]], "after": noise(3, seed=1)}'

  - id: save/count/state-dict-with-attributes
    rules: [SAVE-TRAITS]
    why: The attributes follow the last batch of items, and in a real model they have many entries of their own.
    value: >-
      d = OrderedDict({"w": noise(2), **{f"k{n}": n for n in range(1001)}});
      d._metadata = OrderedDict({f"layers.{n}": {"version": n % 3} for n in range(1002)}); d

  - id: save/count/list-of-$label
    for: &long-lists
      - {label: floats, make: "[k / 3 for k in range(n)]"}
      - {label: texts, make: '[f"{k}" for k in range(n)]'}
      - {label: integers-of-32-bits, make: "[k * 2654435761 % 2**32 for k in range(n)]"}
      - {label: integers-of-64-bits, make: "[k * 0x9e3779b97f4a7c15 % 2**64 - 2**63 for k in range(n)]"}
      - {label: integers-but-the-last, make: "[*range(n - 3), True, 2., None]"}
    rules: [SAVE-VALUE]
    why: A long list of one type may have a fast path, which has to keep the whole range of that type, and the last batch.
    value: '{"w": noise(2), "x": [$make for n in [1000, 1001]], "after": noise(3, seed=1)}'

  - id: save/length/$label
    for: &lengths
      - {label: texts, item: '["abcdefg" * 36 + "x" * n for n in range(2, 6)]'}
      - {label: long-texts, item: '["abcdefg" * 9362 + "x" * n for n in range(4)]'}
      - {label: texts-in-bytes, item: '["\xe9" * 127 + "x", "\xe9" * 128, "\u6743" * 86, "\U0001f525" * 64, "\u6743" * 21846, "x" + "\U0001f525" * 16384]'}
      - {label: bytes, item: '[bytes(range(255)), bytes(range(128, 256)), bytes(range(251)) * 262, bytearray(bytes(range(251)) * 262)]'}
      - {label: integers, item: "[[s * 2**b + d for d in [-1, 0, 1]] for s, b in [*[(1, b) for b in range(7, 63)], *[(-1, b) for b in range(7, 63)]]]"}
      - {label: huge-integers, item: "[2**63 + 1, -2**63 - 1, 2**64 - 1, 2**64, 2**71, -2**71, 2**127, -2**127 - 1, 2**128, 2**1015, 2**1023, 2**2030]"}
    rules: [SAVE-VALUE, SAVE-WEIGHTS-ONLY]
    why: A length counts bytes, and its field grows at 256 and 65,536. An integer needs room for its sign.
    value: '{"w": noise(2), "x": $item, "after": noise(3, seed=1)}'

  - id: save/length/keys
    rules: [SAVE-VALUE, SAVE-WEIGHTS-ONLY]
    why: A key can be as long as any text, and its length counts bytes.
    value: '{k: noise(2, seed=n) for n, k in enumerate(["k" * 255, "k" * 257, "\xe9" * 128, "k" * 65535, "k" * 65536])}'

  - id: save/length/dimensions-and-counts
    rules: [SAVE-VALUE, SAVE-LOADABLE]
    why: A size, a stride and a count of elements each change their opcode at 256 and 65,536, and none is signed before that.
    value: '{**{f"t{n}": noise(n, seed=n) for n in [127, 128, 255, 256, 32767, 32768, 65535]}, "rows": noise(2, 256), "long": noise(1, 65536, seed=1)}'

  - id: save/length/nested-24-deep
    rules: [SAVE-VALUE]
    why: A writer may limit its depth, but has to say so.
    value: 'x = [noise(2)]; [x.append({"a": [x[-1], n]}) for n in range(12)]; x[-1]'

  - id: save/identical/$label
    for:
      - {label: past-64-kib, value: '{"a": noise(17471), "b": noise(3, seed=1), "e": torch.zeros(0), "c": noise(65536, seed=2)}'}
      - {label: storages-past-100, value: '{f"t{n}": noise(n % 19, seed=n) for n in range(112)}'}
      - {label: long-keys, value: '{"k" * n: noise(2, seed=n) for n in [255, 256, 65536]}'}
      - {label: dict-of-2000, value: 'x = torch.tensor(1); {f"k{n}": x for n in range(2000)}'}
    rules: [SAVE-IDENTICAL]
    why: PyTorch has no other path for what is large, or many.
    value: $value

  - id: save/model/transformer
    rules: [SAVE-SHARING, SAVE-VALUE, SAVE-COMPUTABLE]
    why: A real model has tied embeddings, slices of a fused weight, and layers that look alike, all at once.
    value: >-
      h = torch.bfloat16; embed = noise(1031, 48, dtype=h); fused = [noise(144, 48, dtype=h, seed=n + 1) for n in range(12)];
      OrderedDict({"wte.weight": embed, "position_ids": torch.arange(64).reshape(1, 64).expand(2, 64),
      **{f"h.{n}.attn.q.weight": w[:48] for n, w in enumerate(fused)}, **{f"h.{n}.attn.v.weight": w[96:] for n, w in enumerate(fused)},
      **{f"h.{n}.attn.k.weight": w[48:96].t() for n, w in enumerate(fused)}, **{f"h.{n}.ln.bias": torch.zeros(48) for n in range(12)},
      "mask": noise(1, 1, 16, 16, dtype=torch.bool), "masked_bias": torch.tensor(-1e4), "lm_head.weight": embed.detach()})

  - id: save/model/training
    rules: [SAVE-VALUE, SAVE-TYPES, SAVE-TRAITS]
    why: A training checkpoint holds a state dict, an optimizer with integer keys, a configuration and a generator's state.
    value: >-
      m = nn.Module(); m.conv = nn.Module(); m.bn = nn.Module();
      m.conv.weight = nn.Parameter(noise(16, 8, 3, 3).contiguous(memory_format=torch.channels_last)); m.bn.weight = nn.Parameter(noise(16, seed=1));
      m.bn.register_buffer("running_var", noise(16, seed=2)); m.bn.register_buffer("num_batches_tracked", torch.tensor(70000));
      state = {n: {"step": torch.tensor(70000.), "exp_avg": noise(*s, seed=3 + n), "exp_avg_sq": noise(*s, seed=5 + n)} for n, s in enumerate([(16, 8, 3, 3), (16,)])};
      group = {"lr": 0.001, "betas": (0.9, 0.999), "eps": 1e-08, "weight_decay": 0, "amsgrad": False, "foreach": None, "params": [0, 1]};
      {"epoch": 1, "state_dict": m.state_dict(), "optimizer": {"state": state, "param_groups": [group]}, "best": float("inf"),
      "config": {"name": "conv", "layers": [1, 1], "dropout": 0., "amp": True, "scale": 1., "tags": {}}, "rng": noise(5056, dtype=torch.uint8)}

write_stream:
  - id: save/size/legacy-past-$size
    for: [{size: 4-kib, count: 1087}, {size: 64-kib, count: 17471}, {size: 1-mib, count: 279615}]
    rules: [SAVE-LEGACY, STREAM-APPEND]
    why: Large data that goes past a buffer must not overtake the count and the small storage before it.
    parts: [{text: head}, {value: '{"before": noise(3, seed=1), "w": noise($count), "after": noise(5, seed=2)}', file: *legacy}, {text: tail}]

  - id: save/size/$format-at-an-offset-$through
    for:
      format: [zip, legacy]
      row: [{through: in-a-file, codec: null, count: 279615}, {through: through-gzip, codec: gzip, count: 279615}]
    rules: [STREAM-THROUGH, STREAM-APPEND]
    why: A fast path for large data may write to the descriptor, or to a position from the file's start.
    compress: $codec
    parts: [{noise: 4099}, {value: '{"before": noise(3, seed=1), "w": noise($count, dtype=torch.int32), "after": noise(5, seed=2)}', file: {format: $format}}]

  - id: save/count/legacy-storages-112
    rules: [SAVE-LEGACY]
    why: The data follows the list of keys, whether that is sorted as text or as numbers.
    parts: [{value: '{f"t{n}": torch.tensor([n, -n]) for n in range(112)}', file: *legacy}]

bulk_write:
  - id: save/bulk/one-view
    rules: [SAVE-VALUE]
    why: The simplest request in which a tensor's elements are not its storage.
    value: '{"w": torch.arange(1., 5.)[1::2]}'

  - id: save/bulk/small
    rules: [SAVE-VALUE, SAVE-LOADABLE]
    why: It shows that the adapter finds each tensor in the file of data.
    value: 'x = torch.arange(1., 13.); {"w": x.reshape(3, 4), "n": torch.tensor(7), "e": torch.zeros(0, 2), "t": x.reshape(4, 3)[1:].t(), "tail": x[9:]}'

  - id: save/bulk/$label
    for:
      - {label: float32-past-4-mib, tensor: "noise(1066047)", large: false}
      - {label: bfloat16-past-4-mib, tensor: "noise(2097215, dtype=torch.bfloat16)", large: false}
      - {label: transposed-past-4-mib, tensor: "noise(1031, 1033).t()", large: false}
      - {label: rows-past-4-mib, tensor: "noise(1039, 1033)[5:-1]", large: false}
      - {label: columns-past-4-mib, tensor: "noise(1031, 1039)[:, 3:-3]", large: false}
      - {label: float32-past-16-mib, tensor: "noise(2053, 2063)", large: false}
      - {label: float32-past-64-mib, tensor: "noise(16794687)", large: false}
      - {label: exactly-16-mib, tensor: "noise(2048, 2048)", large: false}
      - {label: transposed-past-16-mib, tensor: "noise(2053, 2063).t()", large: false}
      - {label: rows-past-16-mib, tensor: "noise(2059, 2063)[5:-1]", large: false}
      - {label: uint16-past-16-mib, tensor: "noise(8388671, dtype=torch.uint16)", large: true}
      - {label: uint8-past-64-mib, tensor: "noise(67108927, dtype=torch.uint8)", large: true}
      - {label: int64-past-64-mib, tensor: "noise(8388671, dtype=torch.int64)", large: true}
    rules: [SAVE-VALUE, SAVE-LOADABLE, SAVE-MAPPABLE, SAVE-COMPUTABLE]
    why: The layers of ordinary models are this large, and the fast path for large data has to be right.
    large: $large
    value: '{"before": noise(3, seed=1), "w": $tensor, "after": noise(5, seed=2)}'

  - id: save/bulk/$label-past-8-mib
    for: [{label: zeros, number: "0."}, {label: negative-zeros, number: "-0."}]
    rules: [SAVE-VALUE, SAVE-LOADABLE]
    why: A writer that leaves holes for zeros has to keep their length, their sign, and the one element among them.
    value: 'x = torch.tensor([$number]).expand(2097215).contiguous(); x[1500001] = torch.tensor(7.); {"before": noise(3), "w": x}'

  - id: save/bulk/small-parts
    rules: [SAVE-VALUE]
    why: A writer may keep only the part of a large storage that a view reaches, and then has to move its offset.
    value: >-
      {"run": noise(1066047)[70001:70101], "named": noise(2097215, dtype=torch.uint16, seed=1)[70001:70101],
      "block": noise(521, 1031, dtype=torch.int64, seed=2)[100:103, 5:9].t()}

  - id: save/bulk/only-zeros-past-4-mib
    rules: [SAVE-VALUE, SAVE-MAPPABLE, SAVE-COMPUTABLE]
    why: A fresh optimizer state is all zeros. A writer that deflates it, or leaves a hole, still has to keep its promises.
    value: '{"m": torch.tensor([0.]).expand(1066047).contiguous(), "w": noise(3)}'

  - id: save/bulk/shared-past-4-mib
    rules: [SAVE-SHARING, SAVE-VALUE]
    why: Large storages of one size stay apart, and the views of each stay together.
    value: 'x = noise(1066047); y = noise(1066047); y[700001] = torch.tensor(7.); {"x": x, "y": y, "end": x[-1087:], "sample": y[5::1021]}'

  - id: save/bulk/many-past-64-mib
    rules: [SAVE-VALUE, SAVE-COMPUTABLE]
    why: A writer that hands storages to threads has to keep their order.
    large: true
    value: '{f"t{n}": noise(200003 + n * 7919 % 300007, seed=n) for n in range(53)}'

  - id: save/bulk/alike-past-16-mib
    rules: [SAVE-VALUE]
    why: A hash of a large storage has to take all of it.
    large: true
    value: 'x = noise(4235339); y = noise(4235339); y[4200001] = torch.tensor(7.); {"x": x, "y": y}'

  - id: save/bulk/entries-past-65535
    rules: [SAVE-LOADABLE, SAVE-VALUE]
    why: So many records need the ZIP64 end record. A writer that lacks it has to refuse.
    large: true
    twin: save/bulk/small
    expect: either
    value: '{f"t{n}": torch.tensor([n]) for n in range(65540)}'

read_value:
  - id: value/count/list-of-$label
    for: *long-lists
    rules: [VALUE-PLAIN, PICKLE-ITEMS]
    why: A long list of one type may have a fast path, which has to keep the whole range of that type, and the last batch.
    value: '{"w": noise(2), "x": [$make for n in [1001]]}'

  - id: value/length/$label
    for: *lengths
    rules: [VALUE-PLAIN]
    why: A length counts bytes, and its field grows at 256 and 65,536. An integer has its sign in its last byte.
    value: '{"w": noise(2), "x": $item}'
