"""Whatever a stream may come from, as chunks of bytes."""

from __future__ import annotations

import io
import os
from collections.abc import AsyncIterable, AsyncIterator, Awaitable, Iterable, Iterator, Mapping
from typing import Any, Protocol, TypeAlias

from ._split_lines import LineWatch
from ._values import Chunk, Data, as_bytes, text_bytes, to_json

CHUNK_BYTES = 256 * 1024


class Readable(Protocol):
    def read(self, size: int, /) -> bytes | str | None: ...


class AsyncReadable(Protocol):
    def read(self, size: int, /) -> Awaitable[bytes | str]: ...


Source: TypeAlias = Readable | Data | Iterable[Chunk]
AsyncSource: TypeAlias = AsyncReadable | os.PathLike[str] | AsyncIterable[Chunk]


def chunks_of(source: Source, records: str = "lines") -> Iterator[bytes]:
    if isinstance(source, os.PathLike):
        with open(source, "rb") as file:
            yield from chunks_of(file)
    elif hasattr(source, "read") or hasattr(source, "read1"):
        while chunk := read_some(source):
            yield chunk
    elif (text := text_bytes(source)) is not None:
        yield from _slices(text)
    elif isinstance(source, Mapping):
        yield _chunk(source)
    elif isinstance(source, Iterable):
        watch = LineWatch(records)
        yield from map(watch.passed, map(_chunk, source))
        watch.finish()
    else:
        hint = "; astream and arecords take it" if isinstance(source, AsyncIterable) else ""
        kind = type(source).__name__
        raise TypeError(f"expected an open file, a Path, JSON text or chunks, not {kind}{hint}")


async def async_chunks_of(source: AsyncSource, records: str) -> AsyncIterator[bytes]:
    # Iterating over a reader would cut it into lines, whose length asyncio limits.
    if hasattr(source, "read") and _is_async(source.read):
        while chunk := await source.read(CHUNK_BYTES):
            yield as_bytes(chunk)
    elif isinstance(source, AsyncIterable):
        watch = LineWatch(records)
        async for item in source:
            yield watch.passed(_chunk(item))
        watch.finish()
    elif isinstance(source, os.PathLike):
        for chunk in chunks_of(source):
            yield chunk
    else:
        kind = type(source).__name__
        raise TypeError(f"expected an asynchronous reader or chunks, such as aiter_bytes(), not {kind}")


def read_some(file: Any, size: int = CHUNK_BYTES) -> bytes:
    """What the file has now, or else the next that it gets. Only its end gives no bytes."""
    # `read1` returns what a pipe or socket has now, where `read` would wait for a full chunk.
    read = getattr(file, "read1", None) or file.read
    while True:
        try:
            chunk = read(size)
        except BlockingIOError:
            chunk = None
        if chunk is not None and not chunk and _may_be_pausing(file):
            _wait_for(file)
            chunk = read(size)  # it is ready, so to find nothing now is to find the end
        if chunk is not None:
            return as_bytes(chunk)
        _wait_for(file)


def _may_be_pausing(file: object) -> bool:
    """Whether it is a buffer over a non-blocking descriptor, which shows a pause as it shows the end."""
    raw = getattr(getattr(file, "buffer", file), "raw", None)
    if isinstance(raw, io.FileIO):
        return not os.get_blocking(raw.fileno())
    if raw is None:
        return False
    from socket import SocketIO  # slow to import

    return isinstance(raw, SocketIO) and not os.get_blocking(raw.fileno())


def _wait_for(file: Any) -> None:
    import select

    poll = select.poll()
    poll.register(file, select.POLLIN)
    poll.poll()


def _is_async(function: object) -> bool:
    from inspect import iscoroutinefunction  # slow to import

    return iscoroutinefunction(function)


def _chunk(item: Chunk) -> bytes:
    """A dict or a list among the chunks is a whole record."""
    if type(item) is bytes:
        return item
    if isinstance(item, os.PathLike):
        raise TypeError("a Path is a whole stream, not a chunk: pass one at a time")
    return to_json(item) + b"\n" if isinstance(item, Mapping | list) else as_bytes(item)


def _slices(text: bytes) -> Iterator[bytes]:
    return (text[start : start + CHUNK_BYTES] for start in range(0, len(text), CHUNK_BYTES))
