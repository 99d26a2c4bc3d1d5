# The calls that make tensors.
since: 0.1.0

parts:
  - &kinds
    - {label: coo, rule: REBUILD-SPARSE, tensor: "torch.sparse_coo_tensor(torch.tensor([[0, 1, 1], [2, 0, 3]]), torch.arange(1., 4.), (2, 4), is_coalesced=True)"}
    - {label: coo-with-repeats, rule: REBUILD-SPARSE, tensor: "torch.sparse_coo_tensor(torch.tensor([[2, 0, 2]]), torch.arange(1., 4.), (4,))"}
    - {label: coo-of-rows, rule: REBUILD-SPARSE, tensor: "torch.sparse_coo_tensor(torch.tensor([[0, 2]]), torch.arange(1., 5.).reshape(2, 2), (3, 2))"}
    - {label: csr, rule: REBUILD-SPARSE, tensor: "torch.sparse_csr_tensor(torch.tensor([0, 1, 3]), torch.tensor([2, 0, 3]), torch.arange(1., 4.), (2, 4))"}
    - {label: csc, rule: REBUILD-SPARSE, tensor: "torch.sparse_csc_tensor(torch.tensor([0, 1, 3]), torch.tensor([2, 0, 3]), torch.arange(1., 4.), (4, 2))"}
    - {label: bsr, rule: REBUILD-SPARSE, tensor: "torch.sparse_bsr_tensor(torch.tensor([0, 1, 2]), torch.tensor([1, 0]), torch.arange(1., 13.).reshape(2, 2, 3), (4, 6))"}
    - {label: bsc, rule: REBUILD-SPARSE, tensor: "torch.sparse_bsc_tensor(torch.tensor([0, 2, 2]), torch.tensor([0, 1]), torch.arange(1., 13.).reshape(2, 2, 3), (4, 6))"}
    - {label: qint8, rule: REBUILD-QUANTIZED, tensor: "torch._make_per_tensor_quantized_tensor(torch.tensor([-128, 3, 127], dtype=torch.int8), 0.25, -3)"}
    - {label: quint8, rule: REBUILD-QUANTIZED, tensor: "torch._make_per_tensor_quantized_tensor(torch.tensor([[0, 3], [200, 255]], dtype=torch.uint8), 0.5, 128)"}
    - {label: qint32, rule: REBUILD-QUANTIZED, tensor: "torch._make_per_tensor_quantized_tensor(torch.tensor([-70000, 3], dtype=torch.int32), 2., 0)"}
    - {label: quint4x2, rule: REBUILD-QUANTIZED, tensor: "torch.quantize_per_tensor(torch.arange(1., 9.).reshape(2, 4), 1., 2, torch.quint4x2)"}
    - {label: quint2x4, rule: REBUILD-QUANTIZED, tensor: "torch.quantize_per_tensor(torch.tensor([0., 1., 2., 3., 3., 0., 0., 1.]), 1., 0, torch.quint2x4)"}
    - {label: per-channel, rule: REBUILD-QUANTIZED, tensor: "torch._make_per_channel_quantized_tensor(torch.arange(1, 7, dtype=torch.int8).reshape(2, 3), torch.tensor([0.5, 0.25, 2], dtype=torch.float64), torch.tensor([1, 2, 0]), 1)"}
    - {label: nested, rule: REBUILD-NESTED, tensor: "torch.nested.nested_tensor([torch.arange(1., 7.).reshape(3, 2), torch.arange(7., 9.).reshape(1, 2)])"}
    - {label: meta, rule: REBUILD-META, tensor: 'torch.zeros(2, 3, device="meta")'}
    - {label: wrapper, rule: REBUILD-WRAPPER, tensor: "TwoTensor(torch.arange(1., 4.), torch.arange(4., 7.))"}
  - &beside '{"before": torch.arange(21., 23.), "x": $tensor, "after": torch.arange(23., 26.)}'

  - &old-calls
    - {label: four-arguments, feature: old-calls, rule: REBUILD-DENSE, read: v, call: 'call("torch._utils._rebuild_tensor", *view)'}
    - {label: no-hooks, feature: old-calls, rule: REBUILD-DENSE, read: v, call: 'call("torch._utils._rebuild_tensor_v2", *view, False, None)'}
    - {label: no-flags, feature: old-calls, rule: REBUILD-DENSE, read: v, call: 'call("torch._utils._rebuild_tensor_v2", *view, False, OrderedDict(), {})'}
    - {label: lists-for-tuples, feature: old-calls, rule: REBUILD-DENSE, read: v, call: 'call("torch._utils._rebuild_tensor_v2", x.storage(), 1, [3, 2], [1, 4], False, OrderedDict())'}
    - {label: size-for-tuple, feature: old-calls, rule: REBUILD-DENSE, read: v, call: 'call("torch._utils._rebuild_tensor", x.storage(), 1, torch.Size([3, 2]), (1, 4))'}
    - {label: parameter-called, feature: old-classes, rule: REBUILD-OLD, read: "nn.Parameter(v)", call: 'call("torch.nn.parameter.Parameter", v, True)'}
    - {label: parameter-with-five-items, feature: old-classes, rule: REBUILD-OLD, read: "nn.Parameter(v)", call: 'call("torch.nn.parameter.Parameter", state=(v, None, None, True, False))'}
    - {label: tensor-with-state, feature: old-classes, rule: REBUILD-OLD, read: v, call: 'call("torch.Tensor", new=True, state=view)'}
    - {label: from-type, feature: old-classes, rule: REBUILD-SUBCLASS, read: v, call: 'call("torch._tensor._rebuild_from_type", named("torch._utils._rebuild_tensor_v2"), torch.Tensor, (*view, False, OrderedDict()), {})'}
  - &old-call 'x = torch.arange(1., 9.); v = x.reshape(2, 4)[:, 1:].t(); view = (x.storage(), 1, (3, 2), (1, 4)); {"w": written($read, $call)}'

