"""Reads the command line."""

import argparse
import json
import os
import re
import sys
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, NoReturn, get_args, get_origin

from .._errors import PROBLEM_ACTIONS, ROUTINE_ACTIONS
from .._keywords import Limits
from .._library import version
from .flags import FLAGS, SHORTHANDS, Flag, flag_of
from .messages import BAD_USAGE, Failure

_CLEAN_EXAMPLES = """\
examples:
  plainvalue response.json --keys camel --dates utc --output pretty
  plainvalue infer sample.json -o rules.json
  plainvalue export.jsonl.gz -r rules.json -o clean.jsonl --jobs 2
  plainvalue export.jsonl --bad-records drop --rejects-to rejects.jsonl
  plainvalue huge.json --array --root /data/rows
  plainvalue orders.jsonl --check --schema 'api.yaml#/components/schemas/Order'

Data goes to standard output, all else to standard error.
Exit status: 0 done, 1 bad input or a failed write, 2 bad usage or rules.
`plainvalue infer --help` tells how to write rules from a sample."""

_INFER_EXAMPLES = """\
examples:
  plainvalue infer sample.json -o rules.json
  plainvalue infer page1.json page2.json --keys snake
  plainvalue infer export.jsonl.gz --loose
  plainvalue infer order.json --emit pydantic --name Order -o order.py"""


class Allowance(NamedTuple):
    """How much `--max-dropped` lets a run lose."""

    text: str
    amount: float
    is_share: bool


class Options(NamedTuple):
    """The command line. Of a flag that takes a file or JSON text, a `str` is the file, `bytes` the text."""

    infer: bool
    files: list[str]
    keywords: dict[str, Any]
    rules: str | bytes | None = None
    out: str = "-"
    encoding: str | None = None
    report_to: str | None = None
    rejects_to: str | None = None
    check: bool = False
    summary: bool = False
    max_dropped: Allowance | None = None
    fail_on: Sequence[str] = ()
    schema_folder: str | None = None
    emit: str | None = None
    name: str = "Root"
    jobs: int = 1


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Failure(BAD_USAGE, message, f"hint: see {self.prog} --help")


def parse_arguments(argv: Sequence[str]) -> Options:
    infer = bool(argv) and argv[0] == "infer"
    parser = build_parser(infer)
    argv = list(argv[infer:])
    end = argv.index("--") if "--" in argv else len(argv)
    try:
        parsed = vars(parser.parse_intermixed_args(_join_offsets(argv[:end])))
    except argparse.ArgumentError as error:
        if error.argument_name != "--output":
            parser.error(str(error))
        raise Failure(
            BAD_USAGE, str(error), "hint: --output sets the layout; to write a file, use -o"
        ) from None
    given = {name: value for name, value in parsed.items() if value is not None}
    files = given.pop("files") + argv[end + 1 :]
    if not infer and files[:1] == ["infer"] and not os.path.exists("infer"):
        parser.error("`infer` must come first: plainvalue infer [FILE ...] [options]")
    if not files and os.isatty(0):
        parser.error("name a file, or pipe JSON to standard input")
    for name in ("out", "report_to", "rejects_to", "max_dropped"):
        if given.get("check") and name in given:
            parser.error(f"--check writes and drops no data, so it takes no {flag_of(name)}")
    if "name" in given and "emit" not in given:
        parser.error("--name names a type, so it needs --emit")
    keywords = {name: given.pop(name) for name in FLAGS if name in given}
    if "nulls" in keywords:  # an older argparse reads `--nulls=--` as an empty list
        keywords["nulls"] = ["--" if text == [] else text for text in keywords["nulls"]]
    if "limits" in keywords:
        keywords["limits"] = {name: n for limits in keywords["limits"] for name, n in limits.items()}
    return Options(infer, files or ["-"], keywords, **given)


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
        exit_on_error=False,
    )
    add = parser.add_argument
    add("files", nargs="*", metavar="FILE", help="JSON or JSON Lines, perhaps gzipped; - is standard input")
    add("--version", action="version", version=f"plainvalue {version()}")
    add("-r", "--rules", type=_file_or_json, help="a rules file, or JSON text; flags override it")
    add("-o", "--out", help="write this file, whole or not at all; .gz is compressed, .parquet a table")
    add(
        "--encoding", type=_encoding, metavar="NAME", help="the input's encoding, such as cp1252 or shift_jis"
    )
    add(
        "--schema-folder", metavar="FOLDER", help="where a $ref may lead, if not only the schema's own folder"
    )
    cutting = parser.add_mutually_exclusive_group()
    for name in ("--lines", "--array"):
        cutting.add_argument(name, **_shorthand_settings(name))
    if infer:
        from .._emit import LANGUAGES  # slow to import

        add("--loose", **_shorthand_settings("--loose"))
        add(
            "--emit",
            choices=LANGUAGES,
            help="write types that carry their own rules, in place of a rules file",
        )
        add("--name", type=_text, help="the name of the top type; Root by default")
    else:
        add("--check", action="store_true", help="write no data, but list every fault of every record")
        add("--summary", action="store_true", help="show a table of all problems, in groups")
        add("--max-dropped", type=_allowance, metavar="N|P%", help="fail if more is lost")
        add(
            "--fail-on",
            action="extend",
            type=_actions,
            metavar="ACTION,...",
            help="fail if the report counts one of these, such as unknown or unused; problem is any problem",
        )
        add("--report-to", metavar="FILE", help="write the report's entries, as JSON Lines")
        add("--rejects-to", metavar="FILE", help="keep the original text of everything dropped")
        add("-j", "--jobs", type=_positive, metavar="N", help="spread lines over N threads")
    rules = parser.add_argument_group("rules", "The first value listed is the default.")
    for flag in FLAGS.values():
        rules.add_argument(flag.name, **_flag_settings(flag))
        if flag.name == "--formats":
            rules.add_argument("--no-formats", **_shorthand_settings("--no-formats"))
    return parser


