"""Resampling against Agg's, and PNG against Pillow's reading of it."""

import io

import numpy as np
import PIL.Image
import pytest
from matplotlib import _image as compiled
from matplotlib.scale import LogTransform
from matplotlib.transforms import Affine2D, IdentityTransform, blended_transform_factory
from numpy.testing import assert_allclose, assert_array_equal

from bookbuilder.browser.standins import png, resampling


def both(source, target, transform, interpolation="nearest", alpha=1):
    real, ours = target.copy(), target.copy()
    kind = getattr(compiled, interpolation.upper())
    compiled.resample(source, real, transform, kind, True, alpha, True, 4)
    resampling.resample(source, ours, transform, interpolation, True, alpha, True, 4)
    return real, ours


@pytest.mark.parametrize("interpolation", [*resampling.KERNELS, "lanczos"])
@pytest.mark.parametrize("channels", [(), (4,)], ids=["numbers", "colours"])
@pytest.mark.parametrize("size", [(5, 7), (90, 70), (6, 100)], ids=str)
def test_an_image_is_smoothed_the_same(interpolation, channels, size):
    source = np.random.default_rng(0).random(size + channels)
    if channels:
        source[..., 3] = 1
    stretch = Affine2D().scale(44 / size[1], -32 / size[0]).translate(0, 32)
    real, ours = both(source, np.zeros((32, 44, *channels)), stretch, interpolation)
    assert_allclose(ours, real, atol=0.025)


@pytest.mark.parametrize(
    "transform",
    [
        Affine2D().scale(17.3, 11.1).translate(8.2, -5),
        Affine2D().scale(-25, 25).translate(150, 0),
        Affine2D().scale(14).rotate_deg(20).translate(40, 0),
        Affine2D().translate(1, 0)
        + blended_transform_factory(LogTransform(7), IdentityTransform())
        + Affine2D().scale(150, 25),
    ],
    ids=["partly outside", "mirrored", "turned", "on a log axis"],
)
def test_the_same_cells_are_nearest(transform):
    source = np.random.default_rng(0).random((6, 6))
    source[2, 2] = np.nan
    real, ours = both(source, np.zeros((150, 150)), transform)
    # A pixel on the border of two cells may go to either.
    assert np.isclose(ours, real, equal_nan=True).mean() > (0.999 if transform.is_affine else 0.99)


def test_one_image_is_laid_over_another():
    upper, lower = np.random.default_rng(0).integers(60, 256, (2, 9, 9, 4), np.uint8)
    real, ours = both(upper[:5, :5], lower, Affine2D().translate(2, 3), alpha=0.6)
    assert_allclose(ours.astype(int), real, atol=3)


def test_pillow_reads_back_the_pixels():
    pixels = np.random.default_rng(0).integers(0, 256, (7, 5, 4), np.uint8)[::-1]
    file = io.BytesIO()
    png.fromarray(pixels).save(file, format="png")
    assert_array_equal(PIL.Image.open(file), pixels)
