"""Where the references of a schema document lead: to other local files, or to metaschemas."""

import json
import os
import posixpath
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple
from urllib.parse import unquote, urldefrag, urljoin, urlsplit

from ._texts import escaped, unescaped
from ._values import to_json, too_deep

_REFERRING = ("$ref", "$dynamicRef", "$schema")
_STANDARD = ("http://json-schema.org/", "https://json-schema.org/")


class Reference(NamedTuple):
    """A keyword that may lead out of its document: its place in the rules, and where its target may be."""

    place: str
    uri: str
    file: str | None


def references_in(text: bytes, uri: str, file: str | None, known: set[str]) -> Iterator[Reference]:
    """Those of one document. Each `$id` there, which needs no file, is added to `known`."""
    try:
        top = json.loads(text, parse_int=len, parse_float=len)  # numbers do not matter here
    except RecursionError:
        raise too_deep() from None
    home = _base_in(top, _naming_in(top), uri)
    for value, base, place in _objects_in(top, uri):
        known.add(base)
        for key in _REFERRING:
            if isinstance(inner := value.get(key), str) and not inner.startswith("#"):
                target = _resolved(inner, base)
                if key != "$schema" or not target.startswith(_STANDARD):
                    yield Reference(f"{place}/{key}", target, _file_of(target, home, file))


class Documents:
    """Parsed documents by their URIs, in which a `$ref` can be followed."""

    def __init__(self, documents: Mapping[str, Any]) -> None:
        self._named = {urldefrag(uri).url: top for uri, top in documents.items()}
        self._bases: dict[int, str] = {}
        for uri, top in list(self._named.items()):
            for value, base, _ in _objects_in(top, uri):
                self._bases[id(value)] = base
                self._named.setdefault(base, value)
                if isinstance(anchor := value.get("$anchor"), str):
                    self._named[f"{base}#{anchor}"] = value

    def target(self, schema: dict[str, Any]) -> Any:
        """What its `$ref` leads to; None if it has none, or if that is not here."""
        if not isinstance(reference := schema.get("$ref"), str):
            return None
        uri = _resolved(reference, self._bases[id(schema)])
        fragment = unquote(reference.partition("#")[2])
        if fragment and not fragment.startswith("/"):
            return self._named.get(f"{uri}#{fragment}")
        value: Any = self._named.get(uri)
        try:
            for step in map(unescaped, fragment.split("/")[1:]):
                value = value[int(step) if isinstance(value, list) else step]
        except (LookupError, TypeError, ValueError):
            return None
        return value


def metaschema(uri: str) -> bytes | None:
    if not uri.startswith(_STANDARD):
        return None
    try:
        from jsonschema_specifications import REGISTRY  # type: ignore[import-untyped]
    except ImportError:
        return None
    return to_json(REGISTRY.contents(uri)) if uri in REGISTRY else None


def _objects_in(top: object, uri: str) -> Iterator[tuple[dict[str, Any], str, str]]:
    """Each object of a document, outer ones first, with its base URI and its place in the rules."""
    naming = _naming_in(top)
    pending = [(top, uri, f"/documents/{escaped(uri)}")] if isinstance(top, dict | list) else []
    while pending:
        value, base, place = pending.pop()
        if isinstance(value, dict):
            base = _base_in(value, naming, base)
            yield value, base, place
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            if isinstance(inner, dict | list):
                pending.append((inner, base, f"{place}/{escaped(str(key))}"))


def _naming_in(top: object) -> str:
    return "id" if isinstance(top, dict) and "draft-04" in str(top.get("$schema")) else "$id"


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
