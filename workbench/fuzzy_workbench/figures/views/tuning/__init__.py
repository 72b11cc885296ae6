"""Views that run a method many times."""

from fuzzy_algorithms.exploring.comparisons import MeasureComparison, MethodComparison
from fuzzy_algorithms.exploring.cross_validation import CrossValidation
from fuzzy_algorithms.exploring.experiment import Experiment
from fuzzy_algorithms.exploring.stability import Stability
from fuzzy_algorithms.exploring.suggestion import Suggestion
from fuzzy_algorithms.exploring.sweeps import Sweep
from fuzzy_workbench.figures.views.tuning.measure_comparison import MEASURES
from fuzzy_workbench.figures.views.tuning.method_comparison import METHODS
from fuzzy_workbench.figures.views.tuning.stability_view import STABILITY
from fuzzy_workbench.figures.views.tuning.sweep_view import SUGGESTION, SWEEP
from fuzzy_workbench.figures.views.tuning.validation_view import VALIDATION
from fuzzy_workbench.figures.views.view import View

BY_EXPERIMENT: dict[type[Experiment], View] = {
    Suggestion: SUGGESTION,
    Sweep: SWEEP,
    MethodComparison: METHODS,
    MeasureComparison: MEASURES,
    Stability: STABILITY,
    CrossValidation: VALIDATION,
}
VIEWS = tuple(BY_EXPERIMENT.values())
