"""Points, cases and hints for Homework 2."""

import _hw2_cases as draw
import _hw2_mistakes as wrong
from _hw2_cases import (
    CARS,
    MANY_CLASSES,
    TITANIC,
    TWO_NUMBERS,
    TWO_WORDS,
    ZERO_AND_ONE,
    example,
    matrix_examples,
    named,
)

from classlab.authoring import Choice, Exercise, Group, Homework, Written

ACCURACY = Exercise(
    "accuracy",
    points=3,
    worked=[
        example("three kinds of animal", "cat dog fox dog", "cat dog dog dog"),
        example("labels 0 and 1", [1, 0, 0, 1, 0], [1, 0, 1, 0, 0]),
        example("three numbered classes", [1, 0, 5, 5], [1, 5, 5, 1]),
        example("the cars", *CARS, published="0.9082"),
        example("the Titanic's passengers", *TITANIC, published="0.79"),
    ],
    hidden=draw.LABEL_GROUPS,
    hints=[
        "Count the positions at which the two arrays agree. What should you divide that by?",
        "Comparing two arrays with `==` gives True wherever they agree, and adding up Trues "
        "counts them. It works for strings as well as numbers.",
    ],
    mistakes=wrong.ACCURACY,
)

ERROR_RATE = Exercise(
    "error_rate",
    points=2,
    worked=[
        example("three numbered classes", [1, 0, 2, 0], [1, 0, 0, 0]),
        example("Yes and No labels", "No Yes Yes", "Yes No Yes"),
        example("the Titanic's passengers", *TITANIC, published="0.21"),
    ],
    hidden=draw.LABEL_GROUPS,
    hints=[
        "Every prediction is either right or wrong.",
        "What do the accuracy and the error rate add up to? You can call your `accuracy`.",
    ],
    mistakes=wrong.ERROR_RATE,
    equivalent={"accuracy(y_true, y_pred) -> accuracy(y_pred, y_true)": "It is symmetric."},
)

CONFUSION_COUNTS = Exercise(
    "confusion_counts",
    points=5,
    worked=[
        example("four customers", "Yes Yes Yes No", "Yes No No No", "Yes"),
        example("0 as the positive label", [0, 0, 0, 1, 1, 1], [0, 0, 1, 0, 0, 1], 0),
        example("three kinds of animal", "cat dog fox dog cat", "cat fox dog dog fox", "cat"),
        example("a label that never occurs", [1, 2, 2], [1, 2, 2], 3),
        example("the cars", *CARS, "high", published=named(48, 8, 1, 41)),
        example("the Titanic's passengers", *TITANIC, 1, published=named(222, 71, 91, 372)),
    ],
    hidden=[
        Group("labels 0 and 1", draw.with_positive(ZERO_AND_ONE), count=8),
        Group("two string labels", draw.with_positive(TWO_WORDS), count=8),
        Group("two other numbers as labels", draw.with_positive(TWO_NUMBERS), count=8),
        Group("three or more classes", draw.with_positive(MANY_CLASSES)),
        Group("a label missing from an array", draw.MISSING_LABELS),
    ],
    hints=[
        "Ask two questions about each case: is its true label `positive`, and is its "
        "predicted label `positive`? The two answers decide its cell.",
        "Compare each label with `positive`, and not the true label with the predicted one.",
        "Start all four counts at 0 and loop over the cases. Or make two True/False arrays, "
        "one for each question, and combine them with `&` (and) and `~` (not).",
    ],
    mistakes=wrong.CONFUSION_COUNTS,
)

SENSITIVITY = Exercise(
    "sensitivity",
    points=2,
    worked=[
        *matrix_examples("0.71", "0.9796", "0.2432", "0.5856"),
        example("none right", 0, 3, 4, 6),
        example("no truly positive cases", 0, 2, 0, 5, edge=True),
    ],
    hidden=[
        *draw.RATE_GROUPS,
        Group("no truly positive cases", [(0, 1, 0, 0), (0, 0, 0, 4), (0, 0, 0, 0)], edge=True),
        Group("no truly negative cases", [(3, 0, 1, 0), (2, 0, 0, 0), (0, 0, 4, 0)], edge=True),
    ],
    hints=[
        "Which two cells hold the cases that are truly positive?",
        "Work out the denominator first. If it is 0, return `math.nan`, and otherwise divide.",
    ],
    mistakes=wrong.SENSITIVITY,
)

