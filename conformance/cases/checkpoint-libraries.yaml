# What the files of popular libraries hold. Each case imitates one with classes of Python and
# PyTorch, so that a loader that imports them needs nothing else.
since: 0.2.0

parts:
  - &beside '$setup{"before": torch.arange(21., 23.), "x": $item, "after": torch.arange(23., 26.)}'
  - &cycles
    - label: object-and-parent
      like: the Data of PyTorch Geometric, whose store knows its owner
      setup: "a = argparse.Namespace(); a.store = argparse.Namespace(x=torch.arange(1., 4.), parent=a); "
      item: a
    - label: tree-of-objects
      like: a configuration of omegaconf, in which each node knows its parent
      setup: >-
        a = argparse.Namespace(parent=None); b = argparse.Namespace(parent=a);
        b.content = [argparse.Namespace(parent=b, value=n) for n in range(3)]; a.content = {"sizes": b};
      item: a
    - {label: object-in-itself, like: an object that is its own root, setup: "a = argparse.Namespace(); a.root = a; ", item: "[a, a]"}
    - label: module-and-owner
      like: a Learner of fastai, whose parts know it
      setup: 'm = module_of({"fc.w": nn.Parameter(torch.arange(1., 4.)), "b": torch.arange(4., 6.)}); m.fc.owners = [m]; '
      item: m
    - {label: dict-in-itself, like: a registry that lists itself, setup: 'd = {"w": torch.arange(1., 4.)}; d["self"] = d; d["b"] = torch.arange(4., 6.); ', item: d}
    - {label: list-in-itself, like: a history that holds itself, setup: "s = [torch.arange(1., 4.)]; s.append(s); s.append(torch.arange(4., 6.)); ", item: s}
    - label: two-ways-in
      like: two dicts that know each other
      setup: 'a = {"w": torch.arange(1., 4.)}; b = {"w": torch.arange(4., 6.), "a": a}; a["b"] = b; '
      item: "[a, b]"
  - &states
    - label: four-items
      like: a functools.partial, such as a model's norm_layer
      item: 'call("functools.partial", list, state=(list, (torch.arange(1., 4.),), {"eps": 0.5}, None))'
    - {label: number, like: an iterator, item: 'call("builtins.iter", [5, 6, 7], state=1)'}
    - {label: zero, like: an iterator at its start, item: 'call("builtins.iter", [5, 6, 7], state=0)'}
  - &extra-states
    - {label: none, like: Transformer Engine, extra: "None"}
    - {label: dict, like: get_extra_state, extra: '{"calls": 3, "scale": torch.arange(11., 13.)}'}
    - {label: list, like: a metric of torchmetrics, extra: "[torch.arange(11., 13.), torch.arange(13., 16.)]"}
    - {label: dtype, like: a quantized module, extra: torch.qint8}
    - {label: tuple, like: the packed parameters of a quantized module, extra: "(torch.arange(11., 13.), None)"}
  - &extra-state >-
    m = module_of({"a.w": nn.Parameter(torch.arange(1., 4.))}); state = m.state_dict();
    state["a._extra_state"] = $extra; state["b"] = torch.arange(4., 6.); state
  - &keyed-by-tensors >-
    a = nn.Parameter(torch.arange(1., 4.)); b = nn.Parameter(torch.arange(1., 4.));
    {"params": [a, b], "state": {a: {"exp_avg": torch.arange(4., 7.)}, b: {"exp_avg": torch.arange(7., 10.)}}}
  - &non-persistent >-
    m = module_of({"w": nn.Parameter(torch.arange(1., 4.)), "rope.scale": torch.arange(4., 6.), "ids": torch.arange(6, 9)});
    m.rope.register_buffer("ids", torch.arange(11, 14), persistent=False); m.rope.register_buffer("last", torch.arange(14., 16.)); $saved
  - &lazy 'lazy = [call("torch.nn.parameter.UninitializedParameter", True), call("torch.nn.parameter.UninitializedBuffer", False)]; '
  - &order-k >-
    data = bytearray(range(24)); kind = call("numpy.dtype", "u1", False, True, state=(3, "|", None, None, None, -1, -1, 0));
    {"w": torch.arange(1., 3.), "x": written(np.arange(24, dtype=np.uint8).reshape(2, 3, 4).transpose(1, 2, 0),
    call("numpy._core.numeric._frombuffer", data, kind, (2, 3, 4), "K", (1, 2, 0)))}

