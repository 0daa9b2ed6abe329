"""Random pydantic and msgspec models, each with a maker of documents that it mostly accepts."""

import dataclasses
import datetime as dt
import enum
import itertools
import re
import typing
from collections.abc import Callable
from decimal import Decimal
from functools import partial
from typing import Annotated, Any, Literal, NamedTuple, Union
from uuid import UUID

import msgspec
import pydantic
import typing_extensions
from pydantic import AfterValidator, AliasChoices, AliasPath, BeforeValidator, Field, StringConstraints

NAMES = ("name", "size", "count", "tags", "owner")
TEXTS = ("DE", "de", " DE ", "José", "१२", "12", "a b", "ab\n", "", "x_1", "a\rb", "Ünal!", "a{,2}")
PATTERNS = (r"^\w+$", r"^\d+$", r"^[A-Z]{2}$", r"^\S+\s?$", r"(?i)^de$", r"\A[^\W\d]+", r"\bb", r"^.{2,3}$")
# Values that one type takes and another may as well.
RIVALS = {
    int: (0, 1, 12, 1709596800),
    float: (2.5, 1.0, 1709634030.5),
    bool: (True,),
    str: ("x", "", "a b", "true"),
    Decimal: ("1.10", 2.5, 3),
    dt.date: ("2024-03-05",),
    dt.datetime: (
        *("2024-03-05T00:00:00Z", "2024-03-05T00:00:00+03:00", "2024-03-05 10:20:30+0300"),
        *(1709596800, 1709634030, 1709634030000),
    ),
    dt.timedelta: ("PT1H",),
    UUID: ("123e4567-e89b-12d3-a456-426614174000",),
}
_numbers = itertools.count()


class Colour(enum.Enum):
    RED = "red"
    BLUE = "blue"


class Forgiving(enum.Enum):
    OTHER = "other"

    @classmethod
    def _missing_(cls, value):
        return cls.OTHER


class Rights(enum.IntFlag):
    READ = 1
    WRITE = 2
    RUN = 4


class Kind(NamedTuple):
    """A type, a maker of JSON values for it, and the defaults that people might give it."""

    type: Any
    make: Callable[[], Any]
    defaults: tuple = ()


class Maker:
    """What the two libraries have in common."""

    def __init__(self, random):
        self.random = random

    def of(self, kind, values, *defaults):
        return Kind(kind, lambda: self.random.choice(values), defaults)

    def kind(self, depth):
        makers = [self.scalar] * 3 + [self.container, self.record, self.tagged, self.union] * (depth > 0)
        return self.random.choice(makers)(depth - 1)

    def scalars(self):
        return [
            self.of(int, (0, -7, 10**25), 5, None),
            self.of(float, (1, 2.5, -1e-7), 1, 0.5),
            self.of(bool, (True, False), True),
            self.of(str, TEXTS, "x", Colour.RED),
            self.of(Any, (None, 1.0, {"A": [1]}, "2024-03-05"), (1, 2), {"a": 1}, dt.date(2024, 3, 5)),
            self.of(Literal["a", "b"], ("a", "b"), "b"),
            self.of(Colour, ("red", "blue"), Colour.BLUE, "red"),
            self.of(Forgiving, ("other", "new"), Forgiving.OTHER),
            self.of(Rights, (0, 1, 3, 7), Rights.READ | Rights.RUN),
            self.of(dt.date, ("2024-03-05",), dt.date(2020, 1, 2), "2020-01-02"),
            self.of(dt.datetime, ("2024-03-05T10:20:30.5+03:00", "2024-03-05T10:20:30Z")),
            self.of(Decimal, ("1.10", 2.5, "1e3"), Decimal("0.10")),
            self.of(self.text(pattern=self.random.choice(PATTERNS)), TEXTS, "DE"),
            self.of(self.text(max_length=2), TEXTS, "too long"),
        ]

    def scalar(self, _depth):
        return self.random.choice(self.scalars())

    def container(self, depth):
        inner, random = self.kind(depth), self.random

        def many():
            return [inner.make() for _ in range(random.randrange(3))]

        return random.choice(
            [
                Kind(list[inner.type], many, ((),)),
                Kind(tuple[inner.type, ...], many, ((),)),
                Kind(tuple[inner.type, int], lambda: [inner.make(), 1]),
                Kind(dict[str, inner.type], lambda: dict(zip(TEXTS, many(), strict=False))),
                Kind(inner.type | None, lambda: random.choice([inner.make(), None]), (None,)),
                self.of(self.sized(set[int], 2), ([1, 1, 2], [], [3])),
                self.of(frozenset[str], (["a", "a"], ["b"]), frozenset("a")),
            ]
        )

    def fields(self, depth):
        """Each is a name, a Kind, and a default in a tuple that may be empty."""
        for name in self.random.sample(NAMES, self.random.randint(1, 3)):
            kind = self.kind(depth)
            yield name, kind, self.random.choice([(), *((each,) for each in kind.defaults)])

    def object_maker(self, members):
        """`members` pairs a Kind with the ways to its value. Now and then one is left out."""

        def make():
            made = {}
            for ways, kind, chance in members:
                if self.random.random() < chance:
                    *steps, last = self.random.choice(ways)
                    value = kind.make()
                    if steps:
                        value, last = [value] if last == 0 else {last: value}, steps[0]
                    made[last] = value
            return made

        return make

    def either(self, kind, branches):
        return Kind(kind, lambda: self.random.choice(branches).make())


