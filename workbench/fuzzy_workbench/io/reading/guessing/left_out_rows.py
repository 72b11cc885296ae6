"""Rows of a table that are no objects: totals, weights and the like. They stay, but left out."""

import re
from bisect import bisect_left

import numpy as np

from fuzzy_algorithms.arrays import Bools, Floats, Texts
from fuzzy_algorithms.data.table import Table
from fuzzy_workbench.io.reading.guessing.profile import stands_out
from fuzzy_workbench.io.reading.plan import Rows

_TAIL = r"(?: ?\(.*\))?[.:：]?"
_TOTAL = (
    r"totals?|sum|summe|gesamt|insgesamt|zusammen|somme|ensemble|totale|suma|totaal|razem|ogółem|celkem"
    r"|toplam|jumlah|итого|всего|сумма|σύνολο|[合总總][计計]|합계"
)
_SUMMARY = re.compile(
    rf"(?:(?:grand |column |overall |genel )?(?:{_TOTAL}|mean|average)|avg|median|all|overall"
    r"|mittelwert|durchschnitt|moyenne|promedio|média|rata[- ]?rata|średnia|ortalama|среднее"
    rf"|平均值?|total (?:general|geral|nacional)){_TAIL}",
    re.I,
)
# Alone, these may be somebody's name or a code.
_STATISTIC = re.compile(
    rf"(?:s\.?[de]|sem|cv|n|count|st(?:an)?d(?:ard)?\.? ?(?:dev(?:iation)?)?|variance|range"
    rf"|m[ií]n(?:im(?:um|o|al))?|m[aá](?:x|ks)(?:im(?:um|o|al))?|desv.*|odch.*){_TAIL}",
    re.I,
)
_EXTREME = re.compile(
    r"(m(?:[ií]n|[aá]x|aks)(im\w+)?|best|worst|(anti|pos\w+|neg\w+)?\W?ideal)\b.{0,20}"
    r"|[pn]is|[asvf] ?[-−+*⁺⁻]",
    re.I,
)
_SUBTOTAL = re.compile(rf"sub[- ]?total{_TAIL}", re.I)
# As statistics offices call the whole, among whose parts it is printed; and groups of those parts.
_WHOLE = re.compile(
    r"world|mundo|monde|(.*,)?(european union|euro area|eu ?-?\d\d|ea\d\d).*|oecd( total)?"
    r"|全国|전국",
    re.I,
)
_NATION = re.compile(
    r"bra[sz]il|российская федерация|indonesia|españa|(total )?nacional|deutschland|france|polska"
    r"|türkiye|italia|perú",
    re.I,
)
_REGIONS = re.compile(
    r"prov[ií]n[cs]|bundesl|wojew|département|unidades? da fed|regi[oó]n|地区"
    r"|регион|субъект|област",
    re.I,
)
_GROUP = re.compile(
    r".* income( .*)?|(ida|ibrd) .*|.*(demographic dividend|small states|\((ida|excl|hipc)).*"
    r"|(east|south) asia.*|(europe|latin america|middle east)\W.*|north america|sub-saharan africa"
    r"|africa (east|west)ern.*|arab world|central europe and.*|oecd members|least developed.*"
    r"|fragile and conflict.*|not classified|africa|asia|europe|oceania|americas"
    r"|norte|nordeste|sudeste|sul|centro-oeste|.*федеральный\s+округ.*",
    re.I | re.S,
)
WEIGHTS_NAME = re.compile(
    rf"(?:(?:criteri(?:a|on) |e)?weight(?:s|ages?|ings?)?|importance|gewicht(?:e|ung)?|poids"
    rf"|pes(?:os?|i)|bobot|ağırlık(?:lar)?|wag[ai]|веса?|权重){_TAIL}",
    re.I,
)
_AXIS = re.compile(rf"(?:time|hours?|days?|years?|dose|wavelength|zeit|время|时间){_TAIL}", re.I)
_MOST_BELOW, _MOST_SEARCHED = 12, 10_000
# The odds against chance that a sum needs, for each row that might have been one.
_LIKELY, _CERTAIN = 2, 1000
SUMMARY, WEIGHTS = "a summary of other rows", "weights"


