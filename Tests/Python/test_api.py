import array
import functools
import gzip
import io
import json
import mmap
import pickle
import sys
import types
import warnings
from decimal import Decimal

import pytest

import plainvalue
from plainvalue import DataLossWarning, Error, Normalizer, Report, _handle

MESSY, CLEAN = '{"User_ID": "é"}', '{"userId":"é"}'.encode()
INTEGERS = {"schema": {"type": "array", "items": {"type": "integer"}}, "lossy": True}
SMALL_AND_LARGE = pytest.mark.parametrize("padding", ["", " " * 100_000], ids=["small", "large"])


def failure(call, *arguments, **keywords):
    with pytest.raises(Error) as caught:
        call(*arguments, **keywords)
    return caught.value


@SMALL_AND_LARGE
@pytest.mark.parametrize(
    "form", [bytes, bytes.decode, bytearray, memoryview, lambda data: array.array("B", data)]
)
def test_text_and_buffers_are_read(form, padding):
    data = form((MESSY + padding).encode())
    normalizer = Normalizer(keys="camel")
    assert normalizer.normalize(data) == normalizer.run(data).json == CLEAN


def test_a_read_only_map_and_a_strided_view_are_read(here):
    (here / "in.json").write_text(MESSY, encoding="utf-8")
    with open("in.json", "rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as mapped:
        assert plainvalue.normalize(mapped, keys="camel") == CLEAN
    assert plainvalue.normalize(memoryview(b"[.1.].")[::2]) == b"[1]"


@pytest.mark.parametrize("data", [None, 5, {1}, object()])
def test_other_objects_are_not_taken_for_json_text(data):
    with pytest.raises(TypeError, match="expected JSON text"):
        plainvalue.normalize(data)


def test_a_dict_or_a_list_is_cleaned_as_its_json_would_be():
    data = {"User_ID": 10**30, "Price": Decimal("1.10"), "Tags": ("é", None), 5: float("nan")}
    clean = f'{{"userId":{10**30},"price":1.10,"tags":["é",null],"5":null}}'
    assert Normalizer(keys="camel", non_finite="null").run(data).json == clean.encode()
    assert failure(plainvalue.normalize, data).reason == "non-finite"
    assert plainvalue.loads([{"A": "1"}], plainvalue.infer([{"A": "2"}], keys="snake")) == [{"a": 1}]
    with pytest.raises(TypeError, match="not set"):
        plainvalue.normalize([{1}])
    assert (
        failure(plainvalue.normalize, functools.reduce(lambda x, _: [x], range(10**5), [])).reason == "depth"
    )


def test_a_lone_surrogate_in_a_str_is_an_encoding_error():
    error = failure(plainvalue.normalize, '["\ud800"]')
    assert (error.status, error.offset) == ("encoding", 2)


@SMALL_AND_LARGE
def test_an_error_has_its_place_and_survives_pickling(padding):
    normalizer = Normalizer()
    error = failure(normalizer.normalize, '{"a":\n [1,]}' + padding)
    for each in (error, pickle.loads(pickle.dumps(error))):
        assert isinstance(each, ValueError) and str(each) == each.message != ""
        assert (each.status, each.reason, each.line, each.record) == ("syntax", "trailing-comma", 2, None)
    assert normalizer.normalize("[ 1 ]") == b"[1]"


def test_loads_keeps_integers_and_refuses_infinity():
    assert plainvalue.loads(f"[{10**30 + 1}, 1.5]") == [10**30 + 1, 1.5]
    assert plainvalue.loads("[1e400, 1.10]", parse_float=Decimal) == [Decimal("1e400"), Decimal("1.10")]
    for text in ("1e400", "[-1e400]", "9" * 400 + ".0"):
        assert failure(plainvalue.loads, text).reason == "range"


def test_loads_names_pythons_own_limits():
    if hasattr(sys, "get_int_max_str_digits"):
        assert "set_int_max_str_digits" in failure(plainvalue.loads, "9" * 5000).message
    deep = "[" * 100_000 + "]" * 100_000
    assert failure(plainvalue.loads, deep, limits={"depth": 100_000}).reason == "depth"


def test_rules_come_as_a_mapping_text_or_a_file(here):
    text = '{"keys": "camel", /* why */ "limits": {"depth": 1},}'
    (here / "rules.json").write_text(text)
    for rules in (text, text.encode(), here / "rules.json", types.MappingProxyType({"keys": "camel"})):
        assert Normalizer(rules).normalize(MESSY) == CLEAN
        assert plainvalue.normalize('{"A b":1}', rules, keys="kebab", zone=None) == b'{"a-b":1}'
    assert failure(plainvalue.normalize, "[[1]]", text, limits={"report": 5}).reason == "depth"
    assert "Path" in failure(Normalizer, "rules.json").message


def test_a_changed_file_or_dict_is_read_again(here):
    path, rules = here / "rules.json", {}
    for style, expected in (("snake", b'{"a_b":1}'), ("kebab", b'{"a-b":1}')):
        rules["keys"] = style
        path.write_text(json.dumps(rules))
        assert plainvalue.normalize('{"aB":1}', path) == plainvalue.normalize('{"aB":1}', rules) == expected


def test_numbers_in_rules_stay_exact_beside_keywords():
    text = '{"schema": {"properties": {"a": {"default": 1.10}, "b": {"default": 1e400}}}}'
    assert plainvalue.normalize("{}", text, trim=True) == b'{"a":1.10,"b":1e400}'
    schema = {"maximum": Decimal("0.10000000000000000001")}
    assert plainvalue.normalize("0.10000000000000000001", schema=schema) == b"0.10000000000000000001"


@pytest.mark.parametrize("depth", [400, 600, 3000])
def test_deep_rules_merge_with_keywords(depth):
    schema = '{"properties":{"a":' * depth + '{"minimum":1.5}' + "}}" * depth
    data = '{"a":' * depth + "1" + "}" * depth
    for rules in ({"rules": f'{{"schema":{schema}}}'}, {"schema": schema}):
        assert failure(plainvalue.normalize, data, **rules, limits={"depth": depth}).reason == "minimum"


def test_an_error_gives_its_advice_as_rules_that_work():
    error = failure(plainvalue.normalize, '"12"', schema={"type": "integer"})
    assert pickle.loads(pickle.dumps(error)).fix == {"coerce": True}
    assert plainvalue.loads('"12"', error.fix, schema={"type": "integer"}) == 12


def test_the_error_of_a_union_has_its_cause():
    schema = {"anyOf": [{"properties": {"a": {"type": "null"}}}, {"required": ["b"]}]}
    cause = failure(plainvalue.normalize, '{"a":1}', schema=schema).cause
    assert (type(cause), cause.status, cause.path) == (Error, "value", "/a")


def test_check_lists_every_fault():
    normalizer = Normalizer(schema={"items": {"type": "integer"}}, coerce=True)
    assert normalizer.check('[1, "2"]') == []
    errors = normalizer.check("[\n" + '"x",1,\n' * 1500 + "2]")
    assert [(each.path, each.line) for each in errors] == [(f"/{2 * n}", n + 2) for n in range(1500)]
    assert {(each.status, each.reason) for each in errors} == {("value", "type")}
    assert [each.status for each in normalizer.check('["x", ')] == ["syntax"]
    assert failure(normalizer.normalize, '["x", "y"]').errors == []
    assert len(Normalizer(schema={"items": False}, limits={"report": 2}).check([1, 2, 3])) == 2


def test_a_zone_comes_from_tzdata_when_the_system_has_none(here, monkeypatch):
    monkeypatch.setenv("TZDIR", str(here))
    schema = {"prefixItems": [{"format": "date-time"}, {"format": "date-time", "x-zone": "Asia/Tokyo"}]}
    times = Normalizer('{"zone": "Europe/Berlin"} // relaxed', schema=schema, dates="utc")
    assert times.loads(["2024-07-01 12:00:00"] * 2) == ["2024-07-01T10:00:00Z", "2024-07-01T03:00:00Z"]
    for zone in ("Europe/Nowhere", "../zones", 5):
        assert failure(Normalizer, zone=zone).path == "/zone"
    assert failure(Normalizer, zone="Asia/Tokyo", zone_data={"Asia/Tokyo": "AAAA"}).status == "rules"
    assert Normalizer(zone="Asia/Tokyo").infer(["2024-07-01 12:00:00"])["zone"] == "Asia/Tokyo"
    monkeypatch.setitem(sys.modules, "tzdata", None)
    monkeypatch.setattr(_handle, "_packaged_zones", _handle._packaged_zones.__wrapped__)
    assert failure(Normalizer, zone="Europe/Berlin").path == "/zone"


def test_a_repeated_rule_is_refused_with_no_advice_about_rules():
    error = failure(Normalizer, '{"keys": "camel", "keys": "snake"}', trim=True)
    assert (error.status, error.path) == ("rules", "/keys") and "duplicates" not in str(error)


@pytest.mark.parametrize(
    "rules", ["{'keys': 1}", '{"keys": NaN}', '{"keys": "a', b'{"keys": "\xff"}', "{} {}"]
)
def test_unreadable_rules_get_no_advice_about_rules(rules):
    error = failure(Normalizer, rules, trim=True)
    assert (error.status, error.line, error.fix) == ("rules", 1, None)
    compiled = failure(Normalizer, rules)
    assert compiled.message == f"the rules cannot be read: {error.message}"
    assert compiled.detail == compiled.brief == error.detail and "line 1" not in error.detail


def test_detail_is_the_message_without_its_place():
    integers = Normalizer(schema={"additionalProperties": {"type": "integer"}}, errors="all")
    error = failure(integers.normalize, {"a: b": None, "\n" + "long" * 40: None})
    assert [each.detail for each in (error, *error.errors)] == ["expected integer, found null"] * 3
    error = failure(integers.normalize, "[?")
    assert error.message == f"line 1, column 2: {error.detail}"


def test_brief_is_the_message_without_its_line():
    integers = Normalizer(schema={"additionalProperties": {"type": "integer"}})
    error = failure(list, integers.stream(b'{}\n{"line 2: ": null}'))
    assert (
        error.brief == "/line 2: : expected integer, found null" and error.message == f"line 2: {error.brief}"
    )
    error = failure(integers.normalize, "[?")
    assert error.brief == error.detail != error.message


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("rule", ['"é": 1', '"keys": "é"', '"limits": {"depth": -1}', '"schema": [{}, 1]'])
def test_keywords_move_no_error_in_a_rules_file(here, rule, encoding):
    (path := here / "rules.json").write_text(f'{{"trim": false,\n /* é */ {rule},}}', encoding)
    alone = failure(Normalizer, path)
    assert alone.line == 2
    assert vars(failure(Normalizer, path, trim=True, limits={"report": 1})) == vars(alone)


@pytest.mark.parametrize("value", ["camle", float("nan")])
def test_a_value_that_a_keyword_replaces_is_not_blamed(value):
    error = failure(Normalizer, '{"keys": "snaek"}', keys=value)
    assert (error.path, error.line) == ("/keys", None) and "snaek" not in error.message


def test_a_rules_error_is_placed_in_what_the_caller_wrote():
    error = failure(plainvalue.normalize, "1", '{\n\n "keys": "camle"}', nulls=["-"])
    assert (error.status, error.path, error.line) == ("rules", "/keys", 3)
    error = failure(plainvalue.normalize, "1", keep_key=["/a"])
    assert (error.status, error.line) == ("rules", None) and "keepKeys" in error.message
    assert failure(Normalizer, "{oops", trim=True).status == "rules"


@pytest.mark.parametrize("keywords", [{"keys": "kebab"}, {"nulls": ["-"], "schema": {"type": "integer"}}])
def test_equal_rules_are_compiled_once(keywords, monkeypatch):
    plainvalue.loads("1", **keywords)
    monkeypatch.delattr(_handle.Handle, "compile")
    assert plainvalue.loads("2", **json.loads(json.dumps(keywords))) == 2


def test_true_is_not_remembered_as_one():
    assert plainvalue.normalize('" a"', trim=True) == b'"a"'
    assert failure(plainvalue.normalize, '" a"', trim=1).status == "rules"


@SMALL_AND_LARGE
@pytest.mark.parametrize("call", [plainvalue.normalize, plainvalue.loads])
def test_each_loss_warns_at_the_callers_line(call, padding):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("default")
        for _ in range(2):
            call('[1,"x"]' + padding, INTEGERS)
    assert [(each.category, each.filename) for each in caught] == [(DataLossWarning, __file__)] * 2
    warning = pickle.loads(pickle.dumps(caught[0].message))
    assert "1 dropped" in str(warning) and warning.report.entries[0].path == "/1"


def test_a_report_takes_the_place_of_the_warning():
    normalizer, reports = Normalizer(INTEGERS, coerce=True), []
    for data in ("[1]", '["2","x"]'):
        normalizer.normalize(data, on_report=reports.append)
    result = normalizer.run('["2","x"]')
    assert reports == [result.report] and result.json == b"[2]"
    assert (result.report.counts, result.report.problems) == ({"coerced": 1, "dropped": 1}, 1)
    assert normalizer.normalize('["2"]') == b"[2]"


def test_reports_add_up():
    report = Normalizer(INTEGERS).run('["x"]').report
    total = pickle.loads(pickle.dumps(sum([report, report], Report())))
    assert (total.counts, len(total.entries), bool(Report())) == ({"dropped": 2}, 2, False)


def test_a_callback_may_use_the_same_normalizer():
    normalizer = Normalizer(INTEGERS)
    assert normalizer.normalize('[1,"x"]', on_report=lambda _: normalizer.normalize("[7,8,9]")) == b"[1]"


@pytest.mark.parametrize(
    "form",
    [
        bytes,
        bytes.decode,
        io.BytesIO,
        lambda data: array.array("B", data),
        lambda data: io.StringIO(data.decode()),
        lambda data: gzip.open(io.BytesIO(gzip.compress(data))),  # noqa: SIM115
        lambda data: [b"", *data.splitlines(keepends=True)],
    ],
)
def test_a_stream_reads_files_text_and_chunks(form):
    source = form(f"{MESSY}\n".encode() * 20_000)
    assert b"".join(Normalizer(keys="camel").stream(source)) == (CLEAN + b"\n") * 20_000


def test_a_stream_yields_the_good_records_before_its_error():
    stream = Normalizer().stream(b"1\n2\n{\n4\n")
    assert next(stream) == b"1\n2\n"
    error = failure(next, stream)
    assert (error.record, error.line) == (2, 3)


def test_a_stream_warns_once():
    with pytest.warns(DataLossWarning, match="line 2") as caught:
        assert b"".join(Normalizer(bad_records="drop").stream([b"1\nx\n", b"y\n4"])) == b"1\n4\n"
    assert len(caught) == 1


def test_streams_and_documents_of_one_normalizer_interleave():
    normalizer = Normalizer()
    first, second = normalizer.stream([b"1\n[2,", b"3]"]), normalizer.stream([b"4\n[5,", b"6]"])
    steps = [next(first), next(second), normalizer.normalize("0"), next(first), next(second)]
    assert steps == [b"1\n", b"4\n", b"0", b"[2,3]\n", b"[5,6]\n"]


def test_inferred_rules_keep_those_given_and_fit_the_sample():
    sample = '{"User_ID": 1, "tag1": "a", "tag2": "b", "tag3": "c"}'
    rules = plainvalue.infer(sample, keys="snake")
    assert rules["keys"] == "snake" and rules == Normalizer(keys="snake").infer(sample)
    assert plainvalue.loads(sample, rules)["user_id"] == 1
    assert failure(plainvalue.infer, "[1,").reason == "truncated"


def test_a_document_does_not_pay_for_the_checks_of_earlier_ones():
    normalizer = Normalizer({"schema": {"properties": {"rows": {"uniqueItems": True}}}})
    distinct = json.dumps({"rows": [[f"{row:01000}"] for row in range(1000)]})
    for _ in range(20):
        normalizer.normalize(distinct)
    with pytest.raises(Error) as caught:
        normalizer.normalize('{"rows":[[1],[1]]}')
    assert caught.value.reason == "uniqueItems"
