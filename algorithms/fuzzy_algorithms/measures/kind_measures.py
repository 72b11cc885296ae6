"""The built-in measures for any kind of cell. Most are one formula, spelled out over its parts.

They take the powers of a kind that has a q.
docs/reference/kinds.md says what each was checked against.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.measures.formulas.formula import degrees_of
from fuzzy_algorithms.measures.formulas.syntax import on_a_keyboard
from fuzzy_algorithms.measures.measure_catalogue import MEASURES, USUAL_RIVALS
from fuzzy_algorithms.measures.measure_types import FormulaMeasure
from fuzzy_algorithms.wording import and_list

# With more, a formula that names every part would pass the limits of the language.
MOST_PARTS = 32

_TITLES = {
    "euclidean": "Euclidean distance",
    "hamming": "Hamming distance",
    "minkowski": "Minkowski distance",
    "hausdorff": "Hausdorff distance",
    "minkowski-remainder": "Minkowski distance, with the remainder",
    "cosine": "Cosine similarity",
    "cosine-remainder": "Cosine similarity, with the remainder",
    "correlation": "Correlation similarity",
    "cos-of-max": "Cosine of the largest gap",
    "cos-of-sum": "Cosine of the summed gaps",
    "dice": "Dice similarity",
    "jaccard": "Jaccard similarity",
    "overlap": "Overlap similarity",
    "tangent": "Tangent similarity",
    "zhang-xu": "Hamming distance, with π",
    "ren-xu-gou": "Euclidean distance, with π",
    "exponential": "Exponential similarity",
    "zhang-ratio": "Zhang ratio similarity",
    "weighted-hamming": "Weighted Hamming distance",
    "mid-spread": "Mid/spread distance",
}


def _cos_of_max(gaps: Sequence[str]) -> str:
    return f"S = mean(cos(pi / 2 * max({', '.join(gaps)})))"


def _mid_spread(a: str, b: str, c: str, d: str) -> str:
    """The squared gaps of the α-cuts' midpoints and radii, integrated from support to core."""
    return (
        "d = sqrt(mean(m0^2 + m0 * m1 + m1^2 + theta * (r0^2 + r0 * r1 + r1^2)) / 12)\n"
        f"m0 = ({a}1 - {a}2) + ({d}1 - {d}2)\nm1 = ({b}1 - {b}2) + ({c}1 - {c}2)\n"
        f"r0 = ({d}1 - {d}2) - ({a}1 - {a}2)\nr1 = ({c}1 - {c}2) - ({b}1 - {b}2)\n"
        "theta = 0.333333333333 from 0 to 1"
    )


_MU_NU = "|mu1 - mu2|", "|nu1 - nu2|"
_TIF = "|T1 - T2| + |I1 - I2| + |F1 - F2|"
# By the kind's name: the measures that are its alone, or that its papers write otherwise.
_OWN = {
    "q-rung": {
        "zhang-xu": f"d = mean({' + '.join(_MU_NU)} + |pi1 - pi2|) / 2",
        "ren-xu-gou": "d = sqrt(mean((mu1 - mu2)^2 + (nu1 - nu2)^2 + (pi1 - pi2)^2) / 2)",
        "cos-of-max": _cos_of_max(_MU_NU),
        "cos-of-sum": f"S = mean(cos(pi / 4 * ({' + '.join(_MU_NU)})))",
        "exponential": f"S = mean(exp(-({' + '.join(_MU_NU)})))",
        "zhang-ratio": "S = mean(if(near + far > 0, far / (near + far), 1))\n"
        "near = |mu1 - mu2| + |nu1 - nu2| + |pi1 - pi2|\n"
        "far = |mu1 - nu2| + |nu1 - mu2| + |pi1 - pi2|",
    },
    "picture": {"cos-of-sum": f"S = mean(cos(pi / 4 * ({' + '.join(_MU_NU)} + |eta1 - eta2|)))"},
    "spherical": {
        "hamming": "d = mean(|mu1 - mu2| + |nu1 - nu2| + |pi1 - pi2|) / 2",
        "exponential": "S = exp(-mean(|mu1^1 - mu2^1| + |nu1^1 - nu2^1| + |pi1^1 - pi2^1|))",
    },
    "neutrosophic": {
        "cos-of-sum": f"S = mean(cos(pi / 6 * ({_TIF})))",
        "tangent": f"S = 1 - mean(tan(pi / 12 * ({_TIF})))",
    },
    "triangular": {
        "weighted-hamming": "d = mean(|a1 - a2| + 2 * |b1 - b2| + |c1 - c2|) / 4",
        "mid-spread": _mid_spread(*"abbc"),
    },
    "trapezoidal": {"mid-spread": _mid_spread(*"abcd")},
}

