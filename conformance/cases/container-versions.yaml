since: 0.1.0

parts:
  - &names [{place: old, name: version}, {place: new, name: .data/version}]
  - &ask [{call: version}]

read_records:
  - id: container/version/$place-name-$version
    for: {name: *names, version: {from: 1, to: 10}}
    rules: [VERSION-READ, VERSION-NAME]
    why: Every version that exists, under either name.
    archive: {records: [{name: a, text: hello}, {name: $name, text: "$version\n"}]}

  - id: container/version/newest
    rules: [VERSION-READ]
    why: Two digits, which sort before 3 as text.
    about: [version]
    archive: {records: [{name: a, text: hello}, {name: .data/version, text: "10\n"}]}

  - id: container/version/too-new
    rules: [VERSION-RANGE]
    why: A reader that skips the check will misread a future format.
    twin: container/version/new-name-10
    edit: {record: .data/version, text: "11\n"}
    also: *ask
    expect: reject

  - id: container/version/$label
    for:
      - {label: too-new-old-name, twin: old-name-10, name: version, text: "11\n"}
      - {label: too-old, twin: old-name-1, name: version, text: "0\n"}
      - {label: too-old-new-name, twin: new-name-1, name: .data/version, text: "0\n"}
      - {label: thirty, twin: old-name-3, name: version, text: "30\n"}
      - {label: hundred, twin: old-name-10, name: version, text: "100\n"}
      - {label: three-past-8-bits, twin: old-name-3, name: version, text: "259\n"}
      - {label: three-past-32-bits, twin: old-name-3, name: version, text: "4294967299\n"}
    rules: [VERSION-RANGE]
    why: Out of range under either name, and not to be cut to a version that is in it.
    twin: container/version/$twin
    edit: {record: $name, text: $text}
    also: *ask
    expect: reject

  - id: container/version/$label
    for:
      - {label: negative, text: "-1\n"}
      - {label: negative-three, text: "-3\n"}
      - {label: negative-zero, text: "-0\n"}
      - {label: hexadecimal, text: "0x3\n"}
      - {label: top-bit, text: "9223372036854775808\n"}
      - {label: all-bits, text: "18446744073709551615\n"}
      - {label: three-past-64-bits, text: "18446744073709551619\n"}
      - {label: many-digits, text: {repeat: "3", times: 5000}}
    rules: [VERSION-RANGE]
    why: The number that this text starts with is out of range.
    twin: container/version/old-name-3
    edit: {record: version, text: $text}
    expect: reject

  - id: container/version/unparsable-$label
    for:
      - {label: empty, text: ""}
      - {label: newline, text: "\n"}
      - {label: letters, text: abc}
      - {label: prefixed, text: "v3\n"}
      - {label: sign-apart, text: "+ 3"}
      - {label: leading-nul, text: "\03\n"}
      - {label: byte-order-mark, text: "\ufeff3\n"}
      - {label: binary, text: "\x03"}
      - {label: arabic-digit, text: "\u0663\n"}
    rules: [VERSION-UNPARSABLE]
    why: No number starts here, and none may be assumed.
    twin: container/version/old-name-3
    edit: {record: version, text: $text}
    expect: reject

  - id: container/version/$label
    for:
      - {label: missing, records: [{name: a, text: hello}]}
      - {label: only-in-subfolder, records: [{name: a, text: hello}, {name: extra/version, text: "3\n"}]}
      - {label: only-format-version, records: [{name: a, text: hello}, {name: .format_version, text: "1"}]}
      - {label: only-outside, records: [{name: a, text: hello}, {name: other/version, outside: true, text: "3\n"}]}
    rules: [VERSION-MISSING]
    why: The version record is what tells an archive from any other ZIP file.
    twin: container/version/old-name-3
    edit: {records: $records, omit: [version]}
    calls: [{call: get, name: a}]
    expect: reject

  - id: container/version/both-$label
    for:
      - {label: old-first, records: [{name: version, text: "3\n"}, {name: .data/version, text: "7\n"}]}
      - {label: new-first, records: [{name: .data/version, text: "7\n"}, {name: version, text: "3\n"}]}
      - {label: new-lower, records: [{name: version, text: "9\n"}, {name: .data/version, text: "2\n"}]}
      - {label: old-too-new, records: [{name: version, text: "11\n"}, {name: .data/version, text: "7\n"}]}
      - {label: old-unparsable, records: [{name: version, text: abc}, {name: .data/version, text: "7\n"}]}
    rules: [VERSION-NAME]
    why: Where .data/version is present, version is an ordinary record.
    archive: {records: $records}

  - id: container/version/both-new-deflated
    rules: [VERSION-NAME]
    features: [read.foreign]
    why: A deflated .data/version takes precedence all the same.
    archive: {records: [{name: version, text: "3\n"}, {name: .data/version, text: "7\n", deflate: fixed}]}

  - id: container/version/both-new-$label
    for:
      - {label: too-new, text: "11\n", rule: VERSION-RANGE}
      - {label: unparsable, text: abc, rule: VERSION-UNPARSABLE}
      - {label: empty, text: "", rule: VERSION-UNPARSABLE}
    rules: [$rule, VERSION-NAME]
    why: A bad .data/version is no reason to fall back on the other.
    twin: container/version/both-old-first
    edit: {record: .data/version, text: $text}
    expect: reject

  - id: container/version/lookalikes
    rules: [VERSION-NAME]
    why: Only the two exact names hold the version.
    archive:
      records:
        - {name: extra/version, text: "99\n"}
        - {name: .format_version, text: "1"}
        - {name: version, text: "4\n"}
        - {name: version.txt, text: "99\n"}
        - {name: data/version, text: "99\n"}
        - {name: x/.data/version, text: "99\n"}

  - id: container/version/$label
    for:
      - {label: no-newline, text: "3"}
      - {label: no-newline-two-digits, text: "10"}
      - {label: crlf, text: "3\r\n"}
    rules: [VERSION-LINE-END]
    features: [read.foreign]
    why: Other libraries write the version like this.
    archive: {records: [{name: a, text: hello}, {name: version, text: $text}]}

  - id: container/version/spelt-$label
    for:
      - {label: leading-space, text: " 3", value: 3}
      - {label: leading-white-space, text: "\t\n\v\f\r 3\n", value: 3}
      - {label: plus, text: "+3", value: 3}
      - {label: leading-zero, text: "03", value: 3}
      - {label: like-octal, text: "010", value: 10}
      - {label: many-zeros, text: {repeat: "0", times: 40, then: "3"}, value: 3}
      - {label: trailing-letters, text: 3abc, value: 3}
      - {label: fraction, text: "3.9", value: 3}
      - {label: trailing-nul, text: "3\0x", value: 3}
      - {label: second-line, text: "3\n11\n", value: 3}
    rules: [VERSION-SPELLING]
    why: Nothing writes this. A reader that takes it must get PyTorch's number.
    twin: container/version/old-name-3
    edit: {record: version, text: $text}
    also: *ask
    allow: [{when: {call: version}, value: $value}]
    expect: either

  - id: container/version/spelt-$label
    for:
      - {label: exponent, text: "1e1", value: 1, other: 10}
      - {label: underscore, text: "1_0", value: 1, other: 10}
      - {label: wrapped-negative, text: "-18446744073709551613", value: 3, other: -18446744073709551613}
    rules: [ZIP-LIKE-PYTORCH, VERSION-SPELLING]
    why: Nothing writes this, and the number parsers of other languages read it differently.
    twin: container/version/old-name-3
    edit: {record: version, text: $text}
    also: *ask
    allow: [{when: {call: version}, value: $value}]
    tolerate: [{when: {call: version}, value: $other}]
    expect: either

