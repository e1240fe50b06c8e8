"""Points, cases, hints and known mistakes for Homework 1."""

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

TITANIC_MODEL = (3.760, np.array([-1.292, -2.521, -2.631, -0.039]))
AUTO_MODEL = (-16.05547449, np.array([-0.03624885, 0.29108026]))
SMALL_MODEL = (-1.0, np.array([0.5, 2.0]))


# Random cases. A group draws each tuple of arguments by calling a function of `rng`.


def between(low, high, decimals):
    return lambda rng: (round(float(rng.uniform(low, high)), decimals),)


def near_the_ends(rng):
    gap = int(rng.integers(2, 100)) / 10_000
    return (gap if rng.random() < 0.5 else round(1 - gap, 4),)


def whole_numbers(low, high):
    return lambda rng: (int(rng.integers(low, high + 1)),)


def counts_up_to(most):
    def draw(rng):
        total = int(rng.integers(3, most + 1))
        return int(rng.integers(1, total)), total

    return draw


def labelled_groups(*label_sets):
    def draw(rng):
        labels = rng.permutation(label_sets[rng.integers(len(label_sets))])
        # Every group gets a survivor and a death, so that no odds are 0 or infinite.
        extra = rng.integers(2, 14)
        groups = np.concatenate([labels, labels, rng.choice(labels, extra)])
        survived = np.concatenate([np.repeat([0, 1], len(labels)), rng.integers(0, 2, extra)])
        order = rng.permutation(len(groups))
        return survived[order], groups[order], labels[0].item(), labels[1].item()

    return draw


def resampled_groups(rng):
    groups = TICKET if rng.random() < 0.6 else SEX
    pair = rng.permutation(np.unique(groups))[:2].tolist()
    one_of_each = [
        rng.choice(np.flatnonzero((groups == label) & (fate == SURVIVED)))
        for label in pair
        for fate in (0, 1)
    ]
    rows = rng.permutation([*one_of_each, *rng.choice(len(groups), 26)])
    return SURVIVED[rows], groups[rows], *pair


def signed(rng, low, high, decimals, size=None):
    """Draw numbers of either sign whose sizes are between low and high."""
    return np.round(rng.uniform(low, high, size) * rng.choice([-1, 1], size), decimals)


def model_and_case(fewest, most):
    def draw(rng):
        width = rng.integers(fewest, most + 1)
        intercept, coefficients = float(signed(rng, 0.2, 2, 1)), signed(rng, 0.1, 1, 1, width)
        return intercept, coefficients, signed(rng, 0.2, 2, 1, width)

    return draw


def whole_number_case(rng):
    return float(signed(rng, 0.2, 2, 1)), signed(rng, 0.1, 0.9, 1, 3), rng.integers(-3, 4, 3)


def model_and_table(rows, columns):
    def draw(rng):
        height, width = rng.choice(rows), rng.choice(columns)
        intercept, coefficients = float(signed(rng, 0.2, 2, 1)), signed(rng, 0.1, 1, 1, width)
        if rng.random() < 0.5:
            return intercept, coefficients, rng.integers(-3, 4, (height, width))
        return intercept, coefficients, signed(rng, 0.2, 2, 1, (height, width))

    return draw


# Pieces of the known mistakes.


def sigmoid(z):
    return (1 + np.tanh(z / 2)) / 2


def odds(outcomes):
    return outcomes.sum() / (len(outcomes) - outcomes.sum())


def odds_unless_certain(p, certain=math.inf):
    return certain if p == 1 else p / (1 - p)


def checked(formula, accepts=lambda p: 0 <= p <= 1):
    """Give a formula the check on p that `prob_to_odds` asks for."""

    def function(p):
        if not accepts(p):
            raise ValueError(p)
        return formula(p)

    return function


def asserted(p):
    if not 0 <= p <= 1:
        raise AssertionError(p)
    return odds_unless_certain(p)


def with_infinite_ends(formula, at_zero=-math.inf, at_one=math.inf):
    return lambda p: at_zero if p == 0 else at_one if p == 1 else formula(p)


def compared(compare):
    """Make an `observed_odds_ratio` from a function of the two groups' outcomes."""
    return lambda survived, groups, group, reference: compare(
        survived[groups == group], survived[groups == reference]
    )


