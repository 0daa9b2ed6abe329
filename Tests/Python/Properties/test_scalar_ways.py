"""The one-pass writer and the tape agree on scalars that are decoded, converted or left unconverted."""

import json

from harness import Probed, outcome, seeds, shown, some

VALUES = [
    *[
        "a",
        "",
        "12",
        "R&amp;D",
        "&#49;2",
        "é &lt;",
        "BjÃ¶rk",
        "NDI=",
        "%31",
        "&quot;\\",
        "PT1M",
        "1.5K",
        "0x1f",
    ],
    *["2024-03-05 10:20", "2024-03-05T10:20:30.000Z", "2024-03-05 09:00-10:00", "5\tMar 2024 10:20 EST"],
    *["March 5, 2024 1 pm CST", "May be a date", "2024-03-05T10:20&#43;01", "731326830"],
    *[0, 1250, -999.0, 20240305, 731326830, 1709634030, None],
]
RULES = {
    "decode": [["html"], ["html", "mojibake"]],
    "dates": ["iso", "utc", "utc"],
    "epochKeys": [["a"]],
    "epochUnit": ["s"],
    "coerce": [True],
    "trim": [True],
    "report": ["all"],
    "limits": [{"report": 0}, {"report": 2}],
}
SCHEMAS = [
    {},
    {"minLength": 21},
    {"type": "string"},
    {"type": "integer"},
    {"type": "integer", "x-decode": ["url"]},
    {"type": "integer", "x-decode": ["base64"]},
    {"type": "number", "format": "duration"},
    {"type": "number", "format": "date-time", "x-epoch-unit": "ms"},
    {"type": "number", "x-number-format": {"units": {"": -2, "K": 3}}},
    {"type": "string", "format": "date-time", "not": {"maxLength": 20}},
    {"x-map": {"-999": None}},
]


def test_both_ways_give_one_result():
    actions = set()
    for rng in seeds(400):
        rules = some(rng, RULES, 0.4)
        if rng.random() < 0.7:
            row = {
                "additionalProperties": rng.choice(SCHEMAS),
                **some(rng, {"not": [{"required": ["b"]}]}, 0.1),
            }
            rules |= {"lossy": True, "schema": {"items": row}}
        # Now and then a key repeats, so that a row is taken back.
        rows = [
            ",".join(
                f'"{key}":{json.dumps(rng.choice(VALUES), ensure_ascii=rng.random() < 0.3)}' for key in keys
            )
            for keys in rng.choices(["a", "b", "ab", "aba"], k=8)
        ]
        data = ("[{" + "},{".join(rows) + "}]").encode()
        got = outcome(Probed(rules), data)
        assert got == outcome(Probed(rules, on_tape=True), data), shown(rules, data)
        actions |= got.report.counts.keys()
    assert actions >= {"coerced", "unconverted", "dropped"}
