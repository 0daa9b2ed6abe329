"""The one-pass twins for tables, flat names and lone values are taken, and agree with the tape."""

import json
from collections import Counter

from documents import Object, damage, spell
from harness import seeds, some
from test_one_pass_shaped import READING, check

NAMES = ["a", "b", "a_b", "A", "b_a", "", "é\n", "c_", "_"]
CELLS = [1, -2.5, "3", "x", " y ", "", None, True, "2020-01-02 03:04:05Z"]
RULES = {
    "keys": ["snake", "camel"],
    "coerce": [True],
    "trim": [True],
    "dates": ["utc"],
    "lossy": [True],
    "unknown": ["drop", "report"],
}


def some_rules(rng):
    return {**some(rng, RULES, 0.3), **some(rng, READING, 0.05)}


def test_tables_with_a_header():
    ways = Counter()
    for rng in seeds(400):
        kinds = [{}, {"type": "integer"}, {"type": "string", "default": "d"}]
        row = {"properties": {name: rng.choice(kinds) for name in rng.sample(NAMES, 2)}}
        row |= some(rng, {"required": [["a"]], "minProperties": [2]}, 0.1)
        table = {"type": "array", "x-table": "header", "items": row, **some(rng, {"maxItems": [2]}, 0.1)}
        is_nested = rng.random() < 0.5
        inputs = []
        for _ in range(6):
            header = rng.choices([*NAMES, None, *([7] if rng.random() < 0.1 else [])], k=rng.randrange(1, 4))
            sizes = rng.choices(
                [len(header), len(header) - 1, len(header) + 1], [20, 2, 1], k=rng.randrange(4)
            )
            item = [header, *(rng.choices([*CELLS * 5, []], k=size) for size in sizes)]
            inputs.append(
                json.dumps([item, item] if is_nested else item, indent=rng.choice([None, 1])).encode()
            )
        rules = {**some_rules(rng), "schema": {"items": table} if is_nested else table}
        check(rules, [*inputs, damage(rng, inputs[0])], ways)
    assert ways["one_pass"] > 0.6 * ways["passed"], ways


def test_flattened_objects():
    def nested(rng, depth):
        if depth == 0 or rng.random() < 0.3:
            return rng.choice(["x", "y" * 40, None, True])
        if rng.random() < 0.25:
            return [nested(rng, depth - 1) for _ in range(rng.randrange(3))]
        return Object([(name, nested(rng, depth - 1)) for name in rng.sample(NAMES, rng.randrange(4))])

    ways = Counter()
    for rng in seeds(400):
        rules = {**some_rules(rng), "flatten": rng.choice(["_", ".", "__", '"', "-" * 40])}
        rules |= some(rng, {"collisions": ["first", "last"], "schema": [{}]})
        check(rules, [spell(rng, nested(rng, 4)) for _ in range(8)], ways)
    assert ways["one_pass"] > 0.7 * ways["passed"], ways


def test_one_value_for_a_list():
    values = [1, -2.5, 1e3, "a", "7", "", " ", "a ", "[1]", "[a]", "{}", "é", "a\n", None, True]
    for rng in seeds(300):
        item = rng.choice([{}, {"type": "integer"}, {"type": "string"}, {"type": "number", "minimum": 0}])
        wanted = {"type": rng.choice(["array", "array", ["array", "null"]]), "items": item}
        wanted |= some(rng, {"minItems": [2], "x-split": [","], "prefixItems": [[{"type": "string"}]]}, 0.1)
        rules = {
            **some_rules(rng),
            "coerce": True,
            "schema": {"items": wanted, "additionalProperties": wanted},
        }
        check(rules, [json.dumps(each).encode() for one in values for each in ([one], {"a": one})])
    ways = Counter()
    rules = {"coerce": True, "schema": {"items": {"type": "array", "items": {"type": ["integer", "string"]}}}}
    assert check(rules, [b'[1,"a",[2]]'], ways)[0].output == b'[[1],["a"],[2]]'
    assert (ways["one_pass"], ways["values"]) == (1, 0)
