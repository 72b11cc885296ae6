"""Ordinary tables that look like something else, and must be read as they stand."""

import numpy as np
import pytest
import xlsxwriter

from fuzzy_algorithms.data.ordered_answers import order_of
from fuzzy_workbench.io.reading import Earlier, Pasted, ReadOptions, read, read_new_rows

PEOPLE = ["Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida", "Jo"]


def table_of(lines):
    return read(Pasted("\n".join(lines))).table


def measured(header, starts, count=3):
    """A row for each of `starts`, with unrelated measurements after it."""
    random = np.random.default_rng(0)
    rows = (";".join([s, *(f"{x:.1f}" for x in random.uniform(10, 90, count))]) for s in starts)
    return [";".join([header, *"abc"[:count]]), *rows]


def used(lines):
    return len(table_of(lines).rows_in_use)


def column(table, header):
    return next(own for own in table.plan.columns if own.header == header)


@pytest.mark.parametrize(
    "header, names",
    [
        ("Country", "AUS,BRA,CAN,CHN,DEU,FRA,GBR,IND,JPN,MEX,USA"),
        ("Country", "AT,BE,BG,CZ,DE,DK,ES,FI,FR,IT,UK"),
        ("Country", "Egypt,Algeria,Bahrain,Iraq,Jordan,Kuwait,Lebanon,Libya,Oman,Qatar,Tunisia"),
        (
            "Land",
            "Deutschland,Frankreich,Italien,Spanien,Polen,Belgien,Malta,Schweden,Irland,Ungarn",
        ),
        ("Страна", "Россия,США,Китай,Германия,Франция,Япония,Индия,Бразилия,Италия,Канада"),
        ("Kraj", "Polska,Niemcy,Francja,Włochy,Hiszpania,Czechy,Węgry,Litwa,Łotwa,Szwecja"),
        ("Area", "Kent,Essex,York,Devon,Avon,Fife,London,Surrey,Dorset,Wales,Scotland"),
        ("Food", "Beef,Chicken,Duck,Goose,Ham,Lamb,Pork,Rabbit,Salmon,Tuna,Turkey"),
        ("Place", "Riyadh,Makkah,Madinah,Qassim,Asir,Tabuk,Hail,Jazan,Najran,Eastern Province"),
    ],
)
def test_a_nation_or_province_at_either_end_is_an_object(header, names):
    assert used(measured(header, names.split(","))) == names.count(",") + 1


@pytest.mark.parametrize(
    "header, starts",
    [
        (
            "id;births;sex",
            [f"P{n};{n % 4 if s == 'F' else ''};{s}" for n, s in enumerate("FMMFMFMMFFMMFMFMMF")],
        ),
        (
            "id;dose;arm",
            [f"P{n};{10 * (n % 3 + 1)};treated" if n < 8 else f"P{n};;control" for n in range(18)],
        ),
        (
            "id;brand;smoker",
            [
                f"P{n};{['Camel', 'Kent'][n % 2]};yes" if s == "y" else f"P{n};;no"
                for n, s in enumerate("ynnynnnynynnnnynnn")
            ],
        ),
    ],
)
def test_a_question_put_only_to_one_group_is_not_filled_down(header, starts):
    table = table_of(measured(header, starts, 2))
    assert not table.plan.region.filled_down


@pytest.mark.parametrize(
    "header, starts, gap",
    [
        ("Treatment", ["Treatment"] * 6 + ["Control"] * 6, None),
        ("Patient", ["Patient"] * 6 + ["Control"] * 6, None),
        ("Treatment", ["Control"] * 6 + ["Treatment"] * 6, 7),
        ("Sample", ["Blank"] * 2 + ["Standard"] * 3 + ["Sample"] * 7, 6),
    ],
)
def test_a_group_may_be_called_as_its_column_is(header, starts, gap):
    lines = measured(header, starts)
    if gap:
        lines.insert(gap, "")
    assert used(lines) == 12


def test_answers_typed_in_from_paper_are_imported():
    answers = [";".join(map(str, row)) for row in np.random.default_rng(0).integers(1, 6, (45, 3))]
    online = [
        f"{n + 1};2024-03-01 10:{n:02};2024-03-01 11:{n:02};anonymous;;{answers[n]}"
        for n in range(30)
    ]
    paper = [f";;;;;{own}" for own in answers[30:]]
    assert used(["ID;Start time;Completion time;Email;Name;q1;q2;q3", *online, *paper]) == 45


