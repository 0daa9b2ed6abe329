"""Writes each language's names of rules from the catalogue, docs/rules.schema.json.

Beside JSON Schema's own keywords, an entry there may have:

    title              the name of the type of its words or members; entries may share one
    enumDescriptions   the meaning of each word
    longWords          Swift's names for the words that are abbreviations
    takes              what its value is, in a few words, where that is no list of words
    placeholder        what stands for the value of its flag
    page               where docs/ explains it
    shared             of an extension: other tools may use its short name

In each file, only the lines between the two markers are written.
"""

import argparse
import json
import keyword
import re
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

Entry = dict[str, Any]
Lines = Iterator[str]

PROJECT = Path(__file__).resolve().parent.parent
BEGIN = "Generated from docs/rules.schema.json by `make catalogue`."
END = "End of the generated part."
WIDTH = 110

CATALOGUE = json.loads((PROJECT / "docs/rules.schema.json").read_text(encoding="utf-8"))
RULES: dict[str, Entry] = {name: it for name, it in CATALOGUE["properties"].items() if name[0] != "$"}
EXTENSIONS: dict[str, Entry] = {
    name[2:]: it for name, it in CATALOGUE["$defs"]["schema"]["properties"].items() if name[:2] == "x-"
}


def is_schema(entry: Entry) -> bool:
    return entry.get("$ref") == "#/$defs/schema"


def resolved(entry: Entry) -> Entry:
    if "$ref" not in entry or is_schema(entry):
        return entry
    _, section, name = entry["$ref"].split("/")
    return {**CATALOGUE[section][name], **entry}


def forms(entry: Entry) -> list[Entry]:
    """The entry once for each type that it allows."""
    entry = resolved(entry)
    if isinstance(entry.get("type"), list):
        return [{**entry, "type": kind} for kind in entry["type"]]
    return [resolved(form) for form in entry.get("anyOf", [entry])]


def choices(entry: Entry) -> list[Any]:
    """The values that an entry lists, the default first."""
    values = [False, True] if entry.get("type") == "boolean" else entry.get("enum", [])
    return sorted(values, key=lambda value: value != entry.get("default"))


def word_types(entries: Iterable[Entry]) -> dict[str, dict[str, str]]:
    """By title, each word with its meaning."""
    types: dict[str, dict[str, str]] = {}
    for entry in entries:
        words = entry.get("items", entry)
        if "enumDescriptions" in words:
            meanings = zip(words["enum"], words["enumDescriptions"], strict=True)
            types.setdefault(words["title"], {}).update(meanings)
    return types


def camel(name: str) -> str:
    return re.sub(r"-(\w)", lambda match: match[1].upper(), name)


def snake(name: str) -> str:
    name = re.sub("-|(?=[A-Z])", "_", name).lower()
    return name + "_" * keyword.iskeyword(name)


def wrapped(text: str, first: str, rest: str | None = None, width: int = WIDTH) -> list[str]:
    indents: dict[str, Any] = {"initial_indent": first, "subsequent_indent": rest or first}
    return textwrap.wrap(text, width, break_on_hyphens=False, break_long_words=False, **indents)


def phrase(entry: Entry) -> str:
    """The description as plain text, to stand in a list."""
    text: str = entry["description"].replace("`", "").removesuffix(".")
    return text[0].lower() + text[1:] if re.match("[A-Z][a-z ]", text) else text


def values(entry: Entry, spell: Callable[[Any], str]) -> list[str]:
    """What a rule takes, the default first."""
    if "properties" in entry:
        return [spell({name: member["default"] for name, member in entry["properties"].items()})]
    if listed := choices(entry):
        return [spell(value) for value in listed]
    takes = entry.get("takes") or "a list of " + " and ".join(map(spell, entry["items"]["enum"]))
    return [spell(entry["default"]), takes] if entry.get("default") in ("", [], {}, True) else [takes]


def compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def in_code(value: object) -> str:
    return f"`{value if value and isinstance(value, str) else compact(value)}`"


# The core


def core_vocabulary(name: str, words: Iterable[str]) -> Lines:
    start, text = f"    static var {name}: Vocabulary {{", " ".join(words)
    if len(line := f'{start} "{text}" }}') <= WIDTH:
        yield line
    else:
        yield from (start, '      """', " \\\n".join(wrapped(text, "      ", width=WIDTH - 2)), '      """')
        yield "    }"


def core_enum(title: str, words: list[str], subsets: dict[str, list[str]] | None = None) -> Lines:
    cases = ", ".join("`default`" if word == "default" else camel(word) for word in words)
    yield f"  package enum {title}: UInt8, BitwiseCopyable, Sendable, Word {{"
    yield from (line.removesuffix(",") for line in wrapped(cases, "    case "))
    yield from core_vocabulary("names", words)
    for name, subset in (subsets or {}).items():
        yield from core_vocabulary(f"{name}Names", subset)
    yield "  }"


