"""Points, cases, hints and known mistakes for hw7_discriminant."""

from functools import partial

import numpy as np
import pandas as pd

from classlab.authoring import Choice, Example, Exercise, Group, Homework, Mistake, Written

CREDIT = pd.read_csv("data/default.csv")
CARS = pd.read_csv("data/auto.csv").drop(columns="name")
CARS["economy"] = np.where(CARS["mpg"] > CARS["mpg"].median(), "high", "low")
TRAIN, TEST = CARS[CARS["split"] == "train"], CARS[CARS["split"] == "test"]

NUMBERS = (-3, 2, 10, 7)
WORDS = ("payer", "late", "pay", "later")


# The formulas, with a switch for each part that students get wrong.


def bell(x, mean, sd):
    return np.exp(-(((x - mean) / sd) ** 2) / 2) / (np.sqrt(2 * np.pi) * sd)


def shares(claims):
    return claims / claims.sum(axis=-1, keepdims=True)


def bell_posteriors(x, priors, means, sds):
    return shares(priors * bell(np.asarray(x)[..., None], means, sds))


def hill(X, mean, covariance, *, invert=np.linalg.inv, half=0.5, volume=None):
    gaps = X - mean
    volume = volume or np.sqrt(np.linalg.det(2 * np.pi * covariance))
    return np.exp(-half * np.sum(gaps @ invert(covariance) * gaps, axis=1)) / volume


def by_class(X, y):
    return [X[y == label] for label in np.unique(y)]


def spread(rows, ddof=1):
    return np.atleast_2d(np.cov(rows.T, ddof=ddof))


def scatter(X, y):
    return sum(len(rows) * spread(rows, ddof=0) for rows in by_class(X, y))


def pooled(X, y):
    return scatter(X, y) / (len(y) - len(set(y)))


def averaged(X, y):
    return np.mean([spread(rows) for rows in by_class(X, y)], axis=0)


def claims(X, y, X_new, shape, *, prior=np.mean, density=hill, order=np.unique):
    """Prior times density, where `shape(rows, X, y)` is the covariance for one class's rows."""
    columns = []
    for label in order(y):
        rows = X[y == label]
        columns.append(prior(y == label) * density(X_new, rows.mean(axis=0), shape(rows, X, y)))
    return np.column_stack(columns)


def posteriors(X, y, X_new, shape, **switches):
    return shares(claims(X, y, X_new, shape, **switches))


lda = partial(posteriors, shape=lambda rows, X, y: pooled(X, y))
qda = partial(posteriors, shape=lambda rows, X, y: spread(rows))
naive = partial(posteriors, shape=lambda rows, X, y: np.diag(np.diag(spread(rows))))
MODELS = {"lda": lda, "qda": qda, "naive_bayes": naive}


def default_chances(customers, columns=("balance", "student"), model=lda):
    X = customers.assign(student=customers["student"] == "Yes")[list(columns)].to_numpy(float)
    return model(X, customers["default"].to_numpy(str), X)[:, 1]


def credit_counts(customers, threshold, *, above=np.greater, **choices):
    flagged = above(default_chances(customers, **choices), threshold)
    cells = 2 * flagged + (customers["default"] == "Yes").to_numpy()
    return np.bincount(cells, minlength=4).reshape(2, 2)


def without_empty_rows(customers, threshold):
    counts = credit_counts(customers, threshold)
    return counts[counts.any(axis=1)]


def chances_of_high(train, test, predictors):
    X, X_test = train[predictors].to_numpy(float), test[predictors].to_numpy(float)
    y = train["economy"].to_numpy(str)
    return {name: model(X, y, X_test)[:, 0] for name, model in MODELS.items()}


def accuracies(train, test, predictors):
    is_high = (test["economy"] == "high").to_numpy()
    chances = chances_of_high(train, test, predictors)
    return {name: np.mean((chance > 0.5) == is_high) for name, chance in chances.items()}


# Random cases.


def some_priors(rng, classes):
    return shares(rng.choice(np.arange(1, 20), classes, replace=False)).round(12)


def priors_and_densities(rng, classes=2, scale=1):
    return some_priors(rng, classes), rng.uniform(0.05, 2, classes).round(2) * scale


def point_on_bell(rng, scale=1):
    mean, sd = rng.uniform(-5, 5), rng.uniform(0.2, 3)
    return tuple(round(scale * value, 2) for value in (mean + sd * rng.uniform(-3, 3), mean, sd))


def whole_point_on_bell(rng):
    return int(rng.integers(-6, 7)), int(rng.integers(-3, 4)), int(rng.integers(2, 9))


def some_bells(rng, classes):
    means, sds = rng.uniform(-3, 3, classes).round(1), rng.uniform(0.5, 3, classes).round(1)
    return some_priors(rng, classes), means, sds


