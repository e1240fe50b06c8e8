"""Cases, hints and known mistakes for Homework 6.

Tied scores, and scores equal to a threshold or to a bin's edge, occur in edge groups alone. How a
wrong answer treats a tie depends on how it sorts, so its feedback can then name the rule instead.
"""

from functools import partial

import numpy as np
import pandas as pd
from scipy.special import expit

from classlab.authoring import Choice, Example, Exercise, Group, Homework, Mistake, Written

# The lesson's three sets of scores.
BANK = pd.read_csv("data/default.csv").assign(
    truth=lambda rows: (rows["default"] == "Yes") * 1,
    z=lambda rows: -9.194878 + 0.004704316 * rows["balance"] - 0.522035 * rows["student"].eq("Yes"),
    score=lambda rows: np.ceil(1000 * expit(rows["z"])) / 1000,
)
SHIP = pd.read_csv("data/titanic.csv").dropna(subset="Age")
SHIP = SHIP.assign(
    truth=SHIP["Survived"],
    score=expit(
        3.759662
        + SHIP["PClass"].map({"1st": 0, "2nd": -1.291962, "3rd": -2.521419})
        - 2.631357 * (SHIP["Sex"] == "male")
        - 0.039177 * SHIP["Age"]
    ).round(5),
)[["PClass", "Sex", "truth", "score"]]
CARS = pd.read_csv("data/auto.csv").query("split == 'test'")
CARS = CARS.assign(
    truth=(CARS["mpg"] > 22.75) * 1,
    score=expit(-16.05547449 - 0.03624885 * CARS["displacement"] + 0.29108026 * CARS["year"]),
)


def arrays(table):
    return table["truth"].to_numpy(), table["score"].to_numpy()


def by_class(y, scores):
    return scores[y == 1], scores[y == 0]


FIVE = np.array([0, 1, 0, 1, 0]), np.array([0.4, 0.9, 0.1, 0.4, 0.7])
SIX = np.array([0, 1, 0, 1, 0, 0]), np.array([0.35, 0.85, 0.15, 0.45, 0.65, 0.05])
BACKWARDS = np.array([1, 0, 1, 0, 0]), np.array([-2.5, 1.5, 0.7, 3.0, -1.0])

# Scores to draw from. Thresholds and edges come from HUNDREDTHS, so they equal no probability.
PROBABILITIES = np.arange(5, 1000, 10) / 1000
HUNDREDTHS = np.arange(1, 100) / 100
LOG_ODDS = np.arange(-595, 600, 10) / 100
WHOLE = np.arange(-20, 60)
CROWDED = np.arange(7_000_000, 7_000_080) / 1e7  # nearer than `np.isclose` can tell apart


def scored(pool, rng, rows=(4, 14), share=0.4, skill=1.0, distinct=None):
    """Both classes, with positives tending to score higher. `distinct` forces ties across them."""
    n = rng.integers(*rows)
    y = np.r_[0, 1, rng.binomial(1, share, n - 2)]
    if distinct:
        scores = rng.choice(rng.choice(pool, distinct, replace=False), n)
        scores[1] = scores[0]
    else:
        ranks = np.argsort(np.argsort(skill * y + rng.normal(size=n)))
        scores = np.sort(rng.choice(pool, n, replace=False))[ranks]
    order = rng.permutation(n)
    return y[order], scores[order]


probabilities = partial(scored, PROBABILITIES)
log_odds = partial(scored, LOG_ODDS)
tied = partial(scored, PROBABILITIES, distinct=3)

# The same groups suit every function that judges a ranking.
RANKINGS = [
    Group("probabilities", probabilities, count=8),
    Group("negative scores", log_odds, count=5),
    Group("whole-number scores", partial(scored, WHOLE, rows=(8, 14)), count=5),
    Group("rare positives", partial(probabilities, rows=(20, 30), share=0.08), count=6),
    Group(
        "scores that point the wrong way", partial(probabilities, rows=(8, 14), skill=-1), count=5
    ),
    Group("scores that are very close", partial(scored, CROWDED, rows=(8, 14)), count=5),
    Group(
        "two cases",
        [(np.array([0, 1]), np.array([0.2, 0.3])), (np.array([0, 1]), np.array([1.0, 0.0]))],
    ),
    Group("tied scores", tied, count=8, edge=True),
    Group("all scores tied", partial(scored, WHOLE, distinct=1), count=3, edge=True),
]


