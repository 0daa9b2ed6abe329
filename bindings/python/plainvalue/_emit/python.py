"""pydantic models, with a `Rule` on each value that needs one."""

import keyword
import re
from collections.abc import Mapping
from typing import Any

from .layout import Brackets, Code, Layout, around, flat
from .names import Style, numbered, words_of
from .outline import Field, Outline, Record, Schema, Value

_LAYOUT = Layout(width=88, step="    ")
_SCALARS = {"string": "str", "integer": "int", "number": "float", "boolean": "bool"}
_FORMATS = {"date": "datetime.date", "date-time": "datetime.datetime"}
# A field of such a name would hide a type from the fields after it, or an attribute of BaseModel.
_RESERVED_FIELDS = re.compile(
    "str|int|float|bool|list|dict|datetime|pydantic|l|json|copy|schema|schema_json|construct"
    "|validate|from_orm|parse_(obj|raw|file)|update_forward_refs"
)
_PYDANTICS_FIELDS = re.compile(
    "model_(validate|dump).*|model_(config|fields|fields_set|computed_fields|extra|construct|copy|json_schema"
    "|parametrized_name|post_init|rebuild)"
)
_RESERVED_TYPES = {"Annotated", "Any", "Decimal", "Rule", "Config", "None", "True", "False", "Exception"}
_RESERVED_TYPES |= {"Warning", "Ellipsis"}


def write(schema: Schema, rules: Mapping[str, Any], name: str) -> str:
    return _Module(Outline(schema, name, Style(_field_name, _RESERVED_TYPES)), rules, name).text()


def _field_name(words: list[str]) -> str:
    name = "_".join(words)
    if _PYDANTICS_FIELDS.fullmatch(name):
        return f"field_{name}"
    return f"{name}_" if keyword.iskeyword(name) or _RESERVED_FIELDS.fullmatch(name) else name


def _string(text: str) -> str:
    if "\\" in text and text.isprintable() and '"' not in text and not text.endswith("\\"):
        return f'r"{text}"'
    return '"' + "".join('\\"' if each == '"' else repr(each)[1:-1] for each in text) + '"'


def _literal(value: object) -> Code:
    if isinstance(value, Mapping):
        return Brackets(
            "{", [around(f"{_string(key)}: ", _literal(each)) for key, each in value.items()], "}"
        )
    if isinstance(value, list):
        return Brackets("[", [_literal(each) for each in value], "]")
    return _string(value) if isinstance(value, str) else repr(value)


def _argument(rule: str, value: Code) -> Code:
    name = "_".join(words_of(rule.removeprefix("x-")))
    return around(f"{name}_=" if keyword.iskeyword(name) else f"{name}=", value)


