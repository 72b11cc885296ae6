"""A sheet's way through the product: in Python, as a command, and in the window.

A command's time includes starting Python, reading the file and running the method. With
BENCHMARK_CPU set, the times are CPU time, which means more on a busy machine.
"""

import os
import subprocess
import sys
from functools import partial
from pathlib import Path
from time import perf_counter

import inputs
import pandas as pd
import rows
from commands import start_command
from window import heartbeat, in_window

import fuzzy_algorithms as fa
import fuzzy_workbench as fw

SHEET = "sheet.xlsx"
EXPORTS = [
    ("Deck", "--report", "slides", "out.pptx", fw.write_report),
    ("Word report", "--report", "report", "out.docx", fw.write_report),
    (
        "Annotated workbook",
        "--annotate",
        "annotated",
        "out.xlsx",
        partial(fw.write_annotated, source=SHEET),
    ),
]


def seconds_for(work):
    clock = (lambda: sum(os.times()[:4])) if os.environ.get("BENCHMARK_CPU") else perf_counter
    start = clock()
    work()
    return clock() - start


def measure(bench, work, count, python=None, command=(), window=None):
    cells = {"Work": work, "Rows": f"{count:,}"}
    cells["Python"] = rows.time_text(seconds_for(python)) if python else ""
    run = partial(subprocess.check_output, [sys.executable, "-m", "fuzzy_workbench", *command])
    cells["Command"] = rows.time_text(seconds_for(run)) if command else ""
    with heartbeat() as gaps:
        seconds = window and seconds_for(lambda: (window(), bench.settle()))
    cells["Window"] = rows.time_text(seconds) if window else ""
    rows.row(cells | rows.stall_cells(max(gaps)))


def replace_all(bench):
    bar = bench.window.workspace.editors.find_bar
    bar.begin(replacing=True)
    bar.text.setText("5")
    bar.new_text.setText("6")
    before = bench.document.state.table
    bar.replace_all.click()
    bench.settle()
    assert bench.document.state.table is not before


def find_nothing(bench):
    bar = bench.window.workspace.editors.find_bar
    bar.begin()
    bar.text.setText("123456789")
    bar.find_next()


def with_a_workbook(bench, count):
    timing = partial(measure, bench, count=count)
    cells = inputs.clustered("crisp", count, 6).values[..., 0]
    pd.DataFrame(cells, columns=[*"abcdef"]).to_excel(file := SHEET, index=False)
    read, opening = partial(fw.read_table, file), partial(start_command, bench, "open", file)
    timing("Read XLSX", python=read, command=("inspect", file))
    timing(
        "Read, cluster and judge",
        python=lambda: fa.fcm(read()).verdict,
        command=("run", "auto", file),
        window=opening,
    )
    result = fa.fcm(read())
    timing("The verdict alone", python=lambda: result.verdict)
    for work, flag, key, name, write in EXPORTS:
        timing(
            work,
            python=partial(write, result, f"python-{name}"),
            command=("run", "auto", file, flag, f"command-{name}"),
            window=partial(start_command, bench, f"export-{key}", name),
        )
        Path(name).unlink()
    timing("Find what is not there", window=partial(find_nothing, bench))
    timing("Replace all, and cluster", window=partial(replace_all, bench))
    timing("Reload, and cluster", window=bench.window.commands["reload"].trigger)
    bench.close_tables()


def with_degrees(bench, count):
    fw.write_table(table := inputs.ifs(count, decimals=3), file := "degrees.csv")
    measure(bench, "Entropy of each row", count, partial(fa.entropy, table))
    for work, values in (("Ranking", {}), ("Ranking by entropy weights", {"weighting": "ye"})):
        command = "run", "rank", file, *(f"--{name}={value}" for name, value in values.items())
        ways = (
            partial(fa.rank, table, **values),
            command,
            partial(bench.add, table, "rank", **values),
        )
        measure(bench, work, count, *ways)
        bench.close_tables()


def script(bench):
    for count in (100, 10_000) if inputs.QUICK else (100, 100_000):
        with_a_workbook(bench, count)
        with_degrees(bench, count)


in_window(script)
