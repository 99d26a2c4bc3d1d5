# What a module stores, in each format that can hold it.
since: 0.1.0

parts:
  - &formats [script, lite, flatbuffer]
  - &both [script, flatbuffer]
  - &net >-
    m = nn.Module(); m.w = nn.Parameter(torch.arange(1., 7.).reshape(2, 3)); m.register_buffer("steps", torch.tensor(7));
    m.fc = nn.Module(); m.fc.bias = nn.Parameter(torch.arange(8., 10.)); torch.jit.script(m)
  - &one 'module(instance("M", {"w": torch.arange(1., 4.)}, ["w"]))'
  - &trees
    - label: parameter-buffer-child
      rule: SCRIPT-STATE-DICT
      why: Only the code says which attributes are parameters and buffers.
      value: *net
    - label: deep
      rule: SCRIPT-STATE-DICT
      why: A name has every submodule on the way, and modules without tensors lie between.
      value: >-
        m = nn.Module(); m.a = nn.Module(); m.a.empty = nn.Module(); m.a.b = nn.Module(); m.a.b.c = nn.Module();
        m.a.b.c.w = nn.Parameter(torch.arange(1., 3.)); m.z = nn.Module(); m.z.register_buffer("w", torch.arange(3., 5.)); torch.jit.script(m)
    - label: one-class-twice
      rule: SCRIPT-OBJECT
      why: The second object fetches its class and its keys from the memo, and has a state of its own.
      value: >-
        m = nn.Module(); m.a = nn.Module(); m.a.w = nn.Parameter(torch.arange(1., 3.));
        m.b = nn.Module(); m.b.w = nn.Parameter(torch.arange(3., 5.)); torch.jit.script(m)
    - label: numbered-children
      rule: SCRIPT-CLASSES
      why: The children of a Sequential have names that are no identifiers, and 10 comes after 9.
      value: >-
        module(instance("Sequential", {f"{n}": instance("Layer", {"weight": torch.arange(2.) + n * 2}, ["weight"]) for n in range(12)}))
    - label: odd-names
      rule: SCRIPT-CLASSES
      why: A name is any text, even one that looks like the punctuation of a declaration.
      value: >-
        names = ["0", "a b", "x, y", "a]", "é", "k : int", "#", "it's", "a = b", "a/0"];
        module(instance("M", {k: torch.arange(2.) + n * 2 for n, k in enumerate(names)}, names[::2], names[1::2]))
    - label: names-like-others
      rule: SCRIPT-CLASSES
      why: A name may start like a keyword or a private one, be a number with zeros, or mean something to JavaScript.
      value: >-
        names = ["default", "classes", "Weight", "__w", "__proto__", "constructor", "007", "a\u2028b"];
        module(instance("M", {k: torch.arange(2.) + n * 2 for n, k in enumerate(names)}, names[::2], names[1::2]))
    - label: words-within-names
      rule: SCRIPT-CLASSES
      why: Final, Enum and classes mean something only in their own places.
      value: >-
        own = {k: torch.tensor([n]) for n, k in enumerate(["Final", "my__buffers__", "op_version_set", "__setstate__s", "passes"])};
        own["c"] = instance("a.torch.classes.FinalEnum", {"w": torch.arange(7., 9.)}, ["w"]); module(instance("M", own, [], [*own][:5]))
    - label: private-and-empty
      rule: SCRIPT-STATE-DICT
      why: A tensor is listed under its own name, whatever that is and however few elements it has.
      value: 'own = {"_w": torch.arange(1., 3.), "01": torch.arange(3., 5.), "e": torch.zeros(0)}; module(instance("M", own, own))'
    - label: twelve-deep
      rule: SCRIPT-STATE-DICT
      why: Real models nest more deeply than a limit of eight or ten allows.
      value: >-
        a = instance("A", {"w": torch.arange(1., 3.)}, ["w"]); b = instance("B", {"b": instance("C", {"c": instance("D", {"d": instance("E", {"e": a})})})});
        c = instance("F", {"f": instance("G", {"g": instance("H", {"h": instance("I", {"i": b})})})});
        module(instance("M", {"j": instance("J", {"k": instance("K", {"l": instance("L", {"m": c})})})}))
    - label: empty-child
      rule: SCRIPT-OBJECT
      why: A submodule may have no attribute at all.
      value: 'module(instance("M", {"a": instance("E", {}), "w": torch.arange(1., 3.)}, ["w"]))'
    - label: classes-in-two-cases
      rule: SCRIPT-CLASSES
      why: Two classes of one source differ only in the case of a letter.
      value: >-
        module(instance("Net", {"u": torch.arange(1., 3.), "x": instance("net", {"v": torch.arange(3., 5.)}, ["v"])}, ["u"]))
    - label: parameter-is-none
      rule: SCRIPT-STATE-DICT
      why: A layer without a bias still lists it.
      value: >-
        m = nn.Module(); m.register_parameter("bias", None); m.weight = nn.Parameter(torch.arange(1., 3.));
        m.register_buffer("mean", None); m.register_buffer("count", torch.tensor(3)); torch.jit.script(m)
    - label: optional-parameter
      rule: SCRIPT-STATE-DICT
      why: Its declared type is not Tensor, but its value is one.
      value: >-
        module(instance("M", {"bias": torch.arange(1., 3.), "w": torch.arange(3., 5.)}, ["bias", "w"], types={"bias": "Optional[Tensor]"}))
    - label: frozen-parameter
      rule: SCRIPT-STATE-DICT
      why: Whether a tensor requires a gradient does not say what it is.
      value: >-
        m = nn.Module(); m.w = nn.Parameter(torch.arange(1., 3.), requires_grad=False); m.register_buffer("b", torch.arange(3., 5.).requires_grad_());
        m.plain = torch.arange(5., 7.).requires_grad_(); torch.jit.script(m)
    - label: name-within-a-name
      rule: SCRIPT-CLASSES
      why: A search for w in the text of the list finds w2, and _w starts like a private name.
      value: >-
        module(instance("M", {"w": torch.arange(1., 3.), "w2": torch.arange(3., 5.), "_w": torch.arange(5., 7.), "training": torch.arange(7., 9.)}, ["w2", "_w"], ["training"]))
    - label: tied
      rule: SCRIPT-STATE-DICT
      why: One tensor under two names is twice in the state dict.
      value: >-
        m = nn.Module(); m.a = nn.Module(); m.b = nn.Module(); m.a.w = nn.Parameter(torch.arange(1., 4.)); m.b.w = m.a.w; torch.jit.script(m)
    - label: shared-child
      rule: SCRIPT-STATE-DICT
      why: One submodule under two names is twice in the state dict.
      value: 'c = instance("C", {"w": torch.arange(1., 4.)}, ["w"]); module(instance("M", {"a": c, "b": c}))'
    - label: equal-class-names
      rule: SCRIPT-CLASSES
      why: Three classes are named Linear, each in a source of its own, and they differ in their parameters.
      value: >-
        module(instance("M", {"x": instance("a.Linear", {"u": torch.arange(1., 3.), "v": torch.arange(3., 5.)}, ["u"]),
        "y": instance("a.___torch_mangle_1.Linear", {"u": torch.arange(5., 7.), "v": torch.arange(7., 9.)}, ["v"]),
        "z": instance("Linear", {"u": torch.arange(9., 11.), "v": torch.arange(11., 13.)}, [], ["u", "v"])}))
    - label: classes-in-one-source
      rule: SCRIPT-CLASSES
      why: Each class has lists of its own, and one name starts with another.
      value: >-
        module(instance("Net", {"u": torch.arange(1., 3.), "x": instance("Net2", {"u": torch.arange(3., 5.), "v": torch.arange(5., 7.)}, ["v"]),
        "y": instance("Ne", {"t": torch.arange(7., 9.)}, [], ["t"])}, ["u"]))
    - label: beside-methods
      rule: SCRIPT-CLASSES
      why: Arguments, typed variables, constants and text within methods all look like declarations.
      value: >-
        body = ('  size : Final[int] = 3\n  note : Final[str] = "class Net(Module): __parameters__ = []"\n'
        '  def forward(self: SELF,\n    x: Tensor,\n    y: Tensor) -> str:\n    z: Optional[Tensor] = None\n    return "__buffers__ = [\\"w\\", ]"\n');
        first = "def helper(x: Tensor,\n  k: int=3) -> Tensor:\n  z: Optional[Tensor] = None\n  return x\n";
        module(instance("Net", {"w": torch.arange(1., 3.), "b": torch.arange(3., 5.)}, ["w"], ["b"], body=body), code={"__torch__": first})
    - label: functions-between-classes
      rule: SCRIPT-CLASSES
      why: A function ends the class before it, and not the source.
      value: >-
        first = ("class Pair(NamedTuple):\n  k : int\n  t : Tensor\n" "def helper(x: Tensor) -> Tensor:\n  t : Tensor = x\n  return t\n");
        module(instance("Net", {"w": torch.arange(1., 3.), "b": torch.arange(3., 5.)}, ["w"], ["b"]), code={"__torch__": first})
    - label: interface-child
      rule: SCRIPT-STATE-DICT
      why: The declared type of the submodule is an interface, and only the object has its class.
      value: >-
        body = "  def forward(self: SELF,\n    x: Tensor) -> Tensor:\n    return x\n";
        first = "class Face(ModuleInterface):\n  def forward(self, x: Tensor) -> Tensor:\n    pass\n";
        module(instance("M", {"inner": instance("Inner", {"w": torch.arange(1., 3.)}, ["w"], body=body)}, types={"inner": "__torch__.Face"}), code={"__torch__": first})
    - label: many-parameters
      rule: SCRIPT-OBJECT
      why: Past 255 entries of the memo, its indices take four bytes.
      value: 'names = [f"p{n}" for n in range(130)]; module(instance("M", {k: torch.tensor([n]) for n, k in enumerate(names)}, [], names))'
    - label: views
      rule: SCRIPT-TENSOR
      why: A module's tensors are views of shared storages, as a checkpoint's are.
      value: >-
        x = torch.arange(1., 13.); m = nn.Module(); m.tail = nn.Parameter(x[8:]); m.register_buffer("columns", x.reshape(3, 4)[:, 1:3].t());
        m.register_buffer("one", x[3]); m.register_buffer("repeated", x[1:3].reshape(1, 2).expand(3, 2)); torch.jit.script(m)
    - label: empty-tensors
      rule: SCRIPT-TENSOR
      why: An empty storage has a record of no bytes.
      value: >-
        m = nn.Module(); m.a = nn.Parameter(torch.zeros(0)); m.register_buffer("b", torch.zeros(2, 0, dtype=torch.int64));
        m.register_buffer("c", torch.arange(1., 3.)); torch.jit.script(m)
  - &values
    - label: numbers
      rule: SCRIPT-VALUES
      why: Each width of integer has an opcode of its own, and equal numbers of three types stay apart.
      attributes: >-
        {f"v{n}": v for n, v in enumerate([1, 1.0, True, 0, False, -1, 255, 256, 65536, -2**31, 2**31, 2**53 + 1, -2**63, 2**63 - 1, 0.1, -0.0, float("inf"), float("nan"), 1.5 - 2j, None])}
    - label: widths-of-integers
      rule: SCRIPT-VALUES
      why: Of the opcodes for an integer, those of one and two bytes have no sign, and the others have one.
      attributes: '{"a": (127, 128, 32767, 32768, 65535, 2**31 - 1, 2**32 - 1, 2**32, -128, -32768, -2**31 - 1)}'
    - label: device-met-twice
      rule: SCRIPT-VALUES
      why: The memo can hold a device too.
      attributes: '{f"v{n}": v for n, v in enumerate([torch.device("cuda:1")] * 2)}'
    - label: doubles
      rule: SCRIPT-VALUES
      why: Both parts of a complex number are doubles, and a bool has one byte.
      attributes: '{"a": 0.1 - 0.3j, "b": False, "c": True, "d": 1e300, "e": [0.1, 5e-324]}'
    - label: strings
      rule: SCRIPT-VALUES
      why: Equal strings are one entry, even a key and a value; and a string ends by its length.
      attributes: '{"a": "", "b": "a", "c": "é😀", "d": "x\0y", "e": "line\n", "f": "a", "g": "storage", "h": "w" * 300}'
    - label: devices
      rule: SCRIPT-VALUES
      why: A device as a value needs no such device.
      attributes: '{"a": torch.device("cpu"), "b": torch.device("cuda:1")}'
    - label: tuples
      rule: SCRIPT-VALUES
      why: Each short length has an opcode of its own.
      attributes: '{"a": (), "b": (1,), "c": (2, "x"), "d": (3, None, 0.5), "e": (4, (5, (6,)), torch.arange(7., 9.), True)}'
    - label: simple-lists
      rule: SCRIPT-CONTAINERS
      why: Four kinds of list have a form of their own.
      attributes: '{"a": [1, -2**40, 3], "b": [0.5, -0.0], "c": [True, False, True], "d": [torch.arange(7., 9.), torch.tensor(3)]}'
    - label: other-lists
      rule: SCRIPT-CONTAINERS
      why: The type follows the list, and is no item of it.
      attributes: '{"a": ["x", "y"], "b": [[1], [2, 3]], "c": [(1, "x")], "d": typed([None, torch.arange(7., 9.)], "List[Optional[Tensor]]")}'
    - label: dicts
      rule: SCRIPT-CONTAINERS
      why: The keys are in no sorted order, and need not be text.
      attributes: '{"a": {"z": 1, "b": 2, "m": 3}, "b": {2: [torch.arange(7., 9.)], -1: [torch.tensor(3)]}, "c": {0.5: {"k": "v"}}, "d": {True: (1,)}}'
    - label: rare-keys
      rule: SCRIPT-CONTAINERS
      why: A key can be a tensor, a device or a complex number.
      attributes: '{"a": {torch.arange(7., 9.): 1, torch.tensor(3): 2}, "b": {torch.device("cuda:1"): 1}, "c": {1j: 2}}'
    - label: empty-containers
      rule: SCRIPT-CONTAINERS
      why: Only the type tells one empty list from another.
      attributes: >-
        {f"v{n}": typed(c, t) for n, (c, t) in enumerate([([], "List[int]"), ([], "List[float]"), ([], "List[bool]"), ([], "List[Tensor]"), ([], "List[str]"), ({}, "Dict[str, Tensor]"), ({}, "Dict[int, str]")])}
    - label: long-list
      rule: SCRIPT-CONTAINERS
      why: The C++ pickler makes no batches of a thousand.
      attributes: '{"a": [1, 2, 3] * 400}'
    - label: dict-like-a-module
      rule: SCRIPT-CONTAINERS
      why: A dict with the keys of a pickled nn.Module is a dict all the same.
      attributes: '{"_parameters": {"w": torch.arange(7., 9.)}, "_buffers": {"w": torch.tensor(3)}, "_modules": {"training": True}}'
  # PyTorch writes these to a flatbuffer, but cannot load that.
  - &named_types
    - label: instances-in-a-list
      rule: SCRIPT-OBJECT
      why: The type of the list names a class.
      attributes: '{"boxes": [instance("Box", {"t": torch.tensor(n), "k": 4}, is_module=False) for n in range(2)]}'
    - label: enums
      rule: SCRIPT-ENUM
      why: The class is called on a bare value, which Python's unpickler refuses.
      attributes: >-
        {"a": member("Color", {"RED": 1, "BLUE": 7}, "BLUE"), "b": member("e.Mode", {"A": "x", "B": "y z"}, "B"), "c": member("Rate", {"LOW": 0.5}, "LOW"),
        "d": [member("Color", {"RED": 1, "BLUE": 7}, "RED")]}
  - &objects
    - label: instance
      rule: SCRIPT-OBJECT
      why: A class that is no module has no parameters, and is no submodule.
      attributes: '{"box": instance("Box", {"t": torch.arange(7., 9.), "k": 3}, is_module=False)}'
    - label: named-tuple
      rule: SCRIPT-VALUES
      why: The declaration names a class, and the file has a plain tuple.
      attributes: '{"pair": (1, torch.arange(7., 9.))}, types={"pair": "__torch__.Pair"}'
  - &half_stateful
    - {label: getstate, method: '  def __getstate__(self: SELF) -> Tensor:\n    return self.t\n'}
    - {label: setstate, method: '  def __setstate__(self: SELF,\n    state: Tensor) -> NoneType:\n    self.t = state\n    return None\n'}
  - &with_one_method 'module(instance("M", {"inner": instance("Inner", {"t": torch.arange(7., 9.)}, ["t"], body="$method")}))'
  - &cpp_classes
    - label: quantized
      format: script
      rule: SCRIPT-SETSTATE
      name: &linear torch.classes.quantized.LinearPackedParamsBase
      state: &packed '(torch._make_per_tensor_quantized_tensor(torch.arange(1, 5, dtype=torch.int8).reshape(2, 2), 0.5, 0), torch.arange(1., 3.))'
    - {label: quantized, format: flatbuffer, rule: FLAT-OBJECT, name: *linear, state: *packed}
    # In a flatbuffer, a reader may refuse this list, whose type names a class.
    - label: rnn
      format: script
      rule: SCRIPT-SETSTATE
      name: torch.classes.rnn.CellParamsBase
      state: >-
        ("quantized_dynamic", [torch.arange(1., 3.), torch.arange(1., 3.)], typed([], "List[float]"), [0], [stateful("torch.classes.quantized.LinearPackedParamsBase",
        (torch._make_per_tensor_quantized_tensor(torch.arange(1, 5, dtype=torch.int8).reshape(2, 2), 0.5, 0), torch.arange(1., 3.))) for n in range(2)])
  - &with_cpp_class >-
    like = instance("torch.classes2.C", {"v": torch.arange(7., 9.)}, ["v"]);
    module(instance("M", {"packed": stateful("$name", $state), "like": like, "w": torch.arange(5., 7.)}, ["w"]))
  - &stateful
    - {label: tuple, type: "Tuple[int, Tensor]", state: '(3, torch.arange(7., 9.))', getter: '(3, self.t)', setter: '(state)[1]'}
    - {label: tensor, type: Tensor, state: 'torch.arange(7., 9.)', getter: self.t, setter: state}
    - {label: dict, type: "Dict[str, Tensor]", state: '{"other": torch.arange(7., 9.)}', getter: '{\"other\": self.t}', setter: 'state[\"other\"]'}
  - &with_state >-
    body = ("  __parameters__ = []\n  __buffers__ = []\n  t : Tensor\n  def __getstate__(self: SELF) -> $type:\n    return $getter\n"
    "  def __setstate__(self: SELF,\n    state: $type) -> NoneType:\n    self.t = $setter\n    return None\n");
    module(instance("M", {"inner": stateful("Inner", $state, body), "w": torch.arange(1., 3.)}, ["w"]))
  - &with_attributes >-
    first = "class Pair(NamedTuple):\n  k : int\n  t : Tensor\n"; inner = instance("Inner", $attributes);
    module(instance("M", {"inner": inner, "w": torch.arange(1., 3.)}, ["w"]), code={"__torch__": first})
  - &dtypes
    - {label: floats, kinds: "torch.float64, torch.float16, torch.bfloat16"}
    - {label: integers, kinds: "torch.int32, torch.int16, torch.int8, torch.uint8"}
    - {label: complex, kinds: "torch.complex64, torch.complex128"}
    - {label: unsigned, kinds: "torch.uint16, torch.uint32, torch.uint64"}
    - {label: float8, kinds: "torch.float8_e5m2, torch.float8_e4m3fn, torch.float8_e5m2fnuz, torch.float8_e4m3fnuz, torch.float8_e8m0fnu"}
    - {label: raw, kinds: "torch.complex32, torch.float4_e2m1fn_x2, torch.bits8, torch.bits1x8, torch.bits2x4, torch.bits4x2, torch.bits16"}
    - label: narrow
      kinds: >-
        torch.int1, torch.int2, torch.int3, torch.int4, torch.int5, torch.int6, torch.int7,
        torch.uint1, torch.uint2, torch.uint3, torch.uint4, torch.uint5, torch.uint6, torch.uint7
  - &dtype_formats [{format: script, rule: SCRIPT-DTYPES}, {format: flatbuffer, rule: FLAT-SCALAR-TYPE}]
  - &of_dtypes >-
    own = {f"t{n}": torch.arange(n + 1, n + 33, dtype=torch.uint8).view(d)[1:] for n, d in enumerate([$kinds])}; module(instance("M", own, [], own))
  - &special
    - {label: bool, format: script, rule: SCRIPT-DTYPES, tensor: 'torch.tensor([True, False, True])'}
    - {label: bool, format: flatbuffer, rule: FLAT-SCALAR-TYPE, tensor: 'torch.tensor([True, False, True])'}
    - {label: conj, format: script, rule: SCRIPT-TENSOR, tensor: 'torch.tensor([1 + 2j, 3 - 4j]).conj()'}
    - {label: neg, format: script, rule: SCRIPT-TENSOR, tensor: 'torch.tensor([1 + 2j, 3 - 4j]).conj().imag'}
    - {label: gpu, format: script, rule: SCRIPT-TENSOR, tensor: 'torch.arange(7., 9.).cuda(1)'}
    - {label: meta, format: script, rule: SCRIPT-META, tensor: 'torch.zeros(2, 3, dtype=torch.int64, device="meta")'}
    - {label: coo, format: script, rule: SCRIPT-SPARSE, tensor: 'torch.sparse_coo_tensor(torch.tensor([[1, 0], [2, 1]]), torch.arange(7., 9.), (2, 3))'}
    - {label: coo-with-gradient, format: script, rule: SCRIPT-SPARSE, tensor: 'torch.sparse_coo_tensor(torch.tensor([[1, 0]]), torch.arange(7., 9.), (3,)).requires_grad_()'}
    - {label: csr, format: script, rule: SCRIPT-SPARSE, tensor: 'torch.sparse_csr_tensor(torch.tensor([0, 1, 2]), torch.tensor([2, 1]), torch.arange(7., 9.), (2, 3))'}
    - {label: per-tensor, format: script, rule: SCRIPT-TENSOR, tensor: &per_tensor 'torch._make_per_tensor_quantized_tensor(torch.tensor([-3, 100], dtype=torch.int8), 0.1, -2)'}
    - {label: per-tensor, format: flatbuffer, rule: FLAT-QUANTIZED, tensor: *per_tensor}
    - {label: per-tensor-view, format: script, rule: SCRIPT-TENSOR, tensor: &quantized_view 'torch._make_per_tensor_quantized_tensor(torch.arange(1, 7, dtype=torch.int8), 0.5, 1)[1::2]'}
    - {label: per-tensor-view, format: flatbuffer, rule: FLAT-QUANTIZED, tensor: *quantized_view}
    - {label: per-tensor-without-scale, format: flatbuffer, rule: FLAT-TABLE, tensor: 'torch._make_per_tensor_quantized_tensor(torch.tensor([3, 4], dtype=torch.int8), 0., 1)'}
    - {label: per-tensor-unsigned, format: flatbuffer, rule: FLAT-QUANTIZED, tensor: 'torch._make_per_tensor_quantized_tensor(torch.tensor([3, 200], dtype=torch.uint8), 0.5, 0)'}
    - {label: per-tensor-wide, format: flatbuffer, rule: FLAT-QUANTIZED, tensor: 'torch._make_per_tensor_quantized_tensor(torch.tensor([3, -70000], dtype=torch.int32), 0.5, 300)'}
    - label: per-channel
      format: script
      rule: SCRIPT-TENSOR
      tensor: &per_channel >-
        torch._make_per_channel_quantized_tensor(torch.arange(1, 7, dtype=torch.int8).reshape(3, 2), torch.tensor([0.5, 0.25], dtype=torch.float64), torch.tensor([1, -2]), 1)
    - {label: per-channel, format: flatbuffer, rule: FLAT-QUANTIZED, tensor: *per_channel}
    - label: per-channel-float
      format: flatbuffer
      rule: FLAT-QUANTIZED
      tensor: torch._make_per_channel_quantized_tensor(torch.arange(1, 7, dtype=torch.uint8).reshape(2, 3), torch.tensor([0.5, 0.25]), torch.tensor([1.5, 2.]), 0)
  - &limits
    - label: far-memo
      rule: SCRIPT-OBJECT
      why: The second object fetches its keys and its tensor from the memo, by indices of one byte without a sign, and of four.
      value: >-
        own = {**{f"k{n}": True for n in range(256)}, "w": torch.arange(1., 3.)}; module(instance("M", {k: instance("C", own, ["w"]) for k in "ab"}))
    - label: wide-sizes
      rule: SCRIPT-TENSOR
      why: A size is an integer of any width, and those of one and two bytes have no sign.
      value: 'own = {f"t{n}": torch.zeros(0, n) for n in [128, 255, 256, 32768, 65535, 65536, 2**31 - 1, 2**31]}; module(instance("M", own, [], own))'
    - label: newest-version
      rule: VERSION-NAME
      why: A module that uses gelu has the version 10, and so no record named version.
      value: 'module(instance("M", {"w": torch.arange(1., 3.)}, ["w"]), version=10)'
    - label: storage-with-a-rest
      rule: SCRIPT-REST
      why: The count is of whole elements, and the record has all the bytes of the storage.
      value: 'm = nn.Module(); m.register_buffer("b", torch.arange(1, 11, dtype=torch.uint8)[:8].view(torch.int32)); torch.jit.script(m)'
  - &very_deep >-
    levels = [nn.Module() for n in range(34)]; last = levels[-1]; last.w = nn.Parameter(torch.arange(1., 3.));
    linked = [levels[n].add_module("m", levels[n + 1]) for n in range(33)]; torch.jit.script(levels[0])
  - &too_long {format: script, archive: {records: [{name: data/0, hex: 0000803f000000400000404000008040}]}}
  - &with_special 'module(instance("M", {"t": $tensor, "w": torch.arange(1., 3.)}, ["w"], ["t"]))'
  - &with_constants >-
    module(instance("M", {"w": torch.arange(1., 3.)}, ["w"]), constants=(torch.arange(11., 13.), "é", torch.arange(21, 24)), extra_files={"data/0": b"12345678"})
  - &forms
    - {label: no-debug-records, rule: SCRIPT-DEBUG, why: Other writers leave them out., file: {format: script, module: {habits: [no-debug]}}}
    - label: debug-record-is-no-pickle
      rule: SCRIPT-DEBUG
      why: Nothing that is loaded comes from it.
      file: {format: script, archive: {records: [{name: code/__torch__/torch/nn/modules/module.py.debug_pkl, text: "class Module(Module):\n  x : int\n"}]}}
    - label: traced-inputs
      rule: SCRIPT-TENSOR
      why: Each pickle has a folder of its own, and the keys repeat.
      file: {format: script, archive: {records: [{name: traced_inputs/0, noise: 24}, {name: "*"}, {name: traced_inputs.pkl, hex: 8002292e}]}}
    - {label: other-keys, rule: SCRIPT-TENSOR, why: A key is a name and no position., file: {format: script, keys: ["2", "10", x]}}
    - {label: deflated, rule: SCRIPT-TENSOR, why: The archive may have been packed again., file: {format: script, archive: {each: {deflate: fixed}}}}
    - {label: big-endian, rule: SCRIPT-BYTEORDER, why: The elements are as the machine had them., file: {format: script, big_endian: true}}
    - {label: no-byteorder, rule: SCRIPT-BYTEORDER, why: Releases before 2.1 wrote none., file: {format: script, without: [byteorder]}}
    - {label: other-spacing, rule: SCRIPT-CLASSES, why: Other writers space a declaration as Python's style has it., file: {format: script, module: {code: {" : ": ": ", '", ]': '"]', "\n  ": "\n    "}}}}
    - {label: wrapped-lists, rule: SCRIPT-CLASSES, why: A formatter gives each name a line., file: {format: script, module: {code: {'["': "[\n    '", '", ]': "',\n  ]"}}}}
    - {label: no-buffers-line, rule: SCRIPT-CLASSES, why: A class without buffers need not say so., file: {format: script, module: {code: {"  __buffers__ = []\n": ""}}}}
  - &styles
    - {label: tight, why: No space is needed around a sign., code: {" = ": "=", " : ": ":", ", ": ","}}
    - {label: single-quotes, why: A name has either kind of quotes., code: {'"': "'"}}
    - {label: blank-lines, why: Only a line without indent ends a class., code: {"]\n": "]\n\n"}}
    - {label: method-first, why: Members are in any order., code: {"  w : Tensor\n": "  def f(self) -> int:\n    return 1\n  w : Tensor\n"}}
    - {label: hooks, why: A class has further lists., code: {"  w : Tensor\n": "  w : Tensor\n  __forward_pre_hooks__ = []\n  __forward_hooks__ = []\n"}}
    - label: function-last
      why: The arguments of a function have the indent of members.
      code: {"  b : Tensor\n": "  b : Tensor\ndef f(x: int,\n  k: int,\n  n: int) -> int:\n  return x\n"}
  - &styled 'module(instance("M", {"0": torch.arange(1., 3.), "w": torch.arange(3., 5.), "b": torch.arange(5., 7.)}, ["0", "w"], ["b"]))'
  - &escapes {format: script, module: {code: {'\u0007': '\a', '\u000b': '\v', "'": "\\'", é: '\303\251', "@": '\100'}}}
  - &escaped >-
    names = ['a"b', "a\\b", "a\\n", "a\nb", "\t\b\f\a\v", "it's", "é", "@1"];
    module(instance("M", {k: torch.arange(2.) + n * 2 for n, k in enumerate(names)}, names[::2], names[1::2]))
  - &big_endian_complex 'module(instance("M", {"w": torch.tensor([1 + 2j, 3 - 4j])}, ["w"]))'
  - &two 'module(instance("M", {"fc": instance("C", {"w": torch.arange(1., 4.), "k": True}, ["w"]), "b": torch.arange(4., 6.)}, [], ["b"]))'
  - &old >-
    module(instance("M", {"training": True, "w": torch.arange(1., 4.), "sizes": [2, 3], "names": ["a"], "table": {"k": 1}, "fc": instance("F", {"b": torch.arange(4., 6.)}, ["b"])}, ["w"]))
  - &damage
    - {label: no-data-pickle, rule: SCRIPT-ROOT, why: An empty state dict is a wrong answer., file: {format: script, without: [data.pkl]}, value: *one}
    - label: root-is-a-dict
      rule: SCRIPT-ROOT
      why: With constants.pkl, the root has to be a module.
      file: {format: script}
      value: 'w = torch.arange(1., 4.); m = instance("M", {"w": w}, ["w"]); written(module(m), module({"w": w}))'
    - label: root-is-an-instance
      rule: SCRIPT-ROOT
      why: An object of a class that is no module has no state dict.
      file: {format: script, module: {code: {"class M(Module):": "class M:", "  __parameters__ = [\"w\", ]\n  __buffers__ = []\n": ""}}}
      value: *one
    - {label: child-undeclared, rule: SCRIPT-UNDECLARED, why: Its tensors would be left out in silence., file: {format: script, module: {code: {"class C(": "class D("}}}, value: *two}
    - {label: annotation-not-closed, rule: SCRIPT-UNDECLARED, why: The attribute would be left out in silence., file: {format: script, module: {code: {'["0"] = Tensor': '["0'}}}, value: *styled}
    - {label: buffer-missing, rule: SCRIPT-INCOMPLETE, why: A buffer is needed as much as a parameter., file: {format: script, module: {code: {'["b", ]': '["b", "c", ]', "  b : Tensor\n": "  b : Tensor\n  c : Tensor\n"}}}, value: *two}
    - {label: attribute-renamed, rule: SCRIPT-INCOMPLETE, why: "A submodule has as many attributes as it should, but not the same.", file: {format: script, module: {code: {"  k : bool": "  j : bool"}}}, value: *two}
    - {label: no-code, rule: SCRIPT-UNDECLARED, why: Without the class nothing says what the state dict is., file: {format: script, without: [code/__torch__.py]}, value: *one}
    - {label: class-of-another-name, rule: SCRIPT-UNDECLARED, why: The only class in the source is not the one named., file: {format: script, module: {code: {"class M(": "class MM("}}}, value: *one}
    - label: list-not-closed
      rule: SCRIPT-UNDECLARED
      why: A declaration that is cut off is not one without parameters.
      file: {format: script, module: {code: {'"w", ]': '"w'}}}
      value: *one
    - label: declared-attribute-missing
      rule: SCRIPT-INCOMPLETE
      why: A parameter that the pickle lacks is not to be left out in silence.
      file: {format: script, module: {code: {'["w", ]': '["w", "bias", ]', "  w : Tensor\n": "  w : Tensor\n  bias : Tensor\n"}}}
      value: *one
    - {label: storage-missing, rule: SCRIPT-BOUNDS, why: Zeros will not do., file: {format: script, without: [data/0]}, value: *one}
    - {label: record-too-short, rule: SCRIPT-BOUNDS, why: The count promises more than the record has., file: {format: script, archive: {records: [{name: data/0, hex: 0000803f}]}}, value: *one}
    - label: record-too-short-past-the-view
      rule: SCRIPT-BOUNDS
      why: The view has its elements, but the storage lacks one.
      file: {format: script, archive: {records: [{name: data/0, hex: 0000803f00000040}]}}
      value: 'module(instance("M", {"w": torch.arange(1., 4.)[:2]}, ["w"]))'
    - label: record-empty
      rule: SCRIPT-BOUNDS
      why: Only the device meta excuses an empty record.
      file: {format: script}
      value: >-
        w = torch.arange(1., 4.); bad = call("torch._utils._rebuild_tensor_v2", persistent("storage", torch.FloatStorage, key(torch.zeros(0)), "cpu", 3), 0, (3,), (1,), False, call("collections.OrderedDict"));
        module(instance("M", {"w": written(w, bad)}, ["w"]))
    - label: view-past-its-storage
      rule: SCRIPT-BOUNDS
      why: The last element lies outside.
      file: {format: script}
      value: >-
        w = torch.arange(1., 4.); bad = call("torch._utils._rebuild_tensor_v2", persistent("storage", torch.FloatStorage, key(w), "cpu", 3), 1, (3,), (1,), False, call("collections.OrderedDict"));
        module(instance("M", {"w": written(w, bad)}, ["w"]))
    - label: strides-past-its-storage
      rule: SCRIPT-BOUNDS
      why: The storage has as many elements as the view, but not at these places.
      file: {format: script}
      value: >-
        w = torch.arange(1., 4.); bad = call("torch._utils._rebuild_tensor_v2", persistent("storage", torch.FloatStorage, key(w), "cpu", 3), 0, (3,), (2,), False, call("collections.OrderedDict"));
        module(instance("M", {"w": written(w, bad)}, ["w"]))

