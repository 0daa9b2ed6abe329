"""Python's own calls: `loads` beside orjson, `partial` beside jiter, `parse` beside pydantic, and columns."""

from collections.abc import Callable, Iterator
from datetime import datetime
from random import Random
from typing import Any, Literal

import jiter
import orjson
import pyarrow
from pydantic import BaseModel, Field, TypeAdapter

import plainvalue

from . import orders
from .checks import require
from .documents import dump, lines, phrase
from .speed import race_in_python
from .tables import Rows, at_least, duration, size, speed, target, times
from .workloads import PUBLIC, ROW_COUNT, Run

Reader = Callable[[bytes], Any]

MOST_COST = 1.2


class Item(BaseModel):
    sku: str
    unit_count: int = Field(ge=1)
    unit_price: float


class Order(BaseModel):
    order_id: int
    customer_name: str
    created_at: datetime
    status: Literal["new", "paid", "shipped"]
    line_items: list[Item]
    currency: str = "USD"
    is_gift: bool = False
    note: str | None = None


def loads(run: Run) -> Rows:
    yield ["input", "loads", "orjson.loads", "over orjson", "target"]
    ours = plainvalue.Normalizer().loads
    for work in run.workloads(*PUBLIC, "messy", "non-ascii", "8KB", "200B"):
        documents = work.documents()
        require(all(ours(each) == orjson.loads(each) for each in documents), f"orjson agrees on {work.name}")
        seconds, peer = race_in_python([ours, orjson.loads], documents)
        goal = 0.35 if work.name == "200B" else 0.75
        yield [work.name, speed(work.size, seconds), speed(work.size, peer), *at_least(peer / seconds, goal)]


def _replies() -> Iterator[tuple[str, bytes]]:
    random = Random(0)
    steps = [
        {"step": number, "title": phrase(random, 3), "detail": phrase(random, 12), "done": number < 5}
        for number in range(16)
    ]
    yield "a list of steps", dump({"summary": phrase(random, 12), "steps": steps}).encode()
    yield "one long text", dump({"title": phrase(random, 4), "answer": phrase(random, 545)}).encode()


def _with_jiter(data: bytes) -> Any:
    return jiter.from_json(data, partial_mode="trailing-strings")


def partial(run: Run) -> Rows:
    yield ["reply", "size", "partial, a prefix", "jiter", "over jiter", "target"]
    ours = plainvalue.Normalizer().partial
    for name, reply in _replies():
        if run.wants(name):
            prefixes = [reply[:end] for end in range(1, len(reply) + 1)]
            # Only the end of a number shows that it is whole, which jiter does not wait for.
            settled = [each for each in prefixes if not each[-1:].isdigit()]
            require(all(ours(each) == _with_jiter(each) for each in settled), f"jiter agrees on {name}")
            seconds, peer = race_in_python([ours, _with_jiter], prefixes)
            each = [f"{total / len(prefixes) * 1e6:.2f} µs" for total in (seconds, peer)]
            yield [name, size(len(reply)), *each, *at_least(peer / seconds, 0.33)]


def columns(run: Run) -> Rows:
    yield ["documents", "normalize_many", "a call for each", "over that", "target"]
    for work in run.workloads("200B"):
        normalizer = plainvalue.Normalizer(work.rules)
        yield from _column_rows(normalizer, work.documents())


def _column_rows(normalizer: plainvalue.Normalizer, documents: list[bytes]) -> Rows:
    column = pyarrow.array(documents).cast(pyarrow.string())
    expected = list(map(normalizer.normalize, documents))
    require(normalizer.normalize_many(documents) == expected, "a list is cleaned as each document is")
    require(normalizer.normalize_many(column).cast("binary").to_pylist() == expected, "and so is a column")
    ways: list[Reader] = [
        lambda _: normalizer.normalize_many(column),
        lambda _: normalizer.normalize_many(documents),
        lambda _: list(map(normalizer.normalize, documents)),
    ]
    of_column, of_list, singly = race_in_python(ways, [b""])
    total = sum(map(len, documents))
    for name, seconds, goal in (("an Arrow column", of_column, 3), ("a list", of_list, None)):
        yield [
            f"200B, {name}",
            speed(total, seconds),
            speed(total, singly),
            *at_least(singly / seconds, goal),
        ]


def _parsing_jobs() -> Iterator[tuple[str, bytes, Reader, Reader]]:
    """Each has a name, an input, our way and pydantic's. For messy rows, pydantic is told every alias."""
    rows = [row for number, row in enumerate(orders.rows(ROW_COUNT), 1) if number % orders.BAD_EVERY]
    messy = dump(rows).encode()
    with_aliases = TypeAdapter(list[orders.PydanticOrder])
    clean = with_aliases.dump_json(with_aliases.validate_json(messy), exclude_unset=True)
    plain = TypeAdapter(list[Order])
    yield "clean orders", clean, plainvalue.Normalizer(schema=plain).parse, plain.validate_json
    cleaning = plainvalue.Normalizer(schema=plain, keys="snake", coerce=True)
    yield "messy orders", messy, cleaning.parse, with_aliases.validate_json
    each = plainvalue.Normalizer(schema=Order, keys="snake", coerce=True)
    validate = TypeAdapter(orders.PydanticOrder).validate_json
    yield (
        "messy orders, as records",
        lines(rows).encode(),
        lambda data: list(each.records(data)),
        lambda data: list(map(validate, data.splitlines())),
    )


def parse(run: Run) -> Rows:
    yield ["input", "parse", "validate_json", "cost", "at most"]
    for name, data, ours, peer in _parsing_jobs():
        if run.wants(name):
            built = [TypeAdapter(object).dump_python(read(data)) for read in (ours, peer)]
            require(built[0] == built[1], f"pydantic agrees on {name}")
            seconds, alone = race_in_python([ours, peer], [data])
            goal = target(f"{MOST_COST}×", seconds / alone <= MOST_COST)
            yield [name, duration(seconds), duration(alone), times(seconds / alone), goal]


TABLES: dict[str, Callable[[Run], Rows]] = {
    "loads": loads,
    "partial": partial,
    "columns": columns,
    "parse": parse,
}
