"""Inferred rules describe the sample, keep the rules that were given, and stay within bounds."""

import json
import re

import pytest
from harness import PROJECT
from inferring import clean, column, infer

import plainvalue
from plainvalue import Normalizer

PAGE = (PROJECT / "docs/infer.md").read_text(encoding="utf-8")


def test_types_nullability_and_required_members_are_merged():
    sample = '[{"a":1,"b":"x","c":[],"d":1,"e":null,"g":[]},{"a":2,"b":null,"c":[true],"d":1.0,"f":{}}]'
    assert infer(sample)["schema"]["items"] == {
        "type": "object",
        "properties": {
            "a": {"type": "integer"},
            "b": {"type": ["string", "null"]},
            "c": {"type": "array", "items": {"type": "boolean"}},
            "d": {"type": "number"},
            "e": {"$comment": "only null in the sample"},
            "g": {"type": "array"},
            "f": {"type": "object"},
        },
        "required": ["a", "b", "c", "d"],
    }


@pytest.mark.parametrize(
    "text", ["[1,1.0]", "[1e400,2]", "[-0,1E2]", f"[{'9' * 60}]", '[1,"a",true,null,[1],{"a":1}]', "7", "[]"]
)
def test_what_needs_no_cleaning_keeps_its_bytes(text):
    assert plainvalue.normalize(text, infer(text)) == text.encode()


def test_stated_rules_still_do_their_work():
    assert column("n", [2**60, 1], bigIntegers="string")[1] == [str(2**60), 1]
    assert plainvalue.loads(f'{{"id":{2**60}}}', infer({"id": 1}, bigIntegers="string")) == {"id": str(2**60)}
    assert column("n", [1709634030, 0], epochKeys=["n"])[1] == ["2024-03-05T10:20:30Z", 0]
    assert column("n", ["2024-03-05 10:20+01", "a"], dates="utc")[1] == ["2024-03-05T09:20:00Z", "a"]
    assert column("n", ["13/05/2024 10:20"], zone="+03:00")[1] == ["2024-05-13T10:20:00+03:00"]
    assert column("n", ["03/05/2024"], dateFormats=["%m/%d/%Y"])[1] == ["2024-03-05"]
    assert column("n", [" 1 ", "void", ""], nulls=["void"], trim=True)[1] == [1, None, None]
    assert column("n", [1], schema={"type": "string"}) == ({"type": "integer"}, [1])


@pytest.mark.parametrize(
    ("given", "text"),
    [
        ({"records": "lines"}, '{"a":1,"b":2}\n\n{"a":3}'),
        ({"records": "lines", "badRecords": "drop"}, '{"a":1,"b":2}\n{broken\n{"a":3}'),
        ({"records": "values"}, '{\n"a":1,\n"b":2}{"a":3}'),
        ({"records": "sse"}, 'data: {"a":1,\ndata: "b":2}\n\ndata: {"a":3}\n\ndata: [DONE]\n\n'),
        ({"records": "lines", "syntax": "repair"}, "Here: {'a':1 'b':2}\n{a:3,}"),
        ({"records": "lines", "truncated": "drop"}, '{"a":1,"b":2}\n{"a":3,"c":"x'),
        ({"records": "lines", "root": "/d/*"}, '{"d":[{"a":1,"b":2},{"a":3}]}'),
        ({"records": "array", "root": "/d"}, '{"d":[{"a":1,"b":2},{"a":3}]}'),
    ],
)
def test_records_are_samples_of_one_shape(given, text):
    for data in (text.encode(), text.encode("utf-16")):
        schema = infer(data, **given)["schema"]
        assert (list(schema["properties"]), schema["required"]) == (["a", "b"], ["a"])


@pytest.mark.parametrize(("opening", "closing"), [("[", "]"), ('{"aB":1,"a_b":2,"c_d":', "}")])
def test_a_deep_sample_gives_a_short_file(opening, closing):
    text = opening * 50_000 + '{"xY":1,"x_y":2}' + closing * 50_000
    rules = infer(text, limits={"depth": 100_000})
    assert len(json.dumps(rules)) < 20_000 and plainvalue.normalize(text, rules) == text.encode()


def test_a_huge_shape_is_described_in_part():
    names = ["".join(chr(97 + int(digit)) for digit in f"{n:03}") for n in range(400)]
    sample = {f"row{a}": {f"{a}{b}": [1, "a"][n % 2] for n, b in enumerate(names)} for a in names[:250]}
    rules = infer(sample)
    assert "too large" in json.dumps(rules) and plainvalue.loads(json.dumps(sample), rules) == sample


def test_a_fault_in_a_discarded_member_is_no_error():
    text, given = (
        '{"aB":1,"a_b":{"c":1,"c":2}}',
        {"keys": "camel", "collisions": "first", "duplicates": "error"},
    )
    assert Normalizer(plainvalue.infer(text, given)).run(text).json == b'{"aB":1}'


def test_tight_limits_leave_the_schema_out():
    text = '{"tag1":1,"tag2":2}'
    assert plainvalue.normalize(text, plainvalue.infer(text, limits={"depth": 1})) == text.encode()


def test_the_table_in_the_docs():
    examples = re.findall(r"^\| `([\[{].*?)` \| `([\[{].*?)` \|", PAGE, flags=re.M)
    assert len(examples) > 10
    for sample, wanted in examples:
        assert plainvalue.normalize(sample, infer(sample)).decode() == wanted


def test_a_schema_for_the_input_is_in_its_spelling():
    sample = {"Unit_Count": "1", "seenAt": "2024-03-05 10:20+01"}
    given = {"schemaFor": "input", "keys": "snake", "dates": "utc"}
    assert list(infer(sample, **given)["schema"]["properties"]) == list(sample)
    assert clean(sample, **given) == {"unit_count": 1, "seen_at": "2024-03-05T09:20:00Z"}
