# Saves in which a kind of tensor, a view and a size meet, and saves that differ from the last in one respect.
since: 0.2.0

write_value:
  - id: save/again/with-other-$label
    for:
      - {label: strides, earlier: '{"w": x}', value: '{"w": x.t()}'}
      - {label: offsets, earlier: '{"w": x[0]}', value: '{"w": x[2]}'}
      - {label: counts, earlier: '{"w": noise(3)}', value: '{"w": x[0]}'}
      - {label: dtypes-of-one-width, earlier: '{"w": noise(3, 3, dtype=torch.int32)}', value: '{"w": x}'}
      - {label: ties, earlier: '{"a": x, "b": x}', value: '{"a": x, "b": noise(3, 3, seed=1)}'}
      - {label: storages, earlier: '{"a": x[0], "b": x[1]}', value: '{"a": x[0], "b": noise(3, 3, seed=1)[1]}'}
      - {label: numbers, earlier: '{"w": x, "epoch": 1, "best": 1.}', value: '{"w": x, "epoch": 2, "best": 1}'}
      - {label: traits, earlier: '{"w": nn.Parameter(x), "b": noise(2)}', value: '{"w": x, "b": noise(2).requires_grad_()}'}
    rules: [SAVE-VALUE, SAVE-LOADABLE]
    why: A writer may keep the pickle of a model from save to save. The names and the shapes do not tell that it still holds.
    after: ["x = noise(3, 3); $earlier"]
    value: "x = noise(3, 3); $value"

  - id: save/again/after-a-refusal-halfway
    rules: [SAVE-VALUE, SAVE-LOADABLE, SAVE-COMPUTABLE]
    why: Most writers refuse the last item of the earlier value, when its classes, texts and storages have their places already.
    after: ['x = noise(3); {"b": noise(2, dtype=torch.int64), "w": x, "last": [torch.zeros(2, device="meta"), 2**2030, x.view(torch.int32)]}']
    value: '{"w": noise(3, seed=1), "b": noise(2, dtype=torch.int64, seed=2)}'

  - id: save/mixed/$label-of-each-view
    for:
      - {label: parameters, made: "[nn.Parameter(x, requires_grad=False) for x in held]"}
      - {label: attributes, made: "[nn.Buffer(x) for x in held]"}
    rules: [SAVE-VALUE, SAVE-TRAITS, SAVE-SHARING]
    why: The outer call has to pass on the offset, the strides and the dtype, and a second fetch has to give the outer call's result.
    value: >-
      stores = [noise(67, 71), noise(3, 5, dtype=torch.int64), noise(3, 5, dtype=torch.uint16)];
      held = [view for x in stores for view in [x[1:].t(), x[2, 3], x[:, 1::2], x[3:3]]]; made = $made; views = [*made, *made[::3]];
      {f"v{n}": view for n, view in enumerate(views)}

  - id: save/mixed/each-view-of-$kind
    for:
      - {kind: floats, dtypes: "torch.float16, torch.float64, torch.bfloat16, torch.float32"}
      - {kind: integers, dtypes: "torch.uint8, torch.int64, torch.bool, torch.int16, torch.int8, torch.int32"}
      - {kind: complex-numbers, dtypes: "torch.complex128, torch.complex64"}
      - {kind: named-dtypes, dtypes: "torch.float8_e4m3fn, torch.uint64, torch.uint16, torch.uint32"}
    rules: [SAVE-VALUE, SAVE-SHARING, SAVE-COMPUTABLE]
    why: No view shows all of its storage. A writer that keeps only what they reach has to count that in the width of each dtype.
    value: >-
      held = [noise(*shape, dtype=dtype, seed=n) for n, dtype in enumerate([$dtypes]) for shape in [(5, 5), (67, 71)]];
      views = [view for x in held for view in [x[2:-1], x[1:-1, 2:].t(), x[1:3, 1::2], x[2, 3]]];
      {f"v{n}": view for n, view in enumerate(views)}

  - id: save/mixed/every-kind-of-float
    rules: [SAVE-VALUE]
    why: A copy of a view that goes through floats changes NaNs and subnormals.
    value: >-
      kinds = [(torch.int16, torch.float16), (torch.int16, torch.bfloat16), (torch.int32, torch.float32), (torch.int64, torch.float64)];
      {f"v{n}": noise(97, 101, dtype=bits).view(dtype).t() for n, (bits, dtype) in enumerate(kinds)}

  - id: save/mixed/$label-of-views
    for:
      - {label: coo, item: "torch.sparse_coo_tensor(torch.tensor([[9, 9], [0, 1], [2, 0]])[1:].t(), x[1::2], (3, 2))"}
      - {label: csr, item: "torch.sparse_csr_tensor(torch.tensor([9, 0, 1, 2])[1:], torch.tensor([9, 2, 0])[1:], x[3:], (2, 4))"}
    rules: [SAVE-VALUE, SAVE-COMPUTABLE]
    why: The parts of a sparse tensor are views too, and can share a storage with a dense one.
    value: 'x = noise(5); {"s": $item, "x": x}'

  - id: save/mixed/first-met-in-an-attribute
    rules: [SAVE-TRAITS, SAVE-SHARING, SAVE-COMPUTABLE]
    why: An attribute is written after its tensor, and what it holds is fetched again by later items.
    value: >-
      x = noise(4); s = [noise(2, dtype=torch.int64)]; p = nn.Parameter(noise(3, seed=1)); p.main = x[1:]; p.held = s;
      {"p": p, "b": noise(2, seed=2), "x": x, "s": s}

  - id: save/mixed/each-value-twice
    rules: [SAVE-VALUE, SAVE-SHARING]
    why: A call puts its arguments in the memo before its result, and the second mention has to fetch the result.
    value: >-
      held = [b"a", bytearray(b"a"), {1}, 1j, Counter(["a"]), torch.Size([2]), torch.device("cuda:1"), torch.float16, torch.strided, (noise(2),), 2**70];
      {"first": held, "filler": [f"{n}" for n in range(240)], "again": [*held], "late": noise(2, dtype=torch.int64)}

  - id: save/mixed/tensors-around-batches
    rules: [SAVE-VALUE]
    why: A batch that is open has to survive the marks of the tensors and the long containers within it.
    value: >-
      inner = [*range(999), noise(1), noise(1, seed=1)];
      {**{f"k{n}": n for n in range(998)}, "list": [*range(999), inner, noise(1, seed=2)], "w": noise(2, seed=3), "last": (noise(1, seed=4),)}

