"""`loads`, `parse` and `records`: Python objects from one document, from files, pipes and the network."""

import asyncio
import http.server
import json
import os
import pickle
import socket
import subprocess
import sys
import threading
import time
from random import Random

import httpx
import msgspec
import orjson
import pydantic
import pytest

import plainvalue
from plainvalue import DataLossWarning, Error, Normalizer, _objects
from plainvalue._rules import Rules


class Row(pydantic.BaseModel):
    row_no: int
    unit: str = "kg"


class StructRow(msgspec.Struct):
    row_no: int
    unit: str = "kg"


MODELS = pytest.mark.parametrize("model", [Row, StructRow])
LINES = b'{"Row No": "1"}\n{"Row No": "x"}\n{"Row No": 3, "Unit": "t"}\n'
MESSY = {"keys": "snake", "coerce": True}


@pytest.mark.parametrize("output", ["compact", "pretty"])
@pytest.mark.parametrize("padding", [0, 1000])
@pytest.mark.parametrize(
    "number", ["1e-400", "-2.4E-0324", "0." + "0" * 400 + "1", "1e400", "1" * 400 + ".5"]
)
def test_loads_makes_no_number_zero_or_infinite(number, padding, output):
    for text in (f'["{"e" * padding}", {number}]', f'{{"a": {number}, "b": "{"E" * padding}"}}', number):
        with pytest.raises(Error) as caught:
            plainvalue.loads(text, output=output)
        assert caught.value.reason == "range"


def number_text(random):
    def digits():
        return "".join(random.choices("0123456789", k=random.choice((1, 2, 9, 17, 19, 20, 40))))

    whole = random.choice(("", "-")) + random.choice(("0", str(int(digits()))))
    fraction = random.choice(("", f".{digits()}", ".0", f".{'0' * random.randrange(330)}{digits()}"))
    exponent = random.choice((0, 5, 99, 290, 308, 324, 400)) + random.randrange(3)
    return whole + fraction + random.choice(("", "", f"e-{exponent}", f"E-0{exponent}", f"e+{exponent}"))


def test_the_fast_parser_changes_no_result_and_no_error(monkeypatch):
    random = Random(1)
    places = ("{1}{0}", '{{"é\\u0000😀{0}": {1}}}', '["{0}", {1}]', '[{1}, "1e-400{0}"]')
    texts = [
        random.choice(places).format(" " * random.randrange(128, 200), number_text(random))
        for _ in range(20_000)
    ]
    texts += [f"[{edge + step}{' ' * 128}]" for edge in (2**63, -(2**63), 2**64) for step in (-1, 0, 1)]
    texts += [f"[{'9' * 5000}]", "[" * 5000 + "]" * 5000]
    normalizer = Normalizer(limits={"depth": 5000})

    def outcomes():
        for text in texts:
            try:
                yield repr(normalizer.loads(text))
            except Error as error:
                yield error.reason, error.message

    parsed = []
    monkeypatch.setattr(_objects, "fast_parser", lambda: lambda text: parsed.append(1) or orjson.loads(text))
    fast = list(outcomes())
    monkeypatch.setattr(_objects, "fast_parser", lambda: _objects.to_objects)
    assert fast == list(outcomes()) and len(parsed) > 5000
    assert 1000 < sum(isinstance(each, tuple) for each in fast) < 10_000


@pytest.mark.parametrize(
    ("text", "is_wide"),
    [
        ("[9223372036854775807, -9223372036854775808, 1.5e-99, 0.000123456789012345678901]", False),
        ('{"id": "123456789012345678901234", "uuid": "123e4567-e89b-12d3-a456-426614174000"}', False),
        ("9223372036854775808", True),
        ("[-9223372036854775809]", True),
        ('{"a": 1E100}', True),
        ('{"coerced": "1e-400"}', True),
    ],
)
def test_the_library_vouches_for_ordinary_numbers(text, is_wide):
    schema = {"properties": {"coerced": {"type": "number"}}}
    handle = Rules(None, {"wide_numbers": "report", "schema": schema, "coerce": True}).compile().fresh()
    handle.whole("normalize", text.encode())
    assert json.loads(handle.report_json())["wideNumbers"] is is_wide


