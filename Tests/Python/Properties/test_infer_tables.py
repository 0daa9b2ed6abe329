"""Inferred rules make a table of an export: one type for a column, and room for the rows that come later."""

import json
import re

import pytest
from harness import public_data, seeds, shown
from inferring import clean, column, infer, rows

import plainvalue
from plainvalue import Normalizer


def pairs(**members):
    return [{"Key": key, "Value": value} for key, value in members.items()]


@pytest.mark.parametrize(
    ("values", "wanted"),
    [
        (["Up", 1941, 1.5, True, None], ["Up", "1941", "1.5", "true", None]),
        ([2.5, False], ["2.5", "false"]),
        ([True, 0, 1], [True, False, True]),
        (["2024-03-05 10:20", 7], ["2024-03-05 10:20", "7"]),
        (["a", ["b", 3], None, []], [["a"], ["b", "3"], None, []]),
        (["1", [2], "N/A"], [[1], [2], [None]]),
        ([{"n": "1"}, [{"n": 2}], "", {}], [[{"n": 1}], [{"n": 2}], None, []]),
        (["a", " ", ["b"]], [["a"], [], ["b"]]),
        ([{"n": 1}, []], [{"n": 1}, {}]),
        ([{"#text": "1"}, "2"], [1, 2]),
        ([{"$t": "a"}, [{"$t": "b"}, "c"]], [["a"], ["b", "c"]]),
        ([pairs(Env="a", team_name="b"), [], None], [{"Env": "a", "team_name": "b"}, {}, None]),
        ([pairs(a=1, b="x"), pairs(a=2)], [{"a": 1, "b": "x"}, {"a": 2}]),
        ([pairs(a=1), pairs(a="x")], [{"a": "1"}, {"a": "x"}]),
        ([[{"value": 1, "name": "a"}]], [{"a": 1}]),
    ],
)
def test_a_column_gets_one_type(values, wanted):
    assert json.dumps(column("value", values, keys="identifier")[1]) == json.dumps(wanted)


@pytest.mark.parametrize(
    "values",
    [
        [{"a": 1}, 2],
        [[[1]], 2],
        [[{"a": 1}], "b"],
        ["[1]", ["a"]],
        [True, ["a"]],
        [[[1, 2]], [[[1, 2]]]],
        [{"0": "a"}, [{"1": "b"}]],
        [{"#text": "a", "a/b": 1}, "b"],
        [{"#text": "a"}, {"@nil": "x"}, "b"],
    ],
)
def test_what_no_one_type_holds_becomes_json_text(values):
    schema, cleaned = column("value", [*values, None])
    texts = [each if isinstance(each, str) else json.dumps(each, separators=(",", ":")) for each in values]
    assert cleaned == [*texts, None] and schema["contentMediaType"] == "application/json"


def test_values_that_are_in_no_column_keep_their_types():
    sample = [[1, [2]], [{"a": 1}]]
    assert clean(sample) == sample and "several types" in json.dumps(infer(sample))


@pytest.mark.parametrize(
    ("sample", "wanted"),
    [
        (
            [["NAME", "POP", "state"], ["Eastby", "310", "01"], ["Westby", "N/A", "02"]],
            [{"name": "Eastby", "pop": 310, "state": "01"}, {"name": "Westby", "pop": None, "state": "02"}],
        ),
        ([["name", "age"], ["Ann", 31]], [{"name": "Ann", "age": 31}]),
        ([["Name", "Age"], ["Ann", 31], ["Bo"]], [{"name": "Ann", "age": 31}, {"name": "Bo"}]),
        ([["Day", "Net (€)"], ["5 Mar 2024", "a"]], [{"day": "2024-03-05", "net": "a"}]),
        ([["id", "created_at"], [1, 1709634030]], [{"id": 1, "created_at": "2024-03-05T10:20:30Z"}]),
    ],
)
def test_a_header_row_names_the_columns(sample, wanted):
    assert clean(sample, keys="identifier") == wanted
    assert column("values", [sample, [], None], keys="identifier")[1] == [wanted, [], None]


@pytest.mark.parametrize(
    "table",
    [
        [["a", "b"], ["c", "d"]],
        [["a", "b"]],
        [["name", "Ann"], ["age", 31]],
        [["name", "Ann"], ["age", 31], ["height", 170]],
        [["a", "A"], [1, 2]],
        [["a", ""], [1, 2]],
        [["a", "b"], [1, 2, 3]],
        [["a", "7 kg"], ["b", 8], ["c", 9]],
        [["a", "b", "c"], ["d", "", None]],
    ],
)
def test_a_first_row_that_may_be_data_is_no_header(table):
    assert "x-table" not in json.dumps(infer(table))


