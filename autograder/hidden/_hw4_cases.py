"""Data, random cases and judges for Homework 4.

Correct ways to compute a distance differ in the last bit, so no answer may hang on that bit:

- In ordinary cases, the distances that matter are clearly different (see `distinct`).
- In cases with ties, coordinates are whole numbers or quarters, on which arithmetic is exact. Tied
  rows are copies, or mirror images in an axis on which the new point is 0. Every formula then goes
  through the same numbers for both rows, even one that expands |a - b|^2 or chains `hypot`.
"""

import math
from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import product

import numpy as np
from numpy.random import Generator

from classcheck.judge.compare import same
from classlab.authoring import Arguments, Complaint, Example, Group


def example(label: str, *arguments, **options) -> Example:
    """A public case, in which each list stands for an array."""
    arrays = (np.array(a) if isinstance(a, list) else a for a in arguments)
    return Example(*arrays, label=label, **options)


edge = partial(example, edge=True)


# A small KNN, to select cases with


def euclidean(X, x):
    return np.sqrt(((X - x) ** 2).sum(axis=-1))


def ranked(X, x):
    """Row numbers, nearest first: for one point, or for each of a stack of points."""
    return euclidean(X, x[..., np.newaxis, :]).argsort(kind="stable")


def leaders(labels):
    """The labels with the most votes, in order of first appearance."""
    votes = Counter(labels.tolist())
    most = max(votes.values())
    return [label for label, count in votes.items() if count == most]


def winner(labels):
    in_order = labels.tolist()
    return max(in_order, key=in_order.count)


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


def best_ks(X, y, X_new, y_new, ks, scale=by_training_range):
    """Every k that reaches the best accuracy, and that accuracy."""
    X, X_new = scale(X, X_new)
    scores = accuracies(X, y, X_new, y_new, ks)
    return ks[scores == scores.max()].tolist(), scores.max()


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

# Many rows at few distances. An unstable sort can pass on a short array by luck, but not on these.
FORTY_ROWS = np.resize([3, -1, 2, 1, -2, 1, -3], (40, 1))
CROWD = (np.arange(120) ** 2 % 23)[:, np.newaxis]
CROWD_LABELS = np.arange(120) * 37 % 120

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
    ks, score = best_ks(*case, scale=by_joint_range)
    return best_ks(*case) != ([max(ks)], score) and one_best_k(*case)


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
    return train, (new_values or values)(rng, (rng.integers(2, 6), width))


def no_constant_column(train: np.ndarray, new: np.ndarray) -> bool:
    return bool(np.all(np.ptp(train, axis=0) > 0.02) and np.ptp(new, axis=0).all())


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


def row_order_matters(X, y, X_new, k) -> bool:
    forwards, backwards = (y[::way][ranked(X[::way], X_new[0])[:k]] for way in (1, -1))
    return winner(forwards) != winner(backwards)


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


def a_regression(rng: Generator, values, targets) -> Arguments:
    X, _, X_new, k = until(no_ties, a_task, pool=DIGITS, classes=1, values=values, ks=(2, 3, 5))(
        rng
    )
    return X, targets(rng, len(X)), X_new, k


# The hidden groups of each exercise

