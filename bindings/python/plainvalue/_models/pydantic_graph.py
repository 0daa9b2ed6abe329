"""What pydantic's core schema tells about a model, and its JSON Schema does not: where user code runs."""

from collections.abc import Iterator, Mapping
from enum import Enum
from functools import partial
from itertools import combinations
from typing import Any, NoReturn, TypeAlias

from pydantic_core import SchemaValidator, core_schema, to_json

Node: TypeAlias = Mapping[str, Any]

_FIELDS = ("model-fields", "typed-dict", "dataclass-args")
_CLASSES = ("model", "dataclass")
_FUNCTIONS = ("function-before", "function-after", "function-wrap", "function-plain")
# The nodes whose function is given the input as it is.
_READERS = ("function-before", "function-wrap")
_ARRAYS = ("list", "set", "frozenset", "tuple", "generator", "deque", "call", "named-tuple")
_OBJECTS = (*_FIELDS, "dict", "ordered-dict", "counter", "frozendict")
# The nodes that may take a string of digits as readily as a Decimal does.
_TEXTS = ("str", "any", "bytes", "date", "datetime", "time", "timedelta")
# Unless they are strict, these read Python's objects as they read the same JSON.
_MODELESS = (
    *(*_FIELDS, *_CLASSES, "model-field", "typed-dict-field", "dataclass-field", "default", "nullable"),
    *("definitions", "definition-ref", "function-after", "tagged-union", "list", "set", "tuple", "dict"),
    *("any", "none", "bool", "int", "float", "decimal", "str", "literal", "enum", "uuid"),
    *("date", "datetime", "time", "timedelta"),
)
# The members of a node that hold no schema for validation.
_INERT = ("metadata", "serialization", "default", "config", "function", "expected", "computed_fields")


