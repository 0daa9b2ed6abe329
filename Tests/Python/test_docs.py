"""The examples of the Python page, and the commands of docs/cli.md and the README, give what they show."""

import doctest
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import plainvalue


def blocks(path, language):
    found = re.findall(rf"^```{language}\n(.*?)^```", path.read_text(encoding="utf-8"), flags=re.S | re.M)
    assert found
    return found


def test_python_sessions(project, here):
    text = "\n".join([plainvalue.__doc__, *blocks(project / "docs/python.md", "pycon")])
    session = doctest.DocTestParser().get_doctest(text, {"__name__": __name__}, "python.md", None, 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(session).failed == 0


@pytest.mark.parametrize("page", ["README.md", "docs/cli.md"])
def test_shell_sessions(project, here, page):
    environment = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for block in blocks(project / page, "console"):
        for line, expected in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", block, flags=re.M):
            options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
            shown = subprocess.run(line, shell=True, env=environment, **options).stdout
            assert doctest.OutputChecker().check_output(expected, shown, doctest.ELLIPSIS), f"{line}\n{shown}"


@pytest.mark.slow
def test_the_dask_recipe_on_two_worker_processes(project, here):
    recipe = (project / "docs/samples/dask_job.py").read_text(encoding="utf-8")
    (here / "recipe.py").write_text(recipe.replace('"64 MiB"', '"64 KiB"'))
    rows = ["{broken" if row % 1000 == 7 else json.dumps({"Row_No": row}) for row in range(20_000)]
    (here / "export.jsonl").write_text("\n".join(rows))
    shown = subprocess.check_output([sys.executable, "recipe.py"], text=True, timeout=300)
    parts = sorted((here / "clean").iterdir())
    assert shown == "{'dropped': 20}\n" and len(parts) > 2
    expected = "".join(f'{{"rowNo":{row}}}\n' for row in range(20_000) if row % 1000 != 7)
    assert "".join(part.read_text() for part in parts) == expected
