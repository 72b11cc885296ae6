"""Statistics offices print wholes among their parts. The tables here are built from their parts."""

import numpy as np
import pytest

from fuzzy_workbench.io.reading import Pasted, read

TREES = "Ash Beech Cedar Elm Fir Larch Maple Oak Pine Rowan Teak Yew".split()  # noqa: SIM905


def table_of(lines):
    return read(Pasted("\n".join(lines))).table


def in_use(table):
    return table.objects[table.rows_in_use].tolist()


def line(*cells):
    return ";".join(str(cell) for each in cells for cell in np.ravel(each))


def regions(seed, error=0.0):
    """Six regions' towns, and each region's figures: the towns' sums to within `error`."""
    random = np.random.default_rng(seed)
    towns = [random.lognormal(6, 1, (random.integers(4, 9), 3)).astype(int) for _ in range(6)]
    sums = [(each.sum(axis=0) * random.uniform(1 - error, 1 + error, 3)).round() for each in towns]
    return towns, np.array(sums, int)


MARKS = {
    "codes": lambda r, t: f"{r + 1}{t + 1:03};Place {TREES[r]} {TREES[t]}",
    "capitals": lambda r, t: f";{TREES[r].upper()}" if t < 0 else f";{TREES[r]} {TREES[t]}",
    "a word": lambda r, t: f";{TREES[r]} shire" if t < 0 else f";{TREES[r]}-{TREES[t]}",
}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("is_above", [True, False])
@pytest.mark.parametrize("mark", MARKS.values(), ids=MARKS)
def test_marked_estimates_need_not_add_up_exactly(mark, is_above, seed):
    towns, sums = regions(seed, error=0.009)
    lines, names = ["code;place;a;b;c", line(";Everywhere", sums.sum(axis=0))], []
    for region, own in enumerate(towns):
        rows = [line(mark(region, at), numbers) for at, numbers in enumerate(own)]
        rows.insert(0 if is_above else len(rows), line(mark(region, -1), sums[region]))
        lines += rows
        names += [mark(region, at).split(";")[1] for at in range(len(own))]
    assert in_use(table_of(lines)) == names


def test_a_tiny_town_at_the_end_of_a_region_does_not_spoil_the_next_sum():
    towns, _ = regions(0)
    towns = [np.vstack([[[3, 2, 1]], 100 * each, [[1, 2, 3]]]) for each in towns]
    lines = ["place;a;b;c"]
    for region, own in enumerate(towns):
        lines.append(line(TREES[region], own.sum(axis=0)))
        lines += [line(f"{TREES[region]}{TREES[at]}", numbers) for at, numbers in enumerate(own)]
    table = table_of(lines)
    assert table.objects[sorted(table.left_out_rows)].tolist() == TREES[:6]


@pytest.mark.parametrize("seed", range(20))
def test_marks_alone_make_no_subtotal(seed):
    random = np.random.default_rng(seed)
    count = random.integers(12, 80)
    kinds = random.choice(["farm", "mill", "mine", "shop"], count, p=[0.1, 0.2, 0.2, 0.5])
    sizes = (random.lognormal(5, 1.5, (count, 1)) * random.uniform(0.9, 1.1, (count, 6))).round()
    rows = (line(f"Firm {at}", kinds[at], sizes[at].astype(int)) for at in range(count))
    assert not table_of(["firm;sort;a;b;c;d;e;f", *rows]).left_out_rows


def test_a_group_that_sums_the_others_is_left_out_in_each_year():
    people = np.random.default_rng(1).integers(10_000, 900_000, (5, 4, 2))
    places = {"The realm": people.sum(axis=0)} | dict(zip(TREES, people, strict=False))
    rows = [line(name, 2001 + at, own[at]) for name, own in places.items() for at in range(4)]
    assert table_of(["place;year;men;women", *rows]).left_out_rows == {0, 1, 2, 3}


def test_an_island_with_half_of_the_birds_is_no_sum_of_the_others():
    birds = np.random.default_rng(0).normal([40, 17, 200, 4000], [2, 1, 9, 200], (100, 4)).round(1)
    islands = ["Ash"] * 50 + ["Elm"] * 30 + ["Oak"] * 20
    rows = map(line, islands * 2, np.vstack([birds, birds[::-1]]))
    assert not table_of(["island;bill;depth;wing;mass", *rows]).left_out_rows


def rates(names):
    numbers = np.random.default_rng(2).uniform(5, 20, (len(names), 3)).round(1)
    return [line(name, own) for name, own in zip(names, numbers, strict=True)]


@pytest.mark.parametrize("whole", ["CANADA", "Province of Ash", "Polska"])
def test_the_only_nation_or_province_closes_its_parts(whole):
    mean = f"{whole};12.1;12.6;11.9"
    assert in_use(table_of(["place;a;b;c", mean, *rates(TREES)])) == TREES
    assert in_use(table_of(["place;a;b;c", *rates(TREES), mean])) == TREES


def test_the_mainland_is_a_whole_too():
    wholes = ["Spain without its islands;12.3;12.5;12", "Spain;12.1;12.6;11.9"]
    lines = ["place;a;b;c", *rates(TREES[:9]), wholes[0], *rates(TREES[9:]), wholes[1]]
    assert in_use(table_of(lines)) == TREES


