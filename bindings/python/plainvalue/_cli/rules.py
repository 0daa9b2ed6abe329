"""The rules of one run: the rules file with the flags laid over it."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .._errors import Error
from .._rules import Rules as LibraryRules
from .._schema_file import SchemaFile
from .._texts import strict
from .._values import too_deep
from .arguments import Options
from .flags import flag_of
from .messages import BAD_USAGE, Failure, located
from .window import Window

if TYPE_CHECKING:
    from .._tables import Layout

# One document can have millions of faults, and the library holds all that it lists until the call ends.
MOST_ENTRIES = 50_000
# These cut the input at line ends, so they can drop a record whatever is wrong with it.
RECORDS_BY_LINE = ("lines", "sse")

_LINES_SUFFIXES = (".jsonl", ".ndjson", ".jsonl.gz", ".ndjson.gz")


class Rules:
    """`stated` is what the user gave, and `files` are those that it was read from."""

    def __init__(self, options: Options) -> None:
        """Reads and checks the rules, so that no mistake in them is found after work has begun."""
        self.files: list[str] = []
        keywords = dict(options.keywords)
        if "unknown" in options.fail_on:
            keywords["unknown"] = "report"
        if "unused" in options.fail_on:
            keywords["report"] = "audit"
        for name in ("documents", "zone_data"):
            if name in keywords:
                keywords[name] = self._object_in(keywords[name], flag_of(name))
        if isinstance(schema := keywords.get("schema"), str):
            keywords["schema"] = _schema_file(schema, options.schema_folder)
        elif schema is not None:
            with _blaming("--schema", schema):
                strict(schema)
        source = options.rules
        with _blaming("--rules", source, flags=set(map(flag_of, keywords))):
            self.stated = LibraryRules(Path(source) if isinstance(source, str) else source, keywords)
            self.stated.compile()
        if "unknown" in options.fail_on and "schema" not in self.stated.names:
            raise Failure(BAD_USAGE, "--fail-on unknown needs a schema, which says what is known")
        self.table = (
            _layout(self.stated) if options.out.lower().endswith(".parquet") and not options.infer else None
        )
        if self.table:
            self.stated = self.table.rules
        self.files += self.stated.files
        self.byte_limit = self.stated.limit("bytes")
        self.most_entries = max(MOST_ENTRIES, self.stated.limit("report"))
        self.audits = self.stated.get("report") == "audit"

    def records_in(self, path: str) -> str | None:
        """How that file is cut into records; None for one document."""
        stated: str | None = self.stated.get("records")
        return stated or ("lines" if path.lower().endswith(_LINES_SUFFIXES) else None)

    def _object_in(self, source: str | bytes, flag: str) -> Any:
        with _blaming(flag, source):
            value = json.loads(strict(_text_of(source)), parse_float=Decimal, parse_int=Decimal)
        if isinstance(source, str):
            self.files.append(source)
        return value


def _layout(stated: LibraryRules) -> "Layout":
    try:
        from .._tables import Layout

        return Layout(stated)
    except (ImportError, Error) as error:
        raise Failure(BAD_USAGE, f"cannot write Parquet: {error}") from None


def _schema_file(argument: str, folder: str | None) -> SchemaFile:
    """`FILE#POINTER`, where the file's own name may have a `#` in it."""
    cuts = [index for index, character in enumerate(f"{argument}#") if character == "#"]
    cut = next((index for index in reversed(cuts) if os.path.exists(argument[:index])), cuts[0])
    return SchemaFile(argument[:cut], argument[cut + 1 :], folder)


@contextmanager
def _blaming(flag: str, source: str | bytes | None, flags: set[str] | None = None) -> Iterator[None]:
    """Names the file or the flag that a mistake lies in. `source` came by `flag`; `flags` override it."""
    try:
        yield
    except OSError as error:
        raise Failure(BAD_USAGE, f"cannot read {error.filename}: {error.strerror}") from None
    except RecursionError:
        raise Failure(BAD_USAGE, f"{flag}: {too_deep()}") from None
    except Error as error:
        source = error.file or source
        name = source if isinstance(source, str) else flag
        overriding = flag_of((error.path or "/").split("/")[1])
        if error.offset is None and error.file is None and overriding in (flags or ()):
            name = overriding
        raise Failure(BAD_USAGE, located(name, error), *_excerpt(source, error.offset)) from None


def _excerpt(source: str | bytes | None, offset: int | None) -> list[str]:
    # A pipe, such as a shell's `<(...)`, cannot be read again.
    if source is None or offset is None or (isinstance(source, str) and not os.path.isfile(source)):
        return []
    return Window(_text_of(source)).excerpt(offset)


def _text_of(source: str | bytes) -> bytes:
    if isinstance(source, bytes):
        return source
    with open(source, "rb") as file:
        return file.read()