PROB_TO_ODDS = Exercise(
    "prob_to_odds",
    points=4,
    worked=[
        Example(0.75, label="a probability of 0.75", published="3"),
        Example(0.25, label="a probability of 0.25", published=".33"),
        Example(0.5, label="a fair coin", published="1"),
        Example(36 / 44, label="a blue ball in Lingo", published="4.5"),
        Example(2 / 44, label="a green ball in Lingo", published="0.05"),
        Example(0, label="an impossible event", edge=True),
        Example(1, label="a certain event", edge=True),
        Example(1.5, label="a probability above 1", raises=ValueError),
        Example(-0.2, label="a probability below 0", raises=ValueError),
    ],
    hidden=[
        Group("unlikely events", between(0.01, 0.49, 3), count=8),
        Group("likely events", between(0.51, 0.99, 3), count=8),
        Group("very rare or very common events", near_the_ends, count=8),
        Group("p at or next to 0 or 1", [(0.0,), (1.0,), (1e-7,), (0.9999999,)], edge=True),
        Group(
            "p outside 0 to 1",
            [(2,), (-1,), (75,), (1.01,), (-0.01,), (1 + 1e-9,), (-1e-9,)],
            raises=ValueError,
        ),
    ],
    hints=[
        "Odds compare the chance that the event happens with the chance that it does not.",
        "Deal with the special cases first, each in its own `if`, and leave the formula for last.",
        'To reject a bad p, write `raise ValueError("a message")`. Then test whether p equals 1, '
        "because the formula would divide by zero there. Mind the brackets in the formula.",
    ],
    mistakes=[
        Mistake(
            "odds_against",
            checked(lambda p: (1 - p) / p if p else math.inf),
            "These are the odds against the event. A likely event should have odds above 1.",
        ),
        Mistake(
            "missing_brackets",
            checked(lambda p: math.inf if p == 1 else p / 1 - p),
            "You get 0 for every ordinary p. If you used the formula, check its brackets: Python "
            "divides before it subtracts.",
        ),
        Mistake(
            "wrong_direction",
            checked(lambda p: math.inf if p == 1 else p / (1 + p)),
            "Your odds are always below p, and they should be above it. Divide by the chance that "
            "the event does not happen.",
        ),
        Mistake(
            "log_odds",
            checked(with_infinite_ends(lambda p: math.log(p / (1 - p)))),
            "These are the log-odds. Plain odds need no logarithm.",
        ),
        Mistake(
            "no_range_check",
            odds_unless_certain,
            "Your odds are right, but a p below 0 or above 1 gets an answer too. It is not a "
            "probability, so raise ValueError.",
        ),
        Mistake(
            "returns_the_error",
            lambda p: odds_unless_certain(p) if 0 <= p <= 1 else ValueError(p),
            "You hand back the error as if it were an answer. Use `raise` for it, not `return`.",
        ),
        Mistake(
            "rejects_the_ends",
            checked(odds_unless_certain, accepts=lambda p: 0 < p < 1),
            "0 and 1 are both real probabilities. Raise ValueError only for values beyond them.",
        ),
        Mistake(
            "divides_by_zero",
            checked(lambda p: p / (1 - p)),
            "At p = 1 the formula divides by zero. Catch that case before you reach the formula.",
        ),
        Mistake(
            "rejects_zero",
            checked(odds_unless_certain, accepts=lambda p: 0 < p <= 1),
            "You raise ValueError at p = 0. That is a probability too: the one that an "
            "impossible event has.",
        ),
        Mistake(
            "rejects_one",
            checked(odds_unless_certain, accepts=lambda p: 0 <= p < 1),
            "You raise ValueError at p = 1. That is a probability too: the one that a "
            "certain event has.",
        ),
        Mistake(
            "assertion",
            asserted,
            "You refuse a bad p with AssertionError, which is what `assert` raises. The "
            "docstring asks for ValueError.",
        ),
        Mistake(
            "negative_accepted",
            checked(odds_unless_certain, accepts=lambda p: p <= 1),
            "You refuse a p above 1, but a p below 0 still gets an answer. It is not a "
            "probability either.",
        ),
        Mistake(
            "error_not_raised",
            lambda p: odds_unless_certain(p) if 0 <= p <= 1 else None,
            "For a p outside 0 to 1 you return nothing. Printing a message does not stop "
            "the caller: use `raise`.",
        ),
    ],
)

