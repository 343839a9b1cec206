"""In place of `backend_agg`: a canvas that measures as Agg's does, but can save only SVG."""

from typing import Any

from matplotlib.backend_bases import FigureCanvasBase, FigureManagerBase, RendererBase

from bookbuilder.browser.standins.fonts import LoadFlags
from bookbuilder.browser.standins.refusal import refuse, refusing

NO_PIXELS = "turn a figure into pixels"


class RendererAgg(RendererBase):
    """Measures in pixels, for `tight_layout` and `get_window_extent`, and draws nothing."""

    buffer_rgba = tostring_argb = refusing(NO_PIXELS)

    def __init__(self, width: float, height: float, dpi: float) -> None:
        super().__init__()
        self.width, self.height, self.dpi = width, height, dpi

    def get_canvas_width_height(self) -> tuple[float, float]:
        return self.width, self.height

    def points_to_pixels(self, points: Any) -> Any:
        return points * self.dpi / 72

    def _skip(self, *args: Any, **kwargs: Any) -> None:
        pass

    draw_path = draw_markers = draw_path_collection = draw_quad_mesh = _skip
    draw_gouraud_triangles = draw_image = draw_text = _skip


class FigureCanvasAgg(FigureCanvasBase):
    buffer_rgba = tostring_argb = print_to_buffer = copy_from_bbox = refusing(NO_PIXELS)

    def get_renderer(self) -> RendererAgg:
        return RendererAgg(*self.figure.bbox.size, self.figure.dpi)

    renderer = property(get_renderer)

    def draw(self) -> None:
        self.figure.draw(self.get_renderer())

    def print_png(self, *args: Any, **kwargs: Any) -> None:
        self.draw()  # to get hold of a renderer, matplotlib starts a save and breaks off here
        refuse("save a figure in any format but SVG")

    print_jpg = print_jpeg = print_gif = print_tif = print_tiff = print_webp = print_png
    print_avif = print_raw = print_rgba = print_pdf = print_ps = print_eps = print_png


FigureCanvas, FigureManager = FigureCanvasAgg, FigureManagerBase


def get_hinting_flag() -> LoadFlags:
    return LoadFlags.NO_HINTING
