"""A repeated key, a dropped row and a grouped number are dealt with where they stand, as the tape would."""

import json
from collections import Counter

import pytest
from harness import Probed, compiled, outcome, seeds, shown, some
from test_one_pass_shaped import READING, check
from test_one_pass_unions import CHANGING, spelled, value

from plainvalue._library import function


@pytest.mark.parametrize("duplicates, wanted", [("last", b"3"), ("first", b"1")])
@pytest.mark.parametrize("size", [0, 5000])
def test_a_key_that_repeats_in_the_top_object_is_spliced(duplicates, wanted, size):
    rows, ways = json.dumps([{"n": "7"}] * size, indent=1).encode(), Counter()
    rules = {"coerce": True, "duplicates": duplicates, "keys": "camel"}
    rules["schema"] = {"properties": {"rows": {"items": {"properties": {"n": {"type": "integer"}}}}}}
    (found,) = check(rules, [b'{"a_b": 1, "rows": %s, "a_b": [2], "a_b": 3}' % rows], ways)
    assert found.output == b'{"aB":%s,"rows":[%s]}' % (wanted, b",".join([b'{"n":7}'] * size))
    assert found.report.counts["duplicate"] == 2
    assert (ways["one_pass"], ways["values"], ways["rows"]) == (1, 0, 0)


def test_long_values_among_repeated_keys():
    for rng in seeds(40):
        values = [json.dumps([[n]] * rng.choice([1, 900, 2000])) for n in range(5)]
        members = ",".join(f'"{rng.choice("abc")}":{each}' for each in values)
        check(
            {"duplicates": rng.choice(["first", "last"])}, [b'{"a":{%s},"b":0,"b":1}' % members.encode()] * 6
        )


def test_grouped_numbers():
    texts = [
        "2,000",
        "-1,234,567",
        "-5",
        "12,34",
        "1,",
        "0,125",
        "1234,567",
        "-",
        "-0",
        "1,000.5",
        " 1,000",
        "9,999",
        "1,000",
    ]
    for rng in seeds(150):
        more = {
            "x-extract": [r"^-?(?:0|[1-9][\d,]*)$", r"^-?(?:0|[1-9]\d*)$"],
            "minimum": [0],
            "x-nulls": [["9,999"]],
            "x-map": [{"1,000": 7}],
        }
        forms = [
            {"group": ","},
            {"group": "."},
            {"group": ",", "units": ["", "$"]},
            {"group": ".", "decimal": ","},
        ]
        item = {
            "type": rng.choice(["integer", "number"]),
            "x-number-format": rng.choice(forms),
            **some(rng, more),
        }
        rules = {
            **some(rng, CHANGING, 0.15),
            **some(rng, READING, 0.05),
            "lossy": True,
            "schema": {"items": item},
        }
        if compiled(rules):
            check(rules, [json.dumps(texts).encode()])


ROW = {
    "properties": {
        "a": {"type": "integer"},
        "b": {"maxItems": 1, "items": {"type": "string"}},
        "c": {"default": 0},
    },
    "required": ["a"],
}


def test_rows_that_the_report_has_no_room_for_never_meet_the_tape():
    rows, ways = (
        [{"a": 1}, {"a": "x", "b": []}, {"b": ["x"]}, {"a": 2, "b": [1]}, {"a": 3, "b": ["x", "y"]}],
        Counter(),
    )
    rules = {"limits": {"report": 2}, "schema": {"items": ROW, "x-lossy": True}}
    (found,) = check(rules, [json.dumps(rows * 50).encode()], ways)
    assert json.loads(found.output) == [{"a": 1, "c": 0}] * 50
    assert found.report.counts == {"dropped": 200, "filled": 50}
    assert (ways["one_pass"], ways["rows"]) == (1, 2)


def test_failing_rows_with_repeated_keys_and_a_full_report():
    for rng in seeds(300):
        row = {
            **ROW,
            "additionalProperties": rng.choice(
                [{}, ROW, {"items": ROW}, {"anyOf": [ROW, {"maxProperties": 1}]}]
            ),
        }
        rules = {
            **some(rng, CHANGING, 0.15),
            **some(rng, READING, 0.05),
            "limits": {"report": rng.choice([0, 3])},
        }
        rules["schema"] = {"items": row, "x-lossy": True}
        check(
            rules,
            [spelled([value(rng, 3, rng.random() < 0.4) for _ in range(30)]).encode() for _ in range(3)],
        )


@pytest.mark.parametrize(
    "member, loser",
    [
        ({"x-on-null": "default", "default": None}, "null"),
        ({"properties": {"b": {"x-on-null": "drop", "default": None}}}, '{"b":null}'),
        ({"x-map": {"x": "x"}}, '"x"'),
    ],
)
def test_a_value_that_loses_to_a_repeat_leaves_no_count(member, loser):
    (found,) = check({"schema": {"properties": {"a": member}}}, [f'{{"a":{loser},"a":1}}'.encode()])
    assert (found.output, found.report.counts) == (b'{"a":1}', {"duplicate": 1})


def large_schema():
    """Each of its 1,200 properties has an object of its own shape."""
    return {
        "properties": {
            f"p{index}": {
                "properties": {"id": {"type": "integer"}, "aB": {"default": index}},
                "required": ["id"],
            }
            for index in range(1200)
        }
    }


def test_objects_that_come_once_under_a_large_schema_leave_no_keys_behind():
    normalizer, allocated = Probed({"schema": large_schema()}), function("allocation_counter")().contents
    data = json.dumps({f"p{index}": {"id": 1, "aB": 2} for index in range(1200)})
    costs = []
    for _ in range(2):
        before = allocated.value
        assert json.loads(normalizer.normalize(data)) == json.loads(data)
        costs.append(allocated.value - before)
    assert costs[0] < 300_000 < costs[1]


@pytest.mark.parametrize("collisions", ["error", "last"])
def test_the_first_object_of_a_shape_is_written_as_later_ones_are(collisions):
    rules = {"schema": large_schema(), "keys": "camel", "coerce": True, "collisions": collisions}
    passing, tape = Probed(rules), Probed(rules, on_tape=True)
    for index, rng in zip(range(1200), seeds(400), strict=False):
        keys = rng.choices(["id", "id", "ID", "aB", "a_b", "c", "d"], k=rng.randrange(5))
        members = ",".join(f'"{key}":{json.dumps(rng.choice([1, 2, "3", []]))}' for key in keys)
        data = f'{{"p{index}":{{{members}}}}}'
        for _ in range(3):
            assert outcome(passing, data) == outcome(tape, data), shown(collisions, data)
    assert passing.ways.one_pass > 200
