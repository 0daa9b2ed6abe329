"""Samples built to make inference's search for one type quadratic."""

from itertools import islice, product

from .documents import Record, dump
from .shapes import Shape

IDENTIFIERS: Record = {"keys": "identifier"}


def _pairs(count: int) -> tuple[Record, str]:
    return {}, dump(
        [{"tags": [{"Key": f"k{(row + n) % 150}", "Value": n} for n in range(5)]} for row in range(count)]
    )


def _attributes(count: int) -> tuple[Record, str]:
    element = {"#text": "a", **{f"@{letter}": 1 for letter in "abcdefghijklmnop"}}
    return {}, dump([{"title": element if row % 2 else "b"} for row in range(count)])


def _one_or_many(count: int) -> tuple[Record, str]:
    return {}, dump([{"price": "$1,234.50" if row % 2 else ["$2", 3]} for row in range(count)])


def _one_identifier(count: int) -> tuple[Record, str]:
    """Every row has other signs around one name."""
    keys = ("".join(signs) + "name" for signs in islice(product("!?%&", repeat=5), count))
    return IDENTIFIERS, dump([{"id": 1, key: "a"} for key in keys])


GROWING = [
    Shape("inferring lists of pairs", 2000, _pairs, contender="infer"),
    Shape("inferring text with 16 attributes", 2000, _attributes, contender="infer"),
    Shape("inferring one or many amounts", 10_000, _one_or_many, contender="infer"),
    Shape("inferring keys with one identifier", 99, _one_identifier, contender="infer"),
]
