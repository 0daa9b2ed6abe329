"""What the predictor replays is what the tape writes, and it stands down where it does not pay."""

import json
from collections import Counter

import documents
import pytest
from documents import Number, Object, damage, spell, value, write
from harness import Probed, ProbedPool, outcome, probe, public_data, seeds, shown, stream_outcome
from test_one_pass_shaped import jobs

import plainvalue


class EagerPool(ProbedPool):
    """It has one handle, so that all inputs meet what it has learned."""

    def fresh(self):
        if not self.handles:
            probe("predict_eagerly")(super().fresh().pointer)
        return self.handles[0]


class Predicting(Probed):
    """With `eagerly`, it learns at every miss."""

    def __init__(self, rules, eagerly=True):
        super().__init__(rules)
        if eagerly:
            self._pool = EagerPool(self._pool.fresh(), on_tape=False)

    @property
    def predictions(self):
        return Counter(
            {
                name: sum(probe("predictions")(each.pointer, index) for each in self._pool.handles)
                for index, name in enumerate(["hits", "misses", "overflows"])
            }
        )


def check(rules, inputs, eagerly=True):
    predicting, tape = Predicting(rules, eagerly), Probed(rules, on_tape=True)
    wanted = {data: outcome(tape, data) for data in set(inputs)}
    for data in inputs:
        assert outcome(predicting, data) == wanted[data], shown(rules, data[:3000])
    return predicting.predictions


def encoded(item, **options):
    return json.dumps(item, **options).encode()


def test_generated_and_damaged_documents():
    seen = Counter()
    for rng in seeds(240):
        inputs = [spell(rng, value(rng, repeats=rng.random() < 0.2)) for _ in range(4)]
        inputs += [damage(rng, rng.choice(inputs)) for _ in range(12)] + inputs * 2
        rng.shuffle(inputs)
        seen += check(documents.rules(rng), inputs)
    assert min(seen["hits"], seen["misses"]) > 300, seen


def test_generated_schemas_and_damaged_documents():
    seen = Counter()
    for rng, rules, items in jobs(500):
        inputs = [write(item).encode() for item in items] + [spell(rng, items[0])]
        seen += check(rules, inputs + [damage(rng, rng.choice(inputs)) for _ in range(4)] + inputs)
    assert min(seen["hits"], seen["misses"]) > 1000, seen


ROW = {
    "properties": {
        "id": {"type": "integer", "minimum": 0},
        "pair": {"prefixItems": [{"type": "string"}, {"type": "integer"}], "items": False},
        "few": {"type": "array", "maxItems": 2, "items": {"properties": {"a": {"default": [1]}}}},
        "when": {"type": ["string", "null"], "format": "date-time"},
        "flag": {"type": "boolean", "default": False},
    },
    "required": ["id"],
}
TEXT = b"""{"junk": -1.5, "id": "7", "pair": [1, "2"], "few": [{}, {"a": true}], "more": null,
  "when": {"$date": "2020-01-02T03:04:05+01:00"}}"""


@pytest.mark.parametrize("unknown", ["keep", "drop"])
def test_a_learned_gap_does_not_hide_a_change_at_any_byte(unknown):
    rules = {"schema": ROW, "coerce": True, "wrappers": "mongodb", "unknown": unknown}
    changed = [
        TEXT[:at] + new + TEXT[at + skipped :]
        for at in range(len(TEXT))
        for new, skipped in [(b"", 1), (b"", len(TEXT)), (b"\0", 1), (b",1", 0), (b" ", 0), (b"[", 1)]
    ]
    seen = check(rules, [each for other in changed for each in (TEXT, other)])
    assert seen["hits"] >= len(changed) - 1


