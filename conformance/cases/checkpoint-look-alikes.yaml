# What a cache or a shortcut would take for the same: storages, views, keys, names and whole files.
since: 0.2.0

parts:
  - &model '{"w": noise(2, 3, seed=1), "b": noise(3, seed=2)}'
  - &other-weights '{"w": noise(2, 3, seed=3), "b": noise(3, seed=4)}'

tensors:
  - id: tensor/alike/storages-differ-$label
    for:
      - {label: at-the-end, count: 301, at: 300}
      - {label: in-the-middle, count: 301, at: 170}
      - {label: at-a-far-end, count: 279615, at: 279614}
      - {label: in-a-far-middle, count: 279615, at: 170001}
    rules: [STORAGE-KEY]
    why: A fine-tuned weight can differ from another in one element, far from any part that a hash would sample.
    value: >-
      a = noise($count); b = noise($count); b[$at] = torch.tensor(7.);
      {"a": a, "b": b, "c": noise($count)}

  - id: tensor/alike/large-storages-of-one-size-$label
    for:
      - {label: without-crcs, rule: STORAGE-KEY, file: {archive: {crc: false}}}
      - {label: deflated, rule: STORAGE-DEFLATED, file: {archive: {each: {deflate: mostly-stored}}}}
      - {label: legacy, rule: STORAGE-KEY, file: {format: legacy}}
    rules: [$rule]
    why: Here a size and a CRC, or a size and the first bytes, tell no two storages apart.
    value: 'x = noise(279615); y = noise(279615); y[170001] = torch.tensor(7.); {"x": x[169000:171000], "y": y[169000:171000]}'
    file: $file

  - id: tensor/alike/same-bytes
    rules: [STORAGE-KEY, DTYPE-CLASS]
    why: Storages with the same size and CRC have their own dtypes and shapes.
    value: >-
      {"a": noise(12), "b": noise(12).view(torch.int64), "c": noise(3, 4), "d": torch.zeros(4), "e": torch.zeros(2, dtype=torch.int64)}

  - id: tensor/alike/views-differ-in-$label-$format
    for:
      format: [zip, legacy]
      row:
        - {label: offset, views: "x[0], x[1], x[5]"}
        - {label: length, views: "x[:2], x[:3], x"}
        - {label: shape, views: "x, x.reshape(4, 9), x.reshape(36), x.reshape(1, 6, 6)"}
        - {label: strides, views: "x, x.t(), x[0], x[:, 0], x.diagonal()"}
        - {label: step, views: "x[0, :3], x[0, ::2], x[:1, :3].expand(3, 3), x[:3, :3]"}
        - {label: storage, views: "x[1:3].t(), noise(6, 6, seed=1)[1:3].t()"}
        - {label: digits, views: "x.as_strided((1, 11), (1, 1)), x.as_strided((11, 1), (1, 1)), x.as_strided((2,), (11,), 1), x.as_strided((2,), (1,), 11)"}
    rules: [STORAGE-SHARED, VIEW-STRIDES]
    why: A cache of tensors has to tell views of one storage apart by all that describes them.
    value: 'x = noise(6, 6); {f"v{n}": view for n, view in enumerate([$views])}'
    file: {format: $format}

  - id: tensor/alike/views-differ-in-$label
    for:
      - {label: conj, dtype: complex64, views: "x, x.conj(), x[:], x.conj()[1:]"}
      - {label: conj-first, dtype: complex64, views: "x.conj(), x, x[1:]"}
      - {label: neg, dtype: float32, views: "x, x._neg_view(), x[:], x._neg_view()[1:]"}
      - {label: neg-first, dtype: float32, views: "x._neg_view(), x, x[1:]"}
    rules: [STORAGE-SHARED, VIEW-CONJ, VIEW-NEG]
    why: A flag belongs to one view. It must not be applied to the storage that the others share.
    value: 'x = noise(5, dtype=torch.$dtype); {f"v{n}": view for n, view in enumerate([$views])}'

  - id: tensor/alike/$label
    for:
      - {label: part-before-the-whole, views: "x[:2], x[-2:], x"}
      - {label: whole-before-the-parts, views: "x, x[-2:], x[:2]"}
      - {label: large-part-before-the-whole, views: "x[1000:], x[:2], x"}
    rules: [STORAGE-SHARED]
    why: What was read for one view is not all of the storage, and is not used up by it.
    value: 'x = noise(35001); {f"v{n}": view for n, view in enumerate([$views])}'

  - id: tensor/alike/$size-views-differ-in-$label
    for:
      sized: [{size: medium, side: 35}, {size: large, side: 263}]
      row:
        - {label: place, views: "x[:-1], x[1:], x[1:].reshape(k, k - 1), noise(k, k, seed=1)[1:]"}
        - {label: strides, views: "x, x.t(), x[:1].expand(k, k)"}
        - {label: neg, views: "x, x._neg_view(), x[:]"}
    rules: [VIEW-STRIDES, STORAGE-SHARED]
    why: A cache may keep only the tensors that are large enough to be worth it, and then needs all of each view in its key.
    value: 'k = $side; x = noise(k, k); {f"v{n}": view for n, view in enumerate([$views])}'

  - id: tensor/alike/large-overlapping-views-$label
    for:
      - {label: big-endian, rule: STORAGE-SHARED, last: "x[2:]", file: {big_endian: true}}
      - {label: deflated, rule: STORAGE-DEFLATED, last: "x[2:]", file: {archive: {each: {deflate: mostly-stored}}}}
      - {label: legacy, rule: STORAGE-SHARED, last: "x[2:]", file: {format: legacy}}
      - {label: neg, rule: STORAGE-SHARED, last: "x[2:]._neg_view()", file: {}}
    rules: [$rule]
    why: A large storage is swapped, inflated or negated in place to spare a copy. Each view has to see that done exactly once.
    value: 'x = noise(279615); {"a": $last, "b": x, "c": x[5:9]}'
    file: $file

  - id: tensor/alike/swapped-once
    rules: [ORDER-BIG, STORAGE-SHARED]
    why: The bytes of a shared storage are swapped once, however many views it has.
    value: 'x = noise(35001); {"a": x, "b": x[:], "c": x[1:], "d": x}'
    file: {big_endian: true}

  - id: tensor/alike/untyped-swapped-once
    rules: [ORDER-UNTYPED, STORAGE-SHARED]
    why: Only a tensor tells the width of an untyped storage, but its second view must not swap it again.
    value: 'x = noise(8, dtype=torch.uint16); {"a": x[:4], "b": x[4:], "c": x[1:]}'
    file: {big_endian: true}

  - id: tensor/alike/keys-as-text-and-as-numbers-$format
    for: {format: [zip, legacy]}
    rules: [STORAGE-KEY]
    why: As text, 10 comes before 2. All storages have one size, so only their keys tell them apart.
    value: '{f"layers.{n}.weight": noise(2, seed=n) for n in range(112)}'
    file: {format: $format}

  - id: tensor/alike/integer-keys-out-of-order
    rules: [VALUE-KEYS]
    why: An optimizer's state has gaps and any order, so a key is not a position.
    value: '{"state": {n: {"exp_avg": noise(2, seed=n)} for n in [10, 2, 0, 100, 11, 1, 256]}}'

  - id: tensor/alike/keys-of-one-class
    rules: [VALUE-KEYS, VALUE-OBJECT]
    why: The members of an enum differ only in their argument, and each has its own tensor.
    value: '{call("http.HTTPStatus", code): noise(2, seed=code) for code in [200, 404, 500]}'

  - id: tensor/alike/names-$label
    for:
      - {label: prefixes, names: '"layer.1", "layer.10", "layer.1.weight", "layer.1.weight_orig", "layer.1.weight_g", "layer", "l"'}
      - {label: suffixes, names: '"weight", "norm.weight", "final_norm.weight", "a.norm.weight", "t"'}
      - {label: separators, names: '"a.b", "a_b", "a/b", "a-b", "a b", "ab", "a..b", "a.b.", ".a.b"'}
      - {label: numbers, names: '"h.1", "h.01", "h.1.0", "h.10", "h.+1", "h.1e0"'}
      - {label: long, names: '*["encoder.block." * n + "a" for n in [5, 10, 19, 80]], *["encoder.block." * n + "b" for n in [5, 10, 19, 80]]'}
      - {label: one-letter-apart, names: '*["w" * n + "x" + "w" * (130 - n) for n in range(0, 131, 5)]'}
      - {label: accents, names: '"caf\u00e9", "cafe\u0301", "cafe", "CAF\u00c9"'}
      - {label: accent-in-each-place, names: '*["w" * n + "\u00e9" + "w" * (39 - n) for n in range(40)]'}
      - {label: old-spellings, names: '"norm.gamma", "norm.beta", "norm.weight", "norm.bias"'}
      - {label: bookkeeping, names: '"bn.num_batches_tracked", "position_ids", "rotary_emb.inv_freq", "attn.masked_bias", "_extra_state", "model_ema.decay"'}
    rules: [VALUE-KEYS]
    why: A name is kept whole and as it is, whatever other name it resembles.
    value: '{name: noise(2, seed=n) for n, name in enumerate([$names])}'

  - id: tensor/alike/wrapper-prefix-$label
    for:
      - {label: module, prefix: "module."}
      - {label: model, prefix: "model."}
      - {label: compiled, prefix: "_orig_mod."}
      - {label: adapter, prefix: "base_model.model."}
      - {label: state-dict, prefix: "state_dict."}
    rules: [VALUE-KEYS]
    why: A prefix that every name has, from a wrapper of the model, is a part of each name.
    value: '{"${prefix}fc.weight": noise(2, 2), "${prefix}fc.bias": noise(2, seed=1), "${prefix}${prefix}w": noise(1)}'

  - id: tensor/alike/wrapper-key-$label-$place
    for:
      row:
        - {label: state-dict, key: state_dict}
        - {label: model, key: model}
        - {label: model-state-dict, key: model_state_dict}
        - {label: module, key: module}
        - {label: params, key: params}
      shape:
        - {place: alone, others: ""}
        - {place: beside-others, others: ', "ema": {"w": noise(2, seed=2)}, "optimizer": {"w": noise(2, seed=3)}, "w": noise(2, seed=4)'}
    rules: [VALUE-TREE]
    why: A key that usually wraps the weights is a key like any other, and so are its neighbours.
    value: '{"$key": {"w": noise(2), "b": noise(2, seed=1)}$others}'

  - id: tensor/alike/containers-with-the-same-keys
    rules: [VALUE-TREE, PICKLE-MEMO]
    why: The keys come from the memo, but each container has its own tensors, and one is reached twice.
    value: >-
      shared = {"w": noise(2), "b": noise(2, seed=1)};
      {"a": shared, "b": {"w": noise(2, seed=2), "b": shared["b"]}, "c": [shared, shared], "d": {"a": {"w": noise(2, seed=3)}}}

  - id: tensor/alike/file-after-$label-$format
    for:
      format: [zip, legacy]
      row:
        - {label: other-weights, value: *other-weights}
        - {label: other-dtypes, value: '{"w": noise(2, 3, dtype=torch.int32), "b": noise(3, dtype=torch.int32)}'}
        - {label: other-shapes, value: '{"w": noise(3, 2, seed=1), "b": noise(9, seed=4)}'}
        - {label: other-names, value: '{"x": noise(2, 3, seed=1), "y": noise(3, seed=2), "z": noise(1)}'}
        - {label: views, value: 'x = noise(3, 4); {"w": x[1:, 1:], "b": x[:, 0]._neg_view()}'}
    rules: [STORAGE-OWN-FILE]
    why: The earlier file has the same name, folder and keys. Nothing of it may be used again.
    value: *model
    file: {format: $format}
    after: [{value: $value, file: {format: $format}}]

  - id: tensor/alike/file-after-$label
    for:
      - {label: itself, earlier: {value: *model}}
      - {label: big-endian, earlier: {value: *model, file: {big_endian: true}}}
      - {label: legacy, earlier: {value: *other-weights, file: {format: legacy}}}
      - {label: another-folder, earlier: {value: *other-weights, file: {archive: {folder: other}}}}
      - {label: another-alignment, earlier: {value: *other-weights, file: {archive: {alignment: 4096}}}}
      - {label: deflated, earlier: {value: *other-weights, file: {archive: {each: {deflate: blocks}}}}}
      - {label: protocol-4, earlier: {value: *other-weights, file: {protocol: 4}}}
      - {label: a-refusal, earlier: {value: '{"x": noise(2, 3), "y": [noise(3)]}', file: {without: [data/1]}}}
      - {label: a-missing-storage, earlier: {value: *other-weights, file: {without: [data/1]}}}
      - {label: a-wrong-crc, earlier: {value: *other-weights, file: {archive: {records: [{name: data/1, everywhere: {crc: 1}}]}}}}
      - {label: a-view-past-its-storage, earlier: {value: '{"w": noise(2, 3, seed=3), "b": written(noise(3), call("torch._utils._rebuild_tensor_v2", noise(3).storage(), 2, (3,), (1,), False, OrderedDict()))}'}}
      - {label: other-weights-at-its-path, earlier: {value: *other-weights, same_path: true}}
      - {label: a-longer-one-at-its-path, earlier: {value: '{"x": noise(99), "w": noise(2, 3)}', same_path: true}}
    rules: [STORAGE-OWN-FILE]
    why: What a loader has learnt of one file does not hold for the next.
    value: *model
    after: [$earlier]

  - id: tensor/alike/file-after-another-$label
    for:
      - {label: without-crcs, rule: STORAGE-OWN-FILE, file: {archive: {crc: false}}}
      - {label: without-an-id, rule: STORAGE-OWN-FILE, file: {archive: {omit: [id]}}}
      - {label: deflated-one, rule: STORAGE-DEFLATED, file: {archive: {each: {deflate: blocks}}}}
      - {label: big-endian-one, rule: STORAGE-OWN-FILE, file: {big_endian: true}}
      - {label: in-protocol-4, rule: STORAGE-OWN-FILE, file: {protocol: 4}}
    rules: [$rule]
    why: Both files take the same path through the loader. Without CRCs, even their serialization ids are the same.
    value: *model
    file: $file
    after: [{value: *other-weights, file: $file}]

  - id: tensor/alike/file-after-a-broken-pickle-$label
    for:
      - {label: zip, file: {}}
      - {label: legacy, file: {format: legacy}}
      - {label: protocol-4, file: {protocol: 4}}
    rules: [STORAGE-OWN-FILE, PICKLE-MEMO]
    why: A refusal halfway through a pickle leaves a stack, a mark and a memo, which the next file must not find.
    value: *model
    file: $file
    after: [{value: '{"names": ["a", "b", "c"], "y": [noise(2, dtype=torch.int64), opcodes(b"\xff")]}', file: $file}]

  - id: tensor/alike/file-after-one-of-its-size-$format
    for: {format: [zip, legacy]}
    rules: [STORAGE-OWN-FILE]
    why: The earlier file has the same path and size, but its storages lie elsewhere.
    value: '{"w": noise(80), "b": noise(16, seed=1)}'
    file: {format: $format}
    after: [{value: '{"w": noise(16, seed=2), "b": noise(80, seed=3)}', file: {format: $format}, same_path: true}]

  - id: tensor/alike/file-without-a-byte-order-after-big-endian
    rules: [STORAGE-OWN-FILE, ORDER-DEFAULT]
    why: A file that states no byte order is little-endian, and does not have that of the last file.
    value: *model
    file: {without: [byteorder]}
    after: [{value: *model, file: {big_endian: true}}]

  - id: tensor/alike/file-after-$label
    for:
      - {label: large-weights, earlier: "noise(279615, seed=1)", path: false}
      - {label: the-same-start-at-its-path, earlier: "noise(279615)", path: true}
    rules: [STORAGE-OWN-FILE]
    why: A loader may cache only what is large, and know it by its size or its first bytes.
    value: 'x = noise(279615); x[-1] = torch.tensor(7.); {"w": x}'
    after: [{value: '{"w": $earlier}', same_path: $path}]
