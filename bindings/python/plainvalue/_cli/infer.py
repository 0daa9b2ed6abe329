"""`plainvalue infer FILE...`"""

import re
from collections.abc import Iterator

from .._results import Error, without_place
from .._rules import to_json
from .arguments import Options
from .messages import BAD_INPUT, Failure
from .pieces import Cleaner
from .rules import Rules
from .sink import Sink, refuse_overwriting
from .source import Source, open_source
from .window import Window

_READING_RULES = ("syntax", "badText", "nonFinite", "duplicates", "badRecords", "limits")
_TOP_LEVEL_COMMA = re.compile(rb',\n  (?=")')

Sample = tuple[Source, str | None, bytes]  # with how it is cut into records, and its bytes


def infer(options: Options) -> None:
    rules = Rules(options)
    refuse_overwriting("-o", options.out, [*options.files])
    with Sink(options.out) as out:
        samples: list[Sample] = []
        for path in options.files:
            with open_source(path, progress=True) as source:
                records = rules.records_in(path)
                samples.append((source, records, source.whole(rules.byte_limit, "infer needs only a sample")))
        text = _from_one(rules, samples[0]) if len(samples) == 1 else _from_several(rules, samples)
        out.write(text.rstrip() + b"\n")
        out.finish()
        out.publish()


def _from_one(rules: Rules, sample: Sample) -> bytes:
    source, records, data = sample
    try:
        return rules.pool(records=records).fresh().whole("infer", data)
    except Error as error:
        raise source.failure(error, records, Window(data).excerpt(error.offset)) from None


def _from_several(rules: Rules, samples: list[Sample]) -> bytes:
    """The library takes one sample, so each document or record becomes a line of it."""
    lines = b"".join(output for sample in samples for output in _as_lines(rules, sample))
    modes = {records for _, records, _ in samples}
    records = modes.pop() if len(modes) == 1 else None
    root = rules.members.get("root")
    try:
        pool = rules.pool(records="lines", root=None if records == "array" else root)
        inferred = pool.fresh().whole("infer", lines)
    except Error as error:
        for sample in samples:
            _from_one(rules, sample)  # fails with the place in the user's own file
        raise Failure(BAD_INPUT, f"the samples together: {without_place(error.message)}") from None
    stated = {"root": root if records == "array" else None, "records": records}
    return _with_records(inferred, {name: value for name, value in stated.items() if value is not None})


def _with_records(text: bytes, rules: dict[str, str]) -> bytes:
    """Puts `rules` in the place of `"records": "lines"`, and keeps the library's layout."""
    members = _TOP_LEVEL_COMMA.split(text.strip().removeprefix(b"{").removesuffix(b"}").strip())
    at = members.index(b'"records": "lines"')
    members[at : at + 1] = [f'"{name}": {to_json(value)}'.encode() for name, value in rules.items()]
    return b"{\n  " + b",\n  ".join(members) + b"\n}"


def _as_lines(rules: Rules, sample: Sample) -> Iterator[bytes]:
    source, records, data = sample
    kept = (*_READING_RULES, "root") if records == "array" else _READING_RULES
    changes = {name: None for name in rules.members if name not in kept}
    cleaner = Cleaner(rules.pool(**{**changes, "records": records}))
    for piece in cleaner.stream([data]) if records else cleaner.document(data):
        if piece.error:
            raise source.failure(piece.error, records, piece.excerpt)
        yield piece.output
