# Real sizes. Code changes course near 4 KiB, 64 KiB, 1 MiB, 16 MiB and 64 MiB. Each length is
# odd and just past one of those, so that it leaves a tail for every block and vector width.
since: 0.2.0

tensors:
  - id: tensor/size/float32-past-$size-$format
    for:
      format: [zip, legacy]
      row:
        - {size: 4-kib, count: 1087}
        - {size: 64-kib, count: 17471}
        - {size: 1-mib, count: 279615}
        - {size: 4-mib, count: 1066047}
    rules: [STORAGE-COUNT]
    why: A loader that reads in blocks has to read every block, and the tail, to the right place.
    value: '{"before": noise(3, seed=1), "w": noise($count), "after": noise(5, seed=2)}'
    file: {format: $format}

  - id: tensor/size/float32-past-16-mib
    rules: [STORAGE-COUNT]
    why: A layer of an ordinary model is this large, and the fast path for large data has to be right.
    value: '{"before": noise(3, seed=1), "w": noise(2053, 2063), "after": noise(5, seed=2)}'

  - id: tensor/size/views-past-64-mib
    rules: [VIEW-OFFSET, VIEW-STRIDES]
    why: These views lie at the end of a large storage, across each of the sizes, and all over it.
    value: >-
      x = noise(16794687);
      {"end": x[-1087:], "sample": x[5::1021], **{f"across{n}": x[2**n - 501 : 2**n + 500] for n in range(10, 25)}}
