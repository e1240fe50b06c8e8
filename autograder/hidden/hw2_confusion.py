"""Points, cases, hints and known mistakes for Homework 2."""

import csv
import math
from pathlib import Path

import numpy as np

from classlab.authoring import Choice, Example, Exercise, Group, Homework, Mistake, Written

with Path("data/titanic.csv").open(encoding="utf-8") as file:
    PASSENGERS = [row for row in csv.DictReader(file) if row["Age"]]

SURVIVED = np.array([int(row["Survived"]) for row in PASSENGERS])
TICKET = np.array([row["PClass"] for row in PASSENGERS])
SEX = np.array([row["Sex"] for row in PASSENGERS])
AGE = np.array([float(row["Age"]) for row in PASSENGERS])
PREDICTORS = np.column_stack([TICKET == "2nd", TICKET == "3rd", SEX == "male", AGE])
PREDICTED = (3.760 + PREDICTORS @ [-1.292, -2.521, -2.631, -0.039] > 0).astype(int)

# The published matrices, as tp, fp, fn, tn.
MATRICES = {
    "the Titanic matrix": (222, 71, 91, 372),
    "the cars matrix": (48, 8, 1, 41),
    "the credit matrix at 0.5": (81, 23, 252, 9644),
    "the credit matrix at 0.2": (195, 235, 138, 9432),
}
CARS_TRUTH = np.repeat(["high", "low", "high", "low"], MATRICES["the cars matrix"])
CARS_PREDICTED = np.repeat(["high", "high", "low", "low"], MATRICES["the cars matrix"])

ZERO_AND_ONE = [[0, 1]]
TWO_WORDS = [["Yes", "No"], ["high", "higher"], ["0", "1"], ["spam", "not spam"]]
TWO_NUMBERS = [[1, 2], [-1, 1], [0, 5], [-3, 10]]
MANY_CLASSES = [[0, 1, 2], [-2, 0, 3, 11], ["cat", "cattle", "Cat"], ["a", "ab", "b", "abc", "z"]]


# Random cases. A group draws each tuple of arguments by calling a function of `rng`.


def pick(rng, options):
    return options[rng.integers(len(options))]


def truth_and_predictions(rng, labels, size):
    """Draw unbalanced classes, and predictions that are right more often than luck would be."""
    y_true = rng.choice(labels, size, p=rng.dirichlet(np.full(len(labels), 4)))
    return y_true, np.where(rng.random(size) < 0.3, y_true, rng.choice(labels, size))


def vectors(label_sets):
    return lambda rng: truth_and_predictions(rng, pick(rng, label_sets), rng.integers(3, 18))


def vectors_and_positive(label_sets):
    def draw(rng):
        labels = pick(rng, label_sets)
        return *truth_and_predictions(rng, labels, rng.integers(4, 18)), pick(rng, labels)

    return draw


def vectors_and_groups(label_sets, name_sets):
    def draw(rng):
        labels, names = pick(rng, label_sets), pick(rng, name_sets)
        positive, size = pick(rng, labels), len(names) + rng.integers(3, 14)
        y_true, y_pred = truth_and_predictions(rng, labels, size)
        groups = rng.choice(names, size)
        # Every group gets a positive case, so that no sensitivity is NaN.
        rows = rng.choice(size, len(names), replace=False)
        groups[rows], y_true[rows] = names, positive
        return y_true, y_pred, positive, groups

    return draw


def with_a_group_of_negatives(rng):
    y_true, y_pred, _, groups = vectors_and_groups([[1, 0]], [["a", "b"], ["a", "b", "c"]])(rng)
    y_true[groups == rng.choice(groups)] = 0
    return y_true, y_pred, 1, groups


def resampled_passengers(rng):
    groups = pick(rng, [SEX, TICKET])
    survivors = [rng.choice(np.flatnonzero(SURVIVED & (groups == g))) for g in np.unique(groups)]
    rows = rng.permutation([*survivors, *rng.choice(len(groups), 24)])
    return SURVIVED[rows], PREDICTED[rows], 1, groups[rows]


def small_counts(rng):
    """Draw four different counts, so that no measure equals another by symmetry."""
    return tuple(rng.choice(np.arange(1, 13), 4, replace=False).tolist())


def unbalanced_counts(rng):
    counts = rng.integers([5, 5, 5, 2000], [300, 300, 300, 90_000]).tolist()
    return tuple(counts if rng.random() < 0.5 else reversed(counts))


def with_beta(counts, betas):
    return lambda rng: (*counts(rng), pick(rng, betas))


# Shared by the functions of the four counts.

ZERO_OR_EQUAL = [(4, 0, 3, 9), (5, 2, 0, 6), (7, 3, 2, 0), (1, 0, 0, 1), (1, 1, 0, 1), (2, 2, 2, 2)]
RANDOM_COUNTS = [
    Group("small counts", small_counts, count=8),
    Group("very unbalanced classes", unbalanced_counts, count=6),
]
RATE_GROUPS = [
    *RANDOM_COUNTS,
    Group("zero or equal counts", [*ZERO_OR_EQUAL, (0, 2, 5, 8), (0, 1, 1, 0)]),
]


def matrix_examples(*published):
    """Return the docstrings' example, then each of MATRICES with its published figure if any."""
    figures = published or [None] * len(MATRICES)
    return [Example(3, 1, 2, 7, label="a small matrix")] + [
        Example(*counts, label=label, published=figure)
        for (label, counts), figure in zip(MATRICES.items(), figures, strict=True)
    ]