ODDS_TO_PROB = Exercise(
    "odds_to_prob",
    points=3,
    worked=[
        Example(3, label="odds of 3", published=".75"),
        Example(1, label="a fair coin", published=".5"),
        Example(4.5, label="a blue ball in Lingo", published="0.8182"),
        Example(2 / 42, label="a green ball in Lingo", published="0.0455"),
        Example(0, label="odds of 0", edge=True),
        Example(math.inf, label="infinite odds", edge=True),
    ],
    hidden=[
        Group("odds below 1", between(0.01, 0.99, 3), count=8),
        Group("odds above 1", between(1.1, 30, 2), count=8),
        Group("large whole-number odds", whole_numbers(31, 20_000), count=8),
        Group("zero, huge or infinite odds", [(0.0,), (math.inf,), (1e5,), (1e300,)], edge=True),
    ],
    hints=[
        "Odds of 4 mean 4 successes for each 1 failure. How many tries is that altogether?",
        "A probability is successes over tries. Read the odds as the number of successes that go "
        "with exactly one failure.",
        "Infinity divided by infinity is NaN, so test for `math.inf` before you use the formula.",
    ],
    mistakes=[
        Mistake(
            "chance_of_failure",
            lambda odds: 1 / (1 + odds),
            "This is the probability that the event does not happen. Higher odds should give a "
            "higher probability.",
        ),
        Mistake(
            "missing_brackets",
            lambda odds: 1 if odds == math.inf else odds / 1 + odds,
            "Your answer is twice the odds. Check your brackets: Python divides before it adds.",
        ),
        Mistake(
            "wrong_direction",
            lambda odds: 1 if odds == math.inf else odds / (1 - odds),
            "This is the formula that turns a probability into odds. Going back needs a different "
            "denominator: the successes and the failures together.",
        ),
        Mistake(
            "one_over_odds",
            lambda odds: 1 / odds if odds else 0,
            "This is 1 over the odds, which gives the odds against the event. A probability "
            "compares the successes with all the tries.",
        ),
        Mistake(
            "treated_as_log_odds",
            sigmoid,
            "This would be right for log-odds. These are plain odds, so no exponential is needed.",
        ),
        Mistake(
            "nan_at_infinity",
            lambda odds: odds / (1 + odds),
            "Infinite odds give NaN, which is what infinity divided by infinity comes to. They "
            "need a case of their own.",
        ),
    ],
)

ODDS_FROM_COUNTS = Exercise(
    "odds_from_counts",
    points=3,
    worked=[
        Example(36, 44, label="a blue ball in Lingo", published="4.5"),
        Example(2, 44, label="a green ball in Lingo", published="0.05"),
        Example(1, 2, label="a fair coin", published="1"),
        Example(313, 756, label="the Titanic's survivors"),
        Example(0, 6, label="no favourable cases", edge=True),
        Example(6, 6, label="only favourable cases", edge=True),
    ],
    hidden=[
        Group("small counts", counts_up_to(20), count=8),
        Group("large counts", counts_up_to(5000), count=8),
        Group("a single case on one side", [(1, 9), (8, 9), (1, 1000), (999, 1000), (2, 3)]),
        Group("no favourable cases", [(0, 1), (0, 2), (0, 500)], edge=True),
        Group("only favourable cases", [(1, 1), (2, 2), (500, 500)], edge=True),
    ],
    hints=[
        "In Lingo the odds of blue are 36 / 8. Where does the 8 come from?",
        "First work out how many cases are not favourable. If there are none, the odds are "
        "infinite. Otherwise compare the two counts.",
    ],
    mistakes=[
        Mistake(
            "probability",
            lambda favourable, total: math.inf if favourable == total else favourable / total,
            "This is the probability. Odds compare the favourable cases with the unfavourable "
            "ones, not with all of them.",
        ),
        Mistake(
            "odds_against",
            lambda favourable, total: (total - favourable) / favourable if favourable else math.inf,
            "These are the odds against the event. More favourable cases should give higher odds.",
        ),
        Mistake(
            "missing_brackets",
            lambda favourable, total: favourable / total - favourable,
            "Your odds are negative, as happens when the denominator has no brackets round it. "
            "Python divides before it subtracts.",
        ),
        Mistake(
            "floor_division",
            lambda favourable, total: (
                math.inf if favourable == total else favourable // (total - favourable)
            ),
            "Your odds are cut down to a whole number. Both `//` and `int()` throw away the "
            "fraction.",
        ),
        Mistake(
            "divides_by_zero",
            lambda favourable, total: favourable / (total - favourable),
            "When every case is favourable, you divide by zero. Catch that before you divide.",
        ),
    ],
)

