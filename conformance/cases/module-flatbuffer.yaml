# The tables of a flatbuffer module: their layouts, damage to them, and writing them.
since: 0.1.0

parts:
  # Its values are: 0 None, 1 w, 2 "text", 3 the list, 4 b, 5 the child, 6 and 7 the key and the value, 8 the dict, 9 the root.
  - &net >-
    x = torch.arange(1., 9.); child = instance("C", {"b": torch.arange(11, 14)}, [], ["b"]);
    module(instance("M", {"w": x[2:].reshape(2, 3), "names": ["text"], "fc": child, "table": {"k": 3}}, ["w"]))
  - &layouts
    - {label: defaults-written, rule: FLAT-TABLE, why: A writer may write a field that has its default., module: {habits: [defaults]}}
    - {label: vtables-last, rule: FLAT-TABLE, why: The distance to a vtable has a sign., module: {habits: [vtables-last]}}
    - {label: newer-fields, rule: FLAT-TABLE, why: A later release may add fields to any table., module: {habits: [newer-fields]}}
    - {label: unmerged, rule: FLAT-VALUES, why: Equal values need not be one entry., module: {habits: [unmerged]}}
    - {label: alignment-16, rule: FLAT-TENSOR, why: Other builds align the data to 16 bytes., module: {alignment: 16}}
    - label: no-mobile-size
      rule: FLAT-VALUES
      why: Files from before this field have 0, and all their values count.
      module: {tables: [{table: Module, set: {mobile_ivalue_size: 0}}]}
  - &damage
    - {label: root-past-the-end, rule: FLAT-BOUNDS, file: {format: flatbuffer, patches: [{at: 0, hex: "00000100"}]}}
    - {label: cut-in-tables, rule: FLAT-BOUNDS, file: {format: flatbuffer, cut: 300}}
    - {label: cut-near-the-end, rule: FLAT-BOUNDS, file: {format: flatbuffer, cut: -40}}
    - {label: only-the-identifier, rule: FLAT-BOUNDS, file: {format: flatbuffer, cut: 8}}
    - {label: vtable-before-the-start, rule: FLAT-BOUNDS, file: {format: flatbuffer, module: {tables: [{table: TensorMetadata, vtable: 100000}]}}}
    - {label: vtable-past-the-end, rule: FLAT-BOUNDS, file: {format: flatbuffer, module: {tables: [{table: TensorMetadata, vtable: -100000}]}}}
    - {label: offset-past-the-end, rule: FLAT-BOUNDS, file: {format: flatbuffer, module: {tables: [{table: TensorMetadata, offsets: {sizes: 100000}}]}}}
    - {label: offset-that-wraps, rule: FLAT-BOUNDS, file: {format: flatbuffer, module: {tables: [{table: TensorMetadata, offsets: {sizes: 4294967292}}]}}}
    - {label: vector-too-long, rule: FLAT-BOUNDS, file: {format: flatbuffer, module: {tables: [{table: Object, lengths: {attrs: 1073741825}}]}}}
    - {label: data-too-long, rule: FLAT-BOUNDS, file: {format: flatbuffer, module: {tables: [{table: StorageData, lengths: {data: 100000}}]}}}
    - {label: string-too-long, rule: FLAT-BOUNDS, file: {format: flatbuffer, module: {tables: [{table: ObjectType, lengths: {type_name: 100000}}]}}}
    - {label: state-past-the-values, rule: FLAT-REFS, file: {format: flatbuffer, module: {tables: [{table: Module, set: {state_obj: 10}}]}}}
    - {label: attribute-past-the-values, rule: FLAT-REFS, file: {format: flatbuffer, module: {tables: [{table: Object, set: {attrs: [99]}}]}}}
    - {label: forward-reference, rule: FLAT-REFS, file: {format: flatbuffer, module: {tables: [{table: Object, set: {attrs: [8]}}]}}}
    - {label: reference-to-itself, rule: FLAT-REFS, file: {format: flatbuffer, module: {tables: [{table: Object, set: {attrs: [5]}}]}}}
    - {label: storage-past-the-end, rule: FLAT-REFS, file: {format: flatbuffer, module: {tables: [{table: TensorMetadata, set: {storage_location_index: 2}}]}}}
    - {label: type-past-the-end, rule: FLAT-REFS, file: {format: flatbuffer, module: {tables: [{table: Object, set: {type_index: 2}}]}}}
    - {label: unknown-tag, rule: FLAT-MALFORMED, file: {format: flatbuffer, module: {tables: [{table: IValue, nth: 1, set: {tag: 17}}]}}}
    - {label: unknown-scalar-type, rule: FLAT-MALFORMED, file: {format: flatbuffer, module: {tables: [{table: TensorMetadata, set: {scalar_type: 100}}]}}}
    - {label: negative-scalar-type, rule: FLAT-MALFORMED, file: {format: flatbuffer, module: {tables: [{table: TensorMetadata, set: {scalar_type: -25}}]}}}
    - {label: state-is-no-object, rule: FLAT-MALFORMED, file: {format: flatbuffer, module: {tables: [{table: Module, set: {state_obj: 8}}]}}}
    - {label: too-few-attributes, rule: FLAT-MALFORMED, file: {format: flatbuffer, module: {tables: [{table: Object, set: {attrs: []}}]}}}
    - {label: view-one-too-far, rule: FLAT-VIEW, file: {format: flatbuffer, module: {tables: [{table: TensorMetadata, set: {storage_offset: 3}}]}}}
    - {label: negative-offset, rule: FLAT-VIEW, file: {format: flatbuffer, module: {tables: [{table: TensorMetadata, set: {storage_offset: -1}}]}}}
    - {label: negative-size, rule: FLAT-VIEW, file: {format: flatbuffer, module: {tables: [{table: TensorMetadata, set: {sizes: [-1, 3]}}]}}}
    - {label: too-few-strides, rule: FLAT-VIEW, file: {format: flatbuffer, module: {tables: [{table: TensorMetadata, set: {strides: [1]}}]}}}
  - &two_dtypes >-
    x = torch.arange(1, 5); module(instance("M", {"a": x[1:], "b": x.view(torch.int32)[2:6], "c": torch.arange(7., 9.)}, [], ["a", "b", "c"]))
  - &bare >-
    child = instance("C", {"w": torch.arange(1., 3.).requires_grad_(), "k": True});
    module(instance("M", {"fc": child, "mean": torch.arange(3., 5.), "steps": torch.tensor(7)}))
  - &shared >-
    t = torch.arange(1., 3.); child = instance("C", {"w": t}, ["w"]); module(instance("M", {"a": child, "b": child, "w": t}, [], ["w"]))