tensors:
  - id: tensor/cycle/$label
    for: *cycles
    rules: [VALUE-CYCLE]
    why: As in $like. A walk has to end, and to give each tensor once for each path that repeats no container.
    value: *beside

  - id: tensor/cycle/through-the-root-$format
    for: {format: [zip, legacy]}
    rules: [VALUE-CYCLE]
    why: The root is fetched from the memo while it is still empty.
    file: {format: $format}
    value: 'root = {}; root["args"] = argparse.Namespace(checkpoint=root); root["inner"] = {"up": root, "w": torch.arange(1., 4.)}; root'

  - id: tensor/cycle/entered-at-each-member
    rules: [VALUE-CYCLE]
    why: What a container leads to depends on the path to it. One that gave no tensor within the cycle gives some from outside.
    value: >-
      a = {"w": noise(2)}; b = {"up": a}; c = [b, a]; a["next"] = b; b["next"] = c; a["last"] = noise(3, seed=1); {"a": a, "b": b, "c": c}

  - id: tensor/cycle/through-a-tuple
    rules: [VALUE-CYCLE, PICKLE-MEMO]
    why: The pickler writes the tuple within its list, and then drops what it had begun.
    features: [tensors.unrestricted]
    value: 's = []; t = (s, torch.arange(1., 4.)); s.append(t); {"t": t, "b": torch.arange(4., 6.)}'

  - id: tensor/cycle/hook-of-a-module
    rules: [VALUE-CYCLE, VALUE-METHOD]
    why: A lazy module's hook is a method of the module itself, which has no state yet when the method is made.
    value: >-
      m = module_of({"w": nn.Parameter(torch.arange(1., 4.))}); m._forward_pre_hooks[7] = call("builtins.getattr", m, "extra_repr"); m

  - id: tensor/object-state/$label
    for: *states
    rules: [VALUE-STATE]
    why: As in $like. A state can be any value.
    value: '{"before": torch.arange(21., 23.), "x": $item, "after": torch.arange(23., 26.)}'

  - id: tensor/object-state/$label
    for:
      - {label: pair-of-other-things, state: "(OrderedDict(), 7)"}
      - {label: three-items, state: "(OrderedDict(), 7, (OrderedDict(),))"}
      - {label: list, state: "[None, 7]"}
    rules: [VALUE-STATE]
    why: The handle of a hook has a tuple for its state, which is not the pair that slots give.
    value: >-
      {"before": torch.arange(21., 23.), "x": call("torch.utils.hooks.RemovableHandle", new=True, state=$state), "after": torch.arange(23., 26.)}

  - id: tensor/object-state/random-generator
    rules: [VALUE-STATE]
    why: A generator's state is a tuple with 625 numbers in it.
    value: '{"rng": call("random.Random", state=(3, (*range(2**32 - 624, 2**32), 624), None)), "w": torch.arange(1., 3.)}'

  - id: tensor/object-state/of-a-tensor
    rules: [VALUE-STATE]
    why: A subclass with slots passes a pair in place of the dict of attributes.
    features: [tensors.object-states]
    value: >-
      t = torch.arange(1., 4.); view = (t.storage(), 0, (3,), (1,), False, OrderedDict());
      {"w": written(t.as_subclass(nn.parameter.Buffer), call("torch._tensor._rebuild_from_type_v2", named("torch._utils._rebuild_tensor_v2"),
      nn.parameter.Buffer, view, (None, {"unit": "m"})))}

  - id: tensor/made-class/$label
    for:
      - {label: of-an-object, setup: "", item: 'call(call("builtins.type", "Options", (named("argparse.Namespace"),), {}), new=True, state={"lr": 0.5})'}
      - label: of-two-objects
        setup: 'kind = call("builtins.type", "Options", (named("argparse.Namespace"),), {}); '
        item: '[call(kind, new=True, state={"n": n}) for n in range(2)]'
      - {label: called, setup: "", item: 'call(call("builtins.type", []), (1, 2))'}
      - {label: function, setup: "", item: 'call(call("operator.itemgetter", 1), [5, 6])'}
      - {label: made-by-a-made-class, setup: "", item: 'call(call(call("builtins.type", list), "Options", (), {}), new=True, state={"lr": 0.5})'}
      - label: filled-by-a-dropped-call
        setup: 'kind = call("builtins.type", "Options", (), {}); made = call(kind, new=True, state={"lr": 0.5}); '
        item: 'written(made, opcodes(kind, call("builtins.setattr", kind, "epochs", 3), b"0", b")\x81", {"lr": 0.5}, b"b"))'
    rules: [VALUE-MADE-CLASS]
    why: dill and cloudpickle write a class or a function as a call that makes it, and then call the result.
    value: *beside

  - id: tensor/made-class/of-a-module-$format
    for:
      - {format: zip, kind: made}
      - {format: legacy, kind: 'persistent("module", made, "train.py", "")'}
    rules: [VALUE-MADE-CLASS, VALUE-MODULE]
    why: A model's class that was defined in a script or a notebook is saved with it. The state is a module's all the same.
    features: [tensors.made-classes, tensors.objects]
    file: {format: $format}
    value: >-
      m = module_of({"w": nn.Parameter(torch.arange(1., 4.)), "fc.b": torch.arange(4., 6.)}); made = call("builtins.type", "Net", (nn.ReLU,), {});
      written(m, call($kind, new=True, state={"_parameters": m._parameters, "_buffers": {}, "_modules": m._modules}))

  - id: tensor/made-class/set-of-a-module
    rules: [VALUE-MADE-CLASS, VALUE-MODULE]
    why: dill makes even the class set by a call, so every module that it pickles has such an object.
    value: >-
      m = module_of({"w": nn.Parameter(torch.arange(1., 4.)), "b": torch.arange(4., 6.)});
      m._non_persistent_buffers_set = call(call("builtins.type", set()), []); {"model": m, "step": torch.tensor(4)}

  - id: tensor/made-class/of-a-tensor
    rules: [VALUE-MADE-CLASS, REBUILD-SUBCLASS]
    why: The class of a tensor can be saved with it too.
    features: [tensors.made-classes, tensors.objects]
    value: >-
      t = torch.arange(1., 4.); view = (t.storage(), 0, (3,), (1,), False, OrderedDict());
      {"w": written(t.as_subclass(nn.parameter.Buffer), call("torch._tensor._rebuild_from_type_v2", named("torch._utils._rebuild_tensor_v2"),
      call("builtins.type", "Image", (torch.Tensor,), {}), view, None))}

  - id: tensor/method/$label
    for:
      - {label: of-an-object, setup: "", item: 'call("builtins.getattr", deque([1]), "copy")'}
      - label: as-a-hook
        setup: >-
          m = module_of({"w": nn.Parameter(torch.arange(1., 4.))}); m._forward_hooks[3] = call("builtins.getattr", nn.Module(), "extra_repr");
        item: m
    rules: [VALUE-METHOD]
    why: This getattr is of an object, and so names no class.
    value: *beside

  - id: tensor/alike/classes-named-like-tensors
    rules: [VALUE-OBJECT]
    why: Only its whole name makes a class a tensor or a Parameter. These are plain objects.
    value: >-
      fuzzer = "torch.utils.benchmark.utils.fuzzer.";
      {"x": [call(name, new=True, state={"note": 1}) for name in [fuzzer + "FuzzedTensor", fuzzer + "FuzzedParameter"]], "w": noise(3)}

  - id: tensor/derived/$label
    for:
      - {label: text, like: torch.__version__, item: 'call("torch.torch_version.TorchVersion", "2.13.0", new=True)'}
      - {label: named-tuple, like: the result of load_state_dict, item: 'call("torch.nn.modules.module._IncompatibleKeys", ["a"], [], new=True)'}
      - {label: dict, like: a configuration of yacs, item: 'call("logging.config.ConvertingDict", new=True, pairs={"lr": 0.5, "mean": torch.arange(1., 4.)}, state={"frozen": True})'}
      - {label: list, like: a list with methods of its own, item: 'call("traceback.StackSummary", new=True, items=[1, torch.arange(1., 4.)])'}
    rules: [VALUE-DERIVED]
    why: As $like, it is made by NEWOBJ and gets its content as arguments or items.
    value: '{"before": torch.arange(21., 23.), "x": $item, "after": torch.arange(23., 26.)}'

  - id: tensor/beside/$label
    for:
      - {label: enum, item: 'call("http.HTTPStatus", 200)'}
      - {label: path, item: 'call("pathlib.PurePosixPath", "runs", "a")'}
      - {label: date, item: 'call("datetime.date", b"\x07\xea\x01\x02")'}
      - {label: function, item: 'named("torch.nn.functional.relu")'}
      - {label: type-hint, item: 'call("_operator.getitem", named("typing.Optional"), named("builtins.int"))'}
      - {label: classes-as-keys, item: '{nn.ReLU: 1, named("builtins.str"): 2}'}
      - {label: objects-as-keys, item: '{call("http.HTTPStatus", 200): torch.arange(1., 4.), call("http.HTTPStatus", 404): torch.arange(4., 6.)}'}
      - {label: class-named-like-a-storage, item: 'call("torch.package._directory_reader._HasStorage", new=True, state={"x": torch.arange(1., 4.)})'}
      - {label: module-within-an-object, item: 'argparse.Namespace(model=module_of({"w": nn.Parameter(torch.arange(1., 4.))}))'}
    rules: [VALUE-OBJECT]
    why: The options of a training run hold such values.
    value: '{"before": torch.arange(21., 23.), "x": $item, "after": torch.arange(23., 26.)}'

  - id: tensor/extra-state/$label
    for: *extra-states
    rules: [VALUE-EXTRA-STATE]
    why: As with $like, a state dict has an item that is no tensor, and tensors follow it.
    value: *extra-state

  - id: tensor/key/tensors
    rules: [VALUE-TENSOR-KEY]
    why: Two Parameters with equal elements are two keys.
    value: *keyed-by-tensors

  - id: tensor/key/tensor-and-text
    rules: [VALUE-TENSOR-KEY]
    why: The key is met first as a key, and its tensor is not the value.
    value: '{"a": torch.arange(1., 3.), torch.arange(3., 6.): torch.arange(6., 9.), "b": torch.arange(9., 11.)}'

  - id: tensor/key/tensors-of-an-optimizer
    rules: [VALUE-TENSOR-KEY, VALUE-MODULE]
    why: A pickled optimizer keeps its state in a defaultdict, under the Parameters of the model.
    value: >-
      m = module_of({"w": nn.Parameter(torch.arange(1., 4.)), "b": nn.Parameter(torch.arange(4., 6.))});
      state = call("collections.defaultdict", named("builtins.dict"), pairs={m.w: {"momentum_buffer": torch.arange(6., 9.)}, m.b: {"momentum_buffer": None}});
      {"model": m, "optimizer": call("torch.optim.sgd.SGD", new=True, state={"defaults": {"lr": 0.5}, "state": state, "param_groups": [{"params": [m.w, m.b], "lr": 0.5}]})}

  - id: tensor/non-persistent/$label
    for:
      - {label: module, saved: m}
      - {label: module-in-a-dict, saved: '{"model": m, "step": torch.tensor(4)}'}
    rules: [VALUE-NON-PERSISTENT]
    why: The set names buffers of its own module alone, and the others still count.
    value: *non-persistent

  - id: tensor/non-persistent/between-namesakes
    rules: [VALUE-NON-PERSISTENT]
    why: The set holds neither for the modules before its own, nor for those within it or after it.
    value: >-
      m = module_of({"a.mask": noise(2), "b.w": noise(2, seed=1), "b.inner.mask": noise(2, seed=2), "c.mask": noise(2, seed=3)});
      m.b.register_buffer("mask", noise(2, seed=4), persistent=False); m

  - id: tensor/tree/module-with-none-first
    rules: [VALUE-MODULE]
    why: In an attention layer or a norm, a parameter, a buffer or a child that is None comes before others that are not.
    value: >-
      m = nn.Module(); m.register_parameter("q", None); m.w = nn.Parameter(noise(2)); m.register_buffer("mean", None);
      m.register_buffer("mask", noise(2, seed=1)); m.add_module("down", None); m.out = module_of({"w": nn.Parameter(noise(2, seed=2))}); m

  - id: tensor/uninitialized/within-an-object
    for: [{setup: *lazy, item: 'argparse.Namespace(weight=lazy[0], running_mean=lazy[1])'}]
    rules: [VALUE-UNINITIALIZED]
    why: These are calls of subclasses of Tensor, with no tensor within them.
    value: *beside

  - id: tensor/uninitialized/in-a-state-dict
    for: [{setup: *lazy}]
    rules: [VALUE-UNINITIALIZED]
    why: An empty tensor in the place of either would pass for a weight.
    twin: tensor/uninitialized/within-an-object
    expect: either
    value: '${setup}OrderedDict([("weight", lazy[0]), ("running_mean", lazy[1]), ("num_batches_tracked", torch.tensor(0))])'

  - id: tensor/numpy-other/$label
    for:
      - {label: text, item: 'np.array(["cat", "horse"])'}
      - {label: bytes, item: 'np.array([b"cat", b"horse"])'}
      - {label: text-scalar, item: 'np.str_("cat")'}
      - {label: objects, item: 'np.array(["cat", None, 3], dtype="O")'}
      - {label: dates, item: 'np.array([1, 2], dtype="M8[s]")'}
      - {label: records, item: 'np.array([(1, 0.5)], dtype=[("epoch", "i4"), ("loss", "f4")])'}
    rules: [VALUE-NUMPY-OTHER]
    why: The names of classes and the columns of a table are arrays, but not of numbers.
    value: '{"before": torch.arange(21., 23.), "x": $item, "after": torch.arange(23., 26.)}'

  - id: tensor/beside/numpy-order-k
    rules: [VALUE-NUMPY]
    why: With the order K, the call has a fifth argument.
    file: {protocol: 5}
    value: *order-k

  - id: tensor/tree/module-$label
    for:
      - {label: with-a-list-of-its-weights, like: nn.LSTM, more: "m._flat_weights = [m.w, None]"}
      - {label: with-a-plain-tensor, like: weight_norm, more: 'm.weight = torch.arange(7., 9.); m._forward_pre_hooks[0] = argparse.Namespace(name="weight")'}
      - {label: with-an-absent-child, like: a block without a shortcut, more: 'm.add_module("downsample", None); m.add_module("last", module_of({"mean": torch.arange(7., 9.)}))'}
      - {label: with-an-absent-buffer, like: a norm without statistics, more: 'm.register_buffer("running_mean", None); m.register_buffer("last", torch.arange(7., 9.))'}
    rules: [VALUE-MODULE]
    why: As in $like, a module has more than its state dict.
    value: 'm = module_of({"w": nn.Parameter(torch.arange(1., 4.)), "fc.b": torch.arange(4., 6.)}); $more; m'

  - id: tensor/rebuild/from-type-$label
    for:
      - {label: of-a-subclass, module: torch._tensor}
      - {label: in-its-old-module, module: torch.tensor}
    rules: [REBUILD-SUBCLASS]
    why: The first form of the call has the same arguments as the second.
    features: [tensors.old-classes]
    value: >-
      x = torch.arange(1., 5.); view = (x.storage(), 1, (3,), (1,), False, OrderedDict());
      {"w": written(x[1:].as_subclass(nn.parameter.Buffer), call("$module._rebuild_from_type", named("torch._utils._rebuild_tensor_v2"),
      nn.parameter.Buffer, view, {"note": "a"}))}

  - id: tensor/dtype/typed-storage
    rules: [DTYPE-UNKNOWN]
    why: This class is in the table of globals, but gives no dtype.
    twin: tensor/basic/two-tensors
    expect: reject
    value: >-
      x = torch.arange(1, 4, dtype=torch.uint8); s = persistent("storage", named("torch.storage.TypedStorage"), key(x), "cpu", 3);
      {"w": written(x, call("torch._utils._rebuild_tensor_v2", s, 0, (3,), (1,), False, OrderedDict()))}

read_value:
  - id: value/cycle/$label
    for: *cycles
    rules: [VALUE-IDENTITY]
    why: As in $like, the way back leads to the very same value.
    value: *beside

  - id: value/object-state/$label
    for: *states
    rules: [VALUE-STATE]
    why: As in $like, the state is kept as it is.
    value: '{"before": torch.arange(21., 23.), "x": $item, "after": torch.arange(23., 26.)}'

  - id: value/extra-state/$label
    for: *extra-states
    rules: [VALUE-EXTRA-STATE]
    why: As with $like, the item is kept, and in its place.
    value: *extra-state

  - id: value/key/tensors
    rules: [VALUE-TENSOR-KEY]
    why: Two Parameters with equal elements are two keys.
    value: *keyed-by-tensors

  - id: value/plain/non-persistent
    for: [{saved: m}]
    rules: [VALUE-NON-PERSISTENT, VALUE-OBJECT]
    why: In a graph, the buffer is there like any other, and so is the set that names it.
    value: *non-persistent

  - id: value/plain/numpy-order-k
    rules: [VALUE-NUMPY]
    why: The shape is that of the bytes, and the axes then put the dimensions in their order.
    file: {protocol: 5}
    value: *order-k
