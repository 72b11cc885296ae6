"""The weights and costs that a sheet gives a ranking, kept in step with the sheet."""

from dataclasses import replace

import numpy as np

from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.methods.ranking.method import rank
from fuzzy_algorithms.methods.ranking.weights import OWN
from fuzzy_workbench.io.reading.guessing.criteria import (
    ranking_values,
    weights_by_cell,
    weights_of_row,
    weights_row,
)
from fuzzy_workbench.model.bindings import AttributeWeights, Values, bound, resolved
from fuzzy_workbench.model.state import State


def sheet_settings(state: State) -> dict[str, object]:
    """For the method in use. A converted table has none, as they were meant for its source."""
    if state.method != rank.name:
        return {}
    is_converted = bool(state.table.made_by) and state.origin is None
    return ({} if is_converted else ranking_values(state.table)) | _chosen_weights(state)


def after_reading(state: State, before: Table | None = None) -> State:
    """Ready for when Ranking is chosen. What the user changed since reading `before` stays."""
    values, old = state.parameters.get(rank.name, {}), dict[str, object]()
    new, now = sheet_settings(replace(state, method=rank.name)), resolved(state.table, values)
    if before is not None:
        earlier = replace(state, table=before)
        given = ranking_values(before) | _chosen_weights(earlier)
        old |= resolved(state.table, bound(rank.name, before, given))
        if (row := _row_followed(earlier)) is not None and _is_in_force(before, row, values):
            old["weights"] = now["weights"]  # even if the row has a bad cell
    if values.get("weighting", OWN) != OWN:
        new.pop("weights", None)  # an entropy finds them, and refuses any others
    changes = {name: new.get(name) for name in {**old, **new} if now.get(name) == old.get(name)}
    return _with_ranking_values(state, changes) if changes else state


def after_edit(state: State, table: Table) -> State:
    """With the edited table. An edit to the row of weights sets the weights."""
    before, edited = state.table, state.with_table(table)
    is_alike = table.row_ids is before.row_ids and table.attribute_ids == before.attribute_ids
    if not (is_alike and table.has_cells_like(before)) or (row := _row_followed(state)) is None:
        return edited
    new, old = weights_by_cell(table, row), weights_by_cell(before, row)
    if np.array_equal(new, old, equal_nan=True) or not (weights := weights_of_row(table, row)):
        return edited
    return _with_ranking_values(edited, {"weights": weights, "weighting": None})


def has_bad_weights_row(state: State) -> bool:
    row = _row_followed(state) if state.method == rank.name else None
    return row is not None and not weights_of_row(state.table, row)


def _chosen_row(state: State) -> int | None:
    """The row that the user chose as the weights, while it is left out."""
    table = state.table
    rows = () if state.weights_row_id is None else table.left_out_rows
    return next((row for row in rows if table.row_ids[row] == state.weights_row_id), None)


def _chosen_weights(state: State) -> dict[str, object]:
    row = _chosen_row(state)
    weights = () if row is None else weights_of_row(state.table, row)
    return {"weights": weights} if weights else {}


def _row_followed(state: State) -> int | None:
    return weights_row(state.table) if (row := _chosen_row(state)) is None else row


def _is_in_force(table: Table, row: int, values: Values) -> bool:
    """Whether at least half its cells are good, and those are the weights in `values`."""
    if not isinstance(given := values.get("weights"), AttributeWeights):
        return False
    cells = weights_by_cell(table, row).ravel()
    weights, is_good = np.ravel(given.resolved(table)), ~np.isnan(cells)
    is_comparable = len(cells) == len(weights) and is_good.mean() >= 0.5
    return is_comparable and np.array_equal(cells[is_good], weights[is_good])


def _with_ranking_values(state: State, changes: Values) -> State:
    return replace(replace(state, method=rank.name).with_values(changes), method=state.method)
