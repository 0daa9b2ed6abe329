"""Cleans one input into pieces: as a document, as a stream, or as blocks of lines on threads."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace

from .._handle import Pool, Step
from .._results import Entry, Error, Report
from .messages import Failure
from .window import Window

_EXCERPT_REACH = 4 * 1024 * 1024
_BLOCK_BYTES = 2 * 1024 * 1024
_LONGEST_BLOCK = 32 * 1024 * 1024

# Goes before each block but the first, so that its start is not taken for the start of a file,
# where a byte order mark is skipped and the encoding is detected.
_LEAD_IN = b"\n" * 4


@dataclass(frozen=True)
class Piece:
    output: bytes
    report: Report
    rejects: list[bytes]
    error: Error | None
    excerpt: list[str]


@dataclass(frozen=True)
class Cleaner:
    pool: Pool
    keeps_rejects: bool = False
    longest_record: int | None = None  # that can be dropped rather than refused; None for any

    def document(self, data: bytes) -> Iterator[Piece]:
        try:
            with self.pool.borrow() as handle:
                step = Step(handle.whole("normalize", data), handle.report(), None)
        except Error as error:
            step = Step(b"", Report(), error)
        yield self._piece(step, Window(data) if step.error or step.report else Window())
        if not step.error:
            yield Piece(b"\n", Report(), [], None, [])

    def stream(self, chunks: Iterable[bytes]) -> Iterator[Piece]:
        window = Window()
        reach = self.longest_record if self.keeps_rejects else 0
        with self.pool.borrow() as handle:
            for step in handle.stream(map(window.add, chunks)):
                yield self._piece(step, window)
                if step.output or step.report:
                    window.keep_chunks(2)  # a record ended in the last, so the open one starts no earlier
                elif reach is not None:
                    window.keep_bytes(reach + _EXCERPT_REACH)

    def lines_on_threads(self, chunks: Iterator[bytes], jobs: int, numbered: bool) -> Iterator[Piece]:
        """What `stream` gives for UTF-8 lines. Records are numbered rightly only if `numbered`."""
        blocks = _Blocks(chunks)
        origin = _Origin(numbered)
        pending: deque[Future[tuple[list[Piece], int, int]]] = deque()

        def finished(leave: int) -> Iterator[Piece]:
            while len(pending) > leave or (pending and pending[0].done()):
                pieces, size, lines = pending.popleft().result()
                yield from origin.placed(pieces)
                origin.advance(size, lines)

        executor = ThreadPoolExecutor(jobs)
        try:
            for block in blocks:
                pending.append(executor.submit(self._block, block))
                yield from finished(leave=2 * jobs)
            yield from finished(leave=0)
        finally:
            executor.shutdown(cancel_futures=True)
        yield from origin.placed(self.stream(blocks.rest()))

    def _block(self, block: list[bytes]) -> tuple[list[Piece], int, int]:
        data = b"".join(block)  # one call, since each hands the GIL to another thread and back
        return list(self.stream([data])), len(data), _count_lines(data)

    def _piece(self, step: Step, window: Window) -> Piece:
        dropped = [each for each in step.report.entries if self.keeps_rejects and each.action == "dropped"]
        texts = [(window.text(each.offset, each.offset + each.length), each.length) for each in dropped]
        rejects = [text for text, length in texts if len(text) == length]
        excerpt = window.excerpt(step.error.offset) if step.error else []
        return Piece(step.output, step.report, rejects, step.error, excerpt)


class _Blocks:
    """Cuts chunks into blocks of whole lines, until the end or a line too long to hold."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks = chunks
        self._open: list[bytes] = []
        self._failure: Failure | None = None

    def __iter__(self) -> Iterator[list[bytes]]:
        size = 0
        while (chunk := self._next()) is not None:
            size += len(chunk)
            if size >= _BLOCK_BYTES and (cut := chunk.rfind(b"\n") + 1):
                yield [*self._open, chunk[:cut]]
                self._open, size = [_LEAD_IN, chunk[cut:]], 0
            else:
                self._open.append(chunk)
                if size > _LONGEST_BLOCK:
                    return

    def rest(self) -> Iterator[bytes]:
        yield from self._open
        if self._failure:
            raise self._failure
        yield from self._chunks

    def _next(self) -> bytes | None:
        """A read that fails ends the blocks, so that the lines before it are still cleaned."""
        try:
            return next(self._chunks, None)
        except Failure as failure:
            self._failure = failure
            return None


class _Origin:
    """Where a block starts in the whole input."""

    def __init__(self, numbered: bool) -> None:
        self._numbered = numbered
        self._offset = self._line = self._record = self._records_seen = 0

    def advance(self, size: int, lines: int) -> None:
        self._offset += size - len(_LEAD_IN)
        self._line += lines - len(_LEAD_IN)
        self._record = self._records_seen

    def placed(self, pieces: Iterable[Piece]) -> Iterator[Piece]:
        """The block's pieces, with places counted from the start of the input."""
        for piece in pieces:
            if error := piece.error:
                error.offset = _sum(error.offset, self._offset)
                error.line = _sum(error.line, self._line)
                error.record = _sum(error.record, self._record)
            entries = piece.report.entries
            if self._numbered:
                self._records_seen += _count_lines(piece.output)
                self._records_seen += sum(each.action == "dropped" and not each.path for each in entries)
            yield replace(piece, report=Report(piece.report.counts, list(map(self._moved, entries))))

    def _moved(self, entry: Entry) -> Entry:
        line, record = _sum(entry.line, self._line), _sum(entry.record, self._record)
        return replace(entry, offset=entry.offset + self._offset, line=line, record=record)


def _count_lines(text: bytes) -> int:
    """This holds the GIL, and `replace`, which uses memchr, takes a third of the time of `count`."""
    return len(text) - len(text.replace(b"\n", b""))


def _sum(place: int | None, origin: int) -> int | None:
    return None if place is None else place + origin
