"""Inferred rules as source: it is clean, safe for any key, and reads its sample with no further rules."""

import datetime
import json
import os
import random
import re
import runpy
import subprocess
import sys
from collections import Counter
from decimal import Decimal
from pathlib import Path

import pytest

import plainvalue
from plainvalue._emit import source
from plainvalue._emit.names import singular

PROJECT = Path(__file__).resolve().parents[2]
DATA = Path(os.environ.get("PLAINVALUE_DATA", PROJECT.parent / "shared" / "data"))
PUBLIC = ["payloads/*.json", "exports/*.json", "bench/twitter.json", "bench/citm_catalog.json"]

ORDER = {
    "Order ID": 7,
    "class": "a",
    "placed_at": 1709634030000,
    "due": "13/03/2024",
    "total": "$1,234.50",
    "paid": "Yes",
    "tag1": "x",
    "tag2": "",
    "Categories": [{"1. open": "1.50", "note": "a"}, {"1. open": "N/A"}],
    "leg1_city": "Oslo",
    "leg1_km": "12",
    "leg2_city": "Bern",
    "leg2_km": "7",
    "rates": {"USD": 1.5, "EUR": 2},
}
ODD_KEYS = [
    *(
        "",
        " ",
        "_",
        "-",
        "1",
        "3h",
        "1. open",
        "open",
        "Open",
        "class",
        "class_",
        "self",
        "init",
        "None",
        "l",
    ),
    *(
        "list",
        "str",
        "datetime",
        "json",
        "copy",
        "model_config",
        "model_dump",
        "__class__",
        "_id",
        "id",
        "@id",
    ),
    *("Type", "rawValue", "sources", "decoder", "Root", "Rule", "Date", "userId", "user_id", "T", "t", "a.b"),
    *(
        'a"b',
        "a\\",
        "a\\(exit(1))",
        '"""#',
        "a\nimport os",
        "a\u2028b",
        "\u202eab",
        "\U0001f600",
        "名前",
        "Größe",
    ),
    *("ﬁ", "fi", "é", "ǅ", "İ", "`a`", "*/", "{n}", "x²"),
]
SAMPLES = {
    "Order": ORDER,
    "Odd": {key: number for number, key in enumerate(ODD_KEYS)},
    "OddConverted": {key: f"{number}.5" for number, key in enumerate(ODD_KEYS)},
    "OddNested": {key: {f"n{'x' * number}": number} for number, key in enumerate(ODD_KEYS)},
    "Rows": [{"to": "a", "size": {"w": 1}, "any": 1}, {"to": ["b"], "size": [], "any": {"a": 1}}],
    "Xml": [{"name": "Up", "by": {"n": "1"}}, {"name": {"#text": "Oben", "@lang": "de"}, "by": [{"n": "2"}]}],
    "Pairs": {"tags": [{"Key": "Env", "Value": "prod"}], "_id": {"$oid": "65e6f1ae9c3b2a0012ab34cd"}},
    "Prefixed": {"strMeal": "a", "strCity1": "b", "strCity2": "c", "strNote1": "d", "strNote2": "e"},
    "Rates": {"base_code": "USD", "EUR": 1, "GBP": 2, "JPY": 3},
    "Days": {"2024-03-05": {"close": "1.5"}, "2024-03-06": {"close": "2"}},
    "Table": {"rows": [["Town Name", "1. pop"], ["Eastby", "310"], ["Westby", "95"]]},
    "Lone": "12",
    "Mixed": [1, {"a": 1}, None],
}


def emitted(sample, language="pydantic", name="Root", **given):
    text = sample if isinstance(sample, bytes) else json.dumps(sample)
    return source(plainvalue.infer(text, given), language, name)


def model(folder, sample, **given):
    (folder / "made.py").write_text(emitted(sample, **given), encoding="utf-8")
    return runpy.run_path(str(folder / "made.py"))["Root"]