@MODELS
def test_parse_builds_the_model(model):
    assert Normalizer(schema=model, **MESSY).parse('{"Row No": "1"}') == model(row_no=1)
    with pytest.warns(DataLossWarning) as caught:
        rows = plainvalue.parse([{"RowNo": "x"}, {"RowNo": 2}], list[model], MESSY, lossy=True)
    assert rows == [model(row_no=2)] and caught[0].filename == __file__


def test_parse_leaves_defaults_to_the_model_and_only_to_a_model():
    rows = Normalizer(schema=pydantic.TypeAdapter(Row))
    assert rows.parse({"row_no": 1}).model_fields_set == {"row_no"}
    assert next(rows.records([{"row_no": 1}])).model_fields_set == {"row_no"}
    assert rows.loads({"row_no": 1}) == plainvalue.parse({"row_no": 1}, Row.model_json_schema())
    assert rows.loads({"row_no": 1})["unit"] == "kg"


def test_models_with_one_schema_are_not_mistaken_for_each_other():
    one, other = (pydantic.create_model("Same", a=int) for _ in range(2))
    assert [type(plainvalue.parse([{"a": 1}], list[each])[0]) for each in (one, other)] == [one, other]


def test_a_pickled_normalizer_keeps_its_model_if_that_can_be_pickled():
    class Local(Row):
        pass

    def copied(model):
        return pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(Normalizer(schema=model, **MESSY)))))

    assert copied(list[Row]).parse('[{"RowNo": 1}]') == [Row(row_no=1)]
    assert copied(Local).normalize('{"RowNo": 1}') == b'{"row_no":1,"unit":"kg"}'
    with pytest.raises(TypeError, match="top level"):
        copied(Local).parse('{"RowNo": 1}')


@MODELS
def test_records_come_from_a_path_up_to_the_first_fault(model, here):
    (here / "rows.jsonl").write_bytes(LINES)
    records = Normalizer(schema=model, **MESSY).records(here / "rows.jsonl")
    assert next(records) == model(row_no=1)
    with pytest.raises(Error) as caught:
        next(records)
    assert (caught.value.record, caught.value.line) == (1, 2)


@pytest.mark.parametrize("output", ["compact", "canonical"])
def test_records_with_no_model_are_dicts_and_lists(output):
    records = Normalizer(output=output).records('{"a": ["\u2028\x85"]}\n\n[]\n"x"')
    assert list(records) == [{"a": ["\u2028\x85"]}, [], "x"]


def test_the_records_before_a_number_out_of_range_are_given():
    records = Normalizer().records("1\n2\n1e-400\n")
    assert [next(records), next(records)] == [1, 2]
    with pytest.raises(Error, match="too small"):
        next(records)


@pytest.mark.parametrize("mode", ["lines", "array"])
def test_records_may_be_objects_already(mode):
    normalizer = Normalizer(keys="snake", records=mode)
    assert list(normalizer.records([{"A": 1}, {"B": [2]}])) == [{"a": 1}, {"b": [2]}]
    assert list(normalizer.records([])) == []


def pipe(mode, buffering):
    reading, writing = os.pipe()
    os.set_blocking(reading, False)
    return open(reading, mode, buffering), open(writing, "wb", 0)


def sockets():
    ours, theirs = socket.socketpair()
    ours.setblocking(False)
    with ours, theirs:
        return ours.makefile("rb"), theirs.makefile("wb", 0)


@pytest.mark.parametrize(
    "connect", [lambda: pipe("rb", -1), lambda: pipe("rb", 0), lambda: pipe("r", -1), sockets]
)
def test_a_pause_of_a_non_blocking_source_is_not_its_end(connect):
    source, sink = connect()

    def write():
        with sink:
            for part in (b"1\n12", b"50\n", b"3"):
                time.sleep(0.05)
                sink.write(part)

    writer = threading.Thread(target=write)
    writer.start()
    with source:
        assert list(Normalizer().records(source)) == [1, 1250, 3]
    writer.join()