# Pieces of the known mistakes.


def ratio(top, bottom, undefined=math.nan):
    return top / bottom if bottom else undefined


# Each rate, as a function of tp, fp, fn, tn that gives its numerator and its denominator.
RATES = {
    "sensitivity": lambda tp, fp, fn, tn: (tp, tp + fn),
    "specificity": lambda tp, fp, fn, tn: (tn, tn + fp),
    "ppv": lambda tp, fp, fn, tn: (tp, tp + fp),
    "npv": lambda tp, fp, fn, tn: (tn, tn + fn),
    "miss_rate": lambda tp, fp, fn, tn: (fn, tp + fn),
    "false_positive_rate": lambda tp, fp, fn, tn: (fp, tn + fp),
    "accuracy": lambda tp, fp, fn, tn: (tp + tn, tp + fp + fn + tn),
    "true_positives_over_all": lambda tp, fp, fn, tn: (tp, tp + fp + fn + tn),
    "true_negatives_over_all": lambda tp, fp, fn, tn: (tn, tp + fp + fn + tn),
}


def rate(name, *counts, undefined=math.nan):
    return ratio(*RATES[name](*counts), undefined)


def another_rate(name, advice):
    return Mistake(name, lambda *counts: rate(name, *counts), advice)


def slips_in(name):
    """Return the mistakes that can be made in any of the four rates."""

    def unguarded(*counts):
        top, bottom = RATES[name](*counts)
        return top / bottom

    def unbracketed(*counts):
        top, bottom = RATES[name](*counts)
        return top / top + bottom - top

    return [
        Mistake(
            "missing_brackets",
            unbracketed,
            "Your answer is one more than a count, as happens when the denominator has no "
            "brackets round it. Python divides before it adds.",
        ),
        Mistake(
            "nan_for_zero",
            lambda *counts: rate(name, *counts) or math.nan,
            "You return NaN when the numerator is 0. Getting none right is a real score, of 0. "
            "Only a denominator of 0 leaves the rate undefined.",
        ),
        Mistake(
            "zero_for_undefined",
            lambda *counts: rate(name, *counts, undefined=0),
            "You return 0 when the denominator is 0. That would mean getting every case wrong, "
            "but here there are no cases to judge by: return NaN.",
        ),
        Mistake(
            "divides_by_zero",
            unguarded,
            "The formula is right, but its denominator can be 0. Test for that before you divide.",
        ),
    ]


def f_score(tp, fp, fn, recall_weight, undefined=math.nan):
    return ratio(
        (1 + recall_weight) * tp, (1 + recall_weight) * tp + recall_weight * fn + fp, undefined
    )


def from_precision_and_recall(formula):
    """Make an F score that keeps the rule for tp = 0 from a formula in P, R and perhaps beta."""

    def function(tp, fp, fn, tn, *beta):
        return formula(tp / (tp + fp), tp / (tp + fn), *beta) if tp else ratio(0, fp + fn)

    return function


def f_score_slips(weight):
    """Return the mistakes in the rules for tp = 0. `weight` turns beta, if any, into its square."""

    def unguarded(tp, fp, fn, tn, *beta):
        precision, recall, w = ratio(tp, tp + fp), ratio(tp, tp + fn), weight(*beta)
        return (1 + w) * precision * recall / (w * precision + recall)

    def nan_spreads(tp, fp, fn, tn, *beta):
        return f_score(tp, fp, fn, weight(*beta)) if tp + fp and tp + fn else math.nan

    return [
        Mistake(
            "nan_spreads",
            nan_spreads,
            "When precision or recall is NaN, so is your answer. But if the model made any "
            "mistake, it scores 0. Look at the counts themselves to decide.",
        ),
        Mistake(
            "nan_without_true_positives",
            lambda tp, fp, fn, tn, *beta: f_score(tp, fp, fn, weight(*beta)) if tp else math.nan,
            "You return NaN whenever tp is 0. A model that made mistakes and found nothing "
            "scores 0. NaN is only for when tp, fp and fn are all 0.",
        ),
        Mistake(
            "zero_for_undefined",
            lambda tp, fp, fn, tn, *beta: f_score(tp, fp, fn, weight(*beta), undefined=0),
            "You return 0 when tp, fp and fn are all 0. That model made no mistakes and had "
            "nothing to find, so its score is NaN.",
        ),
        Mistake(
            "divides_by_zero",
            unguarded,
            "When tp is 0, precision and recall are each 0 or NaN, and the formula breaks down. "
            "Deal with that case before you use them.",
        ),
    ]


def tally(tp, fp, fn, tn):
    return {"tp": np.sum(tp), "fp": np.sum(fp), "fn": np.sum(fn), "tn": np.sum(tn)}


def tally_of(actual, predicted):
    return tally(actual & predicted, ~actual & predicted, actual & ~predicted, ~actual & ~predicted)


def confused_negatives_go_to(cell):
    """Make a `confusion_counts` that mishandles one negative label predicted as another."""

    def function(y_true, y_pred, positive):
        counts = tally_of(y_true == positive, y_pred == positive)
        confused = np.sum((y_true != positive) & (y_pred != positive) & (y_true != y_pred))
        counts["tn"] -= confused
        if cell:
            counts[cell] += confused
        return counts

    return function


def counts_for(y_true, y_pred, positive):
    return tally_of(y_true == positive, y_pred == positive)


