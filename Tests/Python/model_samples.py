"""Small models that several tests share."""

import enum
import json
from typing import Literal

import msgspec
import pydantic

import plainvalue


class Status(enum.Enum):
    IN_PROGRESS = "in_progress"
    DONE = "done"


class Card(pydantic.BaseModel):
    kind: Literal["card"]
    last_four: str


class Cash(pydantic.BaseModel):
    kind: Literal["cash"]
    change_due: int


class StructCard(msgspec.Struct, tag_field="kind", tag="card"):
    last_four: str


class StructCash(msgspec.Struct, tag_field="kind", tag="cash"):
    change_due: int


def clean(value, schema, **keywords):
    return plainvalue.normalize(json.dumps(value), schema=schema, **keywords)