def _shorthand_settings(name: str) -> dict[str, Any]:
    keyword, value, meaning = SHORTHANDS[name]
    return {"dest": keyword, "action": "store_const", "const": value, "help": meaning}


def _flag_settings(flag: Flag) -> dict[str, Any]:
    name, kind, metavar, meaning = flag
    if kind is bool:
        return {"action": argparse.BooleanOptionalAction, "help": meaning}
    if get_origin(kind) is Literal:
        return {"choices": get_args(kind), "help": meaning}
    if name == "--month-names":
        return {"action": "extend", "type": _names, "metavar": metavar, "help": f"{meaning}; repeatable"}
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


def _file_or_json(argument: str) -> str | bytes:
    if argument.lstrip().startswith("{") and not os.path.exists(argument):
        return _text(argument).encode("utf-8", "surrogateescape")
    return argument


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


def _names(argument: str) -> list[Any]:
    try:
        return list(json.loads(_text(argument))) if argument.startswith("[") else [_text(argument)]
    except ValueError as error:
        raise argparse.ArgumentTypeError(f"expected a name or a JSON list: {error}") from None


def _allowance(argument: str) -> Allowance:
    if not re.fullmatch(r"[0-9]+|(100|[0-9]{1,2}(\.[0-9]+)?|\.[0-9]+)%", argument):
        raise argparse.ArgumentTypeError(
            f"expected a number or a share, such as 10 or 0.5%, found {argument!r}"
        )
    return Allowance(argument, float(argument.removesuffix("%")), argument.endswith("%"))


def _actions(argument: str) -> list[str]:
    known = ("problem", *PROBLEM_ACTIONS, *sorted(ROUTINE_ACTIONS))
    names = [name.strip() for name in argument.split(",")]
    for name in names:
        if name not in known:
            raise argparse.ArgumentTypeError(f"expected one of {', '.join(known)}; found {name!r}")
    return names


def _encoding(argument: str) -> str:
    try:
        "1".encode(argument)  # also refuses the codecs that are not for text
    except (LookupError, ValueError):
        raise argparse.ArgumentTypeError(f"Python knows no encoding of text named {argument!r}") from None
    return argument
