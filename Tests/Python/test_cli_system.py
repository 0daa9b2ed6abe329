"""The command among pipes, signals, terminals and disks."""

import fcntl
import gzip
import os
import pty
import resource
import signal
import struct
import subprocess
import sys
import termios
import time
from contextlib import suppress

import pytest

COMMAND = [sys.executable, "-m", "plainvalue"]
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_file_is_cleaned_in_place_through_a_link_and_keeps_its_mode(command, here):
    (here / "in.json").write_text('{"A": 1}')
    (here / "in.json").chmod(0o640)
    (here / "link.json").symlink_to("in.json")
    command("link.json", "--keys", "snake", "-o", "link.json")
    assert contents(here) == {"in.json": b'{"a":1}\n', "link.json": b'{"a":1}\n'}
    assert (here / "link.json").is_symlink() and (here / "in.json").stat().st_mode & 0o777 == 0o640


def test_an_output_named_gz_is_compressed(command, here):
    command("-o", "out.json.gz", input=b"[ 1 ]")
    assert gzip.decompress((here / "out.json.gz").read_bytes()) == b"[1]\n"


def test_a_failure_leaves_the_files_as_they_were(command, here):
    (here / "in.jsonl").write_bytes(b"[ 1 ]\n" * 100_000 + b"?")
    before = contents(here)
    command("in.jsonl", "-o", "in.jsonl", "--report-to", "report", status=1)
    assert contents(here) == before


def test_a_disk_that_fills_up_leaves_the_files_as_they_were(command, here):
    (here / "in.jsonl").write_bytes(b"[ 1 ]\n" * 100_000)
    before = contents(here)

    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    done = command("in.jsonl", "-o", "in.jsonl", status=1, preexec_fn=limit_files)
    assert "cannot write in.jsonl" in done.stderr and contents(here) == before


def test_a_full_standard_output_is_a_message(command):
    with open("/dev/full", "wb") as full:
        assert "No space left" in command(input=b"1", stdout=full, status=1).stderr


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["missing.json"], "cannot read missing.json: No such file"),
        (["."], "cannot read .: Is a directory"),
        (["-o", "missing/out.json"], "cannot write missing/out.json: No such file"),
        (["-o", "."], "cannot write .: Is a directory"),
    ],
)
def test_a_path_that_does_not_work_is_a_message(command, arguments, said):
    assert said in command(*arguments, input=b"1", status=1).stderr


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_closed_pipe_ends_the_run_quietly(here, jobs):
    (here / "in.jsonl").write_bytes(b"[1]\n" * 2_000_000)
    with subprocess.Popen([*COMMAND, "in.jsonl", "--jobs", jobs], **PIPES) as process:
        assert process.stdout.readline() == b"[1]\n"
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_signal_leaves_the_old_file_and_no_traceback(here, number):
    (here / "out").write_bytes(b"old")

    def hear_interrupts():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen([*COMMAND, "--lines", "-o", "out"], preexec_fn=hear_interrupts, **PIPES) as process:
        process.stdin.write(b"[1]\n" * 500_000)  # more than a pipe holds, so the work has begun
        process.stdin.flush()
        process.send_signal(number)
        assert process.stderr.read() == b"" and process.wait() in (128 + number, -signal.SIGKILL)
    assert contents(here)["out"] == b"old"
    assert number == signal.SIGKILL or list(contents(here)) == ["out"]


def test_records_from_a_pipe_come_out_as_they_arrive():
    with subprocess.Popen([*COMMAND, "--lines"], bufsize=0, **PIPES) as process:
        for number in (b"1", b"2"):
            process.stdin.write(b"[ %s ]\n" % number)
            assert process.stdout.readline() == b"[%s]\n" % number


@pytest.fixture
def terminal():
    """A terminal's descriptor, and a function that closes it and returns what it showed."""
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 24, 100, 0, 0))

    def shown():
        os.close(theirs)
        text = b""
        with suppress(OSError):
            while more := os.read(ours, 65536):
                text += more
        return text

    yield theirs, shown
    os.close(ours)


def test_control_characters_in_the_data_are_escaped_for_a_terminal(command, terminal):
    descriptor, shown = terminal
    command(input='"\x7f\x9b\u202eé"'.encode(), stdout=descriptor)
    assert shown() == '"\\u007f\\u009b\\u202eé"\r\n'.encode()


def test_progress_shows_on_long_work_and_only_on_a_terminal(terminal):
    descriptor, shown = terminal
    processes = [
        subprocess.Popen([*COMMAND, "--lines"], bufsize=0, **{**PIPES, "stderr": stderr})
        for stderr in (descriptor, subprocess.PIPE)
    ]
    for process in processes:
        process.stdin.write(b"[1, 2]\n")
        process.stdout.readline()
    time.sleep(1.2)
    said = [process.communicate(b"[3]\n")[1] for process in processes]
    assert b"B/s" in shown() and said[1] == b""


@pytest.mark.parametrize("flags", ["--lines", "--lines --jobs 2", "--array --rejects-to rejects"])
def test_memory_does_not_follow_the_length_of_a_stream(here, flags):
    separator = b"," if "--array" in flags else b"\n"
    block = (b'{"Text": "%s"}' % (b"x" * 1000) + separator) * 1000
    arguments = [*COMMAND, *flags.split()]
    with subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as process:
        process.stdin.write(b"[" * (separator == b","))
        for _ in range(200):
            process.stdin.write(block)
        with open(f"/proc/{process.pid}/status") as status:
            kilobytes = [int(line.split()[1]) for line in status if line.startswith(("VmHWM", "VmRSS"))]
        process.stdin.write(b"1]" * (separator == b","))
    assert process.returncode == 0 and max(kilobytes) < 80_000
