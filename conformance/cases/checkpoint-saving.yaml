# Writing checkpoints.
since: 0.1.0

parts:
  - &flat '{"w": torch.arange(1., 7.).reshape(2, 3), "n": torch.arange(7, 9)}'
  - &state-dict >-
    m = nn.Module(); m.fc = nn.Module(); m.fc.weight = nn.Parameter(torch.arange(1., 7.).reshape(2, 3));
    m.fc.bias = nn.Parameter(torch.arange(7., 9.)); m.register_buffer("steps", torch.tensor(12)); m.state_dict()
  - &legacy {format: legacy}

write_value:
  - id: save/basic/flat-dict
    rules: [SAVE-LOADABLE, SAVE-VALUE, SAVE-WEIGHTS-ONLY, SAVE-BYTEORDER, SAVE-MAPPABLE]
    why: The simplest checkpoint.
    value: *flat

  - id: save/basic/$label
    for:
      - {label: no-tensors, value: "{}"}
      - {label: one-tensor, value: '{"w": torch.arange(1., 4.)}'}
      - {label: no-dimensions, value: '{"w": torch.tensor(3.5), "one": torch.tensor([3.5])}'}
      - {label: empty-tensors, value: '{"a": torch.zeros(0, 3), "b": torch.zeros(2, 0, dtype=torch.int64), "c": torch.arange(1., 3.)}'}
      - {label: ranks, value: '{f"r{n}": torch.arange(1., 25.).reshape(*s) for n, s in enumerate([(24,), (4, 6), (2, 3, 4), (2, 3, 2, 2), (2, 1, 3, 2, 2)])}'}
      - {label: rank-9, value: '{"w": torch.arange(1., 25.).reshape(1, 2, 3, 1, 2, 1, 2, 1, 1)}'}
      - {label: wide-sizes, value: '{f"{n}": torch.zeros(0, n) for n in [255, 256, 32768, 65535, 65536, 2**31 - 1, 2**31, 2**32 + 3]}'}
      - {label: long, value: '{"w": torch.arange(1., 66000.)}'}
      - {label: many-tensors, value: '{f"t{n}": torch.tensor([n]) for n in range(300)}'}
      - {label: extremes, value: '{"n": torch.tensor([2**53 + 1, -2**63]), "w": torch.tensor([-0., 1e-45, float("inf"), float("nan")])}'}
      - {label: keys, value: 'keys = ["z", "", "a.b", "\xe9\U0001f525", "a\nb", "k" * 256, "storage", "0", "10", "9"]; {k: torch.tensor(i) for i, k in enumerate(keys)}'}
      - {label: equal-tensors, value: '{"a": torch.zeros(3), "b": torch.zeros(3)}'}
      - {label: views, value: 'x = torch.arange(1., 13.); {"a": x[2:5], "b": x.reshape(3, 4).t(), "c": x[1::3], "d": x[:1].expand(3)}'}
      - {label: nested, value: '{"model": {"w": [torch.arange(1., 3.), (torch.tensor(3),)]}, "state": {0: torch.tensor(4), -1: {}}}'}
      - {label: root-tensor, value: "torch.arange(1., 4.)"}
      - {label: state-dict, value: *state-dict}
    rules: [SAVE-VALUE, SAVE-LOADABLE]
    why: The file holds what was given, and nothing else.
    value: $value

  - id: save/basic/over-a-longer-file
    rules: [SAVE-LOADABLE]
    why: What is left of the old file would hide the new end record.
    existing: 100000
    value: *flat

  - id: save/dtype/$dtype
    for: {dtype: [float64, float16, bfloat16, int32, int16, int8, uint8, bool, complex64, complex128, uint16, uint32, uint64, float8_e5m2, float8_e4m3fn, float8_e5m2fnuz, float8_e4m3fnuz, float8_e8m0fnu]}
    rules: [SAVE-VALUE, SAVE-LOADABLE]
    why: Each dtype has its class, or else its name, and its own unit of count.
    value: '{"w": torch.tensor([1, 2, 4, 8, 16, 32]).to(torch.$dtype).reshape(2, 3)}'

  - id: save/dtype/$dtype
    for: {dtype: [complex32, bits8, bits16, float4_e2m1fn_x2]}
    rules: [SAVE-VALUE, SAVE-LOADABLE]
    why: These have no class either.
    value: '{"w": torch.arange(1, 9, dtype=torch.uint8).view(torch.$dtype)}'

  - id: save/value/$label
    for:
      - {label: none-and-booleans, item: "[None, True, False, 0, 1]"}
      - {label: integers, item: "[255, 256, 65535, 65536, -1, 2**31 - 1, 2**31, -2**31, -2**31 - 1, 2**39, 2**53 + 1, 2**63 - 1, -2**63]"}
      - {label: huge-integers, item: "[2**63, -2**64, 10**40]"}
      - {label: floats, item: '[0.001, 1., -0., 5e-324, float("inf"), float("nan")]'}
      - {label: text, item: '["", "\xe9\u6743\U0001f525", "a\nb\x00", "y" * 256]'}
      - {label: long-list, item: "[*range(1001)]"}
      - {label: bytes, item: '[bytes(range(256)), bytearray(b"\x00\xff")]'}
      - {label: sets-and-complex, item: "[{1, 2}, set(), 1.5 - 2j, Counter([3, 3])]"}
      - {label: torch-values, item: '[torch.Size([2, 3]), torch.device("cuda:1"), torch.device("cpu"), torch.float16, torch.strided]'}
      - {label: storage, item: "torch.arange(5, 8).storage()"}
      - {label: meta, item: 'torch.zeros(2, 3, device="meta")'}
      - {label: sparse-coo, item: "torch.sparse_coo_tensor(torch.tensor([[0, 1], [2, 0]]), torch.arange(1., 3.), (2, 4))"}
      - {label: sparse-csr, item: "torch.sparse_csr_tensor(torch.tensor([0, 1, 3]), torch.tensor([2, 0, 3]), torch.arange(1., 4.), (2, 4))"}
      - {label: quantized, item: "torch._make_per_tensor_quantized_tensor(torch.tensor([-128, 3], dtype=torch.int8), 0.25, -3)"}
      - {label: per-channel, item: "torch._make_per_channel_quantized_tensor(torch.arange(1, 5, dtype=torch.int8).reshape(2, 2), torch.tensor([0.5, 2], dtype=torch.float64), torch.tensor([1, 0]), 1)"}
    rules: [SAVE-VALUE, SAVE-WEIGHTS-ONLY]
    why: Each has a spelling that torch.load admits by default, and others that it does not.
    value: '{"w": torch.arange(1., 3.), "x": $item}'

  - id: save/types/$label
    for:
      - {label: tuples, value: "[(), (1,), (1, 2), (1, 2, 3), (1, 2, 3, 4), [1, 2]]"}
      - {label: ordered-dict, value: '[OrderedDict([("b", 1), ("a", 2)]), {"a": 1}]'}
      - {label: others, value: '[torch.Size([1, 2]), Counter([1]), bytearray(b"a")]'}
    rules: [SAVE-TYPES]
    why: An optimizer's betas are a tuple, and code may depend on that.
    value: $value

  - id: save/sharing/$label
    for:
      - {label: tied, views: '{"a": x, "other": torch.arange(1., 13.), "b": x}'}
      - {label: same-storage, views: '{"a": x.reshape(3, 4), "b": x.reshape(4, 3)}'}
      - {label: slices, views: '{"a": x[6:], "b": x[2:8]}'}
      - {label: strides, views: '{"a": x.reshape(3, 4).t(), "b": x[1::3], "c": x[:1].expand(3)}'}
      - {label: named-dtype, views: '{"a": x.view(torch.uint16)[3:9], "b": x.view(torch.uint16)[::2]}'}
      - {label: list, views: "s = [x]; [s, s]"}
      - {label: list-in-itself, views: "s = [x]; s.append(s); s"}
    rules: [SAVE-SHARING]
    why: Tied weights that are saved apart are then trained apart.
    value: "x = torch.arange(1., 13.); $views"

  - id: save/traits/$label
    for:
      - {label: requires-grad, value: '{"a": torch.arange(1., 3.).requires_grad_(), "b": torch.arange(3., 5.)}'}
      - {label: parameters, value: '{"a": nn.Parameter(torch.arange(1., 3.)), "b": nn.Parameter(torch.arange(3, 5), requires_grad=False)}'}
      - {label: attributes, value: 'x = torch.arange(1., 3.); x.note = "a"; p = nn.Parameter(torch.arange(3., 5.)); p.step = 2; {"x": x, "p": p}'}
      - {label: metadata, value: *state-dict}
    rules: [SAVE-TRAITS]
    why: These decide how PyTorch treats the tensor once it is loaded.
    value: $value

  - id: save/identical/$label
    for:
      - {label: flat-dict, value: *flat}
      - {label: state-dict, value: *state-dict}
      - {label: views, value: 'x = torch.arange(1., 13.); {"0": x[2:5], "b": x.reshape(3, 4).t(), "c": x, "d": x}'}
      - {label: dtypes, value: '{f"t{n}": torch.arange(1, 3).to(d) for n, d in enumerate([torch.bfloat16, torch.uint16, torch.bool, torch.uint16])}'}
      - {label: dict-of-1000, value: 'x = torch.tensor(1); {f"k{n}": x for n in range(1000)}'}
      - {label: ordered-dict-of-1001, value: 'x = torch.tensor(1); OrderedDict({f"k{n}": x for n in range(1001)})'}
      - {label: memo-past-255, value: '{f"t{n}": torch.tensor([n]) for n in range(50)}'}
    rules: [SAVE-IDENTICAL]
    why: Equal bytes let a converter be checked by a hash.
    value: $value

  - id: save/basic/name-not-ascii
    rules: [SAVE-LOADABLE, SAVE-MAPPABLE]
    why: The file's name is in every header, where it counts in bytes.
    file_name: "mod\xe8le-\u6a21\u578b.pt"
    value: *flat

  - id: save/basic/late-dtype
    rules: [SAVE-VALUE, SAVE-MAPPABLE]
    why: A class that is first named late has a memo index past 255. A large storage is stored like a small one.
    value: '{**{f"t{n}": torch.tensor(n) for n in range(45)}, "a": torch.zeros(1100), "b": torch.arange(3., 6.)}'

  - id: save/dtype/$dtype-extremes
    for: [{dtype: float64, numbers: "0.1, 1e300"}, {dtype: bfloat16, numbers: "2.**100, 2.**-100"}]
    rules: [SAVE-VALUE]
    why: A narrower type on the way cannot hold these.
    value: '{"w": torch.tensor([$numbers], dtype=torch.$dtype)}'

  - id: save/value/$label
    for:
      - {label: none-and-booleans-by-key, item: '{"best": None, "done": True, "amsgrad": False}'}
      - {label: integer-of-129-bytes, item: "2**1030"}
      - {label: text-like-a-global, item: '["torch.FloatStorage", "collections.OrderedDict"]'}
      - {label: first-gpu, item: '[torch.device("cuda:0"), torch.device("cuda")]'}
      - {label: meta-of-int64, item: 'torch.zeros(2, dtype=torch.int64, device="meta")'}
      - {label: sparse-csc, item: "torch.sparse_csc_tensor(torch.tensor([0, 1, 2]), torch.tensor([1, 1]), torch.arange(1., 3.), (2, 2))"}
    rules: [SAVE-VALUE, SAVE-WEIGHTS-ONLY]
    why: This is easily taken for a value much like it.
    value: '{"w": torch.arange(1., 3.), "x": $item}'

  - id: save/sharing/$label
    for:
      - {label: no-dimensions, views: '{"a": x, "b": x[5]}'}
      - {label: equal-views, views: '{"a": x, "b": x.detach()}'}
      - {label: parameter, views: '{"a": nn.Parameter(x), "b": x[2:]}'}
      - {label: storage, views: '{"a": x[2:], "s": x.storage()}'}
      - {label: dicts, views: 'd = {"w": x}; o = OrderedDict([("w", x)]); [d, o, d, o]'}
      - {label: set-and-bytearray, views: 's = {1}; b = bytearray(b"a"); [s, b, s, b]'}
    rules: [SAVE-SHARING]
    why: Each kind of value takes a path of its own, and has to keep what it shares.
    value: "x = torch.arange(1., 13.); $views"

  - id: save/traits/$label
    for:
      - {label: frozen-integers, value: '{"n": nn.Parameter(torch.arange(1, 3), requires_grad=False)}'}
      - {label: metadata-without-tensors, value: "nn.Module().state_dict()"}
      - {label: meta-parameter, value: '{"w": nn.Parameter(torch.zeros(2, device="meta"))}'}
      - {label: sparse-parameter, value: '{"w": nn.Parameter(torch.sparse_coo_tensor(torch.tensor([[0, 2]]), torch.arange(1., 3.), (3,)))}'}
    rules: [SAVE-TRAITS, SAVE-LOADABLE]
    why: A trait does not depend on the data, or on there being any.
    value: $value

  - id: save/identical/$label
    for:
      - {label: no-tensors, value: "{}"}
      - {label: integer-widths, value: '{f"n{n}": torch.zeros(0, n) for n in [255, 256, 32768, 65535, 65536, 2**31]}'}
      - {label: ranks, value: '{"a": torch.arange(1., 7.).reshape(1, 2, 3), "b": torch.arange(1., 7.).reshape(1, 2, 3, 1), "c": torch.arange(1., 4.).reshape(1, 3).t()}'}
      - {label: words-of-the-format, value: '{"storage": torch.tensor(1), "cpu": torch.tensor(2)}'}
      - {label: fetch-at-255, value: 'x = torch.tensor(1); y = torch.tensor(2); {**{f"k{n}": x for n in range(239)}, "a": y, "b": y}'}
      - {label: dict-of-1001, value: 'x = torch.tensor(1); {f"k{n}": x for n in range(1001)}'}
      - {label: ordered-dict-of-1000, value: 'x = torch.tensor(1); OrderedDict({f"k{n}": x for n in range(1000)})'}
    rules: [SAVE-IDENTICAL]
    why: CPython changes its opcode just here.
    value: $value

  - id: save/identical/dotted-name
    rules: [SAVE-IDENTICAL]
    why: The folder is the file's name up to its last dot.
    file_name: model.v1.pt
    value: *flat

