"""Rows of a table that are no objects: totals, weights and the like. They stay, but left out."""

import re

import numpy as np

from fuzzy_algorithms.arrays import Bools, Floats, Texts
from fuzzy_algorithms.data.table import Table
from fuzzy_workbench.io.reading.guessing.profile import stands_out
from fuzzy_workbench.io.reading.guessing.sums import sums_of_runs, sums_up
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
        reasons["working below the table"] = _working_below(table, names, summaries)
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
        rows.update(called & sums_of_runs(values[:, :200], names) if called else ())
    if named:
        rows.update(_extremes(values, names))
        # Among rates no sum tells, but in a long table a slip would hardly hit just the last name.
        if len(names) > 100 and not names[-1] and all(names[:-1]):
            rows.add(len(names) - 1)
    # Total on top may be a company, "average" a class and a missing name a slip: the numbers tell.
    for row in {0, len(table) - 1} - rows:
        is_called = bool(_SUMMARY.fullmatch(names[row]) or (row and names[0] and not names[row]))
        numbers = np.isfinite(values[row]).sum() * (len(table) - 2)
        is_odd = not named or numbers >= 8 or len(names[row]) > max(map(len, names[:-1][:50]))
        # With no name to go by, it takes a few numbers to rule out chance.
        could_be = row and is_odd and len(table) > 3 and numbers >= 4 and not table.kind.in_degrees
        # Summing a million rows is not worth it for a row that is no larger than others.
        could_be = could_be and np.mean(np.abs(values[row]) < np.abs(values[:100])) < 0.2
        if not (is_called or could_be) or len(table) <= len(rows) + 2:
            continue
        # Its parts may be withheld, and then it is only the largest.
        is_total = named and re.fullmatch(_TOTAL, names[row], re.I)
        if (is_total and not (values[:_MOST_SEARCHED] > values[row]).any()) or sums_up(
            values[row], np.delete(values, [row, *rows], axis=0), is_called and named
        ):
            rows.add(row)
    return sorted(rows)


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


def _working_below(table: Table, names: Texts, summaries: list[int]) -> list[int]:
    """Rows past a gap that follow the total, or lack a name or number that all above it have."""
    if table.lines is None or not len(gaps := np.flatnonzero(np.diff(table.lines) > 1) + 1):
        return []
    # The one total closes the table; a subtotal does not.
    total = summaries[0] if len(summaries) == 1 else 0
    if total > 0.4 * len(table) and total + 1 in gaps and not _SUBTOTAL.fullmatch(names[total]):
        return list(range(total + 1, len(table)))
    start = int(gaps[gaps >= 0.7 * len(table)].min(initial=len(table)))
    keys = [column.texts != "" for column in table.text_columns]
    keys += [np.isfinite(table.values[:, at, 0]) for at in table.left_out_attributes]
    if any(key[:start].all() and not key[start:].any() for key in keys):
        return sorted(set(range(start, len(table))) - set(summaries))
    return []