class Graph:
    """A core schema, with its references followed."""

    def __init__(self, top: Node) -> None:
        self._named = {node["ref"]: node for node in _nodes_in(top) if "ref" in node}
        self._inert_definitions: list[Any] | None = None
        # These hold the identities of nodes.
        self._watched: set[int] = set()
        self._read: set[int] = set()
        self._unquoted: set[int] = set()
        self._opened: set[int] = set()
        self._unfilled: set[int] = set()
        for node in _nodes_in(top):
            self._note(node)

    def is_opened(self, node: Node) -> bool:
        """Whether user code gets the object of this class, or of these fields, before pydantic does."""
        return id(self._own_fields(node)) in self._opened

    def is_watched(self, node: Node) -> bool:
        """Whether a validator, or the choice of a union's branch, may hang on its value as it came."""
        return any(id(each) in self._watched for each in self._alternatives(node))

    def is_read(self, node: Node) -> bool:
        """Whether user code may get its value first. pydantic then sees Python's objects, and not JSON."""
        return id(node) in self._read

    def may_quote(self, decimal: Node) -> bool:
        """Whether nothing but the Decimal would notice that its number came as a string."""
        return id(decimal) not in self._unquoted and not self.is_read(decimal)

    def wants_objects(self, top: Node) -> bool:
        """Whether a Decimal may not be quoted, and the model builds the same from Python's objects."""
        nodes = list(_nodes_in(top))
        if all(self.may_quote(node) for node in nodes if node["type"] == "decimal"):
            return False
        if any(map(_tells_modes_apart, nodes)):
            return False
        # What lies under a reader gets objects anyway.
        return all(
            _is_reader(node) or node["type"] in _MODELESS or _is_text_or_decimal(node)
            for node in self._reachable(top, past_readers=False)
        )

    def may_fill(self, fields: Node, field: Node, config: Node) -> bool:
        """Whether the model builds the same object with the field's default written in as without."""
        is_noticed = self.is_watched(fields) or id(fields) in self._unfilled
        return not is_noticed and self._reads_back(field["schema"], config)

    def reads_input(self, node: Node) -> bool:
        """Whether it is a user's validator of one value that does not say what it takes."""
        is_declared = "json_schema_input_schema" in node
        return _is_users(node) and not is_declared and self._own_fields(node) is None

    def follows_user_code(self, node: Node) -> bool:
        while node["type"] in _FUNCTIONS and (node := node.get("schema", {"type": "any"})):
            if _is_users(node):
                return True
        return False

    def containers(self, node: Node) -> set[str]:
        """Which of JSON's array and object it takes."""
        kinds = {each["type"] for each in self._alternatives(node)}
        taken = {"array": (*_ARRAYS, "any"), "object": (*_OBJECTS, "any")}
        return {name for name, members in taken.items() if kinds.intersection(members)}

    def _note(self, node: Node) -> None:
        own = self._own_fields(node)
        if _is_reader(node):
            self._watch_all_in(node)
            self._read.update(map(id, self._reachable(node)))
            if own:
                self._opened.add(id(own))
        elif own and (_is_users(node) or _is_user_code(getattr(node.get("cls"), "model_post_init", None))):
            self._unfilled.add(id(own))  # it may ask which fields were set
        elif callable(node.get("discriminator")) or (node["type"] == "union" and self._is_ambiguous(node)):
            self._watch_all_in(node)
        if node["type"] == "union" and any(each["type"] in _TEXTS for each in self._alternatives(node)):
            first = next(_outermost(node["choices"]))
            if first["type"] != "decimal" or first.keys() & {"max_digits", "decimal_places"}:
                self._unquoted.update(map(id, self._alternatives(node)))

    def _own_fields(self, node: Node) -> Node | None:
        """The fields of the class whose own definition this node is part of."""
        is_definition = "ref" in node or node["type"] in _CLASSES
        while node["type"] in _FUNCTIONS or (is_definition and node["type"] in _CLASSES):
            node = node.get("schema", {"type": "any"})
        return node if node["type"] in _FIELDS else None

    def _watch_all_in(self, top: Node) -> None:
        self._watched.update(map(id, self._reachable(top)))

    def _reachable(self, top: Node, past_readers: bool = True) -> Iterator[Node]:
        pending = [top]
        seen: set[str] = set()
        while pending:
            for node in _nodes_in(pending.pop(), past_readers):
                yield node
                if (name := node.get("schema_ref")) and name not in seen:
                    seen.add(name)
                    pending.append(self._named[name])

    def _is_ambiguous(self, union: Node) -> bool:
        """Whether one value might fit two branches. A filled default would then vote for one."""
        branches = list(self._alternatives(union))
        if any(node["type"] in _READERS and _is_users(node) for node in _nodes_in(union)):
            return True  # a validator may take anything
        return any(
            self.containers(one) & self.containers(other) and not _differ_by_tag(one, other)
            for one, other in combinations(branches, 2)
        )

    def _alternatives(self, top: Node) -> Iterator[Node]:
        """The nodes that may be the one to read a value."""
        pending = [top]
        seen: set[int] = set()
        while pending:
            node = pending.pop()
            if id(node) in seen:
                continue
            seen.add(id(node))
            if "schema_ref" in node:
                pending.append(self._named[node["schema_ref"]])
            elif "choices" in node:
                pending += _outermost(node["choices"])
            elif "steps" in node:
                pending.append(node["steps"][0])
            elif node["type"] != "json" and (way := node.keys() & {"schema", "json_schema", "lax_schema"}):
                pending.append(node[way.pop()])
            else:
                yield node

    def _reads_back(self, node: Node, config: Node) -> bool:
        """Tries the default, with all user code taken out. A secret's JSON, for one, is asterisks."""
        if node["type"] != "default" or "default" not in node:
            return False
        trial = _inert(node["schema"])
        if any("schema_ref" in each for each in _nodes_in(trial)):
            if self._inert_definitions is None:
                self._inert_definitions = [_inert(each) | {"ref": name} for name, each in self._named.items()]
            trial = core_schema.definitions_schema(trial, self._inert_definitions)
        default = node["default"]
        settings: Any = config
        try:
            return bool(SchemaValidator(trial, settings).validate_json(to_json(default)) == default)
        except Exception:  # whatever the reason, the model can fill it in
            return False


