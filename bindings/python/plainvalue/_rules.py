"""Turns rules, as Python callers give them, into the JSON text that the library reads."""

from __future__ import annotations

import json
import operator
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from os import PathLike
from pathlib import Path
from typing import Any, Literal, TypeAlias, TypedDict

from ._handle import Handle
from ._models import schema_of
from ._results import Error, without_place

RulesSource: TypeAlias = Mapping[str, Any] | str | bytes | PathLike[str] | None


class Limits(TypedDict, total=False):
    depth: int
    bytes: int
    report: int


class Keywords(TypedDict, total=False):
    """Every rule, in snake_case. The first of each list of values is the default."""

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
    schema: object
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


@dataclass(frozen=True)
class _Number:
    """A number from a rules file. Its text must reach the library unchanged."""

    text: str


def rule_name(keyword: str) -> str:
    first, *rest = keyword.split("_")
    return first + "".join(word.capitalize() for word in rest)


def rules_text(source: RulesSource, keywords: Mapping[str, object]) -> bytes:
    """The rules of `source` with the keywords laid over them. A keyword that is None is not set."""
    if isinstance(source, str | bytes | PathLike) and not keywords:
        return _text_of(source)
    return to_json(merged(source, keywords)).encode()


def merged(source: RulesSource, keywords: Mapping[str, object]) -> dict[str, Any]:
    rules = _members(source)
    for keyword, value in keywords.items():
        name = rule_name(keyword)
        if name == "limits" and isinstance(value, Mapping) and isinstance(rules.get(name), Mapping):
            value = {**rules[name], **value}
        if value is not None:
            rules[name] = value
    schema = rules.get("schema")
    if keywords.get("schema") is not None and isinstance(schema, str | bytes | PathLike):
        rules["schema"] = parse(_text_of(schema))
    elif not isinstance(schema, Mapping | list | str | int | float | _Number | None):
        rules["schema"] = schema_of(schema)
    return rules


def compile_rules(text: bytes, source: RulesSource = None) -> Handle:
    """Compiles `text`, which was made from `source`. An error's line is the user's own, or None."""
    try:
        return Handle.compile(text)
    except Error as error:
        failure = error
    if isinstance(source, str | bytes | PathLike):
        try:
            Handle.compile(_text_of(source))
        except Error as own:
            if own.path == failure.path:
                raise own from None
    raise Error(
        without_place(failure.message), status=failure.status, reason=failure.reason, path=failure.path
    )


def parse(text: bytes) -> Any:
    """Reads relaxed JSON for `to_json` to write again."""
    try:
        strict = Handle.compile(b'{"syntax":"relaxed","duplicates":"error"}').whole("normalize", text)
    except Error as error:
        if error.status != "memory":
            error.status = error.reason = "rules"
            # Its advice is to change a rule, which has no effect on how rules are read.
            error.message = re.sub(r' \((set|raise) "[^()]*\)$', "", error.message)
            error.args = (error.message,)
        raise
    return json.loads(strict, parse_float=_Number, parse_int=_integer)


def to_json(value: object) -> str:
    """`json.dumps`, but for any mapping or sequence, and exact for decimals."""
    numbers: list[str] = []
    mark = os.urandom(16).hex()  # stands for each exact number, which `json` has no way to write

    def plain(other: object) -> object:
        if isinstance(other, _Number | Decimal):
            numbers.append(other.text if isinstance(other, _Number) else str(other))
            return mark
        if isinstance(other, Mapping):
            return dict(other)
        if isinstance(other, Sequence) and not isinstance(other, bytes | bytearray):
            return list(other)
        raise TypeError(f"rules hold JSON values, not {type(other).__name__}")

    first, *rest = json.dumps(value, default=plain).split(f'"{mark}"')
    return first + "".join(map(operator.add, numbers, rest))


def _integer(text: str) -> int | _Number:
    return int(text) if len(text) < 20 and text != "-0" else _Number(text)


def _members(source: RulesSource) -> dict[str, Any]:
    if source is None or isinstance(source, Mapping):
        return dict(source or {})
    if not isinstance(source, str | bytes | PathLike):
        raise TypeError(f"rules are a dict, JSON text or a Path, not {source!r}; a model goes in schema=")
    members = parse(_text_of(source))
    if not isinstance(members, dict):
        raise Error("the rules must be a JSON object", status="rules", reason="rules", path="")
    return members


def _text_of(source: str | bytes | PathLike[str]) -> bytes:
    if isinstance(source, PathLike):
        return Path(source).read_bytes()
    if isinstance(source, bytes):
        return source
    if source.endswith((".json", ".jsonc")) and "{" not in source:
        message = f"a str is read as JSON text; for the file, pass pathlib.Path({source!r})"
        raise Error(message, status="rules", reason="rules")
    return source.encode("utf-8", "surrogatepass")
