"""The first two laws, on generated rules and documents, and the limits that go with them."""

import json
from collections import Counter

import pytest
import schemas
from documents import Object, write
from harness import compiled, outcome, seeds, shown, some
from schemas import MARKER, Instances, Schemas, exact, judge

import plainvalue

LOOSE = {"formats": [], "coerce": True, "lossy": True}


def union_of_objects(rng):
    """Models and maps side by side, which is where a union has the most to choose."""
    scalars = [{"type": "integer"}, {"type": "string"}, {"type": "array", "items": {"type": "integer"}}]
    makers = [
        lambda: {"type": "object", "properties": {rng.choice("ab"): rng.choice(scalars)}},
        lambda: {"type": "object", "additionalProperties": rng.choice(scalars)},
        lambda: rng.choice([{"type": "object"}, *scalars]),
    ]
    return {"anyOf": [rng.choice(makers)() for _ in range(rng.randint(2, 4))], "$defs": {}}


def parts(schema, definitions):
    """The schema and all that it leads to for the same value."""
    if not isinstance(schema, dict):
        return []
    inner = [each for word in ("anyOf", "oneOf", "allOf") for each in schema.get(word, [])]
    if "$ref" in schema:
        inner.append(definitions[schema["$ref"].split("/")[-1]])
    return [schema, *(part for each in inner for part in parts(each, definitions))]


def a_misfit_finds_more(schema, definitions, value):
    """The one exception: a branch that an object does not fit finds more of it than one that it does."""

    def found(branch):
        names = {
            name
            for part in parts(branch, definitions)
            for name in [*part.get("properties", {}), *part.get("required", [])]
        }
        return names & value.keys() if names else None

    def fits(branch):
        return judge({"allOf": [branch], "$defs": definitions})(json.dumps(value))

    applying = parts(schema, definitions)
    for part in applying if isinstance(value, dict) else []:
        for branches in (part.get("anyOf", []), part.get("oneOf", [])):
            counts = [(fits(each), found(each)) for each in branches]
            if any(
                fitting and own is not None and not other_fits and other and not other <= own
                for fitting, own in counts
                for other_fits, other in counts
            ) and not (len(branches) == 2 and (True, None) in counts):
                return True
    if isinstance(value, dict):
        inner = [
            (each, item)
            for part in applying
            for key, item in value.items()
            for each in [
                part.get("properties", {}).get(key),
                part.get("additionalProperties"),
                *part.get("patternProperties", {}).values(),
            ]
        ]
    else:
        items = value if isinstance(value, list) else []
        inner = [
            (each, item)
            for part in applying
            for item in items
            for each in [part.get("items"), *part.get("prefixItems", [])]
        ]
    return any(
        a_misfit_finds_more(each, definitions, item) for each, item in inner if isinstance(item, dict | list)
    )


def test_what_fits_is_left_alone():
    seen = Counter()
    for rng in seeds(500):
        schema = union_of_objects(rng) if rng.random() < 0.3 else Schemas(rng, shapes=False).whole()
        strict, loose = compiled({"formats": [], "schema": schema}), compiled({**LOOSE, "schema": schema})
        if strict is None:
            continue
        accepts = judge(schema)
        for _ in range(8):
            text = write(Instances(rng, schema["$defs"], repeats=False).near(schema))
            if not accepts(text):
                continue
            if a_misfit_finds_more(schema, schema["$defs"], json.loads(text)):
                seen["excepted"] += 1
                continue
            seen["held"] += 1
            before, after = outcome(strict, text), outcome(loose, text)
            assert after == before and not after.report.counts, shown(schema, text)
            assert exact(after.output) == exact(text), shown(schema, text)
    assert seen["held"] > 1000 > 10 * seen["excepted"] > 0


DISCARDING = {"x-extract", "x-plainvalue-map", "x-on-null", "x-unknown"}


