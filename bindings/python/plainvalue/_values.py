"""Python objects as the bytes that the library reads."""

from __future__ import annotations

import json
import operator
import os
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from ._errors import Error

if TYPE_CHECKING:
    from typing_extensions import Buffer
else:
    Buffer = bytes | bytearray | memoryview

Text: TypeAlias = str | Buffer
Chunk: TypeAlias = Text | Mapping[Any, Any] | list[Any]
Data: TypeAlias = Chunk | os.PathLike[str]


def as_bytes(data: Data) -> bytes:
    if type(data) is str:  # the tests below take longer than cleaning a small document
        return data.encode("utf-8", "surrogatepass")
    if isinstance(data, Mapping | list):
        return to_json(data)
    if isinstance(data, os.PathLike):
        with open(data, "rb") as file:
            return file.read()
    text = text_bytes(data)
    if text is None:
        kind = type(data).__name__
        raise TypeError(f"expected JSON text (bytes, str or a buffer), a Path, a dict or a list, not {kind}")
    return text


def text_bytes(data: Any) -> bytes | None:
    """None if it is no text. A buffer is copied, so that no thread can change it while it is read."""
    if isinstance(data, bytes):
        return data
    if isinstance(data, str):
        return data.encode("utf-8", "surrogatepass")  # the library says where a lone surrogate is
    try:
        return memoryview(data).tobytes()
    except TypeError:
        return None


def to_json(value: object) -> bytes:
    """`json.dumps`, but for any mapping or sequence, and exact for decimals."""
    numbers: list[str] = []
    mark = os.urandom(16).hex()  # stands for each decimal, which `json` has no way to write

    def plain(other: object) -> object:
        if isinstance(other, Mapping):
            return dict(other)
        if isinstance(other, Sequence) and not isinstance(other, bytes | bytearray | memoryview):
            return list(other)
        from decimal import Decimal  # slow to import

        if not isinstance(other, Decimal):
            raise TypeError(f"expected JSON values, not {type(other).__name__}")
        numbers.append(str(other))
        return mark

    try:
        first, *rest = json.dumps(value, default=plain, separators=(",", ":")).split(f'"{mark}"')
    except RecursionError:
        raise too_deep() from None
    return (first + "".join(map(operator.add, numbers, rest))).encode()


def too_deep() -> Error:
    return Error("nested too deeply for Python's json module", status="limit", reason="depth")
