"""What the book's explorable figures show. The library does the learning; the page only draws."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from neuronbook.backpropagation import train_network
from neuronbook.checks import Array, check_choice
from neuronbook.data import GATES, gate
from neuronbook.logistic import cross_entropy
from neuronbook.network import Network
from neuronbook.neuron import Neuron
from neuronbook.perceptron import perceptron_visits, train_perceptron

Recording = dict[str, Any]

SLIDER_REACH, SLIDER_NOTCHES = 3, 10  # from -3 to 3, in tenths

# A network does most of its learning early, so that is where the frames are closest.
FRAME_STEPS = (
    *range(4),
    *range(4, 20, 2),
    *range(20, 100, 5),
    *range(100, 200, 10),
    *range(200, 500, 50),
    *(500, 600, 800, 1000, 1250, 1500, 2000),
)
# The examples lie on this grid, so a boundary drawn from it passes each on the true side.
INPUT_TICKS = np.arange(-3, 12) / 8
HIDDEN_TICKS = np.array([-1.25, 1.25])  # a straight boundary needs only the corners


def record_line(weights: ArrayLike, bias: float, name: str = "AND") -> Recording:
    """The gates to choose from, and the gate and the neuron that the sliders start at."""
    check_choice("name", name, GATES)
    neuron = Neuron(weights, bias)
    start = np.append(neuron.weights, neuron.bias)
    notches = np.round(start * SLIDER_NOTCHES)
    on_a_notch = np.allclose(notches / SLIDER_NOTCHES, start)
    if len(start) != 3 or not on_a_notch or np.abs(start).max() > SLIDER_REACH:
        raise ValueError(
            f"the sliders take two weights and a bias from -{SLIDER_REACH} to {SLIDER_REACH}, "
            f"in steps of {1 / SLIDER_NOTCHES}, not {weights!r} and {bias!r}"
        )
    return {
        "inputs": gate(name)[0].tolist(),
        "gates": GATES,
        "gate": name,
        "start": (notches / SLIDER_NOTCHES).tolist(),
        "reach": SLIDER_REACH,
        "notches": SLIDER_NOTCHES,
    }


def record_perceptron(epochs: int = 6) -> Recording:
    """Every visit that the perceptron rule makes on AND, OR and XOR, at a learning rate of 1."""
    runs = {}
    for name in ("AND", "OR", "XOR"):
        X, y = gate(name)
        visits = [
            visit._asdict()
            | {"weights": visit.weights.tolist(), "prediction": int(y[visit.row] - visit.error)}
            for visit in perceptron_visits(X, y, epochs=epochs)
        ]
        converged = train_perceptron(X, y, epochs=epochs).converged
        runs[name] = {"labels": y.tolist(), "visits": visits, "converged": converged}
    return {"inputs": X.tolist(), "runs": runs}


def frame_steps(steps: int) -> list[int]:
    """The steps at which to show a training run of this length.

    Examples:
        >>> frame_steps(9), frame_steps(5000)[-6:]
        ([0, 1, 2, 3, 4, 6, 8, 9], [1500, 2000, 2750, 3500, 4250, 5000])
    """
    later = np.linspace(FRAME_STEPS[-1], steps, 5).astype(int).tolist()
    return sorted({step for step in (*FRAME_STEPS, *later) if step <= steps})


def record_networks(X: Array, y: ArrayLike, runs: Mapping[str, Mapping[int, Network]]) -> Recording:
    """Networks learning a gate. Each named run gives its network at some steps, in order."""
    return {
        "inputs": X.tolist(),
        "labels": np.ravel(y).tolist(),
        "inputRange": INPUT_TICKS[[0, -1]].tolist(),
        "hiddenRange": HIDDEN_TICKS[[0, -1]].tolist(),
        "runs": {
            name: [_frame(step, net, X, y) for step, net in run.items()]
            for name, run in runs.items()
        },
    }


def record_xor(good_seed: int = 0, stuck_seed: int = 2) -> Recording:
    """A 2-2-1 network learning XOR from one random start, and getting stuck from another."""
    X, y = gate("XOR")
    runs = {"Good": _training(good_seed, X, y), "Stuck": _training(stuck_seed, X, y)}
    recording = record_networks(X, y, runs)
    if recording["runs"]["Good"][-1]["right"] < len(y):
        raise ValueError(f"good_seed must learn XOR, but {good_seed} gets stuck")
    if recording["runs"]["Stuck"][-1]["right"] == len(y):
        raise ValueError(f"stuck_seed must get stuck, but {stuck_seed} learns XOR")
    return recording


def _training(seed: int, X: Array, y: ArrayLike) -> dict[int, Network]:
    nets = {0: Network.random([2, 2, 1], seed=seed)}
    for last, step in pairwise(FRAME_STEPS):
        nets[step] = train_network(nets[last], X, y, steps=step - last).model
    return nets


def _frame(step: int, net: Network, X: Array, y: ArrayLike) -> Recording:
    weights, (bias,) = net.layers[-1]
    output = Neuron(weights[:, 0], bias)
    return {
        "step": step,
        "loss": round(cross_entropy(net.score(X), y), 3),
        "right": int(np.sum(net.predict(X) == y)),
        "outputs": net(X).round(2).tolist(),
        "hidden": (net.hidden(X).round(2) + 0.0).tolist(),  # adding 0 turns -0 into 0
        "inputScores": _scores(net, INPUT_TICKS),
        # Only two hidden neurons make a plane to draw on.
        "hiddenScores": _scores(output, HIDDEN_TICKS, digits=4) if len(weights) == 2 else None,
    }


def _scores(model: Neuron | Network, ticks: Array, digits: int = 2) -> list[list[float]]:
    """Rows from the bottom up. Significant digits keep the most detail near the boundary."""
    across, up = np.meshgrid(ticks, ticks)
    scores = model.score(np.column_stack([across.ravel(), up.ravel()])).reshape(across.shape)
    return [[float(f"{z:.{digits}g}") for z in row] for row in scores.tolist()]
