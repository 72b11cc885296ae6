"""An edit copies the table's values, so a thread does that as soon as a cell is chosen."""

import weakref
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np

from fuzzy_algorithms.arrays import Floats

_thread = ThreadPoolExecutor(1, thread_name_prefix="copy")
# At most one, under the id of its original.
_spare: dict[int, Future[Floats]] = {}


class Copier:
    """Reuses the memory of its earlier copies, since fresh memory can be 30 times as slow."""

    def __init__(self) -> None:
        self._freed: deque[Floats] = deque(maxlen=1)

    def prepare(self, values: Floats) -> None:
        if id(values) not in _spare:
            _spare.clear()
            _spare[id(values)] = _thread.submit(self._copy, values)
            weakref.finalize(values, _spare.pop, id(values), None)

    def _copy(self, values: Floats) -> Floats:
        memory = self._freed.pop() if self._freed else np.empty(0)
        if memory.size != values.size:
            memory = np.empty(values.size)
        # A view keeps alive the last array in its chain of bases. `memory.data` is no array, so
        # that is `lent`: `memory` is freed only when no table or view can reach it any more.
        lent = np.frombuffer(memory.data)
        weakref.finalize(lent, self._freed.append, memory)
        lent[:] = values.ravel()
        return lent.reshape(values.shape)


def copy_of(values: Floats) -> Floats:
    """The copy that was prepared, which is handed out only once, or else a new one."""
    prepared = _spare.pop(id(values), None)
    return prepared.result() if prepared else values.copy()
