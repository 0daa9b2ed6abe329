"""Inferred rules say what a person would."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from harness import PROJECT, public_data
from inferring import clean, column, infer, rows

import plainvalue
from plainvalue import Normalizer

PAGE = (PROJECT / "docs/infer.md").read_text(encoding="utf-8")


def test_types_nullability_and_required_members_are_merged():
    sample = '[{"a":1,"b":"x","c":[],"d":1,"e":null,"g":[]},{"a":2,"b":null,"c":[true],"d":1.0,"f":{}}]'
    assert infer(sample)["schema"]["items"] == {
        "type": "object",
        "properties": {
            "a": {"type": "integer"},
            "b": {"type": ["string", "null"]},
            "c": {"type": "array", "items": {"type": "boolean"}},
            "d": {"type": "number"},
            "e": {"$comment": "only null in the sample"},
            "g": {"type": "array"},
            "f": {"type": "object"},
        },
        "required": ["a", "b", "c", "d"],
    }


@pytest.mark.parametrize(
    "text", ["[1,1.0]", "[1e400,2]", "[-0,1E2]", f"[{'9' * 60}]", '[1,"a",true,null,[1],{"a":1}]', "7", "[]"]
)
def test_what_needs_no_cleaning_keeps_its_bytes(text):
    assert plainvalue.normalize(text, infer(text)) == text.encode()


def test_the_recipe_sample_gives_its_ingredient_list():
    cases = map(json.loads, (PROJECT / "Tests/Cases/schema.jsonl").read_text(encoding="utf-8").splitlines())
    sample = next(case["input"] for case in cases if "strIngredient10" in case.get("input", ""))
    assert clean(sample, syntax="relaxed", root="/meals/0") == {
        "idMeal": "10001",
        "meal": "Lentil Soup",
        "instructions": "Simmer for an hour.",
        "mealThumb": "https://img.example/soup.jpg",
        "ingredients": [
            {"ingredient": "lentils", "measure": "2 cups", "number": 1},
            {"ingredient": "olive oil", "measure": "1/4 cup", "number": 2},
            {"ingredient": "salt", "number": 3},
            {"ingredient": "water", "measure": "1 l", "number": 10},
        ],
    }


def slots(*values):
    """A list whose slots keep their numbers, from 1."""
    fields = (each if isinstance(each, dict) else {"value": each} for each in values)
    return [{**each, "number": number} for number, each in enumerate(fields, 1)]


@pytest.mark.parametrize(
    ("sample", "wanted"),
    [
        (
            {"Child0": "a", "Child1": "b"},
            {"Children": [{"Value": "a", "Number": 0}, {"Value": "b", "Number": 1}]},
        ),
        ({"address01": "a", "address02": None}, {"addresses": ["a"]}),
        ({"tags": 1, "tag1": "a", "tag2": "b"}, {"tags": 1, "tags_list": ["a", "b"]}),
        ({"phone_1": "5551", "phone_2": "5552"}, {"phones": ["5551", "5552"]}),
        ({"score1": "1", "score2": "2"}, {"scores": slots(1, 2)}),
        ({"tag1": 1, "tag2": 2, "tag3": 3, "pet1": 4, "pet2": 5}, {"tags": [1, 2, 3], "pets": slots(4, 5)}),
        (
            {"item1": "a", "item2": "b", "item2_price": 3},
            {"items": slots("a", {"value": "b", "price": 3})},
        ),
        (
            {"legFrom1": "a", "legTo1": "b", "legFrom2": "b", "legTo2": "c"},
            {"legs": slots({"from": "a", "to": "b"}, {"from": "b", "to": "c"})},
        ),
        (
            [{"tag1": "a", "tag2": "b"}, {"Tag_1": "c"}, {}],
            [{"tags": ["a", "b"]}, {"tags": ["c"]}, {"tags": []}],
        ),
        ({"tag1": "a", "tag2": "", "tag3": "b"}, {"tags": ["a", "b"]}),
        ({"rating1": None, "rating2": 4}, {"ratings": [{"value": 4, "number": 2}]}),
        ({"month_1": 7, "month_2": 8}, {"months": [{"value": 7, "number": 1}, {"value": 8, "number": 2}]}),
        (
            {"address1": "a", "address2": "b", "phone1": "c", "phone2": "d"},
            {"addresses": ["a", "b"], "phones": ["c", "d"]},
        ),
        (
            {"phone1": "c", "phone2": "d", "address_line_1": "a", "address_line_2": "b"},
            {"phones": ["c", "d"], "address_lines": ["a", "b"]},
        ),
        (
            {"street1": "a", "street2": "b", "city1": "c", "city2": "d"},
            {"streets": slots({"street": "a", "city": "c"}, {"street": "b", "city": "d"})},
        ),
        ({f"step{n}": n for n in range(1, 3000)}, {"steps": slots(*range(1, 3000))}),
    ],
)
def test_numbered_keys_become_lists(sample, wanted):
    assert clean(sample) == wanted


@pytest.mark.parametrize("names", [["score"], ["city", "days"], ["image_url", "image_alt"]])
def test_a_later_gap_does_not_move_a_value_to_another_slot(names):
    def document(first, second):
        return {f"{name}{number}": value for name in names for number, value in ((1, first), (2, second))}

    rules = infer(document(1, 2))
    later = [plainvalue.loads(json.dumps(each), rules) for each in (document(None, 2), document(2, None))]
    assert [[slot["number"] for slot in found] for each in later for found in each.values()] == [[2], [1]]


@pytest.mark.parametrize(
    "keys",
    ["sha1 sha256 md5", "sha1 sha2 sha3", "ipv4 ipv6", "x1 y1 x2 y2", "oauth1 oauth2", "load1 load5 load15"]
    + ["rain1h rain2h", "tag1 tag01 tag2", "line1", "utf8 utf16 utf32", "v1 v2 v3"],
)
def test_other_keys_with_numbers_stay(keys):
    sample = dict.fromkeys(keys.split(), "a")
    assert clean(sample) == sample and "x-collect" not in json.dumps(infer(sample))


@pytest.mark.parametrize(
    "keys",
    [
        "205705993",
        "2024-03-05 2024-03-06",
        "en-US pt_BR zh-Hant",
        "en de id",
        "USD EUR XOF",
        "usd eur",
        "US DE LU",
    ]
    + ["da2106d9-a432-4230-a7b4-eb15ffe09f8b", "tt0460649 tt0090191", "cus_Nf3k9LqZx2Ab", "a@b.example /c/d"]
    + ["user_1041 user_2210", "AAPL MSFT GOOG", " ".join(f"k{n}x{n}" for n in range(30_000))],
    ids=lambda keys: keys[:20],
)
def test_maps_keep_their_keys(keys):
    sample = {"By_Key": {key: {"Unit_Count": "1"} for key in keys.split()}}
    schema = infer(sample, keys="camel")["schema"]["properties"]["byKey"]
    assert schema.keys() == {"type", "additionalProperties"}
    assert clean(sample, keys="camel") == {"byKey": {key: {"unitCount": 1} for key in keys.split()}}


@pytest.mark.parametrize(
    "sample",
    [
        {"headers": {"Content-Type": "a", "ETag": "b"}},
        {"totals": {"IN_STOCK": 1}, "shop_name": "a"},
        {"languages": {"JavaScript": 100, "TypeScript": 50}},
        {"Ann_Lee": {"login": "Ann_Lee"}, "bobX": {"login": "bobX"}},
        [{f"Word{first}{second}": 1 for second in "abcd"} for first in "abcde"],
        {"base_code": "USD", "EUR": 1, "GBP": 2, "JPY": 3},
    ],
)
def test_maps_are_told_by_their_name_their_values_or_their_company(sample):
    assert clean(sample, keys="snake") == sample


@pytest.mark.parametrize(
    "sample",
    [
        {"id": 1, "to": 2},
        {"lt": 1, "gt": 2},
        {"ID": 1, "SKU": "a"},
        {"is_ok": 1},
        {"labels": [{"name": "a"}]},
    ],
)
def test_records_are_no_maps(sample):
    assert "additionalProperties" not in json.dumps(infer(sample))


def test_keep_keys_makes_a_map():
    sample = [{"My_Data": {"A_b": 1}, "Other": {"A_b": 1}}]
    assert clean(sample, keys="camel", keepKeys=["/*/my_data"]) == [
        {"myData": {"A_b": 1}, "other": {"aB": 1}}
    ]


@pytest.mark.parametrize(
    ("keys", "style"),
    [
        ("id user_id first_name", None),
        ("id userID firstName", None),
        ("Id UserId DVD", None),
        ("user_id first_name lastName", "snake"),
        ("userId firstName last_name", "camel"),
        ("UserId Name age", "pascal"),
        ("user-id first-name last_name", "kebab"),
        ("USER_ID FIRST_NAME lastName", "constant"),
    ],
)
def test_a_style_is_chosen_only_for_mixed_keys(keys, style):
    sample = dict.fromkeys(keys.split(), 1)
    assert infer(sample).get("keys") == style
    assert clean(sample, keys="keep") == sample


def test_alike_keys_merge_unless_an_object_has_both():
    assert clean([{"user_id": 1, "a_b": 1}, {"userID": 2}]) == [{"user_id": 1, "a_b": 1}, {"user_id": 2}]
    both = {"user_id": 1, "userId": 2, "first_name": "a"}
    assert clean(both) == both


def test_a_prefix_goes_only_if_it_is_a_shared_type_and_frees_a_name():
    assert list(clean({"str_name": "a", "int_age": 1, "str_age": "b"})) == ["name", "age", "str_age"]
    for sample in (
        {"strMeal": 1, "area": 1, "price": 1},
        {"user_name": 1, "user_age": 1},
        {"street": 1, "strong": 1},
        {"int_rate": 1.5, "int_paid": 2, "int_due": 3},
    ):
        assert clean(sample) == sample


@pytest.mark.parametrize(
    "value",
    ["2024-03-05 10:20:30 UTC", "Tue, 05 Mar 2024 10:20:30 GMT", "Tue Mar 05 10:20:30 +0000 2024"]
    + ["05/Mar/2024:10:20:30 +0000", "/Date(1709634030000)/", 1709634030, 1709634030000, "1709634030"]
    + ["Tue Mar 05 2024 10:20:30 GMT+0000 (UTC)", "2024-03-05 10:20:30 +0000 UTC", "20240305T102030Z"]
    + ["Tuesday, 05-Mar-24 10:20:30 GMT", "2024-03-05T10:20:30Z[UTC]", "Tue, 5 Mar 2024 10:20:30 UT (x)"]
    + [{"_seconds": 1709634030, "_nanoseconds": 0}, {"seconds": "1709634030"}],
)
def test_dates_of_every_family(value):
    schema, values = column("createdAt", [value, None, ""])
    assert schema["format"] == "date-time" and values == ["2024-03-05T10:20:30Z", None, None]


@pytest.mark.parametrize(
    ("name", "value"),
    [("id", 1709634030), ("size", 1709634030), ("created_at", 42), ("created_by", 1709634030), ("time", 2e8)]
    + [
        ("time_ns", 1709634030),
        ("date_id", 1709634030),
        ("elapsed_time", 1709634030),
        ("format", 1709634030),
        ("time_spent", 1709634030),
        ("user_time", 1709634030),
    ],
)
def test_an_epoch_needs_both_the_name_and_the_magnitude(name, value):
    assert column(name, [value])[1] == [value]


@pytest.mark.parametrize(
    ("values", "pattern"),
    [(["05/03/2024", "13/03/2024"], "%d/%m/%Y"), (["3/5/2024", "3/13/2024"], "%m/%d/%Y")]
    + [(["5.3.2024", "13.3.2024"], "%d.%m.%Y"), ([20240305, "20240313"], "%Y%m%d")],
)
def test_the_sample_settles_day_and_month(values, pattern):
    assert infer(rows("date", values))["dateFormats"] == [pattern]
    assert column("date", values)[1] == ["2024-03-05", "2024-03-13"]


def test_one_members_order_says_nothing_of_anothers():
    sample = {"a": "13/03/2024", "b": "03/13/2024", "c": "03/05/2024"}
    assert clean(sample) == {"a": "2024-03-13", "b": "2024-03-13", "c": "03/05/2024"}
    del sample["b"]
    assert clean(sample, dates="utc") == {"a": "2024-03-13", "c": "03/05/2024"}


@pytest.mark.parametrize(
    ("values", "rule"),
    [
        (["2024-03-05 10:20"], "zone"),
        (["2024-03-05", "2024-03-05T10:20:30Z"], "zone"),
        (["13/05/2024 10:20"], "zone"),
        (["03/05/2024"], "x-date-formats"),
        (["13/05/24"], "x-date-formats"),
        (["13/05/2024", "05/13/2024"], "x-date-formats"),
        (["24,519"], "x-number-format"),
        (["7,50", "12"], "x-number-format"),
        ([1709634030, 0], "x-epoch-unit"),
        ([1709634030, 253402300799], "x-epoch-unit"),
        ([631152000000, 2678400000], "x-epoch-unit"),
        ([731326830, 731326830.25], "x-epoch-unit"),
        ([638452308300000000], "x-epoch-unit"),
        ([731326830000000000], "x-epoch-unit"),
        (["202403051020"], "x-date-formats"),
        ([2024030510, 20240305], "x-date-formats"),
        ([202403051020, 202403061020, 202413051020], "x-date-formats"),
        (["240305102030"], "x-date-formats"),
        (["150320241020"], "x-date-formats"),
        ([2403051020], "x-date-formats"),
        (["€1.234", "€5"], "x-number-format"),
        (["1,234 €"], "x-number-format"),
        (["$2.500"], "x-number-format"),
    ],
)
def test_what_cannot_be_settled_is_left_with_a_comment(values, rule):
    schema, cleaned = column("updated", values)
    assert cleaned == values and f'"{rule}"' in schema["$comment"]


@pytest.mark.parametrize(
    ("values", "wanted"),
    [
        (["12", 7, "N/A", "-"], [12, 7, None, None]),
        ([1.5, ""], [1.5, None]),
        (["True", False, "n/a"], [True, False, None]),
        ([{"a": 1}, ""], [{"a": 1}, None]),
        (["Ann", "N/A", "", "None"], ["Ann", None, "", "None"]),
        (["1,234,567", "1,000"], [1234567, 1000]),
        (["1.234,5", "7,25", "2.500"], [1234.5, 7.25, 2500]),
        (["2.125"], [2.125]),
        (["Y", "n", ""], [True, False, None]),
        (["t", "f"], [True, False]),
        (["ON", "OFF"], [True, False]),
        (["N", True], [False, True]),
        (["$1,234", "-$5", "($0.50)", "12", 7, "N/A"], [1234, -5, -0.5, 12, 7, None]),
        (["$1,234"], [1234]),
        (["7,50\u00a0€", "1.234 €"], [7.5, 1234]),
        (["1\u202f234,50 €"], [1234.5]),
        (["CHF 1’234.50"], [1234.5]),
        (["5 zł"], [5]),
    ],
)
def test_strings_are_converted_where_all_values_agree(values, wanted):
    assert json.dumps(column("value", values)[1]) == json.dumps(wanted)


@pytest.mark.parametrize(
    ("name", "values"),
    [
        (name, ["12345"])
        for name in [
            "id",
            "userID",
            "id_str",
            "orderid",
            "zip",
            "postalCode",
            "phone2",
            "tel",
            "sku",
            "version",
            "last4",
            "county",
            "cusip",
        ]
    ]
    + [("value", values) for values in (["12", "007"], ["+4930"], ["12e3"], ["12", "a", ""], ["NO"], [""])]
    + [("value", values) for values in (["N"], ["Y"], ["F"], ["Y", "F"], ["N", "S"], ["$5", "€5"], ["5 kg"])]
    + [("title", ["$5"]), ("value", ["$5", "free"]), ("value", ["$5 - $7"])]
    + [("value", values) for values in (["2125550123"], ["1", "9" * 16], [" 1"], ["2024-02-30"])],
)
def test_labels_and_disagreeing_values_stay(name, values):
    assert json.dumps(column(name, values)[1]) == json.dumps(values)


def test_the_members_of_a_label_are_labels():
    sample = {"phone": {"home": "5551234"}, "external_ids": {"imdb": "1234567", "count": "2"}}
    later = '{"phone":{"home":"+4930123"},"external_ids":{"imdb":"0133093","count":"1"}}'
    assert plainvalue.normalize(later, infer(sample)).decode() == later.replace('"1"', "1")
    assert clean({"ids": {"tag1": "1", "tag2": "2", "old": ["3"]}}) == {
        "ids": {"old": ["3"], "tags": ["1", "2"]}
    }
    assert clean({"mobile": {"visits": "1"}, "market_cap": "2"}) == {"mobile": {"visits": 1}, "market_cap": 2}
    assert clean({"zips": {"10115": {"people": "12"}}}) == {"zips": {"10115": {"people": 12}}}


def test_a_point_is_in_doubt_beside_decimal_commas():
    sample = {"weight": "2.500", "ratio": "0.5", "price": "1.234,56"}
    assert clean(sample) == {"weight": "2.500", "ratio": 0.5, "price": 1234.56}
    assert '"decimal": ","' in infer(sample)["schema"]["properties"]["weight"]["$comment"]


@pytest.mark.parametrize(
    ("seen", "later", "wanted"),
    [
        (1709634030, 253402300799, "9999-12-31T23:59:59Z"),
        (631152000000, 2678400000, "1970-02-01T00:00:00Z"),
        (1709634030000, 1709634030, "2024-03-05T10:20:30Z"),
    ],
)
def test_later_epochs_are_not_misread(seen, later, wanted):
    assert plainvalue.loads(json.dumps({"date": later}), infer({"date": seen})) == {"date": wanted}


@pytest.mark.parametrize("seen", [1709634030, 631152000000])
@pytest.mark.parametrize("later", [20240305, "20240305"])
def test_a_later_date_in_digits_is_an_error_under_a_stated_unit(seen, later):
    with pytest.raises(plainvalue.Error) as raised:
        plainvalue.loads(json.dumps({"date": later}), infer({"date": seen}))
    assert (raised.value.reason, raised.value.path) == ("format", "/date")


@pytest.mark.parametrize(
    ("name", "values", "given", "first"),
    [
        ("date", [202403051020], {"dateFormats": ["%Y%m%d%H%M"], "zone": "UTC"}, "2024-03-05T10:20:00Z"),
        ("date", [2024030510, 2024030599], {}, "2034-02-20T06:41:50Z"),
        ("date", [731326830], {"epochUnit": "apple"}, "2024-03-05T10:20:30Z"),
        ("date", [638452308300000000], {"epochUnit": "ticks"}, "2024-03-05T10:20:30Z"),
        ("date", [45356], {"epochUnit": "excel"}, "2024-03-05"),
        ("date", [631152000], {"epochUnit": "s"}, "1990-01-01T00:00:00Z"),
        ("date", [631152000, 1709634030], {}, "1990-01-01T00:00:00Z"),
        ("unix_time", [631152000], {}, "1990-01-01T00:00:00Z"),
        ("date", [[2024, 3, 5]], {}, "2024-03-05"),
        ("date", [[2024, 3, 5, 10, 20]], {"zone": "+01:00"}, "2024-03-05T10:20:00+01:00"),
        ("week", ["2024-W10-2", "2024-3-5"], {}, "2024-03-05"),
        ("seen", ["Mar 5, 2024, 1:05:00 PM"], {"zone": "UTC"}, "2024-03-05T13:05:00Z"),
    ],
)
def test_the_rules_or_the_other_values_settle_a_time(name, values, given, first):
    assert column(name, values, **given)[1][0] == first


@pytest.mark.parametrize(
    ("name", "value", "given"),
    [
        ("hours", "2024-03-05 09:00-17:00", {}),
        ("version", [2024, 3, 5], {}),
        ("date", [2024, 3, 5, 10, 20], {}),
        ("timeout", {"seconds": 30, "nanos": 0}, {}),
        ("date", 1709634030, {"formats": []}),
    ],
)
def test_what_only_looks_like_a_time_stays(name, value, given):
    assert column(name, [value], **given)[1] == [value]


def test_recent_epochs_may_differ_in_unit():
    assert column("date", [1709634030, 1709634030000])[1] == ["2024-03-05T10:20:30Z"] * 2


@pytest.mark.parametrize(
    ("value", "kind", "wanted"),
    [
        ("05.03.2024", "date", ["2024-03-05", "2024-05-03"]),
        ("05/03/24", "date", ["2024-03-05", "2024-05-03"]),
        ("5-3-2024 1:20 PM", "date-time-local", ["2024-03-05T13:20:00", "2024-05-03T13:20:00"]),
    ],
)
def test_the_patterns_that_a_comment_offers_read_the_sample(value, kind, wanted):
    offers = re.findall(r"\[.*?\]", column("date", [value])[0]["$comment"])
    schemas = [{"format": kind, "x-date-formats": json.loads(offer)} for offer in offers]
    assert [plainvalue.loads(json.dumps(value), schema=schema) for schema in schemas] == wanted


def test_a_chosen_style_says_where_it_may_respell_data():
    sample = {"apiVersion": "v1", "apiGroup": "a", "data": {"LOG_LEVEL": "debug"}}
    assert "additionalProperties" in infer(sample)["schema"]["properties"]["data"]["$comment"]
    assert "$comment" not in json.dumps(infer(sample, keys="camel"))


def test_stated_rules_still_do_their_work():
    assert column("n", [2**60, 1], bigIntegers="string")[1] == [str(2**60), 1]
    assert plainvalue.loads(f'{{"id":{2**60}}}', infer({"id": 1}, bigIntegers="string")) == {"id": str(2**60)}
    assert column("n", [1709634030, 0], epochKeys=["n"])[1] == ["2024-03-05T10:20:30Z", 0]
    assert column("n", ["2024-03-05 10:20+01", "a"], dates="utc")[1] == ["2024-03-05T09:20:00Z", "a"]
    assert column("n", ["13/05/2024 10:20"], zone="+03:00")[1] == ["2024-05-13T10:20:00+03:00"]
    assert column("n", ["03/05/2024"], dateFormats=["%m/%d/%Y"])[1] == ["2024-03-05"]
    assert column("n", [" 1 ", "void", ""], nulls=["void"], trim=True)[1] == [1, None, None]
    assert column("n", [1], schema={"type": "string"}) == ({"type": "integer"}, [1])


@pytest.mark.parametrize(
    ("given", "text"),
    [
        ({"records": "lines"}, '{"a":1,"b":2}\n\n{"a":3}'),
        ({"records": "lines", "badRecords": "drop"}, '{"a":1,"b":2}\n{broken\n{"a":3}'),
        ({"records": "values"}, '{\n"a":1,\n"b":2}{"a":3}'),
        ({"records": "sse"}, 'data: {"a":1,\ndata: "b":2}\n\ndata: {"a":3}\n\ndata: [DONE]\n\n'),
        ({"records": "lines", "syntax": "repair"}, "Here: {'a':1 'b':2}\n{a:3,}"),
        ({"records": "lines", "truncated": "drop"}, '{"a":1,"b":2}\n{"a":3,"c":"x'),
        ({"records": "lines", "root": "/d/*"}, '{"d":[{"a":1,"b":2},{"a":3}]}'),
        ({"records": "array", "root": "/d"}, '{"d":[{"a":1,"b":2},{"a":3}]}'),
    ],
)
def test_records_are_samples_of_one_shape(given, text):
    for data in (text.encode(), text.encode("utf-16")):
        schema = infer(data, **given)["schema"]
        assert (list(schema["properties"]), schema["required"]) == (["a", "b"], ["a"])


@pytest.mark.parametrize(("opening", "closing"), [("[", "]"), ('{"aB":1,"a_b":2,"c_d":', "}")])
def test_a_deep_sample_gives_a_short_file(opening, closing):
    text = opening * 50_000 + '{"xY":1,"x_y":2}' + closing * 50_000
    rules = infer(text, limits={"depth": 100_000})
    assert len(json.dumps(rules)) < 20_000 and plainvalue.normalize(text, rules) == text.encode()


def test_a_huge_shape_is_described_in_part():
    names = ["".join(chr(97 + int(digit)) for digit in f"{n:03}") for n in range(400)]
    sample = {f"row{a}": {f"{a}{b}": [1, "a"][n % 2] for n, b in enumerate(names)} for a in names[:250]}
    rules = infer(sample)
    assert "too large" in json.dumps(rules) and plainvalue.loads(json.dumps(sample), rules) == sample


def test_a_fault_in_a_discarded_member_is_no_error():
    text, given = (
        '{"aB":1,"a_b":{"c":1,"c":2}}',
        {"keys": "camel", "collisions": "first", "duplicates": "error"},
    )
    assert Normalizer(plainvalue.infer(text, given)).run(text).json == b'{"aB":1}'


def test_tight_limits_leave_the_schema_out():
    text = '{"tag1":1,"tag2":2}'
    assert plainvalue.normalize(text, plainvalue.infer(text, limits={"depth": 1})) == text.encode()


def test_the_maps_of_a_real_catalogue():
    rules = infer(public_data("bench/citm_catalog.json").read_bytes())
    maps = {name for name, it in rules["schema"]["properties"].items() if "additionalProperties" in it}
    assert maps >= {"areaNames", "events", "topicSubTopics", "venueNames"} and "keys" not in rules


def test_the_table_in_the_docs():
    examples = re.findall(r"^\| `([\[{].*?)` \| `([\[{].*?)` \|", PAGE, flags=re.M)
    assert len(examples) > 10
    for sample, wanted in examples:
        assert plainvalue.normalize(sample, infer(sample)).decode() == wanted


def test_the_session_in_the_docs(tmp_path):
    environment = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    (session,) = re.findall(r"^```console\n(.*?)^```", PAGE, flags=re.S | re.M)
    for line, wanted in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", session, flags=re.M):
        assert subprocess.check_output(line, shell=True, env=environment, cwd=tmp_path, text=True) == wanted


def test_a_flags_name_makes_one_answer_a_boolean():
    assert column("is_paid", ["N"])[1] == [False] and column("Active", ["Y"])[1] == [True]


def test_a_schema_for_the_input_is_in_its_spelling():
    sample = {"Unit_Count": "1", "seenAt": "2024-03-05 10:20+01"}
    given = {"schemaFor": "input", "keys": "snake", "dates": "utc"}
    assert list(infer(sample, **given)["schema"]["properties"]) == list(sample)
    assert clean(sample, **given) == {"unit_count": 1, "seen_at": "2024-03-05T09:20:00Z"}
