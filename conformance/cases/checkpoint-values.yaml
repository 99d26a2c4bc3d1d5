# Containers, keys and the values beside the tensors.
since: 0.1.0

parts:
  - &module >-
    m = nn.Module(); m.fc = nn.Module(); m.fc.weight = nn.Parameter(torch.arange(1., 7.).reshape(2, 3));
    m.fc.bias = nn.Parameter(torch.arange(7., 9.)); m.bn = nn.Module(); m.bn.weight = nn.Parameter(torch.arange(9., 11.));
    m.bn.register_buffer("num_batches_tracked", torch.tensor(12)); $saved
  - &values
    - {label: none-and-booleans, rule: VALUE-PLAIN, item: "[None, True, False]"}
    - {label: small-integers, rule: PICKLE-INTEGERS, item: "[0, 1, 127, 128, 255, 256, 32767, 32768, 65535, 65536, 2**31 - 1]"}
    - {label: negative-integers, rule: PICKLE-INTEGERS, item: "[-1, -128, -129, -256, -65536, -2**31]"}
    - {label: long-integers, rule: PICKLE-INTEGERS, item: "[2**31, -2**31 - 1, 2**32, 2**39, -2**39, -2**39 - 1, 2**53 + 1, 2**63 - 1, -2**63]"}
    - {label: huge-integers, rule: PICKLE-INTEGERS, item: "[2**63, 2**64 - 1, -2**64, 2**127, 10**40, 2**1023]"}
    - {label: long4-integer, rule: PICKLE-INTEGERS, item: "[2**2039 - 1, 2**2039, -2**2100]"}
    - {label: floats, rule: PICKLE-FLOATS, item: '[0.001, 1., -0., 1e300, 5e-324, float("inf"), float("-inf"), float("nan")]'}
    - {label: text, rule: PICKLE-TEXT, item: '["", "a", "\xe9\u6743\U0001f525", "a\nb\x00", "x" * 255, "y" * 256]'}
    - {label: bytes, rule: VALUE-PYTHON, item: '[b"a", bytes(range(256)), b"\xc3\xa9"]'}
    - {label: empty-bytes, rule: VALUE-PYTHON, item: 'b""'}
    - {label: bytearrays, rule: VALUE-PYTHON, item: '[bytearray(b"\x00\xff"), bytearray()]'}
    - {label: sets, rule: VALUE-PYTHON, item: "[{1, 2, 3}, set(), {(1, 2)}]"}
    - {label: frozenset, rule: VALUE-PYTHON, item: "frozenset([1, 2])"}
    - {label: complex, rule: VALUE-PYTHON, item: "1.5 - 2j"}
    - {label: counter, rule: VALUE-PYTHON, item: "Counter([30, 80, 30])"}
    - {label: sizes, rule: VALUE-TORCH, item: "[torch.Size([2, 3]), torch.Size([])]"}
    - {label: devices, rule: VALUE-TORCH, item: '[torch.device("cpu"), torch.device("cuda"), torch.device("cuda:0"), torch.device("cuda:1")]'}
    - {label: dtypes, rule: VALUE-TORCH, item: "[torch.float16, torch.float32, torch.int64, torch.bfloat16]"}
    - {label: layout-and-scheme, rule: VALUE-TORCH, item: "[torch.strided, torch.per_tensor_affine]"}
    - {label: numpy-scalars, rule: VALUE-NUMPY, item: "[np.float64(0.75), np.float32(1.5), np.int64(-7), np.bool(True)]"}
    - {label: numpy-array, rule: VALUE-NUMPY, item: "np.arange(1, 7, dtype=np.float32).reshape(2, 3)"}
    - {label: numpy-column-major, rule: VALUE-NUMPY, item: "np.arange(1, 7, dtype=np.int16).reshape(2, 3).T"}
    - {label: numpy-big-endian, rule: VALUE-NUMPY, item: 'np.arange(1, 4, dtype=">i4")'}
    - {label: numpy-of-one-dtype, rule: VALUE-NUMPY, item: "[np.arange(250, 254, dtype=np.uint32), np.arange(3, dtype=np.uint32), np.arange(0, dtype=np.uint32)]"}
    - {label: namespace, rule: VALUE-OBJECT, item: 'argparse.Namespace(lr=0.1, arch="resnet", sizes=[1, 2])'}
    - {label: namespace-with-a-tensor, rule: VALUE-OBJECT, item: "argparse.Namespace(mean=torch.arange(31., 34.))"}
    - {label: object-with-arguments, rule: VALUE-OBJECT, item: "slice(1, 9, 2)"}
    - {label: object-with-items, rule: VALUE-OBJECT, item: "deque([1, 2, 3])"}
    - {label: object-with-pairs, rule: VALUE-OBJECT, item: 'defaultdict(list, {"a": [1], "b": [2]})'}
    - {label: class, rule: VALUE-OBJECT, item: "nn.ReLU"}
  - &beside '{"before": torch.arange(21., 23.), "x": $item, "after": torch.arange(23., 26.)}'
  - &keys
    - {label: integer, keys: "0, 1, 7"}
    - {label: wide-integer, keys: "-1, 256, 2**31, 140230011223344, 2**53 + 1"}
    - {label: integer-and-digits, keys: '1, "1", "a"'}
    - {label: float, keys: "0.5, 2."}
    - {label: boolean, keys: "True, False"}
    - {label: none, keys: 'None, "None"'}
    - {label: tuple, keys: '(0, 1), ("a", 2), ()'}
    - {label: bytes, keys: 'b"a", "a"'}
    - {label: dtype, keys: "torch.float16, torch.float32"}
    - {label: device, keys: 'torch.device("cpu"), torch.device("cuda:0")'}
  - &keyed "keys = [$keys]; {k: torch.tensor([i, 7]) for i, k in enumerate(keys)}"
  - &trees
    - {label: root-tensor, value: "torch.arange(1., 7.).reshape(2, 3)"}
    - {label: root-list, value: "[torch.arange(1., 3.), torch.arange(3., 6.)]"}
    - {label: root-tuple, value: "(torch.arange(1., 3.), torch.arange(3., 6.))"}
    - {label: list, value: '{"w": [torch.arange(1., 3.), torch.arange(3., 6.)], "b": torch.arange(6., 8.)}'}
    - {label: list-of-one, value: '{"w": [torch.arange(1., 3.)], "b": torch.arange(6., 8.)}'}
    - {label: list-with-gaps, value: '{"w": [None, torch.arange(1., 3.), 5, "a", torch.arange(3., 6.)]}'}
    - {label: list-of-dicts, value: '[{"w": torch.arange(1., 3.)}, {"w": torch.arange(3., 5.)}]'}
    - {label: lists-in-lists, value: '{"w": [[torch.tensor(1), torch.tensor(2)], [[torch.tensor(3)]], (torch.tensor(4),)]}'}
    - {label: tuples, value: '{f"t{n}": tuple([torch.tensor([n, i]) for i in range(n)]) for n in range(6)}'}
    - {label: equal-leaf-names, value: '{"student": {"w": torch.arange(1., 3.)}, "teacher": {"w": torch.arange(3., 5.)}, "w": torch.arange(5., 7.)}'}
    - {label: equal-full-names, value: '{"a": {"b": torch.arange(1., 3.)}, "a.b": torch.arange(3., 5.)}'}
    - {label: beside-state-dict, value: '{"state_dict": {"w": torch.arange(1., 3.)}, "model": {"w": torch.arange(3., 5.)}, "ema": torch.arange(5., 7.)}'}
    - {label: only-state-dict, value: '{"state_dict": {"w": torch.arange(1., 3.)}}'}
    - {label: dict-under-state-dict, value: '{"state_dict": {"w": torch.arange(1., 3.), "ema": {"w": torch.arange(3., 5.)}}}'}
    - {label: empty-containers, value: '{"a": {}, "b": [], "c": (), "d": OrderedDict(), "w": torch.arange(1., 3.)}'}
    - {label: same-dict-twice, value: 'd = {"w": torch.arange(1., 3.)}; {"a": d, "b": d}'}
    - {label: same-list-twice, value: 'x = torch.arange(1., 3.); s = [x, x]; t = (s, x); {"a": s, "b": t, "c": t}'}
    - {label: depth-8, value: '{"a": {"b": [{"c": ({"d": [{"e": torch.arange(1., 3.)}]},)}]}}'}
    - {label: depth-40, value: 'v = [torch.arange(1., 3.)]; [v.append({"k": v[-1]}) for n in range(40)]; v[-1]'}
    - label: optimizer
      value: >-
        {"epoch": 3, "loss": 0.25, "model": {"w": torch.arange(1., 3.)}, "optimizer": {"state": {0: {"step": torch.tensor(5.),
        "exp_avg": torch.arange(6., 8.)}, 1: {"step": torch.tensor(5.), "exp_avg": torch.arange(8., 10.)}},
        "param_groups": [{"lr": 0.001, "betas": (0.9, 0.999), "amsgrad": False, "foreach": None, "params": [0, 1]}]}}

