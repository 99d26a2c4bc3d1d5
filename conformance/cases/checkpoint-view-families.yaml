# Whole families of views, each in one file. Code that merges dimensions, or that picks a
# fast path by the strides, is right for most members of a family and wrong for a few.
since: 0.2.0

parts:
  - &families
    - label: cut-in-3-dimensions
      views: >-
        cuts = [(0, 9, 1), (0, 2, 1), (1, 9, 1), (0, 9, 2), (2, 3, 1)];
        views = [noise(4, 5, 6)[a:b:c, d:e:f, g:h:i] for a, b, c in cuts for d, e, f in cuts for g, h, i in cuts]
    - label: cut-in-4-dimensions
      views: >-
        cuts = [(0, 9), (0, 2), (1, 9)];
        views = [noise(3, 4, 3, 5)[a:b, c:d, e:f, g:h] for a, b in cuts for c, d in cuts for e, f in cuts for g, h in cuts]
    - label: cut-in-5-dimensions
      views: >-
        two = [0, 1];
        views = [noise(3, 3, 3, 3, 4)[a:, b:, c:, d:, e:] for a in two for b in two for c in two for d in two for e in two]
    - label: cut-in-each-width
      views: >-
        two = [0, 1]; dtypes = [torch.uint8, torch.float16, torch.int64];
        views = [noise(3, 4, 5, dtype=dtype)[a:, b:, c:] for dtype in dtypes for a in two for b in two for c in two]
    - label: permuted-in-4-dimensions
      views: >-
        orders = [(0, 1, 2, 3), (0, 1, 3, 2), (0, 2, 1, 3), (0, 2, 3, 1), (0, 3, 1, 2), (0, 3, 2, 1), (1, 0, 2, 3), (1, 0, 3, 2),
        (1, 2, 0, 3), (1, 2, 3, 0), (1, 3, 0, 2), (1, 3, 2, 0), (2, 0, 1, 3), (2, 0, 3, 1), (2, 1, 0, 3), (2, 1, 3, 0),
        (2, 3, 0, 1), (2, 3, 1, 0), (3, 0, 1, 2), (3, 0, 2, 1), (3, 1, 0, 2), (3, 1, 2, 0), (3, 2, 0, 1), (3, 2, 1, 0)];
        views = [noise(*shape).permute(*order) for shape in [(2, 3, 4, 5), (3, 3, 3, 3), (2, 1, 3, 1)] for order in orders]
    - label: permuted-after-a-cut
      views: >-
        orders = [(0, 1, 2), (0, 2, 1), (1, 0, 2), (1, 2, 0), (2, 0, 1), (2, 1, 0)];
        cut = [noise(3, 3, 4)[1:], noise(2, 4, 3)[:, 1:], noise(2, 3, 5)[:, :, :4], noise(2, 3, 7)[:, :, ::2], noise(4, 1, 5)[1:, :, 1:].expand(3, 2, 4)];
        views = [x.permute(*order) for x in cut for order in orders]
    - label: expanded-in-4-dimensions
      views: >-
        two = [0, 1];
        views = [noise(1 + a, 1 + 2 * b, 1 + c, 1 + 3 * d).expand(2, 3, 2, 4) for a in two for b in two for c in two for d in two]
    - label: transposed-around-tiles
      views: views = [noise(a, b).t() for a, b in [(7, 9), (8, 16), (17, 15), (33, 31), (32, 64), (65, 3), (2, 129)]]
    - label: transposed-past-256-kib
      views: >-
        x = noise(263, 521);
        views = [x[:, :257].t(), x[5:, 3:266].t(), x[:, ::2].t(), noise(257, 257).t(), noise(256, 256).t(), noise(3, 151, 149).permute(0, 2, 1)]
  - &family '$views; {f"t{n}": view for n, view in enumerate(views)}'
  - &why Only a dimension whose stride is the extent of the next can be merged with it, whatever the others do.

tensors:
  - id: tensor/family/$label
    for: *families
    rules: [VIEW-STRIDES]
    why: *why
    value: *family

write_value:
  - id: save/family/$label
    for: *families
    rules: [SAVE-VALUE]
    why: *why
    value: *family
