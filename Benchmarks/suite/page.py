"""Rewrites the tables of Benchmarks/README.md, and what is derived from them: the summaries and the chart.

Those are read from the page and not from the run, so a run of some sections keeps them whole.
"""

import platform
import re
from collections.abc import Iterable
from pathlib import Path

from .checks import require
from .tables import Rows, markdown

TABLES = Path("Benchmarks/README.md")
README_ROWS = 3  # those of real files, on a new handle

# The summary's rows: the table, the row's first cells, the ratio's column, the job in words, and the peer.
HEADLINES = [
    (
        "real",
        "geometric mean under inferred rules",
        "over yyjson",
        "real files under inferred rules, on a new handle (geometric mean)",
        "yyjson",
    ),
    (
        "real",
        "geometric mean under vendors' schemas",
        "over yyjson",
        "real files under vendors' schemas, on a new handle (geometric mean)",
        "yyjson",
    ),
    (
        "real",
        "Stripe's fixtures under their components",
        "over yyjson",
        "Stripe's fixtures under its OpenAPI file, on a new handle",
        "yyjson",
    ),
    (
        "native",
        "geometric mean of these three",
        "over yyjson",
        "keys and dates in twitter, citm_catalog and canada, on a used handle",
        "yyjson",
    ),
    ("native", "200B", "over yyjson", "keys and dates, a call for each 200 bytes", "yyjson"),
    ("native", "distinct-keys", "over yyjson", "keys that never come again", "yyjson"),
    ("native", "orders", "over yyjson", "generated orders, coerced, with bad rows dropped", "yyjson"),
    ("jobs", "orders, one in five dropped", "over yyjson", "the same, with one in five dropped", "yyjson"),
    ("jobs", "canonical, canada", "over yyjson", "canonical output of long numbers", "yyjson"),
    ("view", "twitter", "over yyjson", "twitter, cleaned and then walked in C", "yyjson"),
    ("python", "orders | msgspec", "over the peer", "the orders from Python, bytes to bytes", "msgspec"),
    ("python", "orders | pydantic", "over the peer", "the same", "pydantic"),
    ("loads", "twitter", "over orjson", "twitter, cleaned into Python's dicts", "orjson"),
    ("repair", "1 MB | repairjson", "over the peer", "repair of 1 MB of JavaScript", "repairjson"),
    ("javascript", "geometric mean", "over parse and stringify", "Node, bytes to bytes", "`JSON`"),
    ("javascript", "twitter", "string to string", "Node, twitter as a string", "`JSON`"),
    ("swift", "`PlainDecoder`, mixed keys and dates", "speed over peer", "`PlainDecoder`", "`JSONDecoder`"),
    ("cli", "`plainvalue --jobs 1`", "over jq", "the command on JSON Lines", "jq"),
]


def processor() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return re.sub(r"\(R\)| Processor", "", model[1]) if model else platform.machine()


def _marked(name: str, text: str, page: Path) -> re.Match[str]:
    found = list(re.finditer(f"(?s)<!-- {name} -->\n(.*?)<!-- /{name} -->", text))
    require(len(found) == 1, f"{page} has the markers of {name}")
    return found[0]


def rewrite(name: str, lines: Iterable[str], page: Path = TABLES) -> None:
    """Replaces what stands between `<!-- name -->` and `<!-- /name -->`."""
    text = page.read_text("utf-8")
    start, end = _marked(name, text, page).span(1)
    block = "\n".join(re.sub("  +", " ", line) for line in lines)
    page.write_text(f"{text[:start]}\n{block}\n\n{text[end:]}", "utf-8")


def _table(name: str) -> tuple[list[dict[str, str]], str]:
    """Its rows by the headings of their cells, and its processor."""
    block = _marked(name, TABLES.read_text("utf-8"), TABLES)[1]
    rows = [[cell.strip() for cell in line.split("|")] for line in re.findall(r"(?m)^\|( .*)\|$", block)]
    measured = re.search(r"Measured on (.*)\.", block)
    return [dict(zip(rows[0], row, strict=True)) for row in rows[1:]], measured[1] if measured else ""


def _headlines() -> Rows:
    """A row whose input was not at hand is left out."""
    yield ["job", "beside", "our speed", "processor"]
    for name, start, column, job, peer in HEADLINES:
        rows, measured = _table(name)
        matching = [row for row in rows if " | ".join(row.values()).startswith(f"{start} |")]
        yield from ([job, peer, row[column], measured] for row in matching[:1])


def summarize() -> None:
    rows = list(_headlines())
    rewrite("headline", markdown(rows), Path("docs/performance.md"))
    rewrite("headline", markdown(rows[: 1 + README_ROWS]), Path("README.md"))
    charted = [row for name in ("native", "jobs") for row in _table(name)[0]]
    ratios = {next(iter(row.values())): float(row["over yyjson"].rstrip("×")) for row in charted}
    draw(ratios, TABLES.with_name("performance.svg"))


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
