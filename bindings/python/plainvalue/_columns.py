"""Many documents in one call, in Arrow's layout: one buffer of text, and the offsets into it."""

from __future__ import annotations

from array import array
from collections.abc import Iterable
from itertools import accumulate, pairwise
from typing import Any, Protocol

from ._handle import Handle
from ._values import Data, as_bytes


class ArrowArray(Protocol):
    def __arrow_c_array__(self, requested_schema: Any = None) -> Any: ...


class ArrowStream(Protocol):
    def __arrow_c_stream__(self, requested_schema: Any = None) -> Any: ...


def clean_list(handle: Handle, documents: Iterable[Data | None]) -> list[bytes | None]:
    texts = [each if type(each) is bytes else b"" if each is None else as_bytes(each) for each in documents]
    offsets = array("q", accumulate(map(len, texts), initial=0))
    data = b"".join(texts)
    output, ends = handle.many(data, offsets.buffer_info()[0], len(texts), len(data))
    return [output[start:end] or None for start, end in pairwise(memoryview(ends).cast("q"))]


def clean_column(handle: Handle, column: object) -> Any:
    """The result has a null wherever it has no text."""
    try:
        import pyarrow
        import pyarrow.compute
    except ImportError:
        raise ImportError("a column needs pyarrow: pip install 'plainvalue[arrow]', or pass a list") from None

    texts = _binary_array(column)
    if not len(texts):
        return pyarrow.array([], pyarrow.large_string())
    _, offsets, data = texts.buffers()
    output, ends = handle.many(data.address, offsets.address + 8 * texts.offset, len(texts), texts.nbytes)
    buffers = [pyarrow.py_buffer(ends), pyarrow.py_buffer(output)]
    whole = pyarrow.Array.from_buffers(pyarrow.large_string(), len(texts), [None, *buffers])
    has_text = pyarrow.compute.binary_length(whole).cast(pyarrow.bool_()).buffers()[1]
    return pyarrow.Array.from_buffers(whole.type, len(whole), [has_text, *buffers])


def is_column(documents: object) -> bool:
    is_arrows = hasattr(documents, "__arrow_c_stream__") or hasattr(documents, "__arrow_c_array__")
    return is_arrows or type(documents).__module__.partition(".")[0] == "pandas"


def _binary_array(column: Any) -> Any:
    """The column in one piece, with 64-bit offsets and an empty text for each null."""
    import pyarrow

    if hasattr(column, "to_arrow"):  # polars
        column = column.to_arrow()
    elif not isinstance(column, pyarrow.Array | pyarrow.ChunkedArray):
        column = pyarrow.array(column)
    kind = column.type
    if pyarrow.types.is_dictionary(kind):
        kind = kind.value_type
    name = str(getattr(kind, "storage_type", kind))
    if name.removeprefix("large_").removesuffix("_view") not in ("string", "binary", "null"):
        raise TypeError(f"expected a column of JSON text, not of {column.type}; dicts and lists go in a list")
    texts = column.cast(pyarrow.large_binary())
    if isinstance(texts, pyarrow.ChunkedArray):
        texts = texts.chunk(0) if texts.num_chunks == 1 else texts.combine_chunks()
    return texts.fill_null(b"") if texts.null_count else texts  # a null may have bytes under it