tensors:
  - id: tensor/flatbuffer/$label
    for: *layouts
    rules: [$rule]
    why: $why
    file: {format: flatbuffer, module: $module}
    value: *net

  - id: tensor/flatbuffer/plain$label
    for: [{label: "", name: model.ptl}, {label: -named-pt, name: model.pt}, {label: -named-ff, name: model.ff}]
    rules: [FLAT-IDENTIFIER]
    why: The name says nothing, and a .ptl file can be either format.
    file: {format: flatbuffer}
    file_name: $name
    value: *net

  - id: tensor/flatbuffer/holding-an-archive
    rules: [FLAT-IDENTIFIER]
    why: A ZIP library finds an end record anywhere near the end.
    file: {format: flatbuffer}
    value: 'module(instance("M", {"w": torch.arange(1., 3.)}, ["w"]), extra_files={"a.zip": b"PK\x05\x06" + b"\x00" * 18})'

  - id: tensor/flatbuffer/one-storage-as-two-dtypes
    rules: [FLAT-TENSOR]
    why: A storage is bytes, and the offset counts each tensor's own elements.
    file: {format: flatbuffer}
    value: *two_dtypes

  - id: tensor/flatbuffer/shared-entries
    rules: [FLAT-VALUES]
    why: Any entry can be referred to twice.
    file: {format: flatbuffer, module: {habits: [shared-entries]}}
    value: *shared

  - id: tensor/flatbuffer/no-sources
    rules: [FLAT-NO-SOURCES]
    why: Nothing says which tensors are parameters, and an empty state dict is a wrong answer.
    file: {format: flatbuffer, module: {habits: [no-sources]}}
    value: *bare

  - id: tensor/flatbuffer/version-$version
    for: {version: [8, 10]}
    rules: [FLAT-ODD]
    why: Nothing writes this version.
    expect: either
    twin: tensor/flatbuffer/plain
    file: {format: flatbuffer, module: {bytecode_version: $version}}
    value: *net

  - id: tensor/flatbuffer/bad-$label
    for: *damage
    rules: [$rule]
    why: The runtimes of flatbuffers follow every offset and index without a look.
    expect: reject
    twin: tensor/flatbuffer/plain
    file: $file
    value: *net

read_module:
  - id: module/flatbuffer/plain
    rules: [FLAT-IDENTIFIER, FLAT-OBJECT]
    why: An object's type has the names of its attributes, and the object their values.
    file: {format: flatbuffer}
    value: *net

  - id: module/flatbuffer/$label
    for: *layouts
    rules: [$rule]
    why: $why
    file: {format: flatbuffer, module: $module}
    value: *net

  - id: module/flatbuffer/one-storage-as-two-dtypes
    rules: [FLAT-TENSOR]
    why: A storage is bytes, and the offset counts each tensor's own elements.
    file: {format: flatbuffer}
    value: *two_dtypes

  - id: module/flatbuffer/no-sources
    rules: [FLAT-NO-SOURCES]
    why: The object types have the names.
    file: {format: flatbuffer, module: {habits: [no-sources]}}
    value: *bare

  - id: module/flatbuffer/bad-$label
    for: *damage
    rules: [$rule]
    why: The runtimes of flatbuffers follow every offset and index without a look.
    expect: reject
    twin: module/flatbuffer/plain
    file: $file
    value: *net

  - id: module/flatbuffer/bad-key-without-value
    rules: [FLAT-MALFORMED]
    why: Pairing the two vectors drops the key in silence.
    expect: reject
    twin: module/flatbuffer/plain
    file: {format: flatbuffer, module: {tables: [{table: Dict, set: {values: []}}]}}
    value: *net

