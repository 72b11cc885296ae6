"""Plain text in one size, and how it is made to fit: smaller first, then wrapped, then cut."""

import re
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from difflib import get_close_matches
from functools import cache, cached_property, lru_cache
from itertools import takewhile
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontDatabase, QFontInfo, QFontMetricsF, QGuiApplication

from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.wording import one_line

# The smaller sizes that a text may shrink to. The last makes the ticks of a journal figure 5 pt.
_STEPS = (0.88, 0.77)
_REMEMBERED = 1000
_PHRASES = re.compile(r"(?<= ·) |(?<=\.)(?<!^\d\.)(?<!^\d\d\.) ")
Cut = TypeVar("Cut", str, list[str])
_START = 12
_WORD = re.compile(r"\d+|[^\W\d_]+|.")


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


class Font:
    def __init__(
        self, pixels: float, bold: bool = False, family: str = "", steps: Sequence[float] = _STEPS
    ) -> None:
        self._steps = steps
        self.size = max(1, round(pixels))
        self.qt = QFont(family or _family())
        self.qt.setPixelSize(self.size)
        self.qt.setBold(bold)
        self.qt.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        # A ligature would keep its word from being found in a PDF.
        self.qt.setFeature(QFont.Tag("liga"), 0)
        self.metrics = QFontMetricsF(self.qt)
        self.height = 1.25 * self.size
        self.line_pitch = max(self.height, self.metrics.height() + 0.5)
        self.cap_height = self.metrics.capHeight()
        self.width: Callable[[str], float] = lru_cache(_REMEMBERED)(self.metrics.horizontalAdvance)
        self.holds = lru_cache(_REMEMBERED)(self._holds)
        self.wrap = lru_cache(_REMEMBERED)(self._wrap)

    @cached_property
    def smaller(self) -> list["Font"]:
        """Each shrinks no further than this one does; the smallest gives itself."""
        steps, face = self._steps, (self.qt.bold(), self.qt.family())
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
            font = self
        elif self.smaller[0].holds(text, width):
            font = self.smaller[0]
        else:
            whole = self.smaller[0].holds(text, width, most_lines)
            font = self.smaller[0 if whole else -1]
        return font, font.wrap(text, width, most_lines)

    def _flow(self, pieces: list[str], width: float, most_lines: int) -> list[str]:
        lines: list[str] = []
        for piece in pieces:
            if lines and (len(lines) == most_lines or self.width(f"{lines[-1]} {piece}") <= width):
                lines[-1] += f" {piece}"
            else:
                lines.append(piece)
        return lines


class _FontCache(threading.local):
    """Keeps fonts, with the texts that they have measured. A font belongs to its own thread."""

    def __init__(self) -> None:
        self.font = lru_cache(32)(Font)


FONTS = _FontCache()


def shorten_distinctly(names: Sequence[str], cut: Callable[[str], Cut]) -> list[Cut]:
    """`cut` of each name. Where that would make names alike, their common part is cut instead."""
    results = [cut(name) for name in names]
    # Names that start alike are treated together, or telling some apart could make others equal.
    families: dict[str, list[int]] = defaultdict(list)
    for place, result in enumerate(results):
        if "…" in (text := "".join(result)):
            families[text.partition("…")[0][:_START]].append(place)
    for places in families.values():
        group = [one_line(names[place], 1000) for place in places]
        best = len({"".join(results[place]) for place in places})
        for shorter in _without_shared(group) if best < len(set(group)) else ():
            tried = [cut(name) for name in shorter]
            if (count := len({"".join(each) for each in tried})) > best:
                best = count
                for place, result in zip(places, tried, strict=True):
                    results[place] = result
            if best == len(set(group)):
                break
    return results


def _without_shared(names: list[str]) -> Iterator[list[str]]:
    """Ever shorter forms: with less of the common start, then with only the words that differ."""
    words = [_WORD.findall(name) for name in names]
    shared = _shared_length(words)
    for start, end in ((_START, 8), (8, 4), (4, 0), (0, 0)):
        if shared > start + end + 1:
            yield [f"{name[:start]}…{name[shared - end :]}" for name in names]
    common = set(words[0]).intersection(*words)
    own = ("".join("…" if word in common else word for word in each) for each in words)
    yield [re.sub("…+", "…", name) for name in own]
    yield [f"…{name[_shared_length(names) :]}" for name in names]


def _shared_length(names: Sequence[Sequence[str]]) -> int:
    """In characters, of the words or letters that all start with."""
    same = takewhile(lambda items: len(set(items)) == 1, zip(*names, strict=False))
    return sum(len(items[0]) for items in same)
