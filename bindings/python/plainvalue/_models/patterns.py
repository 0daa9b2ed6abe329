"""The regular expressions of Python and of Rust, which pydantic uses, as the ECMA-262 of a schema."""

import re
from typing import NamedTuple

from .._errors import Error
from .._handle import Handle
from .._values import to_json


class Dialect(NamedTuple):
    """Where it differs from ECMA-262: what its shorthands match, and what its anchors are."""

    classes: dict[str, str]
    anchors: dict[str, str]


PYTHON = Dialect(
    {"d": r"\p{Nd}", "s": r"\t-\r\x1c-\x1f\x85\p{Z}", "w": r"\p{L}\p{N}_"},
    {r"\A": "^", r"\Z": "$", r"\z": "$", "$": r"(?=\n?$)"},
)
RUST = Dialect(
    {
        "d": r"\p{Nd}",
        "s": r"\t-\r\x85\p{Z}",
        "w": r"\p{L}\p{M}\p{Nd}\p{Nl}\p{Pc}\u200c\u200d\u24b6-\u24e9"
        r"\u{1f130}-\u{1f149}\u{1f150}-\u{1f169}\u{1f170}-\u{1f189}",
    },
    {r"\A": "^", r"\z": "$", "$": "$"},
)

_ESCAPE = r"\\(?:[^\w<>]|[_tnrfvdDsSwW]|x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|[pP]\{\w+\})"
# The syntax that is understood here. Anything else may mean one thing there and another in ECMA-262.
_TOKEN = re.compile(
    rf"""
      \[\^?(?:{_ESCAPE}|(?!&&|--|~~)[^\\\[\]])+\]
    | {_ESCAPE} | \\[AZzbB]
    | \(\?P?<\w+> | \(\?(?::|<?[=!]) | \((?!\?)
    | \{{[0-9]+(?:,[0-9]*)?\}}
    | [^\\\[({{]
    """,
    re.VERBOSE,
)
_WITHIN_CLASS = re.compile(r"\\.|.", re.DOTALL)

# Text with one of these characters is left for the model's library to judge.
_NEWER_THAN_OUR_UNICODE = r"\p{Cn}"
_NOT_PLAIN_ASCII = "[^ -~]"


def translated(pattern: str | re.Pattern[str], dialect: Dialect) -> str | None:
    """A pattern that takes all that this one takes, and little or nothing else. None if there is none."""
    if isinstance(pattern, re.Pattern):
        return translated(pattern.pattern, PYTHON) if pattern.flags == re.UNICODE else None
    tokens = _TOKEN.findall(pattern)
    if "".join(tokens) != pattern:
        return None
    text = "".join(_token(each, dialect) for each in tokens)
    if text.endswith(PYTHON.anchors["$"]):  # at the very end it needs no lookahead, which is slower
        text = text.removesuffix(PYTHON.anchors["$"]) + r"\n?$"
    escapes = set(re.findall(r"\\(.)", text))
    if escapes & set("bBSW"):  # these have no translation, but agree on plain ASCII
        text += f"|{_NOT_PLAIN_ASCII}"
    elif escapes & set("pP"):
        text += f"|{_NEWER_THAN_OUR_UNICODE}"
    try:
        Handle.compile(to_json({"schema": {"pattern": text}}))
    except Error:
        return None
    return text


def _token(token: str, dialect: Dialect) -> str:
    if token.startswith("["):
        return _WITHIN_CLASS.sub(lambda part: _within_class(part[0], dialect), token)
    if token.startswith("\\") and (members := dialect.classes.get(token[1].lower())):
        return f"[^{members}]" if token[1].isupper() else f"[{members}]"
    if token.startswith(("(?P<", "(?<")) and token.endswith(">"):
        return "("
    return {".": r"[^\n]", "]": r"\]", "}": r"\}", **dialect.anchors}.get(token, token)


def _within_class(part: str, dialect: Dialect) -> str:
    return r"\P{Nd}" if part == r"\D" else dialect.classes.get(part[1:], part)
