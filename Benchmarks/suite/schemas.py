"""Schemas that others wrote: SchemaStore's beside orjson plus jsonschema-rs, and compiling Stripe's."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import geometric_mean, median
from time import process_time

import jsonschema_rs
import orjson

import plainvalue

from .checks import require
from .documents import Record, dump
from .speed import race_in_python
from .tables import Rows, at_least, duration, target
from .workloads import Run, public_folder

STANDARD: Record = {"formats": [], "defaults": "ignore"}
BATCH_BYTES = 100_000


def _samples(folder: Path) -> Iterator[tuple[str, Record, list[bytes]]]:
    """Each schema, with its valid tests on a line each, repeated to fill a batch."""
    for path in sorted((folder / "schemas").glob("*.json")):
        tests = sorted((folder / "test" / path.stem).glob("*.json"))
        if lines := [dump(json.loads(test.read_bytes())).encode() for test in tests]:
            yield path.stem, json.loads(path.read_bytes()), lines * (1 + BATCH_BYTES // sum(map(len, lines)))


def _over_the_peer(name: str, schema: Record, lines: list[bytes], seconds: float) -> tuple[float, float]:
    """Our speed as a stream, and with a call for each document."""
    normalizer = plainvalue.Normalizer({**STANDARD, "schema": schema})
    is_valid = jsonschema_rs.validator_for(schema, validate_formats=False).is_valid

    def stream(data: bytes) -> bytes:
        return b"".join(normalizer.stream([data]))

    def calls(_: bytes) -> bytes:
        return [normalizer.normalize(line) for line in lines][-1]

    def peer(_: bytes) -> bytes:
        return bytes([is_valid(orjson.loads(line)) for line in lines])

    data = b"\n".join(lines)
    require(stream(data).count(b"\n") == len(lines) and all(peer(data)), f"both take the tests of {name}")
    streamed, called, theirs = race_in_python([stream, calls, peer], [data], seconds)
    return theirs / streamed, theirs / called


def schemastore(run: Run) -> Rows:
    yield ["SchemaStore, bytes to verdict", "as a stream", "target", "a call for each", "target"]
    folder = public_folder("schemastore")
    found = {
        name: _over_the_peer(name, schema, lines, run.seconds / 20)
        for name, schema, lines in (_samples(folder) if folder else ())
        if run.wants(name)
    }
    if found:
        streamed, called = map(geometric_mean, zip(*found.values(), strict=True))
        yield [f"geometric mean of {len(found)} schemas", *at_least(streamed, 3), *at_least(called, 1.3)]
    for name in sorted(found, key=lambda name: min(found[name]))[:3]:
        yield [f"among the slowest: {name}", *at_least(found[name][0], 0.5), *at_least(found[name][1], 0.5)]


def _seconds_to_compile(rules: bytes) -> float:
    start = process_time()
    plainvalue.Normalizer(rules)
    return process_time() - start


def stripe(run: Run) -> Rows:
    yield ["compiling", "components", "median", "slowest", "target"]
    if not (run.wants("Stripe") and (folder := public_folder("openapi"))):
        return
    text = (folder / "stripe.json").read_bytes().strip()
    names = list(json.loads(text)["components"]["schemas"])
    seconds = []
    for name in names:
        schema = dump({"$ref": f"stripe.json#/components/schemas/{name}"}).encode()
        rules = b'{"schema":%s,"documents":{"stripe.json":%s}}' % (schema, text)
        first = _seconds_to_compile(rules)
        seconds.append(first if first < 0.05 else min(first, _seconds_to_compile(rules)))
    figures = duration(median(seconds)), duration(max(seconds)), target("100 ms", max(seconds) < 0.1)
    yield ["Stripe's API, each component alone", f"{len(names):,}", *figures]


TABLES: dict[str, Callable[[Run], Rows]] = {"schemastore": schemastore, "stripe": stripe}
