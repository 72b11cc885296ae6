"""q-rung orthopair cells: μ and ν, whose q-th powers are an IFS cell."""

from typing import ClassVar

from fuzzy_algorithms.arrays import Floats
from fuzzy_algorithms.data.kinds.ifs import Ifs
from fuzzy_algorithms.data.kinds.kind import Constraint, Fault, Kind
from fuzzy_algorithms.data.kinds.powers import Powers


class QRung(Powers, Ifs):
    name = caption = general_caption = "q-rung"
    description = "Pythagorean, Fermatean or q-rung, such as (0.9, 0.3)"
    in_front = False
    aliases: ClassVar = {"pythagorean": "2", "fermatean": "3"}
    captions: ClassVar = {2: "Pythagorean", 3: "Fermatean"}
    constraint = Constraint(Fault.SUM_ABOVE_ONE, "Powers sum above 1")
    notations: ClassVar = {"()": 0.3, "<>": 0.3, "": 0, "numbered": -0.6}

    @property
    def of_powers(self) -> Kind:
        return Kind.IFS

    def doubt(self, numbers: Floats) -> float:
        """A large q fits nearly any degrees, and pairs that all rise are rather intervals."""
        all_rise = len(numbers) > 3 and (numbers[:, 0] <= numbers[:, 1]).all()
        return 0.05 * min(self.power - 2, 8) + 0.5 * all_rise
