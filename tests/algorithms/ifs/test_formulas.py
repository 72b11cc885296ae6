"""The language of typed measures, against plain Python."""

import math
import random
from itertools import pairwise

import numpy as np
import pytest
from scipy.sparse.csgraph import connected_components

import fuzzy_algorithms as fa
from fuzzy_algorithms.core.progress import SILENT
from fuzzy_algorithms.measures import pair_loops
from fuzzy_algorithms.measures.formulas.formula import formula_of
from fuzzy_algorithms.measures.formulas.syntax import FUNCTIONS, MAX_DEPTH, MAX_LENGTH, FormulaError
from fuzzy_algorithms.measures.measure_texts import measure_of, spelled_out
from fuzzy_algorithms.methods.alpha_beta.pair_filter import needed_pairs
from fuzzy_workbench.io.writing.latex import latex_formula
from plain_tables import paper_table

HAMMING = "1 - mean(abs(mu1 - mu2) + abs(nu1 - nu2)) / 2"
SETS = np.random.default_rng(0).dirichlet([1, 1, 1], (40, 3))[..., :2]


def compiled_degrees(measure, sets):
    """S and D of the first set against all, from the loops that large tables go through."""
    pair_code = measure.pair_code(sets, np.full(sets.shape[1], 1 / 3))
    code, registers, columns, weights = pair_code.arguments()
    point = columns[:, :, 0].copy()
    found = pair_loops._compare(code, point, columns, weights, 0, len(sets), registers)
    return found, registers[code[-1, 2:4], : len(sets)]


@pytest.mark.parametrize(
    "text",
    [
        HAMMING,
        "S(A, B) = 1 − mean(|μ1 − μ2| + |ν₁ − ν₂|) ÷ 2",
        "1 - 0,5 * sum(w * (|mu_1 - mu_2| + |nu1 - nu2|))",
        "1 - mean(max(0,5; 0) * [sqrt((mu1 - mu2)²) + ((nu1 - nu2)**2)^0.5])",
        "a = |mu1 - mu2|; b = |nu1 - nu2|\nS = 1 - mean(a + b) / k\nk = 2",
        "S = 1\n  - mean(|mu1 - mu2|) / 2 -\n  mean(|nu1 - nu2|) / 2",
        "Mine: mean(1 + -|mu1 - mu2| / 2 - |(mu1 + pi1) - (mu2 + pi2)| / 2)",
    ],
)
def test_ways_to_write_one_measure(text):
    weights = np.array([0.5, 0.2, 0.3])
    expected = 1 - np.abs(SETS[:, None] - SETS).sum(axis=3) @ weights / 2
    assert fa.measure(text).symbols == "S"
    np.testing.assert_allclose(
        fa.measure(text).values(SETS, SETS, weights)[0], expected, atol=1e-14
    )


# x is from −1 to 1 and y from 0 to 2. Both depend on both cells.
@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("-x^2 + 2^-y^2", lambda x, y: -(x**2) + 2 ** -(y**2)),
        ("x - y - 1 + x / 3 / y * 2", lambda x, y: x - y - 1 + x / 3 / y * 2),
        ("x^3 + x^-2 / 1e9 + x^17", lambda x, y: x**3 + x**-2 / 1e9 + x**17 if x else math.nan),
        ("y^1.5 + y^2.7 + y^x + 0^y + x^0", lambda x, y: y**1.5 + y**2.7 + y**x + 1),
        ("exp(30 * x) + exp(-900 * y)", lambda x, y: math.exp(30 * x) + math.exp(-900 * y)),
        ("ln(y) + log(y / 1e200)", lambda x, y: math.log(y) + math.log(y / 1e200)),
        ("log2(y) * log10(y)", lambda x, y: math.log2(y) * math.log10(y)),
        ("sin(40 * x) + cos(pi * y)", lambda x, y: math.sin(40 * x) + math.cos(math.pi * y)),
        ("tan(x) + cot(y) + tanh(x)", lambda x, y: math.tan(x) + 1 / math.tan(y) + math.tanh(x)),
        (
            "asin(x) + 2 * arccos(x) + atan(y)",
            lambda x, y: math.asin(x) + 2 * math.acos(x) + math.atan(y),
        ),
        ("sign(x) * sqrt(y) * e", lambda x, y: np.sign(x) * math.sqrt(y) * math.e),
        ("min(x, y, 0.1) + max(x, y)", lambda x, y: min(x, y, 0.1) + max(x, y)),
        ("if(x > 0 and y <= 1, ln(x), y)", lambda x, y: math.log(x) if x > 0 and y <= 1 else y),
        (
            "(x >= 0 or y < 0.5) + (x == 0) + 4 * (x != y)",
            lambda x, y: (x >= 0 or y < 0.5) + (x == 0) + 4,
        ),
    ],
)
def test_each_operation_in_arrays_and_in_the_compiled_loops(text, plain):
    text = f"d = mean(0 * x * y + {text})"
    measure = fa.measure(f"{text}\nx = mu1 - mu2\ny = nu1 + nu2")
    cells = [zip(SETS[0].tolist(), other, strict=True) for other in SETS[1:].tolist()]
    expected = [np.mean([plain(a[0] - b[0], a[1] + b[1]) for a, b in row]) for row in cells]
    np.testing.assert_allclose(measure.values(SETS[:1], SETS[1:])[0, 0], expected, 1e-12, 1e-14)
    compiled = measure.as_printed(compiled_degrees(measure, SETS)[1][0, 1:])
    np.testing.assert_allclose(compiled, expected, 1e-12, 1e-14)


