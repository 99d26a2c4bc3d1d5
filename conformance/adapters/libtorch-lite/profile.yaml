# The lite interpreter's loader, torch::jit::_load_for_mobile.
name: libtorch-lite
prepare: ["{python}", ../libtorch/launch.py, --api, --build]
command: ["{python}", ../libtorch/launch.py, --api, --lite]
known_failures: known-failures.yaml
claims: ["module.*"]
disclaims:
  - module.script # It needs bytecode.
  - module.roles # It reads no declarations.
  - module.filter
  - module.early-lite # It no longer opens them.
