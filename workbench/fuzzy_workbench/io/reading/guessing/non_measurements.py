"""Columns of numbers that measure nothing: constants, years, codes and counts of the rows."""

import math
import re
import statistics

import numpy as np

from fuzzy_algorithms.data.columns import Role
from fuzzy_workbench.io.reading.cell_forms import first_number
from fuzzy_workbench.io.reading.guessing.code_headers import heads_codes
from fuzzy_workbench.io.reading.guessing.draft import Draft
from fuzzy_workbench.io.reading.guessing.headers import YEAR
from fuzzy_workbench.io.reading.guessing.profile import Profile
from fuzzy_workbench.io.reading.guessing.survey_records import has_survey_records
from fuzzy_workbench.io.reading.plan import CONSTANT

# In fewer than ten rows, numbers run 1, 2, 3 by chance.
_FEWEST_COUNTED, _MOST_COUNTED, _SHORTEST_ROUND = 10, 5000, 8
_FEWEST_CONSTANT = 30
_DATE_PART = re.compile(r"^((start|end|birth)[\W_]?)?(month|day|bulan|m[eê]s|monat|mois)$", re.I)
_IN_NUMBERS = re.compile(r"\d.*[ _]n[or]\.?$", re.I)
_OUTLINE = re.compile(r"(0\d|\d+\.\d\d?)\.\d")
# Over small numbers, DNI is sunlight and NPM a count of methods.
_ACRONYM = re.compile(r"DNI|NPM", re.I)
_DAY = re.compile(r"(?<![a-z])(date|datum|day|fecha|дата)(?![a-z])", re.I)


def why_not_measured(column: Profile, draft: Draft) -> str:
    """Why a column of single numbers is no measurement; "" if it is one."""
    if column.hidden or draft.plans[column].notation.clock:
        return "hidden" if column.hidden else "times"
    # As 12a and 12b are. An e or a p marks an estimate.
    if column.is_mostly(r"[\d.]+(?![ep])[a-z]") and len({text[-1] for text in column.texts}) > 1:
        return "codes"
    # An expert may well rate a few alternatives alike, and the next one not.
    if column.is_constant and len(column.cells) >= _FEWEST_CONSTANT:
        return CONSTANT
    is_called = heads_codes(column.header)
    # As 01.1 and 1.2.3 are.
    if is_called and any(map(_OUTLINE.match, column.texts)):
        return "codes"
    if not column.is_code or not (numbers := column.known_numbers):
        return ""
    low, high, count = min(numbers), max(numbers), len(column.cells)
    if (1000 <= low <= high <= 2200 and YEAR.search(column.header)) or (
        len(numbers) > 3 and 1900 <= low <= high <= 2050
    ):
        return "years"
    if 190_000 < low <= high < 205_000 and len(numbers) > 5 and all(map(_is_period, numbers)):
        return "months or school years"
    if 1 <= low < high <= 31 and _is_part_of_a_date(column, draft):
        return "parts of a date"
    is_narrow = len(numbers) > 4 and 36_500 < low < high < min(50_000, low + 1100)
    if is_narrow or (10_000 < low <= high < 60_000 and _DAY.search(column.header)):
        return "dates, in a spreadsheet's day numbers"
    # Filling its blanks would make it the same throughout.
    if low == high and count >= 20 and "" in column.words and len(column.vocabulary) == 1:
        return "" if len(set(column.cells.tolist())) > 2 else "one value, or blank"
    is_called = is_called and (low > 100 or not _ACRONYM.fullmatch(column.header))
    return "codes" if is_called or _are_serial_numbers(column, draft) else ""


def _is_period(number: float) -> bool:
    """202309 is a month, and 202223 a school year."""
    year, rest = divmod(number, 100)
    return 1 <= rest <= 12 or rest == (year + 1) % 100


def _is_part_of_a_date(column: Profile, draft: Draft) -> bool:
    """Dia may be a diameter, unless the month is there too."""
    is_paired = column.header in ("MM", "DD") and draft.has("MM") and draft.has("DD")
    if is_paired or column.header in ("MO", "DY"):
        return any(YEAR.search(each.header) for each in draft.profiles[: column.place][-2:])
    is_day = column.header.casefold() in ("dia", "día", "jour", "tag")
    return any(_DATE_PART.search(each.header) for each in (draft.profiles if is_day else [column]))