def clear_choice(rng, classes=2, despite=None):
    """Draw until one class clearly wins, and it is not the one that the rule `despite` picks."""
    while True:
        case = (round(rng.uniform(-5, 5), 1), *some_bells(rng, classes))
        chances = bell_posteriors(*case)
        second, first = np.sort(chances)[-2:]
        if first - second > 0.02 and (despite is None or despite(*case) != chances.argmax()):
            return case


def highest_bell(x, priors, means, sds):
    return bell(x, means, sds).argmax()


def nearest_mean(x, priors, means, sds):
    return np.abs(x - means).argmin()


def sample_and_bells(rng, classes=2, most=8):
    return rng.uniform(-4, 4, rng.integers(1, most + 1)).round(1), *some_bells(rng, classes)


def points_on_hill(rng, p=2, rows=3):
    root = rng.integers(-2, 3, (p, p))
    mean = rng.integers(-5, 6, p)
    covariance = root @ root.T + np.diag(rng.integers(1, 4, p))
    return mean + rng.normal(0, 1, (rows, p)).round(1), mean, covariance / 2


def whole_points_on_hill(rng):
    X, mean, covariance = points_on_hill(rng)
    return X.round().astype(int), mean, (2 * covariance).astype(int)


def clouds(rng, labels=(0, 1), p=2, new=3, whole=False):
    """Shuffled, overlapping classes of unequal sizes, none so thin that a density underflows."""
    sizes = rng.permutation(len(labels)) * 2 + p + 2
    while True:
        y = rng.permutation(np.repeat(labels, sizes))
        X = np.empty((len(y), p))
        for label, size in zip(labels, sizes, strict=True):
            stretch = np.eye(p) + rng.uniform(-0.5, 0.5, (p, p))
            X[y == label] = rng.normal(0, 3, (size, p)) @ stretch + rng.uniform(-3, 3, p)
        X, X_new = X.round(1), rng.uniform(-4, 4, (new, p)).round(1)
        if whole:
            X, X_new = X.round().astype(int), X_new.round().astype(int)
        if all(np.linalg.eigvalsh(spread(rows)).min() > 1 for rows in by_class(X, y)):
            return X, y, X_new


def labelled_rows(rng, **options):
    return clouds(rng, **options)[:2]


def some_customers(rng, defaulters=12, others=28):
    """Resample the customers, and pick a threshold that no posterior is close to."""
    while True:
        rows = [
            rng.choice(np.flatnonzero(CREDIT["default"] == outcome), size, replace=False)
            for outcome, size in [("Yes", defaulters), ("No", others)]
        ]
        customers = CREDIT.iloc[rng.permutation(np.concatenate(rows))].round()
        threshold = float(rng.choice([0.05, 0.1, 0.2, 0.3, 0.4, 0.6, 0.7]))
        if customers.groupby("default")["student"].nunique().min() == 2:
            chances = default_chances(customers)
            if np.abs(chances - threshold).min() > 1e-3 and chances.max() > threshold:
                return customers, threshold


def customer_table(payers, defaulters):
    balances = np.array([*payers, *defaulters], dtype=float)
    rows = np.arange(len(balances))
    return pd.DataFrame(
        {
            "default": ["No"] * len(payers) + ["Yes"] * len(defaulters),
            "student": np.where(rows % 2, "Yes", "No"),
            "balance": balances,
            "income": 20000.0 + 3000 * (rows**2 % 7),
        }
    )


def some_cars(rng):
    """Resample the cars, leaving out test cars so borderline that the divisor could matter."""
    cars = CARS.iloc[rng.permutation(len(CARS))]
    train, test = cars[:80], cars[80:140]
    columns = ["horsepower", "weight", "acceleration", "displacement"]
    predictors = rng.choice(columns, rng.integers(1, 4), replace=False).tolist()
    chances = np.array(list(chances_of_high(train, test, predictors).values()))
    return train, test[np.abs(chances - 0.5).min(axis=0) > 0.1], predictors


# What the three classifiers share.

SMALL_X = np.array([[0, 1], [2, 0], [1, 3], [4, 2], [6, 6], [3, 4], [7, 3]])
SMALL_Y = np.array(["yes", "yes", "yes", "no", "no", "no", "no"])
THREE_X = np.array([[0, 0], [3, 1], [1, 3], [4, 4], [7, 3], [5, 7], [2, 5], [0, 6], [1, 9], [4, 6]])
THREE_Y = np.array([10, 10, 10, 2, 2, 2, 7, 7, 7, 7])
LINE_X, LINE_Y = np.array([[1], [3], [10], [12], [14]]), np.array(["A", "A", "B", "B", "B"])

POSTERIOR_EXAMPLES = [
    Example(SMALL_X, SMALL_Y, np.array([[2, 2], [3, 2], [3, 3]]), label="seven labelled points"),
    Example(THREE_X, THREE_Y, np.array([[3.0, 4.0], [2.0, 3.5]]), label="three classes"),
    Example(SMALL_X, SMALL_Y, np.array([[2.5, 2.0]]), label="one new case", edge=True),
    Example(LINE_X, LINE_Y, np.array([[6], [7]]), label="one predictor", edge=True),
]

