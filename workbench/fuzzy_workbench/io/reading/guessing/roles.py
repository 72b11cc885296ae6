"""Which columns name the objects, hold dates, or hold words that describe nothing."""

import re
from itertools import pairwise

import numpy as np

from fuzzy_algorithms.data.columns import Role
from fuzzy_algorithms.data.dates import ORDERS
from fuzzy_algorithms.data.ordered_answers import order_of
from fuzzy_algorithms.errors import InputError, Remedy
from fuzzy_algorithms.wording import one_line
from fuzzy_workbench.io.reading.guessing.code_headers import CODING
from fuzzy_workbench.io.reading.guessing.draft import Draft, choose
from fuzzy_workbench.io.reading.guessing.headers import (
    INDEX,
    LABELLING,
    MAYBE_LABELLING,
    NAMING,
    QUESTION,
    REMARKING,
    THINGS,
    YEAR,
)
from fuzzy_workbench.io.reading.guessing.profile import Profile, stands_out
from fuzzy_workbench.io.reading.options import NONE
from fuzzy_workbench.io.reading.plan import FILE, HEADER, MARGINS, VALUES, Notation

# In fewer rows, words may all differ by chance.
FEW_ROWS = 6
_LONGEST_NAME = 120
_FLAGS = r"[a-z]{1,3}(, ?[a-z])*"
_PHONE = re.compile(r"phone|tel[eéè]|mobil|fax|\b(tel|hp)\b|电话", re.I)
_AMOUNT = re.compile(r"[\W_](sales|revenue|subscri\w+s|users)", re.I)


def past_the_headers(draft: Draft) -> list[Profile]:
    """Columns with no header that an empty one parts from the last that has one."""
    last = max((column.place for column in draft.profiles if column.header), default=0)
    beyond = draft.profiles[last + 1 :]
    is_apart = last > 1 and beyond and not beyond[0].sample
    return [column for column in draft.open if is_apart and column.place > last]


def guess_names(draft: Draft) -> None:
    """Choose the names, and set aside the other columns that neither measure nor classify."""
    draft.set_aside([c for c in draft.open if c.hidden and c.is_text], "hidden")
    draft.set_aside(filter(_holds_remarks, draft.open), "remarks")
    draft.set_aside(filter(_holds_json, draft.open), "a program's own records")
    draft.set_aside(filter(_holds_phone_numbers, draft.open), "codes")
    draft.set_aside(filter(_holds_email_addresses, draft.open), "identifiers")
    draft.set_aside(_flag_columns(draft), "remarks")
    draft.set_aside(filter(_holds_margins, draft.open), MARGINS)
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
    first, *others = draft.profiles
    is_counted = first.is_count and not first.header and first in draft.having(Role.NAMES)
    index, first = ([first], others[0]) if is_counted and others else ([], first)
    is_guessed = first in draft.having(Role.ORDERED) and draft.plans[first].source == VALUES
    if is_guessed and first.distinctness == 1 and len(first.cells) >= FEW_ROWS:
        is_named = draft.options.names or draft.having(Role.NAMES) != index
        if not (is_named or first in draft.kept) and len(draft.usable) > 1:
            draft.change(index, role=Role.UNUSED, reason="identifiers", source=VALUES)
            draft.change([first], role=Role.NAMES, words=(), notation=Notation())


def _answers_a_question(column: Profile) -> bool:
    """In sentences, which differ as names do; or only now and then."""
    if column.is_text and column.place > 2 and 2 * len(column.sample) < len(column.rows):
        return not NAMING.fullmatch(column.header)
    if not (QUESTION.fullmatch(column.header) and column.is_text):
        return False
    if column.words.count("") > len(column.words) / 5:
        return True
    return sum(text.count(" ") > 4 for text in column.texts) > len(column.texts) / 4


def _holds_remarks(column: Profile) -> bool:
    """Words under a header such as Notes, in only a few of the rows, or answering a question."""
    if not column.is_text or LABELLING.fullmatch(column.header):
        return False
    is_prose = column.is_distinct and np.median([*map(len, column.texts)] or 0) > _LONGEST_NAME
    if is_prose and not NAMING.fullmatch(column.header):
        return True
    if REMARKING.fullmatch(column.header):
        # "Product comments" may be one of the things that are rated.
        is_item = " " in column.header and not (column.is_mostly_blank or column.is_distinct)
        return not (is_item and order_of(column.vocabulary))
    # A question that only some were asked is mostly blank too, but its answers recur.
    if column.is_mostly_blank:
        return column.distinctness > 0.5 or len(column.vocabulary) < 2
    # An open question may be answered in a word or two. Where all differ, they may be names.
    is_open = "?" in column.header and len(column.vocabulary) >= 20 and column.distinctness > 0.6
    if is_open and not (column.is_distinct or column.date_orders or order_of(column.vocabulary)):
        return True
    sentences = sum(len(words := t.split()) > 2 and words[-1].islower() for t in column.texts)
    is_asked = "?" in column.header or len(column.header.split()) > 4 or "" in column.words
    return is_asked and 3 * sentences >= len(column.texts) and column.distinctness > 0.6


def _flag_columns(draft: Draft) -> list[Profile]:
    """Letters such as p or e that mark some of the numbers to their left, under no header."""
    free = set(draft.open)
    return [
        column
        for left, column in pairwise(draft.profiles)
        if column in free and left.header and not left.is_text
        if column.has_words and column.is_mostly(_FLAGS) and "" in column.words
        if column.header in ("", left.header) or column.header.split()[-1] in column.vocabulary
    ]


def _holds_json(column: Profile) -> bool:
    """As web experiments save their trials. One word in brackets is a ticked option."""
    return column.has_words and column.is_mostly(r'(?s)\[\]|\[?\{".*|\["[^"]*", ?".*')


def _holds_phone_numbers(column: Profile) -> bool:
    if not _PHONE.search(column.header) or _AMOUNT.search(column.header):
        return False
    return column.is_mostly(r"(?!-?\d+[.,]\d+(e.*)?$)\D{0,2}(\d\D{0,2}){7,}")


def _holds_margins(column: Profile) -> bool:
    """Such as ±104. Census tables print asterisks where a figure has no sampling error."""
    has_sign = any(str(cell).startswith(("±", "+/-")) for cell in column.patterns)
    return has_sign and column.is_mostly(r"(±|\+/-) ?\d[\d.,]*%?|\*+")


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
    is_corner = headed and not header and column.place == 0 and column.has_words  # as in 15 years
    if column.hidden or not (column.is_code or is_corner or (is_called and column.sample)):
        return 0
    named = bool(NAMING.fullmatch(header)) and not LABELLING.match(header)
    # Over numbers, "nombre de jours" or "length of name" is a measurement.
    named = named and (column.is_text or " " not in header or bool(CODING.search(header)))
    titled = headed and bool(INDEX.fullmatch(header) or THINGS.fullmatch(header))
    # Programs write their index first. Further on, numbers with no header are amounts.
    is_first = column.place == 0 or (column.place == 1 and free[0].is_whole and free[0].place == 0)
    titled = titled and bool(header or is_first or column.is_text or column.is_count)
    may_be_years = YEAR.search(header) or (column.place == 0 and column.is_count)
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