class PydanticMaker(Maker):
    def builder(self, kind, strict=False):
        return partial(pydantic.TypeAdapter(kind).validate_json, strict=strict or None)

    def text(self, **limits):
        return Annotated[str, StringConstraints(strip_whitespace=self.random.choice((None, True)), **limits)]

    def sized(self, kind, most):
        return Annotated[kind, Field(max_length=most)]

    def scalars(self):
        split = BeforeValidator(lambda value: value.split(",") if isinstance(value, str) else value)
        flags = self.random.choice((0, re.I, re.M))
        return [
            *super().scalars(),
            self.of(Annotated[int, AfterValidator(lambda value: value * 100)], (1, 2), 5),
            self.of(Annotated[str, AfterValidator(str.strip), Field(max_length=2)], TEXTS, " a "),
            self.of(Annotated[int, BeforeValidator(lambda value: len(str(value)))], ("42", "N/A", 7), 5),
            self.of(Annotated[list[str], split], ("a,b", ["c"]), []),
            self.of(Annotated[str, StringConstraints(to_lower=True)], TEXTS, "UP"),
            self.of(self.text(pattern=re.compile(self.random.choice(PATTERNS), flags)), TEXTS),
            self.of(dict[Annotated[str, Field(pattern=r"^\w+$")], int], ({"José": 1}, {"a": 2}), {}),
            self.of(pydantic.SecretStr, ("open",), pydantic.SecretStr("sesame")),
            *[self.rivals()] * 3,
        ]

    def rivals(self):
        kinds = self.random.sample(list(RIVALS), self.random.randint(2, 3))
        return self.of(Union[tuple(kinds)], [value for kind in kinds for value in RIVALS[kind]])  # noqa: UP007

    def union(self, depth):
        branches = [self.random.choice((self.record, self.record, self.scalar))(depth) for _ in range(2)]
        return self.either(Union[tuple(each.type for each in branches)], branches)  # noqa: UP007

    def tagged(self, depth):
        cat, dog = branches = [self.record(depth, tag) for tag in ("cat", "dog")]
        return self.either(Annotated[cat.type | dog.type, Field(discriminator="kind")], branches)

    def record(self, depth, tag=None):
        random = self.random
        config = {"extra": random.choice(("ignore", "ignore", "allow", "forbid"))}
        config |= {setting: random.random() < 0.2 for setting in ("populate_by_name", "str_strip_whitespace")}
        hints, members, validators = {}, [], {}
        for name, kind, default in self.fields(depth):
            alias, ways = self.alias(name)
            hints[name] = Annotated[kind.type, Field(*default, validation_alias=alias)]
            members.append((ways + [[name]] * config["populate_by_name"], kind, 0.5 if default else 0.95))
        if tag:
            hints["kind"] = Annotated[Literal[tag], Field(*random.choice(((), (tag,))))]
            members.append(([["kind"]], self.of(str, (tag,)), 0.9))
        elif random.random() < 0.2:
            return Kind(self.typed_dict(hints, config), self.object_maker(members))
        elif random.random() < 0.3:
            validators["complete"] = self.validator(members[0])
        model = pydantic.create_model(
            f"M{next(_numbers)}", __config__=config, __validators__=validators, **hints
        )
        return Kind(model, self.object_maker(members))

    def alias(self, name):
        ways = self.random.choice(
            [
                *[[[name]]] * 6,
                [[name.upper()]],
                [[f"old_{name}"], [f"new_{name}"]],
                [[f"all_{name}", 0]],
                [[name, "value"]],
                [[name], [f"in_{name}", "it"]],
                [[f"in_{name}", "it"], [f"the_{name}"]],
            ]
        )
        choices = [way[0] if len(way) == 1 else AliasPath(*way) for way in ways]
        return AliasChoices(*choices) if len(choices) > 1 else choices[0], ways

    def typed_dict(self, hints, config):
        return pydantic.with_config(config)(typing_extensions.TypedDict(f"D{next(_numbers)}", hints))

    def validator(self, member):
        ways, kind, _ = member
        keys = [way[0] for way in ways]
        value = kind.make()

        def supply(data):
            return {keys[-1]: value, **data} if isinstance(data, dict) and not data.keys() & keys else data

        def note(model):
            model.__dict__.update(dict.fromkeys(model.__dict__.keys() - model.model_fields_set, "unset"))
            return model

        mode, function = self.random.choice((("before", staticmethod(supply)), ("after", note)))
        return pydantic.model_validator(mode=mode)(function)


