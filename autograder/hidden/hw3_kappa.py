"""Points, cases and hints for Homework 3. Predictions are in a matrix's rows."""

from functools import partial

import _hw3_cases as cases
import _hw3_mistakes as wrong
import numpy as np

from classlab.authoring import Change, Choice, Example, Exercise, Group, Homework, OwnTest, Written

homework = Homework(
    seed=730419,
    exercises=[
        Exercise(
            "confusion_matrix",
            points=3,
            worked=[
                Example(
                    *cases.cases_behind(cases.ANIMALS, np.array(["cat", "dog", "fox"])),
                    label="the ten animals",
                ),
                Example(
                    np.array([5, 5, 2, 5, 2]),
                    np.array([5, 2, 2, 2, 2]),
                    np.array([5, 2]),
                    label="labels that are not in sorted order",
                ),
                Example(
                    *cases.cases_behind(cases.AUTO, np.array(["low", "high"])),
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
                    "labels 0 and 1",
                    partial(cases.labelled_cases, pool=cases.DIGITS, classes=(2, 2)),
                    count=8,
                ),
                Group(
                    "other integer labels",
                    partial(cases.labelled_cases, pool=cases.NUMBERS, classes=(2, 5)),
                    count=8,
                ),
                Group(
                    "strings as labels",
                    partial(cases.labelled_cases, pool=cases.WORDS, classes=(2, 5)),
                    count=8,
                ),
                Group(
                    "a label that is only predicted",
                    partial(cases.absent_label, from_truth=True, from_predictions=False),
                    count=3,
                    edge=True,
                ),
                Group(
                    "a label that is never predicted",
                    partial(cases.absent_label, from_truth=False, from_predictions=True),
                    count=3,
                    edge=True,
                ),
                Group(
                    "a label that never occurs",
                    partial(cases.absent_label, from_truth=True, from_predictions=True),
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
                "The row is the position of the case's prediction in `labels`, and the column "
                "the position of its truth. An array has no `.index` method, but "
                "`list(labels)` does.",
            ],
            mistakes=wrong.CONFUSION_MATRIX,
        ),
        Exercise(
            "observed_accuracy",
            points=1,
            worked=[
                Example(cases.ANIMALS, label="the ten animals"),
                *cases.reports("0.9082", "0.9725", "0.9627", "0.9771"),
                cases.ZERO_CORNER,
            ],
            hidden=[*cases.ANY_SIZE, cases.WITH_ZEROS],
            hints=[
                "A prediction is correct when its row and its column are the same class.",
                "`np.diag` picks out the diagonal, however many classes there are.",
            ],
            mistakes=wrong.OBSERVED_ACCURACY,
        ),
        Exercise(
            "no_information_rate",
            points=2,
            worked=[
                Example(cases.ANIMALS, label="the ten animals"),
                Example(np.array([[2, 3], [1, 4]]), label="a second class that is more common"),
                *cases.reports("0.5", "0.9667", "0.9667", "0.9667"),
                cases.NEVER_PREDICTED,
            ],
            hidden=[*cases.ANY_SIZE, cases.WITH_ZEROS, cases.EMPTY_CLASS],
            hints=[
                "This rival ignores the model. Which totals say how common each class really is?",
                "Add up each column, and compare the largest total with the number of cases.",
            ],
            mistakes=wrong.NO_INFORMATION_RATE,
        ),
        Exercise(
            "expected_accuracy",
            points=3,
            worked=[
                Example(cases.ANIMALS, label="the ten animals"),
                Example(cases.SMALL, label="a small matrix"),
                *cases.reports(None, None, None, None),
                cases.NEVER_PREDICTED,
            ],
            hidden=[*cases.ANY_SIZE, cases.WITH_ZEROS, cases.EMPTY_CLASS],
            hints=[
                "You need only the row totals, the column totals and the number of cases.",
                "`matrix.sum(axis=1)` gives the row totals, and `axis=0` the column totals.",
                "Turn both sets of totals into fractions, multiply them class by class, then add.",
            ],
            mistakes=wrong.EXPECTED_ACCURACY,
        ),
        Exercise(
            "kappa_by_hand",
            points=2,
            personal=cases.hundred_customers,
            tolerance=(0, 0.0051),
            hints=[
                "Write the two row totals and the two column totals round your matrix.",
                "For each class, multiply its row and column shares. Add the two products.",
            ],
            mistakes=wrong.KAPPA_BY_HAND,
        ),
        Exercise(
            "kappa",
            points=3,
            worked=[
                Example(
                    cases.MISPAIRED, label="the lecture notes' credit kappa of .47", published=".47"
                ),
                *cases.reports("0.8163", "0.3606", "0.4921", "0.4675")[:-1],
                Example(cases.ANIMALS, label="the ten animals"),
                Example(np.array([[1, 5], [3, 2]]), label="a classifier worse than chance"),
                Example(np.array([[8, 0], [0, 0]]), label="an expected accuracy of 1", edge=True),
                Example(np.array([[6, 0], [0, 2]]), label="a perfect classifier", edge=True),
                cases.NEVER_PREDICTED,
            ],
            hidden=[
                *cases.ANY_SIZE,
                cases.WITH_ZEROS,
                Group(
                    "an expected accuracy of 1",
                    cases.matrices([[0, 0], [0, 5]], [[49]], [[0, 0, 0], [0, 7, 0], [0, 0, 0]]),
                    edge=True,
                ),
                Group(
                    "every prediction right, or every one wrong",
                    cases.matrices(
                        [[3, 0], [0, 9]],
                        [[2, 0, 0], [0, 1, 0], [0, 0, 4]],
                        [[4999, 0], [0, 1]],
                        [[0, 4], [4, 0]],
                        [[0, 6], [0, 0]],
                    ),
                    edge=True,
                ),
                cases.EMPTY_CLASS,
            ],
            hints=[
                "You have already written both of the accuracies that the formula needs.",
                "The top is the gain over chance, and the bottom is the largest gain "
                "possible. Each needs its own brackets.",
                "Before you divide, test whether the expected accuracy is 1.",
            ],
            mistakes=wrong.KAPPA,
        ),
        OwnTest(
            "test_kappa",
            of="kappa",
            points=3,
            catch=[
                "proportional_increase",
                "no_information_rate",
                "chance_from_truth_alone",
                "top_left_corner",
                "never_negative",
                "zero_for_undefined",
            ],
            hints=[
                "Reread kappa's docstring, and write one `assert` for each thing that it promises.",
                "Equal row and column totals hide wrong formulas. Use a lopsided matrix too.",
                "Have you tried three classes, a classifier worse than chance, and the NaN rule?",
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
                Group(
                    "kappas below 0.2",
                    partial(cases.inside_a_band, bands=[-1, -0.6, -0.2, 0, 0, 0]),
                ),
                Group("kappas from 0 to 0.6", partial(cases.inside_a_band, bands=[0, 0.2, 0.4])),
                Group("kappas from 0.4 to 1", partial(cases.inside_a_band, bands=[0.4, 0.6, 0.8])),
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
                        for offset in (-1e-05, 1e-05, 0.007)
                    ],
                    edge=True,
                ),
            ],
            hints=[
                "Work upwards through the table, and return as soon as a band fits.",
                "Then each test needs only an upper bound. Look closely at which of them are "
                "`<` and which are `<=`.",
            ],
            mistakes=wrong.KAPPA_LABEL,
        ),
        Choice(
            "rarer_disease",
            points=1,
            explanations={
                "a": "Accuracy stays at 0.9, but the expected accuracy rises from 0.5 to 0.87, "
                "which leaves less of that accuracy to the test's credit.",
                "b": "The test is right for 90% of each group, so it is right for 90% of any "
                "mixture.",
                "c": "Accuracy stays at 0.9, while kappa falls from 0.8 to 0.24. "
                "Kappa depends on prevalence, so take care when comparing it between "
                "populations.",
                "d": "The test is right for 90% of any mixture of the two groups. It is the "
                "expected accuracy that changes, and kappa with it.",
            },
            hints=["Fill in the columns first: how many of the 1,000 are sick in each place?"],
        ),
        Exercise(
            "prevalence",
            points=1,
            worked=[
                Example(cases.SMALL, label="a small matrix"),
                *cases.reports("0.5000", "0.0333", "0.0333", "0.0333"),
                cases.ZERO_CORNER,
            ],
            hidden=[*cases.TWO_BY_TWO, cases.WITH_ZEROS],
            hints=[
                "Prevalence is a fact about the customers, whatever the model says.",
                "Which two entries count people who are truly positive?",
            ],
            mistakes=wrong.PREVALENCE,
        ),
        Exercise(
            "detection_rate",
            points=1,
            worked=[
                Example(cases.SMALL, label="a small matrix"),
                *cases.reports("0.4898", "0.0081", "0.0195", "0.0104"),
                cases.ZERO_CORNER,
            ],
            hidden=[*cases.TWO_BY_TWO, cases.WITH_ZEROS],
            hints=[
                "Just one entry counts cases that are both positive and predicted positive.",
                "The denominator is every case in the matrix.",
            ],
            mistakes=wrong.DETECTION_RATE,
            equivalent={
                "if matrix[-1, -1] == 0: return 0": "With no true positives, the rate is 0."
            },
        ),
        Exercise(
            "detection_prevalence",
            points=1,
            worked=[
                Example(cases.SMALL, label="a small matrix"),
                *cases.reports("0.5714", "0.0104", "0.0430", "0.0104"),
                cases.ZERO_CORNER,
            ],
            hidden=[*cases.TWO_BY_TWO, cases.WITH_ZEROS],
            hints=[
                "This is a fact about the predictions, whether they are right or not.",
                "Which two entries count people who are predicted positive?",
            ],
            mistakes=wrong.DETECTION_PREVALENCE,
        ),
        Exercise(
            "class_rates",
            points=2,
            worked=[
                Example(cases.SMALL, label="a small matrix"),
                *cases.reports(
                    cases.five_rates("0.9796", "0.8367", "0.8571", "0.9762", "0.9082"),
                    cases.five_rates("0.2432", "0.9976", "0.7788", "0.9745", "0.6204"),
                    cases.five_rates("0.5856", "0.9757", "0.4535", "0.9856", "0.7806"),
                    cases.five_rates("0.3123", "1.0000", "1.0000", "0.9769", "0.6562"),
                ),
                Example(np.array([[7, 2], [0, 0]]), label="no positive predictions", edge=True),
                Example(np.array([[7, 0], [1, 0]]), label="no positive cases", edge=True),
            ],
            hidden=[
                *cases.TWO_BY_TWO,
                Group(
                    "an empty row", cases.matrices([[4, 3], [0, 0]], [[0, 0], [2, 5]]), edge=True
                ),
                Group(
                    "an empty column",
                    cases.matrices([[5, 0], [2, 0]], [[0, 1], [0, 3]], [[0, 0], [0, 4]]),
                    edge=True,
                ),
                Group("no prediction correct", cases.matrices([[0, 3], [2, 0]]), edge=True),
            ],
            hints=[
                "Give the four entries names first: `(tn, fn), (fp, tp) = matrix`.",
                'In the table, "among the cases that are..." tells you the denominator: a '
                "column for sensitivity and specificity, and a row for the predictive values.",
                "A small helper that divides, or gives NaN when the denominator is 0, saves "
                "writing the same test four times.",
            ],
            mistakes=wrong.CLASS_RATES,
        ),
        Choice(
            "survives_transposing",
            points=1,
            explanations={
                "a": "Transposing keeps the diagonal and exchanges row totals with "
                "column totals, which leaves both the observed and the expected "
                "accuracy as they were.",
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
            tolerance=(1e-06, 1e-06),
            worked=[
                *cases.reports(
                    ["0.8328", "0.9571"],
                    ["0.9691", "0.9756"],
                    ["0.9588", "0.9663"],
                    ["0.974", "0.9799"],
                ),
                Example(cases.ANIMALS, label="the ten animals"),
                Example(np.array([[6, 0], [0, 2]]), label="every prediction correct", edge=True),
                Example(np.array([[0, 3], [1, 0]]), label="no prediction correct", edge=True),
                cases.NEVER_PREDICTED,
            ],
            hidden=[
                Group("two classes", cases.two_classes, count=3),
                Group("three or more classes", cases.many_classes, count=3),
                Group(
                    "every prediction correct", cases.matrices([[1]], [[9, 0], [0, 4]]), edge=True
                ),
                Group("no prediction correct", cases.matrices([[0, 5], [2, 0]]), edge=True),
                Group(
                    "an empty class", cases.matrices([[3, 0, 1], [0, 0, 0], [2, 0, 5]]), edge=True
                ),
            ],
            hints=[
                "Only two numbers matter: how many predictions were correct, and how many "
                "there were.",
                "Give those to `stats.binomtest`. Its result has a method called `proportion_ci`.",
            ],
            mistakes=wrong.ACCURACY_INTERVAL,
        ),
        Exercise(
            "nir_p_value",
            points=2,
            allow=["scipy"],
            worked=[
                Example(cases.SMALL, label="a small matrix"),
                Example(cases.ANIMALS, label="the ten animals"),
                *cases.reports("<2e-16", "0.0004973", "0.9869", "5.515e-10"),
                cases.NEVER_PREDICTED,
            ],
            hidden=[
                Group("two classes", cases.two_classes, count=5),
                Group("three or more classes", cases.many_classes, count=5),
                Group("one rare class", cases.rare_class, count=5),
                Group(
                    "very few cases",
                    cases.matrices(
                        [[2, 0], [0, 1]], [[1, 1], [0, 1]], [[0, 2], [1, 0]], [[1, 0], [2, 2]]
                    ),
                ),
                Group(
                    "an empty class", cases.matrices([[3, 0, 1], [0, 0, 0], [2, 0, 5]]), edge=True
                ),
            ],
            hints=[
                "You need the number correct, the number of cases and the no-information rate.",
                "`stats.binomtest` takes those three, and is two-sided unless you set "
                "`alternative`.",
                "If you use `stats.binom.sf(x, ...)` instead, note that it gives P(X > x), "
                "which leaves out x itself.",
            ],
            mistakes=wrong.NIR_P_VALUE,
        ),
        Exercise(
            "mcnemar_p_value",
            points=2,
            allow=["scipy"],
            worked=[
                *cases.reports("0.0455", "<2.2e-16", "6.671e-07", "<2.2e-16"),
                Example(np.array([[9, 6], [2, 4]]), label="more false negatives than positives"),
                Example(np.array([[7, 3], [3, 5]]), label="equal numbers of each error", edge=True),
                Example(np.array([[6, 0], [0, 2]]), label="no errors", edge=True),
            ],
            hidden=[
                Group(
                    "more false negatives",
                    partial(cases.unequal_errors, low=0, high=12, larger=0),
                    count=5,
                ),
                Group(
                    "more false positives",
                    partial(cases.unequal_errors, low=0, high=12, larger=1),
                    count=5,
                ),
                Group(
                    "hundreds of errors",
                    partial(cases.unequal_errors, low=100, high=900, larger=0),
                    count=4,
                ),
                Group(
                    "equal or nearly equal numbers of each error",
                    cases.matrices(
                        [[4, 1], [1, 2]],
                        [[0, 20], [20, 9]],
                        [[3, 1], [0, 2]],
                        [[3, 4], [5, 2]],
                        [[5, 0], [2, 1]],
                    ),
                    edge=True,
                ),
                Group("no errors", cases.matrices([[3, 0], [0, 9]], [[0, 0], [0, 1]]), edge=True),
                Group("zeros on the diagonal", cases.matrices([[4, 6], [1, 0]], [[0, 2], [7, 0]])),
            ],
            hints=[
                "Only the two entries off the diagonal matter. Deal with the two special "
                "cases first.",
                "The formula gives the statistic, not yet the p-value.",
                "A SciPy distribution's `sf` method gives the probability of a value above "
                "the one you pass. `stats.chi2` also needs its degrees of freedom, `df`.",
            ],
            mistakes=wrong.MCNEMAR_P_VALUE,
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
                "b": "The test looks only at accuracy. With a kappa of 0.49 and a "
                "sensitivity of 0.59, the predictions clearly carry information.",
                "c": "That is the question McNemar's test asks, and its p-value here is tiny.",
                "d": "Its accuracy, 0.9627, is in fact below the no-information rate, "
                "0.9667. The model may still be useful, as it finds defaulters and the "
                "rival never does.",
            },
            hints=["Which two numbers in the report does this test compare?"],
        ),
        Exercise(
            "matrix_from_tables",
            points=3,
            faulty=Change(
                'predictions.merge(outcomes, on="customer")',
                'predictions.assign(default=outcomes["default"].to_numpy())',
            ),
            worked=[
                Example(*cases.SIX_CUSTOMERS, label="six customers"),
                Example(*cases.ALL_NO, label="a class that never occurs", edge=True),
            ],
            hidden=[
                Group("shuffled tables", cases.two_tables, count=2),
                Group("a class that never occurs", [cases.ALL_YES], edge=True),
            ],
            hints=[
                "Look at the last rows of the two tables. Whose truth does each prediction meet?",
                "Match the rows by id. Look up `DataFrame.merge`, or sort both tables by customer.",
            ],
            mistakes=wrong.MATRIX_FROM_TABLES,
        ),
        Written(
            "why_mispairing_fools_kappa",
            points=2,
            rubric=[
                "1: expected accuracy uses only the row and column totals, which reordering "
                "keeps, whereas observed accuracy (and so kappa) depends on the pairing",
                "1: names a suspicious number with a reason, such as no false positives, a "
                "specificity or PPV of 1, or a figure that differs from the same model's "
                "first report",
            ],
        ),
        Exercise(
            "kappa_by_student",
            points=2,
            hints=[
                "Start from the loop above, and fill a dict as you go.",
                'Give each group\'s "default" and "at 0.5" columns to your `confusion_matrix`.',
            ],
            mistakes=wrong.KAPPA_BY_STUDENT,
        ),
        Written(
            "reply_to_the_auditor",
            points=2,
            rubric=[
                "1: does not accept the accuracies as proof: sets the kappas (0.40 for "
                "students, 0.33 for others) beside a second measure for each group, such as "
                "prevalence (0.043, 0.029)",
                "1: gives a sound caution, such as few defaulters, kappa's dependence on "
                "prevalence, a single threshold, or scoring on the training customers",
            ],
            hints=["What would always saying 'No' score in each group?"],
        ),
    ],
)
