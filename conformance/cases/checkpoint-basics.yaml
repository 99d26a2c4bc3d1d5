# The core of the tensors op: contiguous float32 and int64 tensors in a flat dict.
since: 0.1.0

tensors:
  - id: tensor/basic/one-tensor
    rules: [STORAGE-KEY, PICKLE-ITEMS]
    why: A dict of one item has SETITEM, where a longer one has SETITEMS.
    value: '{"w": torch.arange(1., 7.).reshape(2, 3)}'

  - id: tensor/basic/two-tensors
    rules: [STORAGE-KEY, PICKLE-MEMO]
    why: The second tensor takes its rebuild call and its class from the memo. A plain dict is a root too.
    value: '{"weight": torch.arange(1., 7.).reshape(2, 3), "bias": torch.arange(7., 9.)}'

  - id: tensor/basic/two-dtypes
    rules: [STORAGE-COUNT, DTYPE-CLASS]
    why: A count is of elements, and each storage has its own class.
    value: '{"a": torch.arange(1., 4.), "n": torch.arange(4, 8), "b": torch.arange(8., 10.), "m": torch.arange(10, 12)}'

  - id: tensor/basic/rank-$rank
    for:
      - {rank: 1, shape: "120"}
      - {rank: 2, shape: "8, 15"}
      - {rank: 3, shape: "4, 5, 6"}
      - {rank: 4, shape: "2, 3, 4, 5"}
      - {rank: 5, shape: "2, 3, 2, 5, 2"}
      - {rank: 6, shape: "2, 3, 1, 2, 5, 2"}
      - {rank: 9, shape: "1, 2, 3, 1, 2, 1, 5, 1, 2"}
      - {rank: 33, shape: "2, *[1] * 30, 12, 5"}
    rules: [PICKLE-TUPLES, VIEW-SHAPE]
    why: Sizes of one, two and three items have opcodes of their own, and longer ones a mark.
    value: '{"w": torch.arange(1., 121.).reshape($shape)}'

  - id: tensor/basic/no-dimensions-$label
    for: [{label: float32, number: "3.5"}, {label: int64, number: "3"}]
    rules: [VIEW-SHAPE]
    why: A tensor of no dimensions has one element, and the shape [] and not [1].
    value: '{"w": torch.tensor($number), "one": torch.tensor([$number])}'

  - id: tensor/basic/ones-in-shape-$label
    for:
      - {label: leading, shape: "1, 1, 6"}
      - {label: trailing, shape: "6, 1, 1"}
      - {label: middle, shape: "2, 1, 3"}
    rules: [VIEW-SHAPE]
    why: A dimension of length 1 is a dimension.
    value: '{"w": torch.arange(1., 7.).reshape($shape)}'

  - id: tensor/basic/empty-$label
    for:
      - {label: vector, shape: "0"}
      - {label: rows, shape: "0, 3"}
      - {label: columns, shape: "3, 0"}
      - {label: middle, shape: "2, 0, 4"}
    rules: [VIEW-EMPTY]
    why: An empty tensor keeps its shape and its name, and its record has no bytes.
    value: '{"a": torch.arange(1., 3.), "none": torch.zeros($shape), "b": torch.arange(3., 6.)}'

  - id: tensor/basic/only-empty
    rules: [VIEW-EMPTY]
    why: Empty storages of two classes, and no data at all.
    value: '{"a": torch.zeros(0), "b": torch.zeros(0, 2, dtype=torch.int64)}'

  - id: tensor/basic/length-$length
    for: {length: [127, 128, 255, 256, 32767, 32768, 65535, 65536]}
    rules: [PICKLE-INTEGERS]
    why: Sizes and strides cross from one unsigned byte to two, and then to four signed ones.
    value: '{"w": torch.zeros(0, $length), "v": torch.arange(1., 3.)}'

  - id: tensor/basic/elements-$count
    for: {count: [255, 256, 1025, 16385, 32768, 65537, 300001]}
    rules: [STORAGE-COUNT, PICKLE-INTEGERS]
    why: Counts cross each opcode's width, and data crosses the usual sizes of a buffer.
    value: '{"w": torch.arange(1., $count + 1), "after": torch.arange(5, 8)}'

  - id: tensor/basic/tensors-$count
    for: {count: [3, 11, 12, 45, 101, 257, 1000, 1001, 2001]}
    rules: [PICKLE-ITEMS, STORAGE-KEY, PICKLE-MEMO]
    why: data/10 is not data/1, the memo passes 255, items come in batches of 1000, and a last batch may be empty.
    value: '{f"t{n}": torch.tensor([n, -n - 1]) for n in range($count)}'

  - id: tensor/basic/late-dtype$label
    for:
      - {label: "", before: '**{f"t{n}": torch.tensor(n) for n in range(60)}'}
      - {label: -past-65535, before: '"names": [f"n{n}" for n in range(65536)]'}
    rules: [PICKLE-MEMO]
    why: A class that is first named late is fetched from the memo by an index past 8, or past 16, bits.
    value: '{$before, "a": torch.arange(1., 3.), "b": torch.arange(3., 6.)}'

  - id: tensor/basic/same-tensor-twice
    rules: [PICKLE-MEMO, VALUE-TREE]
    why: Tied weights. The second is only a fetch from the memo, and it has a name all the same.
    value: 'x = torch.arange(1., 5.); {"embed": x, "other": torch.arange(5., 9.), "head": x}'

  - id: tensor/basic/same-storage-twice
    rules: [STORAGE-SHARED]
    why: As tied weights are in a state dict, two calls name one record. Here their shapes differ too.
    value: 'x = torch.arange(1., 7.); {"a": x.reshape(2, 3), "other": torch.arange(7., 13.), "b": x.reshape(3, 2), "c": x.detach()}'

  - id: tensor/basic/equal-tensors
    rules: [VALUE-TREE]
    why: Equal data is no reason to drop a tensor, and equal shapes none to mix them up.
    value: '{"a": torch.arange(1., 4.), "b": torch.arange(1., 4.), "c": torch.arange(2., 5.), "d": torch.zeros(3)}'

  - id: tensor/basic/requires-grad
    rules: [REBUILD-DENSE]
    why: The fifth argument can be True.
    value: '{"w": torch.arange(1., 4.).requires_grad_(), "b": torch.arange(4., 6.)}'

  - id: tensor/basic/int64-extremes
    rules: [DTYPE-EXACT]
    why: Neither a double nor 32 bits can hold these.
    value: '{"n": torch.tensor([2**53 + 1, -2**53 - 1, 2**63 - 1, -2**63, 2**31, -2**31 - 1, 2**32 + 5, -1])}'

  - id: tensor/basic/float32-extremes
    rules: [DTYPE-EXACT]
    why: Negative zero, subnormals, infinities, NaN, and fractions that need all 24 bits.
    value: '{"w": torch.tensor([-0., 1e-45, -1.1754942e-38, 3.4028235e38, float("inf"), float("-inf"), float("nan"), 0.1, 16777215.])}'

  - id: tensor/basic/float32-nan-bits
    rules: [DTYPE-EXACT]
    why: Quiet NaNs with a sign and a payload. Checkpoints do keep bits in tensors of floats.
    value: '{"w": torch.tensor([0x7fc00001, -0x400000, -1], dtype=torch.int32).view(torch.float32)}'

  - id: tensor/basic/data-like-$label
    for:
      - {label: local-header, word: "0x04034b50"}
      - {label: descriptor, word: "0x08074b50"}
      - {label: entry, word: "0x02014b50"}
      - {label: end-record, word: "0x06054b50"}
      - {label: line-ends, word: "0x0a0d0a0d001a0a0d"}
      - {label: padding, word: "0x5a5a5a5a5a5a5a5a"}
    rules: [ZIP-CENTRAL, STORAGE-KEY, ZIP-END]
    why: Data can hold any bytes, so a reader that searches for a signature cuts it short.
    value: '{"a": torch.tensor([$word, 8, $word, 0, 0, 0, 1]), "b": torch.tensor([$word])}'

  - id: tensor/key/$label
    for:
      - {label: dotted, keys: '"layer1.0.conv.weight", "layer1.0", "layer1.0.conv", ".a", "b.", "c..d"'}
      - {label: equal-endings, keys: '"a.weight", "b.weight", "weight"'}
      - {label: words-of-the-format, keys: '"storage", "cpu", "data.pkl", "0", "1", "torch", "FloatStorage"'}
      - {label: digits, keys: '"10", "9", "007", "1.0", "-1"'}
      - {label: differing-in-case, keys: '"w", "W"'}
      - {label: accents, keys: '"\xe9", "e\u0301", "\xff"'}
      - {label: wide-characters, keys: '"\u6743\u91cd", "\U0001f525", "\ufeffw"'}
      - {label: punctuation, keys: '"a/b", "a\\b", "a b", " a", "a ", "a[0]", "a\"b", "a:b", "%s"'}
      - {label: control-characters, keys: '"a\nb", "a\x00b", "a", "\t", "a\r\n"'}
      - {label: empty, keys: '"", "w"'}
      - {label: long, keys: '"k" * 64, "k" * 127, "k" * 128, "k" * 255, "k" * 256, "k" * 257'}
      - {label: very-long, keys: '"k" * 65536, "w"'}
    rules: [PICKLE-TEXT, VALUE-KEYS]
    why: A key is any text, counted in UTF-8 bytes, and is given back unchanged.
    value: 'keys = [$keys]; {k: torch.tensor([i, 7]) for i, k in enumerate(keys)}'

  - id: tensor/key/$label
    for:
      - {label: usual-prefixes, keys: '"module.w", "model.w", "_orig_mod.w", "state_dict.w", "w"'}
      - {label: usual-wrappers, keys: '"state_dict", "model", "w"'}
      - {label: underscores, keys: '"_metadata", "__version__", "_w", "bn.num_batches_tracked"'}
      - {label: words-of-javascript, keys: '"__proto__", "constructor", "toString", "length", "keys"'}
    rules: [VALUE-KEYS, PICKLE-TEXT]
    why: No key means anything to a loader, whatever it means to a program or a language.
    value: 'keys = [$keys]; {k: torch.tensor([i, 7]) for i, k in enumerate(keys)}'

  - id: tensor/file/folder-$label
    for:
      - {label: archive, name: archive.pt}
      - {label: model, name: model.pth}
      - {label: data, name: data.pt}
      - {label: like-the-pickle, name: data.pkl.pt}
      - {label: dotted, name: model.v1.2.pt}
      - {label: spaces, name: my model (1).pt}
      - {label: not-ascii, name: "mod\xe8le-\u6a21\u578b.pt"}
      - {label: long, name: {repeat: n, times: 200, then: .pt}}
    rules: [NAME-FOLDER]
    why: The archive's folder has the name that the file had, whatever that was.
    file_name: $name
    value: &two '{"w": torch.arange(1., 7.).reshape(2, 3), "n": torch.arange(7, 9)}'

  - id: tensor/file/renamed
    rules: [NAME-FOLDER]
    why: The file was renamed, so its folder is neither its name nor `archive`.
    file: {archive: {folder: checkpoint-epoch-3}}
    value: *two

  - id: tensor/file/extension-$label
    for:
      - {label: bin, name: pytorch_model.bin}
      - {label: ckpt, name: last.ckpt}
      - {label: tar, name: model_best.pth.tar}
      - {label: pkl, name: model.pkl}
      - {label: none, name: checkpoint}
    rules: [FORMAT-CONTENT]
    why: A file's name says nothing of its format.
    file_name: $name
    value: *two

  - id: tensor/file/padding-$length
    for: {length: {from: 1, to: 8}}
    rules: [PAD-ANY, ZIP-PAYLOAD]
    why: The length of the folder's name changes the padding of every record.
    file_name: {repeat: "abcdefgh_", times: $length, then: .pt}
    value: *two

  - id: tensor/basic/memo-of-containers
    rules: [PICKLE-MEMO, PICKLE-ITEMS]
    why: A dict and a list are put in the memo before their items. A tuple and empty text are fetched from it too.
    value: 'd = {"w": torch.arange(1., 3.)}; s = [torch.arange(3., 6.)]; t = (d, ""); {"a": d, "b": s, "c": s, "d": t, "e": t, "f": ""}'

  - id: tensor/basic/counts-of-each-kind
    rules: [STORAGE-COUNT]
    why: A complex number counts once, an untyped storage counts bytes, and a count can be 0.
    value: '{"z": torch.tensor([1 + 2j, 3 - 4j]), "u": torch.arange(1, 4).to(torch.uint32), "e": torch.zeros(0)}'

  - id: tensor/key/$label
    for:
      - {label: replacement-character, keys: '"\ufffd", "a\uffff"'}
      - {label: words-of-python, keys: '"__class__", "__dict__", "items"'}
    rules: [PICKLE-TEXT, VALUE-KEYS]
    why: Neither a decoder's mark for bad text nor the name of an attribute is special in a key.
    value: 'keys = [$keys]; {k: torch.tensor([i, 7]) for i, k in enumerate(keys)}'

  - id: tensor/file/extension-$label
    for: [{label: pth, name: weights.pth}, {label: gz, name: model.pt.gz}]
    rules: [FORMAT-CONTENT]
    why: An archive can have the name of a legacy stream, or keep its name once it is decompressed.
    file_name: $name
    value: *two
