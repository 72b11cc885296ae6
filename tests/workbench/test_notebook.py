"""From a DataFrame to clusters and back."""

import pydoc

import numpy as np
import pandas as pd
import pytest

import fuzzy_algorithms as fa
import fuzzy_workbench as fw

BOUNDS = {"t_min": [0, 1, 0, 9, 8, 9], "t_max": [1, 2, 2, 10, 10, 11]}


@pytest.mark.parametrize(
    "index",
    [
        None,
        [5, 3, 9, 0, 1, 2],
        list("abcdef"),
        pd.date_range("2020-01-01", periods=6),
        pd.MultiIndex.from_product([["x", "y"], [1, 2, 3]]),
    ],
)
def test_results_join_the_frame_that_they_came_from(index):
    frame = pd.DataFrame(BOUNDS, index=index)
    joined = frame.join(fa.ifcm(fw.read_table(frame), clusters=2).frame())
    assert joined["Cluster"].tolist() == [1, 1, 1, 2, 2, 2]


def test_a_blank_row_of_a_frame_keeps_its_place():
    frame = pd.DataFrame(BOUNDS, dtype=float)
    frame.iloc[1] = np.nan
    result = fa.ifcm(fw.read_table(frame), clusters=2, invalid="drop")
    assert result.spread(result.labels, -1).tolist() == [0, -1, 0, 1, 1, 1]
    assert result.frame().index.tolist() == [0, 2, 3, 4, 5]


@pytest.mark.parametrize("header", ["Remarks", "Field log"])
def test_a_few_remarks_are_not_taken_for_classes(header):
    table = fw.read_table(pd.DataFrame(BOUNDS | {header: ["", "after rain", "", "", "", ""]}))
    assert (table.attributes, table.labels) == (("t",), None)


def test_help_lists_the_parameters():
    assert "fuzzifier = None" in pydoc.render_doc(fa.ripfcm)
    assert "sheet = ''" in pydoc.render_doc(fw.read_table)


def test_the_wrong_kind_of_argument_is_named():
    with pytest.raises(fa.InputError, match="read_table"):
        fa.ifcm(np.zeros((2, 2)))
    with pytest.raises(fa.InputError, match=r"Table\.of"):
        fw.read_table(np.zeros((2, 2)))


PAIRS = pd.DataFrame({"x_mu": [0.5, 1, 0.1, 0.2], "x_nu": [0.25, 0, 0.8, 0.7]}, index=list("abcd"))


def test_whatever_takes_a_table_takes_a_frame(tmp_path):
    fw.write_table(PAIRS, tmp_path / "t.csv")
    assert fw.read_table(tmp_path / "t.csv").values[..., 0].tolist() == PAIRS.to_numpy().tolist()
    assert fa.entropy(PAIRS, "E = 1 - |mu1 - nu1|") == pytest.approx([0.75, 0, 0.3, 0.5])
    assert len(fa.find_problems(PAIRS.replace(1, np.nan))) == 1
    stacked = fa.conversions.stack_experts({"Ann": PAIRS, "Bo": PAIRS[["x_nu", "x_mu"]]})
    assert stacked.values[..., 0].tolist() == 2 * PAIRS.to_numpy().tolist()
    assert fa.suggest_clusters(fa.fcm, PAIRS, [2], assign=PAIRS).parameters.assign.parts == 1


@pytest.mark.parametrize(
    "call",
    [
        lambda x, to: fa.conversions.stack_experts(x),
        lambda x, to: fw.read_table(PAIRS, like=x),
        lambda x, to: fa.explain(x, 0),
        lambda x, to: fa.sweep_weight(x),
        lambda x, to: fa.compare_rankings(x),
        lambda x, to: fa.sweep_eta(x),
        lambda x, to: fa.measure_agreement(x),
        lambda x, to: fa.value_curves(x, "eta"),
        lambda x, to: fw.plot(x),
        lambda x, to: fw.write_result(x, to / "a.xlsx"),
        lambda x, to: fw.write_annotated(x, to / "a.xlsx"),
        lambda x, to: fw.write_report(x, to / "a.html"),
        lambda x, to: fw.write_figure(x, "scatter", to / "a.png"),
        lambda x, to: fw.write_section(None, to / "a.tex", x),
        lambda x, to: fw.save_project(x, to / "a.fwb"),
    ],
)
def test_whatever_needs_more_than_a_frame_says_so(call, tmp_path):
    with pytest.raises(fa.InputError, match=r"^Give .*, not a DataFrame\.$"):
        call(PAIRS, tmp_path)
