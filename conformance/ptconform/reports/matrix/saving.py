"""What to put in an output file, so that nothing but an earlier matrix is lost."""

from pathlib import Path

from ptconform.errors import SetupError
from ptconform.files import outputs
from ptconform.reports.matrix import markdown, page


def as_page(path: Path, html: str) -> bytes:
    outputs.check(path, "matrix", lambda old: page.GENERATOR in outputs.head_and_tail(old, 1024)[0])
    return html.encode()


def as_markdown(path: Path, text: str) -> bytes:
    """In a file that has a matrix, such as a README, only that is replaced."""
    old, new = path.read_bytes() if outputs.is_replaced(path) else b"", text.encode()
    if not old.strip():
        return new
    lines = old.splitlines(keepends=True)
    bare = [line.strip().removeprefix(b"\xef\xbb\xbf") for line in lines]
    start, end = markdown.START.encode(), markdown.END.encode()
    if [line for line in bare if line in (start, end)] != [start, end]:
        raise SetupError(
            f"{path} does not have one matrix to replace; name another file, or mark the place "
            f"with these two lines:\n{markdown.START}\n{markdown.END}"
        )
    first, last = bare.index(start), bare.index(end)
    inner = new.splitlines(keepends=True)[1:-1]
    if lines[first].endswith(b"\r\n"):
        inner = [line.replace(b"\n", b"\r\n") for line in inner]
    return b"".join(lines[: first + 1] + inner + lines[last:])
