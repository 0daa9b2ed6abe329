"""Inference, with the checks that hold for every sample."""

import json

from harness import shown

import plainvalue


def as_json(sample):
    return sample if isinstance(sample, str | bytes) else json.dumps(sample)


def infer(sample, **given):
    rules = plainvalue.infer(as_json(sample), given)
    assert "under these rules" not in rules["schema"].get("$comment", ""), shown(given, sample)
    assert all(rules[name] == value for name, value in given.items() if name not in ("schema", "inference"))
    assert rules.keys() - given.keys() <= {"keys", "wrappers", "decode", "dateFormats", "schema"}
    assert "inference" not in rules
    return rules


def clean(sample, **given):
    """A problem in the report is a warning, which fails the test."""
    return plainvalue.loads(as_json(sample), infer(sample, **given))


def rows(name, values):
    return [{name: value} for value in values]


def column(name, values, **given):
    """The schema of one member, and its clean values."""
    sample = rows(name, values)
    (schema,) = infer(sample, **given)["schema"]["items"]["properties"].values()
    return schema, [value for row in clean(sample, **given) for value in row.values()]
