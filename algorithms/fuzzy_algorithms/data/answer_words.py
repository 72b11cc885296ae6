"""The words of rating scales in many languages.

An answer's level runs from −4 to 4: 0 for the middle, 2 for a bare word such as "agree", and 1, 3
and 4 with "somewhat", "very" and "extremely".
"""

import math
import re
import unicodedata
from difflib import get_close_matches
from functools import cache, lru_cache
from typing import NamedTuple

# Each language: its "somewhat", "very" and "neutral", then its scales as low/high/middle, with any
# lowest/highest after them. A tilde marks where "very" goes if not in front.
_LANGUAGES = """\
somewhat, very, neutral: disagree/agree; dissatisfied/satisfied; unsatisfied/satisfied;
  unimportant/important; unlikely/likely; rarely/often/sometimes/never/always;
  poor/good/fair//excellent; bad/good/fair//excellent; below average/above average/average;
  low/high/medium; small/large/medium; difficult/easy; negative/positive; worse/better/the same;
  slow/fast/moderate; weak/strong/moderate; mild/severe/moderate/none; short/long/medium;
  oppose/support; false/true; dirty/clean/average; decreased/increased/the same;
  beginner/advanced/intermediate/none/expert; infrequent/frequent/occasionally;
  yearly/weekly/monthly/never/daily;
  some of the time/most of the time/half of the time/at no time/all of the time
algo, muy, neutral: en desacuerdo/de acuerdo; insatisfecho/satisfecho; no importante/importante;
  improbable/probable; rara vez/a menudo/a veces/nunca/siempre; malo/bueno/regular//excelente;
  infrecuente/frecuente; bajo/alto/medio; pequeño/grande/mediano; negativo/positivo;
  difícil/fácil; peor/mejor; lento/rápido; disminuido/aumentado/igual;
  básico/avanzado/intermedio/nulo/experto
um pouco, muito, neutro: discordo~/concordo~; insatisfeito/satisfeito; sem importância/importante;
  improvável/provável; raramente/frequentemente/às vezes/nunca/sempre; ruim/bom/regular//excelente;
  infrequente/frequente; baixo/alto/médio; pequeno/grande/médio; pior/melhor;
  difícil/fácil; negativo/positivo
plutôt, très, neutre: pas d'accord/d'accord; en désaccord/d'accord; insatisfait/satisfait;
  pas important/important; improbable/probable; rarement/souvent/parfois/jamais/toujours;
  mauvais/bon/moyen//excellent; faible/élevé/moyen; petit/grand/moyen; difficile/facile;
  mal/bien/passable; négatif/positif; diminué/augmenté/stable
eher, sehr, neutral: stimme~nicht zu/stimme~zu; trifft~nicht zu/trifft~zu; unzufrieden/zufrieden;
  unwichtig/wichtig; unwahrscheinlich/wahrscheinlich; selten/oft/manchmal/nie/immer;
  schlecht/gut/mittel//ausgezeichnet; niedrig/hoch/mittel; klein/groß/mittel; negativ/positiv;
  schwierig/einfach
agak, sangat, netral: tidak setuju/setuju; tidak puas/puas; tidak penting/penting;
  tidak mungkin/mungkin; tidak sesuai/sesuai; jarang/sering/kadang-kadang/tidak pernah/selalu;
  buruk/baik/cukup; rendah/tinggi/sedang; kecil/besar/sedang; sulit/mudah
biraz, çok, kararsızım: katılmıyorum/katılıyorum; memnun değil/memnun; önemsiz/önemli;
  olası değil/olası; nadiren/sık sık/bazen/hiçbir zaman/her zaman; kötü/iyi/orta//mükemmel;
  düşük/yüksek/orta; küçük/büyük/orta
raczej, zdecydowanie, nie mam zdania: nie zgadzam się/zgadzam się; nie/tak; nieważne/ważne;
  niezadowolony/zadowolony; rzadko/często/czasami/nigdy/zawsze; źle/dobrze/średnio
abbastanza, molto, neutrale: in disaccordo/d'accordo; insoddisfatto/soddisfatto;
  raramente/spesso/a volte/mai/sempre; basso/alto/medio; negativo/positivo; difficile/facile;
  contrario/favorevole
eerder, helemaal, neutraal: mee oneens/mee eens; oneens/eens; ontevreden/tevreden;
  onbelangrijk/belangrijk; zelden/vaak/soms/nooit/altijd; slecht/goed/redelijk//uitstekend
spíše, rozhodně, neutrální: nesouhlasím/souhlasím; ne/ano; nespokojen/spokojen;
  zřídka/často/občas/nikdy/vždy
oarecum, foarte, neutru: nemulțumit/mulțumit; rar/des/uneori/niciodată/întotdeauna
hơi, rất, bình thường: không đồng ý/đồng ý; không hài lòng/hài lòng; không quan trọng/quan trọng;
  hiếm khi/thường xuyên/thỉnh thoảng/không bao giờ/luôn luôn; thấp/cao/trung bình
약간, 매우, 보통이다: 그렇지 않다/그렇다; 아니다/그렇다; 불만족/만족
やや, とても, どちらともいえない: そう思わない/そう思う; 不満/満足
μάλλον, απόλυτα, ούτε συμφωνώ ούτε διαφωνώ: διαφωνώ~/συμφωνώ~
delvis, helt, nøytral: uenig/enig
نوعا ما, بشدة, محايد: غير موافق~/موافق~; نادرا/غالبا/أحيانا/أبدا/دائما
скоріше, дуже, нейтрально: не згоден/згоден; рідко/часто/іноді/ніколи/завжди
скорее, очень, нейтрально: не согласен/согласен; не удовлетворён/удовлетворён; недоволен/доволен;
  неважно/важно; маловероятно/вероятно; редко/часто/иногда/никогда/всегда;
  плохо/хорошо/удовлетворительно//отлично; низкий/высокий/средний; маленький/большой/средний;
  отрицательно/положительно
比较, 非常, 一般: 不同意/同意; 不认同/认同; 不符合/符合; 不满意/满意; 不滿意/滿意; 不重要/重要;
  不可能/可能; 很少/经常/有时/从不/总是; 差/好/一般//优秀; 低/高/中; 小/大/中; 负面/正向/中立"""

