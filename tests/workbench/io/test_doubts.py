"""A weak sign makes an offer, and never governs the run. The shared cases have twins here."""

from datetime import datetime

import numpy as np
import pandas as pd
import pytest
import xlsxwriter

import fuzzy_algorithms as fa
from fuzzy_algorithms.conversions import combine_experts
from fuzzy_algorithms.data.dates import parse_date
from fuzzy_algorithms.data.notation import cell_text
from fuzzy_algorithms.methods.method_catalogue import default_method
from fuzzy_workbench.io.reading import Earlier, Pasted, ReadOptions, read

TREES = "Ash Beech Cedar Elm Fir Larch Maple Oak Pine Rowan Teak Yew".split()  # noqa: SIM905


def outline(table):
    """The kind, how many rows are in use, and the attributes in use."""
    names = ", ".join(table.attributes[at] for at in table.attributes_in_use)
    return table.kind, len(table.rows_in_use), names


def roles(table):
    return outline(table), [(each.name, each.role) for each in table.columns]


def column(table, name):
    return table.values[:, table.attributes.index(name), 0].tolist()


def sheet(header, row, count=12):
    """`row` gives the cells after the name from the row's number."""
    return "\n".join([header, *(f"{TREES[n]},{row(n)}" for n in range(count))]) + "\n"


@pytest.mark.parametrize(
    ("number", "expected", "said"),
    [
        (42, ("crisp", 20, "births, clinics"), "codigo"),
        (43, ("crisp", 20, "units, total, discount"), "phone"),
        (44, ("crisp", 10, "cost, speed, Noise_low, Noise_mid, Noise_high, reach"), "Noise_low"),
        (45, ("crisp", 12, "2018, 2019, 2020, 2021, 2022"), ": c"),
        (46, ("crisp", 12, "venue, talks, food"), "Anything else?"),
        (47, ("crisp", 8, "Penduduk, Sekolah"), "12480"),
        (48, ("crisp", 24, "flow, level"), "month first"),
        (49, ("crisp", 20, "Q1, Q2, Q3"), "Duration"),
        (50, ("crisp", 10, "fires, storms, thefts, floods"), "read as 0"),
        (51, ("crisp", 24, "2019, 2020, 2021, 2022"), "World"),
        (53, ("crisp", 12, "sprint, long, age"), "times"),
        (55, ("neutrosophic", 6, "K1, K2, K3, K4"), "factor"),
        (56, ("crisp", 6, ", ".join(f"x{n}" for n in range(1, 13))), "6 3"),
        (57, ("crisp", 8, "Length, Crew"), "Checked in May"),
        (58, ("crisp", 150, "Température, Humidité, Précipitations"), "cp1252"),
        (60, ("crisp", 4, "Area, People"), "¹"),
        (62, ("crisp", 6, "Yield, Height"), "Every other row"),
        (63, ("crisp", 16, "Teachers, Students per class, Budget"), ""),
    ],
)
def test_the_shared_cases(public, number, expected, said):
    reading = read(next((public.parent / "cases").glob(f"{number}-*")))
    assert outline(reading.table) == expected and not reading.table.typos
    assert said in " ".join(reading.notes)
    assert default_method(reading.table)(reading.table).cluster_count


def test_the_shared_cases_with_bad_cells_or_experts(public):
    fractions, typo, experts = (
        read(next((public.parent / "cases").glob(f"{number}-*"))).table for number in (59, 61, 64)
    )
    assert sorted(fractions.typos.values()) == ["1/2", "1/3", "7.5^1"]
    assert typo.kind == "q-rung:2" and [each.object for each in fa.find_problems(typo)] == ["F6"]
    assert combine_experts(experts).values.shape == (4, 3, 2)


