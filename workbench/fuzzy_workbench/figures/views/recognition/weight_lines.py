"""The lines for η and δ."""

from fuzzy_algorithms.methods.recognition.recognition_result import Recognition
from fuzzy_algorithms.wording import number_text
from fuzzy_workbench.figures.drawing.labels import Threshold
from fuzzy_workbench.figures.drawing.picture import Panel
from fuzzy_workbench.figures.views.scene import Scene
from fuzzy_workbench.figures.views.threshold_line import with_threshold

_SYMBOLS = {"eta": "η", "delta": "δ"}


def with_line_for(scene: Scene[Recognition], panel: Panel, name: str) -> Panel:
    """The panel with an upright line at the parameter's value, kept within its slider's range."""
    level = getattr(scene.result.parameters, name)
    traits = scene.result.spec_overrides()[name]
    line = Threshold(level, f"{_SYMBOLS[name]} = {number_text(level, 4)}")
    return with_threshold(
        panel, line, traits["slider"], lambda at: {name: round(at, traits["decimals"])}
    )
