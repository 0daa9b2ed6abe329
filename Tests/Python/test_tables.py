"""Tables and Parquet files, as pyarrow, pandas, polars and DuckDB read them."""

import json
import os
import sys
from datetime import date, datetime, timezone
from decimal import Decimal
from pathlib import Path

import pydantic
import pytest
from test_cli_watching import peak_megabytes

import plainvalue
from plainvalue import DataLossWarning, Error, Normalizer

pytestmark = pytest.mark.slow

STRING, INTEGER, NUMBER = ({"type": name} for name in ("string", "integer", "number"))
TIME, DATE = ({"type": "string", "format": name} for name in ("date-time", "date"))
NOON = datetime(2024, 3, 5, 12, tzinfo=timezone.utc)


def record(**properties):
    return {"type": "object", "properties": properties}


def listed(items):
    return {"type": ["array", "null"], "items": items}


def mapped(values):
    return {"type": ["object", "null"], "additionalProperties": values}


def column(schema, *texts, **rules):
    """The type and the values of one member."""
    table = Normalizer(schema=record(v=schema), **rules).table(
        "".join(f'{{"v": {each}}}\n' for each in texts)
    )
    table.validate(full=True)
    return str(table.schema.field("v").type), table["v"].to_pylist()


@pytest.mark.parametrize(
    ("schema", "text", "kind", "value"),
    [
        (STRING, '"2024-03-05"', "string", "2024-03-05"),
        ({"type": ["boolean", "null"]}, "null", "bool", None),
        (INTEGER, "-9223372036854775808", "int64", -(2**63)),
        (INTEGER, "1e3", "int64", 1000),
        (NUMBER, "1", "double", 1.0),
        (NUMBER, "1e300", "double", 1e300),
        (TIME, '"2024-03-05 15:00+03:00"', "timestamp[us, tz=UTC]", NOON),
        ({"format": "date-time-local"}, '"2024-03-05 12:00"', "timestamp[us]", NOON.replace(tzinfo=None)),
        (listed(DATE), '["5 Mar 2024"]', "list<item: date32[day]>", [date(2024, 3, 5)]),
        (
            mapped(listed(INTEGER)),
            '{"a": [1], "b": null}',
            "map<string, list<item: int64>>",
            [("a", [1]), ("b", None)],
        ),
        (
            listed(record(n=INTEGER)),
            '[{"n": 1}, {}]',
            "list<item: struct<n: int64>>",
            [{"n": 1}, {"n": None}],
        ),
        ({"enum": [1, 2.5, None]}, "2.5", "double", 2.5),
        ({"allOf": [NUMBER, INTEGER]}, "2", "int64", 2),
        (
            {"anyOf": [record(a=INTEGER), record(b=STRING)]},
            '{"b": "x"}',
            "struct<a: int64, b: string>",
            {"a": None, "b": "x"},
        ),
        ({**INTEGER, "maximum": 2**64}, "1", "decimal128(38, 0)", 1),
        ({"type": ["string", "number"]}, "1.50", "string", "1.50"),
        ({}, '{"é": [1.10, "x", true]}', "string", '{"é":[1.10,"x",true]}'),
        ({}, '"x"', "string", '"x"'),
        ({"$ref": "#"}, '{"v": {}}', "string", '{"v":{}}'),
        (STRING, f'"{"x" * 3_000_000}"', "string", "x" * 3_000_000),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_column_has_the_type_that_the_schema_states(schema, text, kind, value):
    assert column(schema, text) == (kind, [value])
    assert str(Normalizer(schema=record(v=schema)).arrow_schema().field("v").type) == kind


@pytest.mark.parametrize(
    ("schema", "texts", "kind", "values"),
    [
        (INTEGER, [1, 2**63, -(10**38) + 1], "decimal128(38, 0)", [1, 2**63, -(10**38) + 1]),
        (INTEGER, [1, 10**38], "string", ["1", str(10**38)]),
        (NUMBER, [1, 2**70 + 1], "decimal128(38, 0)", [1, 2**70 + 1]),
        (NUMBER, ["0.50", 2**53 + 1], "string", ["0.50", str(2**53 + 1)]),
        (NUMBER, ["1e400"], "string", ["1e400"]),
        (TIME, ['"2016-12-31T23:59:60Z"'], "string", ["2016-12-31T23:59:60Z"]),
        ({"properties": {"a": INTEGER}}, ['{"a": 1}', "7"], "string", ['{"a":1}', "7"]),
    ],
)
def test_a_value_that_does_not_fit_widens_its_column(schema, texts, kind, values):
    assert column(schema, *texts) == (kind, values)


def test_nanoseconds_are_kept():
    table = Normalizer(schema=TIME).table('"1970-01-01T00:00:01.0000001Z"')
    assert table["value"].cast("int64").to_pylist() == [1_000_000_100]


@pytest.mark.parametrize("last", ["1", str(2**64)], ids=["by pyarrow's reader", "by Python's objects"])
def test_nulls_stay_in_place_at_every_level(last):
    inner = {**record(day={**DATE, "type": ["string", "null"]}), "type": ["object", "null"]}
    values = [None, [], [None, {"day": None}, {"day": "2024-03-05"}], None]
    rows = [{"v": value} for value in values] + [{"n": int(last)}]
    values[2] = [None, {"day": None}, {"day": date(2024, 3, 5)}]
    table = Normalizer(schema=record(v=listed(inner), n=INTEGER)).table(rows)
    assert table["v"].to_pylist() == [*values, None]


def test_a_member_with_no_column_is_told_or_kept():
    rows = [{"a": 1, "b": "x"}]
    with pytest.warns(DataLossWarning, match="1 unknown"):
        assert Normalizer(schema=record(a=INTEGER)).table(rows).to_pylist() == [{"a": 1}]
    assert Normalizer(schema=record(a=INTEGER), unknown="drop").table(rows).to_pylist() == [{"a": 1}]
    table = Normalizer(schema={**record(a=INTEGER), "additionalProperties": STRING}).table(rows)
    assert table.to_pylist() == [{"a": 1, "_other": [("b", "x")]}]


def test_a_vendors_schema_gives_the_columns_of_the_output():
    documents = {
        "https://example.com/a.json": {"$defs": {"line": record(paid_at=INTEGER, unit_count=INTEGER)}}
    }
    schema = record(line_items=listed({"$ref": "https://example.com/a.json#/$defs/line"}))
    normalizer = Normalizer(
        schema=schema, documents=documents, schema_for="input", keys="camel", epoch_keys=["*_at"]
    )
    table = normalizer.table([{"line_items": [{"paid_at": int(NOON.timestamp()), "unit_count": 2}]}])
    assert table.to_pylist() == [{"lineItems": [{"paidAt": NOON, "unitCount": 2}]}]


def test_flatten_joins_the_names_of_columns():
    inner = record(at=record(x=INTEGER))
    normalizer = Normalizer(schema=record(a=inner, b=listed(inner), c=mapped(inner)), flatten="_")
    value = {"at": {"x": 1}}
    assert normalizer.table([{}, {"a": value, "b": [value], "c": {"k": value}}]).to_pylist() == [
        {"a_at_x": None, "b": None, "c": None},
        {"a_at_x": 1, "b": [{"at_x": 1}], "c": [("k", {"at_x": 1})]},
    ]
    with pytest.raises(Error, match='two columns the name "at_x"'):
        Normalizer(schema=record(at=record(x=INTEGER), at_x=INTEGER), flatten="_").arrow_schema()


def test_a_model_types_a_table():
    class Order(pydantic.BaseModel):
        id: int
        placed: date | None
        counts: dict[str, int]

    table = Normalizer(schema=Order).table([{"id": 1, "placed": "5 Mar 2024", "counts": {"a": 2}}])
    assert table.to_pylist() == [{"id": 1, "placed": date(2024, 3, 5), "counts": [("a", 2)]}]


def test_the_elements_of_a_document_are_rows(command, here):
    import pyarrow.parquet

    rows = [{"n": 1}, {"n": 2}]
    (here / "in.json").write_text(json.dumps(rows, indent=2))
    command("infer", "in.json", "--output", "pretty", "-o", "rules.json")
    command("in.json", "in.json", "-r", "rules.json", "-o", "out.parquet")
    assert pyarrow.parquet.read_table("out.parquet").to_pylist() == rows * 2
    normalizer = Normalizer(here / "rules.json")
    assert normalizer.table(here / "in.json").to_pylist() == normalizer.table(rows).to_pylist() == rows


def test_no_records_are_an_empty_table_and_no_schema_is_an_error(command, here):
    import pyarrow.parquet

    normalizer = Normalizer(schema=record(a=mapped(TIME)))
    assert normalizer.table("").schema == normalizer.arrow_schema()
    command("--lines", "--schema", json.dumps(record(a=INTEGER)), "-o", "out.parquet")
    assert pyarrow.parquet.read_table("out.parquet").to_pydict() == {"a": []}
    assert "infer" in command("-o", "other.parquet", input=b"{}", status=2).stderr
    with pytest.raises(Error, match="no object"):
        Normalizer(schema={"properties": {"a": INTEGER}}).table("1")


def test_without_pyarrow_the_extra_is_named(monkeypatch):
    monkeypatch.delitem(sys.modules, "plainvalue._tables", raising=False)
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    with pytest.raises(ImportError, match=r"plainvalue\[arrow\]"):
        Normalizer(schema=INTEGER).arrow_schema()


def test_every_library_reads_the_parquet_file(command, here):
    import duckdb
    import pandas
    import polars
    import pyarrow.parquet

    schema = record(id=INTEGER, at=TIME, rates=mapped(NUMBER), tags=listed(STRING))
    row = {"id": 1, "at": "2024-03-05T12:00:00Z", "rates": {"EUR": 1.5}, "tags": ["x" * 100]}
    (here / "in.jsonl").write_text(f"{json.dumps(row)}\n" * 30_000 + json.dumps(row | {"id": 2**70}))
    command("in.jsonl", "--schema", json.dumps(schema), "--jobs", "2", "-o", "out.parquet")
    table = Normalizer(schema=schema).table(here / "in.jsonl")
    assert table.num_rows == 30_001 and pyarrow.parquet.read_table("out.parquet").equals(table)
    for frame in (pandas.read_parquet("out.parquet"), table.to_pandas()):
        assert frame.iloc[-1].tolist()[:3] == [Decimal(2**70), NOON, [("EUR", 1.5)]]
    for frame in (polars.read_parquet("out.parquet"), polars.from_arrow(table)):
        assert frame.row(-1)[:2] == (Decimal(2**70), NOON)
    query = """SELECT max(id), epoch(min("at")), sum(rates['EUR']), min(len(tags)) FROM 'out.parquet'"""
    assert duckdb.sql(query).fetchall() == [(2**70, NOON.timestamp(), 1.5 * 30_001, 1)]
    assert sorted(os.listdir()) == ["in.jsonl", "out.parquet"]


def test_a_failed_run_leaves_the_parquet_file(command, here):
    (here / "out.parquet").write_text("old")
    command("--lines", "--schema", json.dumps(INTEGER), "-o", "out.parquet", input=b"1\n?", status=1)
    assert os.listdir() == ["out.parquet"] and (here / "out.parquet").read_text() == "old"


def test_a_large_export_becomes_parquet_in_bounded_memory(here):
    import pyarrow.parquet

    (here / "in.jsonl").write_text(f'{{"note": "{"x" * 1000}"}}\n' * 350_000)
    peak, said = peak_megabytes("in.jsonl", "--schema", json.dumps(record(note=STRING)), "-o", "out.parquet")
    assert peak < 400 and said == "" and pyarrow.parquet.read_metadata("out.parquet").num_rows == 350_000


@pytest.mark.skipif("PLAINVALUE_DATA" not in os.environ, reason="needs the public data")
@pytest.mark.parametrize("name", ["records/football.json", "records/earthquakes.json", "bench/twitter.json"])
def test_public_files_keep_every_value(name):
    def scalars(value):
        if isinstance(value, dict | list):
            inner = value.values() if isinstance(value, dict) else value
            return sum(scalars(each[1] if isinstance(each, tuple) else each) for each in inner)
        return value is not None

    data = Path(os.environ["PLAINVALUE_DATA"], name).read_bytes()
    normalizer = Normalizer(plainvalue.infer(data))
    assert scalars(normalizer.table(data.replace(b"\n", b"")).to_pylist()) == scalars(normalizer.loads(data))


def test_a_wide_and_sparse_table_takes_bounded_memory(here):
    import pyarrow.parquet

    schema = record(**{f"k{n}": mapped(INTEGER) if n % 100 == 0 else INTEGER for n in range(1000)})
    (here / "in.jsonl").write_text('{"k1":1}\n{"k100":{"a":2}}\n' * 25_000)
    peak, said = peak_megabytes("in.jsonl", "--schema", json.dumps(schema), "-o", "out.parquet")
    table = pyarrow.parquet.read_table("out.parquet", columns=["k0", "k1", "k100"])
    assert peak < 500 and said == ""
    assert table.to_pydict() == {
        "k0": [None] * 50_000,
        "k1": [1, None] * 25_000,
        "k100": [None, [("a", 2)]] * 25_000,
    }


def test_a_reference_leads_where_the_library_says():
    parts = {"a": {"$id": "#count", **INTEGER}, "b": {"$id": "urn:example:price", **NUMBER}}
    schema = record(count={"$ref": "#count"}, price={"$ref": "urn:example:price"}, day={"$ref": "day"})
    normalizer = Normalizer(schema={**schema, "definitions": parts}, documents={"day": DATE})
    assert list(map(str, normalizer.arrow_schema().types)) == ["int64", "double", "date32[day]"]
