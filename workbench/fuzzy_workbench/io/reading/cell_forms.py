"""What one cell is: a value, a word or a blank, and the marks around its number."""

import re
import unicodedata
from functools import lru_cache

import numpy as np

from fuzzy_algorithms.data.answer_words import NO_ANSWER
from fuzzy_workbench.model.cells import as_text, split_cell
from fuzzy_workbench.model.numbers import is_missing, marks_that_fit, parse_number, plain

_TO_ONES = str.maketrans("23456789", "11111111")
TO_SUPERSCRIPT = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
CLOCK = re.compile(r"\d+(:[0-5]\d){1,2}([.,]\d+)?")
LEADER_DOTS = re.compile(r"(?<! ) *(\.\.| \. \.|…)[.… ]*\Z")
CURRENCY = re.compile(r"[A-Z]{0,2}[$€£¥₹₺₽₩₱฿₦]|(?:Rp|RM|Rs|S/|USD|EUR|IDR|CHF)\.?")
_MARKED = re.compile(
    rf"(-?)({CURRENCY.pattern})? ?([-+]?\d(?:[\d.,' ]*\d)?) ?"
    r"([*†‡]+|,-|[$€£¥₹₺₽]|\(\w{1,2}\)|\[\w{1,2}\]|[⁰¹²³⁴-⁹]+\)?|°? ?[^\W\d][^\d\s]{0,11}|°"
    r"|/ \d{1,3})?",  # a quiz's score, as in 7 / 10
    re.I,
)
# A spreadsheet's accounting format puts a loss in brackets, and a dash for zero.
_ACCOUNTED = re.compile(
    rf"(?=.*(?P<unit>(?<![A-Z])(?:{CURRENCY.pattern})))"
    r"\(?(?P=unit)? ?(?:-|\(?(?P<loss>\d[\d.,]*) ?(?P=unit)?\)) ?(?P=unit)?"
)
# How statistics offices and programs print "no value". Some carry a flag or a footnote's number.
_BLANK_SIGN = re.compile(
    r": ?(@?[a-zA-Z]{1,3})?|(\.{3,}|…)( ?\d\)?)?|-{2,3}|\*\*?|[/_]|<NA>|\(\w{1,2}\)\*?|\[\w\]"
)
_WORDS = re.compile(r"[^\W\d]{3}\W+[^\W\d]{3}|^\(\d+\) *[^\W\d]{2}")  # as in "(1) Fair, I think"
# Where times are written 8.30, a spreadsheet takes the number 8.30 for one, and saves 8.30.00.
_TAKEN_FOR_A_TIME = re.compile(r"(?<![\d.])(\d+\.[0-5]\d)\.00(?![\d.])")
_MONTH = re.compile(r"\d{4}-\d\d")
# Unreadable, but no category either: a column of these is marked, and not set aside as words.
_MISTYPED = re.compile(
    rf"""[(\[<]{{1,2}}-?\d[^,;]*[,;].* | [^,;]*[,;].*\d[)\]>]  # half a pair
    | -?(?:{CURRENCY.pattern})\ ?-?\d[\d.,\ ]*-?  # money
    | -?\d[\d.,]*(?:\ \d{{3}})*(?:\ ?[$€£¥] | \ ?°[CF]? | \ [^\W\d]{{1,3}} | [km]g | [kcm]m | ml)
    | -?\d[\d.,]*\ ?(?:[*†‡]+ | [⁰¹²³⁴-⁹]+ | \^\w+ | [(\[][a-z][)\]])  # a footnote's mark
    | -?\d+[.,]\d+(?:[a-z]{{1,3}} | -)  # a flag, or a minus at the end
    | -?\d[\d.,]*\ ?(?:±.* | \(\d.*\))  # a mean and its spread
    | [<>≤≥~≈]\ ?0[.,]\d+  # a limit of detection
    | -?[\d.,]+\ ?[×x*]\ ?1[01](?:\d | \D\S*)  # a power of ten, and not 2000 x 1200
    | \d{{1,2}}/\d  # a fraction""",
    re.VERBOSE,
)


def levelled(text: str) -> str:
    """25.04 as 11.11. Digits hardly matter to a cell's form, and so few forms need judging."""
    if ".00" in text and re.search(r"\.\d\d\.00", text):
        text = _TAKEN_FOR_A_TIME.sub(r"\1", text)
    return text.translate(_TO_ONES).replace(".0", ".1").replace("10", "11").replace("10", "11")


@lru_cache(maxsize=4096)
def is_value(cell: str | float) -> bool:
    """Whether a cell is a number or several, or is plainly meant to be."""
    return not isinstance(cell, str) or _is_value(levelled(cell))


@lru_cache(maxsize=4096)
def _is_value(cell: str) -> bool:
    text = plain(cell)
    if marks_that_fit(text) or (_MISTYPED.fullmatch(text) and not _WORDS.search(text)):
        return True
    if _ACCOUNTED.fullmatch(text):
        return True
    if _MONTH.fullmatch(text):
        return False
    pieces = [piece for piece in split_cell(text)[1] if piece]
    return bool(pieces) and all(map(marks_that_fit, pieces))


@lru_cache(maxsize=4096)
def tidy(cell: str | float) -> str:
    """A cell's text without stray spaces, and with each accented letter in one spelling."""
    return unicodedata.normalize("NFC", as_text(cell).strip().strip("\u200b\ufeff"))


@lru_cache(maxsize=4096)
def is_blank(cell: str | float) -> bool:
    text = tidy(cell)
    return is_missing(text) or (bool(_BLANK_SIGN.fullmatch(text)) and not is_value(cell))


def is_no_answer(word: str) -> bool:
    return is_blank(word) or bool(NO_ANSWER.fullmatch(word))


def is_word(cell: str | float) -> bool:
    return not is_value(cell) and not is_blank(cell)


def first_number(cell: str | float) -> float:
    try:
        return float(cell)
    except ValueError:
        text = plain(as_text(cell))
    text = text if marks_that_fit(text) else (*split_cell(text)[1], "")[0]
    return parse_number(text, marks[0]) if (marks := marks_that_fit(text)) else np.nan


@lru_cache(maxsize=4096)
def split_marks(text: str) -> tuple[str, tuple[str, ...]]:
    """The number in "$1,200", "64.4 e" or "170 cm", and what stands around it."""
    if mistaken := _TAKEN_FOR_A_TIME.fullmatch(text):
        return mistaken[1], (".00",)
    if money := _ACCOUNTED.fullmatch(plain(text)):
        return f"-{money['loss']}" if money["loss"] else "0", (money["unit"],)
    match = _MARKED.fullmatch(plain(text))
    # 10² is a power, and no footnote.
    if (
        not match
        or not marks_that_fit(number := match[1] + match[3])
        or re.match("10[⁰¹²³⁴-⁹]", text)
    ):
        return text, ()
    return number, tuple(filter(None, (match[2], match[4])))
