# Real faults of pt-safe-loader 0.1.4, grouped by cause.
format: 1
suite: 0.2.0
failures:
  - case: tensor/order/big-float64
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
    excludes: [tensors.big-endian]
  - case: tensor/order/big-float32
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/order/big-float16
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/order/big-bfloat16
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/order/big-int64
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/order/big-int32
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/order/big-int16
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/order/big-shared
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/order/big-overlapping
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/order/big-mixed
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/order/big-parameter
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/order/big-long
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/order/big-record-last
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/archive/deflated-big-endian
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/order/big-numpy
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/dtype/int64-extremes-big-endian
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/dtype/int32-extremes-big-endian
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/dtype/float32-extremes-big-endian
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/dtype/float64-extremes-big-endian
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/dtype/float16-extremes-big-endian
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/dtype/bfloat16-extremes-big-endian
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/combination/zip-int32-offset-1mib-3d-shared-big
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/combination/zip-bool-offset-tiny-4d-shared-statedict-big
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/combination/zip-int8-whole-tiny-2d-big
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/combination/zip-int16-offset-tiny-2d-neg-shared-big
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/combination/zip-bfloat16-offset-tiny-0d-pickled-big
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/combination/zip-float32-whole-tiny-parameter-shared-statedict-big-deflated
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/alike/swapped-once
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/size/past-16-mib-big-endian
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/size/views-past-64-mib-big-endian
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/size/hundreds-of-storages-big-endian
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."

  - case: tensor/flag/neg-float32
    outcome: wrong-value
    reason: "VIEW-NEG: the flags of a rebuild call are dropped."
    excludes: [tensors.flags]
  - case: tensor/flag/neg-float64
    outcome: wrong-value
    reason: "VIEW-NEG: the flags of a rebuild call are dropped."
  - case: tensor/flag/neg-float16
    outcome: wrong-value
    reason: "VIEW-NEG: the flags of a rebuild call are dropped."
  - case: tensor/flag/neg-bfloat16
    outcome: wrong-value
    reason: "VIEW-NEG: the flags of a rebuild call are dropped."
  - case: tensor/flag/neg-int64
    outcome: wrong-value
    reason: "VIEW-NEG: the flags of a rebuild call are dropped."
  - case: tensor/flag/neg-int16
    outcome: wrong-value
    reason: "VIEW-NEG: the flags of a rebuild call are dropped."
  - case: tensor/flag/neg-parameter
    outcome: wrong-value
    reason: "VIEW-NEG: the flags of a rebuild call are dropped."
  - case: tensor/flag/neg-no-dimensions
    outcome: wrong-value
    reason: "VIEW-NEG: the flags of a rebuild call are dropped."
  - case: tensor/flag/neg-least-integer
    outcome: wrong-value
    reason: "VIEW-NEG: the flags of a rebuild call are dropped."
  - case: tensor/flag/neg-unsigned
    outcome: wrong-value
    reason: "VIEW-NEG: the flags of a rebuild call are dropped."
  - case: tensor/combination/zip-float32-whole-tiny-0d-neg-nested
    outcome: wrong-value
    reason: "VIEW-NEG: the flags of a rebuild call are dropped."
  - case: tensor/combination/zip-float64-whole-tiny-6d-neg
    outcome: wrong-value
    reason: "VIEW-NEG: the flags of a rebuild call are dropped."
  - case: tensor/alike/views-differ-in-neg
    outcome: wrong-value
    reason: "VIEW-NEG: the flags of a rebuild call are dropped."
  - case: tensor/alike/views-differ-in-neg-first
    outcome: wrong-value
    reason: "VIEW-NEG: the flags of a rebuild call are dropped."
  - case: tensor/alike/medium-views-differ-in-neg
    outcome: wrong-value
    reason: "VIEW-NEG: the flags of a rebuild call are dropped."
  - case: tensor/alike/large-views-differ-in-neg
    outcome: wrong-value
    reason: "VIEW-NEG: the flags of a rebuild call are dropped."

  - case: tensor/tree/list
    outcome: wrong-value
    reason: "VALUE-TREE: tensors in a list or a tuple are dropped, except the first of a tuple that is a dict's value."
    excludes: [tensors-in-sequences]
  - case: tensor/tree/list-of-one
    outcome: wrong-value
    reason: "VALUE-TREE: tensors in a list or a tuple are dropped, except the first of a tuple that is a dict's value."
  - case: tensor/tree/tuples
    outcome: wrong-value
    reason: "VALUE-TREE: tensors in a list or a tuple are dropped, except the first of a tuple that is a dict's value."
  - case: tensor/pickle/protocol-3-checkpoint
    outcome: wrong-value
    reason: "VALUE-TREE: tensors in a list or a tuple are dropped, except the first of a tuple that is a dict's value."
  - case: tensor/pickle/no-memo-checkpoint
    outcome: wrong-value
    reason: "VALUE-TREE: tensors in a list or a tuple are dropped, except the first of a tuple that is a dict's value."
  - case: tensor/pickle/scattered-memo-checkpoint
    outcome: wrong-value
    reason: "VALUE-TREE: tensors in a list or a tuple are dropped, except the first of a tuple that is a dict's value."
  - case: tensor/pickle/wide-checkpoint
    outcome: wrong-value
    reason: "VALUE-TREE: tensors in a list or a tuple are dropped, except the first of a tuple that is a dict's value."
  - case: tensor/pickle/one-by-one-checkpoint
    outcome: wrong-value
    reason: "VALUE-TREE: tensors in a list or a tuple are dropped, except the first of a tuple that is a dict's value."
  - case: tensor/basic/memo-of-containers
    outcome: wrong-value
    reason: "VALUE-TREE: tensors in a list or a tuple are dropped, except the first of a tuple that is a dict's value."
  - case: tensor/tree/within-an-ordered-dict
    outcome: wrong-value
    reason: "VALUE-TREE: tensors in a list or a tuple are dropped, except the first of a tuple that is a dict's value."
  - case: tensor/tree/after-a-number-in-a-tuple
    outcome: wrong-value
    reason: "VALUE-TREE: tensors in a list or a tuple are dropped, except the first of a tuple that is a dict's value."
  - case: tensor/tree/after-a-number-in-a-list
    outcome: wrong-value
    reason: "VALUE-TREE: tensors in a list or a tuple are dropped, except the first of a tuple that is a dict's value."
  - case: tensor/tree/after-a-float-in-a-tuple
    outcome: wrong-value
    reason: "VALUE-TREE: tensors in a list or a tuple are dropped, except the first of a tuple that is a dict's value."
  - case: tensor/tree/after-a-float-in-a-list
    outcome: wrong-value
    reason: "VALUE-TREE: tensors in a list or a tuple are dropped, except the first of a tuple that is a dict's value."
  - case: tensor/tree/after-none-in-a-tuple
    outcome: wrong-value
    reason: "VALUE-TREE: tensors in a list or a tuple are dropped, except the first of a tuple that is a dict's value."
  - case: tensor/tree/after-none-in-a-list
    outcome: wrong-value
    reason: "VALUE-TREE: tensors in a list or a tuple are dropped, except the first of a tuple that is a dict's value."
  - case: tensor/tree/after-text-in-a-tuple
    outcome: wrong-value
    reason: "VALUE-TREE: tensors in a list or a tuple are dropped, except the first of a tuple that is a dict's value."
  - case: tensor/tree/after-text-in-a-list
    outcome: wrong-value
    reason: "VALUE-TREE: tensors in a list or a tuple are dropped, except the first of a tuple that is a dict's value."
  - case: tensor/cycle/list-in-itself
    outcome: wrong-value
    reason: "VALUE-TREE: tensors in a list or a tuple are dropped, except the first of a tuple that is a dict's value."
  - case: tensor/size/many-in-a-tuple
    outcome: wrong-value
    reason: "VALUE-TREE: tensors in a list or a tuple are dropped, except the first of a tuple that is a dict's value."

  - case: tensor/key/integer-and-digits
    outcome: wrong-value
    reason: "VALUE-KEYS: a tensor under a key that is not a string is dropped."
    excludes: [tensors.keys]
  - case: tensor/key/none
    outcome: wrong-value
    reason: "VALUE-KEYS: a tensor under a key that is not a string is dropped."
  - case: tensor/key/bytes
    outcome: wrong-value
    reason: "VALUE-KEYS: a tensor under a key that is not a string is dropped."
  - case: tensor/beside/objects-as-keys
    outcome: wrong-value
    reason: "VALUE-KEYS: a tensor under a key that is not a string is dropped."
  - case: tensor/key/tensor-and-text
    outcome: wrong-value
    reason: "VALUE-KEYS: a tensor under a key that is not a string is dropped."

  - case: tensor/tree/same-dict-twice
    outcome: wrong-value
    reason: "PICKLE-MEMO: the memo holds a copy of a dict from before it was filled, so a second reference is empty."
    excludes: [shared-containers]
  - case: tensor/cycle/two-ways-in
    outcome: wrong-value
    reason: "PICKLE-MEMO: the memo holds a copy of a dict from before it was filled, so a second reference is empty."
  - case: tensor/alike/containers-with-the-same-keys
    outcome: wrong-value
    reason: "PICKLE-MEMO: the memo holds a copy of a dict from before it was filled, so a second reference is empty."

  - case: tensor/tree/equal-full-names
    outcome: wrong-value
    reason: "VALUE-TREE: of two tensors with the same dotted name, only one is kept."

  - case: tensor/rebuild/attribute
    outcome: wrong-value
    reason: "REBUILD-SUBCLASS: it does not know _rebuild_from_type_v2, and goes on without the tensor."
    excludes: [tensors.attributes]
  - case: tensor/inner-class/of-a-tensor
    outcome: wrong-value
    reason: "REBUILD-SUBCLASS: it does not know _rebuild_from_type_v2, and goes on without the tensor."
  - case: tensor/rebuild/subclass
    outcome: wrong-value
    reason: "REBUILD-SUBCLASS: it does not know _rebuild_from_type_v2, and goes on without the tensor."
  - case: tensor/rebuild/tensor-with-attributes-named-like-a-view
    outcome: wrong-value
    reason: "REBUILD-SUBCLASS: it does not know _rebuild_from_type_v2, and goes on without the tensor."

  - case: tensor/rebuild/parameter-with-attributes
    outcome: wrong-value
    reason: "REBUILD-PARAMETER: it does not know _rebuild_parameter_with_state, and goes on without the tensor."
  - case: tensor/rebuild/parameter-with-attributes-named-like-a-view
    outcome: wrong-value
    reason: "REBUILD-PARAMETER: it does not know _rebuild_parameter_with_state, and goes on without the tensor."

  - case: tensor/tree/state-dict
    outcome: false-reject
    reason: "VALUE-STATE-DICT: it refuses BUILD on an OrderedDict, which is how each state_dict() gets its _metadata."
    excludes: [tensors.state-dict]
  - case: tensor/tree/state-dict-in-a-dict
    outcome: false-reject
    reason: "VALUE-STATE-DICT: it refuses BUILD on an OrderedDict, which is how each state_dict() gets its _metadata."
  - case: tensor/tree/two-state-dicts
    outcome: false-reject
    reason: "VALUE-STATE-DICT: it refuses BUILD on an OrderedDict, which is how each state_dict() gets its _metadata."
  - case: tensor/tree/state-dict-with-another-attribute
    outcome: false-reject
    reason: "VALUE-STATE-DICT: it refuses BUILD on an OrderedDict, which is how each state_dict() gets its _metadata."
  - case: tensor/model/transformer-state-dict
    outcome: false-reject
    reason: "VALUE-STATE-DICT: it refuses BUILD on an OrderedDict, which is how each state_dict() gets its _metadata."
  - case: tensor/model/transformer-with-a-real-vocabulary
    outcome: false-reject
    reason: "VALUE-STATE-DICT: it refuses BUILD on an OrderedDict, which is how each state_dict() gets its _metadata."
  - case: tensor/model/deep-state-dict
    outcome: false-reject
    reason: "VALUE-STATE-DICT: it refuses BUILD on an OrderedDict, which is how each state_dict() gets its _metadata."

  - case: tensor/basic/empty-columns
    outcome: false-reject
    reason: "VIEW-EMPTY: it demands a stride of 0 before a size of 0, where PyTorch counts that size as 1."
    excludes: [empty-tensors]
  - case: tensor/basic/empty-middle
    outcome: false-reject
    reason: "VIEW-EMPTY: it demands a stride of 0 before a size of 0, where PyTorch counts that size as 1."
  - case: tensor/combination/zip-int32-offset-empty-3d
    outcome: false-reject
    reason: "VIEW-EMPTY: it demands a stride of 0 before a size of 0, where PyTorch counts that size as 1."

  - case: tensor/archive/extra-lookalikes-first
    outcome: false-reject
    reason: "STORAGE-OTHERS: it refuses an archive in which a second name ends in data.pkl."
  - case: tensor/archive/extra-lookalikes-last
    outcome: false-reject
    reason: "STORAGE-OTHERS: it refuses an archive in which a second name ends in data.pkl."
  - case: tensor/storage/keys-words
    outcome: false-reject
    reason: "STORAGE-OTHERS: it refuses an archive in which a second name ends in data.pkl."

  - case: tensor/tree/dict-under-state-dict
    outcome: wrong-value
    reason: "VALUE-TREE: under the key state_dict it takes the tensors, and does not look into further dicts."
    excludes: [tensors.nesting]

  - case: tensor/archive/bad-directory-too-long
    outcome: false-accept
    reason: "ZIP-BOUNDS: the directory's size is not checked."

  - case: tensor/archive/bad-deflate-too-short
    outcome: false-accept
    reason: "ZIP-INFLATE: a stream that inflates to less than is declared is taken."

  - case: tensor/pickle/wild-deep-nesting
    outcome: crash
    reason: "PICKLE-ANY-INPUT: a value 20,000 tuples deep overflows its stack."

  - case: tensor/tree/module-with-a-shared-child
    outcome: wrong-value
    reason: "PICKLE-MEMO: the memo holds a copy of an object from before it got its state, so a second reference is empty."

  - case: tensor/alike/wrapper-key-state-dict-beside-others
    outcome: wrong-value
    reason: "VALUE-TREE: it leaves state_dict out of names, and drops a tensor whose name is then taken."
  - case: tensor/alike/large-overlapping-views-big-endian
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/alike/large-overlapping-views-neg
    outcome: wrong-value
    reason: "VIEW-NEG: the flags of a rebuild call are dropped."
  - case: tensor/alike/file-after-another-big-endian-one
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/size/many-storages-big-endian
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
