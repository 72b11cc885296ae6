"""Which columns hold ordered answers, or categories that are given as numbers."""

import re
from collections import Counter
from dataclasses import replace
from functools import cache
from string import digits

import numpy as np

from fuzzy_algorithms.data.columns import Role
from fuzzy_algorithms.data.ordered_answers import order_of
from fuzzy_algorithms.data.table import usual_spellings
from fuzzy_algorithms.errors import Remedy
from fuzzy_workbench.io.reading.cell_forms import first_number, is_no_answer, is_value
from fuzzy_workbench.io.reading.guessing.code_headers import heads_codes
from fuzzy_workbench.io.reading.guessing.draft import Draft
from fuzzy_workbench.io.reading.guessing.headers import AREA, COUNTING, INDEX, NOMINAL, TRAIT
from fuzzy_workbench.io.reading.guessing.profile import Profile
from fuzzy_workbench.io.reading.options import as_categories, column_key
from fuzzy_workbench.io.reading.plan import HEADER, VALUES

_MOST_ANSWERS, _MOST_CODES, _MANY_CODES = 25, 100, 12
_IN_WORDS = r"[\W_]*(nam[ae]|no[mo]|label|libell|desc|text|title|bez)"
# "Other", or a sentence that says why the question does not apply.
_NO_STEP = re.compile(
    r"(others?|otr[oa]s?|outr[oa]s?|autres?|altro|sonstiges?|andere|inne|lainnya|diğer|другое|其他)"
    r"(\W+please \w+)?\W*"
    r"|(i (have not|have never|haven.t)|no (se ha|he|lo he)|não fui|nunca (he|fui)|je n.ai jamais"
    r"|ich habe noch nie) \D+",
    re.I,
)
_NUMBERED = re.compile(r"\d\d? ?[-–=:(] ?[^\W\d]")


def guess_orders(draft: Draft, columns: list[Profile]) -> None:
    """Ordered answers, among `columns` and those that were given that role without an order."""
    given = [column for column in draft.having(Role.ORDERED) if column.sample]
    few = [c for c in columns if len(c.vocabulary) <= 2 * _MOST_ANSWERS and c.sample]
    answers = {column: _answers(column) for column in few + given}
    scales = set(map(frozenset, answers.values()))

    @cache
    def order_among_scales(*words: str) -> tuple[str, ...] | None:
        # The questions of one survey share a scale, of which each may show only a part.
        shared = sorted({*words}.union(*(x for x in scales if len(x.intersection(words)) > 1)))
        return order_of(shared) or order_of(words)

    for column, words in answers.items():
        own = draft.plans[column]
        order, off_scale = own.words or order_among_scales(*words), set[str]()
        if not order and (odd := _off_scale(column, words)):
            order = order_among_scales(*(word for word in words if word.casefold() not in odd))
            off_scale = odd if order else off_scale
        order = order or _order_but_for_slips(column, words)
        if not order and column in draft.kept:  # its weight may stand among its answers
            order = order_of(word for word in words if not is_value(word))
        if not order and column in given:
            order = tuple(sorted(words, key=lambda w: (np.nan_to_num(first_number(w)), w)))
        if order and len(order) <= max(_MOST_ANSWERS, len(order) * (column in given)):
            blanks = {w: "" for w in column.distinct_texts - {"", *order} if is_no_answer(w)}
            blanks |= {w: "" for w in column.distinct_texts if w.casefold() in off_scale}
            notation = replace(own.notation, substitutes=blanks | {**own.notation.substitutes})
            source = own.source if column in given else VALUES
            draft.change([column], role=Role.ORDERED, words=order, notation=notation, source=source)


def _off_scale(column: Profile, words: list[str]) -> set[str]:
    """Answers that may be no step: a rare "Other", or "Never went" beside numbered ones."""
    unnumbered = {word.casefold() for word in words if not _NUMBERED.match(word)}
    if len(unnumbered) == 1 and len(words) > 4:
        return unnumbered
    odd = {word.casefold() for word in words if _NO_STEP.fullmatch(word)}
    is_rare = odd and sum(word in odd for word in column.words) <= len(column.words) / 5
    return odd if is_rare and len(words) > len(odd) + 2 else set()


def doubt_shared_answers(draft: Draft) -> None:
    """Several questions with the same few answers have a scale, even one in unknown words."""
    few = [c for c in draft.having(Role.CATEGORIES) if len(c.vocabulary) < 8]
    few = [c for c in few if sum(not is_no_answer(word) for word in c.vocabulary) > 2]
    few = [c for c in few if draft.plans[c].source == VALUES and not c.declared][:200]
    shared = [c for c in few if sum(c.vocabulary == other.vocabulary for other in few) > 2]
    if shared:
        order = Remedy("roles", None, "Give their order…")
        draft.remark("unordered", (column.name for column in shared), order)


def guess_coded_categories(draft: Draft, single: list[Profile]) -> None:
    """Regions or occupations numbered 1, 2, 3, unless another column has their names.

    0 and 1 are a no and a yes, and may stay numbers.
    """
    worded = [c for c in draft.having(Role.CATEGORIES, Role.LABEL) if c.is_text][:50]
    coded = [c for c in single if holds_small_codes(c, _MOST_CODES) or _holds_named_codes(c)]
    tops = {column: max(_codes_in(column)) for column in coded}
    highest = Counter(tops.values())
    for column in coded:
        if draft.plans[column].left_out or column.declared or column in draft.kept:
            continue
        # Language may be one of several marks, and Religion one of several ratings.
        is_on_a_scale = highest[tops[column]] > max(2, len(single) / 2)
        is_nominal = NOMINAL.fullmatch(column.header) or AREA.fullmatch(column.header)
        is_called = is_nominal and len(column.vocabulary) > 2
        if any(_is_numbering_of(column, words) for words in worded):
            draft.set_aside([column], "codes", Role.VALUES)
        elif (is_called or _is_one_or_other(column, coded)) and not is_on_a_scale:
            draft.change([column], role=Role.CATEGORIES, source=HEADER)
    draft.set_aside(_codes_beside_names(draft, single, worded), "codes", Role.VALUES)
    draft.set_aside([c for c in worded if _is_lettered_code(c, worded, draft)], "codes")
    _offer_categories(draft, [c for c in coded if highest[tops[c]] < 3])


