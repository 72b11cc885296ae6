"""The kinds of cell. Each is one class, and one entry here."""

from fuzzy_algorithms.data.kinds.kind import Kind
from fuzzy_algorithms.data.kinds.numeric import Crisp, Interval, Matrix, Trapezoidal, Triangular
from fuzzy_algorithms.data.kinds.orthopairs import Ifs, Ivifs, QRung
from fuzzy_algorithms.data.kinds.polar import Bipolar, MPolar
from fuzzy_algorithms.data.kinds.triples import Neutrosophic, PictureFuzzy, Spherical

__all__ = ["Kind"]

Kind.offer(Ifs(), MPolar(), Interval(), Crisp())
Kind.offer(QRung(), Ivifs(), PictureFuzzy(), Spherical(), Neutrosophic(), Bipolar())
Kind.offer(Triangular(), Trapezoidal(), Matrix())
