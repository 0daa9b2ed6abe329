"""`decode` and `x-decode` against `html`, `base64`, `urllib.parse` and Python's codecs."""

import base64
import html
import json
import re
from html.entities import name2codepoint
from urllib.parse import quote, unquote_to_bytes

from harness import seeds

import plainvalue

LETTERS = 'ab 1+%&;#"\\\n/éÉßÃ®…€Ωж中🌲'


def text(rng):
    return "".join(rng.choices(LETTERS, k=rng.randrange(12)))


def decoded(texts, *decodings):
    """Each text as `x-decode` reads it, or None."""
    items = {"type": ["string", "null"], "x-decode": [*decodings], "x-on-invalid": "null"}
    return plainvalue.loads(json.dumps(texts), {"schema": {"items": items}}, on_report=lambda report: None)


def check_rule(decoding, texts, wanted):
    for rules in ({"decode": [decoding]}, {"decode": [decoding], "schema": {"items": {"type": "string"}}}):
        for is_ascii in (True, False):
            result = plainvalue.Normalizer(rules).run(json.dumps(texts, ensure_ascii=is_ascii))
            assert json.loads(result.json) == wanted
            assert result.report.counts == {"coerced": sum(map(str.__ne__, texts, wanted))}
    assert decoded(texts, decoding) == wanted


def test_entities_agree_with_html_unescape():
    names = [f"&{name};" for name in [*name2codepoint, "apos"]]
    codes = [*range(300), *(rng.randrange(0x120000) for rng in seeds(300)), 0xD800, 0xFDD0, 0xFFFD, 0x1FFFF]
    numeric = [form.format(code) for code in codes for form in ("&#{};", "&#x{:x};", "&#X{:06X};")]
    # Python drops or replaces what stands for no text, and we leave it.
    lost = {each for each in numeric if html.unescape(each) in ("", "\ufffd")} - {
        "&#65533;",
        "&#xfffd;",
        "&#X00FFFD;",
    }
    texts, wanted = [], []
    for entity, rng in zip(names + numeric, seeds(10_000), strict=False):
        before, after = html.escape(text(rng)), html.escape(text(rng))
        texts.append(before + entity + after)
        meant = entity if entity in lost else html.unescape(entity)
        wanted.append(html.unescape(before) + meant + html.unescape(after))
    check_rule("html", texts, wanted)


def garbled(original, code_page):
    """Windows reads the five bytes that its code page lacks as Latin-1 does."""
    return "".join(bytes([byte]).decode(code_page, "ignore") or chr(byte) for byte in original.encode())


def test_garbled_text_comes_back():
    originals = [text(rng) + chr(rng.choice([97, rng.randrange(0x80, 0x800)])) for rng in seeds(1000)]
    originals += ["ɮ", "\u07c5"]
    for code_page in ("latin-1", "cp1252"):
        texts = [garbled(each, code_page) for each in originals]
        may_be_sound = [
            {*re.findall(rb"[\xc0-\xff]", each.encode())} <= {b"\xc9", b"\xdf"} for each in originals
        ]
        wanted = [it if stays else was for it, was, stays in zip(texts, originals, may_be_sound, strict=True)]
        check_rule("mojibake", texts, wanted)


def test_sound_text_is_no_mojibake():
    texts = ["Zürich", "São Paulo", "Ã", "Ã©é", "Ã© 中", "à\x80\x80", "í\xa0\x80", "Fuß…", "Â\n"]
    assert decoded(texts, "mojibake") == texts


def as_text(data):
    try:
        return data.decode()
    except UnicodeDecodeError:
        return None


def test_percent_escapes_agree_with_urllib():
    texts = [quote(text(rng), safe=rng.choice(["", "+ ", "%"])) for rng in seeds(500)]
    texts += [each[: len(each) // 2] for each in texts]
    assert decoded(texts, "url") == [as_text(unquote_to_bytes(each)) for each in texts]


def test_base64_agrees_with_python():
    data = [text(rng).encode()[: rng.randrange(40)] for rng in seeds(500)]
    wanted = [*map(as_text, data)]
    for encode in (base64.b64encode, base64.urlsafe_b64encode, base64.encodebytes):
        texts = [encode(each).decode() for each in data]
        assert decoded(texts, "base64") == wanted
        assert decoded([each.rstrip("=") for each in texts], "base64") == wanted
    assert decoded(["a", "YQ===", "YQ==YQ==", "Y Q", "="], "base64") == [None] * 5
