"""JSON Schemas for pydantic and msgspec types. Neither library is imported until it is needed."""

import math
from collections.abc import Iterator
from functools import lru_cache
from importlib.util import find_spec
from typing import Any, get_args, get_origin

# Text that both libraries read as a finite Decimal.
DECIMAL_PATTERN = r"^[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?$"

_HOLD_A_SCHEMA = ("items", "additionalProperties", "propertyNames", "contentSchema")
_HOLD_A_LIST = ("anyOf", "oneOf", "allOf", "prefixItems")
_HOLD_A_MAP = ("properties", "patternProperties", "$defs")


def schema_of(model: object) -> dict[str, Any]:
    """The schema of a type or a TypeAdapter. It is shared: do not change it."""
    try:
        hash(model)
    except TypeError:
        return _generate(model)
    return _remembered(model)


def _generate(model: object) -> dict[str, Any]:
    if not _is_from_msgspec(model) and find_spec("pydantic"):
        from .pydantic import generate
    elif find_spec("msgspec"):
        from .msgspec import generate
    else:
        raise TypeError(f"schema={model!r} needs pydantic or msgspec; or pass a JSON Schema")
    schema = generate(model)
    _strip_non_finite(schema)
    return schema


_remembered = lru_cache(maxsize=32)(_generate)


def _is_from_msgspec(model: object) -> bool:
    """Whether it is a Struct or a Meta, or is made of one, as `list[Row] | None` is."""
    seen: dict[int, object] = {}  # a type alias can be recursive
    pending = [model]
    while pending:
        part = pending.pop()
        if hasattr(part, "__struct_fields__") or type(part).__module__.partition(".")[0] == "msgspec":
            return True
        if id(part) not in seen:
            seen[id(part)] = part
            pending += [*get_args(part), get_origin(part)]
            pending += [getattr(part, name, None) for name in ("__supertype__", "__value__")]
    return False


def _strip_non_finite(schema: object) -> None:
    """Removes keywords that JSON cannot state, such as `"default": inf`."""
    if not isinstance(schema, dict):
        return
    for inner in _subschemas(schema):
        _strip_non_finite(inner)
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
