"""The rows of a clean document, as JSON Lines."""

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
