"""One stream of records, fed from chunks that come at once or asynchronously."""

from abc import ABC, abstractmethod
from collections.abc import AsyncGenerator, AsyncIterable, AsyncIterator, Generator, Iterable, Iterator
from typing import Generic, TypeVar

from ._errors import Error
from ._handle import Handle, Pool
from ._results import OnReport, Report, report_of, warn

_Item = TypeVar("_Item")


class Stream(ABC, Generic[_Item]):
    """Passes on each call's report, then the items that are made of its lines, then its error."""

    def __init__(self, pool: Pool, on_report: OnReport) -> None:
        self._handle: Handle = pool.fresh()
        self._on_report = on_report
        self._has_warned = False

    def read(self, chunks: Iterable[bytes]) -> Iterator[_Item]:
        return _Items(self._read(chunks))

    def read_async(self, chunks: AsyncIterable[bytes]) -> AsyncIterator[_Item]:
        return _AsyncItems(self._read_async(chunks))

    @abstractmethod
    def _items(self, lines: bytes) -> tuple[Iterable[_Item], Report | None]:
        """The items of one call, and its report if that is not the library's."""

    def _read(self, chunks: Iterable[bytes]) -> Generator[_Item, None, None]:
        for chunk in chunks:
            yield from self._outcome(self._handle.feed(chunk))
        yield from self._outcome(self._handle.finish())

    async def _read_async(self, chunks: AsyncIterable[bytes]) -> AsyncGenerator[_Item, None]:
        async for chunk in chunks:
            for item in self._outcome(self._handle.feed(chunk)):
                yield item
        for item in self._outcome(self._handle.finish()):
            yield item

    def _outcome(self, error: Error | None) -> Iterator[_Item]:
        lines = self._handle.output()
        items, report = self._items(lines) if lines else ((), None)
        if self._on_report is not None:
            if report := report or report_of(self._handle):
                self._on_report(report)
        elif not self._has_warned and (report or self._handle.counts.problems):
            self._has_warned = True
            advice = "more may follow in this stream: pass on_report= to get them all"
            warn(report or report_of(self._handle), advice)
        yield from items
        if error:
            raise error


class Lines(Stream[bytes]):
    def _items(self, lines: bytes) -> tuple[Iterable[bytes], None]:
        return (lines,), None


class _Interruptible:
    """A generator that an exception has passed through seems to have ended, though its source has not."""

    _interruption: str | None = None

    def _note(self, error: BaseException) -> None:
        if not isinstance(error, StopIteration | StopAsyncIteration | ValueError):  # these end a stream
            self._interruption = type(error).__name__

    def _refuse_to_end(self) -> None:
        if self._interruption:
            message = f"the stream was interrupted by {self._interruption}, and cannot go on"
            raise Error(message, status="syntax", reason="truncated") from None


class _Items(_Interruptible, Generic[_Item]):
    def __init__(self, items: Generator[_Item, None, None]) -> None:
        self._items = items
        self.close = items.close

    def __iter__(self) -> Iterator[_Item]:
        return self

    def __next__(self) -> _Item:
        try:
            return next(self._items)
        except BaseException as error:
            self._refuse_to_end()
            self._note(error)
            raise


class _AsyncItems(_Interruptible, Generic[_Item]):
    def __init__(self, items: AsyncGenerator[_Item, None]) -> None:
        self._items = items
        self.aclose = items.aclose

    def __aiter__(self) -> AsyncIterator[_Item]:
        return self

    async def __anext__(self) -> _Item:
        try:
            return await anext(self._items)
        except BaseException as error:
            self._refuse_to_end()
            self._note(error)
            raise