write_stream:
  - id: save/stream/archive-$label
    for: [{label: at-the-start, before: []}, {label: at-an-offset, before: [{noise: 41}]}]
    rules: [STREAM-APPEND, SAVE-MAPPABLE]
    why: The archive's offsets count from its own start, and what came before stays.
    parts: [$before, {value: *flat}]

  - id: save/legacy/$label
    for:
      - {label: flat-dict, value: *flat}
      - {label: state-dict, value: *state-dict}
      - {label: twelve-tensors, value: '{f"t{n}": torch.arange(n * 10, n * 11 + 1) for n in range(12)}'}
      - {label: widths, value: '{f"t{n}": torch.arange(1, 4).to(d) for n, d in enumerate([torch.uint8, torch.float64, torch.float16, torch.complex64])}'}
      - {label: empty-tensor, value: '{"e": torch.zeros(0, 3), "w": torch.arange(1., 3.)}'}
    rules: [SAVE-LEGACY]
    why: Five pickles, ids of six items, and a count of elements before each storage.
    parts: [{value: $value, file: *legacy}]

  - id: save/legacy/shared
    rules: [SAVE-SHARING, SAVE-LEGACY]
    why: A shared storage is listed and written once.
    parts: [{value: 'x = torch.arange(1., 13.); {"a": x[6:], "b": x.reshape(3, 4).t()}', file: *legacy}]

  - id: save/legacy/named-dtype
    rules: [SAVE-LEGACY]
    why: Over an untyped storage, no release can load this. A writer names a ByteStorage, or refuses.
    twin: save/legacy/flat-dict
    expect: either
    parts: [{value: '{"w": torch.arange(1, 4).to(torch.uint16)}', file: *legacy}]

  - id: save/stream/several
    rules: [STREAM-APPEND]
    why: Each save adds just its own bytes, and leaves the stream open.
    parts: [{hex: 80024b292e}, {value: *flat, file: *legacy}, {text: between}, {value: '{"v": torch.arange(11., 14.)}', file: *legacy}, {text: after}]

  - id: save/stream/$format-$codec
    for: {format: [zip, legacy], codec: [gzip, bz2, xz]}
    rules: [STREAM-THROUGH]
    why: Writing to a compressor's file descriptor puts raw bytes in the middle of its output.
    compress: $codec
    parts: [{hex: 80024b292e}, {value: *flat, file: {format: $format}}]
