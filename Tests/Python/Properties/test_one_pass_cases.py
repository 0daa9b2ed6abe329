"""Each worked example with one more rule, for every rule, gives the same on both ways."""

import json

import pytest
from harness import PROJECT, compiled
from test_one_pass_shaped import check

ADDITIONS = json.loads((PROJECT / "Tests/C/Support/vocabulary.json").read_bytes())["rules"]


@pytest.mark.parametrize(
    "path", sorted((PROJECT / "Tests/Cases").glob("*.jsonl")), ids=lambda path: path.stem
)
def test_one_more_rule(path):
    inputs = {}
    for case in map(json.loads, path.read_bytes().splitlines()):
        data = case["input"].encode() if "input" in case else bytes.fromhex(case["inputHex"])
        inputs.setdefault(json.dumps(case["rules"]), []).append(data)
    jobs = [({**json.loads(rules), **more}, each) for rules, each in inputs.items() for more in ADDITIONS]
    found = [check(rules, each) for rules, each in jobs if compiled(rules)]
    assert len(found) >= len(ADDITIONS)
