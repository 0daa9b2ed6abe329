"""Cleans blocks of JSON Lines on threads, into the pieces that one thread would give."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain
from typing import NamedTuple

from .descriptors import PAUSE, READ_BYTES
from .findings import Origin
from .messages import Failure
from .pieces import Cleaner, Piece
from .window import Window

_LONGEST_BLOCK = 32 * 1024 * 1024
_MOST_WAITING_FINDINGS = 2 * 1024 * 1024

# Goes before each block but the first, so that its start is not taken for the start of a file,
# where a byte order mark is skipped and the encoding is detected.
_LEAD_IN = b"\n" * 4


class _Block(NamedTuple):
    """Whole lines, which take `size` bytes, and then the start of the next line."""

    chunks: list[bytes]
    size: int


def lines_on_threads(cleaner: Cleaner, chunks: Iterator[bytes], jobs: int) -> Iterator[Piece]:
    """What `Cleaner.stream` gives for UTF-8 lines."""
    blocks = _Blocks(chunks)
    progress = _Progress()
    pending: deque[tuple[Future[Iterator[Piece]], int]] = deque()

    def finished(leave: int) -> Iterator[Piece]:
        while len(pending) > leave or (pending and pending[0][0].done()):
            cleaned, size = pending.popleft()
            yield from progress.placed(cleaned.result(), size)

    executor = ThreadPoolExecutor(jobs)
    try:
        for block in blocks:
            if block:
                pending.append((executor.submit(_clean, cleaner, block.chunks), block.size))
            yield from finished(leave=2 * jobs if block else 0)
        yield from finished(leave=0)
    finally:
        executor.shutdown(cancel_futures=True)
    yield from progress.placed(cleaner.stream(blocks.rest()))


def _clean(cleaner: Cleaner, block: list[bytes]) -> Iterator[Piece]:
    """Stops early if the report grows large. Whoever takes the pieces then does the rest.

    A block of a file is the start of a line and one chunk, which gives all the output in its last piece. So
    neither is copied. The small chunks of a pipe are joined, since each call hands the GIL over and back.
    """
    chunks = [block[0], b"".join(block[1:])]
    window = Window()
    for chunk in chunks:
        window.add(chunk)
    pieces = cleaner.stream(filter(None, chunks), is_part=True)
    ready = []
    waiting = 0
    for piece in pieces:
        waiting += len(piece.findings.json)
        if piece.error or piece.window.end == window.end or waiting > _MOST_WAITING_FINDINGS:
            ready.append(piece)
            break
        ready.append(piece._replace(output=bytes(piece.output)))
    return (piece._replace(window=window) for piece in chain(ready, pieces))


class _Blocks:
    """Cuts chunks into blocks of whole lines, until the end or a line too long to hold.

    When the input pauses, the lines so far are a block, and None follows it.
    """

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks = chunks
        self._open: list[bytes] = []
        self._size = 0
        self._last_with_newline: int | None = None
        self._failure: Failure | None = None

    def __iter__(self) -> Iterator[_Block | None]:
        while self._size <= _LONGEST_BLOCK and (chunk := self._next()) is not None:
            if b"\n" in chunk:
                self._last_with_newline = len(self._open)
            if chunk != PAUSE:
                self._open.append(chunk)
                self._size += len(chunk)
            if self._last_with_newline is not None and (chunk == PAUSE or self._size >= READ_BYTES):
                yield self._cut(self._last_with_newline)
            if chunk == PAUSE:
                yield None

    def rest(self) -> Iterator[bytes]:
        yield from filter(None, self._open)
        if self._failure:
            raise self._failure
        yield from filter(None, self._chunks)

    def _cut(self, index: int) -> _Block:
        chunk = self._open[index]
        unfinished = chunk[chunk.rindex(b"\n") + 1 :]
        chunks = self._open[: index + 1]
        self._open = [_LEAD_IN + unfinished, *self._open[index + 1 :]]
        self._size = sum(map(len, self._open))
        self._last_with_newline = None
        return _Block(chunks, sum(map(len, chunks)) - len(unfinished))

    def _next(self) -> bytes | None:
        """A read that fails ends the blocks, so that the lines before it are still cleaned."""
        try:
            return next(self._chunks, None)
        except Failure as failure:
            self._failure = failure
            return None


class _Progress:
    """How far the blocks so far reach into the input."""

    def __init__(self) -> None:
        self._origin = Origin()

    def placed(self, pieces: Iterable[Piece], size: int = 0) -> Iterator[Piece]:
        """The next block's pieces, with places counted from the start of the input."""
        origin = self._origin
        for piece in pieces:
            if piece.error:
                origin.place_error(piece.error)
            yield piece._replace(findings=piece.findings._replace(origin=origin))
            lead = len(_LEAD_IN)
            self._origin = Origin(
                origin.offset + size - lead, origin.line + piece.lines - lead, origin.record + piece.records
            )
