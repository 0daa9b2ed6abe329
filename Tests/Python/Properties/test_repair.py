"""JSON5, repaired and cut-off text mean what outside readers say, and keep their places."""

import doctest
import json
import math
import re

import documents
import pyjson5
import pytest
from documents import Number, Object, damage, spell, value, write
from harness import PROJECT, outcome, public_data, seeds, shown, some, stream_outcome
from messy import Speller, plain

from plainvalue import Normalizer

SYNTAXES = ["strict", "relaxed", "json5", "repair"]
JSON5 = Normalizer({"syntax": "json5", "nonFinite": "null", "report": "all"})
REPAIR = Normalizer({"syntax": "repair", "report": "all"})


def finite(found):
    if isinstance(found, dict):
        return {key: finite(item) for key, item in found.items()}
    if isinstance(found, list | tuple):
        return [finite(item) for item in found]
    return None if isinstance(found, float) and not math.isfinite(found) else found


def test_the_json5_suite():
    suffixes = {".json": True, ".json5": True, ".js": False, ".txt": False}
    paths = [path for path in public_data("json5-tests").glob("*/*") if path.suffix in suffixes]
    assert len(paths) == 113
    for path in paths:
        got = outcome(JSON5, path.read_bytes())
        assert (got.error is None) == suffixes[path.suffix], (path, got.error)
        if not got.error:
            assert json.loads(got.output) == finite(pyjson5.loads(path.read_bytes().decode())), path


def test_valid_json_is_the_same_under_every_syntax():
    readers = [
        Normalizer({"syntax": syntax, "truncated": truncated, "report": "all"})
        for syntax in SYNTAXES
        for truncated in ("error", "keep")
    ]
    for rng in seeds(200):
        wanted = value(rng)
        data = spell(rng, wanted)
        for reader in readers:
            got = outcome(reader, data)
            assert (got.output, got.report.counts) == (write(wanted).encode(), {}), data
        # After a comment the repair pass reads it, and must find nothing else to mend.
        got = outcome(REPAIR, b"/**/" + data)
        assert (got.output, got.report.counts) == (write(wanted).encode(), {"respelled": 1}), data


def test_json5_has_the_value_that_pyjson5_gives_it():
    for rng in seeds(600):
        wanted = value(rng)
        data = Speller(rng).whole(wanted)
        got = outcome(JSON5, data)
        assert (got.output, got.report.counts) == (write(wanted).encode(), {}), (data, got.error)
        if b"1e400" not in data:
            assert same(got.output, data), data


def same(output, data):
    """pyjson5 rounds long fractions its own way, so numbers are compared to 12 digits."""

    def rounded(found):
        return json.loads(json.dumps(found), parse_float=lambda text: float(f"{float(text):.12g}"))

    return rounded(json.loads(output)) == rounded(pyjson5.loads(data.decode()))


def test_what_relaxed_reads_has_the_same_value_under_json5_and_repair():
    relaxed = Normalizer({"syntax": "relaxed", "nonFinite": "null", "badText": "replace"})
    others = [
        Normalizer({"syntax": each, "nonFinite": "null", "badText": "replace"}) for each in SYNTAXES[2:]
    ]
    for rng in seeds(600):
        data = damage(rng, spell(rng, value(rng, 2)).replace(b"\n", rng.choice([b"/* \xff ` */", b"// {\n"])))
        wanted = outcome(relaxed, data)
        if not wanted.error and "\u2028".encode() not in data:
            assert [outcome(other, data).output for other in others] == [wanted.output] * 2, data


def python_data(rng, found):
    """With tuples, and characters that `repr` escapes in each of its ways."""
    if isinstance(found, dict):
        return {key: python_data(rng, item) for key, item in found.items()}
    if isinstance(found, list):
        return rng.choice([list, tuple])(python_data(rng, item) for item in found)
    if isinstance(found, str):
        return found + rng.choice(["", "", "'", "'\"", "\x07\x85", "\U000e0001", "\\d", "“‘", "```"])
    return rng.choice([math.nan, -math.inf, 1e22]) if rng.random() < 0.05 else found


