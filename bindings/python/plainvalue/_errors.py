"""What calls raise, and how text from the input is made safe to show."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, TypeVar

_Class = TypeVar("_Class", bound=type)

# The actions that lose or invent nothing. Any other, a later version's too, is a problem.
ROUTINE_ACTIONS = frozenset({"coerced", "filled", "omitted", "respelled"})
PROBLEM_ACTIONS = (
    *("dropped", "defaulted", "nulled", "duplicate", "replaced"),
    *("rounded", "repaired", "unknown", "unconverted", "unused"),
)

_PLAIN_FIELDS = (
    *("status", "reason", "path", "offset", "line", "column", "record"),
    *("message", "brief", "detail", "fix"),
)


def public(kind: _Class) -> _Class:
    """Makes tracebacks and pickles name the package, not the private module that a class lives in."""
    kind.__module__ = "plainvalue"
    return kind


@public
class Error(ValueError):
    """Bad input or bad rules. The message's wording may change; the other fields may not.

    `path` is a JSON Pointer into the input, or into the rules if `status` is "rules"; then `file`
    names the rules file or schema file at fault. `offset` counts bytes of the text's UTF-8 form
    from 0, `line` and `column` count from 1, and `record`, in a stream, from 0. `fix` holds the
    rules that the message suggests. `cause` is, for a union that nothing fits, the error of the
    closest branch. `brief` is the message without its file, line or record, and `detail` lacks its path
    too. A field that does not apply is None.

    `errors` lists every fault under `errors="all"`, and is otherwise empty.
    """

    def __init__(
        self,
        message: str,
        *,
        status: str = "value",
        reason: str = "value",
        brief: str | None = None,
        detail: str | None = None,
        path: str | None = None,
        offset: int | None = None,
        line: int | None = None,
        column: int | None = None,
        record: int | None = None,
        file: str | None = None,
        fix: dict[str, Any] | None = None,
        cause: Error | None = None,
        errors: Iterable[Error] = (),
    ) -> None:
        super().__init__(message)
        self.message = message
        self.brief = brief or message
        self.detail = detail or message
        self.status = status
        self.reason = reason
        self.path = path
        self.offset = offset
        self.line = line
        self.column = column
        self.record = record
        self.file = file
        self.fix = fix
        self.cause = cause
        self.errors = list(errors)


def rules_error(message: str, **fields: Any) -> Error:
    return Error(message, status="rules", reason="rules", **fields)


def read_error(found: dict[str, Any], status: str = "value") -> Error:
    """An error within another has the outer one's status, unless it states its own."""
    status = found.get("status", status)
    known = {name: found[name] for name in _PLAIN_FIELDS if name in found}
    cause = read_error(found["cause"], status) if "cause" in found else None
    errors = [read_error(each, status) for each in found.get("errors", ())]
    return Error(**{"message": status, "status": status, **known}, cause=cause, errors=errors)


def printable(text: str, longest: int | None = None) -> str:
    """The text with an escape for each character that a terminal might obey or hide."""
    if longest and len(text) > longest:
        text = f"{text[: longest // 2]}...{text[-longest // 2 :]}"
    if text.isprintable():
        return text
    return "".join(character if character.isprintable() else _escape(character) for character in text)


def _escape(character: str) -> str:
    if "\udc80" <= character <= "\udcff":  # how Python carries a byte that is not UTF-8
        return f"\\x{ord(character) & 0xFF:02x}"
    return character.encode("unicode_escape").decode()