SPECIFICITY = Exercise(
    "specificity",
    points=2,
    worked=[
        *matrix_examples("0.84", "0.8367", "0.9976", "0.9757"),
        example("none right", 6, 3, 4, 0),
        example("no truly negative cases", 5, 0, 2, 0, edge=True),
    ],
    hidden=[
        *draw.RATE_GROUPS,
        Group("no truly negative cases", [(0, 0, 1, 0), (4, 0, 0, 0), (0, 0, 0, 0)], edge=True),
        Group("no truly positive cases", [(0, 1, 0, 3), (0, 0, 0, 2), (0, 4, 0, 0)], edge=True),
    ],
    hints=[
        "Which two cells hold the cases that are truly negative? A false positive is one of them.",
        "Work out the denominator first. If it is 0, return `math.nan`, and otherwise divide.",
    ],
    mistakes=wrong.SPECIFICITY,
)

PPV = Exercise(
    "ppv",
    points=2,
    worked=[
        *matrix_examples("0.76", "0.8571", "0.7788", "0.4535"),
        example("none right", 0, 3, 4, 6),
        example("no positive predictions", 0, 0, 2, 5, edge=True),
    ],
    hidden=[
        *draw.RATE_GROUPS,
        Group("no positive predictions", [(0, 0, 1, 0), (0, 0, 0, 4), (0, 0, 0, 0)], edge=True),
        Group("no negative predictions", [(3, 1, 0, 0), (2, 0, 0, 0), (0, 4, 0, 0)], edge=True),
    ],
    hints=[
        'Look along the "Predicted positive" row of the table in section 2.',
        "The whole of that row is the denominator, and its right predictions are the "
        "numerator. If the row adds up to 0, return `math.nan`.",
    ],
    mistakes=wrong.PPV,
)

NPV = Exercise(
    "npv",
    points=2,
    worked=[
        *matrix_examples("0.80", "0.9762", "0.9745", "0.9856"),
        example("none right", 6, 3, 4, 0),
        example("no negative predictions", 5, 2, 0, 0, edge=True),
    ],
    hidden=[
        *draw.RATE_GROUPS,
        Group("no negative predictions", [(0, 1, 0, 0), (4, 0, 0, 0), (0, 0, 0, 0)], edge=True),
        Group("no positive predictions", [(0, 0, 1, 3), (0, 0, 0, 2), (0, 0, 4, 0)], edge=True),
    ],
    hints=[
        'Look along the "Predicted negative" row of the table in section 2.',
        "The whole of that row is the denominator, and its right predictions are the "
        "numerator. If the row adds up to 0, return `math.nan`.",
    ],
    mistakes=wrong.NPV,
)

ALWAYS_NO = Choice(
    "always_no",
    points=1,
    explanations={
        "a": "The sensitivity is 0. But there are no positive predictions, so the PPV is 0 / 0.",
        "b": "It is the other way round: there are 333 true cases, but no positive predictions.",
        "c": "It finds 0 of 333 defaulters, and makes no positive predictions to judge.",
        "d": "The PPV is NaN. But there are 333 defaulters to find, so the sensitivity is 0 / 333.",
    },
    hints=["Write down the rival's four counts, and give them to your functions."],
)

CHANCE_OF_FRAUD = Exercise(
    "chance_of_fraud",
    points=2,
    personal=draw.fraud_alarm,
    tolerance=(0, 0.00051),
    hints=[
        "How many payments are frauds, and how many are honest? How many of each set off the "
        "alarm?",
        "Of all the payments that set off the alarm, what share are frauds? That rate has a name.",
    ],
    mistakes=wrong.CHANCE_OF_FRAUD,
    equivalent={"10000 - frauds -> 10001 - frauds": "The answer is asked to three places."},
)

RARER_FRAUD = Choice(
    "rarer_fraud",
    points=1,
    explanations={
        "a": "It is the other way round. Sensitivity looks only at frauds, however few they are.",
        "b": "The PPV does fall. But each fraud is as likely to be caught as it was before.",
        "c": "The sensitivity holds. But true alarms become rarer, and false ones do not.",
        "d": "The same share of frauds is caught, but they make up fewer of the alarms.",
    },
    hints=["Work your matrix out again with a tenth of the frauds. Which rates move?"],
)

