"""A stretch of an axis, and the mouse in a panel's own units."""

from dataclasses import dataclass
from typing import Any

Span = tuple[float, float]


@dataclass(frozen=True)
class Pointer:
    """The mouse in data units, and how many data units a pixel spans."""

    x: float
    y: float
    x_per_pixel: float
    y_per_pixel: float

    def near_x(self, x: Any, pixels: float = 7) -> Any:
        return abs(x - self.x) <= pixels * self.x_per_pixel

    def near_y(self, y: Any, pixels: float = 7) -> Any:
        return abs(y - self.y) <= pixels * self.y_per_pixel
