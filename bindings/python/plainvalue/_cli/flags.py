"""The flag for each rule. They are made from Python's keywords, so the two cannot drift apart."""

import json
import re
from typing import Any, NamedTuple

from .._keywords import Keywords, rule_name

# The placeholder, for a flag that takes free text, and the help.
_WORDING: dict[str, tuple[str | None, str]] = {
    "syntax": (None, "relaxed reads comments and trailing commas; repair mends what it safely can"),
    "truncated": (None, "text that ends inside an array or object"),
    "bad_text": (None, "invalid UTF-8 and lone surrogates"),
    "non_finite": (None, "bare NaN, Infinity and -Infinity"),
    "nul_character": (None, "U+0000, which PostgreSQL refuses"),
    "duplicates": (None, "one key twice in an object"),
    "root": ("POINTER", "use only this part of the input, such as /data/rows"),
    "wrappers": (None, "unwrap the typed values of that database's exports"),
    "keys": (None, "the style of the output's keys; identifier suits a database"),
    "keep_keys": ("PATTERN", "objects whose own keys are data, such as /rates"),
    "collisions": (None, "two different keys that become one"),
    "dates": (None, "rewrite dates as RFC 3339"),
    "zone": ("ZONE", "the zone of times that state none: UTC, +03:00 or an IANA name"),
    "date_formats": ("PATTERN", "a further spelling of dates, such as %%d.%%m.%%Y"),
    "month_names": ("NAME", "a month's name for %%b and %%B, January's first; or all twelve as a JSON list"),
    "zone_data": ("FILE", "TZif files in Base64, by the names of their zones: a file, or JSON text"),
    "epoch_keys": ("PATTERN", "members whose numbers are times, such as '*_at'"),
    "epoch_unit": (None, "the unit of those numbers"),
    "trim": (None, "strip white space around string values"),
    "nulls": ("TEXT", "a string value that means null, such as N/A"),
    "wide_numbers": (None, "the C API's report says if a number may not fit 64 bits"),
    "big_integers": (None, "string quotes integers beyond 2^53 - 1"),
    "schema": ("FILE", "a JSON Schema: a JSON or YAML file, FILE#POINTER for a part of one, or JSON text"),
    "documents": ("FILE", "what a $ref may lead to, by URI: a file, or JSON text"),
    "formats": ("NAME", "a format that is enforced, such as email"),
    "schema_for": (None, "whose spelling of keys and dates the schema describes"),
    "defaults": (None, "missing properties that have a default"),
    "errors": (None, "whether a failure lists every fault"),
    "coerce": (None, "convert values to the type that the schema wants"),
    "lossy": (None, "drop and report list elements that fail the schema"),
    "unknown": (None, "members that the schema does not name"),
    "output": (None, "the layout; canonical is RFC 8785"),
    "report": (None, "which actions the report lists"),
    "records": (None, "values follow one another in any layout; sse is server-sent events"),
    "bad_records": (None, "what to do with a record that fails"),
    "inference": (None, "loose suits a sample that is a small part of the data"),
    "limits": ("NAME=N", "depth, bytes or report, such as depth=1000"),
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
    keyword: Flag(flag_of(keyword), kind, *_WORDING[keyword])
    for keyword, kind in Keywords.__annotations__.items()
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
