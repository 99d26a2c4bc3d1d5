# What torch::save and torch::load of the C++ API write and read.
since: 0.1.0

parts:
  - &elements 'archive({f"element/{n}": n for n in range(3)})'
  - &plain >-
    archive({"int": 1, "big": -2**40, "float": 0.5, "bool": True, "text": "é", "none": None, "complex": 1 - 2j, "device": torch.device("cpu"),
    "pair": (0.9, 0.999), "ints": [1, 2], "texts": ["a"], "tensors": [torch.arange(1., 3.)], "table": {"z": 1.5, "a": 2.5}, "tensor": torch.arange(3., 5.)}, plain=["tensor"])
  - &nested 'archive({"a": keys({"b": keys({"c": torch.arange(1., 6.)}, ["c"])})})'
  - &xor >-
    first = keys({"weight": torch.arange(1., 17.).reshape(8, 2).requires_grad_(), "bias": torch.arange(21., 29.).requires_grad_()});
    second = keys({"weight": torch.arange(31., 39.).reshape(1, 8).requires_grad_(), "bias": torch.tensor([41.]).requires_grad_()})
  - &views
    - {label: basic, tensor: 'torch.arange(1., 26.).reshape(5, 5)'}
    - {label: resized, tensor: 'torch.arange(1., 56.).as_strided((5, 5), (5, 1))'}
    - {label: sliced, tensor: 'torch.arange(1., 56.).reshape(11, 5)[1:5]'}
    - {label: not-contiguous, tensor: 'torch.arange(1., 56.).reshape(11, 5)[:, 1:4]'}
    - {label: transposed, tensor: 'torch.arange(1, 7).reshape(2, 3).t()'}
    - {label: no-dimensions, tensor: 'torch.tensor(7)'}
    - {label: empty, tensor: 'torch.zeros(0, 3)'}
    - {label: float64, tensor: 'torch.arange(1., 4., dtype=torch.float64) / 10'}
    - {label: uint16, tensor: 'torch.arange(1, 4).to(torch.uint16)'}
  - &vectors
    - {label: two, tensors: 'torch.arange(1., 3.).reshape(1, 2), torch.arange(3., 15.).reshape(3, 4)'}
    - {label: twelve, tensors: '*[torch.tensor([n]) for n in range(12)]'}
    - {label: none, tensors: ""}
  - &intermediate 'archive({"a": keys({"b": keys({}), "c": keys({"foo": torch.arange(1, 6).to(torch.int32)}, ["foo"])})})'
  - &t 'a, b, c, d, e, f, g = [torch.arange(2.) + n * 2 + 1 for n in range(7)]'
  - &adam '{"lr": 0.99999, "betas": (0.9, 0.1), "eps": 1e-8, "weight_decay": 0.5, "amsgrad": True}'
  - &sgd '{"lr": 0.1, "momentum": 0.9, "dampening": 0.0, "weight_decay": 1e-6, "nesterov": True}'
  - &optimizers
    - {kind: SGD, label: sgd, states: '[{"momentum_buffer": a}, {"momentum_buffer": b}, None]', options: *sgd}
    - kind: Adagrad
      label: adagrad
      states: '[{"step": 2, "sum": a}, {"step": 300, "sum": b}]'
      options: '{"lr": 0.1, "lr_decay": 0.25, "weight_decay": 0.5, "initial_accumulator_value": 1.0, "eps": 1e-10}'
    - {kind: Adam, label: adam, states: '[{"step": 2, "exp_avg": a, "exp_avg_sq": b}, {"step": 300, "exp_avg": c, "exp_avg_sq": d}, None]', options: *adam}
    - kind: AdamW
      label: adamw
      states: '[{"step": 2, "exp_avg": a, "exp_avg_sq": b, "max_exp_avg_sq": c}, {"step": 3, "exp_avg": d, "exp_avg_sq": e, "max_exp_avg_sq": f}]'
      options: *adam
    - {kind: Adam, label: adam-amsgrad, states: '[{"step": 2**32 + 1, "exp_avg": a, "exp_avg_sq": b, "max_exp_avg_sq": c}]', options: *adam}
  - &rmsprop '{"lr": 0.1, "alpha": 0.99, "eps": 1e-8, "weight_decay": 0.0, "momentum": 0.9, "centered": True}'
  - &newer
    - kind: RMSprop
      label: rmsprop
      states: '[{"step": 2, "square_avg": a, "momentum_buffer": b, "grad_avg": c}, {"step": 3, "square_avg": d, "momentum_buffer": e, "grad_avg": f}, None]'
      options: *rmsprop
    - {kind: RMSprop, label: rmsprop-plain, states: '[{"step": 2, "square_avg": a}]', options: *rmsprop}
    - kind: LBFGS
      label: lbfgs
      states: >-
        [{"func_evals": 3, "n_iter": 2, "t": 0.1, "prev_loss": 10.5, "d": a, "H_diag": torch.tensor(1.5), "prev_flat_grad": b,
        "old_dirs": [c, d], "old_stps": [e, f], "ro": [torch.tensor(0.5), torch.tensor(0.25)]}, None]
      options: '{"lr": 1.0, "max_iter": 20, "max_eval": 25, "tolerance_grad": 1e-7, "tolerance_change": 1e-9, "history_size": 100, "line_search_fn": "strong_wolfe"}'
    - kind: LBFGS
      label: lbfgs-first-step
      states: >-
        [{"func_evals": 1, "n_iter": 1, "t": 0.1, "prev_loss": 10.5, "d": a, "H_diag": torch.tensor(1), "prev_flat_grad": b,
        **{k: typed([], "List[Tensor]") for k in ["old_dirs", "old_stps", "ro"]}}, None]
      options: '{"lr": 1.0, "max_iter": 1, "max_eval": 1, "tolerance_grad": 1e-7, "tolerance_change": 1e-9, "history_size": 100, "line_search_fn": None}'
    - kind: LBFGS
      label: lbfgs-with-al
      states: >-
        [{"func_evals": 3, "n_iter": 2, "t": 0.1, "prev_loss": 10.5, "d": a, "H_diag": torch.tensor(1.5), "prev_flat_grad": b,
        "old_dirs": [c], "old_stps": [e], "ro": [torch.tensor(0.5)], "al": [torch.tensor(0.25)]}]
      options: '{"lr": 1.0, "max_iter": 20, "max_eval": 25, "tolerance_grad": 1e-7, "tolerance_change": 1e-9, "history_size": 1, "line_search_fn": None}'
    - {kind: SGD, label: before-any-step, states: '[None, None]', options: *sgd}
    - {kind: SGD, label: first-without-state, states: '[None, {"momentum_buffer": a}, None, {"momentum_buffer": b}]', options: *sgd}
    - {kind: SGD, label: twelve-parameters, states: '[{"momentum_buffer": torch.tensor([n + 0.5])} for n in range(12)]', options: *sgd}
  - &groups [{label: twelve-groups, sizes: "[12] + [1] * 9 + [2, 1]", count: 24}, {label: empty-group, sizes: "[1, 0, 1]", count: 2}]
  - &in_groups >-
    sizes = $sizes; optimizer("SGD", [{"momentum_buffer": torch.tensor([n + 0.5])} for n in range($count)],
    [{**$options, "lr": n + 0.5} for n, _ in enumerate(sizes)], sizes=sizes)
  - &pickled
    - {label: tensor, value: 'torch.arange(1., 7.).reshape(2, 3)'}
    - {label: dict, value: '{"b": torch.arange(1., 3.), "a": torch.arange(3, 5)}'}
    - {label: list, value: '[torch.arange(1., 3.), torch.arange(3., 5.)]'}
    - {label: mixed, value: '(2**40, "x", [1, 2], {"k": [torch.arange(1., 3.)]}, [0.5], [True])'}
  - &pickled_uint16 '{"a": torch.arange(1, 4).to(torch.uint16)}'

