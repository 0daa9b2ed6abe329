"""Inference converts a date only where the sample leaves one reading."""

import json
import re

import pytest
from inferring import clean, column, infer, rows

import plainvalue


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
    ]
    + [
        (name, 1709634030)
        for name in ["uptime", "cpu_time", "cputime", "lifetime", "queryTime", "time_to_live"]
    ]
    + [
        ("uptime", {"seconds": 1709634030}),
        ("cpu_time", {"seconds": 1709634030, "nanos": 0}),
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
    ],
)
def test_what_cannot_be_settled_is_left_with_a_comment(values, rule):
    schema, cleaned = column("updated", values)
    assert cleaned == values and f'"{rule}"' in schema["$comment"]


@pytest.mark.parametrize(
    ("seen", "later", "wanted"),
    [
        (1709634030, 253402300799, "9999-12-31T23:59:59Z"),
        (631152000000, 2678400000, "1970-02-01T00:00:00Z"),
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


@pytest.mark.parametrize("name", ["time", "startTime", "lastmodifiedtime", "time_created", "updated_time_s"])
def test_the_time_of_an_event_is_an_epoch(name):
    assert column(name, [1709634030])[1] == ["2024-03-05T10:20:30Z"]


def test_a_time_that_may_be_a_duration_is_left_with_a_comment():
    assert '"x-epoch-unit"' in column("query_time", [1709634030])[0]["$comment"]


def test_recent_epochs_may_differ_in_unit():
    schema, values = column("date", [1709634030, 1709634030000])
    assert schema["x-epoch-unit"] == "auto" and values == ["2024-03-05T10:20:30Z"] * 2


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
