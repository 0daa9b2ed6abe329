"""JSON values that keep number text and repeated keys, and generators of them."""

import json
from dataclasses import dataclass

from harness import some


@dataclass(frozen=True)
class Number:
    text: str


@dataclass
class Object:
    members: list


def parse(text):
    return json.loads(text, parse_int=Number, parse_float=Number, object_pairs_hook=Object)


def quoted(text):
    return json.dumps(text, ensure_ascii=False)


def write(value, string=quoted, gap=lambda depth: "", colon=":", depth=0):
    """By default, the one form that plainvalue writes."""

    def inner(item):
        return write(item, string, gap, colon, depth + 1)

    if isinstance(value, Object):
        items = [gap(depth + 1) + string(key) + colon + inner(item) for key, item in value.members]
        return "{" + ",".join(items) + gap(depth) + "}"
    if isinstance(value, list):
        return "[" + ",".join(gap(depth + 1) + inner(item) for item in value) + gap(depth) + "]"
    if isinstance(value, Number):
        return value.text
    return string(value) if isinstance(value, str) else json.dumps(value)


def spell(rng, value, one_line=False):
    """The value with some choice of escapes and white space, as bytes."""

    def escape(character):
        if rng.random() > 0.1:
            return quoted(character)[1:-1]
        digits = character.encode("utf-16-be").hex(" ", 2)
        units = rng.choice([digits, digits.upper()]).split()
        return "\\/" if character == "/" else "".join("\\u" + unit for unit in units)

    string = rng.choice([quoted, quoted, json.dumps, lambda text: '"' + "".join(map(escape, text)) + '"'])
    gaps = [lambda depth: "", lambda depth: "", lambda depth: rng.choice(["", " ", "\t", " " * 33])]
    if not one_line:
        gaps += [lambda depth: "\n" + "  " * depth, lambda depth: "\r\n" + " " * 12 * depth]
    return write(value, string, rng.choice(gaps), rng.choice([":", ":", ": ", " : "])).encode()


NUMBERS = [
    *["0", "-0", "1", "-1", "12", "1.10", "0.0", "-0.0", "1e400", "1E+2", "2e-7", "0.1", "3." + "14" * 35],
    *["9007199254740991", "9007199254740993", "-9007199254740992", "1234567890" * 3],
    *["1709634030", "1709634030123", "1709634030.5", "86400000"],
]
STRINGS = [
    *["", " ", "N/A", " N/A\t", "\u00a0x\u2003", "1", "1709634030", "null", "2024-03-05", "05/03/2024"],
    *["2024-03-05T10:20:30Z", "2024-03-05 10:20:30+0300", "2024-03-05T10:20:30.120", "2024-02-30T10:20:30Z"],
    *[" 2024-03-05t10:20z ", "Tue, 05 Mar 2024 10:20:30 GMT", "Tue Mar 05 10:20:30 +0000 2024"],
    *["05/Mar/2024:10:20:30 +0000", "/Date(1709634030000+0300)/", "2024-03-05T10:20:30Zjunk"],
    *["R&amp;D", "&#32;N/A", "BjÃ¶rk"],
]
KEYS = [
    *["id", "ID", "_id", "user_id", "userId", "User-ID", "created_at", "createdAt", "at", "rates", "Rates"],
    *["headers", "data", "a", "b", "", "0", "a/b~c", 'say "hi"', "tab\there", "é", "e\u0301", "имяФайла"],
    *["v1_2", "pos_x_y", "posXy", "$ref", "😀", "a.b", "pt-BR", "xK3pQ9zT7vBn2M", "S", "$oid", "stringValue"],
    *[stem * size + end for stem in ["k"] for size in (26, 28, 29, 57, 60) for end in ("_a", "A", "_b")],
]
CHARACTERS = ["abc XYZ_09", 'abcdefgh"\\/\n\x00\x1f\x7f', "aé€😀\u2028\ufeff", "абв где", "{}[],:/* "]


def text(rng):
    size = rng.choice([rng.randrange(8), rng.randrange(28, 36), rng.randrange(60, 68), rng.randrange(140)])
    return "".join(rng.choices(rng.choice(CHARACTERS), k=size))


def scalar(rng):
    kind = rng.randrange(8)
    if kind < 2:
        return Number(rng.choice(NUMBERS))
    if kind < 3:
        return Number(str(rng.randrange(10 ** rng.randrange(1, 40))))
    if kind < 5:
        return rng.choice(STRINGS)
    return text(rng) if kind < 7 else rng.choice([None, True, False])


def value(rng, depth=3, repeats=False):
    kind = rng.randrange(6) if depth else 0
    if kind < 2:
        return scalar(rng)
    if kind == 2:
        return [value(rng, depth - 1, repeats) for _ in range(rng.randrange(5))]
    keys = (rng.choices if repeats else rng.sample)(KEYS, k=rng.randrange(6))
    if kind == 3:
        return [row(rng, keys, depth - 1, repeats) for _ in range(rng.randrange(1, 4))]
    return row(rng, [*keys, *{text(rng) for _ in range(rng.randrange(2))} - {*keys}], depth - 1, repeats)


def row(rng, keys, depth, repeats):
    """Mostly these keys in this order, as the rows of one table have."""
    return Object([(key, value(rng, depth, repeats)) for key in keys if rng.random() < 0.9])


DAMAGE = [b"", b",", b'"', b"\\", b"}", b"]", b"{", b"[", b":", b"0", b"-", b".", b"e", b"\x01", b"\xff"]
DAMAGE += [b"\xe2\x82", b"\\ud800", b"NaN", b"-Infinity", b"/**/", b" ", b"tru", b"//"]


def damage(rng, data):
    place = rng.randrange(len(data) + 1)
    return data[:place] + rng.choice(DAMAGE) + data[place + rng.choice([0, 0, 1, 1, len(data)]) :]


STYLES = ["camel", "pascal", "snake", "kebab", "constant"]
RULES = {
    "syntax": ["relaxed"],
    "badText": ["replace"],
    "nonFinite": ["null"],
    "duplicates": ["first", "error", "list"],
    "keepKeys": [["/rates"], ["/**/headers", "/*/data"], [""], ["/*"], ["/**"], ["/0", "/*/*/user_id"]],
    "collisions": ["first", "last"],
    "dates": ["iso", "utc"],
    "zone": ["UTC", "+03:00", "Europe/Dublin"],
    "dateFormats": [["%d/%m/%Y"]],
    "epochKeys": [["*_at"], ["*id", "a", "data"], ["*"]],
    "epochUnit": ["s", "ms"],
    "trim": [True],
    "nulls": [["", "N/A"]],
    "bigIntegers": ["string"],
    "report": ["all"],
}


def rules(rng):
    """Any rules but a schema and those of streams."""
    rare = {"output": ["pretty", "canonical"], "limits": [{"depth": 3}, {"bytes": 300}]}
    rare |= {"nest": [".", "_"], "flatten": ["_"], "decode": [["html"], ["mojibake", "html"]]}
    rare |= {"wrappers": ["mongodb", "dynamodb", "firestore"]}
    return {**some(rng, {"keys": STYLES}, 0.7), **some(rng, RULES), **some(rng, rare, 0.1)}