_SYNONYMS = {
    "never": "not at all",
    "rarely": "seldom",
    "often": "frequently|regularly",
    "always": "constantly|all the time",
    "large": "big",
    "difficult": "hard",
    "fast": "quick",
    "beginner": "basic|novice",
    "none": "no (experience|knowledge)",
    "worse": "declined|worsened",
    "better": "improved",
    "false": "untrue",
    "rara vez": "raramente|pocas veces|casi nunca",
    "a menudo": "frecuentemente|con frecuencia|(muchas|bastantes) veces|casi siempre",
    "a veces": "algunas veces|ocasionalmente",
    "excelente": "otimo",
    "parfois": "quelquefois",
    "souvent": "regulierement|frequemment",
    "oft": "haufig",
    "nie": "niemals|gar nicht|uberhaupt nicht",
    "manchmal": "gelegentlich",
    "niedrig": "gering",
    "kadang-kadang": "kadang",
    "sık sık": "siklikla|genellikle|cogu zaman",
    "hiçbir zaman": "asla|hic",
    "bazen": "ara sira",
    "согласен": "согласна",
    "никогда": "никогда не",
    "всегда": "постоянно",
    "很少": "极少|较少",
    "经常": "频繁",
    "有时": "偶尔",
    "从不": "从来不|从未",
}
# Steps of frequency that stand between the usual five.
_BETWEEN = {"almost never": -3, "occasionally": -1, "usually": 2.5, "almost always": 3.5}
_STRENGTHS = {
    1: "somewhat|slightly|rather|a (bit|little( bit)?)|mildly|partly|partially|tend to|algo"
    "|un poco|um pouco|parcialmente|ligeramente|plutot|un peu|legerement|eher|etwas|teilweise|agak"
    "|sedikit|biraz|kismen|raczej|abbastanza|parzialmente|eerder|enigszins|spise|oarecum|hoi|약간"
    "|piuttosto|скорее|скоріше|немного|частично|比较|较|有点|有些|基本|やや|あまり|μαλλον|delvis",
    1.5: "moderately|fairly|moderadamente|medianamente|moyennement|(mittel)?massig|cukup|"
    "lumayan|srednio|умеренно",
    1.75: "assez( bien)?",
    2: "some|bien",
    2.5: "quite( a (bit|lot))?|mostly|many|bastantes?|ziemlich|uberwiegend|oldukca|довольно",
    3: "very( much)?|strongly|highly|greatly|really|significantly|much|(a )?lots?( of)?"
    "|a great deal|much[oa]s?"
    "|beaucoup|muy|muito|fortemente|tres( bien| fortement)?|fortement|sehr|stark|sangat|cok"
    "|kesinlikle|zdecydowanie|bardzo|molto|zeer|heel|velmi|rozhodne|foarte|rat|매우|بشدة|очень"
    "|дуже|很|とても",
    4: "extremely|completely|totally|absolutely|most|(total|extremada|completa|extrema|plena)mente|"
    "tout a fait|(totale|extreme|complete)ment|voll( und ganz)?|vollig|vollstandig|uberhaupt|gar|"
    "ausserst|tamamen|hic|całkowicie|assolutamente|helemaal|volledig|zcela|vubec|hoan toan|"
    "전혀|полностью|совершенно|абсолютно|совсем|краине|повністю|非常|完全|十分|极|一点也|全く|απολυτα|helt",
}
_NOT = re.compile(r"\b(not|no|nao|nie|pas|nicht|niet|tidak|degil\w*|не)\b|不")
_DENIALS: dict[float, str] = {
    -4: "not at all|none|nothing|nada|ningun[oa]|sin|sem|pas du tout",
    -3: "very little|muy poco|muito pouco|tres peu",
    -1: "not (very( much)?|so|too|much|really|greatly)|less|little|(only )?(a )?few|low|hardly"
    "|barely|apenas|(de )?pou?c[oa]|peu|pas tres|wenig(er)?|kaum|kurang|az|mało|мало|не очень"
    "|不太|不很",
}
_MIDDLE = re.compile(
    r"(neither|ni|ani|nem|nao|weder|ne|ни|ουτε|h?verken) "
    r".*\b(nor|or|ni|ani|nem|noch|ne|ни|ουτε|eller) .*"
    r"|neutr\w+( about .*)?|netral|undecided|uncertain|unsure|indiff?erente?|indecis\w*"
    r"|medium|mid(dle)?|med|moderate?|moderad[oa]|average|normal|regular|menengah"
    r"|igual|((about|roughly) )?the same|roughly balanced|no (change|difference)|unchanged"
    r"|reste stable"
    r"|teils( teils)?|teilweise zu|weder noch|unentschieden|trudno powiedziec|nie mam zdania"
    r"|ragu( ragu)?|biasa saja|trung lap|kararsiz\w*|неитральн\w+|一般|中立|中等|不确定|无所谓"
    r"|普通|보통|je mi to jedno"
)
_UNSPACED = "[ぁ-ん一-鿿]"
_FILLERS = re.compile(r"^(i am|i|yes|estoy|sono|sarei|si|sim|ich|ya|я) |\b(stimme|trifft|sie)\b")

