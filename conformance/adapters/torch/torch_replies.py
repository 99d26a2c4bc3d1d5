"""From what PyTorch returns or raises to an answer."""

from __future__ import annotations

from typing import Any, Callable


class UnsupportedError(Exception):
    pass


def attempt(action: Callable[[Any], dict[str, Any]], argument: object) -> dict[str, Any]:
    try:
        return action(argument)
    except UnsupportedError as error:
        return {"unsupported": str(error)}
    except Exception as error:
        return {"rejected": f"{type(error).__name__}: {error}"}


def answer_each(request: dict[str, Any], make: Callable[[Any], object]) -> dict[str, Any]:
    return {"results": [attempt(lambda call: {"value": make(call)}, c) for c in request["calls"]]}
