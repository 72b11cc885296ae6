"""Which bad cells need the user, and which are only blanks that a run fills."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, Self

import numpy as np

from fuzzy_algorithms.arrays import Ints
from fuzzy_algorithms.data.preparation import Steps
from fuzzy_algorithms.data.repairs import blank_cells
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.methods.method_catalogue import METHODS
from fuzzy_workbench.model.edits_rows import faults_in_use
from fuzzy_workbench.model.state import State


def steps_of(state: State) -> Steps:
    """What the tab's method does about bad cells."""
    values = state.bound_values
    return _steps(state.method, **{x: str(values[x]) for x in ("invalid", "blanks") if x in values})


@cache
def _steps(method: str, **given: str) -> Steps:
    try:
        return METHODS[method].parameter_type.of(given).preparation()
    except InputError:
        return Steps()


def fills_blanks(table: Table, steps: Steps) -> bool:
    return steps.fills(table.kind) and steps.invalid != "drop"


class Word(NamedTuple):
    """A text that cannot be read, and the rows in which an attribute has it."""

    text: str
    attribute: int
    rows: list[int]


@dataclass(frozen=True, eq=False)
class Problems:
    """The cells in use that are amiss. Cells are numbered along the rows.

    words: the commonest first. others: those that need the user, but for the words.
    blanks: those that need nobody, since the run fills them.
    """

    words: list[Word]
    others: Ints
    blanks: Ints

    @classmethod
    def of(cls, table: Table, steps: Steps) -> Self:
        bad, found = faults_in_use(table) > 0, defaultdict[tuple[str, int], list[int]](list)
        for (row, at), text in table.typos.items():
            if bad[row, at]:
                found[text.strip(), at].append(row)
                bad[row, at] = False
        words = [Word(text, at, sorted(rows)) for (text, at), rows in found.items()]
        words.sort(key=lambda word: (-len(word.rows), word.rows[0], word.attribute))
        blank = bad & blank_cells(table) & fills_blanks(table, steps)
        return cls(words, np.flatnonzero(bad & ~blank), np.flatnonzero(blank))

    @property
    def count(self) -> int:
        return sum(len(word.rows) for word in self.words) + len(self.others)
