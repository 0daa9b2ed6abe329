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
        (["1.25%", "-0.5%", "+3%"], [1.25, -0.5, 3]),
        (["1.125%"], [1.125]),
        (["12,5 %"], [12.5]),
        (["$05", "$10"], [5, 10]),
        (["32688123456", "987654321", "None"], [32688123456, 987654321, None]),
        (["32688000000", "34301000000"], [32688000000, 34301000000]),
        (["-32688123", "34301456"], [-32688123, 34301456]),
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


@pytest.mark.parametrize("name", ["market_cap_usd", "marketCapUsd", "totalRevenue", "netIncome", "fees_eur"])
def test_many_digits_under_the_name_of_a_sum_are_an_amount(name):
    assert column(name, ["61860123456"])[1] == [61860123456]


@pytest.mark.parametrize(
    ("name", "values"),
    [("zip", ["10115"]), ("version", ["1.5"]), ("title", ["$5"]), ("tax_id", ["12345678", "123456789"])]
    + [("value", each) for each in (["007"], ["+4930"], ["12e3"], ["2125550123"], ["9" * 16], ["136 min"])]
    + [("value", each) for each in (["1", "2", "many"], ["5%", "0.05"], ["1,234,567 km"])],
)
def test_what_stays_text_though_it_looks_like_a_number_gets_a_comment(name, values):
    schema, cleaned = column(name, values)
    assert cleaned == values and schema["$comment"].startswith("left as text")


@pytest.mark.parametrize("text", ["1.2.3", "10.0.0.1", "12 Main Street", "A1", "#123", "3/4", "10:20"])
def test_other_text_with_digits_gets_no_comment(text):
    assert column("value", [text])[0] == {"type": "string"}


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


def garbled(text):
    return text.encode().decode("latin-1")


@pytest.mark.parametrize(
    ("values", "wanted"),
    [
        ([garbled("Björk"), "Zoë", "a"], ["Björk", "Zoë", "a"]),
        ([garbled("Москва"), "a"], ["Москва", "a"]),
        (["itâ€™s", "é"], ["it’s", "é"]),
        ([garbled("£5"), garbled("£1.50")], [5, 1.5]),
    ],
)
def test_mojibake_is_mended_before_values_are_judged(values, wanted):
    assert infer(values)["decode"] == ["mojibake"] and clean(values) == wanted


@pytest.mark.parametrize("sample", [["Ø²", "Zoë"], ["NESCAFÉ®"], ["SÃO PAULO"], {garbled("é"): "a"}])
def test_text_that_may_be_sound_is_not_decoded(sample):
    assert "decode" not in infer(sample)


def test_a_stated_decode_says_what_the_sample_is():
    assert clean(["&#49;2", "3"], decode=["html"]) == [12, 3]
    assert clean([garbled("é")], decode=[]) == [garbled("é")]


def test_entities_are_left_with_a_comment():
    schema, cleaned = column("name", ["Q&amp;A", "b"])
    assert cleaned == ["Q&amp;A", "b"] and '"x-decode": ["html"]' in schema["$comment"]
    assert column("name", ["Q&A; b"])[0] == {"type": "string"}
