"""Generated schemas, documents that nearly fit them, and `jsonschema` as their judge."""

import json
import re
from datetime import datetime
from fractions import Fraction
from itertools import count

import jsonschema
from documents import Number, Object, write
from harness import some

NAMES = ["a", "b", "kind", "userId", "user_id", "tags", "x1"]
SPELLINGS = {"a": ["A"], "b": ["B", "old"], "kind": ["Kind"], "userId": ["User-ID"], "tags": ["TAGS"]}
TYPES = ["null", "boolean", "integer", "number", "string", "array", "object"]
INVENTED = 9999999
CONSTANTS = [None, True, False, 0, 1, 1.0, 2.5, "", "cat", "dog", "big_cat", "1", [], [1], {}, {"a": 1}]
DATES = [
    "2024-03-05",
    "2024-03-05T10:20:30Z",
    "2024-03-05 10:20:30+0300",
    "2024-03-05T00:00:00",
    "5 Mar 2024",
]
FORMATTED = [*DATES, "https://example.org/a", "fa1b2c3d-aaaa-4bbb-8ccc-0d1e2f3a4b5c", "no such"]
MESS = [" cat ", "Big Cat", "DOG", "N/A", "yes", "1,234", " +012 ", "1.0", "[]", '{"A":1}', "é😀", 1709634030]
MESS += ["", "0x1f", "c&#97;t", "d%6Fg", "Ã©", "PT1M", "1.5K", "2024-03-05 10:20", Object([("pt-BR", 1)])]

CHECKS = {
    "number": {
        **{name: [0, 1, 2.5, 7500007] for name in ("minimum", "exclusiveMinimum")},
        **{name: [1, 2.5, 7500007, 1e10] for name in ("maximum", "exclusiveMaximum")},
        "multipleOf": [0.1, 0.5, 1, 3],
    },
    "string": {"minLength": [1, 3], "maxLength": [2, 8, 20], "pattern": ["^[a-z]", "[0-9]", "a|^$"]},
    "array": {"minItems": [1, 2], "maxItems": [1, 3], "uniqueItems": [True]},
    "object": {"minProperties": [1, 2], "maxProperties": [1, 3]},
}
EXTENSIONS = {
    "x-from": ["old", ["old", "b"], "a"],
    "x-extract": ["[0-9]{7}"],
    "x-lossy": [True, False],
    "x-coerce": [True, False],
    "x-unknown": ["keep", "drop"],
    "x-trim": [True, False],
    "x-nulls": [[], ["N/A", ""]],
    "x-zone": ["Asia/Tokyo"],
    "x-date-formats": [["%d %b %Y"]],
    "x-epoch-unit": ["s"],
    "x-decode": [["html"], ["url", "mojibake"]],
    "x-plainvalue-unwrap": ["a", ["old", "b"]],
    "x-plainvalue-map": [{"cat": "dog", "1": None, "true": [1], "": 0}],
}
PATHS = ["/a/b", ["/old/0", "/b"], "/tags/*", "/tags/*/a", ""]
RULES = {
    "keys": ["camel", "snake", "constant", "identifier"],
    "coerce": [True],
    "lossy": [True],
    "unknown": ["drop", "drop", "report"],
    "trim": [True],
    "nulls": [["N/A", ""]],
    "zone": ["UTC"],
    "dates": ["iso", "utc"],
    "collisions": ["first", "last"],
}
RARE_RULES = {
    "keepKeys": [["/*"], [""]],
    "epochKeys": [["a", "*_id"]],
    "duplicates": ["first", "error", "list"],
    "errors": ["all"],
    "wrappers": ["mongodb", "firestore"],
    "dateFormats": [["%d/%m/%Y"]],
    "decode": [["html", "mojibake"]],
}


def rules(rng):
    return {**some(rng, RULES, 0.45), **some(rng, RARE_RULES, 0.1), "report": "all"}


