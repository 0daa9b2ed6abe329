"""A source that cannot give the whole stream says so."""

import asyncio

import pytest

import plainvalue
from plainvalue import Error, Normalizer


async def arriving(chunks):
    for chunk in chunks:
        yield chunk


async def gathered(items):
    return [item async for item in items]


@pytest.mark.parametrize(
    ("records", "lines"),
    [
        ("lines", ["1", "2", "3"]),
        ("lines", ["", '{"a": 1}', "", '{"a": 2}']),
        ("values", [b"1", b"2"]),
        ("values", ["{}", "1", "2"]),
        ("sse", ["data: 1", "", "data: 2", ""]),
        ("sse", ["event: delta", 'data: {"a": 1}', ""]),
        ("sse", [": ping", "", "data: [DONE]"]),
    ],
    ids=str,
)
@pytest.mark.parametrize("bad_records", ["error", "drop"])
def test_lines_without_their_ends_are_refused(records, lines, bad_records):
    normalizer = Normalizer(records=records, bad_records=bad_records)
    with pytest.raises(Error, match="iter_lines"):
        list(normalizer.records(lines))
    with pytest.raises(Error, match="iter_lines"):
        asyncio.run(gathered(normalizer.astream(arriving(lines))))


def test_endless_lines_are_refused_too():
    with pytest.raises(Error, match="iter_lines"):
        next(Normalizer(records="sse").records(iter(lambda: "data: {}", None)))


@pytest.mark.parametrize(
    ("records", "chunks", "expected"),
    [
        ("lines", ["1", "2\n", "3"], [12, 3]),
        ("lines", [*"1" * 20, "\n"], [int("1" * 20)]),
        ("lines", ["[1,", "2]"], [[1, 2]]),
        ("lines", ["12", "", " "], [12]),
        ("values", ['{"a": 1}', "[2]"], [{"a": 1}, [2]]),
        ("values", [*"1 23"], [1, 23]),
        ("values", ["1 ", "23"], [1, 23]),
        ("sse", [":", " ping"], []),
        ("array", ["[", "1,", "2", "]"], [1, 2]),
        ("sse", ['data: {"a"', ": 1}"], [{"a": 1}]),
    ],
    ids=str,
)
def test_chunks_cut_anywhere_are_not_taken_for_lines(records, chunks, expected):
    assert list(Normalizer(records=records).records(chunks)) == expected


def test_a_timeout_is_not_the_end_of_a_stream():
    async def slow():
        yield b"1\n"
        await asyncio.Event().wait()

    async def main():
        records = Normalizer().arecords(slow())
        assert await anext(records) == 1
        with pytest.raises(asyncio.TimeoutError):
            await asyncio.wait_for(anext(records), 0.01)
        for _ in range(2):
            with pytest.raises(Error) as caught:
                await anext(records)
            assert caught.value.reason == "truncated"

    asyncio.run(main())


def test_nor_is_a_sources_failure():
    def failing():
        yield b"1\n"
        raise TimeoutError

    records = Normalizer().records(failing())
    with pytest.raises(TimeoutError):
        list(records)
    with pytest.raises(Error, match="interrupted by TimeoutError"):
        list(records)


def test_a_path_is_data_for_every_call(here):
    path = here / "one.json"
    path.write_text('{"Row No": 1}')
    rows, row = Normalizer(keys="snake"), {"row_no": 1}
    assert rows.normalize(path) == rows.run(path).json == plainvalue.normalize(path, keys="snake")
    assert rows.loads(path) == rows.parse(path) == row
    assert plainvalue.parse(path, dict[str, int]) == {"Row No": 1}
    assert rows.check(path) == []
    assert rows.infer(path) == rows.infer(path.read_text())
    assert list(rows.records(path)) == asyncio.run(gathered(rows.arecords(path))) == [row]
    with pytest.raises(TypeError, match="one at a time"):
        list(rows.records([path, path]))
