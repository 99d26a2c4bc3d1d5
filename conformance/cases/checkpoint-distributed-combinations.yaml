# Written by extend_combinations.py. docs/cases.md explains the names of the rows.
tensors:
- id: tensor/distributed/combination/$row
  since: 0.2.0
  why: Code that is right for each of these conditions alone can be wrong where they meet.
  combination: distributed-$row
  for:
    row:
    - rows-huggingface-bfloat16-2d-listed-whole
    - unsplit-huggingface-float32-4d-nested-permuted
    - grid-safetensors-bool-4d-flat-whole
    - columns-huggingface-bool-3d-flat-permuted
    - unsplit-plain-float32-1d-listed-whole
    - grid-huggingface-uint8-3d-listed-permuted
    - columns-ranks-complex64-3d-nested-whole
    - columns-zstd-int64-4d-listed-whole
    - rows-zstd-bool-1d-nested-whole
    - grid-plain-int64-2d-nested-permuted
    - grid-zstd-bfloat16-3d-flat-permuted
    - rows-ranks-int64-1d-flat-whole
    - rows-safetensors-uint8-1d-nested-whole
    - rows-plain-float32-3d-flat-permuted
    - columns-ranks-uint8-2d-flat-permuted
    - rows-plain-uint8-4d-flat-whole
    - unsplit-ranks-bool-2d-listed-whole
    - unsplit-zstd-uint8-3d-flat-whole
    - columns-safetensors-bfloat16-4d-nested-permuted
    - grid-ranks-float32-4d-flat-whole
    - grid-safetensors-complex64-2d-listed-permuted
    - unsplit-huggingface-complex64-1d-flat-whole
    - rows-plain-complex64-4d-flat-whole
    - columns-plain-bool-2d-flat-whole
    - rows-zstd-complex64-2d-flat-whole
    - unsplit-safetensors-int64-3d-flat-whole
    - unsplit-ranks-bfloat16-1d-flat-whole
    - columns-safetensors-float32-2d-flat-whole
    - rows-plain-bfloat16-1d-flat-whole
    - rows-huggingface-int64-1d-flat-whole
    - rows-zstd-float32-1d-flat-whole
