"""Files that the user picks, starting in the folder used last."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

from fuzzy_algorithms.errors import InputError
from fuzzy_resources import ROOT
from fuzzy_workbench.controller.controller import Controller
from fuzzy_workbench.io.atomic import protect_inputs

# A plain name for each kind of file -> its suffixes, such as ".csv".
FileKinds = Mapping[str, Sequence[str]]


def ask_files_to_open(parent: QWidget, kinds: FileKinds) -> list[Path]:
    dialog = _dialog(parent, "Open", [*_filters(kinds), "All files (*)"])
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
    return _answer(dialog)


def ask_file_to_save(
    parent: QWidget,
    title: str,
    name: str,
    kinds: FileKinds,
    picked: list[str] | None = None,
    own: object = None,
) -> Path | None:
    """`name` is a suggestion. The user's kind supplies a missing suffix, and goes in `picked`.

    The file of an open tab is refused, unless that tab is `own`.
    """
    suffixes = dict(zip(_filters(kinds), kinds.values(), strict=True))
    dialog = _dialog(parent, title, list(suffixes))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(next(iter(kinds.values()))[0])
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(suffixes[chosen][0]))
    dialog.selectFile(file_stem(name))
    if picked is not None:
        dialog.accepted.connect(lambda: picked.append(dialog.selectedNameFilter()))
    path, window = next(iter(_answer(dialog)), None), parent.window()
    while (owner := window.parentWidget()) is not None:
        window = owner.window()
    if path is not None and (controller := window.findChild(Controller)) is not None:
        origins = (tab.state.origin for tab in controller.documents if tab is not own)
        try:
            protect_inputs(path, [origin.path for origin in origins if origin])
        except InputError as error:
            controller.report_error(error)
            return None
    return path


def ask_folder(parent: QWidget, title: str) -> Path | None:
    dialog = _dialog(parent, title, [])
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    return next(iter(_answer(dialog)), None)


def file_stem(name: str) -> str:
    """A user's text as a file name that every system accepts."""
    return re.sub(r"[^\w()+,-]+", " ", name).strip()[:80] or "table"


def _filters(kinds: FileKinds) -> list[str]:
    return [
        f"{name} ({' '.join('*' + each for each in suffixes)})" for name, suffixes in kinds.items()
    ]


def _dialog(parent: QWidget, title: str, filters: list[str]) -> QFileDialog:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    dialog = QFileDialog(parent, title, str(QSettings().value("folder", documents)))
    dialog.setNameFilters(filters)
    return dialog


def _answer(dialog: QFileDialog) -> list[Path]:
    paths = [Path(name) for name in dialog.selectedFiles()] if dialog.exec() else []
    # What is saved among the examples would go with them at the next upgrade.
    if paths and not paths[0].is_relative_to(ROOT):
        QSettings().setValue("folder", str(paths[0].parent))
    dialog.deleteLater()
    return paths
