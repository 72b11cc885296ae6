"""How the answers depend on the measure and on its constants, for all samples or for one."""

from dataclasses import dataclass, replace

import numpy as np

from fuzzy_algorithms.arrays import texts
from fuzzy_algorithms.core.parameters import Settings, SpecOverrides, integer, text
from fuzzy_algorithms.data.table import MAX_OBJECTS
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.measures.formulas.formula import POWER
from fuzzy_algorithms.measures.formulas.syntax import on_a_keyboard, spelling
from fuzzy_algorithms.measures.measure_catalogue import MEASURES, USUAL_RIVALS
from fuzzy_algorithms.methods.recognition.recognition_result import (
    Recognition,
    confidence,
    nearest_mask,
)
from fuzzy_algorithms.methods.recognition.sensitivity import (
    measure_agreement,
    parameters_with,
    value_curves,
    values_along,
    variables,
)
from fuzzy_algorithms.wording import count_of, number_text, one_line, some_of
from fuzzy_workbench.figures.drawing.cell_texts import CellTexts, nearest_place
from fuzzy_workbench.figures.drawing.hatching import CellHatches
from fuzzy_workbench.figures.drawing.images import Cells
from fuzzy_workbench.figures.drawing.labels import Threshold
from fuzzy_workbench.figures.drawing.lines import Curve
from fuzzy_workbench.figures.drawing.picture import Axis, Key, Mark, Panel, Picture, SetParameters
from fuzzy_workbench.figures.drawing.shapes import Boxes, Points
from fuzzy_workbench.figures.drawing.surface import Pointer, Stroke
from fuzzy_workbench.figures.drawing.theme import GroupStyle, mix, rgba
from fuzzy_workbench.figures.views.arranging import column_separators, with_threshold
from fuzzy_workbench.figures.views.measures.chosen_measures import (
    compared_on,
    measures_option,
    powers_note,
    row_title,
)
from fuzzy_workbench.figures.views.measures.printed_tables import (
    PATCHED,
    patch_note,
    printed,
    round_steps,
    subscripted,
    table_picture,
)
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

_MOST_PROTOTYPES = 10


@dataclass(frozen=True, kw_only=True)
class AgreementOptions(PageOptions):
    measures: tuple[str, ...] = measures_option(tuple(MEASURES))
    weights: str = weights_option()


def _draw_agreement(scene: Scene[Recognition], options: AgreementOptions) -> Picture:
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
    pale = [replace(style, color=mix(style.color, theme.background, 0.7)) for style in scene.styles]
    styles = [*pale, *scene.styles]
    groups = prototype_groups(scene, winners) + len(pale) * (winners != commonest)
    colors = rgba([style.color for style in styles])[groups]
    count, samples = len(winners), result.samples.table.objects[found.samples]
    used = np.array([measures.index(in_use)], float)
    tied_rows, tied_columns = np.argwhere(ties).T.astype(float)
    right, tie = len(page) - 0.5, GroupStyle(theme.ink, "d")
    marks: list[Mark] = [
        Cells.on_names(colors),
        CellHatches(styles, groups),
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
    draw=_draw_agreement,
    options=AgreementOptions,
    spec_overrides=pages_overrides,
)


@dataclass(frozen=True, kw_only=True)
class SampleOptions(Settings):
    sample: int = integer(1, "Sample", "The sample's place in its table.", (1, MAX_OBJECTS))


@dataclass(frozen=True, kw_only=True)
class DiagnosisOptions(SampleOptions):
    measures: tuple[str, ...] = measures_option(USUAL_RIVALS)
    weights: str = weights_option()


@dataclass(frozen=True, kw_only=True)
class CurveOptions(SampleOptions):
    vary: str = text("", "Against", "A constant of the measure, or q, η or δ.")


def _overrides(result: Recognition) -> SpecOverrides:
    count = len(result.winners)
    return {"sample": {"bounds": (1, count), "slider": (1, count), "hidden": count == 1}}


