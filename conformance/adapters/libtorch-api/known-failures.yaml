# Real faults of PyTorch 2.13.0. The note on each rule in the specification explains it.
format: 2
suite: 0.2.0
causes:
  - reason: "SCRIPT-BYTEORDER: the record is ignored."
    cases:
      - {case: module/script/big-endian, outcome: wrong-value, data: 29cb6abc00a8, excludes: [big-endian-modules]}
      - {case: module/script/big-endian-complex, outcome: wrong-value, data: 1751cff2794e}
      - {case: module/script/big-endian-constants, outcome: wrong-value, data: e697a6af8e95}
      - {case: module/lite/big-endian, outcome: wrong-value, data: 0aca7dc2c778}

  - reason: "SCRIPT-BOUNDS: the record's length is not checked, and the caller gets stray memory, which may by chance be the right bytes."
    cases:
      - {case: module/script/bad-record-too-short, outcome: [wrong-value, false-accept], data: varies}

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

  - reason: "FLAT-MALFORMED: the values are read past their vector, so the outcome depends on stray memory."
    cases:
      - {case: module/flatbuffer/bad-key-without-value, outcome: [crash, wrong-value, false-accept, pass], data: varies}

  - reason: "FLAT-VIEW: neither the offset nor the bounds are checked."
    cases:
      - {case: module/flatbuffer/bad-view-one-too-far, outcome: wrong-value, data: varies}
      - {case: module/flatbuffer/bad-negative-offset, outcome: wrong-value, data: varies}

  - reason: "CPP-DTYPE: the module's dtype is kept, and given the file's bytes."
    cases:
      - {case: cpp/module/of-another-dtype, outcome: wrong-value, data: varies}
      - {case: cpp/module/of-another-dtype-of-one-size, outcome: wrong-value, data: varies}

  - reason: "OPTIM-KEYS: each hexadecimal key is read as 0."
    cases:
      - {case: cpp/optimizer/keys-hexadecimal, outcome: wrong-value, data: 7822ad3b4048}

  - reason: "MODULE-NAMES: the name goes into the code as it is, and the file cannot be loaded."
    cases:
      - {case: save-cpp/keys/name-with-a-quote, outcome: bad-output, data: f9046af3f09d}
      - {case: save-cpp/keys/name-with-a-backslash, outcome: bad-output, data: e86252bfa59f}
      - {case: save-cpp/keys/name-with-a-line-feed, outcome: bad-output, data: ab97841acc0a}
      - {case: save-cpp/keys/name-that-is-a-keyword, outcome: bad-output, data: 6f9c6415c469}
      - {case: save-cpp/keys/name-that-is-a-constant, outcome: bad-output, data: e9861558b7f9}
      - {case: save-cpp/keys/name-that-is-a-type, outcome: bad-output, data: ee0bb65fcef0}
      - {case: flat/name-with-a-quote, outcome: bad-output, data: 74234e98afe7}
      - {case: flat/name-with-a-backslash, outcome: bad-output, data: 74234e98afe7}
      - {case: flat/name-with-a-line-feed, outcome: bad-output, data: 74234e98afe7}
      - {case: flat/name-that-is-a-keyword, outcome: bad-output, data: c25c35e56f83}
      - {case: flat/name-that-is-a-constant, outcome: bad-output, data: c082f3fe26c6}
      - {case: flat/name-that-is-a-type, outcome: bad-output, data: 3ccac75da45c}

  - reason: "FLAT-KEEP: 0.0 and -0.0 are merged."
    cases:
      - {case: flat/keep-negative-zero, outcome: bad-output, data: ea9d39c945ea, excludes: [negative-zeros-in-flatbuffers]}
      - {case: flat/keep-negative-zero-in-a-tuple, outcome: bad-output, data: c96c656ceef7}
      - {case: resave/flatbuffer/values-that-compare-equal, outcome: bad-output, data: 721fac25d615}

  - reason: "FLAT-KEEP: the flag is dropped."
    cases:
      - {case: flat/keep-conj, outcome: bad-output, data: 555e9b3ba50e}
      - {case: flat/keep-neg, outcome: bad-output, data: 4dcf12ec5dec}
      - {case: flat/keep-conj-beside-its-base, outcome: bad-output, data: f716005b36a3}

  - reason: "FLAT-KEEP: the size is cut to 32 bits."
    cases:
      - {case: flat/keep-size-past-32-bits, outcome: bad-output, data: 279b2d0577af}

  - reason: "FLAT-KEEP: the size is cut to 32 bits, and so is negative."
    cases:
      - {case: flat/keep-size-past-31-bits, outcome: bad-output, data: 74234e98afe7}

  - reason: "SCRIPT-ROOT: the root's class is not checked."
    cases:
      - {case: module/script/bad-root-is-an-instance, outcome: wrong-value, data: 98070bcd740b}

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

  - reason: "MODULE-VALUE: the byte order is ignored (SCRIPT-BYTEORDER), and the wrong values are saved."
    cases:
      - {case: resave/script/big-endian, outcome: bad-output, data: f1960acfe79f}
      - {case: resave/script/big-endian-constants, outcome: bad-output, data: 424b50d4bc94}

  - reason: "FLAT-KEEP: the stride is cut to 32 bits."
    cases:
      - {case: flat/keep-stride-past-32-bits, outcome: bad-output, data: 74234e98afe7}

  - reason: "FLAT-KEEP: the offset is cut to 32 bits."
    cases:
      - {case: flat/keep-offset-past-32-bits, outcome: bad-output, data: 74234e98afe7}

  - reason: "SCRIPT-BOUNDS: the record's length is not checked."
    cases:
      - {case: module/script/bad-record-too-short-past-the-view, outcome: false-accept}

  - reason: "SCRIPT-BOUNDS: the record's length is not checked, so the outcome depends on stray memory."
    cases:
      - {case: module/script/bad-record-empty, outcome: [crash, wrong-value, false-accept], data: varies}

  - reason: "FLAT-ODD: the values are paired with the declaration, and not with attr_names."
    cases:
      - {case: module/flatbuffer/undeclared-attribute, outcome: wrong-value, data: 80e5ce00d9ee}
      - {case: module/flatbuffer/declared-in-another-order, outcome: wrong-value, data: 5643e7699fbd}

  - reason: "FLAT-INCOMPLETE: the object is read past its slots, so the outcome depends on stray memory."
    cases:
      - {case: module/flatbuffer/bad-declared-attribute-missing, outcome: [crash, timeout, wrong-value, false-accept, pass], data: varies}
