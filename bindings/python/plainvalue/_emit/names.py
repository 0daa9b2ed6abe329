"""Legal names for any key. No other text of a key reaches the source, but inside a string literal."""

import re
import unicodedata
from collections.abc import Callable, Container, Iterator
from itertools import count
from typing import NamedTuple

_IRREGULAR = {
    "children": "child",
    "people": "person",
    "indices": "index",
    "vertices": "vertex",
    "matrices": "matrix",
    "analyses": "analysis",
    "axes": "axis",
    "criteria": "criterion",
    "leaves": "leaf",
    "shelves": "shelf",
    "quizzes": "quiz",
}
_ENDINGS = [
    (r"(ss|status|bus|bonus|campus|alias|x|[^a]ch|[eo]ach|sh)es$", r"\1"),
    (r"(movie|cookie|calorie|^tie|^pie)s$", r"\1"),
    (r"ies$", "y"),
    (r"(?<![su])(?<!si)(?<!axi)(?<!alia)s$", ""),
]
_SAME_IN_SINGULAR = ("series", "species", "news")


class Style(NamedTuple):
    """How a language spells a field's name from words, and which names its types must not have."""

    field: Callable[[list[str]], str]
    reserved_types: Container[str]


def words_of(key: str) -> list[str]:
    """`1. userIDs` gives `user` and `ids`. The first word may start with a digit."""
    text = unicodedata.normalize("NFKC", re.sub(r"^\d+[a-z]?[.)] +(?=\w)", "", key))
    text = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z](?!s\b)[a-z])", " ", text).lower()
    return "".join(each if _is_of_name(each) else " " for each in text).split()


def _is_of_name(character: str) -> bool:
    if character.isascii():
        return character.isalnum()
    return unicodedata.category(character) in ("Ll", "Lo") and character.isidentifier()


def singular(words: list[str]) -> list[str]:
    """The name of one of the things in a list or map of this name."""
    if "by" in words[1:]:
        return singular(words[: words.index("by", 1)])
    if len(words) > 1 and words[-1] in ("list", "array", "map"):
        return singular(words[:-1])
    if not words or words[-1] in ("list", "array", "map", "data"):
        return [*words[:-1], "item"]
    last = words[-1]
    if last in _IRREGULAR:
        return [*words[:-1], _IRREGULAR[last]]
    for ending, replacement in _ENDINGS if len(last) > 2 and last not in _SAME_IN_SINGULAR else ():
        if re.search(ending, last):
            return [*words[:-1], re.sub(ending, replacement, last)]
    return words


def pascal(words: list[str]) -> str:
    return unicodedata.normalize("NFKC", "".join(word[0].upper() + word[1:] for word in words))


def numbered(words: list[str]) -> Iterator[list[str]]:
    """The words, then the words with 2, 3 and so on."""
    yield words
    yield from ([*words, str(number)] for number in count(2))


def folded(name: str) -> str:
    """Equal for any two names that the library takes for alike, and for some more."""
    return "".join(filter(str.isalnum, name.casefold()))


def surely_alike(name: str, key: str) -> bool:
    # A separator between digits counts, and so does one at either end.
    is_plain = r"(?!.*\d[ _-]\d)[A-Za-z][A-Za-z0-9]*(?:[ _-][A-Za-z0-9]+)*"
    return folded(name) == folded(key) and all(re.fullmatch(is_plain, each) for each in (name, key))