def _curve_overrides(result: Recognition) -> SpecOverrides:
    names = {on_a_keyboard(name): name for name in variables(result)}
    return {**_overrides(result), "vary": {"choices": names}}


def _sample(result: Recognition, options: SampleOptions) -> tuple[int, str]:
    row = min(options.sample, len(result.winners)) - 1
    return row, one_line(result.samples.table.objects[row])


def _shown(result: Recognition, sample: int, winners: np.ndarray) -> np.ndarray:
    """The prototypes that win, and then the nearest, in the table's order."""
    loses = ~np.isin(np.arange(len(result.table)), winners)
    return np.sort(np.lexsort((result.distances[sample], loses))[:_MOST_PROTOTYPES])


def _some_left_out(result: Recognition) -> str:
    if (count := len(result.table)) <= _MOST_PROTOTYPES:
        return ""
    return f" The {_MOST_PROTOTYPES} nearest of {count:,} prototypes are shown."


def _draw_table(scene: Scene[Recognition], options: DiagnosisOptions) -> Picture:
    result, (sample, name) = scene.result, _sample(scene.result, options)
    measures = compared_on(result.table, options.measures, scene.measures, result.given_measure)
    found = measure_agreement(
        result, [sample], scene.monitor, measures=measures, equal_weights=options.weights == "equal"
    )
    names, columns = result.table.objects, _shown(result, sample, found.winners)
    rows, bold, patch = [], set[tuple[int, int]](), ""
    cells = result.samples.table.values[[sample]], result.table.values[columns]
    for row, (measure, distances) in enumerate(zip(found.used, found.distances[0], strict=True)):
        best = nearest_mask(distances)
        bold |= {(row, 2 + at) for at in np.flatnonzero(best[columns]).tolist()}
        answer = "a tie" if best.sum() > 1 else some_of(names[best]) or "none"
        (patched,) = measure.patched(*cells, None if options.weights == "equal" else result.weights)
        patch = PATCHED if patched.any() else patch
        values = map(printed, measure.as_printed(distances[columns]), patched)
        lead = printed(float(confidence(distances)))
        rows.append((row_title(measure), measure.symbols[0], *values, answer, lead))
    table = FormattedTable(
        f"{name} under each measure",
        ("Measure", "", *map(one_line, names[columns]), "Answer", "DoC"),
        rows,
        (False, False, *[True] * len(columns), False, True),
        frozenset(bold),
        note=f"{weights_words(result, options.weights, found.used)}{powers_note(result.measure)} "
        "Bold: the best match. DoC, the degree of "
        f"confidence, sums its leads over the others.{_some_left_out(result)}{patch}",
    )

    def adopt(row: int) -> SetParameters | None:
        return None if callable(measures[row]) else SetParameters({"measure": measures[row]})

    return table_picture(table, scene.theme.wash, found.titles.__getitem__, adopt)


