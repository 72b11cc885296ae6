"""A shortcut that starts the window, in each system's own form."""

import plistlib
import re
import shlex
import sys
from importlib.metadata import distributions
from pathlib import Path

from PySide6.QtCore import QFile

from fuzzy_algorithms.errors import InputError
from fuzzy_resources import ROOT
from fuzzy_workbench.io.atomic import atomic_write
from fuzzy_workbench.version import NAME

LAUNCHER = "fuzzy-workbench-window"


def installed_launcher() -> Path:
    """From the installer's record, since its folder need not be on the PATH."""
    for installed in distributions(name="fuzzy-workbench"):
        for file in installed.files or ():
            if file.stem == LAUNCHER and Path(file.locate()).exists():
                return Path(file.locate()).resolve()
    raise InputError("This copy has no launcher. Install it with “pip install .” and try again.")


def make_shortcut(launcher: Path, folder: Path) -> Path:
    """It takes the place of an earlier one."""
    make = {"win32": _windows_link, "darwin": _mac_bundle}.get(sys.platform, _desktop_entry)
    try:
        return make(launcher, folder)
    except OSError as error:
        raise InputError(f"Cannot make a shortcut in {folder}: {error.strerror}.") from error


def _windows_link(launcher: Path, folder: Path) -> Path:
    link, file = folder / f"{NAME}.lnk", QFile(launcher)
    link.unlink(missing_ok=True)
    if not file.link(str(link)):
        raise OSError(None, file.errorString())
    return link


def _mac_bundle(launcher: Path, folder: Path) -> Path:
    """Finder would open a bare script in Terminal."""
    bundle = folder / f"{NAME}.app"
    script = bundle / "Contents" / "MacOS" / LAUNCHER
    script.parent.mkdir(parents=True, exist_ok=True)
    _write_program(script, f"#!/bin/sh\nexec {shlex.quote(str(launcher))}\n")
    about = {
        "CFBundleName": NAME,
        "CFBundleExecutable": LAUNCHER,
        "CFBundlePackageType": "APPL",
        "CFBundleDocumentTypes": [
            {"CFBundleTypeExtensions": ["fwb"], "CFBundleTypeRole": "Editor"}
        ],
        # A script names no processor, and would be run as Intel code.
        "LSArchitecturePriority": ["arm64", "x86_64"],
    }
    with atomic_write(bundle / "Contents" / "Info.plist") as file:
        plistlib.dump(about, file)
    return bundle


def _desktop_entry(launcher: Path, folder: Path) -> Path:
    # The format escapes twice: once within the quotes, and once as it does any value.
    quoted = re.sub(r'["`$\\]', r"\\\g<0>", str(launcher)).replace("\\", "\\\\")
    lines = [
        "[Desktop Entry]",
        "Type=Application",
        f"Name={NAME}",
        f'Exec="{quoted.replace("%", "%%")}" %F',
        f"Icon={ROOT / 'icons' / 'application.svg'}",
        "Terminal=false",
    ]
    _write_program(entry := folder / "fuzzy-workbench.desktop", "\n".join(lines) + "\n")
    return entry


def _write_program(path: Path, text: str) -> None:
    with atomic_write(path) as file:
        file.write(text.encode())
    path.chmod(0o755)
