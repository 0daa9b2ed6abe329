"""`Clean` cleans wherever pydantic validates, as in a FastAPI app."""

import datetime as dt
from decimal import Decimal
from typing import Annotated

import pydantic
import pytest

import plainvalue
from plainvalue import Clean, DataLossWarning, Rule


class Item(pydantic.BaseModel):
    unit_count: int = pydantic.Field(ge=1)
    price: Annotated[Decimal, Rule(number_format={"units": ["$"]})] = Decimal(0)


class Order(pydantic.BaseModel):
    order_id: Annotated[int, Rule(from_="ref")]
    placed_at: dt.datetime | None = None
    currency: str = "USD"
    items: list[Item] = []

    @pydantic.field_validator("currency")
    @classmethod
    def is_known(cls, currency):
        assert currency in ("USD", "EUR"), "unknown currency"
        return currency


Sloppy = Annotated[Order, Clean(keys="snake", coerce=True)]
BODY = {"Ref": "42", "PlacedAt": "/Date(1709634030000)/", "Items": [{"Unit Count": "2", "Price": "$12.50"}]}
ORDER = Order(order_id=42, placed_at="2024-03-05T10:20:30Z", items=[Item(unit_count=2, price="12.50")])


class Batch(pydantic.BaseModel):
    name: str
    orders: list[Sloppy]


def test_it_cleans_its_own_value_and_no_other():
    batch = Batch.model_validate({"name": "a", "orders": [BODY, ORDER]})
    assert batch.orders == [ORDER, ORDER] and str(batch.orders[0].items[0].price) == "12.50"
    assert Batch.model_validate_json(batch.model_dump_json()) == batch
    assert plainvalue.parse({"name": "a", "orders": [BODY, BODY]}, Batch) == batch
    with pytest.raises(pydantic.ValidationError) as caught:
        Batch.model_validate({"Name": "a", "orders": [BODY, {"ref": "{x}"}]})
    assert [each["loc"] for each in caught.value.errors()] == [("name",), ("orders", 1, "ref")]
    assert caught.value.errors()[1]["msg"] == 'expected integer, found "{x}"'


def test_at_the_top_of_a_model_it_gives_parse_its_rules():
    text = '{"Ref": "1", "Items": [{"UnitCount": 1, "Price": 0.10000000000000000001}]}'
    assert str(plainvalue.parse(text, Sloppy).items[0].price) == "0.10000000000000000001"


@pytest.mark.parametrize("step", [1, -1])
def test_a_rule_beside_it_applies_once(step):
    beside = (Rule(from_="code", map={"a": "b", "b": "c"}), Clean())[::step]
    model = pydantic.create_model("Model", it=Annotated[(str, *beside)])
    assert model(it="a").it == plainvalue.parse({"code": "a"}, model).it == "b"


def test_a_string_is_text_to_read_only_under_a_stated_syntax():
    repaired = pydantic.TypeAdapter(Annotated[Order, Clean(syntax="repair", on_report=bool)])
    assert repaired.validate_python("```json\n{ref: 42}\n```").order_id == 42
    with pytest.raises(pydantic.ValidationError):
        pydantic.TypeAdapter(Sloppy).validate_python(b'{"ref": 42}')


def test_a_loss_is_heard():
    reports = []
    numbers = pydantic.TypeAdapter(Annotated[list[int], Clean(lossy=True, on_report=reports.append)])
    assert numbers.validate_python([1, "x"]) == [1] and reports[0].counts == {"dropped": 1}
    with pytest.warns(DataLossWarning):
        pydantic.TypeAdapter(Annotated[list[int], Clean(lossy=True)]).validate_python(["x"])


def test_bad_rules_are_not_blamed_on_the_input():
    with pytest.raises(plainvalue.Error, match="camle"):
        Clean(keys="camle")
    with pytest.raises(TypeError, match="on-null"):
        pydantic.TypeAdapter(Annotated[list[Annotated[int, Rule(on_null="zero")]], Clean()]).validate_python(
            []
        )


@pytest.fixture
def client():
    import fastapi.testclient

    app = fastapi.FastAPI()

    @app.post("/orders")
    def hook(order: Sloppy):
        return order.model_dump(mode="json", exclude_unset=True)

    return fastapi.testclient.TestClient(app)


@pytest.mark.slow
def test_fastapi_takes_a_sloppy_body_and_leaves_the_rest_unset(client):
    assert client.post("/orders", json=BODY).json() == ORDER.model_dump(mode="json", exclude={"currency"})
    assert client.post("/orders", json={"OrderID": 1}).json() == {"order_id": 1}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("body", "faults"),
    [
        (
            {"Ref": "x", "Items": [{"Unit Count": 1}, {"Unit Count": "0"}]},
            [(["body", "Ref"], "type", "x"), (["body", "Items", 1, "Unit Count"], "minimum", "0")],
        ),
        ({"Items": []}, [(["body"], "required", {"Items": []})]),
        ({"Ref": 1, "currency": "X"}, [(["body", "currency"], "assertion_error", "X")]),
    ],
)
def test_fastapi_answers_422_with_each_place(client, body, faults):
    response = client.post("/orders", json=body)
    assert response.status_code == 422
    assert [(each["loc"], each["type"], each["input"]) for each in response.json()["detail"]] == faults


@pytest.mark.slow
def test_the_openapi_page_shows_the_model(client):
    page = client.get("/openapi.json").json()
    body = page["paths"]["/orders"]["post"]["requestBody"]["content"]["application/json"]["schema"]
    assert body == {"$ref": "#/components/schemas/Order"}
    assert list(page["components"]["schemas"]["Order"]["properties"]) == list(Order.model_fields)
