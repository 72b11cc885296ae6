"""Dates in the usual spellings. An order, "dmy", "mdy" or "ymd", says how to read 01/02/03."""

import re
from collections.abc import Iterable
from datetime import datetime
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from fuzzy_algorithms.arrays import Texts

ORDERS = {"dmy": "Day first (31/12)", "mdy": "Month first (12/31)", "ymd": "Year first"}
MONTH_NAMES = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
# How each month's name starts in the languages of western Europe, Russian, Turkish and Indonesian.
_MONTHS = (
    *("jan|jän|ene|gen|янв|oca", "feb|fév|fev|фев|şub", "mar|mär|mrz|maa|mrt|мар"),
    *("apr|avr|abr|апр|nis", "ma[yigj]|mei|ма[йя]", "jun|juin|giu|июн|haz"),
    *("jul|juil|lug|июл|tem", "aug|ao[uû]|ag[ou]|авг|ağu", "sep|set|сен|eyl"),
    *("oct|okt|ott|out|окт|eki", "nov|ноя|kas", "de[csz]|déc|dic|дек|ara"),
)
_NAME = r"[^\W\d_]{3,10}"
_DATE = re.compile(
    rf"""(?:{_NAME},\ )?  # a weekday
    (?: (\d{{1,4}})([-/.])\ ?(\d\d?)\2\ ?(\d{{1,4}})\.?  # 31/12/2020; below: 31 Dec, Dec 31
      | (\d\d?)(?:st|nd|rd|th|\.)?[-/\ ]?(?:de\ )?({_NAME})\.?[-/\ ,]*(?:de\ )?(\d{{4}}|\d\d)
      | ({_NAME})\.?[-\ ](?:(\d\d?)(?:st|nd|rd|th)?,?[-\ ])?(\d{{4}})
      | (\d{{4}})[-/年년]\ ?(\d\d)  # 2020-12; below: 20201231, then any time
      | (\d{{4}})[年년]?\ ?(\d\d?(?=\D)|\d\d)[月월]?\ ?(\d\d?(?=\D)|\d\d)[日일]? )
    (?:(?:T|,?\ +)(\d\d?)[:.](\d\d)(?:[:.](\d\d)(?:[.,]\d+)?)?\s?(?:([ap])\.?\s?m\.?)?
       \ ?(?:Z|UTC|(?-i:[A-Z]{{2,3}}T))?(?:[-+]\d\d?(?::?\d\d)?)?)?""",
    re.VERBOSE | re.IGNORECASE,
)


@lru_cache(maxsize=4096)
def parse_date(text: str, order: str) -> datetime | None:
    """The time on the clock, whatever its zone; None if the text is no date in this order."""
    if not (match := _DATE.fullmatch(text.strip())):
        return None
    *fields, hour, minute, second, half = match.groups()
    if fields[0]:
        numbers = fields[0], fields[2], fields[3]
        order = "ymd" if len(numbers[0]) > 2 else order
        year, month, day = (numbers[order.index(letter)] for letter in "ymd")
    elif fields[4]:
        day, month, year = fields[4:7]
    elif fields[7]:
        month, day, year = fields[7:10]
    else:
        year, month, day = fields[12:] if fields[12] else (*fields[10:12], None)
    if not month.isdecimal():
        month = next((n for n, name in enumerate(_MONTHS, 1) if re.match(name, month, re.I)), 0)
    # Two-digit years run from 1969 to 2068, as in strptime.
    whole_year = int(year) if len(year) != 2 else 1969 + (int(year) - 69) % 100
    hours = int(hour) % 12 + 12 * (half.lower() == "p") if half else int(hour or 0)
    try:
        clock = hours, int(minute or 0), int(second or 0)
        date = datetime(whole_year, int(month), int(day or 1), *clock)
    except ValueError:
        return None
    return date if 1600 <= whole_year < 2200 else None


def orders_that_fit(words: Iterable[str]) -> list[str]:
    """The orders that parse the most `words`, if over 80%. Of those that agree, only the first."""
    words = list(words)
    readings: dict[tuple[datetime | None, ...], str] = {}
    for order in ("ymd", "dmy", "mdy"):
        readings.setdefault(tuple(parse_date(word, order) for word in words), order)
    counts = {order: len(dates) - dates.count(None) for dates, order in readings.items()}
    best = [order for order, n in counts.items() if n == max(counts.values()) > 0.8 * len(words)]
    # Hardly anyone puts a two-digit year first.
    return [order for order in best if order != "ymd"] or best


def parse_dates(words: Texts, order: str) -> NDArray[np.datetime64]:
    """NaT where a cell is no date."""
    dates = (np.datetime64(parse_date(word, order) or "NaT", "s") for word in words)
    return np.fromiter(dates, "datetime64[s]", len(words))
