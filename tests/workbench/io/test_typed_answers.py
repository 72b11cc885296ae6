"""Numbers as people type them into a form: some as ranges, some with their unit."""

import numpy as np
import pytest

from fuzzy_algorithms.methods.method_catalogue import default_method
from fuzzy_workbench.io.reading import Earlier, Pasted, ReadOptions, read

SLEEP = ["7", "8", "6-7", "5", "9", "7 to 8", "6", "8", "4,5–5", "7", "10", "6"]
MIDDLES = [7, 8, 6.5, 5, 9, 7.5, 6, 8, 4.75, 7, 10, 6]


def survey(answers, header="sleep"):
    rows = (f"p{n}\t{answer}\t{n * 7 % 11}" for n, answer in enumerate(answers))
    return Pasted("\n".join([f"name\t{header}\tscore", *rows]))


def first_column(reading):
    return reading.table.values[:, 0].squeeze().tolist()


def test_a_few_ranges_among_numbers_are_their_midpoints():
    reading = read(survey(SLEEP))
    assert (reading.table.kind, first_column(reading)) == ("crisp", MIDDLES)
    assert len(default_method(reading.table)(reading.table).table) == 12


@pytest.mark.parametrize("keeps_the_plan", [False, True])
def test_the_note_offers_them_as_intervals(keeps_the_plan):
    reading = read(survey(SLEEP))
    [(offer,)] = (note.remedies for note in reading.account if "midpoint" in note.text)
    earlier = Earlier.of(reading.table) if keeps_the_plan else None
    other = read(survey(SLEEP), ReadOptions.of({offer.setting: offer.value}), earlier=earlier)
    assert first_column(other)[:3] == [[7, 7], [8, 8], [6, 7]]
    assert not any("midpoint" in note for note in other.notes)


@pytest.mark.parametrize(("fitted", "expected"), [(SLEEP, 6.5), ([*range(3, 15)], np.nan)])
@pytest.mark.parametrize("beside", [[], SLEEP])
def test_a_new_rows_range_is_read_by_the_plan_alone(fitted, expected, beside):
    earlier = Earlier.of(read(survey(fitted)).table, for_new_rows=True)
    new = read(survey(["6-7", *beside]), earlier=earlier).table
    np.testing.assert_equal(new.values[0, 0, 0], expected)


@pytest.mark.parametrize("form", ["[{}, {}]", "{} ± {}"])
def test_intervals_that_mostly_have_no_width(form):
    cells = [form.format(2, 3) if n % 4 == 0 else n for n in range(12)]
    reading = read(survey(cells))
    assert reading.table.kind == "interval" and not reading.table.typos
    assert first_column(reading)[:2] == [[2, 3] if "[" in form else [-1, 5], [1, 1]]


@pytest.mark.parametrize(
    "answers",
    [
        ["0", "1", "2", "3-5", "1", "0", "6-10", "2", "1", "0", "3-5", "1"],  # bands
        ["1", "2", "2-345", "3", "4", "3-512", "5", "6", "7", "8", "9", "2"],  # codes
        ["1", "2", "2-03", "3", "4", "3-04", "5", "6", "7", "8", "9", "2"],
        ["1", "2", "3-2", "3", "4", "4-1", "5", "6", "7", "8", "9", "2"],  # scores
        ["170", "165", "5-7", "180", "158", "5-11", "175", "190", "162"],  # feet and inches
        [*SLEEP[:5], "6", "8", "7", "10", "6", "4", "3"],  # one alone may be a mistyped 6.7
    ],
)
def test_what_only_looks_like_a_range_has_no_midpoint(answers):
    assert not any("midpoint" in note for note in read(survey(answers)).notes)


@pytest.mark.parametrize(
    ("header", "typed", "expected"),
    [
        ("How many hours do you study?", "1 hour", 1),
        ("Height (cm)", "170cm", 170),
        ("HEIGHT （CM）", "170cm", 170),
        ("Age in years", "25 Years", 25),
        ("Height (cm)", "1.7 m", np.nan),
        ("Salary (k)", "0.1k", np.nan),
        ("Weight (kg or lb)", "150 lb", np.nan),
        ("How many hours or minutes?", "2 hours", np.nan),
        ("How many hours? Write 30 minutes as 0.5", "30 minutes", np.nan),
    ],
)
def test_the_unit_that_the_header_asks_for_is_passed_over(header, typed, expected):
    table = read(survey([typed, *range(2, 24, 2)], header)).table
    np.testing.assert_equal(table.values[0, 0, 0], expected)