def test_a_header_that_needs_cleaning_does_not_cost_the_schema():
    sample = {"n": "1", "rows": [[" name", "age"], ["Ann", 3]]}
    assert clean(sample, trim=True)["n"] == 1


def test_a_later_table_is_read_by_its_own_header():
    rules = infer([["id", "name"], [1, "a"]])
    assert plainvalue.loads('[["name","id"],["b",2]]', rules) == [{"id": 2, "name": "b"}]
    with pytest.raises(plainvalue.Error):
        plainvalue.loads('[[2,"b"],[3,"c"]]', rules)


def test_parallel_arrays_are_left_with_a_comment():
    hours = {"at": ["01:00", "02:00"], "wind": [4.5, None]}
    schema, cleaned = column("hours", [hours])
    assert cleaned == [hours] and '"x-table": "columns"' in schema["$comment"]
    for other in ({"at": [1, 2], "wind": [3]}, {"at": [1], "wind": [3]}, {**hours, "n": 1}, {"at": [1, 2]}):
        assert "$comment" not in column("hours", [other])[0]


@pytest.mark.parametrize(
    "value",
    [
        pairs(a=1) + pairs(a=2),
        pairs(a=1, A=2),
        pairs(**{"": 1}),
        [{"Key": "a", "Value": 1, "Type": "x"}],
        [{"Key": "a", "Value": 1}, {"Key": "b"}],
        [{"Key": 1, "Value": 1}],
        [{"LastName": "a", "Value": 1}],
        {"#text": "a", "@lang": "en"},
        {"2024-03-05": 1, "2024-03-06": "closed"},
    ],
)
def test_what_would_lose_something_keeps_its_shape(value):
    assert column("Value", [value])[1] == [value]


def test_a_table_of_names_and_values_stays_one():
    assert clean(pairs(a=1, b=2)) == pairs(a=1, b=2)


def test_attributes_move_beside_their_text():
    sample = [{"Net Price": {"#text": "5", "@Currency": "EUR"}, "net_price_currency": 1}, {"Net Price": "7"}]
    assert clean(sample, keys="identifier") == [
        {"net_price": 5, "net_price_currency": 1, "net_price_currency_attribute": "EUR"},
        {"net_price": 7},
    ]


def test_every_name_becomes_an_identifier():
    sample = [{"id": 1, "2nd (kg)": 2, "USD": 3, "EUR": 4, "en-US": 5, "a": 6}, {"@id": 7, "#": 8}]
    assert clean(sample, keys="identifier") == [
        {"id": 1, "_2nd_kg": 2, "usd": 3, "eur": 4, "en_us": 5, "a": 6},
        {"id_2": 7, "_": 8},
    ]


@pytest.mark.parametrize(
    ("sample", "wrappers"),
    [
        ({"_id": {"$oid": "65e6f1ae9c3b2a0012ab34cd"}}, "mongodb"),
        ({"Item": {"id": {"S": "a"}, "tags": {"L": [{"N": "1"}]}}, "Count": 1}, "dynamodb"),
        ({"documents": [{"name": "a", "fields": {"n": {"integerValue": "4"}}}]}, "firestore"),
        ({"fields": {"n": {"integerValue": "4"}, "m": 5}}, None),
        ({"attributes": [{"key": "a", "value": {"stringValue": "b"}}]}, None),
        ({"size": {"S": "small"}}, None),
        ({"a": {"S": "x"}, "b": {"S": "y"}, "c": 1}, None),
        ({"a": {"$ref": "#"}, "b": {"$oid": 1}}, None),
    ],
)
def test_wrappers_are_taken_off_only_from_an_export(sample, wrappers):
    assert infer(sample).get("wrappers") == wrappers
    assert (clean(sample, keys="keep") == clean(sample, wrappers="keep", keys="keep")) == (wrappers is None)


def test_wrappers_that_hold_a_fault_stay_unless_the_rules_allow_it():
    sample = {"n": {"$numberDouble": "NaN"}}
    assert '"wrappers"' in infer(sample)["schema"]["$comment"] and clean(sample) == sample
    assert Normalizer(infer(sample, nonFinite="null")).run(json.dumps(sample)).json == b'{"n":null}'


