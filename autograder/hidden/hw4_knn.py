"""Points, public examples and hints for Homework 4.

Its hidden groups are in _hw4_cases.py, and its known mistakes in _hw4_mistakes.py.
"""

import _hw4_cases as cases
import _hw4_mistakes as wrong
from _hw4_cases import (
    CROWD,
    CROWD_LABELS,
    TEST,
    TOY_STAR,
    TOY_X,
    TOY_Y,
    TRAIN,
    WEIGHT_YEAR,
    cars,
    edge,
    example,
)

from classlab.authoring import Change, Choice, Exercise, Homework, Written

homework = Homework(
    seed=264907,
    exercises=[
        Exercise(
            "euclidean_distance",
            points=2,
            tolerance=(1e-6, 1e-6),
            worked=[
                example("the 3-4-5 triangle", [1, 2], [4, 6]),
                example("two cars", [2850, 82], [2800, 70]),
                example("three features", [1.5, -2, 0], [-0.5, 1, 6]),
                example("zeros at the ends", [0, 3, 0], [0, 7, 0]),
                edge("a single feature", [2], [7]),
                edge("the same point twice", [4, 1], [4, 1]),
            ],
            hidden=cases.EUCLIDEAN_DISTANCE,
            hints=[
                "Read the formula from the inside out: subtract, square, add up, take the root.",
                "Subtracting two arrays works feature by feature, so you need no loop. In Python, "
                "a power is written `**`, not `^`.",
            ],
            mistakes=wrong.EUCLIDEAN_DISTANCE,
            equivalent={"np.subtract(a, b) -> np.subtract(b, a)": "The differences are squared."},
        ),
        Exercise(
            "range_scale",
            points=3,
            worked=[
                example(
                    "two new cars", [[2000, 70], [4000, 74], [3500, 80]], [[2500, 77], [3000, 72]]
                ),
                example(
                    "values outside the training range",
                    [[2000, 70], [4000, 80]],
                    [[4400, 75], [2500, 68]],
                ),
                example(
                    "zeros in the corners", [[0, 0], [4, -2], [0, 0]], [[0, 0], [3, 1], [0, 0]]
                ),
                edge(
                    "the first three Auto test cars",
                    cases.ENGINES[TRAIN],
                    cases.ENGINES[TEST[:3]],
                    published=[
                        ["0.617571059", "0.4565217", "0.55880615", "0.23809524"],
                        ["0.609819121", "0.5652174", "0.53782506", "0.23809524"],
                        ["0.997416021", "0.9456522", "0.80998818", "0.05952381"],
                    ],
                ),
                edge("a constant column", [[1.0, 4.0], [3.0, 4.0]], [[2.0, 4.0], [3.0, 6.0]]),
                edge("a single new row", [[1, 8], [5, 0]], [[2, 6]]),
            ],
            hidden=cases.RANGE_SCALE,
            hints=[
                "`train.min(axis=0)` gives the minimum of each column. `new` supplies only the "
                "values to be scaled.",
                "Build the result as a new array of floats. An array of integers drops the "
                "fraction of whatever you store in it.",
                "Start from `np.zeros(new.shape)`, and fill in only the columns whose training "
                "range is not 0.",
            ],
            mistakes=wrong.RANGE_SCALE,
        ),
        Choice(
            "pounds_to_kilograms",
            points=1,
            explanations={
                "a": "The conversion multiplies the top and the bottom of the scaling formula by "
                "the same number, which cancels.",
                "b": "Unscaled, every gap in weight shrinks to less than half, so the "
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
            judge=cases.same_rows,
            worked=[
                example("four rows", [[0.9], [0.2], [0.7], [0.4]], [0.0], 3),
                example("the star's five neighbours", TOY_X, TOY_STAR, 5),
                example(
                    "a neighbour on the diagonal", [[0, 5], [3, 3], [-6, 1], [9, 9]], [0, 0], 2
                ),
                edge("equal distances", [[2, 3], [0, 2], [-2, 3], [2, 3], [7, 7]], [0, 1], 3),
                edge("many equal distances, which need a stable sort", cases.FORTY_ROWS, [0], 20),
                edge("a row that equals x", [[4, 0], [1, 2], [0, 0]], [1, 2], 2),
                edge("k equal to the number of rows", [[5], [1], [2]], [0], 3),
            ],
            hidden=cases.NEAREST_NEIGHBORS,
            hints=[
                "First make an array with one distance for each row of X_train.",
                "`np.sort` gives the sorted distances, and `np.argsort` the positions they came "
                "from.",
                "Look up the `kind` argument of `np.argsort`, so that equal distances keep their "
                "order.",
            ],
            mistakes=wrong.NEAREST_NEIGHBORS,
            equivalent={
                "np.sum -> np.mean": "Dividing every distance by one number keeps their order.",
                "np.subtract(X_train, x) -> np.subtract(x, X_train)": "Differences are squared.",
            },
        ),
        Exercise(
            "vote_shares",
            points=2,
            worked=[
                example(
                    "four votes in five", ["high", "high", "low", "high", "high"], ["high", "low"]
                ),
                example("classes that are not in sorted order", [2, 7, 2, 5, 2, 7], [7, 5, 2]),
                edge("a class with no votes", ["fox", "cat", "fox"], ["cat", "dog", "fox"]),
            ],
            hidden=cases.VOTE_SHARES,
            hints=[
                "Go through `classes`, not through the labels: you need one number for each class.",
                "Comparing `labels` with one class gives True and False, which count as 1 and 0.",
            ],
            mistakes=wrong.VOTE_SHARES,
        ),
        Exercise(
            "votes_by_hand",
            points=2,
            personal=cases.seven_points,
            judge=cases.same_letters,
            hints=[
                "Make a table with a row for each point: its two gaps from the new point, the "
                "sum of their squares, and its label.",
                "Sort the table by that sum. The top row votes for k = 1, the top three for k = "
                "3, and the top five for k = 5. A tie goes to the tied label that is highest in "
                "the table.",
            ],
            mistakes=wrong.VOTES_BY_HAND,
            equivalent={
                "nearest_neighbors(points, new_point, len(points)) -> "
                "nearest_neighbors(new_point, points, len(points))": "Differences are squared."
            },
        ),
        Exercise(
            "knn_vote",
            points=3,
            worked=[
                example("two votes against one", ["low", "high", "high"]),
                example("a winner with under half the votes", [4, 7, 1, 7, 9, 7, 2]),
                edge(
                    "a tied vote, which the label seen first should win",
                    ["low", "high", "high", "low"],
                ),
                edge("the same tie the other way round", ["high", "low", "high", "low"]),
                edge("a tied vote between numbers", [2, 5, 2, 5]),
                edge(
                    "a tie that leaves out the nearest label", ["fox", "dog", "cat", "cat", "dog"]
                ),
            ],
            hidden=cases.KNN_VOTE,
            hints=[
                "Count all the votes first, and only then decide who has won.",
                "A `set` forgets the order of the labels, and `np.unique` sorts them. The tie rule "
                "needs the original order.",
                "Find the highest count. Then go through the labels from the front, and stop at "
                "the first that has it.",
            ],
            mistakes=wrong.KNN_VOTE,
        ),
        Exercise(
            "knn_predict",
            points=4,
            judge=cases.same_labels,
            worked=[
                *(
                    example(f"the star with k = {k}", TOY_X, TOY_Y, [TOY_STAR], k)
                    for k in (1, 3, 5)
                ),
                example(
                    "three iris flowers",
                    cases.IRIS_X,
                    cases.IRIS_Y,
                    [[11, 1], [50, 15], [58, 22]],
                    3,
                ),
                example(
                    "rows at the origin",
                    [[0, 0], [5, 1], [9, 3], [0, 0]],
                    [4, 4, 7, 4],
                    [[0, 0], [8, 3], [0, 0]],
                    1,
                ),
                edge("tied votes", [[1], [2], [4], [8]], ["b", "a", "a", "b"], [[0], [7]], 2),
                edge("equal distances", [[5, 5], [1, 2], [-1, 2]], ["c", "b", "a"], [[0, 1]], 1),
                edge("k equal to the number of rows", [[0], [3], [4]], [1, 0, 0], [[1]], 3),
                edge(
                    "many equal distances, which need a stable sort",
                    CROWD,
                    CROWD_LABELS,
                    CROWD[:12],
                    1,
                ),
            ],
            hidden=cases.KNN_PREDICT,
            hints=[
                "Solve it for one row of X_new, with the functions that you have, and then loop.",
                "Indexing `y_train` with an array of row numbers gives those rows' labels, in the "
                "same order.",
                "Collect the winners in a list, and make it an array at the end. An array made in "
                "advance has a fixed type, which may not fit the labels.",
            ],
            mistakes=wrong.KNN_PREDICT,
            equivalent={
                "nearest_neighbors(X_train, x, k) -> nearest_neighbors(x, X_train, k)": (
                    "The solution only subtracts one from the other, and squares the differences."
                )
            },
        ),
        Exercise(
            "accuracy_by_k",
            points=2,
            seconds=6,
            worked=[
                example(
                    "the star and two other points",
                    TOY_X,
                    TOY_Y,
                    [TOY_STAR, [2.0, 5.25], [8.25, 4.5]],
                    ["high", "low", "high"],
                    [3, 1, 5],
                ),
                example(
                    "rows at the origin",
                    [[0, 0], [5, 1], [9, 3], [0, 0]],
                    [4, 4, 7, 4],
                    [[0, 0], [8, 3], [0, 0]],
                    [4, 4, 4],
                    [1, 3],
                ),
                edge("a single class", [[1], [2], [4]], [4, 4, 4], [[0], [7]], [4, 7], [1, 3]),
                edge(
                    "the training rows themselves",
                    *2 * ([[1], [2], [4], [8]], ["b", "a", "a", "a"]),
                    [1, 3],
                ),
                edge(
                    "the Auto test cars, scaled to whole numbers, with their tied votes",
                    *cars(cases.NOTES_CARS, TRAIN, TEST),
                    [10],
                    published=["0.9285714"],
                ),
            ],
            hidden=cases.ACCURACY_BY_K,
            hints=[
                "For each k, get predictions for X_new from `knn_predict`, and compare them with "
                "y_new.",
                "The mean of an array of True and False is the fraction that are True.",
            ],
            mistakes=wrong.ACCURACY_BY_K,
        ),
        Choice(
            "gap_between_errors",
            points=1,
            explanations={
                "a": "A large gap between training and validation error is the mark of "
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
        Choice(
            "below_the_floor",
            points=1,
            explanations={
                "a": "More data can bring KNN close to 0.1304, but not below it. The Bayes "
                "classifier already knows the true probabilities.",
                "b": "A better k can gain at most 0.006. A lower score on the validation set "
                "would be luck.",
                "c": "No method beats the Bayes classifier on the same features, however "
                "flexible it is.",
                "d": "The floor belongs to these two features. A third that says "
                "something new about the class can lower it, though a useless one will not.",
            },
            hints=["What does the Bayes classifier know, and what does it not know?"],
        ),
        Exercise(
            "choose_k",
            points=4,
            worked=[
                example(
                    "ten training cars", *cars(WEIGHT_YEAR, TRAIN[2::30], TEST[3::16]), [1, 5, 3]
                ),
                example(
                    "fifteen training cars",
                    *cars(WEIGHT_YEAR, TRAIN[11::20], TEST[8::10]),
                    [7, 1, 3],
                ),
                example(
                    "rows at the origin",
                    [[0, 0], [5, 1], [9, 3], [0, 0]],
                    [4, 4, 7, 4],
                    [[0, 0], [8, 3], [0, 0]],
                    [4, 4, 4],
                    [1, 3],
                ),
                edge("a single class", [[1], [2], [4]], [4, 4, 4], [[0], [7]], [4, 7], [1, 3]),
                edge(
                    "three equally good values of k",
                    [[0], [1], [3], [4], [10], [12], [15]],
                    list("aaaabbb"),
                    [[-1], [17]],
                    ["a", "b"],
                    [1, 5, 7, 3],
                ),
                edge(
                    "a constant column",
                    [[0, 4], [1, 4], [10, 4]],
                    list("aab"),
                    [[2, 4], [9, 5]],
                    list("ab"),
                    [1, 3],
                ),
            ],
            hidden=cases.CHOOSE_K,
            hints=[
                "There are three steps: scale both sets, get an accuracy for each k, and pick.",
                "Call `range_scale` twice, with X_train as its first argument both times.",
                "`np.argmax` gives the position of the first best accuracy. You want the largest "
                "*k* among all that reach it.",
            ],
            mistakes=wrong.CHOOSE_K,
        ),
        Exercise(
            "quarrelling_twins",
            points=2,
            hints=[
                "Group the table by both columns at once, by passing a list of their names.",
                "A group holds both labels when `nunique` of its `economy` column is 2. Keep "
                "the rows of those groups, and take their `name` column.",
            ],
            mistakes=wrong.QUARRELLING_TWINS,
        ),
        Written(
            "why_training_error_misleads",
            points=2,
            rubric=[
                "0.5: each training point is its own nearest neighbour, so it is given its own "
                "label",
                "1: in each of four pairs of twins the later car gets the earlier one's label, "
                "so 290 of 294 are right",
                "0.5: neither figure measures how k = 1 does on new cars",
            ],
        ),
        Written(
            "doubts_about_the_best_k",
            points=2,
            rubric=[
                "0.5: the lead is one car in 98 (91 against 90), which could easily be chance",
                "1: the test cars chose k, and the best of several noisy scores tends to be too "
                "high",
                "0.5: more candidates tend to make that worse, so the search belongs on validation "
                "data (here no k up to 100 beats 91 cars, which a student may point out)",
            ],
            hints=["Turn the accuracies into numbers of cars."],
        ),
        Choice(
            "zero_votes",
            points=1,
            explanations={
                "a": "Ten cars cannot show that something is impossible. A 3% event is missing "
                "from about three samples of ten in four.",
                "b": "The ten nearest cars always vote, however far away they are. All ten voted "
                "low.",
                "c": "With k = 1 the estimate can only be 0 or 1. A finer one needs more "
                "neighbours, not fewer.",
                "d": "Ten votes give shares only in steps of 0.1. If the probability were "
                "0.03, ten cars would all be low about 74% of the time.",
            },
            hints=[
                "If each neighbour had a 3% chance of being high, how often would all ten be low?"
            ],
        ),
        Exercise(
            "knn_regress",
            points=2,
            faulty=Change(*wrong.SKIPS_NEAREST, *wrong.KEEPS_TYPE),
            worked=[
                example(
                    "two neighbours", [[1], [2], [4], [8]], [30.0, 27.0, 21.5, 14.0], [[0], [7]], 2
                ),
                example(
                    "whole-number values",
                    [[9, 0], [5, 1], [0, 0]],
                    [14, 21, 30],
                    [[0, 0], [8, 0]],
                    2,
                ),
                example("a single neighbour", [[0, 2], [5, 1]], [30, 21], [[0, 0], [8, 0]], 1),
                edge("k equal to the number of rows", [[1], [2], [4]], [0, 3, 0], [[0]], 3),
            ],
            hidden=cases.KNN_REGRESS,
            hints=[
                "With k = 1, what should the prediction at a training point be? Try it.",
                "Try k = 2 with whole numbers in y_train, whose mean is not whole.",
            ],
            mistakes=wrong.KNN_REGRESS,
            equivalent={
                "nearest_neighbors(X_train, x, k) -> nearest_neighbors(x, X_train, k)": (
                    "The solution only subtracts one from the other, and squares the differences."
                )
            },
        ),
    ],
)
