# Each form of file has its own way to a storage's bytes: it maps, inflates, swaps or copies them.
# What holds for a plain archive is asked here of every form, at small and at large sizes.
since: 0.2.0

parts:
  - &checkpoint {open: "", close: ""}
  - &module {open: "torch.jit.script(module_of(", close: "))"}
  - &deflate {each: {deflate: mostly-stored}}
  - &zip {<<: *checkpoint, form: zip, rule: STORAGE-KEY, file: {}}
  - &deflated {<<: *checkpoint, form: deflated, rule: STORAGE-DEFLATED, file: {archive: *deflate}}
  - &big-endian {<<: *checkpoint, form: big-endian, rule: ORDER-BIG, file: {big_endian: true}}
  - &both {<<: *checkpoint, form: deflated-big-endian, rule: STORAGE-DEFLATED, file: {big_endian: true, archive: *deflate}}
  - &no-crc {<<: *checkpoint, form: no-crc, rule: ZIP-CRC-ZERO, file: {archive: {crc: false}}}
  - &unaligned {<<: *checkpoint, form: unaligned, rule: PAD-ANY, file: {archive: {alignment: 1}}}
  - &legacy {<<: *checkpoint, form: legacy, rule: LEGACY-LAYOUT, file: {format: legacy}}
  - &gzip {<<: *checkpoint, form: gzip, rule: FORMAT-COMPRESSED, file: {compress: gzip}}
  - &tar {<<: *checkpoint, form: tar, rule: TAR-LAYOUT, file: {format: tar}}
  - &script {<<: *module, form: script, rule: SCRIPT-TENSOR, file: {format: script}}
  - &lite {<<: *module, form: lite, rule: LITE-MODULE, file: {format: lite}}
  - &flatbuffer {<<: *module, form: flatbuffer, rule: FLAT-TENSOR, file: {format: flatbuffer}}
  - &flag-first >-
    held = [noise(count, dtype=torch.$dtype, seed=n) for n, count in enumerate([$counts] * 2)];
    views = [*[view for x in held[::2] for view in [x.$flag(), x[:3], x[-3:].$flag(), x[-4:]]],
    *[view for x in held[1::2] for view in [x[:3], x[-4:], x[1:].$flag()]]];
    $open{f"v{n}": view for n, view in enumerate(views)}$close
  - &each-dtype >-
    held = [noise(*shape, dtype=dtype, seed=n) for n, dtype in enumerate([$dtypes]) for shape in [(3, 5), (95, 97)]];
    views = [view for x in held for view in [x[1:], x[1:, 2:].t(), x[:, 1::2], x[2, 3]]];
    $open{f"v{n}": view for n, view in enumerate(views)}$close

