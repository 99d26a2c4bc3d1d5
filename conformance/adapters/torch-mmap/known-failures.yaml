# Real faults of PyTorch 2.13.0 and 2.16.0. The note on each rule in the specification explains it.
format: 2
suite: 0.2.0
causes:
  - reason: "STORAGE-DEFLATED: the deflate stream is mapped as the elements."
    cases:
      - {case: tensor/archive/deflated-all, outcome: wrong-value, data: 591dc6700430, excludes: [tensors.deflate]}
      - {case: tensor/archive/deflated-one-storage, outcome: wrong-value, data: b6ee945afe7d}
      - {case: tensor/crowd/deflated-large-storages-within-objects, outcome: wrong-value, data: c1791ff3c253}
      - {case: tensor/crowd/deflated-layers-of-equal-sizes, outcome: wrong-value, data: 0881f5533b2b}
      - {case: tensor/crowd/deflated-named-again-after-hundreds, outcome: wrong-value, data: 59c6d21b86ad}
      - {case: tensor/archive/deflated-in-stored-blocks, outcome: wrong-value, data: 02c1b91f491d}
      - {case: tensor/archive/deflated-views, outcome: wrong-value, data: 370f6f4ddede}
      - {case: tensor/archive/deflated-to-the-same-size, outcome: wrong-value, data: b7c4410d7939}
      - {case: tensor/archive/deflated-big-endian, outcome: wrong-value, data: 9a215bc0d82e}
      - {case: tensor/archive/rezipped-info-zip, outcome: wrong-value, data: 0045cdab9f9a}
      - {case: tensor/combination/zip-int32-offset-1mib-3d-shared-deflated, outcome: wrong-value, data: b70cc474f28d}
      - {case: tensor/combination/zip-float32-whole-tiny-0d-grad-tied-list-deflated, outcome: wrong-value, data: 95b31d013d78}
      - {case: tensor/combination/zip-bfloat16-permuted-128kib-5d-parameter-statedict-deflated, outcome: wrong-value, data: 3cf4149c707e}
      - {case: tensor/combination/zip-float64-stepped-tiny-4d-tied-nested-deflated, outcome: wrong-value, data: bc4c79b094ea}
      - {case: tensor/combination/zip-int64-narrowed-128kib-2d-shared-list-deflated, outcome: wrong-value, data: 2c90504a3f8f}
      - {case: tensor/combination/zip-float16-expanded-tiny-parameter-shared-statedict-deflated, outcome: wrong-value, data: a493d122976c}
      - {case: tensor/combination/zip-int16-permuted-tiny-4d-shared-deflated, outcome: wrong-value, data: 9f9723af0efe}
      - {case: tensor/combination/zip-uint8-offset-tiny-parameter-deflated, outcome: wrong-value, data: d17af205e281}
      - {case: tensor/combination/zip-bool-whole-tiny-0d-shared-statedict-deflated, outcome: wrong-value, data: 4d512956219c}
      - {case: tensor/combination/zip-int8-stepped-tiny-deflated, outcome: wrong-value, data: 314a273335c6}
      - {case: tensor/combination/zip-complex64-whole-128kib-3d-deflated, outcome: wrong-value, data: 400d147bdb92}
      - {case: tensor/combination/zip-complex128-whole-tiny-0d-parameter-shared-deflated, outcome: wrong-value, data: 928902eea037}
      - {case: tensor/combination/zip-float8_e4m3fn-whole-tiny-3d-parameter-deflated, outcome: wrong-value, data: 6f83590491a8}
      - {case: tensor/combination/zip-uint16-narrowed-128kib-4d-tied-list-deflated, outcome: wrong-value, data: 0794f7795e2d}
      - {case: tensor/combination/zip-float16-stepped-empty-2d-parameter-shared-nested-deflated, outcome: wrong-value, data: 40407a1175bd}
      - {case: tensor/combination/zip-float64-narrowed-tiny-6d-grad-shared-list-deflated, outcome: wrong-value, data: 8b9998736dc9}
      - {case: tensor/combination/zip-complex64-narrowed-128kib-3d-conj-shared-list-deflated, outcome: wrong-value, data: 8dc4d2e222a9}
      - {case: tensor/combination/zip-float64-stepped-tiny-3d-neg-shared-list-deflated, outcome: wrong-value, data: 0546685471ac}
      - {case: tensor/combination/zip-int32-expanded-tiny-5d-root-deflated, outcome: wrong-value, data: 52917a60c8df}
      - {case: tensor/combination/zip-int16-whole-128kib-parameter-tied-pickled-deflated, outcome: wrong-value, data: 9d10491014aa}
      - {case: tensor/combination/zip-float32-whole-tiny-parameter-shared-statedict-big-deflated, outcome: wrong-value, data: 69c8ff63b496}
      - {case: tensor/alike/large-storages-of-one-size-deflated, outcome: wrong-value, data: eb4d6a64fd4a}
      - {case: tensor/alike/large-overlapping-views-deflated, outcome: wrong-value, data: 1aed7bf1649f}
      - {case: tensor/alike/file-after-another-deflated-one, outcome: wrong-value, data: 74177d3380cf}
      - {case: tensor/size/past-16-mib-deflated, outcome: wrong-value, data: 2d3ef5f460d1}
      - {case: tensor/size/views-past-64-mib-deflated, outcome: wrong-value, data: 877d115337d1}
      - {case: tensor/size/compressible-past-8-mib, outcome: false-reject}
      - {case: tensor/size/many-storages-deflated, outcome: wrong-value, data: eab47d9f9846}
      - {case: tensor/size/pickle-past-1-mib-deflated, outcome: wrong-value, data: 8efdd1fc2596}
      - {case: tensor/form/deflated-after-a-file-like-it, outcome: wrong-value, data: 24124dd7d1f9}
      - {case: tensor/form/deflated-equal-storages-in-turns, outcome: wrong-value, data: cb1de2b04dd3}
      - {case: tensor/form/deflated-after-another-layout, outcome: wrong-value, data: e51c5aa5b047}
      - {case: tensor/form/deflated-after-a-large-file-like-it, outcome: wrong-value, data: 554093d92044}
      - {case: tensor/form/deflated-after-a-refusal, outcome: wrong-value, data: d18c54b337b7}
      - {case: tensor/form/deflated-big-endian-parts-in-any-order, outcome: wrong-value, data: f605522afed3}
      - {case: tensor/form/deflated-conj-beside-plain-views, outcome: wrong-value, data: 1e8c31eee8a7}
      - {case: tensor/form/deflated-each-view-of-complex-numbers, outcome: wrong-value, data: 5dedc019f2f5}
      - {case: tensor/form/deflated-each-view-of-floats, outcome: wrong-value, data: 79dedd3795de}
      - {case: tensor/form/deflated-each-view-of-integers, outcome: wrong-value, data: 27de20a30ac0}
      - {case: tensor/form/deflated-each-view-of-named-dtypes, outcome: wrong-value, data: 11ce68cca3cd}
      - {case: tensor/form/deflated-empty-storages-between, outcome: wrong-value, data: ede94d1c8660}
      - {case: tensor/form/deflated-flags-past-1-mib, outcome: wrong-value, data: c6ae42ccac5b}
      - {case: tensor/form/deflated-neg-beside-plain-views, outcome: wrong-value, data: 221c9f93438f}
      - {case: tensor/form/deflated-parts-in-any-order, outcome: wrong-value, data: 2b04392b1582}
      - {case: tensor/form/deflated-storages-that-look-alike, outcome: wrong-value, data: 1b3e2b27e02a}
      - {case: tensor/form/large-and-deflated-zip64, outcome: wrong-value, data: cc6b79f06421}
      - {case: tensor/form/large-and-partly-deflated, outcome: wrong-value, data: 213469b9c19f}

  - reason: "STORAGE-DEFLATED: the deflate stream is mapped, and the file ends before the storage would."
    cases:
      - {case: tensor/archive/deflated-long, outcome: false-reject}
      - {case: tensor/scale/deflated-zeros-just-past-each-block, outcome: false-reject}
      - {case: tensor/crowd/deflated-zeros-and-noise-in-turns, outcome: false-reject}

  - reason: "STORAGE-TWO-TYPES: the second reference gets the first one's dtype."
    cases:
      - {case: tensor/dtype/empty-storage-as-two, releases: ["2.13"], outcome: wrong-value, data: ef85a3f027af}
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
      - {case: tensor/form/big-endian-untyped-past-1-mib, outcome: wrong-value, data: 62a6a18404df}
      - {case: tensor/form/big-endian-untyped-wide-first, outcome: wrong-value, data: f15731122431}

  - reason: "SCRIPT-BYTEORDER: the record is ignored."
    cases:
      - {case: tensor/combination/script-float32-whole-tiny-2d-nested-big, outcome: wrong-value, data: {"2.13": b70eeb2aaa4e}}
      - {case: tensor/combination/lite-float64-permuted-tiny-5d-grad-shared-nested-big, outcome: wrong-value, data: {"2.13": 948d625527ab}}
      - {case: tensor/script/big-endian, outcome: wrong-value, data: {"2.13": db05b3396cff}, excludes: [big-endian-modules]}
      - {case: tensor/script/big-endian-complex, outcome: wrong-value, data: {"2.13": b2b3651b978a}}

  - reason: "STORAGE-SIZE: the storage runs on into the bytes that follow its record."
    cases:
      - {case: tensor/storage/bad-record-too-short, outcome: wrong-value, data: varies}
      - {case: tensor/scale/bad-short-record-past-8-mib, outcome: wrong-value, data: varies}
      - {case: tensor/storage/bad-record-one-byte-short, outcome: wrong-value, data: varies}

  - reason: "SCRIPT-BOUNDS: the record's length is not checked, and the caller gets stray memory, which may by chance be the right bytes."
    cases:
      - {case: tensor/script/bad-record-too-short, outcome: [wrong-value, false-accept], data: varies}

  - reason: "SCRIPT-BOUNDS: the record's length is not checked."
    cases:
      - {case: tensor/script/bad-record-too-short-past-the-view, outcome: false-accept}

  - reason: "SCRIPT-BOUNDS: the record's length is not checked, so the outcome depends on stray memory."
    cases:
      - {case: tensor/script/bad-record-empty, outcome: [crash, wrong-value, false-accept], data: varies}