BALANCED_ACCURACY = Exercise(
    "balanced_accuracy",
    points=3,
    worked=[
        *matrix_examples(None, "0.9082", "0.6204", "0.7806"),
        example("no truly positive cases", 0, 2, 0, 5, edge=True),
        example("no truly negative cases", 5, 0, 2, 0, edge=True),
    ],
    hidden=[
        *draw.RATE_GROUPS,
        Group("no truly positive cases", [(0, 1, 0, 3), (0, 0, 0, 4), (0, 0, 0, 0)], edge=True),
        Group("no truly negative cases", [(3, 0, 1, 0), (4, 0, 0, 0)], edge=True),
        Group("a class that is never predicted", [(0, 0, 3, 8), (2, 7, 0, 0)], edge=True),
    ],
    hints=[
        "You have already written both ingredients. Pass each of them all four counts, in order.",
        "Any sum that involves NaN is NaN, so the special case can look after itself.",
    ],
    mistakes=wrong.BALANCED_ACCURACY,
)

F1 = Exercise(
    "f1",
    points=3,
    worked=[
        *matrix_examples(),
        example("no true positives", 0, 2, 3, 5, edge=True),
        example("the rival that always says No", 0, 0, 333, 9667, edge=True),
        example("only true negatives", 0, 0, 0, 5, edge=True),
    ],
    hidden=[
        *draw.RANDOM_COUNTS,
        Group("zero or equal counts", [*draw.ZERO_OR_EQUAL, (3, 0, 0, 0)]),
        Group("mistakes but no true positives", draw.NOTHING_FOUND, edge=True),
        Group("tp, fp and fn all 0", draw.NOTHING_TO_FIND, edge=True),
    ],
    hints=[
        "Precision is your `ppv`, and recall is your `sensitivity`.",
        "The formula is safe whenever tp is above 0. So deal with tp = 0 first: it has two "
        "possible answers, depending on fp and fn.",
    ],
    mistakes=wrong.F1,
)

F_BETA = Exercise(
    "f_beta",
    points=4,
    worked=[
        example("a small matrix", 3, 1, 2, 7, 2),
        example("the Titanic matrix with beta 1", 222, 71, 91, 372, 1),
        example("the credit matrix with beta 2", 81, 23, 252, 9644, 2),
        example("the credit matrix with beta 0.5", 81, 23, 252, 9644, 0.5),
        example("no true positives", 0, 2, 3, 5, 2, edge=True),
        example("the rival that always says No", 0, 0, 333, 9667, 2, edge=True),
        example("only true negatives", 0, 0, 0, 5, 2, edge=True),
    ],
    hidden=[
        Group("beta above 1", draw.with_beta(draw.small_counts, [1.5, 2, 3, 10]), count=8),
        Group("beta below 1", draw.with_beta(draw.small_counts, [0.1, 0.25, 0.5, 0.8]), count=8),
        Group(
            "very unbalanced classes",
            draw.with_beta(draw.unbalanced_counts, [0.5, 2.5, 4]),
            count=6,
        ),
        Group("zero or equal counts", [(*c, 3) for c in [*draw.ZERO_OR_EQUAL, (3, 0, 0, 0)]]),
        Group(
            "mistakes but no true positives",
            [(*c, beta) for c in draw.NOTHING_FOUND for beta in (0.5, 3)],
            edge=True,
        ),
        Group("tp, fp and fn all 0", [(*c, 0.5) for c in draw.NOTHING_TO_FIND], edge=True),
    ],
    hints=[
        "Start from your `f1`. The special cases are the same, and only the formula changes.",
        "Beta appears twice in the formula, and is squared both times. In Python a power is "
        "written `**`, not `^`.",
        "In the denominator, beta squared multiplies the precision alone. As a test, a very "
        "large beta should give almost exactly the recall.",
    ],
    mistakes=wrong.F_BETA,
)

SPAM_FILTER = Choice(
    "spam_filter",
    points=1,
    explanations={
        "a": "A lost email is a false positive, and a beta below 1 favours precision.",
        "b": "F1 treats both mistakes alike. A beta below 1 makes false positives count for more.",
        "c": "F2 favours recall, so it cares most about missed spam. Here precision matters more.",
        "d": "Sensitivity ignores false positives: calling every email spam would score 1.",
    },
    hints=["Which cell of the matrix holds a real email that was sent to the spam folder?"],
)

COUNTS_FROM_SKLEARN = Exercise(
    "counts_from_sklearn",
    points=3,
    worked=[
        example("a small matrix", [[7, 1], [2, 3]], 1),
        example(
            "the credit matrix", [[9644, 23], [252, 81]], 1, published=named(81, 23, 252, 9644)
        ),
        example("three classes", [[5, 1, 0], [2, 6, 3], [4, 7, 8]], 0),
    ],
    hidden=[
        Group("two classes", draw.matrix_and_position(2), count=4),
        Group("three or more classes", draw.matrix_and_position(3, 4, 5), count=6),
        Group("empty cells", draw.EMPTY_CELLS),
    ],
    hints=[
        "Work the docstring's example by hand. Is a missed positive in the positive class's "
        "row, or in its column?",
        "Try a matrix of three classes. Do the four counts add up to the number of cases?",
    ],
    mistakes=wrong.COUNTS_FROM_SKLEARN,
    faulty=wrong.BOTH_FAULTS,
)

