import subprocess
import sys

# A process of its own, since other tests leave kernels loaded.
SCRIPT = """
import gc, runpy
from fuzzy_algorithms.core.kernels import Kernel

runpy.run_module("fuzzy_workbench.warm_up", run_name="__main__")
kernels = [each for each in gc.get_objects() if type(each) is Kernel]
functions = [each._function for each in kernels]
inner = {name for function in functions for name in function.__code__.co_names}
idle = {each._function.__name__ for each in kernels if not each._compiled.signatures}
print(len(kernels), *sorted(idle - inner))
"""
LOADING = """
import sys, fuzzy_algorithms as fa

fa.ifcm(fa.generate(fa.Recipe(size=100)))
print("numba.np.linalg" in sys.modules or "numba" not in sys.modules)
"""


def test_every_kernel_is_ready_afterwards():
    count, *idle = subprocess.check_output([sys.executable, "-c", SCRIPT], text=True).split()
    assert int(count) > 20 and not idle
    # Now that they are cached, using one needs none of what the compiler imports.
    assert subprocess.check_output([sys.executable, "-c", LOADING], text=True).split() == ["False"]
