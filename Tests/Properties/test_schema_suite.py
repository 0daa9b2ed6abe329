"""The JSON Schema test suite, and the tables of docs/schema.md that tell how it goes."""

import json
import re
from collections import Counter

import pytest
from documents import parse, write
from harness import PROJECT, compiled, outcome, public_data

import plainvalue

PAGE = PROJECT / "docs/schema.md"
# These two expect `format` to be an annotation, and a metaschema to turn keywords off.
LEFT_OUT = {"format.json", "vocabulary.json"}


def examples(path):
    """Each test's rules (None if refused), data as written, and verdict."""
    for group in parse(path.read_bytes()):
        group = dict(group.members)
        normalizer = compiled(f'{{"schema":{write(group["schema"])}}}')
        for test in group["tests"]:
            test = dict(test.members)
            yield normalizer, write(test["data"]), test["valid"]


def test_no_verdict_is_wrong_and_the_table_is_true():
    right, refused = Counter(), Counter()
    for path in sorted(public_data("json-schema/draft2020-12").glob("*.json")):
        for normalizer, data, is_valid in examples(path) if path.name not in LEFT_OUT else []:
            (right if normalizer else refused)[path.stem] += 1
            if normalizer:
                assert (outcome(normalizer, data).error is None) == is_valid, (normalizer, data)
    assert right.total() >= 640
    groups = [[name for name in right if not refused[name]], [name for name in refused if not right[name]]]
    groups[1:1] = [[name] for name in right if refused[name]]
    rows = [
        f"| {', '.join(f'`{name}`' for name in names)} "
        f"| {sum(right[name] for name in names)} | {sum(refused[name] for name in names)} |\n"
        for names in groups
    ]
    table = "".join(rows) + f"| all | {right.total()} | {refused.total()} |\n"
    assert table in PAGE.read_text(encoding="utf-8"), table


@pytest.mark.parametrize("name", ["date", "date-time", "uuid", "uri"])
def test_formats_differ_from_the_suite_only_as_listed(name):
    accepted = []
    path = public_data(f"json-schema/draft2020-12/optional/format/{name}.json")
    for normalizer, data, is_valid in examples(path):
        output = outcome(normalizer, data).output
        assert output or not is_valid, data
        if output and not is_valid:
            accepted.append((data, output.decode()))
    page = PAGE.read_text(encoding="utf-8")
    assert accepted == re.findall(rf'^\| `{name}` \| `(".*")` \| `(".*")` \|$', page, flags=re.M)


def test_the_limit_on_properties_is_the_documented_one():
    names = [f"p{index}" for index in range(65_536)]
    normalizer = plainvalue.Normalizer(schema={"required": names[1:]})
    assert outcome(normalizer, json.dumps(dict.fromkeys(names))).error is None
    assert '"p65535"' in outcome(normalizer, json.dumps(dict.fromkeys(names[:-1]))).error["message"]
    assert compiled({"schema": {"required": names}}) is None


def test_unions_that_multiply_are_refused_when_compiled():
    unions = [{"anyOf": [{"minimum": index}, {"maximum": index}]} for index in range(40)]
    with pytest.raises(plainvalue.Error, match="too complex"):
        plainvalue.Normalizer(schema={"allOf": unions})
