"""Whether a contender did its job, judged with Python's own JSON and date parsers."""

import json
import re
from collections.abc import Callable, Iterable
from datetime import datetime, timezone
from email.utils import parsedate_to_datetime
from functools import cache

_ISO = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(Z|[+-]\d\d:?\d\d)")
_MAIL = re.compile(r"\w{3}, \d\d \w{3} \d{4} [\d:]{8} [+-]\d{4}")
_TWITTER = re.compile(r"\w{3} \w{3} \d\d [\d:]{8} [+-]\d{4} \d{4}")


def require(holds: bool, what: str) -> None:
    if not holds:
        raise SystemExit(f"check failed: {what}")


def _utc(text: str) -> str:
    if _ISO.fullmatch(text):
        found = datetime.strptime(text.replace(" ", "T"), "%Y-%m-%dT%H:%M:%S%z")
    elif _MAIL.fullmatch(text):
        found = parsedate_to_datetime(text)
    elif _TWITTER.fullmatch(text):
        found = datetime.strptime(text, "%a %b %d %H:%M:%S %z %Y")
    else:
        return text
    return found.astimezone(timezone.utc).strftime("%Y-%m-%dT%H:%M:%SZ")


@cache
def _joined(key: str) -> str:
    return re.sub("[-_ ]", "", key)


def _rewritten(value: object, key: Callable[[str], str], string: Callable[[str], str]) -> object:
    if isinstance(value, dict):
        return {key(name): _rewritten(member, key, string) for name, member in value.items()}
    if isinstance(value, list):
        return [_rewritten(element, key, string) for element in value]
    return string(value) if isinstance(value, str) else value


def values(documents: Iterable[bytes]) -> list[object]:
    return [json.loads(document) for document in documents]


def meaning(documents: Iterable[bytes]) -> object:
    """The values, whatever the style of their keys and the spelling of their dates."""
    return _rewritten(values(documents), lambda key: _joined(key).lower(), _utc)


def as_cleaned(documents: Iterable[bytes]) -> object:
    """Equals `meaning` only if no separator is left in a key and every date is in UTC."""
    return _rewritten(values(documents), str.lower, str)
