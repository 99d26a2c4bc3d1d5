# Open files: offsets, compression and several saves; and reading lazily.
since: 0.1.0

parts:
  - &first '{"w": torch.arange(1., 7.).reshape(2, 3), "n": torch.arange(7, 9)}'
  - &second '{"w": torch.arange(11., 17.).reshape(2, 3), "n": torch.arange(17, 19)}'
  - &legacy {format: legacy}
  - &pickled-41 {hex: 80024b292e}
  - &sharing >-
    a = torch.arange(1., 26.).reshape(5, 5); b = torch.arange(26., 51.).reshape(5, 5);
    [a, b, a, b, a.storage(), a.reshape(25)[1:4].storage(), torch.arange(1, 11, dtype=torch.int32),
    (a.reshape(25)[1:4], a.reshape(25)[1:4]), a.reshape(25)[0:2]]
  - &storage-views >-
    a = torch.arange(1., 26.).reshape(5, 5); b = torch.arange(26., 51.).reshape(5, 5); s = a.storage()[1:4];
    [a, b, a, b, a.storage(), a.storage()[1:4], torch.arange(1, 11, dtype=torch.int32),
    (s, s, a.storage()[1:4]), a.storage()[0:2]]
  - &ways
    - {way: plain, before: [], codec: null}
    - {way: gzip, before: [], codec: gzip}
    - {way: offset, before: [*pickled-41], codec: null}
    - {way: offset-gzip, before: [*pickled-41], codec: gzip}

  - &huge >-
    x = torch.zeros(2**26); x[2**25:2**25 + 4] = torch.arange(1., 5.); x[7::2**24] = torch.arange(5., 9.);
    {"before": torch.arange(11., 14.), "small": x[2**25:2**25 + 4], "column": x[7::2**24], "whole": x, "after": torch.arange(14, 17)}
  - &formats [{format: zip, features: []}, {format: legacy, features: [lazy.legacy]}]
  - &count {call: bytes_read}

