"""The kinds of cell. Each is one module, and one entry here."""

from fuzzy_algorithms.data.kinds.crisp import Crisp
from fuzzy_algorithms.data.kinds.ifs import Ifs
from fuzzy_algorithms.data.kinds.interval import Interval
from fuzzy_algorithms.data.kinds.kind import Kind
from fuzzy_algorithms.data.kinds.mpolar import MPolar

__all__ = ["Kind"]

Kind.offer(Ifs(), MPolar(), Interval(), Crisp())