_IJIS, _IJFS, _EAAI = "Int. J. Intell. Syst.", "Int. J. Fuzzy Syst.", "Eng. Appl. Artif. Intell."
_IJUFKS, _JCSC = "Int. J. Uncertain. Fuzziness Knowl.-Based Syst.", "J. Comput. Sci. Cybern."
_OF_GAPS = {"cos-of-max": "cos of max", "cos-of-sum": "cos of sum"}
# By the kind's name, its usual rivals: authors, year, journal, and each key with a word on it.
_PUBLISHED = {
    "q-rung": (
        ("Zhang–Xu", 2014, f"{_IJIS} 29", {"zhang-xu": ""}),
        ("Ren–Xu–Gou", 2016, "Appl. Soft Comput. 42", {"ren-xu-gou": ""}),
        ("Zhang", 2016, f"{_IJIS} 31", {"zhang-ratio": ""}),
        ("Peng–Yuan–Yang", 2017, f"{_IJIS} 32", {"hung-yang-overlap": ""}),
        ("Wei–Wei", 2018, f"{_IJIS} 33", {"ye": "cosine", "shi-ye": "with π", **_OF_GAPS}),
        ("Nguyen et al.", 2019, "Complex Intell. Syst. 5", {"exponential": ""}),
    ),
    "ivifs": (
        ("Xu–Chen", 2008, f"{_IJUFKS} 16", {"hamming": "Hamming", "euclidean": "Euclidean"}),
        ("Xu–Chen", 2008, f"{_IJUFKS} 16", {"hausdorff": "Hausdorff"}),
        ("Ye", 2013, "Int. J. Gen. Syst. 42", {"cosine-remainder": ""}),
    ),
    "picture": (
        ("Cuong", 2014, f"{_JCSC} 30", {"hamming": "Hamming / 3", "euclidean": "Euclidean / √3"}),
        ("Wei", 2017, "Informatica 28", {"cosine": "cosine", **_OF_GAPS}),
        ("Wei–Gao", 2018, "Informatica 29", {"dice": ""}),
    ),
    "spherical": (
        ("Wei et al.", 2019, "IEEE Access 7", {"cosine": "cosine", "cos-of-max": "cos of max"}),
        ("Shishavan et al.", 2020, f"{_EAAI} 94", {"jaccard": "Jaccard", "exponential": "exp"}),
    ),
    "neutrosophic": (
        ("Majumdar–Samanta", 2014, "J. Intell. Fuzzy Syst. 26", {"overlap": ""}),
        ("Ye", 2014, f"{_IJFS} 16", {"jaccard": "Jaccard", "dice": "Dice", "cosine": "cosine"}),
        ("Ye", 2015, "Artif. Intell. Med. 63", _OF_GAPS),
        ("Mondal–Pramanik", 2015, "Neutrosophic Sets Syst. 9", {"tangent": ""}),
    ),
}