tensors:
  - id: tensor/tree/$label
    for: *trees
    rules: [VALUE-TREE]
    why: A tensor can be anywhere, and each path to it counts.
    value: $value

  - id: tensor/tree/list-of-$count
    for: {count: [11, 1000, 1001, 2001]}
    rules: [PICKLE-ITEMS, VALUE-TREE]
    why: A list's items come in batches of 1000, and each batch adds to the last.
    value: '{"w": [torch.tensor(1), *range($count - 2), torch.tensor(2)]}'

  - id: tensor/tree/ordered-dict-of-$count
    for: {count: [1, 2, 1000, 1001, 1002]}
    rules: [VALUE-STATE-DICT, PICKLE-ITEMS]
    why: An OrderedDict is a call and then its items. Unlike a dict's, its last batch may be a SETITEM.
    value: 'x = torch.tensor([5]); OrderedDict({**{f"{n}": x for n in range($count - 1)}, "last": torch.arange(1., 3.)})'

  - id: tensor/tree/$label
    for:
      - {label: state-dict, saved: "m.state_dict()"}
      - {label: state-dict-in-a-dict, saved: '{"model": m.state_dict(), "step": torch.tensor(4)}'}
      - {label: two-state-dicts, saved: '{"a": m.state_dict(), "b": m.fc.state_dict()}'}
    rules: [VALUE-STATE-DICT]
    why: After its items, a state dict gets its _metadata by BUILD, which must neither fail nor replace it.
    value: *module

  - id: tensor/tree/$label
    for:
      - {label: module, saved: "m"}
      - {label: module-in-a-dict, saved: '{"model": m, "step": torch.tensor(4)}'}
    rules: [VALUE-MODULE]
    why: The tensors of a pickled module are in the state of objects.
    value: *module

  - id: tensor/key/$label
    for: *keys
    rules: [VALUE-KEYS]
    why: A key can be any value that has a hash. An optimizer's are integers.
    value: *keyed

  - id: tensor/beside/$label
    for: *values
    rules: [$rule]
    why: A value that is of no interest still has to be stepped over rightly.
    value: *beside

  - id: tensor/beside/scalars
    rules: [VALUE-PLAIN]
    why: Numbers and text in the same dict are no tensors, and no reason to stop.
    value: '{"epoch": 3, "w": torch.arange(1., 3.), "loss": 0.25, "arch": "net", "best": None, "done": True, "seed": 2**40, "b": torch.arange(3., 6.)}'

  - id: tensor/beside/unknown-$label
    for:
      - {label: class, item: 'call("no_such_package.Config", new=True, state={"mean": torch.arange(31., 34.)})'}
      - {label: function, item: 'call("no_such_package.make", 1, "a")'}
      - {label: lookalike, item: 'call("no_such_package._rebuild_tensor_v2", torch.arange(31., 34.).storage(), 1, (2,), (1,), False, OrderedDict())'}
    rules: [VALUE-UNKNOWN]
    why: Nothing can import this. A reader may refuse, or keep it as data; it must not guess what it does.
    twin: tensor/beside/namespace
    expect: either
    value: *beside

  - id: tensor/inner-class/$label
    for:
      - label: of-an-object
        format: zip
        feature: objects
        item: 'call(call("builtins.getattr", named("argparse.HelpFormatter"), "_Section"), new=True, state={"heading": "a"})'
      - label: of-a-tensor
        format: zip
        feature: subclasses
        item: >-
          written(t.as_subclass(nn.parameter.Buffer), call("torch._tensor._rebuild_from_type_v2", named("torch._utils._rebuild_tensor_v2"),
          call("builtins.getattr", named("torch.nn.parameter"), "Buffer"), (t.storage(), 0, (3,), (1,), False, OrderedDict()), None))
      - label: of-a-module
        format: legacy
        feature: modules
        item: 'written(nn.ReLU, persistent("module", call("builtins.getattr", named("torch.nn.modules"), "ReLU"), "activation.py", ""))'
    rules: [VALUE-INNER-CLASS]
    why: A call stands where a global usually does.
    imitates: a class that is defined within another
    features: [tensors.objects, tensors.$feature]
    file: {format: $format}
    value: 't = torch.arange(1., 4.); {"w": torch.arange(21., 23.), "x": $item, "b": torch.arange(7., 9.)}'

  - id: tensor/inner-class/in-protocol-4
    since: 0.2.0
    rules: [VALUE-OBJECT, PICKLE-PROTOCOLS]
    why: From protocol 4 on, the name of a global can have dots.
    features: [tensors.objects]
    file: {protocol: 4}
    value: >-
      inner = written(named("argparse.HelpFormatter._Section"), opcodes("argparse", "HelpFormatter._Section", b"\x93"));
      {"w": torch.arange(21., 23.), "x": call(inner, new=True, state={"heading": "a"}), "b": torch.arange(7., 9.)}

  - id: tensor/inert/$label
    for:
      - {label: function, item: 'call("operator.neg", t)', protocol: 2}
      - {label: function-of-torch, item: 'call("torch.neg", t)', protocol: 2}
      - {label: method-by-getattr, item: 'call(call("builtins.getattr", t, "neg"))', protocol: 2}
      - {label: inner-call, item: 'written(call("operator.neg", t), call("torch._tensor._rebuild_from_type_v2", named("operator.neg"), torch.Tensor, (t,), None))', protocol: 2}
      - {label: by-inst, item: 'written(call("operator.neg", t), opcodes(b"(", t, b"ioperator\nneg\n"))', protocol: 2}
      - {label: by-obj, item: 'written(call("operator.neg", t), opcodes(b"(coperator\nneg\n", t, b"o"))', protocol: 2}
      - {label: by-stack-global, item: 'call("operator.neg", t)', protocol: 4}
      - {label: by-dotted-name, item: 'written(call("torch.neg", t), opcodes("torch._utils", "torch.neg", b"\x93", (t,), b"R"))', protocol: 4}
    rules: [GLOBAL-INERT]
    why: This call only negates a tensor, which shows whether it was made. Another file's call may do anything.
    twin: tensor/basic/two-tensors
    expect: either
    file: {protocol: $protocol}
    value: 't = torch.arange(1., 4.); {"w": torch.arange(21., 23.), "x": $item}'
    tolerate: ['{"w": torch.arange(21., 23.), "x": -torch.arange(1., 4.)}']
    allow: ['{"w": torch.arange(21., 23.), "x": torch.arange(1., 4.)}']

  - id: tensor/inert/shape-$label
    since: 0.2.0
    for:
      - {label: by-a-function, shape: 'call("operator.add", (2,), (3,))', file: {}}
      - {label: by-a-builtin, shape: 'call("builtins.max", (2, 3), (1,))', file: {}}
      - {label: in-protocol-4, shape: 'call("operator.add", (2,), (3,))', file: {protocol: 4}}
      - {label: in-a-legacy-stream, shape: 'call("operator.add", (2,), (3,))', file: {format: legacy}}
    rules: [GLOBAL-INERT]
    why: Only a loader that makes this call gets a shape. The call takes plain values, so it works whatever the loader's tensors are.
    twin: tensor/basic/two-tensors
    expect: either
    file: $file
    value: >-
      t = torch.arange(1., 7.);
      {"w": torch.arange(21., 23.), "x": written(None, call("torch._utils._rebuild_tensor_v2", t.storage(), 0, $shape, (3, 1), False, OrderedDict()))}
    tolerate: ['{"w": torch.arange(21., 23.), "x": torch.arange(1., 7.).reshape(2, 3)}']

  - id: tensor/tree/$label
    for:
      - {label: tuples-in-tuples, value: '{"w": ((torch.tensor(1), torch.tensor(2)), (torch.tensor(3),))}'}
      - {label: within-an-ordered-dict, value: 'OrderedDict([("a", {"w": torch.tensor(1)}), ("b", [torch.tensor(2)]), ("c", (torch.tensor(3),))])'}
      - {label: beside-usual-wrappers, value: '{"model_state_dict": {"w": torch.tensor(1)}, "module": {"w": torch.tensor(2)}, "_ema": {"bn.num_batches_tracked": torch.tensor(3)}}'}
    rules: [VALUE-TREE]
    why: Each kind of container can hold each other, and no key hides a tensor.
    value: $value

  - id: tensor/tree/state-dict-with-$label
    for:
      - {label: an-item-named-metadata, value: 'OrderedDict([("_metadata", x)])'}
      - {label: another-attribute, value: 'written(OrderedDict([("w", x)]), call("collections.OrderedDict", pairs={"w": x}, state={"w": 1}))'}
    rules: [VALUE-STATE-DICT]
    why: Items and attributes are apart, even if they have one name.
    value: "x = torch.arange(1., 3.); $value"

  - id: tensor/tree/module-with-a-shared-child
    rules: [VALUE-MODULE]
    why: A module can have both tensors and children, and one child under two names.
    value: >-
      m = nn.Module(); m.w = nn.Parameter(torch.arange(1., 3.)); m.a = nn.Module();
      m.a.w = nn.Parameter(torch.arange(3., 6.)); m.b = m.a; m

  - id: tensor/tree/module-of-another-class
    rules: [VALUE-MODULE]
    why: Its class is outside torch.nn, its dicts are ordered as in older releases, and it has no bias.
    value: >-
      m = nn.Module(); m.weight = nn.Parameter(torch.arange(1., 3.));
      state = {"_parameters": OrderedDict([("weight", m.weight), ("bias", None)]), "_buffers": OrderedDict(), "_modules": OrderedDict()};
      written(m, call("torch.ao.quantization.stubs.QuantStub", new=True, state=state))

  - id: tensor/key/fractions
    for: [{keys: "0.25, 0.5, 0"}]
    rules: [VALUE-KEYS]
    why: These are one key once they are made integers.
    value: *keyed

  - id: tensor/beside/$label
    for: &further-values
      - {label: whole-float-and-empty-text, rule: VALUE-PLAIN, item: '[2., ""]'}
      - {label: counter-of-zero, rule: VALUE-PYTHON, item: 'Counter({"a": 0, "b": -1})'}
      - {label: sparse-layout, rule: VALUE-TORCH, item: "torch.sparse_coo"}
      - {label: numpy-of-both-orders, rule: VALUE-NUMPY, item: '[np.arange(1, 3, dtype=">i4"), np.arange(3, 5, dtype=np.int32)]'}
      - {label: class-of-another-package, rule: VALUE-OBJECT, item: 'named("argparse.Namespace")'}
    rules: [$rule]
    why: A value that is of no interest still has to be stepped over rightly.
    value: *beside

  - id: tensor/beside/object-with-slots
    for: [{item: 'call("argparse.Namespace", new=True, state=({"a": 1}, {"b": 2}))'}]
    rules: [VALUE-OBJECT]
    why: The state of an object with slots is a pair of dicts.
    value: *beside

  - id: tensor/beside/numpy-1
    rules: [VALUE-NUMPY]
    why: Before numpy 2, these calls were in numpy.core. Most files with numpy's values are that old.
    value: &numpy-1 >-
      kind = call("numpy.dtype", "i2", False, True, state=(3, "<", None, None, None, -1, -1, 0));
      data = b"\x01\x00\x02\x00"; array = np.arange(1, 3, dtype=np.int16);
      {"w": torch.arange(21., 23.), "s": written(np.int16(7), call("numpy.core.multiarray.scalar", kind, b"\x07\x00")),
      "a": written(array, call("numpy.core.multiarray._reconstruct", named("numpy.ndarray"), (0,), b"b", state=(1, (2,), kind, False, data))),
      "b": written(np.arange(1, 3, dtype=np.int16), call("numpy.core.numeric._frombuffer", data, kind, (2,), "C"))}

  - id: tensor/beside/unknown-newer-call
    for: [{item: 'call("torch._utils._rebuild_tensor_v9", torch.arange(31., 34.).storage(), 1, (2,), (1,), False, OrderedDict())'}]
    rules: [VALUE-UNKNOWN]
    why: A later version of a call may give its arguments another meaning.
    twin: tensor/beside/namespace
    expect: either
    value: *beside

  - id: tensor/tree/after-$label-in-a-$kind
    for:
      first: [{label: a-number, item: "3"}, {label: a-float, item: "0.5"}, {label: none, item: "None"}, {label: text, item: '"cpu"'}]
      holder: [{kind: tuple, open: "(", close: ")"}, {kind: list, open: "[", close: "]"}]
    rules: [VALUE-TREE]
    why: The first item says nothing of the rest, as in the common (epoch, state).
    value: '{"a": $open$item, {"w": torch.arange(1., 3.)}, torch.arange(3., 6.)$close}'

  - id: tensor/tree/epoch-and-state
    rules: [VALUE-TREE]
    why: A tuple as the root, which starts with a number.
    value: '(3, {"w": torch.arange(1., 3.)})'

  - id: tensor/tree/dict-like-$label
    for:
      - {label: a-tensor, items: '"shape": [2], "size": tuple([2]), "dtype": "float32", "stride": [1], "offset": 0'}
      - {label: an-array, items: '"length": 3'}
      - {label: a-node, items: '"type": "tensor", "kind": "tensor", "name": "x", "__class__": "Tensor", "storage": "0"'}
      - {label: a-module, items: '"training": True, "_parameters": {}, "_buffers": {}, "_modules": {}'}
    rules: [VALUE-TREE, VALUE-KEYS]
    why: A dict is told from other values by how it was made, and not by its keys.
    value: '{$items, "data": torch.arange(1., 3.), "inner": {$items, "w": torch.arange(3., 6.)}}'

  - id: tensor/beside/object-with-slots-$label
    for: [{label: alone, state: "None"}, {label: and-a-dict, state: '{"b": 2}'}]
    rules: [VALUE-OBJECT]
    why: The state of a class with slots is a pair, and no dict.
    value: >-
      p = call("argparse.Namespace", state=($state, {"a": 1}), new=True);
      {"w": torch.arange(1., 3.), "p": p, "b": torch.arange(3., 6.)}

