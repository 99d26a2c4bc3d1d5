# What a loader of tensors has to pass over, in each spelling, and tensors that are first met within such a value.
# Each file ends with fetches from the memo, so that a value which was given the wrong number of places shows.
since: 0.2.0

parts:
  - &beside >-
    w = noise(2); other = $other; n = noise(3, dtype=torch.int64);
    {"w": w, "other": other, "n": n, "again": other, "tied": n, "view": n[1:], "b": noise(2, seed=1)}
  - &plain >-
    [None, True, False, 0, 46, 255, 11822, 65536, -1, -2**31, 2**31, 0x2e2e2e2e2e, -2**63, 2**63 - 1, 0.5, -0., 5e-324, float("inf"), float("nan"),
    "", ".", "\x00\n\r\\", "\ufeff\uffff\U0010ffff", "\xe9" * 200, "PK\x03\x04PK\x05\x06", (), (1,), (1, 2), (1, 2, 3), (1, 2, 3, 4), [], [[]], {}, {1: {}}]
  - &of-python >-
    [b".", b"\x80\x02.\xff", b"." * 256, bytearray(b"a."), bytearray(), set(), {1}, {"a"}, {(1, 2)}, 2j, -2**70, 2**64, Counter(), Counter(["a"])]
  - &of-torch '[torch.Size([]), torch.Size([1, 2, 3, 70000]), torch.device("cuda:1"), torch.device("meta"), torch.bfloat16, torch.strided]'
  - &of-numpy >-
    [np.float16(1), np.uint8(46), np.bool(False), np.array(7), np.arange(0), np.arange(6, dtype=np.int16).reshape(2, 3).T, np.array([1j]), np.arange(2, dtype=">i4")]
  - &objects >-
    [argparse.Namespace(), argparse.Namespace(a=argparse.Namespace(b=[1])), deque([1]), deque([]), defaultdict(list, {"a": [1]}), slice(1, 9, 2),
    frozenset(), frozenset([3]), b"", 2**2100, named("builtins.range"), named("builtins.str"), named("builtins.int")]
  - &pickles
    - {spelling: protocol-1, rule: PICKLE-PROTOCOLS, file: {protocol: 1}}
    - {spelling: protocol-3, rule: PICKLE-PROTOCOLS, file: {protocol: 3}}
    - {spelling: protocol-4, rule: PICKLE-PROTOCOLS, file: {protocol: 4}}
    - {spelling: protocol-5, rule: PICKLE-PROTOCOLS, file: {protocol: 5}}
    - {spelling: legacy, rule: LEGACY-LAYOUT, file: {format: legacy}}
    - {spelling: legacy-protocol-5, rule: LEGACY-LAYOUT, file: {format: legacy, protocol: 5}}

