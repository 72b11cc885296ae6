"""Which column holds the known classes."""

import numpy as np

from fuzzy_algorithms.data.columns import Role
from fuzzy_algorithms.errors import Remedy
from fuzzy_workbench.io.reading.guessing.answers import holds_small_codes
from fuzzy_workbench.io.reading.guessing.body_rows import TIMESTAMP
from fuzzy_workbench.io.reading.guessing.draft import Draft, choose
from fuzzy_workbench.io.reading.guessing.headers import LABELLING, MAYBE_LABELLING, QUESTION
from fuzzy_workbench.io.reading.guessing.non_measurements import why_not_measured
from fuzzy_workbench.io.reading.guessing.profile import Profile
from fuzzy_workbench.io.reading.guessing.roles import FEW_ROWS, is_rating
from fuzzy_workbench.io.reading.guessing.survey_records import has_survey_records
from fuzzy_workbench.io.reading.options import NONE
from fuzzy_workbench.io.reading.plan import HEADER, VALUES, Notation

_MOST_CLASSES = 100


def guess_named_label(draft: Draft) -> None:
    """A column whose header says that it is the class, if its values can be one."""
    named = [c for c in draft.open if LABELLING.fullmatch(c.header) and c.is_code]
    has_classes = named and any(c.is_text and not c.is_distinct for c in draft.open)
    named = [
        column
        for column in named
        if len(column.cells) < FEW_ROWS
        or (column.is_text and not has_classes)
        or (column.distinctness < 1 and (column.is_text or len(column.vocabulary) <= _MOST_CLASSES))
    ]
    named = [column for column in named if column not in draft.kept]
    if named and _wants_label(draft):
        _take_label(draft, named, HEADER)


def guess_label(draft: Draft, crisp: bool) -> None:
    """A column of words, or else of class codes, where no header has said which."""
    free = draft.open
    words = [column for column in free if column.is_text and column not in draft.kept]
    if not crisp and not draft.options.names and not draft.having(Role.NAMES):
        # Beside fuzzy values, a count or a second column of words has no other use.
        spare = words if len(words) + len(draft.having(Role.LABEL)) > 1 else []
        spare = [c for c in spare if c.distinctness > 0.5] or [c for c in free if c.is_count]
        if spare:
            best = max(spare, key=lambda column: (column.distinctness, column.header))
            draft.change([best], role=Role.NAMES)
            words = [column for column in words if column is not best]
    # In a survey every question counts, and none is the class of the others.
    questions = [c for c in draft.usable if QUESTION.fullmatch(c.header) and len(c.vocabulary) < 12]
    is_form = bool(questions) and draft.profiles[0].is_mostly(TIMESTAMP.pattern + ".*")
    is_survey = is_form or len(questions) > 2 or has_survey_records(draft)
    if not _wants_label(draft):
        return
    candidates = [column for column in draft.open if column not in draft.kept]
    if crisp and is_survey:
        candidates = [column for column in candidates if MAYBE_LABELLING.fullmatch(column.header)]
        words = [column for column in words if column in candidates]
    words = [column for column in words if not column.is_mostly_blank]
    # The same word throughout tells no classes apart.
    words = [c for c in words if 1 < len(c.vocabulary) <= _MOST_CLASSES or len(c.cells) < FEW_ROWS]
    if words := [column for column in words if not (crisp and is_rating(column, free))]:
        _take_label(draft, words, VALUES)
        return
    coded = list(filter(holds_small_codes, candidates))
    if codes := [column for column in coded if not why_not_measured(column, draft)]:
        _weigh_codes(draft, codes, crisp)


def offer_ordered_label(draft: Draft) -> None:
    """One column of low, medium and high beside measurements may well be their class."""
    ordered = [c for c in draft.having(Role.ORDERED) if draft.plans[c].source == VALUES]
    if len(ordered) == 1 and _wants_label(draft) and not any(c.is_text for c in draft.open):
        if MAYBE_LABELLING.fullmatch(ordered[0].header) and ordered[0] not in draft.kept:
            draft.change(ordered, role=Role.LABEL, words=(), notation=Notation())
        else:
            draft.remark(
                "class codes", (ordered[0].name,), choose("label", ordered[0], "Label by {}")
            )


