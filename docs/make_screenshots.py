"""Takes the manual's screenshots from the real window."""

import re
from dataclasses import replace
from pathlib import Path

from PIL import Image
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QWidget

from fuzzy_algorithms.synthetic import Recipe, generate
from fuzzy_workbench.figures.qt_application import application
from fuzzy_workbench.io.examples import example_documents
from fuzzy_workbench.model.document import Document, ViewState
from fuzzy_workbench.model.state import State
from fuzzy_workbench.ui.commands.tool_commands import Tools
from fuzzy_workbench.ui.window import MainWindow

IMAGES = Path(__file__).parent / "images"


def main() -> None:
    # Under another name, so that the user's own settings play no part.
    application().setApplicationName("Fuzzy Workbench screenshots")
    window = MainWindow()
    window.resize(1366, 740)
    window.show()
    intervals = generate(Recipe(clusters=4, size=40, gap=5, noise=0.1, outliers=0.02, seed=2))
    scenes = {
        "rectangles": (replace(State.of("Readings", intervals), method="ripfcm"), ("rectangles",)),
        "dendrogram": (example_documents("cars")[0].state, ("dendrogram", "map")),
        "spreadsheet": (example_documents("customers")[0].state, ("",)),
    }
    for name, (state, shown) in scenes.items():
        document = Document(state, ViewState(shown))
        document.baseline = state
        window.controller.add(document)
        # Twice, so that the time in the status bar is not that of loading numba.
        for seed in (1, None):
            window.controller.set_parameters(document, {"seed": seed})
            _wait_until_drawn(window)
        _save(window, name)
        window.controller.close(document)
    lab, walk = window.group(Tools).lab, (IMAGES.parent / "measure-lab.md").read_text("utf-8")
    lab.open_on(None)
    lab.start_from("Blend: " + re.findall(r"```text\n(.*?)\n```", walk, re.S)[0])
    _wait_until_drawn(window)
    _save(lab, "measure-lab")
    window.controller.shut_down()


def _save(widget: QWidget, name: str) -> None:
    path = IMAGES / f"{name}.png"
    widget.grab().save(str(path))
    Image.open(path).convert("RGB").save(path, optimize=True)


def _wait_until_drawn(window: MainWindow) -> None:
    loop = QEventLoop()
    while True:
        QTimer.singleShot(400, loop.quit)
        loop.exec()
        if not window.controller.jobs:
            return


if __name__ == "__main__":
    main()