UW = ("crisp", 12, "u, w")
TWINS = {
    "postcodes": (
        sheet("town,zip,u,w", lambda n: f"{10115 + 7919 * n % 80000},{n % 4}.5,{n}.2"),
        UW,
    ),
    "branch ids": (sheet("town,BranchID,u,w", lambda n: f"{n * 7 % 5},{n % 4}.5,{n}.2"), UW),
    "invoices": (sheet("town,InvoiceNo,u,w", lambda n: f"{7871 + n // 2},{n % 4}.5,{n}.2"), UW),
    "long ids": (sheet("town,card,u,w", lambda n: f"{4 * 10**15 + n**7},{n % 4}.5,{n}.2"), UW),
    "zeros in front": (sheet("town,area,u,w", lambda n: f"{n * 811:05},{n % 4}.5,{n}.2"), UW),
    "phones": (sheet("town,u,w,Mobile", lambda n: f"{n % 4}.5,{n}.2,0171 55 0{n % 3} 22"), UW),
    "lists": (sheet("town,u,w,rooms", lambda n: f'{n % 4}.5,{n}.2,"{n}, 0.2, 0.4"'), UW),
    "one pair": (
        sheet("town,t_min,t_max,u,w,z", lambda n: f"{n % 3},{n % 5 + 4},{n % 4}.5,{n}.2,1.{n}"),
        ("crisp", 12, "t_min, t_max, u, w, z"),
    ),
    "reversed pairs": (
        sheet("town,x_low,x_high", lambda n: f"{n % 5 + 4},{n % 3}"),
        ("crisp", 12, "x_low, x_high"),
    ),
    "answers to a question": (
        sheet("town,u,w,Why?", lambda n: f"{n % 4}.5,{n}.2,It was {n} times too far away"),
        UW,
    ),
    "times of day": (sheet("town,u,w,start", lambda n: f"{n % 4}.5,{n}.2,{8 + n}:{10 + n}"), UW),
    "a whole among its parts": (
        sheet("town,u,w", lambda n: f"{1013 + 97 * n},{2531 - 41 * n}").replace(
            "Fir,", "Everywhere,18558,27666\nFir,"
        ),
        UW,
    ),
    "regions over their towns": (
        "place,u,w\nNorth,3350,61270\nA,1110,20130\nB,2240,41140\nSouth,9010,13330\nC,4005,1110\n"
        "D,3002,5100\nE,2003,7120",
        ("crisp", 5, "u, w"),
    ),
    "a header that only ends in class": (
        sheet("town,u,Pupils in each class", lambda n: f"{n}.2,{20 + n % 3}"),
        ("crisp", 12, "u, Pupils in each class"),
    ),
    "remarks across cells": (
        sheet("town,u,w,z", lambda n: f"{n % 4}.5,{n}.2,1.{n}")
        + "Counted by the warden\n,,to check",
        ("crisp", 12, "u, w, z"),
    ),
    "a second table below": (
        sheet("town,u,w", lambda n: f"{n % 4}.5,{n}.2") + "\nCentres\nk,first,second\n1,2,3\n2,4,5",
        UW,
    ),
    "the same table again": (
        "Yield\n"
        + "Source: the office\nShare\n".join(2 * [sheet("town,u,w", lambda n: f"{n % 4}.5,{n}.2")]),
        UW,
    ),
    "years that repeat, with marks": (
        sheet("town,1990,2000 (1 May),1990,2000 (1 May)", lambda n: f"{n}.5,{n % 3},{n % 5},4.{n}"),
        ("crisp", 12, "1990, 2000 (1 May), 1990, 2000 (1 May)"),
    ),
    "a total on top of withheld parts": (
        sheet("town,u,w", lambda n: f"{n % 4}.5,{n}.2").replace("Ash", "TOTAL,900,800\nAsh"),
        UW,
    ),
    "a decision matrix above its weights and its extremes": (
        "car,u,w\nA,250,16\nB,200,32\nC,300,24\nD,275,8\nWeight,0.6,0.4\nMax,300,32\nA-,300,8",
        ("crisp", 4, "u, w"),
    ),
    "Max is somebody's name": (
        "who,u,w\nAda,25,16\nBo,20,32\nCy,30,24\nMinna,20,16\nMax,30,32",
        ("crisp", 5, "u, w"),
    ),
    "numbered questions": (
        sheet('town,"(1) Fair, I think","(2) Cheap, I think"', lambda n: f"{n % 4},{n % 3}"),
        ("crisp", 12, "(1) Fair, I think, (2) Cheap, I think"),
    ),
    "a nation under its provinces": (
        sheet("Provinsi,u,w", lambda n: f"{n % 4}.5,{n}.2") + "INDONESIA,2.1,5.5",
        UW,
    ),
    "working beside": (
        sheet("town,u,w,,centre,x", lambda n: f"{n % 4}.5,{n}.2" + (f",,c{n},4" if n < 2 else "")),
        UW,
    ),
    "numbered columns": ("town,u,w\n(1),(2),(3)" + sheet("", lambda n: f"{n % 4}.5,{n}.2"), UW),
    "years under a merged name": (
        "town,Crop,,Herd,\n,2020,2021,2020,2021"
        + sheet("", lambda n: f"{n % 4},{n}.2,3.{n},{n % 3}"),
        ("crisp", 12, "Crop 2020, Crop 2021, Herd 2020, Herd 2021"),
    ),
    "a survey tool's records": (
        "id,submitdate,lastpage,seed,q1,q2\n"
        + "".join(
            f"{n},2024-01-1{n % 9} 10:0{n % 7}:00,{n % 2},{n**4},{n % 5},{n % 3}\n"
            for n in range(12)
        ),
        ("crisp", 12, "q1, q2"),
    ),
    "a long table with a further column": (
        "site,criterion,mu,nu,time\n"
        + "".join(
            f"{s},{c},0.{n},0.1,{n}.5\n"
            for n, (s, c) in enumerate(zip("aabbcc", "pqpqpq", strict=True))
        ),
        ("ifs", 6, "x"),
    ),
    "replicates": ("plot,u,w\nA,3,20\n,4,22\nB,5,31\n,6,33", ("crisp", 4, "u, w")),
    "experts' columns": (
        "Firm,Cost,,Risk,\n,DM1,DM2,DM1,DM2\nA,VG,G,P,MP\nB,G,G,VP,P\nC,F,MG,G,G",
        ("crisp", 6, "Cost, Risk"),
    ),
}


