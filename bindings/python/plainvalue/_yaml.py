"""YAML 1.2 as JSON text, by way of ruamel.yaml."""

import re
from decimal import Decimal
from typing import Any

from ._errors import Error, printable, rules_error
from ._values import to_json

try:
    from ruamel.yaml import YAML
    from ruamel.yaml.constructor import SafeConstructor
    from ruamel.yaml.error import YAMLError
    from ruamel.yaml.nodes import MappingNode, Node, ScalarNode
except ImportError:
    raise rules_error("reading YAML needs ruamel.yaml: pip install 'plainvalue[yaml]'") from None

_TAG = "tag:yaml.org,2002:"
# The numbers of YAML 1.2's core schema. The library also takes `1_000` and `0b1`, as YAML 1.1 did.
_WHOLE = re.compile(r"[-+]?[0-9]+|0o[0-7]+|0x[0-9a-fA-F]+")
_DECIMAL = re.compile(r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?")
# How many values aliases may make of each byte of the file.
_MOST_GROWTH = 100


class _Constructor(SafeConstructor):
    """Makes JSON's values: numbers keep their digits, and keys and dates are the text that was written."""

    def construct_mapping(self, node: Any, deep: bool = False) -> Any:
        for index, (key, value) in enumerate(node.value if isinstance(node, MappingNode) else ()):
            if isinstance(key, ScalarNode) and key.tag != f"{_TAG}merge":
                node.value[index] = ScalarNode(f"{_TAG}str", key.value, key.start_mark, key.end_mark), value
        return super().construct_mapping(node, deep)

    def construct_number(self, node: ScalarNode) -> object:
        text = node.value
        if _WHOLE.fullmatch(text):
            return int(text, 0) if text.startswith(("0o", "0x")) else Decimal(text)
        if _DECIMAL.fullmatch(text):
            return Decimal(text)
        if text.lower().endswith((".inf", ".nan")):
            raise _fault(f"JSON has no number {text}", node.start_mark)
        return text


for _kind in ("int", "float"):
    _Constructor.add_constructor(_TAG + _kind, _Constructor.construct_number)
for _kind in ("timestamp", "value", "merge"):
    _Constructor.add_constructor(_TAG + _kind, _Constructor.construct_scalar)


def yaml_to_json(text: bytes) -> bytes:
    yaml = YAML(typ="safe", pure=True)  # the optional C parser reads YAML 1.1, and refuses {x: http://a.b}
    yaml.Constructor = _Constructor
    try:
        top = yaml.compose(text)
        if top is None:
            raise rules_error("the file holds no value")
        if _size(top, {}) > _MOST_GROWTH * len(text):
            raise rules_error(f"its aliases make it over {_MOST_GROWTH} times as large")
        return to_json(yaml.constructor.construct_document(top))
    except RecursionError:
        raise rules_error("it is nested too deeply, or an alias lies within its own anchor") from None
    except (YAMLError, TypeError) as error:
        problem = getattr(error, "problem", None) or str(error).partition("\n")[0]
        raise _fault(problem, getattr(error, "problem_mark", None)) from None


def _size(node: Node, known: dict[int, int]) -> int:
    """The characters and values of a node once its aliases are written out."""
    if isinstance(node, ScalarNode):
        return 1 + len(node.value)
    if id(node) not in known:
        parts = (
            [part for pair in node.value for part in pair] if isinstance(node, MappingNode) else node.value
        )
        known[id(node)] = 1 + sum(_size(part, known) for part in parts)
    return known[id(node)]


def _fault(problem: str, mark: Any) -> Error:
    problem = printable(problem, longest=240)
    if mark is None:
        return rules_error(problem)
    line, column = mark.line + 1, mark.column + 1
    message = f"line {line}, column {column}: {problem}"
    return rules_error(message, brief=problem, detail=problem, line=line, column=column)
