"""Seeds, public data, and calls whose outcomes can be compared."""

import json
import os
import random
from pathlib import Path
from typing import NamedTuple

import pytest

import plainvalue

PROJECT = Path(__file__).resolve().parents[2]
DATA = Path(os.environ.get("PLAINVALUE_DATA", PROJECT.parent / "shared" / "data"))


def public_data(name):
    if not (DATA / name).exists():
        pytest.skip(f"the public data {name} is not in PLAINVALUE_DATA ({DATA})")
    return DATA / name


def seeds(count):
    """A generator for each round. PLAINVALUE_EFFORT=20 runs twenty times as many."""
    return map(random.Random, range(count * int(os.environ.get("PLAINVALUE_EFFORT", "1"))))


def some(rng, choices, chance=0.3):
    """Each name with that chance, and one of its values."""
    return {name: rng.choice(values) for name, values in choices.items() if rng.random() < chance}


class Outcome(NamedTuple):
    output: bytes | None
    report: plainvalue.Report
    error: dict | None


def outcome(normalizer, data):
    try:
        result = normalizer.run(data)
    except plainvalue.Error as error:
        return Outcome(None, plainvalue.Report(), vars(error))
    return Outcome(result.json, result.report, None)


def stream_outcome(normalizer, chunks):
    outputs, reports, failure = [], [], None
    try:
        for output in normalizer.stream(iter(chunks), on_report=reports.append):
            outputs.append(output)
    except plainvalue.Error as error:
        failure = vars(error)
    return Outcome(b"".join(outputs), sum(reports, plainvalue.Report()), failure)


def on_the_tape(rules):
    """The same rules, with an index in `keepKeys`, which only the tape can follow."""
    return {**rules, "keepKeys": [*rules.get("keepKeys", []), "/987654321/987654321"]}


def all_paths(rules):
    """Rules with no schema, for the direct path, the guided one and the tape."""
    return [plainvalue.Normalizer(each) for each in (rules, {**rules, "schema": {}}, on_the_tape(rules))]


def compiled(rules):
    """None if the rules are refused."""
    try:
        return plainvalue.Normalizer(rules)
    except plainvalue.Error as error:
        assert error.status == "rules", rules
        return None


def shown(rules, data):
    return f"rules {json.dumps(rules)}\ninput {data!r}"
