"""Keys against a model written from the rule in docs/keys.md alone, and ids by the share that stays."""

import json
import re
import string
import unicodedata
from functools import cache

import documents
import pytest
from documents import STYLES, Object, spell, write
from harness import all_paths, outcome, public_data, seeds, shown

import plainvalue

EVERY_STYLE = sorted({*STYLES, "identifier"})
ALPHABETS = ["abAB_", "asSID1_- ", "aZ09_$@#.-", "aBéÉßİıΣσςяЯǅ用\u0301٣_-", "abcdefABC0123456789"]
ID = re.compile(r"[0-9a-f]{24,}|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.I | re.A)


def upper(character):
    other = character.upper()
    return other if len(other) == 1 and other.lower() == character else character


def lower(character):
    other = character.lower()
    return other if len(other) == 1 and other.upper() == character else character


def classes(text):
    """One letter for each character: Capital, lower, other letter, mark, digit, separator or unknown."""

    def kind(character):
        if lower(character) != character or upper(character) != character:
            return "C" if lower(character) != character else "l"
        category = unicodedata.category(character)
        return "_" if character in "_- " else {"L": "o", "M": "m"}.get(category[0], "?d"[category == "Nd"])

    return "".join(map(kind, text))


def words(text):
    for chunk in re.split("[-_ ]+", text):
        kinds, start = classes(chunk), 0
        for cut in re.finditer("(?<=[^C])C|(?<=C)C(?=l)", kinds) if "l" in kinds else []:
            at = cut.start()
            if not (kinds[at - 1] == "C" and chunk[at + 1] == "s" and kinds[at + 2 : at + 3] != "l"):
                yield chunk[start:at]
                start = at
        yield chunk[start:]


def identifier(key):
    chunks = (key[slice(*run.span())] for run in re.finditer("[Clomd]+", classes(key)))
    name = "".join(map(lower, "_".join(word for chunk in chunks for word in words(chunk))))
    return "_" * (not name or key[0] == "_" or classes(name[0]) == "d") + name


def convert(key, style):
    if style == "identifier":
        return identifier(key)
    head, rest, tail = re.fullmatch(r"([_$@#]*)(.*?)(_*)", key, re.S).groups()
    if not re.fullmatch("[Clo]([^?]*[^_?])?", classes(rest)) or ID.fullmatch(rest):
        return key
    joined = ""
    for word in words(rest):
        word = "".join(map(upper if style == "constant" else lower, word))
        if style in ("camel", "pascal"):
            word = upper(word[0]) + word[1:] if joined or style == "pascal" else word
            joined += "_" * (classes(joined[-1:] + word[0]) == "dd") + word
        else:
            joined += ("-" if style == "kebab" else "_") * bool(joined) + word
    converted = head + joined + tail
    return key if converted == key else convert(converted, style)


def alike_form(key):
    gaps = re.finditer("(?<=[Clom])_+(?=[Clomd])|(?<=d)_+(?=[Clom])", classes(key))
    removed = {index for gap in gaps for index in range(*gap.span())}
    return "".join(lower(character) for index, character in enumerate(key) if index not in removed)


def generated_key(rng):
    return "".join(rng.choices(rng.choice(ALPHABETS), k=rng.choice([rng.randrange(9), rng.randrange(70)])))


def respelled(keys, style):
    """What each key becomes, and whether the report says that it was taken for an id or a locale."""
    normalizer = plainvalue.Normalizer(keys=style, limits={"report": len(keys)})
    result = normalizer.run(json.dumps([{key: 0} for key in keys]))
    told = {entry.path for entry in result.report.entries}
    return [(name, f"/{index}" in told) for index, (name,) in enumerate(json.loads(result.json))]


@cache
def is_id(key, style):
    return respelled([key], style)[0][1]


@pytest.mark.parametrize("style", EVERY_STYLE)
def test_keys_convert_as_the_model_does(style):
    for rng in seeds(4):
        keys = [generated_key(rng) for _ in range(1000)]
        for key, (got, is_told) in zip(keys, respelled(keys, style), strict=True):
            assert got == (key if is_told else convert(key, style)), key
            assert not is_told or (style != "identifier" and re.search("[a-zA-Z0-9]{10}|^..-..$", key)), key


@pytest.mark.parametrize("prefix", ["", "cus_"])
@pytest.mark.parametrize(("length", "share"), [(14, 0.9), (20, 0.95)])
def test_random_ids_stay(prefix, length, share):
    for rng in seeds(1):
        ids = [
            prefix + "".join(rng.choices(string.ascii_letters + string.digits, k=length)) for _ in range(2000)
        ]
        assert sum(
            got == (key, True) for key, got in zip(ids, respelled(ids, "snake"), strict=True)
        ) >= share * len(ids)


def property_names(schema):
    if isinstance(schema, dict) and isinstance(schema.get("properties"), dict):
        yield from schema["properties"]
    for each in schema.values() if isinstance(schema, dict) else schema if isinstance(schema, list) else ():
        yield from property_names(each)


def test_the_names_in_real_schemas_are_not_taken_for_ids():
    paths = [*public_data("schemastore/schemas").iterdir(), *public_data("vendors").glob("*/schema.json")]
    paths.append(public_data("openapi/stripe.json"))
    names = sorted({name for path in paths for name in property_names(json.loads(path.read_bytes()))})
    told = [name for name, is_told in respelled(names, "camel") if is_told]
    assert len(names) > 4000
    assert (
        len([name for name in told if not re.fullmatch("[a-z]{2}-([A-Z]{2}|419)", name)]) <= len(names) / 5000
    )


def test_both_ways_tell_of_the_same_objects():
    def item(rng, depth):
        if depth == 0 or rng.random() < 0.2:
            return rng.choice([None, "x", [item(rng, depth - 1) for _ in range(depth)]])
        keys = rng.choices(["pt-BR", "kQ7xW2mZp9RtL4vBn8Yc", "aB", "a_b", "c", "d"], k=rng.randrange(4))
        return Object([(key, item(rng, depth - 1)) for key in keys])

    told = 0
    for rng in seeds(20):
        normalizers = all_paths(
            {"keys": "snake", "collisions": "last", "limits": {"report": rng.choice([2, 99])}}
        )
        for _ in range(10):
            data = spell(rng, item(rng, 4))
            first, *others = (outcome(each, data) for each in normalizers)
            assert others == [first], data
            told += first.report.counts.get("unconverted", 0)
    assert told > 100


def test_an_identifier_is_a_plain_name_that_converts_to_itself():
    normalizer = plainvalue.Normalizer(keys="identifier")
    for rng in seeds(2):
        once = normalizer.run(json.dumps([{generated_key(rng): 0} for _ in range(1000)])).json
        assert normalizer.run(once).json == once
        assert all(re.fullmatch("(?!d)[lomd_]+", classes(name)) for (name,) in json.loads(once))


def test_a_property_finds_just_the_keys_that_are_alike():
    verdicts = set()
    for rng in seeds(300):
        name = generated_key(rng)[:8]
        normalizer = plainvalue.Normalizer(keys="snake", schema={"properties": {name: {}}}, unknown="drop")
        for _ in range(10):
            key = "".join(rng.choice([it, it, it, upper(it), lower(it), it + "_", ""]) for it in name)
            is_alike = alike_form(key) == alike_form(name)
            got = json.loads(outcome(normalizer, json.dumps({key: 1})).output)
            assert got == ({name: 1} if is_alike else {}), (name, key)
            verdicts.add(is_alike)
    assert verdicts == {True, False}


def is_at(steps, path):
    """Whether the steps of a `keepKeys` pattern lead to this path."""
    if steps[:1] == ["**"]:
        return any(is_at(steps[1:], path[skipped:]) for skipped in range(len(path) + 1))
    if not steps or not path:
        return steps == path
    return (steps[0] == "*" or alike_form(steps[0]) == alike_form(path[0])) and is_at(steps[1:], path[1:])


def converted(item, rules, path):
    """The value with its keys converted. Raises KeyError at a collision that is an error."""
    if isinstance(item, list):
        return [converted(each, rules, [*path, str(index)]) for index, each in enumerate(item)]
    if not isinstance(item, Object):
        return item
    is_data, rivals = any(is_at(it.split("/")[1:], path) for it in rules["keepKeys"]), {}
    for key, member in item.members:
        rivals.setdefault(
            key if is_data or is_id(key, rules["keys"]) else convert(key, rules["keys"]), []
        ).append((key, member))
    kept = {"first": slice(1), "last": slice(-1, None), "error": slice(None)}[rules["collisions"]]
    members = []
    for name, group in rivals.items():
        first, *others = (converted(member, rules, [*path, key]) for key, member in group[kept])
        if any(write(other) != write(first) for other in others):
            raise KeyError(name)
        members.append((name, first))
    return Object(members)


def test_documents_convert_as_the_model_does():
    collisions = 0
    for rng in seeds(200):
        rules = {"keys": rng.choice(EVERY_STYLE), "collisions": rng.choice(["first", "last", "error"])}
        steps = ["*", "**", "0", "1", "USER_ID", "rates", "a"]
        patterns = [rng.choices(steps, k=rng.randrange(4)) for _ in range(rng.randrange(3))]
        rules["keepKeys"] = ["".join(f"/{step}" for step in pattern) for pattern in patterns]
        normalizers = all_paths(rules)
        for _ in range(8):
            item = documents.value(rng)
            try:
                wanted = write(converted(item, rules, [])).encode()
            except KeyError:
                wanted, collisions = None, collisions + 1
            data = spell(rng, item)
            assert [outcome(each, data).output for each in normalizers] == [wanted] * 2, shown(rules, data)
    assert collisions > 10
