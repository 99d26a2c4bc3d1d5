# Real faults of PyTorch 2.13.0 and 2.16.0. The note on each rule in the specification explains it.
format: 2
suite: 0.2.0
causes:
  - reason: "STORAGE-TWO-TYPES: the second reference gets the first one's dtype."
    cases:
      - {case: tensor/dtype/one-storage-as-two, releases: ["2.13"], outcome: wrong-value, data: 67511a02cabf}

  - reason: "ORDER-UNTYPED: an untyped storage is never swapped."
    cases:
      - {case: tensor/order/big-uint16, outcome: wrong-value, data: bd164f242bd7, excludes: [big-endian-named-dtypes]}
      - {case: tensor/combination/zip-uint16-offset-tiny-4d-tied-big, outcome: wrong-value, data: 1a839b7bdcb4}
      - {case: tensor/order/big-uint32, outcome: wrong-value, data: 0cc68ab207d7}
      - {case: tensor/order/big-uint64, outcome: wrong-value, data: 2b821dd9d57e}
      - {case: tensor/order/big-complex32, outcome: wrong-value, data: 43328a96ff76}
      - {case: tensor/order/big-bcomplex32, releases: ["2.16"], outcome: wrong-value, data: 0a83f737f208}
      - {case: tensor/alike/untyped-swapped-once, outcome: wrong-value, data: 3a266b364e61}
      - {case: tensor/form/big-endian-untyped-narrow-first, outcome: wrong-value, data: ddc8e5137bd2}
      - {case: tensor/form/big-endian-untyped-wide-first, outcome: wrong-value, data: f15731122431}
      - {case: tensor/form/big-endian-untyped-past-1-mib, outcome: wrong-value, data: 62a6a18404df}

  - reason: "LEGACY-UNLISTED: the tensor is uninitialised memory, which may by chance hold the right bytes."
    cases:
      - {case: tensor/legacy/bad-unlisted-storage, releases: ["2.13"], outcome: [wrong-value, false-accept], data: varies}

  - reason: "STREAM-COMPRESSED: the data is read from the descriptor of the compressed file."
    cases:
      - {case: stream/compressed/legacy-bz2, releases: ["2.13"], outcome: false-reject, excludes: [legacy-through-bz2-or-xz]}
      - {case: stream/compressed/legacy-bz2-offset, releases: ["2.13"], outcome: false-reject}
      - {case: stream/size/legacy-past-64-kib-bz2, releases: ["2.13"], outcome: false-reject}
      - {case: stream/size/legacy-past-64-kib-xz, releases: ["2.13"], outcome: false-reject}
      - {case: stream/size/legacy-past-1-mib-bz2, releases: ["2.13"], outcome: false-reject}
      - {case: stream/compressed/legacy-xz, releases: ["2.13"], outcome: false-reject}
      - {case: stream/compressed/legacy-xz-offset, releases: ["2.13"], outcome: false-reject}