OBSERVED_ODDS_RATIO = Exercise(
    "observed_odds_ratio",
    points=4,
    worked=[
        Example(
            np.array([1, 1, 1, 0, 1, 0, 0]), np.array(list("aaaabbb")), "a", "b", label="two groups"
        ),
        Example(
            np.array([1, 0, 0, 1, 0, 0, 1, 0, 1]),
            np.array([1, 3, 2, 1, 1, 3, 3, 2, 2]),
            3,
            1,
            label="three numbered groups",
        ),
        Example(SURVIVED, SEX, "female", "male", label="the Titanic's women and men"),
    ],
    hidden=[
        Group("two groups", labelled_groups(["f", "m"], ["adult", "child"], [0, 1]), count=8),
        Group("three or more groups", labelled_groups(["A", "AB", "B"], ["1", "10", "2", "crew"])),
        Group("numbered groups", labelled_groups([0, 1, 2], [-1, 0, 7, 20]), count=8),
        Group("resampled Titanic passengers", resampled_groups, count=6),
    ],
    hints=[
        "Start with one group. You need two counts: how many are in it, and how many of those "
        "survived.",
        "Comparing `groups` with a label marks that group's passengers. Use the marks to pick "
        "their entries out of `survived`.",
        "The sum of those entries is the number of survivors, and their length is the total. Hand "
        "both to `odds_from_counts`, do the same for the reference group, and divide.",
    ],
    mistakes=[
        Mistake(
            "ratio_of_probabilities",
            compared(lambda ours, theirs: ours.mean() / theirs.mean()),
            "This is a ratio of probabilities. Odds compare a group's survivors with its deaths, "
            "not with its size.",
        ),
        Mistake(
            "upside_down",
            compared(lambda ours, theirs: odds(theirs) / odds(ours)),
            "Your ratio is upside down. It should be above 1 when `group` survived more often "
            "than `reference`. Check which group you divide by, and which outcome you count.",
        ),
        Mistake(
            "against_everyone_else",
            lambda survived, groups, group, reference: (
                odds(survived[groups == group]) / odds(survived[groups != group])
            ),
            "You compare `group` with everyone else. When there are three or more groups, only "
            "the passengers in `reference` belong in the denominator.",
        ),
        Mistake(
            "one_group_only",
            compared(lambda ours, theirs: odds(ours)),
            "These are the odds in `group` alone. They still need comparing with `reference`.",
        ),
        Mistake(
            "ratio_of_survivors",
            compared(lambda ours, theirs: ours.sum() / theirs.sum()),
            "This compares the numbers of survivors, which favours the bigger group. Find each "
            "group's own odds first.",
        ),
        Mistake(
            "difference",
            compared(lambda ours, theirs: odds(ours) - odds(theirs)),
            "This is the difference between the two odds. A ratio divides one by the other.",
        ),
        Mistake(
            "missing_brackets",
            compared(lambda ours, theirs: odds(ours) / theirs.mean() / (1 - theirs.mean())),
            "You divide by both parts of the reference group's odds. Put brackets round "
            "them: Python works through a row of divisions from left to right.",
        ),
    ],
)

LOGIT = Exercise(
    "logit",
    points=3,
    worked=[
        Example(0.75, label="a probability of 0.75"),
        Example(0.1, label="a probability of 0.1"),
        Example(0.5, label="a fair coin"),
        Example(0, label="an impossible event", edge=True),
        Example(1, label="a certain event", edge=True),
    ],
    hidden=[
        Group("unlikely events", between(0.01, 0.49, 3), count=8),
        Group("likely events", between(0.51, 0.99, 3), count=8),
        Group("very rare or very common events", near_the_ends, count=8),
        Group("p at or next to 0", [(0.0,), (1e-7,), (1e-10,)], edge=True),
        Group("p at or next to 1", [(1.0,), (0.99999,), (0.9999999,)], edge=True),
    ],
    hints=[
        "There are two steps: from probability to odds, and from odds to their logarithm. You have "
        "already written the first.",
        "`math.log` and `np.log` are both natural logarithms. `math.log(0)` raises an error, so "
        "deal with p = 0 before you call it.",
    ],
    mistakes=[
        Mistake(
            "base_ten",
            with_infinite_ends(lambda p: math.log10(p / (1 - p))),
            "This is the logarithm to base 10. Log-odds use the natural logarithm, to base e.",
        ),
        Mistake(
            "base_two",
            with_infinite_ends(lambda p: math.log2(p / (1 - p))),
            "This is the logarithm to base 2. Log-odds use the natural logarithm, to base e.",
        ),
        Mistake(
            "no_logarithm",
            with_infinite_ends(lambda p: p / (1 - p)),
            "These are the plain odds. One step remains.",
        ),
        Mistake(
            "log_of_probability",
            with_infinite_ends(math.log),
            "This is the logarithm of the probability. Turn the probability into odds first.",
        ),
        Mistake(
            "odds_against",
            with_infinite_ends(lambda p: math.log((1 - p) / p)),
            "The sign is reversed, so these are the log-odds against the event. A likely event "
            "should have positive log-odds.",
        ),
        Mistake(
            "log_of_numerator",
            with_infinite_ends(lambda p: math.log(p) / (1 - p)),
            "Only the top of the fraction is inside your logarithm. The whole of the odds "
            "belongs there.",
        ),
        Mistake(
            "same_infinity",
            with_infinite_ends(lambda p: math.log(p / (1 - p)), at_zero=math.inf),
            "The two ends need different answers. As p falls towards 0, the log-odds fall too.",
        ),
        Mistake(
            "log_of_zero",
            lambda p: math.log(odds_unless_certain(p)),
            "At p = 0 your function raises ValueError, as `math.log` does when the odds are 0. "
            "Catch that case first, and return what the docstring asks for.",
        ),
        Mistake(
            "ratio_of_logs",
            with_infinite_ends(lambda p: math.log(p) / math.log(1 - p)),
            "This is one logarithm divided by another, which is not the logarithm of the "
            "ratio. Find the odds first.",
        ),
        Mistake(
            "missing_brackets",
            with_infinite_ends(lambda p: np.log(p / 1 - p)),
            "You get minus infinity for every ordinary p, as if the odds were 0. Check "
            "their brackets: Python divides before it subtracts.",
        ),
    ],
)

