"""Rules, compiled once, and the calls that apply them."""

from __future__ import annotations

from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Mapping
from os import PathLike
from typing import TYPE_CHECKING, Any, Generic, overload

from ._columns import ArrowArray, ArrowStream, clean_column, clean_list, is_column
from ._errors import Error, public
from ._handle import SWEEPER, Handle, Pool
from ._keywords import Keywords, Settings
from ._library import PARALLEL_BYTES, unchecked
from ._limits import EVERY_ENTRY
from ._objects import to_objects, vouched_objects
from ._records import Records
from ._results import OnReport, Result, report_of, warn
from ._rules import Rules, RulesSource
from ._sources import AsyncSource, Source, async_chunks_of, chunks_of
from ._stream import Lines, Stream
from ._values import Data, as_bytes

if TYPE_CHECKING:
    import pyarrow
    from typing_extensions import TypeVar, Unpack

    from ._models import Adapter

    Built = TypeVar("Built", default=Any)
else:
    from typing import TypeVar

    Built = TypeVar("Built")

_Item = TypeVar("_Item")

_normalize = unchecked("normalize")
_allocated = SWEEPER.allocated


@public
class Normalizer(Generic[Built]):
    """Cleans JSON by one set of rules.

    `rules` is a dict, JSON text or a Path; keywords are the same rules in snake_case, and override
    it. A Normalizer never changes: share it between threads, pickle it, or fork with it.
    """

    __slots__ = ("__weakref__", "_arriving", "_checking", "_parsing", "_pool", "_rules", "_vouching")

    @overload
    def __init__(
        self, rules: RulesSource = None, *, schema: type[Built] | Adapter[Built], **keywords: Unpack[Settings]
    ) -> None: ...

    @overload
    def __init__(self: Normalizer[Any], rules: RulesSource = None, **keywords: Unpack[Keywords]) -> None: ...

    def __init__(self, rules: RulesSource | Rules = None, **keywords: Any) -> None:
        self._rules = rules if isinstance(rules, Rules) else Rules(rules, keywords)
        self._pool = self._rules.compile()
        # Variants of the rules, compiled when they are first needed.
        self._arriving: Pool | None = None
        self._checking: Pool | None = None
        self._vouching: Pool | None = None
        self._parsing: Pool | None = None

    def normalize(self, data: Data, *, on_report: OnReport = None) -> bytes:
        """One clean document.

        `on_report` is called if the report counts anything. Without it, problems are a
        DataLossWarning.
        """
        if type(data) is not bytes:
            data = as_bytes(data)
        size = len(data)
        if size >= PARALLEL_BYTES or on_report is not None:
            with self._pool.borrow() as handle:
                return _clean(handle, data, on_report)
        # A small document costs less than a Python call, so Pool.borrow and Handle.whole are inlined.
        idle = self._pool.idle
        try:
            handle = idle.pop()
        except IndexError:
            handle = self._pool.fresh()
        try:
            if _normalize(handle.pointer, data, size, handle.out_pointer, None):
                raise handle.error()
            if handle.counts.problems:
                _warn_of(handle)
            return handle.out.value  # type: ignore[return-value]  # never NULL
        finally:
            idle.append(handle)
            if _allocated.value > SWEEPER.due:
                SWEEPER.sweep()

    def loads(
        self, data: Data, *, parse_float: Callable[[str], Any] | None = None, on_report: OnReport = None
    ) -> Any:
        """One clean document as Python objects. Integers are exact, and no number becomes `inf` or 0."""
        if parse_float:
            return to_objects(self.normalize(data, on_report=on_report), parse_float)
        output, is_vouched = _vouched(self._vouching or self._for_loading(), data, on_report)
        return vouched_objects(output, is_vouched)

    def parse(self, data: Data, *, on_report: OnReport = None) -> Built:
        """One clean document as an object of the model, built by its own library; else as `loads`."""
        model = self._rules.model
        built: Built
        if model is None:
            built = self.loads(data, on_report=on_report)
        else:
            built = model.build(*_vouched(self._parsing or self._for_parsing(), data, on_report))
        return built

    def partial(self, data: Data) -> Any:
        """What has arrived of a document so far, as `loads` gives it, or None. It never warns."""
        if self._arriving is None:
            rules = self._rules.changed(truncated="partial", records=None, wide_numbers="report")
            if rules.get("errors") != "all":  # which lists as many faults as the report does entries
                rules = rules.changed(limits={"report": 0})
            self._arriving = rules.compile()
        output, is_vouched = _vouched(self._arriving, data, None, False)
        return vouched_objects(output, is_vouched)

    @overload
    def normalize_many(self, documents: ArrowArray | ArrowStream, *, on_report: OnReport = None) -> Any: ...

    @overload
    def normalize_many(
        self, documents: Iterable[Data | None], *, on_report: OnReport = None
    ) -> list[bytes | None]: ...

    def normalize_many(self, documents: Any, *, on_report: OnReport = None) -> Any:
        """Each document of a list, as a list; or of a pyarrow, pandas or polars column, as a pyarrow array.

        A null stays in its place. An empty text, and a document that `bad_records` drops, become null too.
        """
        if isinstance(documents, str | bytes | Mapping | PathLike):
            raise TypeError(
                "expected a list or a column of documents; normalize takes one, and stream a file"
            )
        with self._pool.borrow() as handle:
            output = (clean_column if is_column(documents) else clean_list)(handle, documents)
            _pass_on_report(handle, on_report)
            return output

    def run(self, data: Data) -> Result:
        """One clean document with its report. It never warns."""
        with self._pool.borrow() as handle:
            return Result(handle.whole("normalize", as_bytes(data)), report_of(handle))

    def check(self, data: Data) -> list[Error]:
        """Every fault that keeps the document from being cleaned, in the order of the input."""
        if self._checking is None:
            limits = {"report": EVERY_ENTRY, **self._rules.get("limits", {})}
            self._checking = self._rules.changed(errors="all", report=None, limits=limits).compile()
        try:
            with self._checking.borrow() as handle:
                handle.whole("normalize", as_bytes(data))
        except Error as error:
            if error.status == "memory":
                raise
            return error.errors or [error.with_traceback(None)]
        return []

    def stream(self, source: Source, *, on_report: OnReport = None) -> Iterator[bytes]:
        """Cleans records from a file, or from chunks cut anywhere, in bounded memory.

        Yields JSON Lines, some whole lines at a time. The good records before a fault are yielded
        before it is raised. `on_report` is called for each chunk whose report counts anything.
        Without it, the first chunk with problems gives a DataLossWarning.
        """
        return self._read(source, Lines(self._pool, on_report))

    def records(self, source: Source, *, on_report: OnReport = None) -> Iterator[Built]:
        """As `stream`, but yields each record as `parse` would give it."""
        return self._read(source, self._stream_of_records(on_report))

    def astream(self, source: AsyncSource, *, on_report: OnReport = None) -> AsyncIterator[bytes]:
        """As `stream`, from asynchronous chunks or an asynchronous reader."""
        return self._read_async(source, Lines(self._pool, on_report))

    def arecords(self, source: AsyncSource, *, on_report: OnReport = None) -> AsyncIterator[Built]:
        """As `records`, from asynchronous chunks or an asynchronous reader."""
        return self._read_async(source, self._stream_of_records(on_report))

    def table(self, source: Source, *, on_report: OnReport = None) -> pyarrow.Table:
        """The records of a stream, typed by `arrow_schema`. A value that does not fit widens its column."""
        from ._tables import table  # pyarrow is optional

        return table(self._rules, source, on_report)

    def arrow_schema(self) -> pyarrow.Schema:
        """The columns that the rules' schema describes."""
        from ._tables import Layout

        return Layout(self._rules).schema()

    def infer(self, data: Data) -> dict[str, Any]:
        """Rules for documents like this sample, starting from this Normalizer's.

        If those state `records`, the sample is a whole stream of such records.
        """
        rules: dict[str, Any] = to_objects(self._pool.fresh().whole("infer", as_bytes(data)))
        return rules

    def __reduce__(self) -> tuple[Any, ...]:
        model = self._rules.model
        return type(self), (self._rules.text,), model and (model.pickled(), self._rules.has_models_schema)

    def __setstate__(self, state: tuple[bytes, bool]) -> None:
        from ._models import unpickled

        pickled_model, self._rules.has_models_schema = state
        self._rules.model = unpickled(pickled_model)

    def __repr__(self) -> str:
        text = self._rules.text.decode(errors="replace")
        return f"plainvalue.Normalizer({text if len(text) <= 200 else text[:200] + '...'!r})"

    def _for_loading(self) -> Pool:
        if self._vouching is None:
            self._vouching = self._rules.changed(wide_numbers="report").compile()
        return self._vouching

    def _for_parsing(self) -> Pool:
        """A model fills in its own defaults, and so knows which of its fields the input set."""
        if self._parsing is None and self._rules.has_models_schema:
            self._parsing = self._rules.changed(wide_numbers="report", defaults="ignore").compile()
        self._parsing = self._parsing or self._for_loading()
        return self._parsing

    def _stream_of_records(self, on_report: OnReport) -> Stream[Built]:
        return Records(self._for_parsing(), on_report, self._rules)

    def _read(self, source: Source, stream: Stream[_Item]) -> Iterator[_Item]:
        records = self._rules.get("records", "lines")
        if records == "array" and _holds_objects(source):
            source = [source]
        return stream.read(chunks_of(source, records))

    def _read_async(self, source: AsyncSource, stream: Stream[_Item]) -> AsyncIterator[_Item]:
        return stream.read_async(async_chunks_of(source, self._rules.get("records", "lines")))


