"""Clean JSON Lines as Arrow arrays.

pyarrow's JSON reader takes the columns that it can. It has no maps, no JSON text, no integers past
64 bits and no long records, so those go by way of Python's objects.
"""

import json
import math
from collections.abc import Iterable
from contextlib import suppress
from decimal import Decimal
from itertools import accumulate
from typing import Any

import pyarrow as pa
import pyarrow.compute
import pyarrow.json

from .._errors import Error, printable
from .._lines import array_of
from .._values import too_deep
from .columns import Column

TYPES = {
    "boolean": pa.bool_(),
    "integer": pa.int64(),
    "decimal": pa.decimal128(38, 0),
    "double": pa.float64(),
    "date": pa.date32(),
    "time": pa.timestamp("us", "UTC"),
    "time-ns": pa.timestamp("ns", "UTC"),
    "local": pa.timestamp("us"),
    "local-ns": pa.timestamp("ns"),
    "string": pa.string(),
    "text": pa.string(),  # a string as it is, and any other value as JSON
    "json": pa.string(),
}
# What a column tries next when a value does not fit. Last comes text, which takes all.
_WIDER = {"integer": "decimal", "double": "decimal", "time": "time-ns", "local": "local-ns"}
_BEYOND_READER = ("map", "decimal", "text")
_EXACT_IN_DOUBLE = 2**53


class _Number(str):
    """As it was written."""

    __slots__ = ()


class _Misfit(Exception):
    pass


def rows_of(top: Column, lines: bytes) -> pa.StructArray:
    """A row for each line. Columns are widened as the values need, and never narrowed."""
    read = {}
    if top.kind == "struct" and lines:
        # A column of JSON text is often nothing but nulls, which the reader can take.
        read = _read(top, lines, _BEYOND_READER) or _read(top, lines, (*_BEYOND_READER, "json"))
    if top.kind == "struct" and len(read) == len(top.members) and not top.item:
        return pa.StructArray.from_arrays(list(read.values()), list(read))
    try:
        values = json.loads(array_of(lines), parse_int=_Number, parse_float=_Number)
        if top.kind != "struct":
            return pa.StructArray.from_arrays([_build(top, values)], ["value"])
        if not _all_are(dict, values):
            message = (
                'a record is no object, so it has no columns (give the schema "type": "object" to find it)'
            )
            raise Error(message, reason="type")
        return _struct(top, values, read)
    except RecursionError:
        raise too_deep() from None


def flattened(array: pa.Array, separator: str) -> pa.Array:
    """As the rule `flatten`: the members of a struct within a struct move up."""
    if pa.types.is_map(array.type):
        items = flattened(array.items, separator)
        return pa.MapArray.from_arrays(_offsets_of(array), array.keys, items)
    if pa.types.is_list(array.type):
        return pa.ListArray.from_arrays(_offsets_of(array), flattened(array.values, separator))
    if not pa.types.is_struct(array.type):
        return array
    members: dict[str, pa.Array] = {}
    for outer, member in _members_of(array):
        member = flattened(member, separator)
        moved = [(outer, member)]
        if pa.types.is_struct(member.type):
            moved = [(outer + separator + inner, each) for inner, each in _members_of(member)]
        for name, each in moved:
            if members.setdefault(name, each) is not each:
                message = f'flatten gives two columns the name "{printable(name)}"'
                raise Error(message, status="key", reason="collision")
    return pa.StructArray.from_arrays(list(members.values()), list(members), mask=array.is_null())


def _members_of(array: pa.StructArray) -> Iterable[tuple[str, pa.Array]]:
    return zip((each.name for each in array.type), array.flatten(), strict=True)


def _offsets_of(array: pa.ListArray) -> pa.Array:
    """With a null for each list that is null, which is how `from_arrays` takes them."""
    is_null = pa.concat_arrays([array.is_null(), pa.array([False])])
    return pyarrow.compute.if_else(is_null, None, array.offsets)


# By pyarrow's reader


def _read(top: Column, lines: bytes, avoided: tuple[str, ...]) -> dict[str, pa.Array]:
    """The columns that the reader gets right, of those that hold no avoided kind."""
    wanted = {
        name: column
        for name, column in top.members.items()
        if not any(each.kind in avoided for each in column.walk())
    }
    if not wanted:
        return {}
    reading = pyarrow.json.ReadOptions(use_threads=False, block_size=len(lines))
    schema = pa.schema([(name, _type_to_read(column)) for name, column in wanted.items()])
    parsing = pyarrow.json.ParseOptions(explicit_schema=schema, unexpected_field_behavior="ignore")
    try:
        table = pyarrow.json.read_json(pa.BufferReader(lines), reading, parsing)
    except pa.ArrowInvalid:
        return {}
    arrays = {}
    for (name, column), chunks in zip(wanted.items(), table.columns, strict=True):
        with suppress(_Misfit):
            arrays[name] = _checked(
                column, chunks.chunk(0) if chunks.num_chunks == 1 else chunks.combine_chunks()
            )
    return arrays


def _type_to_read(column: Column) -> pa.DataType:
    if column.kind == "struct":
        return pa.struct([(name, _type_to_read(member)) for name, member in column.members.items()])
    if column.item:
        return pa.list_(_type_to_read(column.item))
    return pa.timestamp("s") if column.kind == "date" else TYPES[column.kind]


