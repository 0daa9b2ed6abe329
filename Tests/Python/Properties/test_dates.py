"""Dates and zones against `datetime` and `zoneinfo`."""

import json
import re
from base64 import encodebytes
from datetime import datetime, timedelta, timezone
from decimal import Decimal
from email.utils import format_datetime
from pathlib import Path
from zoneinfo import TZPATH, ZoneInfo, available_timezones

import pytest
from harness import seeds

import plainvalue

EPOCH = datetime(1970, 1, 1, tzinfo=timezone.utc)


def rfc3339(moment, style="iso"):
    if moment.tzinfo and (style == "utc" or moment.utcoffset().seconds % 60):
        moment = moment.astimezone(timezone.utc)
    return re.sub(r"(\.\d+?)0+\b", r"\1", moment.isoformat()).replace("+00:00", "Z")


def local_time(rng, first=1000, last=9998):
    seconds = timedelta(seconds=rng.randrange(366 * 86400), microseconds=rng.choice([0, 0, 120_000, 7]))
    return datetime(rng.randint(first, last), 1, 1) + seconds


def check(rules, pairs):
    got = json.loads(plainvalue.Normalizer(rules).run(json.dumps([text for text, _ in pairs])).json)
    assert list(zip((text for text, _ in pairs), got, strict=True)) == pairs, rules


def spellings(moment):
    whole, offset = moment.replace(microsecond=0), moment.strftime("%z")
    yield moment.isoformat(), moment
    yield moment.strftime("%Y-%m-%d %H:%M:%S,%f %z"), moment
    # Further west, a time with no seconds is a range of hours.
    if moment.utcoffset() >= timedelta(hours=-12):
        yield moment.isoformat("t", "minutes"), whole.replace(second=0)
    yield moment.replace(tzinfo=None).isoformat(" "), moment.replace(tzinfo=None)
    yield format_datetime(whole), whole
    yield whole.strftime("%a %b %d %H:%M:%S %z %Y"), whole
    yield whole.strftime("%d/%b/%Y:%H:%M:%S %z"), whole
    yield f"/Date({(whole - EPOCH) // timedelta(milliseconds=1)}{offset})/", whole


@pytest.mark.parametrize("style", ["iso", "utc"])
def test_every_family_reads_as_datetime_wrote_it(style):
    for rng in seeds(1000):
        offset = timezone(timedelta(minutes=rng.choice([0, 180, rng.randint(-1439, 1439)])))
        moment = local_time(rng).replace(tzinfo=offset)
        check({"dates": style}, [(text, rfc3339(meant, style)) for text, meant in spellings(moment)])


def test_only_real_dates_are_rewritten():
    def wanted(text):
        try:
            return datetime.fromisoformat(text).isoformat()
        except ValueError:
            return text

    for rng in seeds(4):
        texts = [
            f"{rng.choice([0, 1, 1900, 2000, 2023, 2024, 9999]):04}-{rng.randrange(14):02}-"
            f"{rng.choice([0, 1, 28, 29, 30, 31, 32]):02} {rng.choice([0, 23, 25]):02}:{rng.randrange(62):02}"
            for _ in range(1000)
        ]
        check({"dates": "iso"}, [(text, wanted(text)) for text in texts])


def times_near_a_change(zone, year):
    """Every half hour of the days in that year on which the offset changes."""
    days = [datetime(year, 1, 1) + timedelta(days=day) for day in range(366)]
    for day, following in zip(days, days[1:], strict=False):
        if zone.utcoffset(day) != zone.utcoffset(following):
            yield from (day + timedelta(minutes=30 * step) for step in range(49))


def test_zones_agree_with_zoneinfo():
    names = sorted(available_timezones() - {"localtime", "posixrules"})
    awkward = ["Europe/Dublin", "America/Nuuk", "Asia/Gaza", "Australia/Lord_Howe", "Africa/Casablanca"]
    assert len(names) > 300
    for name, rng in zip(awkward * 4 + names, seeds(1000), strict=False):
        zone, style = ZoneInfo(name), rng.choice(["iso", "utc"])
        times = [local_time(rng, 1850, 2100) for _ in range(10)]
        for year in (rng.randint(1970, 2037), rng.randint(2038, 2500)):
            times += times_near_a_change(zone, year)
        pairs = [(time.isoformat(), rfc3339(time.replace(tzinfo=zone), style)) for time in times]
        check({"dates": style, "zone": name}, pairs)


@pytest.mark.parametrize("unit", ["s", "ms", "us", "ns"])
def test_epochs_are_exact(unit):
    scale = 1000 ** ["s", "ms", "us", "ns"].index(unit)
    for rules in ({"epochKeys": ["at"]}, {"epochKeys": ["at"], "epochUnit": unit}):
        normalizer = plainvalue.Normalizer(rules)
        for rng in seeds(300):
            micros = rng.randrange(-(10**16) if "epochUnit" in rules else 946_684_800 * 10**6, 10**16)
            number = f"{micros * scale}e-6" if micros % 2 or scale < 10**6 else micros * scale // 10**6
            wanted = rfc3339(EPOCH + timedelta(microseconds=micros))
            assert normalizer.loads(f'{{"at":[{number},"{number}"]}}') == {"at": [wanted] * 2}


