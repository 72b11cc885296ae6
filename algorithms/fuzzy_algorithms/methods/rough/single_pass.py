"""Clustering in one scan, by adding feature vectors."""

import math

import numpy as np
from numpy.typing import NDArray

from fuzzy_algorithms.arrays import Ints
from fuzzy_algorithms.core.kernels import interpreted, kernel
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.errors import InputError

MAX_CLUSTERS = 100_000
_WORDS_PER_STEP = 4_000_000


def scan(codes: Ints, similarity: float, monitor: Monitor) -> tuple[Ints, Ints]:
    """Each object's cluster, and per cluster and attribute the level all members share, or −1.

    codes: objects × attributes.
    """
    objects, attributes = codes.shape
    if not attributes:
        return np.zeros(objects, np.int64), np.zeros((1, 0), np.int64)
    needed = math.ceil(similarity * attributes - 1e-9)
    counts = codes.max(axis=0) + 1
    offsets = np.cumsum(counts) - counts
    capacity = min(objects, MAX_CLUSTERS)
    holders = np.zeros((counts.sum(), capacity // 64 + 1), np.uint64)
    shared = np.empty((capacity, attributes), np.int64)
    labels = np.empty(objects, np.int64)
    start = clusters = 0
    with interpreted(codes.size <= 1_000):
        while start < objects:
            monitor.report(start / objects, "Clustering")
            step = _WORDS_PER_STEP // (attributes * (clusters // 64 + 100))
            rows = slice(start, start := start + step + 1)
            levels = np.add(codes[rows], offsets, order="C")
            clusters = _scan(levels, needed, holders, shared, labels[rows], clusters)
            if clusters < 0:
                raise InputError(
                    f"There would be more than {MAX_CLUSTERS:,} clusters, the limit. "
                    "Lower the similarity or raise the tolerance."
                )
    return labels, np.where(shared[:clusters] < 0, -1, shared[:clusters] - offsets)


@kernel()
def _scan(
    levels: Ints,
    needed: int,
    holders: NDArray[np.uint64],
    shared: Ints,
    labels: Ints,
    clusters: int,
) -> int:
    """Place these objects, and return the new cluster count, or −1 if there is no room.

    `holders` has one bit per level and cluster, set while all the members share that level. Summing
    an object's rows of it as binary digits counts its agreements with 64 clusters at a time.
    """
    attributes, one = levels.shape[1], np.uint64(1)
    depth = 1
    while attributes >> depth:
        depth += 1
    digits = np.zeros((depth, holders.shape[1]), np.uint64)
    carry = np.zeros(holders.shape[1], np.uint64)
    for row in range(len(levels)):
        words = (clusters + 63) // 64
        for place in range(depth):
            for word in range(words):
                digits[place, word] = 0
        for attribute in range(attributes):
            held = holders[levels[row, attribute]]
            for word in range(words):
                carry[word] = digits[0, word] & held[word]
                digits[0, word] ^= held[word]
            for place in range(1, depth):
                if (attribute + 1) >> place:
                    for word in range(words):
                        digit, carried = digits[place, word], carry[word]
                        digits[place, word], carry[word] = digit ^ carried, digit & carried

        # From the highest digit down, narrow `carry` to the clusters with the most agreements.
        agreements = 0
        for word in range(words):
            carry[word] = ~np.uint64(0)
        for place in range(depth - 1, -1, -1):
            found = np.uint64(0)
            for word in range(words):
                found |= carry[word] & digits[place, word]
            if found:
                agreements += 1 << place
                for word in range(words):
                    carry[word] &= digits[place, word]

        joins = clusters > 0 and agreements >= needed
        cluster = 0 if joins else clusters
        if joins:
            while not carry[cluster // 64]:
                cluster += 64
            while not carry[cluster // 64] >> np.uint64(cluster % 64) & one:
                cluster += 1
        elif clusters == len(shared):
            return -1
        else:
            clusters += 1
        labels[row] = cluster
        bit = one << np.uint64(cluster % 64)
        for attribute in range(attributes):
            level = levels[row, attribute]
            if not joins:
                shared[cluster, attribute] = level
                holders[level, cluster // 64] |= bit
            elif shared[cluster, attribute] >= 0 and shared[cluster, attribute] != level:
                holders[shared[cluster, attribute], cluster // 64] ^= bit
                shared[cluster, attribute] = -1
    return clusters
