"""The c-means methods. All but Gath–Geva share one fit, and differ in their parameters."""

from fuzzy_algorithms.core.method import Method, only
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.methods.cmeans.cmeans_parameters import (
    CMeansParameters,
    IntervalParameters,
    PolarParameters,
    PossibilisticParameters,
    RoughIntervalParameters,
    ShapeParameters,
)
from fuzzy_algorithms.methods.cmeans.fitting import fit
from fuzzy_algorithms.methods.cmeans.partition import Partition
from fuzzy_algorithms.methods.cmeans.shape_fitting import fit_shapes, soften

_INTERVAL_PAPER = (
    "Rough IPFCM Clustering Algorithm and Its Application on Smart Phones with Euclidean "
    "Distance, Applied Sciences 12(10), 5195 (2022)"
)

fcm = Method(
    name="fcm",
    title="Fuzzy c-means (FCM)",
    summary="Finds a chosen number of centres, and shares each object among them by nearness.",
    citation="Bezdek, Ehrlich and Full (1984), as cited by Lu and Huang (2020)",
    # The other two have c-means methods of their own.
    takes=lambda kind: kind not in (Kind.MPOLAR, Kind.INTERVAL),
    parameters=CMeansParameters,
    result=Partition,
    fit=fit,
)

mpfcm = Method(
    name="mpfcm",
    title="m-polar c-means (MPFCM)",
    summary="Fuzzy c-means on m-polar degrees, with each attribute weighted by its mean degree.",
    citation="Lu and Huang, Application of Fuzzy C-Mean Clustering Based on Multi-Polar Fuzzy "
    "Entropy Improvement in Dynamic Truck Scale Cheating Recognition (2020), "
    "doi:10.2991/ijcis.d.200923.001",
    takes=only(Kind.MPOLAR),
    parameters=PolarParameters,
    result=Partition,
    fit=fit,
)

ifcm = Method(
    name="ifcm",
    title="Interval c-means (IFCM)",
    summary="Fuzzy c-means on the bounds of intervals; the centres are intervals too.",
    citation=_INTERVAL_PAPER,
    takes=only(Kind.INTERVAL),
    parameters=IntervalParameters,
    result=Partition,
    fit=fit,
)

ipfcm = Method(
    name="ipfcm",
    title="Possibilistic c-means (IPFCM)",
    summary="Also asks how typical each object is, so that outliers are marked and pull less.",
    citation=_INTERVAL_PAPER,
    parameters=PossibilisticParameters,
    result=Partition,
    fit=fit,
)

ripfcm = Method(
    name="ripfcm",
    title="Rough c-means (RIPFCM)",
    summary="Tells sure members from boundary objects and outliers; centres follow the sure ones.",
    citation=_INTERVAL_PAPER,
    parameters=RoughIntervalParameters,
    result=Partition,
    fit=fit,
)


gath_geva = Method(
    name="gath-geva",
    title="Shaped clusters (Gath–Geva)",
    summary="Gives each cluster its own shape and size, to find long, small or wide ones too.",
    citation="After Gath and Geva's fuzzy maximum-likelihood clustering, in its entropy form and "
    "regularised, which makes it a Gaussian mixture",
    parameters=ShapeParameters,
    result=Partition,
    fit=fit_shapes,
    finish=soften,
)
