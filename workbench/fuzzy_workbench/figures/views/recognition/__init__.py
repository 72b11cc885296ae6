"""Views of recognition."""

from fuzzy_workbench.figures.views.recognition.distances import DISTANCES
from fuzzy_workbench.figures.views.recognition.flips import FLIPS
from fuzzy_workbench.figures.views.recognition.measure_agreement import AGREEMENT
from fuzzy_workbench.figures.views.recognition.one_sample import DIAGNOSIS, VALUE_CURVES
from fuzzy_workbench.figures.views.recognition.weights import WEIGHT_CURVES, WEIGHTS

VIEWS = (DISTANCES, WEIGHTS, WEIGHT_CURVES, FLIPS, AGREEMENT, DIAGNOSIS, VALUE_CURVES)
