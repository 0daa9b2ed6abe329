"""Seeds, public data, and calls whose outcomes can be compared."""

import json
import os
import random
from ctypes import CDLL
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple
from weakref import ref

import pytest

import plainvalue
from plainvalue import _library
from plainvalue._handle import SWEEPER, Pool

PROJECT = Path(__file__).resolve().parents[3]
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


def fields(error):
    """Those of the errors inside it too, so that two errors can be compared."""
    cause = error.cause and fields(error.cause)
    return {**vars(error), "cause": cause, "errors": [fields(each) for each in error.errors]}


def outcome(normalizer, data):
    try:
        result = normalizer.run(data)
    except plainvalue.Error as error:
        return Outcome(None, plainvalue.Report(), fields(error))
    return Outcome(result.json, result.report, None)


def stream_outcome(normalizer, chunks):
    outputs, reports, failure = [], [], None
    # From an iterable, a last number that is cut in two would be refused as two lines without their ends.
    pieces = filter(None, chunks)
    reader = SimpleNamespace(read=lambda _: next(pieces, b""))
    try:
        for output in normalizer.stream(reader, on_report=reports.append):
            outputs.append(output)
    except plainvalue.Error as error:
        failure = fields(error)
    return Outcome(b"".join(outputs), sum(reports, plainvalue.Report()), failure)


@cache
def probe(name):
    """A probe of the library in use; or of the same object code, linked with its probes in sight."""
    library = CDLL(str(_library.PATH))
    if not hasattr(library, "pv_probe_count"):
        library = CDLL(str(PROJECT / ".build/probes/libplainvalue.so"))
    return library[f"pv_probe_{name}"]


class Ways(NamedTuple):
    """How many documents were written in one pass, and how many parts of each size went to the tape."""

    one_pass: int
    values: int
    rows: int
    documents: int


class ProbedPool(Pool):
    """It is never swept, so one handle meets every document, and carries its caches across failures."""

    def __init__(self, compiled, on_tape):
        super().__init__(compiled)
        SWEEPER.pools.discard(ref(self))
        self.on_tape, self.handles = on_tape, []

    def fresh(self):
        self.handles.append(super().fresh())
        if self.on_tape:
            probe("use_tape")(self.handles[-1].pointer)
        return self.handles[-1]


class Probed(plainvalue.Normalizer):
    """Tells which ways its documents took. With `on_tape`, it never tries the one-pass writer."""

    def __init__(self, rules, on_tape=False):
        super().__init__(rules)
        self._pool = ProbedPool(self._pool.fresh(), on_tape)

    @property
    def ways(self):
        return Ways(
            *(sum(probe("count")(each.pointer, way) for each in self._pool.handles) for way in range(4))
        )


def all_paths(rules):
    """Normalizers for the one-pass writer, and for the tape."""
    return [Probed(rules), Probed(rules, on_tape=True)]


def compiled(rules, make=plainvalue.Normalizer):
    """None if the rules are refused."""
    try:
        return make(rules)
    except plainvalue.Error as error:
        assert error.status == "rules", rules
        return None


def shown(rules, data):
    return f"rules {json.dumps(rules)}\ninput {data!r}"
