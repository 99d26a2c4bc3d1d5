# Whole families of distributed checkpoints. A reader has a pool of files, caches of headers and
# fast paths for runs of bytes, and each variant has its own way to a chunk's elements.
since: 0.2.0

parts:
  - &plain {variant: plain, rule: DIST-LOOKUP}
  - &ranks {variant: ranks, rule: DIST-RANKS}
  - &zstd {variant: zstd, rule: DIST-ZSTD}
  - &safetensors {variant: safetensors, rule: DIST-SAFETENSORS}
  - &hugging-face {variant: hugging-face, rule: DIST-HUGGING-FACE}
  - &variants [*plain, *ranks, *zstd, *safetensors, *hugging-face]
  - &every-cut
    {t0: [3], t1: [1, 3], t2: [1, 1, 3], t3: [2, 2], t4: [2, 1, 2], t5: [1, 2, 2], t6: [2, 2, 2],
     t7: [2], t8: [1, 2], t9: [1, 1, 2], t10: [1, 1, 1, 2], t11: [2, 2], t12: [2, 1, 2], t13: [2, 1, 1, 2],
     t14: [1, 2, 2], t15: [1, 2, 1, 2], t16: [1, 1, 2, 2], t17: [1, 1, 2, 1, 2]}
  - &model '{"w": noise(4, 6, seed=1), "v": noise(4, 6, seed=2), "b": noise(6, seed=3)}'
  - &other-weights '{"w": noise(4, 6, seed=4), "v": noise(4, 6, seed=5), "b": noise(6, seed=6)}'
  - &halves {w: [2], b: [2]}
  - &grid '{"w": noise(4, 6), "b": noise(5, seed=1)}'
  - &quarters {w: [2, 2]}

