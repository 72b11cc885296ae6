"""The formats of other tools, sets in print, and dates."""

import io

import numpy as np
import pytest

from fuzzy_algorithms.data.dates import parse_dates
from fuzzy_algorithms.data.notation import cell_text
from fuzzy_algorithms.errors import InputError
from fuzzy_workbench.io.reading import Pasted, read, read_table
from fuzzy_workbench.model.sorting import sort_order


def cells_of(table):
    return [
        [cell_text(table, r, c) for c in range(len(table.attributes))] for r in range(len(table))
    ]


def test_arff():
    text = "% a long description\n" * 250 + (
        "@RELATION 'my plants'\n@ATTRIBUTE tag string\n@attribute 'leaf, mm' REAL\n"
        '@attribute petals {3, 5}\n@attribute seen date "yyyy-MM-dd"\n'
        "@attribute sort {'dog\\'s tooth', lily}\n\n@DATA\n"
        "'no. 1', 2.5, 3, 2024-01-05, 'dog\\'s tooth' % the first\n% none\n"
        "two,?,5,2024-02-05,lily, {2}\n{0 three, 3 2024-03-05, 4 lily}\n"
    )
    table = read_table(Pasted(text))
    assert (table.attributes, table.categories) == (("leaf, mm", "petals"), {1: ("3", "5")})
    assert cells_of(table) == [["2.5", "3"], ["", "5"], ["0", "3"]]
    assert table.objects.tolist() == ["no. 1", "two", "three"]
    assert table.labels.tolist() == ["dog's tooth", "lily", "lily"]
    assert [column.name for column in table.unused] == ["seen"]


def test_keel():
    text = (
        "@relation k\n@attribute Fate{0,1}\n@attribute a real [0.0, 9.0]\n"
        "@attribute b integer[1,9]\n@attribute c real\n@inputs a, b\n@outputs Fate\n@data\n"
        "1, 0.5, 3, 7\n0, <null>, 9, 2\n"
    )
    table = read_table(Pasted(text))
    assert (cells_of(table), table.labels.tolist()) == ([["0.5", "3"], ["", "9"]], ["1", "0"])


@pytest.mark.parametrize(
    "header",
    [
        "who\tlegs\tmass\tjunk\tfate\nstring\t2 4\tcontinuous\tc\td\nmeta\t\t\tignore\tclass",
        "mS#who\tD#legs\tmass\tiC#junk\tcD#fate",
    ],
)
def test_orange(header):
    table = read_table(Pasted(header + "\nhen\t2\t1.5\t7\t0\ncow\t4\t600\t3\t1\nemu\t2\t?\t5\t1"))
    assert (table.attributes, table.categories) == (("legs", "mass"), {0: ("2", "4")})
    assert (table.objects.tolist(), table.labels.tolist()) == (["hen", "cow", "emu"], list("011"))
    assert table.unused[0].name == "junk"


def test_letters_that_look_like_orange_types_stay_data():
    assert len(read_table(Pasted("p,q\nc,d\nm,c\nd,d\nc,c"))) == 4


@pytest.mark.parametrize("delimiter", [" ", ",", "\t"])
@pytest.mark.parametrize("names", [(), ("u", "w", "z")])
def test_savetxt(delimiter, names):
    values = np.random.default_rng(0).normal(size=(5, 3))
    np.savetxt(
        text := io.StringIO(),
        values,
        delimiter=delimiter,
        header=delimiter.join(names),
        footer="the end",
    )
    table = read_table(Pasted(text.getvalue()))
    assert table.attributes == (names or ("x1", "x2", "x3"))
    np.testing.assert_array_equal(table.values[:, :, 0], values)


@pytest.mark.parametrize(
    "text",
    [
        "P = {(x1, 0.3, 0.5), (x2, 0.6, 0.1)},\nQ = {(x2, 0.4, 0.4),\n  (x1, 1, 0)}.",
        "P={<x1,0.3,0.5>,<x2,0.6,0.1>} Q={<x1,1,0>,<x2,0.4,0.4>}",
        "P = {⟨x1; 0,3; 0,5⟩; ⟨x2; 0,6; 0,1⟩}\nQ = {⟨x1; 1; 0⟩; ⟨x2; 0,4; 0,4⟩}",
        "P = {⟨x1, (0.3, 0.5)⟩, ⟨x2, (0.6, 0.1)⟩}\nQ = {⟨x1, (1, 0)⟩, ⟨x2, (0.4, 0.4)⟩}",
        "P = {(0.3, 0.5)/x1 + (0.6, 0.1)/x2}\nQ = {(1, 0)/x1 + (0.4, 0.4)/x2}",
        "P = {(0.3, 0.5), (0.6, 0.1)}\nQ = {(1, 0), (0.4, 0.4)}",
        r"$P = \{\langle x_1, 0.3, 0.5\rangle, \langle x_{2}, 0.6, 0.1\rangle\}$ \\"
        "\n"
        r"$Q = \left\{\langle x_1, 1, 0\rangle, \langle x_2, 0.4, 0.4\rangle\right\}$",
    ],
)
def test_sets_in_print(text):
    table = read_table(Pasted(text))
    assert (table.kind, table.objects.tolist(), table.attributes) == (
        "ifs",
        ["P", "Q"],
        ("x1", "x2"),
    )
    assert table.values.tolist() == [[[0.3, 0.5], [0.6, 0.1]], [[1, 0], [0.4, 0.4]]]


