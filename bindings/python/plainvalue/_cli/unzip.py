"""Reads gzip as it arrives."""

import zlib
from collections.abc import Iterator

from .._sources import CHUNK_BYTES
from .descriptors import PAUSE


def unzipped(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """The gzip module would wait for a full buffer, which a slow pipe may take hours to fill."""
    member = None
    for chunk in chunks:
        if chunk == PAUSE:
            yield PAUSE
        while member or (chunk := chunk.lstrip(b"\0")):  # zeros may pad the members
            member = member or zlib.decompressobj(16 + zlib.MAX_WBITS)
            try:
                text = member.decompress(chunk, CHUNK_BYTES)
            except zlib.error as error:
                raise OSError(f"the gzip data is damaged: {error}") from None
            if text:
                yield text
            if member.eof:
                chunk = member.unused_data
                member = None
            elif text:
                chunk = member.unconsumed_tail
            else:
                break
    if member:
        raise OSError("the gzip data ends early; it may have been cut off")
