"""The examples in README.md, docs/ and the released manuals give what they show.

An example is a run of fenced blocks: `json rules` and `json input` in either order, then any of
`json output`, `json report` and `json error`. With `jsonl` for its input or output it is a stream.
One that states no rules has those of the example before it.
"""

import json
import re

import pytest
from documents import parse
from harness import PROJECT, outcome, public_data, stream_outcome

from plainvalue import Error, Normalizer

BLOCK = re.compile(r"^```(jsonl?) (\w+)\n(.*?)\n```$", flags=re.S | re.M)
RESULTS = {"output", "report", "error"}


def examples(page):
    text, found = page.read_text(encoding="utf-8"), []
    for block in BLOCK.finditer(text):
        language, role, body = block.groups()
        line = text.count("\n", 0, block.start()) + 1
        if role not in RESULTS and (not found or found[-1].keys() & {role, *RESULTS}):
            found.append({"line": line})
        assert role in {"rules", "input", *RESULTS} and role not in found[-1], f"{page}:{line}"
        found[-1][role] = body
        if language == "jsonl":
            found[-1]["is_stream"] = True
    rules = "{}"
    for example in found:
        rules = example.setdefault("rules", rules)
    return found


def contains(got, wanted):
    """Whether `got` has every field that is shown. Counts are shown whole."""
    if isinstance(wanted, list):
        return len(got) == len(wanted) and all(map(contains, got, wanted))
    if not isinstance(wanted, dict):
        return got == wanted
    got = got if isinstance(got, dict) else {name: getattr(got, name) for name in wanted}
    return all(
        got[name] == it if name == "counts" else contains(got[name], it) for name, it in wanted.items()
    )


PAGES = [
    *PROJECT.glob("README.md"),
    *sorted(PROJECT.glob("docs/*.md")),
    *PROJECT.glob("Tests/Released/manual-*.md"),
]
EXAMPLES = {f"{page.name}:{example['line']}": example for page in PAGES for example in examples(page)}


@pytest.mark.parametrize("place", EXAMPLES)
def test_example(place):
    example = EXAMPLES[place]
    try:
        normalizer = Normalizer(example["rules"])
    except Error as error:
        assert "error" in example and contains(vars(error), json.loads(example["error"])), vars(error)
        return
    if "input" not in example:
        assert example.keys() == {"line", "rules"}
        return
    data, is_stream = example["input"].encode(), "is_stream" in example
    got = stream_outcome(normalizer, [data]) if is_stream else outcome(normalizer, data)
    assert example.keys() & RESULTS, "the example shows no result"
    if "error" in example:
        assert got.error and contains(got.error, json.loads(example["error"])), got
    else:
        assert got.error is None
    if "output" in example:
        shown, written = example["output"].encode(), got.output
        pairs = (
            zip(shown.splitlines(), written.splitlines(), strict=True) if is_stream else [(shown, written)]
        )
        assert all(parse(one) == parse(other) for one, other in pairs), written
    if "report" in example:
        assert contains(got.report, json.loads(example["report"])), got.report


def recipe(word):
    (found,) = {each["rules"] for each in examples(PROJECT / "docs/recipes.md") if word in each["rules"]}
    return Normalizer(found)


def test_the_omdb_recipe_on_real_responses():
    wanted = {
        "omdb_movie.json": {"year": 1984, "released": "1986-04-11", "minutes": 82, "metascore": 42},
        "omdb_series.json": {"year": 2005, "released": "2005-09-19", "minutes": 22, "metascore": None},
    }
    wanted["omdb_movie.json"] |= {"votes": 24519, "genres": ["Action", "Comedy", "Horror", "Sci-Fi"]}
    wanted["omdb_series.json"] |= {"votes": 450097, "genres": ["Comedy", "Romance"], "directors": []}
    for name, fields in wanted.items():
        assert contains(recipe("imdbVotes").loads(public_data(f"payloads/{name}").read_bytes()), fields)


def test_the_recipe_for_bad_rows_recovers_their_bytes(tmp_path, monkeypatch, capsys):
    page = PROJECT / "docs/recipes.md"
    (example,) = [each for each in examples(page) if '"lossy"' in each["rules"]]
    code, printed = re.search(
        r"```python\n(.*?)```.*?```text\n(.*?)```", page.read_text("utf-8"), re.S
    ).groups()
    monkeypatch.chdir(tmp_path)
    (tmp_path / "rules.json").write_text(example["rules"], encoding="utf-8")
    (tmp_path / "orders.json").write_text(example["input"], encoding="utf-8")
    exec(code, {})
    assert capsys.readouterr().out == printed
