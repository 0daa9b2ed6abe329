"""pydantic's schema, mended where it differs from what pydantic reads."""

import datetime as dt
from collections.abc import Callable, Mapping
from decimal import Decimal
from enum import Enum
from pathlib import PurePath
from typing import Any
from uuid import UUID

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonRef, JsonSchemaValue
from pydantic_core import core_schema

from .._errors import Error
from . import DECIMAL_PATTERN

_SCALARS = (str, int, float, Decimal, Enum, UUID, PurePath, dt.date, dt.time, dt.timedelta, type(None))


def describe(model: Any) -> tuple[dict[str, Any], Callable[[bytes], Any]]:
    adapter = model if isinstance(model, TypeAdapter) else TypeAdapter(model)
    return adapter.json_schema(schema_generator=_Generator), adapter.validate_json


class _Generator(GenerateJsonSchema):
    def datetime_schema(self, schema: core_schema.DatetimeSchema) -> JsonSchemaValue:
        result = super().datetime_schema(schema)
        if schema.get("tz_constraint") == "naive":
            result["format"] = "date-time-local"
        return result

    def decimal_schema(self, schema: core_schema.DecimalSchema) -> JsonSchemaValue:
        """One schema: of two branches, the string's would take whatever the number's refused."""
        result = super().decimal_schema(schema)
        for branch in result.pop("anyOf", ()):
            result.update(branch)
        # pydantic's own pattern, where it has one, needs lookahead.
        return {**result, "type": ["number", "string"], "pattern": DECIMAL_PATTERN, "x-trim": True}

    def timedelta_schema(self, schema: core_schema.TimedeltaSchema) -> JsonSchemaValue:
        return {**super().timedelta_schema(schema), "type": ["number", "string"]}

    def dict_schema(self, schema: core_schema.DictSchema) -> JsonSchemaValue:
        """Keys are strings, also those of an IntEnum."""
        result = super().dict_schema(schema)
        names = result.get("propertyNames", {})
        if "$ref" in names:
            names = self.get_schema_from_definitions(JsonRef(names["$ref"])) or {}
        if names.get("type") == "integer" and "enum" in names:
            result["propertyNames"] = {"enum": list(map(str, names["enum"]))}
        return result

    def tagged_union_schema(self, schema: core_schema.TaggedUnionSchema) -> JsonSchemaValue:
        """A function can tell apart branches that overlap."""
        result = super().tagged_union_schema(schema)
        if callable(schema["discriminator"]) and "oneOf" in result:
            result["anyOf"] = result.pop("oneOf")
        return result

    def model_fields_schema(self, schema: core_schema.ModelFieldsSchema) -> JsonSchemaValue:
        return self._with_fields(super().model_fields_schema(schema), schema["fields"])

    def typed_dict_schema(self, schema: core_schema.TypedDictSchema) -> JsonSchemaValue:
        return self._with_fields(super().typed_dict_schema(schema), schema["fields"])

    def dataclass_args_schema(self, schema: core_schema.DataclassArgsSchema) -> JsonSchemaValue:
        fields = {field["name"]: field for field in schema["fields"]}
        return self._with_fields(super().dataclass_args_schema(schema), fields)

    def _with_fields(self, result: JsonSchemaValue, fields: Mapping[str, Any]) -> JsonSchemaValue:
        by_name = self._config.populate_by_name or getattr(self._config, "validate_by_name", False)
        properties = result.get("properties", {})
        taken: set[str] = set()
        heads: list[str] = []
        for name, field in fields.items():
            paths = _paths(field.get("validation_alias", name))
            names = [path[0] for path in paths if len(path) == 1] + ([name] if by_name else [])
            if not names:
                message = f"the field {name!r} has only an AliasPath, which a schema cannot follow"
                raise Error(message, status="rules", reason="rules", path="/schema")
            taken.update(map(_letters, names))
            own = next((each for each in names if each in properties), None)
            if own is None:
                continue
            if others := [each for each in dict.fromkeys(names) if each != own]:
                properties[own] = {"x-from": others, **properties[own]}
            if own in result.get("required", ()):
                continue
            # pydantic follows a path only if the name is still missing, and the path is as it was.
            nested = [path[0] for path in paths if len(path) > 1]
            heads += nested
            is_asked_for = "default" in map(properties[own].get, ("x-on-null", "x-on-invalid"))
            if not is_asked_for and (nested or not _reads_back(field["schema"].get("default"))):
                properties[own].pop("default", None)
        properties.update(
            {head: {"additionalProperties": True} for head in heads if _letters(head) not in taken}
        )
        return result


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name)).casefold()


def _paths(alias: str | list[Any]) -> list[list[Any]]:
    """An alias is a name, a path, or a list of paths."""
    if isinstance(alias, str):
        return [[alias]]
    return alias if isinstance(alias[0], list) else [alias]


def _reads_back(default: object) -> bool:
    """Whether its JSON is sure to validate to itself. A secret's is asterisks; a model's lacks aliases."""
    if isinstance(default, Mapping):
        return all(map(_reads_back, default.items()))
    if isinstance(default, list | tuple | set | frozenset):
        return all(map(_reads_back, default))
    return isinstance(default, _SCALARS)