EUCLIDEAN_DISTANCE = [
    Group("two features", partial(two_points, values=floats, features=(2, 2)), count=6),
    Group("three or more features", partial(two_points, values=floats, features=(3, 8)), count=6),
    Group("integers", partial(two_points, values=integers, features=(2, 5)), count=6),
    Group(
        "points close together", partial(two_points, values=small_floats, features=(2, 4)), count=4
    ),
    Group(
        "a single feature",
        [(np.array([-3.5]), np.array([1.0])), (np.array([9]), np.array([-2]))],
        edge=True,
    ),
    Group("the same point twice", [(np.array([3, -1]), np.array([3, -1]))], edge=True),
    Group("a repeated coordinate", [(np.array([2, 2, 2]), np.array([5, 5, 5]))], edge=True),
]
RANGE_SCALE = [
    Group("floats", until(no_constant_column, two_tables, values=floats), count=8),
    Group("integers", until(no_constant_column, two_tables, values=integers), count=8),
    Group("narrow ranges", until(no_constant_column, two_tables, values=small_floats), count=4),
    Group(
        "integers in one array and floats in the other",
        until(no_constant_column, two_tables, values=integers, new_values=floats),
        count=4,
    ),
    Group("resampled cars", until(no_constant_column, resampled_engines), count=2),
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
]
NEAREST_NEIGHBORS = [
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
        "k equal to the number of rows", until(distinct, searching_every_row), count=3, edge=True
    ),
]
VOTE_SHARES = [
    Group("labels 0 and 1", partial(a_ballot, pool=DIGITS, classes=(2, 2)), count=8),
    Group("other integer labels", partial(a_ballot, pool=NUMBERS, classes=(2, 5)), count=8),
    Group("strings as labels", partial(a_ballot, pool=WORDS, classes=(2, 5)), count=8),
    Group("a class with no votes", partial(a_ballot_with_gaps, pool=WORDS), count=5, edge=True),
    Group(
        "a single neighbour",
        [(np.array([4]), np.array([9, 4, -1])), (np.array(["a"]), np.array(["a"]))],
        edge=True,
    ),
]
KNN_VOTE = [
    Group("labels 0 and 1", until(clear_vote, some_votes, pool=DIGITS, classes=(2, 2))),
    Group("other integer labels", until(clear_vote, some_votes, pool=NUMBERS, classes=(2, 5))),
    Group("strings as labels", until(clear_vote, some_votes, pool=WORDS, classes=(2, 5))),
    Group(
        "a tied vote between numbers", partial(a_draw, pool=NUMBERS, with_loser=False), edge=True
    ),
    Group("a tied vote between strings", partial(a_draw, pool=WORDS, with_loser=False), edge=True),
    Group(
        "a tie that leaves out the nearest label",
        partial(a_draw, pool=NUMBERS, with_loser=True),
        edge=True,
    ),
    Group(
        "one vote for each label",
        [(np.array(votes),) for votes in ([-3], ["b", "a"], [5, 9, 0], [0, 1], [1, 0])],
        edge=True,
    ),
]
KNN_PREDICT = [
    Group("labels 0 and 1", until(no_ties, a_task, pool=DIGITS, classes=2), count=6),
    Group(
        "three classes", until(no_ties, a_task, pool=NUMBERS, classes=3, ks=(1, 3, 4, 5)), count=6
    ),
    Group("strings as labels", until(no_ties, a_task, pool=WORDS, classes=3), count=6),
    Group(
        "integer features", until(no_ties, a_task, pool=WORDS, classes=2, values=integers), count=6
    ),
    Group(
        "tied votes",
        until(tied_votes, a_task, pool=NUMBERS, classes=3, ks=(2, 4, 5, 6)),
        count=8,
        edge=True,
    ),
    Group("equal distances", until(row_order_matters, a_tied_task, rows=8), count=8, edge=True),
    Group(
        "many equal distances", until(row_order_matters, a_tied_task, rows=40), count=6, edge=True
    ),
    Group(
        "k equal to the number of rows",
        [
            (np.array([[1.0]]), np.array([7]), np.array([[0.0], [3.0]]), 1),
            (np.array([[1], [2], [7]]), np.array([3, 8, 8]), np.array([[0], [9]]), 3),
        ],
        edge=True,
    ),
]
ACCURACY_BY_K = [
    Group(
        "two classes",
        until(no_ties_at_any_k, a_trial, pool=DIGITS, classes=2, ks=(1, 3, 7)),
        count=5,
    ),
    Group(
        "three classes", until(no_ties_at_any_k, a_trial, pool=WORDS, classes=3, ks=(1, 4)), count=5
    ),
    Group(
        "a single k", until(no_ties_at_any_k, a_trial, pool=NUMBERS, classes=2, ks=(3,)), count=8
    ),
    Group(
        "tied votes",
        until(tied_votes_at_every_k, a_trial, pool=WORDS, classes=2, ks=(2, 4)),
        count=4,
        edge=True,
    ),
    Group("the training rows themselves", scoring_the_training_rows, count=2, edge=True),
]
CHOOSE_K = [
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
]
KNN_REGRESS = [
    Group("floats", partial(a_regression, values=floats, targets=floats), count=4),
    Group("integers", partial(a_regression, values=integers, targets=integers), count=4),
    Group("a single row", [(np.array([[1]]), np.array([6.5]), np.array([[3]]), 1)], edge=True),
]

