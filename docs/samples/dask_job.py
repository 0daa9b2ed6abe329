"""Cleans export.jsonl into the folder clean/, a file for each block, and prints the report's counts.

An entry's `offset`, `line` and `record` count from the start of its block. For many machines, give `Client`
your scheduler's address, and use paths that all workers see.
"""

import operator
from pathlib import Path

import dask.bag
from dask.bytes import read_bytes
from dask.distributed import Client, LocalCluster

import plainvalue


def clean_block(block, normalizer, path):
    reports = [plainvalue.Report()]
    with path.open("wb") as out:
        out.writelines(normalizer.stream(block, on_report=reports.append))
    return reports


if __name__ == "__main__":
    normalizer = plainvalue.Normalizer(keys="camel", dates="utc", bad_records="drop")
    folder = Path("clean").absolute()
    folder.mkdir(exist_ok=True)
    _, (blocks,) = read_bytes("export.jsonl", delimiter=b"\n", blocksize="64 MiB", sample=False)
    reports = dask.bag.from_delayed(
        [
            dask.delayed(clean_block)(block, normalizer, folder / f"{number:06}.jsonl")
            for number, block in enumerate(blocks)
        ]
    )
    cluster = LocalCluster(n_workers=2, host="127.0.0.1", dashboard_address="127.0.0.1:0")
    with cluster, Client(cluster):
        print(reports.fold(operator.add).compute().counts)
