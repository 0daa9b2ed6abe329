"""The library's output as Python objects, with no number made infinite or zero on the way."""

from __future__ import annotations

import json
import math
import sys
from collections.abc import Callable
from functools import cache
from typing import Any

from ._errors import Error
from ._values import too_deep

_DIGITS_AS_ZEROS = bytes.maketrans(b"123456789", b"0" * 9)


@cache
def fast_parser() -> Callable[[bytes], Any]:
    """It may round a big integer or let a number underflow, so the library must vouch for its input."""
    try:
        import orjson
    except ImportError:
        return json.loads
    return orjson.loads


def vouched_objects(output: bytes, is_vouched: bool) -> Any:
    """As `to_objects`, but quickly if the library has vouched for the numbers."""
    if is_vouched:
        try:
            return fast_parser()(output)
        except (ValueError, RecursionError):
            pass  # it is too deep; the careful parser has the last word
    return to_objects(output)


def to_objects(output: bytes, parse_float: Callable[[str], Any] | None = None) -> Any:
    parse_int = _bounded_integer if _may_have_too_many_digits(output) else None
    decoder = _decoder
    if parse_float or parse_int:
        decoder = json.JSONDecoder(parse_float=parse_float or _float_in_range, parse_int=parse_int)
    try:
        return decoder.decode(output.decode())
    except RecursionError:
        raise too_deep() from None


def _float_in_range(text: str) -> float:
    number = float(text)
    if math.isinf(number) or (not number and text.lower().partition("e")[0].strip("-0.")):
        size = "large" if number else "small"
        message = f"{text[:80]} is too {size} for a float (loads keeps it with parse_float=decimal.Decimal)"
        raise Error(message, status="value", reason="range")
    return number


def _may_have_too_many_digits(output: bytes) -> bool:
    most: int = getattr(sys, "get_int_max_str_digits", int)()  # 0 for no limit, as before Python 3.10.7
    return 0 < most < len(output) and b"0" * (most + 1) in output.translate(_DIGITS_AS_ZEROS)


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
