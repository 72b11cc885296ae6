"""The lab's own pictures: a measure's surface and curves, and an entropy's hedges and weights."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from fuzzy_algorithms.arrays import Bools, Floats
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.kinds.kind import LARGEST_POWER, Plane
from fuzzy_algorithms.data.notation import value_text
from fuzzy_algorithms.data.preparation import Steps, prepare
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.measures.entropies import HEDGES, hedged, weights_from_entropy
from fuzzy_algorithms.measures.formulas.formula import POWER
from fuzzy_algorithms.measures.measure_types import NEARLY, Entropy, FormulaMeasure
from fuzzy_algorithms.wording import number_text, one_line
from fuzzy_workbench.figures.drawing.images import Cells
from fuzzy_workbench.figures.drawing.lines import Curve
from fuzzy_workbench.figures.drawing.picture import (
    Axis,
    ColorScale,
    DragHandle,
    Key,
    Mark,
    Panel,
    Picture,
    SetOptions,
)
from fuzzy_workbench.figures.drawing.shapes import Points
from fuzzy_workbench.figures.drawing.surface import Pointer, Stroke
from fuzzy_workbench.figures.drawing.theme import GroupStyle, Theme
from fuzzy_workbench.figures.views.measures.chosen_measures import row_title
from fuzzy_workbench.figures.views.measures.printed_tables import (
    number_table,
    printed,
    round_steps,
    table_picture,
)
from fuzzy_workbench.figures.views.measures.property_tables import FAMILIES, LabOptions
from fuzzy_workbench.model.typed_pairs import cells_text

_BANDS = 10
SCREEN_STEPS, PRINT_STEPS = 110, 500
_MOST_ATTRIBUTES = 12


def surface_picture(
    measures: Sequence[FormulaMeasure],
    options: LabOptions,
    theme: Theme,
    monitor: Monitor,
    steps: int = SCREEN_STEPS,
) -> Picture:
    """The last measure and one rival, in bands of value, whose edges are the contours."""
    *rivals, own = measures
    kind, is_entropy = own.kind, isinstance(own, Entropy)
    if not kind.in_degrees or own.parts < 2:
        raise InputError("A surface needs cells of two or more degrees.")
    fixed, plane = options.fixed_cell(kind, own.parts), _plane(kind)
    shown = [own, *([x for x in rivals if row_title(x) == options.beside] or rivals)[:1]]
    cells, valid = _grid(kind, tuple(_placed(kind, fixed, 0, 0).tolist()), steps)
    values = [_values(each, own, cells, fixed[None, None]) for each in shown]
    low, high = _range(values)
    edges = np.linspace(0, 1, steps + 1)
    spot = [fixed[list(side)].mean(keepdims=True) for side in (plane.across, plane.up)]
    bands = theme.heat((np.arange(_BANDS) + 0.5) / _BANDS)
    # The last is for the cells that have no value.
    palette = np.append(bands.view(np.uint32), np.uint32(0))

    def under(pointer: Pointer) -> Floats:
        y = max(pointer.y / plane.top, 0) * plane.top
        cell = kind.nearest_valid(_placed(kind, fixed, pointer.x, y)[None])
        rounded = cell.round(2)
        broken = kind.constraint is not None and kind.breaks_constraint(rounded).any()
        return np.trunc(cell * 100) / 100 if broken else rounded + 0

    def grip(pointer: Pointer) -> DragHandle | None:
        if pointer.near_x(spot[0], 10) and pointer.near_y(spot[1], 10):
            return DragHandle("move", place)
        return None

    def place(pointer: Pointer) -> SetOptions:
        return SetOptions({"cell": value_text(kind, under(pointer)[0])})

    def tip(pointer: Pointer) -> str:
        cell = under(pointer)
        found = (_values(each, own, cell[None], fixed[None, None])[0] for each in shown)
        lines = (f"{row_title(each)}: {printed(x)}" for each, x in zip(shown, found, strict=True))
        return "\n".join([value_text(kind, cell[0]), *lines])

    titles, panels = kind.part_titles(own.parts), []
    across, up = (titles[side[0]].partition(",")[0] for side in plane[:2])
    for measure, found in zip(shown, values, strict=True):
        band = np.full((steps, steps), _BANDS)
        share = np.floor((found - low) / (high - low) * _BANDS + 1e-6).clip(0, _BANDS - 1)
        band[valid] = np.where(np.isfinite(found), share, _BANDS)
        colors = palette[band][:: int(plane.top), :, None].view(np.uint8)
        marks: list[Mark] = [Cells(edges, np.sort(edges * plane.top), colors)]
        axes = Axis((0, 1), across, grid=False), Axis((0, plane.top), up, grid=False)
        panel = Panel(*axes, marks, row_title(measure), aspect=1, linked=True, tip=tip)
        if not is_entropy:
            marks.append(
                Points(spot[0], spot[1], [GroupStyle(theme.danger)], size=12, rim="#ffffff")
            )
            panel = replace(panel, grip=grip, click=place)
        panels.append(panel)
    noun = own.noun.capitalize()
    title = f"{noun} of each cell" if is_entropy else f"{noun} to {value_text(kind, fixed)}"
    note = f"Each band spans {number_text((high - low) / _BANDS, 3)}.{_conversions(shown, own)}"
    if own.parts > len(plane.across + plane.up):
        note += f" The other degrees are as in {value_text(kind, fixed)}."
    scale = ColorScale(noun, number_text(low, 3), number_text(high, 3), bands.repeat(8, axis=0))
    return Picture(title, panels, note, [scale], columns=len(panels))


def curves_picture(
    measures: Sequence[FormulaMeasure], options: LabOptions, theme: Theme, monitor: Monitor
) -> Picture:
    own = measures[-1]
    kind, parts, is_entropy = own.kind, own.parts, isinstance(own, Entropy)
    family = options.family if options.family in families_for(own) else "opposed"
    noun, note = own.noun.capitalize(), _conversions(measures, own)
    if family == POWER:
        pairs = options.chosen(kind, parts)
        number = min(options.pair, len(pairs))
        a, b = [options.hedged_set(kind, parts)] * 2 if is_entropy else pairs[number - 1]
        title = f"{noun} of {'set A' if is_entropy else f'test pair {number}'} as q varies"
        reach = kind.power, min(max(10, 2 * kind.power), LARGEST_POWER)
    else:
        fixed, reach = options.fixed_cell(kind, parts), (0, 1)
        other = "" if is_entropy or family == "mirrored" else f" to {value_text(kind, fixed)}"
        title = f"{noun} of {FAMILIES[family]}{other}"
        if kind != Kind.IFS:
            how = "taken to their q-th roots" if kind.has_power else "carried over"
            note += f" These are IFS cells, {how}."

    def along(measure: FormulaMeasure, x: Floats) -> Floats:
        if family == POWER:
            varied = (measure.varied(POWER, each) for each in x.tolist())
            return np.concatenate([_values(each, own, a[None], b[None]) for each in varied])
        degrees = {"balanced": (x / 2, x / 2), "membership": (x, 0 * x)}.get(family, (x, 1 - x))
        cells = kind.from_ifs(np.column_stack(degrees)[:, None], parts)
        if family != "mirrored":
            return _values(measure, own, cells, fixed[None, None])
        mirror = kind.from_ifs(np.column_stack(degrees[::-1])[:, None], parts)
        return _values(measure, own, cells, mirror, paired=True)

    name = POWER if family == POWER else "x"
    places, steps = np.linspace(*reach, 29 if family == POWER else 101), round_steps(*reach)
    marks, legend, rows, drawn = [], [], [], []
    for at, measure in enumerate(measures):
        monitor.report(at / len(measures))
        style = (
            GroupStyle(theme.ink) if measure is own else replace(theme.style(at), dash=1 + at % 3)
        )
        drawn.append(along(measure, places))
        stroke = Stroke(style.color, 3 if measure is own else 1.6, style.dash)
        marks.append(Curve(places, drawn[-1], stroke))
        legend.append(Key(row_title(measure), style, "line"))
        found = along(measure, steps)
        published = found if measure.unpatched is measure else along(measure.unpatched, steps)
        rows.append((row_title(measure), *map(printed, found, np.isnan(published))))

    def tip(pointer: Pointer) -> str:
        at = np.abs(places - pointer.x).argmin()
        lines = (f"{key.text}: {printed(x[at])}" for key, x in zip(legend, drawn, strict=True))
        return "\n".join([f"{name} = {number_text(places[at], 4)}", *lines])

    header, note = (name, *(number_text(each) for each in steps.tolist())), note.strip()
    table = number_table(title, header, rows, note)
    up = Axis.around(np.array(_range(drawn)), label=noun, margin=0.03)
    panel = Panel(Axis(reach, name, zooms=False), up, marks, tip=tip)
    return Picture(title, [panel], note, legend, "right", tables=[table])


def families_for(measure: FormulaMeasure) -> dict[str, str]:
    unfit = {
        "mirrored": isinstance(measure, Entropy),
        POWER: not measure.kind.has_power or measure.kind.power == LARGEST_POWER,
    }
    return {key: title for key, title in FAMILIES.items() if not unfit.get(key)}


def _values(
    measure: FormulaMeasure, own: FormulaMeasure, sets: Floats, others: Floats, paired: bool = False
) -> Floats:
    """For each of `sets`, as the same sort of value as `own` gives; NaN where there is none."""
    if isinstance(measure, Entropy):
        found = measure.of(sets)
    else:
        both = measure.values(sets, others)[0]
        found = both.diagonal() if paired else both[:, 0]
    found = found if measure.symbols[0] == own.symbols[0] else 1 - found
    return np.where(np.isfinite(found), found, np.nan)


def _conversions(measures: Sequence[FormulaMeasure], own: FormulaMeasure) -> str:
    others = {each.symbols[0]: each.noun for each in measures if each.noun != own.noun}
    return "".join(f" A rival's {noun} is shown as 1 − {x}." for x, noun in others.items())


def _range(values: Sequence[Floats]) -> tuple[float, float]:
    """From 0 to 1, or further if the values are."""
    every = np.concatenate([[0, 1], *values])
    return round(float(np.nanmin(every)), 6) + 0, round(float(np.nanmax(every)), 6)


def _plane(kind: Kind) -> Plane:
    return kind.plane or Plane((0,), (1,))


def _placed(kind: Kind, like: Floats, x: Floats | float, y: Floats | float) -> Floats:
    """Cells at these places of the plane, whose other degrees are those of `like`."""
    cells, plane = np.tile(like, (*np.shape(x), 1)), _plane(kind)
    cells[..., list(plane.across)] = np.asarray(x)[..., None]
    cells[..., list(plane.up)] = np.asarray(y)[..., None]
    return cells


@lru_cache(4)
def _grid(kind: Kind, like: tuple[float, ...], steps: int) -> tuple[Floats, Bools]:
    """The valid cells, each as a set of its own, and where in the square they are."""
    middles = (np.arange(steps) + 0.5) / steps
    cells = _placed(kind, np.array(like), *np.meshgrid(middles, middles * _plane(kind).top))
    valid = ~kind.breaks_constraint(cells) if kind.constraint else np.ones((steps, steps), bool)
    if not valid.any():
        raise InputError("The fixed cell's other degrees leave no room for these two.")
    return cells[valid][:, None], valid


def hedges_picture(
    measures: Sequence[Entropy], options: LabOptions, theme: Theme, monitor: Monitor
) -> Picture:
    kind = measures[0].kind
    cells = options.hedged_set(kind, measures[0].parts)
    sets = np.array([hedged(kind, cells, power) for power in HEDGES.values()])
    rows = [("Power n", "", *(f"{power:g}" for power in HEDGES.values()))]
    bold = set[tuple[int, int]]()
    for measure in measures:
        values = measure.of(sets)
        patched = np.isfinite(values) & ~np.isfinite(measure.unpatched.of(sets))
        sharpening = np.diff(values if measure.symbols == "K" else -values)
        bold |= {(len(rows), 3 + at) for at in np.flatnonzero(~(sharpening > NEARLY)).tolist()}
        rows.append((row_title(measure), measure.symbols, *map(printed, values, patched)))
    note = (
        f"A is {cells_text(kind, cells, 4)}. Bold: entropy does not fall, or knowledge does not "
        "rise, from the hedge before. Papers wish for that, but it is no axiom."
    )
    table = number_table("Linguistic hedges", ("Hedge", "", *HEDGES), rows, note, bold, 2, lead=1)
    return table_picture(table, theme.danger_wash, lambda row: measures[row - 1].citation or None)


def weights_picture(
    source: Table | None,
    measures: Sequence[Entropy],
    options: LabOptions,
    theme: Theme,
    monitor: Monitor,
) -> Picture:
    kind, parts = measures[0].kind, measures[0].parts
    if source is None or (source.kind, source.parts) != (kind, parts):
        raise InputError(f"Open a table of {kind.table_caption(parts)} values to see its weights.")
    table = prepare(source, Steps("refuse")).table
    names = table.attributes[:_MOST_ATTRIBUTES]
    rows, bold, tips = [], set[tuple[int, int]](), []
    for row, measure in enumerate(measures):
        monitor.report(row / len(measures))
        try:
            weights, tip = weights_from_entropy(table, measure), measure.citation
        except InputError as error:
            weights, tip = np.full(len(names), np.nan), error.cause
        heaviest = weights[: len(names)] >= weights.max() - NEARLY
        bold |= {(row, 1 + at) for at in np.flatnonzero(heaviest).tolist()}
        rows.append((row_title(measure), *map(printed, weights[: len(names)])))
        tips.append(tip or None)
    note = "In proportion to 1 − E, or to K, over the objects or prototypes. Bold: the heaviest."
    if len(names) < len(table.attributes):
        note += f" The first {len(names)} of {len(table.attributes):,} attributes are shown."
    weighed = number_table(
        "Attribute weights", ("Measure", *map(one_line, names)), rows, note, bold
    )
    return table_picture(weighed, theme.wash, tips.__getitem__)
