"""Text for widgets. A user's own is never read as markup or as a menu shortcut."""

from collections.abc import Sequence
from html import escape
from itertools import count

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.wording import count_of, one_line


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    """A plain-text label. `role` picks its look in the style sheet: heading, muted, section…"""
    widget = QLabel()
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(text)
    widget.setWordWrap(wrap)
    widget.setProperty("role", role)
    return widget


def tooltip(text: str) -> str:
    """Plain text as a tooltip; long prose wraps, short lines do not."""
    lines = text.splitlines()
    spacing = "pre-wrap" if any(len(line) > 70 for line in lines) else "pre"
    return f'<p style="white-space: {spacing}">{escape(text)}</p>' if text else ""


def caption(text: str, limit: int = 40) -> str:
    """Plain text for a menu line, tab or button."""
    return one_line(text, limit).replace("&", "&&")


def distinct_captions(names: Sequence[str], limit: int) -> list[str]:
    """Short forms that can be told apart: each keeps the words at which it parts from the rest."""
    lines, captions = [one_line(name, len(name)) for name in names], []
    for at, line in enumerate(lines):
        shared = max((_common_start(line, other) for other in lines if other != line), default=0)
        short = line
        if len(line) > limit and shared >= limit - 1:
            word = max(line.rfind(" ", 0, shared + 1) + 1, shared - limit // 3)
            short = f"{line[: limit // 3]}…{line[word:]}"
        twins = lines[:at].count(line)
        captions.append(caption(short, limit) + (f" ({twins + 1})" if twins else ""))
    return captions


def _common_start(one: str, other: str) -> int:
    return next(at for at in count() if one[at : at + 1] != other[at : at + 1])


def size_of(table: Table) -> str:
    """With the kind, unless it is an ordinary table."""
    size = f"{count_of(len(table), 'object')} × {count_of(len(table.attributes), 'attribute')}"
    return size if table.kind.holds_categories else f"{size} ({table.caption})"
