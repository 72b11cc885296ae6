"""The weights and costs that a sheet gives a ranking, kept in step with the sheet."""

from dataclasses import replace

from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.methods.ranking.method import rank
from fuzzy_algorithms.methods.ranking.weights import OWN
from fuzzy_workbench.io.reading.guessing.criteria import ranking_values, weights_of_row, weights_row
from fuzzy_workbench.model.bindings import Values, bound, resolved
from fuzzy_workbench.model.state import State

# A row that the user chose as the weights is looked for among this many left-out rows.
_MOST_SEARCHED = 20


def sheet_settings(state: State) -> Values:
    """For the method in use. A converted table has none, as they were meant for its source."""
    is_converted = bool(state.table.made_by) and state.origin is None
    return ranking_values(state.table) if state.method == rank.name and not is_converted else {}


def after_reading(state: State, before: Table | None = None) -> State:
    """Ready for when Ranking is chosen. What the user changed since reading `before` stays."""
    values = state.parameters.get(rank.name, {})
    old = {} if before is None else resolved(state.table, _bound_values(before))
    new, now = ranking_values(state.table), resolved(state.table, values)
    if values.get("weighting", OWN) != OWN:
        new.pop("weights", None)  # an entropy finds them, and refuses any others
    changes = {name: new.get(name) for name in {**old, **new} if now.get(name) == old.get(name)}
    return _with_ranking_values(state, changes) if changes else state


def after_edit(state: State, table: Table) -> State:
    """With the edited table. An edit to the row of weights sets the weights."""
    before, edited = state.table, state.with_table(table)
    if table.row_ids is not before.row_ids or (row := _row_followed(state)) is None:
        return edited
    weights = weights_of_row(table, row)
    is_same_shape = table.attribute_ids == before.attribute_ids and table.has_cells_like(before)
    if is_same_shape and weights and weights != weights_of_row(before, row):
        return _with_ranking_values(edited, {"weights": weights, "weighting": None})
    return edited


def _row_followed(state: State) -> int | None:
    """The left-out row that holds the weights in force, or else the sheet's own."""
    table = state.table
    weights = resolved(table, state.parameters.get(rank.name, {})).get("weights")
    for row in sorted(table.left_out_rows)[:_MOST_SEARCHED] if weights else ():
        if weights_of_row(table, row) == weights:
            return row
    return weights_row(table)


def _bound_values(table: Table) -> Values:
    return bound(rank.name, table, ranking_values(table))


def _with_ranking_values(state: State, changes: Values) -> State:
    return replace(replace(state, method=rank.name).with_values(changes), method=state.method)
