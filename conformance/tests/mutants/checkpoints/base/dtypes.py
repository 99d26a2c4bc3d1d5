"""The table of spec/dtypes.yaml."""

from dataclasses import dataclass

import ml_dtypes
import numpy as np
import yaml

from ptconform.locations import ROOT


@dataclass(frozen=True)
class Dtype:
    name: str
    kind: str
    size: int
    storage: str | None
    part: str | None
    per_byte: int
    only_in_modules: bool

    @property
    def numpy(self):
        """None if numpy has no such type, even with ml_dtypes."""
        if self.kind == "quantized":
            return np.dtype({"qint8": "i1", "qint32": "<i4"}.get(self.name, "u1"))
        found = getattr(np, self.name, None) or getattr(ml_dtypes, self.name, None)
        return np.dtype(found) if found else None


DTYPES = {
    row["name"]: Dtype(
        *(row.get(key) for key in ("name", "kind", "size", "storage", "part")),
        row.get("per_byte", 1),
        row.get("only_in_modules", False),
    )
    for row in yaml.safe_load((ROOT / "spec" / "dtypes.yaml").read_bytes())
}
UNTYPED = "torch.storage.UntypedStorage"
CLASSES = {
    f"{module}.{dtype.storage}": dtype
    for dtype in DTYPES.values()
    if dtype.storage
    for module in ("torch", "torch.cuda")
} | dict.fromkeys(
    (UNTYPED, "torch.UntypedStorage", "torch.storage._UntypedStorage"), DTYPES["uint8"]
)