tensors:
  - id: tensor/cpp/$label
    for:
      - {label: tensor, value: 'vector(torch.arange(1., 7.).reshape(2, 3))'}
      - {label: vector, value: 'vector(*[torch.tensor([n]) for n in range(12)])'}
      - {label: nested-module, value: *intermediate}
      - {label: slashes-in-keys, value: 'archive({"a/size": torch.tensor(1), "a/0": torch.arange(1., 3.), "k": 3}, ["a/0"])'}
    rules: [SCRIPT-STATE-DICT]
    why: An archive of the C++ API is a module without methods.
    file: {format: script}
    value: $value

  - id: tensor/cpp/pickle-$label
    for: *pickled
    rules: [SCRIPT-PICKLE]
    why: Each list and dict is within a call that gives its type.
    file: {format: cpp-pickle}
    value: $value

  - id: tensor/cpp/pickle-uint16
    rules: [SCRIPT-ODD]
    why: Only C++ has this storage class, so torch.load refuses the file.
    expect: either
    twin: tensor/cpp/pickle-dict
    file: {format: cpp-pickle}
    value: *pickled_uint16

read_cpp:
  - id: cpp/keys/list
    rules: [CPP-KEYS]
    why: A key may have a slash, which makes no archive within.
    calls: [{call: list_keys}]
    value: *elements

  - id: cpp/keys/order
    rules: [CPP-KEYS]
    why: The keys are in the order of writing, whatever they hold.
    calls: [{call: list_keys}, {call: list_keys, within: [m]}, {call: list_keys, within: [m, e]}]
    value: >-
      archive({"z": 1, "m": keys({"y": torch.tensor(1), "e": keys({}), "b": torch.tensor(2)}, ["y"]), "10": torch.tensor(3), "9": None, "training": 2})

  - id: cpp/keys/try-read
    rules: [CPP-TRY]
    why: A key is found whole, and only in its own archive; and 0 is not nothing.
    calls:
      - {call: try_read_key, key: "1"}
      - {call: try_read_key, key: element/1}
      - {call: try_read_key, key: element/0}
      - {call: try_read_key, key: element}
      - {call: try_read_key, key: Element/1}
      - {call: try_read_key, key: training}
    value: *elements

  - id: cpp/keys/try-read-none
    rules: [CPP-TRY]
    why: A key that holds None is there.
    calls: [{call: try_read_key, key: none}]
    value: *plain

  - id: cpp/keys/try-read-within
    rules: [CPP-TRY]
    why: A dot is no path.
    calls: [{call: try_read_key, key: c, within: [a, b]}, {call: try_read_key, key: c}, {call: try_read_key, key: a.b.c}, {call: try_read_key, key: b, within: [a]}]
    value: *nested

  - id: cpp/keys/odd
    rules: [CPP-KEYS]
    why: A key is any text.
    calls: [{call: list_keys}, {call: read_key, key: a.b}, {call: read_key, key: é}]
    value: 'archive({"a.b": 1, "a": keys({"b": 2}), "é": 3, "x y": 4, "__class": 5})'

  - id: cpp/keys/value-$key
    for: {key: [int, big, float, bool, text, none, complex, device, pair, ints, texts, tensors, table, tensor]}
    rules: [CPP-KEYS]
    why: An archive holds any value of TorchScript.
    calls: [{call: read_key, key: $key}]
    value: *plain

  - id: cpp/keys/exact
    rules: [CPP-KEYS]
    why: An int has 64 bits and a whole float stays one; and a key may be empty, or have a slash.
    calls: [{call: list_keys}, {call: read_key, key: a/b}, {call: read_key, key: whole}, {call: read_key, key: ""}]
    value: 'archive({"a/b": 2**53 + 1, "whole": 2.0, "": 3})'

  - id: cpp/keys/missing-archive
    rules: [CPP-MISSING]
    why: An archive that is missing is not an empty one.
    expect: reject
    twin: cpp/keys/order
    calls: [{call: list_keys, within: [a, x]}]
    value: *nested

  - id: cpp/keys/missing
    rules: [CPP-MISSING]
    why: None is a value, so it cannot stand for a missing key.
    expect: reject
    twin: cpp/keys/value-int
    calls: [{call: read_key, key: bad_key}]
    value: *plain

  - id: cpp/tensor/$label
    for: *views
    rules: [CPP-VECTOR, SCRIPT-TENSOR]
    why: The whole storage is saved, and the tensor is a view of it.
    calls: [{call: load_tensor}]
    value: vector($tensor)

  - id: cpp/tensor/via-$source
    for: {source: [stream, buffer, callback]}
    rules: [CPP-SOURCE]
    why: The archive need not be a file, and can be longer than one read.
    calls: [{call: read_via, source: $source}, {call: load_tensor}]
    value: vector(torch.arange(1., 17000.)[::100])

  - id: cpp/tensor/missing
    rules: [CPP-MISSING]
    why: The file's only tensor is not the one under 0.
    expect: reject
    twin: cpp/tensor/basic
    calls: [{call: load_tensor}]
    value: 'archive({"weight": torch.arange(1., 3.)})'

  - id: cpp/tensor/not-a-tensor
    rules: [CPP-MISSING]
    why: A number is no tensor.
    expect: reject
    twin: cpp/tensor/basic
    calls: [{call: load_tensor}]
    value: 'archive({"0": 5})'

  - id: cpp/tensor/after-another-key
    rules: [CPP-VECTOR]
    why: The tensor is the one under 0, and not the first.
    calls: [{call: load_tensor}]
    value: 'archive({"1": torch.tensor(11), "0": torch.tensor(10)})'

  - id: cpp/vector/ends-at-a-number
    rules: [CPP-VECTOR]
    why: A key that holds no tensor ends the vector too.
    calls: [{call: load_vector}]
    value: 'archive({"0": torch.tensor(10), "1": 5, "2": torch.tensor(12)})'

  - id: cpp/vector/$label
    for: *vectors
    rules: [CPP-VECTOR]
    why: Nothing gives the length, and 10 comes after 9.
    calls: [{call: load_vector}]
    value: vector($tensors)

  - id: cpp/vector/ends-at-a-gap
    rules: [CPP-VECTOR]
    why: The keys give the order, and the first that is missing ends the vector.
    calls: [{call: load_vector}]
    value: 'archive({"1": torch.tensor(11), "3": torch.tensor(13), "0": torch.tensor(10), "w": torch.tensor(9)})'

  - id: cpp/module/nested
    rules: [CPP-MODULE]
    why: Each submodule is an archive within its parent's.
    calls: [{call: load_module}]
    value: *nested

  - id: cpp/module/intermediate-without-tensors
    rules: [CPP-MODULE]
    why: An empty submodule is an empty archive.
    calls: [{call: load_module}]
    value: *intermediate

  - id: cpp/module/xor
    for: {setup: [*xor]}
    rules: [CPP-SKIPPED]
    why: The activations are not saved, so the layers are 0 and 2.
    calls: [{call: load_module}]
    into: '$setup; archive({"0": first, "1": None, "2": second, "3": None})'
    value: '$setup; archive({"0": first, "2": second})'

  - id: cpp/module/from-a-gpu
    rules: [CPP-MODULE, SCRIPT-TENSOR]
    why: The storages name a device that this machine may lack.
    calls: [{call: load_module}]
    value: 'archive({"0": keys({"weight": torch.arange(1., 5.).reshape(2, 2).cuda(), "bias": torch.arange(5., 7.).cuda(1)})})'

  - id: cpp/module/skipped-within
    rules: [CPP-SKIPPED]
    why: No archive is looked for where a submodule cannot be saved.
    calls: [{call: load_module}]
    into: 'archive({"b": keys({"foo": torch.tensor([0]), "relu1": None}, ["foo"]), "relu2": None})'
    value: &skipped 'archive({"b": keys({"foo": torch.arange(1, 6)}, ["foo"])})'

  - id: cpp/module/skipped-is-no-key
    rules: [CPP-SKIPPED, CPP-TRY]
    why: Not even an empty archive stands for it.
    calls: [{call: try_read_key, key: relu2}, {call: try_read_key, key: relu1, within: [b]}, {call: try_read_key, key: foo, within: [b]}]
    value: *skipped

  - id: cpp/module/$label
    for:
      - {label: by-name, into: '{"b": x, "a": x}'}
      - {label: further-keys, into: '{"b": x}'}
      - {label: other-roles, into: '{"a": x, "b": x}, ["a"]'}
    rules: [CPP-MODULE]
    why: A tensor is found by its name alone, and whatever else the file has is left.
    calls: [{call: load_module}]
    into: 'x = torch.zeros(1); archive($into)'
    value: 'archive({"a": torch.arange(1., 3.), "b": torch.arange(3., 5.), "k": 3, "child": keys({"b": torch.arange(5., 7.)})}, ["b"])'

  - id: cpp/module/$label
    for:
      - {label: same-keys-in-another-order, value: '{"b": x[:2] + 0, "a": x[2:4] + 0}'}
      - {label: plain-tensors, value: '{"a": x[:2] + 0, "b": x[2:4] + 0}, plain=["a", "b"]'}
      - {label: views, value: '{"a": x[1:3], "b": x[::3]}'}
    rules: [CPP-MODULE]
    why: Any tensor under the name will do.
    calls: [{call: load_module}]
    into: 'archive({"a": torch.zeros(2), "b": torch.zeros(2)})'
    value: 'x = torch.arange(1., 7.); archive($value)'

  - id: cpp/module/tensor-that-is-a-number
    rules: [CPP-MISSING]
    why: The key is there, and the weight is not.
    expect: reject
    twin: cpp/module/nested
    calls: [{call: load_module}]
    into: 'archive({"w": torch.zeros(1)})'
    value: 'archive({"w": 0.5})'

  - id: cpp/module/of-another-dtype-of-one-size
    rules: [CPP-DTYPE]
    why: The bytes of int32 are not those of float32, though they are as many.
    expect: either
    twin: cpp/module/nested
    calls: [{call: load_module}]
    into: 'archive({"w": torch.zeros(2)}, ["w"])'
    value: 'archive({"w": torch.arange(1, 3, dtype=torch.int32)}, ["w"])'

  - id: cpp/module/missing-$label
    for:
      - {label: tensor, into: '{"a": keys({"b": keys({"x": torch.zeros(5)}, ["x"])})}'}
      - {label: parameter, into: '{"a": keys({"b": keys({"x": torch.zeros(5)})})}'}
      - {label: submodule, into: '{"a": keys({"x": keys({"c": torch.zeros(5)}, ["c"])})}'}
      - {label: empty-submodule, into: '{"a": keys({"empty": keys({})})}'}
      - {label: tensor-that-is-a-submodule, into: '{"a": keys({"b": torch.zeros(5)})}'}
      - {label: submodule-that-is-a-tensor, into: '{"a": keys({"b": keys({"c": keys({})})})}'}
    rules: [CPP-MISSING, CPP-PATH]
    why: A weight that is left as it was initialised gives wrong results, and no error.
    expect: reject
    twin: cpp/module/nested
    calls: [{call: load_module}]
    into: archive($into)
    value: *nested

  - id: cpp/module/of-another-dtype
    rules: [CPP-DTYPE]
    why: The bytes of float64 are not those of float32.
    expect: either
    twin: cpp/module/nested
    calls: [{call: load_module}]
    into: 'archive({"w": torch.zeros(2)})'
    value: 'archive({"w": torch.arange(1., 3., dtype=torch.float64)})'

  - id: cpp/optimizer/$label
    for: {setup: [*t], row: *optimizers}
    rules: [OPTIM-STATE]
    why: The states are in no order, and a parameter without a gradient has none.
    calls: [{call: load_optimizer}]
    value: $setup; optimizer("$kind", $states, [$options])

  - id: cpp/optimizer/$label
    for: {setup: [*t], row: *newer}
    rules: [OPTIM-STATE]
    why: The states are in no order, and a parameter without a gradient has none.
    calls: [{call: load_optimizer}]
    value: $setup; optimizer("$kind", $states, [$options])

  - id: cpp/optimizer/groups
    for: {setup: [*t], options: [*sgd]}
    rules: [OPTIM-STATE]
    why: Each group has options of its own, and numbers its parameters from 0.
    calls: [{call: load_optimizer}]
    value: >-
      $setup; optimizer("SGD", [{"momentum_buffer": a}, {"momentum_buffer": b}, None, {"momentum_buffer": c}],
      [{**$options, "lr": rate} for rate in [0.5, 0.25, 0.125]], sizes=[1, 2, 1])

  - id: cpp/optimizer/$label
    for: {options: [*sgd], row: *groups}
    rules: [OPTIM-STATE]
    why: The group 10 comes after 9, and a group may have no parameter.
    calls: [{call: load_optimizer}]
    value: *in_groups

  - id: cpp/optimizer/keys-$label
    for:
      setup: [*t]
      options: [*sgd]
      row:
        - {label: past-53-bits, names: '["18446744073709551601", "18446744073709551600"]'}
        - {label: equal-in-32-bits, names: '["4294967360", "8589934656"]'}
        - {label: like-positions, names: '["1", "0"]'}
        - {label: hexadecimal, names: '["0x55d0c0a01f00", "0x55d0c0a01e00"]'}
    rules: [OPTIM-KEYS]
    why: A key is an address, in whatever form the release gave it.
    calls: [{call: load_optimizer}]
    value: '$setup; optimizer("SGD", [{"momentum_buffer": a}, {"momentum_buffer": b}], [$options], names=$names)'

  - id: cpp/optimizer/old-$label
    for: {setup: [*t], row: *optimizers}
    rules: [OPTIM-OLD]
    why: Each field is a list by parameter, which may end early.
    calls: [{call: load_optimizer}]
    value: $setup; optimizer("$kind", $states)

  - id: cpp/optimizer/old-$label
    for:
      setup: [*t]
      row:
        - {kind: RMSprop, label: rmsprop, states: '[{"square_avg": a, "momentum_buffer": b, "grad_avg": c}, {"square_avg": d, "momentum_buffer": e, "grad_avg": f}, None]', more: ""}
        - {kind: RMSprop, label: rmsprop-plain, states: '[{"square_avg": a}, {"square_avg": b}]', more: ""}
        - kind: LBFGS
          label: lbfgs
          states: '[{"d": a, "t": 0.1, "H_diag": torch.tensor(1.5), "prev_flat_grad": b, "prev_loss": 10.5, "old_dirs": [c, d], "old_stps": [e, f]}, None, None]'
          more: ""
        - {kind: SGD, label: sgd-with-iteration, states: '[{"momentum_buffer": a}]', more: ', changes={("iteration_",): 5}'}
        - {kind: SGD, label: twelve-parameters, states: '[{"momentum_buffer": torch.tensor([n + 0.5])} for n in range(12)]', more: ""}
    rules: [OPTIM-OLD]
    why: The old layout has other names, and leaves some fields out.
    calls: [{call: load_optimizer}]
    value: $setup; optimizer("$kind", $states$more)

  - id: cpp/optimizer/bad-$label
    for:
      setup: [*t]
      options: [*sgd]
      row:
        - {label: version, changes: '("pytorch_version",): "2.0.0"'}
        - {label: later-patch, changes: '("pytorch_version",): "1.5.1"'}
        - {label: group-missing, changes: '("param_groups", "param_groups/0"): None'}
        - {label: no-state, changes: '("state",): None'}
        - {label: parameter-missing, changes: '("param_groups", "param_groups/0", "params/1"): None'}
        - {label: no-options, changes: '("param_groups", "param_groups/0", "options"): None'}
    rules: [OPTIM-DAMAGED]
    why: Training that goes on from a part of its state goes wrong, and gives no error.
    expect: reject
    twin: cpp/optimizer/sgd
    calls: [{call: load_optimizer}]
    value: '$setup; optimizer("SGD", [{"momentum_buffer": a}, {"momentum_buffer": b}], [$options], changes={$changes})'

  - id: cpp/optimizer/bad-old-item-missing
    for: {setup: [*t]}
    rules: [OPTIM-DAMAGED, OPTIM-OLD]
    why: The size says that the list goes on.
    expect: reject
    twin: cpp/optimizer/old-sgd
    calls: [{call: load_optimizer}]
    value: '$setup; optimizer("SGD", [{"momentum_buffer": a}, {"momentum_buffer": b}], changes={("momentum_buffers/1",): None})'

  - id: cpp/pickle/$label
    for: *pickled
    rules: [SCRIPT-PICKLE]
    why: It is a checkpoint, in the dialect of a module.
    file: {format: cpp-pickle}
    calls: [{call: pickle_load}]
    value: $value

  - id: cpp/pickle/uint16
    rules: [SCRIPT-PICKLE, SCRIPT-DTYPES]
    why: It has the storage classes of a module too.
    file: {format: cpp-pickle}
    calls: [{call: pickle_load}]
    value: *pickled_uint16

  - id: cpp/pickle/from-python
    rules: [SCRIPT-PICKLE]
    why: A plain dict is how Python hands tensors to C++.
    file: {format: zip}
    calls: [{call: pickle_load}]
    value: '{"b": torch.arange(1., 3.), "a": torch.arange(3, 5)}'

