since: 0.1.0

parts:
  - &script
    records:
      - {name: data.pkl, noise: 20}
      - {name: code/m.py, noise: 30}
      - {name: code/m.py.debug_pkl, noise: 40}
      - {name: code/n.py.debug_pkl, noise: 41}
      - {name: constants.pkl, noise: 4}
  - &fetches
    - {label: get, call: get, debug: {call: get, name: code/m.py.debug_pkl}, other: {call: get, name: code/m.py}}
    - label: range
      call: get_range
      debug: {call: get_range, name: code/m.py.debug_pkl, start: 1, length: 9}
      other: {call: get_range, name: code/m.py, start: 1, length: 9}
    - label: into
      call: get_into
      debug: {call: get_into, name: code/m.py.debug_pkl, size: 40}
      other: {call: get_into, name: code/m.py, size: 30}
    - label: into-chunked
      call: get_into_chunked
      debug: {call: get_into_chunked, name: code/m.py.debug_pkl, size: 40, chunk_size: 16}
      other: {call: get_into_chunked, name: code/m.py, size: 30, chunk_size: 16}
    - label: parallel
      call: get_parallel
      debug: {call: get_parallel, name: code/m.py.debug_pkl, readers: 2}
      other: {call: get_parallel, name: code/m.py, readers: 2}
    - label: into-parallel
      call: get_into_parallel
      debug: {call: get_into_parallel, name: code/m.py.debug_pkl, size: 40, readers: 2}
      other: {call: get_into_parallel, name: code/m.py, size: 30, readers: 2}
  - &unfiltered
    - {label: size, call: size, debug: {call: size, name: code/m.py.debug_pkl}, absent: {call: size, name: x.debug_pkl}}
    - {label: offset, call: offset, debug: {call: offset, name: code/m.py.debug_pkl}, absent: {call: offset, name: x.debug_pkl}}
    - label: header-offset
      call: header_offset
      debug: {call: header_offset, name: code/m.py.debug_pkl}
      absent: {call: header_offset, name: x.debug_pkl}
    - label: chunks
      call: chunks
      debug: {call: chunks, name: code/m.py.debug_pkl, chunk_size: 16}
      absent: {call: chunks, name: x.debug_pkl, chunk_size: 16}

