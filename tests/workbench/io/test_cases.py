"""Files that are easily misread. Each of ../shared/data/cases has a different twin here."""

import csv
import io
import json
from itertools import permutations

import numpy as np
import pytest

from fuzzy_algorithms.conversions import combine_experts
from fuzzy_algorithms.data.repairs import find_problems
from fuzzy_algorithms.errors import InputError
from fuzzy_workbench.cli import main
from fuzzy_workbench.io.reading import (
    AmbiguousError,
    GuessWarning,
    Pasted,
    ReadOptions,
    read,
    read_table,
)


def outline(table):
    """The kind, the objects in use, the attributes in use, and the classes."""
    attributes = " ".join(table.attributes[at] for at in table.attributes_in_use)
    objects = " ".join(table.objects[table.rows_in_use])
    return table.kind, objects, attributes, " ".join(table.classes[0])


# The file's number, its outline, and words that a note must hold.
CASES = [
    (1, ("crisp", "1 2 3 4 5 6", "x1 x2 x3", "keep toss"), "no header"),
    (2, ("crisp", "1 2 3 4 5 6 7 8", "x1 x2", "1 2"), "column 3"),
    (3, ("crisp", "1 2 3 4 5 6", "width(R) depth(R)", "0 1"), ""),
    (4, ("crisp", "g1 g2 g3 g4 g5 g6", "t1 t2 t3 t4", ""), "TIME"),
    (5, ("crisp", "g1 g2 g3 g4", "0 10 20 30", ""), "header"),
    (7, ("ifs", "A1 A2 A3", "C1 C2 C3", ""), "criterion"),
    (8, ("crisp", "ab1 ab2 ab3 cd1 cd2 cd3", "t1 t2", "growth repair"), ""),
    (9, ("crisp", "A B C D", "a b", ""), "hidden: E"),
    (10, ("crisp", "A B C D E F G H", "age", ""), "-999"),
    (13, ("crisp", "1 2 3 4", "len wid", "0 1"), ""),
    (14, ("crisp", "1 2 3 4", "len wid mass", "a b"), ""),
    (17, ("crisp", "1 2 3 4", "a b c", ""), ""),
    (19, ("crisp", "1 2 3 4", "x1 x2 x3", ""), "4 3"),
    (21, ("crisp", "p1 p2 p3 p4", "Score_R Score_I Score_A Score_S Score_E Score_C", ""), ""),
    (22, ("crisp", "A1 A2 A3 A4 A5", "Quality Closeness Delivery Service", ""), ""),
    (23, ("ifs", "Al Bob Joe Ted", "Temperature Headache Stomach pain Cough", ""), "Stomach pain"),
    (24, ("ifs", "A1 A2 A3", "x1 x2 x3", ""), ""),
    (25, ("ifs", "A1 A2 A3 A4", "x1 x2 x3 x4 x5 x6", ""), ""),
    (26, ("interval", "Aston Burford Calder Denby Elstow", "Heat", "North South"), ""),
    (27, ("interval", "1 2 3 4", "Lead Muscle", "meat plants"), ""),
    (28, ("crisp", "1 2 3 4", "rain wind", "Aston Calder"), "mm m/s"),
    (29, ("crisp", "1 2 3 4 5 6", "a b", ""), "last row"),
    (30, ("crisp", "Łódź Kraków Gdańsk Poznań Wrocław", "a b", ""), "cp1250"),
    (31, ("crisp", "A B C D E", "size mass", "North South"), "north"),
    (32, ("crisp", "P0 P1 P2 P3 P4 P5", "a b c", ""), ""),
    (33, ("crisp", "P0 P1 P2 P3 P4 P5", "a b", ""), "save it again"),
    (34, ("crisp", "P Q", "a", ""), ""),
]


@pytest.fixture
def case(public):
    return lambda number: next((public.parent / "cases").glob(f"{number:02}-*"))


@pytest.mark.parametrize(("number", "expected", "said"), CASES)
def test_the_shared_cases(case, number, expected, said):
    reading = read(case(number))
    assert outline(reading.table) == expected
    assert said in " ".join(reading.notes)
    assert [each.object for each in find_problems(reading.table)] == (["C"] if number == 10 else [])


