"""The silhouette, from distances that are summed by cluster."""

import numpy as np

from fuzzy_algorithms.arrays import Floats, Ints


def mean_silhouette(totals: Floats, own: Ints, weights: Floats | None = None) -> float:
    """totals: objects × clusters, each object's summed distance to that cluster's members."""
    everyone, sizes = np.arange(len(own)), np.bincount(own, minlength=totals.shape[1])
    within = totals[everyone, own] / np.maximum(sizes[own] - 1, 1)
    totals[everyone, own] = totals[:, sizes == 0] = np.inf
    between = (totals / sizes.clip(min=1)).min(axis=1)
    widths = (between - within) / np.maximum(np.maximum(between, within), 1e-300)
    return float(np.average(widths * (sizes[own] > 1), weights=weights))
