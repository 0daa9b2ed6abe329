"""Canonical output is RFC 8785's: Python's shortest digits, and members in the order of their UTF-16."""

import json
from decimal import Decimal

from harness import seeds

from plainvalue import Normalizer


def number(rng):
    if rng.random() < 0.2:
        beside_a_power_of_two = 2.0 ** rng.randrange(-24, 54) * (1 + rng.randrange(-3, 4) * 2**-53)
        return f"{beside_a_power_of_two:.{rng.randrange(1, 24)}f}"
    return f"{rng.uniform(-1, 1) * 10 ** rng.randrange(-8, 17):.{rng.randrange(1, 24)}{rng.choice('fffe')}}"


def as_ecmascript(value):
    shortest = Decimal(repr(value)).normalize()
    return "0" if value == 0 else format(shortest, "f" if 1e-6 <= abs(value) < 1e21 else "e")


def test_numbers_are_written_with_the_digits_of_repr():
    normalizer = Normalizer(output="canonical")
    for rng in seeds(20):
        given = [number(rng) for _ in range(500)]
        result = normalizer.run(f"[{','.join(given)}]")
        assert result.json.decode()[1:-1].split(",") == [as_ecmascript(float(text)) for text in given]
        changed = [text for text in given if Decimal(text) != Decimal(repr(float(text)))]
        assert result.report.counts["rounded"] == len(changed)


def key(rng):
    shared_start = "profile_background_image_url_https"[: rng.choice([0, 0, 8, 31, 32, 34])]
    return shared_start + "".join(rng.choices('ab"\\\n\x01 !#:{},1-é\ue000\uffff😀', k=rng.randrange(4)))


def value(rng, depth):
    if depth == 0 or rng.random() < 0.3:
        return rng.choice([None, -7, 1.5, key(rng)])
    if rng.random() < 0.3:
        return [value(rng, depth - 1) for _ in range(rng.randrange(3))]
    size = rng.randrange(250) if depth == 1 and rng.random() < 0.1 else rng.randrange(5)
    return {key(rng): value(rng, depth - 1) for _ in range(size)}


def by_utf16(pairs):
    return dict(sorted(pairs, key=lambda pair: pair[0].encode("utf-16-be")))


def test_members_are_sorted_whatever_objects_came_before():
    normalizer = Normalizer(output="canonical")
    for rng in seeds(200):
        given = json.dumps(value(rng, 4), ensure_ascii=rng.random() < 0.5)
        wanted = json.loads(given, object_pairs_hook=by_utf16)
        assert normalizer.run(given).json.decode() == json.dumps(
            wanted, ensure_ascii=False, separators=(",", ":")
        )