def by_group(measure):
    """Make a `sensitivity_by_group` from a function of one group's four counts."""

    def function(y_true, y_pred, positive, groups):
        actual, predicted = y_true == positive, y_pred == positive
        return {
            name: measure(*tally_of(actual[groups == name], predicted[groups == name]).values())
            for name in np.unique(groups).tolist()
        }

    return function


def ungrouped(y_true, y_pred, positive, groups):
    overall = rate("sensitivity", *tally_of(y_true == positive, y_pred == positive).values())
    return dict.fromkeys(np.unique(groups).tolist(), overall)


sensitivities = by_group(lambda *counts: rate("sensitivity", *counts))


def groups_with_positives(y_true, y_pred, positive, groups):
    kept = y_true == positive
    return sensitivities(y_true[kept], y_pred[kept], positive, groups[kept])


def over_all_positives(y_true, y_pred, positive, groups):
    shares = by_group(lambda tp, fp, fn, tn: ratio(tp, np.sum(y_true == positive)))
    return shares(y_true, y_pred, positive, groups)


LABEL_GROUPS = [
    Group("labels 0 and 1", vectors(ZERO_AND_ONE), count=6),
    Group("two classes with other labels", vectors(TWO_WORDS + TWO_NUMBERS), count=8),
    Group("three or more classes", vectors(MANY_CLASSES), count=8),
    Group(
        "predictions that are all right, all wrong or all alike",
        [
            (np.array([2]), np.array([2])),
            (np.array(["a"]), np.array(["ab"])),
            (np.array([3, 1, 2]), np.array([3, 1, 2])),
            (np.array([0, 1, 2]), np.array([1, 2, 0])),
            (np.array(["No", "No", "Yes"]), np.array(["No", "No", "No"])),
            (np.array([4, 4, 4]), np.array([4, 9, -4])),
            (np.repeat([0, 1], [290, 11]), np.zeros(301, dtype=int)),
        ],
    ),
]

ACCURACY = Exercise(
    "accuracy",
    points=3,
    worked=[
        Example(
            np.array(["cat", "dog", "fox", "dog"]),
            np.array(["cat", "dog", "dog", "dog"]),
            label="three kinds of animal",
        ),
        Example(np.array([1, 0, 0, 1, 0]), np.array([1, 0, 1, 0, 0]), label="labels 0 and 1"),
        Example(CARS_TRUTH, CARS_PREDICTED, label="the cars", published="0.9082"),
        Example(SURVIVED, PREDICTED, label="the Titanic's passengers", published="0.79"),
    ],
    hidden=LABEL_GROUPS,
    hints=[
        "Count the positions at which the two arrays agree. What should you divide that by?",
        "Comparing two arrays with `==` gives True wherever they agree, and adding up Trues counts "
        "them. It works for strings as well as numbers.",
    ],
    mistakes=[
        Mistake(
            "count",
            lambda y_true, y_pred: np.sum(y_true == y_pred),
            "This is the number of right predictions. Accuracy is their share of all the cases.",
        ),
        Mistake(
            "error_rate",
            lambda y_true, y_pred: np.mean(y_true != y_pred),
            "This is the share of predictions that are wrong. Accuracy counts the right ones.",
        ),
        Mistake(
            "all_or_nothing",
            lambda y_true, y_pred: float(np.array_equal(y_true, y_pred)),
            "You get 1 when every prediction is right, and 0 otherwise. Compare the cases one by "
            "one, and divide with `/`, not `//`.",
        ),
        Mistake(
            "first_case_only",
            lambda y_true, y_pred: int(y_true[0] == y_pred[0]) / len(y_true),
            "Only the first case is counted. If you use a loop, check that the `return` comes "
            "after it, not inside it.",
        ),
        Mistake(
            "last_case_skipped",
            lambda y_true, y_pred: np.sum(y_true[:-1] == y_pred[:-1]) / len(y_true),
            "The last case is never counted. Remember that `range(n)` already stops at n - 1.",
        ),
        Mistake(
            "first_case_skipped",
            lambda y_true, y_pred: np.sum(y_true[1:] == y_pred[1:]) / len(y_true),
            "The first case is never counted. Positions in Python start at 0.",
        ),
        Mistake(
            "zeros_and_ones_only",
            lambda y_true, y_pred: np.mean((y_true == y_pred) & ((y_true == 0) | (y_true == 1))),
            "Only the labels 0 and 1 ever count as right. Labels can be anything, so "
            "compare each prediction with its own true label.",
        ),
    ],
)

ERROR_RATE = Exercise(
    "error_rate",
    points=2,
    worked=[
        Example(np.array([1, 0, 2, 0]), np.array([1, 0, 0, 0]), label="three numbered classes"),
        Example(
            np.array(["No", "Yes", "Yes"]),
            np.array(["Yes", "No", "Yes"]),
            label="Yes and No labels",
        ),
        Example(SURVIVED, PREDICTED, label="the Titanic's passengers", published="0.21"),
    ],
    hidden=LABEL_GROUPS,
    hints=[
        "Every prediction is either right or wrong.",
        "What do the accuracy and the error rate add up to? You can call your `accuracy`.",
    ],
    mistakes=[
        Mistake(
            "count",
            lambda y_true, y_pred: np.sum(y_true != y_pred),
            "This is the number of wrong predictions. A rate is their share of all the cases.",
        ),
        Mistake(
            "accuracy",
            lambda y_true, y_pred: np.mean(y_true == y_pred),
            "This is the accuracy. The error rate counts the wrong predictions.",
        ),
        Mistake(
            "from_a_hundred",
            lambda y_true, y_pred: 100 - np.mean(y_true == y_pred),
            "This is 100 minus the accuracy. The accuracy is a fraction, so the whole is not 100.",
        ),
        Mistake(
            "subtracts_labels",
            lambda y_true, y_pred: np.mean(np.abs(y_true - y_pred)),
            "You measure how far apart the labels are. Labels are only names, and may be strings: "
            "a prediction is simply the same or different.",
        ),
    ],
    equivalent={
        "accuracy(y_true, y_pred) -> accuracy(y_pred, y_true)": "Agreement is symmetric.",
    },
)

