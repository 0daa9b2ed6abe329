"""Known places where a model's own schema says something else than its library does."""

import datetime as dt
import enum
import json
import re
import sys
import typing
from typing import Annotated, Literal

import msgspec
import pydantic
import pytest
import typing_extensions
from model_samples import Cash, Status, StructCard, StructCash, clean

import plainvalue


def test_a_default_that_a_recovery_asks_for_stays():
    class Shop(pydantic.BaseModel):
        till: Cash = pydantic.Field(
            Cash(kind="cash", change_due=0), json_schema_extra={"x-on-null": "default"}
        )

    assert Shop.model_validate_json(clean({"till": None}, Shop)) == Shop()


def test_a_default_that_json_would_change_is_left_to_pydantic():
    class Retry(pydantic.BaseModel):
        times: int = pydantic.Field(1, validation_alias="N")

    class Settings(pydantic.BaseModel):
        password: pydantic.SecretStr = pydantic.SecretStr("open")
        retries: list[Retry] = [Retry(N=5)]
        status: dict[str, Status] = {"a": Status.DONE}

    assert clean({}, Settings) == b'{"status":{"a":"done"}}'
    assert Settings.model_validate_json(clean({}, Settings)) == Settings()


def test_what_pydantic_reads_is_not_refused():
    class Level(enum.IntEnum):
        LOW = 1

    class Short(pydantic.BaseModel):
        a: int

    class Long(Short):
        b: int = 0

    class Job(pydantic.BaseModel):
        counts: dict[Level, int]
        wait: dt.timedelta
        part: Annotated[
            Annotated[Short, pydantic.Tag("short")] | Annotated[Long, pydantic.Tag("long")],
            pydantic.Discriminator(lambda value: "long" if "b" in value else "short"),
        ]

    job = {"counts": {"1": 2}, "wait": 3600, "part": {"a": 1, "b": 2}}
    assert Job.model_validate_json(clean(job, Job, coerce=True)) == Job.model_validate(job)
    with pytest.raises(plainvalue.Error, match="propertyNames"):
        clean({**job, "counts": {"2": 2}}, Job)


def test_a_default_that_a_validator_would_see_is_left_to_pydantic():
    cents = Annotated[int, pydantic.AfterValidator(lambda value: value * 100)]

    class Price(pydantic.BaseModel):
        amount: cents = 5
        tip: cents = pydantic.Field(2, json_schema_extra={"x-on-null": "default"})
        fee: cents | None = None

    class Box(pydantic.BaseModel):
        width: int
        height: int = 1

        @pydantic.model_validator(mode="before")
        @classmethod
        def square(cls, data):
            return {"width": 3, "height": data.get("width", 3), **data}

    assert clean({"tip": None}, Price) == b'{"fee":null}'
    assert Box.model_validate_json(clean({"Width": "4"}, Box, keys="snake", coerce=True)).height == 4
    assert Box.model_validate_json(clean({}, Box)).width == 3


def test_a_missing_tag_is_not_made_up():
    class Cat(pydantic.BaseModel):
        kind: Literal["cat"] = "cat"
        name: str

    class Dog(pydantic.BaseModel):
        kind: Literal["dog"] = "dog"
        name: str

    with pytest.raises(plainvalue.Error, match="kind"):
        clean({"name": "Rex"}, Annotated[Cat | Dog, pydantic.Field(discriminator="kind")])
    assert clean({"name": "Rex"}, Cat | Dog) == b'{"name":"Rex"}'


def test_a_struct_needs_its_tag_only_beside_another():
    model = tuple[StructCash, StructCard | StructCash]
    cash = {"change_due": 1}
    assert plainvalue.parse([cash, {**cash, "kind": "cash"}], model) == (StructCash(1), StructCash(1))
    with pytest.raises(plainvalue.Error, match="kind"):
        clean([cash, cash], model)


@pytest.mark.parametrize("limit", [pydantic.Field, msgspec.Meta])
def test_a_pattern_means_what_it_means_to_the_library(limit):
    words = plainvalue.Normalizer(schema=list[Annotated[str, limit(pattern=r"^\w+$")]], lossy=True)
    assert words.parse(["José", "José!", "a b", "x_1"], on_report=bool) == ["José", "x_1"]


def test_a_pattern_with_flags_is_left_to_the_library():
    code = Annotated[str, pydantic.Field(pattern=re.compile("^[a-z]+$", re.I))]
    assert plainvalue.parse('"DE"', code) == "DE"
    with pytest.raises(pydantic.ValidationError):
        plainvalue.parse('"D3"', code)


def test_the_order_of_a_union_counts_whatever_was_used_before():
    for _ in range(2):
        assert clean("1", bool | int, coerce=True) == b"true"
        assert clean("1", int | bool, coerce=True) == b"1"
        assert clean(["1"], list[bool | int], coerce=True) == b"[true]"
        assert clean(["1"], list[int | bool], coerce=True) == b"[1]"


def test_a_union_converts_as_pydantic_does():
    for model, value in ((list[int] | int, "1"), (str | bool, 1)):
        assert clean(value, model, coerce=True) == pydantic.TypeAdapter(model).dump_json(
            pydantic.TypeAdapter(model).validate_python(value)
        )


class Rights(enum.IntFlag):
    READ = 1
    WRITE = 2


@pydantic.with_config(pydantic.ConfigDict(populate_by_name=True))
class Named(typing_extensions.TypedDict):
    full_name: Annotated[str, pydantic.Field(alias="fullName")]


class Standard(typing.TypedDict):
    size: int


@pytest.mark.parametrize(
    ("model", "value", "built"),
    [
        (set[int], [1, 1, 2], {1, 2}),
        (Annotated[set[int], msgspec.Meta(max_length=2)], [1, 1, 2], {1, 2}),
        (Annotated[str, pydantic.StringConstraints(strip_whitespace=True, max_length=2)], " DE ", "DE"),
        (Named, {"full_name": "Ada"}, {"full_name": "Ada"}),
        (Rights, 3, Rights.READ | Rights.WRITE),
        (list[Standard], [{"size": 1}], [{"size": 1}]),
    ],
    ids=str,
)
def test_what_the_library_takes_is_taken(model, value, built):
    assert plainvalue.parse(json.dumps(value), model) == built


def test_what_pydantic_would_omit_is_dropped_and_reported():
    result = plainvalue.Normalizer(schema=list[pydantic.OnErrorOmit[int]]).run([1, "x"])
    assert (result.json, result.report.counts) == (b"[1]", {"dropped": 1})


@pytest.mark.skipif(sys.version_info >= (3, 12), reason="pydantic reads typing.TypedDict from Python 3.12 on")
def test_a_typed_dict_that_only_pydantic_could_read_names_the_way_out():
    class Sized(typing.TypedDict):
        size: Annotated[int, pydantic.Field(gt=0)]

    with pytest.raises(plainvalue.Error, match="typing_extensions.TypedDict"):
        plainvalue.Normalizer(schema=Sized)
