# What a saved file promises, and what a writer reports when its output fails.
since: 0.2.0

parts:
  - &flat '{"w": torch.arange(1., 7.).reshape(2, 3), "n": torch.arange(7, 9)}'
  - &larger '{"before": noise(3, seed=1), "w": noise(35001), "after": noise(5, seed=2)}'

write_value:
  - id: save/promise/$label
    for:
      - {label: three-storages, value: '{"a": noise(3), "b": noise(40, seed=1), "c": noise(16, seed=2)}'}
      - {label: every-padding, value: '{f"t{n}": noise(n + 1, seed=n) for n in range(18)}'}
      - {label: empty-between, value: '{f"t{n}": noise(n * 3 % 4 * n, seed=n) for n in range(17)}'}
      - {label: names-out-of-order, value: '{"z": noise(3), "n": torch.tensor([1]), "a": noise(70, seed=1), "m": torch.tensor([2, 3])}'}
      - {label: deeper-first, value: '{"a": {"b": [noise(3)]}, "c": noise(4, seed=1), "d": (noise(5, seed=2),)}'}
    rules: [SAVE-COMPUTABLE, SAVE-ALIGNMENT, SAVE-HEADERS]
    why: With a .format_version, the records follow each other as the pickle names them, and as PyTorch pads them.
    value: $value

  - id: save/promise/$label
    for: [{label: long-name, name: {repeat: n, times: 61, then: .pt}}, {label: name-not-ascii, name: "\u6a21\u578b-\xe8.pt"}]
    rules: [SAVE-COMPUTABLE, SAVE-ALIGNMENT]
    why: The folder's name is in every header, so it counts in each offset, in bytes.
    file_name: $name
    value: '{f"t{n}": noise(n + 1, seed=n) for n in range(18)}'

  - id: save/promise/empty-with-a-name-of-$length
    for: {length: [9, 25, 41, 57]}
    rules: [SAVE-COMPUTABLE, SAVE-ALIGNMENT]
    why: The padding hides a few bytes too many after an empty record, unless the next header ends close to a boundary.
    file_name: {repeat: n, times: $length, then: .pt}
    value: '{"e": torch.zeros(0), "w": noise(3), "f": torch.zeros(2, 0), "g": torch.zeros(0), "b": noise(16, seed=1), "c": noise(1)}'

  - id: save/promise/sparse-$label
    for:
      - {label: out-of-order, places: "[1, 0, 1], [0, 2, 3]"}
      - {label: columns-out-of-order, places: "[0, 1, 1], [0, 3, 2]"}
      - {label: with-a-repeat, places: "[0, 1, 1], [0, 2, 2]"}
      - {label: in-order, places: "[0, 1, 1], [3, 0, 2]"}
    rules: [SAVE-COALESCED, SAVE-VALUE]
    why: Only places that ascend, with no repeat, may be marked coalesced.
    value: '{"s": torch.sparse_coo_tensor(torch.tensor([$places]), torch.arange(1., 4.), (2, 4))}'

  - id: save/promise/sparse-$label
    for:
      - {label: in-order-as-text, places: "[[1, 10, 2]]", count: 3, size: "(11,)"}
      - {label: in-order-as-bytes, places: "[[256, 1]]", count: 2, size: "(257,)"}
      - {label: in-order-by-columns, places: "[[1, 0, 1], [0, 1, 2]]", count: 3, size: "(2, 3)"}
      - {label: third-out-of-order, places: "[[0, 1, 1], [0, 1, 1], [0, 2, 1]]", count: 3, size: "(2, 2, 3)"}
      - {label: repeat-at-a-far-end, places: "[[*range(4999), 4998]]", count: 5000, size: "(5000,)"}
    rules: [SAVE-COALESCED, SAVE-VALUE]
    why: The order is that of the numbers, row by row and to the end. The mark of an earlier tensor says nothing of this one.
    value: >-
      {"first": torch.sparse_coo_tensor(torch.tensor([[0, 2]]), noise(2), (3,)),
      "s": torch.sparse_coo_tensor(torch.tensor($places), noise($count, seed=1), $size)}

  - id: save/promise/path-$label
    for:
      - {label: without-an-extension, name: run.v1/checkpoint}
      - {label: with-two-extensions, name: model_best.pth.tar}
      - {label: with-spaces, name: "my run/epoch=1-loss=0.25 (2).ckpt"}
    rules: [SAVE-LOADABLE, SAVE-COMPUTABLE]
    why: The file is at the very path that was given, and its records are in one folder, whatever that path looks like.
    file_name: $name
    value: *flat

  - id: save/failure/$obstacle
    for: {obstacle: [no-folder, file-as-folder, folder-as-file]}
    rules: [SAVE-NO-PLACE]
    why: A save that says it is done has left a file at the path.
    twin: save/basic/flat-dict
    expect: either
    obstacle: $obstacle
    value: *flat

  - id: save/failure/other-weights-after-$obstacle
    for: {obstacle: [file-as-folder, folder-as-file]}
    rules: [SAVE-NO-PLACE, SAVE-VALUE]
    why: Training goes on after a failed save. The next save must not have the storages that were still to be written.
    twin: save/basic/flat-dict
    expect: either
    obstacle: $obstacle
    after: ['{"w": noise(2, 3, seed=1), "b": noise(3, seed=2)}']
    value: '{"w": noise(2, 3), "b": noise(3, seed=3)}'

write_stream:
  - id: save/failure/room-enough
    rules: [STREAM-FAILURE]
    why: A stream that does not fail takes a whole save.
    fails: {after: 1000000}
    parts: [{value: *flat}]

  - id: save/failure/$format-$label
    for:
      format: [zip, legacy]
      row:
        - {label: at-once, after: 0, once: false, value: *flat}
        - {label: in-the-pickle, after: 200, once: false, value: *flat}
        - {label: in-a-storage, after: 70000, once: false, value: *larger}
        - {label: at-the-last-byte, after: -1, once: false, value: *flat}
        - {label: once-in-the-pickle, after: 200, once: true, value: *larger}
        - {label: once-in-a-storage, after: 70000, once: true, value: *larger}
        - {label: once-near-the-end, after: -120, once: true, value: *larger}
    rules: [STREAM-FAILURE]
    why: Each write can fail, also the last, and one that is followed by others which succeed.
    twin: save/failure/room-enough
    expect: either
    fails: {after: $after, once: $once}
    parts: [{value: $value, file: {format: $format}}]

  - id: save/failure/other-weights-after-a-failed-$format
    for: {format: [zip, legacy]}
    rules: [STREAM-FAILURE, SAVE-VALUE]
    why: Training goes on after a failed save. The next save must not have the storages that were still to be written.
    twin: save/failure/room-enough
    expect: either
    fails: {after: 900, value: '{"w": noise(1087, seed=1), "b": noise(3, seed=2)}'}
    parts: [{value: '{"w": noise(1087), "b": noise(3, seed=3)}', file: {format: $format}}]
