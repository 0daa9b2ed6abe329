"""A stream's records as Python objects. One that cannot become an object is a bad record."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from ._errors import Error, printable
from ._handle import Pool
from ._lines import array_of
from ._objects import vouched_objects
from ._results import Entry, OnReport, Report, report_of
from ._rules import Rules
from ._stream import Stream


class Records(Stream[Any]):
    def __init__(self, pool: Pool, on_report: OnReport, rules: Rules) -> None:
        super().__init__(pool, on_report)
        self._handle.keep_places()
        self._model = rules.model
        self._build = rules.model.build if rules.model else vouched_objects
        self._drops = rules.get("bad_records") == "drop"
        self._most_entries = rules.limit("report")

    def _items(self, lines: bytes) -> tuple[Iterable[Any], Report | None]:
        is_vouched = not self._handle.counts.wide_numbers
        if self._model is None:
            with suppress(Error):  # then each record is tried alone
                return vouched_objects(array_of(lines), is_vouched), None
        if not self._drops:
            return self._up_to_a_refusal(lines, is_vouched), None
        built, refused = [], []
        for index, line in enumerate(lines.splitlines()):
            try:
                built.append(self._build(line, is_vouched))
            except Exception as error:
                if (entry := self._entry(index, error)) is None:
                    raise
                refused.append(entry)
        return built, self._report_with(refused) if refused else None

    def _up_to_a_refusal(self, lines: bytes, is_vouched: bool) -> Iterator[Any]:
        for index, line in enumerate(lines.splitlines()):
            try:
                built = self._build(line, is_vouched)
            except Exception as error:
                place = self._handle.place_of(index)
                if isinstance(error, Error):
                    error.record, error.line, error.offset = place.record, place.line, place.offset
                elif hasattr(error, "add_note"):  # from Python 3.11
                    error.add_note(f"in record {place.record}, at line {place.line}")
                raise
            yield built

    def _entry(self, index: int, error: Exception) -> Entry | None:
        """None if the error is no refusal, but a fault in the model's own code."""
        if isinstance(error, Error):
            reason, message = error.reason, error.message
        elif self._model and (complaint := self._model.complaint(error)):
            reason, message = "model", printable(complaint, longest=240)
        else:
            return None
        record, line, offset, length = self._handle.place_of(index)
        return Entry("dropped", "", offset, length, reason, "", message, record, line)

    def _report_with(self, refused: list[Entry]) -> Report:
        """As in the library, the entries of what was inside a dropped record leave the report with it."""
        own = report_of(self._handle)
        records = {entry.record for entry in refused}
        counts = Counter(own.counts) + Counter(dropped=len(refused))
        counts -= Counter(entry.action for entry in own.entries if entry.record in records)
        entries = [entry for entry in own.entries if entry.record not in records] + refused
        entries.sort(key=lambda entry: entry.record or 0)
        return Report(dict(counts), entries[: self._most_entries])
