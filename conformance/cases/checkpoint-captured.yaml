# Files that real releases saved. Each expectation comes from the line that the release ran.
since: 0.1.0

parts:
  - &releases [1.4.0, 1.13.1, 2.3.1, 2.13.0, 2.16.0]
  - &earliest {release: 1.13.1, features: [tensors.older]}
  - &earlier {release: 2.3.1, features: [tensors.older]}
  - &current {release: 2.13.0, features: []}
  - &newest {release: 2.16.0, features: []}
  - &training >-
    m = nn.Module(); m.fc = nn.Module(); m.fc.weight = nn.Parameter(torch.arange(1., 7.).reshape(2, 3));
    m.register_buffer("steps", torch.tensor(7));
    {"epoch": 3, "model": m.state_dict(), "weights": [m.fc.weight], "state": {0: {"exp_avg": torch.arange(8., 14.)}}}
  - &contents
    - {label: flat, rule: STORAGE-KEY, value: '{f"t{n}": torch.arange(n * 10, n * 11 + 1) for n in range(12)}'}
    - {label: training, rule: VALUE-STATE-DICT, value: *training}
    - {label: views, rule: VIEW-STRIDES, value: 'x = torch.arange(1., 13.); {"a": x[8:], "b": x.reshape(3, 4)[:, 1:3].t(), "c": x[3], "d": x}'}
    - label: dtypes
      rule: DTYPE-CLASS
      value: >-
        kinds = [torch.float64, torch.float16, torch.bfloat16, torch.int32, torch.int16, torch.int8, torch.uint8, torch.bool];
        {f"t{n}": torch.tensor([n + 1, 0, 3]).to(d) for n, d in enumerate(kinds)}

tensors:
  - id: tensor/captured/torch-$release/$label
    for: {release: [*earliest, *earlier, *current, *newest], content: *contents}
    rules: [$rule]
    why: Releases differ in their keys, their records and their order.
    features: $features
    file: {capture: torch-$release/$label.pt}
    value: $value

  - id: tensor/captured/torch-1.4.0/$label
    for: *contents
    rules: [STORAGE-FIRST-FOLDER, $rule]
    why: When the archive was new and had to be asked for, its storages were under another name.
    file: {capture: torch-1.4.0/$label.pt}
    value: $value

  - id: tensor/captured/torch-$release/legacy-$label
    for: {release: *releases, content: *contents}
    rules: [LEGACY-LAYOUT, $rule]
    why: The keys are real addresses.
    file: {format: legacy, capture: torch-$release/legacy-$label.pt}
    value: $value

  - id: tensor/captured/torch-$release/flags
    for: {release: [*earlier, *current, *newest]}
    rules: [VIEW-CONJ, VIEW-NEG]
    why: Earlier releases drop the flags when they save.
    features: $features
    file: {capture: torch-$release/flags.pt}
    value: 'z = torch.tensor([1 + 2j, 3 - 4j]); {"conj": z.conj(), "imag": torch.tensor([5 + 6j]).conj().imag}'

  - id: tensor/captured/torch-$release/$label
    for:
      - {release: 2.3.1, features: [tensors.older], label: float8, kinds: "torch.float8_e5m2, torch.float8_e4m3fn"}
      - {release: 2.13.0, features: [], label: named-dtypes, kinds: "torch.uint16, torch.uint32, torch.uint64, torch.float8_e8m0fnu"}
      - {release: 2.16.0, features: [], label: newest-dtypes, kinds: "torch.bcomplex32, torch.float8_e5m3fnu"}
    rules: [DTYPE-NAMED]
    why: Each release brings dtypes of its own.
    features: $features
    file: {capture: torch-$release/$label.pt}
    value: '{f"t{n}": torch.arange(1, 17, dtype=torch.uint8).view(d) for n, d in enumerate([$kinds])}'

  - id: tensor/captured/torch-$release/jagged
    for: {release: [2.13.0, 2.16.0]}
    rules: [REBUILD-NESTED]
    why: Its state holds further tensors, and the objects of a compiler.
    file: {capture: torch-$release/jagged.pt}
    value: &jagged >-
      {"x": torch.nested.nested_tensor_from_jagged(torch.arange(1., 9.).reshape(4, 2), torch.tensor([0, 3, 4])), "b": torch.arange(11., 13.)}

read_value:
  - id: value/captured/torch-2.13.0/jagged
    rules: [REBUILD-NESTED]
    why: The offsets cut the values into the parts.
    file: {capture: torch-2.13.0/jagged.pt}
    value: *jagged