class _Module:
    def __init__(self, outline: Outline, rules: Mapping[str, Any], name: str) -> None:
        self._outline, self._rules, self._name = outline, dict(rules), name
        self._imports: set[str] = set()
        # By the text of their values: their names and their definitions.
        self._constants: dict[str, tuple[str, Code]] = {}
        fields = [each for record in outline.records for each in record.fields.values()]
        respells = any(each.is_alike and each.key not in (None, each.name) for each in fields)
        # Any style finds a key under an alike name, but `identifier` finds more.
        if rules.get("keys") != "identifier" and (
            "keys" in rules or (respells and not any(each.has_rival for each in fields))
        ):
            self._rules["keys"] = "snake"

    def text(self) -> str:
        top = self._outline.top
        classes = [self._class(record) for record in self._outline.records]
        if top.record is None or top.record.name != self._name:
            base = Brackets(f"class {self._name}(pydantic.RootModel[", [self._annotated(top)], "]):")
            classes.append([*_LAYOUT.lines(base), "    pass"])
        if self._rules:
            self._imports.add("with_rules")
            arguments = [_argument(rule, _literal(value)) for rule, value in self._rules.items()]
            classes[-1][:0] = _LAYOUT.lines(Brackets("@with_rules(", arguments, ")"))
        constants = [
            line
            for name, code in self._constants.values()
            for line in _LAYOUT.lines(around(f"{name} = ", code))
        ]
        head = "\n\n".join("\n".join(part) for part in [*self._import_groups(), constants] if part)
        return "\n\n\n".join([head, *map("\n".join, classes)]) + "\n"

    def _import_groups(self) -> list[list[str]]:
        def importing(module: str, *names: str) -> list[str]:
            used = ", ".join(name for name in names if name in self._imports)
            return [f"from {module} import {used}"] if used else []

        standard = ["import datetime"] if "datetime" in self._imports else []
        standard += importing("decimal", "Decimal") + importing("typing", "Annotated", "Any")
        # The split keeps the order right whether or not a project counts plainvalue as its own.
        ours = [
            line
            for each in importing("plainvalue", "Rule", "with_rules")
            for line in ("# isort: split", each)
        ]
        return [standard, ["import pydantic"], ours]

    def _class(self, record: Record) -> list[str]:
        extra = ', extra="allow"' if record.entries else ""
        lines = [f"class {record.name}(pydantic.BaseModel{extra}):"]
        if record.entries:
            kind = Brackets("__pydantic_extra__: dict[", ["str", self._annotated(record.entries)], "]")
            lines += _LAYOUT.lines(kind, 1)
        for each in record.fields.values():
            lines += _LAYOUT.comment("#", each.value.comment, 1)
            default = "" if each.is_required else " = None"
            lines += _LAYOUT.lines(around(f"{each.name}: ", self._annotated(each.value, each), default), 1)
        return lines

    def _annotated(self, value: Value, field: Field | None = None) -> Code:
        rules = dict(value.rules)
        if field and field.key not in (None, field.name) and not (field.is_alike and "keys" in self._rules):
            rules = {"x-from": field.key, **rules}
        pattern = rules.pop("pattern", None)
        kind = self._union(value, is_optional=field is not None and not field.is_required)
        if not rules:
            return kind
        self._imports |= {"Annotated", "Rule"}
        notes: list[Code] = [Brackets("Rule(", [self._rule(*each) for each in rules.items()], ")")]
        if pattern:
            check = Brackets(
                "pydantic.Field(", [around("json_schema_extra=", _literal({"pattern": pattern}))], ")"
            )
            notes.append(self._constant("RECENT", check))
        return Brackets("Annotated[", [kind, *notes], "]")

    def _rule(self, rule: str, value: object) -> Code:
        code = _literal(value)
        if rule == "x-extract" and isinstance(value, str):
            code = self._constant(
                "AMOUNT" if r"\D" in value else "DECIMAL" if r"\d+" in value else "INTEGER", code
            )
        elif rule in ("x-nulls", "x-map") and len(flat(code)) > 50:
            code = self._constant("STAND_INS" if rule == "x-nulls" else "BOOLEANS", code)
        return _argument(rule, code)

    def _constant(self, stem: str, code: Code) -> str:
        if flat(code) not in self._constants:
            taken = {name for name, _ in self._constants.values()} | self._outline.type_names
            name = next(name for name in map("_".join, numbered([stem])) if name not in taken)
            self._constants[flat(code)] = (name, code)
        return self._constants[flat(code)][0]

    def _union(self, value: Value, is_optional: bool) -> Code:
        if not value.types:
            return self._any()
        branches = [self._branch(kind, value) for kind in value.types]
        after = " | None" if value.is_nullable or is_optional else ""
        return around("".join(f"{flat(each)} | " for each in branches[:-1]), branches[-1], after)

    def _branch(self, kind: str, value: Value) -> Code:
        if kind == "object" and value.record:
            return value.record.name
        if kind == "object":
            return Brackets(
                "dict[", ["str", self._annotated(value.entries) if value.entries else self._any()], "]"
            )
        if kind == "array":
            return Brackets("list[", [self._annotated(value.items) if value.items else self._any()], "]")
        if kind == "string" and value.format in _FORMATS:
            self._imports.add("datetime")
            return _FORMATS[value.format]
        if value.is_decimal and kind in ("number", "integer"):
            self._imports.add("Decimal")
            return "Decimal"
        return _SCALARS[kind]

    def _any(self) -> str:
        self._imports.add("Any")
        return "Any"
