"""In place of `backend_mixed`, which hands artists marked `rasterized` to Agg.

Here they stay shapes, which look the same. The exception is a plain grid of colours, such as a
colour bar: as shapes it would be large and show seams, and its pixels are easy to find.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from bookbuilder.browser.standins.outlines import Floats
from bookbuilder.browser.standins.refusal import refuse


class MixedModeRenderer:
    def __init__(
        self,
        figure: Any,
        width: float,
        height: float,
        dpi: float,
        vector_renderer: Any,
        bbox_inches_restore: object = None,
    ) -> None:
        self.dpi = dpi
        self._renderer = vector_renderer
        self._wants_pixels = False

    def __getattr__(self, name: str) -> Any:
        return getattr(self._renderer, name)

    def start_rasterizing(self) -> None:
        self._wants_pixels = True

    def stop_rasterizing(self) -> None:
        self._wants_pixels = False

    def start_filter(self) -> None:
        if self._wants_pixels:  # otherwise matplotlib's own SVG ignores the filter too
            refuse("pass an artist through a pixel filter")

    def draw_quad_mesh(self, *arguments: Any) -> None:
        gc, transform, columns, rows, corners, offsets, _, colours, _, edge_colours = arguments
        corners = transform.transform(corners.reshape(-1, 2)).reshape(rows + 1, columns + 1, 2)
        is_plain = len(colours) == rows * columns and not len(edge_colours) and not offsets.any()
        if self._wants_pixels and is_plain:
            colours = colours.reshape(rows, columns, 4)
            if _is_grid(corners):
                return self._draw_grid(gc, corners, colours)
            if _is_grid(corners.swapaxes(0, 1)):
                return self._draw_grid(gc, corners.swapaxes(0, 1), colours.swapaxes(0, 1))
        return self._renderer.draw_quad_mesh(*arguments)

    def _draw_grid(self, gc: Any, corners: Floats, colours: Floats) -> None:
        scale = self.dpi / 72
        box = gc.get_clip_rectangle()
        x0, y0, x1, y1 = scale * (box.extents if box else np.array([0, 0, self.width, self.height]))
        left, columns = _cells(corners[0, :, 0] * scale, x0, x1)
        bottom, rows = _cells(corners[:, 0, 1] * scale, y0, y1)
        pixels = (255 * colours[rows[:, None], columns]).round().astype(np.uint8)
        if gc.get_clip_path()[0] is None:
            gc = self.new_gc()  # the pixels are already cut to the box
        self._renderer.draw_image(gc, left / scale, bottom / scale, pixels)


def _is_grid(corners: Floats) -> bool:
    """Whether x runs one way along the rows, and y one way along the columns."""
    x, y = corners[..., 0], corners[..., 1]
    steps = np.diff(x[0]), np.diff(y[:, 0])
    is_ordered = all((step >= 0).all() or (step <= 0).all() for step in steps)
    return is_ordered and bool((x == x[:1]).all() and (y == y[:, :1]).all())


def _cells(borders: Floats, low: float, high: float) -> tuple[int, NDArray[np.intp]]:
    """The first pixel within the borders and limits, and the cell of each pixel from there on."""
    first, end = np.floor(np.clip([borders.min(), borders.max()], low, high) + 0.5).astype(int)
    cells = np.digitize(np.arange(first, end) + 0.5, borders) - 1
    return first, cells.clip(0, len(borders) - 2)
