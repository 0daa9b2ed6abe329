"""The jobs that rules exist for, beside yyjson's plain read plus write of the same input."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random
from statistics import geometric_mean

from pydantic import TypeAdapter

from . import harness, orders, rows
from .checks import as_cleaned, meaning, require, values
from .documents import Record, dump, many, messy
from .tables import Rows, at_least, speed
from .workloads import CLEAN, ROW_COUNT, Run, Workload, workload


@dataclass(frozen=True)
class Race:
    """`is_right` judges our output."""

    work: Workload
    target: float | None
    is_right: Callable[[bytes], bool]
    peer: str = "yyjson"


def _stored(name: str, text: str, rules: Record) -> Workload:
    return Workload(name, harness.stored(f"{name}.json", lambda: text), rules)


def _paired(name: str, make: rows.PairMaker, rules: Record, target: float, count: int = ROW_COUNT) -> Race:
    random = Random(name)
    given, wanted = zip(*(make(random) for _ in range(count)), strict=True)
    return Race(_stored(name, dump(given), rules), target, lambda output: json.loads(output) == list(wanted))


def _under(row: Record) -> Record:
    return {"schema": rows.listed(row)}


def _orders(name: str, rules: Record, target: float | None, bad_every: int = orders.BAD_EVERY) -> Race:
    text = dump(orders.rows(ROW_COUNT, bad_every))
    return Race(
        _stored(name, text, rules),
        target,
        lambda output: meaning([output]) == meaning([orders.with_pydantic()(text.encode())]),
    )


def _pydantic_orders() -> Race:
    schema = TypeAdapter(list[orders.PydanticOrder]).json_schema(by_alias=False)
    rules = {**orders.RULES, "keys": "snake", "schema": {**schema, "x-lossy": True}}
    return _orders("orders, pydantic's schema", rules, None)


def _shaping() -> Iterator[tuple[str, Callable[[str], Race]]]:
    def paired(make: rows.PairMaker, row: Record, target: float) -> Callable[[str], Race]:
        return lambda name: _paired(name, make, _under(row), target)

    yield "recipes with 40 numbered keys", paired(rows.recipe, rows.RECIPE, 1)
    for branches in (10, 50):
        for place in ("first", "last"):
            events = paired(rows.event(branches, place == "first"), rows.events(branches), 1.2)
            yield f"a union of {branches}, the tag {place}", events
    yield "orders, one in five dropped", lambda name: _orders(name, orders.RULES, 0.9, bad_every=5)
    yield "orders, report: all", lambda name: _orders(name, {**orders.RULES, "report": "all"}, 1.2)
    yield "tuples", paired(rows.tuple_row, rows.TUPLE, 1.2)
    yield "three patterns a row", paired(rows.patterned, rows.PATTERNS, 1.2)
    yield "uuid and uri", paired(rows.formatted, rows.FORMATS, 1.2)
    yield "bounds", paired(rows.bounded, rows.BOUNDS, 1.2)
    yield "orders, our schema", lambda name: _orders(name, orders.RULES, None)
    yield "orders, pydantic's schema", lambda _: _pydantic_orders()


def _late_surprise(name: str, member: str, rules: Record) -> Race:
    text = dump(many(messy, ROW_COUNT))
    surprised = f"{text[:-2]},{member}}}]"
    wanted = meaning([surprised.replace("NaN", "null").encode()])
    return Race(_stored(name, surprised, rules), 1.5, lambda output: as_cleaned([output]) == wanted)


def _repeat_at_top(name: str) -> Race:
    text = f'{{"status":"partial","rows":{dump(many(messy, ROW_COUNT))},"status":"done"}}'
    wanted = meaning([text.encode()])
    return Race(_stored(name, text, CLEAN), 1.3, lambda output: as_cleaned([output]) == wanted)


def _restyled(name: str, source: str, output: str, target: float) -> Race | None:
    public = workload(source)
    if public is None:
        return None
    wanted = json.loads(public.input.read_bytes(), parse_int=float if output == "canonical" else int)
    # twitter.json has ids that no double holds.
    rules: Record = (
        {"output": output, "bigIntegers": "string"} if output == "canonical" else {"output": output}
    )

    def is_right(written: bytes) -> bool:
        if output == "pretty":
            return written.decode() == json.dumps(wanted, indent=2, ensure_ascii=False)
        return bool(_as_doubles(json.loads(written), wanted) == wanted)

    peer = "yyjson-pretty" if output == "pretty" else "yyjson"
    return Race(Workload(name, public.input, rules), target, is_right, peer)


def _as_doubles(found: object, wanted: object) -> object:
    if isinstance(found, dict) and isinstance(wanted, dict):
        require(list(found) == sorted(found), "canonical output is sorted")
        return {key: _as_doubles(value, wanted.get(key)) for key, value in found.items()}
    if isinstance(found, list) and isinstance(wanted, list):
        return [_as_doubles(*pair) for pair in zip(found, wanted, strict=True)]
    return float(found) if isinstance(wanted, float) and isinstance(found, str | int) else found


def _escaped_twitter(name: str) -> Race | None:
    public = workload("twitter")
    if public is None:
        return None
    text = json.dumps(json.loads(public.input.read_bytes()), separators=(",", ":"))
    return Race(
        _stored(name, text, CLEAN), 1.2, lambda output: as_cleaned([output]) == meaning([text.encode()])
    )


def _table(name: str, kind: str) -> Race:
    random = Random(name)
    wanted = [rows.logged(random)[1] for _ in range(ROW_COUNT)]
    keys = list(wanted[0]) if isinstance(wanted[0], dict) else []
    cells = [list(row.values()) for row in wanted if isinstance(row, dict)]
    given = [keys, *cells] if kind == "header" else dict(zip(keys, zip(*cells, strict=True), strict=True))
    rules: Record = {"schema": {"type": "array", "x-table": kind, "items": {"type": "object"}}}
    return Race(_stored(name, dump(given), rules), 0.7, lambda output: json.loads(output) == wanted)


def _others() -> Iterator[tuple[str, Callable[[str], Race | None]]]:
    yield "a repeated key near the end", lambda name: _late_surprise(name, '"Notes":"again"', CLEAN)
    yield "a repeated key at the end of the top object", _repeat_at_top
    yield "NaN near the end", lambda name: _late_surprise(name, '"score":NaN', {**CLEAN, "nonFinite": "null"})
    yield "pretty, twitter", lambda name: _restyled(name, "twitter", "pretty", 1.2)
    yield "canonical, twitter", lambda name: _restyled(name, "twitter", "canonical", 0.6)
    yield "canonical, canada", lambda name: _restyled(name, "canada", "canonical", 0.25)
    yield "twitter as \\u escapes", _escaped_twitter
    yield "wrappers: mongodb", lambda name: _paired(name, rows.exported, {"wrappers": "mongodb"}, 1.2)
    yield "keys: identifier", lambda name: _paired(name, rows.spreadsheet, {"keys": "identifier"}, 1.2)
    yield "paths", lambda name: _paired(name, rows.ticket, _under(rows.TICKET), 0.8)
    yield (
        "a hundred paths a row",
        lambda name: _paired(name, rows.wide_ticket, _under(rows.WIDE_TICKET), 0.8, 300),
    )
    untidy = {**_under(rows.RECIPE), "trim": True, "nulls": ["N/A"]}
    yield (
        "numbered keys with blanks, nulls and trim",
        lambda name: _paired(name, rows.untidy_recipe, untidy, 1.1),
    )
    for_input = {**_under(rows.record({"rated_place": rows.BOUNDS})), **CLEAN, "schemaFor": "input"}
    yield "schemaFor: input", lambda name: _paired(name, rows.respelled, for_input, 0.6)
    any_json: Record = {"schema": rows.ANY_JSON, "coerce": True}
    yield "a union of all JSON types, coerce", lambda name: _paired(name, rows.nested, any_json, 0.5)
    yield "pairs", lambda name: _paired(name, rows.instance, _under(rows.INSTANCE), 0.8)
    yield "columns", lambda name: _paired(name, rows.columns, _under(rows.COLUMNS), 0.8)
    yield "maps", lambda name: _paired(name, rows.coded, _under(rows.CODED), 0.8)
    yield "decode: html", lambda name: _paired(name, rows.with_entities, {"decode": ["html"]}, 0.7)
    yield "flatten", lambda name: _paired(name, rows.logged, {"flatten": "_"}, 0.7)
    yield "x-table: header", lambda name: _table(name, "header")
    yield "x-table: columns", lambda name: _table(name, "columns")
    yield "wrappers: firestore", lambda name: _paired(name, rows.stored, {"wrappers": "firestore"}, 0.7)


def makers() -> dict[str, Callable[[str], Race | None]]:
    """What makes each row, given its name."""
    return {**dict(_shaping()), **dict(_others())}


def _row(race: Race, run: Run) -> list[str]:
    work = race.work
    require(race.is_right(b"\n".join(harness.output(work.job("plainvalue")))), f"plainvalue does {work.name}")
    peer = work.job(race.peer)
    given = work.input.read_bytes()
    if b":NaN" in given:  # which the peer cannot read
        given = given.replace(b":NaN", b":null")
        peer = _stored(f"{work.name}, for the peer", given.decode(), {}).job(race.peer)
    require(values([b"".join(harness.output(peer))]) == values([given]), f"{race.peer} rewrites {work.name}")
    ours, theirs = harness.race([work.job("plainvalue"), peer], seconds=run.seconds / 2)
    run.ratios[work.name] = theirs / ours
    return [
        work.name,
        speed(work.size, ours),
        speed(work.size, theirs),
        *at_least(theirs / ours, race.target),
    ]


def jobs(run: Run) -> Rows:
    yield ["job", "plainvalue", "yyjson", "over yyjson", "target"]
    shaping = dict(_shaping())
    for name, make in shaping.items():
        if run.wants(name):
            yield _row(make(name), run)
    if shaping.keys() <= run.ratios.keys():
        mean = geometric_mean(run.ratios[name] for name in shaping)
        run.ratios["jobs under a schema, geometric mean"] = mean
        yield ["geometric mean of these", "", "", *at_least(mean, 1.5)]
    for name, maker in _others():
        if run.wants(name) and (race := maker(name)):
            yield _row(race, run)


def constants(run: Run) -> Rows:
    yield ["job", "`oneOf`", "`enum`", "over `enum`", "target"]
    if not run.wants(name := "a choice of 1,000 constants"):
        return
    codes = [f"code_{index}" for index in range(1000)]
    text = dump(Random(name).choices(codes, k=10 * ROW_COUNT))
    forms: list[Record] = [{"oneOf": [{"const": code, "title": code} for code in codes]}, {"enum": codes}]
    both = [_stored(name, text, _under(form)).job("plainvalue") for form in forms]
    require(all(harness.output(job) == [text.encode()] for job in both), f"plainvalue takes {name}")
    union, listed = harness.race(both, run.seconds / 2)
    yield [name, speed(len(text), union), speed(len(text), listed), *at_least(listed / union, 0.5)]


TABLES: dict[str, Callable[[Run], Rows]] = {"jobs": jobs, "constants": constants}
