"""Cleans one input into pieces, as a document or as a stream."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from .._errors import Error
from .._handle import Handle, Pool
from .findings import Findings
from .window import Window

_EXCERPT_REACH = 4 * 1024 * 1024
# An entry can be a hundred times as long as its record, so a call that lists them all gets little input.
_LISTED_BYTES = 32 * 1024


class Piece(NamedTuple):
    """What one call gave. `window` has the input that its places point to.

    That and `output` last only until the next piece is made. `lines` and `records` count those of the
    stream so far.
    """

    output: bytes | memoryview
    findings: Findings
    error: Error | None
    window: Window
    lines: int = 0
    records: int = 0

    def text(self, start: int, length: int) -> bytes:
        start -= self.findings.origin.offset
        return self.window.text(start, start + length)

    def excerpt(self, offset: int | None) -> list[str]:
        return [] if offset is None else self.window.excerpt(offset - self.findings.origin.offset)


class Cleaner:
    """Compiled rules, and how much of the input and of the report a run needs to see.

    `longest_record` is the longest that can be dropped rather than refused; None for any.
    """

    def __init__(
        self,
        pool: Pool,
        lists_all: bool = False,
        keeps_rejects: bool = False,
        longest_record: int | None = None,
    ) -> None:
        self._pool = pool
        self._lists_all = lists_all
        self._reach = longest_record if keeps_rejects else 0
        # Not the pool's, which would take back a handle in the middle of a stream.
        self._idle: list[Handle] = []

    def document(self, data: bytes) -> Iterator[Piece]:
        piece = self.whole("normalize", data)
        yield piece
        if not piece.error:
            yield Piece(b"\n", Findings(), None, Window())

    def whole(self, call: str, data: bytes) -> Piece:
        try:
            with self._pool.borrow() as handle:
                output = handle.whole(call, data)
                findings = Findings(handle.report_json())
        except Error as error:
            return Piece(b"", Findings(), error, Window(data))
        return Piece(output, findings, None, Window(data) if findings else Window())

    def stream(self, chunks: Iterable[bytes], is_part: bool = False) -> Iterator[Piece]:
        """A piece for each chunk and one for the end, or up to the first that fails.

        Of a part of a stream, the unfinished record at the end is left to the next part.
        """
        window = Window()
        try:
            handle = self._idle.pop()
        except IndexError:
            handle = self._pool.fresh()
        for chunk in _cut_small(chunks) if self._lists_all else chunks:
            with _piece(handle, handle.feed(window.add(chunk)), window) as piece:
                yield piece
                if piece.error:
                    return
                if piece.output or piece.findings:
                    window.keep_chunks(2)  # a record ended in the last, so the open one starts no earlier
                elif self._reach is not None:
                    window.keep_bytes(self._reach + _EXCERPT_REACH)
        with _piece(handle, handle.finish(), window) as piece:
            if not is_part:
                yield piece
        self._idle.append(handle)


@contextmanager
def _piece(handle: Handle, error: Error | None, window: Window) -> Iterator[Piece]:
    """That of the handle's last call. Its output is the library's memory, and cannot be read later."""
    with handle.output_view() as output:
        counts = handle.counts
        yield Piece(output, Findings(handle.report_json()), error, window, counts.lines, counts.records)


def _cut_small(chunks: Iterable[bytes]) -> Iterator[bytes]:
    for chunk in chunks:
        for start in range(0, len(chunk), _LISTED_BYTES):
            yield chunk[start : start + _LISTED_BYTES]
