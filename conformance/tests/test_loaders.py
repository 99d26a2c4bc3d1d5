"""The suite finds, and names, the known faults by which real loaders give wrong data silently."""

import pytest

pytestmark = pytest.mark.loaders

SOUND = "tensor/basic/one-tensor"
STRIDES = ("VIEW-STRIDES", "the strides were ignored")
CONJ = ("VIEW-CONJ", "the conj flag was ignored")
NEG = ("VIEW-NEG", "the neg flag was ignored")
UNSWAPPED = ("ORDER-BIG", "the bytes were not swapped")

SILENT_FAULTS = {
    "tinygrad": {
        "tensor/view/column-slice": STRIDES,  # x[:, 1:3]
        "tensor/view/every-second": STRIDES,  # x[::2]
        "tensor/flag/neg-float32": NEG,
        "tensor/order/big-float32": UNSWAPPED,
    },
    "netron": {
        "tensor/flag/conj-complex64": CONJ,
        "tensor/flag/neg-float32": NEG,
        "tensor/order/big-float32": UNSWAPPED,
    },
    "pt-safe-loader": {
        "tensor/flag/neg-float32": NEG,
        "tensor/order/big-float32": UNSWAPPED,
    },
}


@pytest.mark.parametrize("loader", SILENT_FAULTS)
def test_each_silent_fault_is_found_and_named(ptconform, tmp_path, loader):
    faults = SILENT_FAULTS[loader]
    none_known = tmp_path / "known-failures.yaml"
    none_known.write_text("failures: []\n")
    only = [f"--only={case}" for case in (SOUND, *faults)]

    done = ptconform("run", loader, "--known-failures", none_known, *only)

    assert done.status == 1, done.text
    assert done.outcomes == {SOUND: "pass"} | dict.fromkeys(faults, "wrong-value")
    named = {
        case["id"]: (case.get("broken_rule"), case["detail"].partition("likely cause: ")[2])
        for case in done.report["cases"]
        if case["standing"] == "failed"
    }
    assert named == faults
