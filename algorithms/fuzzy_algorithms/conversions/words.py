"""Word ratings as fuzzy values, through a scale that the user can edit."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from fuzzy_algorithms.conversions.base import Conversion, Converted, note, with_values
from fuzzy_algorithms.conversions.scales import EVERYDAY, SCALES, fitting_scale, read_scale
from fuzzy_algorithms.core.parameters import Settings, text
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.wording import number_text

_MOST_LISTED = 200


def scale_parameter() -> Any:
    return text(
        "",
        "Scale",
        f"One of {', '.join(SCALES)}; or one rating on each line, as in: good = (0.7, 0.2). Words "
        "that mean the same share a line, with commas between them. A rating may be a number, and "
        "letter case is ignored. Blank: the ready-made scale that fits the words.",
    )


@dataclass(frozen=True, kw_only=True)
class WordSettings(Settings):
    scale: str = scale_parameter()


def words_of(table: Table) -> list[str]:
    """The table's words, then its marks such as 1 to 5."""
    in_use = [at for at in table.words if at not in table.left_out_attributes]
    return [word for at in in_use for word in _words_given(table, at)] + _marks(table)


def _words_given(table: Table, column: int) -> Sequence[str]:
    """The column's words, without ordered answers that nobody chose."""
    words = table.words[column][:_MOST_LISTED]
    if column in table.categories:
        return words
    given = set(table.category_codes(column, slice(10 * _MOST_LISTED)).tolist())
    return [word for code, word in enumerate(words) if code in given]


def _marks(table: Table) -> list[str]:
    """The marks in columns whose first rows hold only whole numbers from 0 to 10."""
    head = table.values[:_MOST_LISTED, :_MOST_LISTED, 0]
    marked = np.asarray((np.isin(head, range(11)) | np.isnan(head)).all(axis=0))
    marked[[column for column in table.words if column < len(marked)]] = False
    return [str(mark) for mark in range(11) if mark in head[:, marked]]


def rated_by(source: Table, text: str) -> Converted:
    """The table's words as the values of a scale, which is given by name or in full."""
    scale = read_scale(text)
    blank = (np.nan,) * len(scale.kind.parts)
    values = np.full((*source.values.shape[:2], len(blank)), np.nan)
    typos, rated = {}, np.zeros(len(source.attributes), bool)
    for column, cells in enumerate(source.values[:, :, 0].T):
        filled = np.flatnonzero(~np.isnan(cells))
        distinct, firsts, which = np.unique(cells[filled], return_index=True, return_inverse=True)
        if column in source.words:
            words = source.category_words(column, filled[firsts]).tolist()
        else:
            words = [number_text(value) for value in distinct.tolist()]
        meant = np.array([scale.value(word) or blank for word in words])
        rated[column] = np.isfinite(meant).any()
        if rated[column]:
            values[filled, column] = meant[which]
            unknown = np.isnan(meant[which, 0])
            for row, word in zip(filled[unknown].tolist(), which[unknown].tolist(), strict=True):
                typos[row, column] = words[word]
    if not rated.any():
        found = [word for words in source.words.values() for word in words]
        advice = note(" Add the table's own words to it", list(dict.fromkeys(found)))
        raise InputError("".join(("No cell holds a word of the scale.", *advice)))
    table = with_values(source, scale.kind, *np.moveaxis(values, -1, 0))
    table = replace(table, typos={**source.typos, **typos}).take_attributes(rated)
    unrated = [source.attributes[column] for column in np.flatnonzero(~rated)]
    return Converted(
        table,
        note("Not carried over, since they hold no word of the scale", unrated)
        + note("Not in the scale, so marked as bad cells", list(dict.fromkeys(typos.values()))),
        {"scale": text},
    )


def scale_note(name: str) -> tuple[str, ...]:
    return (f"The words were read by the ready-made scale {name}; papers differ on its values.",)


def _from_words(scales: Sequence[str], source: Table, settings: WordSettings) -> Converted:
    if settings.scale:
        return rated_by(source, settings.scale)
    words = words_of(source)
    if EVERYDAY in scales and any(map(read_scale(EVERYDAY).value, words)):
        return rated_by(source, EVERYDAY)
    made = rated_by(source, name := fitting_scale(words, scales))
    return replace(made, notes=scale_note(name) + made.notes)


def _to(kind: str, title: str) -> Conversion[...]:
    scales = tuple(name for name in SCALES if name.replace(EVERYDAY, "ifs").startswith(kind))
    return Conversion(
        name=f"words_to_{kind}",
        title=f"Word ratings to {title}",
        summary="Replaces ratings such as “good” or VG by the values of a scale.",
        kinds=(Kind.CRISP,),
        settings=WordSettings,
        work=partial(_from_words, scales),
        options=lambda table: {"scale": scales},
        words=words_of,
        suits=lambda table: bool(table.words or _marks(table)),
    )


words_to_ifs = _to("ifs", "IFS")
words_to_triangular = _to("triangular", "triangular numbers")
