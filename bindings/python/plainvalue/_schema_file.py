"""A schema in a file, with the local files and metaschemas that it refers to. Nothing is downloaded."""

from __future__ import annotations

import json
import os
import posixpath
import re
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import quote, unquote, urldefrag, urljoin, urlsplit

from ._errors import Error, bare_message, printable, public, rules_error
from ._texts import escaped, strict, unescaped
from ._values import to_json, too_deep

_REFERRING = ("$ref", "$dynamicRef", "$schema")
_STANDARD = re.compile(r"https?://json-schema\.org/")
# Finds, in compact JSON, what may lead out of a document. Without it, the document need not be parsed.
_LEADS_OUT = re.compile(rb'"\$(?:(?:ref|dynamicRef)":"[^#]|schema":"(?!https?://json-schema\.org/))')


@public
class SchemaFile(NamedTuple):
    """A schema in a JSON or YAML file, at a JSON Pointer such as "/components/schemas/Invoice"."""

    path: str | os.PathLike[str]
    pointer: str = ""


class _Reference(NamedTuple):
    """A keyword that leads out of its document: its place in the rules, and where its target may be."""

    place: str
    uri: str
    file: str | None


class Bundle:
    """What a SchemaFile stands for in the rules: `schema`, and `documents` by their URIs."""

    def __init__(self, source: SchemaFile) -> None:
        file = os.fsdecode(source.path)
        uri = "file://" + quote(os.fsencode(os.path.abspath(file)))
        self.documents = {uri: _read(file)}
        self.files = {uri: file}
        self._known = {uri}
        # A file that cannot be read is a fault only if the schema reaches the reference to it.
        self._faults: dict[str, Error] = {}
        self._follow(uri)
        if source.pointer or len(self.documents) > 1 or self._faults:
            fragment = source.pointer[1:] if source.pointer.startswith("#") else quote(source.pointer)
            self.schema = to_json({"$ref": f"{uri}#{fragment}"})
        else:
            self.schema = self.documents.pop(uri)

    def placed(self, error: Error) -> Error | None:
        """The library's error as one in a file, if it lies in one of these."""
        path = error.path or ""
        if fault := self._faults.get(path):
            return fault
        _, rule, *steps = f"{path}/".split("/")
        message = bare_message(error)
        if rule == "documents" and (file := self.files.get(unescaped(steps[0]))):
            inside = path.removeprefix(f"/documents/{steps[0]}")
        elif rule == "schema":
            file = next(iter(self.files.values()))
            inside = "" if self.documents else path
        else:
            return None
        if message.startswith("/"):  # the library starts with the path in the rules
            message = message.partition(": ")[2]
        parts = (printable(file), printable(inside, longest=240), message)
        return rules_error(": ".join(filter(None, parts)), path=path, file=file, fix=error.fix)

    def _follow(self, first: str) -> None:
        pending = deque(self._references(first))
        while pending:
            place, uri, file = pending.popleft()
            if uri in self._known:
                continue
            try:
                if file and os.path.isfile(file):
                    self.documents[uri] = _read(file)
                    self.files[uri] = file
                elif metaschema := _metaschema(uri):
                    self.documents[uri] = metaschema
                else:
                    continue
            except OSError as error:
                message = f"{printable(str(file))}: cannot be read: {error.strerror}"
                self._faults[place] = rules_error(message, file=file)
            except Error as error:
                self._faults[place] = error
            else:
                self._known.add(uri)
                pending.extend(self._references(uri))

    def _references(self, uri: str) -> Iterator[_Reference]:
        """Those of one document. It also notes each `$id` there, which needs no file."""
        text = self.documents[uri]
        if not _LEADS_OUT.search(text):
            return
        try:
            top = json.loads(text, parse_int=len, parse_float=len)  # numbers do not matter here
        except RecursionError:
            raise too_deep() from None
        naming = "id" if isinstance(top, dict) and "draft-04" in str(top.get("$schema")) else "$id"
        home = _base_in(top, naming, uri)
        pending = [(top, uri, f"/documents/{escaped(uri)}")]
        while pending:
            value, base, place = pending.pop()
            base = _base_in(value, naming, base)
            self._known.add(base)
            for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
                if isinstance(inner, dict | list):
                    pending.append((inner, base, f"{place}/{escaped(str(key))}"))
                elif key in _REFERRING and isinstance(inner, str):
                    target = _resolved(inner, base)
                    if key != "$schema" or not _STANDARD.match(target):
                        yield _Reference(
                            f"{place}/{key}", target, _file_of(target, home, self.files.get(uri))
                        )


def _base_in(value: object, naming: str, outer: str) -> str:
    name = value.get(naming) if isinstance(value, dict) else None
    return _resolved(name, outer) if isinstance(name, str) else outer


def _resolved(reference: str, base: str) -> str:
    """The URI of the document that a reference leads to."""
    try:
        return urljoin(base, relative) if (relative := urldefrag(reference).url) else base
    except ValueError:  # it is no URI, which the library will say if it matters
        return base


def _file_of(target: str, home: str, home_file: str | None) -> str | None:
    """Where a URI lies on disk, if a document whose URI is `home` lies in `home_file`.

    Schemas that are published under one host are kept on disk as they stand there.
    """
    there, here = urlsplit(target), urlsplit(home)
    path = unquote(there.path, errors="surrogateescape")
    if home_file and there[:2] == here[:2] and path.startswith("/"):
        folder = posixpath.dirname(unquote(here.path, errors="surrogateescape")) or "/"
        return os.path.normpath(os.path.join(os.path.dirname(home_file), posixpath.relpath(path, folder)))
    return path if there.scheme == "file" and there.netloc in ("", "localhost") else None


def _read(file: str) -> bytes:
    """The file as compact JSON."""
    with open(file, "rb") as opened:
        text = opened.read()
    try:
        if file.lower().endswith((".yaml", ".yml")):
            from ._yaml import yaml_to_json

            text = yaml_to_json(text)
        return strict(text)
    except Error as error:
        error.file = file
        error.message = f"{printable(file)}: {error.message}"
        error.args = (error.message,)
        raise


def _metaschema(uri: str) -> bytes | None:
    if not _STANDARD.match(uri):
        return None
    try:
        from jsonschema_specifications import REGISTRY  # type: ignore[import-untyped]
    except ImportError:
        return None
    return to_json(REGISTRY.contents(uri)) if uri in REGISTRY else None