LOGISTIC = Exercise(
    "logistic",
    points=4,
    worked=[
        Example(2, label="log-odds of 2"),
        Example(-1.5, label="log-odds of -1.5"),
        Example(0, label="log-odds of 0"),
        Example(2.59, label="a woman of 30 in first class", published="0.93"),
        Example(-3.147, label="a man of 45 in third class", published="0.04"),
        Example(1000, label="log-odds of 1000", edge=True),
        Example(-1000, label="log-odds of -1000", edge=True),
    ],
    hidden=[
        Group("positive log-odds", between(0.05, 5, 2), count=8),
        Group("negative log-odds", between(-5, -0.05, 2), count=8),
        Group("whole-number log-odds", [(z,) for z in (1, -1, 4, -6, 9, -9, 12, -12, -16, 30)]),
        Group("huge positive log-odds", [(710,), (750.5,), (999.9,), (100.0,)], edge=True),
        Group("huge negative log-odds", [(-710,), (-750.5,), (-999.9,), (-100.0,)], edge=True),
    ],
    hints=[
        "Get one form of the formula working for small z first. `math.exp(z)` is e to the power z.",
        "Overflow happens only when the number inside `exp` is large and positive. Look at what "
        "each form puts there when z is 1000, and when it is -1000.",
        "Use an `if` on the sign of z to choose the form whose exponent is not positive.",
    ],
    mistakes=[
        Mistake(
            "sign_lost",
            lambda z: sigmoid(-z),
            "This is the probability that the event does not happen. Check the sign of each "
            "exponent: a larger z should give a larger probability.",
        ),
        Mistake(
            "missing_brackets",
            lambda z: 1 / 1 + np.exp(-z),
            "Your answers are all above 1, as happens when the denominator has no brackets round "
            "it. Python divides before it adds.",
        ),
        Mistake(
            "missing_brackets_twice_the_odds",
            lambda z: np.exp(z) / 1 + np.exp(z),
            "Your answer is twice the odds, as happens when the denominator has no brackets round "
            "it. Python divides before it adds.",
        ),
        Mistake(
            "odds",
            np.exp,
            "These are the odds. One step remains, to turn them into a probability.",
        ),
        Mistake(
            "rounded_e",
            lambda z: sigmoid(z * math.log(2.718)),
            "You use 2.718 for e, which is close but not exact. `math.exp` has all the digits.",
        ),
        Mistake(
            "overflow_below",
            lambda z: 1 / (1 + math.exp(-z)),
            "The formula is right, but it overflows when z is very negative. The other form is "
            "safe there.",
        ),
        Mistake(
            "overflow_above",
            lambda z: math.exp(z) / (1 + math.exp(z)),
            "The formula is right, but it overflows when z is very large. The other form is safe "
            "there.",
        ),
        Mistake(
            "nan_above",
            lambda z: np.exp(z) / (1 + np.exp(z)),
            "The formula is right, but a very large z gives NaN, which is what infinity divided "
            "by infinity comes to. The other form is safe there.",
        ),
        Mistake(
            "sign_ignored",
            lambda z: sigmoid(abs(z)),
            "A negative z gets the same answer as a positive one. Log-odds below 0 mean "
            "a probability below one half.",
        ),
        Mistake(
            "forms_exchanged",
            lambda z: math.exp(z) / (1 + math.exp(z)) if z > 0 else 1 / (1 + math.exp(-z)),
            "The formula is right, but it overflows at both extremes. For each sign of "
            "z, use the form whose exponent is negative.",
        ),
    ],
    equivalent={
        "z > 0 -> z >= 0": "The two forms are equal, and neither overflows at 0.",
        "z > 0 -> z > 1": "The two forms are equal, and neither overflows between 0 and 1.",
    },
)

