"""Views of a ranking."""

from fuzzy_algorithms.exploring.rank_comparison import RankComparison
from fuzzy_algorithms.exploring.weight_sweep import WeightSweep
from fuzzy_workbench.figures.views.ranking.ranks import (
    ONE_WEIGHT,
    RANKING,
    UNDER_MEASURES,
    UNDER_VARIANTS,
    WINNERS,
)

VIEWS = (RANKING, WINNERS, ONE_WEIGHT, UNDER_VARIANTS, UNDER_MEASURES)
BY_EXPERIMENT = {WeightSweep: WINNERS, RankComparison: UNDER_VARIANTS}