def core_words() -> Lines:
    shared = [name for name, entry in EXTENSIONS.items() if entry.get("shared")]
    enums = [core_enum("Rule", list(RULES)), core_enum("Extension", list(EXTENSIONS), {"shared": shared})]
    entries = [*RULES.values(), *EXTENSIONS.values()]
    enums += (core_enum(it["title"], list(it["properties"])) for it in entries if "properties" in it)
    for title, words in word_types(entries).items():
        taken = {name: list(word_types([entry]).get(title, words)) for name, entry in RULES.items()}
        enums.append(
            core_enum(title, list(words), {name: it for name, it in taken.items() if it != list(words)})
        )
    yield "package enum Catalogue {"
    yield "\n\n".join("\n".join(lines) for lines in enums)
    yield "}"


# The Swift kit


def swift_type(entry: Entry) -> str:
    entry = forms(entry)[-1]
    if "title" in entry:
        return str(entry["title"])
    if entry.get("type") == "array":
        return f"[{swift_type(entry['items'])}]"
    if entry.get("type") == "object":
        return f"[String: {swift_type(entry.get('additionalProperties', {}))}]"
    if "contentEncoding" in entry:
        return "Data"
    return {"string": "String", "boolean": "Bool"}.get(entry.get("type", ""), "PlainValue")


def swift_rules() -> Lines:
    rules = {name: entry for name, entry in RULES.items() if name != "version"}
    yield "extension Rules {"
    yield "  /// Rules with these settings; see the properties of the same names."
    yield "  public init("
    yield ",\n".join(f"    {name}: {swift_type(entry)}? = nil" for name, entry in rules.items())
    yield from ("  ) {", "    self.init(file: PlainObject())")
    yield from (f"    self.{name} = {name}" for name in rules)
    yield "  }"
    for name, entry in rules.items():
        default = f" By default {in_code(entry['default'])}." if choices(entry) and "default" in entry else ""
        yield from ("", *wrapped(entry["description"] + default, "  /// "))
        yield f"  public var {name}: {swift_type(entry)}? {{"
        yield f'    get {{ self["{name}"] }}'
        yield f'    set {{ self["{name}"] = newValue }}'
        yield "  }"
    yield "}"


def swift_words() -> Lines:
    for title, words in word_types(RULES.values()).items():
        users = {name: it for name, it in RULES.items() if it.get("items", it).get("title") == title}
        long = {word: name for it in users.values() for word, name in it.get("longWords", {}).items()}
        names = {word: long.get(word, camel(word)) for word in words}
        yield from ("", "extension Rules {")
        yield f"  /// A word of {' and '.join(f'``{name}``' for name in users)}."
        yield f"  public struct {title}: RuleWord, RuleValue {{"
        yield from (
            "    public let rawValue: String",
            "    public init(rawValue: String) { self.rawValue = rawValue }",
            "",
        )
        for word, meaning in words.items():
            yield from wrapped(meaning, "    /// ")
            yield f'    public static let {names[word]} = Self(rawValue: "{word}")'
        start, cases = (
            "    public static let allCases: [Self] = [",
            ", ".join(f".{it}" for it in names.values()),
        )
        fits = len(start + cases) < WIDTH
        yield ""
        yield from [f"{start}{cases}]"] if fits else [start, *wrapped(cases + ",", "      "), "    ]"]
        yield from ("  }", "}")


# Python


def python_type(entry: Entry) -> str:
    if len(each := forms(entry)) > 1:
        return " | ".join(map(python_type, each))
    entry = each[0]
    if "const" in entry:
        return f"Literal[{entry['const']}]"
    if "enum" in entry:
        words = ", ".join(map(json.dumps, choices(entry)))
        return f"Literal[{words}]" if len(words) < 80 else "str"  # a longer list would bury the others
    if "properties" in entry:
        return str(entry["title"])
    if entry.get("type") == "array":
        return f"Sequence[{python_type(entry.get('items', {}))}]"
    if entry.get("type") == "object":
        return f"Mapping[str, {python_type(entry.get('additionalProperties', {}))}]"
    return {"string": "str", "boolean": "bool", "integer": "int", "null": "None"}.get(
        entry.get("type", ""), "Any"
    )


def python_class(name: str, summary: str, entries: dict[str, Entry]) -> Lines:
    yield from (f"class {name}(TypedDict, total=False):", f'    """{summary}"""', "")
    yield from (f"    {snake(name)}: {python_type(entry)}" for name, entry in entries.items())
    yield from ("", "")


def python_keywords() -> Lines:
    for entry in (*RULES.values(), *EXTENSIONS.values()):
        if "properties" in entry:
            yield from python_class(entry["title"], entry["description"], entry["properties"])
    settings = {name: entry for name, entry in RULES.items() if not is_schema(entry)}
    yield from python_class(
        "Settings", "Every rule but `schema`. A default comes first in its list.", settings
    )
    yield from python_class("Extensions", "Every extension, without its `x-`.", EXTENSIONS)


