"""Says plainly why the window cannot open, where Qt would abort."""

import ctypes
import os
import sys

from fuzzy_algorithms.errors import InputError

# Library -> its package on Debian and Ubuntu.
_FOR_DRAWING = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxkbcommon.so.0": "libxkbcommon0",
}
_FOR_X11 = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}
_INSTEAD = "The command line needs no window: fuzzy-workbench run METHOD FILE (see --help)."


def require_drawing() -> None:
    """Check that figures can be drawn, which takes no display."""
    if sys.platform == "linux":
        _require(_FOR_DRAWING)


def require_display() -> None:
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    if sys.platform != "linux":
        return
    if platform != "xcb" and (platform or os.environ.get("WAYLAND_DISPLAY")):
        require_drawing()
        return
    if not os.environ.get("DISPLAY"):
        raise InputError(f"There is no display to open the window on. {_INSTEAD}")
    _require(_FOR_DRAWING | _FOR_X11)
    if not _x_server_answers():
        raise InputError(f"The display {os.environ['DISPLAY']} does not answer. {_INSTEAD}")


def start_drawing(headless: bool = False) -> None:
    """Qt starts only once, so it takes the display if there is one: `show` may need it later."""
    require_drawing()
    from fuzzy_workbench.figures.qt_application import application

    try:
        if not headless:
            require_display()
    except InputError:
        headless = True
    application(headless)


def _require(libraries: dict[str, str]) -> None:
    if missing := [name for name in libraries if not _loads(name)]:
        packages = " ".join(libraries[name] for name in missing)
        raise InputError(
            f"Qt needs system libraries that are missing: {', '.join(missing)}. "
            f"On Debian or Ubuntu: sudo apt install {packages}"
        )


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _x_server_answers() -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    # Left open: a server whose only client leaves may reset just as Qt connects.
    return not xcb.xcb_connection_has_error(ctypes.c_void_p(xcb.xcb_connect(None, None)))
