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
    - {label: alignment-8, rule: FLAT-TENSOR, why: Only the elements have to be aligned., module: {alignment: 8}}
    - {label: root-at-128, rule: FLAT-IDENTIFIER, why: The first byte is that of a pickle., module: {habits: [root-at-128]}}
    - label: no-mobile-size
      rule: FLAT-VALUES
      why: Files from before this field have 0, and all their values count.
      module: {tables: [{table: Module, set: {mobile_ivalue_size: 0}}]}
  - &unverifiable
    - {label: unaligned-tables, why: A reader that rounds a position reads other bytes., module: {habits: [unaligned-tables]}}
    - {label: odd-vtables, why: Half a slot is no field., module: {habits: [odd-vtables]}}
    - label: offset-of-0
      why: The offset is then the count of its own vector, which is empty.
      module: {tables: [{table: Module, set: {extra_files: []}, offsets: {extra_files: 0}}]}
  - &damage
    - {label: root-past-the-end, rule: FLAT-BOUNDS, file: {format: flatbuffer, patches: [{at: 0, hex: "00000100"}]}}
    - {label: cut-in-tables, rule: FLAT-BOUNDS, file: {format: flatbuffer, cut: 300}}
    - {label: cut-near-the-end, rule: FLAT-BOUNDS, file: {format: flatbuffer, cut: -40}}
    - {label: cut-in-a-string, rule: FLAT-BOUNDS, file: {format: flatbuffer, cut: -29}}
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
    - {label: both-vectors-past-the-end, rule: FLAT-BOUNDS, file: {format: flatbuffer, module: {tables: [{table: TensorMetadata, offsets: {sizes: 100000, strides: 100000}}]}}}
    - {label: offsets-that-wrap-to-a-zero, rule: FLAT-BOUNDS, file: {format: flatbuffer, module: {tables: [{table: TensorMetadata, offsets: {sizes: 4294967284, strides: 4294967288}}]}}}
    - {label: vtable-too-long, rule: FLAT-BOUNDS, file: {format: flatbuffer, patches: [{at: 8, hex: feff}]}}
    - {label: other-identifier, rule: FLAT-MALFORMED, file: {format: flatbuffer, patches: [{at: 4, hex: "45543132"}]}}
    - {label: last-storage-past-the-end, rule: FLAT-REFS, file: {format: flatbuffer, module: {tables: [{table: TensorMetadata, nth: 1, set: {storage_location_index: 2}}]}}}
    - {label: last-type-past-the-end, rule: FLAT-REFS, file: {format: flatbuffer, module: {tables: [{table: Object, nth: 1, set: {type_index: 2}}]}}}
    - {label: too-many-attributes, rule: FLAT-MALFORMED, file: {format: flatbuffer, module: {tables: [{table: Object, set: {attrs: [4, 4]}}]}}}
    - {label: negative-stride, rule: FLAT-VIEW, file: {format: flatbuffer, module: {tables: [{table: TensorMetadata, set: {strides: [3, -1]}}]}}}
    - {label: too-many-strides, rule: FLAT-VIEW, file: {format: flatbuffer, module: {tables: [{table: TensorMetadata, set: {strides: [3, 1, 1]}}]}}}
    - {label: strides-too-far, rule: FLAT-VIEW, file: {format: flatbuffer, module: {tables: [{table: TensorMetadata, set: {strides: [4, 1]}}]}}}
    - {label: strides-that-wrap, rule: FLAT-VIEW, file: {format: flatbuffer, module: {tables: [{table: TensorMetadata, set: {sizes: [3, 3], strides: [2147483647, 1]}}]}}}
  - &wide
    - label: far-offsets
      rules: [FLAT-TENSOR, FLAT-TABLE]
      why: An offset in the file, and one in a storage, has more than 16 bits.
      value: 'x = (torch.arange(65540.) / 1000).to(torch.uint8); module(instance("M", {"w": x[65536:]}, [], ["w"]))'
    - label: far-vtable
      rules: [FLAT-TABLE]
      why: Tables share a vtable that lies more than 32 KiB before them.
      value: 'module(instance("M", {"k": (*range(2100),), "w": torch.arange(1., 3.)}, ["w"]))'
    - label: many-storages
      rules: [FLAT-TENSOR]
      why: The index of a storage has more than 8 bits.
      value: 'own = {f"t{n}": torch.tensor(n) for n in range(257)}; module(instance("M", own, [], own))'
    - label: many-classes
      rules: [FLAT-OBJECT]
      why: The index of a class has more than 8 bits.
      value: 'module(instance("M", {"w": torch.arange(1., 3.), **{f"c{n}": instance(f"C{n}", {}) for n in range(256)}}, ["w"]))'
    - label: strided
      rules: [FLAT-TENSOR]
      why: A tensor is a view, and may have no dimensions or no elements.
      value: 'x = torch.arange(1., 7.); own = {"t": x.reshape(2, 3).t(), "s": x[4], "e": torch.zeros(0)}; module(instance("M", own, [], own))'
    - label: storage-with-a-rest
      rules: [FLAT-TENSOR]
      why: A storage is bytes, and need not be whole elements of every tensor.
      value: 'x = torch.arange(1, 11, dtype=torch.uint8); module(instance("M", {"a": x, "b": x[:8].view(torch.int32)}, [], ["a", "b"]))'
    - label: object-among-constants
      rules: [FLAT-OBJECT, FLAT-SOURCES]
      why: The root is not the last object, and each class has the source of its own qualifier.
      value: >-
        child = instance("a.C", {"v": torch.arange(3., 5.)}, ["v"]);
        module(instance("M", {"w": torch.arange(1., 3.), "c": child}, ["w"]), constants=(instance("a.b.Box", {"t": torch.tensor(3)}, is_module=False),))
  - &three 'module(instance("M", {"k": torch.arange(5., 7.), "w": torch.arange(1., 3.), "b": torch.arange(3., 5.)}, ["w"], ["b"]))'
  - &undeclared
    - label: undeclared-attribute
      why: The values that follow it keep their names.
      code: {"  k : Tensor\n": ""}
      allow:
        - 'module(instance("M", {"w": torch.arange(1., 3.), "b": torch.arange(3., 5.)}, ["w"], ["b"]))'
        - 'module(instance("M", {"w": torch.arange(1., 3.), "b": torch.arange(3., 5.), "k": torch.arange(5., 7.)}, ["w"], ["b"]))'
    - label: declared-in-another-order
      why: The object type names each value.
      code: {"  w : Tensor\n  b : Tensor\n": "  b : Tensor\n  w : Tensor\n"}
      allow: ['module(instance("M", {"k": torch.arange(5., 7.), "b": torch.arange(3., 5.), "w": torch.arange(1., 3.)}, ["w"], ["b"]))']
  - &incomplete {format: flatbuffer, module: {code: {'["b", ]': '["b", "c", ]', "  b : Tensor\n": "  b : Tensor\n  c : Tensor\n"}}}
  - &holding_an_archive 'module(instance("M", {"w": torch.arange(1., 3.)}, ["w"]), extra_files={"a.zip": b"PK\x05\x06" + b"\x00" * 18})'
  - &holding_the_identifier 'module(instance("M", {"PTMF": torch.arange(1., 3.)}, ["PTMF"]), extra_files={"PTMF": b"\x24\x00\x00\x00PTMF"})'
  - &two_dtypes >-
    x = torch.arange(1, 5); module(instance("M", {"a": x[1:], "b": x.view(torch.int32)[2:6], "c": torch.arange(7., 9.)}, [], ["a", "b", "c"]))
  - &bare >-
    child = instance("C", {"w": torch.arange(1., 3.).requires_grad_(), "k": True});
    module(instance("M", {"fc": child, "mean": torch.arange(3., 5.), "steps": torch.tensor(7)}))
  - &bare_damage
    - {label: too-few-attributes, rule: FLAT-MALFORMED, file: {format: flatbuffer, module: {habits: [no-sources], tables: [{table: Object, set: {attrs: [1]}}]}}}
    - {label: cut-in-a-name, rule: FLAT-BOUNDS, file: {format: flatbuffer, module: {habits: [no-sources]}, cut: -20}}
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
    value: *holding_an_archive

  - id: tensor/flatbuffer/one-storage-as-two-dtypes
    rules: [FLAT-TENSOR]
    why: A storage is bytes, and the offset counts each tensor's own elements.
    file: {format: flatbuffer}
    value: *two_dtypes

  - id: tensor/flatbuffer/$label
    for: *wide
    rules: $rules
    why: $why
    file: {format: flatbuffer}
    value: $value

  - id: tensor/lite/holding-the-identifier
    rules: [FLAT-IDENTIFIER]
    why: Only the bytes 4 to 7 count, and a .ptl file can be an archive.
    file: {format: lite}
    file_name: model.ptl
    value: *holding_the_identifier

  - id: tensor/flatbuffer/beside-bytes
    rules: [FLAT-EXTRA]
    why: An extra file need not be UTF-8, though its field is a string.
    file: {format: flatbuffer}
    value: 'module(instance("M", {"w": torch.arange(1., 3.)}, ["w"]), extra_files={"a": b"\xff"})'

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

  - id: tensor/flatbuffer/many-entries
    rules: [FLAT-VALUES]
    why: A ref has more than 16 bits.
    large: true
    file: {format: flatbuffer}
    value: 'module(instance("M", {"k": (*range(65536),), "w": torch.arange(1., 3.)}, ["w"]))'

  - id: tensor/flatbuffer/$label
    for: *unverifiable
    rules: [FLAT-ODD]
    why: $why
    expect: either
    twin: tensor/flatbuffer/plain
    file: {format: flatbuffer, module: $module}
    value: *net

  - id: tensor/flatbuffer/unended-strings
    rules: [FLAT-ODD]
    why: A string ends where its count says, and without sources nothing shows that a longer name is wrong.
    expect: either
    twin: tensor/flatbuffer/no-sources
    file: {format: flatbuffer, module: {habits: [no-sources, unended-strings]}}
    value: *bare

  - id: tensor/flatbuffer/too-few-storages-counted
    rules: [FLAT-ODD]
    why: The vector has a count of its own, and nothing writes two that differ.
    expect: either
    twin: tensor/flatbuffer/plain
    file: {format: flatbuffer, module: {tables: [{table: Module, set: {storage_data_size: 1}}]}}
    value: *net

  - id: tensor/flatbuffer/version-$version
    for: {version: [8, 10]}
    rules: [FLAT-ODD]
    why: Nothing writes this version.
    expect: either
    twin: tensor/flatbuffer/plain
    file: {format: flatbuffer, module: {bytecode_version: $version}}
    value: *net

  - id: tensor/flatbuffer/$label
    for: *undeclared
    rules: [FLAT-ODD, FLAT-OBJECT]
    why: $why
    expect: either
    twin: tensor/flatbuffer/plain
    file: {format: flatbuffer, module: {code: $code}}
    allow: $allow
    value: *three

  - id: tensor/flatbuffer/bad-$label-without-sources
    for: *bare_damage
    rules: [$rule]
    why: No declaration is there to show the damage in another way.
    expect: reject
    twin: tensor/flatbuffer/no-sources
    file: $file
    value: *bare

  - id: tensor/flatbuffer/bad-declared-attribute-missing
    rules: [FLAT-INCOMPLETE]
    why: A buffer that the object lacks is not to be left out in silence.
    expect: reject
    twin: tensor/flatbuffer/plain
    file: *incomplete
    value: *three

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

  - id: module/flatbuffer/$label
    for: *wide
    rules: $rules
    why: $why
    file: {format: flatbuffer}
    value: $value

  - id: module/lite/holding-the-identifier
    rules: [FLAT-IDENTIFIER]
    why: Only the bytes 4 to 7 count, and a .ptl file can be an archive.
    file: {format: lite}
    file_name: model.ptl
    value: *holding_the_identifier

  - id: module/flatbuffer/holding-an-archive
    rules: [FLAT-IDENTIFIER]
    why: A ZIP library finds an end record anywhere near the end.
    file: {format: flatbuffer}
    value: *holding_an_archive

  - id: module/flatbuffer/shared-entries
    rules: [FLAT-VALUES, SCRIPT-SHARED]
    why: A tensor that is referred to twice is one object.
    file: {format: flatbuffer, module: {habits: [shared-entries]}}
    value: 't = torch.arange(1., 3.); module(instance("M", {"a": t, "b": t}))'

  - id: module/flatbuffer/none-again
    rules: [FLAT-VALUES]
    why: A writer that merges nothing gives each None an entry.
    file: {format: flatbuffer, module: {tables: [{table: IValue, nth: 1, set: {tag: 0, value: null}}]}}
    value: 'module(instance("M", {"a": written(None, 5), "w": torch.arange(1., 3.)}, ["w"]))'

  - id: module/flatbuffer/roles
    rules: [FLAT-SOURCES, FLAT-TENSOR, SCRIPT-ROLES]
    why: The sources say what each tensor is, and its table whether it requires a gradient.
    file: {format: flatbuffer}
    value: 'module(instance("M", {"p": torch.arange(1., 3.).requires_grad_(), "t": torch.tensor(3)}, ["p"]))'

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

  - id: module/flatbuffer/$label
    for: *undeclared
    rules: [FLAT-ODD, FLAT-OBJECT]
    why: $why
    expect: either
    twin: module/flatbuffer/plain
    file: {format: flatbuffer, module: {code: $code}}
    allow: $allow
    value: *three

  - id: module/flatbuffer/$label
    for: *unverifiable
    rules: [FLAT-ODD]
    why: $why
    expect: either
    twin: module/flatbuffer/plain
    file: {format: flatbuffer, module: $module}
    value: *net

  - id: module/flatbuffer/unended-strings
    rules: [FLAT-ODD]
    why: A string ends where its count says, and without sources nothing shows that a longer name is wrong.
    expect: either
    twin: module/flatbuffer/no-sources
    file: {format: flatbuffer, module: {habits: [no-sources, unended-strings]}}
    value: *bare

  - id: module/flatbuffer/bad-$label-without-sources
    for: *bare_damage
    rules: [$rule]
    why: No declaration is there to show the damage in another way.
    expect: reject
    twin: module/flatbuffer/no-sources
    file: $file
    value: *bare

  - id: module/flatbuffer/bad-declared-attribute-missing
    rules: [FLAT-INCOMPLETE]
    why: A buffer that the object lacks is not to be left out in silence.
    expect: reject
    twin: module/flatbuffer/plain
    features: [module.roles]
    file: *incomplete
    value: *three

  - id: module/flatbuffer/bad-key-without-value
    rules: [FLAT-MALFORMED]
    why: Pairing the two vectors drops the key in silence.
    expect: reject
    twin: module/flatbuffer/plain
    file: {format: flatbuffer, module: {tables: [{table: Dict, set: {values: []}}]}}
    value: *net

  - id: module/flatbuffer/bad-$label
    for:
      - {label: value-without-key, rule: FLAT-MALFORMED, change: {table: Dict, set: {values: [7, 7]}}}
      - {label: item-past-the-values, rule: FLAT-REFS, change: {table: List, set: {items: [99]}}}
      - {label: value-past-the-values, rule: FLAT-REFS, change: {table: Dict, set: {values: [99]}}}
    rules: [$rule]
    why: The vectors of a container need the same checks as an object's.
    expect: reject
    twin: module/flatbuffer/plain
    file: {format: flatbuffer, module: {tables: [$change]}}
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
      - {label: short-lists, rules: [MODULE-VALUE, FLAT-LOADABLE], attributes: '{"a": [False, True, True], "b": [1], "c": "text", "d": [2], "e": [0.5], "f": (1, 2.0, 0.1 - 0.3j), "g": {"k": 3}, "h": -0.0}'}
      - {label: empty-values, rules: [FLAT-LOADABLE, MODULE-VALUE, MODULE-TAGS], attributes: '{"a": typed({}, "Dict[int, str]"), "b": typed([], "List[str]"), "c": (), "d": "", "e": instance("E", {}), "f": torch.zeros(2, 0)}'}
      - {label: order, rules: [MODULE-ORDER], attributes: '{"z": instance("C", {"k": 1}), "10": 1, "9": {"z": 1, "a": 2}, "p": x}, ["p"]'}
      - {label: name-with-a-digit-first, rules: [MODULE-NAMES], attributes: '{"2d": x}, ["2d"]'}
      - {label: views-across-modules, rules: [MODULE-SHARING, FLAT-KEEP], attributes: '{"a": x[1:], "m": instance("C", {"b": x[:2]})}'}
      - label: float-zero-points
        rules: [MODULE-VALUE]
        attributes: '{"a": torch._make_per_channel_quantized_tensor(torch.arange(1, 7, dtype=torch.uint8).reshape(2, 3), torch.tensor([0.5, 0.25]), torch.tensor([1.5, 2.]), 0)}'
      - label: quantized
        rules: [MODULE-VALUE, FLAT-LOADABLE]
        attributes: >-
          {"a": torch._make_per_tensor_quantized_tensor(torch.tensor([-3, 100], dtype=torch.int8), 0.1, -2),
          "b": torch._make_per_channel_quantized_tensor(torch.arange(1, 7, dtype=torch.int8).reshape(3, 2), torch.tensor([0.5, 0.25], dtype=torch.float64), torch.tensor([1, -2]), 1)}
    rules: $rules
    why: The lite interpreter has to load the same module.
    value: 'x = torch.arange(1., 7.); module(instance("M", $attributes))'

  - id: flat/extra-files
    rules: [MODULE-KEEP, FLAT-LOADABLE]
    why: The content is any bytes, though its field is a string.
    value: 'module(instance("M", {"w": torch.arange(1., 3.)}), extra_files={"a/b.txt": b"\xff\x00\x80", "empty": b""})'

  - id: flat/children-that-differ-only-in-roles
    since: 0.2.0
    rules: [MODULE-ROLES]
    why: A writer that gives alike modules one class has to compare their parameters and buffers too.
    value: >-
      a = instance("A", {"w": noise(2)}, ["w"]); b = instance("B", {"w": noise(2, seed=1)}, [], ["w"]); c = instance("C", {"w": noise(2, seed=2)});
      module(instance("M", {"a": a, "b": b, "c": c}))

  - id: flat/keep-$label
    for:
      - {label: negative-zero, attributes: '{"a": 0.0, "b": -0.0}'}
      - {label: negative-zero-in-a-tuple, attributes: '{"a": (-0.0, 1), "b": (0.0, 1)}'}
      - {label: conj, attributes: '{"a": torch.tensor([1 + 2j, 3 - 4j]).conj()}'}
      - {label: neg, attributes: '{"a": torch.tensor([1 + 2j, 3 - 4j]).conj().imag}'}
      - {label: size-past-32-bits, attributes: '{"a": torch.zeros(2**32 + 3, 0)}'}
      - {label: size-past-31-bits, attributes: '{"a": torch.zeros(2**31, 0)}'}
      - {label: stride-past-32-bits, attributes: '{"a": torch.arange(1., 3.).as_strided((1, 2), (2**32 + 2**31, 1))}'}
      - {label: offset-past-32-bits, attributes: '{"a": torch.arange(1., 3.).as_strided((0,), (1,), 2**32 + 2**31)}'}
      - {label: negative-zero-in-a-complex, attributes: '{"a": complex(1., 0.), "b": complex(1., -0.)}'}
      - {label: sparse, attributes: '{"a": torch.sparse_coo_tensor(torch.tensor([[1, 0]]), torch.arange(7., 9.), (3,))}'}
    rules: [FLAT-KEEP]
    why: The format has no room for this as it is, or a careless writer loses it.
    expect: either
    twin: flat/tensors
    value: 'module(instance("M", $attributes))'

  - id: flat/keep-conj-beside-its-base
    rules: [FLAT-KEEP]
    why: The flag is applied to a copy, since another tensor has the same storage without it.
    expect: either
    twin: flat/tensors
    value: 'x = torch.tensor([1 + 2j, 3 - 4j]); module(instance("M", {"a": x, "b": x.conj()}))'

  - id: flat/name-$label
    for:
      - {label: with-a-quote, key: "'a\"b'"}
      - {label: with-a-backslash, key: '"a\\b"'}
      - {label: with-a-line-feed, key: '"a\nb"'}
      - {label: that-is-a-keyword, key: '"in"'}
      - {label: that-is-a-constant, key: '"True"'}
      - {label: that-is-a-type, key: '"NoneType"'}
    rules: [MODULE-NAMES]
    why: The name becomes a part of the code.
    expect: either
    twin: flat/odd-names
    value: 'module(instance("M", {$key: torch.tensor(1), "k": True}, [], [$key]))'
