"""Every method, in the order in which they are offered."""

from fuzzy_algorithms.core.method import AnyMethod
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.methods.alpha_beta.alpha_beta_method import alpha_beta
from fuzzy_algorithms.methods.cmeans.variants import fcm, ifcm, ipfcm, mpfcm, ripfcm
from fuzzy_algorithms.methods.hierarchical.agglomeration import hierarchical
from fuzzy_algorithms.methods.recognition.recognition_method import recognize
from fuzzy_algorithms.methods.rough.rough_clustering import rough

_OFFERED: tuple[AnyMethod, ...] = (
    alpha_beta,
    fcm,
    mpfcm,
    ifcm,
    ipfcm,
    ripfcm,
    rough,
    hierarchical,
    recognize,
)
METHODS = {method.name: method for method in _OFFERED}

# Past this, comparing every pair takes too long for a table that has only just been opened.
_LARGEST_FOR_PAIRS = 25_000


def methods_for(kind: Kind) -> list[AnyMethod]:
    return [method for method in _OFFERED if method.takes(kind)]


def default_method(table: Table) -> AnyMethod:
    """The method that a table opens with."""
    if table.categories:
        return rough
    first = methods_for(table.kind)[0]
    return fcm if first is alpha_beta and len(table) > _LARGEST_FOR_PAIRS else first
