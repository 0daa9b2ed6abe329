"""Inputs and rules built to make a careless implementation quadratic, or worse."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice, product
from random import Random

from .documents import Record

DEEP: Record = {"limits": {"depth": 100_000}}
CAMEL: Record = {"keys": "camel"}
SELF: Record = {"$ref": "#"}
INTEGER: Record = {"type": "integer"}


@dataclass(frozen=True)
class Shape:
    """`make` gives the rules and the input for a size; `count` is the smaller size, if there are two."""

    name: str
    count: int
    make: Callable[[int], tuple[Record, str]]
    outcomes: tuple[str, ...] = ("ok",)
    contender: str = "fresh"


def _array(elements: Iterable[str]) -> str:
    return "[" + ",".join(elements) + "]"


def _object(keys: Iterable[str]) -> str:
    return "{" + ",".join(f'"{key}":1' for key in keys) + "}"


def _nest(before: str, inside: str, after: str, depth: int) -> str:
    return before * depth + inside + after * depth


def _spelled(parts: tuple[str, str], count: int) -> Iterable[str]:
    return map("".join, islice(product(parts, repeat=20), count))


def _each(schema: Record, **rules: object) -> Record:
    return {"schema": {"type": "array", "items": schema}, **rules}


def _numbered_keys(count: int) -> tuple[Record, str]:
    collected = {"type": "array", "x-collect": {"id": "{n}", "name": "name{n}", "size": "size{n}"}}
    numbers = Random(count).sample(range(10**9), count)
    keys = (f"{stem}{number}" for stem in ("name", "size") for number in numbers)
    return {"schema": {"properties": {"parts": collected}}}, _object(keys)


def _deep_errors(count: int) -> tuple[Record, str]:
    rules = {**DEEP, "lossy": True, "schema": {"type": "array", "items": SELF}}
    return rules, _nest("[", ",".join("1" * 20 * count), "]", count)


def _tagged_unions(required: list[str], count: int) -> tuple[Record, str]:
    """The tag comes last, so it cannot be known on the way in."""
    branches = [
        {"type": "object", "required": required, "properties": {"child": SELF, "kind": {"const": kind}}}
        for kind in "abc"
    ]
    tree = _nest('{"child":', '{"kind":"c"}', ',"kind":"c"}', count)
    return {**DEEP, "schema": {"oneOf": branches}}, tree


def _cut_unions(count: int) -> tuple[Record, str]:
    """Each union looks ahead for its object's end, and there is none."""
    return _untagged_unions(0)[0], '{"child":' * count + "[" + "1," * 50 * count


def _untagged_unions(count: int) -> tuple[Record, str]:
    """Both branches go all the way down, at every level."""
    branches = [{"type": "object", "properties": {"child": SELF, name: INTEGER}} for name in "ab"]
    return {**DEEP, "schema": {"anyOf": branches}}, _nest('{"child":', "{}", ',"b":1}', count)


def _doubling(level: Callable[[Record], Record], count: int) -> tuple[Record, str]:
    """Each definition uses the next twice: written out, the schema would have 2**count parts."""
    levels = {str(index): level({"$ref": f"#/$defs/{index + 1}"}) for index in range(count)}
    schema = {"$ref": "#/$defs/0", "$defs": {**levels, str(count): {"type": "object"}}}
    return {"schema": schema}, '{"a":{"b":{}}}'


def _multiplied_unions(count: int) -> tuple[Record, str]:
    unions = [{"anyOf": [{"required": [f"{name}{index}"]} for name in "ab"]} for index in range(count)]
    return {"schema": {"allOf": unions}}, _object(f"b{index}" for index in range(count))


def _wasted_defaults(count: int) -> tuple[Record, str]:
    inner = {"items": {"properties": {"p": {"default": "x" * 16 * count}}}}
    return {"schema": {"items": {"properties": {"a": inner}}}}, _array(['{"a":[{},{},{}],"a":[]}'] * count)


def _defaults(length: int, count: int, **rules: object) -> tuple[Record, str]:
    return _each({"properties": {"text": {"default": "x" * length}}}, **rules), _array(["{}"] * count)


