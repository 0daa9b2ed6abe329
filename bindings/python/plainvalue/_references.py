"""Where the references of a schema lead, as the library finds them."""

import json
from typing import Any, NamedTuple

from ._texts import ask, unescaped


class Item(NamedTuple):
    """One of `plainvalue_list_references`: a schema with an `id`, a reference with its `uri`, or a target."""

    path: str
    id: str | None = None
    uri: str | None = None
    target: int | None = None


def items_of(rules: bytes) -> list[Item]:
    return [Item(*map(item.get, Item._fields)) for item in json.loads(ask("list_references", rules))]


def targets_of(text: bytes, rules: Any) -> dict[int, Any]:
    """What each `$ref` leads to, by the `id` of its object. `rules` are the objects of `text`."""
    items = items_of(text)
    return {
        id(_value_at(item.path.removesuffix("/$ref"), rules)): _value_at(items[item.target].path, rules)
        for item in items
        if item.target is not None and item.path.endswith("/$ref")
    }


def _value_at(path: str, value: Any) -> Any:
    for step in path.split("/")[1:]:
        value = value[int(step) if isinstance(value, list) else unescaped(step)]
    return value
