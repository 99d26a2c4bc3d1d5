# Modules that real releases saved.
since: 0.1.0

parts:
  - &releases [1.13.1, 2.3.1, 2.13.0]
  - &files
    - {format: script, label: script, rule: SCRIPT-STATE-DICT, of_extra: SCRIPT-EXTRA}
    - {format: lite, label: script-lite, rule: LITE-MODULE, of_extra: SCRIPT-EXTRA}
    - {format: flatbuffer, label: script-flatbuffer, rule: FLAT-OBJECT, of_extra: FLAT-EXTRA}
  - &scaler >-
    forward = function("Scaler.forward", "RET", [], "Tensor", operators=[("aten::mul", "Tensor"), ("aten::add", "Scalar"), ("aten::relu", "")]);
    module(instance("Scaler", {"scale": torch.arange(1., 4.)}, ["scale"]), functions=[forward], extra_files={"notes.txt": b"an extra file"})

tensors:
  - id: tensor/captured/torch-$release/$label
    for: {release: *releases, file: *files}
    rules: [$rule]
    why: It has a method, and real debug records or bytecode.
    file: {format: $format, capture: torch-$release/$label.pt}
    value: *scaler

  - id: tensor/captured/torch-1.4.0/script
    rules: [SCRIPT-OLD]
    why: Its ids have six items.
    features: [tensors.script.old]
    file: {format: script, capture: torch-1.4.0/script.pt}
    value: *scaler

  - id: tensor/captured/torch-$release/script-nested
    for: {release: *releases}
    rules: [SCRIPT-STATE-DICT, SCRIPT-CONTAINERS]
    why: PyTorch gives each of its classes a source, and a number.
    file: {format: script, capture: torch-$release/script-nested.pt}
    value: >-
      x = torch.arange(1., 13.); m = nn.Module(); m.w = nn.Parameter(x.reshape(3, 4)[:, 1:3]); m.plain = x[:2]; m.sizes = {"a": [2, 3]};
      m.fc = nn.Module(); m.fc.register_buffer("steps", torch.tensor(7)); m.fc.add_module("0", nn.Module()); m.fc.bias = nn.Parameter(x[8:]); torch.jit.script(m)

read_module:
  - id: module/captured/torch-$release/$label
    for: {release: *releases, file: *files}
    rules: [$of_extra]
    why: A real release wrote the extra file.
    file: {format: $format, capture: torch-$release/$label.pt}
    calls: [{call: extra_file, name: notes.txt}]
    value: *scaler

  - id: module/captured/torch-$release/operators-$format
    for: {release: *releases, file: [{format: lite, rule: LITE-LAYOUT}, {format: flatbuffer, rule: FLAT-FUNCTION}]}
    rules: [$rule]
    why: A real release compiled the method.
    file: {format: $format, capture: torch-$release/script-$format.pt}
    calls: [{call: bytecode_version}, {call: operators}]
    value: *scaler