def _coin_flips(count: int) -> str:
    return '"' + "".join(Random(count).choices("ab", k=count)) + '"'


def _conditions(count: int) -> tuple[Record, str]:
    """Each level's condition speaks of all the levels inside it."""
    inner = {"properties": {"child": SELF}}
    schema = {**inner, "if": inner, "then": {**inner, "not": {"required": ["x"]}}}
    return {**DEEP, "schema": schema}, _nest('{"child":', "{}", "}", count)


def _unevaluated(count: int) -> tuple[Record, str]:
    schema = {"anyOf": [{"properties": {"child": SELF}}, {"required": ["x"]}], "unevaluatedProperties": False}
    return {**DEEP, "schema": schema}, _nest('{"child":', "{}", "}", count)


def _doubling_paths(count: int) -> tuple[Record, str]:
    twice = {name: {**SELF, "x-plainvalue-path": "/child"} for name in "ab"}
    return {**DEEP, "schema": {"properties": twice}}, _nest('{"child":', "{}", "}", count)


def _wide_table(form: str, count: int) -> tuple[Record, str]:
    names = [f'"column {index}"' for index in range(count)]
    if form == "header":
        return _table(form), _array([_array(names), *[_array("1" * count)] * 3])
    return _table(form), "{" + ",".join(f"{name}:[1,2,3]" for name in names) + "}"


def _table(form: str) -> Record:
    return {"schema": {"type": "array", "x-table": form}}


def _long_name_over_members(length: int, count: int) -> tuple[Record, str]:
    return _FLATTEN, f'{{"{"a" * length}":{_object(map(str, range(count)))}}}'


def _long_name_over_rows(length: int, count: int) -> tuple[Record, str]:
    return _table("header"), _array([f'["{"a" * length}"]', *["[1]"] * count])


_NEST: Record = {**DEEP, "nest": "."}
_FLATTEN: Record = {**DEEP, "flatten": "_"}
_UNIQUE: Record = {"schema": {"uniqueItems": True}}
_LOSSY = _each(INTEGER, lossy=True)
_TOO_MUCH = ("limit: work", "rules")

