"""How a file was read, or why it was not, in the window's words and with its buttons."""

from collections.abc import Callable
from functools import partial

from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError, Remedy
from fuzzy_algorithms.wording import count_of, one_line
from fuzzy_workbench.controller.notices import Action, Line
from fuzzy_workbench.io.reading import Reading, ReadOptions

_MOST_BUTTONS = 3


def attributes_in_words(table: Table, count: int) -> str:
    kind = "" if table.kind.holds_categories else f"{table.caption} "
    return count_of(count, f"{kind}attribute")


def headline(reading: Reading) -> str:
    table = reading.table
    attributes = attributes_in_words(table, len(table.attributes_in_use))
    facts = [f"{count_of(len(table.rows_in_use), 'object')} × {attributes}"]
    if table.label_column is not None:
        facts.append(f"labelled by “{one_line(table.label_column.name, 24)}”")
    return f"How this was read: {', '.join(facts)}"


def summary_lines(reading: Reading, take: Callable[[Remedy], object]) -> list[Line]:
    """Roles that no button can guess have none here: they are given column by column."""
    lines = []
    for note in reading.account:
        offered = [r for r in note.remedies if r.caption and (r.value or r.setting != "roles")]
        actions = [Action(each.caption, partial(take, each)) for each in offered[:_MOST_BUTTONS]]
        lines.append(Line(note.text, actions, note.doubtful))
    return lines


def in_window_words(error: InputError) -> str:
    """With the import dialog's labels for the remedies that have no button."""
    specs = ReadOptions.specs()
    labels = [f"“{specs[each.setting].label}”" for each in error.remedies if not each.caption]
    return f"{error.cause} Check {', '.join(labels)}." if labels else error.cause
