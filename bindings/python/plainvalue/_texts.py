"""Takes JSON text apart and puts it together without parsing it in Python.

So every number keeps its digits, and the depth of rules does not depend on Python's stack.
"""

import json
from collections.abc import Mapping
from functools import cache

from ._errors import Error
from ._handle import Handle, Pool
from ._values import to_json

_LIMITS = {"depth": 100_000, "bytes": 2**31 - 1, "report": 2**31 - 1}


def pool_for(rules: Mapping[str, object]) -> Pool:
    """For the binding's own rules, which set no limit."""
    return Pool(Handle.compile(to_json({**rules, "limits": _LIMITS})))


@cache
def _relaxed() -> Pool:
    return pool_for({"syntax": "relaxed", "duplicates": "error"})


@cache
def _omitting() -> Pool:
    """These rules omit every member of the top object, and the report says where each one stood."""
    return pool_for({"schema": {"properties": {}}, "unknown": "drop", "report": "all"})


def strict(text: bytes) -> bytes:
    """Rules or a schema as people write them, as compact JSON. A fault is a `rules` error."""
    try:
        with _relaxed().borrow() as handle:
            return handle.whole("normalize", text)
    except Error as error:
        has_advice = error.fix or error.reason == "duplicate"
        if error.status != "memory":
            error.status = error.reason = "rules"
        if has_advice:  # no rule changes how rules are read, so the advice in brackets goes too
            error.fix = None
            error.message = error.message.rpartition(" (")[0] or error.message
            error.args = (error.message,)
        raise


def members_of(text: bytes) -> dict[str, bytes]:
    """The text of each member of an object that is in strict UTF-8."""
    with _omitting().borrow() as handle:
        handle.whole("normalize", text)
        entries = json.loads(handle.report_json())["entries"]
    return {
        unescaped(entry["path"][1:]): text[entry["offset"] : entry["offset"] + entry["length"]]
        for entry in entries
    }


def object_of(members: Mapping[str, bytes]) -> bytes:
    return b"{%b}" % b",".join(b"%b:%b" % (json.dumps(name).encode(), text) for name, text in members.items())


def value_at(pointer: str, text: bytes) -> bytes:
    return pool_for({"syntax": "relaxed", "root": pointer}).fresh().whole("normalize", text)


def escaped(step: str) -> str:
    return step.replace("~", "~0").replace("/", "~1")


def unescaped(step: str) -> str:
    return step.replace("~1", "/").replace("~0", "~")