@pytest.fixture
def server():
    """Sends LINES a few bytes at a time, and all after the first line only once `go` is set."""
    go = threading.Event()

    class Handler(http.server.BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"

        def do_GET(self):
            self.send_response(200)
            self.send_header("Transfer-Encoding", "chunked")
            self.end_headers()
            for start in range(0, len(LINES), 4):
                if start > LINES.index(b"\n") and not go.wait(30):
                    return
                part = LINES[start : start + 4]
                self.wfile.write(b"%x\r\n%b\r\n" % (len(part), part))
            self.wfile.write(b"0\r\n\r\n")

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as running:
        thread = threading.Thread(target=running.handle_request)
        thread.start()
        yield f"http://127.0.0.1:{running.server_port}/", go
        go.set()
        thread.join()


def download(server, call, found):
    url, go = server

    async def main():
        async with httpx.AsyncClient(trust_env=False) as client, client.stream("GET", url) as response:
            async for item in call(response.aiter_bytes()):
                found.append(item)
                go.set()

    asyncio.run(main())
    return found


@MODELS
def test_arecords_gives_each_record_as_it_arrives(model, server):
    rows = Normalizer(schema=model, bad_records="drop", **MESSY)
    with pytest.warns(DataLossWarning, match="line 2") as caught:
        assert download(server, rows.arecords, []) == [model(row_no=1), model(row_no=3, unit="t")]
    assert [each.filename for each in caught if each.category is DataLossWarning] == [__file__]


def test_astream_gives_the_lines_before_a_fault(server):
    found = []
    with pytest.raises(Error) as caught:
        download(server, Normalizer(schema=Row, **MESSY).astream, found)
    assert (found, caught.value.line) == ([b'{"row_no":1,"unit":"kg"}\n'], 2)


def test_an_asyncio_reader_may_hold_long_lines():
    async def main():
        reader = asyncio.StreamReader()
        reader.feed_data(json.dumps("x" * 1_000_000).encode() + b"\n2")
        reader.feed_eof()
        return [record async for record in Normalizer().arecords(reader)]

    assert asyncio.run(main()) == ["x" * 1_000_000, 2]


TYPED = """
from collections.abc import AsyncIterator, Iterator
from pathlib import Path
from typing import Any, Generic, TypeVar
from typing_extensions import assert_type
import plainvalue

T = TypeVar("T")
class Order: ...
class TypeAdapter(Generic[T]):
    def validate_json(self, data: str | bytes, /, *, strict: bool | None = None) -> T:
        raise NotImplementedError

def use(chunks: AsyncIterator[bytes], adapter: TypeAdapter[Order | None]) -> None:
    bare: plainvalue.Normalizer = plainvalue.Normalizer()
    orders = plainvalue.Normalizer(schema=Order, keys="snake")
    assert_type(orders.parse(b"{}"), Order)
    assert_type(orders.records(Path("a")), Iterator[Order])
    assert_type(orders.arecords(chunks), AsyncIterator[Order])
    assert_type(orders.astream(chunks), AsyncIterator[bytes])
    assert_type(orders.check({"a": 1}), list[plainvalue.Error])
    assert_type(plainvalue.parse([1], list[Order], coerce=True), list[Order])
    assert_type(plainvalue.parse("{}", adapter), Order | None)
    assert_type(plainvalue.Normalizer(schema=adapter).parse("{}"), Order | None)
    assert_type(plainvalue.Normalizer(schema={"type": "object"}).parse("{}"), Any)
    assert_type(plainvalue.Normalizer(schema=plainvalue.SchemaFile("a.json")).parse("{}"), Any)
    assert_type(plainvalue.Normalizer().parse("{}"), Any)
    assert_type(bare.parse("{}"), Any)
    plainvalue.Normalizer(keys="camle")  # type: ignore[call-overload]
"""


def test_mypy_sees_the_models_type(project, tmp_path):
    (tmp_path / "use.py").write_text(TYPED)
    command = [sys.executable, "-m", "mypy", "--cache-dir", ".build/mypy-use", tmp_path / "use.py"]
    done = subprocess.run(command, cwd=project, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
