"""One Normalizer in threads and processes, and over many calls."""

import multiprocessing
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from plainvalue import Error, Normalizer


@pytest.fixture
def switch_interval():
    before = sys.getswitchinterval()
    yield sys.setswitchinterval
    sys.setswitchinterval(before)


def test_threads_sharing_a_normalizer_get_their_own_results(switch_interval):
    switch_interval(1e-6)
    normalizer = Normalizer(keys="camel")

    def work(thread):
        for turn in range(1500):
            text = "x" * (40_000 if turn % 50 == 0 else turn % 7)
            output = normalizer.normalize(f'{{"thread_no": {thread}, "Turn": [{turn}, "{text}"]}}')
            assert output == f'{{"threadNo":{thread},"turn":[{turn},"{text}"]}}'.encode()
            with pytest.raises(Error) as caught:
                normalizer.normalize(" " * thread + "?")
            assert caught.value.offset == thread

    with ThreadPoolExecutor(8) as executor:
        list(executor.map(work, range(8)))


def test_other_threads_run_during_a_large_document(switch_interval):
    switch_interval(1000)  # so a thread runs only when another gives up the GIL
    normalizer, data = Normalizer(), b"[" + b"1," * 5_000_000 + b"1]"
    go, ran = threading.Event(), []
    other = threading.Thread(target=lambda: go.wait() and ran.append(True))
    other.start()
    go.set()
    ran_meanwhile = any(normalizer.normalize(data) and ran for _ in range(100))
    other.join()
    assert ran_meanwhile


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_a_normalizer_its_results_and_its_errors_cross_processes(method):
    normalizer = Normalizer('{"keys": "snake"} // relaxed')
    with multiprocessing.get_context(method).Pool(2) as pool:
        results = pool.map(normalizer.run, ['{"aB":1}', '{"C":1,"C":2}'])
        with pytest.raises(Error) as caught:
            pool.apply(normalizer.normalize, ["[1,"])
    assert [(each.json, each.report.problems) for each in results] == [(b'{"a_b":1}', 0), (b'{"c":2}', 1)]
    assert caught.value.reason == "truncated"


def run_script(script):
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=300)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_a_child_forked_beside_busy_threads_can_use_the_normalizer():
    script = """
import os, threading, warnings, plainvalue
warnings.simplefilter("ignore", DeprecationWarning)
normalizer, data = plainvalue.Normalizer(keys="camel"), b"[" + b'{"a_b":1},' * 20_000 + b"1]"
expected = normalizer.normalize(data)
def spin():
    while True:
        normalizer.normalize(data)
for _ in range(2):
    threading.Thread(target=spin, daemon=True).start()
for _ in range(20):
    if (child := os.fork()) == 0:
        os._exit(normalizer.normalize(data) != expected)
    print(os.waitpid(child, 0)[1])
"""
    assert run_script(script).split() == ["0"] * 20


def test_memory_does_not_grow_over_a_million_calls():
    script = """
import os, warnings, plainvalue
warnings.showwarning = lambda *_: None
normalizer = plainvalue.Normalizer(keys="camel", dates="utc")
def work(turns):
    for turn in turns:
        normalizer.normalize(b'{"key_%d":"2024-03-05 10:20:30+0300"}' % turn)
        if turn % 100 == 0:
            normalizer.loads('{"a%d":1,"a%d":2}' % (turn, turn))
            list(normalizer.stream(b"1"))
            plainvalue.normalize(b"1", nulls=[str(turn)])
            try:
                normalizer.run(b"[")
            except plainvalue.Error:
                pass
    with open("/proc/self/statm") as status:
        print(int(status.read().split()[1]) * os.sysconf("SC_PAGE_SIZE"))
work(range(100_000))
work(range(100_000, 1_100_000))
"""
    warm, later = map(int, run_script(script).split())
    assert later - warm < 1_000_000


def test_a_handle_serves_again_after_a_failure():
    normalizer = Normalizer()
    handles = set()
    for call in (normalizer.normalize, normalizer.run) * 2:
        with pytest.raises(Error):
            call("[?")
        handles |= {*normalizer._pool.idle}
        assert normalizer.normalize("[ ]") == b"[]"
    assert 1 <= len(handles) <= 2  # a sweep may fall between two calls


def test_idle_handles_hold_little_memory_in_all():
    script = """
import ctypes, os, plainvalue
def resident():
    ctypes.CDLL(None).malloc_trim(0)
    with open("/proc/self/statm") as status:
        return int(status.read().split()[1]) * os.sysconf("SC_PAGE_SIZE")
documents = [b"[" + b"1," * count + b"1]" for count in (2_000_000, 300_000, 8000)]
normalizers = [plainvalue.Normalizer(output="canonical", nulls=[str(n)]) for n in range(400)]
before = resident()
for data, count in zip(documents, (3, 12, 400)):
    for normalizer in normalizers[:count]:
        normalizer.normalize(data)
    print(resident() - before)
# Small documents, too, fill what a handle remembers.
for normalizer in [plainvalue.Normalizer(keys="camel") for _ in range(300)]:
    for number in range(300):
        normalizer.normalize(b'{"a_%d_%b":1}' % (number, b"x" * 200))
    normalizers.append(normalizer)
print(resident() - before)
"""
    assert max(map(int, run_script(script).split())) < 64_000_000


def test_cleaning_by_the_commands_modules_imports_nothing_slow():
    script = """
import sys
before = set(sys.modules)
from plainvalue._rules import Rules
Rules("{}", {"keys": "camel"}).compile().fresh().whole("normalize", b"1")
print(*sys.modules.keys() - before)
"""
    assert not {"dataclasses", "decimal", "pathlib", "inspect"} & set(run_script(script).split())
