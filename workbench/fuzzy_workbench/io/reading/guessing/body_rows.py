"""Which rows under the header are no objects: units, remarks, or another table."""

import re
from functools import cached_property
from itertools import pairwise, takewhile

import numpy as np

from fuzzy_algorithms.arrays import Bools, Ints, Texts
from fuzzy_algorithms.wording import one_line
from fuzzy_workbench.io.reading.cell_forms import first_number, is_value, is_word, tidy
from fuzzy_workbench.io.reading.decoding.grid import chunks
from fuzzy_workbench.io.reading.guessing.criteria import names_directions
from fuzzy_workbench.io.reading.guessing.headers import heads_dates
from fuzzy_workbench.io.reading.guessing.profile import BLANK_WORD, stands_out
from fuzzy_workbench.io.reading.guessing.summary_names import SUMMARY_NAME
from fuzzy_workbench.io.reading.plan import WORKING, Rows
from fuzzy_workbench.model.cells import split_cell
from fuzzy_workbench.model.numbers import marks_that_fit

RULE_OR_UNIT = re.compile(r":?[-=]{3,}:?|[(\[].*[)\]]")
_FOOTNOTE = re.compile(
    r"[*†‡]|# |```|\(?\d\) |(?:sources?|notes?|abbreviations|quelle|fuente|fonte|notas?|sumber"
    r"|catatan|kaynak|źródło|источник|примечание|注|.{0,4}来源)( \d\d?)? ?[:：.]",
    re.I,
)
# Under its header SurveyMonkey names the sort of each answer, and Qualtrics its own key.
_SURVEY_ROW = re.compile(r'(Open-Ended )?Response|\{"ImportId".*')
# And Eurostat what its rows are, as in GEO (Labels).
_DIMENSION = re.compile(r"[A-Z][A-Z_\d]+ \((Labels|Codes|Libellés|Beschriftungen)\)")
_NO_NUMBER = re.compile(r"[<>≤≥] ?\d|absent$|bdl$|trace$", re.I)
TIMESTAMP = re.compile(r"\d+[-/.]\d\d?[-/.]\d+\D{1,2}\d\d?[:.]\d\d")
_IN_THOUSANDS = re.compile(r"1[ .,]?000 [^\W\d].*")
_YEARS = re.compile(r"(19|20)\d\d([-–/]((19|20)?\d\d))?")
_DATED = re.compile(r"([A-Z][a-z]{2}[- ]|\d\d?[./]\d\d?[./])?(19|20)\d\d\b")
_SAYS_YEAR = re.compile(r"\b(years?|jahr|année|año|ano|tahun|rok|yıl|год)\W*$|年", re.I)
_MEAN = re.compile(r"\d+[.,]\d{3,}")
SUBHEADING, ANOTHER_TABLE = "part of the header", "another table"
_MOST_BELOW, _MOST_GAPS, _WIDTH, _MOST_STACKED = 200, 200, 200, 10_000


def row_text(row: Texts) -> str:
    return one_line(" ".join(filter(None, map(tidy, row[:_WIDTH]))), 80)


def rows_to_skip(
    cells: Texts, filled: Bools, header: list[str], all_rows: bool, are_new: bool
) -> list[Rows]:
    """filled: the rows under the header that hold anything.

    are_new: rows to classify, which may be bad in any way and still need their place.
    """
    if len(rows := np.flatnonzero(filled)) < 2:
        return []
    body, found = _Body(cells, rows, header), {}
    may_have_parts, about_columns = not (all_rows or are_new), list[int]()
    if may_have_parts:
        about_columns = body.take(body.directions() + body.settings)
        found[WORKING] = body.take(body.past_the_last_date())
        found[ANOTHER_TABLE] = body.take(body.another_table())
    remarks = body.remarks()
    if are_new:
        remarks = [row for row in remarks if np.count_nonzero(cells[row] != "") < 2]
    found["remarks"] = body.take(remarks)
    found["repeats of the header"] = body.take(body.repeated_headers())
    subheadings = body.take(body.subheadings()) if any(header) and may_have_parts else []
    found[SUBHEADING] = sorted(about_columns + subheadings)
    if may_have_parts:
        found["section headings"] = body.take(body.section_headings())
    return [
        Rows(tuple(own), reason, tuple(row_text(cells[row]) for row in own[:50]))
        for reason, own in found.items()
        if own
    ]


