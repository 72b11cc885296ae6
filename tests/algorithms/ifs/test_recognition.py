import subprocess
import sys
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from scipy.spatial.distance import jensenshannon

from fuzzy_algorithms.data.columns import value_columns
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.measures.measure_catalogue import MEASURES
from fuzzy_algorithms.methods.recognition.recognition_method import (
    have_the_same_attributes,
    recognize,
)
from fuzzy_algorithms.methods.recognition.sensitivity import (
    eta_axis,
    measure_agreement,
    sweep_eta,
)
from fuzzy_algorithms.methods.recognition.weightings import entropy_weights
from plain_tables import bracketed, paper_table

DISEASES, PATIENTS = paper_table("diseases"), paper_table("patients")
MATERIALS, MATERIAL = paper_table("materials"), paper_table("material_sample")


def diagnose(samples=PATIENTS, prototypes=DISEASES, **parameters):
    return recognize(prototypes, samples=samples, **parameters)


def random_table(seed, rows, attributes):
    cells = np.random.default_rng(seed).dirichlet([1, 1, 1], (rows, attributes))
    return Table.of("ifs", cells[..., :2])


def test_weights_for_given_divergences(papers):
    for eta, printed in papers["weights_for_divergences_1_to_6"]["printed"]["by_eta"].items():
        assert entropy_weights(np.arange(1.0, 7), float(eta)) == pytest.approx(printed, abs=2e-4)


@pytest.mark.parametrize(
    ("name", "delta"), [("weights_by_eta", 0), ("weights_by_eta_delta_0.03", 0.03)]
)
def test_material_weights_and_answer(papers, name, delta):
    printed = papers["materials"]["printed"]
    for eta, weights in printed[name].items():
        for order in (1, 2):
            result = recognize(MATERIALS, samples=MATERIAL, eta=eta, delta=delta, order=order)
            assert result.weights == pytest.approx(weights, abs=7e-4)
            assert result.kept.tolist() == [weight > 0 for weight in weights]
            assert result.predictions.tolist() == [printed["nearest"]]


@pytest.mark.parametrize("order", [1, 2])
def test_material_distances(papers, order):
    result = recognize(MATERIALS, samples=MATERIAL, eta=0, order=order)
    expected = papers["materials"]["recomputed"][f"distances_eta0_order{order}"]
    assert result.distances[0] == pytest.approx(expected, abs=2e-4)


def test_diagnosis(papers):
    printed = papers["diagnosis"]["printed"]
    for eta, weights in printed["weights_by_eta"].items():
        assert diagnose(eta=eta).weights == pytest.approx(weights, abs=2e-4)
    result, distances = diagnose(), np.array(printed["distances_eta1_order2"])
    assert (result.parameters.eta, result.parameters.delta) == (1, 0.03)
    np.testing.assert_allclose(result.distances, distances, atol=2e-4)
    assert result.predictions.tolist() == printed["predictions"]
    margins = np.diff(np.sort(distances))[:, 0]
    assert result.margins == pytest.approx(margins, abs=4e-4)
    assert result.scores == pytest.approx({"mean_margin": margins.mean()}, abs=4e-4)
    assert result.frame().loc["Al", "Nearest prototype"] == "Malaria"
    makers = result.listings() | result.working()
    assert [len(make()) for make in makers.values()] == [4, 4, 5, 1, 5]


# The first two answers are published; the last is what fuzzy-set-measures 0.1.2 gives.
@pytest.mark.parametrize(
    ("name", "measure", "answer", "distance"),
    [
        ("three_patterns", "vlachos-sergiadis", "P3", 0.248),
        ("wang_xin_5x6", "wang-xin", "C5", 0.138),
        ("wang_xin_5x6", "vlachos-sergiadis", "C4", 0.3051),
    ],
)
def test_public_patterns(public, name, measure, answer, distance):
    table = bracketed(public / "ifs" / f"{name}.csv", "ifs")
    last = np.arange(len(table)) == len(table) - 1
    pair = table.take_rows(last), table.take_rows(~last)
    result = diagnose(*pair, measure=measure, eta=0, invalid="repair")
    assert result.predictions.tolist() == [answer]
    assert result.distances.min() == pytest.approx(distance, abs=5e-4)
    if name == "wang_xin_5x6":
        with pytest.raises(InputError, match="object C2, attribute x6"):
            diagnose(*pair)