tensors:
  - id: tensor/$format/$label
    for: {format: *formats, tree: *trees}
    rules: [$rule]
    why: $why
    file: {format: $format}
    value: $value

  - id: tensor/$format/beside-$label
    for: {format: *both, row: *values}
    rules: [$rule]
    why: $why
    file: {format: $format}
    value: *with_attributes

  - id: tensor/$format/beside-$label
    for: {format: *both, row: *objects}
    rules: [$rule]
    why: $why
    file: {format: $format}
    value: *with_attributes

  - id: tensor/script/beside-$label
    for: *named_types
    rules: [$rule]
    why: $why
    file: {format: script}
    value: *with_attributes

  - id: tensor/script/beside-state-$label
    for: *stateful
    rules: [SCRIPT-SETSTATE]
    why: The state is whatever __getstate__ gave, and need not have the declared attributes.
    file: {format: script}
    value: *with_state

  - id: tensor/$format/dtypes-$label
    for: {kind: *dtype_formats, row: *dtypes}
    rules: [$rule]
    why: A module names its dtypes in a way of its own.
    file: {format: $format}
    value: *of_dtypes

  - id: tensor/$format/kind-$label
    for: *special
    rules: [$rule]
    why: A module holds this kind of tensor too.
    file: {format: $format}
    value: *with_special

  - id: tensor/$format/beside-constants
    for: {format: *formats}
    rules: [SCRIPT-TENSOR]
    why: A constant has the key 0 too, and so has the end of an extra file's name.
    file: {format: $format}
    value: *with_constants

  - id: tensor/script/$label
    for: *forms
    rules: [$rule]
    why: $why
    file: $file
    value: *net

  - id: tensor/script/only-$label
    for: *half_stateful
    rules: [SCRIPT-SETSTATE]
    why: With only one of the two methods, the state is the attributes.
    file: {format: script}
    value: *with_one_method

  - id: tensor/$format/beside-class-$label
    for: *cpp_classes
    rules: [$rule]
    why: No source declares a C++ class, and a name that only starts like one's is none.
    file: {format: $format}
    value: *with_cpp_class

  - id: tensor/script/style-$label
    for: *styles
    rules: [SCRIPT-CLASSES]
    why: $why
    file: {format: script, module: {code: $code}}
    value: *styled

  - id: tensor/script/$label
    for: *limits
    rules: [$rule]
    why: $why
    file: {format: script}
    value: $value

  - id: tensor/$format/thirty-three-deep
    for: {format: *both}
    rules: [SCRIPT-STATE-DICT]
    why: Nothing limits the depth to 16 or 32.
    file: {format: $format, module: {habits: [no-debug]}}
    value: *very_deep

  - id: tensor/script/record-too-long
    rules: [SCRIPT-ODD]
    why: Nothing writes a whole element more than the count.
    expect: either
    twin: tensor/script/parameter-buffer-child
    file: *too_long
    value: *one

  - id: tensor/script/escaped-names
    rules: [SCRIPT-CLASSES]
    why: The pickle has each name as it is, and the source with escapes. An octal one is a byte.
    file: *escapes
    value: *escaped

  - id: tensor/script/big-endian-complex
    rules: [SCRIPT-BYTEORDER]
    why: Each part of a complex number is swapped alone.
    file: {format: script, big_endian: true}
    value: *big_endian_complex

  - id: tensor/script/name-with-a-dot
    rules: [SCRIPT-STATE-DICT]
    why: The C++ API takes any key, and nothing escapes a dot in it.
    file: {format: script}
    value: 'archive({"a.b": torch.arange(1., 3.), "a": keys({"c": torch.arange(3., 5.)})})'

  - id: tensor/script/old
    rules: [SCRIPT-OLD]
    why: Its ids have six items, its containers no type, and its classes no buffers.
    imitates: release 1.4
    file: {format: script, module: {habits: [old]}}
    value: *old

  - id: tensor/script/named-$extension
    for: {extension: [ptl, bin]}
    rules: [SCRIPT-OBJECT]
    why: Only constants.pkl says that an archive is a module.
    file: {format: script}
    file_name: model.$extension
    value: *net

  - id: tensor/script/bad-$label
    for: *damage
    rules: [$rule]
    why: $why
    expect: reject
    twin: tensor/script/parameter-buffer-child
    file: $file
    value: $value

  - id: tensor/script/undeclared-attribute
    rules: [SCRIPT-ODD]
    why: Nothing writes a key that its class does not declare.
    expect: either
    twin: tensor/script/parameter-buffer-child
    file: {format: script, module: {code: {"  k : Tensor\n": ""}}}
    value: 'module(instance("M", {"k": torch.arange(5., 7.), "w": torch.arange(1., 4.)}, ["w"]))'

