"""Points, cases and hints for Homework 1."""

import math

import _hw1_cases as cases
import _hw1_mistakes as wrong
import numpy as np

from classlab.authoring import Change, Choice, Example, Exercise, Group, Homework, Written

homework = Homework(
    seed=730_419_286,
    exercises=[
        Exercise(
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
                Group("unlikely events", cases.between(0.01, 0.49, 3), count=8),
                Group("likely events", cases.between(0.51, 0.99, 3), count=8),
                Group("very rare or very common events", cases.near_the_ends, count=8),
                Group("p at or next to 0 or 1", [0.0, 1.0, 1e-07, 0.9999999], edge=True),
                Group(
                    "p outside 0 to 1",
                    [2, -1, 75, 1.01, -0.01, 1 + 1e-09, -1e-09],
                    raises=ValueError,
                ),
            ],
            hints=[
                "Odds compare the chance that the event happens with the chance that it does not.",
                "Deal with the special cases first, each in its own `if`, and leave the "
                "formula for last.",
                'To reject a bad p, write `raise ValueError("a message")`. Then test whether '
                "p equals 1, because the formula would divide by zero there. Mind the "
                "brackets in the formula.",
            ],
            mistakes=wrong.PROB_TO_ODDS,
        ),
        Exercise(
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
                Group("odds below 1", cases.between(0.01, 0.99, 3), count=8),
                Group("odds above 1", cases.between(1.1, 30, 2), count=8),
                Group("large whole-number odds", cases.whole_numbers(31, 20000), count=8),
                Group("zero, huge or infinite odds", [0.0, math.inf, 100000.0, 1e300], edge=True),
            ],
            hints=[
                "Odds of 4 mean 4 successes for each 1 failure. How many tries is that altogether?",
                "A probability is successes over tries. Read the odds as the number of "
                "successes that go with exactly one failure.",
                "Infinity divided by infinity is NaN, so test for `math.inf` before you use "
                "the formula.",
            ],
            mistakes=wrong.ODDS_TO_PROB,
        ),
        Exercise(
            "lingo_odds",
            points=2,
            personal=cases.lingo_drum,
            tolerance=(0, 0.0051),
            hints=[
                "How many of your balls are favourable, and how many are not?",
                "Every ball that is not blue counts against you, whatever its colour.",
            ],
            mistakes=wrong.LINGO_ODDS,
        ),
        Exercise(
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
                Group("small counts", cases.counts_up_to(20), count=8),
                Group("large counts", cases.counts_up_to(5000), count=8),
                Group(
                    "a single case on one side", [(1, 9), (8, 9), (1, 1000), (999, 1000), (2, 3)]
                ),
                Group("no favourable cases", [(0, 1), (0, 2), (0, 500)], edge=True),
                Group("only favourable cases", [(1, 1), (2, 2), (500, 500)], edge=True),
            ],
            hints=[
                "In Lingo the odds of blue are 36 / 8. Where does the 8 come from?",
                "First work out how many cases are not favourable. If there are none, the "
                "odds are infinite. Otherwise compare the two counts.",
            ],
            mistakes=wrong.ODDS_FROM_COUNTS,
            equivalent={"if total == 0: return 0": "total is at least 1."},
        ),
        Exercise(
            "plot_odds",
            points=3,
            seconds=5,
            worked=[Example(*cases.BY_CLASS, label="the Titanic's three classes")],
            hidden=[Group("other groups", cases.OTHER_GROUPS)],
            hints=[
                "First work out the odds of every group. Then draw them with one call.",
                "Arithmetic on arrays works entry by entry: `totals - lived` is the deaths.",
                "Copy the three lines above, and put in your names, odds and labels.",
            ],
            mistakes=wrong.PLOT_ODDS,
            equivalent={"if (lived == totals).all(): return 0": "Every group has a death."},
        ),
        Exercise(
            "observed_odds_ratio",
            points=4,
            worked=[
                Example(
                    np.array([1, 1, 1, 0, 1, 0, 0]),
                    np.array(list("aaaabbb")),
                    "a",
                    "b",
                    label="two groups",
                ),
                Example(
                    np.array([1, 0, 0, 1, 0, 0, 1, 0, 1]),
                    np.array([1, 3, 2, 1, 1, 3, 3, 2, 2]),
                    3,
                    1,
                    label="three numbered groups",
                ),
                Example(
                    cases.SURVIVED, cases.SEX, "female", "male", label="the Titanic's women and men"
                ),
            ],
            hidden=[
                Group(
                    "two groups",
                    cases.labelled_groups(["f", "m"], ["adult", "child"], [0, 1]),
                    count=8,
                ),
                Group(
                    "three or more groups",
                    cases.labelled_groups(["A", "AB", "B"], ["1", "10", "2", "crew"]),
                ),
                Group("numbered groups", cases.labelled_groups([0, 1, 2], [-1, 0, 7, 20]), count=8),
                Group("resampled Titanic passengers", cases.resampled_groups, count=6),
            ],
            hints=[
                "Start with one group. You need two counts: how many are in it, and how many "
                "of those survived.",
                "Comparing `groups` with a label marks that group's passengers. Use the marks "
                "to pick their entries out of `survived`.",
                "The sum of those entries is the number of survivors, and their length is the "
                "total. Hand both to `odds_from_counts`, do the same for the reference "
                "group, and divide.",
            ],
            mistakes=wrong.OBSERVED_ODDS_RATIO,
            equivalent={
                "if len(set(survived)) == 1: return 0": "Each group has a survivor and a death.",
                "if len(set(groups)) == 1: return 0": "There are two groups to compare.",
            },
        ),
        Written(
            "twelve_times",
            points=2,
            rubric=[
                '1: says that 11.84 is a ratio of odds, whereas "times as likely" compares '
                "probabilities",
                "1: gives the ratio of the probabilities, 0.75 / 0.21, as about 3.7 (accept "
                "3.5 to 3.8)",
            ],
            hints=["Work out the probability of survival for each sex, and compare those."],
        ),
        Exercise(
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
                Group("unlikely events", cases.between(0.01, 0.49, 3), count=8),
                Group("likely events", cases.between(0.51, 0.99, 3), count=8),
                Group("very rare or very common events", cases.near_the_ends, count=8),
                Group("p at or next to 0", [0.0, 1e-07, 1e-10], edge=True),
                Group("p at or next to 1", [1.0, 0.99999, 0.9999999], edge=True),
            ],
            hints=[
                "There are two steps: from probability to odds, and from odds to their "
                "logarithm. You have already written the first.",
                "`math.log` and `np.log` are both natural logarithms. `math.log(0)` raises an "
                "error, so deal with p = 0 before you call it.",
            ],
            mistakes=wrong.LOGIT,
        ),
        Choice(
            "log_odds_of_dying",
            points=1,
            explanations={
                "a": "Subtracting from 1 works for probabilities. Log-odds change sign instead.",
                "b": "Taking the reciprocal works for odds. Log-odds change sign instead.",
                "c": "0.12 is the probability of dying. Its log-odds are -2.",
                "d": "The opposite event turns the odds upside down, which negates "
                "their logarithm.",
            },
            hints=[
                "In the table, find two probabilities that add up to 1, and compare their columns."
            ],
        ),
        Exercise(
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
                Group("positive log-odds", cases.between(0.05, 5, 2), count=8),
                Group("negative log-odds", cases.between(-5, -0.05, 2), count=8),
                Group(
                    "whole-number log-odds", [(z,) for z in (1, -1, 4, -6, 9, -9, 12, -12, -16, 30)]
                ),
                Group("huge positive log-odds", [710, 750.5, 999.9, 100.0], edge=True),
                Group("huge negative log-odds", [-710, -750.5, -999.9, -100.0], edge=True),
            ],
            hints=[
                "Get one form of the formula working for small z first. `math.exp(z)` is e to "
                "the power z.",
                "Overflow happens only when the number inside `exp` is large and positive. "
                "Look at what each form puts there when z is 1000, and when it is -1000.",
                "Use an `if` on the sign of z to choose the form whose exponent is not positive.",
            ],
            mistakes=wrong.LOGISTIC,
            equivalent={
                "z > 0 -> z >= 0": "The two forms are equal, and neither overflows at 0.",
                "z > 0 -> z > 1": "The two forms are equal, and neither overflows between 0 and 1.",
            },
        ),
        Choice(
            "largest_gain",
            points=1,
            explanations={
                "a": "This one grows most in proportion, but gains only 0.08. From 0.4 the "
                "gain is 0.24.",
                "b": "The curve is steepest in the middle: the gains are 0.08, 0.24 and 0.06.",
                "c": "There is little room left near 1, so this gains only 0.06. From 0.4 it "
                "is 0.24.",
                "d": "The log-odds rise equally, but the curve bends: the gains are 0.08, "
                "0.24 and 0.06.",
            },
            hints=["Try it: your `logit` and `logistic` can work out all three."],
        ),
        Exercise(
            "predict_probability",
            points=4,
            worked=[
                Example(*cases.SMALL_MODEL, np.array([4, 1]), label="two predictors"),
                Example(
                    *cases.TITANIC_MODEL,
                    np.array([0, 0, 0, 30]),
                    label="a woman of 30 in first class",
                    published="0.93",
                ),
                Example(
                    *cases.TITANIC_MODEL,
                    np.array([0, 1, 1, 45]),
                    label="a man of 45 in third class",
                    published="0.04",
                ),
                Example(
                    *cases.AUTO_MODEL,
                    np.array([68, 76.0102]),
                    label="a car with a small engine",
                    published="0.974",
                ),
                Example(0.5, np.array([-0.3]), np.array([2.5]), label="one predictor"),
                Example(0.0, np.array([0.0, 0.4]), np.array([3, 2]), label="zeros in the model"),
            ],
            hidden=[
                Group("one or two predictors", cases.model_and_case(1, 2), count=8),
                Group("many predictors", cases.model_and_case(3, 7), count=8),
                Group("whole-number predictors", cases.whole_number_case, count=8),
                Group(
                    "Titanic passengers",
                    lambda rng: (*cases.TITANIC_MODEL, rng.choice(cases.PREDICTORS)),
                    count=8,
                ),
                Group(
                    "zeros in the model",
                    [(*model, x) for model in cases.WITH_ZEROS for x in cases.TWO_ROWS],
                ),
            ],
            hints=[
                "There are two steps: find the log-odds z, then turn z into a probability.",
                "Multiply each coefficient by its own predictor, add up the products, and add "
                "the intercept once.",
                "Multiplying two NumPy arrays multiplies their matching entries, and `.sum()` "
                "adds up the results. Your `logistic` does the last step.",
            ],
            mistakes=wrong.PREDICT_PROBABILITY,
        ),
        Exercise(
            "odds_ratio",
            points=3,
            worked=[
                Example(-0.039, 10, label="being ten years older"),
                Example(-1.292, 1, label="second class against first", published="0.275"),
                Example(-2.521, 1, label="third class against first", published="0.080"),
                Example(
                    -0.036248845, 1, label="one more cubic inch of engine", published="0.9644003"
                ),
                Example(-0.036248845, 10, label="ten more cubic inches", published="0.6959424"),
                Example(0.29108026, 1, label="a car one year newer", published="1.337872"),
                Example(0.8, -2.5, label="a negative change"),
                Example(0.8, 0, label="no change"),
            ],
            hidden=[
                Group(
                    "whole-number changes",
                    lambda rng: (float(cases.signed(rng, 0.02, 0.4, 3)), int(rng.integers(2, 15))),
                    count=8,
                ),
                Group(
                    "fractional changes",
                    lambda rng: (
                        float(cases.signed(rng, 0.2, 2.5, 2)),
                        *cases.between(0.1, 2.9, 2)(rng),
                    ),
                    count=8,
                ),
                Group(
                    "negative changes",
                    lambda rng: (
                        float(cases.signed(rng, 0.1, 1, 2)),
                        *cases.between(-6, -0.5, 1)(rng),
                    ),
                    count=8,
                ),
                Group(
                    "a change or a coefficient of 0 or 1", [(-1.5, 0), (0.0, 7), (1, 3), (0.4, 1)]
                ),
            ],
            hints=[
                "By how much do the log-odds change when the predictor goes up by `change`?",
                "`math.exp` turns a change in the log-odds into the number that multiplies "
                "the odds. The whole of that change belongs inside it.",
            ],
            mistakes=wrong.ODDS_RATIO,
        ),
        Choice(
            "twenty_years_older",
            points=1,
            explanations={
                "a": "This halves the ratio. The second decade multiplies by 0.68 again, "
                "giving 0.46.",
                "b": "This subtracts 0.32 twice. Odds ratios multiply: 0.68 times 0.68 is 0.46.",
                "c": "Each decade multiplies the odds by 0.68, and 0.68 times 0.68 is 0.46.",
                "d": "The change in probability depends on those, but the odds ratio is 0.46 "
                "for everyone.",
            },
            hints=["Start from odds of 1, and let the passenger age by ten years, twice."],
        ),
        Exercise(
            "apply_odds_ratio",
            points=3,
            faulty=Change("odds_to_prob(prob_to_odds(p) * ratio)", "min(p * ratio, 1.0)"),
            hidden=[
                Group("ratios below 1", cases.chance_and_ratio(0.05, 0.95), count=6),
                Group("ratios above 1", cases.chance_and_ratio(1.1, 12), count=6),
            ],
            hints=[
                "An odds ratio multiplies something. Is that what this code multiplies?",
                "Three steps: to odds, multiply, and back. You have functions for two.",
            ],
            mistakes=wrong.APPLY_ODDS_RATIO,
        ),
        Exercise(
            "expected_survivors",
            points=4,
            worked=[
                Example(
                    *cases.SMALL_MODEL, np.array([[0, 0], [4, 1], [0, 2]]), label="three passengers"
                ),
                Example(*cases.TITANIC_MODEL, np.array([[0, 1, 1, 45]]), label="one passenger"),
                Example(
                    *cases.TITANIC_MODEL,
                    cases.PREDICTORS[(cases.SEX == "female") & (cases.TICKET == "2nd")],
                    label="the women in second class",
                ),
            ],
            hidden=[
                Group(
                    "a few passengers",
                    cases.model_and_table(rows=[2, 3, 4], columns=[2, 3, 4]),
                    count=8,
                ),
                Group(
                    "a single predictor",
                    cases.model_and_table(rows=[1, 2, 5], columns=[1]),
                    count=5,
                ),
                Group(
                    "more predictors than passengers",
                    cases.model_and_table([1, 2, 3], [5, 6]),
                    count=5,
                ),
                Group(
                    "resampled Titanic passengers",
                    lambda rng: (
                        *cases.TITANIC_MODEL,
                        rng.choice(cases.PREDICTORS, rng.integers(5, 25)),
                    ),
                    count=5,
                ),
                Group(
                    "zeros in the model", [(*model, cases.TWO_ROWS) for model in cases.WITH_ZEROS]
                ),
            ],
            hints=[
                "You already have a function that gives one passenger's probability.",
                "A `for` loop over a two-dimensional array gives you one row at a time. Keep "
                "a running total of the rows' probabilities.",
            ],
            mistakes=wrong.EXPECTED_SURVIVORS,
        ),
        Written(
            "model_misses",
            points=2,
            rubric=[
                "1: names both third-class groups: too many women expected to survive, and "
                "too few men",
                "1: says that the model gives sex the same effect on the odds in every class, "
                "whereas a woman's advantage was smaller in third class",
            ],
            hints=[
                "Compare the two bars of each pair. Do the largest gaps have anything in common?"
            ],
        ),
        Exercise(
            "survival_without_age",
            points=3,
            hints=[
                "Follow the example's three lines. `titanic_table` has already lost these rows.",
                "The mean of a column of 0s and 1s is the fraction of 1s.",
            ],
            mistakes=wrong.SURVIVAL_WITHOUT_AGE,
        ),
        Choice(
            "museum_rate",
            points=1,
            explanations={
                "a": "A large sample can be biased. Only 25% of those left out survived.",
                "b": "Those left out fared worse in both sexes, and a larger share of them "
                "were men. The full rate is 34%.",
                "c": "Those left out survived less often, so they lower the rate, to 34%.",
                "d": "Their fates are known, if not their ages: 450 of 1,313 lived, or 34%.",
            },
            hints=["Would adding the other 557 passengers pull the rate up or down?"],
        ),
    ],
)
