"""What `torch.load` admits by default, so that a writer can refuse the rest (SAVE-WEIGHTS-ONLY).

Reading needs no such list, since ptref calls nothing that a file names (GLOBAL-INERT).
"""

from ptref.errors import FormatError
from ptref.pickles.inert import Global, Object
from ptref.values import dtypes
from ptref.values.dtypes import UNTYPED

_SCHEMES = ("per_tensor_affine", "per_channel_affine")
_OWN_MODULES = ("torch._utils", "torch._tensor", "torch.serialization")
_GLOBALS = {
    *(f"torch.{name}" for name in (*dtypes.BY_NAME, *dtypes.BY_STORAGE, *_SCHEMES)),
    *("torch.per_tensor_symmetric", "torch.per_channel_symmetric"),
    *("torch.per_channel_affine_float_qparams", "torch.nn.parameter.Parameter"),
    *("torch.Tensor", "torch.Size", "torch.device", str(UNTYPED), "_codecs.encode"),
    *("collections.OrderedDict", "collections.Counter"),
    *("builtins.set", "builtins.bytearray", "builtins.complex"),
}


class WeightsOnlyCheck:
    """That of one save. Unless it is `enforced`, everything is admitted."""

    def __init__(self, *, enforced: bool) -> None:
        self.enforced = enforced
        self._own_calls: set[object] = set()

    def note_own(self, call: Object) -> None:
        """A call that ptref has made of a tensor or a plain value, as PyTorch would."""
        self._own_calls.add(call.callable)
        if call.name == "torch._tensor._rebuild_from_type_v2":
            self._own_calls.add(call.args[0])

    def check_global(self, value: Global) -> None:
        is_own = value in self._own_calls and value.module in _OWN_MODULES
        if not is_own and str(value) not in _GLOBALS:
            self.exclude(f"the global {str(value)[:80]!r}")

    def exclude(self, what: str) -> None:
        if self.enforced:
            message = f"torch.load would refuse {what}; to save it all the same, pass"
            raise FormatError("SAVE-WEIGHTS-ONLY", f"{message} weights_only=False")
