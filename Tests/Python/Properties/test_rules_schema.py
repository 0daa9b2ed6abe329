"""docs/rules.schema.json says what the engine does, no more and no less."""

import json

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
SHARED = {name for name, entry in KEYWORDS.items() if entry.get("shared")}
# The engine checks the text of these further than a schema can.
READ_FURTHER = {"zone", "dateFormats", "x-zone", "x-date-formats", "pattern", "x-extract"}
READ_FURTHER |= {"$ref", "$dynamicRef", "$recursiveRef"}


def words_in(entry):
    """Every word that the catalogue lists for any value."""
    if isinstance(entry, dict):
        yield from (word for word in entry.get("enum", []) if isinstance(word, str))
        for inner in entry.values():
            yield from words_in(inner)


def as_keyword(name, item):
    """Rules with the keyword in a place where every recovery can work."""
    return {"schema": {"properties": {"a": {"default": 0, name: item}}, "$defs": {"name": {}}}}


def test_it_is_a_schema_with_descriptions_that_the_engine_can_use():
    VALIDATOR.check_schema(PUBLISHED)
    assert all(entry["description"] for entry in [*RULES.values(), *KEYWORDS.values(), *LIMITS.values()])
    normalizer = plainvalue.Normalizer(schema=PUBLISHED)
    assert outcome(normalizer, '{"keys":"camel"}').error is None
    assert outcome(normalizer, '{"keys":"llama"}').error["path"] == "/keys"


@pytest.mark.parametrize(
    "rules", [{"kyes": 1}, {"limits": {"keys": 1}}, {"schema": {"x-plainvalue-keys": 1}}]
)
def test_both_refuse_a_name_that_is_not_listed(rules):
    assert not VALIDATOR.is_valid(rules) and not compiled(rules)


@pytest.mark.parametrize("name", ENTRIES)
def test_both_take_the_same_values(name):
    # Under a shared name, a value that lacks our form is another tool's.
    keyword = name.replace("x-", "x-plainvalue-", 1) if name in SHARED else name
    place = (lambda item: {name: item}) if name in RULES else (lambda item: as_keyword(keyword, item))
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
    if "enum" in entry.get("items", {}):
        others += [[word] for word in sorted(set(words_in(PUBLISHED)))]
    if "enum" in entry or "$ref" in entry or name == "type":
        others += sorted(set(words_in(PUBLISHED)))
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


@pytest.mark.parametrize("path", ["C/Support/vocabulary.json", "Released/names.txt"])
def test_the_generators_and_the_frozen_jobs_have_every_rule_and_extension(path):
    text = (PROJECT / "Tests" / path).read_text(encoding="utf-8").replace("x-plainvalue-", "x-")
    ours = {name: entry for name, entry in ENTRIES.items() if name in RULES or name.startswith("x-")}
    # The generators write a schema and its documents themselves; the rest do nothing.
    wanted = ours.keys() - {"schema", "documents", "version", "$schema", "$comment"}
    wanted |= {word for entry in ours.values() for word in words_in(entry) if word != entry.get("default")}
    assert [word for word in wanted if f'"{word.replace("x-plainvalue-", "x-")}"' not in text] == []


def test_it_accepts_the_rules_of_every_case_that_the_engine_accepts():
    paths = (PROJECT / "Tests/Cases").glob("*.jsonl")
    for line in (line for path in paths for line in path.read_bytes().splitlines()):
        rules = json.loads(line)["rules"]
        # An editor should still point out an extension that the engine leaves to another tool.
        paths = [error.absolute_path for error in VALIDATOR.iter_errors(rules)]
        is_valid = all(any(str(step).startswith("x-") for step in path) for path in paths)
        assert is_valid or not compiled(rules), rules
