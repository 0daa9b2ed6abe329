"""A model gets what the input said: its digits, its keys, and what the rules made of it."""

import dataclasses
import pickle
from datetime import date
from decimal import Decimal
from typing import Annotated, Any, Literal

import msgspec
import pydantic
import pytest

import plainvalue
from plainvalue import Error, Normalizer

LONG = "12345678901234567890.123456789"


class Bill(pydantic.BaseModel):
    total: Decimal
    tip: Decimal | None = None
    rate: float = 0
    parts: dict[str, list[Decimal]] = {}
    next: "Bill | None" = None


class StructBill(msgspec.Struct):
    total: Decimal
    tip: Decimal | None = None
    rate: float = 0
    parts: dict[str, list[Decimal]] = {}
    next: "StructBill | None" = None


BILLS = pytest.mark.parametrize("model", [Bill, StructBill])


@BILLS
@pytest.mark.parametrize("digits", [LONG, "1.10", "100.00", "0.1000000000000000001", "1E+400", "1E-400", "7"])
def test_a_decimal_keeps_every_digit(model, digits):
    text = '{"total": N, "rate": 1.10, "parts": {"a": [N]}, "next": {"total": 1, "tip": N}}'.replace(
        "N", digits
    )
    bills = Normalizer(schema=model)
    for bill in (bills.parse(text), next(bills.records(text)), pickle.loads(pickle.dumps(bills)).parse(text)):
        assert {str(bill.total), str(bill.parts["a"][0]), str(bill.next.tip)} == {digits}
        assert bill.rate == 1.1


@BILLS
@pytest.mark.parametrize(
    ("data", "rules"),
    [
        ({"total": {"$numberDecimal": LONG}}, {"wrappers": "mongodb"}),
        ({"total": {"N": LONG}}, {"wrappers": "dynamodb"}),
        ({"total": Decimal(LONG)}, {}),
        ({"total": f"${LONG}"}, {"schema": {"properties": {"total": {"x-number-format": {"units": ["$"]}}}}}),
    ],
    ids=str,
)
def test_a_decimal_keeps_its_digits_from_any_source(model, data, rules):
    assert str(plainvalue.parse(data, model, rules).total) == LONG


def test_a_decimal_keeps_its_digits_in_unions_and_under_aliases():
    class Card(pydantic.BaseModel):
        kind: Literal["card"]
        amount: Decimal = pydantic.Field(validation_alias=pydantic.AliasPath("sum", 0))

    class Cash(pydantic.BaseModel):
        kind: Literal["cash"]
        amount: float

    text = f'[{{"kind": "card", "sum": [{LONG}]}}, {{"kind": "cash", "amount": 1.50}}]'
    assert [str(each.amount) for each in plainvalue.parse(text, list[Card | Cash])] == [LONG, "1.5"]
    assert plainvalue.parse(f"[{LONG}, 3]", list[int | Decimal]) == [Decimal(LONG), 3]
    assert plainvalue.parse("2.5", str | Decimal) == Decimal("2.5")


@pytest.mark.parametrize("digits", [LONG, "1.10", "100.00", "1E+400", "7"])
@pytest.mark.parametrize(
    "kind",
    [
        Annotated[Decimal, pydantic.BeforeValidator(lambda value: value)],
        Annotated[Decimal, pydantic.WrapValidator(lambda value, handler: handler(value))],
        *(str | Decimal, Decimal | str, Decimal | date, str | Decimal | None),
    ],
    ids=range(6),
)
def test_a_decimal_keeps_every_digit_where_a_string_would_be_noticed(kind, digits):
    model = pydantic.create_model("Row", sums=list[kind], day=date, rest=Any)
    row = plainvalue.parse(f'{{"sums": [1.1, {digits}], "day": "2024-03-05", "rest": 1.10}}', model)
    assert list(map(repr, row.sums)) == [repr(Decimal("1.1")), repr(Decimal(digits))]
    assert (row.day, str(row.rest)) == (date(2024, 3, 5), "1.1")


def test_a_validator_gets_a_number_as_one():
    class Bill(pydantic.BaseModel):
        total: Decimal
        doubled: Annotated[Decimal, pydantic.BeforeValidator(lambda value: value * 2)]
        note: str | Decimal

        @pydantic.model_validator(mode="before")
        @classmethod
        def is_positive(cls, fields):
            assert fields["total"] > 0
            return fields

    bill = plainvalue.parse(f'{{"total": {LONG}, "doubled": 1.50, "note": "1.10"}}', Bill)
    assert (str(bill.total), bill.doubled, bill.note) == (LONG, 3, "1.10")


def test_a_strict_model_still_reads_json_beside_a_validated_decimal():
    total = Annotated[Decimal, pydantic.BeforeValidator(lambda value: value)]
    model = tuple[total, Annotated[date, pydantic.Strict()]]
    assert plainvalue.parse(f'[{LONG}, "2024-03-05"]', model) == (Decimal(LONG), date(2024, 3, 5))


@BILLS
@pytest.mark.parametrize("number", ["1e400", "-1e-400"])
def test_no_float_becomes_infinite_or_zero(model, number):
    text = f'{{"total": 1, "rate": {number}}}'
    for read in (Normalizer(schema=model).parse, lambda text: list(Normalizer(schema=model).records(text))):
        with pytest.raises(Error) as caught:
            read(text)
        assert caught.value.reason == "range"


@pytest.mark.parametrize("value", [{"Keep_Me": [{"And-Me": 1}]}, [[{"Keep_Me": {"And-Me": 1}}]]], ids=str)
@pytest.mark.parametrize("kind", [Any, pydantic.JsonValue, Any | None, object], ids=str)
def test_the_keys_under_any_are_data(kind, value):
    model = pydantic.create_model("Event", the_body=kind, many=list[kind], by_name=dict[str, kind])
    event = plainvalue.parse({"TheBody": value, "Many": [value], "ByName": {"A": value}}, model, keys="snake")
    assert (event.the_body, event.many, event.by_name) == (value, [value], {"A": value})


@pytest.mark.parametrize("value", [{"Keep_Me": [{"And-Me": 1}]}, [[{"Keep_Me": {"And-Me": 1}}]]], ids=str)
def test_the_keys_under_any_are_data_to_msgspec(value):
    model = msgspec.defstruct("Event", [("the_body", Any), ("many", list), ("by_name", dict)])
    event = plainvalue.parse({"TheBody": value, "Many": [value], "ByName": {"A": value}}, model, keys="snake")
    assert event == model(value, [value], {"A": value})


@dataclasses.dataclass
class User:
    name: str
    plan: str


OWN = {"schema": {"properties": {"name": {"x-from": "login"}, "plan": {"default": "free"}}}}


def test_the_model_reads_what_the_rules_own_schema_makes(here):
    (here / "rules.json").write_bytes(plainvalue.normalize(OWN))
    for rules in (OWN, plainvalue.normalize(OWN), here / "rules.json"):
        users = Normalizer(rules, schema=User)
        assert plainvalue.parse({"login": "ada"}, User, rules) == User("ada", "free")
        assert list(pickle.loads(pickle.dumps(users)).records('{"login": "ada"}')) == [User("ada", "free")]


def test_a_schema_given_as_a_keyword_still_overrides():
    assert plainvalue.loads({"login": "ada"}, OWN, schema={}) == {"login": "ada"}
    assert plainvalue.parse("[1]", list[int], {"schema": User}) == [1]
