"""The ways in which a call ends without a value."""

MEMORY_CAP = 32 << 20  # No mutant may really allocate what a false size asks for.


class RefusalError(Exception):
    """An error that is reported to the caller."""


class CrashError(Exception):
    """Stands for a signal or a hang."""


def refuse(why):
    raise RefusalError(why)


def require(condition, otherwise):
    if not condition:
        refuse(otherwise)


def capped(size):
    require(0 <= size <= MEMORY_CAP, "cannot allocate so much")
    return size
