# Real faults of ptloader 0.3.0. Each cause is one bug, and ends with its place in the source.
format: 2
suite: 0.2.0
causes:
  - reason: "ORDER-BIG: it calls ndarray.newbyteorder, which numpy 2 has removed, and it requires numpy 2 (loader.py, persistent_load)."
    cases:
      - {case: tensor/order/big-float64, outcome: false-reject, excludes: [tensors.big-endian]}
      - {case: tensor/crowd/big-endian-layers-of-equal-sizes, outcome: false-reject}
      - {case: tensor/crowd/big-endian-named-again-after-16-mib, outcome: false-reject}
      - {case: tensor/crowd/big-endian-named-again-after-hundreds, outcome: false-reject}
      - {case: tensor/order/big-float32, outcome: false-reject}
      - {case: tensor/order/big-float16, outcome: false-reject}
      - {case: tensor/order/big-bfloat16, outcome: false-reject}
      - {case: tensor/order/big-int64, outcome: false-reject}
      - {case: tensor/order/big-int32, outcome: false-reject}
      - {case: tensor/order/big-int16, outcome: false-reject}
      - {case: tensor/order/big-int8, outcome: false-reject}
      - {case: tensor/order/big-uint8, outcome: false-reject}
      - {case: tensor/order/big-bool, outcome: false-reject}
      - {case: tensor/order/big-complex64, outcome: false-reject}
      - {case: tensor/order/big-complex128, outcome: false-reject}
      - {case: tensor/order/big-shared, outcome: false-reject}
      - {case: tensor/order/big-overlapping, outcome: false-reject}
      - {case: tensor/order/big-strided, outcome: false-reject}
      - {case: tensor/order/big-mixed, outcome: false-reject}
      - {case: tensor/order/big-parameter, outcome: false-reject}
      - {case: tensor/order/big-long, outcome: false-reject}
      - {case: tensor/order/big-record-last, outcome: false-reject}
      - {case: tensor/archive/deflated-big-endian, outcome: false-reject}
      - {case: tensor/dtype/int64-extremes-big-endian, outcome: false-reject}
      - {case: tensor/dtype/int32-extremes-big-endian, outcome: false-reject}
      - {case: tensor/dtype/float32-extremes-big-endian, outcome: false-reject}
      - {case: tensor/dtype/float64-extremes-big-endian, outcome: false-reject}
      - {case: tensor/dtype/float16-extremes-big-endian, outcome: false-reject}
      - {case: tensor/dtype/bfloat16-extremes-big-endian, outcome: false-reject}
      - {case: tensor/dtype/complex128-extremes-big-endian, outcome: false-reject}
      - {case: tensor/combination/zip-int32-offset-1mib-3d-shared-big, outcome: false-reject}
      - {case: tensor/combination/zip-float32-whole-tiny-0d-grad-tied-list-big, outcome: false-reject}
      - {case: tensor/combination/zip-bfloat16-permuted-128kib-5d-parameter-statedict-big, outcome: false-reject}
      - {case: tensor/combination/zip-float64-stepped-tiny-4d-grad-tied-nested-big, outcome: false-reject}
      - {case: tensor/combination/zip-int64-narrowed-tiny-2d-big, outcome: false-reject}
      - {case: tensor/combination/zip-float16-expanded-tiny-parameter-list-big, outcome: false-reject}
      - {case: tensor/combination/zip-int16-stepped-128kib-list-big, outcome: false-reject}
      - {case: tensor/combination/zip-uint8-permuted-tiny-5d-shared-statedict-big, outcome: false-reject}
      - {case: tensor/combination/zip-bool-offset-tiny-4d-shared-statedict-big, outcome: false-reject}
      - {case: tensor/combination/zip-int8-whole-tiny-2d-big, outcome: false-reject}
      - {case: tensor/combination/zip-complex64-whole-tiny-0d-parameter-tied-big, outcome: false-reject}
      - {case: tensor/combination/zip-complex128-whole-128kib-3d-big, outcome: false-reject}
      - {case: tensor/combination/zip-float64-stepped-empty-shared-statedict-big, outcome: false-reject}
      - {case: tensor/combination/zip-float16-permuted-tiny-6d-shared-list-big, outcome: false-reject}
      - {case: tensor/combination/zip-float16-whole-tiny-root-big, outcome: false-reject}
      - {case: tensor/combination/zip-float32-whole-tiny-parameter-shared-statedict-big-deflated, outcome: false-reject}
      - {case: tensor/alike/swapped-once, outcome: false-reject}
      - {case: tensor/size/past-16-mib-big-endian, outcome: false-reject}
      - {case: tensor/size/views-past-64-mib-big-endian, outcome: false-reject}
      - {case: tensor/size/small-parts-big-endian, outcome: false-reject}
      - {case: tensor/alike/large-overlapping-views-big-endian, outcome: false-reject}
      - {case: tensor/alike/file-after-another-big-endian-one, outcome: false-reject}
      - {case: tensor/size/many-storages-big-endian, outcome: false-reject}
      - {case: tensor/script/big-endian, outcome: false-reject, excludes: [big-endian-modules]}
      - {case: tensor/script/big-endian-complex, outcome: false-reject}
      - {case: tensor/combination/script-float32-whole-tiny-2d-nested-big, outcome: false-reject}
      - {case: tensor/combination/lite-float64-permuted-tiny-5d-grad-shared-nested-big, outcome: false-reject}
      - {case: tensor/form/big-endian-after-a-refusal, outcome: false-reject}
      - {case: tensor/form/big-endian-after-a-file-like-it, outcome: false-reject}
      - {case: tensor/form/big-endian-after-another-layout, outcome: false-reject}
      - {case: tensor/form/big-endian-empty-storages-between, outcome: false-reject}
      - {case: tensor/form/big-endian-storages-that-look-alike, outcome: false-reject}
      - {case: tensor/form/big-endian-after-a-large-file-like-it, outcome: false-reject}
      - {case: tensor/form/big-endian-parts-in-any-order, outcome: false-reject}
      - {case: tensor/form/big-endian-each-view-of-complex-numbers, outcome: false-reject}
      - {case: tensor/form/deflated-big-endian-parts-in-any-order, outcome: false-reject}
      - {case: tensor/form/big-endian-complex-numbers-past-1-mib, outcome: false-reject}
      - {case: tensor/form/big-endian-every-kind-of-float, outcome: false-reject}
      - {case: tensor/form/big-endian-each-view-of-floats, outcome: false-reject}
      - {case: tensor/form/big-endian-each-width-past-1-mib, outcome: false-reject}
      - {case: tensor/form/big-endian-each-view-of-integers, outcome: false-reject}

  - reason: "STORAGE-TWO-TYPES: storages are cached by key, so the second reference gets the first one's dtype (loader.py, persistent_load)."
    cases:
      - {case: tensor/dtype/empty-storage-as-two, outcome: wrong-value, data: ef85a3f027af}
      - {case: tensor/dtype/one-storage-as-two, outcome: wrong-value, data: 67511a02cabf}

  - reason: "STORAGE-OTHERS: any name of a set that ends in /data.pkl is taken for the pickle; which one depends on Python's hash seed (loader.py, _find_archive_payload)."
    cases:
      - {case: tensor/archive/extra-lookalikes-first, outcome: [wrong-value, pass], data: varies}
      - {case: tensor/archive/extra-lookalikes-last, outcome: [wrong-value, pass], data: varies}
      - {case: tensor/storage/keys-words, outcome: [false-reject, pass]}

  - reason: "VIEW-EMPTY: it hands numpy an offset past the buffer, which is refused even for no elements (loader.py, _TensorRef.to_numpy)."
    cases:
      - {case: tensor/view/empty-past-the-end, outcome: false-reject, excludes: [empty-tensors]}
      - {case: tensor/scale/empty-views-past-1-mib-zip, outcome: false-reject}
      - {case: tensor/combination/zip-int16-narrowed-empty-4d-nested, outcome: false-reject}
      - {case: tensor/combination/zip-int8-narrowed-empty-5d, outcome: false-reject}

  - reason: "REBUILD-ARGUMENTS: the first argument is returned, whatever it is (loader.py, _rebuild_parameter)."
    cases:
      - {case: tensor/rebuild/bad-parameter-of-a-list, outcome: wrong-value, data: 33f4f54b3eba}

  - reason: "SCRIPT-ROOT: without data.pkl, it falls back to constants.pkl, and gives that tuple (loader.py, _find_archive_payload)."
    cases:
      - {case: tensor/script/bad-no-data-pickle, outcome: wrong-value, data: 33f4f54b3eba}

  - reason: "ZIP-OFFSET: Python's zipfile takes the directory to end where the end record starts (loader.py, ZipFile in load)."
    cases:
      - {case: tensor/archive/gap-after-directory, outcome: false-reject}

  - reason: "ZIP64-END: Python's zipfile, in some releases, looks for the ZIP64 end record at a fixed distance (loader.py, ZipFile in load)."
    cases:
      - {case: tensor/archive/zip64-end-extended, outcome: [false-reject, pass]}

  - reason: "ZIP-LIKE-PYTORCH: of two entries with one name, Python's zipfile takes the last (loader.py, archive.read in _load_from_archive)."
    cases:
      - {case: tensor/archive/odd-two-pickles-first-wins, outcome: wrong-value, data: 6239a8f3723f}

  - reason: "ZIP-INFLATE: Python's zipfile takes a stream that inflates to less than is declared (loader.py, archive.read)."
    cases:
      - {case: tensor/archive/bad-deflate-too-short, outcome: false-accept}
