"""Inference, with the checks that hold for every sample."""

import json

from harness import shown

import plainvalue


def as_json(sample):
    return sample if isinstance(sample, str | bytes) else json.dumps(sample)


def infer(sample, **given):
    rules = plainvalue.infer(as_json(sample), given)
    assert "under these rules" not in rules["schema"].get("$comment", ""), shown(given, sample)
    assert all(rules[name] == value for name, value in given.items() if name != "schema")
    assert rules.keys() - given.keys() <= {"keys", "dateFormats", "schema"}
    return rules