PREDICT_PROBABILITY = Exercise(
    "predict_probability",
    points=4,
    worked=[
        Example(*SMALL_MODEL, np.array([4, 1]), label="two predictors"),
        Example(
            *TITANIC_MODEL,
            np.array([0, 0, 0, 30]),
            label="a woman of 30 in first class",
            published="0.93",
        ),
        Example(
            *TITANIC_MODEL,
            np.array([0, 1, 1, 45]),
            label="a man of 45 in third class",
            published="0.04",
        ),
        Example(
            *AUTO_MODEL,
            np.array([68, 76.0102]),
            label="a car with a small engine",
            published="0.974",
        ),
        Example(0.5, np.array([-0.3]), np.array([2.5]), label="one predictor"),
    ],
    hidden=[
        Group("one or two predictors", model_and_case(1, 2), count=8),
        Group("many predictors", model_and_case(3, 7), count=8),
        Group("whole-number predictors", whole_number_case, count=8),
        Group("Titanic passengers", lambda rng: (*TITANIC_MODEL, rng.choice(PREDICTORS)), count=8),
    ],
    hints=[
        "There are two steps: find the log-odds z, then turn z into a probability.",
        "Multiply each coefficient by its own predictor, add up the products, and add the "
        "intercept once.",
        "Multiplying two NumPy arrays multiplies their matching entries, and `.sum()` adds up the "
        "results. Your `logistic` does the last step.",
    ],
    mistakes=[
        Mistake(
            "log_odds",
            lambda intercept, coefficients, x: intercept + coefficients @ x,
            "This is z, the log-odds. It still needs turning into a probability.",
        ),
        Mistake(
            "odds",
            lambda intercept, coefficients, x: np.exp(intercept + coefficients @ x),
            "These are the odds. They still need turning into a probability.",
        ),
        Mistake(
            "no_intercept",
            lambda intercept, coefficients, x: sigmoid(coefficients @ x),
            "The intercept is missing from your log-odds.",
        ),
        Mistake(
            "intercept_repeated",
            lambda intercept, coefficients, x: sigmoid(np.sum(intercept + coefficients * x)),
            "The intercept is counted once for every predictor. It belongs outside the sum.",
        ),
        Mistake(
            "not_summed",
            lambda intercept, coefficients, x: sigmoid(intercept + coefficients * x),
            "You return a probability for each predictor. Add the products up into a single z "
            "before you convert it.",
        ),
        Mistake(
            "first_predictor_only",
            lambda intercept, coefficients, x: sigmoid(intercept + coefficients[0] * x[0]),
            "Only the first predictor counts in your answer. If you use a loop, check that the "
            "`return` comes after it, not inside it.",
        ),
        Mistake(
            "last_predictor_only",
            lambda intercept, coefficients, x: sigmoid(intercept + coefficients[-1] * x[-1]),
            "Only the last predictor counts in your answer. If you use a loop, check that each "
            "pass adds to the total instead of replacing it.",
        ),
        Mistake(
            "sign_lost",
            lambda intercept, coefficients, x: sigmoid(-intercept - coefficients @ x),
            "This is the probability that the event does not happen. A larger z should give a "
            "larger probability, so check the sign of the exponent.",
        ),
        Mistake(
            "only_intercept_negated",
            lambda intercept, coefficients, x: sigmoid(intercept - coefficients @ x),
            "The predictors push the wrong way. If your exponent starts with a minus "
            "sign, it needs brackets round the whole of the log-odds.",
        ),
        Mistake(
            "predictors_ignored",
            lambda intercept, coefficients, x: sigmoid(intercept + coefficients.sum()),
            "You add up the coefficients alone. Each should first be multiplied by its predictor.",
        ),
    ],
)

