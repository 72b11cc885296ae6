from pathlib import Path

from fuzzy_workbench.figures.views.view_catalogue import VIEWS

DOCS = Path(__file__).parents[4] / "docs"


def test_the_gallery_shows_every_view():
    page = (DOCS / "reference" / "gallery.md").read_text(encoding="utf-8")
    pictures = [f"images/gallery/{view.name}.png" for view in VIEWS]
    missing = [each for each in pictures if each not in page or not (DOCS / each).exists()]
    assert not missing, "run: python docs/make_gallery.py"
