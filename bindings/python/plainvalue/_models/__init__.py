"""JSON Schemas for pydantic and msgspec types. Neither library is imported until it is needed."""

import pickle
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from importlib.util import find_spec
from typing import Any, Protocol, TypeVar, get_args, get_origin, get_type_hints

from .._errors import rules_error
from .._objects import to_objects
from .._values import to_json
from .decimals import quoter, with_digits
from .mending import Description, keep_keys_in_lists, strip_non_finite, without_bare_epochs

_Built = TypeVar("_Built", covariant=True)


class Adapter(Protocol[_Built]):
    """pydantic's TypeAdapter, for signatures that must hold without pydantic."""

    def validate_json(self, data: bytes, /) -> _Built: ...


class Model:
    """A type or a TypeAdapter: its JSON Schema, and its own library's way to build it from JSON."""

    def __init__(self, kind: object) -> None:
        self._kind = kind
        self._library = _describe(kind)
        schema = self._library.schema
        strip_non_finite(schema)
        self.quoted = quoter(schema)
        self._all_quoted = quoter(schema, quotes_all=True) if self._library.read_objects else self.quoted
        self.has_extensions = self._library.has_extensions
        keep_keys_in_lists(schema)
        self._schemas = to_json(schema), to_json(without_bare_epochs(schema))

    def schema(self, has_epoch_unit: bool) -> bytes:
        return self._schemas[has_epoch_unit]

    def build(self, text: bytes, is_vouched: bool) -> Any:
        """Unless the library has vouched for the numbers, one that `loads` would refuse is refused."""
        if not is_vouched:
            to_objects(self.quoted(text))
        if self._library.read_objects and (quoted := self._all_quoted(text)) != text:
            return self._library.read_objects(with_digits(text, quoted))
        return self._library.read(self.quoted(text) if self._library.rounds_decimals else text)

    def complaint(self, error: Exception) -> str | None:
        """What is wrong with the document, if the error is the model's refusal of it."""
        return self._library.complaint(error)

    def pickled(self) -> bytes:
        """A model that cannot be pickled must not keep its rules from travelling."""
        try:
            return pickle.dumps(self._kind)
        except (pickle.PicklingError, AttributeError, TypeError):
            return pickle.dumps(None)


class _Pickled(Model):
    """A model from another process. It is loaded only to build an object, so cleaning does not need it."""

    def __init__(self, pickled: bytes) -> None:
        self._pickled = pickled
        self._loaded: Model | None = None

    def build(self, text: bytes, is_vouched: bool) -> Any:
        if self._loaded is None:
            if (kind := pickle.loads(self._pickled)) is None:
                raise TypeError("the model could not be pickled: define it at the top level of a module")
            self._loaded = model_of(kind)
        return self._loaded.build(text, is_vouched)

    def complaint(self, error: Exception) -> str | None:
        return self._loaded.complaint(error) if self._loaded else None

    def pickled(self) -> bytes:
        return self._pickled


def unpickled(pickled: bytes) -> Model:
    return _Pickled(pickled)


def model_of(kind: object) -> Model:
    try:
        hash(kind)
    except TypeError:
        return Model(kind)
    return _remembered(kind, _spelling(kind))


@lru_cache(maxsize=32)
def _remembered(kind: object, _spelled: object) -> Model:
    return Model(kind)


def _spelling(kind: object) -> object:
    """Tells apart types that compare equal though they read differently: `bool | int` and `int | bool`."""
    parts = kind if isinstance(kind, list) else get_args(kind)
    return tuple(map(_spelling, parts)) if parts else (type(kind), kind)


def _describe(kind: object) -> Description:
    if not _is_made_of(kind, _is_msgspecs) and find_spec("pydantic"):
        from pydantic import PydanticUserError

        from . import pydantic

        try:
            return pydantic.describe(kind)
        except PydanticUserError as error:
            if error.code != "typed-dict-version":
                raise
        if not find_spec("msgspec") or _is_made_of(kind, _is_pydantics, with_fields=True):
            message = (
                "before Python 3.12, pydantic reads typing_extensions.TypedDict but not typing.TypedDict"
            )
            raise rules_error(message, path="/schema")
    if not find_spec("msgspec"):
        raise TypeError(f"schema={kind!r} needs pydantic or msgspec; or pass a JSON Schema")
    from . import msgspec

    return msgspec.describe(kind)


def _is_msgspecs(part: object) -> bool:
    """Whether it is a Struct or a Meta."""
    return hasattr(part, "__struct_fields__") or type(part).__module__.partition(".")[0] == "msgspec"


def _is_pydantics(part: object) -> bool:
    """Whether it is a model, a constraint or a validator, which msgspec would refuse or pass over."""
    home = type(part).__module__.partition(".")[0]
    return hasattr(part, "__pydantic_config__") or home in ("pydantic", "annotated_types")


def _is_made_of(kind: object, is_wanted: Callable[[object], bool], with_fields: bool = False) -> bool:
    """Whether the type or a part of it is wanted, as `Row` is a part of `list[Row] | None`."""
    seen: dict[int, object] = {}  # a type can be recursive
    pending = [kind]
    while pending:
        part = pending.pop()
        if is_wanted(part):
            return True
        if id(part) not in seen:
            seen[id(part)] = part
            pending += [*get_args(part), get_origin(part)]
            pending += [getattr(part, name, None) for name in ("__supertype__", "__value__")]
            if with_fields and isinstance(part, type):
                with suppress(NameError):
                    pending += get_type_hints(part, include_extras=True).values()
    return False
