# ptloader.load, with its defaults.
name: ptloader
prepare:
  - "{python}"
  - -c
  - |
    import importlib.util, os, sys
    if not all(map(importlib.util.find_spec, ["ptloader", "ml_dtypes"])):
        sys.exit(f"ptloader or ml_dtypes is not installed. Name a Python that has both with --python EXE, or run:\n"
                 f"{sys.executable} -m pip install -r {os.path.abspath('requirements.txt')}")
command: ["{python}", adapter.py]
known_failures: known-failures.yaml
# Not zip64: it reads each storage whole, so those cases would take gigabytes of memory.
claims:
  - tensors.state-dict
  - tensors.nesting
  - tensors.roots
  - tensors.keys
  - tensors.values
  - tensors.extra-state
  - tensors.tensor-keys
  - tensors.views
  - tensors.permuted
  - tensors.strides
  - tensors.high-rank
  - tensors.devices
  - tensors.big-endian
  - tensors.dtype.float64
  - tensors.dtype.float16
  - tensors.dtype.bfloat16
  - tensors.dtype.int*
  - tensors.dtype.uint8
  - tensors.dtype.bool
  - tensors.dtype.complex
  - tensors.parameters
  - tensors.protocol-*
  - tensors.foreign-pickle
  - tensors.older
  - tensors.script
  - tensors.script.old
  - tensors.lite
  - tensors.early-lite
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
  - tensors.check.inflate
  - tensors.check.crc
  - tensors.check.pickle
