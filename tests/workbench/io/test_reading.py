import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.data.repairs import find_problems
from fuzzy_algorithms.errors import Cancelled, InputError
from fuzzy_resources import ROOT
from fuzzy_workbench.io.reading import (
    AmbiguousError,
    Pasted,
    ReadOptions,
    preview,
    read,
    read_table,
)
from plain_tables import paper_table

IFS = [[[0.3, 0.5], [0.6, 0.1]], [[0.7, 0.2], [0.4, 0.4]]]
BOUNDS = [[[1, 3], [10, 20]], [[-2, 4.5], [30, 30]]]
BOUND_ROWS = "\na,1,3,10,20\nb,-2,4.5,30,30"
IFS_ROWS = "\na,0.3,0.5,0.6,0.1\nb,0.7,0.2,0.4,0.4"


def table_of(text, **options):
    """The table, checked to come again from the resolved options after a trip through JSON."""
    reading = read(Pasted(text), ReadOptions(**options))
    resolved = ReadOptions.of(json.loads(json.dumps(reading.options.as_dict())))
    table, again = reading.table, read(Pasted(text), resolved).table
    np.testing.assert_array_equal(again.values, table.values)
    np.testing.assert_array_equal(again.labels, table.labels)
    assert (again.kind, again.attributes) == (table.kind, table.attributes)
    assert list(again.objects) == list(table.objects)
    return table


def assert_reads(text, expected_kind, values, **options):
    table = table_of(text, **options)
    assert (table.kind, table.values.tolist()) == (expected_kind, values)
    assert (list(table.objects), table.attributes, table.labels) == (["a", "b"], ("x", "y"), None)


@pytest.mark.parametrize("name", ["cars", "trucks", "patients", "materials", "material_sample"])
def test_the_papers_tables(name):
    table, expected = read_table(ROOT / "examples" / f"{name}.csv"), paper_table(name)
    assert (table.kind, table.attributes) == (expected.kind, expected.attributes)
    np.testing.assert_array_equal(table.values, expected.values)


@pytest.mark.parametrize(
    "text",
    [
        "id,x,y\na,(0.3, 0.5),(0.6, 0.1)\nb,(0.7, 0.2),(0.4, 0.4)",
        "id;x;y\na;(0,3; 0,5);(0,6; 0,1)\nb;(0,7; 0,2);(0,4; 0,4)",
        'id,x,y\na,"(0,3; 0,5)","(0,6; 0,1)"\nb,"(0,7; 0,2)","(0,4; 0,4)"',
        "id\tx\ty\na\t<0.3,0.5>\t⟨0.6, 0.1⟩\nb\t（0.7，0.2）\t<0.4,0.4>",
        "x y\na (0.3, 0.5) (0.6, 0.1)\nb  (0.7, 0.2)  (0.4, 0.4)",
        "x y\na (0.3,0.5)(0.6,0.1)\nb (0.7,0.2)(0.4,0.4)",
        "id x y\na (0.3,0.5) (0.6,0.1)\nb (0.7,0.2) (0.4,0.4)".replace(" ", "\u00a0"),
        "id x y\na 0.3,0.5 0.6,0.1\nb 0.7,0.2 0.4,0.4",
        "id;x;y\na;(0.3,0.5,0.2);(0.6,0.1,0.3)\nb;(0.7,0.2,0.1);(0.4,0.4,0.2)",
        "id,x_mu,x_nu,y_mu,y_nu" + IFS_ROWS,
        "id,μ(x),ν(x),μ(y),ν(y)" + IFS_ROWS,
        "id,x membership,x non-membership,y membership,y non-membership" + IFS_ROWS,
        "id,x,,y,\n,μ,ν,μ,ν" + IFS_ROWS,
        ",x_mi,x_ni,x_pi,y_mi,y_ni,y_pi\na,.3,.5,.2,.6,.1,.3\nb,.7,.2,.1,.4,.4,.2",
        "id,,x,y\na,μ,0.3,0.6\n,ν,0.5,0.1\nb,μ,0.7,0.4\n,ν,0.2,0.4",
        "id,x,y\na,0.3,0.6\n,0.5,0.1\nb,0.7,0.4\n,0.2,0.4",
        "\\begin{tabular}{lcc}\\hline\n & $x$ & \\textbf{y} \\\\ \\hline\n"
        "$a$ & $\\langle 0.3, 0.5 \\rangle$ & $\\left(0.6,\\,0.1\\right)$ \\\\\n"
        "b & (0.7, 0.2) & (0.4, 0.4) \\\\ % last\n\\hline\\end{tabular}",
        "| id | x | y |\n|---|---|---|\n| a | (0.3, 0.5) | (0.6, 0.1) |\n| b | (.7,.2) | (.4,.4) |",
    ],
)
def test_ifs_forms(text):
    assert_reads(text, "ifs", IFS)


