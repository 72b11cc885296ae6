"""Tables as statistics offices publish them: long panels, pivots, and numbered columns."""

from itertools import product

import numpy as np
import pytest

from fuzzy_algorithms.data.dates import parse_dates
from fuzzy_workbench.io.reading import Pasted, ReadOptions, read
from fuzzy_workbench.io.reading.describing import describe
from town_tables import RATES, TOWNS, clustered, objects, text_of, with_columns


def panel(years, whole, nation_years=0):
    """Towns by year by sex. With a nation first, whose series may start earlier."""
    counts = np.random.default_rng(3).integers(20, 900, (len(TOWNS), 2 * years, 2))
    places = {town: counts[at, :years] for at, town in enumerate(TOWNS)}
    if nation_years:
        places = {"Portugal": counts.sum(axis=0)[:nation_years]} | places
    rows = (
        [place, f"w{year}", sex, count]
        for place, series in places.items()
        for year, own in enumerate(series)
        for sex, count in zip(("Men", "Women", whole), (*own, own.sum()), strict=True)
    )
    return text_of(["place;week;sex;unemployed"], *rows)


def words_in_use(table):
    columns = [table.objects, *map(table.category_words, table.categories)]
    columns += [] if table.labels is None else [table.labels]
    return {word for column in columns for word in column[table.rows_in_use]}


@pytest.mark.parametrize(
    ("years", "whole"), list(product([12, 150], ["Total", "Both sexes", "All persons"]))
)
def test_a_whole_group_is_left_out_however_long_the_table(years, whole):
    table = read(panel(years, whole), ReadOptions(pairing="headers")).table
    assert len(table.rows_in_use) == 24 * years * 2 and whole not in words_in_use(table)


@pytest.mark.parametrize("years", [12, 150])
def test_a_nation_may_have_more_years_than_its_towns(years):
    table = read(panel(years, "Total", years + 5), ReadOptions(pairing="headers")).table
    assert len(table.rows_in_use) == 24 * years * 2 and "Portugal" not in words_in_use(table)


@pytest.mark.parametrize("days", [100, 4000])
@pytest.mark.parametrize(
    "firms",
    [
        "Shell Total Esso",
        "Shell Total Eni Repsol",
        "Total Shell Esso Eni Repsol",
        " ".join([*TOWNS[:10], "National"]),
    ],
)
def test_a_firm_that_sounds_like_a_whole_stays_among_its_rivals(firms, days):
    prices = np.random.default_rng(days).normal(1.6, 0.1, (days, 11, 2)).round(3)
    rows = (
        [f"day {day}", firm, *prices[day, at]]
        for day in range(days)
        for at, firm in enumerate(firms.split())
    )
    source = text_of(["day;firm;a;b"], *rows)
    assert not read(source, ReadOptions(pairing="headers")).table.left_out_rows


def test_a_country_with_more_years_is_no_sum_of_its_neighbours():
    years = {"Egypt": 8} | dict.fromkeys(TOWNS[:11], 5)
    places = [(place, 2024 - n) for place, count in years.items() for n in range(count)]
    sales = np.random.default_rng(4).normal(50, 8, (len(places), 2)).round(1)
    rows = ([*place, *own] for place, own in zip(places, sales, strict=True))
    assert not read(text_of(["market;year;a;b"], *rows)).table.left_out_rows


@pytest.mark.parametrize(("second", "count"), [("Country", 24), ("Albania", 25)])
def test_a_pivot_table_names_its_rows_under_the_corner(second, count):
    rows = ([town, *RATES[n]] for n, town in enumerate(TOWNS))
    table = read(text_of(["Year;2019;2020;2021"], [second, ";;"], *rows)).table
    assert table.objects.tolist() == [second, *TOWNS][-count:]
    assert table.attributes == ("2019", "2020", "2021")


def test_a_line_that_introduces_the_next_is_no_object():
    rows = [[town, *RATES[n]] for n, town in enumerate(TOWNS)]
    source = text_of(["town;a;b;c"], *rows[:9], ["of which:;;;"], *rows[9:])
    assert read(source).table.objects.tolist() == TOWNS


