"""Which columns name the objects, hold dates, or measure nothing."""

import re
import statistics
from itertools import pairwise

import numpy as np

from fuzzy_algorithms.data.columns import Role
from fuzzy_algorithms.data.dates import ORDERS
from fuzzy_algorithms.errors import InputError, Remedy
from fuzzy_algorithms.wording import one_line
from fuzzy_workbench.io.reading.cell_forms import first_number
from fuzzy_workbench.io.reading.guessing.draft import Draft, choose
from fuzzy_workbench.io.reading.guessing.headers import (
    CODING,
    INDEX,
    LABELLING,
    MAYBE_LABELLING,
    NAMING,
    QUESTION,
    REMARKING,
    SURVEY_RECORD,
    THINGS,
)
from fuzzy_workbench.io.reading.guessing.profile import Profile, stands_out
from fuzzy_workbench.io.reading.options import NONE, column_key
from fuzzy_workbench.io.reading.plan import FILE, HEADER, VALUES, Notation

# In fewer rows, words may all differ by chance; and in fewer than ten, numbers run 1, 2, 3.
FEW_ROWS, _FEWEST_COUNTED, _MOST_COUNTED = 6, 10, 5000
_LONGEST_NAME, _SHORTEST_ROUND = 120, 8
_SURVEY_RECORDS = "the survey tool's own records"
# Headers between tabs. Only their company tells the program's own from a user's.
_RESULTS = re.compile(
    r"\tCluster( \(\d+\)|)(?:\t(?:Cluster name|Membership|Outlier|Role|Predicted class|Filled"
    r"|Repaired|Left out)\1(?=\t))+"
    r"|(?:\t(?:Predicted class|Nearest prototype|Distance|Similarity|Divergence|Margin|Confidence)"
    r"(?: \(\d+\))?){3,5}\tTied with[^\t]*"
)
_CLUSTERING = re.compile(r"[ck]l[aúu]ster|кластер|centroid|dist\S* ?(to|\^)|jarak|assign", re.I)
_FLAGS = r"[a-z]{1,3}(, ?[a-z])*"
_DEGREE = r"0([.,]\d+)?|1([.,]0+)?|.*e-\d+"
_YEAR = re.compile(r"year|yr|jahr|ann[ée]|año|\bano\b|tahun|\brok\b|yıl|год|年", re.I)
_DATE_PART = re.compile(r"^((start|end|birth)[\W_]?)?(month|day|bulan|m[eê]s|monat|mois)$", re.I)
_DAY = re.compile(r"(?<![a-z])(date|datum|day|fecha|дата)(?![a-z])", re.I)


def set_records_aside(draft: Draft) -> None:
    """What a program added: our own results, and a survey tool's times and places."""
    columns, free = draft.profiles, set(draft.open)
    own = [c for c in columns if c.header == "Membership" and not c.is_mostly(_DEGREE)]
    line = "".join("\t" + ("" if c in own else c.header.replace("\t", " ")) for c in columns) + "\t"
    added = []
    if len(columns) == 2 and columns[1].header == "Cluster" and columns[0].is_code:
        added = columns[1:] if columns[0].is_distinct else []
    for run in _RESULTS.finditer(line):
        added += columns[line.count("\t", 0, run.start()) : line.count("\t", 0, run.end())]
    added += _worked_assignment(columns[-30:])
    added = [column for column in added if column in free and column not in draft.kept]
    marks = {"reason": "the results of an earlier run", "source": HEADER}
    draft.change(added, role=Role.UNUSED, **marks)
    # Exported results hold nothing else but names, and a table needs an attribute.
    if len(added) == len(columns) - 1 and columns[0].is_code:
        numbers = [column for column in added if column.sample and not column.is_text]
        draft.change(numbers, role=Role.VALUES, left_out=True)
    recorded = [c for c in draft.open if SURVEY_RECORD.fullmatch(c.header)]
    # LimeSurvey starts alike in every language: id, date, last page, language and seed.
    is_dated = len(columns) > 9 and columns[1].date_orders and len(columns[2].vocabulary) < 30
    if is_dated and columns[3].is_mostly(r"[a-z]{2}(-\w+)?") and columns[4].is_mostly(r"\d{8,10}"):
        recorded += [c for c in columns[1:5] if c in free and c not in recorded]
    has_sign = any(c.date_orders or c.header == "ResponseId" for c in recorded + columns[:9])
    if len(recorded) > (2 if has_sign else 4):
        recorded = [c for c in recorded if not (c.date_orders or NAMING.fullmatch(c.header))]
        draft.set_aside(recorded, _SURVEY_RECORDS, source=HEADER)


