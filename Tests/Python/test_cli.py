"""What the command reads, writes and says."""

import gzip
import json
import os
import random

import pytest

import plainvalue
from plainvalue._cli.descriptors import READ_BYTES

ROWS = '{"User_ID": 1, "Name": "Zoë"}\n{"User_ID": 2, "Name": "李"}\n'
CLEAN = '{"userId":1,"name":"Zoë"}\n{"userId":2,"name":"李"}\n'.encode()
INTEGERS = '{"type": "array", "items": {"type": "integer"}}'
ASCII_LOCALE = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


def entries(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def test_help_and_version(command):
    assert b"examples:" in command("--help").stdout
    assert b"examples:" in command("infer", "--help").stdout
    assert command("--version").stdout == f"plainvalue {plainvalue.__version__}\n".encode()


def test_files_and_standard_input_are_cleaned_in_order(command, here):
    (here / "a.json").write_text("[ 1 ]")
    (here / "-b.NDJSON").write_text("2\n3")
    done = command("a.json", "--trim", "-", "--", "-b.NDJSON", input=b'" x "')
    assert (done.stdout, done.stderr) == (b'[1]\n"x"\n2\n3\n', "")


def test_an_empty_file_of_lines_is_no_error_but_is_mentioned(command, here):
    (here / "export.jsonl").touch()
    done = command("export.jsonl")
    assert (done.stdout, done.stderr) == (b"", "plainvalue: export.jsonl is empty\n")


def test_flags_override_the_rules_file(command, here):
    (here / "rules.json").write_text('{"keys": "camel", "trim": true, "dates": "utc"} // ours')
    flags = ["--keys", "snake", "--no-trim", "--zone", "-05:00", "--nulls", "-", "--nulls", ""]
    done = command("-r", "rules.json", *flags, input=b'{"aB": [" x", "-", "", "2024-03-05 10:00"]}')
    assert done.stdout == b'{"a_b":[" x",null,null,"2024-03-05T15:00:00Z"]}\n'


@pytest.mark.parametrize(
    "data",
    [
        ROWS.replace("\n", "\r\n").encode(),
        ("\n \n" + ROWS.replace("\n", "\n\n")).encode(),
        ROWS.rstrip().encode(),
        *(ROWS.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32")),
        b"".join(gzip.compress(line.encode()) for line in ROWS.splitlines(keepends=True)),
    ],
    ids=["crlf", "blank lines", "no last newline", "bom", "utf-16", "utf-16-be", "utf-32", "gzip"],
)
def test_lines_as_people_save_them_give_the_same_result(command, here, data):
    path = here / "a földer [1]" / "rows $x.jsonl"
    path.parent.mkdir()
    path.write_bytes(data)
    assert command(path, "--keys", "camel", "--jobs", "2", env=ASCII_LOCALE).stdout == CLEAN


def test_an_ascii_locale_takes_and_shows_other_text(command):
    assert command("--nulls", "–", input='["–"]'.encode(), env=ASCII_LOCALE).stdout == b"[null]\n"
    lines = command(input='["é", x]'.encode(), env=ASCII_LOCALE, status=1).stderr.splitlines()
    assert lines[1:3] == ['  ["\\xe9", x]', "           ^"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32-be"])
@pytest.mark.parametrize("flags", [[], ["--array"]])
def test_an_error_shows_its_place_with_a_caret(command, here, encoding, flags):
    (here / "in.json").write_text('[\n  {"李": 1, oops}\n]', encoding=encoding)
    lines = command("in.json", *flags, status=1).stderr.splitlines()
    assert lines[0].startswith("plainvalue: in.json:2:12: ")
    assert lines[1:3] == ['  {"李": 1, oops}', "            ^"]


@pytest.mark.parametrize(
    ("data", "flags", "said"),
    [
        (b"[1,]", [], "--syntax relaxed"),
        (b"[NaN]", [], "--non-finite null"),
        (b'["\xe9"]', [], "--bad-text replace"),
        (b'["\xe9"]', [], "--encoding cp1252"),
        (b'["\x81"]', ["--encoding", "cp1252"], "<stdin>:1:3: the text is not valid cp1252 here"),
        (b"{}\n{}\n", [], "--lines"),
        (b"{\n}\n{\n}\n", [], "--records values"),
        (b"[1.5]", ["--schema", INTEGERS], '"integer" to "number"'),
        (b"[1]", ["--schema", INTEGERS, "--array"], "infer it with --array"),
        (b"{}\r{}\r", ["--lines"], "CR alone"),
        (b"{\n}\n", ["--lines"], "one document"),
        (b"1\n?\n", ["--lines"], "--bad-records drop"),
        (b"```json\n{}\n```", [], "--syntax repair"),
        (b"PK\x03\x04....", [], "zip archive"),
        (gzip.compress(b"[1, 2, 3]")[:-6], [], "cannot read <stdin>"),
        (b"[[1]]", ["--limits", "depth=1"], "--limits depth=N"),
        (b"[1, 2, 3]", ["--limits", "bytes=4"], "--array"),
        (b'["1"]', ["--schema", INTEGERS], "--coerce"),
        (b"[null]", ["--schema", INTEGERS], "--lossy"),
        (b'"2024-03-05 10:00"', ["--schema", '{"format": "date-time"}'], "--zone UTC"),
        (b'{"a_b":1,"aB":2}', ["--keys", "camel"], "--collisions last (or first), or --keep-keys PATTERN"),
        (b"{}", ["--array"], "--root POINTER, or --records values\n"),
    ],
)
def test_an_error_names_the_cause_or_the_flag_that_helps(command, data, flags, said):
    assert said in command(*flags, input=data, status=1).stderr


@pytest.mark.parametrize(
    ("data", "flags"),
    [
        (b'"true"', ["--schema", '{"maxLength": 1}']),
        (b'"1"', ["--coerce", "--schema", '{"type": "integer", "x-coerce": false}']),
        (b'{"a":1}', ["--unknown", "drop", "--schema", '{"additionalProperties": false}']),
    ],
)
def test_no_flag_is_offered_that_would_not_help(command, data, flags):
    assert "hint" not in command(*flags, input=data, status=1).stderr


def test_two_hyphens_can_mean_null(command):
    assert command("--nulls=--", input=b'["--"]').stdout == b"[null]\n"


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_the_records_before_the_cut_in_a_gzip_file_come_out(command, jobs):
    rows = b"".join(b'{"n":%d}\n' % number for number in range(300_000))
    done = command("--lines", "--jobs", jobs, input=gzip.compress(rows)[:-8], status=1)
    assert done.stdout == rows and "cannot read <stdin>" in done.stderr


def test_a_rules_name_in_the_input_is_not_taken_for_advice(command):
    done = command("--schema", '{"properties": {"a": false}}', input=b'{"a": "zone"}', status=1)
    assert "--zone" not in done.stderr


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["--keys", "camle"], "--keys"),
        (["--output", "out.json"], "use -o"),
        (["--jobs", "0"], "--jobs"),
        (["--keys", "snake", "infer"], "`infer` must come first"),
        (["--schema", '{"schema": {}}'], "a rules file"),
        (["--encoding", "base64"], "--encoding"),
        (["--max-dropped", "101%"], "such as 10"),
        (["--check", "-o", "out"], "takes no --out"),
        (["--documents", "broken.json"], "broken.json:1:"),
        (["--zone-data", '{"A/B": "?"}'], "plainvalue: --zone-data: "),
        (["--lines", "--array"], "--array"),
        (["--limits", "deep"], "NAME=N"),
        (["--zone", "Mars/Olympus"], "plainvalue: --zone: "),
        (["-r", "missing.json"], "cannot read missing.json"),
        (["-r", "rules.json", "--trim"], "rules.json:2:"),
        (["--schema", "broken.json"], "broken.json:1:"),
        (["--schema", '{"type": "int"}'], "plainvalue: --schema: "),
        (["broken.json", "--rejects-to", "./broken.json"], "would replace"),
        (["infer", "broken.json", "-o", "broken.json"], "would replace"),
    ],
)
def test_bad_usage_or_rules_exit_with_two(command, here, flags, said):
    (here / "rules.json").write_text('{\n"keys": "camle"}')
    (here / "broken.json").write_text("{")
    done = command(*flags, input=b"1", status=2)
    assert said in done.stderr and done.stdout == b""


