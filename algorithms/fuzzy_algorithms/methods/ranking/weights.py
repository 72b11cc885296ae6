"""The weights of a ranking: a share for each attribute, or a fuzzy cell for each."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from fuzzy_algorithms.arrays import Floats
from fuzzy_algorithms.core.parameters import Language, Shape, Spec, declare
from fuzzy_algorithms.data.attribute_weights import shares, weights_by_column
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.notation import BRACKETED, numbers_in, value_text
from fuzzy_algorithms.data.preparation import Prepared
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.data.validation import faults
from fuzzy_algorithms.errors import InputError, Remedy
from fuzzy_algorithms.measures.entropies import weights_from_entropy
from fuzzy_algorithms.measures.entropy_catalogue import entropies_for
from fuzzy_algorithms.methods.ranking.cells import best_and_worst, ratio

OWN, SHANNON = "own", "shannon"
WEIGHTINGS = {OWN: "Set by hand", SHANNON: "Shannon entropy"}
_CRISP = Spec(
    Shape.NUMBERS, (), "Attribute weights", "", (0, np.inf), refit=False, refers_to="attributes"
)
_NESTED = re.compile(r"[(<⟨]\s*\[(.*?)\]\s*([,;]\s*)\[(.*?)\]\s*[)>⟩]")


def crisp_or_fuzzy_weights() -> Any:
    about = (
        "One number per attribute, names with theirs as in “price=2”, or one cell each as in "
        "“(0.5, 0.45); (0.85, 0.1)”. Raising one makes it count for more. Blank weighs all alike."
    )
    spec = replace(_CRISP, shape=Shape.WEIGHTS, help=about, language=Language(_parsed_weights, str))
    return declare(spec)


def _parsed_weights(given: Any) -> Any:
    """Numbers as any method takes them; or cells, as in "(0.5, 0.45); (0.85, 0.1)"."""
    cells = given
    if isinstance(given, str) and "=" not in given:
        flat = _NESTED.sub(r"(\1\2\3)", given.replace("−", "-"))
        if len(written := BRACKETED.findall(flat)) < 2:
            # As a paper prints them, in one pair of brackets; or as a spreadsheet copies them.
            cells = given = numbers_in(given.replace("%", "")) or given
        elif not BRACKETED.sub("", flat).strip(" ,;\t\r\n"):
            cells = list(map(numbers_in, written))
    try:
        array = np.array(list(cells.values()) if isinstance(cells, Mapping) else cells, float)
    except (TypeError, ValueError):
        array = np.empty(0)
    if array.ndim != 2 or not (array.size and np.isfinite(array).all()):
        try:
            return _CRISP.coerce("weights", given)
        except InputError as error:
            raise InputError(
                f"{error.cause} Fuzzy ones are cells: (0.5, 0.4); (0.8, 0.1)."
            ) from None
    found = tuple(map(tuple, array.tolist()))
    return dict(zip(map(str, cells), found, strict=True)) if isinstance(cells, Mapping) else found


def weightings_for(kind: Kind) -> dict[str, str]:
    """Their titles, by name."""
    own = {OWN: WEIGHTINGS[OWN]} if kind.in_degrees else WEIGHTINGS
    return own | {key: each.title for key, each in entropies_for(kind).items()}


def entropy_weights(table: Table, entropy: str) -> Floats:
    """Shannon's entropy is taken over each row's share of a column's total."""
    if entropy != SHANNON:
        return weights_from_entropy(table, entropy)
    sizes = table.values.mean(axis=2)
    if table.kind.in_degrees or sizes.min() < 0:
        cause = "Shannon's entropy needs amounts: no degrees, and nothing negative."
        raise InputError(cause, [Remedy("weighting", OWN, "Set the weights by hand")])
    relative = ratio(sizes, sizes.mean(axis=0), 1)
    divergence = (relative * np.log(np.where(relative > 0, relative, 1))).sum(axis=0).clip(0)
    divergence[np.ptp(sizes, axis=0) == 0] = 0
    return shares(divergence if divergence.any() else None, len(divergence))


def weights_in_use(prepared: Prepared, given: Any) -> Floats:
    """Shares that sum to 1, or a cell for each attribute, scaled to reach at most 1."""
    table, kind = prepared.table, prepared.table.kind
    by_column = weights_by_column(prepared.source, given or {})
    own = [by_column[column] for column in prepared.columns]
    if not any(map(np.ndim, own)):
        return shares(own, len(own))
    if table.parts == 1:
        raise InputError("Plain numbers take plain weights, such as 0.5, 0.3, 0.2.")
    are_alike = len(set(map(np.shape, own))) == 1
    cells = kind.from_written(np.array(own)) if are_alike else np.zeros((0, 0))
    is_negative = not kind.in_degrees and (cells < 0).any()
    if cells.shape != table.values.shape[1:] or faults(kind, cells).any() or is_negative:
        like = value_text(kind, kind.example_cell(table.parts))
        raise InputError(f"Each fuzzy weight must be a valid {table.caption} value, like {like}.")
    cells /= max(1, cells.max())
    shares(levels(kind, cells), len(cells))  # raises if every weight is the worst cell
    return cells


def levels(kind: Kind, weights: Floats) -> Floats:
    """Each weight from 0 to 1. For a cell, how far it lies from the worst towards the best."""
    if weights.ndim == 1:
        return weights
    best, worst = best_and_worst(kind, weights.shape[1])
    direction = best - worst
    return ((kind.coordinates(weights) - worst) @ direction / (direction @ direction)).clip(0, 1)


def with_weight_at(kind: Kind, weights: Floats, column: int, level: float) -> Floats:
    """With one weight at `level`. Other shares keep their proportions, and other cells stay."""
    found = weights.copy()
    if weights.ndim == 1:
        if len(weights) > 1:
            found[column] = 0
            if not found.any():
                found[np.arange(len(weights)) != column] = 1
            found *= (1 - level) / found.sum()
            found[column] = level
    elif level != (now := levels(kind, weights)[column]):
        best, worst = best_and_worst(kind, weights.shape[1])
        end, step = (best, (level - now) / (1 - now)) if level > now else (worst, 1 - level / now)
        point = kind.coordinates(weights[column])
        found[column] = kind.from_coordinates(point + step * (end - point))
    return found
