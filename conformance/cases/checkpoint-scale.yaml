# What is checked or kept apart for small and few has to be so for large and many, which take other paths.
since: 0.2.0

parts:
  - &large '{"before": noise(3, seed=1), "w": noise(2097215)}'
  - &large-of-each-kind
    - {label: sparse, rule: REBUILD-SPARSE, item: "torch.sparse_coo_tensor(torch.tensor([[row, 3 * column] for column in range(43) for row in range(97)]).t(), noise(43 * 97), (97, 131))"}
    - {label: quantized, rule: REBUILD-QUANTIZED, item: "torch._make_per_channel_quantized_tensor(noise(263, 257, dtype=torch.int8), (torch.arange(257) + 1).to(torch.float64) / 8, torch.arange(257) % 99, 1)"}
  - &wide >-
    {"w" * n + "\u00e9" + "w" * after: noise(1, seed=n) for n in [63, 64, 65, 128, 255, 256, 1025, 4099] for after in [0, 70]}
  - &wide-why Text is ASCII only if all of it is. Neither its start nor its end tells.
  - &checkpoint {open: "", close: ""}
  - &module {open: "torch.jit.script(module_of(", close: "))"}
  - &of-each-kind
    - label: sparse-layouts
      value: >-
        i = torch.tensor([0, 1, 2]); j = torch.tensor([1, 0]);
        [torch.sparse_csr_tensor(i[:], j[:], noise(2), (2, 2)), torch.sparse_csc_tensor(i[:], j[:], noise(2, seed=1), (2, 2)),
        torch.sparse_coo_tensor(torch.tensor([[0, 2]]), noise(2, seed=2), (3,)), torch.sparse_bsr_tensor(i[:], j[:], noise(2, 1, 2), (2, 4)),
        torch.sparse_bsc_tensor(i[:], j[:], noise(2, 1, 2, seed=1), (2, 4)), torch.sparse_csr_tensor(i[:], j[:], noise(2, dtype=torch.int64), (2, 3))]
    - label: quantization-schemes
      value: >-
        q = torch._make_per_tensor_quantized_tensor; c = torch._make_per_channel_quantized_tensor; s = torch.tensor([0.1, 2], dtype=torch.float64);
        [q(noise(2, dtype=torch.int8), 0.1, 1), c(noise(2, 2, dtype=torch.int8), s, torch.tensor([1, 0]), 0), q(noise(2, dtype=torch.uint8), 0.25, 0),
        c(noise(2, 2, dtype=torch.uint8), s * 2, torch.tensor([0, 3]), 1), q(noise(2, dtype=torch.int8, seed=1), 0.5, 2)]
    - label: devices-and-sizes
      value: >-
        [noise(2), *[torch.device(name) for name in ["cuda:1", "cuda:0", "cuda", "cpu", "mps:0", "cuda:1"]],
        *[torch.Size(size) for size in [[2], [], [2, 1], [2]]], torch.strided, torch.sparse_coo, torch.sparse_csr, torch.strided]
    - label: meta-tensors
      value: >-
        [noise(2), torch.zeros(2, 3, device="meta"),
        nn.Parameter(torch.zeros(2, 3, device="meta")), torch.zeros(2, 3, dtype=torch.int64, device="meta")]

