"""Unions with no tag are judged in one pass, and get the tape's result."""

import json
from collections import Counter

import jsonschema
import pytest
from documents import Object, damage
from harness import Probed, compiled, public_data, seeds, shown, some, stream_outcome
from test_one_pass_shaped import READING, check

NAMES = ["a", "b", "c", "a_b", "aB"]
SCALARS = [None, True, 0, 1, 2, 1.0, 1.5, 1e20, "", " ", "x", "y", "X", "1", "{}", "é"]
CHANGING = {
    "keys": ["camel"],
    "coerce": [True],
    "trim": [True],
    "nulls": [["x"]],
    "lossy": [True],
    "unknown": ["drop", "report"],
    "collisions": ["last"],
}


def leaf(rng, depth):
    kind = rng.random()
    if depth == 0 or kind < 0.25:
        return rng.choice(
            [
                {"type": rng.choice(["null", "boolean", "integer", "number", "string"])},
                {"const": rng.choice(SCALARS)},
                {"enum": rng.sample(SCALARS, 3)},
                {"type": "string", "pattern": rng.choice(["^x", "y", "^.?$"])},
                {"minimum": 1},
                {},
            ]
        )
    if kind < 0.4:
        checks = {"uniqueItems": [True], "minItems": [1], "maxItems": [1]}
        return {"type": "array", "items": schema(rng, depth - 1), **some(rng, checks, 0.2)}
    properties = {name: schema(rng, depth - 1) for name in rng.sample(NAMES, rng.randrange(3))}
    more = {
        "type": ["object"],
        "required": [rng.sample(NAMES[:3], 1), list(properties)],
        "additionalProperties": [False, leaf(rng, 0)],
    }
    return {"properties": properties, **some(rng, more, 0.5)}


def schema(rng, depth):
    if depth == 0 or rng.random() < 0.4:
        return leaf(rng, depth)
    branches = [
        schema(rng, depth - 1) if rng.random() < 0.2 else leaf(rng, depth) for _ in range(rng.randint(2, 4))
    ]
    beside = {"not": [{"required": ["c"]}], "required": [["a"]], "x-on-invalid": ["null"]}
    return {rng.choice(["anyOf", "oneOf"]): branches, **some(rng, beside, 0.06)}


def value(rng, depth, repeats):
    kind = rng.random()
    if depth == 0 or kind < 0.25:
        return rng.choice(SCALARS)
    if kind < 0.4:
        return [value(rng, depth - 1, repeats) for _ in range(rng.randrange(3))]
    names = (rng.choices if repeats else rng.sample)(NAMES, k=rng.randrange(4))
    return Object([(name, value(rng, depth - 1, repeats)) for name in names])


def spelled(item):
    if isinstance(item, Object):
        return "{" + ",".join(f"{json.dumps(key)}:{spelled(each)}" for key, each in item.members) + "}"
    return "[" + ",".join(map(spelled, item)) + "]" if isinstance(item, list) else json.dumps(item)


def test_unions_that_change_nothing_get_the_standards_verdict():
    ways = Counter()
    for rng in seeds(400):
        rules = {"schema": schema(rng, 3)}
        if "x-on-invalid" in json.dumps(rules):
            continue
        inputs = [spelled(value(rng, 3, rng.random() < 0.2)).encode() for _ in range(30)]
        oracle = jsonschema.Draft202012Validator(rules["schema"])
        for data, found in zip(inputs, check(rules, inputs, ways), strict=True):
            assert (found.error is None) == oracle.is_valid(json.loads(data)), shown(rules, data)
    assert ways["one_pass"] > 0.8 * ways["passed"] > 1000, ways


def test_unions_under_rules_that_change_values():
    for rng in seeds(700):
        inner = schema(rng, 3)
        rules = {**some(rng, CHANGING, 0.2), **some(rng, READING, 0.04)}
        rules["schema"] = rng.choice([inner, {"items": inner}, {"additionalProperties": inner}])
        if compiled(rules):
            inputs = [spelled(value(rng, 4, rng.random() < 0.2)).encode() for _ in range(24)]
            check(rules, [*inputs, damage(rng, inputs[0])])


@pytest.mark.parametrize("tags", [[1, 2, 3], [True, False, None], ["a", 2.5]])
def test_any_constant_tells_branches_apart(tags):
    branches = [
        {"properties": {"kind": {"const": tag}, "n": {"type": "integer"}, f"d{index}": {"default": index}}}
        for index, tag in enumerate(tags)
    ]
    ways, rows = Counter(), [{"n": 7, "kind": tag} for tag in tags]
    (found,) = check({"schema": {"items": {"anyOf": branches}}}, [json.dumps(rows).encode()], ways)
    assert json.loads(found.output) == [{"n": 7, "kind": tag, f"d{n}": n} for n, tag in enumerate(tags)]
    assert (ways["one_pass"], ways["values"], ways["rows"]) == (1, 0, 0)


def test_a_union_of_all_types_stays_in_one_pass_under_coerce():
    scalars = [{"type": name} for name in ("boolean", "number", "string", "null")]
    lists = {"type": "array", "items": {"$ref": "#"}}
    rules = {
        "coerce": True,
        "schema": {"anyOf": [lists, *scalars, {"type": "object", "additionalProperties": {"$ref": "#"}}]},
    }
    ways, data = Counter(), b'{"a":["1",1,"true",[null],{"b":"{}"},[]],"c":""}'
    assert check(rules, [data], ways)[0].output == data
    assert (ways["one_pass"], ways["values"], ways["rows"]) == (1, 0, 0)


def test_no_valid_document_of_the_vendors_goes_to_the_tape_whole():
    for path in public_data("vendors").glob("*/schema.json"):
        rules = {"schema": json.loads(path.read_bytes()), "formats": [], "records": "lines"}
        one_pass, lines = Probed(rules), path.with_name("instances.jsonl").read_bytes()
        found = stream_outcome(one_pass, [lines])
        assert found.error is None and found == stream_outcome(Probed(rules, on_tape=True), [lines]), path
        assert (one_pass.ways.one_pass, one_pass.ways.documents) == (len(lines.splitlines()), 0), path


def test_a_wrapped_fraction_keeps_its_spelling_under_the_branch_that_takes_it():
    branches = [{"items": {"type": name}} for name in ("integer", "number")]
    (found,) = check({"wrappers": "mongodb", "schema": {"anyOf": branches}}, [b'[{"$numberDecimal":"1.0"}]'])
    assert found.output == b"[1.0]"


def test_a_result_that_waits_for_another_branch_does_not_count_as_output():
    branches = [{"properties": {"a": {"$ref": "#"}}}, {"properties": {"b": {"type": "string"}}}]
    data = b'{"a":{"a":{"b":"yyyyyyyyyyyyyyyyyyyy"},"b":"y"},"b":"y"}'
    assert check({"limits": {"bytes": len(data)}, "schema": {"anyOf": branches}}, [data])[0].output == data
