import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

import fuzzy_algorithms as fa
import fuzzy_workbench as fw
from fuzzy_algorithms.errors import InputError
from fuzzy_workbench.figures.drawing import fonts
from fuzzy_workbench.figures.export.page import Page

pytestmark = pytest.mark.usefixtures("qapp")
SVG = "{http://www.w3.org/2000/svg}"
AWKWARD = ["a<b>c", "R&D 50%", "x_1 'q' \"w\"", "Ωμέγα Жук", "北京"]


def tool(*words):
    if shutil.which(words[0]) is None:
        pytest.skip(f"{words[0]} is not installed")
    return subprocess.run(words, capture_output=True, check=True, encoding="utf-8").stdout


def svg_texts(path):
    return [each.text or "" for each in ElementTree.parse(path).iter(f"{SVG}text")]


def pixels_of(path):
    """A figure's RGB at 144 dpi; the vector formats by programs other than Qt."""
    out = path.with_name(f"{path.stem}-{path.suffix[1:]}.png")
    if path.suffix == ".pdf":
        tool("pdftoppm", "-r", "144", "-png", "-singlefile", path, out.with_suffix(""))
    elif path.suffix == ".svg":
        tool("rsvg-convert", "-d", "144", "-p", "144", "-o", out, path)
    with Image.open(path if path.suffix == ".png" else out) as image:
        return np.array(image.convert("RGB")).astype(int)


def test_hatching_leaves_the_rest_of_an_svg_whole(tmp_path):
    diseases = fw.example("diseases")
    result, drawn = fa.recognize(diseases, samples=diseases), []
    for path in (tmp_path / "a.png", tmp_path / "a.svg"):
        fw.write_figure(result, "flips", path, style="print")
        drawn.append(pixels_of(path)[:1080, :1920].reshape(27, 40, 48, 40, 3).mean(axis=(1, 3)))
    assert abs(drawn[0] - drawn[1]).max() < 30


@pytest.fixture(scope="module")
def cars():
    return fa.alpha_beta(fw.example("cars"), alpha=0.8, beta=0.1333)


def named(names):
    values = np.arange(len(names))[:, None] ** 2
    return fa.hierarchical(fa.Table.of("crisp", values, names), clusters=2)


@pytest.mark.parametrize(
    ("page", "pixels", "millimetres"),
    [
        ({}, (1920, 1080), (338.67, 190.5)),
        ({"preset": "slide-4k"}, (3840, 2160), (338.67, 190.5)),
        ({"preset": "column"}, (2008, 1772), (85, 75)),
        ({"preset": "double-column", "dpi": 300}, (2067, 1181), (175, 100)),
        ({"width_mm": 100, "height_mm": 60, "dpi": 254}, (1000, 600), (100, 60)),
    ],
)
def test_every_format_has_the_physical_size(cars, tmp_path, page, pixels, millimetres):
    for kind in ("png", "svg", "pdf"):
        fw.write_figure(cars, "dendrogram", tmp_path / f"a.{kind}", **page)
    with Image.open(tmp_path / "a.png") as image:
        assert image.size == pixels
        assert 25.4 * np.divide(pixels, image.info["dpi"]) == pytest.approx(millimetres, abs=0.1)
    root = ElementTree.parse(tmp_path / "a.svg").getroot()
    sides = [float(root.get(side).removesuffix("mm")) for side in ("width", "height")]
    assert sides == pytest.approx(millimetres, abs=0.01)
    box = re.search(rb"/MediaBox \[0 0 (\S+) (\S+?)\]", (tmp_path / "a.pdf").read_bytes())
    assert [float(side) for side in box.groups()] == pytest.approx(
        np.multiply(millimetres, 72 / 25.4), abs=0.5
    )


