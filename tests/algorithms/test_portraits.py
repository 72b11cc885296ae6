"""Portraits and the shared scores, beside pandas and scikit-learn."""

import inspect

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_iris
from sklearn.metrics import calinski_harabasz_score, silhouette_score
from sklearn.preprocessing import minmax_scale

import fuzzy_algorithms as fa
import fuzzy_workbench as fw
from fuzzy_algorithms.core import attribute_shares
from fuzzy_algorithms.core.breakdowns import groupings
from fuzzy_algorithms.core.portraits import Portraits

IRIS = load_iris(as_frame=True).data


@pytest.mark.parametrize("method", [fa.gath_geva, fa.ripfcm, fa.hierarchical])
def test_every_method_has_the_same_two_scores(method):
    result, points = method(IRIS, clusters=3), minmax_scale(IRIS)
    assert result.scores["shared_silhouette"] == pytest.approx(
        silhouette_score(points, result.labels)
    )
    ratio = calinski_harabasz_score(points, result.labels) * 2 / 147
    assert result.scores["explained"] == pytest.approx(ratio / (1 + ratio))


def test_attributes_are_ranked_by_the_variance_between_clusters():
    result = fa.hierarchical(IRIS, clusters=3)
    groups, found = IRIS.groupby(result.labels), result.frame("Attributes")
    shares = (groups.transform("mean").var() / IRIS.var()).sort_values(ascending=False)
    assert found.index.tolist() == shares.index.tolist()
    np.testing.assert_allclose(found["Spread explained"], shares)
    np.testing.assert_allclose(found.iloc[:, 2:], groups.mean().T.loc[shares.index])
    np.testing.assert_allclose(result.portraits.spreads[:3, 1], groups.quantile(0.25))


def test_sentences_and_members():
    sizes = [0, 1, 2, 3.5, 20, 21, 22, 40, 41, 42]
    table = fa.Table.of("crisp", np.c_[sizes, [5] * 10], "abcdefghij", ["Size", "Same"])
    found = fa.hierarchical(table, clusters=3).frame("Portraits")
    assert found.iloc[:, 0].tolist() == [
        "Has low Size (mean 1.62; others 31).",
        "Has middling Size (mean 21).",
        "Has high Size (mean 41; others 9.93).",
    ]
    assert found["Most typical"][3].startswith("i") and found["Most doubtful"][3] == "h"


def test_make_up_by_columns_that_were_not_used():
    days = pd.date_range("2021-01-01", periods=60)
    frame = pd.DataFrame(
        {"Day": days, "Rain": np.r_[[0.5] * 31, [9.5] * 29] + np.arange(60) % 7 / 9}
    )
    found = fa.fcm(frame.assign(Wind=frame["Rain"] * 2), clusters=2).frame("Breakdown")
    assert found.loc[
        [f"Day: month: {each}" for each in ("Jan", "Feb", "Mar")]
    ].to_numpy().tolist() == [[31, 0], [0, 28], [0, 1]]


def test_a_notebook_sees_real_signatures_and_names_as_text():
    assert {"table", "clusters", "fuzzifier"} <= set(inspect.signature(fa.fcm).parameters)
    page = fa.fcm(IRIS.rename(columns={"petal length (cm)": "<b>x"}))._repr_html_()
    assert "&lt;b&gt;x" in page and "<b>x" not in page


def test_tiny_values_are_portrayed_as_large_ones_are():
    values, labels = np.array([[1.0], [2], [8], [9]]), np.array([0, 0, 1, 1])
    found = Portraits(fa.Table.of("crisp", values * 1e-200), labels)
    assert found.departures.ravel() == pytest.approx(np.array([-3.5, 3.5]) / 12.5**0.5)
    assert found.epithet(1) == "High x1" and found.sentence(0).startswith("Has low x1")


def test_a_long_question_names_a_cluster_by_its_last_words():
    question = "On a scale of 1-10, how often do you return or cancel orders?"
    table = fa.Table.of("crisp", [[1], [2], [8], [9]], "abcd", [question])
    name = Portraits(table, np.array([0, 0, 1, 1])).epithet(0)
    assert name == "Low: …do you return or cancel orders"


def test_a_portrait_starts_with_the_trait_that_names_the_cluster():
    # Size ranks first, though the first cluster is further from the others in Age.
    size = np.repeat([0, 10, 20], 4)
    age = np.repeat([-9, 6, 3], 4) + np.tile([-3, 3, -3, 3], 3)
    table = fa.Table.of("crisp", np.c_[size, age], attributes=["Size", "Age"])
    found = Portraits(table, np.repeat([0, 1, 2], 4))
    assert found.epithet(0) == "Low Size"
    assert found.sentence(0).startswith("Has low Size (mean 0; others 15) and low Age (mean −9;")


def test_a_cluster_at_the_floor_is_low_and_large_means_are_grouped():
    miles = np.repeat([0, 0, 1_250_000], [20, 20, 2])
    table = fa.Table.of("crisp", miles[:, None], attributes=["Miles"])
    found = Portraits(table, np.repeat([0, 1, 2], [20, 20, 2]))
    assert found.sentence(0) == "Has low Miles (mean 0; others 113,636)."


def test_the_verdict_and_the_portraits_rank_the_attributes_once(monkeypatch):
    calls, rank = [], attribute_shares._shares
    monkeypatch.setattr(attribute_shares, "_shares", lambda *given: calls.append(1) or rank(*given))
    result = fa.hierarchical(IRIS, clusters=3)
    assert result.verdict.columns[0] == result.frame("Attributes").index[0]
    assert len(calls) == 1


def test_a_few_remarks_are_no_column_of_groups():
    frame = IRIS.assign(Remark=["check", "torn", "new", *[""] * 147], Seen=["x", "", ""] * 50)
    table = fw.read_table(frame, roles=["Remark=skip", "Seen=skip"])
    assert list(groupings(fa.hierarchical(table, clusters=2).prepared)) == ["Seen"]


def test_a_name_keeps_the_decimals_that_tell_its_cluster_apart():
    dates = np.repeat([2012.7, 2012.9, 2013.2, 2013.5], 2)
    table = fa.Table.of("crisp", dates[:, None], attributes=["Sold"])
    assert Portraits(table, np.arange(4).repeat(2)).epithet(1) == "Sold near 2012.9"
