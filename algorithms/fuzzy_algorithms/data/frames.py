"""A DataFrame as a table, by its dtypes. Guessing from names and values is the reader's job."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from numbers import Number
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from fuzzy_algorithms.arrays import Floats, Texts, texts
from fuzzy_algorithms.data.columns import (
    NAMES_HEADER,
    NAMES_ID,
    Column,
    Role,
    as_categories,
    numbered_names,
)
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.table import Table, check_size
from fuzzy_algorithms.data.validation import faults
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.wording import one_line, some_of

if TYPE_CHECKING:
    import pandas as pd

_READ_IT = "Make the table with fuzzy_workbench.read_table(frame)."
_NUMBERS = ("floating", "integer", "mixed-integer-float", "decimal", "empty")
_WRITTEN_VALUE = re.compile(r"\s*[(\[<⟨{]+\s*-?[\d.]+\s*[,;].*[)\]>⟩}]\s*")
_BETWEEN_WORDS = re.compile(r"[\W_]+|(?<=[a-z])(?=[A-Z])")


class _Field(NamedTuple):
    """One column of the DataFrame.

    values: rows × parts, if it is an attribute. brackets: "()" or "[]" if a cell has several parts.
    """

    column: Column
    values: Floats = np.empty((0, 0))
    typos: dict[int, str] | None = None
    brackets: str = ""


def as_table(
    given: Any, kinds: Sequence[Kind] = tuple(Kind), new_rows: bool = False
) -> tuple[Table, tuple[str, ...]]:
    """A table as it is, or a DataFrame in one of `kinds`; and notes on what is not used.

    new_rows: columns will be picked by name, so those that do not fit are kept as text.
    """
    if isinstance(given, Table):
        return given, ()
    if not hasattr(given, "iloc"):
        raise InputError(
            f"Give a Table or a DataFrame, not a {type(given).__name__}. Make a table with "
            "Table.of(kind, values), or with fuzzy_workbench.read_table(path)."
        )
    frame = given.to_frame() if given.ndim == 1 else given
    check_size(*frame.shape)
    if not new_rows and len(frame) > 2 and _is_matrix(frame):
        raise InputError(f"The DataFrame's columns are its rows again, as in a matrix. {_READ_IT}")
    fields = [
        _by_dtype(Column(id, _name(name), Role.VALUES), series, new_rows)
        for id, (name, series) in enumerate(frame.items())
    ]
    kind, notes, paired = Kind.CRISP, [], _paired_kind(fields, kinds, new_rows)
    if compound := [each for each in fields if each.brackets]:
        kind = _kind_of_cells(compound, kinds)
    elif Kind.CRISP not in kinds:
        if paired is None:
            raise InputError(
                f"The DataFrame's cells are no {kinds[0].caption} values, nor do the names of its "
                f"columns say which belong together. {_READ_IT}"
            )
        kind, fields = paired
    elif paired is not None:
        notes.append(
            f"Each column is an attribute. To pair them as {paired[0].caption} values, use "
            "fuzzy_workbench.read_table(frame)."
        )
    if kind is not Kind.CRISP:
        parts = max(each.values.shape[1] for each in fields)
        fields = [_in_kind(each, kind, parts, new_rows) for each in fields]
    attributes = [each for each in fields if each.column.is_attribute]
    others = [each.column for each in fields if not each.column.is_attribute]
    if not attributes:
        raise InputError(f"No column of the DataFrame holds numbers or categories. {_READ_IT}")
    if others:
        names = some_of([column.name for column in others])
        notes.append(f"Not used, as they hold dates or text: {names}.")
    values = np.stack([each.values for each in attributes], axis=1)
    table = Table(
        kind=kind if ":" in kind else kind.fitted_to(values.reshape(-1, values.shape[2])),
        values=values,
        columns=(_names(frame.index), *(each.column for each in attributes), *others),
        typos={
            (row, at): text
            for at, each in enumerate(attributes)
            for row, text in (each.typos or {}).items()
        },
        frame_index=frame.index,
    )
    return table, tuple(notes)


def _name(key: Any) -> str:
    return " ".join(map(str, key)).strip() if isinstance(key, tuple) else str(key)


def _is_default(index: "pd.Index") -> bool:
    return index.name is None and np.array_equal(index, np.arange(len(index)))


def _is_matrix(frame: "pd.DataFrame") -> bool:
    return bool(frame.index.equals(frame.columns)) and not _is_default(frame.index)


def _names(index: "pd.Index") -> Column:
    if _is_default(index):
        return numbered_names(len(index))
    return Column(NAMES_ID, str(index.name or NAMES_HEADER), Role.NAMES, texts(map(_name, index)))


def _texts(series: "pd.Series") -> Texts:
    return texts(series.astype(object).where(series.notna(), ""))


def _by_dtype(column: Column, series: "pd.Series", new_rows: bool) -> _Field:
    import pandas as pd

    if isinstance(series.dtype, pd.CategoricalDtype):
        codes, words = series.cat.codes.to_numpy(), tuple(map(str, series.cat.categories))
        role, first = (Role.ORDERED, 1) if series.cat.ordered else (Role.CATEGORIES, 0)
        values = np.where(codes < 0, np.nan, codes.astype(float) + first)
        return _Field(replace(column, role=role, words=words), values[:, None])
    holds = pd.api.types.infer_dtype(series.dropna())
    if holds in _NUMBERS or series.isna().all():
        numbers = series.where(series.notna(), np.nan).to_numpy(float, na_value=np.nan)
        return _Field(column, numbers[:, None])
    if holds.startswith("timedelta"):
        return _Field(column, pd.to_timedelta(series).dt.total_seconds().to_numpy()[:, None])
    if holds.startswith("date") or holds == "period":
        return _Field(replace(column, role=Role.DATE, cells=_texts(series), date_order="ymd"))
    some = series.dropna().iloc[:200].tolist()
    if isinstance(some[0], pd.Interval):
        bounds = [(c.left, c.right) if isinstance(c, pd.Interval) else c for c in series]
        return _of_cells(column, bounds, series, 2, "[]")
    if isinstance(some[0], tuple | list | np.ndarray) and all(
        isinstance(part, Number) for part in some[0]
    ):
        brackets = "()" if isinstance(some[0], tuple) else "[]"
        return _of_cells(column, series.tolist(), series, len(some[0]), brackets)
    if holds != "boolean" and 2 * sum(isinstance(cell, Number) for cell in some) > len(some):
        return _of_cells(column, [(cell,) for cell in series], series, 1, "")
    if 2 * sum(bool(_WRITTEN_VALUE.fullmatch(str(cell))) for cell in some) > len(some):
        raise InputError(f"{one_line(column.name)} holds values as text. {_READ_IT}")
    cells = _texts(series)
    values, words = as_categories(cells)
    if not new_rows and len(words) == np.count_nonzero(cells != "") and holds != "boolean":
        return _Field(replace(column, role=Role.UNUSED, cells=cells))
    return _Field(replace(column, role=Role.CATEGORIES, words=words), values[:, None])


def _of_cells(
    column: Column, cells: list[Any], series: "pd.Series", parts: int, brackets: str
) -> _Field:
    """A cell that does not hold `parts` numbers is a typo."""
    values, typos = np.full((len(cells), parts), np.nan), {}
    for row in np.flatnonzero(series.notna()).tolist():
        try:
            values[row] = np.array(cells[row], float).reshape(parts)
        except (TypeError, ValueError):
            typos[row] = str(series.iloc[row])
    return _Field(column, values, typos, brackets)


def _kind_of_cells(compound: list[_Field], kinds: Sequence[Kind]) -> Kind:
    """The kind with that many parts. If several have, the brackets and valid cells decide."""
    cells, brackets = compound[0].values, compound[0].brackets
    fitting = [kind for kind in kinds if kind.part_count(cells.shape[1]) == cells.shape[1]]
    if len(kinds) > 1:
        fitting = [kind for kind in fitting if kind.in_front]
    if len(fitting) > 1:
        fitting = [kind for kind in fitting if "".join(kind.brackets) == brackets]
        cells = cells[~np.isnan(cells).any(axis=1)]
        fitting = [kind for kind in fitting if (faults(kind, cells) > 0).mean() < 0.5]
    if len(fitting) != 1:
        raise InputError(
            f"The cells of {one_line(compound[0].column.name)} do not say what kind of value they "
            "are. Make the table with fuzzy_workbench.read_table(frame, kind=...)."
        )
    return fitting[0]


def _paired_kind(
    fields: list[_Field], kinds: Sequence[Kind], new_rows: bool
) -> tuple[Kind, list[_Field]] | None:
    """The first kind whose header words account for every column of numbers."""
    numbers = [each for each in fields if each.column.role is Role.VALUES]
    words = [each for each in fields if each.column.role is not Role.VALUES]
    for kind in kinds if len(numbers) > 1 else ():
        if kind is not Kind.CRISP:
            paired, single = _paired(numbers, kind)
            if paired and (new_rows or not single):
                return kind, [*paired, *single, *words]
    return None


def _paired(numbers: list[_Field], kind: Kind) -> tuple[list[_Field], list[_Field]]:
    """The attributes that columns such as x_min and x_max make, and the columns left over."""
    count = len(kind.parts) or len(numbers)
    own = kind.header_words or kind.column_words(count)
    part_of = {word: part for part, words in enumerate(own) for word in words.split()}
    groups: dict[str, list[tuple[int, _Field]]] = defaultdict(list)
    single, implied = [], kind.implied_words.split()
    for each in numbers:
        name = each.column.name
        pieces = [piece for piece in _BETWEEN_WORDS.split(name) if piece] or [""]
        first, last = pieces[0], pieces[-1]
        if last.casefold() in part_of:
            stem = name[: name.rindex(last)].strip(" ._-([")
            groups[stem].append((part_of[last.casefold()], each))
        elif first.casefold() in part_of:
            stem = name[name.index(first) + len(first) :].strip(" ._-")
            groups[stem].append((part_of[first.casefold()], each))
        elif last.casefold() not in implied:
            single.append(each)
    paired, parts = [], len(kind.parts) or max(map(len, groups.values()), default=0)
    for stem, group in groups.items():
        group.sort(key=lambda pair: pair[0])
        members = [each for _, each in group]
        if [part for part, _ in group] != list(range(parts)):
            single += members
            continue
        values = np.hstack([each.values for each in members])
        typos = {row: text for each in members for row, text in (each.typos or {}).items()}
        values[list(typos)] = np.nan
        paired.append(_Field(replace(members[0].column, name=stem or "x1"), values, typos))
    return paired, single


def _in_kind(field: _Field, kind: Kind, parts: int, new_rows: bool) -> _Field:
    """Among cells of several parts, a number becomes an interval of no width; words are unused."""
    column, values = field.column, field.values
    if not column.is_attribute or (column.role is Role.VALUES and values.shape[1] == parts):
        return field
    if column.role is not Role.VALUES:
        first = 1 if column.role is Role.ORDERED else 0
        places = np.nan_to_num(values[:, 0] - first, nan=-1).astype(np.int64)
        cells = texts((*column.words, ""))[places]
        return _Field(replace(column, role=Role.UNUSED, cells=cells, words=()))
    if kind.is_range and values.shape[1] == 1:
        return field._replace(values=values.repeat(parts, axis=1))
    if not new_rows:
        raise InputError(f"{one_line(column.name)} holds no {kind.caption} values. {_READ_IT}")
    return _Field(replace(column, role=Role.UNUSED, cells=texts(values[:, 0])))
