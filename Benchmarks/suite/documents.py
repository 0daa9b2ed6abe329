"""Seeded documents of the kinds that APIs and exports hold."""

import json
from collections.abc import Callable, Iterable
from datetime import datetime, timedelta, timezone
from random import Random
from typing import Any

Record = dict[str, Any]
Maker = Callable[[Random], Record]

WORDS = (
    *("amber", "basket", "cedar", "delivery", "engine", "folder", "garden", "harbour", "invoice", "jacket"),
    *("kettle", "lamp", "market", "north", "office", "parcel", "quiet", "river", "spare", "ticket"),
    *("unit", "valley", "window", "yard", "zinc", "of", "the", "and", "for", "with"),
)
FOREIGN_WORDS = ("größe", "façade", "доставка", "заказ", "παραγγελία", "注文", "配送先", "주문", "طلب", "📦")
ESCAPED_WORDS = ('"quoted"', "line\nbreak", "tab\there", "C:\\files\\new", "café", "注文", "📦", "a/b/c")


def dump(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def lines(values: Iterable[object]) -> str:
    return "".join(dump(value) + "\n" for value in values)


def many(make: Maker, count: int) -> list[Record]:
    random = Random(count)
    return [make(random) for _ in range(count)]


def phrase(random: Random, most: int, words: tuple[str, ...] = WORDS) -> str:
    return " ".join(random.choices(words, k=random.randint((most + 1) // 2, most)))


def moment(random: Random) -> datetime:
    zone = timezone(timedelta(minutes=random.choice((0, 0, 60, 180, 330, -300, -480))))
    return datetime.fromtimestamp(random.randrange(1_500_000_000, 1_750_000_000), zone)


def event(random: Random) -> Record:
    """About 200 bytes."""
    return {
        "event_id": random.randrange(10**12),
        "user_name": phrase(random, 2),
        "created_at": moment(random).isoformat(),
        "is_active": random.random() < 0.7,
        "total_amount": random.randrange(100_000) / 100,
        "tag_list": random.choices(WORDS, k=random.randint(1, 3)),
        "referrer_url": None,
    }


def page(random: Random) -> Record:
    """About 8 KB: one page of an API's results."""
    results = [
        {
            **event(random),
            "description": phrase(random, 16),
            "owner": {"account_id": random.randrange(10**6), "avatar_url": link(random)},
        }
        for _ in range(21)
    ]
    return {"page_number": random.randrange(100), "next_page": link(random), "results": results}


def link(random: Random) -> str:
    return f"https://example.com/{random.choice(WORDS)}/{random.getrandbits(48):x}"


def messy(random: Random, words: tuple[str, ...] = WORDS) -> Record:
    """Keys in five styles, and dates in four spellings."""
    spelling = random.choice(("%Y-%m-%d %H:%M:%S%z", "%a, %d %b %Y %H:%M:%S %z", "%a %b %d %H:%M:%S %z %Y"))
    return {
        "User_ID": random.randrange(10**17),
        "first-name": random.choice(words),
        "LastName": random.choice(words),
        "EMAIL_ADDRESS": f"{random.choice(WORDS)}{random.randrange(1000)}@example.com",
        "created-at": moment(random).strftime(spelling),
        "updatedAt": moment(random).isoformat(),
        "Account Balance": random.randrange(-10_000, 1_000_000) / 100,
        "is_verified": random.random() < 0.5,
        "profileURL": link(random) if random.random() < 0.8 else None,
        "Home_Address": {"street_name": phrase(random, 3, words), "ZIP": f"{random.randrange(10**5):05}"},
        "tag_list": random.choices(words, k=random.randrange(4)),
        "Notes": phrase(random, 14, words),
    }


def optional(random: Random) -> Record:
    """Each member is missing three times in ten."""
    return {key: value for key, value in messy(random).items() if random.random() < 0.7}


def shuffled(random: Random) -> Record:
    members = list(messy(random).items())
    random.shuffle(members)
    return dict(members)


def foreign(random: Random) -> Record:
    return {**messy(random, FOREIGN_WORDS), "Straße_Nr": random.randrange(200), "имя_файла": link(random)}


def escaped(count: int) -> str:
    """As PHP writes by default: every non-ASCII character and every slash is an escape."""
    rows = many(lambda random: messy(random, WORDS[:16] + ESCAPED_WORDS), count)
    return json.dumps(rows, separators=(",", ":")).replace("/", "\\/")


def distinct_keys(count: int) -> list[Record]:
    """Rows of ten members, no key among them used twice."""
    random = Random(count)
    members = [
        (
            f"{random.choice(WORDS)}_{random.choice(WORDS)}_{number}",
            random.choice((number, phrase(random, 3))),
        )
        for number in range(count)
    ]
    return [dict(members[start : start + 10]) for start in range(0, count, 10)]