@pytest.mark.parametrize(
    ("number", "named"),
    [(15, "modal")],
)
def test_the_shared_cases_that_are_refused_by_name(case, number, named):
    with pytest.raises(InputError, match=named):
        read(case(number))


@pytest.mark.parametrize(("number", "kind"), [(6, "q-rung:3"), (20, "ivifs")])
def test_the_shared_cases_of_further_kinds(case, number, kind):
    table = read(case(number)).table
    assert table.kind == kind and not find_problems(table)


def test_the_shared_cases_of_merged_classes_and_experts(case):
    assert read_table(case(16)).classes[1].tolist() in ([0, 0, 1, 1, 1], [1, 1, 0, 0, 0])
    reading = read(case(35))
    assert "3 experts" in reading.notes[0] and "Price" in reading.table.attributes
    assert reading.has_experts and combine_experts(reading.table).values.shape == (5, 4, 2)
    assert read(case(11)).table.kind == "matrix"


MEASURED = "A,1.5,20\nB,2.5,22\nC,7.5,41\nD,8.5,45\n"
ABCD = ("crisp", "A B C D", "u w", "")
TWINS = {
    "words and no header": (
        "hot;wet;stay\ncold;dry;go\nhot;dry;go\ncold;wet;stay\nhot;wet;stay",
        ("crisp", "1 2 3 4 5", "x1 x2", "go stay"),
    ),
    "class codes and no header": (
        "0 5.5 130\n0 6.1 122\n1 9.9 187\n1 9.2 190\n0 5.0 125\n1 8.8 170",
        ("crisp", "1 2 3 4 5 6", "x1 x2", "0 1"),
    ),
    "a textbook's decision": (
        "U,a,b,d\nx1,0,2,1\nx2,1,2,0\nx3,1,0,0\nx4,2,1,1",
        ("crisp", "x1 x2 x3 x4", "a b", "0 1"),
    ),
    "d in a series": (
        "a,b,c,d,e\n1,2,1,1,5\n2,2,1,2,6\n1,1,2,1,9\n2,1,2,2,3",
        ("crisp", "1 2 3 4", "a b c d e", ""),
    ),
    "a row of weights": ("name,u,w\n" + MEASURED + "Weights,0.7,0.3", ABCD),
    "a row of doses": (
        "well,p,q,r\nµM,100,200,300\nw1,1,5,2\nw2,2,1,4\nw3,3,3,1",
        ("crisp", "w1 w2 w3", "p q r", ""),
    ),
    "numbers as the header": (
        "probe\t0.5\t1\t1.5\nP_1\t7\t3\t9\nP_2\t1\t8\t2\nP_3\t4\t4\t6",
        ("crisp", "P_1 P_2 P_3", "0.5 1 1.5", ""),
    ),
    "uneven times as the header": (
        "protein,0,5,15,60\nACT1,1.2,3,4,2\nCDC28,0.1,2,9,3\nHSP12,3,3.3,1,0",
        ("crisp", "ACT1 CDC28 HSP12", "0 5 15 60", ""),
    ),
    "weights and directions on top": (
        "Alt,u,w\nwj,0.6,0.4\nAim,min,max\n" + MEASURED,
        ABCD,
    ),
    "a total by a plain name": ("name,u,w\n" + MEASURED + "Whole farm,20,128", ABCD),
    "numbers that only rise": ("1,2,3\n5,1,9\n7,7,2", ("crisp", "1 2 3", "x1 x2 x3", "")),
    "long, by criterion": (
        "value;indicator;city;zone\n1,5;rain;Oslo;N\n2,5;rain;Rome;S\n3;sun;Oslo;N\n9;sun;Rome;S",
        ("crisp", "Oslo Rome", "rain sun", "N S"),
    ),
    "long, of bounds": (
        "car,part,min,max\n"
        + "".join(f"{c},{p},1,{n}\n" for n, c in enumerate("KLM", 2) for p in "pq"),
        ("interval", "K L M", "p q", ""),
    ),
    "two factors and two measurements": (
        "soil,seed,u,w\n"
        + "".join(
            f"{a},{b},{n}.5,{n % 2}.1\n"
            for n, (a, b) in enumerate(zip("pppqqq", "klmklm", strict=True))
        ),
        ("crisp", "1 2 3 4 5 6", "seed u w", "p q"),
    ),
    "names last": (
        "u,use,w,tag\n1,food,2,k7\n2,food,3,m2\n8,fuel,9,z4\n9,fuel,7,b1",
        ("crisp", "k7 m2 z4 b1", "u w", "food fuel"),
    ),
    "savetxt": (
        "# made by a script\n# u,w\n1.0e+00,2.5e+00\n3.0e+00,4.5e+00",
        ("crisp", "1 2", "u w", ""),
    ),
    "comments and no header": (
        "# a note on the run\n1.5 2.5\n3.5 1.5\n2.5 9.5",
        ("crisp", "1 2 3", "x1 x2", ""),
    ),
    "a size line": ("3,2\n1.5,2\n2.5,1\n7.5,9", ("crisp", "1 2 3", "x1 x2", "")),
    "a count line": ("2\n1.5 2 8\n2.5 1 3", ("crisp", "1 2", "x1 x2 x3", "")),
    "letters of a series": (
        "name,box_l,box_w,box_h\nA,1,2,3\nB,2,1,5",
        ("crisp", "A B", "box_l box_w box_h", ""),
    ),
    "ratings": (
        "Site,Cost,Noise,View\nS1,low,high,mid\nS2,mid,low,low\nS3,high,mid,low\nS4,low,low,high",
        ("crisp", "S1 S2 S3 S4", "Cost Noise View", ""),
    ),
    "headings of two words": (
        "Car Fuel economy Price Top speed\nA 1.5 2 3\nB 2.5 1 9",
        ("crisp", "A B", "Fuel economy Price Top speed", ""),
    ),
    "μ and ν of a set": (
        "set\tµB(u)\tνB(u)\tµB(w)\tνB(w)\nB1\t.1\t.8\t.5\t.2\nB2\t.6\t.3\t.4\t.4",
        ("ifs", "B1 B2", "u w", ""),
    ),
    "a name that starts like a part": (
        "Number,Number.1,Pitch,Pitch.1\n3,8,10,12\n2,9,20,25\n5,6,30,31",
        ("interval", "1 2 3", "Number Pitch", ""),
    ),
    "units": ("name,u,w\nunit,kg,°C\n" + MEASURED, ABCD),
    "no units": ("name,u,w\n,-,-\n" + MEASURED, ABCD),
    "directions": ("name,u,w\n" + MEASURED + "type,benefit,cost", ABCD),
    "overall": ("name,u,w\n" + MEASURED + "Overall,5.2,31", ABCD),
    "a total by another name": (
        "id,u,w\nr1,1,20\nr2,2,30\nr3,4,10\nEverywhere,7,60",
        ("crisp", "r1 r2 r3", "u w", ""),
    ),
    "classes in any case": (
        "u,class\n1,Setosa\n2,setosa \n3,SETOSA\n4,Setosa\n5,Aa\n6,aa",
        ("crisp", "1 2 3 4 5 6", "u", "Aa Setosa aa"),
    ),
    "years": (
        "made,u\n1999,1.5\n2004,2.5\n1987,7\n2011,3",
        ("crisp", "1 2 3 4", "u", ""),
    ),
    "day numbers": ("Date,u\n45306,1.5\n45310,2.5", ("crisp", "1 2", "u", "")),
    "a row count": (
        "u,k\n" + "".join(f"{n % 3}.5,{500 + n}\n" for n in range(10)),
        ("crisp", "1 2 3 4 5 6 7 8 9 10", "u", ""),
    ),
}


