# The levels of a loader, the lowest first. levels.md says what they demand, and how they were chosen.
#   adds:          its features beyond those of the level before, as ids or globs
#   rare:          cases of its features that real files hardly have, and that count from the next level on
#   rare_kinds:    the same for the inputs that the properties generate
#   may_pass_over: kinds of value that a loader may leave out at this level

- name: everyday
  summary: State dicts and training checkpoints, as torch.save has written them since release 1.6.
  adds:
    - tensors
    - tensors.state-dict
    - tensors.nesting
    - tensors.roots
    - tensors.keys
    - tensors.values
    - tensors.parameters
    - tensors.views
    - tensors.permuted
    - tensors.strides
    - tensors.devices
    - tensors.dtype.float64
    - tensors.dtype.float16
    - tensors.dtype.bfloat16
    - tensors.dtype.int32
    - tensors.dtype.int16
    - tensors.dtype.int8
    - tensors.dtype.uint8
    - tensors.dtype.bool
    - tensors.older
    - tensors.any-name
  rare:
    # Keys other than text and integers.
    - tensor/key/float
    - tensor/key/fractions
    - tensor/key/boolean
    - tensor/key/none
    - tensor/key/tuple
    # torch.save names storages by numbers.
    - tensor/storage/keys-with-zeros
    - tensor/storage/keys-words
    - tensor/storage/keys-long
    # It takes as_strided, a view as another dtype, or an attribute set by hand to make these.
    - tensor/view/empty-past-the-end
    - tensor/view/unused-stride-past-32-bits
    - tensor/dtype/empty-storage-as-two
    - tensor/dtype/bool-other-bytes
    - tensor/tree/state-dict-with-another-attribute
  rare_kinds: [keys-of-other-types]

- name: common
  summary: Also the legacy stream, files of gigabytes, and weights beside the objects of libraries.
  adds:
    - tensors.legacy
    - tensors.python2
    - tensors.old-calls
    - tensors.zip64
    - tensors.python-values
    - tensors.torch-values
    - tensors.objects
    - tensors.derived
    - tensors.numpy
    - tensors.extra-state
    - tensors.dtype.complex
    - tensors.dtype.float8
  may_pass_over: [tensors.numpy]

- name: broad
  summary: Also pickled modules, TorchScript's weights, other protocols and re-zipped files.
  adds:
    - tensors.modules
    - tensors.tensor-keys
    - tensors.non-persistent
    - tensors.uninitialized
    - tensors.cycles
    - tensors.object-states
    - tensors.made-classes
    - tensors.bound-methods
    - tensors.numpy-objects
    - tensors.storages
    - tensors.storage-views
    - tensors.protocol-*
    - tensors.script
    - tensors.script.*
    - tensors.lite
    - tensors.deflate
    - tensors.extra-records
    - tensors.foreign
  may_pass_over: [tensors.numpy, tensors.storages]

- name: complete
  summary: Every sound file of the specification, with all its data.
  adds: ["tensors*"]
