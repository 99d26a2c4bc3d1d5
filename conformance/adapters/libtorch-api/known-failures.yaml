# Real faults of PyTorch 2.13.0. The note on each rule in the specification explains it.
format: 1
suite: 0.2.0
failures:
  - case: module/script/big-endian
    outcome: wrong-value
    reason: "SCRIPT-BYTEORDER: the record is ignored."
    excludes: [big-endian-modules]
  - case: module/script/bad-record-too-short
    outcome: [wrong-value, false-accept]
    reason: "SCRIPT-BOUNDS: the record's length is not checked, and the caller gets stray memory, which may by chance be the right bytes."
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
  - case: cpp/module/of-another-dtype
    outcome: wrong-value
    reason: "CPP-DTYPE: the module's dtype is kept, and given the file's bytes."
  - case: cpp/optimizer/keys-hexadecimal
    outcome: wrong-value
    reason: "OPTIM-KEYS: each hexadecimal key is read as 0."
  - case: save-cpp/keys/name-with-a-quote
    outcome: bad-output
    reason: "MODULE-NAMES: the name goes into the code as it is, and the file cannot be loaded."
  - case: save-cpp/keys/name-with-a-backslash
    outcome: bad-output
    reason: "MODULE-NAMES: the name goes into the code as it is, and the file cannot be loaded."
  - case: save-cpp/keys/name-with-a-line-feed
    outcome: bad-output
    reason: "MODULE-NAMES: the name goes into the code as it is, and the file cannot be loaded."
  - case: save-cpp/keys/name-that-is-a-keyword
    outcome: bad-output
    reason: "MODULE-NAMES: the name goes into the code as it is, and the file cannot be loaded."
  - case: flat/keep-negative-zero
    outcome: bad-output
    reason: "FLAT-KEEP: 0.0 and -0.0 are merged."
    excludes: [negative-zeros-in-flatbuffers]
  - case: flat/keep-negative-zero-in-a-tuple
    outcome: bad-output
    reason: "FLAT-KEEP: 0.0 and -0.0 are merged."
  - case: flat/keep-conj
    outcome: bad-output
    reason: "FLAT-KEEP: the flag is dropped."
  - case: flat/keep-neg
    outcome: bad-output
    reason: "FLAT-KEEP: the flag is dropped."
  - case: flat/keep-size-past-32-bits
    outcome: bad-output
    reason: "FLAT-KEEP: the size is cut to 32 bits."
  - case: flat/keep-size-past-31-bits
    outcome: bad-output
    reason: "FLAT-KEEP: the size is cut to 32 bits, and so is negative."
  - case: module/script/big-endian-complex
    outcome: wrong-value
    reason: "SCRIPT-BYTEORDER: the record is ignored."
  - case: module/script/big-endian-constants
    outcome: wrong-value
    reason: "SCRIPT-BYTEORDER: the record is ignored."
  - case: module/script/bad-root-is-an-instance
    outcome: wrong-value
    reason: "SCRIPT-ROOT: the root's class is not checked."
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
  - case: resave/script/big-endian
    outcome: bad-output
    reason: "MODULE-VALUE: the byte order is ignored (SCRIPT-BYTEORDER), and the wrong values are saved."
  - case: cpp/module/of-another-dtype-of-one-size
    outcome: wrong-value
    reason: "CPP-DTYPE: the module's dtype is kept, and given the file's bytes."
  - case: save-cpp/keys/name-that-is-a-constant
    outcome: bad-output
    reason: "MODULE-NAMES: the name goes into the code as it is, and the file cannot be loaded."
  - case: save-cpp/keys/name-that-is-a-type
    outcome: bad-output
    reason: "MODULE-NAMES: the name goes into the code as it is, and the file cannot be loaded."
  - case: flat/name-with-a-quote
    outcome: bad-output
    reason: "MODULE-NAMES: the name goes into the code as it is, and the file cannot be loaded."
  - case: flat/name-with-a-backslash
    outcome: bad-output
    reason: "MODULE-NAMES: the name goes into the code as it is, and the file cannot be loaded."
  - case: flat/name-with-a-line-feed
    outcome: bad-output
    reason: "MODULE-NAMES: the name goes into the code as it is, and the file cannot be loaded."
  - case: flat/name-that-is-a-keyword
    outcome: bad-output
    reason: "MODULE-NAMES: the name goes into the code as it is, and the file cannot be loaded."
  - case: flat/name-that-is-a-constant
    outcome: bad-output
    reason: "MODULE-NAMES: the name goes into the code as it is, and the file cannot be loaded."
  - case: flat/name-that-is-a-type
    outcome: bad-output
    reason: "MODULE-NAMES: the name goes into the code as it is, and the file cannot be loaded."
  - case: flat/keep-stride-past-32-bits
    outcome: bad-output
    reason: "FLAT-KEEP: the stride is cut to 32 bits."
  - case: flat/keep-offset-past-32-bits
    outcome: bad-output
    reason: "FLAT-KEEP: the offset is cut to 32 bits."
  - case: flat/keep-conj-beside-its-base
    outcome: bad-output
    reason: "FLAT-KEEP: the flag is dropped."
  - case: module/lite/big-endian
    outcome: wrong-value
    reason: "SCRIPT-BYTEORDER: the record is ignored."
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
