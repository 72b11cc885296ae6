"""The colours of the window and its figures."""

import tomllib
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fuzzy_resources import ROOT

# pyqtgraph's names for marker shapes.
_SYMBOLS = ("o", "s", "t1", "d", "t", "+", "star", "x", "p", "t2", "t3")
_COLORS_TOLD_APART = 7
# With three greys, seven dashes or hatches make 21 styles.
_PATTERNS = 7

Rgba = NDArray[np.uint8]


@dataclass(frozen=True)
class GroupStyle:
    """How one group of objects is told from the others. Colours are "#rrggbb"."""

    color: str
    symbol: str = "o"
    dash: int = 0
    hatch: int = 0


@dataclass(frozen=True, eq=False)
class Theme:
    name: str
    background: str
    window: str
    border: str
    ink: str
    muted: str
    grid: str
    grey: str
    accent: str
    wash: str
    danger: str
    danger_wash: str
    clusters: list[str]
    ramp: list[str]
    greyscale: bool = False

    @cache  # noqa: B019 (the three themes live for ever anyway)
    def style(self, slot: int) -> GroupStyle:
        """The style of a colour slot; a negative one is grey."""
        if slot < 0:
            return GroupStyle(self.grey)
        color = self.clusters[slot % len(self.clusters)]
        if self.greyscale:
            return GroupStyle(
                color, _SYMBOLS[slot % len(_SYMBOLS)], slot % _PATTERNS, slot % _PATTERNS
            )
        return GroupStyle(color, _SYMBOLS[max(0, slot - _COLORS_TOLD_APART + 1) % len(_SYMBOLS)])

    @cache  # noqa: B019
    def text_in(self, color: str) -> str:
        """The colour, taken towards the ink until it reads as text on the background."""
        shades = (mix(color, self.ink, share / 10) for share in range(10))
        return next((each for each in shades if _contrast(each, self.background) >= 4.5), self.ink)

    def heat(self, shares: ArrayLike) -> Rgba:
        """Colours along the ramp for values from 0 (faint) to 1 (strong)."""
        stops = rgba(self.ramp)
        places, steps = np.linspace(0, 1, len(stops)), np.linspace(0, 1, 256)
        table = np.stack([np.interp(steps, places, channel) for channel in stops.T], axis=1)
        return table.astype(np.uint8)[(np.clip(shares, 0, 1) * 255).astype(np.uint8)]


@cache
def theme(name: str) -> Theme:
    text = (ROOT / "themes" / f"{name}.toml").read_text(encoding="utf-8")
    return Theme(name, **tomllib.loads(text))


def rgba(colors: list[str]) -> Rgba:
    """ "#rrggbb" colours as rows of red, green, blue and alpha."""
    return np.frombuffer(bytes.fromhex("".join(f"{c[1:]}ff" for c in colors)), np.uint8).reshape(
        -1, 4
    )


def mix(color: str, other: str, share: float) -> str:
    """`color` with `share` of `other` blended in."""
    blend = np.array([1 - share, share]) @ rgba([color, other])[:, :3]
    return "#" + bytes(blend.round().astype(np.uint8)).hex()


def _contrast(*colors: str) -> float:
    """As WCAG 2 defines it, but for the foot of the sRGB curve."""
    lights = ((rgba([*colors])[:, :3] / 255 + 0.055) / 1.055) ** 2.4 @ [0.2126, 0.7152, 0.0722]
    return float((lights.max() + 0.05) / (lights.min() + 0.05))


def ink_on(colors: Rgba) -> NDArray[np.str_]:
    """Black or white, whichever reads better on each colour."""
    return np.where(colors[..., :3] @ [0.299, 0.587, 0.114] > 140, "#10151c", "#ffffff")
