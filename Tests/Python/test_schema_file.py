"""Schemas in files: pointers, references to other files, YAML and metaschemas."""

import json
import pickle
import shutil
import socket
import sys
from pathlib import Path

import pytest

import plainvalue
from plainvalue import Error, Normalizer, SchemaFile

INTEGER = {"type": "integer"}


@pytest.fixture
def save(here, monkeypatch):
    """Writes files, in a process that can open no connection."""
    monkeypatch.delattr(socket, "socket")

    def write(name, content):
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content if isinstance(content, str) else json.dumps(content), encoding="utf-8")
        return path

    return write


def refusal(*arguments):
    with pytest.raises(Error) as caught:
        Normalizer(schema=SchemaFile(*arguments))
    assert caught.value.status == "rules"
    return caught.value


def faults(schema, data):
    return [(error.path, error.reason) for error in Normalizer(schema=schema).check(data)]


@pytest.mark.parametrize("pointer", ["/paths/~1a~1{id} 5%/schema", "#/paths/~1a~1%7Bid%7D%205%25/schema"])
def test_a_pointer_picks_a_part_whose_references_still_work(save, pointer):
    paths = {"/a/{id} 5%": {"schema": {"items": {"$ref": "#/components/schemas/Id"}}}}
    schemas = {"Id": {**INTEGER, "nullable": True}}
    save("my api#é.json", {"openapi": "3.0.3", "paths": paths, "components": {"schemas": schemas}})
    assert faults(SchemaFile("my api#é.json", pointer), [1, None, "x"]) == [("/2", "type")]


def test_references_lead_through_folders_formats_and_circles(save, here):
    tree = save("schemas/tree.json", {"properties": {"kids": {"$ref": "parts/the%20kids.yaml#/list"}}})
    save("schemas/parts/the kids.yaml", "list:\n  items: {$ref: '../../node.json'}\n")
    save("node.json", {"$ref": "schemas/tree.json", "properties": {"id": INTEGER}})
    data = {"kids": [{"id": 1, "kids": [{"id": "x"}]}]}
    assert "outside the folder" in refusal(tree).message
    assert faults(SchemaFile(tree, folder=here), data) == [("/kids/0/kids/0/id", "type")]
    pickled = pickle.dumps(Normalizer(schema=SchemaFile(tree, folder=".")))
    shutil.rmtree(here / "schemas")
    assert len(pickle.loads(pickled).check(data)) == 1


@pytest.mark.parametrize(
    "reference",
    ["../own.json", "%2e%2e/own.json", "../api2/own.json", "{here}/own.json", "own.env", "link.json"],
)
def test_a_reference_stays_in_its_folder_and_quotes_no_other_file(save, here, command, reference):
    for name in ("own.json", "api2/own.json", "api/own.env"):
        save(name, "TOKEN=hush")
    (here / "api/link.json").symlink_to("../own.json")
    main = save("api/main.json", {"items": {"$ref": reference.format(here=here)}})
    error = refusal(main)
    assert error.file == "api/main.json" and error.message.startswith("api/main.json: /items/$ref: ")
    said = command("--schema", "api/main.json", input=b"[]", status=2).stderr
    assert "TOKEN" not in said + error.message and "hush" not in said + error.message


def test_the_command_can_name_a_wider_folder(save, command):
    save("common/id.json", INTEGER)
    save("api/main.json", {"$ref": "../common/id.json"})
    flags = ["--schema", "api/main.json", "--coerce"]
    assert "--schema-folder" in command(*flags, input=b'"1"', status=2).stderr
    assert command(*flags, "--schema-folder", ".", input=b'"1"').stdout == b"1\n"


@pytest.mark.parametrize("reference", ["id.json", "https://example.com/v1/id.json", "/v1/id.json"])
def test_published_schemas_are_found_beside_each_other(save, reference):
    main = save("main.json", {"$id": "https://example.com/v1/main", "items": {"$ref": reference}})
    save("id.json", {"$id": "https://example.com/v1/id.json", "anyOf": [INTEGER, {"$ref": "none.json"}]})
    save("none.json", {"type": "null", "$defs": {"back": {"$ref": "main.json"}}})
    assert [path for path, _ in faults(main, [1, None, "x"])] == ["/2"]


def test_an_inner_id_moves_its_references_and_needs_no_file(save):
    schema = {
        "prefixItems": [{"$ref": "#/unheard/a"}, {"$ref": "b.json"}],
        "unheard": {"a": {"$id": "parts/a", "items": {"$ref": "id.json"}}},
        "$defs": {"b": {"$id": "b.json", "type": "null"}},
    }
    save("parts/id.json", INTEGER)
    save("b.json", INTEGER)
    assert faults(save("main.json", schema), [["x"], 1]) == [("/0/0", "type"), ("/1", "type")]