read_stream:
  - id: stream/offset/$format-$offset
    for: {format: [zip, legacy], offset: [1, 64, 5000]}
    rules: [STREAM-OFFSET]
    why: An archive's offsets count from its own start, and a buffered file has read further than it stands.
    parts: [{noise: $offset}, {value: *first, file: {format: $format}}]

  - id: stream/offset/$format-0
    for: {format: [zip, legacy]}
    rules: [STREAM-OFFSET]
    why: An open file that stands at its start.
    parts: [{value: *first, file: {format: $format}}]

  - id: stream/offset/$format-after-a-signature
    for: {format: [zip, legacy]}
    rules: [STREAM-OFFSET, FORMAT-CONTENT]
    why: The format is told from where the stream stands.
    parts: [{hex: 504b030480028a0a}, {value: *first, file: {format: $format}}]

  - id: stream/offset/zip-after-another
    rules: [STREAM-OFFSET]
    why: The caller has stepped over an archive of the same layout. Offsets from the file's start land in it.
    parts: [{skipped: true, value: *first}, {value: *second}]

  - id: stream/compressed/$format-$codec$label
    for:
      format: [zip, legacy]
      codec: [gzip, bz2, xz]
      place: [{label: "", before: []}, {label: -offset, before: [*pickled-41]}]
    rules: [STREAM-COMPRESSED]
    why: The file descriptor of a decompressor gives the compressed bytes.
    compress: $codec
    parts: [$before, {value: *first, file: {format: $format}}]

  - id: stream/several/$label
    for:
      - {label: two, codec: null, parts: [&one {value: *first, file: *legacy}, &two {value: *second, file: *legacy}]}
      - {label: three-gzip, codec: gzip, parts: [*one, *two, {value: "[torch.arange(21, 24)]", file: *legacy}]}
      - {label: between-other-bytes, codec: null, parts: [*pickled-41, *one, {text: between}, *two, {text: after}]}
      - {label: then-other-bytes-gzip, codec: gzip, parts: [*one, {text: after}]}
      - {label: then-an-archive, codec: null, parts: [*one, {value: *second}]}
      - {label: ending-in-a-view, codec: null, parts: [{value: '{"w": torch.arange(1., 9.)[:2]}', file: *legacy}, *two]}
      - {label: ending-in-an-empty-storage, codec: null, parts: [{value: '{"w": torch.zeros(0)}', file: *legacy}, *two]}
    rules: [STREAM-SEVERAL]
    why: Each load takes just its own bytes. The saves use the same keys, so nothing may be kept between them.
    compress: $codec
    parts: $parts

  - id: stream/several/past-the-end
    rules: [STREAM-END]
    why: A loop over the saves of a stream needs to hear that there are no more.
    twin: stream/several/two
    expect: reject
    past_end: true
    parts: [*one]

  - id: stream/compressed/bad-cut-$codec
    for: {codec: [gzip, bz2, xz]}
    rules: [STREAM-DAMAGED]
    why: The decompressor's error must reach the caller.
    twin: stream/compressed/zip-$codec
    expect: reject
    compress: $codec
    cut: 300
    parts: [{value: *first}]

  - id: stream/sharing/$format-$way
    for: {format: [zip, legacy], how: *ways}
    rules: [VIEW-KEEP, STORAGE-SHARED, VALUE-IDENTITY, STREAM-OFFSET, STREAM-COMPRESSED]
    why: Tensors and storages that shared memory still do, however the bytes arrive.
    as_graph: true
    compress: $codec
    parts: [$before, {value: *sharing, file: {format: $format}}]

  - id: stream/sharing/storage-views-$way
    for: *ways
    rules: [VIEW-KEEP, LEGACY-VIEW, VALUE-IDENTITY, STREAM-OFFSET, STREAM-COMPRESSED]
    why: The same with slices of a storage, which PyTorch no longer writes, but still reads.
    imitates: a release from before 1.0
    as_graph: true
    compress: $codec
    parts: [$before, {value: *storage-views, file: *legacy}]

  - id: stream/compressed/legacy-long
    rules: [STREAM-COMPRESSED]
    why: One read of a decompressor may give less than was asked for.
    compress: gzip
    parts: [{value: '{"w": (torch.arange(9000) % 7)[-3:]}', file: *legacy}]

  - id: stream/compressed/bad-cut-legacy-$codec
    for: {codec: [gzip, xz]}
    rules: [STREAM-DAMAGED]
    why: The pickles are whole, and the error comes while the data is read.
    twin: stream/compressed/legacy-$codec
    expect: reject
    compress: $codec
    cut: -100
    parts: [{value: '{"w": torch.arange(1., 200.)}', file: *legacy}]

  - id: stream/several/first-without-tensors
    rules: [STREAM-SEVERAL]
    why: The list of keys is there even if it is empty.
    as_graph: true
    parts: [{value: '{"epoch": 3}', file: *legacy}, *two]

  - id: stream/offset/$format-7-and-$offset
    since: 0.2.0
    for: {format: [zip, legacy], offset: [4087, 8183, 65527, 131063]}
    rules: [STREAM-OFFSET]
    why: The checkpoint's first bytes lie across the end of the stream's buffer.
    parts: [{noise: 7}, {noise: $offset}, {value: *first, file: {format: $format}}]

  - id: stream/offset/zip-with-$label
    since: 0.2.0
    for:
      - {label: only-a-zip64-end, archive: {in_end: {directory_offset: 0xffffffff, directory_size: 0xffffffff, total_count: 0xffff, count_on_disk: 0xffff}}}
      - {label: zip64-offsets, archive: {each: {zip64: [size, compressed_size, header_offset]}}}
      - {label: deflated-records, archive: {records: [{name: "*"}], each: {deflate: fixed}}}
    rules: [STREAM-OFFSET]
    why: Every offset of an archive counts from its own start, wherever it is stored and however the record is read.
    parts: [{noise: 333}, {value: *first, file: {archive: $archive}}]

  - id: stream/size/$format-past-1-mib-$way
    since: 0.2.0
    for: {format: [zip, legacy], how: [{way: offset, codec: null}, {way: offset-gzip, codec: gzip}]}
    rules: [STREAM-OFFSET, STREAM-COMPRESSED]
    why: A large storage is mapped, or read past the buffer. That path too has to start where the stream stands.
    compress: $codec
    parts: [{noise: 4099}, {value: '{"before": noise(3, seed=1), "w": noise(279615), "part": noise(279615, seed=2)[270000:270009]}', file: {format: $format}}]

  - id: stream/size/$format-past-64-kib-$codec
    since: 0.2.0
    for: {format: [zip, legacy], codec: [bz2, xz]}
    rules: [STREAM-COMPRESSED]
    why: A large storage must not be read from the file descriptor, under any decompressor.
    compress: $codec
    parts: [{value: '{"w": noise(35001), "after": noise(5, seed=1)}', file: {format: $format}}]

  - id: stream/size/legacy-past-1-mib-bz2
    since: 0.2.0
    rules: [STREAM-COMPRESSED]
    why: A storage that is large enough to be mapped must not be mapped from the descriptor of a decompressor.
    compress: bz2
    parts: [{value: '{"w": noise(1031).reshape(1, 1031).expand(271, 1031).contiguous(), "after": noise(5, seed=1)}', file: *legacy}]

  - id: stream/offset/short-legacy-at-the-end
    since: 0.2.0
    rules: [STREAM-OFFSET]
    why: This save is shorter than the block that a reader takes to tell the format. It has to step back by what it got.
    parts: [{noise: 700}, {value: '[torch.tensor(7)]', file: *legacy}]

  - id: stream/several/after-$label
    since: 0.2.0
    for:
      - {label: a-large-storage, value: '{"w": noise(279615)}', protocol: 2}
      - {label: a-small-part-of-a-large-storage, value: '{"w": noise(279615)[5:9]}', protocol: 2}
      - {label: a-long-pickle, value: '{"w": noise(2), "text": "abcdefg" * 10001}', protocol: 2}
      - {label: frames, value: '{"w": noise(2), "text": "abcdefg" * 10001}', protocol: 4}
    rules: [STREAM-SEVERAL]
    why: Whatever was mapped, skipped or read ahead, the stream then stands just past the save.
    parts: [{value: $value, file: {format: legacy, protocol: $protocol}}, {text: between}, *two]

