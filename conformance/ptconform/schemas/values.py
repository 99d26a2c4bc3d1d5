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
    either,
    list_of,
    map_of,
    one_of,
    published_as,
    record,
    ref,
    row,
    sent,
    tagged,
)

NODE = ref("node")
DTYPE = ref("dtype")
SHAPE = list_of(WHOLE)
STORAGES = list_of(HEX)
TENSORS = list_of(record({"name": TEXT}) | ref("elements"))
LISTED_TENSORS = {"tensors": ref("entries"), "optional": ref("entries")}  # In an expectation.
GRAPH = {"value": NODE, "storages": STORAGES}  # What a writer is to save.
OPTIMIZER_KIND = one_of(["SGD", "Adagrad", "Adam", "AdamW", "RMSprop", "LBFGS"])

Node = Annotated[Any, published_as(NODE)]
Hex = Annotated[str, published_as(HEX)]

_NODES = list_of(NODE)
_PAIRS = list_of(row(NODE, NODE))
_BITS = {"type": "string", "pattern": "^[0-9a-fA-F]{16}$"}
_LABEL = {"type": ["integer", "string"]}


def definitions() -> dict[str, Schema]:
    fields = list_of(either(map_of(either(NODE, NULL)), NULL))
    arguments = list_of(record({"name": TEXT, "type": TEXT, "default": NODE}))
    tensors = list_of(row(TEXT, DTYPE))
    return {
        "dtype": one_of(all_dtypes()),
        "elements": sent({"shape": SHAPE, "hex": HEX}, {"dtype": DTYPE, "as": DTYPE})
        | either(record({"dtype": TEXT}), record({"as": TEXT})),
        "traits": sent(
            {},
            {"requires_grad": BOOLEAN, "parameter": BOOLEAN}
            | {"device": TEXT, "class": TEXT, "attributes": NODE},
        ),
        "node": tagged("type", _nodes()),
        "function": record(
            {
                "name": TEXT,
                "instructions": list_of(row(TEXT, INTEGER, INTEGER)),
                "operators": list_of(row(TEXT, TEXT, either(INTEGER, NULL))),
                "constants": _NODES,
                "types": list_of(TEXT),
                "register_size": WHOLE,
                "arguments": arguments,
                "returns": arguments,
            }
        ),
        "outline": record(
            {
                "parameters": tensors,
                "buffers": tensors,
                "children": list_of(row(TEXT, either(ref("outline"), NULL))),
            }
        ),
        "optimizer": sent({"state": fields}, {"options": fields}),
    }


def _nodes() -> dict[str, Schema]:
    head = {"dtype": DTYPE, "shape": SHAPE}
    place = {"storage": _LABEL, "offset": WHOLE}
    view = place | {"stride": list_of(INTEGER), "conj": BOOLEAN, "neg": BOOLEAN}
    roles = {"parameters": list_of(TEXT), "buffers": list_of(TEXT)}
    quantizer = {"scale": NODE, "zero_point": NODE}
    of_tensors = {
        "tensor": sent({}, view) | {"allOf": [ref("elements")]},
        "sparse": record(head | {"layout": TEXT, "indices": _NODES, "values": NODE}),
        "quantized": sent(head | {"hex": HEX} | quantizer, {"axis": INTEGER}),
        "nested": record({"items": _NODES}),
        "meta wrapper": record(head),
    }
    others = {
        "none": {},
        "bool": record({"value": BOOLEAN}),
        "int": record({"value": {"type": "string", "pattern": "^-?[0-9]+$"}}),
        "float": record({"bits": _BITS}),
        "complex": record({"real": _BITS, "imag": _BITS}),
        "str global device layout": record({"value": TEXT}),
        "bytes bytearray": record({"hex": HEX}),
        "list tuple size set frozenset": sent({"items": _NODES}, {"tag": TEXT}),
        "dict ordered_dict counter": sent({"pairs": _PAIRS}, {"attributes": NODE, "tag": TEXT}),
        "storage": sent({"dtype": DTYPE, "hex": HEX}, place | {"device": TEXT}),
        "array": record({"dtype": TEXT, "shape": SHAPE, "hex": HEX}),
        "object": sent(
            {"class": TEXT}, {"args": _NODES, "items": _NODES, "pairs": _PAIRS, "state": NODE}
        ),
        "module instance": sent({"pairs": _PAIRS}, {"class": TEXT} | roles),
        "opaque enum": sent({"state": NODE}, {"class": TEXT}),
        "ref": record({"id": _LABEL}),
    }
    every = others | {names: schema | ref("traits") for names, schema in of_tensors.items()}
    return {name: schema for names, schema in every.items() for name in names.split()}
