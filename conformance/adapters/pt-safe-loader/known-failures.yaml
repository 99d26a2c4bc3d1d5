# Real faults of pt-safe-loader 0.1.4. Each cause is one bug, and ends with its place in the source.
format: 2
suite: 0.2.0
causes:
  - reason: "ORDER-BIG: the byteorder record is not read (lib.rs, parse_checkpoint)."
    cases:
      - {case: tensor/order/big-float64, outcome: wrong-value, data: f18d8722fe6f, excludes: [tensors.big-endian]}
      - {case: tensor/crowd/big-endian-large-storages-within-objects, outcome: wrong-value, data: 790f89485aa7}
      - {case: tensor/crowd/big-endian-layers-of-equal-sizes, outcome: wrong-value, data: 96099f91f674}
      - {case: tensor/crowd/big-endian-named-again-after-hundreds, outcome: wrong-value, data: 716bc2ee698b}
      - {case: tensor/order/big-float32, outcome: wrong-value, data: 076542b258e5}
      - {case: tensor/order/big-float16, outcome: wrong-value, data: f0908c1a24b5}
      - {case: tensor/order/big-bfloat16, outcome: wrong-value, data: c32c0132fa2a}
      - {case: tensor/order/big-int64, outcome: wrong-value, data: adfa5f6b55c8}
      - {case: tensor/order/big-int32, outcome: wrong-value, data: 407b74c324d5}
      - {case: tensor/order/big-int16, outcome: wrong-value, data: 1e949dc5c3b3}
      - {case: tensor/order/big-shared, outcome: wrong-value, data: 1b05bdd3d18e}
      - {case: tensor/order/big-overlapping, outcome: wrong-value, data: 28322c110664}
      - {case: tensor/order/big-mixed, outcome: wrong-value, data: e0773b4a9c45}
      - {case: tensor/order/big-parameter, outcome: wrong-value, data: 8cdc54b4e7b7}
      - {case: tensor/order/big-long, outcome: wrong-value, data: e598b007d536}
      - {case: tensor/order/big-record-last, outcome: wrong-value, data: 8cdc54b4e7b7}
      - {case: tensor/archive/deflated-big-endian, outcome: wrong-value, data: 80ef48efc4e6}
      - {case: tensor/order/big-numpy, outcome: wrong-value, data: 8cdc54b4e7b7}
      - {case: tensor/form/big-endian-after-another-layout, outcome: wrong-value, data: e18a7ea6ea63}
      - {case: tensor/dtype/int64-extremes-big-endian, outcome: wrong-value, data: 7c42ee44474e}
      - {case: tensor/dtype/int32-extremes-big-endian, outcome: wrong-value, data: 7ca44554e5c8}
      - {case: tensor/dtype/float32-extremes-big-endian, outcome: wrong-value, data: b1c6e4e7c353}
      - {case: tensor/dtype/float64-extremes-big-endian, outcome: wrong-value, data: 696d568795be}
      - {case: tensor/dtype/float16-extremes-big-endian, outcome: wrong-value, data: b69682e38168}
      - {case: tensor/dtype/bfloat16-extremes-big-endian, outcome: wrong-value, data: 674a6de4bfbf}
      - {case: tensor/combination/zip-int32-offset-1mib-3d-shared-big, outcome: wrong-value, data: e5dadb8e3e15}
      - {case: tensor/combination/zip-bool-offset-tiny-4d-shared-statedict-big, outcome: wrong-value, data: af7a608acae6}
      - {case: tensor/combination/zip-int8-whole-tiny-2d-big, outcome: wrong-value, data: 27fa058e7cb4}
      - {case: tensor/combination/zip-int16-offset-tiny-2d-neg-shared-big, outcome: wrong-value, data: e31d36151a59}
      - {case: tensor/combination/zip-bfloat16-offset-tiny-0d-pickled-big, outcome: wrong-value, data: 0db8847eb594}
      - {case: tensor/combination/zip-float32-whole-tiny-parameter-shared-statedict-big-deflated, outcome: wrong-value, data: fa4c4b878e42}
      - {case: tensor/alike/swapped-once, outcome: wrong-value, data: 06a93c9cdc52}
      - {case: tensor/size/past-16-mib-big-endian, outcome: wrong-value, data: e35766818656}
      - {case: tensor/size/views-past-64-mib-big-endian, outcome: wrong-value, data: 0f35969976a7}
      - {case: tensor/alike/large-overlapping-views-big-endian, outcome: wrong-value, data: 2905819660a0}
      - {case: tensor/alike/file-after-another-big-endian-one, outcome: wrong-value, data: bd3c2b896a49}
      - {case: tensor/size/many-storages-big-endian, outcome: wrong-value, data: 7d8afc58126f}
      - {case: tensor/form/big-endian-after-a-refusal, outcome: wrong-value, data: f10bad6220ac}
      - {case: tensor/form/big-endian-empty-storages-between, outcome: wrong-value, data: e2d3a4592965}
      - {case: tensor/form/big-endian-storages-that-look-alike, outcome: wrong-value, data: adf93efe11c8}
      - {case: tensor/form/big-endian-neg-beside-plain-views, outcome: wrong-value, data: 837249c4a6e6}

  - reason: "VIEW-NEG: the arguments after the strides are dropped, and the flags with them (parser.rs, apply_reduce)."
    cases:
      - {case: tensor/flag/neg-float32, outcome: wrong-value, data: 78ab821d4a12, excludes: [tensors.flags]}
      - {case: tensor/flag/neg-float64, outcome: wrong-value, data: 74a451860f1f}
      - {case: tensor/flag/neg-float16, outcome: wrong-value, data: 78ab821d4a12}
      - {case: tensor/flag/neg-bfloat16, outcome: wrong-value, data: 78ab821d4a12}
      - {case: tensor/flag/neg-int64, outcome: wrong-value, data: 5ec417dd0250}
      - {case: tensor/flag/neg-int16, outcome: wrong-value, data: e5b9d906f9ad}
      - {case: tensor/flag/neg-parameter, outcome: wrong-value, data: e817a5687f44}
      - {case: tensor/flag/neg-no-dimensions, outcome: wrong-value, data: 8ad9adf67e14}
      - {case: tensor/flag/neg-least-integer, outcome: wrong-value, data: 222c6d08d71c}
      - {case: tensor/flag/neg-unsigned, outcome: wrong-value, data: 1eefd7782c66}
      - {case: tensor/combination/zip-float32-whole-tiny-0d-neg-nested, outcome: wrong-value, data: b92ad1fbbca7}
      - {case: tensor/combination/zip-float64-whole-tiny-6d-neg, outcome: wrong-value, data: 3798f19ff17f}
      - {case: tensor/alike/views-differ-in-neg, outcome: wrong-value, data: d8ec775bb9b2}
      - {case: tensor/alike/views-differ-in-neg-first, outcome: wrong-value, data: c8d7c722b67b}
      - {case: tensor/alike/medium-views-differ-in-neg, outcome: wrong-value, data: 85181acd5c4c}
      - {case: tensor/alike/large-views-differ-in-neg, outcome: wrong-value, data: 52b8e181f45a}
      - {case: tensor/alike/large-overlapping-views-neg, outcome: wrong-value, data: da6ecaa0d27b}
      - {case: tensor/form/zip-neg-beside-plain-views, outcome: wrong-value, data: 13bb699593f9}
      - {case: tensor/form/deflated-neg-beside-plain-views, outcome: wrong-value, data: 13bb699593f9}

  - reason: "VALUE-TREE: no arm takes a tensor that is an item of a list or a tuple, so it is dropped, unless it starts a tuple in a dict (extract.rs, collect_module_state_tensors)."
    cases:
      - {case: tensor/tree/list, outcome: wrong-value, data: 603cd5b7f9a5, excludes: [tensors-in-sequences]}
      - {case: tensor/tree/list-of-one, outcome: wrong-value, data: 422047f29fa1}
      - {case: tensor/tree/tuples, outcome: wrong-value, data: cbb84e612b16}
      - {case: tensor/pickle/protocol-3-checkpoint, outcome: wrong-value, data: 927dd5dc4f2b}
      - {case: tensor/pickle/no-memo-checkpoint, outcome: wrong-value, data: 927dd5dc4f2b}
      - {case: tensor/pickle/scattered-memo-checkpoint, outcome: wrong-value, data: 927dd5dc4f2b}
      - {case: tensor/pickle/wide-checkpoint, outcome: wrong-value, data: 927dd5dc4f2b}
      - {case: tensor/pickle/one-by-one-checkpoint, outcome: wrong-value, data: 927dd5dc4f2b}
      - {case: tensor/basic/memo-of-containers, outcome: wrong-value, data: 8541dbe6fe8d}
      - {case: tensor/tree/within-an-ordered-dict, outcome: wrong-value, data: fec8529877cd}
      - {case: tensor/tree/after-a-number-in-a-tuple, outcome: wrong-value, data: c3384be8daef}
      - {case: tensor/tree/after-a-number-in-a-list, outcome: wrong-value, data: c3384be8daef}
      - {case: tensor/tree/after-a-float-in-a-tuple, outcome: wrong-value, data: c3384be8daef}
      - {case: tensor/tree/after-a-float-in-a-list, outcome: wrong-value, data: c3384be8daef}
      - {case: tensor/tree/after-none-in-a-tuple, outcome: wrong-value, data: c3384be8daef}
      - {case: tensor/tree/after-none-in-a-list, outcome: wrong-value, data: c3384be8daef}
      - {case: tensor/tree/after-text-in-a-tuple, outcome: wrong-value, data: c3384be8daef}
      - {case: tensor/tree/after-text-in-a-list, outcome: wrong-value, data: c3384be8daef}
      - {case: tensor/cycle/list-in-itself, outcome: wrong-value, data: 455c8b4ef012}
      - {case: tensor/size/many-in-a-tuple, outcome: wrong-value, data: e1b6d2cda170}

  - reason: "VALUE-KEYS: a tensor under a key that is not a string is dropped (extract.rs, tensor_map_from_value)."
    cases:
      - {case: tensor/key/integer-and-digits, outcome: wrong-value, data: 69c772c237cd, excludes: [tensors.keys]}
      - {case: tensor/key/none, outcome: wrong-value, data: 66d9868c2734}
      - {case: tensor/key/bytes, outcome: wrong-value, data: 66d9868c2734}
      - {case: tensor/beside/objects-as-keys, outcome: wrong-value, data: 4aca5a21cd6e}
      - {case: tensor/key/tensor-and-text, outcome: wrong-value, data: 66d9868c2734}
      - {case: tensor/neighbour/keys-of-equal-hashes, outcome: wrong-value, data: ac843bfe3240}

  - reason: "VALUE-TREE: under the key state_dict it takes the tensors, and does not look into further dicts (extract.rs, collect_module_state_tensors)."
    cases:
      - {case: tensor/tree/dict-under-state-dict, outcome: wrong-value, data: 25c389df7f42, excludes: [tensors.nesting]}

  - reason: "VALUE-TREE: a tensor whose flat name is already taken is dropped (extract.rs, or_insert in collect_prefixed_tensor_map)."
    cases:
      - {case: tensor/tree/equal-full-names, outcome: wrong-value, data: 2b390c72a26b}
      - {case: tensor/alike/wrapper-key-state-dict-beside-others, outcome: wrong-value, data: 1053e15f647f}

  - reason: "PICKLE-MEMO: the memo holds a copy from before a dict or an object was filled, so a second reference is empty (parser.rs, BINPUT in parse)."
    cases:
      - {case: tensor/tree/same-dict-twice, outcome: wrong-value, data: 5f2a557dd3dd, excludes: [shared-containers]}
      - {case: tensor/cycle/two-ways-in, outcome: wrong-value, data: 24477085a111}
      - {case: tensor/cycle/entered-at-each-member, outcome: wrong-value, data: abd7272443b6}
      - {case: tensor/alike/containers-with-the-same-keys, outcome: wrong-value, data: ad197e5519d5}
      - {case: tensor/scale/long-state-dict-twice, outcome: wrong-value, data: 8f23cfbf472d}
      - {case: tensor/scale/long-dict-twice, outcome: wrong-value, data: 8f23cfbf472d}
      - {case: tensor/tree/module-with-a-shared-child, outcome: wrong-value, data: 107108efe5b0}
      - {case: tensor/neighbour/first-met-in-an-object-zip, outcome: wrong-value, data: 11b465692ab4}
      - {case: tensor/neighbour/first-met-in-the-arguments-of-an-object-zip, outcome: wrong-value, data: 11b465692ab4}
      - {case: tensor/neighbour/modules-in-containers-zip, outcome: wrong-value, data: 0233aac66098}

  - reason: "REBUILD-SUBCLASS: a rebuild call that it does not know, as _rebuild_from_type_v2 or _rebuild_parameter_with_state, stays a Value::Call, and its tensor is lost without an error (parser.rs, apply_reduce)."
    cases:
      - {case: tensor/rebuild/attribute, outcome: wrong-value, data: 33f4f54b3eba, excludes: [tensors.attributes]}
      - {case: tensor/inner-class/of-a-tensor, outcome: wrong-value, data: bfd1b17f6bd0}
      - {case: tensor/rebuild/subclass, outcome: wrong-value, data: 33f4f54b3eba}
      - {case: tensor/rebuild/tensor-with-attributes-named-like-a-view, outcome: wrong-value, data: 33f4f54b3eba}
      - {case: tensor/rebuild/parameter-with-attributes, outcome: wrong-value, data: 33f4f54b3eba}
      - {case: tensor/rebuild/parameter-with-attributes-named-like-a-view, outcome: wrong-value, data: 33f4f54b3eba}
      - {case: tensor/neighbour/first-met-in-an-attribute-zip, outcome: wrong-value, data: d81eeeb6fb00}

  - reason: "VALUE-STATE-DICT: it refuses BUILD on an OrderedDict, which is how each state_dict() gets its _metadata (parser.rs, apply_build)."
    cases:
      - {case: tensor/tree/state-dict, outcome: false-reject, excludes: [tensors.state-dict]}
      - {case: tensor/tree/state-dict-in-a-dict, outcome: false-reject}
      - {case: tensor/tree/two-state-dicts, outcome: false-reject}
      - {case: tensor/tree/state-dict-with-another-attribute, outcome: false-reject}
      - {case: tensor/model/transformer-state-dict, outcome: false-reject}
      - {case: tensor/model/transformer-with-a-real-vocabulary, outcome: false-reject}
      - {case: tensor/model/deep-state-dict, outcome: false-reject}

  - reason: "VIEW-EMPTY: it demands a stride of 0 before a size of 0, where PyTorch counts that size as 1 (extract.rs, contiguous_stride)."
    cases:
      - {case: tensor/basic/empty-columns, outcome: false-reject, excludes: [empty-tensors]}
      - {case: tensor/basic/empty-middle, outcome: false-reject}
      - {case: tensor/combination/zip-int32-offset-empty-3d, outcome: false-reject}

  - reason: "STORAGE-OTHERS: it refuses an archive in which a second name ends in /data.pkl (iohash.rs, find_data_pkl_name)."
    cases:
      - {case: tensor/archive/extra-lookalikes-first, outcome: false-reject}
      - {case: tensor/archive/extra-lookalikes-last, outcome: false-reject}
      - {case: tensor/storage/keys-words, outcome: false-reject}

  - reason: "ZIP-BOUNDS: the crate zip does not check the directory's size (lib.rs, ZipArchive::new in parse_checkpoint)."
    cases:
      - {case: tensor/archive/bad-directory-too-long, outcome: false-accept}

  - reason: "ZIP-INFLATE: a stream that inflates to less than is declared is taken (iohash.rs, read_zip_entry)."
    cases:
      - {case: tensor/archive/bad-deflate-too-short, outcome: false-accept}

  - reason: "PICKLE-ANY-INPUT: it recurses over values with no limit of depth, so one that is 20,000 tuples deep overflows the stack (types.rs, Value)."
    cases:
      - {case: tensor/pickle/wild-deep-nesting, outcome: crash}
