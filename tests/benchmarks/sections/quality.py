"""How well the default method finds the classes of public tables, beside scikit-learn's."""

import warnings
from collections import defaultdict

import inputs
import numpy as np
import rows
from sklearn.cluster import AgglomerativeClustering, KMeans, SpectralClustering
from sklearn.impute import SimpleImputer
from sklearn.metrics import adjusted_rand_score
from sklearn.mixture import GaussianMixture
from sklearn.preprocessing import minmax_scale
from threadpoolctl import threadpool_limits

import fuzzy_algorithms as fa
import fuzzy_workbench as fw
from fuzzy_algorithms.data.repairs import repair
from fuzzy_algorithms.methods.method_catalogue import default_method

FOLDERS = {
    "Numeric": inputs.PUBLIC / "labelled" / "numeric",
    "Interval": inputs.PUBLIC / "interval",
}
PEERS = {
    "k-means": lambda count: KMeans(count, n_init=10, random_state=0),
    "Ward": AgglomerativeClustering,
    "Spectral": lambda count: SpectralClustering(
        count, affinity="nearest_neighbors", random_state=0
    ),
    "Mixture": lambda count: GaussianMixture(count, random_state=0),
    "Mixture, one shape": lambda count: GaussianMixture(
        count, covariance_type="tied", random_state=0
    ),
}


MORE = {"Real": "real", "Shapes": "shapes", "Mixed": "mixed"}


def clean(values, classes):
    return values, classes


def extreme_cell(values, classes):
    values, (row, column) = values.copy(), inputs.random.integers(values.shape[:2])
    values[row, column] = 1000 * np.abs(values[:, column]).max()
    return values, classes


def blanks(values, classes):
    return np.where(inputs.random.random((*values.shape[:2], 1)) < 0.03, np.nan, values), classes


def uneven_sizes(values, classes):
    """Every second class keeps a quarter of its objects, and at least two."""
    kept = np.ones(len(classes), bool)
    for each in np.unique(classes)[1::2]:
        members = inputs.random.permutation(np.flatnonzero(classes == each))
        kept[members[max(2, len(members) // 4) :]] = False
    return values[kept], classes[kept]


def labellings(table, count):
    values = table.values
    for name, clusters in (("Default", count), ("Default, number open", None)):
        yield name, default_method(table)(table, clusters=clusters).plain()["labels"]
    c_means = fa.fcm if table.kind == "crisp" else fa.ifcm
    yield "C-means", c_means(table, clusters=count).plain()["labels"]
    words = [values[:, column] == range(len(each)) for column, each in table.categories.items()]
    values = np.hstack(
        [np.delete(values, list(table.categories), 1).reshape(len(table), -1), *words]
    )
    numbers = minmax_scale(SimpleImputer().fit_transform(values.reshape(len(values), -1)))
    for name, make in PEERS.items():
        peer = make(count)
        if name == "Spectral":
            peer.n_neighbors = min(10, len(numbers) // 2)
        yield name, peer.fit_predict(numbers)


def report(title, cases):
    """`cases` are tables without labels, each with its classes."""
    scores = defaultdict(list)
    for table, classes in cases:
        for name, labels in labellings(table, len(set(classes))):
            scores[name].append(adjusted_rand_score(classes, labels))
    rows.row({"Tables": title} | {name: f"{np.mean(each):.3f}" for name, each in scores.items()})


def tables_in(folder):
    tables = [repair(fw.read_table(path)) for path in sorted(folder.glob("*.csv"))]
    assert tables, f"There are no tables in {folder}."
    return tables


def changed(table, change):
    values, classes = change(table.values, table.classes[1])
    return fa.Table.of(table.kind, values), classes


warnings.filterwarnings("ignore")
threadpool_limits(1)
for title, folder in FOLDERS.items():
    tables = tables_in(folder)
    for change in (clean, extreme_cell, blanks, uneven_sizes):
        name = f"{title} ({len(tables)}), {change.__name__.replace('_', ' ')}"
        report(name, (changed(table, change) for table in tables))
for title, folder in MORE.items():
    tables = tables_in(inputs.PUBLIC / "more-labelled" / folder)
    for part, some in (("first half", tables[::2]), ("second half", tables[1::2])):
        report(
            f"{title} ({len(some)}), {part}", ((t.with_labels(None), t.classes[1]) for t in some)
        )
