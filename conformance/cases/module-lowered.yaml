# Modules with classes outside __torch__, as to_backend makes them. No case needs a backend to load.
since: 0.2.0

parts:
  - &backend >-
    methods = ("  __parameters__ = []\n  __buffers__ = []\n  __processed_module : Any\n"
    "  def __getstate__(self: SELF) -> Any:\n    return self.__processed_module\n"
    "  def __setstate__(self: SELF,\n    state: Any) -> NoneType:\n    self.__processed_module = state\n    return None\n");
    name = ".torch.jit.LoweredModule.demo.__torch__.Net";
    getter = function(name + ".__getstate__", "STORE 1; MOVE 1; GET_ATTR 0; RET", [], "Any", register_size=1);
    setter = function(name + ".__setstate__", "STOREN 1 2; MOVE 1; MOVE 2; SET_ATTR 0; LOADC 0; RET", [("state", "Any")], "NoneType", constants=[None], register_size=2);
    wrapper = ".torch.jit.LoweredWrapper.demo.__torch__.Net"; w = torch.arange(1., 3.)
  - &roots
    - label: root
      why: The root's class is under torch.jit, and the backend's data is in no state dict.
      root: 'instance(wrapper, {"__loweredModule__": stateful(name, ("compiled", torch.arange(5., 7.)), methods)})'
    - label: child
      why: The rest of the module has its weights as ever.
      root: 'instance("M", {"w": w, "part": instance(wrapper, {"__loweredModule__": stateful(name, "compiled", methods)})}, ["w"])'
  - &formats [script, lite, flatbuffer]
  - &chosen
    - label: chosen-qualifier
      why: A Python class can choose any qualifier, and an enum's can be another.
      value: 'module(instance(".models.Net", {"w": torch.arange(1., 3.), "mode": member(".options.Mode", {"A": 1, "B": 2}, "B")}, ["w"]))'
    - label: qualifier-of-a-package
      why: The declaration makes it a class, whatever the name means in Python.
      value: 'module(instance(".collections.Counter", {"w": torch.arange(1., 3.)}, ["w"]))'
  - &kept 'instance("M", {"w": w, "part": stateful(name, instance("kept.Net", {"v": torch.arange(5., 7.)}, is_module=False), methods)}, ["w"])'
  - &undeclared {format: flatbuffer, module: {without_sources: [__torch__.kept]}}

tensors:
  - id: tensor/$format/lowered-$label
    for: {format: *formats, row: *roots, setup: [*backend]}
    rules: [SCRIPT-QUALIFIER]
    why: $why
    file: {format: $format}
    value: $setup; module($root, functions=[getter, setter])

  - id: tensor/script/$label
    for: *chosen
    rules: [SCRIPT-QUALIFIER]
    why: $why
    file: {format: script}
    value: $value

  - id: tensor/flatbuffer/lowered-keeps-a-module
    for: {setup: [*backend], root: [*kept]}
    rules: [FLAT-UNDECLARED]
    why: The class of the module that the backend keeps has no source.
    file: *undeclared
    value: $setup; module($root, functions=[getter, setter])

read_module:
  - id: module/$format/lowered-$label
    for: {format: *formats, row: *roots, setup: [*backend]}
    rules: [SCRIPT-QUALIFIER]
    why: $why
    file: {format: $format}
    value: $setup; module($root, functions=[getter, setter])

  - id: module/script/$label
    for: *chosen
    rules: [SCRIPT-QUALIFIER]
    why: $why
    file: {format: script}
    value: $value

  - id: module/flatbuffer/lowered-keeps-a-module
    for: {setup: [*backend], root: [*kept]}
    rules: [FLAT-UNDECLARED]
    why: The class of the module that the backend keeps has no source.
    file: *undeclared
    value: $setup; module($root, functions=[getter, setter])

write_module:
  - id: resave/script/lowered-$label
    for: {row: *roots, setup: [*backend]}
    rules: [MODULE-KEEP, MODULE-VALUE]
    why: The classes keep their qualifiers, and the backend its state.
    value: $setup; module($root, functions=[getter, setter])
