# Real faults of PyTorch 2.13.0. The note on each rule in the specification explains it.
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
  - case: container/read/parallel-deflated
    outcome: wrong-value
    reason: "READ-PARALLEL: the method is ignored, so raw bytes of the file are returned."
    excludes: [parallel-with-deflate]
  - case: container/read/into-parallel-deflated
    outcome: wrong-value
    reason: "READ-PARALLEL: the method is ignored, so raw bytes of the file are returned."
  - case: container/read/parallel-deflated-past-end
    outcome: crash
    reason: "READ-PARALLEL: the short read throws inside a worker thread, which aborts the process."
  - case: container/damaged/wild-local-name-length-parallel
    outcome: crash
    reason: "ZIP-ANY-INPUT: the short read throws inside a worker thread, which aborts the process."
    excludes: [parallel-with-damage]
