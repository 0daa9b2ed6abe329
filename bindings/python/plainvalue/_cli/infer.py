"""`plainvalue infer FILE...`"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .._errors import bare_message
from .._values import to_json
from .arguments import Options
from .hints import Reading
from .messages import BAD_INPUT, Failure
from .overlap import refuse_reading_output, refuse_replacing
from .pieces import Cleaner
from .rules import Rules
from .sink import Sink
from .source import open_source

_READING_RULES = ("syntax", "truncated", "badText", "nonFinite", "duplicates", "root", "badRecords", "limits")


class _Sample(NamedTuple):
    reading: Reading
    data: bytes


def infer(options: Options) -> int:
    rules = Rules(options)
    with Sink(options.out) as out:
        refuse_reading_output(options.files, [out])
        refuse_replacing("-o", out, [*rules.files, *options.files])
        samples = [_read(path, options.encoding, rules) for path in options.files]
        text = _from_one(rules, samples[0]) if len(samples) == 1 else _from_several(rules, samples)
        out.write(text.rstrip() + b"\n")
        out.finish()
        out.publish()
    return 0


def _read(path: str, encoding: str | None, rules: Rules) -> _Sample:
    records = rules.records_in(path)
    with open_source(path, encoding, progress=True) as source:
        if records == "lines":
            source.refuse_indented()
        return _Sample(
            Reading(source, records, rules), source.whole(rules.byte_limit, "infer needs only a sample")
        )


def _cleaner(rules: Rules, **changes: object) -> Cleaner:
    return Cleaner(rules.stated.changed(**changes).compile())


def _from_one(rules: Rules, sample: _Sample) -> bytes:
    piece = _cleaner(rules, records=sample.reading.records).whole("infer", sample.data)
    if piece.error:
        raise sample.reading.failure(piece, piece.error)
    return piece.output


def _from_several(rules: Rules, samples: list[_Sample]) -> bytes:
    """The library takes one sample, so each document or record, from its root, becomes a line of it."""
    lines = b"".join(output for sample in samples for output in _as_lines(rules, sample))
    piece = _cleaner(rules, records="lines", root=None).whole("infer", lines)
    if piece.error:
        for sample in samples:
            _from_one(rules, sample)  # fails with the place in the user's own file
        raise Failure(BAD_INPUT, f"the samples together: {bare_message(piece.error)}")
    modes = {sample.reading.records for sample in samples}
    stated = {"root": rules.stated.get("root"), "records": modes.pop() if len(modes) == 1 else None}
    return _with_records(piece.output, {name: value for name, value in stated.items() if value is not None})


def _with_records(text: bytes, rules: dict[str, str]) -> bytes:
    """Puts `rules` in the place of `"records": "lines"`, and keeps the library's layout."""
    members = re.split(rb',\n  (?=")', text.strip().removeprefix(b"{").removesuffix(b"}").strip())
    at = members.index(b'"records": "lines"')
    members[at : at + 1] = [b"%b: %b" % (to_json(name), to_json(value)) for name, value in rules.items()]
    return b"{\n  " + b",\n  ".join(members) + b"\n}"


def _as_lines(rules: Rules, sample: _Sample) -> Iterator[bytes]:
    changes = {name: None for name in rules.stated.names if name not in _READING_RULES}
    cleaner = _cleaner(rules, **changes | {"records": sample.reading.records})
    for piece in cleaner.stream([sample.data]) if sample.reading.records else cleaner.document(sample.data):
        if piece.error:
            raise sample.reading.failure(piece, piece.error)
        yield piece.output
