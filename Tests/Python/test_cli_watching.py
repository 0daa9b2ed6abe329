"""`--check`, `--summary` and `--max-dropped`: every fault and problem is seen, and can stop a job."""

import json
import os
import re
import subprocess
import sys

import pytest

ROW = '{"properties": {"id": {"type": "integer"}, "tags": {"items": {"type": "string"}}}, "required": ["id"]}'
DROPPING = ["--schema", ROW, "--bad-records", "drop"]


def places(said):
    return re.findall(r"^(\S+:\d+:\d+): ", said, flags=re.M)


def table(said):
    """The rows of the summary, without their examples."""
    rows = [re.split(r"  +", line.strip()) for line in said.splitlines() if re.match(r" *[\d,]+  ", line)]
    return [tuple(row[:4]) for row in rows]


def peak_megabytes(*arguments):
    """Of the command alone: a child starts with its parent's peak, so a small parent stands between."""
    script = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    command = [sys.executable, "-c", script, sys.executable, "-m", "plainvalue", *arguments]
    done = subprocess.run(command, capture_output=True, text=True)
    return int(done.stdout) / 1000, done.stderr


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_check_lists_every_fault_of_every_record(command, here, jobs):
    good = json.dumps({"id": 1, "note": "x" * 3000})
    (here / "in.jsonl").write_text(f'{good}\n{{"tags": ["é", 1]}}\n{{"id" 1}}\n' * 1200)
    done = command("in.jsonl", "--check", "--schema", ROW, "--jobs", jobs, status=1)
    faults = [(2, 1), (2, 16), (3, 7)]
    wanted = [f"in.jsonl:{3 * group + line}:{column}" for group in range(1200) for line, column in faults]
    assert done.stdout == b"" and places(done.stderr) == wanted and done.stderr.count("\n") == len(wanted)


@pytest.mark.parametrize(
    ("records", "text", "wanted"),
    [
        ("array", '[{"id": 1}, {"id": "a"},\n {}, ?]', ["1:20", "2:2", "2:6"]),
        ("values", '{"id": "a"} {\n  "id": null\n}', ["1:8", "2:9"]),
        ("sse", 'data: {"id": "a"}\n\ndata: {\ndata: "id" 1}\n\n', ["1:14", "4:12"]),
    ],
)
def test_check_places_faults_in_any_stream(command, records, text, wanted):
    done = command("--check", "--records", records, "--schema", ROW, input=text.encode(), status=1)
    assert places(done.stderr) == [f"<stdin>:{place}" for place in wanted]


def test_check_goes_on_to_the_next_file(command, here):
    (here / "a.json").write_text("[1,,]")
    (here / "b.json").write_text(json.dumps({"tags": [0] * 1500}, indent=0))
    (here / "c.json").write_text('{"id": 1}')
    done = command("a.json", "none.json", "b.json", "c.json", "--check", "--schema", ROW, status=1)
    assert places(done.stderr) == ["a.json:1:4", "b.json:1:1", *(f"b.json:{n + 3}:1" for n in range(1500))]
    assert "cannot read none.json" in done.stderr


def test_what_the_rules_mend_is_no_fault(command):
    flags = ["--check", "--lines", "--schema", ROW, "--lossy", "--coerce"]
    done = command(*flags, input=b'{"id": "1", "tags": [null]}')
    assert done.stdout == b"" and done.stderr.startswith("plainvalue: 1 dropped")
    assert command(*flags, input=b'{"id": "1"}').stderr == ""


def test_check_can_sum_up_its_faults(command):
    done = command("--check", "--summary", "--lines", "--schema", ROW, input=b'{}\n{}\n{"id": ""}', status=1)
    assert table(done.stderr) == [("2", "failed", "required", "(top)"), ("1", "failed", "type", "/id")]


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_the_summary_groups_all_problems_past_the_reports_limit(command, here, jobs):
    (here / "in.jsonl").write_text('{"id": 1, "tags": [1, "a", 2], "new": 0}\n{"id": null}\n' * 1500 + "?")
    flags = ["--lossy", "--unknown", "report", "--summary", "--limits", "report=5", "--jobs", jobs]
    said = command("in.jsonl", *DROPPING, *flags).stderr
    assert [(count, action, path) for count, action, _, path in table(said)] == [
        ("3,000", "dropped", "/tags/*"),
        ("1,500", "unknown", "/new"),
        ("1,500", "dropped", "/id"),
        ("1", "dropped", "(top)"),
    ]
    assert "in.jsonl:2: expected integer, found null" in said


def test_the_summary_of_a_document_and_of_a_clean_run(command):
    flags = ["--schema", ROW, "--lossy", "--summary"]
    said = command(*flags, input=json.dumps({"id": 1, "tags": [0] * 5000}).encode()).stderr
    assert table(said) == [("5,000", "dropped", "type", "/tags/*")] and "<stdin>: /tags/0: " in said
    assert command(*flags, input=b'{"id": 1}').stderr == "plainvalue: no problems\n"


