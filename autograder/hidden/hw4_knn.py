"""Points, cases, hints and known mistakes for homework 4.

Correct ways to compute a distance differ in the last bit, so no answer may hang on that bit:

- In ordinary cases, the distances that matter are clearly different (see `distinct`).
- In cases with ties, coordinates are whole numbers or quarters, on which arithmetic is exact. Tied
  rows are copies, or mirror images in an axis on which the new point is 0. Every formula then goes
  through the same numbers for both rows, even one that expands |a - b|^2 or chains `hypot`.
"""

from collections import Counter
from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.random import Generator

from classlab.authoring import (
    Arguments,
    Choice,
    Example,
    Exercise,
    Group,
    Homework,
    Mistake,
    Written,
)

# KNN with replaceable parts, to select cases and to build the wrong versions


def euclidean(X, x):
    return np.sqrt(((X - x) ** 2).sum(axis=-1))


def manhattan(X, x):
    return np.abs(X - x).sum(axis=-1)


def ranked(X, x, distance=euclidean):
    """Row numbers, nearest first: for one point, or for each of a stack of points."""
    return distance(X, x[..., np.newaxis, :]).argsort(kind="stable")


def farthest_first(X, x):
    return ranked(X, x)[..., ::-1]


def later_row_first(X, x):
    return len(X) - 1 - ranked(X[::-1], x)


def leaders(labels):
    """The labels with the most votes, in order of first appearance."""
    votes = Counter(labels.tolist())
    most = max(votes.values())
    return [label for label, count in votes.items() if count == most]


def winner(labels):
    in_order = labels.tolist()
    return max(in_order, key=in_order.count)


def first_to_reach_the_top(labels):
    so_far = [np.sum(labels[: i + 1] == label) for i, label in enumerate(labels)]
    return labels[np.argmax(so_far)]


def predictions(X, y, X_new, k, rank=ranked, vote=winner):
    return np.array([vote(labels) for labels in y[rank(X, X_new)[:, :k]]])


def accuracies(X, y, X_new, y_new, ks):
    neighbours = y[ranked(X, X_new)]
    return np.mean([[winner(labels[:k]) for labels in neighbours] for k in ks] == y_new, axis=1)


def scaled(train, new):
    span = np.ptp(train, axis=0)
    return (new - train.min(axis=0)) / np.where(span, span, np.inf)


def by_training_range(X, X_new):
    return scaled(X, X), scaled(X, X_new)


def by_joint_range(X, X_new):
    both = np.vstack([X, X_new])
    return scaled(both, X), scaled(both, X_new)


def best_ks(X, y, X_new, y_new, ks, scale=by_training_range, best=np.max):
    """Every k that reaches the best accuracy, and that accuracy."""
    X, X_new = scale(X, X_new)
    scores = accuracies(X, y, X_new, y_new, ks)
    return ks[scores == best(scores)], best(scores)


def position_of_best(*case):
    ks, score = best_ks(*case)
    return case[-1].tolist().index(ks[0]), score


def chosen(*arguments, pick=np.max, **options):
    ks, score = best_ks(*arguments, **options)
    return pick(ks), score


# Public data

TOY_X = np.array([[1, 1], [8, 7], [5, 5], [3, 3], [7, 3], [1, 7], [7, 6], [3, 6], [9, 1]])
TOY_Y = np.array(["high", "low", "high", "low", "high", "low", "high", "low", "low"])
TOY_STAR = np.array([4.75, 4.25])

# Petal length and width, in millimetres.
IRIS_X = np.array([[14, 2], [17, 4], [19, 2], [47, 14], [33, 10], [48, 18], [60, 25], [51, 18]])
IRIS_Y = np.repeat(["setosa", "versicolor", "virginica"], [3, 3, 2])

AUTO = np.genfromtxt("data/auto.csv", delimiter=",", names=True, dtype=None, encoding="utf-8")
ECONOMY = np.where(AUTO["mpg"] > np.median(AUTO["mpg"]), "high", "low")
TRAIN, TEST = (np.flatnonzero(AUTO["split"] == name) for name in ("train", "test"))


def columns(*names: str) -> np.ndarray:
    return np.column_stack([AUTO[name] for name in names])


def cars(X: np.ndarray, train: np.ndarray, new: np.ndarray) -> Arguments:
    return X[train], ECONOMY[train], X[new], ECONOMY[new]


def stretched(X: np.ndarray) -> np.ndarray:
    """Two columns range-scaled, then both multiplied up to whole numbers so that ties are exact."""
    return ((X - X[TRAIN].min(axis=0)) * np.ptp(X[TRAIN], axis=0)[::-1]).astype(int)


ENGINES = columns("displacement", "horsepower", "weight", "acceleration")
WEIGHT_YEAR = columns("weight", "year")
NOTES_CARS = stretched(columns("displacement", "year"))

# Forty rows at three distances from 0. An unstable sort can pass on a short array by luck.
FORTY_ROWS = np.resize([3, -1, 2, 1, -2, 1, -3], (40, 1))

# Random cases

DIGITS = np.arange(2)
NUMBERS = np.array([-7, -1, 0, 1, 2, 5, 10, 11, 300])
WORDS = np.array(["a", "an", "ant", "antelope", "Bee", "bee", "cat", "no label", "1", "10"])


def until(acceptable: Callable[..., bool], draw: Callable[..., Arguments], **options):
    """Return a drawing function that tries again until the case is acceptable."""

    def draw_acceptable(rng: Generator) -> Arguments:
        while not acceptable(*(case := draw(rng, **options))):
            pass
        return case

    return draw_acceptable


def distinct(X: np.ndarray, x: np.ndarray, k: int) -> bool:
    """Whether each point's k + 1 smallest distances are clearly apart, and clearly above 0."""
    nearest = np.sort(euclidean(X, x[..., np.newaxis, :]))[..., : k + 1]
    return bool(np.all(np.diff(nearest, prepend=0) > 1e-4 * nearest[..., -1:]))


def clear_vote(labels: np.ndarray) -> bool:
    return len(leaders(labels)) == 1


def no_ties(X, y, X_new, k) -> bool:
    return distinct(X, X_new, k) and all(map(clear_vote, y[ranked(X, X_new)[:, :k]]))


