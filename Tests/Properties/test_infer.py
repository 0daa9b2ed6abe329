"""Inferred rules say what a person would, take their own sample, and lose nothing of it."""

import json
import os
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import documents
import pytest
from harness import PROJECT, outcome, public_data, seeds, shown, some, stream_outcome

import plainvalue
from plainvalue import Normalizer

PAGE = (PROJECT / "docs/infer.md").read_text(encoding="utf-8")


def as_json(sample):
    return sample if isinstance(sample, str | bytes) else json.dumps(sample)


def infer(sample, **given):
    rules = plainvalue.infer(as_json(sample), given)
    assert "under these rules" not in rules["schema"].get("$comment", ""), shown(given, sample)
    assert all(rules[name] == value for name, value in given.items() if name != "schema")
    assert rules.keys() - given.keys() <= {"keys", "dateFormats", "schema"}
    return rules


def clean(sample, **given):
    """A problem in the report is a warning, which fails the test."""
    return plainvalue.loads(as_json(sample), infer(sample, **given))


def rows(name, values):
    return [{name: value} for value in values]


def column(name, values, **given):
    """The schema of one member, and its clean values."""
    sample = rows(name, values)
    (schema,) = infer(sample, **given)["schema"]["items"]["properties"].values()
    return schema, [value for row in clean(sample, **given) for value in row.values()]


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


@pytest.mark.parametrize(
    ("sample", "wanted"),
    [
        ({"Child0": "a", "Child1": "b"}, {"Children": ["a", "b"]}),
        ({"address01": "a", "address02": None}, {"addresses": ["a"]}),
        ({"tags": 1, "tag1": "a", "tag2": "b"}, {"tags": 1, "tags_list": ["a", "b"]}),
        ({"phone_1": "5551", "phone_2": "5552"}, {"phones": ["5551", "5552"]}),
        ({"score1": "1", "score2": "2"}, {"scores": [1, 2]}),
        ({"tag1": 1, "tag2": 2, "tag3": 3, "pet1": 4, "pet2": 5}, {"tags": [1, 2, 3], "pets": [4, 5]}),
        (
            {"item1": "a", "item2": "b", "item2_price": 3},
            {"items": [{"value": "a"}, {"value": "b", "price": 3}]},
        ),
        (
            {"legFrom1": "a", "legTo1": "b", "legFrom2": "b", "legTo2": "c"},
            {"legs": [{"from": "a", "to": "b"}, {"from": "b", "to": "c"}]},
        ),
        (
            [{"tag1": "a", "tag2": "b"}, {"Tag_1": "c"}, {}],
            [{"tags": ["a", "b"]}, {"tags": ["c"]}, {"tags": []}],
        ),
        ({f"step{n}": n for n in range(1, 3000)}, {"steps": list(range(1, 3000))}),
    ],
)
def test_numbered_keys_become_lists(sample, wanted):
    assert clean(sample) == wanted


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
    ):
        assert clean(sample) == sample


@pytest.mark.parametrize(
    "value",
    ["2024-03-05 10:20:30 UTC", "Tue, 05 Mar 2024 10:20:30 GMT", "Tue Mar 05 10:20:30 +0000 2024"]
    + ["05/Mar/2024:10:20:30 +0000", "/Date(1709634030000)/", 1709634030, 1709634030000, "1709634030"],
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
        ([1709634030, 0], "x-epoch-unit"),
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
        ]
    ]
    + [("value", values) for values in (["12", "007"], ["+4930"], ["12e3"], ["12", "a", ""], ["NO"], [""])]
    + [
        ("value", values) for values in (["2125550123"], ["1", "9" * 16], [" 1"], ["1", True], ["2024-02-30"])
    ],
)
def test_labels_and_disagreeing_values_stay(name, values):
    assert json.dumps(column(name, values)[1]) == json.dumps(values)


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


@pytest.mark.parametrize("folder", ["payloads", "bench"])
def test_public_files(folder):
    paths = sorted(public_data(folder).glob("*.json"))
    assert paths
    for path in paths:
        written = subprocess.check_output([sys.executable, "-m", "plainvalue", "infer", path])
        assert len(written) < 100_000 and json.loads(written) == infer(path.read_bytes())
        result = Normalizer(written).run(path.read_bytes())
        assert not result.report.entries
        before, after = (sum(facts(json.loads(text)).values()) for text in (path.read_bytes(), result.json))
        assert before == after


def test_the_maps_of_a_real_catalogue():
    rules = infer(public_data("bench/citm_catalog.json").read_bytes())
    maps = {name for name, it in rules["schema"]["properties"].items() if "additionalProperties" in it}
    assert maps >= {"areaNames", "events", "topicSubTopics", "venueNames"} and "keys" not in rules


