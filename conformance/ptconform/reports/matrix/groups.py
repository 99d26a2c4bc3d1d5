"""The features in about twenty groups, for a table that fits on a screen."""

from fnmatch import fnmatchcase

from ptconform.catalog.features import all_features

OTHER = "Other features"

# Ops, and globs for the features of `tensors`. The first group that matches has the feature.
_GROUPS = {
    "State dicts and nested containers": "tensors state-dict nesting roots keys parameters "
    "high-rank devices any-name extra-state",
    "Plain values beside tensors": "values python-values torch-values unrestricted",
    "numpy, objects and pickled modules": "numpy objects modules storages",
    "Cycles, dill and other objects of libraries": "cycles made-classes object-states "
    "bound-methods derived tensor-keys non-persistent uninitialized numpy-objects",
    "Views, strides, conj and neg": "views permuted strides flags",
    "Big-endian files": "big-endian",
    "Common dtypes": "dtype.float?? dtype.bfloat16 dtype.int* dtype.uint8 dtype.bool",
    "Complex, float8 and other dtypes": "dtype.*",
    "Sparse, quantized and other tensors": "attributes subclasses wrappers sparse quantized "
    "nested-tensors jagged meta device-calls",
    "Other pickle protocols and picklers": "protocol-* python2 *-pickle",
    "Archives of older releases": "old-* older first-archives",
    "Legacy stream and tar": "legacy storage-views tar",
    "Weights of TorchScript and mobile modules": "script* lite flatbuffer* lowered early-lite",
    "Weights of .pt2 exports": "export*",
    "Distributed checkpoints": "distributed*",
    "Re-zipped, compressed and foreign files": "compressed deflate no-crc alignments extra-records "
    "foreign comment loose outsiders like-pytorch",
    "ZIP64": "*zip64",
    "Calls nothing that a file names": "inert",
    "Refuses damaged files": "check.*",
    "Typed values, streams and lazy reading": "read_value read_stream read_lazily",
    "Saving checkpoints": "write_value write_stream bulk_write",
    "Reading and saving modules": "read_module write_module write_flatbuffer",
    "Archives of the C++ API": "read_cpp write_cpp",
    "Reading records": "read_records",
    "Writing records": "write_records",
}


def group_of(name: str) -> str:
    if not (feature := all_features().get(name)):
        return OTHER
    key = name.removeprefix("tensors.") if feature.op == "tensors" else feature.op
    for title, globs in _GROUPS.items():
        if any(fnmatchcase(key, glob) for glob in globs.split()):
            return title
    if feature.op != "tensors":
        return feature.op
    formats = (each.id for each in all_features().values() if each.format and each.id != "tensors")
    return next((each for each in formats if f"{name}.".startswith(f"{each}.")), OTHER)


def titles() -> list[str]:
    """An op or a format that is in no group above is a group of its own, under its id."""
    own = [title for title in map(group_of, all_features()) if title != OTHER]
    return [*dict.fromkeys([*_GROUPS, *own, OTHER])]
