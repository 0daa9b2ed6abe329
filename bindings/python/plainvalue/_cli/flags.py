"""The flag for each rule. They are made from Python's keywords, so the two cannot drift apart."""

import re
from typing import Any, NamedTuple, get_args, get_type_hints

from .._rules import Keywords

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


class Flag(NamedTuple):
    name: str
    kind: Any
    placeholder: str | None
    meaning: str

    def usage(self, value: str | None) -> str:
        """The flag with that value, else with what could stand there other than the default."""
        if self.kind is bool:
            return self.name
        return f"{self.name} {value or self.placeholder or '|'.join(get_args(self.kind)[1:])}"


def flag_of(rule: str) -> str:
    """The flag's name for a rule's name or keyword."""
    return "--" + re.sub("_|(?=[A-Z])", "-", rule).lower()


FLAGS = {
    keyword: Flag(flag_of(keyword), kind, *_WORDING[keyword])
    for keyword, kind in get_type_hints(Keywords).items()
    if keyword != "version"
}
