"""A schema in a file, with the local files and metaschemas that it refers to. Nothing is downloaded."""

from __future__ import annotations

import os
import re
from collections import deque
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from ._errors import Error, printable, public, rules_error
from ._references import metaschema, references_in
from ._texts import strict, unescaped
from ._values import to_json

# Finds, in compact JSON, what may lead out of a document. Without it, the document need not be parsed.
_LEADS_OUT = re.compile(rb'"\$(?:(?:ref|dynamicRef)":"[^#]|schema":"(?!https?://json-schema\.org/))')
_YAML_SUFFIXES = (".yaml", ".yml")
_SUFFIXES = (".json", ".jsonc", *_YAML_SUFFIXES)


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
        if _LEADS_OUT.search(self.documents[uri]):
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
            inside = "" if self.documents else path
        else:
            return None
        parts = (printable(file), printable(inside, longest=240), message)
        return rules_error(": ".join(filter(None, parts)), detail=message, path=path, file=file, fix=fix)

    def _follow(self, first: str) -> None:
        known = {first}
        pending = deque(references_in(self.documents[first], first, self.files[first], known))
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
                elif text := metaschema(uri):
                    self.documents[uri] = text
                else:
                    continue
            except OSError as error:
                message = f"{printable(str(file))}: cannot be read: {error.strerror}"
                self._faults[place] = rules_error(message, file=file)
            except Error as error:
                self._faults[place] = error
            else:
                known.add(uri)
                if _LEADS_OUT.search(self.documents[uri]):
                    pending += references_in(self.documents[uri], uri, self.files.get(uri), known)

    def _refusal(self, file: str) -> str | None:
        """Why a reference may not lead to that file. A schema may be a stranger's, and errors quote files."""
        target = Path(os.path.realpath(file))
        if target.suffix.lower() not in _SUFFIXES:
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
        if file.lower().endswith(_YAML_SUFFIXES):
            from ._yaml import yaml_to_json

            text = yaml_to_json(text)
        return strict(text)
    except Error as error:
        error.file = file
        error.message = f"{printable(file)}: {error.message}"
        error.args = (error.message,)
        raise