def tied_votes(X, y, X_new, k) -> bool:
    return distinct(X, X_new, k) and not no_ties(X, y, X_new, k)


def no_ties_at_any_k(X, y, X_new, y_new, ks) -> bool:
    return all(no_ties(X, y, X_new, k) for k in ks)


def tied_votes_at_every_k(X, y, X_new, y_new, ks) -> bool:
    return all(tied_votes(X, y, X_new, k) for k in ks)


def no_ties_once_scaled(X, y, X_new, y_new, ks) -> bool:
    X, X_new = by_training_range(X, X_new)
    return no_ties_at_any_k(X, y, X_new, y_new, ks)


def one_best_k(X, *rest) -> bool:
    return (
        np.ptp(X, axis=0).all() and len(best_ks(X, *rest)[0]) == 1 and no_ties_once_scaled(X, *rest)
    )


def several_best_ks(*case) -> bool:
    return 1 < len(best_ks(*case)[0]) < len(case[-1]) and no_ties_once_scaled(*case)


def joint_range_misleads(*case) -> bool:
    return chosen(*case) != chosen(*case, scale=by_joint_range) and one_best_k(*case)


def floats(rng: Generator, shape) -> np.ndarray:
    return rng.normal(0, 4, shape).round(2)


def integers(rng: Generator, shape) -> np.ndarray:
    return rng.integers(-30, 31, shape)


def small_floats(rng: Generator, shape) -> np.ndarray:
    return rng.normal(0, 0.02, shape).round(4)


def two_points(rng: Generator, values, features: tuple[int, int]) -> Arguments:
    return tuple(values(rng, (2, rng.integers(*features, endpoint=True))))


def two_tables(rng: Generator, values, new_values=None) -> Arguments:
    width = rng.integers(1, 5)
    train = values(rng, (rng.integers(2, 7), width))
    return train, (new_values or values)(rng, (rng.integers(1, 6), width))


def no_constant_column(train: np.ndarray, new: np.ndarray) -> bool:
    return bool(np.all(np.ptp(train, axis=0) > 0.02))


def constant_column(rng: Generator, values, new_is_constant: bool) -> Arguments:
    train, new = until(no_constant_column, two_tables, values=values)(rng)
    position, level = rng.integers(train.shape[1] + 1), rng.integers(-3, 4)
    in_new = level if new_is_constant else level + rng.integers(1, 5, len(new))
    return np.insert(train, position, level, axis=1), np.insert(new, position, in_new, axis=1)


def resampled_engines(rng: Generator) -> Arguments:
    rows = rng.choice(len(ENGINES), 15, replace=False)
    return ENGINES[rows[:12]], ENGINES[rows[12:]]


def a_search(rng: Generator, values, features: tuple[int, int], x_values=None) -> Arguments:
    rows, width = rng.integers(3, 13), rng.integers(*features, endpoint=True)
    X, x = values(rng, (rows, width)), (x_values or values)(rng, width)
    return X, x, int(rng.integers(1, rows))


def a_long_search(rng: Generator) -> Arguments:
    """Enough rows that a partial sort does not put the nearest in order by luck."""
    return floats(rng, (300, 2)), floats(rng, 2), int(rng.integers(70, 90))


def searching_every_row(rng: Generator) -> Arguments:
    X, x, _ = a_search(rng, floats, (1, 3))
    return X, x, len(X)


def searching_for_a_row(rng: Generator) -> Arguments:
    X, x, k = until(distinct, a_search, values=integers, features=(2, 3))(rng)
    return np.insert(X, rng.integers(len(X)), x, axis=0), x, k


def tied_rows(rng: Generator, rows: int) -> tuple[np.ndarray, np.ndarray]:
    """Copies of three points, some mirrored in the first axis, and a point on that mirror."""
    width = rng.integers(2, 4)
    while True:
        points, x = rng.integers(-9, 10, (3, width)), rng.integers(-9, 10, width)
        x[0] = 0
        if distinct(points, x, len(points)):
            break
    X = rng.choice(points, rows)
    X[:, 0] *= rng.choice([-1, 1], rows)
    return (X, x) if rng.random() < 0.5 else (X / 4, x / 4)


def a_tied_search(rng: Generator, rows: int) -> Arguments:
    return *tied_rows(rng, rows), int(rng.integers(2, rows))


def a_ballot(rng: Generator, pool: np.ndarray, classes: tuple[int, int]) -> Arguments:
    """Labels, and their classes in no order. Every class gets a vote."""
    names = rng.choice(pool, rng.integers(*classes, endpoint=True), replace=False)
    return rng.permutation(np.concatenate([names, rng.choice(names, rng.integers(1, 8))])), names


def a_ballot_with_gaps(rng: Generator, pool: np.ndarray) -> Arguments:
    labels, names = a_ballot(rng, pool, (3, 5))
    return labels[labels != rng.choice(names)], names


def some_votes(rng: Generator, **options) -> Arguments:
    return a_ballot(rng, **options)[:1]


def a_draw(rng: Generator, pool: np.ndarray, with_loser: bool) -> Arguments:
    """Two or three labels with equal votes, perhaps behind a nearest label that has fewer."""
    loser, *tied = rng.choice(pool, rng.integers(3, 5), replace=False)
    labels = rng.permutation(np.repeat(tied, rng.integers(2, 4)))
    return (np.concatenate([[loser], labels]) if with_loser else labels,)


def a_task(rng: Generator, pool, classes: int, values=floats, ks=(1, 3, 5, 7)) -> Arguments:
    rows, width = rng.integers(max(ks) + 1, max(ks) + 9), rng.integers(1, 5)
    y = rng.permutation(np.resize(rng.choice(pool, classes, replace=False), rows))
    X_new = values(rng, (rng.integers(2, 6), width))
    return values(rng, (rows, width)), y, X_new, int(rng.choice(ks))


def a_tied_task(rng: Generator, rows: int) -> Arguments:
    """Equal distances, with two classes and an odd k so that the vote itself is never tied."""
    X, x = tied_rows(rng, rows)
    return X, rng.choice(["no", "yes"], rows), x[np.newaxis], int(rng.choice([1, 3]))


def row_order_matters(*task) -> bool:
    return any(predictions(*task) != predictions(*task, rank=later_row_first))