def test_a_typo_in_a_set_is_pointed_at():
    with pytest.raises(InputError, match=r"The set P cannot be read from .*x2"):
        read_table(Pasted("P = {(x1, 0.3, 0.5), (x2, O.6, 0.1)}"))


def test_a_web_page(tmp_path):
    (path := tmp_path / "t.xls").write_text(
        "<!DOCTYPE html><table><tr><td>menu</table><table><tr><th rowspan=2>Name"
        "<th colspan=2>Heat<th rowspan=2>Zone<tr><th>min<th>max"
        "<tr><td><b>R&amp;D</b><td>1<td>2<td rowspan=2>N<tr><td>a<br>b<td>3<td>4</table>"
    )
    table = read_table(path)
    assert (table.objects.tolist(), table.labels.tolist()) == (["R&D", "a b"], ["N", "N"])
    assert (table.attributes, table.values.tolist()) == (("Heat",), [[[1, 2]], [[3, 4]]])
    path.write_text(
        '<?xml version="1.0"?>\n<Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet">'
    )
    with pytest.raises(InputError, match="XML Spreadsheet 2003"):
        read_table(path)


def dates_in(cells, **options):
    text = "name\tseen\tx\n" + "".join(f"n{n}\t{cell}\t{n}.5\n" for n, cell in enumerate(cells))
    table = read_table(Pasted(text), **options)
    (column,) = table.unused
    assert table.attributes == ("x",) and column.cells.tolist() == list(cells)
    return table, parse_dates(column.cells, column.date_order).astype(str).tolist()


@pytest.mark.parametrize(
    "cells",
    [
        ("2024-03-01", "2023-12-25"),
        ("2024/3/1", "2023/12/25"),
        ("20240301", "20231225"),
        ("01/03/2024", "25/12/2023"),
        ("3/1/24", "12/25/23"),
        ("1.3.2024", "25.12.2023"),
        ("01-Mar-24", "25-Dec-23"),
        ("March 1st, 2024", "Mon, 25 Dec 2023"),
        ("1. März 2024", "25 décembre 2023"),
        ("2024年3月1日", "2023年12月25日"),
        ("2024-03-01T00:00:00Z", "2023-12-25 12:00 AM"),
    ],
)
def test_dates_in_the_usual_spellings(cells):
    table, dates = dates_in(cells)
    assert dates == ["2024-03-01T00:00:00", "2023-12-25T00:00:00"]
    assert sort_order(table, len(table.columns) - 1, descending=False).tolist() == [1, 0]


def test_day_and_month_that_could_swap_stop_nothing():
    cells = ("01/02/2024", "03/04/2024")
    (note,) = (
        n
        for n in read(Pasted("x,seen\n1.5,01/02/2024\n2,03/04/2024\n3,03/04/2024")).account
        if n.remedies
    )
    assert "day first" in note.text and note.remedies[0][:2] == ("dates", "mdy")
    assert dates_in(("1/1/2024", "2/1/2024", "3/1/2024"))[1][1].startswith("2024-02-01")
    assert dates_in(cells, dates="dmy")[1][0].startswith("2024-02-01")
    assert dates_in(cells, dates="mdy")[1][0].startswith("2024-01-02")


def quoted_whole(line):
    return '"' + line.replace('"', '""') + '"'


@pytest.mark.parametrize("sign", [",", ";", "\t"])
@pytest.mark.parametrize("only_with_quotes", [False, True])
def test_lines_that_a_spreadsheet_quoted_whole(sign, only_with_quotes, tmp_path):
    rows = [("name", "mass", "size")]
    rows += [(f'"Oak{sign} no. {n}"' if n % 7 else f"Élm {n}", n % 11, n % 5) for n in range(300)]
    lines = [sign.join(map(str, row)) for row in rows]
    saved = [x if only_with_quotes and '"' not in x else quoted_whole(x) for x in lines]
    (path := tmp_path / "trees.csv").write_text("\r\n".join(saved), "utf-8-sig", newline="")
    table = read(path).table
    assert table.objects[[0, -1]].tolist() == ["Élm 0", f"Oak{sign} no. 299"]
    assert table.values[..., 0].tolist() == [[n % 11, n % 5] for n in range(300)]


@pytest.mark.parametrize(
    "lines",
    [
        ["0.1,0.5,0.2", "0.3,0.1,0.9", "0.4,0.4,0.8"],
        ["Cost (low,mid,high)", "1,2,3", "2,4,5", "3,5,9"],
        ["x (a, b, c)", "<0.1,0.5,0.2>", "<0.3,0.1,0.9>", "<0.4,0.4,0.8>"],
    ],
)
def test_one_quoted_column_stays_one(lines):
    assert read(Pasted("\n".join(map(quoted_whole, lines)))).table.values.shape == (3, 1, 3)


def test_pairs_of_zeros_do_not_make_two_columns_an_interval():
    sold = [(40, 26), (12, 80), (54, 65), (67, 13), (10, 17), (27, 4)] + [(0, 0)] * 20
    rows = (f"Land {n};{kg};{usd};{usd};{kg}" for n, (kg, usd) in enumerate(sold))
    table = read(Pasted("\n".join(["Country;1970;1970;1971;1971", *rows]))).table
    assert (table.kind, table.values.shape) == ("crisp", (26, 4, 1))
