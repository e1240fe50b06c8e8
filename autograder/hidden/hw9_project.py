"""Points, cases, hints and known mistakes for hw9_project."""

import numpy as np
from _hw9_cases import (
    decisions,
    grouped_predictions,
    next_year,
    personal_costs,
    share_of_saving,
    untidy_rows,
)

from classlab.authoring import (
    Change,
    Choice,
    Example,
    Exercise,
    Group,
    Homework,
    Mistake,
    Written,
    bands,
)


def same_name(answer, expected):
    return None if answer.strip().lower() == expected else "That is not the column that leaks."


def costs_of(label, late, flags):
    return Example(np.array(late), np.array(flags), 3, 12, label=label)


exercises = [
    Exercise(
        "parcels",
        points=1,
        hints=["`pd.read_csv` loads a file.", "Look up the method `drop_duplicates`."],
        mistakes=[
            Mistake(
                "repeats_kept",
                Change(".drop_duplicates()", ""),
                "The repeated rows are still there. `drop_duplicates` returns a new table.",
            ),
            Mistake(
                "both_copies_dropped",
                Change("drop_duplicates()", "drop_duplicates(keep=False)"),
                "Both copies of each repeated row are gone. Keep one.",
            ),
        ],
    ),
    Exercise(
        "tidy",
        points=2,
        hidden=[Group("untidy rows", untidy_rows, count=2)],
        hints=[
            "Start from `table.copy()`. A column's text methods are under `.str`.",
            "`strip`, `lower` and `replace` each return a new column, which you must store.",
        ],
        mistakes=[
            Mistake("spaces_kept", Change(".str.strip()", ""), "Some depots still have spaces."),
            Mistake("capitals_kept", Change(".str.lower()", ""), "Some depots have capitals."),
            Mistake(
                "minus_one_kept",
                Change(".replace(-1, np.nan)", ""),
                "A weight of -1 is still there, and a model would take it for a light parcel.",
            ),
            Mistake(
                "rows_dropped",
                Change("np.nan))", "np.nan)).dropna()"),
                "Rows with gaps are gone, but those parcels need a decision too.",
            ),
        ],
    ),
    Exercise(
        "leaking_column",
        points=2,
        judge=same_name,
        hints=[
            'Try `parcels.groupby("late").mean(numeric_only=True)`.',
            "Picture the clerk at the counter. Which value is not yet what the file says it is?",
        ],
        mistakes=[
            Mistake("the_outcome", "late", "That is the outcome itself, not a predictor."),
            Mistake(
                "strong_but_fair",
                "distance_km",
                "Distance does predict lateness, but the clerk knows it, so it is fair to use.",
            ),
        ],
    ),
    Choice(
        "exposing_the_leak",
        points=1,
        explanations={
            "a": "Every fold comes from the same export, so the rows held out leak as well.",
            "b": "That would catch a change over time. But December's rows were also exported "
            "after delivery, so they leak as well.",
            "c": "Only there does the model get each column as it stands before the "
            "journey. No split of the file can undo how the file was recorded.",
            "d": "That gap measures overfitting. A leak makes both accuracies excellent.",
        },
    ),
    Exercise(
        "average_cost",
        points=2,
        faulty=Change("np.sum(flags == 1)", "np.sum((flags == 1) & (late == 0))"),
        worked=[
            costs_of("every kind of parcel", [0, 1, 1, 0, 1, 0, 0], [0, 0, 1, 1, 1, 1, 0]),
            costs_of("everything flagged, and all late", [1, 1], [1, 1]),
        ],
        hidden=decisions,
        hints=[
            "Work out by hand what one flagged parcel costs, if it would have been late.",
            "Which of the table's four cells does each count cover?",
        ],
        mistakes=[
            Mistake("total", Change(" / len(late)", ""), "This is the total, not the average."),
            Mistake(
                "refund_despite_upgrade",
                Change("(flags == 0) & (late == 1)", "late == 1"),
                "This refunds flagged parcels too, but those arrive on time.",
            ),
        ],
    ),
    Exercise(
        "break_even",
        points=2,
        personal=personal_costs,
        tolerance=(0, 0.0011),
        hints=[
            "Not flagging costs `p * refund`, on average. What does flagging cost?",
            "Flagging costs the upgrade, plus the expected refund for the delays that it fails to "
            "prevent. Set the two costs equal, and solve for p.",
        ],
        mistakes=[
            Mistake(
                "perfect_vans",
                Change("(refund * prevented)", "refund"),
                "This is the threshold if an upgrade prevented every delay.",
            ),
            Mistake(
                "upgrade_free_when_right",
                Change("(refund * prevented)", "(upgrade + refund * prevented)"),
                "This is the threshold if only false alarms paid for the upgrade. All flags do.",
            ),
        ],
    ),
    Exercise(
        "plot_surprise",
        points=2,
        worked=[Example(*grouped_predictions(np.random.default_rng(1)), label="three groups")],
        hidden=[
            Group(
                "unequal groups, and a single group",
                [
                    grouped_predictions(np.random.default_rng(2)),
                    (np.array(["all"] * 3), np.array([1, 1, 1]), np.array([0.2, 0.3, 0.9])),
                ],
            )
        ],
        hints=[
            "Put the surprises in a Series, and use `groupby(groups)`.",
            "`fig, ax = plt.subplots()` begins a figure. Then use `ax.bar` and `ax.set`.",
        ],
        mistakes=[
            Mistake(
                "sign_reversed",
                Change("late - probabilities", "probabilities - late"),
                "The bars are upside down. Surprise is `late` minus the probability.",
            ),
            Mistake("totals", Change(".mean()", ".sum()"), "These are totals. Draw the means."),
            Mistake(
                "share_late",
                Change("late - probabilities", "late"),
                "These are the shares that were late. Subtract what the model expected.",
            ),
        ],
    ),
    Choice(
        "after_sixty_groupings",
        points=1,
        explanations={
            "a": "Some of the 10 bars were tall by luck, and the same luck is in every "
            "fold. Rows set aside before you began to look would give a fair figure.",
            "b": "Extra variance raises the real cost too, so it does not make the forecast high.",
            "c": "The weights were fitted without that row, but the predictors were picked by it.",
            "d": "The probabilities were held out, but the bars also used every row's outcome.",
        },
    ),
    Exercise(
        "flag_parcels",
        points=10,
        allow=["sklearn"],
        seconds=20,
        hidden=[Group("next year's parcels", next_year, count=2)],
        judge=bands(
            {0.85: 1, 0.6: 0.75, 0.25: 0.4},
            score=share_of_saving,
            called="share of the possible saving",
        ),
        hints=[
            "Write one helper that tidies a table and adds your new columns, and use it on both "
            "tables. `predict` has a threshold of 0.5, so use `predict_proba`.",
            "Look up the dates of the first model's worst misses in a calendar. Give the model "
            "what you find as a category: as a number, it would have to follow a steady trend.",
            "The threshold comes from section 3, with vans that prevent every delay. If you use "
            "trees, keep their leaves large, or their probabilities will be too noisy.",
        ],
        mistakes=[
            Mistake(
                "flags_nothing",
                lambda history, new: np.zeros(len(new), int),
                "It flags next to nothing. Check your threshold. If the model does well on the "
                "file, look for a predictor whose values are different at the counter.",
            ),
            Mistake(
                "flags_everything",
                lambda history, new: np.ones(len(new), int),
                "It flags nearly everything. Check your threshold, and that your probabilities "
                "are those of being late.",
            ),
            Mistake(
                "threshold_of_half",
                Change("3 / 12", "0.5"),
                "These are very nearly the flags of a good model with a threshold of 0.5. Work "
                "the threshold out from the two costs.",
            ),
        ],
    ),
    Written(
        "account",
        points=5,
        rubric=[
            "1: names the predictors, and leaves out the scans, which come after the decision",
            "1: reports a pattern in the first model's errors, and what was done about it",
            "1: derives the threshold from the costs (3/12), or picks it by held-out cost",
            "1: gives a held-out cost per parcel beside the baselines, in the manager's terms",
            "1: says what is still missed, and gives a real limit, such as having explored and "
            "measured on the same rows, chance, or a change in how the firm works",
        ],
    ),
]
homework = Homework(seed=739215, exercises=exercises)
