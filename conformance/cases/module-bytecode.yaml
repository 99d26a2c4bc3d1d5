# Modules with methods. Each function is what PyTorch compiles the method's code to.
since: 0.1.0

parts:
  - &net >-
    body = "  def forward(self: SELF,\n    x: Tensor,\n    k: int=3) -> List[Tensor]:\n    w = self.w\n    return [torch.add(torch.mul(x, w), k)]\n";
    forward = function("Net.forward", "STOREN 1 3; MOVE 2; MOVE 1; GET_ATTR 0; OP 0; MOVE 3; OP 1; LIST_CONSTRUCT 0 1; RET", [("x", "Tensor"), ("k", "int", 3)], "List[Tensor]",
    operators=[("aten::mul", "Tensor", 2), ("aten::add", "Scalar", 2)], constants=[1], types=("List[Tensor]",), register_size=3, debug_handles=(7, 8, 9, 10, -1, 12, 2**40, 14, 15));
    fc = instance("layers.Linear", {"bias": torch.arange(8., 10.).requires_grad_(), "sizes": [1, 2]}, ["bias"]);
    own = {"w": torch.arange(1., 3.).requires_grad_(), "steps": torch.tensor(7), "training": True, "fc": fc};
    module(instance("Net", own, ["w"], ["steps"], body=body), functions=[forward], extra_files={"notes/a.txt": b"\xff\x00"})
  - &frozen >-
    c, d = torch.arange(11., 13.), torch.arange(21., 23.);
    body = "  def forward(self: SELF,\n    x: Tensor) -> Tensor:\n    _0 = torch.mul(torch.mul(x, CONSTANTS.c0), CONSTANTS.c1)\n    return _0\n";
    forward = function("Net.forward", "STOREN 1 2; DROPR 1; MOVE 2; LOADC 1; OP 0; LOADC 0; OP 0; RET", [("x", "Tensor")], "Tensor",
    operators=[("aten::mul", "Tensor", 2)], constants=[d, c], register_size=2);
    module(instance("Net", {"w": torch.arange(1., 3.)}, ["w"], body=body), functions=[forward], constants=(c, d))
  - &looping >-
    body = ("  def forward(self: SELF,\n    x: Tensor,\n    y: Optional[float]=None) -> Tuple[Tensor, int, float]:\n    n = 0\n    y0: Optional[float] = y\n"
    "    for i in range(300):\n      if torch.__is__(y0, None):\n        n0, y1 = torch.add(n, -2), y0\n      else:\n        n0, y1 = n, unchecked_cast(float, y0)\n"
    "      n, y0 = n0, y1\n    w = self.w\n    return (torch.div(x, w), n, 2.5)\n");
    steps = ("STOREN 1 3; LOADC 6; LOADC 3; LOADC 1; LOADC 2; MOVE 3; LOOP 22 4; STOREN 4 3; DROPR 4; LOAD 6; LOADC 0; __IS__; JF 6; LOAD 5; LOADC 4; OP 0; LOAD 6; JMP 4; LOAD 5; "
    "LOAD 6; OP 1; STOREN 7 2; DROPR 6; DROPR 5; LOADC 1; MOVE 7; MOVE 8; JMP -21; STOREN 9 2; DROPR 10; MOVE 2; MOVE 1; GET_ATTR 0; OP 2; MOVE 9; LOADC 5; TUPLE_CONSTRUCT 3; RET");
    forward = function("Net.forward", steps, [("x", "Tensor"), ("y", "Optional[float]")], "Tuple[Tensor, int, float]", constants=[None, True, 0, 300, -2, 2.5, 0],
    operators=[("aten::add", "int", 2), ("prim::unchecked_cast", "", 1), ("aten::div", "Tensor", 2)], register_size=10);
    module(instance("Net", {"w": torch.arange(1., 3.)}, ["w"], body=body), functions=[forward], version=4)
  - &stateful >-
    body = ("  __parameters__ = []\n  __buffers__ = []\n  t : Tensor\n  k : int\n  def __getstate__(self: SELF) -> Tuple[int, Tensor]:\n    k = self.k\n    t = self.t\n    return (k, t)\n"
    "  def __setstate__(self: SELF,\n    state: Tuple[int, Tensor]) -> NoneType:\n    self.t = (state)[1]\n    self.k = (state)[0]\n    return None\n");
    getter = function("Inner.__getstate__", "STORE 1; LOAD 1; GET_ATTR 1; MOVE 1; GET_ATTR 0; TUPLE_CONSTRUCT 2; RET", [], "Tuple[int, Tensor]", register_size=1);
    setter = function("Inner.__setstate__", "STOREN 1 2; LOAD 1; LOAD 2; LOADC 1; TUPLE_INDEX; SET_ATTR 0; MOVE 1; MOVE 2; LOADC 2; TUPLE_INDEX; SET_ATTR 1; LOADC 0; RET",
    [("state", "Tuple[int, Tensor]")], "NoneType", constants=[None, 1, 0], register_size=2);
    module(instance("M", {"w": torch.arange(1., 3.), "inner": stateful("Inner", (3, torch.arange(7., 9.)), body)}, ["w"]), functions=[getter, setter])
  - &two_classes >-
    inner = instance("Inner", {"w": torch.arange(1., 3.)}, ["w"], body="  def forward(self: SELF,\n    x: Tensor) -> Tensor:\n    return x\n");
    first = function("M.forward", "STOREN 1 2; DROPR 1; DROPR 2; OP 0; RET", [("flag", "bool", False)], "bool", operators=[("aten::is_grad_enabled", "", 0)], register_size=2, debug_handles=(1, 2, 3, 4, 5));
    second = function("Inner.forward", "STOREN 1 2; DROPR 1; MOVE 2; RET", [("x", "Tensor")], "Tensor", register_size=2, debug_handles=(6, 7, 8, 9));
    body = "  def forward(self: SELF,\n    flag: bool=False) -> bool:\n    return torch.is_grad_enabled()\n";
    module(instance("M", {"inner": inner}, body=body), functions=[first, second])
  - &programs
    - {label: arguments, why: "An instruction has x and n, and an argument may have a default.", value: *net}
    - {label: tensor-constants, why: A function numbers its constants in its own way., value: *frozen}
    - {label: loop, why: "A jump goes backwards, and an operator has no overload.", value: *looping}
    - {label: setstate, why: "There are two functions, of a class other than the root's.", value: *stateful}
  - &early
    - {label: version-3, rule: LITE-UNNUMBERED, why: The bytecode starts with its first function., module: {bytecode_version: 3}}
    - {label: version-3-without-types, rule: LITE-UNNUMBERED, why: Release 1.4 wrote four tables., module: {bytecode_version: 3, habits: [old]}}
    - {label: version-5-early, rule: LITE-EARLY, why: The bytecode's keys start with their folder., module: {bytecode_version: 5, habits: [early]}}
  - &bytecode [{format: lite, rule: LITE-LAYOUT}, {format: flatbuffer, rule: FLAT-FUNCTION}]

tensors:
  - id: tensor/$format/methods-$label
    for: {kind: [{format: lite, rule: LITE-MODULE}, {format: flatbuffer, rule: FLAT-OBJECT}], row: *programs}
    rules: [$rule]
    why: The functions and their constants are no part of the state dict.
    file: {format: $format}
    file_name: model.ptl
    value: $value

  - id: tensor/lite/version-4
    rules: [LITE-MODULE]
    why: The bytecode has a folder of its own, in which the keys repeat.
    file: {format: lite, module: {bytecode_version: 4}}
    value: *frozen

  - id: tensor/lite/$label
    since: 0.2.0
    for: *early
    rules: [LITE-MODULE]
    why: $why
    file: {format: lite, module: $module}
    value: *frozen

read_module:
  - id: module/lite/$label
    since: 0.2.0
    for: *early
    rules: [$rule]
    why: $why
    file: {format: lite, module: $module}
    calls: [{call: bytecode_version}, {call: operators}]
    value: *frozen

  - id: module/$format/functions-$label
    for: {kind: *bytecode, row: *programs}
    rules: [$rule]
    why: $why
    file: {format: $format, module: {operator_version: 4}}
    calls: [{call: functions}]
    value: $value

  - id: module/$format/functions-two-classes
    for: *bytecode
    rules: [$rule]
    why: A count of 0 and a default of False are not none.
    file: {format: $format}
    calls: [{call: functions}]
    value: *two_classes

  - id: module/$format/functions-wide
    for: *bytecode
    rules: [$rule]
    why: One operator has an entry for each count, x has 32 bits and n 16.
    file: {format: $format}
    calls: [{call: functions}]
    value: >-
      f = function("M.f", "OP 0; OP 1; JMP -70000; LOOP 70000 300; RET", [], "NoneType", operators=[("aten::add", "Tensor", 3), ("aten::add", "Tensor", 2)]);
      module(instance("M", {"k": True}), functions=[f])

  - id: module/$format/debug-handles-of-two
    for: [{format: lite, rule: LITE-HANDLES}, {format: flatbuffer, rule: FLAT-HANDLES}]
    rules: [$rule]
    why: Both functions end in forward, and each has handles of its own.
    file: {format: $format, module: {habits: [debug-handles]}}
    calls: [{call: debug_handles, name: __torch__.Inner.forward}, {call: debug_handles, name: __torch__.M.forward}]
    value: *two_classes

  - id: module/$format/operators
    for: *bytecode
    rules: [$rule]
    why: An application is built with only the operators that its models use.
    file: {format: $format, module: {operator_version: 4}}
    calls: [{call: bytecode_version}, {call: operators}]
    value: *looping

  - id: module/$format/debug-handles
    for: [{format: lite, rule: LITE-HANDLES}, {format: flatbuffer, rule: FLAT-HANDLES}]
    rules: [$rule]
    why: A handle has 64 bits, and is -1 where there is none.
    file: {format: $format, module: {habits: [debug-handles]}}
    calls: [{call: debug_handles, name: __torch__.Net.forward}]
    value: *net

  - id: module/$format/attributes-beside-$label
    for: {kind: [{format: lite, rule: LITE-MODULE}, {format: flatbuffer, rule: FLAT-OBJECT}], row: *programs}
    rules: [$rule]
    why: The module is as it is without its functions.
    file: {format: $format}
    file_name: model.ptl
    value: $value

  - id: module/lite/attributes-version-4
    rules: [LITE-MODULE]
    why: The weights are the same under every version of the bytecode.
    file: {format: lite, module: {bytecode_version: 4}}
    value: *frozen

  - id: module/lite/version-$version
    for: {version: [4, 5, 6, 7]}
    rules: [LITE-OLD]
    why: Before 5 the tensors have a folder of their own, and before 6 an operator has no count.
    file: {format: lite, module: {bytecode_version: $version}}
    calls: [{call: bytecode_version}, {call: functions}]
    value: *frozen

  - id: module/lite/version-6-with-its-own-folder
    since: 0.2.0
    rules: [LITE-OLD]
    why: The folder tells where the bytecode's storages are, and the version does not. Its keys also occur among the constants.
    file: {format: lite, module: {bytecode_version: 6, habits: [bytecode-folder]}}
    calls: [{call: functions}]
    value: *frozen

  - id: module/$format/operators-of-each-function
    since: 0.2.0
    for: *bytecode
    rules: [$rule]
    why: An application needs the operators of every exported method, and not only those of forward. Each overload counts.
    file: {format: $format}
    calls: [{call: operators}]
    value: >-
      steps = "STOREN 1 2; DROPR 1; LOAD 2; MOVE 2; OP 0; RET";
      rows = [("M.encode", "aten::mul"), ("M.forward", "aten::div"), ("M.decode", "aten::matmul"), ("M.scale", "aten::mul")];
      overloads = ["Tensor", "Tensor", "", "Scalar"];
      made = [function(name, steps, [("x", "Tensor")], "Tensor", operators=[(op, overloads[n], 2)], register_size=2) for n, (name, op) in enumerate(rows)];
      module(instance("M", {"k": True}), functions=made)

  - id: module/lite/big-endian
    rules: [SCRIPT-BYTEORDER, LITE-LAYOUT]
    why: The order holds for the tensors of the bytecode too.
    file: {format: lite, big_endian: true}
    calls: [{call: functions}]
    value: *frozen

  - id: module/lite/version-9
    rules: [LITE-VERSION]
    why: The newest version has the layout of 8.
    file: {format: lite, module: {bytecode_version: 9}}
    calls: [{call: bytecode_version}, {call: functions}]
    value: *frozen

  - id: module/lite/shared-constants
    rules: [LITE-LAYOUT]
    why: The bytecode's tensors are those of constants.pkl.
    file: {format: lite}
    calls: [{call: constants}, {call: functions}]
    value: *frozen

  - id: module/lite/bad-version-$version
    for: {version: [10, 11, 300]}
    rules: [LITE-VERSION]
    why: A reader that skips the check will misread a future layout.
    expect: reject
    twin: module/lite/functions-arguments
    file: {format: lite, module: {bytecode_version: $version}}
    calls: [{call: functions}]
    value: *net

  - id: module/lite/bad-$label
    for:
      - {label: short-instruction, steps: '("RET", 0)', second: operators, rest: ', ("register_size", 0)'}
      - {label: long-instruction, steps: '("RET", 0, 0, 0)', second: operators, rest: ', ("register_size", 0)'}
      - {label: misnamed-table, steps: '("RET", 0, 0)', second: operands, rest: ', ("register_size", 0)'}
      - {label: table-missing, steps: '("RET", 0, 0)', second: operators, rest: ""}
    rules: [LITE-MALFORMED]
    why: The tables are known by their places, and their names show whether those are right.
    expect: reject
    twin: module/lite/functions-arguments
    file:
      format: lite
      module:
        bytecode: >-
          row = (("name", "self"), ("type", "__torch__.M"), ("default_value", None)); out = (("name", ""), ("type", "NoneType"), ("default_value", None));
          (8, ("__torch__.M.f", (("instructions", ($steps,)), ("$second", ()), ("constants", ()), ("types", ())$rest), (("arguments", (row,)), ("returns", (out,)))))
    calls: [{call: functions}]
    value: 'module(instance("M", {"k": True}), functions=[function("M.f", "RET", [], "NoneType")])'

  - id: module/lite/bad-name-of-$table
    for: {table: [instructions, constants, types, register_size, arguments, returns, default_value]}
    rules: [LITE-MALFORMED]
    why: Each table has to have its name.
    expect: reject
    twin: module/lite/functions-arguments
    file:
      format: lite
      module:
        bytecode: >-
          n = {k: k for k in ["instructions", "constants", "types", "register_size", "arguments", "returns", "default_value"]}; n["$table"] = "other";
          row = (("name", "self"), ("type", "__torch__.M"), (n["default_value"], None)); out = (("name", ""), ("type", "NoneType"), ("default_value", None));
          code = ((n["instructions"], (("RET", 0, 0),)), ("operators", ()), (n["constants"], ()), (n["types"], ()), (n["register_size"], 0));
          (8, ("__torch__.M.f", code, ((n["arguments"], (row,)), (n["returns"], (out,)))))
    calls: [{call: functions}]
    value: 'module(instance("M", {"k": True}), functions=[function("M.f", "RET", [], "NoneType")])'

  - id: module/flatbuffer/bad-$label-past-the-values
    for:
      - {label: constant, change: {table: Function, set: {constants: [99]}}}
      - {label: default, change: {table: Arg, nth: 2, set: {default_value: 99}}}
    rules: [FLAT-REFS]
    why: A function has refs too.
    expect: reject
    twin: module/flatbuffer/functions-arguments
    file: {format: flatbuffer, module: {tables: [$change]}}
    calls: [{call: functions}]
    value: *net

  - id: module/flatbuffer/bad-state-of-an-object
    rules: [FLAT-REFS]
    why: None is not the state that the file has lost.
    expect: reject
    twin: module/flatbuffer/attributes-beside-setstate
    file: {format: flatbuffer, module: {tables: [{table: Object, set: {state: 99}}]}}
    value: *stateful

  - id: module/flatbuffer/bad-constant-of-the-sources
    rules: [FLAT-REFS]
    why: None is not the weight that the file has lost.
    expect: reject
    twin: module/flatbuffer/constants
    file: {format: flatbuffer, module: {tables: [{table: Module, set: {jit_constants: [99, 99]}}]}}
    calls: [{call: constants}]
    value: *frozen

  - id: module/flatbuffer/bad-extra-file-too-long
    rules: [FLAT-BOUNDS]
    why: The rest of the file is not its content.
    expect: reject
    twin: module/flatbuffer/extra-files
    file: {format: flatbuffer, module: {tables: [{table: ExtraFile, lengths: {content: 100000}}]}}
    calls: [{call: extra_file, name: notes/a.txt}]
    value: *net

  - id: module/flatbuffer/both-versions
    rules: [FLAT-VERSIONS]
    why: The two versions are apart, in the first slot and the eleventh.
    file: {format: flatbuffer, module: {operator_version: 4}}
    calls: [{call: bytecode_version}, {call: operator_version}]
    value: *net

  - id: module/flatbuffer/operator-version-$version
    for: {version: [0, 1, 10]}
    rules: [FLAT-VERSIONS, FLAT-TABLE]
    why: The number is given as it is stored, and an absent one is 0.
    file: {format: flatbuffer, module: {operator_version: $version}}
    calls: [{call: operator_version}]
    value: 'module(instance("M", {"k": True}))'

  - id: module/flatbuffer/function-that-is-not-listed
    rules: [FLAT-ODD]
    why: Nothing writes a function that is not among the methods.
    expect: either
    twin: module/flatbuffer/functions-arguments
    file: {format: flatbuffer, module: {tables: [{table: Module, set: {methods: [1]}}]}}
    calls: [{call: functions}]
    allow: ['module(instance("M", {"k": True}), functions=[function("M.f", "RET", [], "NoneType")])']
    value: 'module(instance("M", {"k": True}), functions=[function(k, "RET", [], "NoneType") for k in ["M.f", "M.g"]])'

  - id: module/flatbuffer/operator-without-count
    rules: [FLAT-FUNCTION, FLAT-TABLE]
    why: This field's default is -1, and a count of 0 is written out.
    file: {format: flatbuffer}
    calls: [{call: functions}]
    value: >-
      f = function("M.f", "RET", [], "NoneType", operators=[("aten::relu", "", None), ("aten::is_grad_enabled", "", 0)]);
      module(instance("M", {"k": True}), functions=[f])

  - id: module/flatbuffer/every-opcode
    rules: [FLAT-FUNCTION]
    why: The file has only each opcode's number, and n has 16 bits without a sign.
    file: {format: flatbuffer}
    calls: [{call: functions}]
    value: >-
      steps = ("OP; OPN 0 40000; LOAD; MOVE; STOREN; STORE; DROP; DROPR; LOADC; JF; JMP -70000; LOOP; RET; CALL; INTERFACE_CALL; GET_ATTR; SET_ATTR; LIST_UNPACK; TUPLE_CONSTRUCT; "
      "NAMED_TUPLE_CONSTRUCT; LIST_CONSTRUCT; DICT_CONSTRUCT; CREATE_OBJECT; ISINSTANCE; TUPLE_SLICE; TUPLE_INDEX; RAISE_EXCEPTION; DICT_INDEX; UNCHECKED_CAST; __IS__; "
      "UN_INITIALIZED; __ISNOT__; FORMAT; DEVICE; DTYPE; DIM; __NOT__; TO_LIST; NUM_TO_TENSOR; IS_CUDA; WARN");
      module(instance("M", {"k": True}), functions=[function("M.f", steps, [], "NoneType", operators=[("aten::relu", "", 1)])])

write_module:
  - id: resave/$format/$label
    for:
      kind: [{format: script, loadable: MODULE-LOADABLE}, {format: lite, loadable: MODULE-LOADABLE}, {format: flatbuffer, loadable: FLAT-LOADABLE}]
      row: *programs
    rules: [MODULE-KEEP, $loadable, MODULE-VALUE]
    why: The code, the constants, the functions and the extra files all have to come through.
    file: {format: $format, module: {operator_version: 4}}
    value: $value

  - id: resave/$format/changed-$label
    for:
      format: [script, lite, flatbuffer]
      row:
        - {label: weight, changes: {w: 'torch.arange(5., 7.).requires_grad_()'}}
        - {label: within, changes: {fc.bias: 'torch.arange(5., 9.).requires_grad_()', steps: torch.tensor(8), training: "False"}}
    rules: [MODULE-VALUE, MODULE-ORDER, MODULE-ROLES]
    why: Only what is set changes, and each attribute keeps its place, by which bytecode finds it.
    file: {format: $format}
    changes: $changes
    value: *net

  - id: resave/$format/two-classes
    for: {format: [lite, flatbuffer]}
    rules: [MODULE-KEEP]
    why: Each function stays with its class, and a count of 0 is not the default.
    file: {format: $format}
    value: >-
      methods = ("  __parameters__ = []\n  __buffers__ = []\n  t : Tensor\n  def __getstate__(self: SELF) -> Tensor:\n    return self.t\n"
      "  def __setstate__(self: SELF,\n    state: Tensor) -> NoneType:\n    self.t = state\n    return None\n");
      getter = function("Inner.__getstate__", "STORE 1; MOVE 1; GET_ATTR 0; RET", [], "Tensor", register_size=1);
      setter = function("Inner.__setstate__", "STOREN 1 2; MOVE 1; MOVE 2; SET_ATTR 0; LOADC 0; RET", [("state", "Tensor")], "NoneType", constants=[None], register_size=2);
      forward = function("M.forward", "STOREN 1 2; DROPR 1; DROPR 2; OP 0; RET", [("flag", "bool", False)], "bool", operators=[("aten::is_grad_enabled", "", 0)], register_size=2);
      body = "  def forward(self: SELF,\n    flag: bool=False) -> bool:\n    return torch.is_grad_enabled()\n";
      module(instance("M", {"inner": stateful("Inner", torch.arange(7., 9.), methods)}, body=body), functions=[forward, getter, setter])

  - id: resave/$format/values-that-compare-equal
    since: 0.2.0
    for: [{format: script, rule: MODULE-VALUE}, {format: flatbuffer, rule: FLAT-KEEP}]
    rules: [$rule]
    why: A writer that merges equal values gives one of these for another.
    expect: either
    twin: resave/$format/arguments
    file: {format: $format}
    value: 'module(instance("M", {"a": 0.0, "b": -0.0, "c": 0, "d": False, "e": 1.0, "f": 1, "g": True, "h": (1, 0), "i": (1.0, False)}))'

  - id: resave/script/function-and-constant
    rules: [MODULE-KEEP]
    why: A source has more than classes, and a class more than attributes and methods.
    value: >-
      body = "  size : Final[int] = 3\n  def forward(self: SELF,\n    x: Tensor) -> Tensor:\n    return __torch__.f.twice(x, )\n";
      module(instance("M", {"w": torch.arange(1., 3.)}, ["w"], body=body), code={"__torch__.f": "def twice(x: Tensor) -> Tensor:\n  return torch.add(x, x)\n"},
      extra_files={"empty": b""})

  - id: resave/$format/changed-$label
    for:
      format: [script, flatbuffer]
      row:
        - {label: tied, changes: {a: 'torch.arange(5., 9.)'}}
        - {label: dtype, changes: {k: 'torch.arange(5., 7.)'}}
    rules: [MODULE-VALUE]
    why: The attribute gets another tensor, and those that shared its old one keep that.
    file: {format: $format}
    changes: $changes
    value: 'x = torch.arange(1., 5.); module(instance("M", {"a": x, "b": x, "c": x[1:], "k": torch.arange(1, 3)}))'

  - id: resave/$format/extra-files
    for: {format: [script, flatbuffer]}
    rules: [MODULE-KEEP]
    why: An empty file is one too, and a name can be like that of a debug record.
    file: {format: $format}
    value: 'module(instance("M", {"k": True}), extra_files={"empty": b"", "a.debug_pkl": b"1", "data.pkl": b"2"})'

  - id: resave/lite/version-4
    rules: [MODULE-KEEP]
    why: The tensors of this bytecode have a folder of their own.
    file: {format: lite, module: {bytecode_version: 4}}
    value: *frozen

  - id: resave/lite/call-stacks
    rules: [MODULE-KEEP]
    why: The call stacks point into the debug records, and cannot stay without them.
    file:
      format: lite
      module: {habits: [debug-handles]}
      # ((7, 0, "aten::mul", None),): a handle, the tag of a range, the node, and no callers.
      archive: {records: [{name: "*"}, {name: callstack_debug_map.pkl, hex: 800228284b074b0058090000006174656e3a3a6d756c4e74742e}]}
    value: *net

  - id: resave/script/big-endian
    rules: [MODULE-VALUE]
    why: The storages cannot be copied as they are under another byte order.
    features: [resave.big-endian]
    file: {format: script, big_endian: true}
    value: 'module(instance("M", {"w": torch.arange(1., 3.)}, ["w"]))'

  - id: resave/script/big-endian-constants
    since: 0.2.0
    rules: [MODULE-VALUE, MODULE-KEEP]
    why: The constants are in the file's byte order too, so a writer cannot copy their records as they are.
    features: [resave.big-endian]
    file: {format: script, big_endian: true}
    value: *frozen

  - id: resave/$format/version
    for: {format: [lite, flatbuffer]}
    rules: [MODULE-VERSION]
    why: Under the version 3, this code would divide integers without a remainder.
    file: {format: $format, module: {operator_version: 4}}
    value: *looping

  - id: resave/script/version
    rules: [MODULE-VERSION]
    why: Under the version 3, this code would divide integers without a remainder.
    value: *looping

  - id: resave/$format/version-$version
    for: {format: [script, flatbuffer], version: [2, 3]}
    rules: [MODULE-VERSION]
    why: The versions up to 3 mean the same, and 4 does not.
    file: {format: $format, module: {operator_version: $version}}
    value: 'module(instance("M", {"w": torch.arange(1., 3.)}, ["w"]), version=$version)'

  - id: resave/$format/holding-$label
    for:
      - {format: script, label: containers, rule: MODULE-TAGS, attributes: &containers '{"a": [1], "b": ["x"], "c": {"k": [0.5]}, "d": typed([], "List[Tensor]"), "e": (2**40, -0.0, 1j, torch.device("cpu"))}'}
      - {format: flatbuffer, label: containers, rule: MODULE-TAGS, attributes: *containers}
      - {format: script, label: objects, rule: MODULE-VALUE, attributes: '{"a": member("Color", {"RED": 1, "BLUE": 7}, "BLUE"), "b": instance("Box", {"k": 3}, is_module=False)}'}
      - {format: script, label: dtypes, rule: MODULE-LOADABLE, attributes: &dtypes '{"a": x.to(torch.bfloat16), "b": x.to(torch.uint16), "c": x.to(torch.float8_e4m3fn)}'}
      - {format: flatbuffer, label: dtypes, rule: MODULE-VALUE, attributes: *dtypes}
      - format: script
        label: special-tensors
        rule: MODULE-VALUE
        attributes: >-
          {"a": torch.tensor([1 + 2j]).conj(), "b": torch.sparse_coo_tensor(torch.tensor([[1, 0]]), torch.arange(7., 9.), (3,)),
          "c": torch._make_per_tensor_quantized_tensor(torch.tensor([-3, 100], dtype=torch.int8), 0.1, -2)}
      - {format: script, label: views, rule: MODULE-SHARING, attributes: &views '{"a": x[1:3], "b": x.reshape(2, 3).t()}'}
      - {format: flatbuffer, label: views, rule: MODULE-SHARING, attributes: *views}
    rules: [$rule]
    why: What was read has to be written in the same dialect.
    file: {format: $format}
    value: 'x = torch.arange(1., 7.); module(instance("M", $attributes))'

  - id: resave/$format/keeping-$label
    for:
      kind: [{format: script, loadable: MODULE-LOADABLE}, {format: flatbuffer, loadable: FLAT-LOADABLE}]
      row:
        - {label: numbers, rule: MODULE-VALUE, attributes: '{"a": 0.1, "b": 2.0, "c": -0.0, "d": 2**53 + 1, "e": -2**31 - 1, "f": 0.1 - 0.3j, "g": (1, True)}'}
        - {label: texts, rule: MODULE-VALUE, attributes: '{"a": "é\0😀", "b": "", "c": torch.device("cuda:1")}'}
        - {label: nothing, rule: MODULE-VALUE, attributes: '{"a": None, "b": instance("E", {}), "c": torch.zeros(2, 0), "d": typed([], "List[int]"), "e": typed({}, "Dict[str, int]")}'}
        - {label: elements, rule: MODULE-VALUE, attributes: '{"a": x[1:3], "b": x.reshape(2, 3).t(), "c": torch.tensor([True, False])}'}
        - label: per-channel
          rule: MODULE-VALUE
          attributes: >-
            {"a": torch._make_per_channel_quantized_tensor(torch.arange(1, 7, dtype=torch.int8).reshape(3, 2), torch.tensor([0.5, 0.25], dtype=torch.float64), torch.tensor([1, -2]), 1)}
        - {label: types, rule: MODULE-TAGS, attributes: '{"a": typed([], "List[str]"), "b": [[1], [2]], "c": typed([1], "List[Optional[int]]")}'}
        - {label: order, rule: MODULE-ORDER, attributes: '{"z": instance("C", {"k": 1}), "10": 1, "9": {"z": 1, "a": 2}, "p": x}, ["p"]'}
        - {label: storages, rule: MODULE-SHARING, attributes: '{"a": x[1:], "m": instance("C", {"b": x[:2]}), "c": torch.arange(1., 7.)}'}
        - {label: frozen, rule: MODULE-ROLES, attributes: '{"p": x, "b": (x + 6).requires_grad_()}, ["p"], ["b"]'}
    rules: [$rule, $loadable]
    why: What is not set comes through as it is.
    file: {format: $format}
    value: 'x = torch.arange(1., 7.); module(instance("M", $attributes))'

  - id: resave/script/keeping-$label
    for:
      - {label: neg, attributes: '{"a": torch.tensor([1 + 2j]).conj().imag}'}
      - {label: a-shared-child, attributes: '{"a": c, "b": c}'}
      - {label: many-names, attributes: '{**{f"p{n}": True for n in range(300)}, "c": instance("D", {"p1": False, "p2": True})}'}
    rules: [MODULE-LOADABLE, MODULE-VALUE]
    why: The memo takes only finished objects, and past 255 entries wider indices; and a flag is a part of a value.
    value: 'c = instance("C", {"w": torch.tensor(1)}); module(instance("M", $attributes))'

  - id: resave/flatbuffer/alignment
    rules: [FLAT-ALIGN]
    why: The data is aligned, and not the count before it.
    file: {format: flatbuffer}
    value: 'module(instance("M", {f"t{n}": torch.arange(n + 1.) for n in range(3)}))'
