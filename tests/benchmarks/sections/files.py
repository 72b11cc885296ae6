"""Reading and writing IFS cells beside pandas."""

from functools import partial
from pathlib import Path

import inputs
import numpy as np
import rows
from environments import peer
from timing import best

import fuzzy_algorithms as fa
import fuzzy_workbench as fw

PEERS = {
    "csv": [("pandas", None, 3)],
    "xlsx": [("pandas, openpyxl", "openpyxl", 5), ("pandas, calamine", "calamine", None)],
}

GIVEN = {
    "pairs": ("pandas, formatting the pairs", 2),
    "numbers": ("pandas, as 12 columns of numbers", None),
    "texts": ("pandas, given finished text", None),
}


def body(path):
    return Path(path).read_bytes().partition(b"\n")[2]


writes = {}
for count in inputs.sizes(100_000):
    table = inputs.ifs(count, decimals=3)
    # A workbook of a million rows takes minutes to write, and the peer a minute to read.
    for kind in PEERS if count <= 100_000 else ["csv"]:
        path, what = f"table.{kind}", f"{kind.upper()}, {count:,} × 6"
        writing = best(partial(fw.write_table, table, path), 2)[0]
        if kind == "csv":
            times = peer("pandas_writing", table.objects.tolist(), table.attributes, table.values)
            assert body(path) == body("cells.csv")
            for given, (name, target) in GIVEN.items():
                goal = count == 1_000_000 and target
                rows.faster(f"Write {what}", writing, name, times[given], goal)
        else:
            writes[f"Write {what}"] = writing
        ours, loaded = best(partial(fw.read_table, path))
        np.testing.assert_array_equal(loaded.values, table.values)
        for name, engine, target in PEERS[kind]:
            theirs, values = peer("pandas_cells", path, engine)
            np.testing.assert_array_equal(values, table.values)
            rows.faster(f"Load {what}", ours, name, theirs, count == 100_000 and target)
bounds = np.sort(inputs.random.random((60, 2000, 2)))
intervals, degrees = (
    fa.Table.of("interval", bounds.round(3)),
    fa.Table.of("ifs", (bounds / 2).round(3)),
)
for wide, what, layout in (
    (intervals, "intervals", "cells"),
    (intervals, "intervals", "columns"),
    (degrees, "IFS values", "columns"),
):
    fw.write_table(wide, "wide.csv", layout)
    seconds, loaded = best(partial(fw.read_table, "wide.csv"))
    np.testing.assert_array_equal(loaded.values, wide.values)
    rows.alone(f"Load CSV, 60 × 2,000 {what} as {layout}", seconds, 0.5)
for work, seconds in writes.items():
    rows.alone(work, seconds)
