"""Real files as they are really met: once, by a new handle, under rules that are compiled already."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random
from statistics import geometric_mean

import plainvalue

from . import harness, rows
from .checks import require, values
from .documents import Record, lines
from .tables import Rows, at_least, speed
from .workloads import ROW_COUNT, Run, Workload, public_folder

BATCH_BYTES = 200_000


def _inferred() -> Iterator[Workload]:
    for name, pattern in (("records", "*.json"), ("bench", "*.json"), ("openapi", "stripe.json")):
        folder = public_folder(name)
        for path in sorted(folder.glob(pattern)) if folder else ():
            yield Workload(path.name, path, plainvalue.infer(path.read_bytes()))


def _lines(name: str, text: str, rules: Record) -> Workload:
    return Workload(name, harness.stored(f"{name}.each", lambda: text), {**rules, "records": "lines"})


def _vendors() -> Iterator[Workload]:
    folder = public_folder("vendors")
    for path in sorted(folder.glob("*/schema.json")) if folder else ():
        text = path.with_name("instances.jsonl").read_text("utf-8")
        rules = {"schema": json.loads(path.read_bytes()), "formats": []}
        yield _lines(path.parent.name, text * (1 + BATCH_BYTES // len(text)), rules)


def _fixtures() -> Iterator[Workload]:
    if not (folder := public_folder("openapi")):
        return
    description = json.loads((folder / "stripe.json").read_bytes())
    fixtures = json.loads((folder / "stripe_fixtures.json").read_bytes())["resources"]
    references = {name: {"$ref": f"stripe.json#/components/schemas/{name}"} for name in fixtures}
    known = {name: each for name, each in references.items() if name in description["components"]["schemas"]}
    rules: Record = {
        "schema": {"properties": known, "x-lossy": True},
        "documents": {"stripe.json": description},
    }
    name = "Stripe's fixtures under their components"
    yield Workload(name, harness.stored("fixtures.json", lambda: json.dumps(fixtures, indent=2)), rules)


def _export() -> Iterator[Workload]:
    random = Random("export")
    text = lines([rows.exported(random)[0] for _ in range(ROW_COUNT)])
    yield _lines("a generated MongoDB export, as lines", text, plainvalue.infer(text, {"records": "lines"}))


@dataclass(frozen=True)
class _Group:
    """The targets are for the geometric mean, and for the worst file of several."""

    name: str
    works: Callable[[], Iterator[Workload]]
    mean: float
    worst: float | None = None


_GROUPS = (
    _Group("under inferred rules", _inferred, 2, 0.7),
    _Group("under vendors' schemas", _vendors, 1.1, 0.4),
    _Group("Stripe's fixtures", _fixtures, 0.8),
    _Group("a MongoDB export", _export, 2),
)


def _race(work: Workload, run: Run) -> list[float]:
    ours = work.job("copy")
    if work.rules.get("records") == "lines":
        # The harness cuts a file named *.each into lines, which only the peer needs.
        whole = harness.stored(f"{work.name}.jsonl", lambda: work.input.read_text("utf-8"))
        ours = harness.Job("copy-stream", whole, work.rules)
    written = values(harness.output(ours))
    require(len(written) == len(work.documents()), f"plainvalue writes all of {work.name}")
    return harness.race([ours, work.job("yyjson")], run.seconds / 4)


def real(run: Run) -> Rows:
    yield ["input", "plainvalue", "yyjson", "over yyjson", "target"]
    for group in _GROUPS:
        ratios = []
        for work in group.works():
            if run.wants(group.name) or run.wants(work.name):
                ours, theirs = _race(work, run)
                ratios.append(theirs / ours)
                speeds = speed(work.size, ours), speed(work.size, theirs)
                yield [work.name, *speeds, *at_least(theirs / ours, group.worst or group.mean)]
        if len(ratios) > 1 and run.wants(group.name):
            yield [f"geometric mean {group.name}", "", "", *at_least(geometric_mean(ratios), group.mean)]
