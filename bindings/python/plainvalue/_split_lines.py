"""Tells lines that have lost their ends, as those of `iter_lines()` have, from chunks cut anywhere."""

from functools import cache

from ._errors import Error
from ._handle import Pool
from ._texts import pool_for

# So many lines in a row are no accident, and a stream that never ends must not wait for its end.
_CONCLUSIVE = 16
_OPENERS = (b"{", b"[", b'"')


class LineWatch:
    """The sign is that no chunk has a line end, and the first of several is a whole record's line."""

    def __init__(self, records: str) -> None:
        self._records = records
        self._is_suspect = records != "array"
        self._chunks = 0
        self._lines = 0

    def passed(self, chunk: bytes) -> bytes:
        if self._is_suspect:
            self._look_at(chunk)
        return chunk

    def finish(self) -> None:
        if self._is_suspect and self._chunks > 1:
            raise Error(
                "these chunks are lines without their ends, and would run together: pass iter_bytes() "
                "in place of iter_lines(), add a newline to each, or give a column to normalize_many",
                status="argument",
                reason="argument",
            )

    def _look_at(self, chunk: bytes) -> None:
        if b"\n" in chunk or b"\r" in chunk:
            self._is_suspect = False
        elif text := chunk.strip():
            self._chunks += 1
            if self._chunks == 1:
                self._is_suspect = self._is_line(text)
            if self._chunks == self._lines + 1 and not text.isdigit() and self._is_line(text):
                self._lines += 1
            if self._lines == _CONCLUSIVE:
                self.finish()

    def _is_line(self, text: bytes) -> bool:
        if self._records == "sse":
            field, colon, value = text.partition(b":")
            if field == b"data":
                return value.strip() == b"[DONE]" or _is_value(value)
            return bool(colon) and field in (b"", b"event", b"id", b"retry")
        if self._records == "values" and text.startswith(_OPENERS):
            return False  # it ends by itself
        return _is_value(text)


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