@pytest.mark.parametrize("name", TWINS)
def test_twins(name):
    text, expected = TWINS[name]
    reading = read(Pasted(text))
    assert outline(reading.table) == expected and not reading.table.typos
    assert outline(read(Pasted(text), reading.options).table) == expected


@pytest.mark.parametrize("name", TWINS)
def test_each_offer_gives_another_table(name):
    reading = read(source := Pasted(TWINS[name][0]))
    for remedy in (remedy for note in reading.account for remedy in note.remedies):
        other = read(source, ReadOptions().after(remedy)).table
        assert roles(other) != roles(reading.table), remedy


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        ("64.4 e|:|: c|70.1 bp|3|None", [64.4, np.nan, np.nan, 70.1, 3, np.nan]),
        ("$1,200|$85|$2,000.50", [1200, 85, 2000.5]),
        ("Rp 1.500.000|Rp 750.000|Rp 2.250.000", [1.5e6, 7.5e5, 2.25e6]),
        ("170 cm|165 cm", [170, 165]),
        ("1,08,000.00|95,300.50|1,23,45,678", [108000, 95300.5, 12345678]),
        (" $1,200 | $(4,178,065)| $-   |($85.50)", [1200, -4178065, 0, -85.5]),
        ("1.200,50 €|(85,25 €)|- €", [1200.5, -85.25, 0]),
        ("4|Don't know|2|No responde", [4, np.nan, 2, np.nan]),
        ("82.00.00|82.12.00|82.72|26.06.00", [82, 82.12, 82.72, 26.06]),
        ("3.125|3.750|4|2.875", [3.125, 3.75, 4, 2.875]),
        ("1.251|2.125|999", [1.251, 2.125, np.nan]),
        ("20 years|35 years|41 years", [20, 35, 41]),
        ("12.480|870|9.150", [12480, 870, 9150]),
        ("12.483|8|9.151", [12.483, 8, 9.151]),
        ("1,75|1.80|1,6|1.92", [1.75, 1.8, 1.6, 1.92]),
        ("6:05|7:30|1:02:03", [365, 450, 3723]),
        ("12|-|7|...", [12, 0, 7, np.nan]),
        ("12|-|7|9", [12, np.nan, 7, 9]),
    ],
)
def test_numbers_as_a_reader_sees_them(cells, values):
    reading = read(
        Pasted("id\tx\n" + "".join(f"r{n}\t{c}\n" for n, c in enumerate(cells.split("|"))))
    )
    np.testing.assert_array_equal(column(reading.table, "x"), values)
    assert not reading.table.typos


@pytest.mark.parametrize(
    "cells",
    [
        "170 cm|1.7 m|165 cm",
        "4|5|6 kg",
        "5 k|6 k|700",
        "10²|3|4",
        "500rb|350000|2",
        "70 in|170|165",
        "150 lb|160 lb|65",
    ],
)
def test_a_mark_that_may_change_the_number_is_not_passed_over(cells):
    assert read(
        Pasted("id\tx\n" + "".join(f"r{n}\t{c}\n" for n, c in enumerate(cells.split("|"))))
    ).table.typos


def test_pasted_numbers_go_by_the_systems_mark_where_they_show_none():
    for mark, value in ((",", 5.968), (".", 5968)):
        assert column(read(Pasted("id\tx\na\t5,968\nb\t7,125", mark)).table, "x")[0] == value


@pytest.mark.parametrize("seed", range(5))
def test_round_sums_of_money_are_no_totals(seed):
    rng = np.random.default_rng(seed)
    rows = (
        f"P{n},{250_000 * a},{50_000 * b},{17 + c}"
        for n, (a, b, c) in enumerate(rng.integers(1, 9, (200, 3)))
    )
    assert not read(Pasted("\n".join(["name,income,spent,age", *rows]))).table.left_out_rows


@pytest.mark.parametrize("odd", ["S0,<5,<5,BDL", "S0,absent,absent,absent", "SITE,A,B,C"])
def test_words_after_a_gap_do_not_end_the_table(odd):
    rows = [f"S{n},{n}.5,{n % 4}.25,{n % 3}.1" for n in range(1, 13)]
    table = read(Pasted("\n".join(["site,a,b,c", *rows[:5], "", odd, *rows[5:]]))).table
    assert {f"S{n}" for n in range(1, 13)} <= {*table.objects}