def rows_to_leave_out(
    table: Table, hidden: Bools, named: bool, heading: str, are_new: bool
) -> tuple[Rows, ...]:
    """named: the file names its objects. heading: what stands above them.

    are_new: no row may be judged by the others.
    """
    names = table.objects if named or table.labels is None else table.labels
    reasons = {"hidden": np.flatnonzero(hidden).tolist()}
    if len(table) > 2 and not are_new:
        summaries = _summaries(table, names, named, heading)
        last = max({*range(len(table))[-_MOST_BELOW - 1 :]} - {*summaries}, default=1)
        ends = sorted({0, 1, last, len(table) - 2, len(table) - 1}) if named else []
        reasons[WEIGHTS] = [row for row in ends if _are_weights(table, row)]
        reasons["the columns' positions"] = [row for row in ends[:2] if _is_axis(table, row)]
        reasons[SUMMARY] = summaries
        reasons["working below the table"] = _working_below(table, summaries)
    if len({row for rows in reasons.values() for row in rows}) == len(table):
        return ()
    return tuple(
        Rows(tuple(rows), reason, tuple(_called(table, names, row) for row in rows[:50]))
        for reason, rows in reasons.items()
        if rows
    )


def _called(table: Table, names: Texts, row: int) -> str:
    if names[row] and not names[row].isdecimal():
        return str(names[row])
    return "the last row" if row == len(table) - 1 else f"row {row + 1:,}"


def _are_weights(table: Table, row: int) -> bool:
    """Whether a row is called so, or is oddly named and the only one to sum to 1."""
    name, values = table.objects[row], table.values[:50, :, 0].clip(-1, 2)
    is_whole = abs(table.values[row, :, 0].clip(-1, 2).sum() - 1) < 0.011 and values.shape[1] > 1
    is_alone = is_whole and np.count_nonzero(abs(values.sum(axis=1) - 1) < 0.011) <= 1
    is_odd = name.lower() in ("w", "wj", "ω") or stands_out(name, table.objects[1:-1][:50].tolist())
    return bool(WEIGHTS_NAME.fullmatch(name) or (is_alone and is_odd and table.parts == 1))


def _is_axis(table: Table, row: int) -> bool:
    """Whether a row rises from column to column, as times do, and is unlike the objects."""
    own, name, others = table.values[row, :, 0], table.objects[row], table.values[2:200, :, 0]
    if table.parts > 1 or len(own) < 2 or not (np.abs(own) < 1e100).all():
        return False
    beyond = (own > np.fmax.reduce(others)) | (own < np.fmin.reduce(others))
    steps = np.diff(own)
    is_odd = len(own) > 2 and beyond.mean() > 0.5 and np.allclose(steps, steps[0])
    is_odd = is_odd and stands_out(name, table.objects[2:200].tolist())
    return bool((steps > 0).all() and (is_odd or _AXIS.fullmatch(name)))


def _summaries(table: Table, names: Texts, named: bool, heading: str) -> list[int]:
    rows = {*(_below(names) if named else ()), *_wholes_and_groups(names, heading)}
    # In a panel each country has many rows, and is a category.
    for at in sorted(table.categories)[:3]:
        if any(map(_WHOLE.fullmatch, table.categories[at][:1000])):
            rows.update(_wholes_and_groups(table.category_words(at), ""))
    for column in table.text_columns[1:] if named else ():
        rows.update(row for row in _below(column.texts) if not names[row])
    measured = [at for at in table.attributes_in_use if not table.attribute_columns[at].words]
    values = table.values[:, measured] if len(measured) < len(table.attributes) else table.values
    values = values.reshape(len(table), -1)
    if not table.kind.in_degrees and len(table) <= _MOST_SEARCHED and values.size:
        # Among rows with no names of their own, only one that is called a total can be one.
        called = {row for row, name in enumerate(names) if named or _SUMMARY.fullmatch(name)}
        rows.update(called & _sums_of_runs(values[:, :200], names) if called else ())
    if named:
        rows.update(_extremes(values, names), _set_off_by_name(names, heading))
    # Total on top may be a company, "average" a class and a missing name a slip: the numbers tell.
    for row in {0, len(table) - 1} - rows:
        is_called = bool(_SUMMARY.fullmatch(names[row]) or (row and names[0] and not names[row]))
        numbers = np.isfinite(values[row]).sum() * (len(table) - 2)
        is_odd = not named or numbers >= 8 or len(names[row]) > max(map(len, names[:-1][:50]))
        # With no name to go by, it takes a few numbers to rule out chance.
        could_be = row and is_odd and len(table) > 3 and numbers >= 4 and not table.kind.in_degrees
        # Summing a million rows is not worth it for a row that is no larger than others.
        could_be = could_be and np.mean(np.abs(values[row]) < np.abs(values[:100])) < 0.2
        if named and 9 < len(table) <= _MOST_SEARCHED and _is_near_the_sum(values, row, rows):
            rows.add(row)
            continue
        if not (is_called or could_be) or len(table) <= len(rows) + 2:
            continue
        # Its parts may be withheld, and then it is only the largest.
        is_total = named and re.fullmatch(_TOTAL, names[row], re.I)
        if (is_total and not (values[:_MOST_SEARCHED] > values[row]).any()) or _sums_up(
            values[row], np.delete(values, [row, *rows], axis=0), is_called and named
        ):
            rows.add(row)
    return sorted(rows)


