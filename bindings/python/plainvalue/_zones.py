"""Time zones from the `tzdata` package, for a host that has no database of its own."""

import json
from base64 import b64encode
from importlib import resources

from ._errors import Error
from ._texts import value_at


def missing_zone(error: Error, rules: bytes) -> dict[str, str]:
    """The `zoneData` for the zone that the library refused in these rules, if `tzdata` has it."""
    if not error.path or not (error.path == "/zone" or error.path.endswith("/x-zone")):
        return {}
    try:
        name = json.loads(value_at(error.path, rules))
        package = resources.files("tzdata")
    except (Error, ImportError):
        return {}
    if name not in package.joinpath("zones").read_text(encoding="ascii").split():
        return {}
    return {name: b64encode(package.joinpath(f"zoneinfo/{name}").read_bytes()).decode()}