def past_the_headers(draft: Draft) -> list[Profile]:
    """Columns with no header that an empty one parts from the last that has one."""
    last = max((column.place for column in draft.profiles if column.header), default=0)
    beyond = draft.profiles[last + 1 :]
    is_apart = last > 1 and beyond and not beyond[0].sample
    return [column for column in draft.open if is_apart and column.place > last]


def has_survey_records(draft: Draft) -> bool:
    return any(own.reason == _SURVEY_RECORDS for own in draft.plans.values())


def _worked_assignment(columns: list[Profile]) -> list[Profile]:
    """k-means done in the sheet: a distance to each centre, the least of them, and which it is."""
    for end in range(2, len(columns) - 1):
        least, cluster = columns[end : end + 2]
        # The lowest of several prices, and whose it is, have the same form.
        if not _CLUSTERING.search(f"{least.header} {cluster.header}"):
            continue
        if not 1 < (count := len(cluster.vocabulary)) <= end or len(least.rows) < 3 * count:
            continue
        distances = np.array([column.numbers for column in columns[end - count : end]])
        if np.mean(distances.min(axis=0) == least.numbers) > 0.9 and least.is_distinct:
            return columns[end - count : end + 2]
    return []


def guess_names(draft: Draft) -> None:
    """Choose the names, and set aside the other columns that neither measure nor classify."""
    draft.set_aside([c for c in draft.open if c.hidden and c.is_text], "hidden")
    draft.set_aside(filter(_holds_remarks, draft.open), "remarks")
    draft.set_aside(filter(_holds_phone_numbers, draft.open), "codes")
    draft.set_aside(filter(_holds_email_addresses, draft.open), "identifiers")
    draft.set_aside(_flag_columns(draft), "remarks")
    free, options = draft.open, draft.options
    scores = {c: _naming(c, free, draft.is_headed) for c in free if c not in draft.kept}
    ranked = sorted((c for c in scores if scores[c]), key=lambda c: (-scores[c], c.header))
    is_wanted = not options.names and not draft.having(Role.NAMES)
    best = next((column for column in ranked if not _answers_a_question(column)), None)
    if best and is_wanted and len(draft.usable) + len(draft.having(Role.DATE)) > 1:
        ranked.remove(best)
        # A column called id, or a blank corner, says what it is.
        says_so = re.fullmatch(r"|(.*[\W_])?id|(?-i:.*[a-z]I[Dd])", best.header, re.I)
        draft.change(
            [best], role=Role.NAMES, source=FILE if says_so and draft.is_headed else HEADER
        )
        if ranked and 0 <= scores[best] - scores[ranked[0]] < 0.05:
            draft.remark("names", (best.name,), choose("names", ranked[0], "Name by {}"))
    draft.set_aside([c for c in draft.open if c.date_orders], "dates", Role.DATE)
    if options.names != NONE:
        still = set(draft.open)
        draft.set_aside(
            [c for c in ranked if c in still and _only_identifies(c, free)], "identifiers"
        )
    draft.set_aside(filter(_holds_many_codes, draft.open), "codes")
    draft.set_aside([c for c in draft.open if c.declared and c.declared.meta], "the file says")


def name_by_bands(draft: Draft) -> None:
    """A first column with each band once, as of age, says what its rows are."""
    first = draft.profiles[0]
    is_guessed = first in draft.having(Role.ORDERED) and draft.plans[first].source == VALUES
    if is_guessed and first.distinctness == 1 and len(first.cells) >= FEW_ROWS:
        is_wanted = not (draft.options.names or draft.having(Role.NAMES) or first in draft.kept)
        if is_wanted and len(draft.usable) > 1:
            draft.change([first], role=Role.NAMES, words=(), notation=Notation())


def _answers_a_question(column: Profile) -> bool:
    """In sentences, which differ as names do."""
    if not (QUESTION.fullmatch(column.header) and column.is_text):
        return False
    return sum(text.count(" ") > 4 for text in column.texts) > len(column.texts) / 4


def _holds_remarks(column: Profile) -> bool:
    """Words under a header such as Notes, in only a few of the rows, or answering a question."""
    if not column.is_text or LABELLING.fullmatch(column.header):
        return False
    is_prose = column.is_distinct and np.median([*map(len, column.texts)] or 0) > _LONGEST_NAME
    if (is_prose and not NAMING.fullmatch(column.header)) or REMARKING.fullmatch(column.header):
        return True
    # A question that only some were asked is mostly blank too, but its answers recur.
    if column.is_mostly_blank:
        return column.distinctness > 0.5 or len(column.vocabulary) < 2
    sentences = sum(len(words := t.split()) > 2 and words[-1].islower() for t in column.texts)
    is_asked = "?" in column.header or len(column.header.split()) > 4 or "" in column.words
    return is_asked and 3 * sentences >= len(column.texts) and column.distinctness > 0.6


