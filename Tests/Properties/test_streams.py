"""A stream gives what each record gives alone, wherever its chunks are cut."""

from dataclasses import replace

import documents
import schemas
from documents import damage, spell, value
from harness import compiled, outcome, seeds, shown, some, stream_outcome

import plainvalue


def cuts(rng, data):
    size = rng.choice([1, 3, 40, 500]) if len(data) < 600 else rng.choice([40, 500])
    start = 0
    while start < len(data):
        end = start + rng.randint(0, size)
        yield data[start:end]
        start = end


def job(rng, one_line):
    if rng.random() < 0.6:
        rules = {**documents.rules(rng), "limits": {}}
        records = [value(rng, 2, repeats=True) for _ in range(rng.randrange(6))]
    else:
        schema = schemas.Schemas(rng).whole()
        rules = {**schemas.rules(rng), "schema": schema}
        records = [schemas.Instances(rng, schema["$defs"]).near(schema) for _ in range(rng.randrange(6))]
    if rules.get("output") == "pretty":
        del rules["output"]
    return rules | some(rng, {"badRecords": ["drop"]}, 0.6), [spell(rng, each, one_line) for each in records]


def check(rng, rules, data, placed):
    """`placed` has each record's offset in `data`, and its text."""
    normalizer, context = plainvalue.Normalizer(rules), shown(rules, data)
    alone = plainvalue.Normalizer({**rules, "root": ""} if rules.get("records") else rules)
    got = stream_outcome(normalizer, [data])
    assert stream_outcome(normalizer, cuts(rng, data)) == got, context
    output, entries, error = b"", [], None
    for record, (offset, text) in enumerate(placed):
        each = outcome(alone, text)
        if not each.error:
            output += each.output + b"\n"
            entries += [replace(it, offset=offset + it.offset, record=record) for it in each.report.entries]
        elif "badRecords" in rules:
            cause = {"reason": each.error["reason"], "at": each.error["path"], "record": record}
            entries.append(plainvalue.Entry("dropped", "", offset, len(text), **cause))
        else:
            error = {name: each.error[name] for name in ("status", "reason", "path")}
            error |= {"offset": offset + each.error["offset"], "record": record}
            error["line"] = data.count(b"\n", 0, error["offset"]) + 1
            break
    assert got.output == output, context
    assert (got.error and {name: got.error[name] for name in error or ["status"]}) == error, context
    entries = [replace(it, message=None, line=data.count(b"\n", 0, it.offset) + 1) for it in entries]
    assert [replace(it, message=None) for it in got.report.entries] == entries, context


def test_lines():
    for rng in seeds(600):
        rules, records = job(rng, one_line=True)
        data, placed = rng.choice([b"", b"", b"\n", b"\xef\xbb\xbf"]), []
        for record in records:
            if rng.random() < 0.15:
                record = b"[" + damage(rng, record) + b"]"
            placed.append((len(data), record))
            data += record + rng.choice([b"\n", b"\n", b"\r\n", b"\n\n", b"\n \t\r\n"])
        if compiled(rules):
            check(rng, rules, data.rstrip() if rng.random() < 0.5 else data, placed)


ENVELOPES = [
    ("", b"[", b"]"),
    ("", b" [\n", b"\n]\n"),
    ("/data", b'{"x":{"data":[1,"]"]},"d\\u0061ta" : [', b'],"next":[{"data":null}]}'),
    ("/1/rows", b'[{"rows":[0]},{"n":-1.5e3,"rows":[', b"]},[]]"),
]


def array_stream(rng):
    rules, records = job(rng, one_line=False)
    root, data, end = rng.choice(ENVELOPES)
    placed = []
    for record in records:
        data += rng.choice([b",", b", ", b"\n,\n"]) if placed else b""
        placed.append((len(data), record))
        data += record
    return {**rules, "records": "array", "root": root}, data + end, placed


def test_elements_of_an_array():
    for rng in seeds(600):
        rules, data, placed = array_stream(rng)
        if compiled(rules):
            check(rng, rules, data, placed)


def test_a_broken_array_fails_where_the_whole_document_does():
    for rng in seeds(900):
        rules, data, _ = array_stream(rng)
        rules = {**rules, "badRecords": "drop", "schema": True}
        if rules.get("syntax") == "relaxed":
            data = data.replace(b"\n", rng.choice([b'/* ] " **/', b"// [\n"]))
        normalizer, data = plainvalue.Normalizer(rules), damage(rng, data)
        got, whole = stream_outcome(normalizer, [data]), outcome(normalizer, data)
        assert stream_outcome(normalizer, cuts(rng, data)) == got, shown(rules, data)
        if whole.error and whole.error["status"] in ("syntax", "encoding"):
            assert got.error, shown(rules, data)
        if got.error and got.error["status"] in ("syntax", "encoding"):
            for name in ("status", "reason", "offset", "line", "column"):
                assert whole.error and got.error[name] == whole.error[name], shown(rules, data)


def test_limits_and_encodings_do_not_depend_on_the_cuts():
    for rng in seeds(400):
        rules, data, placed = array_stream(rng)
        if rng.random() < 0.5:
            rules, data = {**rules, "records": "lines", "root": ""}, b"\r\n".join(it for _, it in placed)
        limit = len(rng.choice(placed)[1]) + rng.randint(0, 2) if placed else 1
        rules["limits"] = some(rng, {"bytes": [max(1, limit - 1)], "depth": [1, 2, 3]}, 0.6)
        if normalizer := compiled(rules):
            wanted = stream_outcome(normalizer, [data])
            assert stream_outcome(normalizer, cuts(rng, data)) == wanted, shown(rules, data)
            wide = data.decode().encode(rng.choice(["utf-16", "utf-32"]))
            assert stream_outcome(normalizer, cuts(rng, wide)).output == wanted.output, shown(rules, data)