tensors:
  - id: tensor/scale/bad-$label-past-8-mib
    for:
      - {label: cut-legacy, rule: LEGACY-DAMAGED, like: legacy, file: {format: legacy, listed: [0, 1], cut: -4}}
      - {label: half-legacy, rule: LEGACY-DAMAGED, like: legacy, file: {format: legacy, listed: [0, 1], cut: -4000000}}
      - {label: count-legacy, rule: LEGACY-DAMAGED, like: legacy, file: {format: legacy, listed: [0, 1], counts: {1: 2097214}}}
      - {label: crc, rule: ZIP-CRC-CHECK, like: zip, file: {archive: {records: [{name: data/1, everywhere: {crc: 0x12345678}}]}}}
      - {label: short-record, rule: STORAGE-SIZE, like: zip, file: {archive: {records: [{name: data/1, noise: 8388856}]}}}
      - {label: short-stream, rule: ZIP-INFLATE, like: zip, file: {archive: {records: [{name: data/1, noise: 1100003, deflate: mostly-stored, everywhere: {size: 8388860}}]}}}
      - {label: no-record, rule: STORAGE-MISSING, like: zip, file: {without: [data/1]}}
      - {label: payload-past-the-end, rule: ZIP-BOUNDS, like: zip, file: {archive: {records: [{name: data/1, local: {extra_length: 0xffff}}]}}}
    rules: [$rule]
    why: A download is most likely to be cut or damaged within its largest storage, and the fast path has to check it too.
    twin: tensor/size/past-4-mib-$like
    expect: reject
    file: $file
    value: *large

  - id: tensor/scale/bad-view-$label-past-1-mib
    for:
      - {label: one-too-long, view: "1, (279615,), (1,)"}
      - {label: short, view: "279610, (7,), (1,)"}
      - {label: of-rows, view: "0, (521, 523), (537, 1)"}
      - {label: transposed, view: "7200, (523, 521), (1, 523)"}
    rules: [VIEW-BOUNDS]
    why: The fast paths for large views have to check their bounds too.
    twin: tensor/size/past-1-mib-zip
    expect: reject
    value: >-
      x = noise(279615);
      {"w": written(x, call("torch._utils._rebuild_tensor_v2", x.storage(), $view, False, OrderedDict())), "next": noise(1031, seed=1)}

  - id: tensor/scale/empty-views-past-1-mib-$format
    for: {format: [zip, legacy]}
    rules: [VIEW-EMPTY]
    why: A loader that reads only a view's part of a large storage has no first or last element to go by.
    file: {format: $format}
    value: >-
      x = noise(279615); {"end": x[279615:], "past": x.as_strided((0, 3), (3, 1), 300000), "columns": x[:272483].reshape(521, 523)[:, :0], "w": x[5:9]}

  - id: tensor/scale/local-zip64-alone-past-1-mib
    rules: [ZIP-CENTRAL, ZIP-PAYLOAD]
    why: A streaming writer marks each local header as ZIP64 before it knows the size. The entry then needs no such field.
    file: {archive: {each: {local_zip64: true, descriptor: none, padding: false}}}
    value: '{"before": noise(3, seed=1), "w": noise(279615)}'

  - id: tensor/scale/directory-sorted-past-1024-storages
    rules: [STORAGE-KEY]
    why: A shortcut for many storages cannot take the number in a key for a place in the directory.
    file: {archive: {directory_order: sorted}}
    value: '[torch.tensor(n) for n in range(1031)]'

  - id: tensor/scale/$form-after-the-same-long-pickle
    for:
      - {<<: *checkpoint, form: zip, count: 261, file: {}}
      - {<<: *checkpoint, form: legacy, count: 261, file: {format: legacy}}
      - {<<: *module, form: script, count: 67, file: {format: script}}
    rules: [STORAGE-OWN-FILE]
    why: The checkpoints of one run have the same pickle. A loader that parses a long one only once has to bind it to the new storages.
    file: $file
    value: '$open{"layer_" * 42 + f"{n}": noise(3, seed=n) for n in range($count)}$close'
    after: [{value: '$open{"layer_" * 42 + f"{n}": noise(3, seed=n + 1) for n in range($count)}$close', file: $file}]

  - id: tensor/scale/$format-beside-long-containers
    for: {format: [script, flatbuffer]}
    rules: [SCRIPT-CONTAINERS, PICKLE-ITEMS]
    why: The C++ pickler has no batches, so all the items of a vocabulary lie above one mark.
    file: {format: $format}
    value: >-
      module(instance("M", {"before": noise(3), "ids": [*range(-9, 9001)], "vocabulary": {f"t{n}": n for n in range(2101)},
      "after": noise(5, seed=1)}, ["before", "after"]))

  - id: tensor/scale/long-$label-twice
    for:
      - {label: dict, made: "items"}
      - {label: state-dict, made: "OrderedDict(items)"}
      - {label: list, made: "[items[key] for key in items]"}
    rules: [PICKLE-MEMO, VALUE-TREE]
    why: A container is put in the memo while it is empty. A later fetch has to give it with every batch, however it has grown.
    value: >-
      items = {"first": noise(2), **{f"k{n}": n for n in range(2101)}, "last": noise(2, seed=1)}; held = $made; {"model": held, "ema": held}

  - id: tensor/scale/$label-past-64-kib
    for: *large-of-each-kind
    rules: [$rule]
    why: Each kind of tensor has a path of its own for its data.
    value: '{"x": $item, "after": noise(5, seed=2)}'

  - id: tensor/scale/deflated-zeros-just-past-each-block
    rules: [STORAGE-DEFLATED, ZIP-DEFLATE]
    why: These are the streams of zlib. The last match crosses the end of an output block, when the input is used up already.
    file:
      archive:
        records:
          - {name: data/0, deflate: fixed, stream: "edc101010000008220ffaf6e4840010000000706"}
          - {name: data/1, deflate: fixed, stream: "edc101010000008220ffafae2140010000000000000000000000000000000000000000000000000000000000000037"}
          - {name: data/2, deflate: fixed, stream: "edc1010d000000c2a0f74fed660ea0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000e006"}
    value: '[torch.zeros(count, dtype=torch.uint8) for count in [4099, 32771, 65539]]'

  - id: tensor/scale/one-wide-character-in-long-text
    rules: [PICKLE-TEXT]
    why: *wide-why
    value: *wide

  - id: tensor/scale/lines-across-buffers
    rules: [PICKLE-INTEGERS, LEGACY-LAYOUT]
    why: Protocol 1 has these keys as lines of text, and nearly every buffer of a stream ends within one.
    file: {format: legacy, protocol: 1}
    value: 'x = noise(1); {2**62 + 1000003 * n: x for n in range(2801)}'

