"""Facts about one column, from a sample of its cells. Nothing here judges what the column is."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import filterfalse, islice, pairwise

import numpy as np

from fuzzy_algorithms.arrays import Floats, Ints, Texts
from fuzzy_algorithms.data.dates import orders_that_fit
from fuzzy_workbench.io.reading.cell_forms import (
    CLOCK,
    first_number,
    is_blank,
    is_no_answer,
    is_value,
    levelled,
    split_marks,
    tidy,
)
from fuzzy_workbench.io.reading.columns import SourceColumn
from fuzzy_workbench.io.reading.decoding.declarations import Declared
from fuzzy_workbench.io.reading.decoding.grid import chunks
from fuzzy_workbench.model.cells import as_text, split_cell
from fuzzy_workbench.model.numbers import marks_that_fit, plain

# Among numbers these mean "no value"; among words they may be categories.
BLANK_WORD = re.compile(
    r"none|nil|nat|missing|unknown|x{1,3}|n\.? ?[/-]?[adrsc]\.?|s[/.]?[di]\.?|k\. ?a\.|н[/.]д\.?"
    r"|not.(available|applicable)|no data|(privacy.?)?suppressed|confidential|withheld"
    r"|[无無]|缺[考失]|(?-i:s)",  # in France, s is for secret
    re.I,
)
_DOTTED_DATE = re.compile(r"[0-3]?\d\.\d\d?\.\d\d")
# A row's number with a full stop, or a year with a footnote.
_MARKED_WHOLE = re.compile(r"(\d+)(\.|(?<=\d{4}) ?[⁰¹²³⁴-⁹]+\)?)")
_WHOLE = re.compile(r"[-+]?\d{1,300}([.,]0+)?")  # a float holds no more
_CODE = re.compile(r"\d+([-/]\d+)+|[\d.]+[a-z]+")
_SCORE = re.compile(r"(\d+(?:[.,]\d\d?)?) / (\d{1,3})")


def is_blank_among_numbers(text: str) -> bool:
    return is_no_answer(text) or bool(BLANK_WORD.fullmatch(text))


@lru_cache(maxsize=16)
def sample_rows(count: int, width: int) -> Ints:
    """The rows that guesses rest on: the first ones, and others spread over the rest."""
    limit = 2 * max(10, min(60, 2000 // width))
    if count <= limit:
        return np.arange(count)
    return np.r_[: limit // 2, np.linspace(limit // 2, count - 1, limit // 2).astype(np.int64)]


@lru_cache(maxsize=4096)
def _as_typed(cell: str | float) -> str:
    """2020 for 2020.0 and 2.020000e+03, as programs write it. 2.000 may be two thousand."""
    text = tidy(cell)
    if not text[-1:].isdecimal() and (marked := _MARKED_WHOLE.fullmatch(text)):
        return marked[1]
    if not text.endswith("0") and "e" not in text:
        return text
    if re.fullmatch(r"-?\d\.\d{6,}e\+0\d", text) and float(text).is_integer():
        return f"{float(text):.0f}"
    return whole[1] if (whole := re.fullmatch(r"(-?\d+)[.,](00?|0{4,})", text)) else text


def stands_out(name: str, others: Sequence[str]) -> bool:
    """Whether the others follow one pattern, such as g1, g2 or ACT1, TUB2, and `name` does not."""
    own, *patterns = (re.sub(r"[A-Z]{2,}", "AA", re.sub(r"\d+", "0", n)) for n in (name, *others))
    usual, count = Counter(patterns).most_common(1)[0] if patterns else ("", 0)
    return count >= max(2, 0.8 * len(others)) and "0" in usual and own != usual


class Profile:
    """place: among the table's columns, from 0. width: how many of those there are.

    without: rows that are known to be no objects.
    """

    def __init__(
        self, column: SourceColumn, place: int = 0, width: int = 1, without: Sequence[int] = ()
    ) -> None:
        self.column, self.header = column, column.header
        self.cells = np.delete(column.cells, without) if without else column.cells
        self.place, self.width = place, width
        self.name = column.header or f"column {place + 1}"
        self.declared: Declared | None = None
        self.hidden = False
        self.rows = sample_rows(len(self.cells), width)
        self.sample = self._filled(self.cells[self.rows])
        # A sparse column has a sample too, even if its sampled rows are all blank.
        for rows in () if self.sample else chunks(len(self.cells)):
            if filled := self._filled(self.cells[rows][self.cells[rows] != ""]):
                self.sample = filled[: len(self.rows)]
                break

    @staticmethod
    def _filled(cells: Texts) -> list[str | float]:
        return [
            cell
            for cell in cells.tolist()
            if not isinstance(cell, str) or (cell[-2:-1].isdigit() or not is_blank(cell))
        ]

    @cached_property
    def patterns(self) -> Counter[str | float]:
        """The sample's cells, `levelled`."""
        words = [cell for cell in self.sample if isinstance(cell, str)]
        found: Counter[str | float] = Counter(
            levelled("\0".join(words)).split("\0") if words else ()
        )
        if len(words) < len(self.sample):
            found.update(
                1.5 if cell % 1 else 1.0 for cell in self.sample if not isinstance(cell, str)
            )
        return found

    @cached_property
    def texts(self) -> list[str]:
        return list(map(_as_typed, self.sample))

    @cached_property
    def _spread(self) -> list[str | float]:
        """The cells of up to 3,000 rows: repeats show only in many."""
        count = min(len(self.cells), 3000, max(60, 100_000 // self.width))
        return list(self.cells[np.arange(count) * (len(self.cells) - 1) // max(1, count - 1)])

    @cached_property
    def words(self) -> list[str]:
        return [as_text(cell).strip().casefold() for cell in self._spread]

    @cached_property
    def spread_numbers(self) -> Floats:
        """The first number beside each of `words`."""
        return np.fromiter(map(first_number, self._spread), float)

    @cached_property
    def vocabulary(self) -> set[str]:
        return {word for word in set(self.words) if word.isdecimal() or not is_blank(word)}

    @cached_property
    def distinct_texts(self) -> set[str]:
        """From every cell, where `vocabulary` has only some rows."""
        return set(map(tidy, set(self.cells.tolist())))

    @cached_property
    def distinctness(self) -> float:
        """1 if no two cells are alike."""
        return len(self.vocabulary) / max(1, sum(map(self.vocabulary.__contains__, self.words)))

    @cached_property
    def is_constant(self) -> bool:
        """In ten rows or more."""
        is_alike = len(self.cells) >= 10 and len(set(self.sample)) == 1
        return is_alike and bool((self.cells == self.cells[0]).all())

    @property
    def is_distinct(self) -> bool:
        return self.distinctness > 0.75

    @cached_property
    def numbers(self) -> Floats:
        """The first number in each sampled row; NaN where there is none."""
        return np.fromiter(map(first_number, self.cells[self.rows].tolist()), float)

    @cached_property
    def known_numbers(self) -> list[float]:
        return [number for number in map(first_number, self.sample) if abs(number) < np.inf]

    @cached_property
    def is_text(self) -> bool:
        if self.declared and self.declared.nominal:
            return True
        # 12.03.00 is a number that was saved as a time only where others in its column were not.
        starts_unread = self.sample and not abs(first_number(self.sample[0])) < np.inf
        if starts_unread and self.is_mostly(_DOTTED_DATE) and not self.known_numbers:
            return True
        if starts_unread and self._are_coded_names:
            return True
        values = sum(count for cell, count in self.patterns.items() if is_value(cell))
        if values == len(self.sample) or self.is_clock or self._is_score:
            return False
        words = [text for text in self.texts if not is_value(text)]
        # A tick box is often exported as its text, or else 0 or −99. A letter or two is a flag.
        is_ticked = any(len(word) > 2 for word in words) and not any(
            map(BLANK_WORD.fullmatch, words)
        )
        if is_ticked and all(
            x == "0" or is_no_answer(x) for x in filter(is_value, self.vocabulary)
        ):
            values = 0
        if values:
            words = [x for x in words if not is_blank_among_numbers(x)]
        # As in 20 years, 35 years. Beside 1 Main, 2 Main the word is seldom the same.
        units = Counter(split_marks(x)[1] for x in words if " " in x and x.islower())
        with_unit = max((count for marks, count in units.items() if marks), default=0)
        return values < len(words) and with_unit < 0.9 * len(words)

    @property
    def _are_coded_names(self) -> bool:
        """As in "11010 Ash" and "11020 Elm". A unit would be the same in most cells."""
        if not self.is_mostly(r"\d+ [^\W\d]+"):
            return False
        return len({text.split()[-1] for text in self.texts}) > max(5, len({*self.texts}) / 2)

    @property
    def _is_score(self) -> bool:
        """As in 7 / 10, with the same full marks in every cell."""
        if not self.is_mostly(_SCORE):
            return False
        scores = [_SCORE.fullmatch(tidy(x)) for x in set(self.cells.tolist()) if not is_blank(x)]
        fitting = [x[2] for x in scores if x and first_number(x[1]) <= int(x[2])]
        return len(fitting) == len(scores) and len(set(fitting)) == 1

    @cached_property
    def has_words(self) -> bool:
        return not all(map(is_value, self.patterns))

    @cached_property
    def is_clock(self) -> bool:
        """Times or durations. No range is written 6:05, or 9:4, or in three parts."""
        if not any(":" in str(cell) for cell in self.patterns) or not self.is_mostly(CLOCK):
            return False
        fields = [text.split(":") for text in self.texts if CLOCK.fullmatch(text)]
        return any(
            len(each) > 2
            or "0" in (each[0][:-1][:1], each[1][0])
            or int(each[0]) > int(each[1][:2])
            for each in fields
        )

    @cached_property
    def date_orders(self) -> list[str]:
        """The orders in which it reads as dates; none if it holds none."""
        if self.is_text:
            could_be = self.is_mostly(r".*\d\d.*")
        else:
            could_be = self.is_whole and self.is_mostly(r"(19|20)\d{6}")
        orders = orders_that_fit(self.texts) if could_be else []
        return orders_that_fit(self.vocabulary) if len(orders) > 1 else orders

    @cached_property
    def is_mostly_blank(self) -> bool:
        return 4 * sum(map(bool, map(tidy, self.cells[self.rows]))) < len(self.rows)

    @cached_property
    def is_whole(self) -> bool:
        return self.is_mostly(_WHOLE) and bool(self.known_numbers)

    @cached_property
    def is_code(self) -> bool:
        """Whether it could name objects: words, whole numbers, or codes such as 2-14."""
        return self.is_text or self.is_whole or self.is_mostly(_CODE)

    def is_mostly(self, pattern: str | re.Pattern[str]) -> bool:
        compiled = re.compile(pattern) if isinstance(pattern, str) else pattern
        misses = filterfalse(compiled.fullmatch, map(_as_typed, self.sample))
        allowed = max(0, len(self.sample) - 1) // 5
        return bool(self.sample) and next(islice(misses, allowed, None), None) is None

    @cached_property
    def is_count(self) -> bool:
        """Whether it goes up, or down, by one from row to row, but for a few gaps or restarts."""
        if not self.is_whole or len(numbers := self.known_numbers) < 2:
            return False
        if not any(abs(b - a) == 1 for a, b in pairwise(numbers[:6])):
            return False
        known = np.isfinite(self.numbers)
        steps, apart = np.diff(self.numbers[known]), np.diff(self.rows[known])
        steps = steps * np.sign(np.median(steps)) / apart if len(steps) else steps
        if len(steps) and steps.min() >= 1:
            return bool(np.mean(steps < 1.5) >= 0.8)
        return len(steps) >= 20 and bool(np.mean(steps == 1) >= 0.9)

    @cached_property
    def rises(self) -> bool:
        """Whether the sample never falls."""
        return all(a <= b for a, b in pairwise(self.known_numbers))

    def share_of_steps(self, *sizes: int) -> float:
        """How often the sample rises by one of these from a row to the next."""
        return float(np.isin(np.diff(self.numbers)[np.diff(self.rows) == 1], sizes).mean())

    def shapes(self, decimal: str | None) -> Counter[tuple[str, int]]:
        """How many sampled values there are of each notation and number of parts."""
        found: Counter[tuple[str, int]] = Counter()
        for cell, count in self.patterns.items():
            if is_value(cell):
                found[_shape(cell, decimal)] += count
        # Beside 25,50,75 the commas in 50,75,100 group no digits.
        for cell, count in self.patterns.items():
            listed = "", str(cell).count(",") + 1
            if listed[1] > 2 and found[listed] and _shape(cell, decimal) == ("", 1):
                found += Counter({listed: count})
                found -= Counter({("", 1): count})
        return found


@lru_cache(maxsize=4096)
def _shape(cell: str | float, decimal: str | None) -> tuple[str, int]:
    if not isinstance(cell, str) or decimal in marks_that_fit(plain(split_marks(cell)[0])):
        return "", 1
    form, pieces = split_cell(cell)
    return form, len(pieces)
