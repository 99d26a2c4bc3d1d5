# torch.load with weights_only=False, torch.save, torch.jit, the lite interpreter, and the
# container's reader and writer.
name: torch
prepare: ["{python}", torch_adapter.py, --check]
command: ["{python}", torch_adapter.py]
known_failures: known-failures.yaml
timeout: 30 # The first jagged tensor makes PyTorch import sympy, which takes seconds.
claims: ["tensors*", tensors.cycles, tensors.distributed, tensors.export, "value.*", "stream.*", "save.*", failing-stream, bulk_write, "module.*", "resave.*", "read.*", "write.*", large-records]
optional: # Release 2.16 has no TorchScript.
  check: ["{python}", torch_adapter.py, --check-jit]
  features: ["tensors.script*", tensors.lite, tensors.lowered, tensors.early-lite, "tensors.flatbuffer*", "*_module", "module.*", "resave.*"]
releases:
  - name: "2.16"
    check: ["{python}", torch_adapter.py, --since, "2.16"]
  - name: "2.13"
    disclaims: [tensors.dtype.newest]
disclaims:
  - tensors.check.crc # PyTorch never checks one.
  - read.check.crc
  - tensors.compressed # It needs the caller to open the file.
  - tensors.inert # In this mode, it calls whatever a file names.
  - tensors.outsiders # It refuses them.
  - tensors.first-archives # It no longer reads them.
  - tensors.export.early # It no longer reads them.
  - tensors.distributed.classes # It imports every class that an index names.
  - tensors.distributed.safetensors # It writes them, and has no reader for them.
  - tensors.distributed.zstd # It reads them only with the package zstandard.
  - tensors.distributed.hugging-face # It reads them only with the package safetensors.
  - tensors.flatbuffer.bare # torch.jit.load needs the sources.
  - module.early-lite # The lite interpreter no longer opens them.
  # The rest only C++ can reach; see the libtorch and libtorch-api adapters.
  - module.bare
  - module.objects
  - module.types
  - module.sharing
  - module.roles
  - module.constants
  - module.sources
  - module.filter
  - module.operator-version
  - module.functions
  - module.debug-handles
  - read.version
  - read.archive-name
  - read.filter
  - read.buffer
  - read.check.buffer
  - read.chunks
  - read.parallel
  - write.deflate
