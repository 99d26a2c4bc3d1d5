# Writing every kind of view and of tensor that a loader has to read.
since: 0.2.0

write_value:
  - id: save/view/$label
    for:
      - {label: tail, view: "noise(6)[2:]"}
      - {label: head, view: "noise(6)[:2]"}
      - {label: last-element, view: "noise(6)[5:]"}
      - {label: one-element, view: "noise(6)[3]"}
      - {label: first-element, view: "noise(6)[0]"}
      - {label: rows, view: "noise(4, 3, dtype=torch.int64)[1:3]"}
      - {label: transposed, view: "noise(2, 3).t()"}
      - {label: transposed-square, view: "noise(3, 3).t()"}
      - {label: transposed-past-a-tile, view: "noise(67, 70).t()"}
      - {label: transposed-with-offset, view: "noise(4, 3)[2:].t()"}
      - {label: column, view: "noise(3, 4)[:, 2]"}
      - {label: first-columns, view: "noise(3, 4)[:, :2]"}
      - {label: column-slice-transposed, view: "noise(4, 5)[1:, 1:3].t()"}
      - {label: every-second-to-the-end, view: "noise(7)[::2]"}
      - {label: steps-in-both, view: "noise(5, 7)[1::2, ::3]"}
      - {label: diagonal, view: "noise(3, 3).diagonal()"}
      - {label: inner-block, view: "noise(3, 4, 5)[1:, 1:3, 2:]"}
      - {label: channels-last, view: "noise(2, 3, 2, 2).contiguous(memory_format=torch.channels_last)"}
      - {label: channels-last-of-one, view: "noise(1, 2, 4, 3).permute(0, 3, 1, 2)"}
      - {label: channels-last-3d, view: "noise(2, 2, 3, 2, 3).permute(0, 4, 1, 2, 3)"}
      - {label: heads-exchanged, view: "noise(2, 2, 2, 2).permute(0, 2, 1, 3)"}
      - {label: rank-7, view: "noise(2, 2, 2, 3, 2, 2, 2).permute(6, 0, 5, 1, 4, 2, 3)"}
      - {label: rank-32, view: "noise(2, *[1] * 30, 3)"}
      - {label: expanded-rows, view: "noise(1, 3).expand(2, 3)"}
      - {label: expanded-columns, view: "noise(3, 1).expand(3, 4)"}
      - {label: expanded-middle, view: "noise(2, 1, 3).expand(2, 2, 3)"}
      - {label: expanded-element, view: "noise(6)[4:5].expand(5)"}
      - {label: expanded-to-the-storage-size, view: "noise(2, 3)[:1].expand(2, 3)"}
      - {label: position-ids, view: "torch.arange(8).as_strided((1, 8), (0, 1))"}
      - {label: overlapping-windows, view: "noise(6).unfold(0, 3, 1)"}
      - {label: equal-strides, view: "noise(9).as_strided((3, 3), (2, 2))"}
      - {label: interleaved, view: "noise(11).as_strided((3, 3), (2, 3))"}
      - {label: unused-stride, view: "noise(3).as_strided((1, 3, 1), (1000, 1, 77))"}
      - {label: unused-stride-past-32-bits, view: "noise(3).as_strided((1, 1, 3), (2**33 + 1, 2**31, 1))"}
      - {label: empty-at-the-end, view: "noise(6)[6:]"}
      - {label: empty-in-the-middle, view: "noise(6)[2:2]"}
      - {label: empty-columns, view: "noise(2, 3)[:, 3:]"}
      - {label: empty-past-the-end, view: "torch.zeros(0, 3)[:, 2]"}
      - {label: empty-but-2-52, view: "torch.zeros(0, 2**52 + 1)"}
      - {label: empty-but-far-on, view: "torch.zeros(0, 2**33)[:, 2**32 + 1]"}
      - {label: of-a-parameter, view: "nn.Parameter(noise(8)[1::3])"}
    rules: [SAVE-VALUE, SAVE-LOADABLE]
    why: A writer keeps a view's offset and strides, or copies its elements in order. It must not mix the two.
    value: '{"w": $view, "after": noise(2, seed=1)}'

  - id: save/view/permuted
    rules: [SAVE-VALUE]
    why: Most orders of three dimensions are not their own inverse.
    value: 'orders = [(0, 2, 1), (1, 0, 2), (1, 2, 0), (2, 0, 1), (2, 1, 0)]; {f"t{n}": noise(2, 3, 4, seed=n).permute(*order) for n, order in enumerate(orders)}'

  - id: save/view/of-$dtype
    for: {dtype: [float64, float16, bool, int8, complex64, complex128, uint16, uint32, uint64, float8_e4m3fn]}
    rules: [SAVE-VALUE, SAVE-LOADABLE]
    why: An offset and a stride count elements, even where the storage counts bytes.
    value: '{"tail": noise(9, dtype=torch.$dtype)[3:], "block": noise(4, 5, dtype=torch.$dtype, seed=1)[1:, 1::2].t(), "one": noise(5, dtype=torch.$dtype, seed=2)[3], "none": torch.zeros(0, 2, dtype=torch.$dtype)}'

  - id: save/view/$label
    for:
      - {label: offsets-to-65536, view: "x[n:n + 3]"}
      - {label: strides-to-65536, view: "x[1::n][:3]"}
    rules: [SAVE-VALUE, SAVE-SHARING]
    why: An offset and a stride change their opcode at 256 and 65,536, and neither is signed before that.
    value: 'x = noise(65600); {f"t{n}": $view for n in [127, 128, 255, 256, 32767, 32768, 65535, 65536]}'

  - id: save/view/long-$label
    for: [{label: rows, shape: "65540, 2"}, {label: columns, shape: "2, 65540"}]
    rules: [SAVE-VALUE]
    why: An index of one dimension passes 16 bits.
    value: '{"w": noise($shape).t()}'

  - id: save/sharing/$label
    for:
      - {label: slices-backwards, views: "x[8:], x[4:8], x[:4]"}
      - {label: part-then-whole, views: "x[:2], x"}
      - {label: whole-then-part, views: "x, x[5:7]"}
      - {label: slices-apart, views: "x[1:3], x[9:11]"}
      - {label: slices-of-two-storages, views: "x[:3], y[:3], x[3:6], y[3:]"}
      - {label: empty-then-whole, views: "x[4:4], x, x[12:], y[:0], y[1:]"}
      - {label: again-after-other-storages, views: "x[:2], *[noise(2, seed=n) for n in range(2, 40)], x[2:], y"}
      - {label: parameters-of-one-buffer, views: "nn.Parameter(x[:6].reshape(2, 3)), nn.Parameter(x[6:]), x"}
      - {label: storage-first, views: "x.storage(), x[2:], x.storage()"}
      - {label: two-named-dtypes, views: "x.view(torch.float8_e5m2)[1:], x.view(torch.float8_e4m3fn)[2:], x.view(torch.uint8)[3:]"}
    rules: [SAVE-SHARING, SAVE-VALUE, SAVE-COMPUTABLE]
    why: The first view of a storage does not tell how much of it the others need.
    value: 'x = noise(12); y = noise(12, seed=1); {f"v{n}": view for n, view in enumerate([$views])}'

  - id: save/sharing/$label
    for:
      - {label: tuple-twice, value: "t = (x, [1]); [t, t]"}
      - {label: parameter-twice, value: 'p = nn.Parameter(x); {"a": p, "b": [p], "c": p}'}
      - {label: attributes-twice, value: 'x.note = [1]; {"a": x, "b": x, "c": x.detach()}'}
      - {label: dict-in-itself, value: 'd = {"w": x}; d["self"] = d; o = OrderedDict(d); o["own"] = o; o'}
      - {label: empty-containers, value: 's = []; d = {}; [s, [], d, {}, s, d, OrderedDict(), OrderedDict()]'}
      - {label: sparse-twice, value: 's = torch.sparse_coo_tensor(torch.tensor([[0, 2]]), noise(2), (3,)); [s, x, s]'}
      - {label: empty-tensor-twice, value: 'e = torch.zeros(0); {"a": e, "b": torch.zeros(0), "c": e, "w": x}'}
    rules: [SAVE-SHARING]
    why: The memo has to hold the finished object, and not a part of its call.
    value: "x = noise(3); $value"

  - id: save/sharing/two-classes
    rules: [SAVE-LOADABLE]
    why: PyTorch would give both tensors the dtype of the first. A writer copies them apart, or refuses.
    twin: save/basic/flat-dict
    expect: either
    value: 'x = noise(6); {"w": x, "n": x.view(torch.int64)}'

  - id: save/value/$label
    for:
      - {label: sparse-bsr, item: "torch.sparse_bsr_tensor(torch.tensor([0, 1, 2]), torch.tensor([1, 0]), noise(2, 2, 3), (4, 6))"}
      - {label: sparse-bsc, item: "torch.sparse_bsc_tensor(torch.tensor([0, 1, 2]), torch.tensor([1, 0]), noise(2, 2, 3), (4, 6))"}
      - {label: sparse-int32-indices, item: "torch.sparse_csr_tensor(torch.tensor([0, 1, 2], dtype=torch.int32), torch.tensor([2, 0], dtype=torch.int32), noise(2, dtype=torch.float64), (2, 4))"}
      - {label: sparse-hybrid, item: "torch.sparse_coo_tensor(torch.tensor([[0, 2]]), noise(2, 3), (4, 3))"}
      - {label: sparse-empty, item: "torch.sparse_coo_tensor(torch.zeros(2, 0, dtype=torch.int64), torch.zeros(0), (2, 3))"}
      - {label: quint8, item: "torch._make_per_tensor_quantized_tensor(noise(2, 3, dtype=torch.uint8), 0.1, 200)"}
      - {label: qint32, item: "torch._make_per_tensor_quantized_tensor(noise(3, dtype=torch.int32), 1e-9, 70000)"}
      - {label: per-channel-on-axis-0, item: "torch._make_per_channel_quantized_tensor(noise(2, 3, dtype=torch.uint8), torch.tensor([0.1, 2], dtype=torch.float64), torch.tensor([200, 0]), 0)"}
      - {label: storages-of-each-width, item: "[noise(3, dtype=d).storage() for d in [torch.uint8, torch.bool, torch.float16, torch.complex64]]"}
      - {label: keys-of-other-types, item: '{None: 0, True: 1, 2.5: 2, (1, "a"): 3, 2**40: 4, -3: 5, b"k": 6}'}
      - {label: empty-values, item: '[(), [], {}, "", bytearray(), torch.Size([]), OrderedDict(), Counter(), 0, 0., None]'}
      - {label: every-dtype-by-name, item: "[torch.float32, torch.int64, torch.bfloat16, torch.bool, torch.uint16, torch.qint8, torch.sparse_coo]"}
    rules: [SAVE-VALUE, SAVE-WEIGHTS-ONLY]
    why: A loader has to read this, so a writer that takes it has to keep it.
    value: '{"w": noise(2), "x": $item, "after": noise(3, seed=1)}'

  - id: save/dtype/$dtype-every-bit
    for:
      - {dtype: float32, of: int32, bits: "0x7f800001, 0x7fc00123, -1, 1, -2**31"}
      - {dtype: float64, of: int64, bits: "0x7ff0000000000001, -1, 1, -2**63"}
      - {dtype: float16, of: int16, bits: "0x7c01, 0x7e12, 0x7c00, -1, 1, 0x3ff, -2**15"}
      - {dtype: bfloat16, of: int16, bits: "0x7f81, 0x7fc1, 0x7f80, -1, 1, -2**15"}
    rules: [SAVE-VALUE]
    why: A NaN's payload, a subnormal and the sign of zero do not survive a trip through another type.
    value: '{"w": torch.tensor([$bits], dtype=torch.$of).view(torch.$dtype)}'

  - id: save/traits/$label
    for:
      - {label: gradient-of-each-kind, value: '[noise(2, dtype=d).requires_grad_() for d in [torch.bfloat16, torch.complex64, torch.float64]]'}
      - {label: parameter-of-a-named-dtype, value: '{"w": nn.Parameter(noise(2, dtype=torch.uint16), requires_grad=False)}'}
      - {label: attributes-of-a-named-dtype, value: 'x = noise(2, dtype=torch.uint16); x.scale = noise(1); {"w": x, "after": noise(2, seed=1)}'}
      - {label: attributes-with-a-gradient, value: 'x = noise(2).requires_grad_(); x.step = 1; p = nn.Parameter(noise(2), requires_grad=False); p.main = noise(2, seed=1); [x, p]'}
    rules: [SAVE-TRAITS, SAVE-COMPUTABLE]
    why: Each rebuild call has its own place for a trait.
    value: $value

write_stream:
  - id: save/legacy/$label
    for:
      - {label: views, value: '{"t": noise(3, 4)[1:].t(), "e": noise(1, 3, seed=1).expand(2, 3), "s": noise(9, seed=2)[2::3], "one": noise(4, seed=3)[2]}'}
      - {label: other-dtypes, value: '{f"t{n}": noise(5, dtype=d)[1:] for n, d in enumerate([torch.bool, torch.bfloat16, torch.int16, torch.int32, torch.complex128])}'}
      - {label: values, value: '{"epoch": 70000, "betas": (0.9, None), "name": "\xe9" * 128, "p": [nn.Parameter(noise(2))]}'}
      - {label: no-tensors, value: "{}"}
      - {label: sparse, value: '{"s": torch.sparse_coo_tensor(torch.tensor([[2, 0, 2]]), noise(3), (4,))}'}
    rules: [SAVE-LEGACY, SAVE-VALUE]
    why: A legacy stream holds all that an archive does, through other code.
    parts: [{value: $value, file: {format: legacy}}]
