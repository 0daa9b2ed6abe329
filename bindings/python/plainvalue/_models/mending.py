"""Changes that the schemas of both libraries need, so that neither refuses what its library takes."""

import math
from collections.abc import Iterator
from enum import Enum, Flag
from typing import Any

# Text that both libraries read as a finite Decimal.
DECIMAL_PATTERN = r"^[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?$"

_HOLD_A_SCHEMA = ("items", "additionalProperties", "propertyNames", "contentSchema")
_HOLD_A_LIST = ("anyOf", "oneOf", "allOf", "prefixItems")
_HOLD_A_MAP = ("properties", "patternProperties", "$defs")
_TYPES = ("null", "boolean", "number", "string", "array", "object")


def leave_default(schema: dict[str, Any]) -> None:
    """Leaves the default to the model. A recovery that asks for a scalar drops the member, to that end."""
    asking = [keyword for keyword in ("x-on-null", "x-on-invalid") if schema.get(keyword) == "default"]
    if not (asking and isinstance(schema["default"], dict | list)):
        del schema["default"]
        schema.update(dict.fromkeys(asking, "drop"))


def loosen_set(schema: dict[str, Any]) -> dict[str, Any]:
    """A set takes a list that repeats itself, and counts only what is left."""
    schema.pop("uniqueItems", None)
    schema.pop("maxItems", None)
    return schema


def loosen_enum(schema: dict[str, Any], kind: type[Enum]) -> dict[str, Any]:
    """Flags combine, and an enum's own `_missing_` may take anything."""
    if issubclass(kind, Flag):
        return {"type": "integer"}
    return schema if kind._missing_.__module__ == "enum" else or_untouched(schema, set())


def or_untouched(schema: dict[str, Any], containers: set[str]) -> dict[str, Any]:
    """Lets user code have a value as it came, unless it fits, or is one of the `containers` to clean."""
    others = [kind for kind in _TYPES if kind not in containers]
    return {"anyOf": [schema, {"type": others, "additionalProperties": True, "x-coerce": False}]}


def strip_non_finite(schema: object) -> None:
    """Removes keywords that JSON cannot state, such as `"default": inf`."""
    if not isinstance(schema, dict):
        return
    for inner in _subschemas(schema):
        strip_non_finite(inner)
    for keyword in schema.keys() - {*_HOLD_A_SCHEMA, *_HOLD_A_LIST, *_HOLD_A_MAP}:
        if not _is_finite(schema[keyword]):
            del schema[keyword]


def _subschemas(schema: dict[str, Any]) -> Iterator[object]:
    yield from map(schema.get, _HOLD_A_SCHEMA)
    for keyword in _HOLD_A_LIST:
        yield from schema.get(keyword, ())
    for keyword in _HOLD_A_MAP:
        yield from schema.get(keyword, {}).values()


def _is_finite(value: object) -> bool:
    if isinstance(value, dict):
        return all(map(_is_finite, value.values()))
    if isinstance(value, list | tuple):
        return all(map(_is_finite, value))
    return not isinstance(value, float) or math.isfinite(value)
