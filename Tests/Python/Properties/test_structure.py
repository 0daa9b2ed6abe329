"""`nest`, `flatten`, `x-table` and `duplicates: list`, beside plain Python."""

import json

from harness import seeds

import plainvalue

KEYS = ["a", "b", "a_b", "é", 'q"', "back\\slash", "long key", "0"]


def tree(rng, depth):
    form = rng.randrange(5) if depth else 0
    if form > 1:
        return {key: tree(rng, depth - 1) for key in rng.sample(KEYS, rng.randrange(4))}
    return [tree(rng, depth - 1) for _ in range(rng.randrange(3))] if form else rng.choice([1, None, "x.y"])


def flat(value, separator):
    if not isinstance(value, dict):
        return [flat(each, separator) for each in value] if isinstance(value, list) else value
    members = {}
    for key, item in value.items():
        inner = flat(item, separator)
        lifts = isinstance(item, dict) and item
        members |= {key + separator + name: each for name, each in inner.items()} if lifts else {key: inner}
    return members


def compact(value):
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False).encode()


def test_nest_undoes_flatten():
    for rng in seeds(300):
        separator, value = rng.choice([".", "::", "\n"]), tree(rng, 4)
        # Kept keys send the document to the tape.
        way = rng.choice([{}, {"keepKeys": ["/none"]}])
        flattened = plainvalue.normalize(json.dumps(value), {"flatten": separator, **way})
        assert flattened == compact(flat(value, separator))
        assert plainvalue.normalize(flattened, {"nest": separator}) == compact(value)


def test_both_kinds_of_table_give_their_rows():
    for rng in seeds(100):
        names = rng.sample(KEYS, rng.randint(1, 4))
        rows = [[tree(rng, rng.choice([0, 0, 0, 2])) for _ in names] for _ in range(rng.randrange(4))]
        columns = {name: [row[index] for row in rows] for index, name in enumerate(names)}
        expected = compact([dict(zip(names, row, strict=True)) for row in rows])
        for kind, table in (("header", [names, *rows]), ("columns", columns)):
            schema = {"type": "array", "x-table": kind, "items": {"type": "object"}}
            assert plainvalue.normalize(json.dumps(table), {"schema": schema}) == expected


def test_every_value_of_a_repeated_key_is_listed():
    def text(rng, depth):
        if not depth or rng.random() < 0.3:
            return rng.choice(["1", "[2]", '"a"'])
        keys = rng.choices(['"a"', '"\\u0061"', '"b"', '"c"'], k=rng.randrange(5))
        return "{" + ",".join(f"{key}:{text(rng, depth - 1)}" for key in keys) + "}"

    def listing(members):
        values = {key: [item for name, item in members if name == key] for key, _ in members}
        return {key: items if len(items) > 1 else items[0] for key, items in values.items()}

    for rng in seeds(200):
        data = text(rng, 3)
        expected = compact(json.loads(data, object_pairs_hook=listing))
        assert plainvalue.normalize(data, {"duplicates": "list"}) == expected
