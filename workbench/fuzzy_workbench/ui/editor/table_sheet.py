"""A table as the editor shows it."""

from collections.abc import Sequence

import numpy as np

from fuzzy_algorithms.arrays import Floats
from fuzzy_algorithms.data.columns import Role
from fuzzy_algorithms.data.dates import ORDERS, parse_date
from fuzzy_algorithms.data.kinds.kind import Fault
from fuzzy_algorithms.data.preparation import Prepared
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.data.validation import cause, faults
from fuzzy_algorithms.wording import number_text, one_line
from fuzzy_workbench.model.decimal_comma import prose_with_mark, with_mark
from fuzzy_workbench.model.edits import field_text
from fuzzy_workbench.model.edits_roles import role_of
from fuzzy_workbench.model.pasting import typo_part
from fuzzy_workbench.ui.editor.sheet import HEADER, Sheet, Tone
from fuzzy_workbench.ui.widgets.number_box import decimal_mark

FILLED = "Each run fills blanks from similar rows, or leaves out a row or column with too many."
_ROWS_FOR_RANGE = 4000
_CAPTIONS = {Role.VALUES: "number", Role.CATEGORIES: "category", Role.UNUSED: "left out"}
_REPAIRED: dict[int, str] = {
    Fault.REVERSED: "Repaired: its bounds were swapped.",
    Fault.SUM_ABOVE_ONE: "Repaired: its degrees were rescaled to a sum of 1.",
    Fault.WRONG_SIGN: "Repaired: its signs were put right.",
    Fault.BLANK: "Repaired: a blank was filled from the column.",
}


