"""One column of the file, and what a sample of its cells looks like."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from fuzzy_algorithms.arrays import Floats, Ints, Texts
from fuzzy_algorithms.data.dates import orders_that_fit
from fuzzy_workbench.io.reading.declarations import Declared
from fuzzy_workbench.io.reading.grid import chunks, sample_rows
from fuzzy_workbench.model.cells import as_text, split_cell
from fuzzy_workbench.model.numbers import is_missing, marks_that_fit, parse_number, plain

_MONTH = re.compile(r"\d{4}-(0\d|1[0-2])")
# No range is written with a zero in front of a bound.
_CLOCK = re.compile(r"0\d:\d\d|\d\d?:0\d")
# Unreadable, but no category either: a column of these is marked, and not set aside as words.
_MISTYPED = re.compile(
    r"""[(\[<]{1,2}-?\d[^,;]*[,;].* | [^,;]*[,;].*\d[)\]>]  # half a pair
    | -?[$€£¥]\ ?-?[\d.,]+  # money
    | -?\d[\d.,]*(?:\ ?[$€£¥] | \ ?°[CF]? | \ [^\W\d]{1,3} | [km]g | [kcm]m | ml)  # a unit
    | -?\d[\d.,]*\ ?[*†‡]+ | -?\d+[.,]\d+[a-z]{1,3}  # a footnote's mark
    | -?\d[\d.,]*\ ?(?:±.* | \(\d.*\))  # a mean and its spread
    | [<>≤≥~≈]\ ?0[.,]\d+  # a limit of detection
    | -?[\d.,]+\ ?[×x*]\ ?10\S+ | \d{1,2}/\d  # a power of ten, or a fraction""",
    re.VERBOSE,
)


@lru_cache(maxsize=4096)
def is_value(cell: str | float) -> bool:
    """Whether a cell is a number or several, or is plainly meant to be."""
    if not isinstance(cell, str):
        return True
    text = plain(cell)
    if marks_that_fit(text) or _MISTYPED.fullmatch(text):
        return True
    if _MONTH.fullmatch(text):
        return False
    pieces = [piece for piece in split_cell(text)[1] if piece]
    return bool(pieces) and all(map(marks_that_fit, pieces))


@lru_cache(maxsize=4096)
def tidy(cell: str | float) -> str:
    """A cell's text without stray spaces, and with each accented letter in one spelling."""
    return unicodedata.normalize("NFC", as_text(cell).strip().strip("\u200b\ufeff"))


def is_word(cell: str | float) -> bool:
    return not is_value(cell) and not is_missing(tidy(cell))


@lru_cache(maxsize=4096)
def first_number(cell: str | float) -> float:
    text = plain(as_text(cell))
    text = text if marks_that_fit(text) else (*split_cell(text)[1], "")[0]
    return parse_number(text, marks[0]) if (marks := marks_that_fit(text)) else np.nan


def stands_out(name: str, others: Sequence[str]) -> bool:
    """Whether the others follow one pattern, such as g1, g2 or ACT1, TUB2, and `name` does not."""
    own, *patterns = (re.sub(r"[A-Z]{2,}", "AA", re.sub(r"\d+", "0", n)) for n in (name, *others))
    usual, count = Counter(patterns).most_common(1)[0] if patterns else ("", 0)
    return count >= max(2, 0.8 * len(others)) and "0" in usual and own != usual


