"""Turns a clean array into JSON Lines, and back."""

from collections.abc import Iterator

from ._sources import CHUNK_BYTES
from ._texts import pool_for


def elements_of(array: bytes) -> Iterator[bytes]:
    """The elements of a JSON array, some whole lines at a time."""
    handle = pool_for({"records": "array"}).fresh()
    for start in range(0, len(array), CHUNK_BYTES):
        if error := handle.feed(array[start : start + CHUNK_BYTES]):
            raise error
        yield handle.output()


def array_of(lines: bytes) -> bytes:
    """The array of these whole lines. Each element's offset is one more than it was."""
    return b"[%b]" % lines[:-1].replace(b"\n", b",")