def _checked(column: Column, array: pa.Array) -> pa.Array:
    """What was read, with its dates as dates."""
    if column.kind == "struct":
        members = list(map(_checked, column.members.values(), array.flatten()))
        return pa.StructArray.from_arrays(members, list(column.members), mask=array.is_null())
    if column.item:
        return pa.ListArray.from_arrays(
            array.offsets, _checked(column.item, array.values), mask=array.is_null()
        )
    if column.kind == "json" and array.null_count < len(array):
        raise _Misfit
    if column.kind == "double":
        largest = pyarrow.compute.max(pyarrow.compute.abs(array)).as_py()
        if largest and largest >= _EXACT_IN_DOUBLE:
            raise _Misfit
    return array.cast(pa.date32()) if column.kind == "date" else array


# By Python's objects


def _build(column: Column, values: list[Any]) -> pa.Array:
    if column.item or column.members:
        if _all_are(list if column.kind == "list" else dict, values):
            return _struct(column, values, {}) if column.kind == "struct" else _collection(column, values)
        column.kind, column.members, column.item = "json", {}, None
    while True:
        try:
            return _scalars(column.kind, values)
        except (_Misfit, pa.ArrowInvalid):
            column.kind = _WIDER.get(column.kind, "text")


def _struct(column: Column, values: list[Any], ready: dict[str, pa.Array]) -> pa.StructArray:
    # Each member is built from the rows that have it, so a wide and sparse table costs only its values.
    found: dict[str, dict[int, Any]] = {name: {} for name in column.members if name not in ready}
    for row, value in enumerate(values):
        for name in found.keys() & (value or ()):
            found[name][row] = value[name]
    rows = pa.array(range(len(values)), pa.int32())
    arrays = {
        name: ready[name] if name in ready else _spread(member, found[name], rows)
        for name, member in column.members.items()
    }
    if column.item:
        others = [v and {key: each for key, each in v.items() if key not in column.members} for v in values]
        name = "_other"
        while name in arrays:
            name += "_"
        arrays[name] = _build(column.item, others)
    mask = pa.array([value is None for value in values], pa.bool_())
    return pa.StructArray.from_arrays(list(arrays.values()), list(arrays), mask=mask)


def _spread(column: Column, by_row: dict[int, Any], rows: pa.Array) -> pa.Array:
    array = _build(column, list(by_row.values()))
    if len(array) == len(rows):
        return array
    if not by_row:
        return pa.nulls(len(rows), array.type)
    return array.take(pyarrow.compute.index_in(rows, value_set=pa.array(by_row.keys(), pa.int32())))


def _collection(column: Column, values: list[Any]) -> pa.Array:
    assert column.item
    starts = list(accumulate((len(value or ()) for value in values), initial=0))
    marked = [None if value is None else start for value, start in zip(values, starts, strict=False)]
    offsets = pa.array([*marked, starts[-1]], pa.int32())
    present = list(filter(None, values))
    firsts = [each for value in present for each in value]
    if column.kind == "list":
        return pa.ListArray.from_arrays(offsets, _build(column.item, firsts))
    items = _build(column.item, [each for value in present for each in value.values()])
    return pa.MapArray.from_arrays(offsets, pa.array(firsts, pa.string()), items)


def _scalars(kind: str, values: list[Any]) -> pa.Array:
    if kind in ("json", "text"):
        texts = [v if v is None or (kind == "text" and type(v) is str) else _as_json(v) for v in values]
        return pa.array(texts, pa.string())
    is_number = kind in ("integer", "decimal", "double")
    if not _all_are(_Number if is_number else bool if kind == "boolean" else str, values):
        raise _Misfit
    if is_number:
        convert = _as_double if kind == "double" else _as_integer
        try:
            return pa.array([value and convert(value) for value in values], TYPES[kind])
        except OverflowError:
            raise _Misfit from None
    return pa.array(values, pa.bool_() if kind == "boolean" else pa.string()).cast(TYPES[kind])


def _all_are(kind: type, values: list[Any]) -> bool:
    return set(map(type, values)) <= {kind, type(None)}


def _as_integer(text: str) -> int:
    if len(text) < 19 and text.isdecimal():
        return int(text)
    with suppress(ArithmeticError):
        number = Decimal(text)  # it may be written as 1.0 or 1e3
        if number.adjusted() < TYPES["decimal"].precision and number == int(number):
            return int(number)
    raise _Misfit


def _as_double(text: str) -> float:
    """A fraction is rounded as everywhere, but an integer keeps its digits."""
    number = float(text)
    if abs(number) >= _EXACT_IN_DOUBLE and (
        math.isinf(number) or (text.lstrip("-").isdecimal() and int(number) != int(text))
    ):
        raise _Misfit
    return number


def _as_json(value: Any) -> str:
    if type(value) is _Number:
        return value
    if isinstance(value, list):
        return f"[{','.join(map(_as_json, value))}]"
    if isinstance(value, dict):
        return f"{{{','.join(map('{}:{}'.format, map(_as_json, value), map(_as_json, value.values())))}}}"
    return json.dumps(value, ensure_ascii=False)
