"""Cases, hints and known mistakes for Homework 5.

Grades must not depend on the solver or on the version of scikit-learn. So every graded fit is well
conditioned, and no graded prediction lies near the threshold. The eight-predictor model of the cars
is left to the lesson: L-BFGS stops at a different place on it in different versions.
"""

from functools import partial

import numpy as np
import pandas as pd
from scipy import stats
from scipy.special import expit

from classlab.authoring import Choice, Example, Exercise, Group, Homework, Mistake, Written

TITANIC = pd.read_csv("data/titanic.csv")
AUTO = pd.read_csv("data/auto.csv").assign(economical=lambda cars: (cars["mpg"] > 22.75) * 1)
CLASSES = np.array(["1st", "2nd", "3rd"])
WORDS = np.array(["a", "ab", "abc", "no", "none", "north", "south", "B", "2", "10"])
NUMBERS = np.array([-7, -1, 0, 1, 2, 3, 10, 25])


# Building blocks, for the cases and the mistakes alike.


def with_ones(X):
    return np.column_stack([np.ones(len(X)), X])


def information(A, p):
    return (A.T * p * (1 - p)) @ A


def newton(A, y, penalty=0.0):
    """Fit to the columns of A as they are. None if it does not settle, as under separation."""
    ridge = penalty * np.diag(np.arange(A.shape[1]) > 0)
    beta = np.zeros(A.shape[1])
    for _ in range(14):
        p = expit(A @ beta)
        step = np.linalg.pinv(information(A, p) + ridge) @ (A.T @ (y - p) - ridge @ beta)
        beta = beta + step
        if np.abs(step).max() < 1e-9:
            return beta if np.linalg.matrix_rank(information(A, p)) == len(beta) else None
    return None


def fit(X, y, penalty=0.0):
    """A penalty of 1 is scikit-learn's default."""
    return newton(with_ones(X), y, penalty)


def fitted(X, y):
    return expit(with_ones(X) @ fit(X, y))


def least_squares(X, y):
    return np.linalg.lstsq(with_ones(X), y)[0]


def is_easy(X, y, curvature=0.02):
    """Whether a best fit exists, in a valley so steep that any solver ends near its bottom."""
    if fit(X, y) is None:
        return False
    return np.linalg.eigvalsh(information(with_ones(X), fitted(X, y)))[0] > curvature * len(y)


def one_hot(values, levels):
    return np.equal.outer(np.asarray(values, object), np.asarray(levels, object)).astype(int)


def design(passengers, sex="male", classes=CLASSES[1:]):
    ticket = one_hot(passengers["PClass"], classes)
    X = np.column_stack([ticket, passengers["Sex"] == sex, passengers["Age"]])
    return X, passengers["Survived"].to_numpy()


def everyone_male(passengers):
    return design(aged(passengers).assign(Sex="male"))


def aged(passengers):
    return passengers.dropna(subset="Age")


SHIP_X, SHIP_Y = design(aged(TITANIC))
SHIP = pd.DataFrame(SHIP_X, columns=["second", "third", "male", "age"]).assign(survived=SHIP_Y)
TRAIN, TEST = (
    AUTO.loc[AUTO["split"] == part, ["displacement", "year", "economical"]]
    for part in ("train", "test")
)
CARS_X, CARS_Y = TRAIN[["displacement", "year"]].to_numpy(), TRAIN["economical"].to_numpy()


# dummy_code and titanic_design


def coded_values(pool, rng, absent=0):
    levels = rng.choice(pool, rng.integers(2, 6) + absent, replace=False)
    present = rng.permutation(levels)[absent:]
    return rng.permutation([*present, *rng.choice(present, rng.integers(0, 7))]), levels


def some_passengers(rng):
    while True:
        rows = TITANIC[TITANIC["PClass"] != "*"].sample(rng.integers(6, 16), random_state=rng)
        has_every_level = aged(rows)[["PClass", "Sex"]].nunique().sum() == 5
        if has_every_level and rows["Age"].isna().any():
            return (rows,)


def every_kind_with_an_age(rng):
    rows = aged(TITANIC).groupby(["PClass", "Sex"]).sample(1, random_state=rng)
    return (rows.sample(frac=1, random_state=rng),)


def passengers_without(column, level):
    return (aged(TITANIC[TITANIC[column] != level]).iloc[::70],)


def with_infants(rng):
    infants = TITANIC[TITANIC["Age"] < 1].sample(2, random_state=rng)
    others = some_passengers(rng)[0].drop(infants.index, errors="ignore")
    return (pd.concat([infants, others]),)


# deviance and classify


def predictions(rng, low=0.02, high=0.98):
    n = rng.integers(2, 12)
    return rng.permutation([0, 1, *rng.integers(0, 2, n - 2)]), rng.uniform(low, high, n).round(3)


def confident_predictions(rng):
    y, p = predictions(rng, 0.001, 0.009)
    return y, np.where(rng.random(len(y)) < 0.5, p, 1 - p).round(3)


