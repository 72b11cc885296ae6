"""Word documents, decks and the clipboard, read back by other programs."""

import csv
import io
import re
import shutil
import subprocess
from dataclasses import replace

import docx
import numpy as np
import pptx
import pytest
from PIL import Image, ImageDraw, ImageFilter
from pptx.enum.shapes import MSO_SHAPE_TYPE
from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QColor, QTextDocument
from PySide6.QtWidgets import QApplication

import fuzzy_algorithms as fa
import fuzzy_workbench as fw
from fuzzy_algorithms.core.listings import Listing
from fuzzy_algorithms.errors import InputError
from fuzzy_workbench.cli import main
from fuzzy_workbench.figures.export.slides import shapes_of
from fuzzy_workbench.io.writing.formatted_table import FormattedTable, format_table
from fuzzy_workbench.io.writing.slide_files import SlideFile
from fuzzy_workbench.ui.commands import exporting
from fuzzy_workbench.ui.widgets import file_dialogs

pytestmark = pytest.mark.usefixtures("qapp")

NAMES = ["=1+1", "<b>&amp;", "bell\x07", "Москва", "007", "f", "g", "h"]
# Six objects around [1, 2] × [10, 20], and two around [8, 9] × [50, 70].
LOW, HIGH = [[1, 2], [10, 20]], [[8, 9], [50, 70]]
CELLS = np.array([LOW] * 6 + [HIGH] * 2) + np.array([-1, 1] * 4)[:, None, None] / 300
TABLE = fa.Table.of("interval", CELLS, NAMES, ["<x> & \x01y", "=Depth"])
A = "{http://schemas.openxmlformats.org/drawingml/2006/main}"


@pytest.fixture(scope="module")
def result():
    return fa.ifcm(TABLE, clusters=2)


@pytest.fixture
def save(ui, tmp_path, monkeypatch):
    monkeypatch.setattr(exporting.ReportDialog, "exec", lambda _: True)

    def to(key, name):
        monkeypatch.setattr(file_dialogs, "_answer", lambda _: [tmp_path / name])
        ui.command(key)
        return tmp_path / name

    return to


def rows_of(table):
    return [[cell.text for cell in row.cells] for row in table.rows]


def texts_of(shape):
    return [each.text for each in shape.element.iter(f"{A}t")]


def groups_of(path):
    shapes = (shape for slide in pptx.Presentation(path).slides for shape in slide.shapes)
    return [shape for shape in shapes if shape.shape_type == MSO_SHAPE_TYPE.GROUP]


def test_a_document_has_findings_first_and_real_tables(result, tmp_path):
    fw.write_report(result, path := tmp_path / "r.docx", "A <survey>\x02", names={1: "R&D"})
    document = docx.Document(path)
    said = [each.text for each in document.paragraphs]
    assert said[0] == "A <survey>" and said[2:4] == ["Findings", result.verdict.text]
    tables = list(map(rows_of, document.tables))
    assert [row[:3] for row in tables[0][1:]] == [
        ["1. Low =Depth", "6", "75%"],
        ["R&D", "2", "25%"],
    ]
    assert ["R&D", "[8.00, 9.00]", "[50.0, 70.0]"] in [row for table in tables for row in table]
    assert [row[0] for row in tables[-1][1:6]] == ["=1+1", "<b>&amp;", "bell", "Москва", "007"]
    assert "Москва" not in str(tables[0]) and any(fa.ifcm.citation in each for each in said)
    captions = [each.text for each in document.paragraphs if each.style.name == "Caption"]
    assert sum(each.startswith("Figure") for each in captions) == len(document.inline_shapes) > 1
    for shape in document.inline_shapes:
        link = shape._inline.graphic.graphicData.pic.blipFill.blip.embed
        pixels = document.part.related_parts[link].image.px_width
        assert shape._inline.docPr.get("descr") and pixels / shape.width.inches > 299


def test_a_deck_has_the_verdict_native_figures_tables_and_the_source(result, tmp_path):
    fw.write_report(result, path := tmp_path / "r.pptx", names={1: "R&D"})
    deck = pptx.Presentation(path)
    assert deck.slide_width * 9 == deck.slide_height * 16
    slides = list(deck.slides)
    assert result.verdict.text in texts_of(slides[0]) and all(s.shapes.title.text for s in slides)
    assert any("R&D" in text for text in texts_of(slides[1].shapes[1]))
    assert rows_of(slides[2].shapes[1].table)[2][:3] == ["R&D", "2", "25%"]
    assert f"Source: {fa.ifcm.citation}" in texts_of(slides[-2])
    assert ["Clusters", "2"] in rows_of(slides[-1].shapes[1].table)
    for slide in slides:
        ids = slide.element.xpath(".//p:cNvPr/@id")
        assert len(ids) == len(set(ids))
        for shape in slide.shapes:
            assert shape.left + shape.width <= deck.slide_width
            assert shape.top + shape.height <= deck.slide_height
            assert shape.has_text_frame or shape.element.xpath(".//p:cNvPr/@descr")[0]


