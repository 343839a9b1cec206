"""Constrained layout with the stand-in, against the same with kiwisolver."""

import numpy as np
import pytest
from matplotlib import _layoutgrid
from matplotlib.figure import Figure

from bookbuilder.browser.standins import solver


def places(seed, size):
    rng = np.random.default_rng(seed)
    figure = Figure(size, layout="constrained")
    rows, columns = rng.integers(1, 3, 2)
    grid = figure.add_gridspec(
        rows, columns + 1, width_ratios=rng.uniform(1, 2, columns + 1), wspace=rng.uniform(0, 0.1)
    )
    figure.add_subplot(grid[:, 0]).set_ylabel("tall\n" * rng.integers(3))
    for cell in grid[:, 1:].subgridspec(rows, columns, height_ratios=rng.uniform(1, 2, rows)):
        axes = figure.add_subplot(cell, title="title\n" * rng.integers(3), xticks=[], yticks=[1])
    figure.colorbar(axes.imshow([[1]]), location=rng.choice(["left", "right", "bottom"]), ticks=[])
    figure.get_layout_engine().execute(figure)
    return [axes.get_position().bounds for axes in figure.axes]


@pytest.mark.parametrize("seed", range(8))
def test_axes_land_in_the_same_places(seed, monkeypatch):
    expected = places(seed, (8, 6))
    monkeypatch.setattr(_layoutgrid, "kiwi", solver)
    np.testing.assert_allclose(places(seed, (8, 6)), expected, atol=1e-9)


@pytest.mark.parametrize("size", [(0.6, 6), (8, 0.3), (0.1, 0.1)])
def test_a_figure_with_no_room_is_given_up_on_in_the_same_way(size, monkeypatch):
    with pytest.warns(UserWarning, match="collapsed"):
        expected = places(1, size)
    monkeypatch.setattr(_layoutgrid, "kiwi", solver)
    with pytest.warns(UserWarning, match="collapsed"):
        np.testing.assert_allclose(places(1, size), expected, atol=1e-9)
