"""Writes reference/gallery.md and its pictures, one for each view in the catalogue."""

from dataclasses import replace
from itertools import chain
from pathlib import Path

from PIL import Image

from fuzzy_workbench.figures.export.compose import Subfigure, plain_scene
from fuzzy_workbench.figures.export.figure_files import save_views
from fuzzy_workbench.figures.export.page import Page
from fuzzy_workbench.figures.qt_application import application
from fuzzy_workbench.figures.views.view_catalogue import VIEWS, plot_of
from fuzzy_workbench.io.examples import EXAMPLES, example, example_documents
from fuzzy_workbench.model.request import Request

DOCS = Path(__file__).parent
PICTURES = DOCS / "images" / "gallery"
PAGE = Page(width_mm=160, height_mm=100, dpi=120, text_pt=8.5)
# A view is drawn for the first of these that it fits.
SUBJECTS = (
    "case-2b",
    "cars",
    "diseases",
    "seedlings",
    "trucks",
    "suppliers",
    "routes",
    "supplier_choice",
)
OPENING = """# Gallery

Every plot in each of its forms, drawn for one of the examples. `--figure` and `write_figure` take
the names in `code`. `python docs/make_gallery.py` makes this page and its pictures.
"""


def example_scene(name):
    state = example_documents(name)[0].state
    others = {parameter: example(table) for parameter, table in EXAMPLES[name].companions.items()}
    request = Request.of(state.method, state.table, state.values, others)
    return replace(plain_scene(request, request.run()), name=state.name)


def main():
    application(headless=True)
    scenes = {name: example_scene(name) for name in SUBJECTS}
    PICTURES.mkdir(parents=True, exist_ok=True)
    sections = {}
    for view in VIEWS:
        fitting = [name for name, scene in scenes.items() if view.fits(scene.result)]
        if not fitting:
            raise SystemExit(f"No example in SUBJECTS has the view {view.name}.")
        path = PICTURES / f"{view.name}.png"
        save_views(scenes[fitting[0]], [Subfigure(view)], PAGE, path)
        with Image.open(path) as image:
            image.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1).save(path, optimize=True)
        sections.setdefault(plot := plot_of(view), [f"## {plot}\n"]).append(
            f"`{view.name}`: {view.help}\n\n"
            f"![{EXAMPLES[fitting[0]].title}](../{path.relative_to(DOCS).as_posix()})\n"
        )
    for path in PICTURES.glob("*.png"):
        if path.stem not in {view.name for view in VIEWS}:
            path.unlink()
    page = "\n".join([OPENING, *chain.from_iterable(sections.values())])
    (DOCS / "reference" / "gallery.md").write_text(page, encoding="utf-8")


if __name__ == "__main__":
    main()
