"""Small sheets of towns and their rates, and what a reading makes of them."""

import numpy as np

from fuzzy_workbench.io.reading import Pasted, ReadOptions, read

TOWNS = [
    start + end
    for start in ("Ash", "Elm", "Oak", "Yew")
    for end in ("by", "ford", "ham", "ley", "ton", "wick")
]
RATES = np.random.default_rng(0).normal(50, 10, (24, 3)).round(1)
SHUFFLED = np.random.default_rng(1).permutation(24)


def text_of(*rows):
    return Pasted("\n".join(";".join(map(str, row)) for row in rows))


def with_columns(header, cells):
    """`cells` gives a row's cells before its three rates, from its number."""
    return text_of([header, "a;b;c"], *([*cells(n), *RATES[n]] for n in range(24)))


def clustered(table):
    return [table.attributes[at] for at in table.attributes_in_use]


def objects(table):
    return table.objects[table.rows_in_use].tolist()


def taking(source, topic):
    """The table after pressing the button of the note on `topic`."""
    note = next(note for note in read(source).account if note.topic == topic)
    assert note.doubtful
    return read(source, ReadOptions().after(note.remedies[0])).table
