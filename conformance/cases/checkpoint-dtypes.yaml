# Every dtype, in both byte orders.
since: 0.1.0

parts:
  - &classes [float64, float32, float16, bfloat16, int64, int32, int16, int8, uint8, complex64, complex128]
  - &named
    - {dtype: uint16, bytes: 2}
    - {dtype: uint32, bytes: 4}
    - {dtype: uint64, bytes: 8}
    - {dtype: complex32, bytes: 4}
    - {dtype: bcomplex32, bytes: 4}
    - {dtype: float8_e5m2, bytes: 1}
    - {dtype: float8_e4m3fn, bytes: 1}
    - {dtype: float8_e5m2fnuz, bytes: 1}
    - {dtype: float8_e4m3fnuz, bytes: 1}
    - {dtype: float8_e8m0fnu, bytes: 1}
    - {dtype: float8_e5m3fnu, bytes: 1}
    - {dtype: float4_e2m1fn_x2, bytes: 1}
    - {dtype: bits8, bytes: 1}
    - {dtype: bits1x8, bytes: 1}
    - {dtype: bits2x4, bytes: 1}
    - {dtype: bits4x2, bytes: 1}
    - {dtype: bits16, bytes: 2}

tensors:
  - id: tensor/dtype/$dtype
    for: {dtype: *classes}
    rules: [DTYPE-CLASS]
    why: Each storage class has its own dtype and width.
    value: '{"w": torch.arange(1, 7).to(torch.$dtype).reshape(2, 3)}'

  - id: tensor/dtype/$dtype-$label
    for:
      dtype: *classes
      view: [{label: offset, index: "[2]"}, {label: strided, index: "[1:, 1::2].t()"}]
    rules: [VIEW-OFFSET, VIEW-STRIDES, DTYPE-CLASS]
    why: The offset and the strides count elements of this width.
    value: '{"w": torch.arange(1, 21).to(torch.$dtype).reshape(4, 5)$index}'

  - id: tensor/dtype/$dtype
    for: *named
    rules: [DTYPE-NAMED]
    why: The storage is untyped and counts bytes, and an argument names the dtype.
    value: '{"w": torch.arange(1, 6 * $bytes + 1, dtype=torch.uint8).view(torch.$dtype).reshape(2, 3)}'

  - id: tensor/dtype/$dtype-strided
    for: *named
    rules: [DTYPE-NAMED, VIEW-OFFSET, VIEW-STRIDES]
    why: The count is of bytes, but the offset and the strides are of elements.
    value: '{"w": torch.arange(1, 12 * $bytes + 1, dtype=torch.uint8).view(torch.$dtype).reshape(3, 4)[1:, 1::2]}'

  - id: tensor/dtype/$dtype-$label
    for:
      dtype: [float16, bfloat16, bool, complex64, uint16, float8_e4m3fn]
      shape: [{label: no-dimensions, tensor: "torch.tensor(3)"}, {label: empty, tensor: "torch.zeros(0, 2)"}]
    rules: [VIEW-SHAPE, VIEW-EMPTY]
    why: A dtype that takes a path of its own meets the edge cases again.
    value: '{"w": $tensor.to(torch.$dtype)}'

  - id: tensor/dtype/bool
    rules: [DTYPE-BOOL, DTYPE-CLASS]
    why: One byte each, and not one bit.
    value: '{"w": torch.tensor([[True, False, False], [True, True, False], [False, False, True]])}'

  - id: tensor/dtype/bool-strided
    rules: [VIEW-STRIDES, DTYPE-BOOL]
    why: A mask is often a view.
    value: '{"w": torch.tensor([[True, False, False], [True, True, False], [False, False, True]])[1:].t()}'

  - id: tensor/dtype/bool-other-bytes
    rules: [DTYPE-BOOL]
    why: PyTorch keeps any byte, and takes all but 0 for true.
    features: [tensors.dtype.uint8]
    value: '{"w": torch.tensor([0, 1, 2, 128, 255, 0], dtype=torch.uint8).view(torch.bool)}'

  - id: tensor/dtype/$dtype-every-pattern
    for: {dtype: [float16, bfloat16]}
    rules: [DTYPE-EXACT]
    why: Conversions by hand go wrong on subnormals, infinities, NaNs and negative zero.
    value: '{"w": torch.arange(-32768, 32768, dtype=torch.int16).view(torch.$dtype)}'

  - id: tensor/dtype/$dtype-every-pattern
    for: {dtype: [float8_e5m2, float8_e4m3fn, float8_e5m2fnuz, float8_e4m3fnuz, float8_e8m0fnu, float8_e5m3fnu, float4_e2m1fn_x2, int8, uint8]}
    rules: [DTYPE-EXACT]
    why: The 8-bit types differ in their bias, their sign and which patterns are NaN.
    value: '{"w": torch.arange(256, dtype=torch.uint8).view(torch.$dtype)}'

  - id: tensor/dtype/$dtype-extremes
    for:
      - {dtype: int32, numbers: "2**31 - 1, -2**31, 2**24 + 1, -1"}
      - {dtype: int16, numbers: "32767, -32768, 256, -1"}
      - {dtype: uint16, numbers: "65535, 32768, 256, 0"}
      - {dtype: uint32, numbers: "2**32 - 1, 2**31, 2**24 + 1, 0"}
      - {dtype: uint64, numbers: "2**64 - 1, 2**63, 2**53 + 1, 0"}
      - {dtype: float64, numbers: '0.1, -0., 5e-324, 1.7976931348623157e308, 1 + 2**-52, float("-inf"), float("nan")'}
      - {dtype: complex64, numbers: '0.1 + 3e38j, complex(-0., 1e-45), complex(float("inf"), -2), complex(1, float("nan"))'}
      - {dtype: complex128, numbers: "0.1 + 1e300j, complex(-0., 5e-324), -1 - 2j"}
    rules: [DTYPE-EXACT]
    why: A narrower type, or one of the other signedness, cannot hold these.
    value: '{"w": torch.tensor([$numbers], dtype=torch.$dtype)}'

  - id: tensor/dtype/all-classes
    rules: [DTYPE-CLASS, PICKLE-MEMO]
    why: Each class is named once, and is then fetched from the memo.
    value: >-
      kinds = [torch.float16, torch.int8, torch.float64, torch.bfloat16, torch.uint8, torch.int16, torch.int32];
      {f"t{n}": torch.arange(n, n + 3).to(kinds[n % 7]) for n in range(14)}

  - id: tensor/dtype/one-storage-as-$label
    for:
      - {label: named-dtypes, views: '{"a": x.view(torch.uint16), "b": x.view(torch.uint32)[1:], "c": x.view(torch.float8_e5m2)[3:]}'}
      - {label: bytes-then-named, views: '{"a": x, "b": x.view(torch.uint16)}'}
      - {label: named-then-bytes, views: '{"b": x.view(torch.uint16), "a": x}'}
    rules: [DTYPE-NAMED, STORAGE-SHARED, STORAGE-TWO-TYPES]
    why: An untyped storage takes a dtype from each tensor, and may also be named as a ByteStorage.
    value: 'x = torch.arange(1, 9, dtype=torch.uint8); $views'

  - id: tensor/dtype/empty-storage-as-two
    rules: [STORAGE-TWO-TYPES, VIEW-EMPTY]
    why: PyTorch saves an empty storage under one key and two classes.
    value: 'x = torch.zeros(0); {"a": x, "b": x.view(torch.int32)}'

  - id: tensor/dtype/one-storage-as-two
    rules: [STORAGE-TWO-TYPES]
    why: Each reference states its class, and a reader that keeps only the first gives the second the wrong dtype.
    twin: tensor/basic/same-storage-twice
    expect: either
    imitates: a writer that allows this
    value: 'x = torch.arange(1., 5.); {"a": x, "b": x.view(torch.int32)}'

  - id: tensor/dtype/named-float32
    rules: [DTYPE-NAMED]
    why: The call can name a dtype that has a class too.
    features: [tensors.dtype.unsigned, tensors.older]
    value: 'x = torch.arange(1., 7.); {"w": written(x[1:3], call("torch._utils._rebuild_tensor_v3", x.untyped_storage(), 1, (2,), (1,), False, OrderedDict(), torch.float32))}'

  - id: tensor/dtype/unknown-class
    rules: [DTYPE-UNKNOWN]
    why: Guessing float32, or dropping the tensor, hides that a newer release wrote the file.
    twin: tensor/basic/two-tensors
    expect: reject
    value: >-
      x = torch.arange(1, 4); s = persistent("storage", named("torch.FutureStorage"), key(x), "cpu", 3);
      {"a": torch.arange(1., 3.), "w": written(x, call("torch._utils._rebuild_tensor_v2", s, 0, (3,), (1,), False, OrderedDict()))}

  - id: tensor/dtype/unknown-name
    rules: [DTYPE-UNKNOWN]
    why: The same for a named dtype.
    twin: tensor/dtype/float8_e5m2
    expect: reject
    value: >-
      x = torch.arange(1, 4, dtype=torch.uint8);
      {"a": torch.arange(1., 3.), "w": written(x, call("torch._utils._rebuild_tensor_v3", x.untyped_storage(), 0, (3,), (1,), False, OrderedDict(), named("torch.float8_future")))}

  - id: tensor/order/big-$dtype
    for: {dtype: [float64, float32, float16, bfloat16, int64, int32, int16, int8, uint8, bool]}
    rules: [ORDER-BIG]
    why: Each element is reversed by its own width.
    file: &big {big_endian: true}
    value: '{"w": torch.tensor([1, 0, 3, 100, 5, 6]).to(torch.$dtype).reshape(2, 3)}'

  - id: tensor/order/big-$dtype
    for: {dtype: [complex64, complex128]}
    rules: [ORDER-COMPLEX]
    why: Reversing a whole complex number would exchange its parts.
    file: *big
    value: '{"w": torch.tensor([1 + 2j, 3 - 4j], dtype=torch.$dtype)}'

  - id: tensor/order/big-$dtype
    for:
      - {dtype: uint16, bytes: 2}
      - {dtype: uint32, bytes: 4}
      - {dtype: uint64, bytes: 8}
      - {dtype: complex32, bytes: 4}
      - {dtype: float8_e4m3fn, bytes: 1}
    rules: [ORDER-UNTYPED]
    why: The storage is untyped, so only the tensor knows the width.
    file: *big
    value: '{"w": torch.arange(1, 3 * $bytes + 1, dtype=torch.uint8).view(torch.$dtype)}'

  - id: tensor/order/big-$label
    for:
      - {label: shared, value: 'x = torch.arange(1., 7.); {"a": x.reshape(2, 3), "b": x.reshape(3, 2)}'}
      - {label: overlapping, value: 'x = torch.arange(1., 7.); {"a": x[:4], "b": x[2:], "c": x[3]}'}
      - {label: strided, value: '{"w": torch.arange(1., 13.).reshape(3, 4)[1:, ::2].t()}'}
      - {label: mixed, value: '{"a": torch.arange(1., 4.), "n": torch.arange(4, 7), "e": torch.zeros(0)}'}
      - {label: flags, value: '{"c": torch.tensor([1 + 2j]).conj(), "n": torch.arange(1., 3.)._neg_view()}'}
      - {label: parameter, value: '{"w": nn.Parameter(torch.arange(1., 4.))}'}
      - {label: long, value: '{"w": torch.arange(1., 20000.)}'}
    rules: [ORDER-BIG]
    why: A storage is swapped once, however many views it has, and before anything else is done to it.
    file: *big
    value: $value

  - id: tensor/order/big-record-last
    rules: [ORDER-BIG]
    why: The record can come after the data, where the container's writer adds it.
    file: {big_endian: true, without: [.format_version, .storage_alignment], archive: {records: [{name: "*"}, {name: byteorder}]}}
    value: '{"w": torch.arange(1., 4.)}'

  - id: tensor/order/absent
    rules: [ORDER-DEFAULT]
    why: Old releases, such as 1.13, write no such record.
    file: {without: [byteorder, .format_version, .storage_alignment], archive: {omit: [id]}}
    value: '{"w": torch.arange(1., 4.)}'

  - id: tensor/order/bad-$label
    for: [{label: word, text: middle}, {label: line-feed, text: "little\n"}, {label: capitals, text: BIG}]
    rules: [ORDER-UNKNOWN]
    why: These elements read the same both ways, so only the check is tested.
    twin: tensor/basic/one-tensor
    expect: reject
    file: {archive: {records: [{name: byteorder, text: $text}]}}
    value: '{"w": torch.tensor([2**56 + 1, -1])}'

  - id: tensor/dtype/class-of-cuda
    rules: [DTYPE-CLASS]
    why: Old releases name the classes of torch.cuda, which mean the same as those of torch.
    features: [tensors.devices, tensors.old-calls]
    value: >-
      kinds = {"Float": torch.arange(1., 3.), "Half": torch.arange(3, 5).to(torch.float16), "Long": torch.arange(5, 7)};
      {k: written(kinds[k], call("torch._utils._rebuild_tensor_v2", persistent("storage", named("torch.cuda." + k + "Storage"),
      key(kinds[k]), "cuda:0", 2), 0, (2,), (1,), False, OrderedDict())) for k in kinds}

  - id: tensor/dtype/named-on-odd-bytes
    rules: [DTYPE-NAMED]
    why: An untyped storage need not hold a whole number of the tensor's elements.
    value: '{"w": torch.arange(1, 8, dtype=torch.uint8)[:4].view(torch.uint16)}'

  - id: tensor/dtype/one-view-as-two-named
    rules: [STORAGE-SHARED, DTYPE-NAMED]
    why: Two tensors differ in nothing but their dtype.
    value: 'x = torch.arange(1, 5, dtype=torch.uint8); {"a": x.view(torch.float8_e5m2), "b": x.view(torch.float8_e4m3fn)}'

  - id: tensor/dtype/unknown-class-of-four-bytes
    rules: [DTYPE-UNKNOWN]
    why: The record has just the size that a guess at float32 needs, so no other check refuses it.
    twin: tensor/basic/two-tensors
    expect: reject
    value: >-
      x = torch.arange(1., 4.); s = persistent("storage", named("torch.FutureStorage"), key(x), "cpu", 3);
      {"w": written(x, call("torch._utils._rebuild_tensor_v2", s, 0, (3,), (1,), False, OrderedDict()))}

  - id: tensor/dtype/unknown-longer-name
    rules: [DTYPE-UNKNOWN]
    why: A suffix makes another dtype, as fnuz does.
    twin: tensor/dtype/float8_e5m2
    expect: reject
    value: >-
      x = torch.arange(1, 4, dtype=torch.uint8);
      {"w": written(x.view(torch.float8_e5m2), call("torch._utils._rebuild_tensor_v3", x.untyped_storage(), 0, (3,), (1,), False, OrderedDict(), named("torch.float8_e5m2future")))}

  - id: tensor/order/big-bcomplex32
    rules: [ORDER-UNTYPED]
    why: Each part is reversed on its own, by a width that only the tensor knows.
    file: *big
    value: '{"w": torch.arange(1, 13, dtype=torch.uint8).view(torch.bcomplex32)}'

  - id: tensor/order/big-numpy
    rules: [VALUE-NUMPY, ORDER-BIG]
    why: The record is about storages. An array states its own byte order.
    file: *big
    value: '{"w": torch.arange(1., 4.), "a": np.arange(4, 7, dtype=np.int32)}'

  - id: tensor/order/bad-$label
    for: [{label: empty, text: ""}, {label: nul, text: "little\0"}]
    rules: [ORDER-UNKNOWN]
    why: An empty record is not an absent one, and the text does not end at a NUL.
    twin: tensor/basic/one-tensor
    expect: reject
    file: {without: [byteorder, .format_version], archive: {records: [{name: byteorder, text: $text}]}}
    value: '{"w": torch.tensor([2**56 + 1, -1])}'

  - id: tensor/dtype/$dtype-extremes-$way
    for:
      row:
        - {dtype: int64, numbers: "2**53 + 1, -2**63, 2**63 - 1, -2**53 - 1, 2**32 + 5, -1"}
        - {dtype: int32, numbers: "2**31 - 1, -2**31, 2**24 + 1, -1, -2**24 - 1, 256"}
        - {dtype: float32, numbers: '-0., 1e-45, 16777215., float("-inf"), float("nan"), 0.1'}
        - {dtype: float64, numbers: '0.1, -0., 5e-324, 1.7976931348623157e308, 1 + 2**-52, float("nan")'}
        - {dtype: float16, numbers: '-0., 6e-8, 65504., float("inf"), -6e-5, 0.1'}
        - {dtype: bfloat16, numbers: '-0., 1e-40, 3e38, float("inf"), -1e-38, 0.1'}
        - {dtype: complex128, numbers: "0.1 + 1e300j, complex(-0., 5e-324), -1 - 2j, 3j, 1e-300, 7 + 8j"}
      how:
        - {way: transposed, view: ".reshape(2, 3).t()", file: {}}
        - {way: with-gaps, view: "[::2]", file: {}}
        - {way: big-endian, view: "", file: {big_endian: true}}
        - {way: legacy, view: "[1:]", file: {format: legacy}}
    rules: [DTYPE-EXACT]
    why: A loader copies such a tensor by other code than a plain one, and may convert on the way.
    file: $file
    value: '{"w": torch.tensor([$numbers], dtype=torch.$dtype)$view}'

  - id: tensor/dtype/same-view-of-two-dtypes
    rules: [DTYPE-NAMED, STORAGE-SHARED]
    why: These differ in nothing but the dtype that each call names.
    value: 'x = torch.arange(1, 9, dtype=torch.uint8); {"a": x.view(torch.uint16)[:2], "b": x.view(torch.uint32)}'

read_value:
  - id: value/order/big-$label
    for:
      - {label: storage, value: "torch.arange(1, 4).storage()"}
      - {label: qint32, value: "torch._make_per_tensor_quantized_tensor(torch.tensor([-70000, 3], dtype=torch.int32), 2., 0)"}
    rules: [ORDER-BIG, STORAGE-BARE]
    why: Every storage is swapped, and not only those of dense tensors.
    file: *big
    value: $value