def test_pythons_repr_comes_back_equal():
    reader = Normalizer({"syntax": "repair", "nonFinite": "null"})
    for rng in seeds(600):
        wanted = python_data(rng, plain(value(rng)))
        data = rng.choice([repr, ascii])(wanted).encode()
        got = outcome(reader, data)
        # A string with an apostrophe gets double quotes, in which such an escape may be a part of a path.
        if got.error and "a part of a path" in got.error["message"]:
            assert re.match(rb"\\x(7f|[89a-f])", data[got.error["offset"] :]), data
            continue
        assert got.output and json.loads(got.output) == finite(wanted), (data, got.error)
        assert got.report.counts.keys() <= {"respelled", "nulled"}, data


def test_repairs_keep_the_value_and_the_rules_apply_to_it():
    for rng in seeds(600):
        wanted, rules = value(rng, repeats=True), {**documents.rules(rng), "limits": {}}
        data = Speller(rng, repairs=True).whole(wanted)
        got = outcome(Normalizer({**rules, "syntax": "repair"}), data)
        assert got.output == outcome(Normalizer(rules), write(wanted)).output, (shown(rules, data), got.error)


def is_part(part, whole, may_be_cut):
    """Whether `part` is how `whole` starts: all its items are whole, but for the last."""
    if isinstance(whole, Object) and isinstance(part, Object):
        keys = [key for key, _ in part.members]
        items, others = ([item for _, item in each.members] for each in (part, whole))
        return keys == [key for key, _ in whole.members][: len(keys)] and is_part(items, others, may_be_cut)
    if isinstance(whole, list) and isinstance(part, list) and part:
        last = len(part) - 1
        return (
            part[:last] == whole[:last] and last < len(whole) and is_part(part[last], whole[last], may_be_cut)
        )
    return part == whole or (may_be_cut and isinstance(part, str) and whole.startswith(part))


@pytest.mark.parametrize("truncated", ["drop", "keep"])
@pytest.mark.parametrize("syntax", SYNTAXES)
def test_every_prefix_gives_only_values_of_the_whole(syntax, truncated):
    reader, kept = Normalizer({"syntax": syntax, "truncated": truncated}), 0
    for rng in seeds(14):
        whole = Object([("first", None), ("rest", [value(rng, 2), value(rng, 1)])])
        speller = Speller(rng, repairs=syntax == "repair")
        data = speller.whole(whole) if syntax in SYNTAXES[2:] else spell(rng, whole)
        first_end = sum(speller.spans["/first"]) if speller.spans else data.index(b"null") + 4
        for end in range(min(len(data), 700)):
            got = outcome(reader, data[:end])
            if got.error:
                # A bare word after a missing comma may be the rest of a value, so no cut there is mended.
                is_guess = syntax == "repair" and 'expected "," or "}"' in got.error["message"]
                assert is_guess or end < first_end or end >= sum(speller.spans.get("", [len(data)])), (
                    data[:end],
                    got.error,
                )
                continue
            kept += 1
            part = documents.parse(got.output)
            assert is_part(part, whole, truncated == "keep"), data[:end]
            cuts = [entry for entry in got.report.entries if entry.reason == "truncated"]
            assert [cut.offset + cut.length for cut in cuts] == [end] or part == whole, data[:end]
    assert kept > 1000


def leaves(found, path=""):
    if isinstance(found, Object):
        for key, item in found.members:
            yield from leaves(item, path + "/" + key.replace("~", "~0").replace("/", "~1"))
    elif isinstance(found, list):
        for index, item in enumerate(found):
            yield from leaves(item, f"{path}/{index}")
    else:
        yield path, found


def only(*types):
    return {
        "type": [*types, "object", "array"],
        "items": {"$ref": "#"},
        "additionalProperties": {"$ref": "#"},
    }


def test_places_are_in_the_text_as_it_was_given():
    failing = Normalizer({"syntax": "repair", "schema": only("string", "boolean", "null")})
    dropping = Normalizer({"syntax": "repair", "lossy": True, "schema": only()})
    rows = Normalizer({"syntax": "repair", "lossy": True, "schema": {"items": {"type": "null"}}})
    for rng in seeds(300):
        whole, speller = [value(rng), value(rng)], Speller(rng, repairs=True)
        data = speller.whole(whole)
        for reader, paths in ((dropping, [path for path, _ in leaves(whole)]), (rows, None)):
            entries = [each for each in outcome(reader, data).report.entries if each.reason == "type"]
            paths = (
                paths if reader is dropping else [f"/{index}" for index in (0, 1) if whole[index] is not None]
            )
            assert {each.path: (each.offset, each.length) for each in entries} == {
                path: speller.spans[path] for path in paths
            }, data
        if path := next((path for path, leaf in leaves(whole) if isinstance(leaf, Number)), None):
            offset = speller.spans[path][0]
            lines = data[:offset].decode().split("\n")
            wanted = {"path": path, "offset": offset, "line": len(lines), "column": len(lines[-1]) + 1}
            error = outcome(failing, data).error
            assert {name: error[name] for name in wanted} == wanted, data