tensors:
  - id: tensor/rebuild/parameter$label
    for:
      - {label: "", value: '{"w": nn.Parameter(torch.arange(1., 7.).reshape(2, 3)), "b": torch.arange(7., 9.)}'}
      - {label: -frozen, value: '{"w": nn.Parameter(torch.arange(1, 4), requires_grad=False)}'}
      - {label: -of-a-view, value: '{"w": nn.Parameter(torch.arange(1., 13.).reshape(3, 4)[1:].t())}'}
      - {label: -twice, value: 'p = nn.Parameter(torch.arange(1., 4.)); {"a": p, "b": p}'}
      - {label: -beside-its-data, value: 'x = torch.arange(1., 4.); {"data": x, "w": nn.Parameter(x)}'}
      - {label: -of-float8, value: '{"w": nn.Parameter(torch.arange(1, 4).to(torch.float8_e5m2))}'}
      - {label: -in-a-list, value: '{"w": [nn.Parameter(torch.arange(1., 4.)), nn.Parameter(torch.arange(4., 6.))]}'}
      - {label: -alone, value: "nn.Parameter(torch.arange(1., 4.))"}
      - {label: -with-attributes, value: 'p = nn.Parameter(torch.arange(1., 4.)); p.note = "decay"; {"w": p, "b": torch.arange(7., 9.)}'}
      - {label: -with-a-tensor-attribute, value: 'p = nn.Parameter(torch.arange(1., 4.)); p.scale = torch.arange(4., 7.); {"w": p}'}
    rules: [REBUILD-PARAMETER]
    why: A Parameter is a call around a tensor. Skipping it loses the weights and keeps the buffers.
    value: $value

  - id: tensor/rebuild/$label
    for:
      - {label: attribute, value: 'x = torch.arange(1., 4.); x.note = "decay"; {"w": x, "b": torch.arange(7., 9.)}'}
      - {label: attribute-on-a-view, value: 'x = torch.arange(1., 7.)[1::2]; x.step = 3; {"w": x}'}
      - {label: tensor-attribute, value: 'x = torch.arange(1., 4.); x.scale = torch.arange(4., 7.); {"w": x}'}
      - {label: attribute-on-named-dtype, value: 'x = torch.arange(1, 4).to(torch.uint16); x.step = 3; {"w": x}'}
      - {label: attribute-and-flag, value: 'x = torch.arange(1., 4.)._neg_view(); x.step = 3; {"w": x}'}
      - {label: buffer, value: '{"w": nn.Buffer(torch.arange(1., 4.))}'}
      - {label: subclass, value: '{"w": torch.arange(1., 4.).as_subclass(nn.parameter.Buffer), "b": torch.arange(7., 9.)}'}
    rules: [REBUILD-SUBCLASS]
    why: The rebuild call is not made, but is passed with its arguments to another.
    value: $value

  - id: tensor/rebuild/$label
    for: *kinds
    rules: [$rule]
    why: This kind of tensor may be left out, but it must not be misread, nor upset its neighbours.
    value: *beside

  - id: tensor/rebuild/coo-of-three-items
    rules: [REBUILD-SPARSE]
    why: In release 1.13, nothing says whether it is coalesced.
    features: [tensors.old-calls]
    value: >-
      i = torch.tensor([[0, 2]]); v = torch.arange(1., 3.);
      {"x": written(torch.sparse_coo_tensor(i, v, (3,)), call("torch._utils._rebuild_sparse_tensor", torch.sparse_coo, (i, v, torch.Size([3])))), "b": torch.arange(7., 9.)}

  - id: tensor/rebuild/$label
    for: *old-calls
    rules: [$rule]
    why: Old releases and other writers make this call, and PyTorch still reads it.
    features: [tensors.$feature]
    value: *old-call

  - id: tensor/rebuild/device-from-tensor
    rules: [REBUILD-DEVICE]
    why: A device without storages saves a copy on the CPU, inside another call.
    features: [tensors.device-calls]
    value: 'x = torch.arange(1., 4.); {"w": written(x, call("torch._utils._rebuild_device_tensor_from_cpu_tensor", x, torch.float32, "xla:0", False))}'

  - id: tensor/rebuild/device-from-numpy-$dtype
    for: {dtype: [float32, bfloat16]}
    rules: [REBUILD-DEVICE]
    why: Earlier, the copy was a numpy array, and for bfloat16 one of float32.
    features: [tensors.device-calls, tensors.numpy]
    value: >-
      a = np.arange(1, 4, dtype=np.float32);
      {"w": written(torch.arange(1, 4).to(torch.$dtype), call("torch._utils._rebuild_device_tensor_from_numpy", a, torch.$dtype, "xla:0", False))}

  - id: tensor/rebuild/bad-$label
    for:
      - {label: too-few-arguments, arguments: "x.storage(), 0, (3,), (1,), False"}
      - {label: too-many-arguments, arguments: "x.storage(), 0, (3,), (1,), False, OrderedDict(), None, None"}
      - {label: no-storage, arguments: "key(x), 0, (3,), (1,), False, OrderedDict()"}
      - {label: number-for-bool, arguments: "x.storage(), 0, (3,), (1,), 0, OrderedDict()"}
      - {label: gradient-of-integers, arguments: "x.storage(), 0, (3,), (1,), True, OrderedDict()"}
      - {label: conj-of-integers, arguments: 'x.storage(), 0, (3,), (1,), False, OrderedDict(), {"conj": True}'}
    rules: [REBUILD-ARGUMENTS]
    why: PyTorch cannot load this, and a writer's author needs to hear it.
    twin: tensor/view/by-hand
    expect: reject
    value: 'x = torch.arange(1, 4); {"w": written(x, call("torch._utils._rebuild_tensor_v2", $arguments))}'

  - id: tensor/storage/from-$label
    for:
      - {label: gpu, place: ".cuda()"}
      - {label: second-gpu, place: ".cuda(1)"}
      - {label: apple-gpu, place: '.on_device("mps:0")'}
    rules: [STORAGE-DEVICE]
    why: The device only says where the tensor was. The bytes are the same.
    value: '{"w": torch.arange(1., 4.)$place, "b": torch.arange(7., 9.), "c": torch.arange(9., 13.)$place}'

  - id: tensor/storage/$label
    for:
      - {label: beside-its-tensor, storage: "x.storage()"}
      - {label: of-another-tensor, storage: "torch.arange(5, 8).storage()"}
      - {label: untyped, storage: "torch.arange(5, 8).untyped_storage()"}
    rules: [STORAGE-BARE]
    why: A persistent id can stand on its own.
    value: 'x = torch.arange(1., 5.); {"s": $storage, "w": x}'

  - id: tensor/storage/keys-$label
    for:
      - {label: addresses, keys: ["94817263540992", "94817263541376", "140230011223344"]}
      - {label: out-of-order, keys: ["2", "0", "1"]}
      - {label: with-gaps, keys: ["1", "10", "100"]}
      - {label: with-zeros, keys: ["1", "01", "001"]}
      - {label: words, keys: [fc.weight, b, data.pkl]}
    rules: [STORAGE-KEY]
    why: A key is a name and not a position. In the first archives, it is an address.
    file: {keys: $keys, without: [.format_version, .storage_alignment]}
    value: &three '{"a": torch.arange(1., 4.), "b": torch.arange(4., 7.), "c": torch.arange(7., 10.)}'

  - id: tensor/storage/odd-integer-keys
    rules: [STORAGE-ODD]
    why: PyTorch reads this, but torch.save never writes it.
    twin: tensor/storage/keys-out-of-order
    expect: either
    file: {keys: [2, 0, 1], without: [.format_version]}
    value: *three

  - id: tensor/storage/bad-count-$label
    for: [{label: too-low, count: 4}, {label: too-high, count: 7}, {label: in-bytes, count: 24}, {label: negative, count: -1}]
    rules: [STORAGE-SIZE]
    why: The view fits either way, so only the check is tested.
    twin: tensor/view/head
    expect: reject
    value: >-
      x = torch.arange(1., 7.); s = persistent("storage", torch.FloatStorage, key(x), "cpu", $count);
      {"w": written(x[:2], call("torch._utils._rebuild_tensor_v2", s, 0, (2,), (1,), False, OrderedDict()))}

  - id: tensor/storage/bad-record-$label
    for:
      - {label: too-short, hex: 0000803f00000040}
      - {label: one-byte-short, hex: 0000803f00000040000040}
      - {label: too-long, hex: 0000803f0000004000004040ffffffff}
    rules: [STORAGE-SIZE]
    why: A reader that trusts the count runs on into the next header.
    twin: tensor/basic/two-tensors
    expect: reject
    file: {archive: {records: [{name: data/0, hex: $hex}]}}
    value: *three

  - id: tensor/storage/bad-no-record-$label
    for: [{label: first, name: data/0}, {label: last, name: data/2}]
    rules: [STORAGE-MISSING]
    why: Neither zeros nor a shorter dict will do.
    twin: tensor/basic/two-tensors
    expect: reject
    file: {without: [$name]}
    value: *three

  - id: tensor/storage/bad-id-$label
    for:
      - {label: tag, parts: '"tensor", torch.FloatStorage, key(x), "cpu", 3'}
      - {label: too-short, parts: '"storage", torch.FloatStorage, key(x), "cpu"'}
      - {label: too-long, parts: '"storage", torch.FloatStorage, key(x), "cpu", 3, None'}
      - {label: class-as-text, parts: '"storage", "FloatStorage", key(x), "cpu", 3'}
    rules: [STORAGE-ID]
    why: PyTorch cannot load this.
    twin: tensor/view/by-hand
    expect: reject
    value: >-
      x = torch.arange(1., 4.);
      {"w": written(x, call("torch._utils._rebuild_tensor_v2", persistent($parts), 0, (3,), (1,), False, OrderedDict()))}

  - id: tensor/rebuild/$label
    for: &further-calls
      - {label: size-for-tuple-v2, feature: old-calls, rule: REBUILD-DENSE, read: v, call: 'call("torch._utils._rebuild_tensor_v2", x.storage(), 1, torch.Size([3, 2]), (1, 4), False, OrderedDict())'}
      - {label: parameter-without-hooks, feature: old-calls, rule: REBUILD-PARAMETER, read: "nn.Parameter(v)", call: 'call("torch._utils._rebuild_parameter", v, True, None)'}
      - {label: parameter-of-one-argument, feature: old-classes, rule: REBUILD-OLD, read: "nn.Parameter(v)", call: 'call("torch.nn.parameter.Parameter", v)'}
      - {label: parameter-called-frozen, feature: old-classes, rule: REBUILD-OLD, read: "nn.Parameter(v, requires_grad=False)", call: 'call("torch.nn.parameter.Parameter", v, False)'}
      - {label: parameter-with-a-gradient, feature: old-classes, rule: REBUILD-OLD, read: "nn.Parameter(v)", call: 'call("torch.nn.parameter.Parameter", state=(v, torch.zeros(3, 2), None, True, False))'}
    rules: [$rule]
    why: Old releases and other writers make this call, and PyTorch still reads it.
    features: [tensors.$feature]
    value: *old-call

  - id: tensor/rebuild/tensor-with-state-twice
    rules: [REBUILD-OLD, PICKLE-MEMO]
    why: The tensor is put in the memo before BUILD gives it its storage.
    features: [tensors.old-classes]
    value: 'x = torch.arange(1., 4.); w = written(x, call("torch.Tensor", new=True, state=(x.storage(), 0, (3,), (1,)))); {"a": w, "b": w}'

  - id: tensor/rebuild/requires-grad-complex
    rules: [REBUILD-DENSE]
    why: Complex numbers have gradients too.
    value: '{"w": torch.tensor([1 + 2j]).requires_grad_()}'

  - id: tensor/rebuild/parameter-of-$label
    for:
      - {label: sparse, rule: REBUILD-SPARSE, tensor: "nn.Parameter(torch.sparse_coo_tensor(torch.tensor([[0, 2]]), torch.arange(1., 3.), (3,)))"}
      - {label: meta, rule: REBUILD-META, tensor: 'nn.Parameter(torch.zeros(2, 3, device="meta"))'}
    rules: [$rule, REBUILD-PARAMETER]
    why: A Parameter can hold any kind of tensor. A model that was never given its weights has such ones.
    value: *beside

  - id: tensor/rebuild/$label
    for: &other-layouts
      - {label: csr-with-empty-rows, rule: REBUILD-SPARSE, tensor: "torch.sparse_csr_tensor(torch.tensor([0, 0, 1, 1, 3]), torch.tensor([2, 0, 1]), torch.arange(1., 4.), (4, 3))"}
      - {label: csr-of-int32, rule: REBUILD-SPARSE, tensor: "torch.sparse_csr_tensor(torch.tensor([0, 1, 3], dtype=torch.int32), torch.tensor([2, 0, 3], dtype=torch.int32), torch.arange(1., 4.), (2, 4))"}
      - {label: coo-of-transposed-indices, rule: REBUILD-SPARSE, tensor: "torch.sparse_coo_tensor(torch.tensor([[0, 2], [1, 0], [2, 1]]).t(), torch.arange(1., 4.), (3, 3))"}
      - {label: per-channel-in-the-middle, rule: REBUILD-QUANTIZED, tensor: "torch._make_per_channel_quantized_tensor(torch.arange(1, 9, dtype=torch.int8).reshape(2, 2, 2), torch.tensor([0.5, 2], dtype=torch.float64), torch.tensor([1, 0]), 1)"}
    rules: [$rule]
    why: The parts of this tensor are not laid out as in the simplest one of its kind.
    value: *beside

  - id: tensor/rebuild/quantized-view
    rules: [REBUILD-QUANTIZED]
    why: A quantized tensor has an offset and strides like any other.
    features: [tensors.views, tensors.strides]
    value: &quantized-view >-
      x = torch.arange(1, 9, dtype=torch.int8); s = persistent("storage", torch.QInt8Storage, key(x), "cpu", 8);
      {"x": written(torch._make_per_tensor_quantized_tensor(x[1::3], 0.5, 1),
      call("torch._utils._rebuild_qtensor", s, 1, (3,), (3,), (torch.per_tensor_affine, 0.5, 1), False, OrderedDict())), "b": torch.arange(7., 9.)}

  - id: tensor/rebuild/nested-with-gaps
    rules: [REBUILD-NESTED]
    why: The parts need be neither contiguous nor side by side.
    value: &nested-with-gaps >-
      x = torch.arange(1., 13.); tables = [torch.tensor([[2, 2], [1, 2]]), torch.tensor([[1, 2], [1, 2]]), torch.tensor([1, 8])];
      {"x": written(torch.nested.nested_tensor([x[1:5].reshape(2, 2).t(), x.as_strided((1, 2), (1, 2), 8)]),
      call("torch._utils._rebuild_nested_tensor", x, *tables)), "b": torch.arange(21., 23.)}

  - id: tensor/rebuild/device-of-xla
    rules: [REBUILD-DEVICE]
    why: The call has an older name, and its array can be column-major.
    features: [tensors.device-calls, tensors.numpy, tensors.strides]
    value: >-
      a = np.arange(1, 7, dtype=np.float32).reshape(2, 3).T;
      {"w": written(torch.arange(1., 7.).reshape(2, 3).t().contiguous(), call("torch._utils._rebuild_xla_tensor", a, torch.float32, "xla:0", False))}

  - id: tensor/rebuild/device-from-tensor-of-another-dtype
    rules: [REBUILD-DEVICE]
    why: No device saves this. If it is read, the call's dtype counts, and not that of the copy.
    twin: tensor/rebuild/device-from-tensor
    expect: either
    features: [tensors.device-calls]
    value: 'x = torch.arange(1., 4.); {"w": written(x.to(torch.float64), call("torch._utils._rebuild_device_tensor_from_cpu_tensor", x, torch.float64, "xla:0", False))}'

  - id: tensor/rebuild/bad-$label
    for:
      - {label: four-arguments, call: tensor_v2, arguments: "*view"}
      - {label: five-arguments, call: tensor, arguments: "*view, False"}
      - {label: no-dtype, call: tensor_v3, arguments: "*view, False, OrderedDict()"}
      - {label: nine-arguments, call: tensor_v3, arguments: "*view, False, OrderedDict(), torch.int64, {}, None"}
      - {label: number-for-flags, call: tensor_v2, arguments: "*view, False, OrderedDict(), 1"}
      - {label: tensor-for-storage, call: tensor_v2, arguments: "x, 0, (3,), (1,), False, OrderedDict()"}
      - {label: parameter-of-two-arguments, call: parameter, arguments: "x, False"}
      - {label: parameter-of-four-arguments, call: parameter, arguments: "x, False, OrderedDict(), {}"}
      - {label: parameter-of-a-list, call: parameter, arguments: "[], False, OrderedDict()"}
      - {label: parameter-of-integers, call: parameter, arguments: "x, True, OrderedDict()"}
    rules: [REBUILD-ARGUMENTS]
    why: Each call has its own arguments, and PyTorch takes no others.
    twin: tensor/view/by-hand
    expect: reject
    value: 'x = torch.arange(1, 4); view = (x.storage(), 0, (3,), (1,)); {"w": written(x, call("torch._utils._rebuild_$call", $arguments))}'

  - id: tensor/rebuild/bad-gradient-of-bool
    rules: [REBUILD-ARGUMENTS]
    why: A mask has no gradient, any more than integers have.
    twin: tensor/dtype/bool
    expect: reject
    value: 'x = torch.tensor([True]); {"w": written(x, call("torch._utils._rebuild_tensor_v2", x.storage(), 0, (1,), (1,), True, OrderedDict()))}'

  - id: tensor/storage/from-$label
    for: [{label: thirteenth-gpu, device: "cuda:12"}, {label: a-device-without-index, device: mps}]
    rules: [STORAGE-DEVICE]
    why: A device's index can have several digits, or be absent.
    value: '{"w": torch.arange(1., 4.).on_device("$device")}'

  - id: tensor/storage/keys-long
    rules: [STORAGE-KEY]
    why: A key can be of any length, such as that of a hash.
    file: {keys: [{repeat: f, times: 63, then: a}, {repeat: f, times: 63, then: b}, f], without: [.format_version, .storage_alignment]}
    value: *three

  - id: tensor/storage/bad-count-$label
    for: [{label: wraps-32-bits, count: "2**30 + 6"}, {label: wraps-64-bits, count: "2**62 + 6"}]
    rules: [STORAGE-SIZE]
    why: Four times this count is the record's size, in so many bits.
    twin: tensor/view/head
    expect: reject
    value: >-
      x = torch.arange(1., 7.); s = persistent("storage", torch.FloatStorage, key(x), "cpu", $count);
      {"w": written(x[:2], call("torch._utils._rebuild_tensor_v2", s, 0, (2,), (1,), False, OrderedDict()))}

  - id: tensor/storage/bad-record-$label
    for:
      - {label: one-byte-long, hex: 0000803f0000004000004040ff, value: *three}
      - {label: for-a-count-of-0, hex: 0000803f, value: '{"e": torch.zeros(0), "w": torch.arange(1., 3.)}'}
    rules: [STORAGE-SIZE]
    why: A division, or a shortcut for an empty storage, hides the surplus.
    twin: tensor/basic/empty-vector
    expect: reject
    file: {archive: {records: [{name: data/0, hex: $hex}]}}
    value: $value

  - id: tensor/storage/bad-no-record-empty
    rules: [STORAGE-MISSING]
    why: An empty storage has a record too, and PyTorch looks for it.
    twin: tensor/basic/empty-vector
    expect: reject
    file: {without: [data/0, .format_version]}
    value: '{"e": torch.zeros(0), "w": torch.arange(1., 3.)}'

  - id: tensor/rebuild/$label-with-attributes-named-like-a-view
    for: [{label: tensor, made: "torch.arange(1., 9.)[:2]"}, {label: parameter, made: "nn.Parameter(torch.arange(1., 9.)[:2])"}]
    rules: [REBUILD-SUBCLASS, REBUILD-PARAMETER]
    why: A tensor's attributes are its owner's, and must not overwrite a loader's own fields.
    value: 't = $made; t.offset = 1; t.strides = (2,); t.dims = (3,); t.key = "1"; {"w": t, "b": torch.arange(11., 19.)}'

