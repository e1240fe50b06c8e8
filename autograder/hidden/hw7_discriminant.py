"""Points, cases and hints for hw7_discriminant."""

from functools import partial

import _hw7_cases as cases
import _hw7_mistakes as wrong
import numpy as np

from classlab.authoring import Choice, Example, Exercise, Group, Homework, OwnTest, Written

POSTERIOR_EXAMPLES = [
    Example(
        cases.SMALL_X,
        cases.SMALL_Y,
        np.array([[2, 2], [3, 2], [3, 3]]),
        label="seven labelled points",
    ),
    Example(
        cases.THREE_X, cases.THREE_Y, np.array([[3.0, 4.0], [2.0, 3.5]]), label="three classes"
    ),
    Example(cases.SMALL_X, cases.SMALL_Y, np.array([[2.5, 2.0]]), label="one new case", edge=True),
    Example(cases.LINE_X, cases.LINE_Y, np.array([[6], [7]]), label="one predictor", edge=True),
]

POSTERIOR_GROUPS = [
    Group("two classes", cases.clouds, count=4),
    Group("three or more classes", partial(cases.clouds, labels=cases.NUMBERS, new=2), count=3),
    Group(
        "text labels and three predictors",
        partial(cases.clouds, labels=cases.WORDS[:3], p=3),
        count=3,
    ),
    Group("integer predictors", partial(cases.clouds, labels=(1, -1), new=4, whole=True), count=3),
    Group("cases at the origin", cases.clouds_with_zeros, count=2),
    Group("one new case", partial(cases.clouds, labels=cases.WORDS[1:], new=1), count=2, edge=True),
    Group("one predictor", partial(cases.clouds, p=1), count=2, edge=True),
]


def harmless_in_posteriors(mean):
    call = "multivariate_density({}, {}, covariance)".format
    return {
        f"{call('X_new', mean)} -> {call(mean, 'X_new')}": "The gaps are multiplied in pairs.",
        "if len(set(y_train)) == 1: return 0": "There are two classes or more.",
    }


