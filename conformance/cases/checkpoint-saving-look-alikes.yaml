# What a cache or de-duplication would take for the same: storages, views, values and saves.
# A reader of whole values gets the same lines as a writer.
since: 0.2.0

parts:
  - &model '{"w": noise(2, 3, seed=1), "b": noise(3, seed=2)}'
  - &other-weights '{"w": noise(2, 3, seed=3), "b": noise(3, seed=4)}'
  - &legacy {format: legacy}

write_value:
  - id: save/alike/storages-differ-$label
    for:
      - {label: at-the-start, count: 301, at: 0}
      - {label: at-the-end, count: 301, at: 300}
      - {label: in-the-middle, count: 301, at: 170}
      - {label: at-a-far-end, count: 35001, at: 35000}
      - {label: in-a-far-middle, count: 70001, at: 40001}
    rules: [SAVE-VALUE]
    why: A fine-tuned weight can differ from another in one element, far from any part that a hash would sample.
    value: 'a = noise($count); b = noise($count); b[$at] = torch.tensor(7.); {"a": a, "b": b}'

  - id: save/alike/storages-differ-past-1-mib
    rules: [SAVE-VALUE]
    why: These are as large as a request allows, and their views reach both ends and the one element that differs.
    value: 'a = noise(300001); b = noise(300001); b[270000] = torch.tensor(7.); {"a": a[::100], "b": b[::100]}'

  - id: save/alike/elements-differ-past-1-mib
    rules: [SAVE-VALUE]
    why: A writer that copies each view gets two large tensors, which differ only in their last rows.
    value: 'a = noise(1043); b = noise(1043); b[1040] = torch.tensor(7.); {"a": a.as_strided((521, 523), (1, 1)), "b": b.as_strided((521, 523), (1, 1))}'

  - id: save/alike/$label
    for: &storages
      - {label: equal-storages, items: "noise(301), noise(301), noise(301)[1:]"}
      - {label: equal-large-storages, items: "noise(35001), noise(35001)"}
      - {label: equal-elements, items: "torch.tensor(1.), torch.tensor(1.), torch.tensor([1.])"}
      - {label: same-bytes, items: "noise(12), noise(12).view(torch.int64), noise(3, 4), torch.zeros(4), torch.zeros(2, dtype=torch.int64)"}
      - {label: same-shape, items: "*[torch.zeros(2, 3, dtype=d) for d in [torch.float32, torch.int32, torch.float16, torch.bfloat16, torch.int16, torch.uint8, torch.int8, torch.bool]]"}
      - {label: same-width-without-a-class, items: "*[noise(4, dtype=torch.uint8).view(d) for d in [torch.float8_e5m2, torch.float8_e4m3fn, torch.uint8, torch.uint16, torch.uint32]]"}
      - {label: one-starts-the-other, items: "noise(64), noise(65), noise(63)"}
      - {label: same-elements-reordered, items: "torch.tensor([1, 2, 3]), torch.tensor([3, 2, 1]), torch.tensor([2, 2, 2])"}
      - {label: same-crc, items: "torch.tensor([0, 5]), torch.tensor([0x1db710641, 5])"}
      - {label: zeros-of-both-signs, items: "torch.tensor([0., 1.]), torch.tensor([-0., 1.])"}
      - {label: empty-storages, items: "torch.zeros(0), noise(2), torch.zeros(0, dtype=torch.int64), torch.zeros(0, 3), noise(2, seed=1)"}
    rules: [SAVE-VALUE, SAVE-LOADABLE, SAVE-COMPUTABLE]
    why: Storages that are equal, or equal to a checksum, stay apart. Each keeps its dtype and its length.
    value: &of-storages '{f"t{n}": item for n, item in enumerate([$items])}'

  - id: save/alike/views-differ-in-$label
    for: &views
      - {label: offset, views: "x[0], x[1], x[5]"}
      - {label: length, views: "x[:2], x[:3], x"}
      - {label: shape, views: "x, x.reshape(4, 9), x.reshape(36), x.reshape(1, 6, 6)"}
      - {label: strides, views: "x, x.t(), x[0], x[:, 0], x.diagonal()"}
      - {label: step, views: "x[0, :3], x[0, ::2], x[:1, :3].expand(3, 3), x[:3, :3]"}
      - {label: storage, views: "x[1:3].t(), noise(6, 6, seed=1)[1:3].t()"}
      - {label: digits, views: "x.as_strided((1, 11), (1, 1)), x.as_strided((11, 1), (1, 1)), x.as_strided((2,), (11,), 1), x.as_strided((2,), (1,), 11)"}
    rules: [SAVE-VALUE]
    why: A cache of tensors has to tell views of one storage apart by all that describes them.
    value: &of-views 'x = noise(6, 6); {f"v{n}": view for n, view in enumerate([$views])}'

  - id: save/alike/views-differ-in-traits
    rules: [SAVE-TRAITS]
    why: A trait belongs to one view, and not to its storage or to the next tensor.
    value: &traits 'x = noise(3); n = x.detach(); n.note = 1; [x, nn.Parameter(x), x.detach().requires_grad_(), n, nn.Parameter(x, requires_grad=False), x.detach()]'

  - id: save/alike/$label
    for: &values
      - {label: ones-and-zeros, item: '[1, 1., True, "1", 0, 0., -0., False, "0", None, "", "None", 2**31, 2.**31, 1., 1]'}
      - {label: tuples-of-ones, item: "[(1, 0), (1., 0.), (True, False), (1., -0.), [1, 0], (2,), (2.,), ((3,),), ((3.,),)]"}
      - {label: keys-that-are-equal, item: '[{1: "a"}, {1.: "a"}, {True: "a"}, {"1": "a", 1: "b"}]'}
      - {label: text-and-bytes, item: '["ab", b"ab", bytearray(b"ab"), "\xe9", b"\xe9", b"\xc3\xa9", "\xc3\xa9", "latin1", b"latin1", 1 + 0j, 1]'}
      - {label: text-and-torch-values, item: '["cpu", torch.device("cpu"), torch.float32, "torch.float32", "torch.strided", torch.strided, torch.Size([2]), (2,)]'}
      - {label: texts-of-the-format, item: '["0", "1", "storage", "cpu", "FloatStorage", "torch\nFloatStorage\n", "data/0"]'}
      - {label: near-floats, item: "[0.1, 0.10000000149011612, 0.1 + 2**-56, 1e300, 2.**53, 2**53, 16777217.]"}
      - {label: equal-containers, item: '[[1], [1], {"a": 1}, {"a": 1}, {"a": 1, "b": 2}, {"b": 2, "a": 1}, [], [], {}, {}]'}
      - {label: long-texts, item: '["x" * 600 + "a" + "x" * 600, "x" * 600 + "b" + "x" * 600, "a\x00b", "a\x00c", "Aa", "BB"]'}
    rules: [SAVE-VALUE]
    why: A memo that goes by equality, or by how a value prints, fetches the wrong one of these.
    value: &of-values '{"w": noise(2), "x": $item, "after": noise(2, seed=1)}'

  - id: save/alike/names-$label
    for:
      - {label: prefixes, names: '"layer.1", "layer.10", "layer.1.weight", "layer.1.weight_orig", "layer", "l"'}
      - {label: suffixes, names: '"weight", "norm.weight", "final_norm.weight", "a.norm.weight", "t"'}
      - {label: separators, names: '"a.b", "a_b", "a/b", "a\\b", "a b", "ab", "a..b", "a.b.", " ab", "AB"'}
      - {label: numbers, names: '"2", "1", "0", "01", "10", "-1", "1.0"'}
      - {label: long, names: '*["encoder.block." * n + "a" for n in [5, 19, 80]], *["encoder.block." * n + "b" for n in [5, 19, 80]]'}
      - {label: one-letter-apart, names: '*["w" * n + "x" + "w" * (130 - n) for n in range(0, 131, 5)]'}
      - {label: accents, names: '"caf\u00e9", "cafe\u0301", "cafe", "\ufeffcafe"'}
      - {label: accent-in-each-place, names: '*["w" * n + "\u00e9" + "w" * (39 - n) for n in range(40)]'}
      - {label: wrapped, names: '"module.w", "module.b", "module.module.w", "module._orig_mod.w"'}
      - {label: reserved, names: '"_metadata", "__metadata__", "state_dict", "__proto__", "data.pkl", "version", "byteorder"'}
    rules: [SAVE-VALUE]
    why: A name is kept whole, as it is and in its place, whatever other name it resembles.
    value: '{name: noise(2, seed=n) for n, name in enumerate([$names])}'

  - id: save/alike/paths-that-join-alike
    rules: [SAVE-VALUE]
    why: A storage's key cannot be made of the tensor's name, or of its path.
    value: '{"a.b": noise(2), "a": {"b": noise(2, seed=1), 0: noise(2, seed=2), "0": noise(2, seed=3)}, "c": {"b": noise(2, seed=4)}}'

  - id: save/alike/after-$label
    for:
      - {label: itself, earlier: *model}
      - {label: other-weights, earlier: *other-weights}
      - {label: other-dtypes, earlier: '{"w": noise(3, dtype=torch.int64), "b": noise(3, dtype=torch.int64, seed=1)}'}
      - {label: other-names, earlier: '{"b": noise(2, 3, seed=1), "x": noise(3, seed=2), "w": noise(1)}'}
      - {label: views, earlier: 'x = noise(3, 4); {"w": x[1:, 1:], "b": x[:, 0]}'}
      - {label: two-dtypes-on-a-storage, earlier: 'x = noise(6, seed=3); {"w": x, "b": noise(3, seed=4), "n": x.view(torch.int64)}'}
      - {label: rare-values, earlier: '{"w": noise(2, 3, seed=3), "b": [noise(3, seed=4), 2**70, noise(2, dtype=torch.uint16), torch.zeros(2, device="meta")]}'}
      - {label: a-larger-one, earlier: '{f"t{n}": noise(1087, seed=n) for n in range(12)}'}
    rules: [SAVE-VALUE, SAVE-LOADABLE, SAVE-COMPUTABLE]
    why: A training run saves again and again. No key, memo or buffer of one save holds for the next, even if that was refused halfway.
    after: [$earlier]
    value: *model

  - id: save/alike/after-the-same-start
    rules: [SAVE-VALUE, SAVE-LOADABLE]
    why: A writer may cache the data or the CRC of only what is large, and know it by its size or its first bytes.
    after: ['{"w": noise(35001)}']
    value: 'x = noise(35001); x[20001] = torch.tensor(7.); {"w": x}'

  - id: save/alike/over-a-large-file
    rules: [SAVE-LOADABLE]
    why: A writer that uses a large file again in place has to cut off its tail, or a reader finds the old directory.
    existing: 4300001
    value: *model

  - id: save/alike/zeros-over-a-large-file
    rules: [SAVE-VALUE]
    why: A writer that seeks past zeros leaves the bytes of the earlier file there, unless it has emptied the file.
    existing: 1300001
    value: '{"w": torch.tensor([0.]).expand(279615).contiguous(), "after": noise(5)}'

  - id: save/alike/views-past-64-kib
    rules: [SAVE-VALUE]
    why: A writer may cache the elements of large views, and then needs all of each view in its key.
    value: 'x = noise(131, 131); {"w": x, "t": x.t(), "head": x[:-1], "tail": x[1:], "other": noise(131, 131, seed=1).t()}'

