"""pydantic's schema, mended where it differs from what pydantic reads."""

from typing import Any

from pydantic import TypeAdapter, ValidationError
from pydantic.json_schema import GenerateJsonSchema, JsonRef, JsonSchemaMode, JsonSchemaValue
from pydantic_core import CoreSchema, core_schema

from .._annotations import Rule, halves_of, keywords_of
from .._clean import cleaner_of
from .decimals import QUOTED
from .mending import DECIMAL_PATTERN, Description, leave_default, loosen_enum, loosen_set, or_untouched
from .patterns import PYTHON, RUST, translated
from .pydantic_aliases import add_aliases
from .pydantic_graph import Graph, Node, fields_of
from .pydantic_unions import mend_union

_CONSTRAINTS = (
    *("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "pattern"),
    *("minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties"),
)


def describe(model: Any) -> Description:
    adapter = model if isinstance(model, TypeAdapter) else TypeAdapter(model)
    adapter.rebuild()
    generator = _Generator()
    schema = generator.generate(adapter.core_schema)
    return Description(
        schema,
        adapter.validate_json,
        _complaint,
        rounds_decimals=True,
        has_extensions=generator.has_rules,
        read_objects=adapter.validate_python if generator.wants_objects else None,
    )


def _complaint(error: Exception) -> str | None:
    if not isinstance(error, ValidationError):
        return None
    faults = ((".".join(map(str, each["loc"])), each["msg"]) for each in error.errors())
    return "; ".join(f"{place}: {message}" if place else message for place, message in faults)


class _Generator(GenerateJsonSchema):
    has_rules = False
    wants_objects = False

    def apply_rule(self, rule: Rule, node: Node, result: JsonSchemaValue) -> JsonSchemaValue:
        self.has_rules = True
        return {**result, **keywords_of(halves_of(rule)[0] if cleaner_of(node) else rule)}

    def generate(self, schema: CoreSchema, mode: JsonSchemaMode = "validation") -> JsonSchemaValue:
        self._graph = Graph(schema)
        self.wants_objects = self._graph.wants_objects(schema)
        self._settings: Node = {}
        return super().generate(schema, mode)

    def generate_inner(self, schema: Any) -> JsonSchemaValue:
        """Keeps the settings that hold at each node, and drops constraints on what user code returns."""
        outer = self._settings
        self._settings = schema.get("config", outer)
        try:
            result = super().generate_inner(schema)
        finally:
            self._settings = outer
        if self._graph.follows_user_code(schema):
            for keyword in schema.get("metadata", {}).get("pydantic_js_updates", {}).keys() & _CONSTRAINTS:
                result.pop(keyword, None)
        return result

    def any_schema(self, schema: core_schema.AnySchema) -> JsonSchemaValue:
        return {"additionalProperties": True}

    def str_schema(self, schema: core_schema.StringSchema) -> JsonSchemaValue:
        result = super().str_schema(schema)
        if result.pop("pattern", None):
            engine = schema.get("regex_engine", self._settings.get("regex_engine"))
            if pattern := translated(schema["pattern"], PYTHON if engine == "python-re" else RUST):
                result["pattern"] = pattern
        strips = schema.get("strip_whitespace", self._settings.get("str_strip_whitespace"))
        if strips and self._graph.is_watched(schema):
            result.pop("maxLength", None)
            result.pop("pattern", None)
        elif strips and result.keys() & {"maxLength", "pattern"}:
            result["x-trim"] = True
        return result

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
        # pydantic's own pattern, where it has one, refuses exponents that pydantic reads.
        result |= {"type": ["number", "string"], "pattern": DECIMAL_PATTERN, "x-trim": True}
        return {**result, QUOTED: self._graph.may_quote(schema)}

    def timedelta_schema(self, schema: core_schema.TimedeltaSchema) -> JsonSchemaValue:
        return {**super().timedelta_schema(schema), "type": ["number", "string"]}

    def enum_schema(self, schema: core_schema.EnumSchema) -> JsonSchemaValue:
        return loosen_enum(super().enum_schema(schema), schema["cls"])

    def set_schema(self, schema: core_schema.SetSchema) -> JsonSchemaValue:
        return loosen_set(super().set_schema(schema))

    def frozenset_schema(self, schema: core_schema.FrozenSetSchema) -> JsonSchemaValue:
        return loosen_set(super().frozenset_schema(schema))

    def dict_schema(self, schema: core_schema.DictSchema) -> JsonSchemaValue:
        """Keys are strings, also those of an IntEnum, and are never trimmed."""
        result = super().dict_schema(schema)
        if result.get("additionalProperties") == {"additionalProperties": True}:
            result["additionalProperties"] = True
        names = result.get("propertyNames", {})
        if "$ref" in names:
            names = self.get_schema_from_definitions(JsonRef(names["$ref"])) or {}
        if names.get("type") == "integer" and "enum" in names:
            result["propertyNames"] = {"enum": list(map(str, names["enum"]))}
        elif names.get("type") == "integer" or "x-trim" in names:
            del result["propertyNames"]
        if patterns := result.get("patternProperties"):  # a key that misses the pattern is still data
            result.setdefault("additionalProperties", next(iter(patterns.values())))
        return result

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        result = super().default_schema(schema)
        return {**result, "x-on-invalid": "drop"} if schema.get("on_error") == "omit" else result

    def function_before_schema(self, schema: core_schema.BeforeValidatorFunctionSchema) -> JsonSchemaValue:
        if cleaner_of(schema):  # it has rules of its own
            return {"additionalProperties": True}
        return self._for_validator(super().function_before_schema(schema), schema)

    def function_wrap_schema(self, schema: core_schema.WrapValidatorFunctionSchema) -> JsonSchemaValue:
        return self._for_validator(super().function_wrap_schema(schema), schema)

    def union_schema(self, schema: core_schema.UnionSchema) -> JsonSchemaValue:
        result = super().union_schema(schema)
        mend_union(result.get("anyOf", []), self._graph.is_read(schema))
        return result

    def tagged_union_schema(self, schema: core_schema.TaggedUnionSchema) -> JsonSchemaValue:
        """A function can tell apart branches that overlap."""
        result = super().tagged_union_schema(schema)
        if callable(schema["discriminator"]) and "oneOf" in result:
            result["anyOf"] = result.pop("oneOf")
        if isinstance(schema["discriminator"], list) and self._graph.is_watched(schema):
            result.pop("discriminator", None)  # the tag has two names, and is not moved from one to the other
        if discriminator := result.get("discriminator"):  # a union within maps its tags to no reference
            targets = discriminator["mapping"].items()
            discriminator["mapping"] = {tag: target for tag, target in targets if isinstance(target, str)}
        return result

    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        return self._opened(super().model_schema(schema), schema)

    def dataclass_schema(self, schema: core_schema.DataclassSchema) -> JsonSchemaValue:
        return self._opened(super().dataclass_schema(schema), schema)

    def model_fields_schema(self, schema: core_schema.ModelFieldsSchema) -> JsonSchemaValue:
        return self._with_fields(super().model_fields_schema(schema), schema)

    def typed_dict_schema(self, schema: core_schema.TypedDictSchema) -> JsonSchemaValue:
        return self._with_fields(super().typed_dict_schema(schema), schema)

    def dataclass_args_schema(self, schema: core_schema.DataclassArgsSchema) -> JsonSchemaValue:
        return self._with_fields(super().dataclass_args_schema(schema), schema)

    def _for_validator(self, result: JsonSchemaValue, schema: Node) -> JsonSchemaValue:
        is_reader = self._graph.reads_input(schema)
        return or_untouched(result, self._graph.containers(schema)) if is_reader else result

    def _with_fields(self, result: JsonSchemaValue, schema: Node) -> JsonSchemaValue:
        fields = fields_of(schema)
        for name, field in fields.items():
            own = result["properties"].get(self._get_alias_name(field, name), {})  # type: ignore[arg-type]
            has_default = "default" in own or field["schema"]["type"] == "default"  # perhaps from a factory
            if has_default and not self._graph.may_fill(schema, field, self._settings):
                leave_default(own)
        settings = dict(self._settings)
        if extra := schema.get("extra_behavior"):
            settings["extra_fields_behavior"] = extra
        add_aliases(result, fields, settings, self._graph.is_watched(schema))
        return self._opened(result, schema)

    def _opened(self, result: JsonSchemaValue, schema: Node) -> JsonSchemaValue:
        """A validator that gets the object first may add and remove members."""
        if self._graph.is_opened(schema):
            result.pop("required", None)
            if result.get("additionalProperties") is False:
                del result["additionalProperties"]
        return result
