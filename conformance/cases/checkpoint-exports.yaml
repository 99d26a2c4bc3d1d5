# The weights of .pt2 exports.
since: 0.2.0

parts:
  - &plain '{"w": torch.arange(1., 7.).reshape(2, 3), "b": torch.arange(7., 9.)}'
  - &kinds >-
    {"fc.weight": nn.Parameter(torch.arange(1., 7.).reshape(2, 3)), "steps": torch.arange(7, 9),
    "fc.scale": torch.arange(11., 14.), "cache": torch.arange(21., 24.)}
  - &of-kinds {constants: [fc.scale], non_persistent: [cache]}
  - &models >-
    {"encoder": {"w": torch.arange(1., 4.), "c": torch.arange(4., 6.)},
    "decoder": {"w": torch.arange(11., 14.), "c": torch.arange(14., 16.)}}

tensors:
  - id: tensor/export/$label
    for:
      - {label: plain, rule: EXPORT-WEIGHTS, export: {}, value: *plain, why: Two buffers with a record each.}
      - {label: every-kind, rule: EXPORT-WEIGHTS, export: *of-kinds, value: *kinds, why: A non-persistent buffer is among the constants.}
      - {label: only-constants, rule: EXPORT-WEIGHTS, export: {constants: [w, b]}, value: *plain, why: The index of weights is empty.}
      - label: odd-names
        rule: EXPORT-WEIGHTS
        export: {}
        value: '{"layers.0.é": torch.arange(1., 3.), "a\"b\\c/😀": torch.arange(3., 6.), "config": torch.arange(6., 8.)}'
        why: PyTorch writes JSON escapes for these names.
      - {label: renumbered, rule: EXPORT-RECORD, export: {habits: [renumbered], constants: [c]}, value: '{"w": torch.arange(1., 3.), "b": torch.arange(3., 5.), "v": torch.arange(5., 7.), "c": torch.arange(7., 9.)}', why: Only path_name says which record is whose.}
      - {label: tied, rule: EXPORT-RECORD, export: {}, value: 'w = nn.Parameter(torch.arange(1., 4.)); {"embed": w, "b": torch.arange(4., 7.), "head": w}', why: Two names have one record.}
      - {label: twelve-records, rule: EXPORT-RECORD, export: {}, value: '{f"t{n}": torch.arange(n * 10, n * 10 + 2) for n in range(12)}', why: "As text, weight_10 sorts before weight_2."}
      - {label: lone-slice, rule: EXPORT-VIEW, export: {}, value: '{"w": torch.arange(1., 13.)[4:7]}', why: The record is the whole storage.}
      - {label: channels-last, rule: EXPORT-VIEW, export: {}, value: '{"w": torch.arange(1., 25.).reshape(2, 2, 2, 3).permute(0, 3, 1, 2)}', why: Convolutions are exported in this order.}
      - {label: two-dtypes-of-a-storage, rule: EXPORT-RECORD, export: {}, value: 'x = torch.arange(1., 5.); {"w": x, "bits": x.view(torch.int32)}', why: PyTorch writes the storage once for each dtype.}
      - {label: empty, rule: EXPORT-EMPTY, export: {}, value: '{"none": torch.zeros(0), "w": torch.arange(1., 3.), "rows": torch.zeros(0, 3)}', why: They share a record of no bytes.}
      - {label: meta, rule: EXPORT-NO-DATA, export: {}, value: '{"shape": torch.zeros(2, 3, device="meta"), "w": torch.arange(1., 3.)}', why: Its record has no bytes.}
      - {label: on-cuda, rule: EXPORT-DEVICE, export: {}, value: '{"w": torch.arange(1., 4.).cuda(), "b": torch.arange(4., 6.)}', why: Most models are exported from a GPU.}
      - {label: pickled-subclass, rule: EXPORT-PICKLED, export: {pickled: [w]}, value: '{"b": torch.arange(7., 9.), "w": torch.arange(1., 13.).reshape(3, 4)[1:].t()}', why: The record is a ZIP file and not the elements.}
      - {label: pickled-constant, rule: EXPORT-PICKLED, export: {pickled: [w], constants: [w, b]}, value: *plain, why: Its record has the prefix of a raw one.}
      - {label: pickled-wrapper, rule: EXPORT-PICKLED, export: {pickled: [pair]}, value: '{"pair": TwoTensor(torch.arange(1., 4.), torch.arange(4., 7.)), "w": torch.arange(7., 9.)}', why: Quantized weights are such subclasses.}
      - {label: opaque-object, rule: EXPORT-OBJECTS, export: {constants: [options, b]}, value: '{"w": torch.arange(1., 4.), "options": argparse.Namespace(lr=0.5), "b": torch.arange(4., 6.)}', why: Its record is a bare pickle.}
      - {label: custom-object, rule: EXPORT-OBJECTS, export: {constants: [state, b]}, value: '{"w": torch.arange(1., 4.), "state": (1, 2), "b": torch.arange(4., 6.)}', why: Its entry has no tensor_meta.}
      - {label: newer-keys, rule: EXPORT-UNKNOWN, export: {habits: [newer-keys]}, value: *plain, why: A later release may add keys.}
      - {label: reformatted, rule: EXPORT-WEIGHTS, export: {habits: [reformatted]}, value: '{"é": torch.arange(1., 3.), "b": torch.arange(3., 6.)}', why: "The same JSON, with line breaks, sorted keys and UTF-8."}
      - {label: other-model-name, rule: EXPORT-MODELS, export: {model: text_encoder.v2}, value: *plain, why: One model adds nothing to the names.}
      - {label: two-models, rule: EXPORT-MODELS, export: {several: true, constants: [c]}, value: *models, why: Both have the same names.}
      - {label: model-name-in-another, rule: EXPORT-MODELS, export: {several: true}, value: '{"model": {"w": torch.arange(1., 3.)}, "model_weights": {"w": torch.arange(3., 5.)}}', why: A search by prefix finds the wrong index.}
      - {label: checkpoints, rule: EXPORT-CHECKPOINTS, export: {layout: checkpoints, <<: *of-kinds}, value: *kinds, why: Release 2.8 has no indexes.}
      - {label: checkpoints-of-two-models, rule: EXPORT-CHECKPOINTS, export: {layout: checkpoints, several: true, constants: [c]}, value: *models, why: Each model has two checkpoints.}
      - {label: flat, rule: EXPORT-FLAT, export: {layout: flat, <<: *of-kinds}, value: *kinds, why: It has neither a folder nor the mark of an export.}
    rules: [$rule]
    why: $why
    file_name: model.pt2
    file: {format: export, export: $export}
    value: $value

  - id: tensor/export/dtypes-$label
    for:
      - {label: floats, kinds: "torch.float16, torch.bfloat16, torch.float64"}
      - {label: integers, kinds: "torch.uint8, torch.int8, torch.int16, torch.int32"}
      - {label: complex, kinds: "torch.complex64, torch.complex128"}
      - {label: complex32, kinds: "torch.complex32"}
      - {label: unsigned, kinds: "torch.uint16, torch.uint32, torch.uint64"}
      - {label: float8, kinds: "torch.float8_e4m3fn, torch.float8_e5m2, torch.float8_e4m3fnuz, torch.float8_e5m2fnuz"}
      - {label: float8-scale, kinds: "torch.float8_e8m0fnu"}
    rules: [EXPORT-DTYPES]
    why: The numbers are not those of c10.
    file_name: model.pt2
    file: {format: export}
    value: '{f"t{n}": torch.arange(n + 1, n + 33, dtype=torch.uint8).view(d) for n, d in enumerate([$kinds])}'

  - id: tensor/export/$label
    for:
      - label: other-records
        rule: EXPORT-UNKNOWN
        why: Extra files and other runtimes' data hold no weights.
        archive: {records: [{name: extra/models/notes.json, text: "{}"}, {name: data/executorch/model.pte, noise: 40}, {name: data/weights/weight_7, noise: 8}]}
      - {label: deflated, rule: STORAGE-DEFLATED, why: A tool has zipped it again., archive: {each: {deflate: fixed}}}
    rules: [$rule, EXPORT-WEIGHTS]
    why: $why
    file_name: model.pt2
    file: {format: export, archive: $archive}
    value: *plain

  - id: tensor/export/deflated-$label
    for:
      - {label: pickled, rule: EXPORT-PICKLED, export: {pickled: [w]}}
      - {label: checkpoints, rule: EXPORT-CHECKPOINTS, export: {layout: checkpoints}}
    rules: [$rule, STORAGE-DEFLATED]
    why: The inner checkpoint cannot be read where it lies.
    file_name: model.pt2
    file: {format: export, export: $export, archive: {each: {deflate: fixed}}}
    value: *plain

  - id: tensor/export/size-$label
    for:
      - label: embedding
        value: 'x = nn.Parameter(noise(2053, 1031, dtype=torch.bfloat16)); {"embed": x, "norm": noise(1031, seed=1), "head": x}'
      - label: fused-projections
        value: 'x = noise(3, 515, 521); {"q": x[0], "k": x[1].t(), "v": x[2, :, 3:]}'
      - label: many-layers
        value: '{f"layers.{n}.weight": nn.Parameter(noise(17, 9, seed=n)) for n in range(300)}'
    rules: [EXPORT-VIEW, EXPORT-RECORD]
    why: A real model has records of megabytes, and an index of more than 64 KiB.
    file_name: model.pt2
    file: {format: export}
    value: $value

  - id: tensor/export/size-past-4-gib
    rules: [EXPORT-VIEW, EXPORT-RECORD]
    why: Neither the offset of the view nor that of the index fits in 32 bits.
    file_name: model.pt2
    file: {format: export}
    value: 'x = torch.zeros(2**32 + 9, dtype=torch.uint8); x[2**32 + 3:2**32 + 5] = torch.tensor([7, 9], dtype=torch.uint8); {"end": x[2**32 + 1:], "after": torch.arange(1., 3.)}'
    large: true

  - id: tensor/export/captured/torch-$release
    for:
      - {release: 2.3.1, layout: flat, rule: EXPORT-FLAT, features: [tensors.export.early]}
      - {release: 2.5.1, layout: flat, rule: EXPORT-FLAT, features: [tensors.export.early]}
      - {release: 2.8.0, layout: checkpoints, rule: EXPORT-CHECKPOINTS, features: []}
      - {release: 2.13.0, layout: indexed, rule: EXPORT-WEIGHTS, features: []}
      - {release: 2.16.0, layout: indexed, rule: EXPORT-WEIGHTS, features: []}
    rules: [$rule]
    why: A real graph and real sample inputs stand beside the weights.
    features: $features
    file_name: model.pt2
    file: {format: export, capture: torch-$release/export.pt2, export: {layout: $layout, constants: [fc.scale], non_persistent: [cache]}}
    value: >-
      w = nn.Parameter(torch.arange(1., 7.).reshape(2, 3)); x = torch.arange(11, 23).reshape(3, 4);
      {"embed.weight": w, "fc.weight": w, "whole": x, "columns": x[:, 1:3].t(),
      "fc.scale": torch.arange(31., 34.), "cache": torch.arange(41., 44.)}

  - id: tensor/export/captured/torch-2.16.0-models
    rules: [EXPORT-MODELS]
    why: The numbers of the records run on from one model to the next.
    file_name: model.pt2
    file: {format: export, capture: torch-2.16.0/export-models.pt2, export: {several: true, constants: [c]}}
    value: *models

  # A reader may give the right tensors, or refuse.

  - id: tensor/export/$label
    for:
      - label: one-record-as-two-dtypes
        rule: EXPORT-OWN-DTYPE
        why: The first entry's dtype does not hold for the second.
        file: {format: export, export: {habits: [one-record]}}
        value: 'x = torch.arange(1., 5.); {"w": x, "bits": x.view(torch.int32)}'
      - label: big-endian
        rule: EXPORT-ORDER
        why: A raw record has the byte order of its archive.
        file: {format: export, big_endian: true}
        value: *plain
      - label: other-shape-in-the-graph
        rule: EXPORT-GRAPH
        why: The graph says 2 by 3, and the index says 3 by 2.
        file: {format: export, export: {graph_shapes: {w: [2, 3]}}}
        value: '{"w": torch.arange(1., 7.).reshape(3, 2)}'
      - label: fake-weight
        rule: EXPORT-NO-DATA
        why: The file says that it is on the CPU, and has no data for it.
        file: {format: export, export: {entries: {fake: {device: {type: cpu, index: null}}}}}
        value: '{"fake": torch.zeros(2, 3, device="meta"), "w": torch.arange(1., 3.)}'
    rules: [$rule]
    why: $why
    expect: either
    twin: tensor/export/plain
    file_name: model.pt2
    file: $file
    value: $value

  # A reader must refuse.

  - id: tensor/export/bad-$label
    for:
      - {label: dtype-0, rule: EXPORT-DTYPE-UNKNOWN, entry: {dtype: 0}}
      - {label: dtype-in-the-gap, rule: EXPORT-DTYPE-UNKNOWN, entry: {dtype: 14}}
      - {label: layout-sparse, rule: EXPORT-LAYOUT, entry: {layout: 1}}
      - {label: no-tensor-meta, rule: EXPORT-INDEX, entry: {tensor_meta: null}}
      - {label: symbolic-size, rule: EXPORT-INDEX, entry: {sizes: [{as_expr: {expr_str: s0, hint: {as_int: 2}}}, {as_int: 3}]}}
      - {label: record-missing, rule: EXPORT-MISSING, entry: {path_name: weight_2}}
      - {label: view-one-too-far, rule: VIEW-BOUNDS, entry: {storage_offset: {as_int: 1}}}
      - {label: negative-stride, rule: VIEW-MALFORMED, entry: {storage_offset: {as_int: 3}, strides: [{as_int: -3}, {as_int: 1}]}}
      - {label: too-few-strides, rule: VIEW-MALFORMED, entry: {strides: [{as_int: 3}]}}
    rules: [$rule]
    why: One fault in an entry of the index.
    expect: reject
    twin: tensor/export/plain
    file_name: model.pt2
    file: {format: export, export: {entries: {w: $entry}}}
    value: *plain

  - id: tensor/export/bad-$label
    for:
      - {label: archive-version-1, rule: EXPORT-VERSION, record: {name: archive_version, text: "1"}}
      - {label: other-archive-format, rule: EXPORT-VERSION, record: {name: archive_format, text: pt3}}
      - {label: index-cut-off, rule: EXPORT-INDEX, record: {name: data/constants/model_constants_config.json, text: '{"config": {'}}
      - {label: crc, rule: ZIP-CRC-CHECK, record: {name: data/weights/weight_0, everywhere: {crc: 0x12345678}}}
    rules: [$rule]
    why: One fault in a record, which leaves every tensor within reach.
    expect: reject
    twin: tensor/export/plain
    file_name: model.pt2
    file: {format: export, archive: {records: [$record]}}
    value: *plain

  - id: tensor/export/bad-no-$label
    for:
      - {label: archive-version, rule: EXPORT-VERSION, layout: indexed, record: archive_version}
      - {label: index-of-constants, rule: EXPORT-MISSING, layout: indexed, record: data/constants/model_constants_config.json}
      - {label: checkpoint-of-constants, rule: EXPORT-MISSING, layout: flat, record: serialized_constants.pt}
    rules: [$rule]
    why: The rest of the file looks like a complete model.
    expect: reject
    twin: tensor/export/every-kind
    file_name: model.pt2
    file: {format: export, export: {layout: $layout, <<: *of-kinds}, without: [$record]}
    value: *kinds

  - id: tensor/export/bad-$label
    for:
      - {label: no-model, rule: EXPORT-NO-MODEL, imitates: a torch.export.save that failed, added: []}
      - label: compiled
        rule: EXPORT-COMPILED
        imitates: torch._inductor.aoti_compile_and_package
        added: [{name: data/aotinductor/model/c7.wrapper.cpp, text: "// The source of the library.\n"}, {name: data/aotinductor/model/c7.wrapper.so, text: No library.}]
    rules: [$rule]
    why: An empty result would pass for a model without weights.
    expect: reject
    twin: tensor/export/plain
    imitates: $imitates
    file_name: model.pt2
    file:
      format: export
      archive: {records: $added}
      without: [models/model.json, data/weights/weight_0, data/weights/weight_1, data/weights/model_weights_config.json, data/constants/model_constants_config.json, data/sample_inputs/model.pt]
    value: *plain
    allow: ["{}"]
