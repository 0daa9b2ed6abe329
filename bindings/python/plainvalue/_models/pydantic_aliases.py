"""The names and paths under which pydantic looks for an object's fields, put into its JSON Schema."""

from itertools import takewhile
from typing import NamedTuple, TypeAlias

from .._texts import escaped
from .mending import Schema
from .pydantic_graph import Node

Path: TypeAlias = list[str | int]

# pydantic may index a list from its end, or far into it. Such a step is left for it to follow.
_INDICES = range(64)
_AS_IT_CAME = {"additionalProperties": True}


class _Source(NamedTuple):
    """A place within the object where pydantic may read a field, and that field's schema."""

    way: Path
    value: Schema
    is_required: bool = False


def add_aliases(result: Schema, fields: dict[str, Node], config: Node, is_watched: bool) -> None:
    """`result` is the schema of an object with these fields. If it is watched, no member may move."""
    properties = result["properties"]
    ways = {name: _ways(name, field, config) for name, field in fields.items()}
    heads = {str(way[0]): None for each in ways.values() for way in each if len(way) > 1}
    all_names = {str(way[0]) for each in ways.values() for way in each if len(way) == 1}
    # Unless pydantic ignores other members, it would notice one that a path adds.
    may_add = not is_watched and config.get("extra_fields_behavior", "ignore") == "ignore"
    sources: list[_Source] = []
    for name, choices in ways.items():
        names = [str(way[0]) for way in choices if len(way) == 1]
        own = next((each for each in names or [name] if each in properties), None)
        if own is None or choices == [[own]]:
            continue
        value = {key: each for key, each in properties[own].items() if key != "default"}
        has_paths = len(names) < len(choices)
        may_gather = may_add and own not in heads and all(map(_can_follow, choices))
        if may_gather or not (has_paths or is_watched):
            _gather(properties[own], own, choices)
            # pydantic reads the first way that leads to a value, so those before the name must be clean too.
            sources += [_Source(way, value) for way in takewhile(lambda way: len(way) > 1, choices)]
            continue
        is_required = own in result.get("required", ())
        if is_required:
            result["required"].remove(own)
        del properties[own]
        properties.update({each: dict(value) for each in names if each not in heads})
        for each in heads.keys() & names:
            through = [way for others in ways.values() for way in others if way[0] == each]
            if through[1:] == [[each]] and through[0] in choices and _can_follow(through[0]):
                properties[each] = _unless_found(through[0], value)
        sources += [_Source(way, value, is_required and len(choices) == 1) for way in choices if len(way) > 1]
    for head in heads:
        # A head that is only alike to a name is that field's key, in the input's spelling.
        if head in all_names or _letters(head) not in map(_letters, all_names):
            properties.setdefault(head, dict(_AS_IT_CAME))
    for source in sources:
        if source.way[0] in properties and _can_follow(source.way):
            _describe_source(result, *source)


def _gather(schema: Schema, own: str, choices: list[Path]) -> None:
    """Makes the property take its value by any of these ways."""
    if (names := [way[0] for way in choices if len(way) == 1]) not in ([], [own]):
        keyword = "x-plainvalue-from" if "x-plainvalue-from" in schema else "x-from"
        stated = schema.get(keyword, [])
        schema[keyword] = list(dict.fromkeys([*([stated] if isinstance(stated, str) else stated), *names]))
    if any(len(way) > 1 for way in choices) and "x-plainvalue-path" not in schema:
        schema.setdefault("x-path", list(map(_pointer, choices)))


def _ways(name: str, field: Node, config: Node) -> list[Path]:
    """An alias is a name, a path, or a list of paths."""
    alias = field.get("validation_alias", name) if config.get("validate_by_alias", True) else name
    if isinstance(alias, str):
        alias = [alias]
    ways: list[Path] = alias if isinstance(alias[0], list) else [alias]
    return [*ways, [name]] if config.get("validate_by_name") and [name] not in ways else ways


def _can_follow(way: Path) -> bool:
    return all(isinstance(step, str) or step in _INDICES for step in way)


def _pointer(way: Path) -> str:
    return "".join(f"/{escaped(str(step))}" for step in way)


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name)).casefold()


def _at_end(way: Path, value: Schema, is_required: bool, is_typed: bool = False) -> Schema:
    """The schema of the way's head, given that of its end."""
    for step in reversed(way[1:]):
        demands: Schema
        if isinstance(step, str):
            kind, value, demands = "object", {"properties": {step: value}}, {"required": [step]}
        else:
            kind, value, demands = "array", {"prefixItems": [*[True] * step, value]}, {"minItems": step + 1}
        value |= (demands if is_required else {}) | ({"type": kind, "x-coerce": False} if is_typed else {})
    return value


def _unless_found(way: Path, value: Schema) -> Schema:
    """A field's name that is also the head of its path holds the value only if the path leads nowhere."""
    found = _at_end(way, {}, is_required=True, is_typed=True)
    return {"anyOf": [found, {"allOf": [value], "not": found}]}


def _describe_source(result: Schema, way: Path, value: Schema, is_required: bool) -> None:
    """Gives the value at the end of the way its schema, beside whatever else describes that place."""
    head = result["properties"][way[0]]
    if head == _AS_IT_CAME:
        head.clear()
    head["allOf"] = [*head.get("allOf", ()), _at_end(way, value, is_required)]
    if is_required and way[0] not in result["required"]:
        result["required"].append(way[0])
