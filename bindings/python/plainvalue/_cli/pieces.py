"""Cleans one input into pieces, as a document or as a stream."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .._errors import Error
from .._handle import Handle, Pool
from .findings import Findings
from .window import Window

_EXCERPT_REACH = 4 * 1024 * 1024
# An entry can be a hundred times as long as its record, so a call that lists them all gets little input.
_LISTED_BYTES = 32 * 1024


class Piece(NamedTuple):
    """What one call gave. `window` has the input that its places point to, until the next piece is made."""

    output: bytes
    findings: Findings
    error: Error | None
    window: Window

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
        # The pool would free a handle that has served a large stream, and a block of lines is one.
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

    def stream(self, chunks: Iterable[bytes]) -> Iterator[Piece]:
        """A piece for each chunk and one for the end, or up to the first that fails."""
        window = Window()
        try:
            handle = self._idle.pop()
        except IndexError:
            handle = self._pool.fresh()
        for chunk in _cut_small(chunks) if self._lists_all else chunks:
            output, error = handle.feed(window.add(chunk))
            findings = Findings(handle.report_json())
            yield Piece(output, findings, error, window)
            if error:
                return
            if output or findings:
                window.keep_chunks(2)  # a record ended in the last, so the open one starts no earlier
            elif self._reach is not None:
                window.keep_bytes(self._reach + _EXCERPT_REACH)
        output, error = handle.finish()
        yield Piece(output, Findings(handle.report_json()), error, window)
        self._idle.append(handle)


def count_lines(text: bytes) -> int:
    """This holds the GIL, and `replace`, which uses memchr, takes a third of the time of `count`."""
    return len(text) - len(text.replace(b"\n", b""))


def _cut_small(chunks: Iterable[bytes]) -> Iterator[bytes]:
    for chunk in chunks:
        for start in range(0, len(chunk), _LISTED_BYTES):
            yield chunk[start : start + _LISTED_BYTES]
