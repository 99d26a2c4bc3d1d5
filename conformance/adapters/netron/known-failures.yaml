# Real faults of netron 9.3.3, grouped by cause.
format: 1
suite: 0.2.0
failures:
  - case: tensor/flag/conj-complex64
    outcome: wrong-value
    reason: "VIEW-CONJ: the flags of a rebuild call are dropped."
    excludes: [tensors.flags]
  - case: tensor/flag/conj-complex128
    outcome: wrong-value
    reason: "VIEW-CONJ: the flags of a rebuild call are dropped."
  - case: tensor/flag/conj-transposed
    outcome: wrong-value
    reason: "VIEW-CONJ: the flags of a rebuild call are dropped."
  - case: tensor/captured/torch-2.3.1/flags
    outcome: wrong-value
    reason: "VIEW-CONJ: the flags of a rebuild call are dropped."
  - case: tensor/captured/torch-2.13.0/flags
    outcome: wrong-value
    reason: "VIEW-CONJ: the flags of a rebuild call are dropped."
  - case: tensor/captured/torch-2.16.0/flags
    outcome: wrong-value
    reason: "VIEW-CONJ: the flags of a rebuild call are dropped."
  - case: tensor/legacy/flags
    outcome: wrong-value
    reason: "VIEW-CONJ: the flags of a rebuild call are dropped."
  - case: tensor/view/beside-its-conjugate
    outcome: wrong-value
    reason: "VIEW-CONJ: the flags of a rebuild call are dropped."
  - case: tensor/view/of-a-conjugate
    outcome: wrong-value
    reason: "VIEW-CONJ: the flags of a rebuild call are dropped."
  - case: tensor/flag/conj-parameter
    outcome: wrong-value
    reason: "VIEW-CONJ: the flags of a rebuild call are dropped."
  - case: tensor/flag/conj-with-an-attribute
    outcome: wrong-value
    reason: "VIEW-CONJ: the flags of a rebuild call are dropped."
  - case: tensor/flag/conj-no-dimensions
    outcome: wrong-value
    reason: "VIEW-CONJ: the flags of a rebuild call are dropped."
  - case: tensor/combination/zip-complex64-narrowed-tiny-5d-conj-tied-statedict
    outcome: wrong-value
    reason: "VIEW-CONJ: the flags of a rebuild call are dropped."
  - case: tensor/combination/zip-complex128-whole-128kib-conj-shared-nested
    outcome: wrong-value
    reason: "VIEW-CONJ: the flags of a rebuild call are dropped."
  - case: tensor/combination/zip-complex64-offset-1mib-3d-conj-list
    outcome: wrong-value
    reason: "VIEW-CONJ: the flags of a rebuild call are dropped."
  - case: tensor/combination/zip-complex128-expanded-128kib-2d-conj
    outcome: wrong-value
    reason: "VIEW-CONJ: the flags of a rebuild call are dropped."
  - case: tensor/combination/zip-complex64-permuted-tiny-4d-conj-statedict
    outcome: wrong-value
    reason: "VIEW-CONJ: the flags of a rebuild call are dropped."
  - case: tensor/combination/zip-complex128-stepped-128kib-conj
    outcome: wrong-value
    reason: "VIEW-CONJ: the flags of a rebuild call are dropped."
  - case: tensor/combination/zip-complex64-whole-tiny-0d-conj-list
    outcome: wrong-value
    reason: "VIEW-CONJ: the flags of a rebuild call are dropped."
  - case: tensor/combination/legacy-complex128-whole-tiny-5d-conj-tied
    outcome: wrong-value
    reason: "VIEW-CONJ: the flags of a rebuild call are dropped."
  - case: tensor/combination/zip-complex64-whole-128kib-6d-conj-shared
    outcome: wrong-value
    reason: "VIEW-CONJ: the flags of a rebuild call are dropped."
  - case: tensor/combination/zip-complex128-expanded-tiny-4d-conj-root
    outcome: wrong-value
    reason: "VIEW-CONJ: the flags of a rebuild call are dropped."
  - case: tensor/combination/zip-complex64-whole-tiny-0d-conj-shared-pickled
    outcome: wrong-value
    reason: "VIEW-CONJ: the flags of a rebuild call are dropped."
  - case: tensor/combination/zip-complex64-narrowed-128kib-3d-conj-shared-list-deflated
    outcome: wrong-value
    reason: "VIEW-CONJ: the flags of a rebuild call are dropped."
  - case: tensor/combination/zip-complex64-offset-tiny-conj-tied-list-gzip
    outcome: wrong-value
    reason: "VIEW-CONJ: the flags of a rebuild call are dropped."
  - case: tensor/alike/views-differ-in-conj
    outcome: wrong-value
    reason: "VIEW-CONJ: the flags of a rebuild call are dropped."
  - case: tensor/alike/views-differ-in-conj-first
    outcome: wrong-value
    reason: "VIEW-CONJ: the flags of a rebuild call are dropped."
  - case: tensor/size/past-4-mib-conj
    outcome: wrong-value
    reason: "VIEW-CONJ: the flags of a rebuild call are dropped."

  - case: tensor/flag/neg-float32
    outcome: wrong-value
    reason: "VIEW-NEG: the flags of a rebuild call are dropped."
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
  - case: tensor/flag/neg-complex64
    outcome: wrong-value
    reason: "VIEW-NEG: the flags of a rebuild call are dropped."
  - case: tensor/flag/neg-imaginary-part
    outcome: wrong-value
    reason: "VIEW-NEG: the flags of a rebuild call are dropped."
  - case: tensor/flag/both
    outcome: wrong-value
    reason: "VIEW-NEG: the flags of a rebuild call are dropped."
  - case: tensor/flag/neg-parameter
    outcome: wrong-value
    reason: "VIEW-NEG: the flags of a rebuild call are dropped."
  - case: tensor/rebuild/attribute-and-flag
    outcome: wrong-value
    reason: "VIEW-NEG: the flags of a rebuild call are dropped."
  - case: tensor/legacy/neg-flag
    outcome: wrong-value
    reason: "VIEW-NEG: the flags of a rebuild call are dropped."
  - case: tensor/flag/neg-with-an-attribute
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
  - case: tensor/combination/zip-int32-offset-1mib-3d-neg-shared-list
    outcome: wrong-value
    reason: "VIEW-NEG: the flags of a rebuild call are dropped."
  - case: tensor/combination/zip-float32-whole-tiny-0d-neg-nested
    outcome: wrong-value
    reason: "VIEW-NEG: the flags of a rebuild call are dropped."
  - case: tensor/combination/zip-bfloat16-permuted-128kib-5d-neg-tied-statedict
    outcome: wrong-value
    reason: "VIEW-NEG: the flags of a rebuild call are dropped."
  - case: tensor/combination/zip-float64-stepped-tiny-4d-neg-shared
    outcome: wrong-value
    reason: "VIEW-NEG: the flags of a rebuild call are dropped."
  - case: tensor/combination/zip-int64-narrowed-128kib-2d-neg-statedict
    outcome: wrong-value
    reason: "VIEW-NEG: the flags of a rebuild call are dropped."
  - case: tensor/combination/zip-float16-expanded-128kib-neg-tied
    outcome: wrong-value
    reason: "VIEW-NEG: the flags of a rebuild call are dropped."
  - case: tensor/combination/zip-int16-whole-tiny-5d-neg-list
    outcome: wrong-value
    reason: "VIEW-NEG: the flags of a rebuild call are dropped."
  - case: tensor/combination/zip-int8-whole-128kib-neg-tied-list
    outcome: wrong-value
    reason: "VIEW-NEG: the flags of a rebuild call are dropped."
  - case: tensor/combination/legacy-float16-expanded-tiny-neg-tied-list
    outcome: wrong-value
    reason: "VIEW-NEG: the flags of a rebuild call are dropped."
  - case: tensor/combination/zip-complex64-whole-tiny-3d-neg
    outcome: wrong-value
    reason: "VIEW-NEG: the flags of a rebuild call are dropped."
  - case: tensor/combination/zip-complex128-expanded-tiny-3d-neg-statedict
    outcome: wrong-value
    reason: "VIEW-NEG: the flags of a rebuild call are dropped."
  - case: tensor/combination/zip-float64-whole-tiny-6d-neg
    outcome: wrong-value
    reason: "VIEW-NEG: the flags of a rebuild call are dropped."
  - case: tensor/combination/zip-int64-permuted-tiny-5d-neg-root
    outcome: wrong-value
    reason: "VIEW-NEG: the flags of a rebuild call are dropped."
  - case: tensor/combination/zip-float32-permuted-tiny-4d-neg-tied-pickled
    outcome: wrong-value
    reason: "VIEW-NEG: the flags of a rebuild call are dropped."
  - case: tensor/combination/zip-float64-stepped-tiny-3d-neg-shared-list-deflated
    outcome: wrong-value
    reason: "VIEW-NEG: the flags of a rebuild call are dropped."
  - case: tensor/combination/zip-int32-permuted-128kib-5d-neg-gzip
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
  - case: tensor/order/big-complex64
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/order/big-complex128
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/order/big-uint16
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/order/big-uint32
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/order/big-uint64
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/order/big-shared
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/order/big-overlapping
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/order/big-strided
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/order/big-mixed
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/order/big-flags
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
  - case: tensor/dtype/complex128-extremes-big-endian
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/combination/zip-int32-offset-1mib-3d-shared-big
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/combination/zip-float32-whole-tiny-0d-grad-tied-list-big
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/combination/zip-bfloat16-permuted-128kib-5d-parameter-statedict-big
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/combination/zip-float64-stepped-tiny-4d-grad-tied-nested-big
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/combination/zip-int64-narrowed-tiny-2d-big
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/combination/zip-float16-expanded-tiny-parameter-list-big
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/combination/zip-int16-stepped-128kib-list-big
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/combination/zip-uint8-permuted-tiny-5d-shared-statedict-big
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/combination/zip-bool-offset-tiny-4d-shared-statedict-big
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/combination/zip-int8-whole-tiny-2d-big
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/combination/zip-complex64-whole-tiny-0d-parameter-tied-big
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/combination/zip-complex128-whole-128kib-3d-big
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/combination/zip-uint16-offset-tiny-4d-tied-big
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/combination/zip-float64-stepped-empty-shared-statedict-big
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/combination/zip-float16-permuted-tiny-6d-shared-list-big
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/combination/zip-complex64-narrowed-128kib-2d-conj-tied-big
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/combination/zip-int16-offset-tiny-2d-neg-shared-big
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/combination/zip-float16-whole-tiny-root-big
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/combination/zip-bfloat16-offset-tiny-0d-pickled-big
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/combination/zip-float32-whole-tiny-parameter-shared-statedict-big-deflated
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/combination/zip-float16-whole-tiny-0d-parameter-big-gzip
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
  - case: tensor/size/small-parts-big-endian
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."

  - case: tensor/dtype/uint16-strided
    outcome: wrong-value
    reason: "VIEW-OFFSET: the offset is applied only to a storage that has a dtype, and an untyped one has none."
    excludes: [tensors.dtype.unsigned, tensors.dtype.float8]
  - case: tensor/dtype/uint32-strided
    outcome: wrong-value
    reason: "VIEW-OFFSET: the offset is applied only to a storage that has a dtype, and an untyped one has none."
  - case: tensor/dtype/uint64-strided
    outcome: wrong-value
    reason: "VIEW-OFFSET: the offset is applied only to a storage that has a dtype, and an untyped one has none."
  - case: tensor/dtype/float8_e5m2-strided
    outcome: wrong-value
    reason: "VIEW-OFFSET: the offset is applied only to a storage that has a dtype, and an untyped one has none."
  - case: tensor/dtype/float8_e4m3fn-strided
    outcome: wrong-value
    reason: "VIEW-OFFSET: the offset is applied only to a storage that has a dtype, and an untyped one has none."
  - case: tensor/dtype/float8_e5m2fnuz-strided
    outcome: wrong-value
    reason: "VIEW-OFFSET: the offset is applied only to a storage that has a dtype, and an untyped one has none."
  - case: tensor/dtype/float8_e4m3fnuz-strided
    outcome: wrong-value
    reason: "VIEW-OFFSET: the offset is applied only to a storage that has a dtype, and an untyped one has none."
  - case: tensor/dtype/float8_e8m0fnu-strided
    outcome: wrong-value
    reason: "VIEW-OFFSET: the offset is applied only to a storage that has a dtype, and an untyped one has none."
  - case: tensor/dtype/one-storage-as-named-dtypes
    outcome: wrong-value
    reason: "VIEW-OFFSET: the offset is applied only to a storage that has a dtype, and an untyped one has none."
  - case: tensor/dtype/named-float32
    outcome: wrong-value
    reason: "VIEW-OFFSET: the offset is applied only to a storage that has a dtype, and an untyped one has none."
  - case: tensor/combination/zip-float8_e4m3fn-stepped-128kib-4d-shared-statedict
    outcome: wrong-value
    reason: "VIEW-OFFSET: the offset is applied only to a storage that has a dtype, and an untyped one has none."
  - case: tensor/combination/zip-float8_e4m3fn-narrowed-128kib-5d-statedict
    outcome: wrong-value
    reason: "VIEW-OFFSET: the offset is applied only to a storage that has a dtype, and an untyped one has none."
  - case: tensor/combination/zip-float8_e4m3fn-expanded-128kib-shared-nested
    outcome: wrong-value
    reason: "VIEW-OFFSET: the offset is applied only to a storage that has a dtype, and an untyped one has none."
  - case: tensor/combination/zip-float8_e4m3fn-offset-128kib-2d-parameter
    outcome: wrong-value
    reason: "VIEW-OFFSET: the offset is applied only to a storage that has a dtype, and an untyped one has none."
  - case: tensor/combination/zip-float8_e4m3fn-narrowed-1mib-3d-shared-list
    outcome: wrong-value
    reason: "VIEW-OFFSET: the offset is applied only to a storage that has a dtype, and an untyped one has none."
  - case: tensor/combination/zip-float8_e4m3fn-offset-tiny-0d
    outcome: wrong-value
    reason: "VIEW-OFFSET: the offset is applied only to a storage that has a dtype, and an untyped one has none."
  - case: tensor/combination/zip-uint16-narrowed-128kib-4d-list
    outcome: wrong-value
    reason: "VIEW-OFFSET: the offset is applied only to a storage that has a dtype, and an untyped one has none."
  - case: tensor/combination/zip-uint16-permuted-128kib-5d-parameter-shared-nested
    outcome: wrong-value
    reason: "VIEW-OFFSET: the offset is applied only to a storage that has a dtype, and an untyped one has none."
  - case: tensor/combination/zip-uint16-expanded-128kib-shared-statedict
    outcome: wrong-value
    reason: "VIEW-OFFSET: the offset is applied only to a storage that has a dtype, and an untyped one has none."
  - case: tensor/combination/zip-uint16-offset-128kib
    outcome: wrong-value
    reason: "VIEW-OFFSET: the offset is applied only to a storage that has a dtype, and an untyped one has none."
  - case: tensor/combination/zip-uint16-offset-1mib-2d-tied-list
    outcome: wrong-value
    reason: "VIEW-OFFSET: the offset is applied only to a storage that has a dtype, and an untyped one has none."
  - case: tensor/combination/zip-float8_e4m3fn-narrowed-tiny-6d-parameter-tied
    outcome: wrong-value
    reason: "VIEW-OFFSET: the offset is applied only to a storage that has a dtype, and an untyped one has none."
  - case: tensor/combination/zip-float8_e4m3fn-offset-tiny-list-big
    outcome: wrong-value
    reason: "VIEW-OFFSET: the offset is applied only to a storage that has a dtype, and an untyped one has none."
  - case: tensor/combination/zip-uint16-narrowed-128kib-4d-tied-list-deflated
    outcome: wrong-value
    reason: "VIEW-OFFSET: the offset is applied only to a storage that has a dtype, and an untyped one has none."

  - case: tensor/dtype/float8_e5m2-every-pattern
    outcome: wrong-value
    reason: "DTYPE-EXACT: the NaN 0x7d is decoded as 81920."

  - case: tensor/dtype/empty-storage-as-two
    outcome: wrong-value
    reason: "STORAGE-TWO-TYPES: storages are cached by key, so the second reference gets the first one's dtype."
  - case: tensor/dtype/one-storage-as-two
    outcome: wrong-value
    reason: "STORAGE-TWO-TYPES: storages are cached by key, so the second reference gets the first one's dtype."

  - case: tensor/dtype/one-storage-as-bytes-then-named
    outcome: false-reject
    reason: "DTYPE-NAMED: the view's length is counted in elements of the ByteStorage, and not of the tensor."
  - case: tensor/legacy/named-dtype-on-bytes
    outcome: false-reject
    reason: "DTYPE-NAMED: the view's length is counted in elements of the ByteStorage, and not of the tensor."

  - case: tensor/dtype/one-storage-as-named-then-bytes
    outcome: false-reject
    reason: "DTYPE-NAMED: storages are cached by key, so the ByteStorage is the untyped one, and has no dtype."

  - case: tensor/rebuild/qint8
    outcome: wrong-value
    reason: "REBUILD-QUANTIZED: a QInt8Storage gets the dtype quint8, so -128 is read as 128."
  - case: tensor/rebuild/per-channel
    outcome: wrong-value
    reason: "REBUILD-QUANTIZED: a QInt8Storage gets the dtype quint8, so -128 is read as 128."
  - case: tensor/rebuild/per-channel-in-the-middle
    outcome: wrong-value
    reason: "REBUILD-QUANTIZED: a QInt8Storage gets the dtype quint8, so -128 is read as 128."
  - case: tensor/rebuild/quantized-view
    outcome: wrong-value
    reason: "REBUILD-QUANTIZED: a QInt8Storage gets the dtype quint8, so -128 is read as 128."

  - case: tensor/rebuild/quint2x4
    outcome: false-reject
    reason: "REBUILD-QUANTIZED: the dtype quint2x4 has no element size, so no storage of it passes the check of its size."

  - case: tensor/rebuild/coo-with-repeats
    outcome: wrong-value
    reason: "REBUILD-SPARSE: of the values at one index, the last is kept, and not their sum."

  - case: tensor/rebuild/device-from-numpy-bfloat16
    outcome: wrong-value
    reason: "REBUILD-DEVICE: the array is not converted to the dtype of the call."

  - case: tensor/rebuild/subclass
    outcome: wrong-value
    reason: "REBUILD-SUBCLASS: an instance of a class that it does not know is shown as a plain object, without elements."
  - case: tensor/object-state/of-a-tensor
    outcome: wrong-value
    reason: "REBUILD-SUBCLASS: an instance of a class that it does not know is shown as a plain object, without elements."
  - case: tensor/made-class/of-a-tensor
    outcome: wrong-value
    reason: "REBUILD-SUBCLASS: an instance of a class that it does not know is shown as a plain object, without elements."

  - case: tensor/rebuild/from-type
    outcome: wrong-value
    reason: "REBUILD-SUBCLASS: it does not know _rebuild_from_type, and goes on without the tensor."
  - case: tensor/rebuild/from-type-of-a-subclass
    outcome: wrong-value
    reason: "REBUILD-SUBCLASS: it does not know _rebuild_from_type, and goes on without the tensor."
  - case: tensor/rebuild/from-type-in-its-old-module
    outcome: wrong-value
    reason: "REBUILD-SUBCLASS: it does not know _rebuild_from_type, and goes on without the tensor."

  - case: tensor/tar/bad-no-storages
    outcome: wrong-value
    reason: "TAR-DAMAGED: a missing member is skipped, and each tensor is then undefined."
  - case: tensor/tar/bad-no-tensors
    outcome: wrong-value
    reason: "TAR-DAMAGED: a missing member is skipped, and each tensor is then undefined."

  - case: tensor/tar/module
    outcome: false-reject
    reason: "LEGACY-MODULE: in a tar file, the persistent id of a class is looked up as a tensor's key."

  - case: tensor/tar/one-tensor
    outcome: wrong-value
    reason: "TAR-LAYOUT: a key of 6 bytes is left as a list of bytes, so no persistent id finds its tensor."
    excludes: [tensors.tar]
  - case: tensor/tar/three-tensors
    outcome: wrong-value
    reason: "TAR-LAYOUT: a key of 6 bytes is left as a list of bytes, so no persistent id finds its tensor."
  - case: tensor/tar/twelve-tensors
    outcome: wrong-value
    reason: "TAR-LAYOUT: a key of 6 bytes is left as a list of bytes, so no persistent id finds its tensor."
  - case: tensor/tar/root-tensor
    outcome: false-reject
    reason: "TAR-LAYOUT: a key of 6 bytes is left as a list of bytes, so no persistent id finds its tensor."
  - case: tensor/tar/nested
    outcome: wrong-value
    reason: "TAR-LAYOUT: a key of 6 bytes is left as a list of bytes, so no persistent id finds its tensor."
  - case: tensor/tar/partly-viewed
    outcome: wrong-value
    reason: "TAR-LAYOUT: a key of 6 bytes is left as a list of bytes, so no persistent id finds its tensor."
  - case: tensor/tar/shared
    outcome: wrong-value
    reason: "TAR-LAYOUT: a key of 6 bytes is left as a list of bytes, so no persistent id finds its tensor."
  - case: tensor/tar/empty-storage
    outcome: wrong-value
    reason: "TAR-LAYOUT: a key of 6 bytes is left as a list of bytes, so no persistent id finds its tensor."
  - case: tensor/tar/mixed-widths
    outcome: wrong-value
    reason: "TAR-LAYOUT: a key of 6 bytes is left as a list of bytes, so no persistent id finds its tensor."
  - case: tensor/tar/no-system-member
    outcome: false-reject
    reason: "TAR-LAYOUT: a key of 6 bytes is left as a list of bytes, so no persistent id finds its tensor."
  - case: tensor/tar/view-tensor
    outcome: wrong-value
    reason: "TAR-LAYOUT: a key of 6 bytes is left as a list of bytes, so no persistent id finds its tensor."
  - case: tensor/tar/view-with-offset
    outcome: wrong-value
    reason: "TAR-LAYOUT: a key of 6 bytes is left as a list of bytes, so no persistent id finds its tensor."
  - case: tensor/tar/view-before-its-root
    outcome: wrong-value
    reason: "TAR-LAYOUT: a key of 6 bytes is left as a list of bytes, so no persistent id finds its tensor."
  - case: tensor/tar/view-of-int64
    outcome: wrong-value
    reason: "TAR-LAYOUT: a key of 6 bytes is left as a list of bytes, so no persistent id finds its tensor."
  - case: tensor/format/compressed-tar-gzip
    outcome: wrong-value
    reason: "TAR-LAYOUT: a key of 6 bytes is left as a list of bytes, so no persistent id finds its tensor."
  - case: tensor/tar/view-of-columns
    outcome: wrong-value
    reason: "TAR-LAYOUT: a key of 6 bytes is left as a list of bytes, so no persistent id finds its tensor."
  - case: tensor/tar/pax-header
    outcome: wrong-value
    reason: "TAR-LAYOUT: a key of 6 bytes is left as a list of bytes, so no persistent id finds its tensor."
  - case: tensor/tar/gnu-signature
    outcome: wrong-value
    reason: "TAR-LAYOUT: a key of 6 bytes is left as a list of bytes, so no persistent id finds its tensor."
  - case: tensor/tar/junk-in-the-rank
    outcome: wrong-value
    reason: "TAR-LAYOUT: a key of 6 bytes is left as a list of bytes, so no persistent id finds its tensor."
  - case: tensor/tar/storage
    outcome: wrong-value
    reason: "TAR-LAYOUT: a key of 6 bytes is left as a list of bytes, so no persistent id finds its tensor."
  - case: tensor/tar/id-as-a-line
    outcome: wrong-value
    reason: "TAR-LAYOUT: a key of 6 bytes is left as a list of bytes, so no persistent id finds its tensor."
  - case: tensor/tar/inert
    outcome: wrong-value
    reason: "TAR-LAYOUT: a key of 6 bytes is left as a list of bytes, so no persistent id finds its tensor."
  - case: tensor/combination/tar-uint8-stepped-tiny-4d-list
    outcome: wrong-value
    reason: "TAR-LAYOUT: a key of 6 bytes is left as a list of bytes, so no persistent id finds its tensor."
  - case: tensor/combination/tar-float16-expanded-1mib-2d
    outcome: wrong-value
    reason: "TAR-LAYOUT: a key of 6 bytes is left as a list of bytes, so no persistent id finds its tensor."
  - case: tensor/combination/tar-int64-expanded-tiny-5d-shared
    outcome: wrong-value
    reason: "TAR-LAYOUT: a key of 6 bytes is left as a list of bytes, so no persistent id finds its tensor."
  - case: tensor/combination/tar-float32-narrowed-1mib-2d
    outcome: wrong-value
    reason: "TAR-LAYOUT: a key of 6 bytes is left as a list of bytes, so no persistent id finds its tensor."
  - case: tensor/combination/tar-float32-expanded-tiny-tied-nested
    outcome: wrong-value
    reason: "TAR-LAYOUT: a key of 6 bytes is left as a list of bytes, so no persistent id finds its tensor."
  - case: tensor/combination/tar-float16-narrowed-tiny-3d-tied
    outcome: wrong-value
    reason: "TAR-LAYOUT: a key of 6 bytes is left as a list of bytes, so no persistent id finds its tensor."
  - case: tensor/combination/tar-int64-offset-1mib-2d
    outcome: wrong-value
    reason: "TAR-LAYOUT: a key of 6 bytes is left as a list of bytes, so no persistent id finds its tensor."
  - case: tensor/combination/tar-float16-permuted-1mib-2d
    outcome: wrong-value
    reason: "TAR-LAYOUT: a key of 6 bytes is left as a list of bytes, so no persistent id finds its tensor."
  - case: tensor/combination/tar-float32-stepped-1mib-5d-shared
    outcome: wrong-value
    reason: "TAR-LAYOUT: a key of 6 bytes is left as a list of bytes, so no persistent id finds its tensor."
  - case: tensor/combination/tar-int64-stepped-tiny-3d-nested
    outcome: wrong-value
    reason: "TAR-LAYOUT: a key of 6 bytes is left as a list of bytes, so no persistent id finds its tensor."
  - case: tensor/combination/tar-float16-stepped-128kib-5d
    outcome: wrong-value
    reason: "TAR-LAYOUT: a key of 6 bytes is left as a list of bytes, so no persistent id finds its tensor."
  - case: tensor/combination/tar-int64-whole-1mib-list
    outcome: wrong-value
    reason: "TAR-LAYOUT: a key of 6 bytes is left as a list of bytes, so no persistent id finds its tensor."
  - case: tensor/combination/tar-uint8-narrowed-1mib-2d
    outcome: wrong-value
    reason: "TAR-LAYOUT: a key of 6 bytes is left as a list of bytes, so no persistent id finds its tensor."
  - case: tensor/combination/tar-float32-permuted-tiny-5d-list
    outcome: wrong-value
    reason: "TAR-LAYOUT: a key of 6 bytes is left as a list of bytes, so no persistent id finds its tensor."
  - case: tensor/combination/tar-float32-offset-tiny-list
    outcome: wrong-value
    reason: "TAR-LAYOUT: a key of 6 bytes is left as a list of bytes, so no persistent id finds its tensor."
  - case: tensor/combination/tar-uint8-permuted-128kib-3d-shared-list
    outcome: wrong-value
    reason: "TAR-LAYOUT: a key of 6 bytes is left as a list of bytes, so no persistent id finds its tensor."
  - case: tensor/combination/tar-uint8-whole-tiny-4d
    outcome: wrong-value
    reason: "TAR-LAYOUT: a key of 6 bytes is left as a list of bytes, so no persistent id finds its tensor."
  - case: tensor/combination/tar-int64-narrowed-128kib-5d-shared-statedict
    outcome: wrong-value
    reason: "TAR-LAYOUT: a key of 6 bytes is left as a list of bytes, so no persistent id finds its tensor."
  - case: tensor/combination/tar-float16-whole-tiny-3d-tied-statedict
    outcome: wrong-value
    reason: "TAR-LAYOUT: a key of 6 bytes is left as a list of bytes, so no persistent id finds its tensor."
  - case: tensor/combination/tar-int64-permuted-tiny-2d-tied
    outcome: wrong-value
    reason: "TAR-LAYOUT: a key of 6 bytes is left as a list of bytes, so no persistent id finds its tensor."
  - case: tensor/combination/tar-float32-whole-128kib-tied-nested
    outcome: wrong-value
    reason: "TAR-LAYOUT: a key of 6 bytes is left as a list of bytes, so no persistent id finds its tensor."
  - case: tensor/combination/tar-uint8-expanded-tiny-5d-shared-list
    outcome: wrong-value
    reason: "TAR-LAYOUT: a key of 6 bytes is left as a list of bytes, so no persistent id finds its tensor."
  - case: tensor/combination/tar-float16-offset-tiny-3d
    outcome: wrong-value
    reason: "TAR-LAYOUT: a key of 6 bytes is left as a list of bytes, so no persistent id finds its tensor."
  - case: tensor/combination/tar-uint8-offset-tiny-shared-statedict
    outcome: wrong-value
    reason: "TAR-LAYOUT: a key of 6 bytes is left as a list of bytes, so no persistent id finds its tensor."
  - case: tensor/combination/tar-int32-offset-tiny-0d-shared-nested
    outcome: wrong-value
    reason: "TAR-LAYOUT: a key of 6 bytes is left as a list of bytes, so no persistent id finds its tensor."
  - case: tensor/combination/tar-int16-permuted-tiny-4d-shared-list
    outcome: wrong-value
    reason: "TAR-LAYOUT: a key of 6 bytes is left as a list of bytes, so no persistent id finds its tensor."
  - case: tensor/combination/tar-float64-whole-128kib-3d
    outcome: wrong-value
    reason: "TAR-LAYOUT: a key of 6 bytes is left as a list of bytes, so no persistent id finds its tensor."
  - case: tensor/combination/tar-int8-whole-tiny-2d
    outcome: wrong-value
    reason: "TAR-LAYOUT: a key of 6 bytes is left as a list of bytes, so no persistent id finds its tensor."
  - case: tensor/combination/tar-int32-expanded-empty-tied-statedict
    outcome: wrong-value
    reason: "TAR-LAYOUT: a key of 6 bytes is left as a list of bytes, so no persistent id finds its tensor."
  - case: tensor/combination/tar-int64-whole-tiny-6d-shared-list
    outcome: wrong-value
    reason: "TAR-LAYOUT: a key of 6 bytes is left as a list of bytes, so no persistent id finds its tensor."
  - case: tensor/combination/tar-float64-whole-tiny-root
    outcome: false-reject
    reason: "TAR-LAYOUT: a key of 6 bytes is left as a list of bytes, so no persistent id finds its tensor."
  - case: tensor/combination/tar-float64-whole-tiny-0d-tied-gzip
    outcome: wrong-value
    reason: "TAR-LAYOUT: a key of 6 bytes is left as a list of bytes, so no persistent id finds its tensor."

  - case: tensor/key/wide-integer
    outcome: wrong-value
    reason: "PICKLE-INTEGERS: an integer of 6 bytes or more is left as a list of bytes."
    excludes: [tensors.keys]
  - case: tensor/view/empty-but-2-40
    outcome: wrong-value
    reason: "PICKLE-INTEGERS: an integer of 6 bytes or more is left as a list of bytes."
  - case: tensor/view/empty-but-2-52
    outcome: wrong-value
    reason: "PICKLE-INTEGERS: an integer of 6 bytes or more is left as a list of bytes."

  - case: tensor/key/none
    outcome: false-reject
    reason: "VALUE-KEYS: it calls toString on each key, and None is null."

  - case: tensor/key/wide-characters
    outcome: wrong-value
    reason: "PICKLE-TEXT: a string loses a leading U+FEFF, which TextDecoder takes for a byte order mark."
    excludes: [odd-keys]

  - case: tensor/legacy/python2
    outcome: wrong-value
    reason: "PICKLE-PYTHON2: byte strings are decoded as Windows-1252, and not as UTF-8."
  - case: tensor/pickle/python2-many
    outcome: wrong-value
    reason: "PICKLE-PYTHON2: byte strings are decoded as Windows-1252, and not as UTF-8."

  - case: tensor/pickle/text-opcodes
    outcome: wrong-value
    reason: "PICKLE-FOREIGN: the escapes in the argument of UNICODE are not decoded."
  - case: tensor/pickle/key-as-line-of-latin-1
    outcome: wrong-value
    reason: "PICKLE-FOREIGN: the escapes in the argument of UNICODE are not decoded."

  - case: tensor/legacy/protocol-1
    outcome: false-reject
    reason: "FORMAT-CONTENT: a legacy stream is known only by its first bytes under protocols 2 and 3."
    excludes: [tensors.protocol-1, tensors.protocol-4]
  - case: tensor/legacy/protocol-4
    outcome: false-reject
    reason: "FORMAT-CONTENT: a legacy stream is known only by its first bytes under protocols 2 and 3."
  - case: tensor/legacy/protocol-5
    outcome: false-reject
    reason: "FORMAT-CONTENT: a legacy stream is known only by its first bytes under protocols 2 and 3."

  - case: tensor/legacy/bad-unlisted-storage
    outcome: wrong-value
    reason: "LEGACY-UNLISTED: the tensor is left without data."

  - case: tensor/view/overlapping-windows
    outcome: false-reject
    reason: "VIEW-STRIDES: its check of the size refuses most views that have more elements than they span."
    excludes: [tensors.strides]
  - case: tensor/family/permuted-after-a-cut
    outcome: false-reject
    reason: "VIEW-STRIDES: its check of the size refuses most views that have more elements than they span."

  - case: tensor/view/empty-past-the-end
    outcome: false-reject
    reason: "VIEW-EMPTY: it seeks to the offset, even for no elements."
    excludes: [empty-tensors]
  - case: tensor/view/empty-but-far-on
    outcome: false-reject
    reason: "VIEW-EMPTY: it seeks to the offset, even for no elements."
  - case: tensor/combination/zip-int16-narrowed-empty-4d-nested
    outcome: false-reject
    reason: "VIEW-EMPTY: it seeks to the offset, even for no elements."
  - case: tensor/combination/zip-int8-narrowed-empty-5d
    outcome: false-reject
    reason: "VIEW-EMPTY: it seeks to the offset, even for no elements."

  - case: tensor/view/bad-negative-size
    outcome: wrong-value
    reason: "VIEW-MALFORMED: a negative size is passed on."

  - case: tensor/archive/gap-after-directory
    outcome: false-reject
    reason: "ZIP-OFFSET: it takes the directory to end where the end record starts."

  - case: tensor/archive/zip64-end-extended
    outcome: false-reject
    reason: "ZIP64-END: it looks for the ZIP64 end record at a fixed distance from the locator."

  - case: tensor/archive/odd-local-names-exchanged
    outcome: wrong-value
    reason: "ZIP-CENTRAL: a record gets the name in its local header."

  - case: tensor/archive/odd-two-pickles-first-wins
    outcome: wrong-value
    reason: "ZIP-LIKE-PYTORCH: of two entries with one name, it takes the last."

  - case: tensor/archive/bad-count-too-high
    outcome: false-accept
    reason: "ZIP-BOUNDS: the count of entries is not checked."

  - case: tensor/archive/bad-deflate-too-short
    outcome: false-accept
    reason: "ZIP-INFLATE: a stream that inflates to less than is declared is taken."

  - case: tensor/dtype/class-of-cuda
    outcome: false-reject
    reason: "DTYPE-CLASS: its torch.cuda.FloatStorage has no dtype."

  - case: tensor/pickle/pop-of-a-mark
    outcome: wrong-value
    reason: "PICKLE-FOREIGN: POP does not remove a mark."

  - case: tensor/rebuild/device-of-xla
    outcome: wrong-value
    reason: "REBUILD-DEVICE: it does not know _rebuild_xla_tensor, and goes on without the tensor."

  - case: tensor/rebuild/device-from-tensor-of-another-dtype
    outcome: wrong-value
    reason: "REBUILD-DEVICE: the copy is not converted to the dtype of the call."

  - case: tensor/rebuild/bad-tensor-for-storage
    outcome: wrong-value
    reason: "REBUILD-ARGUMENTS: a tensor is taken for a storage, and gives no data."

  - case: tensor/tree/state-dict-with-another-attribute
    outcome: wrong-value
    reason: "VALUE-STATE-DICT: attributes are stored as items, and replace those of the same name."

  - case: tensor/script/views
    outcome: wrong-value
    reason: "SCRIPT-TENSOR: the offset is ignored in a module's storage of up to 256 KiB."
    excludes: [tensors.script, tensors.lite]
  - case: tensor/lite/views
    outcome: wrong-value
    reason: "SCRIPT-TENSOR: the offset is ignored in a module's storage of up to 256 KiB."
  - case: tensor/script/dtypes-floats
    outcome: wrong-value
    reason: "SCRIPT-TENSOR: the offset is ignored in a module's storage of up to 256 KiB."
  - case: tensor/script/dtypes-integers
    outcome: wrong-value
    reason: "SCRIPT-TENSOR: the offset is ignored in a module's storage of up to 256 KiB."
  - case: tensor/script/dtypes-complex
    outcome: wrong-value
    reason: "SCRIPT-TENSOR: the offset is ignored in a module's storage of up to 256 KiB."
  - case: tensor/script/dtypes-unsigned
    outcome: wrong-value
    reason: "SCRIPT-TENSOR: the offset is ignored in a module's storage of up to 256 KiB."
  - case: tensor/captured/torch-1.13.1/script-nested
    outcome: wrong-value
    reason: "SCRIPT-TENSOR: the offset is ignored in a module's storage of up to 256 KiB."
  - case: tensor/captured/torch-2.3.1/script-nested
    outcome: wrong-value
    reason: "SCRIPT-TENSOR: the offset is ignored in a module's storage of up to 256 KiB."
  - case: tensor/captured/torch-2.13.0/script-nested
    outcome: wrong-value
    reason: "SCRIPT-TENSOR: the offset is ignored in a module's storage of up to 256 KiB."
  - case: tensor/combination/script-uint8-narrowed-tiny-3d-parameter
    outcome: wrong-value
    reason: "SCRIPT-TENSOR: the offset is ignored in a module's storage of up to 256 KiB."
  - case: tensor/combination/script-float32-narrowed-tiny-5d-tied
    outcome: wrong-value
    reason: "SCRIPT-TENSOR: the offset is ignored in a module's storage of up to 256 KiB."
  - case: tensor/combination/script-bfloat16-narrowed-tiny-4d
    outcome: wrong-value
    reason: "SCRIPT-TENSOR: the offset is ignored in a module's storage of up to 256 KiB."
  - case: tensor/combination/script-uint8-offset-tiny-0d-parameter-nested
    outcome: wrong-value
    reason: "SCRIPT-TENSOR: the offset is ignored in a module's storage of up to 256 KiB."
  - case: tensor/combination/script-float16-offset-128kib-4d
    outcome: wrong-value
    reason: "SCRIPT-TENSOR: the offset is ignored in a module's storage of up to 256 KiB."
  - case: tensor/combination/script-float32-offset-128kib-3d-grad
    outcome: wrong-value
    reason: "SCRIPT-TENSOR: the offset is ignored in a module's storage of up to 256 KiB."
  - case: tensor/combination/script-float16-permuted-tiny-4d-parameter-shared
    outcome: wrong-value
    reason: "SCRIPT-TENSOR: the offset is ignored in a module's storage of up to 256 KiB."
  - case: tensor/combination/script-bool-narrowed-tiny-4d-shared-nested
    outcome: wrong-value
    reason: "SCRIPT-TENSOR: the offset is ignored in a module's storage of up to 256 KiB."
  - case: tensor/combination/script-bfloat16-offset-tiny-3d
    outcome: wrong-value
    reason: "SCRIPT-TENSOR: the offset is ignored in a module's storage of up to 256 KiB."
  - case: tensor/combination/script-uint8-expanded-128kib-2d-shared
    outcome: wrong-value
    reason: "SCRIPT-TENSOR: the offset is ignored in a module's storage of up to 256 KiB."
  - case: tensor/combination/script-int64-narrowed-tiny-5d-parameter-nested
    outcome: wrong-value
    reason: "SCRIPT-TENSOR: the offset is ignored in a module's storage of up to 256 KiB."
  - case: tensor/combination/script-int32-offset-tiny-3d-parameter
    outcome: wrong-value
    reason: "SCRIPT-TENSOR: the offset is ignored in a module's storage of up to 256 KiB."
  - case: tensor/combination/lite-uint8-narrowed-tiny-4d-parameter
    outcome: wrong-value
    reason: "SCRIPT-TENSOR: the offset is ignored in a module's storage of up to 256 KiB."
  - case: tensor/combination/lite-float32-narrowed-tiny-4d
    outcome: wrong-value
    reason: "SCRIPT-TENSOR: the offset is ignored in a module's storage of up to 256 KiB."
  - case: tensor/combination/lite-bfloat16-narrowed-tiny-4d-tied-nested
    outcome: wrong-value
    reason: "SCRIPT-TENSOR: the offset is ignored in a module's storage of up to 256 KiB."
  - case: tensor/combination/lite-uint8-offset-tiny-4d-parameter-nested
    outcome: wrong-value
    reason: "SCRIPT-TENSOR: the offset is ignored in a module's storage of up to 256 KiB."
  - case: tensor/combination/lite-float16-offset-128kib-tied
    outcome: wrong-value
    reason: "SCRIPT-TENSOR: the offset is ignored in a module's storage of up to 256 KiB."
  - case: tensor/combination/lite-float32-offset-tiny-2d-shared-nested
    outcome: wrong-value
    reason: "SCRIPT-TENSOR: the offset is ignored in a module's storage of up to 256 KiB."
  - case: tensor/combination/lite-float32-permuted-tiny-4d-shared
    outcome: wrong-value
    reason: "SCRIPT-TENSOR: the offset is ignored in a module's storage of up to 256 KiB."
  - case: tensor/combination/lite-bool-permuted-tiny-5d-shared
    outcome: wrong-value
    reason: "SCRIPT-TENSOR: the offset is ignored in a module's storage of up to 256 KiB."
  - case: tensor/combination/lite-bool-narrowed-tiny-5d-parameter
    outcome: wrong-value
    reason: "SCRIPT-TENSOR: the offset is ignored in a module's storage of up to 256 KiB."
  - case: tensor/combination/lite-bfloat16-offset-tiny-2d
    outcome: wrong-value
    reason: "SCRIPT-TENSOR: the offset is ignored in a module's storage of up to 256 KiB."
  - case: tensor/combination/lite-float32-stepped-tiny-5d-shared
    outcome: wrong-value
    reason: "SCRIPT-TENSOR: the offset is ignored in a module's storage of up to 256 KiB."
  - case: tensor/combination/lite-int64-expanded-tiny-5d-shared-nested
    outcome: wrong-value
    reason: "SCRIPT-TENSOR: the offset is ignored in a module's storage of up to 256 KiB."
  - case: tensor/combination/lite-int64-narrowed-tiny-3d
    outcome: wrong-value
    reason: "SCRIPT-TENSOR: the offset is ignored in a module's storage of up to 256 KiB."
  - case: tensor/combination/lite-int16-offset-tiny-0d
    outcome: wrong-value
    reason: "SCRIPT-TENSOR: the offset is ignored in a module's storage of up to 256 KiB."
  - case: tensor/combination/lite-int32-narrowed-tiny-2d-tied-nested
    outcome: wrong-value
    reason: "SCRIPT-TENSOR: the offset is ignored in a module's storage of up to 256 KiB."
  - case: tensor/combination/script-complex64-offset-tiny-grad-tied-nested
    outcome: wrong-value
    reason: "SCRIPT-TENSOR: the offset is ignored in a module's storage of up to 256 KiB."
  - case: tensor/combination/script-complex128-narrowed-tiny-4d-parameter
    outcome: wrong-value
    reason: "SCRIPT-TENSOR: the offset is ignored in a module's storage of up to 256 KiB."
  - case: tensor/combination/script-complex128-stepped-tiny-4d-parameter-shared
    outcome: wrong-value
    reason: "SCRIPT-TENSOR: the offset is ignored in a module's storage of up to 256 KiB."
  - case: tensor/combination/script-bfloat16-narrowed-tiny-3d-neg-nested
    outcome: wrong-value
    reason: "SCRIPT-TENSOR: the offset is ignored in a module's storage of up to 256 KiB."
  - case: tensor/combination/lite-complex128-narrowed-tiny-2d-parameter
    outcome: wrong-value
    reason: "SCRIPT-TENSOR: the offset is ignored in a module's storage of up to 256 KiB."
  - case: tensor/combination/lite-complex128-expanded-tiny-2d-shared-nested
    outcome: wrong-value
    reason: "SCRIPT-TENSOR: the offset is ignored in a module's storage of up to 256 KiB."

  - case: tensor/flatbuffer/views
    outcome: wrong-value
    reason: "FLAT-TENSOR: the offset is ignored."
    excludes: [tensors.flatbuffer]
  - case: tensor/flatbuffer/strided
    outcome: wrong-value
    reason: "FLAT-TENSOR: the offset is ignored."
  - case: tensor/flatbuffer/far-offsets
    outcome: wrong-value
    reason: "FLAT-TENSOR: the offset is ignored."
  - case: tensor/flatbuffer/one-storage-as-two-dtypes
    outcome: wrong-value
    reason: "FLAT-TENSOR: the offset is ignored."
  - case: tensor/flatbuffer/dtypes-floats
    outcome: wrong-value
    reason: "FLAT-TENSOR: the offset is ignored."
  - case: tensor/flatbuffer/dtypes-integers
    outcome: wrong-value
    reason: "FLAT-TENSOR: the offset is ignored."
  - case: tensor/flatbuffer/dtypes-complex
    outcome: wrong-value
    reason: "FLAT-TENSOR: the offset is ignored."
  - case: tensor/flatbuffer/dtypes-unsigned
    outcome: wrong-value
    reason: "FLAT-TENSOR: the offset is ignored."
  - case: tensor/flatbuffer/dtypes-float8
    outcome: wrong-value
    reason: "FLAT-TENSOR: the offset is ignored."
  - case: tensor/combination/flatbuffer-int64-permuted-tiny-2d-parameter-shared
    outcome: wrong-value
    reason: "FLAT-TENSOR: the offset is ignored."
  - case: tensor/combination/flatbuffer-float16-narrowed-1mib-5d
    outcome: wrong-value
    reason: "FLAT-TENSOR: the offset is ignored."
  - case: tensor/combination/flatbuffer-uint8-narrowed-tiny-5d
    outcome: wrong-value
    reason: "FLAT-TENSOR: the offset is ignored."
  - case: tensor/combination/flatbuffer-float32-expanded-1mib-5d-shared
    outcome: wrong-value
    reason: "FLAT-TENSOR: the offset is ignored."
  - case: tensor/combination/flatbuffer-bool-offset-1mib-parameter
    outcome: wrong-value
    reason: "FLAT-TENSOR: the offset is ignored."
  - case: tensor/combination/flatbuffer-float32-narrowed-tiny-5d-grad-shared
    outcome: wrong-value
    reason: "FLAT-TENSOR: the offset is ignored."
  - case: tensor/combination/flatbuffer-bfloat16-narrowed-tiny-4d
    outcome: wrong-value
    reason: "FLAT-TENSOR: the offset is ignored."
  - case: tensor/combination/flatbuffer-uint8-offset-tiny-4d-tied
    outcome: wrong-value
    reason: "FLAT-TENSOR: the offset is ignored."
  - case: tensor/combination/flatbuffer-float16-offset-tiny-3d-parameter-shared
    outcome: wrong-value
    reason: "FLAT-TENSOR: the offset is ignored."
  - case: tensor/combination/flatbuffer-float32-offset-tiny-nested
    outcome: wrong-value
    reason: "FLAT-TENSOR: the offset is ignored."
  - case: tensor/combination/flatbuffer-float16-permuted-tiny-3d-grad-shared
    outcome: wrong-value
    reason: "FLAT-TENSOR: the offset is ignored."
  - case: tensor/combination/flatbuffer-int64-offset-1mib-nested
    outcome: wrong-value
    reason: "FLAT-TENSOR: the offset is ignored."
  - case: tensor/combination/flatbuffer-bool-narrowed-tiny-5d-parameter
    outcome: wrong-value
    reason: "FLAT-TENSOR: the offset is ignored."
  - case: tensor/combination/flatbuffer-bfloat16-offset-tiny-3d-grad-shared
    outcome: wrong-value
    reason: "FLAT-TENSOR: the offset is ignored."
  - case: tensor/combination/flatbuffer-float32-stepped-tiny-5d-grad-shared-nested
    outcome: wrong-value
    reason: "FLAT-TENSOR: the offset is ignored."
  - case: tensor/combination/flatbuffer-int64-expanded-128kib-shared
    outcome: wrong-value
    reason: "FLAT-TENSOR: the offset is ignored."
  - case: tensor/combination/flatbuffer-int64-narrowed-tiny-3d
    outcome: wrong-value
    reason: "FLAT-TENSOR: the offset is ignored."
  - case: tensor/combination/flatbuffer-int16-offset-tiny-0d-parameter-shared-nested
    outcome: wrong-value
    reason: "FLAT-TENSOR: the offset is ignored."
  - case: tensor/combination/flatbuffer-complex128-offset-1mib-shared
    outcome: wrong-value
    reason: "FLAT-TENSOR: the offset is ignored."
  - case: tensor/combination/flatbuffer-complex128-narrowed-tiny-2d-tied
    outcome: wrong-value
    reason: "FLAT-TENSOR: the offset is ignored."
  - case: tensor/combination/flatbuffer-complex128-permuted-tiny-2d-grad-shared
    outcome: wrong-value
    reason: "FLAT-TENSOR: the offset is ignored."
  - case: tensor/combination/flatbuffer-float64-permuted-tiny-6d-shared
    outcome: wrong-value
    reason: "FLAT-TENSOR: the offset is ignored."

  - case: tensor/script/kind-conj
    outcome: wrong-value
    reason: "SCRIPT-TENSOR: the flags of a rebuild call are dropped."
  - case: tensor/script/kind-neg
    outcome: wrong-value
    reason: "SCRIPT-TENSOR: the flags of a rebuild call are dropped."
  - case: tensor/combination/script-complex128-whole-tiny-conj
    outcome: wrong-value
    reason: "SCRIPT-TENSOR: the flags of a rebuild call are dropped."
  - case: tensor/combination/lite-complex64-stepped-128kib-3d-conj
    outcome: wrong-value
    reason: "SCRIPT-TENSOR: the flags of a rebuild call are dropped."
  - case: tensor/combination/lite-float64-whole-128kib-2d-neg-nested
    outcome: wrong-value
    reason: "SCRIPT-TENSOR: the flags of a rebuild call are dropped."

  - case: tensor/script/kind-per-tensor
    outcome: wrong-value
    reason: "SCRIPT-TENSOR: a QInt8Storage gets the dtype quint8."
  - case: tensor/script/kind-per-tensor-view
    outcome: wrong-value
    reason: "SCRIPT-TENSOR: a QInt8Storage gets the dtype quint8."
  - case: tensor/script/kind-per-channel
    outcome: wrong-value
    reason: "SCRIPT-TENSOR: a QInt8Storage gets the dtype quint8."

  - case: tensor/script/wide-sizes
    outcome: wrong-value
    reason: "SCRIPT-TENSOR: an integer of 6 bytes or more is left as a list of bytes."

  - case: tensor/script/big-endian
    outcome: wrong-value
    reason: "SCRIPT-BYTEORDER: the record is not read."
    excludes: [big-endian-modules]
  - case: tensor/script/big-endian-complex
    outcome: wrong-value
    reason: "SCRIPT-BYTEORDER: the record is not read."
  - case: tensor/combination/script-float32-whole-tiny-2d-nested-big
    outcome: wrong-value
    reason: "SCRIPT-BYTEORDER: the record is not read."
  - case: tensor/combination/lite-float64-permuted-tiny-5d-grad-shared-nested-big
    outcome: wrong-value
    reason: "SCRIPT-BYTEORDER: the record is not read."

  - case: tensor/script/dtypes-float8
    outcome: false-reject
    reason: "SCRIPT-DTYPES: it does not know the storage classes of float8."
  - case: tensor/combination/script-float8_e4m3fn-stepped-tiny-shared
    outcome: false-reject
    reason: "SCRIPT-DTYPES: it does not know the storage classes of float8."
  - case: tensor/combination/lite-float8_e4m3fn-stepped-128kib-3d
    outcome: false-reject
    reason: "SCRIPT-DTYPES: it does not know the storage classes of float8."

  - case: tensor/script/kind-meta
    outcome: false-reject
    reason: "SCRIPT-META: the empty record fails its check of the size."

  - case: tensor/script/storage-with-a-rest
    outcome: false-reject
    reason: "SCRIPT-REST: the record has to have exactly the count's size."

  - case: tensor/script/interface-child
    outcome: false-reject
    reason: "SCRIPT-STATE-DICT: it does not find a type that is a ModuleInterface."
  - case: tensor/lite/interface-child
    outcome: false-reject
    reason: "SCRIPT-STATE-DICT: it does not find a type that is a ModuleInterface."

  - case: tensor/script/beside-class-quantized
    outcome: false-reject
    reason: "SCRIPT-SETSTATE: a name that starts with torch.classes, even without the dot, is taken for a C++ class's."
  - case: tensor/script/beside-class-rnn
    outcome: false-reject
    reason: "SCRIPT-SETSTATE: a name that starts with torch.classes, even without the dot, is taken for a C++ class's."

  - case: tensor/script/only-setstate
    outcome: wrong-value
    reason: "SCRIPT-SETSTATE: it runs __setstate__ on the attributes, though the class has no __getstate__."

  - case: tensor/script/names-like-others
    outcome: false-reject
    reason: "SCRIPT-CLASSES: an attribute named __proto__ replaces the object's prototype."
  - case: tensor/lite/names-like-others
    outcome: false-reject
    reason: "SCRIPT-CLASSES: an attribute named __proto__ replaces the object's prototype."

  - case: tensor/script/escaped-names
    outcome: wrong-value
    reason: "SCRIPT-CLASSES: a name with an escape does not match the pickle's, and its tensor is lost."

  - case: tensor/inner-class/of-an-object
    outcome: false-reject
    reason: "VALUE-INNER-CLASS: it takes an object of a class that it does not know, but not of a class within one."

  - case: tensor/made-class/function
    outcome: false-reject
    reason: "VALUE-MADE-CLASS: it cannot call an object of a class that it does not know."

  - case: tensor/derived/list
    outcome: false-reject
    reason: "VALUE-DERIVED: an object of a class that it does not know has no append, which APPENDS calls."

  - case: tensor/numpy-other/bytes
    outcome: false-reject
    reason: "VALUE-NUMPY-OTHER: it slices the data with subarray, whose arguments the constructor of its own bytearray refuses."

  - case: tensor/lite/version-3-without-types
    outcome: false-reject
    reason: "SCRIPT-DEBUG: it reads the debug record of each method, and refuses one that is an empty tuple."

  - case: tensor/combination/flatbuffer-float8_e4m3fn-whole-tiny-0d
    outcome: wrong-value
    reason: "FLAT-TENSOR: it has the numbers of float8_e4m3fn and float8_e5m2fnuz exchanged."
  - case: tensor/alike/large-overlapping-views-big-endian
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/alike/large-overlapping-views-neg
    outcome: wrong-value
    reason: "VIEW-NEG: the flags of a rebuild call are dropped."
  - case: tensor/alike/untyped-swapped-once
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/alike/file-after-another-big-endian-one
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/size/small-parts-of-uint16
    outcome: wrong-value
    reason: "VIEW-OFFSET: the offset is applied only to a storage that has a dtype, and an untyped one has none."
  - case: tensor/size/many-storages-big-endian
    outcome: wrong-value
    reason: "ORDER-BIG: the byteorder record is not read."
  - case: tensor/size/pickle-past-1-mib-legacy-protocol-4
    outcome: false-reject
    reason: "FORMAT-CONTENT: a legacy stream is known only by its first bytes under protocols 2 and 3."
