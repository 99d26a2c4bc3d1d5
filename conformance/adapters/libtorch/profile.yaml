name: libtorch
prepare: ["{python}", launch.py, --build]
command: ["{python}", launch.py]
known_failures: known-failures.yaml
claims: ["read_records", "read.*", "write_records", "write.*", large-records]
disclaims:
  - read.check.crc # PyTorch never checks one.
