"""Views of rough clustering, one for each stage."""

from fuzzy_workbench.figures.views.reduction.approximations import APPROXIMATIONS
from fuzzy_workbench.figures.views.reduction.clusters import CLUSTERS
from fuzzy_workbench.figures.views.reduction.cut_strips import CUTS
from fuzzy_workbench.figures.views.reduction.discretised import LEVELS
from fuzzy_workbench.figures.views.reduction.significance import SIGNIFICANCE

VIEWS = (CLUSTERS, CUTS, SIGNIFICANCE, LEVELS, APPROXIMATIONS)