def test_lists_of_ticked_numbers_are_no_intervals():
    ticks = ["2, 3", "7", "2, 3, 7", "8, 2", "1, 3", "2", "1, 3", "2, 6"] * 3
    rows = (f"p{n}\t{own}\t{ticks[n - 1]}\t{n * 7 % 11}" for n, own in enumerate(ticks))
    table = read(Pasted("\n".join(["name\tliked\tdisliked\tscore", *rows]))).table
    assert (table.kind, sorted(table.categories)) == ("crisp", [0, 1])


def test_one_question_over_a_column_for_each_option():
    ages = "18-23", "24-39", "40-55"
    rows = (
        f"{ages[n % 3]} years\t{'pay' * (n % 2)}\t{'tools' * (n % 5 > 0)}\ttime" for n in range(30)
    )
    reading = read(Pasted("\n".join(["Age\tWhat do you lack?\t\t", *rows])))
    assert (len(reading.table), reading.table.attributes[0]) == (30, "Age")


def test_a_range_far_from_the_numbers_is_a_bad_cell_wherever_it_stands():
    answers = SLEEP * 200
    answers[1001] = "5-500"
    assert read(survey(answers)).table.typos == {(1001, 0): "5-500"}


def test_beside_a_column_of_intervals_a_few_ranges_are_intervals_too():
    rows = (
        f"p{n}\t{50 + n}-{60 + 2 * n}\t{x}\t{SLEEP[n - 1]}\t{n * 7 % 11}"
        for n, x in enumerate(SLEEP)
    )
    table = read(Pasted("\n".join(["name\tleaf\tpetals\tsepals\tmass", *rows]))).table
    assert table.values[2].tolist() == [[52, 64], [6, 7], [8, 8], [3, 3]]


def test_bare_pairs_among_some_single_numbers_are_intervals():
    rows = "1, 3\t5", "2\t4, 9", "2, 6\t6, 11", "4, 7\t8", "5\t1, 2", "7, 9\t3, 5"
    table = read(Pasted("\n".join(["a\tb", *rows]))).table
    assert table.values[0].tolist() == [[1, 3], [5, 5]]


def test_units_that_differ_in_a_capital_stay_apart():
    table = read(survey(["12 mWh", *(f"{n} MWh" for n in range(50, 61))], "energy")).table
    assert not (table.values[0, 0] == 12).any()


def test_several_questions_in_bands_are_no_intervals():
    hours, days = ["0-4", "5-8", "9-12", "13+"], ["<2", "3-4", "5-6", "7-8"]
    marks = ["2.0-2.9", "3.0-3.4", "3.5-3.9"]
    rows = (f"{hours[n % 4]}\t{days[n // 3 % 4]}\t{marks[n % 3]}" for n in range(40))
    table = read(Pasted("\n".join(["hours\tdays\tmark", *rows]))).table
    assert (table.kind, table.typos) == ("crisp", {})
    assert list(table.orders.values()) == [tuple(hours), tuple(days), tuple(marks)]


@pytest.mark.parametrize(("others", "is_ordered"), [(2, True), (12, False)])
def test_a_rare_other_is_a_blank_on_a_scale(others, is_ordered):
    steps = ["Never", "Sometimes", "Often", "Always"]
    reading = read(survey([*steps * 6, *["Other (please specify)"] * others], "How often?"))
    assert bool(reading.table.orders) == is_ordered and not reading.table.typos
    assert any("Other" in note and "blank" in note for note in reading.notes) == is_ordered


@pytest.mark.parametrize(("reversed_rows", "kind"), [(1, "interval"), (6, "crisp")])
def test_twin_headers_are_intervals_only_if_few_are_reversed(reversed_rows, kind):
    def pair(n, year):
        bounds = [100 + n * year % 37, 200 + n * year % 53]
        return bounds[::-1] if n < reversed_rows else bounds

    rows = ("\t".join(map(str, [f"p{n}", *pair(n, 7), *pair(n, 11)])) for n in range(40))
    reading = read(Pasted("\n".join(["name\tx\tx\ty\ty", *rows])))
    offers = [remedy.value for note in reading.account for remedy in note.remedies]
    assert reading.table.kind == kind and ("interval" in offers) == (kind == "crisp")