CONFUSION_COUNTS = Exercise(
    "confusion_counts",
    points=5,
    worked=[
        Example(
            np.array(["Yes", "Yes", "Yes", "No"]),
            np.array(["Yes", "No", "No", "No"]),
            "Yes",
            label="four customers",
        ),
        Example(
            np.array([0, 0, 0, 1, 1, 1]),
            np.array([0, 0, 1, 0, 0, 1]),
            0,
            label="0 as the positive label",
        ),
        Example(
            np.array(["cat", "dog", "fox", "dog", "cat"]),
            np.array(["cat", "fox", "dog", "dog", "fox"]),
            "cat",
            label="three kinds of animal",
        ),
        Example(np.array([1, 2, 2]), np.array([1, 2, 2]), 3, label="a label that never occurs"),
        Example(
            CARS_TRUTH,
            CARS_PREDICTED,
            "high",
            label="the cars",
            published={"tp": "48", "fp": "8", "fn": "1", "tn": "41"},
        ),
        Example(
            SURVIVED,
            PREDICTED,
            1,
            label="the Titanic's passengers",
            published={"tp": "222", "fp": "71", "fn": "91", "tn": "372"},
        ),
    ],
    hidden=[
        Group("labels 0 and 1", vectors_and_positive(ZERO_AND_ONE), count=8),
        Group("two string labels", vectors_and_positive(TWO_WORDS), count=8),
        Group("two other numbers as labels", vectors_and_positive(TWO_NUMBERS), count=8),
        Group("three or more classes", vectors_and_positive(MANY_CLASSES)),
        Group(
            "a label missing from an array",
            [
                (np.array([1]), np.array([1]), 1),
                (np.array([0]), np.array([1]), 1),
                (np.array(["No", "No", "Yes"]), np.array(["No", "No", "No"]), "Yes"),
                (np.array(["No", "No", "No"]), np.array(["Yes", "No", "Yes"]), "Yes"),
                (np.array(["a", "a"]), np.array(["a", "a"]), "ab"),
                (np.array(["ab", "ab"]), np.array(["a", "ab"]), "a"),
                (np.array([5, 5, 5]), np.array([5, 2, 5]), 5),
            ],
        ),
    ],
    hints=[
        "Ask two questions about each case: is its true label `positive`, and is its predicted "
        "label `positive`? The two answers decide its cell.",
        "Compare each label with `positive`, and not the true label with the predicted one.",
        "Start all four counts at 0 and loop over the cases. Or make two True/False arrays, one "
        "for each question, and combine them with `&` (and) and `~` (not).",
    ],
    mistakes=[
        Mistake(
            "fp_and_fn_exchanged",
            lambda y_true, y_pred, positive: tally_of(y_pred == positive, y_true == positive),
            "Your fp and fn are exchanged. The second word is what the model said: a false "
            "positive was predicted positive, and is truly negative.",
        ),
        Mistake(
            "classes_exchanged",
            lambda y_true, y_pred, positive: tally_of(y_true != positive, y_pred != positive),
            "Your positives and negatives are exchanged. A case is positive when its label equals "
            "`positive`.",
        ),
        Mistake(
            "assumes_one_is_positive",
            lambda y_true, y_pred, positive: tally_of(y_true == 1, y_pred == 1),
            "You treat 1 as the positive label every time. Use the `positive` argument.",
        ),
        Mistake(
            "assumes_zero_and_one",
            lambda y_true, y_pred, positive: tally(
                *((y_true == t) & (y_pred == p) for t, p in [(1, 1), (0, 1), (1, 0), (0, 0)])
            ),
            "You look only for the labels 1 and 0. Labels can be any integers or strings, and the "
            "`positive` argument says which one is positive.",
        ),
        Mistake(
            "assumes_yes_is_positive",
            lambda y_true, y_pred, positive: tally_of(y_true == "Yes", y_pred == "Yes"),
            'You treat "Yes" as the positive label every time. Use the `positive` argument.',
        ),
        Mistake(
            "confused_negatives_as_fn",
            confused_negatives_go_to("fn"),
            "With three or more classes, you count one negative label mistaken for another as a "
            "false negative. No positive was missed there, so it is a true negative.",
        ),
        Mistake(
            "confused_negatives_as_fp",
            confused_negatives_go_to("fp"),
            "With three or more classes, you count one negative label mistaken for another as a "
            "false positive. Nothing was predicted positive there, so it is a true negative.",
        ),
        Mistake(
            "confused_negatives_dropped",
            confused_negatives_go_to(None),
            "With three or more classes, your counts do not add up to the number of cases. One "
            "negative label mistaken for another is still a true negative.",
        ),
        Mistake(
            "zeros_left_out",
            lambda *case: {key: count for key, count in counts_for(*case).items() if count},
            "The counts are right, but those of 0 are missing. All four keys should "
            "always be there.",
        ),
        Mistake(
            "no_keys",
            lambda *case: list(counts_for(*case).values()),
            "The counts are right, but they need their names. Return them in a dict.",
        ),
    ],
)

