"""Runs sections of the benchmark from the project's root, and prints their tables."""

import os
import platform
import re
import shlex
import subprocess
from argparse import ArgumentParser
from collections.abc import Callable, Iterable, Iterator, Mapping
from importlib.metadata import version
from itertools import chain
from pathlib import Path

from . import (
    exports,
    files,
    growth,
    harness,
    javascript,
    jobs,
    memory,
    objects,
    page,
    real,
    repair,
    schemas,
    speed,
    startup,
    views,
)
from .tables import Rows, markdown
from .workloads import GENERATED, PUBLIC, Run, Workload, workload


def _said(*command: str) -> str:
    return subprocess.check_output(command, text=True).strip()


def _swift(_: Run) -> Rows:
    for line in _said("make", "--no-print-directory", "bench-swift").splitlines():
        if line.startswith("|") and line.strip("|-: "):
            yield [cell.strip() for cell in line[1:-1].split("|")]


# Each section's tables, by the name that marks them on the page.
SECTIONS: dict[str, Mapping[str, Callable[[Run], Rows]]] = {
    "real": {"real": real.real},
    "native": {"native": speed.native, "setup": speed.setup},
    "views": views.TABLES,
    "jobs": jobs.TABLES,
    "schemas": schemas.TABLES,
    "repair": repair.TABLES,
    "python": {"python": speed.python, **objects.TABLES},
    "exports": exports.TABLES,
    "javascript": javascript.TABLES,
    "swift": {"swift": _swift},
    "memory": {"memory": memory.memory},
    "streams": {"streams": files.streams},
    "cli": {"cli": files.cli, **startup.TABLES},
    "infer": {"infer": files.infer},
    "growth": {"growth": growth.growth, "refusals": growth.refusals},
}


def _machine() -> Iterator[str]:
    system = platform.freedesktop_os_release()["PRETTY_NAME"]
    swift = re.search(r"Swift version \S+", _said("sh", "-c", "swiftc --version 2>&1"))
    names = "orjson", "msgspec", "pydantic", "jiter", "pyarrow", "duckdb"
    packages = ", ".join(f"{name} {version(name)}" for name in names)
    yield f"- Machine: {page.processor()}, {os.cpu_count()} cores, {system}"
    yield f"- Built with {swift[0] if swift else 'Swift'} and its clang; Python {platform.python_version()}"
    yield f"- Peers: {_said(harness.PROGRAM, 'versions')}, {packages}, {_said('jq', '--version')}"


def _show(name: str, lines: Iterable[str], in_docs: bool) -> None:
    print(f"\n## {name}\n")
    shown = []
    for line in lines:
        print(line, flush=True)
        shown.append(line)
    if in_docs:
        page.rewrite(name, shown)


def _workload(row: str) -> Workload | None:
    if row in (*PUBLIC, *GENERATED):
        return workload(row)
    make = jobs.makers().get(row)
    race = make(row) if make else None
    return race.work if race else None


def main() -> None:
    parser = ArgumentParser(prog="suite", description=__doc__)
    parser.add_argument("sections", nargs="*", help=" ".join(SECTIONS))
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--rows", nargs="*", default=[], help="only rows with one of these in their name")
    choice.add_argument("--docs", action="store_true", help="rewrite the pages that show figures")
    choice.add_argument(
        "--arguments", nargs=2, metavar=("ROW", "CONTENDER"), help="print a job for the harness"
    )
    options = parser.parse_args()
    if options.arguments:
        row, contender = options.arguments
        work = _workload(row)
        if work is None:
            names = "; ".join((*PUBLIC, *GENERATED, *jobs.makers()))
            parser.error(f"no input for {row}; the rows are {names}")
        print(shlex.join(map(str, work.job(contender).arguments)))
        return
    if unknown := set(options.sections) - set(SECTIONS):
        parser.error(f"no section is named {unknown.pop()}; they are {', '.join(SECTIONS)}")

    run = Run(options.rows)
    _show("machine", _machine(), options.docs)
    for section in options.sections or SECTIONS:
        for name, rows in SECTIONS[section].items():
            _show(name, chain(markdown(rows(run)), ["", f"Measured on {page.processor()}."]), options.docs)
    if options.docs:
        page.summarize()
    elif not options.sections and not run.wanted:
        chart = Path(".build/bench/performance.svg")
        page.draw(run.ratios, chart)
        print(f"\nchart: {chart}")


main()
