"""The rows of a clean document, as JSON Lines."""

from collections.abc import Iterator

from ._handle import Handle
from ._sources import CHUNK_BYTES
from ._values import to_json

# For text that the user's own limits have let through.
NO_LIMITS = {"depth": 100_000, "bytes": 2**31 - 1}


def elements_of(array: bytes) -> Iterator[bytes]:
    """The elements of a JSON array, some whole lines at a time."""
    handle = Handle.compile(to_json({"records": "array", "limits": NO_LIMITS}))
    for start in range(0, len(array), CHUNK_BYTES):
        lines, error = handle.feed(array[start : start + CHUNK_BYTES])
        if error:
            raise error
        yield lines