def _is_near_the_sum(values: Floats, row: int, summaries: set[int]) -> bool:
    """In several columns. A whole misses the sum where a part is withheld, or listed twice."""
    own, others = values[row], np.delete(values, [row, *summaries], axis=0).clip(-1e100, 1e100)
    known = (own > 0) & (own < 1e100)
    errors = np.abs(np.nansum(others[:, known], axis=0) - own[known])
    return len(errors) > 2 and bool(np.mean(errors < 0.05 * own[known]) >= 0.8)


def _below(names: Texts) -> range:
    """The run of summaries that ends the table."""
    words: list[str] = []
    for name in names[::-1][:_MOST_BELOW]:
        if not any(pattern.fullmatch(name) for pattern in (_SUMMARY, _STATISTIC, _SUBTOTAL)):
            break
        words.insert(0, name.lower())
    start = next((n for n, word in enumerate(words) if _SUMMARY.fullmatch(word)), len(words))
    # Min and Max come before Mean as often as after it.
    if sum(word[0] == "m" for word in words[:start]) > 1 and (words[start:] or len(names) > 9):
        start = 0
    return range(len(names) - len(words) + start, len(names))


def _extremes(values: Floats, names: Texts) -> list[int]:
    """Late rows such as Max and Min, whose every value is its column's highest or lowest."""
    late = range(len(names))[-_MOST_BELOW:]
    called = [row for row in late if _EXTREME.fullmatch(names[row])]
    weights = [row for row in late if WEIGHTS_NAME.fullmatch(names[row])]
    if len(called) < 2 or len(names) - len(called + weights) < 2:
        return []
    others = np.delete(values, called + weights, axis=0)
    ends = np.fmin.reduce(others), np.fmax.reduce(others)
    return [row for row in called if (values[row] == ends).any(axis=0).all()]


def _set_off_by_name(names: Texts, heading: str) -> list[int]:
    """An end row that alone is in the title, in capitals or nameless. Among rates no sum tells."""
    if not 9 < len(names) <= _MOST_SEARCHED:
        return []
    title, texts = heading.casefold(), names.tolist()
    titled = [row for row, name in enumerate(texts) if len(name) > 4 and name.casefold() in title]
    in_capitals = [row for row, name in enumerate(texts) if name.isupper()]
    alone = (rows[0] for rows in (titled, in_capitals) if len(rows) == 1)
    last = len(texts) - 1
    found = [row for row in alone if row in (0, last) and re.fullmatch(r"\D{6,}", texts[row])]
    return [*found, last] if last > 30 and all(texts[:-1]) and not texts[-1] else found


def _wholes_and_groups(names: Texts, heading: str) -> list[int]:
    """A table that has any shows one early. A nation is the whole among its regions."""
    early = set(names[:_MOST_SEARCHED].tolist())
    found = set(filter(_SUBTOTAL.fullmatch, early))
    if len(early) > 9:
        wholes, nations = (set(filter(each.fullmatch, early)) for each in (_WHOLE, _NATION))
        groups = set(filter(_GROUP.fullmatch, early))
        are_regions = _REGIONS.search(heading) or sum(map(bool, map(_REGIONS.search, early))) > 5
        if wholes or (len(nations) == 1 and (len(groups) > 2 or are_regions)):
            found |= (wholes or nations) | groups
    if not found or 2 * len(found) > len(early):
        return []
    return [row for row, name in enumerate(names) if name in found]


