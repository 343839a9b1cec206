"""Gradient descent for one sigmoid neuron, also known as logistic regression."""

import numpy as np
from numpy.typing import ArrayLike

from neuronbook.activations import sigmoid
from neuronbook.checks import Array, as_examples, as_labels, as_numbers, check_count, check_rate
from neuronbook.neuron import Neuron
from neuronbook.runs import Run


def cross_entropy(z: ArrayLike, y: ArrayLike) -> float:
    """The mean of -ln(probability given to the right label).

    It starts from the scores, because a probability can round to 0, which has no logarithm.

    Args:
        z: Scores, before the sigmoid, shape (rows,).
        y: Labels, 0 or 1, shape (rows,).

    Examples:
        >>> round(cross_entropy([0], [1]), 3), cross_entropy([40], [0])
        (0.693, 40.0)
    """
    z = as_numbers("z", z).ravel()
    check_count("the number of scores in z", len(z))
    return mean_loss(z, as_labels(np.atleast_1d(y), len(z)))


def mean_loss(z: Array, y: Array) -> float:
    """`cross_entropy` for flat arrays that have been checked already."""
    # -ln(sigmoid(z)) is ln(1 + e^-z), and label 0 mirrors it.
    return float(np.logaddexp(0.0, np.where(y == 1, -z, z)).sum()) / len(z)


def train_logistic(
    X: ArrayLike, y: ArrayLike, *, learning_rate: float = 1.0, steps: int = 5000
) -> Run[Neuron]:
    """Train a sigmoid neuron from zeros, using every row at every step.

    Args:
        X: Examples, shape (rows, inputs).
        y: Labels, 0 or 1, shape (rows,).
        learning_rate: How far to move for each unit of slope.
        steps: How many moves to make.

    Examples:
        >>> from neuronbook import gate
        >>> train_logistic(*gate("AND")).model.weights.round(1)
        array([10.7, 10.7])
    """
    X, y = as_examples(X, y)
    check_rate(learning_rate)
    check_count("steps", steps, least=0)

    weights, bias, z = np.zeros(X.shape[1]), 0.0, np.zeros(len(X))
    history = [mean_loss(z, y)]
    for _ in range(steps):
        error = y - sigmoid(z)
        weights = weights + learning_rate * (error @ X) / len(X)
        bias = bias + learning_rate * (error.sum() / len(X))
        z = X @ weights + bias
        history.append(mean_loss(z, y))
    return Run(Neuron(weights, bias, "sigmoid"), history)
