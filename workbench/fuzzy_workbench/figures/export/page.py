"""The page that a figure is laid out for. It needs no Qt, so the command line can declare it."""

import math
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np

from fuzzy_algorithms.core.parameters import Settings, choice, flag, integer, number, text
from fuzzy_algorithms.errors import InputError

if TYPE_CHECKING:
    from fuzzy_workbench.figures.drawing.figure import Figure

MM_PER_INCH = 25.4
MOST_PIXELS = 64_000_000
_SIDES = (30, 1200)
_TALLEST_IN_A_JOURNAL = 220
# About the area that a caption takes.
_CAPTION_MM2 = 1200
_LINE_MM_PER_PT = 0.42


class _Preset(NamedTuple):
    """across: how many panels fit in a row before the page grows taller; 0 if it never does."""

    title: str
    width_mm: float
    height_mm: float
    dpi: int
    across: int


_SLIDE_MM = (1920 / 144 * MM_PER_INCH, 1080 / 144 * MM_PER_INCH)
_PRESETS = {
    "slide": _Preset("Slide 16:9 (1080p)", *_SLIDE_MM, 144, 0),
    "slide-4k": _Preset("Slide 16:9 (4K)", *_SLIDE_MM, 288, 0),
    "column": _Preset("Journal, one column (85 mm)", 85, 75, 600, 1),
    "double-column": _Preset("Journal, two columns (175 mm)", 175, 100, 600, 2),
    "custom": _Preset("Custom size", 160, 120, 300, 2),
}
# Page widths in millimetres, and the text sizes in points that suit them.
_TEXT_SIZES = ((40, 85, 175, _SLIDE_MM[0], 1200), (5, 7, 8, 18, 62))
_DENSE_SLIDE_PT = 15


def _is_custom(page: "Page") -> bool:
    return page.preset == "custom"


@dataclass(frozen=True, kw_only=True)
class Page(Settings):
    preset: str = choice(
        "slide",
        "Page",
        "Where the figure is going. It sets the size, the resolution and the text size.",
        {name: preset.title for name, preset in _PRESETS.items()},
    )
    width_mm: float | None = number(
        None, "Width (mm)", "The width of the figure.", _SIDES, decimals=1, applies=_is_custom
    )
    height_mm: float | None = number(
        None,
        "Height (mm)",
        "The height of the figure. A journal figure grows with its panels unless this is set.",
        _SIDES,
        decimals=1,
        applies=lambda page: not page.preset.startswith("slide"),
    )
    dpi: int | None = integer(
        None,
        "Dots per inch",
        "The resolution of a PNG, and of very large data inside an SVG or PDF.",
        (30, 2400),
        applies=_is_custom,
    )
    text_pt: float | None = number(
        None,
        "Text size (pt)",
        "The size of axis names, to half a point. Titles, ticks, lines and markers follow it.",
        (4, 144),
        decimals=1,
    )
    font: str = text(
        "", "Font", "The name of an installed font, such as the one your journal asks for."
    )
    style: str = choice(
        "light",
        "Style",
        "In the print style, markers, line styles and hatching tell clusters apart without colour.",
        {"light": "Light", "dark": "Dark", "print": "Print (greyscale)"},
    )
    transparent: bool = flag(False, "Transparent background", "Leave the background unpainted.")
    titles: bool = flag(True, "Titles", "Write the title and subtitle above each plot.")
    selection: bool = flag(False, "Selection", "Highlight the selected objects, as on screen.")
    caption: bool = flag(
        False, "Caption", "State the table's size, every parameter and the seed under the figure."
    )

    @property
    def is_slide(self) -> bool:
        return not _PRESETS[self.preset].across and self.width_mm in (None, _SLIDE_MM[0])

    @property
    def is_for_a_journal(self) -> bool:
        return self.preset in ("column", "double-column")

    def holding(self, figure: "Figure") -> Self:
        page = self
        if self.is_slide and self.text_pt is None and figure.is_dense:
            page = replace(self, text_pt=_DENSE_SLIDE_PT)
        return page.filled_in(len(figure.pictures), figure.lines)

    def filled_in(self, panels: int = 1, lines: int = 0) -> Self:
        """Every automatic value chosen, for that many panels, each so many lines of text tall."""
        preset = _PRESETS[self.preset]
        if self.width_mm is not None and not preset.across:
            preset = _PRESETS["custom"]
        width = self.width_mm or preset.width_mm
        height = preset.height_mm * width / preset.width_mm
        if preset.across:
            line = _LINE_MM_PER_PT * (self.text_pt or float(np.interp(width, *_TEXT_SIZES)))
            rows = math.ceil(panels / preset.across)
            height = max(height, min(rows * max(0.8 * height, lines * line), _TALLEST_IN_A_JOURNAL))
        if preset.across and self.caption:
            height += _CAPTION_MM2 / width
        height = self.height_mm or min(max(height, _SIDES[0]), _SIDES[1])
        # A wide, low page needs smaller text than its width suggests.
        points = self.text_pt or float(np.interp(min(width, 2 * height), *_TEXT_SIZES))
        return replace(
            self,
            width_mm=width,
            height_mm=height,
            dpi=self.dpi or preset.dpi,
            text_pt=round(2 * points) / 2,
        )

    @property
    def inches(self) -> tuple[float, float]:
        page = self.filled_in()
        assert page.width_mm and page.height_mm
        return page.width_mm / MM_PER_INCH, page.height_mm / MM_PER_INCH

    @property
    def resolution(self) -> int:
        return self.filled_in().dpi or 0

    @property
    def pixels(self) -> tuple[int, int]:
        width, height = (math.floor(side * self.resolution + 0.5) for side in self.inches)
        return width, height

    def check_pixels(self, most: int = MOST_PIXELS) -> None:
        width, height = self.pixels
        if width * height > most:
            raise InputError(
                f"The image would be {width:,} × {height:,} pixels; the limit is "
                f"{most // 10**6} million. Lower the size or the resolution."
            )
