# netron's PyTorch reader and tensor decoder, without the viewer. Needs Node.js 20.19 or later.
name: netron
prepare:
  - "{python}"
  - -c
  - |
    import importlib.metadata, sys
    found = next((d.version for d in importlib.metadata.distributions(name="netron")), "none")
    if found != "9.3.3":
        sys.exit(f"The adapter uses the internals of netron 9.3.3, and found {found}.\n"
                 f"Run: {sys.executable} -m pip install netron==9.3.3\n"
                 "or name a Python that has it with --python EXE.")
command: [node, adapter.mjs, "{python}"]
known_failures: known-failures.yaml
claims:
  - tensors.state-dict
  - tensors.nesting
  - tensors.roots
  - tensors.keys
  - tensors.values
  - tensors.python-values
  - tensors.torch-values
  - tensors.unrestricted
  - tensors.numpy
  - tensors.objects
  - tensors.modules
  - tensors.storages
  - tensors.extra-state
  - tensors.tensor-keys
  - tensors.non-persistent
  - tensors.object-states
  - tensors.made-classes
  - tensors.bound-methods
  - tensors.derived
  - tensors.numpy-objects
  - tensors.cycles
  - tensors.views
  - tensors.permuted
  - tensors.strides
  - tensors.high-rank
  - tensors.devices
  - tensors.dtype.float64
  - tensors.dtype.float16
  - tensors.dtype.bfloat16
  - tensors.dtype.int*
  - tensors.dtype.uint8
  - tensors.dtype.bool
  - tensors.dtype.complex
  - tensors.dtype.unsigned
  - tensors.dtype.float8
  - tensors.parameters
  - tensors.attributes
  - tensors.wrappers
  - tensors.quantized
  - tensors.nested-tensors
  - tensors.jagged
  - tensors.meta
  - tensors.old-calls
  - tensors.device-calls
  - tensors.protocol-*
  - tensors.python2
  - tensors.older
  - tensors.legacy
  - tensors.tar
  - tensors.script
  - tensors.script.*
  - tensors.lite
  - tensors.lowered
  - tensors.early-lite
  - tensors.cpp-pickle
  - tensors.any-name
  - tensors.deflate
  - tensors.no-crc
  - tensors.alignments
  - tensors.zip64
  - tensors.extra-records
  - tensors.foreign
  - tensors.foreign-zip64
  - tensors.comment
  - tensors.loose
  - tensors.like-pytorch
  - tensors.inert
  - tensors.check.archive
  - tensors.check.inflate
  - tensors.check.version
  - tensors.check.size
  - tensors.check.legacy
