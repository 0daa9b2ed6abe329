"""Each port passes the cases, and answers every job as the native library does."""

import json
import subprocess
from functools import cache
from typing import NamedTuple

import pytest
from documents import parse, write
from harness import PROJECT, public_data

NATIVE = ".build/lib/transcript"
PORTS = {
    "aarch64": "qemu-aarch64 -L /usr/aarch64-linux-gnu .build/aarch64-linux-gnu/transcript",
    "musl": ".build/x86_64-linux-musl/transcript",
    "musl-static": ".build/x86_64-linux-musl/static-transcript",
    "wasm": "node Tests/Platforms/transcript.mjs",
}
CLEAN = '{"keys":"camel","dates":"utc","trim":true,"bigIntegers":"string"}'


class Job(NamedTuple):
    rules: str
    input: bytes
    call: str = "n"
    chunk: int = 0

    def __bytes__(self):
        rules = self.rules.encode(errors="surrogatepass")
        return f"{self.call} {self.chunk} {len(rules)} {len(self.input)}\n".encode() + rules + self.input


def answers(command, jobs, folder):
    """For each job, the output, error and report of each of its calls."""
    (folder / "jobs").write_bytes(b"".join(map(bytes, jobs)))
    with open(folder / "jobs", "rb") as given, open(folder / "answers", "wb") as written:
        status = subprocess.call(command.split(), cwd=PROJECT, stdin=given, stdout=written)
    *finished, _ = (folder / "answers").read_bytes().split(b"\1")
    assert (status, len(finished)) == (0, len(jobs)), f"it stopped in {jobs[len(finished) :][:1]!s:.2000}"
    fields = (job.split(b"\0") for job in finished)
    return [
        list(zip(each[:-1:3], map(json.loads, each[1::3]), map(json.loads, each[2::3]), strict=True))
        for each in fields
    ]


@cache
def cases():
    """Each case with its job. The rules keep the digits of their numbers."""
    found = []
    for path in sorted(PROJECT.glob("Tests/Cases/*.jsonl")):
        for line in path.read_bytes().splitlines():
            case = json.loads(line)
            data = bytes.fromhex(case["inputHex"]) if "inputHex" in case else case["input"].encode()
            job = Job(write(dict(parse(line).members)["rules"]), data)
            found.append((case, job._replace(call="s", chunk=3) if case.get("stream") else job))
    return found


def the_cases_and_inference_from_them():
    for _, job in cases():
        yield job
        yield Job("{}", job.input, call="i")


def each_kind_of_byte_in_each_lane():
    odd = [b'"', b"\\n", b"\\u00e9", b"\x1f", b"\x7f", b"\xff", b"\xed\xa0\x80", b"\n"]
    odd += map(str.encode, "é€😀_A7")
    for place in range(70):
        for piece in odd:
            text = b'"' + b"a" * place + piece + b"b" * (69 - place) + b'"'
            yield Job(CLEAN, b"{" + text + b":" + b" " * place + text + b"}")
        yield Job(CLEAN, b"[" + b"1" * (place + 1) + b"," + b"\n" * place + b"0." + b"5" * place + b"]")