def test_a_repair_to_a_value_has_its_path_and_span():
    for rng in seeds(300):
        speller = Speller(rng, repairs=True)
        data = speller.whole(value(rng))
        report = outcome(REPAIR, data).report
        offsets = [entry.offset for entry in report.entries]
        assert offsets == sorted(offsets) and len(offsets) == min(sum(report.counts.values()), 1000), data
        for entry in report.entries:
            if entry.reason == "number" or (entry.reason == "python" and entry.length > 1):
                assert speller.spans[entry.path] == (entry.offset, entry.length), data


BROKEN = [
    *['{"n":1}{"n":2}', '{"n":1}\n{"n":2}\n', '{\n"n":1\n}\n{\n"n":2\n}', "1 2", "\x1e[1]\n", '{"n":1}\r[2]'],
    *["{'n': 1}\n{'n': None}\n", 'INFO {"n":1}\nINFO {"n":2}', "[1,]\n[2] // x\n", "[1, /**/ NaN, 'a', 2"],
    *["```json\n[1]\n```", "<think>a</think>[1]", "[01]", '2024-03-05 INFO {"n":1}\n2024-03-06 INFO {"n":2}'],
    *["2024-11-12", "[" * 600 + "]" * 600, '["\\ud800", True]', "[nan]", "[+Infinity]"],
]


def read(rules, data):
    reader = Normalizer(rules)
    return stream_outcome(reader, [data]) if "records" in rules else outcome(reader, data)


@pytest.mark.parametrize("text", BROKEN)
def test_one_hint_is_enough_or_there_is_none(text):
    error = read({}, text.encode()).error
    assert bool(error["fix"]) == (not text.startswith(("2024", "[01"))), error
    assert not error["fix"] or not read(error["fix"], text.encode()).error, error


def test_a_hint_gets_past_its_fault():
    hints = 0
    for rng in seeds(900):
        records = [spell(rng, value(rng, 1), rng.random() < 0.7) for _ in range(rng.choice([1, 1, 3]))]
        if rng.random() < 0.3:
            records[0] = Speller(rng, repairs=True).whole(value(rng, 1))
        data = damage(rng, rng.choice([b"\n", b"\n", b""]).join(records))
        rules = some(rng, {"syntax": SYNTAXES, "records": ["lines", "values", "array", "sse"]})
        if rules.get("records") in ("values", "array"):
            rules.pop("syntax", None)
        error = read(rules, data).error
        if error and error["fix"]:
            hints += 1
            assert all(f'"{name}"' in error["message"] for name in error["fix"]), error
            assert any(rules.get(name) != setting for name, setting in error["fix"].items()), error
            after = read(rules | error["fix"], data).error
            is_past = not after or after["offset"] > error["offset"] or after["reason"] != error["reason"]
            assert is_past, (shown(rules, data), error, after)
    assert hints > 200


def test_an_error_that_repair_would_mend_says_so():
    for rng in seeds(400):
        data = Speller(rng, repairs=True).whole(value(rng, 2))
        rules = {"syntax": rng.choice(SYNTAXES[:2])}
        if error := read(rules, data).error:
            assert error["fix"].keys() == {"syntax"}, (data, error)
            assert read(error["fix"], data).output == outcome(REPAIR, data).output, data


def test_the_recipe_for_a_models_reply():
    (text,) = re.findall(
        r"^````pycon\n(.*?)^````", (PROJECT / "docs/repair.md").read_text("utf-8"), re.S | re.M
    )
    session = doctest.DocTestParser().get_doctest(text, {"__name__": __name__}, "repair.md", None, 0)
    assert doctest.DocTestRunner().run(session).failed == 0