@pytest.mark.parametrize(("name", "count"), [("", 24), ("Evenby", 25)])
def test_a_nameless_row_that_numbers_the_columns(name, count):
    rows = ([town, *RATES[n], *RATES[-n]] for n, town in enumerate(TOWNS))
    assert len(read(text_of(["town;a;b;c;d;e;f"], [name, "1;2;3;4;5;6"], *rows)).table) == count


def test_area_codes_run_on_by_one_where_sorted_amounts_do_not():
    codes = with_columns("comuna", lambda n: [1101 + n % 6 + 100 * (n // 6)])
    assert clustered(read(codes).table) == ["a", "b", "c"]
    amounts = with_columns("income", lambda n: [1101 + 17 * n + n * n])
    assert clustered(read(amounts).table) == ["income", "a", "b", "c"]


def rates_by(groups, third_is_mean=True, rows_per_town=3):
    rates = np.random.default_rng(6).normal(50, 8, (len(groups), 2)).round(1)
    if third_is_mean:
        rates[2::3] = (0.48 * rates[::3] + 0.52 * rates[1::3]).round(1)
    rows = ([f"town {n // rows_per_town}", group, *rates[n]] for n, group in enumerate(groups))
    return read(text_of(["town;group;a;b"], *rows), ReadOptions(pairing="headers")).table


@pytest.mark.parametrize("blocks", [24, 4000])
@pytest.mark.parametrize(
    "groups",
    [
        *("Men|Women|Both sexes", "F|M|T", "Male|Female|Both", "Young|Old|All ages"),
        *("SEX_MLE|SEX_FMLE|SEX_BTSX", "MALE|FEMALE|TOTAL"),
    ],
)
def test_rates_for_everyone_are_left_out_by_their_name(groups, blocks):
    table = rates_by(groups.split("|") * blocks)
    assert table.left_out_rows == set(range(2, 3 * blocks, 3))
    note = f"Left out, as a summary of other rows: {blocks:,} rows, such as {groups.split('|')[2]}."
    assert note in [each.text for each in describe(table.plan)]


@pytest.mark.parametrize(
    "groups",
    [
        ["Drug", "Diet", "Both"] * 24,
        ["No nitrogen", "No potash", "All nutrients"] * 24,
        ["Teen", "Adult", "All ages", "Adult", "Adult", "Teen"] * 12,
        ["M", "T", "W", "R", "F"] * 15,
    ],
)
def test_groups_that_only_sound_like_everyone(groups):
    assert not rates_by(groups).left_out_rows


@pytest.mark.parametrize("groups", ["M|F|T", "Men|Women|Both", "Kids|Adults|All ages"])
def test_everyone_needs_parts_and_numbers_that_bear_it_out(groups):
    groups = groups.split("|") * 24
    assert not rates_by(groups, third_is_mean=False).left_out_rows
    assert not rates_by(groups, rows_per_town=1).left_out_rows


def by_sex(header, further, name=lambda n: f"town {n // 3}"):
    """Forty towns' rates for men, women and both. further: a row's later cells, from its rate."""
    rates = np.random.default_rng(8).normal(50, 8, (40, 3)).round(1)
    rates[:, 2] = (0.48 * rates[:, 0] + 0.52 * rates[:, 1]).round(1)
    sexes = ["Men", "Women", "Both sexes"] * 40
    rows = ([name(n), sexes[n], *further(n, rate)] for n, rate in enumerate(rates.flat))
    return read(text_of([f"town;sex;{header}"], *rows), ReadOptions(pairing="headers"))


@pytest.mark.parametrize(
    ("header", "further"),
    [
        ("rate;status", lambda n, rate: [rate, ("final", "estimate", "draft")[n * n % 7 % 3]]),
        (
            "rate;error;cv",
            lambda n, rate: [rate, *((2 - n % 3 // 2) * x + n / 500 for x in (1, 3))],
        ),
        ("rate;b", lambda n, rate: [rate, ""] if n % 3 < 2 else [rate, n]),
        ("rate;b", lambda n, rate: ["", ""] if n < 75 and n % 3 == 0 else [rate, 2 * rate]),
    ],
    ids=["flags", "errors", "a column of wholes alone", "withheld parts"],
)
@pytest.mark.filterwarnings("error")
def test_flags_errors_and_blanks_do_not_hide_a_whole(header, further):
    assert by_sex(header, further).table.left_out_rows == set(range(2, 120, 3))


def test_a_note_names_the_group_where_each_row_has_a_name_of_its_own():
    reading = by_sex("place;a;b", lambda n, x: [f"p{n // 3}", x, 2 * x], lambda n: f"series {n}")
    assert "Left out, as a summary of other rows: 40 rows, such as Both sexes." in reading.notes


def test_a_firm_that_is_always_the_cheapest_is_no_total():
    prices = np.sort(np.random.default_rng(9).normal(1.6, 0.1, (50, 4, 2)), axis=1).round(3)
    firms = "Total", "Shell", "Esso", "Eni"
    litres = np.random.default_rng(9).integers(100, 900, (50, 4)) * [9, 1, 1, 1]
    rows = ([f"day {n}", firms[at], *prices[n, at], litres[n, at]] for n, at in np.ndindex(50, 4))
    source = text_of(["day;firm;a;b;litres"], *rows)
    assert not read(source, ReadOptions(pairing="headers")).table.left_out_rows


@pytest.mark.parametrize(("header", "sold"), [("a;b;c;d", 2), ("a SE;b SE;c SE;d SE", 4)])
def test_a_firm_is_judged_by_the_columns_that_there_are(header, sold):
    prices = np.random.default_rng(13).normal(1.6, 0.1, (50, 4, 4)).round(3).astype(str)
    prices[:, 0, sold:] = ""
    firms = "Total", "Shell", "Esso", "Eni"
    rows = ([f"day {n}", firms[at], *prices[n, at]] for n, at in np.ndindex(50, 4))
    source = text_of([f"day;firm;{header}"], *rows)
    assert not read(source, ReadOptions(pairing="headers")).table.left_out_rows


def test_a_firm_is_compared_with_its_rivals_of_the_same_year():
    prices = np.random.default_rng(10).normal(1.6, 0.1, (24, 7, 2)).round(3)
    firms = [("Total", 2020), *product(("Shell", "Esso", "Eni"), (2019, 2020))]
    rows = (
        [town, firm, year, *prices[n, at] + year - 2019]
        for n, town in enumerate(TOWNS)
        for at, (firm, year) in enumerate(firms)
    )
    source = text_of(["town;firm;year;a;b"], *rows)
    assert not read(source, ReadOptions(pairing="headers")).table.left_out_rows


def test_totals_among_bands_that_recur_and_overlap():
    counts = np.random.default_rng(11).integers(200, 9000, (3, 8, 3))
    rows = []
    for own in counts:
        rows += [[f"{20 + 5 * n}–{24 + 5 * n}", *own[n]] for n in range(8)]
        rows += [["Total", *own.sum(axis=0)], ["25–54", *own[1:7].sum(axis=0)]]
    assert {8, 18, 28} <= read(text_of(["age;a;b;c"], *rows)).table.left_out_rows


def test_a_coincidence_that_a_panel_repeats_is_no_subtotal():
    people = {"Centre": 1250, "North": 2100, "East": 8380, "South": 1890, "West": 6490}
    sales = np.random.default_rng(12).integers(20, 900, (40, 5))
    rows = (
        [f"w{week}", region, count, sales[week, at]]
        for week in range(40)
        for at, (region, count) in enumerate(people.items())
    )
    source = text_of(["week;region;people;sales"], *rows)
    assert not read(source, ReadOptions(pairing="headers")).table.left_out_rows


def test_summaries_with_names_of_their_own_are_called_by_them():
    rows = [[town, ("Red", "Blue")[n % 2], *RATES[n]] for n, town in enumerate(TOWNS)]
    for name, statistic in ("Mean", np.mean), ("Min", np.min), ("Max", np.max):
        rows.append([name, "both", *statistic(RATES, axis=0).round(1)])
    notes = read(text_of(["pupil;team;a;b;c"], *rows)).notes
    assert "Left out, as a summary of other rows: Mean, Min, Max." in notes


def test_a_respondent_may_rank_in_the_order_given():
    orders = np.random.default_rng(7).permuted(np.tile(np.arange(1, 6), (23, 1)), axis=1)
    rows = ([*order, "" if n % 6 else f"Remark {n}"] for n, order in enumerate(orders))
    assert len(read(text_of(["a;b;c;d;e;Comment"], ["1;2;3;4;5;"], *rows)).table) == 24


@pytest.mark.parametrize("rows", [600, 6000, 30_000])
@pytest.mark.parametrize(
    ("cell", "is_count"),
    [
        (lambda row: row % 150 + 1, True),
        (lambda row: row // 12 + 1, True),
        (lambda row: int(1 + row**0.5), False),
    ],
    ids=["in each group", "of the groups", "a slowly rising amount"],
)
def test_a_count_that_repeats_is_known_in_a_table_of_any_length(rows, cell, is_count):
    rates = np.random.default_rng(0).normal(50, 10, (rows, 2)).round(1)
    text = text_of(["a;step;b"], *([a, cell(row), b] for row, (a, b) in enumerate(rates)))
    assert clustered(read(text).table) == (["a", "b"] if is_count else ["a", "step", "b"])


def test_a_heading_without_numbers_is_not_offered_as_a_total():
    rows = []
    for at, town in enumerate(TOWNS):
        state = f"{at // 6 + 1:02}"
        rows += [] if at % 6 else [[f"{state}000", "State", f"State {state}", "", "", ""]]
        rows.append([f"{state}{at % 6 + 1:03}", "Town", town, *RATES[at]])
    reading = read(text_of(["code;sort;name;a;b;c"], *rows))
    assert "whole" not in {note.topic for note in reading.account}


def test_units_and_spans_of_years_under_the_names_of_the_columns():
    top = [
        ",,Maternal deaths,,Teenage births,,Seats,,Schooling",
        'Code,Country,"(per 100,000)",,"(per 1,000)",,(% women),,(years)',
        ",,2017,,2015-2020,,2019,,2015–2019",
    ]
    numbers = [f"{n * 7 % 11},,{n % 5}.5,,{n * 3 % 7}.1,,{n}.2" for n in range(12)]
    rows = (f"L{n},Land {chr(65 + n)},{own}" for n, own in enumerate(numbers))
    table = read(Pasted("\n".join([*top, *rows]))).table
    assert table.attributes[:2] == ("Maternal deaths (per 100,000)", "Teenage births (per 1,000)")
    assert table.objects.tolist() == [f"Land {chr(65 + n)}" for n in range(12)]


def test_a_box_for_one_country_above_the_table_of_them_all():
    box = [
        "Country,Supply,Per head,Renewable",
        ",PJ,GJ,%",
        "Land B,7,1.5,3.1",
        "",
        ",,,See over",
        "",
    ]
    rows = (f"Land {chr(65 + n)},{n * 7 % 11},{n % 5}.5,{n * 3 % 7}.1" for n in range(24))
    reading = read(Pasted("\n".join([*box, ",Supply,Per head,Renewable", *rows])))
    assert len(reading.table.rows_in_use) == 24
    assert reading.table.attributes == ("Supply", "Per head", "Renewable")
    assert any(note.startswith("Not imported, above the table") for note in reading.notes)


@pytest.mark.parametrize(
    ("header", "cells", "role"),
    [
        ("UF", [11, 31, 35, 43] * 6, "categories"),
        ("Kerület", [1, 2, 3, 4, 5, 6] * 4, "categories"),
        ("A004_cor_raca", [1, 2, 4, 4, 3, 5] * 4, "categories"),
        ("Country", [10, 40, 70, 100] * 6, "values"),
        ("District", [*range(310, 790, 20)], "values"),
        ("city", [18, 21, 24, 30] * 6, "values"),
    ],
)
def test_official_codes_of_areas_and_groups_are_no_amounts(header, cells, role):
    rows = (f"{n * 7 % 11}.5,{cell},{n * 5 % 13}.25" for n, cell in enumerate(cells))
    table = read(Pasted("\n".join([f"income,{header},rent", *rows]))).table
    assert table.attribute_columns[1].role == role


def test_a_withheld_figure_with_a_footnote_is_blank():
    rows = (f"Land {chr(65 + n)};{n * 7 % 11};{n * 3 if n % 4 else '…4)'}" for n in range(12))
    table = read(Pasted("\n".join(["Region;Staff;Technicians", *rows]))).table
    assert not table.typos and np.isnan(table.values[:, 1, 0]).tolist() == [True, *[False] * 3] * 3


def test_a_number_in_thousands_is_one_though_another_has_no_comma():
    cameras = ["553", "217", '"1,012"', "1247", "388", "701", "964", "430"]
    rows = (
        f"{town},{count},{n}" for n, (town, count) in enumerate(zip(TOWNS, cameras, strict=False))
    )
    reading = read(Pasted("\n".join(["town,cameras,x", *rows])))
    assert reading.table.values[2, 0, 0] == 1012
    assert any(note.topic == "decimal" and note.doubtful for note in reading.account)


def test_a_minus_may_stand_apart_from_its_number():
    table = read(with_columns("name;net", lambda n: [TOWNS[n], f"-  {n + 1}" if n % 3 else n]))
    assert table.table.values[:3, 0, 0].tolist() == [0, -2, -3]


@pytest.mark.parametrize("secret", [3, 18])
def test_a_letter_for_a_withheld_figure_is_a_blank(secret):
    source = with_columns(
        "name;income", lambda n: [TOWNS[n], "s" if n < secret else 20100 + 37 * n]
    )
    table = read(source).table
    assert not (table.typos or table.categories)
    assert np.isnan(table.values[:, 0, 0]).sum() == secret


def test_years_head_their_columns_though_one_has_no_figures_yet():
    header = ["name;wage;wage;wage;wage"], [";2009;2010;2011;2012"], [";[zł];[zł];[zł];[zł]"]
    table = read(text_of(*header, *([TOWNS[n], *RATES[n], ":"] for n in range(24)))).table
    assert clustered(table) == ["wage 2009", "wage 2010", "wage 2011"]


def test_letter_codes_beside_their_names_are_left_out():
    def cells(n):
        town = TOWNS[n % 20]
        return [town, town[0] + town[3:5].upper(), *RATES[n % 24]]

    table = read(text_of(["town;iso;a;b;c"], *map(cells, range(60)))).table
    assert "iso" in [column.name for column in table.unused]


@pytest.mark.parametrize(
    ("header", "cell", "is_clustered"),
    [
        ("Kommunkod", lambda n: 1440 + n * 37 % 500, False),
        ("AGS", lambda n: f"{114 + n * 97 % 2000:04}", False),
        ("NPM", lambda n: 20410 + n * 37 % 500, False),
        ("NPM", lambda n: n * 37 % 50, True),
        ("DNI", lambda n: n * 37 % 900, True),
        ("NIM", lambda n: 101 + n * 37 % 500, False),
    ],
)
def test_codes_by_their_header_or_their_zeros(header, cell, is_clustered):
    table = read(with_columns(f"name;x;{header}", lambda n: [TOWNS[n], RATES[n, 0], cell(n)])).table
    assert (header in clustered(table)) == is_clustered


def test_sorted_prices_before_names_are_no_ids():
    source = with_columns("price;town", lambda n: [925_000 + 7000 * n * n, TOWNS[n]])
    assert "price" in clustered(read(source).table)


def test_a_code_and_a_short_name_in_one_cell_are_no_number_with_a_unit():
    names = [f"{11010 + 10 * n} {town[0]}{town[3:5]}" for n, town in enumerate(TOWNS)]
    table = read(with_columns("district", lambda n: [names[n]])).table
    assert table.objects.tolist() == names and not table.typos


def test_months_in_turkish_and_indonesian():
    days = ["03 Nisan 2025", "06 Mayıs 2025", "24 Aralık 2024", "17 Agustus 2024"]
    table = read(with_columns("name;listed", lambda n: [TOWNS[n], days[n % 4]])).table
    assert parse_dates(table.unused[0].texts[:4], "dmy").astype("M8[D]").astype(str).tolist() == [
        *("2025-04-03", "2025-05-06", "2024-12-24", "2024-08-17")
    ]


@pytest.mark.parametrize(("ratings", "is_clustered"), [(10, False), (2, True)])
def test_the_time_taken_is_no_answer_among_many_ratings(ratings, is_clustered):
    answers = np.random.default_rng(0).integers(1, 6, (24, ratings))
    header = ["name", "totalseconds", *(f"item {chr(97 + n)}" for n in range(ratings))]
    table = read(text_of(header, *([TOWNS[n], 200 + n * 37 % 500, *answers[n]] for n in range(24))))
    assert ("totalseconds" in clustered(table.table)) == is_clustered


def test_a_decimal_beside_ungrouped_thousands_stays_one_with_a_doubt():
    areas = ["2.084", "316", "2586", "468", "9251", "30528"]
    reading = read(Pasted("\n".join(["name,area", *map("{},{}".format, TOWNS, areas)])))
    assert reading.table.values[0, 0, 0] == 2.084
    assert any(note.topic == "decimal" for note in reading.account)


@pytest.mark.parametrize("name", ["Anne", "Syria", "Year 7"])
def test_a_first_object_whose_figures_look_like_years_is_kept(name):
    rows = (
        [town, *(2400 + 37 * n + day for day in (5, 90, 31, 64))] for n, town in enumerate(TOWNS)
    )
    table = read(text_of(["Name;Mon;Tue;Wed;Thu"], [name, 1950, 2010, 1990, 2005], *rows)).table
    assert objects(table) == [name, *TOWNS]


@pytest.mark.parametrize("shares", [["%25", "%50", "%75"], ["5%", "1%", "10%"]])
def test_shares_head_plain_numbers(shares):
    table = read(text_of(["Firm", *shares], *([TOWNS[n], *RATES[n]] for n in range(5)))).table
    assert clustered(table) == shares


def test_the_lines_above_a_further_table_belong_to_it():
    rows = [["area;a;b;c;d"], *([TOWNS[n], *RATES[n], n * 7 % 5] for n in range(24))]
    titles = [[""], ["Units:", "Persons"], ["Date:", 2011], [""]]
    table = read(text_of(*rows, *titles, *rows)).table
    assert table.objects.tolist() == TOWNS and not table.typos


def test_a_row_that_tells_no_columns_apart_does_not_hide_the_one_above():
    header = (
        [";Young;;;Old;;"],
        [";All;of which;;All;of which;"],
        ["Town;All;Men;Women;All;Men;Women"],
    )
    rows = ([TOWNS[n], *RATES[n], *RATES[-n]] for n in range(24))
    names = clustered(read(text_of(["Rates by town"], *header, *rows)).table)
    parts = "All", "of which Men", "of which Women"
    assert names == [*map(" ".join, product(("Young", "Old"), parts))]


@pytest.mark.parametrize(
    ("above", "header"),
    [
        (["Crop yields;;;2023", ";;;tonnes"], ";2019;2020;2021"),
        (["Class:;7B;Teacher:;Smith", "Term:;Spring"], "Name;Score;Time;Score"),
    ],
)
def test_a_title_two_rows_up_names_no_column(above, header):
    rows = ([TOWNS[n], *RATES[n]] for n in range(24))
    table = read(text_of([above[0]], [above[1]], [header], *rows)).table
    assert clustered(table) == header.split(";")[1:]


def test_a_heading_that_starts_like_its_part_is_kept():
    rows = ([TOWNS[n], n, n + 2, 3 * n, 3 * n + 1] for n in range(12))
    table = read(text_of([";U;;L;"], ["Town;Lower;Upper;Lower;Upper"], *rows)).table
    assert (table.kind, table.attributes) == ("interval", ("U", "L"))


def test_among_intervals_an_s_is_a_typo():
    rows = ([TOWNS[n], "s" if n == 3 else f"[{n}, {n + 2}]"] for n in range(12))
    assert read(text_of(["Town;x"], *rows)).table.typos == {(3, 0): "s"}


def test_numbers_with_a_minus_at_the_end_are_bad_cells_and_no_names():
    table = read(with_columns("name;net", lambda n: [TOWNS[n], f"{n}.5" + "-" * (n % 3 > 0)])).table
    assert table.attributes[0] == "net" and table.typos[1, 0] == "1.5-"