def _flag_columns(draft: Draft) -> list[Profile]:
    """Letters such as p or e that mark some of the numbers to their left, under no header."""
    free = set(draft.open)
    return [
        column
        for left, column in pairwise(draft.profiles)
        if column in free and draft.is_headed and left.header and not left.is_text
        if column.is_mostly(_FLAGS) and "" in column.words
        if column.header in ("", left.header) or column.header.split()[-1] in column.vocabulary
    ]


def _holds_phone_numbers(column: Profile) -> bool:
    is_called = re.search(r"phone|tel[eé]|mobil|fax|\b(tel|hp)\b|电话", column.header, re.I)
    return bool(is_called) and column.is_mostly(r"(?!\d+[.,]\d+$)\D{0,2}(\d\D{0,2}){7,}")


def _holds_email_addresses(column: Profile) -> bool:
    """As names they would end up on a slide."""
    return column.is_text and column.is_mostly(r"[^@\s]+@[^@\s]+\.\w+")


def _holds_many_codes(column: Profile) -> bool:
    """Such as E0600005, even where each comes again."""
    is_free = column.is_text and not (column.declared or LABELLING.fullmatch(column.header))
    return is_free and column.is_mostly(r"[A-Z]{1,4}-?\d{3,}\w*") and len(column.vocabulary) > 50


def _naming(column: Profile, free: list[Profile], headed: bool) -> float:
    """How well a column would name the objects; 0 if not at all.

    From the best: words that differ (over 3, and more under a header such as Name), codes in words,
    an id, species, a row number, words in a tiny table, dates, years, and an id that repeats.
    """
    header = column.header
    is_called = header.lower() in ("id", "name")
    if column.hidden or not (column.is_code or (is_called and column.sample)):
        return 0
    named = bool(NAMING.fullmatch(header)) and not LABELLING.match(header)
    # Over numbers, "nombre de jours" or "length of name" is a measurement.
    named = named and (column.is_text or " " not in header or bool(CODING.search(header)))
    titled = headed and bool(INDEX.fullmatch(header) or THINGS.fullmatch(header))
    may_be_years = _YEAR.search(header) or (column.place == 0 and column.is_count)
    if may_be_years and column.is_mostly(r"(19|20)\d\d") and column.distinctness == 1:
        return 0.7 if len(column.cells) >= FEW_ROWS else 0
    if not (column.is_text or named or titled or column.date_orders) or column.is_mostly_blank:
        return 0
    if column.is_text and column.is_mostly(r"https?://.*"):
        return 0.6 if column.is_distinct else 0
    if column.declared and column.declared.words and len(column.cells) < 20:
        return 0
    if not column.is_distinct:
        is_index = headed and not header and (column.is_whole or column.distinctness > 0.5)
        is_namesakes = named and column.is_text and column.distinctness > 0.5
        return 0.5 if is_called or is_index or is_namesakes else 0
    if column.date_orders:
        return 0.8
    if not column.is_text:
        # NO may be a gas, and Index a measurement.
        spread = np.ptp(column.known_numbers) if column.is_whole else 0
        rises = not (np.diff(column.numbers) < 0).any()
        is_doubtful = header and INDEX.fullmatch(header) and not rises
        return 2 if named else float(not is_doubtful or spread < 3 * len(column.cells))
    is_few = len(column.cells) < FEW_ROWS
    if LABELLING.fullmatch(header):
        # Species, one to a row, name the objects if nothing else does.
        return 1.2 if not is_few or any(c.is_text and not c.is_distinct for c in free) else 0
    # A1, A2, A3 show a tiny table's names; in a larger one, words say more than such codes.
    series = 0.09 if is_few else -0.2
    score = column.distinctness * (0.9 + series * stands_out("", column.texts))
    if named or titled or not is_few:
        score -= 0.3 * column.is_mostly(r"[A-Z]{1,4}[-_]?[A-Z\d]{1,4}")  # such as SK-BL
        is_code = CODING.search(header) and not is_called
        return 3 + named + 0.5 * titled + score - (1.7 if is_code else 0)
    return 0 if MAYBE_LABELLING.fullmatch(header) else score


