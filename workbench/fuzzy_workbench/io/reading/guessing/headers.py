"""What column names suggest: parts of one attribute, names or a label. The values decide."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.kinds.kind import KINDS


class Part(NamedTuple):
    """number: from 1, or centre, range or radius."""

    number: str
    attribute: str


# The columns that share a stem: each part's column, and the stem as it is spelled there.
_Group = dict[str, tuple[int, str]]
_PART_WORDS = {
    ("sides", "1"): "left",
    ("sides", "2"): "right",
    ("centre", "centre"): "c centre center mid midpoint",
    ("centre", "range"): "r range width",
    ("centre", "radius"): "radius halfwidth",
}
_NOT_LETTERS, _NUMBERED = re.compile(r"[\W_]"), re.compile(r"(pole)?(\d{1,3})")
_TO_ZEROS = str.maketrans("123456789", "000000000")
_GAP = r"[\s_.:\-]"
_WORD = r"non.?membership|(?:lower|upper).?bound|pole ?\d+|[^\W_]+"
_AFFIXES = [
    re.compile(pattern, flags | re.S)
    for pattern, flags in (
        (rf"(?P<stem>.*?){_GAP}+(?P<word>(?:mu|nu|μ|ν){_GAP}[^\W_]+)", re.I),  # x_mu_lower
        (rf"(?P<stem>.*?){_GAP}*[(\[](?P<word>{_WORD})[)\]]", re.I),
        (rf"(?P<stem>.*?){_GAP}+(?P<word>{_WORD})", re.I),
        (rf"(?P<word>{_WORD}) ?\((?P<stem>.*)\)", re.I),
        (r"(?P<word>[μµνvυγπ])[A-Z_]\w{0,2} ?\((?P<stem>.*)\)", 0),  # μA(x), of a set A
        (rf"(?P<word>{_WORD}){_GAP}+(?P<stem>.*)", re.I),
        (r"(?P<stem>.*[^A-Z])(?P<word>[A-Z][a-z]*)", 0),
        (r"(?P<stem>.+)(?P<word>min|max)", re.I),
        (r"(?P<word>min|max|μ|ν|π|mu|nu|pi)(?P<stem>.+)", re.I),
        (rf"(?P<stem>)(?P<word>{_WORD})", re.I),
    )
]
_WHOLE_NAME = re.compile(r"[μνπ]|[^\W\d_]{2}.*")

INDEX = re.compile(
    r"|unnamed: ?0|\.\.\.1|#|№( ?п/?п)?|index|idx|row ?(names?|id)?|obs\.?|serial( number)?"
    r"|((s|sl|sr|lfd|serial)\.? ?)?(no|nr|n[°º])\.?|s/n|stt|l\.?p\.?|nomor"
    r"|sıra( no)?|n[úu]m(ero)?\.?|номер|α/α|序号|编号|編號|番号|번호",
    re.I,
)
_THING = (
    "object|sample|patient|case|item|subject|alternative|student|pattern|participant|respondent"
    "|built_in_measure|observation|record|country|city|season|code"
)
THINGS = re.compile(rf"({_THING})([ _.]*(no\.?|nr\.?|number|code|#))?", re.I)
NAMING = re.compile(
    r"(.*[\W_])?(id|identifier)|(.*[\W_]|(?!suri)\w{4,})?names?"
    r"|(?-i:.*[a-z](ID|Id|Name))|(nama|nombre|nome?|nazwa)\b.*|фио|姓名|名称",
    re.I,
)
_DATING = re.compile(
    r"date|datum|data|fecha|tarih|tanggal|дата|日期|(date)?time(stamp)?|period|day|week|month"
    r"|quarter|year",
    re.I,
)
YEAR = re.compile(r"year|yr|jahr|ann[ée]|año|\bano\b|tahun|\brok\b|yıl|год|年", re.I)
REMARKING = re.compile(
    r"(.*\W)?(remarks?|notes?|comments?|suggestions?|feedback|comentarios?|observa[cç]\w+"
    r"|keterangan|bemerkung(en)?|uwagi|примечани[ея])\W*|备注",
    re.I,
)
LABELLING = re.compile(
    r"(([^\W_]+[\W_]|\w+[_.])?(labels?|class(es)?|decision|target)|species|category|diagnosis"
    r"|outcome|variety|group|[ck]l[uaú]ster([_.]\w+)?|class[_. ](type|id|code)"
    r"|[ck]at[eé]gor[ií][ae]?|grupo|groupe|gruppe|klasse|classe|clase|класс|группа|类别|類別|标签"
    r"|决策|k[uü]me|кластер|聚类|군집)( ?[(\[].*[)\]])?",
    re.I,
)
QUESTION = re.compile(
    r".*[?？].*|(\S+\s+){5}.*|(q|p|g\d+q)_?\d.*|\d\d?\.\d\d?\.? .*"
    r"|(question|pregunta|pergunta|frage|pytanie|soru|вопрос)[ _]?\d.*",
    re.I | re.S,
)
_REGION = r"r[eé]gi([oó]ne?|ão)|регион|prov[ií]n[cs]\w{1,2}|bundesland|distri[ct]+o?"
# As the whole header, over whole numbers that recur, these head official codes of any size.
AREA = re.compile(
    rf"uf|{_REGION}|munic[ií]p(io|ality)|comuna|ker[uü]let|megye|kraj|okres"
    r"|wojew[oó]dztwo|powiat|kreis|canton|kanton|d[eé]partement|departamento",
    re.I,
)
# Whatever their codes, these are no amounts.
TRAIT = re.compile(
    r"occupation|ocupa[cç]\w+|beruf|profes+i([oó]n|ão)|pekerjaan|meslek|zawód|职业"
    r"|marital([\W_]?status)?|estado[\W_]?civil|familienstand|nationality|etnia|民族"
    r"|gender|sexo?|sexe|g[eéê]nero|geschlecht|płeć|cinsiyet|jenis.?kelamin|пол|性别",
    re.I,
)
# Things that are often given numbers, but have no order.
NOMINAL = re.compile(
    r"state|uf|city|school|(?!n(um)?[\W_]|years)([a-z]\d+[\W_])?([^\W_]+[\W_])?"
    rf"({_REGION}|county|country|site"
    r"|orig(ine?|en|em)|race|raza|ra[cç]a|ethnic\w*|(q\d+)?lang(uage)?"
    rf"|{TRAIT.pattern}|marriage|religi([oó]n|ão)|agama"
    r"|faculty|department|departamento|jurusan|sec?tor)",
    re.I,
)
COUNTING = re.compile(
    r"rooms|child|kids|count|how many|[cq]u[aá]nt[oa]s|^(n|no|num\w*|jumlah)[\W_]", re.I
)
MAYBE_LABELLING = re.compile(
    r"(d|y|dec|([^\W_]+[\W_])?(type|kind|sort)|cultivar|result|status)( ?\(.*\))?", re.I
)


def heads_dates(word: str, headed: Iterable[str]) -> bool:
    """Data and Time may be objects, but not where all that they would head have a number."""
    may_be_a_name = word.casefold() in ("data", "time", "day")
    is_borne_out = not may_be_a_name or all(re.search(r"\d", name) for name in headed)
    return bool(_DATING.fullmatch(word)) and is_borne_out


@lru_cache(maxsize=256)
def _parts_of(word: str, kinds: tuple[str, ...]) -> list[tuple[str, str]]:
    """Each family and part that a word such as "min", "ν" or "pole 2" stands for."""
    word = _NOT_LETTERS.sub("", word).casefold()
    if numbered := _NUMBERED.fullmatch(word):
        return [("mpolar" if numbered[1] else "numbered", str(int(numbered[2])))]
    return _parts_by_word(kinds).get(word, [])


@lru_cache(maxsize=1)
def _parts_by_word(kinds: tuple[str, ...]) -> dict[str, list[tuple[str, str]]]:
    of_kinds = {
        (str(kind), str(number)): words
        for kind in map(Kind, kinds)
        for number, words in enumerate((*kind.header_words, kind.implied_words), 1)
    }
    found = defaultdict(list)
    for part, words in (of_kinds | _PART_WORDS).items():
        for word in words.split():
            found[word].append(part)
    return dict(found)


def part_of(word: str) -> tuple[str, str] | None:
    return next(iter(_parts_of(word, tuple(KINDS))), None)


@lru_cache(maxsize=256)
def _splits(header: str) -> tuple[tuple[slice, slice, slice], ...]:
    """Where its stem, part word and unit may be. A wide table's headers differ in digits alone."""
    # A unit may follow the part: "Price min (EUR)".
    unit = re.fullmatch(r"(.+?)( ?[(\[][^()\[\]]*[)\]])", header)
    return tuple(
        (slice(*match.span("stem")), slice(*match.span("word")), slice(len(name), None))
        for name in ([header, unit[1]] if unit else [header])
        for pattern in _AFFIXES
        # Columns called 1, 2 or l, h are ordinary ones; min, max or μ, ν are not.
        if (match := pattern.fullmatch(name))
        if match["stem"] or _WHOLE_NAME.fullmatch(match["word"])
    )