read_value:
  - id: value/basic/flat-dict
    rules: [VALUE-TREE]
    why: The simplest graph.
    value: '{"a": torch.arange(1., 7.).reshape(2, 3), "b": torch.arange(7, 9), "c": torch.tensor(9.)}'

  - id: value/tree/$label
    for: *trees
    rules: [VALUE-TREE]
    why: Containers keep their items, whatever else they hold.
    value: $value

  - id: value/plain/$label
    for: *values
    rules: [$rule]
    why: Each value comes back exactly.
    value: *beside

  - id: value/key/$label
    for: *keys
    rules: [VALUE-KEYS]
    why: A key keeps its type.
    value: *keyed

  - id: value/plain/protocol-$protocol
    for: {protocol: [1, 3, 4, 5]}
    rules: [PICKLE-PROTOCOLS]
    why: Each protocol spells these in its own way.
    file: {protocol: $protocol}
    value: >-
      [True, False, 1, 2**40, -2**70, 0.5, "\xe9" * 200, b"\xff", b"\x01" * 256, bytearray(b"ab"), {1, 2}, frozenset([3]), set(), (), (1,),
      argparse.Namespace(a=1), np.arange(1, 7, dtype=np.int16).reshape(2, 3).T, torch.arange(1., 3.)]

  - id: value/plain/python2
    rules: [PICKLE-PYTHON2]
    why: Python 2's strings are bytes, its 64-bit integers are text, and its modules have other names.
    file: {habits: [python2]}
    features: [tensors.unrestricted]
    value: '["caf\xe9", "x" * 256, 2**40, {1}, 2j, OrderedDict([("b", 1), ("a", 2)]), np.array([0, 10, 127], dtype=np.uint8)]'

  - id: value/plain/no-tensors-$label
    for: [{label: empty-dict, value: "{}"}, {label: none, value: "None"}, {label: number, value: "7"}]
    rules: [VALUE-PLAIN]
    why: A checkpoint need not hold a tensor.
    value: $value

  - id: value/plain/batches-$count
    for: {count: [1000, 1001]}
    rules: [PICKLE-ITEMS]
    why: Every batch adds to the container.
    file: {protocol: 4}
    value: "[[*range($count)], {n: None for n in range($count)}, set(range($count))]"

  - id: value/order/$label
    for:
      - {label: text, value: '{"z": torch.tensor(1), "a": torch.tensor(2), "m": torch.tensor(3), "10": torch.tensor(4), "9": torch.tensor(5)}'}
      - {label: integers, value: "OrderedDict([(3, 0), (1, 0), (2, 0)])"}
    rules: [VALUE-ORDER]
    why: Some programs match weights by their position.
    value: $value

  - id: value/types/$label
    for:
      - {label: tuple, value: "[(1, 2), [1, 2], ()]"}
      - {label: size, value: "[torch.Size([1, 2]), (1, 2)]"}
      - {label: ordered-dict, value: '[OrderedDict([("a", 1)]), {"a": 1}]'}
      - {label: counter, value: 'Counter(["a", "a"])'}
      - {label: frozenset, value: "[frozenset([1]), {1}]"}
      - {label: bytearray, value: '[bytearray(b"a"), b"a"]'}
    rules: [VALUE-TYPES]
    why: A program that saves the value again needs its very type.
    value: $value

  - id: value/identity/$label
    for:
      - {label: tensor, value: 'x = torch.arange(1., 3.); {"a": x, "b": x, "view": x.detach()}'}
      - {label: list, value: "s = [1]; [s, s, [1]]"}
      - {label: parameter, value: "p = nn.Parameter(torch.arange(1., 3.)); [p, p]"}
      - {label: list-in-itself, value: "s = [1]; s.append(s); s"}
      - {label: dict-in-itself, value: 'd = {"w": torch.arange(1., 3.)}; d["parent"] = [d]; d'}
      - {label: module-in-itself, value: "m = nn.Module(); m.owner = [m]; m"}
    rules: [VALUE-IDENTITY]
    why: The memo holds the object itself, and not a copy of what it was when it was put there.
    value: $value

  - id: value/identity/tuple-in-itself
    rules: [VALUE-IDENTITY, PICKLE-MEMO]
    why: The pickler writes the tuple within its list, and then drops what it had begun.
    features: [tensors.unrestricted]
    value: "s = []; t = (s, 1); s.append(t); t"

  - id: value/views/$label
    for:
      - {label: slices, views: "[x[:4], x[4:], x[2:6], x]"}
      - {label: strides, views: "[x.reshape(3, 4).t(), x[1::3], x[:1].expand(3), x[5]]"}
      - {label: equal-but-apart, views: "[x, torch.arange(1., 13.), x.detach()]"}
      - {label: named-dtype, views: "[x.view(torch.uint16)[3:9], x.view(torch.uint32)[::2]]"}
      - {label: storage, views: "[x[2:], x.storage(), torch.arange(3).untyped_storage()]"}
    rules: [VIEW-KEEP, STORAGE-SHARED]
    why: A program that trains on, or saves again, needs to know what shares memory.
    value: "x = torch.arange(1., 13.); $views"

  - id: value/traits/$label
    for:
      - {label: requires-grad, value: "[torch.arange(1., 3.).requires_grad_(), torch.arange(3., 5.)]"}
      - {label: parameters, value: "[nn.Parameter(torch.arange(1., 3.)), nn.Parameter(torch.arange(3., 5.), requires_grad=False), torch.arange(5., 7.)]"}
      - {label: devices, value: "[torch.arange(1., 3.).cuda(), torch.arange(3., 5.).cuda(1), torch.arange(5., 7.)]"}
      - {label: attributes, value: 'x = torch.arange(1., 3.); x.note = "a"; p = nn.Parameter(torch.arange(3., 5.)); p.scale = torch.tensor(2.); [x, p]'}
      - {label: subclass, value: "[torch.arange(1., 3.).as_subclass(nn.parameter.Buffer)]"}
    rules: [VALUE-TRAITS]
    why: A Parameter's requires_grad is that of the outer call; the tensor inside says False.
    value: $value

  - id: value/traits/state-dict
    for: [{saved: "m.state_dict()"}]
    rules: [VALUE-TRAITS, VALUE-STATE-DICT]
    why: load_state_dict reads the versions in _metadata, which is an attribute and not an item.
    value: *module

  - id: value/plain/module
    for: [{saved: "m"}]
    rules: [VALUE-MODULE, VALUE-OBJECT]
    why: A module is an object whose state holds its Parameters, its buffers and its children.
    value: *module

  - id: value/plain/$label
    for: *further-values
    rules: [$rule]
    why: Each value comes back exactly.
    value: *beside

  - id: value/plain/numpy-1
    rules: [VALUE-NUMPY]
    why: The calls of numpy.core make the same values.
    value: *numpy-1

  - id: value/plain/unknown-$label
    for:
      - {label: function, item: 'call("no_such_package.scaled", torch.arange(31., 34.), 2)'}
      - {label: lookalike, item: 'call("no_such_package.OrderedDict")'}
    rules: [VALUE-UNKNOWN]
    why: It is an object or a refusal, and neither its argument, nor None, nor the value of a call that is named alike.
    twin: value/plain/namespace
    expect: either
    value: *beside

  - id: value/identity/$label
    for:
      - {label: ordered-dict, value: 'd = OrderedDict([("a", 1)]); [d, d]'}
      - {label: set-and-bytearray, value: 's = {1}; b = bytearray(b"a"); [s, b, s, b]'}
      - {label: array, value: "a = np.arange(3); [a, a]"}
      - {label: empty-lists, value: "s = []; [s, [], s]"}
    rules: [VALUE-IDENTITY]
    why: What a call makes is one object too, and empty containers are not.
    value: $value

  - id: value/views/parameter
    rules: [VIEW-KEEP, STORAGE-SHARED]
    why: A Parameter is no copy of the tensor within it.
    value: "x = torch.arange(1., 13.); [nn.Parameter(x[2:]), x]"

  - id: value/traits/$label
    for:
      - {label: frozen-parameter, value: "[nn.Parameter(torch.arange(1., 3.), requires_grad=False), nn.Parameter(torch.arange(3., 5.).cuda())]"}
      - {label: named-dtype, value: "[nn.Parameter(torch.arange(1, 3).to(torch.float8_e5m2))]"}
      - {label: meta-parameter, value: '[nn.Parameter(torch.zeros(2, device="meta"))]'}
      - {label: subclass-with-attributes, value: 'x = torch.arange(1., 3.).as_subclass(nn.parameter.Buffer); x.note = "a"; [x]'}
    rules: [VALUE-TRAITS, REBUILD-PARAMETER]
    why: Each call passes the traits on in its own way.
    value: $value

  - id: value/traits/ordered-dict-with-attributes
    since: 0.2.0
    rules: [VALUE-TRAITS]
    why: An OrderedDict keeps every attribute, and not only _metadata.
    value: 'd = OrderedDict({"w": noise(2)}); d.step = 0; d._metadata = {"": {"version": 1}}; d.scale = noise(1, seed=1); d'

  - id: value/plain/numpy-of-each-$label
    since: 0.2.0
    for:
      - {label: dtype, item: "[np.arange(1, 4, dtype=d) for d in [np.int8, np.uint8, np.uint16, np.int64, np.uint64, np.float16, np.float64, np.complex64]]"}
      - {label: shape, item: "[np.array(7), np.arange(0).reshape(2, 0), np.arange(24).reshape(2, 3, 4).T, np.arange(24).reshape(2, 3, 4)]"}
    rules: [VALUE-NUMPY]
    why: Each array has the width of its own dtype, and its own shape and order.
    value: *beside

  - id: value/views/flags-beside-plain-views
    since: 0.2.0
    rules: [VIEW-CONJ, VIEW-NEG]
    why: These views have one storage, offset, size and strides. Only their flags tell them apart.
    value: 'x = noise(3, dtype=torch.complex64); [x, x.conj(), x.detach(), x._neg_view(), x.conj()._neg_view()]'