def a_trial(rng: Generator, pool, classes: int, ks) -> Arguments:
    X, y, X_new, _ = a_task(rng, pool, classes, ks=ks)
    return X, y, X_new, rng.choice(y, len(X_new)), rng.permutation(ks)


def scoring_the_training_rows(rng: Generator) -> Arguments:
    X = rng.permutation(2 ** np.arange(7))[:, np.newaxis]  # No two gaps are equal.
    y = rng.permutation(np.resize(["no", "yes"], len(X)))
    return X, y, X.copy(), y.copy(), np.array([1, 3])


def resampled_cars(rng: Generator, features: list[str], train: int, ks=(1, 3, 5, 7)) -> Arguments:
    """Cars of middling economy, which are hard enough for the choice of k to matter."""
    middling = np.flatnonzero(abs(AUTO["mpg"] - 23) < 6)
    rows = rng.choice(middling, train + rng.integers(5, 10), replace=False)
    return *cars(columns(*features), rows[:train], rows[train:]), rng.permutation(ks)


def unequal_scales(rng: Generator, spread: float = 1) -> Arguments:
    """Three classes, features in very different units, and new rows `spread` times as wide."""
    X, X_new = floats(rng, (9, 2)), floats(rng, (rng.integers(3, 9), 2)) * [spread, 1]
    y = rng.choice(rng.choice(NUMBERS, 3, replace=False), 9, p=[0.5, 0.3, 0.2])
    units = rng.permutation([1, 100])
    X, X_new = np.round(X * units, 2), np.round(X_new * units, 2)
    return X, y, X_new, rng.choice(y, len(X_new)), rng.permutation([1, 3, 5])


def with_constant_feature(rng: Generator) -> Arguments:
    X, y, X_new, y_new, ks = until(one_best_k, unequal_scales)(rng)
    return np.insert(X, 1, 4, axis=1), y, np.insert(X_new, 1, 6, axis=1), y_new, ks


CHECK_THE_VOTE = "Of the labels tied for most votes, the one with the nearest neighbour should win."

