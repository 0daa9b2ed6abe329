"""Reads one input: a file or standard input, perhaps gzipped, with progress on a terminal."""

import gzip
import os
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from io import BufferedIOBase

from .._results import Error
from .._values import CHUNK_BYTES
from .messages import BAD_INPUT, Failure, failing_as, input_failure, shown


class Source:
    def __init__(self, name: str, file: BufferedIOBase, on_read: Callable[[int], object]) -> None:
        self.name = name
        self._file = file
        self._on_read = on_read
        self._failure: Failure | None = None
        self.head = b""
        while len(self.head) < 4 and (more := self._read()):  # four bytes tell the encoding
            self.head += more

    def chunks(self) -> Iterator[bytes]:
        yield self.head
        while len(self.head) >= 4 and (chunk := self._read()):
            yield chunk

    def whole(self, limit: int, advice: str) -> bytes:
        """All of it. Reading stops at `limit`, where the library would refuse it anyway."""
        chunks, size = [], 0
        for chunk in self.chunks():
            chunks.append(chunk)
            size += len(chunk)
            if size > limit:
                message = f"{self.name}: the input is larger than the limit of {limit:,} bytes"
                raise Failure(BAD_INPUT, message, f"hint: {advice}; or raise it with --limits bytes=N")
        return b"".join(chunks)

    def failure(self, error: Error, records: str | None, excerpt: list[str]) -> Failure:
        return input_failure(error, self.name, self.head, records, excerpt)

    def _read(self) -> bytes:
        if self._failure:
            raise self._failure
        parts: list[bytes] = []
        size = 0
        try:
            with failing_as(f"cannot read {self.name}"):
                # `read1` returns what a pipe has now, but from gzip only a few kilobytes.
                while size < CHUNK_BYTES and (part := self._file.read1(CHUNK_BYTES - size)):
                    parts.append(part)
                    size += len(part)
                    if not isinstance(self._file, gzip.GzipFile):
                        break
        except Failure as failure:
            if not parts:
                raise
            self._failure = failure  # what came before it goes first
        self._on_read(size)
        return b"".join(parts)


@contextmanager
def open_source(path: str, progress: bool) -> Iterator[Source]:
    name = "<stdin>" if path == "-" else path
    with ExitStack() as stack:
        with failing_as(f"cannot read {name}"):
            raw = stack.enter_context(open(0 if path == "-" else path, "rb", closefd=path != "-"))
            # A pipe may show one byte only, and no JSON starts with the first of gzip's two.
            zipped = raw.peek(2)[:2] in (b"\x1f", b"\x1f\x8b")
            status = os.fstat(raw.fileno())
        file = stack.enter_context(gzip.GzipFile(fileobj=raw)) if zipped else raw
        if not (progress and sys.stderr and sys.stderr.isatty()):
            yield Source(name, file, lambda _count: None)
            return
        from tqdm import tqdm  # slow to import

        size = status.st_size if stat.S_ISREG(status.st_mode) else None
        bar = tqdm(desc=shown(name), total=size, unit="B", unit_scale=True, delay=1, leave=False)
        stack.enter_context(bar)
        yield Source(name, file, lambda count: bar.update(raw.tell() - bar.n if size else count))