@pytest.mark.parametrize("flags", [[], ["--trim"]])
def test_rules_that_cannot_be_parsed_show_their_place_once(command, here, flags):
    (here / "rules.json").write_text('{"keys": camel}')
    said = command("-r", "rules.json", *flags, input=b"1", status=2).stderr
    assert said.startswith('plainvalue: rules.json:1:10: expected a value, found "camel"\n')


def test_control_characters_are_escaped_in_messages(command, here):
    (here / "a\x1b[2J.json").write_bytes('{"\\u001b\x9b\u202e": ["\x9b", \x1b\x07]}'.encode())
    said = command("a\x1b[2J.json", status=1).stderr
    said += command(input=b'{"\\u001b\\u009b":1,"\\u001b\\u009b":2}').stderr
    assert all(line.isprintable() for line in said.split("\n")) and "1 duplicate" in said


def test_problems_are_summed_up_in_a_line_and_listed_on_request(command, here):
    flags = ["--schema", INTEGERS, "--lossy", "--coerce", "--report", "all"]
    done = command(*flags, "--report-to", "report.jsonl", input=b'["1", "x", null]')
    assert done.stdout == b"[1]\n"
    assert done.stderr.startswith("plainvalue: 2 dropped (first: /1: ") and done.stderr.count("\n") == 1
    listed = [(each["file"], each["action"], each["path"]) for each in entries(here / "report.jsonl")]
    assert listed == [
        ("<stdin>", "coerced", "/0"),
        ("<stdin>", "dropped", "/1"),
        ("<stdin>", "dropped", "/2"),
    ]
    assert command(*flags, input=b'["1", "x", null]').stderr == done.stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("mode", ["document", "array", "lines"])
