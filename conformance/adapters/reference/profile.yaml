name: reference
command: ["{python}", adapter.py]
claims: ["*"]
