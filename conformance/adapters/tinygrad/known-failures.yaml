# Real faults of tinygrad 0.14.0, grouped by cause.
format: 1
suite: 0.2.0
failures:
  - case: tensor/view/column
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
    excludes: [tensors.strides]
  - case: tensor/view/first-columns
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/view/column-slice
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/view/every-second
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/view/every-second-to-the-end
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/view/every-third-from-one
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/view/every-second-row
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/view/steps-in-both
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/view/diagonal
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/view/inner-block
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/view/middle-slice
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/view/stride-256
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/view/stride-32768
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/view/stride-65536
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/view/of-a-mask
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/dtype/int64-extremes-with-gaps
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/dtype/int32-extremes-with-gaps
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/dtype/float32-extremes-with-gaps
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/dtype/float16-extremes-with-gaps
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/dtype/bfloat16-extremes-with-gaps
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/zip-bool-narrowed-1mib-2d
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/zip-bfloat16-narrowed-tiny-3d-shared-nested
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/zip-bfloat16-expanded-1mib-shared-nested
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/zip-float16-expanded-tiny-3d-nested
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/zip-float16-expanded-1mib-shared-nested
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/zip-int64-stepped-1mib-nested
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/zip-float16-narrowed-tiny-4d-grad-shared
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/zip-bool-stepped-1mib-5d-nested
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/zip-float32-narrowed-1mib-2d-shared-statedict
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/zip-bfloat16-stepped-1mib-statedict
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/zip-int64-narrowed-tiny-5d-tied-statedict
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/zip-int64-narrowed-1mib-3d-nested
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/zip-float32-stepped-1mib-grad-shared-statedict
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/zip-float16-narrowed-1mib-3d-shared
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/zip-int64-stepped-tiny
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/zip-float16-stepped-1mib-grad
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/zip-bfloat16-stepped-tiny-2d-grad-statedict
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/zip-int32-narrowed-128kib-3d-shared-list
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/zip-int32-stepped-128kib-4d-shared-nested
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/zip-int32-stepped-tiny-4d-tied-list
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/zip-float32-narrowed-128kib-3d-grad-tied
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/zip-int64-stepped-128kib
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/legacy-float16-expanded-tiny-grad-shared
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/legacy-bfloat16-stepped-1mib-4d-shared-nested
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/legacy-float32-expanded-1mib-3d-list
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/legacy-bfloat16-narrowed-tiny-2d-tied-statedict
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/legacy-bfloat16-expanded-tiny-grad-tied
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/legacy-bool-expanded-tiny
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/legacy-bool-stepped-tiny-3d-shared-nested
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/legacy-bool-narrowed-tiny-3d
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/legacy-int64-stepped-128kib-2d-statedict
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/legacy-float32-stepped-128kib-5d-grad-tied-nested
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/legacy-int64-narrowed-tiny-5d-shared-nested
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/legacy-int32-stepped-tiny-5d
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/tar-float32-narrowed-1mib-2d
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/tar-float32-expanded-tiny-tied-nested
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/tar-float32-stepped-1mib-5d-shared
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/zip-bfloat16-stepped-128kib-6d-statedict
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/zip-int64-narrowed-tiny-2d-root
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/zip-float16-expanded-128kib-root
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/zip-int64-narrowed-128kib-2d-shared-list-deflated
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/alike/views-differ-in-strides-zip
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/alike/views-differ-in-digits-zip
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/alike/views-differ-in-strides-legacy
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/alike/views-differ-in-digits-legacy
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/size/at-each-size-to-16-mib-zip
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/size/at-each-size-to-16-mib-legacy
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/size/past-4-mib-columns
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/size/past-4-mib-stepped
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/size/storages-past-64-mib
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/size/long-dimension-as-stride
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/family/cut-in-3-dimensions
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/family/cut-in-4-dimensions
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/family/cut-in-5-dimensions
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/script-float16-narrowed-1mib-4d-shared
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/script-float16-expanded-tiny
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/script-bfloat16-stepped-1mib-4d-grad
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/script-float32-narrowed-tiny-5d-tied
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/script-bfloat16-narrowed-tiny-4d
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/script-float16-stepped-tiny-2d-tied-nested
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/script-bfloat16-expanded-tiny-nested
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/script-bool-expanded-tiny-tied
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/script-bool-stepped-128kib-2d-parameter-shared
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/script-bool-narrowed-tiny-4d-shared-nested
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/script-int64-stepped-tiny-tied
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/script-float32-stepped-tiny-5d-parameter-nested
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/script-int64-narrowed-tiny-5d-parameter-nested
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/lite-float16-narrowed-1mib-3d-grad-shared-nested
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/lite-bfloat16-stepped-1mib-3d-nested
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/lite-float32-narrowed-tiny-4d
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/lite-bfloat16-narrowed-tiny-4d-tied-nested
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/lite-float16-stepped-tiny-5d
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/lite-bfloat16-expanded-tiny-3d-parameter
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/lite-bool-stepped-tiny-3d
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/lite-bool-narrowed-tiny-5d-parameter
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/lite-int64-stepped-tiny-5d-parameter-nested
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/lite-float32-stepped-tiny-5d-shared
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/lite-int64-narrowed-tiny-3d
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/lite-int32-narrowed-tiny-2d-tied-nested
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/script-float32-stepped-128kib-6d
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/script-float16-stepped-tiny-5d-parameter-tied-deflated
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."
  - case: tensor/combination/lite-float32-stepped-128kib-6d-grad
    outcome: wrong-value
    reason: "VIEW-STRIDES: strides in descending order are taken to be contiguous."

  - case: tensor/flag/neg-float32
    outcome: wrong-value
    reason: "VIEW-NEG: the flags of a rebuild call are dropped."
    excludes: [tensors.flags]
  - case: tensor/flag/neg-float16
    outcome: wrong-value
    reason: "VIEW-NEG: the flags of a rebuild call are dropped."
  - case: tensor/flag/neg-bfloat16
    outcome: wrong-value
    reason: "VIEW-NEG: the flags of a rebuild call are dropped."
  - case: tensor/flag/neg-int64
    outcome: wrong-value
    reason: "VIEW-NEG: the flags of a rebuild call are dropped."
  - case: tensor/flag/neg-imaginary-part
    outcome: wrong-value
    reason: "VIEW-NEG: the flags of a rebuild call are dropped."
  - case: tensor/legacy/neg-flag
    outcome: wrong-value
    reason: "VIEW-NEG: the flags of a rebuild call are dropped."
  - case: tensor/flag/neg-no-dimensions
    outcome: wrong-value
    reason: "VIEW-NEG: the flags of a rebuild call are dropped."
  - case: tensor/combination/zip-int32-offset-1mib-3d-neg-shared-list
    outcome: wrong-value
    reason: "VIEW-NEG: the flags of a rebuild call are dropped."
  - case: tensor/combination/zip-float32-whole-tiny-0d-neg-nested
    outcome: wrong-value
    reason: "VIEW-NEG: the flags of a rebuild call are dropped."
  - case: tensor/combination/zip-int64-narrowed-128kib-2d-neg-statedict
    outcome: wrong-value
    reason: "VIEW-NEG: the flags of a rebuild call are dropped."
  - case: tensor/combination/zip-float16-expanded-128kib-neg-tied
    outcome: wrong-value
    reason: "VIEW-NEG: the flags of a rebuild call are dropped."
  - case: tensor/combination/legacy-float16-expanded-tiny-neg-tied-list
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
  - case: tensor/size/past-4-mib-neg
    outcome: wrong-value
    reason: "VIEW-NEG: the flags of a rebuild call are dropped."

  - case: tensor/order/big-float32
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
    excludes: [tensors.big-endian]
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
  - case: tensor/order/big-shared
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/order/big-overlapping
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/order/big-mixed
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
  - case: tensor/dtype/float16-extremes-big-endian
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/dtype/bfloat16-extremes-big-endian
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/combination/zip-int32-offset-1mib-3d-shared-big
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/combination/zip-float32-whole-tiny-0d-grad-tied-list-big
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/combination/zip-int64-narrowed-tiny-2d-big
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/combination/zip-bool-offset-tiny-4d-shared-statedict-big
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/combination/zip-float16-whole-tiny-root-big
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

  - case: tensor/view/bad-stride-too-long
    outcome: wrong-value
    reason: "VIEW-BOUNDS: the strides are not used, so a view that passes its storage is read as contiguous."
  - case: tensor/view/bad-last-stride-too-long
    outcome: wrong-value
    reason: "VIEW-BOUNDS: the strides are not used, so a view that passes its storage is read as contiguous."
  - case: tensor/view/bad-extent-wraps-64-bits
    outcome: wrong-value
    reason: "VIEW-BOUNDS: the strides are not used, so a view that passes its storage is read as contiguous."

  - case: tensor/view/bad-negative-size
    outcome: wrong-value
    reason: "VIEW-MALFORMED: a size of -1 is used as a Python index, and then for reshape."

  - case: tensor/basic/empty-columns
    outcome: false-reject
    reason: "VIEW-EMPTY: the equal strides of an empty tensor are taken for a bad permutation."
    excludes: [empty-tensors]
  - case: tensor/basic/empty-middle
    outcome: false-reject
    reason: "VIEW-EMPTY: the equal strides of an empty tensor are taken for a bad permutation."
  - case: tensor/combination/zip-int32-offset-empty-3d
    outcome: false-reject
    reason: "VIEW-EMPTY: the equal strides of an empty tensor are taken for a bad permutation."
  - case: tensor/combination/zip-float32-permuted-empty-2d-grad-tied-list
    outcome: false-reject
    reason: "VIEW-EMPTY: the equal strides of an empty tensor are taken for a bad permutation."
  - case: tensor/combination/zip-int64-whole-empty-4d-shared-list
    outcome: false-reject
    reason: "VIEW-EMPTY: the equal strides of an empty tensor are taken for a bad permutation."
  - case: tensor/combination/legacy-float32-offset-empty-5d-nested
    outcome: false-reject
    reason: "VIEW-EMPTY: the equal strides of an empty tensor are taken for a bad permutation."

  - case: tensor/captured/torch-1.4.0/flat
    outcome: wrong-value
    reason: "STORAGE-FIRST-FOLDER: only data/ is searched, and a tensor whose storage is not found becomes None."
  - case: tensor/captured/torch-1.4.0/views
    outcome: wrong-value
    reason: "STORAGE-FIRST-FOLDER: only data/ is searched, and a tensor whose storage is not found becomes None."

  - case: tensor/storage/keys-words
    outcome: wrong-value
    reason: "STORAGE-KEY: records that end in .pkl are left out, and a tensor whose storage is not found becomes None."

  - case: tensor/storage/odd-integer-keys
    outcome: wrong-value
    reason: "STORAGE-KEY: an integer key matches no record's name, and a tensor whose storage is not found becomes None."

  - case: tensor/storage/bad-no-record-first
    outcome: wrong-value
    reason: "STORAGE-MISSING: a tensor whose storage is not found becomes None."
  - case: tensor/storage/bad-no-record-last
    outcome: wrong-value
    reason: "STORAGE-MISSING: a tensor whose storage is not found becomes None."
  - case: tensor/archive/bad-storage-in-a-longer-folder
    outcome: wrong-value
    reason: "STORAGE-MISSING: a tensor whose storage is not found becomes None."
  - case: tensor/storage/bad-no-record-empty
    outcome: wrong-value
    reason: "STORAGE-MISSING: a tensor whose storage is not found becomes None."

  - case: tensor/legacy/bad-unlisted-storage
    outcome: wrong-value
    reason: "LEGACY-UNLISTED: a tensor whose storage is not found becomes None."

  - case: tensor/tar/view-tensor
    outcome: wrong-value
    reason: "TAR-VIEW: the list of views is not read, and a tensor whose storage is not found becomes None."
  - case: tensor/tar/view-with-offset
    outcome: wrong-value
    reason: "TAR-VIEW: the list of views is not read, and a tensor whose storage is not found becomes None."
  - case: tensor/tar/view-before-its-root
    outcome: wrong-value
    reason: "TAR-VIEW: the list of views is not read, and a tensor whose storage is not found becomes None."

  - case: tensor/legacy/view-tensor
    outcome: wrong-value
    reason: "LEGACY-VIEW: the view in a persistent id is ignored, so the root is read from its start."
  - case: tensor/legacy/view-before-its-root
    outcome: wrong-value
    reason: "LEGACY-VIEW: the view in a persistent id is ignored, so the root is read from its start."
  - case: tensor/legacy/view-of-int64
    outcome: wrong-value
    reason: "LEGACY-VIEW: the view in a persistent id is ignored, so the root is read from its start."
  - case: tensor/legacy/view-past-its-root
    outcome: wrong-value
    reason: "LEGACY-VIEW: the view in a persistent id is ignored, so the root is read from its start."
  - case: tensor/legacy/bad-past-a-storage-view
    outcome: wrong-value
    reason: "LEGACY-VIEW: the view in a persistent id is ignored, so the root is read from its start."

  - case: tensor/legacy/protocol-4
    outcome: false-reject
    reason: "LEGACY-LAYOUT: one unpickler reads all the pickles, and its leftover memo shifts the indices of MEMOIZE."
    excludes: [tensors.protocol-4]
  - case: tensor/legacy/protocol-5
    outcome: false-reject
    reason: "LEGACY-LAYOUT: one unpickler reads all the pickles, and its leftover memo shifts the indices of MEMOIZE."

  - case: tensor/legacy/python2
    outcome: false-reject
    reason: "PICKLE-PYTHON2: byte strings are decoded as ASCII."

  - case: tensor/legacy/holding-zip-end-record
    outcome: false-reject
    reason: "FORMAT-CONTENT: an end record within a tensor's bytes makes it take the file for an archive."

  - case: tensor/tar/twelve-tensors
    outcome: false-reject
    reason: "TAR-LAYOUT: FloatTensor is the only tensor class that it knows."
    excludes: [tensors.tar]
  - case: tensor/combination/tar-int64-offset-1mib-2d
    outcome: false-reject
    reason: "TAR-LAYOUT: FloatTensor is the only tensor class that it knows."
  - case: tensor/combination/tar-float16-permuted-1mib-2d
    outcome: false-reject
    reason: "TAR-LAYOUT: FloatTensor is the only tensor class that it knows."
  - case: tensor/combination/tar-int64-whole-1mib-list
    outcome: false-reject
    reason: "TAR-LAYOUT: FloatTensor is the only tensor class that it knows."
  - case: tensor/combination/tar-float16-whole-tiny-3d-tied-statedict
    outcome: false-reject
    reason: "TAR-LAYOUT: FloatTensor is the only tensor class that it knows."
  - case: tensor/combination/tar-int64-permuted-tiny-2d-tied
    outcome: false-reject
    reason: "TAR-LAYOUT: FloatTensor is the only tensor class that it knows."
  - case: tensor/combination/tar-float16-offset-tiny-3d
    outcome: false-reject
    reason: "TAR-LAYOUT: FloatTensor is the only tensor class that it knows."
  - case: tensor/combination/tar-int32-offset-tiny-0d-shared-nested
    outcome: false-reject
    reason: "TAR-LAYOUT: FloatTensor is the only tensor class that it knows."
  - case: tensor/combination/tar-int64-whole-tiny-6d-shared-list
    outcome: false-reject
    reason: "TAR-LAYOUT: FloatTensor is the only tensor class that it knows."

  - case: tensor/tar/nested
    outcome: false-reject
    reason: "TAR-LAYOUT: every tensor gets the dtype of the last storage."

  - case: tensor/view/channels-last
    outcome: false-reject
    reason: "VIEW-STRIDES: it works out the order of three or more dimensions wrongly, and then refuses the strides."
    excludes: [tensors.permuted]
  - case: tensor/view/channels-last-3d
    outcome: false-reject
    reason: "VIEW-STRIDES: it works out the order of three or more dimensions wrongly, and then refuses the strides."
  - case: tensor/view/rank-7
    outcome: false-reject
    reason: "VIEW-STRIDES: it works out the order of three or more dimensions wrongly, and then refuses the strides."
  - case: tensor/view/permuted-021
    outcome: false-reject
    reason: "VIEW-STRIDES: it works out the order of three or more dimensions wrongly, and then refuses the strides."
  - case: tensor/view/permuted-102
    outcome: false-reject
    reason: "VIEW-STRIDES: it works out the order of three or more dimensions wrongly, and then refuses the strides."
  - case: tensor/view/every-permutation-of-equal-lengths
    outcome: false-reject
    reason: "VIEW-STRIDES: it works out the order of three or more dimensions wrongly, and then refuses the strides."
  - case: tensor/view/every-permutation-of-unequal-lengths
    outcome: false-reject
    reason: "VIEW-STRIDES: it works out the order of three or more dimensions wrongly, and then refuses the strides."
  - case: tensor/combination/zip-bfloat16-permuted-tiny-4d-nested
    outcome: false-reject
    reason: "VIEW-STRIDES: it works out the order of three or more dimensions wrongly, and then refuses the strides."
  - case: tensor/combination/zip-float32-permuted-1mib-3d-shared-statedict
    outcome: false-reject
    reason: "VIEW-STRIDES: it works out the order of three or more dimensions wrongly, and then refuses the strides."
  - case: tensor/combination/zip-float32-permuted-tiny-5d-shared
    outcome: false-reject
    reason: "VIEW-STRIDES: it works out the order of three or more dimensions wrongly, and then refuses the strides."
  - case: tensor/combination/zip-bool-permuted-1mib-3d
    outcome: false-reject
    reason: "VIEW-STRIDES: it works out the order of three or more dimensions wrongly, and then refuses the strides."
  - case: tensor/combination/zip-bfloat16-permuted-1mib-4d
    outcome: false-reject
    reason: "VIEW-STRIDES: it works out the order of three or more dimensions wrongly, and then refuses the strides."
  - case: tensor/combination/zip-float16-permuted-1mib-3d-grad-statedict
    outcome: false-reject
    reason: "VIEW-STRIDES: it works out the order of three or more dimensions wrongly, and then refuses the strides."
  - case: tensor/combination/zip-int64-permuted-1mib-3d
    outcome: false-reject
    reason: "VIEW-STRIDES: it works out the order of three or more dimensions wrongly, and then refuses the strides."
  - case: tensor/combination/legacy-float32-permuted-tiny-4d
    outcome: false-reject
    reason: "VIEW-STRIDES: it works out the order of three or more dimensions wrongly, and then refuses the strides."
  - case: tensor/combination/legacy-bfloat16-permuted-tiny-3d-shared-list
    outcome: false-reject
    reason: "VIEW-STRIDES: it works out the order of three or more dimensions wrongly, and then refuses the strides."
  - case: tensor/combination/legacy-bool-permuted-tiny-5d-tied-nested
    outcome: false-reject
    reason: "VIEW-STRIDES: it works out the order of three or more dimensions wrongly, and then refuses the strides."
  - case: tensor/combination/tar-float32-permuted-tiny-5d-list
    outcome: false-reject
    reason: "VIEW-STRIDES: it works out the order of three or more dimensions wrongly, and then refuses the strides."
  - case: tensor/combination/zip-float32-permuted-tiny-6d-grad-tied
    outcome: false-reject
    reason: "VIEW-STRIDES: it works out the order of three or more dimensions wrongly, and then refuses the strides."
  - case: tensor/combination/zip-bool-permuted-tiny-6d-list
    outcome: false-reject
    reason: "VIEW-STRIDES: it works out the order of three or more dimensions wrongly, and then refuses the strides."
  - case: tensor/size/past-4-mib-channels-last
    outcome: false-reject
    reason: "VIEW-STRIDES: it works out the order of three or more dimensions wrongly, and then refuses the strides."
  - case: tensor/family/permuted-in-4-dimensions
    outcome: false-reject
    reason: "VIEW-STRIDES: it works out the order of three or more dimensions wrongly, and then refuses the strides."

  - case: tensor/beside/numpy-of-one-dtype
    outcome: false-reject
    reason: "VALUE-NUMPY: the data of an empty array is a call of bytes, which it replaces by a dummy class that numpy refuses."

  - case: tensor/archive/entries-past-65535
    outcome: timeout
    reason: "Each entry of an archive costs several tensor operations, of milliseconds each."

  - case: tensor/archive/gap-after-directory
    outcome: false-reject
    reason: "ZIP-OFFSET: Python's zipfile takes the directory to end where the end record starts."

  - case: tensor/archive/zip64-end-extended
    outcome: [false-reject, pass]
    reason: "ZIP64-END: Python's zipfile, in some releases, looks for the ZIP64 end record at a fixed distance."

  - case: tensor/dtype/bfloat16-extremes-transposed
    outcome: false-reject
    reason: "VIEW-STRIDES: it refuses to permute bfloat16."

  - case: tensor/script/big-endian
    outcome: wrong-value
    reason: "SCRIPT-BYTEORDER: the record is not read."
    excludes: [big-endian-modules]
  - case: tensor/combination/script-float32-whole-tiny-2d-nested-big
    outcome: wrong-value
    reason: "SCRIPT-BYTEORDER: the record is not read."

  - case: tensor/script/bad-storage-missing
    outcome: wrong-value
    reason: "SCRIPT-BOUNDS: a tensor whose storage is not found becomes None."

  - case: tensor/alike/file-after-other-weights-at-its-path
    outcome: wrong-value
    reason: "STORAGE-OWN-FILE: the disk device of a path is kept with its open file and mapping, so a file that replaces it is not read."
  - case: tensor/alike/file-after-a-longer-one-at-its-path
    outcome: false-reject
    reason: "STORAGE-OWN-FILE: the disk device of a path is kept with its open file and mapping, so a file that replaces it is not read."
  - case: tensor/alike/file-after-one-of-its-size-zip
    outcome: wrong-value
    reason: "STORAGE-OWN-FILE: the disk device of a path is kept with its open file and mapping, so a file that replaces it is not read."
  - case: tensor/alike/file-after-one-of-its-size-legacy
    outcome: wrong-value
    reason: "STORAGE-OWN-FILE: the disk device of a path is kept with its open file and mapping, so a file that replaces it is not read."
  - case: tensor/alike/file-after-the-same-start-at-its-path
    outcome: wrong-value
    reason: "STORAGE-OWN-FILE: the disk device of a path is kept with its open file and mapping, so a file that replaces it is not read."

  - case: tensor/script/qualifier-of-a-package
    outcome: wrong-value
    reason: "SCRIPT-QUALIFIER: a module's class is looked up in Python if its qualifier starts with collections, so the module becomes an empty Counter."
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
  - case: tensor/size/pickle-past-1-mib-legacy-protocol-4
    outcome: false-reject
    reason: "LEGACY-LAYOUT: one unpickler reads all the pickles, and its leftover memo shifts the indices of MEMOIZE."
