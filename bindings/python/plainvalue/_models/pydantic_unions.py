"""Makes a union's schema choose the branch that pydantic would."""

from .mending import BARE_EPOCH, Schema

_DAY = 86_400
_LAST_MILLISECOND = 253_402_300_799_999  # of the year 9999


def mend_union(branches: list[Schema], sees_objects: bool) -> None:
    if sees_objects:  # a `str` then fits text exactly, wherever that stands
        branches.sort(key=_is_text, reverse=True)
    _put_lax_first(branches)
    kinds = [
        "text" if _is_text(each) else str(each.get("format", each.get("type"))).removesuffix("-local")
        for each in branches
    ]
    if "date" in kinds and "date-time" in kinds:  # a midnight is no date, even if it has no zone
        midnight = {"type": "string", "format": "date-time-local", "pattern": "T00:00:00$"}
        day = branches.pop(kinds.index("date"))
        after = max(kinds.index("date"), kinds.index("date-time"))
        branches[after:after] = [midnight, day]
    if epoch := _bare_epoch(kinds):
        branches.append({**epoch, "x-coerce": False, BARE_EPOCH: True})


def _bare_epoch(kinds: list[str]) -> Schema | None:
    """The epochs that must stay as they came, since pydantic would take what we write for another type."""

    def is_before(one: str, other: str) -> bool:
        return one in kinds and other in kinds and kinds.index(one) < kinds.index(other)

    if "integer" in kinds or "number" in kinds:
        return {"type": "string", "pattern": "^[0-9]{9,13}$"} if "date-time" in kinds else None
    if is_before("text", "date-time"):
        return {"type": "number", "maximum": _LAST_MILLISECOND}
    if is_before("text", "date") or is_before("date", "date-time"):
        return {"type": "number", "maximum": _LAST_MILLISECOND, "multipleOf": _DAY}
    return None


def _put_lax_first(branches: list[Schema]) -> None:
    """pydantic converts to numbers and booleans, but never to plain text or a list: so those lose."""
    for index in range(1, len(branches)):
        while index and _is_lax(branches[index]) and _is_never_lax(branches[index - 1]):
            index -= 1
            branches.insert(index, branches.pop(index + 1))


def _is_lax(schema: Schema) -> bool:
    return schema.get("type") in ("integer", "number", "boolean")


def _is_never_lax(schema: Schema) -> bool:
    return schema.get("type") == "array" or _is_text(schema)


def _is_text(schema: Schema) -> bool:
    return schema.get("type") == "string" and "format" not in schema
