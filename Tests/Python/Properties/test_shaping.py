"""Generated rules, schemas and documents, judged by `jsonschema` and by equivalent schemas."""

import json
from collections import Counter

import pytest
import schemas
from documents import Object, spell, write
from harness import compiled, outcome, seeds, shown, some
from schemas import INVENTED, MARKER, Instances, Schemas, exact, fault_places, judge


def inputs(rng, schema, repeats=True):
    instances = Instances(rng, schema["$defs"], repeats)
    return [write(instances.near(schema)).encode() for _ in range(10)]


def splits_for_ever(rules, found):
    """A recursive schema can ask for the parts of a string to be split again without end."""
    return "x-split" in json.dumps(rules) and found.error and found.error["status"] == "limit"


def successes(rounds):
    total = 0
    for rng in seeds(rounds):
        rules = {**schemas.rules(rng), "schema": Schemas(rng).whole()}
        if normalizer := compiled(rules):
            found = [(data, outcome(normalizer, data)) for data in inputs(rng, rules["schema"])]
            for data, each in found:
                if each.error and not splits_for_ever(rules, each):
                    assert each.error["status"] in ("value", "key"), shown(rules, data)
            passed = [(data, each) for data, each in found if not each.error]
            total += len(passed)
            yield rules, passed
    assert total > 2 * rounds


def test_output_satisfies_the_schema():
    def distinct(members):
        assert len(dict(members)) == len(members)

    for rules, passed in successes(1000):
        is_valid = judge(rules["schema"])
        for data, result in passed:
            assert is_valid(result.output), f"{shown(rules, data)}\noutput {result.output}"
            json.loads(result.output, object_pairs_hook=distinct)


def test_every_element_is_in_the_output_or_in_the_report():
    seen = Counter()
    for rules, passed in successes(1000):
        rewrites = any(name in json.dumps(rules) for name in ("x-extract", "x-epoch-unit"))
        if "x-plainvalue-path" in json.dumps(rules):  # which reads a value, and leaves it where it was
            continue
        for data, (output, report, _) in passed:
            context = f"{shown(rules, data)}\noutput {output}\n{report}"
            assert Counter(entry.action for entry in report.entries) == report.counts, context
            seen.update(report.counts)
            losses = [
                entry
                for entry in report.entries
                if entry.action not in ("coerced", "filled", "unknown", "unconverted")
            ]
            spans = [data[entry.offset :][: entry.length] for entry in losses]
            kept = Counter(MARKER.findall(output))
            for marker in MARKER.findall(data):
                covering = [span for span in spans if marker in span]
                assert kept[marker] == 1 or (not kept[marker] and (covering or rewrites)), context
                # A part of a string, or a collected list, is reported at the value that it came from.
                if kept[marker] and "x-collect" not in json.dumps(rules):
                    assert all(span.startswith(b'"') for span in covering), context
            invented = report.counts.get("filled", 0) + report.counts.get("defaulted", 0)
            assert output.count(b"%d" % INVENTED) <= invented, context
    assert seen.keys() == {
        "dropped",
        "defaulted",
        "nulled",
        "duplicate",
        "coerced",
        "filled",
        "omitted",
        "unknown",
        "unconverted",
    }


def test_a_path_and_a_span_name_the_same_value():
    for rng in seeds(600):
        rules = {**schemas.rules(rng), "schema": Schemas(rng).whole()}
        if not (normalizer := compiled(rules)):
            continue
        for data in inputs(rng, rules["schema"], repeats=False):
            for entry in outcome(normalizer, data).report.entries:
                found = json.loads(data)
                for step in entry.path.split("/")[1:]:
                    found = found[int(step) if isinstance(found, list) else step]
                spanned = json.loads(data[entry.offset :][: entry.length])
                is_key = "x-plainvalue-rows" in json.dumps(rules) and entry.path.endswith(f"/{spanned}")
                assert found == spanned or is_key, shown(rules, data)


def test_a_schema_that_only_checks_gives_the_verdict_of_jsonschema():
    verdicts = Counter()
    for rng in seeds(900):
        rules = {"schema": Schemas(rng, shapes=False).whole()}
        normalizer, is_valid = compiled(rules), judge(rules["schema"])
        assert normalizer, rules
        for data in inputs(rng, rules["schema"], repeats=False):
            output = outcome(normalizer, data).output
            assert (output is not None) == is_valid(data), shown(rules, data)
            assert output is None or exact(output) == exact(data), shown(rules, data)
            verdicts[output is None] += 1
    assert min(verdicts[True], verdicts[False]) > verdicts.total() / 5


def lies_in(path, places):
    return any(f"{path}/".startswith(f"{place}/") for place in places)


