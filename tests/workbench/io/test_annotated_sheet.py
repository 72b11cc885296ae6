"""The user's own sheet comes back whole, with the clusters beside it."""

import csv
import warnings
from dataclasses import replace
from datetime import date, datetime

import numpy as np
import pandas as pd
import pytest
from python_calamine import CalamineWorkbook
from xlsxwriter import Workbook

import fuzzy_algorithms as fa
import fuzzy_workbench as fw
from fuzzy_algorithms.core.progress import SILENT
from fuzzy_algorithms.data.columns import Role
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_workbench.io.kind_changes import with_kind
from fuzzy_workbench.io.projects.contents import Project, Tab
from fuzzy_workbench.io.reading import ReadOptions
from fuzzy_workbench.io.reading.decoding.sources import OpenSource
from fuzzy_workbench.model import edits_columns, edits_rows
from fuzzy_workbench.model.edits_roles import with_order, with_role
from fuzzy_workbench.model.entry import enter
from fuzzy_workbench.model.state import State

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
        return OpenSource(path, SILENT).grid(ReadOptions(), None, SILENT).cells.tolist()
    lines = path.read_text("utf-8-sig").splitlines()
    return list(csv.reader(lines, delimiter=";" if from_file else ","))


def cells_of(workbook):
    book = CalamineWorkbook.from_path(workbook)
    return book.get_sheet_by_index(0, load_merged_cells=False).to_python()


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


def typed(table, row, field, text):
    return enter(table, np.array([row]), [field], np.array([[text]], object))


def test_corrections_go_into_their_cells(source):
    table = fw.read_table(source, **OPTIONS).take_rows(np.array([4, 3, 1, 0]))
    table = typed(typed(typed(table, 3, 1, "9.5"), 0, 0, "Sud"), 1, 4, "calm")
    table = typed(edits_rows.insert_rows(table, 0, 1), 0, 0, "New")
    table = typed(typed(table, 0, 1, "-1"), 0, 2, "2.25")
    table = typed(
        edits_columns.add_labels(edits_columns.rename_column(table, 2, "NaCl")), 1, 3, "s"
    )
    assert [";".join(row[:7]) for row in written(source, table)[1:]] == [
        "Site;Low tide;NaCl;Code;Remark;Label;Cluster",
        "North;9,5;2,0;007;;;2",
        "East;9,25;8,5;012;'=calm;;2",
        "Gap;;;013;no reading;;",
        "West;-1,25;2,5;014;calm;;1",
        "Sud;9,50;8,0;015;windy, wet;s;2",
        "Total;16,00;21,0;;;;",
        "New;-1;2,25;;;;1",
    ]


def test_a_change_of_role_corrects_nothing(source):
    table = with_role(fw.read_table(source, **OPTIONS), 2, Role.LABEL)
    rows = written(source, with_role(table, 3, Role.VALUES))
    assert [";".join(row[:5]) for row in rows] == [line.replace("=", "'=") for line in LINES]


@pytest.fixture
def survey(tmp_path):
    """Nobody has a name, and most give the same answers as someone else."""
    (path := tmp_path / "survey.csv").write_text("p,q\n1,1\n5,5\n1,1\n5,5\n1,1\n5,4\n")
    return path


def annotated(table, source, method=fa.hierarchical):
    from_file = fw.write_annotated(
        method(table, clusters=2), out := source.with_name("o.csv"), source
    )
    return from_file, list(csv.DictReader(out.read_text("utf-8-sig").splitlines()))


def clusters(table, source):
    from_file, rows = annotated(table, source)
    return from_file, "".join(row["Cluster"] or "-" for row in rows)


def test_a_deleted_respondent_is_the_one_without_a_cluster(survey, tmp_path):
    table = fw.read_table(survey).take_rows(np.array([4, 3, 5, 2]))
    assert clusters(table, survey) == (True, "--1212")
    fw.save_project(Project((Tab("t", State.of("t", table)),)), tmp_path / "t.fwb")
    table = fw.load_project(tmp_path / "t.fwb").tabs[0].state.table
    assert clusters(typed(table, 0, 1, "2"), survey) == (True, "--1212")