def _sums_of_runs(values: Floats, names: Texts) -> set[int]:
    """Rows that are the sum of the rows just below them, or just above: regions, and the whole."""
    sizes = np.nan_to_num(values).clip(-1e100, 1e100)
    usable = np.flatnonzero((sizes >= 0).all(axis=0))
    keys = usable[np.argsort(-sizes[:, usable].sum(axis=0))][:2].tolist()
    count, found = len(values), set[int]()
    for key in keys:
        above = _sums_of_earlier(sizes, key)
        below = {
            count - 1 - row: [[count - 1 - each for each in run] for run in runs]
            for row, runs in _sums_of_earlier(sizes[::-1], key).items()
        }
        found |= above.keys() | below.keys()
        # A whole that is summed twice is given both in parts and in groups of those parts.
        for row in above.keys() | below.keys():
            if len(runs := above.get(row, []) + below.get(row, [])) > 1:
                found |= set(sorted(runs, key=len)[0])
        # A whole that stands among its parts, as in an alphabet.
        rest = np.delete(np.arange(count), list(found))
        if len(rest) > 5:
            top = rest[sizes[rest, key].argmax()]
            if _is_sum(sizes[top], sizes[rest[rest != top]], _CERTAIN * count):
                found.add(int(top))
    return {row for row in found if not names[row].isdecimal()}


def _sums_of_earlier(sizes: Floats, key: int) -> dict[int, list[list[int]]]:
    """Subtotals that take in nearly every row vouch for each other. Others must be near certain."""
    likely = _runs(sizes, key, _LIKELY * len(sizes))
    summed = {row for runs in likely.values() for run in runs for row in run}
    is_tiled = len(likely) > 1 and len(summed) + len(likely) >= 0.8 * len(sizes)
    return likely if is_tiled or not likely else _runs(sizes, key, _CERTAIN * len(sizes))


def _runs(sizes: Floats, key: int, odds: float) -> dict[int, list[list[int]]]:
    """By row, the runs of two or more rows before it that each sum to it. Sums are in no run."""
    found: dict[int, list[list[int]]] = {}
    parts, totals = list[int](), [0.0]
    for row, size in enumerate(sizes[:, key].tolist()):
        end = len(parts)
        while size > 0:
            start = bisect_left(totals, totals[end] - size * 1.005)
            run = parts[start:end] if totals[end] - totals[start] >= size * 0.995 else []
            if len(run) < 2 or not _is_sum(sizes[row], sizes[run], odds):
                break
            found.setdefault(row, []).append(run)
            end = start
        if row not in found:
            parts.append(row)
            totals.append(totals[-1] + size)
    return found


def _is_sum(row: Floats, parts: Floats, odds: float) -> bool:
    """Whether `row` and the sum of `parts` agree in more digits than chance gives, by such odds.

    Rates never agree, so one column can do; but it then needs more digits.
    """
    errors = np.abs(row - parts.sum(axis=0))
    agree = (errors <= 0.005 * row) & (row > 0)
    is_usual = 2 * np.count_nonzero(agree) >= np.count_nonzero(row > 0)
    if not agree.any():
        return False
    row, parts, errors = row[agree], parts[:, agree], errors[agree]
    # Round sums of money agree easily: their zeros are no digits.
    hundredths = (np.vstack([row, parts[:50]]).clip(0, 1e15) * 100).round().astype(np.int64)
    errors = np.maximum(errors, np.gcd.reduce(hundredths).clip(min=1) / 100)
    # Some run always comes within one part of the row. And columns that keep in step, as years
    # do, agree if one does: each further column counts only as far as it goes its own way.
    best = np.argmax(row / errors)
    digits = np.log10(row[best] / len(parts) / errors[best])
    leeway = np.linalg.norm(parts - np.outer(parts[:, best], row / row[best]), axis=0)
    further = np.log10(np.delete(leeway / errors, best).clip(min=1))
    if is_usual and len(further):
        digits += np.median(further) * min(3, len(further))
    return bool(digits > np.log10(odds))


def _sums_up(row: Floats, others: Floats, means: bool) -> bool:
    """Whether `row` holds the sums of the others, or their means, to within rounding."""
    known = np.isfinite(row)
    with np.errstate(invalid="ignore", over="ignore"):
        sums = np.nansum(others, axis=0)[known]
        options = [sums, sums / len(others)] if means else [sums]
        fits = any(np.allclose(row[known], each, rtol=0.005, atol=0) for each in options)
    return fits and bool(sums.any())


def _working_below(table: Table, summaries: list[int]) -> list[int]:
    """The few rows past a gap that lack the name or the number that every row above it has."""
    if table.lines is None or not len(gaps := np.flatnonzero(np.diff(table.lines) > 1) + 1):
        return []
    start = int(gaps[gaps >= 0.7 * len(table)].min(initial=len(table)))
    keys = [column.texts != "" for column in table.text_columns]
    keys += [np.isfinite(table.values[:, at, 0]) for at in table.left_out_attributes]
    if any(key[:start].all() and not key[start:].any() for key in keys):
        return sorted(set(range(start, len(table))) - set(summaries))
    return []
