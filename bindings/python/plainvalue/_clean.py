"""Cleaning wherever pydantic validates."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Any, get_args, get_origin

from ._annotations import Rule, halves_of
from ._errors import Error, public
from ._keywords import Settings
from ._normalizer import Normalizer, compiled, for_model
from ._objects import to_objects
from ._results import OnReport
from ._rules import Rules, RulesSource
from ._texts import unescaped
from ._values import to_json

if TYPE_CHECKING:
    from typing_extensions import Unpack

_NOTED = "plainvalue_rules"


@public
class Clean:
    """Cleans a value before pydantic validates it: `Annotated[Order, Clean(keys="snake", coerce=True)]`.

    It takes rules as Normalizer does. Each fault becomes an error of pydantic's, at its place in the input.
    """

    def __init__(
        self, rules: RulesSource = None, *, on_report: OnReport = None, **keywords: Unpack[Settings]
    ) -> None:
        self._rules = Rules(rules, keywords)
        self._rules.compile()  # so that a mistake shows now, and not at the first request
        self._on_report = on_report

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        from pydantic_core import core_schema

        node = handler(source)
        cleaner = Cleaner(source, self._rules, self._on_report)
        for rule in node.get("metadata", {}).get(_NOTED, ()):
            cleaner.add(rule)
        return core_schema.no_info_before_validator_function(cleaner, node)


def without_clean(kind: Any) -> tuple[Any, Rules | None]:
    """A type with a Clean at its top is the bare type under those rules, and needs no second cleaning."""
    bare, *notes = get_args(kind) if get_origin(kind) is Annotated else (kind,)
    if not (notes and isinstance(clean := notes.pop(), Clean)) or clean._on_report:
        return kind, None
    return Annotated[(bare, *notes)] if notes else bare, clean._rules


def noted(node: Any, rule: Rule) -> Any:
    """pydantic shows an annotation none of the others, so a Rule and a Clean beside it meet in the node."""
    if cleaner := cleaner_of(node):
        cleaner.add(rule)
    metadata = node.get("metadata", {})
    return {**node, "metadata": {**metadata, _NOTED: (*metadata.get(_NOTED, ()), rule)}}


def cleaner_of(node: Any) -> Cleaner | None:
    function = node["function"]["function"] if node["type"] == "function-before" else None
    return function if isinstance(function, Cleaner) else None


class Cleaner:
    """The validator of one type under one Clean."""

    def __init__(self, kind: Any, rules: Rules, on_report: OnReport) -> None:
        self._kind = kind
        self._rules = rules
        self._on_report = on_report

    def add(self, rule: Rule) -> None:
        self._kind = Annotated[self._kind, halves_of(rule)[1]]

    def __call__(self, value: Any) -> Any:
        normalizer = self._normalizer
        is_text = isinstance(value, str | bytes) and "syntax" in normalizer._rules.names
        try:
            text = value if is_text else to_json(value)
        except TypeError:
            return value  # it is no JSON, but perhaps the model's own object
        try:
            return to_objects(for_model(normalizer, text, self._on_report))
        except Error as error:
            raise _as_pydantics(error, value) from None

    @cached_property
    def _normalizer(self) -> Normalizer[Any]:
        """Made at first use, when all that the type refers to has been defined."""
        try:
            rules = self._rules.with_model(self._kind)
            return compiled(rules.changed(errors=rules.get("errors", "all")))
        except Error as error:  # pydantic would blame a ValueError on the input
            raise TypeError(f"Clean cannot use these rules: {error}") from error


def _as_pydantics(error: Error, value: object) -> Exception:
    from pydantic_core import PydanticCustomError, ValidationError

    faults: list[Any] = []
    for each in error.errors or [error]:
        place, found = _follow(each.path or "", value)
        faults.append({"type": PydanticCustomError(each.reason, each.detail), "loc": place, "input": found})
    return ValidationError.from_exception_data("Clean", faults)


def _follow(pointer: str, value: object) -> tuple[tuple[str | int, ...], object]:
    """The pointer's steps, with a list's as numbers, and the value that they lead to."""
    place: list[str | int] = []
    for step in map(unescaped, pointer.split("/")[1:]):
        if isinstance(value, list | tuple):
            place.append(int(step))
            value = value[int(step)]
        else:
            place.append(step)
            value = value.get(step) if isinstance(value, Mapping) else None
    return tuple(place), value
