"""Inference converts strings that are numbers, booleans or null, and leaves labels alone."""

import json

import pytest
from inferring import clean, column, infer

import plainvalue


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


def test_a_flags_name_makes_one_answer_a_boolean():
    assert column("is_paid", ["N"])[1] == [False] and column("Active", ["Y"])[1] == [True]


@pytest.mark.parametrize("values", [["24,519"], ["7,50", "12"], ["€1.234", "€5"], ["1,234 €"], ["$2.500"]])
def test_a_number_with_two_readings_is_left_with_a_comment(values):
    schema, cleaned = column("value", values)
    assert cleaned == values and '"x-number-format"' in schema["$comment"]
