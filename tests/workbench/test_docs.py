"""The manual's examples run, and its links and generated pages hold."""

import re
import runpy
import shlex
import shutil
from pathlib import Path

import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtTest import QTest

import fuzzy_workbench as fw
from fuzzy_resources import ROOT
from fuzzy_workbench.cli import main
from fuzzy_workbench.ui.dialogs.manual import Manual, anchor_of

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
    fw.write_table(fw.example("case-1a").take_rows([0, 150]), "new.csv")
    fw.write_table(fw.example("seedlings").take_rows([0, 9]), "new-seedlings.csv")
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
            assert anchor in map(anchor_of, headings)


def test_the_parameter_page_is_up_to_date():
    assert runpy.run_path(str(DOCS / "make_parameters.py"))["page"]() == text_of(
        str(Path("docs/reference/parameters.md"))
    )


def test_the_catalogue_of_measures_is_up_to_date():
    page = runpy.run_path(str(DOCS / "make_measures.py"))["page"]()
    assert page == text_of(str(Path("docs/methods/measures.md")))


def test_the_menu_paths_are_in_the_menus(ui):
    def paths(menu, above=()):
        for action in menu.actions():
            path = (*above, action.text().replace("&", "").rstrip("…").partition(":")[0])
            yield " ▸ ".join(path)
            if action.menu():
                yield from paths(action.menu(), path)

    ui.open_example("cars")
    for name in ("examples", "copy-table-as", "copy-results-as", "copy-analysis-as"):
        ui.window.commands[name].menu().aboutToShow.emit()
    offered = set(paths(ui.window.menuBar()))
    for name in PAGES:
        text = re.sub(r"\[(.*?)\]\(.*?\)", r"\1", " ".join(text_of(name).split()))
        named = re.findall(r"\*\*((?:File|Edit|Table|Analysis|View|Help) ▸ .+?)…?\*\*", text)
        assert set(named) <= offered, name


@pytest.fixture
def manual(ui):
    ui.command("manual")
    return ui.window.findChild(Manual)


def test_help_offers_every_page_under_its_part(manual):
    items = [manual.contents.item(row) for row in range(manual.contents.count())]
    headings = [item for item in items if not item.flags()]
    assert [item.text() for item in headings] == ["Jobs", "Methods", "Reference"]
    assert len(items) - len(headings) == len(PAGES) - 2
    assert "Cluster five cars" in manual.browser.toPlainText()
    manual.contents.setCurrentRow(items.index(headings[1]) - 1)
    QTest.keyClick(manual.contents, Qt.Key.Key_Down)
    assert manual.browser.toPlainText().startswith("α–β clustering")


@pytest.mark.parametrize(
    ("link", "page", "heading"),
    [
        ("reference/files.md#changing-a-guess", "Files", "Changing a guess"),
        ("methods/c-means.md#gathgeva", "C-means methods", "Gath–Geva"),
    ],
)
def test_a_link_in_help_leads_to_its_heading(manual, link, page, heading):
    manual.browser.setSource(manual.browser.source().resolved(QUrl(link)))
    QTest.qWait(50)
    assert manual.contents.currentItem().text() == page
    assert manual.browser.textCursor().block().text() == heading
    assert abs(manual.browser.cursorRect().top()) < 20
