"""Changes that the schemas of both libraries need, so that neither refuses what its library takes."""

import math
from collections.abc import Callable, Iterator
from enum import Enum, Flag
from typing import Any, NamedTuple, TypeAlias

Schema: TypeAlias = dict[str, Any]

# Text that both libraries read as a finite Decimal.
DECIMAL_PATTERN = r"^[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?$"

HOLD_A_SCHEMA = ("items", "additionalProperties", "propertyNames", "contentSchema")
HOLD_A_LIST = ("anyOf", "oneOf", "allOf", "prefixItems")
HOLD_A_MAP = ("properties", "patternProperties", "$defs")
_TYPES = ("null", "boolean", "number", "string", "array", "object")
_ANY = "plainvalue.Any"

# A keyword on the branch of a union that leaves an epoch for the model to read.
BARE_EPOCH = "x-bare-epoch"


class Description(NamedTuple):
    """What a library says of a model, and how it builds one."""

    schema: Schema
    read: Callable[[bytes], Any]
    complaint: Callable[[Exception], str | None]
    rounds_decimals: bool
    has_extensions: bool
    # Builds the same from the parsed JSON. It is given only where a Decimal needs that to keep its digits.
    read_objects: Callable[[Any], Any] | None = None


def leave_default(schema: Schema) -> None:
    """Leaves the default to the model. A recovery that asks for a scalar drops the member, to that end."""
    recoveries = ("x-on-null", "x-on-invalid", "x-plainvalue-on-null", "x-plainvalue-on-invalid")
    asking = [keyword for keyword in recoveries if schema.get(keyword) == "default"]
    if not (asking and isinstance(schema.get("default"), dict | list)):
        schema.pop("default", None)
        schema.update(dict.fromkeys(asking, "drop"))


def loosen_set(schema: Schema) -> Schema:
    """A set takes a list that repeats itself, and counts only what is left."""
    schema.pop("uniqueItems", None)
    schema.pop("maxItems", None)
    return schema


def loosen_enum(schema: Schema, kind: type[Enum]) -> Schema:
    """Flags combine, and an enum's own `_missing_` may take anything."""
    if issubclass(kind, Flag):
        return {"type": "integer"}
    return schema if kind._missing_.__module__ == "enum" else or_untouched(schema, set())


def or_untouched(schema: Schema, containers: set[str]) -> Schema:
    """Lets user code have a value as it came, unless it fits, or is one of the `containers` to clean."""
    others = [kind for kind in _TYPES if kind not in containers]
    return {"anyOf": [schema, {"type": others, "additionalProperties": True, "x-coerce": False}]}


def is_untouched(schema: object) -> bool:
    """Whether it is the branch that `or_untouched` adds."""
    return isinstance(schema, dict) and schema.get("x-coerce") is False and "additionalProperties" in schema


def without_bare_epochs(top: Schema) -> Schema:
    """Under a stated unit an epoch is ours to read, since the model would guess."""
    for schema in schemas_in(top):
        if "anyOf" in schema:
            schema["anyOf"] = [each for each in schema["anyOf"] if each is True or BARE_EPOCH not in each]
    return top


def strip_non_finite(top: Schema) -> None:
    """Removes keywords that JSON cannot state, such as `"default": inf`."""
    for schema in schemas_in(top):
        for keyword in schema.keys() - {*HOLD_A_SCHEMA, *HOLD_A_LIST, *HOLD_A_MAP}:
            if not _is_finite(schema[keyword]):
                del schema[keyword]


def keep_keys_in_lists(top: Schema) -> None:
    """Where any value is taken with its keys as data, so are the elements of a list."""
    reference = {"$ref": f"#/$defs/{_ANY}"}
    for schema in list(schemas_in(top)):
        is_open = schema.get("additionalProperties") is True and not schema.keys() & {"properties", "items"}
        if is_open and "array" in schema.get("type", ["array"]):
            schema["items"] = reference
            top.setdefault("$defs", {})[_ANY] = {"additionalProperties": True, "items": reference}


def schemas_in(top: object) -> Iterator[Schema]:
    """The schema and all those within it."""
    if isinstance(top, dict):
        yield top
        for inner in _subschemas(top):
            yield from schemas_in(inner)


def _subschemas(schema: Schema) -> Iterator[object]:
    yield from map(schema.get, HOLD_A_SCHEMA)
    for keyword in HOLD_A_LIST:
        yield from schema.get(keyword, ())
    for keyword in HOLD_A_MAP:
        yield from schema.get(keyword, {}).values()


def _is_finite(value: object) -> bool:
    if isinstance(value, dict):
        return all(map(_is_finite, value.values()))
    if isinstance(value, list | tuple):
        return all(map(_is_finite, value))
    return not isinstance(value, float) or math.isfinite(value)
