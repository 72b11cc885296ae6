"""What a view is, and what is added to the picture of every view."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from fuzzy_algorithms.core.parameters import Settings, SpecOverrides
from fuzzy_algorithms.core.results import Result
from fuzzy_workbench.figures.drawing.picture import Picture
from fuzzy_workbench.figures.views.objects import with_objects
from fuzzy_workbench.figures.views.scene import Scene


@dataclass(frozen=True, eq=False, kw_only=True)
class View:
    """A view depends on the kind of result, never on a method's name.

    draw: (scene, options) -> picture. It raises `InputError` to show a message instead.
    options: its controls. spec_overrides: their choices and ranges for a result; the first choice,
    or a "default" given there, stands in for an option that the user has not set.
    hint: what the mouse can do in it. played: the whole-number option that Play steps through.
    listing: the result table that belongs beside it. compares: it can stand beside a pin's.
    prominent: has a tab of its own where there is room, rather than a line under "More".
    """

    name: str
    title: str
    help: str
    result: type[Result]
    draw: Callable[[Any, Any], Picture]
    options: type[Settings] = Settings
    spec_overrides: Callable[[Any], SpecOverrides] = lambda result: {}
    suits: Callable[[Any], bool] = lambda result: True
    hint: str = ""
    played: str | None = None
    listing: str = ""
    compares: bool = True
    prominent: bool = True

    def fits(self, result: Result) -> bool:
        return isinstance(result, self.result) and self.suits(result)

    def settings(self, result: Result, values: Mapping[str, Any]) -> Settings:
        """The options in force. A choice that this result does not offer falls back."""
        values = dict(values)
        for name, traits in self.spec_overrides(result).items():
            if (choices := traits.get("choices")) and values.get(name) not in choices:
                values[name] = traits.get("default", next(iter(choices)))
            elif "default" in traits:
                values.setdefault(name, traits["default"])
        return self.options.of(values)

    def picture(self, scene: Scene[Result], values: Mapping[str, Any]) -> Picture:
        if (show := scene.preview) is not None:
            scene = replace(scene, preview=lambda partial: show(self._annotated(scene, partial)))
        return self._annotated(scene, self.draw(scene, self.settings(scene.result, values)))

    def _annotated(self, scene: Scene[Result], picture: Picture) -> Picture:
        """The picture with the selection, object names and the user's own wording."""
        if not picture.panels:
            return picture
        texts = scene.appearance.texts.get(self.name, {})
        panels = [
            replace(
                with_objects(scene, panel),
                x=replace(panel.x, label=texts.get("x", panel.x.label)),
                y=replace(panel.y, label=texts.get("y", panel.y.label)),
            )
            for panel in picture.panels
        ]
        return replace(
            picture,
            title=texts.get("title", picture.title),
            subtitle=texts.get("subtitle", picture.subtitle),
            panels=panels,
            legend_at=scene.appearance.legend,
        )