read_module:
  - id: module/$format/$label
    for: {format: *both, tree: *trees}
    rules: [$rule, SCRIPT-OBJECT]
    why: $why
    file: {format: $format}
    value: $value

  - id: module/script/$label
    for: *values
    rules: [$rule]
    why: $why
    value: *with_attributes

  - id: module/flatbuffer/$label
    for: *values
    rules: [FLAT-VALUES]
    why: Each kind of value has a tag of its own.
    file: {format: flatbuffer}
    value: *with_attributes

  - id: module/script/$label
    for: *objects
    rules: [$rule]
    why: $why
    value: *with_attributes

  - id: module/flatbuffer/$label
    for: *objects
    rules: [FLAT-VALUES, FLAT-OBJECT]
    why: Each kind of value has a tag of its own.
    file: {format: flatbuffer}
    value: *with_attributes

  - id: module/script/$label
    for: *named_types
    rules: [$rule]
    why: $why
    value: *with_attributes

  - id: module/flatbuffer/$label
    for: *named_types
    rules: [FLAT-ODD]
    why: PyTorch writes this, and cannot load it.
    expect: either
    twin: module/flatbuffer/instance
    file: {format: flatbuffer}
    value: *with_attributes

  - id: module/script/state-$label
    for: *stateful
    rules: [SCRIPT-SETSTATE]
    why: The state is whatever __getstate__ gave; a dict there is not the attributes.
    value: *with_state

  - id: module/$format/custom-class
    for: [{format: script, rule: SCRIPT-SETSTATE}, {format: flatbuffer, rule: FLAT-OBJECT}]
    rules: [$rule]
    why: Every quantized layer has an object of a C++ class, which no code declares.
    file: {format: $format}
    value: >-
      w = torch._make_per_tensor_quantized_tensor(torch.arange(1, 5, dtype=torch.int8).reshape(2, 2), 0.5, 0);
      module(instance("M", {"packed": stateful("torch.classes.quantized.LinearPackedParamsBase", (w, torch.arange(1., 3.)))}))

  - id: module/$format/dtypes-$label
    for: {kind: *dtype_formats, row: *dtypes}
    rules: [$rule]
    why: A module names its dtypes in a way of its own.
    file: {format: $format}
    value: *of_dtypes

  - id: module/$format/kind-$label
    for: *special
    rules: [$rule]
    why: A module holds this kind of tensor too.
    file: {format: $format}
    value: *with_special

  - id: module/script/$label
    for: *forms
    rules: [$rule]
    why: $why
    file: $file
    value: *net

  - id: module/script/only-$label
    for: *half_stateful
    rules: [SCRIPT-SETSTATE]
    why: With only one of the two methods, the state is the attributes.
    file: {format: script}
    value: *with_one_method

  - id: module/$format/beside-class-$label
    for: *cpp_classes
    rules: [$rule]
    why: No source declares a C++ class, and a name that only starts like one's is none.
    file: {format: $format}
    value: *with_cpp_class

  - id: module/script/style-$label
    for: *styles
    rules: [SCRIPT-CLASSES]
    why: $why
    file: {format: script, module: {code: $code}}
    value: *styled

  - id: module/script/$label
    for: *limits
    rules: [$rule]
    why: $why
    file: {format: script}
    value: $value

  - id: module/$format/thirty-three-deep
    for: {format: *both}
    rules: [SCRIPT-STATE-DICT]
    why: Nothing limits the depth to 16 or 32.
    file: {format: $format, module: {habits: [no-debug]}}
    value: *very_deep

  - id: module/script/record-too-long
    rules: [SCRIPT-ODD]
    why: Nothing writes a whole element more than the count.
    expect: either
    twin: module/script/parameter-buffer-child
    file: *too_long
    value: *one

  - id: module/script/escaped-names
    rules: [SCRIPT-CLASSES]
    why: The pickle has each name as it is, and the source with escapes. An octal one is a byte.
    file: *escapes
    value: *escaped

  - id: module/script/big-endian-complex
    rules: [SCRIPT-BYTEORDER]
    why: Each part of a complex number is swapped alone.
    file: {format: script, big_endian: true}
    value: *big_endian_complex

  - id: module/script/old
    rules: [SCRIPT-OLD]
    why: Its ids have six items, its containers no type, and its classes no buffers.
    imitates: release 1.4
    file: {format: script, module: {habits: [old]}}
    value: *old

  - id: module/$format/detail-$label
    for:
      format: *both
      row:
        - {label: order, rule: SCRIPT-ORDER, attributes: '{"z": 1, "b": {"y": 1, "a": 2, "m": 3}, "10": 2, "9": 3}'}
        - {label: order-of-kinds, rule: SCRIPT-ORDER, attributes: '{"c": instance("C", {}), "t": {2: 1, 1: 2}, "b": x[:1], "p": x[1:]}, ["p"], ["b"]'}
        - {label: empty-types, rule: SCRIPT-TYPES, attributes: '{"a": typed([], "List[str]"), "b": typed({}, "Dict[int, str]")}'}
        - {label: none-roles, rule: SCRIPT-ROLES, attributes: '{"b": None, "c": instance("C", {"k": True})}, [], ["b"]'}
        - {label: equal-views, rule: SCRIPT-SHARED, attributes: '{"a": x[1:3], "b": x[1:3]}'}
        - {label: types, rule: SCRIPT-TYPES, attributes: '{"a": [1], "b": [0.5], "c": [True], "d": [torch.tensor(3)], "e": [["x"]], "f": {"k": (1, 2)}, "g": typed([1], "List[Optional[int]]")}'}
        - {label: roles, rule: SCRIPT-ROLES, attributes: '{"p": torch.arange(1., 3.), "b": torch.arange(3., 5.).requires_grad_(), "t": torch.tensor(3), "n": None}, ["p", "n"], ["b"]'}
        - {label: views, rule: SCRIPT-SHARED, attributes: '{"a": x[1:3], "b": x.reshape(2, 3).t(), "c": torch.arange(1., 7.)}'}
    rules: [$rule]
    why: The detail is in the file, for a reader that claims to keep it.
    file: {format: $format}
    value: 'x = torch.arange(1., 7.); module(instance("M", $attributes))'

  - id: module/script/detail-identity
    rules: [SCRIPT-SHARED]
    why: The memo has what a call or a state has made, and not what went into it.
    value: >-
      t = torch.arange(1., 3.); items = typed([1], "List[int]"); table = typed({"k": 1}, "Dict[str, int]"); c = instance("C", {"k": 3});
      module(instance("M", {"a": t, "b": t, "c": items, "d": items, "e": [1], "f": table, "g": table, "h": c, "i": c}))

  - id: module/script/detail-identity-of-$label
    for:
      - {label: an-instance, made: 'instance("Box", {"k": 3}, is_module=False)'}
      - {label: an-opaque-object, made: 'stateful("Inner", 3, body)'}
    rules: [SCRIPT-SHARED]
    why: An object that is no module is in the memo too.
    value: >-
      body = ("  __parameters__ = []\n  k : int\n  def __getstate__(self: SELF) -> int:\n    return self.k\n"
      "  def __setstate__(self: SELF,\n    state: int) -> NoneType:\n    self.k = state\n    return None\n");
      one = $made; module(instance("M", {"a": one, "b": one, "c": $made}))

  - id: module/script/keys-in-another-order
    rules: [SCRIPT-ORDER]
    why: The declaration gives the order, and the pickle only names each value.
    value: >-
      u, v = torch.arange(1., 3.), torch.arange(3., 5.); state = opcodes(b"}(", "v", v, "u", u, b"u");
      m = instance("M", {"u": u, "v": v}, ["u"]); module(written(m, opcodes(named("__torch__.M"), b")\x81", state, b"b")))

  - id: module/$format/constants
    for: {format: *formats}
    rules: [SCRIPT-CONSTANTS]
    why: The constants have storages of their own, and need not be tensors.
    file: {format: $format}
    calls: [{call: constants}, {call: attributes}]
    value: *with_constants

  - id: module/$format/constants-$label
    for:
      kind: [{format: script, rule: SCRIPT-CONSTANTS}, {format: flatbuffer, rule: FLAT-SOURCES}]
      row:
        - {label: one, constants: '(torch.arange(11., 13.),)'}
        - {label: twelve, constants: '(*[torch.tensor([n]) for n in range(12)],)'}
        - {label: nested, constants: '((torch.arange(11., 13.), 3), True, [torch.tensor(4)])'}
    rules: [$rule, SCRIPT-TENSOR]
    why: The constants are one tuple, in which c10 comes after c9 and an item may hold others.
    file: {format: $format}
    calls: [{call: attributes}, {call: constants}]
    value: 'module(instance("M", {"w": torch.arange(1., 3.), "training": True}, ["w"]), constants=$constants)'

  - id: module/script/constants-beside-traced-inputs
    rules: [SCRIPT-CONSTANTS]
    why: The example inputs of a traced module have the same keys.
    file: {format: script, archive: {records: [{name: traced_inputs/0, noise: 8}, {name: "*"}, {name: traced_inputs.pkl, hex: 8002292e}]}}
    calls: [{call: constants}]
    value: *with_constants

  - id: module/script/big-endian-constants
    rules: [SCRIPT-BYTEORDER]
    why: The order holds for the storages of every pickle.
    file: {format: script, big_endian: true}
    calls: [{call: constants}]
    value: *with_constants

  - id: module/$format/missing-extra-file
    for: [{format: script, rule: SCRIPT-EXTRA}, {format: flatbuffer, rule: FLAT-EXTRA}]
    rules: [$rule]
    why: A name is found whole.
    file: {format: $format}
    calls: [{call: extra_file, name: a}, {call: extra_file, name: json}, {call: extra_file, name: a.json}]
    value: 'module(instance("M", {"w": torch.arange(1., 4.)}, ["w"]), extra_files={"a.json.old": b"[0]", "a.json": b"[1]"})'

  - id: module/script/source-with-blank-lines
    rules: [SCRIPT-SOURCE]
    why: Debug records count the bytes of a source, so none may be lost.
    file: {format: script, module: {code: {"]\n": "]\n\n", "Tensor\n": "Tensor # x\r\n"}}}
    calls: [{call: source, qualifier: __torch__}]
    value: *one

  - id: module/$format/no-constants
    for: {format: *both}
    rules: [SCRIPT-CONSTANTS]
    why: The tuple is empty.
    file: {format: $format}
    calls: [{call: constants}]
    value: *one

  - id: module/$format/extra-files
    for: [{format: script, rule: SCRIPT-EXTRA}, {format: lite, rule: SCRIPT-EXTRA}, {format: flatbuffer, rule: FLAT-EXTRA}]
    rules: [$rule]
    why: A name may have folders, and the content is any bytes.
    file: {format: $format}
    calls:
      - {call: extra_file, name: a.json}
      - {call: extra_file, name: model/extra/a.json}
      - {call: extra_file, name: binary}
      - {call: extra_file, name: empty}
      - {call: extra_file, name: é.py}
      - {call: extra_file, name: version}
    value: >-
      module(instance("M", {"w": torch.arange(1., 4.)}, ["w"]),
      extra_files={"model/extra/a.json": b"{}\r\n", "a.json": b"[1]", "binary": b"\xff\x00\x80\x00", "empty": b"", "é.py": b"class M:"})

  - id: module/$format/sources
    for: [{format: script, rule: SCRIPT-SOURCE}, {format: flatbuffer, rule: FLAT-SOURCES}]
    rules: [$rule]
    why: One qualifier starts with another, and the longer source is deflated in an archive.
    file: {format: $format}
    calls: [{call: source, qualifier: __torch__}, {call: source, qualifier: __torch__.py.py}]
    value: >-
      body = "  def forward(self: SELF,\n    x: Tensor) -> Tensor:\n" + "    x = torch.relu(x)\n" * 9 + "    return x\n";
      module(instance("M", {"é": instance("py.py.C", {"w": torch.arange(1., 4.)}, ["w"], body=body)}))

  - id: module/script/operator-version-$version
    for: {version: [3, 4, 10]}
    rules: [SCRIPT-SOURCE]
    why: The archive's version says what the operators in the code mean.
    calls: [{call: operator_version}]
    value: 'module(instance("M", {"w": torch.arange(1., 4.)}, ["w"]), version=$version)'

  - id: module/script/operator-version-beside-another
    rules: [SCRIPT-SOURCE, VERSION-NAME]
    why: Beside .data/version, version is an ordinary record.
    file: {format: script, archive: {records: [{name: version, text: "3\n"}, {name: "*"}]}}
    calls: [{call: operator_version}]
    value: 'module(instance("M", {"w": torch.arange(1., 4.)}, ["w"]), version=10)'

  - id: module/script/filtered$label
    for:
      - {label: "", record: {name: code/__torch__.py.debug_pkl}}
      - {label: -unknown-method, record: {name: code/__torch__.py.debug_pkl, everywhere: {method: 12}}}
      - {label: -no-header, record: {name: code/__torch__.py.debug_pkl, local: {signature: 0}}}
    rules: [SCRIPT-DEBUG]
    why: With the filter on, not even the header of a debug record is read.
    file: {format: script, archive: {records: [$record]}}
    calls: [{call: without_debug}, {call: attributes}]
    value: *one

  - id: module/script/bad-$label
    for: *damage
    rules: [$rule]
    why: $why
    expect: reject
    twin: module/script/parameter-buffer-child
    file: $file
    value: $value