def python_flags() -> Lines:
    yield "_WORDING: dict[str, tuple[str | None, str]] = {"
    for name, entry in RULES.items():
        meaning = phrase(entry).replace("%", "%%")
        if "properties" in entry:
            meaning += f" ({', '.join(entry['properties'])})"
        placeholder = json.dumps(entry["placeholder"]) if "placeholder" in entry else "None"
        text = repr(meaning) if '"' in meaning else json.dumps(meaning)
        line = f'    "{snake(name)}": ({placeholder}, {text}),'
        long = f'    "{snake(name)}": (\n        {placeholder},\n        {text},\n    ),'
        yield line if len(line) <= WIDTH else long
    yield "}"


# TypeScript, the header, the docs and the catalogue itself


def typescript_type(entry: Entry) -> str:
    if len(each := forms(entry)) > 1:
        return " | ".join(map(typescript_type, each))
    entry = each[0]
    if "enum" in entry:
        words = " | ".join(map(json.dumps, choices(entry)))
        return words if len(words) < 90 else "string"
    if "properties" in entry:
        members = (f"{name}?: {typescript_type(it)}" for name, it in entry["properties"].items())
        return f"{{ {'; '.join(members)} }}"
    if entry.get("type") == "array":
        element = typescript_type(entry["items"])
        return f"readonly ({element})[]" if " " in element else f"readonly {element}[]"
    if entry.get("type") == "object":
        return f"Readonly<Record<string, {typescript_type(entry.get('additionalProperties', {}))}>>"
    return {"string": "string", "boolean": "boolean", "integer": "number"}.get(
        entry.get("type", ""), "Schema"
    )


def typescript_rules() -> Lines:
    for name, entry in RULES.items():
        yield f"  /** {entry['description']} */"
        yield f"  {name}?: {typescript_type(entry)};"


def header_list() -> Lines:
    for name, entry in RULES.items():
        start, margin = f" *   {name:13}", " *" + " " * 16
        taken = " | ".join(values(entry, compact))
        line = f"{start}{taken:27} {phrase(entry)}"
        fits = len(taken) <= 27 and len(line) <= WIDTH
        yield from [line] if fits else [start + taken, *wrapped(phrase(entry), margin + "  ")]


def docs_table() -> Lines:
    yield from ("", "| rule | values (default first) | meaning |", "|---|---|---|")
    for name, entry in RULES.items():
        rule = f"[`{name}`]({entry['page'].removeprefix('rules.md')})" if "page" in entry else f"`{name}`"
        yield f"| {rule} | {', '.join(values(entry, in_code))} | {entry['description']} |"
    yield ""


def long_names() -> Lines:
    yield '      "properties": {'
    yield ",\n".join(
        f'        "x-plainvalue-{name}": {{"$ref": "#/$defs/schema/properties/x-{name}"}}'
        for name in EXTENSIONS
    )
    yield "      },"
    yield f'      "patternProperties": {{"^x-plainvalue-(?!({"|".join(EXTENSIONS)})$)": false}},'


PARTS: dict[str, Callable[[], Lines]] = {
    "Sources/PlainValueCore/Base/Catalogue.swift": core_words,
    "Sources/PlainValueKit/Normalizer/Rules+Properties.swift": swift_rules,
    "Sources/PlainValueKit/Normalizer/Rules+Words.swift": swift_words,
    "bindings/python/plainvalue/_keywords.py": python_keywords,
    "bindings/python/plainvalue/_cli/flags.py": python_flags,
    "bindings/js/src/rules.ts": typescript_rules,
    "include/plainvalue.h": header_list,
    "docs/rules.md": docs_table,
    "docs/rules.schema.json": long_names,
}


def regenerated(text: str, part: Lines) -> str:
    lines = text.split("\n")
    [begin], [end] = ([index for index, line in enumerate(lines) if it in line] for it in (BEGIN, END))
    return "\n".join([*lines[: begin + 1], *part, *lines[end:]])


def main() -> None:
    parser = argparse.ArgumentParser(description="Writes each language's names of rules.")
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if a file is stale")
    parser.add_argument("files", nargs="*", default=list(PARTS), help="only these, from the project's top")
    options = parser.parse_args()
    stale = []
    for name in options.files:
        text = (PROJECT / name).read_text(encoding="utf-8")
        if (fresh := regenerated(text, PARTS[name]())) != text:
            stale.append(name)
            if not options.check:
                (PROJECT / name).write_text(fresh, encoding="utf-8")
    if stale and options.check:
        sys.exit("\n".join(f"{name} differs from the catalogue; run `make catalogue`" for name in stale))


if __name__ == "__main__":
    main()
