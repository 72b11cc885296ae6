"""Views of rough clustering, one for each stage."""

from fuzzy_workbench.figures.views.reduction.approximations import APPROXIMATIONS
from fuzzy_workbench.figures.views.reduction.clusters import CLUSTERS
from fuzzy_workbench.figures.views.reduction.discretising import CUTS, LEVELS
from fuzzy_workbench.figures.views.reduction.significance import SIGNIFICANCE

VIEWS = (CLUSTERS, CUTS, SIGNIFICANCE, LEVELS, APPROXIMATIONS)
