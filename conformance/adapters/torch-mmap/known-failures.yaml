# Real faults of PyTorch 2.13.0 and 2.16.0. The note on each rule in the specification explains it.
format: 1
suite: 0.2.0
failures:
  - case: tensor/archive/deflated-all
    outcome: wrong-value
    reason: "STORAGE-DEFLATED: the deflate stream is mapped as the elements."
    excludes: [tensors.deflate]
  - case: tensor/archive/deflated-one-storage
    outcome: wrong-value
    reason: "STORAGE-DEFLATED: the deflate stream is mapped as the elements."
  - case: tensor/archive/deflated-in-stored-blocks
    outcome: wrong-value
    reason: "STORAGE-DEFLATED: the deflate stream is mapped as the elements."
  - case: tensor/archive/deflated-views
    outcome: wrong-value
    reason: "STORAGE-DEFLATED: the deflate stream is mapped as the elements."
  - case: tensor/archive/deflated-to-the-same-size
    outcome: wrong-value
    reason: "STORAGE-DEFLATED: the deflate stream is mapped as the elements."
  - case: tensor/archive/deflated-big-endian
    outcome: wrong-value
    reason: "STORAGE-DEFLATED: the deflate stream is mapped as the elements."
  - case: tensor/archive/rezipped-info-zip
    outcome: wrong-value
    reason: "STORAGE-DEFLATED: the deflate stream is mapped as the elements."
  - case: tensor/archive/deflated-long
    outcome: false-reject
    reason: "STORAGE-DEFLATED: the deflate stream is mapped, and the file ends before the storage would."
  - case: tensor/dtype/empty-storage-as-two
    releases: ["2.13"]
    outcome: wrong-value
    reason: "STORAGE-TWO-TYPES: the second reference gets the first one's dtype."
  - case: tensor/dtype/one-storage-as-two
    releases: ["2.13"]
    outcome: wrong-value
    reason: "STORAGE-TWO-TYPES: the second reference gets the first one's dtype."
  - case: tensor/order/big-uint16
    outcome: wrong-value
    reason: "ORDER-UNTYPED: an untyped storage is never swapped."
    excludes: [big-endian-named-dtypes]
  - case: tensor/combination/zip-int32-offset-1mib-3d-shared-deflated
    outcome: wrong-value
    reason: "STORAGE-DEFLATED: the deflate stream is mapped as the elements."
  - case: tensor/combination/zip-float32-whole-tiny-0d-grad-tied-list-deflated
    outcome: wrong-value
    reason: "STORAGE-DEFLATED: the deflate stream is mapped as the elements."
  - case: tensor/combination/zip-bfloat16-permuted-128kib-5d-parameter-statedict-deflated
    outcome: wrong-value
    reason: "STORAGE-DEFLATED: the deflate stream is mapped as the elements."
  - case: tensor/combination/zip-float64-stepped-tiny-4d-tied-nested-deflated
    outcome: wrong-value
    reason: "STORAGE-DEFLATED: the deflate stream is mapped as the elements."
  - case: tensor/combination/zip-int64-narrowed-128kib-2d-shared-list-deflated
    outcome: wrong-value
    reason: "STORAGE-DEFLATED: the deflate stream is mapped as the elements."
  - case: tensor/combination/zip-float16-expanded-tiny-parameter-shared-statedict-deflated
    outcome: wrong-value
    reason: "STORAGE-DEFLATED: the deflate stream is mapped as the elements."
  - case: tensor/combination/zip-int16-permuted-tiny-4d-shared-deflated
    outcome: wrong-value
    reason: "STORAGE-DEFLATED: the deflate stream is mapped as the elements."
  - case: tensor/combination/zip-uint8-offset-tiny-parameter-deflated
    outcome: wrong-value
    reason: "STORAGE-DEFLATED: the deflate stream is mapped as the elements."
  - case: tensor/combination/zip-bool-whole-tiny-0d-shared-statedict-deflated
    outcome: wrong-value
    reason: "STORAGE-DEFLATED: the deflate stream is mapped as the elements."
  - case: tensor/combination/zip-int8-stepped-tiny-deflated
    outcome: wrong-value
    reason: "STORAGE-DEFLATED: the deflate stream is mapped as the elements."
  - case: tensor/combination/zip-complex64-whole-128kib-3d-deflated
    outcome: wrong-value
    reason: "STORAGE-DEFLATED: the deflate stream is mapped as the elements."
  - case: tensor/combination/zip-complex128-whole-tiny-0d-parameter-shared-deflated
    outcome: wrong-value
    reason: "STORAGE-DEFLATED: the deflate stream is mapped as the elements."
  - case: tensor/combination/zip-float8_e4m3fn-whole-tiny-3d-parameter-deflated
    outcome: wrong-value
    reason: "STORAGE-DEFLATED: the deflate stream is mapped as the elements."
  - case: tensor/combination/zip-uint16-offset-tiny-4d-tied-big
    outcome: wrong-value
    reason: "ORDER-UNTYPED: an untyped storage is never swapped."
  - case: tensor/combination/zip-uint16-narrowed-128kib-4d-tied-list-deflated
    outcome: wrong-value
    reason: "STORAGE-DEFLATED: the deflate stream is mapped as the elements."
  - case: tensor/combination/zip-float16-stepped-empty-2d-parameter-shared-nested-deflated
    outcome: wrong-value
    reason: "STORAGE-DEFLATED: the deflate stream is mapped as the elements."
  - case: tensor/combination/zip-float64-narrowed-tiny-6d-grad-shared-list-deflated
    outcome: wrong-value
    reason: "STORAGE-DEFLATED: the deflate stream is mapped as the elements."
  - case: tensor/combination/zip-complex64-narrowed-128kib-3d-conj-shared-list-deflated
    outcome: wrong-value
    reason: "STORAGE-DEFLATED: the deflate stream is mapped as the elements."
  - case: tensor/combination/zip-float64-stepped-tiny-3d-neg-shared-list-deflated
    outcome: wrong-value
    reason: "STORAGE-DEFLATED: the deflate stream is mapped as the elements."
  - case: tensor/combination/zip-int32-expanded-tiny-5d-root-deflated
    outcome: wrong-value
    reason: "STORAGE-DEFLATED: the deflate stream is mapped as the elements."
  - case: tensor/combination/zip-int16-whole-128kib-parameter-tied-pickled-deflated
    outcome: wrong-value
    reason: "STORAGE-DEFLATED: the deflate stream is mapped as the elements."
  - case: tensor/combination/zip-float32-whole-tiny-parameter-shared-statedict-big-deflated
    outcome: wrong-value
    reason: "STORAGE-DEFLATED: the deflate stream is mapped as the elements."
  - case: tensor/combination/script-float32-whole-tiny-2d-nested-big
    outcome: wrong-value
    reason: "SCRIPT-BYTEORDER: the record is ignored."
  - case: tensor/combination/lite-float64-permuted-tiny-5d-grad-shared-nested-big
    outcome: wrong-value
    reason: "SCRIPT-BYTEORDER: the record is ignored."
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
  - case: tensor/storage/bad-record-too-short
    outcome: wrong-value
    reason: "STORAGE-SIZE: the storage runs on into the bytes that follow its record."
  - case: tensor/storage/bad-record-one-byte-short
    outcome: wrong-value
    reason: "STORAGE-SIZE: the storage runs on into the bytes that follow its record."
  - case: tensor/script/big-endian
    outcome: wrong-value
    reason: "SCRIPT-BYTEORDER: the record is ignored."
    excludes: [big-endian-modules]
  - case: tensor/script/bad-record-too-short
    outcome: [wrong-value, false-accept]
    reason: "SCRIPT-BOUNDS: the record's length is not checked, and the caller gets stray memory, which may by chance be the right bytes."
  - case: tensor/script/big-endian-complex
    outcome: wrong-value
    reason: "SCRIPT-BYTEORDER: the record is ignored."
  - case: tensor/script/bad-record-too-short-past-the-view
    outcome: false-accept
    reason: "SCRIPT-BOUNDS: the record's length is not checked."
  - case: tensor/script/bad-record-empty
    outcome: [crash, wrong-value, false-accept]
    reason: "SCRIPT-BOUNDS: the record's length is not checked, so the outcome depends on stray memory."
  - case: tensor/alike/large-storages-of-one-size-deflated
    outcome: wrong-value
    reason: "STORAGE-DEFLATED: the deflate stream is mapped as the elements."
  - case: tensor/alike/large-overlapping-views-deflated
    outcome: wrong-value
    reason: "STORAGE-DEFLATED: the deflate stream is mapped as the elements."
  - case: tensor/alike/untyped-swapped-once
    outcome: wrong-value
    reason: "ORDER-UNTYPED: an untyped storage is never swapped."
  - case: tensor/alike/file-after-another-deflated-one
    outcome: wrong-value
    reason: "STORAGE-DEFLATED: the deflate stream is mapped as the elements."
  - case: tensor/size/past-16-mib-deflated
    outcome: wrong-value
    reason: "STORAGE-DEFLATED: the deflate stream is mapped as the elements."
  - case: tensor/size/views-past-64-mib-deflated
    outcome: wrong-value
    reason: "STORAGE-DEFLATED: the deflate stream is mapped as the elements."
  - case: tensor/size/compressible-past-8-mib
    outcome: false-reject
    reason: "STORAGE-DEFLATED: the deflate stream is mapped as the elements."
  - case: tensor/size/many-storages-deflated
    outcome: wrong-value
    reason: "STORAGE-DEFLATED: the deflate stream is mapped as the elements."
  - case: tensor/size/pickle-past-1-mib-deflated
    outcome: wrong-value
    reason: "STORAGE-DEFLATED: the deflate stream is mapped as the elements."
