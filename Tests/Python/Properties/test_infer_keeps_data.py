"""Inferred rules take their own sample and lose nothing of it, on generated and on public files."""

import json
import re
import subprocess
import sys
from collections import Counter

import documents
import pytest
from harness import outcome, public_data, seeds, shown, some, stream_outcome
from inferring import infer

import plainvalue
from plainvalue import Normalizer

# Each group holds the spellings of one fact: a value may come out as any other of its group.
SAME = [
    ["2024-03-13", "13/03/2024", "03/13/2024", "13.3.2024", "13 Mar 2024", "20240313", 20240313],
    [
        "2024-03-05T10:20:30Z",
        "Tue, 05 Mar 2024 10:20:30 GMT",
        1709634030,
        "1709634030",
        "1709634030000",
        1709634030000,
        "/Date(1709634030000)/",
    ],
    ["2024-05-03", "2024-03-05", "03/05/2024"],
    ["1990-01-01T00:00:00Z", 631152000, "631152000", 631152000000, "631152000000"],
    [True, "true", "Yes", "Y"],
    [False, "false", "no", "N"],
    [712, "712", "$712"],
    [1.5, "1.5", "$1.50"],
    [1234567, "1234567", "1,234,567"],
    [1234, "1234", "1,234"],
    [0, "0"],
    ["2024-03-05 10:20", "2024-03-05T10:20:00"],
    [10**25, str(10**25)],
    [1e300, "1e+300"],
]
VALUES = [*SAME, ["007"], ["text"], ['a"\n\\'], ["9" * 20], ["1e3"], ["[7]"]]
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
    "keys": ["keep", "camel", "pascal", "snake", "kebab", "constant", "identifier"],
    "keepKeys": [["/*"], ["/**/id"], ["/0"]],
    "dates": ["iso", "utc"],
    "epochKeys": [["*"], ["value"]],
    "coerce": [True],
    "lossy": [True],
    "unknown": ["drop"],
    "trim": [True],
    "nulls": [["-"]],
    "inference": ["loose"],
}


def adversary(rng, depth):
    """A maker of values that mostly agree with one another."""
    kind = (
        rng.choice(["scalar", "scalar", "object", "object", "array", "either", "many", "text", "pairs"])
        if depth
        else "scalar"
    )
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
    if kind == "many":
        return lambda: rng.choice([first(), [first(), first()], [], {}])
    if kind == "pairs":  # their keys are no facts
        return lambda: [{"k": rng.choice(BLANKS[2:]), "v": first()} for _ in range(rng.randrange(3))]
    if kind == "text":
        text = adversary(rng, 0)
        attribute = rng.choice(["@id", "id", "a/b", "@lang"])
        return lambda: rng.choice([text(), {"#text": text()}, {"#text": text(), attribute: first()}])
    return lambda: rng.choice([first, second])()


def is_json_container(text):
    try:
        return isinstance(json.loads(text), dict | list)
    except ValueError:
        return False


def facts(document):
    """How often each scalar occurs, blanks aside, under the first of its spellings."""
    first = {repr(spelling): repr(group[0]) for group in SAME for spelling in group}
    found, pending = Counter(), [document]
    while pending:
        value = pending.pop()
        if isinstance(value, dict | list):
            pending.extend(value.values() if isinstance(value, dict) else value)
        elif isinstance(value, str) and is_json_container(value):
            pending.append(json.loads(value))
        elif value not in BLANKS:
            found[first.get(repr(value), repr(value))] += 1
    return found


def test_adversarial_samples_fit_their_rules_and_lose_nothing():
    used = Counter()
    for rng in seeds(2500):
        make = adversary(rng, 3)
        sample, given = [make() for _ in range(rng.randrange(1, 5))], some(rng, GIVEN, 0.15)
        text = json.dumps(sample)
        plain = outcome(Normalizer(given), text)
        if plain.error:
            continue
        rules = infer(text, **given)
        assert json.dumps(rules) == json.dumps(infer(text, **given))
        result = Normalizer(rules).run(text)
        assert {each.action for each in result.report.entries} <= {"unconverted"}, shown(rules, text)
        assert len(result.report.entries) <= len(plain.report.entries), shown(rules, text)
        before, after = facts(sample), facts(json.loads(result.json))
        assert not before - after, shown(rules, text)
        assert set(after - before) <= set("0123"), "only the numbers of slots are new"
        used.update(set(re.findall(r'"(x-[a-z-]+|format|keys|additionalProperties)":', json.dumps(rules))))
    assert len(used) == 15 and used.total() > 3000, used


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


@pytest.mark.parametrize("folder", ["payloads", "bench", "exports"])
def test_public_files(folder):
    paths = sorted(public_data(folder).glob("*.json"))
    assert paths
    for path in paths:
        written = subprocess.check_output([sys.executable, "-m", "plainvalue", "infer", path])
        assert len(written) < 100_000 and json.loads(written) == infer(path.read_bytes())
        result = Normalizer(written).run(path.read_bytes())
        assert not result.report.entries
        before, after = (sum(facts(json.loads(text)).values()) for text in (path.read_bytes(), result.json))
        # Numbered keys that keep their numbers make values of them.
        assert before <= after if b'"{n}"' in written else before == after
