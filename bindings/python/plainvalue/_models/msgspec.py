"""msgspec's schema, mended where it differs from what msgspec reads."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import inspect

from .decimals import QUOTED
from .mending import DECIMAL_PATTERN, Description, leave_default, loosen_enum, loosen_set
from .msgspec_rules import add_rules, field_hints
from .patterns import PYTHON, translated

_Record = inspect.StructType | inspect.DataclassType | inspect.TypedDictType | inspect.NamedTupleType
_Named = _Record | inspect.EnumType


def describe(model: Any) -> Description:
    root = inspect.type_info(model)
    named: dict[Any, _Named] = {}
    alone: set[Any] = set()
    _survey(root, named, alone)
    # Asking for each named type as well tells us which definition is whose.
    (schema, *references), definitions = msgspec.json.schema_components([model, *named])
    has_rules = add_rules(model, schema)
    _complete(root, schema)
    for info, reference in zip(named.values(), references, strict=True):
        name = reference["$ref"].removeprefix("#/$defs/")
        if isinstance(info, inspect.EnumType):
            definitions[name] = loosen_enum(definitions[name], info.cls)
        else:
            has_rules |= _add_field_rules(info, definitions[name])
            _complete_fields(info, definitions[name], info.cls in alone)
    whole = {**schema, "$defs": definitions} if definitions else schema
    read = msgspec.json.Decoder(model).decode
    return Description(whole, read, _complaint, rounds_decimals=False, has_extensions=has_rules)


def _complaint(error: Exception) -> str | None:
    return str(error) if isinstance(error, msgspec.ValidationError) else None


def _survey(info: inspect.Type, named: dict[Any, _Named], alone: set[Any], has_rival: bool = False) -> None:
    """Finds the named types, and the Structs that somewhere need no tag to be told from another."""
    if isinstance(info, inspect.StructType) and not has_rival:
        alone.add(info.cls)
    if isinstance(info, _Named):
        if info.cls in named:
            return
        named[info.cls] = info
    if not isinstance(info, inspect.Metadata):
        has_rival = sum(map(_is_object_struct, getattr(info, "types", ()))) > 1
    for part in _parts(info):
        _survey(part, named, alone, has_rival)


def _is_object_struct(info: inspect.Type) -> bool:
    if isinstance(info, inspect.Metadata):
        return _is_object_struct(info.type)
    return isinstance(info, inspect.StructType) and not info.array_like


def _parts(info: inspect.Type) -> Iterator[inspect.Type]:
    if isinstance(info, _Record):
        yield from (field.type for field in info.fields)
    for name in ("type", "item_type", "key_type", "value_type"):
        if part := getattr(info, name, None):
            yield part
    yield from getattr(info, "types", ())
    yield from getattr(info, "item_types", ())


def _field_schemas(record: _Record, schema: dict[str, Any]) -> Iterator[tuple[inspect.Field, dict[str, Any]]]:
    if "properties" in schema:
        return ((field, schema["properties"][field.encode_name]) for field in record.fields)
    # It is written as an array, perhaps after a tag.
    return zip(record.fields[::-1], schema.get("prefixItems", [])[::-1], strict=False)


def _add_field_rules(record: _Record, schema: dict[str, Any]) -> bool:
    hints = field_hints(record.cls)
    return sum(add_rules(hints.get(field.name), own) for field, own in _field_schemas(record, schema)) > 0


def _complete_fields(record: _Record, schema: dict[str, Any], is_alone: bool) -> None:
    for field, own in _field_schemas(record, schema):
        _complete(field.type, own)
        if (
            "properties" in schema
            and not field.required
            and not ("default" in own and _reads_back(record, field))
        ):
            leave_default(own)
    if is_alone and "properties" in schema and (tag := getattr(record, "tag_field", None)):
        schema["required"].remove(tag)  # in a union, `discriminator` still requires it


def _reads_back(record: _Record, field: inspect.Field) -> bool:
    """Whether its default, written as JSON, decodes to itself. A tuple for a list does not."""
    default = field.default_factory() if field.default is msgspec.NODEFAULT else field.default
    try:
        kind = field_hints(record.cls)[field.name]
        return bool(msgspec.json.decode(msgspec.json.encode(default), type=kind) == default)
    except Exception:  # whatever the reason, the model can fill it in
        return False


def _complete(info: inspect.Type, schema: dict[str, Any]) -> None:
    """Adds to `schema` if it is that of `info`. A union has one branch at most of each JSON type."""
    kind = schema.get("type")
    if isinstance(info, inspect.Metadata):
        _complete(info.type, schema)
    elif isinstance(info, inspect.UnionType):
        for member in info.types:
            for branch in schema.get("anyOf", [schema]):
                _complete(member, branch)
    elif isinstance(info, inspect.StrType) and info.pattern and schema.pop("pattern", None):
        if pattern := translated(info.pattern, PYTHON):
            schema["pattern"] = pattern
    elif isinstance(info, inspect.DateTimeType) and kind == "string":
        schema["format"] = "date-time-local" if info.tz is False else "date-time"
    elif isinstance(info, inspect.DecimalType) and kind == "string":
        schema.update({"type": ["string", "number"], "pattern": DECIMAL_PATTERN, QUOTED: True})
    elif isinstance(info, inspect.AnyType | inspect.RawType):
        schema.setdefault("additionalProperties", True)
    elif isinstance(info, inspect.DictType) and kind == "object":
        _complete(info.key_type, schema.get("propertyNames", {}))
        schema["additionalProperties"] = values = schema.get("additionalProperties") or True
        if isinstance(values, dict):
            _complete(info.value_type, values)
    elif isinstance(info, inspect.CollectionType) and kind == "array":
        if isinstance(info, inspect.SetType | inspect.FrozenSetType):
            loosen_set(schema)
        _complete(info.item_type, schema.setdefault("items", {}))
    elif isinstance(info, inspect.TupleType):
        for member, item in zip(info.item_types, schema.get("prefixItems", ()), strict=False):
            _complete(member, item)