def keeping(schema):
    """The schema without the extensions whose purpose is to discard, so that nothing may vanish under it."""
    if isinstance(schema, list):
        return [keeping(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    kept = {word: keeping(each) for word, each in schema.items() if word not in DISCARDING}
    if kept.get("x-plainvalue-rows") is True:
        del kept["x-plainvalue-rows"]
    if "x-plainvalue-columns" in kept:
        kept["x-plainvalue-columns"] = [name or "x9" for name in kept["x-plainvalue-columns"]]
    return kept


def renaming(rng):
    """Properties that take their values from other members, and objects that stand for one of theirs."""
    sources = [
        lambda: {},
        lambda: {"x-from": rng.sample(["a", "b", "old", "kind"], rng.randint(1, 2))},
        lambda: {"x-plainvalue-path": rng.choice(["/old/a", "/tags/*/b"])},
        lambda: {"x-plainvalue-unwrap": "a"},
        lambda: {"x-plainvalue-pairs": ["a", "b"]},
    ]
    return {"properties": {name: rng.choice(sources)() for name in rng.sample(["a", "b", "kind"], 2)}}


def any_members(rng, instances, depth):
    if depth == 0 or rng.random() < 0.3:
        return f"s{next(instances.markers)}"
    keys = rng.sample(["a", "b", "A", "old", "kind", "tags", "a.b", "a_b"], rng.randint(1, 4))
    item = Object([(key, any_members(rng, instances, depth - 1)) for key in keys])
    return [item] if depth == 1 and rng.random() < 0.3 else item


def read_by_own_path(schema):
    """A path that starts at a property's own member may leave the rest of that member behind."""
    if isinstance(schema, list):
        return any(map(read_by_own_path, schema))
    if not isinstance(schema, dict):
        return False
    properties = schema.get("properties", {})
    sourced = {name for name, each in properties.items() if "x-plainvalue-path" in json.dumps(each)}
    paths = json.dumps(
        [each.get("x-plainvalue-path") for each in properties.values() if isinstance(each, dict)]
    )
    return any(f'"/{name}' in paths for name in sourced) or read_by_own_path(list(schema.values()))


@pytest.mark.parametrize("structure", [{}, {"nest": ["."], "flatten": ["_"], "duplicates": ["list"]}])
def test_nothing_is_lost_unheard(structure):
    seen = Counter()
    for rng in seeds(400):
        is_renaming = rng.random() < 0.4
        schema = renaming(rng) if is_renaming else keeping(Schemas(rng).whole())
        rules = {**schemas.rules(rng), **some(rng, structure, 0.5), "report": "problems", "schema": schema}
        rules = {name: rule for name, rule in rules.items() if name not in ("unknown", "epochKeys")}
        normalizer = compiled(rules)
        if normalizer is None or read_by_own_path(schema):
            continue
        for _ in range(6):
            instances = Instances(rng, schema.get("$defs"))
            data = write(any_members(rng, instances, 2) if is_renaming else instances.near(schema)).encode()
            output, report, _ = outcome(normalizer, data)
            if output is None or b"1970-" in output:
                continue
            spans = [range(entry.offset, entry.offset + entry.length) for entry in report.entries]
            for marker in MARKER.finditer(data):
                is_heard = any(marker.start() in span for span in spans)
                assert marker[0] in output or is_heard, f"{shown(rules, data)}\noutput {output}"
                seen["kept" if marker[0] in output else "heard"] += 1
    assert seen["kept"] > 2000 and seen["heard"] > 200


def test_a_small_input_makes_no_huge_output_unless_the_limit_is_stated():
    rules = {"schema": {"items": {"properties": {"note": {"default": "x" * 100_000}}}}}
    data = json.dumps([{}] * 700)
    assert outcome(plainvalue.Normalizer(rules), data).error["reason"] == "bytes"
    assert len(plainvalue.normalize(data, {**rules, "limits": {"bytes": 1 << 30}})) > 70_000_000


WIDTH = 20_000
LONG_NAME = "n" * 2000


@pytest.mark.parametrize(
    ("schema", "value"),
    [
        (
            {"properties": {f"p{n}": {"x-path": f"/q{n}/a"} for n in range(300)}},
            {f"some_key_{n}": n for n in range(WIDTH // 4)},
        ),
        ({"items": {"x-columns": [LONG_NAME]}}, [[1]] * WIDTH),
        ({"x-table": "header"}, [[LONG_NAME]] + [[1]] * WIDTH),
        ({"x-rows": LONG_NAME}, {str(n): {} for n in range(WIDTH)}),
        ({"items": {"x-map": {"1": [0] * 300}}}, [1] * WIDTH),
        (
            {"x-split": ",", "items": {"anyOf": [{"pattern": f"^{n}"} for n in range(100)] + [{}]}},
            "a," * WIDTH,
        ),
        ({"x-unwrap": [f"n{n}" for n in range(500)]}, {f"some_key_{n}": n for n in range(WIDTH)}),
        ({"items": {"anyOf": [{"required": [f"r{n}" for n in range(WIDTH)]}, {}]}}, [{}] * 5000),
    ],
    ids=["paths", "columns", "table", "rows", "map", "split", "unwrap", "required"],
)
def test_flat_input_never_takes_too_much_work(schema, value):
    assert (
        outcome(plainvalue.Normalizer({"keys": "snake", "schema": schema}), json.dumps(value)).error is None
    )
