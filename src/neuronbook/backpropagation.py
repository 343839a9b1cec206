"""Gradient descent for a network, with the slopes found by backpropagation."""

from collections.abc import Sequence
from math import isfinite

import numpy as np
from numpy.typing import ArrayLike

from neuronbook.activations import ACTIVATIONS, Activation, sigmoid
from neuronbook.checks import Array, as_examples, check_count, check_rate
from neuronbook.logistic import mean_loss
from neuronbook.network import Layer, Network, forward_pass
from neuronbook.runs import Run


def backpropagate(
    net: Network,
    X: ArrayLike,
    y: ArrayLike,
) -> tuple[float, list[Layer]]:
    """The loss, and its slope for every weight and bias.

    Returns:
        The mean cross-entropy, and the slopes in the shapes of `net.layers`.

    Examples:
        >>> net = Network([([[0], [0]], [0])])
        >>> loss, slopes = backpropagate(net, [[1, 3]], [1])
        >>> slopes[0].weights.ravel()
        array([-0.5, -1.5])
    """
    X, y = as_examples(X, y, width=len(net.layers[0].weights))
    return loss_and_slopes(net.layers, ACTIVATIONS[net.activation], X, y)


def loss_and_slopes(
    layers: Sequence[Layer],
    activation: Activation,
    X: Array,
    y: Array,
) -> tuple[float, list[Layer]]:
    """One pass forwards and one pass back."""
    inputs, scores = forward_pass(layers, activation, X)

    # delta is the slope of the loss for each score of one layer.
    delta = (sigmoid(scores[-1]) - y.reshape(-1, 1)) / len(X)
    slopes: list[Layer] = []
    for k in reversed(range(len(layers))):
        slopes.insert(0, Layer(inputs[k].T @ delta, delta.sum(axis=0)))
        if k > 0:
            delta = delta @ layers[k].weights.T
            delta = delta * activation.slope(scores[k - 1])
    return mean_loss(scores[-1].ravel(), y), slopes


def train_network(
    net: Network, X: ArrayLike, y: ArrayLike, *, learning_rate: float = 1.0, steps: int = 2000
) -> Run[Network]:
    """Train from the weights of `net`, using every row at every step.

    Args:
        net: The start, which is left as it is.
        X: Examples, shape (rows, inputs).
        y: Labels, 0 or 1, shape (rows,).
        learning_rate: How far to move for each unit of slope.
        steps: How many moves to make.

    Examples:
        >>> from neuronbook import gate
        >>> X, y = gate("XOR")
        >>> train_network(Network.random([2, 4, 1], seed=0), X, y).model.predict(X)
        array([0, 1, 1, 0])
    """
    X, y = as_examples(X, y, width=len(net.layers[0].weights))
    check_rate(learning_rate)
    check_count("steps", steps, least=0)

    layers, activation = list(net.layers), ACTIVATIONS[net.activation]
    loss, slopes = loss_and_slopes(layers, activation, X, y)
    history = [loss]
    with np.errstate(over="ignore", invalid="ignore"):  # an overflow shows in the loss
        for step in range(1, steps + 1):
            layers = [
                Layer(w - learning_rate * w_slope, b - learning_rate * b_slope)
                for (w, b), (w_slope, b_slope) in zip(layers, slopes, strict=True)
            ]
            loss, slopes = loss_and_slopes(layers, activation, X, y)
            if not isfinite(loss):
                raise ValueError(
                    f"the weights overflowed at step {step}: "
                    f"learning_rate {learning_rate} is too large for this data"
                )
            history.append(loss)
    return Run(Network(layers, net.activation), history)