SENSITIVITY = Exercise(
    "sensitivity",
    points=2,
    worked=[
        *matrix_examples("0.71", "0.9796", "0.2432", "0.5856"),
        Example(0, 2, 0, 5, label="no truly positive cases", edge=True),
    ],
    hidden=[
        *RATE_GROUPS,
        Group("no truly positive cases", [(0, 1, 0, 0), (0, 0, 0, 4), (0, 0, 0, 0)], edge=True),
        Group("no truly negative cases", [(3, 0, 1, 0), (2, 0, 0, 0), (0, 0, 4, 0)], edge=True),
    ],
    hints=[
        "Which two cells hold the cases that are truly positive?",
        "Work out the denominator first. If it is 0, return `math.nan`, and otherwise divide.",
    ],
    mistakes=[
        another_rate(
            "ppv",
            "This is the PPV. Divide by the cases that are truly positive, not those predicted "
            "positive. Check that you have not mixed up fp and fn.",
        ),
        another_rate("specificity", "This is the specificity. Sensitivity is about the positives."),
        another_rate(
            "miss_rate", "This is the share of positives that are missed, not the share found."
        ),
        another_rate(
            "true_positives_over_all",
            "You divide by all the cases. Sensitivity looks only at the truly positive ones.",
        ),
        *slips_in("sensitivity"),
    ],
)

SPECIFICITY = Exercise(
    "specificity",
    points=2,
    worked=[
        *matrix_examples("0.84", "0.8367", "0.9976", "0.9757"),
        Example(5, 0, 2, 0, label="no truly negative cases", edge=True),
    ],
    hidden=[
        *RATE_GROUPS,
        Group("no truly negative cases", [(0, 0, 1, 0), (4, 0, 0, 0), (0, 0, 0, 0)], edge=True),
        Group("no truly positive cases", [(0, 1, 0, 3), (0, 0, 0, 2), (0, 4, 0, 0)], edge=True),
    ],
    hints=[
        "Which two cells hold the cases that are truly negative? A false positive is one of them.",
        "Work out the denominator first. If it is 0, return `math.nan`, and otherwise divide.",
    ],
    mistakes=[
        another_rate(
            "npv",
            "This is the NPV. Divide by the cases that are truly negative, not those predicted "
            "negative. Check that you have not mixed up fp and fn.",
        ),
        another_rate("sensitivity", "This is the sensitivity. Specificity is about the negatives."),
        another_rate(
            "false_positive_rate",
            "This is the share of negatives that set off a false alarm, not the share left alone.",
        ),
        another_rate(
            "true_negatives_over_all",
            "You divide by all the cases. Specificity looks only at the truly negative ones.",
        ),
        *slips_in("specificity"),
    ],
)

PPV = Exercise(
    "ppv",
    points=2,
    worked=[
        *matrix_examples("0.76", "0.8571", "0.7788", "0.4535"),
        Example(0, 0, 2, 5, label="no positive predictions", edge=True),
    ],
    hidden=[
        *RATE_GROUPS,
        Group("no positive predictions", [(0, 0, 1, 0), (0, 0, 0, 4), (0, 0, 0, 0)], edge=True),
        Group("no negative predictions", [(3, 1, 0, 0), (2, 0, 0, 0), (0, 4, 0, 0)], edge=True),
    ],
    hints=[
        'Look along the "Predicted positive" row of the table in section 2.',
        "The whole of that row is the denominator, and its right predictions are the numerator. "
        "If the row adds up to 0, return `math.nan`.",
    ],
    mistakes=[
        another_rate(
            "sensitivity",
            "This is the sensitivity. Divide by the cases predicted positive, not those that are "
            "truly positive. Check that you have not mixed up fp and fn.",
        ),
        another_rate("npv", "This is the NPV. The PPV is about the positive predictions."),
        another_rate(
            "true_positives_over_all",
            "You divide by all the cases. The PPV looks only at those predicted positive.",
        ),
        Mistake(
            "odds",
            lambda tp, fp, fn, tn: ratio(tp, fp),
            "These are the odds that a positive prediction is right. For a share, divide by all "
            "the positive predictions, right and wrong.",
        ),
        *slips_in("ppv"),
    ],
)

NPV = Exercise(
    "npv",
    points=2,
    worked=[
        *matrix_examples("0.80", "0.9762", "0.9745", "0.9856"),
        Example(5, 2, 0, 0, label="no negative predictions", edge=True),
    ],
    hidden=[
        *RATE_GROUPS,
        Group("no negative predictions", [(0, 1, 0, 0), (4, 0, 0, 0), (0, 0, 0, 0)], edge=True),
        Group("no positive predictions", [(0, 0, 1, 3), (0, 0, 0, 2), (0, 0, 4, 0)], edge=True),
    ],
    hints=[
        'Look along the "Predicted negative" row of the table in section 2.',
        "The whole of that row is the denominator, and its right predictions are the numerator. "
        "If the row adds up to 0, return `math.nan`.",
    ],
    mistakes=[
        another_rate(
            "specificity",
            "This is the specificity. Divide by the cases predicted negative, not those that are "
            "truly negative. Check that you have not mixed up fp and fn.",
        ),
        another_rate("ppv", "This is the PPV. The NPV is about the negative predictions."),
        another_rate(
            "true_negatives_over_all",
            "You divide by all the cases. The NPV looks only at those predicted negative.",
        ),
        Mistake(
            "wrong_negatives",
            lambda tp, fp, fn, tn: ratio(fn, tn + fn),
            "This is the share of negative predictions that are wrong. The NPV counts the right "
            "ones.",
        ),
        *slips_in("npv"),
    ],
)