def _codes_in(column: Profile) -> set[float]:
    """Rare ones too, which its sample may lack."""
    return {*column.known_numbers, *map(float, filter(str.isdecimal, column.vocabulary))}


def _holds_named_codes(column: Profile) -> bool:
    """Each on several rows. Over amounts that all differ, District may be a source of funds."""
    is_called = AREA.fullmatch(column.header) or TRAIT.fullmatch(column.header)
    if not (is_called and column.is_whole and min(column.known_numbers) > 0):
        return False
    return 2 < len(column.vocabulary) <= min(_MOST_CODES, len(column.cells) / 4)


def _codes_beside_names(
    draft: Draft, single: list[Profile], worded: list[Profile]
) -> list[Profile]:
    """Such as AREA before AreaName, or No. before a firm. Dose before Dose group is an amount."""
    pairs = ((draft.profiles[words.place - 1], words) for words in worded if words.place)
    return [
        codes
        for codes, words in pairs
        if codes in single and codes.is_whole and codes.header
        if INDEX.fullmatch(codes.header)
        or re.match(re.escape(codes.header) + _IN_WORDS, words.header, re.I)
        if _match(codes, words)
    ]


def _is_lettered_code(column: Profile, worded: list[Profile], draft: Draft) -> bool:
    """Such as CZ010 or AFG, where another column has the names."""

    def holds_codes(each: Profile) -> bool:
        are_many = len(each.vocabulary) > _MANY_CODES
        return heads_codes(each.header) or (are_many and each.is_mostly(r"[A-Z\d]{2,6}"))

    own = draft.plans[column]
    if own.role != Role.CATEGORIES or own.source != VALUES or not holds_codes(column):
        return False
    return any(not holds_codes(words) and _match(column, words) for words in worded)


def _offer_categories(draft: Draft, lone: list[Profile]) -> None:
    """1, 2, 3 on no scale that other columns share is more often a rating or a count than codes."""
    told = draft.told

    def may_be_codes(column: Profile) -> bool:
        own, numbers = draft.plans[column], _codes_in(column)
        is_guessed = own.use == Role.VALUES and own.source == VALUES and column not in draft.kept
        runs_from_one = len(numbers) > 2 and numbers == set(range(1, len(numbers) + 1))
        is_explained = column.name in told or COUNTING.search(column.header)
        return is_guessed and runs_from_one and not is_explained

    if offered := list(filter(may_be_codes, lone)):
        other = as_categories(
            (column_key(c.header, c.place) for c in offered), "Read as categories"
        )
        draft.remark("codes", (column.name for column in offered), other)


def _is_one_or_other(column: Profile, coded: list[Profile]) -> bool:
    """Only 1 and 2 in many rows, unless it counts something or is one of a series of ratings."""
    if len(column.vocabulary) > 2 or {*column.known_numbers} != {1, 2} or len(column.cells) < 20:
        return False
    stem = column.header.rstrip(digits)
    series = [c for c in coded[:200] if c.header.rstrip(digits) == stem and len(c.vocabulary) > 2]
    return len(series) < 3 and not COUNTING.search(column.header)


def _is_numbering_of(codes: Profile, words: Profile) -> bool:
    # A numbering has no gaps, where days since the first date have.
    return bool(np.ptp(codes.known_numbers) < len(codes.vocabulary)) and _match(codes, words)


def _match(codes: Profile, words: Profile) -> bool:
    """Whether each code has its word, and each word its code, in too many rows for chance."""
    if (count := len(codes.vocabulary)) != len(words.vocabulary) or len(codes.words) <= count + 20:
        return False
    word_of, code_of = dict[str, str](), dict[str, str]()
    return all(
        word_of.setdefault(code, word) == word and code_of.setdefault(word, code) == code
        for code, word in zip(codes.words, words.words, strict=True)
    )


def holds_small_codes(column: Profile, most: int = 26) -> bool:
    """A few small whole numbers, such as 0 and 1, each on several rows."""
    if not column.is_whole or not -1 <= min(codes := column.known_numbers) <= 2:
        return False
    count = len(column.vocabulary)
    return 1 < count <= min(most, len(column.cells) // 2) and max(codes) <= 2 * count


def _order_but_for_slips(column: Profile, words: list[str]) -> tuple[str, ...] | None:
    """Without the answers that hardly anyone gave, such as two ticked at once."""
    counts = Counter(column.words)
    rare = {word for word in column.vocabulary if counts[word] <= len(column.words) / 50}
    if not rare or sum(counts[word] for word in rare) > len(column.words) / 25:
        return None
    steps = [word for word in words if word.casefold() not in rare]
    if not order_of(steps):
        return None
    for word in words:
        if word not in steps and order_of([*steps, word]):
            steps.append(word)
    return order_of(steps)


def _answers(column: Profile) -> list[str]:
    """Sorted, so that each reading picks the same of two spellings."""
    words = dict.fromkeys(
        (word for word in sorted(column.distinct_texts) if not is_no_answer(word)), 1
    )
    return sorted(set(usual_spellings(words).values()))
