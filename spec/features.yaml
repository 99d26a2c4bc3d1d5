# The features that an implementation can claim. The first feature of each op has the op's name.
#   core:   claiming the op also claims this feature, unless a profile disclaims the feature
#   calls:  the protocol's calls that the feature covers
#   format: every file of this format needs the feature
#   by_name: a glob does not claim the feature, because an older adapter cannot answer the feature's cases
#   opt_in: the feature's cases are sent only to an implementation that claims the feature
#   rules:  rules that apply only to an implementation that claims the feature

- id: tensors
  op: tensors
  core: true
  summary: Contiguous float32 and int64 tensors in a flat dict with string keys, as today's torch.save writes it.
  calls: [tensors]
  format: zip

- id: tensors.state-dict
  op: tensors
  summary: An OrderedDict, with the _metadata of a state dict.
- id: tensors.nesting
  op: tensors
  summary: Nested dicts, lists and tuples.
- id: tensors.roots
  op: tensors
  summary: A top-level value that is not a dict, such as a tensor or a list.
- id: tensors.keys
  op: tensors
  summary: Dict keys that are not strings.
- id: tensors.values
  op: tensors
  summary: None, booleans, 64-bit integers, floats and strings beside the tensors.
- id: tensors.python-values
  op: tensors
  summary: Bytes, bytearrays, sets, complex numbers, Counters and larger integers.
- id: tensors.torch-values
  op: tensors
  summary: Sizes, devices, dtypes and layouts as values.
- id: tensors.unrestricted
  op: tensors
  summary: Plain values that weights_only refuses, such as empty bytes and frozensets.
- id: tensors.numpy
  op: tensors
  summary: numpy's arrays and scalars.
- id: tensors.objects
  op: tensors
  summary: Objects of other classes, such as argparse.Namespace.
- id: tensors.modules
  op: tensors
  summary: A pickled nn.Module, and its tensors.
- id: tensors.storages
  op: tensors
  summary: Storages that are saved directly, without a tensor.

- id: tensors.extra-state
  op: tensors
  summary: A state dict that has values other than tensors, such as a module's extra state.
- id: tensors.tensor-keys
  op: tensors
  summary: Tensors as the keys of a dict, as in the state of a pickled optimizer.
- id: tensors.non-persistent
  op: tensors
  summary: A pickled module with buffers that are not persistent.
- id: tensors.uninitialized
  op: tensors
  summary: The parameters and buffers of a lazy module that has not run yet.
- id: tensors.object-states
  op: tensors
  summary: Objects whose pickled state is neither a dict nor the pair that a class with __slots__ writes.
- id: tensors.made-classes
  op: tensors
  summary: Classes and functions that the pickle builds by a call, as dill and cloudpickle write them.
- id: tensors.bound-methods
  op: tensors
  summary: Bound methods as values, such as a module's hooks.
- id: tensors.derived
  op: tensors
  summary: Instances of subclasses of dict, list, tuple and str, such as named tuples and torch.__version__.
- id: tensors.numpy-objects
  op: tensors
  summary: numpy's arrays and scalars with a non-numeric dtype, such as strings or objects.
- id: tensors.cycles
  op: tensors
  summary: Reference cycles among objects and containers.
  by_name: true
  opt_in: true

- id: tensors.views
  op: tensors
  summary: Tensors that cover only a part of their storage.
- id: tensors.permuted
  op: tensors
  summary: Tensors that are contiguous in another order of dimensions, such as transposed or channels-last.
- id: tensors.strides
  op: tensors
  summary: Tensors with any other strides, which leave gaps or overlap.
- id: tensors.flags
  op: tensors
  summary: Tensors with the conj or neg flag.
- id: tensors.high-rank
  op: tensors
  summary: Tensors of more than five dimensions.
- id: tensors.devices
  op: tensors
  summary: Tensors that were saved from a GPU or another device.
- id: tensors.big-endian
  op: tensors
  summary: Files from a big-endian machine.

- id: tensors.dtype.float64
  op: tensors
  summary: float64.
- id: tensors.dtype.float16
  op: tensors
  summary: float16.
- id: tensors.dtype.bfloat16
  op: tensors
  summary: bfloat16.
- id: tensors.dtype.int32
  op: tensors
  summary: int32.
- id: tensors.dtype.int16
  op: tensors
  summary: int16.