bulk_write:
  - id: save/alike/bulk-after-$label
    for:
      - {label: other-weights, earlier: *other-weights, value: *model}
      - {label: other-large-weights, earlier: '{"w": noise(279615, seed=1)}', value: '{"w": noise(279615)}'}
      - {label: weights-where-zeros-go, earlier: '{"w": noise(1066047)}', value: '{"w": torch.tensor([0.]).expand(1066047).contiguous()}'}
      - {label: a-large-one, earlier: '{"w": noise(1066047)}', value: *model}
    rules: [SAVE-VALUE, SAVE-LOADABLE]
    why: The earlier save had the same paths, and its data the same places. Nothing of it may be used again.
    after: [$earlier]
    value: $value

write_stream:
  - id: save/alike/legacy-in-turn
    rules: [STREAM-APPEND, SAVE-LEGACY]
    why: Each save of a stream has all its storages and its own memo, though the last had the same.
    parts: [{value: *model, file: *legacy}, {value: *model, file: *legacy}, {value: *other-weights, file: *legacy}, {value: *model}]

  - id: save/alike/legacy-storages
    rules: [SAVE-LEGACY, SAVE-VALUE]
    why: Storages that are equal, or nearly so, each have their key and their data.
    parts: [{value: 'b = noise(301); b[170] = torch.tensor(7.); {"a": noise(301), "b": b, "c": noise(301), "e": torch.zeros(0), "n": torch.zeros(0, dtype=torch.int64)}', file: *legacy}]

read_value:
  - id: value/alike/$label
    for: *storages
    rules: [VIEW-KEEP, STORAGE-KEY]
    why: Storages that are equal, or equal to a checksum, stay apart. Each keeps its dtype and its length.
    value: *of-storages

  - id: value/alike/views-differ-in-$label
    for: *views
    rules: [VIEW-KEEP, STORAGE-SHARED]
    why: A cache of tensors has to tell views of one storage apart by all that describes them.
    value: *of-views

  - id: value/alike/views-differ-in-traits
    rules: [VALUE-TRAITS]
    why: A trait belongs to one view, and not to its storage or to the next tensor.
    value: *traits

  - id: value/alike/$label
    for: *values
    rules: [VALUE-PLAIN]
    why: A reader that interns values by equality, or by how they print, gives the wrong one of these.
    value: *of-values
