"""No number of jobs changes what a run comes to."""

import os
import pickle
from concurrent.futures import Future

import pytest

from ptconform.cases import listing, loader
from ptconform.ops.table import describe
from ptconform.ops.tensors.case import TensorsCase
from ptconform.run.health import Health
from ptconform.run.pool import WorkerPool
from ptconform.run.results import Result
from ptconform.verdict import Outcome, Verdict

FEW = ["--only", "container/basic/size-?"]


class Scripted:
    """In place of the processes. Every batch is done before any is heard of."""

    def __init__(self, outcome_of):
        self.outcome_of = outcome_of

    def submit(self, function, setup, cases, health):
        batch = Future()
        batch.set_result(([Result(c, Verdict(self.outcome_of(c))) for c in cases], health))
        return batch


@pytest.mark.parametrize(("period", "tried"), [(10, 100), (11, 11)])
def test_timeouts_in_a_row_are_counted_in_the_order_of_the_cases(period, tried):
    cases = [
        TensorsCase(id=f"own/{n}", rules=("VIEW-OFFSET",), why="", value="1") for n in range(100)
    ]
    processes = Scripted(
        lambda case: Outcome.TIMEOUT if int(case.id[4:]) % period else Outcome.PASS
    )
    health = Health(has_replied=True)
    found = list(WorkerPool(processes, 2, None, health).attempts(cases))
    assert (len(found), bool(health.ended_early)) == (tried, tried < 100)


@pytest.mark.slow
def test_a_python_that_prints_at_its_start(ptconform, tmp_path):
    (tmp_path / "sitecustomize.py").write_text("print('hello', flush=True); print('again')")
    done = ptconform("run", "--jobs", 2, *FEW, env=os.environ | {"PYTHONPATH": str(tmp_path)})
    assert done.status == 0


def test_a_job_that_is_killed_ends_the_run(ptconform):
    done = ptconform("run", "--jobs", 2, *FEW, "--", "sh", "-c", "kill -9 $PPID")
    assert done.status == 2
    assert "one of the jobs ended abruptly" in done.text


@pytest.mark.slow
def test_jobs_give_the_results_of_one(ptconform):
    some = ["--only", "container/version/*", "--only", "tensor/view/*"]
    one, three = (ptconform("run", "--jobs", jobs, *some) for jobs in (1, 3))
    assert list(one.outcomes.items()) == list(three.outcomes.items())
    assert one.text.partition("cases in")[0] == three.text.partition("cases in")[0]


def test_a_case_is_the_same_in_another_process():
    """Or the jobs would miss it in the index, and reports would list its defaults as edits."""
    cases = list(loader.bundled_cases().values())
    copies = pickle.loads(pickle.dumps(cases))
    assert list(map(listing.digest, copies)) == list(map(listing.digest, cases))
    plain = next(case for case in copies if case.id == "tensor/view/transposed")
    assert "but with" not in describe(plain)
