"""How long the command takes to start, beside Python doing nothing."""

import os
import subprocess
import sys
from collections.abc import Callable

from . import orders
from .checks import require
from .documents import dump, lines
from .files import COMMAND, children_seconds
from .harness import stored
from .tables import Rows, duration, target, times
from .workloads import Run

GOAL = 6
ROUNDS = 40


def _cpu_seconds(command: list[str]) -> tuple[float, bytes]:
    # An installed package has its bytecode, so this one may write it.
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    before = children_seconds()
    output = subprocess.check_output(command, env=environment)
    return children_seconds() - before, output


def startup(_: Run) -> Rows:
    document = str(stored("startup.json", lambda: '{"User_ID": 7}'))
    record = str(stored("startup.jsonl", lambda: lines(orders.rows(1))))
    rules = str(stored("orders.rules.json", lambda: dump(orders.RECORD_RULES)))
    schema = str(stored("startup.schema.json", lambda: '{"required": ["User_ID"]}'))
    bare = "`python -c pass`"
    commands = {
        bare: [sys.executable, "-c", "pass"],
        "a document, `--keys camel`": [COMMAND, document, "--keys", "camel"],
        "a document, `--schema`": [COMMAND, document, "--schema", schema],
        "a record, with a rules file": [COMMAND, record, "-r", rules],
    }
    best = dict.fromkeys(commands, float("inf"))
    for name in [*commands] * ROUNDS:
        seconds, output = _cpu_seconds(commands[name])
        require(name == bare or output.startswith(b"{"), f"the command writes {name}")
        best[name] = min(best[name], seconds)
    yield ["start-up", "CPU time", "over bare Python", "target"]
    for name, seconds in best.items():
        ratio = seconds / best[bare]
        figures = ["", ""] if name == bare else [times(ratio), target(f"{GOAL:g}×", ratio <= GOAL)]
        yield [name, duration(seconds), *figures]


TABLES: dict[str, Callable[[Run], Rows]] = {"startup": startup}
