"""Without a schema: output is exact, no loss is silent, and results are stable."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import documents
import pytest
from documents import Number, Object, damage, parse, spell, value, write
from harness import all_paths, outcome, seeds, shown, some

import plainvalue


def test_what_no_rule_touches_keeps_its_value():
    normalizers = all_paths({})
    for rng in seeds(800):
        document = value(rng)
        data = spell(rng, document)
        if rng.random() < 0.2:
            data = data.decode().encode(rng.choice(["utf-8-sig", "utf-16", "utf-32"]))
        for normalizer in normalizers:
            assert normalizer.normalize(data).decode() == write(document), data


def test_a_large_plain_document_is_within_the_work_budget():
    data = b'["' + b"a" * 40_000_000 + b'",{"a":[1]}]'
    assert plainvalue.normalize(data, schema={"items": {"minLength": 1}}) == data


def test_deep_pretty_output_is_refused_exactly_when_it_is_too_long():
    for rng in seeds(100):
        document = json.loads(write(value(rng)), parse_float=len)
        for _ in range(rng.randrange(10, 40)):
            document = rng.choice([[document], [[], '"[,', document], {"{": document, "}": {}}])
        data, wanted = json.dumps(document), json.dumps(document, indent=2, ensure_ascii=False).encode()
        fitting, short = (
            outcome(plainvalue.Normalizer(output="pretty", limits={"bytes": len(wanted) - less}), data)
            for less in (0, 1)
        )
        assert fitting.output == wanted and short.error["reason"] == "bytes", data


def test_pretty_is_laid_out_as_json_dumps():
    normalizers = all_paths({"output": "pretty"})
    for rng in seeds(300):
        document = json.loads(write(value(rng)), parse_float=len)
        wanted = json.dumps(document, indent=2, ensure_ascii=False)
        for normalizer in normalizers:
            assert normalizer.normalize(json.dumps(document)).decode() == wanted


def without_repeats(item, keeps, losers, path=""):
    if isinstance(item, list):
        return [without_repeats(each, keeps, losers, f"{path}/{index}") for index, each in enumerate(item)]
    if not isinstance(item, Object):
        return item
    kept = {}
    paths = {key: f"{path}/{key.replace('~', '~0').replace('/', '~1')}" for key, _ in item.members}
    for key, member in item.members:
        if key in kept:
            losers.append((paths[key], write(kept[key] if keeps == "last" else member)))
        if key not in kept or keeps == "last":
            kept[key] = member
    return Object([(key, without_repeats(each, keeps, losers, paths[key])) for key, each in kept.items()])


@pytest.mark.parametrize("keeps", ["first", "last"])
def test_every_losing_value_is_reported_with_its_place(keeps):
    normalizer, total = plainvalue.Normalizer(duplicates=keeps), 0
    for rng in seeds(700):
        document, losers = value(rng, repeats=True), []
        data = spell(rng, document)
        result = normalizer.run(data)
        assert result.json.decode() == write(without_repeats(document, keeps, losers))
        spans = [(each.path, data[each.offset :][: each.length]) for each in result.report.entries]
        assert sorted((path, write(parse(span))) for path, span in spans) == sorted(losers)
        assert result.report.counts == ({"duplicate": len(losers)} if losers else {})
        total += len(losers)
    assert total > 100


def test_a_lossy_rule_never_hides_broken_json():
    strict = plainvalue.Normalizer()
    schema = {"items": {"type": "null"}, "properties": {}, "default": 0, "x-on-invalid": "default"}
    lossy = plainvalue.Normalizer(schema=schema, lossy=True, unknown="drop", duplicates="error", root="/0")
    for rng in seeds(600):
        data = damage(rng, spell(rng, [value(rng, 2, repeats=True), value(rng, 2)]))
        if error := outcome(strict, data).error:
            assert outcome(lossy, data).error == error


def test_normalizing_again_changes_nothing():
    for rng in seeds(300):
        rules = some(rng, {"keys": documents.STYLES, "dates": ["iso", "utc"]}, 0.8)
        normalizer = plainvalue.Normalizer(rules, collisions="first")
        once = normalizer.run(spell(rng, value(rng, repeats=True))).json
        assert normalizer.run(once).json == once, shown(rules, once)


def test_earlier_calls_and_threads_change_nothing():
    for rng in seeds(40):
        rules = documents.rules(rng)
        inputs = [spell(rng, value(rng, repeats=True)) for _ in range(6)]
        inputs += [damage(rng, data) for data in inputs] + [b"[%s]" % b",".join(inputs * 20)]
        fresh = [outcome(plainvalue.Normalizer(rules), data) for data in inputs]
        shared = [plainvalue.Normalizer(rules)] * len(inputs) * 2
        with ThreadPoolExecutor(3) as threads:
            assert list(threads.map(outcome, shared, inputs * 2)) == fresh * 2, rules


def test_a_key_cache_that_fills_up_changes_nothing():
    for normalizer in all_paths({"keys": "snake"}):
        for start in range(0, 40_000, 8000):
            rows = range(start, start + 10_000)
            data, wanted = (
                write([Object([(f"{stem}{row}", Number("1")), ("id", None)]) for row in rows])
                for stem in ("someKey", "some_key")
            )
            assert normalizer.normalize(data).decode() == wanted


def test_the_locale_and_tz_change_nothing():
    rules = {"keys": "constant", "dates": "utc", "collisions": "first", "epochKeys": ["*"]}
    data = write([value(rng) for rng in seeds(50)] + documents.STRINGS).encode()
    script = f"""import locale, sys, plainvalue
locale.setlocale(locale.LC_ALL, "")
sys.stdout.buffer.write(plainvalue.Normalizer({rules}).run(sys.stdin.buffer.read()).json)"""
    for setting in ({"TZ": "Pacific/Apia", "LC_ALL": "C"}, {"TZ": "EST5EDT", "LC_ALL": "C.UTF-8"}):
        output = subprocess.check_output([sys.executable, "-c", script], input=data, env=os.environ | setting)
        assert output == plainvalue.Normalizer(rules).run(data).json
