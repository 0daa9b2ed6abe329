"""The recipes for the command give what their pages show."""

import doctest
import os
import re
import subprocess
import sys
from datetime import datetime, timezone
from pathlib import Path

import pytest

TABLES = "\n## From an export to a table\n"


def run_sessions(text):
    """Writes the files that the text shows, and runs its sessions."""
    for name, body in re.findall(r"^This is `(\S+)`.*?:\n\n```\w+\n(.*?)^```", text, flags=re.S | re.M):
        Path(name).write_text(body, encoding="utf-8")
    environment = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    sessions = "".join(re.findall(r"^```console\n(.*?)^```", text, flags=re.S | re.M))
    steps = re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", sessions, flags=re.M)
    assert steps
    for line, wanted in steps:
        shown = subprocess.run(f"exec 2>&1; {line}", shell=True, env=environment, capture_output=True).stdout
        assert doctest.OutputChecker().check_output(wanted, shown.decode(), doctest.ELLIPSIS), shown.decode()


def test_the_way_from_openapi(project, here):
    run_sessions((project / "docs/dialects.md").read_text(encoding="utf-8"))


def test_the_way_from_a_sample(project, here):
    run_sessions((project / "docs/infer.md").read_text(encoding="utf-8").partition(TABLES)[0])


@pytest.mark.slow
def test_the_way_to_parquet(project, here):
    import pyarrow.parquet

    text = (project / "docs/infer.md").read_text(encoding="utf-8").partition(TABLES)[2]
    run_sessions(text)
    (program,) = re.findall(r"^```python\n(.*?)^```", text, flags=re.S | re.M)
    subprocess.run([sys.executable, "-c", program], check=True)
    assert pyarrow.parquet.read_table("films.parquet").to_pylist()[1] == {
        "_id": "65e6f1ae9c3b2a0012ab34ce",
        "film_title": "1941",
        "genre": ["war", "comedy"],
        "price": 8.0,
        "in_stock": False,
        "added": datetime(2024, 3, 6, 9, tzinfo=timezone.utc),
    }
