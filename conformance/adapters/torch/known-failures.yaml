# Real faults of PyTorch 2.13.0 and 2.16.0. The note on each rule in the specification explains it.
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

  - reason: "WRITE-CLOSED: a second close is ignored. The file stays whole."
    cases:
      - {case: container/write/close-after-close, releases: ["2.16"], outcome: false-accept}

  - reason: "PAD-ZERO: the padding formula divides by zero."
    cases:
      - {case: container/padding/write-alignment-0, outcome: crash, excludes: [zero-alignment]}

  - reason: "PAD-OVERFLOW: the 16-bit extra length wraps, and the file is silently corrupt."
    cases:
      - {case: container/padding/write-alignment-65536-overflow, outcome: bad-output, data: 89a7eb167236}
      - {case: container/padding/write-alignment-65536-overflow-by-one, outcome: bad-output, data: 6f09e6c40e8f}
      - {case: container/padding/write-overflow-beside-zip64, outcome: bad-output, data: 3c4f8ea77e92}
      - {case: container/padding/write-alignment-131072, outcome: bad-output, data: be4f1c04e98d, excludes: [huge-alignments]}

  - reason: "STORAGE-TWO-TYPES: the second reference gets the first one's dtype."
    cases:
      - {case: tensor/dtype/one-storage-as-two, releases: ["2.13"], outcome: wrong-value, data: 67511a02cabf}

  - reason: "ORDER-UNTYPED: an untyped storage is never swapped."
    cases:
      - {case: tensor/order/big-uint16, outcome: wrong-value, data: bd164f242bd7, excludes: [big-endian-named-dtypes]}
      - {case: tensor/combination/zip-uint16-offset-tiny-4d-tied-big, outcome: wrong-value, data: 1a839b7bdcb4}
      - {case: tensor/order/big-uint32, outcome: wrong-value, data: 0cc68ab207d7}
      - {case: tensor/order/big-uint64, outcome: wrong-value, data: 2b821dd9d57e}
      - {case: tensor/order/big-complex32, outcome: wrong-value, data: 43328a96ff76}
      - {case: tensor/order/big-bcomplex32, releases: ["2.16"], outcome: wrong-value, data: 0a83f737f208}
      - {case: tensor/alike/untyped-swapped-once, outcome: wrong-value, data: 3a266b364e61}
      - {case: tensor/form/big-endian-untyped-narrow-first, outcome: wrong-value, data: ddc8e5137bd2}
      - {case: tensor/form/big-endian-untyped-wide-first, outcome: wrong-value, data: f15731122431}
      - {case: tensor/form/big-endian-untyped-past-1-mib, outcome: wrong-value, data: 62a6a18404df}

  - reason: "SCRIPT-BYTEORDER: the record is ignored."
    cases:
      - {case: tensor/combination/script-float32-whole-tiny-2d-nested-big, outcome: wrong-value, data: {"2.13": b70eeb2aaa4e}}
      - {case: tensor/combination/lite-float64-permuted-tiny-5d-grad-shared-nested-big, outcome: wrong-value, data: {"2.13": 948d625527ab}}
      - {case: tensor/script/big-endian, outcome: wrong-value, data: {"2.13": db05b3396cff}, excludes: [big-endian-modules]}
      - {case: module/script/big-endian, outcome: wrong-value, data: {"2.13": ee6df95411e6}, excludes: [big-endian-modules]}
      - {case: tensor/script/big-endian-complex, outcome: wrong-value, data: {"2.13": b2b3651b978a}}
      - {case: module/script/big-endian-complex, outcome: wrong-value, data: {"2.13": 7a78d266e201}}

  - reason: "LEGACY-UNLISTED: the tensor is uninitialised memory, which may by chance hold the right bytes."
    cases:
      - {case: tensor/legacy/bad-unlisted-storage, outcome: [wrong-value, false-accept], data: varies}

  - reason: "STREAM-COMPRESSED: the data is read from the descriptor of the compressed file."
    cases:
      - {case: stream/compressed/legacy-bz2, outcome: false-reject, excludes: [legacy-through-bz2-or-xz]}
      - {case: stream/compressed/legacy-bz2-offset, outcome: false-reject}
      - {case: stream/compressed/legacy-xz, outcome: false-reject}
      - {case: stream/compressed/legacy-xz-offset, outcome: false-reject}
      - {case: stream/size/legacy-past-64-kib-bz2, outcome: false-reject}
      - {case: stream/size/legacy-past-64-kib-xz, outcome: false-reject}
      - {case: stream/size/legacy-past-1-mib-bz2, outcome: false-reject}

  - reason: "SAVE-LEGACY: it saves an untyped storage, which it cannot load."
    cases:
      - {case: save/legacy/named-dtype, outcome: bad-output, data: b292f6bfd226}

  - reason: "STREAM-THROUGH: the data is written to the descriptor, past the compressor."
    cases:
      - {case: save/stream/legacy-bz2, outcome: bad-output, data: 74234e98afe7}
      - {case: save/stream/legacy-xz, outcome: bad-output, data: 74234e98afe7}

  - reason: "SCRIPT-BOUNDS: the record's length is not checked, and the caller gets stray memory, which may by chance be the right bytes."
    cases:
      - {case: tensor/script/bad-record-too-short, outcome: [wrong-value, false-accept], data: varies}
      - {case: module/script/bad-record-too-short, outcome: [wrong-value, false-accept], data: varies}

  - reason: "FLAT-REFS: a ref to a later entry is read as None."
    cases:
      - {case: tensor/flatbuffer/bad-forward-reference, outcome: wrong-value, data: varies}
      - {case: tensor/flatbuffer/bad-reference-to-itself, outcome: wrong-value, data: varies}

  - reason: "FLAT-MALFORMED: the number is looked up before its table, so the outcome depends on stray memory."
    cases:
      - {case: tensor/flatbuffer/bad-negative-scalar-type, outcome: [crash, timeout, wrong-value, false-accept, pass], data: varies}
      - {case: module/flatbuffer/bad-negative-scalar-type, outcome: [crash, timeout, wrong-value, false-accept, pass], data: varies}

  - reason: "FLAT-MALFORMED: the object is read past its slots, so the outcome depends on stray memory."
    cases:
      - {case: tensor/flatbuffer/bad-too-few-attributes, outcome: [crash, wrong-value, false-accept, pass], data: varies}
      - {case: module/flatbuffer/bad-too-few-attributes, outcome: [crash, wrong-value, false-accept, pass], data: varies}

  - reason: "FLAT-VIEW: neither the offset nor the bounds are checked."
    cases:
      - {case: tensor/flatbuffer/bad-view-one-too-far, outcome: wrong-value, data: varies}
      - {case: tensor/flatbuffer/bad-negative-offset, outcome: wrong-value, data: varies}
      - {case: module/flatbuffer/bad-view-one-too-far, outcome: wrong-value, data: varies}
      - {case: module/flatbuffer/bad-negative-offset, outcome: wrong-value, data: varies}

  - reason: "FLAT-MALFORMED: the values are read past their vector, so the outcome depends on stray memory."
    cases:
      - {case: module/flatbuffer/bad-key-without-value, outcome: [crash, wrong-value, false-accept, pass], data: varies}

  - reason: "FLAT-MALFORMED: the object is written past its slots, so the outcome depends on stray memory."
    cases:
      - {case: tensor/flatbuffer/bad-too-many-attributes, outcome: [crash, timeout, wrong-value, false-accept, pass], data: varies}
      - {case: module/flatbuffer/bad-too-many-attributes, outcome: [crash, timeout, wrong-value, false-accept, pass], data: varies}

  - reason: "FLAT-VIEW: neither the strides nor the bounds are checked."
    cases:
      - {case: tensor/flatbuffer/bad-negative-stride, outcome: false-accept}
      - {case: tensor/flatbuffer/bad-strides-too-far, outcome: wrong-value, data: varies}
      - {case: module/flatbuffer/bad-negative-stride, outcome: false-accept}
      - {case: module/flatbuffer/bad-strides-too-far, outcome: wrong-value, data: varies}

  - reason: "FLAT-VIEW: neither the strides nor the bounds are checked, so the outcome depends on stray memory."
    cases:
      - {case: tensor/flatbuffer/bad-strides-that-wrap, outcome: [crash, wrong-value], data: varies}
      - {case: module/flatbuffer/bad-strides-that-wrap, outcome: [crash, wrong-value], data: varies}

  - reason: "FLAT-MALFORMED: the further value is dropped."
    cases:
      - {case: module/flatbuffer/bad-value-without-key, outcome: false-accept}

  - reason: "MODULE-VALUE: the byte order is ignored (SCRIPT-BYTEORDER), and the wrong values are saved."
    cases:
      - {case: resave/script/big-endian, outcome: bad-output, data: {"2.13": f1960acfe79f}}
      - {case: resave/script/big-endian-constants, outcome: bad-output, data: {"2.13": 424b50d4bc94}}

  - reason: "SCRIPT-BOUNDS: the record's length is not checked."
    cases:
      - {case: tensor/script/bad-record-too-short-past-the-view, outcome: false-accept}
      - {case: module/script/bad-record-too-short-past-the-view, outcome: false-accept}

  - reason: "SCRIPT-BOUNDS: the record's length is not checked, so the outcome depends on stray memory."
    cases:
      - {case: tensor/script/bad-record-empty, outcome: [crash, wrong-value, false-accept], data: varies}
      - {case: module/script/bad-record-empty, outcome: [crash, wrong-value, false-accept], data: varies}

  - reason: "FLAT-ODD: the values are paired with the declaration, and not with attr_names."
    cases:
      - {case: tensor/flatbuffer/undeclared-attribute, outcome: wrong-value, data: {"2.13": 61212f941188}}
      - {case: tensor/flatbuffer/declared-in-another-order, outcome: wrong-value, data: {"2.13": 155cba12ac49}}
      - {case: module/flatbuffer/undeclared-attribute, outcome: wrong-value, data: {"2.13": e863e32694a9}}
      - {case: module/flatbuffer/declared-in-another-order, outcome: wrong-value, data: {"2.13": f6ddbdb68532}}

  - reason: "FLAT-INCOMPLETE: the object is read past its slots, so the outcome depends on stray memory."
    cases:
      - {case: tensor/flatbuffer/bad-declared-attribute-missing, outcome: [crash, timeout, wrong-value, false-accept, pass], data: varies}
      - {case: module/flatbuffer/bad-declared-attribute-missing, outcome: [crash, timeout, wrong-value, false-accept, pass], data: varies}

  - reason: "DIST-PROPERTIES: it refuses the sixth property, which release 2.16 writes."
    cases:
      - {case: tensor/distributed/six-properties, releases: ["2.13"], outcome: false-reject}
      - {case: tensor/captured/torch-2.16.0/distributed-mesh, releases: ["2.13"], outcome: false-reject}

  - reason: "DIST-RANKS: only the index of rank 0 is read, and the rest is uninitialised memory, which may by chance be the right bytes."
    cases:
      - {case: tensor/distributed/ranks, outcome: [wrong-value, pass], data: varies}
      - {case: tensor/captured/torch-2.13.0/distributed-ranks, outcome: [wrong-value, pass], data: varies}
      - {case: tensor/distributed/combination/columns-ranks-complex64-3d-nested-whole, outcome: [wrong-value, pass], data: varies}
      - {case: tensor/distributed/combination/rows-ranks-int64-1d-flat-whole, outcome: [wrong-value, pass], data: varies}
      - {case: tensor/distributed/combination/columns-ranks-uint8-2d-flat-permuted, outcome: [wrong-value, pass], data: varies}
      - {case: tensor/distributed/combination/grid-ranks-float32-4d-flat-whole, outcome: [wrong-value, pass], data: varies}
      - {case: tensor/distributed/grid-ranks, outcome: [wrong-value, pass], data: varies}
      - {case: tensor/distributed/cut/empty-at-the-offsets-of-others-ranks, outcome: [wrong-value, pass], data: varies}
      - {case: tensor/distributed/cut/uneven-ranks, outcome: [wrong-value, pass], data: varies}
      - {case: tensor/distributed/cut/thin-and-empty-ranks, outcome: [wrong-value, pass], data: varies}
      - {case: tensor/distributed/alike/chunks-ranks, outcome: [wrong-value, pass], data: varies}
      - {case: tensor/distributed/alike/after-other-weights-ranks, outcome: [wrong-value, pass], data: varies}
      - {case: tensor/distributed/alike/after-another-layout-ranks, outcome: [wrong-value, pass], data: varies}
      - {case: tensor/distributed/index/beside-strays-ranks, outcome: [wrong-value, pass], data: varies}
      - {case: tensor/distributed/size/twelve-ranks-ranks, outcome: [wrong-value, pass], data: varies}
      - {case: tensor/distributed/zstd-of-some-items-ranks, outcome: [wrong-value, unsupported, pass], data: varies}
      - {case: tensor/distributed/path/in-any-order, outcome: false-reject}

  - reason: "DIST-PATHS: it fails on a list that has an empty dict before a tensor."
    cases:
      - {case: tensor/distributed/path/lists-with-gaps, outcome: false-reject}

  - reason: "DIST-VALUE: a value is loaded on its own device, so the outcome depends on the machine."
    cases:
      - {case: tensor/distributed/value/on-cuda, outcome: [false-reject, pass]}

  - reason: "DIST-MALFORMED: offsets with a dimension too many are not noticed."
    cases:
      - {case: tensor/distributed/bad/plain-too-many-dimensions, outcome: false-accept}

  - reason: "DIST-MALFORMED: only the index of rank 0 is read, and the dtypes of Hugging Face's shards are not compared."
    cases:
      - {case: tensor/distributed/bad/ranks-index-cut-off, outcome: [wrong-value, false-accept], data: varies}
      - {case: tensor/distributed/bad/ranks-other-size, outcome: [wrong-value, false-accept], data: varies}
      - {case: tensor/distributed/bad/ranks-other-dtype, outcome: [wrong-value, false-accept], data: varies}
      - {case: tensor/distributed/bad/hugging-face-other-dtype, outcome: [wrong-value, unsupported, pass], data: varies}

  - reason: "DIST-FOLDER: a gap in the ranks' indexes is not noticed."
    cases:
      - {case: tensor/distributed/bad/ranks-gap-in-the-indexes, outcome: [wrong-value, false-accept], data: varies}

  - reason: "DIST-COVER: what no chunk holds is uninitialised memory, which may by chance be the right bytes."
    cases:
      - {case: tensor/distributed/bad/missing-chunk, outcome: [wrong-value, false-accept], data: varies}
      - {case: tensor/distributed/bad/overlap-and-gap, outcome: [wrong-value, false-accept], data: varies}
      - {case: tensor/distributed/bad/no-chunks, outcome: [wrong-value, false-accept], data: varies}
      - {case: tensor/distributed/bad/missing-rank, outcome: [wrong-value, false-accept], data: varies}
      - {case: tensor/distributed/bad/hugging-face-missing-first-shard, outcome: [wrong-value, unsupported, pass], data: varies}
      - {case: tensor/distributed/bad/plain-hole-in-the-middle, outcome: [wrong-value, false-accept], data: varies}
      - {case: tensor/distributed/bad/plain-only-chunk-too-short, outcome: [wrong-value, false-accept], data: varies}

  - reason: "DIST-OVERLAP: the chunk that is read last wins."
    cases:
      - {case: tensor/distributed/bad/overlap, outcome: false-accept}
      - {case: tensor/distributed/bad/plain-corner-in-two-chunks, outcome: false-accept}
      - {case: tensor/distributed/bad/plain-chunk-listed-twice, outcome: false-accept}
      - {case: tensor/distributed/bad/plain-chunk-beside-the-whole, outcome: false-accept}

  - reason: "DIST-OVERLAP: an overlap is not noticed, and what no chunk that was read holds is uninitialised memory."
    cases:
      - {case: tensor/distributed/bad/hugging-face-chunk-moved-up, outcome: [wrong-value, unsupported, pass], data: varies}
      - {case: tensor/distributed/bad/ranks-chunk-moved-up, outcome: [wrong-value, false-accept], data: varies}
      - {case: tensor/distributed/bad/ranks-other-sizes-at-one-offset, outcome: [wrong-value, false-accept], data: varies}
      - {case: tensor/distributed/bad/plain-chunk-moved-up, outcome: [wrong-value, false-accept], data: varies}
      - {case: tensor/distributed/bad/plain-chunk-moved-left, outcome: [wrong-value, false-accept], data: varies}
      - {case: tensor/distributed/bad/overlap-in-the-last-of-three-dimensions, outcome: [wrong-value, false-accept], data: varies}

  - reason: "DIST-BOUNDS: a chunk that goes past the tensor is clipped."
    cases:
      - {case: tensor/distributed/bad/past-the-tensor, outcome: false-accept}
      - {case: tensor/distributed/bad/plain-past-the-columns, outcome: false-accept}
      - {case: tensor/distributed/bad/plain-offset-past-32-bits, outcome: [wrong-value, false-accept], data: varies}

  - reason: "DIST-FIT: a larger tensor is cropped, and one of another dtype is cast."
    cases:
      - {case: tensor/distributed/bad/larger-chunk, outcome: false-accept}
      - {case: tensor/distributed/bad/other-dtype, outcome: false-accept}
      - {case: tensor/distributed/bad/plain-whole-chunk-of-another-dtype, outcome: false-accept}

  - reason: "DIST-INSIDE: a path that leads out of the folder is followed."
    cases:
      - {case: tensor/distributed/bad/outside-the-folder, outcome: false-accept}
      - {case: tensor/distributed/bad/plain-beside-the-folder, outcome: false-accept}
      - {case: tensor/distributed/bad/value-outside-the-folder, outcome: false-accept}

  - reason: "EXPORT-DEVICE: an export is loaded on its own device, so the outcome depends on the machine."
    cases:
      - {case: tensor/export/on-cuda, outcome: [false-reject, pass]}
      - {case: tensor/export/mixed/devices, outcome: [false-reject, pass]}

  - reason: "EXPORT-OWN-DTYPE: the record keeps the dtype of its first entry."
    cases:
      - {case: tensor/export/one-record-as-two-dtypes, outcome: wrong-value, data: fb46c5ef3db8}
      - {case: tensor/export/one-record-in-two-widths, outcome: wrong-value, data: 6a7d90ecd902}

  - reason: "EXPORT-ORDER: the byte order is ignored."
    cases:
      - {case: tensor/export/big-endian, outcome: wrong-value, data: 426fd9f56bb7}
      - {case: tensor/export/form/big-endian-views, outcome: wrong-value, data: a994480c8acc}
      - {case: tensor/export/form/big-endian-pickled, outcome: wrong-value, data: e2b35ae86dc0}

  - reason: "EXPORT-NO-DATA: a record of no bytes is read as zeros."
    cases:
      - {case: tensor/export/fake-weight, outcome: wrong-value, data: 802ec8b45e83}

  - reason: "EXPORT-LAYOUT: the layout is ignored."
    cases:
      - {case: tensor/export/bad-layout-sparse, outcome: false-accept}
      - {case: tensor/export/bad/layout-0-of-a-constant, outcome: false-accept}
      - {case: tensor/export/bad/layout-mkldnn-of-a-second-view, outcome: false-accept}

  - reason: "EXPORT-NO-MODEL: load_pt2 gives an empty result."
    cases:
      - {case: tensor/export/bad-no-model, outcome: false-accept}

  - reason: "FLAT-KEEP: 0.0 and -0.0 are merged."
    cases:
      - {case: resave/flatbuffer/values-that-compare-equal, outcome: bad-output, data: {"2.13": 721fac25d615}}