BALANCED_ACCURACY = Exercise(
    "balanced_accuracy",
    points=3,
    worked=[
        *matrix_examples(None, "0.9082", "0.6204", "0.7806"),
        Example(0, 2, 0, 5, label="no truly positive cases", edge=True),
        Example(5, 0, 2, 0, label="no truly negative cases", edge=True),
    ],
    hidden=[
        *RATE_GROUPS,
        Group(
            "a class that never occurs",
            [(0, 1, 0, 3), (0, 0, 0, 4), (3, 0, 1, 0), (4, 0, 0, 0), (0, 0, 0, 0)],
            edge=True,
        ),
        Group("a class that is never predicted", [(0, 0, 3, 8), (2, 7, 0, 0)], edge=True),
    ],
    hints=[
        "You have already written both ingredients. Pass each of them all four counts, in order.",
        "Any sum that involves NaN is NaN, so the special case can look after itself.",
    ],
    mistakes=[
        another_rate(
            "accuracy",
            "This is plain accuracy, in which the larger class has the larger say. Score each "
            "class separately, and then take the mean.",
        ),
        Mistake(
            "missing_brackets",
            lambda *counts: rate("sensitivity", *counts) + rate("specificity", *counts) / 2,
            "Only the specificity is halved. Check your brackets: Python divides before it adds.",
        ),
        Mistake(
            "not_halved",
            lambda *counts: rate("sensitivity", *counts) + rate("specificity", *counts),
            "This is the sum of the two rates, and we want their mean.",
        ),
        Mistake(
            "predictive_values",
            lambda *counts: (rate("ppv", *counts) + rate("npv", *counts)) / 2,
            "This is the mean of the PPV and the NPV. Check that you have not exchanged fp and fn.",
        ),
        Mistake(
            "precision_and_recall",
            lambda *counts: (rate("sensitivity", *counts) + rate("ppv", *counts)) / 2,
            "This is the mean of the sensitivity and the PPV, which leaves out the true "
            "negatives. The second rate should be the specificity.",
        ),
        Mistake(
            "zero_for_undefined",
            lambda *counts: (
                rate("sensitivity", *counts, undefined=0) / 2
                + rate("specificity", *counts, undefined=0) / 2
            ),
            "You count an undefined rate as 0. If either rate is NaN, their mean is NaN too.",
        ),
        Mistake(
            "divides_by_zero",
            lambda tp, fp, fn, tn: (tp / (tp + fn) + tn / (tn + fp)) / 2,
            "The formula is right, but either of its denominators can be 0. The answer should "
            "then be NaN.",
        ),
    ],
)

NOTHING_FOUND = [(0, 1, 1, 0), (0, 4, 0, 2), (0, 0, 1, 6), (0, 7, 9, 30)]
NOTHING_TO_FIND = [(0, 0, 0, 1), (0, 0, 0, 0), (0, 0, 0, 250)]

F1 = Exercise(
    "f1",
    points=3,
    worked=[
        *matrix_examples(),
        Example(0, 2, 3, 5, label="no true positives", edge=True),
        Example(0, 0, 333, 9667, label="the rival that always says No", edge=True),
        Example(0, 0, 0, 5, label="only true negatives", edge=True),
    ],
    hidden=[
        *RANDOM_COUNTS,
        Group("zero or equal counts", [*ZERO_OR_EQUAL, (3, 0, 0, 0)]),
        Group("mistakes but no true positives", NOTHING_FOUND, edge=True),
        Group("tp, fp and fn all 0", NOTHING_TO_FIND, edge=True),
    ],
    hints=[
        "Precision is your `ppv`, and recall is your `sensitivity`.",
        "The formula is safe whenever tp is above 0. So deal with tp = 0 first: it has two "
        "possible answers, depending on fp and fn.",
    ],
    mistakes=[
        Mistake(
            "ordinary_mean",
            from_precision_and_recall(lambda p, r: (p + r) / 2),
            "This is the ordinary mean of precision and recall. F1 is their harmonic mean.",
        ),
        Mistake(
            "halved",
            from_precision_and_recall(lambda p, r: p * r / (p + r)),
            "Your answer is half of F1. A perfect classifier should score 1.",
        ),
        Mistake(
            "missing_brackets",
            from_precision_and_recall(lambda p, r: 2 * p * r / p + r),
            "Your answer is three times the recall, as happens when the denominator has no "
            "brackets round it. Python divides before it adds.",
        ),
        Mistake(
            "specificity_for_precision",
            lambda tp, fp, fn, tn: ratio(2 * tp * tn, tp * (tn + fp) + tn * (tp + fn)),
            "This combines recall with the specificity. Precision is another name for the PPV.",
        ),
        *f_score_slips(weight=lambda: 1),
        Mistake(
            "denominator_not_doubled",
            lambda tp, fp, fn, tn: ratio(2 * tp, tp + fp + fn),
            "The true positives count twice in your numerator but once in your "
            "denominator, so a perfect classifier scores 2.",
        ),
    ],
)