tensors:
  - id: tensor/neighbour/$label-in-$spelling
    for:
      pickle: *pickles
      row:
        - {label: plain-values, kind: VALUE-PLAIN, other: *plain, features: []}
        - {label: values-of-python, kind: VALUE-PYTHON, other: *of-python, features: [tensors.unrestricted]}
        - {label: values-of-torch, kind: VALUE-TORCH, other: *of-torch, features: []}
        - {label: values-of-numpy, kind: VALUE-NUMPY, other: *of-numpy, features: []}
        - {label: objects, kind: VALUE-OBJECT, other: *objects, features: []}
    rules: [$kind, $rule]
    why: Each protocol spells these in its own way, and in a legacy stream only the opcodes tell where the pickle ends.
    features: $features
    file: $file
    value: *beside

  - id: tensor/neighbour/python2-values-$format
    for:
      format: [zip, legacy]
      other: ['["caf\xe9", "x" * 256, "", 2**40, -2**70, True, 0.5, {1}, 2j, OrderedDict([("b", 1), ("a", 2)]), OrderedDict()]']
    rules: [PICKLE-PYTHON2]
    why: Python 2's strings are bytes, its 64-bit integers are text, and its modules have other names.
    features: [tensors.unrestricted]
    file: {format: $format, habits: [python2]}
    value: *beside

  - id: tensor/neighbour/$label
    for:
      - {label: batches-of-a-set, protocol: 4, other: "[set(range(1000)), set(range(1001)), set(range(2001))]"}
      - {label: batches-of-an-object, protocol: 2, other: "[deque([*range(1001)]), defaultdict(list, {k: k for k in range(1001)})]"}
      - {label: long-lists-of-each-type, protocol: 2, other: "[[k**7 - 2**40 for k in range(501)], [*range(1001), 0.5, True, None]]"}
      - {label: long-bytes-outside-frames, protocol: 5, other: '[b"." * 70001, bytearray(b"." * 70001), "\u6743" * 70001]'}
    rules: [PICKLE-ITEMS, PICKLE-MEMO]
    why: A long value comes in several batches or frames, and the memo counts on through them.
    file: {protocol: $protocol}
    value: *beside

  - id: tensor/neighbour/lone-surrogate-$format
    for: {format: [zip, legacy], other: ['["run-\udce9.log", "\ud83d", "\udd25\ud83d"]']}
    rules: [PICKLE-ODD]
    why: Python gives such text for a file name that is not UTF-8. A loader may refuse it, but may not lose the tensors after it.
    twin: tensor/basic/two-tensors
    expect: either
    file: {format: $format}
    value: *beside

  - id: tensor/neighbour/only-$label
    for: [{label: none, value: "None"}, {label: a-number, value: "7"}, {label: values, value: '{"epoch": 3, "history": [0.5], "state": {}}'}]
    rules: [VALUE-PLAIN]
    why: A checkpoint need not hold a tensor, as that of a scheduler does not.
    value: $value

  - id: tensor/neighbour/first-met-in-$label-$format
    for:
      format: [zip, legacy]
      row:
        - {label: an-object, rule: VALUE-OBJECT, holder: "h = argparse.Namespace(held=held)"}
        - {label: the-items-of-an-object, rule: VALUE-OBJECT, holder: "h = deque(held)"}
        - {label: the-arguments-of-an-object, rule: VALUE-OBJECT, holder: "h = slice(*held)"}
        - {label: an-attribute, rule: REBUILD-SUBCLASS, holder: "h = noise(1, seed=2); h.held = held"}
        - {label: metadata, rule: VALUE-STATE-DICT, holder: "h = OrderedDict(); h._metadata = held"}
    rules: [$rule, PICKLE-MEMO]
    why: A loader may leave out what stands there. The same tensor, dict and storage are then fetched where they count.
    file: {format: $format}
    value: >-
      x = noise(3); d = {"w": noise(2, seed=1)}; y = noise(4, dtype=torch.int64); held = [x, d, y[:1]]; $holder;
      {"first": h, "x": x, "d": d, "y": y[1:]}

  - id: tensor/neighbour/$label-around-each-call
    for:
      - {label: parameters, rule: REBUILD-PARAMETER, wrapped: "[nn.Parameter(x, requires_grad=False) for x in held]"}
      - {label: attributes, rule: REBUILD-SUBCLASS, wrapped: "[nn.Buffer(x) for x in held]"}
      - {label: subclasses, rule: REBUILD-SUBCLASS, wrapped: "[x.as_subclass(nn.parameter.Buffer) for x in held]"}
    rules: [$rule, REBUILD-DENSE]
    why: The outer call has to pass on every argument of the inner one, which are six to eight.
    value: >-
      held = [noise(3, 4)[1:].t(), noise(5, seed=1)[3], noise(0, 2), noise(3, 4, dtype=torch.uint16)[1:, ::2], noise(4, seed=2)[1:]._neg_view(),
      noise(4).view(torch.complex32)[1:].conj()]; {f"v{n}": x for n, x in enumerate($wrapped)}

  - id: tensor/neighbour/modules-in-containers-$spelling
    for:
      - {spelling: zip, file: {}}
      - {spelling: protocol-1, file: {protocol: 1}}
      - {spelling: protocol-4, file: {protocol: 4}}
    rules: [VALUE-MODULE]
    why: A module can stand in any container, have a child that is None, and share a Parameter, a buffer or a child with another.
    file: $file
    value: >-
      p = nn.Parameter(noise(2)); b = noise(3, seed=1); c = module_of({"w": p, "mean": b[1:]}); m = module_of({"_w": p, "items": b});
      m.add_module("none", None); m.add_module("0", nn.Module()); m.add_module("1", c); {"models": [None, m, (c,)], "b": b}

  - id: tensor/neighbour/long-key-of-wide-characters-$format
    for: {format: [zip, legacy]}
    rules: [PICKLE-TEXT]
    why: Wherever a buffer ends within this key, it cuts a character.
    file: {format: $format}
    value: '{"\u6743" * 23001 + "\U0001f525" * 17001: noise(2), "after": noise(35001, seed=1)}'

  - id: tensor/neighbour/keys-of-equal-hashes
    rules: [VALUE-KEYS]
    why: A key is more than its hash, its low bits or its nearest float.
    value: '{key: noise(1, seed=n) for n, key in enumerate([-1, -2, 0, 2**32, 2**61 - 1, 2**53, 2**53 + 1, 255, 65535, "Aa", "BB"])}'
