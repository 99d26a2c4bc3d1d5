# The legacy stream and the tar format.
since: 0.1.0

parts:
  - &three '{"a": torch.arange(1., 4.), "b": torch.arange(4., 7.), "c": torch.arange(7., 10.)}'
  - &legacy {format: legacy}
  - &magic "0x1950a86a20f9469cfc6c"
  - &shapes
    - {label: one-tensor, value: '{"w": torch.arange(1., 7.).reshape(2, 3)}'}
    - {label: three-tensors, value: *three}
    - {label: twelve-tensors, value: '{f"t{n}": torch.arange(n * 10, n * 11 + 1) for n in range(12)}'}
    - {label: root-tensor, value: "torch.arange(1., 4.)"}
    - {label: nested, value: '{"epoch": 3, "state": {0: [torch.arange(1., 3.), (torch.arange(3, 6),)]}}'}
    - {label: partly-viewed, value: '{"a": torch.arange(1., 9.)[1:3], "b": torch.arange(9., 17.)[:2], "c": torch.arange(17., 20.)}'}
    - {label: shared, value: 'x = torch.arange(1., 13.); {"a": x[8:], "other": torch.arange(21., 23.), "b": x.reshape(3, 4)[:, 1:3].t(), "c": x, "d": x}'}
    - {label: empty-storage, value: '{"a": torch.arange(1., 3.), "e": torch.zeros(0, 3), "b": torch.arange(3., 6.), "f": torch.zeros(0)}'}
    - {label: mixed-widths, value: '{f"t{n}": torch.arange(n + 1, n + 4).to(d) for n, d in enumerate([torch.uint8, torch.float64, torch.float16, torch.int32, torch.int8, torch.int16])}'}
  - &views
    - {label: tensor, value: 'x = torch.arange(1., 9.); {"w": torch.zeros(0).set_(x.storage()[2:6], 0, (4,), (1,))}'}
    - {label: with-offset, value: 'x = torch.arange(1., 13.); {"w": torch.zeros(0).set_(x.storage()[3:11], 1, (2, 2), (1, 4))}'}
    - {label: before-its-root, value: 'x = torch.arange(1., 9.); s = x.storage()[5:]; {"a": torch.zeros(0).set_(s, 0, (2,), (1,)), "b": torch.zeros(0).set_(s, 1, (2,), (1,)), "root": x, "c": torch.zeros(0).set_(x.storage()[1:3], 0, (2,), (1,))}'}
    - {label: of-int64, value: 'x = torch.arange(1, 9); {"w": torch.zeros(0, dtype=torch.int64).set_(x.storage()[2:6], 1, (3,), (1,)), "after": torch.arange(9., 11.)}'}
  - &module 'm = nn.Module(); m.fc = nn.Module(); m.fc.weight = nn.Parameter(torch.arange(1., 7.).reshape(2, 3)); m.register_buffer("steps", torch.tensor(7)); $saved'