def test_a_wrapper_with_no_plain_value_does_not_keep_the_others_on():
    sample = {"n": {"$numberLong": "1"}, "least": {"$minKey": 1}}
    result = Normalizer(infer(sample)).run(json.dumps(sample))
    assert json.loads(result.json) == {**sample, "n": 1} and result.report.counts == {"unconverted": 1}


def test_loose_rules_require_nothing_and_keep_only_ids_and_counts_whole():
    sample = [{"user_id": 1, "item_count": 2, "price": 3, "name": "a", "size": {"w": 1}}]
    assert infer(sample, inference="loose")["schema"]["items"] == {
        "type": "object",
        "properties": {
            "user_id": {"type": ["integer", "null"]},
            "item_count": {"type": ["integer", "null"]},
            "price": {"type": ["number", "null"]},
            "name": {"type": ["string", "null"]},
            "size": {"type": ["object", "null"], "properties": {"w": {"type": ["number", "null"]}}},
        },
    }


@pytest.mark.parametrize(
    ("name", "seen", "later", "wanted"),
    [
        ("price", "12", "12.5", 12.5),
        ("price", "12.50", "1,299.50", 1299.5),
        ("price", "$12", "$1,299.50", 1299.5),
        ("price", "12", "N/A", None),
        ("date", "2024-03-05", "", None),
        ("date", 1709634030000, 0, "1970-01-01T00:00:00Z"),
        ("sizes", [1], [None, 1.5], [None, 1.5]),
        ("note", "a", "None", "None"),
    ],
)
def test_loose_rules_take_what_a_small_sample_lacks(name, seen, later, wanted):
    rules = infer(rows(name, [seen]), inference="loose")
    assert plainvalue.loads(json.dumps(rows(name, [later])), rules) == rows(name, [wanted])


@pytest.mark.parametrize(("seen", "later"), [(1, "a"), ("a", {}), ({"a": 1}, 2), ("12", "many")])
def test_loose_rules_refuse_a_change_of_type(seen, later):
    with pytest.raises(plainvalue.Error):
        plainvalue.loads(json.dumps({"value": later}), infer({"value": seen}, inference="loose"))


# Each makes a member's value in one row of an export. `late` is true for the rows after the sample.
MEMBERS = {
    "Order #": lambda rng, late: rng.randrange(10**6),
    "Film Title": lambda rng, late: rng.choice(["Up", "Heat", 1941, 9.5]),
    "Net (€)": lambda rng, late: rng.randrange(900) + (0.5 if late else 0),
    "unit.price": lambda rng, late: f"${rng.uniform(1, 5000 if late else 900):,.2f}",
    "Weight": lambda rng, late: rng.choice(["N/A", "", "2.25"]) if late else str(rng.randrange(1, 90)),
    "In Stock?": lambda rng, late: rng.choice("YN"),
    "genres": lambda rng, late: rng.choice(["war", ["war", "comedy"], []]),
    "author": lambda rng, late: rng.choice([{"Name": "a", "Age": 3}, [{"Name": "b"}, {"Name": 7}]]),
    "Options": lambda rng, late: rng.choice([[], {"gift-wrap": True}]),
    "Tags": lambda rng, late: pairs(
        **dict.fromkeys(rng.sample(["env", "team", "tier"], rng.randrange(3)), "x")
    ),
    "label": lambda rng, late: rng.choice(["a", {"#text": "b", "@lang": "de"}]),
    "createdAt": lambda rng, late: rng.choice([1709634030, "Tue Mar 05 2024 10:20:30 GMT+0000 (UTC)"]),
    "seen": lambda rng, late: {"_seconds": 1709634030 + rng.randrange(10**6), "_nanoseconds": 0},
    "extra": lambda rng, late: rng.choice([7, {"a": 1}, [[2], 3]]),
    "2nd phone": lambda rng, late: rng.choice([5551234, "+49 30 1234"]),
}


def in_mongodb(value):
    if isinstance(value, dict):
        return {key: in_mongodb(each) for key, each in value.items()}
    if isinstance(value, list):
        return list(map(in_mongodb, value))
    if type(value) in (int, float):
        return {"$numberLong" if type(value) is int else "$numberDouble": str(value)}
    return value


def in_dynamodb(value):
    if isinstance(value, dict):
        return {"M": {key: in_dynamodb(each) for key, each in value.items()}}
    if isinstance(value, list):
        return {"L": list(map(in_dynamodb, value))}
    if value is None or isinstance(value, bool):
        return {"NULL": True} if value is None else {"BOOL": value}
    return {"S": value} if isinstance(value, str) else {"N": str(value)}


