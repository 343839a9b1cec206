"""Each function that stands in for `matplotlib._path`, against the compiled one."""

import numpy as np
import pytest
from matplotlib import _path as compiled
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Bbox
from numpy.testing import assert_allclose, assert_array_equal

from bookbuilder.browser.standins import paths as ours

LETTERS = [b"M", b"L", b"Q", b"C", b"z"]
BOX = (-20, -30, 40, 25)


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def both(function, *arguments):
    return getattr(compiled, function)(*arguments), getattr(ours, function)(*arguments)


def any_transform(rng):
    return Affine2D().rotate(rng.uniform(0, 7)).scale(*rng.uniform(0.5, 2, 2)).translate(3, -4)


def any_line(rng, gaps=0.0):
    points = rng.normal(0, 30, (rng.integers(2, 12), 2))
    points[rng.random(points.shape) < gaps] = rng.choice([np.nan, np.inf, -np.inf])
    return Path(points)


def any_polygon(rng):
    points = rng.normal(0, 30, (rng.integers(3, 8), 2)) * rng.uniform(0.1, 1)
    return Path([*points, points[0]], closed=True)


def any_shape(rng):
    codes = []
    for _ in range(rng.integers(1, 4)):
        codes.append(Path.MOVETO)
        for code in rng.choice([Path.LINETO, Path.LINETO, Path.CURVE3, Path.CURVE4], 3):
            codes += [code] * Path.NUM_VERTICES_FOR_CODE[code]
    return Path(rng.normal(0, 30, (len(codes), 2)), codes)


def cleaned(path, clip=None, simplify=False, curves=True):
    return both("cleanup_path", path, None, True, clip, False, 1, simplify, curves, None)


def strokes(points, codes):
    """What leaves ink: each stroke's points, from where the pen was."""
    found = []
    if len(codes) == 1:
        return found
    for stroke, code in Path(points, codes).iter_segments(simplify=False):
        if code == Path.MOVETO:
            start = pen = stroke
        else:
            stroke = start if code == Path.CLOSEPOLY else stroke
            if not np.array_equal(pen, stroke):
                found += [*pen, *stroke]
            pen = stroke[-2:]
    return found


def distance_to_line(points, line):
    start, step = line[:-1], np.diff(line, axis=0)
    offset = points[:, None] - start
    along = ((offset * step).sum(-1) / np.maximum((step * step).sum(-1), 1e-30)).clip(0, 1)
    return np.linalg.norm(offset - along[..., None] * step, axis=-1).min(axis=1)


def test_points_are_transformed(rng):
    for shape in (2,), (0, 2), (9, 2):
        points, matrix = rng.normal(size=shape), any_transform(rng).get_matrix()
        assert_allclose(*both("affine_transform", points, matrix), strict=True)
    with pytest.raises(ValueError, match="shape"):
        ours.affine_transform(np.ones((4, 3)), np.eye(3))


def test_a_path_is_spelled_the_same(rng):
    for make in [any_line, any_polygon, any_shape, lambda rng: any_line(rng, gaps=0.2)] * 30:
        arguments = make(rng), any_transform(rng), None, False, None, 6, LETTERS, False
        real, text = both("convert_to_string", *arguments)
        assert text == real
    for points in np.empty((0, 2)), [[100, 0], [0.5, -10]], [[np.nan, 0]]:
        arguments = Path(points), None, None, False, None, 6, LETTERS, False
        real, text = both("convert_to_string", *arguments)
        assert text == real


def test_a_loop_with_a_gap_is_left_open_there(rng):
    for _ in range(100):
        path = any_polygon(rng)
        path.vertices[rng.integers(len(path))] = np.nan
        real, mine = cleaned(path)
        assert strokes(*mine) == strokes(*real)


def test_a_curve_with_a_gap_is_left_out():
    points = np.arange(20.0).reshape(10, 2)
    points[4] = np.nan
    real, mine = cleaned(Path(points, [Path.MOVETO] + [Path.CURVE4] * 9))
    assert strokes(*mine) == strokes(*real) == [*range(8), *range(12, 20)]


def test_lines_are_cut_at_the_box(rng):
    for make in [any_polygon, lambda rng: any_line(rng, gaps=0.1)] * 150:
        real, mine = cleaned(make(rng), clip=BOX)
        assert_allclose(strokes(*mine), strokes(*real), atol=1e-9)


def test_curves_are_not_cut_and_start_where_they_did():
    points = [(0, 0), (100, 0), (50, 50), (0, 10), (5, 5)]
    _, mine = cleaned(Path(points, [1, 2, 3, 3, 2]), clip=BOX)
    assert strokes(*mine) == [0, 0, 41, 0, 100, 0, 50, 50, 0, 10, 0, 10, 5, 5]


@pytest.mark.parametrize("far", [1e9, 1e30, 1.7e308])
def test_a_line_to_a_far_point_keeps_its_direction(far):
    _, mine = cleaned(Path([(-far, -far / 2), (0, 0), (far / 2, far)]), clip=BOX)
    assert_allclose(strokes(*mine), [-21, -10.5, 0, 0, 0, 0, 13, 26])