@pytest.mark.parametrize("points", [7, 10.5])
def test_text_has_its_point_size(cars, tmp_path, points):
    for kind in ("svg", "pdf"):
        fw.write_figure(cars, "dendrogram", tmp_path / f"a.{kind}", width_mm=120, text_pt=points)
    root = ElementTree.parse(tmp_path / "a.svg").getroot()
    points_per_unit = 120 / 25.4 * 72 / float(root.get("viewBox").split()[2])
    name = next(each for each in root.iter(f"{SVG}text") if each.text == "Similarity α")
    assert float(name.get("font-size")) * points_per_unit == pytest.approx(points, abs=0.01)
    found = ElementTree.fromstring(
        tool("pdftohtml", "-xml", "-stdout", "-i", "-zoom", "2", tmp_path / "a.pdf")
    )
    sizes = {font.get("id"): float(font.get("size")) / 2 for font in found.iter("fontspec")}
    name = next(each for each in found.iter("text") if each.text == "Similarity α")
    assert sizes[name.get("font")] == points


def test_awkward_names_stay_text(tmp_path):
    for kind in ("svg", "pdf"):
        fw.write_figure(named(AWKWARD), "dendrogram", tmp_path / f"a.{kind}")
    assert set(AWKWARD) <= set(svg_texts(tmp_path / "a.svg"))
    extracted = tool("pdftotext", tmp_path / "a.pdf", "-")
    assert [name for name in AWKWARD[:4] if name not in extracted] == []


def test_long_broken_and_control_names_are_one_short_line(tmp_path):
    fw.write_figure(named(["n" * 200, "two\nlines", "bell\x07"]), "dendrogram", tmp_path / "a.svg")
    texts = svg_texts(tmp_path / "a.svg")
    assert {"two lines", "bell"} <= set(texts)
    assert any(re.fullmatch("n{10,60}…", text) for text in texts)


@pytest.mark.parametrize("preset", ["slide", "column"])
def test_small_dendrogram_is_whole_with_no_overlap_and_margins_to_suit(cars, tmp_path, preset):
    path = tmp_path / "a.pdf"
    fw.write_figure(cars, "dendrogram", path, preset=preset)
    words = re.findall(
        r'xMin="(\S+)" yMin="(\S+)" xMax="(\S+)" yMax="(\S+)">(.+)</word>',
        tool("pdftotext", "-bbox", path, "-"),
    )
    assert {"A1", "A2", "A3", "A4", "A5", "Similarity"} <= {word[4] for word in words}
    assert any(word[4] in ("0.82", "0.820") for word in words)
    left, top, right, bottom = np.array([word[:4] for word in words], float).T
    across = np.minimum.outer(right, right) - np.maximum.outer(left, left)
    down = np.minimum.outer(bottom, bottom) - np.maximum.outer(top, top)
    assert not np.triu((across > 0) & (down > 0), 1).any()
    inked = (pixels_of(path) < 240).any(axis=2)
    least, most = (0.03, 0.07) if preset == "slide" else (0, 0.05)
    for line in (inked.any(axis=0), inked.any(axis=1)):
        assert least < line.argmax() / len(line) < most
        assert least < line[::-1].argmax() / len(line) < most


@pytest.mark.parametrize("kind", ["png", "svg", "pdf"])
def test_points_far_from_zero_keep_their_even_spacing(tmp_path, kind):
    steps = np.arange(50)
    table = fa.Table.of("crisp", np.c_[10_000_000 + 10 * steps, steps % 2])
    path = tmp_path / f"a.{kind}"
    axes = {"centers": {"x": "x1", "y": "x2"}}
    fw.write_figure(fa.hierarchical(table, clusters=1), "centers", path, axes, titles=False)
    pixels = pixels_of(path)
    blue = pixels[..., 2] - pixels[..., 0] > 60
    lowest = np.flatnonzero(blue.any(axis=1))[-1]
    edges = np.flatnonzero(np.diff(blue[lowest - 6])).reshape(-1, 2).mean(axis=1)
    assert len(edges) == 25
    assert np.diff(edges) == pytest.approx(np.ptp(edges) / 24, abs=1.5)
    assert np.ptp(edges) > 0.75 * (1920 - 2 * 0.035 * 1920)


