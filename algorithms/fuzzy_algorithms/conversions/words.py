"""Word ratings as IFS values, through a scale that the user can edit."""

import re
from dataclasses import dataclass, replace

import numpy as np

from fuzzy_algorithms.conversions.base import Conversion, Converted, note, with_values
from fuzzy_algorithms.core.parameters import Settings, text
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.data.validation import faults
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.wording import number_text, one_line

DEFAULT_SCALE = """\
excellent = (0.95, 0.05)
very good, very high = (0.85, 0.1)
good, high = (0.7, 0.2)
fair, medium, average = (0.5, 0.4)
poor, bad, low = (0.25, 0.65)
very poor, very bad, very low = (0.1, 0.85)"""

_MOST_LISTED = 200
_ENTRY = re.compile(r"(.+)=\s*\(?\s*(\d*\.?\d+)\s*,\s*(\d*\.?\d+)\s*\)?")


@dataclass(frozen=True, kw_only=True)
class WordSettings(Settings):
    scale: str = text(
        DEFAULT_SCALE,
        "Scale",
        "One rating on each line, as in: good = (0.7, 0.2). Words that mean the same share a "
        "line, with commas between them. A rating may be a number, and letter case is ignored.",
    )


def read_scale(scale: str) -> dict[str, tuple[float, float]]:
    """Word -> (μ, ν), from entries on separate lines or between semicolons."""
    meanings: dict[str, tuple[float, float]] = {}
    for line in filter(None, map(str.strip, re.split(r"[;\n]", scale))):
        if not (entry := _ENTRY.fullmatch(line)):
            raise InputError(f"Write “{one_line(line)}” in the form: good = (0.7, 0.2).")
        value = float(entry[2]), float(entry[3])
        if faults(Kind.IFS, np.array([value])).any():
            raise InputError(f"In “{one_line(line)}”, μ + ν is above 1.")
        for word in map(_plain, entry[1].split(",")):
            if meanings.setdefault(word, value) != value:
                raise InputError(f"The scale gives “{one_line(word)}” two different values.")
    return meanings


def _plain(word: str) -> str:
    """A scale parts its words with commas and semicolons, so those in a cell count as spaces."""
    return " ".join(re.sub("[,;]", " ", word).casefold().split())


def unknown_words(table: Table, scale: str) -> list[str]:
    """The table's words, then its marks such as 1 to 5, that the scale lacks."""
    words = [word for column in table.categories.values() for word in column[:_MOST_LISTED]]
    found = dict.fromkeys(map(_plain, words + _marks(table)))
    known = read_scale(scale)
    return [word for word in found if word and word not in known][:_MOST_LISTED]


def _marks(table: Table) -> list[str]:
    """The values of columns that start with nothing but whole numbers from 0 to 10."""
    head = table.values[:_MOST_LISTED, :_MOST_LISTED, 0]
    marked = np.asarray((np.isin(head, range(11)) | np.isnan(head)).all(axis=0))
    marked[[column for column in table.categories if column < len(marked)]] = False
    return [str(mark) for mark in range(11) if mark in head[:, marked]]


def _from_words(source: Table, settings: WordSettings) -> Converted:
    meanings = read_scale(settings.scale)
    values = np.full((*source.values.shape[:2], 2), np.nan)
    typos, rated = {}, np.zeros(len(source.attributes), bool)
    for column, cells in enumerate(source.values[:, :, 0].T):
        filled = np.flatnonzero(~np.isnan(cells))
        distinct, which = np.unique(cells[filled], return_inverse=True)
        if column in source.categories:
            words = [source.categories[column][int(code)] for code in distinct]
        else:
            words = [number_text(value) for value in distinct.tolist()]
        pairs = np.array([meanings.get(_plain(word), (np.nan, np.nan)) for word in words])
        rated[column] = np.isfinite(pairs).any()
        if rated[column]:
            values[filled, column] = pairs[which]
            unknown = np.isnan(pairs[which, 0])
            for row, word in zip(filled[unknown].tolist(), which[unknown].tolist(), strict=True):
                typos[row, column] = words[word]
    if not rated.any():
        found = [word for words in source.categories.values() for word in words]
        advice = note(" Add the table's own words to it", list(dict.fromkeys(found)))
        raise InputError("".join(("No cell holds a word of the scale.", *advice)))
    table = with_values(source, Kind.IFS, values[:, :, 0], values[:, :, 1])
    table = replace(table, typos={**source.typos, **typos}).take_attributes(rated)
    unrated = [source.attributes[column] for column in np.flatnonzero(~rated)]
    return Converted(
        table,
        note("Not carried over, since they hold no word of the scale", unrated)
        + note("Not in the scale, so marked as bad cells", list(dict.fromkeys(typos.values()))),
    )


words_to_ifs = Conversion(
    name="words_to_ifs",
    title="Word ratings to IFS",
    summary="Replaces ratings such as “good” by the IFS values of a scale.",
    kinds=(Kind.CRISP,),
    settings=WordSettings,
    work=_from_words,
    suits=lambda table: bool(table.categories or _marks(table)),
)
