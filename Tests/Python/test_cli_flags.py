"""Every rule has a flag, every released flag stays, and the flags that a hint offers work."""

import json
import shlex
import subprocess
import sys

import pytest

from plainvalue._cli.arguments import build_parser, parse_arguments
from plainvalue._cli.flags import as_flags
from plainvalue._keywords import rule_name

# Released flags. Add to these lists; never remove from them.
SHARED_FLAGS = """-h --help --version -r --rules -o --out --lines --array --syntax --bad-text --non-finite
    --duplicates --root --keys --keep-keys --collisions --dates --zone --date-formats --epoch-keys
    --epoch-unit --trim --no-trim --nulls --big-integers --schema --coerce --no-coerce --lossy --no-lossy
    --unknown --output --report --records --bad-records --limits
    --encoding --truncated --nul-character --wrappers --month-names --zone-data --documents --formats
    --no-formats --schema-for --defaults --errors --inference --schema-folder"""
CLEAN_FLAGS = SHARED_FLAGS + " --report-to --rejects-to -j --jobs --check --summary --max-dropped --fail-on"
INFER_FLAGS = SHARED_FLAGS + " --loose --emit --name"

MONTHS = ["janv", "févr", "mars", "avr", "mai", "juin", "juil", "août", "sept", "oct", "nov", "déc"]
FRENCH = ["--dates", "iso", "--date-formats", "%d %b %Y"]
INTEGERS = '{"items": {"type": "integer"}}'


@pytest.mark.parametrize(("infer", "flags"), [(False, CLEAN_FLAGS), (True, INFER_FLAGS)])
def test_flags_are_frozen(infer, flags):
    assert set(build_parser(infer)._option_string_actions) >= set(flags.split())


@pytest.mark.parametrize(
    ("flags", "text", "wanted"),
    [
        (["--syntax", "json5"], "{a: +.5}", '{"a":0.5}'),
        (["--truncated", "keep"], '["a", "b', '["a","b"]'),
        (["--nul-character", "replace"], '"\\u0000"', '"\ufffd"'),
        (["--wrappers", "mongodb"], '[{"$numberInt": "1"}]', "[1]"),
        (["--keys", "identifier"], '{"2nd price ($)": 1}', '{"_2nd_price":1}'),
        ([*FRENCH, "--month-names", json.dumps(MONTHS)], '"5 août 2024"', '"2024-08-05"'),
        ([*FRENCH, *(f"--month-names={name}" for name in MONTHS)], '"5 août 2024"', '"2024-08-05"'),
        (["--schema", '{"format": "uuid"}', "--no-formats"], '"x"', '"x"'),
        (["--schema", '{"properties": {"a": {"default": 1}}}', "--defaults", "ignore"], "{}", "{}"),
        (
            [
                "--schema",
                '{"$ref": "urn:a"}',
                "--documents",
                '{"urn:a": {"properties": {"n": {"default": 1.10}}}}',
            ],
            "{}",
            '{"n":1.10}',
        ),
        (["--records", "values"], '{\n  "a": "x"\n}\n[\n  1\n]2', '{"a":"x"}\n[1]\n2'),
        (["--records", "sse"], 'event: x\ndata: {"a":\ndata: 1}\n\ndata: [DONE]\n\n', '{"a":1}'),
    ],
)
def test_a_rule_works_as_a_flag(command, flags, text, wanted):
    assert command(*flags, input=text.encode()).stdout.decode() == wanted + "\n"


def test_a_fix_reads_back_from_its_flags():
    fix = {"coerce": True, "trim": False, "zone": "-05:00", "records": "lines", "formats": []}
    fix |= {"dateFormats": ["%d %b", "it's"], "limits": {"depth": 9, "bytes": 7}, "root": "/a b"}
    keywords = parse_arguments(["in.json", *shlex.split(as_flags(fix))]).keywords
    assert {rule_name(keyword): value for keyword, value in keywords.items()} == fix


@pytest.mark.parametrize(
    ("data", "flags"),
    [
        (b"[1,]", []),
        (b"[NaN]", []),
        (b"{'a': True}", []),
        (b"```json\n{}\n```", []),
        (b'{"n":1}{"n":2}', []),
        (b'{"n":1}\n{"n":2}\n', []),
        (b"{\n}\n{\n}\n", []),
        (b"{\n}\n", ["--lines"]),
        (b"{}\r{}\r", ["--lines"]),
        (b"1\n?\n", ["--lines"]),
        (b'["\xe9"]', []),
        (b'["1"]', ["--schema", INTEGERS]),
        (b"[null]", ["--schema", INTEGERS]),
        (b'{"a":1}', ["--schema", '{"properties": {}, "additionalProperties": false}']),
        (b'"2024-03-05 10:00"', ["--schema", '{"format": "date-time"}']),
        (b'{"a":1,"a":2}', ["--duplicates", "error"]),
    ],
)
def test_each_way_out_that_a_hint_offers_works(command, data, flags):
    hint = command(*flags, input=data, status=1).stderr.splitlines()[-1]
    assert hint.startswith("hint: ")
    for way in hint.partition("try ")[2].split(", or "):
        offered = shlex.split(way.partition(" (")[0].partition(", ")[0])
        assert offered and command(*flags, *offered, input=data).stdout


def test_a_schema_is_found_in_a_file_by_a_pointer(command, here):
    (here / "api#1.json").write_text('{"a b": {"$ref": "types.yaml#/count"}}')
    (here / "types.yaml").write_text("count: {type: integer}")
    (here / "odd#name.json").write_text('{"type": "string"}')
    assert command("--schema", "api#1.json#/a b", "--coerce", input=b'"1"').stdout == b"1\n"
    assert command("--schema", "odd#name.json", "--coerce", input=b"1").stdout == b'"1"\n'
    assert "api#1.json: " in command("--schema", "api#1.json#/none", input=b"1", status=2).stderr
    assert "cannot read none.json:" in command("--schema", "none.json#/a", input=b"1", status=2).stderr
    assert "would replace" in command("--schema", "api#1.json#/a b", "-o", "types.yaml", status=2).stderr


def test_a_clean_run_imports_nothing_slow(here):
    (here / "rules.json").write_text('{"schema": {"type": "integer"}, "coerce": true}')
    script = "import sys; from plainvalue._cli import main; main(['-r', 'rules.json']); print(*sys.modules)"
    loaded = (
        subprocess.check_output(
            [sys.executable, "-S", "-c", f"import sys; sys.path[:0] = {sys.path}; {script}"], input=b'"1"'
        )
        .decode()
        .split()
    )
    slow = {"concurrent", "pyarrow", "pydantic", "ruamel", "tqdm"}
    assert loaded[0] == "1" and not slow & set(loaded)
