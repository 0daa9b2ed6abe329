"""msgspec passes over annotations that are not its own, so a Rule is found in the type hints."""

from types import UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin, get_type_hints

import msgspec

from .._annotations import Rule, keywords_of
from .mending import Schema

# These say something of a field, and hold its type.
_QUALIFIERS = ("Final", "NotRequired", "ReadOnly", "Required")


def field_hints(record: Any) -> dict[str, Any]:
    """The type of each field, with the arguments of a generic class put in."""
    kind = get_origin(record) or record
    given = dict(zip(getattr(kind, "__parameters__", ()), get_args(record), strict=False))

    def filled(hint: Any) -> Any:
        if isinstance(hint, TypeVar):
            return given.get(hint, Any)
        open_ones = getattr(hint, "__parameters__", ()) if get_origin(hint) else ()
        return hint[tuple(map(filled, open_ones))] if open_ones else hint

    return {name: filled(hint) for name, hint in get_type_hints(kind, include_extras=True).items()}


def add_rules(hint: Any, schema: Schema) -> bool:
    """Adds the hint's rules to msgspec's schema of it, but not those of a class's fields. False if none."""
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Annotated:
        rules = [each for each in parts[1:] if isinstance(each, Rule)]
        has_inner = add_rules(parts[0], schema)
        for rule in rules:
            schema.update(keywords_of(rule))
        return has_inner or bool(rules)
    if getattr(origin, "_name", None) in _QUALIFIERS:
        return add_rules(parts[0], schema)
    if inner := getattr(hint, "__supertype__", None) or getattr(hint, "__value__", None):
        return add_rules(inner, schema)
    if origin in (Union, UnionType):
        pairs = [(part, _branch(part, schema)) for part in parts]
    elif "prefixItems" in schema:
        pairs = list(zip(parts, schema["prefixItems"], strict=False))
    elif parts and schema.get("type") == "array":
        pairs = [(parts[0], schema.setdefault("items", {}))]
    elif parts and schema.get("type") == "object":
        pairs = [(parts[-1], schema.setdefault("additionalProperties", {}))]
    else:
        pairs = []
    return sum(add_rules(*pair) for pair in pairs) > 0


def _branch(member: Any, union: Schema) -> Schema:
    """The member's branch; or the whole union, if msgspec has merged or renamed that."""
    if member is msgspec.UnsetType:
        return {}
    (own,), _ = msgspec.json.schema_components([member])
    return next((each for each in union.get("anyOf", ()) if each == own), union)