@pytest.mark.parametrize("name", TWINS)
def test_their_twins(name):
    text, expected = TWINS[name]
    reading = read(Pasted(text))
    assert outline(reading.table) == expected and not find_problems(reading.table)
    assert outline(read(Pasted(text), reading.options).table) == expected


@pytest.mark.parametrize("name", TWINS)
def test_every_other_reading_that_a_note_offers_is_another_table(name):
    reading = read(source := Pasted(TWINS[name][0]))
    for remedy in (remedy for note in reading.account for remedy in note.remedies):
        other = read(source, ReadOptions().after(remedy)).table
        roles = [[column.role for column in each.columns] for each in (other, reading.table)]
        assert outline(other) != outline(reading.table) or roles[0] != roles[1], remedy


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("$H,age,h1,h2\na,$H,2,0.5,0.5\nb,$H,2,0.1,0.9", "histogram"),
    ],
)
def test_what_cannot_be_clustered_is_named(text, named):
    with pytest.raises(InputError, match=named):
        read(Pasted(text))


def test_experts_are_named_and_not_clustered():
    reading = read(Pasted("who,plan,u\nRater 1,P,3\nRater 2,P,4\nRater 1,Q,8\nRater 2,Q,6"))
    assert outline(reading.table) == ("crisp", "P P Q Q", "u", "Rater 1 Rater 2")
    assert "2 experts" in reading.notes[0]


