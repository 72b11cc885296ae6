"""The methods as scikit-learn estimators. Only this module needs scikit-learn.

>>> from fuzzy_algorithms.estimators import FuzzyCMeans
>>> FuzzyCMeans(clusters=2).fit([[0, 1], [0, 2], [8, 9]]).predict([[7, 7]])
array([1])

`X` is objects × numbers. For other kinds of table, give `kind`, and put each attribute's parts side
by side: lower, upper, lower, upper. The other keywords are the method's parameters.
"""

from dataclasses import field, make_dataclass
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, ClusterMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from fuzzy_algorithms.arrays import Floats, Ints
from fuzzy_algorithms.core.method import AnyMethod
from fuzzy_algorithms.core.parameters import Shape
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.methods.cmeans.variants import fcm, gath_geva, ifcm, ipfcm, mpfcm, ripfcm
from fuzzy_algorithms.methods.recognition.recognition_method import recognize
from fuzzy_algorithms.methods.rough.rough_clustering import rough


class _Estimator(BaseEstimator):
    method: ClassVar[AnyMethod]
    kind: str
    poles: int

    def _table(self, numbers: Floats, labels: Ints | None = None) -> Table:
        parts = len(Kind(self.kind).parts) or self.poles
        if numbers.shape[1] % parts:
            raise ValueError(
                f"{self.kind} cells have {parts} parts, but X has {numbers.shape[1]} feature(s)."
            )
        return Table.of(self.kind, numbers.reshape(len(numbers), -1, parts), labels=labels)

    def _run(self, table: Table, **others: Table) -> Any:
        values = {
            name: value
            for name, value in self.get_params().items()
            if name not in ("kind", "poles")
        }
        return self.method(table, **values, **others)

    def _new(self, numbers: ArrayLike) -> Table:
        check_is_fitted(self)
        return self._table(validate_data(self, numbers, reset=False))


def _keywords(method: AnyMethod, kind: str = "crisp") -> Any:
    """A base class whose constructor names each of the method's parameters."""
    defaults = {"kind": kind, "poles": 3} | {
        name: spec.default
        for name, spec in method.parameter_type.specs().items()
        if spec.shape is not Shape.TABLE
    }
    fields = [(name, Any, field(default=default)) for name, default in defaults.items()]
    namespace = {"method": staticmethod(method)}
    return make_dataclass(
        "Keywords", fields, namespace=namespace, repr=False, eq=False, kw_only=True
    )


class _CMeans(ClusterMixin, _Estimator):
    def fit(self, X: ArrayLike, y: object = None) -> Self:
        """Sets `labels_`, `cluster_centers_`, `memberships_`, `outliers_` and `result_`."""
        self.result_ = found = self._run(self._table(validate_data(self, X, ensure_min_samples=2)))
        self.labels_, self.memberships_, self.outliers_ = (
            found.labels,
            found.memberships,
            found.outliers,
        )
        self.cluster_centers_ = found.centers.reshape(found.cluster_count, -1)
        return self

    def predict(self, X: ArrayLike) -> Ints:
        return np.asarray(self.predict_proba(X).argmax(axis=1))

    def predict_proba(self, X: ArrayLike) -> Floats:
        """The memberships, objects × clusters."""
        new = self._new(X)
        return np.asarray(self.result_.predict(new).memberships)


class _Classifier(ClassifierMixin, _Estimator):
    def _labelled(self, X: ArrayLike, y: ArrayLike) -> Table:
        numbers, classes = validate_data(self, X, y)
        check_classification_targets(classes)
        self.classes_, codes = np.unique(classes, return_inverse=True)
        if len(self.classes_) < 2:
            raise ValueError("There is only one class to learn.")
        return self._table(numbers, codes)


class GathGeva(_CMeans, _keywords(gath_geva)):  # type: ignore[misc]
    """Clusters with their own shape and size; see `help(fa.gath_geva)`."""


class FuzzyCMeans(_CMeans, _keywords(fcm)):  # type: ignore[misc]
    """See `help(fa.fcm)`."""


class PolarCMeans(_CMeans, _keywords(mpfcm, "mpolar")):  # type: ignore[misc]
    """For cells of `poles` degrees; see `help(fa.mpfcm)`."""


class IntervalCMeans(_CMeans, _keywords(ifcm, "interval")):  # type: ignore[misc]
    """See `help(fa.ifcm)`."""


class PossibilisticCMeans(_CMeans, _keywords(ipfcm)):  # type: ignore[misc]
    """See `help(fa.ipfcm)`."""


class RoughCMeans(_CMeans, _keywords(ripfcm)):  # type: ignore[misc]
    """See `help(fa.ripfcm)`."""


class PrototypeClassifier(_Classifier, _keywords(recognize)):  # type: ignore[misc]
    """Classifies by the nearest class mean or row; see `help(fa.recognize)`."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        self.table_ = self._labelled(X, y)
        return self

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        new = self._new(X)
        found = self._run(self.table_, samples=new)
        return np.asarray(self.classes_[found.predicted_classes.astype(int)])


class RoughSetClassifier(_Classifier, _keywords(rough)):  # type: ignore[misc]
    """Classifies by the short rules of `fa.rough`, which are in `result_.frame("Short rules")`."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        self.result_ = self._run(self._labelled(X, y))
        return self

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        new = self._new(X)
        return np.asarray(self.classes_[self.result_.predict(new).predicted_classes.astype(int)])