- id: tensors.dtype.int8
  op: tensors
  summary: int8.
- id: tensors.dtype.uint8
  op: tensors
  summary: uint8.
- id: tensors.dtype.bool
  op: tensors
  summary: bool.
- id: tensors.dtype.complex
  op: tensors
  summary: complex64 and complex128.
- id: tensors.dtype.unsigned
  op: tensors
  summary: uint16, uint32 and uint64.
- id: tensors.dtype.float8
  op: tensors
  summary: The five 8-bit floats of PyTorch 2.13.
- id: tensors.dtype.raw
  op: tensors
  summary: complex32, float4_e2m1fn_x2 and the bits dtypes.
- id: tensors.dtype.narrow
  op: tensors
  summary: int1 to int7 and uint1 to uint7, which only a module can hold.
- id: tensors.dtype.newest
  op: tensors
  summary: bcomplex32 and float8_e5m3fnu, of PyTorch 2.16.

- id: tensors.parameters
  op: tensors
  summary: Parameters.
- id: tensors.attributes
  op: tensors
  summary: Tensors with Python attributes, and nn.Buffer.
- id: tensors.subclasses
  op: tensors
  summary: Subclasses of Tensor that hold their own data.
- id: tensors.wrappers
  op: tensors
  summary: Subclasses of Tensor that wrap other tensors.
- id: tensors.sparse
  op: tensors
  summary: Sparse tensors.
- id: tensors.quantized
  op: tensors
  summary: Quantized tensors.
- id: tensors.nested-tensors
  op: tensors
  summary: Nested tensors.
- id: tensors.jagged
  op: tensors
  summary: Nested tensors in the jagged layout.
- id: tensors.meta
  op: tensors
  summary: Meta tensors.
- id: tensors.old-calls
  op: tensors
  summary: Rebuild calls that only old releases wrote.
- id: tensors.old-classes
  op: tensors
  summary: Tensors that the oldest releases pickled as instances of a tensor class.
- id: tensors.device-calls
  op: tensors
  summary: The rebuild calls of devices that have no storage, such as XLA.

- id: tensors.protocol-1
  op: tensors
  summary: Pickle protocol 1.
- id: tensors.protocol-3
  op: tensors
  summary: Pickle protocol 3.
- id: tensors.protocol-4
  op: tensors
  summary: Pickle protocols 4 and 5.
- id: tensors.python2
  op: tensors
  summary: Files that Python 2 wrote.
- id: tensors.foreign-pickle
  op: tensors
  summary: Pickles that other picklers wrote.

- id: tensors.older
  op: tensors
  summary: Archives of earlier releases, with different storage keys and fewer records.
- id: tensors.first-archives
  op: tensors
  summary: The archives of release 1.4, whose storages are under tensors/.
  rules: [STORAGE-FIRST-FOLDER]
- id: tensors.legacy
  op: tensors
  summary: The legacy stream, which is the format before release 1.6.
  format: legacy
- id: tensors.storage-views
  op: tensors
  summary: Storage views, in a legacy stream or a tar file.
- id: tensors.tar
  op: tensors
  summary: The tar format.
  format: tar
- id: tensors.compressed
  op: tensors
  summary: A whole file compressed with gzip, bzip2 or xz, given by its path.
- id: tensors.any-name
  op: tensors
  summary: Files whose name ends in neither .pt nor .pth.

- id: tensors.script
  op: tensors
  summary: The state dict of a TorchScript archive, or of an archive of the C++ API.
  format: script
- id: tensors.script.values
  op: tensors
  summary: Modules with numbers, strings, devices, tuples, lists and dicts among their attributes.
- id: tensors.script.objects
  op: tensors
  summary: Modules with enums, instances of other classes, and objects that have a __setstate__.
- id: tensors.script.old
  op: tensors
  summary: TorchScript archives as release 1.4 wrote them.
- id: tensors.lite
  op: tensors
  summary: The state dict of a lite archive, which is a .ptl file in ZIP format.
  format: lite
- id: tensors.flatbuffer
  op: tensors
  summary: The state dict of a flatbuffer module.
  format: flatbuffer
- id: tensors.flatbuffer.bare
  op: tensors
  summary: Flatbuffer modules without sources.
- id: tensors.lowered
  op: tensors
  summary: Modules with classes outside __torch__, such as those that were lowered to a backend.