def test_a_hesitation_that_does_not_follow_makes_its_cell_bad():
    reading = read(Pasted("id,x_mu,x_nu,x_pi\na,.6,.3,.1\nb,.5,.2,.9\nc,.2,.2,.6\nd,.1,.7,"))
    assert [each.object for each in find_problems(reading.table)] == ["b"]
    assert "μ + ν + π is not 1" in reading.notes[0]


def test_a_long_table_puts_each_value_in_its_place():
    table = read_table(Pasted("nu,item,criterion,mu\n.1,P,a,.8\n.2,Q,b,.7\n.3,Q,a,.6"))
    expected = [[[0.8, 0.1], [np.nan, np.nan]], [[0.6, 0.3], [0.7, 0.2]]]
    np.testing.assert_array_equal(table.values, expected)


def test_a_row_of_weights_is_offered_beside_any_kind():
    text = "id;x;y\nw;(0.1, 0.2);(0.3, 0.4)\nv;(0.5, 0.2);(0.3, 0.1)\nWeight;0,75;0,25"
    reading = read(Pasted(text))
    assert (reading.plan.weights, reading.table.left_out_rows) == ((0.75, 0.25), {2})


@pytest.mark.parametrize(
    ("cells", "missing", "blanks"),
    [
        ("12.5 -9999 13 -9999.0", (), [1, 3]),
        ("3 9999 5 4", (), [1]),
        ("450 999 120 800", (), []),
        ("-850 -999 -720 -300", (), []),
        ("12 -999 13 14", ("none",), []),
        ("12 -1.0 absent -999 7", ("-1", "absent"), [1, 2, 3]),
    ],
)
def test_missing_codes(cells, missing, blanks):
    table = read_table(Pasted("x\n" + cells.replace(" ", "\n")), missing=missing)
    assert (np.flatnonzero(np.isnan(table.values)).tolist(), table.typos) == (blanks, {})


def test_a_shuffled_count_is_left_out_but_rankings_are_not():
    rng = np.random.default_rng(3)
    one, two = rng.permutation(30), rng.permutation(30)
    text = "k,u\n" + "".join(f"{k},{u / 7}\n" for k, u in zip(one, two, strict=True))
    assert read_table(Pasted(text)).left_out_attributes == {0}
    assert not read_table(Pasted(text), keep=["k"]).left_out_attributes
    text = "k,u\n" + "".join(f"{k},{u}\n" for k, u in zip(one, two, strict=True))
    assert not read_table(Pasted(text)).left_out_attributes


@pytest.mark.parametrize(
    "text",
    [
        "tag,side,habitat,u,when\n"
        + "".join(
            f"t{n},{'lr'[n % 2]},{['bog', 'dune'][n // 4]},{n // 4 * 9 + n % 3}.5,2024-01-1{n}\n"
            for n in range(8)
        ),
        "ID,Town,Code,u,Class\n7,Ash,AS,1.5,1\n9,Elm,EL,2.5,1\n4,Oak,OA,8.5,2\n2,Yew,YE,9.5,2",
        "Zone,t_max,t_min,Site,Year\nN,4,1,a,2001\nN,6,2,b,2001\nS,19,9,c,2002\nS,28,16,d,2003",
        "Sort,x_nu,x_mu,Car,Notes\nvan,.1,.8,a,new\nvan,.2,.7,b,\nbus,.6,.3,c,\nbus,.7,.1,d,old",
        'Zone,x,Site,k\nN,"<.1,.2,.9>",a,5\nN,"<.4,.2,.9>",b,3\nS,"<1,1,0>",c,9\nS,"<0,1,1>",d,7',
        "Hotel,Rooms,Food,Type\nH1,good,fair,inn\nH2,poor,good,inn\nH3,fair,poor,spa\nH4,good,good,spa",
    ],
)
def test_the_order_of_columns_changes_no_role(text):
    rows, found = np.array(list(csv.reader(io.StringIO(text)))), set()
    for order in permutations(range(rows.shape[1])):
        csv.writer(lines := io.StringIO()).writerows(rows[:, order])
        reading = read(Pasted(lines.getvalue()))
        found.add(
            (reading.table.kind, frozenset((c.header, c.role_text) for c in reading.plan.columns))
        )
    assert len(found) == 1


