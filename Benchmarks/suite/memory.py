"""Peak memory beyond the input."""

from collections.abc import Iterator

from . import harness
from .checks import require
from .documents import Record
from .tables import Rows, size, target, times
from .workloads import CLEAN, GENERATED, PUBLIC, Run, Workload

# Takes any document, and has the shaper visit every value in it.
ANY_VALUE: Record = {
    "type": ["object", "array", "string", "number", "boolean", "null"],
    "items": {"$ref": "#"},
    "additionalProperties": {"$ref": "#"},
}

# Puts the whole document on the tape, which is the most that a schema costs.
TAPE: Record = {"wrappers": "dynamodb"}


def _bounded(run: Run) -> Iterator[tuple[Workload, float, int]]:
    """Each workload with its bound: so many times the input, plus so many megabytes."""
    for work in run.workloads(*PUBLIC, *GENERATED):
        if "schema" in work.rules:
            yield Workload(f"{work.name}, schema", work.input, work.rules), 24, 0
        elif work.input.suffix != ".each":
            yield work, 2.5, 1
    for work in run.workloads(*PUBLIC):
        yield Workload(f"{work.name}, schema, tape", work.input, {**CLEAN, **TAPE, "schema": ANY_VALUE}), 6, 0
    if run.wants("[1,1,1,…]"):
        ones = harness.stored("ones.json", lambda: "[" + "1," * 2_000_000 + "1]")
        yield Workload("`[1,1,1,…]`", ones, CLEAN), 2.5, 1
        integers: Record = {"schema": {"items": {"type": "integer"}}}
        yield Workload("`[1,1,1,…]`, schema", ones, integers), 24, 0
        yield Workload("`[1,1,1,…]`, schema, tape", ones, integers | TAPE), 24, 0


def memory(run: Run) -> Rows:
    yield ["input", "size", "peak", "over the input", "at most", "yyjson", "simdjson", "jansson"]
    for work, factor, megabytes in _bounded(run):
        costs = [harness.once(work.job(name)) for name in ("fresh", "yyjson", "simdjson", "jansson")]
        require(all(cost.outcome == "ok" for cost in costs), f"all get through {work.name}: {costs}")
        ours, *peers = (cost.peak for cost in costs)
        bound = f"{factor}× + {megabytes} MB" if megabytes else f"{factor}×"
        yield [
            work.name,
            size(work.size),
            size(ours),
            times(ours / work.size),
            target(bound, ours <= factor * work.size + megabytes * 1e6),
            *(times(peak / work.size) for peak in peers),
        ]
