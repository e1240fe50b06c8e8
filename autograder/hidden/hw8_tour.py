"""Points, cases and hints for hw8_tour. `_hw8_cases.py` says how its cases are kept fair."""

from functools import partial

import _hw8_cases as cases
import _hw8_mistakes as mistakes
import numpy as np
from _hw8_cases import CIRCLE, CIRCLE_TRUTH, NUMBERS, WORDS, against_truth, chosen, fresh, where

from classlab.authoring import Change, Choice, Example, Exercise, Group, Homework, Written

ONE_CLASS = {"if len(set(y_train)) == 1: return 0": "There are two classes or more."}
ANY_STATE = {"random_state=0 -> random_state=1": "It is the same method, and any state must pass."}
Model = partial(Exercise, allow=["sklearn"], judge=cases.mostly_agrees, equivalent=ONE_CLASS)

logistic, gaussian = partial(where, cases.sure_logistic), partial(where, cases.sure_gaussian)
tree, svm = partial(where, cases.sure_tree), partial(where, cases.sure_svm)
against_rest = partial(where, cases.sure_against_rest)
votes = partial(against_truth, encode=cases.one_hot)


def example(label, draw):
    case = draw(np.random.default_rng(1))
    if isinstance(case, tuple):
        return Example(*case, label=label)
    return Example(*case.arguments, label=label, expect=case.expect)


