"""Answers that name an amount or a band of amounts, such as "25–34" or "over 50k"."""

import math
import re
from itertools import filterfalse, pairwise
from typing import NamedTuple, Self

from fuzzy_algorithms.data.answer_times import order_by_count, order_by_time
from fuzzy_algorithms.data.answer_words import answer_key

_NUMBER = re.compile(
    r"\d\d?:[0-5]\d|\d\d?(?:,\d\d)+,\d{3}(?!\d)"  # 8:30, and 1,00,000 as in India
    r"|\d{1,3}(?:[., '\u00a0\u202f]\d{3})+(?!\d)|\d+(?:[.,]\d+)?"
)
_MAGNITUDES = {
    1e3: r"(k|к|thousand|mil|mila|ribu|rb|bin|tys|tis|tsd|тыс\w*|тис|nghìn)\b|[千천]",
    1e4: r"[万萬만]",
    1e5: r"(lakhs?|lacs?|lpa)\b",
    1e6: r"(mn|mio|mln|mil[lhyj]?i?[oóõ]\w+|juta|jt|млн|миллион\w*|triệu)\b",
    1e7: r"crores?\b",
    1e9: r"(bn|billions?|mrd|mld|mil[lyj]?i?ar\w*|млрд)\b",
}
_MAGNITUDE = re.compile(rf"(?:(?<=\d)|(?<=\d ))(?:{'|'.join(_MAGNITUDES.values())})")
# As in −2, 1e5, B2 and 1/2.
_NO_AMOUNT = re.compile(r"(^|[\s(])[-−]\d|\de[-+]?\d|^[A-Q]\d|^\d+ ?/ ?\d+$")
_END = r" ?(-?(?:\d+(?:\.\d+)?(?:e[-+]?\d+)?|inf))"
_HALF_OPEN = re.compile(rf"[(\[]{_END},{_END}[)\]]", re.I)
_BELOW = re.compile(
    r"[<≤]|以下|以内|이하|미만|少于|不到|"
    r"\b(under|below|before|up to|(less|fewer)( than)?|younger|menos( de)?|"
    r"menor( de)?|hasta|até|moins( de)?|unter|bis|weniger( als)?|kurang dari|di ?bawah|altı|"
    r"dưới|az|poniżej|mniej( niż)?|meno di|до|менее|меньше)\b"
)
_ABOVE = re.compile(
    r"[>≥+]|以上|超过|이상|"
    r"\b(over|above|after|more( than)?|older|m[áa]s( de)?|mayor( de)?|mais( de)?|"
    r"acima de|plus( de)?|über|ab|mehr( als)?|lebih( dari)?|di ?atas|ke atas|üzeri|üstü|fazla|"
    r"trên|powyżej|ponad|więcej( niż)?|oltre|più( di)?|более|больше|свыше|старше)\b"
)
_TO = re.compile(r"[-–—~～…至到]|\.{3}|\b(to|and|a|y|e|à|et|bis|sampai|s/d|до)\b")
_JOINING = re.compile(
    r"\b(or|and|from|between|de|entre|o|y|ou|et|oder|und|von|ve|atau|i|lub|от|и)\b"
)
_NOTHING = re.compile(
    r"none|never|nunca|ningun\w*|nenhum\w*|aucun\w*|jamais|nie|tidak pernah|没有"
    r"|(no|sin|sem) (experien\w+|income|ingresos|renda|children)"
    r"|i (do not|don t|never) (use|have|work|commute)\D*"
)
# Beside amounts, a plain no is the least of them.
_PLAIN_NO = re.compile(
    r"no|non|nao|nein|nee|ne|нет|hayir|hic|tidak( ada)?|belum( pernah)?|nada|nothing"
    r"|nessun\w*|nigdy|brak|никогда|mai|zero|没有\w{0,2}|(几乎)?不(使?用)?|无|없[다음]|なし"
    r"|immediately|i[mn]{1,2}ediatamente|sofort|(no|nao) ((he|l[ao]) \w+|traba(j|lh)o|ten[gh]o|uso)"
    r"|kein(en?)?( (account|konto|erfahrung|nutzung|einkommen))?"
)