tensors:
  - id: tensor/form/$form-$flag_name-beside-plain-views
    for:
      row: [*zip, *deflated, *big-endian, *legacy, *gzip, *script]
      flagged:
        - {flag_name: conj, flag: conj, dtype: complex64, counts: "5, 1031, 9001", flag_rule: VIEW-CONJ}
        - {flag_name: neg, flag: _neg_view, dtype: float32, counts: "5, 1031, 18001", flag_rule: VIEW-NEG}
    rules: [$rule, $flag_rule, STORAGE-SHARED]
    why: A loader that has its own copy of a storage may apply a flag in place. Other views need that copy, before and after.
    file: $file
    value: *flag-first

  - id: tensor/form/$form-flags-past-1-mib
    for: [*deflated, *big-endian, *legacy]
    rules: [$rule, VIEW-CONJ, VIEW-NEG, STORAGE-SHARED]
    why: Only a large copy may be worth changing in place, and its other views still need it as it was.
    file: $file
    value: >-
      x = noise(131135, dtype=torch.complex64); y = noise(262207, seed=1);
      {"before": y[-5:], "conj": x.conj(), "neg": y._neg_view(), "start": x[:5], "end": x[-5:]._neg_view(), "sample": y[::4099]}

  - id: tensor/form/flags-on-each-view
    rules: [VIEW-NEG, VIEW-CONJ, VIEW-STRIDES]
    why: A flag holds once for each element, also where a view repeats it, skips it, or is reached under two names.
    value: >-
      shapes = [(3, 5), (59, 61)]; z = [noise(*shape, dtype=dtype) for dtype in [torch.complex64, torch.complex128] for shape in shapes];
      real = [noise(*shape, dtype=dtype) for dtype in [torch.float16, torch.bfloat16, torch.float64, torch.int8, torch.int32] for shape in shapes];
      held = [*[x._neg_view() for x in real], *[x.conj() for x in z], *[x.conj()._neg_view() for x in z]];
      views = [view for x in held for view in [x, x, x[1:].t(), x[:, 1::2], x[1:2, :5].expand(4, 5), x[1, 2], x[:0]]];
      {f"v{n}": view for n, view in enumerate(views)}

  - id: tensor/form/$form-parts-in-any-order
    for: [*deflated, *big-endian, *both, *legacy, *tar, *script, *flatbuffer]
    rules: [$rule, STORAGE-SHARED, VIEW-OFFSET]
    why: What was inflated, swapped or read for one view is not all that the next one needs, which may lie before it or overlap it.
    file: $file
    value: >-
      held = [noise(count, seed=count) for count in [24, 18001, 262207]];
      cuts = [(9, 13), (-7, -2), (0, 5), (3, 11), (-9, None), (9, 13)];
      views = [*[x[a:b] for a, b in cuts for x in held], held[0], held[1], held[2][::1021]];
      $open{f"v{n}": view for n, view in enumerate(views)}$close

  - id: tensor/form/$form-each-view-of-$kind
    for:
      row: [*deflated, *big-endian, *unaligned, *legacy, *script]
      group:
        - {kind: floats, dtypes: "torch.float16, torch.float64, torch.bfloat16, torch.float32"}
        - {kind: integers, dtypes: "torch.uint8, torch.int64, torch.bool, torch.int16, torch.int8, torch.int32"}
        - {kind: complex-numbers, dtypes: "torch.complex128, torch.complex64"}
    rules: [$rule, VIEW-STRIDES, VIEW-OFFSET]
    why: Each form has to count offsets and strides in the width of each dtype, and storages of other widths lie between.
    file: $file
    value: *each-dtype

  - id: tensor/form/$form-each-view-of-named-dtypes
    for: {row: [*zip, *deflated], dtypes: ["torch.float8_e4m3fn, torch.uint64, torch.uint16, torch.uint32"]}
    rules: [$rule, DTYPE-NAMED, VIEW-STRIDES]
    why: The storage counts bytes, and each view of it counts elements.
    file: $file
    value: *each-dtype

  - id: tensor/form/$form-$kind-past-1-mib
    for:
      row: [*big-endian, *unaligned]
      group:
        - {kind: each-width, dtypes: "(torch.uint8, 1048639), (torch.float16, 524351), (torch.float64, 131135), (torch.int32, 262207)"}
        - {kind: complex-numbers, dtypes: "(torch.complex64, 131135), (torch.complex128, 65599)"}
    rules: [$rule, STORAGE-COUNT]
    why: The path for a large storage needs the width of each dtype, and of a complex number that of its parts.
    file: $file
    value: >-
      held = [noise(count, dtype=dtype) for dtype, count in [$dtypes]];
      {f"v{n}": view for n, view in enumerate([view for x in held for view in [x[3::1021], x[-67:]]])}

  - id: tensor/form/$form-every-kind-of-float
    for: [*zip, *big-endian]
    rules: [$rule, DTYPE-EXACT]
    why: A copy or a swap that goes through floats changes NaNs and subnormals, also those that only the unswapped bytes look like.
    file: $file
    value: >-
      kinds = [(torch.int16, torch.float16), (torch.int16, torch.bfloat16), (torch.int32, torch.float32), (torch.int64, torch.float64)];
      held = [noise(97, 101, dtype=bits).view(dtype) for bits, dtype in kinds];
      {f"v{n}": view for n, view in enumerate([view for x in held for view in [x, x.t()]])}

  - id: tensor/form/$form-empty-storages-between
    for: [*deflated, *big-endian, *no-crc, *legacy, *script]
    rules: [$rule, VIEW-EMPTY]
    why: An empty storage has nothing to inflate, swap or map, and comes first, last and next to a large one.
    file: $file
    value: >-
      counts = [(0, torch.float32), (35001, torch.float32), (0, torch.int64), (0, torch.float32), (1, torch.int64), (0, torch.int64)];
      $open{f"v{n}": noise(count, dtype=dtype) for n, (count, dtype) in enumerate(counts)}$close

  - id: tensor/form/$form-storages-that-look-alike
    for: [*deflated, *big-endian, *no-crc, *tar, *script, *flatbuffer]
    rules: [$rule, STORAGE-KEY]
    why: A copy is kept for its key. Other storages have its size, its ends or all its bytes, and a buffer of that size is free again.
    file: $file
    value: >-
      a = noise(18000); b = noise(18000); b[9001] = torch.tensor(7.); c = noise(12); d = noise(12); d[5] = torch.tensor(7.);
      views = [a, b, noise(18000).view(torch.int64), c, d, noise(12).view(torch.int64), a[9000:9003], c[4:7]];
      $open{f"v{n}": view for n, view in enumerate(views)}$close

  - id: tensor/form/big-endian-untyped-$label
    for:
      - {label: narrow-first, views: "one, two, four, eight"}
      - {label: wide-first, views: "eight, four, two, one"}
    rules: [ORDER-UNTYPED, STORAGE-SHARED]
    why: One buffer holds numbers of four widths. Each view is swapped by its own.
    file:
      big_endian: true
      archive: {records: [{name: data/0, hex: "01020403060508070c0b0a09100f0e0d1817161514131211"}]}
    value: >-
      x = torch.arange(1, 25, dtype=torch.uint8); one = x.view(torch.float8_e5m2)[:2]; two = x.view(torch.uint16)[1:4];
      four = x.view(torch.uint32)[2:4]; eight = x.view(torch.uint64)[2:]; {f"v{n}": view for n, view in enumerate([$views])}

  - id: tensor/form/big-endian-untyped-past-1-mib
    rules: [ORDER-UNTYPED, STORAGE-SHARED]
    why: The first view of this large storage has bytes, which need no swap. The others do.
    file: {big_endian: true}
    value: >-
      x = noise(1048640, dtype=torch.uint8); x[0] = x[1]; x[2] = x[1]; x[3] = x[1];
      {"bytes": x[:4], "sample": x.view(torch.uint32)[1::1021], "end": x.view(torch.uint32)[-9:]}

  - id: tensor/form/$form-after-a-file-like-it
    for: [*deflated, *big-endian, *no-crc, *legacy, *gzip, *tar, *script, *lite, *flatbuffer]
    rules: [$rule, STORAGE-OWN-FILE]
    why: Two earlier files have the same form, names and sizes, and one had the same path. No copy that was made of them holds for this one.
    file: $file
    value: '$open{"w": noise(2, 3), "b": noise(1031, seed=1)[::103]}$close'
    after:
      - {value: '$open{"w": noise(2, 3, seed=2), "b": noise(1031, seed=3)[::103]}$close', file: $file}
      - {value: '$open{"w": noise(2, 3, seed=4), "b": noise(1031, seed=5)[::103]}$close', file: $file, same_path: true}

  - id: tensor/form/$form-after-a-large-file-like-it
    for: [*deflated, *big-endian, *no-crc, *legacy, *tar, *script, *flatbuffer]
    rules: [$rule, STORAGE-OWN-FILE]
    why: A loader may keep only large copies. The earlier file had the same path, and differs in one element in the middle of each storage.
    file: $file
    value: >-
      x = noise(262207); x[170001] = torch.tensor(7.); y = noise(131, 137); y[70, 5] = torch.tensor(7.);
      $open{"x": x[169990:170010], "y": y.t()}$close
    after: [{value: '$open{"x": noise(262207)[169990:170010], "y": noise(131, 137).t()}$close', file: $file, same_path: true}]

  - id: tensor/form/$form-equal-storages-in-turns
    for: [*zip, *deflated, *legacy]
    rules: [$rule, STORAGE-SHARED]
    why: Two storages of one size are used in turns. A loader that reuses buffers must not give both the same buffer.
    file: $file
    value: >-
      x = noise(262207); y = noise(262207, seed=1);
      {"a": x[:5], "b": y[:5], "c": x[-7:], "d": y[-7:]}

  - id: tensor/form/$form-after-another-layout
    for: [*zip, *no-crc, *deflated, *big-endian, *gzip, *tar, *legacy, *script, *flatbuffer]
    rules: [$rule, STORAGE-OWN-FILE]
    why: The earlier file had the same path, length and keys, but other names, dtypes and views.
    file: $file
    value: '$open{"w": noise(4, 4)[1:], "b": noise(8, dtype=torch.int64, seed=1)}$close'
    after: [{value: '$open{"u": noise(8, dtype=torch.int64, seed=2), "v": noise(4, 4, seed=3)[:3]}$close', file: $file, same_path: true}]

  - id: tensor/form/$form-after-a-refusal
    for:
      - {<<: *deflated, damaged: {archive: {records: [{name: data/1, deflate: fixed, stream: "000800f7ff0102"}], each: {deflate: fixed}}}}
      - {<<: *big-endian, damaged: {big_endian: true, without: [data/1]}}
      - {<<: *legacy, damaged: {format: legacy, cut: -3}}
      - {<<: *gzip, damaged: {compress: gzip, cut: -30}}
      - {<<: *tar, damaged: {format: tar, without: [pickle]}}
      - {<<: *script, damaged: {format: script, without: [data/1]}}
    rules: [$rule, STORAGE-OWN-FILE]
    why: The earlier file fails after its first storage. The inflater and the table of storages have to start afresh.
    file: $file
    value: '$open{"w": noise(2, 3), "b": noise(3, seed=1)}$close'
    after: [{value: '$open{"w": noise(3, dtype=torch.int64), "x": noise(2, seed=2), "y": noise(1)}$close', file: $damaged, same_path: true}]

  - id: tensor/form/$form-after-each-other-form
    for: [*zip, *legacy, *script]
    rules: [$rule, STORAGE-OWN-FILE]
    why: The format, the folder and the byte order belong to a file, and neither to its path nor to the loader.
    file: $file
    value: '$open{"w": noise(2, 3), "b": noise(3, seed=1)}$close'
    after:
      - {value: &earlier '{"w": noise(2, 3, seed=2), "b": noise(3, seed=3)}', file: {format: tar}, same_path: true}
      - {value: *earlier, file: {format: legacy, habits: [python2]}, same_path: true}
      - {value: 'torch.jit.script(module_of({"b": noise(3, seed=3)}))', file: {format: script}, same_path: true}
      - {value: *earlier, file: {big_endian: true, protocol: 4, archive: {folder: other, alignment: 8}}, same_path: true}

  - id: tensor/form/$format-after-other-declarations
    for: {format: [script, flatbuffer]}
    rules: [SCRIPT-CLASSES, STORAGE-OWN-FILE]
    why: The earlier file has a class of the same name, in a source of the same name and length, with another parameter.
    file: {format: $format}
    value: 'module(instance("M", {"u": noise(2), "v": noise(2, seed=1)}, ["u"]))'
    after: [{value: 'module(instance("M", {"u": noise(2), "v": noise(2, seed=1)}, ["v"]))', file: {format: $format}, same_path: true}]

  - id: tensor/form/large-and-$label
    for:
      - {label: commented-around-an-archive, rule: ZIP-END, archive: {records: [{name: extra/a.zip, archive: {records: [{name: b, text: inner}]}}], comment: {text: a comment}}}
      - {label: commented, rule: ZIP-END, archive: {comment: {prose: 1500}}}
      - {label: zip64, rule: ZIP64-FIELD, archive: {each: {zip64: [size, compressed_size, header_offset], local_zip64: true}}}
      - {label: deflated-zip64, rule: STORAGE-DEFLATED, archive: {each: {deflate: mostly-stored, zip64: [size, compressed_size], local_zip64: true}}}
      - {label: partly-deflated, rule: STORAGE-DEFLATED, archive: {records: [{name: "*"}, {name: data/1, deflate: mostly-stored, descriptor: none}]}}
      - {label: backwards, rule: ZIP-OFFSET, archive: {records: [{name: data/3}, {name: data/2}, {name: data/1}, {name: "*"}]}}
      - {label: with-long-local-extras, rule: ZIP-PAYLOAD, archive: {each: {padding: false, local_extra: {repeat: "00", times: 5000}}}}
      - {label: aligned-to-pages, rule: PAD-ANY, archive: {alignment: 4096}}
    rules: [$rule]
    why: The file is longer than any window on it, and the path for large records has to follow the headers as that for small ones does.
    file: {without: [.format_version], archive: $archive}
    value: '{"a": noise(3), "w": noise(262207, seed=1)[5::257], "x": noise(18001, seed=2), "b": noise(5, seed=3)}'

  - id: tensor/form/$format-views-of-storage-views
    for: {format: [legacy, tar]}
    rules: [STORAGE-SHARED, VIEW-OFFSET]
    why: These tensors have one root, offset, size and strides. Only the starts of their storage views differ.
    imitates: a release from before 1.0
    file: {format: $format}
    value: >-
      x = noise(35001); parts = [x.storage()[17001:], x.storage()[5:18000], x.storage()];
      {f"v{n}": view for n, view in enumerate([torch.zeros(0).set_(part, 1, size, (1, 131)) for size in [(2, 2), (131, 131)] for part in parts])}
