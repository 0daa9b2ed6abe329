"""Inferred rules as source code, for types that carry those rules."""

from collections.abc import Mapping
from typing import Any

from . import python, swift

_WRITERS = {"pydantic": python.write, "swift": swift.write}
LANGUAGES = tuple(_WRITERS)

# They say how JSON is written, and a type reads it before that.
_FOR_OUTPUT = ("output", "flatten")


def source(rules: Mapping[str, Any], language: str, name: str = "Root") -> str:
    """The source of the type `name` and those within it. `rules` are as `infer` gives them."""
    carried = {rule: value for rule, value in rules.items() if rule[:1] != "$" and rule not in _FOR_OUTPUT}
    schema = carried.pop("schema", {})
    # Such a schema has the input's own spellings.
    if carried.pop("schemaFor", None) == "input":
        carried.pop("keys", None)
    if carried.get("keys") == "keep":
        del carried["keys"]
    return _WRITERS[language](schema, carried, name)