def _hold_numbers(cells: Texts) -> Bools:
    values, words = (np.vectorize(test, "?")(cells).sum(axis=0) for test in (is_value, is_word))
    return np.asarray((values > 0) & (values >= words), bool)


class _Body:
    """rows: those that are filled, and not yet found to be something else."""

    def __init__(self, cells: Texts, rows: Ints, header: list[str]) -> None:
        self.cells, self.rows, self.header = cells, rows, header
        self.gaps = rows[1:][np.diff(rows) > 1]  # the rows with a blank one above them
        # An instrument may list its settings between the header and the first reading.
        self.settings = self._words_above_numbers()
        top = cells[rows[len(self.settings) :][:30], :_WIDTH]
        self.numeric = _hold_numbers(top)
        fills = np.count_nonzero(top != "", axis=1)
        # Lines of notes may outnumber a short table's rows.
        is_short = fills[:3].min() > 2 and fills[-1] == 1
        self.usual_fill = np.median(
            fills[: np.flatnonzero(fills > 1)[-1] + 1] if is_short else fills
        )

    def _words_above_numbers(self) -> list[int]:
        """Four or more rows with words in most columns of numbers, and none with a number."""
        early = self.cells[self.rows[:_MOST_BELOW], :20]
        has_numbers = (any(marks_that_fit(tidy(cell)) for cell in row) for row in early)
        count = next((at for at, has_number in enumerate(has_numbers) if has_number), 0)
        if not 3 < count < len(early) / 2 or not (numeric := _hold_numbers(early[count:])).any():
            return []
        cells = early[:count, numeric]
        words = cells[np.vectorize(is_word, "?")(cells)]
        # The same word again and again, such as "pending", stands for numbers that are missing.
        is_worded = len(words) > cells.size / 2 and len(set(words)) >= count
        return list(self.rows[:count].tolist()) if is_worded and numeric.mean() > 0.5 else []

    def take(self, rows: list[int]) -> list[int]:
        if rows:
            self.rows = np.setdiff1d(self.rows, rows, assume_unique=True)
        return rows

    def texts(self, row: int) -> Texts:
        return np.array(list(map(tidy, self.cells[row, :_WIDTH])), object)

    def count(self, row: int) -> tuple[int, int]:
        """Its values, and its words, in the columns of numbers."""
        cells = self.cells[row, :_WIDTH][self.numeric]
        return sum(map(is_value, cells)), sum(map(is_word, cells))

    def directions(self) -> list[int]:
        """A decision matrix's row of costs and benefits, which as 1 and −1 looks like data."""
        ends = np.union1d(self.rows[:4], self.rows[-4:]).tolist()
        return [row for row in ends if names_directions(self.texts(row))][:1]

    def past_the_last_date(self) -> list[int]:
        """All from notes or a row of means under a form's answers.

        Answers typed in have no date either.
        """
        late = self.rows[-_MOST_BELOW:]
        for at in range(min(3, self.cells.shape[1])):
            dated = [bool(TIMESTAMP.match(tidy(cell))) for cell in self.cells[late, at]]
            end = sum(dated)
            if 9 < end < len(late) and all(dated[:end]):
                texts = self.texts(late[end])
                is_computed = any(SUMMARY_NAME.fullmatch(x) or _MEAN.fullmatch(x) for x in texts)
                fills = np.count_nonzero(self.cells[late[end:], :_WIDTH] != "", axis=1)
                are_notes = late[end] in self.gaps and np.median(fills) < self.usual_fill / 2
                is_working = are_notes or (is_computed and not any(texts[:5]))
                return list(late[end:].tolist()) if is_working else []
        return []

    def another_table(self) -> list[int]:
        """All from the first new header past a gap, or from the same header over the same names."""
        repeats = self.repeated_headers()
        for row in sorted(repeats[:1] + self._corners[:1]):
            at = int(np.searchsorted(self.rows, row))
            names = self._names(0, min(at, 20))
            are_distinct = len(names) > 0.8 * min(at, 20) - 3
            if at > 2 and are_distinct and 2 * len(names & self._names(at, at + 40)) > len(names):
                return self._from_its_title(at)
        if matrix := self._matrix_below(repeats):
            return matrix
        for gap in self.gaps[:_MOST_GAPS].tolist():
            at = int(np.searchsorted(self.rows, gap))
            for row, below in pairwise(self.rows[at : at + 4].tolist()):
                (values, words), corner = self.count(row), tidy(self.cells[row, 0])
                if self._repeats_header(row):
                    break
                if at > 2 and row in self._corners:
                    return list(self.rows[at:].tolist())
                if values or self._is_like_an_object(row):
                    break
                is_heading = words > 1 or (words and corner == self.header[0])
                if at > 2 and is_heading and any(map(is_value, self.texts(below))):
                    return list(self.rows[at:].tolist())
        return []

    def _matrix_below(self, repeats: list[int]) -> list[int]:
        """All from the header's repeat, where rows that are named like the columns follow it."""
        # A table that is itself a matrix may repeat its header on a new page.
        is_matrix = tidy(self.cells[self.rows[0], 0]) in filter(None, self.header)
        for row in () if is_matrix else repeats[:3]:
            at = int(np.searchsorted(self.rows, row))
            names = {tidy(cell) for cell in self.cells[self.rows[at + 1 : at + 3], 0]}
            if at > 2 and len(names.intersection(filter(None, self.header))) == 2:
                return self._from_its_title(at)
        return []

    def _from_its_title(self, at: int) -> list[int]:
        """The rows from place `at` on, with the short lines that a gap sets off above them."""
        start = at
        while at > 2 and 2 * np.count_nonzero(self.texts(self.rows[at - 1])) <= self.usual_fill:
            at -= 1
            is_lone = not any(self.texts(self.rows[at])[1:])
            start = at if self.rows[at] in self.gaps or (is_lone and start == at + 1) else start
        return list(self.rows[start:].tolist())

    @cached_property
    def _corners(self) -> list[int]:
        """Early rows that start with the header's first word, unless that names a group."""
        rows = self.rows[:_MOST_STACKED] if is_word(self.header[0]) else self.rows[:0]
        again = rows[self.cells[rows, 0] == self.header[0]]
        return list(again.tolist()) if 8 * len(again) < len(rows) else []

    def _names(self, start: int, stop: int) -> set[tuple[str, ...]]:
        """The words in each of these rows that has numbers too."""
        rows = (row for row in self.rows[max(0, start) : stop][:2000] if self.count(row)[0])
        return {names for row in rows if any(names := tuple(self.texts(row)[~self.numeric]))}

    def remarks(self) -> list[int]:
        """Comments anywhere, and all below the last row of data from the first sign of a remark."""
        found: list[tuple[int, bool]] = []
        for row in self.rows[::-1][:_MOST_BELOW].tolist():
            texts, (values, words) = self.texts(row), self.count(row)
            first, fill = next(filter(None, texts), "") + " ", np.count_nonzero(texts != "")
            is_noted = bool(_FOOTNOTE.match(first)) and (self.numeric.any() or len(first) > 2)
            is_thin = fill < self.usual_fill / 2 or (fill == 1 < self.usual_fill)
            # A legend may explain a 0, in the first column.
            is_legend = is_thin and values == 1 and is_value(first) and len(row_text(texts)) > 40
            is_data = values and not (is_legend or first.startswith("# "))
            if is_data or not (is_noted or is_thin or words):
                break
            # Above a remark, a few words are enough.
            longest = 2 if found and found[-1][1] else 5
            is_prose = is_thin and (len(first.split()) > longest or not first[:1].isalnum())
            is_spread = words > 0 and fill < 0.75 * self.usual_fill
            found.append((row, bool(is_noted or is_prose or is_spread or row in self.gaps)))
        start = max((at + 1 for at, (_, is_sign) in enumerate(found) if is_sign), default=0)
        below = {row for row, _ in found[:start]} if start < len(self.rows) else set()
        return sorted(below.union(self._comments()))

    @cached_property
    def _lone_cells(self) -> list[tuple[int, int, str]]:
        """The row, column and text of each cell that is alone in its row."""
        if len(self.header) < 2:
            return []
        rows = self.rows[(self.cells[:, -1] == "")[self.rows]]
        filled = self.cells[rows, :_WIDTH] != ""
        lone = filled.sum(axis=1) == 1
        places = zip(rows[lone].tolist(), filled[lone].argmax(axis=1).tolist(), strict=True)
        return [(row, at, tidy(self.cells[row, at])) for row, at in places]

    def _comments(self) -> list[int]:
        marks = "# ", "```"
        return [row for row, at, text in self._lone_cells if at == 0 and text.startswith(marks)]

    def section_headings(self) -> list[int]:
        """Words alone in their row: where the objects have a number, or as in "of which:"."""
        rows = [
            row
            for row, at, text in self._lone_cells
            if is_word(text) and (self.numeric[at] or text.endswith((":", "：")))
        ]
        return list(self.rows[np.isin(self.rows, rows)].tolist()) if self.usual_fill > 2 else []

    def repeated_headers(self) -> list[int]:
        last = next((at for at in range(len(self.header))[::-1] if is_word(self.header[at])), None)
        if last is None or len(self.header) < 2:
            return []
        cells, name = self.cells[:, last], self.header[last]
        alike = [part.start + np.flatnonzero(cells[part] == name) for part in chunks(len(cells))]
        rows = np.unique(np.concatenate([*alike, self.gaps[:_MOST_GAPS]]))
        return list(filter(self._repeats_header, rows[np.isin(rows, self.rows)].tolist()))

    def _repeats_header(self, row: int) -> bool:
        pairs = zip(self.texts(row), self.header, strict=False)
        return all(cell.casefold() == name.casefold() for cell, name in pairs)

    def _is_like_an_object(self, row: int) -> bool:
        """Its words stand for numbers, as <5 does, or recur; or it is named like the others."""
        texts, others = self.texts(row), self.cells[np.setdiff1d(self.rows[3:60], row), :_WIDTH]
        again = (others == self.cells[row, :_WIDTH]).any(axis=0) & (texts != "")
        if 2 * np.count_nonzero(again) > np.count_nonzero(texts != ""):
            return True
        names = list(map(tidy, others[:, 0]))
        is_in_series = (
            not self.numeric[0] and stands_out("", names) and not stands_out(texts[0], names)
        )
        stand_ins = sum(
            bool(_NO_NUMBER.match(x) or BLANK_WORD.fullmatch(x)) for x in texts[self.numeric]
        )
        return is_in_series or 2 * stand_ins > self.numeric.sum()

    def subheadings(self) -> list[int]:
        """The rows at either end that rule the header off, number it, or give units in words."""
        if len(self.rows) < 3:
            return []
        ends = sorted({*self.rows[:3].tolist(), *self.rows[-3:].tolist()})
        found = [row for row in ends if self._is_subheading(row)]
        if self._numbers_the_columns(first := int(self.rows[0])):
            found.append(first)
        found += self._series_facts()
        found += filter(self._dates_the_columns, self.rows[:2].tolist())
        found += self._merged_headings()
        # Qualtrics puts the questions' text above its keys.
        keyed = [row for row in self.rows[:2] if tidy(self.cells[row, 0]).startswith('{"ImportId')]
        return sorted({*found, *([first] if keyed else [])})

    def _merged_headings(self) -> list[int]:
        """A heading that is merged down fills each of its rows.

        So does a group called as its column is, such as Treatment: several rows, all of numbers.
        """
        at = next((at for at, name in enumerate(self.header) if name), 0)
        top = self.rows[:7].tolist() if is_word(self.header[at]) else []
        rows = list(takewhile(lambda row: self.cells[row, at] == self.header[at], top))
        is_worded = sum(self.count(row)[1] for row in rows) >= len(rows)
        is_heading = is_worded or rows == self._corners[:1]
        return rows if is_heading and len(rows) < min(7, len(self.rows) / 3) else []

    def _is_subheading(self, row: int) -> bool:
        texts, (values, words) = self.texts(row), self.count(row)
        filled = list(filter(None, texts))
        # pandas writes the name of its index on a row of its own.
        is_lone = row in self.rows[:2] and len(filled) == 1 < self.usual_fill
        if is_lone and heads_dates(texts[0], map(tidy, self.cells[self.rows[2:7], 0])):
            return True
        if row == self.rows[0] and all(map(_DIMENSION.fullmatch, filled)):
            return True
        if row in self.rows[:2] and 2 * sum(bool(_SURVEY_ROW.fullmatch(x)) for x in filled) > 2:
            return not values
        if row == self.rows[0] and not values and self._heads_answers(row):
            return True
        # Among many headings, one such as "01 Tea" may pass for a value.
        has_number = any(marks_that_fit(text) for text in texts[self.numeric])
        # A unit such as "1000 t" is a word.
        thousands = sum(bool(_IN_THOUSANDS.fullmatch(text)) for text in texts[self.numeric])
        if words and thousands == values:
            values, words = 0, words + thousands
        if has_number or 10 * values > words or self._is_like_an_object(row):
            return False
        is_rule = all(map(RULE_OR_UNIT.fullmatch, filled))
        is_unnamed = row == self.rows[0] and not (self.numeric.all() or any(texts[~self.numeric]))
        return words > 1 or is_rule or (is_unnamed and bool(self.numeric.any()))

    def _heads_answers(self, row: int) -> bool:
        """Nearly all its words are unlike the few answers that the other rows give.

        So are those of somebody who alone ticks the lowest box throughout, but they hardly vary.
        """
        below = [set(each) for each in self.cells[self.rows[1:200], :_WIDTH].T.tolist()]
        closed = [
            (cell, answers)
            for cell, answers in zip(self.cells[row], below, strict=False)
            if 1 < len(answers) <= min(8, len(self.rows) / 3) and is_word(cell)
        ]
        given = sum(cell in answers for cell, answers in closed)
        return len(closed) > max(7, 10 * given) and len({cell for cell, _ in closed}) > 3

    def _series_facts(self) -> list[int]:
        """Rows such as Unit and Frequency, above rows that each start with a year or a date."""
        is_dated = [bool(_DATED.match(tidy(x))) for x in self.cells[self.rows[:40], 0]]
        facts = self.rows[: is_dated.index(True) if any(is_dated[:15]) else 0].tolist()
        bare = sum(not self.count(row)[0] for row in facts)
        is_series = self.numeric.any() and all(is_dated[len(facts) :])
        return facts if is_series and 2 * bare > len(facts) > 2 else []

    def _dates_the_columns(self, row: int) -> bool:
        """A year, or a span of them, over each column of other numbers."""

        def years(at: int) -> float:
            cells = self.texts(at)[self.numeric]
            return float(np.mean([bool(_YEARS.fullmatch(x)) for x in filter(is_value, cells)] or 0))

        # A name makes it an object, unless it says "year" or is the heading that the header lacks.
        name, count = self.texts(row)[0], self.count(row)[0]
        is_object = name and not _SAYS_YEAR.search(name) and (self.header[0] or count <= 4)
        if is_object or count <= 3 or years(row) < 1:
            return False
        # Over other ranges, spans of years are the first object's intervals.
        below = self.texts(self.rows[2])[self.numeric]
        are_ranges = any(split_cell(text)[0] == "range" for text in below)
        return not are_ranges and max(map(years, self.rows[2:9])) < 0.3

    def _numbers_the_columns(self, row: int) -> bool:
        """(1), (2), (3), which a spreadsheet turns into −1, −2, −3; even over the names."""
        texts = self.texts(row)
        numbers = [abs(first_number(text)) for text in texts if text]
        is_over_words = any(texts[~self.numeric]) or texts[0].startswith("(")
        # A respondent who ranks 1, 2, 3, 4, 5 may lack a comment, but not the name that all have.
        are_named = (self.cells[self.rows[1:6], :_WIDTH] != "").all(axis=0) & ~self.numeric
        lacks_a_name = are_named[:3].any() and len(numbers) > 4 and numbers[0] < 10
        is_apart = len(numbers) > 2 and (is_over_words or lacks_a_name)
        return is_apart and all(b - a == 1 for a, b in pairwise(numbers))
