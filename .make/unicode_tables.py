"""Writes the core's Unicode tables from Python's `unicodedata`, or checks them with --check."""

import argparse
import sys
import unicodedata
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

# Keys are split by this version's letters and case, so changing it renames users' fields.
VERSION = "14.0.0"
TARGET = Path(__file__).parents[1] / "Sources/PlainValueCore/Text/Unicode/UnicodeTables.swift"
# In the order of GeneralCategory's cases.
CATEGORIES = (
    *("Lu", "Ll", "Lt", "Lm", "Lo", "Mn", "Mc", "Me", "Nd", "Nl", "No", "Pc", "Pd", "Ps", "Pe"),
    *("Pi", "Pf", "Po", "Sm", "Sc", "Sk", "So", "Zs", "Zl", "Zp", "Cc", "Cf", "Cs", "Co", "Cn"),
)
# In the order of LabelRole's cases.
ROLES = ("refused", "allowed", "virama", "greek", "hebrew", "japanese", "joining")
# What RFC 5892 refuses by name, as an old jamo, for its block, or because it does not show.
REFUSED_IN_LABELS = (
    *((0x640, 0x640), (0x7FA, 0x7FA), (0x302E, 0x302F), (0x3031, 0x3035), (0x303B, 0x303B)),
    *((0x1100, 0x11FF), (0xA960, 0xA97F), (0xD7B0, 0xD7FF), (0x20D0, 0x20FF), (0x1D100, 0x1D24F)),
    *((0x34F, 0x34F), (0x17B4, 0x17B5), (0x180B, 0x180F), (0xFE00, 0xFE0F), (0xE0100, 0xE01EF)),
)
# By the first word of a letter's name.
SCRIPT_ROLES = {
    "GREEK": "greek",
    "HEBREW": "hebrew",
    **dict.fromkeys(("HIRAGANA", "KATAKANA", "CJK"), "japanese"),
    **dict.fromkeys(("ARABIC", "SYRIAC", "NKO", "MANDAIC", "MONGOLIAN", "ADLAM"), "joining"),
}
CODE_POINTS = range(0x110000)
LINE_WIDTH = 104


@dataclass
class CaseRun:
    """Every `step`th code point from `first` to `last` has its partner `distance` away."""

    first: int
    last: int
    distance: int
    step: int = 1


def category_records() -> list[str]:
    runs = groupby(CODE_POINTS, lambda point: unicodedata.category(chr(point)))
    return [f"{next(run):06x}{chr(ord('a') + CATEGORIES.index(name))} " for name, run in runs]


def label_role(character: str) -> str:
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", character).casefold())
    is_stable = folded == character or character in "\N{LATIN SMALL LETTER SHARP S}\u03c2"
    if not is_stable or any(first <= ord(character) <= last for first, last in REFUSED_IN_LABELS):
        return "refused"
    if unicodedata.combining(character) == 9:
        return "virama"
    script = unicodedata.name(character, "").partition(" ")[0]
    return SCRIPT_ROLES.get(script, "allowed") if character.isalpha() else "allowed"


def label_records() -> list[str]:
    """The core refuses all other categories before it looks here, so a run may span them."""
    wanted = ("Ll", "Lt", "Lm", "Lo", "Mn", "Mc", "Nd")
    runs = groupby((c for c in map(chr, CODE_POINTS) if unicodedata.category(c) in wanted), label_role)
    return [f"{ord(next(run)):06x}{chr(ord('a') + ROLES.index(role))} " for role, run in runs]


def case_pairs() -> dict[int, int]:
    """Capitals and their lower-case letters, where each maps to the other alone."""
    capitals = (c for c in map(chr, CODE_POINTS) if unicodedata.category(c) == "Lu")
    return {
        ord(capital): ord(lower)
        for capital in capitals
        if len(lower := capital.lower()) == 1 and lower != capital and lower.upper() == capital
    }


def case_records(partners: dict[int, int]) -> list[str]:
    runs: list[CaseRun] = []
    for point, partner in sorted(partners.items()):
        if runs and (run := runs[-1]).distance == partner - point:
            gap = point - run.last
            if gap == run.step or (gap == 2 and run.first == run.last):
                run.last, run.step = point, gap
                continue
        runs.append(CaseRun(point, point, partner - point))
    return [f"{r.first:06x}-{r.last:06x}/{r.step}>{r.first + r.distance:06x} " for r in runs]


def declaration(name: str, comment: str, records: list[str]) -> str:
    per_line = LINE_WIDTH // len(records[0])
    lines = ("".join(records[at : at + per_line]) for at in range(0, len(records), per_line))
    body = "".join(f"    {line}\\\n" for line in lines)
    return f'  /// {comment}\n  static var {name}: Bytes {{\n    """\n{body}\n    """\n  }}\n'


def source() -> str:
    pairs = case_pairs()
    tables = [
        declaration(
            "categories",
            "Where each run starts, then its `GeneralCategory`, counted from `a`.",
            category_records(),
        ),
        declaration(
            "capitals",
            "`first-last/step>partner`: capitals, and the lower-case letter of the first.",
            case_records(pairs),
        ),
        declaration(
            "lowercaseLetters",
            "The same pairs, the other way round.",
            case_records({lower: capital for capital, lower in pairs.items()}),
        ),
        declaration(
            "labelRoles",
            "Where each run starts, then its `LabelRole`, counted from `a`.",
            label_records(),
        ),
    ]
    return (
        f"// Generated from Unicode {VERSION} by .make/unicode_tables.py. Do not edit.\n\n"
        "/// Records of one width, each led by a code point in six hex digits and sorted by it.\n"
        "enum UnicodeTables {\n" + "\n".join(tables) + "}\n"
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="compare, and write nothing")
    check = parser.parse_args().check
    if unicodedata.unidata_version != VERSION:
        print(
            f"{'skipped: ' if check else ''}the tables need Unicode {VERSION} (Python 3.11),"
            f" and this Python has {unicodedata.unidata_version}",
            file=sys.stderr,
        )
        return 0 if check else 1
    if not check:
        TARGET.write_text(source(), encoding="ascii")
    elif TARGET.read_text(encoding="ascii") != source():
        print(f"{TARGET.name} is out of step: run `make unicode-tables`", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
