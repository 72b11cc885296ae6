"""Names that give a row away as a total, a statistic, weights, or a whole among its parts."""

import re
from itertools import groupby

from fuzzy_algorithms.arrays import Texts

TAIL = r"(?: ?\(.*\))?[.:：]?"
_TOTAL = (
    r"totals?|sum|summe|gesamt|insgesamt|zusammen|somme|ensemble|totale|suma|totaal|razem|ogółem"
    r"|celkem|toplam|jumlah|итого|всего|сумма|σύνολο|összesen|totalt|yhteensä|ukupno|tổng số"
    r"|spolu|skupaj|kokku|iš viso|i alt|summa|разом|[ув]сього|общо|รวม|المجموع"
    r"|[合总總][计計]|総[数計]|[합총]계"
)
_ALL = "all|все|tous|tod[oa]s|alle|semua"
TOTAL = re.compile(rf"(?:{_TOTAL}){TAIL}", re.I)
# Jumlah also means "number of".
OPENS_WITH_TOTAL = re.compile(rf"(?!jumlah)(?:{_TOTAL}) \w", re.I)
# As in "All causes" or "Total imports", which the numbers must bear out.
WITH_TOTAL = re.compile(rf"\b({_TOTAL})\b|\b({_ALL}) (?-i:[a-zа-я])", re.I)
# Unlike Total, these words start the name of no firm and no quantity.
PLAIN_TOTAL = re.compile(r"(всего|итого|insgesamt|ogółem|razem|celkem|összesen|yhteensä)\b", re.I)
# Total Corn Flakes and All Saints are names.
ALL_OF = re.compile(rf"(?!jumlah)({_TOTAL}|{_ALL})\s+(?-i:[a-zа-я])", re.I)
SUMMARY_NAME = re.compile(
    rf"(?:(?:grand |column |overall |genel )?(?:{_TOTAL}|mean|average)|avg|median|all|overall"
    r"|mittelwert|durchschnitt|moyenne|promedio|média|rata[- ]?rata|średnia|ortalama|среднее"
    rf"|平均值?|total (?:general|geral|nacional)){TAIL}",
    re.I,
)
# Alone, these may be somebody's name or a code.
_STATISTIC = re.compile(
    rf"(?:s\.?[de]|sem|cv|n|count|st(?:an)?d(?:ard)?\.? ?(?:dev(?:iation)?)?|variance|range"
    rf"|m[ií]n(?:im(?:um|o|al))?|m[aá](?:x|ks)(?:im(?:um|o|al))?|desv.*|odch.*){TAIL}",
    re.I,
)
EXTREME = re.compile(
    r"(m(?:[ií]n|[aá]x|aks)(im\w+)?|best|worst|(anti|pos\w+|neg\w+)?\W?ideal)\b.{0,20}"
    r"|[pn]is|[asvf] ?[-−+*⁺⁻]",
    re.I,
)
_MARKS = r"(marks|points|pts|score|punkte|punktzahl|punt(os|aje|i)|pontos|punkty|балл\w*|nilai)"
_MAX = r"(m[aá](x|ks)(im(um|o|al|a))?|макс(имум)?)\.?"
_HIGHEST = r"(m[aá](x|ks)\w*|макс\w*)\.?"
FULL_MARKS = re.compile(
    rf"(({_HIGHEST}|full|possible) ?({_MARKS}|mark|point|scores)|maximum possible"
    rf"|{_MARKS} (possible|available|{_HIGHEST})|out of|barème|[满滿満][分点]|만점){TAIL}",
    re.I,
)
# Max may be a pupil, and Points a quantity.
MAYBE_FULL_MARKS = re.compile(rf"({_MAX}|{_MARKS}|possible){TAIL}", re.I)
SUBTOTAL = re.compile(rf"(?:sub[- ]?total|sous[- ]total|zwischensumme|소계|小[计計]){TAIL}", re.I)
# As statistics offices call the whole, among whose parts it is printed; and groups of those parts.
WHOLE = re.compile(
    r"world|mundo|monde|świat|dünya|oecd( total| members| average)?|全国|전국|cả nước"
    r"|(.*,)?(european union|euro area|(eu ?-?|ea)\d\d(?![\da-z])).*"
    r"|zon[ae] (del |do )?euro.*|euro ?(zon[ae]|raum).*|strefa euro.*"
    r"|uni[aoóã]\w* europ\w+|europäische union|европейский союз",
    re.I,
)
# Without those that are also something else, such as Jordan, Turkey, Singapore and Scotland.
NATION = re.compile(
    r"argentina|australia|austria|österreich|bangladesh|belgium|belgique|bolivia|bra[sz]il|bulgaria"
    r"|canada|chile|china|colombia|croatia|czech(ia| republic)|česk(o|á republika)|d[ae]nmark"
    r"|ecuador|egypt|england( and wales)?|ethiopia|finland|suomi|france|germany|deutschland|ghana"
    r"|greece|hungary|magyarország|india|indonesia|iran|ireland|ital(y|ia)|japan|kazakhstan|kenya"
    r"|malaysia|estados unidos mexicanos|morocco|maroc|nepal|netherlands|nederland|new zealand"
    r"|nigeria|norway|norge|pakistan|per[uú]|philippines|poland|polska|portugal|rom[aâ]nia"
    r"|russia(n federation)?|россия|российская федерация.*|serbia|slovakia|south africa|spain"
    r"|españa|sri lanka|sweden|sverige|switzerland|schweiz|suisse|tanzania|thailand|türkiye|uganda"
    r"|ukraine|україна|united (kingdom|states)|u\.s\.|venezuela|viet ?nam|(total )?na[cst]ional",
    re.I,
)
# Hardly a list of countries lacks Germany, France or China, in whatever language.
_ABROAD = re.compile(
    r"niemcy|německo|németország|alem[aá]n[ih]a|allemagne|germania|almanya|jerman|tyskland|saksa"
    r"|duitsland|германия|німеччина|frankreich|fran(c[ij]a|ça|sa)|франция|chin[ey]|cina|китай",
    re.I,
)
_COUNTRY = re.compile(r"\b(country|nation|pa[ií]s|pays|paese|страна|negara|ülke)$", re.I)
_A_PROVINCE = re.compile(r"(provinsi|province (of|de)|prov[ií]ncia d[aeio]) .*", re.I)
# Indonesia's office prints the province among its districts, with nothing to mark it.
_OF_INDONESIA = re.compile(
    r"aceh|bali|banten|lampung|(kepulauan )?riau|dki jakarta"
    r"|(sumate?ra|jawa|kalimantan|sulawesi|nusa tenggara) (utara|selatan|barat|timur|teng\w+)",
    re.I,
)
_PROVINCE = re.compile(
    r"prov[ií]n[cs]|bundesl|wojew|département|unidades? da fed|regi[oó]n|地区"
    r"|регион|субъект|област",
    re.I,
)
_COUNTRY_GROUP = re.compile(
    r"(?!south africa|other countries|rest of|.*(samoa|united states|micronesia)).*\b(income"
    r"|economies|countries|states|members|ida|ibrd|dividend|asean|g-?(7|20)|hemisphere|world"
    r"|africa|asia|europe|oceania|americas?|middle east|pacific|fragile|not classified)\b.*"
    r"|caribbean|(very high|high|medium|low) human development",
    re.I | re.S,
)
# As offices put it. "Tea without milk" is no part of tea.
_EXCLUDING = re.compile(r"(.{5,}?),? \(?((excl\w*\.?|hors|кроме) |без (авт|данных|[А-Я]))")
_MACROREGION = re.compile(
    r"norte|nordeste|sudeste|sul|centro-oeste|.*федеральный\s+округ.*", re.I | re.S
)
WEIGHTS_NAME = re.compile(
    rf"(?:(?:criteri(?:a|on) |e)?weight(?:s|ages?|ings?)?|importance|gewicht(?:e|ung)?|poids"
    rf"|pes(?:os?|i)|bobot|ağırlık(?:lar)?|wag[ai]|веса?|权重){TAIL}",
    re.I,
)
MOST_BELOW, MOST_SEARCHED = 12, 10_000


