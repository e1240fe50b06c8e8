"""The solutions of hw7 against SciPy and scikit-learn."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import special, stats
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.metrics import confusion_matrix
from sklearn.naive_bayes import GaussianNB

from support.course import ROOT, solutions

hw = solutions("hw7_discriminant")


@pytest.fixture(params=range(10))
def rng(request):
    return np.random.default_rng(request.param)


@pytest.fixture
def data(rng):
    classes, p = rng.integers(2, 5), rng.integers(1, 5)
    y = rng.permutation(np.repeat(np.arange(classes), rng.integers(10, 25, classes)))
    X = rng.normal(0, 1, (classes, p))[y] + rng.normal(0, 1 + y[:, None] / 3, (len(y), p))
    return X, np.array(["d", "ab", "a", "c"])[y], rng.normal(0, 1, (6, p))


def lda_oracle(X, y, X_new):
    """This solver divides by n in every version, so rescale its scores to the divisor n - K."""
    model = LinearDiscriminantAnalysis(solver="lsqr").fit(X, y)
    log_priors = np.log(model.priors_)
    evidence = model.predict_log_proba(X_new) - log_priors
    return special.softmax(evidence * (1 - len(log_priors) / len(y)) + log_priors, axis=1)


def test_bayes_posterior(rng):
    priors, densities = rng.dirichlet(np.ones(4)), rng.uniform(0.01, 3, 4)
    expected = special.softmax(np.log(priors) + np.log(densities))
    assert_allclose(hw.bayes_posterior(priors, densities), expected)


def test_normal_density(rng):
    x, mean, sd = rng.normal(), rng.normal(), rng.uniform(0.2, 5)
    assert_allclose(hw.normal_density(x, mean, sd), stats.norm.pdf(x, mean, sd))


def test_bayes_classifier_and_its_error_rate(rng):
    priors, means, sds = rng.dirichlet(np.ones(3)), rng.normal(0, 2, 3), rng.uniform(0.5, 2, 3)
    sample = rng.normal(0, 2, 20)
    scores = stats.norm.logpdf(sample[:, None], means, sds) + np.log(priors)
    assert_array_equal([hw.bayes_classify(x, priors, means, sds) for x in sample], scores.argmax(1))
    expected = 1 - special.softmax(scores, axis=1).max(axis=1).mean()
    assert_allclose(hw.bayes_error_rate(sample, priors, means, sds), expected)


def test_bayes_error_rate_of_two_equal_bells_is_their_tail():
    quantiles = stats.norm.ppf((np.arange(500) + 0.5) / 500)
    sample = np.concatenate([quantiles - 1, quantiles + 1])
    rate = hw.bayes_error_rate(sample, np.full(2, 0.5), np.array([-1, 1]), np.ones(2))
    assert rate == pytest.approx(stats.norm.cdf(-1), abs=1e-3)


def test_multivariate_density(data):
    X, _, X_new = data
    mean, covariance = X.mean(axis=0), np.atleast_2d(np.cov(X.T))
    expected = stats.multivariate_normal(mean, covariance).pdf(X_new)
    assert_allclose(hw.multivariate_density(X_new, mean, covariance), expected)


def test_pooled_covariance(data):
    X, y, _ = data
    over_n = LinearDiscriminantAnalysis(solver="lsqr").fit(X, y).covariance_
    assert_allclose(hw.pooled_covariance(X, y), over_n * len(y) / (len(y) - len(set(y))))


def test_lda_posterior(data):
    assert_allclose(hw.lda_posterior(*data), lda_oracle(*data))


def test_qda_posterior(data):
    X, y, X_new = data
    scores = [
        stats.multivariate_normal(rows.mean(), rows.cov()).logpdf(X_new) + np.log(len(rows))
        for _, rows in pd.DataFrame(X).groupby(y)
    ]
    assert_allclose(hw.qda_posterior(*data), special.softmax(scores, axis=0).T)


def test_naive_bayes_posterior(data):
    X, y, X_new = data
    model = GaussianNB(var_smoothing=0).fit(X, y)
    model.var_ *= (model.class_count_ / (model.class_count_ - 1))[:, None]
    assert_allclose(hw.naive_bayes_posterior(*data), model.predict_proba(X_new))


def test_default_matrix(rng):
    customers = pd.read_csv(ROOT / "data/default.csv").sample(600, random_state=rng)
    X = pd.get_dummies(customers[["balance", "student"]], drop_first=True).to_numpy(float)
    y, threshold = (customers["default"] == "Yes").to_numpy(), rng.uniform(0.05, 0.6)
    expected = confusion_matrix(y, lda_oracle(X, y, X)[:, 1] > threshold).T
    assert_array_equal(hw.default_matrix(customers, threshold), expected)


def test_car_accuracies_agree_with_the_classifiers_from_scratch(rng):
    cars = pd.read_csv(ROOT / "data/auto.csv").sample(frac=1, random_state=rng)
    cars["economy"] = np.where(cars["mpg"] > cars["mpg"].median(), "high", "low")
    train, test, columns = cars[:292], cars[292:], ["weight", "year"]
    data = train[columns].to_numpy(), train["economy"].to_numpy(str), test[columns].to_numpy()
    for name, accuracy in hw.car_accuracies(train, test, columns).items():
        says_high = getattr(hw, f"{name}_posterior")(*data)[:, 0] > 0.5
        # scikit-learn's divisors differ, which can move a borderline car.
        assert accuracy == pytest.approx(np.mean(says_high == (test.economy == "high")), abs=0.011)
