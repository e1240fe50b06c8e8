"""Points, cases and hints for Homework 6. Its known mistakes are in _hw6_mistakes.py."""

from functools import partial

import _hw6_cases as cases
import _hw6_mistakes as wrong
import numpy as np
import pandas as pd
from _hw6_cases import (
    BACKWARDS,
    CARS,
    FIVE,
    SHIP,
    SIX,
    TIED_AT_TOP,
    arrays,
    by_class,
    edge,
    example,
)

from classlab.authoring import Choice, Example, Exercise, Group, Homework, OwnTest, Written

BOTH_CLASSES = {"if len(set(y_true)) == 1: return 0": "The docstring promises both classes."}

homework = Homework(
    seed=606_1941,
    exercises=[
        Exercise(
            "class_histograms",
            points=2,
            worked=[
                example("two bins", *SIX, [0, 0.5, 1]),
                example("bins of different widths", *SIX, [0, 0.1, 0.4, 0.9, 1]),
                edge("scores on the edges", [0, 0, 1, 1], [0, 5, 5, 10], [0, 5, 10]),
                edge(
                    "one class, with every score on the last edge",
                    [1, 1, 1],
                    [0, 0, 0],
                    [-2, -1, 0],
                ),
            ],
            hidden=[
                Group("bins of different widths", cases.with_edges, count=8),
                Group("negative scores", cases.with_wide_edges, count=6),
                Group("scores on the edges", cases.on_the_edges, count=6, edge=True),
            ],
            hints=[
                "First pick out the scores of one class, by indexing with a comparison.",
                "`np.histogram` takes the edges as `bins`. It returns two things, and you want "
                "only the first.",
            ],
            mistakes=wrong.CLASS_HISTOGRAMS,
        ),
        Choice(
            "higher_threshold",
            points=1,
            explanations={
                "a": "Accuracy can go either way. On the Titanic it falls from 0.4 to 0.5, then "
                "rises at 0.6.",
                "b": "That is what a lower threshold does. A higher one flags fewer cases, so it "
                "cannot find more positives.",
                "c": "That usually happens, but is not certain. If the only case that loses its "
                "flag is a positive, the share falls.",
                "d": "Cases can only lose their flags, so TP and FP can only fall, while "
                "the sizes of the two classes stay the same.",
            },
            hints=["As the line moves right through the histograms, how can each count change?"],
        ),
        Exercise(
            "roc_points",
            points=4,
            judge=cases.same_curve,
            equivalent=BOTH_CLASSES,
            worked=[
                example("six cases", *SIX),
                example("scores that are not probabilities", *BACKWARDS),
                edge("the lesson's five cases, two of them tied", *FIVE),
                edge("whole numbers, tied at the top", *TIED_AT_TOP),
                edge("the cars, some of them tied", *arrays(CARS)),
            ],
            hidden=cases.RANKINGS,
            hints=[
                "`np.unique` gives the distinct scores, from lowest to highest. `[::-1]` reverses "
                "a vector.",
                "Start two lists with the origin. For each distinct score, add the share of the "
                "negatives, and the share of the positives, that score at least that much.",
                "Take care if you reuse `counts_at`. With a score as its threshold, it leaves out "
                "the very cases that have that score.",
            ],
            mistakes=wrong.ROC_POINTS,
        ),
        Exercise(
            "plot_roc",
            points=2,
            seconds=6,
            worked=[example("the lesson's five cases", *FIVE)],
            hidden=[Group("other scores", [SIX, cases.ZEROS, BACKWARDS])],
            equivalent=BOTH_CLASSES
            | {"if len(set(scores)) == 1: return 0": "The docstring rules it out."},
            hints=[
                "Your `roc_points` gives the two vectors that `ax.plot` needs, the horizontal "
                "one first.",
                "Start with `fig, ax = plt.subplots()`, and finish with `ax.set_xlabel` and "
                "`ax.set_ylabel`.",
            ],
            mistakes=wrong.PLOT_ROC,
        ),
        Exercise(
            "auc",
            points=3,
            equivalent=BOTH_CLASSES,
            worked=[
                example("six cases", *SIX),
                example("scores that point the wrong way", *BACKWARDS),
                example("the cars", *arrays(CARS), published="0.9737609"),
                edge("the lesson's five cases, two of them tied", *FIVE),
                edge("whole numbers, tied at the top", *TIED_AT_TOP),
                edge("one score for all", *cases.ALL_TIED),
            ],
            hidden=cases.RANKINGS,
            hints=[
                "Your `roc_points` gives the corners of the strips.",
                "Loop over neighbouring points and add up the strips, or see `np.trapezoid`, "
                "which takes the heights before the positions.",
            ],
            mistakes=wrong.AUC,
        ),
        Exercise(
            "auc_by_hand",
            points=2,
            tolerance=(0, 0.0051),
            personal=cases.marks_out_of_twenty,
            hints=[
                "Make a table like the lesson's, with a row for each positive and a column for "
                "each negative.",
                "Add up the wins and half the draws, and divide by the number of cells.",
            ],
            mistakes=wrong.AUC_BY_HAND,
            equivalent={
                "np.equal.outer(positives, negatives) -> np.equal.outer(negatives, positives)": (
                    "A draw is a draw from either side, so their number is the same."
                )
            },
        ),
        Exercise(
            "ranking_probability",
            points=2,
            worked=[
                example("eight pairs", *by_class(*SIX)),
                example("the cars", *by_class(*arrays(CARS)), published="0.9737609"),
                edge("whole numbers, with draws at 0", [0, 7, 0], [0, -3, 2]),
                edge("the lesson's six pairs, with a draw", *by_class(*FIVE)),
            ],
            hidden=[cases.as_two_vectors(group) for group in cases.RANKINGS],
            hints=[
                "Every positive meets every negative. How many pairs does that make?",
                "Two loops, one inside the other, will do. Or compare one positive with the whole "
                "vector of negatives at once.",
            ],
            mistakes=wrong.RANKING_PROBABILITY,
        ),
        Choice(
            "squared_scores",
            points=1,
            explanations={
                "a": "Fewer are flagged, but squaring numbers between 0 and 1 keeps them in the "
                "same order, so every pair has the same winner as before.",
                "b": "The AUC depends only on the order of the scores. So a high AUC does "
                "not show that they are accurate as probabilities.",
                "c": "It is the other way round. The order of the scores is unchanged, but a score "
                "of 0.6 becomes 0.36 and loses its flag.",
                "d": "The AUC is unchanged, but a customer now needs an original score above 0.71 "
                "to pass a threshold of 0.5.",
            },
            hints=[
                "Square the lesson's five scores. Then replay the game, and apply the threshold."
            ],
        ),
        Choice(
            "two_offers",
            points=1,
            explanations={
                "a": "The AUC averages the curve's height over every FPR, most of which this "
                "bank will never accept. At 0.02 the first curve is the lower.",
                "b": "The curves cross, and within the bank's limit the second catches "
                "60% of defaulters against 45%. When you know where you will operate, "
                "compare the curves there.",
                "c": "A lower threshold moves along the first model's curve, so a TPR of 0.60 "
                "would take its FPR above the limit.",
                "d": "There is no contradiction. Two ROC curves can cross, and the one with more "
                "area need not be higher everywhere.",
            },
            hints=[
                "Sketch two curves through these points. Which part of the picture can the bank "
                "use?"
            ],
        ),
        OwnTest(
            "test_auc",
            of="auc",
            points=3,
            catch=[
                "area_above",
                "verdicts_for_scores",
                "never_below_half",
                "ties_count_nothing",
                "ties_count_fully",
                "ties_not_grouped",
                "origin_missing",
            ],
            hints=[
                "Each sentence of the docstring of `auc` is a promise. Write a case for each.",
                "Avoid cases whose AUC is 0.5 or 1, which wrong code often hits by luck. Try "
                "ties in more than one place in the ranking.",
            ],
        ),
        Exercise(
            "auc_by_group",
            points=3,
            allow=["sklearn"],
            worked=[
                Example(
                    pd.DataFrame(
                        {
                            "branch": ["west", "east"] * 3 + ["east"],
                            "truth": [1, 0, 0, 1, 1, 0, 0],
                            "score": [0.9, 0.1, 0.7, 0.3, 0.6, 0.4, 0.2],
                        }
                    ),
                    "branch",
                    label="two branches",
                ),
                example("the Titanic by sex, with tied scores", SHIP, "Sex", edge=True),
            ],
            hidden=[
                Group(
                    "resampled passengers",
                    partial(cases.resampled, cases.without_ties(SHIP), "PClass"),
                    count=2,
                ),
                Group(
                    "resampled customers",
                    partial(
                        cases.resampled,
                        cases.without_ties(cases.BANK)[["student", "score", "truth"]],
                        "student",
                    ),
                    count=2,
                ),
                Group("made-up groups", cases.made_up_groups, count=3),
                Group(
                    "tied scores",
                    partial(cases.made_up_groups, draw=cases.tied),
                    count=2,
                    edge=True,
                ),
            ],
            hints=[
                "A `for` loop over `table.groupby(column)` gives two things each time: a value, "
                "and the rows that have it.",
                "Your own `auc` expects arrays. `.to_numpy()` turns a column into one.",
            ],
            mistakes=wrong.AUC_BY_GROUP,
        ),
        Written(
            "within_groups",
            points=2,
            rubric=[
                "1: a random male survivor outscores a random male who died 70% of the time",
                "1: the overall AUC also counts pairs of different sexes, which are mostly easy",
            ],
            hints=["Which pairs count towards the overall AUC, but towards neither group's?"],
        ),
        Exercise(
            "precision_from_rates",
            points=2,
            worked=[
                example("one positive in five", 0.1, 0.8, 0.2),
                example("the bank at 0.2", 235 / 9667, 195 / 333, 0.0333, published="0.4535"),
                example("the bank at 0.5", 23 / 9667, 81 / 333, 0.0333, published="0.7788"),
                example("no false positives", 0.0, 0.3, 0.2),
                example("nobody flagged", 0.0, 0.0, 0.3, edge=True),
            ],
            hidden=[
                Group("common positives", partial(cases.rates, prevalence=(0.1, 0.95))),
                Group("rare positives", partial(cases.rates, prevalence=(0.0005, 0.05))),
                Group(
                    "rates of 0 or 1",
                    [(0.0, 0.4, 0.1), (0.3, 0.0, 0.2), (1.0, 1.0, 0.07), (0.2, 0.6, 0.0)]
                    + [(0.5, 0.25, 1.0)],
                ),
                Group(
                    "nobody flagged",
                    [(0.0, 0.0, 0.05), (0.0, 0.7, 0.0), (0.4, 0.0, 1.0)],
                    edge=True,
                ),
            ],
            hints=[
                "Imagine 1,000 cases. How many are positive, and how many of those are flagged? "
                "How many negatives are flagged?",
                "Work out the denominator first, and check whether it is 0 before you divide.",
            ],
            mistakes=wrong.PRECISION_FROM_RATES,
        ),
        Choice(
            "balanced_sample",
            points=1,
            explanations={
                "a": "TPR and FPR are each measured within one class, so the ROC curve "
                "barely moves. But most false positives are gone, and precision leaps from 45% to "
                "about 96%, a figure that the bank will never see in real use.",
                "b": "A random negative from the sample is just like a random negative from the "
                "full data, so about the same share of pairs is won. It is precision that moves.",
                "c": "Recall looks only at the defaulters, and all 333 are still there with the "
                "same scores. It is precision that moves.",
                "d": "Precision depends on the prevalence as well as on the model. The true "
                "positives all remain, but most of the false positives have been thrown away.",
            },
            hints=["Start from the four counts at 0.2. What does the sampling do to each?"],
        ),
        Exercise(
            "cheapest_threshold",
            points=3,
            worked=[
                example("costly misses", *SIX, [0.1, 0.4, 0.8], 1, 4),
                example("costly false alarms", *SIX, [0.4, 0.8, 0.1], 3, 1),
                example("the Titanic", *arrays(SHIP), [0.4, 0.5, 0.6], 1, 1),
                edge("equal least costs", *SIX, [0.4, 0.8, 0.1], 1, 1),
                edge("equal least costs, the highest first", *SIX, [0.8, 0.4], 1, 1),
                edge("scores equal to a threshold", *FIVE, [0.05, 0.4], 1, 5),
                edge("whole-number scores", [0, 1, 1, 0], [0, 3, 5, 0], [0, 4, 2, 0], 2, 3),
                edge("one score for all", [1, 0, 0], [2, 2, 2], [1, 1, 1], 1, 3),
                edge("no negatives", [1, 1, 1], [0.2, 0.5, 0.9], [0.4, 0.1], 1, 3),
            ],
            hidden=[
                Group("probabilities", cases.priced),
                Group("prices that change the choice", cases.priced_so_that_it_matters, count=8),
                Group(
                    "negative scores",
                    partial(cases.priced, draw=cases.log_odds, pool=np.arange(-6, 7)),
                    count=6,
                ),
                Group(
                    "equal least costs",
                    partial(cases.priced, winners=(2, 3, 4)),
                    count=10,
                    edge=True,
                ),
                Group("scores equal to a threshold", cases.priced_at_scores, count=4, edge=True),
            ],
            hints=[
                "`counts_at` gives the errors at one threshold. Price them for each in turn.",
                "Find the least cost first. Then, among the thresholds with that cost, pick the "
                "one that the docstring asks for.",
            ],
            mistakes=wrong.CHEAPEST_THRESHOLD,
        ),
    ],
)
