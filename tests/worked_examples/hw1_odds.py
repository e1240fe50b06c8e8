"""The published odds, probabilities and odds ratios, through Homework 1's solutions."""

from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression

from support.course import solutions
from support.figures import Figure

DATA = Path(__file__).parents[2] / "data"


def figures():
    hw = solutions("hw1_odds")
    yield from games(hw)
    yield from titanic(hw)
    yield from auto(hw)


def fit(X, y):
    model = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-10).fit(X, y)
    return model.intercept_[0], model.coef_[0]


def games(hw):
    yield Figure("Odds of heads with a fair coin", "1", hw.odds_from_counts(1, 2))
    yield Figure(
        "Odds at probabilities .5, .75 and .25",
        ["1", "3", ".33"],
        [hw.prob_to_odds(p) for p in (0.5, 0.75, 0.25)],
    )
    for colour, balls, odds, chances in [
        ("blue", 36, "4.5", ["0.8182", "0.1818"]),
        ("green", 2, "0.05", ["0.0455", "0.9545"]),
    ]:
        computed = hw.odds_from_counts(balls, 44)
        yield Figure(f"Lingo: odds of a {colour} ball", odds, computed)
        yield Figure(
            f"Lingo: probability of a {colour} ball, and of any other",
            chances,
            [hw.odds_to_prob(computed), hw.odds_to_prob(1 / computed)],
        )


def titanic(hw):
    table = pd.read_csv(DATA / "titanic.csv").dropna(subset=["Age"])
    columns = [table.PClass == "2nd", table.PClass == "3rd", table.Sex == "male", table.Age]
    intercept, coefficients = fit(np.column_stack(columns), table.Survived)
    yield Figure(
        "Titanic: odds ratios of second and third class against first",
        ["0.275", "0.080"],
        [hw.odds_ratio(beta, 1) for beta in coefficients[:2]],
    )
    for who, x, published in [
        ("a woman of 30 in first class", [0, 0, 0, 30], "0.93"),
        ("a man of 45 in third class", [0, 1, 1, 45], "0.04"),
    ]:
        computed = hw.predict_probability(intercept, coefficients, np.array(x))
        yield Figure(f"Titanic: probability of survival for {who}", published, computed)


def auto(hw):
    cars = pd.read_csv(DATA / "auto.csv")
    train = cars[cars.split == "train"]
    X = train[["displacement", "year"]].to_numpy()
    intercept, coefficients = fit(X, train.mpg > cars.mpg.median())

    grid = [np.array([displacement, train.year.mean()]) for displacement in range(68, 73)]
    chances = [hw.predict_probability(intercept, coefficients, x) for x in grid]
    yield Figure(
        "Auto: probability of high mpg at displacements 68 to 72",
        ["0.9735238", "0.9725732", "0.9715896", "0.9705717", "0.9695185"],
        chances,
    )
    yield Figure(
        "Auto: odds of high mpg at displacements 68 to 72",
        ["36.8", "35.5", "34.2", "33.0", "31.8"],
        [hw.prob_to_odds(p) for p in chances],
    )

    per_year = hw.odds_ratio(coefficients[1], 1)
    yield Figure("Auto: odds ratio for one year", "1.337872", per_year)
    yield Figure("Auto: odds ratio for one year, in the prose", "1.34", per_year)
    for amount, change, output, prose in [
        ("1 cubic inch", 1, "0.9644003", ".97"),
        ("10 cubic inches", 10, "0.6959424", ".72"),
        ("one standard deviation", train.displacement.std(), "0.02379667", ".03"),
    ]:
        what = f"Auto: odds ratio for {amount} of displacement"
        ratio = hw.odds_ratio(coefficients[0], change)
        yield Figure(what, output, ratio)
        yield Figure(
            f"{what}, in the prose",
            prose,
            ratio,
            erratum=f"The notes' own output, {output}, rounds to {ratio:.2f}.",
        )