def test_a_nation_among_nations_stays():
    names = ["Canada", *TREES, "Kenya"]
    assert in_use(table_of(["place;a;b;c", *rates(names)])) == names


def test_towns_and_clubs_may_be_called_as_nations_and_continents_are():
    names = [*TREES[:6], "Colombia", "Nova America", "America Dourada", "Asia Park", "Nacional"]
    assert in_use(table_of(["region;a;b;c", *rates([*names, *TREES[6:]])])) == [*names, *TREES[6:]]


def test_rates_with_others_indented_under_them_are_wholes():
    names = [f"  {name}" for name in TREES]
    names[3:3] = ["  Both islands", "    East island", "    West island"]
    table = table_of(["place;a;b;c", *rates(names)])
    assert table.objects[sorted(table.left_out_rows)].tolist() == ["Both islands"]


def test_groups_that_close_a_list_of_countries():
    countries = [
        *TREES,
        *(f"New {name}" for name in TREES),
        "South Africa",
        "Micronesia, States of",
    ]
    groups = "Africa (Region)|Asia and Pacific|The Antipodes|Central America|Western Europe"
    groups += "|Western Hemisphere|ASEAN-5|Advanced economies|Euro area|Low income|World"
    table = table_of(["place;a;b;c", *rates([*countries, *groups.split("|")])])
    assert in_use(table) == countries


def test_all_causes_outweigh_those_that_are_listed():
    assert in_use(table_of(["cause;a;b;c", "All causes;400;420;390", *rates(TREES)])) == TREES


def test_a_total_does_not_make_numbered_regions_amounts():
    rows = [
        f"{name};{at % 3 + 1};{at * 37 % 11 + 100};{at * 13 % 7 + 50}"
        for at, name in enumerate(TREES)
    ]
    tables = (table_of(["tree;region;a;b", *rows, *end]) for end in ([], ["Total;24;1255;636"]))
    for table in tables:
        assert table.attribute_columns[0].role == "categories" and in_use(table) == TREES


ANSWERS = [
    f"2024-03-{n + 1:02} 10:{n + 10};{'ab'[n % 2]};x;y;z;{n % 5 + 1};{n % 3}" for n in range(14)
]


@pytest.mark.parametrize("is_dated", [True, False])
def test_means_typed_below_a_survey(is_dated):
    lines = ["when;team;p;q;r;one;two", *ANSWERS, ";;;;;2.857;0.929", ";;;;;1.4;0.8"]
    table = table_of(lines if is_dated else [each.split(";", 1)[1] for each in lines])
    assert len(table.rows_in_use) == 14


def test_answers_typed_in_by_hand_have_no_date_and_count():
    lines = ["when;team;p;q;r;one;two", *ANSWERS, ";a;x;y;z;4;2", ";b;x;y;z;1;0"]
    assert len(table_of(lines).rows_in_use) == 16


def test_a_name_written_once_holds_for_its_block():
    rows = [
        line("" if at else name, sex, 7 * row + at, 31 % (row + 2))
        for row, name in enumerate(TREES[:5])
        for at, sex in enumerate(["men", "women", "children"])
    ]
    reading = read(Pasted("\n".join(["place;who;a;b", *rows])))
    table, expected = reading.table, np.repeat(TREES[:5], 3).tolist()
    words = table.labels if table.label_column.name == "place" else table.category_words(0)
    assert words.tolist() == expected
    assert "In place, a blank repeats the cell above it." in reading.notes


@pytest.mark.parametrize(
    "below",
    [
        [";2021;2021;2020;2019"],
        ["place;0.2;0.3;;0.5"],
    ],
)
def test_a_row_that_belongs_to_the_header(below):
    rows = [f"{each};{at % 4}.5" for at, each in enumerate(rates(TREES))]
    assert in_use(table_of(["place;a;b;c;d", *below, *rows])) == TREES


def test_facts_about_each_series_are_no_years():
    facts = ["Unit;kg;kg;t", "Frequency;A;A;A", "Count;12;12;12", "Released;soon;soon;late"]
    years = [str(year) for year in range(2001, 2013)]
    assert in_use(table_of(["Year;a;b;c", *facts, *rates(years)])) == years


def test_a_second_table_may_follow_without_a_gap():
    lines = ["place;a;b;c", *rates(TREES), "place;2021;2022;2023", *rates(TREES)]
    assert in_use(table_of(lines)) == TREES


def test_a_whole_shows_in_the_one_column_that_adds_up():
    random = np.random.default_rng(3)
    sales, prices = random.integers(200, 9000, 12), random.integers(90_000, 300_000, (12, 2))
    rows = map(line, TREES, sales, prices)
    whole = line("Woodland", sales.sum(), prices.mean(axis=0).round())
    assert in_use(table_of(["place;sales;median;mean", whole, *rows])) == TREES


def test_a_total_of_rates_opens_each_block():
    table = table_of(["level;a;b;c", *rates(["Toplam - Total", *TREES[:4]] * 3)])
    assert table.left_out_rows == {0, 5, 10}


def test_postal_services_are_no_postcode():
    rows = (f"{name};{at**3 + 200};{at % 5}.5;{at % 7}.5" for at, name in enumerate(TREES))
    assert not table_of(["place;Transport and postal;b;c", *rows]).left_out_attributes
