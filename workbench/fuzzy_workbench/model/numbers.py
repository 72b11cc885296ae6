"""One number as people type it: either decimal mark, thousands marks, per cent."""

import math
import re
from functools import lru_cache

from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.wording import one_line

_MISSING = frozenset(
    {"", "na", "n/a", "n.a.", "n.d.", "nan", "null", "?", "-", "–", "—", ".", ".."}
)
# A spreadsheet's errors in any language: #N/A, #Н/Д, #DIV/0!, #¿NOMBRE?, and those with no mark.
_ERROR = re.compile(
    r"#(?:[¡¿]?[^\W\d][\w/. ]*[!?]|[^\W\d][/.][^\W\d]\.?|NV|ND|YOK|HIÁNYZIK|NEDOSTUPNÝ|\w+_K_\w+)"
)

_PERCENT_FIRST = re.compile(r"% ?-?\d{1,3}([.,]\d+)*")  # "% 2019" is a header
# Not Unicode's own NFKC, which would turn 10² into 102.
_PLAIN = (
    {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
    | dict.fromkeys(map(ord, "\u00a0\u2007\u2009\u202f\u3000\t\r\n"), ord(" "))
    | dict.fromkeys(map(ord, "\u200b\u200e\u200f\ufeff"))
    | str.maketrans("−‐‑⟨〈\u2329‹⟩〉\u232a›【】’·、٫", "---<<<<>>>>[]'.,.")
    | {zero + digit: ord("0") + digit for zero in (0x660, 0x6F0) for digit in range(10)}
)


def _pattern(mark: str, thousands: str) -> re.Pattern[str]:
    whole = rf"\d+|[1-9]\d{{0,2}}(?:[{thousands} ']\d{{3}})+"
    if thousands == ",":
        whole += r"|[1-9]\d?(?:,\d\d){1,3},\d{3}"  # lakhs and crores, as in 1,08,000
    digits = rf"(?:{whole})(?:[{mark}]\d*)?|[{mark}]\d+"
    return re.compile(rf"([-+–]?) *({digits})(?:e([-+]?\d{{1,4}}))? ?(%?)", re.ASCII | re.I)


_PATTERNS = {"point": _pattern(".", ","), "comma": _pattern(",", ".")}
_DIGITS = {"point": str.maketrans("", "", ", '"), "comma": str.maketrans(",", ".", ". '")}
_BARE_NUMBER = re.compile(r"-?(?:(?:0|[1-9]\d{0,14})(?:\.\d*)?|\.\d+)(?:[eE][-+]\d\d?)?", re.ASCII)


class CellError(InputError):
    """A cell's text is in no accepted notation."""


def plain(text: str) -> str:
    """`text` without stray spaces, and with typographic signs as their keyboard forms."""
    text = (text if text.isascii() and text.isprintable() else text.translate(_PLAIN)).strip()
    # Turkish puts the percent sign first.
    return f"{text[1:].lstrip()}%" if text[:1] == "%" and _PERCENT_FIRST.fullmatch(text) else text


def is_missing(text: str) -> bool:
    """Whether a cell's text says that it has no value."""
    return text.lower() in _MISSING or (text[0] == "#" and bool(_ERROR.fullmatch(text.upper())))


@lru_cache(maxsize=4096)
def marks_that_fit(text: str) -> tuple[str, ...]:
    """The decimal marks ("point", "comma") with which plain `text` is a number."""
    return tuple(mark for mark, pattern in _PATTERNS.items() if pattern.fullmatch(text))


def parse_number(text: str, decimal: str | None = None) -> float:
    """Plain `text` as a number; NaN if blank. With no `decimal`, the text must show its mark."""
    if is_missing(text):
        return math.nan
    if text.lower() in ("inf", "-inf"):
        return float(text)
    if decimal is None:
        marks = marks_that_fit(text)
        if len(marks) == 2 and "," in text:
            raise CellError(f"The comma in “{one_line(text)}” may mark decimals or thousands.")
        decimal = marks[0] if marks else "point"
    if not (match := _PATTERNS[decimal].fullmatch(text)):
        raise CellError(f"“{one_line(text)}” is not a number.")
    sign, digits, exponent, percent = match.groups()
    power = int(exponent or 0) - 2 * len(percent)
    return float(f"{sign.replace('–', '-')}{digits.translate(_DIGITS[decimal])}e{power}")


def number_or_text(text: str, mark: str = ".") -> str | float:
    """What a workbook's cell should hold. Codes such as 007, and long serial numbers, stay text."""
    swapped = text if mark == "." else text.translate(str.maketrans(",.", ".,"))
    return float(swapped) if _BARE_NUMBER.fullmatch(swapped) else text