read_lazily:
  - id: lazy/same/small-file
    rules: [LAZY-SAME]
    why: Any order, and any number of times.
    value: '{"a": torch.arange(1., 7.).reshape(2, 3), "n": torch.arange(7, 9), "s": torch.tensor(9.), "e": torch.zeros(0, 2)}'
    calls: [{call: fetch, name: s}, {call: describe}, {call: fetch, name: a}, {call: fetch, name: e}, {call: fetch, name: n}, {call: fetch, name: a}]

  - id: lazy/same/$label
    for:
      - {label: views, file: {}, features: []}
      - {label: big-endian, file: {big_endian: true}, features: []}
      - {label: legacy, file: *legacy, features: [lazy.legacy]}
    rules: [LAZY-SAME]
    why: What one view has read, or swapped, must not stand in for the rest of the storage, nor be swapped again.
    features: $features
    file: $file
    value: 'x = torch.arange(1., 20000.); {"head": x[:3], "middle": x[1020:1030], "overlap": x[1025:2050:64], "tail": x[-2:], "spread": x[5::3000]}'
    calls: [{call: fetch, name: middle}, {call: fetch, name: tail}, {call: fetch, name: overlap}, {call: fetch, name: head}, {call: fetch, name: spread}, {call: fetch, name: middle}]

  - id: lazy/open/$format
    for: *formats
    rules: [LAZY-OPEN]
    why: Listing a checkpoint should cost the same however large it is.
    features: $features
    file: {format: $format}
    value: '{"a": torch.arange(1., 4.), "whole": torch.zeros(2**13, 2**13), "n": torch.arange(4, 7)}'
    calls: [{call: describe}]

  - id: lazy/tensor/$format
    for: *formats
    rules: [LAZY-TENSOR]
    why: One small tensor should not cost its neighbours.
    features: $features
    file: {format: $format}
    value: '{"a": torch.arange(1., 4.), "whole": torch.zeros(2**13, 2**13), "n": torch.arange(4, 7)}'
    calls: [{call: fetch, name: n}, {call: fetch, name: a}]

  - id: lazy/view/$format-$name
    for: {how: *formats, name: [small, column]}
    rules: [LAZY-VIEW]
    why: Four elements of 256 MiB, side by side or far apart.
    features: $features
    file: {format: $format}
    value: *huge
    calls: [{call: fetch, name: $name}]

  - id: lazy/view/$format-past-4-gib
    for: *formats
    rules: [LAZY-VIEW, VIEW-WIDE]
    why: The offset, in elements and in bytes, passes 32 bits.
    features: $features
    file: {format: $format}
    value: >-
      x = torch.zeros(2**32 + 9, dtype=torch.uint8); x[1:4] = torch.arange(4, 7, dtype=torch.uint8);
      x[2**32 + 1:2**32 + 4] = torch.arange(1, 4, dtype=torch.uint8); {"w": x[2**32 + 1:2**32 + 4], "after": torch.arange(7., 9.)}
    calls: [{call: fetch, name: w}, {call: fetch, name: after}]

  - id: lazy/count/$label
    for:
      - {label: grows, calls: [*count, &fetch {call: fetch, name: w}, *count, {call: fetch, name: n}, *count]}
      - {label: other-file, calls: [*fetch, *count, {call: load_other}, *count]}
      - {label: cached-once, calls: [*fetch, *fetch, *fetch, *fetch, *count]}
    rules: [LAZY-COUNT]
    why: A progress bar shows this number, so it counts the reads of this file and nothing else.
    value: '{"w": torch.arange(1., 30000.), "n": torch.arange(4, 7)}'
    calls: $calls

  - id: lazy/same/alike
    rules: [LAZY-SAME]
    why: Parts that start alike, lie alike in two storages, or have a flag, are each their own every time.
    value: 'x = torch.arange(1., 9.); {"short": x[:2], "long": x[:6], "other": torch.arange(11., 19.)[:2], "neg": x[:2]._neg_view()}'
    calls: [{call: fetch, name: short}, {call: fetch, name: long}, {call: fetch, name: other}, {call: fetch, name: neg}, {call: fetch, name: neg}, {call: fetch, name: short}]

  - id: lazy/open/many-storages
    rules: [LAZY-OPEN]
    why: In a real model, no one storage is the bulk of the file.
    value: '{f"t{n}": torch.zeros(2**21) for n in range(32)}'
    calls: [{call: describe}]

  - id: lazy/view/stride-past-4-gib
    rules: [LAZY-VIEW, VIEW-WIDE]
    why: A stride, times an index, passes 32 bits.
    value: 'x = torch.zeros(2**32 + 9, dtype=torch.uint8); x[1::2**31 + 1] = torch.arange(1, 4, dtype=torch.uint8); {"w": x[1::2**31 + 1]}'
    calls: [{call: fetch, name: w}]

  - id: lazy/count/backwards
    rules: [LAZY-COUNT]
    why: The count is not the position in the file.
    value: '{"w": torch.arange(1., 30000.), "n": torch.arange(4, 7), "v": torch.arange(1., 3.)}'
    calls: [{call: fetch, name: v}, *count, *fetch, *count]

  - id: lazy/count/legacy
    rules: [LAZY-COUNT]
    why: Data that is stepped over is not read.
    features: [lazy.legacy]
    file: *legacy
    value: '{"whole": torch.zeros(2**13, 2**13), "n": torch.arange(4, 7)}'
    calls: [{call: fetch, name: n}, *count]

  - id: lazy/same/large-parts-$label
    since: 0.2.0
    for:
      - {label: zip, file: {}, features: []}
      - {label: big-endian, file: {big_endian: true}, features: []}
      - {label: legacy, file: *legacy, features: [lazy.legacy]}
    rules: [LAZY-SAME]
    why: Each part lies across the blocks that earlier parts have read, and some are large enough for a path of their own.
    features: $features
    file: $file
    value: >-
      x = noise(521, 537);
      {"rows": x[240:270], "corner": x[255:300, 500:].t(), "column": x[:, 7], "last": x[-1], "top": x[:250], "other": noise(521, 537, seed=1)[240:270]}
    calls: [{call: fetch, name: rows}, {call: fetch, name: corner}, {call: fetch, name: other}, {call: fetch, name: last}, {call: fetch, name: column}, {call: fetch, name: top}]