@pytest.mark.parametrize("roughness", [0, 0.02, 1, 30])
def test_a_long_line_is_simplified_as_far_and_as_faithfully(rng, roughness):
    x = np.linspace(0, 30, 2000)
    line = np.column_stack([x, 20 * np.sin(x / 3) + rng.normal(0, roughness, x.size)])
    real, mine = (points[:-1] for points, _ in cleaned(Path(line), simplify=True))
    assert len(mine) <= len(real)
    assert distance_to_line(line, mine).max() < 2 / 9
    assert distance_to_line(real, mine).max() < 1e-9


def test_simplifying_keeps_gaps_and_survives_repeated_points():
    line = np.repeat([(0, 0), (5, 0), (9, 0), (np.nan, 0), (9, 9), (9, 20)], 50, axis=0)
    _, (points, codes) = cleaned(Path(line), simplify=True)
    assert len(points) < 10
    assert sum(np.hypot(x1 - x0, y1 - y0) for x0, y0, x1, y1 in _lines(points, codes)) == 20


def _lines(points, codes):
    return np.reshape(strokes(points, codes), (-1, 4))


def test_curves_become_lines(rng):
    for _ in range(20):
        circle = Path.circle(rng.normal(0, 30, 2), rng.uniform(5, 100))
        real, mine = (points[codes < 3][:-1] for points, codes in cleaned(circle, curves=False))
        assert distance_to_line(real, mine).max() < 0.5


def test_points_are_inside_the_same_polygons(rng):
    for _ in range(60):
        path = Path.make_compound_path(any_polygon(rng), any_polygon(rng))
        points, transform = rng.normal(0, 20, (100, 2)), any_transform(rng)
        points[0] = np.nan
        assert_array_equal(*both("points_in_path", points, 0, path, transform))
        real, mine = both("point_in_path", *points[1], 0, path, transform)
        assert mine is real


@pytest.mark.parametrize("radius", [6, -6])
@pytest.mark.parametrize("direction", [1, -1])
def test_a_radius_grows_or_shrinks_a_shape(rng, radius, direction):
    ring = Path(Path.unit_regular_polygon(60).vertices[::direction] * 20, closed=True)
    real, mine = both("points_in_path", rng.normal(0, 15, (500, 2)), radius, ring, None)
    assert_array_equal(real, mine)


@pytest.mark.parametrize("filled", [False, True])
def test_the_same_things_touch(rng, filled):
    gaps = 0 if filled else 0.1  # a line with gaps has no inside to speak of
    for make in [any_polygon, lambda rng: any_line(rng, gaps)] * 100:
        one, other = make(rng), any_polygon(rng)
        for question in (
            ("path_intersects_rectangle", one, *rng.normal(0, 10, 4), filled),
            ("path_intersects_path", one, other, filled),
            ("path_in_path", any_polygon(rng), Affine2D().scale(5), other, None),
        ):
            real, mine = both(*question)
            assert mine is real, question


def test_overlapping_boxes_are_counted(rng):
    for count in range(30):
        box, others = rng.integers(0, 6, (2, 2)), rng.integers(0, 6, (count, 2, 2))
        real, mine = both("count_bboxes_overlapping_bbox", Bbox(box), others.astype(float))
        assert mine == real


def test_a_collection_has_the_same_extent(rng):
    for _ in range(100):
        paths = [any_line(rng, 0.1), any_shape(rng), any_polygon(rng)][: rng.integers(1, 4)]
        matrices = np.reshape([any_transform(rng) for _ in range(rng.integers(4))], (-1, 3, 3))
        offsets = rng.normal(0, 50, (rng.integers(1, 6), 2))
        arguments = any_transform(rng), paths, matrices, offsets, any_transform(rng)
        for real, mine in zip(*both("get_path_collection_extents", *arguments), strict=True):
            assert_allclose(mine, real)


@pytest.mark.parametrize("closed_only", [False, True])
def test_a_path_falls_into_the_same_polygons(rng, closed_only):
    for _ in range(50):
        path = Path.make_compound_path(any_polygon(rng), any_line(rng), any_line(rng))
        arguments = path, any_transform(rng), 0, 0, closed_only
        for real, mine in zip(*both("convert_path_to_polygons", *arguments), strict=True):
            assert_allclose(mine, real)


def test_a_polygon_is_cut_to_a_box(rng):
    def area(polygons):
        return sum(x[:-1] @ y[1:] - x[1:] @ y[:-1] for x, y in map(np.transpose, polygons))

    for _ in range(100):
        real, mine = both("clip_path_to_rect", any_polygon(rng), Bbox.from_extents(BOX), True)
        assert area(mine) == pytest.approx(area(real), abs=1e-6)


def test_sorted_numbers_are_recognised(rng):
    for _ in range(100):
        values = rng.choice([0, 1, 2, np.nan, np.inf], rng.integers(4))
        real, mine = both("is_sorted_and_has_non_nan", values)
        assert mine is real, values
