"""The rules of one run: the rules file with the flags laid over it."""

from pathlib import Path
from typing import Any

from .._handle import Pool
from .._results import Error
from .._rules import compile_rules, merged, parse, to_json
from .arguments import Options
from .flags import flag_of
from .messages import BAD_USAGE, Failure, failing_as, located
from .window import Window

_LINES_SUFFIXES = (".jsonl", ".ndjson", ".jsonl.gz", ".ndjson.gz")
_DEFAULT_BYTES = 1 << 30


class Rules:
    def __init__(self, options: Options) -> None:
        """Reads and checks the rules, so that no mistake in them is found after work has begun."""
        keywords = dict(options.keywords)
        schema = keywords.get("schema")
        text = _read(options.rules)
        if schema is not None:
            keywords["schema"] = _read(schema)
            try:
                parse(keywords["schema"])
            except Error as error:
                raise _failure(error, _name(schema, "--schema"), keywords["schema"]) from None
        try:
            self.members = merged(text, keywords)
            compile_rules(to_json(self.members).encode(), text)
        except Error as error:
            if error.offset is not None or not (flag := _flag_at(error.path, keywords)):
                raise _failure(error, _name(options.rules, "--rules"), text) from None
            raise _failure(error, _name(schema, flag) if flag == "--schema" else flag, None) from None
        self.limits: dict[str, Any] = self.members.get("limits", {})
        self.byte_limit = self.limit("bytes", _DEFAULT_BYTES)

    def limit(self, name: str, default: int) -> int:
        return int(float(to_json(self.limits.get(name, default))))  # it may be written as 1e6

    def records_in(self, path: str) -> str | None:
        """How that file is cut into records; None for one document."""
        stated: str | None = self.members.get("records")
        return stated or ("lines" if path.lower().endswith(_LINES_SUFFIXES) else None)

    def pool(self, **changes: Any) -> Pool:
        """Handles for these rules, with some changed. None removes a rule."""
        members = {name: value for name, value in {**self.members, **changes}.items() if value is not None}
        return Pool(compile_rules(to_json(members).encode()))


def _read(source: Path | bytes | None) -> bytes | None:
    if not isinstance(source, Path):
        return source
    with failing_as(f"cannot read {source}", BAD_USAGE):
        return source.read_bytes()


def _name(source: Path | bytes | None, flag: str) -> str:
    return str(source) if isinstance(source, Path) else flag


def _flag_at(path: str | None, keywords: dict[str, Any]) -> str | None:
    """The flag that gave the rule at `path`, if one did."""
    flag = flag_of((path or "/").split("/")[1])
    return flag if flag in map(flag_of, keywords) else None


def _failure(error: Error, name: str, text: bytes | None) -> Failure:
    excerpt = Window(text).excerpt(error.offset) if text else []
    return Failure(BAD_USAGE, located(name, error), *excerpt)
