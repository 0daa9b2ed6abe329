"""`plainvalue FILE...`"""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from .._results import ROUTINE_ACTIONS, Entry, Report, first_problem, summary
from .arguments import Options
from .messages import BAD_INPUT, Failure, say
from .pieces import Cleaner, Piece
from .rules import Rules
from .sink import Sink, refuse_overwriting
from .source import Source, open_source
from .window import encoding_of

EVERY_ENTRY = 2**31 - 1


def clean(options: Options) -> None:
    rules = Rules(options)
    settings = [
        str(each) for each in (options.rules, options.keywords.get("schema")) if isinstance(each, Path)
    ]
    refuse_overwriting("-o", options.out, [*settings])
    taken: list[str | None] = [*options.files, *settings, options.out]
    refuse_overwriting("--report-to", options.report_to, taken)
    refuse_overwriting("--rejects-to", options.rejects_to, [*taken, options.report_to])
    _keep_freed_memory()
    with ExitStack() as stack:
        out = stack.enter_context(Sink(options.out))
        report_to, rejects_to = (
            None if path is None else stack.enter_context(Sink(path))
            for path in (options.report_to, options.rejects_to)
        )
        ledger = Ledger(report_to, rejects_to, rules, several=len(options.files) > 1)
        stack.callback(ledger.summarize)
        cleaners: dict[str | None, Cleaner] = {}
        for path in options.files:
            records = rules.records_in(path)
            if records not in cleaners:
                cleaners[records] = _cleaner(rules, records, options)
            with open_source(path, progress=not out.is_terminal) as source:
                if records == "lines" and path != "-" and not source.head:
                    say(f"{source.name} is empty")
                for piece in _pieces(source, cleaners[records], records, rules, options):
                    ledger.add(piece, source.name)
                    out.write(piece.output)
                    if piece.error:
                        raise source.failure(piece.error, records, piece.excerpt)
        # The output may replace the input, so what was dropped from it must be safe first.
        sinks = [sink for sink in (rejects_to, report_to, out) if sink]
        for sink in sinks:
            sink.finish()
        for sink in sinks:
            sink.publish()


def _keep_freed_memory() -> None:
    """glibc keeps twice the largest block freed so far. With less, every chunk faults in new pages."""
    bytes(16 * 1024 * 1024)


def _cleaner(rules: Rules, records: str | None, options: Options) -> Cleaner:
    keeps_rejects = options.rejects_to is not None
    if keeps_rejects or options.report_to is not None:
        pool = rules.pool(records=records, limits={**rules.limits, "report": EVERY_ENTRY})
    else:  # the summary shows one problem
        pool = rules.pool(records=records, report=None, limits={**rules.limits, "report": 1})
    return Cleaner(pool, keeps_rejects, None if records == "lines" else rules.byte_limit)


def _pieces(
    source: Source, cleaner: Cleaner, records: str | None, rules: Rules, options: Options
) -> Iterator[Piece]:
    if records is None:
        return cleaner.document(source.whole(rules.byte_limit, "--lines and --array read any size"))
    if records == "lines" and options.jobs > 1 and encoding_of(source.head) == "utf-8":
        return cleaner.lines_on_threads(source.chunks(), options.jobs, numbered=options.report_to is not None)
    return cleaner.stream(source.chunks())


class Ledger:
    """Accounts for all that a run discards or invents."""

    def __init__(self, report_to: Sink | None, rejects_to: Sink | None, rules: Rules, several: bool) -> None:
        self._report_to = report_to
        self._rejects_to = rejects_to
        self._several = several
        self._lists_all = rules.members.get("report") == "all"
        self._room = rules.limit("report", EVERY_ENTRY)
        self._counts: Counter[str] = Counter()
        self._unlisted = 0
        self._first: list[Entry] = []
        self._first_in = ""

    def add(self, piece: Piece, name: str) -> None:
        report = piece.report
        if not report:
            return
        self._counts.update(report.counts)
        if not self._first and (entry := first_problem(report)):
            self._first, self._first_in = [entry], name
        if self._rejects_to:
            if lost := report.counts.get("dropped", 0) - len(piece.rejects):
                message = (
                    f"{name}: cannot keep {lost:,} of the dropped values: their paths are too long to list"
                )
                raise Failure(BAD_INPUT, message, "hint: use --root to start nearer to them")
            self._rejects_to.write(b"".join(text + b"\n" for text in piece.rejects))
        if self._report_to:
            listed = report.entries[: self._room]
            self._room -= len(listed)
            due = sum(
                n for action, n in report.counts.items() if self._lists_all or action not in ROUTINE_ACTIONS
            )
            self._unlisted += due - len(listed)
            self._report_to.write("".join(_line(entry, name) for entry in listed).encode())

    def summarize(self) -> None:
        report = Report(dict(self._counts), self._first)
        parts = [summary(report, self._first_in if self._several else None)] if report.problems else []
        if self._unlisted:
            parts.append(f"the report leaves out {self._unlisted:,} entries")
        if parts:
            say("; ".join(parts))


def _line(entry: Entry, name: str) -> str:
    fields = {field: value for field in Entry.__slots__ if (value := getattr(entry, field)) is not None}
    return json.dumps({"file": name, **fields}, separators=(",", ":")) + "\n"
