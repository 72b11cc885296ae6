import re
import shutil
import subprocess

import numpy as np
import pytest

import fuzzy_algorithms as fa
import fuzzy_workbench as fw
from fuzzy_algorithms.arrays import texts
from fuzzy_algorithms.core.listings import Listing
from fuzzy_workbench.io.reading import Pasted
from fuzzy_workbench.io.writing.markup import marked_up

NAMES = [
    "[a]",
    "*b",
    "<i>&",
    "5% _x_",
    "a|b",
    r"\end",
    "$1 #2 {~^}",
    "a--b",
    "=1+1",
    "up\ndown",
    "Zoë",
]


def named(names):
    return fa.Table.of("interval", [[[-n, n + 0.25]] for n in range(len(names))], names, ["[w]"])


def column(*values):
    listing = Listing("", ("Name", "Value"), (texts(range(len(values))), np.array(values)))
    return [line.split("|")[2].strip() for line in marked_up(listing, "markdown").splitlines()[2:]]


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ((1.0, 0.25, -0.5), ["1.00", "0.25", "-0.50"]),
        ((1 / 3, -1e-9, np.nan), ["0.3333", "0.0000", ""]),
        ((0.000123456, 0.0), ["0.000123", "0.000000"]),
        ((1.5e-12, 0.0), ["1.500e-12", "0.000e+00"]),
        ((1e12 + 0.5, np.inf), ["1000000000000.5", "inf"]),
        ((3, 12), ["3", "12"]),
    ],
)
def test_a_column_has_one_number_of_decimals(values, expected):
    assert column(*values) == expected


def test_latex_is_booktabs_with_macros():
    listing = Listing("", ("Range", "α ≤ β"), (texts(["[1, 2)", "a–b"]), np.array([0.5, -1.25])))
    assert [" ".join(line.split()) for line in marked_up(listing, "latex").splitlines()[1:]] == [
        r"\begin{tabular}{lr}",
        r"\toprule",
        r"Range & $\alpha \leq \beta$ \\",
        r"\midrule",
        r"{}[1, 2) & 0.50 \\",
        r"a{--}b & $-1.25$ \\",
        r"\bottomrule",
        r"\end{tabular}",
    ]


def test_latex_keeps_other_alphabets_and_says_what_they_need():
    text = marked_up(named(["北京", "Москва"]), "latex")
    assert "北京" in text and "Москва" in text and "XeLaTeX" in text
    assert "XeLaTeX" not in marked_up(named(NAMES), "latex")


@pytest.mark.skipif(
    not (shutil.which("pdflatex") and shutil.which("pdftotext")),
    reason="pdflatex or pdftotext is not installed",
)
def test_latex_compiles_with_booktabs_alone(tmp_path):
    cars, trucks, seedlings = map(fw.example, ("cars", "trucks", "seedlings"))
    tiny = fa.Table.of("interval", [[[-1e-12, 2e-12]], [[np.nan, np.inf]]])
    tables = [named([*NAMES, "'q' \"r\""]), cars, trucks, seedlings, tiny]
    recognition = fa.recognize(fw.example("diseases"), samples=fw.example("patients"))
    for result in (fa.alpha_beta(cars), fa.mpfcm(trucks), fa.rough(seedlings), recognition):
        tables += [make() for make in (result.listings() | result.working()).values()]
    body = "\n\n".join(marked_up(table, "latex") for table in tables)
    start = r"\documentclass{article}\usepackage{booktabs}\begin{document}"
    (tmp_path / "a.tex").write_text(f"{start}\n{body}\\end{{document}}", encoding="utf-8")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "a.tex"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True)
    assert run.returncode == 0, run.stdout[-1500:]
    text = subprocess.check_output(["pdftotext", "a.pdf", "-"], cwd=tmp_path).decode()
    for name in ("[a]", "*b", "5%", "a|b", "\\end", "$1 #2", "a--b", "=1+1", "up down"):
        assert name in text


def test_markdown_names_stay_in_their_cells_as_text():
    rows = marked_up(named([*NAMES, "[a](b)"]), "markdown").splitlines()
    cells = [[cell.strip() for cell in re.split(r"(?<!\\)\|", row)[1:-1]] for row in rows]
    assert {len(row) for row in cells} == {2}
    assert cells[1][1].endswith("-:") and cells[3][1] == "[-1.00, 1.25]"
    names = {row[0] for row in cells}
    assert {r"\*b", r"\<i>\&", r"5% \_x\_", r"a\|b", r"\\end", "up<br>down", r"[a]\(b)"} <= names


@pytest.mark.parametrize("name", ["cars", "trucks"])
def test_a_copied_table_can_be_pasted_back(name):
    table = fw.example(name)
    assert np.array_equal(fw.read_table(Pasted(marked_up(table, "latex"))).values, table.values)


def test_a_long_table_is_refused():
    with pytest.raises(fa.InputError, match="1,001 rows; the limit for LaTeX is 1,000"):
        marked_up(fa.Table.of("crisp", np.zeros((1001, 1))), "latex")


def test_latex_wraps_long_text_and_keeps_an_inequality_in_one_formula():
    text = marked_up(fa.alpha_beta(fw.example("cars")).listings()["Partitions"](), "latex")
    assert r"$0.7833 < \alpha \leq 0.8167$ and $\beta \geq 0.1333$" in text
    assert text.count(r"\parbox") == 5 * 2
