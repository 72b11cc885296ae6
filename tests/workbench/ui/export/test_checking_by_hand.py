"""What sections, reports and figures print, against values worked out by hand."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

import fuzzy_algorithms as fa
import fuzzy_workbench as fw
from fuzzy_workbench.figures.drawing.theme import theme
from fuzzy_workbench.figures.export.compose import compose, plain_scene, subfigure_of, view_named
from fuzzy_workbench.figures.export.formats import page_image
from fuzzy_workbench.figures.export.page import Page
from fuzzy_workbench.figures.figure_api import _request_of
from fuzzy_workbench.figures.report import paper_section
from fuzzy_workbench.figures.report.content import ReportFigure, report_on
from fuzzy_workbench.figures.report.report_files import report_html

pytestmark = pytest.mark.usefixtures("qapp")

MINE = "Mine: S = 1 - mean(|mu1 - mu2| + |nu1 - nu2|) / 2"
PYTHAGOREAN = fa.Table.of("q-rung:2", [[(0.9, 0.3)], [(0.4, 0.7)], [(0.8, 0.4)]], "abc")
# S is 0.9 for a and b, and 0.5 for c and either; D is 0.05 for a and b, and 0.45 or more for c.
THREE = fa.Table.of("ifs", [[(0.9, 0.1)], [(0.8, 0.1)], [(0.4, 0.6)]], "abc")


def scene_of(result):
    return plain_scene(_request_of(result), result)


def picture(result, view, style="light", **options):
    return view_named(result, view).picture(replace(scene_of(result), theme=theme(style)), options)


def test_a_section_leaves_out_what_its_measure_does_not_fit(tmp_path, monkeypatch):
    pages = set()
    monkeypatch.setattr(paper_section, "figure_bytes", lambda _, page, kind: pages.add(page) or b"")
    results = (
        fa.alpha_beta(PYTHAGOREAN),
        fa.recognize(PYTHAGOREAN, samples=PYTHAGOREAN),
        fa.alpha_beta(fa.Table.of("spherical", [[(0.5, 0.2, 0.1)], [(0.1, 0.2, 0.3)]])),
        fa.hierarchical(THREE),
    )
    path = tmp_path / "a.tex"
    raised, *said = fw.write_section(MINE, path, *results, measures=["hong-kim"], style="print")
    assert "given the q-th powers" in raised
    assert len(said) == 2 and "has spherical values" in said[0] and "Hierarchical" in said[1]
    assert path.read_text(encoding="utf-8").count(r"\section") == 3
    assert [page.style for page in pages] == ["print"]


def test_comparisons_say_when_a_formula_is_not_given_the_powers():
    for measure, is_said in ((MINE, True), ("hong-kim", False)):
        matched = fa.recognize(PYTHAGOREAN, samples=PYTHAGOREAN, measure=measure)
        for result, view in (
            (fa.alpha_beta(PYTHAGOREAN, measure=measure), "compare-measures"),
            (matched, "agreement"),
            (matched, "sample-by-measure"),
        ):
            drawn = picture(result, view, measures=["chen"])
            assert ("plain degrees" in drawn.subtitle) == is_said
            assert ("plain degrees" in drawn.tables[0].note) == is_said


def test_the_working_shows_what_beta_blocks():
    result = fa.alpha_beta(THREE, alpha=0.8, beta=0.2)
    within = [[1, 0.9, 0], [0.9, 1, 0], [0, 0, 1]]
    assert result.frame("Similarity within β").to_numpy().tolist() == within
    assert result.frame("Partitions by λ").index.tolist() == ["0 ≤ α ≤ 0.9", "0.9 < α ≤ 1"]
    assert picture(result, "spanning-tree").tables[0].rows[1][2:] == ("", "no link")
    assert "Similarity within β" not in fa.alpha_beta(THREE, alpha=0.8, beta=0.5).working()
    assert fa.alpha_beta(THREE, alpha=0, beta=0.2).frame("λ-cut")["c"].tolist() == [0, 0, 1]


def test_a_report_has_the_findings_first_and_the_formula_last():
    result = fa.alpha_beta(THREE, alpha=0.8, beta=0.2)
    report = report_on(
        "T", plain_scene(_request_of(result), result), [ReportFigure("Main", None)], True
    )
    page = report_html(report, paged=True)
    parts = ">67%<", 'alt="Main"', ">Results<", ">Method<", ">Portraits<", ">Data<"
    places = [page.index(x) for x in (*parts, "D = mean(|mu1 - mu2|", "above β = 0.2 has no link")]
    assert places == sorted(places)


def test_why_lists_every_gap_that_the_measure_takes():
    for table, gaps in (
        (THREE, {"Gap in μ": 0.1, "Gap in ν": 0, "Gap in π": 0.1}),
        (PYTHAGOREAN, {"Gap in μ^2": 0.17, "Gap in ν^2": 0.07, "Gap in π^2": 0.1}),
    ):
        frame = fa.explain(fa.alpha_beta(table), "a").listing.to_frame()
        assert frame.iloc[0, 2:].to_dict() == pytest.approx(gaps)


def chain(count):
    table = fa.Table.of("ifs", [[(at / count, 0)] for at in range(count)])
    return fa.alpha_beta(table, measure="hong-kim")


def test_a_chain_is_bent_and_its_nodes_stay_apart():
    nodes = picture(chain(10), "spanning-tree").panels[0].marks[-2:]
    nodes = next(each for each in nodes if hasattr(each, "styles"))
    places = nodes.x + 1j * nodes.y
    assert np.ptp(nodes.y) > 0.7 * np.ptp(nodes.x)
    assert min(abs(a - b) for a, b in combinations(places, 2)) > 0.2 * np.ptp(nodes.x)


def test_only_squares_that_differ_are_offered():
    # The ends of a chain of five are four links apart, so C⁴ is the closure.
    result = chain(5)
    offered = view_named(result, "closure").spec_overrides(result)["step"]["choices"]
    assert list(offered) == ["matrix", "square-2", "closure", "cut", "partitions"]
    asked = subfigure_of(result, "closure", {"step": "square-64"})
    assert "C⁴, which is the transitive" in picture(result, "closure", **asked.values).title


def test_subtitles_suit_the_measure_and_the_style():
    assert "β has no effect" in picture(chain(5), "map").subtitle
    assert "no effect" not in picture(fa.alpha_beta(THREE), "map").subtitle
    matched = fa.recognize(THREE, samples=THREE)
    for result, view in ((chain(5), "compare-measures"), (matched, "agreement")):
        assert "olours" not in picture(result, view, "print", measures=["chen"]).subtitle


def test_hatching_keeps_clear_of_a_cells_text():
    # The middle of the name is blank, so only hatching could mark it.
    prototypes = fa.Table.of("ifs", THREE.values, ["a", "b_____b", "c"])
    result = fa.recognize(prototypes, samples=prototypes)
    page = Page(preset="column", style="print", dpi=144)
    figure = compose(scene_of(result), [subfigure_of(result, "agreement", {"measures": []})], page)
    image, placed = page_image(figure, page)
    x, y = (round(float(at)) for at in (placed[0].frame.x(1), placed[0].frame.y(0)))
    inside, above = ({image.pixel(x + at, y - up) for at in range(-9, 9)} for up in (0, 30))
    assert len(inside) == 1 < len(above)
