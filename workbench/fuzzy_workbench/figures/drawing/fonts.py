"""Plain text in one size, and how it is made to fit: smaller first, then wrapped, then cut."""

import re
import threading
from collections.abc import Callable, Sequence
from difflib import get_close_matches
from functools import cache, cached_property, lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontDatabase, QFontInfo, QFontMetricsF, QGuiApplication

from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.wording import one_line

# The last takes a journal column's ticks to 5 pt.
_STEPS = (0.88, 0.77)
_REMEMBERED = 1000
_PHRASES = re.compile(r"(?<= ·) |(?<=\.)(?<!^\d\.)(?<!^\d\d\.) ")


@cache
def _family() -> str:
    # The real family rather than an alias, so that other programs find the same font.
    return QFontInfo(QGuiApplication.font()).family()


def font_families() -> list[str]:
    """Those with letters, which leaves out the icon fonts; without the foundry that Qt may add."""
    names = QFontDatabase.families(QFontDatabase.WritingSystem.Latin)
    public = (name for name in names if not QFontDatabase.isPrivateFamily(name))
    return list(dict.fromkeys(name.partition(" [")[0] for name in public))


def installed_font(name: str) -> str:
    """The family as the system spells it. Qt would silently replace a missing one."""
    if not name:
        return ""
    families = {family.casefold(): family for family in font_families()}
    if (wanted := name.strip().casefold()) not in families:
        near = [families[each] for each in get_close_matches(wanted, families, 4, 0.3)]
        hint = f" The nearest names are {', '.join(near)}." if near else ""
        raise InputError(f"The font “{one_line(name)}” is not installed.{hint}")
    return families[wanted]


class _Kept(threading.local):
    """A font belongs to the thread that made it."""

    def __init__(self) -> None:
        self.lettering = lru_cache(32)(Font)


class Font:
    def __init__(
        self, pixels: float, bold: bool = False, family: str = "", steps: Sequence[float] = _STEPS
    ) -> None:
        self._steps = steps
        self.size = max(1, round(pixels))
        self.font = QFont(family or _family())
        self.font.setPixelSize(self.size)
        self.font.setBold(bold)
        self.font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        # A ligature would keep its word from being found in a PDF.
        self.font.setFeature(QFont.Tag("liga"), 0)
        self.metrics = QFontMetricsF(self.font)
        self.height = 1.25 * self.size
        self.line_pitch = max(self.height, self.metrics.height() + 0.5)
        self.cap_height = self.metrics.capHeight()
        self.width: Callable[[str], float] = lru_cache(_REMEMBERED)(self.metrics.horizontalAdvance)
        self.holds = lru_cache(_REMEMBERED)(self._holds)
        self.wrap = lru_cache(_REMEMBERED)(self._wrap)

    @cached_property
    def smaller(self) -> list["Font"]:
        """Each shrinks no further than this one does; the smallest gives itself."""
        steps, face = self._steps, (self.font.bold(), self.font.family())
        return [
            Font(share * self.size, *face, [each / share for each in steps[at + 1 :]])
            for at, share in enumerate(steps)
        ] or [self]

    def largest(self, fits: Callable[["Font"], bool]) -> "Font | None":
        """This size or the first of the smaller ones that fits."""
        return self if fits(self) else next(filter(fits, self.smaller), None)

    def fit(self, text: str, width: float) -> str:
        line = one_line(text, 300)
        if self.width(line) <= width + 0.5:
            return line
        return self.metrics.elidedText(line, Qt.TextElideMode.ElideRight, width)

    def _holds(self, text: str, width: float, most_lines: int = 1) -> bool:
        lines = self._flow(text.split(), width, most_lines)
        return all(self.width(line) <= width + 0.5 for line in lines)

    def _wrap(self, text: str, width: float, most_lines: int) -> list[str]:
        """Broken between phrases if that takes no more lines, and with no word left alone."""
        lines = self._flow(text.split(), width, most_lines)
        if len(lines) > 1:
            phrased = self._flow(_PHRASES.split(text), width, len(lines))
            start, _, word = lines[-2].rpartition(" ")
            if max(map(self.width, phrased)) <= width:
                lines = phrased
            elif " " in start and " " not in lines[-1] and self.holds(f"{word} {lines[-1]}", width):
                lines[-2:] = start, f"{word} {lines[-1]}"
        return [self.fit(line.removesuffix(" ·"), width) for line in lines]

    def block(self, text: str, width: float, most_lines: int) -> tuple["Font", list[str]]:
        """One line, a step smaller if need be; or else lines in the largest size that holds all."""
        if self.holds(text, width):
            letters = self
        elif self.smaller[0].holds(text, width):
            letters = self.smaller[0]
        else:
            whole = self.smaller[0].holds(text, width, most_lines)
            letters = self.smaller[0 if whole else -1]
        return letters, letters.wrap(text, width, most_lines)

    def _flow(self, pieces: list[str], width: float, most_lines: int) -> list[str]:
        lines: list[str] = []
        for piece in pieces:
            if lines and (len(lines) == most_lines or self.width(f"{lines[-1]} {piece}") <= width):
                lines[-1] += f" {piece}"
            else:
                lines.append(piece)
        return lines


_kept = _Kept()


def lettering(pixels: float, bold: bool = False, family: str = "") -> Font:
    """The same one from frame to frame, so that it need not measure the same texts again."""
    return _kept.lettering(round(pixels), bold, family)
