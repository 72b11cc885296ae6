"""The whole window as a PNG of twice its resolution."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QPoint, QSizeF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QWidget

from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.errors import InputError
from fuzzy_workbench.figures.drawing.figure import figure_image
from fuzzy_workbench.figures.drawing.surface import Style
from fuzzy_workbench.figures.drawing.theme import Theme
from fuzzy_workbench.figures.export.formats import png_bytes
from fuzzy_workbench.io.atomic import atomic_write
from fuzzy_workbench.ui.plots.canvas import Canvas


def snapshot_writer(window: QWidget, theme: Theme) -> Callable[[Path, Monitor], None]:
    """Render the widgets now; the function returned does the slow rest on any thread."""
    ratio = 2 * window.devicePixelRatioF()
    image = QImage(window.size() * ratio, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(ratio)
    window.render(image)
    # A canvas holds an image of the screen's resolution, so its plot is painted again.
    plots = [
        (
            canvas.viewport().mapTo(window, QPoint()),
            QSizeF(canvas.viewport().size()),
            canvas.figure(),
            Style(theme, detail=ratio, live=True),
        )
        for canvas in window.findChildren(Canvas)
        if canvas.isVisible() and canvas.window() is window and not canvas.badge
    ]

    def write(path: Path, monitor: Monitor) -> None:
        if path.suffix.lower() != ".png":
            raise InputError(f"The window is saved as PNG; {path} does not end in .png.")
        with QPainter(image) as painter:
            for corner, size, figure, style in plots:
                painter.drawImage(corner, figure_image(size, figure, style)[0])
        content = png_bytes(image)
        monitor.report(1)
        with atomic_write(path) as file:
            file.write(content)

    return write
