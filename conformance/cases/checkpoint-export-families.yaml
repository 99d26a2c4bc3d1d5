# Whole families of exports. A reader of raw records has its own code for views, its own caches
# and its own path for large data, and shares none of them with its reader of checkpoints.
since: 0.2.0

parts:
  - &indexed {layout: indexed, rule: EXPORT-RECORD}
  - &checkpoints {layout: checkpoints, rule: EXPORT-CHECKPOINTS}
  - &flat {layout: flat, rule: EXPORT-FLAT}
  - &family '$views; {f"t{n}": view for n, view in enumerate(views)}'
  - &model '{"w": noise(2, 3), "b": noise(35001, seed=1)[::1031], "c": noise(2, 3, seed=2)}'
  - &other-weights '{"w": noise(2, 3, seed=3), "b": noise(35001, seed=4)[::1031], "c": noise(2, 3, seed=5)}'
  - &with-c {format: export, export: {layout: $layout, constants: [c]}}
  - &shared 'x = noise(35001); {"first": x[:2], "w": x[-6:].reshape(2, 3), "none": noise(0), "c": noise(2, 3, seed=1)}'
  - &two '{"a": {"w": noise(35001)[:2], "c": noise(2, seed=1)}, "b": {"v": noise(2, seed=2), "c": noise(2, seed=3)}}'

