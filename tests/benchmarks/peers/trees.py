"""fastcluster's tree, by the faster of its routes."""

import fastcluster
from scipy.spatial.distance import pdist
from timing import best


def run(points, linkage):
    """(seconds, linkage matrix, the route's name)"""
    routes = {
        "pdist + fastcluster": lambda: fastcluster.linkage(
            pdist(points), linkage, preserve_input=False
        )
    }
    if linkage in ("single", "ward"):
        routes["fastcluster, vector"] = lambda: fastcluster.linkage_vector(points, linkage)
    timings = [(*best(route, patience=3), name) for name, route in routes.items()]
    return min(timings, key=lambda timing: timing[0])
