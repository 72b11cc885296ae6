"""Columns with the results of an earlier run: this program's, or one worked in the sheet."""

import re

import numpy as np

from fuzzy_algorithms.data.columns import Role
from fuzzy_workbench.io.reading.guessing.draft import Draft
from fuzzy_workbench.io.reading.guessing.profile import Profile
from fuzzy_workbench.io.reading.plan import HEADER

# Headers between tabs. Only their company tells the program's own from a user's.
_RESULTS = re.compile(
    r"\tCluster( \(\d+\)|)(?:\t(?:Cluster name|Membership|Outlier|Role|Predicted class|Filled"
    r"|Repaired|Left out)\1(?=\t))+"
    r"|(?:\t(?:Predicted class|Nearest prototype|Distance|Similarity|Divergence|Margin|Confidence)"
    r"(?: \(\d+\))?){3,5}\tTied with[^\t]*"
)
_CLUSTERING = re.compile(r"[ck]l[aúu]ster|кластер|centroid|dist\S* ?(to|\^)|jarak|assign", re.I)
_DEGREE = r"0([.,]\d+)?|1([.,]0+)?|.*e-\d+"


def set_results_aside(draft: Draft) -> None:
    columns, free = draft.profiles, set(draft.open)
    own = [c for c in columns if c.header == "Membership" and not c.is_mostly(_DEGREE)]
    line = "".join("\t" + ("" if c in own else c.header.replace("\t", " ")) for c in columns) + "\t"
    added = []
    if len(columns) == 2 and columns[1].header == "Cluster" and columns[0].is_code:
        added = columns[1:] if columns[0].is_distinct else []
    for run in _RESULTS.finditer(line):
        added += columns[line.count("\t", 0, run.start()) : line.count("\t", 0, run.end())]
    added += _worked_assignment(columns[-30:])
    added = [column for column in added if column in free and column not in draft.kept]
    marks = {"reason": "the results of an earlier run", "source": HEADER}
    draft.change(added, role=Role.UNUSED, **marks)
    # Exported results hold nothing else but names, and a table needs an attribute.
    if len(added) == len(columns) - 1 and columns[0].is_code:
        numbers = [column for column in added if column.sample and not column.is_text]
        draft.change(numbers, role=Role.VALUES, left_out=True)


def _worked_assignment(columns: list[Profile]) -> list[Profile]:
    """k-means done in the sheet: a distance to each centre, the least of them, and which it is."""
    for end in range(2, len(columns) - 1):
        least, cluster = columns[end : end + 2]
        # The lowest of several prices, and whose it is, have the same form.
        if not _CLUSTERING.search(f"{least.header} {cluster.header}"):
            continue
        if not 1 < (count := len(cluster.vocabulary)) <= end or len(least.rows) < 3 * count:
            continue
        distances = np.array([column.numbers for column in columns[end - count : end]])
        if np.mean(distances.min(axis=0) == least.numbers) > 0.9 and least.is_distinct:
            return columns[end - count : end + 2]
    return []
