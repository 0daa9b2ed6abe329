"""The table of `--summary`: problems in groups, in memory that does not follow their number."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from .._errors import printable
from .messages import shown
from .window import width_of

_MOST_GROUPS = 1000  # a map can have a new key, and so a new path, in every record
_LONGEST_PATH = 120
_WIDEST_COLUMN = 48
_INDEX = re.compile(r"/[0-9]+(?=/|\Z)")

Group = tuple[str, str, str]  # the action, the reason and the path


def without_indexes(path: str) -> str:
    return _INDEX.sub("/*", path)


class Summary:
    def __init__(self) -> None:
        self._counts: Counter[Group] = Counter()
        self._examples: dict[Group, str] = {}

    def add(self, action: str, reason: str, path: str, place: str, message: str) -> None:
        path = without_indexes(path) or "(top)"
        if len(path) > _LONGEST_PATH:
            path = printable(path, _LONGEST_PATH)
        group = (action, reason, path)
        if group not in self._counts and len(self._counts) >= _MOST_GROUPS:
            group = (action, reason, "(other paths)")
        self._counts[group] += 1
        if group not in self._examples:
            self._examples[group] = f"{place}: {message}"

    def lines(self, totals: Mapping[str, int]) -> Iterator[str]:
        """The commonest group first. `totals` also counts what the library could not list."""
        rows = [("count", "action", "reason", "path", "first")]
        unlisted = Counter(totals)
        for group, count in self._counts.most_common():
            action, reason, path = group
            rows.append((f"{count:,}", action, reason or "-", shown(path), self._examples[group]))
            unlisted[action] -= count
        for action, count in (+unlisted).items():
            rows.append((f"{count:,}", action, "-", "(not listed)", ""))
        widths = [min(max(map(width_of, column)), _WIDEST_COLUMN) for column in zip(*rows, strict=True)]
        for count_text, *cells, example in rows:
            padded = (
                cell + " " * (width - width_of(cell)) for cell, width in zip(cells, widths[1:], strict=False)
            )
            yield "  ".join((count_text.rjust(widths[0]), *padded, example)).rstrip()
