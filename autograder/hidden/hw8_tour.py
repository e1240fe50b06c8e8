"""Points, cases, hints and known mistakes for hw8_tour.

A right answer must pass with any random state and any version of scikit-learn. So the new points
of a case are ones that the right model is sure of, or else are judged against their true classes,
and each judge leaves room to spare. Fits are few and small, since they are most of grading's cost.
"""

from functools import cache, partial

import numpy as np
import pandas as pd
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, scale
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from classlab.authoring import Case, Choice, Example, Exercise, Group, Homework, Mistake, Written

POINTS = pd.read_csv("data/circle.csv")
TRAINING = (POINTS["split"] == "train").to_numpy()
COORDINATES, CLASSES = POINTS[["x1", "x2"]].to_numpy(), POINTS["classes"].to_numpy()
CIRCLE = COORDINATES[TRAINING], CLASSES[TRAINING], COORDINATES[~TRAINING]
CIRCLE_TRUTH = CLASSES[~TRAINING]

CARS = pd.read_csv("data/auto.csv").drop(columns="name")
CARS["economy"] = np.where(CARS["mpg"] > CARS["mpg"].median(), "high", "low")
TRAIN, TEST = CARS[CARS["split"] == "train"], CARS[CARS["split"] == "test"]

NUMBERS = (10, -3, 2)
WORDS = ("outer", "out", "in")
GAUSSIAN = {
    "lda": LinearDiscriminantAnalysis,
    "qda": QuadraticDiscriminantAnalysis,
    "naive_bayes": GaussianNB,
}


# Judges. Their source goes into the handout.


def mostly_agrees(answer, expected, *arguments):
    if np.ndim(answer) != 1:
        return f"It should return an array with one dimension, and this has {np.ndim(answer)}."
    if len(answer) != len(expected):
        return "It should return one label for each row of X_new."
    agreement = np.mean([given == right for given, right in zip(answer, expected, strict=True)])
    if agreement < 0.9:
        return f"Only {agreement:.0%} of these match the model described. At least 90% should."
    return None


def votes_like_a_forest(answer, expected, X_train, y_train, X_new, n_trees):
    if np.shape(answer) != np.shape(expected):
        return "It should return a row for each row of X_new, and a column for each class."
    shares = np.array(answer, dtype=float)
    if not np.allclose(shares.sum(axis=1), 1):
        return "The shares in each row should add up to 1."
    if np.mean(shares.argmax(axis=1) == np.argmax(expected, axis=1)) < 0.65:
        return "The largest share goes to the wrong class far more often than a forest's would."
    if not np.allclose(shares * n_trees, np.round(shares * n_trees), atol=1e-4):
        return f"With {n_trees} trees, every share should be a multiple of 1/{n_trees}."
    if np.all(shares.max(axis=1) == 1):
        return "A forest's trees should disagree about some of these points."
    return None


def as_able_as_its_size(answer, expected, X_train, y_train, X_new, hidden_units):
    if np.ndim(answer) != 1:
        return f"It should return an array with one dimension, and this has {np.ndim(answer)}."
    if len(answer) != len(expected):
        return "It should return one label for each row of X_new."
    accuracy = np.mean([given == right for given, right in zip(answer, expected, strict=True)])
    least, most = {1: (0.4, 0.85), 2: (0.5, 0.92)}.get(hidden_units, (0.76, 1))
    if accuracy < least:
        return f"Its accuracy is {accuracy:.2f}. This network should reach at least {least}."
    if accuracy > most:
        return "It is more accurate than so small a network can be on these points."
    return None


def same_choice(answer, expected, *arguments):
    if not isinstance(answer, dict) or set(answer) != {"gamma", "accuracy"}:
        return 'It should return a dict with the keys "gamma" and "accuracy".'
    if not np.isclose(answer["gamma"], expected["gamma"]):
        return f"Cross-validation on the training cars should choose gamma {expected['gamma']}."
    if not abs(answer["accuracy"] - expected["accuracy"]) <= 0.06:
        return f"The gamma is right, but its test accuracy is about {expected['accuracy']:.2f}."
    return None


# Models, with a switch for each part that students get wrong.


def predict(model, X_train, y_train, X_new):
    return model.fit(X_train, y_train).predict(X_new)


def using(make_model):
    """A wrong answer that fits `make_model(*settings)`."""
    return lambda X, y, X_new, *settings: predict(make_model(*settings), X, y, X_new)


def tree(depth):
    return DecisionTreeClassifier(max_depth=depth, random_state=0)


def forest_votes(X_train, y_train, X_new, n_trees):
    forest = RandomForestClassifier(n_trees, random_state=0)
    return forest.fit(X_train, y_train).predict_proba(X_new)


