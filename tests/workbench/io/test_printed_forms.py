"""Forms from print and from grade books, each beside the ordinary sheet that resembles it."""

import numpy as np
import pytest

from fuzzy_algorithms.errors import InputError
from fuzzy_workbench.io.reading import Pasted, read
from fuzzy_workbench.io.reading.guessing.given import Earlier
from fuzzy_workbench.io.reading.reader import read_new_rows
from town_tables import RATES, SHUFFLED, TOWNS, clustered, objects, text_of, with_columns

NOTES = [f"Note {n}: the figures for this year are not yet final." for n in range(14)]


def named(names):
    return text_of(["town;a;b;c"], *([name, *RATES[n]] for n, name in enumerate(names)))


@pytest.mark.parametrize(
    "dots", [" ........", "....", " . . . . .", "………", "     ......", " .... ...."]
)
def test_dots_that_lead_to_the_numbers_are_no_part_of_a_name(dots):
    names = [*(town + dots for town in TOWNS[:22]), "Massachusetts ..", "Louis Co. ....."]
    reading = read(named(names))
    assert objects(reading.table) == [*TOWNS[:22], "Massachusetts", "Louis Co."]
    assert reading.notes == ("In town, the dots after the words were dropped.",)


@pytest.mark.parametrize(
    "names", [[*TOWNS[:23], "And so on...."], [f"{town} and..." for town in TOWNS]]
)
def test_dots_that_lead_nowhere_stay(names):
    assert objects(read(named(names)).table) == names


def test_leader_dots_hold_for_new_rows_but_not_for_a_file_that_lost_them():
    table = read(named([f"{town}......" for town in TOWNS])).table
    assert objects(read_new_rows(table, named(["Iowa..", "Ohio"])).table) == ["Iowa", "Ohio"]
    assert read(named(TOWNS), earlier=Earlier.of(table)).notes == ()


def test_thousands_in_a_table_with_spaces_are_not_split_at_their_commas():
    rows = [f"{town} {n + 3},947,910.50 {n + 1},293,100.25" for n, town in enumerate(TOWNS[:8])]
    with pytest.raises(InputError, match="more cells"):
        read(Pasted("\n".join(["town a b", *rows, "", *NOTES])))


def test_a_short_table_of_hundreds_above_many_notes():
    rows = [f"{town},{80 + n * n},{120 + 31 * n},{55 - 3 * n}" for n, town in enumerate(TOWNS[:8])]
    table = read(Pasted("\n".join(["town,a,b,c", *rows, "", *NOTES]))).table
    assert objects(table) == TOWNS[:8] and table.values[1, :, 0].tolist() == [81, 151, 52]


@pytest.mark.parametrize(
    "header",
    [
        *("Zip Code (5-digit)", "Product code (SKU)", "Item Code (FBS)"),
        *("Region code (2021)", "County code (fips)", "DISTRICT CODE (LGD)"),
        *("Zip code (U.S.)", "Industry code (NAICS 2017-2022)", "State code (fips)"),
    ],
)
def test_a_code_may_name_its_system(header):
    source = with_columns(f"town;{header}", lambda n: [TOWNS[n], 2511 + 37 * SHUFFLED[n]])
    assert clustered(read(source).table) == ["a", "b", "c"]


@pytest.mark.parametrize(
    "header",
    [
        *("Dead code (%)", "Time to code (weeks)", "New code (LOC)", "Clean code (out of 100)"),
        *("Sales by zip code (USD)", "Cost to code (USD)", "Lines of code (NCLOC)"),
    ],
)
def test_code_may_be_measured(header):
    source = with_columns(f"town;{header}", lambda n: [TOWNS[n], 11 + 3 * SHUFFLED[n]])
    assert clustered(read(source).table) == [header, "a", "b", "c"]


@pytest.mark.parametrize(
    "first", ["Maximum (°C);81.2;92.4;83.1", "Maximum;81;92;41", "Possible;91;97;40"]
)
def test_a_first_row_that_only_sounds_like_full_marks(first):
    rows = ([town, *RATES[n]] for n, town in enumerate(TOWNS))
    assert not read(text_of(["name;a;b;c"], [first], *rows)).table.left_out_rows


def test_a_header_of_numbers_over_periods_in_words():
    months = ["Jan", "Feb", "Mar", "Apr", "May", "Jun"]
    rows = ([month, *RATES[n]] for n, month in enumerate(months))
    table = read(text_of(["Period;101;205;150"], *rows)).table
    assert table.attributes == ("101", "205", "150") and table.objects.tolist() == months


def test_short_answers_to_an_open_question_are_no_categories():
    films = [*TOWNS, *TOWNS[:12]]
    rows = ([f"r{n}", film, *RATES[n % 24]] for n, film in enumerate(films))
    reading = read(text_of(["id;Which film do you like best?;a;b;c"], *rows))
    assert reading.table.attributes == ("a", "b", "c")
    assert any("Which film" in note for note in reading.notes)


@pytest.mark.parametrize("mark", [" ", ".", "_"])
def test_timers_that_went_through_r_or_spss(mark):
    timers = "Q5_First Click;Q5_Last Click;Q5_Page Submit;Q5_Click Count;Duration (in seconds)"
    header = timers.replace(" ", mark)
    header = header if mark == " " else header.replace("(", mark).replace(")", mark)
    source = with_columns(header, lambda n: [SHUFFLED[n] * step + 0.5 for step in range(1, 6)])
    assert clustered(read(source).table) == ["a", "b", "c"]


def test_a_web_site_measures_clicks():
    header = "revenue_first_click;revenue_last_click;click_count;duration_in_seconds;progress"
    source = with_columns(header, lambda n: [SHUFFLED[n] * step + 0.5 for step in range(1, 6)])
    assert clustered(read(source).table) == [*header.split(";"), "a", "b", "c"]


def test_many_lengths_of_time_are_no_open_answers():
    times = [f"{5 * n} minutes" for n in range(1, 12)] + [f"{n} hours" for n in range(2, 13)]
    rows = ([f"r{n}", time, *RATES[n % 24]] for n, time in enumerate(times + times[:10]))
    assert "How long?" in clustered(read(text_of(["id;How long?;a;b;c"], *rows)).table)


def test_month_and_day_in_two_letters():
    source = with_columns("YEAR;MM;DD", lambda n: [2020, 1 + n % 3, 1 + SHUFFLED[n] % 17])
    assert clustered(read(source).table) == ["a", "b", "c"]


def test_grades_out_of_four():
    grades = np.random.default_rng(2).uniform(2, 4, 24).round(2)
    table = read(with_columns("town;GPA", lambda n: [TOWNS[n], f"{grades[n]} / 4"])).table
    assert table.values[:, 0, 0].tolist() == grades.tolist()


@pytest.mark.parametrize("first", ["Data", "Time"])
def test_a_word_for_dates_may_name_an_object(first):
    names = [first, *TOWNS[1:]]
    source = text_of(*([name, *RATES[n]] for n, name in enumerate(names)))
    assert objects(read(source).table) == names


def test_a_total_that_misses_the_last_rows_is_not_blamed_on_them():
    rows = ([town, *RATES[n]] for n, town in enumerate(TOWNS))
    reading = read(text_of(["town;a;b;c"], *rows, ["Total", *RATES[:21].sum(axis=0).round(1)]))
    assert objects(reading.table) == TOWNS
    assert reading.notes[0] == (
        "The objects add up to more than Total. It may miss these, or they may be subtotals: "
        "Yewley, Yewton, Yewwick."
    )
