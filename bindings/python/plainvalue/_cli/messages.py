"""What the command says on standard error. All of it goes through `say`, which escapes it."""

import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from .._results import Error, printable
from .._rules import Keywords, rule_name

BAD_INPUT = 1
BAD_USAGE = 2

# The library's advice, such as `"syntax": "relaxed"` or `"zone"`. What follows "found" is the input's.
_RULE_NAMES = "|".join(map(rule_name, Keywords.__annotations__))
_ADVICE = re.compile(rf'(?<!found )(?<!\\)"({_RULE_NAMES})"(?:: ?(?:"(\w+)"|(true)))?')

_OTHER_FORMATS = {
    b"PK\x03\x04": "a zip archive",
    b"BZh": "compressed with bzip2",
    b"\xfd7zXZ": "compressed with xz",
    b"\x28\xb5\x2f\xfd": "compressed with zstd",
}


class Failure(Exception):
    """Ends the command with a status and a message."""

    def __init__(self, status: int, *lines: str) -> None:
        super().__init__(*lines)
        self.status = status
        self.lines = lines


@contextmanager
def failing_as(what: str, status: int = BAD_INPUT) -> Iterator[None]:
    """Turns the system's and gzip's errors into a Failure."""
    try:
        yield
    except BrokenPipeError:
        raise
    except (OSError, EOFError, zlib.error) as error:
        raise Failure(status, f"{what}: {getattr(error, 'strerror', None) or error}") from None


def say(first: str, *rest: str) -> None:
    if sys.stderr:
        with suppress(OSError):
            print(*map(shown, (f"plainvalue: {first}", *rest)), sep="\n", file=sys.stderr, flush=True)


def shown(text: str) -> str:
    """The text as standard error will show it."""
    encoding = sys.stderr.encoding if sys.stderr else "ascii"
    return printable(text).encode(encoding, "backslashreplace").decode(encoding)


def flag_of(rule: str) -> str:
    """The flag for a rule's name or keyword."""
    return "--" + re.sub("_|(?=[A-Z])", "-", rule).lower()


def place_of(name: str, error: Error) -> str:
    return ":".join(str(part) for part in (name, error.line, error.column) if part is not None)


def input_failure(error: Error, name: str, head: bytes, records: str | None, excerpt: list[str]) -> Failure:
    """`head` is the start of the input, and `records` says how it was cut."""
    hint = _hint(error, head, records)
    lines = [f"{place_of(name, error)}: {error.message}", *excerpt, *([f"hint: {hint}"] if hint else [])]
    return Failure(BAD_INPUT, *lines)


def _hint(error: Error, head: bytes, records: str | None) -> str | None:
    for magic, what in _OTHER_FORMATS.items():
        if head.startswith(magic):
            return f"this is {what}; unpack it and pipe it in"
    if error.reason == "multiple-values" and error.line == 1 and b"\r" in head and b"\n" not in head:
        return r"lines end in CR alone; convert them with tr '\r' '\n', and use --lines"
    if error.reason == "multiple-values" and records != "lines":
        return "if each line is a record, use --lines"
    if records == "lines" and error.line == 1 and error.reason == "truncated" and b"\n" in head.strip():
        return "read as JSON Lines; if it is one document, use --array, or pipe it in without --lines"
    if error.status == "limit" and error.reason in ("bytes", "depth"):
        return f"raise the limit with --limits {error.reason}=N"
    flags = [
        f"{flag_of(name)} {value or ('' if true else '...')}".strip()
        for name, value, true in _ADVICE.findall(error.message)
    ]
    if records and error.record is not None and (records == "lines" or error.status in ("key", "value")):
        flags.append("--bad-records drop --rejects-to FILE")
    elif error.status == "value" and re.search(r"/[0-9]+(/|$)", error.path or "") and error.reason != "range":
        flags.append("--lossy --rejects-to FILE")
    return "try " + ", or ".join(dict.fromkeys(flags)) if flags else None