POSTERIOR_GROUPS = [
    Group("two classes", clouds, count=4),
    Group("three or more classes", partial(clouds, labels=NUMBERS, new=2), count=3),
    Group("text labels and three predictors", partial(clouds, labels=WORDS[:3], p=3), count=3),
    Group("integer predictors", partial(clouds, labels=(1, -1), new=4, whole=True), count=3),
    Group("one new case", partial(clouds, labels=WORDS[1:], new=1), count=2, edge=True),
    Group("one predictor", partial(clouds, p=1), count=2, edge=True),
]


def posterior_mistakes(model):
    unscaled = partial(claims, **model.keywords)

    def divided_by(total):
        return lambda *data: unscaled(*data) / total(unscaled(*data))

    return [
        Mistake(
            "no_priors",
            partial(model, prior=lambda members: 1),
            "These posteriors treat the classes as equally common. Each class's density must be "
            "weighted by its share of the training rows.",
        ),
        Mistake(
            "not_normalised",
            unscaled,
            "These are the claims, prior times density. Bayes' theorem has one more step, after "
            "which each row adds up to 1.",
        ),
        Mistake(
            "one_grand_total",
            divided_by(np.sum),
            "The whole table adds up to 1 here. It is each case's row that should: give your sum "
            "an axis.",
        ),
        Mistake(
            "totals_lie_flat",
            divided_by(partial(np.sum, axis=1)),
            "The rows' totals are a flat vector, which NumPy lines up with the columns. Keep them "
            "as a column: see `keepdims`.",
        ),
        Mistake(
            "columns_normalised",
            divided_by(partial(np.sum, axis=0)),
            "Each column adds up to 1 here. It is each case's row that should: check the axis of "
            "your sum.",
        ),
        Mistake(
            "unsorted_classes",
            partial(model, order=dict.fromkeys),
            "The columns follow the order in which the labels first appear. They should be in "
            "sorted order.",
        ),
    ]


SWAPPED_BELL_ARGUMENTS = {
    "normal_density(x, means[k], sds[k]) -> normal_density(means[k], x, sds[k])": (
        "The density depends only on the squared gap between the two."
    ),
    "bayes_posterior(priors, densities) -> bayes_posterior(densities, priors)": (
        "The two are only ever multiplied together."
    ),
}


def swapped_hill_arguments(mean):
    call = "multivariate_density({}, {}, covariance)".format
    mutant = f"{call('X_new', mean)} -> {call(mean, 'X_new')}"
    return {mutant: "The gaps only change sign, and are then multiplied in pairs."}


