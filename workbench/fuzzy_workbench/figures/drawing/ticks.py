"""Which ticks an axis shows, given the room that it has."""

import math
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import pairwise

from fuzzy_algorithms.wording import number_text, one_line
from fuzzy_workbench.figures.drawing.fonts import Font
from fuzzy_workbench.figures.drawing.picture import Axis
from fuzzy_workbench.figures.drawing.pointer import Span
from fuzzy_workbench.figures.drawing.shortening import cut_apart

SLANT = 40
_SINE = math.sin(math.radians(SLANT))
# Names are thinned to every second or third, and past that only where they are few.
_MOST_THINNED = 200


@dataclass(frozen=True)
class Ticks:
    """texts: the lines at each place. depth: how far they reach. step: 1 in so many is named."""

    letters: Font
    places: list[float] = field(default_factory=list)
    texts: list[list[str]] = field(default_factory=list)
    depth: float = 0
    slanted: bool = False
    step: int = 1

    @property
    def widths(self) -> list[float]:
        return [max(map(self.letters.width, lines), default=0) for lines in self.texts]


def vertical_ticks(axis: Axis, span: Span, length: float, room: float, letters: Font) -> Ticks:
    if axis.bare:
        return Ticks(letters)
    if axis.names is None:
        places, texts = _numbers(axis, span, length / (2.4 * letters.height))
        ticks = Ticks(letters, places, [[text] for text in texts])
    else:
        pitch = length / abs(span[1] - span[0])
        letters = letters.largest(lambda each: 1.1 * each.size <= pitch) or letters.smaller[-1]
        places, texts, step = _names(axis, span, pitch / (0.95 * letters.size))
        most = 2 if step == 1 and pitch >= 2.2 * letters.height else 1
        letters = _holding(letters, texts, room, most) or letters.smaller[0]
        ticks = Ticks(letters, places, _wrapped(letters, texts, room, most), step=step)
    return replace(ticks, depth=max(ticks.widths, default=0))


def horizontal_ticks(axis: Axis, span: Span, length: float, room: float, letters: Font) -> Ticks:
    if axis.bare:
        return Ticks(letters)
    if axis.names is None:
        places, texts = _numbers(axis, span, length / (4.5 * letters.height))
        widest = max(map(letters.width, texts), default=0) + letters.height
        if widest > 4.5 * letters.height:
            places, texts = _numbers(axis, span, length / widest)
        # A short axis is given more ticks than it has room to name.
        while len(places) > 1 and _collide(places, texts, length / (span[1] - span[0]), letters):
            places, texts = places[::2], texts[::2]
        return Ticks(letters, places, [[text] for text in texts], letters.height)
    pitch = length / abs(span[1] - span[0])
    slanting = letters.largest(lambda each: 1.1 * each.size <= pitch * _SINE) or letters.smaller[-1]
    places, texts, step = _names(axis, span, pitch * _SINE / slanting.size)
    if not places:
        return Ticks(letters)
    width = pitch * step - 0.4 * letters.size
    # Where a level name would be cut no shorter than a slanted one, it stays level.
    if level := _holding(letters, texts, width, 2) or (2 * width >= room / _SINE and slanting):
        lines = _wrapped(level, texts, width, 2)
        return Ticks(level, places, lines, level.height * max(map(len, lines)), step=step)
    letters = _holding(slanting, texts, room / _SINE, 1) or slanting.smaller[0]
    lines = _wrapped(letters, texts, room / _SINE, 1)
    ticks = Ticks(letters, places, lines, slanted=True, step=step)
    return replace(ticks, depth=max(ticks.widths) * _SINE + 0.8 * letters.height)


def _collide(places: list[float], texts: list[str], unit: float, letters: Font) -> bool:
    nearest = min(abs((b - a) * unit) for a, b in pairwise(places))
    return nearest < max(map(letters.width, texts)) + 0.3 * letters.size


def _wrapped(letters: Font, texts: list[str], width: float, lines: int) -> list[list[str]]:
    return cut_apart(texts, lambda text: letters.wrap(text, width, lines))


def _holding(letters: Font, texts: list[str], width: float, lines: int) -> Font | None:
    """The largest size that cuts none of the texts."""
    return letters.largest(lambda each: all(each.holds(text, width, lines) for text in texts))


def _names(axis: Axis, span: Span, fitting: float) -> tuple[list[float], list[str], int]:
    """`fitting` is how many names there is room for from one place to the next."""
    assert axis.names is not None
    first, last = max(0, math.ceil(min(span))), min(len(axis.names) - 1, math.floor(max(span)))
    # Names that must be thinned anyway need not be packed so tight.
    step = 1 if fitting >= 1 else math.ceil(1.15 / fitting)
    if step > 3 and last - first > _MOST_THINNED:
        return [], [], 1
    indices = range(first + -first % step, last + 1, step)
    names = [axis.names[index] for index in indices]
    return list(indices), cut_apart(names, lambda name: one_line(name, 80)), step


def _numbers(axis: Axis, span: Span, most: float) -> tuple[list[float], list[str]]:
    return _logarithmic(span, most) if axis.logarithmic else _linear((*span,), most, axis.whole)


def _logarithmic(span: Span, most: float) -> tuple[list[float], list[str]]:
    low, high = max(min(span), -300), min(max(span), 300)
    if high - low < 1:
        values, texts = _linear((10**low, 10**high), 0.7 * most, False)
        return [math.log10(value) for value in values], texts
    room = max(most, 2.5) / (high - low)
    powers = range(math.floor(low), math.ceil(high) + 1)
    values = [
        digit * 10.0**power
        for power in powers
        for digit in ((1, 2, 5) if room >= 2.5 or high - low < 2 else (1,))
        if low <= power + math.log10(digit) <= high and power % math.ceil(1 / room) == 0
    ]
    return [math.log10(value) for value in values], [number_text(value, 6) for value in values]


@lru_cache(256)
def _linear(span: Span, most: float, whole: bool) -> tuple[list[float], list[str]]:
    low, high = min(span), max(span)
    rough = (high - low) / max(most, 2.5)
    power = math.floor(math.log10(rough))
    steps = [size * 10.0**power for size in (20, 10, 5, 2, 1, 0.5)]
    # The finest step that leaves room, unless that gives fewer than two ticks.
    roomy = min(step for step in steps if step >= rough)
    step = next(s for s in steps if s <= roomy and math.floor(high / s) > math.ceil(low / s))
    step = max(step, 1) if whole else step
    first, last = math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9)
    places = [count * step for count in range(first, last + 1)]
    finest, largest = math.floor(math.log10(step) + 1e-9), max(abs(low), abs(high))
    if largest < 1e9 and finest > -7:
        texts = [f"{place:{',' if largest >= 1e4 else ''}.{max(0, -finest)}f}" for place in places]
    else:
        digits = max(0, math.floor(math.log10(largest)) - finest)
        texts = [f"{place:.{digits}e}" if place else "0" for place in places]
    return places, [text.replace("-", "−") for text in texts]
