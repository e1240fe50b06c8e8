"""Pictures that several lessons draw."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from classcheck.lesson import COLOURS

MARKERS = "o^sDvP"


def confusion(ax: Any, matrix: ArrayLike, labels: Sequence[object]) -> None:
    """Draw a confusion matrix that has predictions in rows and the truth in columns."""
    counts = np.asarray(matrix, dtype=float)
    # Shading by the share of each true class keeps a rare class visible.
    shares = counts / np.maximum(counts.sum(axis=0), 1)
    ax.imshow(shares, cmap="Blues", vmin=0, vmax=1)
    for (row, column), count in np.ndenumerate(counts):
        colour = "white" if shares[row, column] > 0.6 else "black"
        ax.text(column, row, f"{count:,.0f}", ha="center", va="center", color=colour, size=13)
    ax.set_xticks(range(len(labels)), [str(label) for label in labels])
    ax.set_yticks(range(len(labels)), [str(label) for label in labels])
    ax.set(xlabel="Truth", ylabel="Prediction")
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)


def regions(
    ax: Any, predict: Callable[[Any], ArrayLike], X: ArrayLike, y: ArrayLike, steps: int = 80
) -> None:
    """Shade the plane by the class that `predict` gives each point, under the data's own points."""
    points, labels = np.asarray(X, dtype=float), np.asarray(y)
    low, high = points.min(axis=0), points.max(axis=0)
    across, up = np.meshgrid(
        *np.linspace(low - (high - low) / 20, high + (high - low) / 20, steps).T
    )
    predicted = np.asarray(predict(np.column_stack([across.ravel(), up.ravel()])))
    for label, colour, marker in zip(np.unique(labels), COLOURS, MARKERS, strict=False):
        inside = (predicted == label).reshape(across.shape).astype(float)
        ax.contourf(across, up, inside, levels=[0.5, 1.5], colors=[colour], alpha=0.2)
        ax.scatter(*points[labels == label].T, s=14, color=colour, marker=marker, label=str(label))