- id: tensors.early-lite
  op: tensors
  summary: Lite archives of bytecode version 3 or early version 5, which the lite interpreter no longer opens.
- id: tensors.cpp-pickle
  op: tensors
  summary: Checkpoints as torch::pickle_save writes them.
  format: cpp-pickle

- id: tensors.distributed
  op: tensors
  summary: The folder of a distributed checkpoint, with each tensor put together from its chunks.
  format: distributed
  by_name: true
  opt_in: true
- id: tensors.distributed.ranks
  op: tensors
  summary: Distributed checkpoints with an index for each rank.
- id: tensors.distributed.zstd
  op: tensors
  summary: Distributed checkpoints whose items are compressed with Zstandard.
- id: tensors.distributed.safetensors
  op: tensors
  summary: Distributed checkpoints whose chunks are in a safetensors image.
- id: tensors.distributed.hugging-face
  op: tensors
  summary: The shards of HuggingFaceStorageWriter, which have no index.
- id: tensors.distributed.classes
  op: tensors
  summary: An index that names classes of a framework that is not installed.

- id: tensors.export
  op: tensors
  summary: The parameters, buffers and constants of a .pt2 export with one model.
  format: export
  by_name: true
  opt_in: true
- id: tensors.export.models
  op: tensors
  summary: Exports with several models.
- id: tensors.export.pickled
  op: tensors
  summary: Exports in which a tensor is a checkpoint of its own, as a subclass is.
- id: tensors.export.checkpoints
  op: tensors
  summary: Exports of release 2.8, which have two checkpoints in place of the indexes.
- id: tensors.export.flat
  op: tensors
  summary: Exports of releases before 2.8, which are ZIP files without a folder.
- id: tensors.export.early
  op: tensors
  summary: Flat exports whose graph has a schema before version 8, which PyTorch no longer opens.

- id: tensors.deflate
  op: tensors
  summary: Deflated records.
- id: tensors.no-crc
  op: tensors
  summary: Archives saved with CRCs off.
- id: tensors.alignments
  op: tensors
  summary: Archives saved with an alignment other than 64.
- id: tensors.zip64
  op: tensors
  summary: Files of 2 GiB and more, or of 65,535 entries and more.
- id: tensors.extra-records
  op: tensors
  summary: Archives with additional records, or with another version number.
- id: tensors.foreign
  op: tensors
  summary: Archives that other tools and libraries wrote, re-zipped or edited.
- id: tensors.foreign-zip64
  op: tensors
  summary: ZIP64 as other writers use it.
- id: tensors.comment
  op: tensors
  summary: Comments on the archive and its entries.
- id: tensors.loose
  op: tensors
  summary: Unused bytes between and after the parts of a file.
- id: tensors.outsiders
  op: tensors
  summary: Entries outside the archive's folder, such as __MACOSX.
- id: tensors.like-pytorch
  op: tensors
  summary: Where an archive has two valid interpretations, uses PyTorch's or refuses.
  rules: [ZIP-LIKE-PYTORCH]
- id: tensors.inert
  op: tensors
  summary: Calls nothing that a file names, except the format's own globals.
  rules: [GLOBAL-INERT]

- id: tensors.check.format
  op: tensors
  summary: Refuses a file that is not a checkpoint.
  rules: [FORMAT-UNKNOWN, FORMAT-RELATIVE, ZIP-NOT-ARCHIVE, NAME-NO-FOLDER]
- id: tensors.check.archive
  op: tensors
  summary: Refuses damaged headers, encrypted records and unsupported compression methods.
  rules: [ZIP-BOUNDS, ZIP-SIGNATURE, ZIP-METHOD, ZIP-ENCRYPTED, ZIP-STORED-SIZE]
- id: tensors.check.inflate
  op: tensors
  summary: Refuses a deflate stream that is invalid or of the wrong length.
  rules: [ZIP-INFLATE]
- id: tensors.check.crc
  op: tensors
  summary: Refuses a record whose CRC does not match.
  rules: [ZIP-CRC-CHECK]
- id: tensors.check.version
  op: tensors
  summary: Refuses a missing, unparsable or unknown version.
  rules: [VERSION-RANGE, VERSION-MISSING, VERSION-UNPARSABLE]
- id: tensors.check.byteorder
  op: tensors
  summary: Refuses an unknown byte order.
  rules: [ORDER-UNKNOWN]
