"""Owns the library's handles, and lends each to one caller at a time."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from ctypes import POINTER, byref, c_char, c_char_p, c_int64, cast, string_at
from functools import cache
from importlib.util import find_spec
from typing import NamedTuple
from weakref import ref

from ._errors import Error, read_error
from ._library import PARALLEL_BYTES, function

# What all idle handles of the process may hold together.
IDLE_BYTES = 64_000_000

# The library does not tell how much scratch space a handle holds, so it is reckoned from above: a
# fixed part, and a multiple of the most text that one call took and gave.
_FIXED_SCRATCH = 32 * 1024
_SCRATCH_PER_BYTE = 32


class Place(NamedTuple):
    """Where a record stood in its stream."""

    record: int
    line: int
    offset: int
    length: int


class Handle:
    """One `plainvalue *`.

    `served` is the text, in and out, of its last document or of its stream. `allowance` is how much
    of that is accounted for among the idle handles.
    """

    __slots__ = ("__weakref__", "address", "allowance", "out", "out_pointer", "pointer", "served")
    _free = function("free")  # kept here because module globals may go first when the interpreter exits

    def __init__(self, address: int | None) -> None:
        self.address = address
        if address is None:
            raise Error("out of memory", status="memory", reason="memory")
        self.served = 0
        self.allowance = -1
        self.out = c_char_p()
        # ctypes passes the result of `byref` as it is, and converts anything else on each call.
        self.out_pointer = byref(self.out)
        self.pointer = byref(c_char.from_address(address))

    def __del__(self) -> None:
        self._free(self.address)

    @classmethod
    def new(cls) -> Handle:
        return cls(function("new")())

    @classmethod
    def compile(cls, rules: bytes) -> Handle:
        handle = cls.new()
        call = function("set_rules_with_zones", len(rules) >= PARALLEL_BYTES)
        if call(handle.address, rules, len(rules), _packaged_zones()):
            raise handle.error()
        return handle

    def copy(self) -> Handle:
        return Handle(function("copy")(self.address))

    def error(self) -> Error:
        return read_error(json.loads(function("error_json")(self.address)))

    def report_json(self) -> bytes:
        text: bytes = function("report_json")(self.address)
        self.served += len(text)
        return text

    def has_problems(self) -> bool:
        return bool(function("problem_count")(self.address))

    def whole(self, name: str, data: bytes) -> bytes:
        """The output of a function that takes one text, such as `normalize` or `infer`."""
        if self._send(name, data):
            raise self.error()
        return self._output()

    def many(self, data: bytes | int, offsets: int, count: int, size: int) -> tuple[bytes, bytes]:
        """The text and the offsets that `normalize_many` gives. An `int` is an address."""
        self.served += size + 8 * count
        ends = POINTER(c_int64)()
        call = function("normalize_many", size >= PARALLEL_BYTES)
        if call(
            self.address, c_char_p(data), cast(offsets, type(ends)), count, self.out_pointer, byref(ends)
        ):
            raise self.error()
        return self._output(), string_at(ends, 8 * (count + 1))

    def keep_places(self) -> None:
        function("keep_places")(self.address)

    def place_of(self, index: int) -> Place:
        """Of one of the records that the last call of a stream gave."""
        place = (c_int64 * len(Place._fields))()
        function("record_place")(self.address, index, place)
        return Place(*place)

    def feed(self, chunk: bytes) -> tuple[bytes, Error | None]:
        """The records that the chunk completes. A call that fails gives those before the fault."""
        return self._step(self._send("stream_feed", chunk))

    def finish(self) -> tuple[bytes, Error | None]:
        """The last record. This readies the handle for another stream, also after a fault."""
        return self._step(function("stream_finish", True)(self.address, self.out_pointer, None))

    def _send(self, name: str, data: bytes) -> int:
        self.served += len(data)
        call = function(name, len(data) >= PARALLEL_BYTES)
        status: int = call(self.address, data, len(data), self.out_pointer, None)
        return status

    def _output(self) -> bytes:
        output = self.out.value or b""  # returned text holds no NUL but its last
        self.served += len(output)
        return output

    def _step(self, status: int) -> tuple[bytes, Error | None]:
        return self._output(), self.error() if status else None


@cache
def _packaged_zones() -> bytes | None:
    """The folder of the `tzdata` package's zones, for a host that has no database of its own."""
    spec = find_spec("tzdata")
    return os.fsencode(f"{os.path.dirname(spec.origin)}/zoneinfo") if spec and spec.origin else None


class Pool:
    """Handles that share compiled rules.

    Taking and returning one are single list operations. With no lock and no state by thread, a
    pool is safe in threads, signal handlers and callbacks, and across `fork`.
    """

    def __init__(self, compiled: Handle) -> None:
        self._original = compiled
        self.idle: list[Handle] = []

    def fresh(self) -> Handle:
        return self._original.copy()

    def lend(self) -> Handle:
        try:
            handle = self.idle.pop()
        except IndexError:
            handle = self.fresh()
        handle.served = 0
        return handle

    @contextmanager
    def borrow(self) -> Iterator[Handle]:
        """Lends a handle for a block. One that fails or is interrupted is not taken back."""
        handle = self.lend()
        yield handle
        self.take_back(handle, handle.served)

    def take_back(self, handle: Handle, served: int) -> None:
        if served > handle.allowance:
            handle.allowance = served + served // 8  # so that a slightly larger call is paid for too
            if _scratch_of(handle) > IDLE_BYTES:
                return
            _make_room(handle, self)
        self.idle.append(handle)


# Each handle that a pool may keep, and that pool, from the oldest on. A freed handle leaves by itself.
_kept: dict[ref[Handle], ref[Pool]] = {}


def _scratch_of(handle: Handle) -> int:
    return _FIXED_SCRATCH + _SCRATCH_PER_BYTE * handle.allowance


def _make_room(newest: Handle, home: Pool) -> None:
    """Accounts for a handle, and frees the older ones that no longer fit beside it."""
    forget = _kept.pop
    key = ref(newest, lambda dead: forget(dead, None))
    forget(key, None)
    _kept[key] = ref(home)
    room = IDLE_BYTES
    for kept, owner in reversed(_kept.copy().items()):
        handle, pool = kept(), owner()
        if handle is None or pool is None:
            continue
        if _scratch_of(handle) <= room:
            room -= _scratch_of(handle)
            continue
        forget(kept, None)
        handle.allowance = -1
        with suppress(ValueError):  # it is in use, and is accounted for anew when it comes back
            pool.idle.remove(handle)
