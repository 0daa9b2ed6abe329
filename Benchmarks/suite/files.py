"""Large inputs: streams, the command, and inference."""

import json
import subprocess
import sys
from functools import partial
from pathlib import Path
from resource import RUSAGE_CHILDREN, getrusage
from time import perf_counter

import plainvalue

from . import documents, harness, orders
from .checks import as_cleaned, meaning, require, values
from .documents import dump, lines, many
from .growth import LINEAR
from .harness import Job, stored
from .tables import Rows, at_least, duration, size, speed, target, times
from .workloads import CLEAN, PUBLIC, Run

COMMAND = str(Path(sys.executable).with_name("plainvalue"))
LINES = {**CLEAN, "records": "lines"}
ARRAY = {**CLEAN, "records": "array"}


def _small_records() -> Rows:
    array = stored("records.json", lambda: dump(many(documents.event, 10_000)))
    jsonl = stored("records.jsonl", lambda: lines(many(documents.event, 10_000)))
    whole = Job("plainvalue", array, CLEAN)
    jobs = {"lines": Job("stream:65536", jsonl, LINES), "array": Job("stream:65536", array, ARRAY)}
    expected = json.loads(harness.output(whole)[0])
    for name, job in jobs.items():
        require(values(harness.output(job)) == expected, f"a stream of {name} equals the whole document")
    baseline, *streamed = harness.race([whole, *jobs.values()])
    for name, seconds in zip(jobs, streamed, strict=True):
        ratio, goal = at_least(baseline / seconds, 0.8)
        yield [
            f"200 B records, {name}",
            speed(array.stat().st_size, seconds),
            f"{ratio} one document's speed",
            goal,
        ]


def _large_record() -> Rows:
    def record(megabytes: int) -> str:
        return "[" + dump({"all_events": many(documents.event, 5000) * megabytes}) + "]\n"

    paths = [stored(f"large-record-{count}.json", partial(record, count)) for count in (1, 10)]
    for name, rules in (("lines", LINES), ("array", ARRAY)):
        small, large = (harness.cheapest(Job("stream:64", path, rules)) for path in paths)
        require(
            small.outcome == large.outcome == "ok" and large.written > 9 * small.written, "a large record"
        )
        ratio = large.seconds / small.seconds
        yield [
            f"a {size(paths[1].stat().st_size)} record in 64 B chunks, {name}",
            speed(paths[1].stat().st_size, large.seconds),
            f"{times(ratio)} the time of a tenth",
            target("about 10×", ratio <= LINEAR),
        ]


def _new_keys() -> Rows:
    rows = [{**row, "field_##########": 1} for row in many(documents.event, 300)]
    chunk = stored("new-keys.jsonl", lambda: lines(rows))
    count = 10**9 // chunk.stat().st_size + 1
    one, every = (harness.once(Job(f"renumbered:{feeds}", chunk, LINES), 120) for feeds in (1, count))
    require(every.outcome == "ok" and every.written == count * one.written > 0, "every record comes out")
    figures = speed(count * chunk.stat().st_size, every.seconds), f"{size(every.peak)} at peak"
    yield ["1 GB, a new key in every record", *figures, target("under 32 MB", every.peak < 32e6)]


def streams(run: Run) -> Rows:
    yield ["stream", "speed", "figure", "target"]
    for name, rows in (
        ("200 B records", _small_records),
        ("large record", _large_record),
        ("1 GB", _new_keys),
    ):
        if run.wants(name):
            yield from rows()


def _wall_seconds(command: list[str], output: Path) -> float:
    with output.open("wb") as file:
        start = perf_counter()
        subprocess.run(command, stdout=file, stderr=subprocess.PIPE, check=True)
        return perf_counter() - start


def children_seconds() -> float:
    """The CPU time of all the processes that have ended so far."""
    usage = getrusage(RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _share_in_core(flags: list[str], source: Path) -> float:
    """Of all the command's CPU time, start-up and reading too, on 1 GB whose output is discarded."""
    command = [
        sys.executable,
        "-m",
        "suite.metered",
        *flags,
        *[str(source)] * round(1e9 / source.stat().st_size),
    ]
    shares = []
    for _ in range(3):
        before = children_seconds()
        done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True)
        shares.append(float(done.stderr.split()[-1]) / (children_seconds() - before))
    return sorted(shares)[1]