bulk_write:
  - id: save/again/bulk-with-one-other-element
    rules: [SAVE-VALUE, SAVE-LOADABLE]
    why: A writer may keep the bytes or the CRC of a large storage, and know it by its size and its ends.
    after: ['{"w": noise(1048639)}']
    value: 'x = noise(1048639); x[700001] = torch.tensor(7.); {"w": x}'

  - id: save/mixed/bulk-neighbours
    rules: [SAVE-VALUE, SAVE-LOADABLE, SAVE-COMPUTABLE, SAVE-HEADERS, SAVE-CRC]
    why: Large storages come first, last, in a row and beside an empty one, and their lengths fill no word.
    value: >-
      {"a": noise(4194371, dtype=torch.uint8), "e": torch.zeros(0), "b": noise(1048579, dtype=torch.int8), "c": noise(524291, dtype=torch.float16),
      "small": noise(3), "d": noise(131075, dtype=torch.int64)}

  - id: save/mixed/bulk-views
    rules: [SAVE-VALUE, SAVE-SHARING]
    why: The path for large data has to take an offset, a step and a repeat in the width of each dtype.
    value: >-
      x = noise(3, 419, 421, dtype=torch.float16);
      {"permuted": x.permute(2, 0, 1), "tail": x[1:], "stepped": noise(262207, dtype=torch.int64)[1::2], "expanded": noise(523, 1).expand(523, 503)}
