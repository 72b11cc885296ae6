"""The kinds of cell. Each is one module, and one entry here."""

from fuzzy_algorithms.data.kinds.bipolar import Bipolar
from fuzzy_algorithms.data.kinds.crisp import Crisp
from fuzzy_algorithms.data.kinds.fuzzy_numbers import Trapezoidal, Triangular
from fuzzy_algorithms.data.kinds.ifs import Ifs
from fuzzy_algorithms.data.kinds.interval import Interval
from fuzzy_algorithms.data.kinds.ivifs import Ivifs
from fuzzy_algorithms.data.kinds.kind import Kind
from fuzzy_algorithms.data.kinds.mpolar import MPolar
from fuzzy_algorithms.data.kinds.neutrosophic import Neutrosophic
from fuzzy_algorithms.data.kinds.picture_fuzzy import PictureFuzzy
from fuzzy_algorithms.data.kinds.q_rung import QRung
from fuzzy_algorithms.data.kinds.ready_made import Matrix
from fuzzy_algorithms.data.kinds.spherical import Spherical

__all__ = ["Kind"]

Kind.offer(Ifs(), MPolar(), Interval(), Crisp())
Kind.offer(QRung(), Ivifs(), PictureFuzzy(), Spherical(), Neutrosophic(), Bipolar())
Kind.offer(Triangular(), Trapezoidal(), Matrix())