def compiled(rules: Rules) -> Normalizer[Any]:
    """A Normalizer for rules that have been read already, which callers outside cannot have."""
    normalizer: Normalizer[Any] = Normalizer(rules)  # type: ignore[call-overload]
    return normalizer


def for_model(normalizer: Normalizer[Any], data: Data, on_report: OnReport) -> bytes:
    """The text that `parse` would hand to pydantic."""
    output, _ = _vouched(normalizer._parsing or normalizer._for_parsing(), data, on_report)
    model = normalizer._rules.model
    return model.quoted(output) if model else output


def _vouched(pool: Pool, data: Data, on_report: OnReport, warns: bool = True) -> tuple[bytes, bool]:
    """The output, and whether any parser reads its numbers rightly. The rules must ask for that."""
    if type(data) is not bytes:
        data = as_bytes(data)
    size = len(data)
    if size >= PARALLEL_BYTES or on_report is not None:
        with pool.borrow() as handle:
            output = _clean(handle, data, on_report) if warns else handle.whole("normalize", data)
            return output, not handle.counts.wide_numbers
    idle = pool.idle  # inlined, as in Normalizer.normalize
    try:
        handle = idle.pop()
    except IndexError:
        handle = pool.fresh()
    try:
        if _normalize(handle.pointer, data, size, handle.out_pointer, None):
            raise handle.error()
        if warns and handle.counts.problems:
            _warn_of(handle)
        return handle.out.value, not handle.counts.wide_numbers  # type: ignore[return-value]  # never NULL
    finally:
        idle.append(handle)
        if _allocated.value > SWEEPER.due:
            SWEEPER.sweep()


def _clean(handle: Handle, data: bytes, on_report: OnReport) -> bytes:
    output = handle.whole("normalize", data)
    _pass_on_report(handle, on_report)
    return output


def _pass_on_report(handle: Handle, on_report: OnReport) -> None:
    if on_report is not None:
        if report := report_of(handle):
            on_report(report)
    elif handle.counts.problems:
        _warn_of(handle)


def _holds_objects(source: object) -> bool:
    """Whether it is a list of values, and not one of chunks of text."""
    return isinstance(source, list) and (
        not source or any(isinstance(each, Mapping | list) for each in source)
    )


def _warn_of(handle: Handle) -> None:
    warn(report_of(handle), "pass on_report=, or call Normalizer.run, to get the report")
