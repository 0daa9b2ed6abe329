"""Rows of the kinds that rules exist for. Each maker gives a row as it comes, and the row that is wanted."""

from collections.abc import Callable
from datetime import timezone
from random import Random
from uuid import UUID

from .documents import WORDS, Record, link, moment, phrase

Pair = tuple[object, object]
PairMaker = Callable[[Random], Pair]

STRING: Record = {"type": "string"}
INTEGER: Record = {"type": "integer"}
NUMBER: Record = {"type": "number"}


def record(properties: Record, **keywords: object) -> Record:
    return {"type": "object", "properties": properties, "required": list(properties), **keywords}


def listed(row: Record) -> Record:
    return {"type": "array", "items": row}


def _unchanged(row: object) -> Pair:
    return row, row


RECIPE = record(
    {
        "name": {**STRING, "x-from": "strMeal"},
        "ingredients": {
            **listed(record({"name": STRING, "measure": {"type": ["string", "null"], "default": None}})),
            "x-collect": {"name": "strIngredient{n}", "measure": "strMeasure{n}"},
        },
    }
)


def recipe(random: Random) -> Pair:
    """Twenty ingredients and twenty measures, of which about half are in use."""
    used = [
        {
            "name": phrase(random, 2),
            "measure": f"{random.randint(1, 500)} {random.choice(('g', 'ml', 'tsp'))}",
        }
        for _ in range(random.randint(5, 15))
    ]
    name = phrase(random, 3)
    rest = {
        "idMeal": str(random.randrange(10**5)),
        "strCategory": random.choice(WORDS),
        "strInstructions": phrase(random, 60),
        "strMealThumb": link(random),
    }
    row: Record = {"strMeal": name, **rest}
    for stem, field in (("strIngredient", "name"), ("strMeasure", "measure")):
        for slot in range(20):
            row[f"{stem}{slot + 1}"] = (
                used[slot][field] if slot < len(used) else random.choice(("", " ", None))
            )
    return row, {"name": name, **rest, "ingredients": used}


def untidy_recipe(random: Random) -> Pair:
    """One whose values need `trim`, and whose empty slots may say so in words."""
    given, wanted = recipe(random)
    assert isinstance(given, dict)
    for key, value in given.items():
        if key.startswith(("strIngredient", "strMeasure")):
            given[key] = f"{value} " if value else random.choice((value, "N/A"))
    return given, wanted


def _event_fields(branch: int) -> Record:
    word = WORDS[branch % len(WORDS)]
    return {
        "id": INTEGER,
        "actor": STRING,
        f"{word}_count": INTEGER,
        f"{word}_note": STRING,
        "amount": NUMBER,
    }


def events(branches: int) -> Record:
    tagged = ({"type": {"const": f"event_{branch}"}, **_event_fields(branch)} for branch in range(branches))
    return {"oneOf": [record(properties) for properties in tagged]}


def event(branches: int, tag_is_first: bool) -> PairMaker:
    def make(random: Random) -> Pair:
        branch = random.randrange(branches)
        values = random.randrange(10**9), phrase(random, 2), random.randrange(100), phrase(random, 8)
        fields = dict(zip(_event_fields(branch), (*values, random.randrange(10**5) / 100), strict=True))
        tag = {"type": f"event_{branch}"}
        return _unchanged(tag | fields if tag_is_first else fields | tag)

    return make


TUPLE: Record = {"type": "array", "prefixItems": [INTEGER, STRING, NUMBER, NUMBER, {"type": "boolean"}]}


def tuple_row(random: Random) -> Pair:
    prices = (random.randrange(10**6) / 100 for _ in range(2))
    return _unchanged([random.randrange(10**12), phrase(random, 2), *prices, random.random() < 0.5])


PATTERNS = record(
    {
        "id": INTEGER,
        "sku": {**STRING, "pattern": r"^[A-Z]{3}-\d{4}$"},
        "email": {**STRING, "pattern": r"^[^@\s]+@[^@\s]+\.[a-z]{2,}$"},
        "slug": {**STRING, "pattern": "^[a-z0-9]+(-[a-z0-9]+)*$"},
        "title": STRING,
        "price": NUMBER,
    }
)


