"""Keys against a model written from the rule in docs/keys.md alone."""

import json
import re
import unicodedata

import documents
import pytest
from documents import STYLES, Object, spell, write
from harness import all_paths, outcome, seeds, shown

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


@pytest.mark.parametrize("style", EVERY_STYLE)
def test_keys_convert_as_the_model_does(style):
    normalizer = plainvalue.Normalizer(keys=style)
    for rng in seeds(4):
        keys = [generated_key(rng) for _ in range(1000)]
        for key, got in zip(keys, normalizer.loads(json.dumps([{key: 0} for key in keys])), strict=True):
            assert list(got) == [convert(key, style)], key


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
        rivals.setdefault(key if is_data else convert(key, rules["keys"]), []).append((key, member))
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
            assert [outcome(each, data).output for each in normalizers] == [wanted] * 3, shown(rules, data)
    assert collisions > 10
