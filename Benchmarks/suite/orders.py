"""Order rows, and one model of them said three ways: as our rules, for pydantic and for msgspec."""

from collections.abc import Callable
from datetime import datetime
from random import Random
from typing import Annotated, Literal

import msgspec
from pydantic import BaseModel, Field, OnErrorOmit, TypeAdapter

from .documents import WORDS, Record, many, moment, phrase

BAD_EVERY = 50


def _order(random: Random) -> Record:
    items = [
        {
            "SKU": f"{random.choice(WORDS)}-{random.randrange(10_000)}",
            "Unit Count": random.choice((int, str))(random.randint(1, 20)),
            "unit_price": f"{random.randrange(100, 50_000) / 100:.2f}",
        }
        for _ in range(random.randint(1, 3))
    ]
    required = {
        "Order_ID": str(random.randrange(10**9)),
        "customerName": phrase(random, 3),
        "created-at": moment(random).isoformat(random.choice("T ")),
        "STATUS": random.choice(("new", "paid", "shipped")),
        "line_items": items,
    }
    optional = {"Currency": random.choice(("EUR", "GBP")), "is_gift": True, "Note": phrase(random, 8)}
    return required | {key: value for key, value in optional.items() if random.random() < 0.5}


def rows(count: int, bad_every: int = BAD_EVERY) -> list[Record]:
    orders = many(_order, count)
    faults: tuple[Record, ...] = (
        {"Order_ID": "unknown"},
        {"created-at": "soon"},
        {"STATUS": "lost"},
        {"line_items": [{}]},
    )
    for index, order in enumerate(orders[bad_every - 1 :: bad_every]):
        order.update(faults[index % len(faults)])
    return orders


_ITEM = {
    "type": "object",
    "required": ["sku", "unitCount", "unitPrice"],
    "properties": {
        "sku": {"type": "string"},
        "unitCount": {"type": "integer", "minimum": 1},
        "unitPrice": {"type": "number"},
    },
}
_ORDER = {
    "type": "object",
    "required": ["orderId", "customerName", "createdAt", "status", "lineItems"],
    "properties": {
        "orderId": {"type": "integer"},
        "customerName": {"type": "string"},
        "createdAt": {"type": "string", "format": "date-time"},
        "status": {"enum": ["new", "paid", "shipped"]},
        "lineItems": {"type": "array", "items": _ITEM},
        "currency": {"type": "string", "default": "USD"},
        "isGift": {"type": "boolean", "default": False},
        "note": {"type": ["string", "null"], "default": None},
    },
}
RULES: Record = {
    "keys": "camel",
    "dates": "utc",
    "coerce": True,
    "schema": {"type": "array", "x-lossy": True, "items": _ORDER},
}
RECORD_RULES: Record = RULES | {"schema": _ORDER, "badRecords": "drop"}


class PydanticItem(BaseModel):
    sku: str = Field(validation_alias="SKU")
    unit_count: int = Field(validation_alias="Unit Count", ge=1)
    unit_price: float


class PydanticOrder(BaseModel):
    order_id: int = Field(validation_alias="Order_ID")
    customer_name: str = Field(validation_alias="customerName")
    created_at: datetime = Field(validation_alias="created-at")
    status: Literal["new", "paid", "shipped"] = Field(validation_alias="STATUS")
    line_items: list[PydanticItem]
    currency: str = Field("USD", validation_alias="Currency")
    is_gift: bool = False
    note: str | None = Field(None, validation_alias="Note")


def with_pydantic() -> Callable[[bytes], bytes]:
    adapter = TypeAdapter(list[OnErrorOmit[PydanticOrder]])
    return lambda data: adapter.dump_json(adapter.validate_json(data))


class MsgspecItem(msgspec.Struct, gc=False):
    sku: str = msgspec.field(name="SKU")
    unit_count: Annotated[int, msgspec.Meta(ge=1)] = msgspec.field(name="Unit Count")
    unit_price: float


class MsgspecOrder(msgspec.Struct, gc=False):
    order_id: int = msgspec.field(name="Order_ID")
    customer_name: str = msgspec.field(name="customerName")
    created_at: datetime = msgspec.field(name="created-at")
    status: Literal["new", "paid", "shipped"] = msgspec.field(name="STATUS")
    line_items: list[MsgspecItem]
    currency: str = msgspec.field(default="USD", name="Currency")
    is_gift: bool = False
    note: str | None = msgspec.field(default=None, name="Note")


def with_msgspec() -> Callable[[bytes], bytes]:
    """msgspec cannot skip a bad element, so the list is split first and each row decoded alone."""
    split = msgspec.json.Decoder(list[msgspec.Raw]).decode
    decode = msgspec.json.Decoder(MsgspecOrder, strict=False).decode
    encode = msgspec.json.Encoder().encode

    def clean(data: bytes) -> bytes:
        orders = []
        for row in split(data):
            try:
                orders.append(decode(row))
            except msgspec.ValidationError:
                continue
        return encode(orders)

    return clean