def test_measurements_that_sound_like_codes_or_wholes_stay():
    text = sheet(
        "land,Lines of code,Phone use,Price (NIS)", lambda n: f"{n**3},{n % 5},{n * 7 % 11}"
    )
    table = read(Pasted(text.replace("Ash", "Brazil").replace("Yew", "Media"))).table
    assert outline(table) == ("crisp", 12, "Lines of code, Phone use, Price (NIS)")


def test_a_word_can_stand_for_a_number():
    text = Pasted("day,rain\na,T\nb,2.5\nc,-\nd,4")
    table = read(text, ReadOptions(read_as=("T=0.01", "dash=0"))).table
    assert column(table, "rain") == [0.01, 2.5, 0, 4]
    with pytest.raises(fa.InputError, match=r"T=0\.01"):
        read(text, ReadOptions(read_as=("T",)))


def test_answers_in_words_at_either_end_are_no_subheadings():
    answers = ["over $9,unsure,red", "$5,4,blue", "$7,2,red", "$5,4,blue", "$7,3,red"] * 3
    assert len(read(Pasted("\n".join(["price,visits,colour", *answers]))).table) == 15


@pytest.mark.parametrize(
    "scale",
    [
        "Once|2–3 times|More than 3 times",
        "1 AÑO|2 AÑOS|3 AÑOS",
        "$700|$1,000|Más de $1000",
        "d) Rude|c) Average|b) Polite|a) Very polite",
        "a) Below 18|b) 18–25|c) Above 25",
        "Very confusing|Slightly confusing|Clear|Very clear",
        "Not at all useful|Slightly useful|Very useful",
        "18–25|26–35|36–40|36–41",
        "Poco frecuente|Frecuente|Muy frecuente",
        "Zdecydowanie nie|Raczej nie|Trudno powiedzieć|Raczej tak|Zdecydowanie tak",
    ],
)
def test_further_scales(scale):
    rows = [f"{word}\t{n}.5\t{n % 4}.25" for n, word in enumerate(scale.split("|") * 3)]
    ranks = column(read(Pasted("\n".join(["x\tu\tw", *rows]))).table, "x")
    assert {*np.sign(np.diff(ranks[: scale.count("|") + 1]))} in ({1}, {-1})
    assert min(ranks) >= 1


def test_the_questions_of_a_survey_share_their_ranks():
    text = (
        "id,pay,hours,children\na,Agree,Strongly disagree,0\nb,Strongly agree,Disagree,3+\n"
        "c,Neutral,neutral,1\nd,Don't know,Agree,2\ne,Agree,Neutral,1"
    )
    table = read(Pasted(text)).table
    np.testing.assert_array_equal(column(table, "pay"), [4, 5, 3, np.nan, 4])
    assert (column(table, "hours"), column(table, "children")) == ([1, 2, 3, 4, 3], [1, 4, 2, 3, 2])
    own = ReadOptions(roles=("children=ordered:3+<2<1<0",))
    assert column(read(Pasted(text), own).table, "children") == [4, 1, 3, 2, 3]


@pytest.mark.parametrize("cell", ["(0.9, 0.95)", "(0.9, 0.6)"])
def test_one_typo_does_not_raise_q(cell):
    cells = ["(0.9, 0.3)", "(0.7, 0.6)", "(0.5, 0.8)"] * 8
    table = read(Pasted("\n".join(["x", *cells, cell]).replace(", ", "; "))).table
    assert (table.kind, len(fa.find_problems(table))) == ("q-rung:2", 1)


def test_a_long_table_of_many_objects():
    rows = [f"s{n},{c},0.{n % 9},0.1,0.{n % 7}" for c in "pq" for n in range(3500)]
    table = read(Pasted("\n".join(["site,factor,T,I,F", *rows]))).table
    assert (table.kind, table.values.shape) == ("neutrosophic", (3500, 2, 3))
    assert table.values[3499, 1].tolist() == [0.7, 0.1, 0.6]


def test_a_few_rows_that_are_too_long_are_named_and_not_imported():
    lines = [f"r{n},{n % 7}.5,{n % 5}" for n in range(40)]
    lines[20] = "r20,1,5,2"
    reading = read(Pasted("\n".join(["id,u,w", *lines])))
    assert outline(reading.table) == ("crisp", 39, "u, w") and "row 22" in reading.notes[0]


def test_an_id_is_the_names_whatever_it_holds():
    table = read(Pasted('id,x\nNA,"[1, 2]"\nNone,"[2, 3]"\n007,"[3, 5]"')).table
    assert (table.objects.tolist(), table.attributes) == (["NA", "None", "007"], ("x",))


