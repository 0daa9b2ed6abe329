"""The recent part of an input, for showing the place of an error and keeping what was dropped."""

import codecs
import json
from bisect import bisect_right

from .messages import shown

_CONTEXT = 40  # characters shown on each side of an error


def encoding_of(head: bytes) -> str:
    """The codec of an input that starts so. A UTF-8 byte order mark stays: offsets count it."""
    return json.detect_encoding(head).removesuffix("-sig")


class Window:
    """Chunks in UTF-8, addressed by the library's offsets. The first must tell the encoding."""

    def __init__(self, first: bytes | None = None) -> None:
        self._chunks: list[bytes] = []
        self._starts: list[int] = []
        self.end = 0
        self._decoder: codecs.IncrementalDecoder | None = None
        if first is not None:
            self.add(first)

    def add(self, chunk: bytes) -> bytes:
        """Remembers the chunk, and returns it."""
        if not self._chunks and (encoding := encoding_of(chunk)) != "utf-8":
            self._decoder = codecs.getincrementaldecoder(encoding)("replace")
        text = self._decoder.decode(chunk).encode() if self._decoder else chunk
        self._chunks.append(text)
        self._starts.append(self.end)
        self.end += len(text)
        return chunk

    def keep_chunks(self, count: int) -> None:
        del self._chunks[:-count], self._starts[:-count]

    def keep_bytes(self, count: int) -> None:
        first = max(0, bisect_right(self._starts, self.end - count) - 1)
        del self._chunks[:first], self._starts[:first]

    def text(self, start: int, end: int) -> bytes:
        """As much of that span as is still here."""
        first, last = max(0, bisect_right(self._starts, start) - 1), bisect_right(self._starts, end)
        parts = zip(self._starts[first:last], self._chunks[first:last], strict=True)
        return b"".join(chunk[max(0, start - at) : end - at] for at, chunk in parts)

    def excerpt(self, offset: int) -> list[str]:
        """The text around `offset`, and a line with a caret under it."""
        if not self._starts or offset < self._starts[0]:
            return []
        reach = 4 * (_CONTEXT + 2)
        before = _decode(self.text(max(0, offset - reach), offset)).rpartition("\n")[2].lstrip("\ufeff \t")
        after = _decode(self.text(offset, offset + reach)).partition("\n")[0].rstrip("\r")
        before = shown("..." + before[-_CONTEXT:] if len(before) > _CONTEXT else before)
        after = shown(after[:_CONTEXT] + "..." if len(after) > _CONTEXT else after)
        return [f"  {before}{after}", f"  {' ' * width_of(before)}^"] if before or after else []


def _decode(text: bytes) -> str:
    return text.decode("utf-8", "surrogateescape")


def width_of(text: str) -> int:
    """How many columns of a terminal it takes."""
    from unicodedata import category, east_asian_width  # only a message needs it

    spacing = (character for character in text if category(character) not in ("Mn", "Me"))
    return sum(2 if east_asian_width(character) in "WF" else 1 for character in spacing)
