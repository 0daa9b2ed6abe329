"""The package, installed in a fresh environment outside the checkout, does the main job."""

import os
import subprocess
import sys
import tarfile

import pytest

import plainvalue

pytestmark = pytest.mark.slow

SCRIPT = """
import importlib.metadata, importlib.resources, sys, plainvalue, plainvalue._library
assert str(plainvalue._library.PATH).startswith(sys.prefix)
assert (importlib.resources.files("plainvalue") / "py.typed").is_file()
print(importlib.metadata.version("plainvalue"), plainvalue.loads('{"User_ID": 1}', keys="camel"))
"""


@pytest.fixture(scope="module")
def dist(project, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    subprocess.run(["make", "wheel", f"DIST={folder}"], cwd=project, check=True)
    return folder


def install_and_run(here, requirement, path):
    programs = here / "venv/bin"
    subprocess.run([sys.executable, "-m", "venv", here / "venv"], check=True)
    install = [programs / "pip", "install", "--quiet", requirement]
    subprocess.run(install, check=True, env={**os.environ, "PATH": path})
    shown = subprocess.check_output([programs / "python", "-c", SCRIPT], env={}, text=True)
    assert shown == f"{plainvalue.__version__} {{'userId': 1}}\n"
    job = [programs / "plainvalue", "--keys", "camel", "--dates", "utc"]
    messy = b'{"created-at": "2024-03-05 10:20:30+0300"}'
    assert subprocess.check_output(job, input=messy, env={}) == b'{"createdAt":"2024-03-05T07:20:30Z"}\n'


def test_the_wheel_installs_without_swift(dist, here):
    (wheel,) = dist.glob(f"plainvalue-{plainvalue.__version__}-py3-none-manylinux*.whl")
    install_and_run(here, wheel, path=str(here / "venv/bin"))


def test_the_sdist_holds_all_that_the_library_is_built_from(dist, project, here):
    with tarfile.open(dist / f"plainvalue-{plainvalue.__version__}.tar.gz") as archive:
        names = {name.partition("/")[2] for name in archive.getnames()}
    patterns = (
        "Makefile",
        "include/*",
        "Sources/C*/*",
        "Sources/PlainValueABI/*",
        "Sources/*Core/**/*.swift",
    )
    needed = {str(path.relative_to(project)) for pattern in patterns for path in project.glob(pattern)}
    assert needed | {"bindings/python/hatch_build.py", "pyproject.toml"} <= names


def test_the_checkout_installs_from_source(project, here):
    install_and_run(here, project, path=os.environ["PATH"])