@pytest.mark.parametrize(("name", "encoding"), [("Größe", "cp1252"), ("Płeć", "cp1250")])
def test_one_accented_header_above_many_numbers(name, encoding):
    data = (f"id;{name}\n" + "".join(f"s{n};{n % 9},25\n" for n in range(200))).encode(encoding)
    assert read(data).table.attributes == (name,)


def test_the_table_is_found_behind_covers_and_contents(tmp_path):
    pages = {
        "Front": [["A yearbook"], ["Published", "2024"], ["By", "the office"], ["See", "overleaf"]],
        "List": [[f"1.{n}", f"Table on {name}"] for n, name in enumerate(TREES)],
        "1.1": [["town", "u"], *([name, n / 3] for n, name in enumerate(TREES))],
    }
    with xlsxwriter.Workbook(tmp_path / "t.xlsx") as book:
        for title, rows in pages.items():
            page = book.add_worksheet(title)
            for at, row in enumerate(rows):
                page.write_row(at, 0, row)
    assert read(tmp_path / "t.xlsx").plan.sheet == "1.1"


def test_markup_never_runs_two_numbers_together():
    latex = (
        r"n & x \\"
        + "\n"
        + "".join(
            f"r{n} & {cell} \\\\\n"
            for n, cell in enumerate(
                [r"\phantom{0}4", r"$2.5\times10^{3}$", r"\cellcolor{gray!20}7", r"\tfrac34"]
            )
        )
    )
    table = read(Pasted(latex)).table
    assert [cell_text(table, row, 0) for row in range(4)] == ["4", "2500", "7", "3/4"]
    cells = ['<span class="sortkey">9</span>5', "6<sup>[a]</sup>", "<i hidden>1<b>2</b></i>7"]
    page = "<table><tr><th>x" + "".join(f"<tr><td>{cell}" for cell in cells) + "</table>"
    assert column(read(Pasted(page)).table, "x") == [5, 6, 7]


@pytest.mark.parametrize("written", [pd.DataFrame.to_html, pd.DataFrame.to_latex])
def test_pandas_tables_with_a_named_index(written):
    frame = pd.DataFrame({"u": [1.5, 2.5, 8], "w": [3, 1, 2]}, pd.Index([*"abc"], name="site"))
    table = read(Pasted(written(frame))).table
    assert (table.objects.tolist(), table.attributes) == ([*"abc"], ("u", "w"))


def test_a_page_of_two_tables_says_which_was_read():
    page = "<table><tr><th>a<tr><td>1</table><table><tr><th>b<tr><td>2<tr><td>5</table>"
    reading = read(Pasted(page))
    other = ReadOptions().after(reading.account[0].remedies[0])
    assert (reading.table.attributes, read(Pasted(page), other).table.attributes) == (
        ("b",),
        ("a",),
    )


def test_what_arff_keel_and_orange_declare():
    arff = (
        "@relation r\n@attribute zone {NA, EU, 'a}b'}\n@attribute seen date 'MM/dd/yyyy'\n"
        "@attribute x real\n@attribute n integer\n@outputs n\n@data\n"
        "NA, 01/02/2024, 1.5, 1, {0.5}\n{0 'a}b', 1 03/04/2024, 2 2.5, 3 2}, {2}\n"
        "?, 05/06/2024, 7, 1\nNA, 07/08/2024, 8, 1\n"
    )
    reading = read(Pasted(arff))
    table = reading.table
    assert [cell_text(table, row, 0) for row in range(3)] == ["NA", "a}b", ""]
    assert (column(table, "x"), table.labels.tolist()) == ([1.5, 2.5, 7, 8], [*"1211"])
    assert table.unused[0].date_order == "mdy" and "weights" in " ".join(reading.notes)
    table = read(Pasted("m#who,x,c#fate\nhen,1.5,0\ncow,6,1\nemu,2,1")).table
    assert (table.attributes, table.labels.tolist()) == (("x",), ["0", "1", "1"])


def test_groups_listed_above_their_parts_are_no_objects():
    parts = np.random.default_rng(0).integers(10_000, 900_000, (12, 3))
    groups = parts.reshape(4, 3, 3).sum(axis=0)
    names = ["Nation", "East", "West", "Coast", *(f"State {n}" for n in "ABCDEFGHIJKL")]
    rows = zip(names, [parts.sum(axis=0), *groups, *parts], strict=True)
    text = "".join(f"{name},{a},{b},{c}\n" for name, (a, b, c) in rows)
    table = read(Pasted("Area,Farms,Shops,Homes\n" + text)).table
    assert table.objects[table.rows_in_use].tolist() == names[4:]


def test_numbered_occupations_are_categories_until_kept():
    source = Pasted("Occupation,Pay\n" + "".join(f"{n % 4 + 1},{n * n}.5\n" for n in range(12)))
    reading = read(source)
    (note,) = [note for note in reading.account if note.doubtful]
    assert list(reading.table.categories) == [0]
    kept = read(source, reading.given.after(note.remedies[0])).table
    assert not kept.categories and kept.values[:4, 0, 0].tolist() == [1, 2, 3, 4]