def patterned(random: Random) -> Pair:
    return _unchanged(
        {
            "id": random.randrange(10**9),
            "sku": f"{''.join(random.choices('ABCDEFGH', k=3))}-{random.randrange(10**4):04}",
            "email": f"{random.choice(WORDS)}{random.randrange(1000)}@example.com",
            "slug": phrase(random, 3).replace(" ", "-"),
            "title": phrase(random, 6),
            "price": random.randrange(10**5) / 100,
        }
    )


FORMATS = record(
    {"id": {**STRING, "format": "uuid"}, "url": {**STRING, "format": "uri"}, "title": STRING, "rank": INTEGER}
)


def formatted(random: Random) -> Pair:
    identity = str(UUID(int=random.getrandbits(128), version=4))
    return _unchanged(
        {"id": identity, "url": link(random), "title": phrase(random, 6), "rank": random.randrange(999)}
    )


BOUNDS = record(
    {
        "latitude": {**NUMBER, "minimum": -90, "maximum": 90},
        "longitude": {**NUMBER, "minimum": -180, "maximum": 180},
        "stars": {**INTEGER, "minimum": 1, "maximum": 5},
        "share": {**NUMBER, "exclusiveMinimum": 0, "maximum": 1},
        "name": {**STRING, "minLength": 1, "maxLength": 80},
        "tags": {**listed(STRING), "maxItems": 5},
    }
)


def bounded(random: Random) -> Pair:
    return _unchanged(
        {
            "latitude": round(random.uniform(-90, 90), 5),
            "longitude": round(random.uniform(-180, 180), 5),
            "stars": random.randint(1, 5),
            "share": random.randint(1, 1000) / 1000,
            "name": phrase(random, 4),
            "tags": random.choices(WORDS, k=random.randrange(4)),
        }
    )


def exported(random: Random) -> Pair:
    """As `mongoexport` writes."""
    identity, when = f"{random.getrandbits(96):024x}", moment(random).astimezone(timezone.utc)
    count, price = random.randrange(10**12), random.randrange(10**5) / 100
    rest = {"name": phrase(random, 3), "active": random.random() < 0.5, "tags": random.choices(WORDS, k=2)}
    text = when.strftime("%Y-%m-%dT%H:%M:%SZ")
    wrapped = {
        "_id": {"$oid": identity},
        "created": {"$date": random.choice((text, {"$numberLong": str(int(when.timestamp()) * 1000)}))},
        "views": {"$numberLong": str(count)},
        "price": {"$numberDecimal": str(price)},
    }
    return wrapped | rest, {"_id": identity, "created": text, "views": count, "price": price} | rest


def spreadsheet(random: Random) -> Pair:
    keys = ("Order No.", "Unit Price (EUR)", "2nd Address Line", "@type", "geo.lat", "Customer Name")
    names = ("order_no", "unit_price_eur", "_2nd_address_line", "type", "geo_lat", "customer_name")
    numbers = random.randrange(10**7), random.randrange(10**5) / 100
    values = (
        *numbers,
        phrase(random, 3),
        random.choice(WORDS),
        round(random.uniform(-90, 90), 5),
        phrase(random, 2),
    )
    return dict(zip(keys, values, strict=True)), dict(zip(names, values, strict=True))


TICKET = record(
    {
        "key": STRING,
        "summary": {**STRING, "x-plainvalue-path": "/fields/summary"},
        "status": {**STRING, "x-plainvalue-path": "/fields/status/name"},
        "assignee": {**STRING, "x-plainvalue-path": "/fields/assignee/displayName"},
        "components": {**listed(STRING), "x-plainvalue-path": "/fields/components/*/name"},
    },
    **{"x-unknown": "drop"},
)


def ticket(random: Random) -> Pair:
    def named(name: str) -> Record:
        return {"self": link(random), "id": str(random.randrange(10**4)), "name": name}

    flat: Record = {
        "key": f"OPS-{random.randrange(10**4)}",
        "summary": phrase(random, 8),
        "status": random.choice(WORDS),
        "assignee": phrase(random, 2),
        "components": random.choices(WORDS, k=random.randrange(3)),
    }
    fields = {
        "summary": flat["summary"],
        "status": named(flat["status"]),
        "priority": named(random.choice(WORDS)),
        "assignee": {
            "accountId": f"{random.getrandbits(64):x}",
            "displayName": flat["assignee"],
            "active": True,
        },
        "components": [named(name) for name in flat["components"]],
        "created": moment(random).isoformat(),
        "description": phrase(random, 24),
    }
    return {
        "id": str(random.randrange(10**6)),
        "self": link(random),
        "key": flat["key"],
        "fields": fields,
    }, flat


