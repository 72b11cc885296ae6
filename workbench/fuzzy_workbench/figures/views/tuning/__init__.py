"""Views that run a method many times."""

from fuzzy_workbench.figures.views.tuning.measure_comparison import MEASURES
from fuzzy_workbench.figures.views.tuning.method_comparison import METHODS
from fuzzy_workbench.figures.views.tuning.stability_view import STABILITY
from fuzzy_workbench.figures.views.tuning.suggestion_view import SUGGESTION
from fuzzy_workbench.figures.views.tuning.sweep_view import SWEEP
from fuzzy_workbench.figures.views.tuning.validation_view import VALIDATION

__all__ = ["MEASURES", "METHODS", "STABILITY", "SUGGESTION", "SWEEP", "VALIDATION", "VIEWS"]

VIEWS = (SUGGESTION, SWEEP, METHODS, MEASURES, STABILITY, VALIDATION)
