"""Tells lines that have lost their ends, as those of `iter_lines()` have, from chunks cut anywhere."""

from functools import cache

from ._errors import Error
from ._handle import Pool
from ._texts import pool_for

# So many lines in a row are no accident, and a stream that never ends must not wait for its end.
_CONCLUSIVE = 16
_FIELDS = (b":", b"data:", b"event:", b"id:", b"retry:")


class LineWatch:
    """The sign is that no chunk has a line end, and the first of several is a whole record's line.

    Values and events are often short of line ends as they are, so there each chunk must be such a line.
    """

    def __init__(self, records: str) -> None:
        self._records = records
        self._is_suspect = records != "array"
        self._would_merge = False
        self._last = b""
        self._lines = 0

    def passed(self, chunk: bytes) -> bytes:
        if self._is_suspect:
            self._look_at(chunk)
        return chunk

    def finish(self) -> None:
        if self._is_suspect and self._would_merge:
            raise Error(
                "these chunks are lines without their ends, and would run together: pass iter_bytes() "
                "in place of iter_lines(), add a newline to each, or give a column to normalize_many",
                status="argument",
                reason="argument",
            )

    def _look_at(self, chunk: bytes) -> None:
        if b"\n" in chunk or b"\r" in chunk:
            self._is_suspect = False
        elif chunk.strip() or (chunk and self._records == "values"):
            is_line = self._is_line(chunk)
            self._is_suspect = is_line or (self._records == "lines" and bool(self._last))
            self._would_merge |= self._merges_with_last(chunk)
            self._last = chunk
            self._lines = self._lines + 1 if is_line and not chunk.strip(b" -.").isdigit() else 0
            if self._lines == _CONCLUSIVE:
                self.finish()

    def _is_line(self, chunk: bytes) -> bool:
        if self._records != "sse":
            return _is_value(chunk)
        if chunk.startswith(b"data:") and not self._last:
            return _is_value(chunk.removeprefix(b"data:"))
        return chunk.startswith(_FIELDS)

    def _merges_with_last(self, chunk: bytes) -> bool:
        if self._records == "values":  # all but numbers end by themselves
            return self._last[-1:].isdigit() and chunk[:1].isdigit()
        return bool(self._last)


def _is_value(text: bytes) -> bool:
    try:
        with _lenient().borrow() as handle:
            handle.whole("normalize", text)
    except Error:
        return False
    return True


@cache
def _lenient() -> Pool:
    return pool_for({"syntax": "json5", "nonFinite": "null", "badText": "replace"})
