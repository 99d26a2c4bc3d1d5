# Files that use the container, and are neither a checkpoint nor a module.
since: 0.1.0

parts:
  - &version {name: .data/version, text: "6\n"}
  - &relatives
    - label: export
      imitates: torch.export.save
      records:
        - {name: data/weights/weight_0, hex: 0000803f00000040}
        - {name: data/weights/model_weights_config.json, text: '{"config": {"w": {"path_name": "weight_0", "use_pickle": false}}}'}
        - {name: models/model.json, text: "{}"}
        - {name: data/sample_inputs/model.pt, archive: {records: [{name: data.pkl, hex: 80027d71002e}]}}
        - {name: archive_format, text: pt2}
        - {name: archive_version, text: "0"}
        - *version
    - label: package
      imitates: torch.package.PackageExporter
      records:
        # {"w": tensor}, so that a reader of packages finds what the case means.
        - name: model/data.pkl
          hex: 80037d58010000007763746f7263682e5f7574696c730a5f72656275696c645f74656e736f725f76320a2828580700000073746f7261676563746f7263680a466c6f617453746f726167650a58010000003058030000006370754b0274514b004b02854b01858963636f6c6c656374696f6e730a4f726465726564446963740a29527452732e
        - {name: .data/0.storage, hex: 0000803f00000040}
        - {name: .data/extern_modules, text: "torch\n"}
        - {name: .data/python_version, text: 3.11.7}
        - *version
    - label: model-json
      imitates: torch.jit.save before release 1.3
      records:
        - {name: version, text: "1\n"}
        - {name: code/archive.py, text: "op_version_set = 0\n"}
        - {name: tensors/0, hex: 0000803f00000040}
        - {name: model.json, text: '{"protoVersion": "2", "mainModule": {"parameters": [{"tensorId": "0", "name": "w"}]}}'}

tensors:
  - id: tensor/relative/$label
    for: *relatives
    rules: [FORMAT-RELATIVE]
    why: It has tensors, so an empty result is a wrong one.
    expect: reject
    twin: tensor/archive/plain
    imitates: $imitates
    file: {replace_with: {archive: {records: $records}}}
    value: '{"w": torch.arange(1., 3.)}'

  - id: tensor/relative/distributed-chunks
    rules: [FORMAT-RELATIVE]
    why: The last directory's offsets lead into the first archive.
    expect: reject
    twin: tensor/archive/plain
    imitates: a .distcp file of torch.distributed.checkpoint
    file: {suffix: {archive: {records: [{name: data.pkl, hex: 80027d71002e}]}}}
    value: 'torch.arange(1., 3.)'
    allow: ["{}"]

read_records:
  - id: container/relative/$label
    for: *relatives
    rules: [READ-GET]
    why: Whatever its records mean, the container is the same.
    imitates: $imitates
    archive: {records: $records}
