"""Messy input goes in, and the model's own library accepts what comes out."""

import dataclasses
import datetime as dt
import json
import math
import pickle
import subprocess
import sys
from decimal import Decimal
from typing import Annotated, Any, Generic, Literal, NamedTuple, NewType, TypeVar
from uuid import UUID

import msgspec
import pydantic
import pytest
from model_samples import Card, Cash, Status, StructCard, StructCash, clean

import plainvalue


class Node(pydantic.BaseModel):
    node_id: int
    seen_at: dt.datetime | None = None
    children: list["Node"] = []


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


def test_a_decimal_keeps_its_format_and_its_bounds():
    european = {"x-number-format": {"group": ".", "decimal": ","}}
    price = list[Annotated[Decimal, pydantic.Field(gt=0, json_schema_extra=european)] | None]
    assert clean(["1.234", " 1.234,50 ", None], price) == b"[1234,1234.50,null]"
    assert clean(" 1.50 ", Decimal) == b'"1.50"'
    with pytest.raises(plainvalue.Error, match="above 0"):
        clean([-5], price, coerce=True)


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


def test_neither_library_is_imported_until_needed():
    script = "import sys, plainvalue as p; p.loads('1', schema={}); print(*sys.modules)"
    modules = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert modules & {"plainvalue", "pydantic", "msgspec"} == {"plainvalue"}