def as_two_vectors(group):
    if callable(group.cases):
        return Group(
            group.name, lambda rng: by_class(*group.cases(rng)), count=group.count, edge=group.edge
        )
    return Group(group.name, [by_class(*case) for case in group.cases], edge=group.edge)


# class_histograms


def with_edges(rng):
    inner = np.sort(rng.choice(HUNDREDTHS, rng.integers(1, 6), replace=False))
    return *probabilities(rng), np.r_[0, inner, 1]


def with_wide_edges(rng):
    return *log_odds(rng), np.linspace(-6, 6, rng.choice([2, 4, 5, 7]))


def on_the_edges(rng):
    edges = np.sort(rng.choice(WHOLE, rng.integers(3, 6), replace=False))
    scores = rng.permutation([*edges, *rng.choice(edges, 3)])
    return rng.permutation(np.arange(len(scores)) % 2), scores, edges


def histograms(y, scores, edges, **options):
    return [np.histogram(scores[y == label], edges, **options)[0] for label in (0, 1)]


# counts_at and cheapest_threshold


def with_threshold(draw, thresholds, rng):
    """None of the four counts is 0."""
    while True:
        (y, scores), threshold = draw(rng, rows=(5, 18)), rng.choice(thresholds)
        if all(tally(y, scores > threshold).values()):
            return y, scores, threshold


def at_a_score(rng):
    y, scores = tied(rng)
    return y, scores, rng.choice(scores)


def tally(y, flagged, names=("tp", "fp", "fn", "tn")):
    cells = [(flagged == call) & (y == truth) for call in (1, 0) for truth in (1, 0)]
    return dict(zip(names, np.sum(cells, axis=1), strict=True))


def costs(y, scores, thresholds, fp_cost, fn_cost, flags=np.greater):
    counts = [tally(y, flags(scores, threshold)) for threshold in thresholds]
    return np.array([fp_cost * count["fp"] + fn_cost * count["fn"] for count in counts])


def cheapest(*case, pick=np.max, **options):
    totals = costs(*case, **options)
    return pick(case[2][totals == totals.min()])


def priced(rng, draw=probabilities, pool=HUNDREDTHS, winners=(1,)):
    """Errors with different prices, and a given number of thresholds that share the least cost."""
    while True:
        thresholds = rng.choice(pool, rng.integers(3, 8), replace=False)
        case = *draw(rng, rows=(8, 25)), thresholds, *rng.choice(np.arange(1, 8), 2, replace=False)
        if np.sum(costs(*case) == costs(*case).min()) in winners:
            return case


def priced_at_scores(rng):
    """Scores equal to thresholds, where flagging them would change the choice."""
    while True:
        case = priced(rng, partial(scored, np.arange(10), distinct=6), np.arange(10))
        if cheapest(*case) != cheapest(*case, flags=np.greater_equal):
            return case


def priced_so_that_it_matters(rng):
    while True:
        case = priced(rng)
        by_count = costs(*case[:3], 1, 1)
        if by_count[costs(*case).argmin()] > by_count.min():
            return case


def priced_by_rate(y, scores, thresholds, fp_cost, fn_cost):
    # Multiplying through by both class sizes keeps the costs whole, and so their ties exact.
    return cheapest(y, scores, thresholds, fp_cost * np.sum(y == 1), fn_cost * np.sum(y == 0))


# roc_points, auc and ranking_probability


def flagged_counts(y, scores):
    """The false positives and the true positives at each point of the curve."""
    flagged = np.less_equal.outer(np.r_[np.inf, np.unique(scores)[::-1]], scores)
    return np.array([flagged @ (1 - y), flagged @ y])


def curve(y, scores):
    counts = flagged_counts(y, scores)
    return counts / counts[:, -1:]


def one_case_at_a_time(y, scores):
    return curve(y[np.argsort(-scores, kind="stable")], -np.arange(len(y)))


def same_curve(answer, expected, y_true, scores):
    """Knows two faults by the number of points, since the points vary with the sort or grid."""
    if np.shape(answer) == (2, len(scores) + 1) and len(set(scores)) < len(scores):
        return "It has a point for every case, though some cases have equal scores."
    if np.ndim(answer) == 2 and len(answer) == 2 and len(answer[0]) > len(scores) + 2:
        return "It has more points than there are cases."
    if np.shape(answer) == np.shape(expected) and np.allclose(answer, expected, 1e-6, 1e-9):
        return None
    return ""


