"""The page that the user chose last, kept between runs."""

import json

from PySide6.QtCore import QSettings

from fuzzy_algorithms.core.parameters import with_changes
from fuzzy_algorithms.errors import InputError
from fuzzy_workbench.figures.export.page import Page
from fuzzy_workbench.model.bindings import Values

_KEY = "export-page"
_SET_BY_A_PRESET = dict.fromkeys(("width_mm", "height_mm", "dpi", "text_pt"))


def chosen_values() -> dict[str, object]:
    try:
        values = dict(json.loads(str(QSettings().value(_KEY, "{}"))))
        Page.of(values)
    except (InputError, TypeError, ValueError):
        return {}
    return values


def choose(changes: Values) -> None:
    """None puts a value back to automatic, as a new preset does with all the sizes."""
    cleared = _SET_BY_A_PRESET if "preset" in changes else {}
    QSettings().setValue(_KEY, json.dumps(with_changes(chosen_values(), {**cleared, **changes})))


def chosen_page(window_style: str) -> Page:
    """Until a style is chosen, figures look as they do in the window."""
    return Page.of({"style": window_style, **chosen_values()})


def slide_page(window_style: str) -> Page:
    page = chosen_page(window_style)
    if page.preset.startswith("slide"):
        return page
    # The style that suits a journal is rarely the one for a slide.
    return Page(style=window_style)
