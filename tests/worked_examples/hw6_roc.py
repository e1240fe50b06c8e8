import numpy as np
import pandas as pd

from support.course import ROOT, solutions
from support.figures import Figure

hw = solutions("hw6_roc")
logistic = solutions("hw5_logistic")


def figures():
    yield from titanic()
    yield from credit()
    yield from auto()


def matrix(name, y, scores, threshold, published):
    counts = hw.counts_at(y, scores, threshold)
    computed = [counts[cell] for cell in ("tn", "fn", "fp", "tp")]
    return Figure(f"{name}: TN, FN, FP and TP at threshold {threshold}", published, computed)


def titanic():
    X, y = logistic.titanic_design(pd.read_csv(ROOT / "data/titanic.csv"))
    scores = logistic.model_probabilities(logistic.fit_logistic(X, y), X)
    yield matrix("Titanic", y, scores, 0.01, ["0", "0", "443", "313"])
    yield matrix("Titanic", y, scores, 0.4, ["346", "63", "97", "250"])
    yield matrix("Titanic", y, scores, 0.5, ["372", "91", "71", "222"])
    yield matrix("Titanic", y, scores, 0.6, ["401", "114", "42", "199"])
    counts = hw.counts_at(y, scores, 0.01)
    rates = [counts["tp"] / np.sum(y == 1), counts["fp"] / np.sum(y == 0)]
    yield Figure("Titanic: TPR and FPR at threshold 0.01", ["1", "1"], rates)
    yield Figure(
        "Titanic: the most accurate of the thresholds 0.4, 0.5 and 0.6",
        ".5",
        hw.cheapest_threshold(y, scores, np.array([0.4, 0.5, 0.6]), 1, 1),
        erratum="A threshold of 0.5 is the most accurate only on average, and for true "
        "probabilities. Here the three accuracies are 0.7884, 0.7857 and 0.7937.",
    )


def credit():
    bank = pd.read_csv(ROOT / "data/default.csv")
    y = (bank["default"] == "Yes").to_numpy(int)
    X = np.column_stack([bank["balance"], bank["student"] == "Yes"])
    scores = logistic.model_probabilities([-9.194878, 0.004704316, -0.522035], X)
    yield matrix("Credit", y, scores, 0.5, ["9644", "252", "23", "81"])
    yield matrix("Credit", y, scores, 0.2, ["9432", "138", "235", "195"])
    for threshold, published in [(0.5, "0.7788"), (0.2, "0.4535")]:
        counts = hw.counts_at(y, scores, threshold)
        fpr, tpr = counts["fp"] / np.sum(y == 0), counts["tp"] / np.sum(y == 1)
        precision = hw.precision_from_rates(fpr, tpr, y.mean())
        yield Figure(f"Credit: precision from the rates at {threshold}", published, precision)


def auto():
    cars = pd.read_csv(ROOT / "data/auto.csv")
    X = cars[["displacement", "year"]].to_numpy()
    y = (cars["mpg"] > cars["mpg"].median()).to_numpy(int)
    test = (cars["split"] == "test").to_numpy()
    scores = logistic.model_probabilities(logistic.fit_logistic(X[~test], y[~test]), X[test])
    y = y[test]
    yield Figure("Auto: AUC on the test cars", "0.9737609", hw.auc(y, scores))
    yield Figure(
        "Auto: AUC as the share of pairs ranked correctly",
        "0.9737609",
        hw.ranking_probability(scores[y == 1], scores[y == 0]),
    )
    fpr, tpr = hw.roc_points(y, scores)
    yield Figure("Auto: FPR of the first six ROC points", ["0"] * 6, fpr[:6].tolist())
    yield Figure(
        "Auto: TPR of the first six ROC points",
        ["0.00000000", "0.02040816", "0.06122449", "0.08163265", "0.10204082", "0.12244898"],
        tpr[:6].tolist(),
    )
    yield Figure(
        "Auto: thresholds of the first six ROC points",
        ["0.9909287", "0.9891691", "0.9865586", "0.9855625", "0.9839133", "0.9814696"],
        np.unique(scores)[::-1][:6].tolist(),
    )