def test_rejects_keep_every_dropped_value_past_the_reports_cap(command, here, mode, encoding):
    bad = [f'{{ "é" : "{"x" * (900_000 if row == 700 else row % 400)}" }}' for row in range(3000)]
    rows = [each for text in bad for each in ("1", text)]
    (here / "in").write_text("\r\n".join(rows) if mode == "lines" else f"[{', '.join(rows)}]", encoding)
    streaming = ["--records", mode, "--bad-records", "drop", "--schema", '{"type": "integer"}']
    flags = ["--schema", INTEGERS, "--lossy"] if mode == "document" else streaming
    done = command("in", *flags, "--rejects-to", "rejects", "--report-to", "report", "--limits", "report=5")
    assert (here / "rejects").read_bytes() == "".join(f"{text}\n" for text in bad).encode()
    assert len(entries(here / "report")) == 5
    assert "3,000 dropped" in done.stderr and "leaves out 2,995" in done.stderr


def test_rejects_keep_broken_and_overlong_lines_byte_for_byte(command, here):
    bad = [b'{"cut": ', b'"\xff\xfe"', b'"' + b"x" * 6_000_000 + b'"']
    flags = ["--lines", "--bad-records", "drop", "--limits", "bytes=1000", "--rejects-to", "rejects"]
    assert command(*flags, input=b"\n1\n".join(bad)).stdout == b"1\n1\n"
    assert (here / "rejects").read_bytes() == b"\n".join(bad) + b"\n"


def test_rejects_that_cannot_all_be_listed_fail_the_run(command, here):
    data = json.dumps({"k" * 200_000: [None] * 20_000}).encode()
    flags = ["--schema", f'{{"additionalProperties": {INTEGERS}}}', "--lossy", "--rejects-to", "rejects"]
    assert "cannot keep" in command(*flags, "-o", "out", input=data, status=1).stderr
    assert not list(here.iterdir())


@pytest.mark.parametrize(
    "flags", [["--bad-records", "drop", "--report-to", "-", "--rejects-to", "rejects"], []]
)
def test_jobs_give_the_same_bytes_and_places_as_one(command, here, flags):
    chance = random.Random(5)
    good = [b'{"Row_No": 1, "Text": "%s"}' % (b"x" * 90), b'{"a": [1, 2]}\r', b"", b" "]
    bad = [b'{"a":1,"a":2}', b"{oops", b"\xef\xbb\xbf1", b"1\x00"]
    lines = chance.choices(good, k=160_000) + chance.choices(good + bad, [200] * 4 + [1] * 4, k=160_000)
    (here / "in.jsonl").write_bytes(b"\n".join(lines))
    runs = []
    for jobs in ("1", "3"):
        out = ["-o", "out"] if flags else []
        done = command("in.jsonl", "--keys", "camel", "--jobs", jobs, *flags, *out, status=0 if flags else 1)
        files = [(here / name).read_bytes() for name in ("out", "rejects") if flags]
        runs.append((done.stderr, done.stdout, files))
    assert runs[0] == runs[1] and runs[0][1]


