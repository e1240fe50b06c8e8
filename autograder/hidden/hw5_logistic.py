"""Points, cases and hints for hw5_logistic."""

from functools import partial

import _hw5_cases as cases
import _hw5_mistakes as wrong
import numpy as np
import pandas as pd

from classlab.authoring import Change, Choice, Example, Exercise, Group, Homework, Written

homework = Homework(
    seed=505_1912,
    exercises=[
        Exercise(
            "dummy_code",
            points=2,
            worked=[
                Example(
                    np.array(["3rd", "1st", "2nd", "3rd"]), cases.CLASSES, label="four tickets"
                ),
                Example(np.array([1, 3, 2, 1]), np.array([3, 2, 1]), label="unsorted levels"),
                Example(
                    np.array(["male", "female", "male"]),
                    np.array(["female", "male"]),
                    label="two levels",
                ),
                Example(
                    np.array(["3rd", "1st"]), cases.CLASSES, label="an absent level", edge=True
                ),
                Example(np.array(["2nd"]), cases.CLASSES, label="a single value", edge=True),
            ],
            hidden=[
                Group("string levels", partial(cases.coded_values, cases.WORDS)),
                Group("integer levels", partial(cases.coded_values, cases.NUMBERS)),
                Group(
                    "an absent level", partial(cases.coded_values, cases.WORDS, absent=1), edge=True
                ),
                Group(
                    "a single value",
                    [(np.array([value]), np.array([5, -2, 0])) for value in (5, -2, 0)]
                    + [(np.array(["no"]), np.array(["none", "no"]))],
                    edge=True,
                ),
            ],
            hints=[
                "Start with one column. What does comparing `values` with one level give you?",
                "Make such a column for every level after the first, and set them side by side. "
                "`np.column_stack` does that for a list of vectors.",
            ],
            mistakes=wrong.DUMMY_CODE,
        ),
        Exercise(
            "titanic_design",
            points=3,
            worked=[
                Example(cases.TITANIC.loc[[0, 12, 2, 323, 604]], label="five passengers"),
                Example(cases.TITANIC, label="the whole list"),
                Example(cases.TITANIC[:3], label="first-class passengers alone", edge=True),
            ],
            hidden=[
                Group("shuffled passengers", cases.some_passengers, count=2),
                Group("no missing ages", cases.every_kind_with_an_age, count=2),
                Group("babies", cases.with_infants, count=2),
                Group(
                    "a class or a sex absent",
                    [
                        cases.passengers_without("PClass", "1st"),
                        cases.passengers_without("PClass", "3rd"),
                        cases.passengers_without("Sex", "female"),
                        cases.passengers_without("Sex", "male"),
                    ],
                    edge=True,
                ),
            ],
            hints=[
                "Drop the rows first, and take both X and y from what is left. See `dropna`.",
                "`pd.get_dummies` makes columns only for the levels that it finds. Your "
                "`dummy_code`, or a plain comparison, makes them whatever the table holds.",
                "`np.column_stack` joins vectors and matrices side by side.",
            ],
            mistakes=wrong.TITANIC_DESIGN,
        ),
        Written(
            "missing_ages",
            points=2,
            rubric=[
                "1: the gaps are not random (mostly third class, fewer survivors), so the rows "
                "kept do not represent the whole list",
                "1: names another way (filling in, a column that flags the gap, leaving age out) "
                "and a real drawback of it",
            ],
            hints=["Compare the passengers who are dropped with those who are kept."],
        ),
        Exercise(
            "deviance",
            points=2,
            worked=[
                Example(np.array([1, 0, 1]), np.array([0.8, 0.3, 0.4]), label="three cases"),
                Example(
                    cases.CARS_Y,
                    np.full(294, 0.5),
                    label="the cars' null model",
                    published="407.57",
                ),
                Example(
                    cases.CARS_Y,
                    cases.fitted(cases.CARS_X, cases.CARS_Y),
                    label="the cars' two-predictor model",
                    published="148.80",
                ),
            ],
            hidden=[
                Group("random predictions", cases.predictions),
                Group("confident predictions", cases.confident_predictions, count=6),
                Group(
                    "one class alone",
                    [
                        (np.array([1]), np.array([0.35])),
                        (np.array([0]), np.array([0.85])),
                        (np.array([0, 0, 0]), np.array([0.1, 0.5, 0.7])),
                        (np.array([1, 1]), np.array([0.25, 0.6])),
                    ],
                ),
            ],
            hints=[
                "What probability did the model give to the outcome that really happened?",
                "That is p for a 1, and 1 - p for a 0. `np.log` takes the natural logarithm of a "
                "whole vector at once.",
            ],
            mistakes=wrong.DEVIANCE,
        ),
        Choice(
            "far_off_case",
            points=1,
            explanations={
                "a": "That is true of the curve. But the line predicts far more than 1 at x = 100, "
                "and least squares counts that overshoot as a huge error.",
                "b": "A point pulls only if the fit does badly on it. The curve already gives this "
                "case a probability of almost 1, so it adds next to nothing to the deviance.",
                "c": "The line overshoots 1 by a long way there, and tilts to reduce that "
                "error. The curve is already at almost exactly 1, so it has nothing to gain.",
                "d": "It is the other way round. The curve levels off at 1, and fits the new case "
                "almost perfectly. The line keeps rising, and misses it by a long way.",
            },
            hints=["What does each fit predict at x = 100, and how large an error is that?"],
        ),
        Exercise(
            "fit_logistic",
            points=4,
            allow=["sklearn"],
            seconds=10,
            tolerance=(0.02, 0.02),
            worked=[
                Example(
                    np.array([[-2], [-1], [0], [0], [1], [1], [2], [2]]),
                    np.array([0, 0, 1, 0, 1, 1, 0, 1]),
                    label="eight cases",
                ),
                Example(
                    cases.SHIP_X,
                    cases.SHIP_Y,
                    label="the Titanic",
                    published=["3.760", "-1.292", "-2.521", "-2.631", "-0.039"],
                ),
                Example(
                    cases.CARS_X,
                    cases.CARS_Y,
                    label="the cars",
                    published=["-16.055", "-0.036249", "0.29108"],
                ),
            ],
            hidden=[
                Group("one predictor", cases.one_predictor, count=2),
                Group("several predictors", cases.several_predictors, count=2),
                Group("whole numbers, unbalanced classes", cases.starting_at_zero, count=2),
                Group("resampled passengers", cases.resampled_ship, count=2),
            ],
            hints=[
                "The text above names three options. Pass them when you make the model. In Python, "
                "a million can be written `1e6`, and a millionth `1e-6`.",
                "Print `intercept_` and `coef_` after fitting, and look at their brackets. One is "
                "a vector, and the other a matrix with a single row.",
                "Flatten the matrix, then join the two with `np.concatenate`.",
            ],
            mistakes=wrong.FIT_LOGISTIC,
            equivalent={
                "C=1000000000000.0 -> C=1100000000000.0": "Either leaves no measurable penalty.",
                "tol=1e-10 -> tol=1.1000000000000001e-10": "Either fit has converged.",
                "if len(set(y)) == 1: return 0": "With one class, no best fit exists.",
            },
        ),
        Exercise(
            "classify",
            points=1,
            worked=[
                Example(np.array([0.93, 0.04, 0.51]), 0.5, label="three passengers"),
                Example(np.array([0.1, 0.3, 0.7]), 0.2, label="a low threshold"),
                Example(
                    np.array([0.4, 0.5, 0.6]), 0.5, label="a tie with the threshold", edge=True
                ),
            ],
            hidden=[
                Group("various thresholds", cases.off_the_threshold),
                Group(
                    "one probability, or extreme ones",
                    [
                        (np.array([0.7]), 0.8),
                        (np.array([0.3]), 0.25),
                        (np.array([1.0, 0.0, 0.999]), 0.9995),
                        (np.array([0.0001, 0.6]), 0.0),
                        (np.array([0.0, 0.45, 0.0]), 0.3),
                        (np.array([0.9999, 0.2]), 1.0),
                    ],
                ),
                Group("ties with the threshold", cases.on_the_threshold, count=6, edge=True),
            ],
            hints=[
                "Comparing an array with a number compares every element.",
                "That gives True and False. `.astype(int)` turns them into 1 and 0.",
            ],
            mistakes=wrong.CLASSIFY,
        ),
        Exercise(
            "stratified_split",
            points=3,
            allow=["sklearn"],
            judge=cases.is_stratified,
            worked=[
                Example(np.repeat([0, 1, 2, 3], [8, 4, 4, 4]), 0.25, 1, label="four classes"),
                Example(cases.AUTO["economical"].to_numpy(), 0.25, 2, label="the cars"),
                Example(
                    np.repeat(["no", "yes", "maybe"], [7, 5, 4]),
                    0.25,
                    3,
                    label="shares that need rounding",
                    edge=True,
                ),
            ],
            hidden=[
                Group("integer labels", partial(cases.labelled_rows, cases.NUMBERS), count=3),
                Group(
                    "many string labels",
                    partial(cases.labelled_rows, cases.WORDS, classes=(4, 7)),
                    count=3,
                ),
                Group("rows sorted by class", cases.sorted_rows, count=2),
                Group(
                    "shares that need rounding",
                    partial(cases.labelled_rows, cases.NUMBERS, whole=False),
                    count=3,
                    edge=True,
                ),
                Group("one class", [(np.full(64, 3), 0.25, 5), (np.full(80, 0), 0.75, 6)]),
            ],
            hints=[
                "Deal with one class at a time. `np.flatnonzero` gives the row numbers at which a "
                "condition holds.",
                "Shuffle each class's row numbers with the generator's `permutation`, and cut the "
                "result in two. Or give all the row numbers to scikit-learn's `train_test_split`, "
                "after reading about its option `stratify`.",
            ],
            mistakes=wrong.STRATIFIED_SPLIT,
        ),
        Exercise(
            "standard_errors",
            points=3,
            worked=[
                Example(
                    np.array([[-1], [0], [1], [2]]),
                    np.array([0.2, 0.4, 0.64, 0.83]),
                    label="four cases",
                ),
                Example(
                    cases.CARS_X,
                    cases.fitted(cases.CARS_X, cases.CARS_Y),
                    label="the cars",
                    published=["4.5984", "0.004529", "0.063756"],
                ),
            ],
            hidden=[
                Group("one predictor", cases.with_fitted(cases.one_predictor), count=4),
                Group("several predictors", cases.with_fitted(cases.several_predictors), count=4),
                Group("whole numbers", cases.with_fitted(cases.whole_numbers), count=3),
                Group("resampled passengers", cases.with_fitted(cases.resampled_ship), count=2),
                Group("zeros and equal probabilities", cases.FLAT_FITS),
            ],
            hints=[
                "Build A, W and V one at a time, and print their shapes. With n rows and k columns "
                "in X, V should have k + 1 rows and k + 1 columns.",
                "`np.diag` does two jobs. Given a vector, it makes a diagonal matrix. Given a "
                "matrix, it picks out the diagonal.",
            ],
            mistakes=wrong.STANDARD_ERRORS,
        ),
        Exercise(
            "wald_p_value",
            points=1,
            tolerance=(0, 0.0007),  # three places, and twice the rounding of a printed table
            personal=cases.slope_and_error,
            hints=[
                "How many standard errors is the slope from 0?",
                "`stats.norm.sf(z)` is the area above z. Landing that far below 0 counts too.",
            ],
            mistakes=wrong.WALD_P_VALUE,
        ),
        Exercise(
            "probability_errors",
            points=2,
            faulty=Change("a @ V @ a", "np.sum(a * np.diag(V) * a)"),
            worked=[
                Example(
                    cases.fit(cases.CARS_X, cases.CARS_Y),
                    cases.CARS_V,
                    np.array([[200.0, 76], [100, 76]]),
                    label="two cars of 1976",
                )
            ],
            hidden=[
                Group("one predictor", partial(cases.uncertain_model, columns=1), count=3),
                Group("several predictors", cases.uncertain_model, count=4),
                Group("uncorrelated coefficients and zeros", cases.UNCORRELATED),
            ],
            hints=[
                "Compare each line with the formula. Which entries of V does the code ever use?",
                "The coefficients' errors are correlated, and largely cancel in a prediction. The "
                "entries off the diagonal say so. `@` multiplies a vector by a whole matrix.",
            ],
            mistakes=wrong.PROBABILITY_ERRORS,
            allow=["scipy"],
            equivalent=cases.no_zero_variance("V"),
        ),
        Exercise(
            "likelihood_ratio_test",
            points=2,
            allow=["scipy"],
            worked=[
                Example(30.5, 25.0, 2, label="two extra columns"),
                Example(
                    174.05775, 148.80098, 1, label="adding year", published=["25.257", "5.018e-07"]
                ),
            ],
            hidden=[
                Group(
                    "one extra column", partial(cases.two_deviances, extra=(1, 2), drop=(0.2, 12))
                ),
                Group(
                    "several extra columns",
                    partial(cases.two_deviances, extra=(2, 9), drop=(1, 20)),
                ),
            ],
            hints=[
                "A larger fall in deviance is stronger evidence, and so has a smaller p-value.",
                "A SciPy distribution's `cdf` gives the probability below a value, and its `sf` "
                "the probability above. Both take the value, then the degrees of freedom.",
            ],
            mistakes=wrong.LIKELIHOOD_RATIO_TEST,
        ),
        Exercise(
            "aic",
            points=1,
            worked=[
                Example(148.80098, 2, label="the cars' two-predictor model", published="154.8"),
                Example(407.57, 0, label="an intercept alone"),
            ],
            hidden=[
                Group(
                    "random models",
                    lambda rng: (round(rng.uniform(5, 900), 3), rng.integers(1, 30)),
                ),
                Group(
                    "an intercept alone", lambda rng: (round(rng.uniform(5, 900), 3), 0), count=3
                ),
            ],
            hints=[
                "How many coefficients did the Titanic model have, and how many columns?",
                "There is one coefficient that belongs to no column, and it is charged for too.",
            ],
            mistakes=wrong.AIC,
        ),
        Exercise(
            "survival_rates",
            points=2,
            hints=[
                "Drop the rows without an age first. The mean of a 0/1 column is a share.",
                "Group by two columns, take the mean of Survived, and `unstack` the result. "
                "`pivot_table` does all three at once.",
            ],
            mistakes=wrong.SURVIVAL_RATES,
        ),
        Exercise(
            "with_interaction",
            points=1,
            hidden=[
                Group("dummy codes", cases.coded_passengers, count=4),
                Group(
                    "other codes", partial(cases.coded_passengers, codes=(-1, 0, 0.5, 1)), count=4
                ),
                Group(
                    "newborns",
                    [np.array([[0.0, 1, 1, 0], [1, 0, 1, 0]]), np.array([[1.0, 0, 1, 0]])],
                ),
            ],
            hints=[
                "`X[:, 2]` is the column for male. Multiplying two columns works row by row.",
                "`np.column_stack` sets a matrix and further vectors side by side.",
            ],
            mistakes=wrong.WITH_INTERACTION,
        ),
        Exercise(
            "interaction_g",
            points=2,
            tolerance=(0, 0.06),
            hints=[
                "You need the deviances of two models, fitted to the same passengers.",
                "Get X and y from `ship_arrays()`. Call `lowest_deviance` with X, and then with "
                "`with_interaction(X)`. The answer is one number: how far the deviance falls.",
            ],
            mistakes=wrong.INTERACTION_G,
        ),
        Choice(
            "male_term",
            points=1,
            explanations={
                "a": "That may be true, but this row cannot show it. In third class, the effect of "
                "being male is this slope plus that of 3rd × male.",
                "b": "That is what the row would test under effect coding, where the class columns "
                "average 0 over the classes. Ours are dummy columns.",
                "c": "That is the interaction, which your G tests with both product columns.",
                "d": "The slope of male is its effect where both class columns are 0, "
                "which is in the reference class. In third class it is -3.70 + 2.26.",
            },
            hints=["Write out the log-odds of a man and a woman of one age, in each class."],
        ),
        Choice(
            "weight_twice",
            points=1,
            explanations={
                "a": "Each Wald test asks what its column adds to the other, which is next "
                "to nothing. Dropping both loses all that weight has to say.",
                "b": "It is the other way round. Either column can stand in for the other, so "
                "neither slope is pinned down, though the pair matters as much as ever.",
                "c": "The fit does not know which column came first, and the rounding is too "
                "slight to matter. Both slopes get huge standard errors.",
                "d": "Both Wald tests do fail. But the pair lowers the deviance at least as much "
                "as pounds did alone, so the test of both still finds it.",
            },
            hints=["Try it: add such a column to the cars, and use your own functions."],
        ),
        Exercise(
            "holdout_accuracy",
            points=3,
            allow=["sklearn"],
            seconds=10,
            worked=[
                Example(
                    pd.DataFrame({"x": [0, 0, 0, 0, 1, 1, 1], "y": [0, 0, 0, 1, 0, 1, 1]}),
                    pd.DataFrame({"x": [0.2, 0.7, 0.8, 1.5, 2.0], "y": [0, 1, 1, 0, 1]}),
                    ["x"],
                    "y",
                    label="two tiny tables",
                ),
                Example(
                    cases.TRAIN,
                    cases.TEST,
                    ["displacement", "year"],
                    "economical",
                    label="the cars",
                    published="0.9081633",
                ),
            ],
            hidden=[
                Group("resampled cars", cases.resampled_cars, count=3),
                Group("a small training set", cases.few_passengers, count=3),
            ],
            hints=[
                "There are three steps: fit to one table, predict for the other, and compare the "
                "predictions with that other table's outcomes.",
                "`train[predictors].to_numpy()` is a design matrix. You already have functions "
                "that fit, give probabilities and classify.",
                "The mean of a vector of True and False is the share that are True.",
            ],
            mistakes=wrong.HOLDOUT_ACCURACY,
        ),
        Written(
            "more_predictors",
            points=3,
            rubric=[
                "1: rejects the first claim, with a reason: the gap is one car, other splits go "
                "either way, or AIC favours the larger model",
                "1: says that noise alone does not explain the fall, since the new interval "
                "excludes the old slope or the slope falls only when weight is in the model",
                "1: says that weight confounds displacement, by that name or in other words",
            ],
            hints=["How many of the 98 test cars is the gap between the two accuracies?"],
        ),
        Choice(
            "separated_slope",
            points=1,
            explanations={
                "a": "Class and age give these children less than certainty, so the new column "
                "still has something to add.",
                "b": "The other passengers have 0 in this column, so its slope does not touch "
                "them. Nothing holds it back.",
                "c": "Raising the slope moves these 22 survivors closer to 1 and changes "
                "nobody else. One category with a single outcome is enough for separation.",
                "d": "Their odds were 22 to 0, which is infinite.",
            },
            hints=["Whose part of the deviance changes when that one slope grows?"],
        ),
    ],
)