def pairs_won(positives, negatives, draw=0.5):
    return np.mean(np.heaviside(np.subtract.outer(positives, negatives), draw))


def area(y, scores, draw=0.5):
    return pairs_won(*by_class(y, scores), draw)


def area_of_verdicts(y, scores):
    return area(y, (scores > 0.5) * 1)


# auc_by_group and precision_from_rates


def resampled(table, column, rng):
    cells = table.groupby([column, "truth"])
    rows = pd.concat(cell.sample(rng.integers(2, 7), random_state=rng) for _, cell in cells)
    return rows.sample(frac=1, random_state=rng), column


def without_ties(table):
    return table.drop_duplicates("score")


def made_up_groups(rng, draw=probabilities):
    names = rng.choice(["a", "ab", "North", "north", "10", "2"], rng.integers(1, 5), replace=False)
    parts = [
        pd.DataFrame(dict(zip(["truth", "score"], draw(rng), strict=True))).assign(branch=name)
        for name in names.tolist()
    ]
    return pd.concat(parts, ignore_index=True).sample(frac=1, random_state=rng), "branch"


def each_group(measure):
    return lambda table, column: {
        name: measure(*arrays(rows)) for name, rows in table.groupby(column)
    }


def rates(rng, prevalence):
    return *rng.uniform(0.01, 0.99, 2).round(2), round(rng.uniform(*prevalence), 4)


def share_of(part, rest):
    return part / (part + rest) if part + rest else np.nan