class Schemas:
    """With `shapes` false, the schemas only check: they have no default, extension or format."""

    def __init__(self, rng, shapes=True):
        self.rng, self.shapes = rng, shapes

    def definitions(self):
        return {"leaf": self.typed(0), "tree": self.typed(2, self.rng.choice(["object", "array"]))}

    def whole(self):
        return {**self.typed(0, "any"), **self.applied(3), "$defs": self.definitions()}

    def any(self, depth):
        if self.rng.random() < 0.04:
            return self.rng.random() < 0.7
        return self.extended(self.applied(depth))

    def applied(self, depth):
        rng = self.rng
        form = rng.randrange(12) if depth > 0 else rng.choice([0, 11, 11, 11, 11])
        if form > 4:
            return self.typed(depth)
        beside = self.typed(depth - 1) if rng.random() < 0.2 else {}
        if form == 0:
            return {**beside, "$ref": rng.choice(["#/$defs/leaf", "#/$defs/tree"])}
        if form == 1:
            kind = rng.choice(TYPES)
            return {**beside, "allOf": [self.extended(self.typed(depth - 1, kind)), self.any(depth - 1)]}
        return {**beside, rng.choice(["anyOf", "oneOf"]): self.branches(depth - 1)}

    def branches(self, depth):
        rng = self.rng
        if rng.random() < 0.6:
            return [self.any(depth) for _ in range(rng.randint(1, 3))]
        branches = [self.typed(depth + 1, "object") for _ in range(rng.randint(2, 3))]
        for branch, tag in zip(branches, rng.sample(["cat", "dog", "big_cat", "Cat", 1], 3), strict=False):
            branch.setdefault("properties", {})["kind"] = self.extended({"const": tag})
            if rng.random() < 0.7:
                branch["required"] = ["kind"]
        return branches

    def typed(self, depth, kind=None):
        rng = self.rng
        kind = kind or rng.choice(TYPES + ["enum", "string"] + ["array", "object", "object"] * depth)
        if kind == "any":
            return {}
        if kind == "enum":
            return rng.choice([{"enum": rng.sample(CONSTANTS, 4)}, {"const": rng.choice(CONSTANTS)}])
        schema = some(rng, {"type": [kind, kind, kind, sorted({kind, rng.choice(TYPES)})]}, 0.85)
        schema |= some(rng, CHECKS.get("number" if kind == "integer" else kind, {}), 0.12)
        if kind == "array" and depth > 0:
            if rng.random() < 0.85:
                schema["items"] = self.any(depth - 1)
            if rng.random() < 0.2:
                schema["prefixItems"] = [self.any(depth - 1) for _ in range(rng.randint(1, 2))]
        if kind == "object" and depth > 0:
            schema |= self.members(depth - 1)
        if depth > 0:
            schema |= self.conditions(kind, depth - 1)
        if self.shapes:
            number = {"x-number-format": [{"group": ","}, {"units": ["min"]}, {"units": {"": 0, "K": 3}}]}
            number["format"] = ["duration", "int32"]
            formats = ["date", "date-time", "date-time-local", "uuid", "uri"]
            own = {
                "string": {"format": formats, "contentMediaType": ["application/json"]},
                "array": {"x-split": [","], "x-collect": ["tag{n}", {"a": "tag{n}", "b": "{n}"}]},
            }
            schema |= some(rng, {**own, "integer": number, "number": number}.get(kind, {}), 0.25)
            conversions = {
                "array": [
                    {"x-plainvalue-rows": "x1"},
                    {"x-plainvalue-rows": True},
                    {"x-table": "header"},
                    {"x-table": "columns"},
                ],
                "object": [
                    {"x-plainvalue-pairs": ["a", "b"]},
                    {"x-plainvalue-columns": ["a", "kind", "tags"]},
                ],
            }
            if kind in conversions and rng.random() < 0.15:
                schema |= rng.choice(conversions[kind])
        return schema

    def conditions(self, kind, depth):
        """Keywords that judge the finished value, and so hold schemas that only check."""
        rng, checks = self.rng, Schemas(self.rng, shapes=False)

        def part(kind=None):
            return checks.typed(depth + (kind is not None and rng.random() < 0.3), kind)

        makers = [
            lambda: {"not": part()},
            lambda: {"if": part(kind), rng.choice(["then", "else"]): part(kind)},
        ]
        if kind == "array":
            makers.append(
                lambda: {"contains": part(), **some(rng, {"minContains": [0, 2], "maxContains": [1]})}
            )
            makers.append(lambda: {"unevaluatedItems": rng.choice([False, part()])})
        if kind == "object":
            makers.append(lambda: {"dependentRequired": {rng.choice(NAMES): rng.sample(NAMES, 1)}})
            makers.append(lambda: {"dependentSchemas": {rng.choice(NAMES): part(kind)}})
            makers.append(lambda: {"unevaluatedProperties": rng.choice([False, part()])})
        return rng.choice(makers)() if rng.random() < 0.2 else {}

    def members(self, depth):
        rng, schema = self.rng, {}
        if rng.random() < 0.8:
            schema["properties"] = {name: self.any(depth) for name in rng.sample(NAMES, rng.randrange(4))}
            for each in schema["properties"].values():
                if self.shapes and isinstance(each, dict) and rng.random() < 0.08:
                    each["x-plainvalue-path"] = rng.choice(PATHS)
        if rng.random() < 0.4:
            schema["required"] = [rng.choice(list(schema.get("properties") or NAMES))]
        if rng.random() < 0.3:
            schema["additionalProperties"] = rng.choice([True, False, self.any(depth)])
        if rng.random() < 0.2:
            patterns = rng.sample(["^x", "[0-9]", "_", "^[A-Z]"], rng.randint(1, 2))
            schema["patternProperties"] = {pattern: self.any(depth) for pattern in patterns}
        return schema | some(rng, {"propertyNames": [{"maxLength": 4}, {"pattern": "^[a-z]"}]}, 0.1)

    def extended(self, schema):
        rng = self.rng
        if not self.shapes:
            return schema
        schema |= some(rng, EXTENSIONS, 0.04)
        if rng.random() < 0.25:
            fitting = {"integer": INVENTED, "string": str(INVENTED), "array": [], "object": {}}
            schema["default"] = fitting.get(str(schema.get("type")), rng.choice([INVENTED, *CONSTANTS]))
            if schema.keys() <= {"type", "default"} and str(schema.get("type")) in fitting:
                schema |= some(rng, {"x-on-null": ["default"], "x-on-invalid": ["default"]}, 0.5)
        if "null" in schema.get("type", ""):
            schema |= some(rng, {"x-on-invalid": ["null"]})
        return schema | some(rng, {"x-on-null": ["drop"], "x-on-invalid": ["drop", "drop", "error"]}, 0.04)