def _are_serial_numbers(column: Profile, draft: Draft) -> bool:
    """Numbers of one length that start with 0 or all alike, or are too long to be measured."""
    # Those who answer a survey give amounts in round numbers.
    if column.is_mostly(r"\d{5,}(?!00)\d\d") and has_survey_records(draft):
        return True
    length = statistics.mode(map(len, column.texts))
    unlike = np.mean([len(text) != length for text in column.texts])
    # One in twenty of a long number may be mistyped.
    if length < 3 or len(column.sample) < 5 or unlike > (0.05 if length > 8 else 0):
        return False
    has_prefix = length > 8 and len({text[:3] for text in column.texts}) == 1
    padded = {text for text in column.texts if re.fullmatch(r"0\d+", text)}
    # Among short numbers, one such as 000 may be a slip.
    if length > 14 or has_prefix or len(padded) >= (3 if length < 5 else 1):
        return True
    if length < 6 or len(column.cells) < 20 or column.distinctness <= 0.9:
        return False
    # Under a header they must start alike, unlike revenues, and not grow as a population does.
    starts_alike = len({text[:2] for text in column.texts if len(text) == length}) == 1
    if draft.is_headed and (length < 9 or not starts_alike or _is_sorted(column)):
        return False
    others = (other.known_numbers for other in draft.profiles if other is not column)
    return all(abs(number) < 10_000 for numbers in others for number in numbers)


def _is_sorted(column: Profile) -> bool:
    steps = np.diff(column.known_numbers)
    return bool((steps >= 0).all() or (steps <= 0).all())


def leave_out_non_measurements(draft: Draft, single: list[Profile]) -> None:
    found: dict[str, list[Profile]] = {}
    for column in single:
        found.setdefault(why_not_measured(column, draft), []).append(column)
    # After many bands or years, as in "5–9 no.", it is their unit.
    counted = [column for column in found.get("codes", []) if _IN_NUMBERS.search(column.header)]
    if len(counted) > 2:
        found["codes"] = [column for column in found["codes"] if column not in counted]
    measured = found.pop("", [])
    counts = list(filter(_counts_the_rows, measured))
    # Several columns that go up to the number of rows are rankings, but for any that run in order.
    places = [c for c in measured if counts and c.is_whole and c.is_distinct]
    rankings = [c for c in places if c in counts or max(c.known_numbers) <= 1.2 * len(c.cells)]
    if len(rankings) > 1:
        counts = [column for column in counts if column.is_count or column not in rankings]
    numbered = [c for c in found.get("codes", []) if c.is_count and c.known_numbers[0] in (0, 1)]
    found["only counting the rows"] = counts + numbered
    # Many years are measurements.
    for reason, columns in found.items():
        if reason not in ("years", "times") or 2 * len(columns) <= len(draft.usable):
            draft.set_aside(columns, reason, Role.VALUES)
    # A code such as 2A is no typo.
    lettered = [c for c in found.get("codes", []) if c.has_words or not c.known_numbers]
    draft.set_aside(lettered, "codes")


def _counts_the_rows(column: Profile) -> bool:
    """Whether it holds a run of numbers, in any order: each once, or each as often as the rest."""
    count = len(column.cells)
    if count < _FEWEST_COUNTED or not column.is_whole or not (sampled := column.known_numbers):
        return False
    # Reading every cell of a long column is slow, so its sample decides where it can.
    if count > _MOST_COUNTED:
        may_count_groups = len(column.vocabulary) >= _FEWEST_COUNTED and sampled[0] == 1
        may_repeat = may_count_groups and column.share_of_steps(0, 1) >= 0.8
        if column.is_count or (column.distinctness < 1 and not may_repeat):
            return column.is_count
    ranked, tenth = sorted(sampled), math.ceil((len(sampled) - 1) / 10)
    if ranked[-1 - tenth] - ranked[tenth] > 1.2 * count:
        return False
    numbers = np.fromiter(map(first_number, column.cells), float)
    values, uses = np.unique(numbers[np.isfinite(numbers)], return_counts=True)
    if len(values) < _FEWEST_COUNTED:
        return False
    # Counting may start again in each group, however many rows that has.
    if count >= 20 and values[0] == 1 and np.mean(np.diff(numbers) == 1) >= 0.8:
        return True
    unbroken = np.mean(np.diff(values) == 1)
    # Some numbers may be unused. A panel's units start at 1, where doses or ages seldom do.
    if uses.max() == 1 or (uses.min() == uses.max() and values[0] == 1):
        return bool(unbroken >= 0.8)
    # A count that starts again may stop short in its last round, or from 1 in any round.
    thins_out = (
        values[0] == 1 and (np.diff(uses) <= 0).all() and uses[0] == uses[_SHORTEST_ROUND - 1]
    )
    return bool(unbroken == 1 and uses.sum() > 20 and (np.ptp(uses) <= 1 or thins_out))
