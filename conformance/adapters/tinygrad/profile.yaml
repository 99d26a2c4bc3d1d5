# tinygrad.nn.state.torch_load, on the CPU device. Needs clang.
name: tinygrad
prepare:
  - "{python}"
  - -c
  - |
    import importlib.util, os, shutil, sys
    if not all(map(importlib.util.find_spec, ["tinygrad", "numpy"])):
        sys.exit(f"tinygrad or numpy is not installed. Name a Python that has both with --python EXE, or run:\n"
                 f"{sys.executable} -m pip install -r {os.path.abspath('requirements.txt')}")
    if not shutil.which(os.environ.get("CC", "clang")):
        sys.exit("tinygrad compiles its kernels with clang, which was not found. On Debian: apt-get install clang")
command: ["{python}", adapter.py]
env: {DEV: CPU}
timeout: 30 # Each tensor costs it tens of milliseconds, and some files have thousands.
known_failures: known-failures.yaml
# Not strides: it means to take only permutations.
# Not zip64: it reads such files, but keeps each one mapped, which a limit on address space ends.
claims:
  - tensors.state-dict
  - tensors.nesting
  - tensors.keys
  - tensors.values
  - tensors.numpy
  - tensors.extra-state
  - tensors.tensor-keys
  - tensors.numpy-objects
  - tensors.cycles
  - tensors.views
  - tensors.permuted
  - tensors.high-rank
  - tensors.devices
  - tensors.dtype.float16
  - tensors.dtype.bfloat16
  - tensors.dtype.int32
  - tensors.dtype.bool
  - tensors.protocol-*
  - tensors.python2
  - tensors.foreign-pickle
  - tensors.older
  - tensors.legacy
  - tensors.tar
  - tensors.any-name
  - tensors.deflate
  - tensors.no-crc
  - tensors.alignments
  - tensors.extra-records
  - tensors.foreign
  - tensors.foreign-zip64
  - tensors.comment
  - tensors.loose
  - tensors.outsiders
  - tensors.check.pickle
