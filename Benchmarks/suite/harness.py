"""Stores inputs, and runs the native harness on them."""

import json
import re
import resource
import signal
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from .documents import Record, dump

PROGRAM = ".build/bench/harness"
INPUTS = Path(".build/bench/inputs")
MEMORY_CAP = 2 << 30
SECONDS_CAP = 10


def stored(name: str, make: Callable[[], str]) -> Path:
    path = INPUTS / re.sub(r"[^\w.]+", "-", name)
    if not path.exists():
        partial = path.with_suffix(".partial")
        partial.write_text(make(), encoding="utf-8")
        partial.rename(path)
    return path


@dataclass(frozen=True)
class Job:
    contender: str
    input: Path
    rules: Record

    @property
    def arguments(self) -> list[str]:
        text = dump(self.rules)
        rules = stored(f"rules-{sha256(text.encode()).hexdigest()[:8]}.json", lambda: text)
        return [self.contender, str(self.input), str(rules)]


@dataclass(frozen=True)
class Cost:
    """Of a first run in a new process. `outcome` is "ok", a status and reason, or what ended the process."""

    outcome: str
    seconds: float = float("nan")
    peak: float = float("nan")
    written: int = 0


def race(jobs: list[Job], seconds: float = 4) -> list[float]:
    """The best CPU time of each job."""
    arguments = [argument for job in jobs for argument in job.arguments]
    return [
        float(line) for line in subprocess.check_output([PROGRAM, "race", str(seconds), *arguments]).split()
    ]


def output(job: Job) -> list[bytes]:
    return subprocess.check_output([PROGRAM, "print", *job.arguments]).rstrip().splitlines()


def once(job: Job, seconds_cap: int = SECONDS_CAP) -> Cost:
    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
        resource.setrlimit(resource.RLIMIT_CPU, (seconds_cap, seconds_cap + 1))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

    child = subprocess.run([PROGRAM, "once", *job.arguments], stdout=subprocess.PIPE, preexec_fn=cap)
    if child.returncode < 0:
        ending = signal.Signals(-child.returncode)
        return Cost(f"over {seconds_cap} s" if ending == signal.SIGXCPU else ending.name)
    child.check_returncode()
    found = json.loads(child.stdout)
    error = found.pop("error")
    return Cost(": ".join(dict.fromkeys((error["status"], error["reason"]))) if error else "ok", **found)


def cheapest(job: Job) -> Cost:
    """The best of a few first runs; of one, if it is slow."""
    first = once(job)
    if not first.seconds < 0.5:
        return first
    return min(first, once(job), once(job), key=lambda cost: cost.seconds)
