"""The four published caret reports and the worked kappa, by Homework 3's solutions."""

import numpy as np
import pandas as pd
from scipy.special import expit

from support.course import ROOT, solutions
from support.figures import Figure

# A column for each of: Auto, credit at .5, credit at .2, mispaired credit.
REPORTS = {
    "accuracy": "0.9082 0.9725 0.9627 0.9771",
    "95% interval, low": "0.8328 0.9691 0.9588 0.974",
    "95% interval, high": "0.9571 0.9756 0.9663 0.9799",
    "no-information rate": "0.5 0.9667 0.9667 0.9667",
    "p-value against the no-information rate": "<2e-16 0.0004973 0.9869 5.515e-10",
    "kappa": "0.8163 0.3606 0.4921 0.4675",
    "McNemar's p-value": "0.0455 <2.2e-16 6.671e-07 <2.2e-16",
    "sensitivity": "0.9796 0.2432 0.5856 0.3123",
    "specificity": "0.8367 0.9976 0.9757 1.0000",
    "PPV": "0.8571 0.7788 0.4535 1.0000",
    "NPV": "0.9762 0.9745 0.9856 0.9769",
    "prevalence": "0.5000 0.0333 0.0333 0.0333",
    "detection rate": "0.4898 0.0081 0.0195 0.0104",
    "detection prevalence": "0.5714 0.0104 0.0430 0.0104",
    "balanced accuracy": "0.9082 0.6204 0.7806 0.6562",
}
COUNTS = ["41 1 8 48", "9644 252 23 81", "9432 138 235 195", "9667 229 0 104"]


def figures():
    hw = solutions("hw3_kappa")
    matrices = {
        name: hw.confusion_matrix(y_true.to_numpy(), y_pred.to_numpy(), np.array([False, True]))
        for name, (y_true, y_pred) in predictions().items()
    }
    for column, (name, matrix) in enumerate(matrices.items()):
        yield Figure(f"{name}: TN, FN, FP, TP", COUNTS[column].split(), matrix.ravel().tolist())
        for (line, printed), value in zip(REPORTS.items(), report(hw, matrix), strict=True):
            yield Figure(f"{name}: {line}", printed.split()[column], float(value))
    yield from worked_kappa(hw, matrices["Mispaired credit"], matrices["Credit at .5"])


def predictions():
    cars = pd.read_csv(ROOT / "data/auto.csv")
    cars["high"] = cars.mpg > cars.mpg.median()
    cars = cars[cars.split == "test"]
    car_log_odds = -16.05547449 - 0.03624885 * cars.displacement + 0.29108026 * cars.year

    credit = pd.read_csv(ROOT / "data/default.csv")
    risk = expit(-9.194878 + 0.00470432 * credit.balance - 0.522035 * (credit.student == "Yes"))
    credit = credit.assign(truth=credit.default == "Yes", at_50=risk > 0.5, at_20=risk > 0.2)
    return {
        "Auto": (cars.high, car_log_odds > 0),
        "Credit at .5": (credit.truth, credit.at_50),
        "Credit at .2": (credit.truth, credit.at_20),
        "Mispaired credit": (
            credit.sort_values(["at_20", "truth"]).truth,
            credit.sort_values(["at_50", "truth"]).at_50,
        ),
    }


def report(hw, matrix):
    rates = hw.class_rates(matrix)
    return [
        hw.observed_accuracy(matrix),
        *hw.accuracy_interval(matrix),
        hw.no_information_rate(matrix),
        hw.nir_p_value(matrix),
        hw.kappa(matrix),
        hw.mcnemar_p_value(matrix),
        *(rates[name] for name in ["sensitivity", "specificity", "ppv", "npv"]),
        hw.prevalence(matrix),
        hw.detection_rate(matrix),
        hw.detection_prevalence(matrix),
        rates["balanced_accuracy"],
    ]


def worked_kappa(hw, mispaired, real):
    truly, predicted = hw.prevalence(mispaired), hw.detection_prevalence(mispaired)
    yield Figure("Worked kappa: both positive by chance", ".0003", truly * predicted)
    yield Figure("Worked kappa: both negative by chance", ".9566", (1 - truly) * (1 - predicted))
    yield Figure(
        "Worked kappa: expected accuracy",
        ".9569",
        hw.expected_accuracy(mispaired),
        erratum="The notes add two rounded terms. The sum rounds to .9570.",
    )
    yield Figure("Worked kappa, from the mispaired matrix", ".47", hw.kappa(mispaired))
    yield Figure(
        "Worked kappa, as the credit model's kappa at .5",
        ".47",
        hw.kappa(real),
        erratum="The worked matrix pairs one table's predictions with another table's labels. "
        "The model's kappas are 0.3606 at threshold .5 and 0.4921 at .2.",
    )
