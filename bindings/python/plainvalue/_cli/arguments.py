"""Reads the command line."""

import argparse
import json
import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, NoReturn, get_args, get_origin

from .._library import version
from .._rules import Limits
from .flags import FLAGS, Flag
from .messages import BAD_USAGE, Failure

_CLEAN_EXAMPLES = """\
examples:
  plainvalue response.json --keys camel --dates utc --output pretty
  plainvalue infer sample.json -o rules.json
  plainvalue export.jsonl.gz -r rules.json -o clean.jsonl --jobs 2
  plainvalue export.jsonl --bad-records drop --rejects-to rejects.jsonl
  plainvalue huge.json --array --root /data/rows

Data goes to standard output, all else to standard error.
Exit status: 0 done, 1 bad input or a failed write, 2 bad usage or rules.
`plainvalue infer --help` tells how to write rules from a sample."""

_INFER_EXAMPLES = """\
examples:
  plainvalue infer sample.json -o rules.json
  plainvalue infer page1.json page2.json --keys snake
  head -n 1000 export.jsonl | plainvalue infer --lines"""


@dataclass(frozen=True)
class Options:
    infer: bool
    files: list[str]
    rules: Path | bytes | None
    keywords: dict[str, Any]
    out: str
    report_to: str | None
    rejects_to: str | None
    jobs: int


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        hint = f"see {self.prog} --help"
        if message.startswith("argument --output:"):
            hint = "--output sets the layout; to write a file, use -o"
        raise Failure(BAD_USAGE, message, f"hint: {hint}")


def parse_arguments(argv: Sequence[str]) -> Options:
    infer = bool(argv) and argv[0] == "infer"
    parser = build_parser(infer)
    argv = list(argv[infer:])
    end = argv.index("--") if "--" in argv else len(argv)
    given = vars(parser.parse_intermixed_args(_join_offsets(argv[:end])))
    files = given["files"] + argv[end + 1 :]
    if not infer and files[:1] == ["infer"] and not os.path.exists("infer"):
        parser.error("`infer` must come first: plainvalue infer [FILE ...] [options]")
    if not files and os.isatty(0):
        parser.error("name a file, or pipe JSON to standard input")
    keywords = {name: given[name] for name in FLAGS if given[name] is not None}
    if "nulls" in keywords:  # an older argparse reads `--nulls=--` as an empty list
        keywords["nulls"] = ["--" if text == [] else text for text in keywords["nulls"]]
    if "limits" in keywords:
        keywords["limits"] = {name: n for limits in keywords["limits"] for name, n in limits.items()}
    sides = given.get("report_to"), given.get("rejects_to")
    return Options(
        infer, files or ["-"], given["rules"], keywords, given["out"], *sides, given.get("jobs", 1)
    )


def build_parser(infer: bool) -> argparse.ArgumentParser:
    parser = _Parser(
        prog="plainvalue infer" if infer else "plainvalue",
        usage="%(prog)s [FILE ...] [-r RULES] [-o OUT] [options]",
        description="Writes a rules file for JSON like the samples. It keeps the rules that you give."
        if infer
        else "Messy JSON in, clean JSON out. With no rules it validates and minifies.",
        epilog=_INFER_EXAMPLES if infer else _CLEAN_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("files", nargs="*", metavar="FILE", help="JSON or JSON Lines, perhaps gzipped; - is standard input")
    add("--version", action="version", version=f"plainvalue {version()}")
    add("-r", "--rules", type=_file_or_json, help="a rules file, or JSON text; flags override it")
    add("-o", "--out", default="-", help="write this file, whole or not at all; .gz is compressed")
    cutting = parser.add_mutually_exclusive_group()
    for mode, meaning in (
        ("lines", "read one record a line (the default for .jsonl and .ndjson)"),
        ("array", "read the elements of one array, however large, as records"),
    ):
        cutting.add_argument(f"--{mode}", dest="records", action="store_const", const=mode, help=meaning)
    if not infer:
        add("--report-to", metavar="FILE", help="write the report's entries, as JSON Lines")
        add("--rejects-to", metavar="FILE", help="keep the original text of everything dropped")
        add("-j", "--jobs", type=_positive, default=1, metavar="N", help="spread lines over N threads")
    rules = parser.add_argument_group("rules", "The first value listed is the default.")
    for flag in FLAGS.values():
        rules.add_argument(flag.name, **_flag_settings(flag))
    return parser


def _flag_settings(flag: Flag) -> dict[str, Any]:
    _, kind, metavar, meaning = flag
    if kind is bool:
        return {"action": argparse.BooleanOptionalAction, "help": meaning}
    if get_origin(kind) is Literal:
        return {"choices": get_args(kind), "help": meaning}
    if kind is Limits or get_origin(kind) is Sequence:
        convert = _limits if kind is Limits else _text
        return {"action": "append", "type": convert, "metavar": metavar, "help": f"{meaning}; repeatable"}
    return {"type": _text if kind is str else _file_or_json, "metavar": metavar, "help": meaning}


def _join_offsets(argv: list[str]) -> list[str]:
    """Makes `--zone -05:00` one argument: argparse would take the offset for a flag."""
    joined: list[str] = []
    for argument in argv:
        if joined[-1:] == ["--zone"] and argument[:1] == "-" and argument[1:2].isdigit():
            joined[-1] += f"={argument}"
        else:
            joined.append(argument)
    return joined


def _text(argument: str) -> str:
    """The argument, read as UTF-8 if the locale is ASCII."""
    if sys.getfilesystemencoding() != "ascii":
        return argument
    return os.fsencode(argument).decode("utf-8", "surrogateescape")


def _file_or_json(argument: str) -> Path | bytes:
    if argument.lstrip().startswith("{") and not os.path.exists(argument):
        return _text(argument).encode("utf-8", "surrogateescape")
    return Path(argument)


def _positive(argument: str) -> int:
    if not argument.isdecimal() or int(argument) == 0:
        raise argparse.ArgumentTypeError(f"expected a whole number from 1, found {argument!r}")
    return int(argument)


def _limits(argument: str) -> dict[str, Any]:
    try:
        if argument.startswith("{"):
            return dict(json.loads(argument))
        return {name: int(number) for name, number in (each.split("=") for each in argument.split(","))}
    except ValueError:
        raise argparse.ArgumentTypeError(f"expected NAME=N, such as depth=1000, found {argument!r}") from None
