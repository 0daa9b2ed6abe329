"""A model carries its own rules, whichever library reads it."""

import dataclasses
import datetime as dt
import pickle
from decimal import Decimal
from typing import Annotated, Any, Generic, NewType, TypeVar

import msgspec
import pydantic
import pytest
from model_samples import Status

import plainvalue
from plainvalue import Error, Normalizer, Rule, _keywords, _models

MOMENT = dt.datetime(2024, 3, 5, 10, 20, 30, tzinfo=dt.timezone.utc)


def with_pydantic(name, fields):
    return pydantic.create_model(name, **{key: (*rest, ...)[:2] for key, *rest in fields})


def with_msgspec(name, fields):
    return msgspec.defstruct(name, fields, kw_only=True)


def as_dataclass(name, fields):
    return dataclasses.make_dataclass(name, fields, kw_only=True)


@pytest.fixture(params=[with_pydantic, with_msgspec, as_dataclass, "dataclass by msgspec"])
def define(request, monkeypatch):
    if callable(request.param):
        return request.param
    monkeypatch.setattr(_models, "find_spec", lambda name: name == "msgspec")
    return as_dataclass


# For each keyword: a type, the keyword's value, the input, and what the field `it` then holds.
USES = {
    "from_": (str, "displayName", {"displayName": "Ada"}, "Ada"),
    "path": (Status, "/a/0/b", {"a": [{"b": "done"}]}, Status.DONE),
    "collect": (list[str], "tag{n}", {"tag2": "b", "tag1": "a"}, ["a", "b"]),
    "unwrap": (str, "#text", {"it": {"#text": "a"}}, "a"),
    "map": (bool | None, {"J": True}, {"it": "J"}, True),
    "pairs": (dict[str, int], ["K", "V"], {"it": [{"K": "a", "V": 1}]}, {"a": 1}),
    "columns": (dict[str, Any], ["a", None], {"it": [1, 2]}, {"a": 1}),
    "rows": (list[int], True, {"it": {"a": 1}}, [1]),
    "table": (list[dict[str, int]], "header", {"it": [["a"], [1]]}, [{"a": 1}]),
    "split": (set[str], ",", {"it": "a, b"}, {"a", "b"}),
    "extract": (str, r"(\d+) min", {"it": "90 min"}, "90"),
    "decode": (str, ["html"], {"it": "a&amp;b"}, "a&b"),
    "number_format": (
        Decimal,
        {"group": ","},
        {"it": "1,234,567,890,123,456.50"},
        Decimal("1234567890123456.5"),
    ),
    "on_null": (list[int], "drop", {"it": None}, ()),
    "on_invalid": (int | None, "null", {"it": "x"}, None),
    "lossy": (list[int], True, {"it": [1, "x"]}, [1]),
    "coerce": (int, True, {"it": "1"}, 1),
    "unknown": (dict[str, int], "drop", {"it": {"a": 1}}, {"a": 1}),
    "trim": (str, True, {"it": " a "}, "a"),
    "nulls": (int | None, ["N/A"], {"it": "N/A"}, None),
    "zone": (dt.datetime, "+03:00", {"it": "2024-03-05 13:20:30"}, MOMENT),
    "date_formats": (dt.date, ["%d.%m.%Y"], {"it": "05.03.2024"}, MOMENT.date()),
    "epoch_unit": (dt.datetime | None, "apple", {"it": 731326830}, MOMENT),
    "compact_dates": (dt.datetime, "epoch", {"it": 1709634030}, MOMENT),
}


@pytest.mark.parametrize("keyword", _keywords.Extensions.__annotations__)
def test_each_extension_is_a_keyword(define, keyword):
    kind, stated, data, expected = USES[keyword]
    model = define("Model", [("it", Annotated[kind, Rule(**{keyword: stated})], ())])
    assert plainvalue.parse(data, model, on_report=bool).it == expected


Item = TypeVar("Item")
Code = NewType("Code", Annotated[int, Rule(coerce=True)])
Number = Annotated[int, Rule(coerce=True)]


@pytest.mark.parametrize(
    ("kind", "value", "expected"),
    [
        (list[Number], ["1"], [1]),
        (dict[str, list[Number] | None], {"a": ["1"]}, {"a": [1]}),
        (tuple[str, Number], ["1", "1"], ("1", 1)),
        (Number | None, "1", 1),
        (Code, "1", 1),
        (Annotated[Number, Rule(extract=r"\d+")], "about 1", 1),
    ],
    ids=str,
)
def test_a_rule_stands_anywhere_in_a_type(define, kind, value, expected):
    assert plainvalue.parse({"it": value}, define("Model", [("it", kind)])).it == expected


