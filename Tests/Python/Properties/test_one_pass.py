"""With no schema, the one-pass writer and the tape agree in bytes, report and errors."""

import documents
import pytest
from documents import Number, Object, damage, spell, value, write
from harness import all_paths, outcome, public_data, seeds, shown


def check(rules, inputs):
    """The handles are reused, so what their caches learn from one input meets the next."""
    one_pass, tape = all_paths(rules)
    passed = 0
    for data in inputs:
        found = outcome(tape, data)
        assert outcome(one_pass, data) == found, shown(rules, data[:2000])
        passed += found.error is None
    assert tape.ways.one_pass == 0
    return passed, one_pass.ways


def test_generated_and_damaged_documents():
    passed = in_one_pass = rows = 0
    for rng in seeds(250):
        inputs = [spell(rng, value(rng, repeats=rng.random() < 0.3)) for _ in range(6)]
        inputs += [damage(rng, rng.choice(inputs)) for _ in range(20)] + inputs
        rng.shuffle(inputs)
        count, ways = check(documents.rules(rng), inputs)
        passed += count
        in_one_pass += ways.one_pass
        rows += ways.rows
    assert in_one_pass > 0.8 * passed and rows > 0


def test_a_learned_spelling_does_not_hide_a_fault_at_any_byte():
    for rng in seeds(4):
        keys = rng.sample(documents.KEYS, k=3)
        data = spell(rng, [Object([(key, Object([(key, Number("1"))])) for key in keys])] * 2)
        places = range(len(data))
        changed = [data[:at] + rng.choice(documents.DAMAGE) + data[at + 1 :] for at in places]
        inputs = changed + [data[:at] for at in places]
        check({"keys": "camel"}, [each for other in inputs for each in (data, other)])


@pytest.mark.parametrize("size", [40, 254, 255, 256, 257, 700, 6000])
def test_wide_objects(size):
    for rng in seeds(4):
        inputs = []
        for twin in [None, "Key_{}", "key-{}", None, "Key_{}"]:
            members = [(f"Key_{index}", Number(str(index))) for index in range(size)]
            members[rng.randrange(size)] = ("inner", Object(members[: rng.choice([3, 300])]))
            if twin:
                key = twin.format(rng.choice([0, size - 1, rng.randrange(size)]))
                members.insert(rng.choice([size, rng.randrange(size)]), (key, None))
            inputs.append(write(rng.choice([Object(members), [Object(members)] * 2])).encode())
        check({**documents.rules(rng), "limits": {}}, inputs)


def test_deep_objects_with_a_key_that_repeats_after_its_subtree():
    for rng in seeds(60):
        inputs = []
        for _ in range(4):
            inner = Number("1")
            for _ in range(rng.choice([2, 30, 70, 140])):
                last = rng.choice(["a_b", "aB"]) if rng.random() < 0.01 else "z"
                inner = rng.choice([[inner], Object([("a_b", inner), (last, None)])])
            inputs.append(write(inner).encode())
        check(documents.rules(rng), inputs)


@pytest.mark.parametrize("rules", [{}, {"keys": "snake", "dates": "utc", "trim": True, "badText": "replace"}])
def test_strings_and_keys_of_every_length(rules):
    marks = [mark.encode() for mark in ["", "é", "€", "😀", "\\n", "\\u00e9", "\\ud83d\\ude00", "\\/"]]
    marks += [b"\xc3", b"\xf0\x9f\x98", b"\x80", b"\xed\xa0\x80", b"\\ud83d", b"\n"]
    strings = [
        b'"' + filler * before + mark + b"b" * after + b'"'
        for filler in (b"a", "я".encode())
        for before in range(70)
        for mark in marks
        for after in (0, 1, 33)
    ]
    check(rules, [each for string in strings for each in (string, b"{%s:%s}" % (string, string))])


def test_public_documents():
    for path in [*public_data("bench").glob("*.json"), *public_data("payloads").glob("*.json")]:
        for rules in ({}, {"keys": "camel", "dates": "utc", "epochKeys": ["*_at", "dt"]}):
            check(rules, [path.read_bytes()] * 2)


def test_a_root_at_any_place_in_the_document():
    def places(item):
        yield ""
        members = (
            item.members if isinstance(item, Object) else enumerate(item) if isinstance(item, list) else []
        )
        for key, each in members:
            step = str(key).replace("~", "~0").replace("/", "~1")
            yield from (f"/{step}{rest}" for rest in places(each))

    for rng in seeds(300):
        items = [value(rng, repeats=rng.random() < 0.3) for _ in range(3)]
        inputs = [spell(rng, item) for item in items] + [write(item).encode() for item in items]
        inputs += [damage(rng, rng.choice(inputs)) for _ in range(6)]
        for root in rng.choices(list(places(items[0])), k=4):
            check({**documents.rules(rng), "root": root + rng.choice(["", "", "", "/0", "/2"])}, inputs)


@pytest.mark.parametrize("root", ["/a", "/a/a", "/a/0", "/0/a", "/1", "/1/a", "/0/0", "/1/1", "/0/1/a"])
def test_a_root_among_small_documents_that_look_alike(root):
    def small(rng, depth):
        size = rng.randrange(4) if depth else 0
        if rng.random() < 0.1:
            return rng.randrange(100)
        if rng.random() < 0.5:
            return [small(rng, depth - 1) for _ in range(size)]
        return Object([(rng.choice("aab01"), small(rng, depth - 1)) for _ in range(size)])

    inputs = [write(small(rng, 4)).encode() for rng in seeds(1500)]
    for depth in (4, 512):
        check({"root": root, "limits": {"depth": depth}}, inputs)


def test_repeats_and_collisions_among_keys_that_a_full_cache_lacks():
    known = ["a_b", "c_d", "e"]
    filling = [Object([(key, None) for key in known])] + [Object([(f"k{n}", None)]) for n in range(6000)]
    start, inputs = write(filling).encode()[:-1], []
    for rng in seeds(120):
        keys = rng.choices([*known, "aB", "A-B", "cD", "x_y", "xY", *"pqrstuvw"], k=rng.randint(2, 5))
        inputs.append(b"%s,%s]" % (start, write(Object([(key, n) for n, key in enumerate(keys)])).encode()))
    check({"keys": "camel"}, inputs)