F_BETA = Exercise(
    "f_beta",
    points=4,
    worked=[
        Example(3, 1, 2, 7, 2, label="a small matrix"),
        Example(222, 71, 91, 372, 1, label="the Titanic matrix with beta 1"),
        Example(81, 23, 252, 9644, 2, label="the credit matrix with beta 2"),
        Example(81, 23, 252, 9644, 0.5, label="the credit matrix with beta 0.5"),
        Example(0, 2, 3, 5, 2, label="no true positives", edge=True),
        Example(0, 0, 333, 9667, 2, label="the rival that always says No", edge=True),
        Example(0, 0, 0, 5, 2, label="only true negatives", edge=True),
    ],
    hidden=[
        Group("beta above 1", with_beta(small_counts, [1.5, 2, 3, 10]), count=8),
        Group("beta below 1", with_beta(small_counts, [0.1, 0.25, 0.5, 0.8]), count=8),
        Group("very unbalanced classes", with_beta(unbalanced_counts, [0.5, 2.5, 4]), count=6),
        Group("zero or equal counts", [(*counts, 3) for counts in [*ZERO_OR_EQUAL, (3, 0, 0, 0)]]),
        Group(
            "mistakes but no true positives",
            [(*counts, beta) for counts in NOTHING_FOUND for beta in (0.5, 3)],
            edge=True,
        ),
        Group("tp, fp and fn all 0", [(*counts, 0.5) for counts in NOTHING_TO_FIND], edge=True),
    ],
    hints=[
        "Start from your `f1`. The special cases are the same, and only the formula changes.",
        "Beta appears twice in the formula, and is squared both times. In Python a power is "
        "written `**`, not `^`.",
        "In the denominator, beta squared multiplies the precision alone. As a test, a very large "
        "beta should give almost exactly the recall.",
    ],
    mistakes=[
        Mistake(
            "beta_not_squared",
            lambda tp, fp, fn, tn, beta: f_score(tp, fp, fn, beta),
            "You use beta where the formula has beta squared.",
        ),
        Mistake(
            "weights_exchanged",
            lambda tp, fp, fn, tn, beta: f_score(tp, fp, fn, beta**-2),
            "Precision and recall have changed places, and so have fp and fn. A large beta should "
            "pull the score towards the recall.",
        ),
        Mistake(
            "beta_ignored",
            lambda tp, fp, fn, tn, beta: f_score(tp, fp, fn, 1),
            "This is F1, whatever beta is.",
        ),
        Mistake(
            "weight_on_both",
            from_precision_and_recall(lambda p, r, b: (1 + b**2) * p * r / (b**2 * (p + r))),
            "In your denominator, beta squared multiplies both precision and recall. It should "
            "multiply only one of them.",
        ),
        *f_score_slips(weight=lambda beta: beta**2),
        Mistake(
            "sum_squared",
            from_precision_and_recall(lambda p, r, b: (1 + b) ** 2 * p * r / (b**2 * p + r)),
            "Your numerator squares the whole of 1 + beta, so even a perfect classifier "
            "scores above 1. Only beta is squared.",
        ),
        Mistake(
            "two_kept",
            from_precision_and_recall(lambda p, r, b: 2 * p * r / (b**2 * p + r)),
            "Your numerator still has F1's factor of 2. That factor depends on beta too.",
        ),
        Mistake(
            "squared_above_only",
            from_precision_and_recall(lambda p, r, b: (1 + b**2) * p * r / (b * p + r)),
            "Beta is squared in your numerator, but not in your denominator.",
        ),
    ],
)

SENSITIVITY_BY_GROUP = Exercise(
    "sensitivity_by_group",
    points=4,
    worked=[
        Example(
            np.array([1, 1, 0, 1, 0]),
            np.array([1, 0, 0, 1, 1]),
            1,
            np.array(["old", "old", "old", "new", "new"]),
            label="two groups",
        ),
        Example(
            np.array(["cat", "cat", "dog", "cat", "fox", "cat", "cat"]),
            np.array(["cat", "fox", "cat", "dog", "dog", "cat", "cat"]),
            "cat",
            np.array(["day", "night", "day", "dusk", "night", "night", "night"]),
            label="three classes in three groups",
        ),
        Example(SURVIVED, PREDICTED, 1, SEX, label="the Titanic's women and men"),
        Example(
            np.array([1, 1, 0]),
            np.array([1, 0, 1]),
            1,
            np.array(["old", "old", "new"]),
            label="a group with no positive cases",
            edge=True,
        ),
    ],
    hidden=[
        Group(
            "one or two groups",
            vectors_and_groups(ZERO_AND_ONE + TWO_WORDS, [["all"], ["f", "m"], ["Yes", "No"]]),
            count=6,
        ),
        Group(
            "three or more groups",
            vectors_and_groups(TWO_NUMBERS + TWO_WORDS, [["A", "AB", "B"], ["1", "10", "2", "x"]]),
            count=6,
        ),
        Group("three or more classes", vectors_and_groups(MANY_CLASSES, [["n", "s"]]), count=6),
        Group("resampled Titanic passengers", resampled_passengers, count=4),
        Group("a group with no positive cases", with_a_group_of_negatives, count=4, edge=True),
    ],
    hints=[
        "Take one group at a time. `np.unique(groups)` or `set(groups)` gives you their names.",
        "Comparing `groups` with a name gives a True/False array. Put that in square brackets "
        "after `y_true`, and after `y_pred`, to keep only that group's cases.",
        "Hand those two shorter arrays to your `confusion_counts`, and its four counts to your "
        "`sensitivity`. Store the result in a dict, under the group's name.",
    ],
    mistakes=[
        Mistake(
            "groups_ignored",
            ungrouped,
            "Every group gets the overall sensitivity. Keep only that group's cases before you "
            "count.",
        ),
        Mistake(
            "ppv",
            by_group(lambda *counts: rate("ppv", *counts)),
            "This is each group's PPV. Check that you have not exchanged the truth and the "
            "predictions, or fp and fn.",
        ),
        Mistake(
            "over_the_whole_group",
            by_group(lambda *counts: rate("true_positives_over_all", *counts)),
            "You divide by the size of the group. Divide by its truly positive cases alone.",
        ),
        Mistake(
            "over_all_positives",
            over_all_positives,
            "You divide by the positive cases in all the groups together. Each group needs its "
            "own denominator.",
        ),
        Mistake(
            "true_positive_count",
            by_group(lambda tp, fp, fn, tn: tp),
            "These are the numbers of true positives. Sensitivity is a share.",
        ),
        Mistake(
            "zero_for_undefined",
            by_group(lambda *counts: rate("sensitivity", *counts, undefined=0)),
            "A group with no positive cases gets 0 from you. It has nothing to find, so its "
            "sensitivity is NaN.",
        ),
        Mistake(
            "group_left_out",
            groups_with_positives,
            "A group with no truly positive case is missing from your dict. It still "
            "needs its key, with NaN as the value.",
        ),
        Mistake(
            "divides_by_zero",
            by_group(lambda tp, fp, fn, tn: int(tp) / int(tp + fn)),
            "A group with no truly positive case makes you divide by zero. Test for that "
            "first, and give the group NaN.",
        ),
        Mistake(
            "accuracy",
            lambda y_true, y_pred, positive, groups: {
                name: np.mean((y_true == y_pred)[groups == name]) for name in set(groups.tolist())
            },
            "This is each group's accuracy. Sensitivity looks only at the truly positive cases.",
        ),
        Mistake(
            "assumes_one_is_positive",
            lambda y_true, y_pred, positive, groups: sensitivities(y_true, y_pred, 1, groups),
            "You treat 1 as the positive label every time. Use the `positive` argument.",
        ),
    ],
)

