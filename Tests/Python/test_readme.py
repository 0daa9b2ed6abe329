"""The README's programs, the C page's programs and `make demo` give what they show."""

import doctest
import re
import subprocess

import pytest


def text_of(project, page):
    return (project / page).read_text(encoding="utf-8")


@pytest.mark.parametrize("page", ["README.md", "docs/c-api.md"])
def test_c_programs_print_what_the_page_shows(project, here, page):
    text = text_of(project, page)
    examples = re.findall(r"^```c\n(.*?)^```\n```text\n(.*?)^```", text, flags=re.S | re.M)
    assert len(examples) == text.count("```c\n") > 0
    library = project / ".build/lib"
    for program, shown in examples:
        (here / "example.c").write_text(program)
        flags = ["-std=c99", "-Wall", "-Wextra", "-Werror", f"-I{project / 'include'}", f"-L{library}"]
        subprocess.run(["clang", *flags, "example.c", "-lplainvalue", f"-Wl,-rpath,{library}"], check=True)
        assert subprocess.check_output(["./a.out"], text=True) == shown


def test_the_python_example(project):
    (text,) = re.findall(r"^```pycon\n(.*?)^```", text_of(project, "README.md"), flags=re.S | re.M)
    example = doctest.DocTestParser().get_doctest(text, {}, "README.md", None, 0)
    assert doctest.DocTestRunner().run(example) == (0, 5)


def test_the_demo_shows_results_reports_and_an_error(project):
    shown = subprocess.check_output(["make", "-s", "demo"], cwd=project, encoding="utf-8")
    assert '"userId": 9007199254740993' in shown and '"lastSeenAt": "2024-03-05T10:20:30Z"' in shown
    assert '[{"sku":"A-100","unit_count":12},{"sku":"A-102","unit_count":7}]' in shown
    assert '"at":"/1/Unit Count"' in shown
    assert '"ingredients":[{"name":"Lentils","measure":"200 g"},{"name":"Onion","measure":"1"}]' in shown
    assert '[{"sku":"A-100","in_stock":true},{"sku":"A-101"}]' in shown and '"reason":"truncated"' in shown
    assert "syntax error: line 2, column 17:" in shown


def test_links_between_pages_lead_somewhere(project):
    for page in [project / "README.md", *project.glob("*/README.md"), *project.glob("docs/*.md")]:
        prose = re.sub(r"^```.*?^```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.S | re.M)
        for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
            linked = page.parent / target if target else page
            assert linked.exists(), f"{page.name}: {target}"
            if anchor:
                headings = re.findall(r"^#+ (.*)", linked.read_text(encoding="utf-8"), flags=re.M)
                anchors = [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
                assert anchor in anchors, f"{page.name}: {target}#{anchor}"
