"""An inferred schema as named types, whatever the language."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, TypeAlias

from .names import Style, folded, numbered, pascal, singular, surely_alike, words_of

Schema: TypeAlias = Mapping[str, Any]

_MONEY = ("price", "amount", "cost", "balance", "fee", "tax", "subtotal", "salary", "revenue")
# Fewer members than this are too often the same by chance for two things to share a type.
_SHARED_FROM = 3


@dataclass
class Value:
    """What one schema describes. With no `types` it is any value."""

    types: list[str]
    is_nullable: bool
    format: str | None
    # Whether it is an amount, or came as text whose digits must all be kept.
    is_decimal: bool
    # The extensions that convert it, and the `pattern` that guards them.
    rules: dict[str, Any]
    # The `$ref` that some of them come from, and their names.
    reference: tuple[str, set[str]] | None
    comment: str
    record: "Record | None" = None
    items: "Value | None" = None
    entries: "Value | None" = None


@dataclass
class Field:
    name: str
    # Its key in the input; None if a path or `x-collect` makes it.
    key: str | None
    # Whether its name finds that key where alike keys match.
    is_alike: bool
    # Whether another key is alike to its own.
    has_rival: bool
    is_required: bool
    value: Value


@dataclass
class Record:
    name: str
    # By their names in the schema.
    fields: dict[str, Field] = field(default_factory=dict)
    # The other members, if it is also a map.
    entries: Value | None = None


def _is_decimal(types: list[str], rules: Schema, words: list[str]) -> bool:
    if "units" in rules.get("x-number-format", ()):
        return True
    return "number" in types and ("x-number-format" in rules or singular(words)[-1] in _MONEY)


class Outline:
    """`records` has each after those that it uses."""

    def __init__(self, schema: Schema, name: str, style: Style) -> None:
        if not (name.isascii() and name.isidentifier() and name[0].isupper()):
            raise ValueError(f"a type's name has letters and digits, and starts with a capital: not {name!r}")
        if name in style.reserved_types:
            raise ValueError(f"{name!r} is the name of a type that the source needs; choose another")
        self.records: list[Record] = []
        self.definitions: Mapping[str, Schema] = schema.get("$defs", {})
        self._style = style
        self.type_names = {name}
        self._known: dict[tuple[str, str], Record] = {}
        self._numberings: dict[str, Iterator[list[str]]] = {}
        self.top = self._value(schema, [], [], top_name=name)

    def _value(
        self, schema: Schema, words: list[str], owner: list[str], is_slot: bool = False, top_name: str = ""
    ) -> Value:
        written = schema
        while "$ref" in schema:
            own = {keyword: each for keyword, each in schema.items() if keyword != "$ref"}
            schema = {**self.definitions[schema["$ref"].removeprefix("#/$defs/")], **own}
        rules = {
            keyword: each
            for keyword, each in schema.items()
            if keyword == "pattern" or (keyword.startswith("x-") and keyword != "x-from")
        }
        types = [schema["type"]] if isinstance(schema.get("type"), str) else list(schema.get("type", ()))
        # A table needs a value of several types as text, but a program does not.
        if "contentMediaType" in schema:
            types = []
            rules.pop("x-coerce", None)
        value = Value(
            types=[each for each in types if each != "null"],
            is_nullable="null" in types,
            format=schema.get("format"),
            is_decimal=_is_decimal(types, rules, words),
            rules=rules,
            reference=(written["$ref"], rules.keys() - written.keys()) if "$ref" in written else None,
            comment=schema.get("$comment", "") if types else "",
        )
        if "properties" in schema:
            # At the top, a union or a conversion needs a type of its own around the record.
            name = top_name if types == ["object"] and not rules else ""
            value.record = self._record(schema, words, owner, is_slot, name)
        elif "additionalProperties" in schema:
            value.entries = self._value(schema["additionalProperties"], singular(words), owner)
        if "items" in schema:
            slots = rules.get("x-collect")
            value.items = self._value(schema["items"], singular(words), owner, isinstance(slots, dict))
            if isinstance(slots, dict) and value.items.record:
                fields = value.items.record.fields
                rules["x-collect"] = {fields[name].name: pattern for name, pattern in slots.items()}
        return value

    def _record(self, schema: Schema, words: list[str], owner: list[str], is_slot: bool, name: str) -> Record:
        properties: Mapping[str, Schema] = schema["properties"]
        required = set(schema.get("required", ()))
        shape = json.dumps([properties, sorted(required), schema.get("additionalProperties"), is_slot])
        identity = (shape, "" if len(properties) >= _SHARED_FROM else pascal(words))
        if identity in self._known:
            return self._known[identity]
        record = self._known[identity] = Record(name or self._type_name(words, owner))
        keys = {
            own: None if is_slot or each.keys() & {"x-collect", "x-path"} else each.get("x-from", own)
            for own, each in properties.items()
        }
        uses = Counter(folded(key) for key in keys.values() if key is not None)
        names = self._field_names(keys)
        for own, key in keys.items():
            has_rival = key is not None and uses[folded(key)] > 1
            is_alike = key is None or key == names[own] or (surely_alike(names[own], key) and not has_rival)
            value = self._value(properties[own], words_of(own), words)
            record.fields[own] = Field(names[own], key, is_alike, has_rival, own in required, value)
        if "additionalProperties" in schema:
            record.entries = self._value(schema["additionalProperties"], [*words, "entry"], owner)
        self.records.append(record)
        return record

    def _type_name(self, words: list[str], owner: list[str]) -> str:
        def is_free(name: str) -> bool:
            is_taken = name in self.type_names or name in self._style.reserved_types
            return name.isidentifier() and name[0].isupper() and len(name) > 1 and not is_taken

        words = words or ["item"]
        choices = [words, [*owner, *words], [*words, "info"]]
        name = next(filter(is_free, map(pascal, choices)), "")
        stem = words if pascal(words)[0].isupper() and pascal(words).isidentifier() else ["item", *words]
        while not is_free(name):
            name = pascal(next(self._numberings.setdefault(pascal(stem), numbered(stem))))
        self.type_names.add(name)
        return name

    def _field_names(self, keys: Mapping[str, str | None]) -> dict[str, str]:
        """No name may find another field's key, so a key that is a legal name has first choice."""

        def spelled(words: list[str]) -> str:
            return self._style.field(words if words and not words[0][0].isdigit() else ["field", *words])

        names: dict[str, str] = {}
        taken: set[str] = set()
        forms = {folded(key) for key in keys.values() if key is not None}
        for own, key in keys.items():
            if spelled(words_of(own)) == key:
                names[own] = key
                taken.add(folded(key))
        numberings: dict[str, Iterator[list[str]]] = {}
        for own, key in keys.items():
            words = words_of(own)
            choices = chain([words], numberings.setdefault(spelled(words), numbered(words)))
            while own not in names:
                form = folded(name := spelled(next(choices)))
                if form not in taken and (form not in forms or (key is not None and folded(key) == form)):
                    names[own] = name
                    taken.add(form)
        return names