def test_sums_within_sums_and_the_count_of_attributes():
    measure = fa.measure("g = |mu1 - mu2|; d = sum(|g - mean(g)|) / n + max(g) - min(w * g)")
    gaps = np.abs(SETS[0, :, 0] - SETS[..., 0])
    expected = np.abs(gaps - gaps.mean(1)[:, None]).mean(1) + gaps.max(1) - gaps.min(1) / 3
    np.testing.assert_allclose(measure.values(SETS[:1], SETS)[0, 0], expected, atol=1e-15)
    np.testing.assert_allclose(compiled_degrees(measure, SETS)[1][0], expected, atol=1e-15)
    without_one = measure.values(SETS[:, :2], SETS[:, :2])
    np.testing.assert_allclose(measure.values(SETS, SETS, [1, 1, 0]), without_one)


@pytest.mark.parametrize("key", fa.MEASURES)
def test_a_built_in_formula_typed_again_gives_the_same_in_both_ways(key):
    built_in, typed = fa.MEASURES[key], fa.measure(fa.MEASURES[key].formula)
    sets = np.concatenate([SETS, np.floor(SETS * 2) / 2])
    expected = built_in.gaps(sets[:1], sets)[:, 0]
    np.testing.assert_allclose(typed.gaps(sets[:1], sets)[:, 0], expected, atol=1e-14)
    for measure in (built_in, typed):
        found = compiled_degrees(measure, sets)[1][: len(expected)]
        np.testing.assert_allclose(found, expected, atol=1e-14)


@pytest.mark.parametrize(
    ("text", "symbols"),
    [
        ("mean(|mu1 - mu2|)", "d"),
        ("S = mean(|mu1 - mu2|)", "d"),
        ("d = exp(-sum(|mu1 - mu2|))", "S"),
        ("S = mean(mu1 * mu2)", "S"),
        ("D = mean(|mu1 - mu2|); S = 1 - D", "S"),
        ("D = mean(|mu1 - mu2|); S = 1 - D / 2; (S, D)", "SD"),
        ("S = 1 - mean(|mu1 - mu2|); D = 0", "SD"),
    ],
)
def test_its_value_on_equal_sets_says_what_a_formula_is(text, symbols):
    assert fa.measure(text).symbols == symbols


def test_a_similarity_is_never_taken_for_a_distance():
    diseases, patients = paper_table("diseases"), paper_table("patients")

    def answers(measure):
        return fa.recognize(diseases, samples=patients, measure=measure, weighting="equal")

    expected = answers("hong-kim")
    for measure in (HAMMING, lambda a, b: 1 - np.abs(a - b).mean()):
        np.testing.assert_allclose(answers(measure).similarities, expected.similarities)
    assert "counts as a similarity" in answers(measure).notes[0]
    for measure in (lambda a, b: np.abs(a - b).mean(), lambda a, b: 7 - np.abs(a - b).sum()):
        assert answers(measure).winners.tolist() == expected.winners.tolist()
    assert "counts as a distance" in answers("S = mean(|mu1 - mu2|)").notes[0]


