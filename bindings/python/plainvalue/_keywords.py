"""The rules as Python keywords. The command makes its flags from them."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypedDict


class Limits(TypedDict, total=False):
    depth: int
    bytes: int
    report: int


class Settings(TypedDict, total=False):
    """Every rule but `schema`, in snake_case. The first of each list of values is the default."""

    version: Literal[1]
    syntax: Literal["strict", "relaxed", "json5", "repair"]
    truncated: Literal["error", "drop", "keep"]
    bad_text: Literal["error", "replace"]
    non_finite: Literal["error", "null"]
    nul_character: Literal["keep", "replace"]
    duplicates: Literal["last", "first", "error"]
    root: str
    wrappers: Literal["keep", "mongodb", "dynamodb"]
    keys: Literal["keep", "camel", "pascal", "snake", "kebab", "constant", "identifier"]
    keep_keys: Sequence[str]
    collisions: Literal["error", "first", "last"]
    dates: Literal["keep", "iso", "utc"]
    zone: str
    date_formats: Sequence[str]
    month_names: Sequence[str] | Sequence[Sequence[str]]
    zone_data: Mapping[str, str]
    epoch_keys: Sequence[str]
    epoch_unit: Literal["auto", "s", "ms", "us", "ns", "apple", "ticks", "excel"]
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
    report: Literal["problems", "all"]
    records: Literal["lines", "array", "values", "sse"]
    bad_records: Literal["error", "drop"]
    inference: Literal["exact", "loose"]
    limits: Limits


class Keywords(Settings, total=False):
    """Every rule. `schema` stands apart so that a signature can give it the type of its model."""

    schema: object


def rule_name(keyword: str) -> str:
    first, *rest = keyword.split("_")
    return first + "".join(word.capitalize() for word in rest)