def test_a_deck_counts_the_classes_by_cluster_only_once(tmp_path):
    table = fa.Table.of("crisp", [[-9], [-8], [-7], [1], [2], [3]], labels=[*"aaabbb"])
    fw.write_report(fa.fcm(table, clusters=2), path := tmp_path / "r.pptx", views=[])
    titles = [slide.shapes.title.text for slide in pptx.Presentation(path).slides]
    assert "Confusion" in titles and "Breakdown" not in titles


def test_a_minus_sign_cannot_be_parted_from_its_number(tmp_path):
    result = fa.fcm(fa.Table.of("crisp", [[-9], [-8], [-7], [1], [2], [3]]), clusters=2)
    fw.write_report(result, path := tmp_path / "r.docx", views=[])
    said = str(rows_of(docx.Document(path).tables[0]))
    assert said.count("−8") == 2 and "-" not in said


def test_many_samples_are_counted_and_not_listed(tmp_path):
    known = fa.Table.of("crisp", [[0], [10]], ["low", "high"])
    result = fa.recognize(known, samples=fa.Table.of("crisp", [[1]] * 15 + [[9]] * 5))
    fw.write_report(result, path := tmp_path / "r.docx", views=[])
    tally = [["Answer", "Samples", "Share"], ["low", "15", "75%"], ["high", "5", "25%"]]
    assert rows_of(docx.Document(path).tables[0]) == tally


def test_a_report_rounds_without_wiping_out_a_number():
    columns = (
        [0.98765, 0.5, 0.0004],
        [123456.7, 35.24, 0.01234],
        [25.06, -0.54, np.nan],
        [3.0, 4, 5],
    )
    listing = Listing("T", tuple("abcd"), tuple(map(np.array, columns)))
    assert format_table(listing, slice(None), 4, brief=True).rows == [
        ("0.988", "123\u00a0457", "25.1", "3"),
        ("0.500", "35", "-0.5", "4"),
        ("0.000", "0.012", "", "5"),
    ]


def test_tables_name_the_clusters_as_the_plots_do(tmp_path):
    table = fa.Table.of("crisp", [[1], [2], [3], [8], [9], [10], [11]], attributes=["Pay"])
    fw.write_report(fa.fcm(table, clusters=2), path := tmp_path / "r.pptx", views=["memberships"])
    slides = list(pptx.Presentation(path).slides)
    plotted = {text for text in texts_of(slides[1].shapes[1]) if "(n=" in text}
    listed = {f"{row[0]} (n={row[1]})" for row in rows_of(slides[2].shapes[1].table)[1:]}
    assert listed == plotted == {"1. Low Pay (n=3)", "2. High Pay (n=4)"}
    assert not any("Cluster 1" in text for slide in slides for text in texts_of(slide))


def test_a_report_keeps_a_cuts_digits_and_drops_blank_columns(tmp_path):
    table = fa.Table.of("crisp", [[101], [105], [106], [110]], labels=list("aabb"))
    fw.write_report(fa.rough(table), path := tmp_path / "r.docx", views=[])
    document = docx.Document(path)
    tables = {rows[0][-1]: rows for rows in map(rows_of, document.tables)}
    assert tables["Cut"][1][1] == "105.5"
    assert "Certainly in" in tables and "In the boundary" not in tables
    assert document.settings.element.xpath(".//*[@w:name='compatibilityMode']/@w:val") == ["15"]


@pytest.mark.parametrize(("count", "sizes"), [(15, [15]), (16, [8, 8])])
def test_a_table_takes_the_fewest_slides_and_fills_them_evenly(count, sizes):
    rows = [(f"Row {number}", str(number)) for number in range(count)]
    (file := SlideFile("")).table(FormattedTable("T", ("Name", "N"), rows, (False, True)))
    slides = pptx.Presentation(io.BytesIO(file.content())).slides
    parts = [rows_of(slide.shapes[1].table)[1:] for slide in slides]
    assert [tuple(row) for part in parts for row in part] == rows and list(map(len, parts)) == sizes
    assert slides[0].element.xpath(".//a:tbl//@sz")[0] == ("1400" if count == 15 else "2000")


