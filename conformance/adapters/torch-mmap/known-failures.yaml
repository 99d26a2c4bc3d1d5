format: 1
suite: 0.1.0
failures: []
