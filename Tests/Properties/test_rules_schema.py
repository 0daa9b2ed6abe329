"""docs/rules.schema.json says what the engine does, no more and no less."""

import json
import re

import documents
import jsonschema
import pytest
import schemas
from harness import PROJECT, compiled, outcome, seeds

import plainvalue

PUBLISHED = json.loads((PROJECT / "docs/rules.schema.json").read_text(encoding="utf-8"))
VALIDATOR = jsonschema.Draft202012Validator(PUBLISHED)
RULES = PUBLISHED["properties"]
KEYWORDS = PUBLISHED["$defs"]["schema"]["properties"]
LIMITS = RULES["limits"]["properties"]
ENTRIES = {**RULES, **KEYWORDS}
# The engine checks the text of these further than a schema can.
READ_FURTHER = {"zone", "dateFormats", "x-zone", "x-date-formats", "pattern", "x-extract"}
READ_FURTHER |= {"$ref", "$dynamicRef", "$recursiveRef"}


def engine_source():
    """The engine has no call that lists its names, so they are read from the code that reads them."""
    return "".join(path.read_text("utf-8") for path in PROJECT.glob("Sources/PlainValueCore/Compile/*"))


def engine_words():
    literals = re.findall(r'"""(.*?)"""|"((?:[^"\\\n]|\\.)*)"', engine_source(), flags=re.S)
    return {word for pair in literals for word in re.findall(r"[$\w-]+", " ".join(pair))}


def as_keyword(name, item):
    """Rules with the keyword in a place where every recovery can work."""
    return {"schema": {"properties": {"a": {"default": 0, name: item}}, "$defs": {"name": {}}}}


def test_it_is_a_schema_with_descriptions_that_the_engine_can_use():
    VALIDATOR.check_schema(PUBLISHED)
    assert all(entry["description"] for entry in [*RULES.values(), *KEYWORDS.values(), *LIMITS.values()])
    normalizer = plainvalue.Normalizer(schema=PUBLISHED)
    assert outcome(normalizer, '{"keys":"camel"}').error is None
    assert outcome(normalizer, '{"keys":"llama"}').error["path"] == "/keys"


def test_both_know_the_same_names():
    words = engine_words() | {*RULES, *KEYWORDS, *LIMITS}
    for word in words - {"$id"}:
        for item in (None, True, 1, {}):
            for rules in ({word: item}, {"limits": {word: item}}):
                assert VALIDATOR.is_valid(rules) == bool(compiled(rules)), rules
            # The engine also refuses what is one edit away from an extension.
            if word in KEYWORDS or not word.startswith("x-"):
                rules = as_keyword(word, item)
                assert VALIDATOR.is_valid(rules) == bool(compiled(rules)), rules
    assert set(re.findall(r'case "(x-[\w-]+)"', engine_source())) == {it for it in KEYWORDS if it[:2] == "x-"}


@pytest.mark.parametrize("name", ENTRIES)
def test_both_take_the_same_values(name):
    place = (lambda item: {name: item}) if name in RULES else (lambda item: as_keyword(name, item))
    entry = ENTRIES[name]
    offered = (
        entry.get("examples", []) + entry.get("enum", []) + [entry[it] for it in entry.keys() & {"default"}]
    )
    for item in offered:
        assert compiled(place(item)) and VALIDATOR.is_valid(place(item)), item
    others = [
        None,
        False,
        -1,
        0,
        1.5,
        2,
        "",
        "/a~2",
        "/a",
        "a",
        [],
        ["a"],
        ["/a"],
        [1],
        [{}],
        {"a": 1},
        {"a": {}},
    ]
    if "enum" in entry or "$ref" in entry or name == "type":
        others += sorted(engine_words())
    for item in others:
        is_valid, is_taken = VALIDATOR.is_valid(place(item)), bool(compiled(place(item)))
        assert is_valid == is_taken or (is_valid and name in READ_FURTHER), item


@pytest.mark.parametrize("name", LIMITS)
def test_both_bound_a_limit_alike(name):
    bounds = [LIMITS[name][side] for side in ("minimum", "maximum", "default") if side in LIMITS[name]]
    for number in (bound + step for bound in [*bounds, 2**40] for step in (-1, 0, 1)):
        rules = {"limits": {name: number}}
        assert VALIDATOR.is_valid(rules) == bool(compiled(rules)), rules


def test_stating_the_defaults_changes_nothing():
    defaults = {name: entry["default"] for name, entry in RULES.items() if "default" in entry}
    defaults["limits"] = {name: entry["default"] for name, entry in LIMITS.items()}
    for rng in seeds(150):
        schema = schemas.Schemas(rng).whole()
        near = schemas.Instances(rng, schema["$defs"]).near(schema)
        for rules, item in (({}, documents.value(rng, repeats=True)), ({"schema": schema}, near)):
            if normalizer := compiled(rules):
                stated, data = compiled(defaults | rules), documents.spell(rng, item)
                for each in (data, documents.damage(rng, data)):
                    assert outcome(stated, each) == outcome(normalizer, each)


def test_it_accepts_the_rules_of_every_case_that_the_engine_accepts():
    paths = (PROJECT / "Tests/Cases").glob("*.jsonl")
    for line in (line for path in paths for line in path.read_bytes().splitlines()):
        rules = json.loads(line)["rules"]
        assert VALIDATOR.is_valid(rules) or not compiled(rules), rules