def numbers_past_32_bits():
    edges = [2**bits + step for bits in (15, 16, 30, 31, 32, 47, 53, 63, 64) for step in (-1, 0, 1)]
    for number in [*edges, *(-edge for edge in edges), *(10**power for power in range(8, 21))]:
        for unit in ("auto", "s", "ms", "ns", "ticks", "apple", "excel"):
            rules = {"epochKeys": ["at"], "epochUnit": unit, "dates": "iso", "zone": "America/New_York"}
            yield Job(json.dumps(rules), b'{"at":%d}' % number)
        data = b'[%d,1e%d,"%d",{"n%d":1}]' % (number, number, number, abs(number))
        for keyword in ("minLength", "maxItems", "minProperties", "maximum", "multipleOf", "const"):
            yield Job(json.dumps({"lossy": True, "schema": {"items": {keyword: number}}}), data)
        for schema in (
            {"type": "integer"},
            {"pattern": f"a{{{number}}}"},
            {"properties": {"all": {"x-collect": "n{n}"}}},
            {"type": "number", "x-number-format": {"scale": number}},
        ):
            yield Job(json.dumps({"lossy": True, "coerce": True, "schema": {"items": schema}}), data)
        for limit in ("depth", "bytes", "report"):
            for records in ("lines", "array"):
                yield Job(json.dumps({"limits": {limit: number}, "records": records}), data, "s", 7)
        yield Job(json.dumps({"root": f"/{number}"}), data)
        yield Job(json.dumps({"keepKeys": [f"/{number}"], "keys": "constant"}), data)
        yield Job('{"output":"canonical"}', b"[%d.5,1e%d]" % (number, number))
        yield Job('{"syntax":"json5"}', hex(number).encode())
        yield Job('{"syntax":"repair"}', b'"\\U%08x"' % (number % 2**32))
        yield Job("{}", b'[{"created_at":%d,"n%d":1,"n1":2}]' % (number, abs(number)), call="i")
    for year in (1, 1600, 1901, 1969, 2038, 2107, 2500, 9999):
        for zone in ("UTC", "Europe/Berlin", "Australia/Lord_Howe"):
            yield Job(json.dumps({"dates": "utc", "zone": zone}), b'"%04d-07-05 10:20:30.123456789"' % year)


def real_documents():
    for path in [
        *sorted(public_data("bench").glob("*.json")),
        *sorted(public_data("payloads").glob("*.json")),
    ]:
        for rules in (CLEAN, '{"output":"canonical"}', '{"output":"pretty","schema":{},"report":"all"}'):
            yield Job(rules, path.read_bytes())
        yield Job("{}", path.read_bytes(), call="i")


def the_suites_of_syntax():
    for folder in ("jsontestsuite", "json5-tests"):
        for path in sorted(public_data(folder).rglob("*.*")):
            for rules in ("{}", '{"syntax":"repair","truncated":"keep","badText":"replace"}'):
                yield Job(rules, path.read_bytes())


def the_suite_of_schemas():
    for path in sorted(public_data("json-schema/draft2020-12").rglob("*.json")):
        for group in (dict(each.members) for each in parse(path.read_bytes())):
            rules = f'{{"errors":"all","schema":{write(group["schema"])}}}'
            for test in group["tests"]:
                yield Job(rules, write(dict(test.members)["data"]).encode(errors="surrogatepass"))


KINDS = [
    the_cases_and_inference_from_them,
    each_kind_of_byte_in_each_lane,
    numbers_past_32_bits,
    real_documents,
    the_suites_of_syntax,
    the_suite_of_schemas,
]


@pytest.fixture(scope="module", params=KINDS)
def native(request, tmp_path_factory):
    jobs = list(request.param())
    assert len(jobs) > 10
    return jobs, answers(NATIVE, jobs, tmp_path_factory.mktemp("native"))


@pytest.mark.parametrize("port", PORTS)
def test_it_answers_as_the_native_library_does(port, native, tmp_path):
    jobs, expected = native
    differences = [
        f"{job!s:.400}\n  native: {wanted!s:.400}\n  {port}: {found!s:.400}"
        for job, wanted, found in zip(jobs, expected, answers(PORTS[port], jobs, tmp_path), strict=True)
        if wanted != found
    ]
    if differences:
        pytest.fail("\n".join([f"{len(differences)} of {len(jobs)} differ", *differences[:8]]), pytrace=False)


@pytest.mark.parametrize("port", PORTS)
def test_it_gives_the_output_and_status_that_each_case_states(port, tmp_path):
    found = answers(PORTS[port], [job for _, job in cases()], tmp_path)
    assert len(found) > 600
    for (case, _), calls in zip(cases(), found, strict=True):
        output = b"".join(output for output, _, _ in calls).decode()
        _, error, _ = calls[-1]
        assert output == case.get("output", output), case["name"]
        assert (error or {}).get("status") == case.get("error", {}).get("status"), case["name"]
