"""Points, cases, hints and known mistakes for homework 3. Predictions are in a matrix's rows."""

import math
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

# Public data

ANIMALS = np.array([[4, 1, 1], [1, 2, 0], [0, 0, 1]])
SMALL = np.array([[7, 2], [1, 3]])
AUTO = np.array([[41, 1], [8, 48]])
CREDIT_50 = np.array([[9644, 252], [23, 81]])
CREDIT_20 = np.array([[9432, 138], [235, 195]])
MISPAIRED = np.array([[9667, 229], [0, 104]])

REPORTS = {
    "the Auto matrix": AUTO,
    "the credit matrix at threshold 0.5": CREDIT_50,
    "the credit matrix at threshold 0.2": CREDIT_20,
    "the mispaired credit matrix": MISPAIRED,
}


def reports(*published) -> list[Example]:
    """The four matrices of REPORTS as examples, each with its figure as caret prints it."""
    return [
        Example(matrix, label=label, published=figure)
        for (label, matrix), figure in zip(REPORTS.items(), published, strict=True)
    ]


def five_rates(*values) -> dict:
    names = ["sensitivity", "specificity", "ppv", "npv", "balanced_accuracy"]
    return dict(zip(names, values, strict=True))


def cases_behind(matrix: np.ndarray, labels: np.ndarray) -> Arguments:
    """The y_true, y_pred and labels that give this matrix."""
    rows, columns = np.divmod(np.repeat(np.arange(matrix.size), matrix.ravel()), len(matrix))
    return labels[columns], labels[rows], labels


def credit_customers() -> tuple[np.ndarray, np.ndarray]:
    """Who defaulted, and the lesson's risks. Five decimals keep everyone on their side of 0.2."""
    table = np.loadtxt("data/default.csv", delimiter=",", skiprows=1, usecols=(0, 1, 2), dtype=str)
    default, student, balance = table.T
    log_odds = -9.194878 + 0.00470432 * balance.astype(float) - 0.522035 * (student == "Yes")
    return (default == "Yes").astype(int), np.round(1 / (1 + np.exp(-log_odds)), 5)


DEFAULTED, RISK = credit_customers()

# Random cases

DIGITS = np.arange(2)
NUMBERS = np.array([-7, -1, 0, 1, 2, 5, 10, 11, 300])
WORDS = np.array(["a", "an", "ant", "antelope", "Bee", "bee", "cat", "no label", "1", "10"])


def labelled_cases(rng: Generator, pool: np.ndarray, classes: tuple[int, int]) -> Arguments:
    """Cases in which every label is both a truth and a prediction."""
    labels = rng.choice(pool, rng.integers(*classes, endpoint=True), replace=False)
    extra = rng.integers(1, 16)
    y_true, y_pred = (
        rng.permutation(np.concatenate([labels, rng.choice(labels, extra)])) for _ in range(2)
    )
    return y_true, y_pred, labels


def absent_label(rng: Generator, from_truth: bool, from_predictions: bool) -> Arguments:
    y_true, y_pred, labels = labelled_cases(rng, [NUMBERS, WORDS][rng.integers(2)], (3, 5))
    absent, other = rng.choice(labels, 2, replace=False)
    return (
        np.where(from_truth & (y_true == absent), other, y_true),
        np.where(from_predictions & (y_pred == absent), other, y_pred),
        labels,
    )


def two_classes(rng: Generator) -> Arguments:
    return (rng.choice(np.arange(1, 25), (2, 2), replace=False),)


def many_classes(rng: Generator) -> Arguments:
    size = rng.integers(3, 7)
    matrix = rng.integers(0, 7, (size, size)) + np.diag(rng.integers(1, 9, size))
    matrix[0, -1] += 1  # Never a perfect classifier, which is an edge case.
    return (matrix,)


def rare_class(rng: Generator) -> Arguments:
    matrix = rng.integers(1, 40, (2, 2))
    common = rng.integers(2)
    matrix[common, common] = rng.integers(300, 800)
    return (matrix,)


def mostly_wrong(rng: Generator) -> Arguments:
    size = rng.integers(2, 5)
    matrix = rng.integers(5, 30, (size, size))
    np.fill_diagonal(matrix, rng.integers(1, 5, size))
    return (matrix,)


def float_counts(rng: Generator) -> Arguments:
    return (two_classes(rng)[0].astype(float),)


def unequal_errors(rng: Generator, low: int, high: int, larger: int) -> Arguments:
    """FN and FP differ by at least 2, and the larger of them is in row `larger`."""
    matrix = rng.integers(1, high, (2, 2))
    fewer = rng.integers(low, high)
    matrix[1 - larger, larger] = fewer
    matrix[larger, 1 - larger] = fewer + rng.integers(2, 4 + 3 * math.isqrt(fewer))
    return (matrix,)


def inside_a_band(rng: Generator, bands: list[float]) -> Arguments:
    """A kappa well inside one of the bands, which are given by their lower bounds."""
    return (round(float(rng.choice(bands) + rng.uniform(0.015, 0.185)), 3),)


