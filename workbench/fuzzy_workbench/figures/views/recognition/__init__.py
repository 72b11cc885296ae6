"""Views of recognition."""

from fuzzy_workbench.figures.views.recognition.by_measure import AGREEMENT, DIAGNOSIS, VALUE_CURVES
from fuzzy_workbench.figures.views.recognition.distances import DISTANCES
from fuzzy_workbench.figures.views.recognition.weights import FLIPS, WEIGHT_CURVES, WEIGHTS

VIEWS = (DISTANCES, WEIGHTS, WEIGHT_CURVES, FLIPS, AGREEMENT, DIAGNOSIS, VALUE_CURVES)
