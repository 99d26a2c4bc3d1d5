"""What messages and expectations share: tensors, graphs, functions, outlines and optimizers."""

from typing import Annotated, Any

from ptconform.catalog.dtypes import all_dtypes
from ptconform.schemas.terms import (
    BOOLEAN,
    HEX,
    INTEGER,
    NULL,
    TEXT,
    WHOLE,
    Schema,
    adapter_object,
    any_of,
    enum_of,
    list_of,
    map_of,
    open_object,
    published_as,
    ref,
    tagged_union,
    tuple_of,
)

NODE = ref("node")
DTYPE = ref("dtype")
SHAPE = list_of(WHOLE)
STORAGES = list_of(HEX)
TENSORS = list_of(open_object({"name": TEXT}) | ref("elements"))
LISTED_TENSORS = {"tensors": ref("entries"), "optional": ref("entries")}  # In an expectation.
GRAPH = {"value": NODE, "storages": STORAGES}  # What a writer is to save.
OPTIMIZER_KIND = enum_of(["SGD", "Adagrad", "Adam", "AdamW", "RMSprop", "LBFGS"])

Node = Annotated[Any, published_as(NODE)]
Hex = Annotated[str, published_as(HEX)]

_NODES = list_of(NODE)
_PAIRS = list_of(tuple_of(NODE, NODE))
_BITS = {"type": "string", "pattern": "^[0-9a-fA-F]{16}$"}
_LABEL = {"type": ["integer", "string"]}


def definitions() -> dict[str, Schema]:
    fields = list_of(any_of(map_of(any_of(NODE, NULL)), NULL))
    arguments = list_of(open_object({"name": TEXT, "type": TEXT, "default": NODE}))
    tensors = list_of(tuple_of(TEXT, DTYPE))
    return {
        "dtype": enum_of(all_dtypes()),
        "elements": adapter_object({"shape": SHAPE, "hex": HEX}, {"dtype": DTYPE, "as": DTYPE})
        | any_of(open_object({"dtype": TEXT}), open_object({"as": TEXT})),
        "traits": adapter_object(
            {},
            {"requires_grad": BOOLEAN, "parameter": BOOLEAN}
            | {"device": TEXT, "class": TEXT, "attributes": NODE},
        ),
        "node": tagged_union("type", _nodes()),
        "function": open_object(
            {
                "name": TEXT,
                "instructions": list_of(tuple_of(TEXT, INTEGER, INTEGER)),
                "operators": list_of(tuple_of(TEXT, TEXT, any_of(INTEGER, NULL))),
                "constants": _NODES,
                "types": list_of(TEXT),
                "register_size": WHOLE,
                "arguments": arguments,
                "returns": arguments,
            }
        ),
        "outline": open_object(
            {
                "parameters": tensors,
                "buffers": tensors,
                "children": list_of(tuple_of(TEXT, any_of(ref("outline"), NULL))),
            }
        ),
        "optimizer": adapter_object({"state": fields}, {"options": fields}),
    }


def _nodes() -> dict[str, Schema]:
    head = {"dtype": DTYPE, "shape": SHAPE}
    place = {"storage": _LABEL, "offset": WHOLE}
    view = place | {"stride": list_of(INTEGER), "conj": BOOLEAN, "neg": BOOLEAN}
    roles = {"parameters": list_of(TEXT), "buffers": list_of(TEXT)}
    quantizer = {"scale": NODE, "zero_point": NODE}
    of_tensors = {
        "tensor": adapter_object({}, view) | {"allOf": [ref("elements")]},
        "sparse": open_object(head | {"layout": TEXT, "indices": _NODES, "values": NODE}),
        "quantized": adapter_object(head | {"hex": HEX} | quantizer, {"axis": INTEGER}),
        "nested": open_object({"items": _NODES}),
        "meta wrapper": open_object(head),
    }
    others = {
        "none": {},
        "bool": open_object({"value": BOOLEAN}),
        "int": open_object({"value": {"type": "string", "pattern": "^-?[0-9]+$"}}),
        "float": open_object({"bits": _BITS}),
        "complex": open_object({"real": _BITS, "imag": _BITS}),
        "str global device layout": open_object({"value": TEXT}),
        "bytes bytearray": open_object({"hex": HEX}),
        "list tuple size set frozenset": adapter_object({"items": _NODES}, {"tag": TEXT}),
        "dict ordered_dict counter": adapter_object(
            {"pairs": _PAIRS}, {"attributes": NODE, "tag": TEXT}
        ),
        "storage": adapter_object({"dtype": DTYPE, "hex": HEX}, place | {"device": TEXT}),
        "array": open_object({"dtype": TEXT, "shape": SHAPE, "hex": HEX}),
        "object": adapter_object(
            {"class": TEXT}, {"args": _NODES, "items": _NODES, "pairs": _PAIRS, "state": NODE}
        ),
        "module instance": adapter_object({"pairs": _PAIRS}, {"class": TEXT} | roles),
        "opaque enum": adapter_object({"state": NODE}, {"class": TEXT}),
        "ref": open_object({"id": _LABEL}),
    }
    every = others | {names: schema | ref("traits") for names, schema in of_tensors.items()}
    return {name: schema for names, schema in every.items() for name in names.split()}
