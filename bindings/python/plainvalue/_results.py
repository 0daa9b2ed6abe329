"""What calls return and warn."""

from __future__ import annotations

import json
import sys
import warnings
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from types import FrameType
from typing import Any, TypeAlias

from ._errors import ROUTINE_ACTIONS, Error, printable, public, read_error
from ._handle import Handle


@public
@dataclass(frozen=True, slots=True)
class Entry:
    """One thing that was discarded or invented. `offset` and `length` span the input value.

    Under `errors="all"`, the entry of a recovery has every fault of that value as `errors`.
    """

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


@public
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


@public
@dataclass(frozen=True, slots=True)
class Result:
    """Clean JSON, and the report of what that took."""

    json: bytes
    report: Report


@public
class DataLossWarning(UserWarning):
    """A call that returns no report had problems. `report` lists them."""

    def __init__(self, message: str, report: Report | None = None) -> None:
        super().__init__(message)
        self.report = report or Report()


OnReport: TypeAlias = Callable[[Report], object] | None

_ENTRY_FIELDS = tuple(each.name for each in fields(Entry) if each.name != "errors")


def report_of(handle: Handle) -> Report:
    return read_report(json.loads(handle.report_json()))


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