write_flatbuffer:
  - id: flat/$label
    for:
      - {label: tensors, rules: [FLAT-LOADABLE, MODULE-VALUE], attributes: '{"w": x.reshape(2, 3), "steps": torch.tensor(7), "training": True, "bias": None}, ["w"], ["steps"]'}
      - {label: no-tensors, rules: [FLAT-LOADABLE], attributes: '{"training": True, "empty": instance("E", {})}'}
      - {label: empty-tensor, rules: [FLAT-LOADABLE], attributes: '{"a": torch.zeros(0, 3), "b": x}'}
      - {label: nested, rules: [FLAT-LOADABLE, MODULE-ORDER], attributes: '{"z": instance("A", {"w": x, "c": instance("B", {"v": x + 6})}), "a": instance("B", {"v": x + 12})}'}
      - {label: odd-names, rules: [MODULE-NAMES], attributes: '{"0": x, "a b": x + 6, "é": x + 12}, ["0", "é"]'}
      - {label: alignment, rules: [FLAT-ALIGN], attributes: '{f"t{n}": torch.arange(n + 1.) for n in range(9)}'}
      - {label: roles, rules: [MODULE-ROLES], attributes: '{"p": (x + 6).requires_grad_(), "f": x + 12, "b": x, "t": x + 18}, ["p", "f"], ["b"]'}
      - {label: views, rules: [MODULE-SHARING], attributes: '{"a": x[1:3], "b": x.reshape(2, 3).t(), "c": torch.arange(1., 7.)}'}
      - {label: views-by-value, rules: [MODULE-VALUE], attributes: '{"a": x[1:3], "b": x.reshape(2, 3).t(), "c": x[1:2].expand(3)}'}
      - {label: equal-numbers, rules: [FLAT-MERGE, FLAT-KEEP], attributes: '{"a": 1, "b": 1.0, "c": True, "d": "1", "e": 1, "f": (1,), "g": (1.0,), "h": (True,), "i": 1 + 0j, "j": 0, "k": False, "l": None}'}
      - {label: equal-containers, rules: [FLAT-MERGE, FLAT-KEEP], attributes: '{"a": [1], "b": [1.0], "c": (1,), "d": typed([], "List[int]"), "e": typed([], "List[str]"), "f": ()}'}
      - {label: numbers, rules: [MODULE-VALUE], attributes: '{"a": -2**63, "b": 2**53 + 1, "c": 0.1, "d": float("nan"), "e": 1.5 - 2j, "f": "é\0😀", "g": torch.device("cuda:1")}'}
      - {label: containers, rules: [MODULE-TAGS], attributes: '{"a": [2**40, -1], "b": [0.5], "c": [True, False], "d": [x], "e": [["x"]], "f": {"z": [1], "a": [2]}}'}
      - {label: dtypes, rules: [MODULE-VALUE], attributes: '{f"t{n}": x.to(d) for n, d in enumerate([torch.float64, torch.float16, torch.bfloat16, torch.int8, torch.uint8, torch.bool, torch.complex64, torch.uint16, torch.float8_e5m2])}'}
      - label: quantized
        rules: [MODULE-VALUE]
        attributes: >-
          {"a": torch._make_per_tensor_quantized_tensor(torch.tensor([-3, 100], dtype=torch.int8), 0.1, -2),
          "b": torch._make_per_channel_quantized_tensor(torch.arange(1, 7, dtype=torch.int8).reshape(3, 2), torch.tensor([0.5, 0.25], dtype=torch.float64), torch.tensor([1, -2]), 1)}
    rules: $rules
    why: The lite interpreter has to load the same module.
    value: 'x = torch.arange(1., 7.); module(instance("M", $attributes))'

  - id: flat/extra-files
    rules: [MODULE-KEEP]
    why: The content is any bytes, though its field is a string.
    value: 'module(instance("M", {"w": torch.arange(1., 3.)}), extra_files={"a/b.txt": b"\xff\x00\x80", "empty": b""})'

  - id: flat/keep-$label
    for:
      - {label: negative-zero, attributes: '{"a": 0.0, "b": -0.0}'}
      - {label: negative-zero-in-a-tuple, attributes: '{"a": (-0.0, 1), "b": (0.0, 1)}'}
      - {label: conj, attributes: '{"a": torch.tensor([1 + 2j, 3 - 4j]).conj()}'}
      - {label: neg, attributes: '{"a": torch.tensor([1 + 2j, 3 - 4j]).conj().imag}'}
      - {label: size-past-32-bits, attributes: '{"a": torch.zeros(2**32 + 3, 0)}'}
      - {label: size-past-31-bits, attributes: '{"a": torch.zeros(2**31, 0)}'}
    rules: [FLAT-KEEP]
    why: The format has no room for this as it is, or a careless writer loses it.
    expect: either
    twin: flat/tensors
    value: 'module(instance("M", $attributes))'
