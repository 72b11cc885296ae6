"""Axioms and rivals for every kind. The verdicts are those of a separate search of grids."""

import json
from pathlib import Path

import numpy as np
import pytest

import fuzzy_algorithms as fa
from fuzzy_algorithms.measures.kind_measures import measures_for
from fuzzy_algorithms.measures.measure_texts import named_for, typed_measure, with_measure
from fuzzy_algorithms.measures.standard_pairs import on_pairs, usual_pairs

IPSFS = json.loads((Path(__file__).parents[1] / "data" / "entropies.json").read_text())["ipsfs"]
FERMATEAN = fa.Kind("fermatean")


def broken(measure, **options):
    return {axiom for axiom, found in fa.check_axioms(measure, **options).items() if found}


@pytest.mark.parametrize(
    ("kind", "sound", "not_monotone"),
    [
        ("fermatean", "zhang-xu hung-yang-overlap", "ren-xu-gou zhang-ratio xiao"),
        ("ivifs", "hamming euclidean hausdorff", "cosine-remainder"),
        ("picture", "hamming cos-of-max cos-of-sum", "cosine dice jaccard"),
        ("spherical", "cos-of-max", "cosine jaccard"),
        ("neutrosophic", "hamming overlap cos-of-sum tangent", "cosine dice jaccard"),
        ("mpolar", "hamming euclidean", "cosine"),
        ("bipolar", "hamming", ""),
        ("triangular", "hamming", ""),
    ],
)
def test_verdicts(kind, sound, not_monotone):
    for key in sound.split():
        assert not broken(key, kind=kind), key
    for key in not_monotone.split():
        assert "monotonicity" in broken(key, kind=kind), key


def test_the_middle_degree_may_rise_or_fall():
    text = "d = mean(|(mu1 + eta1 - nu1) - (mu2 + eta2 - nu2)|) / 2"
    assert "monotonicity" not in broken(text, kind="picture")
    assert "monotonicity" in broken(text, kind="picture", middle="falls")


def test_only_a_distance_is_checked_for_the_triangle_inequality():
    found = fa.check_axioms("mean((mu1 - mu2)^2 + (nu1 - nu2)^2) / 2")["triangle"]
    assert found.values["d(A, B)"] + found.values["d(B, C)"] < found.values["d(A, C)"]
    assert fa.check_axioms("xiao")["triangle"] is None and "triangle" not in fa.check_axioms("ye")


@pytest.mark.parametrize("kind", ["ifs", "fermatean"])
def test_the_axioms_of_entropies(kind):
    three = {"sharpness", "maximality", "resolution"}
    expected = {
        "burillo-bustince": three,
        "hung-yang": three,
        "hung-yang-shannon": three | {"boundedness"},
        "zhang-jiang": {"sharpness"},
        "szmidt-kacprzyk-bujnowski": {"resolution"},
        "nguyen": {"resolution"},
    }
    for key, entropy in fa.ENTROPIES.items():
        if entropy.kind == "ifs":
            assert broken(entropy, kind=kind) == expected.get(key, set()), key


def test_entropies_of_other_kinds():
    assert not broken("wei-wang-zhang", kind="ivifs")
    assert not broken("E = 1 - (|2 * pole1_1 - 1| + |2 * pole2_1 - 1|) / 2", kind="mpolar", poles=2)
    assert "symmetry" in broken("E = mu1", kind="picture")


@pytest.mark.parametrize("kind", list(fa.Kind))
def test_a_kinds_pairs_are_valid_and_its_complement_undoes_itself(kind):
    cells = np.concatenate(usual_pairs(kind, kind.part_count(3), 9))
    assert not fa.find_problems(fa.Table.of(kind, np.r_[cells, kind.complement(cells)]))
    np.testing.assert_allclose(kind.complement(kind.complement(cells)), cells, atol=1e-12)


def test_as_printed_in_the_manual_of_ipsfs():
    rows, sample, printed = np.array(IPSFS["rows"]), np.array([IPSFS["sample"]]), IPSFS["published"]
    for kind, key, parts, name in (
        ("spherical", "jaccard", 3, "spherical_jaccard_of_squares"),
        ("spherical", "exponential", 3, "spherical_exponential"),
        ("pythagorean", "hung-yang-overlap", 2, "pythagorean_peng_overlap"),
    ):
        found = measures_for(fa.Kind(kind), parts)[key].values(
            sample[..., :parts], rows[..., :parts]
        )
        assert found[0, 0] == pytest.approx(printed[name], abs=IPSFS["tolerance"])


@pytest.mark.parametrize(
    "text",
    [
        "1 - mean(|μ1 - mu_2| + |nu1 - nu2|) / 2",
        "1 - mean(|mu1^3 - mu2³| + |nu1^3 - nu2^3|) / 2",
        "1 - mean(|mu1^r - mu2^r| + |nu1^r - nu2^r|) / 2; r = 3",
        "1 - mean(|mu1^q - mu2^q| + |nu1^q - nu2^q|) / 2",
    ],
)
def test_a_typed_formula_stands_on_the_footing_of_its_rivals(text):
    a, b = [[(0.9, 0.5)]], [[(0.6, 0.7)]]
    expected = 1 - (0.729 - 0.216 + 0.343 - 0.125) / 2
    for each in (typed_measure(text, FERMATEAN, 2), measures_for(FERMATEAN, 2)["hong-kim"]):
        assert each.values(a, b).item() == pytest.approx(expected)


@pytest.mark.parametrize("kind", ["pythagorean", "fermatean", "spherical", "spherical:3"])
def test_starting_from_a_built_in_measure_keeps_its_values(kind):
    parts = (kind := fa.Kind(kind)).part_count()
    cells = np.random.default_rng(0).uniform(0.1, 0.55, (4, 2, parts))
    for key, measure in measures_for(kind, parts).items():
        typed = typed_measure(measure.as_typed, kind, parts)
        np.testing.assert_allclose(
            typed.gaps(cells, cells), measure.gaps(cells, cells), atol=1e-6, err_msg=key
        )


def test_a_named_measure_is_offered_where_it_fits():
    named = {
        "A": "A: mean(|pi1 - pi2| + |mu1 - mu2|)",
        "B": "B: E = pi1",
        "C": "C: max(|mu1^1 - mu2|)",
    }
    assert list(named_for(named, fa.Kind.PICTURE, 3)) == ["C"]
    assert named_for(named, FERMATEAN, 2)["C"] == named["C"]
    assert named_for(named, FERMATEAN, 2, of_one_cell=True) == {"B": "B: E = pi1^q"}


def test_a_rival_with_its_own_constants_stays():
    rivals = ["szmidt-kacprzyk(lambda=1)", "boran-akay"]
    assert with_measure(rivals, "szmidt-kacprzyk") == [*rivals, "szmidt-kacprzyk"]
    assert with_measure(rivals, "boran-akay(t=3)") == [rivals[0], "boran-akay(t=3)"]


def test_a_patch_is_told_from_the_published_formula():
    found = on_pairs(fa.MEASURES["ye"], usual_pairs(fa.Kind.IFS, 2), ())
    assert [each.patched for each in found] == [False, False, True, True, False, False]
