# Saving modules of real sizes, and with values that look alike.
since: 0.2.0

parts:
  - &why A writer of modules has its own code for what is large, many or repeated.
  - &large {label: past-1-mib, setup: "x = noise(279615)", attributes: '{"before": noise(3, seed=1), "w": x, "after": noise(5, seed=2)}'}
  - &view {label: view-past-128-kib, setup: "x = noise(191, 181)", attributes: '{"w": x[3:].t(), "after": noise(5, seed=2)}'}
  - &alike {label: alike, setup: "x = noise(35001); x[20001] = torch.tensor(7.)", attributes: '{"a": noise(35001), "b": x, "c": noise(35001), "n": noise(35002).view(torch.int64)}'}
  - &many {label: storages-112, setup: "x = 112", attributes: '{f"t{n}": noise(2, seed=n) for n in range(x)}'}
  - &long {label: long-values, setup: "x = [*range(-9, 8000, 7)]", attributes: '{"s": "é." * 22001, "n": x, "f": [n / 7 for n in x], "w": noise(2)}'}

write_module:
  - id: resave/size/$format-$label
    for: {format: [script, flatbuffer], row: [*large, *view, *alike, *many]}
    rules: [MODULE-VALUE]
    why: *why
    file: {format: $format}
    value: '$setup; module(instance("M", $attributes))'

  - id: resave/size/$format-past-16-mib
    for: [{format: script, large: false}, {format: flatbuffer, large: true}]
    rules: [MODULE-VALUE]
    why: The layers of ordinary models are this large, and the fast path for large data has to be right.
    large: $large
    file: {format: $format}
    value: 'module(instance("M", {"before": noise(3, seed=1), "w": noise(2053, 2063), "after": noise(5, seed=2)}))'

  - id: resave/size/changed-far-from-its-start
    rules: [MODULE-VALUE]
    why: A writer that copies unchanged records has to notice any change.
    changes: {w: 'x = noise(35001); x[20001] = torch.tensor(7.); x'}
    value: 'module(instance("M", {"w": noise(35001), "after": noise(5, seed=2)}))'

write_flatbuffer:
  - id: flat/size/$label
    for: [*large, *view, *alike, *many, *long]
    rules: [MODULE-VALUE, FLAT-LOADABLE]
    why: *why
    value: '$setup; module(instance("M", $attributes))'

write_cpp:
  - id: save-cpp/size/$label
    for: [*large, *view, *alike, *many, *long]
    rules: [MODULE-VALUE, MODULE-LOADABLE]
    why: *why
    value: '$setup; archive($attributes)'

  - id: save-cpp/size/past-1-mib-via-$sink
    for: {sink: [stream, callback]}
    rules: [CPP-SAVE]
    why: A sink gets a large storage in several pieces, and in order.
    saves: tensor
    via: $sink
    value: vector(noise(279615))
