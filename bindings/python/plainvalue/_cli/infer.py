"""`plainvalue infer FILE...`"""

import re
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import accumulate

from .. import _emit
from .._objects import to_objects
from .._values import to_json
from .arguments import Options
from .hints import Reading
from .inputs import Input
from .messages import BAD_INPUT, BAD_USAGE, Failure
from .overlap import refuse_reading_output, refuse_replacing
from .pieces import Cleaner
from .rules import Rules
from .sample import SAMPLE_BYTES, rules_for
from .sink import Sink

_READING_RULES = ("syntax", "truncated", "badText", "nonFinite", "duplicates", "root", "badRecords", "limits")


def infer(options: Options) -> int:
    rules = Rules(options)
    with Sink(options.out) as out, ExitStack() as stack:
        refuse_reading_output(options.files, [out])
        refuse_replacing("-o", out, [*rules.files, *options.files])
        inputs = [Input(path, options.encoding, rules, stack) for path in options.files]
        text = _from_one(rules, inputs[0]) if len(inputs) == 1 else _from_records(rules, inputs)
        if options.emit:
            text = _as_source(text, options.emit, options.name)
        out.write(text.rstrip() + b"\n")
        out.finish()
        out.publish()
    return 0


def _as_source(rules: bytes, language: str, name: str) -> bytes:
    try:
        return _emit.source(to_objects(rules), language, name).encode()
    except ValueError as error:
        raise Failure(BAD_USAGE, str(error)) from None


def _cleaner(rules: Rules, **changes: object) -> Cleaner:
    return Cleaner(rules.stated.changed(**changes).compile())


def _from_one(rules: Rules, input: Input) -> bytes:
    with input.reading() as (source, _, _):
        is_large = any(size > SAMPLE_BYTES for size in accumulate(map(len, source.chunks())))
    if is_large and input.records:
        return _from_records(rules, [input])
    if is_large and _is_plain_array(source.head, rules):
        return _from_lines(rules, [input], as_array=True)
    with input.reading() as reading:
        piece = _cleaner(rules, records=input.records).whole("infer", _whole(reading))
    if piece.error:
        raise reading.failure(piece, piece.error)
    return bytes(piece.output)


def _is_plain_array(head: bytes, rules: Rules) -> bool:
    """Whether it is a document that can be read an element at a time."""
    get = rules.stated.get
    is_plain = get("syntax", "strict") in ("strict", "relaxed") and get("truncated", "error") == "error"
    return is_plain and not get("root") and head.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"[")


def _from_records(rules: Rules, inputs: list[Input]) -> bytes:
    modes = {each.records for each in inputs}
    stated = {"root": rules.stated.get("root"), "records": modes.pop() if len(modes) == 1 else None}
    text = _from_lines(rules, inputs, as_array=False)
    return _with_records(text, {name: value for name, value in stated.items() if value is not None})


def _from_lines(rules: Rules, inputs: list[Input], as_array: bool) -> bytes:
    """The library takes one sample, so each document or record, from its root, becomes a line of it."""
    cleaner = _cleaner(rules, records=None if as_array else "lines", root=None)
    kept = [name for name in _READING_RULES if not as_array or name != "badRecords"]

    def read_lines(**changes: object) -> Iterator[bytes]:
        for each in inputs:
            records = "array" if as_array else each.records
            yield from _cleaned(each, _cleaner(rules, **changes | {"records": records}), records is not None)

    def infer_from(sample: bytes) -> bytes:
        piece = cleaner.whole("infer", sample)
        if piece.error:
            raise Failure(BAD_INPUT, f"the samples together: {piece.error.brief}")
        return bytes(piece.output)

    only_reading = {name: None for name in rules.stated.names if name not in kept}
    # The other rules can fail too, and only the user's own file has the place. `keepKeys` starts at the top
    # of a document, so an array's elements cannot be checked alone under it.
    if only_reading.keys() - {"schema", "inference", "records"} and not (
        as_array and "keepKeys" in only_reading
    ):
        for _ in read_lines(schema=None):
            pass
    return rules_for(lambda: read_lines(**only_reading), infer_from, as_array)


def _cleaned(input: Input, cleaner: Cleaner, is_stream: bool) -> Iterator[bytes]:
    with input.reading() as reading:
        chunks = reading.source.chunks()
        for piece in cleaner.stream(chunks) if is_stream else [cleaner.whole("normalize", _whole(reading))]:
            if piece.error:
                raise reading.failure(piece, piece.error)
            if piece.output:
                yield bytes(piece.output) + (b"" if is_stream else b"\n")


def _whole(reading: Reading) -> bytes:
    return reading.source.whole(reading.rules.byte_limit)


def _with_records(text: bytes, rules: dict[str, str]) -> bytes:
    """Puts `rules` in the place of `"records": "lines"`, and keeps the library's layout."""
    members = re.split(rb',\n  (?=")', text.strip().removeprefix(b"{").removesuffix(b"}").strip())
    at = members.index(b'"records": "lines"')
    members[at : at + 1] = [b"%b: %b" % (to_json(name), to_json(value)) for name, value in rules.items()]
    return b"{\n  " + b",\n  ".join(members) + b"\n}"
