"""Owns the library's handles, and lends each to one caller at a time."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from ctypes import byref, c_char, c_char_p
from typing import NamedTuple

from ._library import PARALLEL_BYTES, function
from ._results import Error, Report, read_error, read_report

# A handle that has served more than this is freed, so that no idle one holds a huge document.
_LARGEST_KEPT = 16 * 1024 * 1024


class Step(NamedTuple):
    """What one call gave. A stream's failing call also gives the good records before the fault."""

    output: bytes
    report: Report
    error: Error | None


class Handle:
    """One `plainvalue *`."""

    __slots__ = ("address", "is_huge", "out", "out_pointer", "pointer")
    _free = function("free")  # kept here because module globals may go first when the interpreter exits

    def __init__(self, address: int | None) -> None:
        self.address = address
        if address is None:
            raise Error("out of memory", status="memory", reason="memory")
        self.is_huge = False
        self.out = c_char_p()
        # ctypes passes the result of `byref` as it is, and converts anything else on each call.
        self.out_pointer = byref(self.out)
        self.pointer = byref(c_char.from_address(address))

    def __del__(self) -> None:
        self._free(self.address)

    @classmethod
    def compile(cls, rules: bytes) -> Handle:
        handle = cls(function("new")())
        if function("set_rules", len(rules) >= PARALLEL_BYTES)(handle.address, rules, len(rules)):
            raise handle.error()
        return handle

    def copy(self) -> Handle:
        return Handle(function("copy")(self.address))

    def error(self) -> Error:
        return read_error(json.loads(function("error_json")(self.address)))

    def report(self) -> Report:
        return read_report(json.loads(function("report_json")(self.address)))

    def has_problems(self) -> bool:
        return bool(function("problem_count")(self.address))

    def whole(self, name: str, data: bytes) -> bytes:
        """The output of `normalize` or `infer`."""
        if self._send(name, data):
            raise self.error()
        return self._output()

    def stream(self, chunks: Iterable[bytes]) -> Iterator[Step]:
        """A step for each chunk and one for the end, or up to the first that fails."""
        for chunk in chunks:
            step = self._step(self._send("stream_feed", chunk))
            yield step
            if step.error:
                self._finish()  # readies the handle for another stream
                return
        yield self._step(self._finish())

    def _finish(self) -> int:
        status: int = function("stream_finish", True)(self.address, self.out_pointer, None)
        return status

    def _send(self, name: str, data: bytes) -> int:
        self.is_huge |= len(data) > _LARGEST_KEPT
        call = function(name, len(data) >= PARALLEL_BYTES)
        status: int = call(self.address, data, len(data), self.out_pointer, None)
        return status

    def _output(self) -> bytes:
        output = self.out.value or b""  # returned text holds no NUL but its last
        self.is_huge |= len(output) > _LARGEST_KEPT
        return output

    def _step(self, status: int) -> Step:
        return Step(self._output(), self.report(), self.error() if status else None)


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

    @contextmanager
    def borrow(self) -> Iterator[Handle]:
        """Lends a handle. One that is interrupted is not taken back."""
        try:
            handle = self.idle.pop()
        except IndexError:
            handle = self.fresh()
        yield handle
        if not handle.is_huge:
            self.idle.append(handle)
