"""Result tables as they are rounded and aligned for print."""

import re

import numpy as np

import fuzzy_algorithms as fa
from fuzzy_algorithms.arrays import texts
from fuzzy_algorithms.core.listings import Listing
from fuzzy_workbench.cli.printing import print_listing
from fuzzy_workbench.io.writing.formatted_table import (
    FormattedTable,
    bands,
    column_widths,
    format_table,
)
from fuzzy_workbench.io.writing.latex import latex_tabular


def test_each_attribute_is_rounded_in_its_own_unit():
    values = np.c_[[1, 1, 2, 70, 70, 72], [93, 93, 93.1, 95, 96, 96.1]] * [1000, 1]
    table = fa.Table.of("crisp", values, attributes=["People", "Ratio"])
    listing = fa.hierarchical(table, clusters=2).listings()["Attributes"]()
    assert [row[2:] for row in format_table(listing, brief=True).rows] == [
        ("36\xa0000", "1\xa0333", "70\xa0667"),
        ("94.4", "93.0", "95.7"),
    ]
    assert format_table(listing).rows[0][2:] == ("36000.0", "1333.3", "70666.7")


def test_a_trace_beside_large_numbers_rounds_to_nothing():
    listing = Listing("Centres", ("Cluster", "Miles"), (np.array([1, 2]), np.array([6e-7, 807.9])))
    assert format_table(listing, brief=True).rows == [("1", "0"), ("2", "808")]


def test_long_headers_wrap_before_a_table_is_split():
    header = ("Attribute", *(f"{n}. Flights near 0, higher miles" for n in range(6)))
    table = FormattedTable("", header, [("Balance", *["33 718"] * 6)], (False, *[True] * 6))
    assert len(bands(table, 100)) == 1


def test_wide_letters_line_up_in_a_terminal(capsys):
    print_listing(Listing("", ("Name", "Size"), (texts(["北海道", "Aomori"]), np.array([1, 2]))))
    assert capsys.readouterr().out.splitlines()[-2:] == ["  北海道     1", "  Aomori     2"]


def test_sentences_get_the_widest_column():
    row = "1. High enthusiasm for music", "word " * 26, "Anna Smith, " * 4, "Ben Jones, " * 4
    table = FormattedTable("", ("Cluster", "About", "Typical", "Doubtful"), [row], (False,) * 4)
    widths = column_widths(table, 104)
    assert sum(widths) <= 104 and widths[1] >= 45
    shares = re.findall(r"([\d.]+)\\textwidth", latex_tabular(table))
    assert float(shares[1]) >= 0.35 and sum(map(float, shares)) < 0.95