def pair_by_names(headers: Mapping[int, str]) -> tuple[str, dict[int, Part]]:
    """The family of part words that pairs most of these columns, and those columns' parts."""
    if {*"TIF"} <= {*headers.values()}:
        headers = {at: f"x {name}" if name in [*"TIF"] else name for at, name in headers.items()}
    best, most, series = "", dict[int, Part](), _Series(headers)
    for family, groups in _groups_by_family(headers).items():
        if sum(map(len, groups.values())) > len(most):
            paired = _whole_groups(family, groups.values(), series)
            if len(paired) > len(most) and (family != "numbered" or len(paired) == len(headers)):
                best, most = family, paired
    return best, most


def _groups_by_family(headers: Mapping[int, str]) -> dict[str, dict[str, _Group]]:
    """Each family's groups, by their stem."""
    families: dict[str, dict[str, _Group]] = defaultdict(lambda: defaultdict(dict))
    kinds = tuple(KINDS)
    for column, header in headers.items():
        for start, word, unit in _splits(header.translate(_TO_ZEROS)):
            stem = header[start] + header[unit]
            for family, part in _parts_of(header[word], kinds):
                families[family][stem.casefold()].setdefault(part, (column, stem))
    # pandas and R tell a repeated name apart as x, x.1: there .1 is the second part.
    numbered = families["numbered"]
    for column, header in headers.items():
        repeats = numbered.get(header.casefold(), {})
        if header and headers.get(column + 1) == header:
            repeats = {"1": (column + 1, header)}
        if repeats and headers.get(column - 1) != header:
            moved = {str(int(part) + 1): found for part, found in repeats.items()}
            numbered[header.casefold()] = {"1": (column, header)} | moved
    return families