@pytest.mark.parametrize(
    "pattern", ["%d.%m.%y", "%A, %B %d, %Y %I:%M %p", "%Y%m%d%H%M%S", "%a %d-%b-%Y %H.%M.%S.%f%z 100%%"]
)
def test_date_formats_read_what_strptime_reads(pattern):
    offset = timezone(timedelta(minutes=-210))
    texts = [local_time(rng).replace(tzinfo=offset).strftime(pattern) for rng in seeds(300)]
    length = None if "%M" in pattern else 10
    pairs = [(text, rfc3339(datetime.strptime(text, pattern))[:length]) for text in texts]
    check({"dates": "iso", "dateFormats": [pattern]}, pairs)


def test_week_dates_agree_with_datetime():
    def wanted(year, week, day):
        try:
            return datetime.fromisocalendar(year, week, day).isoformat()
        except ValueError:
            return f"{year:04}-W{week:02}-{day}T00:00"

    weeks = [
        (rng.randint(1, 9999), rng.choice([0, 1, 52, 53, 54, rng.randrange(54)]), rng.randrange(9))
        for rng in seeds(2000)
    ]
    pairs = [("{:04}-W{:02}-{}T00:00".format(*week), wanted(*week)) for week in weeks]
    check({"dates": "iso"}, pairs)


@pytest.mark.parametrize("unit", ["apple", "ticks", "excel"])
def test_other_origins_agree_with_datetime(unit):
    normalizer = plainvalue.Normalizer({"epochKeys": ["at"], "epochUnit": unit})
    for rng in seeds(300):
        time, microsecond = local_time(rng, 1901), timedelta(microseconds=1)
        wanted = time.replace(tzinfo=timezone.utc)
        if unit == "apple":
            number = f"{(time - datetime(2001, 1, 1)) // microsecond}e-6"
        elif unit == "ticks":
            number = (time - datetime.min) // microsecond * 10
        else:
            wanted = time.replace(microsecond=rng.randrange(1000) * 1000)
            number = (wanted - datetime(1899, 12, 30)) / timedelta(days=1)
        assert normalizer.loads(f'{{"at":{number}}}') == {"at": rfc3339(wanted)}


@pytest.mark.parametrize(
    ("unit", "origin", "places"),
    [("s", 1970, 0), ("ms", 1970, 3), ("us", 1970, 6), ("ns", 1970, 9), ("apple", 2001, 0), ("ticks", 1, 7)],
)
def test_dates_are_written_as_exact_epochs(unit, origin, places):
    times = [local_time(rng).replace(tzinfo=timezone(timedelta(minutes=-210))) for rng in seeds(300)]
    rules = {"schema": {"items": {"type": "number", "format": "date-time", "x-epoch-unit": unit}}}
    written = plainvalue.Normalizer(rules).run(json.dumps([time.isoformat() for time in times])).json
    micros = [(time - EPOCH.replace(year=origin)) // timedelta(microseconds=1) for time in times]
    assert json.loads(written, parse_float=Decimal) == [Decimal(each).scaleb(places - 6) for each in micros]


def test_a_spreadsheet_day_reads_back_as_its_time():
    times = [local_time(rng, 1901).replace(microsecond=rng.randrange(1000) * 1000) for rng in seeds(300)]
    days = {"schema": {"items": {"type": "number", "format": "date-time", "x-epoch-unit": "excel"}}}
    written = plainvalue.Normalizer(days).run(json.dumps([time.isoformat() for time in times])).json
    back = {"schema": {"items": {"type": "string", "format": "date-time-local", "x-epoch-unit": "excel"}}}
    assert plainvalue.loads(written, back) == [rfc3339(time) for time in times]


@pytest.mark.parametrize("name", ["Europe/Rome", "America/Havana", "Pacific/Kiritimati", "Asia/Kathmandu"])
def test_a_local_midnight_is_its_day(name):
    days = [datetime(2023, 1, 1, tzinfo=ZoneInfo(name)) + timedelta(days=day) for day in range(365)]
    rules = {"zone": name, "schema": {"items": {"type": "string", "format": "date"}}}
    check(rules, [(rfc3339(day, "utc"), day.date().isoformat()) for day in days])


def refusal_of_zone(name):
    with pytest.raises(plainvalue.Error) as refusal:
        plainvalue.Normalizer({"zone": name})
    return refusal.value.message


def test_a_missing_database_is_told_from_a_missing_zone(tmp_path, monkeypatch):
    assert "no such zone" in refusal_of_zone("Mars/Olympus")
    monkeypatch.setenv("TZDIR", str(tmp_path))
    assert "there is no zone database" in refusal_of_zone("Mars/Olympus")


def test_a_real_zone_file_serves_as_zone_data():
    file = next(path for folder in TZPATH if (path := Path(folder, "Asia/Gaza")).exists())
    rules = {"dates": "iso", "zone": "Ours", "zoneData": {"Ours": encodebytes(file.read_bytes()).decode()}}
    times = [local_time(rng, 1850, 2100) for rng in seeds(300)]
    check(rules, [(time.isoformat(), rfc3339(time.replace(tzinfo=ZoneInfo("Asia/Gaza")))) for time in times])
