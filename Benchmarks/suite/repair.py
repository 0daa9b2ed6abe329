"""Text that needs repair, beside the libraries that read it; and the worst shapes of such text."""

import json
from collections.abc import Callable

import apsw
import json_repair
import orjson
import pyjson5
import repairjson

import plainvalue

from . import documents, harness
from .checks import require
from .documents import Record, dump, many
from .harness import Job, stored
from .shapes import DEEP, SELF, Shape
from .speed import race_in_python
from .tables import Rows, at_least, size, speed, target, times
from .workloads import PUBLIC, Run

REPAIR: Record = {"syntax": "repair"}
ROW_COUNTS = {"2 KB": 10, "1 MB": 5000}


def _javascript(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {_javascript(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_javascript, value)) + "]"
    return f"'{value}'" if isinstance(value, str) else json.dumps(value)


def _script(rows: list[Record]) -> str:
    """Bare keys, single quotes, a row on each line, and a trailing comma."""
    return "[\n" + "".join(f"  {_javascript(row)},\n" for row in rows) + "]\n"


def _peers(text: str) -> dict[str, Callable[[bytes], bytes]]:
    """Each is given the text as it takes it, with no conversion counted, and writes JSON."""
    cursor = apsw.Connection(":memory:").cursor()

    def with_sqlite(_: bytes) -> bytes:
        written: bytes = cursor.execute("select cast(json(?) as blob)", (text,)).get
        return written

    return {
        "json_repair": lambda _: str(json_repair.repair_json(text, skip_json_loads=True)).encode(),
        "repairjson": lambda _: repairjson.repair(text).encode(),
        "SQLite's `json()`": with_sqlite,
        "pyjson5, then orjson": lambda data: orjson.dumps(pyjson5.decode_utf8(data)),
    }


def beside_peers(run: Run) -> Rows:
    yield ["JavaScript-style rows", "peer", "plainvalue", "the peer", "over the peer", "target"]
    normalizer = plainvalue.Normalizer(REPAIR)
    for name, count in ROW_COUNTS.items():
        if not run.wants(f"repair, {name}"):
            continue
        rows = many(documents.event, count)
        data = _script(rows).encode()
        for peer_name, peer in _peers(data.decode()).items():
            readers: list[Callable[[bytes], bytes]] = [normalizer.normalize, peer]
            require(all(json.loads(read(data)) == rows for read in readers), f"{peer_name} agrees on {name}")
            batch = [data] * max(1, 100_000 // len(data))
            ours, other = race_in_python(readers, batch)
            speeds = (speed(len(data) * len(batch), seconds) for seconds in (ours, other))
            yield [
                name,
                peer_name,
                *speeds,
                *at_least(other / ours, 200 if peer_name == "json_repair" else 1.5),
            ]


def valid_json(run: Run) -> Rows:
    yield ["valid JSON", "`strict`", "`repair`", "over `strict`", "target"]
    for work in run.workloads(*PUBLIC, "200B"):
        jobs = [Job("plainvalue", work.input, rules) for rules in ({}, REPAIR)]
        require(harness.output(jobs[0]) == harness.output(jobs[1]), f"repair leaves {work.name} alone")
        strict, lenient = harness.race(jobs, 2)
        yield [
            work.name,
            speed(work.size, strict),
            speed(work.size, lenient),
            *at_least(strict / lenient, 0.95),
        ]


def _rows() -> str:
    return _script(many(documents.event, 50_000))


_SCHEMA: Record = {"schema": {"items": {"properties": {"event_id": {"type": "integer"}}}}}
_HELD: dict[str, tuple[Callable[[], str], Record]] = {
    "repair, rows": (_rows, REPAIR),
    "repair, rows, schema": (_rows, REPAIR | _SCHEMA),
    "repair, `[{a:1},…]`": (lambda: "[" + "{a:1}," * 2_000_000 + "]", REPAIR),
    "repair, JSON that is cut off": (lambda: dump(many(documents.event, 50_000))[:-9], {"truncated": "drop"}),
}


def memory(run: Run) -> Rows:
    yield ["input", "size", "peak", "over the input", "at most"]
    for name, (make, rules) in _HELD.items():
        if run.wants(name):
            path = stored(f"{name}.txt", make)
            cost = harness.once(Job("fresh", path, rules))
            require(cost.outcome == "ok", f"plainvalue reads {name}: {cost}")
            ratio = cost.peak / path.stat().st_size
            yield [name, size(path.stat().st_size), size(cost.peak), times(ratio), target("4×", ratio < 4)]


def _shape(name: str, count: int, text: Callable[[int], str], rules: Record, *outcomes: str) -> Shape:
    return Shape(f"repair: {name}", count, lambda n: (rules, text(n)), outcomes or ("ok",))


_ALL: Record = REPAIR | {"report": "all"}
_DEEP_CUT: Record = _ALL | DEEP | {"truncated": "keep"}
_LISTED: Record = REPAIR | {
    "lossy": True,
    "schema": {"type": "array", "items": SELF},
    "limits": {"report": 10**9},
}
_UNEXPECTED = "syntax: unexpected"

GROWING = (
    _shape("many inner quotes", 50_000, lambda n: '["' + 'a "b" ' * n + 'c"]', _ALL),
    _shape(
        "many quotes that do not pair",
        200_000,
        lambda n: '["' + 'a"' * n,
        _ALL,
        _UNEXPECTED,
        "syntax: truncated",
    ),
    _shape("many curly quotes", 50_000, lambda n: "[" + "“a ‘b’”\n" * n + "]", _ALL),
    _shape("many backticks", 200_000, lambda n: "`` " * n + "`" * n + "\n[1]\n" + "`" * n, _ALL),
    _shape("many fences in a string", 100_000, lambda n: '```\n["' + "```\n" * n + '"]\n```', _ALL),
    _shape("a deep cut", 5000, lambda n: "{a: [" * n + "'x", _DEEP_CUT),
    _shape("a deep cut that leaves little", 9000, lambda n: "[1, " + "(" * n, _DEEP_CUT),
    _shape("long prose", 50_000, lambda n: "See [a]. " * n + "```\n{a: 1}\n```" + " [b] or" * n, _ALL),
    _shape("prose of open brackets", 500_000, lambda n: "See " + "[" * n, _ALL, _UNEXPECTED),
    _shape("a long thought", 100_000, lambda n: "<think>" + "</thin" * n + "</think>[1]", _ALL),
    _shape("many commas and comments", 100_000, lambda n: "{a: 1" + ",/**/" * n + "}", _ALL),
    _shape("every place traced back", 10_000, lambda n: "[" + ".5, " * n + "]", _LISTED),
    _shape("a hint for many values", 100_000, lambda n: "{}" * n + "'", {}, "syntax: multiple-values"),
    Shape(
        "one event of many lines",
        50_000,
        lambda n: ({**_LISTED, "records": "sse"}, "data: [\n" + "data: 1,\n" * n + "data: ]\n"),
        contender="stream:64",
    ),
    Shape(
        "many values with no white space",
        100_000,
        lambda n: ({"records": "values"}, "truenull" * n),
        contender="stream:65536",
    ),
)

TABLES: dict[str, Callable[[Run], Rows]] = {
    "repair": beside_peers,
    "repair-valid": valid_json,
    "repair-memory": memory,
}