@pytest.mark.parametrize("kind", ["svg", "pdf"])
def test_other_programs_draw_what_qt_draws(tmp_path, kind):
    result = fa.ripfcm(fw.example("case-2b"))
    for path in (tmp_path / "a.png", tmp_path / f"a.{kind}"):
        fw.write_figure(result, ["rectangles", "memberships"], path, style="dark")

    def blocks(path):
        return pixels_of(path)[:1080, :1920].reshape(54, 20, 96, 20, 3).mean(axis=(1, 3))

    assert abs(blocks(tmp_path / "a.png") - blocks(tmp_path / f"a.{kind}")).max() < 30


def test_a_crowd_is_an_image_inside_the_vector_file(tmp_path):
    values = np.random.default_rng(0).normal(size=(20_000, 2))
    result = fa.fcm(fa.Table.of("crisp", values), clusters=2, restarts=1)
    fw.write_figure(result, "centers", tmp_path / "a.svg")
    root = ElementTree.parse(tmp_path / "a.svg").getroot()
    assert len(list(root.iter(f"{SVG}image"))) == 1
    assert len(list(root.iter())) < 1000
    assert "x1" in svg_texts(tmp_path / "a.svg")


def test_transparent_background(cars, tmp_path):
    fw.write_figure(cars, "dendrogram", tmp_path / "a.png", transparent=True, dpi=40)
    with Image.open(tmp_path / "a.png") as image:
        assert image.getpixel((0, 0))[3] == 0
        assert image.getextrema()[3] == (0, 255)


def test_panels_are_lettered_and_the_caption_has_the_seed(tmp_path):
    result, path = fa.ripfcm(fw.example("case-2b"), seed=4711), tmp_path / "a.svg"
    fw.write_figure(
        result, ["centers", "convergence"], path, preset="column", titles=False, caption=True
    )
    texts = svg_texts(path)
    assert {"(a)", "(b)"} <= set(texts)
    assert "Seed: 4711" in " ".join(texts)
    assert not any(text.endswith("…") or "Converged" in text for text in texts)


def test_a_journal_figure_grows_with_its_panels_and_a_slide_does_not():
    column, slide = Page(preset="column"), Page()
    assert column.filled_in(2).height_mm > 1.5 * column.filled_in(1).height_mm
    assert slide.filled_in(4) == slide.filled_in(1)


@pytest.mark.parametrize(
    ("view", "name", "keywords", "cause"),
    [
        ("dendrogram", "a.jpg", {}, ".png, .svg, .pdf, .pptx, .gif or .tex"),
        ("rectangles", "a.png", {}, "no view 'rectangles'"),
        ("dendrogram", "a.png", {"width_mm": 1200, "dpi": 2400}, "64 million"),
        ("dendrogram", "a.png", {"options": {"dendrogram": {"over": "gamma"}}}, "'gamma'"),
        ("dendrogram", "nowhere/a.png", {}, "Cannot write"),
    ],
)
def test_refusals_write_nothing(cars, tmp_path, view, name, keywords, cause):
    with pytest.raises(InputError, match=cause):
        fw.write_figure(cars, view, tmp_path / name, **keywords)
    assert not list(tmp_path.iterdir())


def test_a_journal_column_grows_until_every_row_is_named(tmp_path):
    result = fa.recognize(fw.example("diseases"), samples=fw.example("patients"))
    fw.write_figure(result, "agreement", tmp_path / "a.svg", preset="column")
    assert not [text for text in svg_texts(tmp_path / "a.svg") if "named" in text]
    assert any("Mitchell" in text for text in svg_texts(tmp_path / "a.svg"))


def test_an_svg_quotes_its_font_and_falls_back_on_a_sans_serif(cars, tmp_path, monkeypatch):
    monkeypatch.setattr(fonts, "_family", lambda: ".AppleSystemUIFont")
    # Fonts are kept for each thread, so a new one takes this family and leaves no trace.
    with ThreadPoolExecutor(1) as pool:
        pool.submit(fw.write_figure, cars, "dendrogram", tmp_path / "a.svg").result()
    texts = ElementTree.parse(tmp_path / "a.svg").iter(f"{SVG}text")
    assert {each.get("font-family") for each in texts} == {"'.AppleSystemUIFont', sans-serif"}