@dataclass(frozen=True, eq=False)
class Column:
    """header: "" if it has none. number: its place, from 1."""

    header: str
    number: int
    cells: Texts
    declared: Declared | None = None
    table_width: int = 1
    hidden: bool = False

    @property
    def name(self) -> str:
        return self.header or f"column {self.number}"

    @cached_property
    def rows(self) -> Ints:
        """Those that are sampled, the same in every column."""
        return sample_rows(len(self.cells), self.table_width)

    @cached_property
    def sample(self) -> list[str | float]:
        """Cells that are not blank; none only if the whole column is blank."""
        for cells in [self.cells[self.rows], *(self.cells[at] for at in chunks(len(self.cells)))]:
            if filled := [cell for cell in cells[cells != ""] if not is_missing(tidy(cell))]:
                return filled[: len(self.rows)]
        return []

    @cached_property
    def texts(self) -> list[str]:
        return list(map(tidy, self.sample))

    @cached_property
    def words(self) -> list[str]:
        """The cells of up to 2,000 rows, in lower case: repeats show only in many."""
        count = min(len(self.cells), 2000, max(60, 20_000 // self.table_width))
        rows = np.linspace(0, len(self.cells) - 1, count).astype(np.int64)
        return [as_text(cell).strip().casefold() for cell in self.cells[rows].tolist()]

    @cached_property
    def vocabulary(self) -> set[str]:
        return {word for word in set(self.words) if not is_missing(word)}

    @cached_property
    def distinctness(self) -> float:
        """1 if no two cells are alike."""
        return len(self.vocabulary) / max(1, sum(word in self.vocabulary for word in self.words))

    @cached_property
    def numbers(self) -> Floats:
        """The first number in each sampled row; NaN where there is none."""
        return np.fromiter(map(first_number, self.cells[self.rows].tolist()), float)

    @cached_property
    def known_numbers(self) -> Floats:
        """Those of `sample`. A sparse column has some, even if its sampled rows are all blank."""
        numbers = np.fromiter(map(first_number, self.sample), float)
        return numbers[np.isfinite(numbers)]

    @cached_property
    def is_text(self) -> bool:
        if self.declared and self.declared.nominal:
            return True
        if self.is_mostly(r"\d\d?:[0-5]\d"):
            return any(map(_CLOCK.fullmatch, self.texts))
        return 2 * sum(map(is_value, self.sample)) < len(self.sample)

    @cached_property
    def date_orders(self) -> list[str]:
        """The orders in which it reads as dates; none if it holds none."""
        if not self.is_mostly(r".*\d\d.*" if self.is_text else r"(19|20)\d{6}"):
            return []
        orders = orders_that_fit(self.texts)
        return orders_that_fit(self.vocabulary) if len(orders) > 1 else orders

    @cached_property
    def is_mostly_blank(self) -> bool:
        return 4 * sum(map(bool, map(tidy, self.cells[self.rows]))) < len(self.rows)

    @cached_property
    def is_whole(self) -> bool:
        return self.is_mostly(r"[-+]?\d+([.,]0)?") and len(self.known_numbers) > 0

    @cached_property
    def is_code(self) -> bool:
        """Whether it could name objects: words, whole numbers, or codes such as 2-14."""
        return self.is_text or self.is_whole or self.is_mostly(r"\d+([-/]\d+)+|[\d.]+[a-z]+")

    def is_mostly(self, pattern: str) -> bool:
        misses, fits = 0, re.compile(pattern).fullmatch
        for text in self.texts:
            misses += not fits(text)
            if 5 * misses >= len(self.sample):
                return False
        return bool(self.sample)

    @property
    def is_distinct(self) -> bool:
        return self.distinctness > 0.75

    @cached_property
    def is_count(self) -> bool:
        """Whether it goes up, or down, by one from row to row, but for a few gaps."""
        if not self.is_whole or len(set(self.sample)) < max(2, len(self.sample) - 1):
            return False
        known = np.isfinite(self.numbers)
        steps, apart = np.diff(self.numbers[known]), np.diff(self.rows[known])
        steps = (steps * np.sign(steps.sum()))[apart > 0] / apart[apart > 0]
        return bool(len(steps) and steps.min() >= 1 and np.sum(steps < 1.5) >= 0.8 * len(steps))

    def shapes(self, decimal: str | None) -> Counter[tuple[str, int]]:
        """How many sampled values there are of each notation and number of parts."""
        return Counter(_shape(cell, decimal) for cell in self.sample if is_value(cell))


def _shape(cell: str | float, decimal: str | None) -> tuple[str, int]:
    if not isinstance(cell, str) or decimal in marks_that_fit(plain(cell)):
        return "", 1
    form, pieces = split_cell(cell)
    return form, len(pieces)