homework = Homework(
    seed=730519,
    exercises=[
        Exercise(
            "bayes_posterior",
            points=2,
            worked=[
                Example(np.array([0.9, 0.1]), np.array([0.001, 0.003]), label="the lesson's bank"),
                Example(np.array([0.5, 0.3, 0.2]), np.array([1, 4, 2]), label="three classes"),
                Example(np.array([0.7, 0.3]), np.zeros(2), label="densities all 0", edge=True),
            ],
            hidden=[
                Group("two classes", priors_and_densities, count=6),
                Group("three or more classes", partial(priors_and_densities, classes=5), count=6),
                Group("tiny densities", partial(priors_and_densities, scale=1e-20), count=3),
                Group(
                    "a class that is ruled out",
                    [
                        (np.array([0.6, 0.3, 0.1]), np.array([0, 2, 4])),
                        (np.array([0.0, 0.25, 0.75]), np.array([0.9, 0.5, 0.1])),
                    ],
                ),
                Group("densities all 0", [(np.array([0.2, 0.5, 0.3]), np.zeros(3))], edge=True),
            ],
            hints=[
                "Work out each class's claim first. What must you divide by so that they add to 1?",
                "Multiplying two arrays multiplies their entries in pairs. Divide the products by "
                "their sum, and decide what to return when that sum is 0.",
            ],
            mistakes=[
                Mistake(
                    "no_priors",
                    lambda priors, densities: shares(densities),
                    "This uses the densities alone, as if all classes were equally common. A rare "
                    "class needs stronger evidence.",
                ),
                Mistake(
                    "no_priors_below",
                    lambda priors, densities: priors * densities / densities.sum(),
                    "These do not add up to 1. The priors belong in the denominator too.",
                ),
                Mistake(
                    "not_normalised",
                    lambda priors, densities: priors * densities,
                    "These are the claims. A posterior is a claim's share of all the claims.",
                ),
            ],
        ),
        Exercise(
            "normal_density",
            points=2,
            worked=[
                Example(0, 0, 1, label="the peak of the standard bell", published="0.3989"),
                Example(1500, 1750, 340, label="a defaulter's balance"),
                Example(-1.1, -1.0, 0.25, label="a narrow bell"),
            ],
            hidden=[
                Group("random bells", point_on_bell),
                Group("whole numbers", whole_point_on_bell, count=6),
                Group("wide bells", partial(point_on_bell, scale=100), count=6),
            ],
            hints=[
                "Work out the exponential and the fraction in front separately, then multiply.",
                "You need `np.exp`, `np.sqrt` and `np.pi`. Bracket each whole denominator: "
                "`a / b * c` multiplies by `c`.",
            ],
            mistakes=[
                Mistake(
                    "sd_under_root",
                    lambda x, mean, sd: bell(x, mean, sd) * np.sqrt(sd),
                    "The height is right only when sd is 1. In the fraction in front, the standard "
                    "deviation stands outside the square root.",
                ),
                Mistake(
                    "sd_as_variance",
                    lambda x, mean, sd: bell(x, mean, np.sqrt(sd)),
                    "This treats `sd` as the variance. The variance is its square.",
                ),
                Mistake(
                    "no_constant",
                    lambda x, mean, sd: bell(x, mean, sd) / bell(mean, mean, sd),
                    "This bell always peaks at 1. It lacks the fraction that makes its area 1.",
                ),
                Mistake(
                    "not_divided_by_sd",
                    lambda x, mean, sd: bell(x, mean, sd) * sd,
                    "These bells all have the same height. A wider bell must be lower.",
                ),
                Mistake(
                    "multiplied_by_sd",
                    lambda x, mean, sd: bell(x, mean, sd) * sd**2,
                    "This multiplies by the standard deviation where it should divide. Check the "
                    "brackets in the fraction in front.",
                ),
                Mistake(
                    "no_half",
                    lambda x, mean, sd: bell(x, mean, sd) ** 2 / bell(mean, mean, sd),
                    "This bell falls away too fast. Look for the 2 in the exponent's denominator.",
                ),
                Mistake(
                    "exponent_unbracketed",
                    lambda x, mean, sd: bell(x, mean, 1 / sd) / sd**2,
                    "The exponent is multiplied by the variance, not divided by it. Put brackets "
                    "round its whole denominator.",
                ),
            ],
            equivalent={"x - mean -> mean - x": "The gap is squared."},
        ),
        Choice(
            "recession_boundary",
            points=1,
            explanations={
                "a": "A larger prior strengthens the defaulters' claim at every balance, so it "
                "takes less evidence, not more, to reach 0.5.",
                "b": "The point where the bells cross stays put, but the posterior depends on the "
                "priors as well.",
                "c": "Right. The defaulters' claim grows at every balance, so it draws level with "
                "the other class's claim sooner.",
                "d": "The posterior of default rises at every balance, so it still passes 0.5.",
            },
        ),
        Exercise(
            "bayes_classify",
            points=2,
            worked=[
                Example(
                    balance,
                    np.array([0.8, 0.2]),
                    np.array([1000, 1750]),
                    np.array([350, 300]),
                    label=f"a balance of {balance}",
                )
                for balance in (1500, 1650)
            ]
            + [
                Example(
                    -4.0,
                    np.array([0.5, 0.3, 0.2]),
                    np.array([-1.0, 0.0, 1.0]),
                    np.array([0.5, 1.0, 3.0]),
                    label="three classes, one of them wide",
                )
            ],
            hidden=[
                Group("two classes", clear_choice, count=20),
                Group("three or more classes", partial(clear_choice, classes=4), count=20),
                Group("unequal priors", partial(clear_choice, classes=3, despite=highest_bell)),
                Group("unequal spreads", partial(clear_choice, classes=3, despite=nearest_mean)),
            ],
            hints=[
                "You need one density for each class, all at the same `x`.",
                "Put the densities in an array and hand it to `bayes_posterior`. `np.argmax` gives "
                "the position of an array's largest entry.",
            ],
            mistakes=[
                Mistake(
                    "no_priors",
                    highest_bell,
                    "This picks the class with the highest density, however rare that class is.",
                ),
                Mistake(
                    "nearest_mean",
                    nearest_mean,
                    "This picks the nearest mean. The spreads and the priors matter too.",
                ),
                Mistake(
                    "largest_posterior",
                    lambda *case: bell_posteriors(*case).max(),
                    "This is the largest posterior. Return the number of the class that has it.",
                ),
                Mistake(
                    "counts_from_one",
                    lambda *case: bell_posteriors(*case).argmax() + 1,
                    "Each answer is one too high. Classes are numbered from 0.",
                ),
            ],
            equivalent=SWAPPED_BELL_ARGUMENTS,
        ),
        Exercise(
            "bayes_error_rate",
            points=2,
            worked=[
                Example(
                    np.array([900, 1500, 2000]),
                    np.array([0.8, 0.2]),
                    np.array([1000, 1750]),
                    np.array([350, 300]),
                    label="three balances",
                ),
                Example(
                    np.array([0.0, 2.5]),
                    np.array([0.5, 0.3, 0.2]),
                    np.array([-1.0, 0.0, 1.0]),
                    np.array([1.5, 1.0, 3.0]),
                    label="three classes",
                ),
            ],
            hidden=[
                Group("two classes", sample_and_bells, count=6),
                Group("three or more classes", partial(sample_and_bells, classes=4), count=6),
                Group("a single value", partial(sample_and_bells, classes=3, most=1), count=3),
            ],
            hints=[
                "Start with one value of x. If you back the likeliest class, how often do you "
                "lose? You need no true labels to answer that.",
                "For each value, find the posteriors as you did in `bayes_classify`, and keep 1 "
                "minus the largest. Then average what you kept.",
            ],
            mistakes=[
                Mistake(
                    "smallest_posterior",
                    lambda *case: bell_posteriors(*case).min(axis=1).mean(),
                    "The smallest posterior is the chance of an error only with two classes. With "
                    "more, every class that was not picked counts.",
                ),
                Mistake(
                    "summed",
                    lambda *case: np.sum(1 - bell_posteriors(*case).max(axis=1)),
                    "This is the expected number of errors in the sample. A rate is an average.",
                ),
                Mistake(
                    "no_priors",
                    lambda sample, priors, means, sds: np.mean(
                        1 - bell_posteriors(sample, 1, means, sds).max(axis=1)
                    ),
                    "This is the error rate if all classes were equally common. Use the priors.",
                ),
                Mistake(
                    "not_normalised",
                    lambda sample, priors, means, sds: np.mean(
                        1 - np.max(priors * bell(sample[:, None], means, sds), axis=1)
                    ),
                    "This uses the largest claim, prior times density, which is not yet a "
                    "probability. Turn the claims into posteriors first.",
                ),
            ],
            equivalent=SWAPPED_BELL_ARGUMENTS,
        ),
        Choice(
            "flexible_friend",
            points=1,
            explanations={
                "a": "Right. No rule beats the Bayes error rate on new cases. Getting below it on "
                "the training data means fitting noise, which usually does harm.",
                "b": "The 2% was measured on customers that the classifier had already seen. New "
                "ones bring new noise.",
                "c": "On new cases the Bayes error rate is a floor, not a ceiling.",
                "d": "More data helps a classifier to approach the Bayes error rate, but the "
                "classes still overlap just as much.",
            },
        ),
        Exercise(
            "multivariate_density",
            points=3,
            worked=[
                Example(
                    np.array([[0, 0], [1, 1], [1, -1]]),
                    np.zeros(2),
                    np.array([[2, 1.6], [1.6, 2]]),
                    label="a tilted hill",
                ),
                Example(
                    np.array([[1.0, 2.0, 2.0]]),
                    np.array([1.0, 1.0, 3.0]),
                    np.diag([1.0, 4.0, 0.5]),
                    label="one row of three predictors",
                ),
                Example(
                    np.array([[0.0], [3.0]]),
                    np.array([1.0]),
                    np.array([[4.0]]),
                    label="one predictor",
                    edge=True,
                ),
            ],
            hidden=[
                Group("two predictors", points_on_hill, count=5),
                Group("three predictors", partial(points_on_hill, p=3), count=4),
                Group("one row of four predictors", partial(points_on_hill, p=4, rows=1), count=3),
                Group("integer arrays", whole_points_on_hill, count=3),
                Group("one predictor", partial(points_on_hill, p=1), count=3, edge=True),
            ],
            hints=[
                "The inverse and the fraction in front are the same for every row, so work them "
                "out once. Then loop over the rows.",
                "For one row, let `gap` be the row minus the mean. Its squared distance is a "
                "product of three things, joined by `@`: the gap, the inverse, and the gap again.",
            ],
            mistakes=[
                Mistake(
                    "no_inverse",
                    partial(hill, invert=np.asarray),
                    "The distance uses the covariance matrix itself. It needs the inverse: the "
                    "more spread there is, the less a gap should count.",
                ),
                Mistake(
                    "no_half",
                    partial(hill, half=1),
                    "This hill falls away too fast. The exponent has a factor of one half.",
                ),
                Mistake(
                    "no_constant",
                    partial(hill, volume=1),
                    "This hill always peaks at 1. It lacks the fraction in front.",
                ),
                Mistake(
                    "no_determinant",
                    lambda X, mean, S: hill(X, mean, S) * np.sqrt(np.linalg.det(S)),
                    "These hills are as high when broad as when narrow. The fraction in front "
                    "needs the determinant.",
                ),
                Mistake(
                    "determinant_outside_root",
                    lambda X, mean, S: hill(X, mean, S) / np.sqrt(np.linalg.det(S)),
                    "The determinant plays the part of a variance, so it goes under the root.",
                ),
                Mistake(
                    "no_power",
                    lambda X, mean, S: hill(X, mean, S) * (2 * np.pi) ** ((len(mean) - 1) / 2),
                    "This is right for one predictor only. There is a factor of 2π for each.",
                ),
                Mistake(
                    "diagonal_only",
                    lambda X, mean, S: hill(X, mean, np.diag(np.diag(S))),
                    "This uses the variances alone, so the hill cannot tilt. The entries off the "
                    "diagonal matter too.",
                ),
                Mistake(
                    "assumes_two_predictors",
                    lambda X, mean, S: hill(X, mean, S) * (2 * np.pi) ** (len(mean) / 2 - 1),
                    "The constant in front is right for two predictors only. Its power of 2 pi "
                    "depends on p.",
                ),
            ],
            equivalent={"X - mean -> mean - X": "The gaps are multiplied in pairs."},
        ),
        Exercise(
            "pooled_covariance",
            points=3,
            worked=[
                Example(SMALL_X, SMALL_Y, label="seven labelled points"),
                Example(THREE_X, THREE_Y, label="three classes"),
                Example(LINE_X, LINE_Y, label="the lesson's one predictor", edge=True),
            ],
            hidden=[
                Group("two classes", labelled_rows, count=4),
                Group("three or more classes", partial(labelled_rows, labels=NUMBERS), count=3),
                Group(
                    "text labels and three predictors",
                    partial(labelled_rows, labels=WORDS[:3], p=3),
                    count=3,
                ),
                Group("integer predictors", partial(labelled_rows, whole=True), count=3),
                Group("one predictor", partial(labelled_rows, p=1), count=3, edge=True),
            ],
            hints=[
                "`np.unique(y)` lists the classes, and `X[y == label]` picks out one class's rows.",
                "Subtract a class's column means, `rows.mean(axis=0)`, from its rows to get their "
                "gaps. Keep them as floats, even when `X` holds integers.",
                "For a table of gaps `G`, `G.T @ G` holds all the sums of products at once. Add "
                "these up over the classes, and divide once at the end.",
            ],
            mistakes=[
                Mistake(
                    "total_covariance",
                    lambda X, y: spread(X),
                    "This measures gaps from the overall mean, so it includes the distance "
                    "between the classes. Measure each row from its own class's mean.",
                ),
                Mistake(
                    "divided_by_n",
                    lambda X, y: scatter(X, y) / len(y),
                    "This divides by n. Take one off for each mean that was estimated.",
                ),
                Mistake(
                    "divided_by_n_minus_1",
                    lambda X, y: scatter(X, y) / (len(y) - 1),
                    "This divides by n - 1, which allows for one mean. How many were estimated?",
                ),
                Mistake(
                    "assumes_two_classes",
                    lambda X, y: scatter(X, y) / (len(y) - 2),
                    "This divides by n - 2, which is right for two classes only.",
                ),
                Mistake(
                    "unweighted_average",
                    averaged,
                    "This is a plain average of the classes' covariances. A class with more rows "
                    "should count for more.",
                ),
                Mistake(
                    "not_divided",
                    scatter,
                    "These are the sums of products. They still need dividing.",
                ),
                Mistake(
                    "bare_number",
                    lambda X, y: np.squeeze(pooled(X, y)),
                    "With one predictor you return a bare number, as `np.cov` does. It should be "
                    "a 1 by 1 matrix: see `np.atleast_2d`.",
                ),
            ],
            equivalent={
                "X[y == label] - X[y == label].mean(axis=0) -> "
                "X[y == label].mean(axis=0) - X[y == label]": "The gaps are multiplied in pairs."
            },
        ),
        Exercise(
            "lda_posterior",
            points=4,
            worked=POSTERIOR_EXAMPLES,
            hidden=POSTERIOR_GROUPS,
            hints=[
                "Each class needs a prior and a mean, and they all share one covariance matrix. "
                "`np.unique` gives the labels in sorted order.",
                "Call `multivariate_density` once per class, on all of `X_new`. `np.column_stack` "
                "puts the results side by side.",
                "Each row of that table is a job for `bayes_posterior`. Or do all rows at once: "
                "`table.sum(axis=1, keepdims=True)` is a column of row totals to divide by.",
            ],
            mistakes=[
                *posterior_mistakes(lda),
                Mistake(
                    "total_covariance",
                    partial(posteriors, shape=lambda rows, X, y: spread(X)),
                    "This uses the covariance of all the rows together, which includes the "
                    "distance between the classes. LDA uses the pooled covariance.",
                ),
                Mistake(
                    "divided_by_n",
                    partial(posteriors, shape=lambda rows, X, y: scatter(X, y) / len(y)),
                    "Close, but the covariance here has the divisor n. It should be n - K.",
                ),
                Mistake(
                    "unweighted_average",
                    partial(posteriors, shape=lambda rows, X, y: averaged(X, y)),
                    "The shared shape here is a plain average of the classes' covariances. In the "
                    "pooled covariance, a larger class counts for more.",
                ),
                Mistake(
                    "own_covariances",
                    qda,
                    "This gives each class its own covariance matrix. In LDA they share one.",
                ),
            ],
            equivalent=swapped_hill_arguments("mean"),
        ),
        Exercise(
            "default_matrix",
            points=4,
            seconds=10,
            worked=[
                Example(
                    customer_table([300, 900, 1400, 700, 1100], [1000, 1900, 1500]),
                    0.3,
                    label="eight customers",
                ),
                Example(
                    CREDIT.round(2),
                    0.5,
                    label="all the customers at 0.5",
                    published=[["9644", "252"], ["23", "81"]],
                ),
                Example(
                    CREDIT.round(2),
                    0.2,
                    label="all the customers at 0.2",
                    published=[["9432", "138"], ["235", "195"]],
                ),
                Example(
                    customer_table([0, 150, 300, 200], [1800, 2000, 2100]),
                    1.0,
                    label="a threshold of 1, which no posterior is above",
                    edge=True,
                ),
            ],
            hidden=[
                Group("resampled customers", some_customers, count=4),
                Group(
                    "more defaulters than others",
                    partial(some_customers, defaulters=20, others=10),
                    count=3,
                ),
                Group(
                    "nobody predicted to default",
                    [(customer_table([500, 900, 1500, 1200, 700], [800, 1400, 1000]), 0.9)],
                    edge=True,
                ),
                Group(
                    "posteriors equal to the threshold",
                    [(customer_table([100, 0, 250, 300, 200], [2000, 1900, 2150]), 1.0)],
                    edge=True,
                ),
            ],
            hints=[
                '`customers["student"] == "Yes"` is a column of True and False, which count as 1 '
                "and 0. Build a NumPy array of numbers with that and the balance as its columns.",
                'Pass the same array as `X_train` and as `X_new`. "No" sorts before "Yes", so '
                "which column of the posteriors is the probability of default?",
                "With one True/False array for the prediction and one for the truth, each cell is "
                "the sum of two conditions joined by `&`. `~` means not.",
            ],
            mistakes=[
                Mistake(
                    "balance_only",
                    partial(credit_counts, columns=["balance"]),
                    "These counts come from the balance alone. Student status is a predictor too.",
                ),
                Mistake(
                    "with_income",
                    partial(credit_counts, columns=["balance", "student", "income"]),
                    "These counts come from a model that also uses income. Leave that column out.",
                ),
                Mistake(
                    "threshold_ignored",
                    lambda customers, threshold: credit_counts(customers, 0.5),
                    "This always predicts the likelier class, whatever `threshold` is.",
                ),
                Mistake(
                    "wrong_column",
                    partial(credit_counts, model=lambda *data: lda(*data)[:, ::-1]),
                    'This compares the posterior of "No" with the threshold. The columns are in '
                    "sorted order.",
                ),
                Mistake(
                    "yes_first",
                    lambda customers, threshold: np.flip(credit_counts(customers, threshold)),
                    'The counts are right, but "No" should come first in the rows and the columns.',
                ),
                Mistake(
                    "empty_row_dropped",
                    without_empty_rows,
                    "When nobody is predicted to default, that row is missing, as it is from "
                    "`pd.crosstab`. Keep it, as a row of zeros.",
                ),
            ],
            equivalent={
                "customers['student'] == 'Yes' -> customers['student'] != 'Yes'": (
                    "LDA's posteriors do not depend on which of the two answers is coded as 1."
                )
            },
        ),
        Written(
            "why_lower_threshold",
            points=2,
            rubric=[
                "1: uses the matrices to state the trade (more defaulters caught, more false "
                "alarms), and says that a missed default can cost more than a false alarm",
                "1: says that the Bayes classifier minimises the number of errors, which treats "
                "both kinds as equally bad",
            ],
        ),
        Exercise(
            "qda_posterior",
            points=4,
            worked=POSTERIOR_EXAMPLES,
            hidden=POSTERIOR_GROUPS,
            hints=[
                "Start from your `lda_posterior`. Only the covariance changes, and it moves inside "
                "the loop over the classes.",
                "`np.cov` divides by n - 1, but takes each row for a variable unless you pass "
                "`rowvar=False`. With one predictor it returns a bare number: see `np.atleast_2d`.",
            ],
            mistakes=[
                *posterior_mistakes(qda),
                Mistake(
                    "no_determinant",
                    partial(qda, density=partial(hill, volume=1)),
                    "The densities lack their determinants. Those cancel in LDA, but here each "
                    "class has its own, and a broader hill must be lower.",
                ),
                Mistake(
                    "divided_by_n",
                    partial(posteriors, shape=lambda rows, X, y: spread(rows, ddof=0)),
                    "Close, but these covariances have the divisor n_k. It should be n_k - 1.",
                ),
                Mistake(
                    "pooled",
                    lda,
                    "These are LDA's posteriors. In QDA each class has its own covariance matrix.",
                ),
                Mistake(
                    "diagonal_only",
                    naive,
                    "This uses each class's variances, but not the covariances between predictors.",
                ),
                Mistake(
                    "variance_not_a_matrix",
                    partial(posteriors, shape=lambda rows, X, y: np.cov(rows.T)),
                    "With one predictor, the covariance is no longer a matrix that NumPy can "
                    "invert. `np.cov` then gives a bare number: see `np.atleast_2d`.",
                ),
            ],
            equivalent=swapped_hill_arguments("rows.mean(axis=0)"),
        ),
        Choice(
            "few_rows",
            points=1,
            explanations={
                "a": "It can, but it must find that boundary from the data. 25 rows are far too "
                "few to pin down the 210 numbers in a class's covariance matrix.",
                "b": "It probably will, but by fitting noise. Training errors are a poor guide to "
                "new cases.",
                "c": "The true shapes are similar, but two estimates from 25 rows each will differ "
                "a great deal by chance, and QDA believes those differences.",
                "d": "Right. LDA's assumption costs little here, and it estimates 210 covariance "
                "numbers from 50 rows, where QDA estimates 420.",
            },
        ),
        Exercise(
            "naive_bayes_posterior",
            points=3,
            worked=POSTERIOR_EXAMPLES,
            hidden=POSTERIOR_GROUPS,
            hints=[
                "Each class needs a mean and a variance for each column. NumPy's `var` and `std` "
                "divide by n unless you pass `ddof=1`.",
                "Either multiply one `normal_density` per column, or notice that this is QDA with "
                "zeros off the diagonal of each covariance matrix. `np.diag` builds such a matrix.",
            ],
            mistakes=[
                *posterior_mistakes(naive),
                Mistake(
                    "divided_by_n",
                    partial(posteriors, shape=lambda rows, X, y: np.diag(rows.var(axis=0))),
                    "Close, but these variances have the divisor n_k, which is NumPy's default. It "
                    "should be n_k - 1.",
                ),
                Mistake(
                    "sd_as_variance",
                    partial(posteriors, shape=lambda rows, X, y: np.diag(rows.std(axis=0, ddof=1))),
                    "A standard deviation is being used where a variance belongs.",
                ),
                Mistake(
                    "variance_as_sd",
                    partial(naive, density=lambda X, mean, S: hill(X, mean, S**2)),
                    "A variance is being used where a standard deviation belongs.",
                ),
                Mistake(
                    "densities_added",
                    partial(
                        naive,
                        density=lambda X, mean, S: bell(X, mean, np.sqrt(np.diag(S))).sum(axis=1),
                    ),
                    "This adds or averages the predictors' densities. Independent pieces of "
                    "evidence multiply.",
                ),
                Mistake(
                    "full_covariance",
                    qda,
                    "These are QDA's posteriors. Naive Bayes ignores how predictors move together.",
                ),
            ],
            equivalent=swapped_hill_arguments("rows.mean(axis=0)"),
        ),
        Exercise(
            "car_accuracies",
            points=3,
            allow=["sklearn"],
            seconds=5,
            worked=[
                Example(TRAIN, TEST, ["displacement", "year"], label="displacement and year"),
            ],
            hidden=[Group("resampled cars and other predictors", some_cars, count=3)],
            hints=[
                "`train[predictors]` is the table of predictors, and `train['economy']` the class.",
                "For each of the three classifiers, follow the logistic regression above: make it, "
                "fit it to `train`, and store its score on `test` under the right key.",
            ],
            mistakes=[
                Mistake(
                    "training_accuracy",
                    lambda train, test, predictors: accuracies(train, train, predictors),
                    "These are accuracies on the training cars. Score the cars that the "
                    "classifiers have not seen.",
                ),
                Mistake(
                    "predictors_ignored",
                    lambda train, test, _: accuracies(train, test, ["displacement", "year"]),
                    "This always uses displacement and year, whatever `predictors` names.",
                ),
                Mistake(
                    "lesson_tables",
                    lambda train, test, predictors: accuracies(TRAIN, TEST, predictors),
                    "These are the accuracies for the lesson's own tables. Use the arguments "
                    "`train` and `test`, which may hold other cars.",
                ),
                Mistake(
                    "fitted_to_test",
                    lambda train, test, predictors: accuracies(test, test, predictors),
                    "These classifiers were fitted to the very cars that they are scored on. Fit "
                    "them to `train`.",
                ),
            ],
        ),
        Written(
            "naive_assumption",
            points=2,
            rubric=[
                "1: says that the predictors are correlated within a class, so independence fails, "
                "and that counting the same evidence repeatedly makes the posteriors too extreme",
                "1: says that accuracy depends only on which class has the largest posterior",
            ],
        ),
        Choice(
            "lost_records",
            points=1,
            explanations={
                "a": "Both models give a probability of default, and so both can rank customers.",
                "b": "Right. LDA holds a density for each class, and both would be tiny for this "
                "customer. Logistic regression keeps no description of the predictors.",
                "c": "A threshold is applied to the probabilities afterwards, whichever model gave "
                "them.",
                "d": "That is a point on the decision boundary, which both models define.",
            },
        ),
    ],
)
