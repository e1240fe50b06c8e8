"""The published scaled features and KNN accuracies, by Homework 4's solutions."""

import numpy as np
import pandas as pd

from support.course import ROOT, solutions
from support.figures import Figure

FIRST_SCALED_VALUES = {
    ("train", "displacement"): "0.72868217 0.64599483 0.60465116 0.93281654 0.96124031",
    ("train", "horsepower"): "0.6467391 0.5652174 0.5108696 0.8260870 0.9184783 0.9728261",
    ("train", "weight"): "0.61465721 0.53871158 0.54255319 0.80614657 0.79757683",
    ("train", "acceleration"): "0.20833333 0.17857143 0.14880952 0.11904762 0.02976190",
    ("test", "displacement"): "0.617571059 0.609819121 0.997416021 0.813953488 0.335917313",
    ("test", "horsepower"): "0.4565217 0.5652174 0.9456522 0.6739130 0.2663043 0.9184783",
    ("test", "weight"): "0.55880615 0.53782506 0.80998818 0.57624113 0.36052009",
    ("test", "acceleration"): "0.23809524 0.23809524 0.05952381 0.11904762 0.44642857",
}
KS = np.array([1, 5, 10, 20, 50])
ACCURACIES = {
    "test": "0.9183673 0.9081633 0.9285714 0.8979592 0.8877551",
    "train": "0.9863946 0.9285714 0.9115646 0.8979592 0.8979592",
}
TIE_DEPENDENT = {("train", 10), ("train", 20)}
OTHER_TIE_RULE = (
    "Not an error: this figure depends on how ties are settled, and the notes' software has "
    "different rules from this course."
)


def figures():
    hw = solutions("hw4_knn")
    cars = pd.read_csv(ROOT / "data/auto.csv")
    cars["high"] = cars.mpg > cars.mpg.median()
    splits = dict(list(cars.groupby("split")))
    yield from auto(hw, splits)
    yield circle(hw)


def auto(hw, splits):
    def scaled(split, *features):
        train, new = (splits[name][list(features)].to_numpy() for name in ("train", split))
        return hw.range_scale(train, new)

    def data(split):
        return scaled(split, "displacement", "year"), splits[split].high.to_numpy()

    for (split, feature), printed in FIRST_SCALED_VALUES.items():
        values = scaled(split, feature)[: len(printed.split()), 0].tolist()
        yield Figure(f"Auto: first scaled values of {feature} ({split})", printed.split(), values)

    for split, printed in ACCURACIES.items():
        accuracies = hw.accuracy_by_k(*data("train"), *data(split), KS).tolist()
        for k, published, accuracy in zip(KS, printed.split(), accuracies, strict=True):
            erratum = OTHER_TIE_RULE if (split, k) in TIE_DEPENDENT else ""
            yield Figure(f"Auto: {split} accuracy with k = {k}", published, accuracy, erratum)


def circle(hw):
    points = pd.read_csv(ROOT / "data/circle.csv")
    train, test = (
        (rows[["x1", "x2"]].to_numpy(), rows.classes.to_numpy())
        for rows in (points[points.split == name] for name in ("train", "test"))
    )
    (accuracy,) = hw.accuracy_by_k(*train, *test, np.array([1])).tolist()
    return Figure("Circle: test accuracy with k = 1", "0.975", accuracy)
