"""What a view is, and what is added to the picture of every view."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from fuzzy_algorithms.core.parameters import Settings, SpecOverrides
from fuzzy_algorithms.core.results import Result
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.exploring.experiment import Experiment
from fuzzy_algorithms.wording import one_line
from fuzzy_workbench.figures.drawing.picture import Picture
from fuzzy_workbench.figures.views.objects import with_objects
from fuzzy_workbench.figures.views.scene import Scene
from fuzzy_workbench.model.bindings import Values
from fuzzy_workbench.model.state import Appearance

TEXT_PARTS = {
    "title": "Title",
    "subtitle": "Subtitle",
    "x": "Horizontal axis",
    "y": "Vertical axis",
}


@dataclass(frozen=True, eq=False, kw_only=True)
class View:
    """A view depends on the kind of result, never on a method's name.

    draw: (scene, options) -> picture. It raises `InputError` to show a message instead.
    plan: (scene, options) -> the experiment that it shows, if any, which `draw` then gets too.
    options: its controls. spec_overrides: their choices and ranges for a result; the first choice,
    or a "default" given there, stands in for an option that the user has not set.
    auto_options: (scene, its last answer, the user's options) -> those that suit the result best.
    comes_first: whether it comes first for this result, since the usual first view would not read.
    hint: what the mouse can do in it. played: the whole-number option that Play steps through.
    listing: the result table that belongs beside it. compares: it can stand beside a pin's.
    axis_options: for "x" and "y", the options that decide what that axis shows.
    by_pairs: it needs no attributes, and so suits a ready-made matrix too.
    lenient: a choice that this result does not offer means its default, so a script may name it.
    """

    name: str
    title: str
    help: str
    result: type[Result]
    draw: Callable[..., Picture]
    plan: Callable[[Any, Any], Experiment] | None = None
    options: type[Settings] = Settings
    spec_overrides: Callable[[Any], SpecOverrides] = lambda result: {}
    auto_options: Callable[[Any, Values, Values], Values] | None = None
    suits: Callable[[Any], bool] = lambda result: True
    comes_first: Callable[[Any], bool] = lambda result: False
    hint: str = ""
    played: str | None = None
    listing: str = ""
    compares: bool = True
    by_pairs: bool = False
    lenient: bool = False
    axis_options: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    def fits(self, result: Result) -> bool:
        has_enough = self.by_pairs or not result.table.kind.is_matrix
        return has_enough and isinstance(result, self.result) and self.suits(result)

    def settings(self, result: Result, values: Mapping[str, Any]) -> Settings:
        """The options in force. One that this version or this result does not offer falls back."""
        values = self.usable(values)
        for name, traits in self.spec_overrides(result).items():
            if (choices := traits.get("choices")) and values.get(name) not in choices:
                titled = (key for key, title in choices.items() if title == values.get(name))
                values[name] = next(titled, traits.get("default", next(iter(choices))))
            elif "default" in traits:
                values.setdefault(name, traits["default"])
        return self.options.of(values)

    def completed(self, scene: Scene[Result], values: Values) -> Values:
        """The user's options over those that were last chosen for this view."""
        given = {name: value for name, value in values.items() if value not in (None, "")}
        return {**scene.choices.get(self.name, {}), **given} if self.auto_options else values

    def usable(self, values: Mapping[str, Any]) -> dict[str, Any]:
        specs, usable = self.options.specs(), {}
        for name, value in values.items():
            with suppress(InputError, KeyError):
                usable[name] = specs[name].coerce(name, value)
        return usable

    def text_key(self, part: str, settings: Settings) -> str:
        """Where the user's own title is kept. That of an axis goes with what the axis shows."""
        shown = [str(getattr(settings, name)) for name in self.axis_options.get(part, ())]
        return f"{part}={'/'.join(shown)}" if shown else part

    def own_texts(self, appearance: Appearance, settings: Settings) -> dict[str, str]:
        texts = appearance.texts.get(self.name, {})
        found = {
            part: texts.get(self.text_key(part, settings), texts.get(part)) for part in TEXT_PARTS
        }
        return {part: text for part, text in found.items() if text is not None}

    def picture(self, scene: Scene[Result], values: Mapping[str, Any]) -> Picture:
        if self.auto_options is not None:
            choose = partial(self.auto_options, scene, scene.choices.get(self.name, {}), values)
            key = scene.result, dict(values)
            scene.fixed_in_drag(
                self.name, lambda: scene.remember(f"{self.name} opening", key, choose)
            )
        settings = self.settings(scene.result, self.completed(scene, values))
        if self.plan is None:
            picture = self.draw(scene, settings)
        elif not (found := scene.findings(self.plan(scene, settings))).done:
            picture = Picture(self.title, subtitle="Working…")
        else:
            picture = self.draw(scene, settings, found)
            if not found.finished:
                picture = replace(picture, title=f"{picture.title} so far")
        return self._annotated(scene, self.own_texts(scene.appearance, settings), picture)

    def _annotated(
        self, scene: Scene[Result], texts: Mapping[str, str], picture: Picture
    ) -> Picture:
        """The picture with the selection, object names and the user's own wording."""
        if not picture.panels:
            return picture
        panels = [
            replace(
                with_objects(scene, panel),
                x=replace(panel.x, label=texts.get("x", panel.x.label)),
                y=replace(panel.y, label=texts.get("y", panel.y.label)),
            )
            for panel in picture.panels
        ]
        picture = _with_caption(scene, picture)
        title, subtitle = texts.get("title", picture.title), texts.get("subtitle", picture.subtitle)
        awaits = scene.awaits_verdict and picture.title == scene.headline
        key, heading = f"{self.name} heading", (title, subtitle)
        if awaits:
            heading = scene.choices.get(key, (title, subtitle or "The verdict"))
        return replace(
            picture,
            awaits_verdict=awaits,
            title=title,
            subtitle=subtitle,
            room_for=scene.fixed_in_drag(key, lambda: heading),
            panels=panels,
            legend_at=scene.appearance.legend,
        )


def _with_caption(scene: Scene[Result], picture: Picture) -> Picture:
    """Where a subtitle states the settings, they go under the plot, after the method."""
    line = scene.settings_line
    if scene.neutral or scene.pinned or not line or line not in picture.subtitle:
        return picture
    before, _, after = picture.subtitle.partition(line)
    subtitle = f"{before.rstrip(' ·')} {after.lstrip(' ·.')}".strip()
    is_named = picture.title.startswith(one_line(scene.name))
    title = picture.title if is_named else f"{one_line(scene.name)} · {picture.title}"
    caption = f"{scene.request.method.title} · {line}"
    return replace(picture, title=title, subtitle=subtitle, caption=caption)
