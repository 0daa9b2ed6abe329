"""The playground, opened as a file in Chromium, and the package as a page's own module."""

import functools
import json
import shutil
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from harness import PROJECT
from playwright.sync_api import expect, sync_playwright

BUILT = PROJECT / ".build/js"
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def page(browser):
    """Every test also holds that the page asks for nothing outside itself, and logs no error."""
    page = browser.new_page(viewport={"width": 1440, "height": 800})
    address = (BUILT / "playground.html").as_uri()
    requests, errors = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    page.on("console", lambda message: errors.append(message.text))
    page.goto(address)
    expect(page.locator("#output")).to_contain_text("Lentil soup")
    yield page
    page.close()
    assert [url for url in requests if not url.startswith("data:")] == [address]
    assert errors == []


def enter(page, rules, text):
    page.fill("#rules", json.dumps(rules))
    page.fill("#input", text)


def marked(page, editor="input"):
    return page.locator(f".editor:has(#{editor}) mark")


def test_it_opens_on_the_numbered_keys_recipe(page):
    ingredients = json.loads(page.inner_text("#output"))["ingredients"]
    assert ingredients[0] == {"id": 1, "name": "Red lentils", "measure": "200 g"}
    expect(page.locator("#counts")).to_contain_text("1 nulled")
    expect(marked(page)).to_have_text('"photo coming soon"')
    page.screenshot(path=BUILT / "playground.png")


def test_the_samples_of_a_table_and_of_a_reply_in_tags(page):
    page.select_option("#sample", "A table")
    assert json.loads(page.inner_text("#output"))[2] == {"day": "2024-03-07", "kind": "refund", "amount": -5}
    page.select_option("#sample", "A reply in tags")
    assert json.loads(page.inner_text("#output")) == {"party_size": 2, "city": "Oslo"}
    expect(marked(page)).to_contain_text("<think>")


@pytest.mark.parametrize("stated", [{}, {"report": "all"}, {"report": "audit"}, {"records": "lines"}])
def test_a_part_of_the_rules_that_did_nothing_is_marked_there(page, stated):
    enter(page, {**stated, "schema": {"properties": {"team": {"type": "string"}}}}, '{"squad": "ops"}')
    expect(page.locator("#counts")).to_have_text("1 unused")
    expect(marked(page, "rules")).to_have_text('{"type": "string"}')


def test_infer_writes_rules_for_what_was_pasted_and_they_can_be_edited(page):
    page.fill("#input", '{"User_ID": 9007199254740993, "tag1": "a", "tag2": "b", "tag3": ""}')
    page.click("#infer")
    expect(page.locator("#output")).to_contain_text("9007199254740993")
    assert "x-collect" in page.input_value("#rules")
    assert ["a", "b"] in json.loads(page.inner_text("#output")).values()
    page.fill("#rules", '{"keys": "kebab"} // as a person writes them')
    page.uncheck("#indent")
    expect(page.locator("#output")).to_have_text(
        '{"user-id":9007199254740993,"tag1":"a","tag2":"b","tag3":""}'
    )


def test_each_entry_marks_its_own_span_after_text_of_any_width(page):
    enter(page, {"lossy": True, "schema": {"items": {"type": "string"}}}, '\ufeff["é€😀", {"a": [1]},\n 22]')
    expect(marked(page)).to_have_text('{"a": [1]}')
    page.locator("#findings button").nth(1).click()
    expect(marked(page)).to_have_text("22")


def test_an_error_marks_its_value_or_its_character(page):
    enter(page, {"schema": {"items": {"type": "string"}}}, '["😀", {"a": "]"} , "b"]')
    expect(page.locator("#findings")).to_contain_text("value error /1: expected string")
    expect(marked(page)).to_have_text('{"a": "]"}')
    expect(page.locator("#output")).to_be_empty()
    enter(page, {}, '["😀" 😀]')
    expect(page.locator("#findings")).to_contain_text("syntax error")
    expect(marked(page)).to_have_text("😀")


def test_an_error_in_the_rules_is_marked_there(page):
    enter(page, {"keys": "camle"}, "{}")
    expect(marked(page, "rules")).to_have_text('"camle"')
    expect(marked(page)).to_have_count(0)


def test_records_are_streamed_and_the_good_ones_before_a_fault_are_shown(page):
    enter(page, {"records": "lines", "keys": "snake"}, '{"rowNo": 1}\n{"rowNo": ?}\n')
    expect(page.locator("#output")).to_have_text('{"row_no":1}')
    expect(marked(page)).to_have_text("?")


def test_markup_in_the_input_stays_text(page):
    markup = "</textarea><img src=x><b>"
    rules = {"lossy": True, "schema": {"additionalProperties": {"type": "string"}}}
    enter(page, rules, json.dumps({"kept": markup, markup: [markup]}))
    expect(page.locator("#findings")).to_contain_text("<img src=x>")
    expect(page.locator("#output")).to_contain_text(markup)
    expect(marked(page)).to_have_text(json.dumps([markup]))
    expect(page.locator("img")).to_have_count(0)


def test_a_served_page_imports_the_package_and_streams_a_response(browser, tmp_path):
    shutil.copytree(BUILT / "package", tmp_path / "plainvalue")
    (tmp_path / "rows.jsonl").write_text('{"Row_No": 1}\n{"Row_No": 2}\n')
    files = functools.partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), files) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        page = browser.new_page()
        page.goto(f"http://127.0.0.1:{server.server_port}/")
        text, refusal = page.evaluate("""async () => {
          const { Normalizer } = await import("/plainvalue/index.js");
          let text = "";
          const { body } = await fetch("/rows.jsonl");
          for await (const lines of new Normalizer({ keys: "camel" }).stream(body)) {
            text += new TextDecoder().decode(lines);
          }
          try { new Normalizer({ zone: "Europe/Berlin" }); } catch (error) { return [text, error.message]; }
        }""")
        server.shutdown()
    assert text == '{"rowNo":1}\n{"rowNo":2}\n'
    assert "zoneData" in refusal
