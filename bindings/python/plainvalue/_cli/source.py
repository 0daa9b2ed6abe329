"""Reads one input: a file or standard input, perhaps gzipped or in a stated encoding."""

import codecs
import os
import re
import stat
import sys
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, closing, contextmanager
from itertools import chain

from .._sources import CHUNK_BYTES
from .descriptors import read_chunks
from .messages import BAD_INPUT, Failure, failing_as, shown
from .window import encoding_of

# A first line of nothing but opening brackets, or one that is left open above an indented line.
_INDENTED = r"\ufeff?\s*(?:[\[{][\[{ \t]*\r?\n|[\[{].*[\[{,][ \t]*\r?\n[ \t]+\S)"
_MAY_PROVE_INDENTED = r"\ufeff?\s*(?:[\[{].*|[\[{].*[\[{,][ \t]*\r?\n[ \t]*)?"


class Source:
    """The bytes that the library is to read. `head` is their start, long enough to tell the encoding."""

    def __init__(self, name: str, encoding: str | None, chunks: Iterator[bytes]) -> None:
        self.name = name
        self.encoding = encoding  # that the user stated, and that the chunks were decoded from
        self.head = b""
        self._rest = chunks
        self._read_head_until(_tells_encoding)

    def measure(self, add: Callable[[int], None]) -> None:
        """Has `add` told the size of all that is read, in UTF-8, as the library's places count."""
        encoding = encoding_of(self.head)
        decoder = codecs.getincrementaldecoder(encoding)("replace")

        def measured(chunk: bytes) -> bytes:
            add(len(chunk if encoding == "utf-8" else decoder.decode(chunk).encode()))
            return chunk

        measured(self.head)
        self._rest = map(measured, self._rest)

    def chunks(self) -> Iterator[bytes]:
        return filter(None, self.chunks_and_pauses())

    def chunks_and_pauses(self) -> Iterator[bytes]:
        return chain([self.head], self._rest)

    def whole(self, limit: int) -> bytes:
        """All of it. Reading stops at `limit`, where the library would refuse it anyway."""
        chunks = []
        size = 0
        for chunk in self.chunks():
            chunks.append(chunk)
            size += len(chunk)
            if size > limit:
                message = f"{self.name}: the input is larger than the limit of {limit:,} bytes"
                hint = "hint: --lines and --array read any size; or raise it with --limits bytes=N"
                raise Failure(BAD_INPUT, message, hint)
        return b"".join(chunks)

    def refuse_indented(self) -> None:
        """Some inner lines of indented JSON are values, and would pass for the records of JSON Lines."""
        self._read_head_until(lambda head: not re.fullmatch(_MAY_PROVE_INDENTED, _as_text(head)))
        if re.match(_INDENTED, _as_text(self.head)):
            raise Failure(
                BAD_INPUT,
                f"{self.name}: its first line leaves a value open, so this is indented JSON, not JSON Lines",
                "hint: try --records values, which reads one document or many; or --array for its rows",
            )

    def _read_head_until(self, suffices: Callable[[bytes], bool]) -> None:
        while len(self.head) < CHUNK_BYTES and not suffices(self.head):
            if (more := next(self._rest, None)) is None:
                return
            self.head += more


def _tells_encoding(head: bytes) -> bool:
    """Four bytes do, and so do two that are neither NUL nor the start of a byte order mark."""
    return len(head) >= 4 or (len(head) >= 2 and 0 < head[0] < 0xEF and head[1] != 0)


def _as_text(head: bytes) -> str:
    return codecs.getincrementaldecoder(encoding_of(head))("replace").decode(head)


def name_of(path: str) -> str:
    return "<stdin>" if path == "-" else path


@contextmanager
def open_source(path: str, encoding: str | None, progress: bool) -> Iterator[Source]:
    with closing(_read(path, encoding, progress)) as chunks:
        yield Source(name_of(path), encoding, chunks)


def _read(path: str, encoding: str | None, progress: bool) -> Generator[bytes, None, None]:
    with failing_as(f"cannot read {name_of(path)}"), ExitStack() as stack:
        file = stack.enter_context(open(0 if path == "-" else path, "rb", buffering=0, closefd=path != "-"))
        chunks = read_chunks(file)
        if progress and sys.stderr and sys.stderr.isatty():
            chunks = stack.enter_context(closing(_with_progress(chunks, name_of(path), file.fileno())))
        first = next(filter(None, chunks), b"")
        chunks = chain([first], chunks)
        # A pipe may show one byte only, and no JSON starts with the first of gzip's two.
        if first[:2] in (b"\x1f", b"\x1f\x8b"):
            from .unzip import unzipped

            chunks = unzipped(chunks)
        yield from _in_utf8(chunks, encoding) if encoding else chunks


def _with_progress(chunks: Iterator[bytes], name: str, descriptor: int) -> Generator[bytes, None, None]:
    """Shows a bar once the work has taken a second."""
    due = time.monotonic() + 1
    count = 0
    for chunk in chunks:
        count += len(chunk)
        yield chunk
        if time.monotonic() > due:
            break
    else:
        return
    from tqdm import tqdm  # slow to import

    status = os.fstat(descriptor)
    size = status.st_size if stat.S_ISREG(status.st_mode) else None
    with tqdm(desc=shown(name), initial=count, total=size, unit="B", unit_scale=True, leave=False) as bar:
        for chunk in chunks:
            bar.update(len(chunk))
            yield chunk


def _in_utf8(chunks: Iterator[bytes], encoding: str) -> Iterator[bytes]:
    """What the encoding lacks becomes a byte that UTF-8 lacks, for the library to place or to replace."""
    codecs.register_error("plainvalue", lambda error: ("\udcff", error.end))
    decoder = codecs.getincrementaldecoder(encoding)("plainvalue")
    for chunk in chunks:
        yield decoder.decode(chunk).encode("utf-8", "surrogateescape")
    yield decoder.decode(b"", final=True).encode("utf-8", "surrogateescape")
