# Whole checkpoints, with the names, the nesting and the sharing of real ones, but narrower layers.
since: 0.2.0

parts:
  - &transformer >-
    wide = $wide; words = nn.Parameter(noise($words, wide, dtype=torch.$dtype));
    layers = {"ln_1": (wide,), "attn.c_attn": (wide, 3 * wide), "attn.c_proj": (wide, wide), "ln_2": (wide,), "mlp.c_fc": (wide, 4 * wide), "mlp.c_proj": (4 * wide, wide)};
    shapes = {"transformer.wpe.weight": (17, wide), **{f"transformer.h.{n}." + layer + kind: shape for n in range($depth) for layer in layers
    for kind, shape in [(".weight", layers[layer]), (".bias", layers[layer][-1:])]}, "transformer.ln_f.weight": (wide,)};
    m = module_of({"transformer.wte.weight": words,
    **{name: nn.Parameter(noise(*shapes[name], dtype=torch.$dtype, seed=n + 1)) for n, name in enumerate(shapes)}, "lm_head.weight": words}); $saved
  - &convnet >-
    convs = {"conv1": (4, 3, 7, 7), **{f"layer{n}.{k}.conv1": (4, 4, 3, 3) for n in range(1, 3) for k in range(2)}, "layer2.0.downsample.0": (4, 4, 1, 1)};
    shapes = {**{conv + kind: shape for conv in convs for kind, shape in [(".weight", convs[conv]), ("_bn.weight", (4,)), ("_bn.bias", (4,))]}, "fc.weight": (10, 4), "fc.bias": (10,)};
    m = module_of({**{name: nn.Parameter(noise(*shapes[name], seed=n)) for n, name in enumerate(shapes)},
    **{conv + kind: value for n, conv in enumerate(convs) for kind, value in
    [("_bn.running_mean", noise(4, seed=30 + n)), ("_bn.running_var", noise(4, seed=40 + n)), ("_bn.num_batches_tracked", torch.tensor(5005))]}});
    optimizer = {"state": {n: {"step": torch.tensor(5005.), "exp_avg": noise(*shapes[name], seed=50 + n), "exp_avg_sq": noise(*shapes[name], seed=80 + n)}
    for n, name in enumerate(shapes)}, "param_groups": [{"lr": 0.001, "betas": (0.9, 0.999), "eps": 1e-08, "weight_decay": 0, "amsgrad": False, "foreach": None, "params": [*range(20)]}]};
    $saved
  - &with-optimizer '{"epoch": 1, "arch": "resnet", "state_dict": m.state_dict(), "best_acc1": torch.tensor(61.5), "optimizer": optimizer}'
  - &deep >-
    names = ["base_model", "model", "layers", "0", "blocks", "11", "attn", "to_out"] * $eighths;
    levels = [module_of({"w": nn.Parameter(noise(2, seed=n))}) for n in range(8 * $eighths + 1)];
    linked = [levels[n].add_module(name, levels[n + 1]) for n, name in enumerate(names)]; m = levels[0]; $saved

