"""Schemas that others wrote: the JSON Schema test suite, a sample of SchemaStore, and Stripe's API."""

import json
import re

import jsonschema
import pytest
from documents import parse, write
from harness import PROJECT, compiled, outcome, public_data
from jsonschema_specifications import REGISTRY

import plainvalue

PAGE = PROJECT / "Tests/README.md"
STANDARD = {"formats": [], "defaults": "ignore"}
METASCHEMAS = {uri: REGISTRY.contents(uri) for uri in REGISTRY}
DRAFTS = {
    "draft4": "http://json-schema.org/draft-04/schema#",
    "draft6": "http://json-schema.org/draft-06/schema#",
    "draft7": "http://json-schema.org/draft-07/schema#",
    "draft2019-09": "https://json-schema.org/draft/2019-09/schema",
    "draft2020-12": "https://json-schema.org/draft/2020-12/schema",
}


@pytest.fixture(scope="module")
def documents():
    """The suite's remotes and the metaschemas, as JSON."""
    folder = public_data("json-schema/remotes")
    remotes = {
        f"http://localhost:1234/{path.relative_to(folder).as_posix()}": json.loads(path.read_bytes())
        for path in folder.rglob("*.json")
    }
    return json.dumps({**remotes, **METASCHEMAS})


def examples(path, rules, documents="{}", draft="draft2020-12"):
    """Each test's name, normalizer, data as written, and verdict."""
    for group in parse(path.read_bytes()):
        group = dict(group.members)
        schema = group["schema"]
        if not isinstance(schema, bool) and "$schema" not in dict(schema.members):
            schema.members.append(("$schema", DRAFTS[draft]))
        text = write(schema)
        given = documents if re.search(r'Ref"|ref":\s*"[^#]|localhost', text) else "{}"
        normalizer = plainvalue.Normalizer(f'{json.dumps(rules)[:-1]},"schema":{text},"documents":{given}}}')
        for test in group["tests"]:
            test = dict(test.members)
            yield group["description"], normalizer, write(test["data"]), test["valid"]


def test_every_required_test_gets_the_standards_verdict(documents):
    counts, wrong = {}, []
    for draft in DRAFTS:
        for path in sorted(public_data(f"json-schema/{draft}").glob("*.json")):
            for name, normalizer, data, is_valid in examples(path, STANDARD, documents, draft):
                error = outcome(normalizer, data).error
                if (error and error["status"]) != (None if is_valid else "value"):
                    wrong.append((draft, path.stem, name, data, error))
                counts[draft] = counts.get(draft, 0) + 1
    assert not wrong
    table = "".join(f"| `{draft}` | {count:,} |\n" for draft, count in counts.items())
    assert table in PAGE.read_text(encoding="utf-8"), table


def test_the_optional_tests_pass_but_for_those_listed(documents):
    failing = set()
    for path in sorted(public_data("json-schema/draft2020-12/optional").glob("*.json")):
        for name, normalizer, data, is_valid in examples(path, STANDARD, documents):
            if (outcome(normalizer, data).error is None) != is_valid:
                failing.add((path.stem, name))
    page = PAGE.read_text(encoding="utf-8")
    assert failing == set(re.findall(r'^\| `optional/([\w-]+)` \| "(.*?)" \|', page, flags=re.M))


def test_formats_differ_from_the_suite_only_as_listed():
    accepted = []
    for path in sorted(public_data("json-schema/draft2020-12/optional/format").glob("*.json")):
        for _, normalizer, data, is_valid in examples(path, {"formats": [path.stem]}):
            output = outcome(normalizer, data).output
            assert output or not is_valid, data
            if output and not is_valid:
                accepted.append((path.stem, data, output.decode()))
    page = PAGE.read_text(encoding="utf-8")
    assert accepted == re.findall(r'^\| `([\w-]+)` \| `(".*")` \| `(".*")` \|$', page, flags=re.M)


def test_schemastore_is_judged_as_jsonschema_judges_it():
    folder, verdicts = public_data("schemastore"), []
    for path in sorted((folder / "schemas").glob("*.json")):
        schema = json.loads(path.read_bytes())
        normalizer = plainvalue.Normalizer({**STANDARD, "schema": schema})
        judge = jsonschema.validators.validator_for(schema)(schema)
        for sample in sorted(folder.glob(f"*test/{path.stem}/*.json")):
            data = sample.read_bytes()
            verdicts.append(judge.is_valid(json.loads(data)))
            assert (outcome(normalizer, data).error is None) == verdicts[-1], sample
    assert verdicts.count(True) > 150 and verdicts.count(False) > 30


def test_each_of_stripes_resources_takes_its_mock_object():
    api = json.loads(public_data("openapi/stripe.json").read_bytes())
    mocks = json.loads(public_data("openapi/stripe_fixtures.json").read_bytes())["resources"]
    components = api["components"]["schemas"]
    names = {schema["x-resourceId"]: name for name, schema in components.items() if "x-resourceId" in schema}
    properties = {
        key: {"$ref": f"stripe.json#/components/schemas/{names[key]}"} for key in mocks if key in names
    }
    assert len(properties) > 100
    normalizer = plainvalue.Normalizer(
        {"schema": {"properties": properties}, "documents": {"stripe.json": api}}
    )
    for key in properties:
        document = {key: mocks[key]}
        assert json.loads(normalizer.normalize(json.dumps(document))) == document


def test_the_limit_on_properties_is_the_documented_one():
    names = [f"p{index}" for index in range(65_536)]
    normalizer = plainvalue.Normalizer(schema={"required": names[1:]})
    assert outcome(normalizer, json.dumps(dict.fromkeys(names))).error is None
    assert '"p65535"' in outcome(normalizer, json.dumps(dict.fromkeys(names[:-1]))).error["message"]
    assert compiled({"schema": {"required": names}}) is None


@pytest.mark.parametrize("count", [12, 40])
@pytest.mark.parametrize("rules", [{}, {"keys": "camel", "coerce": True, "unknown": "drop"}])
def test_unions_under_all_of_are_never_too_complex(count, rules):
    def union(index):
        return {
            "oneOf": [{"properties": {name: {"type": "integer"}}, "required": [name]} for name in row(index)]
        }

    def row(index):
        return [f"{letter}{index}" for letter in "abc"]

    normalizer = plainvalue.Normalizer(
        {**rules, "schema": {"items": {"allOf": list(map(union, range(count)))}}}
    )
    item = {row(index)[index % 3]: index for index in range(count)}
    assert json.loads(normalizer.normalize(json.dumps([item] * 20))) == [item] * 20
    for index in (0, count - 1):
        fits_none, fits_two = {**item, row(index)[index % 3]: None}, {**item, row(index)[index % 3 - 1]: 0}
        # A branch that drops the other's member leaves a result that fits it alone.
        for wrong in [fits_none] if "unknown" in rules else [fits_none, fits_two]:
            assert outcome(normalizer, json.dumps([wrong])).error["status"] == "value"
