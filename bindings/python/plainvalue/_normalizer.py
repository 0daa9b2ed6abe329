"""Rules, compiled once, and the calls that apply them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, TypeAlias

from ._handle import Handle, Pool
from ._library import PARALLEL_BYTES, unchecked
from ._results import Report, Result, warn
from ._rules import Keywords, RulesSource, compile_rules, rules_text
from ._values import Data, StreamSource, as_bytes, chunks_of, to_objects

if TYPE_CHECKING:
    from typing_extensions import Unpack

OnReport: TypeAlias = Callable[[Report], object] | None

_normalize = unchecked("normalize")
_problem_count = unchecked("problem_count")


class Normalizer:
    """Cleans JSON by one set of rules.

    `rules` is a dict, JSON text or a Path; keywords are the same rules in snake_case, and override
    it. A Normalizer never changes: share it between threads, pickle it, or fork with it.
    """

    __slots__ = ("__weakref__", "_idle", "_pool", "_text")

    def __init__(self, rules: RulesSource = None, **keywords: Unpack[Keywords]) -> None:
        self._text = rules_text(rules, keywords)
        self._pool = Pool(compile_rules(self._text, rules))
        self._idle = self._pool.idle

    def normalize(self, data: Data, *, on_report: OnReport = None) -> bytes:
        """One clean document.

        `on_report` is called if the report counts anything. Without it, problems are a
        DataLossWarning.
        """
        if type(data) is not bytes:
            data = as_bytes(data)
        size = len(data)
        if size >= PARALLEL_BYTES or on_report is not None:
            return self._normalize_any(data, on_report)
        # A small document costs less than a Python call, so Pool.borrow and Handle.whole are inlined.
        try:
            handle = self._idle.pop()
        except IndexError:
            handle = self._pool.fresh()
        try:
            if _normalize(handle.pointer, data, size, handle.out_pointer, None):
                raise handle.error()
            if _problem_count(handle.pointer):
                _warn_of(handle)
            return handle.out.value  # type: ignore[return-value]  # never NULL
        finally:
            self._idle.append(handle)

    def loads(
        self, data: Data, *, parse_float: Callable[[str], Any] | None = None, on_report: OnReport = None
    ) -> Any:
        """One clean document as Python objects. Integers are exact, and no number becomes `inf`."""
        return to_objects(self.normalize(data, on_report=on_report), parse_float)

    def run(self, data: Data) -> Result:
        """One clean document with its report. It never warns."""
        with self._pool.borrow() as handle:
            return Result(handle.whole("normalize", as_bytes(data)), handle.report())

    def stream(self, source: StreamSource, *, on_report: OnReport = None) -> Iterator[bytes]:
        """Cleans records from a file, or from chunks cut anywhere, in bounded memory.

        Yields JSON Lines, some whole lines at a time. The good records before a fault are yielded
        before it is raised. `on_report` is called for each chunk whose report counts anything.
        Without it, the first chunk with problems gives a DataLossWarning.
        """
        warned = False
        for output, report, error in self._pool.fresh().stream(chunks_of(source)):
            if on_report is not None:
                if report:
                    on_report(report)
            elif not warned and report.problems:
                warned = True
                warn(report, "more may follow in this stream: pass on_report= to get them all")
            if output:
                yield output
            if error:
                raise error

    def infer(self, data: Data) -> dict[str, Any]:
        """Rules for documents like this sample, starting from this Normalizer's.

        If those state `records`, the sample is a whole stream of such records.
        """
        rules: dict[str, Any] = to_objects(self._pool.fresh().whole("infer", as_bytes(data)))
        return rules

    def __reduce__(self) -> tuple[type[Normalizer], tuple[bytes]]:
        return type(self), (self._text,)

    def __repr__(self) -> str:
        text = self._text.decode(errors="replace")
        return f"plainvalue.Normalizer({text if len(text) <= 200 else text[:200] + '...'!r})"

    def _normalize_any(self, data: bytes, on_report: OnReport) -> bytes:
        with self._pool.borrow() as handle:
            output = handle.whole("normalize", data)
            if on_report is not None:
                if report := handle.report():
                    on_report(report)
            elif handle.has_problems():
                _warn_of(handle)
            return output


def _warn_of(handle: Handle) -> None:
    warn(handle.report(), "pass on_report=, or call Normalizer.run, to get the report")