def test_all_errors_lie_where_jsonschema_finds_them():
    """We point at the item for which `jsonschema` blames a container, and do not look into a value that is
    wrong as a whole."""
    of_items = {
        "additionalProperties",
        "items",
        "unevaluatedItems",
        "unevaluatedProperties",
        "anyOf",
        "oneOf",
    }
    of_keys = {"maxLength", "pattern"}
    of_the_whole = {"false", "type", "enum", "const", "anyOf", "oneOf"}
    several = 0
    for rng in seeds(900):
        rules = {"errors": "all", "schema": Schemas(rng, shapes=False).whole()}
        normalizer = compiled(rules)
        for data in inputs(rng, rules["schema"], repeats=False):
            error, theirs = outcome(normalizer, data).error, fault_places(rules["schema"], data)
            ours = {(each["path"], each["reason"]) for each in (error["errors"] if error else ())}
            several += len(dict(ours)) > 1
            unopened = [path for path, reason in ours if reason in of_the_whole]
            for place, _ in theirs:
                is_found = any(lies_in(path, [place]) for path, _ in ours)
                assert is_found or lies_in(place, unopened), f"{place}\n{shown(rules, data)}"
            blamed = [place for place, keyword in theirs if keyword in {None, *of_items, *of_keys}]
            for path, _ in ours:
                is_union = (path, "anyOf") in ours or (path, "oneOf") in ours
                if is_union and any(lies_in(place, [path]) for place, _ in theirs):
                    continue  # what stands beside a union is part of each branch
                assert path in dict(theirs) or lies_in(path, blamed), f"{path}\n{shown(rules, data)}"
    assert several > 200


def test_wrapping_a_schema_changes_no_result():
    for rng in seeds(500):
        rules, maker = schemas.rules(rng), Schemas(rng)
        inner, definitions = maker.any(2), maker.definitions()
        forms = [{"allOf": [inner]}, {"$ref": "#/$defs/it"}, {"anyOf": [inner]}, {"oneOf": [False, inner]}]
        forms = [{**form, "$defs": {**definitions, "it": inner}} for form in forms]
        normalizers = [compiled({**rules, "schema": form}) for form in forms]
        for data in inputs(rng, forms[0]) if normalizers[0] else []:
            wanted, *others = (outcome(normalizer, data) for normalizer in normalizers)
            for form, got in zip(forms[1:], others, strict=True):
                context = shown({**rules, "schema": form}, data)
                assert (got.output, got.report.counts) == (wanted.output, wanted.report.counts), context


def test_a_union_gives_the_result_of_a_branch_that_passes_alone():
    for rng in seeds(700):
        rules, maker = schemas.rules(rng), Schemas(rng)
        union = {"anyOf": maker.branches(1), "$defs": maker.definitions()}
        # Where members are unknown, the branches that pass lend the winner their names.
        rules.pop("unknown", None)
        if "x-unknown" in json.dumps(union) or not (normalizer := compiled({**rules, "schema": union})):
            continue
        alone = [{"allOf": [branch], "$defs": union["$defs"]} for branch in union["anyOf"]]
        alone = [compiled({**rules, "schema": schema}) for schema in alone]
        for data in inputs(rng, union):
            got, context = outcome(normalizer, data), shown({**rules, "schema": union}, data)
            if splits_for_ever(union, got):
                continue
            passing = [each for branch in alone if not (each := outcome(branch, data)).error]
            results = [(each.output, each.report.counts) for each in passing]
            assert not passing if got.error else (got.output, got.report.counts) in results, context


def with_a_repeat(item):
    """Each object's first member is given again, which takes its keys off the cached path."""
    if isinstance(item, Object):
        return Object([(key, with_a_repeat(each)) for key, each in item.members] + item.members[:1])
    return list(map(with_a_repeat, item)) if isinstance(item, list) else item


def test_spelling_repeats_and_earlier_calls_change_no_output():
    for rng in seeds(600):
        schema = Schemas(rng).whole()
        rules = {**schemas.rules(rng), "duplicates": "first", "schema": schema}
        if not (reused := compiled(rules)):
            continue
        for _ in range(6):
            item = Instances(rng, schema["$defs"]).near(schema)
            wanted = outcome(compiled(rules), write(item))
            assert outcome(reused, write(item)) == wanted, shown(rules, write(item))
            # A value that becomes JSON text keeps its repeated keys.
            repeated = item if "contentMediaType" in json.dumps(schema) else with_a_repeat(item)
            for data in (spell(rng, item), spell(rng, repeated)):
                assert outcome(reused, data).output == wanted.output, shown(rules, data)


def test_the_branch_that_finds_most_wins_then_the_fewest_recoveries_then_no_coercion():
    contested = 0
    for rng in seeds(500):
        rules = {"coerce": True, "lossy": True, "report": "all"}
        kinds = [{"type": kind} for kind in ("integer", "string", "boolean")] + [
            {"const": "1"},
            {"const": "a"},
        ]
        kinds += [{"type": "array", "items": {"type": "integer"}}, {"default": 0}, {}, {}]
        branches = [
            {"properties": {name: rng.choice(kinds) for name in rng.sample("abc", rng.randint(1, 3))}}
            for _ in range(3)
        ]
        union = compiled({**rules, "schema": {"anyOf": branches}})
        alone = [compiled({**rules, "schema": branch}) for branch in branches]
        for _ in range(8):
            item = {
                name: rng.choice([1, "1", "a", True, ["a", "a"]])
                for name in rng.sample("abc", rng.randint(1, 3))
            }
            ranked = [
                (
                    (
                        len(item.keys() & branch["properties"]),
                        -counts.get("dropped", 0),
                        "coerced" not in counts,
                    ),
                    each,
                )
                for branch, normalizer in zip(branches, alone, strict=True)
                if not (each := outcome(normalizer, json.dumps(item))).error
                for counts in [each.report.counts]
            ]
            if ranked:
                contested += len({each.output for _, each in ranked}) > 1
                wanted = max(ranked, key=lambda pair: pair[0])[1]
                assert outcome(union, json.dumps(item)) == wanted, (branches, item)
    assert contested > 500


