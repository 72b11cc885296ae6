"""Clustering and recognition of uncertain data: tables in, frozen results out.

>>> import fuzzy_algorithms as fa
>>> table = fa.Table.of("interval", [[[0, 1]], [[0, 2]], [[8, 9]]])
>>> fa.ifcm(table, clusters=2).labels
array([0, 0, 1])
"""

from fuzzy_algorithms import conversions
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.repairs import find_problems
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.exploring.comparisons import compare_measures, compare_methods
from fuzzy_algorithms.exploring.cross_validation import cross_validate
from fuzzy_algorithms.exploring.rank_comparison import compare_rankings
from fuzzy_algorithms.exploring.stability import stability
from fuzzy_algorithms.exploring.suggestion import suggest_clusters
from fuzzy_algorithms.exploring.sweeps import sweep
from fuzzy_algorithms.exploring.weight_sweep import sweep_weight
from fuzzy_algorithms.measures.axioms import check_axioms
from fuzzy_algorithms.measures.entropies import entropy
from fuzzy_algorithms.measures.entropy_catalogue import ENTROPIES
from fuzzy_algorithms.measures.measure_catalogue import MEASURES
from fuzzy_algorithms.measures.measure_texts import measure
from fuzzy_algorithms.methods.alpha_beta.alpha_beta_method import alpha_beta
from fuzzy_algorithms.methods.cmeans.variants import fcm, gath_geva, ifcm, ipfcm, mpfcm, ripfcm
from fuzzy_algorithms.methods.explanations import explain
from fuzzy_algorithms.methods.hierarchical.agglomeration import hierarchical
from fuzzy_algorithms.methods.method_catalogue import METHODS
from fuzzy_algorithms.methods.ranking.method import rank
from fuzzy_algorithms.methods.recognition.recognition_method import recognize
from fuzzy_algorithms.methods.recognition.sensitivity import (
    measure_agreement,
    sweep_eta,
    value_curves,
)
from fuzzy_algorithms.methods.rough.rough_clustering import rough
from fuzzy_algorithms.synthetic import Recipe, generate

__all__ = [
    "ENTROPIES",
    "MEASURES",
    "METHODS",
    "InputError",
    "Kind",
    "Recipe",
    "Table",
    "alpha_beta",
    "check_axioms",
    "compare_measures",
    "compare_methods",
    "compare_rankings",
    "conversions",
    "cross_validate",
    "entropy",
    "explain",
    "fcm",
    "find_problems",
    "gath_geva",
    "generate",
    "hierarchical",
    "ifcm",
    "ipfcm",
    "measure",
    "measure_agreement",
    "mpfcm",
    "rank",
    "recognize",
    "ripfcm",
    "rough",
    "stability",
    "suggest_clusters",
    "sweep",
    "sweep_eta",
    "sweep_weight",
    "value_curves",
]
