# torch.load with mmap=True and weights_only=False.
name: torch-mmap
prepare: ["{python}", ../torch/torch_adapter.py, --check]
command: ["{python}", ../torch/torch_adapter.py, --mmap]
known_failures: known-failures.yaml
timeout: 30 # The first jagged tensor makes PyTorch import sympy, which takes seconds.
claims: ["tensors*", tensors.cycles, "value.*", lazy.view]
optional: # Release 2.16 has no TorchScript, which torch.load leaves to torch.jit.
  check: ["{python}", ../torch/torch_adapter.py, --check-jit]
  features: ["tensors.script*", tensors.lite, tensors.lowered, tensors.early-lite]
releases:
  - name: "2.16"
    check: ["{python}", ../torch/torch_adapter.py, --since, "2.16"]
  - name: "2.13"
    disclaims: [tensors.dtype.newest]
disclaims:
  - tensors.check.crc # PyTorch never checks one.
  - tensors.inert # In this mode, it calls whatever a file names.
  - tensors.outsiders # It refuses them.
  - tensors.first-archives # It no longer reads them.
  # It looks at neither the size nor the header of a record that it maps.
  - tensors.check.size
  - tensors.check.archive
  # Only an archive can be mapped.
  - tensors.legacy
  - tensors.tar
  - tensors.compressed
  - tensors.flatbuffer*
