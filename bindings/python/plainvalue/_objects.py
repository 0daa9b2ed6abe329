"""The library's output as Python objects, with no number made infinite or zero on the way."""

from __future__ import annotations

import json
import math
import re
import sys
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from ._errors import Error
from ._values import too_deep

# On less text than this, the checks that go with the fast parser cost more than it saves.
_FAST_FROM_BYTES = 128

# A number that is too small for a float has an exponent below -99, or else over 200 zeros in a row.
_MANY_ZEROS = b"0" * 200
_TINY_EXPONENTS = {
    letter: re.compile(rb"%b-(?<=[0-9]..)[0-9]{3,}(?![^,\]}\n])" % letter) for letter in (b"e", b"E")
}


def to_objects(output: bytes, parse_float: Callable[[str], Any] | None = None) -> Any:
    if parse_float is None and len(output) >= _FAST_FROM_BYTES:
        fast = _fast_parser()
        if fast and not _may_underflow(output):
            try:
                return fast(output)
            except (ValueError, RecursionError):
                pass  # the standard parser has the last word, and words the error
    text = output.decode()
    try:
        return (json.JSONDecoder(parse_float=parse_float) if parse_float else _decoder).decode(text)
    except RecursionError:
        raise too_deep() from None
    except ValueError:
        json.loads(text, parse_float=str, parse_int=_bounded_integer)  # raises if an integer was the cause
        raise


def each_object(lines: bytes) -> Iterator[Any]:
    """The objects of JSON Lines. Those before one that cannot be made come before its error."""
    try:
        objects: list[Any] = to_objects(b"[%b]" % lines[:-1].replace(b"\n", b","))
    except Error:
        return map(to_objects, lines.splitlines())
    return iter(objects)


@cache
def _fast_parser() -> Callable[[bytes], Any] | None:
    """msgspec keeps integers exact and refuses to overflow, but it lets a number underflow."""
    try:
        import msgspec
    except ImportError:
        return None
    release = tuple(map(int, re.findall(r"\d+", msgspec.__version__)[:2]))
    return msgspec.json.Decoder().decode if release >= (0, 21) else None


def _may_underflow(output: bytes) -> bool:
    """Text in a string can make this true as well, which costs only speed."""
    for letter, exponent in _TINY_EXPONENTS.items():
        first = output.find(letter)  # many times faster than a pattern, over a stretch of numbers
        if first >= 0 and exponent.search(output, max(first - 1, 0), output.rfind(letter) + 5):
            return True
    return _MANY_ZEROS in output


def _float_in_range(text: str) -> float:
    number = float(text)
    if math.isinf(number) or (not number and text.lower().partition("e")[0].strip("-0.")):
        size = "large" if number else "small"
        message = f"{text[:80]} is too {size} for a float (loads keeps it with parse_float=decimal.Decimal)"
        raise Error(message, status="value", reason="range")
    return number


def _bounded_integer(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        message = (
            f"an integer has {len(text.lstrip('-'))} digits and Python reads at most "
            f'{sys.get_int_max_str_digits()} (see sys.set_int_max_str_digits, or set big_integers="string")'
        )
        raise Error(message, status="value", reason="range", fix={"bigIntegers": "string"}) from None


_decoder = json.JSONDecoder(parse_float=_float_in_range)
