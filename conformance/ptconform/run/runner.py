"""The loop over the cases: in this process, or with several jobs in a pool of them."""

import contextlib
from collections.abc import Callable, Mapping, Sequence

from ptconform.ops.interface import Case
from ptconform.run.pool import WorkerPool, open_pool
from ptconform.run.results import Result, Run
from ptconform.run.session import Session


def run_cases(
    session: Session,
    cases: Sequence[Case],
    twins: Mapping[str, Case],
    on_result: Callable[[Result], None],
) -> Run:
    """Twins that were not asked for are tried too, but not reported."""
    results: dict[str, Result] = {}
    jobs = min(session.most_jobs, len(cases))
    with contextlib.ExitStack() as stack:
        workers: Session | WorkerPool = session
        if jobs > 1:
            workers = stack.enter_context(open_pool(jobs, session))
        try:
            for result in workers.attempts(cases):
                results[result.case.id] = result
                on_result(result)
            asked = list(results.values())
            needed = {r.case.twin for r in asked if r.verdict.by_refusal and r.case.twin}
            for result in workers.attempts([twins[name] for name in sorted(needed - set(results))]):
                results[result.case.id] = result
        except BaseException:
            session.cancel()
            raise
    final = [result.given_twin(results.get(result.case.twin or "")) for result in asked]
    return Run(final, session.claims, session.ended_early)