write_cpp:
  - id: save-cpp/tensor/$label
    for: *views
    rules: [CPP-SAVE, MODULE-LOADABLE]
    why: A tensor is a module with the one attribute 0.
    saves: tensor
    value: vector($tensor)

  - id: save-cpp/tensor/via-$sink
    for: {sink: [stream, callback]}
    rules: [CPP-SAVE]
    why: The archive need not go to a file, and is whole when the call returns.
    saves: tensor
    via: $sink
    value: vector(torch.arange(1., 17000.)[::100])

  - id: save-cpp/vector/$label
    for: *vectors
    rules: [CPP-SAVE, MODULE-LOADABLE]
    why: Each tensor is an attribute, and even a class without any needs a member.
    saves: vector
    value: vector($tensors)

  - id: save-cpp/vector/one-tensor-twice
    rules: [CPP-SAVE]
    why: Each item has a key, even one that is met again.
    saves: vector
    value: 'x = torch.arange(1., 3.); vector(x, x, torch.tensor(3))'

  - id: save-cpp/module/$label
    for:
      - {label: nested, value: *nested}
      - {label: intermediate-without-tensors, value: *intermediate}
      - {label: skipped, value: 'archive({"b": keys({"foo": torch.arange(1, 6), "relu1": None}, ["foo"]), "relu2": None})'}
      - {label: only-skipped, value: 'archive({"relu": None})'}
      - {label: undefined-parameter, value: 'archive({"weight": torch.arange(1., 3.), "bias": None}, undefined=["bias"])'}
      - {label: children-that-differ, value: 'archive({"a": keys({"u": torch.tensor(1)}), "b": keys({"v": torch.tensor(2), "a": keys({"w": torch.tensor(3)})})})'}
    rules: [CPP-SAVE, MODULE-LOADABLE]
    why: Each submodule that can be saved is an archive with a class that fits it.
    saves: module
    value: $value

  - id: save-cpp/module/xor
    for: {setup: [*xor]}
    rules: [CPP-SAVE, MODULE-NAMES]
    why: The layers keep their numbers, with gaps where the activations are.
    saves: module
    value: '$setup; archive({"0": first, "1": None, "2": second, "3": None})'

  - id: save-cpp/keys/$label
    for:
      - {label: elements, rule: MODULE-NAMES, value: *elements}
      - {label: values, rule: MODULE-VALUE, value: *plain}
      - {label: order, rule: MODULE-ORDER, value: 'archive({"z": 1, "m": keys({"y": 2, "b": 3}), "10": torch.tensor(3), "9": {"z": 1, "a": 2}})'}
      - {label: integers, rule: MODULE-LOADABLE, value: 'archive({f"v{n}": v for n, v in enumerate([255, 256, 65536, -1, 2**31 - 1, 2**31, -2**31 - 1, 2**63 - 1])})'}
      - {label: containers, rule: MODULE-TAGS, value: 'archive({"a": [1], "b": [0.5], "c": [True], "d": [torch.tensor(1)], "e": [["x"]], "f": {"k": (1, [2])}, "g": typed([], "List[str]")})'}
      - {label: odd-names, rule: MODULE-NAMES, value: 'archive({"0": torch.tensor(1), "a.b": 2, "é": 3, "x y": torch.tensor(4), "it''s": 5}, ["x y"])'}
      - {label: roles, rule: MODULE-ROLES, value: 'archive({"p": torch.arange(1., 3.).requires_grad_(), "b": torch.tensor(3), "t": torch.tensor(4)}, ["b"], ["t"])'}
      - {label: views, rule: MODULE-SHARING, value: 'x = torch.arange(1., 7.); archive({"a": x[1:3], "m": keys({"b": x.reshape(2, 3).t()}), "c": torch.arange(1., 7.)})'}
      - {label: dtypes, rule: MODULE-LOADABLE, value: 'archive({f"t{n}": torch.arange(1., 4.).to(d) for n, d in enumerate([torch.bfloat16, torch.bool, torch.complex64, torch.uint32, torch.float8_e5m2])})'}
      - label: special-tensors
        rule: MODULE-VALUE
        value: >-
          archive({"a": torch.tensor([1 + 2j]).conj(), "b": torch.sparse_coo_tensor(torch.tensor([[1, 0]]), torch.arange(7., 9.), (3,)),
          "c": torch._make_per_tensor_quantized_tensor(torch.tensor([-3, 100], dtype=torch.int8), 0.1, -2)})
    rules: [$rule]
    why: An InputArchive has to give the same keys and values back.
    value: $value

  - id: save-cpp/keys/$label
    for:
      - {label: exact-numbers, value: '{"a": 2**53 + 1, "b": -0.0, "c": 2.0, "d": 0.1 - 0.3j, "e": "x\0y", "f": torch.device("cuda:1"), "g": (), "h": [1]}'}
      - {label: empty-values, value: '{"a": keys({}), "b": typed([], "List[int]"), "c": torch.zeros(2, 0), "d": ""}'}
      - {label: elements-of-views, value: '{"a": x[1:3], "b": x.reshape(2, 3).t(), "c": x[3], "d": x.requires_grad_()}'}
      - {label: elements-of-dtypes, value: '{f"t{n}": x.to(d) for n, d in enumerate([torch.bfloat16, torch.bool, torch.uint16])}'}
      - {label: neg, value: '{"a": torch.tensor([1 + 2j]).conj().imag}'}
      - label: per-channel
        value: '{"a": torch._make_per_channel_quantized_tensor(torch.arange(1, 7, dtype=torch.int8).reshape(3, 2), torch.tensor([0.5, 0.25], dtype=torch.float64), torch.tensor([1, -2]), 1)}'
      - {label: many, value: '{**{f"k{n}": True for n in range(300)}, "a": keys({"k1": x, "k2": False})}'}
    rules: [MODULE-VALUE, MODULE-LOADABLE]
    why: An InputArchive has to give the same keys and values back.
    value: 'x = torch.arange(1., 7.); archive($value)'

  - id: save-cpp/keys/types-of-equal-keys
    rules: [MODULE-LOADABLE]
    why: Two archives can share a class only if its types fit both.
    value: 'archive({"a": keys({"k": 1}), "b": keys({"k": True}), "c": keys({"k": None}), "d": keys({"k": keys({})})})'

  - id: save-cpp/keys/roles-of-equal-keys
    rules: [MODULE-ROLES]
    why: Two archives with the same keys need two classes, and a parameter need not require a gradient.
    value: 'archive({"a": keys({"w": torch.arange(1., 3.)}), "b": keys({"w": torch.arange(3., 5.)}, ["w"])})'

  - id: save-cpp/keys/name-with-a-digit-first
    rules: [MODULE-NAMES]
    why: It has only letters and digits, and is no identifier.
    value: 'archive({"2d": torch.tensor(1)})'

  - id: save-cpp/keys/name-$label
    for:
      - {label: with-a-quote, key: '''a"b'''}
      - {label: with-a-backslash, key: '"a\\b"'}
      - {label: with-a-line-feed, key: '"a\nb"'}
      - {label: that-is-a-keyword, key: '"in"'}
      - {label: that-is-a-constant, key: '"True"'}
      - {label: that-is-a-type, key: '"NoneType"'}
    rules: [MODULE-NAMES]
    why: The name becomes a part of the code.
    expect: either
    twin: save-cpp/keys/elements
    value: 'archive({$key: torch.tensor(1), "k": 2})'

  - id: save-cpp/optimizer/$label
    for: {setup: [*t], row: *optimizers}
    rules: [OPTIM-SAVE]
    why: libtorch needs every option, each of its own type.
    saves: optimizer
    value: $setup; optimizer("$kind", $states, [$options])

  - id: save-cpp/optimizer/$label
    for: {setup: [*t], row: *newer}
    rules: [OPTIM-SAVE]
    why: libtorch needs every option, each of its own type.
    saves: optimizer
    value: $setup; optimizer("$kind", $states, [$options])

  - id: save-cpp/optimizer/groups
    for: {setup: [*t], options: [*sgd]}
    rules: [OPTIM-SAVE]
    why: The keys have to differ across the groups too.
    saves: optimizer
    value: >-
      $setup; optimizer("SGD", [{"momentum_buffer": a}, {"momentum_buffer": b}, None, {"momentum_buffer": c}],
      [{**$options, "lr": rate} for rate in [0.5, 0.25, 0.125]], sizes=[1, 2, 1])

  - id: save-cpp/optimizer/$label
    for: {options: [*sgd], row: *groups}
    rules: [OPTIM-SAVE]
    why: Numbers that are run together make equal keys, and a group may have no parameter.
    saves: optimizer
    value: *in_groups

  - id: save-cpp/pickle/$label
    for: *pickled
    rules: [CPP-SAVE-PICKLE]
    why: The C++ unpickler knows only a part of the opcodes and globals.
    saves: pickle
    value: $value

  - id: save-cpp/pickle/gradient
    rules: [CPP-SAVE-PICKLE]
    why: The C++ unpickler has no _rebuild_parameter.
    saves: pickle
    value: '{"w": torch.arange(1., 3.).requires_grad_()}'

  - id: save-cpp/pickle/uint16
    rules: [CPP-SAVE-PICKLE]
    why: The C++ unpickler has no _rebuild_tensor_v3.
    saves: pickle
    value: *pickled_uint16