def test_a_percent_sign_in_front():
    assert first_column(read(survey(["%66", "% 52", "%7,5", "%100"]))) == [0.66, 0.52, 0.075, 1]


def test_a_lone_number_in_thousands_follows_the_other_columns():
    rows = [f"p{n}\t{n % 9 + 1},{n:03}\t{n * 7 % 900}" for n in range(400)]
    rows[205], rows[207] = "capital\t8,396\t7,434", "village\t396\t12.125"
    source = Pasted("\n".join(["name\tpeople\tthefts", *rows]))
    first = read(source).table
    for table in first, read(source, earlier=Earlier.of(first)).table:
        assert table.values[[205, 207], :, 0].tolist() == [[8396, 7434], [396, 12.125]]


def test_a_percent_sign_before_a_year_is_a_header():
    source = Pasted("town;% 2019;% 2020\nAshby;3,5;4,1\nElmley;2,2;6,3\nOakham;5,9;1,4")
    assert read(source).table.attributes == ("% 2019", "% 2020")


def test_answers_in_words_are_no_facts_above_a_series():
    months = ["Sept 2023", "Oct 2023", "Nov 2023", "Dec 2023"]
    rows = (
        f"{months[n // 8]};{['red', 'blue'][n % 2]};{['tea', 'rum'][n % 3 % 2]}" for n in range(32)
    )
    assert len(read(Pasted("\n".join(["wave;q1;q2", *rows]))).table) == 32


STEPS = ["Very easy", "Easy", "Difficult", "Very difficult"]
UNTRIED = "I have not tried it yet"


@pytest.mark.parametrize(("count", "is_ordered"), [(4, True), (12, False)])
def test_one_rare_option_off_a_scale_is_a_blank_and_costs_no_row(count, is_ordered):
    reading = read(survey(STEPS * 10 + [UNTRIED] * count))
    assert bool(reading.table.orders) == is_ordered and not reading.table.typos
    assert any(UNTRIED in note.text and note.doubtful for note in reading.account) == is_ordered


@pytest.mark.parametrize("odd", [["Eazy-ish"], ["Hopeless"] * 4, ["I did not like it"] * 4])
def test_a_slip_or_an_unknown_step_is_not_made_a_blank(odd):
    assert not any("blank" in note for note in read(survey(STEPS * 15 + odd)).notes)


@pytest.mark.parametrize("keeps_the_plan", [False, True])
def test_the_option_comes_back_as_a_category_or_in_a_given_order(keeps_the_plan):
    source = survey(STEPS * 10 + [UNTRIED] * 4)
    first = read(source)
    earlier = Earlier.of(first.table) if keeps_the_plan else None
    button = next(note for note in first.account if UNTRIED in note.text).remedies[0]
    table = read(source, ReadOptions().after(button), earlier=earlier).table
    assert table.category_words(0)[-1] == UNTRIED
    assert set(table.categories[0]) == {*STEPS, UNTRIED}
    order = ReadOptions(roles=(f"sleep=ordered:{'<'.join([*STEPS, UNTRIED])}",))
    assert first_column(read(source, order, earlier=earlier))[-1] == 5


def test_the_option_stays_a_blank_when_the_scale_is_turned_round():
    source = survey(STEPS * 10 + [UNTRIED] * 4)
    order = ReadOptions(roles=(f"sleep=ordered:{'<'.join(STEPS)}",))
    table = read(source, order, earlier=Earlier.of(read(source).table)).table
    assert table.values[:4, 0, 0].tolist() == [1, 2, 3, 4] and not table.typos


def test_no_account_is_less_often_than_any_time():
    steps = ["keinen Account", "selten", "jede Woche", "einmal pro Tag", "mehrmals täglich"]
    assert first_column(read(survey(steps * 4)))[:5] == [1, 2, 3, 4, 5]


@pytest.mark.parametrize(
    ("words", "is_used"),
    [(["Unimportant", "Neutral", "Important"], True), (["late", "rechecked", "wet"], False)],
)
def test_comments_may_be_what_is_rated(words, is_used):
    table = read(survey(words * 8, "Product comments")).table
    assert ("Product comments" in table.attributes) == is_used


def test_six_steps_of_indonesian_initials():
    steps = ["STS", "TS", "CTS", "CS", "S", "SS"]
    assert first_column(read(survey(steps * 4)))[:6] == [1, 2, 3, 4, 5, 6]
