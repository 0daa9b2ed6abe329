"""The flag for each rule."""

import json
import re
from typing import Any, NamedTuple

from .._keywords import Keywords, rule_name

# The placeholder, for a flag that takes free text, and the help.
# Generated from docs/rules.schema.json by `make catalogue`.
_WORDING: dict[str, tuple[str | None, str]] = {
    "syntax": (None, "how far the input may stray from JSON; relaxed reads comments and trailing commas"),
    "truncated": (None, "text that ends inside an array or object"),
    "bad_text": (None, "invalid UTF-8 and lone surrogates"),
    "non_finite": (None, "bare NaN, Infinity and -Infinity"),
    "nul_character": (None, "U+0000, which PostgreSQL refuses"),
    "duplicates": (None, "one key twice in an object"),
    "root": ("POINTER", "use only this part of the input"),
    "wrappers": (None, "unwrap the typed values of that database's exports"),
    "nest": ("SEPARATOR", "keys that hold this separator become nested objects"),
    "keys": (None, "the style of the output's keys"),
    "keep_keys": ("PATTERN", "objects whose own keys are data, such as /rates"),
    "collisions": (None, "two different keys that become one"),
    "flatten": ("SEPARATOR", "members of nested objects move up, their names joined by this separator"),
    "dates": (None, "rewrite dates as RFC 3339"),
    "zone": ("ZONE", "the zone of times that state none: UTC, +03:00 or an IANA name"),
    "date_formats": ("PATTERN", "further spellings of dates, such as %%d.%%m.%%Y"),
    "month_names": ("NAME", "what %%b and %%B read beside English, from January on"),
    "zone_data": ("FILE", "TZif files by the names of their zones, for a host that has no database"),
    "epoch_keys": ("PATTERN", "members whose numbers are times, such as *_at"),
    "epoch_unit": (None, "the unit of a time that is a number"),
    "decode": ("NAME", "encodings to undo in string values, in order and before trim"),
    "trim": (None, "strip Unicode white space around string values"),
    "nulls": ("TEXT", "string values that mean null after trim, such as N/A"),
    "big_integers": (None, "integer literals beyond 2^53 - 1 in size, which JavaScript would round"),
    "wide_numbers": (None, "whether the report says if the output may hold a number that 64 bits cannot"),
    "schema": ("FILE", "the shape of the output, in any draft from 4 to 2020-12, or OpenAPI's"),
    "documents": ("FILE", "what a $ref may lead to"),
    "formats": ("NAME", "the formats that are enforced; unless stated, those of dates, uuid and uri"),
    "schema_for": (None, "whose spelling of keys and dates the schema describes"),
    "defaults": (
        None,
        "whether a missing property gets its default; unless stated, only from your own schema",
    ),
    "errors": (None, "whether a failure lists every fault"),
    "coerce": (None, 'convert values to the type that is wanted, such as "12" to an integer'),
    "lossy": (None, "drop and report the elements and map entries that do not fit"),
    "unknown": (None, "members that the schema does not name"),
    "output": (None, "the layout of the output"),
    "report": (None, "which actions the report lists; it counts them all"),
    "records": (None, "how a stream is cut into records"),
    "bad_records": (None, "a stream's records that fail"),
    "inference": (None, "how closely inferred rules describe their sample"),
    "limits": ("NAME=N", "the most that is nested, read or written, and listed (depth, bytes, report)"),
    "version": (None, "the format of the rules"),
}
# End of the generated part.

# What only a flag takes.
_NOTES = {
    "month_names": "; one name, or all twelve as a JSON list",
    "zone_data": "; a file, or JSON text",
    "schema": "; a JSON or YAML file, FILE#POINTER for a part of one, or JSON text",
    "documents": "; a file, or JSON text",
}

# Flags that are short for one value of a rule: the keyword, the value and the help.
SHORTHANDS: dict[str, tuple[str, Any, str]] = {
    "--lines": ("records", "lines", "read one record a line (the default for .jsonl and .ndjson)"),
    "--array": ("records", "array", "read the elements of one array, however large, as records"),
    "--no-formats": ("formats", [], "enforce no format, as the standard has it"),
    "--loose": ("inference", "loose", "the sample is a small part of the data: require no member"),
}


class Flag(NamedTuple):
    name: str
    kind: Any
    placeholder: str | None
    meaning: str


def flag_of(rule: str) -> str:
    """The flag's name for a rule's name or keyword."""
    return "--" + re.sub("_|(?=[A-Z])", "-", rule).lower()


FLAGS = {
    keyword: Flag(
        flag_of(keyword), Keywords.__annotations__[keyword], text, meaning + _NOTES.get(keyword, "")
    )
    for keyword, (text, meaning) in _WORDING.items()
    if keyword not in ("version", "wide_numbers")  # neither changes anything that the command shows
}


def as_flags(rules: dict[str, Any]) -> str:
    """The flags that state these rules, as one would type them in a shell."""
    import shlex  # only a hint needs it

    return shlex.join(word for rule, value in rules.items() for word in _words(rule, value))


def _words(rule: str, value: Any) -> list[str]:
    flag = flag_of(rule)
    for shorthand, (keyword, constant, _) in SHORTHANDS.items():
        if (rule_name(keyword), constant) == (rule, value):
            return [shorthand]
    if isinstance(value, bool):
        return [flag if value else flag.replace("--", "--no-", 1)]
    if rule == "limits":
        return [flag, ",".join(f"{name}={number}" for name, number in value.items())]
    if isinstance(value, list):
        return [word for each in value for word in _words(rule, each)]
    text = value if isinstance(value, str) else json.dumps(value)
    return [f"{flag}={text}"] if text.startswith("-") else [flag, text]
