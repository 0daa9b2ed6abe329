"""The rows of a clean document, as JSON Lines."""

from collections.abc import Iterator

from ._handle import Handle, Pool
from ._sources import chunks_of
from ._stream import Stream, as_lines
from ._values import to_json

# For text that the user's own limits have let through.
NO_LIMITS = {"depth": 100_000, "bytes": 2**31 - 1}


def elements_of(array: bytes) -> Iterator[bytes]:
    """The elements of a JSON array, some whole lines at a time."""
    pool = Pool(Handle.compile(to_json({"records": "array", "limits": NO_LIMITS})))
    return Stream(pool, None, as_lines).read(chunks_of(array))
