"""Takes JSON text apart and puts it together without parsing it in Python.

So every number keeps its digits, and the depth of rules does not depend on Python's stack.
"""

import json
from collections.abc import Mapping

from ._errors import Error
from ._handle import Handle, Pool
from ._values import to_json

_LIMITS = {"depth": 100_000, "bytes": 2**31 - 1, "report": 2**31 - 1}


def pool_for(rules: Mapping[str, object]) -> Pool:
    """For the binding's own rules, which set no limit."""
    return Pool(Handle.compile(to_json({**rules, "limits": _LIMITS})))


def _read(name: str, text: bytes) -> bytes:
    try:
        return Handle.new().whole(name, text)
    except Error as error:
        if error.status != "memory":
            error.status = error.reason = "rules"
        raise


def strict(text: bytes) -> bytes:
    """Rules or a schema as people write them, as compact JSON. A fault is a `rules` error."""
    return _read("read_rules", text)


def members_of(text: bytes) -> dict[str, bytes]:
    """The same for each member of an object."""
    return {name: member.encode() for name, member in json.loads(_read("split_rules", text)).items()}


def object_of(members: Mapping[str, bytes]) -> bytes:
    return b"{%b}" % b",".join(b"%b:%b" % (json.dumps(name).encode(), text) for name, text in members.items())


def escaped(step: str) -> str:
    return step.replace("~", "~0").replace("/", "~1")


def unescaped(step: str) -> str:
    return step.replace("~1", "/").replace("~0", "~")
