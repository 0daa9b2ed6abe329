"""Where a model's library accepts a document, it builds an equal object from our output."""

import datetime as dt
import itertools
import json
import os
import re
from collections import Counter
from random import Random

import msgspec
import pydantic
import pytest
from model_makers import RIVALS, MsgspecMaker, PydanticMaker
from pydantic_core import SchemaValidator, core_schema

from plainvalue import Error, Normalizer
from plainvalue._models.patterns import PYTHON, RUST, translated

MODELS = int(os.environ.get("PLAINVALUE_MODELS", 150))
RULES = ({}, {"coerce": True}, {"lossy": True, "coerce": True})
REFUSALS = (pydantic.ValidationError, msgspec.ValidationError)


def accepts(build, text):
    try:
        build(text)
    except REFUSALS:
        return False
    return True


def lacks_a_tag(error):
    if isinstance(error, pydantic.ValidationError):
        return [each["type"] for each in error.errors()] == ["union_tag_not_found"]
    return "missing required field `kind`" in str(error)


@pytest.mark.parametrize("library", [PydanticMaker, MsgspecMaker])
def test_the_law_holds_for_generated_models(library):
    seen = Counter()
    for seed in range(MODELS):
        maker = library(Random(seed))
        kind = maker.random.choice((maker.record, maker.record, maker.tagged))(2)
        build = maker.builder(kind.type)
        build_strictly = maker.builder(kind.type, strict=True)
        normalizers = [Normalizer(schema=kind.type, **rules) for rules in RULES]
        for _ in range(12):
            text = json.dumps(kind.make())
            try:
                expected = build(text)
            except REFUSALS as refusal:
                if lacks_a_tag(refusal):
                    seen["untagged"] += 1
                    with pytest.raises(Error):
                        normalizers[0].normalize(text)
                continue
            seen["accepted"] += 1
            # What the library itself has to convert needs `coerce`.
            for normalizer in normalizers if accepts(build_strictly, text) else normalizers[1:]:
                assert build(normalizer.normalize(text)) == expected, (seed, text)
                assert normalizer.parse(text) == expected, (seed, text)
    assert seen["accepted"] > 5 * MODELS and seen["untagged"] > MODELS / 10


def test_the_law_holds_for_each_union_of_two_scalars():
    for one, other in itertools.permutations(RIVALS, 2):
        adapter = pydantic.TypeAdapter(one | other)
        normalizers = [Normalizer(schema=adapter, **rules) for rules in RULES]
        for text in map(json.dumps, RIVALS[one] + RIVALS[other]):
            expected = adapter.validate_json(text)
            for built in (normalizer.parse(text) for normalizer in normalizers):
                assert (type(built), built) == (type(expected), expected), (one, other, text)


@pytest.mark.parametrize(
    ("model", "value"),
    [
        (dt.datetime | dt.date, "2024-03-05T00:00:00"),
        (dt.date | dt.datetime, "2024-03-05T00:00:00"),
        (str | dt.date, 1709596800),
        (int | dt.datetime, "1709634030"),
    ],
    ids=str,
)
def test_a_union_does_not_change_the_kind_of_a_time(model, value):
    built = Normalizer(schema=model, coerce=True).parse(json.dumps(value))
    assert built == pydantic.TypeAdapter(model).validate_json(json.dumps(value))


def test_a_stated_unit_is_not_left_to_pydantics_guess():
    assert (
        Normalizer(schema=str | dt.datetime, epoch_unit="apple").parse("731326830") == "2024-03-05T10:20:30Z"
    )


PIECES = (
    *r"a b é 1 - _ . \. \w \W \d \D \s \S \b \B ^ $ \A \Z \z \n [a-c] [^a] [\w-] [^\W\d] [\s\d]".split(),  # noqa: SIM905
    *r"[\w-.] [[:alpha:]] [a&&b] []a] (a|b) (?P<n>a) (?i) (?=a) (a)\1 * + ? {2} {1,} {,2} { } ] |".split(),  # noqa: SIM905
)
LETTERS = "abAé1१²Ⓐ\u0301-_. \n\r\x1c\x85\u2028\ufeff{}],"


@pytest.mark.filterwarnings("ignore::FutureWarning")
@pytest.mark.parametrize("dialect", [PYTHON, RUST], ids=["python", "rust"])
def test_a_translated_pattern_agrees_with_its_engine(dialect):
    random, seen = Random(1), Counter()
    for _ in range(1500):
        pattern = "".join(random.choices(PIECES, k=random.randint(1, 4)))
        try:
            matches = re.compile(pattern).search if dialect is PYTHON else rust_matcher(pattern)
        except Exception:
            continue
        if (ours := translated(pattern, dialect)) is None:
            continue
        normalizer = Normalizer(schema={"items": {"pattern": ours}}, lossy=True)
        texts = ["".join(random.choices(LETTERS, k=random.randint(1, 3))) for _ in range(60)]
        kept = json.loads(normalizer.run(texts).json)
        for text in texts:
            is_left_to_the_engine = ours.endswith("|[^ -~]") and not re.fullmatch("[ -~]*", text)
            assert (text in kept) == (bool(matches(text)) or is_left_to_the_engine), (pattern, ours, text)
            seen[text in kept] += 1
    assert min(seen[True], seen[False]) > 5000


def rust_matcher(pattern):
    return SchemaValidator(core_schema.str_schema(pattern=pattern)).isinstance_python
