# Many of a kind in one file. A cache drops what it has, a pool hands a buffer out again, and a long
# container takes a path of its own.
since: 0.2.0

parts:
  - &deflate {each: {deflate: mostly-stored}}
  - &forms
    - {form: zip, rule: STORAGE-SHARED, file: {}}
    - {form: big-endian, rule: ORDER-BIG, file: {big_endian: true}}
    - {form: deflated, rule: STORAGE-DEFLATED, file: {archive: *deflate}}
    - {form: legacy, rule: STORAGE-SHARED, file: {format: legacy}}
  - &keys
    - {label: with-gaps, keys: "[0, 1, 2, 4, 5, *range(7, 75)]"}
    - {label: with-a-late-gap, keys: "[*range(70), 71, 72]"}
    - {label: from-one, keys: "range(1, 71)"}
    - {label: out-of-order, keys: "[0, *[n * 29 % 71 for n in range(1, 71)]]"}
    - {label: and-then-text, keys: '[*range(70), "last", -1]'}
  - &keyed '{"state": {key: {"step": torch.tensor(n)} for n, key in enumerate($keys)}}'
  - &why-keys An optimizer has no state for a frozen parameter. Many integer keys are still no list.
  - &long-twice >-
    held = [[n / 3 for n in range(300)], [*range(300)], [f"{n}" for n in range(300)], {n: n for n in range(300)},
    OrderedDict({f"{n}": n / 3 for n in range(300)}), set(range(300)), bytearray(bytes(range(256)) * 20)];
    {"w": noise(2), "first": held, "again": [*held]}
  - &each-twice
    - label: dense
      held: >-
        a = nn.Parameter(noise(2)); a.note = 1; b = noise(2, seed=1); b.note = [2]; c = nn.Parameter(noise(2, dtype=torch.bfloat16), requires_grad=False);
        held = [a, b, c, noise(2, seed=2).requires_grad_(), noise(0), noise(2, dtype=torch.uint16)]
    - label: other
      held: >-
        held = [torch.sparse_coo_tensor(torch.tensor([[0, 2]]), noise(2), (3,)), torch.zeros(2, device="meta"),
        torch._make_per_tensor_quantized_tensor(noise(2, dtype=torch.int8), 0.5, 1)]
  - &tensors-twice '$held; {"first": held, "again": [*held], "w": noise(3, seed=3)}'
  - &why-tensors-twice A tensor is made by calls within calls. The memo has to hold the result of the outermost.
  - &why-twice The fast path for a long container has to go through the memo too.

tensors:
  - id: tensor/crowd/integer-keys-$label
    for: *keys
    rules: [VALUE-KEYS]
    why: *why-keys
    value: *keyed

  - id: tensor/crowd/$form-named-again-after-hundreds
    for: *forms
    rules: [$rule]
    why: A tied weight comes first and last. A storage that a cache has dropped in between is read, inflated and swapped anew.
    file: $file
    value: >-
      x = noise(2, 3); y = noise(1031, dtype=torch.float16);
      {"embed": x, "head": y[:5], **{f"t{n}": torch.tensor([n + 0.5]) for n in range(520)}, "tied": x, "row": x[1], "tail": y[3:]}

  - id: tensor/crowd/$form-named-again-after-16-mib
    for: [{form: big-endian, rule: ORDER-BIG, file: {big_endian: true}}, {form: legacy, rule: STORAGE-SHARED, file: {format: legacy}}]
    rules: [$rule]
    why: A cache of storages has a size. These views reach both ends of theirs, so that each is read whole.
    file: $file
    value: >-
      held = [noise(786433, seed=n) for n in range(7)];
      {**{f"first{n}": x[::8191] for n, x in enumerate(held)}, "again": held[0][1::8191], "tied": held[1][::8191]}

  - id: tensor/crowd/$form-layers-of-equal-sizes
    for: *forms
    rules: [$rule, STORAGE-KEY]
    why: Each layer has the same few sizes, so a buffer of an earlier layer would fit a later one.
    file: $file
    value: '{f"layers.{n}.w{count}": noise(count, seed=n) for n in range(9) for count in [48, 1031, 17471]}'

  - id: tensor/crowd/$form-large-storages-within-objects
    for: *forms
    rules: [$rule, VALUE-OBJECT]
    why: A loader need not give the tensors of an object. It then has to step over their storages, however large.
    file: $file
    value: >-
      {"a": noise(3), "args": argparse.Namespace(mean=noise(279615), std=noise(17471)), "b": noise(5, seed=1),
      "more": argparse.Namespace(table=noise(35001)), "c": noise(1031, seed=2)}

  - id: tensor/crowd/deflated-zeros-and-noise-in-turns
    rules: [STORAGE-DEFLATED, ZIP-DEFLATE]
    why: In a pruned weight, one buffer of input gives a few bytes or megabytes. Neither input nor output may be dropped.
    file: {archive: {records: [{name: "*"}], each: {deflate: zero-runs}}}
    value: >-
      x = torch.tensor([0.]).expand(786433).contiguous(); x[300007:320007] = noise(20000); x[700001:720001] = noise(20000, seed=1);
      {"w": x[::97], "after": noise(5, seed=2)}

