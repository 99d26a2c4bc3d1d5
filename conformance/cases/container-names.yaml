since: 0.1.0

parts:
  - &usual-names
    - {label: spaces, name: " a b "}
    - {label: punctuation, name: "a%20b+c#d?e*[f]\"g'"}
    - {label: dots, name: "..a.b..c."}
    - {label: deep, name: a/b/c/d/e/f/g}
    - {label: like-folder, name: archive/archive/a}
    - {label: two-byte, name: "données/é"}
    - {label: three-byte, name: "权重/层"}
    - {label: four-byte, name: "🔥"}
    - {label: decomposed, name: "e\u0301"}
    - {label: line-separator, name: "a\u2028b"}
    - {label: leading-byte-order-mark, name: "\ufeffa"}
    - {label: like-own-folder, name: model/a/model/b}
    - {label: templates, name: "a$$b$&c$1%s{0}"}
    - {label: proto, name: __proto__}
    - {label: 255-bytes, name: {repeat: n, times: 255}}
  - &odd-names
    - {label: absolute, name: /a}
    - {label: parent, name: ../a}
    - {label: current, name: ./a}
    - {label: there-and-back, name: x/../a}
    - {label: double-slash, name: x//a}
    - {label: backslash, name: x\a}
    - {label: newline, name: "a\nb"}

read_records:
  - id: container/name/folder-$label
    for:
      - {label: model, folder: model}
      - {label: one-letter, folder: m}
      - {label: dots, folder: model.v1.2}
      - {label: hidden, folder: .model}
      - {label: spaces, folder: my model (1)}
      - {label: pattern, folder: "a+[b"}
      - {label: non-ascii, folder: "模型é🔥"}
      - {label: like-record, folder: data}
      - {label: like-version, folder: version}
      - {label: upper-case, folder: MODEL}
      - {label: long, folder: {repeat: f, times: 250}}
      - {label: empty, folder: ""}
    rules: [NAME-FOLDER]
    why: The folder is whatever precedes the first slash of the first entry.
    archive: {folder: $folder, records: [{name: data/0, noise: 9}, {name: data.pkl, noise: 10}, {name: data/data/1, noise: 11}]}

  - id: container/name/archive-name
    rules: [NAME-FOLDER]
    why: The first entry lies two folders deep, and the folder's name has a dot.
    about: [archive_name]
    archive: {folder: model.v2, records: [{name: data/0, noise: 9}]}

  - id: container/name/no-folder
    rules: [NAME-NO-FOLDER]
    why: What zipping the folder's contents, and not the folder, gives.
    twin: container/name/folder-model
    expect: reject
    edit: {folder: null, records: [{name: data.pkl, noise: 10}], omit: [id]}
    calls: [{call: get, name: data.pkl}]

  - id: container/name/first-entry-in-no-folder
    rules: [NAME-NO-FOLDER]
    why: The first entry decides, though the others have a folder.
    twin: container/name/folder-model
    expect: reject
    edit: {records: [{name: README, outside: true, text: x}, {name: data.pkl, noise: 10}]}
    calls: [{call: get, name: data.pkl}]

  - id: container/name/$label
    for: *usual-names
    rules: [NAME-BYTES]
    why: A name is UTF-8 bytes, with nothing trimmed, decoded or normalised.
    archive: {records: [{name: $name, noise: 9}, {name: a, noise: 10}]}

  - id: container/name/$label
    for: *odd-names
    rules: [NAME-BYTES]
    why: A name is not a path. Tidied as one, this would become another record's name.
    archive: {records: [{name: $name, noise: 9}, {name: a, noise: 10}, {name: x/a, noise: 11}]}

  - id: container/name/query-is-not-a-path
    rules: [NAME-BYTES]
    why: The name asked for is not tidied either.
    about: [has]
    archive: {records: [{name: a, noise: 10}, {name: x/a, noise: 11}, {name: "é", noise: 12}]}
    calls:
      - {call: has, name: ./a}
      - {call: has, name: /a}
      - {call: has, name: a/}
      - {call: has, name: "a "}
      - {call: has, name: x\a}
      - {call: has, name: x//a}
      - {call: has, name: x/../a}
      - {call: has, name: "e\u0301"}
      - {call: has, name: a}

  - id: container/name/query-with-nul
    rules: [NAME-BYTES]
    features: [read.odd-names]
    why: Cut at its NUL, the name asked for becomes another record's.
    archive: {records: [{name: a, noise: 10}]}
    calls: [{call: get, name: "a\0b"}, {call: get, name: a}]

  - id: container/name/non-ascii-case
    rules: [NAME-BYTES]
    why: Only ASCII letters may be folded, and names that look alike stay apart.
    archive: {records: [{name: "é", noise: 9}, {name: "É", noise: 10}, {name: "e\u0301", noise: 11}, {name: "\u212a", noise: 12}, {name: k, noise: 13}]}

  - id: container/name/query-in-non-ascii-case
    rules: [ZIP-LIKE-PYTORCH, NAME-BYTES]
    why: A language's own lower-casing folds more than ASCII, and finds records that PyTorch does not.
    tolerate: [{when: {call: has, name: "É"}, value: true}, {when: {call: has, name: "\u212a"}, value: true}]
    about: [has]
    archive: {records: [{name: "é", noise: 9}, {name: k, noise: 10}]}
    calls: [{call: has, name: "É"}, {call: has, name: "\u212a"}, {call: has, name: "é"}]

  - id: container/name/non-ascii-without-flag
    rules: [NAME-BYTES]
    why: Many tools write UTF-8 without setting flag bit 11. It is not code page 437.
    archive: {folder: "modèle", records: [{name: "é", noise: 9}], each: {everywhere: {flags: 0x0008}}}

  - id: container/name/not-utf8
    rules: [NAME-BYTES]
    why: One name that is not text does not keep the other records from being read.
    archive: {records: [{name: a, noise: 9}, {name: caf, name_hex: e9, noise: 10, everywhere: {flags: 0x0008}}]}

  # With "archive/", the full names have 511, 512, 32,768 and 65,535 bytes.
  - id: container/name/long-$full
    for: [{full: 511, length: 503}, {full: 512, length: 504}, {full: 32768, length: 32760}, {full: 65535, length: 65527}]
    rules: [NAME-LONG]
    why: The length field is 16 bits, unsigned.
    archive: {records: [{name: {repeat: n, times: $length}, noise: 9}, {name: a, noise: 10}]}
    calls: [{call: get, name: {repeat: n, times: $length}}, {call: get, name: a}]

  - id: container/name/long-$full-listed
    for: [{full: 511, length: 503}, {full: 512, length: 504}]
    rules: [NAME-LONG]
    why: A name that is cut short in the list cannot be looked up.
    about: [list]
    archive: {records: [{name: {repeat: n, times: $length}, noise: 9}]}
    calls: [{call: list}]

  - id: container/name/mixed-case
    rules: [NAME-CASE, NAME-BYTES]
    why: Another case may find the record or nothing, and the list keeps the stored case.
    archive: {records: [{name: Data/Weights, noise: 9}]}
    also: [{call: has, name: data/weights}, {call: get, name: data/weights}, {call: get, name: DATA/WEIGHTS}]

  - id: container/name/upper-case-version
    rules: [NAME-CASE]
    why: A reader that folds case finds the version record; another finds none.
    twin: container/name/mixed-case
    expect: either
    edit: [{record: VERSION, text: "3\n"}, {omit: [version]}]

  - id: container/name/differ-in-case$label
    for:
      - {label: "", records: [{name: a, text: lower}, {name: A, text: UPPER}]}
      - {label: -upper-first, records: [{name: A, text: UPPER}, {name: x, text: x}, {name: a, text: lower}]}
    rules: [NAME-EXACT-WINS]
    why: PyTorch's writer takes both names. Folding case must not give one the other's bytes.
    twin: container/name/mixed-case
    expect: either
    archive: {records: $records}

  - id: container/name/duplicate
    rules: [NAME-DUPLICATE]
    why: Appending to an archive leaves two entries of one name.
    twin: container/name/mixed-case
    expect: either
    archive: {records: [{name: a, text: first}, {name: a, text: second}, {name: b, text: other}]}

  - id: container/name/directory-entries
    rules: [NAME-DIRECTORY, NAME-FOLDER]
    why: Directories may be listed or left out, and the first of them may be the folder itself.
    archive: {records: [{name: ""}, {name: data/}, {name: data/0, noise: 9}], each: {padding: false}}

  - id: container/name/outsider-$label
    for:
      - {label: macos, outsider: __MACOSX/model/._a}
      - {label: top-level, outsider: README}
      - {label: other-folder, outsider: other/a}
      - {label: longer-folder, outsider: model2/c}
    rules: [NAME-OUTSIDE]
    why: An entry outside the folder is no record, and does not replace one.
    archive:
      folder: model
      records: [{name: a, noise: 9}, {name: $outsider, outside: true, noise: 10}, {name: b, noise: 11}]
    also: [{call: has, name: $outsider}, {call: has, name: c}]

  - id: container/name/outsider-first
    rules: [NAME-OUTSIDE]
    why: PyTorch takes __MACOSX for the folder and refuses. Stepping over it is fine too.
    twin: container/name/folder-model
    expect: either
    edit: {records: [{name: __MACOSX/._model, outside: true, noise: 10}, {name: a, noise: 9}]}
    calls: [{call: get, name: a}]

write_records:
  - id: container/name/write-stem-$label
    for:
      - {label: plain, file: model.pt}
      - {label: other-extension, file: pytorch_model.bin}
      - {label: two-dots, file: a.b.pt}
      - {label: repeated-extension, file: a.pt.pt}
      - {label: no-extension, file: model}
      - {label: hidden, file: .a.pt}
      - {label: dot-in-directory, file: v1.2/model}
      - {label: spaces, file: my model (1).pth}
      - {label: upper-case, file: MODEL.PT}
      - {label: non-ascii, file: "模型é.pt"}
      - {label: long, file: {repeat: f, times: 200, then: .pt}}
    rules: [NAME-STEM]
    why: The folder is the file's name less its last extension.
    file_name: $file
    calls: [{call: put, name: a, text: hello}, {call: close}]

  - id: container/name/write-no-stem
    rules: [NAME-NO-STEM]
    why: Nothing is left of this name for a folder.
    twin: container/name/write-stem-hidden
    expect: reject
    file_name: .pt
    calls: [{call: put, name: a, text: hello}, {call: close}]

  - id: container/name/write-$label
    for: *usual-names
    rules: [NAME-KEEP, NAME-UTF8]
    why: A name is written as its UTF-8 bytes, unchanged.
    calls: [{call: put, name: $name, noise: 9}, {call: put, name: a, noise: 10}, {call: close}]

  - id: container/name/write-$label
    for: *odd-names
    rules: [NAME-KEEP]
    why: A name is not a path, and is not tidied as one.
    calls: [{call: put, name: $name, noise: 9}, {call: put, name: a, noise: 10}, {call: close}]

  - id: container/name/write-utf8-flag
    rules: [NAME-UTF8, ZIP-WELL-FORMED]
    why: An empty record has other flags than the rest, and needs bit 11 too.
    calls: [{call: put, name: "é"}, {call: put, name: "ü", text: x}, {call: close}]

  - id: container/name/write-utf8-flag-for-folder
    rules: [NAME-UTF8]
    why: The folder is part of the full name, so every record needs bit 11.
    file_name: "modèle.pt"
    calls: [{call: put, name: a, text: hello}, {call: close}]

  - id: container/name/write-differ-in-case
    rules: [NAME-KEEP]
    why: To a writer, these are two names.
    calls: [{call: put, name: a, text: lower}, {call: put, name: A, text: UPPER}, {call: close}]

  - id: container/name/write-directory
    rules: [NAME-KEEP]
    why: With no data, a name may end in a slash, or be empty.
    calls: [{call: put, name: ""}, {call: put, name: x/}, {call: close}]

  - id: container/name/write-data-in-$label
    for: [{label: directory, name: x/}, {label: empty-name, name: ""}]
    rules: [NAME-SLASH, WRITE-REFUSAL]
    why: Readers take this name for a directory, and would lose the data.
    twin: container/name/write-directory
    expect: reject
    calls: [{call: put, name: $name, text: data}, {call: put, name: a, text: hello}, {call: close}]

  # With "model/", the full names have 65,535 and 65,536 bytes.
  - id: container/name/write-longest
    rules: [NAME-KEEP]
    why: The longest name that the length field holds.
    calls: [{call: put, name: {repeat: n, times: 65529}, text: x}, {call: close}]

  - id: container/name/write-too-long$label
    for: [{label: "", unit: n, times: 65530}, {label: -in-bytes, unit: "权", times: 21844}]
    rules: [NAME-LIMIT, WRITE-REFUSAL]
    why: The folder counts, and so does every byte of a character.
    twin: container/name/write-longest
    expect: reject
    calls: [{call: put, name: {repeat: $unit, times: $times}, text: x}, {call: put, name: a, text: hello}, {call: close}]

  - id: container/name/write-directory-after-refusal
    rules: [WRITE-REFUSAL, NAME-SLASH]
    why: A name that was refused has not been written, and is still free.
    twin: container/name/write-directory
    expect: reject
    calls: [{call: put, name: x/, text: data}, {call: put, name: x/}, {call: close}]

  - id: container/name/write-nul
    rules: [NAME-NUL]
    why: Code in C cuts the name short.
    twin: container/name/write-newline
    expect: either
    calls: [{call: put, name: "a\0b", text: x}, {call: close}]

  - id: container/name/write-twice$label
    for:
      - {label: "", twin: one-record, first: {call: put, name: a, text: one}, second: {call: put, name: a, text: two}}
      - {label: -same-data, twin: one-record, first: {call: put, name: a, text: one}, second: {call: put, name: a, text: one}}
      - {label: -empty-first, twin: one-record, first: {call: put, name: a}, second: {call: put, name: a, text: two}}
      - {label: -empty-second, twin: one-record, first: {call: put, name: a, text: one}, second: {call: put, name: a}}
      - {label: -version, twin: one-record, first: {call: put, name: version, text: "3\n"}, second: {call: put, name: version, text: "4\n"}}
      - {label: -byteorder, twin: one-record, first: {call: put, name: byteorder, text: little}, second: {call: put, name: byteorder, text: big}}
      - {label: -deflated, twin: deflated-100, first: {call: put, name: a, text: one}, second: {call: put_deflated, name: a, prose: 100}}
      - {label: -reserved-first, twin: reserved-100, first: {call: reserve, name: a, size: 100}, second: {call: put, name: a, text: two}}
      - {label: -reserved-second, twin: reserved-100, first: {call: put, name: a, text: one}, second: {call: reserve, name: a, size: 100}}
      - {label: -zeros, twin: zeros-100, first: {call: put, name: a, text: one}, second: {call: put_zeros, name: a, size: 100}}
    rules: [NAME-UNIQUE, WRITE-REFUSAL]
    why: The second is refused, with another record in between, and the first stays as it was.
    twin: container/write/$twin
    expect: reject
    calls: [$first, {call: put, name: b, text: between}, $second, {call: put, name: c, text: after}, {call: close}]