LOWER_THRESHOLD = Choice(
    "lower_threshold",
    points=1,
    explanations={
        "a": "Accuracy can go either way. For the Titanic it rises as we go from 0.5 to 0.4.",
        "b": "Sensitivity can never go down. It rises whenever another true case is caught.",
        "c": "The PPV usually falls, but it rises if the newly flagged cases are all positive.",
        "d": "A true negative can become a false positive, but never the other way round.",
    },
    hints=["Some predictions change from negative to positive. Which cells can they move between?"],
)

NOTE_TO_MANAGER = Written(
    "note_to_manager",
    points=2,
    rubric=[
        "0.5: says that always saying No is about as accurate, or that most defaulters are missed",
        "1: recommends 0.2, with costs of 2,543 against 1,615 false alarms (or any multiple)",
        "0.5: finds that the advice holds until a miss costs under about 1.9 (or 2) false alarms",
    ],
    hints=[
        "Count a false alarm as 1 and a miss as 10, and use the two matrices above.",
        "How many more false alarms does the lower threshold give for each miss that it saves?",
    ],
)

SENSITIVITY_BY_GROUP = Exercise(
    "sensitivity_by_group",
    points=4,
    worked=[
        example("two groups", [1, 1, 0, 1, 0], [1, 0, 0, 1, 1], 1, "old old old new new"),
        example(
            "three classes in three groups",
            "cat cat dog cat fox cat cat",
            "cat fox cat dog dog cat cat",
            "cat",
            "day night day dusk night night night",
        ),
        example("the Titanic's women and men", *TITANIC, 1, draw.SEX),
        example(
            "a group with no positive cases", [1, 1, 0], [1, 0, 1], 1, "old old new", edge=True
        ),
    ],
    hidden=[
        Group(
            "one or two groups",
            draw.with_groups(ZERO_AND_ONE + TWO_WORDS, ["all"], ["f", "m"], ["Yes", "No"]),
            count=6,
        ),
        Group(
            "three or more groups",
            draw.with_groups(TWO_NUMBERS + TWO_WORDS, ["A", "AB", "B"], ["1", "10", "2", "x"]),
            count=6,
        ),
        Group("three or more classes", draw.with_groups(MANY_CLASSES, ["n", "s"]), count=6),
        Group("predictions that are all right or all alike", draw.PLAIN_PREDICTIONS),
        Group("resampled Titanic passengers", draw.resampled_passengers, count=4),
        Group("a group with no positive cases", draw.with_a_group_of_negatives, count=4, edge=True),
    ],
    hints=[
        "Take one group at a time. `np.unique(groups)` or `set(groups)` gives you their names.",
        "Comparing `groups` with a name gives a True/False array. Put that in square brackets "
        "after `y_true`, and after `y_pred`, to keep only that group's cases.",
        "Hand those two shorter arrays to your `confusion_counts`, and its four counts to "
        "your `sensitivity`. Store the result in a dict, under the group's name.",
    ],
    mistakes=wrong.SENSITIVITY_BY_GROUP,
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

PRECISION_BY_TICKET = Exercise(
    "precision_by_ticket",
    points=3,
    hints=[
        "A PPV is about the cases predicted positive. Whom does this rule predict to survive?",
        "Keep those rows, and group them by ticket class. The mean of a column of 0s and 1s "
        "is the share of 1s.",
    ],
    mistakes=wrong.PRECISION_BY_TICKET,
)

homework = Homework(
    seed=915_226_703,
    exercises=[
        *(ACCURACY, ERROR_RATE, CONFUSION_COUNTS, SENSITIVITY, SPECIFICITY, PPV, NPV, ALWAYS_NO),
        *(CHANCE_OF_FRAUD, RARER_FRAUD, BALANCED_ACCURACY, F1, F_BETA, SPAM_FILTER),
        *(COUNTS_FROM_SKLEARN, LOWER_THRESHOLD, NOTE_TO_MANAGER),
        *(SENSITIVITY_BY_GROUP, HIDDEN_BY_THE_AVERAGE, PRECISION_BY_TICKET),
    ],
)
