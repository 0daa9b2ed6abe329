"""A field is found under every name and path that pydantic would take."""

import pydantic
import pytest
from model_samples import Status, clean

import plainvalue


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

    assert (
        clean({"first": "a", "homeTown": []}, Person, keys="snake")
        == b'{"first":"a","home_town":[],"second":""}'
    )
    with pytest.raises(plainvalue.Error, match='the member "first"'):
        clean({"home_town": []}, Person)
