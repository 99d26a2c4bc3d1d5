"""The pickle of `.metadata`."""

from typing import Any

from ptconform.building.checkpoints.dialects import Dialect
from ptconform.building.distributed.data_files import Place
from ptconform.building.distributed.items import Item
from ptconform.building.folder_recipe import FolderForm, Numbers
from ptconform.building.recipe import Form
from ptconform.building.scripts.evaluator import evaluate
from ptref import Global, Object

_METADATA = "torch.distributed.checkpoint.metadata"
_FILESYSTEM = "torch.distributed.checkpoint.filesystem"
_SAVE_ID = "00000000-0000-4000-8000-000000000000"


def pickled(items: list[Item], places: dict[Item, Place], form: FolderForm) -> bytes:
    is_shuffled = "shuffled" in form.habits
    by_name: dict[str, list[Item]] = {}
    for item in items:
        by_name.setdefault(item.name, []).append(item)
    # The number in a key is only a hint, so it stays when the list is turned.
    placed = [(nth, item) for own in by_name.values() for nth, item in enumerate(own)]
    placed = placed[1:] + placed[:1] if is_shuffled else placed
    paths = {name: own[0].path for name, own in by_name.items()}
    state: dict[str, Any] = {
        "state_dict_metadata": {
            name: _entry(own[::-1] if is_shuffled else own, form) for name, own in by_name.items()
        },
        "planner_data": None if "unflattened" in form.habits else paths,
        "storage_data": {
            _key(item, nth, form): _place(item, places[item], form)
            for nth, item in placed
            if not item.edit.without
        },
    }
    if "oldest" not in form.habits:
        path = Object(Global("pathlib", "PosixPath"), ("checkpoint",))
        about = {"checkpoint_id": path, "save_id": _SAVE_ID, "load_id": None, "modules": []}
        state |= {"storage_meta": _new("StorageMeta", about), "version": "1.0.0"}
    state |= evaluate(form.attributes).value if form.attributes else {}
    protocol = 5 if "protocol-5" in form.habits else 4
    return Dialect(Form(protocol=protocol)).dump(_new("Metadata", state))


def _entry(items: list[Item], form: FolderForm) -> Object:
    if (whole := items[0].whole) is None:
        return _new("BytesStorageMetadata", None)
    properties: tuple[Any, ...] = (
        Global("torch", whole.dtype),
        Object(Global("torch.serialization", "_get_layout"), ("torch.strided",)),
        False,
        Object(Global(_METADATA, "_MEM_FORMAT_ENCODING"), (int("channels-last" in form.habits),)),
        False,
        *([items[0].stored.stride] if "strides" in form.habits else []),
    )
    chunks = [
        _new("ChunkStorageMetadata", {"offsets": _size(item.offsets), "sizes": _size(item.sizes)})
        for item in items
        if item.edit.without != "listing"
    ]
    state = {"properties": _new("TensorProperties", properties), "size": _size(whole.shape)}
    return _new("TensorStorageMetadata", state | {"chunks": chunks})


def _key(item: Item, nth: int, form: FolderForm) -> Object:
    state: dict[str, Any] = {"fqn": item.name, "index": None}
    if "nones" in form.habits:
        state["offset"] = _size(item.offsets) if item.whole is not None else None
    elif item.whole is not None:
        state |= {"index": nth, "offset": _size(item.offsets)}
    return _new("MetadataIndex", state)


def _place(item: Item, place: Place, form: FolderForm) -> Object:
    state: dict[str, Any] = {"relative_path": place.file, "offset": place.offset}
    state["length"] = place.length
    if item.transforms or "nones" in form.habits:
        state["transform_descriptors"] = list(item.transforms) or None
    return Object(Global(_FILESYSTEM, "_StorageInfo"), state=state, new=True)


def _new(name: str, state: Any) -> Object:
    return Object(Global(_METADATA, name), state=state, new=True)


def _size(numbers: Numbers) -> Object:
    return Object(Global("torch", "Size"), ((*numbers,),))
