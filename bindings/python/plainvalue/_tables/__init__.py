"""Records as an Arrow table or a Parquet file, typed by the rules' schema."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import IO

try:
    import pyarrow as pa
except ImportError:
    raise ImportError("a table needs pyarrow: pip install 'plainvalue[arrow]'") from None

from .._lines import elements_of
from .._normalizer import compiled
from .._results import OnReport
from .._rules import Rules
from .._sources import Source, chunks_of
from .arrays import flattened, rows_of
from .columns import column_of

_BLOCK_BYTES = 2 * 1024 * 1024  # as Python's objects, a block may take 30 times as much
_BLOCK_CELLS = 8_000_000  # a member that a record lacks still takes room in its column
_ROW_GROUP_BYTES = 64 * 1024 * 1024


class Layout:
    """How the output of `rules` becomes rows.

    A late value may widen a column, and the blocks before it are then converted again from their text.
    """

    def __init__(self, stated: Rules) -> None:
        top = column_of(stated)
        # A document that is an array has a row for each element.
        self.is_document = top.kind == "list" and "records" not in stated.names
        self._top = top.item if self.is_document and top.item else top
        self._separator = stated.get("flatten")
        # A member that the schema does not name has no column, and must not go unheard.
        unknown = "drop" if stated.get("unknown") == "drop" else "report"
        self.rules = stated.changed(unknown=unknown, output=None, flatten=None)

    def schema(self) -> pa.Schema:
        return self._batch(b"").schema

    def table(self, lines: Iterable[bytes]) -> pa.Table:
        blocks = list(self._blocks(lines))
        while True:
            kinds = self._kinds()
            batches = list(map(self._batch, blocks))
            if self._kinds() == kinds:
                return pa.Table.from_batches(batches, self.schema())

    def write_parquet(self, read_lines: Callable[[], Iterable[bytes]], file: IO[bytes]) -> None:
        import pyarrow.parquet

        while True:
            kinds, schema = self._kinds(), self.schema()
            file.seek(0)
            file.truncate()
            with pyarrow.parquet.ParquetWriter(file, schema) as writer:
                # After a widening the pass goes on, to find the others.
                batches = map(self._batch, self._blocks(read_lines()))
                for group in _groups(batch for batch in batches if batch.schema == schema):
                    writer.write_table(pa.Table.from_batches(group))
            if self._kinds() == kinds:
                return

    def _kinds(self) -> list[str]:
        return [column.kind for column in self._top.walk()]

    def _batch(self, lines: bytes) -> pa.RecordBatch:
        rows = rows_of(self._top, lines)
        return pa.RecordBatch.from_struct_array(flattened(rows, self._separator) if self._separator else rows)

    def _blocks(self, lines: Iterable[bytes]) -> Iterator[bytes]:
        if self.is_document:
            lines = chain.from_iterable(
                elements_of(each) for some in lines for each in some.splitlines() if each != b"null"
            )
        most_rows = _BLOCK_CELLS // len(self._kinds()) + 1
        for block in _joined(lines):
            if len(block) // 3 > most_rows and block.count(b"\n") > most_rows:
                rows = block.splitlines(keepends=True)
                yield from (b"".join(rows[at : at + most_rows]) for at in range(0, len(rows), most_rows))
            else:
                yield block


def table(rules: Rules, source: Source, on_report: OnReport) -> pa.Table:
    layout = Layout(rules)
    normalizer = compiled(layout.rules)
    if not layout.is_document:
        return layout.table(normalizer.stream(source, on_report=on_report))
    if isinstance(source, list) and not any(isinstance(each, bytes | str) for each in source):
        return layout.table([normalizer.normalize(source, on_report=on_report)])
    return layout.table([normalizer.normalize(b"".join(chunks_of(source)), on_report=on_report)])


def _joined(lines: Iterable[bytes]) -> Iterator[bytes]:
    block = bytearray()
    for some in lines:
        block += some
        if len(block) >= _BLOCK_BYTES:
            yield bytes(block)
            block.clear()
    if block:
        yield bytes(block)


def _groups(batches: Iterable[pa.RecordBatch]) -> Iterator[list[pa.RecordBatch]]:
    group = []
    size = 0
    for batch in batches:
        group.append(batch)
        size += batch.nbytes
        if size >= _ROW_GROUP_BYTES:
            yield group
            group, size = [], 0
    if group:
        yield group
