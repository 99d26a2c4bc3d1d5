# Offsets, strides and flags.
since: 0.1.0

tensors:
  - id: tensor/view/$label
    for:
      - {label: tail, view: "torch.arange(1., 7.)[2:]"}
      - {label: head, view: "torch.arange(1., 7.)[:2]"}
      - {label: middle, view: "torch.arange(1., 13.)[4:7]"}
      - {label: last-element, view: "torch.arange(1., 7.)[5:]"}
      - {label: one-element, view: "torch.arange(1., 7.)[3]"}
      - {label: first-element, view: "torch.arange(1., 7.)[0]"}
      - {label: row, view: "torch.arange(1., 13.).reshape(3, 4)[1]"}
      - {label: rows, view: "torch.arange(1., 13.).reshape(4, 3)[1:3]"}
      - {label: int64-middle, view: "torch.arange(1, 25)[8:11]"}
    rules: [VIEW-OFFSET]
    why: The whole storage is saved, and the view starts so many elements, not bytes, into it.
    value: '{"w": $view}'

  - id: tensor/view/offset-$offset
    for: {offset: [255, 256, 32768, 65535, 65536]}
    rules: [VIEW-OFFSET, PICKLE-INTEGERS]
    why: The offset crosses the width of each opcode.
    value: '{"w": torch.arange(1., $offset + 48)[$offset:$offset + 3]}'

  - id: tensor/view/offset-2097152
    rules: [VIEW-OFFSET, PICKLE-INTEGERS]
    why: The offset fills three bytes of its opcode.
    value: 'x = torch.zeros(2097200); x[2097152:2097155] = torch.arange(1., 4.); {"w": x[2097152:2097155]}'

  - id: tensor/view/$label
    for:
      - {label: three-slices, views: 'q, k, v = x.chunk(3); {"q": q, "k": k, "v": v}'}
      - {label: slices-backwards, views: '{"c": x[8:], "b": x[4:8], "a": x[:4]}'}
      - {label: part-then-whole, views: '{"part": x[:2], "whole": x}'}
      - {label: whole-then-part, views: '{"whole": x, "part": x[5:7]}'}
      - {label: overlapping-slices, views: '{"a": x[1:7], "b": x[4:10]}'}
      - {label: slices-of-two-storages, views: 'y = torch.arange(21., 27.); {"a": x[:3], "b": y[:3], "c": x[3:6], "d": y[3:]}'}
      - {label: beside-its-transpose, views: 'm = x[:9].reshape(3, 3); {"m": m, "t": m.t(), "again": m.detach()}'}
      - {label: beside-its-conjugate, views: 'z = x * (1 + 2j); {"conj": z.conj(), "z": z, "neg": z._neg_view(), "again": z.detach()}'}
    rules: [STORAGE-SHARED, VIEW-OFFSET]
    why: Views of one storage each have their own offset, size, strides and flags.
    value: 'x = torch.arange(1., 13.); $views'

  - id: tensor/view/$label
    for:
      - {label: transposed, view: "torch.arange(1., 7.).reshape(2, 3).t()"}
      - {label: transposed-square, view: "torch.arange(1., 10.).reshape(3, 3).t()"}
      - {label: transposed-int64, view: "torch.arange(1, 7).reshape(2, 3).t()"}
      - {label: transposed-large, view: "torch.arange(1., 67 * 70 + 1).reshape(67, 70).t()"}
      - {label: transposed-with-offset, view: "torch.arange(1., 13.).reshape(4, 3)[2:].t()"}
      - {label: column, view: "torch.arange(1., 13.).reshape(3, 4)[:, 2]"}
      - {label: first-columns, view: "torch.arange(1., 13.).reshape(3, 4)[:, :2]"}
      - {label: column-slice, view: "torch.arange(1., 13.).reshape(3, 4)[:, 1:3]"}
      - {label: column-slice-transposed, view: "torch.arange(1., 21.).reshape(4, 5)[1:, 1:3].t()"}
      - {label: every-second, view: "torch.arange(1., 9.)[::2]"}
      - {label: every-second-to-the-end, view: "torch.arange(1., 8.)[::2]"}
      - {label: every-third-from-one, view: "torch.arange(1., 12.)[1::3]"}
      - {label: every-second-row, view: "torch.arange(1., 16.).reshape(5, 3)[::2]"}
      - {label: steps-in-both, view: "torch.arange(1., 36.).reshape(5, 7)[1::2, ::3]"}
      - {label: diagonal, view: "torch.arange(1., 10.).reshape(3, 3).diagonal()"}
      - {label: inner-block, view: "torch.arange(1., 61.).reshape(3, 4, 5)[1:, 1:3, 2:]"}
      - {label: middle-slice, view: "torch.arange(1., 25.).reshape(2, 4, 3)[:, 1:3]"}
      - {label: channels-last, view: "torch.arange(1., 25.).reshape(2, 3, 2, 2).contiguous(memory_format=torch.channels_last)"}
      - {label: channels-last-of-one, view: "torch.arange(1., 25.).reshape(1, 2, 4, 3).permute(0, 3, 1, 2)"}
      - {label: channels-last-3d, view: "torch.arange(1., 73.).reshape(2, 2, 3, 2, 3).permute(0, 4, 1, 2, 3)"}
      - {label: rank-7, view: "torch.arange(1., 193.).reshape(2, 2, 2, 3, 2, 2, 2).permute(6, 0, 5, 1, 4, 2, 3)"}
      - {label: expanded-rows, view: "torch.arange(1., 4.).reshape(1, 3).expand(2, 3)"}
      - {label: expanded-columns, view: "torch.arange(1., 4.).reshape(3, 1).expand(3, 4)"}
      - {label: expanded-middle, view: "torch.arange(1., 7.).reshape(2, 1, 3).expand(2, 2, 3)"}
      - {label: expanded-element, view: "torch.arange(1., 7.)[4:5].expand(5)"}
      - {label: expanded-to-the-storage-size, view: "torch.arange(1., 7.).reshape(2, 3)[:1].expand(2, 3)"}
      - {label: position-ids, view: "torch.arange(8).as_strided((1, 8), (0, 1))"}
      - {label: overlapping-windows, view: "torch.arange(1., 7.).unfold(0, 3, 1)"}
      - {label: equal-strides, view: "torch.arange(1., 10.).as_strided((3, 3), (2, 2))"}
      - {label: interleaved, view: "torch.arange(1., 12.).as_strided((3, 3), (2, 3))"}
    rules: [VIEW-STRIDES]
    why: Only the strides say where each element is. They need not be in order, whole, apart or above 0.
    value: '{"w": $view}'

  - id: tensor/view/permuted-$a$b$c
    for: [{a: 0, b: 2, c: 1}, {a: 1, b: 0, c: 2}, {a: 1, b: 2, c: 0}, {a: 2, b: 0, c: 1}, {a: 2, b: 1, c: 0}]
    rules: [VIEW-STRIDES]
    why: Of three dimensions, two orders are not their own inverse. In a cube, no shape gives a mistake away.
    value: '{"w": torch.arange(1., 25.).reshape(2, 3, 4).permute($a, $b, $c), "cube": torch.arange(1., 9.).reshape(2, 2, 2).permute($a, $b, $c)}'

  - id: tensor/view/stride-$stride
    for: {stride: [256, 32768, 65536]}
    rules: [VIEW-STRIDES, PICKLE-INTEGERS]
    why: A stride crosses the width of each opcode.
    value: '{"w": torch.arange(1., 3 * $stride)[1::$stride]}'

  - id: tensor/view/unused-stride-$label
    for:
      - {label: transposed, view: "torch.arange(1., 4.).reshape(1, 3).t()"}
      - {label: past-the-storage, view: "torch.arange(1., 4.).as_strided((1, 3), (1000, 1))"}
      - {label: last, view: "torch.arange(1., 4.).as_strided((3, 1), (1, 77))"}
      - {label: past-32-bits, view: "torch.arange(1., 4.).as_strided((1, 3), (2**33 + 1, 1))"}
    rules: [VIEW-STRIDES, VIEW-SHAPE]
    why: The stride of a dimension of length 1 is never used, so it can be anything.
    value: '{"w": $view}'

  - id: tensor/view/empty-$label
    for:
      - {label: at-the-end, view: "torch.arange(1., 7.)[6:]"}
      - {label: in-the-middle, view: "torch.arange(1., 7.)[2:2]"}
      - {label: columns, view: "torch.arange(1., 7.).reshape(2, 3)[:, 3:]"}
      - {label: past-the-end, view: "torch.zeros(0, 3)[:, 2]"}
    rules: [VIEW-EMPTY]
    why: An empty view reaches no element, wherever its offset points.
    value: '{"w": $view, "b": torch.arange(7., 9.)}'

  - id: tensor/view/empty-but-$label
    for: [{label: 2-31, length: "2**31"}, {label: 2-32, length: "2**32 + 3"}, {label: 2-40, length: "2**40"}]
    rules: [VIEW-WIDE, PICKLE-INTEGERS]
    why: From 2^31 on, a size is a LONG1. An empty tensor shows that in a small file.
    features: [tensors.zip64]
    value: '{"w": torch.zeros(0, $length), "b": torch.arange(7., 9.)}'

  - id: tensor/view/offset-past-$label
    for:
      - {label: 2-gib, dtype: float32, offset: "2**29 + 1"}
      - {label: 4-gib, dtype: float32, offset: "2**30 + 1"}
      - {label: 2-31-elements, dtype: uint8, offset: "2**31 + 1"}
      - {label: 2-32-elements, dtype: uint8, offset: "2**32 + 1"}
    rules: [VIEW-WIDE, ZIP64-WIDE]
    why: A storage, its count and an offset into it can each pass 32 bits.
    large: true
    value: >-
      x = torch.zeros($offset + 7, dtype=torch.$dtype); x[1:4] = torch.arange(4, 7, dtype=torch.$dtype);
      x[$offset:$offset + 3] = torch.arange(1, 4, dtype=torch.$dtype); {"w": x[$offset:$offset + 3], "after": torch.arange(7., 9.)}

  - id: tensor/view/offset-past-4-gib-by-strides
    rules: [VIEW-WIDE, ZIP64-WIDE]
    why: The offset and the stride fit 32 bits, but the place of the last row does not.
    large: true
    value: >-
      step = 2**29 + 64; x = torch.zeros(2 * step + 7); x[1:4] = torch.arange(1., 4.); x[step + 1:step + 4] = torch.arange(4., 7.);
      x[2 * step + 1:2 * step + 4] = torch.arange(7., 10.); {"w": x.as_strided((3, 3), (step, 1), 1)}

  - id: tensor/flag/conj-$dtype
    for: {dtype: [complex64, complex128]}
    rules: [VIEW-CONJ]
    why: The stored numbers are not conjugated; only a flag says that they should be.
    value: '{"w": torch.tensor([1 + 2j, 3 - 4j, -5 + 6j], dtype=torch.$dtype).conj()}'

  - id: tensor/flag/conj-transposed
    rules: [VIEW-CONJ]
    why: The conjugate transpose, which is how the flag usually comes about.
    value: '{"w": (torch.arange(1., 7.) * (1 + 2j)).reshape(2, 3).t().conj()}'

  - id: tensor/flag/conj-named-dtype
    rules: [VIEW-CONJ, DTYPE-NAMED, REBUILD-DENSE]
    why: In _rebuild_tensor_v3, the flags come after the dtype.
    value: '{"w": torch.arange(1, 7, dtype=torch.float16).view(torch.complex32).conj()}'

  - id: tensor/flag/neg-$dtype
    for: {dtype: [float32, float64, float16, bfloat16, int64, int16]}
    rules: [VIEW-NEG]
    why: The stored numbers are not negated; only a flag says that they should be.
    value: '{"w": torch.tensor([1, -2, 3]).to(torch.$dtype)._neg_view()}'

  - id: tensor/flag/neg-complex64
    rules: [VIEW-NEG]
    why: Both parts change their sign.
    value: '{"w": torch.tensor([1 + 2j, 3 - 4j])._neg_view()}'

  - id: tensor/flag/neg-imaginary-part
    rules: [VIEW-NEG]
    why: The imaginary part of a conjugate, which is how the flag usually comes about.
    value: '{"w": torch.tensor([1 + 2j, 3 - 4j]).conj().imag}'

  - id: tensor/flag/both
    rules: [VIEW-NEG, VIEW-CONJ]
    why: With both flags, only the real part changes its sign.
    value: '{"w": torch.tensor([1 + 2j, 3 - 4j]).conj()._neg_view()}'

  - id: tensor/flag/neg-parameter
    rules: [VIEW-NEG]
    why: The flag is on the tensor inside.
    value: '{"w": nn.Parameter(torch.arange(1., 4.)._neg_view())}'

  - id: tensor/view/by-hand
    rules: [VIEW-OFFSET]
    why: The valid twin of the malformed views.
    value: 'x = torch.arange(1., 7.); {"w": written(x, call("torch._utils._rebuild_tensor_v2", x.storage(), 0, (6,), (1,), False, OrderedDict()))}'

  - id: tensor/view/bad-$label
    for:
      - {label: one-too-long, view: "0, (7,), (1,)"}
      - {label: offset-one-too-far, view: "1, (6,), (1,)"}
      - {label: offset-past-the-end, view: "6, (), ()"}
      - {label: stride-too-long, view: "0, (2, 3), (4, 1)"}
      - {label: last-stride-too-long, view: "0, (4,), (2,)"}
      - {label: offset-wraps-32-bits, view: "2**32, (6,), (1,)"}
      - {label: offset-wraps-64-bits, view: "2**62, (6,), (1,)"}
      - {label: stride-wraps-64-bits, view: "0, (6,), (2**62 + 1,)"}
    rules: [VIEW-BOUNDS]
    why: What lies past a storage is other records, or other memory.
    twin: tensor/view/by-hand
    expect: reject
    value: >-
      x = torch.arange(1., 7.);
      {"w": written(x, call("torch._utils._rebuild_tensor_v2", x.storage(), $view, False, OrderedDict())), "next": torch.arange(7., 19.)}

  - id: tensor/view/bad-$label
    for:
      - {label: more-strides, view: "0, (6,), (1, 1)", read: "x"}
      - {label: fewer-strides, view: "0, (2, 3), (3,)", read: "x.reshape(2, 3)"}
      - {label: negative-offset, view: "-2, (2,), (1,)", read: "x[4:]"}
      - {label: negative-size, view: "0, (-1,), (1,)", read: "x"}
      - {label: negative-stride, view: "5, (6,), (-1,)", read: "torch.arange(6., 0., -1)"}
      - {label: float-size, view: "0, (6.,), (1,)", read: "x"}
    rules: [VIEW-MALFORMED]
    why: Some libraries give these a meaning, but PyTorch has none.
    twin: tensor/view/by-hand
    expect: reject
    value: >-
      x = torch.arange(1., 7.);
      {"w": written($read, call("torch._utils._rebuild_tensor_v2", x.storage(), $view, False, OrderedDict()))}

  - id: tensor/view/odd-$label
    for:
      - {label: no-strides, arguments: "0, (2, 3), (), False, OrderedDict()", read: "x.reshape(2, 3)"}
      - {label: unused-negative-stride, arguments: "2, (1,), (-1,), False, OrderedDict()", read: "x[2:3]"}
      - {label: 70-dimensions, arguments: "0, (6, *[1] * 69), (1, *[1] * 69), False, OrderedDict()", read: "x.reshape(6, *[1] * 69)"}
      - {label: unknown-flag, arguments: '0, (6,), (1,), False, OrderedDict(), {"other": True}', read: "x"}
    rules: [VIEW-ODD]
    why: PyTorch reads this, but nothing writes it.
    twin: tensor/view/by-hand
    expect: either
    value: >-
      x = torch.arange(1., 7.); {"w": written($read, call("torch._utils._rebuild_tensor_v2", x.storage(), $arguments))}

  - id: tensor/view/odd-false-flag
    rules: [VIEW-ODD]
    why: PyTorch looks only at which flags are there, so it negates. Taking False at its word is fair too.
    twin: tensor/view/by-hand
    expect: either
    value: >-
      x = torch.arange(1., 7.);
      {"w": written(x, call("torch._utils._rebuild_tensor_v2", x.storage(), 0, (6,), (1,), False, OrderedDict(), {"neg": False}))}
    allow: ['{"w": -torch.arange(1., 7.)}']

  - id: tensor/view/of-$label
    for:
      - {label: a-parameter, view: "nn.Parameter(torch.arange(1., 9.)[1::3])"}
      - {label: a-mask, view: "torch.tensor([False, True, True, False, False, True])[1::2]"}
      - {label: a-conjugate, view: "(torch.arange(1., 9.) * (1 + 2j))[1::3].conj()"}
    rules: [VIEW-OFFSET, VIEW-STRIDES]
    why: A tensor that takes a path of its own needs its offset and strides there too.
    value: '{"w": $view}'

  - id: tensor/view/empty-but-$label
    for:
      - {label: 2-52, view: "torch.zeros(0, 2**52 + 1)"}
      - {label: far-on, view: "torch.zeros(0, 2**33)[:, 2**32 + 1]"}
    rules: [VIEW-WIDE]
    why: A size needs 53 bits, and an offset as many. An empty tensor shows that in a small file.
    features: [tensors.zip64]
    value: '{"w": $view, "b": torch.arange(7., 9.)}'

  - id: tensor/flag/$label
    for:
      - {label: conj-parameter, rule: VIEW-CONJ, value: '{"w": nn.Parameter(torch.tensor([1 + 2j]).conj())}'}
      - {label: conj-with-an-attribute, rule: VIEW-CONJ, value: 'x = torch.tensor([1 + 2j]).conj(); x.step = 3; {"w": x}'}
      - {label: conj-no-dimensions, rule: VIEW-CONJ, value: '{"w": torch.tensor(1 + 2j).conj()}'}
      - {label: neg-with-an-attribute, rule: VIEW-NEG, value: 'x = torch.tensor([1.5])._neg_view(); x.step = 3; {"w": x}'}
      - {label: neg-no-dimensions, rule: VIEW-NEG, value: '{"w": torch.tensor(1.5)._neg_view()}'}
      - {label: neg-named-dtype, rule: VIEW-NEG, value: '{"w": torch.arange(1, 5, dtype=torch.float16).view(torch.complex32)._neg_view()}'}
      - {label: neg-least-integer, rule: VIEW-NEG, value: '{"w": torch.tensor([-128, 127], dtype=torch.int8)._neg_view()}'}
      - {label: neg-unsigned, rule: VIEW-NEG, value: '{"w": torch.tensor([0, 1, 200], dtype=torch.uint8)._neg_view()}'}
    rules: [$rule]
    why: A flag holds for every kind of dense tensor, and integers wrap around.
    value: $value

  - id: tensor/view/bad-$label
    for:
      - {label: of-an-empty-storage, rule: VIEW-BOUNDS, read: "torch.zeros(1)", call: v2, view: "torch.zeros(0).storage(), 0, (1,), (1,)", more: ""}
      - {label: extent-wraps-64-bits, rule: VIEW-BOUNDS, read: x, call: v2, view: "x.storage(), 0, (5,), (2**62,)", more: ""}
      - {label: partial-element, rule: VIEW-BOUNDS, read: x, call: v3, view: "torch.arange(1, 8, dtype=torch.uint8).untyped_storage(), 0, (2,), (1,)", more: ", torch.uint32"}
      - {label: float-offset, rule: VIEW-MALFORMED, read: x, call: v2, view: "x.storage(), 0., (6,), (1,)", more: ""}
      - {label: float-stride, rule: VIEW-MALFORMED, read: x, call: v2, view: "x.storage(), 0, (6,), (1.,)", more: ""}
      - {label: empty-with-negative-offset, rule: VIEW-MALFORMED, read: "x[:0]", call: v2, view: "x.storage(), -1, (0,), (1,)", more: ""}
    rules: [$rule]
    why: A shortcut, a rounding or an overflow lets this view through the check.
    twin: tensor/view/by-hand
    expect: reject
    value: >-
      x = torch.arange(1., 7.); {"w": written($read, call("torch._utils._rebuild_tensor_$call", $view, False, OrderedDict()$more))}

  - id: tensor/view/every-permutation-of-$label
    for: [{label: equal-lengths, size: "2, 2, 2, 2", end: 17}, {label: unequal-lengths, size: "2, 3, 4, 2", end: 49}]
    rules: [VIEW-STRIDES]
    why: With only the middle two exchanged, as in attention, the first and the last stride look contiguous.
    value: >-
      x = torch.arange(1., $end).reshape($size); r = [(0, 1, 2), (0, 2, 1), (1, 0, 2), (1, 2, 0), (2, 0, 1), (2, 1, 0)];
      orders = [*[(*p, 3) for p in r], *[(3, *p) for p in r], *[(p[0], 3, *p[1:]) for p in r], *[(*p[:2], 3, p[2]) for p in r]];
      {f"t{n}": x.permute(*order) for n, order in enumerate(orders)}

  - id: tensor/view/heads-exchanged
    rules: [VIEW-STRIDES]
    why: The first and the last stride are those of a contiguous tensor, and so is the span.
    value: '{"w": torch.arange(1., 17.).reshape(2, 2, 2, 2).permute(0, 2, 1, 3)}'

  - id: tensor/view/long-$label
    for:
      - {label: rows, view: "reshape(65540, 2).t()"}
      - {label: columns, view: "reshape(2, 65540).t()"}
    rules: [VIEW-STRIDES]
    why: The loop that gathers a view has to count past 16 bits, in each dimension.
    value: '{"w": torch.arange(131080.).$view}'

  - id: tensor/view/bytes-$label
    for: [{label: offset-65535, part: "65535:65538"}, {label: offset-65536, part: "65536:65539"}, {label: stride-65536, part: "1::65536"}]
    rules: [PICKLE-INTEGERS, VIEW-OFFSET]
    why: The number crosses the width of BININT2, in a file small enough to be among the golden ones.
    value: '{"w": (torch.arange(65600) % 251).to(torch.uint8)[$part]}'

  - id: tensor/view/key-and-offset-run-together
    rules: [STORAGE-SHARED, VIEW-OFFSET]
    why: The key 1 with the offset 10 is not the key 11 with the offset 0.
    value: >-
      xs = [torch.arange(1., 13.) + 100 * n for n in range(12)];
      {**{f"t{n}": x[:1] for n, x in enumerate(xs)}, "a": xs[1][10:11], "b": xs[11][1:2], "c": xs[1][11:]}
