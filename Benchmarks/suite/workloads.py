"""The inputs that the speed and memory sections share, and the choice among rows."""

import json
import os
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from . import documents, orders
from .documents import Record, dump, lines, many
from .harness import Job, stored

CLEAN: Record = {"keys": "camel", "dates": "utc"}
PUBLIC = ("twitter", "citm_catalog", "canada")
ROW_COUNT = 3000

_GENERATED: dict[str, Callable[[], str]] = {
    "8KB.each": lambda: lines(many(documents.page, 32)),
    "200B.each": lambda: lines(many(documents.event, 1000)),
    "messy.json": lambda: dump(many(documents.messy, ROW_COUNT)),
    "optional-keys.json": lambda: dump(many(documents.optional, ROW_COUNT)),
    "shuffled-keys.json": lambda: dump(many(documents.shuffled, ROW_COUNT)),
    "escapes.json": lambda: documents.escaped(ROW_COUNT),
    "non-ascii.json": lambda: dump(many(documents.foreign, ROW_COUNT)),
    "indented.json": lambda: json.dumps(many(documents.messy, ROW_COUNT), indent=2),
    "distinct-keys.json": lambda: dump(documents.distinct_keys(50_000)),
    "orders.json": lambda: dump(orders.rows(ROW_COUNT)),
}
GENERATED = {Path(file).stem: file for file in _GENERATED}


@dataclass(frozen=True)
class Workload:
    name: str
    input: Path
    rules: Record

    @property
    def size(self) -> int:
        return self.input.stat().st_size

    def documents(self) -> list[bytes]:
        data = self.input.read_bytes()
        return data.splitlines() if self.input.suffix == ".each" else [data]

    def job(self, contender: str) -> Job:
        return Job(contender, self.input, self.rules)


@cache
def public_folder(name: str) -> Path | None:
    folder = Path(os.environ.get("PLAINVALUE_DATA", "../shared/data"), name)
    if folder.is_dir():
        return folder
    print(f"skipping the public files: {folder} is missing; set PLAINVALUE_DATA", file=sys.stderr)
    return None


def workload(name: str) -> Workload | None:
    """None for a public file that is not there."""
    if name in PUBLIC:
        folder = public_folder("bench")
        return Workload(name, folder / f"{name}.json", CLEAN) if folder else None
    file = GENERATED[name]
    return Workload(name, stored(file, _GENERATED[file]), orders.RULES if name == "orders" else CLEAN)


@dataclass(frozen=True)
class Run:
    """The rows that were asked for, and the ratios to yyjson so far, for the chart."""

    wanted: list[str]
    ratios: dict[str, float] = field(default_factory=dict)
    # The CPU time for one race.
    seconds: float = float(os.environ.get("PLAINVALUE_RACE_SECONDS", "3"))

    def wants(self, name: str) -> bool:
        return not self.wanted or any(part in name for part in self.wanted)

    def workloads(self, *names: str) -> Iterator[Workload]:
        return filter(None, map(workload, filter(self.wants, names)))
