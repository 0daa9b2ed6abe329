"""Inferred rules make only the conversions that their sample showed: a later value is right, or an error."""

import json
from decimal import Decimal

import pytest
from harness import seeds
from inferring import infer, rows

import plainvalue
from plainvalue import Normalizer

ERROR = "an error"
both_ways = pytest.mark.parametrize("given", [{}, {"inference": "loose"}], ids=["exact", "loose"])


def read(rules, name, value):
    try:
        output = Normalizer(rules).normalize(json.dumps(rows(name, [value])))
    except plainvalue.Error as error:
        assert (error.status, error.path) == ("value", f"/0/{name}")
        return ERROR
    return json.loads(output, parse_float=Decimal)[0][name]


@both_ways
@pytest.mark.parametrize(
    ("seen", "later"),
    [
        (["120"], ["007", "-01", "+4930", "12e3", "0x1f", "1,250", "(5)", "5-", "5.", " 5", [5], True]),
        (["1.5"], ["1,250", "1,5", "01.5", "1.250,5", ".5", "1e3"]),
        (["1,234,567"], ["007", "1,25", "+1,250", "1.250,5"]),
        (["1.234,5"], ["007", "1.5", "1,250.5"]),
        (["$120"], ["007", "€5", "$1e3", "$1,25"]),
        (["5 zł"], ["1.000 zł", "1,250 zł"]),
        (["1.50 €"], ["1,250 €", "1,50 €"]),
        (["7,50 €"], ["1.250 €"]),
        (["1.25%"], ["0.0125", "1,250%", "$5"]),
        (["Y", "N"], ["F", "1", 0, "NO", ["Y"]]),
        (["true"], ["n", "0", 1]),
        ([True, 0], ["N", 2]),
    ],
)
def test_a_spelling_that_the_sample_lacks_is_an_error(seen, later, given):
    rules = infer(rows("value", seen), **given)
    assert [read(rules, "value", each) for each in later] == [ERROR] * len(later)


@both_ways
@pytest.mark.parametrize(
    ("seen", "later", "wanted"),
    [
        (["120"], ["0", "-7", 8, "9" * 20], [0, -7, 8, int("9" * 20)]),
        (["1.5"], ["0.25", "12"], [0.25, 12]),
        (["1,234,567"], ["1,250", "5"], [1250, 5]),
        (["$1,234.50"], ["($0.50)", "$1,250", "-$5"], [-0.5, 1250, -5]),
        (["1.25%"], ["-0.5%", "+3 %"], [-0.5, 3]),
        (["Yes"], ["No", True], [False, True]),
    ],
)
def test_the_spellings_of_the_sample_are_read(seen, later, wanted, given):
    rules = infer(rows("value", seen), **given)
    assert [read(rules, "value", each) for each in later] == wanted


def test_only_loose_rules_take_a_fraction_after_whole_numbers():
    assert read(infer(rows("value", ["12"])), "value", "1.000") == ERROR
    assert read(infer(rows("value", ["12"]), inference="loose"), "value", "1.5") == 1.5
    assert read(infer(rows("count", ["12"]), inference="loose"), "count", "1.000") == ERROR


LOCALES = [("", "."), (",", "."), (".", ","), (" ", ","), ("'", "."), ("", ",")]


def test_an_amount_of_any_locale_is_never_misread():
    taken = 0
    for rng in seeds(400):
        (group, decimal), unit = rng.choice(LOCALES), rng.choice(["", "", " €", " zł", "%"])
        places = rng.choice([[0], [2], [0, 1, 2]])
        numbers = [
            Decimal(rng.randrange(10 ** rng.randrange(1, 9))).scaleb(-rng.choice(places)) for _ in range(8)
        ]
        texts = [f"{number:,}".translate({ord(","): group, ord("."): decimal}) + unit for number in numbers]
        if group == "." and not any(decimal in text for text in texts[:2]):
            continue  # with no other sign, "2.500" is taken for what it is in JSON
        rules = infer(rows("value", texts[:2]), **rng.choice([{}, {"inference": "loose"}]))
        for number, text in zip(numbers, texts, strict=True):
            found = read(rules, "value", text)
            assert found in (number, text, ERROR), (texts, rules)
            taken += found == number
    assert taken > 1000


@both_ways
@pytest.mark.parametrize("digits", [0, 3, 6, 9])
def test_an_epoch_in_another_unit_is_an_error(digits, given):
    rules = infer(rows("created_at", [1709634030 * 10**digits]), **given)
    assert (
        rules["schema"]["items"]["properties"]["created_at"]["x-epoch-unit"]
        == ["s", "ms", "us", "ns"][digits // 3]
    )
    for other in (0, 3, 6, 9):
        wanted = "2024-03-05T10:20:31Z" if other == digits else ERROR
        assert read(rules, "created_at", 1709634031 * 10**other) == wanted
    assert [read(rules, "created_at", each) for each in (-1, 45356, 20240305, "202403051020")] == [ERROR] * 4


def test_a_members_date_pattern_does_not_reach_the_others():
    rules = infer([{"sent": "13/03/2024", "due": "2024-03-05"}], inference="loose")
    assert read(rules, "sent", "05/03/2024") == "2024-03-05" and read(rules, "due", "05/03/2024") == ERROR


def test_loose_rules_list_the_stand_ins_once():
    sample = {"price": "1.5", "count": "2", "paid": "Yes", "due": "2024-03-05", "tax": "$1", "note": "a"}
    rules = infer([sample], inference="loose")
    assert json.dumps(rules).count('"N/A"') == 1
    assert [read(rules, name, "N/A") for name in sample] == [None] * 5 + ["N/A"]