@pytest.mark.parametrize(
    "text",
    [
        *(
            f"id,{','.join(form.format(name) for name in 'xy')}{BOUND_ROWS}"
            for form in (
                *("{0}_min,{0}_max", "{0}.min,{0}.max", "{0}_l,{0}_u", "{0}_LOWER,{0}_Upper"),
                *("LB_{0},UB_{0}", "Min {0},Max {0}", "{0}.1,{0}.2", "{0},{0}.1", "{0},{0}"),
                *("{0} (min),{0} (max)", "{0}Min,{0}Max", " {0}_min\u00a0, {0}_max "),
            )
        ),
        "id,x_max,y_max,x_min,y_min\na,3,20,1,10\nb,4.5,30,-2,30",
        "id,xC,yC,xR,yR\na,2,15,2,10\nb,1.25,30,6.5,0",
        "id,x,,y,\n,min,max,min,max" + BOUND_ROWS,
        "Prices\n\n,x,,y,\nid,min,max,min,max" + BOUND_ROWS,
        "id;x;y\na;[1, 3];15 ± 5\nb;[−2, 4.5];30",
        "```\nid;x;y\n;kg;cm\na;[1, 3];[10, 20]\nb;[-2, 4.5];[30, 30]\n```",
        "id;x;y\na;1:3;10–20\nb;-2 to 4.5;30–30",
        "id;x;y\na;(1, 3);(10, 20)\nb;(-2, 4.5);(30, 30)",
        "$I;x;x;$I;y;y\na;$I;1;3;$I;10;20\nb;$I;-2;4.5;$I;30;30",
        "sep=;\nid;x_min;x_max;y_min;y_max\na;1;3;10;20\nb;-2;4,5;30;30",
        "My data, 2024\n,,,,,,\n,id,x_min,x_max,,y_min,y_max\n,a,1,3,,10,20\n\n,b,-2,4.5,,30,30\n"
        "\nSource: a survey",
    ],
)
def test_interval_forms(text):
    assert_reads(text, "interval", BOUNDS)


def test_poles_in_columns():
    text = "id,x_1,x_2,x_3,y_1,y_2,y_3\na,.1,.2,.3,.4,.5,.6\nb,1,1,1,0,0,0"
    assert_reads(text, "mpolar", [[[0.1, 0.2, 0.3], [0.4, 0.5, 0.6]], [[1, 1, 1], [0, 0, 0]]])
    assert table_of("x_1,x_2,x_3\n5,2,30\n4,1,20").kind == "crisp"


def test_attributes_as_rows():
    text = "Title\n,a,b\nx,(0.3, 0.5),(0.7, 0.2)\ny,(0.6, 0.1),(0.4, 0.4)"
    assert_reads(text, "ifs", IFS, transpose=True)
    text = ",,a,b\nx,min,1,-2\n,max,3,4.5\ny,min,10,30\n,max,20,30"
    assert_reads(text, "interval", BOUNDS, transpose=True)


def test_rsda_blocks():
    text = (
        '"$C";"n";"$H";"h";"m1";"m2";"$I";"x";"x";"$S";"sort";"p";"q"\n'
        '"a";"$C";2.5;"$H";2;0.5;0.5;"$I";1;3;"$S";2;0;1\n'
        '"b";"$C";7;"$H";2;0.1;0.9;"$I";2;4;"$S";2;1;0'
    )
    table = table_of(text)
    assert table.values.tolist() == [[[2.5, 2.5], [1, 3]], [[7, 7], [2, 4]]]
    assert (table.attributes, list(table.labels)) == (("n", "x"), ["q", "p"])
    assert any("h ($H, histogram)" in note for note in read(Pasted(text)).notes)


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("id;t\na;28,7\nb;28,95", [28.7, 28.95]),
        ("t\n28,7\n28,95", [28.7, 28.95]),
        ("id;t\na;1.234,5\nb;2.000", [1234.5, 2000]),
        ('id,t\na,"1,234.5"\nb,"2,000"', [1234.5, 2000]),
        ("1,2\n3,4", [1, 2, 3, 4]),
        ("x\n1\n1\n5\n6", [1, 1, 5, 6]),
        ("x,y\n0,0\n1,1", [0, 0, 1, 1]),
        ("Country,2019,2020\nPeru,5,7\nChad,1,2", [5, 7, 1, 2]),
        ("0,1,2\n0.5,0.25,1.5", [0.5, 0.25, 1.5]),
    ],
)
def test_plain_numbers(text, values):
    table = table_of(text)
    assert (table.kind, table.values.ravel().tolist()) == ("crisp", values)


