"""Opens examples at once, while the kernels compile. Run it with an empty NUMBA_CACHE_DIR."""

from functools import partial
from time import perf_counter

import rows
from window import heartbeat, in_window

from fuzzy_workbench.ui.commands.opening import Examples


def script(bench):
    start, times = perf_counter(), {}
    with heartbeat() as gaps:
        for name in ("cars", "trucks", "case-2b"):
            opening = partial(bench.window.group(Examples).open_example, name)
            times[name] = bench.frame_after(opening)
        bench.wait_for_warm_up()
    for name, seconds in times.items():
        rows.alone(f"Example `{name}`, opened at once", seconds, 1)
    rows.alone("Compiling ends in the background", perf_counter() - start)
    rows.alone("Longest stall meanwhile", max(gaps), 0.1)


in_window(script, warmed_up=False)
