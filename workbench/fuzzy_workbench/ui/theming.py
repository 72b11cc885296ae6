"""The style of the whole program: light, dark or as the system has it."""

from dataclasses import asdict
from functools import cache
from string import Template

import qtawesome
from PySide6.QtCore import QObject, QSettings, Qt, Signal
from PySide6.QtGui import QColor, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from fuzzy_resources import ROOT
from fuzzy_workbench.figures.drawing.theme import Theme, theme

MODES = {
    "system": "Follow the &system",
    "light": "&Light",
    "dark": "&Dark",
    "print": "&Greyscale plots",
}
# Readable on both the light and the dark window, so icons need no repainting.
_ICON_COLOR, _DISABLED_ICON_COLOR = "#748094", "#50748094"


@cache
def _icon_font() -> qtawesome.IconicFont:
    """`qtawesome.icon` would load eleven other fonts too."""
    font = next(name for name in qtawesome.get_fonts_info()[1] if "designicons6" in name)
    characters = font.replace("webfont", "webfont-charmap").replace(".ttf", ".json")
    return qtawesome.IconicFont(("mdi6", font, characters))


def icon(name: str) -> QIcon:
    """A Material Design icon by name, such as "folder-open-outline"."""
    result: QIcon = _icon_font().icon(
        f"mdi6.{name}", color=_ICON_COLOR, color_disabled=_DISABLED_ICON_COLOR
    )
    return result


class ThemeManager(QObject):
    """`theme` is for plots and cluster colours; the widgets follow through palette and styles."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        saved = str(QSettings().value("theme", "system"))
        self.mode = saved if saved in MODES else "system"
        self.theme: Theme
        self._apply()
        QApplication.styleHints().colorSchemeChanged.connect(self._apply)

    def set_mode(self, mode: str) -> None:
        self.mode = mode
        QSettings().setValue("theme", mode)
        self._apply()

    def _apply(self) -> None:
        is_dark = QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        name = self.mode if self.mode != "system" else "dark" if is_dark else "light"
        self.theme = theme(name)
        _style_widgets(theme("dark" if name == "dark" else "light"))
        self.changed.emit()


def _style_widgets(colors: Theme) -> None:
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    template = Template((ROOT / "themes" / "window.qss").read_text(encoding="utf-8"))
    sheet = template.substitute(asdict(colors), icons=(ROOT / "icons").as_posix())
    if sheet == application.styleSheet():
        return
    if not application.styleSheet():
        application.setStyle("Fusion")
    role, palette = QPalette.ColorRole, QPalette(QColor(colors.window))
    for color, roles in (
        (colors.background, (role.Base, role.ToolTipBase)),
        (colors.window, (role.Window, role.Button, role.AlternateBase)),
        (
            colors.ink,
            (role.Text, role.WindowText, role.ButtonText, role.ToolTipText, role.HighlightedText),
        ),
        (colors.wash, (role.Highlight,)),
        (colors.accent, (role.Accent, role.Link)),
        (colors.muted, (role.PlaceholderText,)),
        (colors.border, (role.Mid,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(color))
    for each in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(colors.grey))
    application.setPalette(palette)
    application.setStyleSheet(sheet)
