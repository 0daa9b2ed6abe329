"""The one-pass twins for tables, flat names, wrappers and lone values are taken, and agree with the tape."""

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


def test_tables_of_columns():
    ways = Counter()
    for rng in seeds(300):
        row = {
            "properties": {
                name: rng.choice([{}, {"default": 0}, {"type": "integer"}]) for name in rng.sample(NAMES, 1)
            }
        }
        table = {"type": "array", "x-table": "columns", "items": row, **some(rng, {"maxItems": [2]}, 0.1)}
        table |= some(rng, {"x-unwrap": ["a"]}, 0.05)
        inputs = []
        for length in rng.choices([0, 1, 2, 3], [1, 5, 5, 5], k=6):
            sizes = rng.choices([length, length + 1], [20, 1], k=rng.choice([0, *[1, 2, 3] * 5]))
            columns = [
                f'"{rng.choice("abAcdefgh")}": {json.dumps(rng.choices([*CELLS * 5, []], k=n))}'
                for n in sizes
            ]
            inputs.append(("[{" + ", ".join(columns) + "}]").encode())
        check({**some_rules(rng), "schema": {"items": table}}, [*inputs, damage(rng, inputs[0])], ways)
    assert ways["one_pass"] - ways["values"] > 300, ways


def test_firestore_documents():
    scalars = {
        "stringValue": ["x", "é\n", "2020-01-02 03:04:05Z"],
        "integerValue": ["7", 7, "-0"],
        "doubleValue": [1.5, "2.5"],
        "booleanValue": [True],
        "nullValue": [None, "NULL_VALUE", 0],
        "geoPointValue": [{"latitude": 1, "longitude": 2}],
        "arrayValue": [{}],
        "mapValue": [{}],
    }
    odd = ["NaN", "1.5", [], {}, {"stringValue": "x"}, {"values": {}}, {"fields": {}, "more": 1}, False]

    def typed(rng, depth):
        kind, chance = rng.choice(list(scalars)), rng.random()
        if chance < 0.02:
            return {kind: rng.choice(odd), **some(rng, {"more": [1]}, 0.2)}
        if depth == 0 or chance < 0.5:
            return {kind: rng.choice(scalars[kind])}
        if chance < 0.75:
            return {"arrayValue": {"values": [typed(rng, depth - 1) for _ in range(rng.randrange(3))]}}
        return {"mapValue": {"fields": fields(rng, depth - 1)}}

    def fields(rng, depth):
        return {name: typed(rng, depth) for name in rng.sample([*NAMES * 3, "stringValue"], rng.randrange(3))}

    ways = Counter()
    for rng in seeds(300):
        rules = {**some_rules(rng), "wrappers": "firestore", **some(rng, {"root": ["/fields"]})}
        rules |= some(rng, {"schema": [{"additionalProperties": {"type": ["object", "string", "integer"]}}]})
        inputs = [
            json.dumps({"fields": fields(rng, 3)}, indent=rng.choice([None, 1])).encode() for _ in range(8)
        ]
        check(rules, [*inputs, damage(rng, inputs[0])], ways)
    assert ways["one_pass"] > 0.7 * ways["passed"], ways


def test_a_schema_for_the_input():
    ways = Counter()
    for rng in seeds(200):
        row = {
            "properties": {
                name: rng.choice([{}, {"type": "string"}, {"default": {"c_d": 1}}]) for name in NAMES[:3]
            }
        }
        rules = {**some_rules(rng), "keys": "camel", "schemaFor": "input", "schema": {"items": row}}
        rows = [
            [{name: rng.choice(CELLS) for name in rng.sample(NAMES, 2)} for _ in range(2)] for _ in range(6)
        ]
        check(rules, [json.dumps(each).encode() for each in rows], ways)
    assert ways["one_pass"] > 0.5 * ways["passed"], ways


def test_many_paths_find_what_each_alone_finds():
    keys = [f"key_{n}" for n in range(20)]
    for rng in seeds(60):
        rules = {
            **some(rng, {"keys": ["camel", "identifier"], "duplicates": ["first"]}, 0.6),
            "collisions": "last",
        }
        paths = {f"p{n}": {"x-path": f"/fields/{key}"} for n, key in enumerate(keys)}
        spellings = rng.choices([*keys, *(key.replace("_", "") for key in keys)], k=30)
        data = ('{"fields":{' + ",".join(f'"{key}":{n}' for n, key in enumerate(spellings)) + "}}").encode()

        def found(properties, rules=rules, data=data):
            (result,) = check({**rules, "unknown": "drop", "schema": {"properties": properties}}, [data])
            return json.loads(result.output)

        assert found(paths) == {key: n for name in paths for key, n in found({name: paths[name]}).items()}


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
