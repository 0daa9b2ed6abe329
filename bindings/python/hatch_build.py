"""Builds the shared library and puts it in the wheel."""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# The wheel's platform for each TARGET of the Makefile, which passes it on as PLAINVALUE_TARGET.
PLATFORMS = {"aarch64-linux-gnu": "manylinux_2_28_aarch64", "x86_64-linux-musl": "musllinux_1_2_x86_64"}


def _recipe(target: str) -> tuple[list[str], str]:
    """The command that builds the library, and where it leaves it."""
    if sys.platform == "darwin":
        command = ["swift", "build", "-c", "release", "--product", "plainvalue"]
        return command, ".build/release/libplainvalue.dylib"
    return ["make", "lib", f"TARGET={target}"], f".build/{target or 'lib'}/libplainvalue.so"


class LibraryHook(BuildHookInterface):  # type: ignore[type-arg]  # its parameters vary between releases
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return  # the package then loads the checkout's own library
        if missing := [tool for tool in ("make", "swiftc", "clang") if not shutil.which(tool)]:
            raise RuntimeError(
                f"building plainvalue from source needs {' and '.join(missing)} on the PATH: "
                "install Swift 6.3 or later, or install a wheel"
            )
        target = os.environ.get("PLAINVALUE_TARGET", "")
        command, built = _recipe(target)
        subprocess.run(command, cwd=self.root, check=True)
        library = Path(self.root, built)
        build_data["force_include"][str(library)] = f"plainvalue/{library.name}"
        build_data["pure_python"] = False
        # ctypes does not depend on the interpreter's ABI, so one wheel serves every Python.
        platform = PLATFORMS[target] if target else sysconfig.get_platform()
        build_data["tag"] = "py3-none-" + platform.replace("-", "_").replace(".", "_")