write_records:
  - id: container/version/write-default
    rules: [VERSION-VALUE, VERSION-TEXT, VERSION-PLACE]
    why: With no call to raise it, the version is 3, not the newest.
    calls: [{call: put, name: a, text: hello}, {call: close}]

  - id: container/version/write-min-$version
    for: {version: {from: 0, to: 10}}
    rules: [VERSION-PLACE, VERSION-VALUE, VERSION-TEXT]
    why: Never below 3, and under the new name from 6 on.
    calls: [{call: min_version, version: $version}, {call: put, name: a, text: hello}, {call: close}]

  - id: container/version/write-min-11
    rules: [VERSION-UNKNOWN]
    why: No reader takes this version. A writer refuses it or writes it, and does not write another.
    twin: container/version/write-min-10
    expect: either
    calls: [{call: min_version, version: 11}, {call: put, name: a, text: hello}, {call: close}]

  - id: container/version/write-min-$first-then-$second
    for: [{first: 4, second: 7}, {first: 7, second: 4}, {first: 5, second: 1}, {first: 10, second: 9}, {first: 9, second: 10}, {first: 4, second: 4}]
    rules: [VERSION-VALUE]
    why: The highest counts, as a number, whenever it was asked for.
    calls:
      - {call: min_version, version: $first}
      - {call: put, name: a, text: hello}
      - {call: min_version, version: $second}
      - {call: close}

  - id: container/version/write-own-$place-name-$version
    for: {name: *names, version: [1, 3, 7]}
    rules: [VERSION-OWN]
    why: The caller's record stays as it is, under either name, and no other is added.
    calls: [{call: put, name: $name, text: "$version\n"}, {call: put, name: a, text: hello}, {call: close}]

  - id: container/version/write-own-$place-name-against-min-$version
    for: {name: *names, version: [5, 9]}
    rules: [VERSION-OWN]
    why: The caller's record overrides min_version, even with a lower number.
    calls: [{call: min_version, version: $version}, {call: put, name: $name, text: "4\n"}, {call: close}]

  - id: container/version/write-own-both
    rules: [VERSION-OWN]
    why: The two names are two records.
    calls: [{call: put, name: version, text: "3\n"}, {call: put, name: .data/version, text: "6"}, {call: close}]

  - id: container/version/write-own-unknown
    rules: [VERSION-UNKNOWN, VERSION-OWN]
    why: A caller's record is not corrected, and an empty one still counts as written.
    twin: container/version/write-own-old-name-3
    expect: either
    calls: [{call: put, name: version}, {call: close}]

  - id: container/version/write-other-case
    rules: [VERSION-VALUE]
    why: To a writer, these are ordinary records, so the closing ones are still added.
    calls: [{call: put, name: VERSION, text: "3\n"}, {call: put, name: BYTEORDER, text: little}, {call: close}]

  - id: container/version/write-lookalikes
    rules: [VERSION-VALUE]
    why: None of these is a version record, so one is still added.
    calls:
      - {call: put, name: extra/version, text: "9\n"}
      - {call: put, name: version.txt, text: "9\n"}
      - {call: put, name: data/version, text: "9\n"}
      - {call: put, name: .format_version, text: "1"}
      - {call: close}
