"""The JavaScript package against Node's own JSON.parse and JSON.stringify."""

import json
import subprocess
from collections.abc import Callable
from statistics import geometric_mean

from .tables import Rows, at_least, speed, times
from .workloads import PUBLIC, Run


def javascript(run: Run) -> Rows:
    subprocess.run(["make", "--silent", ".build/js/package/package.json"], check=True)
    yield ["input", "bytes to bytes", "over parse and stringify", "target", "string to string"]
    ratios = []
    for work in run.workloads(*PUBLIC):
        race = ["node", "Benchmarks/harness/race.mjs", str(work.input), json.dumps(work.rules)]
        seconds = json.loads(subprocess.check_output(race))
        ratios.append(seconds["theirBytes"] / seconds["ourBytes"])
        strings = seconds["theirString"] / seconds["ourString"]
        yield [work.name, speed(work.size, seconds["ourBytes"]), times(ratios[-1]), "", times(strings)]
    if ratios:
        yield ["geometric mean", "", *at_least(geometric_mean(ratios), 2), ""]


TABLES: dict[str, Callable[[Run], Rows]] = {"javascript": javascript}
