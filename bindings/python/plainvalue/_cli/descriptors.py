"""Reads and writes descriptors. One that was inherited may be non-blocking, and is then waited for."""

import io
import select
import time
from collections.abc import Iterator
from typing import Any

from .._sources import read_some

# With less, Python's work on each chunk shows, above all on threads.
READ_BYTES = 1024 * 1024

# Stands among the chunks where the input has kept us waiting, so that nothing is held back for more.
PAUSE = b""
_SECONDS_BETWEEN_PAUSES = 0.05


def read_chunks(file: io.FileIO) -> Iterator[bytes]:
    """What has arrived, as it arrives, up to the end of the input."""
    readable = select.poll()
    readable.register(file, select.POLLIN)
    next_pause = time.monotonic() + _SECONDS_BETWEEN_PAUSES
    while True:
        if not readable.poll(max(0, next_pause - time.monotonic()) * 1000):
            yield PAUSE
            readable.poll()
            next_pause = time.monotonic() + _SECONDS_BETWEEN_PAUSES
        if not (chunk := read_some(file, READ_BYTES)):
            return
        yield chunk


class Writer(io.FileIO):
    """An unbuffered file whose `write` takes all that it is given."""

    def write(self, data: Any, /) -> int:
        rest = memoryview(data)
        while rest:
            written: int | None = super().write(rest)
            if written is None:
                writable = select.poll()
                writable.register(self, select.POLLOUT)
                writable.poll()
            rest = rest[written:]
        return len(data)
