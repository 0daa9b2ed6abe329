"""The command among pipes, signals, terminals and disks."""

import fcntl
import gzip
import os
import pty
import resource
import select
import signal
import struct
import subprocess
import sys
import termios
import time
import zlib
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


def next_line(process):
    assert select.select([process.stdout], [], [], 60)[0], "the record was held back"
    return process.stdout.readline()


@pytest.mark.parametrize("flags", ["", "--jobs 2", "--encoding cp1252", "--summary"])
@pytest.mark.parametrize("zipped", [False, True])
def test_records_from_a_pipe_come_out_as_they_arrive(flags, zipped):
    packer = zlib.compressobj(wbits=31)
    with subprocess.Popen([*COMMAND, "--lines", *flags.split()], bufsize=0, **PIPES) as process:
        for sent, wanted in ((b"1\n", b"1\n"), (b"[ 2 ]\n[", b"[2]\n"), (b"3]\n", b"[3]\n")):
            process.stdin.write(packer.compress(sent) + packer.flush(zlib.Z_SYNC_FLUSH) if zipped else sent)
            assert next_line(process) == wanted


@pytest.mark.parametrize("flags", ["", "--jobs 2"])
def test_a_pause_in_a_non_blocking_pipe_is_not_its_end(flags):
    theirs, ours = os.pipe()
    os.set_blocking(theirs, False)
    options = {**PIPES, "stdin": theirs, "bufsize": 0}
    with subprocess.Popen([*COMMAND, "--lines", *flags.split()], **options) as process:
        with open(ours, "wb", buffering=0) as pipe:
            pipe.write(b"[1]\n12")
            assert next_line(process) == b"[1]\n"
            time.sleep(0.2)
            pipe.write(b"50\n")
        assert (process.stdout.read(), process.wait()) == (b"1250\n", 0)
    os.close(theirs)


def test_a_full_non_blocking_pipe_is_waited_for(here):
    (here / "in.jsonl").write_bytes(b"[1]\n" * 200_000)
    ours, theirs = os.pipe()
    os.set_blocking(theirs, False)
    with subprocess.Popen([*COMMAND, "in.jsonl"], stdout=theirs) as process, open(ours, "rb") as pipe:
        os.close(theirs)
        select.select([pipe], [], [], 60)
        time.sleep(0.2)
        assert (pipe.read(), process.wait()) == (b"[1]\n" * 200_000, 0)


@pytest.mark.parametrize(
    "line",
    [
        "a.jsonl all.jsonl >> all.jsonl",
        "--lines < all.jsonl >> all.jsonl",
        "all.jsonl -o /dev/fd/3 3>> all.jsonl",
        "infer all.jsonl >> all.jsonl",
        "a.jsonl --report-to all.jsonl >> all.jsonl",
        "--lines --rejects-to all.jsonl < all.jsonl",
    ],
)
def test_a_file_that_is_written_is_not_also_read_or_replaced(here, line):
    (here / "a.jsonl").write_text("1\n")
    (here / "all.jsonl").write_text("2\n")
    before = contents(here)
    done = subprocess.run(
        f"ulimit -f 100; {sys.executable} -m plainvalue {line}", shell=True, capture_output=True
    )
    assert done.returncode in (1, 2) and contents(here) == before
    assert b"is also the output" in done.stderr or b"would replace" in done.stderr


@pytest.mark.parametrize("path", ["/dev/fd/1", "/dev/stdout", "/proc/self/fd/1", "/dev/../dev//fd/1", "link"])
def test_a_descriptors_file_is_added_to_and_not_replaced(command, here, path):
    (here / "link").symlink_to("/dev/stdout")
    (here / "log").write_bytes(b"old\n")
    with open("log", "ab") as log:
        command("-o", path, input=b"1", stdout=log)
        command("-o", f"/proc/{os.getpid()}/fd/{log.fileno()}", input=b"2")
    assert (here / "log").read_bytes() == b"old\n1\n2\n"


def test_a_descriptor_that_was_not_handed_over_is_refused(command, here):
    done = command("-o", "out", "--report-to", "/dev/fd/3", input=b"1", status=1)
    assert "cannot write /dev/fd/3" in done.stderr and contents(here) == {}


def test_a_read_only_file_is_not_replaced(command, here):
    (here / "out").write_bytes(b"old")
    (here / "out").chmod(0o444)
    assert "read-only" in command("-o", "out", input=b"1", status=1).stderr
    assert contents(here) == {"out": b"old"}


def test_a_replaced_file_keeps_its_acl_and_takes_none_from_its_folder(command, here):
    # As the kernel stores it: the owner and user 4242 may read and write, the group and others nothing.
    rights = [(0x01, 6, -1), (0x02, 6, 4242), (0x04, 0, -1), (0x10, 6, -1), (0x20, 0, -1)]
    acl = struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *each) for each in rights)
    for name in ("shared", "private"):
        (here / name).touch()
        (here / name).chmod(0o640)
    try:
        os.setxattr("shared", "system.posix_acl_access", acl)
        os.setxattr(".", "system.posix_acl_default", acl)
    except OSError as error:
        pytest.skip(f"this file system has no ACLs: {error}")
    for name in ("shared", "private"):
        command("-o", name, input=b"1")
    assert os.getxattr("shared", "system.posix_acl_access") == acl
    assert "system.posix_acl_access" not in os.listxattr("private")
    assert (here / "private").stat().st_mode & 0o777 == 0o640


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
