"""What tells of a table's rows besides their numbers. Nothing here judges what a row is."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from fuzzy_algorithms.arrays import Bools, Floats, Ints, Texts
from fuzzy_algorithms.data.table import Table
from fuzzy_workbench.io.reading.cell_forms import is_word
from fuzzy_workbench.io.reading.decoding.grid import Grid
from fuzzy_workbench.io.reading.guessing.code_trees import Tree, tree_of
from fuzzy_workbench.io.reading.guessing.summary_names import MOST_SEARCHED

# Of the unmeasured columns: how many may hold a group, and how many a hierarchy of places.
MOST_KEYS, LEADING_KEYS = 12, 3


@dataclass(frozen=True, eq=False)
class RowClues:
    """named: the file names its objects. heading: what stands above them.

    unmeasured: the cells of each column of names, codes or words, as they stand.
    is_published: the table has a title, a source or a header of several rows, as an office's has.
    """

    table: Table
    named: bool
    heading: str
    unmeasured: Sequence[Texts]
    grid: Grid
    is_published: bool

    @cached_property
    def names(self) -> Texts:
        """The labels, where the file has no names."""
        table = self.table
        return table.objects if self.named or table.labels is None else table.labels

    @cached_property
    def measured_attributes(self) -> list[int]:
        """The attributes in use, without categories and ordered answers."""
        table = self.table
        return [at for at in table.attributes_in_use if not table.attribute_columns[at].words]

    @cached_property
    def measured(self) -> Floats:
        """The numbers of each row."""
        table, places = self.table, self.measured_attributes
        values = table.values[:, places] if len(places) < len(table.attributes) else table.values
        return values.reshape(len(table), -1)

    @cached_property
    def bold(self) -> Bools:
        """The few rows, if any, in which the workbook sets most numbers in bold."""
        if not self.grid.styles.bold:
            return np.zeros(len(self.table), bool)
        counts = self._by_row(self.grid.styles.bold)
        # A column of names or totals may be bold throughout.
        is_bold = counts - np.median(counts) >= (0.5 * self._filled).clip(min=2)
        return np.asarray(is_bold & (self._filled > 0) & (is_bold.mean() <= 0.35))

    @cached_property
    def computed(self) -> Bools:
        """The rows, if fewer than half, whose numbers are mostly formulas over other rows."""
        if not self.grid.styles.statistics:
            return np.zeros(len(self.table), bool)
        counts = self._by_row(self.grid.styles.statistics)
        is_computed = (counts > 0) & (2 * counts > self._filled)
        # A forecast is named like the years before it.
        if self.named and np.mean(numbered := [any(map(str.isdigit, x)) for x in self.names]) > 0.5:
            is_computed &= np.logical_not(numbered)
        return np.asarray(is_computed & (is_computed.mean() < 0.5))

    @cached_property
    def indents(self) -> Ints:
        """In the workbook's steps, of the first indented column that has words in every row."""
        grid, lines = self.grid, self.table.lines
        for column, indents in sorted(grid.styles.indents.items())[:3] if lines is not None else ():
            place = column - grid.corner[1]
            if 0 <= place < grid.cells.shape[1] and all(map(is_word, grid.cells[lines, place])):
                return self._by_row(indents)
        return self._by_row({})

    @cached_property
    def code_tree(self) -> Tree:
        """Of the first column that has one."""
        columns = self.unmeasured[:LEADING_KEYS] if len(self.table) <= MOST_SEARCHED else ()
        return next(filter(None, map(tree_of, columns)), {})

    @cached_property
    def _filled(self) -> Ints:
        return np.asarray(np.isfinite(self.table.values).sum(axis=(1, 2)))

    def _by_row(self, by_line: Mapping[int, int]) -> Ints:
        if self.table.lines is None or not by_line:
            return np.zeros(len(self.table), np.int64)
        return np.array([by_line.get(line, 0) for line in self.table.lines.tolist()])


def row_name(table: Table, names: Texts, row: int) -> str:
    """For a note. A bare number would be taken for a count, unless it is a year."""
    if names[row] and not re.fullmatch(r"(?!(19|20)\d\d$)\d+", names[row]):
        return str(names[row])
    return "the last row" if row == len(table) - 1 else f"row {row + 1:,}"
