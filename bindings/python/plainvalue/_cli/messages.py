"""What the command says on standard error. All of it goes through `say`, which escapes it."""

import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from .._results import Error, printable, without_place
from .._rules import rule_name
from .flags import FLAGS

BAD_INPUT = 1
BAD_USAGE = 2

# The library ends a message with its advice: `(set "syntax": "relaxed" to accept it)`.
_ADVICE = re.compile(r'\bset ("[^()]*)\)$')
_SETTING = re.compile(r'"(\w+)"(?:: "(\w+)")?')
_FRACTION = re.compile(r"expected integer( or null)?, found -?\d+\.\d+$")
_FLAGS_BY_RULE = {rule_name(keyword): flag for keyword, flag in FLAGS.items()}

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


def located(name: str, error: Error) -> str:
    """The message after `file:line:column`, as editors read it."""
    place = ":".join(str(part) for part in (name, error.line, error.column) if part is not None)
    return f"{place}: {without_place(error.message)}"


def input_failure(error: Error, name: str, head: bytes, records: str | None, excerpt: list[str]) -> Failure:
    """`head` is the start of the input, and `records` says how it was cut."""
    hint = _hint(error, head, records)
    lines = [located(name, error), *excerpt, *([f"hint: {hint}"] if hint else [])]
    return Failure(BAD_INPUT, *lines)


def _hint(error: Error, head: bytes, records: str | None) -> str | None:
    for magic, what in _OTHER_FORMATS.items():
        if head.startswith(magic):
            return f"this is {what}; unpack it and pipe it in"
    if error.reason == "code-fence":
        return "remove the lines that start with ```"
    if error.reason == "multiple-values" and error.line == 1 and b"\r" in head and b"\n" not in head:
        return r"lines end in CR alone; convert them with tr '\r' '\n', and use --lines"
    if error.reason == "multiple-values" and records != "lines":
        if _spans_lines(head):
            return "each value takes several lines; put each on one (jq -c .), and use --lines"
        return "if each line is a record, use --lines"
    if records == "lines" and error.line == 1 and error.reason == "truncated" and b"\n" in head.strip():
        return "read as JSON Lines; if it is one document, use --array, or pipe it in without --lines"
    if records and error.record == 0 and not error.path and "expected array, " in error.message:
        return f"the schema applies to each record: give it the array's items, or infer it with --{records}"
    if error.status == "limit" and error.reason in ("bytes", "depth"):
        return f"raise the limit with --limits {error.reason}=N"
    if _FRACTION.search(error.message):
        return 'if fractions are right here, change the schema\'s "integer" to "number"'
    advice = _ADVICE.search(error.message)
    settings = _SETTING.findall(advice[1]) if advice else []
    flags = [_FLAGS_BY_RULE[rule].usage(value) for rule, value in settings if rule in _FLAGS_BY_RULE]
    if "records" in dict(settings):
        pass  # there are no records to drop
    elif error.record is not None and (records == "lines" or error.status in ("key", "value")):
        flags.append("--bad-records drop --rejects-to FILE")
    elif error.status == "value" and error.reason != "range" and re.search(r"/\d+(/|$)", error.path or ""):
        flags.append("--lossy --rejects-to FILE")
    return "try " + ", or ".join(flags) if flags else None


def _spans_lines(head: bytes) -> bool:
    """Whether the first line leaves a container open, as in indented JSON."""
    return head.strip().partition(b"\n")[0].rstrip().endswith((b"{", b"[", b","))