GROWING = (
    Shape("a very wide object", 50_000, lambda n: (CAMEL, _object(f"key_{i}" for i in range(n)))),
    Shape("keys that share the hash 31h + c", 20_000, lambda n: ({}, _object(_spelled(("Aa", "BB"), n)))),
    Shape("keys that share the hash 33h + c", 20_000, lambda n: ({}, _object(_spelled(("Ez", "FY"), n)))),
    Shape(
        "keys that differ only in the middle",
        10_000,
        lambda n: (CAMEL, _object(f"{'a' * 40}{i:07}{'z' * 40}" for i in range(n))),
    ),
    Shape(
        "keys that all collide",
        20_000,
        lambda n: (
            {**CAMEL, "collisions": "last"},
            _object(key + "z" for key in _spelled(("ab_", "ab-"), n)),
        ),
    ),
    Shape("one key repeated", 100_000, lambda n: (CAMEL, _object(["the_key"] * n))),
    Shape("a repeat at every depth", 9_000, lambda n: (DEEP, _nest('{"a":1,"a":', "1", "}", n))),
    Shape(
        "a collision at every depth",
        9_000,
        lambda n: ({**DEEP, **CAMEL, "collisions": "last"}, _nest('{"a_b":1,"aB":', "2", "}", n)),
    ),
    Shape("every row dropped", 100_000, lambda n: (_LOSSY, _array(['"row"'] * n))),
    Shape(
        "every row dropped and listed",
        10_000,
        lambda n: ({**_LOSSY, "limits": {"report": 10**6}}, _array(['"row"'] * n)),
    ),
    Shape(
        "every line of a stream dropped",
        20_000,
        lambda n: ({"records": "lines", "badRecords": "drop"}, '{"broken":\n' * n),
        contender="stream:65536",
    ),
    Shape("deep errors, many entries", 1_000, _deep_errors),
    Shape("`uniqueItems`, numbers", 50_000, lambda n: (_UNIQUE, _array(f"{i}.0" for i in range(n)))),
    Shape(
        "`uniqueItems`, objects",
        20_000,
        lambda n: (_UNIQUE, _array(f'{{"a":1,"b":[{i}]}}' for i in range(n))),
    ),
    Shape(
        "`uniqueItems` at every depth",
        9_000,
        lambda n: ({**DEEP, "schema": {"uniqueItems": True, "items": SELF}}, _nest("[1,", "2", "]", n)),
        ("ok", "limit: work"),
    ),
    Shape("numbered keys", 10_000, _numbered_keys),
    Shape(
        "`nest`, groups in turns",
        20_000,
        lambda n: (_NEST, _object(f"g{i % (n // 4)}.k{i}" for i in range(n))),
    ),
    Shape("`nest`, one wide group", 20_000, lambda n: (_NEST, _object(f"a.b.c.k{i}" for i in range(n)))),
    Shape(
        "`nest`, two keys of ever more parts",
        9_000,
        lambda n: (_NEST, _object("a." * n + end for end in "xy")),
    ),
    Shape("`nest` at every depth", 4_000, lambda n: (_NEST, _nest('{"a.b":1,"a.c":', "1", "}", n))),
    Shape(
        "`flatten`, many small objects",
        20_000,
        lambda n: (_FLATTEN, "{" + ",".join(f'"k{i}":{{"a":1,"b":2}}' for i in range(n)) + "}"),
    ),
    Shape("`flatten`, one deep chain", 9_000, lambda n: (_FLATTEN, _nest('{"a":', "1", "}", n))),
    Shape(
        "`flatten`, an array at every depth", 3_000, lambda n: (_FLATTEN, _nest('{"a":{"b":[', "1", "]}}", n))
    ),
    Shape(
        "`flatten`, names that all collide",
        20_000,
        lambda n: (
            {**_FLATTEN, "collisions": "last"},
            "{" + ",".join(f'"k{i}":{{"a":1}},"k{i}_a":2' for i in range(n)) + "}",
        ),
    ),
    Shape("`x-table`, a wide header", 10_000, lambda n: _wide_table("header", n)),
    Shape("`x-table`, many rows", 50_000, lambda n: _long_name_over_rows(8, n)),
    Shape("`x-table`, many columns", 10_000, lambda n: _wide_table("columns", n)),
    Shape(
        "`x-table`, long columns",
        50_000,
        lambda n: (_table("columns"), f'{{"a":{_array("1" * n)},"b":{_array("2" * n)}}}'),
    ),
    Shape("nested unions, tagged", 9_000, lambda n: _tagged_unions(["kind"], n)),
    Shape("nested unions, the tag optional", 3_000, lambda n: _tagged_unions([], n), ("ok", "limit: work")),
    Shape("nested unions, untagged", 3_000, _untagged_unions, ("ok", "limit: work")),
    Shape("nested unions, cut off", 3_000, _cut_unions, ("syntax: truncated",)),
    Shape("a condition at every depth", 3_000, _conditions),
    Shape("`unevaluatedProperties` at every depth", 3_000, _unevaluated),
    Shape(
        "`unevaluatedItems` and `contains`, a long array",
        50_000,
        lambda n: ({"schema": {"contains": INTEGER, "unevaluatedItems": False}}, _array("1" * n)),
    ),
    Shape(
        "every fault listed",
        10_000,
        lambda n: (_each(INTEGER, errors="all", limits={"report": 10**6}), _array(['"row"'] * n)),
        ("value: type",),
    ),
    Shape(
        "the lookaround `(?<=a.*)(?=.*c)`",
        100_000,
        lambda n: ({"schema": {"pattern": "(?<=a.*)(?=.*c)"}}, _coin_flips(n)),
        ("value: pattern",),
    ),
    Shape(
        "the pattern `^(a+)+$`",
        500_000,
        lambda n: ({"schema": {"pattern": "^(a+)+$"}}, f'"{"a" * n}!"'),
        ("value: pattern",),
    ),
    Shape(
        "the pattern `a[ab]{100}c`",
        50_000,
        lambda n: ({"schema": {"pattern": "a[ab]{100}c"}}, _coin_flips(n)),
        ("value: pattern",),
    ),
    Shape(
        "extracting `(a*)*(b?)$`",
        100_000,
        lambda n: ({"schema": {"x-extract": "(a*)*(b?)$"}}, _coin_flips(n)),
    ),
    Shape(
        "many huge exponents",
        20_000,
        lambda n: (_each({"multipleOf": 0.7, "minimum": 1}), _array([f"7e{n}000"] * n)),
    ),
    Shape(
        "one number, ever more digits",
        200_000,
        lambda n: ({"schema": {"multipleOf": 0.7, "minimum": 1}}, f"{'7' * n}e{n}000"),
    ),
    Shape("a 1 KB default on many rows", 5_000, lambda n: _defaults(1000, n)),
    Shape("ever longer defaults, in values that lose to a repeat", 3_000, _wasted_defaults),
    Shape(
        "`$ref`s that double, in properties",
        500,
        lambda n: _doubling(lambda r: {"properties": {"a": r, "b": r}}, n),
    ),
    Shape(
        "`$ref`s that double, in `allOf`",
        500,
        lambda n: _doubling(lambda r: {"allOf": [r, r]}, n),
        ("ok", "rules"),
    ),
    Shape(
        "`$ref`s that double, in `anyOf`",
        500,
        lambda n: _doubling(lambda r: {"anyOf": [r, r]}, n),
        ("ok", *_TOO_MUCH),
    ),
    Shape("`allOf` of many unions", 30, _multiplied_unions, ("ok", *_TOO_MUCH)),
)