def rows_called(pattern: re.Pattern[str], cells: Texts) -> list[int]:
    """The rows whose cell is such a word. Each word is matched once, however often it comes."""
    words = {cell for cell in set(cells.tolist()) if pattern.fullmatch(str(cell).strip())}
    return [row for row, cell in enumerate(cells) if cell in words] if words else []


def closing_summaries(names: Texts) -> range:
    """The run of summaries that ends the table."""
    words: list[str] = []
    for name in names[::-1][:MOST_BELOW]:
        if not any(pattern.fullmatch(name) for pattern in (SUMMARY_NAME, _STATISTIC, SUBTOTAL)):
            break
        words.insert(0, name.lower())
    start = next((n for n, word in enumerate(words) if SUMMARY_NAME.fullmatch(word)), len(words))
    # Min and Max come before Mean as often as after it.
    if sum(word[0] == "m" for word in words[:start]) > 1 and (words[start:] or len(names) > 9):
        start = 0
    return range(len(names) - len(words) + start, len(names))


def statistics_within(names: Texts) -> list[int]:
    """Runs such as Mean, Max and Min, after any block of rows."""
    found, early = list[int](), names[:MOST_SEARCHED].tolist()
    called = set(filter(_names_a_statistic, set(early)))
    for is_called, run in groupby(range(len(early)), lambda row: early[row] in called):
        rows = list(run)
        if is_called and {"min", "max"} < {early[row].lower()[:3] for row in rows}:
            found += rows
    return found if 2 * len(found) < len(early) else []