def test_a_project_without_lines_is_placed_only_where_that_is_certain(survey):
    table = replace(fw.read_table(survey), lines=None, file_digest="")
    assert clusters(table, survey) == (True, "121212")
    fewer = table.take_rows(np.array([4, 3, 5, 2]))
    assert clusters(fewer, survey) == (True, "--1212")
    assert clusters(replace(fewer, row_ids=np.arange(4)), survey) == (False, "1221")
    assert clusters(typed(table, 0, 1, "2"), survey) == (False, "121212")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("p,q\n1,1\n5,5\n1,1\n5,5\n1,1\n5,4\n3,3\n", (True, "121212-")),
        ("p,q\n5,5\n1,1\n5,5\n1,1\n5,4\n1,1\n", (False, "121212")),
        ("p,q\n1,2\n5,5\n1,1\n5,5\n1,1\n5,4\n", (False, "121212")),
    ],
)
def test_a_file_that_has_changed_is_noticed(survey, text, expected):
    table = fw.read_table(survey)
    survey.write_text(text)
    with pytest.warns(UserWarning, match="has changed since it was read"):
        assert clusters(table, survey) == expected


@pytest.mark.parametrize(
    ("header", "kind", "expected"),
    [
        ("t_max,t_min", None, {"t_max": "3", "t_min": "0.5"}),
        ("t_max,t_min", "crisp", {"t_max": "3", "t_min": "0.5"}),
        ("t_centre,t_radius", None, {"t_centre": "2", "t (corrected)": "[0.5, 3]"}),
    ],
)
def test_a_corrected_interval_goes_to_the_columns_of_its_bounds(tmp_path, header, kind, expected):
    (source := tmp_path / "in.csv").write_text(f"Site,{header}\nA,2,1\nB,9,3\nC,2.5,1\n")
    table = with_kind(fw.read_table(source, kind=kind), Kind.INTERVAL)
    from_file, rows = annotated(typed(table, 0, 1, "[0.5, 3]"), source, fa.ifcm)
    assert from_file and rows[0].items() >= expected.items()


def test_hesitation_follows_a_corrected_membership(tmp_path):
    text = "Car,x_pi,x_mu,x_nu\nA,0.10,0.6,0.3\nB,0.10,0.2,0.7\nC,0.4,0.5,0.4\nD,0.2,0.1,0.7\n"
    (source := tmp_path / "in.csv").write_text(text)
    with warnings.catch_warnings(action="ignore"):
        table = fw.read_table(source)
    table = typed(typed(table, 0, 1, "(0.4, 0.3)"), 2, 1, "(0.5, 0.4)").take_rows(
        np.arange(4)[::-1]
    )
    from_file, rows = annotated(table, source)
    assert from_file and [row["x_pi"] for row in rows] == ["0.3", "0.10", "0.1", "0.2"]


def test_ranks_and_row_numbers_stay_out_of_the_sheet(survey):
    survey.write_text("p,q\nOften,S\nNever,L\nAlways,Don't know\nNever,S\n")
    table = fw.read_table(survey, roles=["ordered", "categories"]).take_rows(np.array([3, 2, 1, 0]))
    table = with_order(with_role(table, 1, Role.VALUES), 2, ["S", "L"])
    rows = annotated(table, survey)[1]
    assert list(rows[2].items())[:2] == [("p", "Always"), ("q", "Don't know")]
    assert list(rows[2])[2] == "Cluster"


def test_converted_values_do_not_replace_the_files(survey):
    from_file, rows = annotated(fa.conversions.crisp_to_ifs(fw.read_table(survey)), survey)
    assert from_file and [row["q"] + row["Cluster"] for row in rows[:2]] == ["11", "52"]


def test_a_workbook_gets_numbers_and_keeps_codes(source):
    assert written(source, fw.read_table(source, **OPTIONS), "out.xlsx")[2][:6] == [
        "North",
        -1.5,
        2,
        "007",
        "",
        1,
    ]


