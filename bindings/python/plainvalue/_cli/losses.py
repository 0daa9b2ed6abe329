"""Measures what a run loses, for `--max-dropped`."""

from collections.abc import Iterable, Mapping

from .._lines import elements_of
from .arguments import Allowance
from .findings import Fields, is_dropped_record
from .pieces import Piece

# The actions that discard a value, whether or not another takes its place.
_DISCARDING = ("dropped", "defaulted", "nulled", "duplicate")


class Losses:
    """The records of a document are the elements of its array, as they would be under `--array`."""

    def __init__(self, allowance: Allowance, root: str) -> None:
        self._allowance = allowance
        self._record_depth = root.count("/") + ("*" not in root.split("/"))
        self._count = 0
        self._lost_bytes = 0
        self._lost_records = 0
        self._kept_records = 0
        self._read_bytes = 0

    def add_input(self, size: int) -> None:
        self._read_bytes += size

    def add(self, piece: Piece, is_stream: bool) -> None:
        is_list = not is_stream and piece.output[:1] == b"["
        if (is_stream or is_list) and self._allowance.is_share:
            output = bytes(piece.output)
            self._kept_records += sum(
                each.count(b"\n") for each in (elements_of(output) if is_list else [output])
            )
        if piece.findings:
            self._add(piece.findings.counts(), piece.findings.entries(), is_stream, is_list)

    def excess(self, is_end: bool) -> str | None:
        """What is over the allowance. A number can be passed at any time, but a share only at the end."""
        text, amount, is_share = self._allowance
        if not is_share and self._count > amount:
            return f"stopped at {self._count:,} dropped, over --max-dropped {text}"
        if not is_share or not is_end:
            return None
        shares = (
            (self._lost_records, self._lost_records + self._kept_records, "records"),
            (min(self._lost_bytes, self._read_bytes), self._read_bytes, "bytes"),
        )
        for lost, total, unit in shares:
            if lost and lost * 100 / total > amount:
                return f"{lost:,} of {total:,} {unit} were dropped, over --max-dropped {text}"
        return None

    def _add(
        self, counts: Mapping[str, int], entries: Iterable[Fields], is_stream: bool, is_list: bool
    ) -> None:
        unlisted = sum(counts.get(action, 0) for action in _DISCARDING)
        count = size = records = 0
        for entry in entries:
            discards = entry["action"] in _DISCARDING
            unlisted -= discards
            is_cut = entry["action"] == "repaired" and entry.get("reason") == "truncated"
            if is_cut or (discards and entry.get("reason") != "prose"):
                count += 1
                size += max(1, entry["length"])  # a cut between two values leaves out no byte that arrived
                if is_stream:
                    records += is_dropped_record(entry)
                elif is_list:
                    records += entry["action"] == "dropped" and entry["path"].count("/") == self._record_depth
        # The report counts every loss, but has the size of only those that it lists.
        self._count += count + unlisted
        self._lost_bytes += size + (unlisted * size // count if count else unlisted)
        self._lost_records += records + (unlisted * records // count if count else 0)
