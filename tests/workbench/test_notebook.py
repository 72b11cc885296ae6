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
