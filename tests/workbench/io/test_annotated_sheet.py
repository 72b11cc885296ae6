"""The user's own sheet comes back whole, with the clusters beside it."""

import csv
from dataclasses import replace

import numpy as np
import pytest

import fuzzy_algorithms as fa
import fuzzy_workbench as fw
from fuzzy_algorithms.core.progress import SILENT
from fuzzy_workbench.io.reading import ReadOptions
from fuzzy_workbench.io.reading.reader import read_with_cells

LINES = [
    "Readings of May;;;;",
    "Site;Low tide;Salt;Code;Remark",
    "North;-1,50;2,0;007;",
    "East;9,25;8,5;012;=calm",
    "Gap;;;013;no reading",
    "West;-1,25;2,5;014;",
    "South;9,50;8,0;015;windy, wet",
    "Total;16,00;21,0;;",
]
OPTIONS = {"roles": ["names", "values", "values", "skip", "skip"]}


@pytest.fixture
def source(tmp_path):
    (path := tmp_path / "in.csv").write_text("\n".join(LINES), "utf-8")
    return path


def written(source, table, name="out.csv", **more):
    path = source.with_name(name)
    from_file = fw.write_annotated(
        fa.hierarchical(table, clusters=2), path, source, ReadOptions.of(OPTIONS), **more
    )
    if name.endswith(".xlsx"):
        return read_with_cells(path, ReadOptions(), SILENT)[1].cells.tolist()
    lines = path.read_text("utf-8-sig").splitlines()
    return list(csv.reader(lines, delimiter=";" if from_file else ","))


def test_every_cell_stays_as_written(source):
    rows = written(source, fw.read_table(source, **OPTIONS), names={1: "Deep"})
    assert [";".join(row[:5]) for row in rows] == [line.replace("=", "'=") for line in LINES]
    assert rows[1][5:] == ["Cluster", "Cluster name", "Membership", "Outlier"]
    assert [row[5] for row in rows[2:]] == ["1", "2", "", "1", "2", ""]
    assert [row[6] for row in rows[2:]] == ["", "Deep", "", "", "Deep", ""]


def test_a_table_that_was_sorted_goes_back_in_the_files_order(source):
    table = fw.read_table(source, **OPTIONS)
    rows = written(source, table.take_rows(np.argsort(table.objects)))
    assert [(row[0], row[5]) for row in rows[2:7]] == [
        ("North", "2"),
        ("East", "1"),
        ("Gap", ""),
        ("West", "2"),
        ("South", "1"),
    ]


def test_an_edited_table_is_not_passed_off_as_the_file(source):
    table = fw.read_table(source, **OPTIONS)
    values = table.values.copy()
    values[0, :, 0] = 9
    assert written(source, replace(table, values=values))[1][:3] == ["North", "9", "9"]


def test_a_workbook_gets_numbers_and_keeps_codes(source):
    assert written(source, fw.read_table(source, **OPTIONS), "out.xlsx")[2][:6] == [
        "North",
        -1.5,
        2,
        "007",
        "",
        1,
    ]