@pytest.mark.parametrize(
    ("text", "marked", "reason"),
    [
        ("1 - mean(abs(mu1 - mu2)", "(", "never closed"),
        ("mean(2 mu1 - mu2)", "mu1", "operator"),
        ("mean(mu1 - mu2) +", "", "is missing"),
        ("mean(mu1 - mu_B)", "mu_B", "no part of a cell"),
        ("mean(mu1 - Mu2)", "Mu2", "no part of a cell"),
        ("mean(foo(mu1 - mu2))", "foo", "no function"),
        ("1 - |mu1 - mu2|", "1 - |mu1 - mu2|", "for each attribute"),
        ("mean(mean(mu1 - mu2))", "mean(mu1 - mu2)", "same for them all"),
        ("mean(max(0,5 * mu1, mu2))", "0,5", "“0.5” or “0, 5”"),
        ("(1 - mean(|mu1 - mu2|) / 2,0)", "2,0", "one number or two"),
        ("a = b; b = a + mu1 - mu2; mean(a)", "b", "defined by itself"),
        ("dm = mu1 - mu2\nd = mean(dn)", "dm = mu1 - mu2", "never used"),
        ("w = 2; mean(w * mu1 - mu2)", "w = 2", "has a meaning"),
        ("mean(0 < mu1 < mu2)", "<", "“and”"),
        ("mean(mu1.real - mu2)", ".", "no meaning"),
        ("__import__('os')", "_", "no meaning"),
        ("mean(mu1 - mu2) * 1e999", "1e999", "too large"),
        ("mean(mu1 * mu2)", "", "say which it is"),
        ("mean(|mu1 - nu1|)", "", "use both"),
        ("(mean(|mu1 - mu2|), 1 - mean(|mu1 - mu2|))", "", "S is 1 on equal sets"),
    ],
)
def test_an_error_is_found_at_its_place(text, marked, reason):
    with pytest.raises(FormulaError, match=reason) as caught:
        fa.measure(text)
    assert text[caught.value.start : caught.value.stop] == marked


def test_limits():
    inner, names = "mean(mu1 - mu2)", [f"t{number}" for number in range(MAX_DEPTH + 1)]
    chain = ";".join(f"{a}={b}+{b}" for a, b in pairwise(names))
    for text, reason in (
        (inner + " " * MAX_LENGTH + "+ 0", "at most 2,000 characters"),
        ("(" * 900 + inner + ")" * 900, "nests at most"),
        ("-" * 900 + inner, "nests at most"),
        (inner + "+0" * 900, "nests at most"),
        (f"{chain};{names[-1]}={inner}", "nests at most"),
        (f"{inner} * min({', '.join(names[:13])})", "at most 12 constants"),
    ):
        with pytest.raises(FormulaError, match=reason):
            fa.measure(text)
    # Written out, this would have a million terms.
    doubling = fa.measure(f"{';'.join(chain.split(';')[:20])};t20={inner}")
    assert doubling.values([[(1, 0)]], [[(0, 0)]]).item() == 2**20


def test_constants():
    text = "S = 1 - mean(|mu1 - mu2|^p) * t * lambda\nt = 0,5"
    assert fa.measure(text).constants == {"t": 0.5, "p": 1, "λ": 2}
    assert "p = 1, λ = 2" in fa.measure(text).remarks[0]
    moved = fa.measure(text, p=2, t=0.25, **{"lambda": 1})
    for each in (moved, fa.measure(moved.text)):
        assert each.values([[(0.5, 0)]], [[(0, 0)]]).item() == 1 - 0.25 * 0.25
        assert each.checked.constants["t"].span == (0, 1)
    assert fa.measure("boran-akay(t=3,5, p=1)").constants == {"t": 3.5, "p": 1}
    assert fa.measure(spelled_out("Mine(t=4)", {"Mine": f"Mine: {text}"})).constants["t"] == 4
    with pytest.raises(fa.InputError, match="no constant “q”; it has: t, p"):
        fa.measure("boran-akay(q=3)")


@pytest.mark.parametrize(
    ("term", "fault"),
    [
        ("min(1, |mu1 - mu2| / (mu1 + mu2))", "divides by zero"),
        ("|mu1 - mu2| * exp(-(mu1 + mu2)^-1)", "divides by zero"),
        ("|mu1 - mu2| * exp(ln(mu1 + mu2))", "takes the logarithm of zero"),
        ("|mu1 - mu2| * sqrt(mu1 + mu2 - 1e-9)", "takes a root of a negative number"),
    ],
)
@pytest.mark.parametrize("count", [6, 40])
def test_a_pair_with_no_value_is_named(term, fault, count):
    values = SETS[:count].copy()
    values[[2, 5], 1, 0] = 0
    names, text = [f"x{row}" for row in range(count)], f"Mine: mean({term})"
    table = fa.Table.of("ifs", values, names, ["size", "price", "age"])
    with pytest.raises(fa.InputError, match=f"Mine {fault} for x5 and x2, on price"):
        fa.recognize(
            table.take_rows(np.arange(4)), samples=table.take_rows(np.arange(4, 6)), measure=text
        )
    for method in (fa.alpha_beta, fa.hierarchical):
        with pytest.raises(fa.InputError, match=f"Mine {fault} for x2 and x5, on price"):
            method(table, measure=text)
    assert fault in fa.check_axioms(text)["boundedness"].explanation


