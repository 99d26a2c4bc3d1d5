"""One job of a crew: a session that takes its cases from the standard input, batch by batch."""

import contextlib
import os
import pickle
import queue
import threading
from collections.abc import Sequence
from typing import IO, Any

from ptconform.adapter import pipes
from ptconform.errors import SetupError
from ptconform.ops.interface import Case
from ptconform.run.crew import GREETING
from ptconform.run.health import Health
from ptconform.run.runner import Session, open_session, tune_interpreter


def main() -> None:
    tune_interpreter()
    try:
        _serve()
    except OSError as error:
        if not pipes.has_no_reader(error):  # If so, the runner was killed.
            raise


def _serve() -> None:
    # Files of its own, since Python cannot close the usual ones while a thread waits on them.
    requests, answers = open(os.dup(0), "rb", closefd=False), open(os.dup(1), "wb")  # noqa: SIM115
    with contextlib.suppress(EOFError), answers:
        # On Windows, loading a library can wait for a thread that reads the standard input.
        for descriptor in (0, 1):
            os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
        answers.write(GREETING)
        try:
            with open_session(*pickle.load(requests)) as session:
                for cases, known in iter(_listen(requests, session).get, None):
                    _send(_attempt(session, cases, known), answers)
        except SetupError as error:
            _send(error, answers)


def _listen(requests: IO[bytes], session: Session) -> "queue.SimpleQueue[Any]":
    """An input that ends without a last None cancels the work, even while an adapter hangs."""
    batches: queue.SimpleQueue[Any] = queue.SimpleQueue()

    def listen() -> None:
        try:
            while batch := pickle.load(requests):
                batches.put(batch)
        except (EOFError, pickle.UnpicklingError):
            session.cancel()
        finally:
            batches.put(None)

    threading.Thread(target=listen, daemon=True).start()
    return batches


def _attempt(session: Session, cases: Sequence[Case], known: Health) -> object:
    session.health = known
    results = session.attempts(cases)
    found = [(r.case.needs(), r.verdict, r.seconds, r.log, r.is_lacking) for r in results]
    return found, session.health


def _send(answer: object, answers: IO[bytes]) -> None:
    pickle.dump(answer, answers)
    answers.flush()
