"""One call's report. It may list millions of entries, so they become objects a batch at a time."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

from .._errors import Error

Fields = dict[str, Any]  # an entry, as the library writes it

_ENTRIES = b',"entries":['
# Every entry starts so. No string can hold it, since its quotes would be escaped there.
_NEXT_ENTRY = b',{"action":'
_BATCH_BYTES = 256 * 1024


class Origin(NamedTuple):
    """Where a part of an input starts in the whole."""

    offset: int = 0
    line: int = 0
    record: int = 0

    def place_entry(self, entry: Fields) -> Fields:
        """The entry, with its places counted from the start of the whole."""
        pending = [entry]
        while pending:
            fields = pending.pop()
            self._shift(fields)
            pending += fields.get("errors", ())
            pending += [fields["cause"]] if "cause" in fields else []
        return entry

    def place_error(self, error: Error) -> None:
        """Its `message` keeps the line in the part, but the command shows only `brief`."""
        for each in (error, *error.errors):
            self._shift(vars(each))

    def _shift(self, fields: Fields) -> None:
        for name, start in zip(self._fields, self, strict=True):
            if fields.get(name) is not None:
                fields[name] += start


class Findings(NamedTuple):
    json: bytes = b'{"counts":{},"entries":[]}'
    origin: Origin = Origin()

    def counts(self) -> dict[str, int]:
        counts: dict[str, int] = json.loads(self.json[: self.json.index(_ENTRIES)] + b"}")["counts"]
        return counts

    def entries(self) -> Iterator[Fields]:
        start = self.json.index(_ENTRIES) + len(_ENTRIES)
        last = len(self.json) - len(b"]}")
        while start < last:
            cut = self.json.find(_NEXT_ENTRY, start + _BATCH_BYTES)
            end = last if cut < 0 else cut
            batch = json.loads(b"[%s]" % self.json[start:end])
            yield from map(self.origin.place_entry, batch) if any(self.origin) else batch
            start = end + 1

    def __bool__(self) -> bool:
        return not self.json.startswith(b'{"counts":{}')


def is_dropped_record(entry: Fields) -> bool:
    """Whether a stream's entry is for a whole record, and not for a value in one or the prose around it."""
    return entry["action"] == "dropped" and not entry["path"] and entry.get("reason") != "prose"