def test_rounding_and_0_ln_0_leave_no_pair_undefined():
    text = "mean(sqrt(1 - mu1 - nu1) * mu2 * ln(mu2) + acos(mu1 + nu1) + (0.1 + 0.2 != 0.3))"
    assert fa.measure(f"d = {text}").values([[(0.9, 0.1)]], [[(0, 1)]]).item() == 0


def test_a_formula_over_another_kind_of_cell():
    bounds = np.array([[[0, 2], [5, 9]], [[1, 6], [5, 7]]], float)
    hausdorff = measure_of("sum(max(|lower1 - lower2|, |upper1 - upper2|))", fa.Kind.INTERVAL)
    assert hausdorff.distances(bounds, bounds).tolist() == [[0, 6], [6, 0]]
    poles = measure_of("mean(|pole2_1 - pole2_2|)", fa.Kind.MPOLAR, bounds / 10)
    assert poles.distances(bounds / 10, bounds / 10)[0, 1] == pytest.approx(0.3)
    with pytest.raises(fa.InputError, match="compares IFS values, not interval"):
        measure_of("ye", fa.Kind.INTERVAL)


def random_formula(chance, depth):
    if depth == 0 or chance.random() < 0.15:
        return chance.choice(
            ["mu1", "mu2", "nu1", "nu2", "pi1", "pi2", "w", "n", "t", "0", "1", "2.5"]
        )
    parts = [random_formula(chance, depth - 1) for _ in range(3)]
    if chance.random() < 0.6:
        return f"({parts[0]} {chance.choice(['+', '-', '*', '/', '^', '<', '=='])} {parts[1]})"
    name = chance.choice(list(FUNCTIONS))
    return f"{name}({', '.join(parts[: chance.randint(*np.minimum(FUNCTIONS[name], 3))])})"


def test_a_seeded_fuzz_raises_nothing_but_the_formulas_own_error():
    chance, accepted = random.Random(14), 0
    pieces = [
        *"()[]{}|,;\n=<>+-*/^.0129 _e:#\\'\"²μλ\0\ud800𝜇٣½",
        *FUNCTIONS,
        "mu1",
        "S",
        "D",
        "from",
        "to",
    ]
    built_in = [each.formula for each in fa.MEASURES.values()]
    for turn in range(6000):
        text = chance.choice(built_in) if turn % 2 else f"d = mean({random_formula(chance, 3)})"
        for _ in range(chance.choice([0, 1, 1, 2, 20])):
            at = chance.randrange(len(text) + 1)
            text = text[:at] + chance.choice(["", *pieces]) + text[at + chance.randrange(3) :]
        try:
            formula_of(text, fa.Kind.IFS, 2)
            measure = fa.measure(text)
        except FormulaError as error:
            assert 0 <= error.start <= error.stop <= len(text)
            continue
        accepted += 1
        assert latex_formula(measure)
        gaps = measure.gaps(SETS[:1], SETS[:8])[:, 0]
        found, compiled = compiled_degrees(measure, SETS[:8])
        assert (found >= 0) == (not np.isfinite(gaps).all()), text
        if found >= 0:
            assert measure.undefined(SETS, SETS, (0, found)).fault
        else:
            np.testing.assert_allclose(compiled[: len(gaps)], gaps, 1e-6, 1e-7, err_msg=text)
    assert accepted > 800


@pytest.mark.parametrize("count", [12, 300])
def test_degrees_beyond_0_to_1_are_clipped_and_reported(count):
    sets = np.random.default_rng(1).dirichlet([1, 1, 1], (count, 3))[..., :2]
    gaps = np.abs(sets[:, None] - sets).sum(axis=(2, 3))
    assert not needed_pairs(fa.measure(HAMMING), sets, None, 100, SILENT).clipped
    text = "sum(|mu1 - mu2| + |nu1 - nu2|)"
    result = fa.alpha_beta(fa.Table.of("ifs", sets), measure=text, alpha=0.6, decimals=8)
    assert result.labels.tolist() == connected_components(gaps <= 0.4)[1].tolist()
    assert any("outside 0 to 1" in note for note in result.notes)
