"""How the GUI thread shares Python with the workers."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from pyqtgraph.util.garbage_collector import GarbageCollector


@contextmanager
def sharing_time_with_workers() -> Iterator[None]:
    interval = sys.getswitchinterval()
    # Each call from Qt into Python waits this long for a busy worker.
    sys.setswitchinterval(0.0002)
    # Python's own collector could run on a worker, and destroy widgets there.
    collector = GarbageCollector(0.2)
    # Short, frequent passes: compiling leaves so much that a long one would stall the window.
    collector.threshold = (700, 0, 250)
    gc.freeze()
    try:
        yield
    finally:
        collector.timer.stop()
        gc.unfreeze()
        gc.enable()
        sys.setswitchinterval(interval)
