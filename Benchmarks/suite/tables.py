"""Figures as text, and Markdown tables that are printed as their rows arrive."""

from collections.abc import Iterable, Iterator

Rows = Iterator[list[str]]


def number(value: float) -> str:
    if value != value:
        return "–"
    return f"{value:,.0f}" if value >= 100 else f"{value:.1f}" if value >= 10 else f"{value:.2f}"


def times(ratio: float) -> str:
    return f"{number(ratio)}×"


def size(count: float) -> str:
    if count < 1e3:
        return f"{count:.0f} B"
    return f"{number(count / 1e3)} KB" if count < 1e6 else f"{number(count / 1e6)} MB"


def duration(seconds: float) -> str:
    return f"{number(seconds * 1e3)} ms" if seconds < 1 else f"{number(seconds)} s"


def speed(count: float, seconds: float) -> str:
    megabytes = count / seconds / 1e6
    return f"{megabytes:,.0f} MB/s" if megabytes >= 10 else f"{megabytes:.1f} MB/s"


def target(text: str, met: bool) -> str:
    return text if met else f"{text}, **missed**"


def at_least(ratio: float, goal: float | None) -> list[str]:
    """The figure, and its target beside it."""
    return [times(ratio), "" if goal is None else target(f"{goal:g}×", ratio >= goal)]


def markdown(rows: Iterable[list[str]]) -> Iterator[str]:
    """The first row is the heading."""
    for index, row in enumerate(rows):
        yield "| " + " | ".join([row[0].ljust(36), *(cell.rjust(10) for cell in row[1:])]) + " |"
        if index == 0:
            yield "|---" + "|--:" * (len(row) - 1) + "|"
