"""One stream of records, fed from chunks that come at once or asynchronously."""

from collections.abc import AsyncIterable, AsyncIterator, Callable, Iterable, Iterator
from typing import Generic, TypeVar

from ._errors import Error
from ._handle import Handle, Pool
from ._results import OnReport, report_of, warn

_Item = TypeVar("_Item")


def as_lines(lines: bytes, _by: Handle) -> Iterable[bytes]:
    return (lines,)


class Stream(Generic[_Item]):
    """Passes on each call's report, then the items that `make` makes of its lines, then its error."""

    def __init__(
        self, pool: Pool, on_report: OnReport, make: Callable[[bytes, Handle], Iterable[_Item]]
    ) -> None:
        self._pool = pool
        self._on_report = on_report
        self._make = make
        self._has_warned = False

    def read(self, chunks: Iterable[bytes]) -> Iterator[_Item]:
        handle = self._pool.fresh()
        for chunk in chunks:
            yield from self._outcome(handle, *handle.feed(chunk))
        yield from self._outcome(handle, *handle.finish())

    async def read_async(self, chunks: AsyncIterable[bytes]) -> AsyncIterator[_Item]:
        handle = self._pool.fresh()
        async for chunk in chunks:
            for item in self._outcome(handle, *handle.feed(chunk)):
                yield item
        for item in self._outcome(handle, *handle.finish()):
            yield item

    def _outcome(self, handle: Handle, lines: bytes, error: Error | None) -> Iterator[_Item]:
        if self._on_report is not None:
            if report := report_of(handle):
                self._on_report(report)
        elif not self._has_warned and handle.has_problems():
            self._has_warned = True
            warn(report_of(handle), "more may follow in this stream: pass on_report= to get them all")
        if lines:
            yield from self._make(lines, handle)
        if error:
            raise error