ODDS_RATIO = Exercise(
    "odds_ratio",
    points=3,
    worked=[
        Example(-0.039, 10, label="being ten years older"),
        Example(-1.292, 1, label="second class against first", published="0.275"),
        Example(-2.521, 1, label="third class against first", published="0.080"),
        Example(-0.036248845, 1, label="one more cubic inch of engine", published="0.9644003"),
        Example(-0.036248845, 10, label="ten more cubic inches", published="0.6959424"),
        Example(0.29108026, 1, label="a car one year newer", published="1.337872"),
        Example(0.8, -2.5, label="a negative change"),
        Example(0.8, 0, label="no change"),
    ],
    hidden=[
        Group(
            "whole-number changes",
            lambda rng: (float(signed(rng, 0.02, 0.4, 3)), int(rng.integers(2, 15))),
            count=8,
        ),
        Group(
            "fractional changes",
            lambda rng: (float(signed(rng, 0.2, 2.5, 2)), *between(0.1, 2.9, 2)(rng)),
            count=8,
        ),
        Group(
            "negative changes",
            lambda rng: (float(signed(rng, 0.1, 1, 2)), *between(-6, -0.5, 1)(rng)),
            count=8,
        ),
        Group("a change or a coefficient of 0 or 1", [(-1.5, 0), (0.0, 7), (1, 3), (0.4, 1)]),
    ],
    hints=[
        "By how much do the log-odds change when the predictor goes up by `change`?",
        "`math.exp` turns a change in the log-odds into the number that multiplies the odds. The "
        "whole of that change belongs inside it.",
    ],
    mistakes=[
        Mistake(
            "change_ignored",
            lambda beta, change: math.exp(beta),
            "This is the odds ratio for a change of 1, whatever `change` is.",
        ),
        Mistake(
            "change_outside",
            lambda beta, change: math.exp(beta) * change,
            "You multiply the one-unit odds ratio by the change. But each extra unit multiplies "
            "the odds again, so the change belongs in the exponent.",
        ),
        Mistake(
            "log_odds_change",
            lambda beta, change: beta * change,
            "This is what is added to the log-odds. What does that multiply the odds by?",
        ),
        Mistake(
            "change_added",
            lambda beta, change: math.exp(beta + change),
            "You add the change to the coefficient. The log-odds move by beta for every unit of "
            "change.",
        ),
        Mistake(
            "upside_down",
            lambda beta, change: math.exp(-beta * change),
            "This is the old odds over the new. Raising a predictor that has a positive "
            "coefficient should give a ratio above 1.",
        ),
        Mistake(
            "probability",
            lambda beta, change: sigmoid(beta * change),
            "This is the logistic function, which gives a probability. An odds ratio is not a "
            "probability, and can be above 1.",
        ),
    ],
)

EXPECTED_SURVIVORS = Exercise(
    "expected_survivors",
    points=4,
    worked=[
        Example(*SMALL_MODEL, np.array([[0, 0], [4, 1], [0, 2]]), label="three passengers"),
        Example(*TITANIC_MODEL, np.array([[0, 1, 1, 45]]), label="one passenger"),
        Example(
            *TITANIC_MODEL,
            PREDICTORS[(SEX == "female") & (TICKET == "2nd")],
            label="the women in second class",
        ),
    ],
    hidden=[
        Group("a few passengers", model_and_table(rows=[2, 3, 4], columns=[2, 3, 4]), count=8),
        Group("a single predictor", model_and_table(rows=[1, 2, 5], columns=[1]), count=5),
        Group("more predictors than passengers", model_and_table([1, 2, 3], [5, 6]), count=5),
        Group(
            "resampled Titanic passengers",
            lambda rng: (*TITANIC_MODEL, rng.choice(PREDICTORS, rng.integers(5, 25))),
            count=5,
        ),
    ],
    hints=[
        "You already have a function that gives one passenger's probability.",
        "A `for` loop over a two-dimensional array gives you one row at a time. Keep a running "
        "total of the rows' probabilities.",
    ],
    mistakes=[
        Mistake(
            "mean_probability",
            lambda intercept, coefficients, X: sigmoid(intercept + X @ coefficients).mean(),
            "This is the share of the passengers expected to survive. We want their number.",
        ),
        Mistake(
            "counts_likely_survivors",
            lambda intercept, coefficients, X: np.sum(sigmoid(intercept + X @ coefficients) > 0.5),
            "You count the passengers who are more likely than not to survive. But ten passengers "
            "at 0.3 should give 3 expected survivors, not 0.",
        ),
        Mistake(
            "average_passenger",
            lambda intercept, coefficients, X: (
                len(X) * sigmoid(intercept + X.mean(0) @ coefficients)
            ),
            "You give everyone the probability of the average passenger. The logistic function is "
            "curved, so each passenger's probability has to be worked out separately.",
        ),
        Mistake(
            "sum_of_log_odds",
            lambda intercept, coefficients, X: np.sum(intercept + X @ coefficients),
            "This adds up the log-odds. Turn each one into a probability before you add.",
        ),
        Mistake(
            "not_summed",
            lambda intercept, coefficients, X: sigmoid(intercept + X @ coefficients),
            "These are the separate probabilities. Combine them into one expected number.",
        ),
        Mistake(
            "no_intercept",
            lambda intercept, coefficients, X: sigmoid(X @ coefficients).sum(),
            "The intercept is missing from each passenger's log-odds.",
        ),
        Mistake(
            "first_passenger_only",
            lambda intercept, coefficients, X: sigmoid(intercept + X[0] @ coefficients),
            "Only the first passenger counts in your answer. If you use a loop, check that the "
            "`return` comes after it, not inside it.",
        ),
        Mistake(
            "last_passenger_only",
            lambda intercept, coefficients, X: sigmoid(intercept + X[-1] @ coefficients),
            "Only the last passenger counts in your answer. If you use a loop, check that each "
            "pass adds to the total instead of replacing it.",
        ),
        Mistake(
            "logistic_of_total",
            lambda intercept, coefficients, X: sigmoid(np.sum(intercept + X @ coefficients)),
            "You add up the passengers' log-odds and then make one probability. Each "
            "passenger needs a probability before you add.",
        ),
    ],
)

