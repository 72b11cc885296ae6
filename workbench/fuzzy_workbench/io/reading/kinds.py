"""Decides the decimal mark and the kind of table. Each kind weighs the evidence itself."""

import re
from collections import Counter
from typing import NamedTuple

import numpy as np

from fuzzy_algorithms.arrays import Floats
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.kinds.kind import NESTED, Fault
from fuzzy_algorithms.data.validation import faults
from fuzzy_algorithms.errors import InputError, Remedy
from fuzzy_workbench.io.reading.columns import Column, is_value
from fuzzy_workbench.io.reading.notes import AmbiguousError, Notes, question
from fuzzy_workbench.io.reading.options import ReadOptions
from fuzzy_workbench.model.cells import split_cell
from fuzzy_workbench.model.numbers import marks_that_fit, plain

# A reading holds if this share of the cells obeys its rule: the rest are marked as bad cells.
HOLDS = 0.8
# How far ahead the best kind must be to be taken, and to be taken without a word.
_LIKELY, _CLEAR = 0.25, 0.45
SEPARATE = Remedy("kind", "crisp", "Separate numbers")


def guess_decimal(columns: list[Column], options: ReadOptions) -> str | None:
    """None if no sampled number has a mark: each cell must then show its own."""
    cells = [plain(c) for column in columns for c in column.sample if isinstance(c, str)]
    separator = options.separator
    votes: Counter[str] = Counter()
    doubtful = []
    for cell in filter(is_value, cells):
        for piece in [cell] if marks_that_fit(cell) else split_cell(cell)[1]:
            marks = marks_that_fit(piece)
            if len(marks) == 1:
                votes[marks[0]] += 1
            elif marks and re.search(r"[.,]", piece):
                doubtful.append(piece)
    if votes["comma"] > votes["point"]:
        if options.kind not in (None, "crisp") and _are_whole_pairs(cells):
            return "point" if separator == "comma" else "comma"
        if separator == "comma" and not options.kind and _are_whole_pairs(cells):
            example = next(cell for cell in cells if re.fullmatch(r"-?\d+,\d+", cell))
            cause = f"“{example}” may be one number with a decimal comma, or two bounds."
            raise question(cause, "decimal", {"comma": "One number", "point": "Two bounds"})
        return "comma"
    unusual = "." if separator == "semicolon" else ","
    if not votes and (example := next((piece for piece in doubtful if unusual in piece), "")):
        cause = f"The “{unusual}” in “{example}” may mark decimals or thousands."
        raise question(cause, "decimal", ReadOptions.specs()["decimal"].choices)
    if not votes and not doubtful:
        return None
    return "comma" if not votes and unusual == "." else "point"


def _are_whole_pairs(cells: list[str]) -> bool:
    """Whether cells such as 3,8 all make sense as intervals of whole numbers."""
    values = [cell for cell in cells if is_value(cell) and "," in cell]
    pairs = [re.fullmatch(r"(-?\d{1,15}),(-?[1-9]\d{0,14}|0)", cell) for cell in values]
    bounds = [(int(pair[1]), int(pair[2])) for pair in pairs if pair]
    ordered = all(lower <= upper for lower, upper in bounds)
    return len(bounds) == len(values) and ordered and any(lower for lower, _ in bounds)


class Fit(NamedTuple):
    """The shares of some cells that a kind can take in, that lie in its range, and are valid."""

    kind: Kind
    taken: float
    in_range: float
    valid: float

    @classmethod
    def of(cls, kind: Kind, numbers: Floats) -> "Fit":
        """`numbers`: cells × numbers, as written."""
        numbers = numbers[np.isfinite(numbers).all(axis=1)]
        if not len(numbers):
            return cls(kind, *[float(kind.part_count(numbers.shape[1]) == numbers.shape[1])] * 3)
        kind = kind.fitted_to(numbers)
        found = faults(kind, kind.from_written(numbers))
        taken = found != Fault.BLANK
        in_range = taken & (found != Fault.OUT_OF_RANGE)
        return cls(kind, float(taken.mean()), float(in_range.mean()), float(np.mean(found == 0)))


def _fits(numbers: Floats) -> list[Fit]:
    fits = (Fit.of(kind, numbers) for kind in Kind if len(kind.parts) != 1)
    return [fit for fit in fits if fit.taken]


def _answer(kind: Kind, count: int) -> Remedy:
    if len(kind.parts) == 1:
        return SEPARATE
    name = kind.table_caption(count)
    parts = f" {kind.pattern(len(kind.parts)).format(*kind.parts)}" if kind.parts else ""
    return Remedy("kind", kind.name, name[0].upper() + name[1:] + parts)


def guess_kind(numbers: Floats, form: str, notes: Notes, alone: bool = False) -> Kind:
    """`numbers`: cells × numbers. `form`: their notation, or "numbered" for columns x_1, x_2, …

    alone: the numbered columns make one attribute only, as ordinary variables would.
    """
    scores, possible = {}, []
    for kind, _, in_range, valid in _fits(numbers):
        if (evidence := kind.evidence(form)) is not None and (kind.in_front or valid >= HOLDS):
            # With no brackets to speak for a kind, a few valid cells are chance.
            valid *= valid >= HOLDS or form not in ("", "numbered")
            scores[kind] = valid + evidence - (1 - in_range)
            possible += [kind] if (valid if form == "numbered" else in_range) >= 0.5 else []
    if form == "numbered":
        scores[Kind.CRISP], possible = 0.9 if alone else 0.5, [*possible, Kind.CRISP]
    if not scores:
        what = "interval-valued IFS" if form == NESTED else f"{numbers.shape[1]} numbers each"
        raise InputError(f"The cells hold {what}, a kind of value that cannot be read.")
    best, *rest = sorted(scores, key=lambda kind: -scores[kind])
    rivals = {kind: round(scores[best] - scores[kind], 6) for kind in rest if kind in possible}
    # Below 0.85, no kind has both the notation and the values on its side.
    is_weak = scores[best] < 0.85 and best is not Kind.CRISP
    count = numbers.shape[1]
    if close := [kind for kind, lead in rivals.items() if lead < _LIKELY or is_weak]:
        readings = " or ".join(kind.caption for kind in (best, *close))
        cause = f"The numbers can be read as {readings} values, and the file does not say which."
        raise AmbiguousError(cause, (_answer(kind, count) for kind in (best, *close)))
    if others := [_answer(kind, count) for kind, lead in rivals.items() if lead < _CLEAR]:
        notes.add(f"The numbers were read as {best.table_caption(count)} values.", *others)
    return best


def check_named_kind(named: Kind, numbers: Floats, notes: Notes) -> Kind:
    """The kind that the headers name, unless the values speak against it."""
    own, count = Fit.of(named, numbers), numbers.shape[1]
    if own.valid >= 0.5:
        return own.kind
    others = [_answer(fit.kind, count) for fit in _fits(numbers) if fit.valid >= HOLDS]
    if own.taken < 0.5:
        cause = named.misfit(numbers[np.isfinite(numbers).all(axis=1)])
        raise AmbiguousError(cause, [*others, SEPARATE, _answer(named, count)])
    lead = f"The headers suggest {named.caption} values, but most"
    if own.in_range < 0.5:
        notes.add(f"{lead} are out of range, so no columns were paired.", _answer(named, count))
        return Kind.CRISP
    notes.add(f"{lead} break the rule for those.", *others, SEPARATE)
    return own.kind
