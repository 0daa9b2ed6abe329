"""Turns an error in the input into what the command says: its place, its text, and the flags that help."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from .._errors import Error
from .flags import as_flags
from .messages import BAD_INPUT, Failure, located
from .pieces import Piece
from .rules import RECORDS_BY_LINE, Rules
from .source import Source

_OTHER_FORMATS = {
    b"PK\x03\x04": "a zip archive",
    b"BZh": "compressed with bzip2",
    b"\xfd7zXZ": "compressed with xz",
    b"\x28\xb5\x2f\xfd": "compressed with zstd",
}
# A fix gives these rules a value that gets past the error, but only the user knows the right one.
_CHOICES = {
    "zone": " (or the zone that the times are in)",
    "dateFormats": " (if that is how it is written)",
    "epochUnit": " (if that is its unit)",
}


class Reading(NamedTuple):
    """One input, and how it is read. `records` is None for a document."""

    source: Source
    records: str | None
    rules: Rules

    def failure(self, piece: Piece, error: Error) -> Failure:
        lines = [self.located(error), *piece.excerpt(error.offset)]
        # Under `errors: all` the others follow, a line each.
        lines += [line for line in map(self.located, error.errors) if line != lines[0]]
        hint = self._cause(piece, error)
        if not hint and (ways := list(self._ways_out(error))):
            hint = "try " + ", or ".join(ways)
        return Failure(BAD_INPUT, *lines, *([f"hint: {hint}"] if hint else []))

    def located(self, error: Error) -> str:
        if error.reason == "utf-8" and self.source.encoding:  # the library saw only what was decoded
            message = f"the text is not valid {self.source.encoding} here"
            error = Error(message, line=error.line, column=error.column)
        return located(self.source.name, error)

    def _cause(self, piece: Piece, error: Error) -> str | None:
        """What only the command can see, or what no rule mends."""
        head = self.source.head
        for magic, what in _OTHER_FORMATS.items():
            if head.startswith(magic):
                return f"this is {what}; unpack it and pipe it in"
        if error.reason == "multiple-values" and error.line == 1 and b"\r" in head and b"\n" not in head:
            return "lines end in CR alone; try --records values"
        is_cut_line = self.records == "lines" and error.reason == "truncated"
        reads_values = self.rules.stated.get("syntax") != "repair"
        if is_cut_line and reads_values and error.line == 1 and b"\n" in head.strip():
            return "read as JSON Lines; if it is one document, try --records values"
        if error.status == "limit" and error.reason in ("bytes", "depth"):
            return f"raise the limit with --limits {error.reason}=N"
        if error.reason != "type" or error.offset is None:
            return None
        found = piece.text(error.offset, 64)
        if self.records and not error.path and not found.startswith(b"[") and self._wants_array():
            flag = as_flags({"records": self.records})
            return f"the schema applies to each record: give it the array's items, or infer it with {flag}"
        if not error.fix and re.match(rb"-?\d+\.\d", found) and b'"integer"' in self.rules.stated.text:
            return 'if fractions are right here, change the schema\'s "integer" to "number"'
        return None

    def _wants_array(self) -> bool:
        with suppress(RecursionError, ValueError):
            schema = self.rules.stated.get("schema")
            return isinstance(schema, dict) and schema.get("type") == "array"
        return False

    def _ways_out(self, error: Error) -> Iterator[str]:
        """Flags that each get past the error, those that lose nothing first."""
        if error.reason == "utf-8" and not self.source.encoding:
            yield "--encoding cp1252 (if it is Windows or Latin-1 text; name any other encoding likewise)"
        if self.records == "array" and error.reason == "type" and "records" in (error.fix or {}):
            yield "--root POINTER"
        if error.fix:
            yield as_flags(error.fix) + "".join(_CHOICES.get(rule, "") for rule in error.fix)
        elif error.reason == "format" and '"dateFormats"' in error.detail:
            yield "--date-formats PATTERN"
        if error.reason == "duplicate" and self.rules.stated.get("duplicates") == "error":
            yield "--duplicates list (or first or last)"
        if error.reason == "collision":
            yield "--collisions last (or first)"
            yield "--keep-keys PATTERN"
        if error.reason == "root" or (error.fix or {}).keys() & {"records", "root"}:
            return  # the records were not found, so there are none to drop
        if error.record is not None and (self.records in RECORDS_BY_LINE or error.status in ("key", "value")):
            yield "--bad-records drop --rejects-to FILE"
        elif (
            error.status == "value" and error.reason != "range" and re.search(r"/\d+(/|$)", error.path or "")
        ):
            yield "--lossy --rejects-to FILE"