# Answers that are no step of any scale.
NO_ANSWER = re.compile(
    r"""^(?:[a-h][.)])?[\W\d]*
    (?: (?:i\ )?(?:do\ ?n.?t\ know | (?:would\ )?(?:prefer|rather)\ not\ (?:to\ )?\w+)
    | no\ (?:answer|opinion|response)
    | (?:\w+\ ?/\ ?|i.?a?m\ )?not\ (?:applicable|sure|specified|stated)
    | does\ not\ apply(?:\ to\ me)? | n/a(?:\ [-–(].*)? | refused | consent_revoked | data_expired
    | no\ (?:lo\ )?(?:s[eé]|sabe|contesta|responde|aplica|recuerd[oa])(?:\W+no\ \w+)? | ns/n[cr]
    | prefi?ero\ no\ \w+ | prefiro\ n[aã]o\ \w+ | n[aã]o\ (?:sei|sabe|se\ aplica|informado)
    | (?:je\ )?ne\ sai[st]\ pas | ne\ se\ prononce\ pas | sans\ (?:avis|opinion)
    | je\ (?:préfère\ ne\ pas|ne\ souhaite\ pas)\ \w+(?:\ \w+)? | non\ (?:specificato|risponde)
    | (?:ich\ )?wei(?:ß|ss)\ (?:ich\ |es\ )?nicht | keine\ ?(?:angabe|antwort|ahnung) | übersprungen
    | tidak\ (?:tahu|menjawab) | bilmiyorum | fikrim\ yok | belirtmek\ istemiyorum
    | non\ s(?:o|aprei) | preferisco\ non\ \w+ | nie\ wiem | n[aã]o\ quer\w*\ \w+ | 잘\ 모르겠\w+
    | unable\ to\ (?:say|answer|judge|rate|estimate|assess)
    | can.?(?:no)?t\ (?:say|remember) | предпочитаю\ не\ \w+
    | не\ знаю | затрудняюсь\ ответить | нет\ ответа | 不知道 | 不清楚 | 不适用 | 跳过 )
    [\W\d]*(?:/.*)?$ | ^-(?:77|88|99+)$""",
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)


@lru_cache(maxsize=4096)
def answer_key(word: str) -> str:
    """A word without its case, accents and punctuation."""
    # An export that drops a label's line breaks joins its words.
    word = re.sub(r"(?<=[a-z]{3})(?=[A-Z][a-z])", " ", word)
    letters = unicodedata.normalize("NFKD", word.replace("ı", "i").casefold())
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    # Endings for either gender, as in informé(e) and concentré.e, are dropped.
    bare = re.sub(r"(\(\w\)|(?<=\w{3})[./·]\w)$", "", unicodedata.normalize("NFC", bare))
    return " ".join(re.findall(r"\w+", bare))


