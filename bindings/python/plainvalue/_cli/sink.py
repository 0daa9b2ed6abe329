"""Writes one output. A file appears whole, by a rename, or not at all."""

import gzip
import os
import re
import stat
from contextlib import suppress
from typing import BinaryIO

from .messages import BAD_USAGE, Failure, failing_as

# DEL, the C1 controls and the marks that reorder text: JSON allows them raw, but only in strings.
_UNSAFE_ON_TERMINAL = re.compile(rb"\x7f|\xc2[\x80-\x9f]|\xe2\x80[\xaa-\xae]|\xe2\x81[\xa6-\xa9]")
_CONTROL = re.compile(rb"[\x00-\x08\x0b-\x1f]")
_DESCRIPTORS = {"-": 1, "/dev/stdout": 1, "/dev/stderr": 2}


class Sink:
    """Use it in a `with` block: leaving that before `publish` leaves the destination as it was."""

    def __init__(self, path: str) -> None:
        self._what = f"cannot write {'to standard output' if path == '-' else path}"
        self._target: str | None = None  # None when writing in place, to a pipe or a device
        self._temporary = ""
        with failing_as(self._what):
            self._file: BinaryIO = os.fdopen(self._open(path), "wb")
        self.is_terminal = self._file.isatty()
        self._zipped = None
        if path.lower().endswith(".gz"):
            self._zipped = gzip.GzipFile("", "wb", compresslevel=6, fileobj=self._file, mtime=0)

    def __enter__(self) -> "Sink":
        return self

    def __exit__(self, *_: object) -> None:
        if self._target:
            with suppress(OSError):
                os.unlink(self._temporary)
        with suppress(OSError), self._file:
            if self._zipped:
                self._zipped.close()

    def write(self, data: bytes) -> None:
        if not data:
            return
        if self.is_terminal:
            data = _CONTROL.sub(_escape, _UNSAFE_ON_TERMINAL.sub(_escape, data))
        with failing_as(self._what):
            (self._zipped or self._file).write(data)
            if not self._target:
                self._file.flush()

    def finish(self) -> None:
        """Puts every byte on the disk, where a full one shows."""
        with failing_as(self._what):
            if self._zipped:
                self._zipped.close()
            self._file.flush()
            if self._target:
                os.fsync(self._file.fileno())

    def publish(self) -> None:
        if self._target:
            with failing_as(self._what):
                if not os.path.exists(self._temporary):
                    # Any directory descriptor makes Python call linkat, which follows this link.
                    descriptor = self._file.fileno()
                    os.link(f"/proc/self/fd/{descriptor}", self._temporary, src_dir_fd=descriptor)
                os.replace(self._temporary, self._target)

    def _open(self, path: str) -> int:
        if path in _DESCRIPTORS:
            return os.dup(_DESCRIPTORS[path])
        existing = os.stat(path) if os.path.exists(path) else None
        if path.endswith(os.sep) or (existing and not stat.S_ISREG(existing.st_mode)):
            return os.open(path, os.O_WRONLY)
        self._target = os.path.realpath(path)
        folder = os.path.dirname(self._target)
        self._temporary = os.path.join(folder, f".plainvalue-{os.urandom(8).hex()}.tmp")
        mode = stat.S_IMODE(existing.st_mode) if existing else 0o666
        descriptor = _open_unnamed(folder, mode)
        if descriptor is None:
            descriptor = os.open(self._temporary, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode)
        if existing:
            with suppress(OSError):  # not every user, nor every file system, may
                os.fchmod(descriptor, mode)
                os.fchown(descriptor, existing.st_uid, existing.st_gid)
        return descriptor


def refuse_overwriting(flag: str, path: str | None, others: list[str | None]) -> None:
    """Fails if writing `path` would replace one of the other files."""
    if path is None or path in _DESCRIPTORS or (os.path.exists(path) and not os.path.isfile(path)):
        return
    if any(other and os.path.realpath(other) == os.path.realpath(path) for other in others):
        raise Failure(BAD_USAGE, f"{flag} {path} would replace a file that this run reads or writes")


def _open_unnamed(folder: str, mode: int) -> int | None:
    """A file with no name yet, of which even SIGKILL leaves nothing; None if the system has none."""
    if hasattr(os, "O_TMPFILE") and os.path.isdir("/proc/self/fd"):
        with suppress(OSError):
            return os.open(folder, os.O_WRONLY | os.O_TMPFILE, mode)
    return None


def _escape(match: re.Match[bytes]) -> bytes:
    return b"\\u%04x" % ord(match[0].decode())
