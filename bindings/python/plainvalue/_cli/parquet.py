"""`-o NAME.parquet`"""

import os
from collections.abc import Iterator
from contextlib import suppress
from tempfile import TemporaryFile
from typing import IO, TYPE_CHECKING

from .._sources import CHUNK_BYTES, chunks_of
from .messages import failing_as
from .sink import Sink

if TYPE_CHECKING:
    from .._tables import Layout


class ParquetSink(Sink):
    """The clean lines wait in a temporary file, since the last of them may still widen a column."""

    def __init__(self, path: str, layout: "Layout") -> None:
        super().__init__(path)
        self._layout = layout
        with failing_as(self._what):
            self._lines = self._scratch()

    def __exit__(self, *_: object) -> None:
        with suppress(OSError):
            self._lines.close()
        super().__exit__()

    def write(self, data: bytes | memoryview) -> None:
        with failing_as(self._what):
            self._lines.write(data)

    def finish(self) -> None:
        with failing_as(self._what), self._scratch() as table:
            self._layout.write_parquet(self._read_lines, table)
            table.seek(0)
            for chunk in chunks_of(table):
                self._file.write(chunk)
        super().finish()

    def _read_lines(self) -> Iterator[bytes]:
        self._lines.seek(0)
        while chunk := self._lines.read(CHUNK_BYTES):
            yield chunk + self._lines.readline()

    def _scratch(self) -> IO[bytes]:
        """Beside the output, since the system's temporary folder may be held in memory."""
        return TemporaryFile(dir=self.target and os.path.dirname(self.target))
