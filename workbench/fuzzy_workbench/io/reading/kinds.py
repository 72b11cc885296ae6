"""Decides the decimal mark and the kind of table, and asks where two readings both hold."""

import re
from collections import Counter

import numpy as np

from fuzzy_algorithms.arrays import Floats
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.kinds.ifs import TRIPLE_TOLERANCE
from fuzzy_algorithms.data.validation import faults
from fuzzy_workbench.io.reading.columns import Column, is_value
from fuzzy_workbench.io.reading.options import ReadOptions, question
from fuzzy_workbench.model.cells import split_cell
from fuzzy_workbench.model.numbers import marks_that_fit, plain

# A reading holds if this share of the cells obeys its rule: the rest are marked as bad cells.
HOLDS = 0.8
_CAPTIONS = {
    "ifs": "IFS values (μ, ν)",
    "interval": "Intervals [lower, upper]",
    "mpolar": "m-polar degrees",
    "crisp": "Separate numbers",
}


def guess_decimal(columns: list[Column], options: ReadOptions, separator: str | None) -> str | None:
    """None if no sampled number has a mark: each cell must then show its own."""
    cells = [plain(c) for column in columns for c in column.sample if isinstance(c, str)]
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
        raise question(cause, "decimal", ["point", "comma"])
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


def share_valid(kind: Kind, values: Floats) -> float:
    """The share of the complete cells (cells × parts) that obey the kind's rule."""
    values = values[np.isfinite(values).all(axis=1)]
    return float(np.mean(faults(kind, values) == 0)) if len(values) else 1.0


def guess_kind(values: Floats, form: str, options: ReadOptions, alone: bool = False) -> Kind:
    """`values`: cells × parts. `form`: their notation, or "numbered" for columns x_1, x_2, …

    alone: the numbered columns make one attribute only, as ordinary variables would.
    """
    kinds = _candidates(values[np.isfinite(values).all(axis=1)], form)
    if form == "numbered" and alone and kinds != [Kind.INTERVAL]:
        kinds = list(dict.fromkeys([*kinds, Kind.CRISP]))
    if len(kinds) == 1:
        return kinds[0]
    readings = " or ".join(kind.caption for kind in kinds)
    cause = f"The numbers can be read as {readings} values, and the file does not say which."
    raise question(cause, "kind", {kind: _CAPTIONS[kind] for kind in kinds})


def _candidates(values: Floats, form: str) -> list[Kind]:
    degrees = share_valid(Kind.MPOLAR, values)
    if values.shape[1] != 2:
        if form == "numbered" and degrees < HOLDS:
            return [Kind.CRISP]
        if values.shape[1] != 3 or not len(values):
            return [Kind.MPOLAR]
        whole = np.mean(np.abs(values.sum(axis=1) - 1) <= TRIPLE_TOLERANCE)
        if whole == 1 and form != "numbered":
            return [Kind.IFS]
        return [Kind.IFS, Kind.MPOLAR] if whole >= HOLDS else [Kind.MPOLAR]
    ifs, ordered = share_valid(Kind.IFS, values), share_valid(Kind.INTERVAL, values)
    if form in ("±", "range") or (form == "[]" and (ordered >= 0.5 or ifs < HOLDS)):
        return [Kind.INTERVAL]
    if form in ("()", "<>") and ifs >= (0.5 if form == "()" else HOLDS):
        return [Kind.IFS]
    if degrees < 0.5:
        return [Kind.CRISP if form == "numbered" and ordered < HOLDS else Kind.INTERVAL]
    holding = [
        kind for kind, share in ((Kind.IFS, ifs), (Kind.INTERVAL, ordered)) if share >= HOLDS
    ]
    if form in ("", "numbered") and holding:
        return holding
    if form in ("<>", "numbered") and ifs < 0.5:
        return [Kind.MPOLAR]
    return [Kind.IFS, Kind.INTERVAL, Kind.MPOLAR]
