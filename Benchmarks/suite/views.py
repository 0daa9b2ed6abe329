"""From C: reading the values through the view, and cleaning many documents in one call."""

import json
from collections.abc import Callable, Iterator
from math import fsum, isclose

from . import harness
from .checks import require
from .harness import Job, stored
from .tables import Rows, at_least, speed
from .workloads import PUBLIC, Run


def _scalars(value: object) -> Iterator[object]:
    if isinstance(value, dict | list):
        for child in value.values() if isinstance(value, dict) else value:
            yield from _scalars(child)
    else:
        yield value


def _check_walk(job: Job, documents: list[bytes]) -> None:
    for line, document in zip(harness.output(job), documents, strict=True):
        scalars = list(_scalars(json.loads(document)))
        total = fsum(each for each in scalars if isinstance(each, int | float) and not isinstance(each, bool))
        length = sum(len(each.encode()) for each in scalars if isinstance(each, str))
        found_total, found_length = line.split()
        is_right = isclose(float(found_total), total) and int(found_length) == length
        require(is_right, f"{job.contender} sees every value of {job.input.name}")


def view(run: Run) -> Rows:
    yield ["input", "plainvalue", "over yyjson", "target", "over jansson", "target"]
    for work in run.workloads(*PUBLIC, "8KB", "200B", "messy"):
        jobs = [work.job(f"{library}-walk") for library in ("plainvalue", "yyjson", "jansson")]
        _check_walk(jobs[0], harness.output(work.job("plainvalue")))
        for peer in jobs[1:]:
            _check_walk(peer, work.documents())
        ours, yyjson, jansson = harness.race(jobs, run.seconds)
        yield [
            work.name,
            speed(work.size, ours),
            *at_least(yyjson / ours, 0.6),
            *at_least(jansson / ours, 10),
        ]


def batch(run: Run) -> Rows:
    yield ["input", "in one call", "a call for each", "over a call for each", "target"]
    for work in run.workloads("200B"):
        loop = work.job("plainvalue")
        whole = Job("batch", stored(f"{work.name}.jsonl", work.input.read_text), work.rules)
        require(harness.output(whole) == harness.output(loop), "a batch gives what its documents give")
        ours, each = harness.race([whole, loop], run.seconds)
        yield [work.name, speed(work.size, ours), speed(work.size, each), *at_least(each / ours, 0.9)]


TABLES: dict[str, Callable[[Run], Rows]] = {"view": view, "batch": batch}