def off_the_threshold(rng):
    """Probabilities end in an odd thousandth and thresholds in an even one, so none is equal."""
    threshold = rng.integers(25, 475) * 2
    close = threshold + np.array([-1, 1])
    thousandths = rng.permutation([*close, *(rng.integers(0, 500, rng.integers(0, 8)) * 2 + 1)])
    return thousandths / 1000, threshold / 1000


def on_the_threshold(rng):
    probabilities, _ = off_the_threshold(rng)
    return probabilities, rng.choice(probabilities)


# fit_logistic and standard_errors


def simulated(rng, columns, rows, intercept=0.7, whole=False):
    """Data that are easy to fit, and on which the default penalty makes a plain difference."""
    while True:
        shape = (rng.integers(*rows), rng.integers(*columns))
        X = rng.integers(-2, 3, shape) if whole else rng.normal(0.2, 1.2, shape).round(1)
        beta = np.r_[intercept * rng.choice([-1, 1]), rng.normal(0, 1, shape[1])]
        y = rng.binomial(1, expit(with_ones(X) @ beta))
        if is_easy(X, y) and np.abs(fit(X, y) - fit(X, y, penalty=1)).max() > 0.1:
            return X, y


def resampled_ship(rng):
    while True:
        rows = rng.choice(len(SHIP_Y), 120, replace=False)
        if is_easy(SHIP_X[rows], SHIP_Y[rows], curvature=0.005):
            return SHIP_X[rows], SHIP_Y[rows]


def with_fitted(draw):
    def case(rng):
        X, y = draw(rng)
        return X, fitted(X, y).round(4)

    return case


one_predictor = partial(simulated, columns=(1, 2), rows=(8, 14))
several_predictors = partial(simulated, columns=(2, 5), rows=(25, 45))
whole_numbers = partial(simulated, columns=(1, 3), rows=(25, 40), intercept=2, whole=True)


def errors_from(matrix):
    return np.sqrt(np.diag(np.linalg.inv(matrix)))


# stratified_split


def labelled_rows(pool, rng, classes=(2, 4), whole=True):
    """The test set's total size is always whole, as scikit-learn would otherwise round it up."""
    labels = rng.choice(pool, rng.integers(*classes), replace=False)
    counts = 8 * rng.integers(1, 5, len(labels))
    counts[0] = 64
    if not whole:
        counts[:2] += rng.choice([1, 3, 5]) * np.array([-1, 1])
    y = rng.permutation(np.repeat(labels, counts))
    return y, rng.choice([0.25, 0.375, 0.75]), rng.integers(1000)


def sorted_rows(rng):
    y, test_share, seed = labelled_rows(NUMBERS, rng)
    return np.sort(y), test_share, seed


def is_stratified(answer, expected, y, test_share, seed):
    if len(answer) != 2 or any(np.ndim(part) != 1 for part in answer):
        return "It should return two vectors: the training rows, then the test rows."
    if any(isinstance(row, bool | str) for part in answer for row in part):
        return "The two vectors should hold row numbers."
    train, test = answer
    if len(set(test)) < len(test):
        return "The test set has the same row more than once."
    if sorted(train + test) != list(range(len(y))):
        return "Each row number, counting from 0, should appear exactly once in the two together."

    def has_its_share(rows):
        drawn = y[np.array(rows, dtype=int)]
        return all(abs(np.sum(drawn == c) - test_share * np.sum(y == c)) < 1 for c in set(y))

    if not has_its_share(test):
        if has_its_share(train):
            return "The first vector has the share that the second should have."
        return "Some class has too many or too few of its rows in the test set."
    # In a class this large, chance puts the test rows side by side less than once in a billion.
    for label in set(y):
        places = np.flatnonzero(np.isin(np.flatnonzero(y == label), test))
        if np.sum(y == label) > 50 and np.ptp(places) < len(places):
            return "Within a class, the test rows are one unbroken run."
    return None


def first_of_each_class(y, test_share, seed):
    classes = [np.flatnonzero(y == label) for label in np.unique(y)]
    test = np.concatenate([rows[: round(test_share * len(rows))] for rows in classes])
    return np.setdiff1d(np.arange(len(y)), test), test


def repeated_rows(y, test_share, seed):
    train, test = first_of_each_class(y, test_share, seed)
    return train, np.full_like(test, test[0])


def unstratified(y, test_share, seed):
    """The right number of rows in all, but as uneven as they could be."""
    test, train = np.split(np.argsort(y, kind="stable"), [round(test_share * len(y))])
    return train, test


# likelihood_ratio_test and quadratic_terms


def two_deviances(rng, extra, drop):
    large = round(rng.uniform(20, 900), 1)
    return round(large + rng.uniform(*drop), 1), large, rng.integers(*extra)


def with_p_value(p_value):
    return lambda small, large, extra: (small - large, p_value(small - large, extra))


def two_vectors(rng, whole=False):
    pair = rng.integers(-9, 30, (2, 7)) if whole else rng.normal(0, 4, (2, 7)).round(1)
    return tuple(pair[:, : rng.integers(2, 8)])


