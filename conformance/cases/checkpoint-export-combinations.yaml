# Written by extend_combinations.py. docs/cases.md explains the names of the rows.
tensors:
- id: tensor/export/combination/$row
  since: 0.2.0
  why: Code that is right for each of these conditions alone can be wrong where they meet.
  combination: export-$row
  for:
    row:
    - int64-offset-tiny-4d-unshared-nonpersistent-flat
    - int64-expanded-128kib-1d-shared-parameter-checkpoints
    - float16-permuted-128kib-2d-unshared-buffer-indexed
    - float32-offset-tiny-3d-shared-constant-indexed
    - uint8-whole-128kib-2d-tied-constant-flat
    - float16-offset-tiny-0d-tied-parameter-checkpoints
    - uint8-stepped-tiny-1d-tied-nonpersistent-indexed
    - bfloat16-whole-tiny-0d-shared-buffer-flat
    - float16-stepped-128kib-3d-unshared-parameter-flat
    - bool-permuted-tiny-2d-shared-nonpersistent-checkpoints
    - bfloat16-narrowed-128kib-2d-unshared-parameter-checkpoints
    - uint8-permuted-128kib-4d-shared-parameter-indexed
    - float32-whole-128kib-1d-unshared-parameter-flat
    - bool-whole-tiny-0d-unshared-constant-indexed
    - float16-narrowed-tiny-4d-tied-nonpersistent-flat
    - int64-permuted-tiny-3d-tied-buffer-checkpoints
    - bfloat16-expanded-128kib-3d-tied-nonpersistent-indexed
    - uint8-expanded-tiny-4d-unshared-buffer-checkpoints
    - float32-stepped-tiny-4d-tied-constant-checkpoints
    - float32-permuted-tiny-2d-unshared-constant-flat
    - float16-expanded-tiny-1d-shared-constant-flat
    - complex128-narrowed-128kib-3d-shared-constant-indexed
    - complex128-expanded-tiny-1d-unshared-buffer-flat
    - bfloat16-permuted-tiny-4d-unshared-constant-indexed
    - float16-whole-tiny-0d-unshared-nonpersistent-checkpoints
    - uint8-offset-tiny-0d-unshared-buffer-indexed
    - bool-offset-128kib-4d-tied-buffer-flat
    - bfloat16-stepped-tiny-2d-shared-buffer-indexed
    - bool-stepped-tiny-3d-unshared-parameter-indexed
    - float32-expanded-tiny-2d-unshared-nonpersistent-indexed
    - complex128-whole-tiny-4d-tied-nonpersistent-checkpoints
    - bfloat16-offset-tiny-1d-unshared-buffer-indexed
    - bool-expanded-tiny-1d-unshared-buffer-indexed
    - complex128-offset-tiny-2d-unshared-parameter-indexed
    - int64-whole-tiny-0d-unshared-constant-indexed
    - bool-narrowed-tiny-2d-unshared-buffer-indexed
    - complex128-stepped-tiny-1d-unshared-buffer-indexed
    - int64-narrowed-tiny-2d-unshared-buffer-indexed
    - complex128-whole-tiny-0d-unshared-buffer-indexed
    - float32-whole-tiny-0d-unshared-buffer-indexed
    - uint8-whole-tiny-3d-unshared-buffer-indexed
    - float32-narrowed-tiny-2d-unshared-buffer-indexed
    - int64-stepped-tiny-1d-unshared-buffer-indexed
    - uint8-narrowed-tiny-2d-unshared-buffer-indexed
    - complex128-permuted-tiny-2d-unshared-buffer-indexed
