# PtCheckpoint.load, with its default limits.
name: pt-safe-loader
prepare:
  - "{python}"
  - -c
  - |
    import importlib.util, os, sys
    if not all(map(importlib.util.find_spec, ["pt_loader", "numpy"])):
        sys.exit(f"pt-safe-loader or numpy is not installed. Name a Python that has both with --python EXE, or run:\n"
                 f"{sys.executable} -m pip install -r {os.path.abspath('requirements.txt')}")
command: ["{python}", pt_safe_adapter.py]
known_failures: known-failures.yaml
match_by: content # It leaves "state_dict" out of names.
# Not nesting or keys: it looks for dicts of named tensors, and refuses a file that has none.
claims:
  - tensors.state-dict
  - tensors.values
  - tensors.torch-values
  - tensors.numpy
  - tensors.objects
  - tensors.modules
  - tensors.non-persistent
  - tensors.uninitialized
  - tensors.object-states
  - tensors.bound-methods
  - tensors.numpy-objects
  - tensors.cycles
  - tensors.views
  - tensors.high-rank
  - tensors.devices
  - tensors.dtype.float64
  - tensors.dtype.float16
  - tensors.dtype.bfloat16
  - tensors.dtype.int*
  - tensors.dtype.uint8
  - tensors.dtype.bool
  - tensors.parameters
  - tensors.protocol-3
  - tensors.older
  - tensors.any-name
  - tensors.deflate
  - tensors.alignments
  - tensors.extra-records
  - tensors.foreign
  - tensors.foreign-zip64
  - tensors.comment
  - tensors.loose
  - tensors.outsiders
  - tensors.like-pytorch
  - tensors.inert
  - tensors.check.archive
  - tensors.check.inflate
  - tensors.check.crc
  - tensors.check.view
