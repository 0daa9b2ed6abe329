"""Owns the library's handles, and lends each to one caller at a time."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import POINTER, byref, c_char, c_char_p, c_int64, c_size_t, c_void_p, cast, string_at
from functools import cache
from importlib.util import find_spec
from typing import NamedTuple
from weakref import ref

from ._errors import Error, read_error
from ._library import PARALLEL_BYTES, Counts, function

# What all idle handles of the process may hold together. The rest of 64 MB is for malloc's own needs.
IDLE_BYTES = 60_000_000

# Stands for the memory from some address on, of which only a slice is ever read.
_Memory = c_char * (sys.maxsize // 2)


class Place(NamedTuple):
    """Where a record stood in its stream."""

    record: int
    line: int
    offset: int
    length: int


class Handle:
    """One `plainvalue *`. Each call that gives output fills in `counts`."""

    __slots__ = ("_length", "address", "counts", "out", "out_pointer", "pointer")
    _free = function("free")  # kept here because module globals may go first when the interpreter exits

    def __init__(self, address: int | None) -> None:
        self.address = address
        if address is None:
            raise Error("out of memory", status="memory", reason="memory")
        self.counts = Counts()
        function("keep_counts")(address, self.counts)
        self._length = c_size_t()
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
        return text

    def output(self) -> bytes:
        return self.out.value or b""  # returned text holds no NUL but its last

    def output_view(self) -> memoryview:
        """The same with no copy. Release it before the handle's next call."""
        memory = _Memory.from_address(c_void_p.from_buffer(self.out).value or 0)
        return memoryview(memory).cast("B")[: self._length.value]

    def whole(self, name: str, data: bytes, *more: object) -> bytes:
        """The output of a function that takes one text, such as `normalize` or `infer`."""
        if error := self._send(name, data, *more):
            raise error
        return self.output()

    def many(self, data: bytes | int, offsets: int, count: int, size: int) -> tuple[bytes, bytes]:
        """The text and the offsets that `normalize_many` gives. An `int` is an address."""
        ends = POINTER(c_int64)()
        call = function("normalize_many", size >= PARALLEL_BYTES)
        if call(
            self.address, c_char_p(data), cast(offsets, type(ends)), count, self.out_pointer, byref(ends)
        ):
            raise self.error()
        return self.output(), string_at(ends, 8 * (count + 1))

    def keep_places(self) -> None:
        function("keep_places")(self.address)

    def place_of(self, index: int) -> Place:
        """Of one of the records that the last call of a stream gave."""
        place = (c_int64 * len(Place._fields))()
        function("record_place")(self.address, index, place)
        return Place(*place)

    def feed(self, chunk: bytes) -> Error | None:
        """The output is then the records that the chunk completes; after a fault, those before it."""
        return self._send("stream_feed", chunk)

    def finish(self) -> Error | None:
        """The output is then the last record. Even after a fault, the handle can start another stream."""
        status = function("stream_finish", True)(self.address, self.out_pointer, self._length)
        return self.error() if status else None

    def _send(self, name: str, data: bytes, *more: object) -> Error | None:
        call = function(name, len(data) >= PARALLEL_BYTES)
        status = call(self.address, data, len(data), *more, self.out_pointer, self._length)
        return self.error() if status else None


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
        # A handle goes back to the list that it was lent from, which a sweep may have discarded by then.
        self.idle: list[Handle] = []
        SWEEPER.pools.add(ref(self, SWEEPER.pools.discard))

    def fresh(self) -> Handle:
        return self._original.copy()

    @contextmanager
    def borrow(self) -> Iterator[Handle]:
        idle = self.idle
        try:
            handle = idle.pop()
        except IndexError:
            handle = self.fresh()
        try:
            yield handle
        finally:
            idle.append(handle)
            if SWEEPER.allocated.value > SWEEPER.due:
                SWEEPER.sweep()


class _Sweeper:
    """Frees the handles of all pools each time that the library has allocated IDLE_BYTES more.

    So every idle handle was made since the last sweep, and together they cannot hold more than that.
    A handle that has grown to fit its work allocates no more, and is kept.
    """

    def __init__(self) -> None:
        self.allocated = function("allocation_counter")().contents
        self.due = IDLE_BYTES
        self.pools: set[ref[Pool]] = set()

    def sweep(self) -> None:
        due = self.allocated.value + IDLE_BYTES
        for each in self.pools.copy():
            if pool := each():
                pool.idle = []
        self.due = due


SWEEPER = _Sweeper()
