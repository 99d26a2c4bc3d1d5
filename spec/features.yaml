# What an implementation can claim. The first feature of each op has the op's name.
#   core:  claimed along with the op, unless a profile disclaims it
#   calls: the protocol's calls that the feature covers
#   rules: rules that bind only an implementation that claims the feature

- id: read_records
  op: read_records
  core: true
  summary: List, find and get the records of archives as PyTorch writes them.
  calls: [list, has, get]
- id: read.deflate
  op: read_records
  core: true
  summary: Deflated records, as in TorchScript archives.
- id: read.no-crc
  op: read_records
  core: true
  summary: Records whose CRC is 0 because none was computed.
- id: read.zip64
  op: read_records
  core: true
  summary: Archives of 2 GiB and more, or of 65,535 entries and more.

- id: read.size
  op: read_records
  summary: A record's size.
  calls: [size]
- id: read.offset
  op: read_records
  summary: The offset of a record's payload.
  calls: [offset]
- id: read.header-offset
  op: read_records
  summary: The offset of a record's local header.
  calls: [header_offset]
- id: read.version
  op: read_records
  summary: The archive's version.
  calls: [version]
- id: read.id
  op: read_records
  summary: The archive's serialization id.
  calls: [serialization_id]
- id: read.archive-name
  op: read_records
  summary: The name of the archive's folder.
  calls: [archive_name]
- id: read.filter
  op: read_records
  summary: The debug-pickle filter.
  calls: [skip_debug]
- id: read.range
  op: read_records
  summary: A part of a record.
  calls: [get_range]
- id: read.buffer
  op: read_records
  summary: Reading into the caller's buffer.
  calls: [get_into]
- id: read.chunks
  op: read_records
  summary: Reading in chunks.
  calls: [chunks, get_into_chunked]
- id: read.parallel
  op: read_records
  summary: Reading one record through several handles.
  calls: [get_parallel, get_into_parallel]

- id: read.odd-names
  op: read_records
  summary: Names that are unsafe as paths, not UTF-8, or over 255 bytes long.
- id: read.foreign
  op: read_records
  summary: Archives that other tools and libraries wrote, re-zipped or edited.
- id: read.foreign-zip64
  op: read_records
  summary: ZIP64 as other writers use it.
- id: read.comment
  op: read_records
  summary: Comments on the archive and its entries.
- id: read.loose
  op: read_records
  summary: Unused bytes before, between and after the parts of an archive.
- id: read.outsiders
  op: read_records
  summary: Entries outside the archive's folder, such as __MACOSX.
- id: read.like-pytorch
  op: read_records
  summary: Where a file has two fair readings, takes PyTorch's or refuses. Scanners need this.
  rules: [ZIP-LIKE-PYTORCH]

- id: read.check.archive
  op: read_records
  summary: Refuses a file that is not an archive, or has no folder.
  rules: [ZIP-NOT-ARCHIVE, ZIP-PREVIEW, NAME-NO-FOLDER]
- id: read.check.structure
  op: read_records
  summary: Refuses damaged headers and end records.
  rules: [ZIP-BOUNDS, ZIP-SIGNATURE, ZIP-DISKS, ZIP-STORED-SIZE, ZIP64-DAMAGED]
- id: read.check.method
  op: read_records
  summary: Refuses encrypted records and other compression methods.
  rules: [ZIP-METHOD, ZIP-ENCRYPTED]
- id: read.check.inflate
  op: read_records
  summary: Refuses a deflate stream that is invalid or of the wrong length.
  rules: [ZIP-INFLATE]
- id: read.check.crc
  op: read_records
  summary: Refuses a record whose CRC does not match.
  rules: [ZIP-CRC-CHECK]
- id: read.check.version
  op: read_records
  summary: Refuses a missing, unparsable or unknown version.
  rules: [VERSION-RANGE, VERSION-MISSING, VERSION-UNPARSABLE]
- id: read.check.buffer
  op: read_records
  summary: Refuses a buffer that is not of the record's size.
  rules: [READ-BUFFER-SIZE]

- id: write_records
  op: write_records
  core: true
  summary: Put stored records in a sound ZIP file with a version, and close it.
  calls: [put, close]
- id: write.padding
  op: write_records
  core: true
  summary: Aligned payloads.
  rules: [PAD-ALIGN, PAD-FIELD, PAD-LENGTH, PAD-FILLER, PAD-LOCAL-ONLY]
- id: write.byteorder
  op: write_records
  core: true
  summary: The byteorder record.
  rules: [WRITE-BYTEORDER]
- id: write.id
  op: write_records
  core: true
  summary: The serialization id.
  rules: [ID-LAST, ID-SHAPE, ID-CRC, ID-CALLER, ID-STABLE]
- id: write.zip64
  op: write_records
  core: true
  summary: Archives of 2 GiB and more, or of 65,535 entries and more.
- id: write.check.closed
  op: write_records
  core: true
  summary: Refuses calls after close.
  rules: [WRITE-CLOSED]

- id: write.deflate
  op: write_records
  summary: Deflated records.
  calls: [put_deflated]
- id: write.zeros
  op: write_records
  summary: Records of zeros, which is how the suite asks for large payloads.
  calls: [put_zeros]
- id: write.reserve
  op: write_records
  summary: Records whose payload is skipped.
  calls: [reserve]
- id: write.min-version
  op: write_records
  summary: Raising the version.
  calls: [min_version]
- id: write.alignment
  op: write_records
  summary: Alignments other than 64.
  calls: [set_alignment]
- id: write.no-crc
  op: write_records
  summary: Writing without CRCs.
  calls: [skip_crc]
- id: write.odd-names
  op: write_records
  summary: Names that are unsafe as paths, differ only in case, or are over 255 bytes long.
- id: write.check.names
  op: write_records
  summary: Refuses data under a directory's name, and a file name that gives no folder.
  rules: [NAME-SLASH, NAME-NO-STEM]
- id: write.check.alignment
  op: write_records
  summary: Refuses an alignment of 0.
  rules: [PAD-ZERO]
- id: write.predictable
  op: write_records
  summary: Payloads exactly where PyTorch's offset formula puts them.
  rules: [PAD-PREDICTABLE]
- id: write.identical
  op: write_records
  summary: The same bytes as PyTorch 2.13 on Linux.
  rules: [WRITE-IDENTICAL]
