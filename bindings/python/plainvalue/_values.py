"""Python objects to the bytes that the library reads, and its output to Python objects."""

from __future__ import annotations

import json
import math
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias

from ._results import Error

if TYPE_CHECKING:
    from typing_extensions import Buffer
else:
    Buffer = bytes | bytearray | memoryview

CHUNK_BYTES = 256 * 1024


class Readable(Protocol):
    def read(self, size: int, /) -> bytes | str: ...


Data: TypeAlias = str | Buffer
StreamSource: TypeAlias = Readable | Data | Iterable[Data]


def as_bytes(data: Data) -> bytes:
    """Other buffers are copied, so that no thread can change one while the library reads it."""
    if isinstance(data, bytes):
        return data
    if isinstance(data, str):
        return data.encode("utf-8", "surrogatepass")  # the library says where a lone surrogate is
    try:
        return memoryview(data).tobytes()
    except TypeError:
        raise TypeError(f"expected JSON text as bytes, str or a buffer, not {type(data).__name__}") from None


def chunks_of(source: StreamSource) -> Iterator[bytes]:
    # `read1` returns what a pipe or socket has now, where `read` would wait for a full chunk.
    if read := getattr(source, "read1", None) or getattr(source, "read", None):
        while chunk := as_bytes(read(CHUNK_BYTES)):
            yield chunk
        return
    try:
        data = as_bytes(source)  # type: ignore[arg-type]  # only trying tells what is a buffer
    except TypeError:
        data = None
    if data is not None:
        yield from (data[start : start + CHUNK_BYTES] for start in range(0, len(data), CHUNK_BYTES))
    elif isinstance(source, Iterable):
        yield from map(as_bytes, source)
    else:
        raise TypeError(f"expected an open file, JSON text or chunks, not {type(source).__name__}")


def _finite_float(text: str) -> float:
    number = float(text)
    if math.isinf(number):
        message = f"{text[:80]} is too large for a float (pass parse_float=decimal.Decimal to keep it)"
        raise Error(message, status="value", reason="range")
    return number


def _bounded_integer(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        message = (
            f"an integer has {len(text.lstrip('-'))} digits and Python reads at most "
            f'{sys.get_int_max_str_digits()} (see sys.set_int_max_str_digits, or set big_integers="string")'
        )
        raise Error(message, status="value", reason="range") from None


_decoder = json.JSONDecoder(parse_float=_finite_float)


def to_objects(output: bytes, parse_float: Callable[[str], Any] | None = None) -> Any:
    text = output.decode()
    try:
        return (json.JSONDecoder(parse_float=parse_float) if parse_float else _decoder).decode(text)
    except RecursionError:
        raise Error("nested too deeply for Python's json module", status="limit", reason="depth") from None
    except ValueError:
        json.loads(text, parse_float=str, parse_int=_bounded_integer)  # raises if an integer was the cause
        raise
