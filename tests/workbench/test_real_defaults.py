"""Default runs on public tables."""

import json

import numpy as np
import pytest
from scipy.spatial.distance import pdist
from sklearn.metrics import adjusted_rand_score as ari

import fuzzy_algorithms as fa
import fuzzy_workbench as fw
from fuzzy_algorithms import conversions


def test_xu_and_wus_ten_cars(public):
    cases = json.loads((public.parent / "kinds" / "expected.json").read_text("utf-8"))["cases"]
    case = cases["ten_cars_ifcm"]
    table, printed = fa.Table.of("ifs", case["input"]["table"]), case["expected"]
    result = fa.fcm(table, fuzzifier=2, start_rows=["9", "10", "8"])
    for found, name in (
        (result.at_iteration(0).memberships, "U0"),
        (result.trail[1], "V1"),
        (result.at_iteration(4).memberships, "U4"),
    ):
        assert np.nanmax(np.abs(found - np.array(printed[name], float))) < case["tolerance"]


def test_the_survey_keeps_its_centres_apart(public):
    centers = fa.fcm(fw.read_table(public.parent / "cases" / "12-auto-fuzzifier.csv")).centers
    assert np.sort(centers[:, 0, 0]) == pytest.approx([1.9, 3.5, 4.3], abs=0.3)


def test_china_keeps_its_centres_apart_and_most_stations_sure(public):
    table = fw.read_table(public / "interval" / "china_temp899.csv")
    for result in (fa.ipfcm(table), fa.ripfcm(table)):
        gaps = pdist(result.centers.reshape(result.cluster_count, -1))
        assert gaps.min() > 0.05 * gaps.max() and not result.warnings
    assert result.boundary.mean() < 0.35


def test_wine_as_ifs_opens_with_its_three_kinds(public):
    table = fw.read_table(public / "decision" / "wine.csv")
    result = fa.alpha_beta(conversions.crisp_to_ifs(table))
    classes = table.classes[1]
    assert result.cluster_count == 3
    assert {np.bincount(classes[result.labels == each]).argmax() for each in range(3)} == {0, 1, 2}


def test_the_mean_agreement_on_the_labelled_tables(public):
    agreements = []
    for path in (public / "labelled" / "numeric").glob("*.csv"):
        table = fw.read_table(path)
        result = fa.gath_geva(fa.Table.of("crisp", table.values), clusters=len(set(table.labels)))
        agreements.append(ari(table.labels, result.labels))
    assert len(agreements) > 10 and np.mean(agreements) >= 0.6