read_value:
  - id: value/crowd/integer-keys-$label
    for: *keys
    rules: [VALUE-KEYS, VALUE-ORDER]
    why: *why-keys
    value: *keyed

  - id: value/crowd/long-containers-twice
    rules: [VALUE-IDENTITY]
    why: *why-twice
    value: *long-twice

  - id: value/crowd/$label-tensors-twice
    for: *each-twice
    rules: [VALUE-IDENTITY, VALUE-TRAITS]
    why: *why-tensors-twice
    value: *tensors-twice

write_value:
  - id: save/crowd/$label-tensors-twice
    for: *each-twice
    rules: [SAVE-SHARING, SAVE-TRAITS]
    why: *why-tensors-twice
    value: *tensors-twice

  - id: save/crowd/sparse-out-of-order-once
    rules: [SAVE-COALESCED]
    why: Each has one position that is out of order or a repeat. It lies at the seam of two blocks, or at the end.
    value: >-
      [torch.sparse_coo_tensor(torch.tensor([[*range(n), *range(n - back, n - back + more)]]), noise(n + more, dtype=torch.int8), (n + 9,))
      for n in [8, 64, 256, 1024, 4096] for back, more in [(1, 1), (2, 3)]]

  - id: save/crowd/integer-keys-$label
    for: *keys
    rules: [SAVE-VALUE]
    why: *why-keys
    value: *keyed

  - id: save/crowd/long-containers-twice
    rules: [SAVE-SHARING]
    why: *why-twice
    value: *long-twice

  - id: save/crowd/named-again-after-hundreds
    rules: [SAVE-SHARING, SAVE-VALUE]
    why: A tied weight comes first and last. A writer has to know its storage again, however many it has written since.
    value: >-
      x = noise(2, 3); y = noise(17471);
      {"embed": x, "head": y[:5], **{f"t{n}": torch.tensor([n + 0.5]) for n in range(520)}, "tied": x, "row": x[1], "tail": y[-3:]}

  - id: save/crowd/layers-of-equal-sizes
    rules: [SAVE-VALUE]
    why: Each layer has the same few sizes, so a buffer of an earlier layer would fit a later one. Some of them are copied.
    value: '{f"layers.{n}.w{rows}": noise(rows, 131, seed=n).t() for n in range(9) for rows in [2, 9, 137]}'

  - id: save/crowd/pages-of-$dtype
    for: [{dtype: float32, page: 35001}, {dtype: float16, page: 70001}]
    rules: [SAVE-VALUE, SAVE-LOADABLE]
    why: A page of negative zeros equals zero, and one of NaNs equals nothing. Only a page of zero bytes may become a hole.
    value: >-
      p = $page; t = torch.$dtype; x = noise(8 * p, dtype=t); numbers = torch.tensor([-0., 0., float("nan"), 1.]).to(t);
      x[p:2 * p] = numbers[:1].expand(p).contiguous(); x[2 * p:3 * p] = numbers[1:2].expand(p).contiguous(); x[4 * p:5 * p] = numbers[2:3].expand(p).contiguous();
      x[5 * p:6 * p] = numbers[3:].expand(p).contiguous(); x[7 * p:] = numbers[:1].expand(p).contiguous(); {"w": x}

  - id: save/crowd/parts-$label
    for:
      - {label: within-a-part, views: "x[5003:5100], x[1001:9001], x[8000:8003], x[2000:2000], x[3:3], x[279000:279000]"}
      - {label: that-reach-past-their-count, views: "x[7001:7900], x[5003:9003:500], x[1001:1010].reshape(1, 9).expand(7, 9), x[7500:7503]"}
      - {label: of-a-matrix, views: "m[40:43, 9:], m[38:50, 3:6].t(), m[44, 100:], m[39:45:2, ::100]"}
    rules: [SAVE-VALUE, SAVE-SHARING]
    why: The part of a storage that is used ends where any view ends. That view is neither the first, the last nor the longest.
    value: 'x = noise(521 * 537); m = x.reshape(521, 537); {f"v{n}": view for n, view in enumerate([$views])}'

  - id: save/crowd/parts-of-several-widths
    rules: [SAVE-VALUE, SAVE-SHARING]
    why: These dtypes share one record. A writer that drops its unused start has to drop whole elements of the widest.
    value: >-
      x = noise(1118504, dtype=torch.uint8);
      {"bytes": x[70001:70100], "halves": x.view(torch.uint16)[35003:35050], "words": x.view(torch.uint64)[8760:8770]}
