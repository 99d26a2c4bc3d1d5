# The folders of torch.distributed.checkpoint.
since: 0.2.0

parts:
  - &grid '{"w": torch.arange(1., 13.).reshape(4, 3)}'
  - &two '{"w": torch.arange(1., 16.).reshape(5, 3), "steps": torch.arange(7, 10)}'
  - &rows {split: {w: [2]}}
  - &captured >-
    {"rows": torch.arange(1., 16.).reshape(5, 3),
    "columns": torch.arange(1., 7.).reshape(2, 3).to(torch.bfloat16), "same": torch.arange(3)}
  - &training >-
    x = torch.arange(1., 7.).reshape(2, 3);
    {"model": {"fc.weight": torch.arange(1., 16.).reshape(5, 3), "one": torch.arange(1., 4.).reshape(1, 3)},
    "state": {0: [x.to(torch.bfloat16), {"step": torch.tensor(7)}]}, "turned": x.t(), "pair": (torch.arange(2), "text")}
  - &mesh '{"both": torch.arange(1., 16.).reshape(3, 5), "replicas": torch.arange(1, 7).reshape(2, 3)}'

tensors:
  - id: tensor/distributed/$label
    for:
      - {label: one-chunk, parts: [], why: "One process saves each tensor whole."}
      - {label: rows, parts: [2], why: "FSDP splits each tensor by its first dimension."}
      - {label: columns, parts: [1, 2], why: "Chunks of columns cannot be put end to end, and the last is narrower."}
      - {label: rows-and-columns, parts: [2, 2], why: "A mesh of two dimensions splits a tensor both ways."}
    rules: [DIST-CHUNKS]
    why: $why
    file: {format: distributed, folder: {split: {w: $parts}}}
    value: *grid

  - id: tensor/distributed/no-grid
    rules: [DIST-CHUNKS]
    why: A cut need not run through the whole tensor, and a scalar has no offsets at all.
    file:
      format: distributed
      folder: {boxes: {w: [[[0, 0, 0], [1, 3, 2]], [[1, 0, 0], [1, 1, 2]], [[1, 1, 0], [1, 2, 2]]]}}
    value: '{"w": torch.arange(1., 13.).reshape(2, 3, 2), "step": torch.tensor(7)}'

  - id: tensor/distributed/empty-chunks
    rules: [DIST-EMPTY]
    why: With more ranks than rows, a chunk is empty, and starts where the tensor ends.
    file: {format: distributed, folder: {split: {w: [2]}}}
    value: '{"w": torch.arange(1., 4.).reshape(1, 3), "none": torch.zeros(0, 2)}'

  - id: tensor/distributed/shuffled
    rules: [DIST-LOOKUP]
    why: The chunks, their places and the numbers in the keys are each in another order.
    file: {format: distributed, folder: {split: {w: [3]}, habits: [shuffled, one-file]}}
    value: '{"w": torch.arange(1., 7.).reshape(3, 2)}'

  - id: tensor/distributed/stale-files
    rules: [DIST-INDEX]
    why: An idle thread leaves an empty file, and an earlier save its own files.
    file: {format: distributed, folder: {habits: [stale]}}
    value: *grid

  - id: tensor/distributed/$label
    for:
      - {label: transposed, line: "torch.arange(1., 13.).reshape(3, 4).t()"}
      - {label: conj, line: "(torch.arange(1., 9.) * (1 + 2j)).reshape(4, 2).conj()"}
    rules: [DIST-VIEW]
    why: A chunk is a view like any other, so its bytes are not yet its elements.
    file: {format: distributed, folder: *rows}
    value: '{"w": $line}'

  - id: tensor/distributed/paths
    rules: [DIST-PATHS]
    why: A key may hold dots, and so may start with the name of another tensor.
    file: {format: distributed}
    value: '{"fc": torch.arange(1., 3.), "fc.scale": torch.arange(3., 5.), "state": {0: [3, torch.arange(5, 7)]}}'

  - id: tensor/distributed/values
    rules: [DIST-VALUE]
    why: A tuple is stored whole, with any tensors in it.
    file: {format: distributed}
    value: '{"w": torch.arange(1., 3.), "epoch": 3, "pair": (torch.arange(4, 7), "text")}'

  - id: tensor/distributed/unflattened
    rules: [DIST-VALUE, DIST-PATHS]
    why: With flatten_state_dict=False there are no paths, and a nested dict is one item.
    file: {format: distributed, folder: {habits: [unflattened]}}
    value: '{"fc.bias": torch.arange(1., 3.), "model": {"w": torch.arange(3., 6.)}}'

  - id: tensor/distributed/six-properties
    rules: [DIST-PROPERTIES]
    why: Release 2.16 added strides, which are not those of the whole tensor.
    file: {format: distributed, folder: {split: {w: [1, 2]}, habits: [strides]}}
    value: *grid

  - id: tensor/distributed/$label
    for:
      - {label: fewer-attributes, folder: {habits: [oldest]}, features: []}
      - label: more-attributes
        folder: {habits: [protocol-5], attributes: '{"mcore_data": {"w": {"nd_reformulated_orig_global_shape": (4, 3)}}}'}
        features: []
      - label: other-classes
        folder: {attributes: '{"all_local_plans": [call("absent_framework.planning.SavePlan", state={"items": []}, new=True)]}'}
        features: [tensors.distributed.classes]
      - label: other-containers
        folder:
          attributes: >-
            {"mcore_data": call("absent_framework.Table", new=True, pairs={"w": defaultdict(list, {"a": [1]})}),
            "all_local_plans": call("absent_framework.Plans", new=True, items=[{1, 2}, b"plan"])}
        features: [tensors.distributed.classes]
    rules: [DIST-EXTRAS]
    why: Releases and frameworks differ in what else the index holds.
    features: $features
    file: {format: distributed, folder: $folder}
    value: *grid

  - id: tensor/distributed/$variant
    for:
      - {variant: ranks, rule: DIST-RANKS, why: "Each index has only its own rank's chunks, and repeats the replicas."}
      - {variant: safetensors, rule: DIST-SAFETENSORS, why: "Every chunk of a file has the offset of the image."}
      - {variant: hugging-face, rule: DIST-HUGGING-FACE, why: "Only the chunks tell how large a tensor is."}
    rules: [$rule]
    why: $why
    file: {format: distributed, folder: {split: {w: [2]}, variant: $variant}}
    value: *two

  - id: tensor/distributed/safetensors-after-values
    rules: [DIST-SAFETENSORS]
    why: The values that are no tensors come first, so the image does not start the file.
    file: {format: distributed, folder: {variant: safetensors}}
    value: '{"w": torch.arange(1., 5.), "steps": torch.arange(7, 10), "epoch": 3}'

  - id: tensor/distributed/$label
    for: [{label: zstd, habits: []}, {label: zstd-frames, habits: [frames]}]
    rules: [DIST-ZSTD]
    why: Each item is compressed on its own, in frames that do not tell their size.
    file: {format: distributed, folder: {variant: zstd, habits: $habits}}
    value: '{"w": torch.arange(1., 5.), "pair": (torch.arange(4, 7),)}'

  - id: tensor/distributed/size/columns-past-4-mib
    rules: [DIST-CHUNKS]
    why: A reader that copies in blocks has to keep its place in each chunk.
    file: {format: distributed, folder: {split: {w: [1, 3]}}}
    value: '{"w": noise(1031, 1027)}'

  - id: tensor/distributed/size/many-files
    rules: [DIST-CHUNKS, DIST-LOOKUP]
    why: These files do not sort as their numbers do, and a pool of 256 open files has closed the first when they are needed again.
    file: {format: distributed, folder: {split: {w: [26, 10], b: [3]}}}
    value: '{"w": noise(52, 10), "b": noise(3, seed=1)}'

  - id: tensor/distributed/size/offset-past-4-gib
    rules: [DIST-LOOKUP]
    why: A rank's file is often larger than 32 bits can count.
    features: [tensors.zip64]
    file: {format: distributed, folder: {gap: 4294967300}}
    value: *grid

  - id: tensor/captured/torch-$release/distributed-$label
    for:
      - {release: 2.3.1, label: training, rule: DIST-EXTRAS, variant: plain, value: *training}
      - {release: 2.13.0, label: training, rule: DIST-PATHS, variant: plain, value: *training}
      - {release: 2.13.0, label: mesh, rule: DIST-CHUNKS, variant: plain, value: *mesh}
      - {release: 2.16.0, label: mesh, rule: DIST-PROPERTIES, variant: plain, value: *mesh}
      - {release: 2.13.0, label: ranks, rule: DIST-RANKS, variant: ranks, value: *captured}
      - {release: 2.13.0, label: zstd, rule: DIST-ZSTD, variant: zstd, value: *captured}
      - {release: 2.13.0, label: safetensors, rule: DIST-SAFETENSORS, variant: safetensors, value: *captured}
      - {release: 2.13.0, label: hugging-face, rule: DIST-HUGGING-FACE, variant: hugging-face, value: *captured}
    rules: [$rule]
    why: Real processes saved it, two or four, each with its shard of a DTensor.
    file: {format: distributed, capture: torch-$release/distributed-$label, folder: {variant: $variant}}
    value: $value

  - id: tensor/distributed/unknown-version
    rules: [DIST-ODD]
    why: No release has changed the version, and none looks at it.
    expect: either
    twin: tensor/distributed/one-chunk
    file: {format: distributed, folder: {attributes: '{"version": "9.0.0"}'}}
    value: *grid

  - id: tensor/distributed/bad/$label
    for:
      - {label: no-index, rule: DIST-FOLDER, without: [.metadata], cut: null, damaged: .metadata, why: "The index is written last, so the save did not finish."}
      - {label: index-cut-off, rule: DIST-MALFORMED, without: [], cut: -40, damaged: .metadata, why: "The index lacks the end of its pickle."}
      - {label: missing-file, rule: DIST-FILE, without: [__1_0.distcp], cut: null, damaged: .metadata, why: "A rank's file was not copied."}
      - {label: file-cut-off, rule: DIST-FILE, without: [], cut: 704, damaged: __1_0.distcp, why: "A rank's file ends before the elements of its chunk."}
    rules: [$rule]
    why: $why
    expect: reject
    twin: tensor/distributed/rows
    file: {format: distributed, folder: {split: {w: [2]}, damaged: $damaged}, without: $without, cut: $cut}
    value: *grid

  - id: tensor/distributed/bad/$label
    for:
      - {label: missing-chunk, rule: DIST-COVER, edit: {name: w, nth: 1, without: listing}, why: "Nothing holds the last two rows."}
      - {label: no-place, rule: DIST-PLACE, edit: {name: w, nth: 1, without: place}, why: "The index lists a chunk, and does not say where it is."}
      - label: past-the-tensor
        rule: DIST-BOUNDS
        edit: {name: w, nth: 1, sizes: [3, 3], stored: "torch.arange(7., 16.).reshape(3, 3)"}
        why: The last chunk has a row too many.
      - {label: larger-chunk, rule: DIST-FIT, edit: {name: w, nth: 1, stored: "torch.tensor([[7., 8., 9., 1.], [10., 11., 12., 1.]])"}, why: "The stored tensor has a column too many."}
      - {label: other-shape, rule: DIST-FIT, edit: {name: w, nth: 1, stored: "torch.arange(7., 13.).reshape(3, 2)"}, why: "The stored tensor has the right number of elements, in another shape."}
      - {label: other-dtype, rule: DIST-FIT, edit: {name: w, nth: 1, stored: "torch.arange(7, 13).reshape(2, 3).to(torch.int32)"}, why: "The stored elements have the right size, and another type."}
      - {label: outside-the-folder, rule: DIST-INSIDE, edit: {name: w, nth: 1, file: ../outside.distcp}, why: "An index must not make a reader open other people's files."}
      - {label: unknown-transform, rule: DIST-TRANSFORM, edit: {name: w, nth: 1, transforms: [stream.rot13/1]}, why: "The bytes may mean something else."}
      - {label: crc, rule: ZIP-CRC-CHECK, edit: {name: w, nth: 1, crc: 0x12345678}, why: "Every chunk is an archive, and so has a CRC."}
    rules: [$rule]
    why: $why
    expect: reject
    twin: tensor/distributed/rows
    file: {format: distributed, folder: {split: {w: [2]}, edits: [$edit]}}
    value: *grid

  - id: tensor/distributed/bad/$label
    for:
      - {label: overlap, rules: [DIST-OVERLAP], boxes: [[[0, 0], [3, 3]], [[2, 0], [2, 3]]], why: "Two chunks hold the third row."}
      - {label: overlap-and-gap, rules: [DIST-COVER, DIST-OVERLAP], boxes: [[[0, 0], [2, 3]], [[1, 0], [2, 3]]], why: "The chunks have as many elements as the tensor, and still lack a row."}
      - {label: no-chunks, rules: [DIST-COVER], boxes: [[[4, 0], [0, 3]]], why: "The only chunk is empty."}
    rules: $rules
    why: $why
    expect: reject
    twin: tensor/distributed/rows
    file: {format: distributed, folder: {boxes: {w: $boxes}}}
    value: *grid

  - id: tensor/distributed/bad/missing-rank
    rules: [DIST-COVER, DIST-RANKS]
    why: Only the gap in a tensor shows that the last rank's index is missing.
    expect: reject
    twin: tensor/distributed/ranks
    file: {format: distributed, folder: {split: {w: [2]}, variant: ranks}, without: [__1.metadata, __1_0.distcp]}
    value: *two
