"""The recipes for the command give what their pages show."""

import doctest
import os
import re
import subprocess
import sys
from datetime import datetime, timezone
from pathlib import Path

import pytest


def run_page(page):
    """Writes the files that the page shows, and runs its sessions. Returns its text."""
    text = page.read_text(encoding="utf-8")
    for name, body in re.findall(r"^This is `(\S+)`.*?:\n\n```\w+\n(.*?)^```", text, flags=re.S | re.M):
        Path(name).write_text(body, encoding="utf-8")
    environment = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    sessions = "".join(re.findall(r"^```console\n(.*?)^```", text, flags=re.S | re.M))
    steps = re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", sessions, flags=re.M)
    assert steps
    for line, wanted in steps:
        shown = subprocess.run(f"exec 2>&1; {line}", shell=True, env=environment, capture_output=True).stdout
        assert doctest.OutputChecker().check_output(wanted, shown.decode(), doctest.ELLIPSIS), shown.decode()
    return text


def test_the_way_from_openapi(project, here):
    run_page(project / "docs/dialects.md")


@pytest.mark.slow
def test_the_way_to_parquet(project, here):
    import pyarrow.parquet

    (program,) = re.findall(r"^```python\n(.*?)^```", run_page(project / "docs/tables.md"), flags=re.S | re.M)
    subprocess.run([sys.executable, "-c", program], check=True)
    assert pyarrow.parquet.read_table("films.parquet").to_pylist()[1] == {
        "_id": "65e6f1ae9c3b2a0012ab34ce",
        "film_title": "1941",
        "genre": ["war", "comedy"],
        "price": 8.0,
        "in_stock": False,
        "added": datetime(2024, 3, 6, 9, tzinfo=timezone.utc),
    }
