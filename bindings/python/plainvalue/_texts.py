"""Takes JSON text apart and puts it together without parsing it in Python.

So every number keeps its digits, and the depth of rules does not depend on Python's stack.
"""

import json
from collections.abc import Mapping
from typing import Any

from ._errors import Error
from ._handle import Handle, Pool
from ._limits import HIGHEST_LIMITS
from ._values import to_json

YAML_SUFFIXES = (".yaml", ".yml")
SUFFIXES = (".json", ".jsonc", *YAML_SUFFIXES)


def pool_for(rules: Mapping[str, object]) -> Pool:
    """For the binding's own rules, which set no limit."""
    return Pool(Handle.compile(to_json({**rules, "limits": HIGHEST_LIMITS})))


def ask(name: str, text: bytes, *more: object) -> bytes:
    """The answer of one of the library's functions that read the text of rules."""
    try:
        return Handle.new().whole(name, text, *more)
    except Error as error:
        if error.status != "memory":
            error.status = error.reason = "rules"
        raise


def strict(text: bytes) -> bytes:
    """Rules or a schema as people write them, as compact JSON. A fault is a `rules` error."""
    return ask("read_rules", text)


def members_of(text: bytes) -> dict[str, bytes]:
    """The same for each member of an object."""
    return {name: member.encode() for name, member in json.loads(ask("split_rules", text)).items()}


def places_in(text: bytes, path: str) -> list[dict[str, Any]]:
    """The `json`, `offset`, `line` and `column` of the key at that path, if it has one, then of the value."""
    pointer = path.encode()
    places: list[dict[str, Any]] = json.loads(ask("find_in_rules", text, pointer, len(pointer)))
    return places


def object_of(members: Mapping[str, bytes]) -> bytes:
    names = (json.dumps(name, ensure_ascii=False).encode(errors="backslashreplace") for name in members)
    return b"{%b}" % b",".join(b"%b:%b" % pair for pair in zip(names, members.values(), strict=True))


def escaped(step: str) -> str:
    return step.replace("~", "~0").replace("/", "~1")


def unescaped(step: str) -> str:
    return step.replace("~1", "/").replace("~0", "~")
