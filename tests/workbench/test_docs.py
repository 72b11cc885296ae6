"""The manual's examples run, and its links and generated pages hold."""

import re
import runpy
import shlex
import shutil
from pathlib import Path

import pytest

import fuzzy_workbench as fw
from fuzzy_resources import ROOT
from fuzzy_workbench.cli import main
from fuzzy_workbench.ui.dialogs.manual import Manual

PROJECT = Path(__file__).parents[2]
DOCS = PROJECT / "docs"
PAGES = {
    str(page.relative_to(PROJECT)): page
    for page in [PROJECT / "README.md", *sorted(DOCS.rglob("*.md"))]
}


def text_of(name):
    return PAGES[name].read_text(encoding="utf-8")


def python_of(name):
    return re.findall(r"^```python\n(.*?)^```", text_of(name), re.M | re.S)


def commands_of(name):
    return re.findall(r"^(?:fuzzy-workbench |python run.py (?=run ))(\w.*)", text_of(name), re.M)


@pytest.mark.parametrize("name", list(filter(python_of, PAGES)))
def test_python_examples_run(name, qapp, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    namespace = {"__name__": "__main__"}
    for block in python_of(name):
        exec(compile(block, name, "exec"), namespace)


@pytest.mark.parametrize("name", list(filter(commands_of, PAGES)))
def test_commands_run(name, qapp, tmp_path, monkeypatch):
    for folder in (tmp_path, tmp_path / "resources" / "fuzzy_resources" / "examples"):
        shutil.copytree(ROOT / "examples", folder, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    fw.write_table(fw.example("case-1a"), "table.csv")
    days = (f"2024-0{1 + n % 2}-1{n},{'Oslo' if n < 5 else 'Lyon'},{n},{n + 5}\n" for n in range(9))
    Path("daily.csv").write_text("date,station,temp_min,temp_max\n" + "".join(days))
    for command in commands_of(name):
        assert main(shlex.split(command)) == 0, command


@pytest.mark.parametrize("name", PAGES)
def test_links_lead_somewhere(name):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text_of(name)):
        target = PAGES[name].parent / file if file else PAGES[name]
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
            assert anchor in [
                re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings
            ]


def test_the_parameter_page_is_up_to_date():
    assert runpy.run_path(str(DOCS / "make_parameters.py"))["page"]() == text_of(
        str(Path("docs/reference/parameters.md"))
    )


def test_the_catalogue_of_measures_is_up_to_date():
    page = runpy.run_path(str(DOCS / "make_measures.py"))["page"]()
    assert page == text_of(str(Path("docs/methods/measures.md")))


def test_help_offers_every_page(ui):
    ui.command("manual")
    manual = ui.window.findChild(Manual)
    assert manual.contents.count() == len(PAGES) - 2
    assert "Cluster five cars" in manual.browser.toPlainText()
