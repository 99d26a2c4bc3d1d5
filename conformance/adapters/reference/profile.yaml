name: reference
command: ["{python}", adapter.py]
claims: ["*", tensors.cycles, tensors.distributed, tensors.export, bulk_write, large-records, failing-stream]
jobs: 2
