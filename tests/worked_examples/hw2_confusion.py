"""The published confusion matrices and their rates, through Homework 2's solutions."""

from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import expit

from support.course import solutions
from support.figures import Figure

DATA = Path(__file__).parents[2] / "data"
RATES = ["sensitivity", "specificity", "ppv", "npv", "balanced_accuracy"]


def figures():
    hw = solutions("hw2_confusion")
    yield from titanic(hw)
    yield from auto(hw)
    yield from credit(hw)


def report(hw, name, y_true, y_pred, matrix, accuracy, rates):
    counts = hw.confusion_counts(y_true, y_pred, 1)
    yield Figure(f"{name}: TP, FP, FN, TN", matrix.split(), list(counts.values()))
    yield Figure(f"{name}: accuracy", accuracy, hw.accuracy(y_true, y_pred))
    for rate, published in zip(RATES, rates.split(), strict=False):
        label = rate.upper() if rate.endswith("pv") else rate.replace("_", " ")
        yield Figure(f"{name}: {label}", published, getattr(hw, rate)(**counts))


def titanic(hw):
    table = pd.read_csv(DATA / "titanic.csv").dropna(subset=["Age"])
    columns = [table.PClass == "2nd", table.PClass == "3rd", table.Sex == "male", table.Age]
    chances = expit(3.760 + np.column_stack(columns) @ [-1.292, -2.521, -2.631, -0.039])
    truth = table.Survived.to_numpy()
    yield from report(
        hw, "Titanic at .5", truth, chances > 0.5, "222 71 91 372", "0.79", "0.71 0.84 0.76 0.80"
    )
    yield Figure("Titanic at .5: error rate", "0.21", hw.error_rate(truth, chances > 0.5))
    thresholds = [0.4, 0.5, 0.6]
    yield Figure(
        "Titanic: the most accurate of the thresholds .4, .5 and .6",
        ".5",
        max(thresholds, key=lambda threshold: hw.accuracy(truth, chances > threshold)),
        erratum="A threshold of .5 maximises accuracy only for true probabilities. "
        "Here the three accuracies are .7884, .7857 and .7937.",
    )


def auto(hw):
    cars = pd.read_csv(DATA / "auto.csv")
    test = cars[cars.split == "test"]
    log_odds = -16.05547449 - 0.03624885 * test.displacement + 0.29108026 * test.year
    yield from report(
        hw,
        "Auto test cars",
        (test.mpg > cars.mpg.median()).to_numpy(),
        (log_odds > 0).to_numpy(),
        "48 8 1 41",
        "0.9082",
        "0.9796 0.8367 0.8571 0.9762 0.9082",
    )


def credit(hw):
    table = pd.read_csv(DATA / "default.csv")
    truth = (table.default == "Yes").to_numpy()
    # The lesson's model: the log-odds of linear discriminant analysis on balance and student.
    risk = expit(-9.1949 + 0.0047043 * table.balance - 0.522 * (table.student == "Yes")).to_numpy()
    for name, threshold, *published in [
        ("Credit at .5", 0.5, "81 23 252 9644", "0.9725", "0.2432 0.9976 0.7788 0.9745 0.6204"),
        ("Credit at .2", 0.2, "195 235 138 9432", "0.9627", "0.5856 0.9757 0.4535 0.9856 0.7806"),
    ]:
        yield from report(hw, name, truth, risk > threshold, *published)
    yield Figure(
        "Credit: accuracy of always saying No", "0.9667", hw.accuracy(truth, np.zeros_like(truth))
    )