- id: tensors.check.pickle
  op: tensors
  summary: Refuses a malformed pickle.
  rules: [PICKLE-MALFORMED]
- id: tensors.check.storage
  op: tensors
  summary: Refuses a malformed persistent id, an unknown dtype and a missing storage.
  rules: [STORAGE-ID, STORAGE-MISSING, DTYPE-UNKNOWN]
- id: tensors.check.size
  op: tensors
  summary: Refuses a storage whose record's size does not match its element count.
  rules: [STORAGE-SIZE]
- id: tensors.check.view
  op: tensors
  summary: Refuses a view that is malformed, or reaches past the end of its storage.
  rules: [VIEW-BOUNDS, VIEW-MALFORMED]
- id: tensors.check.arguments
  op: tensors
  summary: Refuses a rebuild call with the wrong arguments.
  rules: [REBUILD-ARGUMENTS]
- id: tensors.check.legacy
  op: tensors
  summary: Refuses a legacy stream that is damaged or of an unknown version.
  rules: [LEGACY-HEADER, LEGACY-DAMAGED, LEGACY-UNLISTED]
- id: tensors.check.tar
  op: tensors
  summary: Refuses a damaged tar file.
  rules: [TAR-DAMAGED]
- id: tensors.check.distributed
  op: tensors
  summary: Refuses a distributed checkpoint with a missing, overlapping or ill-fitting part.
  rules: [DIST-FOLDER, DIST-MALFORMED, DIST-PLACE, DIST-FILE, DIST-INSIDE, DIST-COVER, DIST-OVERLAP, DIST-BOUNDS, DIST-FIT, DIST-TRANSFORM]
- id: tensors.check.script
  op: tensors
  summary: Refuses a damaged TorchScript archive.
  rules: [SCRIPT-ROOT, SCRIPT-UNDECLARED, SCRIPT-INCOMPLETE, SCRIPT-BOUNDS]
- id: tensors.check.flatbuffer
  op: tensors
  summary: Refuses a damaged flatbuffer module.
  rules: [FLAT-BOUNDS, FLAT-REFS, FLAT-MALFORMED, FLAT-VIEW, FLAT-INCOMPLETE]
- id: tensors.check.export
  op: tensors
  summary: Refuses an export that is damaged, has no model, or holds only a compiled model.
  rules: [EXPORT-VERSION, EXPORT-NO-MODEL, EXPORT-COMPILED, EXPORT-MISSING, EXPORT-INDEX, EXPORT-DTYPE-UNKNOWN, EXPORT-LAYOUT]

- id: read_value
  op: read_value
  core: true
  summary: The whole saved value as a typed graph. Each file also needs the features that it needs in the tensors op.
  calls: [read_value]
- id: value.order
  op: read_value
  core: true
  summary: Dicts keep their order.
  rules: [VALUE-ORDER]
- id: value.types
  op: read_value
  summary: Distinguishes tuples from lists, OrderedDicts from dicts, and so on.
  rules: [VALUE-TYPES]
- id: value.identity
  op: read_value
  summary: An object that occurs twice is loaded as one object, and may contain itself.
  rules: [VALUE-IDENTITY]
- id: value.views
  op: read_value
  summary: Each tensor's storage, offset and strides.
  rules: [VIEW-KEEP]
- id: value.traits
  op: read_value
  summary: A tensor's requires_grad, class, device and attributes, and whether it is a Parameter.
  rules: [VALUE-TRAITS]

- id: read_stream
  op: read_stream
  core: true
  summary: Loading from an open file, starting at its current position.
  calls: [read, load]
- id: stream.graph
  op: read_stream
  summary: The typed graph of a checkpoint that is read from a stream.
  calls: [load_value]
- id: stream.several
  op: read_stream
  summary: After loading a legacy checkpoint, the stream is positioned directly after that checkpoint.
- id: stream.gzip
  op: read_stream
  summary: Loading through gzip.
  calls: [decompress]
- id: stream.bz2
  op: read_stream
  summary: Loading through bzip2.
- id: stream.xz
  op: read_stream
  summary: Loading through xz.
- id: stream.check
  op: read_stream
  summary: Refuses a truncated compressed stream.
  rules: [STREAM-DAMAGED]

