"""In a stream, a record that the model refuses is a bad record like any other."""

import asyncio
import sys
from typing import Annotated

import msgspec
import pydantic
import pytest

from plainvalue import DataLossWarning, Error, Normalizer


def even(number):
    if number % 2:
        raise ValueError("it is odd")
    return number


class Row(pydantic.BaseModel):
    n: Annotated[int, pydantic.AfterValidator(even)]
    tags: list[str] = []


class StructRow(msgspec.Struct):
    n: int
    tags: list[str] = []

    def __post_init__(self):
        even(self.n)


MODELS = pytest.mark.parametrize("model", [Row, StructRow])
LINES = b'{"n": 2}\n\n{"n": "x"}\n{"n": 3, "tags": [[], []]}\n{"n": 4}\n{"n": 5}'


@MODELS
@pytest.mark.parametrize("size", [1, 7, 1000])
def test_a_refused_record_is_dropped_with_its_place(model, size):
    reports = []
    rows = Normalizer(schema=model, bad_records="drop", lossy=True)
    chunks = [LINES[start : start + size] for start in range(0, len(LINES), size)]
    assert [row.n for row in rows.records(chunks, on_report=reports.append)] == [2, 4]
    report = sum(reports[1:], reports[0])
    assert report.counts == {"dropped": 3}
    places = [(each.record, each.line, each.reason) for each in report.entries]
    assert places == [(1, 3, "type"), (2, 4, "model"), (4, 6, "model")]
    last = report.entries[-1]
    assert LINES[last.offset : last.offset + last.length] == b'{"n": 5}' and "it is odd" in last.message


@MODELS
def test_it_warns_also_as_records_arrive(model):
    async def events():
        yield b'data: {"n": 1}\n\ndata: {"n": 2}\n\n'

    async def main():
        rows = Normalizer(schema=model, records="sse", bad_records="drop")
        return [row.n async for row in rows.arecords(events())]

    with pytest.warns(DataLossWarning, match="1 dropped .*line 1: .*it is odd"):
        assert asyncio.run(main()) == [2]


def test_entries_stop_at_the_limit():
    reports = []
    rows = Normalizer(schema=Row, bad_records="drop", limits={"report": 2})
    assert list(rows.records('{"n": 1}\n' * 5, on_report=reports.append)) == []
    assert (reports[0].counts, len(reports[0].entries)) == ({"dropped": 5}, 2)


@MODELS
def test_otherwise_the_librarys_error_ends_the_stream(model):
    records = Normalizer(schema=model).records('{"n": 2}\n{"n": 3}\n')
    assert next(records).n == 2
    with pytest.raises((pydantic.ValidationError, msgspec.ValidationError)) as caught:
        next(records)
    assert sys.version_info < (3, 11) or caught.value.__notes__ == ["in record 1, at line 2"]


def test_a_bug_in_a_validator_is_no_refusal():
    rows = Normalizer(schema=Annotated[int, pydantic.AfterValidator(lambda n: 1 / n)], bad_records="drop")
    with pytest.raises(ZeroDivisionError):
        list(rows.records("0\n"))


def test_a_number_that_no_float_holds_is_a_bad_record_too():
    reports = []
    assert list(Normalizer(bad_records="drop").records("1\n1e400\n3\n", on_report=reports.append)) == [1, 3]
    assert [(each.line, each.reason) for each in reports[0].entries] == [(2, "range")]
    with pytest.raises(Error) as caught:
        list(Normalizer().records("1\n1e400\n"))
    assert (caught.value.record, caught.value.line) == (1, 2)