_CUSTOM_FIELDS = {f"field{number}": f"customfield_{10000 + number}" for number in range(100)}
WIDE_TICKET = record(
    {name: {**STRING, "x-plainvalue-path": f"/fields/{key}"} for name, key in _CUSTOM_FIELDS.items()},
    **{"x-unknown": "drop"},
)


def wide_ticket(random: Random) -> Pair:
    flat = {name: phrase(random, 2) for name in _CUSTOM_FIELDS}
    return {"fields": {_CUSTOM_FIELDS[name]: value for name, value in flat.items()}}, flat


def respelled(random: Random) -> Pair:
    """A `bounded` row under a name that `keys` changes."""
    row = bounded(random)[0]
    return {"rated_place": row}, {"ratedPlace": row}


ANY_JSON: Record = {
    "anyOf": [
        *({"type": name} for name in ("null", "boolean", "number", "string")),
        listed({"$ref": "#"}),
        {"type": "object", "additionalProperties": {"$ref": "#"}},
    ]
}


def nested(random: Random) -> Pair:
    return _unchanged(ticket(random)[0])


INSTANCE = record(
    {
        "InstanceId": STRING,
        "Tags": {"type": "object", "additionalProperties": STRING, "x-plainvalue-pairs": ["Key", "Value"]},
    }
)


def instance(random: Random) -> Pair:
    tags = {key: phrase(random, 2) for key in random.sample(WORDS, random.randint(2, 6))}
    rest = {"InstanceId": f"i-{random.getrandbits(64):x}", "State": "running", "Cores": random.randint(1, 64)}
    return rest | {"Tags": [{"Key": key, "Value": value} for key, value in tags.items()]}, rest | {
        "Tags": tags
    }


_COLUMNS: Record = {
    "id": INTEGER,
    "name": STRING,
    "city": STRING,
    "amount": NUMBER,
    "paid": {"type": "boolean"},
}
COLUMNS = record(_COLUMNS, **{"x-plainvalue-columns": list(_COLUMNS)})


def columns(random: Random) -> Pair:
    row = [random.randrange(10**9), phrase(random, 3), phrase(random, 2), random.randrange(10**6) / 100]
    return [*row, True], dict(zip(_COLUMNS, (*row, True), strict=True))


_CODES: dict[str, Record] = {
    "state": {"1": "open", "2": "closed", "-999": None},
    "paid": {"Y": True, "N": False},
}
CODED = record(
    {"id": INTEGER, "name": STRING, **{name: {"x-plainvalue-map": codes} for name, codes in _CODES.items()}}
)


def coded(random: Random) -> Pair:
    rest = {"id": random.randrange(10**9), "name": phrase(random, 4), "amount": random.randrange(10**6) / 100}
    state, paid = random.choice((1, 2, -999)), random.choice("YN")
    return rest | {"state": state, "paid": paid}, rest | {
        "state": _CODES["state"][str(state)],
        "paid": _CODES["paid"][paid],
    }


def with_entities(random: Random) -> Pair:
    """One title in four has an entity."""
    row: Record = {"id": random.randrange(10**7), "author": phrase(random, 2), "body": phrase(random, 12)}
    title = f"{phrase(random, 2)} {random.choice(('&', 'and', 'or', 'with'))} {phrase(random, 2)}"
    return row | {"title": title.replace("&", "&amp;")}, row | {"title": title}


def logged(random: Random) -> Pair:
    number, path, host, took = (
        random.randrange(10**7),
        phrase(random, 3),
        random.choice(WORDS),
        random.random(),
    )
    nested = {"id": number, "request": {"path": path, "to": {"host": host, "port": 443}}, "took": took}
    flat = {"id": number, "request_path": path, "request_to_host": host, "request_to_port": 443, "took": took}
    return nested, flat


def stored(random: Random) -> Pair:
    """The fields of a document, as Firestore's REST API sends them."""
    name, count, tags = phrase(random, 3), random.randrange(10**6), random.choices(WORDS, k=2)
    typed = {
        "name": {"stringValue": name},
        "count": {"integerValue": str(count)},
        "active": {"booleanValue": True},
        "tags": {"arrayValue": {"values": [{"stringValue": tag} for tag in tags]}},
    }
    return typed, {"name": name, "count": count, "active": True, "tags": tags}