read_value:
  - id: value/rebuild/$label
    for: *kinds
    rules: [$rule]
    why: In a graph, each kind of tensor has a node of its own.
    value: *beside

  - id: value/rebuild/$label
    for: *old-calls
    rules: [VALUE-TRAITS, $rule]
    why: The old calls make the same tensors and Parameters.
    features: [tensors.$feature]
    value: *old-call

  - id: value/rebuild/coo-with-index-$label
    for: [{label: too-high, index: 3}, {label: negative, index: -1}]
    rules: [REBUILD-INDICES]
    why: PyTorch loads this unchecked, and making it dense would write outside the result.
    twin: value/rebuild/coo
    expect: either
    value: '{"x": torch.sparse_coo_tensor(torch.tensor([[0, $index]]), torch.arange(1., 3.), (3,)), "b": torch.arange(7., 9.)}'

  - id: value/rebuild/$label
    for: *further-calls
    rules: [VALUE-TRAITS, $rule]
    why: The old calls make the same tensors and Parameters.
    features: [tensors.$feature]
    value: *old-call

  - id: value/rebuild/jagged-$label
    for:
      - {label: with-lengths, parts: "x[:2], x[3:4]", shape: "6, 2", fields: '"lengths": torch.tensor([2, 1]), "_ragged_idx": 1'}
      - {label: in-columns, parts: "x[:, :3], x[:, 3:]", shape: "2, 6", fields: '"lengths": None, "_ragged_idx": 2'}
    rules: [REBUILD-NESTED]
    why: A part can end before the next one starts, and the parts can lie along another dimension.
    features: [tensors.jagged]
    value: >-
      x = torch.arange(1., 13.).reshape($shape); home = "torch.nested._internal.nested_tensor.";
      fields = {"values": x, "offsets": torch.tensor([0, 3, 6]), $fields, "_metadata_cache": {}, "requires_grad": False};
      {"x": written(torch.nested.nested_tensor([$parts]),
      call("torch._tensor._rebuild_from_type_v2", named(home + "_rebuild_njt"), named(home + "NestedTensor"), (fields,), None))}

  - id: value/rebuild/$label
    since: 0.2.0
    for: *other-layouts
    rules: [$rule]
    why: The parts of this tensor are not laid out as in the simplest one of its kind.
    value: *beside

  - id: value/rebuild/quantized-view
    since: 0.2.0
    rules: [REBUILD-QUANTIZED]
    why: A quantized tensor has an offset and strides like any other.
    features: [tensors.views, tensors.strides]
    value: *quantized-view

  - id: value/rebuild/nested-with-gaps
    since: 0.2.0
    rules: [REBUILD-NESTED]
    why: The parts need be neither contiguous nor side by side.
    value: *nested-with-gaps
