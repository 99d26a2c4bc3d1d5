tensors:
  - id: pt-safe-loader/dict-under-state-dict
    rules: [VALUE-TREE]
    why: The key state_dict is like any other, and may lead to further dicts.
    value: '{"state_dict": {"w": torch.arange(1., 3.), "ema": {"w": torch.arange(3., 5.)}}}'