def _only_identifies(column: Profile, free: list[Profile]) -> bool:
    if not column.is_text:
        return column.is_distinct or not column.header
    if NAMING.fullmatch(column.header) and len(column.vocabulary) > 50:
        return True
    among_numbers = 2 * sum(other.is_text for other in free) < len(free)
    fewest = 20 if column.distinctness < 1 else 4 if among_numbers else FEW_ROWS
    differs = len(column.cells) >= fewest and column.is_distinct and not is_rating(column, free)
    is_class = LABELLING.fullmatch(column.header) or MAYBE_LABELLING.fullmatch(column.header)
    return differs and not is_class


def is_rating(column: Profile, columns: list[Profile]) -> bool:
    """Whether it shares a scale of words, longer than yes and no, with most other word columns."""
    others = [c.vocabulary for c in columns[:200] if c.is_text and c is not column]
    sharing = [words for words in others if words & column.vocabulary]
    scale = set[str]().union(*sharing)
    shares = 2 * len(scale & column.vocabulary) >= len(column.vocabulary)
    return shares and len(scale | column.vocabulary) > 2 and 2 * len(sharing) >= len(others)


def is_constant(column: Profile) -> bool:
    is_alike = len(column.cells) >= 10 and len(set(column.words)) == 1 and bool(column.sample)
    return is_alike and bool((column.cells == column.cells[0]).all())


def why_not_measured(column: Profile, draft: Draft) -> str:
    """Why a column of single numbers is no measurement; "" if it is one."""
    if column.hidden or draft.plans[column].notation.clock:
        return "hidden" if column.hidden else "times"
    if column.is_mostly(r"[\d.]+[a-z]") and len({text[-1] for text in column.texts}) > 1:
        return "codes"  # as 12a and 12b are
    if is_constant(column):
        return "the same throughout"
    if not column.is_code or not (numbers := column.known_numbers):
        return ""
    low, high, count = min(numbers), max(numbers), len(column.cells)
    if (1000 <= low <= high <= 2200 and _YEAR.search(column.header)) or (
        len(numbers) > 3 and 1900 <= low <= high <= 2050
    ):
        return "years"
    if 1 <= low < high <= 31 and _DATE_PART.search(column.header):
        return "parts of a date"
    is_narrow = len(numbers) > 4 and 36_500 < low < high < min(50_000, low + 1100)
    if is_narrow or (10_000 < low <= high < 60_000 and _DAY.search(column.header)):
        return "dates, in a spreadsheet's day numbers"
    # Filling its blanks would make it the same throughout.
    if low == high and count >= 20 and "" in column.words and len(column.vocabulary) == 1:
        return "" if len(set(column.cells.tolist())) > 2 else "one value, or blank"
    # Lines of code, or a price (NIS), are measured; and a question may merely mention a code.
    title = column.header if column.header.count(" ") < 5 else re.split(r"[ \[]", column.header)[0]
    is_called = CODING.search(title) and not re.search(r"\(| (of|per|in) ", column.header[:24])
    if is_called or _are_serial_numbers(column, draft):
        return "codes"
    return ""


def _are_serial_numbers(column: Profile, draft: Draft) -> bool:
    """Numbers of one length that start with 0 or all alike, or are too long to be measured."""
    # Those who answer a survey give amounts in round numbers.
    if column.is_mostly(r"\d{5,}(?!00)\d\d") and has_survey_records(draft):
        return True
    length = statistics.mode(map(len, column.texts))
    unlike = np.mean([len(text) != length for text in column.texts])
    # One in twenty of a long number may be mistyped.
    if length < 5 or len(column.sample) < 5 or unlike > (0.05 if length > 8 else 0):
        return False
    has_prefix = length > 8 and len({text[:3] for text in column.texts}) == 1
    if length > 14 or has_prefix or any(re.fullmatch(r"0\d+", text) for text in column.texts):
        return True
    # Under a header, only if too long for a price and in no order, as a population would be.
    shortest = 6 if not draft.is_headed else np.inf if _is_sorted(column) else 9
    if length < shortest or len(column.cells) < 20 or column.distinctness <= 0.9:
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
    measured = found.pop("", [])
    counts = list(filter(_counts_the_rows, measured))
    # Several columns that go up to the number of rows are rankings, but for any that run in order.
    places = [c for c in measured if counts and c.is_whole and c.is_distinct]
    rankings = [c for c in places if c in counts or max(c.known_numbers) <= 1.2 * len(c.cells)]
    if len(rankings) > 1:
        counts = [column for column in counts if column.is_count or column not in rankings]
    found["only counting the rows"] = counts
    # Many years are measurements.
    for reason, columns in found.items():
        if reason not in ("years", "times") or 2 * len(columns) <= len(draft.usable):
            draft.set_aside(columns, reason, Role.VALUES)
    # A code such as 2A is no typo.
    lettered = [c for c in found.get("codes", []) if c.has_words or not c.known_numbers]
    draft.set_aside(lettered, "codes")


