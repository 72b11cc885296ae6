"""All that a sweep can plot: a result's own scores, and a few more."""

from fuzzy_algorithms.core.results import Clustering, Result
from fuzzy_algorithms.core.shared_scores import SHARED
from fuzzy_algorithms.scores.gaps import REAL_DEPTH
from fuzzy_algorithms.scores.score_catalogue import SCORES, Score

# No number of clusters is better than another, so this one has no best.
COUNT = "cluster_count"

MEASURED = {
    "gap": Score(
        "Narrowest gap",
        "How far the objects thin out between neighbouring clusters, in standard errors. "
        f"Above {REAL_DEPTH} is seldom chance.",
        True,
    ),
    "silhouette": Score(
        "Silhouette without outliers",
        "How much nearer objects are to their own cluster than the next, outlying ones aside. "
        "Higher is better.",
        True,
    ),
    "spread_left": Score(
        "Spread left",
        "The share of the spread that lies within clusters. Look for where it stops falling fast.",
        False,
    ),
    **SCORES,
    COUNT: Score("Clusters found", "How many clusters the method gives.", True),
}


def scores_of(result: Result) -> dict[str, float]:
    count = {COUNT: result.cluster_count} if isinstance(result, Clustering) else {}
    # A sweep opens with the first, so the method's own come before the shared ones.
    own = {name: score for name, score in result.scores.items() if name not in SHARED}
    return {**own, **count, **result.scores}
