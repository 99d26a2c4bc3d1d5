# torch.load as it is by default.
name: torch-weights-only
prepare: ["{python}", ../torch/torch_adapter.py, --check]
command: ["{python}", ../torch/torch_adapter.py, --weights-only]
known_failures: known-failures.yaml
timeout: 30 # The first jagged tensor makes PyTorch import sympy, which takes seconds.
claims: ["tensors*", tensors.cycles, "value.*", "stream.*"]
releases:
  - name: "2.16"
    check: ["{python}", ../torch/torch_adapter.py, --since, "2.16"]
    disclaims: # Only weights_only=False opens these.
      - tensors.legacy
      - tensors.storage-views
      - tensors.check.legacy
      - tensors.nested-tensors
      - tensors.jagged
  - name: "2.13"
    disclaims: [tensors.dtype.newest]
disclaims:
  - tensors.check.crc # PyTorch never checks one.
  - tensors.compressed # It needs the caller to open the file.
  - tensors.outsiders # It refuses them.
  - tensors.first-archives # It no longer reads them.
  # These take globals or opcodes that it does not admit.
  - tensors.unrestricted
  - tensors.numpy
  - tensors.objects
  - tensors.modules
  - tensors.non-persistent
  - tensors.uninitialized
  - tensors.object-states
  - tensors.made-classes
  - tensors.bound-methods
  - tensors.derived
  - tensors.numpy-objects
  - tensors.subclasses
  - tensors.wrappers
  - tensors.old-classes
  - tensors.protocol-1
  - tensors.protocol-4
  - tensors.foreign-pickle
  - tensors.tar
  - tensors.cpp-pickle
  # Modules are torch.jit's.
  - tensors.script*
  - tensors.lite
  - tensors.lowered
  - tensors.early-lite
  - tensors.flatbuffer*
