"""scipy's linkage, in a process of its own when the job is large.

scipy holds the GIL while it links and cannot be interrupted, so a thread would freeze the window.
The child runs this file as a script, which is why it imports nothing from the package.
"""

import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float64]

# About 30 ms of linking, and of measuring distances.
OBJECTS_IN_PROCESS = 1_500
_STEPS_IN_PROCESS = 100_000_000


def link(
    numbers: Matrix, categories: Matrix, metric: str, linkage: str, waiting: Callable[[], None]
) -> Matrix:
    """scipy's linkage matrix. `waiting` is called often, and may raise to stop the work.

    With the metric "given", `numbers` are the distances themselves, as `pdist` would give them.
    """
    job = (numbers, categories, metric, linkage)
    objects = len(categories)
    steps = 0 if metric == "given" else objects * (numbers.size + categories.size)
    if objects <= OBJECTS_IN_PROCESS and steps <= _STEPS_IN_PROCESS:
        return _link(*job)
    command, pipe = [sys.executable, "-P", __file__], subprocess.PIPE
    with (
        subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe) as child,
        ThreadPoolExecutor(1) as pool,
    ):
        answer = pool.submit(child.communicate, pickle.dumps(job))
        try:
            while not wait([answer], timeout=0.03).done:
                waiting()
        finally:
            child.kill()
    output, errors = answer.result()
    if child.returncode:
        reason = errors.decode(errors="replace").strip().rpartition("\n")[2]
        raise RuntimeError(f"Building the tree failed: {reason or 'memory may have run out'}.")
    return pickle.loads(output)


def _link(numbers: Matrix, categories: Matrix, metric: str, linkage: str) -> Matrix:
    from scipy.cluster import hierarchy
    from scipy.spatial.distance import pdist

    if metric == "given":
        return hierarchy.linkage(numbers, linkage)
    squared = metric == "euclidean"
    distances = pdist(numbers, "sqeuclidean" if squared else metric)
    if categories.size:
        mismatches = pdist(categories, "hamming")
        mismatches *= categories.shape[1]
        distances += np.rint(mismatches, out=mismatches)
        del mismatches
    return hierarchy.linkage(np.sqrt(distances, out=distances) if squared else distances, linkage)


if __name__ == "__main__":
    pickle.dump(_link(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
