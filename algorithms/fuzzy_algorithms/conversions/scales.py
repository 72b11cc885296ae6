"""Word scales: the usual ones, and the user's own as typed or pasted from a paper."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.notation import BRACKETED, numbers_in, value_text
from fuzzy_algorithms.data.validation import faults
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.wording import one_line

Value = tuple[float, ...]

EVERYDAY = "everyday"
_EVERYDAY = """\
excellent = (0.95, 0.05)
very good, very high = (0.85, 0.1)
good, high = (0.7, 0.2)
fair, medium, average = (0.5, 0.4)
poor, bad, low = (0.25, 0.65)
very poor, very bad, very low = (0.1, 0.85)"""

_GRADES = {"E": "extremely", "VV": "very very", "V": "very", "": "", "M": "medium"}
_SIDES = {
    "G": {"G": "good", "H": "high", "I": "important"},
    "P": {"P": "poor", "B": "bad", "L": "low", "U": "unimportant"},
}
# Each term with its numbers. `_spellings` gives the words that a term stands for.
_USUAL = {
    "ifs-5": "VG .9 .1, G .75 .2, F .5 .45, P .35 .6, VP .1 .9",
    "ifs-7": "VG .85 .1, G .75 .15, MG .65 .25, F .5 .4, MP .35 .55, P .25 .65, VP .15 .8",
    "ifs-9": "EG 1 0, VVG .9 .1, VG .8 .1, G .7 .2, MG .6 .3, F .5 .4, MP .4 .5, P .25 .6, "
    "VP .1 .75, VVP .1 .9, EP 0 1",
    "triangular-5": "VG 7 9 9, G 5 7 9, F 3 5 7, P 1 3 5, VP 1 1 3",
    "triangular-7": "VG 9 10 10, G 7 9 10, MG 5 7 9, F 3 5 7, MP 1 3 5, P 0 1 3, VP 0 0 1",
    "triangular-9": "VVG/EG 8 9 9, VG 7 8 9, G 6 7 8, MG 5 6 7, F 4 5 6, MP 3 4 5, P 2 3 4, "
    "VP 1 2 3, VVP/EP 1 1 2",
}
# What a scale's numbers are tried as. Triples that sum to 1 are μ, ν and π.
_KINDS = ("ifs", "triangular", "trapezoidal")
_CAPTION_OR_HEADER = re.compile(r"(?i)tab(le|\.) ?\d.*|(?!.*(=|\d[\s,;.]+-?\d)).*")
# Without "=", the words end at the last letter, or else are the first number.
_PASTED = re.compile(r"(.*[^\W\d][\w.]*\)?|[^\s,;]+)[\s,;:|&]*?([\s,;:|&(\[<⟨].*)")


def _spellings(term: str) -> list[str]:
    """VG gives VG, VH, VI, very good, very high and very important."""
    if term == "F":
        return ["F", "M", "fair", "medium", "average", "moderate"]
    grade, side = term[:-1], _SIDES[term[-1]]
    words = [f"{_GRADES[grade]} {word}".strip() for word in side.values()]
    return [*(grade + letter for letter in side), *words]


def _written_out(short: str) -> str:
    entries = (entry.split() for entry in short.split(", "))
    return "\n".join(
        f"{', '.join(word for term in terms.split('/') for word in _spellings(term))} = "
        f"({', '.join(numbers)})"
        for terms, *numbers in entries
    )


SCALES = {EVERYDAY: _EVERYDAY} | {name: _written_out(short) for name, short in _USUAL.items()}
SCALE_TITLES = {EVERYDAY: "IFS, everyday words"} | {
    name: f"{'IFS' if name[0] == 'i' else 'Triangular'}, {name[-1]} terms" for name in _USUAL
}


class Scale(NamedTuple):
    """entries: the words of each line as written, with their value. meanings: by `plain_word`."""

    kind: Kind
    entries: tuple[tuple[str, Value], ...]
    meanings: Mapping[str, Value]

    @property
    def text(self) -> str:
        return "\n".join(f"{words} = {value_text(self.kind, at)}" for words, at in self.entries)

    def value(self, word: str) -> Value | None:
        """Numbers in brackets stand for themselves, if they are of the scale's kind."""
        if BRACKETED.fullmatch(word) and (numbers := numbers_in(word)):
            cell = self.kind.from_written(np.array([numbers]))[0]
            return None if np.isnan(cell).any() else tuple(cell.tolist())
        return self.meanings.get(plain_word(word))


def plain_word(word: str) -> str:
    """For comparing words. Commas and semicolons separate a scale's words, so count as spaces."""
    return " ".join(re.sub("[,;]", " ", word).casefold().split())


@lru_cache(64)
def read_scale(text: str) -> Scale:
    """From a name in `SCALES`, or from entries on separate lines or between semicolons."""
    lines = re.split(r"\n|;(?=[^;=\n]*=)", SCALES.get(text.strip().lower(), text.replace("−", "-")))
    lines = [line for each in lines if (line := each.replace('"', "").strip(" \t\r;"))]
    # A pasted table comes with its caption and its header.
    while len(lines) > 1 and _CAPTION_OR_HEADER.fullmatch(lines[0]):
        del lines[0]
    if not lines:
        raise InputError("The scale is empty. Give each word its value, as in: good = (0.7, 0.2).")
    words, numbers = zip(*map(_entry, lines), strict=True)
    for line, own in zip(lines, numbers, strict=True):
        if len(own) != len(numbers[0]):
            raise InputError(f"“{one_line(line)}” needs {len(numbers[0])} numbers, as above it.")
    kind, cells = _as_cells(np.array(numbers), lines)
    meanings: dict[str, Value] = {}
    for synonyms, value in zip(words, cells, strict=True):
        for word in map(plain_word, synonyms.split(",")):
            if meanings.setdefault(word, value) != value:
                raise InputError(f"The scale gives “{one_line(word)}” two different values.")
    return Scale(kind, tuple(zip(words, cells, strict=True)), meanings)


def _entry(line: str) -> tuple[str, Value]:
    words, equals, rest = line.rpartition("=")
    if not equals and (found := _PASTED.fullmatch(line)):
        names = map(str.strip, re.split(r"[\t,;/()|&]", found[1]))
        words, rest = ", ".join(filter(None, names)), found[2]
    if not (words.strip() and len(numbers := numbers_in(rest)) > 1):
        raise InputError(
            f"Write “{one_line(line)}” in the form: good = (0.7, 0.2). The ready-made scales are "
            f"{', '.join(SCALES)}."
        )
    return words.strip(), numbers


def _as_cells(numbers: np.ndarray, lines: Sequence[str]) -> tuple[Kind, list[Value]]:
    for kind in map(Kind, _KINDS):
        cells = kind.from_written(numbers)
        if np.isnan(cells).any():
            continue
        if len(bad := np.flatnonzero(faults(kind, cells))):
            cell, line = cells[bad[0]], one_line(lines[bad[0]])
            fault = f"a value lies outside {kind.limits[0]:g} to {kind.limits[1]:g}"
            if kind.breaks_constraint(cell):
                fault = kind.violation(value_text(kind, cell), cell)
            raise InputError(f"In “{line}”, {fault}.")
        return kind, list(map(tuple, cells.tolist()))
    raise InputError("A scale gives each word two numbers (IFS), three (a triangle) or four.")


def fitting_scale(words: Iterable[str], scales: Iterable[str] = SCALES) -> str:
    """The first of those that know the most of these words."""
    distinct = set(words)
    return max(scales, key=lambda text: sum(map(bool, map(read_scale(text).value, distinct))))
