"""Whole documents beside the peers, from C and from Python."""

import json
from collections.abc import Callable
from statistics import geometric_mean
from time import process_time

import orjson

import plainvalue

from . import harness, orders
from .checks import as_cleaned, meaning, require, values
from .tables import Rows, at_least, speed, times
from .workloads import GENERATED, PUBLIC, Run, Workload

Contender = Callable[[bytes], bytes]

PEERS = ("yyjson", "simdjson", "jansson")
# Over yyjson. On all other rows the target is to match it.
TARGETS = {**dict.fromkeys((*PUBLIC, "8KB", "200B"), 1.5), "orders": 0.8, "distinct-keys": 0.9}


def _check_ours(work: Workload, output: list[bytes]) -> None:
    documents = work.documents()
    if work.name == "orders":
        documents = [orders.with_pydantic()(documents[0])]
        count = len(json.loads(work.input.read_bytes()))
        require(len(json.loads(output[0])) == count - count // orders.BAD_EVERY, "the bad orders are dropped")
    require(as_cleaned(output) == meaning(documents), f"plainvalue cleans {work.name}")


def _race_natively(work: Workload, ours: str, peers: tuple[str, ...], run: Run) -> list[float]:
    _check_ours(work, harness.output(work.job(ours)))
    expected = values(work.documents())
    for peer in peers:
        require(values(harness.output(work.job(peer))) == expected, f"{peer} rewrites {work.name}")
    return harness.race([work.job(contender) for contender in (ours, *peers)], run.seconds)


def native(run: Run) -> Rows:
    yield ["input", "plainvalue", "yyjson", "over yyjson", "target", "over simdjson", "over jansson"]
    for work in run.workloads(*PUBLIC, *GENERATED):
        ours, yyjson, *others = _race_natively(work, "plainvalue", PEERS, run)
        run.ratios[work.name] = yyjson / ours
        yield [
            work.name,
            speed(work.size, ours),
            speed(work.size, yyjson),
            *at_least(yyjson / ours, TARGETS.get(work.name, 1)),
            *(times(other / ours) for other in others),
        ]
        if work.name == PUBLIC[-1] and run.ratios.keys() >= set(PUBLIC):
            yield [
                "geometric mean of these three",
                "",
                "",
                *at_least(geometric_mean(run.ratios[name] for name in PUBLIC), 2),
                "",
                "",
            ]


def setup(run: Run) -> Rows:
    yield ["input", "plainvalue", "jansson", "over jansson", "target"]
    for work in run.workloads("200B"):
        ours, jansson = _race_natively(work, "fresh", ("jansson",), run)
        each = [f"{seconds / len(work.documents()) * 1e6:.2f} µs" for seconds in (ours, jansson)]
        yield ["200B, a new handle for each", *each, *at_least(jansson / ours, 1)]


def race_in_python(cleaners: list[Contender], documents: list[bytes], seconds: float = 0.8) -> list[float]:
    """As the native harness does it: in turns, of which the first run warms the caches."""
    best = [float("inf")] * len(cleaners)
    end = process_time() + seconds
    while process_time() < end:
        for index, clean in enumerate(cleaners):
            for _ in range(3):
                start = process_time()
                for document in documents:
                    clean(document)
                best[index] = min(best[index], process_time() - start)
    return best


def _with_orjson(data: bytes) -> bytes:
    return orjson.dumps(orjson.loads(data))


def python(run: Run) -> Rows:
    yield ["input", "peer", "plainvalue", "the peer", "over the peer", "target"]
    for work in run.workloads(*PUBLIC, "messy", "8KB", "200B", "orders"):
        documents = work.documents()
        normalizer = plainvalue.Normalizer(work.rules)
        clean: Contender = normalizer.normalize
        peers: dict[str, tuple[Contender, float]] = {
            "orjson": (_with_orjson, 1 if work.name == "200B" else 4)
        }
        if work.name == "orders":
            clean = _with_report(normalizer)
            peers = {"msgspec": (orders.with_msgspec(), 3), "pydantic": (orders.with_pydantic(), 15)}
        output = [clean(document) for document in documents]
        _check_ours(work, output)
        for name, (peer, _) in peers.items():
            require(meaning(map(peer, documents)) == as_cleaned(output), f"{name} agrees on {work.name}")
        ours, *others = race_in_python([clean, *(peer for peer, _ in peers.values())], documents)
        for (name, (_, goal)), other in zip(peers.items(), others, strict=True):
            speeds = speed(work.size, ours), speed(work.size, other)
            yield [work.name, name, *speeds, *at_least(other / ours, goal)]


def _with_report(normalizer: plainvalue.Normalizer) -> Contender:
    return lambda data: normalizer.run(data).json
