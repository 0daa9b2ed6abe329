"""Where the references of a schema document lead: to other local files, or to metaschemas."""

import json
import os
import posixpath
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote, urldefrag, urljoin, urlsplit

from ._texts import escaped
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
    naming = "id" if isinstance(top, dict) and "draft-04" in str(top.get("$schema")) else "$id"
    home = _base_in(top, naming, uri)
    pending = [(top, uri, f"/documents/{escaped(uri)}")]
    while pending:
        value, base, place = pending.pop()
        base = _base_in(value, naming, base)
        known.add(base)
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            if isinstance(inner, dict | list):
                pending.append((inner, base, f"{place}/{escaped(str(key))}"))
            elif key in _REFERRING and isinstance(inner, str) and not inner.startswith("#"):
                target = _resolved(inner, base)
                if key != "$schema" or not target.startswith(_STANDARD):
                    yield Reference(f"{place}/{key}", target, _file_of(target, home, file))


def metaschema(uri: str) -> bytes | None:
    if not uri.startswith(_STANDARD):
        return None
    try:
        from jsonschema_specifications import REGISTRY  # type: ignore[import-untyped]
    except ImportError:
        return None
    return to_json(REGISTRY.contents(uri)) if uri in REGISTRY else None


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
