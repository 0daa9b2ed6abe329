"""Generators of JSON5 and of text that is not quite JSON, each with the strict JSON that it means."""

import json
import re
from string import punctuation

from documents import Number, Object

JSON5_SPACES = ["", "", "", " ", "\n  ", "\r\n", "\t", "\v", "\f", "\u00a0", "\u2003", "\ufeff", "\u2028"]
JSON5_SPACES += ["/**/", "/* ' \" ] */", "// } é\n", "//\r", "// x\u2029", " " * 40]
IDENTIFIER = re.compile(r"[^\W\d][\w$]*")
SHORT = {"\b": "b", "\f": "f", "\n": "n", "\r": "r", "\t": "t", "\\": "\\"}
CURLY = {"“": ("”", '"'), "‘": ("’", "'")}
FRAMES = [
    *[("", ""), ("", ""), (")]}',\n", ""), ("for (;;);", ""), ("/**/ a.b_2(", ");\n")],
    *[("```json\n", "\n```"), ("````\n", ""), ("- See [a] and [b]:\n\n```JSON5\n", "\n```\nDone [1].")],
    *[("<think>\n{a} ``` [</think>\n", "\n"), ("Voilà: ", " Anything else?"), ("const x = ", ";")],
]


class Speller:
    """Writes a value in JSON5, or in all that `repair` reads. `spans` has the place of each value."""

    def __init__(self, rng, repairs=False, one_line=False):
        self.rng, self.repairs, self.text, self.spans = rng, repairs, b"", {}
        self.one_line = one_line
        self.spaces = [each for each in JSON5_SPACES if not (one_line and {"\n", "\r"} & {*each})]

    def whole(self, value):
        frames = [each for each in FRAMES if not (self.one_line and "\n" in "".join(each))]
        is_framed = self.repairs and isinstance(value, list | Object)
        before, after = self.rng.choice(frames) if is_framed else ("", "")
        self.add(before or self.space().replace("\ufeff", " "))
        self.value(value, "", may_be_tuple=not before)
        self.add(after or self.space())
        return self.text

    def add(self, text):
        self.text += text.encode()

    def space(self):
        return self.rng.choice(self.spaces)

    def sometimes(self, chance=0.3):
        return self.repairs and self.rng.random() < chance

    def value(self, value, path, may_be_tuple=True):
        start = len(self.text)
        if isinstance(value, Object):
            self.object(value, path)
        elif isinstance(value, list):
            self.array(value, path, may_be_tuple and self.sometimes())
        elif isinstance(value, Number):
            self.add(self.number(value.text))
        elif isinstance(value, str):
            self.add(self.string(value))
        else:
            self.add(repr(value) if self.sometimes() else json.dumps(value))
        self.spans[path] = (start, len(self.text) - start)

    def object(self, value, path):
        self.add("{" + ("," if self.sometimes(0.1) else ""))
        for index, (key, item) in enumerate(value.members):
            if index:
                self.add(self.rng.choice([" ", ",,"]) if self.sometimes(0.2) else ",")
            if self.sometimes(0.1):
                self.add("gone: undefined,")
            self.add(self.space() + self.key(key) + self.space() + ":" + self.space())
            self.value(item, path + "/" + key.replace("~", "~0").replace("/", "~1"))
            self.add(self.space())
        self.add(("," if value.members and self.rng.random() < 0.3 else "") + self.space() + "}")

    def array(self, value, path, is_tuple):
        self.add("(" if is_tuple else "[")
        for index, item in enumerate(value):
            if index:
                may_break = not self.one_line and not isinstance(item, str)
                self.add("\n" if may_break and self.sometimes(0.2) else ",")
            self.add(self.space())
            self.value(item, f"{path}/{index}")
            self.add(self.space())
        needs_comma = is_tuple and len(value) == 1
        self.add("," if needs_comma or (value and self.rng.random() < 0.3) else "")
        self.add(self.space() + (")" if is_tuple else "]"))

    def number(self, text):
        sign = "-" if text.startswith("-") else self.rng.choice(["", "", "+"])
        digits = text.lstrip("-")
        if self.rng.random() < 0.5:
            return sign + digits
        if digits.isdigit() and int(digits) < 16**32:
            return sign + self.rng.choice([str.lower, str.upper])(hex(int(digits)))
        return sign + (digits[1:] if digits.startswith("0.") else re.sub(r"\.0$", ".", digits))

    def key(self, key):
        is_bare = IDENTIFIER.fullmatch(key) or (self.repairs and re.fullmatch(r"[\w.$-]+", key))
        if not is_bare or self.rng.random() < 0.3:
            return self.string(key)
        return key if self.rng.random() < 0.8 else f"\\u{ord(key[0]):04x}{key[1:]}"

    def string(self, text):
        opener = self.rng.choice("“‘" if self.sometimes(0.15) else "\"'")
        closer, straight = CURLY.get(opener, (opener, opener))
        escapes = self.rng.choice([0, 0, 0.2])
        inside = "".join(self.character(each, {opener, closer, straight}, escapes) for each in text)
        return ("u" if opener == "'" and self.sometimes(0.1) else "") + opener + inside + closer

    def character(self, character, quotes, chance):
        is_line_break = character in "\r\n"
        may_be_raw = character not in {*quotes, "\\"} and (not is_line_break or self.repairs > self.one_line)
        if may_be_raw and self.rng.random() >= chance:
            return character
        code = ord(character)
        ways = ["".join("\\u" + unit for unit in character.encode("utf-16-be").hex(" ", 2).split())]
        is_in_doubt = self.repairs and '"' in quotes and code >= 32 and character not in punctuation
        ways += [f"\\x{code:02x}"] * (code < 256 and not is_in_doubt) + [f"\\U{code:08x}"] * self.repairs
        if character in SHORT or character in "\"'":
            ways.append("\\" + SHORT.get(character, character))
        elif not self.repairs and character not in "bfnrtvxuU0123456789\u2028\u2029":
            ways.append("\\" + character)
        breaks = [""] * 9 + ["\\\u2028"] + ["\\\n", "\\\r\n"] * (not self.one_line)
        return self.rng.choice(ways) + self.rng.choice(breaks)


def plain(value):
    """The value as Python's own types have it."""
    if isinstance(value, Object):
        return {key: plain(item) for key, item in value.members}
    if isinstance(value, list):
        return [plain(item) for item in value]
    return json.loads(value.text) if isinstance(value, Number) else value


def events(rng, records):
    """Server-sent events, and for each record the offset in them of each of its bytes."""
    data, offsets = rng.choice([b"", b": hello\n\n", b"\xef\xbb\xbf"]), []
    for record in records:
        end = rng.choice([b"\n", b"\r\n", b"\r"])
        offsets.append([])
        for line in record.split(b"\n"):
            data += rng.choice([b"", b"", b"event: data" + end, b": {" + end, b"id" + end, b"id:7" + end])
            data += b"data: " if line.startswith(b" ") else rng.choice([b"data: ", b"data:"])
            offsets[-1] += range(len(data), len(data) + len(line) + 1)
            data += line + end
        data += end + rng.choice(
            [b"", b"", b"data: [DONE]" + end + end, b"data" + end + end, b"retry: 5" + end]
        )
    return data, offsets