def all_samples():
    """By the name of the top type: the text, and the rules to infer with."""
    texts = {name: json.dumps(sample).encode() for name, sample in SAMPLES.items()}
    for path in (path for pattern in PUBLIC for path in sorted(DATA.glob(pattern))):
        texts[path.stem.title().replace("_", "")] = path.read_bytes()
    ways = {"": {}, "Loose": {"inference": "loose"}}
    return {name + way: (text, given) for name, text in texts.items() for way, given in ways.items()}


def scalars(value):
    """How often each occurs, nulls aside. A day is its midnight, as in Swift."""
    if isinstance(value, dict | list):
        return sum(map(scalars, value.values() if isinstance(value, dict) else value), Counter())
    if isinstance(value, datetime.date):
        value = re.sub(r"(\.\d*?)0+Z", r"\1Z", value.isoformat().replace("+00:00", "Z"))
    if isinstance(value, str):
        value = value.removesuffix("T00:00:00Z")
    return Counter([] if value is None else [float(value) if isinstance(value, Decimal) else value])


def cleaned(text, given):
    """A table needs a value of several types as text, but a type takes it as it is."""
    rules = json.loads(
        json.dumps(plainvalue.infer(text, given)),
        object_hook=lambda schema: {} if "contentMediaType" in schema else schema,
    )
    return scalars(plainvalue.loads(text, rules))


def test_a_model_has_the_types_that_a_person_would_write(tmp_path):
    order = plainvalue.parse(json.dumps(ORDER), model(tmp_path, ORDER))
    assert order.model_dump() == {
        "order_id": 7,
        "class_": "a",
        "placed_at": datetime.datetime(2024, 3, 5, 10, 20, 30, tzinfo=datetime.timezone.utc),
        "due": datetime.date(2024, 3, 13),
        "total": Decimal("1234.50"),
        "paid": True,
        "tags": ["x"],
        "categories": [{"open": Decimal("1.50"), "note": "a"}, {"open": None, "note": None}],
        "legs": [{"city": "Oslo", "km": 12, "number": 1}, {"city": "Bern", "km": 7, "number": 2}],
        "rates": {"USD": 1.5, "EUR": 2},
    }
    assert [type(each).__name__ for each in (order.categories[0], order.legs[0])] == ["Category", "Leg"]
    assert str(order.total) == "1234.50"


@pytest.mark.parametrize(
    "change", [{"placed_at": 1709634030}, {"total": "€5"}, {"leg1_km": "007"}, {"class": None}]
)
def test_a_model_refuses_what_its_rules_refuse(tmp_path, change):
    with pytest.raises(plainvalue.Error) as raised:
        plainvalue.parse(json.dumps(ORDER | change), model(tmp_path, ORDER))
    assert raised.value.path == f"/{next(iter(change))}"


def test_only_loose_models_make_everything_optional(tmp_path):
    assert all(field.is_required() for field in model(tmp_path, ORDER).model_fields.values())
    assert plainvalue.parse("{}", model(tmp_path, ORDER, inference="loose")).order_id is None


def test_objects_of_one_shape_share_a_type():
    user = {"id": 1, "name": "a", "email": "b"}
    text = emitted({"author": user, "committer": user, "size": {"n": 1}, "stock": {"n": 1}})
    assert "committer: Author\n" in text and "stock: Stock\n" in text


@pytest.mark.parametrize(
    ("plural", "wanted"),
    [("addresses", "address"), ("categories", "category"), ("movies", "movie"), ("statuses", "status")]
    + [("status", "status"), ("children", "child"), ("boxes", "box"), ("caches", "cache"), ("news", "news")]
    + [("users by name", "user"), ("order list", "order"), ("data", "item"), ("analysis", "analysis")],
)
def test_an_element_is_named_in_the_singular(plural, wanted):
    assert singular(plural.split()) == [wanted]


@pytest.mark.parametrize("name", ["root", "A B", "", "Any", "A(exit())"])
@pytest.mark.parametrize("language", ["pydantic", "swift"])
def test_a_name_that_no_type_can_have_is_refused(language, name):
    with pytest.raises(ValueError, match="name"):
        emitted({"a": 1}, language, name)


