"""Swift structs with their `sources`, and a decoder with a schema for only what a type cannot say."""

import json
import re
from collections.abc import Mapping
from typing import Any

from .layout import Brackets, Code, Layout, around
from .names import Style, pascal
from .outline import Field, Outline, Record, Schema, Value

_LAYOUT = Layout(width=100, step="  ")
_JSON_LAYOUT = _LAYOUT._replace(last_comma="")
_SCALARS = {"string": "String", "integer": "Int", "number": "Double", "boolean": "Bool"}
_KEYWORDS = re.compile(
    "associatedtype|class|deinit|enum|extension|fileprivate|func|import|inout|internal|let|operator|private"
    "|precedencegroup|protocol|public|rethrows|static|struct|subscript|typealias|var|break|case|catch|continue"
    "|default|defer|do|else|fallthrough|for|guard|if|in|repeat|return|throw|switch|where|while|as|await|false|is"
    "|nil|super|throws|true|try"
)
# Backticks do not free these: the last four are members of the coding keys that Swift makes.
_RESERVED_FIELDS = ("self", "init", "rawValue", "hashValue", "stringValue", "intValue")
_RESERVED_TYPES = {
    *("Any", "AnyObject", "Array", "Bool", "Codable", "CodingKey", "CodingKeys", "Data", "Date", "Decimal"),
    *(
        "Decodable",
        "Decoder",
        "Dictionary",
        "Double",
        "Encodable",
        "Encoder",
        "Equatable",
        "Error",
        "Foundation",
    ),
    *(
        "Int",
        "Optional",
        "PlainDecoder",
        "PlainValue",
        "PlainValueKit",
        "Protocol",
        "Rules",
        "Self",
        "Sendable",
    ),
    *("Set", "Source", "Sourced", "String", "Swift", "Type"),
}
# A property finds any alike key by itself, and the other rules need a whole schema.
_LEFT_OUT = ("keys", "keepKeys", "unknown", "documents", "formats", "defaults", "errors")


def write(schema: Schema, rules: Mapping[str, Any], name: str) -> str:
    return _File(Outline(schema, name, Style(_field_name, _RESERVED_TYPES)), rules, name).text()


def _field_name(words: list[str]) -> str:
    name = words[0] + pascal(words[1:])
    return f"{name}_" if name in _RESERVED_FIELDS else name


def _string(text: str) -> str:
    def escaped(each: str) -> str:
        return f"\\{each}" if each in '"\\' else each if each.isprintable() else f"\\u{{{ord(each):x}}}"

    return '"' + "".join(map(escaped, text)) + '"'


def _json(value: object) -> Code:
    if isinstance(value, Mapping):
        return Brackets(
            "{", [around(f"{json.dumps(key)}: ", _json(each)) for key, each in value.items()], "}"
        )
    return json.dumps(value)