def test_the_last_respondent_may_skip_sex_and_town():
    answers = np.random.default_rng(0).integers(1, 6, (30, 3))
    rows = [
        f"{a};{b};{c};{['male', 'female'][n % 2]};{['Leeds', 'York', 'Hull'][n % 3]}"
        for n, (a, b, c) in enumerate(answers)
    ]
    assert used(["q1;q2;q3;sex;town", *rows, "3;4;2;;"]) == 31


def test_specimens_of_unknown_species_may_come_last():
    species = ["setosa", "versicolor", "virginica"] * 50 + [""] * 5
    assert used(measured("species", species)) == 155


def book(path, **sheets):
    with xlsxwriter.Workbook(path) as file:
        for name, rows in sheets.items():
            sheet = file.add_worksheet(name)
            for at, row in enumerate(rows):
                sheet.write_row(at, 0, row)
    return read(path)


def numbers(count, width):
    values = np.random.default_rng(0).uniform(1, 9, (count, width)).round(2).tolist()
    return [["name", *"abcdefgh"[:width]], *([f"o{n}", *row] for n, row in enumerate(values))]


def test_a_long_look_up_list_of_words_is_not_the_table(tmp_path):
    codes = [["country", "iso2", "iso3", "region", "income"]]
    codes += [
        [f"Land {a}{b}", a + b, a + b + "X", "Europe", "high"]
        for a in "ABCDEFGHIJKLMNO"
        for b in "ABCDEFGHIJKLMNO"
    ]
    assert book(tmp_path / "a.xlsx", Data=numbers(20, 3), Countries=codes).plan.sheet == "Data"


def test_longer_working_is_not_the_table(tmp_path):
    assert (
        book(tmp_path / "a.xlsx", Data=numbers(8, 3), Iterations=numbers(60, 7)).plan.sheet
        == "Data"
    )


def test_a_first_sheet_called_index_or_summary_may_be_the_table(tmp_path):
    weights = [["criterion", "weight"], *([name, 0.25] for name in "abcd")]
    assert book(tmp_path / "a.xlsx", Index=numbers(20, 4), Weights=weights).plan.sheet == "Index"


@pytest.mark.parametrize(
    "header, names",
    [
        ("Party", "Labour,National,Green,ACT,NZ First,Maori,TOP,Conservative,Legalise,Outdoors"),
        ("Club", "Benfica,Porto,Sporting,Braga,Nacional,Boavista,Estoril,Arouca,Rio Ave,Famalicão"),
        (
            "Fund",
            "Gold,US,Europe,Asia Pacific,Fixed income,Oil,Cash,Property,Tech,Health,Small cap",
        ),
        ("Región", "Sonora,Chiapas,Colima,Durango,Hidalgo,Jalisco,México,Morelos,Oaxaca,Puebla"),
        (
            "Region",
            "Kent,Essex,York,Devon,Avon,Fife,London,Surrey,Dorset,Wales,Scotland,Northern Ireland",
        ),
    ],
)
def test_a_name_alone_makes_no_whole(header, names):
    assert used(measured(header, names.split(","))) == names.count(",") + 1


@pytest.mark.parametrize(
    "scale",
    [
        "peu satisfait,assez satisfait,satisfait,très satisfait",
        "mauvais,assez bon,bon,très bon",
        "Passable,Assez bien,Bien,Très bien",
        "Very unstable,Unstable,Stable,Very stable",
        "None,Mild,Moderate,Severe",
    ],
)
def test_an_adverb_may_also_be_a_word(scale):
    steps = scale.split(",")
    assert [step for step in order_of(sorted(steps)) or () if step in steps] == steps


def test_lettered_answers_with_not_applicable_do_not_crash():
    answers = ["a) Never", "b) Sometimes", "c) Always", "d) Not applicable"] * 4
    assert used(measured("How often?", answers)) == 16


BLOCKS = ["region;type;x;y"] + [
    f"{'' if n % 3 else ['North', 'South', 'East'][n // 3]};"
    f"{['urban', 'rural', 'mixed'][n % 3]};{10 + n * 7};{90 - n * n}"
    for n in range(9)
]


def test_mean_and_sd_under_blocks_are_left_out():
    assert used([*BLOCKS, ";Mean;38;67.3", ";SD;19.2;22.8"]) == 9


def test_new_rows_are_filled_down_as_the_table_was():
    new = read_new_rows(table_of(BLOCKS), Pasted("\n".join(BLOCKS[:4]))).table
    assert [new.category_words(at).tolist() for at in new.categories] == [["North"] * 3]