# holdout_accuracy


def log_odds(train, test, predictors, outcome, penalty=0.0):
    beta = fit(train[predictors].to_numpy(), train[outcome].to_numpy(), penalty)
    return with_ones(test[predictors]) @ beta


def accuracy_of(train, test, predictors, outcome, penalty=0.0, cut=0.0):
    return np.mean((log_odds(train, test, predictors, outcome, penalty) > cut) == test[outcome])


def holdout(rng, table, choices, outcome, rows, penalty_shows=False):
    """A resampled split, less the test rows that are close calls with or without the penalty."""
    while True:
        predictors = rng.permutation(choices[rng.integers(len(choices))]).tolist()
        drawn = table.sample(rows + 40, random_state=rng)
        train, test = drawn[:rows], drawn[rows:]
        X, y = train[predictors].to_numpy(), train[outcome].to_numpy()
        if not is_easy((X - X.mean(axis=0)) / (X.std(axis=0) + 1e-9), y, curvature=0.01):
            continue
        both = [log_odds(train, test, predictors, outcome, penalty) for penalty in (0, 1)]
        test = test[np.abs(both).min(axis=0) > 0.2]
        if len(test) < 15 or fit(test[predictors].to_numpy(), test[outcome].to_numpy()) is None:
            continue
        case = train, test, predictors, outcome
        if not penalty_shows or accuracy_of(*case) != accuracy_of(*case, penalty=1):
            return case


resampled_cars = partial(
    holdout,
    table=AUTO[["economical", "cylinders", "displacement", "horsepower", "acceleration", "year"]],
    choices=[["horsepower"], ["cylinders", "acceleration"], ["displacement", "horsepower"]],
    outcome="economical",
    rows=70,
)
few_passengers = partial(
    holdout,
    table=SHIP,
    choices=[["third", "male"], ["third", "male", "age"], ["second", "third", "male"]],
    outcome="survived",
    rows=30,
    penalty_shows=True,
)

PENALTY_ADVICE = (
    "This is the result with scikit-learn's default penalty, which pulls the slopes towards 0. "
    "Section 4 says how to switch it off."
)