homework = Homework(
    seed=264907,
    exercises=[
        Exercise(
            "euclidean_distance",
            points=2,
            tolerance=(1e-6, 1e-6),
            worked=[
                Example(np.array([1, 2]), np.array([4, 6]), label="the 3-4-5 triangle"),
                Example(np.array([2850, 82]), np.array([2800, 70]), label="two cars"),
                Example(np.array([1.5, -2, 0]), np.array([-0.5, 1, 6]), label="three features"),
                Example(np.array([2]), np.array([7]), label="a single feature", edge=True),
            ],
            hidden=[
                Group("two features", partial(two_points, values=floats, features=(2, 2)), count=6),
                Group(
                    "three or more features",
                    partial(two_points, values=floats, features=(3, 8)),
                    count=6,
                ),
                Group("integers", partial(two_points, values=integers, features=(2, 5)), count=6),
                Group(
                    "points close together",
                    partial(two_points, values=small_floats, features=(2, 4)),
                    count=4,
                ),
                Group(
                    "a single feature",
                    [(np.array([-3.5]), np.array([1.0])), (np.array([9]), np.array([-2]))],
                    edge=True,
                ),
                Group("the same point twice", [(np.array([3, -1]), np.array([3, -1]))], edge=True),
            ],
            hints=[
                "Read the formula from the inside out: subtract, square, add up, take the root.",
                "Subtracting two arrays works feature by feature, so you need no loop. In Python, "
                "a power is written `**`, not `^`.",
            ],
            mistakes=[
                Mistake(
                    "no_square_root",
                    lambda a, b: np.sum((a - b) ** 2),
                    "This is the square of the distance. One step of the formula remains.",
                ),
                Mistake(
                    "manhattan",
                    manhattan,
                    "This adds up the gaps along each axis, like a walk round city blocks. For the "
                    "straight line, the root comes after the sum of squares.",
                ),
                Mistake(
                    "last_feature_skipped",
                    lambda a, b: euclidean(a[:-1], b[:-1]),
                    "The last feature is left out. These arrays hold no label: use every entry.",
                ),
                Mistake(
                    "first_feature_skipped",
                    lambda a, b: euclidean(a[1:], b[1:]),
                    "The first feature is left out. Positions start at 0.",
                ),
                Mistake(
                    "two_features_only",
                    lambda a, b: euclidean(a[:2], b[:2]),
                    "Only the first two features count here. A point can have any number.",
                ),
                Mistake(
                    "summed_before_squaring",
                    lambda a, b: abs(np.sum(a - b)),
                    "The differences are added before they are squared, so they can cancel out.",
                ),
                Mistake(
                    "mean_of_squares",
                    lambda a, b: np.sqrt(np.mean((a - b) ** 2)),
                    "This averages the squared differences. The distance adds them.",
                ),
            ],
            equivalent={"np.subtract(a, b) -> np.subtract(b, a)": "The differences are squared."},
        ),
        Exercise(
            "range_scale",
            points=3,
            worked=[
                Example(
                    np.array([[2000, 70], [4000, 74], [3500, 80]]),
                    np.array([[2500, 77], [3000, 72]]),
                    label="two new cars",
                ),
                Example(
                    np.array([[2000, 70], [4000, 80]]),
                    np.array([[4400, 75], [2500, 68], [3000, 71]]),
                    label="values outside the training range",
                ),
                Example(
                    ENGINES[TRAIN],
                    ENGINES[TEST[:3]],
                    label="the first three Auto test cars",
                    published=[
                        ["0.617571059", "0.4565217", "0.55880615", "0.23809524"],
                        ["0.609819121", "0.5652174", "0.53782506", "0.23809524"],
                        ["0.997416021", "0.9456522", "0.80998818", "0.05952381"],
                    ],
                ),
                Example(
                    np.array([[1.0, 4.0], [3.0, 4.0]]),
                    np.array([[2.0, 4.0], [3.0, 6.0]]),
                    label="a constant column",
                    edge=True,
                ),
            ],
            hidden=[
                Group("floats", until(no_constant_column, two_tables, values=floats), count=8),
                Group("integers", until(no_constant_column, two_tables, values=integers), count=8),
                Group(
                    "narrow ranges",
                    until(no_constant_column, two_tables, values=small_floats),
                    count=4,
                ),
                Group(
                    "integers in one array and floats in the other",
                    until(no_constant_column, two_tables, values=integers, new_values=floats),
                    count=4,
                ),
                Group("resampled cars", resampled_engines, count=2),
                Group(
                    "a column that is constant in both arrays",
                    partial(constant_column, values=floats, new_is_constant=True),
                    count=4,
                    edge=True,
                ),
                Group(
                    "a column that is constant in the training data alone",
                    partial(constant_column, values=integers, new_is_constant=False),
                    count=4,
                    edge=True,
                ),
                Group(
                    "a single training row",
                    [(np.array([[2.0, -1.0]]), np.array([[2.0, 5.0], [0.0, -1.0]]))],
                    edge=True,
                ),
            ],
            hints=[
                "`train.min(axis=0)` gives the minimum of each column. `new` supplies only the "
                "values to be scaled.",
                "Build the result as a new array of floats. An array of integers drops the "
                "fraction of whatever you store in it.",
                "Start from `np.zeros(new.shape)`, and fill in only the columns whose training "
                "range is not 0.",
            ],
            mistakes=[
                Mistake(
                    "own_range",
                    lambda train, new: scaled(new, new),
                    "`new` is scaled by its own range. The ruler has to come from `train`.",
                ),
                Mistake(
                    "joint_range",
                    lambda train, new: by_joint_range(train, new)[1],
                    "The range here covers both arrays. New data must not change the ruler.",
                ),
                Mistake(
                    "one_range_for_all",
                    lambda train, new: (new - train.min()) / np.ptp(train),
                    "One minimum and maximum serve the whole table here. Each column needs its "
                    "own.",
                ),
                Mistake(
                    "clipped",
                    lambda train, new: np.clip(scaled(train, new), 0, 1),
                    "Your values stop at 0 and 1. Those outside the training range should go "
                    "beyond.",
                ),
                Mistake(
                    "divided_by_maximum",
                    lambda train, new: (new - train.min(axis=0)) / train.max(axis=0),
                    "This divides by the maximum, not by the width of the range.",
                ),
                Mistake(
                    "stored_as_integers",
                    lambda train, new: scaled(train, new).astype(new.dtype),
                    "When `new` holds integers, your result loses its fractions. A copy of an "
                    "integer array can store only integers.",
                ),
                Mistake(
                    "divided_by_zero",
                    lambda train, new: (new - train.min(axis=0)) / np.ptp(train, axis=0),
                    "A constant column has a range of 0, and you divide by it. See the docstring "
                    "for what that column should hold.",
                ),
                Mistake(
                    "constant_column_shifted",
                    lambda train, new: np.where(
                        np.ptp(train, axis=0), scaled(train, new), new - train.min(axis=0)
                    ),
                    "You avoid dividing by 0, but a constant column comes out as 0 only where "
                    "`new` has the same value. It should be 0 whatever `new` holds.",
                ),
            ],
        ),
        Choice(
            "pounds_to_kilograms",
            points=1,
            explanations={
                "a": "The conversion multiplies the top and the bottom of the scaling formula by "
                "the same number, which cancels.",
                "b": "Right. Unscaled, every gap in weight shrinks to less than half, so the "
                "neighbours may change. In the scaling formula the unit cancels.",
                "c": "It is the other way round: scaling is what removes the unit.",
                "d": "Unscaled distances use the raw numbers, and a gap of 50 becomes one of about "
                "23.",
            },
            hints=["Try it: multiply the first column of `CARS_X` and of `THREE_CARS` by 0.4536."],
        ),
        Exercise(
            "nearest_neighbors",
            points=3,
            worked=[
                Example(
                    np.array([[0.9], [0.2], [0.7], [0.4]]), np.array([0.0]), 3, label="four rows"
                ),
                Example(TOY_X, TOY_STAR, 5, label="the star's five neighbours"),
                Example(
                    np.array([[0, 5], [3, 3], [-6, 1], [9, 9]]),
                    np.array([0, 0]),
                    2,
                    label="a neighbour on the diagonal",
                ),
                Example(
                    np.array([[2, 3], [0, 2], [-2, 3], [2, 3], [7, 7]]),
                    np.array([0, 1]),
                    3,
                    label="equal distances",
                    edge=True,
                ),
                Example(
                    FORTY_ROWS,
                    np.array([0]),
                    20,
                    label="many equal distances, which need a stable sort",
                    edge=True,
                ),
                Example(
                    np.array([[4, 4], [1, 2], [0, 0]]),
                    np.array([1, 2]),
                    2,
                    label="a row that equals x",
                    edge=True,
                ),
                Example(
                    np.array([[5], [1], [2]]),
                    np.array([0]),
                    3,
                    label="k equal to the number of rows",
                    edge=True,
                ),
            ],
            hidden=[
                Group("two features", until(distinct, a_search, values=floats, features=(2, 2))),
                Group(
                    "one to six features",
                    until(distinct, a_search, values=small_floats, features=(1, 6)),
                    count=8,
                ),
                Group(
                    "integer rows",
                    until(distinct, a_search, values=integers, features=(2, 4), x_values=floats),
                    count=8,
                ),
                Group("hundreds of rows", until(distinct, a_long_search), count=2),
                Group("equal distances", partial(a_tied_search, rows=6), count=8, edge=True),
                Group("many equal distances", partial(a_tied_search, rows=40), count=4, edge=True),
                Group("a row that equals x", searching_for_a_row, count=3, edge=True),
                Group(
                    "k equal to the number of rows",
                    until(distinct, searching_every_row),
                    count=3,
                    edge=True,
                ),
            ],
            hints=[
                "First make an array with one distance for each row of X_train.",
                "`np.sort` gives the sorted distances, and `np.argsort` the positions they came "
                "from.",
                "Look up the `kind` argument of `np.argsort`, so that equal distances keep their "
                "order.",
            ],
            mistakes=[
                Mistake(
                    "distances",
                    lambda X, x, k: np.sort(euclidean(X, x))[:k],
                    "These are the k smallest distances. Return the numbers of their rows.",
                ),
                Mistake(
                    "rows_themselves",
                    lambda X, x, k: X[ranked(X, x)[:k]],
                    "These are the right rows, but return their numbers rather than their "
                    "contents.",
                ),
                Mistake(
                    "farthest",
                    lambda X, x, k: farthest_first(X, x)[:k],
                    "These are the farthest rows. The smallest distances should come first.",
                ),
                Mistake(
                    "nearest_skipped",
                    lambda X, x, k: ranked(X, x)[1 : k + 1],
                    "The very nearest row is skipped. It is a neighbour too.",
                ),
                Mistake(
                    "in_row_order",
                    lambda X, x, k: np.sort(ranked(X, x)[:k]),
                    "These are the right rows in row order. Put the nearest first.",
                ),
                Mistake(
                    "manhattan",
                    lambda X, x, k: ranked(X, x, manhattan)[:k],
                    "These are the nearest by the sum of the gaps along each axis, not by the "
                    "straight line.",
                ),
                Mistake(
                    "later_row_wins",
                    lambda X, x, k: later_row_first(X, x)[:k],
                    "Of rows at equal distances, you put the later first. The earlier should win.",
                ),
                Mistake(
                    "tied_row_repeated",
                    lambda X, x, k: [
                        np.argmax(euclidean(X, x) == d) for d in np.sort(euclidean(X, x))[:k]
                    ],
                    "When distances are equal, one row is returned several times. Looking up a "
                    "distance always finds its first row; keep each row's number as you sort.",
                ),
                Mistake(
                    "k_ignored",
                    lambda X, x, k: ranked(X, x),
                    "The order is right, but these are all the rows. Keep the first k.",
                ),
                Mistake(
                    "tied_rows_lost",
                    lambda X, x, k: [
                        np.flatnonzero(euclidean(X, x) == d)[-1]
                        for d in np.unique(euclidean(X, x))[:k]
                    ],
                    "Of rows at equal distances, only the last is kept. That happens when "
                    "distances are the keys of a dict.",
                ),
            ],
            equivalent={
                "np.sum -> np.mean": "Dividing every distance by one number keeps their order.",
                "np.subtract(X_train, x) -> np.subtract(x, X_train)": "Differences are squared.",
            },
        ),
        Exercise(
            "vote_shares",
            points=2,
            worked=[
                Example(
                    np.array(["high", "high", "low", "high", "high"]),
                    np.array(["high", "low"]),
                    label="four votes in five",
                ),
                Example(
                    np.array([2, 7, 2, 5, 2, 7]),
                    np.array([7, 5, 2]),
                    label="classes that are not in sorted order",
                ),
                Example(
                    np.array(["fox", "cat", "fox"]),
                    np.array(["cat", "dog", "fox"]),
                    label="a class with no votes",
                    edge=True,
                ),
            ],
            hidden=[
                Group("labels 0 and 1", partial(a_ballot, pool=DIGITS, classes=(2, 2)), count=8),
                Group(
                    "other integer labels", partial(a_ballot, pool=NUMBERS, classes=(2, 5)), count=8
                ),
                Group("strings as labels", partial(a_ballot, pool=WORDS, classes=(2, 5)), count=8),
                Group(
                    "a class with no votes",
                    partial(a_ballot_with_gaps, pool=WORDS),
                    count=5,
                    edge=True,
                ),
                Group(
                    "a single neighbour",
                    [(np.array([4]), np.array([9, 4, -1])), (np.array(["a"]), np.array(["a"]))],
                    edge=True,
                ),
            ],
            hints=[
                "Go through `classes`, not through the labels: you need one number for each class.",
                "Comparing `labels` with one class gives True and False, which count as 1 and 0.",
            ],
            mistakes=[
                Mistake(
                    "counts",
                    lambda labels, classes: [np.sum(labels == c) for c in classes],
                    "These are the numbers of votes. Turn them into shares of all the votes.",
                ),
                Mistake(
                    "divided_by_classes",
                    lambda labels, classes: [np.sum(labels == c) / len(classes) for c in classes],
                    "This divides by the number of classes. Shares of the votes add up to 1.",
                ),
                Mistake(
                    "sorted_classes",
                    lambda labels, classes: [np.mean(labels == c) for c in np.sort(classes)],
                    "Your shares follow the sorted labels. Keep the order of `classes`.",
                ),
                Mistake(
                    "order_of_appearance",
                    lambda labels, classes: [n / len(labels) for n in Counter(labels).values()],
                    "Your shares follow the order in which labels appear. Keep that of `classes`.",
                ),
                Mistake(
                    "dictionary",
                    lambda labels, classes: {c: np.mean(labels == c) for c in classes.tolist()},
                    "The shares are right. Return them as an array or a list, not a dictionary.",
                ),
                Mistake(
                    "empty_class_dropped",
                    lambda labels, classes: [np.mean(labels == c) for c in classes if c in labels],
                    "A class with no votes is missing from your answer. It still needs its place.",
                ),
            ],
        ),
        Exercise(
            "knn_vote",
            points=3,
            worked=[
                Example(np.array(["low", "high", "high"]), label="two votes against one"),
                Example(
                    np.array([4, 7, 1, 7, 9, 7, 2]), label="a winner with under half the votes"
                ),
                Example(
                    np.array(["low", "high", "high", "low"]),
                    label="a tied vote, which the label seen first should win",
                    edge=True,
                ),
                Example(np.array([2, 5, 2, 5]), label="a tied vote between numbers", edge=True),
                Example(
                    np.array(["fox", "dog", "cat", "cat", "dog"]),
                    label="a tie that leaves out the nearest label",
                    edge=True,
                ),
            ],
            hidden=[
                Group("labels 0 and 1", until(clear_vote, some_votes, pool=DIGITS, classes=(2, 2))),
                Group(
                    "other integer labels",
                    until(clear_vote, some_votes, pool=NUMBERS, classes=(2, 5)),
                ),
                Group(
                    "strings as labels", until(clear_vote, some_votes, pool=WORDS, classes=(2, 5))
                ),
                Group(
                    "a tied vote between numbers",
                    partial(a_draw, pool=NUMBERS, with_loser=False),
                    edge=True,
                ),
                Group(
                    "a tied vote between strings",
                    partial(a_draw, pool=WORDS, with_loser=False),
                    edge=True,
                ),
                Group(
                    "a tie that leaves out the nearest label",
                    partial(a_draw, pool=NUMBERS, with_loser=True),
                    edge=True,
                ),
                Group(
                    "one vote for each label",
                    [(np.array([-3]),), (np.array(["b", "a"]),), (np.array([5, 9, 0]),)],
                    edge=True,
                ),
            ],
            hints=[
                "Count all the votes first, and only then decide who has won.",
                "A `set` forgets the order of the labels, and `np.unique` sorts them. The tie rule "
                "needs the original order.",
                "Find the highest count. Then go through the labels from the front, and stop at "
                "the first that has it.",
            ],
            mistakes=[
                Mistake(
                    "nearest_label",
                    lambda labels: labels[0],
                    "This is always the nearest label. Nearness only settles ties; votes come "
                    "first.",
                ),
                Mistake(
                    "largest_label",
                    lambda labels: max(labels.tolist()),
                    "This is the label that sorts last. Compare the labels' counts, not the "
                    "labels.",
                ),
                Mistake(
                    "number_of_votes",
                    lambda labels: np.sum(labels == winner(labels)),
                    "This is the winner's number of votes. Return the winner itself.",
                ),
                Mistake(
                    "tie_to_smallest",
                    lambda labels: min(leaders(labels)),
                    f"Your ties go to the label that sorts first. {CHECK_THE_VOTE}",
                ),
                Mistake(
                    "tie_to_largest",
                    lambda labels: max(leaders(labels)),
                    f"Your ties go to the label that sorts last. {CHECK_THE_VOTE}",
                ),
                Mistake(
                    "tie_to_last_seen",
                    lambda labels: leaders(labels)[-1],
                    f"Your ties go to the label that is the last to turn up. {CHECK_THE_VOTE}",
                ),
                Mistake(
                    "tie_to_first_to_finish",
                    first_to_reach_the_top,
                    f"Your ties go to the label that reaches the top count first. {CHECK_THE_VOTE}",
                ),
                Mistake(
                    "tie_to_nearest_of_all",
                    lambda labels: winner(labels) if clear_vote(labels) else labels[0],
                    "On a tie you return the nearest label, even if it is not one of those tied.",
                ),
                Mistake(
                    "label_and_votes",
                    lambda labels: (winner(labels), np.sum(labels == winner(labels))),
                    "This is the winner together with its number of votes. Return the label alone.",
                ),
                Mistake(
                    "labels_as_positions",
                    lambda labels: np.bincount(labels).argmax(),
                    "This works only for labels that are whole numbers from 0 upwards, as "
                    "`np.bincount` does. Labels may also be negative, or strings.",
                ),
                Mistake(
                    "position_returned",
                    lambda labels: np.unique(labels, return_counts=True)[1].argmax(),
                    "This is the winner's position among the sorted labels. Return the label "
                    "itself.",
                ),
            ],
        ),
        Exercise(
            "knn_predict",
            points=4,
            worked=[
                *(
                    Example(TOY_X, TOY_Y, TOY_STAR[np.newaxis], k, label=f"the star with k = {k}")
                    for k in (1, 3, 5)
                ),
                Example(
                    IRIS_X,
                    IRIS_Y,
                    np.array([[11, 1], [50, 15], [58, 22], [45, 17]]),
                    3,
                    label="four iris flowers",
                ),
                Example(
                    np.array([[1], [2], [4], [8]]),
                    np.array(["b", "a", "a", "b"]),
                    np.array([[0], [7]]),
                    2,
                    label="tied votes",
                    edge=True,
                ),
                Example(
                    np.array([[5, 5], [1, 2], [-1, 2]]),
                    np.array(["c", "b", "a"]),
                    np.array([[0, 1]]),
                    1,
                    label="equal distances",
                    edge=True,
                ),
                Example(
                    np.array([[0], [3], [4]]),
                    np.array([1, 0, 0]),
                    np.array([[1]]),
                    3,
                    label="k equal to the number of rows",
                    edge=True,
                ),
                Example(
                    FORTY_ROWS,
                    np.arange(40),
                    np.array([[0], [9], [-9]]),
                    1,
                    label="many equal distances, which need a stable sort",
                    edge=True,
                ),
            ],
            hidden=[
                Group("labels 0 and 1", until(no_ties, a_task, pool=DIGITS, classes=2), count=6),
                Group(
                    "three classes",
                    until(no_ties, a_task, pool=NUMBERS, classes=3, ks=(1, 3, 4, 5)),
                    count=6,
                ),
                Group("strings as labels", until(no_ties, a_task, pool=WORDS, classes=3), count=6),
                Group(
                    "integer features",
                    until(no_ties, a_task, pool=WORDS, classes=2, values=integers),
                    count=6,
                ),
                Group(
                    "tied votes",
                    until(tied_votes, a_task, pool=NUMBERS, classes=3, ks=(2, 4, 5, 6)),
                    count=8,
                    edge=True,
                ),
                Group(
                    "equal distances",
                    until(row_order_matters, a_tied_task, rows=8),
                    count=8,
                    edge=True,
                ),
                Group(
                    "many equal distances",
                    until(row_order_matters, a_tied_task, rows=40),
                    count=6,
                    edge=True,
                ),
                Group(
                    "k equal to the number of rows",
                    [
                        (np.array([[1.0]]), np.array([7]), np.array([[0.0], [3.0]]), 1),
                        (np.array([[1], [2], [7]]), np.array([3, 8, 8]), np.array([[0], [9]]), 3),
                    ],
                    edge=True,
                ),
            ],
            hints=[
                "Solve it for one row of X_new, with the functions that you have, and then loop.",
                "Indexing `y_train` with an array of row numbers gives those rows' labels, in the "
                "same order.",
                "Collect the winners in a list, and make it an array at the end. An array made in "
                "advance has a fixed type, which may not fit the labels.",
            ],
            mistakes=[
                Mistake(
                    "nearest_only",
                    lambda X, y, X_new, k: predictions(X, y, X_new, 1),
                    "These are the labels of the single nearest rows, whatever k is. Let all k "
                    "neighbours' labels vote.",
                ),
                Mistake(
                    "row_numbers",
                    lambda X, y, X_new, k: [ranked(X, x)[0] for x in X_new],
                    "These are row numbers. Look up the neighbours' labels before the vote.",
                ),
                Mistake(
                    "first_row_only",
                    lambda X, y, X_new, k: predictions(X, y, X_new[:1], k),
                    "Only the first new row gets a prediction. Is your `return` inside the loop?",
                ),
                Mistake(
                    "labels_cut_short",
                    lambda X, y, X_new, k: predictions(X, y, X_new, k).astype(
                        "U1" if y.dtype.kind == "U" else y.dtype
                    ),
                    "Your labels are cut to one letter. An array made with `dtype=str` has room "
                    "for just one character in each entry.",
                ),
                Mistake(
                    "farthest",
                    partial(predictions, rank=farthest_first),
                    "These are the votes of the farthest rows, not the nearest.",
                ),
                Mistake(
                    "tie_to_smallest",
                    partial(predictions, vote=lambda labels: min(leaders(labels))),
                    f"Your tied votes go to the label that sorts first. {CHECK_THE_VOTE}",
                ),
                Mistake(
                    "later_row_wins",
                    partial(predictions, rank=later_row_first),
                    "Of rows at equal distances, you prefer the later. The earlier should win.",
                ),
                Mistake(
                    "scaled",
                    lambda X, y, X_new, k: predictions(scaled(X, X), y, scaled(X, X_new), k),
                    "These predictions come from scaled features. Use the numbers as they are "
                    "given.",
                ),
                Mistake(
                    "labels_as_numbers",
                    lambda *task: predictions(*task).astype(float),
                    "This fails when the labels are strings, as it would if they were turned "
                    "into numbers. An array from `np.zeros` cannot hold text, but a list can.",
                ),
                Mistake(
                    "equal_distances_by_label",
                    lambda X, y, X_new, k: [
                        winner(y[np.lexsort((y, euclidean(X, x)))[:k]]) for x in X_new
                    ],
                    "Of rows at equal distances, you take the one whose label sorts first, as "
                    "sorting (distance, label) pairs does. The earlier row should win.",
                ),
            ],
            equivalent={
                "nearest_neighbors(X_train, x, k) -> nearest_neighbors(x, X_train, k)": (
                    "The solution only subtracts one from the other, and squares the differences."
                ),
            },
        ),
        Choice(
            "everybody_votes",
            points=1,
            explanations={
                "a": "That is k = 1. Nearness would matter here only if the vote were tied.",
                "b": "60% is the share of the *votes*. It is the same for every car, so the same "
                "class wins every time.",
                "c": "Every training car votes wherever the new car is, so its weight has no "
                "effect.",
                "d": "Right. The vote is always 120 to 80. This is the extreme of underfitting: "
                "the features are ignored.",
            },
            hints=["Pick any new car. Which training cars are its 200 nearest neighbours?"],
        ),
        Exercise(
            "accuracy_by_k",
            points=2,
            seconds=6,
            worked=[
                Example(
                    TOY_X,
                    TOY_Y,
                    np.array([TOY_STAR, [2.0, 5.25], [8.25, 4.5]]),
                    np.array(["high", "low", "high"]),
                    np.array([3, 1, 5]),
                    label="the star and two other points",
                ),
                Example(
                    np.array([[1], [2], [4], [8]]),
                    np.array(["b", "a", "a", "a"]),
                    np.array([[1], [2], [4], [8]]),
                    np.array(["b", "a", "a", "a"]),
                    np.array([1, 3]),
                    label="the training rows themselves",
                    edge=True,
                ),
                Example(
                    *cars(NOTES_CARS, TRAIN, TEST),
                    np.array([10]),
                    label="the Auto test cars, scaled to whole numbers, with their tied votes",
                    published=["0.9285714"],
                    edge=True,
                ),
            ],
            hidden=[
                Group(
                    "two classes",
                    until(no_ties_at_any_k, a_trial, pool=DIGITS, classes=2, ks=(1, 3, 7)),
                    count=5,
                ),
                Group(
                    "three classes",
                    until(no_ties_at_any_k, a_trial, pool=WORDS, classes=3, ks=(1, 4)),
                    count=5,
                ),
                Group(
                    "a single k",
                    until(no_ties_at_any_k, a_trial, pool=NUMBERS, classes=2, ks=(3,)),
                    count=8,
                ),
                Group(
                    "tied votes",
                    until(tied_votes_at_every_k, a_trial, pool=WORDS, classes=2, ks=(2, 4)),
                    count=4,
                    edge=True,
                ),
                Group(
                    "the training rows themselves", scoring_the_training_rows, count=2, edge=True
                ),
            ],
            hints=[
                "For each k, get predictions for X_new from `knn_predict`, and compare them with "
                "y_new.",
                "The mean of an array of True and False is the fraction that are True.",
            ],
            mistakes=[
                Mistake(
                    "error_rates",
                    lambda *trial: 1 - accuracies(*trial),
                    "These are error rates. Accuracy is the fraction predicted correctly.",
                ),
                Mistake(
                    "counts",
                    lambda X, y, X_new, y_new, ks: accuracies(X, y, X_new, y_new, ks) * len(y_new),
                    "These are the numbers of correct predictions. Turn them into fractions.",
                ),
                Mistake(
                    "divided_by_training_size",
                    lambda X, y, X_new, y_new, ks: (
                        accuracies(X, y, X_new, y_new, ks) * len(y_new) / len(y)
                    ),
                    "This divides by the number of training rows, not the number of rows scored.",
                ),
                Mistake(
                    "training_accuracy",
                    lambda X, y, X_new, y_new, ks: accuracies(X, y, X, y, ks),
                    "These are the accuracies on the training rows. Score the rows of X_new.",
                ),
                Mistake(
                    "sorted_ks",
                    lambda X, y, X_new, y_new, ks: accuracies(X, y, X_new, y_new, np.sort(ks)),
                    "Your accuracies go from the smallest k to the largest. Keep the order of "
                    "`ks`.",
                ),
                Mistake(
                    "scaled",
                    lambda X, y, X_new, y_new, ks: accuracies(
                        scaled(X, X), y, scaled(X, X_new), y_new, ks
                    ),
                    "These come from range-scaled features. This function uses them as given.",
                ),
                Mistake(
                    "ks_counted",
                    lambda *trial: accuracies(*trial[:-1], range(1, len(trial[-1]) + 1)),
                    "These are the accuracies for k = 1, 2, 3 and so on. Use the values that "
                    "`ks` holds.",
                ),
                Mistake(
                    "as_dict",
                    lambda *trial: dict(zip(trial[-1].tolist(), accuracies(*trial), strict=True)),
                    "The accuracies are right, but they are in a dict. Return an array, in the "
                    "order of `ks`.",
                ),
            ],
        ),
        Written(
            "why_training_error_misleads",
            points=2,
            rubric=[
                "1: each training point is its own nearest neighbour, so it is given its own label",
                "1: this says nothing about new data (k = 1 overfits), so k is judged on held-out "
                "data",
            ],
        ),
        Choice(
            "gap_between_errors",
            points=1,
            explanations={
                "a": "Right. A large gap between training and validation error is the mark of "
                "overfitting, and more voters smooth out the accidents of the sample.",
                "b": "The diagnosis is right, but a smaller k follows the training data more "
                "closely still.",
                "c": "A larger k is the right move, but the trouble is variance. High bias would "
                "make the training error high too.",
                "d": "High bias would make the training error high too, and a smaller k would "
                "widen the gap.",
            },
            hints=["Where in the error curves above are the two lines furthest apart?"],
        ),
        Exercise(
            "choose_k",
            points=4,
            worked=[
                Example(
                    *cars(WEIGHT_YEAR, TRAIN[2::30], TEST[3::16]),
                    np.array([1, 5, 3]),
                    label="ten training cars",
                ),
                Example(
                    *cars(WEIGHT_YEAR, TRAIN[11::20], TEST[8::10]),
                    np.array([7, 1, 3]),
                    label="fifteen training cars",
                ),
                Example(
                    np.array([[0], [1], [3], [4], [10], [12], [15]]),
                    np.array(["a", "a", "a", "a", "b", "b", "b"]),
                    np.array([[-1], [17]]),
                    np.array(["a", "b"]),
                    np.array([1, 5, 7, 3]),
                    label="three equally good values of k",
                    edge=True,
                ),
                Example(
                    np.array([[0, 4], [1, 4], [10, 4]]),
                    np.array(["a", "a", "b"]),
                    np.array([[2, 4], [9, 5]]),
                    np.array(["a", "b"]),
                    np.array([1, 3]),
                    label="a constant column",
                    edge=True,
                ),
            ],
            hidden=[
                Group(
                    "resampled cars",
                    until(one_best_k, resampled_cars, features=["weight", "year"], train=16),
                    count=4,
                ),
                Group(
                    "cars with three features",
                    until(
                        one_best_k,
                        resampled_cars,
                        features=["acceleration", "horsepower", "weight"],
                        train=12,
                        ks=(1, 3, 9),
                    ),
                    count=3,
                ),
                Group("three classes", until(one_best_k, unequal_scales), count=3),
                Group(
                    "validation rows outside the training range",
                    until(joint_range_misleads, unequal_scales, spread=3),
                    count=3,
                ),
                Group(
                    "equally good values of k",
                    until(several_best_ks, resampled_cars, features=["weight", "year"], train=10),
                    count=6,
                    edge=True,
                ),
                Group("a constant column", with_constant_feature, count=2, edge=True),
            ],
            hints=[
                "There are three steps: scale both sets, get an accuracy for each k, and pick.",
                "Call `range_scale` twice, with X_train as its first argument both times.",
                "`np.argmax` gives the position of the first best accuracy. You want the largest "
                "*k* among all that reach it.",
            ],
            mistakes=[
                Mistake(
                    "unscaled",
                    partial(chosen, scale=lambda X, X_new: (X, X_new)),
                    "This is the result on unscaled features, where the largest unit dominates.",
                ),
                Mistake(
                    "own_range",
                    partial(chosen, scale=lambda X, X_new: (scaled(X, X), scaled(X_new, X_new))),
                    "The validation data are scaled by their own range. Both sets need the same "
                    "ruler, from the training data.",
                ),
                Mistake(
                    "joint_range",
                    partial(chosen, scale=by_joint_range),
                    "The range here covers both sets, so the validation data have shaped the "
                    "classifier. Take it from the training data alone.",
                ),
                Mistake(
                    "validation_unscaled",
                    partial(chosen, scale=lambda X, X_new: (scaled(X, X), X_new)),
                    "The training data are scaled, but the validation data stay in their own "
                    "units. One way to get here is to scale them by training data that are already "
                    "scaled.",
                ),
                Mistake(
                    "lowest_accuracy",
                    partial(chosen, best=np.min),
                    "This is the k with the lowest accuracy.",
                ),
                Mistake(
                    "k_alone",
                    lambda *case: chosen(*case)[0],
                    "This is the right k. Return its accuracy as well, as a pair.",
                ),
                Mistake(
                    "tie_to_first",
                    partial(chosen, pick=lambda ks: ks[0]),
                    "Of equally good values of k, you take the first listed. Take the largest.",
                ),
                Mistake(
                    "tie_to_last",
                    partial(chosen, pick=lambda ks: ks[-1]),
                    "Of equally good values of k, you take the last listed. `ks` need not be "
                    "sorted, so that may not be the largest.",
                ),
                Mistake(
                    "position_returned",
                    position_of_best,
                    "The accuracy is right, but the first number is a position in `ks`. Return "
                    "the value of k that stands there.",
                ),
                Mistake(
                    "tie_to_smallest",
                    partial(chosen, pick=np.min),
                    "Of equally good values of k, you take the smallest. Take the largest.",
                ),
                Mistake(
                    "pair_exchanged",
                    lambda *case: chosen(*case)[::-1],
                    "Both numbers are right, but k should come first.",
                ),
            ],
        ),
        Written(
            "doubts_about_the_best_k",
            points=2,
            rubric=[
                "1: the differences are a few cars in 98, too small to rank the values of k "
                "reliably",
                "1: choosing and scoring on the same cars is optimistic; choose on validation data "
                "(or by cross-validation) and score once on the test set",
            ],
        ),
    ],
)
