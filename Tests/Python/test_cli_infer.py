"""`infer` on more records than its sample holds."""

import gzip
import json
import runpy

import pytest
from test_cli_watching import peak_megabytes

import plainvalue
from plainvalue._cli import infer as infer_module
from plainvalue._cli import main, sample

USUAL = {"id": 1, "price": 5, "code": "12", "note": None, "tags": [], "extra": {}, "pad": "x" * 900}
RARE = [
    {"price": 2.5},
    {"code": "007"},
    {"id": None},
    {"note": "late"},
    {"tags": [1]},
    {"extra": {"deep": True}},
    {"fresh": "2024-03-05"},
]


@pytest.fixture
def rows(monkeypatch):
    """Each rare record comes once, in a chunk of its own, past a sample that is made small."""
    for module in (sample, infer_module):
        monkeypatch.setattr(module, "SAMPLE_BYTES", 1000)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.setattr("gc.freeze", lambda: None)
    return [row for rare in RARE for row in (*[USUAL] * 300, USUAL | rare)]


def as_lines(rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


@pytest.mark.parametrize(
    ("name", "write", "flags"),
    [
        ("in.jsonl", as_lines, []),
        ("in.json", json.dumps, []),
        ("in.json", lambda rows: json.dumps({"rows": rows}), ["--array", "--root", "/rows"]),
        ("in.jsonl", as_lines, ["--loose", "--keys", "camel"]),
    ],
)
def test_rules_from_a_part_are_those_of_the_whole(command, here, rows, name, write, flags):
    (here / name).write_text(write(rows))
    assert main(["infer", name, *flags, "-o", "rules.json"]) == 0
    assert json.loads((here / "rules.json").read_text()) == json.loads(command("infer", name, *flags).stdout)
    assert command(name, "-r", "rules.json", "--fail-on", "problem,unknown").stderr == ""


def test_a_late_fault_is_placed_in_its_file(here, rows, capfd):
    (here / "in.jsonl").write_text(as_lines([*rows, {"a_b": 1, "aB": 2}]) + "?")
    assert main(["infer", "in.jsonl"]) == 1
    assert f"in.jsonl:{len(rows) + 2}:1: " in capfd.readouterr().err


def test_a_collision_is_placed_in_its_file(here, capfd):
    (here / "one.json").write_text('{"a": 1}')
    (here / "two.json").write_text('{"a_b": 1,\n "aB": 2}')
    assert main(["infer", "--keys", "camel", "one.json", "two.json"]) == 1
    assert "two.json:2:2: " in capfd.readouterr().err


def test_a_large_pipe_is_read_to_its_end(command):
    data = gzip.compress(as_lines([USUAL] * 5000 + [{"price": 2.5}]).encode(), 1)
    schema = json.loads(command("infer", "--lines", input=data).stdout)["schema"]
    assert (schema["required"], schema["properties"]["price"]) == (["price"], {"type": "number"})


@pytest.mark.slow
def test_a_large_file_takes_bounded_memory(here):
    (here / "in.jsonl").write_text(as_lines([USUAL]) * 300_000 + '{"price": 2.5}')
    peak, said = peak_megabytes("infer", "in.jsonl", "-o", "rules.json")
    assert peak < 150 and said == ""
    assert json.loads((here / "rules.json").read_text())["schema"]["required"] == ["price"]


def test_emit_writes_types_that_read_the_sample(command, here):
    data = b'{"Unit Count": "12"}'
    command("infer", "--emit", "pydantic", "--name", "Order", "-o", "order.py", input=data)
    assert plainvalue.parse(data, runpy.run_path("order.py")["Order"]).unit_count == 12
    assert b"struct Root" in command("infer", "--emit", "swift", input=data).stdout
    assert "1 x" in command("infer", "--emit", "swift", "--name", "1 x", input=data, status=2).stderr
    assert "--emit" in command("infer", "--name", "Order", input=data, status=2).stderr