class _File:
    def __init__(self, outline: Outline, rules: Mapping[str, Any], name: str) -> None:
        self._outline, self._name = outline, name
        self._rules = {rule: value for rule, value in rules.items() if rule not in _LEFT_OUT}
        top = outline.top.record
        # The other types are nested in the top one, or start with its name if it is no struct.
        self._is_struct = top is not None and top.name == name and not top.entries
        if _converts(outline.top):
            definitions = {"$defs": outline.definitions} if outline.definitions else {}
            self._rules["schema"] = self._schema(outline.top) | definitions

    def text(self) -> str:
        parts = [["import Foundation", "import PlainValueKit"]]
        records = [each for each in reversed(self._outline.records) if not each.entries]
        if self._is_struct:
            parts.append(self._struct(records[0], 0))
            nested = [line for each in records[1:] for line in ["", *self._struct(each, 1)]]
            parts += [[f"extension {self._name} {{", *nested[1:], "}"]] if nested else []
        elif not _has_struct(self._outline.top):
            parts.append(self._wrapper())
        else:
            parts.append([f"typealias {self._name} = {self._type(self._outline.top)}"])
            parts += [self._struct(each, 0) for each in records]
        parts.append([f"extension {self._name} {{", *self._decoder(), "}"])
        return "\n\n".join(map("\n".join, parts)) + "\n"

    def _wrapper(self) -> list[str]:
        """A mere alias of `[String]` would share its `decoder` with every other."""
        kind = self._type(self._outline.top)
        return [
            f"struct {self._name}: Codable, Equatable, Sendable {{",
            f"  let value: {kind}",
            "",
            "  init(from decoder: any Decoder) throws {",
            f"    value = try decoder.singleValueContainer().decode({kind}.self)",
            "  }",
            "",
            "  func encode(to encoder: any Encoder) throws {",
            "    var container = encoder.singleValueContainer()",
            "    try container.encode(value)",
            "  }",
            "}",
        ]

    def _decoder(self) -> list[str]:
        if not self._rules:
            return ["  static func decoder() throws -> PlainDecoder { PlainDecoder() }"]
        lines = _JSON_LAYOUT.lines(_json(self._rules), 3)
        # No text can end a raw string, or start an escape in it, that has more hashes than it has.
        hashes = "#" * (1 + max(map(len, re.findall("#+", "".join(lines))), default=0))
        return [
            "  static func decoder() throws -> PlainDecoder {",
            f'    let rules = {hashes}"""',
            *lines,
            f'      """{hashes}',
            "    return try PlainDecoder(rules: Rules(json: rules))",
            "  }",
        ]

    def _struct(self, record: Record, depth: int) -> list[str]:
        sources = [
            around(f"{_string(each.name)}: ", source)
            for each in record.fields.values()
            if (source := _source(each))
        ]
        protocols = "Codable, Equatable, Sendable" + (", Sourced" if sources else "")
        lines = _LAYOUT.lines(f"struct {self._type_name(record)}: {protocols} {{", depth)
        for each in record.fields.values():
            name = f"`{each.name}`" if _KEYWORDS.fullmatch(each.name) else each.name
            lines += _LAYOUT.comment("//", each.value.comment, depth + 1)
            lines += _LAYOUT.lines(f"let {name}: {self._type(each.value, not each.is_required)}", depth + 1)
        if sources:
            lines += [
                "",
                *_LAYOUT.lines(Brackets("static let sources: [String: Source] = [", sources, "]"), depth + 1),
            ]
        return lines + _LAYOUT.lines("}", depth)

    def _type_name(self, record: Record) -> str:
        return record.name if self._is_struct else self._name + record.name

    def _type(self, value: Value | None, is_optional: bool = False) -> str:
        if value is None or len(value.types) != 1:
            return "PlainValue?" if is_optional else "PlainValue"
        (kind,) = value.types
        if kind == "object" and value.record:
            name = "[String: PlainValue]" if value.record.entries else self._type_name(value.record)
        elif kind == "object":
            name = f"[String: {self._type(value.entries)}]"
        elif kind == "array":
            name = f"[{self._type(value.items)}]"
        else:
            name = "Date" if value.format else "Decimal" if value.is_decimal else _SCALARS[kind]
        return name + "?" * (is_optional or value.is_nullable)

    def _schema(self, value: Value, names_all: bool = False) -> dict[str, Any]:
        """It runs before the `sources`, so it has the input's keys."""
        schema: dict[str, Any] = {}
        if value.rules and value.types:
            types = [*value.types, *["null"] * value.is_nullable]
            schema["type"] = types if len(types) > 1 else types[0]
            schema |= {"format": value.format} if value.format else {}
        target, shared = value.reference or ("", set())
        schema |= {rule: each for rule, each in value.rules.items() if rule not in shared}
        schema |= {"$ref": target} if target else {}
        if value.record:
            properties = {}
            for each in value.record.fields.values():
                inner = {} if _is_numbered(each) else self._schema(each.value)
                # A key that has no property of its own could serve another that is alike.
                if inner or (each.key is not None and (names_all or each.has_rival)):
                    properties[each.name if each.key is None else each.key] = inner
            schema |= {"properties": properties} if properties else {}
        entries = value.record.entries if value.record else value.entries
        if entries and (inner := self._schema(entries)):
            schema["additionalProperties"] = inner
        # `coerce` wraps an object in a list only if `items` finds one of its members.
        if value.items and (inner := self._schema(value.items, names_all="x-coerce" in value.rules)):
            schema["items"] = inner
        return schema


def _has_struct(value: Value | None) -> bool:
    if value is None or len(value.types) != 1:
        return False
    return not value.record.entries if value.record else _has_struct(value.items or value.entries)


def _converts(value: Value | None) -> bool:
    """Whether it, or something within it, needs a schema."""
    if value is None:
        return False
    if value.record:
        inner = [each.value for each in value.record.fields.values() if not _is_numbered(each)]
        if any(map(_converts, [*inner, value.record.entries])):
            return True
    return bool(value.rules) or _converts(value.items) or _converts(value.entries)


def _is_numbered(field: Field) -> bool:
    """Whether it is a list that `sources` can collect, since no slot needs the schema."""
    return field.value.rules.keys() == {"x-collect"} and not _converts(field.value.items)


def _source(field: Field) -> Code | None:
    if not _is_numbered(field):
        return None if field.is_alike or field.key is None else f".key({_string(field.key)})"
    slots = field.value.rules["x-collect"]
    if isinstance(slots, str):
        return f".numbered({_string(slots)})"
    return Brackets(
        ".numbered([", [f"{_string(name)}: {_string(each)}" for name, each in slots.items()], "])"
    )