ALWAYS_NO = Choice(
    "always_no",
    points=1,
    explanations={
        "a": "The sensitivity is 0. But there are no positive predictions, so the PPV is 0 / 0.",
        "b": "It is the other way round: there are 333 true cases, but no positive predictions.",
        "c": "Right. It finds 0 of 333 defaulters, and makes no positive predictions to judge.",
        "d": "The PPV is NaN. But there are 333 defaulters to find, so the sensitivity is 0 / 333.",
    },
    hints=["Write down the rival's four counts, and give them to your functions."],
)

FRAUD_ALARM = Choice(
    "fraud_alarm",
    points=1,
    explanations={
        "a": "That was before the alarm rang. In 1,000 payments, 9 of 108 alarms are frauds: 0.08.",
        "b": "Right. 1,000 payments give 9 true alarms and 99 false ones, so the PPV is 9 / 108.",
        "c": "False alarms outnumber true ones by 99 to 9, because honest payments are so common.",
        "d": "0.9 is the share of frauds that set off the alarm. Only 9 of 108 alarms are frauds.",
    },
    hints=[
        "How many of the 1,000 payments are frauds, and how many are honest? How many of each set "
        "off the alarm?"
    ],
)

SPAM_FILTER = Choice(
    "spam_filter",
    points=1,
    explanations={
        "a": "Right. A lost email is a false positive, and a beta below 1 favours precision.",
        "b": "F1 treats both mistakes alike. A beta below 1 makes false positives count for more.",
        "c": "F2 favours recall, so it cares most about missed spam. Here precision matters more.",
        "d": "Sensitivity ignores false positives: calling every email spam would score 1.",
    },
    hints=["Which cell of the matrix holds a real email that was sent to the spam folder?"],
)

LOWER_THRESHOLD = Choice(
    "lower_threshold",
    points=1,
    explanations={
        "a": "Accuracy can go either way. For the Titanic it rises as we go from 0.5 to 0.4.",
        "b": "Sensitivity can never go down. It rises whenever another true case is caught.",
        "c": "The PPV usually falls, but it rises if the newly flagged cases are all positive.",
        "d": "Right. A true negative can become a false positive, but never the other way round.",
    },
    hints=["Some predictions change from negative to positive. Which cells can they move between?"],
)

NOTE_TO_MANAGER = Written(
    "note_to_manager",
    points=2,
    rubric=[
        "1: explains that defaults are rare, so that always saying No is about as accurate, or "
        "that the model misses three defaulters in four",
        "1: recommends 0.2, with costs of 2,543 against 1,615 false alarms (or any multiple)",
    ],
    hints=["Count a false alarm as 1 and a miss as 10, and use the two matrices above."],
)

HIDDEN_BY_THE_AVERAGE = Written(
    "hidden_by_the_average",
    points=2,
    rubric=[
        "1: chooses the Titanic, quoting about 0.95 for women and 0.17 for men",
        "1: says in plain words that most of the men who survived were predicted to die",
    ],
    hints=["How far is each bar from its classifier's overall figure?"],
)

homework = Homework(
    seed=915_226_703,
    exercises=[
        ACCURACY,
        ERROR_RATE,
        CONFUSION_COUNTS,
        SENSITIVITY,
        SPECIFICITY,
        PPV,
        NPV,
        ALWAYS_NO,
        FRAUD_ALARM,
        BALANCED_ACCURACY,
        F1,
        F_BETA,
        SPAM_FILTER,
        LOWER_THRESHOLD,
        NOTE_TO_MANAGER,
        SENSITIVITY_BY_GROUP,
        HIDDEN_BY_THE_AVERAGE,
    ],
)
