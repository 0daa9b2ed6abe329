"""What calls return, raise and warn."""

from __future__ import annotations

import re
import sys
import warnings
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from types import FrameType
from typing import Any

# The actions that lose or invent nothing. Any other, a later version's too, is a problem.
ROUTINE_ACTIONS = frozenset({"coerced", "filled", "omitted", "respelled"})


class Error(ValueError):
    """Bad input or bad rules. The message's wording may change; the other fields may not.

    `path` is a JSON Pointer into the input, or into the rules if `status` is "rules". `offset`
    counts bytes of the input's UTF-8 form from 0, `line` and `column` count from 1, and `record`,
    in a stream, from 0. A field that does not apply is None.

    `fix` holds the rules that the message suggests. `cause` is, for a union that nothing fits, the
    error of the closest branch. `errors` lists every fault under `errors="all"`, and is else empty.
    """

    def __init__(
        self,
        message: str,
        *,
        status: str = "value",
        reason: str = "value",
        path: str | None = None,
        offset: int | None = None,
        line: int | None = None,
        column: int | None = None,
        record: int | None = None,
        fix: dict[str, Any] | None = None,
        cause: Error | None = None,
        errors: Iterable[Error] = (),
    ) -> None:
        super().__init__(message)
        self.message = message
        self.status = status
        self.reason = reason
        self.path = path
        self.offset = offset
        self.line = line
        self.column = column
        self.record = record
        self.fix = fix
        self.cause = cause
        self.errors = list(errors)


@dataclass(frozen=True, slots=True)
class Entry:
    """One thing that was discarded or invented. `offset` and `length` span the input value."""

    action: str
    path: str
    offset: int
    length: int
    reason: str | None = None
    at: str | None = None
    message: str | None = None
    record: int | None = None
    line: int | None = None
    errors: list[Error] | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class Report:
    """What a call discarded or invented. `counts` is complete; `entries` stops at a limit.

    Reports add up with `+`, and one is false when it counts nothing.
    """

    counts: dict[str, int] = field(default_factory=dict)
    entries: list[Entry] = field(default_factory=list)

    @property
    def problems(self) -> int:
        """How many values were lost, invented or guessed at: the counts of all but the routine actions."""
        return sum(count for action, count in self.counts.items() if action not in ROUTINE_ACTIONS)

    def __bool__(self) -> bool:
        return bool(self.counts)

    def __add__(self, other: Report) -> Report:
        return Report(dict(Counter(self.counts) + Counter(other.counts)), self.entries + other.entries)


@dataclass(frozen=True, slots=True)
class Result:
    """Clean JSON, and the report of what that took."""

    json: bytes
    report: Report


class DataLossWarning(UserWarning):
    """A call that returns no report had problems. `report` lists them."""

    def __init__(self, message: str, report: Report | None = None) -> None:
        super().__init__(message)
        self.report = report or Report()


_ERROR_FIELDS = ("message", "status", "reason", "path", "offset", "line", "column", "record", "fix")
_ENTRY_FIELDS = tuple(each.name for each in fields(Entry) if each.name != "errors")


def read_error(found: dict[str, Any], status: str = "value") -> Error:
    """An error within another has the outer one's status, unless it states its own."""
    status = found.get("status", status)
    known = {name: found[name] for name in _ERROR_FIELDS if name in found}
    cause = read_error(found["cause"], status) if "cause" in found else None
    errors = [read_error(each, status) for each in found.get("errors", ())]
    return Error(**{"message": status, "status": status, **known}, cause=cause, errors=errors)


def without_place(message: str) -> str:
    """The library's message without the line and column that it may start with."""
    return re.sub(r"^line \d+(, column \d+)?: ", "", message)


def read_report(found: dict[str, Any]) -> Report:
    return Report(found["counts"], list(map(_read_entry, found["entries"])))


def _read_entry(found: dict[str, Any]) -> Entry:
    errors = list(map(read_error, found["errors"])) if "errors" in found else None
    values: list[Any] = [*map(found.get, _ENTRY_FIELDS), errors]
    return Entry(*values)


def first_problem(report: Report) -> Entry | None:
    return next((entry for entry in report.entries if entry.action not in ROUTINE_ACTIONS), None)


def summary(report: Report, file: str | None = None) -> str:
    """The problems in a line: `2 dropped, 1 nulled (first: /3/id: expected integer, found null)`."""
    text = ", ".join(
        f"{n:,} {action}" for action, n in report.counts.items() if action not in ROUTINE_ACTIONS
    )
    if entry := first_problem(report):
        parts = (file, entry.line and f"line {entry.line}", entry.at or entry.path, entry.message)
        text += f" (first: {printable(': '.join(part for part in parts if part), longest=240)})"
    return text


def printable(text: str, longest: int | None = None) -> str:
    """The text with an escape for each character that a terminal might obey or hide."""
    if longest and len(text) > longest:
        text = f"{text[: longest // 2]}...{text[-longest // 2 :]}"
    return "".join(character if character.isprintable() else _escape(character) for character in text)


def _escape(character: str) -> str:
    if "\udc80" <= character <= "\udcff":  # how Python carries a byte that is not UTF-8
        return f"\\x{ord(character) & 0xFF:02x}"
    return character.encode("unicode_escape").decode()


def warn(report: Report, advice: str) -> None:
    """Warns at the line that called into the package, each time.

    `warnings.warn` would remember every distinct text for ever, and hide a loss that repeats.
    """
    frame: FrameType = sys._getframe()
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        frame = frame.f_back
    warning = DataLossWarning(f"{summary(report)}; {advice}", report)
    module = frame.f_globals.get("__name__", "<string>")
    warnings.warn_explicit(warning, DataLossWarning, frame.f_code.co_filename, frame.f_lineno, module)
