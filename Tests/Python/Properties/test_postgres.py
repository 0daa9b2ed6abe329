"""The MongoDB recipe, run as it is written against a real PostgreSQL on a socket in a temporary folder."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from decimal import Decimal
from pathlib import Path

import pytest
from harness import PROJECT
from test_pages import examples

pytestmark = pytest.mark.slow
PAGE = PROJECT / "docs/recipes.md"


@pytest.fixture
def shell():
    """Runs a script in a folder of its own, where `psql` reaches a new server."""
    programs = max(Path("/usr/lib/postgresql").glob("*/bin"))
    owner = "postgres" if os.geteuid() == 0 else None  # the server refuses to run as root
    with tempfile.TemporaryDirectory() as folder:
        if owner:
            shutil.chown(folder, owner)

        def as_owner(program, *arguments):
            command = [programs / program, "-D", "data", *arguments]
            subprocess.run(command, cwd=folder, user=owner, check=True, stdout=subprocess.DEVNULL)

        path = os.pathsep.join([str(Path(sys.executable).parent), str(programs), os.environ["PATH"]])
        settings = {"PATH": path, "PGHOST": folder, "PGUSER": "test", "PGDATABASE": "postgres"}

        def run(script, files=()):
            for name, text in dict(files).items():
                Path(folder, name).write_text(text, encoding="utf-8")
            command = ["bash", "-e", "-o", "pipefail", "-c", script]
            return subprocess.run(command, cwd=folder, env=settings, capture_output=True, encoding="utf-8")

        as_owner("initdb", "--username=test", "--encoding=UTF8", "--no-locale", "--no-sync")
        as_owner("pg_ctl", "--log=log", f"--options=-k {folder} -c listen_addresses=''", "start")
        try:
            yield run
        finally:
            as_owner("pg_ctl", "--mode=immediate", "stop")


def test_the_export_loads_into_jsonb_only_once_it_is_clean(shell):
    (example,) = [each for each in examples(PAGE) if "mongodb" in each["rules"]]
    (script,) = re.findall(r"^```sh\n(.*?)^```", PAGE.read_text("utf-8"), flags=re.S | re.M)
    loaded = shell(script, {"export.jsonl": example["input"], "rules.json": example["rules"]})
    assert loaded.returncode == 0, loaded.stderr

    def rows(text):
        return [json.loads(line, parse_float=Decimal) for line in text.splitlines()]

    assert rows(shell("psql -At -c 'select doc from orders'").stdout) == rows(example["output"])
    query = "select sum((doc->>'total_eur')::numeric), max((doc->>'views')::bigint) from orders"
    assert shell(f'psql -At -c "{query}"').stdout == "19.90|9007199254740993\n"
    raw = shell(script.splitlines()[-1], {"rules.json": "{}"})
    assert raw.returncode != 0 and "\\u0000" in raw.stderr