def test_a_decision_is_found_wherever_it_stands_if_it_alone_follows_from_the_rest():
    rows = [(a, b, c) for a in "pqr" for b in "stu" for c in "vwx"]
    text = "a,won,b,c\n" + "".join(
        f"{a},{'yes' if a + b < 'qt' else 'no'},{b},{c}\n" for a, b, c in rows
    )
    assert read_table(Pasted(text)).label_header == "won"


def test_a_question_counts_the_bad_cells_and_puts_the_answer_that_fits_first():
    with pytest.raises(AmbiguousError, match=r"--kind ifs \(2 bad cells\)") as asked:
        read(Pasted("id;x\na;(1, 0.3)\nb;(1, 0.5)\nc;(0.2, 0.4)"))
    counts = [(each.value, asked.value.bad_cells[each]) for each in asked.value.remedies]
    assert counts[0] == ("mpolar", 0) and ("ifs", 2) in counts


@pytest.mark.parametrize("cell", ["#NV", "#N/D", "#Н/Д", "#DIV/0!", "#WERT!", "#¡VALOR!", "#NOM?"])
def test_a_spreadsheets_errors_are_blank_in_any_language(cell):
    table = read_table(Pasted(f"id;x;class\na;1;p\nb;{cell};{cell}\nc;3;#1"))
    assert np.isnan(table.values[1]).all() and not table.typos
    assert table.labels.tolist() == ["p", "", "#1"]


def test_a_very_long_cell_is_read():
    name = "n, " * 50_000 + "n"
    assert read_table(Pasted(f'id, x\n"{name}", 1\nb, 2')).objects[0] == name


@pytest.mark.parametrize("odd", ['"two\nlines",1', "\nb,1", 'b, "1"', '"a ""b""",1', '5" nail,1'])
def test_an_irregular_row_is_read_wherever_it_falls(odd, monkeypatch):
    monkeypatch.setattr("fuzzy_workbench.io.reading.decoding.separators._BLOCK_CHARACTERS", 20)
    for place in range(198, 210):
        text = "id,x\r\n" + "a,2\r\n" * place + odd + "\r\n" + "c,3\r\n" * 9
        _, *rows = filter(None, csv.reader(io.StringIO(text, newline=""), skipinitialspace=True))
        table = read_table(Pasted(text))
        found = list(zip(table.objects, table.values.ravel(), strict=True))
        assert found == [(name, float(number)) for name, number in rows]


def test_python_and_the_command_line_are_told_how_to_put_a_year_back(tmp_path, capsys):
    (path := tmp_path / "t.csv").write_text(TWINS["years"][0])
    with pytest.warns(GuessWarning, match=r'years: made. To change that, give keep="made"'):
        assert "left out: made" in repr(read_table(path))
    assert main(["inspect", str(path)]) == 0
    assert "give --keep made" in capsys.readouterr().out
    assert main(["inspect", str(path), "--keep", "made", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["left_out_attributes"] == []


def test_serial_numbers_with_no_header_are_left_out():
    text = "".join(f"{n % 7}.5,{1_000_000 + n * n * 37},{n % 5}.25\n" for n in range(30))
    assert read_table(Pasted(text)).left_out_attributes == {1}


def test_a_heading_that_may_be_shifted_is_pointed_out():
    assert "“Fever”" in read(Pasted("Fever Cough Chest Pain\nAl 1 2 3\nBob 4 5 7")).notes[0]
