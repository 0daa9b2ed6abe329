"""Holds the spellings of dates to what other languages really print.

A printer reads lines of `seconds nanoseconds zone`. For each way of printing it writes, between tabs:
that line, the way's name, the offset, the nanoseconds that the text is cut down to, and the text.
The offset is in seconds, after `local` if the text has no zone and after `day` if it has no time.
Each printer states its own offset, since each has its own edition of the zone database.
"""

import json
import os
import random
import subprocess
import sys
from collections import defaultdict
from datetime import datetime, timedelta, timezone
from email.utils import format_datetime, formatdate, parsedate_to_datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import plainvalue

HERE = Path(__file__).resolve().parent
SECOND = 10**9
ZONES = """
    UTC Europe/London Europe/Berlin Europe/Moscow America/New_York America/Chicago America/Denver
    America/Los_Angeles America/St_Johns America/Sao_Paulo America/Havana Asia/Kolkata Asia/Kathmandu
    Asia/Shanghai Asia/Tehran Africa/Casablanca Australia/Lord_Howe Pacific/Chatham Pacific/Guam
    Pacific/Kiritimati Pacific/Pago_Pago Etc/GMT+12
""".split()  # noqa: SIM905
COMMANDS = {
    "Node": ["node", "print.js"],
    "Go": ["go", "run", "print.go"],
    "Java": ["java", "-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "Print.java"],
}
FORMATS = {"": "date-time", "local": "date-time-local", "day": "date"}


def instants(count):
    """From 1973, when the last offset with seconds had gone, to 2068, where HTTP's short years end."""
    rng = random.Random(1)
    for _ in range(count):
        seconds = rng.randrange(95_000_000, 3_120_000_000)
        seconds -= seconds % rng.choice([1, 1, 60, 3600])
        yield f"{seconds} {rng.choice([0, 500_000_000, rng.randrange(SECOND)])} {rng.choice(ZONES)}"


def printed_by(command, lines):
    environment = os.environ | {"GOCACHE": str(HERE.parents[2] / ".build/go-cache"), "CGO_ENABLED": "0"}
    output = subprocess.check_output(
        command, input="\n".join(lines) + "\n", cwd=HERE, env=environment, encoding="utf-8"
    )
    return [line.split("\t") for line in output.splitlines()]


def printed_by_python(lines):
    for line in lines:
        seconds, _, zone = line.split()
        time = datetime.fromtimestamp(int(seconds), ZoneInfo(zone))
        offset, header = int(time.utcoffset().total_seconds()), format_datetime(time)
        yield line, "format_datetime", str(offset), SECOND, header
        yield line, "formatdate", "0", SECOND, formatdate(int(seconds))
        yield line, "formatdate in GMT", "0", SECOND, formatdate(int(seconds), usegmt=True)
        yield line, "with a comment", str(offset), SECOND, f"{header} ({time.tzname()})"
        yield line, "ctime", f"local {offset}", SECOND, time.ctime()
        # Python prints no names, but reads them, and so says what each means.
        for name in ["UT", "EST", "EDT", "CST", "CDT", "MST", "MDT", "PST", "PDT"]:
            text = f"{header[:-5]}{name}"
            read = parsedate_to_datetime(text)
            shift = str(int(read.utcoffset().total_seconds()))
            yield f"{int(read.timestamp())} 0 {name}", "with a zone's name", shift, SECOND, text


def meaning(line, kind, offset, step):
    """The RFC 3339 text of an instant, by Python's calendar."""
    seconds, nanoseconds, _ = line.split()
    seconds, nanoseconds = divmod((int(seconds) * SECOND + int(nanoseconds)) // step * step, SECOND)
    text = datetime.fromtimestamp(seconds, timezone(timedelta(seconds=offset))).isoformat()
    fraction = f".{nanoseconds:09}".rstrip("0").rstrip(".")
    if kind == "day":
        return text[:10]
    return text[:19] + fraction + ("" if kind == "local" else text[19:].replace("+00:00", "Z"))


def misreadings(rows):
    """What a schema's format, and `dates`, get wrong of one way of printing."""
    kind = rows[0][2].rpartition(" ")[0]
    texts = [row[4] for row in rows]
    wanted = [meaning(line, kind, int(shown.split()[-1]), int(step)) for line, _, shown, step, _ in rows]
    items = {"type": ["string", "null"], "format": FORMATS[kind], "x-on-invalid": "null"}
    for rules, expected in [
        ({"schema": {"items": items}}, wanted),
        ({"dates": "iso"}, texts if kind == "day" else wanted),
    ]:
        got = json.loads(plainvalue.Normalizer(rules).run(json.dumps(texts)).json)
        for text, one, other in zip(texts, got, expected, strict=True):
            if one != other:
                yield f"{text!r} gave {one!r}, not {other!r}, under {json.dumps(rules)}"


def main():
    lines = list(instants(400))
    printers = {name: printed_by(command, lines) for name, command in COMMANDS.items()}
    printers["Python"] = list(printed_by_python(lines))
    ways = defaultdict(list)
    for printer, rows in printers.items():
        assert len(rows) > len(lines), f"{printer} printed too little"
        for row in rows:
            ways[f"{printer}, {row[1]}"].append(row)
    failed = 0
    for way, rows in ways.items():
        if faults := list(misreadings(rows)):
            failed += 1
            print(f"{way}: {len(faults)} wrong; {faults[0]}")
    print(f"dates: {len(ways) - failed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