tensors:
  # How tensors are cut.

  - id: tensor/distributed/cut/every-way-$variant
    for: [*plain, *hugging-face]
    rules: [$rule, DIST-CHUNKS]
    why: A chunk is one run of the whole tensor only if all its dimensions after the first are whole.
    file: {format: distributed, folder: {split: *every-cut, variant: $variant}}
    value: '{f"t{n}": x for n, x in enumerate([noise(5, 7, 8)] * 7 + [noise(3, 5, 3, 7)] * 10 + [noise(2, 3, 3, 2, 5)])}'

  - id: tensor/distributed/cut/long-runs-$variant
    for: [*plain, *safetensors]
    rules: [$rule, DIST-CHUNKS]
    why: Long runs and large chunks are read straight to their places, which lie apart in the whole tensor.
    file: {format: distributed, folder: {split: {middle: [1, 2], last: [1, 1, 2], inner: [1, 2, 2]}, variant: $variant}}
    value: >-
      {"middle": noise(3, 43, 1031), "last": noise(3, 5, 4099, dtype=torch.int16), "inner": noise(2, 3, 5, 1031, seed=1)}

  - id: tensor/distributed/cut/uneven-$variant
    for: [*plain, *ranks, *hugging-face]
    rules: [$rule, DIST-CHUNKS]
    why: Neither the first chunk's size nor a rank's number tells where a chunk lies, and the last rank need not hold the end.
    file:
      format: distributed
      folder:
        variant: $variant
        boxes:
          growing: [[[0], [1]], [[3], [7]], [[1], [2]]]
          columns: [[[0, 3], [2, 2]], [[0, 0], [2, 1]], [[0, 1], [2, 2]]]
          pinwheel: [[[2, 1], [1, 2]], [[0, 2], [2, 1]], [[0, 0], [1, 2]], [[1, 1], [1, 1]], [[1, 0], [2, 1]]]
          digits: [[[11, 0], [1, 12]], [[1, 10], [10, 2]], [[1, 0], [10, 10]], [[0, 0], [1, 12]]]
          sums: [[[1, 1], [1, 1]], [[1, 0], [1, 1]], [[0, 1], [1, 1]], [[0, 0], [1, 1]]]
          w1: [[[1], [1]], [[0], [1]]]
          w: [[[10], [1]], [[11], [1]], [[0], [10]]]
    value: >-
      {"growing": noise(10), "columns": noise(2, 5, seed=1), "pinwheel": noise(3, 3, seed=2), "digits": noise(12, 12, seed=3),
      "sums": noise(2, 2, seed=4), "w1": noise(2, seed=5), "w": noise(12, seed=6)}

  - id: tensor/distributed/cut/thin-and-empty-$variant
    for: [*plain, *ranks, *hugging-face]
    rules: [$rule, DIST-EMPTY, DIST-CHUNKS]
    why: A chunk can be empty or one element wide in any dimension, and can be its tensor's first.
    file:
      format: distributed
      folder: {split: {column: [1, 2], middle: [2, 2], none: [1, 2], thin: [1, 3]}, variant: $variant, habits: [reversed]}
    value: >-
      {"column": noise(3, 1), "middle": noise(2, 1, 3, seed=1), "none": noise(0, 4), "thin": noise(4, 3, 1, seed=2),
      "step": noise(1, dtype=torch.int64)[0], "one": noise(1, 1, seed=3)}

  - id: tensor/distributed/cut/empty-at-the-offsets-of-others
    rules: [DIST-EMPTY, DIST-LOOKUP]
    why: The one entry for these offsets is that of the chunk with elements, whether it is listed first or last.
    file:
      format: distributed
      folder:
        boxes: {w: [[[0, 0], [0, 3]], [[0, 0], [2, 3]], [[2, 0], [2, 3]], [[2, 0], [0, 3]], [[4, 0], [0, 3]], [[6, 0], [0, 3]]]}
        edits: [{name: w, nth: 0, without: place}, {name: w, nth: 3, without: place}, {name: w, nth: 5, without: place}]
    value: '{"w": noise(4, 3)}'

  - id: tensor/distributed/cut/empty-at-the-offsets-of-others-$variant
    for: [*ranks, *hugging-face]
    rules: [$rule, DIST-EMPTY]
    why: An empty chunk is no replica of another rank's chunk at its offsets, and has a place of its own.
    file:
      format: distributed
      folder: {variant: $variant, boxes: {w: [[[0, 0], [0, 3]], [[0, 0], [2, 3]], [[2, 0], [2, 3]], [[2, 0], [0, 3]], [[0, 0], [2, 3]]]}}
    value: '{"w": noise(4, 3)}'

  # What a chunk holds.

  - id: tensor/distributed/view/own-strides
    rules: [DIST-VIEW, VIEW-STRIDES, VIEW-OFFSET]
    why: The chunks of one tensor have the same sizes and each its own view, which need not fill its storage.
    file:
      format: distributed
      folder:
        split: {w: [2, 2], repeated: [1, 3]}
        edits:
          - {name: w, nth: 1, stored: "noise(6, 6)[:3, 3:].t().contiguous().t()"}
          - {name: w, nth: 2, stored: "noise(6, 6)[3:, :3]"}
          - {name: w, nth: 3, stored: "noise(6, 6).t().contiguous().t()[3:, 3:]"}
          - {name: repeated, nth: 1, stored: "noise(3, 1, seed=1).expand(3, 3)"}
          - {name: part, stored: "noise(9, seed=2)[2:6]"}
          - {name: start, stored: "noise(9, seed=3)[:4]"}
          - {name: scalar, stored: "noise(9, seed=4)[5]"}
          - {name: overlapping, stored: "noise(9, seed=5).as_strided((3, 3), (1, 1))"}
    value: >-
      {"w": noise(6, 6), "repeated": noise(3, 1, seed=1).expand(3, 9), "part": noise(9, seed=2)[2:6], "start": noise(9, seed=3)[:4],
      "scalar": noise(9, seed=4)[5], "overlapping": noise(9, seed=5).as_strided((3, 3), (1, 1))}

  - id: tensor/distributed/view/permuted
    rules: [DIST-VIEW]
    why: Chunks of one dtype and size, whose items are equally long, differ only in their strides.
    file: {format: distributed, folder: {split: {t6: [2], t7: [1, 2], t8: [2], t9: [1, 2], t10: [1, 2], t11: [1, 1, 2]}}}
    value: >-
      orders = [(0, 1, 2), (0, 2, 1), (1, 0, 2), (1, 2, 0), (2, 0, 1), (2, 1, 0)];
      views = [*[noise(3, 3, 3).permute(*order) for order in orders], noise(263, 521).t(), noise(131, 67, dtype=torch.int16).t(),
      noise(9, 17, 19, 33).permute(0, 3, 1, 2), noise(5, 1, 1, 67).permute(0, 3, 1, 2), *[noise(3, 5, 7).permute(2, 0, 1)] * 2];
      {f"t{n}": view for n, view in enumerate(views)}

  - id: tensor/distributed/view/$label
    for:
      - {label: conj, flag: conj, dtype: complex64, rule: VIEW-CONJ}
      - {label: neg, flag: _neg_view, dtype: float32, rule: VIEW-NEG}
    rules: [DIST-VIEW, $rule]
    why: A flag belongs to one chunk, and holds on every path by which a chunk is copied.
    file:
      format: distributed
      folder:
        split: {rows: [2], columns: [1, 2], turned: [2], large: [2], half: [2]}
        edits: [{name: half, nth: 1, stored: "noise(4, 3, dtype=torch.$dtype)[2:].$flag().contiguous()"}]
    value: >-
      x = noise(4, 3, dtype=torch.$dtype);
      {"whole": x.$flag(), "plain": x, "rows": x.$flag(), "columns": x.$flag(), "turned": x.t().$flag(), "half": x.$flag(),
      "scalar": x[1, 1].$flag(), "large": noise(131, 257, dtype=torch.$dtype).$flag()}

  - id: tensor/distributed/dtypes/$kind-$variant
    for:
      form: [*plain, *safetensors]
      row:
        - {kind: usual, dtypes: "torch.uint8, torch.float64, torch.int8, torch.float16, torch.bfloat16, torch.int16, torch.bool, torch.int32, torch.float32"}
        - {kind: unsigned, dtypes: "torch.uint16, torch.uint64, torch.uint32"}
        - {kind: float8, dtypes: "torch.float8_e4m3fn, torch.float8_e5m2, torch.float8_e4m3fnuz, torch.float8_e5m2fnuz, torch.float8_e8m0fnu"}
    rules: [$rule, DIST-PROPERTIES]
    why: The index and an image each have their own names for dtypes, and offsets count elements of each width.
    file: {format: distributed, folder: {split: {"*": [1, 2]}, variant: $variant}}
    value: '{f"t{n}": noise(3, 5, dtype=dtype) for n, dtype in enumerate([$dtypes])}'

  - id: tensor/distributed/dtypes/float4-$variant
    for: [*safetensors, *hugging-face]
    rules: [$rule, DIST-CHUNKS]
    why: The shape in an image counts single values, while the index and saved_offsets count pairs.
    file: {format: distributed, folder: {split: {w: [2, 3]}, variant: $variant}}
    value: '{"w": noise(3, 5, dtype=torch.uint8).view(torch.float4_e2m1fn_x2)}'

  - id: tensor/distributed/dtypes/$label
    for:
      - {label: complex128, line: "noise(3, 5, dtype=torch.complex128)"}
      - {label: every-kind-of-float, line: "noise(61, 67, dtype=torch.int32).view(torch.float32)"}
    rules: [DIST-CHUNKS, DTYPE-EXACT]
    why: Putting a tensor together copies its elements bit for bit, and does not add them to zeros.
    file: {format: distributed, folder: {split: {w: [2, 3]}}}
    value: '{"w": $line}'

  - id: tensor/distributed/form/$label
    for:
      - {label: without-crcs, variant: plain, rule: ZIP-CRC-ZERO, archive: {crc: false}, big: false}
      - {label: big-endian, variant: plain, rule: ORDER-BIG, archive: {}, big: true}
      - {label: deflated, variant: plain, rule: STORAGE-DEFLATED, archive: {each: {deflate: mostly-stored}}, big: false}
    rules: [$rule, DIST-LOOKUP]
    why: An item is a checkpoint in any form. Its size and its ends tell it from no other.
    file: {format: distributed, folder: {split: {a: [2], b: [1, 2]}, variant: $variant}, archive: $archive, big_endian: $big}
    value: >-
      x = noise(18001); y = noise(18001); y[9001] = torch.tensor(7.);
      {"a": noise(4, 3), "b": noise(3, 4, dtype=torch.int16), "x": x, "y": y, "p": (noise(2, seed=1),), "q": (noise(2, seed=2),)}

  - id: tensor/distributed/alike/chunks-$variant
    for: [*plain, *ranks]
    rules: [$rule, DIST-LOOKUP]
    why: Equal bytes are no replicas if their offsets or names differ, and an item's bytes can look like the start or the end of another.
    file: {format: distributed, folder: {split: {zeros: [2], repeated: [2], same: [2], bits: [2]}, variant: $variant}}
    value: >-
      marks = torch.tensor([*b"PK\x05\x06\0\0\0\0{PK\x03\x04(\xb5/\xfdPK\x06\x07PK\x01\x02"], dtype=torch.uint8); x = noise(1, 4).expand(2, 4);
      {"zeros": torch.zeros(4, 3), "repeated": x, "same": x, "bits": noise(1, 4).view(torch.int32).expand(2, 4), "marks": marks}

  # Names, paths and values.

  - id: tensor/distributed/alike/names-$variant
    for: [*plain, *hugging-face]
    rules: [$rule, DIST-PATHS]
    why: A name is kept whole. In an image it has JSON's escapes, and in DCP_SHARDING_INFO it has them twice.
    file: {format: distributed, folder: {split: {"a\"b\\c": [2], "caf\u00e9\U0001f525": [2], h.1: [2], saved_offsets: [2]}, variant: $variant}}
    value: >-
      names = ["h.10", "h.1", "h.01", "h.1.0", "H.1", "a\"b\\c", "caf\u00e9\U0001f525", "a/b {}\n", "a..b.", "module.w", "_orig_mod.w", "w",
      "saved_offsets", "dtype", "format", "__w", "w_extra_state", "block." * 50 + "a", "block." * 50 + "b"];
      {name: noise(2, seed=n) for n, name in enumerate(names)}

  - id: tensor/distributed/path/$label
    for:
      - label: long-lists
        value: '{"list": [noise(1, seed=n) for n in range(12)], "lists": [[noise(2), 3], [[noise(3)], None, "a", noise(4)]]}'
      - label: numbers-as-keys
        value: '{"state": {n: {"exp_avg": noise(2, seed=n), "step": n} for n in [10, 2, 0, 7]}, "text": {"01": noise(3), "-1": noise(4)}}'
      - label: wrappers
        value: >-
          {"app": {"model": {"w": noise(2), "model": {"w": noise(3)}}, "model.v": noise(4), "": {"w": noise(5)},
          "optim": {"param_groups": [{"lr": 0.5, "params": ["w"], "scale": [{"a": {"b": [noise(6)]}}]}]}}}
      - label: lists-with-gaps
        value: '{"first": [{}, {"w": noise(2)}, {"w": noise(3)}], "middle": [noise(4), {}, {}, [{}, noise(5)], noise(6), {}], "none": {}}'
    rules: [DIST-PATHS]
    why: A path gives each key and each place in a list, whatever the order of the names and whichever places were not saved.
    file: {format: distributed}
    value: $value

  - id: tensor/distributed/path/in-any-order
    rules: [DIST-RANKS, DIST-PATHS]
    why: The places of a list come in the order of their ranks, and a value or a tensor may be on one rank only.
    file:
      format: distributed
      folder:
        variant: ranks
        split: {w: [3]}
        edits:
          - {name: stages.0.w, ranks: [4]}
          - {name: stages.1.w, ranks: [1]}
          - {name: stages.2.w, ranks: [0]}
          - {name: rng.0, ranks: [0]}
          - {name: rng.1, ranks: [1]}
          - {name: rng.4, ranks: [4]}
          - {name: w, nth: 0, ranks: [1, 2]}
          - {name: w, nth: 1, ranks: [0, 4]}
          - {name: w, nth: 2, ranks: [4]}
    value: >-
      {"stages": [{"w": noise(2, seed=n)} for n in range(3)], "rng": {n: (noise(3, seed=n), n) for n in [0, 1, 4]}, "w": noise(5, 2),
      "all": (noise(4),)}

  - id: tensor/distributed/path/only-for-some-names
    rules: [DIST-PATHS]
    why: A name without a path is a key of the root.
    file: {format: distributed, folder: {split: {"*": [2]}, attributes: '{"planner_data": {"model.w": ("model", "w")}}'}}
    value: '{"fc.w": noise(2), "model": {"w": noise(3)}, "pair": (noise(4),)}'

  - id: tensor/distributed/value/views-$variant
    for: [*plain, *zstd, *safetensors]
    rules: [$rule, DIST-VALUE]
    why: Each value has its own storages and its own memo, can be of any size, and can hold its tensors anywhere.
    file: {format: distributed, folder: {variant: $variant}}
    value: >-
      x = noise(4, 5); plain = ["a" * 70001, None, 2**40, 0.5];
      {"views": (x[1:].t(), x, x[2, 3], noise(0, 2)), "w": noise(3, seed=1), "none": None, "plain": plain, "empty": [],
      "model": {"deep": (*plain, {"a": [(noise(2, seed=2),)], 7: noise(3, seed=3)}), "list": [(noise(2, seed=4),), 3]},
      "parameter": (nn.Parameter(noise(2, seed=5)),), "large": (noise(35001, seed=6)[1:], noise(2, seed=7))}

  - id: tensor/distributed/value/$label
    for:
      - {label: named-dtypes, held: "noise(3, dtype=torch.float8_e4m3fn), noise(3, dtype=torch.uint16)"}
      - {label: flags, held: "noise(3, dtype=torch.complex64).conj(), noise(3)._neg_view()"}
      - {label: subclasses, held: "nn.Buffer(noise(3)), noise(3, seed=1).as_subclass(nn.parameter.Buffer)"}
      - {label: on-cuda, held: "noise(3).cuda(), noise(3, seed=1)"}
      - {label: objects, held: "(argparse.Namespace(lr=0.5), noise(3)), (np.arange(3), b'.', {1}, noise(3, seed=1))"}
    rules: [DIST-VALUE]
    why: A value is read as any checkpoint is, whichever calls make its tensors.
    file: {format: distributed, folder: {split: {w: [3]}}}
    value: '{"w": noise(3, seed=2), **{f"v{n}": (x,) for n, x in enumerate([$held])}}'

  - id: tensor/distributed/value/none-but-values
    rules: [DIST-VALUE]
    why: The state of a scheduler has no chunk at all.
    file: {format: distributed}
    value: '{"epoch": 3, "rates": [0.5], "name": "a", "done": False, "rng": (noise(3),)}'

  - id: tensor/distributed/index/$label
    for:
      - {label: with-nones, rule: DIST-LOOKUP, habits: [nones, shuffled]}
      - {label: file-per-item, rule: DIST-LOOKUP, habits: [file-per-item, reversed]}
      - {label: unflattened, rule: DIST-PATHS, habits: [unflattened, protocol-5]}
    rules: [$rule]
    why: Chunks and values are found in each spelling of the index, and in any files.
    file: {format: distributed, folder: {split: {w: [3, 2]}, habits: $habits}}
    value: '{"a": (noise(2),), "w": noise(5, 4), "step": noise(1)[0], "m": {"b": (noise(2, seed=1),), "w": noise(3)}}'

  - id: tensor/distributed/index/channels-last
    rules: [DIST-PROPERTIES, DIST-VIEW]
    why: The memory format in the index says nothing about the order of a chunk's elements.
    file: {format: distributed, folder: {split: {w: [2], v: [1, 3]}, habits: [channels-last]}}
    value: '{"w": noise(2, 3, 4, 5), "v": noise(2, 4, 5, 3).permute(0, 3, 1, 2)}'

  - id: tensor/distributed/index/header-reformatted-$variant
    for: [*safetensors, *hugging-face]
    rules: [$rule]
    why: The keys of a header are in any order, which need not be that of the data.
    file: {format: distributed, folder: {split: *halves, variant: $variant, habits: [shuffled]}}
    value: '{"A": noise(3, dtype=torch.uint8), "b": noise(5), "w": noise(4, 3, dtype=torch.int64)}'

  - id: tensor/distributed/index/beside-strays-$variant
    for:
      - {<<: *plain, strays: [common.pt, .metadata.tmp, __1.metadata, __2_0.distcp, shard-00001-model-00001-of-00001.safetensors]}
      - {<<: *ranks, strays: [common.pt, .metadata.tmp, __2.metadata.tmp, __2_0.distcp, ._0.metadata, run.metadata]}
      - {<<: *hugging-face, strays: [config.json, training_args.bin, model.safetensors.index.json, shard-00003-model-00001-of-00001.safetensors.tmp]}
    rules: [$rule, DIST-INDEX]
    why: A framework's files, and those that a save or a copy left unfinished, are no part of the checkpoint. The folder's name is no pattern.
    file_name: "run [1].pt"
    file: {format: distributed, folder: {split: *halves, variant: $variant, strays: $strays}}
    value: *model

  - id: tensor/distributed/index/any-names-of-files
    rules: [DIST-LOOKUP]
    why: Only relative_path names an item's file.
    file:
      format: distributed
      folder: {split: *halves, edits: [{name: w, nth: 1, file: "part one.bin"}, {name: v, file: __7_3.distcp}]}
    value: *model

  # Many ranks and files.

  - id: tensor/distributed/size/twelve-ranks-$variant
    for: [*ranks, *safetensors, *hugging-face]
    rules: [$rule, DIST-LOOKUP]
    why: Ranks do not sort as text, and each has two files, whose items and headers differ at equal offsets.
    file: {format: distributed, folder: {split: {a: [12], b: [1, 3], c: [2]}, variant: $variant, threads: 2, habits: [reversed]}}
    value: '{"a": noise(23, 2), "b": noise(2, 12, seed=1), "c": noise(5, dtype=torch.int64)}'

  - id: tensor/distributed/size/twelve-files-of-a-rank-$variant
    for: [*plain, *safetensors, *hugging-face]
    rules: [$rule, DIST-LOOKUP]
    why: As text, file 10 of rank 1 runs together with file 0 of rank 11.
    file:
      format: distributed
      folder: {variant: $variant, threads: 12, split: {t10: [2]}, edits: [{name: t12, ranks: [11]}]}
    value: '{f"t{n}": noise(2, seed=n) for n in range(13)}'

  - id: tensor/distributed/size/long-index-$variant
    for: [*plain, *safetensors]
    rules: [$rule, DIST-INDEX]
    why: A real index has many frames, a real header passes 64 KiB, and one file has many items.
    file: {format: distributed, folder: {variant: $variant}}
    value: '{"layers." * 1000 + f"{n}": noise(1 + n % 3 * 515, seed=n) for n in range(20)}'

  - id: tensor/distributed/size/over-a-thousand-$label
    for:
      - {label: files, split: {"*": [1031]}, value: '{"w": noise(1031, 2), "b": noise(1031, seed=1)}'}
      - {label: tensors, split: {}, value: '{f"layers.{n}.weight": noise(2, seed=n) for n in range(3001)}'}
    rules: [DIST-LOOKUP, PICKLE-ITEMS]
    why: The index has its items in batches of 1000, and a process may not have this many files open.
    file: {format: distributed, folder: {split: $split}}
    value: $value
    large: true

  # Large chunks.

  - id: tensor/distributed/size/chunk-past-1-mib-$variant
    for: [*plain, *zstd, *safetensors]
    rules: [$rule, DIST-CHUNKS]
    why: A large chunk is read in blocks, none of which starts its file or its tensor.
    file:
      format: distributed
      folder: {variant: $variant, split: {a: [2]}, boxes: {w: [[[0, 0], [3, 521]], [[3, 0], [509, 521]], [[512, 0], [1, 521]]]}}
    value: '{"a": noise(5, dtype=torch.int64), "w": noise(513, 521), "z": noise(5, seed=1)}'

  - id: tensor/distributed/size/$label
    for:
      - {label: chunk-past-4-mib, w: "noise(1031, 1021)", boxes: [[[0, 0], [1, 1021]], [[1, 0], [1030, 1021]]], large: false}
      - {label: transposed-chunk-past-1-mib, w: "noise(523, 509).t()", boxes: [[[0, 0], [509, 2]], [[0, 2], [509, 521]]], large: false}
      - {label: long-dimension, w: "noise(65539, 3, dtype=torch.uint8)", boxes: [[[0, 0], [65537, 1]], [[0, 1], [65537, 2]], [[65537, 0], [2, 3]]], large: false}
      - {label: whole-blocks, w: "noise(273, 1024)", boxes: [[[0, 0], [1, 1024]], [[1, 0], [16, 1024]], [[17, 0], [256, 1024]]], large: false}
      - {label: chunk-past-16-mib, w: "noise(2053, 2063)", boxes: [[[0, 0], [2053, 3]], [[0, 3], [2053, 2060]]], large: true}
    rules: [DIST-CHUNKS]
    why: Code changes course at each of these sizes.
    file: {format: distributed, folder: {boxes: {w: $boxes}}}
    value: '{"w": $w}'
    large: $large

  - id: tensor/distributed/size/$variant-offset-past-$size-gib
    for: [{<<: *plain, size: 2, gap: 2147483000}, {<<: *zstd, size: 4, gap: 4294967300}, {<<: *safetensors, size: 4, gap: 4294967300}]
    rules: [$rule, DIST-LOOKUP]
    why: Each variant adds up its own positions in a file.
    features: [tensors.zip64]
    file: {format: distributed, folder: {gap: $gap, split: *halves, variant: $variant}}
    value: *model

  - id: tensor/distributed/zstd-$label
    for: [{label: of-zeros, habits: []}, {label: of-zeros-in-frames, habits: [frames]}]
    rules: [DIST-ZSTD, DIST-VALUE]
    why: A fresh optimizer state grows a thousandfold, and the index does not tell how large a value is.
    file: {format: distributed, folder: {variant: zstd, habits: $habits}}
    value: >-
      x = torch.zeros(1).expand(270001).contiguous(); x[-1] = torch.tensor(7.);
      {"w": x[200000:], "pair": (x[-3:], noise(2)), "after": noise(3, seed=1)}

  - id: tensor/distributed/zstd-of-some-items-$variant
    for: [*plain, *ranks]
    rules: [$rule, DIST-ZSTD]
    why: The transforms belong to an item, and their version may have a minor part.
    features: [tensors.distributed.zstd]
    file:
      format: distributed
      folder: {split: *halves, variant: $variant, edits: [{name: w, transforms: [stream.zstd/1]}, {name: b, nth: 1, transforms: [stream.zstd/1.1]}]}
    value: *model

  # One folder after another.

  - id: tensor/distributed/alike/after-other-weights-$variant
    for: *variants
    rules: [$rule, STORAGE-OWN-FILE]
    why: The earlier folder had the same path, the same index and the same names of files.
    file: &in-halves {format: distributed, folder: {split: *halves, variant: $variant}}
    value: *model
    after: [{value: *other-weights, file: *in-halves, same_path: true}]

  - id: tensor/distributed/alike/after-another-layout-$variant
    for: [*plain, *ranks, *safetensors, *hugging-face]
    rules: [$rule, STORAGE-OWN-FILE]
    why: The earlier folder had the same path and files of the same lengths, with other names, shapes and chunks.
    file: *in-halves
    value: *model
    after:
      - value: '{"w": noise(6, 4, seed=4), "u": noise(6, 4, seed=5), "b": noise(6, seed=6)}'
        file: {format: distributed, folder: {split: *halves, variant: $variant, habits: [reversed]}}
        same_path: true

  - id: tensor/distributed/alike/after-$label
    for:
      - label: other-values
        earlier: [{value: '{"w": noise(4, 6), "pair": (noise(2, seed=2),), "b": noise(6)}', file: {format: distributed, folder: {split: *halves}}, same_path: true}]
      - label: a-refusal
        earlier: [{value: *other-weights, file: {format: distributed, folder: {split: {"*": [3]}}, without: [__1_0.distcp]}, same_path: true}]
      - label: other-variants
        earlier:
          - {value: *other-weights, file: {format: distributed, folder: {variant: hugging-face}}, same_path: true}
          - {value: *other-weights, file: {format: distributed, folder: {variant: zstd}}, same_path: true}
          - {value: *other-weights, file: {format: distributed, folder: {variant: safetensors}}, same_path: true}
    rules: [STORAGE-OWN-FILE, DIST-LOOKUP]
    why: What a reader has learnt of one folder does not hold for the next at that path.
    file: {format: distributed, folder: {split: *halves}}
    value: '{"w": noise(4, 6, seed=1), "pair": (noise(2, seed=1),), "b": noise(6, seed=3)}'
    after: $earlier

  # Damage, in each variant.

  - id: tensor/distributed/grid-$variant
    for: *variants
    rules: [$rule, DIST-CHUNKS]
    why: The damaged folders below are made from this one.
    file: {format: distributed, folder: {split: *quarters, variant: $variant}}
    value: *grid

  - id: tensor/distributed/bad/$variant-$label
    for:
      - {variant: plain, label: last-byte-lost, rule: DIST-FILE, damaged: __3_0.distcp, cut: -1, patches: []}
      - {variant: plain, label: file-of-no-bytes, rule: DIST-FILE, damaged: __3_0.distcp, cut: 0, patches: []}
      - {variant: plain, label: index-without-stop, rule: DIST-MALFORMED, damaged: .metadata, cut: -1, patches: []}
      - {variant: ranks, label: index-cut-off, rule: DIST-MALFORMED, damaged: __3.metadata, cut: -40, patches: []}
      - {variant: zstd, label: last-byte-lost, rule: DIST-FILE, damaged: __3_0.distcp, cut: -1, patches: []}
      - {variant: zstd, label: no-frame, rule: DIST-TRANSFORM, damaged: __3_0.distcp, cut: null, patches: [{at: 0, hex: "29"}]}
      - {variant: safetensors, label: last-byte-lost, rule: DIST-FILE, damaged: __3_0.distcp, cut: -1, patches: []}
      - {variant: safetensors, label: header-not-json, rule: DIST-MALFORMED, damaged: __3_0.distcp, cut: null, patches: [{at: 9, hex: "7b"}]}
      - {variant: hugging-face, label: last-byte-lost, rule: DIST-FILE, damaged: &last-shard shard-00004-model-00001-of-00001.safetensors, cut: -1, patches: []}
      - {variant: hugging-face, label: header-cut-off, rule: DIST-MALFORMED, damaged: *last-shard, cut: 40, patches: []}
    rules: [$rule]
    why: One file is damaged, and the others are sound.
    expect: reject
    twin: tensor/distributed/grid-$variant
    file: {format: distributed, folder: {split: *quarters, variant: $variant, damaged: $damaged}, cut: $cut, patches: $patches}
    value: *grid

  - id: tensor/distributed/bad/$variant-$label
    for:
      - {variant: plain, label: chunk-moved-up, rule: DIST-OVERLAP, edit: {name: w, nth: 2, offsets: [1, 0]}}
      - {variant: plain, label: chunk-moved-left, rule: DIST-OVERLAP, edit: {name: w, nth: 1, offsets: [0, 2]}}
      - {variant: plain, label: corner-in-two-chunks, rule: DIST-OVERLAP, edit: {name: w, nth: 3, offsets: [1, 2], sizes: [3, 4], stored: "noise(4, 6)[1:, 2:].contiguous()"}}
      - {variant: plain, label: past-the-columns, rule: DIST-BOUNDS, edit: {name: w, nth: 1, sizes: [2, 4], stored: "noise(24)[3:].as_strided((2, 4), (6, 1), 3)"}}
      - {variant: plain, label: offset-past-32-bits, rule: DIST-BOUNDS, edit: {name: w, nth: 3, offsets: [4294967298, 3]}}
      - {variant: plain, label: too-many-dimensions, rule: DIST-MALFORMED, edit: {name: w, nth: 3, offsets: [2, 3, 0]}}
      - {variant: plain, label: smaller-chunk, rule: DIST-FIT, edit: {name: w, nth: 3, stored: "noise(4, 6)[2:3, 3:]"}}
      - {variant: plain, label: chunk-in-a-list, rule: DIST-FIT, edit: {name: w, nth: 3, stored: "[noise(4, 6)[2:, 3:]]"}}
      - {variant: plain, label: whole-chunk-of-another-shape, rule: DIST-FIT, edit: {name: b, nth: 0, stored: "noise(5, seed=1).reshape(1, 5)"}}
      - {variant: plain, label: whole-chunk-of-another-dtype, rule: DIST-FIT, edit: {name: b, nth: 0, stored: "noise(5, seed=1).to(torch.float64)"}}
      - {variant: plain, label: only-chunk-too-short, rule: DIST-COVER, edit: {name: b, nth: 0, sizes: [4], stored: "noise(5, seed=1)[:4]"}}
      - {variant: plain, label: beside-the-folder, rule: DIST-INSIDE, edit: {name: w, nth: 3, file: ./../checkpoint.distcp}}
      - {variant: ranks, label: other-size, rule: DIST-MALFORMED, edit: {name: w, nth: 3, whole: "noise(5, 6)"}}
      - {variant: ranks, label: other-dtype, rule: DIST-MALFORMED, edit: {name: w, nth: 3, whole: "noise(4, 6, dtype=torch.int32)"}}
      - {variant: ranks, label: chunk-moved-up, rule: DIST-OVERLAP, edit: {name: w, nth: 2, offsets: [1, 0]}}
      - {variant: zstd, label: version-10, rule: DIST-TRANSFORM, edit: {name: w, nth: 3, transforms: [stream.zstd/10]}}
      - {variant: zstd, label: then-unknown, rule: DIST-TRANSFORM, edit: {name: w, nth: 3, transforms: [stream.zstd/1, stream.rot13/1]}}
      - {variant: safetensors, label: other-shape, rule: DIST-FIT, edit: {name: w, nth: 3, stored: "noise(4, 6)[2:, 3:].contiguous().reshape(3, 2)"}}
      - {variant: safetensors, label: other-dtype, rule: DIST-FIT, edit: {name: w, nth: 3, stored: "noise(4, 6).view(torch.int32)[2:, 3:]"}}
      - {variant: safetensors, label: outside-the-folder, rule: DIST-INSIDE, edit: {name: w, nth: 3, file: ../image.distcp}}
    rules: [$rule]
    why: One chunk has a fault, after others that are sound.
    expect: reject
    twin: tensor/distributed/grid-$variant
    file: {format: distributed, folder: {split: *quarters, variant: $variant, edits: [$edit]}}
    value: *grid

  - id: tensor/distributed/bad/$variant-$label
    for:
      - {variant: plain, label: chunk-listed-twice, rule: DIST-OVERLAP, boxes: [[[0, 0], [2, 6]], [[2, 0], [2, 3]], [[2, 3], [2, 3]], [[2, 0], [2, 3]]]}
      - {variant: plain, label: chunk-beside-the-whole, rule: DIST-OVERLAP, boxes: [[[0, 0], [4, 6]], [[1, 1], [1, 1]], [[4, 0], [0, 6]], [[0, 6], [4, 0]]]}
      - {variant: plain, label: hole-in-the-middle, rule: DIST-COVER, boxes: [[[0, 0], [1, 3]], [[0, 3], [2, 3]], [[2, 2], [2, 4]], [[1, 0], [3, 2]]]}
      - {variant: ranks, label: other-sizes-at-one-offset, rule: DIST-OVERLAP, boxes: &two-sizes [[[0, 0], [2, 6]], [[2, 0], [2, 3]], [[2, 3], [2, 3]], [[0, 0], [1, 6]]]}
      - {variant: hugging-face, label: other-sizes-at-one-offset, rule: DIST-OVERLAP, boxes: *two-sizes}
    rules: [$rule]
    why: The chunks reach every edge of the tensor, and still do not hold each element once.
    expect: reject
    twin: tensor/distributed/grid-$variant
    file: {format: distributed, folder: {boxes: {w: $boxes}, variant: $variant}}
    value: *grid

  - id: tensor/distributed/bad/$variant-$label
    for:
      - {variant: ranks, label: gap-in-the-indexes, rule: DIST-FOLDER, lost: __1.metadata, split: {}, edits: [{name: w, ranks: [0, 2]}, {name: b, ranks: [1]}]}
      - {variant: ranks, label: no-first-index, rule: DIST-FOLDER, lost: __0.metadata, split: {}, edits: [{name: w, ranks: [1]}, {name: b, ranks: [0]}]}
    rules: [$rule]
    why: What is left looks like a complete checkpoint.
    expect: reject
    twin: tensor/distributed/grid-$variant
    file: {format: distributed, folder: {split: $split, variant: $variant, edits: $edits}, without: [$lost]}
    value: *grid

  - id: tensor/distributed/bad/hugging-face-$label
    for:
      - {label: chunk-moved-up, rule: DIST-OVERLAP, edits: [{name: w, nth: 2, offsets: [1, 0]}], without: []}
      - {label: other-dtype, rule: DIST-MALFORMED, edits: [{name: w, nth: 3, stored: "noise(4, 6).view(torch.int32)[2:, 3:]"}], without: []}
      - {label: missing-first-shard, rule: DIST-COVER, edits: [], without: [shard-00001-model-00001-of-00001.safetensors]}
    rules: [$rule]
    why: Shards without an index need the same checks.
    expect: reject
    twin: tensor/distributed/grid-plain # PyTorch's known failures must hold with and without the package safetensors.
    file: {format: distributed, folder: {split: *quarters, variant: hugging-face, edits: $edits}, without: $without}
    value: *grid

  - id: tensor/distributed/bad/value-$label
    for:
      - {label: without-a-place, rule: DIST-PLACE, edit: {name: pair, without: place}, without: [], cut: null}
      - {label: in-a-missing-file, rule: DIST-FILE, edit: {name: pair}, without: [__1_1.distcp], cut: null}
      - {label: outside-the-folder, rule: DIST-INSIDE, edit: {name: pair, file: ../value.distcp}, without: [], cut: null}
      - {label: with-an-unknown-transform, rule: DIST-TRANSFORM, edit: {name: pair, transforms: [stream.rot13/1]}, without: [], cut: null}
      - {label: crc, rule: ZIP-CRC-CHECK, edit: {name: pair, crc: 1}, without: [], cut: null}
    rules: [$rule, DIST-VALUE]
    why: A value is checked as a chunk is. One that cannot be read may have held tensors.
    expect: reject
    twin: tensor/distributed/values
    file: {format: distributed, folder: {split: *quarters, threads: 2, edits: [$edit], damaged: __1_1.distcp}, without: $without, cut: $cut}
    value: '{"w": noise(4, 6), "pair": (noise(3), 1)}'

  - id: tensor/distributed/bad/large-$variant-$label
    for:
      - {variant: plain, label: crc, rule: ZIP-CRC-CHECK, edit: {name: w, crc: 1}, cut: null}
      - {variant: plain, label: cut-off, rule: DIST-FILE, edit: {name: w}, cut: -2000}
      - {variant: plain, label: other-shape, rule: DIST-FIT, edit: {name: w, stored: "noise(521, 509)"}, cut: null}
      - {variant: zstd, label: crc, rule: ZIP-CRC-CHECK, edit: {name: w, crc: 1}, cut: null}
      - {variant: safetensors, label: cut-off, rule: DIST-FILE, edit: {name: w}, cut: -2000}
    rules: [$rule]
    why: The path for a large chunk needs every check that a small one gets.
    expect: reject
    twin: tensor/distributed/size/chunk-past-1-mib-$variant
    file: {format: distributed, folder: {variant: $variant, edits: [$edit], damaged: __0_0.distcp}, cut: $cut}
    value: '{"w": noise(509, 521)}'

  - id: tensor/distributed/bad/overlap-in-the-last-of-three-dimensions
    rules: [DIST-OVERLAP, DIST-COVER]
    why: The check may not be cut short for a large tensor, for many chunks, or after two dimensions.
    expect: reject
    twin: tensor/distributed/cut/long-runs-plain
    file: {format: distributed, folder: {split: {w: [2, 3, 3]}, edits: [{name: w, nth: 13, offsets: [1, 1, 1]}]}}
    value: '{"w": noise(2, 3, 17499, dtype=torch.uint8)}'

  - id: tensor/distributed/bad/crc-of-$label
    for:
      - {label: a-transposed-chunk, w: "noise(131, 521).t()", split: [2]}
      - {label: large-columns, w: "noise(263, 521)", split: [1, 2]}
    rules: [ZIP-CRC-CHECK]
    why: A chunk that is copied in pieces has a CRC too.
    expect: reject
    twin: tensor/distributed/columns
    file: {format: distributed, folder: {split: {w: $split}, edits: [{name: w, nth: 1, crc: 1}]}}
    value: '{"w": $w}'
