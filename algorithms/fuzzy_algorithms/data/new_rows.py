"""Another table's rows, made ready as those of a fitted table were."""

import warnings
from dataclasses import replace
from importlib import import_module
from typing import Any

import numpy as np

from fuzzy_algorithms.arrays import Floats, Texts, texts
from fuzzy_algorithms.data.blanks import filled_values
from fuzzy_algorithms.data.converting_alike import converted_like, kind_of_new_rows
from fuzzy_algorithms.data.preparation import Prepared, Steps, prepare
from fuzzy_algorithms.data.repairs import blank_cells
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.data.wild_cells import wild_cells
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.wording import count_of, one_line, some_of

_MOST_DONORS = 5000


def as_table(given: Any, **options: Any) -> Table:
    """A table as it is; a DataFrame as the program's reader takes it, with these options."""
    if isinstance(given, Table):
        return given
    if not hasattr(given, "iloc"):
        raise InputError(
            f"Give a Table or a DataFrame, not a {type(given).__name__}. Make a table with "
            "Table.of(kind, values), or with fuzzy_workbench.read_table(path)."
        )
    # The one call upwards: guessing the columns' roles is the reader's job, and is done once.
    table: Table = import_module("fuzzy_workbench").read_table(given, **options)
    return table


def as_new_rows(fitted: Table, given: Any) -> Table:
    """As `as_table`, in the kind of `fitted` or in one that it was converted from."""
    if isinstance(given, Table):
        return given
    with warnings.catch_warnings(action="ignore"):
        kind = kind_of_new_rows(fitted, lambda kind: as_table(given, kind=kind))
    return as_table(given, kind=kind)


def prepare_like(fitted: Prepared, new: Table, steps: Steps) -> Prepared:
    """Nothing is learnt from `new`: limits and fillings come from the fitted rows."""
    given, new = new, converted_like(fitted.table, new)
    matched, known = with_attributes_of(fitted.table, new), fitted.table
    blank = blank_cells(matched) & (steps.fill_blanks and not known.kind.in_degrees)
    sparse = 2 * np.isnan(matched.values).all(axis=2).sum(axis=1) > len(known.attributes)
    sparse &= blank.any(axis=1)
    blank[sparse], values, wild, notes = False, matched.values, None, list[str]()
    notes += new.conversion_notes
    if fitted.limits is not None:
        wild = wild_cells(values, fitted.limits)
        values = values.clip(fitted.limits[:, :1], fitted.limits[:, 1:])
    if len(gappy := np.flatnonzero(blank.any(axis=1))):
        donors = known.values[:: 1 + len(known) // _MOST_DONORS]
        both = Table.of(known.kind, np.concatenate([donors, values[gappy]]))
        gaps = np.vstack([np.zeros(donors.shape[:2], bool), blank[gappy]])
        both, values = replace(both, categories=matched.categories), values.copy()
        values[gappy] = filled_values(both, gaps, lambda done: None, len(donors))[len(donors) :]
        notes.append(f"Filled {count_of(int(blank.sum()), 'blank cell')} from the fitted rows.")
    left_out = new.left_out_rows | set(np.flatnonzero(sparse).tolist())
    ready = prepare(replace(matched, values=values, left_out_rows=left_out), steps.invalid)
    rows = ready.rows
    return replace(
        ready,
        source=given if given.row_ids is new.row_ids else new,
        notes=(*(note for note in ready.notes if note.startswith("Left out")), *notes),
        filled=blank[rows] if len(gappy) else None,
        wild=None if wild is None else wild[rows],
    )


def with_attributes_of(known: Table, new: Table) -> Table:
    """`new` with just the attributes of `known`, matched by name, whatever role they had there."""
    if not new.has_cells_like(known):
        raise InputError(f"They must be {known.caption} values, but are {new.caption}.")
    new = replace(new, kind=known.kind)
    if new.attributes == known.attributes and not (new.categories or known.categories):
        return replace(new, left_out_attributes=frozenset())
    found = [_column_named(new, name) for name in known.attributes]
    if missing := [name for name, at in zip(known.attributes, found, strict=True) if at is None]:
        raise InputError(f"Attributes are matched by name, and they lack {some_of(missing)}.")
    values, categories = np.empty((len(new), *known.values.shape[1:])), {}
    typos: dict[tuple[int, int], str] = {}
    for column, (name, source) in enumerate(zip(known.attributes, found, strict=True)):
        if column in known.categories:
            words = _words(new, source)
            values[:, column, 0], categories[column] = _coded(words, known.categories[column])
        elif isinstance(source, int) and source not in new.categories:
            values[:, column] = new.values[:, source]
            typos |= {(row, column): t for (row, at), t in new.typos.items() if at == source}
        else:
            values[:, column] = _numbers(_words(new, source), name)[:, None]
    return replace(
        new,
        values=values,
        attributes=known.attributes,
        attribute_ids=(),
        categories=categories,
        typos=typos,
        repairs=None,
        true_centers=None,
        left_out_attributes=frozenset(),
    )


def has_column(table: Table, name: str) -> bool:
    return _column_named(table, name) is not None


def _column_named(table: Table, name: str) -> int | Texts | None:
    """An attribute's position, or the text of a column that was given another role."""
    columns: list[tuple[str, Any]] = [(each, at) for at, each in enumerate(table.attributes)]
    if table.parts == 1:
        columns += [(each.name, each.cells) for each in table.unused]
        columns += [(table.object_header, table.objects)]
        columns += [(table.label_header, table.labels)] * (table.labels is not None)
    for spelling in (str, lambda text: "".join(text.split()).casefold()):
        found = [cells for header, cells in columns if spelling(header) == spelling(name)]
        if len(found) > 1:
            raise InputError(f"They have more than one column named {one_line(name)}.")
        if found:
            return found[0]
    return None


def _words(table: Table, source: Any) -> Texts:
    if not isinstance(source, int):
        return source
    cells = table.values[:, source, 0]
    if source in table.categories:
        return texts((*table.categories[source], ""))[np.nan_to_num(cells, nan=-1).astype(int)]
    return texts("" if np.isnan(cell) else f"{cell:.15g}" for cell in cells)


def _coded(words: Texts, known: tuple[str, ...]) -> tuple[Floats, tuple[str, ...]]:
    """A word that the fitted table lacks is numbered after those that it has."""
    codes = {word.casefold(): code for code, word in enumerate(known)}
    codes |= {word: code for code, word in enumerate(known)}
    every, numbers = list(known), {"": np.nan}
    for word in sorted(set(words.tolist()) - {""}):
        numbers[word] = codes.get(word, codes.get(word.casefold(), len(every)))
        every += [word] * (numbers[word] == len(every))
    return np.fromiter(map(numbers.__getitem__, words), float), tuple(every)


def _numbers(words: Texts, name: str) -> Floats:
    try:
        return np.array([float(word or "nan") for word in words])
    except ValueError:
        raise InputError(f"{one_line(name)} must hold numbers, as in the fitted table.") from None