@cache
def _pattern(name: str) -> re.Pattern[str]:
    """A word in any of its endings, or one that means the same."""
    key = _FILLERS.sub("", answer_key(name)).strip()
    if re.search(_UNSPACED, key):
        return re.compile(f"{key}|{_SYNONYMS.get(name, key)}")
    stem = re.sub("(?<=...)([aeioо]|[иыо]и)$", "", key)
    return re.compile(rf"\b({stem}\w{{0,3}}|{_SYNONYMS.get(name, key)})\b")


class AnswerScale(NamedTuple):
    somewhat: str
    very: str
    low: str
    high: str
    middle: str
    lowest: str = ""
    highest: str = ""

    def level(self, word: str) -> float | None:
        """None if the word is no step of this scale."""
        key = _FILLERS.sub("", answer_key(word)).strip()
        if _MIDDLE.fullmatch(key):
            return 0
        for name, level in ((self.middle, 0), (self.lowest, -4), (self.highest, 4)):
            if name and _pattern(name).fullmatch(key):
                return level
        if self.lowest and key in _BETWEEN:
            return _BETWEEN[key]
        for name, sign in ((self.high, 1), (self.low, -1)):
            rest, found = _pattern(name).subn("", key, 1)
            if found and (strength := _strength(" ".join(rest.split()))):
                return sign * strength
        return None

    def is_in(self, word: str) -> bool:
        """Whether this is one of its steps, or holds one of its longer words."""
        names = [name for name in (self.low, self.high, self.lowest, self.highest) if len(name) > 4]
        is_within = any(_pattern(name).search(answer_key(word)) for name in names)
        return is_within or self.level(word) not in (None, 0)

    def name(self, level: float) -> str:
        if level == 0:
            return self.middle
        base, end = (self.low, self.lowest) if level < 0 else (self.high, self.highest)
        if abs(level) == 4 and end:
            return end
        very = "strongly" if base.endswith("agree") else self.very
        adverb = {1: self.somewhat, 2: ""}.get(int(abs(level)), very)
        before, tilde, after = base.partition("~")
        words = (before, adverb, after) if tilde else (adverb, base)
        return ("" if re.search(_UNSPACED, base) else " ").join(filter(None, words))


@lru_cache(maxsize=4096)
def _strength(words: str) -> float | None:
    """What the words around "agree" make of it; below 0 if they deny it."""
    for level, pattern in _DENIALS.items():
        if re.fullmatch(pattern, words):
            return level
    rest, denied = _NOT.subn("", words, 1)
    if not rest.strip():
        return -2 if denied else 2
    for level, pattern in _STRENGTHS.items():
        is_misspelt = len(rest) > 5 and get_close_matches(rest, pattern.split("|"), 1, 0.85)
        if is_misspelt or re.fullmatch(pattern, rest.strip()):
            return -level if denied else level
    return None


def graded_word(answer: str) -> tuple[str, float]:
    """ "Not very clear" as "clear" and its level; "a lot" or a middle answer has no word."""
    key = re.sub(r"^not (.+) at all$", r"not at all \1", _FILLERS.sub("", answer_key(answer)))
    if _MIDDLE.fullmatch(key):
        return "", 0
    # Chinese has no spaces between its words.
    words, space = (list(key), "") if re.fullmatch("[一-鿿]+", key) else (key.split()[:12], " ")
    # The longest adverb counts, wherever it stands.
    for count in range(min(4, len(words)), 0, -1):
        for start in range(len(words) - count + 1):
            if level := _strength(space.join(words[start : start + count])):
                # A scale that has both puts "slightly" below "somewhat".
                level = math.copysign(0.9, level) if words[start] == "slightly" else level
                return space.join(words[:start] + words[start + count :]), level
    return space.join(words), 2


def has_adverb(word: str) -> bool:
    """Whether it holds a "slightly" or a "very"."""
    adverbs = "|".join(pattern for level, pattern in _STRENGTHS.items() if level != 2)
    return bool(re.search(rf"\b({adverbs})\b", answer_key(word)))


def _scales(language: str) -> list[AnswerScale]:
    adverbs, listed = language.split(": ")
    somewhat, very, neutral = adverbs.split(", ")
    steps = (each.split("/") for each in listed.split("; "))
    return [
        AnswerScale(somewhat, very, low, high, *rest or [neutral]) for low, high, *rest in steps
    ]


ANSWER_SCALES = tuple(
    scale
    for language in _LANGUAGES.replace("\n  ", " ").splitlines()
    for scale in _scales(language)
)
