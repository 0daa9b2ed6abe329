import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def project():
    return Path(__file__).resolve().parents[2]


@pytest.fixture
def here(tmp_path, monkeypatch):
    """An empty working directory."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def command(here):
    """Runs `plainvalue` in that directory, and checks its exit status and that it shows no traceback."""

    def run(*arguments, input=b"", status=0, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        done = subprocess.run([sys.executable, "-m", "plainvalue", *arguments], input=input, **options)
        done.stderr = (done.stderr or b"").decode()
        assert "Traceback" not in done.stderr and "Exception" not in done.stderr
        assert done.returncode == status, done.stderr
        return done

    return run
