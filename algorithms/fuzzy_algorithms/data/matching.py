"""Finds one table's attributes among another's columns, by name."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from fuzzy_algorithms.arrays import Floats, Texts, texts
from fuzzy_algorithms.data.columns import Column, Role, value_columns
from fuzzy_algorithms.data.notation import column_texts
from fuzzy_algorithms.data.ordered_answers import ranks_of
from fuzzy_algorithms.data.table import Table, new_ids
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.wording import some_of

# An attribute's position, or the text of a column that was given another role.
Found = int | Texts


def columns_named(table: Table, names: Sequence[str]) -> list[list[Found]]:
    """For each name, the columns that fit it best.

    An attribute in use comes before other columns, and the exact spelling before one that differs
    in case or spaces. Columns of text count only where a cell is one number.
    """
    columns: list[tuple[str, Found]] = [(name, at) for at, name in enumerate(table.attributes)]
    if table.parts == 1:
        columns += [(each.name, each.texts) for each in table.text_columns]
    in_use, exact, loose = (defaultdict[str, list[Found]](list) for _ in range(3))
    for name, column in columns:
        exact[name].append(column)
        loose[name_key(name)].append(column)
        if isinstance(column, int) and column not in table.left_out_attributes:
            in_use[name].append(column)
    return [in_use[name] or exact[name] or loose[name_key(name)] for name in names]


def with_attributes_of(known: Table, new: Table) -> Table:
    """`new` with just the attributes of `known`, matched by name, whatever role they had there."""
    if not new.has_cells_like(known):
        raise InputError(f"They must be {known.caption} values, but are {new.caption}.")
    found = _one_column_each(new, known.attributes)
    # Both tables must have the same q, so the fitted table's is used.
    new = replace(new, kind=known.kind, left_out_attributes=frozenset())
    if new.words or known.words or new.typos or not all(isinstance(at, int) for at in found):
        return read_as(known.attribute_columns, new, found)
    if found != list(range(len(new.attributes))):
        new = new.take_attributes(np.array(found))
    if new.attributes == known.attributes:
        return new
    return new.with_attributes(value_columns(known.attributes, new.attribute_ids))


def read_as(columns: Sequence[Column], new: Table, found: Sequence[Found]) -> Table:
    """`new` with `columns` as its attributes, each read from what was `found` for it."""
    values = np.empty((len(new), len(columns), new.parts))
    made, typos = [], dict[tuple[int, int], str]()
    for at, (own, source, id) in enumerate(zip(columns, found, new_ids(len(found)), strict=True)):
        words, unread = own.words, dict[int, str]()
        if own.role is Role.VALUES and isinstance(source, int) and source not in new.words:
            values[:, at] = new.values[:, source]
            unread = {row: text for (row, column), text in new.typos.items() if column == source}
        else:
            cells = column_texts(new, source) if isinstance(source, int) else source
            if own.role is Role.CATEGORIES:
                values[:, at, 0], words = _category_codes(cells, words)
            else:
                values[:, at, 0], unread = _numbers(cells, own)
        for row, text in unread.items():
            # A typo counts as what the user took the same text for in the fitted table.
            if (meant := own.substitutes.get(text.strip())) is not None:
                values[row, at], still_unread = _numbers(texts([meant]), own)
            if meant is None or still_unread:
                typos[row, at] = text
        made.append(Column(int(id), own.name, own.role, words=words))
    return new.with_attributes(made, values=values, typos=typos, repairs=None, true_centers=None)


def name_key(name: str) -> str:
    return "".join(name.split()).casefold()


def _one_column_each(table: Table, names: tuple[str, ...]) -> list[Found]:
    in_use = table.attributes_in_use.tolist()
    if tuple(table.attributes[at] for at in in_use) == names:
        return list(in_use)  # in the same order, even a name that repeats is clear
    found = dict(zip(names, columns_named(table, names), strict=True))
    if missing := [name for name in found if not found[name]]:
        raise InputError(f"Attributes are matched by name, and they lack {some_of(missing)}.")
    if repeated := [name for name in found if len(found[name]) > 1]:
        raise InputError(f"They have more than one column named {some_of(repeated)}.")
    return [found[name][0] for name in names]


def _category_codes(words: Texts, known: tuple[str, ...]) -> tuple[Floats, tuple[str, ...]]:
    """Category codes, and their words. New words are numbered after the `known` ones."""
    codes = {_word_key(word): code for code, word in enumerate(known)}
    codes |= {word: code for code, word in enumerate(known)}
    every, numbers = list(known), {"": np.nan}
    for word in sorted(set(words.tolist()) - {""}):
        numbers[word] = codes.get(word, codes.get(_word_key(word), len(every)))
        if numbers[word] == len(every):
            every.append(word)
    return np.fromiter(map(numbers.__getitem__, words), float), tuple(every)


def _word_key(word: str) -> str:
    """The same for "North" and "north.", and for "01" and "1"."""
    if re.fullmatch(r"\d{1,15}(\.\d*)?", word := word.strip()):
        return repr(float(word))
    return word.casefold().removesuffix(".")


def _numbers(words: Texts, column: Column) -> tuple[Floats, dict[int, str]]:
    """The numbers or ranks, and by row the words that could not be read."""
    if column.role is Role.ORDERED:
        return ranks_of(words, column.words)
    numbers, unread = np.full(len(words), np.nan), {}
    for row, word in enumerate(words):
        try:
            numbers[row] = float(word or "nan")
        except ValueError:
            unread[row] = word
    return numbers, unread
