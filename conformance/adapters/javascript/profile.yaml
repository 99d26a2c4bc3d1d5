name: javascript
command: [node, adapter.mjs]
claims: ["*"]
