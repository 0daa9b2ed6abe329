"""What inference makes of keys: lists of numbered ones, maps, and one style."""

import json

import pytest
from harness import PROJECT, public_data
from inferring import clean, infer

import plainvalue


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
        ({"address01": "a", "address02": None}, {"addresses": slots("a")}),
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
            {"addresses": slots("a", "b"), "phones": ["c", "d"]},
        ),
        (
            {"phone1": "c", "phone2": "d", "address_line_1": "a", "address_line_2": "b"},
            {"phones": ["c", "d"], "address_lines": slots("a", "b")},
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


@pytest.mark.parametrize("names", [["score"], ["address"], ["city", "days"], ["image_url", "image_alt"]])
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
        "en-UK iw_IL pt_br sk-sk es_419 sr_Latn_RS",
        "x7Kq2m 3fa9bc c3pl1 k3j9x2.png",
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
        {"ca_id": 1},
        {"isAtEndOfLine": 1},
        {"proxy2jmx": "a"},
        {"labels": [{"name": "a"}]},
    ],
)
def test_records_are_no_maps(sample):
    assert "additionalProperties" not in json.dumps(infer(sample))


def test_kept_keys_are_not_nested_in_the_sample_either():
    sample = [{"sent_at": "Tue, 05 Mar 2024 10:20:30 GMT"}]
    assert clean(sample, nest="_", keepKeys=["/*"]) == [{"sent_at": "2024-03-05T10:20:30Z"}]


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


def test_a_chosen_style_says_where_it_may_respell_data():
    sample = {"apiVersion": "v1", "apiGroup": "a", "data": {"LOG_LEVEL": "debug"}}
    assert "additionalProperties" in infer(sample)["schema"]["properties"]["data"]["$comment"]
    assert "$comment" not in json.dumps(infer(sample, keys="camel"))


def test_the_maps_of_a_real_catalogue():
    rules = infer(public_data("bench/citm_catalog.json").read_bytes())
    maps = {name for name, it in rules["schema"]["properties"].items() if "additionalProperties" in it}
    assert maps >= {"areaNames", "events", "topicSubTopics", "venueNames"} and "keys" not in rules


@pytest.mark.parametrize("key", ["cus_NffrFeUfNV2Hib", "pt-BR"])
def test_a_chosen_style_leaves_ids_and_locales_alone_with_no_problem(key):
    sample = [{"user_id": 1, "fullName": "a", key: 2, "one": {key: 3}, "any": each} for each in (4, {key: 5})]
    assert infer(sample)["keys"] == "snake" and json.dumps(clean(sample)).count(key) == 5
