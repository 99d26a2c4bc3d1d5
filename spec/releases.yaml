# The PyTorch releases that the specification's notes were observed on, on 64-bit Linux.
#   reads:   the lowest and highest version that it opens
#   version: the version that torch.save writes
#   adds:    the records that the container adds by itself, in order
# Between these, by the dates of upstream changes: byteorder and the id came in 2.1, reserved
# records in 2.4, CRCs off in 2.6, and other alignments and .format_version in 2.7.

- release: 1.4.0
  reads: [1, 2]
  version: 1
  adds: [version]
  notes: The version record comes first. The only release here whose reader checks CRCs.
- release: 1.13.1
  reads: [1, 10]
  version: 3
  adds: [version]
  notes: The version record comes last. No debug filter.
- release: 2.3.1
  reads: [1, 10]
  version: 3
  adds: [version, byteorder, .data/serialization_id]
  notes: No reserved records, and no choice of alignment or CRCs.
- release: 2.5.1
  reads: [1, 10]
  version: 3
  adds: [version, byteorder, .data/serialization_id]
  notes: Observed only for exports, which have the flat layout.
- release: 2.8.0
  reads: [1, 10]
  version: 3
  adds: [version, byteorder, .data/serialization_id]
  notes: Observed only for exports, which have checkpoints in place of indexes.
- release: 2.13.0
  reads: [1, 10]
  version: 3
  adds: [version, byteorder, .data/serialization_id]
  notes: The release that every case is confirmed on.
- release: 2.16.0
  reads: [1, 10]
  version: 3
  adds: [version, byteorder, .data/serialization_id]
  notes: >-
    Writes the same bytes as 2.13.0. A second close is no longer an error. Python has no TorchScript,
    and torch.load refuses a module in any mode. Under weights_only, it refuses legacy streams and nested
    tensors, and checks sparse ones. It has two more dtypes, and reads a storage that is named with two.
