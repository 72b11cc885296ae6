"""Typed formulas beside the default measure of α–β clustering, and a constant's slider."""

from functools import partial
from time import perf_counter

import inputs
import numpy as np
import rows
from timing import best
from window import in_window

import fuzzy_algorithms as fa
from fuzzy_workbench.ui.commands.tool_commands import Tools

TWIN = fa.MEASURES["similarity-divergence"].formula
POWERS = "S = 1 - (mean(|mu1 - mu2|^p + |nu1 - nu2|^p) / 2)^(1/p); p = 2.5 from 1 to 6"
FORMULAS = {
    "The default's formula, typed": TWIN,
    "Hamming similarity": "1 - mean(abs(mu1 - mu2) + abs(nu1 - nu2)) / 2",
    "Ye's cosine, typed": fa.MEASURES["ye"].formula,
    "An exponential": "mean(exp(-|mu1 - mu2| - |nu1 - nu2|))",
    "Two powers of 2.5 and a root": POWERS,
}


def beside_the_default(objects):
    run = partial(fa.alpha_beta, inputs.ifs(objects), alpha=0.95, beta=0.04)
    default, expected = best(run)
    for name, formula in FORMULAS.items():
        seconds, result = best(partial(run, measure=formula))
        if formula == TWIN:
            np.testing.assert_array_equal(result.labels, expected.labels)
        rows.slower(f"{name}, {objects:,} × 6", seconds, "the default measure", default, 3)


def slide(bench, slider):
    for step in range(60):
        yield bench.frame_after(partial(slider.setValue, 210 + 3 * step))


def script(bench):
    table = inputs.ifs(200)
    for method, name in (("alpha-beta", "α–β"), ("hierarchical", "hierarchical")):
        bench.frame_after(partial(bench.add, table, method, measure=POWERS))
        slider = bench.window.workspace.panel.form.controls["measure"].sliders.controls["p"].slider
        rows.felt(f"A constant's slider, {name}, 200 objects", list(slide(bench, slider)), 0.05)
    samples = bench.document.id
    bench.frame_after(
        partial(bench.add, inputs.ifs(10), "recognize", measure=POWERS, samples=samples)
    )
    slider = bench.window.workspace.panel.form.controls["measure"].sliders.controls["p"].slider
    rows.felt("A constant's slider, recognition, 200 samples", list(slide(bench, slider)), 0.05)
    bench.command("measure-lab")
    lab, times = bench.window.group(Tools).lab, []
    for step in range(60):
        start = perf_counter()
        lab.sliders.controls["p"].slider.setValue(210 + 3 * step)
        bench.settle()
        times.append(perf_counter() - start)
    rows.felt("A constant's slider in the lab, to the test pairs and axioms", times, 0.05)


fa.alpha_beta(inputs.ifs(500), measure="zhang")
for objects in (2000, 10_000):
    beside_the_default(objects)
in_window(script)
