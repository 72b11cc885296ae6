"""The scores a result can carry, with their plain names."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Score:
    label: str
    help: str
    higher_is_better: bool
    yardstick: str = ""


SCORES = {
    "shared_silhouette": Score(
        "Silhouette",
        "How much nearer objects are to their own cluster than the next. Higher is better. It is "
        "measured alike for every method, on up to 600 objects.",
        True,
        "Round clusters: 0.5 good; 0.25 poor",
    ),
    "explained": Score(
        "Spread explained",
        "The share of the spread that lies between clusters, measured alike for every method. It "
        "rises with more clusters.",
        True,
        "0 to 1; more clusters always raise it",
    ),
    "fuzzy_silhouette": Score(
        "Fuzzy silhouette",
        "How much nearer objects are to their own cluster than the next. Higher is better.",
        True,
        "Round clusters: 0.5 good; 0.25 poor",
    ),
    "xie_beni": Score(
        "Xie–Beni index",
        "Spread within clusters over the gap between the closest centres. Lower is better.",
        False,
        "Lower is better; over 1 is poor",
    ),
    "partition_coefficient": Score(
        "Partition coefficient",
        "How clear-cut the memberships are. From 1/clusters to 1; higher is clearer.",
        True,
        "1 is clear-cut; lower is more blurred",
    ),
    "partition_entropy": Score(
        "Partition entropy",
        "How shared the memberships are. From 0 to ln(clusters); lower is clearer.",
        False,
        "0 is clear-cut; higher is more blurred",
    ),
    "objective": Score(
        "Objective",
        "The sum of squared distances that the method lowers. It falls with more clusters.",
        False,
        "Lower is better, at the same settings",
    ),
    "adjusted_rand": Score(
        "Adjusted Rand",
        "Agreement with the label column: 1 is perfect, 0 is chance.",
        True,
        "1 matches the label; 0 is chance",
    ),
    "center_rmse": Score(
        "Centre RMSE",
        "Distance from the true centres of a generated table. Lower is better.",
        False,
        "0 is exact, in the table's units",
    ),
    "purity": Score(
        "Purity",
        "The share of objects that have their cluster's commonest label.",
        True,
        "1 is pure; small clusters raise it",
    ),
    "accuracy": Score(
        "Accuracy",
        "The share of labelled samples that are recognised as their label.",
        True,
        "1 is all right",
    ),
    "mean_margin": Score(
        "Mean margin",
        "How much farther the runner-up is than the winner, on average. Higher is clearer.",
        True,
        "0 is a tie; higher is clearer",
    ),
}