def fields_of(node: Node) -> dict[str, Node]:
    fields = node["fields"]
    return fields if isinstance(fields, dict) else {field["name"]: field for field in fields}


def _is_node(value: object) -> bool:
    return isinstance(value, dict) and isinstance(value.get("type"), str)


def _outermost(value: object) -> Iterator[Node]:
    """The nodes in a member of a node, but not those within them."""
    if isinstance(value, dict) and _is_node(value):
        yield value
    elif isinstance(value, dict | list | tuple):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _outermost(part)


def _nodes_in(top: Node, past_readers: bool = True) -> Iterator[Node]:
    pending = [top]
    while pending:
        node = pending.pop()
        yield node
        if past_readers:
            pending += _outermost([value for name, value in node.items() if name not in _INERT])
        elif not _is_reader(node):  # a definition is then reached only by its references
            skipped = (*_INERT, "definitions")
            pending += _outermost([value for name, value in node.items() if name not in skipped])


def _is_reader(node: Node) -> bool:
    return (node["type"] in _READERS and _is_users(node)) or bool(node.get("custom_init"))


def _tells_modes_apart(node: Node) -> bool:
    """Whether it is strict, has a way of its own for JSON, or is a validator that is told the mode."""
    is_told = node["type"] in _FUNCTIONS and node["function"]["type"] == "with-info"
    is_strict = node.get("strict") or node.get("config", {}).get("strict")
    return bool(is_strict or is_told or node["type"] == "json-or-python")


def _is_text_or_decimal(node: Node) -> bool:
    """Whether it is `str | Decimal`, in which every string is the `str`'s."""
    choices = list(_outermost(node["choices"])) if node["type"] == "union" else []
    return [each["type"] for each in choices] == ["str", "decimal"] and choices[0].keys() == {"type"}


def _is_users(node: Node) -> bool:
    return node["type"] in _FUNCTIONS and _is_user_code(node["function"]["function"])


def _is_user_code(function: object) -> bool:
    """pydantic makes some of its own types and constraints out of validator functions."""
    while isinstance(function, partial):
        function = function.func
    if function is None:
        return False
    return (getattr(function, "__module__", None) or "").partition(".")[0] not in (
        "pydantic",
        "pydantic_core",
    )


def _inert(value: Any) -> Any:
    """A copy with no names, in which whatever would run user code raises instead."""
    if _is_node(value):
        is_custom = value["type"] in (*_CLASSES, "call") or callable(value.get("discriminator"))
        if is_custom or _is_users(value) or "default_factory" in value:
            return core_schema.no_info_plain_validator_function(_refuse)
        return {
            name: part if name in _INERT else _inert(part) for name, part in value.items() if name != "ref"
        }
    if isinstance(value, dict):
        return {name: _inert(part) for name, part in value.items()}
    return type(value)(map(_inert, value)) if type(value) in (list, tuple) else value


def _refuse(_value: object) -> NoReturn:
    raise NotImplementedError


def _differ_by_tag(one: Node, other: Node) -> bool:
    ours, theirs = _tags(one), _tags(other)
    return any(ours[name].isdisjoint(theirs[name]) for name in ours.keys() & theirs.keys())


def _tags(node: Node) -> dict[str, set[object]]:
    """The values of each required field that is a Literal."""
    fields = fields_of(node) if node["type"] in _FIELDS else {}
    return {
        name: {each.value if isinstance(each, Enum) else each for each in field["schema"]["expected"]}
        for name, field in fields.items()
        if field["schema"]["type"] == "literal" and field.get("required", True)
    }
