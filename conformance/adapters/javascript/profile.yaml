name: javascript
command: [node, adapter.mjs]
claims: ["read_records", "read.*", "write_records", "write.*", large-records]
