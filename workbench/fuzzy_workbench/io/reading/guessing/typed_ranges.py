"""Asked for a number, most people give one, and some type a range such as 6-7."""

import re

import numpy as np

from fuzzy_algorithms.data.ordered_answers import order_of
from fuzzy_workbench.io.reading.cell_forms import first_number
from fuzzy_workbench.io.reading.guessing.draft import Draft
from fuzzy_workbench.io.reading.guessing.profile import Profile
from fuzzy_workbench.model.cells import split_cell
from fuzzy_workbench.model.numbers import CellError, parse_number


def midpoints_of(column: Profile, decimal: str | None) -> dict[str, str]:
    """By each range's text. Empty unless most cells are numbers, and the ranges lie among them."""
    sampled = [text for text in column.texts if split_cell(text)[0]]
    numbers = np.array([first_number(text) for text in column.texts if not split_cell(text)[0]])
    if len(numbers := numbers[np.isfinite(numbers)]) <= len(sampled):
        return {}
    slack = max(1, np.ptp(numbers) / 4)
    ranges = {
        text: ends
        for text in sorted(column.distinct_texts)
        if (ends := _bounds(text, decimal))
        if numbers.min() - slack <= ends[0] and ends[1] <= numbers.max() + slack
    }
    overlaps = any(((low <= numbers) & (numbers <= high)).any() for low, high in ranges.values())
    # In 1, 2, 3-5 the range is a band of its own.
    if not ranges.keys() >= {*sampled} or (not overlaps and order_of(column.vocabulary)):
        return {}
    return {text: repr(sum(ends) / 2) for text, ends in ranges.items()}


def _bounds(text: str, decimal: str | None) -> tuple[float, float] | None:
    """6:07 is a time, and 6-07 or 7-6 a code."""
    form, pieces = split_cell(text)
    if form != "range" or ":" in text or any(re.match(r"0\d", piece) for piece in pieces):
        return None
    try:
        low, high = (parse_number(piece, decimal) for piece in pieces)
    except CellError:
        return None
    return (low, high) if low < high else None


def forget_midpoints(draft: Draft, columns: list[Profile]) -> None:
    """They are found again on each reading, since the cells or the kind may have changed."""
    for column in columns:
        notation = draft.plans[column].notation
        if ranges := notation.midpoints:
            rest = {text: own for text, own in notation.substitutes.items() if text not in ranges}
            draft.change_notation([column], substitutes=rest)
