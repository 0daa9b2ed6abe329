"""Writes one output. A file appears whole, by a rename, or not at all."""

import errno
import os
import re
import stat
from contextlib import suppress

from .descriptors import Writer
from .messages import failing_as

# Controls and the marks that reorder text: JSON allows some of them raw, but only in strings.
_UNSAFE_ON_TERMINAL = rb"[\x00-\x08\x0b-\x1f\x7f]|\xc2[\x80-\x9f]|\xe2\x80[\xaa-\xae]|\xe2\x81[\xa6-\xa9]"
_DESCRIPTOR_LINK = r"(?:/dev|/proc/(\d+)(?:/task/\d+)?)/fd/(\d{1,9})"
_MOST_LINKS = 40
_ACL = "system.posix_acl_access"


class Sink:
    """Use it in a `with` block: leaving that before `publish` leaves the destination as it was."""

    def __init__(self, path: str) -> None:
        self.path = path
        self._what = f"cannot write {'to standard output' if path == '-' else path}"
        self.target: str | None = None  # None when writing in place, to a descriptor, a pipe or a device
        self._temporary = ""
        with failing_as(self._what):
            self._file = Writer(self._open(path), "wb")
        self.is_terminal = self._file.isatty()
        self._zipped = None
        if path.lower().endswith(".gz"):
            import gzip

            with failing_as(self._what):
                self._zipped = gzip.GzipFile("", "wb", compresslevel=6, fileobj=self._file, mtime=0)

    def __enter__(self) -> "Sink":
        return self

    def __exit__(self, *_: object) -> None:
        self._discard()
        with suppress(OSError), self._file:
            if self._zipped:
                self._zipped.close()

    def fileno(self) -> int:
        return self._file.fileno()

    def write(self, data: bytes | memoryview) -> None:
        if self.is_terminal:
            data = re.sub(_UNSAFE_ON_TERMINAL, _escape, data)
        with failing_as(self._what):
            (self._zipped or self._file).write(data)

    def finish(self) -> None:
        """Puts every byte on the disk, where a full one shows."""
        with failing_as(self._what):
            if self._zipped:
                self._zipped.close()
            if self.target:
                os.fsync(self.fileno())

    def publish(self) -> None:
        if self.target:
            with failing_as(self._what):
                if not os.path.exists(self._temporary):
                    # Any directory descriptor makes Python call linkat, which follows this link.
                    os.link(f"/proc/self/fd/{self.fileno()}", self._temporary, src_dir_fd=self.fileno())
                os.replace(self._temporary, self.target)

    def _discard(self) -> None:
        if self.target:
            with suppress(OSError):
                os.unlink(self._temporary)

    def _open(self, path: str) -> int:
        if (descriptor := _open_descriptor("/dev/fd/1" if path == "-" else path)) is not None:
            return descriptor
        existing = os.stat(path) if os.path.exists(path) else None
        if path.endswith(os.sep) or (existing and not stat.S_ISREG(existing.st_mode)):
            return os.open(path, os.O_WRONLY)
        # Renaming over a read-only file would succeed, since only the folder's permissions count.
        if existing and not (existing.st_mode & 0o222 and os.access(path, os.W_OK)):
            raise PermissionError(errno.EACCES, "Permission denied: the file is read-only")
        self.target = os.path.realpath(path)
        folder = os.path.dirname(self.target)
        self._temporary = os.path.join(folder, f".plainvalue-{os.urandom(8).hex()}.tmp")
        mode = 0o600 if existing else 0o666
        descriptor = _open_unnamed(folder, mode)
        if descriptor is None:
            descriptor = os.open(self._temporary, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode)
        try:
            if existing:
                _copy_rights(self.target, existing, descriptor)
        except OSError:
            self._discard()
            raise
        return descriptor


def _open_descriptor(path: str) -> int | None:
    """Opens a path that leads to an open descriptor, as `/dev/stdout` does. Its file must not be replaced."""
    for _ in range(_MOST_LINKS):
        folder, name = os.path.split(path)
        if folder != "/dev/fd":
            folder = os.path.realpath(folder)
        if found := re.fullmatch(_DESCRIPTOR_LINK, os.path.join(folder, name)):
            if found[1] and found[1] != os.readlink("/proc/self"):
                return os.open(path, os.O_WRONLY | os.O_APPEND)
            if not os.get_inheritable(int(found[2])):  # then it is one of this run's own files
                raise OSError(errno.EBADF, os.strerror(errno.EBADF))
            return os.dup(int(found[2]))
        if not os.path.islink(path):
            return None
        path = os.path.join(folder, os.readlink(path))
    raise OSError(errno.ELOOP, os.strerror(errno.ELOOP))


def _open_unnamed(folder: str, mode: int) -> int | None:
    """A file with no name yet, of which even SIGKILL leaves nothing; None if the system has none."""
    if hasattr(os, "O_TMPFILE") and os.path.isdir("/proc/self/fd"):
        with suppress(OSError):
            return os.open(folder, os.O_WRONLY | os.O_TMPFILE, mode)
    return None


def _copy_rights(path: str, old: os.stat_result, descriptor: int) -> None:
    """Gives the new file the old one's owner, attributes and mode, and nobody a right that they lacked."""
    for owner, group in ((-1, old.st_gid), (old.st_uid, -1)):
        with suppress(OSError):  # not every user, nor every file system, may
            os.fchown(descriptor, owner, group)
    with suppress(OSError):
        os.removexattr(descriptor, _ACL)  # which the folder may have handed down
    names = []
    with suppress(OSError):
        names = os.listxattr(path)
    for name in names:
        try:
            os.setxattr(descriptor, name, os.getxattr(path, name))
        except OSError:
            if name == _ACL:  # without it, the mode would give the group all that the ACL gave to anyone
                raise
    mode = stat.S_IMODE(old.st_mode)
    if os.fstat(descriptor).st_gid != old.st_gid:
        mode &= ~stat.S_IRWXG | (mode & stat.S_IRWXO) << 3  # the new group were among the others
    with suppress(OSError):
        os.fchmod(descriptor, mode)


def _escape(match: re.Match[bytes]) -> bytes:
    return b"\\u%04x" % ord(match[0].decode())
