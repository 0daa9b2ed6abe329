"""pydantic reads a JSON number through a float, so those that are meant for a Decimal are put in quotes.

The library finds them, by an outline of the model's schema in which a Decimal is a string to coerce to.
Where a string would be noticed, pydantic gets Python's objects if it can, with floats that know their digits.
"""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from .._errors import Error
from .._objects import to_objects
from .._texts import pool_for
from .mending import HOLD_A_LIST, HOLD_A_MAP, HOLD_A_SCHEMA, Schema, is_untouched, schemas_in

# A keyword on each Decimal's schema. It is true unless a string would be taken for something else: by a
# validator that gets the input, or by a `str` beside it. Then only numbers too long for a float are quoted.
QUOTED = "x-quoted-decimal"

_AS_TEXT = {"type": "string", "x-coerce": True}
_SHORT = {"type": "number", "minimum": -(10**9), "maximum": 10**9, "multipleOf": 1e-6}
_SHORT_OR_TEXT = {"anyOf": [_SHORT, {"type": "integer"}, _AS_TEXT]}


class _Written(float):
    """pydantic makes a Decimal of a float's `str`."""

    digits: str

    def __str__(self) -> str:
        return self.digits


def with_digits(text: bytes, quoted: bytes) -> Any:
    """The objects of a document, in which each float that is quoted in its twin prints as it was written."""
    twin = to_objects(quoted)
    return _restored(json.loads(text), twin)


def _restored(value: Any, twin: Any) -> Any:
    if isinstance(value, float) and isinstance(twin, str):
        value = _Written(value)
        value.digits = twin
    elif isinstance(value, dict | list) and value != twin:
        for key in value if isinstance(value, dict) else range(len(value)):
            value[key] = _restored(value[key], twin[key])
    return value


def quoter(schema: Schema, quotes_all: bool = False) -> Callable[[bytes], bytes]:
    """What quotes the decimals in a clean document."""
    if not any(QUOTED in each for each in schemas_in(schema)):
        return lambda text: text
    pool = pool_for({"schema": _outline(schema, _AS_TEXT if quotes_all else _SHORT_OR_TEXT)})

    def quoted(text: bytes) -> bytes:
        with suppress(Error), pool.borrow() as handle:  # the model says why it does not fit
            return handle.whole("normalize", text)
        return text

    return quoted


def _outline(schema: Any, noticed: Schema, is_branch: bool = False) -> Any:
    """Only what leads to a Decimal, or tells the branches of a union apart."""
    if not isinstance(schema, dict):
        return True
    if QUOTED in schema:
        return _AS_TEXT if schema[QUOTED] else noticed
    outline = {name: schema[name] for name in ("const", "enum") if name in schema}
    if not is_branch and not any(QUOTED in each or "$ref" in each for each in schemas_in(schema)):
        return outline
    outline |= {name: schema[name] for name in ("type", "required", "$ref") if name in schema}
    for keyword in schema.keys() & HOLD_A_SCHEMA:
        outline[keyword] = _outline(schema[keyword], noticed)
    for keyword in schema.keys() & HOLD_A_MAP:
        outline[keyword] = {
            name: _outline(each, noticed, keyword == "$defs") for name, each in schema[keyword].items()
        }
    for keyword in schema.keys() & HOLD_A_LIST:
        is_union = keyword in ("anyOf", "oneOf")
        outline["anyOf" if is_union else keyword] = [
            _outline(each, noticed, is_union) for each in schema[keyword]
        ]
    if "anyOf" in schema and is_untouched(schema["anyOf"][-1]) and _takes_a_decimal(schema):
        untouched = outline["anyOf"][-1]
        untouched["type"] = [kind for kind in untouched["type"] if kind != "number"]
    return outline


def _takes_a_decimal(schema: Schema) -> bool:
    return QUOTED in schema or any(map(_takes_a_decimal, schema.get("anyOf", ())))