homework = Homework(
    seed=606_1941,
    exercises=[
        Exercise(
            "class_histograms",
            points=2,
            worked=[
                Example(*SIX, np.array([0, 0.5, 1]), label="two bins"),
                Example(*SIX, np.array([0, 0.1, 0.4, 0.9, 1]), label="bins of different widths"),
                Example(
                    np.array([0, 0, 1, 1]),
                    np.array([0, 0.5, 0.5, 1]),
                    np.array([0, 0.5, 1]),
                    label="scores on the edges",
                    edge=True,
                ),
            ],
            hidden=[
                Group("bins of different widths", with_edges, count=8),
                Group("negative scores", with_wide_edges, count=6),
                Group("scores on the edges", on_the_edges, count=6, edge=True),
            ],
            hints=[
                "First pick out the scores of one class, by indexing with a comparison.",
                "`np.histogram` takes the edges as `bins`. It returns two things, and you want "
                "only the first.",
            ],
            mistakes=[
                Mistake(
                    "classes_exchanged",
                    lambda *case: histograms(*case)[::-1],
                    "The positives come first here. Return the negatives' counts first.",
                ),
                Mistake(
                    "shares",
                    lambda *case: [counts / counts.sum() for counts in histograms(*case)],
                    "These are shares of each class. Return the counts themselves.",
                ),
                Mistake(
                    "densities",
                    partial(histograms, density=True),
                    "These are densities, scaled so that the area is 1. Return plain counts.",
                ),
                Mistake(
                    "own_edges",
                    lambda y, scores, edges: histograms(y, scores, len(edges) - 1),
                    "Each class gets equal bins over its own range. Both should use `edges`.",
                ),
                Mistake(
                    "edges_returned",
                    lambda *case: [(counts, case[2]) for counts in histograms(*case)],
                    "Each class's counts come with the edges attached. Return the counts alone.",
                ),
                Mistake(
                    "edge_goes_left",
                    lambda y, s, edges: np.fliplr(histograms(y, -s, -edges[::-1])),
                    "A score on an edge is put in the bin on its left. It belongs on the right.",
                ),
                Mistake(
                    "last_edge_lost",
                    lambda y, s, edges: histograms(y[s < edges[-1]], s[s < edges[-1]], edges),
                    "A score on the very last edge is not counted. It belongs to the last bin.",
                ),
            ],
        ),
        Exercise(
            "counts_at",
            points=2,
            worked=[
                Example(
                    np.array([1, 0, 0, 1, 0]),
                    np.array([0.9, 0.6, 0.4, 0.2, 0.1]),
                    0.3,
                    label="five cases",
                ),
                Example(
                    *arrays(SHIP),
                    0.4,
                    label="the Titanic at 0.4",
                    published={"tp": "250", "fp": "97", "fn": "63", "tn": "346"},
                ),
                Example(
                    *arrays(SHIP),
                    0.6,
                    label="the Titanic at 0.6",
                    published={"tp": "199", "fp": "42", "fn": "114", "tn": "401"},
                ),
                Example(*SIX, 0.01, label="a threshold that flags everyone", edge=True),
                Example(*FIVE, 0.4, label="scores equal to the threshold", edge=True),
                Example(
                    *arrays(BANK),
                    0.2,
                    label="the bank at 0.2, where four scores equal the threshold",
                    published={"tp": "195", "fp": "235", "fn": "138", "tn": "9432"},
                    edge=True,
                ),
            ],
            hidden=[
                Group("probabilities", partial(with_threshold, probabilities, HUNDREDTHS)),
                Group("negative scores", partial(with_threshold, log_odds, range(-3, 3)), count=6),
                Group(
                    "whole-number scores",
                    partial(with_threshold, partial(scored, WHOLE), WHOLE + 0.5),
                    count=4,
                ),
                Group("scores equal to the threshold", at_a_score, count=6, edge=True),
                Group(
                    "everyone or nobody flagged",
                    [(*BACKWARDS, -3.0), (*BACKWARDS, 4.0), (np.array([1]), np.array([0.3]), 0.6)],
                    edge=True,
                ),
            ],
            hints=[
                "Make one vector of True and False for being flagged, and one for being positive.",
                "On such vectors `&` means and, and `~` means not. A sum counts the Trues.",
            ],
            mistakes=[
                Mistake(
                    "errors_exchanged",
                    lambda y, s, t: tally(y, s > t, ["tp", "fn", "fp", "tn"]),
                    "FP and FN are exchanged. A false positive was flagged, but is truly negative.",
                ),
                Mistake(
                    "classes_exchanged",
                    lambda y, s, t: tally(y, s > t, ["tn", "fn", "fp", "tp"]),
                    "Positives and negatives have changed places. The positive class is 1.",
                ),
                Mistake(
                    "low_scores_flagged",
                    lambda y, s, t: tally(y, s < t),
                    "This flags the scores below the threshold. It should flag those above.",
                ),
                Mistake(
                    "threshold_ignored",
                    lambda y, s, t: tally(y, s > 0.5),
                    "This always cuts at 0.5. Use the threshold that is passed in.",
                ),
                Mistake(
                    "no_keys",
                    lambda y, s, t: list(tally(y, s > t).values()),
                    "The counts are right. Return them in a dict, under their names.",
                ),
                Mistake(
                    "tie_is_flagged",
                    lambda y, s, t: tally(y, s >= t),
                    "A score equal to the threshold is not above it, so it is not flagged.",
                ),
            ],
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
                "d": "Right. Cases can only lose their flags, so TP and FP can only fall, while "
                "the sizes of the two classes stay the same.",
            },
            hints=["As the line moves right through the histograms, how can each count change?"],
        ),
        Exercise(
            "roc_points",
            points=4,
            judge=same_curve,
            worked=[
                Example(*SIX, label="six cases"),
                Example(*BACKWARDS, label="scores that are not probabilities"),
                Example(*FIVE, label="the lesson's five cases, two of them tied", edge=True),
                Example(*arrays(CARS), label="the cars, some of them tied", edge=True),
            ],
            hidden=RANKINGS,
            hints=[
                "`np.unique` gives the distinct scores, from lowest to highest. `[::-1]` reverses "
                "a vector.",
                "Start two lists with the origin. For each distinct score, add the share of the "
                "negatives, and the share of the positives, that score at least that much.",
                "Take care if you reuse `counts_at`. With a score as its threshold, it leaves out "
                "the very cases that have that score.",
            ],
            mistakes=[
                Mistake(
                    "rates_exchanged",
                    lambda y, s: curve(y, s)[::-1],
                    "The true positive rates come first here. Return the false positive rates "
                    "first, as they go on the horizontal axis.",
                ),
                Mistake(
                    "origin_missing",
                    lambda y, s: curve(y, s)[:, 1:],
                    "The curve lacks its first point, at which nobody is flagged.",
                ),
                Mistake(
                    "end_missing",
                    lambda y, s: curve(y, s)[:, :-1],
                    "The curve stops one point short of (1, 1): the lowest score is never flagged.",
                ),
                Mistake(
                    "one_step_behind",
                    lambda y, s: np.c_[[0, 0], curve(y, s)[:, :-1]],
                    "The origin comes twice, and (1, 1) never. Each score's point should count the "
                    "cases with that very score as flagged.",
                ),
                Mistake(
                    "backwards",
                    lambda y, s: curve(y, s)[:, ::-1],
                    "The points are right, but in reverse. Start at the origin.",
                ),
                Mistake(
                    "specificity",
                    lambda y, s: (1 - curve(y, s)[0], curve(y, s)[1]),
                    "The first vector is the specificity. The false positive rate is the share of "
                    "negatives that are flagged, not the share that are left alone.",
                ),
                Mistake(
                    "divided_by_all",
                    lambda y, s: flagged_counts(y, s) / len(y),
                    "The counts are divided by the number of all cases. Each rate is a share of "
                    "one class.",
                ),
                Mistake(
                    "ties_not_grouped",
                    one_case_at_a_time,
                    "No threshold can come between tied scores, so they share one point.",
                ),
                Mistake(
                    "too_many_points",
                    lambda y, s: np.zeros((2, 101)),
                    "A fixed grid of thresholds is one way to get too many. The scores "
                    "themselves are the only places where the curve can move.",
                ),
            ],
        ),
        Exercise(
            "auc",
            points=3,
            worked=[
                Example(*SIX, label="six cases"),
                Example(*BACKWARDS, label="scores that point the wrong way"),
                Example(*arrays(CARS), label="the cars", published="0.9737609"),
                Example(*FIVE, label="the lesson's five cases, two of them tied", edge=True),
            ],
            hidden=RANKINGS,
            hints=[
                "Your `roc_points` gives the corners of the strips.",
                "Loop over neighbouring points and add up the strips, or see `np.trapezoid`, "
                "which takes the heights before the positions.",
            ],
            mistakes=[
                Mistake(
                    "area_above",
                    lambda y, s: 1 - area(y, s),
                    "This is the area above the curve. Check which rate gives the widths and which "
                    "the heights, and that high scores count as positive.",
                ),
                Mistake(
                    "verdicts_for_scores",
                    area_of_verdicts,
                    "This is the area after the scores are cut into 0s and 1s at 0.5. The curve "
                    "needs the scores themselves.",
                ),
                Mistake(
                    "average_height",
                    lambda y, s: curve(y, s)[1].mean(),
                    "This is the average height of the points. The strips differ in width, and "
                    "some have none.",
                ),
                Mistake(
                    "never_below_half",
                    lambda y, s: max(area(y, s), 1 - area(y, s)),
                    "An area below 0.5 has been turned into one above. Report it as it is: it "
                    "warns that the scores point the wrong way.",
                ),
                Mistake(
                    "not_halved",
                    lambda y, s: 2 * area(y, s),
                    "This is twice the area. A strip's height is the average of its two sides.",
                ),
                Mistake(
                    "ties_count_nothing",
                    partial(area, draw=0),
                    "Ties earn nothing here, as if each strip were a rectangle as high as its "
                    "lower side. A diagonal step has a triangle under it too.",
                ),
                Mistake(
                    "ties_count_fully",
                    partial(area, draw=1),
                    "Ties count in full here, as if each strip were a rectangle as high as its "
                    "higher side. A diagonal step cuts off a triangle.",
                ),
            ],
        ),
        Exercise(
            "ranking_probability",
            points=2,
            worked=[
                Example(*by_class(*SIX), label="eight pairs"),
                Example(*by_class(*arrays(CARS)), label="the cars", published="0.9737609"),
                Example(*by_class(*FIVE), label="the lesson's six pairs, with a draw", edge=True),
            ],
            hidden=[as_two_vectors(group) for group in RANKINGS],
            hints=[
                "Every positive meets every negative. How many pairs does that make?",
                "Two loops, one inside the other, will do. Or compare one positive with the whole "
                "vector of negatives at once.",
            ],
            mistakes=[
                Mistake(
                    "losses",
                    lambda positives, negatives: pairs_won(negatives, positives),
                    "This is the share of pairs that the negative wins.",
                ),
                Mistake(
                    "count",
                    lambda pos, neg: pairs_won(pos, neg) * len(pos) * len(neg),
                    "This is the number of wins. Turn it into a share of the pairs.",
                ),
                Mistake(
                    "divided_by_cases",
                    lambda pos, neg: pairs_won(pos, neg) * len(pos) * len(neg) / len([*pos, *neg]),
                    "The wins are divided by the number of cases, not the number of pairs.",
                ),
                Mistake(
                    "paired_in_order",
                    lambda pos, neg: np.mean([a > b for a, b in zip(pos, neg, strict=False)]),
                    "Each positive meets only the negative in the same position. It should meet "
                    "them all.",
                ),
                Mistake(
                    "ties_count_nothing",
                    partial(pairs_won, draw=0),
                    "A draw counts as a loss here. It is worth half a win.",
                ),
                Mistake(
                    "ties_count_fully",
                    partial(pairs_won, draw=1),
                    "A draw counts as a win here. It is worth only half of one.",
                ),
            ],
        ),
        Choice(
            "squared_scores",
            points=1,
            explanations={
                "a": "Fewer are flagged, but squaring numbers between 0 and 1 keeps them in the "
                "same order, so every pair has the same winner as before.",
                "b": "Right. The AUC depends only on the order of the scores. So a high AUC does "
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
                Example(SHIP, "Sex", label="the Titanic by sex, with tied scores", edge=True),
            ],
            hidden=[
                Group(
                    "resampled passengers",
                    partial(resampled, without_ties(SHIP), "PClass"),
                    count=2,
                ),
                Group(
                    "resampled customers",
                    partial(
                        resampled, without_ties(BANK)[["student", "score", "truth"]], "student"
                    ),
                    count=2,
                ),
                Group("made-up groups", made_up_groups, count=3),
                Group("tied scores", partial(made_up_groups, draw=tied), count=2, edge=True),
            ],
            hints=[
                "A `for` loop over `table.groupby(column)` gives two things each time: a value, "
                "and the rows that have it.",
                "Your own `auc` expects arrays. `.to_numpy()` turns a column into one.",
            ],
            mistakes=[
                Mistake(
                    "whole_table",
                    lambda table, column: dict.fromkeys(table[column], area(*arrays(table))),
                    "Every group gets the AUC of the whole table. Use only the group's own rows.",
                ),
                Mistake(
                    "verdicts_for_scores",
                    each_group(area_of_verdicts),
                    "These are the areas after the scores are cut into 0s and 1s at 0.5. The AUC "
                    "needs the scores themselves.",
                ),
                Mistake(
                    "accuracy",
                    each_group(lambda y, s: np.mean((s > 0.5) == y)),
                    "These are the accuracies at a threshold of 0.5. The AUC uses no threshold.",
                ),
                Mistake(
                    "no_keys",
                    lambda table, column: list(each_group(area)(table, column).values()),
                    "The areas are right. Return them in a dict, under their groups' names.",
                ),
            ],
        ),
        Written(
            "within_groups",
            points=1,
            rubric=[
                "0.5: a random male survivor outscores a random male who died 70% of the time",
                "0.5: the overall AUC also counts pairs of different sexes, which are mostly easy",
            ],
            hints=["Which pairs count towards the overall AUC, but towards neither group's?"],
        ),
        Exercise(
            "precision_from_rates",
            points=2,
            worked=[
                Example(0.1, 0.8, 0.2, label="one positive in five"),
                Example(235 / 9667, 195 / 333, 0.0333, label="the bank at 0.2", published="0.4535"),
                Example(23 / 9667, 81 / 333, 0.0333, label="the bank at 0.5", published="0.7788"),
                Example(0.0, 0.3, 0.2, label="no false positives"),
                Example(0.0, 0.0, 0.3, label="nobody flagged", edge=True),
            ],
            hidden=[
                Group("common positives", partial(rates, prevalence=(0.1, 0.95))),
                Group("rare positives", partial(rates, prevalence=(0.0005, 0.05))),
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
            mistakes=[
                Mistake(
                    "prevalence_ignored",
                    lambda fpr, tpr, prevalence: share_of(tpr, fpr),
                    "This is right only if the classes are equally common. Weight each rate by the "
                    "size of its class.",
                ),
                Mistake(
                    "rates_exchanged",
                    lambda fpr, tpr, prevalence: share_of(prevalence * fpr, (1 - prevalence) * tpr),
                    "The two rates have changed places. The false positive rate is passed first.",
                ),
                Mistake(
                    "weights_exchanged",
                    lambda fpr, tpr, prevalence: share_of((1 - prevalence) * tpr, prevalence * fpr),
                    "The classes have each other's weights. Prevalence is the positives' share.",
                ),
                Mistake(
                    "everyone_can_be_a_false_positive",
                    lambda fpr, tpr, prevalence: share_of(prevalence * tpr, fpr),
                    "The false positive rate is applied to everyone. It is for negatives alone.",
                ),
                Mistake(
                    "zero_for_undefined",
                    lambda fpr, tpr, p: np.nan_to_num(share_of(p * tpr, (1 - p) * fpr)),
                    "A precision of 0 says that every flag was wrong. With no flags, it is NaN.",
                ),
                Mistake(
                    "specificity_for_fpr",
                    lambda fpr, tpr, p: share_of(p * tpr, (1 - p) * (1 - fpr)),
                    "Your denominator counts the true negatives. Nobody flagged them: it is the "
                    "false positives that belong there.",
                ),
            ],
        ),
        Choice(
            "balanced_sample",
            points=1,
            explanations={
                "a": "Right. TPR and FPR are each measured within one class, so the ROC curve "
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
                Example(*SIX, np.array([0.1, 0.4, 0.8]), 1, 4, label="costly misses"),
                Example(*SIX, np.array([0.4, 0.8, 0.1]), 3, 1, label="costly false alarms"),
                Example(*arrays(SHIP), np.array([0.4, 0.5, 0.6]), 1, 1, label="the Titanic"),
                Example(
                    *SIX, np.array([0.4, 0.8, 0.1]), 1, 1, label="equal least costs", edge=True
                ),
                Example(
                    *FIVE,
                    np.array([0.05, 0.4]),
                    1,
                    5,
                    label="scores equal to a threshold",
                    edge=True,
                ),
            ],
            hidden=[
                Group("probabilities", priced),
                Group("prices that change the choice", priced_so_that_it_matters, count=8),
                Group(
                    "negative scores",
                    partial(priced, draw=log_odds, pool=np.arange(-6, 7)),
                    count=6,
                ),
                Group("equal least costs", partial(priced, winners=(2, 3, 4)), count=10, edge=True),
                Group("scores equal to a threshold", priced_at_scores, count=4, edge=True),
            ],
            hints=[
                "Your `counts_at` gives the errors at one threshold. Price them for each in turn.",
                "Find the least cost first. Then, among the thresholds with that cost, pick the "
                "one that the docstring asks for.",
            ],
            mistakes=[
                Mistake(
                    "prices_exchanged",
                    lambda y, s, t, fp_cost, fn_cost: cheapest(y, s, t, fn_cost, fp_cost),
                    "Each kind of error is charged at the other's price.",
                ),
                Mistake(
                    "prices_ignored",
                    lambda y, s, t, fp_cost, fn_cost: cheapest(y, s, t, 1, 1),
                    "This threshold makes the fewest errors, but the errors have different prices.",
                ),
                Mistake(
                    "rates_priced",
                    priced_by_rate,
                    "This puts the prices on the two error rates. Each single error has to be paid "
                    "for, so use the counts.",
                ),
                Mistake(
                    "cost_returned",
                    lambda *case: costs(*case).min(),
                    "This is the least cost. Return the threshold that achieves it.",
                ),
                Mistake(
                    "position_returned",
                    lambda *case: costs(*case).argmin(),
                    "This is the best threshold's position in the vector. Return its value.",
                ),
                Mistake(
                    "first_of_equals",
                    partial(cheapest, pick=lambda best: best[0]),
                    "Of the thresholds with the least cost, this takes the first that is listed. "
                    "Take the highest.",
                ),
                Mistake(
                    "lowest_of_equals",
                    partial(cheapest, pick=np.min),
                    "Of the cheapest thresholds, this takes the lowest. Take the highest.",
                ),
                Mistake(
                    "tie_is_flagged",
                    partial(cheapest, flags=np.greater_equal),
                    "A score equal to the threshold is not above it, so it is not flagged.",
                ),
                Mistake(
                    "last_of_equals",
                    partial(cheapest, pick=lambda best: best[-1]),
                    "Of the thresholds with the least cost, this takes the last that is listed. "
                    "They need not be sorted, so that may not be the highest.",
                ),
            ],
        ),
        Written(
            "reply_to_manager",
            points=2,
            rubric=[
                "1: compares the costs (1,031 at 0.5, 787 at 0.2), or argues from the counts that "
                "114 fewer misses outweigh 212 more false alarms",
                "0.5: says why accuracy or precision is the wrong yardstick when the costs differ",
                "0.5: names a sound check, such as fresh data, or how firm the 4 to 1 ratio is",
            ],
            hints=["Work out the total cost at each of the two thresholds."],
        ),
    ],
)