read_records:
  - id: container/filter/on-list
    rules: [FILTER-LIST]
    why: Two debug records in a row are both left out, and the rest keep their order.
    about: [list]
    archive: *script
    calls: [{call: skip_debug}, {call: list}]

  - id: container/filter/on-has
    rules: [FILTER-HAS]
    why: Loaders ask this before they read a debug record.
    about: [has]
    archive: *script
    calls: [{call: skip_debug}, {call: has, name: code/m.py.debug_pkl}, {call: has, name: code/m.py}, {call: has, name: x.debug_pkl}]

  - id: container/filter/on-$label
    for: *fetches
    rules: [FILTER-GET]
    why: Each way of getting a record has to ask the filter.
    about: [$call]
    archive: *script
    calls: [{call: skip_debug}, $debug, $other]

  - id: container/filter/on-$label
    for: *unfiltered
    rules: [FILTER-IGNORED]
    why: This call answers for a hidden record as for any other.
    about: [$call]
    archive: *script
    calls: [{call: skip_debug}, $debug]

  - id: container/filter/on-$label-missing
    for: *unfiltered
    rules: [FILTER-IGNORED, READ-MISSING]
    why: A missing debug record is missing, and not empty, to this call.
    about: [$call]
    archive: *script
    calls: [{call: skip_debug}, $absent]

  - id: container/filter/on-get-missing
    rules: [FILTER-GET, READ-MISSING]
    why: A missing debug record may be empty. Any other missing record is still refused.
    archive: *script
    calls: [{call: skip_debug}, {call: get, name: x.debug_pkl}, {call: get, name: x}, {call: get, name: data.pkl}]

  - id: container/filter/on-into-wrong-size
    rules: [FILTER-GET]
    why: The filter comes before the size check, and nothing is written to the buffer.
    about: [get_into]
    archive: *script
    calls: [{call: skip_debug}, {call: get_into, name: code/m.py.debug_pkl, size: 7}]

  - id: container/filter/on-midway
    rules: [FILTER-LIST, FILTER-HAS, FILTER-GET]
    why: What was read before the filter went on must not come back from a cache.
    archive: *script
    calls:
      - {call: list}
      - {call: has, name: code/m.py.debug_pkl}
      - {call: get, name: code/m.py.debug_pkl}
      - {call: skip_debug}
      - {call: list}
      - {call: has, name: code/m.py.debug_pkl}
      - {call: get, name: code/m.py.debug_pkl}
      - {call: get, name: code/m.py}

  - id: container/filter/on-twice
    rules: [FILTER-LIST, FILTER-HAS]
    why: The call turns the filter on; it does not toggle it.
    about: [list, has]
    archive: *script
    calls: [{call: skip_debug}, {call: skip_debug}, {call: list}, {call: has, name: code/m.py.debug_pkl}]

  - id: container/filter/on-leaves-the-rest
    rules: [FILTER-SUFFIX]
    why: The filter changes nothing about the archive as a whole.
    archive: {folder: m.debug_pkl, records: [{name: a.debug_pkl, noise: 5}, {name: a, noise: 6}]}
    calls:
      - {call: skip_debug}
      - {call: list}
      - {call: get, name: a}
      - {call: offset, name: a}
      - {call: version}
      - {call: serialization_id}
      - {call: archive_name}

  - id: container/filter/on-captured
    rules: [FILTER-LIST, FILTER-GET]
    features: [read.deflate]
    why: A real module, whose debug record is deflated.
    capture: torch-2.13.0/script.pt
    calls: [{call: skip_debug}, {call: list}, {call: get, name: code/__torch__.py.debug_pkl}, {call: get, name: code/__torch__.py}]

  - id: container/filter/$label
    for:
      - {label: hides-bare-suffix, name: .debug_pkl}
      - {label: hides-bare-suffix-in-folder, name: code/.debug_pkl}
      - {label: hides-top-level, name: callstack.debug_pkl}
      - {label: hides-doubled-suffix, name: a.debug_pkl.debug_pkl}
      - {label: hides-non-ascii, name: "é🔥.debug_pkl"}
      - {label: keeps-no-dot, name: adebug_pkl}
      - {label: keeps-underscore, name: a_debug_pkl}
      - {label: keeps-only-the-word, name: debug_pkl}
      - {label: keeps-word-in-folder, name: code/debug_pkl}
      - {label: keeps-dot-for-underscore, name: a.debug.pkl}
      - {label: keeps-callstack-map, name: callstack_debug_map.pkl}
      - {label: keeps-one-short, name: a.debug_pk}
      - {label: keeps-one-more, name: a.debug_pkl2}
      - {label: keeps-trailing-space, name: "a.debug_pkl "}
      - {label: keeps-trailing-newline, name: "a.debug_pkl\n"}
      - {label: keeps-further-extension, name: a.debug_pkl.bak}
      - {label: keeps-suffix-first, name: .debug_pkl.a}
      - {label: keeps-inside-such-a-folder, name: a.debug_pkl/b}
      - {label: keeps-upper-case, name: a.DEBUG_PKL}
      - {label: keeps-mixed-case, name: a.Debug_pkl}
      - {label: keeps-short-name, name: l}
    rules: [FILTER-SUFFIX]
    why: The filter hides a name exactly when its last ten bytes are .debug_pkl.
    about: [list, has, get]
    archive: {records: [{name: $name, noise: 9}, {name: other, noise: 10}]}
    calls: [{call: skip_debug}, {call: list}, {call: has, name: $name}, {call: get, name: $name}, {call: get, name: other}]

  - id: container/filter/other-case-asked
    rules: [NAME-CASE]
    why: The filter looks at the name asked for, so a reader that folds case may find the record.
    archive: *script
    calls: [{call: skip_debug}, {call: has, name: code/m.py.DEBUG_PKL}, {call: get, name: code/m.py.DEBUG_PKL}]

  # After the cases that turn it on, so that a filter that outlives its reader shows.
  - id: container/filter/off
    rules: [FILTER-OFF]
    why: Until the filter is turned on, a debug record is like any other.
    about: [list, has, get]
    archive: *script

  - id: container/filter/off-$label
    for: *fetches
    rules: [FILTER-OFF]
    why: Each way of getting a record gets a debug record too.
    about: [$call]
    archive: *script
    calls: [$debug, $other]

  - id: container/filter/off-missing
    rules: [FILTER-OFF, READ-MISSING]
    why: With the filter off, a missing debug record is refused, and is not empty.
    archive: *script
    calls: [{call: get, name: x.debug_pkl}, {call: get, name: data.pkl}]

write_records:
  - id: container/filter/write
    rules: [WRITE-CONTENT]
    why: The filter is the reader's. A writer keeps debug records, and counts them in the id.
    calls: [{call: put, name: code/m.py, noise: 30}, {call: put, name: code/m.py.debug_pkl, noise: 40}, {call: close}]