@pytest.mark.parametrize("line", [b"\xef\xbb\xbf1", b"1\x00"])
def test_the_start_of_a_block_is_not_read_as_the_start_of_a_file(command, here, line):
    (here / "in.jsonl").write_bytes(b"1234\n" + (line + b" " * 1000 + b"\n") * 3000)
    done = command("in.jsonl", "--bad-records", "drop", "--jobs", "2")
    assert done.stdout == b"1234\n" and "3,000 dropped" in done.stderr


@pytest.mark.parametrize("flags", [[], ["--bad-records", "drop", "--report-to", "report"]])
def test_jobs_agree_with_one_on_a_line_past_the_limit_where_a_block_ends(command, here, flags):
    good = b'"%b"\n' % (b"x" * 97)
    (here / "in.jsonl").write_bytes((good * (READ_BYTES // 100 - 3) + b"7" * 1000 + b"\n") * 3)
    runs = []
    for jobs in ("1", "2"):
        done = command("in.jsonl", "--limits", "bytes=200", "-j", jobs, *flags, status=0 if flags else 1)
        runs.append((done.stdout, done.stderr, flags and (here / "report").read_bytes()))
    assert runs[0] == runs[1] and f"{READ_BYTES // 100 - 2}" in done.stderr


def test_jobs_carry_on_past_a_line_too_long_for_a_block(command, here):
    (here / "in.jsonl").write_bytes(b"1\n" * 1_200_000 + b"2" + b" " * 40_000_000 + b"\n3\n?")
    done = command("in.jsonl", "--jobs", "2", status=1)
    assert done.stdout == b"1\n" * 1_200_000 + b"2\n3\n" and "in.jsonl:1200003:1: " in done.stderr


@pytest.mark.parametrize(
    ("texts", "suffix", "flags", "records"),
    [
        (['{\n"Id": 1, "Note": "a",\n}', '{"Id": 2}'], "json", [], None),
        (['{"Id": 1, "Note": "a"}\n{"Id": 2}'], "jsonl", [], "lines"),
        (['{"Id": 1, "Note": "a"}', '{"Id": 2}\n'], "jsonl", [], "lines"),
        (['{"d": {"Id": 1, "Note": "a"}}', '{"d": {"Id": 2}}'], "json", ["--root", "/d"], None),
        (
            ['{"d": [{"Id": 1, "Note": "a"}]}', '{"d": [{"Id": 2}]}'],
            "json",
            ["--root", "/d", "--array"],
            "array",
        ),
    ],
)
def test_infer_takes_files_and_lines_as_samples_of_one_shape(command, here, texts, suffix, flags, records):
    names = [f"{number}.{suffix}" for number in range(len(texts))]
    for name, text in zip(names, texts, strict=True):
        (here / name).write_text(text)
    command("infer", *names, *flags, "--keys", "snake", "--syntax", "relaxed", "-o", "rules.json")
    rules = json.loads((here / "rules.json").read_text())
    assert (rules.get("records"), rules["schema"]["required"]) == (records, ["id"])
    done = command(*names, "-r", "rules.json")
    assert (done.stdout, done.stderr) == (b'{"id":1,"note":"a"}\n{"id":2}\n', "")


@pytest.mark.parametrize(("text", "flags"), [('{"a":\n[1,]}', []), ('\n{"b": 1}', ["--root", "/a"])])
def test_infer_places_an_error_in_its_own_file(command, here, text, flags):
    (here / "a.json").write_text('{"a": 1}')
    (here / "b.json").write_text(text)
    assert (
        command("infer", "a.json", "b.json", *flags, status=1).stderr
        == command("b.json", *flags, status=1).stderr
    )


@pytest.mark.parametrize("name", ["a.json", "a.jsonl"])
@pytest.mark.parametrize("text", ["null", "{}", '{"records": "lines", "n": [1.10]}'])
def test_infer_lays_out_several_samples_as_it_does_one(command, here, name, text):
    (here / name).write_text(text)
    assert command("infer", name, name, "--trim").stdout == command("infer", name, "--trim").stdout


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text", ['{\n"a": [\n"b"\n]\n}', '\r\n[ \r\n"b"\r\n]', '[ {\n"a":\n"b"\n} ]', '{"a": [\n  "b"\n]}']
)
def test_indented_json_is_refused_as_lines(command, text, encoding):
    done = command("--lines", "--bad-records", "drop", input=text.encode(encoding), status=1)
    assert done.stdout == b"" and "--records values" in done.stderr


def test_a_first_record_that_is_cut_off_is_only_a_bad_record(command):
    assert command("--lines", "--bad-records", "drop", input=b'{"a": [\n[1]\n{\n').stdout == b"[1]\n"
    assert "indented" in command("infer", "--lines", input=b'[\n"b"\n]', status=1).stderr


@pytest.mark.parametrize("encoding", ["shift_jis", "utf-16", "iso2022_jp"])
@pytest.mark.parametrize("flags", [[], ["--jobs", "2"]])
def test_a_stated_encoding_is_read_across_chunks(command, here, encoding, flags):
    rows = '"ソ表能"\n' * 60_000  # in Shift JIS each of these ends in the byte of a backslash
    (here / "in.jsonl.gz").write_bytes(gzip.compress(f'{rows}["表", ?]'.encode(encoding)))
    done = command("in.jsonl.gz", "--encoding", encoding, *flags, status=1)
    assert done.stdout == rows.encode() and "in.jsonl.gz:60001:7: " in done.stderr


def test_bytes_that_the_stated_encoding_lacks_are_bad_text(command):
    done = command("--encoding", "ascii", "--bad-text", "replace", input='"é"'.encode())
    assert done.stdout == '"\ufffd\ufffd"\n'.encode() and "1 replaced" in done.stderr
    assert b'"Z\xc3\xbcrich"' in command("infer", "--encoding", "latin-1", input=b'{"Z\xfcrich": 1}').stdout


def test_the_caret_and_the_rejects_show_repaired_text_as_it_was_given(command, here):
    flags = ["--syntax", "repair", "--schema", INTEGERS]
    text = b"```json\n[/* one */ 1, {a: 'x',}, 0x10]\n```"
    lines = command(*flags, input=text, status=1).stderr.splitlines()
    assert lines[0].startswith("plainvalue: <stdin>:2:15: ")
    assert lines[1:3] == ["  [/* one */ 1, {a: 'x',}, 0x10]", " " * 16 + "^"]
    assert command(*flags, "--lossy", "--rejects-to", "rejects", input=text).stdout == b"[1,16]\n"
    assert (here / "rejects").read_bytes() == b"{a: 'x',}\n"
    rows = b"[1, None,]\n{'a': 1}\n"
    command(*flags, "--lines", "--lossy", "--bad-records", "drop", "--rejects-to", "rejects", input=rows)
    assert (here / "rejects").read_bytes() == b"None\n{'a': 1}\n"


def test_all_errors_are_shown_and_reported_on_request(command, here):
    flags = ["--schema", INTEGERS, "--errors", "all"]
    said = command(*flags, input=b"[null, 1, null]", status=1).stderr
    assert said.count("<stdin>:1:2: ") == said.count("<stdin>:1:11: ") == 1
    command(*flags, "--lines", "--bad-records", "drop", "--report-to", "report", input=b"[]\n[null, {}]")
    (entry,) = entries(here / "report")
    assert [(each["path"], each["offset"]) for each in entry["errors"]] == [("/0", 4), ("/1", 10)]


@pytest.mark.parametrize("flag", ["-r", "--schema"])
def test_infer_does_not_overwrite_the_rules_that_it_was_given(command, here, flag):
    (here / "mine.json").write_text("{} // edited")
    assert (
        "would replace" in command("infer", flag, "mine.json", "-o", "mine.json", input=b"1", status=2).stderr
    )
    assert (here / "mine.json").read_text() == "{} // edited"


def test_a_date_with_two_readings_is_offered_a_pattern_before_a_loss(command):
    schema = '{"schema": {"items": {"format": "date"}}}'
    said = command("-r", schema, input=b'["01/02/2024"]', status=1).stderr
    assert "hint: try --date-formats PATTERN, or --lossy" in said
    done = command("-r", schema, "--date-formats", "%d/%m/%Y", input=b'["01/02/2024"]')
    assert done.stdout == b'["2024-02-01"]\n'