@pytest.mark.parametrize(
    "starts, width",
    [
        (["Ann", "Bob", "Charlotte", "Dina", "Eddy", "Henrietta", "Ida", "Joe"], 9),
        (["setosa"] * 8 + ["versicolor"] * 4 + ["setosa"] * 4, 10),
    ],
)
def test_names_set_flush_right_are_no_indents(starts, width):
    assert used(measured("Name", [name.rjust(width) for name in starts])) == len(starts)


@pytest.mark.parametrize("header", ["bathrooms", "How many cars?", "¿Cuántas veces?"])
def test_a_count_of_one_or_two_is_a_measurement(header):
    starts = [f"{n % 3 % 2 + 1}" for n in range(30)]
    assert column(table_of(measured(header, starts)), header).role == "values"


def test_a_rating_on_which_all_chose_1_or_2_is_a_measurement():
    answers = np.random.default_rng(0).integers(1, [6, 6, 6, 6, 3], (25, 5))
    table = table_of(["q1;q2;q3;q4;q5", *(";".join(map(str, row)) for row in answers)])
    assert column(table, "q5").role == "values"


def test_a_named_row_of_figures_near_2000_is_an_object():
    calories = np.random.default_rng(0).integers(1400, 3000, (9, 4))
    rows = [";".join([name, *map(str, row)]) for name, row in zip(PEOPLE, calories, strict=True)]
    assert used(["Name;Mon;Tue;Wed;Thu", "Ann;2000;1950;2050;1900", *rows]) == 10


def test_the_largest_school_may_be_all_saints():
    others = (f"{name};{140 + 20 * at};{9 + at}" for at, name in enumerate(PEOPLE[:6]))
    assert used(["School;pupils;staff", "All Saints;1200;80", *others]) == 7


def test_signal_to_noise_is_a_measurement():
    starts = [f"HD{37 * n};{20 + n * n * 7 % 380}" for n in range(19)]
    assert not column(table_of(measured("star;S/N", starts)), "S/N").left_out


def test_a_first_row_in_capitals_is_kept_with_a_doubt():
    names = ["NORTHLAND", *PEOPLE, "Kim"]
    reading = read(Pasted("\n".join(measured("place", names))))
    assert not reading.table.left_out_rows
    assert [note.doubtful for note in reading.account if "NORTHLAND" in note.text] == [True]


def test_answers_in_sentences_name_nobody():
    said = [f"It was what {name} had told me. I liked it" + "!" * len(name) for name in PEOPLE]
    assert column(table_of(measured("Q1", said)), "Q1").role != "names"


@pytest.mark.parametrize("question", ["friends", "friends; all of them"])
def test_semicolons_between_ticked_options_separate_no_cells(question):
    rows = [
        f"{name},{20 + at},{';'.join(PEOPLE[: at % 4 + 2])},{at % 3}"
        for at, name in enumerate(PEOPLE)
    ]
    assert table_of([f"name,age,{question},pets", *rows]).plan.separator == "comma"


def test_low_and_high_that_often_cross_are_no_bounds():
    scores = np.random.default_rng(0).normal([3, 4, 3, 4], 1, (60, 4)).round(2)
    rows = (";".join(map(str, row)) for row in scores)
    assert table_of(["joy_low;joy_high;fear_low;fear_high", *rows]).kind == "crisp"


def test_an_age_band_among_words_makes_no_interval_table():
    bands, music = ["19-22", "23-30", "31-40", "41+"], ["rock", "pop", "folk"]
    table = table_of(["age;music", *(f"{bands[n % 4]};{music[n % 3]}" for n in range(30))])
    assert table.kind == "crisp" and column(table, "age").words == tuple(bands)


def test_a_place_in_brackets_among_words_makes_no_interval_table():
    words = (";".join(PEOPLE[n * at % 4] for at in (1, 2, 3, 5)) for n in range(30))
    rows = (f"{own};[-3.3{n}, 29.3{n}]" for n, own in enumerate(words))
    assert table_of(["p;q;r;s;place", *rows]).kind == "crisp"


def test_a_year_is_no_sum_of_the_next_year_and_some_blanks():
    levels = np.random.default_rng(0).lognormal(6, 1.5, (12, 4)).round()
    years = [
        f"{name}{at};{year};"
        + ";".join(f"{x + year % 2:g}" if year < 2017 else "" for x in own)
        + ";7"
        for at, own in enumerate(levels)
        for name, year in zip(PEOPLE, range(2015, 2019), strict=False)
    ]
    assert not table_of(["name;year;a;b;c;d;e", *years]).left_out_rows


