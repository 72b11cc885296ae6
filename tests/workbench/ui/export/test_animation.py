import numpy as np
import pytest
from PIL import Image, ImageSequence

import fuzzy_algorithms as fa
import fuzzy_workbench as fw
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.errors import Cancelled, InputError
from fuzzy_workbench.figures.export import figure_files
from fuzzy_workbench.figures.export.compose import plain_scene, subfigure_of
from fuzzy_workbench.figures.export.page import Page
from fuzzy_workbench.model.request import Request

pytestmark = pytest.mark.usefixtures("qapp")


@pytest.fixture
def painted(monkeypatch):
    """Each frame's title, and the place and spans of its axes."""
    frames, paint = [], figure_files.page_image

    def spy(figure, page):
        image, placed = paint(figure, page)
        frames.append((figure.pictures[0].title, placed[0].frame))
        return image, placed

    monkeypatch.setattr(figure_files, "page_image", spy)
    return frames


def frames_of(path):
    with Image.open(path) as make_frame:
        return [np.array(frame.convert("RGB")) for frame in ImageSequence.Iterator(make_frame)]


def test_playback_has_a_frame_for_each_iteration_on_steady_axes(tmp_path, painted):
    result = fa.mpfcm(fw.example("trucks"), clusters=3, start_rows=("x", "v", "z"))
    fw.write_figure(result, "playback", tmp_path / "a.gif", dpi=40)
    fw.write_figure(result, "playback", tmp_path / "a.png", dpi=40)
    frames = frames_of(tmp_path / "a.gif")
    assert len(frames) == result.iterations + 1
    assert [int(title.split()[3]) for title, _ in painted] == list(range(len(frames)))
    assert all(frame == painted[0][1] for _, frame in painted)
    assert abs(frames[-1].astype(int) - frames_of(tmp_path / "a.png")[0]).mean() < 1


def test_a_sweep_runs_from_single_objects_to_one_cluster_in_steady_colours(tmp_path, painted):
    table = fa.Table.of("crisp", [[0], [1], [3], [7], [15]])
    fw.write_figure(fa.hierarchical(table, clusters=2), "dendrogram", tmp_path / "a.gif", dpi=40)
    counts = [int(title.split()[-2]) for title, _ in painted]
    assert list(dict.fromkeys(counts)) == [5, 4, 3, 2, 1]
    assert all(frame == painted[0][1] for _, frame in painted)
    frames = frames_of(tmp_path / "a.gif")
    assert all((frame[0, 0] == 255).all() for frame in frames)
    # The tint of the first object's cluster, which only ever grows.
    axes = painted[0][1]
    row = list(fa.hierarchical(table).cut().tree.order).index(0)
    x, y = (round(float(place) * 40 / 144) for place in (axes.x(0.1), axes.y(row + 0.3)))
    assert len({tuple(frame[y, x]) for frame in frames[8:]}) == 1


def test_a_sweep_passes_through_the_colours_of_the_still_figure(tmp_path, monkeypatch):
    colors, compose = {}, figure_files.compose

    def spy(scene, *rest):
        colors[scene.result.cluster_count] = scene.slots[scene.result.labels].tolist()
        return compose(scene, *rest)

    monkeypatch.setattr(figure_files, "compose", spy)
    result = fa.alpha_beta(fw.example("cars"), alpha=0.8, beta=0.16)
    fw.write_figure(result, "dendrogram", tmp_path / "a.gif", dpi=30)
    assert colors[3] == result.labels.tolist()
    assert {1, 5} <= set(colors)


def test_a_sweep_passes_the_joins_that_beta_blocks():
    table = fa.Table.of("ifs", [[(0.9, 0.1)], [(0.8, 0.2)], [(0.4, 0.6)]])
    steps, _ = figure_files._sweep_steps(fa.alpha_beta(table, alpha=0.8, beta=0.2), [])
    assert steps[-1]["beta"] == 0.4 and steps[-1]["alpha"] <= 0.6
    assert [fa.alpha_beta(table, **steps[at]).cluster_count for at in (0, 20, -1)] == [3, 2, 1]


def test_rough_similarity_is_swept(tmp_path):
    fw.write_figure(fa.rough(fw.example("seedlings")), "centers", tmp_path / "a.gif", dpi=30)
    assert len(frames_of(tmp_path / "a.gif")) > 2


def test_nothing_to_animate(tmp_path):
    with pytest.raises(InputError, match="nothing to animate"):
        fw.write_figure(fa.mpfcm(fw.example("trucks")), "centers", tmp_path / "a.gif")


def test_cancelling_keeps_the_earlier_file(tmp_path):
    class Impatient(Monitor):
        def report(self, fraction, stage=""):
            if fraction > 0.2:
                raise Cancelled

    request, path = Request.of("alpha-beta", fw.example("cars"), {}, {}), tmp_path / "a.gif"
    scene = plain_scene(request, request.run())
    path.write_text("earlier")
    with pytest.raises(Cancelled):
        subfigures = [subfigure_of(scene.result, "dendrogram", {})]
        figure_files.save_animation(scene, subfigures, Page(dpi=30), path, Impatient())
    assert [each.read_text() for each in tmp_path.iterdir()] == ["earlier"]
