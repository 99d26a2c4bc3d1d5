# torch.load with weights_only=False, torch.save, and the container's reader and writer.
name: torch
prepare: ["{python}", adapter.py, --check]
command: ["{python}", adapter.py]
known_failures: known-failures.yaml
claims: ["tensors*", "value.*", "stream.*", "save.*", "read.*", "write.*"]
disclaims:
  - tensors.check.crc # PyTorch never checks one.
  - read.check.crc
  - tensors.compressed # It needs the caller to open the file.
  - tensors.inert # In this mode, it calls whatever a file names.
  - tensors.outsiders # It refuses them.
  - tensors.first-archives # It no longer reads them.
  - tensors.dtype.newest # They came after 2.13.
  # The rest only C++ can reach; see the libtorch adapter.
  - read.version
  - read.archive-name
  - read.filter
  - read.buffer
  - read.check.buffer
  - read.chunks
  - read.parallel
  - write.deflate
