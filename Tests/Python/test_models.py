"""Messy input goes in, and the model's own library accepts what comes out."""

import dataclasses
import datetime as dt
import enum
import json
import math
import pickle
import re
import subprocess
import sys
import typing
from decimal import Decimal
from typing import Annotated, Any, Generic, Literal, NamedTuple, NewType, TypeVar
from uuid import UUID

import msgspec
import pydantic
import pytest
import typing_extensions

import plainvalue


class Status(enum.Enum):
    IN_PROGRESS = "in_progress"
    DONE = "done"


class Node(pydantic.BaseModel):
    node_id: int
    seen_at: dt.datetime | None = None
    children: list["Node"] = []


class Card(pydantic.BaseModel):
    kind: Literal["card"]
    last_four: str


class Cash(pydantic.BaseModel):
    kind: Literal["cash"]
    change_due: int


class Order(pydantic.BaseModel):
    order_id: int
    note: str | None = None
    size: Literal["small", "large"]
    status: Status
    placed_at: dt.datetime
    pickup_at: pydantic.NaiveDatetime
    due_on: dt.date
    total: Decimal
    tip: Decimal
    token: UUID
    link: pydantic.HttpUrl
    stock: dict[str, int]
    extra: dict[str, Any]
    point: tuple[float, bool]
    tree: Node
    payment: Annotated[Card | Cash, pydantic.Field(discriminator="kind")]
    buyer: str = pydantic.Field(alias="buyerName")
    ceiling: float = math.inf


class StructNode(msgspec.Struct):
    node_id: int
    seen_at: dt.datetime | None = None
    children: "list[StructNode]" = []


class StructCard(msgspec.Struct, tag_field="kind", tag="card"):
    last_four: str


class StructCash(msgspec.Struct, tag_field="kind", tag="cash"):
    change_due: int


class StructOrder(msgspec.Struct, kw_only=True):
    order_id: int
    note: str | None = None
    size: Literal["small", "large"]
    status: Status
    placed_at: dt.datetime
    pickup_at: Annotated[dt.datetime, msgspec.Meta(tz=False)]
    due_on: dt.date
    total: Decimal
    tip: Decimal
    token: UUID
    link: str
    stock: dict[str, int]
    extra: dict[str, Any]
    point: tuple[float, bool]
    tree: StructNode
    payment: StructCard | StructCash
    buyer: str = msgspec.field(name="buyerName")
    ceiling: float = math.inf


MESSY = {
    "OrderID": "42",
    "SIZE": "Large",
    "Status": "In Progress",
    "placed-at": "Tue, 05 Mar 2024 10:20:30 GMT",
    "pickupAt": "2024-03-06 08:00",
    "DueOn": "March 7, 2024",
    "Total": "12.50",
    "Tip": 1.25,
    "Token": "123e4567-e89b-12d3-a456-426614174000",
    "Link": "https://example.com/a",
    "Stock": {"RedHat": "3"},
    "Extra": {"KeepMe": {"AndMe": 1}},
    "Point": ["1.5", "yes"],
    "Tree": {"NodeId": "1", "Children": [{"nodeID": 2, "SeenAt": 1709634030}]},
    "Payment": {"Kind": "cash", "ChangeDue": "5"},
    "buyer_name": "Ada",
}
MOMENT = dt.datetime(2024, 3, 5, 10, 20, 30, tzinfo=dt.timezone.utc)
LIBRARIES = pytest.mark.parametrize(
    ("model", "validate"),
    [
        (Order, lambda text: Order.model_validate_json(text, strict=True)),
        (StructOrder, msgspec.json.Decoder(StructOrder).decode),
    ],
    ids=["pydantic", "msgspec"],
)


def clean(value, schema, **keywords):
    return plainvalue.normalize(json.dumps(value), schema=schema, **keywords)


@LIBRARIES
def test_the_library_accepts_the_cleaned_input(model, validate):
    order = validate(clean(MESSY, model, keys="snake", coerce=True))
    assert (order.order_id, order.note, order.size, order.status) == (42, None, "large", Status.IN_PROGRESS)
    assert (order.placed_at, order.pickup_at) == (MOMENT, dt.datetime(2024, 3, 6, 8))
    assert (order.due_on, str(order.total), order.tip) == (dt.date(2024, 3, 7), "12.50", Decimal("1.25"))
    assert (order.token, str(order.link)) == (UUID(MESSY["Token"]), MESSY["Link"])
    assert (order.stock, order.extra, order.point) == ({"RedHat": 3}, MESSY["Extra"], (1.5, True))
    assert (order.tree.children[0].seen_at, order.payment.change_due) == (MOMENT, 5)
    assert (order.buyer, order.ceiling) == ("Ada", math.inf)


@LIBRARIES
@pytest.mark.parametrize(
    "change",
    [{"Total": "a lot"}, {"Token": "7"}, {"pickupAt": "2024-03-06T08:00:00Z"}, {"placed-at": "soon"}],
    ids=str,
)
def test_what_the_library_would_refuse_fails_here(model, validate, change):
    with pytest.raises(plainvalue.Error) as caught:
        clean({**MESSY, **change}, model, keys="snake", coerce=True)
    assert (caught.value.status, caught.value.path) == ("value", f"/{next(iter(change))}")


@pytest.mark.parametrize("schema", [list[Node], pydantic.TypeAdapter(list[Node]), list[StructNode]])
def test_bad_rows_of_a_list_of_models_are_dropped(schema):
    normalizer = pickle.loads(pickle.dumps(plainvalue.Normalizer({"schema": schema}, lossy=True)))
    result = normalizer.run('[{"node_id": "x"}, {"node_id": 2}]')
    assert [row["node_id"] for row in json.loads(result.json)] == [2]
    assert [entry.at for entry in result.report.entries] == ["/0/node_id"]


