"""Under a schema, the one-pass writer and the tape agree in bytes, report and errors."""

import json
from collections import Counter
from fractions import Fraction

import pytest
import schemas
from documents import Number, Object, damage, spell, write
from harness import Probed, compiled, outcome, seeds, shown, some, stream_outcome
from schemas import Instances, Schemas

READING = {
    "output": ["pretty", "canonical"],
    "syntax": ["relaxed"],
    "report": ["all"],
    "decode": [["html", "mojibake"]],
    "keepKeys": [["/*"], ["/**/a", "/0/*"]],
    "badText": ["replace"],
    "nonFinite": ["null"],
    "errors": ["all"],
    "wrappers": ["mongodb", "firestore"],
    "nulCharacter": ["replace"],
    "bigIntegers": ["string"],
    "epochKeys": [["a", "*_id"]],
    "duplicates": ["first", "error", "list"],
    "limits": [{"report": 0}, {"report": 2}, {"depth": 3}, {"depth": 5}, {"bytes": 300}],
}
# These send whole documents to the tape, or are slower.
RARE = {"nest": ["-"], "flatten": ["_"], "report": ["audit"]}


def pair(rules):
    return Probed(rules), Probed(rules, on_tape=True)


def check(rules, inputs, ways=None):
    one_pass, tape = pair(rules)
    found = [outcome(one_pass, data) for data in inputs]
    for data, each in zip(inputs, found, strict=True):
        assert each == outcome(tape, data), shown(rules, data[:3000])
    assert tape.ways.one_pass == 0
    if ways is not None:
        ways.update(one_pass.ways._asdict(), passed=sum(each.error is None for each in found))
    return found


def surrounded(rng, schema):
    """The schema, inside the containers that rows come in; and a maker of such containers."""
    if rng.random() < 0.6:
        outer = {"items": schema, **some(rng, {"x-lossy": [True]}, 0.7), **some(rng, {"minItems": [2]}, 0.1)}
        return outer, lambda make: [make() for _ in range(rng.randrange(5))]
    if rng.random() < 0.5:
        outer = {"additionalProperties": schema, "x-lossy": True}
        return outer, lambda make: Object([(key, make()) for key in rng.sample(["a/b", "~", "é", "\n"], 2)])
    outer = {"properties": {"data": schema, "next": {"default": None}}, "required": ["data"]}
    return outer, lambda make: Object([("data", make()), ("a_b", 1)])


def jobs(rounds):
    for rng in seeds(rounds):
        maker = Schemas(rng)
        schema, definitions = maker.extended(maker.typed(rng.randrange(3))), maker.definitions()
        instances, row, wrappers = Instances(rng, definitions), schema, []
        for _ in range(rng.randint(1, 3)):
            schema, wrapper = surrounded(rng, schema)
            wrappers.append(wrapper)

        def make(wrappers=wrappers, instances=instances, row=row):
            if not wrappers:
                return instances.near(row)
            return wrappers[-1](lambda: make(wrappers[:-1]))

        rules = {**some(rng, schemas.RULES, 0.45), **some(rng, READING, 0.12), **some(rng, RARE, 0.02)}
        rules["schema"] = {**schema, "$defs": definitions}
        items = [make() for _ in range(8)]
        if rng.random() < 0.2:
            rules["root"], items = "/a~1b/1", [Object([("a/b", [[], item]), ("c", {})]) for item in items]
        if compiled(rules):
            yield rng, rules, items


def test_generated_schemas_and_damaged_documents():
    seen, ways = Counter(), Counter()
    for rng, rules, items in jobs(1500):
        inputs = [write(item).encode() for item in items] + [spell(rng, item) for item in items[:3]]
        for each in check(rules, inputs + [damage(rng, rng.choice(inputs)) for _ in range(4)], ways):
            seen.update([each.error["status"]] if each.error else each.report.counts.keys())
    assert seen.keys() >= {"dropped", "defaulted", "nulled", "duplicate", "coerced", "filled", "omitted"}
    assert seen.keys() >= {"syntax", "limit", "key", "value"}
    assert ways["one_pass"] > 0.8 * ways["passed"] and min(ways["values"], ways["rows"]) > 100, ways


def test_streams_of_them():
    for rng, rules, items in jobs(400):
        is_array = "root" not in rules and rng.random() < 0.5
        rules |= {"records": "array" if is_array else "lines", **some(rng, {"badRecords": ["drop"]}, 0.8)}
        data = spell(rng, items) if is_array else "\n".join(map(write, items)).encode()
        size = rng.choice([50, len(data)])
        one_pass, tape = (
            stream_outcome(each, [data[at : at + size] for at in range(0, len(data), size)])
            for each in pair(rules)
        )
        assert one_pass == tape, shown(rules, data)