def _share_cells(flags: list[str], source: Path) -> list[str]:
    """The flags end in the number of jobs, and the target is for one."""
    share = _share_in_core(flags, source)
    return [f"{share:.0%}", target("80% in the core", share >= 0.8) if flags[-1] == "1" else ""]


def _as_doubles(text: str) -> list[object]:
    """jq 1.6 rounds large integers."""
    return [json.loads(line, parse_int=float) for line in text.splitlines()]


def cli(_: Run) -> Rows:
    block = lines(many(documents.messy, 2500))
    copies = 300
    source = stored("export.jsonl", lambda: block * copies)
    output = source.with_name("output.jsonl")
    ours = [COMMAND, "--keys", "camel", "--dates", "utc", "--jobs"]
    commands = {"jq -c .": ["jq", "-c", "."], **{f"plainvalue --jobs {n}": [*ours, n] for n in "12"}}
    expected = meaning(block.encode().splitlines())
    best = dict.fromkeys(commands, float("inf"))
    jq, *others = commands
    for name in (*others * 2, jq, *others * 3):
        best[name] = min(best[name], _wall_seconds([*commands[name], str(source)], output))
        written = output.read_bytes()
        first = written[: len(written) // copies]
        if name == jq:
            is_right = _as_doubles(first.decode()) == _as_doubles(block)
        else:
            is_right = as_cleaned(first.splitlines()) == expected
        require(is_right and written == first * copies, f"{name} writes every row")
    output.unlink()
    total = source.stat().st_size
    yield ["command", "input", "wall time", "speed", "over jq", "over one job", "CPU in the core", "target"]
    for name, seconds in best.items():
        gain = "" if name == jq else times(best[others[0]] / seconds)
        figures = [duration(seconds), speed(total, seconds), times(best[jq] / seconds), gain]
        share = ["", ""] if name == jq else _share_cells(commands[name][1:], source)
        yield [f"`{name}`", f"{size(total)} of messy rows", *figures, *share]
    yield from _cli_with_schema()


def _cli_with_schema() -> Rows:
    count, copies = 3000, 360
    source = stored("orders.jsonl", lambda: lines(orders.rows(count)) * copies)
    rules = stored("orders.rules.json", lambda: dump(orders.RECORD_RULES))
    output = source.with_name("output.jsonl")
    best = dict.fromkeys("12", float("inf"))
    for jobs in "12" * 5:
        command = [COMMAND, "-r", str(rules), "--jobs", jobs, str(source)]
        best[jobs] = min(best[jobs], _wall_seconds(command, output))
        kept = output.read_bytes().count(b"\n")
        require(kept == copies * (count - count // orders.BAD_EVERY), "the bad orders are dropped")
    output.unlink()
    total = source.stat().st_size
    for jobs, seconds in best.items():
        figures = [duration(seconds), speed(total, seconds), "", times(best["1"] / seconds)]
        share, goal = _share_cells(["-r", str(rules), "--jobs", jobs], source)
        goal = goal or target("1.5× one job", best["1"] / seconds >= 1.5)
        yield [
            f"`plainvalue --jobs {jobs}`",
            f"{size(total)} of orders, with their schema",
            *figures,
            share,
            goal,
        ]


def infer(run: Run) -> Rows:
    yield ["sample", "size", "time", "rules written", "target"]
    samples = {work.name: work.input for work in run.workloads(*PUBLIC)}
    for name, make in (
        ("messy, a tenth", lambda: dump(many(documents.messy, 2400))),
        ("messy", lambda: dump(many(documents.messy, 24_000))),
        ("distinct-keys", lambda: dump(documents.distinct_keys(300_000))),
    ):
        if run.wants(name):
            samples[name] = stored(f"sample-{name}.json", make)
    for name, path in samples.items():
        job = Job("infer", path, {})
        cost = harness.cheapest(job)
        require(cost.outcome == "ok", f"rules are inferred from {name}: {cost.outcome}")
        result = plainvalue.Normalizer(json.loads(b"".join(harness.output(job)))).run(path.read_bytes())
        require(not result.report.entries, f"the rules inferred from {name} fit it")
        total = path.stat().st_size
        goal = target("1 s for 10 MB", cost.seconds <= total / 1e7)
        yield [name, size(total), duration(cost.seconds), size(cost.written), goal]
