"""`pattern` and `x-extract` against Python's `re`, on the syntax that the two share, and against Node."""

import json
import re
import shutil
import subprocess

import pytest
from harness import compiled, public_data, seeds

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
    if depth and rng.random() < 0.2:
        parts.append(f"(?{rng.choice('=!')}{pattern(rng, depth - 1)})")
    if rng.random() < 0.1:
        # `re` looks behind only by a fixed length.
        parts.append(f"(?<{rng.choice('=!')}{''.join(rng.choices(ATOMS, k=rng.randint(1, 2)))})")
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


# For each [pattern, texts]: null if the pattern is not valid, else what `x-extract` takes from each text.
IN_NODE = """
const jobs = JSON.parse(require("fs").readFileSync(0, "utf8"));
console.log(JSON.stringify(jobs.map(([source, texts]) => {
  let regex;
  try { regex = new RegExp(source, process.argv[1]); } catch { return null; }
  return texts.map((text) => regex.exec(text)).map((match) => match && (match[1] ?? match[0]));
})));
"""


def held_to_node(jobs, flags):
    """Gives the number of patterns that took some texts and not others."""
    if not shutil.which("node"):
        pytest.skip("node is not installed")
    command = ["node", "-e", IN_NODE, flags]
    answers = subprocess.run(command, input=json.dumps(jobs).encode(), capture_output=True, check=True).stdout
    telling = 0
    for (source, texts), parts in zip(jobs, json.loads(answers), strict=True):
        if parts is None:
            assert compiled({"schema": {"pattern": source}}) is None, source
            continue
        assert each_or_null({"x-extract": source}, texts) == parts, (source, texts)
        taken = [None if part is None else text for text, part in zip(texts, parts, strict=True)]
        assert each_or_null({"pattern": source}, texts) == taken, (source, texts)
        telling += 0 < parts.count(None) < len(parts)
    return telling


def any_pattern(rng, depth):
    """Groups of every kind, nested and repeated at will."""

    def term():
        if depth and rng.random() < 0.45:
            opening = rng.choice(["(", "(", "(?:", "(?=", "(?!", "(?<=", "(?<!"])
            repeat = rng.choice(REPEATS[:-1]) if opening in ("(", "(?:") else ""
            return f"{opening}{any_pattern(rng, depth - 1)}){repeat}"
        if rng.random() < 0.15:
            return rng.choice(["^", "$", r"\b", r"\B"])
        return rng.choice([*ATOMS, r"\p{Lu}", r"[^\p{L}é]", "[À-ü]"]) + rng.choice(REPEATS[:-1])

    return "|".join("".join(term() for _ in range(rng.randrange(4))) for _ in range(rng.choice([1, 1, 2])))


def test_lookaround_agrees_with_node():
    jobs = []
    for rng in seeds(1500):
        start = rng.choice(["", "", "^", f"^(?={any_pattern(rng, 1)})", f"^(?!{any_pattern(rng, 0)})"])
        # Node tries assertions in the middle of a surrogate pair, so the texts have none.
        texts = ["".join(rng.choices("aaabbc1 .éÉЖ\n", k=rng.randrange(8))) for _ in range(16)]
        jobs.append((start + any_pattern(rng, rng.randrange(4)), texts))
    assert held_to_node(jobs, "u") > 400


def test_loose_spellings_agree_with_node_without_the_u_flag():
    pieces = [*"{{}}[[]]--,,0148ac^*?", "{1}", "{1,", "(?=a)", *(f"\\{it}" for it in "0148wdcxkyB-]")]
    jobs = []
    for rng in seeds(2000):
        source = "".join(rng.choices(pieces, k=rng.randint(1, 6)))
        alphabet = source + "\0\1\4\10\14\21!a-"
        texts = ["".join(rng.choices(alphabet, k=rng.randrange(9))) for _ in range(14)]
        jobs.append((source, [source, source.replace("\\", ""), *texts]))
    assert held_to_node(jobs, "") > 600


def test_a_long_text_gets_its_verdict_past_the_end_of_the_table():
    for source in ["^[a-z]{1,3000}$", "a[ab]{14}$", "^(?=.{2500,}$)(?!.*c)"]:
        for rng in seeds(3):
            texts = ["".join(rng.choices("ab", k=length)) for length in (20, 2000, 2499, 2500, 3000, 3001)]
            wanted = [text if re.search(source, text) else None for text in texts]
            assert each_or_null({"pattern": source}, texts) == wanted, source


def test_every_pattern_in_the_public_schemas_compiles():
    patterns = set()

    def note(members):
        if isinstance(members.get("pattern"), str):
            patterns.add(members["pattern"])
        if isinstance(members.get("patternProperties"), dict):
            patterns.update(members["patternProperties"])
        return members

    for folder in ("schemastore/schemas", "json-schema"):
        for path in public_data(folder).rglob("*.json"):
            json.loads(path.read_bytes(), object_hook=note)
    assert len(patterns) > 100
    assert [it for it in patterns if compiled({"schema": {"pattern": it}}) is None] == []