def test_a_surveys_questions_all_count_and_an_unknown_scale_is_a_doubt():
    scale = ["meh", "so-so", "nice", "superb"]
    rows = (",".join(scale[n // (q + 1) % 4] for q in range(3)) for n in range(24))
    pets = (f"{row},{'cat' if n % 3 else 'dog'}\n" for n, row in enumerate(rows))
    reading = read(Pasted("Food?,Rooms?,Staff?,Which pet?\n" + "".join(pets)))
    assert reading.table.labels is None and len(reading.table.attributes) == 4
    assert [note.topic for note in reading.account if note.doubtful] == ["unordered"]


def firms(*more):
    rows = (
        f"Firm {letter},{n * 7 % 11}.5,{n * 5 % 9}.25,{n}.75"
        for n, letter in enumerate("abcdefghij")
    )
    return ["Name,a,b,c", *rows, *more]


@pytest.mark.parametrize(
    "lines",
    [
        firms("NVIDIA,3,4,5"),
        ["Zebra Ltd and its rivals", *firms("Zebra Ltd,3,4,5")],
        firms("Giant,58,37,54"),
        firms("Total Energies,20,20,20"),
        firms("Subtotal,56,38.5,52.5", "", "Yew,1,2,3"),
        firms("Huge,1e308,1,2", "Vast,1e308,2,1"),
    ],
)
def test_a_last_row_that_only_stands_out_is_an_object(lines):
    table = read(Pasted("\n".join(lines))).table
    assert table.objects[table.rows_in_use][-1] == lines[-1].split(",")[0]


@pytest.mark.parametrize(
    ("header", "row", "measured"),
    [
        ("Day,a", lambda n: f"{n + 1:02}.03.00,{n % 7}.5", "a"),
        (
            "People,x,y,z",
            lambda n: f"{1234567 + n**5}" + f",{['low', 'high', 'medium'][n % 3]}" * 3,
            "People,x,y,z",
        ),
        (
            "Maths,Language,Art",
            lambda n: f"{n % 5 + 1},{n * 2 % 5 + 1},{n // 3 % 5 + 1}",
            "Maths,Language,Art",
        ),
        (
            "Q1,Q2,Q3,Shop",
            lambda n: f"{n}.5,{n * n}.5,{n**3}.5,{['mall', 'street'][n % 2]}",
            "Q1,Q2,Q3",
        ),
        ("Chile,Suriname", lambda n: f"{n**3},{n * n + 100}", "Chile,Suriname"),
        ("Rain,a", lambda n: f"{'T' if n == 3 else 0},{n % 7}.5", "Rain,a"),
        (
            "A,B,Lowest,Shop",
            lambda n: f"{n}.5,{19 - n}.25,{min(n + 0.5, 19.25 - n)},{['Ash', 'Elm'][n > 9]}",
            "A,B,Lowest",
        ),
    ],
)
def test_ordinary_columns_are_measured(header, row, measured):
    table = read(Pasted("\n".join([header, *map(row, range(20))]))).table
    amounts = [at for at in table.attributes_in_use if at not in table.categories]
    assert [table.attributes[at] for at in amounts] == measured.split(",")
    assert table.labels is not None or "Shop" not in header


def test_rows_that_rise_evenly_sum_nothing():
    rows = (f"Pack {'ABCDEF'[n - 1]},{n * 137.31:.2f},{n * 451.17:.2f}\n" for n in range(1, 7))
    assert not read(Pasted("Name,Cost,Mass\n" + "".join(rows))).table.left_out_rows


def test_a_triangle_that_looks_like_lakhs_follows_its_column():
    table = read(Pasted("Name;a\nAsh;50,75,100\nElm;25,50,75\nOak;50,75,100\n")).table
    assert table.values[:, 0].tolist() == [[50, 75, 100], [25, 50, 75], [50, 75, 100]]


def test_section_headings_among_numbers_are_no_objects():
    text = "Dose,Rate,Size\n1.5,2,3\n2.5,4,1\nSecond trial,,\n0.5,3,3\n3.5,1,2\n"
    reading = read(Pasted(text))
    assert reading.table.values[:, 0, 0].tolist() == [1.5, 2.5, 0.5, 3.5]
    assert reading.notes == ("Not imported, as section headings: Second trial.",)


def test_a_survey_tools_first_columns_are_known_in_any_language():
    header = "Nr,Abgeschickt,Seite,Sprache,Zufall,a,b,c,d,e\n"
    rows = (
        f"{n},2024-03-{n:02},{n % 3},de,{n**3 + 10**7},1.5,{n},2,{n % 4},7\n" for n in range(1, 9)
    )
    table = read(Pasted(header + "".join(rows))).table
    assert [table.attributes[at] for at in table.attributes_in_use] == list("abcde")


@pytest.mark.parametrize("form", [".4f", ".18e"])
def test_a_count_of_the_rows_is_known_with_any_zeros_after_it(form):
    text = "".join(
        f"{n:{form}} {n * 7 % 5 / 3:{form}} {n * 3 % 7 / 9:{form}}\n" for n in range(1, 30)
    )
    assert read(Pasted(text)).table.attributes_in_use.tolist() == [1, 2]


def test_a_second_header_row_may_hold_a_word_like_a_value():
    codes, words = ([f"{stem}{n}" for n in range(14)] for stem in ("LB", "food "))
    rows = [["Code", *codes], ["Area", "01 Tea", *words[1:]]]
    rows += [
        [name, *(f"{n * len(name) % 9}.5" for n in range(14))]
        for name in ("Ash", "Beech", "Alders")
    ]
    table = read(Pasted("\n".join(map(",".join, rows)))).table
    assert table.objects.tolist() == ["Ash", "Beech", "Alders"] and not table.typos


def test_numbers_that_only_repeat_a_column_of_words_are_codes():
    text = "".join(
        f"{n % 3 + 1},{['Ash', 'Oak', 'Elm'][n % 3]},{n * n % 17}.5\n" for n in range(30)
    )
    table = read(Pasted("sp,tree,height\n" + text)).table
    assert [table.attributes[at] for at in table.attributes_in_use] == ["height"]


def test_a_scale_outlasts_codes_an_answer_beside_it_and_being_seldom_asked():
    scale = ["1 (bad)", "2 (poor)", "3 (fair)", "4 (good)", "5 (very good)", "Never went", "-99"]
    seldom = ["Agree", "Disagree", "Neutral"]
    rows = (f"{scale[n % 7]},{'' if n % 5 else seldom[n % 3]},{n % 9}.5\n" for n in range(70))
    table = read(Pasted("Service?,Liked it?,Spent\n" + "".join(rows))).table
    np.testing.assert_array_equal(table.values[:7, 0, 0], [1, 2, 3, 4, 5, np.nan, np.nan])
    assert table.values[:15:5, 1, 0].tolist() == [4, 3, 2] and not table.typos


def test_k_means_worked_in_the_sheet_is_no_data():
    points = np.random.default_rng(2).random((15, 2)).round(3)
    gaps = ((points[:, None] - points[:3]) ** 2).sum(axis=2).round(4)
    rows = np.column_stack([points, gaps, gaps.min(axis=1), gaps.argmin(axis=1) + 1])
    text = "".join(",".join(f"{x:g}" for x in row) + "\n" for row in rows)
    assert read(Pasted("a,b,C1,C2,C3,least,cluster\n" + text)).table.attributes == ("a", "b")


def test_no_large_town_passes_for_the_sum_of_its_neighbours():
    random = np.random.default_rng(0)
    years = (random.lognormal(9, 1.5, (3000, 1)) * random.normal(1, 0.002, (3000, 8))).astype(int)
    text = "".join(f"Town {n},{','.join(map(str, row))}\n" for n, row in enumerate(years))
    assert not read(Pasted("Town,a,b,c,d,e,f,g,h\n" + text)).table.left_out_rows


def test_a_tab_beside_each_comma_separates_nothing():
    table = read(Pasted("Area\t,A\t,B\t,\nAsh\t,1.5\t,20\t,\nElm\t,2.5\t,10\t,\n")).table
    assert table.values[..., 0].tolist() == [[1.5, 20], [2.5, 10]]


def test_the_total_closes_a_table():
    text = "Level,a,b\nLow,1203,770\nMid,3391,1254\nHigh,873,2081\nTop,1555,907\nTotal,7022,5012\n"
    table = read(Pasted(text + "\nShare,0.58,0.42\nChange,3,4\n")).table
    assert table.objects[table.rows_in_use].tolist() == ["Low", "Mid", "High", "Top"]


@pytest.mark.parametrize(
    ("numbers", "is_left_out"),
    [
        (range(1, 13), True),
        ([n for n in range(1, 40) if n % 13], True),
        ([*range(1, 21)] * 3, True),
        ([n for n in range(1, 30) if n % 9] * 3, True),
        ([*range(1, 6)] * 12, False),
        ([*range(20, 40), *range(25, 35), *range(28, 32)], False),
    ],
)
def test_a_count_of_the_rows_is_known_in_any_order(numbers, is_left_out):
    rows = [f"{n},{at * 7 % 5}.5,{at * 3 % 7}.25\n" for at, n in enumerate(numbers)]
    for order in (rows, np.random.default_rng(0).permutation(rows)):
        table = read(Pasted("run,width,height\n" + "".join(order))).table
        assert (0 in table.left_out_attributes) == is_left_out


def test_an_amount_that_goes_with_a_word_is_no_code():
    days = {"Mon": 1, "Tue": 2, "Fri": 5}
    text = "".join(f"{day},{days[day]},{n * n % 17}.5\n" for n, day in enumerate([*days] * 10))
    table = read(Pasted("poll,elapsed,lead\n" + text)).table
    assert [table.attributes[at] for at in table.attributes_in_use] == ["elapsed", "lead"]


def test_ones_and_twos_are_two_categories():
    rows = (f"{n % 2 + 1},{n // 3 % 2},{n * 7 % 11}.5,{n * 5 % 13}.25\n" for n in range(24))
    table = read(Pasted("channel,member,a,b\n" + "".join(rows))).table
    assert [each.role for each in table.attribute_columns] == ["categories", *["values"] * 3]


def test_a_count_that_starts_again_in_each_group_measures_nothing():
    counts = [n for size in (12, 20, 15, 11) for n in range(1, size + 1)]
    rows = (f"{n},{at * 7 % 5}.5,{at * 3 % 7}.25\n" for at, n in enumerate(counts))
    assert read(Pasted("ind,a,b\n" + "".join(rows))).table.left_out_attributes == {0}


def test_an_unknown_answer_is_given_no_step():
    steps = ["Never", "Rarely", "Sometimes", "Often", "It depends"]
    table = read(Pasted(sheet("name,a,b", lambda n: f"{steps[n % 5]},{steps[n * 2 % 5]}"))).table
    assert all(each.role != "ordered" for each in table.attribute_columns)


def test_questions_over_their_items_head_a_table_of_words():
    said = ["agree", "disagree", "neutral"]
    rows = (",".join(said[(n + at * n // 2) % 3] for at in range(7)) + "\n" for n in range(30))
    text = "Home?,Work?,,,Leisure?,,\n,pay,hours,boss,sport,books,films\n" + "".join(rows)
    table = read(Pasted(text)).table
    assert len(table) == 30 and table.attributes[:4] == ("Home?", "pay", "hours", "boss")


def test_a_table_that_dwarfs_the_first_sheet_is_read(tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "book.xlsx") as book:
        for name, height, width in (("Months", 12, 2), ("Members", 120, 4)):
            page = book.add_worksheet(name)
            page.write_row(0, 0, TREES[:width])
            for row in range(1, height + 1):
                page.write_row(row, 0, [row * at % 7 + 0.5 for at in range(1, width + 1)])
    assert read(path).plan.sheet == "Members"


@pytest.mark.parametrize(
    "text",
    ["2024/03/28 9:05:35 PM GMT+2", "2024/03/28 9:05:35 p. m. EST", "28/03/2024 21.05.35"],
)
def test_the_times_that_forms_record(text):
    assert parse_date(text, "dmy") == datetime(2024, 3, 28, 21, 5, 35)


def test_numbers_that_may_be_codes_are_clustered_with_an_offer():
    rows = (f"{n % 4 + 1},{n % 2},{n * 7 % 11}.5,{n * 5 % 13}.25\n" for n in range(24))
    text = Pasted("brand,member,a,b\n" + "".join(rows))
    [(offer,)] = (note.remedies for note in read(text).account if "brand" in note.text)
    roles = [
        read(text, ReadOptions.of(given)).table.attribute_columns[0].role
        for given in ({}, {offer.setting: offer.value})
    ]
    assert roles == ["values", "categories"]


def test_among_nothing_but_ones_a_blank_is_zero():
    present = np.random.default_rng(0).random((12, 5)) < 0.5
    text = sheet("site,a,b,c,d,e", lambda n: ",".join("1" if x else "" for x in present[n]))
    reading = read(Pasted(text))
    assert (reading.table.values[..., 0] == present).all()
    assert any("a blank was read as 0" in note for note in reading.notes)
    for earlier in (None, Earlier.of(reading.table)):
        kept = read(Pasted(text), ReadOptions(missing=("none",)), earlier=earlier).table
        assert (np.isnan(kept.values[..., 0]) != present).all()


@pytest.mark.parametrize(
    "bands", ["0,1～4,5～9,10～19", "0-14,15-24,25-64,65+", "18–29,30–44,45–59,60–99"]
)
@pytest.mark.parametrize("corner", ["", "District"])
def test_age_bands_head_counts(corner, bands):
    text = sheet(f"{corner},{bands}", lambda n: f"{n % 5},{n * 3 + 4},{n**2 + 9},{90 - n * 7}")
    assert outline(read(Pasted(text)).table) == ("crisp", 12, bands.replace(",", ", "))


def test_a_unit_may_be_singular_or_plural():
    rows = (f"{n * n} year{'' if n == 1 else 's'},{n % 7}.5\n" for n in range(40))
    table = read(Pasted("age,a\n" + "".join(rows) * 2)).table
    assert column(table, "age") == [n * n for n in range(40)] * 2
