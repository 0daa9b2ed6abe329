"""Rewrites the generated parts of docs/performance.md, and draws its chart."""

import re
from pathlib import Path

from .checks import require
from .tables import Rows, times

PAGE = Path("docs/performance.md")

# The rows that lead the page, by their names in the tables.
HEADLINES = {
    "twitter": "keys and dates, twitter.json",
    "canada": "keys and dates, canada.json, which is all numbers",
    "200B": "keys and dates, a call for each document of 200 bytes",
    "orders": "orders under a schema, coerced, with bad rows dropped",
    "orders, one in five dropped": "the same, with one row in five dropped",
    "recipes with 40 numbered keys": "recipes with 40 numbered keys",
    "a union of 50, the tag first": "events under a tagged union of 50 branches",
    "three patterns a row": "three patterns a row",
    "wrappers: mongodb": "a MongoDB export, unwrapped",
    "paths": "nested tickets, made flat",
}


def headline(ratios: dict[str, float]) -> Rows:
    yield ["job", "over yyjson's read plus write"]
    yield from ([title, times(ratios[name])] for name, title in HEADLINES.items() if name in ratios)


def rewrite(name: str, lines: list[str]) -> None:
    """Replaces what stands between `<!-- name -->` and `<!-- /name -->`."""
    block = "\n".join(
        [f"<!-- {name} -->", "", *(re.sub("  +", " ", line) for line in lines), "", f"<!-- /{name} -->"]
    )
    text, count = re.subn(f"(?s)<!-- {name} -->.*<!-- /{name} -->", lambda _: block, PAGE.read_text("utf-8"))
    require(count == 1, f"{PAGE} has the markers of {name}")
    PAGE.write_text(text, "utf-8")


def draw(ratios: dict[str, float], path: Path) -> None:
    # Importing it takes longer than measuring a row.
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "plainvalue", "font.family": "sans-serif"}):
        figure = Figure(figsize=(7, 0.28 * len(ratios) + 0.9), layout="constrained")
        axes = figure.subplots()
        colours = ["#2a6fb0" if ratio >= 1 else "#c8742b" for ratio in ratios.values()]
        bars = axes.barh(list(ratios), list(ratios.values()), color=colours)
        axes.bar_label(bars, fmt="%.2f×", padding=3, bbox={"color": "white", "pad": 0})
        axes.axvline(1, color="#333333", linewidth=1, linestyle="--")
        axes.set_xlabel("plainvalue's speed over yyjson's read plus write (dashed: equal)")
        axes.margins(x=0.1, y=0.02)
        axes.invert_yaxis()
        axes.spines[["top", "right"]].set_visible(False)
        figure.savefig(path, metadata={"Date": None, "Creator": None})
