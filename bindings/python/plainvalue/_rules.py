"""The one way in for rules: however they are given, they become the text that the library reads."""

from __future__ import annotations

import json
import os
from collections.abc import KeysView, Mapping
from contextlib import suppress
from os import PathLike
from typing import TYPE_CHECKING, Any, TypeAlias

from ._errors import Error, rules_error
from ._handle import Handle, Pool
from ._keywords import rule_name
from ._limits import DEFAULT_LIMITS
from ._texts import SUFFIXES, members_of, object_of, places_in, strict
from ._values import as_bytes, to_json

if TYPE_CHECKING:
    from ._models import Model
    from ._schema_file import Bundle

RulesSource: TypeAlias = Mapping[str, Any] | str | bytes | PathLike[str] | None

# For these rules a keyword adds to the members that the rule has, and does not replace them all.
_MERGED = ("limits", "documents", "zoneData")
_JSON = (Mapping, list, str, bytes, int, float, type(None))


class Rules:
    """A source of rules with keywords laid over it, kept as the JSON text of each rule.

    Files are read and models are described at once. A keyword that is None is not set.
    """

    def __init__(self, source: RulesSource = None, keywords: Mapping[str, object] | None = None) -> None:
        self.model: Model | None = None
        self.has_models_schema = False
        self._bundle: Bundle | None = None
        self._file = os.fsdecode(source) if isinstance(source, PathLike) else None
        self._written = _text_of(source) if isinstance(source, str | bytes | PathLike) else None
        # Rules that stay as they were written are not taken apart.
        self._split: dict[str, bytes] | None = None if self._written is not None else {}
        given = {rule_name(name): value for name, value in (keywords or {}).items() if value is not None}
        model = given.pop("schema") if _is_model(given.get("schema")) else None
        if isinstance(source, Mapping):
            for name, value in source.items():
                if name == "schema" and _is_model(value):
                    model = value if model is None and name not in given else model
                elif name not in given or name in _MERGED:
                    self._set(str(name), value)
        elif source is not None and self._written is None:
            raise TypeError(f"rules are a dict, JSON text or a Path, not {source!r}; a model goes in schema=")
        for name, value in given.items():
            if name == "schema" and isinstance(value, str | bytes):
                self._members[name] = strict(_text_of(value))
            else:
                self._set(name, value)
        if model is not None:
            self._take(model)
        self._is_as_written = self._split is None
        if self._bundle and self._bundle.documents:
            own = self._members.get("documents", b"{}")
            self._members["documents"] = _merged(object_of(self._bundle.documents), own)

    @property
    def text(self) -> bytes:
        return self._written or b"" if self._is_as_written else object_of(self._members)

    @property
    def names(self) -> KeysView[str]:
        return self._members.keys()

    @property
    def files(self) -> list[str]:
        """Every file that was read."""
        return [*([self._file] if self._file else []), *(self._bundle.files.values() if self._bundle else [])]

    def get(self, name: str, default: Any = None) -> Any:
        text = self._members.get(rule_name(name))
        return default if text is None else json.loads(text)

    def limit(self, name: str, unstated: int | None = None) -> int:
        """The one that is stated; else `unstated`, or the library's default."""
        default = DEFAULT_LIMITS[name] if unstated is None else unstated
        return int(self.get("limits", {}).get(name, default))  # it may be written as 1e6

    def changed(self, **changes: object) -> Rules:
        """These rules with some others laid over them. Here None removes a rule."""
        other = object.__new__(Rules)
        vars(other).update(vars(self), _split=dict(self._members), _is_as_written=False)
        for keyword, value in changes.items():
            if value is None:
                other._members.pop(rule_name(keyword), None)
            else:
                other._set(rule_name(keyword), value)
        return other

    def with_model(self, kind: object) -> Rules:
        other = self.changed()
        other._take(kind)
        return other

    def compile(self) -> Pool:
        """A place in an error is one in what the user wrote, or else None."""
        try:
            return Pool(Handle.compile(self.text))
        except Error as error:
            raise self._placed(error) from None

    def _take(self, kind: object) -> None:
        """Lays the model's rules under these. If these have a schema, the model only reads the result."""
        from ._annotations import rules_of
        from ._clean import without_clean
        from ._models import model_of

        kind, cleans = without_clean(kind)
        self.model = model_of(kind)
        members = self._members
        for under in filter(None, (cleans, Rules(None, rules_of(kind)))):
            for name, text in under._members.items():
                if name in members and name in _MERGED:
                    members[name] = _merged(text, members[name])
                members.setdefault(name, text)
        if members.get("schema", b"true") == b"true":
            self.has_models_schema = True
            members["schema"] = self.model.schema(self.get("epoch_unit", "auto") != "auto")
        elif self.model.has_extensions:
            message = "the rules have a schema, so the model's Rule would not apply: keep one of the two"
            raise rules_error(message, path="/schema")

    @property
    def _members(self) -> dict[str, bytes]:
        if self._split is None:
            try:
                text = strict(self._written or b"")
                if not text.startswith(b"{"):
                    raise rules_error("the rules must be a JSON object", path="")
            except Error as error:
                error.file = self._file
                raise
            self._split = members_of(text)
        return self._split

    def _set(self, name: str, value: object) -> None:
        members = self._members
        if name == "schema" and not isinstance(value, _JSON):
            members[name] = self._schema_from(value)
        elif name in _MERGED and name in members:
            members[name] = _merged(members[name], to_json(value))
        else:
            members[name] = to_json(value)

    def _schema_from(self, source: Any) -> bytes:
        from ._schema_file import Bundle, SchemaFile

        self._bundle = Bundle(SchemaFile(source) if isinstance(source, PathLike) else source)
        return self._bundle.schema

    def _placed(self, error: Error) -> Error:
        if error.status != "rules":
            return error
        if self._is_as_written:
            error.file = self._file
            return error
        if self._bundle and (in_file := self._bundle.placed(error)):
            return in_file
        fields = {"detail": error.detail, "path": error.path, "fix": error.fix}
        return rules_error(error.message, **fields, **self._place_in_written(error))

    def _place_in_written(self, error: Error) -> dict[str, Any]:
        """Where the user wrote the value at fault, unless a keyword has replaced it."""
        if self._written is None or error.path is None:
            return {}
        written = places_in(self._written, error.path)
        with suppress(Error):  # a keyword may be no JSON, as NaN is not
            compiled = places_in(self.text, error.path)
            for there, here in zip(written, compiled, strict=False):
                if here["offset"] == error.offset and written[-1]["json"] == compiled[-1]["json"]:
                    return {
                        "file": self._file,
                        **{name: there[name] for name in ("offset", "line", "column")},
                    }
        return {}


def _is_model(schema: object) -> bool:
    """Whether a schema is given as a type, and not as JSON or a file."""
    if isinstance(schema, (*_JSON, PathLike)):
        return False
    from ._schema_file import SchemaFile

    return not isinstance(schema, SchemaFile)


def _merged(under: bytes, over: bytes) -> bytes:
    """The members of two objects. Anything else is left for the library to refuse."""
    if under.startswith(b"{") and over.startswith(b"{"):
        return object_of(members_of(under) | members_of(over))
    return over


def _text_of(source: str | bytes | PathLike[str]) -> bytes:
    if isinstance(source, str) and "{" not in source and source.partition("#")[0].endswith(SUFFIXES):
        path, _, pointer = source.partition("#")
        way = f"plainvalue.SchemaFile({path!r}, {pointer!r})" if pointer else f"pathlib.Path({path!r})"
        raise rules_error(f"a str is read as JSON text; for the file, pass {way}")
    return as_bytes(source)