- id: read_lazily
  op: read_lazily
  core: true
  summary: Listing a file's tensors, and fetching them one by one.
  calls: [describe, fetch]
- id: lazy.open
  op: read_lazily
  core: true
  summary: Opening a file reads no tensor data.
  rules: [LAZY-OPEN]
- id: lazy.tensor
  op: read_lazily
  core: true
  summary: Fetching a tensor reads no other storage.
  rules: [LAZY-TENSOR]
- id: lazy.view
  op: read_lazily
  summary: Fetching a small view of a huge storage reads little more than the view's own bytes.
  rules: [LAZY-VIEW]
- id: lazy.legacy
  op: read_lazily
  summary: A legacy stream is read lazily too.
- id: lazy.counter
  op: read_lazily
  summary: A count of the bytes that have been read from a file.
  calls: [bytes_read, load_other]
  rules: [LAZY-COUNT]

- id: write_value
  op: write_value
  core: true
  summary: Saving a flat dict of float32 and int64 tensors as an archive.
  calls: [write_value]
- id: save.weights-only
  op: write_value
  core: true
  summary: The saved file opens with torch.load's default arguments.
  rules: [SAVE-WEIGHTS-ONLY]
- id: save.nesting
  op: write_value
  summary: Nested containers, top-level values that are not dicts, and keys that are not strings.
- id: save.high-rank
  op: write_value
  summary: Tensors of more than five dimensions.
- id: save.values
  op: write_value
  summary: None, booleans, 64-bit integers, floats and strings.
- id: save.python-values
  op: write_value
  summary: Bytes, bytearrays, sets, complex numbers, Counters and larger integers.
- id: save.torch-values
  op: write_value
  summary: Sizes, devices, dtypes and layouts.
- id: save.dtypes
  op: write_value
  summary: The dtypes that have a storage class, other than float32 and int64.
- id: save.new-dtypes
  op: write_value
  summary: The dtypes that have no storage class.
- id: save.special
  op: write_value
  summary: Sparse, quantized and meta tensors, and storages without a tensor.
- id: save.types
  op: write_value
  summary: Tuples, OrderedDicts and similar containers keep their types.
  rules: [SAVE-TYPES]
- id: save.sharing
  op: write_value
  summary: Views keep their strides and their shared storage, and objects keep their identity.
  rules: [SAVE-SHARING]
- id: save.traits
  op: write_value
  summary: A tensor keeps its requires_grad and its attributes, and a Parameter stays a Parameter.
  rules: [SAVE-TRAITS]
- id: save.identical
  op: write_value
  summary: The same bytes as torch.save of PyTorch 2.13 on Linux.
  rules: [SAVE-IDENTICAL]

- id: write_stream
  op: write_stream
  core: true
  summary: Saving an archive to an open file, starting at its current position.
  calls: [write, save]
- id: save.legacy
  op: write_stream
  summary: Saving a legacy stream.
  calls: [save_legacy]
- id: save.compressed
  op: write_stream
  summary: Saving through gzip, bzip2 or xz.
  calls: [compress]
- id: failing-stream
  op: write_stream
  summary: Reports an error when writing to the stream fails.
  calls: [fail_after]
  by_name: true

- id: bulk_write
  op: bulk_write
  core: true
  summary: Saving a flat dict of float32 and int64 tensors whose data the suite passes in a file.
  calls: [bulk_write]
  by_name: true

- id: read_module
  op: read_module
  core: true
  summary: The attributes of modules that hold float32 and int64 tensors.
  calls: [attributes]
- id: module.script
  op: read_module
  core: true
  summary: TorchScript archives.
- id: module.lite
  op: read_module
  summary: Lite archives, which are .ptl files in ZIP format.
- id: module.order
  op: read_module
  core: true
  summary: Attributes and dicts keep their order.
  rules: [SCRIPT-ORDER]
- id: module.values
  op: read_module
  summary: Numbers, strings, devices, tuples, lists and dicts among the attributes.
- id: module.objects
  op: read_module
  summary: Enums, instances of other classes, and objects that have a __setstate__.
- id: module.dtypes
  op: read_module
  summary: Every dtype other than float32 and int64.
- id: module.views
  op: read_module
  summary: Tensors with an offset or strides.
- id: module.special
  op: read_module
  summary: Sparse, quantized and meta tensors, and the conj and neg flags.
