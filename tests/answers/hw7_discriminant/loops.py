"""Right answers in plain loops and lists, each built on the one before."""

import math
import statistics

import numpy as np


def bayes_posterior(priors, densities):
    claims = [float(prior * density) for prior, density in zip(priors, densities, strict=True)]
    total = sum(claims)
    return [claim / total if total else math.nan for claim in claims]


def normal_density(x, mean, sd):
    return 1 / (math.sqrt(2 * math.pi) * sd) * math.exp(-((x - mean) ** 2) / (2 * sd**2))


def posteriors_at(x, priors, means, sds):
    return bayes_posterior(priors, [normal_density(x, means[k], sds[k]) for k in range(len(sds))])


def bayes_classify(x, priors, means, sds):
    posteriors = posteriors_at(x, priors, means, sds)
    return posteriors.index(max(posteriors))


def bayes_error_rate(sample, priors, means, sds):
    total = 0
    for x in sample:
        total += 1 - max(posteriors_at(x, priors, means, sds))
    return total / len(sample)


def multivariate_density(X, mean, covariance):
    heights = []
    for row in X:
        gap = row - mean
        front = 1 / math.sqrt((2 * math.pi) ** len(mean) * np.linalg.det(covariance))
        heights.append(front * math.exp(-0.5 * gap @ np.linalg.inv(covariance) @ gap))
    return heights


def rows_of(X, y, label):
    return [X[i] for i in range(len(y)) if y[i] == label]


def add_products(rows, total):
    mean = sum(rows) / len(rows)
    for row in rows:
        for a in range(len(mean)):
            for b in range(len(mean)):
                total[a][b] += (row[a] - mean[a]) * (row[b] - mean[b])
    return total


def pooled_covariance(X, y):
    total = [[0] * X.shape[1] for _ in range(X.shape[1])]
    for label in set(y):
        add_products(rows_of(X, y, label), total)
    return [[entry / (len(y) - len(set(y))) for entry in row] for row in total]


def classify_by(heights_for, X_train, y_train, X_new):
    classes = [rows_of(X_train, y_train, label) for label in sorted(set(y_train))]
    priors = [len(rows) / len(y_train) for rows in classes]
    heights = [heights_for(rows) for rows in classes]
    return [bayes_posterior(priors, [column[i] for column in heights]) for i in range(len(X_new))]


def lda_posterior(X_train, y_train, X_new):
    covariance = np.array(pooled_covariance(X_train, y_train))

    def heights_for(rows):
        return multivariate_density(X_new, sum(rows) / len(rows), covariance)

    return classify_by(heights_for, X_train, y_train, X_new)


def default_matrix(customers, threshold):
    X = []
    for balance, student in zip(customers["balance"], customers["student"], strict=True):
        X.append([balance, 1 if student == "Yes" else 0])
    truth = list(customers["default"])
    posteriors = lda_posterior(np.array(X), np.array(truth), np.array(X))
    matrix = [[0, 0], [0, 0]]
    for (_, chance), outcome in zip(posteriors, truth, strict=True):
        matrix[1 if chance > threshold else 0][1 if outcome == "Yes" else 0] += 1
    return matrix


def qda_posterior(X_train, y_train, X_new):
    def heights_for(rows):
        p = len(rows[0])
        covariance = add_products(rows, np.zeros((p, p))) / (len(rows) - 1)
        return multivariate_density(X_new, sum(rows) / len(rows), covariance)

    return classify_by(heights_for, X_train, y_train, X_new)


def naive_bayes_posterior(X_train, y_train, X_new):
    def heights_for(rows):
        heights = [1] * len(X_new)
        for j in range(X_new.shape[1]):
            column = [float(row[j]) for row in rows]
            mean, sd = statistics.fmean(column), statistics.stdev(column)
            for i in range(len(X_new)):
                heights[i] *= normal_density(X_new[i][j], mean, sd)
        return heights

    return classify_by(heights_for, X_train, y_train, X_new)


def car_accuracies(train, test, predictors):
    methods = {"lda": lda_posterior, "qda": qda_posterior, "naive_bayes": naive_bayes_posterior}
    result = {}
    for name, method in methods.items():
        rows = method(train[predictors].values, list(train["economy"]), test[predictors].values)
        right = 0
        for (high, low), economy in zip(rows, test["economy"], strict=True):
            if (high > low) == (economy == "high"):
                right += 1
        result[name] = right / len(test)
    return result
