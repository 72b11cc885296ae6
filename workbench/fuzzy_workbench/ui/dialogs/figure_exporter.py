"""Carries what the window shows to files and the clipboard, off the GUI thread."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QPoint, QSettings, QSizeF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QApplication, QWidget

from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.core.results import Result
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.wording import count_of
from fuzzy_workbench.figures.drawing.figure import figure_image
from fuzzy_workbench.figures.drawing.surface import Style
from fuzzy_workbench.figures.drawing.theme import Theme
from fuzzy_workbench.figures.export import figure_files
from fuzzy_workbench.figures.export.compose import Subfigure, compose
from fuzzy_workbench.figures.export.formats import FORMATS, page_image, png_bytes
from fuzzy_workbench.figures.export.page import Page
from fuzzy_workbench.figures.views.scene import Scene
from fuzzy_workbench.figures.views.view_catalogue import views_for
from fuzzy_workbench.io.atomic import atomic_write
from fuzzy_workbench.model.document import Document
from fuzzy_workbench.model.state import Slide
from fuzzy_workbench.ui.context import Context
from fuzzy_workbench.ui.dialogs import page_choice
from fuzzy_workbench.ui.plots.bridge import scene_of
from fuzzy_workbench.ui.plots.canvas import Canvas
from fuzzy_workbench.ui.widgets import file_dialogs

Writer = Callable[[Path, Monitor], None]
_LAST_FORMAT = "export-format"


class Exporter(QObject):
    """Methods that ask for a place return whether the user chose one."""

    def __init__(self, context: Context) -> None:
        super().__init__(context.workspace)
        self.context, self.workspace = context, context.workspace
        self._controller = context.controller

    def is_final(self) -> bool:
        return not self._controller.outcome(self._document).stale

    def page(self) -> Page:
        return page_choice.chosen_page(self.context.themes.theme.name)

    def scene(self) -> Scene[Result]:
        scene = scene_of(self._controller, self._document, self.context.themes.theme)
        assert scene is not None
        return scene

    def subfigures(self) -> dict[str, Subfigure]:
        """Every view of the result with its options; those on screen with their zoom too."""
        options, plots = self._document.view_state.options, self.workspace.plots
        panes = {pane.view: pane for pane in (*plots.panes, plots.active)}
        subfigures = {}
        for view in views_for(self.scene().result):
            subfigure, pane = Subfigure(view, options.get(view.name, {})), panes.get(view)
            if pane is not None:
                subfigure = replace(
                    subfigure, zooms=pane.canvas.figure().zooms, memory=dict(pane.memory)
                )
            subfigures[view.name] = subfigure
        return subfigures

    def active_subfigure(self) -> Subfigure:
        view = self.workspace.plots.active.view
        assert view is not None
        return self.subfigures()[view.name]

    def copy_as_slide(self) -> None:
        self.copy([self.active_subfigure()], page_choice.slide_page(self.context.themes.theme.name))

    def add_to_slides(self) -> None:
        document, scene, subfigure = self._document, self.scene(), self.active_subfigure()

        def draw(monitor: Monitor) -> Slide:
            from fuzzy_workbench.figures.export.slides import titled_slide

            page = Page(selection=True, caption=True)
            return titled_slide(compose(scene, [subfigure], page, monitor), subfigure.view.title)

        def keep(slide: Slide) -> None:
            if document in self._controller.documents:
                state = replace(document.state, slides=(*document.state.slides, slide))
                self._controller.change(document, "add plot to slides", state)
                added = count_of(len(state.slides), "plot")
                self._controller.notify(f"{added} added. File ▸ Export ▸ Slides… saves the deck.")

        self._controller.run_task("Adding the plot", draw, keep)

    def copy(self, subfigures: Sequence[Subfigure], page: Page) -> None:
        work = partial(_image, self.scene(), subfigures, page)
        self._controller.run_task("Copying the plot", work, self._copied)

    def save(self, subfigures: Sequence[Subfigure], parent: QWidget) -> bool:
        usual_first = sorted(FORMATS, key=lambda kind: kind != _last_format(self.page()))
        kinds = {FORMATS[kind]: [f".{kind}"] for kind in usual_first}
        path = file_dialogs.ask_file_to_save(parent, "Save figure", self._name(subfigures), kinds)
        if path is not None:
            if (kind := path.suffix.lower().lstrip(".")) in FORMATS:
                QSettings().setValue(f"{_LAST_FORMAT}-{self.page().preset}", kind)
            self._write(
                path, partial(figure_files.save_views, self.scene(), subfigures, self.page())
            )
        return path is not None

    def save_animation(self) -> None:
        subfigures = [self.active_subfigure()]
        page = page_choice.slide_page(self.context.themes.theme.name)
        write = partial(figure_files.save_views, self.scene(), subfigures, page)
        self._save_as("Animated GIF", ".gif", self._name(subfigures), write)

    def save_every_view(
        self, subfigures: Mapping[str, Subfigure], parent: QWidget, page: Page
    ) -> bool:
        kind = _last_format(page)
        folder = file_dialogs.ask_folder(parent, f"Save every plot as {kind.upper()} in a folder")
        if folder is not None:
            work = partial(
                figure_files.save_every_view, self.scene(), subfigures, page, folder, kind
            )
            self._controller.run_task("Saving every plot", work, partial(self._all_saved, folder))
        return folder is not None

    def save_window(self) -> None:
        write = snapshot_writer(self.workspace.window(), self.context.themes.theme)
        self._save_as(FORMATS["png"], ".png", "Window", write)

    def _save_as(self, kind: str, suffix: str, name: str, write: Writer) -> None:
        if path := file_dialogs.ask_file_to_save(self.workspace, "Save", name, {kind: [suffix]}):
            self._write(path, write)

    @property
    def _document(self) -> Document:
        assert self._controller.analysed is not None
        return self._controller.analysed

    def _name(self, subfigures: Sequence[Subfigure]) -> str:
        return " ".join(
            [self._document.state.name, *(subfigure.view.name for subfigure in subfigures)]
        )

    def _write(self, path: Path, write: Writer) -> None:
        self._controller.run_task(
            f"Saving {path.name}", partial(write, path), partial(self._saved, path)
        )

    def _saved(self, path: Path, nothing: None) -> None:
        self._controller.notify(f"Saved {path}.")

    def _all_saved(self, folder: Path, batch: figure_files.Batch) -> None:
        left_out = "".join(f" Left out {why}" for why in batch.skipped)
        self._controller.notify(
            f"Saved {count_of(len(batch.written), 'plot')} in {folder}.{left_out}"
        )

    def _copied(self, image: QImage) -> None:
        QApplication.clipboard().setImage(image)
        self._controller.notify(f"Copied the plot, {image.width():,} × {image.height():,} pixels.")


def _last_format(page: Page) -> str:
    """As last time on such a page; at first PNG for a slide, and PDF for print."""
    kind = str(QSettings().value(f"{_LAST_FORMAT}-{page.preset}"))
    return kind if kind in FORMATS else "png" if page.preset.startswith("slide") else "pdf"


def _image(
    scene: Scene[Result], subfigures: Sequence[Subfigure], page: Page, monitor: Monitor
) -> QImage:
    return page_image(compose(scene, subfigures, page, monitor), page)[0]


def snapshot_writer(window: QWidget, theme: Theme) -> Writer:
    """At twice the resolution. The widgets are rendered now, and the plots on any thread."""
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
