"""Fails if a file of the core uses a name that only a later layer declares.

The compiler is the judge: each layer is type-checked with only the layers before it in sight. So the
check knows overloads, members that an extension adds, and conformances as well as the compiler does.
"""

import subprocess
import sys
from pathlib import Path

# Whatever lies outside these folders comes last, and may use them all.
LAYERS = ("Base", "Text", "Syntax", "Plan", "Report", "Shaper", "OnePass", "Compile")

TYPE_CHECK = (
    *("swiftc", "-frontend", "-typecheck", "-parse-as-library", "-swift-version", "6"),
    *("-module-name", "Layer", "-package-name", "plainvalue", "-diagnostic-style", "llvm"),
)


def errors_in(files: list[Path], earlier: list[Path], c_modules: list[Path]) -> list[str]:
    command = [*TYPE_CHECK, *(f"-I{module}" for module in c_modules), *map(str, earlier)]
    for file in files:
        command += ["-primary-file", str(file)]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode == 0:
        return []
    lines = done.stderr.splitlines()
    return [line for line in lines if "error: " in line and not line[0].isspace()] or lines


def violations(core: Path) -> list[str]:
    c_modules = sorted(core.parent.glob("C*"))
    earlier: list[Path] = []
    found: list[str] = []
    for layer in LAYERS:
        files = sorted((core / layer).rglob("*.swift"))
        found += errors_in(files, earlier, c_modules) if files else [f"{core / layer} has no Swift file"]
        earlier += files
    return list(dict.fromkeys(found))


def main() -> None:
    if found := violations(Path(sys.argv[1])):
        sys.exit("\n".join([*found, f"A layer may use only the layers before it: {', '.join(LAYERS)}."]))


if __name__ == "__main__":
    main()
