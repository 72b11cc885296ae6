"""Subtotals that only their codes and their place give away."""

import numpy as np
import pytest

from fuzzy_workbench.io.reading import read
from town_tables import RATES, TOWNS, objects, taking, text_of

REGIONS = ["North", "East", "South", "West"]
HOMES = np.random.default_rng(2).integers(300, 900, 24)
CODES = {
    "zeros": lambda region, town: f"{region}1{town:02}000" if town else f"{region}100000",
    "dots": lambda region, town: f"0{region}.{town}" if town else f"0{region}",
    "letters": lambda region, town: f"BU07{region:02}{town:02}" if town else f"WK07{region:02}",
    "lost zero": lambda region, town: 1000 * (region + 7) + 2 * town,
}


def regions(code, spelled=str, homes=None):
    """Each region's rates above its six towns'. `homes` gives its count from theirs."""
    rows = [["Rates by town"], ["code;name;a;b;c" + (";homes" if homes else "")]]
    for at, region in enumerate(REGIONS):
        own = range(6 * at, 6 * at + 6)
        count = [homes(HOMES[own])] if homes else []
        rows.append([code(at + 1, 0), spelled(region), *RATES[own][:4].mean(axis=0), *count])
        rows += [
            [code(at + 1, n % 6 + 1), TOWNS[n], *RATES[n], *HOMES[[n] if homes else []]]
            for n in own
        ]
    return text_of(*rows)


@pytest.mark.parametrize("code", CODES.values(), ids=CODES)
def test_codes_and_capitals_mark_subtotals_among_rates(code):
    assert objects(read(regions(code, str.upper)).table) == TOWNS


@pytest.mark.parametrize("code", CODES.values(), ids=CODES)
def test_codes_mark_subtotals_that_add_up_only_roughly(code):
    source = regions(code, homes=lambda own: round(1.06 * own.sum(), -2))
    assert objects(read(source).table) == TOWNS


@pytest.mark.parametrize("homes", [None, lambda own: own.max() + 50])
def test_codes_alone_make_an_offer_since_postcodes_look_the_same(homes):
    source = regions(CODES["zeros"], homes=homes)
    assert len(objects(read(source).table)) == 28
    assert objects(taking(source, "whole")) == TOWNS


@pytest.mark.parametrize(
    "codes",
    [
        range(100, 500),
        sorted(map(str, range(1, 400))),
        range(1000, 48000, 1000),
        [*range(1995, 2015)] * 5,
    ],
)
def test_serial_numbers_and_years_are_no_tree(codes):
    rates = np.random.default_rng(0).normal(50, 10, (len(codes), 2)).round(1)
    rows = ([code, f"place {n}", *rates[n]] for n, code in enumerate(codes))
    reading = read(text_of(["code;name;a;b"], *rows))
    assert not reading.table.left_out_rows
    assert "whole" not in {note.topic for note in reading.account}


@pytest.mark.parametrize(("share", "is_offered"), [(1.06, True), (0.6, False)])
def test_a_last_row_near_the_sum_of_one_column_is_only_offered(share, is_offered):
    rows = ([TOWNS[n], HOMES[n], *RATES[n]] for n in range(24))
    last = ["Wessex", int(share * HOMES.sum()), 48.1, 55.0, 52.7]
    reading = read(text_of(["name;homes;a;b;c"], *rows, last))
    assert objects(reading.table) == [*TOWNS, "Wessex"]
    assert ("whole" in {note.topic for note in reading.account}) == is_offered


@pytest.mark.parametrize(("first", "are_objects"), [("England", False), ("Metropolis", True)])
def test_rows_after_the_total_are_no_objects_from_a_nation_on(first, are_objects):
    rows = ([TOWNS[n], HOMES[n], 2 * HOMES[-n]] for n in range(24))
    total = ["County", HOMES.sum(), 2 * HOMES.sum()]
    after = [first, 900_000, 700_000], ["Comparator", 950_000, 800_000]
    table = read(text_of(["name;homes;cars"], *rows, total, *after)).table
    assert objects(table) == TOWNS + ([first, "Comparator"] if are_objects else [])


@pytest.mark.parametrize(
    ("header", "other", "is_whole"),
    [("Kabupaten/Kota", "Nias", True), ("Kabupaten", "Jawa Barat", False), ("Trip", "Nias", False)],
)
def test_the_only_province_among_districts_is_their_whole(header, other, is_whole):
    names = ["Sumatera Utara", *TOWNS[:12], other, *TOWNS[12:22]]
    table = read(text_of([header, "a;b;c"], *([names[n], *RATES[n]] for n in range(24)))).table
    assert objects(table) == names[is_whole:]