def _wants_label(draft: Draft) -> bool:
    return not (draft.options.label or draft.having(Role.LABEL)) and len(draft.usable) > 1


def _take_label(draft: Draft, columns: list[Profile], source: str) -> None:
    used = draft.usable
    measured = [column for column in used if not column.is_text][:30]
    decision = None
    if len(columns) > 2 * bool(measured) and len(columns) >= len(measured):
        decision = _decision_among(
            columns, used, by_custom=len(measured) < 3 or not draft.is_headed
        )

    def evidence(column: Profile) -> tuple[bool, bool, bool, float, str]:
        hinted = bool(MAYBE_LABELLING.fullmatch(column.header)) and len(column.header) > 1
        return hinted, column is decision, column.is_text, _explains(column, measured), column.name

    best, *others = sorted(columns, key=evidence, reverse=True) if columns[1:] else columns
    draft.change([best], role=Role.LABEL, source=source)
    if others:
        other = choose("label", others[0], "Label by {}")
        draft.remark("label", (best.name,), Remedy("label", NONE, "No label"), other)


def _decision_among(words: list[Profile], used: list[Profile], by_custom: bool) -> Profile | None:
    """In a decision table: the one column that follows from the others, or by custom the last."""
    if len(words[0].cells) >= 20 and len(used) <= 40:

        def distinct_rows(without: Profile | None) -> int:
            return len(set(zip(*(c.words for c in used if c is not without), strict=True)))

        count = distinct_rows(None)
        if len(following := [c for c in words if distinct_rows(c) == count]) == 1:
            return following[0]
    return used[-1] if by_custom else None


def _explains(column: Profile, measured: list[Profile]) -> float:
    """The share of the measurements' variance between its classes, less what chance gives."""
    classes, shares = np.unique(column.words, return_inverse=True)[1], []
    for numbers in (other.spread_numbers for other in measured if other is not column):
        known = np.abs(numbers) < 1e100
        values, groups = numbers[known], np.unique(classes[known], return_inverse=True)[1]
        if len(values) > groups.max(initial=0) + 1 and values.var() > 0:
            means = np.bincount(groups, values) / np.bincount(groups)
            within = np.sum((values - means[groups]) ** 2) / (len(values) - len(means))
            shares.append(1 - within / values.var(ddof=1))
    return round(float(np.mean(shares or [0])), 9)


def _weigh_codes(draft: Draft, codes: list[Profile], crisp: bool) -> None:
    """Codes may as well be a count or a rating, so they are the label only with more to go on."""
    headers = {column.header.lower() for column in draft.profiles}
    # y beside x is a coordinate, and d before e one of a series.
    series = {word for word, other in ("yx", "de") if other in headers}
    hinted = [c for c in codes if MAYBE_LABELLING.fullmatch(c.header)]
    hinted = [column for column in hinted if column.header.lower() not in series]
    hinted = [c for c in hinted if len(c.vocabulary) <= max(4, len(c.cells) / 4)]
    # Among many ratings, Status is one more.
    hinted = [column for column in hinted if len(codes) < 6 or len(column.header) == 1]
    best, *others = sorted(hinted or codes, key=lambda c: (len(c.vocabulary), c.name))
    stands_alone = not others or 2 * len(best.vocabulary) <= len(others[0].vocabulary)
    is_at_an_end = best.place in (0, best.width - 1)
    if hinted or (stands_alone and (not crisp or (is_at_an_end and not draft.is_headed))):
        draft.change([best], role=Role.LABEL)
    elif crisp and (not draft.is_headed or len(codes) == 1):
        draft.remark("class codes", (codes[-1].name,), choose("label", codes[-1], "Label by {}"))