class Page(msgspec.Struct, Generic[Item]):
    items: Annotated[list[Item], Rule(from_="data")]


def test_a_rule_reaches_into_a_generic_struct():
    assert plainvalue.parse({"data": ["1"]}, Page[Number]) == Page([1])


def test_a_rule_on_one_use_of_a_class_leaves_the_others_alone(define):
    point = define("Point", [("x", int)])
    fields = [
        ("start", Annotated[point, Rule(columns=["x"])]),
        ("end", point),
        ("was", Annotated[Status, Rule(map={"1": "done"})]),
        ("now", Status),
    ]
    lines = Normalizer(schema=define("Line", fields))
    assert lines.parse({"start": [1], "end": {"x": 2}, "was": 1, "now": "done"}).start == point(x=1)
    assert [each.path for each in lines.check({"start": [1], "end": [2], "was": 1, "now": 1})] == [
        "/end",
        "/now",
    ]


def test_a_rule_works_beside_validators_and_aliases():
    class Ticket(pydantic.BaseModel):
        status: Annotated[str, Rule(path="/fields/status"), pydantic.BeforeValidator(str.upper)]
        size: Annotated[int, pydantic.AfterValidator(abs), Rule(from_="n", coerce=True)]
        owner: Annotated[str, Rule(from_="login")] = pydantic.Field(
            validation_alias=pydantic.AliasChoices("a", "b")
        )

    for name in ("login", "a", "b"):
        ticket = plainvalue.parse({"fields": {"status": "open"}, "n": "-2", name: "ada"}, Ticket)
        assert (ticket.status, ticket.size, ticket.owner) == ("OPEN", 2, "ada")
    assert "x-" not in str(Ticket.model_json_schema())


def test_mistakes_are_named():
    with pytest.raises(TypeError, match="Did you mean 'from_'"):
        Rule(**{"from": "a"})
    with pytest.raises(TypeError, match="'corce'"):
        plainvalue.with_rules(corce=True)
    with pytest.raises(Error, match="on-null"):
        Normalizer(schema=list[Annotated[int, Rule(on_null="zero")]])
    with pytest.raises(Error, match="keep one of the two"):
        plainvalue.parse("[]", list[Number], {"schema": {"type": "array"}})


def test_a_model_gives_the_rules_to_start_from(define):
    model = plainvalue.with_rules(root="/data", keys="snake", coerce=True)(define("Row", [("row_no", int)]))
    data = {"data": {"Row No": "1"}, "other": {"Row No": "2"}}
    assert plainvalue.parse(data, model) == model(row_no=1)
    assert plainvalue.parse(data, model, '{"root": "/other"}') == model(row_no=2)
    assert Normalizer(schema=model, coerce=False).check(data)[0].reason == "type"


@plainvalue.with_rules(root="/data")
class Numbers(pydantic.RootModel[list[Number]]):
    pass


def test_those_rules_travel_in_a_pickle_and_through_an_adapter():
    for schema in (Numbers, pydantic.TypeAdapter(Numbers)):
        assert pickle.loads(pickle.dumps(Normalizer(schema=schema))).parse({"data": ["1"]}).root == [1]


def test_a_list_of_models_takes_their_rules_if_it_can(define):
    row = plainvalue.with_rules(keys="snake")(define("Row", [("row_no", int)]))
    assert plainvalue.parse([{"Row No": 1}, None], list[row | None]) == [row(row_no=1), None]
    for model in (list[Numbers], tuple[row, plainvalue.with_rules(trim=True)(define("Other", [("a", int)]))]):
        with pytest.raises(Error, match="differ or have root"):
            Normalizer(schema=model)


def test_a_recovery_may_ask_for_a_default_that_a_factory_makes():
    kind = Annotated[list[int], Rule(on_null="default")]
    for model in (
        with_pydantic("Model", [("it", kind, pydantic.Field(default_factory=lambda: [1]))]),
        with_msgspec("Model", [("it", kind, msgspec.field(default_factory=lambda: [1]))]),
        as_dataclass("Model", [("it", kind, dataclasses.field(default_factory=lambda: [1]))]),
    ):
        assert plainvalue.parse({"it": None}, model).it == [1]
