"""Builds the shared library and puts it in the wheel."""

import shutil
import subprocess
import sysconfig
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class LibraryHook(BuildHookInterface):  # type: ignore[type-arg]  # its parameters vary between releases
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return  # the package then loads the checkout's own library
        if missing := [tool for tool in ("make", "swiftc", "clang") if not shutil.which(tool)]:
            raise RuntimeError(
                f"building plainvalue from source needs {' and '.join(missing)} on the PATH: "
                "install Swift 6.2 or later, or install a wheel"
            )
        subprocess.run(["make", "lib"], cwd=self.root, check=True)
        library = Path(self.root, ".build", "lib", "libplainvalue.so")
        build_data["force_include"][str(library)] = f"plainvalue/{library.name}"
        build_data["pure_python"] = False
        # ctypes does not depend on the interpreter's ABI, so one wheel serves every Python.
        build_data["tag"] = "py3-none-" + sysconfig.get_platform().replace("-", "_").replace(".", "_")
