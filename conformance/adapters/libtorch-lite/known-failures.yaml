# Real faults of PyTorch 2.13.0. The note on each rule in the specification explains it.
format: 1
suite: 0.1.0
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
    outcome: [crash, wrong-value, false-accept, pass]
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
