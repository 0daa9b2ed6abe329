"""`normalize_many` gives what a call for each document would, for lists and for columns."""

import importlib

import pytest

from plainvalue import DataLossWarning, Error, Normalizer

ROWS = Normalizer(keys="snake")
TEXTS = ['{"Row No": 1}', None, '{"Größe": "é"}', "", "null", " [1.10] "]
CLEAN = ['{"row_no":1}', None, '{"größe":"é"}', None, "null", "[1.10]"]


def test_a_list_gives_a_list(here):
    (here / "one.json").write_text('{"A": 1}')
    assert ROWS.normalize_many(TEXTS) == [each and each.encode() for each in CLEAN]
    assert ROWS.normalize_many(iter([b'{"A": 1}', {"A": 1}, here / "one.json"])) == [b'{"a":1}'] * 3
    assert ROWS.normalize_many([]) == [] and ROWS.normalize_many([None]) == [None]
    with pytest.raises(TypeError, match="normalize takes one"):
        ROWS.normalize_many("[1]")


def test_a_bad_document_is_an_error_or_a_reported_null():
    texts = ["1", None, "[2,", "3"]
    with pytest.raises(Error) as caught:
        ROWS.normalize_many(texts)
    assert (caught.value.record, caught.value.reason) == (2, "truncated")
    with pytest.warns(DataLossWarning) as warned:
        assert Normalizer(bad_records="drop").normalize_many(texts) == [b"1", None, None, b"3"]
    assert [entry.record for entry in warned[0].message.report.entries] == [2]
    assert warned[0].filename == __file__


COLUMNS = {
    "string": ("pyarrow", lambda pa: pa.array(TEXTS)),
    "binary": ("pyarrow", lambda pa: pa.array(TEXTS).cast(pa.binary())),
    "view": ("pyarrow", lambda pa: pa.array(TEXTS, pa.string_view())),
    "json": ("pyarrow", lambda pa: pa.array(TEXTS, pa.json_())),
    "dictionary": ("pyarrow", lambda pa: pa.array(TEXTS).dictionary_encode()),
    "slice": ("pyarrow", lambda pa: pa.array(["{", *TEXTS, "}"], pa.large_string())[1:-1]),
    "chunks": ("pyarrow", lambda pa: pa.chunked_array([TEXTS[:1], [], TEXTS[1:]], pa.string())),
    "pandas": ("pandas", lambda pd: pd.Series(TEXTS)),
    "pandas objects": ("pandas", lambda pd: pd.Series(TEXTS, dtype=object)),
    "pandas categories": ("pandas", lambda pd: pd.Series(TEXTS, dtype="category")),
    "polars": ("polars", lambda pl: pl.Series(TEXTS)),
    "polars categories": ("polars", lambda pl: pl.Series(TEXTS, dtype=pl.Categorical)),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", COLUMNS)
def test_a_column_gives_an_arrow_array(name):
    library, make = COLUMNS[name]
    cleaned = ROWS.normalize_many(make(importlib.import_module(library)))
    cleaned.validate(full=True)
    assert cleaned.to_pylist() == CLEAN and cleaned.null_count == 2


@pytest.mark.slow
def test_odd_columns():
    import pyarrow as pa

    assert ROWS.normalize_many(pa.array(["{", "1", "2"], pa.large_binary())[1:]).to_pylist() == ["1", "2"]
    assert ROWS.normalize_many(pa.nulls(2)).to_pylist() == [None, None]
    assert ROWS.normalize_many(pa.array(["", ""])).to_pylist() == [None, None]
    assert ROWS.normalize_many(pa.chunked_array([], pa.string())).to_pylist() == []
    masked = pa.Array.from_buffers(
        pa.string(), 2, [pa.py_buffer(b"\x02"), *pa.array(["{", "1"]).buffers()[1:]]
    )
    assert ROWS.normalize_many(masked).to_pylist() == [None, "1"]
    with pytest.raises(Error) as caught:
        ROWS.normalize_many(pa.chunked_array([["1"], ["2", "{"]]))
    assert caught.value.record == 2
    with pytest.raises(TypeError, match="not of int64"):
        ROWS.normalize_many(pa.array([1]))