def test_chinese_letters_take_the_room_of_two_on_a_slide():
    def heights(text):
        (file := SlideFile("")).table(FormattedTable("T", ("Name",), [(text,)] * 9, (False,)))
        slides = pptx.Presentation(io.BytesIO(file.content())).slides
        return [[row.height for row in slide.shapes[1].table.rows] for slide in slides]

    assert heights("评价" * 60) == heights("abcd" * 60) != heights("ab" * 60)


def test_a_few_clusters_stand_side_by_side_over_many_classes(tmp_path):
    values = [[10 * (at // 6) + at % 2] for at in range(12)]
    table = fa.Table.of("crisp", values, labels=list("aabbccddeeff"))
    names = {0: "Low", 1: "High"}
    fw.write_report(fa.fcm(table, clusters=2), path := tmp_path / "r.docx", views=[], names=names)
    counts = [[name, "2", "0"] for name in "abc"] + [[name, "0", "2"] for name in "def"]
    assert [["", "Low", "High"], *counts] in map(rows_of, docx.Document(path).tables)


def test_every_way_out_gives_the_same_rows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "t.csv").write_text("Site,x,y\nA,1,1\nGap,,\nB,1.5,2\nC,9,8\nD,9.5,9\n")
    tables = [f"--table=Objects=o.{suffix}" for suffix in ("csv", "docx", "md")]
    assert main(["run", "fcm", "t.csv", "--clusters=2", "--out=out.csv", *tables]) == 0
    text = (tmp_path / "o.csv").read_text("utf-8-sig")
    assert text == (tmp_path / "out.csv").read_text("utf-8-sig")
    exact, shown = list(csv.reader(text.splitlines())), rows_of(docx.Document("o.docx").tables[0])
    assert shown[0] == exact[0] and shown[2] == exact[2] == ["Gap", "", "", "yes"]
    assert shown[1][2] == f"{float(exact[1][2]):.4f}" and "Gap" in (tmp_path / "o.md").read_text()


def test_a_copied_table_is_rounded_for_a_document_and_whole_for_a_spreadsheet(ui, save):
    ui.open_table(fa.Table.of("crisp", [[1], [2], [4], [9], [11]], NAMES[:5]))
    ui.choose_method("fcm")
    results = ui.window.workspace.results
    results.show_listing("Objects")
    ui.settle()
    results.grid.setFocus()
    ui.command("select-all")
    ui.command("copy")
    copied, value = QApplication.clipboard().mimeData(), float(ui.result.memberships[0].max())
    (document := QTextDocument()).setHtml(copied.html())
    cells = document.toPlainText().split()
    assert document.rootFrame().childFrames()[0].rows() == 6
    assert {"Membership", f"{value:.4f}", "=1+1", "<b>&amp;"} <= set(cells)
    assert f'x:num="{value!r}" sdval="{value!r}" sdnum=' in copied.html()
    assert repr(value) in copied.text()
    assert re.search(r'mso-number-format:"\\@"\'>007<', copied.html())
    QApplication.clipboard().clear()
    assert rows_of(docx.Document(save("export-listing", "t.docx")).tables[0])[5][0] == "007"


def test_added_plots_stay_as_they_stood_and_are_kept_in_the_project(ui, save, tmp_path):
    ui.open_table(TABLE)
    for clusters in (2, 3, 4):
        ui.set_parameters(clusters=clusters)
        ui.command("add-slide")
    (menu := ui.window.commands["remove-slide"].submenu).aboutToShow.emit()
    menu.actions()[2].trigger()
    fw.save_project(ui.window.context.session.snapshot(), tmp_path / "p.fwb")
    kept = fw.load_project(tmp_path / "p.fwb").tabs[0].state.slides
    assert kept == ui.document.state.slides
    ui.settle()
    figures = [" ".join(texts_of(group)) for group in groups_of(save("export-slides", "d.pptx"))]
    assert [re.search(r"Clusters: (\d)", text)[1] for text in figures[-2:]] == ["2", "3"]
    with pytest.raises(InputError, match="damaged"):
        SlideFile("").figure(replace(kept[0], shapes="AAAA"))


def test_shapes_are_cut_to_their_plot_and_a_dense_layer_is_an_image():
    def paint(painter, count):
        painter.setClipRect(QRectF(100, 100, 100, 100))
        painter.fillRect(QRectF(150, 0, 500, 150), QColor("red"))
        for _ in range(count):
            painter.drawLine(QLineF(0, 120, 500, 120))

    def boxes(xml):
        found = re.findall(r'x="(\d+)" y="(\d+)"/><a:ext cx="(\d+)" cy="(\d+)"', xml)
        return (np.array(found, float) / 914_400 * 144).tolist()

    few, many = (shapes_of(lambda painter, n=n: paint(painter, n)) for n in (1, 3000))
    np.testing.assert_allclose(boxes(few), [[150, 100, 50, 50], [100, 119.5, 100, 1]])
    assert many.count("<p:pic>") == 1 and "<p:sp>" not in many
    np.testing.assert_allclose(boxes(many), [[100, 100, 100, 51]], atol=1.5)


def unlike(one, other):
    """The share of the ink that one picture has and the other lacks, a pixel or two aside."""
    one, other = (
        np.asarray(each.convert("RGB").resize((480, 270)).filter(ImageFilter.GaussianBlur(1)), int)
        for each in (one, other)
    )
    ink = (255 - np.minimum(one, other)).max(axis=2) > 30
    return (abs(one - other).max(axis=2) > 30).sum() / ink.sum()


def redrawn(group):
    """A slide's shapes, by Pillow, with curves as straight lines."""
    image = Image.new("RGB", (1920, 1080), "white")
    draw = ImageDraw.Draw(image, "RGBA")

    def color(element):
        alpha = round(int(element[0].get("val")) * 255 / 100_000) if len(element) else 255
        return (*bytes.fromhex(element.get("val")), alpha)

    for shape in group.shapes:
        traits = shape.element.spPr
        points = [
            ((int(point.get("x")) + shape.left) / 6350, (int(point.get("y")) + shape.top) / 6350)
            for point in traits.iter(f"{A}pt")
        ]
        for fill in traits.findall(f"{A}solidFill/*"):
            draw.polygon(points, color(fill))
        for line in traits.findall(f"{A}ln/{A}solidFill/*"):
            draw.line(points, color(line), round(int(traits.find(f"{A}ln").get("w")) / 6350))
    return image


def test_a_slides_shapes_lie_where_the_pngs_do_and_its_text_is_the_svgs(result, tmp_path):
    for suffix in ("pptx", "png", "svg"):
        fw.write_figure(result, "memberships", tmp_path / f"f.{suffix}")
    (group,) = groups_of(tmp_path / "f.pptx")
    written = re.findall(r"<text [^>]*>([^<&]+)</text>", (tmp_path / "f.svg").read_text("utf-8"))
    assert len(written) > 10 and set(written) <= set(texts_of(group))
    images = redrawn(group), Image.open(tmp_path / "f.png")
    for box in filter(texts_of, group.shapes):
        corners = np.array([box.left, box.top, box.left + box.width, box.top + box.height])
        for image in images:
            ImageDraw.Draw(image).rectangle((corners / 6350).tolist(), "white")
    assert unlike(*images) < 0.05


@pytest.mark.skipif(
    not (shutil.which("soffice") and shutil.which("pdftoppm")),
    reason="LibreOffice and pdftoppm are not both installed",
)
def test_libreoffice_shows_what_the_png_shows(tmp_path):
    result = fa.ifcm(fw.example("case-2b"), clusters=3)
    views = {"centers": {}, "portrait": {"style": "dark"}, "memberships": {"style": "print"}}
    for view, page in views.items():
        for suffix in ("pptx", "png"):
            fw.write_figure(result, view, tmp_path / f"{view}.{suffix}", **page)
    fw.write_report(result, tmp_path / "report.docx", views=["centers"])
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    files = [*(f"{view}.pptx" for view in views), "report.docx"]

    def output(*words):
        return subprocess.run(words, cwd=tmp_path, check=True, capture_output=True).stdout

    output("soffice", profile, "--headless", "--convert-to", "pdf", *files)
    for view in views:
        shown = Image.open(io.BytesIO(output("pdftoppm", "-r", "144", f"{view}.pdf")))
        assert unlike(shown, Image.open(tmp_path / f"{view}.png")) < 0.05, view
        assert b"1. Mostly C1" in output("pdftotext", f"{view}.pdf", "-")
    text = " ".join(output("pdftotext", "report.pdf", "-").decode().split())
    assert result.verdict.text in text and "Figure 1." in text