@pytest.mark.parametrize("sign, name", [(";", "semicolon"), ("\t", "tab")])
def test_decimal_commas_in_ragged_rows_separate_no_cells(sign, name):
    rows = [[f"x{n}", "1,5", f"{n},5", *"34"[: n % 3]] for n in range(12)]
    table = table_of(map(sign.join, [["name", "a, cm", "b, cm", "c", "d"], *rows]))
    assert table.plan.separator == name


@pytest.mark.parametrize("acidity", [["5-6", "6-7", "7-8"], ["5-7", "6-7", "6-8"]])
def test_ranges_that_repeat_are_intervals(acidity):
    warmth = ["20-22", "22-26", "26-28"]
    rows = (f"fish{n};{acidity[n % 3]};{warmth[n // 10]}" for n in range(30))
    assert table_of(["name;pH;warmth", *rows]).kind == "interval"


def test_min_and_max_with_several_slips_are_bounds():
    rows = (f"{n};{n + 2.5};{n * n};{n * n + (-1.5 if n < 5 else 1.5)}" for n in range(12))
    assert table_of(["a_min;a_max;b_min;b_max", *rows]).kind == "interval"


def test_a_narrow_table_comes_before_a_long_list_of_words(tmp_path):
    codes = [["code", "name", "region", "sort"], *([f"c{n}", *PEOPLE[:3]] for n in range(200))]
    assert book(tmp_path / "a.xlsx", Points=numbers(20, 2), Codes=codes).plan.sheet == "Points"


def test_a_stray_value_on_a_later_sheet_does_not_stop_the_first(tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "a.xlsx") as file:
        first, later = file.add_worksheet(), file.add_worksheet()
        for at, row in enumerate(numbers(8, 3)):
            first.write_row(at, 0, row)
        later.write("A1", 1)
        later.write("XFD1000000", 1)
    assert len(read(path).table) == 8


@pytest.mark.parametrize(
    "header, values",
    [
        ("Anxiety state", [n * 3 % 5 + 1 for n in range(30)]),
        ("Digestive tract", [n * n * 7 % 380 + 20 for n in range(30)]),
        ("age", [*range(6, 16), 17] * 2),
    ],
)
def test_measurements_that_look_like_codes(header, values):
    own = column(table_of(measured(header, list(map(str, values)))), header)
    assert own.role == "values" and not own.left_out


def test_a_note_on_every_sixth_row_is_not_filled_down():
    starts = [f"{'' if n % 6 else 'checked'};{'MF'[n % 2]}" for n in range(12)]
    assert not table_of(measured("status;sex", starts)).plan.region.filled_down


def reloaded(before, after):
    return read(Pasted("\n".join(after)), earlier=Earlier.of(table_of(before))).table


def test_blocks_stay_filled_down_when_one_gains_a_row():
    assert reloaded(BLOCKS, [*BLOCKS, ";coastal;5;7"]).plan.region.filled_down == (0,)


def test_numbered_categories_can_be_read_as_amounts_after_a_reload():
    lines = measured("region", [f"{n % 3 + 1}" for n in range(30)])
    before = table_of(lines)
    after = read(
        Pasted("\n".join(lines)), ReadOptions(keep=("region",)), earlier=Earlier.of(before)
    )
    assert [column(each, "region").role for each in (before, after.table)] == [
        "categories",
        "values",
    ]


def ticks(tick):
    cells = ([tick if n >> at & 1 else "" for at in range(4)] for n in range(1, 16))
    return ["site;a;b;c;d", *(";".join([f"s{n}", *row]) for n, row in enumerate(cells))]


def test_blanks_are_zero_no_longer_when_ticks_become_measurements():
    assert np.isnan(reloaded(ticks("1"), ticks("2.5")).values).sum() == 28


def test_ticks_are_read_alike_with_their_roles_given():
    first = read(text := Pasted("\n".join(ticks("1"))))
    assert np.array_equal(read(text, first.options).table.values, first.table.values)


def test_most_is_above_very_and_invaluable_denies_nothing():
    steps = ("Important", "Very important", "Most important")
    assert order_of(sorted(steps))[-3:] == steps
    assert order_of(["valuable", "very valuable", "invaluable"]) is None
