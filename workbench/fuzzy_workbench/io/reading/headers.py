"""What column names say: parts of one attribute, names, labels, and roles spelled out in braces."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from fuzzy_algorithms.data.kinds import Kind
from fuzzy_workbench.io.reading.options import SKIP, Role

_PART_WORDS = {
    ("sides", "1"): "left",
    ("sides", "2"): "right",
    ("centre", "centre"): "c centre center mid midpoint",
    ("centre", "range"): "r range width",
    ("centre", "radius"): "radius halfwidth",
    ("ifs", "3"): "pi π hesitation hesitancy",
}
_PARTS = {word: part for part, words in _PART_WORDS.items() for word in words.split()}
_GAP = r"[\s_.:\-]"
_WORD = r"non.?membership|(?:lower|upper).?bound|pole ?\d+|[^\W_]+"
_AFFIXES = [
    re.compile(pattern, flags | re.S)
    for pattern, flags in (
        (rf"(?P<stem>.*?){_GAP}*[(\[](?P<word>{_WORD})[)\]]", re.I),
        (rf"(?P<stem>.*?){_GAP}+(?P<word>{_WORD})", re.I),
        (rf"(?P<word>{_WORD}) ?\((?P<stem>.*)\)", re.I),
        (rf"(?P<word>{_WORD}){_GAP}+(?P<stem>.*)", re.I),
        (r"(?P<stem>.*[^A-Z])(?P<word>[A-Z][a-z]*)", 0),
        (r"(?P<stem>.+)(?P<word>min|max)", re.I),
        (r"(?P<word>min|max|μ|ν|π|mu|nu|pi)(?P<stem>.+)", re.I),
        (rf"(?P<stem>)(?P<word>{_WORD})", re.I),
    )
]
_WHOLE_NAME = re.compile(r"[μνπ]|[^\W\d_]{2}.*")
_TAG = re.compile(
    r"(.*?) ?\{(names|label|categories|\d+-polar|[a-z-]+(?::[\d.]+)?)(?: (\d+|\[.*\]))?\}", re.S
)

INDEX = re.compile(
    r"|unnamed: ?0|\.\.\.1|#|№( ?п/?п)?|index|idx|row ?(names?|id)?|obs\.?|serial( number)?"
    r"|((s|sl|sr|lfd|serial)\.? ?)?(no|nr|n[°º])\.?|s/n|lp\.?|номер|α/α|序号|编号|編號|番号|번호",
    re.I,
)
_THING = (
    "object|sample|patient|case|item|subject|alternative|student|pattern|participant|respondent"
    "|specimen|observation|record|country|city|season|code"
)
THINGS = re.compile(rf"({_THING})([ _.]*(no\.?|nr\.?|number|code|#))?", re.I)
NAMING = re.compile(r"(.*[\W_])?(id|names?)|(?-i:.*[a-z](ID|Id|Name))", re.I)
REMARKING = re.compile(r"(remark|note|comment)s?", re.IGNORECASE)
LABELLING = re.compile(
    r"(.*[\W_])?(labels?|class(es)?|decision|target)|species|category|diagnosis|outcome|variety"
    r"|group|cluster|klasse|classe|clase|класс|группа|类别|類別|标签|决策",
    re.I,
)


def part_of(word: str) -> tuple[str, str] | None:
    """The family and part that a word such as "min", "ν" or "pole 2" stands for."""
    word = re.sub(r"[\W_]", "", word).casefold()
    if numbered := re.fullmatch(r"(pole)?(\d{1,3})", word):
        return "mpolar" if numbered[1] else "numbered", str(int(numbered[2]))
    for kind in Kind:
        for number, words in enumerate(kind.header_words, 1):
            if word in words.split():
                return kind, str(number)
    return _PARTS.get(word)


def _readings(header: str) -> Iterator[tuple[str, str, str]]:
    # A unit may follow the part: "Price min (EUR)".
    unit = re.fullmatch(r"(.+?)( ?[(\[][^()\[\]]*[)\]])", header)
    for name, tail in [(header, ""), *([(unit[1], unit[2])] if unit else [])]:
        for pattern in _AFFIXES:
            if (match := pattern.fullmatch(name)) and (part := part_of(match["word"])):
                family, use = part
                # Columns called 1, 2 or l, h are ordinary ones; min, max or μ, ν are not.
                if match["stem"] or _WHOLE_NAME.fullmatch(match["word"]):
                    yield family, match["stem"] + tail, use


def pair_by_names(headers: Mapping[int, str]) -> tuple[str, dict[int, Role]]:
    """The family of part words that pairs most of these columns, and those columns' roles."""
    groups: dict[tuple[str, str], dict[str, tuple[int, str]]] = defaultdict(dict)
    for column, header in headers.items():
        for family, stem, part in dict.fromkeys(_readings(header)):
            groups[family, stem.casefold()].setdefault(part, (column, stem))
    # pandas and R tell a repeated name apart as x, x.1: there .1 is the second part.
    for column, header in headers.items():
        repeats = groups.get(("numbered", header.casefold()), {})
        if header and headers.get(column + 1) == header:
            repeats = {"1": (column + 1, header)}
        if repeats and headers.get(column - 1) != header:
            moved = {str(int(part) + 1): found for part, found in repeats.items()}
            groups["numbered", header.casefold()] = {"1": (column, header)} | moved

    families: dict[str, dict[int, Role]] = defaultdict(dict)
    for (family, _), parts in groups.items():
        counted = set(parts) == {str(number + 1) for number in range(len(parts))}
        whole = counted or (family == "centre" and "centre" in parts and len(parts) == 2)
        free = not any(column in families[family] for column, _ in parts.values())
        if whole and free and len({column for column, _ in parts.values()}) == len(parts) > 1:
            stem = min(parts.values())[1] or "x"
            for part, (column, _) in parts.items():
                is_hesitation = (family, part) == ("ifs", "3")
                families[family][column] = SKIP if is_hesitation else Role(part, stem)
    if len(families["numbered"]) < len(headers):
        del families["numbered"]
    return max(families.items(), key=lambda item: len(item[1]), default=("", {}))


@dataclass(frozen=True)
class Tag:
    """A header that spells out its role: `Car {names}`, `x {2-polar}`, `x {interval 1}`."""

    name: str
    word: str
    detail: int | list[str] | None = None

    @classmethod
    def of(cls, header: str) -> "Tag | None":
        try:
            match = _TAG.fullmatch(header)
            if match and not re.fullmatch(r"names|label|categories|\d+-polar", match[2]):
                Kind(match[2])  # any other word in braces is part of the name
            return cls(match[1], match[2], json.loads(match[3] or "null")) if match else None
        except ValueError:
            return None

    def __str__(self) -> str:
        detail = "" if self.detail is None else " " + json.dumps(self.detail, ensure_ascii=False)
        return f"{self.name} {{{self.word}{detail}}}"

    @property
    def role(self) -> Role:
        if self.word in ("names", "label", "categories"):
            return Role(self.word)
        return Role(str(self.detail), self.name) if isinstance(self.detail, int) else Role("values")
