"""msgspec's schema, with what it leaves out: times, decimals, and which objects are maps."""

from collections.abc import Callable, Iterator
from typing import Any

import msgspec
from msgspec import inspect

from . import DECIMAL_PATTERN

_Record = inspect.StructType | inspect.DataclassType | inspect.TypedDictType | inspect.NamedTupleType


def describe(model: Any) -> tuple[dict[str, Any], Callable[[bytes], Any]]:
    root = inspect.type_info(model)
    records: dict[Any, _Record] = {}
    _find_records(root, records)
    # Asking for each record as well tells us which definition is whose.
    (schema, *references), definitions = msgspec.json.schema_components([model, *records])
    _complete(root, schema)
    for record, reference in zip(records.values(), references, strict=True):
        _complete_fields(record, definitions[reference["$ref"].removeprefix("#/$defs/")])
    return {**schema, "$defs": definitions} if definitions else schema, msgspec.json.Decoder(model).decode


def _find_records(info: inspect.Type, found: dict[Any, _Record]) -> None:
    if isinstance(info, _Record):
        if info.cls in found:
            return
        found[info.cls] = info
    for part in _parts(info):
        _find_records(part, found)


def _parts(info: inspect.Type) -> Iterator[inspect.Type]:
    if isinstance(info, _Record):
        yield from (field.type for field in info.fields)
    for name in ("type", "item_type", "value_type"):
        if part := getattr(info, name, None):
            yield part
    yield from getattr(info, "types", ())
    yield from getattr(info, "item_types", ())


def _complete_fields(record: _Record, schema: dict[str, Any]) -> None:
    if "properties" in schema:
        for field in record.fields:
            _complete(field.type, schema["properties"][field.encode_name])
    else:  # written as an array, perhaps after a tag
        for field, item in zip(record.fields[::-1], schema.get("prefixItems", [])[::-1], strict=False):
            _complete(field.type, item)


def _complete(info: inspect.Type, schema: dict[str, Any]) -> None:
    """Adds to `schema` if it is that of `info`. A union has one branch at most of each JSON type."""
    kind = schema.get("type")
    if isinstance(info, inspect.Metadata):
        _complete(info.type, schema)
    elif isinstance(info, inspect.UnionType):
        for member in info.types:
            for branch in schema.get("anyOf", [schema]):
                _complete(member, branch)
    elif isinstance(info, inspect.DateTimeType) and kind == "string":
        schema["format"] = "date-time-local" if info.tz is False else "date-time"
    elif isinstance(info, inspect.DecimalType) and kind == "string":
        schema.update(type=["string", "number"], pattern=DECIMAL_PATTERN)
    elif isinstance(info, inspect.DictType) and kind == "object":
        if isinstance(values := schema.setdefault("additionalProperties", True), dict):
            _complete(info.value_type, values)
    elif isinstance(info, inspect.CollectionType) and isinstance(schema.get("items"), dict):
        _complete(info.item_type, schema["items"])
    elif isinstance(info, inspect.TupleType):
        for member, item in zip(info.item_types, schema.get("prefixItems", ()), strict=False):
            _complete(member, item)
