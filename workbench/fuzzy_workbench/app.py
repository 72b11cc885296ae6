"""Starts the window."""

import sys
import time
from collections.abc import Sequence
from pathlib import Path
from types import TracebackType

from fuzzy_algorithms.data.table import Table
from fuzzy_workbench.figures.display import require_display
from fuzzy_workbench.model.document import Document
from fuzzy_workbench.model.state import State
from fuzzy_workbench.warm_up import warm_up


def open_window(files: Sequence[str | Path] = (), tables: Sequence[tuple[str, Table]] = ()) -> None:
    """Show the window on these files and named tables, until it is closed."""
    require_display()
    from PySide6.QtCore import QEventLoop

    from fuzzy_workbench.figures.qt_application import Application, application
    from fuzzy_workbench.io.sheet_settings import after_reading
    from fuzzy_workbench.ui.commands.opening import Opening
    from fuzzy_workbench.ui.time_sharing import sharing_time_with_workers
    from fuzzy_workbench.ui.window import MainWindow

    started = application()
    window = MainWindow()
    for name, table in tables:
        document = Document(after_reading(State.of(name, table)))
        document.baseline = document.state  # the caller still has it
        window.controller.add(document)
    for file in files:
        window.group(Opening).open_path(Path(file))
    if isinstance(started, Application):
        started.file_opened.connect(window.group(Opening).open_path)

    def report(
        kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        if isinstance(error, KeyboardInterrupt):
            window.close()
            return
        earlier_hook(kind, error, trace)
        window.controller.report_error(error)

    loop = QEventLoop()
    window.closed.connect(loop.quit)
    earlier_hook, sys.excepthook = sys.excepthook, report
    try:
        with sharing_time_with_workers():
            window.show_within_the_screen()
            window.controller.prepare_in_background(lambda _: time.sleep(0.1))  # paint first
            window.controller.prepare_in_background(warm_up)
            loop.exec()
    finally:
        sys.excepthook = earlier_hook
        window.deleteLater()
