"""One-call forms of Normalizer's methods, which remember the rules that they compiled last."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import lru_cache
from os import PathLike
from typing import TYPE_CHECKING, Any

from ._normalizer import Normalizer, OnReport
from ._results import Error
from ._rules import Keywords, RulesSource, rules_text
from ._values import Data

if TYPE_CHECKING:
    from typing_extensions import Unpack

_remembered: Callable[..., Normalizer] = lru_cache(maxsize=32, typed=True)(Normalizer)


def _normalizer(rules: RulesSource, keywords: Mapping[str, Any]) -> Normalizer:
    if _is_constant(rules) and all(map(_is_constant, keywords.values())):
        return _remembered(rules, **keywords)
    try:
        return _remembered(rules_text(rules, keywords))
    except Error:
        pass  # fail again below, where the error can be placed in what the caller wrote
    return Normalizer(rules, **keywords)


def _is_constant(value: object) -> bool:
    """Whether an equal value always means the same rules. A file may change, and so may a list."""
    if value is None or isinstance(value, str):
        return True
    try:
        hash(value)
    except TypeError:
        return False
    return not isinstance(value, PathLike)


def normalize(
    data: Data, rules: RulesSource = None, *, on_report: OnReport = None, **keywords: Unpack[Keywords]
) -> bytes:
    """One clean document. See Normalizer for the rules, and Normalizer.normalize."""
    return _normalizer(rules, keywords).normalize(data, on_report=on_report)


def loads(
    data: Data,
    rules: RulesSource = None,
    *,
    parse_float: Callable[[str], Any] | None = None,
    on_report: OnReport = None,
    **keywords: Unpack[Keywords],
) -> Any:
    """One clean document as Python objects. See Normalizer for the rules, and Normalizer.loads."""
    return _normalizer(rules, keywords).loads(data, parse_float=parse_float, on_report=on_report)


def infer(data: Data, rules: RulesSource = None, **keywords: Unpack[Keywords]) -> dict[str, Any]:
    """Rules for documents like this sample, starting from those given. See Normalizer.infer."""
    return _normalizer(rules, keywords).infer(data)
