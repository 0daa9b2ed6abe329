"""A MongoDB export as a table: beside DuckDB's SQL, and the memory of writing it as Parquet."""

import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from random import Random

import duckdb
import pyarrow
import pyarrow.parquet

import plainvalue

from .checks import require
from .documents import dump, lines
from .files import COMMAND
from .harness import stored
from .rows import INTEGER, NUMBER, STRING, exported, listed, record
from .speed import race_in_python
from .tables import Rows, at_least, duration, size, target
from .workloads import Run

MEGABYTES = 18
BLOCK_ROWS = 4000

RULES = {
    "wrappers": "mongodb",
    "schema": record(
        {
            "_id": STRING,
            "created": {**STRING, "format": "date-time"},
            "views": INTEGER,
            "price": NUMBER,
            "name": STRING,
            "active": {"type": "boolean"},
            "tags": listed(STRING),
        }
    ),
}

# A date is either text or an object with milliseconds, so DuckDB can only read it as JSON.
_SELECT = """SELECT
    _id."$oid" AS _id,
    CASE WHEN json_type(created."$date") = 'OBJECT'
        THEN epoch_ms((created."$date" ->> '/$numberLong')::BIGINT)
        ELSE (created."$date" ->> '$')::TIMESTAMP END AS created,
    views."$numberLong"::BIGINT AS views,
    price."$numberDecimal"::DOUBLE AS price,
    name, active, tags
"""
_COLUMNS = {
    "_id": 'STRUCT("$oid" VARCHAR)',
    "created": 'STRUCT("$date" JSON)',
    "views": 'STRUCT("$numberLong" BIGINT)',
    "price": 'STRUCT("$numberDecimal" DOUBLE)',
    "name": "VARCHAR",
    "active": "BOOLEAN",
    "tags": "VARCHAR[]",
}

# A process starts with its parent's peak, so a small one stands between the suite and the command.
_MEASURE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024)
"""


def _export(megabytes: int) -> tuple[Path, int]:
    """The file, and how many rows it has."""
    random = Random(0)
    block = lines([exported(random)[0] for _ in range(BLOCK_ROWS)])
    copies = megabytes * 10**6 // len(block) + 1
    return stored(f"mongodb-{megabytes}.jsonl", lambda: block * copies), BLOCK_ROWS * copies


def table(run: Run) -> Rows:
    yield ["export", "DuckDB's column types", "table", "DuckDB", "over DuckDB", "target"]
    if not run.wants("MongoDB"):
        return
    path, count = _export(MEGABYTES)
    pyarrow.set_cpu_count(1)
    pyarrow.set_io_thread_count(1)
    normalizer = plainvalue.Normalizer(RULES)
    expected = normalizer.table(path)
    require(expected.num_rows == count, "the table has every row")
    with duckdb.connect(config={"threads": 1}) as database:

        def query(options: str) -> pyarrow.Table:
            return pyarrow.table(database.sql(f"{_SELECT} FROM read_json('{path}'{options})"))

        stated = f", format = 'newline_delimited', columns = {_COLUMNS}"
        for options in ("", stated):
            require(query(options).cast(expected.schema).equals(expected), "DuckDB gives the same table")
        ours, *peers = race_in_python(
            [lambda _: normalizer.table(path), lambda _: query(""), lambda _: query(stated)],
            [b""],
            run.seconds,
        )
    for types, peer in zip(("detected", "stated"), peers, strict=True):
        name = f"MongoDB, {size(path.stat().st_size)}"
        yield [name, types, duration(ours), duration(peer), *at_least(peer / ours, 1)]


def parquet(run: Run) -> Rows:
    yield ["export", "time", "peak", "target"]
    if not run.wants("Parquet"):
        return
    path, count = _export(int(os.environ.get("PLAINVALUE_EXPORT_MB", MEGABYTES)))
    rules = stored("mongodb.rules.json", lambda: dump(RULES))
    output = path.with_suffix(".parquet")
    command = [COMMAND, str(path), "-r", str(rules), "-o", str(output)]
    seconds, peak = map(float, subprocess.check_output([sys.executable, "-c", _MEASURE, *command]).split())
    require(pyarrow.parquet.read_metadata(output).num_rows == count, "the Parquet file has every row")
    output.unlink()
    name = f"{size(path.stat().st_size)} to Parquet"
    yield [name, duration(seconds), size(peak), target("under 500 MB", peak < 500e6)]


TABLES: dict[str, Callable[[Run], Rows]] = {"table": table, "parquet": parquet}
