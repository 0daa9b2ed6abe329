"""Rules for more records than memory holds.

The sample starts as the first records. Its rules are tried on all the others, and a record that they do
not take or do not describe joins the sample, until a whole pass finds none.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

from .._errors import ROUTINE_ACTIONS
from .._lines import array_of
from .._rules import Rules as LibraryRules
from .pieces import Cleaner
from .rules import MOST_ENTRIES
from .summary import without_indexes

SAMPLE_BYTES = 4 * 1024 * 1024
_AMPLE_BYTES = 8 * SAMPLE_BYTES  # past this, only a record that fails still joins the sample
_EXAMPLES_OF_A_KIND = 3
_DESCRIBING = {"type", "format", "$ref"}

Kind = tuple[str, str]  # a finding's action and reason


def rules_for(
    read_lines: Callable[[], Iterator[bytes]], infer: Callable[[bytes], bytes], as_array: bool
) -> bytes:
    """`read_lines` gives the records, whole lines at a time. With `as_array` they are one document."""
    rest = read_lines()
    sample = bytearray()
    for lines in rest:
        sample += lines
        if len(sample) > SAMPLE_BYTES:
            break
    else:
        return infer(_whole(bytes(sample), as_array))
    trial = _Trial(bytes(sample), infer, as_array)
    position = len(sample)
    unchecked = 0  # where the last change was made: what lies before it was tried with earlier rules
    for lines in rest:
        position += len(lines)
        if trial.learn_from(lines):
            unchecked = position
    while unchecked:
        position, end, unchecked = 0, unchecked, 0
        for lines in read_lines():
            position += len(lines)
            if trial.learn_from(lines):
                unchecked = position
            if position >= end and not unchecked:
                break
    return trial.rules


class _Trial:
    """The sample's rules, and a stricter form of them that also finds what they would merely let pass."""

    def __init__(self, sample: bytes, infer: Callable[[bytes], bytes], as_array: bool) -> None:
        self._infer = infer
        self._as_array = as_array
        self._adopt(sample)

    def learn_from(self, lines: bytes) -> bool:
        """Returns whether the rules changed."""
        before = self.rules
        while examples := self._examples_in(lines):
            self._adopt(self._sample + examples)
        return self.rules != before

    def _adopt(self, sample: bytes) -> None:
        self._sample = sample
        self.rules = self._infer(_whole(sample, self._as_array))
        rules = LibraryRules(self.rules).changed(
            bad_records="drop", errors="all", report=None, limits={"report": MOST_ENTRIES}
        )
        self._cleaner = Cleaner(rules.compile())
        # A problem that the sample has under its own rules is not mended by more examples.
        self._usual = {kind for kind, _, _ in self._findings(sample)}
        if len(sample) > _AMPLE_BYTES:
            return
        plain = self._cleaner
        # Inference may leave a value untyped for other reasons, and the sample then fails the closed schema.
        for schema in (_closed(rules.get("schema")), rules.get("schema")):
            self._cleaner = Cleaner(rules.changed(schema=schema, unknown="report").compile())
            if not self._examples_in(sample):
                return
        self._cleaner = plain

    def _examples_in(self, lines: bytes) -> bytes:
        seen: Counter[tuple[Kind, str]] = Counter()
        starts = set()
        for kind, path, offset in self._findings(lines):
            if kind not in self._usual:
                group = kind, without_indexes(path)
                seen[group] += 1
                if seen[group] <= _EXAMPLES_OF_A_KIND:
                    starts.add(lines.rfind(b"\n", 0, offset) + 1)
        return b"".join(lines[start : lines.index(b"\n", start) + 1] for start in sorted(starts))

    def _findings(self, lines: bytes) -> Iterator[tuple[Kind, str, int]]:
        """Each fault and problem, with its path and its offset in the lines."""
        text = _whole(lines, self._as_array)
        shift = int(self._as_array)
        for piece in self._cleaner.document(text) if self._as_array else self._cleaner.stream([text]):
            for fault in (piece.error.errors or [piece.error]) if piece.error else ():
                yield ("failed", fault.reason), fault.path or "", max(0, (fault.offset or 0) - shift)
            if not piece.findings.counts().keys() <= ROUTINE_ACTIONS:
                for entry in piece.findings.entries():
                    kind = entry["action"], entry.get("reason", "")
                    yield kind, entry.get("at") or entry["path"], max(0, entry["offset"] - shift)


def _whole(lines: bytes, as_array: bool) -> bytes:
    return array_of(lines) if as_array else lines


def _closed(schema: dict[str, Any]) -> dict[str, Any]:
    """Where the sample had only null, `[]` or `{}`, the schema takes no more than that."""
    types = schema.get("type", ())
    if not schema.keys() & _DESCRIBING:
        return {**schema, "type": "null"}
    closed = dict(schema)
    if "properties" in schema:
        closed["properties"] = {name: _closed(inner) for name, inner in schema["properties"].items()}
    for keyword in ("items", "additionalProperties"):
        if isinstance(schema.get(keyword), dict):
            closed[keyword] = _closed(schema[keyword])
    if not schema.keys() & {"items", "properties", "additionalProperties"}:
        closed |= {"maxItems": 0} if "array" in types else {}
        closed |= {"maxProperties": 0} if "object" in types else {}
    return closed
