"""Whole numbers that are ids by their place or their order, whatever their header says."""

from itertools import groupby

import numpy as np

from fuzzy_algorithms.data.columns import Role
from fuzzy_algorithms.errors import Remedy
from fuzzy_workbench.io.reading.guessing.code_headers import UNIT_OF_STUDY
from fuzzy_workbench.io.reading.guessing.draft import Draft
from fuzzy_workbench.io.reading.guessing.headers import COUNTING, INDEX
from fuzzy_workbench.io.reading.guessing.profile import Profile
from fuzzy_workbench.io.reading.options import column_key

_FEWEST_KEYS, _FEWEST_ROWS, _MANY_ROWS, _MOST_RATINGS = 10, 20, 100, 25


def weigh_keys(draft: Draft, single: list[Profile]) -> None:
    """Two signs leave a column out, and one makes an offer.

    single: the columns of numbers that no option, file or earlier plan has settled.
    """
    amounts = [c for c in draft.having(Role.VALUES) if draft.plans[c].is_clustered and c.sample]
    unsettled = set(single) - draft.kept
    if not (whole := [c for c in amounts if c in unsettled and c.is_whole]):
        return
    keys, doubted = list[Profile](), list[Profile]()
    first = amounts[0]
    if first is whole[0] and len(amounts) > 2 and len(first.vocabulary) >= _FEWEST_KEYS:
        if _is_leading_key(first, draft):
            keys.append(first)
        elif _looks_like_a_code(first, amounts[1:30]):
            doubted.append(first)
    # Where many columns rise, the table is a series over time, or is sorted by size.
    is_alone = sum(column.rises for column in amounts) <= max(1, len(amounts) / 4)
    for column in (c for c in whole if len(c.cells) >= _FEWEST_ROWS):
        is_area = column.rises and column.distinctness == 1 and _are_area_codes(column)
        if is_area or (UNIT_OF_STUDY.fullmatch(column.header) and _numbers_groups(column)):
            keys.append(column)
        elif is_alone and column.rises and _may_number_the_rows(column):
            doubted.append(column)
    draft.set_aside(keys, "codes", Role.VALUES)
    told = draft.told
    doubted = [c for c in dict.fromkeys(doubted) if c not in keys and c.name not in told]
    if doubted and len(amounts) > len(doubted) + len(set(keys)):
        roles = ",".join(f"{column_key(c.header, c.place)}=left-out" for c in doubted)
        offer = Remedy("roles", roles, "Leave it out" if len(doubted) == 1 else "Leave them out")
        draft.remark("ids", (column.name for column in doubted), offer)


def _is_leading_key(first: Profile, draft: Draft) -> bool:
    """Tables start with their keys. Ids rise, where a ranking's amounts fall."""
    after = draft.profiles[first.place + 1]
    is_before_words = after.is_text and not any(c.is_text for c in draft.profiles[: first.place])
    is_index = first.header and INDEX.fullmatch(first.header)
    is_distinct, has_names = first.distinctness == 1, len(after.vocabulary) >= _FEWEST_KEYS
    is_long = min(first.known_numbers) >= 10**7
    is_key = first.place == 0 and is_distinct and (is_long or _are_area_codes(first))
    # One sign is too few: ages before male and female may all differ, or be in order.
    has_signs = has_names + is_distinct + first.rises > 1 and (has_names or first.place == 0)
    # A list of prices may be sorted too, but they are round.
    is_round = np.mean(np.array(first.known_numbers) % 1000 == 0) > 0.5
    is_named = is_before_words and has_signs and not is_round
    return is_named or (bool(is_index or is_key) and first.rises)


def _are_area_codes(column: Profile) -> bool:
    """Such as 1101, 1102, 1103, 1201. Sorted amounts of that size seldom step by one."""
    return min(column.known_numbers) >= 1000 and column.share_of_steps(1) >= 0.5


def _numbers_groups(column: Profile) -> bool:
    """Its numbers recur, in blocks or with more values than a rating has."""
    are_many = _MOST_RATINGS < len(column.vocabulary) <= len(column.words) / 2
    return are_many or _comes_in_blocks(column)


def _comes_in_blocks(column: Profile) -> bool:
    """Each number is on several rows, which stand together."""
    blocks = sum(1 for _ in groupby(filter(None, column.words)))
    return 2 < blocks == len(column.vocabulary) <= len(column.words) / 2


def _may_number_the_rows(column: Profile) -> bool:
    """A rising column that numbers many blocks from the start, or gives each row a long number."""
    numbers = column.known_numbers
    if column.distinctness == 1:
        return len(column.vocabulary) >= _MANY_ROWS and numbers[0] >= 1000
    count = len(column.vocabulary)
    is_numbering = 0 < numbers[0] <= _FEWEST_KEYS <= count and numbers[-1] <= 2 * count
    return is_numbering and _comes_in_blocks(column) and not COUNTING.search(column.header)


def _looks_like_a_code(column: Profile, others: list[Profile]) -> bool:
    """It rises or is of one length, and no other column resembles it."""
    numbers = column.known_numbers
    has_one_length = len(set(map(len, column.texts))) == 1 and min(numbers) >= 1000
    is_first = column.place == 0 and column.distinctness == 1
    if not (is_first or has_one_length or column.rises) or min(numbers) < 0:
        return False
    sizes = (np.median(np.abs(other.known_numbers or 0)) for other in others if other.is_whole)
    return not any(0.3 < size / max(1, np.median(numbers)) < 3 for size in sizes if size > 999)
