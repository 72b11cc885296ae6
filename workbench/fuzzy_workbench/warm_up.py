"""Compiles or loads the numba kernels ahead of need, by running each method on a small table."""

from fuzzy_algorithms.core.progress import SILENT, Monitor
from fuzzy_algorithms.core.results import Result
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.synthetic import Recipe, generate
from fuzzy_workbench.figures.display import start_drawing
from fuzzy_workbench.model.request import Request


def warm_up(monitor: Monitor = SILENT, drawing: bool = True) -> None:
    """The most used come first. Each table is just hard enough to reach all of its kernels."""
    sets = generate(Recipe(kind="ifs", size=120, attributes=6, gap=0))
    mixed = generate(Recipe(size=200, attributes=12, gap=2))
    crisp = Table.of("crisp", mixed.values[..., 0].round(), labels=mixed.labels)
    for request in (
        Request.of("ifcm", generate(Recipe(size=1400)), {"restarts": 1}, {}),
        Request.of("gath-geva", crisp, {}, {}),
        Request.of("alpha-beta", sets, {"measure": "zhang"}, {}),
        Request.of("rough", crisp, {"reduction": "before"}, {}),
        Request.of("hierarchical", generate(Recipe(size=520)), {}, {}),
    ):
        result = request.run(monitor)
        if drawing:
            _draw(request, result)


def _draw(request: Request, result: Result) -> None:
    from PySide6.QtCore import QSizeF

    from fuzzy_workbench.figures.drawing.figure import Figure, figure_image
    from fuzzy_workbench.figures.drawing.surface import Style
    from fuzzy_workbench.figures.export.compose import plain_scene
    from fuzzy_workbench.figures.views.pin_comparison import pictures_of
    from fuzzy_workbench.figures.views.view_catalogue import views_for

    scene = plain_scene(request, result)
    pictures = pictures_of(views_for(result)[0], scene, {})
    figure_image(QSizeF(400, 300), Figure(pictures), Style(scene.theme, live=True))


def _start_qt() -> bool:
    """Whether it could be started: the command line also works without Qt's system libraries."""
    try:
        start_drawing(headless=True)
    except InputError:
        return False
    return True


if __name__ == "__main__":
    warm_up(drawing=_start_qt())