def test_input_text_in_the_summary_and_in_faults_stays_text(command):
    key = "\x1b[2J\n9  dropped  x  y\x9b\u202e" + "k" * 500
    schema = '{"additionalProperties": {"type": "integer"}}'
    for flags, status in ((["--bad-records", "drop"], 0), (["--check"], 1)):
        data = json.dumps({key: key}).encode()
        said = command("--lines", "--schema", schema, "--summary", *flags, input=data, status=status).stderr
        assert said.count("\n") == 3 and all(line.isprintable() for line in said.split("\n"))


@pytest.mark.parametrize("count", [150_000, pytest.param(1_000_000, marks=pytest.mark.slow)])
@pytest.mark.parametrize("flags", ["--summary", "--summary --jobs 2"])
def test_a_summary_of_ever_new_paths_takes_bounded_memory(here, flags, count):
    (here / "in.jsonl").write_text("".join(f'{{"k{number}":0}}\n' for number in range(count)))
    schema = ["--schema", '{"additionalProperties": false}', "--bad-records", "drop"]
    peak, said = peak_megabytes("in.jsonl", *schema, *flags.split())
    rows = table(said)
    assert peak < 80 and len(rows) == 1001 and rows[0][::3] == (f"{count - 1000:,}", "(other paths)")


@pytest.mark.slow
def test_a_check_of_a_million_bad_records_takes_bounded_memory(here):
    (here / "in.jsonl").write_text("{}\n" * 1_000_000)
    peak, said = peak_megabytes("in.jsonl", "--check", "--schema", ROW)
    assert peak < 80 and said.count("\n") == 1_000_000


@pytest.mark.parametrize("flags", ["--check", "--lossy --summary", "--lossy --max-dropped 99%"])
@pytest.mark.parametrize("name", ["in.json", pytest.param("in.jsonl", marks=pytest.mark.slow)])
def test_a_million_faults_in_one_value_take_bounded_memory(here, name, flags):
    (here / name).write_text(json.dumps({"id": 1, "tags": [1234567890] * 1_000_000}))
    peak, said = peak_megabytes(name, "--schema", ROW, *flags.split())
    assert peak < 250
    assert ("stopped at 50,000 faults" if flags == "--check" else "1,000,000 dropped") in said


@pytest.mark.parametrize(("limit", "status"), [("29", 0), ("28", 1), ("0", 1), ("0.29%", 0), ("0.28%", 1)])
@pytest.mark.parametrize("flags", [[], ["--jobs", "2"]])
def test_too_many_dropped_records_fail_the_run_but_are_kept(command, here, limit, status, flags):
    (here / "a.jsonl").write_text("{}\n" * 20 + '{"id": 1}\n' * 4980)
    (here / "b.jsonl").write_text('{"id": 1}\n' * 4991 + "?\n" * 9)
    (here / "out").write_text("old")
    flags = [
        *DROPPING,
        "--max-dropped",
        limit,
        "-o",
        "out",
        "--rejects-to",
        "bad",
        "--report-to",
        "why",
        *flags,
    ]
    said = command("a.jsonl", "b.jsonl", *flags, status=status).stderr
    assert ((here / "out").read_text() == "old") == (f"over --max-dropped {limit}" in said) == bool(status)
    assert (here / "bad").read_text() == "{}\n" * 20 + "?\n" * (0 if limit == "0" else 9)
    assert (here / "why").read_text().count("\n") == (20 if limit == "0" else 29)


@pytest.mark.parametrize("records", [[], ["--lines"]])
@pytest.mark.parametrize(
    ("text", "flags", "count"),
    [
        ('{"id": 1, "tags": [1, "a", 2]}', ["--schema", ROW, "--lossy"], 2),
        ('{"id": 1, "tags": ["a", "b', ["--truncated", "keep"], 1),
        ("[[1], [2]", ["--truncated", "keep"], 1),
        ('{"id": 1, "id": 2}', [], 1),
        (
            '["a", "b", 1]',
            ["--schema", '{"items": {"type": ["integer", "null"], "x-on-invalid": "null"}}'],
            2,
        ),
        ('Here: {"id": 1 "n": 2} Enjoy!', ["--syntax", "repair"], 0),
    ],
)
def test_every_loss_counts_in_a_document_and_in_a_stream(command, records, text, flags, count):
    flags = [*records, *flags, "--max-dropped"]
    assert command(*flags, str(count), input=text.encode()).stdout
    command(*flags, "0%", input=text.encode(), status=int(count > 0))
    if count:
        assert command(*flags, str(count - 1), input=text.encode(), status=1).stdout == b""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_lost_page_counts_by_its_size(command, encoding, jobs):
    page = json.dumps({"rows": [{"id": 1}] * 500})
    data = f"{page}\n{page[:-1]}\n".encode(encoding)
    flags = ["--lines", "--root", "/rows/*", "--bad-records", "drop", "--jobs", jobs, "--max-dropped"]
    assert "bytes were dropped" in command(*flags, "49%", input=data, status=1).stderr
    command(*flags, "50%", input=data)


