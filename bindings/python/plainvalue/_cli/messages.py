"""What the command says on standard error. All of it goes through `encoded`, which escapes it."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from .._errors import Error, printable
from .descriptors import Writer

BAD_INPUT = 1
BAD_USAGE = 2


class Failure(Exception):
    """Ends the command with a status and a message."""

    def __init__(self, status: int, *lines: str) -> None:
        super().__init__(*lines)
        self.status = status
        self.lines = lines


@contextmanager
def failing_as(what: str, status: int = BAD_INPUT) -> Iterator[None]:
    """Turns the errors of the system and of codecs into a Failure."""
    try:
        yield
    except BrokenPipeError:
        raise
    except (OSError, UnicodeError) as error:
        raise Failure(status, f"{what}: {getattr(error, 'strerror', None) or error}") from None


def say(first: str, *rest: str) -> None:
    show([f"plainvalue: {first}", *rest])


def show(lines: Iterable[str]) -> None:
    if sys.stderr:
        with suppress(OSError), Writer(2, "wb", closefd=False) as file:
            file.write(encoded(lines))


def encoded(lines: Iterable[str]) -> bytes:
    """The lines as standard error is to get them."""
    text = "".join(f"{printable(line)}\n" for line in lines)
    return text.encode(_encoding(), "backslashreplace")


def shown(text: str) -> str:
    """The text as standard error will show it."""
    return encoded([text]).decode(_encoding()).removesuffix("\n")


def located(name: str, error: Error) -> str:
    """The message after `file:line:column`, as editors read it."""
    place = ":".join(str(part) for part in (name, error.line, error.column) if part is not None)
    return f"{place}: {error.brief}"


def _encoding() -> str:
    return sys.stderr.encoding if sys.stderr else "ascii"
