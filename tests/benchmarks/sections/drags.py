"""From a mouse move to the painted frame of its result."""

from functools import partial
from time import perf_counter

import inputs
import rows
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from window import heartbeat, in_window

import fuzzy_algorithms as fa
from driver import LEFT, PLAIN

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
    limit = {1000: 0.016, 10_000: 0.04}.get(count, 0)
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
        rows.felt("Its number of clusters, 2 to 6", list(map(bench.frame_after, steps)), 0.05)
    bench.close_tables()


def script(bench):
    for count in (1000, inputs.sizes(100_000)[-1]):
        defaults(bench, count)
    for count, limit in zip(inputs.sizes(2000), (0.008, 0.008, 0.05), strict=False):
        thresholds(bench, count, limit)
    for count in inputs.sizes(1000):
        for method in ("ifcm", "ripfcm"):
            fuzziness(bench, method, count)
    refined_in_place(bench, inputs.sizes(100_000)[-1])


in_window(script)