def svm(kernel, gamma, cost, *, coef0=1, scaler=StandardScaler):
    return make_pipeline(scaler(), SVC(kernel=kernel, gamma=gamma, C=cost, coef0=coef0))


def unscaled():
    return StandardScaler(with_mean=False, with_std=False)


def network(layers):
    return MLPClassifier(layers, "tanh", solver="lbfgs", alpha=0.1, max_iter=1000, random_state=0)


def usual_labels(predictions):
    return np.array([max(column, key=column.count) for column in predictions.T.tolist()])


def bias(predictions, truth):
    return np.mean(usual_labels(predictions) != truth)


def variance(predictions):
    return np.mean(predictions != usual_labels(predictions))


def new_rows_unscaled(X, y, X_new, *settings):
    return predict(svm(*settings, scaler=unscaled), scale(X), y, X_new)


def fold_hits(X, y, folds, k, fit_on=np.logical_not):
    """For each fold, which of its rows are classified correctly."""
    return [
        predict(KNeighborsClassifier(k), X[fit_on(out)], y[fit_on(out)], X[out]) == y[out]
        for out in (folds == fold for fold in np.unique(folds))
    ]


def fold_scores(*arguments, **switches):
    return [hits.mean() for hits in fold_hits(*arguments, **switches)]


def folds_without_gaps(X, y, folds, k):
    if folds.max() >= len(set(folds)):
        raise ValueError("an empty fold")
    return np.mean(fold_scores(X, y, folds, k))


def trained_on_one_fold(X, y, folds, k):
    return np.mean(
        [
            KNeighborsClassifier(k).fit(X[fold], y[fold]).score(X[~fold], y[~fold])
            for fold in np.unique(folds)[:, None] == folds
        ]
    )


def tuned(train, test, predictors, gammas, *, choose_on="folds", report_on="test"):
    @cache
    def score(gamma, on):
        model = svm("rbf", gamma, 1)
        X, y = train[predictors].to_numpy(), train["economy"].to_numpy(str)
        if on == "folds":
            return cross_val_score(model, X, y, cv=3).mean()
        cars = {"train": train, "test": test}[on]
        return model.fit(X, y).score(cars[predictors].to_numpy(), cars["economy"].to_numpy(str))

    best = max(gammas, key=lambda gamma: score(gamma, choose_on))
    return {"gamma": best, "accuracy": score(best, report_on)}


# Fresh data. Each shape returns points and their class numbers.


def circle(rng, size):
    X = rng.uniform(-1, 1, (size, 2))
    return X, (np.sum(X**2, axis=1) > 2 / np.pi).astype(int)


