"""A schema in a file, with the local files and metaschemas that it refers to. Nothing is downloaded."""

from __future__ import annotations

import os
import posixpath
import re
from collections import deque
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote, unquote, urlsplit

from ._errors import Error, printable, public, rules_error
from ._references import items_of
from ._texts import SUFFIXES, YAML_SUFFIXES, object_of, strict, unescaped
from ._values import to_json

# Finds, in compact JSON, what may lead out of a document. Without it, the library need not be asked.
_LEADS_OUT = re.compile(rb'"\$(?:(?:ref|dynamicRef)":"[^#]|schema":"(?!https?://json-schema\.org/))')
_STANDARD = ("http://json-schema.org/", "https://json-schema.org/")


@public
class SchemaFile(NamedTuple):
    """A schema in a JSON or YAML file, at a JSON Pointer such as "/components/schemas/Invoice".

    A `$ref` may lead to the JSON and YAML files under `folder`, which by default is the file's own.
    """

    path: str | os.PathLike[str]
    pointer: str = ""
    folder: str | os.PathLike[str] | None = None


class Bundle:
    """What a SchemaFile stands for in the rules: `schema`, and `documents` by their URIs."""

    def __init__(self, source: SchemaFile) -> None:
        file = os.fsdecode(source.path)
        uri = Path(os.path.abspath(file)).as_uri()
        self._folder = os.path.realpath(source.folder or os.path.dirname(os.path.abspath(file)))
        self.documents = {uri: _read(file)}
        self.files = {uri: file}
        # A file that cannot be read is a fault only if the schema reaches the reference to it.
        self._faults: dict[str, Error] = {}
        self._follow(uri)
        if source.pointer or len(self.documents) > 1 or self._faults:
            pointer = source.pointer
            fragment = pointer[1:] if pointer.startswith("#") else quote(os.fsencode(pointer))
            self.schema = to_json({"$ref": f"{uri}#{fragment}"})
        else:
            self.schema = self.documents.pop(uri)

    def placed(self, error: Error) -> Error | None:
        """The library's error as one in a file, if it lies in one of these."""
        path = error.path or ""
        if fault := self._faults.get(path):
            return fault
        return self._in_file(path, error.detail, error.fix)

    def _in_file(self, path: str, message: str, fix: dict[str, Any] | None = None) -> Error | None:
        _, rule, *steps = f"{path}/".split("/")
        if rule == "documents" and (file := self.files.get(unescaped(steps[0]))):
            inside = path.removeprefix(f"/documents/{steps[0]}")
        elif rule == "schema":
            file = next(iter(self.files.values()))
            inside = "" if self.documents else path.removeprefix("/schema")
        else:
            return None
        brief = f"{printable(inside, longest=240)}: {message}" if inside else message
        return _of_file(file, rules_error(brief, detail=message, path=path, fix=fix))

    def _follow(self, first: str) -> None:
        known = {first}
        pending = deque(self._references_in(first, known))
        while pending:
            place, uri, file = pending.popleft()
            if uri in known:
                continue
            try:
                if file and os.path.isfile(file):
                    if refusal := self._refusal(file):
                        self._faults[place] = self._in_file(place, refusal) or rules_error(refusal)
                        continue
                    self.documents[uri] = _read(file)
                    self.files[uri] = file
                elif text := _metaschema(uri):
                    self.documents[uri] = text
                else:
                    continue
            except OSError as error:
                self._faults[place] = _of_file(str(file), rules_error(f"cannot be read: {error.strerror}"))
            except Error as error:
                self._faults[place] = error
            else:
                known.add(uri)
                pending += self._references_in(uri, known)

    def _references_in(self, uri: str, known: set[str]) -> list[tuple[str, str, str | None]]:
        """The path of each, its URI, and where that may be on disk. Each `$id` is added to `known`."""
        text, file = self.documents[uri], self.files.get(uri)
        if not _LEADS_OUT.search(text):
            return []
        items = items_of(object_of({"schema": b"true", "documents": object_of({uri: text})}))
        ids = [item.id for item in items if item.id]
        known.update(ids)
        return [
            (item.path, item.uri, _file_of(item.uri, ids[0], file))
            for item in items
            if item.uri and item.uri not in known
            if not (item.path.endswith("/$schema") and item.uri.startswith(_STANDARD))
        ]

    def _refusal(self, file: str) -> str | None:
        """Why a reference may not lead to that file. A schema may be a stranger's, and errors quote files."""
        target = Path(os.path.realpath(file))
        if target.suffix.lower() not in SUFFIXES:
            return f"a reference is followed only to a JSON or YAML file, and {printable(file)} is neither"
        if not target.is_relative_to(self._folder):
            return (
                f"{printable(file)} lies outside the folder {printable(self._folder)}"
                " (name a wider one with --schema-folder, or SchemaFile's folder=)"
            )
        return None


def _read(file: str) -> bytes:
    """The file as compact JSON."""
    with open(file, "rb") as opened:
        text = opened.read()
    try:
        if file.lower().endswith(YAML_SUFFIXES):
            from ._yaml import yaml_to_json

            text = yaml_to_json(text)
        return strict(text)
    except Error as error:
        raise _of_file(file, error) from None


def _of_file(file: str, error: Error) -> Error:
    error.file = file
    error.message = f"{printable(file)}: {error.message}"
    error.args = (error.message,)
    return error


def _metaschema(uri: str) -> bytes | None:
    if not uri.startswith(_STANDARD):
        return None
    try:
        from jsonschema_specifications import REGISTRY  # type: ignore[import-untyped]
    except ImportError:
        return None
    return to_json(REGISTRY.contents(uri)) if uri in REGISTRY else None


def _file_of(target: str, home: str, home_file: str | None) -> str | None:
    """Where a URI lies on disk, if a document whose URI is `home` lies in `home_file`.

    Schemas that are published under one host are kept on disk as they stand there.
    """
    try:
        there, here = urlsplit(target), urlsplit(home)
    except ValueError:  # it is no URI, which the library will say if it matters
        return None
    path = unquote(there.path, errors="surrogateescape")
    if home_file and there[:2] == here[:2] and path.startswith("/"):
        folder = posixpath.dirname(unquote(here.path, errors="surrogateescape")) or "/"
        return os.path.normpath(os.path.join(os.path.dirname(home_file), posixpath.relpath(path, folder)))
    return path if there.scheme == "file" and there.netloc in ("", "localhost") else None