def test_gaps_of_every_length_at_the_end_of_the_input():
    rules = {"keys": "snake", "syntax": "relaxed"}
    for length in [*range(140), *range(500, 520)]:
        for filler in (b" " * length, b"/*" + b"\0" * length + b"*/"):
            data = b'{"%s":1,"z":[2%s]}' % (b"aB" * (length // 2), filler)
            check(rules, [data, data, data, data[:-1], data[:-4], data[: -4 - length // 2], data])


def test_a_container_is_not_replayed_where_it_would_be_too_deep():
    inputs = [b"[" * depth + b'{"a":[[1]]}' + b"]" * depth for depth in [*range(30)] * 3]
    assert check({"limits": {"depth": 20}}, inputs)["hits"] > 0


def test_keys_that_far_outgrow_the_input():
    for length in (30, 60, 100, 122, 123, 124, 125, 126, 200):
        name = "n" * length
        rules = {"schema": {"items": {"properties": {name: {"x-from": "a"}, name + "2": {"x-from": "b"}}}}}
        check(rules, [encoded([{"a": n, "b": [[]]} for n in range(300)], separators=(",", ":"))] * 2)


def test_defaults_that_far_outgrow_the_input():
    row = {"properties": {"text": {"default": "x" * 900}, "n": {}}}
    data = encoded([{"n": n} for n in range(1000)])
    assert check({"schema": {"items": row}}, [data], eagerly=False)["hits"] > 950
    check({"schema": {"items": row}, "limits": {"bytes": 100_000}}, [data], eagerly=False)


REGULAR = [{"row_id": n, "tags": ["a"] * (n % 3), "at": {"x": n / 4, "y": "y" * 70}} for n in range(2000)]


SCALARS = sum(3 + len(row["tags"]) for row in REGULAR)


@pytest.mark.parametrize("indent", [None, 2, 32])
def test_a_new_handle_replays_nearly_all_of_regular_records(indent):
    seen = check({"keys": "camel"}, [encoded(REGULAR, indent=indent)], eagerly=False)
    assert seen["hits"] > 0.99 * SCALARS and seen["misses"] < 60, seen


def test_the_lines_of_a_stream_are_replayed():
    rules, lines = {"keys": "camel", "records": "lines"}, b"\n".join(map(encoded, REGULAR))
    predicting = Predicting(rules, eagerly=False)
    assert stream_outcome(predicting, [lines]) == stream_outcome(Probed(rules, on_tape=True), [lines])
    assert predicting.predictions["hits"] > 0.99 * SCALARS


def test_optional_keys_are_replayed_in_any_combination():
    keys = [f"key{n}" for n in range(16)]
    for rng in seeds(1):
        rows = [{key: 1 for key in keys if rng.random() < 0.7} for _ in range(3000)]
        assert check({}, [encoded(rows)], eagerly=False)["hits"] > 0.95 * sum(map(len, rows))


def test_it_stands_down_where_no_record_is_like_another():
    keys = [f"key{n}" for n in range(30)]
    for rng in seeds(1):
        data = write([Object([(key, Number("1")) for key in rng.sample(keys, 30)]) for _ in range(2000)])
        # A state that kept six gaps would hit one time in five.
        assert check({}, [data.encode()], eagerly=False)["hits"] < 30 * 2000 / 20


def test_it_goes_on_with_what_it_knows_when_its_memory_is_full():
    rows = [{f"a{n}": 1, f"b{n}": [{f"c{n}": 2}]} for n in range(600)]
    data = encoded([{"id": 1, **row} for row in rows for _ in range(4)], indent=24)
    seen = check({}, [data, data, encoded(REGULAR), data])
    assert seen["hits"] > 1000 and seen["overflows"] > 1000, seen


def test_a_map_in_each_record_does_not_flush_what_is_known_of_the_rest():
    rows = [
        {"at": {"first_name": "a" * 40, "last_name": "b" * 40}, "by": {f"k{n}-{m}": m for m in range(20)}}
        for n in range(1000)
    ]
    assert check({"schema": {}}, list(map(encoded, rows)), eagerly=False)["hits"] > 1900


def test_one_value_for_a_list_is_written_within_the_limit_on_depth():
    schema = {"items": {"properties": {"ids": {"type": "array", "items": {"type": ["integer", "string"]}}}}}
    inputs = [encoded([{"ids": one}] * 3) for one in [1, "a", 1.5, "", " a", "[1]", "{", "é", None, [2]] * 2]
    for depth in (2, 3):
        seen = check({"schema": schema, "coerce": True, "limits": {"depth": depth}}, inputs)
        assert seen["hits"] > 0


@pytest.mark.parametrize("schema", [True, *({"items": {"format": kind}} for kind in ("date", "date-time"))])
@pytest.mark.parametrize("dates", ["utc", "iso"])
def test_dates_that_are_rewritten_in_the_loop(schema, dates):
    parts = [
        ["2024", "2023", "9999", "0100", "0000", "20x4"],
        ["-01", "-02", "-04", "-12", "-13", "-00"],
        ["-01", "-28", "-29", "-30", "-31", "-32", "-00", "-1x"],
        ["T", "T", " ", "t", "_"],
        ["00:00", "23:59", "10:20", "12:00", "24:00", "10:60"],
        [":00", ":59", ":30", ":60", ":9"],
        ["", "", ".0", ".250", ".123456789012", ".000", ".", ",5", ".1x"],
        [
            "Z",
            "Z",
            "z",
            "",
            "+00:00",
            "-00:00",
            "+05:30",
            "-0800",
            "+12:59",
            "+14:00",
            "-12:00",
            "+01:60",
            "+1",
            "Z ",
        ],
    ]
    for rng in seeds(1):
        texts = ["".join(rng.choice(part[: rng.choice([3, 99])]) for part in parts) for _ in range(6000)]
        texts += [text[:10] for text in texts[:1500]] + [f"2024-03-05T10:20:30{zone}" for zone in parts[-1]]
        rules = {"dates": dates, "lossy": True, "limits": {"report": 10**4}, "schema": schema}
        assert check(rules, [encoded(texts)])["hits"] > 7000


def test_mongodb_wrappers_after_a_gap():
    held = {
        "$oid": ["a" * 24, "", "é", "2020-01-02 03:04:05Z", 1],
        "$numberLong": ["7", "-7", "-0", "07", "1.0", "1e2", "9" * 30, "9" * 31, "", "-", 7],
        "$numberDouble": ["1.50", "-1", "1e2", "1.", "NaN"],
        "$date": [
            "2020-01-02T03:04:05.120Z",
            "2020-01-02 03:04:05+01:00",
            "2020-01-02",
            "x",
            {"$numberLong": "5"},
        ],
        "$other": ["x"],
    }
    rows = [{name: each, **more} for name in held for each in held[name] for more in ({}, {"b": 1})]
    kinds = [
        {},
        {"type": "integer", "minimum": 0},
        {"type": "string"},
        {"format": "date"},
        {"format": "date-time"},
    ]
    for kind in kinds:
        for more in (
            {},
            {"dates": "iso"},
            {"trim": True},
            {"bigIntegers": "string"},
            {"limits": {"depth": 2}},
        ):
            rules = {"wrappers": "mongodb", "lossy": True, "schema": {"items": kind}, **more}
            check(rules, [encoded([row] * 3, separators=(",", ":")) for row in rows])


def test_public_records_under_their_inferred_rules():
    for name in ("football", "unemployment-across-industries"):
        data = (public_data("records") / f"{name}.json").read_bytes()
        assert check(plainvalue.infer(data), [data], eagerly=False)["hits"] > 0.95 * len(json.loads(data))


@pytest.mark.parametrize("rules, twins", [({}, '"k_a":1,"k_a":2'), ({"keys": "camel"}, '"k_a":1,"kA":2')])
def test_a_gap_hides_no_repeat_in_an_object_that_starts_with_uncached_keys(rules, twins):
    rows = "".join(f'{{"a{n}":1,"b{n}":[1],"k_a":1}},' for n in range(1000))
    check(rules, [f'[{{"k_a":1}},{rows}{{"x":1,"y":[1],{twins}}}]'.encode()], eagerly=False)


def test_a_gap_hides_no_repeat_in_an_object_that_starts_with_an_id():
    start = b'{"xK3pQ9zT7vBn2M":[1],"k":1'
    check({"keys": "snake"}, [b'{"k":1}', *[start + b"}"] * 12, start + b',"yK3pQ9zT7vBn2M":1,"k":2}'])