# Personal numbers

# No two steps are equally long. A ballot gives the classes of seven points, nearest first.
STEPS = np.array([[1, 0], [1, 1], [2, 0], [2, 1], [2, 2], [3, 0], [3, 1], [3, 2], [4, 0], [4, 1]])
BALLOTS = [
    ballot
    for ballot in np.array(list(product(range(3), repeat=5)))
    if (votes := [winner(ballot[:k]) for k in (1, 3, 5)]) != ballot[[0, 2, 4]].tolist()
    and len(set(votes)) > 1
]


def seven_points(rng: Generator) -> Arguments:
    """The classes' letters vary too, so that a slip is seldom a classmate's right answer."""
    steps = rng.permuted(STEPS[np.sort(rng.permutation(len(STEPS))[:7])], axis=1)
    new_point = rng.integers(4, 7, 2)
    points = new_point + steps * rng.choice([-1, 1], steps.shape)
    classes = rng.choice(list("ABCDEFGHJLMNPQRSTUVW"), 3, replace=False)
    labels = classes[[*BALLOTS[rng.integers(len(BALLOTS))], *rng.permutation(3)[:2]]]
    order = rng.permutation(7)
    return points[order], labels[order], new_point


# Judges. What an unstable sort does depends on the processor, so it is known by its kind of fault.

UNSTABLE = (
    "Rows at equal distances are not taken in row order here. The earlier should win. If you use "
    '`argsort`, it keeps that order only with `kind="stable"`.'
)


def same_rows(answer, expected, X_train, x, k):
    if same(answer, expected, (1e-6, 1e-9)):
        return None
    gaps = {row: round(math.dist(point, x), 9) for row, point in enumerate(X_train)}
    try:
        reordered = [gaps[row] for row in answer] == [gaps[row] for row in expected]
    except (TypeError, KeyError):
        return ""
    # Always putting the later row first is a known mistake, which a long answer shows.
    later_first = reordered and k > 9 and answer == sorted(answer, key=lambda r: (gaps[r], -r))
    if reordered and len(set(answer)) == k and not later_first:
        return Complaint(UNSTABLE, mistake="unstable_sort")
    return ""


def same_labels(answer, expected, X_train, y_train, X_new, k):
    if same(answer, expected, (1e-6, 1e-9)):
        return None
    if not isinstance(answer, list) or len(answer) != len(X_new):
        return ""
    rivals = []
    for x in X_new:
        gaps = np.round([math.dist(point, x) for point in X_train], 9)
        rivals.append(y_train[gaps <= np.sort(gaps)[k - 1]].tolist())
    # Always taking the last row, or the smallest label, is a known mistake, which many rows show.
    if len(answer) > 5 and answer in ([r[-1] for r in rivals], [min(r) for r in rivals]):
        return ""
    trios = zip(answer, expected, rivals, strict=True)
    if all(got == right or (len(tied) > k and got in tied) for got, right, tied in trios):
        return Complaint(UNSTABLE, mistake="unstable_sort")
    return ""


def same_letters(answer, expected, points, labels, new_point):
    if not isinstance(answer, list) or len(answer) != 3:
        return "Give a list of three labels."
    pairs = zip((1, 3, 5), answer, expected, strict=True)
    missed = [str(k) for k, got, right in pairs if str(got).strip().upper() != right]
    if missed:
        return Complaint(f"Look again at k = {' and '.join(missed)}.", 0.5 * (len(missed) == 1))
    return None