def order_by_size(answers: list[str]) -> tuple[str, ...] | None:
    """Bands in one unit of which none lies within another, such as <25, 25-34 and 35+."""
    bands, units = {}, set()
    # Beside minutes, mn is French for them, and no million.
    has_minutes = any(re.search(r"\d ?min", word) for word in answers)
    for word in answers:
        if (band := _band(word.replace("mn", "min") if has_minutes else word)) is None:
            return None
        bands[band[:2]] = word
        units.add(band[2])
    ordered = sorted(bands)
    singles = [low for low, high in ordered if low == high]
    # 1 year, 2 years and 3 years are sizes; 1, 2, 3 are numbers, and Store 1 is a name.
    are_counted = "" not in units and len(bands) > 2 and all(word[0].isdigit() for word in answers)
    # A few prices and "more than" the last.
    is_short = len(bands) <= 6 and len(singles) == len(bands) - 1 and ordered[-1][1] == math.inf
    if (
        len(bands) < len(answers)
        or (len(singles) == len(bands) and not are_counted)
        or len(units - {""}) > 1
        or any(lower[1] > upper[1] for lower, upper in pairwise(ordered))
        # Counts come one after another, unlike readings beside a limit of detection.
        or any(not number.is_integer() for number in singles)
        or (not is_short and any(upper - lower > 2 for lower, upper in pairwise(singles)))
    ):
        return None
    are_bare = units == {""} and not any(":" in word for word in answers)
    for (_, end), (start, _) in pairwise(ordered):
        if are_bare and 2 <= start - end < 100:
            gap = end + 1, start - 1
            bands[gap] = "-".join(f"{number:g}" for number in sorted(set(gap)))
    # 3 days a month is less than 1 day a week.
    return order_by_time(answers) or tuple(bands[band] for band in sorted(bands))


def order_by_brackets(answers: list[str]) -> tuple[str, ...] | None:
    """As R's and pandas' `cut` write bands: (15,25], (25,35], (35,Inf)."""
    bands = {}
    for word in answers:
        if not (ends := _HALF_OPEN.fullmatch(word.strip())):
            return None
        bands[float(ends[1]), float(ends[2])] = word
    ordered = sorted(bands)
    is_half_open = any(word.strip()[0] + word.strip()[-1] in ("(]", "[)") for word in answers)
    are_apart = all(lower[1] <= upper[0] for lower, upper in pairwise(ordered))
    is_scale = is_half_open and are_apart and len(bands) == len(answers)
    return tuple(bands[band] for band in ordered) if is_scale else None


def order_after_nothing(answers: list[str]) -> tuple[str, ...] | None:
    """Any no, or "I do not commute", below times or counts that are in order without it."""
    nothing, rest = list(filter(_is_nothing, answers)), list(filterfalse(_is_nothing, answers))
    if len(nothing) > 1 or len(answers) < 3:
        return None
    order = order_by_time(rest) or order_by_count(rest)
    return order and (*nothing, *order)


def order_by_chain(answers: list[str]) -> tuple[str, ...] | None:
    """Amounts in any language, each of which starts where the one before it ends."""
    steps = sorted((_Step.of(word) for word in answers if _NUMBER.search(word)), key=_Step.place)
    nothing = [word for word in answers if not _NUMBER.search(word)]
    if len(answers) < 3 or nothing[1:] or not all(map(_is_nothing, nothing)):
        return None
    ends = [end for step in steps for end in step.amounts]
    is_in_order = ends == sorted(ends) and len({step.place() for step in steps}) == len(steps)
    is_plain = not any(len(step.amounts) > 2 or _NO_AMOUNT.search(step.word) for step in steps)
    if is_in_order and is_plain and _is_chain(steps, bool(nothing)):
        return (*nothing, *(step.word for step in steps))
    return None


class _Step(NamedTuple):
    """side: −1 for "under 5", 1 for "over 5". wording: the starts of its words."""

    word: str
    amounts: list[float]
    side: int
    wording: str

    @classmethod
    def of(cls, word: str) -> Self:
        text, amounts = _folded(word), _amounts(word)
        side = bool(_ABOVE.search(text)) - bool(_BELOW.search(text)) if len(amounts) == 1 else 0
        words = re.findall(r"[^\W\d]+|[%$€£₽₹:]", _MAGNITUDE.sub("", text))
        return cls(word, amounts, side, " ".join(each[:3] for each in words))

    def place(self) -> tuple[float, float, int]:
        return self.amounts[0], self.amounts[-1], self.side

    def adjoins(self, above: Self) -> bool:
        """As 29 and 30 do, or 30,000 and 31,000."""
        end = self.amounts[-1]
        return above.amounts[0] - end <= max(min(1, end), 0.1 * end) or not end


