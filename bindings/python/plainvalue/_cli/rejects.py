"""Puts what was dropped on one line each, so that `--rejects-to` gives JSON Lines."""

from contextlib import suppress
from functools import cache

from .._errors import Error
from .._handle import Handle
from .._texts import pool_for


def as_line(text: bytes, is_event: bool) -> bytes:
    """The text and a newline. Text that is no JSON keeps its line ends."""
    first, *rest = text.splitlines() or [b""]
    if not rest:
        return text + b"\n"
    if is_event:
        rest = [line.removeprefix(b"data:") for line in rest if line.startswith(b"data:")]
    value = b"\n".join([first, *rest])
    with suppress(Error):
        _reader("strict").whole("normalize", value)
        return b"".join(line.strip() for line in (first, *rest)) + b"\n"  # no string holds a line end
    with suppress(Error):
        return _reader("relaxed").whole("normalize", value) + b"\n"
    return text + b"\n"


@cache
def _reader(syntax: str) -> Handle:
    """Strict text is only checked. Relaxed text is rewritten, so nothing but its comments may go."""
    lenient = {"nonFinite": "null", "badText": "replace", "duplicates": "last"}
    rules = lenient if syntax == "strict" else {"duplicates": "error"}
    return pool_for({"syntax": syntax, **rules}).fresh()