def in_firestore(value):
    if isinstance(value, dict):
        return {"mapValue": {"fields": {key: in_firestore(each) for key, each in value.items()}}}
    if isinstance(value, list):
        return {"arrayValue": {"values": list(map(in_firestore, value))}}
    kind = {str: "string", int: "integer", float: "double", bool: "boolean"}.get(type(value), "null")
    return {f"{kind}Value": str(value) if kind == "integer" else value}


def cleaned_export(rng):
    """An export of 300 rows, cleaned by rules from its first 200."""
    members = rng.sample(sorted(MEMBERS), 8)
    wrap = rng.choice(
        [dict, in_mongodb, lambda row: in_dynamodb(row)["M"], lambda row: in_firestore(row)["mapValue"]]
    )
    lines = []
    for late in [False] * 200 + [True] * 100:
        row = {name: MEMBERS[name](rng, late) for name in members}
        if late:
            del row[rng.choice(members)]
            row |= {rng.choice(members): None, "New Member": 1}
        lines.append(json.dumps(wrap(row)) + "\n")
    rules = infer("".join(lines[:200]), records="lines", keys="identifier", inference="loose")
    assert json.dumps(rules).count("$comment") == ("extra" in members), shown(rules, lines[0])
    return b"".join(Normalizer(rules).stream(lines))


def types_by_column(value, path=(), found=None):
    found = {} if found is None else found
    if value is not None:
        found.setdefault(path, set()).add(float if type(value) is int else type(value))
    if isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else (("*", each) for each in value):
            types_by_column(each, (*path, key), found)
    return found


def test_rules_from_the_first_rows_give_the_whole_export_one_type_a_column():
    for rng in seeds(12):
        table = list(map(json.loads, cleaned_export(rng).splitlines()))
        columns = types_by_column(table)
        assert len(table) == 300 and all(len(types) == 1 for types in columns.values()), columns
        assert all(re.fullmatch(r"\*|[a-z_]\w*", step) for path in columns for step in path)


def load_in_both(lines, folder):
    """Loads JSON Lines in pyarrow and DuckDB, and checks that only a column with no value is left as JSON."""
    import duckdb
    import pyarrow.json

    path = folder / "clean.jsonl"
    path.write_bytes(lines)
    table = list(map(json.loads, lines.splitlines()))
    options = pyarrow.json.ReadOptions(block_size=len(lines) + 1)
    assert pyarrow.json.read_json(path, read_options=options).num_rows == len(table)
    relation = duckdb.sql(f"FROM read_json('{path}', sample_size = -1, maximum_depth = -1, records = true)")
    assert len(relation.fetchall()) == len(table)
    columns = types_by_column(table)
    filled = {
        path[:end] for path, types in columns.items() if types - {dict, list} for end in range(len(path) + 1)
    }
    pending = [(("*", name), kind) for name, kind in zip(relation.columns, relation.types, strict=True)]
    while pending:
        place, kind = pending.pop()
        assert str(kind) != "JSON" or place not in filled, place
        if kind.id == "struct":
            pending += [((*place, name), inner) for name, inner in kind.children]
        elif kind.id == "list":
            pending.append(((*place, "*"), kind.children[0][1]))
        elif kind.id == "map":
            pending += [(each, kind.children[1][1]) for each in columns if each[:-1] == place]


@pytest.mark.slow
def test_generated_exports_load_in_pyarrow_and_duckdb(tmp_path):
    for rng in seeds(30):
        load_in_both(cleaned_export(rng), tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "root"),
    [
        ("exports/dynamodb_event.json", "/Records/*"),
        ("payloads/github_push.json", ""),
        ("payloads/omdb_movie.json", ""),
        ("payloads/omdb_series.json", ""),
        ("payloads/openweather_forecast.json", "/list/*"),
        ("payloads/xero_organisations.json", "/Organisations/*"),
        ("bench/twitter.json", "/statuses/*"),
        ("bench/citm_catalog.json", "/performances/*"),
        ("openapi/stripe_fixtures.json", "/resources"),
        ("records/us-10m.json", "/objects/counties/geometries/*"),
        ("records/earthquakes.json", "/features/*"),
    ],
)
def test_public_exports_load_in_pyarrow_and_duckdb(tmp_path, name, root):
    line = plainvalue.normalize(public_data(name).read_bytes())
    rules = infer(line, records="lines", root=root, keys="identifier")
    load_in_both(b"".join(Normalizer(rules).stream(line)), tmp_path)