homework = Homework(
    seed=505_1912,
    exercises=[
        Exercise(
            "dummy_code",
            points=2,
            worked=[
                Example(np.array(["3rd", "1st", "2nd", "3rd"]), CLASSES, label="four tickets"),
                Example(np.array([1, 3, 2, 1]), np.array([3, 2, 1]), label="unsorted levels"),
                Example(
                    np.array(["male", "female", "male"]),
                    np.array(["female", "male"]),
                    label="two levels",
                ),
                Example(np.array(["3rd", "1st"]), CLASSES, label="an absent level", edge=True),
                Example(np.array(["2nd"]), CLASSES, label="a single value", edge=True),
            ],
            hidden=[
                Group("string levels", partial(coded_values, WORDS)),
                Group("integer levels", partial(coded_values, NUMBERS)),
                Group("an absent level", partial(coded_values, WORDS, absent=1), edge=True),
                Group(
                    "a single value",
                    [(np.array([value]), np.array([5, -2, 0])) for value in (5, -2, 0)]
                    + [(np.array(["no"]), np.array(["none", "no"]))],
                    edge=True,
                ),
            ],
            hints=[
                "Start with one column. What does comparing `values` with one level give you?",
                "Make such a column for every level after the first, and set them side by side. "
                "`np.column_stack` does that for a list of vectors.",
            ],
            mistakes=[
                Mistake(
                    "reference_kept",
                    one_hot,
                    "Every level has a column. The first is the reference, and needs none.",
                ),
                Mistake(
                    "last_dropped",
                    lambda values, levels: one_hot(values, levels[:-1]),
                    "This leaves out the last level. The reference is the first.",
                ),
                Mistake(
                    "levels_sorted",
                    lambda values, levels: one_hot(values, np.sort(levels)[1:]),
                    "This takes the levels in sorted order. Use them in the order given.",
                ),
                Mistake(
                    "levels_from_values",
                    lambda values, levels: one_hot(values, np.unique(values)[1:]),
                    "These columns are the sorted values that happen to occur. It is `levels` that "
                    "says which columns there are, and in what order.",
                ),
                Mistake(
                    "absent_level_dropped",
                    lambda values, levels: one_hot(values, [v for v in levels[1:] if v in values]),
                    "A level that never occurs has lost its column. New data must get the same "
                    "columns as the data that the model was fitted to.",
                ),
            ],
        ),
        Exercise(
            "titanic_design",
            points=3,
            worked=[
                Example(TITANIC.loc[[0, 12, 2, 323, 604]], label="five passengers"),
                Example(TITANIC, label="the whole list"),
                Example(TITANIC[:3], label="first-class passengers alone", edge=True),
            ],
            hidden=[
                Group("shuffled passengers", some_passengers, count=2),
                Group("no missing ages", every_kind_with_an_age, count=2),
                Group("babies", with_infants, count=2),
                Group(
                    "a class or a sex absent",
                    [
                        passengers_without("PClass", "1st"),
                        passengers_without("PClass", "3rd"),
                        passengers_without("Sex", "female"),
                        passengers_without("Sex", "male"),
                    ],
                    edge=True,
                ),
            ],
            hints=[
                "Drop the rows first, and take both X and y from what is left. See `dropna`.",
                "`pd.get_dummies` makes columns only for the levels that it finds. Your "
                "`dummy_code`, or a plain comparison, makes them whatever the table holds.",
                "`np.column_stack` joins vectors and matrices side by side.",
            ],
            mistakes=[
                Mistake(
                    "missing_ages_kept",
                    design,
                    "Passengers without an age are still there. A model cannot be fitted to NaN.",
                ),
                Mistake(
                    "ages_filled_with_mean",
                    lambda table: design(table.fillna({"Age": table["Age"].mean()})),
                    "The missing ages are filled with the mean. Here, leave those passengers out.",
                ),
                Mistake(
                    "outcomes_not_dropped",
                    lambda table: (design(aged(table))[0], table["Survived"]),
                    "X has lost the passengers without an age, but y still has them, so the two no "
                    "longer line up.",
                ),
                Mistake(
                    "female_coded",
                    lambda table: design(aged(table), sex="female"),
                    "The third column marks females. They are the reference, and should be 0.",
                ),
                Mistake(
                    "reference_kept",
                    lambda table: design(aged(table), classes=CLASSES),
                    "First class has a column of its own. As the reference, it needs none.",
                ),
                Mistake(
                    "age_first",
                    lambda table: (
                        np.roll(design(aged(table))[0], 1, axis=1),
                        aged(table)["Survived"],
                    ),
                    "Age is the first column here. Check the order in the docstring.",
                ),
                Mistake(
                    "ages_truncated",
                    lambda table: [part.astype(int) for part in design(aged(table))],
                    "The ages are cut down to whole numbers, but some babies' are fractions.",
                ),
                Mistake(
                    "everyone_male",
                    everyone_male,
                    'Every passenger is coded as male. Compare the whole word: "female" contains '
                    '"male".',
                ),
            ],
        ),
        Written(
            "missing_ages",
            points=2,
            rubric=[
                "1: the gaps are not random (mostly third class, fewer survivors), so the rows "
                "kept do not represent the whole list",
                "1: names another way (filling in, a column that flags the gap, leaving age out) "
                "and a real drawback of it",
            ],
            hints=["Compare the passengers who are dropped with those who are kept."],
        ),
        Exercise(
            "deviance",
            points=2,
            worked=[
                Example(np.array([1, 0, 1]), np.array([0.8, 0.3, 0.4]), label="three cases"),
                Example(
                    CARS_Y, np.full(294, 0.5), label="the cars' null model", published="407.57"
                ),
                Example(
                    CARS_Y,
                    fitted(CARS_X, CARS_Y),
                    label="the cars' two-predictor model",
                    published="148.80",
                ),
            ],
            hidden=[
                Group("random predictions", predictions),
                Group("confident predictions", confident_predictions, count=6),
                Group(
                    "one class alone",
                    [
                        (np.array([1]), np.array([0.35])),
                        (np.array([0]), np.array([0.85])),
                        (np.array([0, 0, 0]), np.array([0.1, 0.5, 0.7])),
                        (np.array([1, 1]), np.array([0.25, 0.6])),
                    ],
                ),
            ],
            hints=[
                "What probability did the model give to the outcome that really happened?",
                "That is p for a 1, and 1 - p for a 0. `np.log` takes the natural logarithm of a "
                "whole vector at once.",
            ],
            mistakes=[
                Mistake(
                    "not_doubled",
                    lambda y, p: -stats.bernoulli.logpmf(y, p).sum(),
                    "This is half the deviance. Look at the factor in front of the sum.",
                ),
                Mistake(
                    "log_likelihood",
                    lambda y, p: stats.bernoulli.logpmf(y, p).sum(),
                    "This is the log-likelihood. One more step makes it the deviance.",
                ),
                Mistake(
                    "averaged",
                    lambda y, p: -2 * stats.bernoulli.logpmf(y, p).mean(),
                    "This is the average over the cases. The deviance is their total.",
                ),
                Mistake(
                    "log_loss",
                    lambda y, p: -stats.bernoulli.logpmf(y, p).mean(),
                    "This is the log loss, a close relative. The deviance is a total, not an "
                    "average, and has a different factor in front.",
                ),
                Mistake(
                    "base_ten",
                    lambda y, p: -2 * np.log10(stats.bernoulli.pmf(y, p)).sum(),
                    "These are logarithms to base 10. Use natural ones.",
                ),
                Mistake(
                    "zeros_ignored",
                    lambda y, p: -2 * np.sum(y * np.log(p)),
                    "Only the 1s are counted. A case that turned out 0 can surprise the model too.",
                ),
                Mistake(
                    "classes_exchanged",
                    lambda y, p: -2 * stats.bernoulli.logpmf(1 - y, p).sum(),
                    "This scores the outcome that did not happen. `probabilities` holds the "
                    "probability of a 1.",
                ),
            ],
        ),
        Choice(
            "far_off_case",
            points=1,
            explanations={
                "a": "That is true of the curve. But the line predicts far more than 1 at x = 100, "
                "and least squares counts that overshoot as a huge error.",
                "b": "A point pulls only if the fit does badly on it. The curve already gives this "
                "case a probability of almost 1, so it adds next to nothing to the deviance.",
                "c": "Right. The line overshoots 1 by a long way there, and tilts to reduce that "
                "error. The curve is already at almost exactly 1, so it has nothing to gain.",
                "d": "It is the other way round. The curve levels off at 1, and fits the new case "
                "almost perfectly. The line keeps rising, and misses it by a long way.",
            },
            hints=["What does each fit predict at x = 100, and how large an error is that?"],
        ),
        Exercise(
            "fit_logistic",
            points=4,
            allow=["sklearn"],
            seconds=10,
            tolerance=(0.02, 0.02),
            worked=[
                Example(
                    np.array([[-2], [-1], [0], [0], [1], [1], [2], [2]]),
                    np.array([0, 0, 1, 0, 1, 1, 0, 1]),
                    label="eight cases",
                ),
                Example(
                    SHIP_X,
                    SHIP_Y,
                    label="the Titanic",
                    published=["3.760", "-1.292", "-2.521", "-2.631", "-0.039"],
                ),
                Example(
                    CARS_X,
                    CARS_Y,
                    label="the cars",
                    published=["-16.055", "-0.036249", "0.29108"],
                ),
            ],
            hidden=[
                Group("one predictor", one_predictor, count=2),
                Group("several predictors", several_predictors, count=2),
                Group("whole numbers, unbalanced classes", whole_numbers, count=2),
                Group("resampled passengers", resampled_ship, count=2),
            ],
            hints=[
                "The text above names three options. Pass them when you make the model. In Python, "
                "a million can be written `1e6`, and a millionth `1e-6`.",
                "Print `intercept_` and `coef_` after fitting, and look at their brackets. One is "
                "a vector, and the other a matrix with a single row.",
                "Flatten the matrix, then join the two with `np.concatenate`.",
            ],
            mistakes=[
                Mistake("penalised", partial(fit, penalty=1), PENALTY_ADVICE),
                Mistake(
                    "slopes_only",
                    lambda X, y: fit(X, y)[1:],
                    "These are the slopes alone. The intercept goes in front of them.",
                ),
                Mistake(
                    "intercept_last",
                    lambda X, y: np.roll(fit(X, y), -1),
                    "The numbers are right, but the intercept should come first.",
                ),
                Mistake(
                    "no_intercept",
                    newton,
                    "This model was fitted without an intercept. X has no column of ones, so the "
                    "fit has to supply it.",
                ),
                Mistake(
                    "standardised",
                    lambda X, y: fit(stats.zscore(X), y),
                    "These coefficients belong to standardised columns. They should be in the "
                    "units of X as it was given.",
                ),
                Mistake(
                    "least_squares",
                    least_squares,
                    "This is the straight line of linear regression. It minimises the squared "
                    "error, not the deviance.",
                ),
                Mistake(
                    "odds_ratios",
                    lambda X, y: np.exp(fit(X, y)),
                    "Each coefficient has been exponentiated. Return them as log-odds.",
                ),
            ],
            equivalent={
                "C=1000000000000.0 -> C=1100000000000.0": "Either leaves no measurable penalty.",
                "tol=1e-10 -> tol=1.1000000000000001e-10": "Either fit has converged.",
            },
        ),
        Exercise(
            "classify",
            points=1,
            worked=[
                Example(np.array([0.93, 0.04, 0.51]), 0.5, label="three passengers"),
                Example(np.array([0.1, 0.3, 0.7]), 0.2, label="a low threshold"),
                Example(
                    np.array([0.4, 0.5, 0.6]), 0.5, label="a tie with the threshold", edge=True
                ),
            ],
            hidden=[
                Group("various thresholds", off_the_threshold),
                Group(
                    "one probability, or extreme ones",
                    [
                        (np.array([0.7]), 0.8),
                        (np.array([0.3]), 0.25),
                        (np.array([1.0, 0.0, 0.999]), 0.9995),
                        (np.array([0.0001, 0.6]), 0.0),
                        (np.array([0.9999, 0.2]), 1.0),
                    ],
                ),
                Group("ties with the threshold", on_the_threshold, count=6, edge=True),
            ],
            hints=[
                "Comparing an array with a number compares every element.",
                "That gives True and False. `.astype(int)` turns them into 1 and 0.",
            ],
            mistakes=[
                Mistake(
                    "threshold_ignored",
                    lambda p, threshold: (p > 0.5) * 1,
                    "This always cuts at 0.5. Use the threshold that is passed in.",
                ),
                Mistake(
                    "threshold_mirrored",
                    lambda p, threshold: (p > 1 - threshold) * 1,
                    "This cuts at 1 minus the threshold. Compare each probability with the "
                    "threshold itself.",
                ),
                Mistake(
                    "reversed",
                    lambda p, threshold: (p < threshold) * 1,
                    "The low probabilities get the 1s here. It should be the high ones.",
                ),
                Mistake(
                    "tie_is_positive",
                    lambda p, threshold: (p >= threshold) * 1,
                    "A probability equal to the threshold is not above it, so it should give 0.",
                ),
            ],
        ),
        Exercise(
            "stratified_split",
            points=3,
            allow=["sklearn"],
            judge=is_stratified,
            worked=[
                Example(np.repeat([0, 1, 2, 3], [8, 4, 4, 4]), 0.25, 1, label="four classes"),
                Example(AUTO["economical"].to_numpy(), 0.25, 2, label="the cars"),
                Example(
                    np.repeat(["no", "yes", "maybe"], [7, 5, 4]),
                    0.25,
                    3,
                    label="shares that need rounding",
                    edge=True,
                ),
            ],
            hidden=[
                Group("integer labels", partial(labelled_rows, NUMBERS), count=3),
                Group("many string labels", partial(labelled_rows, WORDS, classes=(4, 7)), count=3),
                Group("rows sorted by class", sorted_rows, count=2),
                Group(
                    "shares that need rounding",
                    partial(labelled_rows, NUMBERS, whole=False),
                    count=3,
                    edge=True,
                ),
            ],
            hints=[
                "Deal with one class at a time. `np.flatnonzero` gives the row numbers at which a "
                "condition holds.",
                "Shuffle each class's row numbers with the generator's `permutation`, and cut the "
                "result in two. Or give all the row numbers to scikit-learn's `train_test_split`, "
                "after reading about its option `stratify`.",
            ],
            mistakes=[
                Mistake(
                    "not_stratified",
                    unstratified,
                    "Each class must give `test_share` of its own rows. Getting the total right, "
                    "or taking equally many from each class, is not enough.",
                ),
                Mistake(
                    "not_random",
                    first_of_each_class,
                    "The counts are right, but the rows are taken in order. Tables are often "
                    "sorted, so choose at random.",
                ),
                Mistake(
                    "rows_repeated",
                    repeated_rows,
                    "A row must not be drawn twice. NumPy's `choice` allows repeats by default. "
                    "Check too that you draw row numbers of `y`, not positions within a class.",
                ),
                Mistake(
                    "parts_exchanged",
                    lambda *case: first_of_each_class(*case)[::-1],
                    "The training rows come first, and `test_share` is the share of the second.",
                ),
            ],
        ),
        Exercise(
            "standard_errors",
            points=3,
            worked=[
                Example(
                    np.array([[-1], [0], [1], [2]]),
                    np.array([0.2, 0.4, 0.64, 0.83]),
                    label="four cases",
                ),
                Example(
                    CARS_X,
                    fitted(CARS_X, CARS_Y),
                    label="the cars",
                    published=["4.5984", "0.004529", "0.063756"],
                ),
            ],
            hidden=[
                Group("one predictor", with_fitted(one_predictor), count=4),
                Group("several predictors", with_fitted(several_predictors), count=4),
                Group("whole numbers", with_fitted(whole_numbers), count=3),
                Group("resampled passengers", with_fitted(resampled_ship), count=2),
            ],
            hints=[
                "Build A, W and V one at a time, and print their shapes. With n rows and k columns "
                "in X, V should have k + 1 rows and k + 1 columns.",
                "`np.diag` does two jobs. Given a vector, it makes a diagonal matrix. Given a "
                "matrix, it picks out the diagonal.",
            ],
            mistakes=[
                Mistake(
                    "variances",
                    lambda X, p: errors_from(information(with_ones(X), p)) ** 2,
                    "These are the variances: the squares of the standard errors.",
                ),
                Mistake(
                    "no_intercept",
                    lambda X, p: errors_from(information(X, p)),
                    "The column of ones is missing. That loses the intercept's standard error, and "
                    "changes the others too.",
                ),
                Mistake(
                    "intercept_last",
                    lambda X, p: np.roll(errors_from(information(with_ones(X), p)), -1),
                    "The numbers are right, but the intercept's should come first.",
                ),
                Mistake(
                    "not_inverted",
                    lambda X, p: np.sqrt(np.diag(information(with_ones(X), p))),
                    "The matrix was never inverted. A sharper curve should give a smaller error.",
                ),
                Mistake(
                    "entries_inverted",
                    lambda X, p: np.diag(information(with_ones(X), p)) ** -0.5,
                    "This takes 1 over each entry, which is not the inverse of the matrix.",
                ),
                Mistake(
                    "unweighted",
                    lambda X, p: errors_from(with_ones(X).T @ with_ones(X)),
                    "W is left out, so the probabilities play no part.",
                ),
                Mistake(
                    "weighted_by_p",
                    lambda X, p: errors_from((with_ones(X).T * p) @ with_ones(X)),
                    "Each case is weighted by its probability alone. Look again at what W holds.",
                ),
            ],
        ),
        Exercise(
            "likelihood_ratio_test",
            points=2,
            allow=["scipy"],
            worked=[
                Example(30.5, 25.0, 2, label="two extra columns"),
                Example(
                    174.05775, 148.80098, 1, label="adding year", published=["25.257", "5.018e-07"]
                ),
            ],
            hidden=[
                Group("one extra column", partial(two_deviances, extra=(1, 2), drop=(0.2, 12))),
                Group("several extra columns", partial(two_deviances, extra=(2, 9), drop=(1, 20))),
            ],
            hints=[
                "A larger fall in deviance is stronger evidence, and so has a smaller p-value.",
                "A SciPy distribution's `cdf` gives the probability below a value, and its `sf` "
                "the probability above. Both take the value, then the degrees of freedom.",
            ],
            mistakes=[
                Mistake(
                    "lower_tail",
                    with_p_value(stats.chi2.cdf),
                    "This is the probability of a value below G. The p-value is the other tail.",
                ),
                Mistake(
                    "density",
                    with_p_value(stats.chi2.pdf),
                    "This is the height of the chi-squared curve at G. A p-value is an area.",
                ),
                Mistake(
                    "one_degree",
                    with_p_value(lambda drop, extra: stats.chi2.sf(drop, 1)),
                    "This always uses one degree of freedom. Each extra column brings one.",
                ),
                Mistake(
                    "two_tailed",
                    with_p_value(lambda drop, extra: 2 * stats.chi2.sf(drop, extra)),
                    "The p-value is doubled. Only a large G is evidence, so one tail is enough.",
                ),
                Mistake(
                    "doubled_again",
                    lambda small, large, extra: with_p_value(stats.chi2.sf)(
                        2 * small, 2 * large, extra
                    ),
                    "G is twice what it should be. The deviances already contain the factor of 2.",
                ),
                Mistake(
                    "subtracted_backwards",
                    lambda small, large, extra: (large - small, 1.0),
                    "G is negative here. The smaller model has the higher deviance.",
                ),
                Mistake(
                    "p_value_alone",
                    lambda small, large, extra: stats.chi2.sf(small - large, extra),
                    "The p-value is right. Return G as well, in front of it.",
                ),
            ],
        ),
        Exercise(
            "aic",
            points=1,
            worked=[
                Example(148.80098, 2, label="the cars' two-predictor model", published="154.8"),
                Example(407.57, 0, label="an intercept alone"),
            ],
            hidden=[
                Group(
                    "random models",
                    lambda rng: (round(rng.uniform(5, 900), 3), rng.integers(1, 30)),
                ),
                Group(
                    "an intercept alone", lambda rng: (round(rng.uniform(5, 900), 3), 0), count=3
                ),
            ],
            hints=[
                "How many coefficients did the Titanic model have, and how many columns?",
                "There is one coefficient that belongs to no column, and it is charged for too.",
            ],
            mistakes=[
                Mistake(
                    "intercept_not_counted",
                    lambda bill, columns: bill + 2 * columns,
                    "This is 2 too low. The intercept is a coefficient too.",
                ),
                Mistake(
                    "intercept_half_price",
                    lambda bill, columns: bill + 2 * columns + 1,
                    "This is 1 too low. The intercept costs 2, like any other coefficient: check "
                    "your brackets.",
                ),
                Mistake(
                    "charge_not_doubled",
                    lambda bill, columns: bill + columns + 1,
                    "This charges 1 for each coefficient. AIC charges 2.",
                ),
                Mistake(
                    "charge_subtracted",
                    lambda bill, columns: bill - 2 * (columns + 1),
                    "This rewards a model for its coefficients. Lower is better, so a charge adds.",
                ),
            ],
        ),
        Exercise(
            "quadratic_terms",
            points=1,
            worked=[
                Example(np.array([2, -3]), np.array([5, 7]), label="two cases"),
                Example(np.array([1.5, -0.5, 0.0]), np.array([-1.0, 0.25, 2.0]), label="fractions"),
            ],
            hidden=[
                Group("fractions", two_vectors, count=6),
                Group("whole numbers", partial(two_vectors, whole=True), count=6),
                Group(
                    "one case, or mixed types",
                    [
                        (np.array([-4.0]), np.array([3.0])),
                        (np.array([3, -2, 0]), np.array([0.5, 1.5, -2.5])),
                        (np.array([0.5, -1.5]), np.array([76, 82])),
                    ],
                ),
            ],
            hints=[
                "Arithmetic on arrays works element by element. A power is `**`, not `^`.",
                "Make the five vectors, then set them side by side with `np.column_stack`.",
            ],
            mistakes=[
                Mistake(
                    "interaction_last",
                    lambda u, v: np.c_[u, v, u**2, v**2, u * v],
                    "The columns are all there, but the interaction belongs between the squares.",
                ),
                Mistake(
                    "no_interaction",
                    lambda u, v: np.c_[u, v, u**2, v**2],
                    "The interaction is missing.",
                ),
                Mistake(
                    "ones_added",
                    lambda u, v: with_ones(np.c_[u, v, u**2, u * v, v**2]),
                    "There is a column of ones in front. The fit supplies the intercept itself.",
                ),
                Mistake(
                    "doubled",
                    lambda u, v: np.c_[u, v, u * 2, u * v, v * 2],
                    "Two columns are doubled where they should be squared.",
                ),
            ],
        ),
        Choice(
            "weight_twice",
            points=1,
            explanations={
                "a": "Right. The data fix the combined effect of weight, but almost any way of "
                "sharing it between the two columns fits as well as any other.",
                "b": "A copy brings no new evidence. It only makes it unclear which of the two "
                "columns deserves the credit, so each slope becomes less certain.",
                "c": "The slopes are fitted together, so they share the effect of weight between "
                "them. The probabilities hardly change.",
                "d": "An extra column can never raise the deviance, since its slope could be 0. "
                "The harm is to the standard errors.",
            },
            hints=["Try it: add such a column to the cars, and use your own functions."],
        ),
        Exercise(
            "holdout_accuracy",
            points=3,
            allow=["sklearn"],
            seconds=10,
            worked=[
                Example(
                    pd.DataFrame({"x": [0, 0, 0, 0, 1, 1, 1], "y": [0, 0, 0, 1, 0, 1, 1]}),
                    pd.DataFrame({"x": [0.2, 0.7, 0.8, 1.5, 2.0], "y": [0, 1, 1, 0, 1]}),
                    ["x"],
                    "y",
                    label="two tiny tables",
                ),
                Example(
                    TRAIN,
                    TEST,
                    ["displacement", "year"],
                    "economical",
                    label="the cars",
                    published="0.9081633",
                ),
            ],
            hidden=[
                Group("resampled cars", resampled_cars, count=3),
                Group("a small training set", few_passengers, count=3),
            ],
            hints=[
                "There are three steps: fit to one table, predict for the other, and compare the "
                "predictions with that other table's outcomes.",
                "`train[predictors].to_numpy()` is a design matrix. You already have functions "
                "that fit, give probabilities and classify.",
                "The mean of a vector of True and False is the share that are True.",
            ],
            mistakes=[
                Mistake("penalised", partial(accuracy_of, penalty=1), PENALTY_ADVICE),
                Mistake(
                    "scored_on_training",
                    lambda train, test, *names: accuracy_of(train, train, *names),
                    "This is the accuracy on the training rows. Score the model on `test`.",
                ),
                Mistake(
                    "fitted_to_test",
                    lambda train, test, *names: accuracy_of(test, test, *names),
                    "This model was fitted to the test rows. It must learn from `train` alone.",
                ),
                Mistake(
                    "fitted_to_both",
                    lambda train, test, *names: accuracy_of(pd.concat([train, test]), test, *names),
                    "The test rows took part in the fit. The model must learn from `train` alone.",
                ),
                Mistake(
                    "log_odds_cut_at_half",
                    partial(accuracy_of, cut=0.5),
                    "This compares the log-odds with 0.5. The threshold is for the probability.",
                ),
                Mistake(
                    "count",
                    lambda train, test, *names: accuracy_of(train, test, *names) * len(test),
                    "This is the number of correct predictions. Accuracy is their share.",
                ),
            ],
        ),
        Written(
            "more_predictors",
            points=2,
            rubric=[
                "1: says no, with a reason: the gap is one car, other splits go either way, or AIC "
                "favours the larger model",
                "1: chooses a model for explaining, and discusses what collinearity does to the "
                "slope or standard error of displacement",
            ],
            hints=["How many of the 98 test cars is the gap between the two accuracies?"],
        ),
        Choice(
            "separated_slope",
            points=1,
            explanations={
                "a": "A slope of 0 gives every case 0.5, which is worse than all three curves. Few "
                "cases make an estimate uncertain, but do not pull it to 0.",
                "b": "That is the slope of a straight line between two points. A logistic slope "
                "acts on the log-odds, and the picture shows two that do better.",
                "c": "The logistic function never reaches 0 or 1, so the deviance never quite "
                "reaches 0. A slope of 30 beats 3, and 300 beats 30.",
                "d": "Right. A steeper curve always fits better, so the valley has no bottom. A "
                "solver merely reports wherever it happened to stop.",
            },
            hints=["Work out the deviance for some slopes that are not in the picture."],
        ),
        Choice(
            "shifted_scores",
            points=1,
            explanations={
                "a": "America's term grows, but the other two grow by the same factor.",
                "b": "Right. Top and bottom are both multiplied by the same number. Only the "
                "differences between the scores matter, so one class can serve as a reference.",
                "c": "12, 11 and 10 look more alike than 2, 1 and 0, but the softmax depends on "
                "their differences, not their ratios.",
                "d": "The numerator is, but so is the denominator. A probability cannot exceed 1.",
            },
            hints=["Put both sets of numbers into the formula."],
        ),
    ],
)
