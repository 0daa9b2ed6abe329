"""Under `truncated: partial`, no prefix of a valid document fails, and none shows what the whole lacks."""

import json

import documents
import pytest
import schemas
from documents import Object, spell, value
from harness import compiled, outcome, seeds, shown
from messy import Speller

from plainvalue import Normalizer


def is_within(part, whole):
    """Whether `part` has only what `whole` has, or the start of one of its strings."""
    if isinstance(part, Object) and isinstance(whole, Object):
        members = dict(whole.members)
        return all(key in members and is_within(item, members[key]) for key, item in part.members)
    if isinstance(part, list) and isinstance(whole, list):
        return len(part) <= len(whole) and all(map(is_within, part, whole))
    return whole.startswith(part) if isinstance(part, str) and isinstance(whole, str) else part == whole


def prefixes(reader, data, context):
    """The value of each prefix that has one."""
    for end in range(min(len(data), 400)):
        got = outcome(reader, data[:end])
        assert not got.error, (got.error, data[:end], context)
        if got.output != b"null":
            yield data[:end], documents.parse(got.output), got.report


@pytest.mark.parametrize("syntax", ["strict", "relaxed", "json5", "repair"])
def test_a_prefix_gives_the_start_of_the_value(syntax):
    reader, count = Normalizer(syntax=syntax, truncated="partial"), 0
    for rng in seeds(25):
        whole = value(rng, 2)
        data = Speller(rng, repairs=False).whole(whole) if syntax == "json5" else spell(rng, whole)
        for prefix, part, report in prefixes(reader, data, syntax):
            assert is_within(part, whole), prefix
            assert not report.counts, prefix
            count += 1
    assert count > 1000


@pytest.mark.parametrize(
    "reply",
    [
        "Sure (see [1]):\n```json\n%s\n```\nMore in [2].",
        "<thinking>Say {a}?</thinking>\n<tool_call>\n%s\n</tool_call>",
        "<answer>```json\n%s\n```</answer>",
        "callback(%s);",
        "Here: %s // done",
    ],
)
def test_no_prefix_of_a_reply_fails(reply):
    data = (reply % "{a: [007.5, True],\\n 'b': 'caf\\xe9'}").encode()
    parts = [part for _, part, _ in prefixes(Normalizer(syntax="repair", truncated="partial"), data, reply)]
    whole = documents.parse('{"a":[7.5,true],"b":"café"}')
    assert parts[-1] == whole
    assert all(is_within(part, whole) for part in parts)


@pytest.mark.parametrize("shapes", [False, True])
def test_no_prefix_fails_under_a_schema_that_the_whole_fits(shapes):
    count = 0
    for rng in seeds(300):
        schema = schemas.Schemas(rng, shapes).whole()
        rules = {**(schemas.rules(rng) if shapes else {}), "schema": schema}
        data = spell(rng, schemas.Instances(rng, schema["$defs"], repeats=False).near(schema), one_line=True)
        if not (strict := compiled(rules)) or (whole := outcome(strict, data)).error:
            continue
        reader = Normalizer({**rules, "truncated": "partial"})
        assert outcome(reader, data + b" ") == whole, shown(rules, data)
        has_union = "Of" in json.dumps(schema)
        for prefix, part, _ in prefixes(reader, data[:120], rules):
            assert shapes or has_union or is_within(part, documents.parse(whole.output)), shown(rules, prefix)
            count += 1
    assert count > 1000
