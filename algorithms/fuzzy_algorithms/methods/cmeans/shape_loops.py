"""The compiled loop of the Gath–Geva iteration. Objects run along the last axis."""

import math

import numpy as np

from fuzzy_algorithms.arrays import Floats
from fuzzy_algorithms.core.kernels import kernel

BLOCK = 256


@kernel("contract", "reassoc")
def sweep_shapes(
    points: Floats,
    first: int,
    stop: int,
    centers: Floats,
    whitening: Floats,
    log_weights: Floats,
    sharpness: float,
    sums: Floats,
    memberships: Floats,
) -> float:
    """Fills `memberships` if it has rows, or else adds to `sums`. Returns the log-likelihood.

    sums: per cluster, the lower triangle of Σ u y yᵀ, where y is (object − centre, 1).
    """
    count, size = centers.shape
    u, gaps, spare = np.empty((count, BLOCK)), np.empty((size + 1, BLOCK)), np.empty((3, BLOCK))
    line, highest, total = spare[0], spare[1], spare[2]
    likelihood = 0.0
    for start in range(first, stop, BLOCK):
        width = min(BLOCK, stop - start)
        for k in range(width):
            highest[k], total[k], gaps[size, k] = -np.inf, 0.0, 1.0
        for i in range(count):
            _gaps(points, start, width, centers[i], gaps)
            own = u[i]
            for k in range(width):
                own[k] = log_weights[i]
            for a in range(size):
                for k in range(width):
                    line[k] = 0.0
                for b in range(a + 1):
                    factor, gap = whitening[i, a, b], gaps[b]
                    for k in range(width):
                        line[k] += factor * gap[k]
                for k in range(width):
                    own[k] -= 0.5 * line[k] * line[k]
            for k in range(width):
                highest[k] = own[k] if own[k] > highest[k] else highest[k]
        for i in range(count):
            for k in range(width):
                exponent = sharpness * (u[i, k] - highest[k])
                u[i, k] = math.exp(exponent) if exponent > -40 else 0.0
                total[k] += u[i, k]
        for k in range(width):
            likelihood += highest[k] + math.log(total[k])
        for i in range(count):
            own = u[i]
            for k in range(width):
                own[k] /= total[k]
            if len(memberships):
                for k in range(width):
                    memberships[start + k, i] = own[k]
                continue
            _gaps(points, start, width, centers[i], gaps)
            for a in range(size + 1):
                gap = gaps[a]
                for k in range(width):
                    line[k] = own[k] * gap[k]
                for b in range(a + 1):
                    gap, moment = gaps[b], 0.0
                    for k in range(width):
                        moment += line[k] * gap[k]
                    sums[i, a, b] += moment
    return likelihood


@kernel()
def _gaps(points: Floats, start: int, width: int, center: Floats, out: Floats) -> None:
    for j in range(len(center)):
        row, gap = points[j, start : start + width], out[j]
        for k in range(width):
            gap[k] = row[k] - center[j]
