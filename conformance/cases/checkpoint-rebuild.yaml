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
