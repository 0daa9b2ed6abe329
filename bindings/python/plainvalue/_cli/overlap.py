"""Refuses a run that would read what it writes, or replace a file that it still needs."""

import os
import stat
from collections.abc import Iterable
from contextlib import suppress

from .messages import BAD_INPUT, BAD_USAGE, Failure
from .sink import Sink
from .source import name_of

# What tells one regular file from another: its device and inode or, if it is yet to be made, its path.
Identity = tuple[int, int] | str


def refuse_reading_output(inputs: Iterable[str], sinks: Iterable[Sink]) -> None:
    """As `cat` does. Under `*.jsonl > all.jsonl` the run would never reach the end of its input."""
    written = {_written_by(sink) for sink in sinks if not sink.target} - {None}
    for path in inputs:
        if _read_at(path) in written:
            message = f"{name_of(path)}: the input file is also the output"
            raise Failure(BAD_INPUT, message, "hint: leave it out, or clean it in place with -o")


def refuse_replacing(flag: str, sink: Sink, paths: Iterable[str], sinks: Iterable[Sink] = ()) -> None:
    """Fails if `sink` would replace one of those files, or what one of those sinks writes."""
    if sink.target and _written_by(sink) in (*map(_read_at, paths), *map(_written_by, sinks)):
        raise Failure(BAD_USAGE, f"{flag} {sink.path} would replace a file that this run reads or writes")


def _read_at(path: str) -> Identity | None:
    return _identity(0 if path == "-" else path)


def _written_by(sink: Sink) -> Identity | None:
    return _identity(sink.target or sink.fileno()) or sink.target


def _identity(file: str | int) -> Identity | None:
    with suppress(OSError):
        status = os.stat(file)
        if stat.S_ISREG(status.st_mode):
            return status.st_dev, status.st_ino
    return None
