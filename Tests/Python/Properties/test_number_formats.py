"""`x-number-format` against `decimal`, durations against `timedelta`, and hexadecimal against `int`."""

import json
from datetime import timedelta
from decimal import Decimal

from harness import seeds

import plainvalue

LAYOUTS = {
    "+": ["{n}", "+{u}{n}", "{u} {n}", "{n}\u00a0{u}", "{n}+"],
    "-": ["-{n}", "\u2212{u}{n}", "{u} -{n}", "{u}{n}-", "-{n} {u}", "{n}{u}-", "({n})", "({u}{n})"],
}
GROUPS = {",": ",", ".": ".", " ": " \u00a0\u202f", "'": "'\u2019"}


def test_amounts_keep_their_sign_and_digits():
    for rng in seeds(150):
        group, unit, scale = rng.choice([*GROUPS]), rng.choice(["$", "€", "kr.", "EUR"]), rng.randint(-8, 8)
        decimal = "," if group == "." else "."
        described = {"group": group, "decimal": decimal, "units": [unit, ""], "scale": scale}
        texts, wanted = [], []
        for sign in rng.choices("+-", k=20):
            number = Decimal(rng.randrange(10 ** rng.randint(1, 12))).scaleb(-rng.randrange(5))
            figure = f"{number:,f}".translate({ord(","): rng.choice(GROUPS[group]), ord("."): decimal})
            texts.append(rng.choice(LAYOUTS[sign]).format(n=figure, u=unit))
            wanted.append(f"{sign.strip('+')}{number.scaleb(scale):f}")
        rules = {"schema": {"items": {"type": "number", "x-number-format": described}}}
        written = plainvalue.Normalizer(rules).run(json.dumps(texts)).json.decode()
        assert written[1:-1].split(",") == wanted, (described, texts)


def numbers(rules, values):
    return json.loads(plainvalue.Normalizer(rules).run(json.dumps(values)).json, parse_float=Decimal)


def test_each_unit_has_its_own_scale():
    for rng in seeds(100):
        units = {unit: rng.randint(-9, 9) for unit in ["", "k", "kB", "M", "%"]}
        amounts = [(rng.randint(-(10**9), 10**9), rng.choice([*units])) for _ in range(20)]
        values = [f"{count}{unit}" if unit or rng.random() < 0.5 else count for count, unit in amounts]
        rules = {"schema": {"items": {"type": "number", "x-number-format": {"units": units}}}}
        assert numbers(rules, values) == [Decimal(count).scaleb(units[unit]) for count, unit in amounts]


def spelled_durations(span):
    """As ISO 8601, .NET and Go write it, and in its smaller units."""
    sign, span = "-" if span < timedelta() else "", abs(span)
    hours, minutes, seconds = span.seconds // 3600, span.seconds // 60 % 60, span.seconds % 60
    micros = span // timedelta(microseconds=1)
    yield f"{sign}P{span.days}DT{hours}H{minutes}M{seconds}.{span.microseconds:06}S"
    yield f"PT{sign}{span.days * 24 + hours}H{sign}{span.seconds % 3600}.{span.microseconds:06}S"
    yield f"{sign}{span.days}.{hours:02}:{minutes:02}:{seconds:02}.{span.microseconds:06}0"
    yield f"{sign}{span.days * 24 + hours}h{minutes}m{seconds}s{span.microseconds}us"
    yield f"{sign}{micros // 1000}.{micros % 1000:03}ms"
    yield f"{sign}{micros}000ns"


def test_durations_agree_with_timedelta():
    for rng in seeds(300):
        micros = rng.choice([1, -1]) * rng.randrange(10 ** rng.randint(1, 15))
        texts = [*spelled_durations(timedelta(microseconds=micros))]
        got = numbers({"schema": {"items": {"type": "number", "format": "duration"}}}, texts)
        assert got == [Decimal(micros).scaleb(-6)] * len(texts), texts


def test_hexadecimal_agrees_with_int():
    wanted = [rng.choice([1, -1]) * rng.getrandbits(rng.randint(1, 1024)) for rng in seeds(200)]
    assert numbers({"coerce": True, "schema": {"items": {"type": "integer"}}}, [*map(hex, wanted)]) == wanted
