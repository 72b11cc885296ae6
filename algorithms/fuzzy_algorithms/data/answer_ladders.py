"""Scales whose steps each have a word of their own, as terrible, poor, fair and good do."""

import re
from collections.abc import Sequence
from functools import cache

from fuzzy_algorithms.data.answer_words import answer_key

# Each ladder rises from line to line, and an indented line goes on. A * stands for an ending.
# The ladder of initials is Indonesian, from sangat tidak setuju to sangat setuju.
_LADDERS = """\
never, no, not at all, none of the time, nunca, jamais, nie, niemals, mai, nigdy, aldri*, hiç,
  никогда
almost never, hardly ever, very rarely, casi nunca, quase nunca, presque jamais, fast nie, quasi mai
rarely, seldom, once or twice, a little of the time, rara vez, raramente, pocas veces, poucas vezes,
  rarement, selten, rzadko, sällan, sjelden, nadiren, редко
occasionally, once in a while, several days, de vez en cuando, de vez em quando, ocasionalmente,
  de temps en temps, gelegentlich, ab und zu, ara sıra
sometimes, some of the time, a veces, algunas veces, às vezes, algumas vezes, parfois, manchmal,
  a volte, qualche volta, talvolta, czasem, czasami, ibland, bazen, иногда
about half the time, half of the time, neutral
often, frequently, more than half the days, a menudo, muchas veces, muitas vezes, frecuentemente,
  frequentemente, com frequência, regularly, regularmente, habitualmente, souvent, oft*, häufig,
  spesso, często, sık sık, часто
very often, very frequently, muy a menudo, très souvent, sehr oft, molto spesso, bardzo często
usually, mostly, most of the time, most times, la mayoría de las veces, na maioria das vezes,
  generalmente, geralmente, la plupart du temps, meistens, zwykle, genellikle, обычно
almost always, almost every time, nearly every day, casi siempre, quase sempre, presque toujours,
  fast immer, quasi sempre, почти всегда
always, every time, all of the time, siempre, sempre, toujours, immer, zawsze, alltid, всегда

terrible, awful, worst, pésim*, péssim*, horrible
very poor, very bad, far below average, muy mal*, muy deficiente, muito ruim, muito mau,
  muito fraco, très mauvais*, sangat kurang, sangat buruk, bardzo zł*, bardzo słab*
poor, bad, unsatisfactory, mal*, deficiente, insuficiente, ruim, mau, má, fraco, mauvais*,
  scars*, insufficiente, kurang, buruk, zł*, słab*
below average, somewhat below average, needs improvement
fair, average, acceptable, satisfactory, ok, okay, neutral, regular, aceptable, suficiente,
  razoável, moyen*, passable, sufficiente, cukup, przeciętn*, średni*
above average, somewhat above average, discret*
good, buen*, bien, bom, boa, bon, bonne, buon*, baik, dobr*
very good, great, far above average, muy buen*, muy bien, muito bo*, ótim*, très bon*, molto buon*,
  sangat baik, bardzo dobr*
excellent*, excelente, ottim*
outstanding, exceptional, sobresaliente

no, not, not a, none, none at all, not at all, nada, sin, sem, ningun*, nenhum*, aucun*,
  pas du tout, per niente, per nulla, hiç, wcale, καθόλου, kein*
very little, very low, very small, far too little, much less, muy poc*, muito pouc*, très peu,
  muy baj*, muito baix*, pochissimo, çok az, bardzo nisk*, bardzo mał*, очень низк*, น้อยที่สุด,
  sehr gering*, sehr niedrig*
a little, little, small, low, minor, slight*, hardly, few, too little, less, poc*, de poc*, pouc*,
  baj*, baix*, peu, un peu, az, nisk*, mał*, низк*, λίγο, น้อย, gering*, niedrig*
some, somewhat, algo, algun*, algum*, ниже среднего, teilweise
moderate*, a moderate amount, medium, about right, about the same, regular, moderad*, moderadamente,
  medi*, mais ou menos, moyennement, orta, średni*, umiarkowan*, средн*, μέτρια, ปานกลาง,
  mittler*, mäßig*
quite a bit, considerable, bastante, assez, abbastanza, выше среднего
a lot, much, many, large, high, major, great, too much, more, much*, muit*, muy, beaucoup, molt*,
  alt*, fazla, wysok*, duż*, высок*, πολύ, มาก, hoh*, stark*, groß*
very much, a great deal, very large, very high, very great, far too much, much more, extremely,
  muchísim*, muy alt*, muito alt*, extremamente, énormément, moltissimo, çok fazla, bardzo wysok*,
  bardzo duż*, очень высок*, πάρα πολύ, มากที่สุด, sehr hoh*, sehr stark*, sehr groß*

definitely not, definitely no, definitely false, definitivamente no, certamente não,
  non pas du tout, decisamente no, точно нет, auf keinen Fall, sicher nicht, definitiv nicht
no, não, non, nein, tidak, hayır, nie, nee, нет, 否
probably not, probably no, probably false, not really, probablemente no, provavelmente não,
  plutôt non, più no che sì, скорее нет, скорее нет чем да, eher nicht, eher nein,
  wahrscheinlich nicht
maybe, perhaps, possibly, unsure, undecided, neutral, indifferent, might or might not, sometimes,
  neither true nor false, partly, partially, somewhat, some, some of them, tal vez, talvez, quizá*,
  indeciso, a veces, às vezes, parcialmente, em parte, en parte, más o menos, mais ou menos,
  peut-être, parfois, vielleicht, teilweise, manchmal, mungkin, kadang-kadang, belki, kısmen, bazen,
  może, czasami, forse, возможно, иногда, частично
probably, probably yes, probably true, probablemente sí, provavelmente sim, plutôt oui,
  più sì che no, скорее да, скорее да чем нет, eher ja, wahrscheinlich
yes, sí, sim, oui, ja, ya, evet, tak, да, 是
definitely, definitely yes, yes definitely, definitely true, definitivamente sí, certamente sim,
  oui tout à fait, decisamente sì, точно да, auf jeden Fall, definitiv

not important, not at all important, not important at all, unimportant, irrelevant
less important, slightly important, not very important, not so important
neutral, somewhat important, moderately important, nice to have
important
very important
crucial, critical, essential, vital, extremely important

no
rarely
occasionally
sometimes
often
yes

very low
low
medium, moderate, normal
high
very high, critical, urgent, extreme, severe

sts
ts
ks, cts, ats
n, rr, cs
s
ss

freshman, first year
sophomore, second year
junior, third year
mid, middle, mid-level, pleno, semi senior
senior, fourth year
graduate, postgraduate, graduate student"""
# As in "to a great extent", "partly met" and "yes, probably".
_PADDING = re.compile(
    r"^to (a )?|^w | (extent|degree|stopniu)$|(?:(?<=^parcialmente)|(?<=^partly)) \w+$"
    r"|^(yes|ja) (?=probably|definit|wahrscheinlich|eher|auf )|^(yes|si|sim|used?|tried) (?=.{5})"
    r"|^(no|nein) (?=.+ (not|nicht)$|auf keinen|never|nunca)"
)


def order_by_ladder(answers: Sequence[str]) -> tuple[str, ...] | None:
    """Three or more answers that are each another step of one ladder, lowest first."""
    keys = {_PADDING.sub("", answer_key(each)): each for each in answers}
    for ladder in _ladders() if len(answers) > 2 else ():
        steps = {_step(key, ladder): answer for key, answer in keys.items()}
        if len(steps) == len(answers) and -1 not in steps:
            return tuple(steps[step] for step in sorted(steps))
    return None


def _step(key: str, ladder: list[re.Pattern[str]]) -> int:
    return next((step for step, words in enumerate(ladder) if words.fullmatch(key)), -1)


@cache
def _ladders() -> list[list[re.Pattern[str]]]:
    def pattern(word: str) -> str:
        return answer_key(word) + (r"\w{0,2}" if word.endswith("*") else "")

    return [
        [re.compile("|".join(map(pattern, step.split(", ")))) for step in ladder.splitlines()]
        for ladder in _LADDERS.replace("\n  ", " ").split("\n\n")
    ]
