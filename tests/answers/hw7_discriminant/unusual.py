"""Right answers through pandas, fractions, a class and the standard library's bell curve."""

from fractions import Fraction
from statistics import NormalDist

import numpy as np
import pandas as pd


def bayes_posterior(priors, densities):
    claims = [Fraction(claim) for claim in (priors * densities).tolist()]
    try:
        return tuple(claim / sum(claims) for claim in claims)
    except ZeroDivisionError:
        return (float("nan"),) * len(claims)


normal_density = np.vectorize(lambda x, mean, sd: NormalDist(mean, sd).pdf(x))


def bayes_classify(x, priors, means, sds):
    return pd.Series(priors * normal_density(x, means, sds)).idxmax()


def bayes_error_rate(sample, priors, means, sds):
    ranked = [sorted(bayes_posterior(priors, normal_density(x, means, sds))) for x in sample]
    print("the posteriors in order:", ranked)
    return sum(sum(posteriors[:-1]) for posteriors in ranked) / len(sample)


def multivariate_density(X, mean, covariance):
    variances, axes = np.linalg.eigh(covariance)
    z = (X - mean) @ axes / np.sqrt(variances)
    return pd.DataFrame(np.exp(-z * z / 2) / np.sqrt(2 * np.pi * variances)).prod(axis=1)


def pooled_covariance(X, y):
    groups = pd.DataFrame(X).groupby(y)
    return sum(rows.cov() * (len(rows) - 1) for _, rows in groups) / (len(X) - groups.ngroups)


class Hills:
    def __init__(self, X, y, shape):
        self.classes = dict(list(pd.DataFrame(X).groupby(y)))
        self.shape = shape

    def __call__(self, X_new):
        claims = pd.DataFrame(
            {
                label: len(rows) * multivariate_density(X_new, rows.mean().values, self.shape(rows))
                for label, rows in self.classes.items()
            }
        )
        return claims.div(claims.sum(axis=1), axis=0)


def lda_posterior(X, y, new):
    shared = pooled_covariance(X, y)
    return Hills(X, y, lambda rows: shared)(new)


def default_matrix(table, cut):
    X = pd.get_dummies(table[["student", "balance"]], drop_first=True).to_numpy(float)
    truth = table["default"].to_numpy(str)
    predicted = np.where(lda_posterior(X, truth, X)["Yes"] > cut, "Yes", "No")
    return pd.crosstab(predicted, truth).reindex(["No", "Yes"], fill_value=0)


def qda_posterior(X, y, new):
    return Hills(X, y, pd.DataFrame.cov)(new)


def naive_bayes_posterior(X, y, new):
    return Hills(X, y, lambda rows: np.diag(rows.var()))(new)
    raise NotImplementedError


def car_accuracies(train, test, predictors):
    from sklearn.discriminant_analysis import LinearDiscriminantAnalysis as LDA
    from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis as QDA
    from sklearn.naive_bayes import GaussianNB

    models = pd.Series({"lda": LDA(solver="lsqr"), "qda": QDA(), "naive_bayes": GaussianNB()})
    fitted = models.map(lambda model: model.fit(train[predictors], train.economy == "high"))
    return fitted.map(lambda model: model.score(test[predictors], test.economy == "high"))
