"""Brackets that stay on one line if they fit, and else give each item a line."""

import textwrap
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias


class Brackets(NamedTuple):
    opening: str
    items: Sequence["Code"]
    closing: str


Code: TypeAlias = str | Brackets


def around(before: str, code: Code, after: str = "") -> Code:
    if isinstance(code, str):
        return before + code + after
    return Brackets(before + code.opening, code.items, code.closing + after)


def flat(code: Code) -> str:
    return code if isinstance(code, str) else code.opening + ", ".join(map(flat, code.items)) + code.closing


class Layout(NamedTuple):
    width: int
    step: str
    last_comma: str = ","

    def lines(self, code: Code, depth: int = 0) -> list[str]:
        indent = self.step * depth
        line = indent + flat(code)
        if isinstance(code, str) or not code.items or len(line) <= self.width:
            return [line]
        # After the one item of a subscript, a comma would make a tuple.
        is_subscript = len(code.items) == 1 and code.opening[-1] == "[" and code.opening[-2:-1].isalpha()
        commas = [","] * (len(code.items) - 1) + ["" if is_subscript else self.last_comma]
        inner = [self.lines(around("", *each), depth + 1) for each in zip(code.items, commas, strict=True)]
        return [indent + code.opening, *(line for item in inner for line in item), indent + code.closing]

    def comment(self, mark: str, text: str, depth: int) -> list[str]:
        start = f"{self.step * depth}{mark} "
        printable = "".join(each if each.isprintable() else " " for each in text)
        return [start + line for line in textwrap.wrap(printable, self.width - len(start))]
