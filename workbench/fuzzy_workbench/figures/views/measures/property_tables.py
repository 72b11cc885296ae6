"""Measures × test pairs, measures × axioms, and the options of the measure lab."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from fuzzy_algorithms.arrays import Floats
from fuzzy_algorithms.core.parameters import Settings, choice, integer, text
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.core.results import Result
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.measures.axioms import axioms_of
from fuzzy_algorithms.measures.entropies import LARGE, entropy_of
from fuzzy_algorithms.measures.entropy_catalogue import ENTROPIES
from fuzzy_algorithms.measures.measure_catalogue import USUAL_RIVALS
from fuzzy_algorithms.measures.measure_texts import measure_from, measure_of
from fuzzy_algorithms.measures.measure_types import Entropy, FormulaMeasure, Measure
from fuzzy_algorithms.measures.standard_pairs import STANDARD_CONTRASTS, on_pairs, usual_pairs
from fuzzy_workbench.figures.drawing.picture import Picture
from fuzzy_workbench.figures.drawing.theme import Theme
from fuzzy_workbench.figures.views.measures.chosen_measures import (
    compared,
    compared_on,
    measures_option,
    row_title,
)
from fuzzy_workbench.figures.views.measures.printed_tables import (
    number_table,
    printed,
    table_picture,
)
from fuzzy_workbench.figures.views.scene import Scene
from fuzzy_workbench.figures.views.view import View
from fuzzy_workbench.model.typed_pairs import (
    EXAMPLE,
    MAX_PAIRS,
    cells_text,
    example,
    read_cells,
    read_pairs,
)

FAMILIES = {
    "opposed": "(x, 1 − x)",
    "balanced": "(x/2, x/2)",
    "membership": "(x, 0)",
    "mirrored": "(x, 1 − x) and (1 − x, x)",
    "q": "q",
}


@dataclass(frozen=True, kw_only=True)
class RivalOptions(Settings):
    measures: tuple[str, ...] = measures_option(USUAL_RIVALS)


@dataclass(frozen=True, kw_only=True)
class AxiomOptions(RivalOptions):
    middle: str = choice(
        "rises",
        "Third degree",
        "How a cell's third degree moves from A to B when A ⊆ B. Authors differ.",
        {"rises": "Rises", "falls": "Falls"},
    )


@dataclass(frozen=True, kw_only=True)
class PairOptions(RivalOptions):
    pairs: str = choice(
        "six",
        "Pairs",
        "The pairs of sets to compare.",
        {"six": "The usual", "nine": "Three more", "own": "My own"},
    )
    own_pairs: str = text(
        EXAMPLE,
        "My pairs",
        "The cells of A, then those of B, with a semicolon or a new line before the next pair. "
        "Equal values for pairs 1 and 2, 3 and 4, and so on are marked.",
        applies=lambda options: options.pairs == "own",
    )

    def typed(self, kind: Kind, parts: int) -> str:
        return example(kind, parts) if self.own_pairs == EXAMPLE else self.own_pairs

    def chosen(self, kind: Kind, parts: int) -> list[Floats]:
        if self.pairs == "own":
            return read_pairs(self.typed(kind, parts), kind, parts)
        return usual_pairs(kind, parts, 6 if self.pairs == "six" else 9)


def has_third_degree(kind: Kind) -> bool:
    return kind.plane is not None and kind.plane.third is not None


def pairs_picture(
    measures: Sequence[Measure], options: PairOptions, theme: Theme, monitor: Monitor
) -> Picture:
    kind, is_own = measures[0].kind, options.pairs == "own"
    pairs = options.chosen(kind, measures[0].parts)
    contrasts: Sequence[tuple[int, int]] = STANDARD_CONTRASTS
    if is_own:
        contrasts = tuple((at - 1, at) for at in range(1, len(pairs), 2))
    rows = [
        (name, "", *(cells_text(kind, pair[side], None if is_own else 4) for pair in pairs))
        for side, name in enumerate("AB")
    ]
    bold, tips = set[tuple[int, int]](), ["", ""]
    for done, measure in enumerate(measures):
        monitor.report(done / len(measures))
        found = on_pairs(measure, pairs, contrasts)
        faults = {at: each.fault for at, each in enumerate(found) if each.fault}
        tip = "\n".join([measure.title, *(f"Pair {at + 1}: {x}" for at, x in faults.items())])
        for part, symbol in enumerate(measure.symbols):
            bold |= {(len(rows), 2 + at) for at in faults}
            values = (printed(each.values[part], each.patched) for each in found)
            rows.append(("" if part else row_title(measure), symbol, *values))
            tips.append(tip)
    header = ("Pair", "", *(str(at + 1) for at in range(len(pairs))))
    twins = ", ".join(f"{one + 1} and {other + 1}" for one, other in contrasts[:2])
    note = "Bold: counter-intuitive, being a perfect match of unequal sets, undefined"
    note += ", outside 0 to 1"
    if twins:
        note += f", or the same for two pairs ({twins}{', and so on' if contrasts[2:] else ''})"
    note += "."
    if kind.power != 1 and not is_own:
        note += f" The usual IFS pairs are taken to their roots at q = {kind.power:g}, and rounded."
    table = number_table("The measures on test pairs", header, rows, note, bold, names=2, lead=2)
    return table_picture(table, theme.danger_wash, tips.__getitem__)


def axioms_picture(
    measures: Sequence[Measure], options: AxiomOptions, theme: Theme, monitor: Monitor
) -> Picture:
    findings = [
        axioms_of(measure, options.middle, monitor.step(row, len(measures)))
        for row, measure in enumerate(measures)
    ]
    axioms = list(dict.fromkeys(axiom for found in findings for axiom in found))
    rows, bold, tips = [], set[tuple[int, int]](), []
    for row, (measure, found) in enumerate(zip(measures, findings, strict=True)):
        verdicts = ["–" if x not in found else "fails" if found[x] else "holds" for x in axioms]
        if measure.unpatched is not measure and not found["boundedness"]:
            verdicts[0] += (
                "*" if axioms_of(measure.unpatched, options.middle)["boundedness"] else ""
            )
        rows.append((row_title(measure), *verdicts))
        bold |= {(row, 1 + at) for at, verdict in enumerate(verdicts) if verdict == "fails"}
        faults = (f"{axiom.capitalize()}: {x.explanation}" for axiom, x in found.items() if x)
        tips.append("\n".join([measure.title, *faults]))
    header = ("Measure", *map(str.capitalize, axioms))
    note = "“Holds”: a search of small sets found no counter-example. That is evidence, not proof."
    if has_third_degree(measures[0].kind) and "monotonicity" in axioms:
        note += f" The third degree {options.middle} from A to B when A ⊆ B."
    if any(row[1] == "holds*" for row in rows):
        note += " *: only once we give a value where the published formula has none."
    table = number_table("The measures and the axioms", header, rows, note, bold, len(header))
    return table_picture(table, theme.danger_wash, tips.__getitem__)


def _draw(picture: Callable[..., Picture], scene: Scene[Result], options: Any) -> Picture:
    values, table = scene.result.parameters.as_dict(), scene.result.table
    measures = [
        measure_of(each, table.kind, table.values).at_order(values.get("order"))
        for each in compared_on(table, options.measures, scene.measures, values["measure"])
    ]
    return picture(measures, options, scene.theme, scene.monitor)


def _uses_a_measure(result: Result) -> bool:
    return result.table.kind.in_degrees and bool(getattr(result, "measure", None))


TEST_PAIRS = View(
    name="pairs",
    title="Test pairs",
    help="The measures on the pairs of sets that papers compare them on.",
    hint="Hover over a row for why its values are marked",
    result=Result,
    suits=_uses_a_measure,
    draw=partial(_draw, pairs_picture),
    options=PairOptions,
    compares=False,
)

AXIOM_TABLE = View(
    name="axioms",
    title="Axioms",
    help="Which of the usual axioms each measure breaks.",
    hint="Hover over a row for its counter-examples",
    result=Result,
    suits=_uses_a_measure,
    draw=partial(_draw, axioms_picture),
    options=AxiomOptions,
    spec_overrides=lambda result: {"middle": {"hidden": not has_third_degree(result.table.kind)}},
    compares=False,
)


@dataclass(frozen=True, kw_only=True)
class LabOptions(PairOptions, AxiomOptions):
    entropies: tuple[str, ...] = measures_option(tuple(ENTROPIES), "Rivals")
    beside: str = text("", "Beside", "The rival that is drawn beside your measure.")
    family: str = choice("opposed", "Along", "The cells that x runs through.", FAMILIES)
    pair: int = integer(1, "Test pair", "The pair that is compared at each q.", (1, MAX_PAIRS))
    cell: str = text("", "Fixed cell", "Type it here, or drag it on the surface.")
    hedged: str = text("", "Set A", "The cells of the set that is hedged. Blank: LARGE.")

    def fixed_cell(self, kind: Kind, parts: int) -> Floats:
        if self.cell:
            return read_cells(self.cell, kind, parts)[0]
        return kind.nearest_valid(kind.from_ifs(np.array([[0.4, 0.2]]), parts).round(2))[0]

    def hedged_set(self, kind: Kind, parts: int) -> Floats:
        return read_cells(self.hedged, kind, parts) if self.hedged else kind.from_ifs(LARGE, parts)

    def with_rivals(self, own: FormulaMeasure, named: Mapping[str, str]) -> list[FormulaMeasure]:
        """`own` comes last."""
        kind, parts, of_one_cell = own.kind, own.parts, isinstance(own, Entropy)
        chosen = self.entropies if of_one_cell else self.measures
        texts = compared(kind, parts, chosen, named, own, of_one_cell)
        make = entropy_of if of_one_cell else measure_from
        return [*(make(str(each), kind, parts) for each in texts if each is not own), own]


# No plot of the window, but a tab keeps the lab's options among those of its views.
LAB = replace(TEST_PAIRS, name="lab", options=LabOptions)