DOUBLED_ODDS = Choice(
    "doubled_odds",
    points=1,
    explanations={
        "a": "Right. The odds go from 0.25 to 0.5, which is one success in every three tries.",
        "b": "This doubles the probability. Doubling the odds, from 0.25 to 0.5, does less.",
        "c": "0.5 is the new odds. As a probability, odds of 0.5 are 1/3.",
        "d": "This is the new probability of dying. Odds of 0.5 give survival a chance of 1/3.",
    },
    hints=["Take three steps: convert to odds, double them, and convert back."],
)

TWELVE_TIMES = Written(
    "twelve_times",
    points=2,
    rubric=[
        '1: says that 11.84 is a ratio of odds, whereas "times as likely" compares probabilities',
        "1: gives the ratio of the probabilities, 0.75 / 0.21, as about 3.7 (accept 3.5 to 3.8)",
    ],
    hints=["Work out the probability of survival for each sex, and compare those."],
)

LOG_ODDS_OF_DYING = Choice(
    "log_odds_of_dying",
    points=1,
    explanations={
        "a": "Subtracting from 1 works for probabilities. Log-odds change sign instead.",
        "b": "Taking the reciprocal works for odds. Log-odds change sign instead.",
        "c": "0.12 is the probability of dying. Its log-odds are -2.",
        "d": "Right. The opposite event turns the odds upside down, which negates their logarithm.",
    },
    hints=["In the table, find two probabilities that add up to 1, and compare their columns."],
)

LARGEST_GAIN = Choice(
    "largest_gain",
    points=1,
    explanations={
        "a": "This one grows most in proportion, but gains only 0.08. From 0.4 the gain is 0.24.",
        "b": "Right. The curve is steepest in the middle: the gains are 0.08, 0.24 and 0.06.",
        "c": "There is little room left near 1, so this gains only 0.06. From 0.4 it is 0.24.",
        "d": "The log-odds rise equally, but the curve bends: the gains are 0.08, 0.24 and 0.06.",
    },
    hints=["Try it: your `logit` and `logistic` can work out all three."],
)

TWENTY_YEARS_OLDER = Choice(
    "twenty_years_older",
    points=1,
    explanations={
        "a": "This halves the ratio. The second decade multiplies by 0.68 again, giving 0.46.",
        "b": "This subtracts 0.32 twice. Odds ratios multiply: 0.68 times 0.68 is 0.46.",
        "c": "Right. Each decade multiplies the odds by 0.68, and 0.68 times 0.68 is 0.46.",
        "d": "The change in probability depends on those, but the odds ratio is 0.46 for everyone.",
    },
    hints=["Start from odds of 1, and let the passenger age by ten years, twice."],
)

MODEL_MISSES = Written(
    "model_misses",
    points=2,
    rubric=[
        "1: names both third-class groups: too many women expected to survive, and too few men",
        "1: says that the model gives sex the same effect on the odds in every class, whereas a "
        "woman's advantage was smaller in third class",
    ],
    hints=["Compare the two bars of each pair. Do the largest gaps have anything in common?"],
)

homework = Homework(
    seed=730_419_286,
    exercises=[
        PROB_TO_ODDS,
        ODDS_TO_PROB,
        DOUBLED_ODDS,
        ODDS_FROM_COUNTS,
        OBSERVED_ODDS_RATIO,
        TWELVE_TIMES,
        LOGIT,
        LOG_ODDS_OF_DYING,
        LOGISTIC,
        LARGEST_GAIN,
        PREDICT_PROBABILITY,
        ODDS_RATIO,
        TWENTY_YEARS_OLDER,
        EXPECTED_SURVIVORS,
        MODEL_MISSES,
    ],
)