def test_nothing_is_downloaded_but_documents_may_stand_in(save):
    uri = "https://example.com/id.json"
    save("id.json", INTEGER)
    main = save("main.json", {"prefixItems": [{"$ref": uri}, {"$ref": "id.json"}]})
    error = refusal(main)
    assert uri in error.message and error.message.startswith("main.json: ") and error.file == "main.json"
    assert len(Normalizer(schema=main, documents={uri: INTEGER}).check(["x", "y"])) == 2


@pytest.mark.parametrize(
    "uri", ["http://json-schema.org/draft-07/schema#", "https://json-schema.org/draft/2020-12/schema"]
)
def test_metaschemas_come_from_their_package(save, monkeypatch, uri):
    main = save("main.json", {"properties": {"schema": {"$ref": uri}}})
    assert faults(main, {"schema": {"items": {"minLength": -1}}}) != []
    assert faults(main, {"schema": {"items": {"minLength": 1}}}) == []
    monkeypatch.setitem(sys.modules, "jsonschema_specifications", None)
    assert "json-schema.org" in refusal(main).message


def test_a_fault_names_its_file_and_counts_only_if_it_is_reached(save):
    names = ("good.json", "torn.json", "wrong.json", "gone.json")
    main = save("main.json", {"$defs": {name: {"$ref": name} for name in names}})
    save("good.json", INTEGER)
    save("torn.json", '{\n"type": }')
    save("wrong.json", {"items": {"type": "integr"}})
    assert faults(SchemaFile(main, "/$defs/good.json"), "1") == []
    torn, wrong, gone = (refusal(main, f"/$defs/{name}") for name in names[1:])
    assert (torn.file, torn.line) == ("torn.json", 2) and torn.message.startswith("torn.json: line 2")
    assert wrong.file == "wrong.json" and wrong.message.startswith("wrong.json: /items/type: ")
    assert gone.file == "main.json" and "gone.json" in gone.message
    assert "Invoice" in refusal(main, "/$defs/Invoice").message
    with pytest.raises(FileNotFoundError):
        Normalizer(schema=SchemaFile("gone.json"))


def test_a_file_that_stands_alone_is_the_schema_itself(save):
    error = refusal(save("main.json", {"items": {"type": "integr"}}))
    assert error.path == "/schema/items/type" and error.message.startswith("main.json: /items/type: ")
    for kind in ("integer", "string"):
        save("main.json", {"type": kind})
        assert plainvalue.loads("1", schema=SchemaFile("main.json"), coerce=True) == (
            kind == "integer" or "1"
        )


YAML = """
base: &base {a: 1}
default:
  <<: *base
  words: [no, on, y, NO, 12:30, 2024-03-05, 1_000, 0b1, =, "1"]
  numbers: [1.10, 010, 0o10, 0x1F, +1, .5, 1e400, 12345678901234567890.10]
  others: [~, true, False]
  flow: {x: http://a.b}
  200: code
  1.0: version
  null: key
"""
FROM_YAML = (
    '{"a":1,"words":["no","on","y","NO","12:30","2024-03-05","1_000","0b1","=","1"],'
    '"numbers":[1.10,10,8,31,1,0.5,1E+400,12345678901234567890.10],"others":[null,true,false],'
    '"flow":{"x":"http://a.b"},"200":"code","1.0":"version","null":"key"}'
)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_yaml_is_read_as_version_1_2(save, encoding):
    Path("value.YML").write_text(YAML, encoding=encoding, newline="\r\n")
    main = save("main.json", {"properties": {"v": {"$ref": "value.YML"}}})
    assert plainvalue.normalize("{}", schema=main).decode() == f'{{"v":{FROM_YAML}}}'


BOMB = "a0: &a0 [1]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("type: [\n", "line 2"),
        ("a: 1\na: 2\n", "duplicate"),
        ("maximum: .inf\n", "no number .inf"),
        ("a: 1\n---\nb: 2\n", "another document"),
        ("a: !!python/object/apply:os.getcwd []\n", "constructor"),
        ("[1]: 2\n", "key"),
        ("# nothing\n", "no value"),
        ("&a [*a]\n", "its own anchor"),
        (BOMB, "aliases"),
    ],
)
def test_yaml_that_is_no_json_is_refused(save, text, words):
    message = refusal(save("main.yaml", text)).message
    assert message.startswith("main.yaml: ") and words in message


def test_yaml_without_its_library_names_the_extra(save, monkeypatch):
    monkeypatch.delitem(sys.modules, "plainvalue._yaml", raising=False)
    monkeypatch.setitem(sys.modules, "ruamel.yaml", None)
    assert "plainvalue[yaml]" in refusal(save("main.yaml", "type: integer")).message


def test_a_str_that_names_a_file_is_told_the_way():
    with pytest.raises(Error, match=r"SchemaFile\('api.yaml', '/a'\)"):
        Normalizer(schema="api.yaml#/a")
