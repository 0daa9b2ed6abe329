"""`plainvalue FILE...`"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from .._limits import EVERY_ENTRY
from .arguments import Options
from .hints import Reading
from .ledger import Ledger
from .messages import BAD_INPUT, Failure, say
from .overlap import refuse_reading_output, refuse_replacing
from .pieces import Cleaner, Piece
from .rules import RECORDS_BY_LINE, Rules
from .sink import Sink
from .source import open_source
from .window import encoding_of


def clean(options: Options) -> int:
    rules = Rules(options)
    with ExitStack() as stack:
        sinks = _open_sinks(options, rules, stack)
        ledger = Ledger(options, rules, sinks)
        stack.callback(ledger.summarize)
        verdict = _Run(options, rules, ledger).over_all_files(sinks.get("-o"))
        # The rejects and the report say why a run lost too much, so they are kept even then.
        kept = [sink for flag, sink in sinks.items() if flag != "-o" or not verdict]
        for sink in kept:
            sink.finish()
        # The output may replace the input, so what was dropped from it must be safe first.
        for sink in reversed(kept):
            sink.publish()
        if verdict:
            raise Failure(BAD_INPUT, verdict)
    return BAD_INPUT if ledger.has_faults else 0


def _open_sinks(options: Options, rules: Rules, stack: ExitStack) -> dict[str, Sink]:
    """Each output under the flag that asks for it."""
    paths = {"-o": options.out, "--report-to": options.report_to, "--rejects-to": options.rejects_to}
    if options.check:
        paths = {"--check": "/dev/fd/2"}
    sinks: dict[str, Sink] = {}
    for flag, path in paths.items():
        if path is not None and rules.table and flag == "-o":
            from .parquet import ParquetSink  # slow to import

            sinks[flag] = stack.enter_context(ParquetSink(path, rules.table))
        elif path is not None:
            sinks[flag] = stack.enter_context(Sink(path))
    refuse_reading_output(options.files, sinks.values())
    for flag, sink in sinks.items():
        needed = rules.files if flag == "-o" else [*rules.files, *options.files]
        refuse_replacing(flag, sink, needed, (other for other in sinks.values() if other is not sink))
    return sinks


class _Run:
    """Takes the inputs one at a time."""

    def __init__(self, options: Options, rules: Rules, ledger: Ledger) -> None:
        self._options = options
        self._rules = rules
        self._ledger = ledger
        self._cleaners: dict[str | None, Cleaner] = {}

    def over_all_files(self, out: Sink | None) -> str | None:
        """Returns why `--max-dropped` or `--fail-on` fails the run, if one does."""
        files = self._options.files
        for number, path in enumerate(files, 1):
            if out is None:
                self._check(path)
            elif excess := self._clean(path, out, is_last=number == len(files)):
                return excess
        return self._ledger.excess(is_end=True) or self._ledger.forbidden()

    def _clean(self, path: str, out: Sink, is_last: bool) -> str | None:
        """Once `--fail-on` has found something, no more is written, but the rest is read for the report."""
        ledger = self._ledger
        with self._reading(path, progress=not out.is_terminal) as reading:
            for piece in self._pieces(reading):
                ledger.add(piece, reading)
                is_end = is_last and reading.records is None and not piece.error
                if excess := ledger.excess(is_end):
                    return excess
                if not ledger.forbidden():
                    out.write(piece.output)
                if piece.error:
                    raise reading.failure(piece, piece.error)
        return None

    def _check(self, path: str) -> None:
        """Nothing that is wrong with one input keeps the next from being checked."""
        try:
            with self._reading(path, progress=False) as reading:
                for piece in self._pieces(reading):
                    self._ledger.add(piece, reading)
                    if piece.error:
                        self._ledger.add_faults(iter(piece.error.errors or [piece.error]), reading)
        except Failure as failure:
            say(*failure.lines)
            self._ledger.has_faults = True

    @contextmanager
    def _reading(self, path: str, progress: bool) -> Iterator[Reading]:
        records = self._rules.records_in(path)
        with open_source(path, self._options.encoding, progress) as source:
            if records not in (None, "array") and path != "-" and not source.head:
                say(f"{source.name} is empty")
            if self._ledger.losses:
                source.measure(self._ledger.losses.add_input)
            yield Reading(source, records, self._rules)

    def _pieces(self, reading: Reading) -> Iterator[Piece]:
        source, records, _ = reading
        if records not in self._cleaners:
            self._cleaners[records] = self._cleaner(records)
        cleaner = self._cleaners[records]
        if records is None:
            return cleaner.document(source.whole(self._rules.byte_limit))
        if records == "lines":
            source.refuse_indented()
        # What an audit finds unused, it must find so in the whole stream and not in one block.
        is_divisible = records == "lines" and encoding_of(source.head) == "utf-8" and not self._rules.audits
        if is_divisible and self._options.jobs > 1:
            from .threads import lines_on_threads  # slow to import

            return lines_on_threads(cleaner, source.chunks_and_pauses(), self._options.jobs)
        return cleaner.stream(source.chunks())

    def _cleaner(self, records: str | None) -> Cleaner:
        options = self._options
        keeps_rejects = options.rejects_to is not None
        writes_entries = keeps_rejects or options.report_to is not None
        lists_all = writes_entries or any(
            (options.summary, options.max_dropped, options.check, options.fail_on)
        )
        if lists_all:
            limits = {"report": EVERY_ENTRY if writes_entries else self._rules.most_entries}
        elif self._rules.audits or self._rules.stated.get("errors") == "all":
            limits = {}
        else:
            limits = {"report": 1}  # the line that sums up shows one problem
        changes: dict[str, Any] = {"records": records, "limits": limits}
        if options.report_to is None and not self._rules.audits:
            changes["report"] = None
        if options.check:
            changes |= {"errors": "all", "bad_records": "drop"}
        longest_record = None if records in RECORDS_BY_LINE else self._rules.byte_limit
        return Cleaner(
            self._rules.stated.changed(**changes).compile(), lists_all, keeps_rejects, longest_record
        )
