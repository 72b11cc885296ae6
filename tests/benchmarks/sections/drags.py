"""From a mouse move to the painted frame of its result."""

from functools import partial
from time import perf_counter

import inputs
import rows
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from window import Paints, heartbeat, in_window, until

import fuzzy_algorithms as fa
from driver import LEFT, PLAIN
from fuzzy_workbench.ui.commands.tool_commands import Tools

MOVES = 120


def thresholds(bench, count, limit):
    bench.frame_after(partial(bench.add, inputs.ifs(count), "alpha-beta"))
    for name, symbol in (("alpha", "α"), ("beta", "β")):
        rows.felt(f"{symbol} slider, {count:,} objects", list(bench.slide(name, MOVES)), limit)
    bench.show_view("map")
    rows.felt(f"Point on the α–β map, {count:,} objects", list(across_the_map(bench)), limit)
    bench.close_tables()


def across_the_map(bench):
    viewport = bench.pane.canvas.viewport()
    place = bench.at(*at_point(bench))
    middle = bench.pane.canvas.placed[0].frame.rect.center().toPoint()
    stride = QPoint(*(1 if gap > 0 else -1 for gap in (middle - place).toTuple()))
    QTest.mouseMove(viewport, place)
    QTest.mousePress(viewport, LEFT, PLAIN, place)
    for step in range(MOVES):
        place += stride * (1 if step else 12)
        yield bench.frame_after(partial(QTest.mouseMove, viewport, place))
    QTest.mouseRelease(viewport, LEFT, PLAIN, place)


def at_point(bench):
    thresholds = bench.result.alpha, bench.result.beta
    return thresholds if "α" in bench.picture.panels[0].x.label else thresholds[::-1]


def fuzziness(bench, method, count):
    bench.frame_after(partial(bench.add, inputs.clustered("interval", count), method))
    times = list(bench.slide("fuzzifier", MOVES // 2))
    limit = {1000: 0.012, 10_000: 0.033}.get(count, 0)
    rows.felt(f"{method.upper()} m slider, {count:,} intervals", times, limit)
    bench.close_tables()


def refined_in_place(bench, count):
    bench.frame_after(partial(bench.add, inputs.clustered("interval", count), "ifcm"))
    firsts, finals = [], []
    with bench.holding("fuzzifier") as move, heartbeat() as gaps:
        for step in range(1, 7):
            before, start = bench.result, perf_counter()
            move(3 * step)
            bench.wait_for_picture_of(lambda result, before=before: result is not before)
            firsts.append(perf_counter() - start)
            assert bench.pane.canvas.badge == "Provisional" or not bench.outcome.stale
            bench.settle()
            finals.append(perf_counter() - start)
    rows.felt(f"IFCM m slider, {count:,} intervals: provisional picture", firsts, 1)
    rows.felt(f"IFCM m slider, {count:,} intervals: final picture", finals)
    rows.alone("Longest stall meanwhile", max(gaps), 0.1)


def lab_cell(bench):
    bench.frame_after(partial(bench.add, inputs.ifs(200), "alpha-beta"))
    bench.command("measure-lab")
    lab = bench.window.group(Tools).lab
    canvas, times = lab.tables.canvas, []
    viewport, paints = canvas.viewport(), Paints(canvas.viewport())
    canvas.painted.connect(paints.expect)

    def frame_after(act, *arguments):
        paints.expect()
        start = perf_counter()
        act(*arguments)
        until(lambda: not bench.controller.jobs and paints.done)
        return perf_counter() - start

    def at(membership):
        frame = canvas.placed[0].frame
        return QPoint(round(frame.x(membership)), round(frame.y(0.2)))

    frame_after(lab.tables.chooser.chosen.emit, "surface")
    frame_after(QTest.mouseClick, viewport, LEFT, PLAIN, at(0.1))
    QTest.mouseMove(viewport, at(0.1))
    QTest.mousePress(viewport, LEFT, PLAIN, at(0.1))
    for step in range(MOVES):
        before = canvas.pictures[0].title
        times.append(frame_after(QTest.mouseMove, viewport, at(0.3 + abs(step % 40 - 20) / 50)))
        assert canvas.pictures[0].title != before and len(canvas.placed) == 2
    QTest.mouseRelease(viewport, LEFT, PLAIN, at(0.68))
    rows.felt("The lab's dragged cell, to its two surfaces", times, 0.016)
    lab.close()
    bench.close_tables()


def sweeps(bench):
    for _ in range(5):
        bench.frame_after(partial(bench.add, inputs.clustered("interval", 10_000), "ifcm"))
        yield bench.frame_after(partial(bench.pane.choose, "sweep"))
        bench.close_tables()


def defaults(bench, count):
    """Crisp tables without labels, so that the number of clusters is searched for as well."""
    openings = []
    for _ in range(6 if count <= 1000 else 2):
        bench.close_tables()
        table, start = fa.Table.of("crisp", inputs.clustered("crisp", count).values), perf_counter()
        bench.add(table)
        bench.wait_for_picture_of(lambda result, table=table: result.prepared.source is table)
        openings.append(perf_counter() - start)
        bench.settle()
    rows.felt(f"First picture of {count:,} crisp objects", openings, 0.2 if count <= 1000 else 1)
    if count <= 1000:
        rows.felt("Its fuzziness slider", list(bench.slide("fuzzifier", MOVES // 2)), 0.05)
        steps = (
            partial(bench.controller.set_parameters, bench.document, {"clusters": n})
            for n in [2, 3, 4, 5, 6] * 3
        )
        rows.felt("Its number of clusters, 2 to 6", list(map(bench.frame_after, steps)), 0.03)
    bench.close_tables()


def script(bench):
    for count in (1000, inputs.sizes(100_000)[-1]):
        defaults(bench, count)
    for count, limit in zip(inputs.sizes(2000), (0.008, 0.008, 0.05), strict=False):
        thresholds(bench, count, limit)
    for count in inputs.sizes(1000):
        for method in ("ifcm", "ripfcm"):
            fuzziness(bench, method, count)
    lab_cell(bench)
    rows.felt("Sweep of the number of clusters, 10,000 intervals", list(sweeps(bench)), 0.7)
    refined_in_place(bench, inputs.sizes(100_000)[-1])


in_window(script)
