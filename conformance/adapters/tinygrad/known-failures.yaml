# Real faults of tinygrad 0.14.0, grouped by cause.
format: 1
suite: 0.1.0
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

  - case: tensor/script/bad-storage-missing
    outcome: wrong-value
    reason: "SCRIPT-BOUNDS: a tensor whose storage is not found becomes None."
