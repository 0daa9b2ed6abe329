"""One-call forms of Normalizer's methods, which remember the rules that they compiled last."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING, Any, TypeVar, overload

from ._keywords import Keywords, Settings
from ._normalizer import Normalizer, compiled
from ._results import OnReport
from ._rules import Rules, RulesSource
from ._values import Data

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._models import Adapter, Model

_Built = TypeVar("_Built")

# An equal value of one of these kinds always means the same rules. A file or a list may change, and
# `bool | int` equals `int | bool`.
_CONSTANT = (str, bytes, int, type(None))


@dataclass(frozen=True)
class _Read:
    """Rules that have been read. They are equal if they come to the same."""

    text: bytes
    model: Model | None
    rules: Rules = field(compare=False)


@lru_cache(maxsize=32, typed=True)
def _remembered(rules: _Read | str | bytes | None, /, **keywords: Any) -> Normalizer[Any]:
    return compiled(rules.rules) if isinstance(rules, _Read) else Normalizer(rules, **keywords)


def _normalizer(source: RulesSource, keywords: Mapping[str, Any]) -> Normalizer[Any]:
    if isinstance(source, _CONSTANT) and all(map(_is_constant, keywords.values())):
        return _remembered(source, **keywords)
    rules = Rules(source, keywords)
    return _remembered(_Read(rules.text, rules.model, rules))


def _is_constant(value: object) -> bool:
    """A class is one too, but not `list[int]`, which passes for a class before Python 3.11."""
    return isinstance(value, _CONSTANT) or issubclass(type(value), type)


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


@overload
def parse(
    data: Data,
    schema: type[_Built] | Adapter[_Built],
    rules: RulesSource = None,
    *,
    on_report: OnReport = None,
    **keywords: Unpack[Settings],
) -> _Built: ...


@overload
def parse(
    data: Data,
    schema: object,
    rules: RulesSource = None,
    *,
    on_report: OnReport = None,
    **keywords: Unpack[Settings],
) -> Any: ...


def parse(
    data: Data,
    schema: object,
    rules: RulesSource = None,
    *,
    on_report: OnReport = None,
    **keywords: Unpack[Settings],
) -> Any:
    """One clean document as an object of a model. See Normalizer for the rules, and Normalizer.parse."""
    return _normalizer(rules, {"schema": schema, **keywords}).parse(data, on_report=on_report)


def infer(data: Data, rules: RulesSource = None, **keywords: Unpack[Keywords]) -> dict[str, Any]:
    """Rules for documents like this sample, starting from those given. See Normalizer.infer."""
    return _normalizer(rules, keywords).infer(data)
