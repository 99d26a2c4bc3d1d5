# Real faults of PyTorch 2.13.0. The note on each rule in the specification explains it.
format: 1
suite: 0.2.0
failures:
  - case: module/flatbuffer/debug-handles
    outcome: wrong-value
    reason: "FLAT-HANDLES: the loader drops them."
  - case: module/flatbuffer/bad-forward-reference
    outcome: wrong-value
    reason: "FLAT-REFS: a ref to a later entry is read as None."
  - case: module/flatbuffer/bad-reference-to-itself
    outcome: wrong-value
    reason: "FLAT-REFS: a ref to a later entry is read as None."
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
  - case: module/flatbuffer/debug-handles-of-two
    outcome: wrong-value
    reason: "FLAT-HANDLES: the loader drops them."
  - case: module/flatbuffer/bad-default-past-the-values
    outcome: [crash, timeout, wrong-value, false-accept, pass]
    reason: "FLAT-REFS: the default is read past the entries, so the outcome depends on stray memory."
  - case: module/script/big-endian-constants
    outcome: wrong-value
    reason: "SCRIPT-BYTEORDER: the record is ignored."
  - case: module/lite/big-endian
    outcome: wrong-value
    reason: "SCRIPT-BYTEORDER: the record is ignored."
    excludes: [big-endian-modules]
  - case: module/flatbuffer/bad-too-few-attributes-without-sources
    outcome: [crash, wrong-value, false-accept, pass]
    reason: "FLAT-MALFORMED: the object is read past its slots, so the outcome depends on stray memory."
