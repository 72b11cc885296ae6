"""Builds the table from columns whose roles are known."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from fuzzy_algorithms.arrays import Floats, Texts
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.table import Table, check_size
from fuzzy_algorithms.errors import InputError, Remedy
from fuzzy_algorithms.wording import one_line, some_of
from fuzzy_workbench.io.reading.columns import Column, tidy
from fuzzy_workbench.io.reading.grid import chunks
from fuzzy_workbench.io.reading.options import LABEL, NAMES
from fuzzy_workbench.io.reading.plan import Plan, attributes_of
from fuzzy_workbench.io.reading.roles import having
from fuzzy_workbench.io.reading.summaries import summary_rows
from fuzzy_workbench.model.cells import as_text, parse_cells, unguard
from fuzzy_workbench.model.numbers import plain

# In paired columns, this goes before the text of a cell that could not be read.
TYPO_MARK = "?"
UNKNOWN = ("NA", "N/A", "#N/A", "NaN", "?")


def assemble(plan: Plan, exact: bool, notes: list[str], monitor: Monitor) -> Table:
    attributes = attributes_of(plan.roles)
    if not attributes:
        raise InputError(
            "No column holds values.", map(Remedy, ("separator", "header_row", "kind"))
        )
    count = len(next(iter(plan.roles)).cells)
    check_size(count, len(attributes), plan.parts)
    values = np.empty((count, len(attributes), plan.parts))
    typos: dict[tuple[int, int], str] = {}
    categories = {}
    for place, (name, group) in enumerate(attributes):
        step = monitor.part(place / len(attributes), (place + 1) / len(attributes))
        unread: dict[int, str] = {}
        if "categories" in group:
            if plan.kind is not Kind.CRISP:
                raise InputError(f"{name} can hold categories only in a crisp table.")
            values[:, place, 0], categories[place] = _categories(group["categories"], exact, step)
            _note_near_twins(name, categories[place][:1000], notes)
        elif "values" in group:
            values[:, place], unread = _whole_cells(group["values"], plan, step)
        else:
            values[:, place], unread = _join_parts(name, group, plan, step)
        typos |= {(row, place): unguard(text) for row, text in unread.items()}

    done = monitor.part(1, 1)
    names, label = (next(iter(having(plan.roles, role)), None) for role in (NAMES, LABEL))
    objects = _texts(names.cells if names else np.arange(1, count + 1).astype(object), exact, done)
    labels = _texts(label.cells, exact, done, UNKNOWN) if label else None
    if labels is not None:
        _note_near_twins("the label", sorted(set(labels[:5000])), notes)
        if unknown := np.count_nonzero(labels == ""):
            named = f"The label, {one_line(label.name)}," if label else ""
            notes.append(f"{named} is blank or unknown for {unknown:,} of {count:,} objects.")
    table = Table(
        kind=plan.kind,
        values=values,
        objects=objects,
        attributes=tuple(name for name, _ in attributes),
        object_header=names.header if names and (names.header or exact) else Table.object_header,
        labels=labels,
        label_header=label.header if label and (label.header or exact) else Table.label_header,
        categories=categories,
        typos=typos,
    )
    captions = objects if names else labels
    if exact or captions is None or not (summaries := summary_rows(table, captions, not names)):
        return table
    listed = some_of([captions[row] or "the last row" for row in summaries])
    notes.append(f"Left out, as a summary of the other rows: {listed}.")
    return replace(table, left_out_rows=frozenset(summaries))


def _whole_cells(column: Column, plan: Plan, monitor: Monitor) -> tuple[Floats, dict[int, str]]:
    # In a column of single numbers, 1,200.5 is one of them and not two bounds.
    single = plan.kind is Kind.INTERVAL and set(column.shapes(plan.decimal)) == {("", 1)}
    kind, parts = (Kind.CRISP, 1) if single else (plan.kind, plan.parts)
    return parse_cells(column.cells, kind, parts, plan.decimal, monitor)


def _note_near_twins(name: str, words: Iterable[str], notes: list[str]) -> None:
    seen: dict[str, str] = {}
    for word in words:
        twin = seen.setdefault(plain(word).casefold().rstrip("."), word)
        if twin != word:
            both = f"“{one_line(twin)}” and “{one_line(word)}”"
            notes.append(f"In {one_line(name)}, {both} count as different words.")
            return


def _texts(cells: Texts, exact: bool, monitor: Monitor, blanks: tuple[str, ...] = ()) -> Texts:
    result = np.empty(len(cells), object)
    for rows in chunks(len(cells), 2):
        monitor.report(rows.start / len(cells), "Reading names")
        words = cells[rows].tolist()
        try:
            joined = "".join(words)
        except TypeError:
            joined = "".join(words := list(map(as_text, words)))
        if not exact:
            words = list(map(str.strip if joined.isascii() else tidy, words))
        if blanks and not exact:
            words = ["" if word in blanks else word for word in words]
        result[rows] = list(map(unguard, words)) if "'" in joined else words
    return result


def _categories(column: Column, exact: bool, monitor: Monitor) -> tuple[Floats, tuple[str, ...]]:
    words = _texts(column.cells, exact, monitor, UNKNOWN)
    present: set[str] = set()
    for rows in chunks(len(words)):
        present.update(words[rows])
    detail = column.tag.detail if column.tag else None
    listed = [str(word) for word in detail] if isinstance(detail, list) else []
    order = (*listed, *sorted(present - {"", *listed}))
    index = {word: float(code) for code, word in enumerate(order)} | {"": np.nan}
    codes = [np.fromiter(map(index.get, words[rows]), float) for rows in chunks(len(words))]
    return np.concatenate(codes), order


def _join_parts(
    name: str, group: dict[str, Column], plan: Plan, monitor: Monitor
) -> tuple[Floats, dict[int, str]]:
    uses = [str(number + 1) for number in range(plan.parts)]
    if plan.kind is Kind.INTERVAL and "centre" in group:
        uses = ["centre", "radius" if "radius" in group else "range"]
    if set(uses) != set(group):
        raise InputError(
            f"Each {plan.kind.caption} attribute needs columns for parts {', '.join(uses)}, "
            f"but {name} has {', '.join(group)}."
        )
    columns = [group[use].cells for use in uses]
    steps = [monitor.part(n / len(uses), (n + 1) / len(uses)) for n in range(len(uses))]
    parsed = [
        parse_cells(cells, Kind.CRISP, 1, plan.decimal, step)
        for cells, step in zip(columns, steps, strict=True)
    ]
    values = np.hstack([numbers for numbers, _ in parsed])
    if uses[0] == "centre":
        half = values[:, 1:] / (2 if uses[1] == "range" else 1)
        with np.errstate(invalid="ignore", over="ignore"):
            values = values[:, :1] + half * [-1, 1]
    typos = {}
    for row in sorted({row for _, unread in parsed for row in unread}):
        first, *others = (as_text(cells[row]) for cells in columns)
        marked = first.startswith(TYPO_MARK) and not any(others)
        typos[row] = first[1:] if marked else "; ".join([first, *others])
        values[row] = np.nan
    return values, typos