def _whole_groups(family: str, groups: Iterable[_Group], series: "_Series") -> dict[int, Part]:
    """The columns of the groups that have every part."""
    paired, fewest = dict[int, Part](), len(KINDS[family].parts) if family in KINDS else 0
    for parts in (parts for parts in groups if len(parts) >= max(2, fewest)):
        columns = {column for column, _ in parts.values()}
        if family == "centre":
            is_whole = "centre" in parts and len(parts) == 2
        else:
            is_whole = max(map(int, parts)) == len(parts) and "0" not in parts
        is_free = len(columns) == len(parts) and paired.keys().isdisjoint(columns)
        if is_whole and is_free and (family == "numbered" or not series.goes_beyond(columns)):
            stem = min(parts.values())[1] or "x"
            paired |= {column: Part(part, stem) for part, (column, _) in parts.items()}
    return paired


class _Series:
    """Headers that differ in one letter, as x_C, x_R and x_S do."""

    def __init__(self, headers: Mapping[int, str]) -> None:
        self.headers = headers
        self.counts: dict[int, Counter[str]] = {}

    def goes_beyond(self, columns: set[int]) -> bool:
        """Whether the letter that tells these apart tells others apart too."""
        one, other, *_ = own = [self.headers[column] for column in sorted(columns)]
        places = [at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b]
        if len(one) != len(other) or len(places) != 1:
            return False
        if (at := places[0]) not in self.counts:
            self.counts[at] = Counter(self._without(at, self.headers.values()))
        rest = one[:at] + one[at + 1 :]
        return self.counts[at][rest] > self._without(at, own).count(rest)

    @staticmethod
    def _without(at: int, names: Iterable[str]) -> list[str]:
        return [name[:at] + name[at + 1 :] for name in names if len(name) > at]
