"""A correct reader of distributed checkpoints, from spec/distributed.md alone."""

import contextlib
import io
import json
import pickle
import re
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace

import numpy as np

from mutants.checkpoints.base.dtypes import DTYPES
from mutants.checkpoints.base.loader import Loader
from mutants.errors import RefusalError, require

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

KINDS = {"F": "float", "BF": "bfloat", "I": "int", "U": "uint", "C": "complex"}
SMALL_FLOATS = {"F4": "float4_e2m1fn_x2", "F8_E4M3": "float8_e4m3fn", "F8_E8M0": "float8_e8m0fnu"}


class Inert:
    """Stands for every class and function that an index names."""

    state = None

    def __init__(self, *args):
        self.args = args

    def __setstate__(self, state):
        self.state = state

    def __setitem__(self, key, value):
        """A subclass of dict gets its items so. A reader needs none of them."""

    def extend(self, items):
        """And so does a subclass of list."""


class IndexUnpickler(pickle.Unpickler):
    def find_class(self, module, name):
        return tuple if (module, name) == ("torch", "Size") else type(name, (Inert,), {})


class NoFolderWriter:
    """No op saves a folder."""


class FolderLoader:
    file = contextlib.nullcontext()

    def __init__(self, path):
        self.folder = Path(path)

    def tensors(self):
        listed = []
        for name, entry in self.entries().items():
            if entry.dtype:
                listed.append({"name": self.name_of(name), **self.whole(name, entry)})
            else:
                listed += self.in_value(name, entry)
        return listed

    def name_of(self, name):
        return name

    # The index. An entry has a dtype, a size and chunks; that of a value has only a place.

    def entries(self):
        if not (paths := self.index_paths()):
            return self.without_index()
        merged = {}
        for path in paths:
            for name, entry in self.entries_in(self.unpickled(path.read_bytes())).items():
                first = merged.setdefault(name, entry)
                if first is not entry:
                    require((first.dtype, first.size) == (entry.dtype, entry.size), "ranks differ")
                    self.add_chunks(first, entry.chunks)
        return merged

    def add_chunks(self, entry, chunks):
        boxes = [(each.offsets, each.sizes) for each in entry.chunks]
        entry.chunks += [each for each in chunks if (each.offsets, each.sizes) not in boxes]

    def index_paths(self):
        whole = self.folder / ".metadata"
        return [whole] if whole.exists() else self.rank_paths()

    def rank_paths(self):
        count = len(list(self.folder.glob("__*.metadata")))
        paths = [self.folder / f"__{rank}.metadata" for rank in range(count)]
        require(all(path.exists() for path in paths), "a rank's index is missing")
        return paths

    def unpickled(self, data):
        try:
            return IndexUnpickler(io.BytesIO(data)).load().state
        except (pickle.UnpicklingError, EOFError) as error:
            raise RefusalError(error) from None

    def entries_in(self, index):
        places = {
            (key.state["fqn"], key.state.get("offset")): info.state
            for key, info in index["storage_data"].items()
        }
        entries = {}
        for name, listed in index["state_dict_metadata"].items():
            if listed.state is None:
                entries[name] = SimpleNamespace(
                    dtype=None, size=None, chunks=[], place=places.get((name, None))
                )
                continue
            chunks = [SimpleNamespace(**each.state) for each in listed.state["chunks"]]
            require(all(len(c.offsets) == len(listed.state["size"]) for c in chunks), "malformed")
            self.find_places(name, chunks, places)
            dtype = self.dtype_of(listed.state["properties"].state)
            entries[name] = SimpleNamespace(dtype=dtype, size=listed.state["size"], chunks=chunks)
        return entries

    def find_places(self, name, chunks, places):
        for chunk in chunks:
            chunk.place = places.get((name, chunk.offsets))

    def dtype_of(self, properties):
        return properties[0].__name__

    def without_index(self):
        paths = sorted(self.folder.glob("shard-*.safetensors"))
        require(paths, "no index")
        entries = {}
        for path in paths:
            header, _ = self.header_of(path.read_bytes())
            sharding = json.loads(header.pop("__metadata__")["DCP_SHARDING_INFO"])
            for name, stored in header.items():
                offsets, sizes = sharding[name]["saved_offsets"], stored["shape"]
                new = SimpleNamespace(dtype=self.named_dtype(stored), size=sizes, chunks=[])
                entry = entries.setdefault(name, new)
                place = {"relative_path": path.name, "offset": 0, "length": 0}
                self.add_chunks(entry, [SimpleNamespace(offsets=offsets, sizes=sizes, place=place)])
                entry.size = self.grown(entry.size, offsets, sizes)
        return entries

    def grown(self, size, offsets, sizes):
        return [max(n, at + own) for n, at, own in zip(size, offsets, sizes, strict=True)]

    # Items

    def path_of(self, place):
        require(not re.search(r"[/\\:]", place["relative_path"]), "outside the folder")
        return self.folder / place["relative_path"]

    def rest_of_file(self, place):
        require(place, "no place")
        with self.path_of(place).open("rb") as file:
            file.seek(place["offset"])
            data = file.read()
        require(len(data) >= place["length"], "cut off")
        return data

    def untransformed(self, data, transforms):
        known = r"(stream\.zstd/1(\.\d+)?)?"
        require(re.fullmatch(known, " ".join(transforms)), "an unknown transform")
        return self.decompressed(data) if transforms else data

    def decompressed(self, data):
        try:
            return zstd.decompress(data)
        except zstd.ZstdError as error:
            raise RefusalError(error) from None

    def item_loader(self, path):
        return Loader(path)

    def listed(self, place):
        data = self.rest_of_file(place)[: place["length"]]
        with tempfile.TemporaryDirectory() as scratch:
            path = Path(scratch, "item.pt")
            path.write_bytes(self.untransformed(data, place.get("transform_descriptors") or []))
            loader = self.item_loader(path)
            with loader.file:
                return loader.tensors()

    def in_value(self, name, entry):
        found = self.listed(entry.place)
        return [each | {"name": f"{name}.{each['name']}"} for each in found]

    def header_of(self, data):
        end = 8 + int.from_bytes(data[:8], "little")
        try:
            header = json.loads(data[8:end])
        except json.JSONDecodeError as error:
            raise RefusalError(error) from None
        for stored in header.values():
            if stored.get("dtype") == "F4":
                stored["shape"][-1] //= 2
        return header, data[end:]

    def named_dtype(self, stored):
        kind, bits = re.fullmatch(r"([A-Z]+)(.*)", stored["dtype"]).groups()
        return SMALL_FLOATS.get(stored["dtype"], KINDS.get(kind, "bool") + bits.lower())

    def image_bytes(self, data, stored, chunk):
        return data[slice(*stored["data_offsets"])]

    def stored(self, name, chunk):
        """As an entry of the protocol."""
        if (rest := self.rest_of_file(chunk.place))[4:9] != b"\0\0\0\0{":
            (root,) = self.listed(chunk.place)
            require(not root["name"], "the root is no tensor")
            return root
        header, data = self.header_of(rest)
        require(len(data) >= header[name]["data_offsets"][1], "cut off")
        own = self.image_bytes(data, header[name], chunk).hex()
        return {"dtype": self.named_dtype(header[name]), "shape": header[name]["shape"], "hex": own}

    # Whole tensors, as arrays of bytes with one more dimension

    def whole(self, name, entry):
        width = DTYPES[entry.dtype].size
        array, counts = np.zeros((*entry.size, width), np.uint8), np.zeros(entry.size, int)
        for chunk in self.needed(entry):
            self.check_bounds(chunk, entry)
            stored = self.stored(name, chunk)
            self.check_fit(stored, chunk, entry)
            box = (
                *(slice(at, at + n) for at, n in zip(chunk.offsets, chunk.sizes, strict=True)),
                ...,
            )
            data = np.frombuffer(bytes.fromhex(stored["hex"]), np.uint8)
            self.put(array, box, data)
            counts[box] += 1
        self.check_cover(counts)
        self.check_overlap(counts)
        return {"dtype": entry.dtype, "shape": list(entry.size), "hex": array.tobytes().hex()}

    def needed(self, entry):
        return [chunk for chunk in entry.chunks if 0 not in chunk.sizes]

    def put(self, array, box, data):
        array[box] = data[: array[box].size].reshape(array[box].shape)

    def check_bounds(self, chunk, entry):
        require(self.grown(entry.size, chunk.offsets, chunk.sizes) == list(entry.size), "outside")

    def check_fit(self, stored, chunk, entry):
        require(
            (stored["dtype"], stored["shape"]) == (entry.dtype, list(chunk.sizes)), "ill-fitting"
        )

    def check_cover(self, counts):
        require(counts.all(), "a gap")

    def check_overlap(self, counts):
        require((counts < 2).all(), "an overlap")