def test_divergences_equal_scipys():
    table = random_table(0, 9, 3)
    cells = np.dstack([table.values, 1 - table.values.sum(axis=2)])
    expected = sum(jensenshannon(a, b, axis=1) ** 2 for a, b in combinations(cells, 2))
    np.testing.assert_allclose(diagnose(table, table).divergences, expected)


def test_defaults_recognise_among_a_hundred_wide_prototypes():
    prototypes = random_table(1, 100, 100)
    truth = np.arange(300) % 100
    values = 0.3 * prototypes.values[truth] + 0.7 * random_table(2, 300, 100).values
    samples = Table.of("ifs", values, labels=prototypes.objects[truth])
    result = diagnose(samples, prototypes)
    assert result.scores["accuracy"] > 0.9
    assert result.raw_weights.max() / result.raw_weights.min() == pytest.approx(10)
    assert diagnose(samples, prototypes, eta=1, delta=0.03).scores["accuracy"] < 0.2


def test_attributes_are_matched_by_name():
    shuffled = PATIENTS.take_attributes(np.array([3, 0, 4, 2, 1]))
    np.testing.assert_array_equal(diagnose(shuffled).distances, diagnose().distances)
    renamed = PATIENTS.with_column(1, name="Fever")
    with pytest.raises(InputError, match=r"prototypes: Temperature\. Only in the samples: Fever"):
        diagnose(renamed)
    with pytest.raises(InputError, match="More than once in the samples: Temperature"):
        diagnose(PATIENTS.take_attributes(np.array([0, 0, 1, 2, 3, 4])))


@pytest.mark.parametrize("side", ["samples", "prototypes"])
def test_an_attribute_left_out_of_one_table_is_left_out_of_both(side):
    tables = {"samples": PATIENTS, "prototypes": DISEASES}
    others = np.array([0, 2, 3, 4])
    expected = diagnose(*(table.take_attributes(others) for table in tables.values()))
    tables[side] = replace(tables[side], left_out_attributes=frozenset({1}))
    result = diagnose(**tables)
    np.testing.assert_array_equal(result.distances, expected.distances)
    assert result.plain()["weights"].tolist() == np.insert(expected.weights, 1, 0).tolist()


def test_bad_and_left_out_rows_keep_their_place_in_plain_data():
    values = PATIENTS.values.copy()
    values[1, 2] = 0.9, 0.9
    samples = replace(PATIENTS, values=values, left_out_rows=frozenset({3}))
    with pytest.raises(InputError, match=r"In the samples: .*Bob, attribute Stomach pain"):
        diagnose(samples)
    assert diagnose(samples, invalid="repair").samples.table.values[1, 2].tolist() == [0.5, 0.5]
    result = diagnose(samples, replace(DISEASES, left_out_rows=frozenset({4})), invalid="drop")
    assert "In the samples: Left out 1 row with bad cells: Bob." in result.notes
    plain = result.plain()
    assert [name is None for name in plain["predictions"]] == [False, True, False, True]
    np.testing.assert_array_equal(plain["distances"][[0, 2], :4], result.distances)
    assert np.isnan(plain["distances"]).sum() == 12


def test_accuracy_counts_labelled_samples_by_name_or_label():
    def labelled(table, *labels):
        return table.with_labels(np.array(labels, object))

    by_name = labelled(PATIENTS, "Malaria", "", "Malaria", "Viral fever")
    assert diagnose(by_name).scores["accuracy"] == pytest.approx(2 / 3)
    by_label = labelled(PATIENTS, "germ", "organ", "germ", "organ")
    assert "accuracy" not in diagnose(by_label).scores
    classes = labelled(DISEASES, "germ", "germ", "germ", "organ", "organ")
    assert diagnose(by_label, classes).scores["accuracy"] == 0.75