def test_numbers_at_their_bounds():
    wholes = [0, 1, 2, 9, 10, 99, 100, 12345677, 12345678, 99999999, 10**8, 10**8 + 1, 10**19, 10**31]
    texts = [
        f"{sign}{whole}{rest}"
        for sign in ("", "-")
        for whole in wholes
        for rest in ("", ".0", ".5", "e1", ".5e-1")
    ]
    relations = {
        "minimum": Fraction.__ge__,
        "exclusiveMinimum": Fraction.__gt__,
        "maximum": Fraction.__le__,
        "exclusiveMaximum": Fraction.__lt__,
    }
    for rng in seeds(300):
        bounds = some(rng, dict.fromkeys(relations, texts), 0.35)
        kind = rng.choice(["integer", "number"])
        row = ",".join([f'"type":"{kind}"', *(f'"{name}":{bound}' for name, bound in bounds.items())])
        row = rng.choice(["{%s}", '{"anyOf":[{%s},{"type":"null"}]}']) % row
        normalizer = compiled('{"coerce":true,"lossy":true,"schema":{"items":' + row + "}}")
        wanted = [
            number
            for number in map(Fraction, texts)
            if (kind == "number" or number.denominator == 1)
            and all(relations[name](number, Fraction(bound)) for name, bound in bounds.items())
        ]
        for data in (f"[{','.join(texts)}]", json.dumps(texts)):
            assert schemas.exact(normalizer.run(data).json) == wanted, (row, data[:9])


@pytest.mark.parametrize("kind", ["integer", "number"])
def test_strings_that_are_almost_numbers(kind):
    texts = ["", ".", "1.", ".5", "00", "01", "0.1", "1.2.3", "1 ", "1x", "1.x", "+1", "1\n", "1é"]
    texts += ["1" * length + rest for length in range(28, 36) for rest in ("", ".5", ".")]
    rules = {"coerce": True, "lossy": True, "schema": {"items": {"type": kind}}}
    inputs = [json.dumps([text]).encode() for text in texts]
    check(rules, inputs + [data[:-cut] for data in inputs for cut in (1, 2, 3)])
    check({**rules, "nulls": ["0.1", "1" * 30]}, inputs)


@pytest.mark.parametrize("size", [63, 64, 65, 300])
def test_many_properties(size):
    names = [f"p{index}" for index in range(size)]
    row = {"properties": {name: {"default": 0} for name in names[:-1]}, "required": names[-1:]}
    rows = [dict.fromkeys(present, 1) for present in (names, names[-1:], names[:-1], names[1:], [])]
    (found,) = check({"lossy": True, "schema": {"items": row}}, [json.dumps(rows).encode()])
    assert found.report.counts == {"dropped": 2, "filled": size}


def test_more_keys_than_the_cache_holds():
    rows = [{f"key_{index}": index, "n": index if index % 7 else "x"} for index in range(9000)]
    rules = {"keys": "camel", "lossy": True, "schema": {"items": {"properties": {"n": {"type": "integer"}}}}}
    for found in check(rules, [json.dumps(rows).encode()] * 2):
        assert found.report.counts == {"dropped": 1286}


@pytest.mark.parametrize("key", ["k", "k" * 300, "k" * 20000])
def test_problems_at_every_depth(key):
    tree = {"type": ["object", "array"], "items": {"$ref": "#"}, "additionalProperties": {"$ref": "#"}}
    inputs = []
    for rng in seeds(20):
        inner = []
        for _ in range(rng.choice([3, 29, 30, 31, 32, 33, 70])):
            inner = rng.choice([[Number("1"), inner, Number("2")], Object([(key, inner), ("z", None)])])
        inputs.append(write(inner).encode())
    assert all(each.report.counts["dropped"] for each in check({"lossy": True, "schema": tree}, inputs))


@pytest.mark.parametrize("branches", range(2, 8))
def test_the_limit_on_work_is_met_alike_on_a_new_and_a_used_handle(branches):
    lists = [
        {"type": "array", "items": {"anyOf": [{"minimum": -size}, {"maximum": -9}]}, "maxItems": size}
        for size in (*range(branches - 1), 30)
    ]
    rules = {"schema": {"properties": {"rows": {"items": {"properties": {"v": {"anyOf": lists}}}}}}}
    document = {**{f"k{index}": 0 for index in range(300)}, "rows": [{"v": [1] * 30}] * 2000}
    found = check(rules, [json.dumps(document, separators=(",", ":")).encode()] * 3)
    assert found[0] == found[1] == found[2]


@pytest.mark.parametrize("depth", [40, 400])
def test_paths_under_recursion_end_at_a_limit(depth):
    twice = {name: {"$ref": "#", "x-plainvalue-path": "/child"} for name in "ab"}
    rules = {"limits": {"bytes": 10**6}, "schema": {"properties": twice}}
    (found,) = check(rules, [('{"child":' * depth + "{}" + "}" * depth).encode()])
    assert found.error["status"] == "limit"
