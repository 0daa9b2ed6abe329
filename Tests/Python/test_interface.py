"""The header, the library and the binding agree, and what was released stays."""

import ctypes
import dataclasses
import inspect
import json
import re
import subprocess
from operator import attrgetter

import pytest

import plainvalue
from plainvalue import _errors, _keywords, _library, _limits

C_TYPES = {
    "void": None,
    "size_t": ctypes.c_size_t,
    "plainvalue_status": ctypes.c_int32,
    "int32_t": ctypes.c_int32,
    "int64_t*": ctypes.POINTER(ctypes.c_int64),
    "int64_t**": ctypes.POINTER(ctypes.POINTER(ctypes.c_int64)),
    "uint64_t*": ctypes.POINTER(ctypes.c_uint64),
    "plainvalue_counts*": ctypes.POINTER(_library.Counts),
    "plainvalue*": ctypes.c_void_p,
    "char*": ctypes.c_char_p,
    "char**": ctypes.POINTER(ctypes.c_char_p),
    "size_t*": ctypes.POINTER(ctypes.c_size_t),
}

# Released names. Add to these lists; never remove from them.
NAMES = "DataLossWarning Entry Error Normalizer Report Result SchemaFile infer loads normalize parse"
KEYWORDS = """version syntax truncated bad_text non_finite nul_character duplicates root wrappers keys
    keep_keys collisions dates zone date_formats month_names zone_data epoch_keys epoch_unit trim nulls
    big_integers schema documents formats schema_for defaults errors coerce lossy unknown output report
    records bad_records inference limits wide_numbers"""
PARAMETERS = {
    "normalize": "data rules on_report keywords",
    "loads": "data rules parse_float on_report keywords",
    "infer": "data rules keywords",
    "parse": "data schema rules on_report keywords",
    "SchemaFile": "path pointer",
    "Normalizer": "rules keywords",
    "Normalizer.normalize": "self data on_report",
    "Normalizer.loads": "self data parse_float on_report",
    "Normalizer.run": "self data",
    "Normalizer.stream": "self source on_report",
    "Normalizer.parse": "self data on_report",
    "Normalizer.check": "self data",
    "Normalizer.records": "self source on_report",
    "Normalizer.astream": "self source on_report",
    "Normalizer.arecords": "self source on_report",
    "Normalizer.infer": "self data",
}
FIELDS = {
    "Entry": "action path offset length reason at message record line errors",
    "Report": "counts entries",
    "Result": "json report",
}


@pytest.fixture
def header(project):
    return (project / "include/plainvalue.h").read_text()


def declarations(header):
    code = re.sub(r"/\*.*?\*/|^#[^\n]*|\bconst\b", "", header, flags=re.S | re.M)
    code = re.sub(r"(\w+)\[\d+\]", r"*\1", code)
    for result, name, parameters in re.findall(r"(\w+[\s*]+)plainvalue_(\w+)\(([^)]*)\);", code):
        types = [re.sub(r"\w+$", "", each) for each in parameters.split(",") if each != "void"]
        yield name, tuple(C_TYPES.get("".join(each.split()), each) for each in (result, *types))


def test_ctypes_declarations_are_the_headers(header):
    assert _library.SIGNATURES.items() <= dict(declarations(header)).items()


def test_exported_symbols_are_the_headers(header):
    listing = subprocess.check_output(["nm", "-D", "--defined-only", _library.PATH], text=True)
    symbols = {line.split()[-1].partition("@")[0] for line in listing.splitlines() if " A " not in line}
    assert symbols == {f"plainvalue_{name}" for name, _ in declarations(header)}


def test_the_version_is_the_headers(header):
    assert f'#define PLAINVALUE_VERSION "{plainvalue.__version__}"' in header


def test_the_limits_are_the_catalogues(project):
    catalogue = json.loads((project / "docs/rules.schema.json").read_text())
    limits = catalogue["properties"]["limits"]["properties"]
    for keyword, ours in (("default", _limits.DEFAULT_LIMITS), ("maximum", _limits.HIGHEST_LIMITS)):
        assert ours == {name: each[keyword] for name, each in limits.items() if keyword in each}


def test_the_actions_are_the_manuals(project):
    _, *tables = (project / "docs/errors.md").read_text().split("| action | meaning |")
    cells = (re.findall(r"^\| (.*?) \|", table.partition("\n\n")[0], re.MULTILINE) for table in tables)
    problems, routine = (set(re.findall(r"\w+", " ".join(each))) for each in cells)
    assert (problems, routine) == (set(_errors.PROBLEM_ACTIONS), _errors.ROUTINE_ACTIONS)


def test_released_names_stay():
    assert sorted(name for name in dir(plainvalue) if not name.startswith("_")) == sorted(plainvalue.__all__)
    assert set(NAMES.split()) <= set(plainvalue.__all__)
    assert set(KEYWORDS.split()) <= set(_keywords.Keywords.__annotations__)
    for name, released in PARAMETERS.items():
        parameters = inspect.signature(attrgetter(name)(plainvalue)).parameters
        assert [each for each in parameters if each in released.split()] == released.split()
        positional = [key for key, each in parameters.items() if each.kind <= each.POSITIONAL_OR_KEYWORD]
        kept = [each for each in positional if each in released.split()]
        assert positional[: len(kept)] == kept
    for name, released in FIELDS.items():
        fields = [field.name for field in dataclasses.fields(getattr(plainvalue, name))]
        assert fields[: len(released.split())] == released.split()