@pytest.mark.parametrize(
    "flags", [["--array", *DROPPING], ["--lossy", "--schema", f'{{"items": {ROW}}}', "--output", "pretty"]]
)
def test_the_rows_of_a_document_are_records_as_in_a_stream(command, flags):
    data = json.dumps({"rows": [{"id": 1, "note": "x" * 100}] * 3 + [{}]}).encode()
    flags = [*flags, "--root", "/rows", "--max-dropped"]
    assert "1 of 4 records" in command(*flags, "24%", input=data, status=1).stderr
    command(*flags, "25%", input=data)


@pytest.mark.parametrize(
    ("flags", "text", "wanted"),
    [
        (["--array"], '[{\r\n  "id": " a ",\r\n  "n": 1.0, "n": 2\r\n}]', '{"id": " a ","n": 1.0, "n": 2}'),
        (["--array", "--syntax", "relaxed"], '[{\n  "id": "a", // why\n}]', '{"id":"a"}'),
        (["--records", "sse"], 'data: {"id":\nid: 7\ndata: "a"}\n\n', '{"id":"a"}'),
        (["--syntax", "repair"], 'One\ntwo\n{"id": 1}', "One\ntwo"),
    ],
)
def test_a_reject_that_is_json_takes_one_line(command, here, flags, text, wanted):
    command(*DROPPING, *flags, "--rejects-to", "bad", input=text.encode())
    assert (here / "bad").read_bytes().decode() == f"{wanted}\n"


def test_each_row_of_a_page_is_a_record(command):
    flags = ["--lines", *DROPPING, "--root", "/rows/*", "--max-dropped", "24%"]
    page = b'{"rows": [{"id": 1}, {}, {"id": 2}, {"id": 3}]}'
    assert "1 of 4 records" in command(*flags, input=page, status=1).stderr


@pytest.mark.parametrize(
    ("actions", "found"),
    [
        ("unknown", "1 unknown"),
        ("dropped,coerced", "1 dropped, 1 coerced"),
        ("problem", "1 dropped"),
        ("nulled,filled", None),
    ],
)
def test_fail_on_fails_the_run_and_leaves_the_output(command, here, actions, found):
    (here / "in.jsonl").write_text('{"id": "1"}\n{}\n{"id": 2, "new": 0}\n')
    (here / "out").write_text("old")
    flags = [*DROPPING, "--coerce", "--fail-on", actions, "-o", "out", "--rejects-to", "bad"]
    said = command("in.jsonl", *flags, status=int(bool(found))).stderr
    assert ((here / "out").read_text() == "old") == (f"--fail-on {actions}: {found}\n" in said) == bool(found)
    assert (here / "bad").read_text() == "{}\n"


def test_fail_on_unknown_lets_out_nothing_that_the_rules_would_drop(command):
    flags = ["--lines", "--schema", ROW, "--unknown", "drop", "--fail-on", "unknown"]
    assert command(*flags, input=b'{"id": 1, "secret": 2}', status=1).stdout == b""
    command(*flags, "--check", input=b'{"id": 1, "secret": 2}', status=1)


@pytest.mark.parametrize("flags", [["--fail-on", "unused"], ["--report", "audit"]])
def test_an_audit_judges_the_whole_stream(command, here, flags):
    (here / "in.jsonl").write_text('{"id": "1", "tags": []}\n' + f'{{"id": 1, "x": "{"x" * 999}"}}\n' * 5000)
    flags = ["in.jsonl", "--coerce", "--summary", "--jobs", "2", *flags]
    assert command(*flags, "--schema", ROW).stderr == "plainvalue: no problems\n"
    said = command(*flags, "--schema", ROW.replace("tags", "labels"), status=int("unused" in flags)).stderr
    assert [(row[0], row[1], row[3]) for row in table(said)] == [("1", "unused", "/schema/properties/labels")]


def test_fail_on_refuses_what_could_never_fail(command):
    assert "unconverted" in command("--fail-on", "droped", status=2).stderr
    assert "needs a schema" in command("--fail-on", "unknown", status=2).stderr


def test_a_number_of_dropped_records_stops_an_endless_stream():
    arguments = [sys.executable, "-m", "plainvalue", "--lines", *DROPPING, "--max-dropped", "1"]
    with subprocess.Popen(arguments, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        os.write(process.stdin.fileno(), b"{}\n{}\n")
        assert process.wait(timeout=60) == 1