tensors:
  - id: tensor/legacy/$label
    for: *shapes
    rules: [LEGACY-LAYOUT, LEGACY-COUNT, LEGACY-ORDER]
    why: The data follows the pickles in the order of the list of keys, each storage whole and with its count.
    file: *legacy
    value: $value

  - id: tensor/legacy/$dtype
    for: {dtype: [float64, float16, bfloat16, int32, int16, int8, uint8, bool, complex64, complex128]}
    rules: [LEGACY-COUNT]
    why: The count is of elements, so a wrong width also misplaces every later storage.
    file: *legacy
    value: '{"a": torch.arange(11., 13.), "w": torch.tensor([1, 0, 3]).to(torch.$dtype), "b": torch.arange(13., 16.), "c": torch.arange(16., 18.)}'

  - id: tensor/legacy/$label
    for:
      - {label: parameter, rule: REBUILD-PARAMETER, value: '{"w": nn.Parameter(torch.arange(1., 4.)), "b": torch.arange(4., 6.)}'}
      - {label: flags, rule: VIEW-CONJ, value: '{"c": torch.tensor([1 + 2j]).conj(), "n": torch.arange(1., 3.)._neg_view()}'}
      - {label: no-dimensions, rule: VIEW-SHAPE, value: '{"w": torch.tensor(3.5)}'}
      - {label: from-gpu, rule: STORAGE-DEVICE, value: '{"w": torch.arange(1., 4.).cuda(), "b": torch.arange(4., 6.)}'}
      - {label: long, rule: LEGACY-COUNT, value: '{"w": torch.arange(1., 17000.), "b": torch.arange(4., 6.), "c": torch.arange(6., 9.)}'}
      - {label: unviewed-storage, rule: LEGACY-COUNT, value: '{"w": torch.arange(1., 4.), "s": torch.arange(5, 8).storage(), "b": torch.arange(4., 6.)}'}
      - {label: storage-in-an-object, rule: LEGACY-COUNT, value: '{"w": torch.arange(1., 4.), "o": argparse.Namespace(t=torch.arange(5, 8)), "b": torch.arange(4., 6.)}'}
      - {label: sparse, rule: REBUILD-SPARSE, value: '{"x": torch.sparse_coo_tensor(torch.tensor([[0, 2]]), torch.arange(1., 3.), (3,)), "b": torch.arange(4., 6.)}'}
      - {label: quantized, rule: REBUILD-QUANTIZED, value: '{"w": torch.arange(1., 4.), "x": torch._make_per_tensor_quantized_tensor(torch.tensor([1, 3], dtype=torch.int32), 0.5, 1), "b": torch.arange(4., 6.)}'}
    rules: [$rule, LEGACY-LAYOUT]
    why: The calls are those of an archive, but they come before their data.
    file: *legacy
    value: $value

  - id: tensor/legacy/$label
    for: [{label: state-dict, saved: "m.state_dict()", rule: VALUE-STATE-DICT}, {label: module, saved: '{"m": m, "b": torch.arange(8., 10.)}', rule: LEGACY-MODULE}]
    rules: [$rule, LEGACY-LAYOUT]
    why: The first mention of a module's class is a persistent id of another kind.
    imitates: a release from before 1.6
    file: *legacy
    value: *module

  - id: tensor/legacy/listed-$label
    for: [{label: by-first-use, listed: [0, 1, 2]}, {label: backwards, listed: [2, 1, 0]}, {label: rotated, listed: [2, 0, 1]}]
    rules: [LEGACY-ORDER]
    why: PyTorch sorts the keys, but only the list says what order the data has.
    features: [tensors.foreign]
    file: {format: legacy, listed: $listed}
    value: *three

  - id: tensor/legacy/protocol-$protocol
    for: {protocol: [1, 3, 4, 5]}
    rules: [FORMAT-CONTENT, PICKLE-PROTOCOLS, LEGACY-LAYOUT]
    why: The magic number is a pickle too, so the file's first bytes depend on the protocol.
    file: {format: legacy, protocol: $protocol}
    value: *three

  - id: tensor/legacy/python2
    rules: [PICKLE-PYTHON2]
    why: Most legacy files that are still in use are like this one.
    file: {format: legacy, habits: [python2]}
    value: 'OrderedDict([("conv.weight", torch.arange(1., 7.).reshape(2, 3)), ("caf\xe9", torch.arange(7, 9))])'

  - id: tensor/legacy/python2-four-arguments
    rules: [REBUILD-DENSE]
    why: So are the weights of the first releases.
    features: [tensors.old-calls]
    file: {format: legacy, habits: [python2]}
    value: 'x = torch.arange(1., 7.).cuda(); OrderedDict([("w", written(x.reshape(2, 3), call("torch._utils._rebuild_tensor", x.storage(), 0, (2, 3), (3, 1))))])'

  - id: tensor/legacy/holding-$label
    for:
      - {label: zip-end-record, value: '{"w": torch.tensor([0x06054b50, 0, 0, 0])}'}
      - {label: zip-local-header, value: '{"w": torch.tensor([0x04034b50, 0, 0, 0])}'}
      - {label: tar-magic, value: '{"k" * 110 + "ustar": torch.arange(1., 99.)}'}
    rules: [FORMAT-CONTENT]
    why: A ZIP library searches from the end for its signature, and finds one in the data.
    file: *legacy
    value: $value

  - id: tensor/legacy/named-$label
    for: [{label: tar, name: checkpoint.pth.tar}, {label: zip, name: model.zip}]
    rules: [FORMAT-CONTENT]
    why: Most files named .pth.tar are no tar files.
    file_name: $name
    file: *legacy
    value: *three

  - id: tensor/legacy/says-$label
    for:
      - {label: big-endian, system: '{"protocol_version": 1001, "little_endian": False, "type_sizes": {"short": 2, "int": 4, "long": 4}}'}
      - {label: long-of-8, system: '{"protocol_version": 1001, "little_endian": True, "type_sizes": {"short": 2, "int": 4, "long": 8}}'}
    rules: [LEGACY-INFO]
    why: The data is little-endian, and a LongStorage has 8 bytes, whatever the third pickle says.
    features: [tensors.big-endian]
    imitates: another machine
    file: {format: legacy, header: [*magic, "1001", $system]}
    value: '{"w": torch.arange(1., 4.), "n": torch.arange(4, 7)}'

  - id: tensor/legacy/bytes-after
    rules: [LEGACY-LAYOUT]
    why: The data is found from the front, and not from the end.
    features: [tensors.loose]
    file: {format: legacy, suffix: {noise: 40}}
    value: *three

  - id: tensor/legacy/view-$label
    for: *views
    rules: [LEGACY-VIEW]
    why: The last item of the id makes a storage a slice of another, and the tensor's offset adds to that.
    imitates: a release from before 1.0
    file: *legacy
    value: $value

  - id: tensor/legacy/view-past-its-root
    rules: [LEGACY-VIEW-BOUNDS]
    why: PyTorch cuts the view short. The tensor lies within the root, so nothing has to be guessed.
    features: [tensors.storage-views]
    twin: tensor/legacy/view-tensor
    expect: either
    file: *legacy
    value: >-
      x = torch.arange(1., 7.); s = persistent("storage", torch.FloatStorage, key(x), "cpu", 6, ("1", 4, 5));
      {"w": written(x[4:], call("torch._utils._rebuild_tensor_v2", s, 0, (2,), (1,), False, OrderedDict()))}

  - id: tensor/legacy/named-dtype
    rules: [LEGACY-UNTYPED]
    why: PyTorch saves this, and cannot load it.
    twin: tensor/legacy/three-tensors
    expect: either
    file: *legacy
    value: '{"a": torch.arange(11., 13.), "w": torch.arange(1, 4).to(torch.uint16), "b": torch.arange(13., 16.)}'

  - id: tensor/legacy/named-dtype-on-bytes
    rules: [DTYPE-NAMED, LEGACY-COUNT]
    why: Over a ByteStorage, PyTorch does load it.
    file: *legacy
    value: >-
      x = torch.arange(1, 7, dtype=torch.uint8);
      {"w": written(x.view(torch.uint16), call("torch._utils._rebuild_tensor_v3", x.storage(), 0, (3,), (1,), False, OrderedDict(), torch.uint16)), "b": torch.arange(13., 16.)}

  - id: tensor/legacy/storage-past-4-gib
    rules: [VIEW-WIDE, LEGACY-COUNT]
    why: The count has 64 bits, and the next storage lies past 4 GiB.
    large: true
    file: {format: legacy, listed: [0, 1]}
    value: 'x = torch.zeros(2**32 + 9, dtype=torch.uint8); x[-3:] = torch.arange(1, 4, dtype=torch.uint8); {"w": x[-3:], "after": torch.arange(7., 9.)}'

  - id: tensor/legacy/bad-$label
    for:
      - {label: magic, rule: LEGACY-HEADER, file: {format: legacy, header: ["0x1950a86a20f9469cfc6d", "1001", "{}"]}}
      - {label: version, rule: LEGACY-HEADER, file: {format: legacy, header: [*magic, "1002", "{}"]}}
      - {label: count-too-low, rule: LEGACY-DAMAGED, file: {format: legacy, listed: [0, 1, 2], counts: {2: 2}}}
      - {label: count-too-high, rule: LEGACY-DAMAGED, file: {format: legacy, listed: [0, 1, 2], counts: {2: 4}}}
      - {label: count-past-32-bits, rule: LEGACY-DAMAGED, file: {format: legacy, listed: [0, 1, 2], counts: {2: 0x100000003}}}
      - {label: stray-key, rule: LEGACY-DAMAGED, file: {format: legacy, stray_key: true}}
      - {label: cut-last-byte, rule: LEGACY-DAMAGED, file: {format: legacy, cut: -1}}
      - {label: cut-last-element, rule: LEGACY-DAMAGED, file: {format: legacy, cut: -4}}
      - {label: cut-last-storage, rule: LEGACY-DAMAGED, file: {format: legacy, cut: -20}}
      - {label: cut-all-data, rule: LEGACY-DAMAGED, file: {format: legacy, cut: -60}}
      - {label: cut-in-pickle, rule: LEGACY-DAMAGED, file: {format: legacy, cut: 300}}
      - {label: unlisted-storage, rule: LEGACY-UNLISTED, file: {format: legacy, listed: [0, 2]}}
    rules: [$rule]
    why: The stream has no checksum and no trailer, so these checks are all that there is.
    twin: tensor/legacy/three-tensors
    expect: reject
    file: $file
    value: *three

  - id: tensor/tar/$label
    for: *shapes
    rules: [TAR-LAYOUT]
    why: Storages, tensors and the pickle are three members, tied together by integer keys.
    file: &tar {format: tar}
    value: $value

  - id: tensor/tar/$label
    for:
      - {label: python2, file: {format: tar, habits: [python2]}}
      - {label: no-system-member, file: {format: tar, without: [sys_info]}}
    rules: [TAR-LAYOUT, FORMAT-CONTENT]
    why: The weights of the first models of torchvision are like this.
    file: $file
    value: &tar-value >-
      w = torch.arange(1., 7.).reshape(2, 3);
      OrderedDict([("weight", written(nn.Parameter(w), call("torch.nn.parameter.Parameter", w))), ("mean", torch.arange(7., 9.))])

  - id: tensor/tar/module
    for: [{saved: '{"m": m, "b": torch.arange(8., 10.)}'}]
    rules: [TAR-LAYOUT, LEGACY-MODULE]
    why: A module's class is a persistent id of three items.
    file: *tar
    value: *module

  - id: tensor/tar/view-$label
    for: *views
    rules: [TAR-VIEW]
    why: The views are listed after the storages, and a tensor may name either.
    file: *tar
    value: $value

  - id: tensor/tar/bad-$label
    for:
      - {label: no-storages, file: {format: tar, without: [storages]}}
      - {label: no-tensors, file: {format: tar, without: [tensors]}}
      - {label: no-pickle, file: {format: tar, without: [pickle]}}
      - {label: count-too-high, file: {format: tar, counts: {2: 400}}}
      - {label: cut-in-storages, file: {format: tar, cut: 3700}}
    rules: [TAR-DAMAGED]
    why: A part is missing.
    twin: tensor/tar/three-tensors
    expect: reject
    file: $file
    value: *three

  - id: tensor/$format/view-of-columns
    for: {format: [legacy, tar]}
    rules: [VIEW-OFFSET, VIEW-STRIDES, DTYPE-CLASS]
    why: A reader with a path of its own for an old format needs offsets, strides and dtypes there too.
    file: {format: $format}
    value: '{"w": torch.arange(-6, 6, dtype=torch.int8).reshape(3, 4)[1:, 1::2], "n": torch.arange(1, 7, dtype=torch.int32)[2::2]}'

  - id: tensor/legacy/neg-flag
    rules: [VIEW-NEG]
    why: The flag is seen before the data that it negates.
    file: *legacy
    value: '{"w": torch.tensor([1, -2])._neg_view()}'

  - id: tensor/legacy/says-int-of-8
    rules: [LEGACY-INFO]
    why: An IntStorage has 4 bytes, whatever the third pickle says.
    features: [tensors.big-endian]
    imitates: another machine
    file: {format: legacy, header: [*magic, "1001", '{"protocol_version": 1001, "little_endian": True, "type_sizes": {"short": 4, "int": 8, "long": 8}}']}
    value: '{"n": torch.arange(1, 5, dtype=torch.int32), "s": torch.arange(5, 7, dtype=torch.int16)}'

  - id: tensor/legacy/bad-$label
    for:
      - {label: magic-past-64-bits, rule: LEGACY-HEADER, file: {format: legacy, header: ["0x1951a86a20f9469cfc6c", "1001", "{}"]}}
      - {label: older-version, rule: LEGACY-HEADER, file: {format: legacy, header: [*magic, "1000", "{}"]}}
      - {label: cut-past-the-view, rule: LEGACY-DAMAGED, file: {format: legacy, cut: -4}}
    rules: [$rule]
    why: Every element of the tensor is there, so only the check is tested.
    twin: tensor/legacy/partly-viewed
    expect: reject
    file: $file
    value: '{"w": torch.arange(1., 7.)[:2]}'

  - id: tensor/tar/$label
    for:
      - label: pax-header # It takes the place of sys_info.
        patches: [{at: 0, hex: 2e2f2e2f40506178486561646572}, {at: 124, hex: "3030303030303030303236"}, {at: 148, hex: "303130323331"}, {at: 156, hex: "78"}, {at: 512, hex: 3232206d74696d653d313438343030303030302e350a00}]
      - label: gnu-signature
        patches: [{at: 148, hex: "303037343632"}, {at: 262, hex: "202000"}]
      - label: junk-in-the-rank
        patches: [{at: 2612, hex: a5a5a5a5}]
    rules: [TAR-LAYOUT]
    why: A member can have an extended header, GNU tar ends its signature in spaces, and only 4 bytes of a rank count.
    file: {format: tar, patches: $patches}
    value: *three

  - id: tensor/tar/storage
    rules: [TAR-LAYOUT, STORAGE-BARE]
    why: A persistent id can be the key of a storage.
    file: *tar
    value: '{"s": torch.arange(5, 8).storage(), "w": torch.arange(1., 4.)}'

  - id: tensor/tar/id-as-a-line
    rules: [PICKLE-FOREIGN, TAR-LAYOUT]
    why: These ids are text, so they can have the opcode PERSID.
    features: [tensors.foreign-pickle]
    file: *tar
    value: 'x = torch.arange(1., 4.); {"w": written(x, opcodes(x, b"0P103000000064000\n"))}'

  - id: tensor/tar/bad-$label
    for:
      - {label: cut-in-the-last-storage, file: {format: tar, cut: 3783}}
      - {label: short-tensors, file: {format: tar, patches: [{at: 2172, hex: "3030303030303030333336"}, {at: 2196, hex: "303037333637"}]}}
    rules: [TAR-DAMAGED]
    why: Zeros follow a member, and would pass for the numbers that it lacks.
    twin: tensor/tar/three-tensors
    expect: reject
    file: $file
    value: *three

  - id: tensor/legacy/bad-view-one-too-long
    rules: [VIEW-BOUNDS]
    why: The view is checked before its data has been seen.
    twin: tensor/legacy/three-tensors
    expect: reject
    file: *legacy
    value: >-
      x = torch.arange(1., 7.);
      {"w": written(x, call("torch._utils._rebuild_tensor_v2", x.storage(), 0, (7,), (1,), False, OrderedDict()))}

  - id: tensor/legacy/bad-past-a-storage-view
    rules: [VIEW-BOUNDS, LEGACY-VIEW]
    why: A storage view bounds its tensors, though its root goes on.
    features: [tensors.storage-views]
    twin: tensor/legacy/view-tensor
    expect: reject
    file: *legacy
    value: >-
      x = torch.arange(1., 9.);
      {"w": written(x[2:6], call("torch._utils._rebuild_tensor_v2", x.storage()[2:5], 0, (4,), (1,), False, OrderedDict()))}

  - id: tensor/$format/inert
    for: {format: [legacy, tar]}
    rules: [GLOBAL-INERT]
    why: The old formats need the same guard. This call makes a view that shows whether it was made.
    twin: tensor/$format/three-tensors
    expect: either
    file: {format: $format}
    value: '{"w": torch.arange(21., 23.), "x": call("torch._neg_view", torch.arange(1., 4.))}'
    tolerate: ['{"w": torch.arange(21., 23.), "x": -torch.arange(1., 4.)}']
    allow: ['{"w": torch.arange(21., 23.), "x": torch.arange(1., 4.)}']

  - id: tensor/legacy/keys-of-unequal-length
    rules: [LEGACY-ORDER]
    why: The data follows the list of keys, which is sorted as text. JavaScript sorts an object's keys as numbers.
    file: {format: legacy, keys: ["99999984", "100000016", "1000"]}
    value: '{"a": torch.arange(1., 4.), "b": torch.arange(4., 7.), "c": torch.arange(7., 10.)}'

