# Real faults of PyTorch 2.13.0. The note on each rule in the specification explains it.
format: 2
suite: 0.2.0
causes:
  - reason: "ZIP-INFLATE: the inflater's error is lost, and the caller gets uninitialised memory, which may by chance be the right bytes."
    cases:
      - {case: container/damaged/deflate-invalid, outcome: [wrong-value, false-accept], data: varies, excludes: [damage-with-deflate]}
      - {case: container/damaged/deflate-distance-too-far, outcome: [wrong-value, false-accept], data: varies}
      - {case: container/damaged/deflate-cut-off, outcome: [wrong-value, false-accept], data: varies}
      - {case: container/damaged/deflate-zlib-header, outcome: [wrong-value, false-accept], data: varies}

  - reason: "ZIP-INFLATE: a stream longer than declared is cut silently."
    cases:
      - {case: container/again/bad-deflate-asked-twice, outcome: wrong-value, data: varies}
      - {case: container/damaged/deflate-longer-than-declared, outcome: wrong-value, data: varies}
      - {case: container/damaged/deflate-longer-than-declared-no-crc, outcome: wrong-value, data: varies}

  - reason: "ZIP-INFLATE: the inflater's error is lost, so a stream that is cut off after its data passes."
    cases:
      - {case: container/damaged/deflate-no-last-block, outcome: false-accept}

  - reason: "ZIP-AMBIGUOUS: a record with the directory attribute is not read, and the caller gets uninitialised memory, which may by chance be the right bytes."
    cases:
      - {case: container/ambiguous/directory-attribute, outcome: [wrong-value, pass], data: varies}

  - reason: "NAME-BYTES: the name asked for ends at its first NUL, so another record is returned."
    cases:
      - {case: container/name/query-with-nul, outcome: wrong-value, data: a109632ef59c, excludes: [nul-in-names]}

  - reason: "NAME-LONG: listing cuts full names to 511 bytes."
    cases:
      - {case: container/name/long-512-listed, outcome: wrong-value, data: 189898740c50, excludes: [long-names]}

  - reason: "NAME-EXACT-WINS: lookup ignores case, so both names give the same record."
    cases:
      - {case: container/name/differ-in-case, outcome: wrong-value, data: f39f9d20d466}
      - {case: container/name/differ-in-case-upper-first, outcome: wrong-value, data: b19aceb0e769}

  - reason: "NAME-NUL: the name is cut at the NUL, and the padding is for the uncut name."
    cases:
      - {case: container/name/write-nul, outcome: bad-output, data: 011a29490a40}

  - reason: "PAD-ZERO: the padding formula divides by zero."
    cases:
      - {case: container/padding/write-alignment-0, outcome: crash, excludes: [zero-alignment]}

  - reason: "PAD-OVERFLOW: the 16-bit extra length wraps, and the file is silently corrupt."
    cases:
      - {case: container/padding/write-alignment-65536-overflow, outcome: bad-output, data: 89a7eb167236}
      - {case: container/padding/write-alignment-65536-overflow-by-one, outcome: bad-output, data: 6f09e6c40e8f}
      - {case: container/padding/write-overflow-beside-zip64, outcome: bad-output, data: 3c4f8ea77e92}
      - {case: container/padding/write-alignment-131072, outcome: bad-output, data: be4f1c04e98d, excludes: [huge-alignments]}

  - reason: "READ-PARALLEL: the method is ignored, so raw bytes of the file are returned."
    cases:
      - {case: container/read/parallel-deflated, outcome: wrong-value, data: 506cdabe6c8b, excludes: [parallel-with-deflate]}
      - {case: container/read/into-parallel-deflated, outcome: wrong-value, data: 13ae673dcd7b}

  - reason: "READ-PARALLEL: the short read throws inside a worker thread, which aborts the process."
    cases:
      - {case: container/read/parallel-deflated-past-end, outcome: crash}

  - reason: "ZIP-ANY-INPUT: the short read throws inside a worker thread, which aborts the process."
    cases:
      - {case: container/damaged/wild-local-name-length-parallel, outcome: crash, excludes: [parallel-with-damage]}