@pytest.fixture(scope="module")
def modules(tmp_path_factory):
    folder = tmp_path_factory.mktemp("emitted")
    for name, (text, given) in all_samples().items():
        (folder / f"made_{name.lower()}.py").write_text(emitted(text, name=name, **given), encoding="utf-8")
    return folder


@pytest.mark.parametrize("name", all_samples())
def test_a_model_reads_every_value_of_its_sample(modules, name):
    text, given = all_samples()[name]
    kind = runpy.run_path(str(modules / f"made_{name.lower()}.py"))[name]
    assert scalars(plainvalue.parse(text, kind).model_dump()) == cleaned(text, given)


def test_each_field_gets_the_value_of_its_own_key(tmp_path):
    for rng in map(random.Random, range(40)):
        keys = rng.sample(ODD_KEYS[5:], 12)
        given = rng.choice([{}, {"keys": "camel"}, {"keys": "keep"}, {"inference": "loose"}])
        if {"userId", "user_id"} <= set(keys) or len({key.lower() for key in keys}) < 12:
            given.pop("keys", None)
        sample = {key: number for number, key in enumerate(keys)}
        found = plainvalue.parse(json.dumps(sample), model(tmp_path, sample, **given))
        assert list(found.model_dump().values()) == list(range(12)), sample


def test_the_python_source_passes_ruff(modules):
    def ruff(*arguments):
        subprocess.run([sys.executable, "-m", "ruff", *arguments, "--no-cache", modules], check=True)

    ruff("check", "--isolated")
    ruff("check", "--config", PROJECT / "pyproject.toml")


@pytest.mark.slow
def test_the_python_source_passes_mypy(modules):
    subprocess.run([sys.executable, "-m", "mypy", "--strict", modules], cwd=PROJECT, check=True)


MAIN = """import Foundation
import PlainValueKit

/// Prints the value with its properties' own names.
func show<Value: Codable>(_ type: Value.Type, _ decoder: PlainDecoder) throws {
  let (value, report) = try decoder.decodeWithReport(type, from: Data((readLine() ?? "").utf8))
  precondition(report.entries.allSatisfy { $0.action == .coerced }, "\\(type): \\(report.entries)")
  let encoder = JSONEncoder()
  encoder.dateEncodingStrategy = .custom { try PlainValue(json: PlainEncoder().encode($0)).encode(to: $1) }
  print(String(decoding: try encoder.encode(value), as: UTF8.self))
}

"""


def kit():
    """The compiler's arguments for the kit. Its own tests have built it, so no second build is needed."""
    subprocess.run(["swift", "build", "--target", "PlainValueKit"], cwd=PROJECT, check=True)
    built = PROJECT / ".build/debug"
    objects = [
        built / f"{module}.build/{path.name}.o"
        for module in ("PlainValueCore", "PlainValueKit")
        for path in (PROJECT / "Sources" / module).rglob("*.swift")
    ]
    return [f"-I{folder}" for folder in (built / "Modules", *PROJECT.glob("Sources/C*"))] + objects


@pytest.mark.slow
def test_the_swift_source_compiles_and_reads_every_value_of_its_sample(tmp_path):
    samples = all_samples()
    calls = "".join(f"try show({name}.self, {name}.decoder())\n" for name in samples)
    types = "".join(emitted(text, "swift", name, **given) for name, (text, given) in samples.items())
    (tmp_path / "main.swift").write_text(MAIN + calls)
    (tmp_path / "Types.swift").write_text(types, encoding="utf-8")
    compiler = ["swiftc", "-swift-version", "6", "-warnings-as-errors", "-whole-module-optimization"]
    arguments = [*compiler, "main.swift", "Types.swift", *kit(), "-o", "user"]
    done = subprocess.run(arguments, cwd=tmp_path, stderr=subprocess.PIPE, text=True)
    if done.returncode:
        pytest.fail(done.stderr)
    lines = b"".join(plainvalue.normalize(text) + b"\n" for text, _ in samples.values())
    printed = subprocess.check_output([tmp_path / "user"], input=lines).splitlines()
    for (name, (text, given)), line in zip(samples.items(), printed, strict=True):
        assert scalars(json.loads(line)) == cleaned(text, given), name
