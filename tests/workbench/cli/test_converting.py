import json

import pytest
from numpy.testing import assert_allclose

import fuzzy_workbench as fw
from fuzzy_algorithms.conversions import CONVERSIONS
from fuzzy_algorithms.core.progress import SILENT
from fuzzy_resources import ROOT
from fuzzy_workbench.cli import main
from fuzzy_workbench.io.writing.sheet_files import OutputSheet, write_sheets

EXAMPLES = ROOT / "examples"
SAID = {"Ann": ["G VG", "P F", "F G"], "Bo": ["VG VG", "F P", "F VG"], "Cy": ["G G", "VP F", "G G"]}
DEGREES = {
    "VG": "(0.9, 0.1)",
    "G": "(0.75, 0.2)",
    "F": "(0.5, 0.45)",
    "P": "(0.35, 0.6)",
    "VP": "(0.1, 0.9)",
}
# By hand, with weights ½, ¼ and ¼.
MEANS = [
    [(0.7875, 0.175), (0.8625, 0.125)],
    [(0.325, 0.6375), (0.4625, 0.4875)],
    [(0.5625, 0.3875), (0.7875, 0.175)],
]
NAMES, HEADER = ["Oak", "Elm", "Ash"], ["Plan", "Cost", "Speed"]


def convert(capsys, *words):
    assert main(["convert", *map(str, words), "--json"]) == 0, capsys.readouterr().err
    return json.loads(capsys.readouterr().out)


def saved(path, rows):
    path.write_text("\n".join(map("\t".join, rows)), encoding="utf-8")
    return path


def files_in(layout, folder, spell):
    rows = {
        who: [[name, *map(spell, row.split())] for name, row in zip(NAMES, own, strict=True)]
        for who, own in SAID.items()
    }
    if layout == "files":
        return [saved(folder / f"{who}.tsv", [HEADER, *own]) for who, own in rows.items()]
    if layout == "sheets":
        sheets = [OutputSheet(who, HEADER, own, 3) for who, own in rows.items()]
        scale = OutputSheet("Scale", ["Term", "Value"], list(map(list, DEGREES.items())), 5)
        write_sheets([*sheets, scale], folder / "all.xlsx", SILENT)
        return [folder / "all.xlsx"]
    if layout == "cells":
        cells = [
            [NAMES[n], *(", ".join(own[n][at] for own in rows.values()) for at in (1, 2))]
            for n in range(3)
        ]
        return [saved(folder / "all.tsv", [HEADER, *cells])]
    long = [
        [NAMES[n] if layout != "names once" or who == "Ann" else "", who, *rows[who][n][1:]]
        for n in range(3)
        for who in rows
    ]
    header = ["Plan", "Who" if layout == "any header" else "Expert", *HEADER[1:]]
    return [saved(folder / "all.tsv", [header, *long])]


@pytest.mark.parametrize("spell", [str, DEGREES.get], ids=["words", "degrees"])
@pytest.mark.parametrize(
    "layout", ["column", "names once", "any header", "sheets", "files", "cells"]
)
def test_every_layout_of_experts_gives_the_same_table(tmp_path, capsys, layout, spell):
    files, out = files_in(layout, tmp_path, spell), tmp_path / "out.csv"
    flags = ["--operator", "mean", "--weights", "0,5; 0,25; 0,25", "--out", out]
    flags += ["--scale", "ifs-5"] if spell is str else []
    flags += ["--by", "Who"] if layout == "any header" else []
    printed, table = convert(capsys, "combine-experts", *files, *flags), fw.read_table(out)
    assert (table.kind, list(table.objects), table.attributes) == ("ifs", NAMES, ("Cost", "Speed"))
    assert_allclose(table.values, MEANS)
    assert printed["disagreement"][1][:2] == ["Elm", "Cost"] and table.labels is None


def test_a_scale_from_a_file_which_no_output_may_replace(tmp_path, capsys):
    scale = saved(
        tmp_path / "scale.csv", [[f"{word};{n};{n},5;9"] for n, word in enumerate(DEGREES)]
    )
    words = ["combine-experts", *files_in("column", tmp_path, str), "--scale", str(scale)]
    printed = convert(capsys, *words, "--weights", "Bo=0")
    assert printed["kind"] == "triangular" and printed["values"][1][0] == [3.5, 4, 9]
    assert main(["convert", *map(str, words), "--out", str(scale)]) == 2
    assert "is the input file" in capsys.readouterr().err


@pytest.mark.parametrize("name", CONVERSIONS)
def test_every_conversion_writes_what_python_gives(tmp_path, name, capsys):
    conversion, source = CONVERSIONS[name], tmp_path / "in.csv"
    ranges = CONVERSIONS["ifs_to_intervals"](fw.example("cars"))
    tables = [*map(fw.example, ("bidders", "seedlings", "cars")), ranges]
    fw.write_table(table := next(filter(conversion.fits, tables)), source)
    convert(capsys, name.replace("_", "-"), source, "--out", tmp_path / "out.csv")
    back, expected = fw.read_table(tmp_path / "out.csv"), conversion(table)
    assert back.kind == expected.kind and (back.values == expected.values).all()


def test_poles_is_the_conversions_own_and_the_summary_is_printed(tmp_path, capsys):
    path = saved(tmp_path / "in.tsv", [list("abcd"), ["0.1", "0.2", "0.3", "0.4"], ["0.9"] * 4])
    assert main(["convert", "crisp-to-mpolar", str(path), "--poles", "4"]) == 0
    assert "<0.1, 0.2, 0.3, 0.4>" in capsys.readouterr().out
    assert main(["inspect", str(EXAMPLES / "bidders.csv")]) == 0
    assert "convert combine-experts" in capsys.readouterr().out