@pytest.mark.parametrize(
    ("text", "objects", "attributes", "labels"),
    [
        ("x,y,class\n1.5,2,1\n3,4,2", "12", "xy", "12"),
        (",x,Species\n0,1.5,p\n1,2,q", "01", "x", "pq"),
        ("Unnamed: 0,name,x\n0,a,1\n1,b,2", "ab", "x", None),
        ("x,label,ID\n1,p,7\n2,q,9", "79", "x", "pq"),
        ("x,y,Flu\nno,hot,y\nno,cold,n\nyes,hot,y", "123", "xy", "yny"),
        ("Sort,x\np,1\np,2\nq,3", "123", "x", "ppq"),
        ("month,x\n2020-01,3\n2020-11,4", "2020-012020-11", "x", None),
        ("Disease x\nViral fever (0.4, 0)\nFlu (0.7, 0)", "Viral feverFlu", "x", None),
        ("Town,x,Region\na,1,p\nb,2,p", "ab", "x", "pp"),
    ],
)
def test_names_and_labels(text, objects, attributes, labels):
    table = table_of(text)
    assert ("".join(table.objects), "".join(table.attributes)) == (objects, attributes)
    assert labels == (None if table.labels is None else "".join(table.labels))


def test_every_guess_can_be_overridden():
    text = "id,p,q,r,s,class\n7,1,3,10,20,1\n9,2,4,30,40,2"
    assert table_of(text, label="none", names="none").attributes == ("id", *"pqrs", "class")
    assert list(table_of(text, label="P").labels) == ["1", "2"]
    for pairing, first in (("adjacent", [1, 3]), ("blocks", [1, 10]), ("centre-range", [-4, 6])):
        assert table_of(text, kind="interval", pairing=pairing).values[0, 0].tolist() == first
    table = table_of(text, kind="interval", roles=["skip", "2:w", "names", "1:w", "skip", ""])
    assert (table.values.tolist(), list(table.objects)) == ([[[10, 1]], [[30, 2]]], ["3", "4"])
    assert table_of(text, roles=["", "categories", "", "", "", ""]).categories == {0: ("1", "2")}
    assert table_of(text, header_row=2, header_rows=1).attributes[:2] == ("7", "1")
    assert len(table_of(text, header_row=0)) == 3
    assert table_of("id,x_min,x_max\na,1,2", kind="crisp").attributes == ("x_min", "x_max")


@pytest.mark.parametrize(
    ("text", "options", "flag", "readings"),
    [
        ("x;y\n0.2,0.6;0.1,0.3", {}, "--kind", [[0.2, 0.6, 0.1, 0.3]] * 2),
        ("id\tx\na\t1,234", {}, "--decimal", [[1234], [1.234]]),
        ("id;x\na;1.234", {}, "--decimal", [[1.234], [1234]]),
        ('id,x\na,"3,8"', {}, "--decimal", [[3.8], [3, 8]]),
        (
            "p,q,r,s\n.1,.2,.3,.4",
            {"kind": "ifs"},
            "--pairing",
            [[0.1, 0.2, 0.3, 0.4], [0.1, 0.3, 0.2, 0.4]],
        ),
    ],
)
def test_two_readings_are_asked_about(text, options, flag, readings):
    with pytest.raises(AmbiguousError, match=flag) as asked:
        table_of(text, **options)
    tables = [table_of(text, **options | {name: value}) for name, value, _ in asked.value.remedies]
    assert [table.values.ravel().tolist() for table in tables] == readings


def test_bad_cells_are_kept_and_addressed():
    table = table_of("id;x;y\na;(0.3, 0.5);\nb;(0.7, 0.6);(0.3, O.5)\nc;(0.1, 0.2);(0.2, 0.2)")
    found = [(problem.object, problem.attribute) for problem in find_problems(table)]
    assert found == [("a", "y"), ("b", "x"), ("b", "y")]
    assert (table.values[1, 0].tolist(), table.typos) == ([0.7, 0.6], {(1, 1): "(0.3, O.5)"})
    table = table_of("id,x_min,x_max\na,7,6\nb,1,2x\nc,,3")
    np.testing.assert_array_equal(table.values[:, 0], [[7, 6], [np.nan] * 2, [np.nan, 3]])
    assert table.typos == {(1, 0): "1; 2x"}


