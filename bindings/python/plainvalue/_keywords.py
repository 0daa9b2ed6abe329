"""The rules and extensions as Python keywords. The command makes its flags from them."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypedDict


# Generated from docs/rules.schema.json by `make catalogue`.
class Limits(TypedDict, total=False):
    """The most that is nested, read or written, and listed."""

    depth: int
    bytes: int
    report: int


class NumberFormat(TypedDict, total=False):
    """How strings spell this number."""

    group: str
    decimal: str
    units: Sequence[str] | Mapping[str, int]
    scale: int


class Settings(TypedDict, total=False):
    """Every rule but `schema`. A default comes first in its list."""

    syntax: Literal["strict", "relaxed", "json5", "repair"]
    truncated: Literal["error", "drop", "keep", "partial"]
    bad_text: Literal["error", "replace"]
    non_finite: Literal["error", "null"]
    nul_character: Literal["keep", "replace"]
    duplicates: Literal["last", "error", "first", "list"]
    root: str
    wrappers: Literal["keep", "mongodb", "dynamodb", "firestore"]
    nest: str
    keys: Literal["keep", "camel", "pascal", "snake", "kebab", "constant", "identifier"]
    keep_keys: Sequence[str]
    collisions: Literal["error", "first", "last"]
    flatten: str
    dates: Literal["keep", "iso", "utc"]
    zone: str
    date_formats: Sequence[str]
    month_names: Sequence[str | Sequence[str]]
    zone_data: Mapping[str, str]
    epoch_keys: Sequence[str]
    epoch_unit: Literal["auto", "s", "ms", "us", "ns", "apple", "ticks", "excel"]
    decode: Sequence[Literal["html", "mojibake"]]
    trim: bool
    nulls: Sequence[str]
    big_integers: Literal["keep", "string"]
    wide_numbers: Literal["keep", "report"]
    documents: Mapping[str, Any]
    formats: Sequence[str]
    schema_for: Literal["output", "input"]
    defaults: Literal["fill", "ignore"]
    errors: Literal["first", "all"]
    coerce: bool
    lossy: bool
    unknown: Literal["keep", "drop", "report"]
    output: Literal["compact", "pretty", "canonical"]
    report: Literal["problems", "all", "audit"]
    records: Literal["lines", "array", "values", "sse"]
    bad_records: Literal["error", "drop"]
    inference: Literal["exact", "loose"]
    limits: Limits
    version: Literal[1]


class Extensions(TypedDict, total=False):
    """Every extension, without its `x-`."""

    from_: str | Sequence[str]
    path: str | Sequence[str]
    collect: str | Mapping[str, str]
    unwrap: str | Sequence[str]
    map: Mapping[str, Any]
    pairs: Sequence[str]
    columns: Sequence[str | None]
    rows: str | Literal[True]
    table: Literal["header", "columns"]
    split: str
    extract: str
    decode: Sequence[Literal["html", "mojibake", "url", "base64"]]
    number_format: NumberFormat
    on_null: Literal["default", "drop"]
    on_invalid: Literal["error", "default", "null", "drop"]
    lossy: bool
    coerce: bool
    unknown: Literal["keep", "drop", "report"]
    trim: bool
    nulls: Sequence[str]
    zone: str
    date_formats: Sequence[str]
    epoch_unit: Literal["auto", "s", "ms", "us", "ns", "apple", "ticks", "excel"]
    compact_dates: Literal["error", "epoch"]


# End of the generated part.


class Keywords(Settings, total=False):
    """Every rule. `schema` stands apart so that a signature can give it the type of its model."""

    schema: object


def rule_name(keyword: str) -> str:
    first, *rest = keyword.split("_")
    return first + "".join(word.capitalize() for word in rest)
