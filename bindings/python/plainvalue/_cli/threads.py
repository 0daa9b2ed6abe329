"""Cleans blocks of JSON Lines on threads, into the pieces that one thread would give."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain
from typing import NamedTuple

from .descriptors import PAUSE
from .findings import Origin, is_dropped_record
from .messages import Failure
from .pieces import Cleaner, Piece, count_lines
from .window import Window

_BLOCK_BYTES = 2 * 1024 * 1024
_LONGEST_BLOCK = 32 * 1024 * 1024
_MOST_WAITING_FINDINGS = 2 * 1024 * 1024

# Goes before each block but the first, so that its start is not taken for the start of a file,
# where a byte order mark is skipped and the encoding is detected.
_LEAD_IN = b"\n" * 4


class _Cleaned(NamedTuple):
    pieces: Iterator[Piece]
    size: int
    lines: int


def lines_on_threads(cleaner: Cleaner, chunks: Iterator[bytes], jobs: int, numbered: bool) -> Iterator[Piece]:
    """What `Cleaner.stream` gives for UTF-8 lines. Records are numbered rightly only if `numbered`."""
    blocks = _Blocks(chunks)
    progress = _Progress(numbered)
    pending: deque[Future[_Cleaned]] = deque()

    def finished(leave: int) -> Iterator[Piece]:
        while len(pending) > leave or (pending and pending[0].done()):
            cleaned = pending.popleft().result()
            yield from progress.placed(cleaned.pieces)
            progress.advance(cleaned.size, cleaned.lines)

    executor = ThreadPoolExecutor(jobs)
    try:
        for block in blocks:
            if block:
                pending.append(executor.submit(_clean, cleaner, block))
            yield from finished(leave=2 * jobs if block else 0)
        yield from finished(leave=0)
    finally:
        executor.shutdown(cancel_futures=True)
    yield from progress.placed(cleaner.stream(blocks.rest()))


def _clean(cleaner: Cleaner, block: list[bytes]) -> _Cleaned:
    """Stops early if the report grows large. Whoever takes the pieces then does the rest."""
    data = b"".join(block)  # few calls, since each hands the GIL to another thread and back
    window = Window(data)
    pieces = (piece._replace(window=window) for piece in cleaner.stream([data]))
    ready = []
    waiting = 0
    for piece in pieces:
        ready.append(piece)
        waiting += len(piece.findings.json)
        if waiting > _MOST_WAITING_FINDINGS:
            break
    return _Cleaned(chain(ready, pieces), len(data), count_lines(data))


class _Blocks:
    """Cuts chunks into blocks of whole lines, until the end or a line too long to hold.

    When the input pauses, the lines so far are a block, and an empty block follows it.
    """

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks = chunks
        self._open: list[bytes] = []
        self._size = 0
        self._last_with_newline: int | None = None
        self._failure: Failure | None = None

    def __iter__(self) -> Iterator[list[bytes]]:
        while self._size <= _LONGEST_BLOCK and (chunk := self._next()) is not None:
            if b"\n" in chunk:
                self._last_with_newline = len(self._open)
            if chunk != PAUSE:
                self._open.append(chunk)
                self._size += len(chunk)
            if self._last_with_newline is not None and (chunk == PAUSE or self._size >= _BLOCK_BYTES):
                yield self._cut(self._last_with_newline)
            if chunk == PAUSE:
                yield []

    def rest(self) -> Iterator[bytes]:
        yield from filter(None, self._open)
        if self._failure:
            raise self._failure
        yield from filter(None, self._chunks)

    def _cut(self, index: int) -> list[bytes]:
        chunk = self._open[index]
        end = chunk.rindex(b"\n") + 1
        block = [*self._open[:index], chunk[:end]]
        self._open = [_LEAD_IN, chunk[end:], *self._open[index + 1 :]]
        self._size = sum(map(len, self._open))
        self._last_with_newline = None
        return block

    def _next(self) -> bytes | None:
        """A read that fails ends the blocks, so that the lines before it are still cleaned."""
        try:
            return next(self._chunks, None)
        except Failure as failure:
            self._failure = failure
            return None


class _Progress:
    """How far the blocks so far reach into the input."""

    def __init__(self, numbered: bool) -> None:
        self._numbered = numbered
        self._origin = Origin()
        self._records = 0

    def advance(self, size: int, lines: int) -> None:
        offset = self._origin.offset + size - len(_LEAD_IN)
        self._origin = Origin(offset, self._origin.line + lines - len(_LEAD_IN), self._records)

    def placed(self, pieces: Iterable[Piece]) -> Iterator[Piece]:
        """The next block's pieces, with places counted from the start of the input."""
        for piece in pieces:
            if self._numbered:
                self._records += count_lines(piece.output)
                self._records += sum(map(is_dropped_record, piece.findings.entries()))
            if piece.error:
                self._origin.place_error(piece.error)
            yield piece._replace(findings=piece.findings._replace(origin=self._origin))
