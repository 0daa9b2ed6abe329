"""`x-number-format` against `decimal`."""

import json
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
        described = {"group": group, "decimal": decimal, "units": [unit], "scale": scale}
        texts, wanted = [], []
        for sign in rng.choices("+-", k=20):
            number = Decimal(rng.randrange(10 ** rng.randint(1, 12))).scaleb(-rng.randrange(5))
            figure = f"{number:,f}".translate({ord(","): rng.choice(GROUPS[group]), ord("."): decimal})
            texts.append(rng.choice(LAYOUTS[sign]).format(n=figure, u=unit))
            wanted.append(f"{sign.strip('+')}{number.scaleb(scale):f}")
        rules = {"schema": {"items": {"type": "number", "x-number-format": described}}}
        written = plainvalue.Normalizer(rules).run(json.dumps(texts)).json.decode()
        assert written[1:-1].split(",") == wanted, (described, texts)
