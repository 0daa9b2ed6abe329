"""What a model says about its own input."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar, get_args

from ._errors import public, rules_error
from ._keywords import Extensions, Settings

if TYPE_CHECKING:
    from typing_extensions import Unpack

_Class = TypeVar("_Class", bound=type)

_OWN_RULES = "__plainvalue_rules__"


@public
class Rule:
    """How one value of a model is found and read: `Annotated[str, Rule(from_="displayName")]`.

    Each keyword is an extension of the schema, without its `x-`. One that is None is not set.
    """

    def __init__(self, **extensions: Unpack[Extensions]) -> None:
        _refuse_unknown("Rule", extensions, Extensions)
        self._given = {name: value for name, value in extensions.items() if value is not None}

    def __repr__(self) -> str:
        return f"Rule({', '.join(f'{name}={value!r}' for name, value in self._given.items())})"

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        from ._clean import noted

        return noted(handler(source), self)

    def __get_pydantic_json_schema__(self, node: Any, handler: Any) -> Any:
        """Only our own generator is told, so that the schema that a model publishes stays as it is."""
        apply = getattr(getattr(handler, "generate_json_schema", None), "apply_rule", None)
        return apply(self, node, handler(node)) if apply else handler(node)


def halves_of(rule: Rule) -> tuple[Rule, Rule]:
    """The keywords that find a property in its object, and those that read its value."""
    given: Any = rule._given
    finding = {name: given[name] for name in ("from_", "path", "collect") if name in given}
    return Rule(**finding), Rule(**{name: given[name] for name in given if name not in finding})


def keywords_of(rule: Rule) -> dict[str, Any]:
    """As keywords of a schema. With the short prefix, a mistaken one would pass for another tool's."""
    return {
        f"x-plainvalue-{name.rstrip('_').replace('_', '-')}": value for name, value in rule._given.items()
    }


def with_rules(**keywords: Unpack[Settings]) -> Callable[[_Class], _Class]:
    """Gives a model the rules to start from. The caller's override them."""
    _refuse_unknown("with_rules", keywords, Settings)

    def decorate(model: _Class) -> _Class:
        setattr(model, _OWN_RULES, {**getattr(model, _OWN_RULES, {}), **keywords})
        return model

    return decorate


def rules_of(model: object) -> dict[str, Any]:
    """What `with_rules` gave the model, or the classes that it is made of, as `list[Row]` is of `Row`."""
    for holder in (model, getattr(model, "_type", None), getattr(model, "__origin__", None)):
        if rules := getattr(holder, _OWN_RULES, None):
            return dict(rules)
    first, *others = [*filter(None, map(rules_of, get_args(getattr(model, "_type", model))))] or [{}]
    if first.keys() & {"root", "keep_keys"} or any(each != first for each in others):
        message = f"{model} cannot take the rules of its classes, which differ or have root or keep_keys"
        raise rules_error(message, path="/schema")
    return first


def _refuse_unknown(function: str, given: Any, known: type) -> None:
    for name in given.keys() - known.__annotations__.keys():
        from difflib import get_close_matches  # slow to import

        hint = "".join(
            f". Did you mean {each!r}?" for each in get_close_matches(name, known.__annotations__, 1)
        )
        raise TypeError(f"{function}() got an unexpected keyword argument {name!r}{hint}")
