# torch::save, torch::load, torch::jit::load and the flatbuffer serializer.
name: libtorch-api
prepare: ["{python}", ../libtorch/launch.py, --api, --build]
command: ["{python}", ../libtorch/launch.py, --api]
known_failures: known-failures.yaml
claims: ["module.*", "resave.*", "flat.*", "cpp.*", "save-cpp.*"]
disclaims:
  - module.bare # torch::jit::load needs the sources.
  - module.early-lite # The lite interpreter no longer opens them.