- id: module.devices
  op: read_module
  summary: Tensors that were saved from a GPU.
- id: module.big-endian
  op: read_module
  summary: Archives from a big-endian machine.
- id: module.old
  op: read_module
  summary: Archives as release 1.4 wrote them.
- id: module.flatbuffer
  op: read_module
  summary: Flatbuffer modules.
- id: module.bare
  op: read_module
  summary: Flatbuffer modules without sources.
- id: module.lowered
  op: read_module
  summary: Classes outside __torch__, such as those of a module that was lowered to a backend.
- id: module.early-lite
  op: read_module
  summary: Lite archives of bytecode version 3 or early version 5, which the lite interpreter no longer opens.
- id: module.types
  op: read_module
  summary: Reports the type of each list and dict, and distinguishes tuples from lists.
  rules: [SCRIPT-TYPES]
- id: module.sharing
  op: read_module
  summary: An object that occurs twice is loaded as one object, and tensors report their storages and strides.
  rules: [SCRIPT-SHARED]
- id: module.roles
  op: read_module
  summary: Which tensors are parameters or buffers, and which require a gradient.
  rules: [SCRIPT-ROLES]
- id: module.constants
  op: read_module
  summary: The constants that the module's code refers to.
  calls: [constants]
- id: module.extra-files
  op: read_module
  summary: The extra files that were saved with a module.
  calls: [extra_file]
- id: module.sources
  op: read_module
  summary: The module's source code, as text.
  calls: [source]
- id: module.filter
  op: read_module
  summary: Loading without the debug records.
  calls: [without_debug]
- id: module.bytecode
  op: read_module
  summary: The version and the operators of the bytecode.
  calls: [bytecode_version, operators]
- id: module.operator-version
  op: read_module
  summary: The version that decides what the operators mean.
  calls: [operator_version]
- id: module.functions
  op: read_module
  summary: The whole bytecode, as data.
  calls: [functions]
- id: module.debug-handles
  op: read_module
  summary: The debug handles of a function.
  calls: [debug_handles]
- id: module.check.script
  op: read_module
  summary: Refuses a damaged TorchScript archive.
  rules: [SCRIPT-ROOT, SCRIPT-UNDECLARED, SCRIPT-INCOMPLETE, SCRIPT-BOUNDS]
- id: module.check.bytecode
  op: read_module
  summary: Refuses bytecode that is malformed, or too new.
  rules: [LITE-VERSION, LITE-MALFORMED]
- id: module.check.flatbuffer
  op: read_module
  summary: Refuses a damaged flatbuffer module.
  rules: [FLAT-BOUNDS, FLAT-REFS, FLAT-MALFORMED, FLAT-VIEW, FLAT-INCOMPLETE]

- id: write_module
  op: write_module
  core: true
  summary: Loading a module, setting attributes, and saving it again.
  calls: [write_module]
- id: resave.script
  op: write_module
  core: true
  summary: TorchScript archives.
- id: resave.roles
  op: write_module
  core: true
  summary: Parameters stay parameters, and buffers stay buffers.
  rules: [MODULE-ROLES]
- id: resave.sharing
  op: write_module
  summary: Tensors keep their storages and strides.
  rules: [MODULE-SHARING]
- id: resave.lite
  op: write_module
  summary: Lite archives, which are .ptl files in ZIP format.
- id: resave.flatbuffer
  op: write_module
  summary: Flatbuffer modules.
- id: resave.objects
  op: write_module
  summary: Enums, instances of other classes, and objects that have a __setstate__.
- id: resave.lowered
  op: write_module
  summary: Classes outside __torch__, such as those of a module that was lowered to a backend.
- id: resave.dtypes
  op: write_module
  summary: Every dtype other than float32 and int64.
- id: resave.big-endian
  op: write_module
  summary: Archives from a big-endian machine.
- id: resave.special
  op: write_module
  summary: Sparse and quantized tensors, and the conj and neg flags.

- id: write_flatbuffer
  op: write_flatbuffer
  core: true
  summary: Saving modules of float32 and int64 tensors, without methods, as a flatbuffer.
  calls: [write_flatbuffer]
- id: flat.values
  op: write_flatbuffer
  summary: Numbers, strings, devices, tuples, lists and dicts among the attributes.
- id: flat.dtypes
  op: write_flatbuffer
  summary: Every dtype other than float32 and int64.