def _draw_curves(scene: Scene[Recognition], options: CurveOptions) -> Picture:
    result, theme, name = scene.result, scene.theme, spelling(options.vary)
    (sample, sample_name), (now, *reach) = _sample(result, options), variables(result)[name]
    # Dragging the line must not work the curves out again.
    is_power = name == POWER and result.table.kind.has_power
    changes = {} if is_power else parameters_with(result, name, reach[1])
    elsewhere = replace(result.parameters, **changes)  # type: ignore[arg-type]
    key = result.table, elsewhere, name, sample, reach
    curves = scene.remember(
        "curves", key, lambda: value_curves(result, name, sample, scene.monitor)
    )
    places, names = curves.places, result.table.objects
    if not np.isfinite(curves.values).any():
        raise InputError(f"The measure has no value for {name} from {reach[0]:g} to {reach[1]:g}.")
    shown = _shown(result, sample, np.array([[x.before, x.after] for x in curves.flips]))
    styles = [scene.styles[group] for group in prototype_groups(scene, shown)]
    marks: list[Mark] = []
    for values, style in zip(curves.values[:, shown].T, styles, strict=True):
        gaps = np.flatnonzero(np.diff(np.isnan(values))) + 1
        pieces = zip(np.split(places, gaps), np.split(values, gaps), strict=True)
        stroke = Stroke(style.color, 2, style.dash)
        marks += [Curve(x, y, stroke) for x, y in pieces if not np.isnan(y[0])]
    flips, turn = np.array([flip.at for flip in curves.flips]), GroupStyle(theme.ink, "d")
    heights = np.array([np.interp(x.at, places, curves.values[:, x.after]) for x in curves.flips])
    marks.append(Points(flips, heights, [turn], size=9, rim=theme.background))

    def tip(pointer: Pointer) -> str:
        at = np.abs(places - pointer.x).argmin()
        lines = (
            f"{one_line(names[each])}: {printed(curves.values[at, each])}"
            for each in shown.tolist()
        )
        return "\n".join([f"{name} = {number_text(places[at], 4)}", *lines])

    drawn = curves.values[:, shown]
    up = Axis.around(drawn[np.isfinite(drawn)], label=result.measure.noun.capitalize())
    panel = Panel(Axis((reach[0], reach[1]), subscripted(name), zooms=False), up, marks, tip=tip)
    if not is_power:
        panel = with_threshold(
            panel,
            Threshold(now, f"{subscripted(name)} = {number_text(now, 4)}"),
            (reach[0], reach[1]),
            lambda at: parameters_with(result, name, float(f"{at:.3g}")),
        )
    steps = round_steps(*reach)
    at_steps = scene.remember(
        "steps", key, lambda: values_along(result, name, sample, steps, scene.monitor)
    )[:, shown]
    symbol = subscripted(name)
    said = [
        f"from {one_line(names[x.before])} to {one_line(names[x.after])} at {symbol} = {x.at:.4g}"
        for x in curves.flips
    ]
    story = f"The answer flips {'; '.join(said[:4])}{'; …' if len(said) > 4 else ''}."
    note = f"{story if said else 'The answer never flips.'} {one_line(result.measure.title, 60)}."
    if name not in "ηδ":
        note += f" {weights_words(result, 'used')}"
    note += _some_left_out(result)
    if is_power and np.ptp(result.weights):
        note += f" The weights stay those of q = {now:g}."
    title = f"{sample_name} against each prototype, as {symbol} varies"
    rows = [
        (number_text(place, 4), *map(printed, values))
        for place, values in zip(steps.tolist(), at_steps, strict=True)
    ]
    best = nearest_mask(result.measure.as_printed(at_steps))
    bold = frozenset((row, 1 + column) for row, column in np.argwhere(best).tolist())
    header = (symbol, *map(one_line, names[shown]))
    table = FormattedTable(title, header, rows, (True,) * len(header), bold, note=note)
    legend = [Key(each, style, "line") for each, style in zip(names[shown], styles, strict=True)]
    if said:
        legend.append(Key("Flip", turn))
    return Picture(title, [panel], note, legend, tables=[table])


DIAGNOSIS = View(
    name="sample-by-measure",
    title="One sample, by measure",
    help="One sample's value for each prototype under each measure, with the degree of confidence.",
    hint="Click a row to use that measure",
    result=Recognition,
    draw=_draw_table,
    options=DiagnosisOptions,
    spec_overrides=_overrides,
    compares=False,
)

VALUE_CURVES = View(
    name="sample-curves",
    title="One sample, by constant",
    help="One sample's value for each prototype as a constant, η or δ varies, with the flips.",
    hint="Drag the dashed line to set the value",
    result=Recognition,
    suits=lambda result: bool(variables(result)),
    draw=_draw_curves,
    options=CurveOptions,
    spec_overrides=_curve_overrides,
    axis_options={"x": ("vary",)},
)
