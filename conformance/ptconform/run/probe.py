"""Finding out which calls an adapter answers, before anything depends on that."""

from ptconform.cases.loader import bundled_cases
from ptconform.run.declining import OF_EACH_CALL
from ptconform.run.results import Result
from ptconform.run.session import Session


def probe(session: Session) -> list[Result]:
    """Afterwards, the session knows its calls and its claims."""
    attempts = (session.attempt(bundled_cases()[name]) for name in OF_EACH_CALL)
    return [result for result in attempts if result]
