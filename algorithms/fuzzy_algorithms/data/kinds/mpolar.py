"""m-polar cells: any fixed number of degrees, with no rule between them."""

from collections.abc import Sequence
from typing import ClassVar

from fuzzy_algorithms.data.kinds.kind import Kind


class MPolar(Kind):
    name, caption = "mpolar", "m-polar"
    description = "m-polar, such as <0.2, 0.7, 0.5>"
    brackets = ("<", ">")
    # Any degrees are valid, so valid cells say little for this kind.
    notations: ClassVar = {"<>": 0, "numbered": -0.05, "()": -0.3, "": -0.3, "[]": -0.4}

    def part_names(self, count: int) -> tuple[str, ...]:
        return tuple(f"pole {number}" for number in range(1, count + 1))

    def column_words(self, count: int) -> Sequence[str]:
        return [name.replace(" ", "") for name in self.part_names(count)]

    def table_caption(self, count: int) -> str:
        return f"{count}-polar"