# Each group holds the spellings of one fact: a value may come out as any other of its group.
SAME = [
    ["2024-03-13", "13/03/2024", "03/13/2024", "13.3.2024", "13 Mar 2024", "20240313", 20240313],
    [
        "2024-03-05T10:20:30Z",
        "Tue, 05 Mar 2024 10:20:30 GMT",
        1709634030,
        "1709634030000",
        1709634030000,
        "/Date(1709634030000)/",
    ],
    ["2024-05-03", "2024-03-05", "03/05/2024"],
    [True, "true", "Yes"],
    [False, "no"],
    [712, "712"],
    [1.5, "1.5"],
    [1234567, "1,234,567"],
    [1234, "1,234"],
    [0, "0"],
    ["2024-03-05 10:20", "2024-03-05T10:20:00"],
]
VALUES = [*SAME, ["007"], ["text"], ['a"\n\\'], [10**25], ["9" * 20], [1e300], ["1e3"]]
BLANKS = [None, "", " ", "N/A", "null", "-"]
KEYS = [
    "id ID Id _id userId user_id UserID user-id created_at createdAt date time zip value",
    "tag1 tag2 tag3 tag01 Tag1 tag_2 tag0 tags Tags tags_list tag tag{n}",
    "item1_name item2_name item1_price item2_price item1 item2 item1_value item2_number item1Name items",
    "strA strB intA a b A strTag1 strTag2 strPet1 strPet2 str1 str2 strId str_v1_2",
    'v1_2 v1-2 v12 pos_x_y posXY ß É é İ1 İ2 $ref properties a/b~ a"\\1 a"\\2 __ -',
    "USD EUR GBP usd en de en-US en_US 1 2 01 2024-01-01 headers name a.1 a.2 p[0] p[1] pp[0] pp[1]",
]
GIVEN = {
    "keys": ["keep", "camel", "pascal", "snake", "kebab", "constant"],
    "keepKeys": [["/*"], ["/**/id"], ["/0"]],
    "dates": ["iso", "utc"],
    "epochKeys": [["*"], ["value"]],
    "coerce": [True],
    "lossy": [True],
    "unknown": ["drop"],
    "trim": [True],
    "nulls": [["-"]],
}


def adversary(rng, depth):
    """A maker of values that mostly agree with one another."""
    kind = rng.choice(["scalar", "scalar", "object", "object", "array", "either"]) if depth else "scalar"
    if kind == "scalar":
        pool = [value for group in rng.sample(VALUES, rng.choice([1, 1, 2])) for value in group]
        pool = rng.sample(pool, min(len(pool), 2)) + rng.sample(BLANKS, rng.randrange(2))
        return lambda: rng.choice(pool)
    if kind == "object":
        pool = ["", *" ".join(rng.sample(KEYS, rng.choice([1, 1, 2]))).split()]
        members = {
            key: adversary(rng, rng.choice([0, 0, depth - 1])) for key in rng.sample(pool, rng.randrange(10))
        }
        chance = rng.choice([0.3, 0.8, 1])
        return lambda: {key: make() for key, make in members.items() if rng.random() < chance}
    first, second = adversary(rng, depth - 1), adversary(rng, depth - 1)
    if kind == "array":
        return lambda: [first() for _ in range(rng.randrange(4))]
    return lambda: rng.choice([first, second])()


def facts(document):
    """How often each scalar occurs, blanks aside, under the first of its spellings."""
    first = {repr(spelling): repr(group[0]) for group in SAME for spelling in group}
    found, pending = Counter(), [document]
    while pending:
        value = pending.pop()
        if isinstance(value, dict | list):
            pending.extend(value.values() if isinstance(value, dict) else value)
        elif value not in BLANKS:
            found[first.get(repr(value), repr(value))] += 1
    return found


def test_adversarial_samples_fit_their_rules_and_lose_nothing():
    used = Counter()
    for rng in seeds(2500):
        make = adversary(rng, 3)
        sample, given = [make() for _ in range(rng.randrange(1, 5))], some(rng, GIVEN, 0.15)
        text = json.dumps(sample)
        if outcome(Normalizer(given), text).error:
            continue
        rules = infer(text, **given)
        assert json.dumps(rules) == json.dumps(infer(text, **given))
        result = Normalizer(rules).run(text)
        assert not result.report.entries, shown(rules, text)
        before, after = facts(sample), facts(json.loads(result.json))
        assert not before - after, shown(rules, text)
        assert set(after - before) <= set("0123"), "only the numbers of slots are new"
        used.update(set(re.findall(r'"(x-[a-z-]+|format|keys|additionalProperties)":', json.dumps(rules))))
    assert len(used) == 9 and min(used.values()) >= 3, used


def test_any_input_fails_as_it_does_when_cleaned_or_else_fits():
    statuses = Counter()
    for rng in seeds(2000):
        given = {**documents.rules(rng), "report": "problems"}
        data = documents.spell(rng, documents.value(rng, repeats=True))
        data = data.encode("utf-8", "surrogatepass") if isinstance(data, str) else data
        if rng.random() < 0.3:
            data = documents.damage(rng, data)
        if rng.random() < 0.3:
            given["records"] = rng.choice(["lines", "array"])

        def run(rules, data=data):
            normalizer = Normalizer(rules)
            return stream_outcome(normalizer, [data]) if "records" in rules else outcome(normalizer, data)

        plain = run(given)
        statuses[plain.error and plain.error["status"]] += 1
        if plain.error:
            with pytest.raises(plainvalue.Error) as raised:
                plainvalue.infer(data, given)
            assert vars(raised.value) == plain.error
            continue
        may_lack_schema = given.keys() & {"limits", "collisions"}
        shaped = run(plainvalue.infer(data, given) if may_lack_schema else infer(data, **given))
        assert not shaped.error and len(shaped.report.entries) <= len(plain.report.entries), shown(
            given, data
        )
    assert statuses.keys() >= {None, "syntax", "key", "value"}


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
