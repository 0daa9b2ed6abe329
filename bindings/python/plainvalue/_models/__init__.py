"""JSON Schemas for pydantic and msgspec types. Neither library is imported until it is needed."""

import math
import pickle
from collections.abc import Callable, Iterator
from functools import lru_cache
from importlib.util import find_spec
from typing import Any, Protocol, TypeVar, get_args, get_origin

from .._values import to_json

# Text that both libraries read as a finite Decimal.
DECIMAL_PATTERN = r"^[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?$"

_HOLD_A_SCHEMA = ("items", "additionalProperties", "propertyNames", "contentSchema")
_HOLD_A_LIST = ("anyOf", "oneOf", "allOf", "prefixItems")
_HOLD_A_MAP = ("properties", "patternProperties", "$defs")


_Built = TypeVar("_Built", covariant=True)


class Adapter(Protocol[_Built]):
    """pydantic's TypeAdapter, for signatures that must hold without pydantic."""

    def validate_json(self, data: bytes, /) -> _Built: ...


class Model:
    """A type or a TypeAdapter: its JSON Schema, and its own library's way to build it from JSON."""

    def __init__(self, kind: object) -> None:
        self._kind = kind
        schema, self.build = _describe(kind)
        _strip_non_finite(schema)
        self.schema = to_json(schema)

    def pickled(self) -> bytes:
        """A model that cannot be pickled must not keep its rules from travelling."""
        try:
            return pickle.dumps(self._kind)
        except (pickle.PicklingError, AttributeError, TypeError):
            return pickle.dumps(None)


class _Pickled(Model):
    """A model from another process. It is loaded only to build an object, so cleaning does not need it."""

    def __init__(self, pickled: bytes) -> None:
        self._pickled = pickled
        self.build = self._load_and_build

    def pickled(self) -> bytes:
        return self._pickled

    def _load_and_build(self, text: bytes) -> Any:
        if self.build == self._load_and_build:
            if (kind := pickle.loads(self._pickled)) is None:
                raise TypeError("the model could not be pickled: define it at the top level of a module")
            self.build = model_of(kind).build
        return self.build(text)


def unpickled(pickled: bytes) -> Model:
    return _Pickled(pickled)


def model_of(kind: object) -> Model:
    try:
        hash(kind)
    except TypeError:
        return Model(kind)
    return _remembered(kind, _spelling(kind))


@lru_cache(maxsize=32)
def _remembered(kind: object, _spelled: object) -> Model:
    return Model(kind)


def _spelling(kind: object) -> object:
    """Tells apart types that compare equal though they read differently: `bool | int` and `int | bool`."""
    parts = kind if isinstance(kind, list) else get_args(kind)
    return tuple(map(_spelling, parts)) if parts else (type(kind), kind)


def _describe(kind: object) -> tuple[dict[str, Any], Callable[[bytes], Any]]:
    if not _is_from_msgspec(kind) and find_spec("pydantic"):
        from .pydantic import describe
    elif find_spec("msgspec"):
        from .msgspec import describe
    else:
        raise TypeError(f"schema={kind!r} needs pydantic or msgspec; or pass a JSON Schema")
    return describe(kind)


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
