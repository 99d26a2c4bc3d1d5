"""Cases of real sizes show a fault at each size, and get the room that their replies need."""

import adapter as reference
import numpy as np
import pytest

from ptconform.adapter import profile
from ptconform.building.scripts.evaluator import evaluate
from ptconform.cases.loader import bundled_cases
from ptconform.catalog.dtypes import all_dtypes
from ptconform.run.session import Settings, open_session
from ptconform.values.model import array_of, elements
from ptconform.verdict import Outcome
from ptref.container.payload import Record
from ptref.runtime.parts import PartReader

KIB, MIB = 1 << 10, 1 << 20


@pytest.mark.parametrize(
    ("size", "case"),
    [
        (4 * KIB, "past-4-kib-zip"),
        (64 * KIB, "past-64-kib-zip"),
        (MIB, "past-1-mib-zip"),
        (16 * MIB, "past-16-mib-float32"),
        (64 * MIB, "views-past-64-mib-zip"),
    ],
)
def test_a_loader_that_gives_zeros_past_a_size_fails(size, case, monkeypatch):
    def read_into(record, buffer, original=Record.read_into):
        original(record, buffer)
        np.asarray(buffer)[size:] = 0

    def read_part_into(parts, start, buffer, original=PartReader.read_into):
        original(parts, start, buffer)
        np.asarray(buffer)[max(0, size - start) :] = 0

    monkeypatch.setattr(Record, "read_into", read_into)
    monkeypatch.setattr(PartReader, "read_into", read_part_into)
    with open_session(profile.from_function(reference.answer), Settings()) as session:
        result = session.attempt(bundled_cases()[f"tensor/size/{case}"])
    assert result.outcome is Outcome.WRONG_VALUE
    assert "got 0.0" in result.verdict.detail


def test_a_large_reply_needs_no_change_to_the_profile(ptconform, tmp_path):
    command = '["{python}", -m, ptconform, adapter, reference]'
    (tmp_path / "profile.yaml").write_text(f"command: {command}\nreply_mib: 1\n")
    done = ptconform("run", "profile.yaml", "--only", "tensor/size/past-4-mib-zip")
    assert (done.status, [*done.outcomes.values()]) == (0, ["pass"])


@pytest.mark.parametrize("dtype", [d.name for d in all_dtypes().values() if d.float or d.part])
def test_noise_is_of_ordinary_numbers(dtype):
    parts = array_of(evaluate(f"noise(999, dtype=torch.{dtype})").value)
    numbers = parts.view(all_dtypes()[all_dtypes()[dtype].part or dtype].numpy).astype("f8")
    assert np.all(np.isfinite(numbers) & (numbers != 0))


def test_any_part_of_noise_is_that_of_the_whole():
    whole, part = evaluate("x = noise(999, dtype=torch.float16, seed=3); x, x[101:555]").value
    assert elements(whole)[202:1110] == elements(part)
    assert len({elements(whole)[at : at + 8] for at in range(1990)}) == 1990
