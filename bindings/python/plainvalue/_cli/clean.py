"""`plainvalue FILE...`"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from .arguments import Options
from .hints import Reading
from .ledger import Ledger
from .messages import BAD_INPUT, BAD_USAGE, Failure, say
from .overlap import refuse_reading_output, refuse_replacing
from .pieces import Cleaner, Piece
from .rules import EVERY_ENTRY, RECORDS_BY_LINE, Rules
from .sink import Sink
from .source import open_source
from .window import encoding_of


def clean(options: Options) -> int:
    rules = Rules(options)
    allowance = options.max_dropped
    if allowance and allowance.is_share and not all(map(rules.records_in, options.files)):
        message = (
            f"--max-dropped {allowance.text} is a share of records, and the input is read as one document"
        )
        raise Failure(BAD_USAGE, message, "hint: try --array --bad-records drop, or give a number")
    with ExitStack() as stack:
        sinks = _open_sinks(options, rules, stack)
        ledger = Ledger(options, rules, sinks)
        stack.callback(ledger.summarize)
        run = _Run(options, rules, ledger)
        for path in options.files:
            if options.check:
                run.check(path)
            else:
                run.clean(path, sinks["-o"])
        ledger.enforce_allowance(is_end=True)
        for sink in sinks.values():
            sink.finish()
        # The output may replace the input, so what was dropped from it must be safe first.
        for sink in reversed(sinks.values()):
            sink.publish()
    return BAD_INPUT if ledger.has_faults else 0


def _open_sinks(options: Options, rules: Rules, stack: ExitStack) -> dict[str, Sink]:
    """Each output under the flag that asks for it."""
    paths = {"-o": options.out, "--report-to": options.report_to, "--rejects-to": options.rejects_to}
    if options.check:
        paths = {"--check": "/dev/fd/2"}
    sinks = {flag: stack.enter_context(Sink(path)) for flag, path in paths.items() if path is not None}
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

    def clean(self, path: str, out: Sink) -> None:
        with self._reading(path, progress=not out.is_terminal) as reading:
            for piece in self._pieces(reading):
                self._ledger.add(piece, reading)
                self._ledger.enforce_allowance(is_end=False)
                out.write(piece.output)
                if piece.error:
                    raise reading.failure(piece, piece.error)

    def check(self, path: str) -> None:
        """Nothing that is wrong with one input keeps the next from being checked."""
        try:
            with self._reading(path, progress=False) as reading:
                for piece in self._pieces(reading):
                    self._ledger.add(piece, reading)
                    if piece.error:
                        self._ledger.add_faults(piece.error, reading)
        except Failure as failure:
            say(*failure.lines)
            self._ledger.has_faults = True

    @contextmanager
    def _reading(self, path: str, progress: bool) -> Iterator[Reading]:
        records = self._rules.records_in(path)
        with open_source(path, self._options.encoding, progress) as source:
            if records not in (None, "array") and path != "-" and not source.head:
                say(f"{source.name} is empty")
            yield Reading(source, records, self._rules)

    def _pieces(self, reading: Reading) -> Iterator[Piece]:
        source, records, _ = reading
        if records not in self._cleaners:
            self._cleaners[records] = self._cleaner(records)
        cleaner = self._cleaners[records]
        if records is None:
            return cleaner.document(source.whole(self._rules.byte_limit, "--lines and --array read any size"))
        _keep_freed_memory()
        if records == "lines":
            source.refuse_indented()
        if records == "lines" and self._options.jobs > 1 and encoding_of(source.head) == "utf-8":
            from .threads import lines_on_threads  # slow to import

            numbered = self._options.report_to is not None
            return lines_on_threads(cleaner, source.chunks_and_pauses(), self._options.jobs, numbered)
        return cleaner.stream(source.chunks())

    def _cleaner(self, records: str | None) -> Cleaner:
        options = self._options
        keeps_rejects = options.rejects_to is not None
        lists_all = any(
            (keeps_rejects, options.report_to, options.summary, options.max_dropped, options.check)
        )
        # The line that sums up shows one problem.
        limits = {"report": EVERY_ENTRY if lists_all else 1}
        if not lists_all and self._rules.stated.get("errors") == "all":
            limits = {}
        changes: dict[str, Any] = {"records": records, "limits": limits}
        if options.report_to is None:
            changes["report"] = None
        if options.check:
            changes |= {"errors": "all", "bad_records": "drop"}
        longest_record = None if records in RECORDS_BY_LINE else self._rules.byte_limit
        return Cleaner(
            self._rules.stated.changed(**changes).compile(), lists_all, keeps_rejects, longest_record
        )


def _keep_freed_memory() -> None:
    """glibc keeps twice the largest block freed so far. With less, every chunk faults in new pages."""
    bytes(16 * 1024 * 1024)