def weigh_leading_numbers(draft: Draft) -> None:
    """Tables start with their keys, so whole numbers there may be codes under any header."""
    amounts = [c for c in draft.having(Role.VALUES) if draft.plans[c].is_clustered and c.sample]
    if len(amounts) < 3 or len(amounts[0].cells) < _FEWEST_COUNTED:
        return
    first, after = amounts[0], draft.profiles[amounts[0].place + 1]
    is_guessed = draft.plans[first].source == VALUES and first not in draft.kept
    if not (is_guessed and first.is_whole and len(first.vocabulary) > 9) or first.declared:
        return
    is_index = first.header and INDEX.fullmatch(first.header)
    is_before_names = after.is_text and not any(c.is_text for c in draft.profiles[: first.place])
    is_key = is_before_names and first.distinctness == 1
    if is_key or ((is_before_names or is_index) and _is_sorted(first)):
        draft.set_aside([first], "codes", Role.VALUES)
    elif _looks_like_a_code(first, amounts[1:30]):
        key = column_key(first.header, first.place)
        draft.remark("ids", (first.name,), Remedy("roles", f"{key}=left-out", "Leave it out"))


def _looks_like_a_code(column: Profile, others: list[Profile]) -> bool:
    """It is in order or of one length, and no other column resembles it."""
    numbers = column.known_numbers
    has_one_length = len(set(map(len, column.texts))) == 1 and min(numbers) >= 1000
    is_first = column.place == 0 and column.distinctness == 1
    if not (is_first or has_one_length or _is_sorted(column)) or min(numbers) < 0:
        return False
    sizes = (np.median(np.abs(other.known_numbers or 0)) for other in others if other.is_whole)
    return not any(0.3 < size / max(1, np.median(numbers)) < 3 for size in sizes if size > 999)


def _counts_the_rows(column: Profile) -> bool:
    """Whether it holds a run of numbers, in any order: each once, or each as often as the rest."""
    count = len(column.cells)
    if count < _FEWEST_COUNTED or not column.is_whole or not (sampled := column.known_numbers):
        return False
    # Reading every cell of a long column is slow, so its sample decides where it can.
    if count > _MOST_COUNTED and (column.is_count or column.distinctness < 1):
        return column.is_count
    if np.ptp(np.quantile(sampled, [0.1, 0.9])) > 1.2 * count:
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


def guess_date_orders(draft: Draft) -> None:
    """Where day and month could swap, the other columns' order serves, or else a likely one."""
    dated = [c for c in draft.having(Role.DATE, Role.NAMES, Role.LABEL) if c.date_orders]
    shown = [column.date_orders[0] for column in dated if len(column.date_orders) == 1]
    given = draft.options.dates
    for column in dated:
        fitting = column.date_orders
        # Nobody puts the month first between points, as in 01.02.2024.
        dotted = ["dmy"] if column.is_mostly(r"\d\d?\. ?\d.*") else []
        wanted = (given, draft.plans[column].date_order, *shown, *dotted)
        order = "ymd" if given == "ymd" else next((o for o in wanted if o in fitting), "")
        if not order and len(fitting) > 1:
            if draft.exact:
                continue
            # In a monthly series it is the day that stays 1.
            order = "mdy" if column.is_mostly(r"\d+\D0?1\D.*") else fitting[0]
            other = next(each for each in fitting if each != order)
            subjects = column.name, ORDERS[order].lower(), column.texts[-1]
            draft.remark("dates", subjects, Remedy("dates", other, ORDERS[other]))
        draft.change([column], date_order=order or fitting[0])


def refuse_unsplit(draft: Draft) -> None:
    """Numbers that were not split apart would pass for categories, one to each object."""
    columns = draft.open
    if not columns or len(draft.usable) > len(columns) + len(draft.having(Role.LABEL)):
        return
    if all(c.is_text and c.is_distinct and c.is_mostly(r"(?s).*\d\D+\d.*") for c in columns):
        example = one_line(str(columns[0].sample[0]))
        cause = f"No column holds numbers: “{example}” cannot be read."
        raise InputError(cause, [Remedy("separator")])
