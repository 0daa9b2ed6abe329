"""pydantic's schema, with what it leaves out: naive times, and the other names of a field."""

from collections.abc import Mapping
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from .._results import Error
from . import DECIMAL_PATTERN


def generate(model: Any) -> dict[str, Any]:
    adapter = model if isinstance(model, TypeAdapter) else TypeAdapter(model)
    return adapter.json_schema(schema_generator=_Generator)


class _Generator(GenerateJsonSchema):
    def datetime_schema(self, schema: core_schema.DatetimeSchema) -> JsonSchemaValue:
        result = super().datetime_schema(schema)
        if schema.get("tz_constraint") == "naive":
            result["format"] = "date-time-local"
        return result

    def decimal_schema(self, schema: core_schema.DecimalSchema) -> JsonSchemaValue:
        result = super().decimal_schema(schema)
        for branch in result.get("anyOf", [result]):
            if branch.get("type") == "string":
                branch["pattern"] = DECIMAL_PATTERN  # pydantic's own, where it has one, needs lookahead
        return result

    def model_fields_schema(self, schema: core_schema.ModelFieldsSchema) -> JsonSchemaValue:
        return self._with_aliases(super().model_fields_schema(schema), schema["fields"])

    def typed_dict_schema(self, schema: core_schema.TypedDictSchema) -> JsonSchemaValue:
        return self._with_aliases(super().typed_dict_schema(schema), schema["fields"])

    def dataclass_args_schema(self, schema: core_schema.DataclassArgsSchema) -> JsonSchemaValue:
        fields = {field["name"]: field for field in schema["fields"]}
        return self._with_aliases(super().dataclass_args_schema(schema), fields)

    def _with_aliases(self, result: JsonSchemaValue, fields: Mapping[str, Any]) -> JsonSchemaValue:
        by_name = self._config.populate_by_name or getattr(self._config, "validate_by_name", False)
        properties = result.get("properties", {})
        for name, field in fields.items():
            names = _flat_aliases(field.get("validation_alias", name)) + ([name] if by_name else [])
            if not names:
                message = f"the field {name!r} has only an AliasPath, which a schema cannot follow"
                raise Error(message, status="rules", reason="rules", path="/schema")
            own = next((each for each in names if each in properties), None)
            if own is not None and (others := [each for each in dict.fromkeys(names) if each != own]):
                properties[own] = {"x-from": others, **properties[own]}
        return result


def _flat_aliases(alias: str | list[Any]) -> list[str]:
    """The aliases that are one key. An alias is a name, a path, or a list of paths."""
    if isinstance(alias, str):
        return [alias]
    paths = alias if isinstance(alias[0], list) else [alias]
    return [path[0] for path in paths if len(path) == 1]