def test_a_tie_survives_rounding_and_is_reported():
    prototypes = Table.of("ifs", [[(0.9, 0)], [(0.4, 0.2)], [(0.2, 0.2)]], "xyz")
    result = diagnose(Table.of("ifs", [[(0.3, 0.2)]]), prototypes)
    assert (result.predictions[0], result.ties[0], result.margins[0]) == ("y", True, 0)
    assert result.frame().loc["1", "Tied with"] == "z"
    assert measure_agreement(result).ties[0, 0]


def test_refusals_name_their_cause():
    with pytest.raises(InputError, match="Pick a samples table"):
        recognize(DISEASES)
    with pytest.raises(InputError, match="that table is 3-polar"):
        diagnose(paper_table("trucks"))
    with pytest.raises(InputError, match=r"largest weight is 0\.294\d, on Stomach pain"):
        diagnose(delta=0.5)
    with pytest.raises(InputError, match="the limit is 25,000,000"):
        diagnose(random_table(0, 5001, 1), random_table(1, 5000, 1))


@pytest.mark.parametrize("eta", [0, 1000])
@pytest.mark.parametrize("order", [1, 20])
def test_extremes(eta, order):
    tiny = Table.of("ifs", [[(0, 0)], [(3e-12, 0)], [(5e-12, 0)]])
    assert diagnose(tiny, tiny, eta=eta, order=order).winners.tolist() == [0, 1, 2]
    assert diagnose(eta=eta, order=order, delta=0).kept.all()
    one = diagnose(PATIENTS, DISEASES.take_rows(np.array([1])), eta=eta, order=order, delta=0.2)
    assert set(one.predictions) == {"Malaria"} and one.scores == {} and one.kept.all()
    same = diagnose(PATIENTS, DISEASES.take_rows(np.array([1, 1, 1])), eta=eta, order=order)
    assert set(same.frame()["Tied with"]) == {"Malaria and 1 more"}
    assert same.ties.all() and same.weights == pytest.approx(0.2)


def test_own_measure_sees_the_kept_attributes():
    result = diagnose(measure=lambda a, b: np.abs(a - b).sum(), delta=0.15)
    gaps = np.abs(PATIENTS.values[:, None] - DISEASES.values)
    np.testing.assert_allclose(result.distances, gaps[:, :, [0, 2, 3]].sum(axis=(2, 3)))
    assert measure_agreement(result).winners[:, -1].tolist() == result.winners.tolist()


def test_the_papers_examples_need_no_numba():
    script = (
        "import sys; from plain_tables import paper_table as table\n"
        "import fuzzy_algorithms as fa\n"
        "result = fa.recognize(table('diseases'), samples=table('patients'))\n"
        "fa.sweep_eta(result), fa.measure_agreement(result)\n"
        "assert not {'numba', 'scipy', 'pandas'} & set(sys.modules)"
    )
    subprocess.run(
        [sys.executable, "-c", f"import sys; sys.path = {sys.path}\n{script}"], check=True
    )


def test_weight_curves_pass_through_the_printed_weights(papers):
    result = diagnose()
    weights = entropy_weights(result.divergences, eta_axis(result))
    printed = list(papers["diagnosis"]["printed"]["weights_by_eta"].values())
    np.testing.assert_allclose(weights[::10], printed, atol=2e-4)
    assert eta_axis(diagnose(eta=7))[-1] == 8