def test_every_name_that_pydantic_takes_finds_the_field():
    class Person(pydantic.BaseModel, populate_by_name=True):
        name: str = pydantic.Field(validation_alias=pydantic.AliasChoices("fullName", "strName"))

    for key in ("fullName", "strName", "name"):
        assert Person.model_validate_json(clean({key: "Ada"}, Person)).name == "Ada"


def test_an_alias_path_is_followed_and_its_value_cleaned():
    class Person(pydantic.BaseModel):
        name: str = pydantic.Field(validation_alias=pydantic.AliasPath("names", 0))
        status: Status = pydantic.Field(validation_alias=pydantic.AliasPath("job", "state"))

    messy = {"Names": ["Ada", "L"], "Job": {"State": "In Progress"}}
    people = plainvalue.Normalizer(schema=Person, keys="snake", coerce=True, unknown="drop")
    assert people.parse(messy).model_dump() == {"name": "Ada", "status": Status.IN_PROGRESS}
    assert people.loads(messy).items() >= {"name": "Ada", "status": "in_progress"}.items()
    assert [error.reason for error in people.check({**messy, "Names": []})] == ["required"]


@pytest.mark.parametrize("extra", ["ignore", "allow", "forbid"])
@pytest.mark.parametrize("path", [("name", "first"), ("names", 1), ("names", -1)])
def test_a_path_adds_no_member_that_pydantic_would_mind(extra, path):
    class Person(pydantic.BaseModel, extra=extra):
        name: str = pydantic.Field(validation_alias=pydantic.AliasPath(*path))

    person = {"name": {"first": "Ada"}} if path[0] == "name" else {"names": ["L", "Ada"]}
    assert plainvalue.parse(person, Person) == Person.model_validate(person)


@pytest.mark.parametrize("messy", [{"City": "Oslo"}, {"Address": {"CityName": "Oslo"}}])
def test_a_path_among_the_aliases_is_followed(messy):
    aliases = pydantic.AliasChoices("city", pydantic.AliasPath("Address", "CityName"))

    class Person(pydantic.BaseModel):
        city: str | None = pydantic.Field(None, validation_alias=aliases)

    assert Person.model_validate_json(clean(messy, Person, keys="snake", unknown="drop")).city == "Oslo"


def test_a_path_takes_nothing_from_other_fields_nor_from_required():
    def aliases(name):
        return pydantic.AliasChoices(name, pydantic.AliasPath("homeTown", 0))

    class Person(pydantic.BaseModel):
        first: str = pydantic.Field(validation_alias=aliases("first"))
        second: str = pydantic.Field("", validation_alias=aliases("second"))
        home_town: list[str]

    assert clean({"first": "a", "homeTown": []}, Person, keys="snake") == b'{"first":"a","home_town":[]}'
    with pytest.raises(plainvalue.Error, match='the member "first"'):
        clean({"home_town": []}, Person)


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


def test_a_decimal_keeps_its_format_and_its_bounds():
    european = {"x-number-format": {"group": ".", "decimal": ","}}
    price = list[Annotated[Decimal, pydantic.Field(gt=0, json_schema_extra=european)] | None]
    assert clean(["1.234", " 1.234,50 ", None], price) == b"[1234,1234.50,null]"
    assert clean(" 1.50 ", Decimal) == b'"1.50"'
    with pytest.raises(plainvalue.Error, match="above 0"):
        clean([-5], price, coerce=True)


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


Item = TypeVar("Item")


class Page(msgspec.Struct, Generic[Item]):
    items: list[Item]


@pytest.mark.parametrize("model", [Page[int], NewType("Numbers", Page[int])])
def test_a_struct_is_found_behind_a_generic_or_a_new_type(model):
    assert msgspec.json.decode(clean({"items": ["1"]}, model, coerce=True), type=model) == Page([1])


def test_a_field_named_like_a_keyword_keeps_its_schema():
    class Range(pydantic.BaseModel):
        default: float = pydantic.Field(math.inf, le=math.inf)

    assert clean({"default": "1"}, Range, coerce=True) == b'{"default":1}'


class Pair(NamedTuple):
    at: dt.datetime
    count: int = 0


class Packed(msgspec.Struct, array_like=True, tag=True):
    at: dt.datetime


@dataclasses.dataclass
class Plain:
    at: dt.datetime


class Nested(msgspec.Struct):
    pair: Pair
    packed: Packed
    plain: Plain
    either: dict[str, list[dt.datetime]] | tuple[int, dt.datetime] | None


@pytest.mark.parametrize("either", [{"a": [1709634030]}, [1, 1709634030]])
def test_msgspec_times_are_found_wherever_they_stand(either):
    epoch = 1709634030
    messy = {"pair": [epoch], "packed": ["Packed", epoch], "plain": {"at": epoch}, "either": either}
    found = msgspec.json.decode(clean(messy, Nested), type=Nested)
    assert found.pair.at == found.packed.at == found.plain.at == MOMENT
    assert found.either in ({"a": [MOMENT]}, (1, MOMENT))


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


def test_neither_library_is_imported_until_needed():
    script = "import sys, plainvalue as p; p.loads('1', schema={}); print(*sys.modules)"
    modules = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert modules & {"plainvalue", "pydantic", "msgspec"} == {"plainvalue"}