def test_members_found_further_in_break_a_tie():
    def branch(rng, depth):
        """Each object's default shows which branch won."""
        if depth == 0:
            return {}
        properties = {name: branch(rng, depth - 1) for name in rng.sample("abc", rng.randrange(4))}
        return {"items": branch(rng, depth - 1), "properties": {**properties, "z": {"default": rng.random()}}}

    def value(rng, depth):
        if depth == 0:
            return 1
        if rng.random() < 0.3:
            return [value(rng, depth - 1) for _ in range(2)]
        return {name: value(rng, depth - 1) for name in rng.sample("abc", rng.randint(1, 2))}

    def found(schema, item):
        if isinstance(item, list):
            return 0, sum(sum(found(schema.get("items", {}), each)) for each in item)
        names = item.keys() & schema.get("properties", {}) if isinstance(item, dict) else ()
        return len(names), sum(sum(found(schema["properties"][name], item[name])) for name in names)

    contested = 0
    for rng in seeds(600):
        branches, item = [branch(rng, 3) for _ in range(3)], value(rng, 3)
        winner = max(branches, key=lambda schema: found(schema, item))
        contested += winner is not max(branches, key=lambda schema: found(schema, item)[0])
        got, wanted = (
            outcome(compiled({"schema": it}), json.dumps(item)) for it in ({"anyOf": branches}, winner)
        )
        assert got == wanted, (branches, item)
    assert contested > 50


def test_remembering_how_unions_ended_changes_no_result():
    """Verdicts are kept only once a document has taken much work, which the first element can see to."""
    costly = {"anyOf": [{"items": {"$ref": "#/$defs/costly"}, "minItems": size} for size in (2, 1, 0)]}
    twice = {"anyOf": [{"prefixItems": [{"$ref": "#/$defs/it"}], "minItems": size} for size in (2, 1)]}
    compared = 0
    for rng in seeds(250):
        rules, maker = schemas.rules(rng), Schemas(rng)
        inner = {"items": {rng.choice(["anyOf", "oneOf"]): maker.branches(2)}, "x-lossy": True}
        definitions = {**maker.definitions(), "it": inner, "costly": costly}
        forms = [
            {**rules, "schema": {"prefixItems": [it, twice], "$defs": definitions}} for it in ({}, costly)
        ]
        plain, remembering = map(compiled, forms)
        for data in inputs(rng, {**inner["items"], "$defs": definitions}) if plain else []:
            data = b"[%s,[[%s]]]" % (b"[" * 14 + b"]" * 14, data)
            wanted = outcome(plain, data)
            if not splits_for_ever(definitions, wanted):
                assert outcome(remembering, data) == wanted, shown(forms[1], data)
                compared += 1
    assert compared > 1000


def test_unions_inside_unions_beside_other_keywords():
    """A union may be reached by several ways, and after it has been split."""

    def nested(rng, depth):
        schema = some(rng, {"type": ["integer", "number"], "minimum": [1, 2], "multipleOf": [2]}, 0.2)
        for keyword in ("anyOf", "oneOf", "allOf") if depth else ():
            if rng.random() < 0.4:
                schema[keyword] = [nested(rng, depth - 1) for _ in range(rng.randint(1, 2))]
        return schema | (some(rng, {"$ref": ["#/$defs/shared"]}, 0.2) if depth == 2 else {})

    for rng in seeds(600):
        schema = {**nested(rng, 3), "$defs": {"shared": nested(rng, 1)}}
        normalizer, is_valid = compiled({"schema": schema}), judge(schema)
        for data in (b"0", b"1", b"2", b"2.5", b"null"):
            error = outcome(normalizer, data).error
            assert (error and error["status"]) == (None if is_valid(data) else "value"), shown(schema, data)


@pytest.mark.parametrize(("data", "is_valid"), [("[1]", False), ('["a"]', True)])
def test_a_condition_that_doubles_at_each_level_is_judged_once_for_each(data, is_valid):
    levels = {str(index): {"allOf": [{"$ref": f"#/$defs/{index + 1}"}] * 2} for index in range(60)}
    schema = {"not": {"$ref": "#/$defs/0"}, "$defs": {**levels, "60": {"items": {"type": "integer"}}}}
    error = outcome(compiled({"schema": schema}), data).error
    assert (error and error["reason"]) == (None if is_valid else "not")