- id: flat.special
  op: write_flatbuffer
  summary: Quantized tensors, and the conj and neg flags.
- id: flat.roles
  op: write_flatbuffer
  summary: Which tensors are parameters or buffers, and which require a gradient.
  rules: [MODULE-ROLES]
- id: flat.sharing
  op: write_flatbuffer
  summary: Tensors keep their storages and strides.
  rules: [MODULE-SHARING]

- id: read_cpp
  op: read_cpp
  core: true
  summary: Loading a tensor, a vector of tensors or a module, as torch::load does.
  calls: [load_tensor, load_vector, load_module]
- id: cpp.missing
  op: read_cpp
  core: true
  summary: Refuses to load a module if the file lacks one of its tensors or submodules.
  rules: [CPP-MISSING]
- id: cpp.keys
  op: read_cpp
  summary: The keys and values of an InputArchive.
  calls: [list_keys, read_key, try_read_key]
- id: cpp.sources
  op: read_cpp
  summary: Loading from a stream, a buffer or a callback.
  calls: [read_via]
- id: cpp.dtypes
  op: read_cpp
  summary: Every dtype other than float32 and int64.
- id: cpp.devices
  op: read_cpp
  summary: Tensors that were saved from a GPU.
- id: cpp.optimizers
  op: read_cpp
  summary: The state of libtorch's six optimizers.
  calls: [load_optimizer]
- id: cpp.old-optimizers
  op: read_cpp
  summary: Optimizers in the layout before release 1.5.
  rules: [OPTIM-OLD]
- id: cpp.pickle
  op: read_cpp
  summary: The files that torch::pickle_load reads.
  calls: [pickle_load]
- id: cpp.check.optimizer
  op: read_cpp
  summary: Refuses an optimizer that is incomplete, has an unknown version, or has mismatched parameter groups.
  rules: [OPTIM-DAMAGED, OPTIM-GROUPS]

- id: write_cpp
  op: write_cpp
  core: true
  summary: Saving a tensor, a vector of tensors or a module, as torch::save does.
  calls: [save_tensor, save_vector, save_module]
- id: save-cpp.keys
  op: write_cpp
  summary: Saving any keys and values, as an OutputArchive does.
  calls: [save_archive]
- id: save-cpp.sinks
  op: write_cpp
  summary: Saving to a stream or a callback.
  calls: [write_via]
- id: save-cpp.dtypes
  op: write_cpp
  summary: Every dtype other than float32 and int64.
- id: save-cpp.special
  op: write_cpp
  summary: Sparse and quantized tensors, and the conj and neg flags.
- id: save-cpp.roles
  op: write_cpp
  summary: Which tensors are parameters or buffers, and which require a gradient.
  rules: [MODULE-ROLES]
- id: save-cpp.sharing
  op: write_cpp
  summary: Tensors keep their storages and strides.
  rules: [MODULE-SHARING]
- id: save-cpp.optimizers
  op: write_cpp
  summary: The state of libtorch's six optimizers.
  calls: [save_optimizer]
- id: save-cpp.pickle
  op: write_cpp
  summary: The files that torch::pickle_save writes.
  calls: [pickle_save]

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
  summary: Records whose CRC is 0 because the writer computed no CRC.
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
  summary: Reading a range of bytes from a record.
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
  summary: Where a file has two valid interpretations, uses PyTorch's or refuses. Scanners need this.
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
  summary: Refuses encrypted records and unsupported compression methods.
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
  summary: Refuses a buffer whose size differs from the record's size.
  rules: [READ-BUFFER-SIZE]

- id: write_records
  op: write_records
  core: true
  summary: Writing stored records to a valid ZIP file with a version record, and closing the file.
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
  summary: Records that hold only zeros. The suite uses them to request the largest payloads.
  calls: [put_zeros]
- id: large-records
  op: write_records
  summary: Records of many MiB of non-zero data, which reveal a block that is written to the wrong place.
  calls: [put_repeated]
  by_name: true
- id: write.reserve
  op: write_records
  summary: Reserved records, whose payload the writer skips for the caller to fill in later.
  calls: [reserve]
- id: write.min-version
  op: write_records
  summary: Raising the archive's version to a minimum that the caller requests.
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
  summary: Refuses data under a name that ends in a slash, and a path that gives an empty folder name.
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
