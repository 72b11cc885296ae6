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
    collector = GarbageCollector()
    gc.freeze()
    try:
        yield
    finally:
        collector.timer.stop()
        gc.unfreeze()
        gc.enable()
        sys.setswitchinterval(interval)