class TableSheet(Sheet):
    def __init__(
        self, table: Table, glyphs: bool = False, run: Prepared | None = None, fills: bool = False
    ) -> None:
        """run: the table as the last analysis of it saw it. fills: whether that fills blanks."""
        self.table, self.glyphs, self.run, self.fills = table, glyphs, run, fills
        self.mark = decimal_mark()
        self._extreme = set() if run is None else run.extreme_in_source
        self.header, self.row_count = table.header, len(table)
        self.narrowest = min(3 + 4 * table.parts, 30)
        self._ranges: dict[int, tuple[float, float]] = {}

    def text(self, row: int, column: int, digits: int | None = None) -> str:
        text = field_text(self.table, row, column, digits)
        is_value = self._holds_values(column) and (row, column - 1) not in self.table.typos
        return with_mark(text, self.mark) if is_value else text

    def role(self, column: int) -> str:
        table, role = self.table, role_of(self.table, column)
        if role is Role.VALUES and table.kind.brackets[0]:
            return table.caption
        return _CAPTIONS.get(role, role)

    def is_numeric(self, column: int) -> bool:
        return self.table.parts == 1 and self._holds_values(column)

    def _holds_values(self, column: int) -> bool:
        return self.table.columns[column].role is Role.VALUES

    def tones(self, rows: range, column: int) -> list[Tone]:
        table, at = self.table, column - 1
        usual = self.header_tone(column)
        tones = [usual] * len(rows)
        if table.columns[column].is_attribute and usual is Tone.PLAIN:
            if table.repairs is not None:
                for place in np.flatnonzero(table.repairs[rows.start : rows.stop, at]).tolist():
                    tones[place] = Tone.REPAIRED
            for place, row in enumerate(rows if self._extreme else ()):
                tones[place] = Tone.EXTREME if (row, at) in self._extreme else tones[place]
            found = faults(table.kind, table.values[rows.start : rows.stop, at])
            for place in np.flatnonzero(found).tolist():
                if self._is_filled(rows[place], at):
                    tones[place] = Tone.FILLED
                else:
                    tones[place] = Tone.BAD if self.text(rows[place], column) else Tone.BLANK
        return [
            Tone.LEFT_OUT if row in table.left_out_rows else tone
            for row, tone in zip(rows, tones, strict=True)
        ]

    def _is_filled(self, row: int, at: int) -> bool:
        table = self.table
        return self.fills and (row, at) not in table.typos and np.isnan(table.values[row, at]).any()

    def header_tone(self, column: int) -> Tone:
        if column - 1 in self.table.left_out_attributes:
            return Tone.LEFT_OUT
        if (role := self.table.columns[column].role) in (Role.DATE, Role.UNUSED):
            return Tone.UNUSED
        return Tone.ASIDE if role is Role.LABEL else Tone.PLAIN

    def bars(self, rows: range, column: int) -> Floats | None:
        if not (self.glyphs and self._holds_values(column)):
            return None
        kind, at = self.table.kind, column - 1
        cells = self.table.values[rows.start : rows.stop, at].clip(-1e300, 1e300)
        if not kind.in_degrees:
            low, high = self._range(at)
            cells = (cells.clip(low, high) - low) / (high - low or 1)
        return kind.bars(cells)

    def is_against(self, bar: int) -> bool:
        return bar in self.table.kind.bars_against

    def _range(self, at: int) -> tuple[float, float]:
        """Of the rows in use, such as all but a total; of evenly spaced ones in a long table."""
        if at not in self._ranges:
            spaced = range(0, self.row_count, 1 + self.row_count // _ROWS_FOR_RANGE)
            rows = [row for row in spaced if row not in self.table.left_out_rows]
            some = self.table.values[rows, at]
            some = some[faults(self.table.kind, some) == 0]
            self._ranges[at] = (some.min(), some.max()) if some.size else (0, 0)
        return self._ranges[at]

    def help(self, row: int, column: int) -> str:
        table, at = self.table, column - 1
        lines = [one_line(super().help(row, column), 400)]
        own = table.columns[column]
        if own.role is Role.LABEL:
            lines.append("The label: a known class, never used as an attribute.")
        elif row == HEADER and at in table.categories:
            lines.append("Category")
        elif row == HEADER and at in table.orders:
            lines.append(one_line(f"Ordered answers: {' < '.join(own.words)}", 400))
        elif row != HEADER and own.is_attribute:
            if self._is_filled(row, at):
                lines.append(f"Blank. {FILLED}")
            elif (row, at) in table.typos:
                lines = [f"Bad cell: {cause(table, row, at)}."]
            elif problem := cause(table, row, at):
                lines = [f"Bad cell: {prose_with_mark(problem, self.mark)}."]
            elif (row, at) in self._extreme:
                lines.append("Far from the rest of its column, so its row counts as an outlier.")
            elif remark := table.kind.remark(table.values[row, at]):
                lines.append(prose_with_mark(remark, self.mark))
            if table.repairs is not None and (fault := int(table.repairs[row, at])):
                lines.append(_REPAIRED[fault])
        for word, number in own.substitutes.items() if row == HEADER else ():
            lines.append(
                f"“{one_line(word)}” is read as {with_mark(number, self.mark) or 'blank'}."
            )
        if order := own.date_order:
            date = None if row == HEADER else parse_date(self.text(row, column), order)
            lines.append(f"{date.day} {date:%B %Y}" if date else f"Dates: {ORDERS[order].lower()}")
        if row in table.left_out_rows or role_of(table, column) in (Role.DATE, Role.UNUSED):
            lines.append("Left out of the analysis.")
        return "\n".join(lines).strip()


class PartsSheet(Sheet):
    """Some fields of a table, with a column for each part of a value."""

    def __init__(self, table: Table, fields: Sequence[int]) -> None:
        self.table, self.row_count, self.mark = table, len(table), decimal_mark()
        widths = {at: table.parts if table.columns[at].is_attribute else 1 for at in fields}
        self._places = [(at, part) for at in fields for part in range(widths[at])]
        self.header = [""] * len(self._places)

    def text(self, row: int, column: int, digits: int | None = None) -> str:
        table, (field, part) = self.table, self._places[column]
        if not table.columns[field].is_attribute or field - 1 in table.words:
            return field_text(table, row, field)
        if (typo := table.typos.get((row, field - 1))) is not None:
            return typo_part(typo, part, table.parts)
        return with_mark(number_text(table.values[row, field - 1, part], digits), self.mark)