exercises = [
    Model(
        "logistic_predict",
        points=2,
        worked=[
            Example(*CIRCLE, label="the circle"),
            example("predictors in small units", logistic(cases.in_small_units, WORDS)),
        ],
        hidden=[
            fresh("three classes and three predictors", logistic(cases.three_clouds, NUMBERS)),
            chosen(
                "two classes, in ordinary and in small units",
                logistic(cases.tilted_clouds, (0, 1), zeros=True),
                logistic(cases.in_small_units, WORDS),
            ),
        ],
        hints=[
            "Follow the three steps of the lazy classifier: make, fit, predict.",
            "Fit to the function's own `X_train` and `y_train`, and return what `predict` gives "
            "for `X_new`. The text above says how to turn the penalty off.",
        ],
        mistakes=mistakes.LOGISTIC,
    ),
    Model(
        "gaussian_predict",
        points=2,
        worked=[
            Example(*CIRCLE, kind, label=f'the circle with "{kind}"') for kind in ("lda", "qda")
        ],
        hidden=[
            fresh("naive Bayes", gaussian(cases.three_clouds, WORDS, "naive_bayes")),
            fresh("QDA on tilted classes", gaussian(cases.tilted_clouds, WORDS, "qda")),
            chosen(
                "LDA",
                gaussian(cases.three_clouds, NUMBERS, "lda"),
                gaussian(cases.tilted_clouds, (0, 1), "lda", zeros=True),
            ),
        ],
        hints=[
            "Only the first of the three steps depends on `kind`.",
            "Choose the model with `if` and `elif`, or from a dict. Remember the brackets that "
            "turn a class into a model. Then fit and predict as before.",
        ],
        mistakes=mistakes.GAUSSIAN,
    ),
    Choice(
        "rescue_logistic",
        points=1,
        explanations={
            "a": "A weighted sum of x1, x2 and x1 + x2 is still a weighted sum of x1 and x2, so "
            "the boundary stays straight.",
            "b": "The product is positive in just those two quarters. A linear model can "
            "be as curved as the predictors that you give it.",
            "c": "That would solve the circle. Here both classes are equally far from the centre.",
            "d": "That changes sign on the diagonals, but these classes change on the axes.",
        },
    ),
    Model(
        "tree_predict",
        points=2,
        worked=[
            *(Example(*CIRCLE, d, label=f"the circle at depth {d}") for d in (1, 4)),
            example("text labels", tree(cases.stripes, WORDS, 2)),
        ],
        hidden=[
            fresh("fresh circles", tree(cases.circle, (0, 1), 3)),
            chosen(
                "three classes",
                tree(cases.stripes, WORDS, 1),
                tree(cases.three_clouds, NUMBERS, 2, zeros=True),
            ),
        ],
        hints=[
            "The steps are the same as before, with two settings.",
            "Pass both settings by name. A tree's first setting is not its depth.",
        ],
        mistakes=mistakes.TREE,
        equivalent=ONE_CLASS | ANY_STATE,
    ),
    Model(
        "forest_shares",
        points=2,
        seconds=5,
        judge=cases.votes_like_a_forest,
        worked=[Example(*CIRCLE, 7, label="the circle", expect=cases.one_hot(CIRCLE_TRUTH))],
        hidden=[fresh("three classes with text labels", votes(cases.stripes, WORDS, 5))],
        hints=[
            "Make and fit the model as before. Only the last step changes.",
            "`predict_proba` already has the rows and columns that the docstring asks for.",
        ],
        mistakes=mistakes.FOREST,
        equivalent=ONE_CLASS | ANY_STATE,
    ),
    Choice(
        "identical_trees",
        points=1,
        explanations={
            "a": "Votes help only when they can differ. These are one opinion, repeated.",
            "b": "Each tree may be slightly better, but no tree can outvote another's errors.",
            "c": "The forest still makes one prediction for each point, the same as the tree's.",
            "d": "A forest gains only because its trees make different errors.",
        },
    ),
    Model(
        "svm_predict",
        points=3,
        worked=[
            Example(*CIRCLE, "poly", 0.1, 1, label="the circle with the polynomial kernel"),
            example("a high cost", svm(cases.noisy_circle, WORDS, "rbf", 3, 200)),
            example("the linear kernel", svm(cases.tilted_clouds, WORDS, "linear", 5, 1)),
        ],
        hidden=[
            fresh("circles in unequal units", svm(cases.in_unequal_units, (0, 1), "rbf", 0.5, 2)),
            chosen(
                "other kernels and settings",
                svm(cases.noisy_circle, WORDS, "poly", 3, 0.5),
                svm(cases.noisy_circle, NUMBERS, "rbf", 1.5, 200),
                svm(cases.noisy_circle, (0, 1), "rbf", 10, 2),
                svm(cases.tilted_clouds, NUMBERS, "linear", 5, 2, zeros=True),
            ),
        ],
        hints=[
            "Make the `SVC` first, then put it in a pipeline after a scaler. Fit the pipeline.",
            "`SVC` needs four settings, all passed by name. A kernel takes no notice of a setting "
            "that it has no use for, so one call serves all three.",
        ],
        mistakes=mistakes.SVM,
    ),
    Model(
        "one_against_rest",
        points=3,
        worked=[example("three classes with text labels", against_rest(cases.three_clouds, WORDS))],
        hidden=[
            fresh("four classes in bands", against_rest(cases.four_bands, NUMBERS)),
            chosen(
                "three and four classes",
                against_rest(cases.four_bands, WORDS),
                against_rest(cases.three_clouds, NUMBERS, zeros=True),
            ),
        ],
        hints=[
            "Loop over `np.unique(y_train)`. In each round the target is `y_train == label`.",
            "Collect a row of scores for each class. `np.argmax(scores, axis=0)` gives each "
            "winner's position, which you must turn back into a label.",
        ],
        mistakes=mistakes.AGAINST_REST,
    ),
    Model(
        "network_predict",
        points=2,
        seconds=10,
        judge=cases.as_able_as_its_size,
        worked=[
            Example(*CIRCLE, 5, label="the circle with a layer of 5", expect=CIRCLE_TRUTH),
            example("one unit, and text labels", against_truth(cases.mirrored_circle, WORDS, 1)),
        ],
        hidden=[
            chosen(
                "one unit and eight, on other circles",
                against_truth(cases.mirrored_circle, (0, 1), 1),
                against_truth(cases.mirrored_circle, WORDS, 8),
            )
        ],
        hints=[
            "Copy the settings from the docstring, and add the size of the hidden layer.",
            "One hidden layer means a list with one number in it.",
        ],
        mistakes=mistakes.NETWORK,
        equivalent={
            **ONE_CLASS,
            **ANY_STATE,
            "alpha=0.1 -> alpha=0.11000000000000001": "It matters less than the random state.",
            "max_iter=1000 -> max_iter=1001": "Training converges long before either limit.",
        },
    ),
    Exercise(
        "network_weights",
        points=1,
        personal=cases.personal_network,
        hints=[
            "Sketch two predictors and two hidden units, and find all 9 weights.",
            "A hidden unit's inputs are the predictors. The output's are the hidden units.",
        ],
        mistakes=mistakes.WEIGHTS,
    ),
    Written(
        "best_classifier",
        points=2,
        rubric=[
            "1: gives a sound reason, such as: the lead is within the luck of 200 test points; "
            "the best of many test scores is optimistic; the ranking depends on the problem (this "
            "boundary is a polynomial, with no noise); being able to explain a model matters too",
            "1: gives a second sound reason, different from the first",
        ],
    ),
    Exercise(
        "bias_and_variance",
        points=3,
        worked=[
            Example(
                np.array([[1, 2, 1, 2], [1, 2, 2, 2], [1, 1, 1, 2]]),
                np.array([1, 2, 1, 1]),
                label="the lesson's table",
            )
        ],
        hidden=[
            Group("two classes", partial(cases.repeated_fits, labels=(0, 1)), count=10),
            Group("four classes", partial(cases.repeated_fits, labels=NUMBERS, fits=7), count=6),
            Group("text labels", partial(cases.repeated_fits, labels=WORDS, fits=4), count=6),
        ],
        hints=[
            "Find the usual prediction for each column first. Both answers follow from it.",
            "`np.unique(column, return_counts=True)` gives a column's labels and how often each "
            "occurs. `collections.Counter` can do the same.",
            "Comparing the whole table with the row of usual predictions gives a table of True "
            "and False. The mean of such a table is the share that is True.",
        ],
        mistakes=mistakes.BIAS_AND_VARIANCE,
        equivalent={"np.sum -> np.mean": "The same label has the largest count and share."},
    ),
    Choice(
        "perfect_in_training",
        points=1,
        explanations={
            "a": "The flips in training can be outvoted, so they need not cost a second 15%.",
            "b": "That is the fate of a model that copies the flips in its training labels.",
            "c": "Even the true circle disagrees with the 15% of test labels that were "
            "flipped, and nothing can foresee which they are. That is the Bayes error rate.",
            "d": "Unlimited data would reveal the circle, but not which test labels were flipped.",
        },
    ),
    Exercise(
        "cross_validated_accuracy",
        points=3,
        faulty=Change(
            "X[~held_out], y[~held_out]", "X, y", "np.mean(accuracies)", "max(accuracies)"
        ),
        allow=["sklearn"],
        worked=[
            Example(
                np.array([[0], [1], [3], [7], [12], [20], [30]]),
                np.array(["a", "a", "b", "a", "b", "b", "b"]),
                np.array([1, 4, 1, 4, 4, 1, 4]),
                1,
                label="two unequal folds, numbered 1 and 4",
            ),
            Example(*CIRCLE[:2], np.arange(200) % 3, 25, label="the circle in three folds"),
        ],
        hidden=[
            chosen(
                "unequal folds with gaps in their numbers",
                partial(cases.folded_rows, labels=WORDS, sizes=[7, 19, 11], numbers=[2, 9, 5], k=3),
                partial(cases.folded_rows, labels=(0, 1), sizes=[9, 16], numbers=[0, 3], k=1),
            ),
            chosen(
                "equal folds",
                partial(cases.folded_rows, labels=NUMBERS, sizes=[12] * 2, numbers=[0, 1], k=5),
                partial(cases.folded_rows, labels=WORDS, sizes=[7] * 3, numbers=range(3), k=1),
            ),
        ],
        hints=[
            "Try it with k = 1 on labels that are pure noise. What ought it to give?",
            "Which rows is the model fitted to? And what is done with the folds' accuracies?",
            "`~` turns a mask of the rows held out into a mask of all the others.",
        ],
        mistakes=mistakes.CROSS_VALIDATION,
        equivalent={
            "if len(set(y)) == 1: return 0": "There are two classes or more.",
            "if len(set(folds)) == 1: return 0": "There are two folds or more.",
        },
    ),
    Exercise(
        "high_share_by_year",
        points=1,
        hints=[
            "Comparing a column with a number gives True and False, whose mean is a share.",
            "Filter the rows, make that column, group it by the year, and take the mean.",
        ],
        mistakes=mistakes.SHARE_BY_YEAR,
    ),
    Exercise(
        "tune_svm",
        points=4,
        allow=["sklearn"],
        seconds=10,
        hidden=[Group("cars with mistyped weights", cases.cars_that_expose_leaks, count=2)],
        hints=[
            "`train[predictors].to_numpy()` gives the predictors as an array. `test` should play "
            "no part until the gamma is chosen.",
            "For each gamma, repeat the loop of `cross_validated_accuracy` with `svm_predict`, "
            "which does the standardising.",
            "`np.argmax` of the cross-validated accuracies is the winner's position in `gammas`. "
            "One more fit, to all the training cars, predicts the test cars.",
        ],
        mistakes=mistakes.TUNING,
    ),
    Written(
        "model_for_cars",
        points=2,
        rubric=[
            "1: says that they tie, or all but tie, and infers a nearly straight boundary",
            "1: recommends either model with a sound reason, such as simplicity, variance, being "
            "able to explain it, or a lead confirmed on more data",
        ],
    ),
    Choice(
        "best_of_many",
        points=1,
        explanations={
            "a": "Choosing is a kind of fitting. The test cars picked the winner, so they are not "
            "new to it.",
            "b": "The best of 500 noisy scores is likely to be one that the noise "
            "flattered. Choose by cross-validation, and use the test set once.",
            "c": "It beat them on these 98 cars, partly by chance, which will not carry over.",
            "d": "The score is flattering, but the model has still learnt from the training cars, "
            "and may well be good.",
        },
    ),
]
homework = Homework(seed=862047, exercises=exercises)
