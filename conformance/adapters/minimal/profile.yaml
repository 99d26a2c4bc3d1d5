# reference_impl/minimal_reader.py, the reader to port.
name: minimal
command: ["{python}", adapter.py]
claims:
  - everyday
  - tensors.inert
  - tensors.like-pytorch
  - tensors.check.format
  - tensors.check.crc
  - tensors.check.version
  - tensors.check.byteorder
  - tensors.check.pickle
  - tensors.check.storage
  - tensors.check.size
  - tensors.check.view
