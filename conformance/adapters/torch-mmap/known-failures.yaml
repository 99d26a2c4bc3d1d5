# Real faults of PyTorch 2.13.0 and 2.16.0. The note on each rule in the specification explains it.
format: 1
suite: 0.1.0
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
