"""Each sample's answer under every measure."""

from dataclasses import dataclass, replace

import numpy as np

from fuzzy_algorithms.arrays import texts
from fuzzy_algorithms.measures.measure_catalogue import MEASURES
from fuzzy_algorithms.methods.recognition.recognition_result import Recognition
from fuzzy_algorithms.methods.recognition.sensitivity import measure_agreement
from fuzzy_algorithms.wording import count_of, one_line
from fuzzy_workbench.figures.drawing.cell_texts import CellTexts, nearest_place
from fuzzy_workbench.figures.drawing.hatching import CellHatches
from fuzzy_workbench.figures.drawing.images import Cells
from fuzzy_workbench.figures.drawing.picture import Axis, Key, Mark, Panel, Picture, SetParameters
from fuzzy_workbench.figures.drawing.shapes import Boxes, Points
from fuzzy_workbench.figures.drawing.surface import Pointer
from fuzzy_workbench.figures.drawing.theme import GroupStyle, mix, rgba
from fuzzy_workbench.figures.views.arranging import column_separators
from fuzzy_workbench.figures.views.measures.chosen_measures import (
    compared_on,
    measures_option,
    powers_note,
    row_title,
)
from fuzzy_workbench.figures.views.measures.printed_tables import patch_note
from fuzzy_workbench.figures.views.recognition.shared import (
    PageOptions,
    page_name,
    page_of,
    pages_overrides,
    prototype_groups,
    prototype_keys,
    weights_option,
    weights_words,
)
from fuzzy_workbench.figures.views.scene import Scene
from fuzzy_workbench.figures.views.view import View
from fuzzy_workbench.io.writing.formatted_table import FormattedTable


@dataclass(frozen=True, kw_only=True)
class AgreementOptions(PageOptions):
    measures: tuple[str, ...] = measures_option(tuple(MEASURES))
    weights: str = weights_option()


def _draw(scene: Scene[Recognition], options: AgreementOptions) -> Picture:
    result, theme, page = scene.result, scene.theme, page_of(scene.result, options)
    in_use, equal = result.given_measure, options.weights == "equal"
    measures = compared_on(result.table, options.measures, scene.measures, in_use)
    found = scene.remember(
        "agreement",
        (result.table, replace(result.parameters, measure="chen"), measures, equal, page),
        lambda: measure_agreement(
            result, page, scene.monitor, measures=measures, equal_weights=equal
        ),
    )
    winners, ties = found.winners.T, found.ties.T
    names = texts([*result.table.objects, "undefined"])
    commonest = np.array([np.bincount(answers + 1).argmax() - 1 for answers in found.winners])
    pale = [replace(look, color=mix(look.color, theme.background, 0.7)) for look in scene.looks]
    looks = [*pale, *scene.looks]
    groups = prototype_groups(scene, winners) + len(pale) * (winners != commonest)
    colors = rgba([look.color for look in looks])[groups]
    count, samples = len(winners), result.samples.table.objects[found.samples]
    used = np.array([measures.index(in_use)], float)
    tied_rows, tied_columns = np.argwhere(ties).T.astype(float)
    right, tie = len(page) - 0.5, GroupStyle(theme.ink, "d")
    marks: list[Mark] = [
        Cells.on_names(colors),
        CellHatches(looks, groups),
        column_separators(theme, range(len(page) - 1), count),
        CellTexts(colors, lambda row, column: names[winners[row, column]], "000", theme.greyscale),
        Points(tied_columns - 0.45, tied_rows, [tie], size=6, rim=theme.background),
        Boxes(0 * used - 0.5, used - 0.5, 0 * used + right, used + 0.5, [tie], fill=0, width=1.5),
    ]

    def click(pointer: Pointer) -> SetParameters | None:
        measure = measures[nearest_place(pointer.y, count)]
        return None if callable(measure) else SetParameters({"measure": measure})

    def tip(pointer: Pointer) -> str:
        row, column = nearest_place(pointer.y, count), nearest_place(pointer.x, len(page))
        answer = one_line(names[winners[row, column]]) + (
            " (in a tie)" if ties[row, column] else ""
        )
        votes = np.count_nonzero(winners[:, column] == winners[row, column])
        return (
            f"{found.titles[row]}\n{one_line(samples[column])}: {answer}\n"
            f"{votes} of {count} measures give this answer"
        )

    y = Axis.of_names(
        [measure.short_title for measure in found.used],
        downwards=True,
        name_colors=lambda row: theme.accent if row == used[0] else theme.ink,
    )
    panel = Panel(Axis.of_names(samples), y, marks, click=click, tip=tip)
    split = np.count_nonzero(~found.unanimous)
    title = f"The measures disagree on {count_of(int(split), 'sample')}"
    title = (title if split else "All measures agree") + page_name(result, page)
    legend = [*prototype_keys(scene, winners, 0.3), *([Key("Tie", tie)] if ties.any() else [])]
    weights = weights_words(result, options.weights, found.used) + powers_note(result.measure)
    cells = result.samples.table.values[found.samples], result.table.values
    weights += patch_note(found.used, *cells, None if equal else result.weights)
    answers = np.where(ties, "a tie", names[winners])
    table = FormattedTable(
        "Each sample's answer under each measure",
        ("Measure", *map(one_line, samples)),
        [(row_title(x), *map(one_line, row)) for x, row in zip(found.used, answers, strict=True)],
        (False,) * (1 + len(samples)),
        frozenset((row, 1 + at) for row, at in np.argwhere(winners != commonest).tolist()),
        note=f"{weights} Bold: departs from the commonest answer.",
    )
    strong = "Dark cells" if theme.greyscale else "Strong colours"
    subtitle = f"{weights} {strong} depart from the commonest answer. Framed: in use."
    return Picture(title, [panel], subtitle, legend, tables=[table])


AGREEMENT = View(
    name="agreement",
    title="Answers by measure",
    help="Each sample's answer under each measure, with the weights in use or with equal ones.",
    hint="Click a row to use that measure",
    result=Recognition,
    draw=_draw,
    options=AgreementOptions,
    spec_overrides=pages_overrides,
)