@pytest.mark.parametrize("row", range(3))
@pytest.mark.parametrize("column", range(2))
def test_one_typo_leaves_a_column_numeric(row, column):
    cells = [["1", "2.5"], ["3", "4"], ["5", "6"]]
    cells[row][column] = "oops"
    table = table_of("x,y\n" + "\n".join(map(",".join, cells)))
    assert (table.attributes, table.typos) == (("x", "y"), {(row, column): "oops"})


def test_a_blank_in_a_single_column_keeps_its_row():
    assert np.isnan(table_of('x\n1\n""\n3').values.ravel()).tolist() == [False, True, False]
    assert "1 row with no data" in read(Pasted("x\n1\n\n3")).notes[0]


def test_a_column_of_typos_is_marked_and_not_set_aside():
    assert table_of("x,y\n1,$5\n2,6 kg").typos == {(0, 1): "$5", (1, 1): "6 kg"}
    assert table_of("x_min,x_max\nlow,5\nlow,6").typos == {(0, 0): "low; 5", (1, 0): "low; 6"}


def test_a_decimal_mark_first_seen_deep_in_the_file():
    rows = ["a;1"] * 5000
    rows[2001:2003] = "b;2,5", "c;1,234"
    table = table_of("\n".join(["id;x", *rows]))
    assert (table.values[2001, 0, 0], table.typos) == (2.5, {(2002, 0): "1,234"})


def test_grouped_thousands_beside_intervals_are_single_numbers():
    table = table_of('x,y\n"[1, 2]","1,200.5"\n"[3, 4]",7')
    assert table.values[:, 1].tolist() == [[1200.5, 1200.5], [7, 7]]


def test_words_that_differ_only_in_case_are_pointed_out():
    assert "“RED” and “red”" in read(Pasted("x,class\n1,red\n2,RED")).notes[0]


def test_names_keep_their_full_text():
    names = ["n" * 200, "two\nlines", "<b>bold", "007"]
    assert list(table_of("id,x\n" + "".join(f'"{name}",1\n' for name in names)).objects) == names


def test_nothing_is_set_aside_silently():
    text = "Survey\nid;x;remark;age;label\na;(0.1, 0.2);new;31;p\nb;(0.3, 0.2);old;40;q\n\nBy me"
    reading = read(Pasted(text))
    assert all(word in " ".join(reading.notes) for word in ("Survey", "remark", "age", "By me"))
    assert [c.role for c in reading.plan.columns] == ["names", "values", "skip", "skip", "label"]
    assert table_of("id,x\na,1\nb,2\nTotal,3").left_out_rows == {2}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["é", "Müller", "São Paulo – œuf ±"])
def test_encodings(tmp_path, encoding, name):
    path = tmp_path / "t.csv"
    path.write_bytes(f'"id";t\r\n{name};28,7\r\n'.encode(encoding))
    table = read_table(path)
    assert (table.object_header, list(table.objects)) == ("id", [name])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_unicode_that_is_unlike_prose(tmp_path, encoding):
    name = "abμbμbμμbbμbbaaabμbaaaababba"
    (tmp_path / "t.csv").write_bytes(f"id,{name}\na,1".encode(encoding))
    assert read_table(tmp_path / "t.csv").attributes == (name,)


