"""`partial` shows a document as it grows."""

import pydantic
import pytest

from plainvalue import Error, Normalizer


class Step(pydantic.BaseModel):
    text: str = pydantic.Field(min_length=4)
    minutes: int


class Recipe(pydantic.BaseModel):
    title: str
    steps: list[Step] = pydantic.Field(min_length=2)


REPLY = '{"Title": "Thé 😀", "Steps": [{"Text": "Boil", "Minutes": "12"}, {"Text": "Pour", "Minutes": 1}]}'
RECIPES = Normalizer(schema=Recipe, keys="snake", coerce=True, syntax="repair")


def is_start_of(part, whole):
    if isinstance(part, dict):
        return all(is_start_of(value, whole[key]) for key, value in part.items())
    if isinstance(part, list):
        return len(part) <= len(whole) and all(map(is_start_of, part, whole))
    return whole.startswith(part) if isinstance(part, str) else part == whole


@pytest.mark.parametrize(
    "text", [REPLY, REPLY.encode(), f"```json\n{REPLY}\n```"], ids=["str", "bytes", "fenced"]
)
def test_each_beginning_gives_a_beginning_of_the_whole(text):
    whole = RECIPES.loads(REPLY)
    shown = [RECIPES.partial(text[:end]) for end in range(len(text) + 1)]
    assert (shown[0], shown[-1]) == (None, whole)
    assert {"title": "Thé 😀", "steps": [{"text": "Boil"}]} in shown
    assert all(is_start_of(each, whole) for each in shown if each is not None)


def test_it_never_warns_and_leaves_the_other_calls_strict():
    numbers = Normalizer(schema=list[int], lossy=True, records="array")
    assert numbers.partial('[1, "x", 3,') == [1, 3]
    assert numbers.partial('[1, "x", ' + "3, " * 10_000) == [1] + [3] * 10_000
    with pytest.raises(Error):
        numbers.loads("[1,")


def test_a_fault_in_what_is_complete_is_raised():
    with pytest.raises(Error) as caught:
        RECIPES.partial('{"Steps": [{"Text": "Boil"}], "Title": "T')
    assert caught.value.reason == "required"