read_value:
  - id: value/$format/shared
    for: {format: [legacy, tar]}
    rules: [VIEW-KEEP, STORAGE-SHARED]
    why: One key is one storage in the old formats too.
    file: {format: $format}
    value: "x = torch.arange(1., 13.); [x[8:], x.reshape(3, 4).t(), x.storage(), torch.arange(1., 13.)]"

  - id: value/$format/storage-views
    for: {format: [legacy, tar]}
    rules: [VIEW-KEEP, LEGACY-VIEW]
    why: A view shares its root's memory, and is no copy.
    imitates: a release from before 1.0
    file: {format: $format}
    value: "x = torch.arange(1., 9.); s = x.storage()[2:6]; [torch.zeros(0).set_(s, 1, (3,), (1,)), s, x]"

  - id: value/legacy/two-module-classes
    rules: [LEGACY-MODULE]
    why: Each class has an id of its own.
    imitates: a release from before 1.6
    file: *legacy
    value: '[written(nn.ReLU, persistent("module", nn.ReLU, "activation.py", "")), nn.Module()]'

  - id: value/legacy/devices
    rules: [VALUE-TRAITS]
    why: The id has the device, as in an archive.
    file: *legacy
    value: "[torch.arange(1., 3.).cuda(1), torch.arange(3., 5.)]"
