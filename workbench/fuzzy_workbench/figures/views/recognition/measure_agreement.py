"""Each sample's answer under every measure."""

import re
from dataclasses import replace

import numpy as np

from fuzzy_algorithms.measures.measure_catalogue import MEASURES
from fuzzy_algorithms.methods.recognition.recognition_result import Recognition
from fuzzy_algorithms.methods.recognition.sensitivity import measure_agreement
from fuzzy_algorithms.wording import count_of, one_line
from fuzzy_workbench.figures.drawing.cell_texts import CellTexts, nearest_place
from fuzzy_workbench.figures.drawing.hatching import CellHatches
from fuzzy_workbench.figures.drawing.images import Cells
from fuzzy_workbench.figures.drawing.picture import Axis, Key, Mark, Panel, Picture, SetParameters
from fuzzy_workbench.figures.drawing.pointer import Pointer
from fuzzy_workbench.figures.drawing.shapes import Boxes, Points
from fuzzy_workbench.figures.drawing.theme import Look, mix, rgba
from fuzzy_workbench.figures.views.arranging import column_seams
from fuzzy_workbench.figures.views.recognition.pages import (
    PageOptions,
    page_name,
    page_of,
    pages_overrides,
)
from fuzzy_workbench.figures.views.recognition.prototypes import prototype_groups, prototype_keys
from fuzzy_workbench.figures.views.scene import Scene
from fuzzy_workbench.figures.views.view import View


def _short(title: str) -> str:
    return re.sub("(?<! and) (distance|similarity|divergence)(?=,|$)", "", title)


def _draw(scene: Scene[Recognition], options: PageOptions) -> Picture:
    result, theme, page = scene.result, scene.theme, page_of(scene.result, options)
    measure = result.parameters.measure
    all_but_measure = replace(result.parameters, measure=measure if callable(measure) else "chen")
    found = scene.remember(
        "agreement",
        (result.table, all_but_measure, page),
        lambda: measure_agreement(result, page, scene.monitor),
    )
    winners, ties, names = found.winners.T, found.ties.T, result.table.objects
    commonest = np.array([np.bincount(answers).argmax() for answers in found.winners])
    pale = [replace(look, color=mix(look.color, theme.background, 0.7)) for look in scene.looks]
    looks = [*pale, *scene.looks]
    groups = prototype_groups(scene, winners) + len(pale) * (winners != commonest)
    colors = rgba([look.color for look in looks])[groups]
    count, samples = len(winners), result.samples.table.objects[found.samples]
    used = np.array([count - 1 if callable(measure) else found.measures.index(measure)], float)
    tied_rows, tied_columns = np.argwhere(ties).T.astype(float)
    right, tie = len(page) - 0.5, Look(theme.ink, "d")
    marks: list[Mark] = [
        Cells.on_names(colors),
        CellHatches(looks, groups),
        column_seams(theme, range(len(page) - 1), count),
        CellTexts(colors, lambda row, column: names[winners[row, column]], "000"),
        Points(tied_columns - 0.45, tied_rows, [tie], size=6, rim=theme.background),
        Boxes(0 * used - 0.5, used - 0.5, 0 * used + right, used + 0.5, [tie], fill=0, width=1.5),
    ]

    def click(pointer: Pointer) -> SetParameters | None:
        key = found.measures[nearest_place(pointer.y, count)]
        return SetParameters({"measure": key}) if key in MEASURES else None

    def tip(pointer: Pointer) -> str:
        row, column = nearest_place(pointer.y, count), nearest_place(pointer.x, len(page))
        answer = one_line(names[winners[row, column]]) + " (in a tie)" * bool(ties[row, column])
        votes = np.count_nonzero(winners[:, column] == winners[row, column])
        return (
            f"{found.titles[row]}\n{one_line(samples[column])}: {answer}\n"
            f"{votes} of {count} measures give this answer"
        )

    y = Axis.of_names(
        [_short(title) for title in found.titles],
        downwards=True,
        name_colors=lambda row: theme.accent if row == used[0] else theme.ink,
    )
    panel = Panel(Axis.of_names(samples), y, marks, click=click, tip=tip)
    split = np.count_nonzero(~found.unanimous)
    title = f"The measures disagree on {count_of(int(split), 'sample')}"
    title = (title if split else "All measures agree") + page_name(result, page)
    legend = [*prototype_keys(scene, winners, 0.3), *[Key("Tie", tie)] * bool(ties.any())]
    subtitle = "Strong colours depart from the commonest answer. Framed: the measure in use."
    return Picture(title, [panel], subtitle, legend)


AGREEMENT = View(
    name="agreement",
    title="Agreement",
    help="Each sample's answer under every measure, with the weights and λ as they are.",
    hint="Click a row to use that measure",
    result=Recognition,
    draw=_draw,
    options=PageOptions,
    spec_overrides=pages_overrides,
)
