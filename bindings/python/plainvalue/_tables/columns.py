"""The columns that a JSON Schema describes. A value that proves not to fit widens its column later."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from .._errors import rules_error
from .._handle import Handle
from .._objects import to_objects
from .._references import targets_of
from .._rules import Rules
from .._values import to_json

Schema = dict[str, Any]

_BY_TYPE = {"string": "string", "boolean": "boolean", "integer": "integer", "number": "double"}
_BY_TYPE |= {"array": "list", "object": "struct"}
_BY_VALUE = {str: "string", bool: "boolean", int: "integer", float: "double", list: "list", dict: "struct"}
_BY_FORMAT = {"date": "date", "date-time": "time", "date-time-local": "local"}
_NARROWS = {"integer": "double", "decimal": "integer", "date": "string", "time": "string", "local": "string"}

# Where a vendor's objects refer to each other, their columns would multiply without end.
_MOST_COLUMNS = 5000
_DEEPEST = 24
_AN_EPOCH = 1_700_000_000


@dataclass(eq=False)
class Column:
    """`kind` is struct, list, map, or a key of `arrays.TYPES`.

    A struct has `members`. `item` is what a list or a map holds, or a struct's map of its other members.
    """

    kind: str = "json"
    members: dict[str, Column] = field(default_factory=dict)
    item: Column | None = None

    def walk(self) -> Iterator[Column]:
        yield self
        for inner in (*self.members.values(), *([self.item] if self.item else [])):
            yield from inner.walk()


def column_of(rules: Rules) -> Column:
    """That of a whole record."""
    if "schema" not in rules.names:
        raise rules_error("a table takes its types from a schema, and the rules have none: infer writes one")
    top = _Reader(rules).read()
    if rules.get("schemaFor") == "input":
        respelling = {
            name: rules.get(name) for name in ("keys", "keepKeys", "epochKeys") if name in rules.names
        }
        _respell(
            top, to_objects(Handle.compile(to_json(respelling)).whole("normalize", to_json(_example(top))))
        )
    return top


class _Reader:
    def __init__(self, rules: Rules) -> None:
        self._rules = {name: rules.get(name) for name in ("schema", "documents")}
        self._targets = targets_of(rules.text, self._rules)
        self._formats = rules.get("formats", _BY_FORMAT)
        self._known_kinds: dict[int, set[str] | None] = {}

    def read(self) -> Column:
        """Level by level, so that it is the deepest values that stay JSON text when the room runs out."""
        top = Column()
        pending: deque[tuple[Column, list[Any], tuple[set[int], ...]]] = deque(
            [(top, [self._rules["schema"]], ())]
        )
        count = 0
        while pending:
            column, schemas, above = pending.popleft()
            kind = _one_kind(set().union(*filter(None, map(self._kinds, schemas))))
            if kind not in ("struct", "list"):
                column.kind = kind
                continue
            parts = self._parts(schemas)
            own = {
                id(part) for part in parts if part.keys() & {"properties", "additionalProperties", "items"}
            }
            if count > _MOST_COLUMNS or len(above) > _DEEPEST or any(own and own <= outer for outer in above):
                continue
            inner = self._as_struct(column, parts) if kind == "struct" else _as_list(column, parts)
            count += len(inner)
            pending += ((each, described, (*above, own)) for each, described in inner)
        return top

    def _as_struct(self, column: Column, parts: list[Schema]) -> list[tuple[Column, list[Any]]]:
        """Returns the columns inside it, each with its schemas. With no named members it is a map."""
        named: dict[str, list[Any]] = {}
        others = []
        for part in parts:
            for name, schema in part.get("properties", {}).items():
                named.setdefault(name, []).append(schema)
            others += part.get("patternProperties", {}).values()
            others += [part.get(name, False) for name in ("additionalProperties", "unevaluatedProperties")]
        others = [schema for schema in others if schema is not False]
        values = Column()
        if not named:
            if others:
                column.kind, column.item = "map", values
            return [(values, others)]
        column.kind = "struct"
        column.members = {name: Column() for name in named}
        if others or any(map(self._hides_members, parts)):
            column.item = Column("map", item=values)
        return [*zip(column.members.values(), named.values(), strict=True), (values, others)]

    def _hides_members(self, part: Schema) -> bool:
        """Whether it lets an object have members that no `properties` here name, and that are not unknown."""
        branches = _listed(part, "anyOf", "oneOf")
        return (
            "$dynamicRef" in part
            or ("$ref" in part and id(part) not in self._targets)
            or ("discriminator" in part and not branches)
            or "keep" in (part.get("x-unknown"), part.get("x-plainvalue-unknown"))
            or any(
                "struct" in (self._kinds(branch) or ())
                and not any("properties" in each for each in self._parts([branch]))
                for branch in branches
            )
        )

    def _parts(self, schemas: list[Any]) -> list[Schema]:
        """These schemas, and all that may apply to the same value with them."""
        found: dict[int, Schema] = {}
        pending = schemas[::-1]
        while pending:
            part = pending.pop()
            if isinstance(part, dict) and id(part) not in found:
                found[id(part)] = part
                inner = _listed(part, "allOf", "anyOf", "oneOf", "if", "then", "else")
                inner += [*part.get("dependentSchemas", {}).values(), *part.get("dependencies", {}).values()]
                pending += reversed([self._targets.get(id(part)), *inner])
        return list(found.values())

    def _kinds(self, schema: Any) -> set[str] | None:
        """Those that its values have, null apart. None if it does not say."""
        if not isinstance(schema, dict):
            return None if schema is not False else set()
        if id(schema) not in self._known_kinds:
            self._known_kinds[id(schema)] = None  # for a reference that leads back here
            kinds = self._own_kinds(schema)
            for part in (self._targets.get(id(schema)), *_listed(schema, "allOf")):
                kinds = _both(kinds, self._kinds(part))
            for keyword in ("anyOf", "oneOf"):
                branches = list(map(self._kinds, _listed(schema, keyword)))
                if branches and None not in branches:
                    kinds = _both(kinds, set().union(*filter(None, branches)))
            self._known_kinds[id(schema)] = kinds
        return self._known_kinds[id(schema)]

    def _own_kinds(self, schema: Schema) -> set[str] | None:
        types = _listed(schema, "type")
        name = schema.get("format")
        if name in _BY_FORMAT and name in self._formats and (not types or "string" in types):
            return {_BY_FORMAT[name]}
        if types:
            kinds = {_BY_TYPE[name] for name in types if name in _BY_TYPE}
            is_wide = any(not -(2**63) <= schema.get(bound, 0) < 2**63 for bound in ("minimum", "maximum"))
            return {"decimal" if kind == "integer" and is_wide else kind for kind in kinds}
        if "enum" in schema or "const" in schema:
            values = schema.get("enum", [schema.get("const")])
            return {_BY_VALUE[type(value)] for value in values if value is not None}
        if schema.keys() & {"properties", "additionalProperties", "patternProperties"}:
            return {"struct"}
        return {"list"} if schema.keys() & {"items", "prefixItems"} else None


def _as_list(column: Column, parts: list[Schema]) -> list[tuple[Column, list[Any]]]:
    column.kind, column.item = "list", Column()
    items = [schema for part in parts for schema in _listed(part, "prefixItems", "items", "additionalItems")]
    return [(column.item, items)]


def _listed(schema: Schema, *keywords: str) -> list[Any]:
    """The values of keywords that each take one or a list."""
    values = (schema.get(keyword, []) for keyword in keywords)
    return [each for value in values for each in (value if isinstance(value, list) else [value])]


def _both(first: set[str] | None, second: set[str] | None) -> set[str] | None:
    if first is None or second is None:
        return second if first is None else first
    narrower = {
        a for one, other in ((first, second), (second, first)) for a in one if _NARROWS.get(a) in other
    }
    return first & second | narrower


def _one_kind(kinds: set[str]) -> str:
    if len(kinds) == 1:
        return kinds.pop()
    if not kinds or kinds & {"struct", "list"}:
        return "json"
    if kinds <= {"integer", "decimal", "double"}:
        return "double" if "double" in kinds else "decimal"
    return "string" if kinds <= {"string", *_BY_FORMAT.values()} else "text"


def _example(column: Column) -> object:
    """A record that shows what the rules on keys and epochs make of each column."""
    if column.kind == "struct":
        return {name: _example(member) for name, member in column.members.items()}
    if column.item:
        return [_example(column.item)] if column.kind == "list" else {"0": _example(column.item)}
    return _AN_EPOCH if column.kind in ("integer", "double") else None


def _respell(column: Column, cleaned: Any) -> None:
    if column.kind == "struct":
        column.members = dict(zip(cleaned, column.members.values(), strict=True))
        for name, member in column.members.items():
            _respell(member, cleaned[name])
    elif column.item:
        _respell(column.item, cleaned[0 if column.kind == "list" else "0"])
    elif isinstance(cleaned, str):
        column.kind = "time"
