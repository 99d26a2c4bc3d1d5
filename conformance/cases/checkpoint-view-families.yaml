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
    - label: transposed-in-each-width
      views: >-
        dtypes = [torch.uint8, torch.float16, torch.int64];
        views = [view for x in [noise(133, 139, dtype=dtype) for dtype in dtypes] for view in [x.t(), x[2:, 3:-5].t()]]
    - label: permuted-after-a-cut-past-16-kib
      views: >-
        orders = [(0, 2, 1), (1, 0, 2), (1, 2, 0), (2, 0, 1), (2, 1, 0)]; x = noise(23, 37, 41)[:4];
        cut = [x[1:], x[:, 1:], x[:, :, 1:], x[::2], x[:, :1].expand(4, 33, 41)];
        views = [x.permute(*order) for x in cut for order in orders]
    - label: transposed-planes-after-a-cut
      views: >-
        x = noise(3, 70, 72); y = noise(2, 3, 67, 65, dtype=torch.float16); z = noise(2, 270, 259, dtype=torch.uint8);
        cut = [x[:, :65], x[:, :, :67], x[1:, 2:, 3:], x[::2], x[:1].expand(2, 70, 72), z[:, :257]];
        views = [*[each.permute(0, 2, 1) for each in cut], y[:, 1:].permute(0, 1, 3, 2), y[:, :, :64].permute(1, 0, 3, 2)]
    - label: channels-after-a-cut
      views: >-
        counts = [2, 3, 4]; dtypes = [torch.uint8, torch.float32];
        pixels = [view for x in [noise(17, 19, n + 1, dtype=d) for n in counts for d in dtypes] for view in [x[:, :, :-1], x[:, 2:, 1:]]];
        planes = [view for x in [noise(n, 17, 19, dtype=d) for n in counts for d in dtypes] for view in [x[:, :15], x[:, :, 1:]]];
        views = [*[x.permute(2, 0, 1) for x in pixels], *[x.permute(1, 2, 0) for x in planes]]
    - label: cut-with-long-rows
      views: >-
        x = noise(4, 3, 3, 1031);
        views = [x[1:, 1:, 1:], x[::2, :, 1], x[:, 1, ::2, 3:], x[1].permute(1, 0, 2), x[:, :1, 2].expand(4, 2, 1031), x[:1, :, 2].expand(2, 3, 1031)]
    - label: convolutions-in-channels-last
      views: >-
        shapes = [(33, 3, 3, 35), (67, 1, 1, 65), (515, 3, 3, 1), (1, 37, 39, 3), (17, 1, 31, 33)];
        views = [view for x in [noise(*shape).permute(0, 3, 1, 2) for shape in shapes] for view in [x, x[:, 1:], x[1:]]]
    - label: as-many-elements-as-the-storage
      views: >-
        x = noise(131 * 131); strides = [(0, 1), (1, 0), (0, 0), (1, 1), (130, 1), (1, 130), (2, 129), (0, 131)];
        views = [x.as_strided((131, 131), each) for each in strides]
    - label: unused-strides-past-64-kib
      views: >-
        x = noise(35001);
        views = [x.as_strided((131, 1, 137), (137, 5, 1)), x.as_strided((137, 131, 1), (1, 137, 1)), x.as_strided((1, 8001), (1, 2), 3),
        x.as_strided((8001, 1), (2, 1), 3), x.as_strided((1, 137, 131), (0, 1, 137))]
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
