"""Accounts for all that a run discards or invents."""

import json
from collections import Counter
from collections.abc import Iterator

from .._errors import ROUTINE_ACTIONS, Error, bare_message, read_error
from .arguments import Options
from .findings import Fields, is_dropped_record
from .hints import Reading
from .messages import BAD_INPUT, Failure, encoded, say, show
from .pieces import Piece, count_lines
from .rules import EVERY_ENTRY, Rules
from .sink import Sink

_FIRST_FIELDS = ("action", "path", "offset", "length", "reason", "at", "message", "record", "line")


class Ledger:
    """Takes each piece, and gives its entries to whichever of the sinks and the summary want them."""

    def __init__(self, options: Options, rules: Rules, sinks: dict[str, Sink]) -> None:
        self._report_to = sinks.get("--report-to")
        self._rejects_to = sinks.get("--rejects-to")
        self._faults_to = sinks.get("--check")
        self._summary = None
        if options.summary:
            from .summary import Summary

            self._summary = Summary()
        self._allowance = options.max_dropped
        self._names_files = len(options.files) > 1
        self._lists_routine = rules.stated.get("report") == "all"
        self._room = rules.limit("report", EVERY_ENTRY)
        self._counts: Counter[str] = Counter()
        self._listed = 0
        self._first: tuple[Fields, str] | None = None
        self._kept_records = 0
        self._dropped_records = 0
        self.has_faults = False

    def add(self, piece: Piece, reading: Reading) -> None:
        if self._allowance:
            self._kept_records += count_lines(piece.output)
        if not piece.findings:
            return
        name = reading.source.name
        is_stream = reading.records is not None
        counts = piece.findings.counts()
        self._counts.update(counts)
        unkept = counts.get("dropped", 0)
        if not is_stream:  # a document has no records, so each dropped value counts as one
            self._dropped_records += unkept
        rejects = bytearray()
        listed = bytearray()
        for entry in piece.findings.entries():
            if is_stream and is_dropped_record(entry):
                self._dropped_records += 1
                if self._faults_to:
                    self._counts["dropped"] -= 1
                    self.add_faults(read_error(entry), reading)
                    continue
            if entry["action"] not in ROUTINE_ACTIONS:
                self._add_problem(entry, name)
            if self._rejects_to and entry["action"] == "dropped":
                text = piece.text(entry["offset"], entry["length"])
                unkept -= len(text) == entry["length"]
                rejects += text + b"\n"
            if self._report_to and self._listed < self._room:
                self._listed += 1
                listed += _line(entry, name)
        if self._rejects_to:
            if unkept:
                message = (
                    f"{name}: cannot keep {unkept:,} of the dropped values: their paths are too long to list"
                )
                raise Failure(BAD_INPUT, message, "hint: use --root to start nearer to them")
            self._rejects_to.write(bytes(rejects))
        if self._report_to:
            self._report_to.write(bytes(listed))

    def add_faults(self, failure: Error, reading: Reading) -> None:
        """Under `--check`, lists all that is wrong with a record or a document."""
        self.has_faults = True
        faults = failure.errors or [failure]
        if self._faults_to:
            self._faults_to.write(encoded(map(reading.located, faults)))
        if self._summary:
            for fault in faults:
                place = f"{reading.source.name}:{fault.line}"
                self._summary.add("failed", fault.reason, fault.path or "", place, bare_message(fault))

    def enforce_allowance(self, is_end: bool) -> None:
        """A number of dropped records can be passed at any time, but a share is known only at the end."""
        if not self._allowance or not self._dropped_records:
            return
        text, amount, is_share = self._allowance
        dropped = self._dropped_records
        total = dropped + self._kept_records
        if is_share and is_end and dropped * 100 / total > amount:
            raise Failure(
                BAD_INPUT, f"{dropped:,} of {total:,} records were dropped, over --max-dropped {text}"
            )
        if not is_share and dropped > amount:
            raise Failure(BAD_INPUT, f"stopped at {dropped:,} dropped, over --max-dropped {text}")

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


def _place(name: str, fields: Fields) -> str:
    """A stream's entry has a line. A document's has none, so its path says where it is."""
    return f"{name}:{fields['line']}" if "line" in fields else f"{name}: {fields.get('path') or '(top)'}"


def _line(entry: Fields, name: str) -> bytes:
    fields = {field: entry[field] for field in _FIRST_FIELDS if field in entry}
    return json.dumps({"file": name, **fields, **entry}, separators=(",", ":")).encode() + b"\n"
