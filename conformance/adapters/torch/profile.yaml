name: torch
prepare: ["{python}", adapter.py, --check]
command: ["{python}", adapter.py]
known_failures: known-failures.yaml
claims: ["*"]
disclaims:
  - read.check.crc # PyTorch never checks one.
  # The rest only C++ can reach; see the libtorch adapter.
  - read.version
  - read.archive-name
  - read.filter
  - read.buffer
  - read.check.buffer
  - read.chunks
  - read.parallel
  - write.deflate
