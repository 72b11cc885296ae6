"""A figure as a slide that can be edited."""

import base64
import zlib
from dataclasses import replace
from functools import partial

from fuzzy_workbench.figures.drawing.figure import Figure
from fuzzy_workbench.figures.drawing.fonts import font_families
from fuzzy_workbench.figures.export.formats import description_of, paint_paper
from fuzzy_workbench.figures.export.page import MM_PER_INCH, Page
from fuzzy_workbench.figures.export.slide_shapes import shapes_of
from fuzzy_workbench.io.writing.slide_files import BODY, SlideFile
from fuzzy_workbench.model.state import Slide

_WIDTH_MM, _HEIGHT_MM = (side / 72 * MM_PER_INCH for side in BODY[2:])
UNDER_A_TITLE = Page(preset="custom", width_mm=_WIDTH_MM, height_mm=_HEIGHT_MM, text_pt=16, dpi=144)


def titled_slide(figure: Figure, name: str) -> Slide:
    """The title becomes the slide's own. Several pictures keep theirs, under `name`."""
    description, (first, *others) = description_of(figure), figure.pictures
    if not others:
        name, figure = first.title or name, replace(figure, pictures=[replace(first, title="")])
    return Slide(name, description, _packed(figure, replace(UNDER_A_TITLE, transparent=True)))


def figure_pptx(figure: Figure, page: Page) -> bytes:
    """One slide that looks as the PNG does."""
    page, title = page.holding(figure), figure.pictures[0].title
    file, (width, height) = SlideFile(title), page.inches
    file.figure(
        Slide(title, description_of(figure), _packed(figure, page)), (72 * width, 72 * height)
    )
    return file.content()


def _packed(figure: Figure, page: Page) -> str:
    # A deck travels, and the window's font may be one that only this system has.
    if not page.font and "Arial" in font_families():
        page = replace(page, font="Arial")
    shapes = shapes_of(partial(paint_paper, figure=figure, page=page))
    return base64.b64encode(zlib.compress(shapes.encode(), 1)).decode()