read_value:
  - id: value/scale/several-$label
    for: *of-each-kind
    rules: [VALUE-TORCH]
    why: Each has its own arguments, though the memo has those of an earlier one of its kind.
    value: $value

  - id: value/scale/$label-past-64-kib
    for: *large-of-each-kind
    rules: [$rule]
    why: Each kind of tensor has a path of its own for its data.
    value: '{"x": $item, "after": noise(5, seed=2)}'

  - id: value/scale/batches-of-$label
    for:
      - {label: an-ordered-dict, item: "OrderedDict(pairs)"}
      - {label: a-defaultdict, item: "defaultdict(list, pairs)"}
      - {label: a-deque, item: "deque([*pairs])"}
    rules: [PICKLE-ITEMS]
    why: What a call has made gets its items in batches too, and each batch adds to the last.
    value: 'pairs = {n: -n for n in range(1002)}; [$item, noise(2)]'

  - id: value/scale/each-value-twice-$label
    for: [{label: zip, file: {}}, {label: legacy, file: {format: legacy}}, {label: protocol-4, file: {protocol: 4}}]
    rules: [PICKLE-MEMO, VALUE-IDENTITY]
    why: A call puts its arguments in the memo before its result, and the second mention has to fetch the result.
    file: $file
    value: >-
      held = [b"a", bytearray(b"a"), {1}, 1j, Counter(["a"]), torch.Size([2]), torch.device("cuda:10"), torch.float16, (noise(2),), 2**70,
      nn.Parameter(noise(2, seed=1)), argparse.Namespace(a=[])]; {"first": held, "filler": [f"{n}" for n in range(240)], "again": [*held]}

write_value:
  - id: save/mixed/several-$label
    for: *of-each-kind
    rules: [SAVE-VALUE]
    why: What a writer keeps in its memo for one of a kind does not hold for the next.
    value: $value

  - id: save/count/$kind-that-start-unlike-the-rest
    for:
      - {kind: lists, make: "[first, *rest]"}
      - {kind: tuples, make: "(first, *rest)"}
      - {kind: dicts, make: "{n: x for n, x in enumerate([first, *rest])}"}
    rules: [SAVE-VALUE]
    why: The first item of a long container does not tell the type or the width of the others.
    value: >-
      floats = [n / 7 for n in range(1, 260)]; wide = [n**5 - 2**33 for n in range(260)]; pairs = [(0, floats), (0.5, wide), (True, wide), (1, wide), (None, floats)];
      {"w": noise(2), "x": [$make for first, rest in pairs]}

  - id: save/mixed/storage-before-a-small-view
    rules: [SAVE-VALUE]
    why: A storage that is saved as a value is used whole, however little of it the views take.
    value: 'x = noise(17471); {"s": x.storage(), "w": x[1001:1007]}'

  - id: save/length/one-wide-character-in-long-text
    rules: [SAVE-VALUE, SAVE-LOADABLE]
    why: *wide-why
    value: *wide

  - id: save/count/integers-with-one-outlier
    rules: [SAVE-VALUE]
    why: One width for a long list of integers has to fit its smallest item as well as its largest, wherever they stand.
    value: '{"w": noise(2), "x": [[*range(130), odd, *range(130)] for odd in [-1, -100, 256, 65536, 2**31, -2**31 - 1, 2**63, True]]}'

  - id: save/failure/$obstacle-past-4-mib
    for:
      - {obstacle: folder-as-file, w: "noise(1049663)[::1021]"}
      - {obstacle: file-as-folder, w: "noise(2049).as_strided((1025, 1025), (1, 1))"}
    rules: [SAVE-NO-PLACE]
    why: A writer that hands large data to a thread has to pass on that thread's error.
    twin: save/basic/flat-dict
    expect: either
    obstacle: $obstacle
    value: '{"w": $w}'

  - id: save/mixed/$label-far-in-a-large-storage
    for:
      - {label: attribute, rule: SAVE-TRAITS, setup: "p = nn.Parameter(x[9:12]); p.main_grad = x[-5:]", item: p}
      - {label: sparse-values, rule: SAVE-VALUE, setup: "s = torch.sparse_coo_tensor(torch.tensor([[0, 2]]), x[-2:], (3,))", item: s}
      - {label: storage, rule: SAVE-VALUE, setup: "s = x.storage()", item: s}
      - {label: nested-view, rule: SAVE-VALUE, setup: 'd = {"state": [({0: x[-5:]},)]}', item: d}
    rules: [$rule, SAVE-LOADABLE]
    why: A writer that keeps only the used part of a large storage has to find its views wherever they stand.
    value: 'x = noise(279615); $setup; {"w": x[1001:1007], "other": $item}'

write_stream:
  - id: save/failure/$format-once-past-1-mib
    for: {format: [zip, legacy]}
    rules: [STREAM-FAILURE]
    why: The path for a large storage has its own writes, and each can fail.
    twin: save/failure/room-enough
    expect: either
    fails: {after: 1050000, once: true}
    parts: [{value: '{"w": noise(279615), "after": noise(5, seed=2)}', file: {format: $format}}]
