# Real faults of PyTorch 2.13.0 and 2.16.0. The note on each rule in the specification explains it.
format: 1
suite: 0.2.0
failures:
  - case: tensor/dtype/one-storage-as-two
    releases: ["2.13"]
    outcome: wrong-value
    reason: "STORAGE-TWO-TYPES: the second reference gets the first one's dtype."
  - case: tensor/order/big-uint16
    outcome: wrong-value
    reason: "ORDER-UNTYPED: an untyped storage is never swapped."
    excludes: [big-endian-named-dtypes]
  - case: tensor/combination/zip-uint16-offset-tiny-4d-tied-big
    outcome: wrong-value
    reason: "ORDER-UNTYPED: an untyped storage is never swapped."
  - case: tensor/order/big-uint32
    outcome: wrong-value
    reason: "ORDER-UNTYPED: an untyped storage is never swapped."
  - case: tensor/order/big-uint64
    outcome: wrong-value
    reason: "ORDER-UNTYPED: an untyped storage is never swapped."
  - case: tensor/order/big-complex32
    outcome: wrong-value
    reason: "ORDER-UNTYPED: an untyped storage is never swapped."
  - case: tensor/order/big-bcomplex32
    releases: ["2.16"]
    outcome: wrong-value
    reason: "ORDER-UNTYPED: an untyped storage is never swapped."
  - case: tensor/legacy/bad-unlisted-storage
    releases: ["2.13"]
    outcome: [wrong-value, false-accept]
    reason: "LEGACY-UNLISTED: the tensor is uninitialised memory, which may by chance hold the right bytes."
  - case: stream/compressed/legacy-bz2
    releases: ["2.13"]
    outcome: false-reject
    reason: "STREAM-COMPRESSED: the data is read from the descriptor of the compressed file."
    excludes: [legacy-through-bz2-or-xz]
  - case: stream/compressed/legacy-bz2-offset
    releases: ["2.13"]
    outcome: false-reject
    reason: "STREAM-COMPRESSED: the data is read from the descriptor of the compressed file."
  - case: stream/compressed/legacy-xz
    releases: ["2.13"]
    outcome: false-reject
    reason: "STREAM-COMPRESSED: the data is read from the descriptor of the compressed file."
  - case: stream/compressed/legacy-xz-offset
    releases: ["2.13"]
    outcome: false-reject
    reason: "STREAM-COMPRESSED: the data is read from the descriptor of the compressed file."
  - case: tensor/alike/untyped-swapped-once
    outcome: wrong-value
    reason: "ORDER-UNTYPED: an untyped storage is never swapped."
