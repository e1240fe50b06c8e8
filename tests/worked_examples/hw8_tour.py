"""The lecture notes' tour of the circle. What depends on a random start is checked as a band."""

import numpy as np
import pandas as pd
from scipy import stats

from support.course import ROOT, solutions
from support.figures import Figure


def smoothed_histogram(values, points):
    """A kernel density with Silverman's bandwidth, as in the notes' naive Bayes."""
    width = 0.9 * min(values.std(ddof=1), stats.iqr(values) / 1.34) * len(values) ** -0.2
    return stats.norm.pdf(points[:, None], values, width).mean(axis=1)


def figures():
    hw, scratch = solutions("hw8_tour"), solutions("hw7_discriminant")
    circle = pd.read_csv(ROOT / "data/circle.csv")
    train, test = circle[circle.split == "train"], circle[circle.split == "test"]
    X, y, X_new = data = train[["x1", "x2"]].values, train.classes.values, test[["x1", "x2"]].values

    densities = [
        np.prod([smoothed_histogram(X[y == label, j], X_new[:, j]) for j in (0, 1)], axis=0)
        for label in (1, 2)
    ]
    priors = np.bincount(y)[1:] / len(y)
    kernel_posteriors = [scratch.bayes_posterior(priors, row) for row in np.transpose(densities)]

    def winners(shares):
        return np.argmax(shares, axis=1) + 1

    tour = [
        ("logistic regression", "0.62", hw.logistic_predict(*data)),
        ("KNN with k = 1", "0.975", hw.neighbours_predict(*data, 1)),
        ("LDA", "0.62", hw.gaussian_predict(*data, "lda")),
        ("QDA from scratch", "0.93", winners(scratch.qda_posterior(*data))),
        ("QDA in scikit-learn (printed 0.93)", "0.92..0.93", hw.gaussian_predict(*data, "qda")),
        ("naive Bayes with kernel densities", "0.99", winners(kernel_posteriors)),
        ("random forest (printed 0.975)", "0.95..1", winners(hw.forest_shares(*data, 100))),
        ("polynomial SVM", "0.99", hw.svm_predict(*data, "poly", 0.1, 1)),
        ("radial SVM", "0.975", hw.svm_predict(*data, "rbf", 0.7751589, 2)),
        ("network of 1 unit (printed 0.67)", "0.6..0.72", hw.network_predict(*data, 1)),
        ("network of 2 units (printed 0.815)", "0.72..0.85", hw.network_predict(*data, 2)),
        ("network of 5 units (printed 0.97)", "0.94..1", hw.network_predict(*data, 5)),
    ]
    for name, published, predicted in tour:
        yield Figure(
            f"Circle, {name}: test accuracy", published, np.mean(predicted == test.classes)
        )
