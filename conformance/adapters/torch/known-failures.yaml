# Real faults of PyTorch 2.13.0 and 2.16.0. The note on each rule in the specification explains it.
format: 1
suite: 0.2.0
failures:
  - case: container/damaged/deflate-invalid
    outcome: [wrong-value, false-accept]
    reason: "ZIP-INFLATE: the inflater's error is lost, and the caller gets uninitialised memory, which may by chance be the right bytes."
    excludes: [damage-with-deflate]
  - case: container/damaged/deflate-distance-too-far
    outcome: [wrong-value, false-accept]
    reason: "ZIP-INFLATE: the inflater's error is lost, and the caller gets uninitialised memory, which may by chance be the right bytes."
  - case: container/damaged/deflate-cut-off
    outcome: [wrong-value, false-accept]
    reason: "ZIP-INFLATE: the inflater's error is lost, and the caller gets uninitialised memory, which may by chance be the right bytes."
  - case: container/damaged/deflate-zlib-header
    outcome: [wrong-value, false-accept]
    reason: "ZIP-INFLATE: the inflater's error is lost, and the caller gets uninitialised memory, which may by chance be the right bytes."
  - case: container/damaged/deflate-longer-than-declared
    outcome: wrong-value
    reason: "ZIP-INFLATE: a stream longer than declared is cut silently."
  - case: container/damaged/deflate-longer-than-declared-no-crc
    outcome: wrong-value
    reason: "ZIP-INFLATE: a stream longer than declared is cut silently."
  - case: container/damaged/deflate-no-last-block
    outcome: false-accept
    reason: "ZIP-INFLATE: the inflater's error is lost, so a stream that is cut off after its data passes."
  - case: container/ambiguous/directory-attribute
    outcome: [wrong-value, pass]
    reason: "ZIP-AMBIGUOUS: a record with the directory attribute is not read, and the caller gets uninitialised memory, which may by chance be the right bytes."
  - case: container/name/query-with-nul
    outcome: wrong-value
    reason: "NAME-BYTES: the name asked for ends at its first NUL, so another record is returned."
    excludes: [nul-in-names]
  - case: container/name/long-512-listed
    outcome: wrong-value
    reason: "NAME-LONG: listing cuts full names to 511 bytes."
    excludes: [long-names]
  - case: container/name/differ-in-case
    outcome: wrong-value
    reason: "NAME-EXACT-WINS: lookup ignores case, so both names give the same record."
  - case: container/name/differ-in-case-upper-first
    outcome: wrong-value
    reason: "NAME-EXACT-WINS: lookup ignores case, so both names give the same record."
  - case: container/name/write-nul
    outcome: bad-output
    reason: "NAME-NUL: the name is cut at the NUL, and the padding is for the uncut name."
  - case: container/write/close-after-close
    releases: ["2.16"]
    outcome: false-accept
    reason: "WRITE-CLOSED: a second close is ignored. The file stays whole."
  - case: container/padding/write-alignment-0
    outcome: crash
    reason: "PAD-ZERO: the padding formula divides by zero."
    excludes: [zero-alignment]
  - case: container/padding/write-alignment-65536-overflow
    outcome: bad-output
    reason: "PAD-OVERFLOW: the 16-bit extra length wraps, and the file is silently corrupt."
  - case: container/padding/write-alignment-65536-overflow-by-one
    outcome: bad-output
    reason: "PAD-OVERFLOW: the 16-bit extra length wraps, and the file is silently corrupt."
  - case: container/padding/write-overflow-beside-zip64
    outcome: bad-output
    reason: "PAD-OVERFLOW: the 16-bit extra length wraps, and the file is silently corrupt."
  - case: container/padding/write-alignment-131072
    outcome: bad-output
    reason: "PAD-OVERFLOW: the 16-bit extra length wraps, and the file is silently corrupt."
    excludes: [huge-alignments]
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
  - case: tensor/legacy/bad-unlisted-storage
    outcome: [wrong-value, false-accept]
    reason: "LEGACY-UNLISTED: the tensor is uninitialised memory, which may by chance hold the right bytes."
  - case: stream/compressed/legacy-bz2
    outcome: false-reject
    reason: "STREAM-COMPRESSED: the data is read from the descriptor of the compressed file."
    excludes: [legacy-through-bz2-or-xz]
  - case: stream/compressed/legacy-bz2-offset
    outcome: false-reject
    reason: "STREAM-COMPRESSED: the data is read from the descriptor of the compressed file."
  - case: stream/compressed/legacy-xz
    outcome: false-reject
    reason: "STREAM-COMPRESSED: the data is read from the descriptor of the compressed file."
  - case: stream/compressed/legacy-xz-offset
    outcome: false-reject
    reason: "STREAM-COMPRESSED: the data is read from the descriptor of the compressed file."
  - case: save/legacy/named-dtype
    outcome: bad-output
    reason: "SAVE-LEGACY: it saves an untyped storage, which it cannot load."
  - case: save/stream/legacy-bz2
    outcome: bad-output
    reason: "STREAM-THROUGH: the data is written to the descriptor, past the compressor."
  - case: save/stream/legacy-xz
    outcome: bad-output
    reason: "STREAM-THROUGH: the data is written to the descriptor, past the compressor."
  - case: tensor/script/big-endian
    outcome: wrong-value
    reason: "SCRIPT-BYTEORDER: the record is ignored."
    excludes: [big-endian-modules]
  - case: tensor/script/bad-record-too-short
    outcome: [wrong-value, false-accept]
    reason: "SCRIPT-BOUNDS: the record's length is not checked, and the caller gets stray memory, which may by chance be the right bytes."
  - case: tensor/flatbuffer/bad-forward-reference
    outcome: wrong-value
    reason: "FLAT-REFS: a ref to a later entry is read as None."
  - case: tensor/flatbuffer/bad-reference-to-itself
    outcome: wrong-value
    reason: "FLAT-REFS: a ref to a later entry is read as None."
  - case: tensor/flatbuffer/bad-negative-scalar-type
    outcome: [crash, timeout, wrong-value, false-accept, pass]
    reason: "FLAT-MALFORMED: the number is looked up before its table, so the outcome depends on stray memory."
  - case: tensor/flatbuffer/bad-too-few-attributes
    outcome: [crash, wrong-value, false-accept, pass]
    reason: "FLAT-MALFORMED: the object is read past its slots, so the outcome depends on stray memory."
  - case: tensor/flatbuffer/bad-view-one-too-far
    outcome: wrong-value
    reason: "FLAT-VIEW: neither the offset nor the bounds are checked."
  - case: tensor/flatbuffer/bad-negative-offset
    outcome: wrong-value
    reason: "FLAT-VIEW: neither the offset nor the bounds are checked."
  - case: module/script/big-endian
    outcome: wrong-value
    reason: "SCRIPT-BYTEORDER: the record is ignored."
    excludes: [big-endian-modules]
  - case: module/script/bad-record-too-short
    outcome: [wrong-value, false-accept]
    reason: "SCRIPT-BOUNDS: the record's length is not checked, and the caller gets stray memory, which may by chance be the right bytes."
  - case: module/flatbuffer/bad-negative-scalar-type
    outcome: [crash, timeout, wrong-value, false-accept, pass]
    reason: "FLAT-MALFORMED: the number is looked up before its table, so the outcome depends on stray memory."
  - case: module/flatbuffer/bad-too-few-attributes
    outcome: [crash, wrong-value, false-accept, pass]
    reason: "FLAT-MALFORMED: the object is read past its slots, so the outcome depends on stray memory."
  - case: module/flatbuffer/bad-key-without-value
    outcome: [crash, wrong-value, false-accept, pass]
    reason: "FLAT-MALFORMED: the values are read past their vector, so the outcome depends on stray memory."
  - case: module/flatbuffer/bad-view-one-too-far
    outcome: wrong-value
    reason: "FLAT-VIEW: neither the offset nor the bounds are checked."
  - case: module/flatbuffer/bad-negative-offset
    outcome: wrong-value
    reason: "FLAT-VIEW: neither the offset nor the bounds are checked."
  - case: tensor/script/big-endian-complex
    outcome: wrong-value
    reason: "SCRIPT-BYTEORDER: the record is ignored."
  - case: module/script/big-endian-complex
    outcome: wrong-value
    reason: "SCRIPT-BYTEORDER: the record is ignored."
  - case: tensor/flatbuffer/bad-too-many-attributes
    outcome: [crash, timeout, wrong-value, false-accept, pass]
    reason: "FLAT-MALFORMED: the object is written past its slots, so the outcome depends on stray memory."
  - case: tensor/flatbuffer/bad-negative-stride
    outcome: false-accept
    reason: "FLAT-VIEW: neither the strides nor the bounds are checked."
  - case: tensor/flatbuffer/bad-strides-too-far
    outcome: wrong-value
    reason: "FLAT-VIEW: neither the strides nor the bounds are checked."
  - case: tensor/flatbuffer/bad-strides-that-wrap
    outcome: [crash, wrong-value]
    reason: "FLAT-VIEW: neither the strides nor the bounds are checked, so the outcome depends on stray memory."
  - case: module/flatbuffer/bad-too-many-attributes
    outcome: [crash, timeout, wrong-value, false-accept, pass]
    reason: "FLAT-MALFORMED: the object is written past its slots, so the outcome depends on stray memory."
  - case: module/flatbuffer/bad-negative-stride
    outcome: false-accept
    reason: "FLAT-VIEW: neither the strides nor the bounds are checked."
  - case: module/flatbuffer/bad-strides-too-far
    outcome: wrong-value
    reason: "FLAT-VIEW: neither the strides nor the bounds are checked."
  - case: module/flatbuffer/bad-strides-that-wrap
    outcome: [crash, wrong-value]
    reason: "FLAT-VIEW: neither the strides nor the bounds are checked, so the outcome depends on stray memory."
  - case: module/flatbuffer/bad-value-without-key
    outcome: false-accept
    reason: "FLAT-MALFORMED: the further value is dropped."
  - case: resave/script/big-endian
    outcome: bad-output
    reason: "MODULE-VALUE: the byte order is ignored (SCRIPT-BYTEORDER), and the wrong values are saved."
  - case: tensor/script/bad-record-too-short-past-the-view
    outcome: false-accept
    reason: "SCRIPT-BOUNDS: the record's length is not checked."
  - case: tensor/script/bad-record-empty
    outcome: [crash, wrong-value, false-accept]
    reason: "SCRIPT-BOUNDS: the record's length is not checked, so the outcome depends on stray memory."
  - case: tensor/flatbuffer/undeclared-attribute
    outcome: wrong-value
    reason: "FLAT-ODD: the values are paired with the declaration, and not with attr_names."
  - case: tensor/flatbuffer/declared-in-another-order
    outcome: wrong-value
    reason: "FLAT-ODD: the values are paired with the declaration, and not with attr_names."
  - case: tensor/flatbuffer/bad-declared-attribute-missing
    outcome: [crash, timeout, wrong-value, false-accept, pass]
    reason: "FLAT-INCOMPLETE: the object is read past its slots, so the outcome depends on stray memory."
  - case: module/script/bad-record-too-short-past-the-view
    outcome: false-accept
    reason: "SCRIPT-BOUNDS: the record's length is not checked."
  - case: module/script/bad-record-empty
    outcome: [crash, wrong-value, false-accept]
    reason: "SCRIPT-BOUNDS: the record's length is not checked, so the outcome depends on stray memory."
  - case: module/flatbuffer/undeclared-attribute
    outcome: wrong-value
    reason: "FLAT-ODD: the values are paired with the declaration, and not with attr_names."
  - case: module/flatbuffer/declared-in-another-order
    outcome: wrong-value
    reason: "FLAT-ODD: the values are paired with the declaration, and not with attr_names."
  - case: module/flatbuffer/bad-declared-attribute-missing
    outcome: [crash, timeout, wrong-value, false-accept, pass]
    reason: "FLAT-INCOMPLETE: the object is read past its slots, so the outcome depends on stray memory."
  - case: tensor/alike/untyped-swapped-once
    outcome: wrong-value
    reason: "ORDER-UNTYPED: an untyped storage is never swapped."
