"""`pattern` and `x-extract` against Python's `re`, on the syntax that the two share."""

import json
import re

from harness import seeds

import plainvalue

ATOMS = [
    "a",
    "b",
    "c",
    "é",
    "😀",
    ".",
    r"\d",
    r"\w",
    r"\W",
    r"\s",
    r"\.",
    "[ab]",
    "[^a]",
    "[a-c0-9é]",
    r"[^\d ]",
]
REPEATS = ["", "", "", "*", "+", "?", "*?", "+?", "??", "{2}", "{1,3}", "{2,}", "{0,2}?", "{0,40}"]


def sequence(rng, depth):
    parts = [rng.choice(ATOMS) + rng.choice(REPEATS) for _ in range(rng.randrange(3))]
    if depth and rng.random() < 0.6:
        # The dialects differ on a repeated group that captures, or that can match nothing.
        if rng.random() < 0.5:
            parts.append(f"({pattern(rng, depth - 1)})")
        else:
            choices = (rng.choice(ATOMS) + sequence(rng, 0) for _ in range(rng.randint(1, 2)))
            parts.append(f"(?:{'|'.join(choices)}){rng.choice(REPEATS)}")
    if rng.random() < 0.15:
        parts.append(rng.choice([r"\b", r"\B"]))
    rng.shuffle(parts)
    return rng.choice(["", "", "^"]) + "".join(parts) + rng.choice(["", "", "$"])


def pattern(rng, depth=2):
    return "|".join(sequence(rng, depth) for _ in range(rng.choice([1, 1, 2])))


def each_or_null(schema, texts):
    rules = {"schema": {"items": {**schema, "x-on-invalid": "null"}}}
    return json.loads(plainvalue.Normalizer(rules).run(json.dumps(texts)).json)


def test_matches_and_extracts_what_re_does():
    matched = 0
    for rng in seeds(1500):
        source = pattern(rng)
        texts = ["".join(rng.choices("aabbc1 .é😀\n", k=rng.randint(1, 9))) for _ in range(20)]
        oracle = re.compile(source.replace("$", r"\Z"), re.ASCII)
        matches = [oracle.search(text) for text in texts]
        assert each_or_null({"pattern": source}, texts) == [it and it.string for it in matches], source
        parts = [it and it[1 if oracle.groups and it[1] is not None else 0] for it in matches]
        assert each_or_null({"x-extract": source}, texts) == parts, (source, texts)
        matched += sum(map(bool, matches)) not in (0, len(texts))
    assert matched > 500
