"""Tests/Cases, run through the Python package."""

import json
from pathlib import Path

import pytest

import plainvalue

CASES = [
    pytest.param(case, id=f"{path.stem}: {case['name']}")
    for path in sorted((Path(__file__).parents[1] / "Cases").glob("*.jsonl"))
    for case in map(json.loads, path.read_bytes().splitlines())
]


def input_of(case):
    return bytes.fromhex(case["inputHex"]) if "inputHex" in case else case["input"].encode()


def outcome(case, chunk_size):
    data, outputs, reports, error = input_of(case), [], [], None
    try:
        normalizer = plainvalue.Normalizer(case["rules"])
        if chunk_size:
            chunks = (data[start : start + chunk_size] for start in range(0, len(data), chunk_size))
            for output in normalizer.stream(chunks, on_report=reports.append):
                outputs.append(output)
        else:
            outputs.append(normalizer.normalize(data, on_report=reports.append))
    except plainvalue.Error as raised:
        error = raised
    return b"".join(outputs).decode(), sum(reports, plainvalue.Report()), error


def fields(found, wanted):
    """As much of an error or entry, or of a list of them, as the case states."""
    if found is None:
        return None
    if isinstance(wanted, list):
        return [fields(each, stated) for each, stated in zip(found, wanted, strict=True)]
    values = {name: getattr(found, name) for name in wanted}
    return values | {name: fields(values[name], wanted[name]) for name in wanted.keys() & {"cause", "errors"}}


@pytest.mark.parametrize("case", CASES)
def test_case_holds(case):
    for chunk_size in range(1, len(input_of(case)) + 2) if case.get("stream") else [None]:
        output, report, error = outcome(case, chunk_size)
        if "error" in case:
            assert error is not None, output
            assert fields(error, case["error"]) == case["error"]
            assert case.get("mentions", "") in error.message
            if "errors" in case:
                assert fields(error.errors, case["errors"]) == case["errors"]
        else:
            assert error is None
        assert output == case.get("output", output)
        assert report.counts == case.get("counts", report.counts)
        if "entries" in case:
            assert fields(report.entries, case["entries"]) == case["entries"]
        if "repairs" in case:
            assert {entry.reason for entry in report.entries} - {"non-finite"} == set(case["repairs"])


def test_there_are_cases():
    assert len(CASES) > 200