tensors:
  - id: tensor/export/family/$label
    for:
      - label: views-that-differ-in-one-respect
        views: >-
          held = [(noise(35001, seed=k)[:k * k].reshape(k, k), k) for k in [35, 131]] + [(noise(6, 6), 6)];
          views = [view for x, k in held for view in [x, x.t(), x[:-1], x[1:], x[1:].reshape(k, k - 1), x[:1].expand(k, k), x[0], x[:, 0],
          x.diagonal(), x[0, :3], x[0, ::2][:3], x[1, 1], x[0, 0], x[:1, :1], x.as_strided((1, 11), (1, 1)), x.as_strided((11, 1), (1, 1)),
          x.as_strided((2,), (11,), 1), x.as_strided((2,), (1,), 11)]]
      - label: parts-and-wholes
        views: >-
          x = noise(35001); y = noise(35001, seed=1);
          views = [x[:2], x[-2:], x, x[1000:1005], y, y[-2:], y[:2], noise(35001, seed=2)[:7], x[9:9], x[35001:], y[5:5].reshape(3, 0)]
      - label: cut
        views: >-
          cuts = [(0, 9, 1), (1, 9, 1), (0, 9, 2), (2, 3, 1)]; two = [0, 1]; x = noise(300, 4, 5, 6, seed=1)[1]; y = noise(3, 4, 3, 5);
          views = [*[x[a:b:c, d:e:f, g:h:i] for a, b, c in cuts for d, e, f in cuts for g, h, i in cuts],
          *[y[a:, b:, c:, d:] for a in two for b in two for c in two for d in two], noise(2, 3, 3, 2, 3)[:, 1:, ::2, :, 1:]]
      - label: permuted
        views: >-
          orders = [(0, 1, 2), (0, 2, 1), (1, 0, 2), (1, 2, 0), (2, 0, 1), (2, 1, 0)]; x = noise(2, 3, 4, 5); y = noise(23, 37, 41)[:4];
          cut = [noise(3, 3, 3), noise(2, 1, 3), y[1:], y[:, 1:5, ::2], y[:, :1].expand(4, 3, 41)];
          views = [*[z.permute(*order) for z in cut for order in orders], *[x.permute(*order, 3) for order in orders],
          *[x.permute(3, *order) for order in orders], *[x.permute(a, 3, b, c) for a, b, c in orders], noise(2, 3, 4, 2, 3).permute(0, 4, 1, 2, 3)]
      - label: expanded
        views: >-
          two = [0, 1]; x = noise(35001);
          views = [*[x[5:][:(1 + a) * (1 + 2 * b) * (1 + c) * (1 + 3 * d)].reshape(1 + a, 1 + 2 * b, 1 + c, 1 + 3 * d).expand(2, 3, 2, 4)
          for a in two for b in two for c in two for d in two], noise(3, 1).expand(3, 4), noise(1, 4).expand(3, 4), noise(1).expand(5),
          noise(131, 1).expand(131, 137), noise(1, 3).expand(6007, 3)]
      - label: as-many-elements-as-the-record
        views: >-
          strides = [(0, 1), (1, 0), (1, 1), (2, 3)]; x = noise(35001);
          views = [*[noise(k * k).as_strided((k, k), each) for k in [5, 131] for each in strides],
          x.as_strided((131, 1, 137), (137, 5, 1)), x.as_strided((1, 801), (1, 2), 3), x.as_strided((801, 1), (2, 1), 3), x.as_strided((1, 3), (2**40, 1))]
      - label: transposed
        views: >-
          x = noise(263, 521);
          views = [*[noise(a, b).t() for a, b in [(7, 9), (8, 16), (33, 31), (32, 64), (65, 3), (2, 129)]], x[5:, 3:266].t(),
          *[noise(133, 139, dtype=dtype)[2:, 3:].t() for dtype in [torch.uint8, torch.float16, torch.int64]], noise(33, 3, 3, 35).permute(0, 3, 1, 2)]
      - label: long-dimension
        views: >-
          x = noise(65539, 3, dtype=torch.uint8); y = x.reshape(3, 65539); views = [x[:, 1], x[65537:], y[:, 65537:], y.t()]
      - label: whole-blocks
        views: views = [noise(count + n, seed=n) for count in [1024, 16384] for n in [0, 1]] + [noise(262144), noise(3, seed=2)]
      - label: offset-past-1-mib
        views: >-
          x = noise(1031, 521); views = [x[515:1024], x[1020:], x[:515, 3:].t()[::16], noise(521, 509, seed=1).t()]
      - label: offset-past-4-mib
        views: views = [noise(2113541)[1048583:-1031]]
      - label: parts-of-16-mib
        views: >-
          x = noise(2053, 2063); flat = x.reshape(2053 * 2063);
          views = [x[1001:1007, 5:9], x[-4:, -9:].t(), x[70:79, 3], x[2050, 200], x[5:6, 1:4].expand(4, 3), x[::97, ::89],
          *[flat[2**n - 501 : 2**n + 500] for n in range(10, 23)], noise(5, seed=1)]
      - label: records-in-turn
        views: >-
          held = [noise(1031, seed=n) for n in range(70)]; views = [x[n : n + 2] for n in range(2) for x in held]
      - label: every-kind-of-float
        views: >-
          kinds = [(torch.int16, torch.float16), (torch.int16, torch.bfloat16), (torch.int32, torch.float32), (torch.int64, torch.float64)];
          held = [noise(97, 101, dtype=bits).view(dtype) for bits, dtype in kinds]; views = [view for x in held for view in [x, x.t()]]
    rules: [EXPORT-VIEW, EXPORT-RECORD]
    why: A cache or a fast path is right for most members of a family, and wrong for a few.
    file_name: model.pt2
    file: {format: export}
    value: *family

  - id: tensor/export/size-past-16-mib
    rules: [EXPORT-VIEW]
    why: A layer of an ordinary model is this large.
    file_name: model.pt2
    file: {format: export}
    value: '{"w": noise(2053, 2063)[1:], "after": noise(5, seed=1)}'
    large: true

  - id: tensor/export/family/views-of-$label
    for:
      - {label: usual-dtypes, dtypes: "torch.uint8, torch.float64, torch.int8, torch.float16, torch.bfloat16, torch.int16, torch.bool, torch.int32"}
      - {label: complex-numbers, dtypes: "torch.complex64, torch.complex128"}
      - {label: named-dtypes, dtypes: "torch.uint16, torch.float8_e4m3fn, torch.uint64, torch.uint32"}
    rules: [EXPORT-VIEW, EXPORT-DTYPES]
    why: Offsets and strides count elements of each width.
    file_name: model.pt2
    file: {format: export}
    value: >-
      held = [noise(95, 97, dtype=dtype, seed=n) for n, dtype in enumerate([$dtypes])];
      {f"t{n}": view for n, view in enumerate([view for x in held for view in [x[90:], x[1:7, 2:9].t(), x[3, 1::2], x[2, 3], x[:0]]])}

  - id: tensor/export/form/$label
    for:
      - {label: as-saved, rule: EXPORT-RECORD, export: &kinds {constants: [c, d, y]}, archive: {}}
      - {label: without-crcs, rule: ZIP-CRC-ZERO, export: *kinds, archive: {crc: false}}
      - {label: deflated, rule: STORAGE-DEFLATED, export: *kinds, archive: &deflate {each: {deflate: mostly-stored}}}
      - {label: partly-deflated, rule: STORAGE-DEFLATED, export: *kinds, archive: {records: [{name: data/weights/weight_1, deflate: mostly-stored}]}}
      - {label: unaligned, rule: PAD-ANY, export: *kinds, archive: {alignment: 1}}
      - {label: sorted, rule: ZIP-OFFSET, export: *kinds, archive: {directory_order: sorted, each: {padding: false, descriptor: none}}}
      - {label: zip64, rule: ZIP64-FIELD, export: *kinds, archive: {each: {zip64: [size, compressed_size, header_offset], local_zip64: true}}}
      - {label: in-the-folder-models, rule: NAME-FOLDER, export: *kinds, archive: {folder: models}}
      - {label: reformatted-with-newer-keys, rule: EXPORT-UNKNOWN, export: {<<: *kinds, habits: [reformatted, newer-keys, renumbered]}, archive: {}}
      - {label: pickled, rule: EXPORT-PICKLED, export: &pickled {<<: *kinds, pickled: [b, d, x, y, t]}, archive: {}}
      - {label: pickled-without-crcs, rule: EXPORT-PICKLED, export: *pickled, archive: {crc: false}}
      - {label: checkpoints-without-crcs, rule: EXPORT-CHECKPOINTS, export: {<<: *kinds, layout: checkpoints}, archive: {crc: false}}
      - {label: flat-deflated, rule: EXPORT-FLAT, export: {<<: *kinds, layout: flat}, archive: *deflate}
    rules: [$rule, EXPORT-RECORD]
    why: Each form has its own way to a record's bytes. These records share their sizes, their ends or all their bytes.
    file_name: model.pt2
    file: {format: export, export: $export, archive: $archive}
    value: >-
      x = noise(18001); y = noise(18001); y[9001] = torch.tensor(7.); z = noise(18001, seed=5);
      {"a": noise(12), "z": z[9000:9003], "b": noise(12, seed=1), "c": noise(12, seed=2), "d": noise(3, 4, seed=3), "none": noise(0),
      "bits": noise(12).view(torch.int64), "x": x, "y": y, "t": z[1:].reshape(120, 150)[:9].t(), "end": z[-2:]}

  - id: tensor/export/form/$label-past-1-mib
    for:
      - {label: deflated, rule: STORAGE-DEFLATED, export: {}, archive: *deflate}
      - {label: compressible, rule: STORAGE-DEFLATED, export: {}, archive: {each: {deflate: zero-runs}}}
      - {label: pickled, rule: EXPORT-PICKLED, export: {pickled: [end, zeros]}, archive: {}}
      - {label: checkpoints, rule: EXPORT-CHECKPOINTS, export: {layout: checkpoints}, archive: {}}
      - {label: flat, rule: EXPORT-FLAT, export: {layout: flat}, archive: {}}
    rules: [$rule, EXPORT-VIEW]
    why: A large record is not held in one buffer, and places in it count from its own start.
    file_name: model.pt2
    file: {format: export, export: $export, archive: $archive}
    value: >-
      x = torch.zeros(1).expand(270001).contiguous(); x[-9:] = noise(9); x[:5] = noise(5, seed=1);
      {"before": noise(3), "end": x[-11:], "zeros": torch.zeros(3), "sample": x[::1000], "after": noise(5, seed=2)}

  - id: tensor/export/form/big-endian-$label
    for:
      - {label: views, export: {constants: [t1, t6]}}
      - {label: pickled, export: {pickled: [t0, t4]}}
    rules: [EXPORT-ORDER]
    why: Each record is swapped once, by the width of its numbers, however many views it has.
    expect: either
    twin: tensor/export/plain
    file_name: model.pt2
    file: {format: export, export: $export, big_endian: true}
    value: >-
      held = [noise(9001, dtype=dtype) for dtype in [torch.int16, torch.float64, torch.complex64, torch.uint8]];
      {f"t{n}": view for n, view in enumerate([view for x in held for view in [x[-5:], x, x[3:99:2]]])}

  - id: tensor/export/$label
    for:
      - label: one-record-in-two-widths
        rule: EXPORT-OWN-DTYPE
        why: Each entry counts its offset and its strides in its own width.
        file: {format: export, export: {habits: [one-record]}}
        value: 'x = noise(35002); {"bytes": x.view(torch.uint8)[4:8], "w": x[4:8], "wide": x.view(torch.int64)[4:8]}'
      - label: pickled-in-its-own-byte-order
        rule: EXPORT-ORDER
        why: The archive's byte order is only that of its raw records.
        file: {format: export, export: {pickled: [w]}, archive: {records: [{name: byteorder, text: big}]}}
        value: '{"w": noise(35001)[:4]}'
    rules: [$rule]
    why: $why
    expect: either
    twin: tensor/export/plain
    file_name: model.pt2
    file: $file
    value: $value

  - id: tensor/export/alike/names
    rules: [EXPORT-WEIGHTS]
    why: A name is kept whole, also if it looks like another, like a record's, or like a key of the index.
    file_name: model.pt2
    file: {format: export, export: {constants: [h.1.0, tensor_meta, lifted_tensor_0, weight_0]}}
    value: >-
      names = ["h.10", "h.1", "h.01", "h.1.0", "H.1", "module.w", "_orig_mod.w", "model.w", "p_w", "w", "weight_1", "weight_0", "custom_obj_0",
      "lifted_tensor_0", "path_name", "tensor_meta", "as_int", "a\\", "\\u0041", "a\": {}, [b", "\b\f\n\r\t\x7f", "cafe\u0301", "caf\u00e9",
      "\u6743" * 23001, "block." * 50 + "a", "block." * 50 + "b"];
      {name: noise(1500, seed=n)[:2] for n, name in enumerate(names)}

  - id: tensor/export/alike/names-of-records
    rules: [EXPORT-RECORD, EXPORT-OBJECTS]
    why: A record's name counts within its folder, and its prefix has a meaning only among the constants.
    file_name: model.pt2
    file:
      format: export
      export: {constants: [c], entries: {w: {path_name: tensor_0}, b: {path_name: custom_obj_0}}}
      renamed: {data/weights/weight_0: data/weights/tensor_0, data/weights/weight_1: data/weights/custom_obj_0}
    value: *model

  - id: tensor/export/mixed/$label
    for:
      - label: without-data
        rule: EXPORT-NO-DATA
        export: {constants: [c, m]}
        value: >-
          {"none": noise(0), "shape": torch.zeros(2, device="meta"), "w": noise(35001)[:2], "one": torch.zeros(1, device="meta"),
          "ints": noise(2, 0, dtype=torch.int64), "m": torch.zeros(3, device="meta"), "c": noise(3)}
      - label: objects
        rule: EXPORT-OBJECTS
        export: {constants: [a, state, b, options, c]}
        value: '{"a": noise(2), "state": (1, 2), "b": noise(35001)[2:4], "options": argparse.Namespace(lr=0.5), "c": noise(2, seed=1)}'
      - label: objects-in-checkpoints
        rule: EXPORT-CHECKPOINTS
        export: {layout: checkpoints, constants: [a, options, b]}
        value: '{"a": noise(2), "options": argparse.Namespace(lr=0.5), "b": noise(35001)[2:4]}'
      - label: one-storage-in-both-indexes
        rule: EXPORT-RECORD
        export: {constants: [c, d], non_persistent: [e]}
        value: 'x = noise(35001); {"w": nn.Parameter(x[:4]), "b": x[2:6], "c": x[:4], "d": x[-3:], "e": x[1], "bits": x.view(torch.int32)[:4]}'
      - label: pickled-with-other-meta
        rule: EXPORT-PICKLED
        export: {pickled: [w, c], constants: [c], entries: {w: {dtype: 2, sizes: [{as_int: 3}, {as_int: 2}], storage_offset: {as_int: 9}}}}
        value: '{"w": nn.Parameter(noise(2, 3)), "b": noise(35001)[:2], "c": noise(5, dtype=torch.uint16)[1:]}'
      - label: devices
        rule: EXPORT-DEVICE
        export: {constants: [c], entries: {w: {device: {type: mps, index: 0}}, c: {device: {type: xpu}}}}
        value: '{"w": noise(2), "b": noise(35001).cuda()[3:5], "c": noise(3)}'
      - label: empty-with-an-offset
        rule: EXPORT-EMPTY
        export: {constants: [c], entries: {none: {storage_offset: {as_int: 5}}}}
        value: '{"none": noise(0, 3), "w": noise(35001)[:2], "c": noise(3, 0, 2), "ints": noise(0, dtype=torch.int64)}'
    rules: [$rule]
    why: What holds for one entry does not hold for its neighbours.
    file_name: model.pt2
    file: {format: export, export: $export}
    value: $value

  - id: tensor/export/no-weights
    rules: [EXPORT-WEIGHTS]
    why: A model may be a function of its inputs alone.
    file_name: model.pt2
    file: {format: export}
    value: "{}"

  - id: tensor/export/models/some-without-$layout
    for: [*indexed, *checkpoints]
    rules: [EXPORT-MODELS, $rule]
    why: A model without weights or without constants has none of the model before it.
    file_name: model.pt2
    file: {format: export, export: {layout: $layout, several: true, constants: [c]}}
    value: >-
      x = noise(35001);
      {"a": {"w": x[:2], "c": noise(2, seed=1)}, "b": {"w": x[2:4]}, "c": {"c": noise(2, seed=2)}, "d": {}, "e": {"v": noise(2, seed=3), "c": x[:2]}}

  - id: tensor/export/models/names-$layout
    for: [*indexed, *checkpoints]
    rules: [EXPORT-MODELS, $rule]
    why: A model's name can start, end or contain another, or the words around it in a record's name.
    file_name: model.pt2
    file: {format: export, export: {layout: $layout, several: true, constants: [c]}}
    value: >-
      names = ["text_model", "model", "model.v2", "model.json", "model.pt", "model_weights_config", "model_constants", "models", "m10", "m1", "son", "\u00e9 1"];
      {name: {"w": noise(3001, seed=n)[:2], "c": noise(3, seed=n)} for n, name in enumerate(names)}

  - id: tensor/export/models/name-with-a-slash
    rules: [EXPORT-MODELS]
    why: The name is all that follows the folder, and not the last part of a path.
    file_name: model.pt2
    file: {format: export, export: {several: true}}
    value: '{"text/encoder": {"w": noise(35001)[:2]}, "encoder": {"w": noise(2, seed=1)}}'

  - id: tensor/export/models/$label
    for:
      - {label: two, export: {several: true, constants: [c]}}
      - {label: pickled, export: {several: true, constants: [c], pickled: [c, v]}}
    rules: [EXPORT-MODELS]
    why: The records of the second model are not numbered from 0.
    file_name: model.pt2
    file: {format: export, export: $export}
    value: *two

  - id: tensor/export/$layout-$label
    for:
      - {<<: *checkpoints, label: with-constants-of-no-bytes, without: [data/constants/model.pt], records: [{name: data/constants/model.pt}]}
      - {<<: *flat, label: with-constants-of-no-bytes, without: [serialized_constants.pt], records: [{name: serialized_constants.pt}]}
      - {<<: *flat, label: with-extra-files, without: [], records: [{name: extra_files/serialized_state_dict.pt, text: a}, {name: extra_files/archive_format, text: b}]}
      - {<<: *checkpoints, label: beside-an-index, without: [], records: [{name: data/weights/model_weights_config.json, text: '{"config": {}}'}]}
      - <<: *checkpoints
        label: only-for-the-weights
        without: [data/constants/model.pt]
        records: [{name: data/constants/model_constants_config.json, text: '{"config": {}}'}]
      - <<: *indexed
        label: beside-look-alikes
        without: []
        records:
          - {name: extra/data/weights/weight_0, prose: 24}
          - {name: "*"}
          - {name: extra/data.pkl, text: a}
          - {name: extra/data/weights/model.pt, text: b}
          - {name: extra/archive_version, text: "1"}
          - {name: extra/data/aotinductor/other/a.txt, text: c}
          - {name: extra/weight_0, prose: 24}
          - {name: data/weights/other_weights_config.json, text: "{"}
    rules: [$rule, EXPORT-UNKNOWN]
    why: Only the full names of its records tell which layout each part of a model has.
    file_name: model.pt2
    file: {format: export, export: {layout: $layout}, without: $without, archive: {records: $records}}
    value: *model

  - id: tensor/export/alike/after-$label-$layout
    for:
      form: [*indexed, *checkpoints, *flat]
      row:
        - {label: other-weights, earlier: *other-weights}
        - {label: other-views, earlier: '{"u": noise(3, 2), "b": noise(35001, seed=1)[::1033], "c": noise(3, 2, dtype=torch.int32)}'}
    rules: [$rule, STORAGE-OWN-FILE]
    why: The earlier file had the same path, and records of the same names and lengths.
    file_name: model.pt2
    file: *with-c
    value: *model
    after: [{value: $earlier, file: *with-c, same_path: true}]

  - id: tensor/export/alike/after-$label
    for:
      - label: another-without-crcs
        file: &no-crc {format: export, archive: {crc: false}}
        after: [{value: *other-weights, file: *no-crc, same_path: true}]
      - label: other-pickled-tensors
        file: &pickled-w {format: export, export: {pickled: [w]}}
        after: [{value: *other-weights, file: *pickled-w, same_path: true}]
      - label: a-refusal
        file: {format: export}
        after: [{value: '{"x": noise(2), "y": noise(3)}', file: {format: export, without: [data/weights/weight_1]}, same_path: true}]
      - label: each-other-form
        file: {format: export}
        after:
          - {value: *other-weights, file: {format: export, export: {layout: flat}}, same_path: true}
          - {value: *two, file: {format: export, export: {several: true}}, same_path: true}
          - {value: *other-weights, file: {format: export, export: {model: other, constants: [c]}, big_endian: true}, same_path: true}
    rules: [STORAGE-OWN-FILE, EXPORT-WEIGHTS]
    why: The models, the layout and the byte order belong to a file, and neither to its path nor to the reader.
    file_name: model.pt2
    file: $file
    value: *model
    after: $after

  # A reader must refuse.

  - id: tensor/export/bad/$label
    for:
      - {label: second-view-too-far, rule: VIEW-BOUNDS, entries: {w: {storage_offset: {as_int: 34996}}}}
      - {label: stride-too-long, rule: VIEW-BOUNDS, entries: {w: {strides: [{as_int: 3}, {as_int: 2}]}}}
      - {label: constant-too-far, rule: VIEW-BOUNDS, entries: {c: {storage_offset: {as_int: 1}}}}
      - {label: scalar-too-far, rule: VIEW-BOUNDS, entries: {c: {sizes: [], strides: [], storage_offset: {as_int: 6}}}}
      - {label: record-too-short-for-its-dtype, rule: VIEW-BOUNDS, entries: {c: {dtype: 8}}}
      - {label: offset-that-wraps, rule: VIEW-BOUNDS, entries: {c: {storage_offset: {as_int: 4611686018427387904}}}}
      - {label: negative-offset, rule: VIEW-MALFORMED, entries: {first: {storage_offset: {as_int: -2}}}}
      - {label: symbolic-stride, rule: EXPORT-INDEX, entries: {w: {strides: [{as_expr: {expr_str: s0, hint: {as_int: 3}}}, {as_int: 1}]}}}
      - {label: symbolic-offset, rule: EXPORT-INDEX, entries: {c: {storage_offset: {as_expr: {expr_str: s0, hint: {as_int: 0}}}}}}
      - {label: dtype-past-the-table, rule: EXPORT-DTYPE-UNKNOWN, entries: {c: {dtype: 263}}}
      - {label: layout-0-of-a-constant, rule: EXPORT-LAYOUT, entries: {c: {layout: 0}}}
      - {label: layout-mkldnn-of-a-second-view, rule: EXPORT-LAYOUT, entries: {w: {layout: 6}}}
      - {label: record-in-the-other-folder, rule: EXPORT-MISSING, entries: {first: {path_name: tensor_0}}}
      - {label: record-of-a-constant-missing, rule: EXPORT-MISSING, entries: {c: {path_name: tensor_1}}}
      - {label: record-of-an-empty-tensor-missing, rule: EXPORT-MISSING, entries: {none: {path_name: weight_9}}}
    rules: [$rule]
    why: Every entry is checked, in both indexes, and also if its record has been read for another.
    expect: reject
    twin: tensor/export/mixed/one-storage-in-both-indexes
    file_name: model.pt2
    file: {format: export, export: {constants: [c], entries: $entries}}
    value: *shared

  - id: tensor/export/bad/$label
    for:
      - {label: archive-version-with-a-newline, rule: EXPORT-VERSION, layout: indexed, record: {name: archive_version, text: "0\n"}}
      - {label: checkpoints-of-version-1, rule: EXPORT-VERSION, layout: checkpoints, record: {name: archive_version, text: "1"}}
      - {label: text-after-an-index, rule: EXPORT-INDEX, layout: indexed, record: {name: data/constants/model_constants_config.json, text: '{"config": {}}}'}}
      - {label: crc-of-a-small-record, rule: ZIP-CRC-CHECK, layout: indexed, record: {name: data/weights/weight_1, everywhere: {crc: 1}}}
      - {label: crc-of-a-large-record, rule: ZIP-CRC-CHECK, layout: indexed, record: {name: data/weights/weight_0, everywhere: {crc: 1}}}
      - {label: crc-of-an-index, rule: ZIP-CRC-CHECK, layout: indexed, record: {name: data/weights/model_weights_config.json, everywhere: {crc: 1}}}
      - {label: second-model-compiled, rule: EXPORT-COMPILED, layout: indexed, record: {name: data/aotinductor/model2/c7.wrapper.cpp, text: "//"}}
    rules: [$rule]
    why: One fault in a record, which leaves every tensor within reach.
    expect: reject
    twin: tensor/export/plain
    file_name: model.pt2
    file: {format: export, export: {layout: $layout}, archive: {records: [$record]}}
    value: '{"w": noise(509, 521), "b": noise(3, 2, seed=1).t()}'

  - id: tensor/export/bad/no-$label
    for:
      - {label: index-of-weights, export: {}, record: data/weights/model_weights_config.json, value: *model, twin: plain}
      - {label: empty-index-of-constants, export: {}, record: data/constants/model_constants_config.json, value: *model, twin: plain}
      - {label: checkpoint-of-constants, export: {layout: checkpoints, constants: [c]}, record: data/constants/model.pt, value: *model, twin: checkpoints}
      - {label: flat-checkpoint-of-weights, export: {layout: flat, constants: [c]}, record: serialized_state_dict.pt, value: *model, twin: flat}
      - {label: pickled-record, export: {pickled: [w]}, record: data/weights/weight_0, value: *model, twin: pickled-subclass}
      - {label: index-of-the-second-model, export: {several: true}, record: data/weights/b_weights_config.json, value: *two, twin: two-models}
      - {label: record-of-an-object, export: {constants: [state]}, record: data/constants/custom_obj_0, value: '{"w": noise(35001)[:2], "state": (1, 2)}', twin: custom-object}
    rules: [EXPORT-MISSING]
    why: The rest of the file looks complete.
    expect: reject
    twin: tensor/export/$twin
    file_name: model.pt2
    file: {format: export, export: $export, without: [$record]}
    value: $value
