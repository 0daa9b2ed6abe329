"""Accounts for all that a run discards or invents."""

import json
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from .._errors import ROUTINE_ACTIONS, Error, read_error
from .._limits import EVERY_ENTRY
from .arguments import Options
from .findings import Fields, is_dropped_record
from .hints import Reading
from .losses import Losses
from .messages import BAD_INPUT, Failure, encoded, say, show
from .pieces import Piece
from .rejects import as_line
from .rules import Rules
from .sink import Sink
from .summary import Summary

_FAULTS_AT_ONCE = 1000
_FIRST_FIELDS = ("action", "path", "offset", "length", "reason", "at", "message", "record", "line")


class Ledger:
    """Takes each piece, and gives its entries to whichever of the sinks and the summary want them."""

    def __init__(self, options: Options, rules: Rules, sinks: dict[str, Sink]) -> None:
        self._report_to = sinks.get("--report-to")
        self._rejects_to = sinks.get("--rejects-to")
        self._faults_to = sinks.get("--check")
        self._summary = Summary() if options.summary else None
        self.losses = options.max_dropped and Losses(options.max_dropped, rules.stated.get("root", ""))
        self._fail_on = options.fail_on
        self._names_files = len(options.files) > 1
        self._lists_routine = rules.stated.get("report") in ("all", "audit")
        self._room = rules.stated.limit("report", EVERY_ENTRY)
        self._counts: Counter[str] = Counter()
        self._listed = 0
        self._first: tuple[Fields, str] | None = None
        self.has_faults = False

    def add(self, piece: Piece, reading: Reading) -> None:
        if self.losses:
            self.losses.add(piece, is_stream=reading.records is not None)
        if not piece.findings:
            return
        counts = piece.findings.counts()
        self._counts.update(counts)
        if self._rejects_to and "dropped" in counts:
            self._rejects_to.write(_rejects(piece, reading, counts["dropped"]))
        if not self._report_to and counts.keys() <= ROUTINE_ACTIONS:
            return
        name = reading.source.name
        listed = bytearray()
        for entry in piece.findings.entries():
            if self._faults_to and reading.records and is_dropped_record(entry):
                self._counts["dropped"] -= 1
                self.add_faults(map(read_error, entry.get("errors") or [entry]), reading)
                continue
            if entry["action"] not in ROUTINE_ACTIONS:
                self._add_problem(entry, name)
            if self._report_to and self._listed < self._room:
                self._listed += 1
                listed += _line(entry, name)
        if self._report_to:
            self._report_to.write(bytes(listed))

    def add_faults(self, faults: Iterator[Error], reading: Reading) -> None:
        """Under `--check`, lists what is wrong with a record or a document."""
        self.has_faults = True
        count = 0
        while some := list(islice(faults, _FAULTS_AT_ONCE)):
            count += len(some)
            if self._faults_to:
                self._faults_to.write(encoded(map(reading.located, some)))
            if self._summary:
                for fault in some:
                    place = f"{reading.source.name}:{fault.line}"
                    self._summary.add("failed", fault.reason, fault.path or "", place, fault.brief)
        if count >= reading.rules.most_entries:
            say(
                f"{reading.source.name}: stopped at {count:,} faults in one value",
                "hint: --array checks a list of any length; or list more with --limits report=N",
            )

    def forbidden(self) -> str | None:
        """What `--fail-on` has found so far."""
        found = [
            f"{count:,} {action}"
            for action, count in (+self._counts).items()
            if action in self._fail_on or ("problem" in self._fail_on and action not in ROUTINE_ACTIONS)
        ]
        return f"failed by --fail-on {','.join(self._fail_on)}: {', '.join(found)}" if found else None

    def excess(self, is_end: bool) -> str | None:
        """What is over `--max-dropped`."""
        return self.losses.excess(is_end) if self.losses else None

    def summarize(self) -> None:
        problems = {action: n for action, n in self._counts.items() if n and action not in ROUTINE_ACTIONS}
        if parts := list(self._remarks(problems)):
            say("; ".join(parts))
        if self._summary and (problems or self.has_faults):
            show(self._summary.lines(problems))
        elif self._summary:
            say("no problems")

    def _add_problem(self, entry: Fields, name: str) -> None:
        self._first = self._first or (entry, name)
        if self._summary:
            path = entry.get("at") or entry["path"]
            message = entry.get("message", "")
            self._summary.add(entry["action"], entry.get("reason", ""), path, _place(name, entry), message)

    def _remarks(self, problems: dict[str, int]) -> Iterator[str]:
        if problems:
            from .._results import read_report, summary  # slow to import

            entry, name = self._first or (None, None)
            report = read_report({"counts": problems, "entries": [entry] if entry else []})
            yield summary(report, name if self._names_files else None)
        due = sum((self._counts if self._lists_routine else problems).values())
        if self._report_to and due > self._listed:
            yield f"the report leaves out {due - self._listed:,} entries"


def _rejects(piece: Piece, reading: Reading, count: int) -> bytes:
    lines = bytearray()
    for entry in piece.findings.entries():
        if entry["action"] == "dropped":
            text = piece.text(entry["offset"], entry["length"])
            count -= len(text) == entry["length"]
            lines += as_line(text, is_event=reading.records == "sse")
    if count:
        message = f"cannot keep {count:,} of the dropped values: their paths are too long to list"
        raise Failure(
            BAD_INPUT, f"{reading.source.name}: {message}", "hint: use --root to start nearer to them"
        )
    return bytes(lines)


def _place(name: str, fields: Fields) -> str:
    """A stream's entry has a line. A document's has none, so its path says where it is."""
    if fields["action"] == "unused":  # its path is one into the rules
        return name
    return f"{name}:{fields['line']}" if "line" in fields else f"{name}: {fields.get('path') or '(top)'}"


def _line(entry: Fields, name: str) -> bytes:
    fields = {field: entry[field] for field in _FIRST_FIELDS if field in entry}
    return json.dumps({"file": name, **fields, **entry}, separators=(",", ":")).encode() + b"\n"