def test_a_renamed_category_is_not_written_as_the_files_old_word(tmp_path):
    source, out = tmp_path / "in.csv", tmp_path / "out.csv"
    source.write_text("Site,Soil,Depth\nA,clay,1\nB,sand,8\nC,clay,2\nD,sand,9\n")
    options = {"roles": ["names", "categories", "values"]}

    def annotated(table):
        from_file = fw.write_annotated(fa.fcm(table), out, source, ReadOptions.of(options))
        return from_file, [line.split(",")[1] for line in out.read_text("utf-8").splitlines()[1:]]

    def typed(table, rows, word):
        return enter(table, np.array(rows), [1], np.array([[word]], object))

    table = fw.read_table(source, **options)
    assert annotated(typed(table, [1, 3], "silt")) == (True, ["clay", "silt", "clay", "silt"])
    typed_back = typed(typed(table, [0, 2], "loam"), [0, 2], "clay")
    assert annotated(typed_back) == (True, ["clay", "sand", "clay", "sand"])


def test_a_workbook_gets_long_decimals_as_numbers_and_slips_as_text(tmp_path):
    source, out = tmp_path / "in.csv", tmp_path / "out.xlsx"
    source.write_text("Site,x,Note\nA,0.30000000000000004,--5\nB,1e-05,-007\nC,9,12E3\n")
    options = {"roles": ["names", "values", "skip"]}
    result = fa.hierarchical(fw.read_table(source, **options), clusters=2)
    assert fw.write_annotated(result, out, source, ReadOptions.of(options))
    rows = cells_of(out)
    assert [row[1:3] for row in rows[1:]] == [[0.1 + 0.2, "--5"], [1e-5, "-007"], [9, "12E3"]]


def test_a_workbooks_dates_stay_dates(tmp_path):
    source, out = tmp_path / "in.xlsx", tmp_path / "out.xlsx"
    days = [date(2024, 1, 31), datetime(2024, 2, 1, 12, 30), date(2024, 3, 5), "2024-13-45"]
    with Workbook(source, {"default_date_format": "dd.mm.yyyy"}) as book:
        page = book.add_worksheet()
        for at, row in enumerate([("Day", "x"), *zip(days, (1.5, 2.5, 8.5, 9.5), strict=True)]):
            page.write_row(at, 0, row)
    assert fw.write_annotated(fa.hierarchical(fw.read_table(source), clusters=2), out, source)
    rows = cells_of(out)
    assert [row[0] for row in rows[1:]] == days


def test_each_column_goes_to_a_workbook_by_its_own_decimal_mark(tmp_path):
    path = tmp_path / "mixed.csv"
    rows = [f"s{n};{n}.5;{n}.25;12.48{n}" for n in range(1, 6)]
    path.write_text("\n".join(["site;a;b;c", "s0;0.5;0.25;12.480,5", *rows]))
    table = fw.read_table(path)
    assert table.values[1, 2, 0] == 12481
    fw.write_annotated(fa.hierarchical(table), tmp_path / "out.xlsx", path)
    cells = cells_of(tmp_path / "out.xlsx")
    assert cells[2][:4] == ["s1", 1.5, 1.25, "12.481"]


def test_a_sheet_with_a_line_of_csv_in_each_cell_is_read_and_returned(tmp_path):
    with Workbook(tmp_path / "packed.xlsx") as book:
        lines = ["site,u,w", *(f'"s, {n}",{n}.5,{n % 3}' for n in range(6))]
        book.add_worksheet().write_column(0, 0, lines)
    table = fw.read_table(tmp_path / "packed.xlsx")
    assert table.values[:2, :, 0].tolist() == [[0.5, 0], [1.5, 1]]
    fw.write_annotated(fa.hierarchical(table), tmp_path / "out.xlsx", tmp_path / "packed.xlsx")
    cells = cells_of(tmp_path / "out.xlsx")
    assert [cells[0][:4], cells[2][:3]] == [["site", "u", "w", "Cluster"], ["s, 1", 1.5, 1]]


def test_the_source_may_be_a_data_frame(tmp_path):
    frame = pd.DataFrame({"Site": list("abc"), "Salt": [1.5, 9.5, 4.5], "Tide": [2.5, 8.5, 3.5]})
    fw.write_annotated(fa.rank(fw.read_table(frame)), tmp_path / "out.csv", frame)
    back = pd.read_csv(tmp_path / "out.csv")
    assert back[list(frame)].equals(frame) and back["Rank"].tolist() == [3, 1, 2]