_TEN_MB: Record = {"limits": {"bytes": 10**7}}

REFUSED = (
    Shape("20 MB of `[`", 20_000_000, lambda n: ({}, "[" * n), ("limit: depth",)),
    Shape(
        "20 MB, with a limit of 10 MB", 10_000_000, lambda n: (_TEN_MB, _array("1" * n)), ("limit: bytes",)
    ),
    Shape(
        "a line of 20 MB, with a limit of 10 MB",
        10_000_000,
        lambda n: ({**_TEN_MB, "records": "lines"}, _array("1" * n)),
        ("limit: bytes",),
        "stream:65536",
    ),
    Shape("paths that double the output at 60 depths", 60, _doubling_paths, ("limit: work", "limit: bytes")),
    Shape("defaults that would write 100 GB", 10**6, lambda n: _defaults(100_000, n), ("limit: bytes",)),
    Shape(
        "`flatten` that would write 100 GB",
        10**5,
        lambda n: _long_name_over_members(10**6, n),
        ("limit: bytes",),
    ),
    Shape(
        "`flatten` with a member at 99,000 depths",
        99_000,
        lambda n: (_FLATTEN, _nest('{"b":1,"a":', "1", "}", n)),
        ("limit: bytes",),
    ),
    Shape(
        "`x-table` that would write 100 GB",
        10**5,
        lambda n: _long_name_over_rows(10**6, n),
        ("limit: bytes",),
    ),
    Shape(
        "`nest` of a key with a million parts",
        10**6,
        lambda n: ({"nest": "."}, _object(["a." * n + "a"])),
        ("limit: depth",),
    ),
    Shape(
        "indentation that would write 20 GB",
        100_000,
        lambda n: ({**DEEP, "output": "pretty"}, _nest("[", "", "]", n)),
        ("limit: bytes",),
    ),
    Shape(
        "an integer of a billion digits", 10**9, lambda n: ({"schema": INTEGER}, f"1e{n}"), ("value: range",)
    ),
    Shape(
        "an exponent of a million digits",
        10**6,
        lambda n: ({"schema": {"minimum": 1}}, f"1e{'9' * n}"),
        ("value: range",),
    ),
    Shape(
        "a pattern of a billion states",
        1000,
        lambda n: ({"schema": {"pattern": f"((a{{{n}}}){{{n}}}){{{n}}}"}}, '"a"'),
        ("rules",),
    ),
)
