"""The header, the library and the binding agree, and what was released stays."""

import ctypes
import dataclasses
import inspect
import re
import subprocess
import typing
from operator import attrgetter

import pytest

import plainvalue
from plainvalue import _keywords, _library

C_TYPES = {
    "void": None,
    "size_t": ctypes.c_size_t,
    "plainvalue_status": ctypes.c_int32,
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
    for result, name, parameters in re.findall(r"(\w+[\s*]+)plainvalue_(\w+)\(([^)]*)\);", code):
        types = [re.sub(r"\w+$", "", each) for each in parameters.split(",") if each != "void"]
        yield name, tuple(C_TYPES["".join(each.split())] for each in (result, *types))


def test_ctypes_declarations_are_the_headers(header):
    assert dict(declarations(header)) == _library.SIGNATURES


def test_exported_symbols_are_the_headers(header):
    listing = subprocess.check_output(["nm", "-D", "--defined-only", _library.PATH], text=True)
    symbols = {line.split()[-1].partition("@")[0] for line in listing.splitlines() if " A " not in line}
    assert symbols == {f"plainvalue_{name}" for name, _ in declarations(header)}


def test_keywords_are_the_headers_rules(header):
    rules = dict(re.findall(r"^ \*   (\w+) +(.*)", header.partition("RULES are")[2], flags=re.M))
    keywords = typing.get_type_hints(_keywords.Keywords)
    assert set(map(_keywords.rule_name, keywords)) == set(rules)
    for keyword, kind in keywords.items():
        if typing.get_origin(kind) is typing.Literal:
            values = typing.get_args(kind)
            stated = re.findall(r'"(\w+)"', rules[_keywords.rule_name(keyword)])
            assert keyword == "version" or stated == list(values)
            for value in values:
                assert plainvalue.normalize(b"1", **{keyword: value}) == b"1"


def test_the_version_is_the_headers(header):
    assert f'#define PLAINVALUE_VERSION "{plainvalue.__version__}"' in header


def test_public_names_are_frozen():
    assert plainvalue.__all__ == NAMES.split()
    assert sorted(name for name in dir(plainvalue) if not name.startswith("_")) == NAMES.split()
    assert set(_keywords.Keywords.__annotations__) == set(KEYWORDS.split())
    methods = {f"Normalizer.{name}" for name in dir(plainvalue.Normalizer) if not name.startswith("_")}
    assert methods == {name for name in PARAMETERS if "." in name}
    for name, parameters in PARAMETERS.items():
        assert list(inspect.signature(attrgetter(name)(plainvalue)).parameters) == parameters.split()
    for name, fields in FIELDS.items():
        assert [field.name for field in dataclasses.fields(getattr(plainvalue, name))] == fields.split()
