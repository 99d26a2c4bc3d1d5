# Written by extend_combinations.py. docs/cases.md explains the names of the rows.
tensors:
- id: tensor/export/combination/$row
  since: 0.2.0
  why: Code that is right for each of these conditions alone can be wrong where they meet.
  combination: export-$row
  for:
    row:
    - int64-offset-1d-unshared-nonpersistent-indexed
    - float32-permuted-3d-shared-parameter-flat
    - float16-expanded-1d-shared-buffer-checkpoints
    - bfloat16-whole-1d-tied-parameter-indexed
    - uint8-offset-0d-tied-constant-checkpoints
    - uint8-permuted-4d-unshared-buffer-flat
    - float16-narrowed-2d-tied-nonpersistent-flat
    - bool-stepped-4d-shared-nonpersistent-indexed
    - uint8-expanded-3d-unshared-nonpersistent-checkpoints
    - float32-whole-0d-unshared-nonpersistent-flat
    - float16-stepped-2d-unshared-parameter-checkpoints
    - int64-whole-4d-shared-constant-checkpoints
    - int64-stepped-3d-tied-buffer-flat
    - bfloat16-narrowed-3d-unshared-constant-indexed
    - bfloat16-offset-0d-shared-buffer-indexed
    - complex128-permuted-2d-shared-constant-indexed
    - bool-offset-4d-tied-parameter-flat
    - uint8-narrowed-2d-shared-parameter-checkpoints
    - float32-stepped-1d-tied-constant-flat
    - bool-whole-2d-unshared-buffer-checkpoints
    - complex128-offset-0d-unshared-parameter-flat
    - complex128-expanded-4d-tied-nonpersistent-checkpoints
    - bfloat16-permuted-4d-tied-nonpersistent-checkpoints
    - uint8-whole-3d-unshared-buffer-indexed
    - float16-whole-0d-unshared-constant-indexed
    - bool-expanded-1d-unshared-constant-flat
    - int64-expanded-2d-unshared-parameter-indexed
    - complex128-narrowed-3d-unshared-buffer-indexed
    - bfloat16-stepped-2d-unshared-buffer-flat
    - float32-expanded-2d-unshared-buffer-checkpoints
    - float32-offset-3d-unshared-buffer-indexed
    - uint8-stepped-1d-unshared-buffer-indexed
    - complex128-whole-1d-unshared-buffer-indexed
    - float16-offset-2d-unshared-buffer-indexed
    - bool-whole-0d-unshared-buffer-indexed
    - bool-narrowed-4d-unshared-buffer-indexed
    - bfloat16-expanded-1d-unshared-buffer-indexed
    - float32-narrowed-4d-unshared-buffer-indexed
    - complex128-stepped-1d-unshared-buffer-indexed
    - bool-permuted-3d-unshared-buffer-indexed
    - float16-permuted-3d-unshared-buffer-indexed
    - int64-whole-0d-unshared-buffer-indexed
    - int64-narrowed-2d-unshared-buffer-indexed
    - float16-whole-4d-unshared-buffer-indexed
    - int64-permuted-2d-unshared-buffer-indexed
