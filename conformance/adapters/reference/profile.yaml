name: reference
command: ["{python}", adapter.py]
claims: ["*", tensors.cycles]
jobs: 2
