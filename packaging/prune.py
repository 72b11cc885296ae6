"""prune.py STANDARD_LIBRARY: removes what the program never loads. `packaging/test` checks it."""

import re
import shutil
import sys
from pathlib import Path

UNUSED_IN_LIBRARY = """
    test idlelib tkinter turtledemo ensurepip lib2to3 distutils venv sqlite3 curses config-*
    pydoc_data **/__pycache__ lib-dynload/_test* ../DLLs/*_test* ../DLLs/_tkinter* ../DLLs/_sqlite3*
"""
UNUSED_IN_PACKAGES = """
    bin .lock */**/tests **/*.pyi **/*.pyx **/*.pxd **/*.lib **/*.a */**/include lxml/includes
    *.dist-info/sboms *.dist-info/direct_url.json pyqtgraph/examples */lib/cmake
    PIL/_avif* pillow.libs/libavif* PIL/_webp* PIL/_imagingcms* lxml/objectify* numpy/distutils
    PIL/_imagingft* lxml/html lxml/isoschematron shiboken6/vc* shiboken6/msvcp* shiboken6/concrt*
    scipy/signal scipy/odr scipy/fftpack scipy/datasets scipy/misc
"""
# Of the folders named here, only what matches is kept. pyqtgraph imports OpenGL and Test.
QT = "Core|Gui|Widgets|Svg|OpenGL|OpenGLWidgets|Test"
QT_FOR_LINUX = "DBus|XcbQpa|WaylandClient|WlShellIntegration"
KEPT = {
    "PySide6 PySide6/Qt PySide6/Qt/lib": rf"(lib)?Qt6?({QT}|{QT_FOR_LINUX})\.(dll|so\.6)"
    rf"|Qt({QT})\.(pyd|abi3\.so)|(lib)?(icu|pyside6\.abi3).*|_.*\.py|support|plugins|Qt|lib",
    "PySide6/**/plugins": "platform.*|styles|iconengines|imageformats|wayland-(shell|decor).*",
    "PySide6/**/platforms": r"(lib)?q(windows|xcb|wayland|offscreen)\..*",
    "PySide6/**/platforminputcontexts": "lib(compose|ibus).*",
    "PySide6/**/imageformats": r"(lib)?q(gif|ico|jpeg|svg)\..*",
    "pygments/lexers": r"(_.*(init__|mapping)|python|diff|special)\.py",  # for pytest
    "qtawesome/fonts": "materialdesignicons6.*",
}


def found(folder: Path, patterns: str) -> list[Path]:
    return [path for pattern in patterns.split() for path in folder.glob(pattern)]


library = Path(sys.argv[1])
packages = library / "site-packages"
unused = found(library, UNUSED_IN_LIBRARY) + found(packages, UNUSED_IN_PACKAGES)
for folders, kept in KEPT.items():
    for folder in found(packages, folders):
        unused += [path for path in folder.iterdir() if not re.fullmatch(kept, path.name)]
for path in unused:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