@pytest.mark.parametrize(
    ("encoding", "name"),
    [("cp1251", "Киев"), ("cp1253", "Αθήνα"), ("gbk", "北京"), ("cp1250", "Łódź Gdańsk Wrocław")],
)
def test_a_code_page_is_guessed_and_named(tmp_path, encoding, name):
    (path := tmp_path / "t.csv").write_bytes(f"id,t\n{name},1".encode(encoding))
    reading = read(path)
    assert reading.table.objects[0] == name
    assert reading.notes == (f"The encoding was guessed to be {reading.options.encoding}.",)
    assert read_table(path, encoding="latin-1").objects[0] == name.encode(encoding).decode(
        "latin-1"
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("padding", [0, 1])
def test_an_accent_first_seen_deep_in_the_file(tmp_path, encoding, padding):
    # With no padding, the two bytes of é in UTF-8 lie either side of byte 60,000.
    text = "id,t\n" + "abcdefg,1\n" * 5999 + "x" * (4 + padding) + "é,2"
    (path := tmp_path / "t.csv").write_bytes(text.encode(encoding))
    assert read_table(path).objects[-1].lstrip("x") == "é"


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("", {}, "empty"),
        ("id chest pain\na (0.1, 0.2)", {}, "more words"),
        ("x,y\n", {}, "no rows"),
        ("id,x,y\na,1,2\nb,0,5,2\nc,3,4", {}, "Row 3"),
        ('id,x\n"a,1\nb,2', {}, "quotation mark"),
        ("id,x\na,1", {"label": "z"}, "no column “z”"),
        ("id;x\na;(0.1, 0.2)", {"kind": "crisp"}, "not crisp"),
        ("p,q,r\n7,2,3", {"pairing": "adjacent"}, "groups of 2"),
        pytest.param("x,y\n" + "1,2\n" * 2_100_000, {}, "limit", id="long"),
        pytest.param("1," * 10_000 + "1", {}, "limit", id="wide"),
    ],
)
def test_refusals_name_the_cause(text, options, cause):
    with pytest.raises(InputError, match=cause):
        read_table(Pasted(text), **options)


WORDS = [
    *',;\t\n\n"& ',
    "id",
    "x_min",
    "x_max",
    "1",
    "0.5",
    "(0.1, 0.2)",
    "$I",
    "$S",
    "μ",
    "ν",
    "a",
]
choices = {
    name: st.sampled_from(list(spec.choices))
    for name, spec in ReadOptions.specs().items()
    if spec.choices
}
counts = {
    "header_row": st.integers(0, 3),
    "header_rows": st.integers(1, 2),
    "poles": st.integers(1, 3),
}


@settings(max_examples=300)
@given(
    st.lists(st.sampled_from(WORDS), max_size=30).map("".join),
    st.fixed_dictionaries({}, optional=choices | counts | {"transpose": st.booleans()}),
)
def test_any_text_gives_a_table_or_a_plain_error(text, options):
    shown = preview(Pasted(text), ReadOptions(**options))
    assert (shown.reading is None) == isinstance(shown.error, InputError)


def test_data_frames():
    frame = pd.DataFrame({"x": [(0.3, 0.5), (0.7, 0.2)], "y": ["(0.6, 0.1)", None]}, index=[7, 9])
    table = read_table(frame)
    assert (table.kind, list(table.objects)) == ("ifs", ["7", "9"])
    np.testing.assert_array_equal(table.values[1], [[0.7, 0.2], [np.nan, np.nan]])
    columns = pd.MultiIndex.from_product([["x", "y"], ["min", "max"]])
    table = read_table(pd.DataFrame(np.reshape(BOUNDS, (2, 4)), columns=columns))
    assert (table.attributes, table.values.tolist()) == (("x", "y"), BOUNDS)
    values = np.random.default_rng(0).random((5, 3))
    np.testing.assert_array_equal(read_table(pd.DataFrame(values)).values[:, :, 0], values)
    table = read_table(pd.DataFrame({"name": ["a", "b"], "x": [1, 2]}, index=[4, 2]))
    assert (list(table.objects), table.attributes) == (["a", "b"], ("x",))


def test_a_preview_shows_rows_when_reading_fails():
    shown = preview(Pasted("x;y\n0.2,0.6;0.1,0.3"))
    assert shown.rows == (("x", "y"), ("0.2,0.6", "0.1,0.3"))
    assert isinstance(shown.error, AmbiguousError)
    assert len(preview(Pasted("id,,x\n" + "a,μ,0.1\n,ν,0.2\n" * 5000)).reading.table) == 499


def test_a_preview_follows_the_file(tmp_path):
    path = tmp_path / "t.csv"
    for text in ("1", "22"):
        path.write_text(f"x\n{text}")
        assert preview(path).rows == preview(path, ReadOptions(header_row=0)).rows
        assert preview(path).rows == (("x",), (text,))


def test_progress_rises_and_can_cancel():
    class Listener(Monitor):
        def report(self, fraction, stage=""):
            heard.append(fraction)
            if fraction > 0.8:
                raise Cancelled

    heard = []
    with pytest.raises(Cancelled):
        read(Pasted("x,y\n" + "1.5,2\n" * 40_000), monitor=Listener())
    assert len(heard) > 5 and heard == sorted(heard)
