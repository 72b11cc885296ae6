"""Tables at the edges of what is valid, of every kind."""

from dataclasses import replace

import numpy as np

import fuzzy_algorithms as fa

NAMES = ["<b>bold</b>", "two\nlines", "x" * 200, "=1+1", "", "α & β", "same", "same"]


def valid_cells(kind, objects, attributes):
    if not (kind := fa.Kind(kind)).in_front:
        draws = np.random.default_rng(objects).random((objects, attributes, len(kind.parts)))
        return kind.nearest_valid(draws.round(2) * 0.8)
    draws = np.random.default_rng(objects).random((objects, attributes, 3)).round(2)
    return {
        "ifs": draws[..., :2] / 2,
        "mpolar": draws,
        "interval": np.sort(draws[..., :2]),
        "crisp": draws[..., :1],
    }[kind]


def awkward_tables(kind):
    usual = valid_cells(kind, 8, 3)
    labels = list("aabbccab")
    tables = {
        "one row": fa.Table.of(kind, usual[:1]),
        "two rows": fa.Table.of(kind, usual[:2], labels="ab"),
        "one column": fa.Table.of(kind, usual[:, :1], labels=labels),
        "all equal": fa.Table.of(kind, usual[[0] * 8], labels=labels),
        "a constant column": fa.Table.of(kind, np.hstack([usual[:, :1] * 0, usual]), labels=labels),
        "tiny": fa.Table.of(kind, usual * 1e-12, labels=labels),
        "odd names": fa.Table.of(kind, usual, NAMES, NAMES[:3], NAMES),
        "left out": replace(
            fa.Table.of(kind, usual, labels=labels),
            left_out_rows=frozenset({0, 5}),
            left_out_attributes=frozenset({1}),
        ),
    }
    if not fa.Kind(kind).in_degrees:
        tables["huge"] = fa.Table.of(kind, usual * 1e12, labels=labels)
        tables["far from zero"] = fa.Table.of(kind, usual + 1e12, labels=labels)
    return tables
