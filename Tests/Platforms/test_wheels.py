"""The wheels for other machines have the right tag, and a library that runs there."""

import subprocess
import sys
import zipfile

import pytest
from harness import PROJECT

import plainvalue

# For each target: its tag, its C compiler, and what runs its programs here.
TARGETS = {
    "aarch64-linux-gnu": (
        "manylinux_2_28_aarch64",
        "clang --target=aarch64-linux-gnu -fuse-ld=lld",
        "qemu-aarch64 -L /usr/aarch64-linux-gnu",
    ),
    "x86_64-linux-musl": ("musllinux_1_2_x86_64", "musl-gcc", ""),
}


@pytest.mark.parametrize("target", TARGETS)
def test_pip_installs_the_wheel_for_its_platform_and_its_library_runs(target, tmp_path):
    tag, compiler, runner = TARGETS[target]
    subprocess.run(["make", "wheel", f"TARGET={target}", f"DIST={tmp_path}"], cwd=PROJECT, check=True)
    wheel = tmp_path / f"plainvalue-{plainvalue.__version__}-py3-none-{tag}.whl"
    assert "plainvalue/py.typed" in zipfile.ZipFile(wheel).namelist()
    install = ["install", "--quiet", "--no-deps", "--platform", tag, "--target", tmp_path / "site", wheel]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True)

    library = tmp_path / "site/plainvalue/libplainvalue.so"
    (tmp_path / "libplainvalue.so.1").symlink_to(library)
    user = ["-Iinclude", "Tests/C/user.c", library, f"-Wl,-rpath,{tmp_path}", "-o", tmp_path / "user"]
    subprocess.run([*compiler.split(), *user], cwd=PROJECT, check=True)
    assert subprocess.check_output([*runner.split(), tmp_path / "user"]) == b'{"userId":9007199254740993}\n'
