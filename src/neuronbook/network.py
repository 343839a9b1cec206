"""Layers of neurons, each feeding the next."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from neuronbook.activations import ACTIVATIONS, Activation, ActivationName, sigmoid, step
from neuronbook.checks import Array, as_inputs, as_numbers, as_rows, check_choice, check_count


class Layer(NamedTuple):
    """Neurons that share their inputs.

    Attributes:
        weights: Shape (inputs, neurons): a column for each neuron.
        biases: Shape (neurons,).
    """

    weights: Array
    biases: Array


def forward_pass(
    layers: Sequence[Layer], activation: Activation, x: Array
) -> tuple[list[Array], list[Array]]:
    """What goes into each layer, and its scores, for an `x` that has been checked already."""
    inputs: list[Array] = [x]
    scores: list[Array] = []
    for weights, biases in layers:
        if scores:
            inputs.append(activation.function(scores[-1]))
        scores.append(inputs[-1] @ weights + biases)
    return inputs, scores


@dataclass(frozen=True, eq=False, init=False)
class Network:
    """Hidden layers with one activation, and then a single sigmoid neuron.

    It never changes, and answers the same three calls as a `Neuron`.

    Examples:
        >>> hidden = [[1, 1], [1, 1]], [-0.5, -1.5]
        >>> output = [[1], [-1]], [-0.5]
        >>> xor = Network([hidden, output], activation="step")
        >>> xor.predict([[0, 0], [0, 1], [1, 0], [1, 1]])
        array([0, 1, 1, 0])
    """

    layers: tuple[Layer, ...]
    activation: ActivationName

    def __init__(
        self, layers: Iterable[tuple[ArrayLike, ArrayLike]], activation: ActivationName = "tanh"
    ) -> None:
        check_choice("activation", activation, ACTIVATIONS)
        stack = tuple(Layer(as_rows("weights", w), as_numbers("biases", b)) for w, b in layers)
        shapes = [(w.shape, b.shape) for w, b in stack]
        sizes = [len(layer.weights) for layer in stack] + [1]
        if not stack or shapes != [((m, n), (n,)) for m, n in pairwise(sizes)]:
            raise ValueError(
                "layers must each have weights (inputs, neurons) and biases (neurons,), "
                f"feed the next and end in one neuron, but have shapes {shapes}"
            )
        vars(self).update(layers=stack, activation=activation)

    @classmethod
    def random(
        cls, sizes: Sequence[int], activation: ActivationName = "tanh", seed: int = 0
    ) -> "Network":
        """A start for training: weights and biases drawn from a standard bell curve.

        Args:
            sizes: The number of inputs, then the neurons in each layer, ending in 1.
            activation: What the hidden layers use.
            seed: The same seed gives the same weights.
        """
        if len(sizes) < 2 or sizes[-1] != 1:
            raise ValueError(f"sizes must run from the inputs to 1 output, not {sizes!r}")
        for size in sizes:
            check_count("each of sizes", size)
        rng = np.random.default_rng(seed)
        layers = [(rng.normal(size=(m, n)), rng.normal(size=n)) for m, n in pairwise(sizes)]
        return cls(layers, activation)

    def forward(self, x: ArrayLike) -> tuple[list[Array], list[Array]]:
        """The forward pass: what goes into each layer, and its scores."""
        x = as_inputs(x, width=len(self.layers[0].weights))
        return forward_pass(self.layers, ACTIVATIONS[self.activation], x)

    def hidden(self, x: ArrayLike) -> Array:
        """What the output neuron sees: the outputs of the last hidden layer."""
        inputs, _ = self.forward(x)
        return inputs[-1]

    def score(self, x: ArrayLike) -> Array:
        """The output neuron's z."""
        _, scores = self.forward(x)
        return np.take(scores[-1], 0, axis=-1)

    def __call__(self, x: ArrayLike) -> Array:
        """The probability of label 1."""
        return sigmoid(self.score(x))

    def predict(self, x: ArrayLike) -> NDArray[np.int_]:
        """The decision: 1 where z >= 0, else 0."""
        return step(self.score(x)).astype(int)