def _names_a_statistic(name: str) -> bool:
    """With a unit, as in Max (°C), it is a quantity of its own."""
    is_known = _STATISTIC.fullmatch(name) or SUMMARY_NAME.fullmatch(name) or name.lower() == "media"
    return bool(is_known) and "(" not in name


def wholes_and_groups(names: Texts, heading: str) -> list[int]:
    """A table that has any shows one early. heading: what stands above the names."""
    early = set(names[:MOST_SEARCHED].tolist())
    found = set(filter(SUBTOTAL.fullmatch, early))
    if len(early) > 9 and (wholes := _named(WHOLE, early)):
        found |= wholes | _named(_COUNTRY_GROUP, early)
    elif len(early) > 9 and (nations := _named(NATION, {*names[:2], *names[-2:]})):
        groups, provinces = _named(_MACROREGION, early), set(filter(_PROVINCE.search, early))
        are_regions = len(groups) > 2 or _PROVINCE.search(heading) or len(provinces) > 5
        if are_regions and not _lists_countries(early - nations, heading):
            found |= nations | groups
    if not found or 2 * len(found) > len(early):
        return []
    rows = [row for row, name in enumerate(names) if name in found]
    # Among the groups that close a list of countries, the few others are groups too.
    is_closing = len(rows) > max(9, 0.75 * (len(names) - rows[0]))
    return list(range(rows[0], len(names))) if is_closing else rows


def given_again_in_part(names: Texts) -> list[int]:
    """Such as a province, where "the province excluding its capital" follows."""
    found = []
    for row, name in enumerate(names[:MOST_SEARCHED].tolist()):
        if whole := _EXCLUDING.match(" ".join(name.split())):
            earlier = range(max(0, row - 4), row)
            found += [at for at in earlier if " ".join(names[at].split()).startswith(whole[1])][:1]
    return found


def past_the_totals(names: Texts, summaries: set[int], heading: str) -> range:
    """The last few from a nation on, as England follows the totals of London's boroughs."""
    end = max(summaries, default=0) + 1
    is_late = max(9, len(names) - 3) <= end < len(names) and NATION.fullmatch(names[end])
    is_local = is_late and not _lists_countries({*names[:end][:1000]}, heading)
    return range(end if is_local else len(names), len(names))


def parts_of_nation(names: Texts, wholes: set[int]) -> list[int]:
    """Such as mainland France, where France is the whole."""
    starts = tuple(f"{names[row]} " for row in wholes if NATION.fullmatch(names[row]))
    return [row for row, name in enumerate(names) if name.startswith(starts)] if starts else []


def _named(pattern: re.Pattern[str], names: set[str]) -> set[str]:
    """Those that fit, if need be without a remark, as "Europe (million dollars)" does."""
    fits = pattern.fullmatch
    return {n for n in names if fits(n) or (n.endswith(")") and fits(n.partition("(")[0].strip()))}


def _lists_countries(names: set[str], heading: str) -> bool:
    return bool(_COUNTRY.search(heading) or _named(NATION, names) or _named(_ABROAD, names))


def is_only_whole(names: Texts, row: int, heading: str) -> bool:
    """Whether the row names the list's only nation, or its only province."""
    is_nation = NATION.fullmatch(names[row])
    is_over_districts = "kabupaten" in heading.casefold() and _OF_INDONESIA.fullmatch(names[row])
    if not (is_nation or is_over_districts or _A_PROVINCE.fullmatch(names[row])):
        return False
    if len(others := _other_names(names, row)) <= 8:
        return False
    if is_nation:
        return not _lists_countries(others, heading)
    return not any(_PROVINCE.search(name) or _OF_INDONESIA.fullmatch(name) for name in others)


def _other_names(names: Texts, row: int) -> set[str]:
    return set(names[:MOST_SEARCHED].tolist()) - {names[row]}


def is_set_apart(names: Texts, row: int, heading: str) -> bool:
    """Whether it alone is in capitals or in the title, or is called as a whole might be."""
    name = names[row]
    if len(name) < 5 or any(map(str.isdigit, name)) or len(others := _other_names(names, row)) < 9:
        return False
    is_capital = name.isupper() and not any(len(each) > 4 and each.isupper() for each in others)
    titled = {each for each in (name, *others) if len(each) > 4 and each in heading}
    is_called = WITH_TOTAL.search(name) and not any(map(WITH_TOTAL.search, others))
    return bool(is_capital or titled == {name} or is_called or is_only_whole(names, row, heading))


def past_the_series(names: Texts) -> list[int]:
    """The last few names, in words alone, where all before them have a number."""
    end = len(names)
    while end > max(9, len(names) - 4) and re.fullmatch(r"\D+", names[end - 1]):
        end -= 1
    is_series = end < len(names) and all(re.search(r"\d", name) for name in names[1:end][-200:])
    return list(range(end, len(names))) if is_series else []