homework = Homework(
    seed=730519,
    exercises=[
        Exercise(
            "late_payer",
            points=2,
            tolerance=(0, 0.00051),
            personal=cases.late_payments,
            hints=[
                "Imagine 10,000 customers. How many are late defaulters, and how many late others?",
                "This customer is one of the late payers. What share of them all are defaulters?",
            ],
            mistakes=wrong.LATE_PAYER,
        ),
        Exercise(
            "bayes_posterior",
            points=2,
            worked=[
                Example(np.array([0.9, 0.1]), np.array([0.001, 0.003]), label="the lesson's bank"),
                Example(np.array([0.5, 0.3, 0.2]), np.array([1, 4, 2]), label="three classes"),
                Example(np.array([0.7, 0.3]), np.zeros(2), label="densities all 0", edge=True),
            ],
            hidden=[
                Group("two classes", cases.priors_and_densities, count=6),
                Group(
                    "three or more classes", partial(cases.priors_and_densities, classes=5), count=6
                ),
                Group("tiny densities", partial(cases.priors_and_densities, scale=1e-20), count=3),
                Group(
                    "a class that is ruled out",
                    [
                        (np.array([0.6, 0.3, 0.1]), np.array([0, 2, 4])),
                        (np.array([0.0, 0.25, 0.75]), np.array([0.9, 0.5, 0.1])),
                        (np.array([0.4, 0.6, 0.0]), np.array([0.3, 0.7, 0.0])),
                    ],
                ),
                Group("densities all 0", [(np.array([0.2, 0.5, 0.3]), np.zeros(3))], edge=True),
            ],
            hints=[
                "Work out each class's claim first. What must you divide by so that they add to 1?",
                "Multiplying two arrays multiplies their entries in pairs. Divide the products by "
                "their sum, and decide what to return when that sum is 0.",
            ],
            mistakes=wrong.BAYES_POSTERIOR,
        ),
        Exercise(
            "normal_density",
            points=2,
            tolerance=(1e-6, 1e-300),
            worked=[
                Example(0, 0, 1, label="the peak of the standard bell", published="0.3989"),
                Example(9, 0, 1, label="far out in the tail"),
                Example(1500, 1750, 340, label="a defaulter's balance"),
                Example(-1.1, -1.0, 0.25, label="a narrow bell"),
            ],
            hidden=[
                Group("random bells", cases.point_on_bell),
                Group("whole numbers", cases.whole_point_on_bell, count=6),
                Group("wide bells", partial(cases.point_on_bell, scale=100), count=6),
            ],
            hints=[
                "Work out the exponential and the fraction in front separately, then multiply.",
                "You need `np.exp`, `np.sqrt` and `np.pi`. Bracket each whole denominator: "
                "`a / b * c` multiplies by `c`.",
            ],
            mistakes=wrong.NORMAL_DENSITY,
            equivalent={"x - mean -> mean - x": "The gap is squared."},
        ),
        Choice(
            "recession_boundary",
            points=1,
            explanations={
                "a": "A larger prior strengthens the defaulters' claim at every balance, so it "
                "takes less evidence, not more, to reach 0.5.",
                "b": "The point where the bells cross stays put, but the posterior depends on the "
                "priors as well.",
                "c": "The defaulters' claim grows at every balance, so it draws level with "
                "the other class's claim sooner.",
                "d": "The recession raises the posterior at every balance, so it still passes 0.5.",
            },
        ),
        Exercise(
            "bayes_error_rate",
            points=2,
            worked=[
                Example(
                    np.array([900, 1500, 2000]),
                    np.array([0.8, 0.2]),
                    np.array([1000, 1750]),
                    np.array([350, 300]),
                    label="three balances",
                ),
                Example(
                    np.array([0.0, 2.5]),
                    np.array([0.5, 0.3, 0.2]),
                    np.array([-1.0, 0.0, 1.0]),
                    np.array([1.5, 1.0, 3.0]),
                    label="three classes",
                ),
            ],
            hidden=[
                Group("two classes", cases.sample_and_bells, count=6),
                Group("three or more classes", partial(cases.sample_and_bells, classes=4), count=6),
                Group(
                    "a single value", partial(cases.sample_and_bells, classes=3, most=1), count=3
                ),
                Group("round numbers", cases.ROUND_BELLS),
            ],
            hints=[
                "Start with one value of x. If you back the likeliest class, how often do you "
                "lose? You need no true labels to answer that.",
                "For each value, hand every class's density to `bayes_posterior`, and keep 1 "
                "minus the largest. Then average what you kept.",
            ],
            mistakes=wrong.BAYES_ERROR_RATE,
            equivalent={
                "normal_density(x, means[k], sds[k]) -> normal_density(means[k], x, sds[k])": (
                    "The density depends only on the squared gap between the two."
                ),
                "bayes_posterior(priors, densities) -> bayes_posterior(densities, priors)": (
                    "The two are only ever multiplied together."
                ),
            },
        ),
        Choice(
            "flexible_friend",
            points=1,
            explanations={
                "a": "No rule beats the Bayes error rate on new cases. Getting below it on "
                "the training data means fitting noise, which usually does harm.",
                "b": "The 2% was measured on customers that the classifier had already seen. New "
                "ones bring new noise.",
                "c": "On new cases the Bayes error rate is a floor, not a ceiling.",
                "d": "More data helps a classifier to approach the Bayes error rate, but the "
                "classes still overlap just as much.",
            },
        ),
        Exercise(
            "multivariate_density",
            points=3,
            tolerance=(1e-6, 1e-300),  # far from the mean, a density is tiny but still matters
            worked=[
                Example(np.array([[9.0, 0.0]]), np.zeros(2), np.eye(2), label="a distant point"),
                Example(
                    np.array([[0, 0], [1, 1], [1, -1]]),
                    np.zeros(2),
                    np.array([[2, 1.6], [1.6, 2]]),
                    label="a tilted hill",
                ),
                Example(
                    np.array([[1.0, 2.0, 2.0]]),
                    np.array([1.0, 1.0, 3.0]),
                    np.diag([1.0, 4.0, 0.5]),
                    label="one row of three predictors",
                ),
                Example(
                    np.array([[0.0], [3.0]]),
                    np.array([1.0]),
                    np.array([[4.0]]),
                    label="one predictor",
                    edge=True,
                ),
            ],
            hidden=[
                Group("two predictors", cases.points_on_hill, count=5),
                Group("three predictors", partial(cases.points_on_hill, p=3), count=4),
                Group(
                    "one row of four predictors",
                    partial(cases.points_on_hill, p=4, rows=1),
                    count=3,
                ),
                Group("integer arrays", cases.whole_points_on_hill, count=3),
                Group("one predictor", partial(cases.points_on_hill, p=1), count=3, edge=True),
                Group("zeros", [(np.zeros((2, 2)), np.array([m, 0]), np.eye(2)) for m in (0, 1)]),
            ],
            hints=[
                "The inverse and the fraction in front are the same for every row, so work them "
                "out once. Then loop over the rows.",
                "For one row, let `gap` be the row minus the mean. Its squared distance is a "
                "product of three things, joined by `@`: the gap, the inverse, and the gap again.",
            ],
            mistakes=wrong.MULTIVARIATE_DENSITY,
            equivalent={"X - mean -> mean - X": "The gaps are multiplied in pairs."}
            | cases.no_zero_variance("covariance"),
        ),
        Exercise(
            "pooled_covariance",
            points=3,
            worked=[
                Example(cases.SMALL_X, cases.SMALL_Y, label="seven labelled points"),
                Example(cases.THREE_X, cases.THREE_Y, label="three classes"),
                Example(cases.LINE_X, cases.LINE_Y, label="the lesson's one predictor", edge=True),
            ],
            hidden=[
                Group("two classes", cases.labelled_rows, count=4),
                Group(
                    "three or more classes",
                    partial(cases.labelled_rows, labels=cases.NUMBERS),
                    count=3,
                ),
                Group(
                    "text labels and three predictors",
                    partial(cases.labelled_rows, labels=cases.WORDS[:3], p=3),
                    count=3,
                ),
                Group("integer predictors", partial(cases.labelled_rows, whole=True), count=3),
                Group("one predictor", partial(cases.labelled_rows, p=1), count=3, edge=True),
                Group("rows of zeros", lambda rng: cases.clouds_with_zeros(rng)[:2], count=2),
            ],
            hints=[
                "`np.unique(y)` lists the classes, and `X[y == label]` picks out one class's rows.",
                "Subtract a class's column means, `rows.mean(axis=0)`, from its rows to get their "
                "gaps. Keep them as floats, even when `X` holds integers.",
                "For a table of gaps `G`, `G.T @ G` holds all the sums of products at once. Add "
                "these up over the classes, and divide once at the end.",
            ],
            mistakes=wrong.POOLED_COVARIANCE,
            equivalent={
                "X[y == label] - X[y == label].mean(axis=0) -> "
                "X[y == label].mean(axis=0) - X[y == label]": "The gaps are multiplied in pairs.",
                "if len(set(y)) == 1: return 0": "There are two classes or more.",
            },
        ),
        OwnTest(
            "test_pooled_covariance",
            of="pooled_covariance",
            points=2,
            catch=[
                "total_covariance",
                "divided_by_n",
                "assumes_two_classes",
                "unweighted_average",
                "diagonal_only",
            ],
            hints=[
                "Choose rows whose class means are whole numbers, so that the gaps are easy.",
                "Two classes, classes of equal size and a single predictor each hide a mistake. So "
                "does a covariance of 0 between two predictors.",
            ],
        ),
        Exercise(
            "lda_posterior",
            points=4,
            worked=POSTERIOR_EXAMPLES,
            hidden=POSTERIOR_GROUPS,
            hints=[
                "Each class needs a prior and a mean, and they all share one covariance matrix. "
                "`np.unique` gives the labels in sorted order.",
                "Call `multivariate_density` once per class, on all of `X_new`. `np.column_stack` "
                "puts the results side by side.",
                "Each row of that table is a job for `bayes_posterior`. Or do all rows at once: "
                "`table.sum(axis=1, keepdims=True)` is a column of row totals to divide by.",
            ],
            mistakes=wrong.LDA_POSTERIOR,
            equivalent=harmless_in_posteriors("mean"),
        ),
        Exercise(
            "default_probabilities",
            points=3,
            worked=[Example(cases.EIGHT_CUSTOMERS, label="eight customers")],
            hidden=[
                Group("resampled customers", cases.some_customers, count=2),
                Group(
                    "more defaulters than others",
                    partial(cases.some_customers, defaulters=20, others=10),
                    count=2,
                ),
            ],
            hints=[
                '`customers["student"] == "Yes"` is a column of True and False, which count as 1 '
                "and 0. Build a NumPy array of numbers with that and the balance as its columns.",
                'Pass the same array as `X_train` and as `X_new`. "No" sorts before "Yes", so '
                "which column of the posteriors is the probability of default?",
            ],
            mistakes=wrong.DEFAULT_PROBABILITIES,
            equivalent={
                "customers['student'] == 'Yes' -> customers['student'] != 'Yes'": (
                    "LDA's posteriors do not depend on which of the two answers is coded as 1."
                )
            },
        ),
        Exercise(
            "plot_by_student",
            points=2,
            seconds=10,
            worked=[Example(*cases.customers_to_plot(0), label="twelve customers")],
            hidden=[
                Group("other customers", [cases.customers_to_plot(1), cases.customers_to_plot(2)])
            ],
            hints=[
                "Start with `figure, ax = plt.subplots()`, and call `ax.scatter` once per group.",
                '`(customers["student"] == "Yes").to_numpy()` picks the same rows from the table '
                "and from the probabilities. Give each call a `label`, then call `ax.legend()`.",
            ],
            mistakes=wrong.PLOT_BY_STUDENT,
            equivalent={
                "customers['student'] == answer -> customers['student'] != answer": (
                    "The same points are drawn, and a legend may be in any words."
                )
            },
        ),
        Exercise(
            "qda_posterior",
            points=4,
            worked=POSTERIOR_EXAMPLES,
            hidden=POSTERIOR_GROUPS,
            hints=[
                "Start from your `lda_posterior`. Only the covariance changes, and it moves inside "
                "the loop over the classes.",
                "`np.cov` divides by n - 1, but takes each row for a variable unless you pass "
                "`rowvar=False`. With one predictor it returns a bare number: see `np.atleast_2d`.",
            ],
            mistakes=wrong.QDA_POSTERIOR,
            equivalent=harmless_in_posteriors("rows.mean(axis=0)"),
        ),
        Choice(
            "few_rows",
            points=1,
            explanations={
                "a": "QDA's assumption is the true one, but 25 rows are far too few to pin down "
                "the 210 numbers in a class's covariance matrix.",
                "b": "QDA estimates 420 covariance numbers to LDA's 210, and fits the noise "
                "in the training rows. LDA's slightly wrong assumption costs it less.",
                "c": "It is the other way round. The more flexible method follows the training "
                "rows more closely, noise and all.",
                "d": "LDA does win on new cases. But QDA wraps a hill so tightly round each "
                "class's 25 rows that it gets nearly all of them right.",
            },
        ),
        Choice(
            "rare_category",
            points=1,
            explanations={
                "a": "Among the economical cars the column is always 0. Its variance there is 0, "
                "so that class's own covariance matrix has no inverse.",
                "b": "The column does not vary among economical cars, so QDA cannot invert "
                "their covariance. The pooled one gets some variance from the other class.",
                "c": "QDA is the one in trouble: it needs the column to vary within every class.",
                "d": "QDA fails, but LDA pools the classes, and the column does vary in one.",
            },
            hints=["What is the new column's variance within each class?"],
        ),
        Exercise(
            "naive_bayes_posterior",
            points=3,
            worked=POSTERIOR_EXAMPLES,
            hidden=POSTERIOR_GROUPS,
            hints=[
                "Each class needs a mean and a variance for each column. NumPy's `var` and `std` "
                "divide by n unless you pass `ddof=1`.",
                "Either multiply one `normal_density` per column, or notice that this is QDA with "
                "zeros off the diagonal of each covariance matrix. `np.diag` builds such a matrix.",
            ],
            mistakes=wrong.NAIVE_BAYES_POSTERIOR,
            equivalent=harmless_in_posteriors("rows.mean(axis=0)"),
        ),
        Written(
            "naive_assumption",
            points=2,
            rubric=[
                "1: says that the predictors are correlated within a class, so independence fails, "
                "and that counting the same evidence repeatedly makes the posteriors too extreme",
                "1: says that accuracy depends only on which class has the largest posterior",
            ],
        ),
        Exercise(
            "kernel_class_density",
            points=3,
            worked=[
                Example(
                    np.array([1.0, 0.5]),
                    np.array([[0.0, 0], [2, 1], [1, 3]]),
                    0.8,
                    label="three rows",
                ),
                Example(
                    np.array([1.0]), np.array([[0.0], [3.0]]), 2.0, label="one predictor", edge=True
                ),
            ],
            hidden=[
                Group("two predictors", cases.point_and_rows, count=4),
                Group("three predictors", partial(cases.point_and_rows, p=3), count=4),
                Group("one predictor", partial(cases.point_and_rows, p=1), count=3, edge=True),
                Group(
                    "zeros",
                    [(np.zeros(2), np.array([[0.0, 0], [1, -2], [0, 0]]), h) for h in (0.7, 1.0)],
                ),
            ],
            hints=[
                "Take one predictor j at a time. Each training row gives a bell, centred on that "
                "row's value in column j. How high is it at `x[j]`?",
                "Average those heights over the rows first. Then multiply the p averages.",
            ],
            mistakes=wrong.KERNEL_CLASS_DENSITY,
            equivalent={"x - rows -> rows - x": "The gap is squared."},
        ),
        Choice(
            "lost_records",
            points=1,
            explanations={
                "a": "The model keeps that share: it is the prior.",
                "b": "The priors and the class means together give the overall average exactly.",
                "c": "The model keeps each class's mean, and so the gap between them.",
                "d": "LDA kept only the pooled spread, about 453 dollars, where the real "
                "defaulters had 341. A generative model makes data that obey its assumptions.",
            },
            hints=["List the numbers that your `lda_posterior` works out from the training rows."],
        ),
    ],
)