@pytest.mark.parametrize("measure", ["szmidt-kacprzyk", "li", lambda a, b: abs(a - b).sum()])
def test_flips_are_where_a_new_run_changes_its_answer(measure):
    pair = random_table(3, 8, 4), random_table(4, 5, 4)

    def run(eta):
        return diagnose(*pair, eta=eta, delta=0.15, measure=measure)

    sweep = sweep_eta(run(1))
    assert sweep.flips
    for step in (0, 37, 100):
        assert sweep.winners[:, step].tolist() == run(sweep.etas[step]).winners.tolist()
    for flip in sweep.flips:
        assert run(flip.at - 1e-5).winners[flip.sample] == flip.before
        assert run(flip.at + 1e-5).winners[flip.sample] == flip.after


def test_the_sweep_has_no_answer_where_delta_drops_everything():
    sweep = sweep_eta(diagnose(delta=0.25))
    assert (sweep.winners[:, 0] == -1).all() and (sweep.winners[:, 50:] >= 0).all()


def test_agreement_equals_a_run_under_each_measure():
    agreement = measure_agreement(diagnose(order=3))
    expected = np.transpose([diagnose(order=3, measure=key).winners for key in MEASURES])
    np.testing.assert_array_equal(agreement.winners, expected)
    assert agreement.unanimous.tolist() == [len(set(row)) == 1 for row in expected]


def test_views_take_a_bounded_number_of_samples():
    result = diagnose(random_table(5, 300, 2), random_table(6, 2, 2))
    assert len(sweep_eta(result).samples) == 200
    assert measure_agreement(result, [299]).winners[0, 0] == result.winners[299]


def test_the_default_distance_keeps_its_digits_beside_a_prototype():
    prototypes, samples = random_table(1, 40, 30).values, random_table(2, 900, 30).values.copy()
    samples[-12:] = prototypes[:12] * (1 - np.append(np.logspace(-11, -1, 11), 0))[:, None, None]
    result = recognize(Table.of("ifs", prototypes), samples=Table.of("ifs", samples))
    gaps = samples[:, None] - prototypes
    squares = (gaps**2).sum(axis=3) + gaps.sum(axis=3) ** 2
    np.testing.assert_allclose(result.distances, np.sqrt(squares @ result.weights / 2), rtol=1e-10)


def test_many_hamming_distances_are_those_of_the_formula():
    samples, prototypes = random_table(1, 700, 30), random_table(2, 50, 30)
    result = diagnose(samples, prototypes, order=1)
    gaps = samples.values[:, None] - prototypes.values
    expected = (np.abs(gaps).sum(axis=3) + np.abs(gaps.sum(axis=3))) @ result.weights / 2
    np.testing.assert_allclose(result.distances, expected, rtol=1e-12)


def test_names_match_whatever_their_case_and_the_window_offers_just_what_runs():
    shouted = PATIENTS.with_attributes(value_columns(map(str.upper, PATIENTS.attributes)))
    np.testing.assert_array_equal(diagnose(shouted).distances, diagnose().distances)
    assert have_the_same_attributes(DISEASES, shouted)
    for columns in ([0, 0, 1, 2, 3, 4], [1, 2, 3, 4]):
        assert not have_the_same_attributes(DISEASES, PATIENTS.take_attributes(np.array(columns)))


def test_an_attribute_on_which_the_samples_agree_is_not_said_to_carry_nothing():
    assert not diagnose(PATIENTS.take_rows(np.array([0, 0]))).samples.notes


def test_a_warning_comes_first_among_the_notes():
    assert replace(diagnose(), warnings=("Not as saved.",)).notes[0] == "Not as saved."


def test_other_measures_are_scaled_by_the_examples_and_not_by_their_class_means():
    rows = np.array([[0, 0], [2, 10], [4, 20], [6, 2], [8, 12], [10, 22]])
    examples, sample = Table.of("crisp", rows, labels="aaabbb"), Table.of("crisp", [[3, 13]])
    result = recognize(examples, samples=sample, prototypes="means")
    found = measure_agreement(result, measures=["hamming"]).distances[0, 0]
    assert found == pytest.approx([(1 / 10 + 3 / 22) / 2, (5 / 10 + 1 / 22) / 2])
