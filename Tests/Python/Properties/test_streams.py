"""A stream gives what each record gives alone, wherever its chunks are cut."""

from dataclasses import replace

import documents
import messy
import schemas
from documents import Object, damage, spell, value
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
    alone = plainvalue.Normalizer({**rules, "root": ""})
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


def test_lines_that_need_repair():
    for rng in seeds(200):
        rules = {**documents.rules(rng), "limits": {}, "output": "compact", "syntax": "repair"}
        rules |= some(rng, {"badRecords": ["drop"], "truncated": ["drop", "keep"]}, 0.6)
        data, placed = b"", []
        for _ in range(rng.randrange(5)):
            record = messy.Speller(rng, repairs=True, one_line=True).whole([value(rng, 1, repeats=True)])
            record = record[: -rng.randint(1, 3)] if rng.random() < 0.2 else record
            placed.append((len(data) + 1, record))
            data += b"\n" + record
        check(rng, rules, data, placed)


def test_values_one_after_another():
    for rng in seeds(500):
        rules, records = job(rng, one_line=False)
        data, placed, is_sequence = b"", [], rng.random() < 0.3
        for record in records:
            needs_space = data[-1:].isdigit() and record[:1] not in b'"[{'
            data += b"\x1e" if is_sequence else rng.choice([b" " * needs_space, b"\n", b" \r\n\t"])
            placed.append((len(data), record))
            data += record + b"\n" * is_sequence
        if compiled(rules):
            check(rng, {**rules, "records": "values"}, data, placed)


def test_a_sequence_goes_on_after_a_broken_record():
    for rng in seeds(300):
        data, wanted, spans = b"", b"", []
        for _ in range(rng.randrange(6)):
            record = [value(rng, 2)]
            text = spell(rng, record).strip()
            if rng.random() < 0.5:
                text = text[: rng.randrange(1, len(text))]
                spans.append((len(data) + 1, len(text.rstrip())))
            else:
                wanted += documents.write(record).encode() + b"\n"
            data += b"\x1e" + text + rng.choice([b"", b"\n"])
        normalizer = plainvalue.Normalizer(records="values", bad_records="drop")
        got = stream_outcome(normalizer, [data])
        assert (got.output, got.error) == (wanted, None), data
        assert [(it.offset, it.length) for it in got.report.entries] == spans, data
        assert stream_outcome(normalizer, cuts(rng, data)) == got, data


def test_events_are_read_as_lines_are_with_places_in_the_stream():
    for rng in seeds(400):
        rules, records = job(rng, one_line=False)
        if rng.random() < 0.3:
            rules |= {"syntax": "repair"}
            records.append(messy.Speller(rng, repairs=True).whole([value(rng, 1)]))
        records = [record.replace(b"\r", b" ") for record in records]
        records = [b"[" + damage(rng, each) + b"]" if rng.random() < 0.15 else each for each in records]
        data, offsets = messy.events(rng, records)
        if not (alone := compiled(rules)):
            continue
        normalizer, context = plainvalue.Normalizer({**rules, "records": "sse"}), shown(rules, data)
        if rng.random() < 0.5 and not data.rstrip()[-1:].isdigit():
            data = data.rstrip(b"\r\n")
        got = stream_outcome(normalizer, [data])
        assert stream_outcome(normalizer, cuts(rng, data)) == got, context
        output, spans, error = b"", [], None
        for record, (text, offset) in enumerate(zip(records, offsets, strict=True)):
            each = outcome(alone, text)
            if not each.error:
                output += each.output + b"\n"
                spans += [
                    (record, offset[it.offset], offset[it.offset + it.length]) for it in each.report.entries
                ]
            elif "badRecords" in rules:
                spans.append((record, offset[0], offset[-1]))
            else:
                error = (record, each.error["reason"], offset[each.error["offset"]])
                break
        assert got.output == output, context
        assert (got.error and tuple(got.error[name] for name in ("record", "reason", "offset"))) == error, (
            context
        )
        assert [(it.record, it.offset, it.offset + it.length) for it in got.report.entries] == spans, context
        assert all(it.line == data.count(b"\n", 0, it.offset) + 1 for it in got.report.entries), context


def test_a_star_makes_a_record_of_each_element():
    for rng in seeds(400):
        rules, records = job(rng, one_line=True)
        kind = rng.choice(["lines", "values", "array"])
        data, placed = b'{"pages":[' if kind == "array" else b"", []
        for page in range(3):
            data += (b"," if kind == "array" else b"\n") * (page > 0) + b'{"n":[0],"data": ['
            for index, record in enumerate(records[2 * page : 2 * page + 2]):
                data += b", " * index
                placed.append((len(data), record))
                data += record
            data += b"]}"
        root = "/pages/*/data" if kind == "array" else "/data/*"
        if compiled(rules):
            check(rng, {**rules, "records": kind, "root": root}, data + b"]}" * (kind == "array"), placed)


def test_broken_values_and_events_do_not_depend_on_the_cuts():
    for rng in seeds(600):
        records = [
            spell(rng, rng.choice([value(rng, 1), Object([("a", [value(rng, 1)] * 2)])])) for _ in range(4)
        ]
        rules = some(rng, {"badRecords": ["drop"], "root": ["/a/*", "/a"], "syntax": ["relaxed"]}, 0.4)
        rules |= some(
            rng, {"limits": [{"bytes": len(rng.choice(records)) + rng.randint(0, 1)}, {"depth": 1}]}
        )
        rules["records"] = rng.choice(["values", "sse"])
        gap = rng.choice([b"", b"\n", b"\n\x1e", b"/* */"])
        data = damage(rng, messy.events(rng, records)[0] if rules["records"] == "sse" else gap.join(records))
        normalizer = plainvalue.Normalizer(rules)
        assert stream_outcome(normalizer, cuts(rng, data)) == stream_outcome(normalizer, [data]), shown(
            rules, data
        )
