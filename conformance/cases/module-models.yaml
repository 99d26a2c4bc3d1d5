# Modules shaped like real ones, declarations as long as theirs, and lists of names that span lines.
since: 0.2.0

parts:
  - &long
    - label: long-lists
      why: A deep bidirectional LSTM has 64 parameters, all on one line. Here the line passes 4 KiB.
      value: >-
        names = [kind + f"_l{n}" + side for n in range(32) for side in ["", "_reverse"] for kind in ["weight_ih", "weight_hh", "bias_ih", "bias_hh"]];
        own = {name: noise(1, seed=n) for n, name in enumerate([*names, *[f"running_mean_{n}" for n in range(70)], "plain"])};
        module(instance("M", own, names, [f"running_mean_{n}" for n in range(70)]))
    - label: many-numbered
      why: A ParameterList declares each of its items by an annotation, and 10 comes after 9.
      value: 'own = {f"{n}": noise(1, seed=n) for n in range(130)}; module(instance("M", own, own))'
    - label: long-method
      why: A traced forward has thousands of lines, some very long, and the next class comes after it.
      value: >-
        steps = "  def forward(self: SELF,\n    x: Tensor) -> Tensor:\n    sizes = [" + "1, " * 1500 + "]\n" + ("    x = x" + " " * 100 + "\n") * 700 + "    return x\n";
        first = instance("A", {"w": torch.arange(1., 3.)}, ["w"], body=steps);
        module(instance("M", {"z": instance("Z", {"b": torch.arange(3., 6.)}, [], ["b"]), "a": first}))
    - label: after-a-long-function
      why: Every declaration of this source lies past its first 64 KiB.
      value: >-
        code = "def helper(x: Tensor) -> Tensor:\n" + ("  x = x" + " " * 100 + "\n") * 700 + "  return x\n";
        module(instance("M", {"w": torch.arange(1., 3.)}, ["w"]), code={"__torch__": code})
  - &wrapped
    - {label: hanging, code: {'", "': "\",\n      \""}}
    - {label: at-the-indent-of-members, code: {'", "': "\",\n  \"", '", ]': "\",\n  ]"}}
    - {label: with-blank-lines, code: {'["': "[\n\n    \"", '", ]': "\"\n\n  ]"}}
  - &three 'own = {name: noise(2, seed=n) for n, name in enumerate("abcdef")}; module(instance("M", own, ["a", "b", "c"], ["d", "e"]))'

tensors:
  - id: tensor/model/transformer-$format
    for: {format: [script, flatbuffer]}
    rules: [SCRIPT-STATE-DICT]
    why: Layers share their classes, a list of layers has numbers for names, and a tied weight is listed twice.
    file: {format: $format}
    value: >-
      words = nn.Parameter(noise(101, 4));
      names = [f"h.{n}." + layer + kind for n in range(11) for layer in ["ln", "attn.qkv", "mlp.0"] for kind in [".weight", ".bias"]];
      layers = {name: nn.Parameter(noise(4, seed=n + 1)) for n, name in enumerate(names)};
      torch.jit.script(module_of({"wte.weight": words, **layers, "lm_head.weight": words}))

  - id: tensor/model/deep-$format
    for: {format: [script, flatbuffer]}
    rules: [SCRIPT-STATE-DICT]
    why: Wrappers around a model make a dozen levels and more. Each of these 25 has a weight.
    file: {format: $format}
    value: >-
      names = ["base_model", "model", "layers", "0", "blocks", "11", "attn", "to_out"] * 3;
      levels = [module_of({"w": nn.Parameter(noise(2, seed=n))}) for n in range(25)];
      linked = [levels[n].add_module(name, levels[n + 1]) for n, name in enumerate(names)]; torch.jit.script(levels[0])

  - id: tensor/$format/declaration-$label
    for: {format: [script, flatbuffer], row: *long}
    rules: [SCRIPT-CLASSES]
    why: $why
    file: {format: $format}
    value: $value

  - id: tensor/script/wrapped-$label
    for: *wrapped
    rules: [SCRIPT-CLASSES]
    why: A list of names ends at its bracket, and not with its line.
    file: {format: script, module: {code: $code}}
    value: *three

  - id: tensor/$format/classes-after-each-kind
    for: {format: [script, flatbuffer]}
    rules: [SCRIPT-CLASSES, SCRIPT-STATE-DICT]
    why: One source declares them all. No class has the methods, the roles or the base of an earlier one.
    file: {format: $format}
    value: >-
      earlier = ("class Packed(Module):\n  __parameters__ = [\"t\", ]\n  __buffers__ = [\"u\", ]\n  t : Tensor\n  u : Tensor\n"
      "  def __getstate__(self: __torch__.Packed) -> Tensor:\n    return self.t\n"
      "  def __setstate__(self: __torch__.Packed,\n    state: Tensor) -> NoneType:\n    self.t = state\n    return None\n"
      "class Pair(NamedTuple):\n  k : int\n  t : Tensor\n");
      child = instance("Child", {"t": noise(2), "u": noise(2, seed=1), "w": noise(3, seed=2)}, ["w"]);
      module(instance("M", {"child": child, "v": noise(2, seed=3)}, ["v"]), code={"__torch__": earlier})

read_module:
  - id: module/script/declaration-$label
    for: *long
    rules: [SCRIPT-CLASSES]
    why: $why
    file: {format: script}
    value: $value