def resampled_customers(rng: Generator, size: int) -> tuple[np.ndarray, np.ndarray]:
    """Real customers, drawn so that about a third of them defaulted."""
    defaulters = rng.choice(np.flatnonzero(DEFAULTED), size // 3, replace=False)
    others = rng.choice(np.flatnonzero((DEFAULTED == 0) & (RISK > 0.02)), size - size // 3)
    rows = rng.permutation(np.concatenate([defaulters, others]))
    return DEFAULTED[rows], RISK[rows]


def thresholds_between(rng: Generator, size: int, count: int) -> Arguments:
    """Thresholds in no order, each of which flags some customers and equals nobody's risk."""
    defaulted, risk = resampled_customers(rng, size)
    levels = np.unique(risk)
    midpoints = np.round((levels[:-1] + levels[1:]) / 2, 6)
    return defaulted, risk, rng.choice(midpoints, count, replace=False)


def thresholds_at_risks(rng: Generator) -> Arguments:
    defaulted, risk = resampled_customers(rng, 9)
    return defaulted, risk, rng.choice(np.unique(risk)[:-1], 3, replace=False)


def thresholds_beyond(rng: Generator) -> Arguments:
    defaulted, risk, thresholds = thresholds_between(rng, 9, 1)
    return defaulted, risk, rng.permutation([0, *thresholds, 1])


ANY_SIZE = [
    Group("two classes", two_classes, count=6),
    Group("three or more classes", many_classes, count=8),
    Group("one rare class", rare_class, count=6),
    Group("mostly wrong predictions", mostly_wrong, count=6),
]
FLOAT_COUNTS = Group("counts stored as floats", float_counts, count=3)
TWO_BY_TWO = [
    Group("small counts", two_classes, count=8),
    Group("one rare class", rare_class, count=6),
    FLOAT_COUNTS,
]


def matrices(*counts: list[list[int]]) -> list[Arguments]:
    return [(np.array(matrix),) for matrix in counts]


EMPTY_CLASS = Group(
    "a class that is never predicted or never true",
    matrices(
        [[6, 3], [0, 0]],
        [[0, 2], [0, 7]],
        [[3, 0, 1], [0, 0, 0], [2, 0, 5]],
        [[2, 1, 0], [1, 6, 0], [3, 1, 0]],
    ),
    edge=True,
)
NEVER_PREDICTED = Example(
    np.array([[5, 1, 2], [1, 3, 0], [0, 0, 0]]), label="a class that is never predicted", edge=True
)

# Pieces of the wrong versions


def counted(y_true, y_pred, labels):
    return np.array([[np.sum((y_pred == p) & (y_true == t)) for t in labels] for p in labels])


def indexed_by_label(y_true, y_pred, labels):
    matrix = np.zeros((len(labels), len(labels)))
    np.add.at(matrix, (y_pred, y_true), 1)
    return matrix


def accuracy(m):
    return np.trace(m) / m.sum()


def predicted(m):
    return m.sum(axis=1) / m.sum()


def truly(m):
    return m.sum(axis=0) / m.sum()


def chance(m):
    return predicted(m) @ truly(m)


def kappa_against(m, baseline):
    return (accuracy(m) - baseline) / (1 - baseline)


def kappa(m):
    return kappa_against(m, chance(m))


def word_for(value, bounds=(0, 0.2, 0.4, 0.6, 0.8), side="left"):
    words = ["slight", "fair", "moderate", "substantial", "almost perfect"]
    return "none" if value < bounds[0] else words[np.searchsorted(bounds[1:], value, side)]


def rates(m):
    (specificity, sensitivity), (npv, ppv) = np.diag(m) / m.sum(0), np.diag(m) / m.sum(1)
    return five_rates(sensitivity, specificity, ppv, npv, (sensitivity + specificity) / 2)


def binomial(m, p):
    """The probability of each number of correct predictions, from 0 to n."""
    n = m.sum()
    x = np.arange(n + 1)
    log_factorial = np.concatenate([[0], np.cumsum(np.log(x[1:]))])
    log_ways = log_factorial[n] - log_factorial - log_factorial[::-1]
    return np.exp(log_ways + x * np.log(p) + (n - x) * np.log1p(-p))


def upper_tail(m, p, beyond=0):
    return binomial(m, p)[np.trace(m) + beyond :].sum()


def two_sided(m, p):
    probabilities = binomial(m, p)
    return probabilities[probabilities <= probabilities[np.trace(m)] * (1 + 1e-7)].sum()


def normal_interval(m, z):
    margin = z * math.sqrt(accuracy(m) * (1 - accuracy(m)) / m.sum())
    return accuracy(m) - margin, accuracy(m) + margin


def wilson_interval(m, z):
    c, n = np.trace(m), m.sum()
    margin = z * math.sqrt(c * (n - c) / n + z**2 / 4)
    return (c + z**2 / 2 + np.array([-margin, margin])) / (n + z**2)


def nan_at_the_ends(m):
    low, high = exact_interval(np.trace(m), m.sum())
    return low if low > 0 else math.nan, high if high < 1 else math.nan


def one_beta_interval(m):
    from scipy.special import betaincinv

    return betaincinv(np.trace(m), m.sum() - np.trace(m), [0.025, 0.975])


def exact_interval(correct, n, below=0.025, above=0.025):
    """The interval that leaves these probabilities in its two tails."""
    from scipy.special import betaincinv  # Slow to import, and needed only here.

    low = betaincinv(correct, n - correct + 1, below) if correct else 0
    return low, betaincinv(correct + 1, n - correct, 1 - above) if correct < n else 1


def imbalance(m, correction=1):
    return (abs(m[0, 1] - m[1, 0]) - correction) ** 2 / (m[0, 1] + m[1, 0])


def chi2_tail(statistic):
    return math.erfc(math.sqrt(statistic / 2))


def sweep(defaulted, risk, thresholds, score=kappa, flag=np.greater):
    return [score(counted(defaulted, flag(risk, t), [0, 1])) for t in thresholds]


COLUMNS_ARE_TRUTH = "In this course the rows are the predictions and the columns are the truth."
POSITIVE_IS_SECOND = "The matrix is [[TN, FN], [FP, TP]]: the positive class comes second."

homework = Homework(
    seed=730419,
    exercises=[
        Exercise(
            "confusion_matrix",
            points=3,
            worked=[
                Example(
                    *cases_behind(ANIMALS, np.array(["cat", "dog", "fox"])), label="the ten animals"
                ),
                Example(
                    np.array([5, 5, 2, 5, 2]),
                    np.array([5, 2, 2, 2, 2]),
                    np.array([5, 2]),
                    label="labels that are not in sorted order",
                ),
                Example(
                    *cases_behind(AUTO, np.array(["low", "high"])),
                    label="the 98 Auto cars",
                    published=[["41", "1"], ["8", "48"]],
                ),
                Example(
                    np.array(["cat", "cat", "cat"]),
                    np.array(["cat", "fox", "cat"]),
                    np.array(["cat", "dog", "fox"]),
                    label="labels that are absent from the data",
                    edge=True,
                ),
            ],
            hidden=[
                Group(
                    "labels 0 and 1", partial(labelled_cases, pool=DIGITS, classes=(2, 2)), count=8
                ),
                Group(
                    "other integer labels",
                    partial(labelled_cases, pool=NUMBERS, classes=(2, 5)),
                    count=8,
                ),
                Group(
                    "strings as labels",
                    partial(labelled_cases, pool=WORDS, classes=(2, 5)),
                    count=8,
                ),
                Group(
                    "a label that is only predicted",
                    partial(absent_label, from_truth=True, from_predictions=False),
                    count=3,
                    edge=True,
                ),
                Group(
                    "a label that is never predicted",
                    partial(absent_label, from_truth=False, from_predictions=True),
                    count=3,
                    edge=True,
                ),
                Group(
                    "a label that never occurs",
                    partial(absent_label, from_truth=True, from_predictions=True),
                    count=3,
                    edge=True,
                ),
                Group(
                    "a single case",
                    [
                        (np.array([3]), np.array([3]), np.array([3])),
                        (np.array(["b"]), np.array(["a"]), np.array(["b", "a"])),
                    ],
                    edge=True,
                ),
            ],
            hints=[
                "The size and order of the matrix come from `labels` alone, not from the data.",
                "Start with a K x K array of zeros. Each case adds 1 to exactly one entry.",
                "The row is the position of the case's prediction in `labels`, and the column the "
                "position of its truth. An array has no `.index` method, but `list(labels)` does.",
            ],
            mistakes=[
                Mistake(
                    "truth_in_rows",
                    lambda y_true, y_pred, labels: counted(y_pred, y_true, labels),
                    f"Your matrix is transposed. {COLUMNS_ARE_TRUTH}",
                ),
                Mistake(
                    "sorted_labels",
                    lambda y_true, y_pred, labels: counted(y_true, y_pred, np.sort(labels)),
                    "Your rows and columns are in sorted order. Keep the order of `labels`.",
                ),
                Mistake(
                    "sorted_and_transposed",
                    lambda y_true, y_pred, labels: counted(y_pred, y_true, np.sort(labels)),
                    "Your matrix is transposed, and in sorted order rather than that of `labels`. "
                    + COLUMNS_ARE_TRUTH,
                ),
                Mistake(
                    "counted_once",
                    lambda y_true, y_pred, labels: np.minimum(counted(y_true, y_pred, labels), 1),
                    "No entry goes above 1: repeated pairs are counted once. That happens with "
                    "`= 1`, and also with `+= 1` when the indices are whole arrays.",
                ),
                Mistake(
                    "fractions",
                    lambda y_true, y_pred, labels: counted(y_true, y_pred, labels) / len(y_true),
                    "These are fractions of all the cases. The matrix should hold the counts.",
                ),
                Mistake(
                    "labels_from_truth",
                    lambda y_true, y_pred, labels: counted(
                        y_true, y_pred, labels[np.isin(labels, y_true)]
                    ),
                    "Labels that are missing from y_true have lost their row and column. Every "
                    "label in `labels` keeps both.",
                ),
                Mistake(
                    "absent_labels_dropped",
                    lambda y_true, y_pred, labels: counted(
                        y_true, y_pred, labels[np.isin(labels, [y_true, y_pred])]
                    ),
                    "A label that never occurs still needs its row and column, full of zeros.",
                ),
                Mistake(
                    "labels_as_positions",
                    indexed_by_label,
                    "The labels themselves are being used as row and column numbers. Look up "
                    "each label's position in `labels`.",
                ),
                Mistake(
                    "shared_rows",
                    lambda *case: [counted(*case).sum(axis=0)] * len(case[-1]),
                    "Every row holds the column totals. That happens with `[[0] * K] * K`, which "
                    "repeats one and the same list.",
                ),
            ],
        ),
        Exercise(
            "observed_accuracy",
            points=1,
            worked=[
                Example(ANIMALS, label="the ten animals"),
                *reports("0.9082", "0.9725", "0.9627", "0.9771"),
            ],
            hidden=[*ANY_SIZE, FLOAT_COUNTS],
            hints=[
                "A prediction is correct when its row and its column are the same class.",
                "`np.diag` picks out the diagonal, however many classes there are.",
            ],
            mistakes=[
                Mistake(
                    "count",
                    np.trace,
                    "This is the number of correct predictions. Accuracy is a share of all cases.",
                ),
                Mistake(
                    "first_two_classes",
                    lambda m: (m[0, 0] + m[1, 1]) / m.sum(),
                    "Only the first two classes count as correct here. There may be more.",
                ),
                Mistake(
                    "top_left_corner",
                    lambda m: accuracy(m[:2, :2]),
                    "This uses only the top left 2 x 2 corner. The matrix may be larger.",
                ),
                Mistake(
                    "divided_by_classes",
                    lambda m: np.trace(m) / len(m),
                    "This divides by the number of classes, not the number of cases.",
                ),
            ],
        ),
        Exercise(
            "no_information_rate",
            points=2,
            worked=[
                Example(ANIMALS, label="the ten animals"),
                Example(np.array([[2, 3], [1, 4]]), label="a second class that is more common"),
                *reports("0.5", "0.9667", "0.9667", "0.9667"),
                NEVER_PREDICTED,
            ],
            hidden=[*ANY_SIZE, FLOAT_COUNTS, EMPTY_CLASS],
            hints=[
                "This rival ignores the model. Which totals say how common each class really is?",
                "Add up each column, and compare the largest total with the number of cases.",
            ],
            mistakes=[
                Mistake(
                    "most_predicted",
                    lambda m: predicted(m).max(),
                    f"This is the share of the most *predicted* class. {COLUMNS_ARE_TRUTH}",
                ),
                Mistake(
                    "largest_entry",
                    lambda m: m.max() / m.sum(),
                    "This uses the largest single entry. A class's size includes its cases that "
                    "were predicted wrongly.",
                ),
                Mistake(
                    "first_class",
                    lambda m: truly(m)[0],
                    "This is the share of the first class, which need not be the most common.",
                ),
                Mistake(
                    "rarest_class",
                    lambda m: truly(m).min(),
                    "This is the share of the rarest class. The rival bets on the most common.",
                ),
                Mistake(
                    "first_two_classes",
                    lambda m: truly(m)[:2].max(),
                    "This compares only the first two classes. There may be more.",
                ),
                Mistake(
                    "count",
                    lambda m: m.sum(axis=0).max(),
                    "This is the size of the largest class. The rate is its share of all cases.",
                ),
                Mistake(
                    "one_over_k",
                    lambda m: 1 / len(m),
                    "1/K is right only when the classes are equally common. Use their real sizes.",
                ),
            ],
        ),
        Exercise(
            "expected_accuracy",
            points=3,
            worked=[
                Example(ANIMALS, label="the ten animals"),
                Example(SMALL, label="a small matrix"),
                *reports(None, None, None, None),
                NEVER_PREDICTED,
            ],
            hidden=[*ANY_SIZE, FLOAT_COUNTS, EMPTY_CLASS],
            hints=[
                "You need only the row totals, the column totals and the number of cases.",
                "`matrix.sum(axis=1)` gives the row totals, and `axis=0` the column totals.",
                "Turn both sets of totals into fractions, multiply them class by class, then add.",
            ],
            mistakes=[
                Mistake(
                    "one_over_k",
                    lambda m: 1 / len(m),
                    "1/K is the accuracy of guessing every class equally often. The shuffled "
                    "predictions give each class as often as the model does.",
                ),
                Mistake(
                    "truth_twice",
                    lambda m: truly(m) @ truly(m),
                    "This uses the column totals twice. Each product needs one fraction from the "
                    "predictions and one from the truth.",
                ),
                Mistake(
                    "predictions_twice",
                    lambda m: predicted(m) @ predicted(m),
                    "This uses the row totals twice. Each product needs one fraction from the "
                    "predictions and one from the truth.",
                ),
                Mistake(
                    "divided_once",
                    lambda m: chance(m) * m.sum(),
                    "This is the expected *number* correct. Both totals in each product have to "
                    "become fractions.",
                ),
                Mistake(
                    "first_two_classes",
                    lambda m: predicted(m)[:2] @ truly(m)[:2],
                    "This adds the products for the first two classes only. There may be more.",
                ),
                Mistake(
                    "top_left_corner",
                    lambda m: chance(m[:2, :2]),
                    "This uses only the top left 2 x 2 corner. The matrix may be larger.",
                ),
                Mistake(
                    "observed",
                    accuracy,
                    "This is the observed accuracy. Chance agreement comes from the totals of the "
                    "rows and columns, not from the diagonal.",
                ),
                Mistake(
                    "mean_of_products",
                    lambda m: chance(m) / len(m),
                    "This is the mean of the products. Each is a separate way to be right: add "
                    "them.",
                ),
            ],
        ),
        Exercise(
            "kappa",
            points=3,
            worked=[
                Example(MISPAIRED, label="the lecture notes' credit kappa of .47", published=".47"),
                *reports("0.8163", "0.3606", "0.4921", "0.4675")[:-1],
                Example(ANIMALS, label="the ten animals"),
                Example(np.array([[1, 5], [3, 2]]), label="a classifier worse than chance"),
                Example(np.array([[8, 0], [0, 0]]), label="an expected accuracy of 1", edge=True),
                Example(np.array([[6, 0], [0, 2]]), label="a perfect classifier", edge=True),
                NEVER_PREDICTED,
            ],
            hidden=[
                *ANY_SIZE,
                FLOAT_COUNTS,
                Group(
                    "an expected accuracy of 1",
                    matrices([[0, 0], [0, 5]], [[49]], [[0, 0, 0], [0, 7, 0], [0, 0, 0]]),
                    edge=True,
                ),
                Group(
                    "every prediction right, or every one wrong",
                    matrices(
                        [[3, 0], [0, 9]],
                        [[2, 0, 0], [0, 1, 0], [0, 0, 4]],
                        [[4999, 0], [0, 1]],
                        [[0, 4], [4, 0]],
                        [[0, 6], [0, 0]],
                    ),
                    edge=True,
                ),
                EMPTY_CLASS,
            ],
            hints=[
                "You have already written both of the accuracies that the formula needs.",
                "The top is the gain over chance, and the bottom is the largest gain possible. "
                "Each needs its own brackets.",
                "Before you divide, test whether the expected accuracy is 1.",
            ],
            mistakes=[
                Mistake(
                    "proportional_increase",
                    lambda m: (accuracy(m) - chance(m)) / chance(m),
                    "This compares the gain with chance itself. Kappa compares it with the room "
                    "that chance leaves for improvement.",
                ),
                Mistake(
                    "gain_only",
                    lambda m: accuracy(m) - chance(m),
                    "This is the gain over chance. Kappa is its share of the largest possible "
                    "gain.",
                ),
                Mistake(
                    "top_not_bracketed",
                    lambda m: accuracy(m) - chance(m) / (1 - chance(m)),
                    "Only the expected accuracy is being divided. Check your brackets.",
                ),
                Mistake(
                    "divided_by_error_rate",
                    lambda m: (accuracy(m) - chance(m)) / (1 - accuracy(m)),
                    "This divides by the model's own error rate. The room for improvement is "
                    "measured from chance.",
                ),
                Mistake(
                    "no_information_rate",
                    lambda m: kappa_against(m, truly(m).max()),
                    "This measures against the no-information rate. Kappa's rival is the other "
                    "one, the shuffled predictions.",
                ),
                Mistake(
                    "chance_as_one_over_k",
                    lambda m: kappa_against(m, 1 / len(m)),
                    "This takes the expected accuracy to be 1/K. It depends on the totals of the "
                    "rows and columns.",
                ),
                Mistake(
                    "chance_from_truth_alone",
                    lambda m: kappa_against(m, truly(m) @ truly(m)),
                    "The expected accuracy here uses the column totals twice. It needs the row "
                    "totals too.",
                ),
                Mistake(
                    "never_negative",
                    lambda m: np.maximum(kappa(m), 0),
                    "Kappa should not stop at 0: it is negative for a classifier worse than "
                    "chance.",
                ),
                Mistake(
                    "zero_for_undefined",
                    lambda m: kappa(m) if chance(m) < 1 else 0,
                    "You return 0 when the expected accuracy is 1. With no room to beat chance, "
                    "kappa is undefined: return NaN.",
                ),
            ],
        ),
        Exercise(
            "kappa_label",
            points=2,
            worked=[
                Example(0.4675, label="the lecture notes' credit kappa"),
                Example(0.3606, label="the credit kappa at threshold 0.5"),
                Example(0.8163, label="the Auto kappa"),
                Example(0.7, label="a kappa of 0.7"),
                Example(0.1, label="a kappa of 0.1"),
                Example(-0.3, label="a negative kappa"),
                Example(0.0, label="a kappa of exactly 0", edge=True),
                Example(0.2, label="a kappa on an upper bound", edge=True),
                Example(0.201, label="a kappa just above a bound", edge=True),
            ],
            hidden=[
                Group("kappas below 0.2", partial(inside_a_band, bands=[-1, -0.6, -0.2, 0, 0, 0])),
                Group("kappas from 0 to 0.6", partial(inside_a_band, bands=[0, 0.2, 0.4])),
                Group("kappas from 0.4 to 1", partial(inside_a_band, bands=[0.4, 0.6, 0.8])),
                Group(
                    "kappas across the whole scale",
                    [(value,) for value in (-0.98, -0.02, 0.02, 0.18, 0.22, 0.38, 0.42, 0.58)]
                    + [(value,) for value in (0.62, 0.78, 0.82, 0.98)],
                ),
                Group(
                    "a kappa exactly on a bound",
                    [(value,) for value in (-1.0, 0, 0.4, 0.6, 0.8, 1.0, 1)],
                    edge=True,
                ),
                Group(
                    "a kappa very close to a bound",
                    [
                        (round(bound + offset, 5),)
                        for bound in (0, 0.2, 0.4, 0.6, 0.8)
                        for offset in (-0.00001, 0.00001, 0.007)
                    ],
                    edge=True,
                ),
            ],
            hints=[
                "Work upwards through the table, and return as soon as a band fits.",
                "Then each test needs only an upper bound. Look closely at which of them are "
                "`<` and which are `<=`.",
            ],
            mistakes=[
                Mistake(
                    "upper_bound_excluded",
                    partial(word_for, side="right"),
                    "A value exactly on a bound is going to the band above. Each band includes its "
                    "upper bound.",
                ),
                Mistake(
                    "zero_is_none",
                    lambda value: word_for(value) if value else "none",
                    'Only values below 0 are "none". See where the table puts 0 itself.',
                ),
                Mistake(
                    "rounded_first",
                    lambda value: word_for(round(value, 2)),
                    "Values just past a bound land in the wrong band, as if rounded to two "
                    "decimals. Compare the value as it is.",
                ),
                Mistake(
                    "bands_start_late",
                    partial(word_for, bounds=(0, 0.21, 0.41, 0.61, 0.81), side="right"),
                    "Your bands start at 0.21, 0.41 and so on. They start straight after 0.2, "
                    "0.4...",
                ),
                Mistake(
                    "gaps_between_bands",
                    lambda value: word_for(
                        1 if value > 0.2 and 0 < round(value % 0.2, 9) < 0.01 else value
                    ),
                    "Values such as 0.205 fit none of your bands and fall through to the last. "
                    "Each band should start exactly where the one before it ends.",
                ),
                Mistake(
                    "sign_ignored",
                    lambda value: word_for(abs(value)),
                    "Negative values get the word for their size. Worse than chance has its own "
                    "word.",
                ),
                Mistake(
                    "negative_is_slight",
                    lambda value: word_for(max(value, 0)),
                    'Negative values come out as "slight". They have a band of their own.',
                ),
                Mistake(
                    "capital_letter",
                    lambda value: word_for(value).capitalize(),
                    "The bands are right, but the words should be in lower case.",
                ),
            ],
        ),
        Choice(
            "rarer_disease",
            points=1,
            explanations={
                "a": "Accuracy does, but the expected accuracy rises from 0.5 to 0.87, which "
                "leaves less of that accuracy to the test's credit.",
                "b": "The test is right for 90% of each group, so it is right for 90% of any "
                "mixture.",
                "c": "Right. Accuracy stays at 0.9, while kappa falls from 0.8 to 0.24. Kappa "
                "depends on prevalence, so take care when comparing it between populations.",
                "d": "The test is right for 90% of any mixture of the two groups. It is the "
                "expected accuracy that changes, and kappa with it.",
            },
            hints=["Fill in the columns first: how many of the 1,000 are sick in each place?"],
        ),
        Exercise(
            "prevalence",
            points=1,
            worked=[
                Example(SMALL, label="a small matrix"),
                *reports("0.5000", "0.0333", "0.0333", "0.0333"),
            ],
            hidden=TWO_BY_TWO,
            hints=[
                "Prevalence is a fact about the customers, whatever the model says.",
                "Which two entries count people who are truly positive?",
            ],
            mistakes=[
                Mistake(
                    "detection_prevalence",
                    lambda m: predicted(m)[1],
                    f"This is the share *predicted* positive. {COLUMNS_ARE_TRUTH}",
                ),
                Mistake(
                    "detection_rate",
                    lambda m: m[1, 1] / m.sum(),
                    "This leaves out the positive cases that the model missed.",
                ),
                Mistake(
                    "negative_class",
                    lambda m: truly(m)[0],
                    f"This is the share that is truly negative. {POSITIVE_IS_SECOND}",
                ),
                Mistake(
                    "count",
                    lambda m: m[:, 1].sum(),
                    "This is the number of positive cases. Prevalence is their share of all cases.",
                ),
            ],
        ),
        Exercise(
            "detection_rate",
            points=1,
            worked=[
                Example(SMALL, label="a small matrix"),
                *reports("0.4898", "0.0081", "0.0195", "0.0104"),
            ],
            hidden=TWO_BY_TWO,
            hints=[
                "Just one entry counts cases that are both positive and predicted positive.",
                "The denominator is every case in the matrix.",
            ],
            mistakes=[
                Mistake(
                    "sensitivity",
                    lambda m: m[1, 1] / m[:, 1].sum(),
                    "This is the sensitivity, a share of the positive cases. Some books call that "
                    "the detection rate, but here it is a share of all cases.",
                ),
                Mistake(
                    "ppv",
                    lambda m: m[1, 1] / m[1].sum(),
                    "This is a share of the flagged cases, the PPV. Use all the cases.",
                ),
                Mistake(
                    "negative_class",
                    lambda m: m[0, 0] / m.sum(),
                    f"This is the share of true negatives. {POSITIVE_IS_SECOND}",
                ),
                Mistake(
                    "detection_prevalence",
                    lambda m: predicted(m)[1],
                    "This includes the false alarms. Count only the cases that are rightly "
                    "flagged.",
                ),
            ],
        ),
        Exercise(
            "detection_prevalence",
            points=1,
            worked=[
                Example(SMALL, label="a small matrix"),
                *reports("0.5714", "0.0104", "0.0430", "0.0104"),
            ],
            hidden=TWO_BY_TWO,
            hints=[
                "This is a fact about the predictions, whether they are right or not.",
                "Which two entries count people who are predicted positive?",
            ],
            mistakes=[
                Mistake(
                    "prevalence",
                    lambda m: truly(m)[1],
                    f"This is the share that is *truly* positive. {COLUMNS_ARE_TRUTH}",
                ),
                Mistake(
                    "detection_rate",
                    lambda m: m[1, 1] / m.sum(),
                    "This leaves out the false alarms, which were flagged too.",
                ),
                Mistake(
                    "negative_class",
                    lambda m: predicted(m)[0],
                    f"This is the share predicted negative. {POSITIVE_IS_SECOND}",
                ),
            ],
        ),
        Exercise(
            "class_rates",
            points=2,
            worked=[
                Example(SMALL, label="a small matrix"),
                *reports(
                    five_rates("0.9796", "0.8367", "0.8571", "0.9762", "0.9082"),
                    five_rates("0.2432", "0.9976", "0.7788", "0.9745", "0.6204"),
                    five_rates("0.5856", "0.9757", "0.4535", "0.9856", "0.7806"),
                    five_rates("0.3123", "1.0000", "1.0000", "0.9769", "0.6562"),
                ),
                Example(np.array([[7, 2], [0, 0]]), label="no positive predictions", edge=True),
                Example(np.array([[7, 0], [1, 0]]), label="no positive cases", edge=True),
            ],
            hidden=[
                *TWO_BY_TWO,
                Group("an empty row", matrices([[4, 3], [0, 0]], [[0, 0], [2, 5]]), edge=True),
                Group(
                    "an empty column",
                    matrices([[5, 0], [2, 0]], [[0, 1], [0, 3]], [[0, 0], [0, 4]]),
                    edge=True,
                ),
            ],
            hints=[
                "Give the four entries names first: `(tn, fn), (fp, tp) = matrix`.",
                'In the table, "among the cases that are..." tells you the denominator: a column '
                "for sensitivity and specificity, and a row for the predictive values.",
                "A small helper that divides, or gives NaN when the denominator is 0, saves "
                "writing the same test four times.",
            ],
            mistakes=[
                Mistake(
                    "fn_and_fp_exchanged",
                    lambda m: rates(m.T),
                    "Sensitivity has changed places with PPV, and specificity with NPV: FN and FP "
                    "are the wrong way round. The matrix is [[TN, FN], [FP, TP]].",
                ),
                Mistake(
                    "negative_class",
                    lambda m: rates(m[::-1, ::-1]),
                    f"These rates treat the first class as positive. {POSITIVE_IS_SECOND}",
                ),
                Mistake(
                    "tp_and_tn_exchanged",
                    lambda m: rates(m[::-1, ::-1].T),
                    "TP and TN are the wrong way round. The matrix is [[TN, FN], [FP, TP]].",
                ),
                Mistake(
                    "plain_accuracy",
                    lambda m: rates(m) | {"balanced_accuracy": accuracy(m)},
                    "Four rates are right, but the fifth is the ordinary accuracy. Balanced "
                    "accuracy gives both classes the same weight.",
                ),
                Mistake(
                    "mean_not_bracketed",
                    lambda m: (
                        (r := rates(m))
                        | {"balanced_accuracy": r["sensitivity"] + r["specificity"] / 2}
                    ),
                    "In the balanced accuracy, only the specificity is halved. Check your "
                    "brackets.",
                ),
                Mistake(
                    "zero_for_undefined",
                    lambda m: {name: np.nan_to_num(rate) for name, rate in rates(m).items()},
                    "A share of no cases is unknown, not 0. Return NaN for it.",
                ),
            ],
        ),
        Choice(
            "survives_transposing",
            points=1,
            explanations={
                "a": "Right. Transposing keeps the diagonal and exchanges row totals with column "
                "totals, which leaves both the observed and the expected accuracy as they were.",
                "b": "It uses the column totals, which would now count predictions, not true "
                "classes.",
                "c": "It would turn into the detection prevalence.",
                "d": "It would turn into the mean of PPV and NPV.",
            },
            hints=["`matrix.T` exchanges rows and columns. Try it on a matrix from the lesson."],
        ),
        Exercise(
            "accuracy_interval",
            points=2,
            allow=["scipy"],
            tolerance=(1e-6, 1e-6),
            worked=[
                *reports(
                    ["0.8328", "0.9571"],
                    ["0.9691", "0.9756"],
                    ["0.9588", "0.9663"],
                    ["0.974", "0.9799"],
                ),
                Example(ANIMALS, label="the ten animals"),
                Example(np.array([[6, 0], [0, 2]]), label="every prediction correct", edge=True),
                Example(np.array([[0, 3], [1, 0]]), label="no prediction correct", edge=True),
            ],
            hidden=[
                Group("two classes", two_classes, count=3),
                Group("three or more classes", many_classes, count=3),
                Group("every prediction correct", matrices([[1]], [[9, 0], [0, 4]]), edge=True),
                Group("no prediction correct", matrices([[0, 5], [2, 0]]), edge=True),
            ],
            hints=[
                "Only two numbers matter: how many predictions were correct, and how many there "
                "were.",
                "Give those to `stats.binomtest`. Its result has a method called `proportion_ci`.",
            ],
            mistakes=[
                Mistake(
                    "normal_approximation",
                    partial(normal_interval, z=1.96),
                    "This is the accuracy plus or minus 1.96 standard errors. That approximation "
                    "is poor near 0 and 1; the exact interval is usually not symmetric.",
                ),
                Mistake(
                    "wilson",
                    partial(wilson_interval, z=1.959964),
                    "This is Wilson's interval, a good approximation. The report uses the exact "
                    "one.",
                ),
                Mistake(
                    "ninety_percent",
                    lambda m: exact_interval(np.trace(m), m.sum(), below=0.05, above=0.05),
                    "This leaves 5% in each tail, which makes a 90% interval. The two tails share "
                    "the 5%.",
                ),
                Mistake(
                    "one_sided",
                    lambda m: exact_interval(np.trace(m), m.sum(), below=0.05, above=0),
                    "This interval is one-sided, so it always ends at 1. Ask for a two-sided one.",
                ),
                Mistake(
                    "first_two_classes",
                    lambda m: exact_interval(np.trace(m[:2, :2]), m.sum()),
                    "Only the first two classes count as correct here. There may be more.",
                ),
                Mistake(
                    "nan_at_the_ends",
                    nan_at_the_ends,
                    "When no prediction is correct, or every one is, one end of your interval is "
                    "NaN. The docstring says what it should be.",
                ),
                Mistake(
                    "one_distribution",
                    one_beta_interval,
                    "Both ends come from one beta distribution, so the interval is too narrow. "
                    "In the exact interval each end has its own.",
                ),
            ],
        ),
        Exercise(
            "nir_p_value",
            points=2,
            allow=["scipy"],
            worked=[
                Example(SMALL, label="a small matrix"),
                Example(ANIMALS, label="the ten animals"),
                *reports("<2e-16", "0.0004973", "0.9869", "5.515e-10"),
            ],
            hidden=[
                Group("two classes", two_classes, count=5),
                Group("three or more classes", many_classes, count=5),
                Group("one rare class", rare_class, count=5),
                Group(
                    "very few cases",
                    matrices(
                        [[2, 0], [0, 1]], [[1, 1], [0, 1]], [[0, 2], [1, 0]], [[1, 0], [2, 2]]
                    ),
                ),
            ],
            hints=[
                "You need the number correct, the number of cases and the no-information rate.",
                "`stats.binomtest` takes those three, and is two-sided unless you set "
                "`alternative`.",
                "If you use `stats.binom.sf(x, ...)` instead, note that it gives P(X > x), which "
                "leaves out x itself.",
            ],
            mistakes=[
                Mistake(
                    "strictly_more",
                    lambda m: upper_tail(m, truly(m).max(), beyond=1),
                    "This is the probability of *more* correct predictions than were seen. "
                    '"At least as many" includes the number seen.',
                ),
                Mistake(
                    "two_sided",
                    lambda m: two_sided(m, truly(m).max()),
                    "This p-value is two-sided. Only doing better than the rival should count.",
                ),
                Mistake(
                    "lower_tail",
                    lambda m: 1 - upper_tail(m, truly(m).max(), beyond=1),
                    "This is the probability of doing at *most* this well. Use the other tail.",
                ),
                Mistake(
                    "exactly_as_many",
                    lambda m: binomial(m, truly(m).max())[np.trace(m)],
                    "This is the probability of exactly this score. Higher scores count too.",
                ),
                Mistake(
                    "against_a_half",
                    lambda m: upper_tail(m, 0.5),
                    "This tests against an accuracy of 0.5, not against the no-information rate.",
                ),
                Mistake(
                    "against_expected_accuracy",
                    lambda m: upper_tail(m, chance(m)),
                    "This tests against the expected accuracy. Here the rival is the other one, "
                    "which always predicts the most common class.",
                ),
                Mistake(
                    "most_predicted",
                    lambda m: upper_tail(m, predicted(m).max()),
                    f"This tests against the most *predicted* class's share. {COLUMNS_ARE_TRUTH}",
                ),
            ],
        ),
        Exercise(
            "mcnemar_p_value",
            points=2,
            allow=["scipy"],
            worked=[
                *reports("0.0455", "<2.2e-16", "6.671e-07", "<2.2e-16"),
                Example(np.array([[9, 6], [2, 4]]), label="more false negatives than positives"),
                Example(np.array([[7, 3], [3, 5]]), label="equal numbers of each error", edge=True),
                Example(np.array([[6, 0], [0, 2]]), label="no errors", edge=True),
            ],
            hidden=[
                Group(
                    "more false negatives",
                    partial(unequal_errors, low=0, high=12, larger=0),
                    count=5,
                ),
                Group(
                    "more false positives",
                    partial(unequal_errors, low=0, high=12, larger=1),
                    count=5,
                ),
                Group(
                    "hundreds of errors",
                    partial(unequal_errors, low=100, high=900, larger=0),
                    count=4,
                ),
                Group(
                    "equal or nearly equal numbers of each error",
                    matrices(
                        [[4, 1], [1, 2]],
                        [[0, 20], [20, 9]],
                        [[3, 1], [0, 2]],
                        [[3, 4], [5, 2]],
                        [[5, 0], [2, 1]],
                    ),
                    edge=True,
                ),
                Group("no errors", matrices([[3, 0], [0, 9]], [[0, 0], [0, 1]]), edge=True),
            ],
            hints=[
                "Only the two entries off the diagonal matter. Deal with the two special cases "
                "first.",
                "The formula gives the statistic, not yet the p-value.",
                "A SciPy distribution's `sf` method gives the probability of a value above the one "
                "you pass. `stats.chi2` also needs its degrees of freedom, `df`.",
            ],
            mistakes=[
                Mistake(
                    "no_correction",
                    lambda m: chi2_tail(imbalance(m, correction=0)),
                    "This leaves out the continuity correction.",
                ),
                Mistake(
                    "statistic",
                    imbalance,
                    "This is the chi-squared statistic. Go on to find its p-value.",
                ),
                Mistake(
                    "no_absolute_value",
                    lambda m: chi2_tail((m[0, 1] - m[1, 0] - 1) ** 2 / (m[0, 1] + m[1, 0])),
                    "When FP is larger than FN, your correction widens the gap. It should shrink "
                    "the size of the gap, whichever is larger.",
                ),
                Mistake(
                    "lower_tail",
                    lambda m: 1 - chi2_tail(imbalance(m)),
                    "This is the probability of a value *below* the statistic. Use the other tail.",
                ),
                Mistake(
                    "two_degrees_of_freedom",
                    lambda m: math.exp(-imbalance(m) / 2),
                    "This uses two degrees of freedom. The test has one.",
                ),
                Mistake(
                    "diagonal",
                    lambda m: chi2_tail(imbalance(m[::-1])),
                    "This compares TN with TP. The test is about the two kinds of error.",
                ),
                Mistake(
                    "corrected_when_equal",
                    lambda m: chi2_tail(imbalance(m)) if m[0, 1] + m[1, 0] else math.nan,
                    "When FN equals FP, the correction is creating an imbalance where there is "
                    "none. See the docstring for this case.",
                ),
            ],
            equivalent={
                "max(abs(fn - fp) - 1, 0) -> max(0, abs(fn - fp) - 1)": "max is symmetric.",
                "fn - fp -> fp - fn": "The absolute value is taken.",
            },
        ),
        Choice(
            "large_p_value",
            points=1,
            explanations={
                "a": "A p-value is not the probability that a claim is true, and it is small "
                "p-values that count as evidence.",
                "b": "The test looks only at accuracy. With a kappa of 0.49 and a sensitivity of "
                "0.59, the predictions clearly carry information.",
                "c": "That is the question McNemar's test asks, and its p-value here is tiny.",
                "d": "Right. Its accuracy, 0.9627, is in fact below the no-information rate, "
                "0.9667. The model may still be useful, as it finds defaulters and the rival never "
                "does.",
            },
            hints=["Which two numbers in the report does this test compare?"],
        ),
        Written(
            "why_mispairing_fools_kappa",
            points=2,
            rubric=[
                "1: expected accuracy uses only the row and column totals, which reordering keeps, "
                "whereas observed accuracy (and so kappa) depends on the pairing",
                "1: names a suspicious number with a reason, such as no false positives, a "
                "specificity or PPV of 1, or a figure that differs from the same model's first "
                "report",
            ],
        ),
        Exercise(
            "kappa_by_threshold",
            points=3,
            seconds=5,
            worked=[
                Example(
                    np.array([0, 0, 1, 0, 1, 0, 1]),
                    np.array([0.05, 0.1, 0.25, 0.35, 0.45, 0.15, 0.9]),
                    np.array([0.3, 0.6, 0.2]),
                    label="seven customers",
                ),
                Example(
                    DEFAULTED,
                    RISK,
                    np.array([0.5, 0.2]),
                    label="all 10,000 customers",
                    published=["0.3606", "0.4921"],
                ),
                Example(
                    np.array([0, 0, 1, 1]),
                    np.array([0.1, 0.5, 0.7, 0.9]),
                    np.array([0.5, 0.7]),
                    label="a risk equal to the threshold",
                    edge=True,
                ),
                Example(
                    np.array([0, 1, 0]),
                    np.array([0.2, 0.6, 0.3]),
                    np.array([0.1, 0.4, 0.8]),
                    label="thresholds that flag everybody or nobody",
                    edge=True,
                ),
            ],
            hidden=[
                Group("a few customers", partial(thresholds_between, size=7, count=2), count=5),
                Group(
                    "resampled customers", partial(thresholds_between, size=40, count=5), count=3
                ),
                Group("one threshold", partial(thresholds_between, size=15, count=1), count=4),
                Group("a risk equal to the threshold", thresholds_at_risks, count=3, edge=True),
                Group(
                    "thresholds that flag everybody or nobody",
                    thresholds_beyond,
                    count=3,
                    edge=True,
                ),
            ],
            hints=[
                "Solve it for one threshold first: predictions, then a matrix, then kappa.",
                "Comparing an array with a number gives an array of True and False, and "
                "`.astype(int)` turns those into 1 and 0.",
                "Pass both labels, 0 and 1, to your `confusion_matrix`, even if only one is "
                "predicted.",
            ],
            mistakes=[
                Mistake(
                    "flags_low_risk",
                    partial(sweep, flag=np.less_equal),
                    "These kappas come from flagging the customers with *low* risk. A default is "
                    "predicted above the threshold.",
                ),
                Mistake(
                    "accuracy",
                    partial(sweep, score=accuracy),
                    "These are accuracies. They still need correcting for chance.",
                ),
                Mistake(
                    "sorted_thresholds",
                    lambda defaulted, risk, thresholds: sweep(defaulted, risk, np.sort(thresholds)),
                    "These kappas go from the lowest threshold to the highest. Keep the order "
                    "given.",
                ),
                Mistake(
                    "first_threshold_only",
                    lambda defaulted, risk, thresholds: sweep(defaulted, risk, thresholds[:1]),
                    "There is a kappa for the first threshold only. Is your `return` inside the "
                    "loop?",
                ),
                Mistake(
                    "always_a_half",
                    lambda defaulted, risk, thresholds: sweep(
                        defaulted, risk, [0.5] * len(thresholds)
                    ),
                    "Every one of these is the kappa at 0.5. Make new predictions for each "
                    "threshold.",
                ),
                Mistake(
                    "equal_is_flagged",
                    partial(sweep, flag=np.greater_equal),
                    "A risk equal to the threshold is being flagged. It has to be above it.",
                ),
            ],
            equivalent={
                "confusion_matrix(defaulted, risk > threshold, classes) -> "
                "confusion_matrix(risk > threshold, defaulted, classes)": (
                    "A matrix and its transpose have the same kappa."
                ),
            },
        ),
        Written(
            "reply_to_the_manager",
            points=2,
            rubric=[
                "1: says why accuracy misleads here (default is rare, or the no-information rate "
                "is 0.9667) and compares the kappas",
                "1: uses another line, such as sensitivity, and says that the choice depends on "
                "the cost of a missed default against that of a false alarm",
            ],
        ),
    ],
)