@lru_cache(64)
def measures_for(kind: Kind, parts: int) -> Mapping[str, FormulaMeasure]:
    """By key. There are none for cells of more than `MOST_PARTS` parts."""
    if kind == Kind.IFS:
        return MEASURES
    found, formulas = {}, {}
    if kind.of_powers == Kind.IFS:
        found = {key: replace(each, kind=kind) for key, each in MEASURES.items()}
    elif parts <= MOST_PARTS:
        formulas = dict(_over_the_parts(kind, parts))
    for key, formula in (formulas | _OWN.get(kind.name, {})).items():
        found[key] = FormulaMeasure(
            key=key, title=_TITLES[key], formula=formula, kind=kind, parts=parts
        )
    if kind.name == "spherical":
        found["exponential"] = replace(found["exponential"], on_degrees=True)
    for authors, year, journal, words in _PUBLISHED.get(kind.name, ()):
        source = f"{and_list(authors.split('–'))}, {journal} ({year})"
        for key, word in words.items():
            credit = f"{authors} {year}, {word}".removesuffix(", ")
            found[key] = replace(found[key], credit=credit, citation=source)
    return found


def _over_the_parts(kind: Kind, parts: int) -> Iterator[tuple[str, str]]:
    names = [on_a_keyboard(name) for name in degrees_of(kind, parts)]
    with_rest = list(zip(names[: len(names) // 2], names[len(names) // 2 :], strict=True))
    own = with_rest[:parts]
    gaps = [f"|{x} - {y}|" for x, y in own]

    def total(term: str, pairs: Sequence[tuple[str, str]] = own) -> str:
        return " + ".join(term.format(x=x, y=y) for x, y in pairs)

    def products(pairs: Sequence[tuple[str, str]]) -> str:
        terms = {"AB": "{x} * {y}", "AA": "{x}^2", "BB": "{y}^2"}
        return "".join(f"\n{name} = {total(term, pairs)}" for name, term in terms.items())

    yield "euclidean", f"d = sqrt(mean({total('({x} - {y})^2')}) / {parts})"
    yield "hamming", f"d = mean({' + '.join(gaps)}) / {parts}"
    yield "minkowski", f"d = (mean({total('|{x} - {y}|^lambda')}) / {parts})^(1/lambda)"
    if kind.remainders:
        powers = total("|{x} - {y}|^lambda", with_rest)
        yield "minkowski-remainder", f"d = (mean({powers}) / 4)^(1/lambda)"
    if parts > 1:
        yield "hausdorff", f"d = mean(max({', '.join(gaps)}))"
    # An angle needs a true zero, which values in units of their own may lack.
    if kind.in_degrees:
        cosine = "S = mean(if(AA * BB > 0, AB / sqrt(AA * BB), AA == BB))"
        if parts > 1:
            yield "cosine", cosine + products(own)
            yield "cos-of-max", _cos_of_max(gaps)
            for key, ratio in (("dice", "2 * AB / (AA + BB)"), ("jaccard", "AB / (AA + BB - AB)")):
                yield key, f"S = mean(if(AA + BB > 0, {ratio}, 1)){products(own)}"
            shared, whole = (f"mean({total(end + '({x}, {y})')})" for end in ("min", "max"))
            yield "overlap", f"S = if(u > 0, {shared} / u, 1)\nu = {whole}"
        if kind.remainders:
            yield "cosine-remainder", cosine + products(with_rest)
        correlation = "S = if(u > 0, mean(AB) / sqrt(u), mean(AA + BB) == 0)"
        yield "correlation", f"{correlation}\nu = mean(AA) * mean(BB){products(own)}"


def usual_rivals(keys: Sequence[str], kind: Kind, parts: int) -> tuple[str, ...]:
    """These measures of IFS where they serve, or else the kind's published ones, or all."""
    fitting = measures_for(kind, parts)
    if keys == USUAL_RIVALS and kind.name in _PUBLISHED:
        return tuple(key for each in _PUBLISHED[kind.name] for key in each[3])
    return tuple(key for key in keys if key in fitting) or tuple(fitting)


def built_in_measure(key: str) -> FormulaMeasure | None:
    """A built-in measure for some kind: its constants and sort are the same for all."""
    if key not in _TITLES:
        return MEASURES.get(key)
    of_kinds = (measures_for(kind, kind.part_count(2)) for kind in Kind)
    return next(each[key] for each in of_kinds if key in each)


BUILT_IN_TITLES = {key: each.title for key, each in MEASURES.items()} | _TITLES