def mirrored_circle(rng, size):
    """Equal classes, and each point's opposite too, so that no straight line scores above 0.75."""
    X, classes = circle(rng, 10 * size)
    rows = np.concatenate([np.flatnonzero(classes == side)[: size // 4] for side in (0, 1)])
    rows = rng.permutation(rows)
    return np.vstack([X[rows], -X[rows]]), np.tile(classes[rows], 2)


def stripes(rng, size):
    X = rng.uniform(-1, 1, (size, 2))
    return X, np.digitize(X[:, 0] + X[:, 1] / 3, [-0.35, 0.35])


def noisy_circle(rng, size):
    X, classes = circle(rng, size)
    return X, classes ^ (rng.random(size) < 0.25)


def tilted_clouds(rng, size, count=2, p=2):
    """Overlapping clouds, each long in a direction of its own."""
    classes = rng.permutation(np.arange(size) % count)
    directions = np.array([[1, 1, 0.5], [1, -0.6, -1], [0.2, 1, -1]])[classes, :p]
    centres = np.array([[0, 0, 0], [1.5, 1, 0], [-1, 1.5, 1]])[classes, :p]
    along = rng.normal(0, 1.5, (size, 1))
    return centres + along * directions + rng.normal(0, 0.5, (size, p)), classes


three_clouds = partial(tilted_clouds, count=3, p=3)


def in_small_units(rng, size):
    """Unequal classes whose weights must be large, which a penalty would forbid."""
    classes = (np.arange(size) % 3 == 0).astype(int)
    return rng.normal(1.8 * classes[:, None], 1, (size, 2)) / 20, classes


def in_unequal_units(rng, size):
    X, classes = circle(rng, size)
    return X * [40, 0.5] + [100, -3], classes


def sample(rng, shape, labels, size):
    X, classes = shape(rng, size)
    return X.round(5), np.array(labels)[classes]


# Random cases.


def fresh(name, draw):
    """Two cases, so that no constant passes. Each also costs a practice case."""
    return Group(name, draw, count=2)


def chosen(name, *draws):
    """Cases that are the same on every seed, and so always expose the mistakes they are for."""
    rng = np.random.default_rng(5)
    return Group(name, [draw(rng) for draw in draws])


def where(is_sure, shape, labels, *settings):
    """Draws cases whose 40 new points are all ones that the right model is sure of."""

    def draw(rng):
        while True:
            X, y = sample(rng, shape, labels, 60)
            points, _ = sample(rng, shape, labels, 400)
            X_new = points[is_sure(X, y, points, *settings)][:40]
            if len(X_new) == 40:
                return X, y, X_new, *settings

    return draw


def sure_logistic(X, y, points):
    chances = LogisticRegression(C=np.inf).fit(X, y).predict_proba(points).max(axis=1)
    # Where the classes separate there is no best fit, and solvers stop at different ones.
    overlapping = all(
        LogisticRegression(C=np.inf).fit(X, y == label).score(X, y == label) < 0.95
        for label in np.unique(y)
    )
    return overlapping & (chances > 0.7) & (chances < 0.95)


def sure_gaussian(X, y, points, kind):
    """The method is sure, and half of the points are ones where its nearest rival disagrees."""
    model = GAUSSIAN[kind]().fit(X, y)
    rival = GAUSSIAN["naive_bayes" if kind == "qda" else "qda"]()
    sure = model.predict_proba(points).max(axis=1) > 0.65
    differs = model.predict(points) != predict(rival, X, y, points)
    return sure & (differs | (np.cumsum(sure & ~differs) <= 20))


def sure_neighbours(X, y, points, k):
    model = KNeighborsClassifier(k).fit(X, y)
    distances, _ = model.kneighbors(points, k + 1)
    no_tied_vote = model.predict_proba(points).max(axis=1) > 0.5
    return no_tied_vote & (distances[:, k] - distances[:, k - 1] > 1e-6)


def has_one_best_question(X, y):
    """Whether one cut leaves less Gini impurity than every other."""
    left = np.vstack([column <= np.unique(column)[:-1, None] for column in X.T])
    counts = np.array([left, ~left]) @ one_hot(y)
    purities = np.sort(np.sum(np.sum(counts**2, axis=2) / counts.sum(axis=2), axis=0))
    return purities[-1] - purities[-2] > 1e-6


def sure_tree(X, y, points, depth):
    """No tie, between questions or within a leaf, is left to the random state or label order."""
    model = tree(depth).fit(X, y)
    nodes = model.decision_path(X).toarray().T[model.tree_.children_left >= 0] > 0
    no_tied_question = all(has_one_best_question(X[rows], y[rows]) for rows in nodes)
    return no_tied_question & (model.predict_proba(points).max(axis=1) > 0.5)


def sure_svm(X, y, points, *settings):
    """Clear of the boundary, and mostly on one side, so that X_new's own mean would mislead."""
    margins = svm(*settings).fit(X, y).decision_function(points)
    return (np.abs(margins) > 0.1) & (points[:, 0] > np.quantile(X[:, 0], 0.4))


def one_hot(labels):
    return (labels[:, None] == np.unique(labels)).astype(float)


def against_truth(shape, labels, setting, encode=np.asarray):
    """Draws cases that are judged against the true classes of their new points."""

    def draw(rng):
        X_new, truth = sample(rng, shape, labels, 160)
        return Case(*sample(rng, shape, labels, 160), X_new, setting, expect=encode(truth))

    return draw


def repeated_fits(rng, labels=(1, 2), fits=5):
    """Draw columns until each has a single commonest label."""
    columns, points = [], rng.integers(2, 9)
    while len(columns) < points:
        column = rng.choice(labels, fits)
        counts = np.unique(column, return_counts=True)[1]
        if np.sum(counts == counts.max()) == 1:
            columns.append(column)
    return np.column_stack(columns), rng.choice(labels, points)


def folded_rows(rng, labels, sizes, numbers, k):
    """Two classes and an odd k leave no tied votes. Draw again if distances nearly tie."""
    while True:
        X, y = sample(rng, noisy_circle, labels, sum(sizes))
        distances = np.sort(np.linalg.norm(X[:, None] - X, axis=2))
        if np.diff(distances).min() > 1e-6:
            return X, y, rng.permutation(np.repeat(numbers, sizes)), k


def some_cars(rng, predictors, bad_gammas=(1e5,), contrary=False):
    """One gamma is sensible. With unequal classes, the others can only guess the commoner."""
    cars = CARS.iloc[rng.permutation(len(CARS))].drop_duplicates(predictors)
    high, low = (cars[cars["economy"] == economy] for economy in ("high", "low"))
    train = pd.concat([high[:52], low[:32]]).sample(frac=1, random_state=rng)
    test = pd.concat([high[52:77], low[32:57]])
    if contrary:
        test = test.assign(economy=test["economy"].map({"high": "low", "low": "high"}))
    gammas = rng.permutation([round(rng.uniform(0.2, 0.6), 4), *bad_gammas])
    return train, test, predictors, gammas.tolist()


def predicts_training_rows(make_model):
    return Mistake(
        "predicts_training_rows",
        lambda X, y, X_new, *settings: predict(make_model(*settings), X, y, X),
        "These are predictions for the training rows. Fit to `X_train`, but predict `X_new`.",
    )


TABLE_FOR_LABELS = Mistake(
    "table_for_labels",
    lambda X, y, X_new, *settings: GaussianNB().fit(X, y).predict_proba(X_new),
    "`predict` gives a flat array of labels. `predict_proba` gives a table, as does reshaping.",
)
NO_PREDICTIONS = Mistake(
    "no_predictions",
    lambda *arguments: None,
    "Return the whole array that `predict` gives: not the model, a score, or nothing at all.",
)
ANY_STATE = {"random_state=0 -> random_state=1": "It is the same method, and any state must pass."}

homework = Homework(
    seed=862047,
    exercises=[
        Exercise(
            "logistic_predict",
            points=2,
            allow=["sklearn"],
            judge=mostly_agrees,
            worked=[
                Example(*CIRCLE, label="the circle"),
                Example(
                    np.array([[0.01], [0.02], [0.03], [0.05], [0.06], [0.04], [0.07]]),
                    np.array(["no", "no", "no", "no", "yes", "yes", "yes"]),
                    np.array([[0.0], [0.03], [0.06], [0.09]]),
                    label="a predictor in small units",
                ),
            ],
            hidden=[
                fresh(
                    "three classes and three predictors",
                    where(sure_logistic, three_clouds, NUMBERS),
                ),
                chosen(
                    "two classes, in ordinary and in small units",
                    where(sure_logistic, tilted_clouds, (0, 1)),
                    where(sure_logistic, in_small_units, WORDS),
                ),
            ],
            hints=[
                "Follow the three steps of the lazy classifier: make, fit, predict.",
                "Fit to the function's own `X_train` and `y_train`, and return what `predict` "
                "gives for `X_new`. The text above says how to turn the penalty off.",
            ],
            mistakes=[
                NO_PREDICTIONS,
                predicts_training_rows(partial(LogisticRegression, C=np.inf)),
                Mistake(
                    "penalised",
                    using(LogisticRegression),
                    "These predictions come from a penalised fit, which is scikit-learn's default. "
                    "The penalty matters most when the predictors are small numbers.",
                ),
                TABLE_FOR_LABELS,
            ],
        ),
        Exercise(
            "gaussian_predict",
            points=3,
            allow=["sklearn"],
            judge=mostly_agrees,
            worked=[Example(*CIRCLE, kind, label=f'the circle with "{kind}"') for kind in GAUSSIAN],
            hidden=[
                fresh("LDA on three classes", where(sure_gaussian, three_clouds, NUMBERS, "lda")),
                fresh("QDA on tilted classes", where(sure_gaussian, tilted_clouds, WORDS, "qda")),
                chosen(
                    "naive Bayes on tilted classes",
                    where(sure_gaussian, three_clouds, WORDS, "naive_bayes"),
                    where(sure_gaussian, tilted_clouds, (0, 1), "naive_bayes"),
                ),
            ],
            hints=[
                "Only the first of the three steps depends on `kind`.",
                "Choose the model with `if` and `elif`, or from a dict. Remember the brackets that "
                "turn a class into a model. Then fit and predict as before.",
            ],
            mistakes=[
                NO_PREDICTIONS,
                predicts_training_rows(lambda kind: GAUSSIAN[kind]()),
                Mistake(
                    "always_lda",
                    using(lambda kind: LinearDiscriminantAnalysis()),
                    "This behaves like LDA whatever `kind` is.",
                ),
                Mistake(
                    "qda_for_naive_bayes",
                    using(lambda kind: GAUSSIAN["lda" if kind == "lda" else "qda"]()),
                    'For "naive_bayes" this behaves like QDA. Check how that name is spelled in '
                    "your code, and which model it leads to.",
                ),
                Mistake(
                    "naive_bayes_for_qda",
                    using(lambda kind: GAUSSIAN["lda" if kind == "lda" else "naive_bayes"]()),
                    'For "qda" this behaves like naive Bayes. Check which model it leads to.',
                ),
            ],
        ),
        Choice(
            "rescue_logistic",
            points=1,
            explanations={
                "a": "More data would pin the line down more precisely, but it would still be a "
                "line.",
                "b": "A weighted sum of x1, x2 and x1 + x2 is still a weighted sum of x1 and x2, "
                "so the boundary stays straight.",
                "c": "A different threshold slides the line across the square, but cannot bend it.",
                "d": "Right. That is the squared distance from the centre, and one cut-off in it "
                "is a circle. A linear model can be as curved as the predictors that you give it.",
            },
        ),
        Exercise(
            "neighbours_predict",
            points=2,
            allow=["sklearn"],
            judge=mostly_agrees,
            worked=[
                Example(*CIRCLE, 1, label="the circle with k = 1"),
                Example(
                    np.array([[0, 0], [10, 1], [21, 0], [33, 1], [46, 0], [60, 1], [75, 0]]),
                    np.array(["a", "b", "b", "a", "a", "a", "b"]),
                    np.array([[1, 1], [20, 1], [40, 0], [74, 1]]),
                    3,
                    label="seven points with k = 3",
                ),
            ],
            hidden=[
                fresh("noisy circles", where(sure_neighbours, noisy_circle, (0, 1), 9)),
                chosen(
                    "three classes, text labels and unequal units",
                    where(sure_neighbours, three_clouds, NUMBERS, 15),
                    where(sure_neighbours, in_unequal_units, WORDS, 1),
                ),
            ],
            hints=[
                "The steps are the same as before. This time the model has a setting.",
                "Pass `k` as `n_neighbors` (in its American spelling) when you make the model.",
            ],
            mistakes=[
                NO_PREDICTIONS,
                predicts_training_rows(KNeighborsClassifier),
                Mistake(
                    "k_ignored",
                    using(lambda k: KNeighborsClassifier()),
                    "This behaves as if k were always 5, the default. Pass `k` on to the model.",
                ),
                Mistake(
                    "one_neighbour",
                    using(lambda k: KNeighborsClassifier(1)),
                    "This follows the single nearest neighbour, whatever `k` is.",
                ),
                Mistake(
                    "weighted_votes",
                    using(partial(KNeighborsClassifier, weights="distance")),
                    "Closer neighbours count for more here. Each should have an equal vote.",
                ),
                Mistake(
                    "rescaled",
                    using(lambda k: make_pipeline(StandardScaler(), KNeighborsClassifier(k))),
                    "These predictions come from rescaled predictors. That is often wise, but this "
                    "function should use them as they are.",
                ),
            ],
        ),
        Exercise(
            "tree_predict",
            points=2,
            allow=["sklearn"],
            judge=mostly_agrees,
            worked=[Example(*CIRCLE, d, label=f"the circle at depth {d}") for d in (1, 2, 4)],
            hidden=[
                fresh("fresh circles", where(sure_tree, circle, (0, 1), 3)),
                chosen(
                    "three classes",
                    where(sure_tree, stripes, WORDS, 1),
                    where(sure_tree, three_clouds, NUMBERS, 2),
                ),
            ],
            hints=[
                "The steps are the same as before, with two settings.",
                "Pass both settings by name. A tree's first setting is not its depth.",
            ],
            mistakes=[
                NO_PREDICTIONS,
                predicts_training_rows(tree),
                Mistake(
                    "depth_ignored",
                    using(lambda depth: tree(None)),
                    "This tree keeps growing, whatever `depth` is. Pass the limit on to the model.",
                ),
                Mistake(
                    "one_too_deep",
                    using(lambda depth: tree(depth + 1)),
                    "This tree asks one question more than `depth` allows.",
                ),
            ],
            equivalent=ANY_STATE,
        ),
        Exercise(
            "forest_shares",
            points=3,
            allow=["sklearn"],
            seconds=5,
            judge=votes_like_a_forest,
            worked=[
                Example(*CIRCLE, 7, label="the circle with 7 trees", expect=one_hot(CIRCLE_TRUTH))
            ],
            hidden=[
                fresh("fresh circles with text labels", against_truth(circle, WORDS, 6, one_hot)),
                chosen(
                    "three classes",
                    against_truth(stripes, NUMBERS, 9, one_hot),
                    against_truth(stripes, WORDS, 4, one_hot),
                ),
            ],
            hints=[
                "Make and fit the model as before. Only the last step changes.",
                "`predict_proba` already has the rows and columns that the docstring asks for.",
            ],
            mistakes=[
                Mistake(
                    "n_trees_ignored",
                    lambda X, y, X_new, n_trees: forest_votes(X, y, X_new, 11),
                    "These shares cannot be the votes of `n_trees` full-grown trees. Check that "
                    "`n_trees` reaches the model, and that nothing limits the depth.",
                ),
                Mistake(
                    "unanimous",
                    lambda X, y, X_new, n_trees: forest_votes(X, y, X_new, 1),
                    "Every share is 0 or 1, as if there were one tree, or only the winner counted.",
                ),
                Mistake(
                    "one_value_per_row",
                    lambda *arguments: forest_votes(*arguments[:3], 1).argmax(axis=1),
                    "This has one value for each new case, such as a label or one class's share. "
                    "Return the shares of all the classes.",
                ),
            ],
            equivalent=ANY_STATE,
        ),
        Choice(
            "identical_trees",
            points=1,
            explanations={
                "a": "Votes help only when they can differ. These are one opinion, repeated.",
                "b": "Right. The trees are identical, so every vote is unanimous. A forest gains "
                "only because its trees make different errors.",
                "c": "The forest still makes one prediction for each point, and it is the same as "
                "the tree's.",
                "d": "Each tree may be slightly better, but no tree can outvote another's errors.",
            },
        ),
        Exercise(
            "svm_predict",
            points=3,
            allow=["sklearn"],
            judge=mostly_agrees,
            worked=[
                Example(*CIRCLE, "poly", 0.1, 1, label="the circle with the polynomial kernel"),
                Example(*CIRCLE, "rbf", 0.775, 2, label="the circle with the radial kernel"),
            ],
            hidden=[
                fresh(
                    "fresh circles in unequal units",
                    where(sure_svm, in_unequal_units, (0, 1), "rbf", 0.5, 2),
                ),
                chosen(
                    "noisy labels and other settings",
                    where(sure_svm, noisy_circle, WORDS, "poly", 3, 0.5),
                    where(sure_svm, noisy_circle, NUMBERS, "rbf", 1.5, 200),
                    where(sure_svm, noisy_circle, (0, 1), "rbf", 10, 2),
                ),
            ],
            hints=[
                "Make the `SVC` first, then put it in a pipeline after a scaler. Fit the pipeline.",
                "`SVC` needs four settings, all passed by name. The radial kernel takes no notice "
                "of `coef0`, so one call serves both kernels.",
            ],
            mistakes=[
                NO_PREDICTIONS,
                predicts_training_rows(svm),
                Mistake(
                    "not_standardised",
                    using(partial(svm, scaler=unscaled)),
                    "These predictions come from the raw predictors. Standardise them first.",
                ),
                Mistake(
                    "standardised_separately",
                    lambda X, y, X_new, *settings: using(svm)(scale(X), y, scale(X_new), *settings),
                    "`X_new` is being standardised by its own means and standard deviations. It "
                    "must use those of `X_train`, or the same point gets different coordinates.",
                ),
                Mistake(
                    "no_coef0",
                    using(partial(svm, coef0=0)),
                    'This polynomial kernel lacks its "+ 1", so it has cubes but no squares.',
                ),
                Mistake(
                    "cost_ignored",
                    using(lambda kernel, gamma, cost: svm(kernel, gamma, 1)),
                    "This behaves as if the cost were always 1, the default.",
                ),
                Mistake(
                    "gamma_ignored",
                    using(lambda kernel, gamma, cost: svm(kernel, "scale", cost)),
                    "This behaves as if gamma were left at its default. Pass it on to the model.",
                ),
                Mistake(
                    "kernel_ignored",
                    using(lambda kernel, gamma, cost: svm("rbf", gamma, cost)),
                    "This uses the radial kernel, the default, whatever `kernel` is.",
                ),
                Mistake(
                    "new_rows_unscaled",
                    new_rows_unscaled,
                    "The model is fitted to standardised rows, but `X_new` reaches it in the "
                    "original units. Standardise that too.",
                ),
            ],
        ),
        Exercise(
            "network_predict",
            points=3,
            allow=["sklearn"],
            seconds=10,
            judge=as_able_as_its_size,
            worked=[
                Example(*CIRCLE, h, label=f"the circle with a layer of {h}", expect=CIRCLE_TRUTH)
                for h in (1, 2, 5)
            ],
            hidden=[
                fresh(
                    "eight hidden units on fresh circles", against_truth(mirrored_circle, WORDS, 8)
                ),
                chosen(
                    "one unit on a circle, and four on three classes",
                    against_truth(mirrored_circle, (0, 1), 1),
                    against_truth(stripes, NUMBERS, 4),
                ),
            ],
            hints=[
                "Copy the settings from the docstring, and add the size of the hidden layer.",
                "One hidden layer means a list with one number in it.",
            ],
            mistakes=[
                Mistake(
                    "too_flexible",
                    using(lambda hidden_units: network([8])),
                    "This draws curves even with one hidden unit. Check that `hidden_units` sets "
                    "the size of the only hidden layer.",
                ),
                Mistake(
                    "always_one_unit",
                    using(lambda hidden_units: network([1])),
                    "This behaves like a network with one hidden unit, whatever `hidden_units` is. "
                    "Each number in `hidden_layer_sizes` is the size of a layer.",
                ),
                NO_PREDICTIONS,
                TABLE_FOR_LABELS,
            ],
            equivalent={
                **ANY_STATE,
                "alpha=0.1 -> alpha=0.11000000000000001": (
                    "It matters less than the random state does, so no fair band can catch it."
                ),
                "max_iter=1000 -> max_iter=1001": "Training converges long before either limit.",
            },
        ),
        Written(
            "best_classifier",
            points=2,
            rubric=[
                "1: says that the lead is within the luck of 200 test points, or that the best of "
                "many test scores is optimistic",
                "1: says that the ranking depends on the problem (this boundary is a polynomial, "
                "with no noise), or that other things matter, such as being able to explain it",
            ],
        ),
        Exercise(
            "bias_and_variance",
            points=3,
            worked=[
                Example(
                    np.array([[1, 2, 1, 2], [1, 2, 2, 2], [1, 1, 1, 2]]),
                    np.array([1, 2, 1, 1]),
                    label="the lesson's table",
                ),
                Example(
                    np.array([["a", "c"], ["b", "c"], ["b", "a"], ["c", "c"]]),
                    np.array(["a", "c"]),
                    label="three classes with text labels",
                ),
            ],
            hidden=[
                Group("two classes", repeated_fits, count=6),
                Group("three classes", partial(repeated_fits, labels=NUMBERS, fits=7), count=6),
                Group("text labels", partial(repeated_fits, labels=WORDS, fits=4), count=6),
            ],
            hints=[
                "Find the usual prediction for each column first. Both answers follow from it.",
                "`np.unique(column, return_counts=True)` gives a column's labels and how often "
                "each occurs. `collections.Counter` can do the same.",
                "Comparing the whole table with the row of usual predictions gives a table of True "
                "and False. The mean of such a table is the share that is True.",
            ],
            mistakes=[
                Mistake(
                    "exchanged",
                    lambda predictions, truth: (variance(predictions), bias(predictions, truth)),
                    "Both numbers are right, but the bias should come first.",
                ),
                Mistake(
                    "error_for_bias",
                    lambda fits, truth: (np.mean(fits != truth), variance(fits)),
                    "The first number is the error rate of all the fits. Bias compares only the "
                    "usual prediction with the truth.",
                ),
                Mistake(
                    "error_for_variance",
                    lambda fits, truth: (bias(fits, truth), np.mean(fits != truth)),
                    "The second number compares the fits with the truth. Variance compares them "
                    "with their own usual prediction, be it right or wrong.",
                ),
                Mistake(
                    "points_with_disagreement",
                    lambda fits, truth: (bias(fits, truth), np.any(fits != fits[0], axis=0).mean()),
                    "The second number is the share of points with any disagreement. Count the "
                    "individual predictions that differ from the usual one.",
                ),
            ],
            equivalent={"np.sum -> np.mean": "The same label has the largest count and share."},
        ),
        Choice(
            "perfect_in_training",
            points=1,
            explanations={
                "a": "Right. Perfect in training and poor on new cases is the mark of high "
                "variance. Wider bumps give a smoother boundary that follows less of the noise.",
                "b": "Narrower bumps would memorise the training cases even more closely.",
                "c": "A higher cost makes it try harder to fit cases that it already fits.",
                "d": "With fewer cases each one has more sway, and so the variance grows.",
            },
        ),
        Exercise(
            "cross_validated_accuracy",
            points=4,
            allow=["sklearn"],
            worked=[
                Example(
                    np.array([[0], [1], [3], [7], [12], [20], [30]]),
                    np.array(["a", "a", "b", "a", "b", "b", "b"]),
                    np.array([1, 4, 1, 4, 4, 1, 4]),
                    1,
                    label="two unequal folds, numbered 1 and 4",
                ),
                Example(*CIRCLE[:2], np.arange(200) % 3, 25, label="the circle in three folds"),
            ],
            hidden=[
                fresh(
                    "unequal folds with gaps in their numbers",
                    partial(folded_rows, labels=WORDS, sizes=[7, 19, 11], numbers=[2, 9, 5], k=3),
                ),
                chosen(
                    "equal folds",
                    partial(folded_rows, labels=NUMBERS, sizes=[12] * 2, numbers=[0, 1], k=5),
                    partial(folded_rows, labels=WORDS, sizes=[7] * 4, numbers=range(4), k=1),
                ),
            ],
            hints=[
                "Loop over `np.unique(folds)`. In each round, `folds == fold` marks the rows to "
                "hold out, and `~` turns that into the rows to train on.",
                "Give the two parts to `neighbours_predict`, and compare its answer with the "
                "held-out labels. Collect one accuracy per fold, and average them at the end.",
            ],
            mistakes=[
                Mistake(
                    "trained_on_everything",
                    lambda *case: np.mean(fold_scores(*case, fit_on=np.ones_like)),
                    "The model has seen the rows that it is scored on. Leave each fold out of its "
                    "own training data.",
                ),
                Mistake(
                    "rows_count_equally",
                    lambda *case: np.concatenate(fold_hits(*case)).mean(),
                    "This pools all the rows, so a large fold counts for more. Work out each "
                    "fold's accuracy, and average those.",
                ),
                Mistake(
                    "first_fold_only",
                    lambda *case: fold_scores(*case)[0],
                    "This is the first fold's accuracy alone. Is the `return` inside the loop?",
                ),
                Mistake(
                    "last_fold_only",
                    lambda *case: fold_scores(*case)[-1],
                    "This is the last fold's accuracy alone. Keep every fold's, and average them.",
                ),
                Mistake(
                    "not_averaged",
                    fold_scores,
                    "These are the folds' separate accuracies. Return their average.",
                ),
                Mistake(
                    "gaps_in_fold_numbers",
                    folds_without_gaps,
                    "This works only when the folds are numbered 0, 1, 2 and so on. Loop over "
                    "the numbers that really occur in `folds`.",
                ),
                Mistake(
                    "trained_on_one_fold",
                    trained_on_one_fold,
                    "This trains on one fold and scores on the rest. It should be the other way "
                    "round.",
                ),
            ],
        ),
        Exercise(
            "tune_svm",
            points=4,
            allow=["sklearn"],
            seconds=10,
            judge=same_choice,
            worked=[
                Example(
                    TRAIN,
                    TEST,
                    ["weight", "horsepower", "year"],
                    [5000, 0.5],
                    label="the lesson's cars and two gammas",
                )
            ],
            hidden=[
                fresh("resampled cars", partial(some_cars, predictors=["weight", "year"])),
                chosen(
                    "misleading test cars, or three gammas",
                    partial(some_cars, predictors=["weight"], bad_gammas=[1e-5], contrary=True),
                    partial(
                        some_cars, predictors=["displacement", "weight"], bad_gammas=[1e-5, 1e6]
                    ),
                ),
            ],
            hints=[
                "`train[predictors].to_numpy()` gives the predictors as an array. `test` should "
                "not appear in your code until the gamma is chosen.",
                "`np.arange(len(train)) % 3` deals the rows into three folds. For each gamma, "
                "repeat the loop of the last exercise with `svm_predict`.",
                "`np.argmax` of the cross-validated accuracies is the winner's position in "
                "`gammas`. One more fit, to all the training cars, predicts the test cars.",
            ],
            mistakes=[
                Mistake(
                    "chosen_on_training_accuracy",
                    partial(tuned, choose_on="train"),
                    "This picks the gamma that memorises the training cars. Score each candidate "
                    "on rows that were held out of its fit, and keep the most accurate.",
                ),
                Mistake(
                    "chosen_on_test",
                    partial(tuned, choose_on="test"),
                    "This picks the gamma that does best on the test cars, so they are no longer a "
                    "fair test. Choose with the training cars alone.",
                ),
                Mistake(
                    "not_test_accuracy",
                    partial(tuned, report_on="folds"),
                    "The gamma is right, but this accuracy is not that of a model fitted to "
                    "`train` and scored on `test`. Check which cars each step uses.",
                ),
            ],
            equivalent={
                **ANY_STATE,
                "KFold(3, shuffle=True, random_state=0) -> "
                "KFold(4, shuffle=True, random_state=0)": ("The stub leaves the folds open."),
                "np.mean -> np.sum #2": "The same gamma has the largest total and average.",
            },
        ),
        Written(
            "model_for_cars",
            points=2,
            rubric=[
                "1: says that the gap is only a few cars, and infers a nearly straight boundary",
                "1: recommends either model with a sound reason, such as simplicity, variance, "
                "being able to explain it, or a lead confirmed on more data",
            ],
        ),
        Choice(
            "best_of_many",
            points=1,
            explanations={
                "a": "Choosing is a kind of fitting. The test cars picked the winner, so they are "
                "not new to it.",
                "b": "It beat them on these 98 cars, partly by chance, and that chance will not "
                "carry over.",
                "c": "Right. The best of 500 noisy scores is likely to be one that the noise "
                "flattered. Choose by cross-validation, and use the test set once.",
                "d": "The score is flattering, but the model has still learnt from the training "
                "cars, and may well be good.",
            },
        ),
    ],
)
