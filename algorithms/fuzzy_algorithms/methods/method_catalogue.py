"""Every method, in the order in which they are offered."""

import copyreg

from fuzzy_algorithms.core.method import AnyMethod, Method
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.methods.alpha_beta.alpha_beta_method import alpha_beta
from fuzzy_algorithms.methods.cmeans.variants import fcm, gath_geva, ifcm, ipfcm, mpfcm, ripfcm
from fuzzy_algorithms.methods.hierarchical.agglomeration import hierarchical
from fuzzy_algorithms.methods.ranking.method import rank
from fuzzy_algorithms.methods.recognition.recognition_method import recognize
from fuzzy_algorithms.methods.rough.rough_clustering import rough

_OFFERED: tuple[AnyMethod, ...] = (
    alpha_beta,
    fcm,
    mpfcm,
    ifcm,
    ipfcm,
    ripfcm,
    gath_geva,
    rough,
    hierarchical,
    recognize,
    rank,
)
METHODS = {method.name: method for method in _OFFERED}
# A result holds its method, which is made of functions. In a pickle it goes by its name.
copyreg.pickle(Method, lambda method: (method_named, (method.name,)))  # type: ignore

# Past this, comparing every pair takes too long for a table that has only just been opened.
_LARGEST_FOR_PAIRS = 25_000
# Likewise for a shape over this many attributes, and for rows × attributes².
_MOST_FOR_SHAPES, _WORK_FOR_SHAPES = 100, 500_000_000


def method_named(name: str) -> AnyMethod | None:
    return METHODS.get(name)


def methods_for(kind: Kind) -> list[AnyMethod]:
    """α–β clustering leads for the cells that it was made for, and else follows the c-means."""
    methods = [method for method in _OFFERED if method.takes(kind)]
    if alpha_beta in methods and kind.of_powers != Kind.IFS:
        methods.remove(alpha_beta)
        methods.insert(methods.index(hierarchical), alpha_beta)
    return methods


def default_method(table: Table) -> AnyMethod:
    """The method that a table opens with."""
    if table.kind.is_matrix:
        own = dict(zip(table.attributes, table.values.swapaxes(0, 1), strict=True)).get(
            table.objects[0]
        )
        return hierarchical if own is not None and own[0, 0] == 0 else alpha_beta
    in_use = table.attributes_in_use.tolist()
    numbers = sum(column not in table.categories for column in in_use)
    if 2 * numbers < len(in_use) and table.label_is_given and table.classes[0]:
        return rough
    if table.kind.holds_categories:
        affordable = numbers <= _MOST_FOR_SHAPES and len(table) * numbers**2 <= _WORK_FOR_SHAPES
        return gath_geva if affordable else fcm
    first = methods_for(table.kind)[0]
    return fcm if first is alpha_beta and len(table) > _LARGEST_FOR_PAIRS else first
