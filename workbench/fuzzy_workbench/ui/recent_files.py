"""The files that were opened or saved last."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QMenu

from fuzzy_workbench.ui.widgets.plain_text import caption, tooltip

_MOST = 10


def remember(path: Path) -> None:
    _store(list(dict.fromkeys([str(path), *_names()]))[:_MOST])


def paths() -> list[Path]:
    return list(map(Path, _names()))


def fill(open_path: Callable[[Path], None], menu: QMenu) -> None:
    for path in paths():
        text = f"{caption(path.name)}  ({caption(path.parent.name, 24)})"
        menu.addAction(text, partial(open_path, path)).setToolTip(tooltip(str(path)))
    if menu.isEmpty():
        menu.addAction("No recent files").setEnabled(False)
    else:
        menu.addSeparator()
        menu.addAction("Clear this list", partial(_store, []))


def _names() -> list[str]:
    names: list[str] = json.loads(str(QSettings().value("recent", "[]")))
    return names


def _store(names: list[str]) -> None:
    QSettings().setValue("recent", json.dumps(names))