# Documents carry numbers like 7000017, each once, so that every one can be followed to the output.
MARKER = re.compile(rb"(?<![0-9])7[0-9]{5}7(?![0-9])")


class Instances:
    def __init__(self, rng, definitions, repeats=True):
        self.rng, self.definitions, self.repeats = rng, definitions, repeats
        self.markers = count(7000007, 10)

    def near(self, schema, depth=4):
        rng = self.rng
        if not isinstance(schema, dict) or rng.random() < 0.1:
            return self.of_type(rng.choice(TYPES), {}, min(depth, 1))
        inner = [*schema.get("anyOf", []), *schema.get("oneOf", []), *schema.get("allOf", [])]
        if "$ref" in schema:
            inner.append(self.definitions[schema["$ref"].split("/")[-1]])
        if inner and ("type" not in schema or rng.random() < 0.5):
            return self.near(rng.choice(inner), depth)
        if "const" in schema or "enum" in schema:
            return rng.choice(schema.get("enum") or [schema.get("const")])
        kinds = schema.get("type") or ("object" if "properties" in schema else TYPES)
        item = self.of_type(kinds if isinstance(kinds, str) else rng.choice(kinds), schema, depth)
        if "x-plainvalue-unwrap" in schema and rng.random() < 0.5:
            return Object([(rng.choice(["a", "b"]), item), ("x1", None)])
        if isinstance(item, Object) and "x-plainvalue-pairs" in schema and rng.random() < 0.8:
            return [Object([("a", key), ("b", each)]) for key, each in item.members]
        if isinstance(item, Object) and "x-plainvalue-columns" in schema and rng.random() < 0.8:
            return [each for _, each in item.members]
        if isinstance(item, list) and "x-plainvalue-rows" in schema and rng.random() < 0.8:
            return Object([(f"row{index}", each) for index, each in enumerate(item)])
        if isinstance(item, list) and "x-table" in schema and rng.random() < 0.8:
            is_columns = schema["x-table"] == "columns"
            return Object([("a", item)]) if is_columns else [["a"], *([each] for each in item)]
        if isinstance(item, int) and rng.random() < 0.03:
            return Object([(rng.choice(["$numberLong", "integerValue"]), str(item))])
        return write(item) if rng.random() < 0.05 else item

    def of_type(self, kind, schema, depth):
        rng, marker = self.rng, next(self.markers)
        if kind == "object" and depth > 0:
            return self.object(schema, depth - 1)
        if kind == "array" and depth > 0:
            if "x-split" in schema and rng.random() < 0.5:
                return f"{marker}, ,{next(self.markers)},cat"
            items = schema.get("prefixItems", []) + [schema.get("items")] * rng.randrange(4)
            return [self.near(item, depth - 1) for item in items]
        if "format" in schema and kind == "string":
            return rng.choice([*FORMATTED, 1709634030])
        if kind in ("null", "boolean"):
            return None if kind == "null" else rng.choice([True, False, True, 0, "no"])
        if rng.random() < 0.3:
            return rng.choice([*CONSTANTS, *MESS, *DATES])
        if kind == "string":
            return rng.choice([f"s{marker}", str(marker), f" {marker} min"])
        return rng.choice([marker, marker, str(marker), Number(f"{marker}.0"), Number(f"{marker}.30")])

    def object(self, schema, depth):
        rng, members = self.rng, []
        for name, inner in schema.get("properties", {}).items():
            for _ in range(rng.choice([0, 1, 1, 1, 1, 1, 1, 1, 2])):
                key = rng.choice(SPELLINGS.get(name, [name])) if rng.random() < 0.25 else name
                members.append((key, self.near(inner, depth)))
        others = [schema.get("additionalProperties"), *schema.get("patternProperties", {}).values()]
        for key in rng.choices([*NAMES, "old", "X_Y", "xY", "tag1", "Tag_2", "tag01"], k=rng.randrange(3)):
            members.append((key, self.near(rng.choice(others), depth)))
        rng.shuffle(members)
        return Object(members if self.repeats else list(dict(members).items()))


def exact(text):
    return json.loads(text, parse_float=Fraction)


def _is_integer(_, item):
    return type(item) is int or (type(item) is Fraction and item.denominator == 1)


_Base = jsonschema.Draft202012Validator
_Validator = jsonschema.validators.extend(
    _Base, type_checker=_Base.TYPE_CHECKER.redefine("integer", _is_integer)
)
_FORMATS = jsonschema.FormatChecker(["date", "date-time", "uuid", "uri"])


@_FORMATS.checks("date-time-local", raises=ValueError)
def _is_local(item):
    return not isinstance(item, str) or datetime.strptime(item, "%Y-%m-%dT%H:%M:%S")


def fault_places(schema, text):
    """The pointers to the values at which `jsonschema` finds a fault."""
    errors = _Validator(exact(json.dumps(schema))).iter_errors(exact(text))
    return {("".join(f"/{step}" for step in each.absolute_path), each.validator) for each in errors}


def judge(schema):
    """Tells whether a JSON text satisfies the schema, with exact decimals and formats asserted."""
    validator = _Validator(exact(json.dumps(schema)), format_checker=_FORMATS)
    return lambda text: validator.is_valid(exact(text))
