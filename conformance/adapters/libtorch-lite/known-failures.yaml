# Real faults of PyTorch 2.13.0. The note on each rule in the specification explains it.
format: 2
suite: 0.2.0
causes:
  - reason: "FLAT-HANDLES: the loader drops them."
    cases:
      - {case: module/flatbuffer/debug-handles, outcome: wrong-value, data: 671d2b35b63b}
      - {case: module/flatbuffer/debug-handles-of-two, outcome: wrong-value, data: b502da404dd3}

  - reason: "FLAT-REFS: a ref to a later entry is read as None."
    cases:
      - {case: module/flatbuffer/bad-forward-reference, outcome: wrong-value, data: varies}
      - {case: module/flatbuffer/bad-reference-to-itself, outcome: wrong-value, data: varies}

  - reason: "FLAT-MALFORMED: the number is looked up before its table, so the outcome depends on stray memory."
    cases:
      - {case: module/flatbuffer/bad-negative-scalar-type, outcome: [crash, timeout, wrong-value, false-accept, pass], data: varies}

  - reason: "FLAT-MALFORMED: the object is read past its slots, so the outcome depends on stray memory."
    cases:
      - {case: module/flatbuffer/bad-too-few-attributes, outcome: [crash, wrong-value, false-accept, pass], data: varies}
      - {case: module/flatbuffer/bad-too-few-attributes-without-sources, outcome: [crash, wrong-value, false-accept, pass], data: varies}

  - reason: "FLAT-MALFORMED: the values are read past their vector, so the outcome depends on stray memory."
    cases:
      - {case: module/flatbuffer/bad-key-without-value, outcome: [crash, wrong-value, false-accept, pass], data: varies}

  - reason: "FLAT-VIEW: neither the offset nor the bounds are checked."
    cases:
      - {case: module/flatbuffer/bad-view-one-too-far, outcome: wrong-value, data: varies}
      - {case: module/flatbuffer/bad-negative-offset, outcome: wrong-value, data: varies}

  - reason: "FLAT-MALFORMED: the object is written past its slots, so the outcome depends on stray memory."
    cases:
      - {case: module/flatbuffer/bad-too-many-attributes, outcome: [crash, timeout, wrong-value, false-accept, pass], data: varies}

  - reason: "FLAT-VIEW: neither the strides nor the bounds are checked."
    cases:
      - {case: module/flatbuffer/bad-negative-stride, outcome: false-accept}
      - {case: module/flatbuffer/bad-strides-too-far, outcome: wrong-value, data: varies}

  - reason: "FLAT-VIEW: neither the strides nor the bounds are checked, so the outcome depends on stray memory."
    cases:
      - {case: module/flatbuffer/bad-strides-that-wrap, outcome: [crash, wrong-value], data: varies}

  - reason: "FLAT-MALFORMED: the further value is dropped."
    cases:
      - {case: module/flatbuffer/bad-value-without-key, outcome: false-accept}

  - reason: "FLAT-REFS: the default is read past the entries, so the outcome depends on stray memory."
    cases:
      - {case: module/flatbuffer/bad-default-past-the-values, outcome: [crash, timeout, wrong-value, false-accept, pass], data: varies}

  - reason: "SCRIPT-BYTEORDER: the record is ignored."
    cases:
      - {case: module/script/big-endian-constants, outcome: wrong-value, data: e697a6af8e95}
      - {case: module/lite/big-endian, outcome: wrong-value, data: 0aca7dc2c778, excludes: [big-endian-modules]}