def _is_chain(steps: list[_Step], has_nothing: bool) -> bool:
    ranges = [step for step in steps if len(step.amounts) == 2]
    singles = [step for step in steps if len(step.amounts) == 1 and not step.side]
    joints = [(lower, upper) for lower, upper in pairwise(steps) if lower.adjoins(upper)]
    if ranges and (any(s.side < 0 for s in steps[1:]) or any(s.side > 0 for s in steps[:-1])):
        return False  # "under 500 m" has another unit than "1–2 km"
    if not ranges:
        # 1 room, 2 rooms, 3 or more rooms. Without the open end, Room 1 is a name.
        inner = {step.wording for step in steps[1:-1]}
        is_open = steps[0].side < 0 or steps[-1].side > 0
        return len(inner) == 1 and "" not in inner and len(steps) < 9 and is_open
    # Typed numbers among which somebody wrote 9-10 are no bands, and Option 2 is none.
    joined = [step for pair in joints for step in pair]
    inner_singles = sum(step in singles for step in steps[1:-1])
    if inner_singles >= len(ranges) or not all(step in joined for step in singles):
        return False
    if len(ranges) > 1 and len({step.wording for step in ranges}) == 1:
        # Bands that nobody chose leave gaps. Pairs of bare numbers may be scores.
        return bool(joints) and any(step.wording for step in steps)
    # Where the words differ, so may the units, and then the numbers leap.
    return len(joints) == len(steps) - 1 >= (1 if has_nothing else 2)


def _is_nothing(word: str) -> bool:
    return any(each.fullmatch(answer_key(word)) for each in (_NOTHING, _PLAIN_NO))


def _amounts(word: str) -> list[float]:
    """In "20 to 50k", both are thousands."""
    text = _folded(word)
    found = [
        (_number(match[0]), _magnitude(text[match.end() :].lstrip()))
        for match in _NUMBER.finditer(text)
    ]
    if len(found) == 2 and found[0][1] == 1 and found[0][0] < found[1][0]:
        found[0] = found[0][0], found[1][1]
    return [number * magnitude for number, magnitude in found]


def _folded(word: str) -> str:
    """In small letters. 5M and $5m are millions, but 5 m are metres or months."""
    flags = re.I if re.search("[$€£]", word) else re.NOFLAG
    for letter, magnitude in ("M", " mln"), ("B", " bn"):
        word = re.sub(rf"(?<=\d) ?{letter}\b", magnitude, word, flags=flags)
    return word.casefold()


def _magnitude(following: str) -> float:
    return next((size for size, words in _MAGNITUDES.items() if re.match(words, following)), 1)


def _band(word: str) -> tuple[float, float, str] | None:
    """Its ends, and how its unit starts."""
    if _NOTHING.fullmatch(answer_key(word)):
        return 0.0, 0.0, ""
    text = re.sub(r"\bonce\b", "1 time", _folded(word)).replace("twice", "2 times")
    numbers, around = _amounts(text), _NUMBER.split(_MAGNITUDE.sub("", text))
    rest = " ".join(around)
    if len(numbers) == 2 and _TO.search(around[1]) and numbers[0] < numbers[1]:
        (low, high), rest = numbers, _BELOW.sub("", _TO.sub("", rest))
    elif len(numbers) != 1 or around[0].endswith("-"):
        return None
    else:
        low = -math.inf if _BELOW.search(rest) else numbers[0]
        high = math.inf if _ABOVE.search(rest) else numbers[0]
        rest = _ABOVE.sub("", _BELOW.sub("", rest))
    unit = answer_key(_JOINING.sub("", rest)).replace("лет", "год")
    if low == -math.inf and high > 0:
        low = 1e-9  # above any "none"
    # Beside 50k, the m of 5m may be a magnitude too, so they count as different units.
    return low, high, unit.partition(" ")[0][:3] or ("k" if _MAGNITUDE.search(text) else "")


def _number(text: str) -> float:
    hours, colon, minutes = text.partition(":")
    if colon:
        return int(hours) + int(minutes) / 60
    return float(re.sub(r"\D(?=(\d\d,)*\d{3}(\D|$))", "", text).replace(",", "."))