tensors:
  - id: tensor/model/transformer-$label
    for:
      - {label: state-dict, saved: m.state_dict(), format: zip, dtype: float32, words: 101, wide: 4, depth: 12}
      - {label: legacy, saved: m.state_dict(), format: legacy, dtype: float16, words: 101, wide: 4, depth: 2}
      - {label: with-a-real-vocabulary, saved: m.state_dict(), format: zip, dtype: bfloat16, words: 50257, wide: 12, depth: 2}
      - {label: pickled, saved: m, format: zip, dtype: float32, words: 101, wide: 4, depth: 2}
    rules: [VALUE-TREE, STORAGE-SHARED]
    why: The first and the last weight are tied, and the layers between differ only in their numbers and their elements.
    file: {format: $format}
    value: *transformer

  - id: tensor/model/convnet-with-optimizer-$format
    for: {format: [zip, legacy], saved: [*with-optimizer]}
    rules: [VALUE-TREE]
    why: Each weight has two more tensors of its shape in the optimizer, and each norm has a counter.
    file: {format: $format}
    value: *convnet

  - id: tensor/model/$label
    for:
      - label: lightning
        saved: >-
          best = torch.tensor(0.25);
          {"epoch": 1, "pytorch-lightning_version": "2.6.6", "state_dict": m.state_dict(),
          "loops": {"fit_loop": {"state_dict": {}, "epoch_loop.batch_progress": {"total": {"ready": 5005}, "is_last_batch": True}}},
          "callbacks": {"ModelCheckpoint{'monitor': 'val/loss', 'mode': 'min'}": {"best_model_score": best, "best_k_models": {"/runs/epoch=0-step=5005.ckpt": best},
          "kth_value": torch.tensor(float("inf")), "last_model_path": ""}}, "optimizer_states": [optimizer],
          "lr_schedulers": [{"milestones": Counter([30, 60]), "gamma": 0.1}], "hyper_parameters": {"lr": 0.001, "sizes": [4, 4]}}
      - label: configuration-with-parents
        saved: >-
          options = argparse.Namespace(parent=None); group = argparse.Namespace(parent=options); options.content = {"optimizer": group};
          group.content = {"lr": argparse.Namespace(parent=group, value=0.001, kind=named("typing.Any"), flags=defaultdict(list, {}))};
          {"state_dict": m.state_dict(), "hyper_parameters": options, "optimizer_states": [optimizer]}
      - label: timm
        saved: >-
          {"epoch": 1, "arch": "resnet", "state_dict": m.state_dict(), "optimizer": optimizer, "version": 2,
          "args": argparse.Namespace(model="resnet", opt_kwargs={}, scale=[0.08, 1.], resume=""), "state_dict_ema": m.state_dict(), "metric": 61.5}
      - label: ultralytics
        saved: >-
          m.stride = torch.tensor([8., 16., 32.]); m.names = {0: "person", 1: "bicycle"}; m.yaml = {"backbone": [[-1, 1, "Conv", [64, 3, 2]]]};
          {"epoch": -1, "best_fitness": None, "model": None, "ema": m, "optimizer": None, "train_args": {"imgsz": 640}, "train_metrics": {"fitness": np.float64(0.5)}}
    rules: [VALUE-TREE]
    why: A training checkpoint has its configuration, its progress and further tensors around the weights.
    value: *convnet

  - id: tensor/model/random-states
    rules: [VALUE-TREE, VALUE-NUMPY]
    why: The Trainer of transformers saves the states of three generators, of which one is a tensor.
    value: >-
      {"python": (3, (*range(2**32 - 624, 2**32), 624), None), "numpy": ("MT19937", np.arange(624, dtype=np.uint32), 624, 0, 0.),
      "cpu": noise(5056, dtype=torch.uint8)}

  - id: tensor/model/lora-adapter
    rules: [VALUE-TREE]
    why: The names of an adapter of PEFT have a long prefix, which a loader has to keep.
    value: >-
      {f"base_model.model.model.layers.{n}.self_attn." + name: noise(*shape, seed=2 * n + shape[0] % 2)
      for n in range(11) for name, shape in [("q_proj.lora_A.weight", (1, 8)), ("q_proj.lora_B.weight", (8, 1))]}

  - id: tensor/model/deep-$label
    for:
      - {label: state-dict, saved: m.state_dict(), rule: VALUE-STATE-DICT, eighths: 3}
      - {label: pickled, saved: m, rule: VALUE-MODULE, eighths: 3}
    rules: [$rule]
    why: Wrappers around a model make a dozen levels and more. Each of these 25 has a weight.
    value: *deep

read_value:
  - id: value/model/transformer
    for: [{saved: m.state_dict(), dtype: float32, words: 101, wide: 4, depth: 2}]
    rules: [VIEW-KEEP, STORAGE-SHARED]
    why: The first and the last weight share a storage, and no others do.
    value: *transformer

  - id: value/model/convnet-with-optimizer
    for: {saved: [*with-optimizer]}
    rules: [VALUE-TREE]
    why: To resume training takes every number and every key of the optimizer.
    value: *convnet

  - id: value/model/deep-pickled
    for: [{saved: m, eighths: 2}]
    rules: [VALUE-MODULE, VALUE-OBJECT]
    why: Each level of modules is three levels of values.
    value: *deep
