"""No number of jobs changes what a run comes to."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from ptconform.ops.tensors.case import TensorsCase
from ptconform.run.crew import Crew
from ptconform.run.health import Health
from ptconform.verdict import Outcome, Verdict

FEW = ["--only", "container/basic/size-?"]


class Scripted:
    """In place of a job's process."""

    def __init__(self, outcome_of):
        self.outcome_of = outcome_of

    def send(self, batch):
        self.cases, self.health = batch[0], Health().learn_from(batch[1])

    def receive(self):
        outcomes = [self.outcome_of(int(case.id[4:]), self.health) for case in self.cases]
        return [(frozenset(), Verdict(each)) for each in outcomes], self.health


class AllAtOnce(ThreadPoolExecutor):
    """Every batch is done before any is heard of."""

    def submit(self, function, cases):
        batch = super().submit(function, cases)
        batch.result()
        return batch


def outcomes(count, outcome_of):
    cases = [
        TensorsCase(id=f"own/{n}", rules=("VIEW-OFFSET",), why="", value="1") for n in range(count)
    ]
    health = Health(has_replied=True)
    crew = Crew([Scripted(outcome_of), Scripted(outcome_of)], AllAtOnce(), health)
    return [result.outcome for result in crew.attempts(cases)], health.ended_early


@pytest.mark.parametrize(("period", "tried"), [(10, 100), (11, 11)])
def test_timeouts_in_a_row_are_counted_in_the_order_of_the_cases(period, tried):
    found, ended = outcomes(100, lambda n, _: Outcome.TIMEOUT if n % period else Outcome.PASS)
    assert (len(found), bool(ended)) == (tried, tried < 100)


def test_a_job_that_took_an_op_for_absent_tries_its_batch_again():
    def outcome_of(number, health):
        if not number:
            health.note_reply("tensors", ["tensors"])
        if "tensors" in health.answered_ops:
            return Outcome.PASS
        health.absent_ops["tensors"] = Verdict(Outcome.UNSUPPORTED)
        return Outcome.UNSUPPORTED

    assert outcomes(3, outcome_of) == ([Outcome.PASS] * 3, None)


def test_a_python_that_prints_at_its_start(ptconform, tmp_path):
    (tmp_path / "sitecustomize.py").write_text("print('hello', flush=True); print('again')")
    done = ptconform("run", "--jobs", 2, *FEW, env=os.environ | {"PYTHONPATH": str(tmp_path)})
    assert done.status == 0


def test_a_job_that_is_killed_ends_the_run(ptconform):
    done = ptconform("run", "--jobs", 2, *FEW, "--", "sh", "-c", "kill -9 $PPID")
    assert done.status == 2
    assert "one of the jobs ended with status -9" in done.text


def test_jobs_give_the_results_of_one(ptconform):
    some = ["--only", "container/version/*", "--only", "tensor/view/*"]
    one, three = (ptconform("run", "--jobs", jobs, *some) for jobs in (1, 3))
    assert list(one.outcomes.items()) == list(three.outcomes.items())
    assert one.text.partition("cases in")[0] == three.text.partition("cases in")[0]