class MsgspecMaker(Maker):
    def builder(self, kind, strict=False):
        return msgspec.json.Decoder(kind).decode

    def text(self, **limits):
        return Annotated[str, msgspec.Meta(**limits)]

    def sized(self, kind, most):
        return Annotated[kind, msgspec.Meta(max_length=most)]

    def union(self, depth):
        branches = [self.of(int, (1, 2)), self.of(str, TEXTS), self.record(depth)]
        return self.either(Union[tuple(each.type for each in branches)], branches)  # noqa: UP007

    def tagged(self, depth):
        cat, dog = branches = [self.record(depth, tag) for tag in ("cat", "dog")]
        both = self.either(cat.type | dog.type, branches)
        twice = Kind(tuple[cat.type, both.type], lambda: [cat.make(), both.make()])
        return self.random.choice((cat, both, twice))

    def record(self, depth, tag=None):
        fields = [(name, kind, default) for name, kind, default in self.fields(depth)]
        members = [([[name]], kind, 0.5 if default else 0.95) for name, kind, default in fields]
        stated = [(name, kind.type, *(d for d in default if d != {"a": 1})) for name, kind, default in fields]
        name = f"S{next(_numbers)}"
        if tag:
            members.append(([["kind"]], self.of(str, (tag,)), 0.8))
            model = msgspec.defstruct(name, stated, kw_only=True, tag=tag, tag_field="kind")
        else:
            model = self.random.choice(
                [
                    msgspec.defstruct(name, stated, kw_only=True),
                    dataclasses.make_dataclass(name, stated, kw_only=True),
                    typing.TypedDict(name, {each[0]: each[1] for each in stated}),
                ]
            )
        return Kind(
            Annotated[model, msgspec.Meta(title=name)] if not tag else model, self.object_maker(members)
        )
